/* Plots: which may begin, their casts, and going from step to step. */
#include "modules/directing/directing.h"
#include "run/host/mentions.h"

static bool is_step_used_up(const State *state, const PlotStep *step)
{
    const Beat *beats = tr_director(state->story)->beats + step->first_beat;
    for (uint32_t i = 0; i < step->beat_count; i++)
        if (!tr_is_beat_used_up(state, &beats[i]))
            return false;
    return true;
}

bool tr_is_plot_used_up(const State *state, const Plot *plot)
{
    if (plot == tr_plot_under_way(state))
        return false;
    for (uint32_t i = 0; i < plot->step_count; i++)
        if (is_step_used_up(state, &tr_director(state->story)->steps[plot->first_step + i]))
            return true;
    return plot->once && tr_times_of_plot(state, plot) > 0;
}

/* Those of the plot under way. Only a role that needs a player and has none is left open. */
static Cast present_cast(const State *state, const Plot *plot)
{
    Cast cast = {.own = EVERY_STACK};
    for (uint32_t i = 0; i < plot->node.parameter_count; i++) {
        cast.values[i] = tr_players_of(state, plot)[i].who;
        cast.given |= (uint32_t)(cast.values[i] != 0 || plot->node.extras->castings[i].optional)
                      << i;
    }
    cast.trusted = cast.given;
    return cast;
}

bool tr_cast_plot(World *world, const Plot *plot, Cast *cast)
{
    *cast = plot == tr_plot_under_way(&world->state) ? present_cast(&world->state, plot)
                                                     : (Cast){.own = EVERY_STACK};
    tr_clear_scope(world);
    return tr_cast(world, &plot->node, NULL, cast);
}

TroupeProspects tr_weigh_plot(World *world, const Plot *plot, Cast *cast, double *weight)
{
    const Plot *present = tr_plot_under_way(&world->state);
    *weight = 1;
    tr_clear_scope(world);
    if (plot->node.broken)
        return TROUPE_DIRECTOR_BROKEN;
    if (tr_is_plot_used_up(&world->state, plot))
        return TROUPE_DIRECTOR_USED_UP;
    if (present && present != plot)
        return TROUPE_DIRECTOR_OTHER_PLOT;
    if (!present && !tr_allows(world, &plot->node))
        return TROUPE_DIRECTOR_CONDITION;
    if (!present && (*weight = tr_weight_of(world, &plot->node)) <= 0)
        return TROUPE_DIRECTOR_WEIGHT;
    return tr_cast_plot(world, plot, cast) ? TROUPE_DIRECTOR_POSSIBLE : TROUPE_DIRECTOR_NO_CAST;
}

/* ---- Choosing among plots ---- */

/* How many of the step's scenes are possible. `weight` gets their plot's. */
static uint32_t count_possible(const PlotStep *step, const Odds *odds, double *weight)
{
    uint32_t count = 0;
    for (const Odds *one = odds + step->first_beat;
         one < odds + step->first_beat + step->beat_count; one++) {
        if (one->prospects == TROUPE_DIRECTOR_POSSIBLE) {
            *weight = one->plot_weight;
            count++;
        }
    }
    return count;
}

double tr_liken_plot(World *world, const Plot *plot)
{
    tr_clear_scope(world);
    FOR_MODULES (module, world->story)
        if (module->liken)
            return module->liken(world, tr_director(world->story)->node.element, plot->node.id);
    return 0;
}

const Plot *tr_favoured_plot(World *world)
{
    const Director *director = tr_director(world->story);
    const Plot *favoured = NULL;
    double most = 0;
    for (uint32_t i = 0; !tr_plot_under_way(&world->state) && i < director->plot_count; i++) {
        const Plot *plot = &director->plots[i];
        double likeness = tr_liken_plot(world, plot);
        Cast cast;
        double weight = 0;
        /* Its scenes report its faults. */
        Peek peek = tr_begin_peek(world);
        if (likeness > most &&
            tr_weigh_plot(world, plot, &cast, &weight) == TROUPE_DIRECTOR_POSSIBLE) {
            favoured = plot;
            most = likeness;
        }
        tr_end_peek(world, peek);
    }
    return favoured;
}

/* Those that have no examples go by their weights all the same. */
static void rule_out_the_unlike(World *world, Odds *odds)
{
    const Director *director = tr_director(world->story);
    const Plot *favoured = tr_favoured_plot(world);
    for (uint32_t i = 0; favoured && i < director->beat_count; i++) {
        const PlotStep *step = director->beats[i].step;
        if (step && step->plot != favoured && odds[i].prospects == TROUPE_DIRECTOR_POSSIBLE &&
            tr_liken_plot(world, step->plot) > 0)
            odds[i].prospects = TROUPE_DIRECTOR_OUTRANKED;
    }
}

void tr_share_among_plots(World *world, Odds *odds)
{
    const Director *director = tr_director(world->story);
    rule_out_the_unlike(world, odds);
    double total = 0;
    for (uint32_t i = 0; i < director->step_count; i++) {
        double weight = 0;
        count_possible(&director->steps[i], odds, &weight);
        total += weight;
    }
    uint32_t free_count = 0;
    for (uint32_t i = 0; i < director->beat_count; i++) {
        odds[i].plot_factor = 1;
        free_count += !director->beats[i].step && odds[i].prospects == TROUPE_DIRECTOR_POSSIBLE;
    }
    for (uint32_t i = 0; i < director->step_count; i++) {
        const PlotStep *step = &director->steps[i];
        double weight = 0;
        uint32_t count = count_possible(step, odds, &weight);
        for (uint32_t j = 0; count && j < step->beat_count; j++)
            odds[step->first_beat + j].plot_factor =
                weight / total * (free_count ? free_count : 1) / count;
    }
}

/* ---- A plot's course ---- */

static void report(World *world, const Plot *plot, const char *what)
{
    Cast cast = present_cast(&world->state, plot);
    tr_describe(world, tr_report_direction(world, &plot->node, what), &plot->node, cast.values,
                ALL_BOUND);
}

/* Those who are new to their roles keep the scores that have got them those. */
static void take_cast(World *world, const Plot *plot, const Cast *cast, bool is_new)
{
    Peek peek = tr_begin_peek(world);
    tr_clear_scope(world);
    for (uint32_t i = 0; i < plot->node.parameter_count; i++) {
        Contender *player = &tr_players_of(&world->state, plot)[i];
        Contender one = {(Who)cast->values[i]};
        if (one.who)
            tr_try_for_role(world, &plot->node, i, &one);
        *player = is_new || player->who != one.who ? one : *player;
        tr_bind(&world->eval, tr_label_of(&plot->node.parameters[i]), one.who);
    }
    tr_end_peek(world, peek);
}

static void release_namesakes(State *state, const Plot *plot)
{
    const Director *director = tr_director(state->story);
    for (const Plot *other = director->plots; other < director->plots + director->plot_count;
         other++)
        for (uint32_t i = 0; i < other->node.parameter_count; i++)
            for (uint32_t j = 0; j < plot->node.parameter_count; j++)
                if (other->node.parameters[i].name == plot->node.parameters[j].name)
                    tr_players_of(state, other)[i] = (Contender){0};
}

void tr_begin_plot(World *world, const Plot *plot, const Cast *cast)
{
    release_namesakes(&world->state, plot);
    take_cast(world, plot, cast, true);
    tr_direction(&world->state)->step = &tr_director(world->story)->steps[plot->first_step];
    report(world, plot, "begun");
}

static bool lacks_player(const State *state, const Plot *plot)
{
    for (uint32_t i = 0; i < plot->node.parameter_count; i++)
        if (!tr_players_of(state, plot)[i].who && !plot->node.extras->castings[i].optional)
            return true;
    return false;
}

bool tr_may_drop_plot(const State *state)
{
    const Plot *plot = tr_plot_under_way(state);
    const PlotStep *end = tr_director(state->story)->steps + plot->first_step + plot->step_count;
    for (const PlotStep *step = tr_direction(state)->step; step < end; step++)
        if (is_step_used_up(state, step))
            return true;
    return lacks_player(state, plot);
}

void tr_mend_plot(World *world)
{
    const Plot *plot = tr_plot_under_way(&world->state);
    Direction *direction = tr_direction(&world->state);
    bool is_stuck = plot && is_step_used_up(&world->state, direction->step);
    if (!plot || (!is_stuck && !lacks_player(&world->state, plot)))
        return;
    Cast cast;
    if (!is_stuck && tr_cast_plot(world, plot, &cast)) {
        take_cast(world, plot, &cast, false);
        report(world, plot, "recast");
    } else {
        report(world, plot, "dropped");
        direction->step = NULL;
    }
}

void tr_advance_plot(World *world)
{
    const Director *director = tr_director(world->story);
    Direction *direction = tr_direction(&world->state);
    const Plot *plot = direction->step->plot;
    if (++direction->step < director->steps + plot->first_step + plot->step_count)
        return;
    direction->step = NULL;
    direction->plot_times.items[plot - director->plots]++;
    report(world, plot, "finished");
}

void tr_purge_players(World *world)
{
    Direction *direction = tr_direction(&world->state);
    for (uint32_t i = 0; i < direction->players.count; i++)
        if (tr_is_gone(world, direction->players.items[i].who))
            direction->players.items[i] = (Contender){0};
}
