/* Which scenes the director could start, and how likely each is. Nothing here draws, or leaves a
 * mark, so forecasts do the very same. */
#include "base/maths.h"
#include "modules/directing/directing.h"
#include "run/choices/reasons.h"
#include "run/choices/walk.h"
#include "state/store.h"

/* So that sums and products of weights stay finite, and above 0. */
#define MOST_WEIGHT 0x1p300
#define LEAST_WEIGHT 0x1p-300

void tr_clear_scope(World *world)
{
    tr_become(world, 0);
    world->eval.target = 0;
    world->eval.elapsed = 0;
    world->eval.bound_count = 0;
}

uint32_t tr_scene_on_stage(const State *state)
{
    for (uint32_t i = 0; i < state->scenes.count; i++)
        if (state->scenes.items[i].calls.inner && !state->scenes.items[i].runner)
            return i + 1;
    return 0;
}

static double ticks_left(World *world, const Node *node, const Expr *ticks, double since,
                         double tick)
{
    if (since == 0)
        return 0;
    tr_clear_scope(world);
    double wait = tr_evaluate_or(&world->eval, ticks, 0);
    wait = tr_faulted(world, node, node->element) || wait < 0 ? 0 : tr_ceiling(wait);
    return since + wait > tick ? since + wait - tick : 0;
}

double tr_rest_left(World *world, double tick)
{
    const Director *director = tr_director(world->story);
    return ticks_left(world, &director->node, director->rest, tr_direction(&world->state)->since,
                      tick);
}

double tr_cooldown_left(World *world, const Beat *beat, double tick)
{
    return ticks_left(world, &beat->node, beat->cooldown, tr_history_of(&world->state, beat).since,
                      tick);
}

bool tr_allows(World *world, const Node *node)
{
    bool holds = tr_judge(world, node->when, 1, (Site){node, node->element}) != 0;
    return !tr_faulted(world, node, node->element) && holds && !node->broken;
}

double tr_weight_of(World *world, const Node *node)
{
    double weight = tr_judge(world, node->weight, 1, (Site){node, node->element});
    return tr_faulted(world, node, node->element) || weight <= 0
               ? 0
               : tr_within(weight, LEAST_WEIGHT, MOST_WEIGHT);
}

/* A scene that breaks in takes over roles from the one under way, as if that had called it. */
static void enter_cue(World *world, const Node *event, uint32_t stack)
{
    tr_clear_scope(world);
    const Node *running = stack ? tr_flow_of(tr_innermost(world, stack)) : NULL;
    for (uint32_t i = 0; running && i < running->parameter_count; i++)
        tr_bind(&world->eval, tr_label_of(&running->parameters[i]),
                *tr_run_input(world, tr_innermost(world, stack), i));
    const double *cue = tr_cells(&world->state, tr_direction(&world->state)->cues);
    world->eval.target = (Who)cue[CUE_SOURCE];
    tr_bind_all(&world->eval, event, cue + CUE_VALUES);
}

/* What goes against it whatever its own condition, weight and cast. */
static TroupeProspects look_up(World *world, const Beat *beat, Moment moment)
{
    const Direction *direction = tr_direction(&world->state);
    const PlotStep *step = beat->step;
    if (beat->node.broken)
        return TROUPE_DIRECTOR_BROKEN;
    if (tr_is_showing(&world->state, beat) && (beat->once || beat->cooldown || step || beat->event))
        return TROUPE_DIRECTOR_UNDER_WAY;
    if (tr_is_beat_used_up(&world->state, beat))
        return TROUPE_DIRECTOR_USED_UP;
    if (step && direction->step && direction->step->plot != step->plot)
        return TROUPE_DIRECTOR_OTHER_PLOT;
    if (step &&
        step != (direction->step ? direction->step
                                 : &tr_director(world->story)->steps[step->plot->first_step]))
        return TROUPE_DIRECTOR_OTHER_STEP;
    if (step && !beat->event && direction->main.beat && direction->main.beat->step == step)
        return TROUPE_DIRECTOR_UNDER_WAY;
    bool is_called_for = beat->event == (moment.is_cued ? tr_oldest_cue(&world->state) : NULL);
    if ((is_called_for || beat->event) && tr_cooldown_left(world, beat, moment.tick) > 0)
        return TROUPE_DIRECTOR_COOLING;
    return is_called_for ? TROUPE_DIRECTOR_POSSIBLE : TROUPE_DIRECTOR_NEEDS_EVENT;
}

void tr_suppose(World *world, const Billing *billing)
{
    tr_direction(&world->state)->supposed = billing;
    world->state.times.items[billing->beat->scene->index]++;
}

void tr_stop_supposing(World *world)
{
    Direction *direction = tr_direction(&world->state);
    world->state.times.items[direction->supposed->beat->scene->index]--;
    direction->supposed = NULL;
}

static bool has_first_card(World *world, const Billing *billing)
{
    /* The dead ends of the latest walk are not this one's, and only obstacles are news here. */
    bool has_marks = world->turn.walk_has_marks;
    ReasonList grounds = world->scratch.reasons.lists[false];
    world->turn.walk_has_marks = false;
    world->scratch.reasons.lists[false] = (ReasonList){0};
    tr_clear_scope(world);
    tr_enter_cast(world, billing->beat->scene, &billing->scene);
    tr_suppose(world, billing);
    bool has_one = tr_has_way_on(world, billing->beat->scene);
    tr_stop_supposing(world);
    world->scratch.reasons.lists[false] = grounds;
    world->turn.walk_has_marks = has_marks;
    return has_one;
}

Odds tr_weigh_beat(World *world, Billing *billing, Moment moment)
{
    const Beat *beat = billing->beat;
    Odds odds = {look_up(world, beat, moment)};
    if (odds.prospects != TROUPE_DIRECTOR_POSSIBLE)
        return odds;
    if (beat->step && tr_weigh_plot(world, beat->step->plot, &billing->plot, &odds.plot_weight) !=
                          TROUPE_DIRECTOR_POSSIBLE)
        return (Odds){TROUPE_DIRECTOR_NO_PLOT};
    tr_clear_scope(world);
    if (beat->step)
        tr_bind_all(&world->eval, &beat->step->plot->node, billing->plot.values);
    else if (beat->event)
        enter_cue(world, beat->event, moment.stack);
    if (!tr_allows(world, &beat->node))
        return (Odds){TROUPE_DIRECTOR_CONDITION};
    if ((odds.weight = tr_weight_of(world, &beat->node)) <= 0)
        return (Odds){TROUPE_DIRECTOR_WEIGHT};
    billing->scene = (Cast){.own = moment.stack};
    if (!tr_cast(world, beat->scene, beat->withs, &billing->scene))
        return (Odds){TROUPE_DIRECTOR_NO_CAST};
    return has_first_card(world, billing) ? odds : (Odds){TROUPE_DIRECTOR_NO_CARD};
}

bool tr_settle_odds(World *world, Odds *odds, double pull)
{
    const Director *director = tr_director(world->story);
    tr_share_among_plots(world, odds);
    tr_steer(director, pull, odds);
    double total = 0;
    for (Odds *one = odds; one < odds + director->beat_count; one++) {
        one->odds = one->prospects == TROUPE_DIRECTOR_POSSIBLE
                        ? one->weight * one->plot_factor * one->arc_factor
                        : 0;
        total += one->odds;
    }
    for (uint32_t i = 0; total > 0 && i < director->beat_count; i++)
        odds[i].odds /= total;
    return total > 0;
}
