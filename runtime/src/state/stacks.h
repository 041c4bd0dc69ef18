/* Finding the flows that are under way. A run moves when another begins, and a stack when another
 * does. */
#pragma once

#include "state/state.h"

enum {
    OF_ROUTINES = 1 << 30,
    LAYER_BITS = 4
};

/* The stack of a character's routines, or from 1 that of a layer. */
static inline uint32_t tr_routines_of(Who who, uint32_t layer)
{
    return OF_ROUTINES | who << LAYER_BITS | layer;
}

/* None for a scene's stack. */
static inline Who tr_owner_of(uint32_t stack)
{
    return stack & OF_ROUTINES ? (stack ^ OF_ROUTINES) >> LAYER_BITS : 0;
}

static inline uint32_t tr_layer_of(uint32_t stack)
{
    return stack & OF_ROUTINES ? stack & ((1U << LAYER_BITS) - 1) : 0;
}

/* Whether it is a character's own, rather than a layer's or a scene's. */
static inline bool tr_is_main(uint32_t stack)
{
    return (stack & (OF_ROUTINES | ((1U << LAYER_BITS) - 1))) == OF_ROUTINES;
}

/* It must have been made. */
static inline FlowStack *tr_stack_in(const State *state, uint32_t stack)
{
    if (!RARELY(!tr_is_main(stack)))
        return &state->routines.items[(stack ^ OF_ROUTINES) >> LAYER_BITS];
    if (!(stack & OF_ROUTINES))
        return &state->scenes.items[stack - 1].calls;
    return &state->layers
                .items[tr_owner_of(stack) * state->story->most_layers + tr_layer_of(stack) - 1];
}

/* Goes through the stacks of a character's routines and layers, if they have been made. */
#define FOR_ROUTINES(stack, state, who)                                                     \
    for (uint32_t stack = tr_routines_of(who, 0); /* NOLINT */                              \
         (who) < (state)->wakes.count && tr_layer_of(stack) <= (state)->story->most_layers; \
         stack++) /* NOLINT */

/* From the outermost in. */
#define FOR_RUNS(at, state, stack)                                        \
    for (uint32_t at = tr_stack_in(state, stack)->outer; at; /* NOLINT */ \
         at = (state)->runs.items[at].callee)                /* NOLINT */

/* NULL for an opener. */
static inline const Node *tr_flow_of(const FlowRun *run)
{
    return run->card->extras->flow;
}

static inline bool tr_is_waiting(const FlowRun *run)
{
    return run->progress.leg == LEG_WAITING || run->progress.leg == LEG_DURING;
}

/* The outermost run that is not suspended, or 0. */
static inline uint32_t tr_active_base(const State *state, const FlowStack *stack)
{
    uint32_t at = stack->inner;
    while (at != stack->outer && !state->runs.items[at].progress.suspends)
        at = state->runs.items[at].caller;
    return at;
}

/* The run of a scene's stack that another scene has broken in on, or 0. */
static inline uint32_t tr_held_run(const State *state, uint32_t stack)
{
    return stack & OF_ROUTINES ? 0 : state->scenes.items[stack - 1].held;
}

/* The outermost run that is neither suspended nor held, or 0. */
static inline uint32_t tr_first_active_run(const State *state, uint32_t stack)
{
    if (stack & OF_ROUTINES)
        return tr_active_base(state, tr_stack_in(state, stack));
    const Scene *scene = &state->scenes.items[stack - 1];
    return scene->held ? state->runs.items[scene->held].callee : scene->calls.outer;
}

static inline List tr_run_scope(const State *state, const FlowRun *run)
{
    size_t index = (size_t)(run - state->runs.items);
    return index < state->scopes.count ? state->scopes.items[index] : (List){0};
}

/* NULL unless the run has paused at a line. */
static inline Pause *tr_pause_of(const State *state, uint32_t run)
{
    return run < state->pauses.count && state->pauses.items[run].line ? &state->pauses.items[run]
                                                                      : NULL;
}

/* The stack of the scene that it is in, or else of the one that it waits for. 0 if neither. */
static inline uint32_t tr_scene_of(const State *state, Who who)
{
    Engagement engagement = tr_engagement(state, who);
    if (engagement.is_in || engagement.runs)
        return engagement.is_in ? engagement.is_in : engagement.runs;
    return state->cast.items[who].has_routines ? tr_stack_in(state, tr_routines_of(who, 0))->scene
                                               : 0;
}

/* The root of the tree from which it now takes its initiatives, or NULL. */
const Node *tr_tree_of(const State *state, Who who);
/* Whether the flow or action is under way for it. */
bool tr_is_running(const State *state, Who who, const Node *node);
