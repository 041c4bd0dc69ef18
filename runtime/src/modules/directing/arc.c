/* The wanted course of a value, and how it sways the choice of scenes. */
#include "base/maths.h"
#include "modules/directing/directing.h"

/* With a pull of 1, the odds of a scene are halved so many times for each usual change by which it
 * misses the arc more than the best one does, and so many times at most. */
#define HALVINGS 4.0
#define MOST_HALVINGS 10.0
/* Whatever the pull. */
#define UTMOST_HALVINGS 40.0

double tr_wanted_at(const Arc *arc, double tick)
{
    if (!arc->of)
        return 0;
    uint32_t next = 0;
    for (uint32_t end = arc->point_count; next < end;) {
        uint32_t middle = next + (end - next) / 2;
        if (arc->points[middle].x <= tick)
            next = middle + 1;
        else
            end = middle;
    }
    if (next == 0 || next == arc->point_count)
        return arc->points[next ? next - 1 : 0].y;
    Point left = arc->points[next - 1];
    Point right = arc->points[next];
    /* Halves, since the difference of two finite numbers may not be one. */
    double share = (tick / 2 - left.x / 2) / (right.x / 2 - left.x / 2);
    double wanted = 2 * (left.y / 2 + share * (right.y / 2 - left.y / 2));
    return tr_is_finite(wanted) ? wanted : left.y;
}

static double evaluate(World *world, const Expr *expr, double fallback)
{
    const Node *node = &tr_director(world->story)->arc.node;
    return tr_evaluate_as(world, expr, 0, 0, (Origin){node->id, node->element, node->line},
                          fallback);
}

double tr_arc_value(World *world)
{
    return evaluate(world, tr_director(world->story)->arc.of, 0);
}

double tr_arc_pull(World *world)
{
    const Arc *arc = &tr_director(world->story)->arc;
    double pull = arc->of && !arc->is_off ? evaluate(world, arc->node.weight, 1) : 0;
    return pull > 0 ? pull : 0;
}

static double size_of_change(const Odds *odds)
{
    return odds->prospects == TROUPE_DIRECTOR_POSSIBLE ? fabs(odds->change) : 0;
}

/* The lower median, which one great upheaval among small scenes does not move. 0 if nothing changes
 * the value. */
static double usual_change(const Director *director, const Odds *odds)
{
    double too_small = 0;
    double median = HUGE_VAL;
    for (uint32_t i = 0; i < director->beat_count; i++) {
        double size = size_of_change(&odds[i]);
        if (size <= too_small || size >= median)
            continue;
        int64_t excess = 0;
        for (uint32_t j = 0; j < director->beat_count; j++)
            excess += size_of_change(&odds[j]) > size ? 1 : -(size_of_change(&odds[j]) > 0);
        *(excess > 0 ? &too_small : &median) = size;
    }
    return median < HUGE_VAL ? median : 0;
}

void tr_steer(const Director *director, double pull, Odds *odds)
{
    double usual = pull > 0 ? usual_change(director, odds) : 0;
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < director->beat_count; i++)
        if (odds[i].prospects == TROUPE_DIRECTOR_POSSIBLE && odds[i].miss < least)
            least = odds[i].miss;
    for (uint32_t i = 0; i < director->beat_count; i++) {
        if (odds[i].prospects != TROUPE_DIRECTOR_POSSIBLE)
            continue;
        double halvings =
            usual > 0 ? tr_within((odds[i].miss - least) / usual * HALVINGS, 0, MOST_HALVINGS) : 0;
        odds[i].arc_factor = tr_exp2(-tr_within(halvings * pull, 0, UTMOST_HALVINGS));
    }
}
