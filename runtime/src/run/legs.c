#include "run/legs.h"

#include "base/random.h"
#include "run/begin.h"
#include "run/choices/reasons.h"
#include "run/host/mentions.h"
#include "run/referee.h"
#include "run/run.h"

const Effect *tr_effects_of(const Node *node, Leg leg)
{
    switch (leg) {
    case LEG_ACTION:
    case LEG_INFO:
    case LEG_HANDLE:
        return node->effects;
    case LEG_DURING:
        return node->extras->during;
    case LEG_DONE:
    case LEG_HANDLE_DONE:
        return node->action.done;
    case LEG_FAILED:
    case LEG_HANDLE_FAILED:
        return node->extras->failed;
    default:
        return NULL;
    }
}

Ticks tr_duration_of(World *world, const Node *action)
{
    if (action->action.takes_game)
        return world->host.game_finishes_actions ? AS_LONG_AS_THE_GAME_SAYS : 1;
    if (!action->action.takes)
        return 0;
    double ticks = tr_evaluate(&world->eval, action->action.takes);
    if (tr_faulted(world, action, action->element))
        return 0;
    return tr_ticks_of(tr_ticks_of(ticks) == ticks ? ticks : tr_ceiling(ticks));
}

TroupeEvent *tr_begin_action(World *world, const Node *action, const Progress *progress)
{
    TroupeEvent *event = tr_announce_action(world, action, progress->length, progress->token);
    if (action->extras->cooldown)
        tr_start_cooldown(world, world->eval.self, action);
    return event;
}

static bool misses(World *world, const Node *action)
{
    double odds = tr_evaluate(&world->eval, action->extras->succeeds);
    return tr_faulted(world, action, action->element) ||
           tr_random_fraction(world->eval.stream) >= odds;
}

EffectsResult tr_run_leg(World *world, const Node *node, Leg leg, Pause *pause)
{
    const Effect *first = tr_effects_of(node, leg);
    EffectsResult result = first ? tr_run_own_effects(world, node, first, pause) : EFFECTS_RAN;
    if (result != EFFECTS_RAN || leg > LEG_HANDLE || !node->extras->is_checked ||
        world->eval.halted)
        return result;
    if (node->extras->succeeds && misses(world, node))
        return EFFECTS_MISSED;
    return tr_is_refereed(world, node) && world->story->referee->defeats(world, node)
               ? EFFECTS_OVERRULED
               : EFFECTS_RAN;
}

bool tr_node_holds(World *world, const Node *node, const Expr *condition)
{
    bool holds = tr_holds(&world->eval, condition);
    return !tr_faulted(world, node, node->element) && holds;
}

bool tr_node_holds_because(World *world, const Node *node, const Expr *condition, Cause *cause)
{
    if (!world->host.explains)
        return tr_node_holds(world, node, condition);
    tr_gather_reasons(world, &world->out.arena);
    bool holds = tr_judge(world, condition, 1, (Site){node, node->element}) != 0;
    holds &= !tr_faulted(world, node, node->element);
    cause->reasons = tr_take_reasons(world, holds);
    return holds;
}

TroupeEvent *tr_report_end(World *world, TroupeEventKind how, const Node *action, Who who,
                           Who target, TroupeToken token, Cause cause)
{
    if (RARELY(how != TROUPE_EVENT_DONE)) {
        FOR_MODULES (module, world->story)
            if (module->note_setback)
                module->note_setback(world, who, action);
        if (how == TROUPE_EVENT_FAIL && tr_is_refereed(world, action))
            world->story->referee->note_failure(world, who, action);
    }
    TroupeEvent *event =
        tr_listens(world, how) ? tr_add_event_inline(world, how, action, who, target) : NULL;
    if (event) {
        event->id = action->id;
        event->token = token;
        tr_give_cause(event, cause);
    }
    return event;
}

void tr_run_failed_effects(World *world, const Node *action)
{
    if (!action || !action->extras->failed || world->eval.halted)
        return;
    tr_drop_mentions(world);
    world->eval.work = 0;
    tr_run_effects(world, action, action->extras->failed);
    tr_end_work(world, action);
}
