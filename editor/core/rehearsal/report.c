#include "core/rehearsal/report.h"
#include "core/document/check/problem.h"

#include "core/modules/module.h"
#include "core/rehearsal/tally.h"
#include <glib/gi18n.h>

const char *rh_outcome_of(const TroupeWorld *world)
{
    const char *outcome = troupe_world_outcome(world);
    return outcome ? outcome : troupe_world_is_played_out(world) ? RH_PLAYED_OUT : RH_UNFINISHED;
}

static void clear_node(gpointer node)
{
    g_free(((RhNode *)node)->phases);
    g_free(((RhNode *)node)->record);
}

static void clear_variable(gpointer variable)
{
    g_ptr_array_unref(((RhVariable *)variable)->values);
}

static void clear_outcome(gpointer outcome)
{
    g_free(((RhOutcome *)outcome)->name);
}

static void clear_problem(gpointer problem)
{
    g_free(((RhProblem *)problem)->message);
    g_free(((RhProblem *)problem)->parts);
    g_free(((RhProblem *)problem)->who);
}

static void outline_story(RhReport *report)
{
    for (guint32 i = 0; i < troupe_story_node_count(report->story); i++) {
        RhNode node = {.outline = troupe_story_node(report->story, i),
                       .first_link = report->links->len};
        if (node.outline.kind == TROUPE_NODE_INFO)
            node.phases = g_new0(guint64, RH_PHASES);
        if (node.outline.is_in_routine && node.outline.kind != TROUPE_NODE_DECISION)
            node.record = g_new0(RhRecord, 1);
        report->has_routines |= node.outline.is_in_routine;
        g_array_append_val(report->nodes, node);
        for (guint32 j = 0; j < node.outline.link_count; j++) {
            RhLink link = {.outline = troupe_story_link(report->story, i, j)};
            g_array_append_val(report->links, link);
        }
    }
    for (guint32 i = 0; i < troupe_story_variable_count(report->story); i++) {
        RhVariable variable = {troupe_story_variable(report->story, i), FALSE, G_MAXDOUBLE,
                               -G_MAXDOUBLE, g_ptr_array_new_with_free_func(g_free)};
        g_array_append_val(report->variables, variable);
    }
}

static void add_tallies(RhReport *report)
{
    report->tallies = g_array_new(TRUE, TRUE, sizeof(RhTally));
    ED_FOR_MODULES (module, talliers) {
        for (const RhTallier *const *tallier = module->talliers; *tallier; tallier++) {
            const RhTally tally = {*tallier, (*tallier)->create(report->story)};
            if (tally.data)
                g_array_append_val(report->tallies, tally);
        }
    }
}

gpointer rh_report_tally(const RhReport *report, const RhTallier *tallier)
{
    RH_FOR_TALLIES (tally, report, create)
        if (tally->tallier == tallier)
            return tally->data;
    return NULL;
}

static RhReport *new_report(const TroupeStory *story, char *checksum, guint64 ticks)
{
    RhReport *report = g_new0(RhReport, 1);
    report->story = story;
    report->story_checksum = checksum;
    report->ticks = ticks;
    report->shortest = G_MAXUINT64;
    report->seeds = ed_array_new(sizeof(RhSeeds), NULL);
    report->nodes = ed_array_new(sizeof(RhNode), clear_node);
    report->links = ed_array_new(sizeof(RhLink), NULL);
    report->variables = ed_array_new(sizeof(RhVariable), clear_variable);
    report->outcomes = ed_array_new(sizeof(RhOutcome), clear_outcome);
    report->problems = ed_array_new(sizeof(RhProblem), clear_problem);
    report->fingerprints = ed_array_new(sizeof(guint64), NULL);
    outline_story(report);
    add_tallies(report);
    return report;
}

RhReport *rh_report_new(const TroupeStory *story, GBytes *export, guint64 ticks)
{
    return new_report(story, g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, export), ticks);
}

RhReport *rh_report_new_like(const RhReport *other)
{
    return new_report(other->story, g_strdup(other->story_checksum), other->ticks);
}

void rh_report_free(RhReport *report)
{
    RH_FOR_TALLIES (tally, report, free)
        tally->tallier->free(tally->data);
    GArray *arrays[] = {report->seeds,    report->nodes,    report->links,        report->variables,
                        report->outcomes, report->problems, report->fingerprints, report->tallies};
    for (gsize i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    g_free(report->story_checksum);
    g_free(report);
}

/* ---- Adding ---- */

void rh_count_add(RhCount *count, RhCount other)
{
    if (other.runs > 0 && (count->runs == 0 || other.seed < count->seed))
        count->seed = other.seed;
    count->runs += other.runs;
    count->times += other.times;
}

static gboolean overlaps(const RhReport *report, RhSeeds seeds)
{
    for (guint i = 0; i < report->seeds->len; i++) {
        RhSeeds other = g_array_index(report->seeds, RhSeeds, i);
        if (seeds.first < other.first ? other.first - seeds.first < seeds.count
                                      : seeds.first - other.first < other.count)
            return TRUE;
    }
    return FALSE;
}

gboolean rh_report_add_seeds(RhReport *report, RhSeeds seeds)
{
    if (seeds.count == 0 || overlaps(report, seeds))
        return FALSE;
    GArray *all = report->seeds;
    guint at = 0;
    while (at < all->len && g_array_index(all, RhSeeds, at).first < seeds.first)
        at++;
    g_array_insert_val(all, at, seeds);
    for (guint i = MIN(at + 1, all->len - 1); i >= MAX(at, 1); i--) {
        RhSeeds *earlier = &g_array_index(all, RhSeeds, i - 1);
        if (earlier->first + earlier->count == earlier[1].first) {
            earlier->count += earlier[1].count;
            g_array_remove_index(all, i);
        }
    }
    return TRUE;
}

void rh_report_add_outcome(RhReport *report, const char *name, RhCount count)
{
    guint at = 0;
    while (at < report->outcomes->len && strcmp(RH_OUTCOME(report, at)->name, name) < 0)
        at++;
    if (at == report->outcomes->len || !g_str_equal(RH_OUTCOME(report, at)->name, name))
        g_array_insert_vals(report->outcomes, at, &(RhOutcome){g_strdup(name)}, 1);
    rh_count_add(&RH_OUTCOME(report, at)->count, count);
}

static int compare_problems(const RhProblem *a, const RhProblem *b)
{
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    if (a->node != b->node)
        return a->node < b->node ? -1 : 1;
    return g_strcmp0(a->other, b->other);
}

static guint problem_place(const RhReport *report, const RhProblem *problem)
{
    guint low = 0;
    for (guint high = report->problems->len; low < high;) {
        guint middle = (low + high) / 2;
        if (compare_problems(RH_PROBLEM(report, middle), problem) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void rh_report_add_problem(RhReport *report, const RhProblem *problem)
{
    guint at = problem_place(report, problem);
    if (at == report->problems->len || compare_problems(RH_PROBLEM(report, at), problem) != 0)
        g_array_insert_vals(report->problems, at,
                            &(RhProblem){problem->kind, problem->node, .other = problem->other}, 1);
    RhProblem *known = RH_PROBLEM(report, at);
    if (!known->message || problem->count.seed < known->count.seed) {
        clear_problem(known);
        known->parts = doc_message_copy(problem->parts);
        known->message = g_strdup(problem->message);
        known->who = g_strdup(problem->who);
        known->element = problem->element;
        known->tick = problem->tick;
    }
    rh_count_add(&known->count, problem->count);
}

void rh_report_add_fingerprint(RhReport *report, guint64 fingerprint)
{
    GArray *all = report->fingerprints;
    guint at = all->len;
    while (at > 0 && g_array_index(all, guint64, at - 1) > fingerprint)
        at--;
    if (at == 0 || g_array_index(all, guint64, at - 1) != fingerprint)
        g_array_insert_val(all, at, fingerprint);
    g_array_set_size(all, MIN(all->len, RH_FINGERPRINTS));
}

void rh_variable_add_value(RhVariable *variable, const char *value)
{
    GPtrArray *values = variable->values;
    guint at = 0;
    while (at < values->len && strcmp(values->pdata[at], value) < 0)
        at++;
    if (at == RH_VALUES || (at < values->len && g_str_equal(values->pdata[at], value)))
        return;
    g_ptr_array_insert(values, (int)at, g_strdup(value));
    g_ptr_array_set_size(values, (int)MIN(values->len, RH_VALUES));
}

/* ---- Merging ---- */

static void merge_node(RhNode *node, const RhNode *other)
{
    rh_count_add(&node->count, other->count);
    node->knowers += other->knowers;
    node->most_knowers = MAX(node->most_knowers, other->most_knowers);
    for (guint i = 0; node->phases && i < RH_PHASES; i++)
        node->phases[i] += other->phases[i];
    if (!node->record)
        return;
    node->record->ticks += other->record->ticks;
    node->record->interruptions += other->record->interruptions;
    for (guint i = 0; i < RH_CAUSES; i++)
        node->record->failures[i] += other->record->failures[i];
}

static void merge_variable(RhVariable *variable, const RhVariable *other)
{
    variable->is_number |= other->is_number;
    variable->least = MIN(variable->least, other->least);
    variable->greatest = MAX(variable->greatest, other->greatest);
    for (guint i = 0; i < other->values->len; i++)
        rh_variable_add_value(variable, other->values->pdata[i]);
}

gboolean rh_report_merge(RhReport *report, const RhReport *other, GError **error)
{
    for (guint i = 0; i < other->seeds->len; i++) {
        if (overlaps(report, g_array_index(other->seeds, RhSeeds, i)))
            return ed_fail(
                error, G_IO_ERROR_INVALID_DATA,
                _("Two reports have seeds in common, which would be counted twice. Give each its own --first-seed."));
    }
    for (guint i = 0; i < other->seeds->len; i++)
        rh_report_add_seeds(report, g_array_index(other->seeds, RhSeeds, i));
    report->runs += other->runs;
    for (guint i = 0; i < report->nodes->len; i++)
        merge_node(RH_NODE(report, i), RH_NODE(other, i));
    for (guint i = 0; i < report->links->len; i++)
        rh_count_add(&RH_LINK(report, i)->count, RH_LINK(other, i)->count);
    for (guint i = 0; i < report->variables->len; i++)
        merge_variable(RH_VARIABLE(report, i), RH_VARIABLE(other, i));
    for (guint i = 0; i < other->outcomes->len; i++)
        rh_report_add_outcome(report, RH_OUTCOME(other, i)->name, RH_OUTCOME(other, i)->count);
    for (guint i = 0; i < other->problems->len; i++)
        rh_report_add_problem(report, RH_PROBLEM(other, i));
    for (guint i = 0; i < other->fingerprints->len; i++)
        rh_report_add_fingerprint(report, g_array_index(other->fingerprints, guint64, i));
    for (guint i = 0; i < RH_LENGTHS; i++)
        report->lengths[i] += other->lengths[i];
    RH_FOR_TALLIES (tally, report, merge)
        tally->tallier->merge(tally->data, rh_report_tally(other, tally->tallier));
    report->shortest = MIN(report->shortest, other->shortest);
    report->longest = MAX(report->longest, other->longest);
    report->total_length += other->total_length;
    return TRUE;
}

/* Lengths below 64 have a range each; from there on, every doubling is cut into 32. */
guint rh_length_range(guint64 ticks)
{
    guint shift = 0;
    while (ticks >> shift >= 64)
        shift++;
    return 32 * shift + (guint)(ticks >> shift);
}

guint64 rh_length_from(guint range)
{
    return range < 64 ? range : (guint64)(32 + range % 32) << (range / 32 - 1);
}
