#include "config.h"

#include "preview/why.h"

#include <glib/gi18n.h>

#include "preview/history.h"
#include "preview/spotlight.h"
#include "preview/widgets.h"
#include "studio/words.h"

#define MOST_BRANCHES 100
#define MOST_CHANGES 12

static char *explain(DocDocument *document, const EdBranch *branch)
{
    g_autofree char *rule = branch->link ? ed_words_link(document, branch->link) : NULL;
    g_autofree char *weight = g_strdup_printf(_("weight %.3g"), branch->weight);
    const char *verdict = branch->weight > 0 ? weight : _("impossible");
    if (!rule || g_str_equal(rule, _("always")) || g_str_equal(rule, weight))
        return g_strdup(verdict);
    /* Translators: a weight or "impossible", then the link's rule, such as "if I am hungry". */
    return g_strdup_printf(_("%s (%s)"), verdict, rule);
}

static void add_branch(GtkGrid *grid, DocDocument *document, const EdEntry *pick, int row)
{
    const EdBranch *branch = &g_array_index(pick->branches, EdBranch, row);
    GtkWidget *title = ed_text_line_new(branch->title, row == pick->picked ? "heading" : NULL);
    gtk_label_set_max_width_chars(GTK_LABEL(title), 20);
    gtk_label_set_width_chars(GTK_LABEL(title), (int)MIN(g_utf8_strlen(branch->title, -1), 12));
    gtk_widget_set_tooltip_text(title, branch->title);

    GtkWidget *bar = gtk_progress_bar_new();
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(bar), branch->chance);
    gtk_widget_set_valign(bar, GTK_ALIGN_CENTER);
    gtk_widget_add_css_class(bar, row == pick->picked ? "picked" : "passed");

    g_autofree char *percent = ed_chance_text(branch->chance);
    GtkWidget *chance = g_object_new(GTK_TYPE_LABEL, "label", percent, "xalign", 1.0, NULL);
    gtk_widget_add_css_class(chance, "heading");

    g_autofree char *explanation = explain(document, branch);
    GtkWidget *reason = ed_text_block_new(explanation, branch->weight > 0 ? "aside" : "refusal");
    gtk_widget_set_hexpand(reason, TRUE);

    GtkWidget *cells[] = {title, bar, chance, reason};
    for (int i = 0; i < (int)G_N_ELEMENTS(cells); i++)
        gtk_grid_attach(grid, cells[i], i, row, 1, 1);
}

static void add_pick(GtkBox *box, DocDocument *document, const EdEntry *pick)
{
    gtk_box_append(box, ed_text_block_new(pick->words, "heading"));
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 8, NULL);
    gtk_box_append(box, grid);
    for (guint i = 0; i < MIN(pick->branches->len, MOST_BRANCHES); i++)
        add_branch(GTK_GRID(grid), document, pick, (int)i);
    if (pick->branches->len > MOST_BRANCHES) {
        guint rest = pick->branches->len - MOST_BRANCHES;
        g_autofree char *more =
            g_strdup_printf(ngettext("and %u more option", "and %u more options", rest), rest);
        gtk_box_append(box, ed_text_line_new(more, "aside"));
    }
}

static void add_changes(GtkBox *box, GListModel *trace, guint pick_index)
{
    const EdEntry *pick = ed_entry_at(trace, pick_index);
    guint shown = 0;
    for (guint i = pick_index + 1; i < g_list_model_get_n_items(trace); i++) {
        const EdEntry *entry = ed_entry_at(trace, i);
        if (entry->tick != pick->tick || entry->kind == TROUPE_EVENT_PICK || shown == MOST_CHANGES)
            return;
        if (entry->kind == TROUPE_EVENT_SET && entry->who == pick->who) {
            g_autofree char *change = g_strdup_printf(_("Changed: %s"), entry->words);
            gtk_box_append(box, ed_text_block_new(change, "dim-label"));
            shown++;
        }
    }
}

void ed_why_fill(GtkBox *box, DocDocument *document, EdRun *run)
{
    ed_box_empty(box);
    GListModel *trace = ed_run_get_trace(run);
    for (guint i = g_list_model_get_n_items(trace); i-- > 0;) {
        const EdEntry *entry = ed_entry_at(trace, i);
        if (entry->branches && ed_entry_is_by(entry, ed_run_get_followed(run))) {
            add_pick(box, document, entry);
            add_changes(box, trace, i);
            return;
        }
    }
    gtk_box_append(box, ed_text_block_new(_("Press Step to see each choice that a character "
                                            "makes, and how likely every option was."),
                                          "dim-label"));
}
