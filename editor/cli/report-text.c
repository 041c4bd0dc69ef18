#include "cli/report-text.h"

#include <glib/gi18n.h>

#include "core/rehearsal/figures.h"
#include "core/rehearsal/tally.h"

enum {
    BAR_WIDTH = 30,
    MOST_BARS = 10
};

static const char *title_of(const RhReport *report, const char *id)
{
    const char *title = troupe_story_title_of(report->story, id);
    return title ? title : id;
}

static void print_heading(const char *heading)
{
    g_print("\n%s\n", heading);
}

static void print_share(const RhReport *report, RhCount count)
{
    g_autofree char *share = rh_share_text(report, count);
    g_print("  %*s%s  ", (int)MAX(0, 13 - g_utf8_strlen(share, -1)), "", share);
}

static void print_problems(const RhReport *report, const CliSource *source, const char *switches)
{
    print_heading(report->problems->len ? _("Problems") : _("No problems came up."));
    for (guint i = 0; i < report->problems->len; i++) {
        const RhProblem *problem = RH_PROBLEM(report, i);
        const RhNode *node = problem->node == G_MAXUINT ? NULL : RH_NODE(report, problem->node);
        const DocElement *element =
            source->check ? doc_check_element(source->check, problem->element) : NULL;
        print_share(report, problem->count);
        g_autofree char *file = cli_file_of(source->path, element);
        g_print("%s:%u: %s\n", file,
                element ? doc_element_line(element)
                : node  ? node->outline.line
                        : 1,
                rh_problem_kind_title(problem->kind));
        g_print("%17s%s\n%17s", "", problem->message, "");
        g_autofree char *options = g_strdup_printf(
            "--auto --seed %" G_GUINT64_FORMAT " --ticks %" G_GUINT64_FORMAT "%s",
            problem->count.seed,
            problem->kind <= RH_FAULT || problem->who || problem->other ? problem->tick
                                                                        : report->ticks,
            switches);
        g_print(_("To see it, play with %s\n"), options);
    }
}

static void print_endings(const RhReport *report)
{
    print_heading(_("Endings"));
    for (guint i = 0; i < report->outcomes->len; i++) {
        const RhOutcome *outcome = RH_OUTCOME(report, i);
        g_autofree char *seed = g_strdup_printf("%" G_GUINT64_FORMAT, outcome->count.seed);
        print_share(report, outcome->count);
        g_print(_("%s (first with seed %s)\n"),
                g_str_equal(outcome->name, RH_UNFINISHED) ? _("unfinished")
                : g_str_equal(outcome->name, RH_PLAYED_OUT)
                    ? (report->has_routines ? _("nothing more happens") : _("the scenes are over"))
                    : outcome->name,
                seed);
    }
}

static void print_lengths(const RhReport *report)
{
    print_heading(_("Length"));
    g_print(_("  From %.0f to %.0f ticks, and %.0f on average.\n"), (double)report->shortest,
            (double)report->longest, (double)report->total_length / (double)report->runs);
    guint first = rh_length_range(report->shortest);
    guint end = MAX(rh_length_range(report->longest), first) + 1;
    guint stride = (end - first + MOST_BARS - 1) / MOST_BARS;
    for (guint from = first; end - first > 1 && from < end; from += stride) {
        RhCount count = {0};
        for (guint i = from; i < MIN(from + stride, end); i++)
            count.runs += report->lengths[i];
        g_autofree char *bar = g_strnfill(
            (gsize)(rh_share(report, count) * BAR_WIDTH + (count.runs ? 0.999 : 0)), '#');
        print_share(report, count);
        g_print("%6" G_GUINT64_FORMAT "–%-6" G_GUINT64_FORMAT " %s\n",
                MAX(rh_length_from(from), report->shortest),
                MIN(rh_length_from(MIN(from + stride, end)) - 1, report->longest), bar);
    }
}

static void print_variety(const RhReport *report)
{
    gboolean is_exact;
    double different = (double)rh_different_transcripts(report, &is_exact);
    print_heading(_("Variety"));
    g_print(is_exact ? _("  Different transcripts: %.0f.\n")
                     : _("  Different transcripts: about %.0f.\n"),
            different);
    g_print(_("  Of the actions and infos in two runs, %.0f%% are in only one of them.\n"),
            100 * rh_difference(report));
}

static void print_never(const RhReport *report)
{
    gboolean any = FALSE;
    for (guint i = 0; i < report->nodes->len; i++) {
        const char *id = RH_NODE(report, i)->outline.id;
        if (!rh_is_never_reached(RH_NODE(report, i)))
            continue;
        if (!any)
            print_heading(_("Never reached"));
        g_print(g_str_equal(id, title_of(report, id)) ? "  %s\n" : "  %s (%s)\n",
                title_of(report, id), id);
        any = TRUE;
    }
    if (!any)
        print_heading(_("Every action and info came up."));
}

static void print_variables(const RhReport *report)
{
    if (report->variables->len > 0)
        print_heading(_("Variables"));
    for (guint i = 0; i < report->variables->len; i++) {
        const RhVariable *variable = RH_VARIABLE(report, i);
        g_print("  %s: ", title_of(report, variable->id));
        if (variable->is_number)
            g_print(_("from %g to %g"), variable->least, variable->greatest);
        for (guint j = 0; j < variable->values->len; j++)
            g_print("%s%s", j ? ", " : "",
                    *(char *)variable->values->pdata[j] ? (char *)variable->values->pdata[j]
                                                        : _("(empty)"));
        g_print("%s\n", variable->values->len == RH_VALUES ? ", …" : "");
    }
}

static void print_row(const RhReport *report, RhCount count, const char *mark, const char *id)
{
    print_share(report, count);
    g_print("%8.2f×  %s%s", (double)count.times / (double)report->runs, mark, title_of(report, id));
}

static void print_nodes(const RhReport *report, gboolean infos, const char *heading)
{
    for (guint i = 0; i < report->nodes->len; i++) {
        const RhNode *node = RH_NODE(report, i);
        if (node->outline.kind == TROUPE_NODE_OTHER ||
            (node->outline.kind == TROUPE_NODE_INFO) != infos)
            continue;
        if (heading)
            print_heading(g_steal_pointer(&heading));
        print_row(report, node->count, "", node->outline.id);
        if (infos)
            g_print(_(" (known to %.1f on average, and %.0f at most)"),
                    (double)node->knowers / (double)report->runs, (double)node->most_knowers);
        g_print("\n");
        for (guint j = 0; j < node->outline.link_count; j++) {
            const RhLink *link = RH_LINK(report, node->first_link + j);
            print_row(report, link->count, "  → ", link->outline.ref);
            g_print("\n");
        }
    }
}

static void print_record(const RhReport *report, const RhNode *node)
{
    const gboolean is_card = node->outline.kind == TROUPE_NODE_ACTION;
    g_autofree char *share = is_card ? rh_percent_text(rh_time_share(report, node)) : g_strdup("");
    g_autofree char *failures = rh_failure_text(node);
    g_print("  %8.1f  %*s%s  %s%s%s%s\n", (double)node->record->ticks / (double)report->runs,
            (int)MAX(0, 5 - g_utf8_strlen(share, -1)), "", share, is_card ? "  " : "",
            title_of(report, node->outline.id), failures ? ": " : "", failures ? failures : "");
}

/* A routine's cards follow it among the nodes. */
static void print_routines(const RhReport *report)
{
    const char *heading = _(
        "Routines and their cards, with ticks per run and each card’s share of its routine’s time");
    for (guint i = 0; i < report->nodes->len; i++) {
        const RhNode *node = RH_NODE(report, i);
        if (!node->record || node->count.runs == 0)
            continue;
        if (heading)
            print_heading(g_steal_pointer(&heading));
        print_record(report, node);
    }
}

void cli_print_report(const RhReport *report, const CliSource *source, const char *switches)
{
    const char *title = troupe_story_title(report->story);
    g_print("%s\n", *title ? title : source->path);
    g_print(
        _("Runs: %.0f, of at most %.0f ticks. Shares are of the runs, with a 95%% margin of error.\n"),
        (double)report->runs, (double)report->ticks);
    print_nodes(report, FALSE, _("Decisions, actions, events and their links, with times per run"));
    print_nodes(report, TRUE, _("Infos, with uses per run"));
    print_routines(report);
    g_autoptr(GString) added = g_string_new(NULL);
    RH_FOR_TALLIES (tally, report, describe)
        tally->tallier->describe(tally->data, report, added);
    g_print("%s", added->str);
    print_variables(report);
    print_variety(report);
    print_lengths(report);
    print_endings(report);
    print_never(report);
    print_problems(report, source, switches);
}
