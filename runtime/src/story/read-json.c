/* Reads an export into elements; the only file of the loader that knows json-c. Its objects take
 * many times the room of their text, so it is handed one record at a time. */
#include <json.h>
#include <string.h>

#include "story/loader.h"

/* Each level of effects may be an `if` and an `else`, and each of those an object and an array. */
enum {
    JSON_DEPTH = 4 * TROUPE_MAX_EFFECT_DEPTH + 16
};

typedef struct {
    Loader *loader;
    const char *at, *end;
    const char *counted; /* How far `line` has got. */
    uint32_t line;
    uint32_t element_count, node_count;
    json_tokener *tokener;
    Names field_names;
    bool is_export, has_format, has_records;
} Reader;

static uint32_t current_line(Reader *reader)
{
    for (; reader->counted < reader->at; reader->counted++)
        reader->line += *reader->counted == '\n';
    return reader->line;
}

static void malformed(Reader *reader, const char *cause)
{
    Element here = {.line = current_line(reader)};
    if (reader->at == reader->end)
        tr_refuse(reader->loader, AT(&here, NULL),
                  N_("The export is cut off. Export the story again."));
    else
        tr_refuse(reader->loader, AT(&here, NULL),
                  N_("This is not well-formed JSON (%s). Export the story again."), cause);
}

static bool accept(Reader *reader, char mark)
{
    while (reader->at < reader->end && tr_is_space(*reader->at))
        reader->at++;
    if (reader->at == reader->end || *reader->at != mark)
        return false;
    reader->at++;
    return true;
}

static bool expect(Reader *reader, char mark)
{
    if (accept(reader, mark))
        return true;
    malformed(reader, json_tokener_error_desc(json_tokener_error_parse_unexpected));
    return false;
}

/* JSON's null is a NULL value, so success is told apart. */
static bool read_value(Reader *reader, json_object **value)
{
    json_tokener_reset(reader->tokener);
    *value = json_tokener_parse_ex(reader->tokener, reader->at, (int)(reader->end - reader->at));
    enum json_tokener_error error = json_tokener_get_error(reader->tokener);
    reader->at += json_tokener_get_parse_end(reader->tokener);
    Element here = {.line = error == json_tokener_error_depth ? current_line(reader) : 0};
    if (error == json_tokener_error_depth)
        tr_refuse(reader->loader, AT(&here, NULL),
                  N_("Effects are nested deeper than the limit of 32 levels."));
    else if (error != json_tokener_success)
        malformed(reader, json_tokener_error_desc(error));
    return error == json_tokener_success;
}

static const char *scalar_text(Reader *reader, Place place, json_object *value)
{
    Loader *loader = reader->loader;
    bool is_plain = value && !json_object_is_type(value, json_type_array) &&
                    !json_object_is_type(value, json_type_object);
    const char *text = is_plain ? json_object_get_string(value) : NULL;
    size_t length = text ? strlen(text) : 0;
    if (text && length >= (size_t)json_object_get_string_len(value))
        return tr_arena_text(loader->memory, &loader->scratch, text, length);
    tr_refuse(loader, place, N_("“%s” must be a plain text, a number, true or false."),
              place.field);
    return NULL;
}

static void add_field(Reader *reader, Element *element, const char *name, json_object *value)
{
    Loader *loader = reader->loader;
    uint32_t index = tr_names_intern(loader->memory, &reader->field_names, &loader->scratch, name);
    const char *text = scalar_text(reader, AT(element, name), value);
    if (index != NO_INDEX && text)
        element->fields[element->field_count++] =
            (Field){.name = reader->field_names.list.items[index], .value = text};
}

static bool read_tag(Reader *reader, Element *element, json_object *object, Tag parent)
{
    const char *name = json_object_get_string(json_object_object_get(object, "element"));
    for (Tag tag = TAG_VARIABLE; name && tag < TAG_COUNT; tag++) {
        if (strcmp(name, tr_tag_name(tag)) == 0 && tr_tag_holds(parent, tag)) {
            element->tag = tag;
            return true;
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
    element->fields = tr_arena_take(loader->memory, &loader->scratch,
                                    (size_t)json_object_object_length(object) - 1, sizeof(Field));
    json_object_iter member;
    json_object_object_foreachC (object, member) {
        if (!tr_loading(loader))
            break;
        if (strcmp(member.key, "children") == 0 && json_object_is_type(member.val, json_type_array))
            read_children(reader, element, member.val);
        else if (strcmp(member.key, "element") != 0)
            add_field(reader, element, member.key, member.val);
    }
    return tr_loading(loader) ? element : NULL;
}

static void read_records(Reader *reader)
{
    reader->has_records = true;
    if (!expect(reader, '[') || accept(reader, ']'))
        return;
    Element **tail = &reader->loader->root->first;
    do {
        if (!expect(reader, '{'))
            return;
        reader->at--;
        uint32_t line = current_line(reader);
        json_object *object = NULL;
        if (read_value(reader, &object))
            *tail = read_element(reader, object, TAG_STORY, line);
        json_object_put(object);
        if (!*tail)
            return;
        reader->node_count += (*tail)->tag == TAG_DECISION || (*tail)->tag == TAG_ACTION;
        if (reader->node_count > TROUPE_MAX_NODES) {
            tr_refuse(reader->loader, AT(*tail, NULL),
                      N_("The story has more nodes than the limit of 200,000. Split it up."));
            return;
        }
        tail = &(*tail)->next;
    } while (accept(reader, ','));
    expect(reader, ']');
}

static void not_an_export(Reader *reader)
{
    tr_refuse(reader->loader, AT(reader->loader->root, NULL),
              N_("This is not a Troupe export. Make one with “troupe export”."));
}

static void read_header_field(Reader *reader, const char *name, const char *text)
{
    Loader *loader = reader->loader;
    double format = 0;
    if (strcmp(name, "troupe") == 0) {
        reader->is_export = strcmp(text, "export") == 0;
        if (!reader->is_export)
            not_an_export(reader);
    } else if (strcmp(name, "format") == 0 && troupe_parse_number(text, &format)) {
        reader->has_format = format == TROUPE_EXPORT_FORMAT;
        if (format > TROUPE_EXPORT_FORMAT)
            tr_refuse(loader, AT(loader->root, "format"),
                      N_("This export is in format %s, which is newer than this Troupe can read. "
                         "Update Troupe."),
                      text);
    } else if (strcmp(name, "title") == 0) {
        loader->story->title = tr_keep(loader, text);
    } else if (strcmp(name, "language") == 0) {
        loader->story->language = tr_keep(loader, text);
    }
}

static void read_member(Reader *reader)
{
    json_object *key = NULL;
    json_object *value = NULL;
    if (read_value(reader, &key) && expect(reader, ':')) {
        const char *name = key ? json_object_get_string(key) : "";
        if (strcmp(name, "records") == 0 && !reader->has_records)
            read_records(reader);
        else if (read_value(reader, &value) && value)
            read_header_field(reader, name, json_object_get_string(value));
    }
    json_object_put(key);
    json_object_put(value);
}

static void read_document(Reader *reader)
{
    Loader *loader = reader->loader;
    size_t size = (size_t)(reader->end - reader->at);
    if (size >= 3 && memcmp(reader->at, "\xef\xbb\xbf", 3) == 0)
        reader->at += 3;
    if (size >= 2 && (memchr(reader->at, 0, 2) || (unsigned char)reader->at[0] >= 0xfe)) {
        tr_refuse(loader, AT(loader->root, NULL),
                  N_("This export is not in UTF-8. Save it as UTF-8, or export the story again."));
        return;
    }
    if (accept(reader, '{') && !accept(reader, '}')) {
        do
            read_member(reader);
        while (tr_loading(loader) && accept(reader, ','));
        if (tr_loading(loader) && expect(reader, '}') &&
            (accept(reader, '}') || reader->at < reader->end)) {
            reader->end = NULL;
            malformed(reader, json_tokener_error_desc(json_tokener_error_parse_unexpected));
        }
    }
    if (!reader->is_export || !reader->has_format || !reader->has_records)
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
    Reader reader = {.loader = loader,
                     .at = json,
                     .end = json + size,
                     .counted = json,
                     .line = 1,
                     .element_count = 1,
                     .tokener = json_tokener_new_ex(JSON_DEPTH)};
    if (!reader.tokener) {
        loader->memory->failed = true;
        return;
    }
    json_tokener_set_flags(reader.tokener, JSON_TOKENER_VALIDATE_UTF8);
    read_document(&reader);
    json_tokener_free(reader.tokener);
    tr_names_free(loader->memory, &reader.field_names);
}
