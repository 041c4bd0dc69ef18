/* Going through a routine on a scratch copy, depth first. Each function here says whether the end
 * is reached from where it is, and leaves the copy as it found it if not. */
#include "modules/planning/plans.h"

enum {
    GOAL_EFFORT = 100 /* In cards, for each search that a goal takes. */
};

/* The target and the parameters in scope. */
typedef struct {
    uint32_t at, count;
    Who target;
} Setting;

/* A card that waits for a routine. */
typedef struct Caller {
    const Node *card;
    Setting setting;
    uint32_t run; /* If it is really under way. */
    const struct Caller *outer;
} Caller;

typedef struct Visit {
    const Node *node;
    Way way;
    const Caller *caller;
    uint32_t mark, history_reads;
    const struct Visit *before;
} Visit;

/* Where the search stands. */
typedef struct {
    const Caller *caller;
    const Visit *visit;
    uint32_t run; /* As a caller's. */
    uint32_t length;
} Spot;

typedef struct {
    World *world;
    Trial trial;
    VEC(double) settings;
    uint32_t history_reads; /* How often anything has asked what has been done. */
    uint32_t depth;
    Forecast forecast;
} Scout;

static bool try_links(Scout *scout, Spot spot, const Node *node, Way way);

static Setting keep_setting(Scout *scout, bool keeps_hidden)
{
    const Evaluator *eval = &scout->world->eval;
    Setting setting = {scout->settings.count, 0, eval->target};
    for (uint32_t i = 0; i < eval->bound_count; i++) {
        Label label = eval->bound_labels.items[i];
        bool is_hidden = false;
        for (uint32_t later = i + 1; later < eval->bound_count && !keeps_hidden; later++)
            is_hidden |= eval->bound_labels.items[later] == label;
        setting.count += !is_hidden && VEC_PUSH(eval->memory, scout->settings, label) &&
                         VEC_PUSH(eval->memory, scout->settings, eval->bound_values.items[i]);
    }
    return setting;
}

static void enter_setting(Scout *scout, Setting setting)
{
    Evaluator *eval = &scout->world->eval;
    eval->target = setting.target;
    eval->bound_count = 0;
    for (uint32_t at = setting.at; at < setting.at + 2 * setting.count; at += 2)
        tr_bind(eval, (Label)scout->settings.items[at], scout->settings.items[at + 1]);
}

static bool is_lost(const Scout *scout)
{
    return scout->forecast.kind == TROUPE_REASON_OUT_OF_SIGHT;
}

/* The way that gets furthest is the one to tell of. */
static bool come_to_nothing(Scout *scout, Spot spot, TroupeReasonKind kind, const Node *at)
{
    Forecast *forecast = &scout->forecast;
    if (!is_lost(scout) && (!forecast->at || spot.length > forecast->length)) {
        forecast->kind = kind;
        forecast->at = at;
        forecast->length = spot.length;
    }
    return false;
}

static bool spend(Scout *scout, Spot spot, uint32_t cards)
{
    scout->forecast.tried += cards;
    if (scout->forecast.tried > MOST_CARDS_TRIED || spot.length > LONGEST_WAY ||
        scout->depth > 4 * LONGEST_WAY || scout->world->eval.halted || scout->world->memory.failed)
        scout->forecast.kind = TROUPE_REASON_OUT_OF_SIGHT;
    return !is_lost(scout);
}

/* ---- Loops ---- */

static bool is_history(Item item)
{
    return item.sort == ITEM_DEED || item.sort == ITEM_TIMES;
}

static void note_read(Trial *trial, Item item, Use use)
{
    ((Scout *)trial->user)->history_reads += use == USE_READ && is_history(item);
}

static bool has_changed_since(const Scout *scout, const Visit *visit)
{
    const Trial *trial = &scout->trial;
    for (uint32_t i = visit->mark; i < trial->changes.count; i++) {
        const Change *change = &trial->changes.items[i];
        if (is_history(change->item) && scout->history_reads == visit->history_reads)
            continue;
        uint32_t first = visit->mark;
        while (!tr_is_same_item(trial->changes.items[first].item, change->item))
            first++;
        if (change->item.sort >= ITEM_SPENT ||
            (first == i && change->before != tr_read_item(trial, change->item)))
            return true;
    }
    return false;
}

static bool goes_round(const Scout *scout, const Visit *visit)
{
    for (const Visit *earlier = visit->before; earlier; earlier = earlier->before)
        if (earlier->node == visit->node && earlier->way == visit->way &&
            earlier->caller == visit->caller && !has_changed_since(scout, earlier))
            return true;
    return false;
}

/* ---- Cards ---- */

static bool end_card(Scout *scout, Spot spot, const Node *card, bool is_done);

static bool end_flow(Scout *scout, Spot spot, bool is_done)
{
    const Caller *caller = spot.caller;
    if (!caller && is_done) {
        scout->forecast.kind = TROUPE_REASON_WOULD_END;
        scout->forecast.length = spot.length;
    }
    if (!caller)
        return is_done;
    enter_setting(scout, caller->setting);
    spot.caller = caller->outer;
    spot.run = caller->run;
    return end_card(scout, spot, caller->card, is_done);
}

static bool end_card(Scout *scout, Spot spot, const Node *card, bool is_done)
{
    Trial *trial = &scout->trial;
    is_done = is_done && tr_try_effects(trial, card->action.done);
    if (!is_done) {
        come_to_nothing(scout, spot, TROUPE_REASON_WOULD_FAIL, card);
        tr_try_effects(trial, card->extras->failed);
    }
    Way way = is_done ? WAY_DONE : WAY_FAILED;
    if (!(card->extras->ways >> way & 1))
        return end_flow(scout, spot, is_done);
    return try_links(scout, spot, card, way) || (!is_lost(scout) && end_flow(scout, spot, false));
}

static void count_entry(Trial *trial, const Node *node)
{
    Item times = {ITEM_TIMES, .index = node->index};
    tr_write_item(trial, times, tr_read_item(trial, times) + 1);
}

static bool begin_flow(Scout *scout, Spot spot, const Node *flow, Withs withs)
{
    World *world = scout->world;
    for (const Caller *caller = spot.caller; caller; caller = caller->outer)
        if (caller->card->extras->flow == flow)
            return come_to_nothing(scout, spot, TROUPE_REASON_WOULD_LOOP, flow);
    Cast cast = {0};
    if (flow->broken || !tr_cast(world, flow, withs, &cast))
        return come_to_nothing(scout, spot, TROUPE_REASON_WOULD_FAIL, flow);
    tr_enter_cast(world, flow, &cast);
    count_entry(&scout->trial, flow);
    spot.run = 0;
    return try_links(scout, spot, flow, WAY_DONE) ||
           (!is_lost(scout) && end_flow(scout, spot, false));
}

static bool reach_goal(Scout *scout, Spot spot, const Problem *problem)
{
    Setting setting = keep_setting(scout, false);
    while (problem && spend(scout, spot, GOAL_EFFORT)) {
        const Node *step = NULL;
        double values[TROUPE_MAX_PARAMETERS];
        if (tr_seek_step(scout->world, problem, false, &step, values) != PROSPECT_FOUND)
            return false;
        if (!step)
            return true;
        scout->trial.is_patient = true;
        bool is_done =
            tr_try_entering(&scout->trial, step, values) && tr_try_action(&scout->trial, step);
        scout->trial.is_patient = false;
        enter_setting(scout, setting);
        if (!is_done)
            return false;
    }
    return false;
}

/* Whatever else a card waits for is taken to come. */
static bool waits_for_good(const TroupeStory *story, const Node *card)
{
    const Extras *extras = card->extras;
    if (card->action.takes || card->action.takes_game || extras->runs || extras->movement)
        return false;
    return extras->until
               ? extras->until->op == OP_CONSTANT && *tr_constant_of(story, extras->until) == 0
               : extras->tree != NULL;
}

static bool perform(Scout *scout, Spot spot, const Node *card)
{
    Trial *trial = &scout->trial;
    const TroupeStory *story = scout->world->story;
    const Extras *extras = card->extras;
    spot.length++;
    if (!tr_try_beginning(trial, card) ||
        (extras->succeeds && !(tr_try_value(trial, extras->succeeds) > 0)))
        return end_card(scout, spot, card, false);
    if (tr_has_ended(trial))
        return end_card(scout, spot, card, true);
    if (waits_for_good(story, card))
        return come_to_nothing(scout, spot, TROUPE_REASON_WOULD_LOOP, card);
    if (extras->goal)
        return end_card(scout, spot, card,
                        reach_goal(scout, spot, tr_planning_of(story, card).problem));
    if (!tr_runs_routine(card))
        return end_card(scout, spot, card, true);
    Caller caller = {card, keep_setting(scout, false), spot.run, spot.caller};
    spot.caller = &caller;
    return begin_flow(scout, spot, extras->runs, extras->withs);
}

static bool try_card(Scout *scout, Spot spot, const Node *card)
{
    World *world = scout->world;
    Trial *trial = &scout->trial;
    Setting setting = keep_setting(scout, false);
    uint32_t mark = trial->changes.count;
    uint32_t count = tr_count_ways(&world->state, card);
    for (uint32_t rank = 0; rank < count && spend(scout, spot, 1); rank++) {
        double values[TROUPE_MAX_PARAMETERS] = {0};
        tr_way_of_rank(world, card, rank, values);
        if (tr_try_entering(trial, card, values) && perform(scout, spot, card)) {
            memcpy(scout->forecast.values, values, sizeof values);
            return true;
        }
        tr_undo_trial(trial, mark);
        enter_setting(scout, setting);
    }
    return come_to_nothing(scout, spot, TROUPE_REASON_WOULD_FAIL, card);
}

/* ---- Links ---- */

static bool follow(Scout *scout, Spot spot, const Node *node, const Link *link)
{
    const Node *to = link->to;
    if (to->tag == TAG_ACTION)
        return try_card(scout, spot, to);
    if (tr_is_flow(to))
        return begin_flow(scout, spot, to, tr_link_extras(node, link).withs);
    if (to->is_counted)
        count_entry(&scout->trial, to);
    return !to->broken && try_links(scout, spot, to, WAY_DONE);
}

/* Not above 0 if the link itself is impossible. Whether its action is, is found by trying it. */
static double weight_of(Scout *scout, Spot spot, const Node *node, const Link *link)
{
    Trial *trial = &scout->trial;
    const Node *to = link->to;
    if (!to || tr_has_gone_wrong(&scout->world->state, spot.run, node, link) ||
        !tr_try_condition(trial, link->when))
        return 0;
    double weight = link->weight ? tr_try_value(trial, link->weight) : 1;
    if (weight > 0 && to->weight && to->parameter_count == 0 && !to->action.target)
        weight *= tr_try_value(trial, to->weight);
    for (const Adviser *adviser = node->extras->adviser; adviser && weight > 0;
         adviser = adviser->next)
        weight = adviser->weigh(scout->world, adviser, node, link, weight);
    return weight;
}

static bool try_in_order(Scout *scout, Spot spot, const Node *node, Way way)
{
    Setting setting = keep_setting(scout, false);
    uint32_t mark = scout->trial.changes.count;
    uint32_t first = scout->settings.count;
    const Node *blamed = NULL;
    for (uint32_t i = 0; i < node->link_count; i++) {
        const Link *link = &node->links[i];
        blamed = blamed || link->way != way ? blamed : link->to;
        double weight = link->way == way ? weight_of(scout, spot, node, link) : 0;
        if (!VEC_PUSH(&scout->world->memory, scout->settings, weight))
            return false;
    }
    /* Only now is it known whether the links ask what has been done. */
    if (goes_round(scout, spot.visit))
        return come_to_nothing(scout, spot, TROUPE_REASON_WOULD_LOOP, node);
    while (!is_lost(scout)) {
        double *weights = scout->settings.items + first;
        const Link *next = NULL;
        for (uint32_t i = 0; i < node->link_count; i++)
            if (weights[i] > 0 && tr_is_tried_before(node, &node->links[i], weights[i], next,
                                                     next ? weights[next - node->links] : 0))
                next = &node->links[i];
        if (!next)
            break;
        weights[next - node->links] = 0;
        if (follow(scout, spot, node, next))
            return true;
        tr_undo_trial(&scout->trial, mark);
        enter_setting(scout, setting);
    }
    scout->settings.count = setting.at;
    return come_to_nothing(scout, spot, TROUPE_REASON_WOULD_FAIL, blamed ? blamed : node);
}

static bool try_links(Scout *scout, Spot spot, const Node *node, Way way)
{
    Visit visit = {node,      way, spot.caller, scout->trial.changes.count, scout->history_reads,
                   spot.visit};
    if (!spend(scout, spot, node->tag != TAG_ACTION))
        return false;
    if (tr_has_ended(&scout->trial))
        return come_to_nothing(scout, spot, TROUPE_REASON_WOULD_FAIL, node);
    spot.visit = &visit;
    scout->depth++;
    bool reaches = try_in_order(scout, spot, node, way);
    scout->depth--;
    return reaches;
}

Forecast tr_look_along(World *world, const Node *node, const Link *link, uint32_t run,
                       uint32_t base)
{
    Scout scout = {world, .forecast.kind = TROUPE_REASON_WOULD_FAIL};
    Setting whole = keep_setting(&scout, true);
    Setting own = keep_setting(&scout, false);
    tr_begin_trial(world, &scout.trial);
    scout.trial.observe = note_read;
    scout.trial.user = &scout;

    Caller callers[TROUPE_MAX_CALLS];
    Spot spot = {.run = run};
    uint64_t *stream = world->eval.stream;
    for (uint32_t at = base, count = 0; at != run && count < TROUPE_MAX_CALLS;
         at = tr_run_at(world, at)->callee) {
        const FlowRun *waiting = tr_run_at(world, at);
        tr_enter_card(world, tr_routines_of(waiting->self, 0), waiting);
        callers[count] = (Caller){waiting->card, keep_setting(&scout, false), at, spot.caller};
        spot.caller = &callers[count++];
    }
    world->eval.stream = stream;
    world->eval.elapsed = scout.trial.elapsed;
    enter_setting(&scout, own);

    spot.visit = &(Visit){node, (Way)link->way, spot.caller};
    if (!follow(&scout, spot, node, link))
        come_to_nothing(&scout, spot, TROUPE_REASON_WOULD_FAIL, link->to);
    enter_setting(&scout, whole);
    tr_end_trial(&scout.trial);
    tr_free(&world->memory, scout.settings.items);
    return scout.forecast;
}
