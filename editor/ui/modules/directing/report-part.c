#include "config.h"

#include "ui/modules/directing/report-part.h"

#include <glib/gi18n.h>

#include "core/document/syntax.h"
#include "core/modules/directing/arc-tally.h"
#include "core/modules/directing/showings-tally.h"
#include "core/rehearsal/figures.h"
#include "core/wording/sentences/words.h"
#include "ui/modules/directing/arc-chart.h"
#include "ui/widgets/parts.h"

static void add_heading(GtkWidget *sheet, const char *heading, const char *help)
{
    gtk_widget_set_margin_top(ed_append(sheet, ed_text_block_new(heading, "heading")), 12);
    ed_append(sheet, ed_styled(ed_text_block_new(help, "caption"), "dim-label"));
}

static GArray *points_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(EdPoint));
}

static void add_arc(GtkWidget *sheet, const EdArcTally *tally)
{
    g_autoptr(GArray) wanted = points_new();
    g_autoptr(GArray) mean = points_new();
    for (guint i = 0; i < ed_arc_column_count(tally); i++) {
        const EdArcColumn column = ed_arc_column(tally, i);
        g_array_append_vals(wanted, &(EdPoint){(double)column.tick, column.wanted}, 1);
        if (column.runs)
            g_array_append_vals(mean, &(EdPoint){(double)column.tick, column.mean}, 1);
    }
    g_autofree char *verdict =
        g_strdup_printf(_("On average, a run is %.3g away from the arc."), ed_arc_distance(tally));
    GtkWidget *chart = ed_arc_chart_new(140);
    ed_arc_chart_show(chart, wanted, verdict);
    for (guint i = 0; i < ed_arc_run_count(tally); i++) {
        const EdArcRun *run = ed_arc_run(tally, i);
        g_autoptr(GArray) course = points_new();
        for (guint j = 0; j < run->count; j++)
            g_array_append_vals(course,
                                &(EdPoint){g_array_index(wanted, EdPoint, j).x, run->values[j]}, 1);
        ed_arc_chart_add(chart, course, TRUE);
    }
    ed_arc_chart_add(chart, mean, FALSE);
    add_heading(sheet, _("How runs follow the arc"),
                _("The arc is dashed. The thick line is the mean of all runs, and the thin ones "
                  "are the first few."));
    GtkWidget *sentence = ed_text_block_new(verdict, NULL);
    gtk_label_set_selectable(GTK_LABEL(sentence), TRUE);
    ED_FILL(sheet, chart, sentence);
}

static void on_row_clicked(GObject *button, EdContext *context)
{
    DocElement *element =
        doc_document_find(ed_context_get_document(context), g_object_get_data(button, "id"));
    if (element)
        ed_context_reveal(context, element);
    else
        ed_context_message(context, _("That is no longer in the story."));
}

/* "Confidant: Bea 40%, Jonty 35%", with a line for each role. */
static char *describe_cast(DocDocument *document, const RhReport *report, const GArray *cast)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < cast->len; i++) {
        const EdRoleCount *one = &g_array_index(cast, EdRoleCount, i);
        g_autofree char *role = ed_words_name(one->role);
        g_autofree char *who = ed_words_reference(document, one->who);
        g_autofree char *share = rh_percent_text(rh_share(report, one->count));
        if (i && g_str_equal(one->role, one[-1].role))
            g_string_append_printf(text, ", %s %s", who, share);
        else
            g_string_append_printf(text, "%s%s: %s %s", i ? "\n" : "", role, who, share);
    }
    return g_string_free(text, FALSE);
}

static GtkWidget *row_new(EdContext *context, const RhReport *report, const EdShowing *showing,
                          gboolean is_plot)
{
    DocDocument *document = ed_context_get_document(context);
    g_autofree char *title = ed_words_reference(document, showing->id);
    g_autofree char *share = rh_percent_text(rh_share(report, showing->begun));
    g_autofree char *cast = is_plot ? describe_cast(document, report, showing->cast) : g_strdup("");
    GtkWidget *row = ED_VBOX(2, NULL,
                             ED_HBOX(8, NULL, ed_expanded(ed_text_line_new(title, NULL)),
                                     ed_styled(gtk_label_new(share), "caption")),
                             *cast ? ed_text_block_new(cast, "caption") : NULL);
    GtkWidget *button = ed_flat_button_new(row, NULL);
    g_autofree char *words = g_strdup_printf(_("%s: started in %s of runs"), title, share);
    g_object_set_data_full(G_OBJECT(button), "id", g_strdup(showing->id), g_free);
    g_signal_connect_object(button, "clicked", G_CALLBACK(on_row_clicked), context, 0);
    ed_set_description(button, cast);
    return ed_widget_describe(button, words);
}

static int rarest_first(gconstpointer a, gconstpointer b)
{
    return ED_ORDER(((const EdShowing *)a)->begun.runs, ((const EdShowing *)b)->begun.runs);
}

static GtkWidget *rows_new(EdContext *context, const RhReport *report, const GArray *showings,
                           gboolean are_plots)
{
    g_autoptr(GArray) sorted = g_array_new(FALSE, FALSE, sizeof(EdShowing));
    g_array_sort(g_array_append_vals(sorted, showings->data, showings->len), rarest_first);
    GtkWidget *rows = ED_VBOX(0, "rows", NULL);
    for (guint i = 0; i < sorted->len; i++)
        ed_append(rows, row_new(context, report, &g_array_index(sorted, EdShowing, i), are_plots));
    return rows;
}

void ed_add_director_to_report(EdContext *context, const RhReport *report, GtkWidget *sheet)
{
    const GArray *plots = ed_rehearsed_plots(report);
    const GArray *scenes = ed_rehearsed_scenes(report);
    if (ed_arc_tally(report))
        add_arc(sheet, ed_arc_tally(report));
    if (plots && plots->len) {
        add_heading(sheet, _("Plots"), _("In how many runs each began, and with whom."));
        ed_append(sheet, rows_new(context, report, plots, TRUE));
    }
    if (scenes && scenes->len)
        g_object_set(ed_append(sheet, gtk_expander_new(_("How often each scene was started"))),
                     "child", rows_new(context, report, scenes, FALSE), NULL);
}
