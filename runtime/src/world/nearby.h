/* Finding who is near someone without looking at the whole cast. The grid behind it is only a
 * cache: whatever its state, the same characters are found. */
#pragma once

#include "world/world.h"

/* A stretch of the world's `nearby`, which is a stack: take it off by setting the count to `first`.
 */
typedef struct {
    uint32_t first, end;
} Nearby;

/* In cast order: all who are within `reach` of `centre`, itself included, and perhaps others. */
Nearby tr_find_nearby(World *world, Who centre, double reach);

/* Call it after changing a character's x or y. */
void tr_note_move(World *world, Who who);
