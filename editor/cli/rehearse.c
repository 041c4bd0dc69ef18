#include "core/rehearsal/rehearse.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/report-text.h"
#include "cli/switches.h"
#include "core/document/xml/files.h"
#include "core/rehearsal/figures.h"
#include "core/rehearsal/report-json.h"

/* What --fail-on may name, after the kinds of problem. */
enum {
    FAIL_NEVER = RH_PROBLEM_KINDS,
    FAIL_UNFINISHED,
    FAIL_KINDS
};
#define ALL_PROBLEMS ((1U << RH_PROBLEM_KINDS) - 1)

static const char *failure_name(guint kind)
{
    return kind == FAIL_NEVER        ? "never"
           : kind == FAIL_UNFINISHED ? RH_UNFINISHED
                                     : rh_problem_kind_name(kind);
}

static gboolean parse_failures(const CliCall *call, char **lists, guint *failures)
{
    g_autofree char *joined = lists ? g_strjoinv(",", lists) : g_strdup("");
    g_auto(GStrv) names = g_strsplit(joined, ",", -1);
    for (char **name = names; *name; name++) {
        guint named = g_str_equal(g_strstrip(*name), "problems") ? ALL_PROBLEMS : 0;
        g_autoptr(GString) known = g_string_new("problems");
        for (guint kind = 0; kind < FAIL_KINDS; kind++) {
            named |= g_str_equal(*name, failure_name(kind)) ? 1U << kind : 0;
            g_string_append_printf(known, ", %s", failure_name(kind));
        }
        if (!named) {
            cli_wrong_call(call, _("--fail-on cannot take “%s”. Use any of: %s."), *name,
                           known->str);
            return FALSE;
        }
        *failures |= named;
    }
    return TRUE;
}

static CliStatus judge(const RhReport *report, guint failures)
{
    guint found = 0;
    for (guint i = 0; i < report->problems->len; i++)
        found |= 1U << RH_PROBLEM(report, i)->kind;
    for (guint i = 0; i < report->nodes->len; i++)
        found |= rh_is_never_reached(RH_NODE(report, i)) ? 1U << FAIL_NEVER : 0;
    for (guint i = 0; i < report->outcomes->len; i++)
        found |=
            g_str_equal(RH_OUTCOME(report, i)->name, RH_UNFINISHED) ? 1U << FAIL_UNFINISHED : 0;
    for (guint kind = 0; kind < FAIL_KINDS; kind++)
        if ((found & failures) >> kind & 1)
            cli_remark(_("The rehearsal fails on “%s”."), failure_name(kind));
    return found & failures ? CLI_BAD_STORY : CLI_OK;
}

static void show_progress(guint64 done, guint64 total, gpointer unused)
{
    enum {
        WIDTH = 40
    };
    g_autofree char *bar = g_strnfill((gsize)((double)done / (double)total * WIDTH), '#');
    g_printerr("\r[%-*s] %" G_GUINT64_FORMAT "/%" G_GUINT64_FORMAT, WIDTH, bar, done, total);
}

static CliStatus play_runs(RhReport *report, RhPlan *plan, const char *path)
{
    g_autoptr(GError) error = NULL;
    plan->progress = isatty(STDERR_FILENO) ? show_progress : NULL;
    gboolean played = rh_rehearse(report, plan, NULL, &error);
    if (plan->progress)
        g_printerr("\r%79s\r", "");
    return played ? CLI_OK : cli_fail(path, error->message);
}

static CliStatus merge_files(RhReport *report, char **paths)
{
    for (char **path = paths; *path; path++) {
        g_autoptr(GFile) file = g_file_new_for_path(*path);
        g_autoptr(GError) error = NULL;
        g_autoptr(GBytes) json = doc_file_read(file, NULL, &error);
        if (!json || !rh_report_merge_json(report, json, &error))
            return cli_fail(*path, error->message);
    }
    return CLI_OK;
}

static CliStatus rehearse(const char *path, RhPlan *plan, guint64 ticks, char **merged,
                          gboolean as_json, guint failures, const CliSwitches *switches)
{
    g_autoptr(CliSource) source = cli_source_read(path);
    const TroupeStory *story = cli_source_check(source);
    if (!story)
        return cli_source_report(source);
    cli_switches_apply(switches, story);
    g_autofree char *given = cli_switches_spell(switches);
    g_autoptr(RhReport) report = rh_report_new(
        story, source->check ? doc_check_export(source->check) : source->export, ticks);
    if ((merged ? merge_files(report, merged) : play_runs(report, plan, path)) != CLI_OK)
        return CLI_BAD_STORY;
    g_autofree char *json = as_json ? rh_report_to_json(report) : NULL;
    if (json)
        puts(json);
    else
        cli_print_report(report, source, given);
    return judge(report, failures);
}

CliStatus cli_rehearse(const CliCall *call)
{
    g_autofree char *runs = NULL;
    g_autofree char *first_seed = NULL;
    g_autofree char *ticks = NULL;
    g_autofree char *jobs = NULL;
    g_auto(GStrv) merged = NULL;
    g_auto(GStrv) fail_on = NULL;
    gboolean json = FALSE;
    const GOptionEntry entries[] = {
        {"runs", 0, 0, G_OPTION_ARG_FILENAME, &runs, N_("Play N seeds"), "N"},
        {"first-seed", 0, 0, G_OPTION_ARG_FILENAME, &first_seed,
         N_("Start from this seed instead of 1"), "N"},
        {"ticks", 0, 0, G_OPTION_ARG_FILENAME, &ticks,
         N_("Stop a run after N ticks instead of 1000"), "N"},
        {"jobs", 0, 0, G_OPTION_ARG_FILENAME, &jobs, N_("Use N processors instead of all"), "N"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print the report as JSON"), NULL},
        {"merge", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &merged,
         N_("Add up the JSON reports in this file instead of playing; may be repeated"),
         N_("FILE")},
        {"fail-on", 0, 0, G_OPTION_ARG_STRING_ARRAY, &fail_on,
         N_("Exit with 1 on any of: problems, stall, fault, silence, endless-chain, waiting-request, forgotten-event, stuck, flip, lost-ending, never, unfinished"),
         N_("LIST")},
        {NULL},
    };
    RhPlan plan = {.seeds.first = 1};
    guint64 length = RH_DEFAULT_TICKS;
    guint64 threads = 1;
    guint failures = 0;
    g_autoptr(CliSwitches) switches = cli_switches_new();
    g_autofree char *path = cli_parse(call, cli_switches_after(switches, entries));
    if (!path || !cli_parse_count(call, "--runs", runs, &plan.seeds.count) ||
        !cli_parse_count(call, "--first-seed", first_seed, &plan.seeds.first) ||
        !cli_parse_count(call, "--ticks", ticks, &length) ||
        !cli_parse_count(call, "--jobs", jobs, &threads))
        return CLI_WRONG_CALL;
    plan.jobs = jobs ? (guint)MIN(threads, G_MAXUINT) : 0;
    if (merged && (runs || first_seed || ticks))
        return cli_wrong_call(
            call, _("--merge plays nothing, so it takes no --runs, --first-seed or --ticks."));
    if (!merged && plan.seeds.count == 0)
        return cli_wrong_call(call, _("Say how many runs to play, as in --runs 1000."));
    if (threads == 0)
        return cli_wrong_call(call, _("--jobs must be 1 or more."));
    if (!merged && plan.seeds.count - 1 > G_MAXUINT64 - plan.seeds.first)
        return cli_wrong_call(call, _("There are not that many seeds after --first-seed."));
    if (!parse_failures(call, fail_on, &failures))
        return CLI_WRONG_CALL;
    return rehearse(path, &plan, length, merged, json, failures, switches);
}
