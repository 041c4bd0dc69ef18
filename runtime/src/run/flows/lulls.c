#include "run/flows/lulls.h"

#include "run/flows/flows.h"
#include "run/flows/plain-turns.h"
#include "run/moves/moves.h"

bool tr_prepare_lulls(World *world)
{
    const State *state = &world->state;
    Lulls *lulls = &world->scratch.lulls;
    size_t count = (size_t)state->wakes.count + LULLS_AHEAD;
    if (lulls->tick == state->tick && lulls->cast_changes == state->cast_changes &&
        lulls->waiters.count == count)
        return true;
    if (!VEC_RESERVE_SPARINGLY(&world->memory, lulls->waiters, count) ||
        (lulls->all.count == 0 && !VEC_PUSH(&world->memory, lulls->all, (Lull){0})))
        return false;
    while (lulls->waiters.count < count)
        lulls->waiters.items[lulls->waiters.count++] = (Waiter){0};
    for (Lull *lull = lulls->all.items; lull < lulls->all.items + lulls->all.count; lull++)
        if (lulls->cast_changes != state->cast_changes ||
            (lulls->tick != state->tick && lull->is_of_one_tick))
            lull->knowledge = LULL_UNTRIED;
    lulls->tick = state->tick;
    lulls->cast_changes = state->cast_changes;
    return true;
}

/* ---- Whose lull is which ---- */

/* The run around it whose card is looked at too, or NULL. */
static const FlowRun *outer_of(const World *world, const FlowRun *run)
{
    return run->caller && !run->progress.suspends ? tr_run_at(world, run->caller) : NULL;
}

static ALWAYS_INLINE Gait gait_of(const World *world, const FlowRun *run)
{
    const Movement *movement = run->card->extras->movement;
    if (!tr_is_on_foot(run))
        return tr_only_waits(run) ? GAIT_STILL : GAIT_OTHER;
    if (!(movement->plain_speed > 0) || run->progress.is_tracking || !run->goal ||
        world->state.cast.items[run->self].kind->is_fenced)
        return GAIT_OTHER;
    bool is_place = tr_is_place(&world->state, run->goal);
    return movement->how == TROUPE_MOVE_ALONG && is_place ? GAIT_ALONG
           : movement->how == TROUPE_MOVE_FLEE ? (is_place ? GAIT_FROM_PLACE : GAIT_FROM_CHARACTER)
                                               : (is_place ? GAIT_TO_PLACE : GAIT_TO_CHARACTER);
}

enum {
    KIND_BITS = 19
};

/* The innermost card's lull goes by the kind, the gait and any route, and each outer card's by the
 * last lull. */
static ALWAYS_INLINE uint64_t key_of(const World *world, const FlowRun *run, uint16_t inner,
                                     Gait gait)
{
    uint64_t kind = tr_census_index(world->story, world->state.cast.items[run->self].kind);
    uint64_t own = kind << 21 | (gait == GAIT_ALONG ? run->goal : 0) << 3 | gait;
    return (uint64_t)run->card->index << (21 + KIND_BITS) | (inner ? (uint64_t)inner << 3 : own);
}

static uint16_t add_lull(World *world, uint64_t key, const FlowRun *innermost, Gait gait)
{
    Lulls *lulls = &world->scratch.lulls;
    const Movement *movement = innermost->card->extras->movement;
    Lull lull = {.gait = gait, .movement = movement};
    if (gait == GAIT_ALONG)
        lull.route = world->state.cast.items[innermost->goal].part->route;
    if (gait != GAIT_STILL) {
        lull.speed = movement->plain_speed;
        lull.within = tr_is_place(&world->state, innermost->goal) ? movement->near_a_place
                                                                  : movement->near_a_character;
        lull.reach = tr_reach(lull.within, lull.speed);
    }
    Entry *entry = lulls->all.count < MOST_LULLS && VEC_PUSH(&world->memory, lulls->all, lull)
                       ? tr_table_put(&world->memory, &lulls->by_key, key)
                       : NULL;
    return entry ? (uint16_t)(entry->bits = lulls->all.count - 1) : 0;
}

static inline uint16_t find_lull(const Lulls *lulls, uint64_t key)
{
    const Entry *entry = tr_table_find(&lulls->by_key, key);
    return entry ? (uint16_t)entry->bits : 0;
}

/* Without `adding`, the waiter has no lull unless that is known already. */
static ALWAYS_INLINE Waiter find_waiter(const World *world, World *adding, uint32_t index)
{
    const FlowRun *innermost = tr_run_at(world, index);
    Gait gait = world->story->kinds.count >> KIND_BITS ? GAIT_OTHER : gait_of(world, innermost);
    Waiter waiter = {index, innermost->progress.point};
    for (const FlowRun *run = innermost; run && gait != GAIT_OTHER; run = outer_of(world, run)) {
        if (run != innermost && !run->card->extras->watch)
            continue;
        uint64_t key = key_of(world, run, waiter.lull, gait);
        waiter.lull = find_lull(&world->scratch.lulls, key);
        if (!waiter.lull && adding)
            waiter.lull = add_lull(adding, key, innermost, gait);
        if (!waiter.lull)
            break;
    }
    return waiter;
}

bool tr_is_waiter_right(const World *world, Who who)
{
    const Lulls *lulls = &world->scratch.lulls;
    if (who >= lulls->waiters.count || !lulls->waiters.items[who].lull)
        return true;
    const FlowStack *calls = tr_stack_at(world, tr_routines_of(who, 0));
    const FlowRun *run = tr_run_at(world, calls->inner);
    if (!tr_may_have_plain_wait(&world->state.cast.items[who]) || !tr_is_at_rest(calls, run))
        return false;
    Waiter kept = lulls->waiters.items[who];
    Waiter right = find_waiter(world, NULL, calls->inner);
    return kept.lull == right.lull && kept.run == right.run && kept.point == right.point;
}

/* ---- Ranges ---- */

/* False if the value cannot be told without the run, or there is no room. */
static bool add_range(Lull *lull, Watcher watcher, const Check *check, double value)
{
    lull->is_of_one_tick |= check->gauge == GAUGE_TICK;
    if (check->gauge == GAUGE_TICK)
        return true;
    Ranges *ranges = check->gauge == GAUGE_DISTANCE ? &lull->distances
                     : check->gauge == GAUGE_OWN    ? &lull->attributes
                                                    : &lull->variables;
    if (check->gauge > GAUGE_VARIABLE || ranges->count == MOST_RANGES)
        return false;
    Range *range = &ranges->items[ranges->count++];
    *range = value > check->high  ? (Range){.low = check->high, HUGE_VAL}
             : value < check->low ? (Range){.low = -HUGE_VAL, check->low}
                                  : (Range){.low = nextafter(check->low, -HUGE_VAL),
                                            nextafter(check->high, HUGE_VAL)};
    range->at = check->gauge == GAUGE_DISTANCE ? watcher.cast[check->index].row
                : check->gauge == GAUGE_OWN    ? (uint32_t)watcher.self->kind->offsets[check->index]
                                               : check->index;
    lull->is_simple &=
        ranges == &lull->variables ||
        (ranges->count == 1 &&
         (ranges == &lull->attributes || watcher.cast[check->index].kind != watcher.self->kind));
    return true;
}

/* Follows the watches as they go for this character. Anyone on the same side of each comparison
 * would go the same way. */
static Knowledge find_ranges(World *world, const FlowRun *run, Lull *lull)
{
    Watcher watcher = tr_watcher(&world->state, run->self);
    lull->is_of_one_tick = false;
    lull->is_simple = true;
    lull->variables.count = lull->attributes.count = lull->distances.count = 0;
    for (; run; run = outer_of(world, run))
        for (const Check *check = run->card->extras->watch; check;) {
            double value = tr_read_gauge(world, watcher, run, check, false);
            if (isnan(value) && check->gauge != GAUGE_CONDITION)
                return LULL_UNTRIED;
            if (!add_range(lull, watcher, check, value))
                return LULL_HOPELESS;
            check = tr_check_after(check, value);
        }
    return LULL_KNOWN;
}

bool tr_join_lull(World *world, Who who)
{
    Waiter *waiter = &world->scratch.lulls.waiters.items[who];
    if (!tr_may_have_plain_wait(&world->state.cast.items[who]))
        return false;
    const FlowStack *calls = tr_stack_at(world, tr_routines_of(who, 0));
    const FlowRun *run = tr_run_at(world, calls->inner);
    waiter->run = calls->inner;
    if (!tr_is_at_rest(calls, run) || run->progress.due <= (double)world->state.tick + 1)
        return false;
    if (!waiter->lull)
        *waiter = find_waiter(world, world, calls->inner);
    waiter->point = run->progress.point;
    return waiter->lull != 0;
}

void tr_fit_lull(World *world, Who who)
{
    const Waiter *waiter = &world->scratch.lulls.waiters.items[who];
    const FlowRun *run = tr_run_at(world, waiter->run);
    Lull *lull = &world->scratch.lulls.all.items[waiter->lull];
    Watcher watcher = tr_watcher(&world->state, who);
    if (lull->knowledge == LULL_HOPELESS ||
        (tr_lull_lasts(lull, watcher.values) && tr_is_in_lull(lull, watcher.values, watcher.row)))
        return;
    Lull found = *lull;
    found.knowledge = find_ranges(world, run, &found);
    found.is_of_one_tick |= found.knowledge == LULL_HOPELESS;
    if (found.knowledge != LULL_UNTRIED)
        *lull = found;
}
