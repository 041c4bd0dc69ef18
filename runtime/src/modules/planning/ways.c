#include "modules/planning/planning.h"

uint32_t tr_count_ways(const State *state, const Node *action)
{
    uint64_t count = 1;
    for (uint32_t i = 0; i < action->parameter_count; i++) {
        if (action->parameters[i].ranges)
            count *= tr_census(state, action->parameters[i].kind).count;
        count = count > TROUPE_MAX_WAYS ? TROUPE_MAX_WAYS + 1 : count;
    }
    return (uint32_t)count;
}

static uint32_t place_among(Members members, Who who)
{
    uint32_t low = 0;
    for (uint32_t high = members.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (tr_member(members, middle) < who)
            low = middle + 1;
        else
            high = middle;
    }
    return low < members.count && tr_member(members, low) == who ? low : NO_INDEX;
}

uint32_t tr_rank_of_way(World *world, const Node *action, const double *values)
{
    uint32_t rank = 0;
    for (uint32_t i = 0; i < action->parameter_count; i++) {
        if (!action->parameters[i].ranges)
            continue;
        Members members = tr_members_of(world, action->parameters[i].kind);
        uint32_t place = place_among(members, (Who)values[i]);
        if (place == NO_INDEX)
            return NO_INDEX;
        rank = rank * members.count + place;
    }
    return rank;
}

void tr_way_of_rank(World *world, const Node *action, uint32_t rank, double *values)
{
    for (uint32_t i = action->parameter_count; i-- > 0;) {
        Members members = action->parameters[i].ranges
                              ? tr_members_of(world, action->parameters[i].kind)
                              : (Members){0};
        values[i] = members.count ? tr_member(members, rank % members.count) : 0;
        rank /= members.count ? members.count : 1;
    }
}
