#include "config.h"

#include "ui/report/sheet.h"

#include <glib/gi18n.h>

#include "core/rehearsal/figures.h"
#include "core/wording/sentences/words.h"
#include "ui/modules/module.h"
#include "ui/report/charts.h"
#include "ui/report/wording.h"
#include "ui/widgets/lists.h"

/* A story may have thousands of cards, so a list grows only as the designer asks. */
#define MORE_ROWS 100
#define PLOT_WIDTH 140

typedef struct {
    EdRehearsal *rehearsal;
    const RhReport *report;
    DocDocument *document;
    GtkWidget *box;
} Sheet;

/* One sort of row. An index is among the report's problems, outcomes, nodes or variables. */
typedef struct {
    guint first_rows;
    /* Rows are in rising order of this. A negative one leaves the row out. */
    double (*rank)(const Sheet *sheet, guint index);
    /* Fills in the row, and returns all that it shows in words. */
    char *(*fill)(const Sheet *sheet, guint index, GtkWidget *row);
    void (*activate)(const Sheet *sheet, guint index);
} Rows;

typedef struct {
    double rank;
    guint index;
} Item;

typedef struct {
    const Sheet *sheet;
    const Rows *rows;
    GArray *items;
    guint shown;
    GtkWidget *box, *more;
} List;

/* ---- Lists --------------------------------------------------------------------------------- */

static void on_row_clicked(const List *list, GtkButton *button)
{
    list->rows->activate(list->sheet, *ED_STATE(button, guint));
}

static GtkWidget *add_row(List *list, guint index)
{
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    g_autofree char *words = list->rows->fill(list->sheet, index, content);
    GtkWidget *button = ED_ON(ed_flat_button_new(content, NULL), "clicked", on_row_clicked, list);
    ED_ATTACH(ed_widget_describe(button, words), guint, index);
    gtk_widget_insert_before(button, list->box, list->more);
    return button;
}

static void show_more(List *list)
{
    const gboolean is_asked = list->shown > 0;
    const guint first = list->shown;
    list->shown = MIN(list->items->len, first + (is_asked ? MORE_ROWS : list->rows->first_rows));
    for (guint i = first; i < list->shown; i++) {
        GtkWidget *row = add_row(list, g_array_index(list->items, Item, i).index);
        if (is_asked && i == first)
            gtk_widget_grab_focus(row);
    }
    const guint next = MIN(list->items->len - list->shown, MORE_ROWS);
    g_autofree char *label = g_strdup_printf(ngettext("Show %u more", "Show %u more", next), next);
    g_object_set(list->more, "label", label, "visible", next > 0, NULL);
}

static int compare_items(gconstpointer a, gconstpointer b)
{
    const double first = ((const Item *)a)->rank, second = ((const Item *)b)->rank;
    return (first > second) - (first < second);
}

/* NULL if none of the `count` has a row. */
static GtkWidget *new_list(const Sheet *sheet, const Rows *rows, guint count)
{
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
    for (guint i = 0; i < count; i++) {
        const Item item = {rows->rank(sheet, i), i};
        if (item.rank >= 0)
            g_array_append_val(items, item);
    }
    if (items->len == 0)
        return NULL;
    g_array_sort(items, compare_items);
    GtkWidget *box = ED_VBOX(0, "rows", NULL);
    List *list = ED_ATTACH(
        box, List, {sheet, rows, ED_OWN(box, g_steal_pointer(&items), g_array_unref), 0, box});
    list->more = ed_append(list->box, g_object_new(GTK_TYPE_BUTTON, "has-frame", FALSE, "halign",
                                                   GTK_ALIGN_START, NULL));
    gtk_widget_add_css_class(list->more, "accent");
    ED_ON(list->more, "clicked", show_more, list);
    show_more(list);
    return list->box;
}

/* A title, and something small at its right. */
static GtkWidget *put_line(GtkWidget *row, const char *title, const char *style, GtkWidget *end)
{
    GtkWidget *line = ed_append(row, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    gtk_widget_set_hexpand(ed_append(line, ed_text_line_new(title, style)), TRUE);
    return ed_append(line, end);
}

static GtkWidget *new_figure(const char *text)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "css-classes",
                        (const char *[]){"caption", "numeric", NULL}, NULL);
}

/* ---- Problems and endings ------------------------------------------------------------------ */

static DocElement *element_of(const Sheet *sheet, guint node)
{
    return doc_check_element(ed_rehearsal_get_check(sheet->rehearsal),
                             RH_NODE(sheet->report, node)->outline.element);
}

static double rank_problem(const Sheet *sheet, guint index)
{
    return 1 - rh_share(sheet->report, RH_PROBLEM(sheet->report, index)->count);
}

static char *fill_problem(const Sheet *sheet, guint index, GtkWidget *row)
{
    const RhProblem *problem = RH_PROBLEM(sheet->report, index);
    const guint runs = (guint)problem->count.runs;
    g_autofree char *count = g_strdup_printf(ngettext("in %u run", "in %u runs", runs), runs);
    g_autofree char *message = ed_wording_problem(sheet->document, problem);
    g_autofree char *place =
        problem->node == G_MAXUINT
            ? g_strdup(ed_words_tag(DOC_SETUP))
            : ed_words_title(sheet->document, element_of(sheet, problem->node));
    g_autofree char *where = g_strdup_printf(_("At “%s”, with seed %u, tick %u"), place,
                                             (guint)problem->count.seed, (guint)problem->tick);
    const char *title = rh_problem_kind_title(problem->kind);
    put_line(row, title, "error", new_figure(count));
    ed_append(row, ed_text_block_new(message, NULL));
    gtk_widget_add_css_class(ed_append(row, ed_text_block_new(where, "caption")), "dim-label");
    return g_strdup_printf("%s, %s\n%s\n%s", title, count, message, where);
}

static void open_problem(const Sheet *sheet, guint index)
{
    ed_rehearsal_open(sheet->rehearsal, ed_moment_of_problem(sheet->report, index));
}

static double rank_ending(const Sheet *sheet, guint index)
{
    return 1 - rh_share(sheet->report, RH_OUTCOME(sheet->report, index)->count);
}

static char *fill_ending(const Sheet *sheet, guint index, GtkWidget *row)
{
    const RhReport *report = sheet->report;
    const RhOutcome *outcome = RH_OUTCOME(report, index);
    g_autofree char *title = ed_wording_outcome(report, outcome);
    g_autofree char *share = rh_share_text(report, outcome->count);
    put_line(row, title, NULL, new_figure(share));
    ed_append(row, ed_bar_new(rh_share(report, outcome->count), rh_margin(report, outcome->count)));
    return g_strdup_printf(_("%s: %s of runs, first with seed %u"), title, share,
                           (guint)outcome->count.seed);
}

static void open_ending(const Sheet *sheet, guint index)
{
    ed_rehearsal_open(sheet->rehearsal, ed_moment_of_outcome(sheet->report, index));
}

/* ---- Cards and variables ------------------------------------------------------------------- */

static void go_to(const Sheet *sheet, DocElement *element)
{
    EdContext *context = ed_rehearsal_get_context(sheet->rehearsal);
    if (element && doc_document_contains(sheet->document, element))
        ed_context_reveal(context, element);
    else
        ed_context_message(context, _("That is no longer in the story."));
}

static void go_to_node(const Sheet *sheet, guint index)
{
    go_to(sheet, element_of(sheet, index));
}

static double rank_never(const Sheet *sheet, guint index)
{
    g_autofree EdHeat *heat = ed_heat_of_node(sheet->report, RH_NODE(sheet->report, index));
    return heat && heat->band == ED_HEAT_NEVER ? 0 : -1;
}

static char *fill_never(const Sheet *sheet, guint index, GtkWidget *row)
{
    const DocElement *element = element_of(sheet, index);
    const DocElement *page = ed_page_of(sheet->document, element);
    g_autofree char *title = ed_words_title(sheet->document, element);
    g_autofree char *place = page ? ed_page_title(sheet->document, page)
                                  : g_strdup(ed_words_tag(doc_element_tag(element)));
    gtk_widget_add_css_class(put_line(row, title, NULL, ed_text_line_new(place, "caption")),
                             "dim-label");
    return g_strdup_printf(_("Never reached: %s (%s)"), title, place);
}

static double rank_timing(const Sheet *sheet, guint index)
{
    const RhNode *node = RH_NODE(sheet->report, index);
    if (!node->phases || node->count.runs == 0)
        return -1;
    double sum = 0;
    for (guint i = 0; i < RH_PHASES; i++)
        sum += i * (double)node->phases[i];
    return sum / (double)node->count.runs;
}

static char *fill_timing(const Sheet *sheet, guint index, GtkWidget *row)
{
    const RhNode *node = RH_NODE(sheet->report, index);
    g_autofree char *title = ed_words_title(sheet->document, element_of(sheet, index));
    g_autofree char *share = ed_wording_share(sheet->report, node->count.runs);
    gtk_widget_set_size_request(put_line(row, title, "caption", ed_phase_plot_new(node)),
                                PLOT_WIDTH, -1);
    return g_strdup_printf(
        _("%s: comes up in %s of runs, mostly between %u%% and %u%% of the way through"), title,
        share, ed_phase_by(node, 0.1) * 100 / RH_PHASES,
        (ed_phase_by(node, 0.9) + 1) * 100 / RH_PHASES);
}

static double mean_knowers(const Sheet *sheet, guint index)
{
    return (double)RH_NODE(sheet->report, index)->knowers / (double)sheet->report->runs;
}

static double rank_spread(const Sheet *sheet, guint index)
{
    return RH_NODE(sheet->report, index)->knowers ? 1 / mean_knowers(sheet, index) : -1;
}

static char *fill_spread(const Sheet *sheet, guint index, GtkWidget *row)
{
    guint64 widest = 1;
    for (guint i = 0; i < sheet->report->nodes->len; i++)
        widest = MAX(widest, RH_NODE(sheet->report, i)->most_knowers);
    const guint most = (guint)RH_NODE(sheet->report, index)->most_knowers;
    const double mean = mean_knowers(sheet, index);
    g_autofree char *title = ed_words_title(sheet->document, element_of(sheet, index));
    /* Translators: how many characters know something, on average and at most. */
    g_autofree char *figure = g_strdup_printf(_("%.1f, at most %u"), mean, most);
    put_line(row, title, NULL, new_figure(figure));
    ed_append(row, ed_bar_new(mean / (double)widest, 0));
    return g_strdup_printf(_("%s: known to %.1f on average, and %u at most"), title, mean, most);
}

static double rank_alike(const Sheet *sheet, guint index)
{
    return 0;
}

static char *fill_variable(const Sheet *sheet, guint index, GtkWidget *row)
{
    const RhVariable *variable = RH_VARIABLE(sheet->report, index);
    g_autofree char *title = ed_words_reference(sheet->document, variable->id);
    g_autofree char *range = ed_wording_range(variable);
    ed_append(row, ed_text_line_new(title, NULL));
    GtkWidget *values = ed_append(row, ed_text_block_new(range, "caption"));
    g_object_set(values, "lines", 4, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(values, "dim-label");
    return g_strdup_printf("%s: %s", title, range);
}

static void go_to_variable(const Sheet *sheet, guint index)
{
    go_to(sheet, doc_document_find(sheet->document, RH_VARIABLE(sheet->report, index)->id));
}

/* ---- Routines ------------------------------------------------------------------------------ */

static gboolean is_routine(const RhNode *node)
{
    return node->outline.kind == TROUPE_NODE_ROUTINE;
}

/* Each routine, followed by its cards from the longest down. */
static double rank_time(const Sheet *sheet, guint index)
{
    const RhNode *node = RH_NODE(sheet->report, index);
    if (!node->record || node->record->ticks == 0)
        return -1;
    const double routine = (double)(rh_routine_of(sheet->report, node) - RH_NODE(sheet->report, 0));
    return 3 * routine + (is_routine(node) ? 0 : 2 - rh_time_share(sheet->report, node));
}

static char *fill_time(const Sheet *sheet, guint index, GtkWidget *row)
{
    const RhNode *node = RH_NODE(sheet->report, index);
    const double ticks = (double)node->record->ticks / (double)sheet->report->runs;
    g_autofree char *title = ed_words_title(sheet->document, element_of(sheet, index));
    g_autofree char *time = g_strdup_printf(_("%.1f ticks a run"), ticks);
    if (is_routine(node)) {
        put_line(row, title, "caption-heading", new_figure(time));
        return g_strdup_printf("%s: %s", title, time);
    }
    const double share = rh_time_share(sheet->report, node);
    g_autofree char *percent = rh_percent_text(share);
    put_line(row, title, NULL, new_figure(percent));
    ed_append(row, ed_bar_new(share, 0));
    gtk_widget_set_margin_start(row, 12);
    return g_strdup_printf(_("%s: %s of its routine’s time, %s"), title, percent, time);
}

/* A routine that fails only when a card does would repeat that card's row. */
static double rank_failing(const Sheet *sheet, guint index)
{
    const RhNode *node = RH_NODE(sheet->report, index);
    return node->record && rh_failures(node) > node->record->failures[TROUPE_CAUSE_NONE]
               ? 1 - rh_failure_rate(node)
               : -1;
}

static char *fill_failing(const Sheet *sheet, guint index, GtkWidget *row)
{
    const RhNode *node = RH_NODE(sheet->report, index);
    g_autofree char *title = ed_words_title(sheet->document, element_of(sheet, index));
    g_autofree char *place = is_routine(node)
                                 ? g_strdup(ed_words_tag(DOC_ROUTINE))
                                 : ed_words_reference(sheet->document, node->outline.flow);
    g_autofree char *failures = rh_failure_text(node);
    gtk_widget_add_css_class(put_line(row, title, NULL, ed_text_line_new(place, "caption")),
                             "dim-label");
    ed_append(row, ed_bar_new(rh_failure_rate(node), 0));
    ed_append(row, ed_text_block_new(failures, "caption"));
    return g_strdup_printf("%s (%s): %s", title, place, failures);
}

/* ---- Parts --------------------------------------------------------------------------------- */

static void add_heading(const Sheet *sheet, const char *heading, const char *help)
{
    gtk_widget_set_margin_top(ed_append(sheet->box, ed_text_block_new(heading, "heading")), 12);
    if (help)
        gtk_widget_add_css_class(ed_append(sheet->box, ed_text_block_new(help, "caption")),
                                 "dim-label");
}

/* Takes over the sentence. */
static void add_sentence(const Sheet *sheet, char *sentence)
{
    /* Selectable, so that the keys, and with them a screen reader, come to it. */
    gtk_label_set_selectable(GTK_LABEL(ed_append(sheet->box, ed_text_block_new(sentence, NULL))),
                             TRUE);
    g_free(sentence);
}

/* With no rows, `otherwise` is the heading; if that is NULL too, the part is left out. */
static void add_list(const Sheet *sheet, GtkWidget *list, const char *heading, const char *help,
                     const char *otherwise)
{
    if (list) {
        add_heading(sheet, heading, help);
        ed_append(sheet->box, list);
    } else if (otherwise) {
        add_heading(sheet, otherwise, NULL);
    }
}

static void add_lengths(const Sheet *sheet)
{
    const RhReport *report = sheet->report;
    add_heading(sheet, _("How long runs are"), NULL);
    if (report->shortest == report->longest) {
        add_sentence(sheet, g_strdup_printf(ngettext("Every run took %u tick.",
                                                     "Every run took %u ticks.", report->longest),
                                            (guint)report->longest));
        return;
    }
    add_sentence(sheet, g_strdup_printf(_("From %u to %u ticks, and %.0f on average."),
                                        (guint)report->shortest, (guint)report->longest,
                                        (double)report->total_length / (double)report->runs));
    ed_append(sheet->box, ed_length_chart_new(report));
}

static void add_variety(const Sheet *sheet)
{
    gboolean is_exact;
    const guint different = (guint)rh_different_transcripts(sheet->report, &is_exact);
    add_heading(sheet, _("How much runs differ"), NULL);
    if (different == 1) {
        add_sentence(sheet, g_strdup(_("Every run reads the same, word for word.")));
        return;
    }
    g_autofree char *count = g_strdup_printf(
        is_exact ? ngettext("The story was told in %u different way.",
                            "The story was told in %u different ways.", different)
                 : ngettext("The story was told in about %u different way.",
                            "The story was told in about %u different ways.", different),
        different);
    /* Translators: %s is the sentence that says in how many ways the story was told. */
    add_sentence(sheet, g_strdup_printf(_("%s Of the actions and knowledge that come up in two "
                                          "runs, %.0f%% are in only one of them."),
                                        count, 100 * rh_difference(sheet->report)));
}

static void add_knowledge(const Sheet *sheet)
{
    static const Rows timings = {40, rank_timing, fill_timing, go_to_node};
    static const Rows spreads = {5, rank_spread, fill_spread, go_to_node};
    GtkWidget *plot = new_list(sheet, &timings, sheet->report->nodes->len);
    if (plot) {
        GtkWidget *axis = ed_axis_new(_("start of a run"), _("end"));
        g_object_set(axis, "halign", GTK_ALIGN_END, "width-request", PLOT_WIDTH, "margin-end", 6,
                     NULL);
        gtk_box_prepend(GTK_BOX(plot), axis);
    }
    add_list(sheet, plot, _("When knowledge comes up"),
             _("A narrow peak comes at the same point in every run. The wider the hills overlap, "
               "the less linear the story is."),
             NULL);
    add_list(sheet, new_list(sheet, &spreads, sheet->report->nodes->len),
             _("How far knowledge spreads"),
             _("How many characters own it or have heard it at the end, on average."), NULL);
}

static void add_routines(const Sheet *sheet)
{
    static const Rows failures = {5, rank_failing, fill_failing, go_to_node};
    static const Rows times = {20, rank_time, fill_time, go_to_node};
    add_list(sheet, new_list(sheet, &failures, sheet->report->nodes->len), _("What fails"), NULL,
             _("Nothing in a routine failed"));
    add_list(
        sheet, new_list(sheet, &times, sheet->report->nodes->len), _("Where the time goes"),
        _("The ticks that all characters together spend in each routine, and each card’s share of them."),
        NULL);
}

GtkWidget *ed_sheet_new(EdRehearsal *rehearsal)
{
    static const Rows problems = {5, rank_problem, fill_problem, open_problem};
    static const Rows endings = {10, rank_ending, fill_ending, open_ending};
    static const Rows never = {6, rank_never, fill_never, go_to_node};
    static const Rows variables = {10, rank_alike, fill_variable, go_to_variable};
    const RhReport *report = ed_rehearsal_get_report(rehearsal);
    GtkWidget *box = ED_VBOX(4, "sheet", NULL);
    DocDocument *document = ed_context_get_document(ed_rehearsal_get_context(rehearsal));
    Sheet *sheet = ED_ATTACH(box, Sheet, {rehearsal, report, document, box});

    const guint errors = doc_check_error_count(ed_rehearsal_get_check(rehearsal));
    if (errors) {
        add_sentence(
            sheet,
            g_strdup_printf(ngettext("The story has %u error, and may go differently once that "
                                     "is mended.",
                                     "The story has %u errors, and may go differently once they "
                                     "are mended.",
                                     errors),
                            errors));
        gtk_widget_add_css_class(gtk_widget_get_last_child(sheet->box), "warning");
    }
    add_list(sheet, new_list(sheet, &problems, report->problems->len), _("Problems"),
             _("Click one to see it happen in the preview."), _("No problems came up"));
    add_list(sheet, new_list(sheet, &endings, report->outcomes->len), _("Endings"),
             _("Click one to see a run that ends so. The thin line is the margin of error."), NULL);
    ED_FOR_UI_MODULES (module, add_to_report)
        module->add_to_report(ed_rehearsal_get_context(rehearsal), report, box);
    add_list(sheet, new_list(sheet, &never, report->nodes->len), _("Never reached"), NULL,
             _("Every card was reached"));
    if (report->has_routines)
        add_routines(sheet);
    add_lengths(sheet);
    add_variety(sheet);
    add_knowledge(sheet);
    add_list(sheet, new_list(sheet, &variables, report->variables->len), _("Variables"), NULL,
             NULL);
    return sheet->box;
}
