/* A place that holds a value: a variable, someone's attribute, or one side of a relation. */
#pragma once

#include "run/memories.h"
#include "run/nearby.h"
#include "state/facts.h"

typedef struct {
    const Slot *slot; /* NULL where there is no such place. */
    Who who, other;
    uint32_t property; /* Of a relation; for an attribute, its offset. */
    double *cell;      /* NULL for a relation. */
} Spot;

static inline Spot tr_variable_spot(World *world, uint32_t index)
{
    return (Spot){.slot = &world->story->variables.items[index],
                  .cell = &world->state.values.items[index]};
}

static inline Spot tr_attribute_spot(World *world, Who who, int32_t offset)
{
    const Character *character = &world->state.cast.items[who];
    return (Spot){.slot = character->kind->slots[offset],
                  .who = who,
                  .property = (uint32_t)offset,
                  .cell = &world->state.values.items[character->row + (uint32_t)offset]};
}

static inline Spot tr_relation_spot(World *world, Who who, uint32_t property, Who other)
{
    const Kind *kind = world->state.cast.items[who].kind;
    return (Spot){kind->slots[kind->offsets[property]], who, other, property};
}

static inline double tr_read_spot(const World *world, const Spot *spot)
{
    return spot->cell ? *spot->cell
                      : tr_relation(&world->state, spot->who, spot->property, spot->other);
}

static inline void tr_write_spot(World *world, const Spot *spot, double value)
{
    if (spot->cell)
        *spot->cell = value;
    else
        tr_set_relation(world, spot->who, spot->property, spot->other, value);
    if (spot->property == PROPERTY_X || spot->property == PROPERTY_Y)
        tr_note_move(world, spot->who);
}

/* By name, with the arguments of troupe_world_get. */
Spot tr_find_spot(World *world, TroupeCharacter who, const char *name, TroupeCharacter other);
/* What an effect changes. It has no slot after a fault. */
Spot tr_locate(World *world, const Expr *place);
