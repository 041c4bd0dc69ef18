/* Flows beginning and ending on their stacks, whether they are scenes or routines. */
#pragma once

#include "run/flows/casting.h"
#include "state/stacks.h"
#include "state/store.h"

typedef enum {
    ENDING_DONE,
    ENDING_FAILED,
    ENDING_STOPPED,
    ENDING_REPLACED
} Ending;

static inline FlowRun *tr_run_at(const World *world, uint32_t run)
{
    return &world->state.runs.items[run];
}

static inline FlowStack *tr_stack_at(const World *world, uint32_t stack)
{
    return tr_stack_in(&world->state, stack);
}

static inline FlowRun *tr_innermost(const World *world, uint32_t stack)
{
    return tr_run_at(world, tr_stack_at(world, stack)->inner);
}

static inline Scene *tr_scene_at(const World *world, uint32_t stack)
{
    return &world->state.scenes.items[stack - 1];
}

/* The count of cards performed, when the stack's innermost flow began. */
static inline uint64_t *tr_called_at(World *world, uint32_t stack)
{
    return &world->turn.called[(stack & OF_ROUTINES) != 0][tr_stack_at(world, stack)->depth];
}

/* The value of one of the parameters of the run's flow. */
double *tr_run_input(const World *world, const FlowRun *run, uint32_t index);
/* The run's scope, to be changed. NULL on failure. */
List *tr_make_scope(World *world, uint32_t run);

static inline void tr_clear_run_scope(World *world, uint32_t run)
{
    if (run < world->state.scopes.count)
        tr_list_clear(&world->state, &world->state.scopes.items[run]);
}

/* Puts in scope what the run's links see, or what its card does. */
void tr_enter_run(World *world, uint32_t stack, const FlowRun *run);
void tr_enter_card(World *world, uint32_t stack, const FlowRun *run);
/* The same for a flow as it begins, but for its stream. A routine keeps self and the target. */
void tr_enter_cast(World *world, const Node *flow, const Cast *cast);

/* These give 0 on failure. */
/* Adds a run at this card, which has all that is in scope, without a word to anyone. */
uint32_t tr_push_run(World *world, uint32_t stack, const Node *card);
uint32_t tr_begin_flow(World *world, uint32_t stack, const Node *flow, const Cast *cast);
/* Begins one in place of the innermost. */
void tr_replace_flow(World *world, uint32_t stack, const Node *flow, const Cast *cast);
/* False, with a fault of the card's, if no more flows fit on the stack. */
bool tr_has_room_for_call(World *world, uint32_t stack, const Node *card);
/* The run in which self has that routine under way, from `first` inward. 0 if there is none. */
uint32_t tr_find_routine(const World *world, uint32_t first, const Node *routine);

/* Drops the innermost run. If that is the last of a scene, whatever has run it ends too. */
void tr_end_flow(World *world, uint32_t stack, Ending ending, Cause cause);
/* Cuts short all that runs inside the run, which may be 0 for the whole stack. */
void tr_cut_inside(World *world, uint32_t stack, uint32_t run, Ending ending, Cause cause);
/* These two leave the scope as it was. */
void tr_stop_inside(World *world, uint32_t stack, uint32_t run, Ending ending, Cause cause);
void tr_stop_stack(World *world, uint32_t stack, Ending ending, Cause cause);

/* Takes it over. */
void tr_keep_pause(World *world, uint32_t stack, uint32_t run, Pause pause);
/* A blank one if the run has none. */
Pause tr_take_pause(World *world, uint32_t stack, uint32_t run);
