#include "world/walk.h"

#include "base/random.h"
#include "expr/evaluate.h"
#include "world/candidates.h"
#include "world/store.h"

/* Links are weighed only when their turn comes, so that an earlier link of a `first` list can
 * guard a later one against a fault. */
#define NOT_WEIGHED (-1.0)

static Frame *latest(const World *world)
{
    return &world->frames.items[world->frames.count - 1];
}

void tr_enter_node(World *world, const Node *node)
{
    uint32_t at = world->weights.count;
    world->frames.items[world->frames.count++] = (Frame){node, at, -1};
    world->weights.count += node->link_count;
    for (uint32_t i = 0; i < node->link_count; i++)
        world->weights.items[at + i] = NOT_WEIGHED;
    tr_spend(world, node->link_count);
}

void tr_start_walk(World *world)
{
    world->frames.count = 0;
    world->weights.count = 0;
    world->walk += 2;
    world->walk_has_marks = false;
    world->target = world->occasion.target;
    tr_enter_node(world, world->occasion.node);
}

bool tr_was_left(const World *world, const Node *node, bool led_somewhere)
{
    return world->walk_has_marks && node->tag == TAG_DECISION &&
           world->marks.items[node->index] == world->walk + led_somewhere;
}

void tr_leave_node(World *world, bool led_somewhere)
{
    const Frame *frame = latest(world);
    world->marks.items[frame->node->index] = world->walk + led_somewhere;
    world->walk_has_marks = true;
    world->weights.count = frame->weights;
    world->frames.count--;
}

static inline double weigh(World *world, const Node *node, const Link *link)
{
    if (link->factor == 0 || tr_was_left(world, link->to, false))
        return 0;
    double weight = tr_holds(world, link->when) ? tr_evaluate_or(world, link->weight, 1) : 0;
    if (tr_faulted(world, node, link->element) || weight <= 0)
        return 0;
    weight *= link->factor == VARIES ? tr_best_weight(world, link->to) : link->factor;
    return weight < HEAVIEST ? weight : HEAVIEST;
}

static inline double weight_of(World *world, const Frame *frame, uint32_t index)
{
    double *weight = &world->weights.items[frame->weights + index];
    if (*weight == NOT_WEIGHED)
        *weight = weigh(world, frame->node, &frame->node->links[index]);
    return *weight;
}

double tr_link_weight(World *world, uint32_t index)
{
    return weight_of(world, latest(world), index);
}

void tr_rule_out_link(World *world, uint32_t index)
{
    world->weights.items[latest(world)->weights + index] = 0;
}

int32_t tr_pick_link(World *world, bool fallbacks)
{
    const Frame *frame = latest(world);
    const Node *node = frame->node;
    int32_t picked = -1;
    double best = 0;
    double total = 0;
    for (uint32_t i = 0; i < node->link_count; i++) {
        double weight = node->links[i].fallback == fallbacks ? weight_of(world, frame, i) : 0;
        total += weight;
        if (weight > best) {
            if (node->pick == PICK_FIRST)
                return (int32_t)i;
            best = weight;
            picked = (int32_t)i;
        }
    }
    if (node->pick != PICK_WEIGHTED || picked < 0)
        return picked;

    const double *weights = world->weights.items + frame->weights;
    double left = tr_random_fraction(world->stream) * total;
    for (uint32_t i = 0; i < node->link_count; i++)
        if (node->links[i].fallback == fallbacks && (left -= weights[i]) < 0)
            return (int32_t)i;
    return picked; /* Rounding left a sliver over. */
}

static void fill_branches(World *world, const Frame *frame, Branch *branches)
{
    const Node *node = frame->node;
    bool fallbacks = frame->picked >= 0 && node->links[frame->picked].fallback;
    double total = 0;
    for (uint32_t i = 0; i < node->link_count; i++) {
        double weight = world->weights.items[frame->weights + i];
        if (weight == NOT_WEIGHED) {
            Aside aside = tr_step_aside(world);
            weight = weigh(world, node, &node->links[i]);
            tr_step_back(world, aside);
        }
        bool in_draw = node->pick == PICK_WEIGHTED ? node->links[i].fallback == fallbacks
                                                   : (int32_t)i == frame->picked;
        branches[i] = (Branch){node->links[i].ref, weight, in_draw ? weight : 0};
        total += branches[i].chance;
    }
    for (uint32_t i = 0; total > 0 && i < node->link_count; i++)
        branches[i].chance /= total;
}

void tr_report_pick(World *world, const Frame *frame, bool by_player)
{
    TroupeEvent *event =
        tr_event(world, TROUPE_EVENT_PICK, frame->node, world->self, world->target);
    if (!event)
        return;
    event->picked = frame->picked;
    event->by_player = by_player;
    event->branches =
        tr_arena_take(&world->memory, &world->output, frame->node->link_count, sizeof(Branch));
    if (event->branches) {
        event->branch_count = frame->node->link_count;
        fill_branches(world, frame, event->branches);
    }
}

const Node *tr_answer_source(World *world)
{
    Request request;
    tr_read_header(world, tr_self(world)->request, &request, sizeof request);
    if (tr_best_weight(world, request.node) > 0)
        return request.node;
    const Node *otherwise = request.asking->action.otherwise;
    return otherwise && tr_best_weight(world, otherwise) > 0 ? otherwise : NULL;
}

static WalkResult back_up(World *world)
{
    tr_leave_node(world, false);
    if (world->frames.count == 0)
        return WALK_FAILED;
    const Node *node = latest(world)->node;
    for (uint32_t i = 0; i < node->link_count; i++)
        if (node->links[i].to && tr_was_left(world, node->links[i].to, false))
            tr_rule_out_link(world, i);
    /* Picking again weighs nothing anew, but is not free either. */
    tr_spend(world, node->link_count / 16);
    return WALK_GOES_ON;
}

static bool take_candidate(World *world, const Link *link, Pick pick)
{
    if (link->factor == VARIES)
        return tr_pick_candidate(world, link->to, pick);
    Candidate *candidate = &world->candidate;
    candidate->action = link->to;
    candidate->info = candidate->handle = NULL;
    candidate->target = world->target;
    candidate->base = world->bound_count;
    return true;
}

WalkResult tr_walk(World *world, bool traced)
{
    if (world->occasion.kind == OCCASION_ANSWER) {
        const Node *source = tr_answer_source(world);
        return source && tr_pick_candidate(world, source, PICK_WEIGHTED) ? WALK_FOUND : WALK_FAILED;
    }
    Frame *frame = latest(world);
    frame->picked = tr_pick_link(world, false);
    if (frame->picked < 0)
        frame->picked = tr_pick_link(world, true);
    if (world->halted)
        return WALK_FAILED;
    if (traced && tr_listens(world, TROUPE_EVENT_PICK))
        tr_report_pick(world, frame, false);
    if (frame->picked < 0)
        return back_up(world);

    const Link *link = &frame->node->links[frame->picked];
    if (link->to->tag == TAG_DECISION) {
        tr_enter_node(world, link->to);
        return WALK_GOES_ON;
    }
    if (take_candidate(world, link, frame->node->pick))
        return WALK_FOUND;
    /* A game function has changed its answer since the link was weighed. */
    tr_rule_out_link(world, (uint32_t)frame->picked);
    return WALK_GOES_ON;
}
