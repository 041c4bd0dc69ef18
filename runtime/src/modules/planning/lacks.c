/* Why there is no plan. It goes over the situations that can be reached, finds the part of the goal
 * that none of them gets past, and follows that back through the actions that could bring it about.
 */
#include "modules/planning/plans.h"
#include "state/facts.h"

enum {
    MOST_MAKERS = 64,
    LONGEST_CHAIN = 12
};

typedef struct {
    World *world;
    Arena *arena;
    Trial trial;
    Domain domain;
    Search search;
    uint32_t chain[LONGEST_CHAIN]; /* Options. */
    uint32_t length;
} Inquest;

/* How far an option gets in the situation where it gets furthest. */
typedef struct {
    uint32_t rank;
    const Expr *whole, *part; /* NULL if no condition is what stops it. */
    TroupeLackKind kind;      /* What does then. */
} Hurdle;

/* Binds its parameters. NULL for the goal. */
static const Node *enter_option(Inquest *inquest, uint32_t option, double *values)
{
    tr_enter_goal_scope(&inquest->domain, &inquest->trial);
    if (option == tr_goal_option(&inquest->domain))
        return NULL;
    const Node *action = tr_action_of_option(&inquest->domain, inquest->world, option, values);
    Evaluator *eval = &inquest->world->eval;
    eval->bound_count = 0;
    tr_bind_all(eval, action, values);
    double target =
        action->action.target ? tr_try_value(&inquest->trial, action->action.target) : eval->target;
    eval->target = target >= 1 ? (Who)target : 0;
    return action;
}

/* False if it holds. */
static bool stops_at(Inquest *inquest, const Expr *condition, Hurdle *hurdle)
{
    const Expr *parts[MOST_CONJUNCTS];
    uint32_t count = tr_list_conjuncts(condition, parts, 0, MOST_CONJUNCTS);
    if (tr_try_condition(&inquest->trial, condition)) {
        hurdle->rank += count;
        return false;
    }
    uint32_t met = 0;
    while (met + 1 < count && inquest->world->eval.cells[parts[met]->cell] == 1)
        met++;
    *hurdle = (Hurdle){hurdle->rank + met, condition, parts[met]};
    return true;
}

static Hurdle hurdle_here(Inquest *inquest, uint32_t option)
{
    double values[TROUPE_MAX_PARAMETERS];
    const Node *action = enter_option(inquest, option, values);
    Hurdle hurdle = {.kind = TROUPE_LACK_OTHER};
    for (uint32_t i = 0; action && i < action->parameter_count; i++)
        if (stops_at(inquest, action->parameters[i].where, &hurdle))
            return hurdle;
    stops_at(inquest, action ? action->when : inquest->domain.problem->goal, &hurdle);
    return hurdle;
}

static Hurdle find_hurdle(Inquest *inquest, uint32_t option)
{
    World *world = inquest->world;
    Hurdle furthest = {0};
    for (uint32_t i = 0; i < inquest->search.situations.count; i++) {
        tr_visit_situation(&inquest->search, &inquest->domain, i);
        tr_imagine(&inquest->domain, &inquest->trial);
        world->eval.work = 0;
        Hurdle hurdle = hurdle_here(inquest, option);
        furthest = i == 0 || hurdle.rank > furthest.rank ? hurdle : furthest;
    }
    tr_undo_trial(&inquest->trial, 0);
    double values[TROUPE_MAX_PARAMETERS];
    const Node *action = enter_option(inquest, option, values);
    if (action && action->action.once &&
        tr_has_done_so(&world->state, world->eval.self, action, values))
        return (Hurdle){UINT32_MAX, .kind = TROUPE_LACK_USED_UP};
    if (tr_is_barred(&inquest->search, option))
        return (Hurdle){UINT32_MAX, .kind = TROUPE_LACK_FAILED};
    return furthest;
}

static bool is_ever_possible(Inquest *inquest, uint32_t option)
{
    for (uint32_t i = 0; i < inquest->search.situations.count; i++) {
        tr_visit_situation(&inquest->search, &inquest->domain, i);
        const Outcome *outcome = tr_outcome_of(&inquest->domain, &inquest->trial, option);
        if (outcome && outcome->cost >= 0)
            return !tr_is_barred(&inquest->search, option);
    }
    return false;
}

static TroupeLack *new_lack(Inquest *inquest, const Node *node, const double *values)
{
    TroupeLack *lack = tr_arena_take(&inquest->world->memory, inquest->arena, 1, sizeof *lack);
    if (lack)
        *lack = (TroupeLack){
            .node = node->id,
            .element = node->element,
            .about = values ? tr_describe_values(inquest->world, inquest->arena, node, values) : "",
            .condition = ""};
    return lack;
}

static bool is_in_chain(const Inquest *inquest, uint32_t option)
{
    for (uint32_t i = 0; i < inquest->length; i++)
        if (inquest->chain[i] == option)
            return true;
    return false;
}

/* Such as pouring a jug into itself, which a condition rules out by its parameters alone. */
static bool is_no_way_at_all(Hurdle hurdle)
{
    const Expr *part = hurdle.part;
    if (!part || (part->op != OP_EQUAL && part->op != OP_UNEQUAL))
        return false;
    for (const Expr *operand = tr_first(part); operand; operand = tr_next(operand))
        if (operand->op != OP_PARAMETER && operand->op != OP_CHARACTER && operand->op != OP_SELF)
            return false;
    return true;
}

static const TroupeLack *explain(Inquest *inquest, uint32_t option, Hurdle hurdle);

/* Of the options that could meet the want, it follows the one that comes nearest to being possible.
 */
static void trace_want(Inquest *inquest, const Want *want, TroupeLack *lack)
{
    Domain *domain = &inquest->domain;
    uint32_t best = NO_INDEX;
    Hurdle nearest = {0};
    uint32_t makers = 0;
    lack->kind = TROUPE_LACK_NOTHING_DOES;
    for (uint32_t option = 0; option < tr_goal_option(domain) && makers < MOST_MAKERS; option++) {
        double values[TROUPE_MAX_PARAMETERS];
        const Node *action = enter_option(inquest, option, values);
        if (!tr_may_give(inquest->world, action, want))
            continue;
        TroupeLackKind doubt = tr_doubt_giving(inquest->world, action, want);
        makers++;
        lack->kind = TROUPE_LACK_NEVER_COMES;
        if (is_in_chain(inquest, option))
            continue;
        Hurdle hurdle = is_ever_possible(inquest, option) ? (Hurdle){UINT32_MAX, .kind = doubt}
                                                          : find_hurdle(inquest, option);
        if (hurdle.kind == TROUPE_LACK_NEVER_COMES || is_no_way_at_all(hurdle))
            continue;
        if (best == NO_INDEX || hurdle.rank > nearest.rank) {
            best = option;
            nearest = hurdle;
        }
    }
    if (best != NO_INDEX && inquest->length < LONGEST_CHAIN) {
        lack->kind = TROUPE_LACK_NEVER_READY;
        lack->next = explain(inquest, best, nearest);
    }
    for (uint32_t i = 0; makers == 0 && !lack->next && i < domain->problem->actions.count; i++) {
        const Node *action = domain->problem->actions.items[i];
        inquest->world->eval.bound_count = 0;
        TroupeLack *idle = tr_count_ways(&inquest->world->state, action) == 0 &&
                                   tr_may_give(inquest->world, action, want)
                               ? new_lack(inquest, action, NULL)
                               : NULL;
        if (idle) {
            idle->kind = TROUPE_LACK_NOBODY;
            lack->kind = TROUPE_LACK_NEVER_READY;
            lack->next = idle;
        }
    }
}

static const TroupeLack *explain(Inquest *inquest, uint32_t option, Hurdle hurdle)
{
    double values[TROUPE_MAX_PARAMETERS];
    const Node *action = enter_option(inquest, option, values);
    TroupeLack *lack = action ? new_lack(inquest, action, values)
                              : new_lack(inquest, inquest->domain.problem->card, NULL);
    if (!lack)
        return NULL;
    lack->kind = hurdle.kind;
    if (!hurdle.part)
        return lack;
    lack->condition = tr_source_of(inquest->world, inquest->arena, hurdle.part);
    lack->values = tr_show_scope(inquest->world, inquest->arena, &lack->value_count);
    Want want = tr_want_of(inquest->world, hurdle.whole, hurdle.part);
    inquest->chain[inquest->length++] = option;
    trace_want(inquest, &want, lack);
    return lack;
}

const TroupeLack *tr_find_lacks(World *world, Arena *arena, const Problem *problem,
                                const Plan *plan)
{
    Inquest inquest = {world, arena};
    const TroupeLack *lacks = NULL;
    world->host.asides++;
    tr_begin_trial(world, &inquest.trial);
    inquest.trial.is_patient = true;
    if (tr_fit_domain(&inquest.domain, problem, &inquest.trial)) {
        tr_begin_thinking(&inquest.search, &inquest.domain, &inquest.trial, plan, true);
        tr_go_on_searching(&inquest.search, &inquest.domain, &inquest.trial,
                           &(uint64_t){UINT64_MAX});
    }
    if (!world->memory.failed) {
        uint32_t goal = tr_goal_option(&inquest.domain);
        Hurdle hurdle = find_hurdle(&inquest, goal);
        lacks = hurdle.part ? explain(&inquest, goal, hurdle) : NULL;
        tr_enter_goal_scope(&inquest.domain, &inquest.trial);
    }
    tr_end_trial(&inquest.trial);
    world->host.asides--;
    tr_free_search(&inquest.search, &world->memory);
    tr_free_domain(&inquest.domain, &world->memory);
    return lacks;
}
