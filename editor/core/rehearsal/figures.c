#include "core/rehearsal/figures.h"

#include <glib/gi18n.h>
#include <math.h>

static const struct {
    const char *name, *title;
} problem_kinds[RH_PROBLEM_KINDS] = {
    [RH_STALL] = {"stall", N_("A stall")},
    [RH_FAULT] = {"fault", N_("A fault")},
    [RH_SILENCE] = {"silence", N_("A conversation gone silent")},
    [RH_ENDLESS_CHAIN] = {"endless-chain", N_("A topic that never ends")},
    [RH_WAITING_REQUEST] = {"waiting-request", N_("A reply that never comes")},
    [RH_FORGOTTEN_EVENT] = {"forgotten-event", N_("A forgotten event")},
    [RH_STUCK] = {"stuck", N_("A character who is stuck")},
    [RH_FLIP] = {"flip", N_("Flipping between two cards")},
    [RH_LOST_ENDING] = {"lost-ending", N_("An ending out of reach")},
};

const char *rh_problem_kind_name(RhProblemKind kind)
{
    return problem_kinds[kind].name;
}

const char *rh_problem_kind_title(RhProblemKind kind)
{
    return _(problem_kinds[kind].title);
}

double rh_share(const RhReport *report, RhCount count)
{
    return report->runs ? (double)count.runs / (double)report->runs : 0;
}

double rh_margin(const RhReport *report, RhCount count)
{
    if (report->runs == 0)
        return 1;
    const double z = 1.96;
    double runs = (double)report->runs;
    double share = rh_share(report, count);
    double widening = 1 + z * z / runs;
    double centre = (share + z * z / (2 * runs)) / widening;
    double half = z * sqrt(share * (1 - share) / runs + z * z / (4 * runs * runs)) / widening;
    return half + fabs(centre - share);
}

char *rh_share_text(const RhReport *report, RhCount count)
{
    double percent = 100 * rh_share(report, count);
    if (count.runs > 0 && count.runs < report->runs)
        percent = CLAMP(percent, 0.1, 99.9);
    /* Translators: a share of the runs, and its margin of error. */
    return g_strdup_printf(_("%.1f%% ± %.1f"), percent, ceil(1000 * rh_margin(report, count)) / 10);
}

guint64 rh_different_transcripts(const RhReport *report, gboolean *is_exact)
{
    guint kept = report->fingerprints->len;
    *is_exact = kept < RH_FINGERPRINTS || kept == report->runs;
    if (*is_exact)
        return kept;
    /* Hashes lie evenly, so the more there are, the lower the lowest of them reach. */
    double reach = (double)g_array_index(report->fingerprints, guint64, kept - 1) * 0x1p-64;
    return (guint64)CLAMP(round((kept - 1) / reach), kept, (double)report->runs);
}

double rh_difference(const RhReport *report)
{
    double in_one = 0;
    double in_either = 0;
    for (guint i = 0; i < report->nodes->len; i++) {
        const RhNode *node = RH_NODE(report, i);
        if (node->outline.kind != TROUPE_NODE_ACTION && node->outline.kind != TROUPE_NODE_INFO)
            continue;
        double share = rh_share(report, node->count);
        in_one += 2 * share * (1 - share);
        in_either += share * (2 - share);
    }
    return in_either > 0 ? in_one / in_either : 0;
}

gboolean rh_is_never_reached(const RhNode *node)
{
    return node->count.runs == 0 && !(node->outline.is_token && node->knowers > 0) &&
           (node->outline.kind == TROUPE_NODE_ACTION || node->outline.kind == TROUPE_NODE_INFO);
}

guint64 rh_failures(const RhNode *node)
{
    guint64 sum = 0;
    for (guint i = 0; i < RH_CAUSES; i++)
        sum += node->record->failures[i];
    return sum;
}

double rh_failure_rate(const RhNode *node)
{
    return node->count.times ? MIN((double)rh_failures(node) / (double)node->count.times, 1) : 0;
}

TroupeCause rh_commonest_cause(const RhNode *node)
{
    TroupeCause most = TROUPE_CAUSE_NONE;
    for (TroupeCause cause = most; cause < RH_CAUSES; cause++)
        most = node->record->failures[cause] > node->record->failures[most] ? cause : most;
    return most;
}

const RhNode *rh_routine_of(const RhReport *report, const RhNode *node)
{
    const guint routine = troupe_story_node_index(report->story, node->outline.flow);
    /* In a draft, something else may have taken the routine's id. */
    return routine < report->nodes->len && RH_NODE(report, routine)->record
               ? RH_NODE(report, routine)
               : node;
}

double rh_time_share(const RhReport *report, const RhNode *node)
{
    const guint64 whole = rh_routine_of(report, node)->record->ticks;
    return whole ? MIN((double)node->record->ticks / (double)whole, 1) : 0;
}

char *rh_percent_text(double share)
{
    if (share > 0 && share < 0.01)
        return g_strdup(_("<1%"));
    const int percent = (int)lround(share * 100);
    /* Translators: a percentage. */
    return g_strdup_printf(_("%d%%"), share < 1 ? MIN(percent, 99) : percent);
}

char *rh_failure_text(const RhNode *node)
{
    if (rh_failures(node) == 0)
        return NULL;
    const TroupeCause cause = rh_commonest_cause(node);
    g_autofree char *rate = rh_percent_text(rh_failure_rate(node));
    return g_strdup_printf(node->record->failures[cause] == rh_failures(node)
                               /* Translators: a percentage, and such as "there is no way there". */
                               ? _("fails %s of the time, because %s")
                               : _("fails %s of the time, mostly because %s"),
                           rate, rh_cause_words(cause));
}
