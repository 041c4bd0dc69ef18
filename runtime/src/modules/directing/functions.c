/* What a story's expressions can ask of the director. */
#include "load/loader.h"
#include "modules/directing/directing.h"
#include "state/store.h"
#include "state/texts.h"

/* A look for who has a role. With `only`, nobody else counts. */
typedef struct {
    const State *state;
    const char *role;
    Who only, found;
} Search;

/* NO_INDEX if the scene or plot has no such role, or the search is over. */
static uint32_t role_in(const Search *search, const Node *owner)
{
    uint32_t role =
        search->found ? NO_INDEX : tr_parameter_index(search->state->story, owner, search->role);
    return role != NO_INDEX && owner->parameters[role].ranges ? role : NO_INDEX;
}

static void consider(Search *search, Who who)
{
    search->found = !search->only || who == search->only ? who : 0;
}

static void look_in_cast(Search *search, const Node *owner, const Cast *cast)
{
    uint32_t role = role_in(search, owner);
    if (role != NO_INDEX)
        consider(search, (Who)cast->values[role]);
}

static void look_in_plot(Search *search, const Plot *plot)
{
    uint32_t role = role_in(search, &plot->node);
    if (role != NO_INDEX)
        consider(search, tr_players_of(search->state, plot)[role].who);
}

static void look_in_scenes(Search *search)
{
    const State *state = search->state;
    for (uint32_t stack = 1; stack <= state->scenes.count; stack++) {
        for (uint32_t at = tr_stack_in(state, stack)->inner; at;
             at = state->runs.items[at].caller) {
            const FlowRun *run = &state->runs.items[at];
            uint32_t role = role_in(search, tr_flow_of(run));
            if (role != NO_INDEX)
                consider(search, (Who)tr_cells(state, tr_run_scope(state, run))[2 * role + 1]);
        }
    }
}

static const Plot *present_plot(const State *state)
{
    const Billing *supposed = tr_direction(state)->supposed;
    return supposed && supposed->beat->step ? supposed->beat->step->plot : tr_plot_under_way(state);
}

/* In the plot under way, or else in a scene, or else in a plot that is over. */
static Who find_player(const State *state, double name, Who only)
{
    const Director *director = tr_director(state->story);
    const Billing *supposed = tr_direction(state)->supposed;
    const Plot *plot = present_plot(state);
    Search search = {state, tr_text_of(state, name), only};
    if (supposed && supposed->beat->step)
        look_in_cast(&search, &plot->node, &supposed->plot);
    else if (plot)
        look_in_plot(&search, plot);
    if (supposed)
        look_in_cast(&search, supposed->beat->scene, &supposed->scene);
    look_in_scenes(&search);
    if (!tr_direction(state)->players.items || (plot && role_in(&search, &plot->node) != NO_INDEX))
        return search.found;
    for (uint32_t i = 0; i < director->plot_count; i++)
        look_in_plot(&search, &director->plots[i]);
    return search.found;
}

static double plays(Evaluator *eval, const Expr *call, const double *values)
{
    return values[0] != 0 && find_player(eval->state, values[1], (Who)values[0]);
}

static double cast_as(Evaluator *eval, const Expr *call, const double *values)
{
    return find_player(eval->state, values[0], 0);
}

static const Plot *plot_in(const Evaluator *eval, const Expr *call)
{
    return &tr_director(eval->state->story)->plots[call->index];
}

static double in_plot(Evaluator *eval, const Expr *call, const double *values)
{
    return present_plot(eval->state) == plot_in(eval, call);
}

static double plot_ended(Evaluator *eval, const Expr *call, const double *values)
{
    return tr_times_of_plot(eval->state, plot_in(eval, call)) > 0;
}

static double arc_wants(Evaluator *eval, const Expr *call, const double *values)
{
    return tr_wanted_at(&tr_director(eval->state->story)->arc, (double)eval->state->tick);
}

static bool holds_role(const Element *element, const char *name)
{
    FOR_CHILDREN (child, element, TAGS(TAG_SCENE, TAG_DIRECTOR, TAG_PLOT, TAG_ROLE)) {
        const char *own = child->tag == TAG_ROLE ? tr_field(child, FIELD_NAME) : NULL;
        if (own ? strcmp(own, name) == 0 : holds_role(child, name))
            return true;
    }
    return false;
}

static const char *check_role(Loader *loader, const char *name)
{
    return holds_role(loader->root, name) ? NULL : N_("No plot or scene has the role “%s”.");
}

const BuiltIn tr_directing_functions[] = {
    {SIGNATURE(plays), plays, READS_ANYTHING, .check_text = check_role},
    {SIGNATURE(cast_as), cast_as, READS_ANYTHING, .check_text = check_role},
    {SIGNATURE(in_plot), in_plot, READS_ANYTHING},
    {SIGNATURE(plot_ended), plot_ended, READS_ANYTHING},
    {SIGNATURE(arc_wants), arc_wants, READS_ANYTHING},
    {NULL},
};
