/* Going through a card's watch. Each gauge gives NaN where evaluating would fault. */
#pragma once

#include "run/world.h"

double tr_read_condition(World *world, const Expr *condition, const FlowRun *run);

/* Between two characters' rows. */
static ALWAYS_INLINE double tr_squared_gap(const double *here, const double *there)
{
    double x = there[PROPERTY_X] - here[PROPERTY_X];
    double y = there[PROPERTY_Y] - here[PROPERTY_Y];
    double z = there[PROPERTY_Z] - here[PROPERTY_Z];
    return x * x + y * y + z * z;
}

static ALWAYS_INLINE double tr_squared_distance(const Character *cast, const double *values,
                                                const double *row, Who who)
{
    if (RARELY(cast[who].kind->width == 0))
        return NAN;
    double squared = tr_squared_gap(row, values + cast[who].row);
    return RARELY(squared > DBL_MAX) ? NAN : squared;
}

static ALWAYS_INLINE double tr_own_gauge(const Character *self, const double *row,
                                         uint32_t property)
{
    int32_t offset = self->kind->offsets[property];
    return RARELY(offset < 0) ? NAN : row[offset];
}

/* The state's vectors that a watch reads, and whose it is. */
typedef struct {
    const Character *cast, *self;
    const double *values;
    double *row;
} Watcher;

static inline Watcher tr_watcher(const State *state, Who who)
{
    const Character *self = &state->cast.items[who];
    return (Watcher){state->cast.items, self, state->values.items, state->values.items + self->row};
}

static ALWAYS_INLINE double tr_read_gauge(World *world, Watcher watcher, const FlowRun *run,
                                          const Check *check, bool may_evaluate)
{
    const Gauge gauge = check->gauge;
    if (gauge == GAUGE_DISTANCE)
        return tr_squared_distance(watcher.cast, watcher.values, watcher.row, check->index);
    if (gauge == GAUGE_VARIABLE)
        return watcher.values[check->index];
    if (!RARELY(gauge != GAUGE_OWN))
        return tr_own_gauge(watcher.self, watcher.row, check->index);
    if (gauge == GAUGE_ELAPSED || gauge == GAUGE_TICK)
        return gauge == GAUGE_ELAPSED ? tr_elapsed(&world->state, &run->progress)
                                      : (double)world->state.tick;
    if (gauge >= GAUGE_CONDITION)
        return gauge == GAUGE_CONDITION && may_evaluate
                   ? tr_read_condition(world, check->condition, run)
                   : NAN;
    double who = gauge == GAUGE_DISTANCE_TO_OWN
                     ? tr_own_gauge(watcher.self, watcher.row, check->index)
                     : run->aim;
    return who >= 0 ? tr_squared_distance(watcher.cast, watcher.values, watcher.row, (Who)who)
                    : NAN;
}

static inline const Check *tr_check_after(const Check *check, double value)
{
    return value > check->high ? check->above : value < check->low ? check->below : check->same;
}

/* Whether a look at the run's card would find nothing. */
static ALWAYS_INLINE bool tr_is_quiet(World *world, Watcher watcher, const FlowRun *run)
{
    for (const Check *check = run->card->extras->watch; check;) {
        double value = tr_read_gauge(world, watcher, run, check, true);
        if (RARELY(isnan(value)))
            return false;
        check = tr_check_after(check, value);
    }
    return true;
}

static inline bool tr_is_at_rest(const FlowStack *calls, const FlowRun *run)
{
    return run->progress.leg == LEG_WAITING && !run->progress.is_halted && !calls->speaking;
}

/* For an innermost card that does not move: whether its turns have nothing to do. */
static inline bool tr_only_waits(const FlowRun *run)
{
    const Extras *extras = run->card->extras;
    return !extras->tree && (extras->until || run->progress.due != UNTIL_FURTHER_NOTICE);
}
