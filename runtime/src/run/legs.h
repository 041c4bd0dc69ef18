/* What the actions of turns and the cards of flows do alike. Each has its scope entered. */
#pragma once

#include "run/world.h"

/* The node's effects that run in this leg. */
const Effect *tr_effects_of(const Node *node, Leg leg);
/* How many ticks it takes. `action` may be NULL. */
Ticks tr_duration_of(World *world, const Node *action);
/* Counts and reports it, and starts its cooldown. The event may be NULL. */
TroupeEvent *tr_begin_action(World *world, const Node *action, const Progress *progress);
/* Runs a leg's effects, or what a pause has left of them, and then any skill check. */
EffectsResult tr_run_leg(World *world, const Node *node, Leg leg, Pause *pause);
/* Whether a condition of the node holds. One that faults does not. */
bool tr_node_holds(World *world, const Node *node, const Expr *condition);
/* The same, with what it rests on if the world explains. */
bool tr_node_holds_because(World *world, const Node *node, const Expr *condition, Cause *cause);
/* A DONE, a CUT or a FAIL. The event may be NULL. */
TroupeEvent *tr_report_end(World *world, TroupeEventKind how, const Node *action, Who who,
                           Who target, TroupeToken token, Cause cause);
/* Runs the `failed` effects of what is cut short, which may be outside any step. */
void tr_run_failed_effects(World *world, const Node *action);

static inline double tr_due_of(const World *world, const Progress *progress)
{
    return progress->length == 0 ? UNTIL_FURTHER_NOTICE
           : progress->length == AS_LONG_AS_THE_GAME_SAYS
               ? UNTIL_THE_GAME_SAYS
               : (double)world->state.tick + progress->length;
}

static inline Cause tr_cause_of(const World *world, EffectsResult failure)
{
    if (failure == EFFECTS_OVERRULED)
        return world->turn.ruling;
    return (Cause){failure == EFFECTS_MISSED ? TROUPE_CAUSE_CHANCE : TROUPE_CAUSE_EFFECT};
}

static inline void tr_give_cause(TroupeEvent *event, Cause cause)
{
    event->cause = (uint8_t)cause.kind;
    event->key = cause.by ? cause.by->id : "";
    event->reasons = cause.reasons;
}
