#include "config.h"

#include "ui/modules/planning/report-part.h"

#include <glib/gi18n.h>

#include "core/modules/planning/tally.h"
#include "core/wording/sentences/words.h"
#include "ui/preview/parts/tab.h"
#include "ui/widgets/parts.h"

#define MOST_GOALS 60

static void on_row_clicked(EdContext *context, GObject *button)
{
    DocElement *card =
        doc_document_find(ed_context_get_document(context), g_object_get_data(button, "id"));
    if (card)
        ed_context_reveal(context, card);
    else
        ed_context_message(context, _("That is no longer in the story."));
}

static GtkWidget *row_new(EdContext *context, const RhReport *report, const EdGoalCounts *goal)
{
    const char *id = RH_NODE(report, goal->node)->outline.id;
    g_autofree char *title = ed_words_reference(ed_context_get_document(context), id);
    g_autofree char *counts = ed_plan_describe_counts(report, goal);
    g_autofree char *all = g_strdup_printf("%s: %s", title, counts);
    GtkWidget *button = ed_flat_button_new(
        ED_VBOX(2, NULL, ed_text_line_new(title, NULL), ed_text_block_new(counts, "caption")),
        NULL);
    g_object_set_data_full(G_OBJECT(button), "id", g_strdup(id), g_free);
    ED_LISTEN(button, "clicked", on_row_clicked, context);
    return ed_widget_describe(button, all);
}

void ed_plan_add_to_report(EdContext *context, const RhReport *report, GtkWidget *sheet)
{
    const GArray *goals = ed_plan_counts(report);
    if (!goals || goals->len == 0)
        return;
    gtk_widget_set_margin_top(ed_append(sheet, ed_text_block_new(_("Goals"), "heading")), 12);
    GtkWidget *rows = ed_append(sheet, ED_VBOX(0, "rows", NULL));
    for (guint i = 0; i < MIN(goals->len, MOST_GOALS); i++)
        ed_append(rows, row_new(context, report, &g_array_index(goals, EdGoalCounts, i)));
    ed_tab_add_more(GTK_BOX(rows), goals->len - MIN(goals->len, MOST_GOALS));
}
