/* What the saved story was like, as far as `was` does not tell: its infos and relations, the names
 * of its parameters, and its texts. By these an edited story knows what is new in it, and what has
 * only been renamed or respelled. */
#include "base/random.h"
#include "save/json-writer.h"
#include "save/reader.h"
#include "state/texts.h"

/* So many nodes are named besides, to recognise a story that has no identity. */
enum {
    LANDMARKS = 32
};

/* By text: whether it is the name of one of a crowd. NULL on failure. */
static bool *find_crowd_names(Memory *memory, const TroupeStory *story)
{
    bool *is_name = tr_allocate(memory, story->texts.list.count, sizeof *is_name);
    for (uint32_t at = 0; is_name && at < story->parts.count; at++) {
        const Part *part = &story->parts.items[at];
        for (uint32_t i = 0; part->crowd && i < part->count; i++)
            is_name[story->cast.items[part->first + i]] = true;
    }
    return is_name;
}

/* ---- Writing ---- */

static void write_declared(JsonWriter *writer, const Node *node)
{
    BEGIN_RECORD(writer, SavedDeclared, .id = node->id);
    tr_json_open(writer, "parameters");
    for (uint32_t i = 0; i < node->parameter_count; i++)
        tr_json_text(writer, NULL,
                     writer->world->story->parameter_names.list.items[node->parameters[i].name]);
    tr_json_end(writer);
}

static void write_allowed(JsonWriter *writer, const Slot *slot)
{
    if (slot->allowed_count == 0)
        return;
    BEGIN_RECORD(writer, SavedTexts, .of = slot->id);
    tr_json_open(writer, "values");
    for (uint32_t i = 0; i < slot->allowed_count; i++)
        tr_json_text(writer, NULL, tr_text_of(&writer->world->state, slot->allowed[i]));
    tr_json_end(writer);
}

static void write_texts(JsonWriter *writer)
{
    const TroupeStory *story = writer->world->story;
    bool *is_crowd_name = find_crowd_names(&writer->memory, story);
    BEGIN_RECORD(writer, SavedTexts, .of = NULL);
    tr_json_open(writer, "values");
    for (uint32_t i = 1; is_crowd_name && i < story->texts.list.count; i++)
        if (!is_crowd_name[i])
            tr_json_text(writer, NULL, story->texts.list.items[i]);
    tr_json_end(writer);
    tr_free(&writer->memory, is_crowd_name);
    for (uint32_t i = 0; i < story->variables.count; i++)
        write_allowed(writer, &story->variables.items[i]);
    for (const Kind *kind = story->kinds.items; kind < story->kinds.items + story->kinds.count;
         kind++)
        for (uint32_t i = 0; i < kind->width; i++)
            if (!kind->parent || i >= kind->parent->width ||
                kind->slots[i] != kind->parent->slots[i])
                write_allowed(writer, kind->slots[i]);
}

void tr_write_outline(JsonWriter *writer)
{
    const TroupeStory *story = writer->world->story;
    uint32_t stride = story->nodes.count / LANDMARKS + 1;
    for (uint32_t i = 0; i < story->nodes.count; i++) {
        const Node *node = &story->nodes.items[i];
        if (*node->id && (node->tag == TAG_INFO || node->parameter_count > 0 || i % stride == 0))
            write_declared(writer, node);
    }
    BEGIN_RECORD(writer, SavedRelations, 0);
    tr_json_open(writer, "names");
    for (uint32_t i = 0; i < story->properties.count; i++)
        if (story->properties.items[i].is_relation)
            tr_json_text(writer, NULL, story->property_names.list.items[i]);
    tr_json_end(writer);
    write_texts(writer);
}

/* ---- Parameters ---- */

/* Where as many names have gone as have come, they are taken to have been renamed, in order. */
void tr_match_parameters(Reader *reader, const Node *node, const char *const *names, uint32_t count)
{
    unsigned kept = 0;
    const char *gone[TROUPE_MAX_ROLES];
    uint32_t gone_count = 0;
    reader->declared.items[node->index] = (uint8_t)(count + 1);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = tr_parameter_index(reader->story, node, names[i]);
        if (index == NO_INDEX)
            gone[gone_count++] = names[i];
        else
            kept |= 1U << index;
    }
    for (uint32_t i = 0, next = 0; count == node->parameter_count && i < count && next < gone_count;
         i++) {
        if (kept >> i & 1)
            continue;
        (void)VEC_PUSH(&reader->world->memory, reader->renamed_parameters,
                       (RenamedParameter){tr_hash(gone[next]), node, i});
        tr_note_change(reader, N_("“%s” is now “%s”."), gone[next++],
                       reader->story->parameter_names.list.items[node->parameters[i].name]);
    }
}

uint32_t tr_parameter_once_named(const Reader *reader, const Node *node, const char *name)
{
    uint32_t index = tr_parameter_index(reader->story, node, name);
    for (uint32_t i = 0; index == NO_INDEX && i < reader->renamed_parameters.count; i++) {
        const RenamedParameter *renamed = &reader->renamed_parameters.items[i];
        if (renamed->node == node && renamed->earlier == tr_hash(name))
            index = renamed->index;
    }
    return index;
}

void tr_read_declared(Reader *reader, json_object *record)
{
    const char *names[TROUPE_MAX_ROLES];
    uint32_t count = 0;
    SavedDeclared saved = UNPACK(reader, SavedDeclared, record);
    FOR_ITEMS (item, saved.parameters)
        if (count < TROUPE_MAX_ROLES || tr_damaged(reader, "parameters"))
            names[count++] = tr_read_text(reader, item, NULL);
    const Symbol *symbol = tr_symbol_once_named(reader->story, saved.id);
    bool is_node = symbol && tr_tags_have(TAGS(TAG_RUNNABLE), symbol->tag);
    reader->known += is_node;
    reader->unknown += !is_node;
    if (is_node)
        tr_match_parameters(reader, &reader->story->nodes.items[symbol->index], names, count);
}

void tr_read_relations(Reader *reader, json_object *record)
{
    SavedRelations saved = UNPACK(reader, SavedRelations, record);
    FOR_ITEMS (item, saved.names) {
        uint32_t property = tr_property_once_named(reader->story, tr_read_text(reader, item, NULL));
        if (property != NO_INDEX)
            reader->had_property.items[property] = true;
    }
}

/* ---- Texts ---- */

/* `list` is the id of what allows the text, or "" for the story's texts as a whole. */
static uint64_t text_key(const char *list, const char *text)
{
    return (tr_scramble(tr_hash(list)) ^ tr_hash(text)) | 1;
}

static const char *present_name(const TroupeStory *story, const char *name)
{
    const Symbol *symbol = tr_symbol_once_named(story, name);
    if (symbol && symbol->tag == TAG_VARIABLE)
        return story->variables.items[symbol->index].id;
    uint32_t property = tr_property_once_named(story, name);
    return property == NO_INDEX ? name : story->property_names.list.items[property];
}

void tr_read_texts(Reader *reader, json_object *record)
{
    SavedTexts saved = UNPACK(reader, SavedTexts, record);
    const char *list = saved.of ? present_name(reader->story, saved.of) : "";
    uint32_t place = 0;
    FOR_ITEMS (item, saved.values) {
        Entry *entry = tr_table_put(&reader->world->memory, &reader->texts,
                                    text_key(list, tr_read_text(reader, item, NULL)));
        if (entry)
            entry->bits = place++;
    }
}

/* Only a text that the saved story did not have can be a correction. */
static void offer_if_new(const Reader *reader, TroupeGuess *guess, const char *list, uint32_t text)
{
    const char *words = reader->story->texts.list.items[text];
    if (!tr_table_find(&reader->texts, text_key(list, words)))
        troupe_guess_offer(guess, words);
}

static const char *nearest_text(Reader *reader, const char *text)
{
    TroupeGuess guess = {.word = text};
    bool *is_crowd_name = find_crowd_names(&reader->world->memory, reader->story);
    for (uint32_t i = 0; is_crowd_name && i < reader->story->texts.list.count; i++)
        if (!is_crowd_name[i])
            offer_if_new(reader, &guess, "", i);
    tr_free(&reader->world->memory, is_crowd_name);
    return guess.best;
}

/* The nearest in spelling, or else a new one that stands where it stood. */
static const char *nearest_allowed(const Reader *reader, const char *text, const Slot *slot)
{
    TroupeGuess guess = {.word = text};
    for (uint32_t i = 0; i < slot->allowed_count; i++)
        offer_if_new(reader, &guess, slot->id, slot->allowed[i]);
    const Entry *earlier = tr_table_find(&reader->texts, text_key(slot->id, text));
    if (guess.best || !earlier || earlier->bits >= slot->allowed_count)
        return guess.best;
    const char *in_its_place = reader->story->texts.list.items[slot->allowed[earlier->bits]];
    return tr_table_find(&reader->texts, text_key(slot->id, in_its_place)) ? NULL : in_its_place;
}

/* Format 1 does not list the story's texts, and no format lists the names of a crowd. */
bool tr_was_unknown_text(const Reader *reader, const char *text)
{
    size_t length = strlen(text);
    return reader->texts.used > 0 && length > 0 && !tr_is_digit(text[length - 1]) &&
           !tr_table_find(&reader->texts, text_key("", text));
}

double tr_respelled(Reader *reader, const char *text, const Slot *slot)
{
    const Names *texts = &reader->story->texts;
    uint64_t key = text_key(slot ? slot->id : "", text);
    if (!slot && (!tr_table_find(&reader->texts, key) || tr_names_find(texts, text) != NO_INDEX))
        return -1;
    const Entry *known = tr_table_find(&reader->respellings, key);
    if (known)
        return known->number;
    const char *now = slot ? nearest_allowed(reader, text, slot) : nearest_text(reader, text);
    Entry *entry = tr_table_put(&reader->world->memory, &reader->respellings, key);
    if (now)
        tr_note_change(reader, N_("“%s” is now “%s”."), text, now);
    return entry ? entry->number = now ? (double)tr_names_find(texts, now) : -1 : -1;
}
