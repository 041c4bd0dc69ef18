/* A card with a goal runs a routine whose cards are chosen here, one step of its plan at a time. */
#include "modules/planning/plans.h"
#include "run/choices/candidates.h"
#include "run/flows/cards.h"
#include "run/host/mentions.h"
#include "run/legs.h"
#include "state/store.h"

/* What one failure counts toward leaving a step out. Where luck has a part, it is so much less that
 * a step is seldom given up for bad luck alone. */
#define FAILURE_SHARE (1.0 / 3)
#define LUCK_SHARE (1.0 / 7)
#define LEAST_SHARE 0.01

enum {
    STEP_WORK = 20
};

/* The innermost run of a stack, which has the plan. */
typedef struct {
    World *world;
    uint32_t stack, run;
    const Problem *problem;
    Plan *plan;
} Pursuit;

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
    plan->is_fresh = false;
}

static const FlowRun *goal_run(const Pursuit *pursuit)
{
    return tr_run_at(pursuit->world, tr_run_at(pursuit->world, pursuit->run)->caller);
}

static void enter_goal(const Pursuit *pursuit)
{
    tr_enter_card(pursuit->world, pursuit->stack, goal_run(pursuit));
}

static bool end_pursuit(const Pursuit *pursuit, bool has_failed, Cause cause)
{
    uint32_t caller = tr_run_at(pursuit->world, pursuit->run)->caller;
    tr_end_flow(pursuit->world, pursuit->stack, has_failed ? ENDING_FAILED : ENDING_DONE, cause);
    tr_end_card(pursuit->world, pursuit->stack, caller, has_failed, cause);
    return true;
}

static bool is_same_step(const PlanStep *step, const Node *action, const double *values)
{
    for (uint32_t i = 0; step->action == action && i < action->parameter_count; i++)
        if (step->values[i] != values[i])
            return false;
    return step->action == action;
}

/* ---- Steps that are over ---- */

static void note_failure(World *world, Plan *plan, const PlanStep *step, double share)
{
    Failure *failure = plan->failures.items;
    for (uint32_t i = 0; i < plan->failures.count; i++) {
        if (is_same_step(step, failure[i].action, failure[i].values)) {
            failure[i].share += share;
            return;
        }
    }
    Failure first = {step->action, share};
    memcpy(first.values, step->values, sizeof first.values);
    (void)VEC_PUSH(&world->memory, plan->failures, first);
}

static double share_of_failure(const Pursuit *pursuit, const FlowRun *run)
{
    World *world = pursuit->world;
    if (!run->card->extras->succeeds)
        return FAILURE_SHARE;
    tr_enter_card(world, pursuit->stack, run);
    Aside aside = tr_step_aside(world);
    double odds = tr_evaluate(&world->eval, run->card->extras->succeeds);
    tr_step_back(world, aside);
    double share = odds * LUCK_SHARE;
    return odds <= 0 || odds >= 1 ? FAILURE_SHARE : share > LEAST_SHARE ? share : LEAST_SHARE;
}

static void conclude_step(const Pursuit *pursuit)
{
    Plan *plan = pursuit->plan;
    const FlowRun *run = tr_run_at(pursuit->world, pursuit->run);
    PlanStep *step = &plan->steps.items[plan->current - 1];
    plan->current = 0;
    step->state = TROUPE_STEP_DONE;
    if (run->progress.has_failed || run->card->index != step->action->index) {
        note_failure(pursuit->world, plan, step, share_of_failure(pursuit, run));
        tr_drop_steps(plan);
    }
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
static void enter_steps(const Pursuit *pursuit)
{
    enter_goal(pursuit);
    pursuit->world->eval.bound_count = 0;
    pursuit->world->eval.elapsed = 0;
}

/* Makes it the world's candidate, if it is possible. */
static bool can_take(const Pursuit *pursuit, const PlanStep *step)
{
    enter_steps(pursuit);
    return tr_take_candidate(
        pursuit->world, card_for(&pursuit->problem->page->routine, step->action), step->values);
}

static bool is_only_cooling(const Pursuit *pursuit, const PlanStep *step)
{
    bool is_possible[2] = {false};
    for (int i = 0; i < 2 && step->action->extras->cooldown; i++) {
        Trial trial;
        enter_steps(pursuit);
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
    enter_goal(pursuit);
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
    plan->is_fresh = false;
    plan->goal_held = true;
    enter_steps(pursuit);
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
        plan->goal_held = goal_holds(pursuit);
}

static bool is_as_expected(const Pursuit *pursuit)
{
    const Plan *plan = pursuit->plan;
    if (plan->is_fresh)
        return true;
    Trial trial;
    enter_goal(pursuit);
    tr_begin_trial(pursuit->world, &trial);
    Domain *domain = tr_take_domain(&trial, pursuit->problem);
    bool is_same = domain && tr_digest(domain, &trial) == plan->steps.items[plan->next].expects;
    tr_end_trial(&trial);
    return is_same;
}

typedef enum {
    NEXT_TAKEN,
    NEXT_WAITS,
    NEXT_NEEDS_PLAN
} Next;

/* While some ready step is held up, the others go ahead: what holds it up may pass. */
static Next take_next_step(const Pursuit *pursuit)
{
    const Plan *plan = pursuit->plan;
    const PlanStep *steps = plan->steps.items;
    bool is_expected = is_as_expected(pursuit);
    if (is_expected && can_take(pursuit, &steps[plan->next])) {
        perform(pursuit, plan->next);
        return NEXT_TAKEN;
    }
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

/* ---- Finding things out ---- */

static void note_change(World *world, Who who, uint32_t offset)
{
    const Module *believer = tr_believer(&world->state, world->eval.self);
    if (believer)
        believer->find_out(world, world->eval.self, who, offset);
}

static void find_out(Trial *trial, Item item, Use use)
{
    const State *state = &trial->world->state;
    bool only_truths = *(const bool *)trial->user;
    if (item.sort == ITEM_ATTRIBUTE &&
        (!only_truths || tr_slot_of_item(state, item)->type == TROUPE_TYPE_BOOL))
        note_change(trial->world, item.who,
                    (uint32_t)state->cast.items[item.who].kind->offsets[item.index]);
}

/* A learner finds out how its goal really stands, or what is not so of a step that it tries. It
 * does not learn where a thing is from finding that it is not here. */
static void learn_by_trying(const Pursuit *pursuit, const PlanStep *step)
{
    Trial trial;
    bool only_truths = step != NULL;
    (step ? enter_steps : enter_goal)(pursuit);
    if (!tr_believer(&pursuit->world->state, pursuit->world->eval.self))
        return;
    tr_begin_trial(pursuit->world, &trial);
    tr_drop_beliefs(&trial);
    trial.observe = find_out;
    trial.user = &only_truths;
    if (step)
        tr_try_entering(&trial, step->action, step->values);
    else
        tr_try_condition(&trial, pursuit->problem->goal);
    tr_end_trial(&trial);
}

/* ---- Searching ---- */

/* What has become of the plan that the draft is to replace: the step that has failed or has to be
 * done again, or else the first that the draft does without. */
static Cause why_replaced(const Pursuit *pursuit, const PlanSteps *draft)
{
    const Plan *plan = pursuit->plan;
    const FlowRun *run = tr_run_at(pursuit->world, pursuit->run);
    if (plan->steps.count == 0 && run->progress.has_failed && *run->card->id)
        return (Cause){TROUPE_CAUSE_INNER, run->card};
    const PlanStep *last = plan->next > 0 ? &plan->steps.items[plan->next - 1] : NULL;
    if (last && is_same_step(last, draft->items[0].action, draft->items[0].values))
        return (Cause){TROUPE_CAUSE_RETRY, last->action};
    for (uint32_t i = plan->next; i < plan->steps.count; i++) {
        const PlanStep *step = &plan->steps.items[i];
        bool is_kept = step->state == TROUPE_STEP_DONE;
        for (uint32_t j = 0; j < draft->count && !is_kept; j++)
            is_kept = is_same_step(step, draft->items[j].action, draft->items[j].values);
        if (!is_kept)
            return (Cause){TROUPE_CAUSE_NONE, step->action};
    }
    return (Cause){TROUPE_CAUSE_NONE};
}

static bool adopt(const Pursuit *pursuit, PlanSteps *draft)
{
    Plan *plan = pursuit->plan;
    if (draft->count == 0) {
        tr_drop_steps(plan);
        learn_by_trying(pursuit, NULL);
        return false;
    }
    bool had_one = plan->steps.count > 0 || plan->failures.count > 0;
    Cause cause = why_replaced(pursuit, draft);
    PlanSteps spare = plan->steps;
    tr_drop_steps(plan);
    plan->steps = *draft;
    *draft = spare;
    tr_report_plan(pursuit->world, pursuit->problem, plan, SEARCH_FOUND,
                   had_one ? "remade" : "made", cause);
    return plan->is_fresh = true;
}

static bool give_up(const Pursuit *pursuit, SearchResult result, bool is_too_wide)
{
    World *world = pursuit->world;
    const Problem *problem = pursuit->problem;
    tr_drop_steps(pursuit->plan);
    tr_report_plan(world, problem, pursuit->plan, result, result == SEARCH_NONE ? "none" : "limit",
                   (Cause){0});
    TroupeEvent *event = result == SEARCH_LIMIT ? tr_event(world, TROUPE_EVENT_FAULT, problem->card,
                                                           world->eval.self, 0)
                                                : NULL;
    if (event)
        tr_set_message(
            world, event,
            is_too_wide
                ? N_("The steps for “%s” can be taken in more ways than the limit of 100,000, so "
                     "no plan was looked for. Give them fewer parameters, or smaller kinds.")
                : N_("The search for a plan for “%s” gave up at its limit of 200,000 situations or "
                     "5,000,000 steps. Give its numbers a lowest and a highest value, or split the "
                     "goal into smaller ones."),
            tr_title_of(world, problem->card));
    return end_pursuit(
        pursuit, true,
        (Cause){result == SEARCH_NONE ? TROUPE_CAUSE_NO_PLAN : TROUPE_CAUSE_SEARCH_LIMIT,
                &problem->page->routine});
}

/* Takes as many of the search's steps as the budget has room for. */
static bool think(const Pursuit *pursuit)
{
    World *world = pursuit->world;
    Plans *plans = tr_plans(&world->state);
    Trial trial;
    enter_goal(pursuit);
    tr_begin_trial(world, &trial);
    bool begins = !plans->searched;
    trial.is_patient = plans->is_patient;
    Domain *domain = begins ? tr_take_domain(&trial, pursuit->problem)
                            : &plans->domains.items[pursuit->problem->number];
    if (!domain) {
        tr_end_trial(&trial);
        return false;
    }
    if (begins)
        tr_begin_thinking(&plans->search, domain, &trial, pursuit->plan, false);
    plans->search.is_heard = !trial.is_patient;
    uint64_t steps = world->turn.last_step - world->turn.steps;
    SearchResult result = tr_go_on_searching(&plans->search, domain, &trial, &steps);
    world->turn.steps += steps - 1;
    bool carries_on =
        result == SEARCH_FOUND && tr_is_still_best(&plans->search, domain, &trial, pursuit->plan);
    if (result == SEARCH_FOUND && !carries_on)
        tr_order_steps(&plans->search, domain, &trial, &plans->draft);
    bool searches_again = result != SEARCH_GOES_ON && tr_may_be_patient(domain, &trial, result);
    tr_end_trial(&trial);

    plans->searched = result == SEARCH_GOES_ON ? pursuit->problem : NULL;
    plans->is_patient = searches_again || (plans->is_patient && plans->searched);
    world->turn.is_thinking = plans->searched || searches_again;
    pursuit->plan->is_fresh = carries_on;
    if (world->turn.is_thinking || carries_on || world->memory.failed)
        return true;
    return result == SEARCH_FOUND ? adopt(pursuit, &plans->draft)
                                  : give_up(pursuit, result, domain->is_too_wide);
}

/* ---- The guide ---- */

static bool go_on(World *world, uint32_t stack)
{
    uint32_t index = tr_stack_at(world, stack)->inner;
    const FlowRun *run = tr_run_at(world, index);
    Pursuit pursuit = {world, stack, index, tr_problem_of(world, run), tr_take_plan(world, index)};
    Plan *plan = pursuit.plan;
    if (!plan)
        return false;
    if (world->turn.is_thinking)
        return think(&pursuit);
    if (plan->current)
        conclude_step(&pursuit);
    Cause cause = {TROUPE_CAUSE_NONE};
    enter_goal(&pursuit);
    if (!plan->is_fresh &&
        tr_node_holds_because(world, pursuit.problem->card, pursuit.problem->goal, &cause))
        return end_pursuit(&pursuit, false, cause);

    Next next = plan->next < plan->steps.count ? take_next_step(&pursuit) : NEXT_NEEDS_PLAN;
    if (next == NEXT_NEEDS_PLAN && plan->is_fresh) {
        learn_by_trying(&pursuit, &plan->steps.items[plan->next]);
        note_failure(world, plan, &plan->steps.items[plan->next], FAILURE_SHARE);
        tr_drop_steps(plan);
        return false;
    }
    plan->is_fresh = false;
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

const Guide tr_plan_guide = {go_on, is_done, note_change, let_go, card_for};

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
