#include "senses/atlas.h"

#include <float.h>
#include <math.h>

#include "base/maths.h"

enum {
    LONGEST_SIDE = 1024,
    MOST_CELLS_OF_A_BOX = 32
};

typedef struct {
    uint32_t left, bottom, right, top;
} Cells;

static uint32_t cell_along(const Atlas *atlas, double position, double low, double high)
{
    return (uint32_t)tr_within((position - low) / (high - low) * atlas->side, 0, atlas->side - 1);
}

static Cells cells_of(const Atlas *atlas, Box box)
{
    Box all = atlas->bounds;
    return (Cells){cell_along(atlas, box.left, all.left, all.right),
                   cell_along(atlas, box.bottom, all.bottom, all.top),
                   cell_along(atlas, box.right, all.left, all.right),
                   cell_along(atlas, box.top, all.bottom, all.top)};
}

static uint32_t area_of(Cells cells)
{
    return (cells.right - cells.left + 1) * (cells.top - cells.bottom + 1);
}

static bool is_finite(Box box)
{
    return isfinite(box.right - box.left) && isfinite(box.top - box.bottom);
}

static void put(Atlas *atlas, uint32_t cell, uint32_t index)
{
    if (atlas->items)
        atlas->items[--atlas->starts[cell]] = index;
    else
        atlas->starts[cell]++;
}

/* Counts the boxes of each cell, or once there are items, fills the cells from their ends. */
static void put_all(Atlas *atlas, const Box *boxes)
{
    for (uint32_t i = atlas->count; i-- > 0;) {
        Cells cells = cells_of(atlas, boxes[i]);
        if (!is_finite(boxes[i]) || area_of(cells) > MOST_CELLS_OF_A_BOX) {
            put(atlas, atlas->side * atlas->side, i);
            continue;
        }
        for (uint32_t row = cells.bottom; row <= cells.top; row++)
            for (uint32_t column = cells.left; column <= cells.right; column++)
                put(atlas, row * atlas->side + column, i);
    }
}

void tr_make_atlas(Memory *memory, Arena *arena, Atlas *atlas, const Box *boxes, uint32_t count)
{
    Box all = {DBL_MAX, DBL_MAX, -DBL_MAX, -DBL_MAX};
    for (const Box *box = boxes; box < boxes + count; box++)
        if (is_finite(*box))
            all = (Box){fmin(all.left, box->left), fmin(all.bottom, box->bottom),
                        fmax(all.right, box->right), fmax(all.top, box->top)};
    *atlas = (Atlas){all, (uint32_t)tr_within(sqrt(count), 1, LONGEST_SIDE), count};
    uint32_t end = atlas->side * atlas->side + 1;
    if (!(atlas->starts = tr_arena_take(memory, arena, (size_t)end + 1, sizeof(uint32_t))))
        return;
    put_all(atlas, boxes);
    for (uint32_t cell = 1; cell <= end; cell++)
        atlas->starts[cell] += atlas->starts[cell - 1];
    if ((atlas->items = tr_arena_take(memory, arena, atlas->starts[end], sizeof(uint32_t))))
        put_all(atlas, boxes);
}

void tr_search_atlas(const Atlas *atlas, Box box, void (*visit)(uint32_t index, void *user),
                     void *user)
{
    if (atlas->count == 0)
        return;
    Cells cells = cells_of(atlas, box);
    const uint32_t *large = &atlas->starts[(size_t)atlas->side * atlas->side];
    for (uint32_t at = large[0]; at < large[1]; at++)
        visit(atlas->items[at], user);
    for (uint32_t row = cells.bottom; row <= cells.top; row++) {
        const uint32_t *starts = &atlas->starts[(size_t)row * atlas->side];
        for (uint32_t at = starts[cells.left]; at < starts[cells.right + 1]; at++)
            visit(atlas->items[at], user);
    }
}
