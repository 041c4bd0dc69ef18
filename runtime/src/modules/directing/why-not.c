/* What keeps the director from a scene. */
#include "modules/directing/directing.h"
#include "run/choices/reasons.h"

static const TroupeReason *obstacles_of(World *world, Arena *arena, const TroupeDirection *view,
                                        uint32_t index)
{
    const Director *director = tr_director(world->story);
    const Beat *beat = &director->beats[index];
    const TroupeBeat *offer = &view->beats[index];
    const TroupePlot *plot = offer->prospects == TROUPE_DIRECTOR_NO_PLOT
                                 ? &view->plots[beat->step->plot - director->plots]
                                 : NULL;
    const TroupeReason *reasons = plot ? plot->reasons : offer->reasons;
    if (reasons && reasons->blocks)
        return reasons;
    Site site = {plot ? &beat->step->plot->node : &beat->node, beat->node.element};
    switch (plot ? plot->prospects : offer->prospects) {
    case TROUPE_DIRECTOR_POSSIBLE:
    case TROUPE_DIRECTOR_UNDER_WAY:
        return view->state == TROUPE_DIRECTOR_HELD_BACK ? view->reasons : NULL;
    case TROUPE_DIRECTOR_BROKEN:
        return tr_new_reason(world, arena, TROUPE_REASON_BROKEN, site, NULL);
    case TROUPE_DIRECTOR_USED_UP:
        return tr_new_reason(world, arena, TROUPE_REASON_PLAYED, site, NULL);
    case TROUPE_DIRECTOR_NO_CARD:
        return tr_new_reason(world, arena, TROUPE_REASON_DEAD_END, site, NULL);
    case TROUPE_DIRECTOR_NEEDS_EVENT:
        return tr_new_reason(world, arena, TROUPE_REASON_NEEDS_EVENT,
                             (Site){beat->event, beat->node.element}, NULL);
    case TROUPE_DIRECTOR_COOLING: {
        TroupeReason *reason = tr_new_reason(world, arena, TROUPE_REASON_TOO_SOON, site, NULL);
        if (reason)
            reason->number = offer->wait;
        return reason;
    }
    default:
        site.node = &beat->node;
        return tr_new_reason(world, arena, TROUPE_REASON_OUT_OF_TURN, site, offer->plot);
    }
}

bool tr_would_start(World *world, const Node *scene, Arena *arena, const TroupeReason **obstacles)
{
    const Director *director = tr_director(world->story);
    const TroupeDirection *view = NULL;
    for (uint32_t i = 0; i < director->beat_count; i++) {
        if (director->beats[i].scene != scene)
            continue;
        bool is_first = !view;
        if (is_first && !(view = tr_view_direction(world, arena, tr_next_moment(&world->state))))
            return false;
        const TroupeReason *own = obstacles_of(world, arena, view, i);
        *obstacles = is_first || !own ? own : *obstacles;
    }
    return view != NULL;
}
