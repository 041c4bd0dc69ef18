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

static List copies_in(const Holdings *holdings, double value)
{
    const Entry *set = value != 0 ? tr_table_find(&holdings->sets, (uint64_t)value) : NULL;
    return set ? set->list : (List){0};
}

/* Gives the value for the copies from `first` on, whatever their order. */
static double keep_set(Holdings *holdings, Memory *memory, uint32_t first)
{
    List added = {first, holdings->copies.count - first};
    uint64_t sum = 0;
    for (uint32_t i = first; i < holdings->copies.count; i++) {
        uint64_t hash = ~holdings->copies.items[i].bound;
        for (uint32_t j = 0; j < TROUPE_MAX_PARAMETERS; j++)
            hash = tr_scramble(hash) ^ holdings->copies.items[i].marks[j];
        sum += tr_scramble(hash);
    }
    uint64_t key = (sum >> 12) + 1; /* A double holds it exactly. */
    Entry *set = added.count ? tr_table_put(memory, &holdings->sets, key) : NULL;
    if (set && set->list.count == 0)
        set->list = added;
    else
        holdings->copies.count = first;
    return set ? (double)key : 0;
}

double tr_read_knowledge(World *world, Who who, const Node *info)
{
    const State *state = &world->state;
    if (info->parameter_count == 0)
        return tr_owns(state, who, info, NULL, 0);
    Holdings *holdings = &tr_plans(state)->holdings;
    uint32_t first = holdings->copies.count;
    List shelf = tr_fact_list(state, FACT_OWNS, who, info->info.shelf);
    Copy copy;
    for (uint32_t at = 0; at < shelf.count;) {
        at = tr_read_copy(state, shelf, at, &copy);
        if (copy.info == info)
            (void)VEC_PUSH(&world->memory, holdings->copies,
                           imprint_of(state, info, copy.values, copy.bound));
    }
    return keep_set(holdings, &world->memory, first);
}

double tr_change_knowledge(World *world, double before, const Copy *copy, bool gives)
{
    Holdings *holdings = &tr_plans(&world->state)->holdings;
    Imprint own = imprint_of(&world->state, copy->info, copy->values, copy->bound);
    List set = copies_in(holdings, before);
    uint32_t first = holdings->copies.count;
    for (uint32_t i = set.at; i < set.at + set.count; i++) {
        Imprint other = holdings->copies.items[i];
        if ((gives ? other.bound : other.bound & own.bound) != own.bound ||
            !agree(&own, &other, own.bound))
            (void)VEC_PUSH(&world->memory, holdings->copies, other);
    }
    if (gives)
        (void)VEC_PUSH(&world->memory, holdings->copies, own);
    return keep_set(holdings, &world->memory, first);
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
    List set = copies_in(&plans->holdings, change->value);
    for (uint32_t i = set.at; i < set.at + set.count; i++) {
        const Imprint *copy = &plans->holdings.copies.items[i];
        if (agree(copy, &wanted, copy->bound & wanted.bound))
            return true;
    }
    return false;
}

void tr_free_holdings(Holdings *holdings, Memory *memory)
{
    FREE_ALL(memory, holdings->copies.items, holdings->sets.entries.items);
    *holdings = (Holdings){0};
}
