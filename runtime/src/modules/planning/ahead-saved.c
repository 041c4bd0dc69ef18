/* The links that runs have taken while looking ahead, in a save. */
#include "modules/planning/plans.h"
#include "modules/planning/shapes.h"
#include "save/flows.h"
#include "state/store.h"

static void write_trail(JsonWriter *writer, uint32_t stack, uint32_t run, uint32_t depth)
{
    const World *world = writer->world;
    const Node *nodes = world->story->nodes.items;
    List trail = tr_trail_of(&world->state, run);
    for (uint32_t at = 0; at < trail.count; at += tr_cells_for(sizeof(Turning))) {
        const Turning *turning = (const Turning *)(tr_cells(&world->state, trail) + at);
        const Node *node = &nodes[(size_t)turning->node];
        WRITE_RECORD(writer, SavedTurning, .who = tr_who_id(writer, tr_owner_of(stack)),
                     .layer = tr_layer_id(world, stack), .depth = depth,
                     .from = nodes[(size_t)turning->from].id, .failed = turning->has_failed != 0,
                     .at = node->id, .to = node->links[(size_t)turning->link].ref,
                     .link = turning->link, .went_wrong = turning->went_wrong != 0);
    }
}

static void write_stack(JsonWriter *writer, uint32_t stack)
{
    uint32_t depth = 0;
    FOR_RUNS(at, &writer->world->state, stack)
    {
        if (tr_foresight_of(tr_flow_of(tr_run_at(writer->world, at))))
            write_trail(writer, stack, at, depth);
        depth++;
    }
}

void tr_write_trails(JsonWriter *writer)
{
    const State *state = &writer->world->state;
    for (Who who = 1; who < state->wakes.count; who++)
        FOR_ROUTINES(stack, state, who)
    write_stack(writer, stack);
}

/* In an edited story, it may have another place among the node's links. */
static const Link *find_link(const Node *node, const Node *to, double place)
{
    const Link *found = NULL;
    for (uint32_t i = 0; i < node->link_count; i++)
        if (node->links[i].to == to && (!found || i == place))
            found = &node->links[i];
    return found;
}

void tr_read_turning(Reader *reader, json_object *record)
{
    World *world = reader->world;
    SavedTurning saved = UNPACK(reader, SavedTurning, record);
    Who who = tr_read_who(reader, saved.who);
    uint32_t stack =
        who < world->state.wakes.count ? tr_read_stack_of(reader, who, saved.layer) : 0;
    uint32_t run = stack ? tr_stack_at(world, stack)->outer : 0;
    for (uint32_t left = (uint32_t)saved.depth; run && left > 0; left--)
        run = tr_run_at(world, run)->callee;
    const Node *flow = run ? tr_flow_of(tr_run_at(world, run)) : NULL;
    const Node *from = tr_read_node(reader, saved.from, TAGS(TAG_ACTION, TAG_ROUTINE));
    const Node *node = tr_read_node(reader, saved.at, TAGS(TAG_NODES));
    const Node *to = tr_read_node(reader, saved.to, TAGS(TAG_NODES, TAG_ROUTINE));
    if (!tr_foresight_of(flow) || !from || !node || !to || from->extras->flow != flow ||
        node->extras->flow != flow)
        return;
    const Link *link = find_link(node, to, saved.link);
    if (link)
        tr_add_turning(&world->state, run,
                       (Turning){from->index, saved.failed && from->tag == TAG_ACTION, node->index,
                                 (double)(link - node->links), saved.went_wrong});
}
