#include "core/rehearsal/moment.h"

#include "core/rehearsal/lost-endings.h"
#include "core/session/replay.h"

/* The other problems are not events, but what a run has come to. */
static gboolean is_event(RhProblemKind kind)
{
    return kind == RH_STALL || kind == RH_FAULT || kind == RH_FORGOTTEN_EVENT ||
           kind == RH_LOST_ENDING;
}

EdMoment ed_moment_of_outcome(const RhReport *report, guint index)
{
    const RhOutcome *outcome = RH_OUTCOME(report, index);
    return (EdMoment){outcome->count.seed, report->ticks, outcome->name};
}

EdMoment ed_moment_of_problem(const RhReport *report, guint index)
{
    const RhProblem *problem = RH_PROBLEM(report, index);
    return (EdMoment){
        .seed = problem->count.seed,
        .last_tick = is_event(problem->kind) ? report->ticks : problem->tick,
        .kind = problem->kind,
        .node = problem->node == G_MAXUINT ? "" : RH_NODE(report, problem->node)->outline.id,
        .who = problem->who,
    };
}

static gboolean has_come(const EdMoment *moment, TroupeWorld *world)
{
    const gboolean is_awaited = !moment->outcome && is_event(moment->kind);
    const TroupeEventKind kind = moment->kind == RH_STALL   ? TROUPE_EVENT_STALL
                                 : moment->kind == RH_FAULT ? TROUPE_EVENT_FAULT
                                                            : TROUPE_EVENT_FORGET;
    for (const TroupeEvent *event; (event = troupe_world_next_event(world));) {
        if (is_awaited &&
            (moment->kind == RH_LOST_ENDING
                 ? rh_is_loss(event) && g_str_equal(rh_place_of_loss(event), moment->node)
                 : troupe_event_kind(event) == kind &&
                       g_str_equal(troupe_event_node(event), moment->node)))
            return TRUE;
    }
    return FALSE;
}

ReplayScript *ed_moment_find(const EdMoment *moment, const TroupeStory *story,
                             GCancellable *cancellable, gboolean *is_missing)
{
    ReplayScript *script = replay_script_new(moment->seed);
    g_ptr_array_add(script->inputs, replay_input_copy(&(ReplayInput){REPLAY_IMPROVISE}));
    g_autoptr(Replay) replay = replay_new(story, script, FALSE);
    if (replay->world)
        troupe_world_listen(
            replay->world,
            moment->kind == RH_LOST_ENDING ? TROUPE_EVENT_RULING : TROUPE_EVENT_FORGET, true);
    gboolean is_there = FALSE;
    while (!is_there && replay->now.tick <= moment->last_tick && !replay_is_played_out(replay) &&
           !g_cancellable_is_cancelled(cancellable) && replay_advance(replay) == REPLAY_WENT_ON)
        is_there = has_come(moment, replay->world);

    const char *outcome = replay->world ? rh_outcome_of(replay->world) : RH_UNFINISHED;
    *is_missing = moment->outcome ? !g_str_equal(moment->outcome, outcome)
                                  : is_event(moment->kind) && !is_there;
    return replay_script_up_to(replay, replay->now);
}
