/* What a story's expressions can ask of the director. */
#include "load/loader.h"
#include "modules/directing/directing.h"
#include "state/store.h"
#include "state/texts.h"

/* NO_INDEX if it has no such role. */
static uint32_t role_of(const State *state, const Node *owner, double text)
{
    uint32_t role = tr_parameter_index(state->story, owner, tr_text_of(state, text));
    return role != NO_INDEX && owner->parameters[role].ranges ? role : NO_INDEX;
}

/* Whoever has the role in the plot under way, or else in a scene. With `only`, nobody else counts.
 */
static Who find_player(const State *state, double name, Who only)
{
    const Plot *plot = tr_plot_under_way(state);
    uint32_t role = plot ? role_of(state, &plot->node, name) : NO_INDEX;
    Who who = role == NO_INDEX ? 0 : tr_direction(state)->players.items[role].who;
    if (who && (!only || who == only))
        return who;
    for (uint32_t stack = 1; stack <= state->scenes.count; stack++) {
        for (uint32_t at = tr_stack_in(state, stack)->inner; at;
             at = state->runs.items[at].caller) {
            const FlowRun *run = &state->runs.items[at];
            role = role_of(state, tr_flow_of(run), name);
            who =
                role == NO_INDEX ? 0 : (Who)tr_cells(state, tr_run_scope(state, run))[2 * role + 1];
            if (who && (!only || who == only))
                return who;
        }
    }
    return 0;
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
    return tr_plot_under_way(eval->state) == plot_in(eval, call);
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
