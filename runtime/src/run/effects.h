/* Running effects. */
#pragma once

#include "run/report.h"

/* `node` is where they are written. With a `pause`, they may stop at a paced line, and if it holds
 * one already they go on from there. */
EffectsResult tr_run_own_effects(World *world, const Node *node, const Effect *first, Pause *pause);
/* The same without asking the referee. */
EffectsResult tr_run_effects_freely(World *world, const Node *node, const Effect *first,
                                    Pause *pause);

static inline void tr_run_effects(World *world, const Node *node, const Effect *first)
{
    tr_run_own_effects(world, node, first, NULL);
}

/* How many `for` effects among these hold the line. NO_INDEX if it is not among them. */
uint32_t tr_loops_around(const Effect *first, const Effect *line);

/* Evaluates what `with` gives to the node's parameters. */
Copy tr_evaluate_withs(World *world, const Node *node, Withs withs);

/* What changes a value, for its event and its faults. The node may be NULL. */
typedef struct {
    const Node *node;
    uint32_t element;
    const Expr *expr;
} Mover;

/* Changes attributes that stand side by side in the character's row, with their events. */
void tr_set_attributes(World *world, Mover mover, Who who, uint32_t offset, const double *values,
                       uint32_t count);
/* Where a `move` effect leads. It is not finite if the way is too long to measure. */
Point tr_moved(Point from, Point toward, double by, bool away);
/* Moves `who` toward the x, y and z of `place`, never past it, or away from it. */
void tr_move(World *world, Mover mover, Who who, const double *place, double by, bool away);

/* The commonest effect. False, with nothing changed, where there is more to do. */
static ALWAYS_INLINE bool tr_take_own_step(World *world, const Effect *effect)
{
    const Character *self = tr_self(world);
    int32_t offset = self->kind->offsets[effect->property];
    if (offset < 0 || tr_listens(world, TROUPE_EVENT_SET))
        return false;
    double *cell = &world->state.values.items[self->row + (uint32_t)offset];
    double value = tr_kept(effect->tag == TAG_ADD ? tr_sum(*cell, effect->step) : effect->step);
    if (fabs(value) > DBL_MAX)
        return false;
    *cell = tr_slot_clamp(self->kind->slots[offset], value);
    return true;
}
