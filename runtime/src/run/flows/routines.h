/* What only a character's own routines have: being started, halted and suspended, and layers. */
#pragma once

#include "run/flows/flows.h"

/* Gives the character its stacks. False on failure. */
bool tr_make_routines(World *world, Who who);
/* Call it after changing a stack of routines, or how its innermost card waits. */
void tr_note_busy(World *world, uint32_t stack);

/* Call it after setting when a card is due, or where it is bound. */
static inline void tr_note_due(World *world, uint32_t stack, double due)
{
    Who owner = tr_owner_of(stack);
    tr_end_lull(world, owner);
    if (owner && due < world->state.wakes.items[owner])
        world->state.wakes.items[owner] = due > 0 ? (uint32_t)due : 0;
}

/* In an interaction or a scene. */
static inline bool tr_stands_still(const Character *character)
{
    return character->interaction || character->is_in_scene;
}

/* Whether the game is still saying a line of its routine. */
bool tr_is_in_mid_line(const State *state, Who who);

typedef enum {
    HALT_BUSY = 1 << 0, /* A line, a scene, or a card that takes time. */
    HALT_MOVING = 1 << 1,
    HALT_ALL = HALT_BUSY | HALT_MOVING
} Halt;

/* Stops what its innermost card is doing. A scene fails, and any other wait will start over. It
 * leaves the scope as it was. */
void tr_halt_routine(World *world, Who who, Halt what, Cause cause);

/* Starts what self's action runs, which is in scope and has this progress, with its first turn at
 * once. False if it cannot be. */
bool tr_run_routine(World *world, const Node *action, const Progress *progress);
/* Starts one for self from outside, from its next turn. Returns its token, or 0. */
TroupeToken tr_summon_routine(World *world, const Node *routine, const Cast *cast);
/* Cuts short this run of a stack of routines and all above it, from outside. 0 is all of them. */
void tr_stop_routines(World *world, uint32_t stack, uint32_t run);

/* Gives self's turn to its routine, if that has something to go on with or is to be started. */
bool tr_go_on_with_routine(World *world);
/* Begins the turn of the state's next layer. False if there is none. */
bool tr_begin_layer_turn(World *world);
/* Completes those of the character's cards whose time is up. False if there were none. */
bool tr_complete_routine_cards(World *world, Who who);
