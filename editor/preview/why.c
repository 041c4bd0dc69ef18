#include "config.h"

#include "preview/why.h"

#include <glib/gi18n.h>

#include "preview/history.h"
#include "preview/spotlight.h"
#include "preview/widgets.h"
#include "studio/words.h"

#define MOST_BRANCHES 100
#define MOST_CHANGES 12

/* The conditions on a link and on the action that it leads to, or NULL. */
static char *conditions_of(DocDocument *document, const DocElement *link)
{
    DocElement *target = doc_document_find(document, doc_element_get(link, "ref"));
    const char *own = doc_element_get(link, "when");
    const char *further = target ? doc_element_get(target, "when") : NULL;
    if (!own && !further)
        return NULL;
    g_autofree char *all = own && further ? g_strdup_printf("(%s) and (%s)", own, further)
                                          : g_strdup(own ? own : further);
    return ed_words_condition(document, all);
}

static char *explain(DocDocument *document, const EdBranch *branch)
{
    if (branch->weight <= 0) {
        g_autofree char *conditions = branch->link ? conditions_of(document, branch->link) : NULL;
        return conditions ? g_strdup_printf(_("impossible; only if %s"), conditions)
                          : g_strdup(_("impossible now"));
    }
    g_autofree char *rule = branch->link ? ed_words_link(document, branch->link) : NULL;
    char *weight = g_strdup_printf(_("weight %.3g"), branch->weight);
    if (!rule || g_str_equal(rule, _("always")) || g_str_equal(rule, weight))
        return weight;
    g_autofree char *number = weight;
    /* Translators: "weight 2", then the link's rule, such as "if I am hungry". */
    return g_strdup_printf(C_("weight (rule)", "%s (%s)"), number, rule);
}

/* The one taken, then the likeliest; equals stay in the order of their links. */
static int by_interest(gconstpointer a, gconstpointer b, gpointer data)
{
    const EdEntry *pick = data;
    const EdBranch *taken =
        pick->picked < 0 ? NULL : &g_array_index(pick->branches, EdBranch, pick->picked);
    const EdBranch *first = *(EdBranch *const *)a;
    const EdBranch *second = *(EdBranch *const *)b;
    if (first == taken || second == taken)
        return (second == taken) - (first == taken);
    return (first->weight < second->weight) - (first->weight > second->weight);
}

static void add_branch(GtkGrid *grid, DocDocument *document, const EdBranch *branch,
                       gboolean is_picked, int row)
{
    GtkWidget *title = ed_text_line_new(branch->title, is_picked ? "strong" : NULL);
    gtk_label_set_max_width_chars(GTK_LABEL(title), 20);
    gtk_label_set_width_chars(GTK_LABEL(title), (int)MIN(g_utf8_strlen(branch->title, -1), 10));
    gtk_widget_set_tooltip_text(title, branch->title);

    GtkWidget *bar = gtk_progress_bar_new();
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(bar), branch->chance);
    gtk_widget_set_valign(bar, GTK_ALIGN_CENTER);
    gtk_widget_add_css_class(bar, is_picked ? "picked" : "passed");

    g_autofree char *percent = ed_chance_text(branch->chance);
    GtkWidget *chance = g_object_new(GTK_TYPE_LABEL, "label", percent, "xalign", 1.0, NULL);
    gtk_widget_add_css_class(chance, "strong");

    g_autofree char *explanation = explain(document, branch);
    GtkWidget *reason = ed_text_block_new(explanation, branch->weight > 0 ? "aside" : "refusal");
    g_object_set(reason, "hexpand", TRUE, "lines", 2, "ellipsize", PANGO_ELLIPSIZE_END,
                 "tooltip-text", explanation, NULL);

    GtkWidget *cells[] = {title, bar, chance, reason};
    for (int i = 0; i < (int)G_N_ELEMENTS(cells); i++)
        gtk_grid_attach(grid, cells[i], i, row, 1, 1);
}

static void add_pick(GtkBox *box, DocDocument *document, const EdEntry *pick)
{
    gtk_box_append(box, ed_text_block_new(pick->words, "strong"));
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 8, NULL);
    gtk_box_append(box, grid);
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    for (guint i = 0; i < pick->branches->len; i++)
        g_ptr_array_add(order, &g_array_index(pick->branches, EdBranch, i));
    g_ptr_array_sort_with_data(order, by_interest, (gpointer)pick);
    for (int i = 0; i < (int)MIN(order->len, MOST_BRANCHES); i++)
        add_branch(GTK_GRID(grid), document, order->pdata[i], i == 0 && pick->picked >= 0, i);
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
