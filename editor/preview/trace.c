#include "config.h"

#include <glib/gi18n.h>

#include "preview/log.h"
#include "preview/spotlight.h"

#define MOST_BRANCHES 40

static char *list_branches(const EdEntry *pick)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(pick->branches->len, MOST_BRANCHES); i++) {
        const EdBranch *branch = &g_array_index(pick->branches, EdBranch, i);
        g_autofree char *chance = ed_chance_text(branch->chance);
        g_string_append_printf(text, "%s%s\u00a0%s", i ? "  ·  " : "", branch->title, chance);
    }
    if (pick->branches->len > MOST_BRANCHES)
        g_string_append(text, "  ·  …");
    return g_string_free(text, FALSE);
}

static GtkWidget *make_row(gpointer item, guint position, gpointer studio)
{
    const EdEntry *entry = item;
    GtkWidget *words = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_set_hexpand(words, TRUE);
    gtk_box_append(GTK_BOX(words), ed_text_block_new(entry->words, ed_entry_style(entry)));
    if (entry->branches) {
        g_autofree char *branches = list_branches(entry);
        gtk_box_append(GTK_BOX(words), ed_text_block_new(branches, "aside"));
    }

    g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, entry->tick);
    GtkWidget *tick = g_object_new(GTK_TYPE_LABEL, "label", number, "width-chars", 3, "xalign", 1.0,
                                   "valign", GTK_ALIGN_START, "tooltip-text", _("Tick"), NULL);
    gtk_widget_add_css_class(tick, "dim-label");
    gtk_widget_add_css_class(tick, "numeric");
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10);
    gtk_box_append(GTK_BOX(row), tick);
    gtk_box_append(GTK_BOX(row), words);
    return row;
}

typedef struct {
    TroupeCharacter followed;
} Watch;

static gboolean is_watched(gpointer entry, gpointer watch)
{
    return ed_entry_is_by(entry, ((Watch *)watch)->followed);
}

static void on_run_changed(EdRun *run, GtkFilter *filter)
{
    Watch *watch = g_object_get_data(G_OBJECT(filter), "watch");
    if (watch->followed == ed_run_get_followed(run))
        return;
    watch->followed = ed_run_get_followed(run);
    gtk_filter_changed(filter, GTK_FILTER_CHANGE_DIFFERENT);
}

GtkWidget *ed_trace_new(EdStudio *studio, EdRun *run)
{
    Watch *watch = g_new0(Watch, 1);
    GtkFilter *filter = GTK_FILTER(gtk_custom_filter_new(is_watched, watch, g_free));
    g_object_set_data(G_OBJECT(filter), "watch", watch);
    g_signal_connect_object(run, "changed", G_CALLBACK(on_run_changed), filter, 0);
    g_autoptr(GtkFilterListModel) entries =
        gtk_filter_list_model_new(g_object_ref(ed_run_get_trace(run)), filter);
    return ed_log_new(studio, _("Trace"), G_LIST_MODEL(entries), make_row,
                      _("Every choice, deed and change is listed here as it happens."));
}
