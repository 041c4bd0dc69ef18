/* Reads an export into elements; the only file of the loader that knows json-c. */
#include <string.h>

#include "base/records.h"
#include "load/loader.h"

/* Each level of effects may be an `if` and an `else`, and each of those an object and an array. */
enum {
    JSON_DEPTH = 4 * TROUPE_MAX_EFFECT_DEPTH + 16
};

typedef struct {
    Loader *loader;
    Element **tail;
    Element **child_tail; /* Of the latest record. */
    Tag record_tag;
    uint32_t element_count, node_count;
    Text fields;
    bool is_export, has_format;
} Reader;

static const char *scalar_text(Reader *reader, Place place, json_object *value)
{
    Loader *loader = reader->loader;
    bool is_plain = value && !json_object_is_type(value, json_type_array) &&
                    !json_object_is_type(value, json_type_object);
    const char *text = is_plain ? json_object_get_string(value) : NULL;
    size_t length = text ? strlen(text) : 0;
    if (text && length >= (size_t)json_object_get_string_len(value))
        return text;
    tr_refuse(loader, place, N_("“%s” must be a plain text, a number, true or false."),
              place.field);
    return NULL;
}

static bool is_children(const char *name, json_object *value)
{
    return strcmp(name, "children") == 0 && json_object_is_type(value, json_type_array);
}

static void read_fields(Reader *reader, Element *element, json_object *object)
{
    Memory *memory = reader->loader->memory;
    Text *fields = &reader->fields;
    fields->count = 0;
    json_object_iter member;
    json_object_object_foreachC (object, member) {
        if (strcmp(member.key, "element") == 0 || is_children(member.key, member.val))
            continue;
        const char *text = scalar_text(reader, AT(element, member.key), member.val);
        if (!text)
            return;
        element->has = (element->has | tr_field_bit(member.key)) & 0xffffff;
        tr_text_add(memory, fields, &(char){FIELD_UNREAD}, 1);
        tr_text_add(memory, fields, member.key, strlen(member.key) + 1);
        tr_text_add(memory, fields, text, strlen(text) + 1);
    }
    element->fields = tr_arena_text(memory, &reader->loader->scratch, fields->items, fields->count);
}

static void require_modules_of_fields(Loader *loader, const Element *element, json_object *object)
{
    for (const FieldRule *rule = tr_shapes[element->tag].fields; rule->name; rule++)
        if (rule->module && !tr_modules[rule->module - tr_module_names] &&
            json_object_object_get(object, rule->name))
            tr_require_module(loader, AT(element, rule->name), rule->module, rule->name);
}

static bool read_tag(Reader *reader, Element *element, json_object *object, Tag parent)
{
    const char *name = json_object_get_string(json_object_object_get(object, "element"));
    for (Tag tag = 0; name && tag < TAG_COUNT; tag++) {
        if (*name == *tr_tag_name(tag) && strcmp(name, tr_tag_name(tag)) == 0 &&
            tr_tag_holds(parent, tag)) {
            element->tag = tag & 0xff;
            return tr_require_module(reader->loader, AT(element, NULL), tr_shapes[tag].module,
                                     name);
        }
    }
    tr_refuse(reader->loader, AT(element, NULL),
              N_("“%s” is not an element that “%s” can hold. Export the story again."),
              name ? name : "", tr_tag_name(parent));
    return false;
}

static Element *read_element(Reader *reader, json_object *object, Tag parent, uint32_t line);

static void read_children(Reader *reader, Element *element, json_object *array)
{
    Element **tail = &element->first;
    for (size_t i = 0; i < json_object_array_length(array); i++) {
        *tail =
            read_element(reader, json_object_array_get_idx(array, i), element->tag, element->line);
        if (!*tail)
            return;
        tail = &(*tail)->next;
    }
}

static Element *read_element(Reader *reader, json_object *object, Tag parent, uint32_t line)
{
    Loader *loader = reader->loader;
    Element *element = tr_arena_take(loader->memory, &loader->scratch, 1, sizeof *element);
    if (!element)
        return NULL;
    *element = (Element){.number = reader->element_count++, .line = line};
    if (!read_tag(reader, element, object, parent))
        return NULL;
    read_fields(reader, element, object);
    require_modules_of_fields(loader, element, object);
    json_object *children = json_object_object_get(object, "children");
    if (tr_loading(loader) && is_children("children", children))
        read_children(reader, element, children);
    return tr_loading(loader) ? element : NULL;
}

static bool read_record(void *user, json_object *object, uint32_t line)
{
    Reader *reader = user;
    Element *record = read_element(reader, object, TAG_STORY, line);
    if (!record)
        return false;
    *reader->tail = record;
    reader->tail = &record->next;
    reader->child_tail = &record->first;
    reader->record_tag = record->tag;
    reader->node_count += record->tag == TAG_DECISION || record->tag == TAG_ACTION;
    if (reader->node_count > TROUPE_MAX_NODES)
        tr_refuse(reader->loader, AT(record, NULL),
                  N_("The story has more nodes than the limit of 200,000. Split it up."));
    return tr_loading(reader->loader);
}

static bool read_child(void *user, json_object *object, uint32_t line)
{
    Reader *reader = user;
    Element *child = read_element(reader, object, reader->record_tag, line);
    if (!child)
        return false;
    *reader->child_tail = child;
    reader->child_tail = &child->next;
    return true;
}

static void not_an_export(Reader *reader)
{
    tr_refuse(reader->loader, AT(reader->loader->root, NULL),
              N_("This is not a Troupe export. Make one with “troupe export”."));
}

static bool read_member(void *user, const char *name, const char *text)
{
    Reader *reader = user;
    Loader *loader = reader->loader;
    double format = 0;
    if (strcmp(name, "troupe") == 0) {
        reader->is_export = strcmp(text, "export") == 0;
        if (!reader->is_export)
            not_an_export(reader);
    } else if (strcmp(name, FIELD_FORMAT) == 0 && troupe_parse_number(text, &format)) {
        reader->has_format = format >= 1 && format <= TROUPE_EXPORT_FORMAT && format == (int)format;
        if (format > TROUPE_EXPORT_FORMAT)
            tr_refuse(loader, AT(loader->root, FIELD_FORMAT),
                      N_("This export is in format %s, which is newer than this Troupe can read. "
                         "Update Troupe."),
                      text);
    } else if (strcmp(name, FIELD_TITLE) == 0) {
        loader->story->title = tr_keep(loader, text);
    } else if (strcmp(name, FIELD_IDENTITY) == 0) {
        loader->story->identity = tr_keep(loader, text);
    } else if (strcmp(name, FIELD_START) == 0) {
        loader->start = tr_keep(loader, text);
    } else if (strcmp(name, FIELD_DAY) == 0) {
        loader->day = tr_keep(loader, text);
    } else if (strcmp(name, FIELD_HOUR) == 0) {
        loader->hour = tr_keep(loader, text);
    } else if (strcmp(name, FIELD_LANGUAGE) == 0) {
        loader->story->language = tr_keep(loader, text);
    }
    return tr_loading(loader);
}

static void report_result(Reader *reader, RecordsResult result)
{
    Loader *loader = reader->loader;
    Element here = {.line = result.line};
    if (result.status == RECORDS_NO_MEMORY)
        loader->memory->failed = true;
    else if (result.status == RECORDS_NOT_UTF8)
        tr_refuse(loader, AT(&here, NULL),
                  N_("This export is not in UTF-8. Save it as UTF-8, or export the story again."));
    else if (result.status == RECORDS_CUT_OFF)
        tr_refuse(loader, AT(&here, NULL), N_("The export is cut off. Export the story again."));
    else if (result.status == RECORDS_MALFORMED)
        tr_refuse(loader, AT(&here, NULL),
                  N_("This is not well-formed JSON (%s). Export the story again."), result.cause);
    else if (result.status == RECORDS_TOO_DEEP)
        tr_refuse(loader, AT(&here, NULL),
                  N_("Effects are nested deeper than the limit of 32 levels."));
    else if (result.status == RECORDS_MISSING || !reader->is_export || !reader->has_format)
        not_an_export(reader);
}

void tr_read_export(Loader *loader, const char *json, size_t size)
{
    loader->root = tr_arena_take(loader->memory, &loader->scratch, 1, sizeof *loader->root);
    if (!loader->root)
        return;
    loader->root->line = 1;
    if (size > TROUPE_MAX_FILE_BYTES) {
        tr_refuse(loader, AT(loader->root, NULL),
                  N_("The export is larger than the limit of 64 MiB. Split the story up."));
        return;
    }
    loader->story->fingerprint = tr_hash_bytes(json, size);
    Reader reader = {.loader = loader, .tail = &loader->root->first, .element_count = 1};
    RecordsVisitor visitor = {read_member, read_record, &reader, JSON_DEPTH, read_child};
    report_result(&reader, tr_read_records(json, size, &visitor));
    tr_free(loader->memory, reader.fields.items);
}
