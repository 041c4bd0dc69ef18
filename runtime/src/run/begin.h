/* Beginning an action. It is inline for the sake of plain turns. */
#pragma once

#include "run/conversation.h"
#include "run/effects.h"
#include "run/memories.h"

/* A later patch may ask what a player or a named character has done. Of a crowd, only as much is
 * kept as the story asks now. */
static ALWAYS_INLINE void tr_remember_deed(World *world, const Node *action)
{
    const Character *self = tr_self(world);
    bool in_full = action->action.once || self->player || self->part->is_named;
    if (in_full || action->action.remembered)
        tr_note_deed(world, world->eval.self, action);
    else
        world->state.unknowns.items[action->index] |= UNKNOWN_DOERS;
    if (action->parameter_count > 0 && in_full)
        tr_remember(world, FACT_DID, world->eval.self, action, world->eval.target,
                    tr_latest(&world->eval, action));
    else if (action->parameter_count > 0)
        world->state.unknowns.items[action->index] |= UNKNOWN_PARAMETERS;
}

/* Counts and reports it. Its parameters are the latest bound. The event may be NULL. */
static ALWAYS_INLINE TroupeEvent *tr_announce_action(World *world, const Node *action,
                                                     Ticks duration, TroupeToken token)
{
    world->state.times.items[action->index]++;
    tr_remember_deed(world, action);
    TroupeEvent *event = tr_listens(world, TROUPE_EVENT_ACTION)
                             ? tr_add_event_inline(world, TROUPE_EVENT_ACTION, action,
                                                   world->eval.self, world->eval.target)
                             : NULL;
    if (!event)
        return NULL;
    event->id = action->id;
    event->token = token;
    event->waits_for_game = duration == AS_LONG_AS_THE_GAME_SAYS;
    if (action->parameter_count > 0)
        tr_describe(world, event, action, tr_latest(&world->eval, action), ALL_BOUND);
    return event;
}
