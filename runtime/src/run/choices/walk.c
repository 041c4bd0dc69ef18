#include "run/choices/walk.h"

#include "base/numbers.h"
#include "base/random.h"
#include "run/choices/candidates.h"
#include "run/choices/reasons.h"
#include "run/flows/casting.h"
#include "run/referee.h"
#include "state/store.h"

static Frame *latest(const World *world)
{
    return &world->turn.frames.items[world->turn.frames.count - 1];
}

void tr_enter_node(World *world, const Node *node)
{
    world->turn.frames.items[world->turn.frames.count++] =
        (Frame){node, world->turn.weights.count, -1, true};
    world->turn.weights.count += node->link_count;
    tr_spend(&world->eval, node->link_count);
}

static bool is_other_way(const World *world, const Node *node, const Link *link)
{
    return link->way != world->turn.way && node->tag == TAG_ACTION;
}

/* The latest frame, ready for its links to be weighed one by one. */
static Frame *ready(World *world)
{
    Frame *frame = latest(world);
    for (uint32_t i = 0; frame->is_fresh && i < frame->node->link_count; i++)
        world->turn.weights.items[frame->weights + i] =
            is_other_way(world, frame->node, &frame->node->links[i]) && !world->host.explains
                ? 0
                : NOT_WEIGHED;
    frame->is_fresh = false;
    return frame;
}

void tr_start_walk(World *world)
{
    world->turn.frames.count = 0;
    world->turn.weights.count = 0;
    world->turn.walk += 2;
    world->turn.walk_has_marks = false;
    world->eval.target = world->turn.occasion.target;
    tr_enter_node(world, world->turn.occasion.node);
}

bool tr_was_left(const World *world, const Node *node, bool led_somewhere)
{
    return world->turn.walk_has_marks && node->tag == TAG_DECISION &&
           world->turn.marks.items[node->index] == world->turn.walk + led_somewhere;
}

void tr_leave_node(World *world, bool led_somewhere)
{
    const Frame *frame = latest(world);
    world->turn.marks.items[frame->node->index] = world->turn.walk + led_somewhere;
    world->turn.walk_has_marks = true;
    world->turn.weights.count = frame->weights;
    world->turn.frames.count--;
}

/* Whether a link to a flow, or to a decision that asks, can be followed. */
static bool can_stop_at(World *world, const Node *node, const Link *link)
{
    const Node *to = link->to;
    if (to->broken) {
        tr_blocked(world, TROUPE_REASON_BROKEN, (Site){to, to->element}, NULL);
        return false;
    }
    if (tr_is_flow(to))
        return tr_can_cast(world, to, tr_link_extras(node, link).withs);
    Who self = world->eval.self;
    Who target = world->eval.target;
    bool can = tr_take_actor(world, to, to->extras->asks) && tr_has_way_on(world, to);
    world->eval.self = self;
    world->eval.target = target;
    return can;
}

static NEVER_INLINE double weigh_rarely(World *world, const Node *node, const Link *link,
                                        double weight)
{
    const Node *to = link->to;
    if (link->is_refereed && !world->story->referee->opens(world, node, link))
        return 0;
    weight *= to->tag == TAG_ACTION
                  ? tr_best_weight(world, to)
                  : (tr_is_passed_through(to) && !to->broken) || can_stop_at(world, node, link);
    for (const Adviser *adviser = node->extras->adviser; adviser && weight > 0;
         adviser = adviser->next)
        weight = adviser->weigh(world, adviser, node, link, weight);
    return weight;
}

static inline double weigh(World *world, const Node *node, const Link *link)
{
    Site site = {node, link->element};
    if (!link->to) {
        tr_blocked(world, TROUPE_REASON_BROKEN, site, NULL);
        return 0;
    }
    if (is_other_way(world, node, link)) {
        tr_blocked(world, TROUPE_REASON_OTHER_WAY, site,
                   (const char *[]){"done", "failed", "meanwhile"}[link->way]);
        return 0;
    }
    if (tr_was_left(world, link->to, false)) {
        tr_blocked(world, TROUPE_REASON_DEAD_END, tr_site_of(link->to), NULL);
        return 0;
    }
    double weight = tr_judge(world, link->when, 1, site) != 0 && !world->eval.faulted
                        ? tr_judge(world, link->weight, 1, site)
                        : 0;
    if (tr_faulted(world, node, link->element) || weight <= 0)
        return 0;
    weight = link->factor != VARIES                       ? weight * link->factor
             : link->goes_by_action && !link->is_refereed ? weight * tr_best_weight(world, link->to)
                                                          : weigh_rarely(world, node, link, weight);
    return weight < HEAVIEST ? weight : HEAVIEST;
}

double tr_weigh_link(World *world, const Node *node, const Link *link)
{
    return weigh(world, node, link);
}

bool tr_has_way_on(World *world, const Node *node)
{
    for (uint32_t i = 0; i < node->link_count && tr_spend(&world->eval, 1); i++) {
        const Link *link = &node->links[i];
        if (weigh(world, node, link) > 0 &&
            (!tr_is_passed_through(link->to) || tr_has_way_on(world, link->to)))
            return true;
    }
    return false;
}

void tr_count_decisions(World *world, uint32_t first)
{
    for (uint32_t i = 0; world->story->counts_decisions && i < world->turn.frames.count; i++) {
        const Frame *frame = &world->turn.frames.items[i];
        const Node *node = frame->node;
        world->state.times.items[node->index] += i >= first && node->is_counted;
        for (const Adviser *adviser = node->extras->adviser; adviser; adviser = adviser->next)
            if (adviser->note_taken && frame->picked >= 0)
                adviser->note_taken(world, adviser, node, &node->links[frame->picked]);
    }
}

double tr_weigh_with_reasons(World *world, const Node *node, const Link *link, Arena *arena,
                             const TroupeReason **reasons)
{
    tr_gather_reasons(world, arena);
    double weight = weigh(world, node, link);
    *reasons = tr_take_reasons(world, weight > 0);
    return weight;
}

/* Where a link's reasons are kept, or NULL if nobody wants them. */
static const TroupeReason **reasons_of(World *world, const Frame *frame, uint32_t index)
{
    if (!world->host.explains ||
        (!world->scratch.link_reasons.items &&
         !VEC_ZEROED(&world->memory, world->scratch.link_reasons, world->turn.weights.capacity)))
        return NULL;
    return &world->scratch.link_reasons.items[frame->weights + index];
}

static double weigh_link(World *world, const Frame *frame, uint32_t index)
{
    const Link *link = &frame->node->links[index];
    const TroupeReason **reasons = reasons_of(world, frame, index);
    return reasons ? tr_weigh_with_reasons(world, frame->node, link, &world->scratch.walk_reasons,
                                           reasons)
                   : weigh(world, frame->node, link);
}

static inline double weight_of(World *world, const Frame *frame, uint32_t index)
{
    double *weight = &world->turn.weights.items[frame->weights + index];
    if (*weight == NOT_WEIGHED)
        *weight = weigh_link(world, frame, index);
    return *weight;
}

double tr_link_weight(World *world, uint32_t index)
{
    return weight_of(world, ready(world), index);
}

void tr_rule_out_link(World *world, uint32_t index)
{
    const Frame *frame = ready(world);
    const Node *to = frame->node->links[index].to;
    const TroupeReason **reasons = reasons_of(world, frame, index);
    if (reasons && world->turn.weights.items[frame->weights + index] != 0)
        *reasons = tr_new_reason(world, &world->scratch.walk_reasons, TROUPE_REASON_DEAD_END,
                                 (Site){to, to->element}, NULL);
    world->turn.weights.items[frame->weights + index] = 0;
}

static int32_t pick_freshest(World *world, const Frame *frame, bool fallbacks)
{
    const Node *node = frame->node;
    int32_t picked = -1;
    double best = 0;
    for (uint32_t i = 0; i < node->link_count; i++) {
        double weight = node->links[i].fallback == fallbacks ? weight_of(world, frame, i) : 0;
        if (weight > 0 && (picked < 0 || tr_is_fresher(world, &node->links[i], weight,
                                                       &node->links[picked], best))) {
            best = weight;
            picked = (int32_t)i;
        }
    }
    return picked;
}

int32_t tr_pick_link(World *world, bool fallbacks)
{
    const Frame *frame = ready(world);
    const Node *node = frame->node;
    if (node->pick == PICK_FRESH)
        return pick_freshest(world, frame, fallbacks);
    int32_t picked = -1;
    double best = 0;
    double total = 0;
    for (uint32_t i = 0; i < node->link_count; i++) {
        double weight = node->links[i].fallback == fallbacks ? weight_of(world, frame, i) : 0;
        total += weight;
        if (tr_above(weight, best)) {
            if (node->pick == PICK_FIRST)
                return (int32_t)i;
            best = weight;
            picked = (int32_t)i;
        }
    }
    if (node->pick != PICK_WEIGHTED || picked < 0)
        return picked;

    const double *weights = world->turn.weights.items + frame->weights;
    double drawn = tr_random_fraction(world->eval.stream) * total;
    double sum = 0;
    for (uint32_t i = 0; i < node->link_count; i++)
        if (node->links[i].fallback == fallbacks && (sum += weights[i]) > drawn)
            return (int32_t)i;
    return picked; /* Rounding left a sliver over. */
}

static TroupeEvent *start_pick(World *world, const Node *node, uint32_t count, bool by_player)
{
    TroupeEvent *event =
        tr_event(world, TROUPE_EVENT_PICK, node, world->eval.self, world->eval.target);
    if (!event)
        return NULL;
    event->by_player = by_player;
    event->picked = -1;
    event->branches = tr_arena_take(&world->memory, &world->out.arena, count, sizeof(Branch));
    event->branch_count = event->branches ? count : 0;
    return event;
}

/* Turns the weights with which the branches took part into chances. */
static void scale_chances(TroupeEvent *event)
{
    double total = 0;
    for (uint32_t i = 0; i < event->branch_count; i++)
        total += event->branches[i].chance;
    for (uint32_t i = 0; total > 0 && i < event->branch_count; i++)
        event->branches[i].chance /= total;
}

void tr_report_pick(World *world, const Frame *frame, int32_t taken, bool by_player)
{
    const Node *node = frame->node;
    TroupeEvent *event = start_pick(world, node, node->link_count, by_player);
    if (!event)
        return;
    event->picked = taken;
    bool fallbacks = frame->picked >= 0 && node->links[frame->picked].fallback;
    for (uint32_t i = 0; i < event->branch_count; i++) {
        double weight = world->turn.weights.items[frame->weights + i];
        if (weight == NOT_WEIGHED) {
            Aside aside = tr_step_aside(world);
            world->host.asides++;
            weight = weigh_link(world, frame, i);
            world->host.asides--;
            tr_step_back(world, aside);
        }
        bool in_draw = node->pick == PICK_WEIGHTED ? node->links[i].fallback == fallbacks
                                                   : (int32_t)i == frame->picked;
        const TroupeReason **reasons = reasons_of(world, frame, i);
        event->branches[i] =
            (Branch){node->links[i].ref, weight, in_draw ? weight : 0, reasons ? *reasons : NULL};
    }
    scale_chances(event);
}

const Node *tr_direct_source(World *world)
{
    Request request;
    tr_read_header(&world->state, tr_self(world)->request, &request, sizeof request);
    world->scratch.answers.count = 0;
    world->turn.lenient = false;
    if (tr_weigh_answers(world, request.node))
        return request.node;
    world->turn.lenient = request.is_cue;
    const Node *otherwise = request.is_cue ? request.node : request.asking->action.otherwise;
    return otherwise && tr_weigh_answers(world, otherwise) ? otherwise : NULL;
}

void tr_report_answer(World *world, bool found, bool by_player)
{
    TroupeEvent *event =
        world->turn.occasion.kind == OCCASION_ANSWER
            ? start_pick(world, world->turn.occasion.node, world->scratch.answers.count, by_player)
            : NULL;
    if (!event)
        return;
    for (uint32_t i = 0; i < event->branch_count; i++) {
        event->branches[i] = world->scratch.answers.items[i];
        event->branches[i].chance = event->branches[i].weight;
    }
    scale_chances(event);
    if (found)
        event->picked =
            (int32_t)(world->turn.candidate.action ? world->scratch.answers.count
                                                   : world->turn.candidate.copy_number) -
            1;
}

static WalkResult choose_directly(World *world)
{
    const Node *source = tr_direct_source(world);
    uint32_t forced = world->turn.forced_branch;
    bool is_forced = source && source == world->turn.forced_node && source->tag == TAG_INFO &&
                     forced < world->scratch.answers.count &&
                     world->scratch.answers.items[forced].weight > 0;
    bool found =
        source && tr_pick_candidate(world, source, PICK_WEIGHTED, is_forced ? forced + 1 : 0);
    world->turn.lenient = false;
    tr_report_answer(world, found, false);
    return found ? WALK_FOUND : WALK_FAILED;
}

static WalkResult back_up(World *world)
{
    tr_leave_node(world, false);
    if (world->turn.frames.count == 0)
        return WALK_FAILED;
    const Node *node = latest(world)->node;
    for (uint32_t i = 0; i < node->link_count; i++)
        if (node->links[i].to && tr_was_left(world, node->links[i].to, false))
            tr_rule_out_link(world, i);
    /* Picking again weighs nothing anew, but is not free either. */
    tr_spend(&world->eval, node->link_count / 16);
    return WALK_GOES_ON;
}

/* The one candidate of an action that a plain link leads to. */
static void take_plainly(World *world, const Node *action)
{
    Candidate *candidate = &world->turn.candidate;
    candidate->action = action;
    candidate->stop = candidate->info = candidate->handle = NULL;
    candidate->target = world->eval.target;
    candidate->base = world->eval.bound_count;
}

static void pick_at(World *world, Frame *frame, bool traced)
{
    frame->picked = tr_pick_link(world, false);
    if (frame->picked < 0)
        frame->picked = tr_pick_link(world, true);
    if (!traced || world->eval.halted)
        return;
    bool is_forced = world->turn.forced_node == frame->node &&
                     weight_of(world, frame, world->turn.forced_branch) > 0;
    int32_t taken = is_forced ? (int32_t)world->turn.forced_branch : frame->picked;
    if (tr_listens(world, TROUPE_EVENT_PICK))
        tr_report_pick(world, frame, taken, false);
    frame->picked = taken;
}

/* Picks at the latest node, unless that has been done, and follows the link. */
static WalkResult go_on(World *world, WalkMode mode)
{
    Frame *frame = latest(world);
    if (frame->picked < 0 && !world->eval.halted)
        pick_at(world, frame, mode != WALK_UNSEEN && tr_is_watched(world));
    if (world->eval.halted)
        return WALK_FAILED;
    if (frame->picked < 0)
        return back_up(world);

    const Link *link = &frame->node->links[frame->picked];
    if (tr_is_passed_through(link->to)) {
        tr_enter_node(world, link->to);
        return WALK_GOES_ON;
    }
    if (link->is_single)
        take_plainly(world, link->to);
    if (link->is_single || tr_pick_candidate(world, link->to, frame->node->pick, 0))
        return WALK_FOUND;
    /* A game function has changed its answer since the link was weighed. */
    tr_rule_out_link(world, (uint32_t)frame->picked);
    return WALK_GOES_ON;
}

/* ---- Descending by batches ---- */

static bool may_descend(const World *world, const Node *node)
{
    return node->batch && world->turn.way == WAY_DONE && tr_uses_batches(world);
}

/* Each node is a step, and all but the last are counted here. */
static ALWAYS_INLINE void descend(World *world, const Node *node, bool in_steps, Descent *descent)
{
    uint64_t budget = in_steps ? world->turn.last_step - world->turn.steps : 1;
    tr_descend(&world->eval, node->batch,
               budget < LONGEST_DESCENT ? (uint32_t)budget : LONGEST_DESCENT, descent);
    world->turn.steps += descent->length - 1;
}

/* The descent has kept no weights, so a walk that backs up works them out again. */
static void enter_path(World *world, const Descent *descent)
{
    for (uint32_t i = 1; i < descent->length; i++) {
        tr_enter_node(world, descent->path[i]->node);
        world->turn.faults_in_step = 0;
    }
    Frame *frame = latest(world);
    frame->picked = descent->node ? (int32_t)descent->link : -1;
    if (descent->node || !descent->is_dead_end)
        return;
    for (uint32_t i = 0; i < frame->node->link_count; i++)
        world->turn.weights.items[frame->weights + i] =
            frame->node->links[i].fallback ? NOT_WEIGHED : 0;
    frame->is_fresh = false;
}

WalkResult tr_walk(World *world, WalkMode mode)
{
    if (tr_is_direct(world))
        return choose_directly(world);
    Frame *frame = latest(world);
    frame->picked = -1;
    if (frame->is_fresh && !world->turn.walk_has_marks && may_descend(world, frame->node)) {
        Descent descent;
        descend(world, frame->node, mode == WALK_IN_STEPS, &descent);
        enter_path(world, &descent);
    }
    return go_on(world, mode);
}

/* Does the whole walk along a card's links of a plain way. */
static WalkResult follow_first_link(World *world, const Node *card)
{
    world->eval.target = world->turn.occasion.target;
    world->turn.walk_has_marks = false;
    world->turn.frames.count = 0;
    tr_spend(&world->eval, card->link_count);
    for (int fallbacks = 0; fallbacks <= 1; fallbacks++)
        for (const Link *link = card->links; link < card->links + card->link_count; link++) {
            if (link->way != world->turn.way || link->fallback != fallbacks ||
                ((link->when || link->factor == VARIES) && !(weigh(world, card, link) > 0)))
                continue;
            /* As any walk would. */
            if (card->pick == PICK_WEIGHTED)
                tr_random_bits(world->eval.stream);
            take_plainly(world, link->to);
            return world->eval.halted ? WALK_FAILED : WALK_FOUND;
        }
    return WALK_FAILED;
}

/* Most walks get to an action at the first try, and then need no frames. */
WalkResult tr_walk_after(World *world, const Descent *descent)
{
    if (descent->node && descent->node->tag == TAG_ACTION) {
        take_plainly(world, descent->node);
        world->turn.frames.count = 0;
        return tr_spend(&world->eval, descent->links) ? WALK_FOUND : WALK_FAILED;
    }
    tr_start_walk(world);
    enter_path(world, descent);
    return go_on(world, WALK_IN_STEPS);
}

WalkResult tr_walk_from_start(World *world)
{
    const Node *root = world->turn.occasion.node;
    if (tr_is_direct(world) || !may_descend(world, root)) {
        tr_start_walk(world);
        return tr_walk(world, WALK_IN_STEPS);
    }
    Descent descent;
    world->eval.target = world->turn.occasion.target;
    descend(world, root, true, &descent);
    return tr_walk_after(world, &descent);
}

WalkResult tr_walk_at_once(World *world)
{
    const Node *root = world->turn.occasion.node;
    if (root->extras->plain_ways >> world->turn.way & 1 && tr_uses_batches(world))
        return follow_first_link(world, root);
    WalkResult result = WALK_GOES_ON;
    if (may_descend(world, root)) {
        Descent descent;
        world->eval.target = world->turn.occasion.target;
        descend(world, root, false, &descent);
        result = tr_walk_after(world, &descent);
    } else {
        tr_start_walk(world);
    }
    while (result == WALK_GOES_ON)
        result = tr_walk(world, WALK_AT_ONCE);
    return result;
}
