#include "language/saved.h"

#include "language/language.h"
#include "language/wording.h"
#include "world/report.h"

static void write_value(Pen *pen, const TroupeValue *value)
{
    bool needs_number = value->type == TROUPE_TYPE_BOOL || value->type == TROUPE_TYPE_CHARACTER;
    tr_pen_open(pen, NULL, "{");
    tr_pen_number(pen, "type", value->type);
    tr_pen_text(pen, "name", value->name);
    tr_pen_text(pen, "text", value->text);
    tr_pen_number(pen, "number", needs_number ? value->number : 0);
    tr_pen_close(pen, "}");
}

void tr_write_wordings(Pen *pen, const TroupeOption *option)
{
    if (!option->wordings)
        return;
    tr_pen_open(pen, "wordings", "[");
    for (uint32_t i = 0; i < tr_wording_count(option); i++) {
        const Wording *wording = &option->wordings[i];
        tr_pen_open(pen, NULL, "{");
        tr_pen_node(pen, "node", wording->node);
        tr_pen_number(pen, "element", wording->line ? wording->element : 0);
        tr_pen_open(pen, "values", "[");
        for (uint32_t j = 0; j < wording->value_count; j++)
            write_value(pen, &wording->values[j]);
        tr_pen_close(pen, "]");
        tr_pen_close(pen, "}");
    }
    tr_pen_close(pen, "]");
}

static void find_line(const Effect *effect, void *user)
{
    Wording *wording = user;
    if (effect->element == wording->element &&
        (effect->tag == TAG_SAY || effect->tag == TAG_NARRATE))
        wording->line = effect->what;
}

static void read_wording(Reader *reader, json_object *object, Arena *arena, Wording *wording)
{
    World *world = reader->world;
    if (tr_has_field(object, "node"))
        wording->node =
            tr_read_node(reader, object, "node", TAG_BIT(TAG_ACTION) | TAG_BIT(TAG_INFO));
    wording->element = (uint32_t)tr_read_whole(reader, object, "element", UINT32_MAX);
    if (wording->node && wording->element == wording->node->element)
        wording->line = wording->node->label;
    else if (wording->node)
        tr_visit_effects(wording->node, find_line, wording);
    json_object *values = tr_read_field(reader, object, "values", json_type_array);
    size_t count = values ? json_object_array_length(values) : 0;
    wording->values = tr_arena_take(&world->memory, arena, count, sizeof *wording->values);
    for (size_t i = 0; wording->values && i < count; i++) {
        json_object *value = json_object_array_get_idx(values, i);
        wording->values[wording->value_count++] = (TroupeValue){
            .type = (TroupeType)tr_read_whole(reader, value, "type", TROUPE_TYPE_CHARACTER),
            .number = tr_read_whole(reader, value, "number", UINT32_MAX),
            .text = tr_copy(world, arena, tr_read_text(reader, value, "text")),
            .name = tr_copy(world, arena, tr_read_text(reader, value, "name"))};
    }
}

void tr_read_wordings(Reader *reader, json_object *object, Arena *arena, TroupeOption *option)
{
    json_object *array = tr_read_field(reader, object, "wordings", json_type_array);
    uint32_t count = tr_wording_count(option);
    Wording *wordings =
        array ? tr_arena_take(&reader->world->memory, arena, count, sizeof *wordings) : NULL;
    if (!wordings)
        return;
    bool fits = json_object_array_length(array) == count;
    for (uint32_t i = 0; fits && i < count; i++) {
        Wording *wording = &wordings[i];
        read_wording(reader, json_object_array_get_idx(array, i), arena, wording);
        fits = i + 1 < count
                   ? wording->node && wording->value_count == tr_count_values(wording->line)
                   : wording->value_count == option->parameter_count;
    }
    if (fits)
        option->wordings = wordings;
    else if (!reader->world->memory.failed)
        tr_damaged(reader, "wordings");
}
