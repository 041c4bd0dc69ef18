/* What is true of every world between calls. */
#include "expr/evaluate.h"
#include "run/flows/lulls.h"
#include "state/stacks.h"
#include "troupe-debug.h"

#ifndef NDEBUG

static bool is_in_store(const State *state, List list)
{
    return list.count == 0 || (list.at > 0 && list.at + list.count <= state->store.count);
}

static void check_value(const State *state, const Slot *slot, double value)
{
    assert(tr_is_finite(value));
    assert(slot->type != TROUPE_TYPE_NUMBER || tr_slot_clamp(slot, value) == value);
    assert(slot->type != TROUPE_TYPE_BOOL || value == 0 || value == 1);
    if (slot->type == TROUPE_TYPE_CHARACTER && !slot->is_relation)
        assert(value == 0 || (value < state->cast.count && !tr_is_vacant(state, (Who)value)));
}

static void check_character(const State *state, Who who)
{
    const Character *character = &state->cast.items[who];
    assert(is_in_store(state, character->inbox));
    assert(is_in_store(state, character->request));
    assert(is_in_store(state, character->task));
    assert(character->is_in_scene == (tr_engagement(state, who).is_in != 0));
    assert(!tr_engagement(state, who).runs || character->task.count > 0);
    assert(!tr_scene_of(state, who) || tr_stack_in(state, tr_scene_of(state, who))->inner);
    assert(character->has_routines ==
           (who < state->wakes.count && tr_stack_in(state, tr_routines_of(who, 0))->inner));
    assert(character->has_routines || !character->is_held);
    assert(character->offer <= state->offers.count);
    assert(character->interaction < state->interactions.count);
    assert(!character->interaction || !state->interactions.items[character->interaction].is_free);
    if (tr_is_vacant(state, who)) {
        assert(!character->interaction && !character->task.count && !character->request.count &&
               !character->has_routines);
        return;
    }
    assert(tr_who(state, tr_handle(state, who)) == who);
    assert(!character->partner || !tr_is_vacant(state, character->partner));
    assert(character->row + character->kind->width <= state->values.count);
    for (uint32_t i = 0; i < character->kind->width; i++)
        check_value(state, character->kind->slots[i], state->values.items[character->row + i]);
}

/* Its line holds just its members, and its counts are theirs. Returns its size. */
static uint32_t check_interaction(const State *state, uint32_t index)
{
    const Interaction *interaction = &state->interactions.items[index];
    Interaction counted = {0};
    for (Who who = interaction->first; who; who = state->standings.items[who].behind) {
        const Character *member = &state->cast.items[who];
        assert(member->interaction == index);
        assert(state->standings.items[who].ahead == counted.last);
        counted.last = who;
        counted.size++;
        counted.request_count += member->request.count > 0;
        counted.task_count += tr_is_busy(member);
    }
    assert(counted.last == interaction->last && counted.size == interaction->size);
    assert(counted.request_count == interaction->request_count);
    assert(counted.task_count == interaction->task_count);
    return counted.size;
}

static void check_run(const State *state, uint32_t number, const FlowRun *run)
{
    const Node *flow = tr_flow_of(run);
    Who owner = tr_owner_of(number);
    assert(!owner || (run->self == owner && (!flow || flow->tag == TAG_ROUTINE)));
    assert(flow ? !run->progress.suspends : owner && !tr_layer_of(number));
    bool is_held = run == &state->runs.items[tr_held_run(state, number)];
    assert(!is_held || run->callee);
    assert(!run->callee || tr_is_waiting(run) || is_held ||
           state->runs.items[run->callee].progress.suspends);
    assert(!owner || !tr_is_waiting(run) || run->progress.due >= state->wakes.items[owner]);
    assert(!run->goal || !tr_is_vacant(state, run->goal));
    List scope = tr_run_scope(state, run);
    assert(is_in_store(state, scope));
    for (uint32_t i = 0; flow && i < flow->parameter_count; i++) {
        const double *binding = state->store.items + scope.at + (size_t)2 * i;
        assert(scope.count > 2 * i && binding[0] == tr_label_of(&flow->parameters[i]));
        if (flow->parameters[i].ranges && binding[1] != 0)
            assert(tr_engagement(state, (Who)binding[1]).is_in == number);
    }
}

/* All but its innermost card wait or are suspended, and whoever has a role is in no other stack. */
static void check_stack(const State *state, uint32_t number)
{
    const FlowStack *stack = tr_stack_in(state, number);
    uint32_t last = 0;
    uint32_t depth = 0;
    uint32_t speaking = 0;
    FOR_RUNS(at, state, number)
    {
        const FlowRun *run = &state->runs.items[at];
        assert(run->caller == last);
        check_run(state, number, run);
        speaking = tr_pause_of(state, at) ? at : run->progress.suspends ? 0 : speaking;
        speaking = at == tr_held_run(state, number) ? 0 : speaking;
        depth += tr_flow_of(run) != NULL;
        last = at;
    }
    assert(last == stack->inner && depth == stack->depth && depth <= TROUPE_MAX_CALLS);
    assert(speaking == stack->speaking);
    assert(!stack->scene || (last && state->scenes.items[stack->scene - 1].caller == number));
}

static void check_scene(const State *state, uint32_t number)
{
    const Scene *scene = &state->scenes.items[number - 1];
    check_stack(state, number);
    if (scene->calls.inner && scene->runner)
        assert(number == (scene->caller ? tr_stack_in(state, scene->caller)->scene
                                        : tr_engagement(state, scene->runner).runs));
}

static void check_cast(const State *state)
{
    uint32_t present = 0;
    uint32_t busy = 0;
    uint32_t talking = 0;
    for (Who who = 0; who < state->cast.count; who++) {
        check_character(state, who);
        FOR_ROUTINES(stack, state, who)
        check_stack(state, stack);
        present += !tr_is_vacant(state, who) && !tr_is_place(state, who);
        busy += state->cast.items[who].task.count > 0;
        talking += state->cast.items[who].interaction != 0;
    }
    for (uint32_t i = 1; i < state->interactions.count; i++)
        talking -= state->interactions.items[i].is_free ? 0 : check_interaction(state, i);
    assert(tr_is_vacant(state, 0));
    assert(present == tr_census(state, NULL).count);
    assert(busy == state->busy_count);
    assert(talking == 0);
}

void troupe_world_assert_invariants(const TroupeWorld *world)
{
    const State *state = &world->state;
    if (world->memory.failed)
        return;
    assert(world->eval.state == state && state->memory == &world->memory);
    assert(!world->eval.faulted && !world->eval.lens && !world->eval.knows &&
           !world->eval.explains);
    assert(world->turn.stage == STAGE_BETWEEN_TURNS || world->eval.self != 0 ||
           state->current_stack);
    assert(!world->turn.pause && !world->turn.stop && world->turn.way == WAY_DONE);
    assert(!state->current_stack || tr_stack_in(state, state->current_stack)->inner);
    assert(world->turn.frames.count <= world->turn.frames.capacity);
    assert(state->handles.count == 0 || state->handles.count == state->cast.count);
    for (uint32_t i = 0; i < world->story->variables.count; i++)
        check_value(state, &world->story->variables.items[i], state->values.items[i]);
    check_cast(state);
    for (Who who = 0; who < state->cast.count; who++)
        assert(tr_is_waiter_right(world, who));
    for (uint32_t number = 1; number <= state->scenes.count; number++)
        check_scene(state, number);
}

#else

void troupe_world_assert_invariants(const TroupeWorld *world)
{
}

#endif
