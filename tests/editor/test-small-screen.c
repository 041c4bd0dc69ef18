/* The window fits, and can be used on, a 1920 × 1080 screen at 200%, in each language. */
#include "support.h"

#include "config.h"
#include "core/folders/folders.h"
#include "frames.h"
#include "ui/app/application.h"
#include "ui/app/window.h"
#include "ui/preview/preview.h"

#include <glib/gi18n.h>

/* With room left for a panel. */
#define WIDTH 960
#define HEIGHT 500

static GtkApplication *application;

static void assert_fits(GtkWidget *window)
{
    support_paint_frames(window, 2);
    int width = 0, height = 0;
    gtk_widget_measure(window, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
    g_assert_cmpint(width, <=, WIDTH);
    gtk_widget_measure(window, GTK_ORIENTATION_VERTICAL, WIDTH, &height, NULL, NULL, NULL);
    g_test_message("At least %d × %d", width, height);
    g_assert_cmpint(height, <=, HEIGHT);
}

static void assert_dialog_fits(GtkWidget *window, const char *action)
{
    g_assert_true(gtk_widget_activate_action(window, action, NULL));
    GListModel *windows = gtk_window_get_toplevels();
    g_autoptr(GtkWindow) dialog =
        g_list_model_get_item(windows, g_list_model_get_n_items(windows) - 1);
    g_assert_true(gtk_window_get_transient_for(dialog) == GTK_WINDOW(window));
    assert_fits(GTK_WIDGET(dialog));
    gtk_window_destroy(dialog);
}

static void test_example(gconstpointer name)
{
    const char *examples = support_source("../data/examples");
    EdWindow *editor = ed_window_new(application, examples);
    GtkWidget *window = GTK_WIDGET(editor);
    gtk_window_set_default_size(GTK_WINDOW(window), WIDTH, HEIGHT);
    gtk_window_present(GTK_WINDOW(window));
    assert_fits(window);

    g_autofree char *path = g_strdup_printf("%s/%s.troupe", examples, (const char *)name);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    ed_window_open(editor, file);
    assert_fits(window);
    for (int i = 0; i < 5; i++)
        gtk_widget_activate_action(window, "preview.next-line", NULL);
    assert_fits(window);
    EdWorkspace *workspace = ed_window_get_workspace(editor);
    g_assert_cmpint(gtk_widget_get_width(ed_workspace_get_canvas(workspace)), >=, 400);
    g_assert_cmpint(gtk_widget_get_height(ed_workspace_get_canvas(workspace)), >=, 180);

    EdContext *context = ed_window_get_context(editor);
    DocElement *story = doc_document_story(ed_context_get_document(context));
    gboolean seen[DOC_TAG_COUNT] = {0};
    for (DocElement *e = story; e; e = doc_element_next(e, story)) {
        if (!seen[doc_element_tag(e)]) {
            ed_context_reveal(context, e);
            assert_fits(window);
        }
        seen[doc_element_tag(e)] = TRUE;
    }
    /* The header counts both errors and warnings. */
    for (int i = 0; i < 12; i++) {
        g_autofree char *id = g_strdup_printf("broken%d", i);
        doc_document_insert(ed_context_get_document(context),
                            doc_element_first(story, DOC_TAGS(DOC_PAGES)), -1,
                            doc_element_new(DOC_ACTION, "id", id, "when", "(", NULL));
    }
    ed_context_check_now(context);
    assert_fits(window);
    while (doc_document_get_can_undo(ed_context_get_document(context)))
        doc_document_undo(ed_context_get_document(context));
    gtk_widget_activate_action(window, "panes.rehearse", NULL);
    assert_fits(window);
    gtk_widget_activate_action(window, "preview.enlarge", NULL);
    assert_fits(window);
    assert_dialog_fits(window, "win.export");
    assert_dialog_fits(window, "win.shortcuts");
    gtk_window_destroy(GTK_WINDOW(window));
}

/* The arguments are the editor, beside which its translations are found, and the language. */
int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_assert_cmpint(argc, ==, 3);
    g_setenv("LANGUAGE", argv[2], TRUE);
    ed_use_translations(argv[1]);
    if (g_str_equal(argv[2], "fi") && g_str_equal(_("Inspector"), "Inspector")) {
        g_printerr("Skipped: this C library does not translate in the locale C.UTF-8.\n");
        return 77;
    }
    g_autoptr(AdwApplication) own = ed_application_new(argv[0]);
    application = GTK_APPLICATION(own);
    g_assert_true(g_application_register(G_APPLICATION(own), NULL, NULL));
    static const char *const names[] = {"market-day", "night-watch", "creature", "murder-game",
                                        "dinner-party"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_strconcat("/small-screen/", names[i], NULL);
        g_autofree char *story =
            g_strconcat(TESTS_DIR "/../data/examples/", names[i], ".troupe", NULL);
        if (support_can_play(story))
            g_test_add_data_func(path, names[i], test_example);
    }
    return g_test_run();
}
