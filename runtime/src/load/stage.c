/* Where and when: places and routes, what bars the way, and the clock. */
#include <math.h>

#include "load/loader.h"

/* Barriers are lengthened by this at both ends, so that two which all but meet leave no gap. */
#define OVERLAP 0.02

Point tr_load_point(Loader *loader, Element *element)
{
    Point point;
    point.x = tr_number_field(loader, element, FIELD_X);
    point.y = tr_number_field(loader, element, FIELD_Y);
    point.z = tr_number_field(loader, element, FIELD_Z);
    return point;
}

const Route *tr_load_route(Loader *loader, Element *element)
{
    uint32_t count = tr_count_children(element, TAGS(TAG_POINT));
    if (count > TROUPE_MAX_POINTS)
        tr_refuse(loader, AT(element, NULL),
                  N_("This route has more than the limit of 10,000 points."));
    Route *route = tr_arena_take(loader->memory, &loader->story->arena, 1,
                                 sizeof *route + (count ? count : 1) * sizeof(Point));
    if (!route)
        return NULL;
    *route = (Route){.count = count ? count : 1, .ends = ENDS_BY_STOPPING};
    if (element->tag == TAG_PLACE) {
        route->points[0] = tr_load_point(loader, element);
        return route;
    }
    if (count == 0)
        tr_error(loader, AT(element, NULL),
                 N_("This route has no points. Draw some, or remove it."));
    route->ends = (RouteEnd)tr_choice_field(loader, element, FIELD_ENDS);
    route->pause = tr_number_field(loader, element, FIELD_PAUSE);
    Point *next = route->points;
    FOR_CHILDREN (point, element, TAGS(TAG_POINT))
        *next++ = tr_load_point(loader, point);
    return route;
}

void tr_keep_barriers(Loader *loader, Barrier *barriers, uint32_t count)
{
    BoxTree tree = {NEW(loader, BoxEntry, count)};
    for (uint32_t i = 0; tree.entries && i < count; i++) {
        Barrier *barrier = &barriers[i];
        double x = barrier->x2 - barrier->x1;
        double y = barrier->y2 - barrier->y1;
        double length = sqrt(x * x + y * y);
        if (!(length > 1e-9 && length < 1e100))
            continue;
        barrier->x1 -= x / length * OVERLAP;
        barrier->y1 -= y / length * OVERLAP;
        barrier->x2 += x / length * OVERLAP;
        barrier->y2 += y / length * OVERLAP;
        tree.entries[tree.count++] =
            (BoxEntry){{fmin(barrier->x1, barrier->x2), fmin(barrier->y1, barrier->y2),
                        fmax(barrier->x1, barrier->x2), fmax(barrier->y1, barrier->y2)},
                       i};
    }
    tr_arrange_tree(tree);
    loader->story->barriers = barriers;
    loader->story->barrier_tree = tree;
}

static double read_time(Loader *loader, const char *field, const char *text, const char *message)
{
    const FieldRule *rule = tr_rule(TAG_STORY, field);
    double number = rule->usual;
    if (!text ||
        (troupe_parse_number(text, &number) && number >= rule->least && number <= rule->most))
        return number;
    tr_error(loader, AT(loader->root, field), message, text);
    return rule->usual;
}

void tr_load_clock(Loader *loader)
{
    TroupeStory *story = loader->story;
    story->has_clock |= loader->day || loader->hour;
    story->day = read_time(loader, FIELD_DAY, loader->day,
                           N_("A day cannot be “%s” ticks long. Give a number, 1 or more."));
    story->hour =
        read_time(loader, FIELD_HOUR, loader->hour,
                  N_("The story cannot begin at the hour “%s”. Give a number from 0 to 24."));
}
