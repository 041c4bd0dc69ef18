/* Which scenes the director may yet start, and how far its plots may come. */
#include "modules/directing/directing.h"
#include "modules/directing/outlook.h"

/* Whether a scene counts as played once it has come to this node. */
static bool is_milestone(const Director *director, const Node *node, bool has_peak)
{
    if (!has_peak)
        return node->tag == TAG_ACTION || node->extras->asks;
    return director->peaks[node->index] ||
           (node->tag == TAG_ACTION && !(node->extras->ways >> WAY_DONE & 1));
}

bool tr_may_be_played(Outlook *outlook, const Node *scene, bool has_peak, bool is_showing)
{
    const uint8_t *may = outlook->nodes.items;
    if (!is_showing && !(may[scene->index] & MAY_DO_ALL))
        return false;
    tr_begin_trail(&outlook->trail);
    tr_add_to_trail(&outlook->trail, scene);
    for (const Node *node;
         !(may[scene->index] & MAY_BE_PLAYED) && (node = tr_follow_trail(&outlook->trail));)
        if (may[node->index] & MAY_DO_ALL &&
            is_milestone(tr_director(outlook->world->story), node, has_peak))
            tr_expect_of(outlook, scene, MAY_BE_PLAYED);
    return may[scene->index] & MAY_BE_PLAYED;
}

static void expect_of_plot(Outlook *outlook, const Plot *plot, unsigned what)
{
    uint8_t *may = &outlook->plots.items[plot - tr_director(outlook->world->story)->plots];
    outlook->has_grown |= (what & ~(unsigned)*may) != 0;
    *may |= (uint8_t)what;
}

/* The one after its last stands for its end. */
static void expect_step(Outlook *outlook, const Plot *plot, uint32_t step)
{
    if (step == plot->first_step + plot->step_count) {
        expect_of_plot(outlook, plot, MAY_END);
        return;
    }
    outlook->has_grown |= !outlook->steps.items[step];
    outlook->steps.items[step] = true;
}

static bool may_allow(Outlook *outlook, const Node *node)
{
    return !node->broken && tr_may_hold(outlook, node->when) && tr_may_hold(outlook, node->weight);
}

/* Whether each role that is needed may suit someone, or the one who is sure to have it. */
static bool may_fill_roles(Outlook *outlook, const Node *owner)
{
    bool may = true;
    outlook->owner = owner;
    for (uint32_t i = 0; may && i < owner->parameter_count; i++)
        may =
            owner->extras->castings[i].optional || tr_may_hold(outlook, owner->parameters[i].where);
    outlook->owner = NULL;
    return may;
}

static Who named_by(const Expr *expr)
{
    return expr && expr->op == OP_CHARACTER ? expr->index : 0;
}

static Who named_for(const Node *owner, uint32_t role)
{
    return owner->extras->castings[role].optional ? 0 : named_by(owner->extras->castings[role].is);
}

static bool may_begin(Outlook *outlook, const Plot *plot)
{
    const Node *node = &plot->node;
    if (tr_is_plot_used_up(&outlook->world->state, plot) || !may_allow(outlook, node))
        return false;
    for (uint32_t i = 0; i < node->parameter_count; i++)
        outlook->players[i] = named_for(node, i);
    return may_fill_roles(outlook, node);
}

/* None if the plot may yet be cast anew. */
static Who sure_player(const Outlook *outlook, const Plot *plot, uint32_t role)
{
    const State *state = &outlook->world->state;
    bool is_last_cast =
        plot == tr_plot_under_way(state) &&
        !(outlook->plots.items[plot - tr_director(state->story)->plots] & MAY_BEGIN);
    return is_last_cast ? tr_players_of(state, plot)[role].who : named_for(&plot->node, role);
}

static Who sure_actor(const Outlook *outlook, const Beat *beat, uint32_t role)
{
    const Plot *plot = beat->step ? beat->step->plot : NULL;
    if (beat->scene->extras->castings[role].optional)
        return 0;
    if (beat->withs && beat->withs[role])
        return named_by(beat->withs[role]);
    for (uint32_t i = 0; plot && i < plot->node.parameter_count; i++)
        if (plot->node.parameters[i].name == beat->scene->parameters[role].name)
            return sure_player(outlook, plot, i);
    /* One that breaks in may take the role over from any scene. */
    return beat->event ? 0 : named_for(beat->scene, role);
}

static bool may_be_possible(Outlook *outlook, const Beat *beat)
{
    outlook->owner = beat->step ? &beat->step->plot->node : NULL;
    for (uint32_t i = 0; outlook->owner && i < outlook->owner->parameter_count; i++)
        outlook->players[i] = sure_player(outlook, beat->step->plot, i);
    bool is_allowed = may_allow(outlook, &beat->node);
    outlook->owner = NULL;
    for (uint32_t i = 0; is_allowed && i < beat->scene->parameter_count; i++)
        outlook->players[i] = sure_actor(outlook, beat, i);
    return is_allowed && may_fill_roles(outlook, beat->scene);
}

static void expect_plots(Outlook *outlook)
{
    const State *state = &outlook->world->state;
    const Director *director = tr_director(state->story);
    const Plot *present = tr_plot_under_way(state);
    unsigned may = MAY_END;
    if (present) {
        expect_step(outlook, present, (uint32_t)(tr_direction(state)->step - director->steps));
        expect_of_plot(outlook, present, tr_may_drop_plot(state) ? MAY_BE_DROPPED : 0);
        may = outlook->plots.items[present - director->plots];
    }
    for (uint32_t i = 0; may & (MAY_END | MAY_BE_DROPPED) && i < director->plot_count; i++) {
        const Plot *plot = &director->plots[i];
        if (!may_begin(outlook, plot) || (plot == present && plot->once && !(may & MAY_BE_DROPPED)))
            continue;
        expect_of_plot(outlook, plot, MAY_BEGIN);
        expect_step(outlook, plot, plot->first_step);
    }
}

/* NULL unless it is playing. */
static const Showing *showing_of(const State *state, const Beat *beat)
{
    const Direction *direction = tr_direction(state);
    return direction->main.beat == beat    ? &direction->main
           : direction->mixed.beat == beat ? &direction->mixed
                                           : NULL;
}

static void expect_beat(Outlook *outlook, const Beat *beat, bool may_start)
{
    const State *state = &outlook->world->state;
    const Showing *showing = showing_of(state, beat);
    bool has_peaked = showing && showing->has_peaked;
    uint32_t step = beat->step ? (uint32_t)(beat->step - tr_director(state->story)->steps) : 0;
    if (beat->step && !outlook->steps.items[step])
        return;
    /* With no high point it could come again only before its first card, which leads no further. */
    bool is_last_time = beat->once && showing && (has_peaked || !beat->has_peak);
    may_start = may_start && !tr_is_beat_used_up(state, beat) && !is_last_time &&
                may_be_possible(outlook, beat);
    if (may_start)
        tr_arrive_at(outlook, beat->scene);
    if (beat->step &&
        (has_peaked || ((may_start || showing) &&
                        tr_may_be_played(outlook, beat->scene, beat->has_peak, showing))))
        expect_step(outlook, beat->step->plot, step + 1);
}

void tr_expect_choices(Outlook *outlook)
{
    const Director *director = tr_director(outlook->world->story);
    bool may_start = tr_may_hold(outlook, director->node.when);
    expect_plots(outlook);
    for (uint32_t i = 0; i < director->beat_count; i++)
        expect_beat(outlook, &director->beats[i], may_start);
}
