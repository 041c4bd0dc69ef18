/* Which part someone has in a deed that it has noticed. */
#include "modules/directing/rulings.h"
#include "run/choices/reasons.h"

static uint32_t part_of_self(World *world, const Node *event, const Stake *stake)
{
    for (uint32_t i = 0; i < stake->onlooker_count; i++) {
        const Onlooker *onlooker = &stake->onlookers[i];
        bool fits = tr_holds(&world->eval, onlooker->where);
        if (!tr_faulted(world, event, onlooker->element) && fits)
            return i;
    }
    return NO_INDEX;
}

bool tr_is_for_onlooker(World *world, const Node *event, const Link *link)
{
    const Stake *stake = tr_stake(world, event);
    uint32_t wanted = stake->parts[link - event->links];
    uint32_t part = part_of_self(world, event, stake);
    if (!world->scratch.reasons.arena)
        return part == wanted;
    Site site = {event, link->element};
    tr_add_reason(world, TROUPE_REASON_ONLOOKER, site,
                  part == NO_INDEX ? "" : stake->onlookers[part].name, part != wanted);
    /* Unless an earlier part has been taken, the link's own says why it fits or does not. */
    if (part >= wanted) {
        tr_judge(world, stake->onlookers[wanted].where, 1, site);
        world->eval.faulted = false;
    }
    return part == wanted;
}
