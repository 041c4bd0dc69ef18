#include "support.h"

#include <glib/gstdio.h>

#include "story/format.h"

static char *scratch;

static char *keep(char *text)
{
    g_test_queue_free(text);
    return text;
}

void support_init(int *argc, char ***argv)
{
    g_setenv("GIO_USE_VFS", "local", TRUE);
    g_test_init(argc, argv, NULL);
}

const char *support_source(const char *name)
{
    return keep(g_build_filename(TESTS_DIR, name, NULL));
}

static void remove_scratch(gpointer unused)
{
    g_auto(GStrv) names = support_list(scratch, "");
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(scratch, *name, NULL);
        g_remove(path);
    }
    g_rmdir(scratch);
    g_clear_pointer(&scratch, g_free);
}

const char *support_scratch(const char *name)
{
    if (!scratch) {
        scratch = g_dir_make_tmp("troupe-test-XXXXXX", NULL);
        g_assert_nonnull(scratch);
        g_test_queue_destroy(remove_scratch, NULL);
    }
    return keep(g_build_filename(scratch, name, NULL));
}

const char *support_write(const char *name, const char *contents, gssize size)
{
    const char *path = support_scratch(name);
    g_autoptr(GError) error = NULL;
    g_file_set_contents_full(path, contents, size, G_FILE_SET_CONTENTS_CONSISTENT, 0666, &error);
    g_assert_no_error(error);
    return path;
}

const char *support_read(const char *path)
{
    char *contents = NULL;
    g_autoptr(GError) error = NULL;
    g_file_get_contents(path, &contents, NULL, &error);
    g_assert_no_error(error);
    return keep(contents);
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

gboolean support_has_module(const char *name)
{
    g_auto(GStrv) built = g_strsplit(MODULES, ",", -1);
    return g_strv_contains((const char *const *)built, name);
}

gboolean support_has_element(DocTag tag)
{
    for (const Shape *shape = tr_shapes; shape < tr_shapes + TAG_COUNT; shape++) {
        if (shape->module && g_str_equal(shape->name, doc_shape(tag)->name))
            return support_has_module(shape->module->name);
    }
    return TRUE;
}

gboolean support_can_play(const char *path)
{
    g_autofree char *xml = NULL;
    g_assert_true(g_file_get_contents(path, &xml, NULL, NULL));
    for (DocTag tag = 0; tag < DOC_TAG_COUNT; tag++) {
        g_autofree char *start = g_strdup_printf("<%s\\b", doc_shape(tag)->name);
        if (!support_has_element(tag) && g_regex_match_simple(start, xml, G_REGEX_RAW, 0))
            return FALSE;
    }
    return support_has_module("planning") || !strstr(xml, " achieves=");
}

static void remove_missing(DocDocument *document, DocElement *parent)
{
    for (guint i = doc_element_child_count(parent); i-- > 0;) {
        DocElement *child = doc_element_child(parent, i);
        if (support_has_element(doc_element_tag(child)))
            remove_missing(document, child);
        else
            doc_document_remove(document, child);
    }
}

DocDocument *support_open_everything(void)
{
    g_autoptr(DocDocument) whole =
        support_open(support_read(support_source("support/everything.troupe")));
    if (!support_has_module("judging"))
        doc_document_set(whole, doc_document_find(whole, "chores"), FIELD_KEEPS, NULL);
    remove_missing(whole, doc_document_story(whole));
    if (!support_has_module("planning")) {
        doc_document_remove(whole, doc_document_find(whole, "marketing"));
        doc_document_remove(whole, doc_document_find(whole, "bidding"));
    }
    return doc_document_new(doc_element_copy(doc_document_story(whole)));
}

GStrv support_list(const char *folder, const char *suffix)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    g_assert_nonnull(dir);
    GPtrArray *names = g_ptr_array_new();
    for (const char *name; (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_suffix(name, suffix) &&
            (!g_str_has_suffix(name, ".troupe") || support_can_play(path)))
            g_ptr_array_add(names, g_strndup(name, strlen(name) - strlen(suffix)));
    }
    g_ptr_array_sort(names, compare_names);
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

DocDocument *support_open(const char *xml)
{
    g_autoptr(GBytes) bytes = g_bytes_new(xml, strlen(xml));
    g_autoptr(GError) error = NULL;
    DocDocument *document = doc_document_from_bytes(bytes, "test.troupe", &error);
    g_assert_no_error(error);
    return document;
}

DocDocument *support_story(const char *contents)
{
    g_autofree char *xml = g_strconcat("<story format='1'>", contents, "</story>", NULL);
    return support_open(xml);
}

const char *support_xml(DocDocument *document)
{
    g_autoptr(GBytes) bytes = doc_document_to_bytes(document);
    return keep(g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)));
}
