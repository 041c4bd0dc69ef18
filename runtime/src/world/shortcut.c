/* Walks through the tables that story/shortcut.h describes. It needs vector types, so with a
 * compiler that lacks them every link is weighed in the usual way, to the same result. */
#include "story/shortcut.h"

#include <string.h>

#include "base/random.h"
#include "world/candidates.h"
#include "world/walk.h"

#ifdef __GNUC__

typedef double Pair __attribute__((vector_size(16)));
typedef int64_t PairMask __attribute__((vector_size(16)));

/* Where a table's values are. */
typedef struct {
    const double *values;
    uint32_t row;
    bool has_variables;
} Source;

static ALWAYS_INLINE Pair pair_at(const double *numbers)
{
    Pair pair;
    memcpy(&pair, numbers, sizeof pair);
    return pair;
}

static ALWAYS_INLINE double value_of(Source source, const Affines *forms, int lane)
{
    return source.has_variables ? source.values[(source.row & forms->own[lane]) + forms->at[lane]]
                                : (source.values + source.row)[forms->at[lane]];
}

static ALWAYS_INLINE Pair read_pair(Source source, const Affines *forms, int lane)
{
    Pair values = {value_of(source, forms, lane), value_of(source, forms, lane + 1)};
    return values * pair_at(forms->k + lane) + pair_at(forms->c + lane);
}

/* Both of these let an overflow through as something that is not a number. */

static ALWAYS_INLINE Pair gated(Source source, const Gates *gates, int lane, Pair weights)
{
    Pair gap = read_pair(source, &gates->left, lane) - read_pair(source, &gates->right, lane);
    PairMask open = ((gap >= pair_at(gates->least + lane)) & (gap <= pair_at(gates->most + lane))) ^
                    (PairMask)pair_at(gates->negated + lane);
    return (Pair)((PairMask)weights & open) + gap * 0;
}

static ALWAYS_INLINE Pair scaled(const Block *block, int lane, Pair weights)
{
    Pair sizes = (Pair)((PairMask)weights & INT64_MAX);
    return (weights + sizes) * pair_at(block->half_factor + lane);
}

static ALWAYS_INLINE double weigh_block(Source source, const Shortcut *table, uint32_t index,
                                        double total, double *weights, double *sums)
{
    const Block *block = &table->blocks[index];
    Pair low = read_pair(source, &block->x, 0);
    Pair high = read_pair(source, &block->x, 2);
    if (table->products) {
        const Products *rest = &table->products[index];
        low = low * read_pair(source, &rest->y, 0) + read_pair(source, &rest->z, 0) +
              pair_at(rest->c);
        high = high * read_pair(source, &rest->y, 2) + read_pair(source, &rest->z, 2) +
               pair_at(rest->c + 2);
    }
    const Gates *gates = table->gates + (size_t)index * table->gate_count;
    for (uint32_t i = 0; i < block->gate_count; i++) {
        low = gated(source, &gates[i], 0, low);
        high = gated(source, &gates[i], 2, high);
    }
    low = scaled(block, 0, low);
    high = scaled(block, 2, high);
    memcpy(weights, &low, sizeof low);
    memcpy(weights + 2, &high, sizeof high);
    sums[0] = total += low[0];
    sums[1] = total += low[1];
    sums[2] = total += high[0];
    return sums[3] = total + high[1];
}

static ALWAYS_INLINE uint32_t count_below(const double *sums, double drawn)
{
    return (uint32_t)((sums[0] <= drawn) + (sums[1] <= drawn) + (sums[2] <= drawn) +
                      (sums[3] <= drawn));
}

static double weigh_the_others(World *world, const Shortcut *table, uint32_t count, double *weights,
                               double *sums)
{
    for (uint32_t i = 0; i < table->other_count; i++)
        weights[table->others[i]] = NOT_WEIGHED;
    for (uint32_t i = 0; i < table->other_count; i++)
        if (!table->node->links[table->others[i]].fallback)
            tr_link_weight(world, table->others[i]);
    double total = 0;
    for (uint32_t i = 0; i < count; i++)
        sums[i] = total += weights[i] > 0 ? weights[i] : 0;
    return world->halted ? 0 : total;
}

/* These two pick just as tr_pick_link would, or give -1 and leave what is unusual to that. */

static ALWAYS_INLINE int32_t pick_generally(World *world, Source source, Frame *frame,
                                            const Shortcut *table, double *weights)
{
    double sums[MOST_SHORTCUT_LINKS];
    double total = 0;
    const uint32_t blocks = table->block_count;
    for (uint32_t i = 0; i < blocks; i++)
        total = weigh_block(source, table, i, total, weights + (size_t)i * LANES,
                            sums + (size_t)i * LANES);
    if (!(total < HEAVIEST))
        return -1;
    frame->is_fresh = false;
    if (table->other_count > 0)
        total = weigh_the_others(world, table, blocks * LANES, weights, sums);
    if (total < 1 / HEAVIEST)
        return -1;
    double drawn = tr_random_fraction(world->stream) * total;
    uint32_t picked = 0;
    for (uint32_t i = 0; i < blocks; i++)
        picked += count_below(sums + (size_t)i * LANES, drawn);
    return (int32_t)picked;
}

static ALWAYS_INLINE int32_t pick_in_one_block(Source source, const Shortcut *table,
                                               uint64_t *stream, double *weights)
{
    double sums[LANES];
    /* Adding to minus zero changes nothing, so the compiler leaves it out. */
    double total = weigh_block(source, table, 0, -0.0, weights, sums);
    if (!(total < HEAVIEST && total >= 1 / HEAVIEST))
        return -1;
    return (int32_t)count_below(sums, tr_random_fraction(stream) * total);
}

Frame *tr_take_shortcuts(World *world, Frame *frame, uint64_t last_step)
{
    const Character *self = tr_self(world);
    const Source own = {world->values.items, self->row, false};
    const Source any = {world->values.items, self->row, true};
    const uint64_t lacking = ~self->kind->has;
    for (const Shortcut *table = frame->node->shortcut; !(table->needs & lacking);) {
        double *weights = world->weights.items + frame->weights;
        int32_t picked = table->is_small ? pick_in_one_block(own, table, world->stream, weights)
                         : table->reads_variables
                             ? pick_generally(world, any, frame, table, weights)
                             : pick_generally(world, own, frame, table, weights);
        if (picked < 0)
            break;
        frame->picked = picked;
        frame->is_fresh = false;
        table = table->blocks[(uint32_t)picked / LANES].next[(uint32_t)picked % LANES];
        if (!table || world->steps + 1 >= last_step)
            break;
        *++frame = (Frame){table->node, world->weights.count, -1, true};
        world->frames.count++;
        world->weights.count += table->count;
        if (!tr_spend(world, table->count))
            break;
        world->steps++;
        world->faults_in_step = 0;
    }
    return frame;
}

#else

Frame *tr_take_shortcuts(World *world, Frame *frame, uint64_t last_step)
{
    return frame;
}

#endif
