#include <float.h>

#include "base/random.h"
#include "modules/planning/plans.h"
#include "state/shelves.h"

static Imprint imprint_of(const State *state, const Node *info, const double *values,
                          unsigned bound)
{
    Imprint imprint = {bound};
    for (uint32_t i = 0; i < info->parameter_count; i++) {
        if (!(bound >> i & 1))
            continue;
        double value = tr_kept(values[i]) + 0.0;
        if (info->parameters[i].type == TROUPE_TYPE_TEXT)
            imprint.marks[i] = tr_hash(tr_text_of(state, values[i]));
        else
            memcpy(&imprint.marks[i], &value, sizeof value);
    }
    return imprint;
}

static bool agree(const Imprint *a, const Imprint *b, uint64_t which)
{
    for (; which; which &= which - 1)
        if (a->marks[LOWEST_BIT(which)] != b->marks[LOWEST_BIT(which)])
            return false;
    return true;
}

static bool is_dropped_by(const Imprint *copy, const Imprint *pattern)
{
    return (copy->bound & pattern->bound) == pattern->bound && agree(copy, pattern, pattern->bound);
}

/* ---- Sets ---- */

static uint32_t set_for(const Holdings *holdings, double value)
{
    const Entry *entry = value != 0 ? tr_table_find(&holdings->by_value, (uint64_t)value) : NULL;
    return entry ? entry->bits : 0;
}

static CopySet set_at(const Holdings *holdings, uint32_t set)
{
    return set ? holdings->sets.items[set - 1] : (CopySet){0};
}

/* The copy that `at` has added on the way to the set, unless that is gone by then. */
static const Imprint *copy_in(const Holdings *holdings, uint32_t set, uint32_t at)
{
    const CopySet *sets = holdings->sets.items;
    const Imprint *copy = &sets[at - 1].copy;
    for (uint32_t drop = sets[set - 1].latest_drop; drop >= at;
         drop = set_at(holdings, sets[drop - 1].before).latest_drop)
        if (drop == at || is_dropped_by(copy, &sets[drop - 1].copy))
            return NULL;
    return copy;
}

/* A set's value is the sum of these, in as many bits as a double holds. */
static uint64_t hash_of(const Imprint *copy)
{
    uint64_t hash = ~copy->bound;
    for (uint32_t i = 0; i < TROUPE_MAX_PARAMETERS; i++)
        hash = tr_scramble(hash) ^ copy->marks[i];
    return tr_scramble(hash);
}

static double keep_set(World *world, double before, uint64_t change, const Imprint *copy,
                       bool gives)
{
    Holdings *holdings = &tr_plans(&world->state)->holdings;
    uint64_t value = ((uint64_t)before + change) & (((uint64_t)1 << DBL_MANT_DIG) - 1);
    uint32_t earlier = set_for(holdings, before);
    CopySet added = {*copy, earlier,
                     gives ? set_at(holdings, earlier).latest_drop : holdings->sets.count + 1};
    Entry *entry = value ? tr_table_put(&world->memory, &holdings->by_value, value) : NULL;
    if (entry && !entry->bits && VEC_PUSH(&world->memory, holdings->sets, added))
        entry->bits = holdings->sets.count;
    return (double)value;
}

double tr_read_knowledge(World *world, Who who, const Node *info)
{
    const State *state = &world->state;
    if (info->parameter_count == 0)
        return tr_owns(state, who, info, NULL, 0);
    List shelf = tr_fact_list(state, FACT_OWNS, who, info->info.shelf);
    double value = 0;
    Copy copy;
    for (uint32_t at = 0; at < shelf.count;) {
        at = tr_read_copy(state, shelf, at, &copy);
        if (copy.info != info)
            continue;
        Imprint imprint = imprint_of(state, info, copy.values, copy.bound);
        value = keep_set(world, value, hash_of(&imprint), &imprint, true);
    }
    return value;
}

double tr_change_knowledge(World *world, double before, const Copy *copy, bool gives)
{
    const Holdings *holdings = &tr_plans(&world->state)->holdings;
    Imprint own = imprint_of(&world->state, copy->info, copy->values, copy->bound);
    uint64_t change = gives ? hash_of(&own) : 0;
    const uint32_t set = set_for(holdings, before);
    for (uint32_t at = set; at; at = holdings->sets.items[at - 1].before) {
        const Imprint *other = copy_in(holdings, set, at);
        if (!other || !is_dropped_by(other, &own))
            continue;
        if (gives && other->bound == own.bound)
            return before;
        change -= gives ? 0 : hash_of(other);
    }
    return keep_set(world, before, change, &own, gives);
}

bool tr_would_know(const Evaluator *eval, int fact, Who who, const Node *info, const double *values,
                   uint32_t count)
{
    const State *state = eval->state;
    const Plans *plans = tr_plans(state);
    Item item = {fact == FACT_OWNS ? ITEM_KNOWLEDGE : ITEM_FORGOTTEN, who, .index = info->index};
    const Change *change = tr_latest_change(plans->trial, item);
    if (fact != FACT_OWNS)
        return !(change && change->value != 0) &&
               tr_recalls(state, (Fact)fact, who, info, ANYONE, values, count);
    if (!change || count == 0)
        return change ? change->value != 0 : tr_owns(state, who, info, values, count);
    Imprint wanted = imprint_of(state, info, values, (1U << count) - 1);
    const uint32_t set = set_for(&plans->holdings, change->value);
    for (uint32_t at = set; at; at = plans->holdings.sets.items[at - 1].before) {
        const Imprint *copy = copy_in(&plans->holdings, set, at);
        if (copy && agree(copy, &wanted, copy->bound & wanted.bound))
            return true;
    }
    return false;
}

void tr_free_holdings(Holdings *holdings, Memory *memory)
{
    FREE_ALL(memory, holdings->sets.items, holdings->by_value.entries.items);
    *holdings = (Holdings){0};
}
