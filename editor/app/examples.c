#include "config.h"

#include "app/examples.h"

char *ed_examples_find_folder(const char *program)
{
    g_autofree char *path = g_find_program_in_path(program);
    g_autofree char *folder = g_path_get_dirname(path ? path : program);

    /* The build writes this beside the program, and never installs it. */
    g_autofree char *note = g_build_filename(folder, "uninstalled.ini", NULL);
    g_autoptr(GKeyFile) uninstalled = g_key_file_new();
    if (g_key_file_load_from_file(uninstalled, note, G_KEY_FILE_NONE, NULL))
        return g_key_file_get_value(uninstalled, "folders", "examples", NULL);

    /* An installation may have been moved as a whole. */
    g_autofree char *nearby = g_build_filename(folder, "..", "share", "troupe", "examples", NULL);
    if (g_file_test(nearby, G_FILE_TEST_IS_DIR))
        return g_canonicalize_filename(nearby, NULL);
    return g_build_filename(PKGDATADIR, "examples", NULL);
}

static int by_path(gconstpointer a, gconstpointer b)
{
    return strcmp(g_file_peek_path(*(GFile **)a), g_file_peek_path(*(GFile **)b));
}

GPtrArray *ed_examples_list(const char *folder)
{
    GPtrArray *files = g_ptr_array_new_with_free_func(g_object_unref);
    g_autoptr(GDir) directory = folder ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *name; directory && (name = g_dir_read_name(directory));) {
        if (g_str_has_suffix(name, ".troupe"))
            g_ptr_array_add(files, g_file_new_build_filename(folder, name, NULL));
    }
    g_ptr_array_sort(files, by_path);
    return files;
}
