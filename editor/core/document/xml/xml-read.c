/* libxml2's SAX interface builds no tree of its own and counts lines past 65,535. */
#include "core/document/xml/xml.h"

#include <glib/gi18n.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <string.h>
#include <troupe-tools.h>

#include "core/document/element-private.h"
#include "core/document/xml/conflicts.h"
#include "core/merge/marked.h"

/* Room for the deepest effects allowed, each inside an <else>. Up to here the loader reports what
 * is too deep, so that the story still opens and can be mended. */
#define MAX_DEPTH (2 * TROUPE_MAX_EFFECT_DEPTH + 8)
#define MAX_PROBLEMS 10000

/* libxml2 hands over each attribute as five pointers. */
enum {
    NAME,
    PREFIX,
    URI,
    VALUE,
    VALUE_END,
    ATTRIBUTE_SIZE
};

typedef struct {
    xmlParserCtxt *parser;
    const char *input;
    gsize input_left;
    GPtrArray *problems;
    DocElement *story;
    DocElement *open; /* NULL outside the root. */
    DocPlace place;
    GString *text;    /* Of the open line, note or sticky. */
    guint depth;      /* Open XML elements. */
    guint skipped;    /* Those of them that are being left out. */
    guint stray_line; /* Where `text` begins, if it is stray. Otherwise 0. */
    guint nodes, characters;
    gboolean refused, takes_part;
    gboolean is_marked; /* It was refused for a conflict's markers. */
    GBytes *xml;
    GArray *markers; /* The lines that look like the markers of a conflict. */
} Reader;

static guint current_line(const Reader *reader)
{
    return reader->parser ? (guint)xmlSAX2GetLineNumber(reader->parser) : 1;
}

static guint count_lines(const xmlChar *from, const xmlChar *to)
{
    guint count = 0;
    for (; from < to; from++)
        count += *from == '\n';
    return count;
}

/* The parser stands at the end of a start tag, which may have begun on an earlier line. */
static guint tag_line(const Reader *reader)
{
    const xmlParserInput *input = reader->parser->input;
    const xmlChar *start = input->cur;
    while (start > input->base && *start != '<')
        start--;
    return current_line(reader) - count_lines(start, input->cur);
}

static void stop(Reader *reader)
{
    reader->refused = TRUE;
    reader->input_left = 0;
}

/* Once the file has been given up on, no more is said of it. */
G_GNUC_PRINTF(3, 4) static void report(Reader *reader, guint line, const char *code, ...)
{
    if (reader->refused)
        return;
    va_list arguments;
    va_start(arguments, code);
    doc_problems_addv(reader->problems, TRUE, NULL, NULL, code, arguments)->line = line;
    va_end(arguments);
    if (reader->problems->len == MAX_PROBLEMS) {
        report(reader, line, N_("There are too many errors to go on. Mend these first."));
        stop(reader);
    }
}

/* Gives up on the file if what is wrong at `line` is an unfinished merge. Only a marker that breaks
 * the story counts, since a comment or a note may hold anything. */
static gboolean refuse_conflict(Reader *reader, guint line)
{
    for (guint i = 0; i < reader->markers->len; i++) {
        if (g_array_index(reader->markers, guint, i) != line)
            continue;
        g_ptr_array_set_size(reader->problems, 0);
        if (!doc_find_conflicts(reader->xml, reader->problems))
            doc_problems_refuse(reader->problems, line, doc_leftover_code, "=======");
        reader->is_marked = TRUE;
        stop(reader);
        return TRUE;
    }
    return FALSE;
}

const char doc_lone_part_code[] =
    N_("This file is only a part of a story. Open the story that includes it.");

gboolean doc_xml_is_part(const DocElement *root)
{
    return root->aside == DOC_ASIDE_PART;
}

static const char *open_name(const Reader *reader)
{
    return doc_shape(doc_xml_is_part(reader->open) ? DOC_PART : reader->open->tag)->name;
}

static char *full_name(const xmlChar *prefix, const xmlChar *name)
{
    return prefix ? g_strdup_printf("%s:%s", prefix, name) : g_strdup((const char *)name);
}

static void add_aside(Reader *reader, DocAside aside, const char *text)
{
    DocElement *element = doc_element_new(DOC_COMMENT, NULL);
    element->aside = aside;
    element->place = reader->place;
    doc_element_put(element, FIELD_TEXT, text);
    doc_element_append(reader->open ? reader->open : reader->story, element);
}

/* ---- Attributes ---------------------------------------------------------------------------- */

static char *list_attributes(const DocShape *shape, TroupeGuess *guess)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < shape->field_count; i++) {
        if (doc_field_is_text(&shape->fields[i]))
            continue;
        troupe_guess_offer(guess, shape->fields[i].name);
        ed_append_item(list, ", ", shape->fields[i].name);
    }
    return g_string_free(list, FALSE);
}

static void unknown_attribute(Reader *reader, const char *name, const char *value)
{
    DocElement *element = reader->open;
    const char *tag = open_name(reader);
    TroupeGuess guess = {.word = name};
    g_autofree char *known =
        list_attributes(doc_shape(doc_xml_is_part(element) ? DOC_PART : element->tag), &guess);
    if (guess.best)
        report(reader, element->line, N_("Unknown attribute “%s” on <%s>. Did you mean “%s”?"),
               name, tag, guess.best);
    else if (*known)
        report(reader, element->line, N_("Unknown attribute “%s” on <%s>, which takes only: %s"),
               name, tag, known);
    else
        report(reader, element->line, N_("Unknown attribute “%s” on <%s>. Remove it."), name, tag);

    /* One slip should not also be reported as a missing attribute. */
    if (guess.best && doc_shape_field(element->tag, guess.best)->required &&
        !doc_element_get(element, guess.best))
        doc_element_put(element, guess.best, value);
}

static void read_attribute(Reader *reader, const xmlChar **attribute)
{
    g_autofree char *name = full_name(attribute[PREFIX], attribute[NAME]);
    g_autofree char *value =
        g_strndup((const char *)attribute[VALUE], attribute[VALUE_END] - attribute[VALUE]);
    const DocField *field =
        doc_shape_field(doc_xml_is_part(reader->open) ? DOC_PART : reader->open->tag, name);
    if (field && !doc_field_is_text(field))
        doc_element_put(reader->open, name, value);
    else if (reader->open == reader->story && xmlStrEqual(attribute[URI], BAD_CAST DOC_XSI) &&
             xmlStrEqual(attribute[NAME], BAD_CAST "noNamespaceSchemaLocation"))
        add_aside(reader, DOC_ASIDE_SCHEMA, value);
    else
        unknown_attribute(reader, name, value);
}

static void read_namespace(Reader *reader, const xmlChar *prefix, const xmlChar *uri)
{
    if (xmlStrEqual(uri, BAD_CAST DOC_XSI))
        return;
    g_autofree char *name = prefix ? full_name(BAD_CAST "xmlns", prefix) : g_strdup("xmlns");
    unknown_attribute(reader, name, "");
}

static void check_format(Reader *reader)
{
    const char *format = doc_element_get(reader->story, FIELD_FORMAT);
    double number = doc_element_number(reader->story, FIELD_FORMAT);
    guint line = reader->story->line;
    if (number > DOC_FORMAT) {
        /* What looked unknown may be right in that format. */
        g_ptr_array_set_size(reader->problems, 0);
        doc_problems_refuse(reader->problems, line,
                            N_("This story is in format %s, which is newer than this release "
                               "reads (format %d). Open it with a newer Troupe."),
                            format, DOC_FORMAT);
        stop(reader);
    } else if (!format && doc_xml_is_part(reader->story)) {
        report(reader, line, N_("<part> has no format. Add format=\"%d\"."), DOC_FORMAT);
    } else if (!format) {
        report(reader, line, N_("<story> has no format. Add format=\"%d\"."), DOC_FORMAT);
    } else if (number < 1 || number != (int)number) {
        report(reader, line, N_("There is no format “%s”. Did you mean “%d”?"), format, DOC_FORMAT);
    }
}

/* ---- Elements ------------------------------------------------------------------------------ */

static void list_tag(GString *list, DocTag tag)
{
    g_string_append_printf(list, "%s<%s>", list->len ? ", " : "", doc_shape(tag)->name);
}

static char *list_tags(DocTags tags, TroupeGuess *guess)
{
    GString *list = g_string_new(NULL);
    for (DocTag tag = 0; tag < DOC_TAG_COUNT; tag++) {
        if (tag == DOC_COMMENT || !doc_tags_have(tags, tag))
            continue;
        troupe_guess_offer(guess, doc_shape(tag)->name);
        list_tag(list, tag);
    }
    return g_string_free(list, FALSE);
}

static void report_misplaced(Reader *reader, DocTag tag, guint line)
{
    g_autoptr(GString) homes = g_string_new(NULL);
    for (DocTag home = 0; home < DOC_TAG_COUNT; home++) {
        if (home != DOC_PART && doc_tags_have(doc_shape(home)->children, tag))
            list_tag(homes, home);
    }
    if (tag == DOC_PART)
        report(reader, line,
               N_("A <part> is a file of its own. Bring it in with <include file=\"…\"/>."));
    else if (!homes->len)
        report(reader, line, N_("A <story> cannot be inside another. A file holds one story."));
    else
        report(reader, line, N_("<%s> cannot be inside <%s>. It belongs in: %s"),
               doc_shape(tag)->name, open_name(reader), homes->str);
}

/* The tag to read the element as, or DOC_TAG_COUNT to leave it out. */
static DocTag identify(Reader *reader, const char *name, gboolean has_id, guint line)
{
    DocTags allowed = doc_shape(reader->open->tag)->children;
    DocTag tag = doc_tag_from_name(name);
    if (tag != DOC_TAG_COUNT) {
        if (doc_tags_have(allowed, tag))
            return tag;
        report_misplaced(reader, tag, line);
        return DOC_TAG_COUNT;
    }

    TroupeGuess guess = {.word = name};
    g_autofree char *list = list_tags(allowed, &guess);
    if (guess.best)
        report(reader, line, N_("Unknown element <%s>. Did you mean <%s>?"), name, guess.best);
    else if (*list)
        report(reader, line, N_("Unknown element <%s> in <%s>, which may hold only: %s"), name,
               open_name(reader), list);
    else
        report(reader, line, N_("Unknown element <%s> in <%s>, which holds no elements."), name,
               open_name(reader));

    /* Reading a misspelt element as what was meant keeps each use of its id from being an error. */
    tag = guess.best && has_id ? doc_tag_from_name(guess.best) : DOC_TAG_COUNT;
    return tag != DOC_TAG_COUNT && doc_shape_field(tag, FIELD_ID) ? tag : DOC_TAG_COUNT;
}

/* The loader knows these limits too, but only after the whole story has been held in memory. */
static void check_limits(Reader *reader, DocTag tag, guint line)
{
    if (reader->depth > MAX_DEPTH)
        report(reader, line, N_("This is nested too deeply. The limit for effects is %d levels."),
               TROUPE_MAX_EFFECT_DEPTH);
    else if (doc_tags_have(DOC_TAGS(DOC_NODES), tag) && ++reader->nodes > TROUPE_MAX_NODES)
        report(reader, line,
               N_("The story has too many decisions and actions. The limit is %d nodes."),
               TROUPE_MAX_NODES);
    else if (tag == DOC_CHARACTER && ++reader->characters > TROUPE_MAX_CHARACTERS)
        report(reader, line, N_("The story has too many characters. The limit is %d."),
               TROUPE_MAX_CHARACTERS);
    else
        return;
    stop(reader);
}

static gboolean has_id(int count, const xmlChar **attributes)
{
    for (; count > 0; count--, attributes += ATTRIBUTE_SIZE) {
        if (xmlStrEqual(attributes[NAME], BAD_CAST "id"))
            return TRUE;
    }
    return FALSE;
}

/* A line's words may stand on both sides of its note. */
/* Only once it has ended, since libxml2 hands over a run of text in pieces. */
static void report_stray(Reader *reader)
{
    if (!reader->stray_line)
        return;
    g_autofree char *words = doc_collapse_spaces(g_strdup(reader->text->str));
    g_autofree char *start = g_utf8_substring(words, 0, MIN(g_utf8_strlen(words, -1), 40));
    report(reader, reader->stray_line,
           N_("Stray text “%s” in <%s>. Words belong in <say>, <narrate> or <note>."), start,
           open_name(reader));
    g_string_truncate(reader->text, 0);
    reader->stray_line = 0;
}

static void keep_text(Reader *reader)
{
    if (reader->text->len == 0)
        return;
    char **slot = doc_element_slot(reader->open, "text");
    char *text = g_strconcat(*slot ? *slot : "", reader->text->str, NULL);
    g_free(*slot);
    *slot = text;
    g_string_truncate(reader->text, 0);
}

static gboolean open_element(Reader *reader, const char *name, gboolean with_id)
{
    guint line = tag_line(reader);
    if (reader->open) {
        DocTag tag = reader->skipped ? DOC_TAG_COUNT : identify(reader, name, with_id, line);
        check_limits(reader, tag, line);
        if (tag == DOC_TAG_COUNT)
            return FALSE;
        keep_text(reader);
        reader->open = doc_element_append(reader->open, doc_element_new(tag, NULL));
    } else if (g_str_equal(name, "story") || (reader->takes_part && g_str_equal(name, "part"))) {
        reader->open = reader->story;
        reader->place = DOC_INSIDE;
        if (g_str_equal(name, "part"))
            reader->story->aside = DOC_ASIDE_PART;
    } else {
        report(reader, line,
               g_str_equal(name, "part") ? doc_lone_part_code
               : reader->takes_part
                   ? N_("This is no story, nor a part of one: it begins with <%s>, not <story> or "
                        "<part>.")
                   : N_("This is not a Troupe story: it begins with <%s>, not <story>."),
               name);
        stop(reader);
        return FALSE;
    }
    reader->open->line = line;
    return TRUE;
}

static void on_start(void *data, const xmlChar *local_name, const xmlChar *prefix,
                     const xmlChar *uri, int namespace_count, const xmlChar **namespaces,
                     int attribute_count, int defaulted, const xmlChar **attributes)
{
    Reader *reader = data;
    if (reader->refused)
        return;
    g_autofree char *name = full_name(prefix, local_name);
    reader->depth++;
    report_stray(reader);
    if (!open_element(reader, name, has_id(attribute_count, attributes))) {
        reader->skipped++;
        return;
    }
    for (; namespace_count > 0; namespace_count--, namespaces += 2)
        read_namespace(reader, namespaces[0], namespaces[1]);
    for (; attribute_count > 0; attribute_count--, attributes += ATTRIBUTE_SIZE)
        read_attribute(reader, attributes);
    if (reader->open == reader->story)
        check_format(reader);
}

static void on_end(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    Reader *reader = data;
    if (reader->refused)
        return;
    reader->depth--;
    report_stray(reader);
    if (reader->skipped) {
        reader->skipped--;
        return;
    }
    keep_text(reader);
    if (doc_element_is(reader->open, DOC_TAGS(DOC_LINES)) &&
        doc_element_get(reader->open, FIELD_TEXT))
        doc_collapse_spaces(*doc_element_slot(reader->open, "text"));
    reader->open = reader->open->parent;
    if (!reader->open)
        reader->place = DOC_AFTER_ROOT;
}

/* ---- The rest ------------------------------------------------------------------------------ */

static void on_text(void *data, const xmlChar *text, int length)
{
    Reader *reader = data;
    if (reader->refused || reader->skipped || !reader->open)
        return;
    if (reader->stray_line || doc_shape_field(reader->open->tag, FIELD_TEXT)) {
        g_string_append_len(reader->text, (const char *)text, length);
        return;
    }
    const xmlChar *end = text + length;
    while (text < end && g_ascii_isspace(*text))
        text++;
    if (text == end)
        return;
    guint line = current_line(reader);
    line -= MIN(count_lines(text, end), line - reader->open->line);
    if (refuse_conflict(reader, line))
        return;
    reader->stray_line = line;
    g_string_append_len(reader->text, (const char *)text, end - text);
}

static void on_comment(void *data, const xmlChar *text)
{
    Reader *reader = data;
    if (!reader->refused && !reader->skipped)
        add_aside(reader, DOC_ASIDE_COMMENT, (const char *)text);
}

static void on_instruction(void *data, const xmlChar *target, const xmlChar *words)
{
    Reader *reader = data;
    g_autofree char *text = g_strjoin(" ", (const char *)target, (const char *)words, NULL);
    if (!reader->refused && !reader->skipped)
        add_aside(reader, DOC_ASIDE_INSTRUCTION, text);
}

static void on_doctype(void *data, const xmlChar *name, const xmlChar *public_id,
                       const xmlChar *system_id)
{
    Reader *reader = data;
    report(reader, current_line(reader), N_("A story may not have a DOCTYPE. Remove it."));
    stop(reader);
    xmlStopParser(reader->parser);
}

/* libxml2's own words for the slips that are common in stories say little to their writers. */
static char *explain(const xmlError *error)
{
    const char *message = error->message ? error->message : "";
    if (error->code == XML_ERR_DOCUMENT_EMPTY)
        return g_strdup(_("A story begins with <story format=\"1\">, and only comments may come "
                          "before that."));
    if (error->code == XML_ERR_LT_IN_ATTRIBUTE)
        return g_strdup(_("Write < as &lt; inside quotes, or close the quotes."));
    if (error->code == XML_ERR_ENTITYREF_SEMICOL_MISSING || strstr(message, "xmlParseEntityRef"))
        return g_strdup(_("Write & as &amp;"));
    if (error->code == XML_ERR_INVALID_ENCODING || strstr(message, "not proper UTF-8"))
        return g_strdup(_("The text is not in the encoding that the file's first line "
                          "names. Save it as UTF-8."));
    return doc_collapse_spaces(g_utf8_make_valid(message, -1));
}

/* Only the first counts: the errors that follow it are mostly its echoes. */
static void on_error(void *data, const xmlError *error)
{
    Reader *reader = data;
    if (reader->refused || error->level < XML_ERR_ERROR)
        return;
    g_autofree char *cause = explain(error);
    g_ptr_array_set_size(reader->problems, 0);
    guint line = error->line > 0 ? (guint)error->line : current_line(reader);
    if (!refuse_conflict(reader, line))
        report(reader, line, N_("The XML is malformed. %s"), cause);
    stop(reader);
}

static int on_read(void *data, char *buffer, int size)
{
    Reader *reader = data;
    gsize count = MIN((gsize)size, reader->input_left);
    if (count > 0) {
        memcpy(buffer, reader->input, count);
        reader->input += count;
        reader->input_left -= count;
    }
    return (int)count;
}

static DocElement *parse(GBytes *xml, gboolean takes_part, GPtrArray *problems, gboolean *is_marked)
{
    g_autoptr(GArray) markers = doc_find_markers(xml);

    /* The error's constness differs between releases of libxml2. */
    xmlStructuredErrorFunc error_handler = (xmlStructuredErrorFunc)on_error;
    xmlSAXHandler handler = {
        .initialized = XML_SAX2_MAGIC,
        .startElementNs = on_start,
        .endElementNs = on_end,
        .characters = on_text,
        .ignorableWhitespace = on_text,
        .comment = on_comment,
        .processingInstruction = on_instruction,
        .internalSubset = on_doctype,
        .serror = error_handler,
    };
    Reader reader = {
        .problems = problems,
        .story = doc_element_new(DOC_STORY, NULL),
        .place = DOC_BEFORE_ROOT,
        .text = g_string_new(NULL),
        .takes_part = takes_part,
        .xml = xml,
        .markers = markers,
    };
    reader.input = g_bytes_get_data(xml, &reader.input_left);

    xmlInitParser();
    /* Errors of encoding reach only the thread's handler. */
    xmlSetStructuredErrorFunc(&reader, error_handler);
    reader.parser =
        xmlCreateIOParserCtxt(&handler, &reader, on_read, NULL, &reader, XML_CHAR_ENCODING_NONE);
    /* With no DOCTYPE, the only entities to replace are XML's own five. */
    xmlCtxtUseOptions(reader.parser, XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_HUGE);
    if (xmlParseDocument(reader.parser) != 0 && !reader.refused)
        on_error(&reader, &(xmlError){.level = XML_ERR_FATAL, .code = XML_ERR_DOCUMENT_EMPTY});
    xmlFreeParserCtxt(reader.parser);
    xmlSetStructuredErrorFunc(NULL, NULL);

    g_string_free(reader.text, TRUE);
    if (reader.refused)
        g_clear_pointer(&reader.story, doc_element_unref);
    *is_marked = reader.is_marked;
    return reader.story;
}

static DocElement *read_side(GBytes *xml, gpointer takes_part)
{
    g_autoptr(GPtrArray) problems = doc_problems_new();
    gboolean is_marked = FALSE;
    g_autoptr(DocElement) story = parse(xml, *(gboolean *)takes_part, problems, &is_marked);
    return problems->len == 0 ? g_steal_pointer(&story) : NULL;
}

static DocElement *read_file(GBytes *xml, gboolean takes_part, GPtrArray *problems)
{
    gboolean is_marked = FALSE;
    DocElement *story = parse(xml, takes_part, problems, &is_marked);
    if (is_marked && (story = merge_marked(xml, read_side, &takes_part)))
        g_ptr_array_set_size(problems, 0);
    return story;
}

guint doc_xml_first_marker(GBytes *xml)
{
    g_autoptr(GPtrArray) markers = doc_problems_new();
    if (!doc_find_conflicts(xml, markers))
        return 0;
    g_autoptr(GPtrArray) problems = doc_problems_new();
    gboolean is_marked = FALSE;
    g_autoptr(DocElement) story = parse(xml, TRUE, problems, &is_marked);
    return !story && is_marked ? ((DocProblem *)markers->pdata[0])->line : 0;
}

DocElement *doc_xml_read(GBytes *xml, GPtrArray *problems)
{
    return read_file(xml, FALSE, problems);
}

DocElement *doc_xml_read_alone(GBytes *xml, GPtrArray *problems)
{
    return read_file(xml, TRUE, problems);
}
