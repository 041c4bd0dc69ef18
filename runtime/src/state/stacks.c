#include "state/stacks.h"

#include "state/store.h"

const Node *tr_tree_of(const State *state, Who who)
{
    const Character *character = &state->cast.items[who];
    const Node *root = character->part->root;
    if (!character->has_routines)
        return root && root->tag != TAG_ROUTINE ? root : NULL;
    const FlowRun *run = &state->runs.items[tr_stack_in(state, tr_routines_of(who, 0))->inner];
    return tr_is_waiting(run) ? run->card->extras->tree : NULL;
}

static bool has(const State *state, uint32_t stack, const Node *node)
{
    FOR_RUNS(at, state, stack)
    {
        const FlowRun *run = &state->runs.items[at];
        /* A guided routine's card is a copy of its action. */
        if (tr_flow_of(run) == node || (run->card->id == node->id && run->progress.leg < LEG_OVER))
            return true;
    }
    return false;
}

bool tr_is_running(const State *state, Who who, const Node *node)
{
    uint32_t scene = tr_scene_of(state, who);
    if (scene && has(state, scene, node))
        return true;
    FOR_ROUTINES(stack, state, who)
    if (has(state, stack, node))
        return true;
    Task task = {0};
    if (state->cast.items[who].task.count > 0)
        tr_read_header(state, state->cast.items[who].task, &task, sizeof task);
    return task.action == node || task.handle == node;
}
