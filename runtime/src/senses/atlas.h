/* Finds the walls or lamps near a place: a grid over boxes that never move. */
#pragma once

#include "base/memory.h"

typedef struct {
    double left, bottom, right, top;
} Box;

typedef struct {
    Box bounds;
    uint32_t side;    /* In cells. */
    uint32_t count;   /* Of boxes. */
    uint32_t *starts; /* By cell, among the items. One more cell has the boxes that are large. */
    uint32_t *items;
} Atlas;

/* An infinite box is always found. */
void tr_make_atlas(Memory *memory, Arena *arena, Atlas *atlas, const Box *boxes, uint32_t count);

/* Visits all that touch the box, and perhaps others. For a box that is a point, each comes once. */
void tr_search_atlas(const Atlas *atlas, Box box, void (*visit)(uint32_t index, void *user),
                     void *user);
