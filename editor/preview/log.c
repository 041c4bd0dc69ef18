#include "preview/log.h"

#include <adwaita.h>

#include "preview/history.h"

#define ED_TYPE_LOG (ed_log_get_type())
G_DECLARE_FINAL_TYPE(EdLog, ed_log, ED, LOG, AdwBin)

struct _EdLog {
    AdwBin parent_instance;
    EdStudio *studio;
    GListModel *entries;
    GtkListView *list;
    GtkWidget *hint;
    GtkAdjustment *scroll;
    guint settle_callback, settle_frames;
};

G_DEFINE_FINAL_TYPE(EdLog, ed_log, ADW_TYPE_BIN)

/* A list only estimates the height of rows that it has not made yet, so its end moves for a few
 * frames as it is approached. */
static gboolean on_frame(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    EdLog *self = ED_LOG(widget);
    gtk_adjustment_set_value(self->scroll, gtk_adjustment_get_upper(self->scroll));
    if (--self->settle_frames > 0)
        return G_SOURCE_CONTINUE;
    self->settle_callback = 0;
    return G_SOURCE_REMOVE;
}

static void show_newest(EdLog *self)
{
    gtk_widget_set_visible(self->hint, g_list_model_get_n_items(self->entries) == 0);
    self->settle_frames = 3;
    if (!self->settle_callback)
        self->settle_callback =
            gtk_widget_add_tick_callback(GTK_WIDGET(self), on_frame, NULL, NULL);
}

static void on_scroll_resized(EdLog *self)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        show_newest(self);
}

static void on_activate(EdLog *self, guint position)
{
    EdEntry *entry = ed_entry_at(self->entries, position);
    DocDocument *document = ed_studio_get_document(self->studio);
    gboolean remains = entry->element && doc_document_contains(document, entry->element);
    ed_studio_reveal(self->studio, remains ? entry->element : entry->node);
}

/* Out of sight it makes no rows, which would slow a fast run for nothing. */
static void ed_log_map(GtkWidget *widget)
{
    EdLog *self = ED_LOG(widget);
    ed_list_set_items(self->list, self->entries);
    show_newest(self);
    GTK_WIDGET_CLASS(ed_log_parent_class)->map(widget);
}

static void ed_log_unmap(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(ed_log_parent_class)->unmap(widget);
    ed_list_set_items(ED_LOG(widget)->list, NULL);
}

static void ed_log_finalize(GObject *object)
{
    g_object_unref(ED_LOG(object)->entries);
    g_object_unref(ED_LOG(object)->studio);
    G_OBJECT_CLASS(ed_log_parent_class)->finalize(object);
}

static void ed_log_class_init(EdLogClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ed_log_finalize;
    GTK_WIDGET_CLASS(klass)->map = ed_log_map;
    GTK_WIDGET_CLASS(klass)->unmap = ed_log_unmap;
}

static void ed_log_init(EdLog *self)
{
    gtk_widget_set_vexpand(GTK_WIDGET(self), TRUE);
}

GtkWidget *ed_log_new(EdStudio *studio, const char *name, GListModel *entries, EdRowFunc make_row,
                      const char *hint)
{
    EdLog *self = g_object_new(ED_TYPE_LOG, NULL);
    self->studio = g_object_ref(studio);
    self->entries = g_object_ref(entries);
    self->list = ed_list_new(make_row, studio);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->list), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                   -1);
    GtkScrolledWindow *scroller = ed_scroller_new(GTK_WIDGET(self->list));
    self->scroll = gtk_scrolled_window_get_vadjustment(scroller);
    self->hint = ed_text_block_new(hint, "hint");
    gtk_widget_set_valign(self->hint, GTK_ALIGN_START);

    GtkWidget *overlay = gtk_overlay_new();
    gtk_overlay_set_child(GTK_OVERLAY(overlay), GTK_WIDGET(scroller));
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), self->hint);
    gtk_overlay_set_clip_overlay(GTK_OVERLAY(overlay), self->hint, TRUE);
    adw_bin_set_child(ADW_BIN(self), overlay);

    g_signal_connect_swapped(self->list, "activate", G_CALLBACK(on_activate), self);
    g_signal_connect_object(entries, "items-changed", G_CALLBACK(show_newest), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->scroll, "notify::page-size", G_CALLBACK(on_scroll_resized), self,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}

const char *ed_entry_style(const EdEntry *entry)
{
    if (entry->kind == TROUPE_EVENT_FAULT)
        return "error";
    return entry->kind == TROUPE_EVENT_STALL ? "warning" : NULL;
}
