#include <math.h>

#include "core/base/json.h"
#include "core/rehearsal/figures.h"
#include "core/rehearsal/report-json.h"
#include "core/rehearsal/tally.h"

void rh_put_whole(json_object *object, const char *name, guint64 number)
{
    ed_json_put(object, name, json_object_new_uint64(number));
}

static void put_text(json_object *object, const char *name, const char *text)
{
    ed_json_put(object, name, json_object_new_string(text));
}

void rh_put_rounded(json_object *object, const char *name, double number)
{
    ed_json_put(object, name, ed_json_number(round(number * 1e6) / 1e6));
}

void rh_put_count(json_object *object, const RhReport *report, RhCount count)
{
    rh_put_whole(object, "runs", count.runs);
    rh_put_whole(object, "count", count.times);
    rh_put_rounded(object, "share", rh_share(report, count));
    rh_put_rounded(object, "margin", rh_margin(report, count));
    if (count.runs > 0)
        rh_put_whole(object, "seed", count.seed);
}

static void write_summary(json_object *root, const RhReport *report)
{
    json_object *outcomes = ed_json_put(root, "outcomes", json_object_new_object());
    json_object *endings = ed_json_put(root, "endings", json_object_new_object());
    for (guint i = 0; i < report->outcomes->len; i++) {
        const RhOutcome *outcome = RH_OUTCOME(report, i);
        rh_put_whole(outcomes, outcome->name, outcome->count.runs);
        rh_put_count(ed_json_put(endings, outcome->name, json_object_new_object()), report,
                     outcome->count);
    }
    json_object *actions = ed_json_put(root, "actions", json_object_new_object());
    json_object *never = ed_json_put(root, "never", json_object_new_array());
    for (guint i = 0; i < report->nodes->len; i++) {
        const RhNode *node = RH_NODE(report, i);
        if (node->outline.kind == TROUPE_NODE_ACTION)
            rh_put_whole(actions, node->outline.id, node->count.times);
        if (rh_is_never_reached(node))
            ed_json_push(never, json_object_new_string(node->outline.id));
    }
}

static void write_problem(json_object *object, const RhReport *report, const RhProblem *problem)
{
    put_text(object, "kind", rh_problem_kind_name(problem->kind));
    put_text(object, "node",
             problem->node == G_MAXUINT ? "" : RH_NODE(report, problem->node)->outline.id);
    rh_put_count(object, report, problem->count);
    rh_put_whole(object, "tick", problem->tick);
    rh_put_whole(object, "element", problem->element);
    put_text(object, "message", problem->message);
    if (problem->who)
        put_text(object, "who", problem->who);
    if (problem->other)
        put_text(object, "other", problem->other);
}

static void write_record(json_object *object, const RhNode *node)
{
    rh_put_whole(object, "ticks", node->record->ticks);
    rh_put_whole(object, "interruptions", node->record->interruptions);
    json_object *failures = ed_json_put(object, "failures", json_object_new_object());
    rh_put_whole(failures, "count", rh_failures(node));
    rh_put_rounded(failures, "rate", rh_failure_rate(node));
    if (rh_failures(node) > 0)
        put_text(failures, "commonest", rh_cause_name(rh_commonest_cause(node)));
    json_object *causes = ed_json_put(failures, "causes", json_object_new_object());
    for (TroupeCause cause = 0; cause < RH_CAUSES; cause++)
        if (node->record->failures[cause] > 0)
            rh_put_whole(causes, rh_cause_name(cause), node->record->failures[cause]);
}

static void write_node(json_object *object, const RhReport *report, const RhNode *node)
{
    rh_put_count(object, report, node->count);
    json_object *links =
        node->outline.link_count ? ed_json_put(object, "links", json_object_new_array()) : NULL;
    for (guint i = 0; i < node->outline.link_count; i++) {
        const RhLink *link = RH_LINK(report, node->first_link + i);
        json_object *entry = ed_json_push(links, json_object_new_object());
        put_text(entry, "ref", link->outline.ref);
        rh_put_count(entry, report, link->count);
    }
    if (node->record)
        write_record(object, node);
    if (!node->phases)
        return;
    json_object *phases = ed_json_put(object, "phases", json_object_new_array());
    for (guint i = 0; i < RH_PHASES; i++)
        ed_json_push(phases, json_object_new_uint64(node->phases[i]));
    json_object *knowers = ed_json_put(object, "knowers", json_object_new_object());
    rh_put_whole(knowers, "total", node->knowers);
    rh_put_rounded(knowers, "mean", (double)node->knowers / (double)report->runs);
    rh_put_whole(knowers, "most", node->most_knowers);
}

static void write_variable(json_object *object, const RhVariable *variable)
{
    if (variable->is_number) {
        ed_json_put(object, "min", ed_json_number(variable->least));
        ed_json_put(object, "max", ed_json_number(variable->greatest));
        return;
    }
    json_object *values = ed_json_put(object, "values", json_object_new_array());
    for (guint i = 0; i < variable->values->len; i++)
        ed_json_push(values, json_object_new_string(variable->values->pdata[i]));
}

static void write_lengths(json_object *object, const RhReport *report)
{
    rh_put_whole(object, "min", report->shortest);
    rh_put_rounded(object, "mean", (double)report->total_length / (double)report->runs);
    rh_put_whole(object, "max", report->longest);
    rh_put_whole(object, "total", report->total_length);
    json_object *ranges = ed_json_put(object, "ranges", json_object_new_array());
    for (guint i = 0; i < RH_LENGTHS; i++) {
        if (report->lengths[i] == 0)
            continue;
        json_object *range = ed_json_push(ranges, json_object_new_object());
        rh_put_whole(range, "from", rh_length_from(i));
        rh_put_whole(range, "to", rh_length_from(i + 1) - 1);
        rh_put_whole(range, "runs", report->lengths[i]);
    }
}

static void write_variety(json_object *object, const RhReport *report)
{
    gboolean is_exact;
    rh_put_whole(object, "transcripts", rh_different_transcripts(report, &is_exact));
    ed_json_put(object, "exact", json_object_new_boolean(is_exact));
    rh_put_rounded(object, "difference", rh_difference(report));
    g_autoptr(GString) digits = g_string_new(NULL);
    for (guint i = 0; i < report->fingerprints->len; i++)
        g_string_append_printf(digits, "%016" G_GINT64_MODIFIER "x",
                               g_array_index(report->fingerprints, guint64, i));
    put_text(object, "fingerprints", digits->str);
}

char *rh_report_to_json(const RhReport *report)
{
    g_autoptr(json_object) root = json_object_new_object();
    put_text(root, "troupe", "rehearsal");
    rh_put_whole(root, "format", RH_REPORT_FORMAT);
    put_text(root, "story", report->story_checksum);
    rh_put_whole(root, "ticks", report->ticks);
    rh_put_whole(root, "runs", report->runs);
    json_object *seeds = ed_json_put(root, "seeds", json_object_new_array());
    for (guint i = 0; i < report->seeds->len; i++) {
        json_object *range = ed_json_push(seeds, json_object_new_object());
        rh_put_whole(range, "first", g_array_index(report->seeds, RhSeeds, i).first);
        rh_put_whole(range, "runs", g_array_index(report->seeds, RhSeeds, i).count);
    }
    write_summary(root, report);
    json_object *problems = ed_json_put(root, "problems", json_object_new_array());
    for (guint i = 0; i < report->problems->len; i++)
        write_problem(ed_json_push(problems, json_object_new_object()), report,
                      RH_PROBLEM(report, i));
    write_lengths(ed_json_put(root, "lengths", json_object_new_object()), report);
    write_variety(ed_json_put(root, "variety", json_object_new_object()), report);
    json_object *variables = ed_json_put(root, "variables", json_object_new_object());
    for (guint i = 0; i < report->variables->len; i++)
        write_variable(ed_json_put(variables, RH_VARIABLE(report, i)->id, json_object_new_object()),
                       RH_VARIABLE(report, i));
    json_object *nodes = ed_json_put(root, "nodes", json_object_new_object());
    for (guint i = 0; i < report->nodes->len; i++)
        if (RH_NODE(report, i)->outline.kind != TROUPE_NODE_OTHER)
            write_node(ed_json_put(nodes, RH_NODE(report, i)->outline.id, json_object_new_object()),
                       report, RH_NODE(report, i));
    RH_FOR_TALLIES (tally, report, write)
        tally->tallier->write(tally->data, report,
                              ed_json_put(root, tally->tallier->name, json_object_new_object()));

    return g_strdup(json_object_to_json_string_ext(
        root, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE));
}
