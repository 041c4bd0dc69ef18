#include "run/moves/moves.h"

#include "base/maths.h"
#include "run/effects.h"
#include "run/moves/ways.h"
#include "run/nearby.h"

/* NULL unless it follows one. */
static const Route *route_of(const World *world, const FlowRun *run)
{
    return run->card->extras->movement->how == TROUPE_MOVE_ALONG
               ? world->state.cast.items[run->goal].part->route
               : NULL;
}

static Tracking track(const World *world, const FlowRun *run, Point *where)
{
    Tracking tracking = TRACK_NONE;
    FOR_MODULES (module, world->story)
        if (module->track && !tracking)
            tracking = module->track(&world->state, run->self, run->goal, where);
    return tracking;
}

static ALWAYS_INLINE double squared_gap(Point from, Point to)
{
    Point way = {to.x - from.x, to.y - from.y, to.z - from.z};
    return way.x * way.x + way.y * way.y + way.z * way.z;
}

/* Whether `here` is on the straight way between them, and past its start. */
static bool is_on_the_way(Point from, Point to, Point here)
{
    double gone = tr_gap(from, here);
    return gone > STRIDE_SLACK && gone + tr_gap(here, to) <= tr_gap(from, to) + STRIDE_SLACK;
}

/* A round is joined at its nearest point, but one who was stopped on the way does not turn back. */
static uint16_t first_point(const Route *route, Point here)
{
    if (route->ends == ENDS_BY_STOPPING)
        return 0;
    size_t nearest = 0;
    double least = HUGE_VAL;
    for (size_t i = 0; i < route->count; i++) {
        double squared = squared_gap(here, route->points[i]);
        nearest = squared < least ? i : nearest;
        least = squared < least ? squared : least;
    }
    size_t next = nearest + 1 < route->count ? nearest + 1 : 0;
    bool goes_on = (next || route->ends != ENDS_BY_TURNING) &&
                   is_on_the_way(route->points[nearest], route->points[next], here);
    return (uint16_t)(goes_on ? next : nearest);
}

Ticks tr_duration_of_move(const World *world, const FlowRun *run)
{
    bool can_move = run->self && (run->goal || run->progress.is_tracking);
    return can_move && world->host.game_finishes_actions ? AS_LONG_AS_THE_GAME_SAYS : 0;
}

void tr_aim_move(World *world, FlowRun *run)
{
    const Movement *movement = run->card->extras->movement;
    const Expr *toward = movement->toward;
    Who goal = toward && toward->op == OP_CHARACTER && !tr_is_vacant(&world->state, toward->index)
                   ? toward->index
                   : tr_evaluate_who(&world->eval, toward, world->eval.target);
    run->goal = tr_faulted(world, run->card, run->card->element) ? 0 : goal;
    const Route *route = route_of(world, run);
    if (route && run->self)
        run->progress.point = first_point(route, tr_position(&world->state, run->self));
    Point where;
    if (movement->how >= TROUPE_MOVE_SEARCH && run->self)
        run->progress.is_tracking = track(world, run, &where) >=
                                    (movement->how == TROUPE_MOVE_SEARCH ? TRACK_COLD : TRACK_WARM);
    run->progress.length = tr_duration_of_move(world, run);
}

static double no_less_than_zero(double number)
{
    return number > 0 ? number : 0;
}

/* Whether its course takes no evaluating, and no module. */
static bool has_plain_course(const FlowRun *run)
{
    return run->card->extras->movement->plain_speed > 0 && !run->progress.is_tracking &&
           run->goal && run->self;
}

/* For one who flees, the destination is what it flees from. */
static ALWAYS_INLINE void find_plain_course(const World *world, const FlowRun *run, Course *course)
{
    const Movement *movement = run->card->extras->movement;
    const Route *route = route_of(world, run);
    course->how = movement->how;
    course->speed = movement->plain_speed;
    course->within =
        tr_is_place(&world->state, run->goal) ? movement->near_a_place : movement->near_a_character;
    course->point = route ? tr_point_at(route, run->progress.point) : 0;
    course->to = route       ? route->points[course->point]
                 : run->goal ? tr_position(&world->state, run->goal)
                             : (Point){0};
}

NEVER_INLINE bool tr_find_course(World *world, const FlowRun *run, Course *course)
{
    const Movement *movement = run->card->extras->movement;
    find_plain_course(world, run, course);
    if (course->speed <= 0) {
        course->speed = no_less_than_zero(tr_evaluate_or(&world->eval, movement->speed, 1));
        course->within =
            no_less_than_zero(tr_evaluate_or(&world->eval, movement->within, course->within));
    }
    if (tr_faulted(world, run->card, run->card->element) || !run->self)
        return false;
    return run->progress.is_tracking ? track(world, run, &course->to) != TRACK_NONE
                                     : run->goal != 0;
}

/* On the level. From a spot to itself it is along x. */
static Turn heading(Point from, Point to)
{
    double x = to.x - from.x;
    double y = to.y - from.y;
    double level = sqrt(x * x + y * y);
    return level > 0 && level <= DBL_MAX ? (Turn){x / level, y / level} : (Turn){1, 0};
}

static Point find_refuge(const Course *course, Point here)
{
    Turn away = heading(course->to, here);
    return (Point){course->to.x + away.cosine * course->within,
                   course->to.y + away.sine * course->within, here.z};
}

void tr_describe_move(World *world, const FlowRun *run, TroupeEvent *event)
{
    Course *course = tr_arena_take(&world->memory, &world->out.arena, 1, sizeof *course);
    event->target = tr_handle(&world->state, run->goal);
    if (!course)
        return;
    if (has_plain_course(run)) {
        find_plain_course(world, run, course);
        event->course = course;
    } else {
        Peek peek = tr_begin_peek(world);
        event->course = tr_find_course(world, run, course) ? course : NULL;
        tr_end_peek(world, peek);
    }
    if (event->course && course->how == TROUPE_MOVE_FLEE)
        course->to = find_refuge(course, tr_position(&world->state, run->self));
}

bool tr_pass_point(World *world, FlowRun *run, double more)
{
    const Route *route = route_of(world, run);
    Progress *progress = &run->progress;
    if (!route || (route->ends == ENDS_BY_STOPPING && progress->point + 1U >= route->count))
        return false;
    progress->point = tr_point_after(route, progress->point);
    progress->is_resting = route->pause > 0;
    if (progress->is_resting)
        progress->due = (double)world->state.tick + route->pause + more;
    return true;
}

/* ---- Steps ---- */

static Mover mover_of(const FlowRun *run)
{
    return (Mover){run->card, run->card->element};
}

/* False if the limits of its position keep it where it was. */
static bool put_at(World *world, const FlowRun *run, Point point)
{
    const Character *self = &world->state.cast.items[run->self];
    if (!tr_is_finite(point.x + point.y + point.z))
        return false;
    if (!self->kind->is_fenced && !tr_listens(world, TROUPE_EVENT_SET)) {
        memcpy(world->state.values.items + self->row + PROPERTY_X, &point, sizeof point);
        tr_note_move(world, run->self);
        return true;
    }
    Point before = tr_position(&world->state, run->self);
    tr_set_attributes(world, mover_of(run), run->self, PROPERTY_X,
                      (const double[]){point.x, point.y, point.z}, 3);
    return tr_gap(before, point) == 0 || tr_gap(before, tr_position(&world->state, run->self)) > 0;
}

/* True if that gets it there. Where the way is too long to measure, it ends up nowhere. */
static ALWAYS_INLINE bool approach(Point *here, const Point *to, double stride, double within)
{
    double moved[] = {here->x, here->y, here->z};
    if (tr_stride(moved, to, stride, tr_reach(within, stride))) {
        *here = (Point){moved[0], moved[1], moved[2]};
        return false;
    }
    double gap = tr_gap(*here, *to);
    if (RARELY(!tr_is_finite(gap)))
        here->x = NAN;
    else if (within == 0)
        *here = *to;
    else if (gap > within + STRIDE_SLACK)
        *here = (Point){tr_kept(to->x + (here->x - to->x) * within / gap),
                        tr_kept(to->y + (here->y - to->y) * within / gap),
                        tr_kept(to->z + (here->z - to->z) * within / gap)};
    return true;
}

Point tr_end_of_course(const Course *course, Point here)
{
    if (course->how != TROUPE_MOVE_FLEE)
        approach(&here, &course->to, HUGE_VAL, course->within);
    else if (tr_gap(here, course->to) + STRIDE_SLACK < course->within)
        return find_refuge(course, here);
    return here;
}

static TroupeCause walk(World *world, const FlowRun *run, Point to, double stride, double within)
{
    Point here = tr_position(&world->state, run->self);
    if (!tr_is_finite(tr_gap(here, to)))
        return TROUPE_CAUSE_NO_WAY;
    bool is_open = tr_is_clear(world, here, to);
    if (!is_open && !tr_find_way(world, here, to))
        return TROUPE_CAUSE_NO_WAY;
    for (const Corner *corner = is_open ? NULL : tr_first_corner(world); corner;
         corner = tr_next_corner(world, corner)) {
        Point turn = {corner->x, corner->y, here.z};
        double left = stride - tr_gap(here, turn);
        if (!approach(&here, &turn, stride, 0))
            return put_at(world, run, here) ? TROUPE_CAUSE_ONWARD : TROUPE_CAUSE_NO_WAY;
        stride = no_less_than_zero(left);
    }
    bool arrives = approach(&here, &to, stride, within);
    return !put_at(world, run, here) ? TROUPE_CAUSE_NO_WAY
           : arrives                 ? TROUPE_CAUSE_NONE
                                     : TROUPE_CAUSE_ONWARD;
}

static bool is_near(World *world, const FlowRun *run, double within)
{
    Point here = tr_position(&world->state, run->self);
    Point there = tr_position(&world->state, run->goal);
    return tr_gap(here, there) <= within + STRIDE_SLACK && tr_is_clear(world, here, there);
}

/* One who is out of sight is sought at the very spot where it was last sensed. */
static TroupeCause chase(World *world, const FlowRun *run, const Course *course, double stride)
{
    if (!run->goal || tr_gap(course->to, tr_position(&world->state, run->goal)) == 0)
        return walk(world, run, course->to, stride, course->within);
    if (is_near(world, run, course->within))
        return TROUPE_CAUSE_NONE;
    TroupeCause result = walk(world, run, course->to, stride, 0);
    return is_near(world, run, course->within) ? TROUPE_CAUSE_NONE
           : result == TROUPE_CAUSE_NONE       ? TROUPE_CAUSE_LOST
                                               : result;
}

static bool is_safe(const World *world, const FlowRun *run, const Course *course)
{
    return tr_gap(tr_position(&world->state, run->self), course->to) + STRIDE_SLACK >=
           course->within;
}

/* Straight away, or else in the nearest direction that is open and gains any distance. */
static TroupeCause flee(World *world, const FlowRun *run, const Course *course, double stride)
{
    enum {
        TURNS = 7,
        DEGREES = 15
    };
    if (is_safe(world, run, course) || stride == 0)
        return is_safe(world, run, course) ? TROUPE_CAUSE_NONE : TROUPE_CAUSE_ONWARD;
    Point here = tr_position(&world->state, run->self);
    Turn away = heading(course->to, here);
    for (int tried = 1; tried <= 2 * TURNS + 1; tried++) {
        int turns = tried % 2 ? tried / 2 : -(tried / 2);
        Turn turn = turns ? tr_turn(turns * DEGREES) : (Turn){1, 0};
        Point way = {away.cosine * turn.cosine - away.sine * turn.sine,
                     away.cosine * turn.sine + away.sine * turn.cosine};
        Point next = {here.x + way.x * stride, here.y + way.y * stride, here.z};
        Point margin = {next.x + way.x * ELBOW_ROOM, next.y + way.y * ELBOW_ROOM};
        if ((!turns || tr_gap(next, course->to) > tr_gap(here, course->to)) &&
            tr_is_clear(world, here, margin) && put_at(world, run, next))
            return is_safe(world, run, course) ? TROUPE_CAUSE_NONE : TROUPE_CAUSE_ONWARD;
    }
    return TROUPE_CAUSE_NO_WAY;
}

static void face(World *world, const FlowRun *run, Point to)
{
    Point here = tr_position(&world->state, run->self);
    uint32_t facing = world->state.cast.items[run->self].kind->facing;
    double gap = tr_gap(here, (Point){to.x, to.y, here.z});
    if (facing && gap > 0 && tr_is_finite(gap))
        tr_set_attributes(world, mover_of(run), run->self, facing,
                          &(double){tr_kept(tr_bearing(to.x - here.x, to.y - here.y))}, 1);
}

static NEVER_INLINE TroupeCause take_any_step(World *world, FlowRun *run, double share)
{
    Course course;
    if (!tr_find_course(world, run, &course))
        return TROUPE_CAUSE_NO_GOAL;
    double stride = course.speed * share;
    if (course.how == TROUPE_MOVE_FACE) {
        face(world, run, course.to);
        return TROUPE_CAUSE_NONE;
    }
    if (course.how == TROUPE_MOVE_FLEE)
        return flee(world, run, &course, stride);
    if (course.how == TROUPE_MOVE_CHASE)
        return chase(world, run, &course, stride);
    TroupeCause result = walk(world, run, course.to, stride, course.within);
    return result == TROUPE_CAUSE_NONE && tr_pass_point(world, run, 1) ? TROUPE_CAUSE_ONWARD
                                                                       : result;
}

TroupeCause tr_take_step(World *world, FlowRun *run, double share)
{
    TroupeMove how = run->card->extras->movement->how;
    const Character *self = &world->state.cast.items[run->self];
    if (how == TROUPE_MOVE_FLEE || how == TROUPE_MOVE_FACE || !has_plain_course(run) ||
        !tr_is_open_ground(world) || self->kind->is_fenced)
        return take_any_step(world, run, share);
    Course course;
    find_plain_course(world, run, &course);
    Point here = tr_position(&world->state, run->self);
    double reach = tr_reach(course.within, 0);
    double squared = squared_gap(here, course.to);
    if (share == 0 && squared > reach * reach && squared <= DBL_MAX)
        return TROUPE_CAUSE_ONWARD;
    bool arrives = approach(&here, &course.to, course.speed * share, course.within);
    if (RARELY(!tr_is_finite(here.x + here.y + here.z)))
        return TROUPE_CAUSE_NO_WAY;
    memcpy(world->state.values.items + self->row + PROPERTY_X, &here, sizeof here);
    tr_note_move(world, run->self);
    return !arrives || (how == TROUPE_MOVE_ALONG && tr_pass_point(world, run, 1))
               ? TROUPE_CAUSE_ONWARD
               : TROUPE_CAUSE_NONE;
}
