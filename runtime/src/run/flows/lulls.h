/* Characters of one kind who wait on the same cards share a lull: ranges of values within which
 * those cards' watches have been found quiet. Their turns then need not read their runs. */
#pragma once

#include "run/flows/watch.h"

/* Runs end up in no order, so they are fetched this many characters ahead. There are as many
 * spare waiters. */
enum {
    LULLS_AHEAD = 16
};

/* Gives everyone who has routines a waiter, and forgets the ranges if time has passed or the cast
 * has changed. False on failure. */
bool tr_prepare_lulls(World *world);
/* For a character who has had its turn, on open ground. False if it has no lull. */
bool tr_join_lull(World *world, Who who);
/* Finds its lull's ranges anew if it is outside them, though its cards are quiet. */
void tr_fit_lull(World *world, Who who);
/* Whether the character's waiter is blank, or true to its stack. */
bool tr_is_waiter_right(const World *world, Who who);

static ALWAYS_INLINE bool tr_is_in_range(const Range *range, double value)
{
    return !RARELY(!(value > range->low)) && !RARELY(!(value < range->high));
}

static ALWAYS_INLINE bool tr_are_in_ranges(const Ranges *ranges, const double *values)
{
    for (size_t i = 0; i < ranges->count; i++)
        if (!tr_is_in_range(&ranges->items[i], values[ranges->items[i].at]))
            return false;
    return true;
}

/* The part that is the same for everyone. */
static ALWAYS_INLINE bool tr_lull_lasts(const Lull *lull, const double *values)
{
    return lull->knowledge == LULL_KNOWN && tr_are_in_ranges(&lull->variables, values);
}

static ALWAYS_INLINE bool tr_is_in_lull(const Lull *lull, const double *values, const double *row)
{
    const Range *range = lull->distances.items;
    if (!RARELY(lull->distances.count == 0) &&
        !tr_is_in_range(range, tr_squared_gap(row, values + range->at)))
        return false;
    for (size_t i = 1; RARELY(i < lull->distances.count); i++)
        if (!tr_is_in_range(&range[i], tr_squared_gap(row, values + range[i].at)))
            return false;
    return tr_are_in_ranges(&lull->attributes, row);
}
