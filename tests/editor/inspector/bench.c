#include "bench.h"

#include "frames.h"
#include "ui/inspector/inspector.h"
#include "ui/inspector/sheet/entry.h"

void bench_settle(void)
{
    while (g_main_context_iteration(NULL, FALSE)) {
    }
}

void bench_wait_for_frames(Bench *bench)
{
    support_paint_frames(bench->window, 4);
}

static void set_up(Bench *bench, gconstpointer unused)
{
    bench->document = support_open_everything();
    bench->context = ed_context_new(bench->document);
    bench->inspector = ed_inspector_new(bench->context);
    bench->window = g_object_new(GTK_TYPE_WINDOW, "child", bench->inspector, "default-width", 320,
                                 "default-height", 400, NULL);
    gtk_window_present(GTK_WINDOW(bench->window));
    bench_wait_for_frames(bench);
}

static void tear_down(Bench *bench, gconstpointer unused)
{
    gtk_window_set_focus(GTK_WINDOW(bench->window), NULL);
    gtk_window_destroy(GTK_WINDOW(bench->window));
    bench_settle();
    g_assert_finalize_object(bench->context);
    g_assert_finalize_object(bench->document);
}

void bench_add(const char *path, void (*test)(Bench *bench, gconstpointer unused))
{
    g_test_add(path, Bench, NULL, set_up, test, tear_down);
}

DocElement *bench_find(Bench *bench, const char *id)
{
    DocElement *element = doc_document_find(bench->document, id);
    g_assert_nonnull(element);
    return element;
}

DocElement *bench_select(Bench *bench, const char *id)
{
    ed_context_select(bench->context, bench_find(bench, id));
    bench_settle();
    return bench_find(bench, id);
}

static void collect(GtkWidget *widget, GType type, GPtrArray *found)
{
    if (!gtk_widget_get_visible(widget))
        return;
    if (g_type_is_a(G_OBJECT_TYPE(widget), type))
        g_ptr_array_add(found, widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        collect(child, type, found);
}

GPtrArray *bench_widgets(GtkWidget *root, GType type)
{
    GPtrArray *found = g_ptr_array_new();
    collect(root, type, found);
    return found;
}

GtkWidget *bench_named(GtkWidget *root, GType type, const char *name)
{
    g_autoptr(GPtrArray) widgets = bench_widgets(root, type);
    for (guint i = 0; i < widgets->len; i++) {
        if (g_str_equal(ed_get_name(widgets->pdata[i]), name))
            return widgets->pdata[i];
    }
    return NULL;
}

gboolean bench_shows(GtkWidget *root, const char *words)
{
    g_autoptr(GPtrArray) labels = bench_widgets(root, GTK_TYPE_LABEL);
    for (guint i = 0; i < labels->len; i++) {
        if (strstr(gtk_label_get_text(labels->pdata[i]), words))
            return TRUE;
    }
    return FALSE;
}

void bench_click(GtkWidget *button)
{
    g_assert_nonnull(button);
    g_signal_emit_by_name(button, "clicked");
    bench_settle();
}

/* Any other effect's verb brings up a menu, and a row that is no entry leads to another sheet. */
static gboolean opens(GtkWidget *button)
{
    while (button && !ed_entry_element(button))
        button = gtk_widget_get_parent(button);
    const DocTags opening = DOC_TAGS(DOC_LINES, DOC_IF, DOC_FOR, DOC_EMIT);
    if (button && doc_element_is(ed_entry_element(button), DOC_TAGS(DOC_PLOT)))
        return FALSE;
    return button && (!doc_element_is(ed_entry_element(button), DOC_TAGS(DOC_EFFECTS)) ||
                      doc_element_is(ed_entry_element(button), opening));
}

void bench_unfold(Bench *bench)
{
    for (gboolean opened = TRUE; opened; bench_settle()) {
        opened = FALSE;
        g_autoptr(GPtrArray) buttons = bench_widgets(bench->inspector, GTK_TYPE_BUTTON);
        for (guint i = 0; i < buttons->len; i++) {
            GtkWidget *button = buttons->pdata[i];
            if ((gtk_widget_has_css_class(button, "more") ||
                 (gtk_widget_has_css_class(button, "sentence") && opens(button))) &&
                !gtk_widget_has_css_class(button, "open")) {
                g_signal_emit_by_name(button, "clicked");
                opened = TRUE;
            }
        }
    }
}

GtkTextBuffer *bench_focus(Bench *bench, const char *name)
{
    GtkWidget *view = bench_named(bench->inspector, GTK_TYPE_TEXT_VIEW, name);
    g_assert_nonnull(view);
    gtk_widget_grab_focus(view);
    return gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
}

void bench_type(GtkTextBuffer *buffer, const char *text)
{
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gtk_text_buffer_delete_selection(buffer, TRUE, TRUE);
        gtk_text_buffer_insert_interactive_at_cursor(buffer, at, (int)(g_utf8_next_char(at) - at),
                                                     TRUE);
        bench_settle();
    }
}

static gboolean offer_key(GtkWidget *widget, GtkPropagationPhase phase, guint key,
                          GdkModifierType state)
{
    gboolean taken = FALSE;
    if (!widget ||
        (phase == GTK_PHASE_CAPTURE && offer_key(gtk_widget_get_parent(widget), phase, key, state)))
        return widget != NULL;
    /* GTK's own controllers need a real event. */
    gboolean is_ours = !GTK_IS_WINDOW(widget) &&
                       !(GTK_IS_TEXT_VIEW(widget) && phase == GTK_PHASE_BUBBLE) &&
                       !GTK_IS_BUTTON(widget);
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
    for (guint i = 0; is_ours && !taken && i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_KEY(controller) &&
            gtk_event_controller_get_propagation_phase(GTK_EVENT_CONTROLLER(controller)) == phase)
            g_signal_emit_by_name(controller, "key-pressed", key, 0, state, &taken);
    }
    return taken || (phase == GTK_PHASE_BUBBLE &&
                     offer_key(gtk_widget_get_parent(widget), phase, key, state));
}

gboolean bench_press(Bench *bench, guint key, GdkModifierType state)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(bench->window));
    gboolean taken = offer_key(focus, GTK_PHASE_CAPTURE, key, state) ||
                     offer_key(focus, GTK_PHASE_BUBBLE, key, state);
    bench_settle();
    return taken;
}

GPtrArray *bench_open(GtkWidget *menu)
{
    g_assert_nonnull(menu);
    gtk_menu_button_popup(GTK_MENU_BUTTON(menu));
    return bench_widgets(GTK_WIDGET(gtk_menu_button_get_popover(GTK_MENU_BUTTON(menu))),
                         GTK_TYPE_BUTTON);
}

void bench_choose(Bench *bench, const char *name, const char *row)
{
    /* A menu cannot open before it has a place. */
    bench_wait_for_frames(bench);
    GtkWidget *menu = bench_named(bench->inspector, GTK_TYPE_MENU_BUTTON, name);
    g_ptr_array_unref(bench_open(menu));
    if (!bench_named(menu, GTK_TYPE_BUTTON, row))
        gtk_editable_set_text(GTK_EDITABLE(bench_named(menu, GTK_TYPE_SEARCH_ENTRY, "Search")),
                              row);
    bench_click(bench_named(menu, GTK_TYPE_BUTTON, row));
}

const char *bench_focus_name(Bench *bench)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(bench->window));
    return focus ? ed_get_name(focus) : NULL;
}

guint bench_errors(Bench *bench)
{
    guint count = doc_check_error_count(ed_context_check_now(bench->context));
    bench_settle();
    return count;
}
