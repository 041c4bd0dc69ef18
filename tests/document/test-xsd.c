/* Holds schema/story.xsd to the format's table, by what it accepts and refuses. */
#include "support.h"

#include <libxml/parser.h>
#include <libxml/xmlschemas.h>

#define XSD TESTS_DIR "/../schema/story.xsd"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

static xmlSchemaValidCtxt *validator;
/* The names of elements and attributes, and the choices, in either the table or the schema. */
static GHashTable *words;

static void ignore(void *user, const char *format, ...)
{
}

static gboolean is_valid(const xmlNode *node)
{
    g_autoptr(xmlDoc) copy = xmlCopyDoc(node->doc, 1);
    return xmlSchemaValidateDoc(validator, copy) == 0;
}

static void gather_words(const xmlNode *node)
{
    for (; node; node = node->next) {
        const char *attribute = xmlStrEqual(node->name, BAD_CAST "enumeration") ? "value" : "name";
        xmlChar *word = xmlGetProp(node, BAD_CAST attribute);
        if (word)
            g_hash_table_add(words, g_strdup((char *)word));
        xmlFree(word);
        gather_words(node->children);
    }
}

static const char *good_value(const DocField *field)
{
    if (field->choices)
        return field->choices[0];
    if (field->type == DOC_FIELD_BOOL)
        return "true";
    return field->type == DOC_FIELD_NUMBER || field->type == DOC_FIELD_INTEGER ? "1" : "ää_1";
}

static xmlNode *add(xmlNode *parent, const char *name)
{
    xmlNode *node = xmlNewChild(parent, NULL, BAD_CAST name, NULL);
    DocTag tag = doc_tag_from_name(name);
    for (guint i = 0; tag != DOC_TAG_COUNT && i < doc_shape(tag)->field_count; i++) {
        const DocField *field = &doc_shape(tag)->fields[i];
        if (field->required)
            xmlSetProp(node, BAD_CAST field->name, BAD_CAST good_value(field));
    }
    return node;
}

static void drop(xmlNode *node)
{
    xmlUnlinkNode(node);
    xmlFreeNode(node);
}

static gboolean accepts(xmlNode *node, const char *name, const char *value)
{
    xmlChar *old = xmlGetProp(node, BAD_CAST name);
    if (value)
        xmlSetProp(node, BAD_CAST name, BAD_CAST value);
    else
        xmlUnsetProp(node, BAD_CAST name);
    gboolean valid = is_valid(node);
    if (old)
        xmlSetProp(node, BAD_CAST name, old);
    else
        xmlUnsetProp(node, BAD_CAST name);
    xmlFree(old);
    return valid;
}

static void expect(const xmlNode *node, const char *what, gboolean found, gboolean expected)
{
    if (!found != !expected)
        g_error("story.xsd and the table differ on “%s” in <%s>", what, node->name);
}

static void compare_field(xmlNode *node, const DocField *field)
{
    gboolean is_free = field->type == DOC_FIELD_TEXT || field->type == DOC_FIELD_LITERAL ||
                       field->type == DOC_FIELD_EXPRESSION || field->type == DOC_FIELD_LINE;
    const char *name = field->name;
    expect(node, name, accepts(node, name, good_value(field)), TRUE);
    expect(node, name, accepts(node, name, NULL), !field->required);
    expect(node, name, accepts(node, name, "0,5"), is_free);
    expect(node, name, accepts(node, name, "0.5"), is_free || field->type == DOC_FIELD_NUMBER);

    GHashTableIter iter;
    g_hash_table_iter_init(&iter, words);
    for (gpointer word; field->choices && g_hash_table_iter_next(&iter, &word, NULL);)
        expect(node, word, accepts(node, name, word), g_strv_contains(field->choices, word));
}

static void compare_defaults(const xmlNode *node, const DocShape *shape)
{
    g_autoptr(xmlDoc) filled = xmlCopyDoc(node->doc, 1);
    g_assert_cmpint(xmlSchemaValidateDoc(validator, filled), ==, 0);
    const xmlNode *copy = xmlDocGetRootElement(filled);
    while (copy->children)
        copy = copy->children;
    for (guint i = 0; i < shape->field_count; i++) {
        xmlChar *value = xmlGetProp(copy, BAD_CAST shape->fields[i].name);
        if (!shape->fields[i].required)
            g_assert_cmpstr((char *)value, ==, shape->fields[i].fallback);
        xmlFree(value);
    }
}

static void compare_element(xmlNode *node, DocTag tag, gboolean *compared)
{
    const DocShape *shape = doc_shape(tag);
    compared[tag] = TRUE;
    compare_defaults(node, shape);
    xmlNode *text = xmlAddChild(node, xmlNewText(BAD_CAST "Words"));
    expect(node, "Words", is_valid(node), doc_shape_field(tag, "text") != NULL);
    drop(text);

    GHashTableIter iter;
    g_hash_table_iter_init(&iter, words);
    for (gpointer word; g_hash_table_iter_next(&iter, &word, NULL);) {
        const DocField *field = doc_shape_field(tag, word);
        if (field && !doc_field_is_text(field))
            compare_field(node, field);
        else
            expect(node, word, accepts(node, word, "1") || accepts(node, word, "a"), FALSE);

        DocTag inner = doc_tag_from_name(word);
        gboolean belongs = doc_tags_have(shape->children, inner);
        xmlNode *child = add(node, word);
        expect(node, word, is_valid(node), belongs);
        if (belongs && !compared[inner])
            compare_element(child, inner, compared);
        drop(child);
    }
}

static void test_table(void)
{
    g_autoptr(xmlDoc) xsd = xmlReadFile(XSD, NULL, 0);
    words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gather_words(xmlDocGetRootElement(xsd));
    for (DocTag tag = 0; tag < DOC_COMMENT; tag++) {
        const DocShape *shape = doc_shape(tag);
        g_hash_table_add(words, g_strdup(shape->name));
        for (const DocField *f = shape->fields; f && f < shape->fields + shape->field_count; f++) {
            g_hash_table_add(words, g_strdup(f->name));
            for (const char *const *choice = f->choices; choice && *choice; choice++)
                g_hash_table_add(words, g_strdup(*choice));
        }
    }
    g_autoptr(xmlDoc) story = xmlReadDoc(BAD_CAST "<story format='1'/>", NULL, NULL, 0);
    gboolean compared[DOC_TAG_COUNT] = {0};
    compare_element(xmlDocGetRootElement(story), DOC_STORY, compared);
    g_autoptr(xmlDoc) part = xmlReadDoc(BAD_CAST "<part format='2'/>", NULL, NULL, 0);
    compare_element(xmlDocGetRootElement(part), DOC_PART, compared);
    for (DocTag tag = 0; tag < DOC_TAG_COUNT; tag++)
        g_assert_true(compared[tag] || tag == DOC_COMMENT);
    g_hash_table_unref(words);
}

static void test_files(gconstpointer folder)
{
    g_auto(GStrv) names = support_list(support_source(folder), ".troupe");
    g_assert_nonnull(names[0]);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_strdup_printf("%s/%s.troupe", support_source(folder), *name);
        g_autoptr(DocDocument) document = support_open(support_read(path));
        g_autoptr(xmlDoc) given = xmlReadFile(path, NULL, 0);
        g_autoptr(xmlDoc) saved = xmlReadDoc(BAD_CAST support_xml(document), NULL, NULL, 0);
        if (!is_valid(xmlDocGetRootElement(given)) || !is_valid(xmlDocGetRootElement(saved)))
            g_error("story.xsd refuses %s", path);
    }
}

/* What is added to the format needs a sample of its own, for later releases to keep opening. */
static void test_samples_are_complete(void)
{
    const guint64 one = 1;
    guint64 used[DOC_TAG_COUNT] = {0};
    g_auto(GStrv) names = support_list(support_source("samples"), ".troupe");
    static const char *const in_folders[] = {"parts-2/story", "conflicts-2/story"};
    const guint count = g_strv_length(names);
    for (guint n = 0; n < count + G_N_ELEMENTS(in_folders); n++) {
        g_autofree char *path =
            g_strdup_printf("samples/%s.troupe", n < count ? names[n] : in_folders[n - count]);
        g_autoptr(GFile) file = g_file_new_for_path(support_source(path));
        g_autoptr(DocDocument) document = doc_document_open(file, NULL);
        DocElement *story = doc_document_story(document);
        for (DocElement *e = story; e; e = doc_element_next(e, story)) {
            const DocShape *shape = doc_shape(doc_element_tag(e));
            used[doc_element_tag(e)] |= one << shape->field_count;
            for (guint i = 0; i < shape->field_count; i++)
                used[doc_element_tag(e)] |=
                    doc_element_get(e, shape->fields[i].name) ? one << i : 0;
        }
    }
    for (DocTag tag = 0; tag < DOC_TAG_COUNT; tag++) {
        if (used[tag] != (2 * one << doc_shape(tag)->field_count) - 1)
            g_error("No sample has <%s> with all its attributes", doc_shape(tag)->name);
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    xmlSchemaParserCtxt *parser = xmlSchemaNewParserCtxt(XSD);
    xmlSchema *schema = xmlSchemaParse(parser);
    g_assert_nonnull(schema);
    validator = xmlSchemaNewValidCtxt(schema);
    xmlSchemaSetValidErrors(validator, ignore, ignore, NULL);
    xmlSchemaSetValidOptions(validator, XML_SCHEMA_VAL_VC_I_CREATE);

    g_test_add_func("/xsd/table", test_table);
    g_test_add_data_func("/xsd/stories", "stories", test_files);
    g_auto(GStrv) modules = g_strsplit(MODULES, ",", -1);
    for (char **module = modules; *module; module++) {
        g_autofree char *name = g_strdup_printf("/xsd/%s", *module);
        g_test_add_data_func_full(name, g_strdup_printf("modules/%s/stories", *module), test_files,
                                  g_free);
    }
    g_test_add_data_func("/xsd/samples", "samples", test_files);
    g_test_add_data_func("/xsd/examples", "../data/examples", test_files);
    g_test_add_func("/xsd/samples-are-complete", test_samples_are_complete);
    int status = g_test_run();
    xmlSchemaFreeValidCtxt(validator);
    xmlSchemaFree(schema);
    xmlSchemaFreeParserCtxt(parser);
    return status;
}
