/* Each NAME.troupe in tests/samples or a folder stories, played with the arguments in NAME.args,
 * prints NAME.out whatever the seed: as given, after `format`, and from its export. */
#include "command.h"

static const char *beside(const char *stem, const char *suffix)
{
    g_autofree char *name = g_strconcat(stem, suffix, NULL);
    return support_source(name);
}

static void assert_plays(const char *stem, const char *path, const char *seed)
{
    const char *args = beside(stem, ".args");
    g_autofree char *quoted = g_shell_quote(path);
    g_autofree char *line =
        g_strdup_printf("play %s --seed %s %s", quoted, seed,
                        g_file_test(args, G_FILE_TEST_EXISTS) ? support_read(args) : "");
    g_auto(GStrv) arguments = NULL;
    g_assert_true(g_shell_parse_argv(line, NULL, &arguments, NULL));
    CommandResult result = command_run(NULL, (const char *const *)arguments);
    assert_exit(result, 0);
    g_assert_cmpstr(result.out, ==, support_read(beside(stem, ".out")));
}

static void test_story(gconstpointer data)
{
    const char *stem = data;
    const char *given = beside(stem, ".troupe");
    const char *formatted = support_scratch("formatted.troupe");
    const char *exported = support_scratch("exported.json");
    assert_plays(stem, given, "1");

    assert_exit(TROUPE("format", given, "-o", formatted), 0);
    assert_plays(stem, formatted, "2");
    g_autoptr(DocDocument) document = support_open(support_read(formatted));
    g_assert_cmpstr(support_xml(document), ==, support_read(formatted));

    assert_exit(TROUPE("export", given, "-o", exported), 0);
    /* An export explains itself in other words, as it has no drawing to go by. */
    const char *args = beside(stem, ".args");
    if (!g_file_test(args, G_FILE_TEST_EXISTS) || !strstr(support_read(args), "--explain"))
        assert_plays(stem, exported, "18446744073709551615");
    g_autoptr(DocCheck) check = doc_check_new(doc_document_story(document));
    GBytes *export = doc_check_export(check);
    const char *json = support_read(exported);
    g_assert_cmpmem(g_bytes_get_data(export, NULL), g_bytes_get_size(export), json, strlen(json));

    /* An export that an earlier release wrote. */
    if (g_file_test(beside(stem, ".json"), G_FILE_TEST_EXISTS))
        assert_plays(stem, beside(stem, ".json"), "3");
}

static void add_folder(const char *folder)
{
    g_autofree char *path = g_build_filename(TESTS_DIR, folder, NULL);
    g_auto(GStrv) names = support_list(path, ".troupe");
    g_assert_nonnull(names[0]);
    for (char **name = names; *name; name++) {
        g_autofree char *test = g_strdup_printf("/%s/%s", folder, *name);
        g_test_add_data_func_full(test, g_strdup(test + 1), test_story, g_free);
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    add_folder("stories");
    add_folder("samples");
    g_auto(GStrv) modules = g_strsplit(MODULES, ",", -1);
    for (char **module = modules; *module; module++) {
        g_autofree char *folder = g_strdup_printf("modules/%s/stories", *module);
        if (g_file_test(support_source(folder), G_FILE_TEST_IS_DIR))
            add_folder(folder);
    }
    return g_test_run();
}
