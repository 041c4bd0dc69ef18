#include "run/flows/plain-turns.h"

#include "run/flows/lulls.h"
#include "run/flows/routines.h"
#include "run/flows/turns.h"
#include "run/moves/moves.h"
#include "run/nearby.h"
#include "run/report.h"
#include "run/run.h"

/* Whether a look at the run and those around it would find nothing. */
static ALWAYS_INLINE bool are_all_quiet(World *world, Watcher watcher, const FlowRun *runs,
                                        const FlowRun *run)
{
    for (;; run = runs + run->caller) {
        if (!tr_is_quiet(world, watcher, run))
            return false;
        if (!run->caller || run->progress.suspends)
            return true;
    }
}

static Look move_on(World *world, uint32_t stack)
{
    tr_enter_card(world, stack, tr_innermost(world, stack));
    return tr_move_on(world, stack);
}

typedef enum {
    WAIT_IS_OVER, /* For this turn. */
    WAIT_NEEDS_STEP,
    WAIT_NEEDS_CARD, /* The innermost is over, and those around it go on waiting. */
    WAIT_NEEDS_LOOK
} Wait;

/* For a character whose cards are all quiet. */
static ALWAYS_INLINE Wait wait_on(Watcher watcher, FlowRun *run, bool is_open)
{
    const Movement *movement = run->card->extras->movement;
    if (RARELY(!movement || run->progress.due != UNTIL_FURTHER_NOTICE))
        return tr_only_waits(run) ? WAIT_IS_OVER : WAIT_NEEDS_LOOK;
    if (RARELY(!is_open || watcher.self->kind->is_fenced ||
               !tr_stride_plainly(watcher.cast, watcher.values, run, movement,
                                  watcher.row + PROPERTY_X)))
        return WAIT_NEEDS_STEP;
    return WAIT_IS_OVER;
}

static Wait wait_plainly(World *world, Who who, bool is_open)
{
    State *state = &world->state;
    const FlowStack *calls = tr_stack_at(world, tr_routines_of(who, 0));
    FlowRun *run = tr_run_at(world, calls->inner);
    Watcher watcher = tr_watcher(state, who);
    if (!tr_is_at_rest(calls, run)) {
        bool is_next =
            run->progress.leg == LEG_OVER && !calls->speaking && !run->progress.suspends &&
            (!run->caller ||
             are_all_quiet(world, watcher, state->runs.items, tr_run_at(world, run->caller)));
        return is_next ? WAIT_NEEDS_CARD : WAIT_NEEDS_LOOK;
    }
    if (!are_all_quiet(world, watcher, state->runs.items, run))
        return WAIT_NEEDS_LOOK;
    Wait wait = wait_on(watcher, run, is_open);
    if (wait == WAIT_IS_OVER && world->scratch.grid.side > 0)
        tr_move_dot(world, who);
    return wait;
}

/* The run is only written to, so nothing waits for it to be fetched. */
static ALWAYS_INLINE bool reach_point(World *world, const Lull *lull, Waiter *waiter, double *here)
{
    if (!tr_reach_point(lull->route, &waiter->point, lull->movement, here))
        return false;
    tr_run_at(world, waiter->run)->progress.point = waiter->point;
    return true;
}

/* These are false, with nothing changed, if there is more to the step. */
static ALWAYS_INLINE bool stride_along(World *world, const Lull *lull, Waiter *waiter, double *here)
{
    return tr_stride(here, tr_route_point(lull->route, waiter->point), lull->speed, lull->reach) ||
           reach_point(world, lull, waiter, here);
}

static ALWAYS_INLINE bool stride_in_lull(World *world, const Lull *lull, Waiter *waiter,
                                         double *here)
{
    if (lull->gait == GAIT_STILL)
        return true;
    if (lull->gait == GAIT_ALONG)
        return stride_along(world, lull, waiter, here);
    Point goal = tr_position(&world->state, tr_run_at(world, waiter->run)->goal);
    return lull->gait <= GAIT_TO_CHARACTER ? tr_stride(here, &goal, lull->speed, lull->reach)
                                           : tr_stride_away(here, &goal, lull->speed, lull->within);
}

static Who who_waits(const World *world, const Waiter *waiter)
{
    return (Who)(waiter - world->scratch.lulls.waiters.items);
}

/* Takes the turns of those in a row who share the first one's lull. Returns the first whose turn it
 * has not taken. */
static ALWAYS_INLINE Waiter *wait_together(World *world, const Lull *lull, Waiter *waiter,
                                           const Waiter *end)
{
    const uint16_t number = waiter->lull;
    const Character *self = &world->state.cast.items[who_waits(world, waiter)];
    const FlowRun *const runs = world->state.runs.items;
    double *const values = world->state.values.items;
    do {
        double *row = values + self->row;
        Watcher watcher = {world->state.cast.items, self++, values, row};
        PREFETCH(&runs[waiter[LULLS_AHEAD].run].card);
        if (!(lull->knowledge == LULL_KNOWN
                  ? tr_is_in_lull(lull, values, row)
                  : are_all_quiet(world, watcher, runs, &runs[waiter->run])) ||
            !stride_in_lull(world, lull, waiter, row + PROPERTY_X))
            break;
    } while (++waiter < end && waiter->lull == number);
    return waiter;
}

/* The same for a lull on a route, with what it usually has kept in registers. */
static ALWAYS_INLINE Waiter *walk_together(World *world, const Lull *lull, Waiter *waiter,
                                           const Waiter *end, bool is_simple)
{
    static const Range any = {PROPERTY_X, -HUGE_VAL, HUGE_VAL};
    const uint16_t number = waiter->lull;
    const Character *self = &world->state.cast.items[who_waits(world, waiter)];
    const FlowRun *const runs = world->state.runs.items;
    double *const values = world->state.values.items;
    const Range own = lull->attributes.count ? lull->attributes.items[0] : any;
    const Range gap = lull->distances.count ? lull->distances.items[0] : any;
    const double *other = values + (lull->distances.count ? gap.at : self->row);
    const double there[] = {[PROPERTY_X] = other[PROPERTY_X],
                            [PROPERTY_Y] = other[PROPERTY_Y],
                            [PROPERTY_Z] = other[PROPERTY_Z]};
    const Point *const points = lull->route->points;
    const uint32_t point_count = lull->route->count;
    const double speed = lull->speed;
    const double reach = lull->reach;
    do {
        double *row = values + (self++)->row;
        PREFETCH(&runs[waiter[LULLS_AHEAD].run].card);
        if (is_simple ? !tr_is_in_range(&gap, tr_squared_gap(row, there)) ||
                            !tr_is_in_range(&own, row[own.at])
                      : !tr_is_in_lull(lull, values, row))
            break;
        if (RARELY(waiter->point >= point_count ||
                   !tr_stride(row + PROPERTY_X, &points[waiter->point], speed, reach)) &&
            !stride_along(world, lull, waiter, row + PROPERTY_X))
            break;
    } while (++waiter < end && waiter->lull == number);
    return waiter;
}

/* The same as wait_plainly for one character after another who is in its lull, on open ground with
 * no grid to keep up. Returns the first whose turn it has not taken. */
static NEVER_INLINE Who wait_in_bulk(World *world, Who first, Who end)
{
    const Lulls *lulls = &world->scratch.lulls;
    Waiter *waiter = lulls->waiters.items + first;
    for (uint16_t last = 0; waiter < lulls->waiters.items + end && waiter->lull != last;) {
        last = waiter->lull;
        const Lull *lull = &lulls->all.items[last];
        bool lasts = tr_lull_lasts(lull, world->state.values.items);
        if (lasts && lull->is_simple && lull->route)
            waiter = walk_together(world, lull, waiter, lulls->waiters.items + end, true);
        else if (lasts && lull->route)
            waiter = walk_together(world, lull, waiter, lulls->waiters.items + end, false);
        else if (lasts || lull->knowledge == LULL_HOPELESS)
            waiter = wait_together(world, lull, waiter, lulls->waiters.items + end);
    }
    return (Who)(waiter - lulls->waiters.items);
}

/* Takes the turns from the cursor on that are wholly plain, and moves it to the last that it has
 * tried. */
static Wait take_waits(World *world, Who end)
{
    State *state = &world->state;
    const bool is_open = tr_is_open_ground(world);
    const bool has_lulls = is_open && !(world->scratch.grid.side > 0) && tr_prepare_lulls(world);
    Who who = state->cursor + 1;
    Wait wait = WAIT_IS_OVER;
    if (has_lulls)
        tr_join_lull(world, state->cursor);
    end = end < state->wakes.count ? end : state->wakes.count;
    for (; wait == WAIT_IS_OVER; who++) {
        if (has_lulls)
            who = wait_in_bulk(world, who, end);
        if (who == end || !tr_may_have_plain_wait(&state->cast.items[who]))
            break;
        wait = wait_plainly(world, who, is_open);
        if (wait != WAIT_IS_OVER || !has_lulls)
            tr_end_lull(world, who);
        else if (tr_join_lull(world, who))
            tr_fit_lull(world, who);
    }
    state->cursor = who - 1;
    world->scratch.moves++;
    return wait;
}

void tr_take_plain_waits(World *world)
{
    State *state = &world->state;
    const uint64_t budget = world->turn.last_step - world->turn.steps;
    const Who first = state->cursor + 1;
    world->turn.is_played = world->turn.is_cued = false;
    Wait wait = take_waits(world, budget < state->cast.count - first ? first + (Who)budget
                                                                     : state->cast.count);
    world->turn.steps += state->cursor - first;
    tr_begin_work(world, state->cursor);
    if (wait == WAIT_NEEDS_LOOK)
        tr_look_and_find_occasion(world);
    else if (wait == WAIT_NEEDS_STEP)
        tr_look_first(world, move_on);
    else if (wait == WAIT_NEEDS_CARD)
        tr_go_on_with_routine(world);
}
