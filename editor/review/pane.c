#include "config.h"

#include "review/pane.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "preview/widgets.h"
#include "rehearsal/rehearse.h"
#include "review/review-resources.h"
#include "review/sheet.h"
#include "studio/style.h"

struct _EdReviewPane {
    GtkBox parent_instance;
    EdReview *review;
    GtkStack *tabs;
    GtkWidget *tab_bar, *inspector_tab, *rehearsal_tab;
    GtkSpinButton *runs, *ticks;
    GtkButton *start;
    GtkProgressBar *progress;
    GtkLabel *status;
    GtkWidget *colouring;
    GtkViewport *viewport;
};

G_DEFINE_FINAL_TYPE(EdReviewPane, ed_review_pane, GTK_TYPE_BOX)

/* What she has typed counts, also before she leaves the field. */
static guint number_in(GtkSpinButton *field)
{
    gtk_spin_button_update(field);
    return (guint)gtk_spin_button_get_value_as_int(field);
}

static void start(EdReviewPane *self)
{
    ed_review_start(self->review, number_in(self->runs), number_in(self->ticks));
}

static void on_start_clicked(EdReviewPane *self)
{
    if (ed_review_get_progress(self->review, NULL, NULL))
        ed_review_cancel(self->review);
    else
        start(self);
}

static char *describe(EdReview *review)
{
    const RhReport *report = ed_review_get_report(review);
    if (ed_review_get_failure(review))
        return g_strdup(ed_review_get_failure(review));
    if (!report)
        return g_strdup(_("A rehearsal plays the story many times, with the players improvising, "
                          "and shows what came up and what went wrong."));
    if (ed_review_is_stale(review))
        return g_strdup(_("The story has changed since this report. Rehearse again to bring it up "
                          "to date."));
    return g_strdup_printf(ngettext("Report on %u run, with the players improvising.",
                                    "Report on %u runs, with the players improvising.",
                                    (gulong)report->runs),
                           (guint)report->runs);
}

static void on_changed(EdReviewPane *self)
{
    guint done = 0, total = 1;
    const gboolean is_busy = ed_review_get_progress(self->review, &done, &total);
    const char *label = is_busy ? _("Cancel") : _("Start");
    if (g_strcmp0(label, gtk_button_get_label(self->start)) != 0)
        gtk_button_set_label(self->start, label);
    g_object_set(self->progress, "visible", is_busy, "fraction", (double)done / total, NULL);

    g_autofree char *status =
        is_busy ? g_strdup_printf(ngettext("Played %u of %u run…", "Played %u of %u runs…", total),
                                  done, total)
                : describe(self->review);
    const gboolean warns =
        !is_busy && (ed_review_is_stale(self->review) || ed_review_get_failure(self->review));
    g_object_set(self->status, "label", status, "css-classes",
                 (const char *[]){"caption", warns ? "warning" : "dim-label", NULL}, NULL);
    gtk_widget_set_visible(self->colouring, ed_review_get_report(self->review) != NULL);
    gtk_widget_set_cursor_from_name(self->rehearsal_tab,
                                    ed_review_is_opening(self->review) ? "progress" : NULL);
}

static gboolean has_keys(GtkWidget *part)
{
    GtkRoot *root = gtk_widget_get_root(part);
    GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
    return focus && gtk_widget_is_ancestor(focus, part);
}

static void on_reported(EdReviewPane *self)
{
    if (has_keys(GTK_WIDGET(self->viewport)))
        gtk_widget_grab_focus(GTK_WIDGET(self->start));
    gtk_viewport_set_child(self->viewport, ed_sheet_new(self->review));
    if (!gtk_widget_get_mapped(self->rehearsal_tab))
        ed_studio_message(ed_review_get_studio(self->review), _("The rehearsal is done."));
}

void ed_review_pane_show_inspector(EdReviewPane *self)
{
    gtk_stack_set_visible_child(self->tabs, self->inspector_tab);
}

/* She selects to edit, unless she is going through the report or turning pages to see their
 * colours. */
static void on_selection_changed(EdReviewPane *self, EdStudio *studio)
{
    const DocElement *selected = ed_studio_get_selected(studio);
    if (selected && !doc_element_is(selected, DOC_PAGES) && !has_keys(GTK_WIDGET(self->viewport)))
        ed_review_pane_show_inspector(self);
}

void ed_review_pane_rehearse(EdReviewPane *self)
{
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
    gtk_widget_set_visible(self->tab_bar, TRUE);
    gtk_widget_set_visible(self->rehearsal_tab, TRUE);
    gtk_stack_set_visible_child(self->tabs, self->rehearsal_tab);
    gtk_widget_grab_focus(GTK_WIDGET(self->start));

    ed_studio_check_now(ed_review_get_studio(self->review));
    const RhReport *report = ed_review_get_report(self->review);
    const gboolean is_current = report && !ed_review_is_stale(self->review) &&
                                report->runs == number_in(self->runs) &&
                                report->ticks == number_in(self->ticks);
    if (!is_current && !ed_review_get_progress(self->review, NULL, NULL))
        start(self);
}

static gboolean on_key_in_field(EdReviewPane *self, guint key, guint code, GdkModifierType keys)
{
    if (key != GDK_KEY_Return && key != GDK_KEY_KP_Enter)
        return FALSE;
    start(self);
    return TRUE;
}

static void ed_review_pane_dispose(GObject *object)
{
    EdReviewPane *self = ED_REVIEW_PANE(object);
    if (self->review) {
        g_signal_handlers_disconnect_by_data(self->review, self);
        g_signal_handlers_disconnect_by_data(ed_review_get_studio(self->review), self);
    }
    gtk_widget_dispose_template(GTK_WIDGET(self), ED_TYPE_REVIEW_PANE);
    g_clear_object(&self->review);
    G_OBJECT_CLASS(ed_review_pane_parent_class)->dispose(object);
}

static void ed_review_pane_class_init(EdReviewPaneClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = ed_review_pane_dispose;
    ed_review_register_resource();
    ed_style_load("/org/troupe/Editor/review.css");
    gtk_widget_class_set_template_from_resource(widget, "/org/troupe/Editor/review.ui");
    gtk_widget_class_bind_template_child(widget, EdReviewPane, tabs);
    gtk_widget_class_bind_template_child(widget, EdReviewPane, tab_bar);
    gtk_widget_class_bind_template_child(widget, EdReviewPane, inspector_tab);
    gtk_widget_class_bind_template_child(widget, EdReviewPane, rehearsal_tab);
    gtk_widget_class_bind_template_child(widget, EdReviewPane, runs);
    gtk_widget_class_bind_template_child(widget, EdReviewPane, ticks);
    gtk_widget_class_bind_template_child(widget, EdReviewPane, start);
    gtk_widget_class_bind_template_child(widget, EdReviewPane, progress);
    gtk_widget_class_bind_template_child(widget, EdReviewPane, status);
    gtk_widget_class_bind_template_child(widget, EdReviewPane, colouring);
    gtk_widget_class_bind_template_child(widget, EdReviewPane, viewport);
    gtk_widget_class_bind_template_callback(widget, on_start_clicked);
    gtk_widget_class_bind_template_callback(widget, on_key_in_field);
}

static void ed_review_pane_init(EdReviewPane *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_spin_button_set_value(self->ticks, RH_DEFAULT_TICKS);
}

GtkWidget *ed_review_pane_new(EdReview *review, GtkWidget *inspector)
{
    EdReviewPane *self = g_object_new(ED_TYPE_REVIEW_PANE, NULL);
    EdStudio *studio = ed_review_get_studio(review);
    self->review = g_object_ref(review);
    adw_bin_set_child(ADW_BIN(self->inspector_tab), inspector);
    g_object_bind_property(review, "colouring", self->colouring, "active",
                           G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
    g_signal_connect_swapped(review, "changed", G_CALLBACK(on_changed), self);
    g_signal_connect_swapped(review, "reported", G_CALLBACK(on_reported), self);
    g_signal_connect_swapped(studio, "selection-changed", G_CALLBACK(on_selection_changed), self);
    g_signal_connect_swapped(studio, "write", G_CALLBACK(ed_review_pane_show_inspector), self);
    on_changed(self);
    return GTK_WIDGET(self);
}
