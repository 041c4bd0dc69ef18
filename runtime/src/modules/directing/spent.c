/* Whether the director has anything left to offer, in a world where nothing else is happening. */
#include "debug/delays.h"
#include "modules/directing/directing.h"

/* Whether the condition or weight is against it, and will stay so. */
static bool stays_against(Evaluator *eval, const Expr *expr)
{
    const TroupeStory *story = eval->state->story;
    /* Until then, it may go by what the arc wants. */
    if (!expr || (double)eval->state->tick < troupe_story_arc_end(story) ||
        tr_changes_with_time(story, expr))
        return false;
    eval->faulted = eval->unsure = false;
    return tr_evaluate(eval, expr) <= 0 && !eval->faulted && !eval->unsure;
}

static bool is_barred(Evaluator *eval, const Node *node)
{
    return node->broken || stays_against(eval, node->when) || stays_against(eval, node->weight);
}

static bool may_come(Evaluator *eval, const Beat *beat)
{
    const State *state = eval->state;
    const Direction *direction = tr_direction(state);
    const Plot *plot = beat->step ? beat->step->plot : NULL;
    eval->bound_count = 0;
    if (beat->event || tr_is_beat_used_up(state, beat))
        return false;
    if (plot && direction->step) {
        for (uint32_t i = 0; plot == direction->step->plot && i < plot->node.parameter_count; i++)
            if (tr_players_of(state, plot)[i].who || plot->node.extras->castings[i].optional)
                tr_bind(eval, tr_label_of(&plot->node.parameters[i]),
                        tr_players_of(state, plot)[i].who);
            else
                return true;
        return beat->step == direction->step && !is_barred(eval, &beat->node);
    }
    if (plot && (beat->step != &tr_director(state->story)->steps[plot->first_step] ||
                 tr_is_plot_used_up(state, plot) || is_barred(eval, &plot->node)))
        return false;
    return !is_barred(eval, &beat->node);
}

bool tr_is_director_spent(const State *state)
{
    const Director *director = tr_director(state->story);
    if (!director->exists || tr_direction(state)->cues.count > 0)
        return !director->exists;
    Memory memory = tr_memory(state->memory->allocator, state->memory->user);
    Evaluator eval;
    bool has_more = !tr_init_evaluator(&eval, state, &memory);
    if (!has_more && !is_barred(&eval, &director->node))
        for (uint32_t i = 0; !has_more && i < director->beat_count; i++)
            has_more = may_come(&eval, &director->beats[i]);
    tr_free_evaluator(&eval);
    return !has_more;
}
