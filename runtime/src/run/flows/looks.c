#include "run/flows/looks.h"

#include "run/choices/walk.h"
#include "run/flows/cards.h"
#include "run/flows/guide.h"
#include "run/flows/routines.h"
#include "run/flows/turns.h"
#include "run/flows/watch.h"
#include "run/legs.h"
#include "run/moves/moves.h"

/* What the first link of the latest walk rested on. */
static const TroupeReason *reasons_of_walk(const World *world)
{
    const Frame *first = world->turn.frames.items;
    return world->host.explains && world->turn.frames.count > 0 && world->scratch.link_reasons.items
               ? world->scratch.link_reasons.items[first->weights + (uint32_t)first->picked]
               : NULL;
}

static bool has_way_meanwhile(World *world, const FlowRun *run)
{
    if (!(run->card->extras->ways >> WAY_MEANWHILE & 1))
        return false;
    world->eval.target = run->target;
    world->turn.way = WAY_MEANWHILE;
    world->turn.walk_has_marks = false;
    bool has_way = tr_has_way_on(world, run->card);
    world->turn.way = WAY_DONE;
    world->eval.target = run->aim;
    return has_way;
}

static bool is_known_quiet(World *world, const FlowRun *run)
{
    return tr_flow_of(run) && tr_is_of_routine(run->card) && tr_uses_batches(world) &&
           tr_is_quiet(world, tr_watcher(&world->state, run->self), run);
}

bool tr_would_be_interrupted(World *world, const FlowRun *run)
{
    if (is_known_quiet(world, run))
        return false;
    const Expr *proviso = run->card->extras->proviso;
    return (proviso && !tr_node_holds_because(world, run->card, proviso, &(Cause){0})) ||
           has_way_meanwhile(world, run);
}

/* A walk that finds nothing is not reported. One along a plain way needs no test before it, so
 * where there is one, it leaves the faults to the walk. */
static bool may_leave_meanwhile(World *world, const FlowRun *run)
{
    if (run->card->extras->plain_ways >> WAY_MEANWHILE & 1) {
        if (tr_uses_batches(world))
            return true;
        Peek peek = tr_begin_peek(world);
        world->eval.unsure = false;
        bool has_way = has_way_meanwhile(world, run);
        tr_end_peek(world, peek);
        if (has_way || !world->eval.unsure)
            return has_way;
    }
    return has_way_meanwhile(world, run);
}

static bool leaves_meanwhile(World *world, uint32_t stack, uint32_t index)
{
    FlowRun *run = tr_run_at(world, index);
    if (!may_leave_meanwhile(world, run))
        return false;
    world->eval.target = run->target;
    bool leaves = tr_find_next(world, run, WAY_MEANWHILE);
    world->eval.target = run->aim;
    if (!leaves)
        return false;
    Cause cause = {TROUPE_CAUSE_MEANWHILE, tr_next_node(world), reasons_of_walk(world)};
    tr_cut_inside(world, stack, index, ENDING_STOPPED, tr_from_outer(run, cause));
    tr_cut_card_short(world, stack, cause);
    tr_enter_run(world, stack, run);
    tr_follow_candidate(world, stack);
    return true;
}

/* An edit of the story may have left it with nothing to wait for. */
static bool has_cause(const World *world, uint32_t stack, const FlowRun *run)
{
    const Extras *extras = run->card->extras;
    return run->callee || run->progress.due != UNTIL_FURTHER_NOTICE || extras->until ||
           extras->movement || extras->tree || run->progress.is_halted ||
           tr_stack_at(world, stack)->scene;
}

/* Leaves its scope entered. False if the flow goes on from this card. */
static bool keeps_waiting(World *world, uint32_t stack, uint32_t index)
{
    const FlowRun *run = tr_run_at(world, index);
    const Node *card = run->card;
    const Extras *extras = card->extras;
    Cause cause = {0};
    tr_enter_card(world, stack, run);
    if (extras->proviso && !tr_node_holds_because(world, card, extras->proviso, &cause))
        cause.kind = TROUPE_CAUSE_WHILE;
    else if ((extras->until && tr_node_holds_because(world, card, extras->until, &cause)) ||
             (RARELY(extras->goal) && tr_guide_of(extras->runs)->is_done(world, index, &cause)))
        cause.kind = TROUPE_CAUSE_UNTIL;
    else if (has_cause(world, stack, run))
        return !leaves_meanwhile(world, stack, index);
    tr_end_card(world, stack, index, cause.kind == TROUPE_CAUSE_WHILE, cause);
    return false;
}

Look tr_move_on(World *world, uint32_t stack)
{
    uint32_t index = tr_stack_at(world, stack)->inner;
    FlowRun *run = tr_run_at(world, index);
    if (!tr_is_on_foot(run))
        return LOOK_WAITS;
    Who owner = tr_owner_of(stack);
    TroupeCause result =
        tr_take_step(world, run, owner ? 1 / world->state.cast.items[owner].part->priority : 1);
    if (result == TROUPE_CAUSE_ONWARD) {
        tr_note_due(world, stack, run->progress.due);
        return LOOK_WAITS;
    }
    tr_end_card(world, stack, index, result != TROUPE_CAUSE_NONE, (Cause){result});
    return LOOK_WENT_ON;
}

/* Runs its `during` effects, or what a line has left of them. Another card's line holds them up. */
static void pass_time(World *world, uint32_t stack, uint32_t index)
{
    FlowRun *run = tr_run_at(world, index);
    uint32_t speaking = tr_stack_at(world, stack)->speaking;
    if (speaking ? speaking != index || tr_pause_of(&world->state, index)->token
                 : !run->card->extras->during)
        return;
    run->progress.leg = LEG_DURING;
    tr_play_card(world, stack, index);
    tr_enter_card(world, stack, run);
}

Look tr_look(World *world, uint32_t stack)
{
    for (uint32_t at = tr_first_active_run(&world->state, stack); !world->eval.halted;
         at = tr_run_at(world, at)->callee) {
        const FlowRun *run = tr_run_at(world, at);
        if (!tr_is_waiting(run))
            return tr_is_ready(world, stack) ? LOOK_READY : LOOK_WAITS;
        if (run->callee && !tr_stack_at(world, stack)->speaking && is_known_quiet(world, run))
            continue;
        if (!keeps_waiting(world, stack, at))
            return LOOK_WENT_ON;
        pass_time(world, stack, at);
        if (!tr_is_waiting(run))
            return LOOK_WENT_ON;
        if (!run->callee && !world->eval.halted)
            return tr_is_ready(world, stack) ? LOOK_READY : tr_move_on(world, stack);
    }
    return LOOK_WAITS;
}
