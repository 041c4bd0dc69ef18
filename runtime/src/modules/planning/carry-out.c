/* A card with a goal runs a routine whose cards are chosen here, one step of its plan at a time. */
#include "modules/planning/pursuit.h"
#include "run/choices/candidates.h"
#include "run/flows/cards.h"
#include "run/host/mentions.h"
#include "run/legs.h"
#include "state/store.h"

enum {
    STEP_WORK = 20,
    /* Of a domain that is set up anew. */
    FIELDS_IN_A_STEP = 4,
    OPTIONS_IN_A_STEP = 256
};

Plan *tr_take_plan(World *world, uint32_t run)
{
    Plans *plans = tr_plans(&world->state);
    while (plans->plans.count <= run)
        if (!VEC_PUSH(&world->memory, plans->plans, (Plan){0}))
            return NULL;
    return &plans->plans.items[run];
}

void tr_drop_steps(Plan *plan)
{
    plan->steps.count = plan->next = plan->current = 0;
    plan->steps.tops = 0;
}

static const FlowRun *goal_run(const Pursuit *pursuit)
{
    return tr_run_at(pursuit->world, tr_run_at(pursuit->world, pursuit->run)->caller);
}

void tr_enter_goal(const Pursuit *pursuit)
{
    tr_enter_card(pursuit->world, pursuit->stack, goal_run(pursuit));
}

void tr_end_pursuit(const Pursuit *pursuit, bool has_failed, Cause cause)
{
    uint32_t caller = tr_run_at(pursuit->world, pursuit->run)->caller;
    tr_end_flow(pursuit->world, pursuit->stack, has_failed ? ENDING_FAILED : ENDING_DONE, cause);
    tr_end_card(pursuit->world, pursuit->stack, caller, has_failed, cause);
}

bool tr_is_same_step(const PlanStep *step, const Node *action, const double *values)
{
    for (uint32_t i = 0; step->action == action && i < action->parameter_count; i++)
        if (step->values[i] != values[i])
            return false;
    return step->action == action;
}

/* ---- Steps that are over ---- */

static void conclude_step(const Pursuit *pursuit)
{
    Plan *plan = pursuit->plan;
    const FlowRun *run = tr_run_at(pursuit->world, pursuit->run);
    PlanStep *step = &plan->steps.items[plan->current - 1];
    plan->current = 0;
    tr_learn_by_doing(pursuit, step);
    if (run->progress.has_failed || run->card->index != step->action->index)
        tr_note_failure(pursuit, step, true);
    step->state = TROUPE_STEP_DONE;
    while (plan->next < plan->steps.count &&
           plan->steps.items[plan->next].state == TROUPE_STEP_DONE)
        plan->next++;
}

/* ---- Taking steps ---- */

static const Node *card_for(const Node *routine, const Node *action)
{
    const StepPage *page = (const StepPage *)routine;
    uint32_t low = 0;
    for (uint32_t high = page->card_count; action && low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (page->cards[middle].index == action->index)
            return &page->cards[middle];
        if (page->cards[middle].index < action->index)
            low = middle + 1;
        else
            high = middle;
    }
    return action ? NULL : &page->blank;
}

/* A step sees the goal's target, and none of its parameters. */
void tr_enter_steps(const Pursuit *pursuit)
{
    tr_enter_goal(pursuit);
    pursuit->world->eval.bound_count = 0;
    pursuit->world->eval.elapsed = 0;
}

/* Makes it the world's candidate, if it is possible. */
static bool can_take(const Pursuit *pursuit, const PlanStep *step)
{
    tr_enter_steps(pursuit);
    return tr_take_candidate(
        pursuit->world, tr_planning_of(pursuit->world->story, step->action).card, step->values);
}

static bool is_only_cooling(const Pursuit *pursuit, const PlanStep *step)
{
    bool is_possible[2] = {false};
    for (int i = 0; i < 2 && step->action->extras->cooldown; i++) {
        Trial trial;
        tr_enter_steps(pursuit);
        tr_begin_trial(pursuit->world, &trial);
        tr_drop_beliefs(&trial);
        trial.is_patient = i;
        is_possible[i] = tr_try_entering(&trial, step->action, step->values);
        tr_end_trial(&trial);
    }
    return !is_possible[false] && is_possible[true];
}

static bool goal_holds(const Pursuit *pursuit)
{
    World *world = pursuit->world;
    tr_enter_goal(pursuit);
    Aside aside = tr_step_aside(world);
    bool holds = tr_holds(&world->eval, pursuit->problem->goal) && !world->eval.faulted;
    tr_step_back(world, aside);
    return holds;
}

/* The world's candidate is that step. */
static void perform(const Pursuit *pursuit, uint32_t index)
{
    World *world = pursuit->world;
    Plan *plan = pursuit->plan;
    FlowRun *run = tr_run_at(world, pursuit->run);
    const Node *card = world->turn.candidate.action;
    plan->steps.items[index].state = TROUPE_STEP_UNDER_WAY;
    plan->current = index + 1;
    plan->goal_held = true;
    tr_enter_steps(pursuit);
    run->target = world->eval.target;
    tr_clear_run_scope(world, pursuit->run);
    world->turn.performed.items[card->index] = ++world->turn.performances;
    if (!tr_spend(&world->eval, STEP_WORK))
        return;
    tr_perform_card(world, pursuit->stack, 0);
    /* What the step is still to do by itself, it is left to finish. */
    run = tr_run_at(world, pursuit->run);
    if (run->card == card && run->progress.leg == LEG_WAITING && !card->extras->runs &&
        !(card->extras->movement && card->action.done) &&
        world->state.current_stack == pursuit->stack)
        plan->goal_held =
            (card->effects || card->extras->movement || pursuit->problem->goal_reads_doings) &&
            goal_holds(pursuit);
}

static bool is_as_expected(const Pursuit *pursuit)
{
    const Plan *plan = pursuit->plan;
    Trial trial;
    tr_enter_goal(pursuit);
    tr_begin_trial(pursuit->world, &trial);
    Domain *domain = tr_take_domain(&trial, pursuit->problem);
    bool is_same = domain && tr_digest(domain, &trial) == plan->steps.items[plan->next].expects;
    tr_end_trial(&trial);
    if (domain && tr_is_fleeting(domain))
        pursuit->world->turn.steps +=
            domain->digested / FIELDS_IN_A_STEP + domain->options.count / OPTIONS_IN_A_STEP;
    return is_same;
}

typedef enum {
    NEXT_TAKEN,
    NEXT_WAITS,
    NEXT_NEEDS_PLAN
} Next;

/* While some ready step is held up, the others go ahead: what holds it up may pass. */
static Next take_next_step(const Pursuit *pursuit, bool is_expected)
{
    const Plan *plan = pursuit->plan;
    const PlanStep *steps = plan->steps.items;
    if (is_expected && can_take(pursuit, &steps[plan->next])) {
        perform(pursuit, plan->next);
        return NEXT_TAKEN;
    }
    tr_weave_steps(&pursuit->plan->steps);
    uint32_t end = plan->steps.count > TROUPE_MAX_NETWORK ? plan->next + 1 : plan->steps.count;
    uint64_t left = 0;
    for (uint32_t i = plan->next; i < end && plan->steps.count <= TROUPE_MAX_NETWORK; i++)
        left |= (uint64_t)(steps[i].state != TROUPE_STEP_DONE) << i;
    uint32_t possible = NO_INDEX;
    bool is_any_held = false;
    bool is_any_cooling = false;
    for (uint32_t i = end; i-- > plan->next;) {
        if (steps[i].state == TROUPE_STEP_DONE || steps[i].after & left)
            continue;
        bool can = can_take(pursuit, &steps[i]);
        possible = can ? i : possible;
        is_any_held |= !can;
        is_any_cooling |= !can && is_only_cooling(pursuit, &steps[i]);
    }
    if (possible != NO_INDEX && is_any_held) {
        perform(pursuit, possible);
        return NEXT_TAKEN;
    }
    return is_any_cooling && is_expected ? NEXT_WAITS : NEXT_NEEDS_PLAN;
}

/* ---- The guide ---- */

/* False ends the turn. */
static bool think(const Pursuit *pursuit)
{
    Thought thought = tr_ponder(pursuit);
    if (thought != THOUGHT_HAS_PLAN)
        return thought == THOUGHT_GOES_ON;
    Next next = take_next_step(pursuit, true);
    if (next == NEXT_NEEDS_PLAN) {
        const PlanStep *first = &pursuit->plan->steps.items[pursuit->plan->next];
        tr_learn_by_trying(pursuit, first);
        tr_note_failure(pursuit, first, false);
    }
    return next == NEXT_TAKEN;
}

static bool go_on(World *world, uint32_t stack)
{
    uint32_t index = tr_stack_at(world, stack)->inner;
    const FlowRun *run = tr_run_at(world, index);
    Pursuit pursuit = {world, stack, index, tr_problem_of(world, run), tr_take_plan(world, index)};
    Plan *plan = pursuit.plan;
    assert(pursuit.problem);
    if (!plan)
        return false;
    if (world->turn.is_thinking)
        return think(&pursuit);
    if (plan->current)
        conclude_step(&pursuit);
    Cause cause = {TROUPE_CAUSE_NONE};
    tr_enter_goal(&pursuit);
    if (tr_node_holds_because(world, pursuit.problem->card, pursuit.problem->goal, &cause)) {
        tr_end_pursuit(&pursuit, false, cause);
        return true;
    }
    Next next = plan->next < plan->steps.count ? take_next_step(&pursuit, is_as_expected(&pursuit))
                                               : NEXT_NEEDS_PLAN;
    if (next != NEXT_NEEDS_PLAN)
        return next == NEXT_TAKEN;
    /* As with a loop of cards, it goes round once a turn at most. */
    const Node *last = tr_run_at(world, index)->card;
    return !(*last->id && world->turn.performed.items[last->index] > world->turn.since) &&
           think(&pursuit);
}

static bool is_done(World *world, uint32_t index, Cause *cause)
{
    const FlowRun *run = tr_run_at(world, index);
    const Plan *plan = run->callee ? tr_plan_of(&world->state, run->callee) : NULL;
    return plan && !plan->goal_held && tr_is_waiting(tr_run_at(world, run->callee)) &&
           tr_node_holds_because(world, run->card, run->card->extras->goal, cause);
}

static void let_go(World *world, uint32_t run)
{
    Plan *plan = tr_plan_of(&world->state, run);
    if (!plan)
        return;
    tr_drop_steps(plan);
    plan->failures.count = 0;
    plan->goal_held = false;
}

const Guide tr_plan_guide = {go_on, is_done, tr_notice_change, let_go, card_for};

/* ---- Removal ---- */

static bool names_the_gone(World *world, const Node *action, const double *values)
{
    bool found = false;
    for (uint32_t i = 0; i < action->parameter_count; i++)
        found |= action->parameters[i].ranges && tr_is_gone(world, (Who)values[i]);
    return found;
}

static void purge_stack(World *world, uint32_t stack)
{
    FOR_RUNS(at, &world->state, stack)
    {
        Plan *plan = tr_plan_of(&world->state, at);
        for (uint32_t i = 0; plan && i < plan->steps.count; i++)
            if (names_the_gone(world, plan->steps.items[i].action, plan->steps.items[i].values))
                tr_drop_steps(plan);
        uint32_t kept = 0;
        for (uint32_t i = 0; plan && i < plan->failures.count; i++)
            if (!names_the_gone(world, plan->failures.items[i].action,
                                plan->failures.items[i].values))
                plan->failures.items[kept++] = plan->failures.items[i];
        if (plan)
            plan->failures.count = kept;
    }
}

void tr_purge_plans(World *world, Who who)
{
    FOR_ROUTINES(stack, &world->state, who)
    purge_stack(world, stack);
    if (tr_engagement(&world->state, who).is_in)
        purge_stack(world, tr_engagement(&world->state, who).is_in);
}
