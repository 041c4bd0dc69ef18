/* Steering a run by what looking ahead finds, and backing up when it fails all the same. */
#include "load/loader.h"
#include "modules/planning/plans.h"
#include "run/choices/candidates.h"
#include "run/choices/reasons.h"
#include "run/choices/walk.h"
#include "state/store.h"

enum {
    TURNING_CELLS = sizeof(Turning) / sizeof(double),
    CARDS_IN_A_STEP = 2
};

static Foreseeing *foreseeing(const State *state)
{
    return &tr_plans(state)->ahead;
}

/* ---- Trails ---- */

List tr_trail_of(const State *state, uint32_t run)
{
    return run < foreseeing(state)->trails.count ? foreseeing(state)->trails.items[run] : (List){0};
}

void tr_add_turning(State *state, uint32_t run, Turning turning)
{
    Foreseeing *own = foreseeing(state);
    while (own->trails.count <= run)
        if (!VEC_PUSH(state->memory, own->trails, (List){0}))
            return;
    tr_list_add(state, &own->trails.items[run], &turning, sizeof turning);
}

bool tr_has_gone_wrong(const State *state, uint32_t run, const Node *node, const Link *link)
{
    List trail = tr_trail_of(state, run);
    for (uint32_t at = 0; at < trail.count; at += TURNING_CELLS) {
        const Turning *turning = (const Turning *)(tr_cells(state, trail) + at);
        if (turning->went_wrong != 0 && turning->node == node->index &&
            turning->link == (double)(link - node->links))
            return true;
    }
    return false;
}

static void forget_trail(World *world, uint32_t run)
{
    if (tr_trail_of(&world->state, run).count > 0)
        tr_list_clear(&world->state, &foreseeing(&world->state)->trails.items[run]);
}

static bool back_up(World *world, uint32_t stack)
{
    uint32_t index = tr_stack_at(world, stack)->inner;
    List trail = tr_trail_of(&world->state, index);
    for (uint32_t at = trail.count; at > 0 && at < LONGEST_TRAIL * TURNING_CELLS;
         at -= TURNING_CELLS) {
        Turning *turning = (Turning *)(tr_cells(&world->state, trail) + at) - 1;
        if (turning->went_wrong != 0)
            continue;
        turning->went_wrong = true;
        FlowRun *run = tr_run_at(world, index);
        run->card = &world->story->nodes.items[(size_t)turning->from];
        run->goal = 0;
        run->progress = (Progress){.begun = tr_now(&world->state),
                                   .leg = LEG_OVER,
                                   .has_failed = turning->has_failed != 0,
                                   .suspends = run->progress.suspends,
                                   .retries = run->card->extras->retries};
        return true;
    }
    return false;
}

/* ---- Choosing ---- */

typedef struct {
    bool is_on;
    uint32_t run, base;
} Errand;

static uint32_t find_run(const World *world, const Node *flow)
{
    const State *state = &world->state;
    Who self = world->eval.self;
    uint32_t current = state->current_stack;
    if (self && tr_owner_of(current) == self && tr_stack_at(world, current)->inner &&
        tr_flow_of(tr_innermost(world, current)) == flow)
        return tr_stack_at(world, current)->inner;
    FOR_ROUTINES(stack, state, self)
    {
        uint32_t run = tr_find_routine(world, tr_stack_at(world, stack)->outer, flow);
        if (run)
            return run;
    }
    return 0;
}

/* An inquiry may be about a routine that is not under way. */
static Errand errand_at(const World *world, const Foresight *foresight, const Node *node)
{
    if (foreseeing(&world->state)->is_looking || world->turn.way == WAY_MEANWHILE ||
        world->turn.lenient)
        return (Errand){0};
    Errand errand = {.run = find_run(world, node->extras->flow)};
    if (!errand.run)
        return (Errand){foresight->thinks[node->extras->flow->index]};
    for (uint32_t at = errand.run, caller; (caller = tr_run_at(world, at)->caller); at = caller) {
        const FlowRun *waiting = tr_run_at(world, caller);
        errand.base =
            waiting->card != &world->story->summons && foresight->thinks[waiting->card->index]
                ? at
                : errand.base;
        if (!tr_flow_of(waiting) || tr_guide_of(waiting->card))
            break;
    }
    errand.is_on = errand.base != 0;
    return errand;
}

static Forecast forecast_for(World *world, Errand errand, const Node *node, const Link *link)
{
    if (tr_has_gone_wrong(&world->state, errand.run, node, link))
        return (Forecast){TROUPE_REASON_WENT_WRONG};
    if (tr_trail_of(&world->state, errand.run).count >= LONGEST_TRAIL * TURNING_CELLS)
        return (Forecast){TROUPE_REASON_WOULD_LOOP, node};
    Foreseeing *own = foreseeing(&world->state);
    bool was_looking = own->is_looking;
    own->is_looking = true;
    Forecast forecast = tr_look_along(world, node, link, errand.run, errand.base);
    own->is_looking = was_looking;
    return forecast;
}

/* Tries the links that are possible now, in order, until one reaches the end. */
static Outlook settle(World *world, Errand errand, const Node *node, uint32_t *tried)
{
    Outlook outlook = {node, world->turn.walk};
    double *weights = tr_allocate(&world->memory, node->link_count, sizeof *weights);
    if (!weights)
        return outlook;
    Arena *reasons = world->scratch.reasons.arena;
    Peek peek = tr_begin_peek(world);
    world->scratch.reasons.arena = NULL;
    foreseeing(&world->state)->is_looking = true;
    for (uint32_t i = 0; i < node->link_count; i++)
        weights[i] = tr_weigh_link(world, node, &node->links[i]);
    while (!outlook.link) {
        const Link *next = NULL;
        for (uint32_t i = 0; i < node->link_count; i++)
            if (weights[i] > 0 && tr_is_tried_before(node, &node->links[i], weights[i], next,
                                                     next ? weights[next - node->links] : 0))
                next = &node->links[i];
        if (!next)
            break;
        weights[next - node->links] = 0;
        Forecast forecast = forecast_for(world, errand, node, next);
        *tried += forecast.tried;
        outlook.link = forecast.kind == TROUPE_REASON_WOULD_END ? next : NULL;
        memcpy(outlook.values, forecast.values, sizeof outlook.values);
    }
    foreseeing(&world->state)->is_looking = false;
    world->scratch.reasons.arena = reasons;
    tr_end_peek(world, peek);
    tr_free(&world->memory, weights);
    return outlook;
}

/* A walk pays for this once, and whatever only explains does not. */
static Outlook outlook_at(World *world, Errand errand, const Node *node)
{
    Outlook *latest = &foreseeing(&world->state)->latest;
    uint32_t tried = 0;
    if (world->host.asides || world->eval.quiet)
        return settle(world, errand, node, &tried);
    if (latest->node != node || latest->walk != world->turn.walk) {
        *latest = settle(world, errand, node, &tried);
        world->turn.steps += tried / CARDS_IN_A_STEP;
    }
    return *latest;
}

static void explain(World *world, Errand errand, const Node *node, const Link *link,
                    const Link *chosen)
{
    world->host.asides++;
    Forecast forecast = forecast_for(world, errand, node, link);
    world->host.asides--;
    bool is_passed_over = chosen && link != chosen && forecast.kind == TROUPE_REASON_WOULD_END;
    TroupeReason *reason =
        tr_add_reason(world, is_passed_over ? TROUPE_REASON_OUTRANKED : forecast.kind,
                      (Site){node, link->element},
                      is_passed_over ? chosen->ref
                      : forecast.at  ? forecast.at->id
                                     : NULL,
                      link != chosen);
    if (reason) {
        reason->number = forecast.length;
        reason->limit = MOST_CARDS_TRIED;
    }
}

static double weigh_ahead(World *world, const Adviser *adviser, const Node *node, const Link *link,
                          double weight)
{
    Errand errand = errand_at(world, (const Foresight *)adviser, node);
    if (!errand.is_on)
        return weight;
    const Link *chosen = outlook_at(world, errand, node).link;
    if (world->scratch.reasons.arena)
        explain(world, errand, node, link, chosen);
    return link == chosen ? weight : 0;
}

static void note_taken(World *world, const Adviser *adviser, const Node *node, const Link *link)
{
    Errand errand = errand_at(world, (const Foresight *)adviser, node);
    const Node *from = world->turn.frames.items[0].node;
    if (!errand.is_on || !errand.run || !world->turn.frames.count)
        return;
    const Link *first = &from->links[world->turn.frames.items[0].picked];
    if (first->way == WAY_MEANWHILE)
        return;
    const Outlook *latest = &foreseeing(&world->state)->latest;
    if (latest->link == link && link->to->tag == TAG_ACTION && link->to->parameter_count > 0)
        tr_take_candidate(world, link->to, latest->values);
    uint32_t choices = 0;
    for (uint32_t i = 0; i < node->link_count; i++)
        choices += node->links[i].way == link->way;
    if (choices > 1)
        tr_add_turning(&world->state, errand.run,
                       (Turning){from->index, first->way == WAY_FAILED, node->index,
                                 (double)(link - node->links)});
}

const Foresight *tr_foresight_of(const Node *node)
{
    const Adviser *adviser = node ? node->extras->adviser : NULL;
    while (adviser && adviser->weigh != weigh_ahead)
        adviser = adviser->next;
    return (const Foresight *)adviser;
}

/* ---- Loading ---- */

static bool mark(bool *reached, const Node *flow)
{
    if (!flow || flow->tag != TAG_ROUTINE || tr_guide_of(flow) || reached[flow->index])
        return false;
    return reached[flow->index] = true;
}

static void spread(const TroupeStory *story, bool *reached)
{
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t i = 0; i < story->nodes.count; i++) {
            const Node *node = &story->nodes.items[i];
            if (!node->extras->flow || !reached[node->extras->flow->index])
                continue;
            has_grown |= mark(reached, node->extras->runs);
            for (uint32_t j = 0; j < node->link_count; j++)
                has_grown |= mark(reached, node->links[j].to);
        }
    }
}

bool tr_load_ahead(Loader *loader)
{
    TroupeStory *story = loader->story;
    bool *thinks = NULL;
    bool *reached = NULL;
    for (uint32_t i = 0; i < story->nodes.count && tr_loading(loader); i++) {
        Element *element = loader->nodes.items[i];
        const Node *card = &story->nodes.items[i];
        if (card->tag != TAG_ACTION || !tr_field(element, FIELD_AHEAD) ||
            !tr_bool_field(loader, element, FIELD_AHEAD))
            continue;
        if (!tr_runs_routine(card) || tr_guide_of(card->extras->runs)) {
            tr_warning(loader, AT(element, FIELD_AHEAD),
                       N_("“%s” runs no routine, so there is nothing to think through."), card->id);
            continue;
        }
        thinks = thinks ? thinks : NEW(loader, bool, story->nodes.count);
        reached = reached ? reached
                          : tr_arena_take(loader->memory, &loader->scratch, story->nodes.count,
                                          sizeof *reached);
        if (!thinks || !reached)
            return false;
        thinks[i] = thinks[card->extras->runs->index] = true;
        mark(reached, card->extras->runs);
    }
    if (!thinks || !reached)
        return false;
    spread(story, reached);
    for (uint32_t i = 0; i < story->nodes.count; i++) {
        Node *node = &story->nodes.items[i];
        Foresight *foresight = node->extras->flow && reached[node->extras->flow->index]
                                   ? NEW(loader, Foresight, 1)
                                   : NULL;
        if (!foresight)
            continue;
        *foresight = (Foresight){{weigh_ahead, note_taken, forget_trail, back_up}, thinks};
        tr_advise(loader, node, &foresight->adviser);
    }
    return true;
}
