/* Cards that move their character. Each of these takes a run whose card's scope is entered. */
#pragma once

#include <string.h>

#include "run/report.h"

/* As the card begins: finds its goal, and whether the game is to move the character. */
void tr_aim_move(World *world, FlowRun *run);
Ticks tr_duration_of_move(const World *world, const FlowRun *run);
/* False if there is nowhere to go. */
bool tr_find_course(World *world, const FlowRun *run, Course *course);
void tr_describe_move(World *world, const FlowRun *run, TroupeEvent *event);

/* Where one who sets out from `here` ends up on open ground. Not for facing. */
Point tr_end_of_course(const Course *course, Point here);

/* Moves it for this share of a tick. Gives ONWARD while the card waits on, NONE when it is done,
 * and otherwise why it fails. */
TroupeCause tr_take_step(World *world, FlowRun *run, double share);
/* It has come to a point of its route, and may rest for that and this many more ticks. False if
 * that is the end, or it follows no route. */
bool tr_pass_point(World *world, FlowRun *run, double more);

/* Whether the runtime is to move it now. */
static inline bool tr_is_on_foot(const FlowRun *run)
{
    return run->card->extras->movement && run->progress.due == UNTIL_FURTHER_NOTICE &&
           !run->progress.is_halted;
}

/* Whether nothing can bar a step, and nobody is to be told of one. */
static inline bool tr_is_open_ground(const World *world)
{
    return world->story->barrier_tree.count == 0 && !tr_listens(world, TROUPE_EVENT_SET);
}

static inline uint32_t tr_point_at(const Route *route, uint32_t cursor)
{
    return RARELY(cursor >= route->count) ? 2 * route->count - 2 - cursor : cursor;
}

static inline const Point *tr_route_point(const Route *route, uint32_t cursor)
{
    return &route->points[tr_point_at(route, cursor)];
}

static inline uint16_t tr_point_after(const Route *route, uint16_t cursor)
{
    uint32_t round =
        route->ends == ENDS_BY_TURNING && route->count > 1 ? 2 * route->count - 2 : route->count;
    return cursor + 1U < round ? cursor + 1 : 0;
}

/* Moves the x, y and z straight toward the point. False, with no move, if that is in reach. */
static ALWAYS_INLINE bool tr_stride(double *here, const Point *to, double stride, double reach)
{
    double x = to->x - here[0];
    double y = to->y - here[1];
    double z = to->z - here[2];
    double squared = x * x + y * y + z * z;
    if (!(squared > reach * reach && squared <= DBL_MAX))
        return false;
    double gap = sqrt(squared);
    double part = stride / gap;
    here[0] += x * part;
    here[1] += y * part;
    here[2] += z * part;
    return true;
}

/* Moves the x, y and z straight away from the point, on the level. False, with no move, if that
 * would take it as far as `within`, or there is no such direction. */
static ALWAYS_INLINE bool tr_stride_away(double *here, const Point *from, double stride,
                                         double within)
{
    double x = here[0] - from->x;
    double y = here[1] - from->y;
    double z = here[2] - from->z;
    double level = sqrt(x * x + y * y);
    double short_of = within - 2 * STRIDE_SLACK;
    if (!(level > STRIDE_SLACK && short_of > 0 &&
          (level + stride) * (level + stride) + z * z < short_of * short_of))
        return false;
    here[0] += x / level * stride;
    here[1] += y / level * stride;
    return true;
}

/* To the next point of a route, where that is in reach. False, with nothing changed, if there is
 * more to it. */
static inline bool tr_reach_point(const Route *route, uint16_t *cursor, const Movement *movement,
                                  double *here)
{
    const Point *to = tr_route_point(route, *cursor);
    if (!(movement->plain_speed > 0) || route->pause > 0 || route->ends == ENDS_BY_STOPPING ||
        movement->near_a_place != 0 ||
        !tr_is_finite(tr_gap((Point){here[0], here[1], here[2]}, *to)) ||
        !tr_is_finite(to->x + to->y + to->z))
        return false;
    memcpy(here, to, sizeof *to);
    *cursor = tr_point_after(route, *cursor);
    return true;
}

/* The commonest step, where nothing bars the way. False, with nothing changed, if there is more to
 * it. */
static ALWAYS_INLINE bool tr_stride_plainly(const Character *cast, const double *values,
                                            FlowRun *run, const Movement *movement, double *here)
{
    const Route *route = cast[run->goal].part->route;
    if (!RARELY(!route || movement->how != TROUPE_MOVE_ALONG))
        return tr_stride(here, tr_route_point(route, run->progress.point), movement->plain_speed,
                         movement->reach_of_a_place) ||
               tr_reach_point(route, &run->progress.point, movement, here);
    if (RARELY(!(movement->plain_speed > 0) || run->progress.is_tracking || !run->goal))
        return false;
    const double *there = values + cast[run->goal].row;
    Point to = {there[PROPERTY_X], there[PROPERTY_Y], there[PROPERTY_Z]};
    double within = route ? movement->near_a_place : movement->near_a_character;
    return movement->how == TROUPE_MOVE_FLEE
               ? tr_stride_away(here, &to, movement->plain_speed, within)
               : tr_stride(here, &to, movement->plain_speed,
                           tr_reach(within, movement->plain_speed));
}
