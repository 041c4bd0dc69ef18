/* The choices that characters remember, in a save. */
#include "load/loader.h"
#include "modules/judging/judging.h"
#include "modules/judging/shapes.h"
#include "save/json-writer.h"
#include "save/reader.h"

static void write_precedent(JsonWriter *writer, Who who, const Precedent *precedent)
{
    const TroupeStory *story = writer->world->story;
    const Casebook *book = tr_book_of(&writer->world->state, precedent);
    BEGIN_RECORD(writer, SavedPrecedent, .who = tr_who_id(writer, who), .decision = book->node->id,
                 .ref = story->ids.list.items[(size_t)precedent->ref],
                 .action = precedent->action == 0
                               ? NULL
                               : story->nodes.items[(size_t)precedent->action - 1].id,
                 .target = tr_who_id(writer, (Who)precedent->target));
    tr_json_open(writer, "values");
    for (uint32_t i = 0; i < book->aspect_count; i++)
        if (precedent->values[i] != UNSAID)
            tr_json_value(writer, book->aspects[i].name, (TroupeType)book->aspects[i].value->type,
                          precedent->values[i]);
    tr_json_end(writer);
}

void tr_write_precedents(JsonWriter *writer)
{
    const State *state = &writer->world->state;
    for (Who who = 1; who < tr_precedents(state)->all.count; who++)
        FOR_PRECEDENTS(at, state, who)
    write_precedent(writer, who, tr_precedent_at(state, who, at));
}

static const Casebook *read_book(Reader *reader, const char *id)
{
    const Node *node = tr_read_node(reader, id, TAGS(TAG_DECISION));
    for (const Adviser *adviser = node ? node->extras->adviser : NULL; adviser;
         adviser = adviser->next)
        if (adviser->note_taken == tr_note_choice)
            return (const Casebook *)adviser;
    if (node)
        tr_note_change(reader, N_("“%s” no longer remembers choices."), node->id);
    return NULL;
}

/* A column that is new, or has another type now, is left blank. */
static void read_precedent(Reader *reader, json_object *record)
{
    SavedPrecedent saved = UNPACK(reader, SavedPrecedent, record);
    State *state = &reader->world->state;
    Who who = tr_read_who(reader, saved.who);
    Who target = tr_read_who(reader, saved.target);
    const Casebook *book = read_book(reader, saved.decision);
    const Symbol *ref = tr_read_symbol(reader, saved.ref, tr_rule(TAG_LINK, FIELD_REF)->to);
    const Node *action = tr_read_node(reader, saved.action, TAGS(TAG_ACTION));
    if (!book || !ref || (saved.action && !action) || tr_is_vacant(state, who))
        return;

    double values[MOST_ASPECTS];
    bool says_anything = book->aspect_count == 0;
    for (uint32_t i = 0; i < book->aspect_count; i++) {
        const Aspect *aspect = &book->aspects[i];
        json_object *json =
            saved.values ? json_object_object_get(saved.values, aspect->name) : NULL;
        if (!json || !aspect->value ||
            tr_read_value(reader, json, &values[i]) != aspect->value->type)
            values[i] = UNSAID;
        says_anything |= values[i] != UNSAID;
    }
    bool has_lost_all =
        !says_anything && saved.values && json_object_object_length(saved.values) > 0;
    Precedent *precedent = has_lost_all ? NULL : tr_add_precedent(state, who, book);
    if (!precedent)
        return;
    precedent->ref = (double)(ref - reader->story->symbols.items);
    precedent->action = action ? action->index + 1 : 0;
    precedent->target = target;
    memcpy(precedent->values, values, book->aspect_count * sizeof *values);
    tr_fit_precedents(state, who, book);
}

const RecordReader tr_judging_readers[] = {{&SHAPE_OF(SavedPrecedent), read_precedent}, {NULL}};
