/* The search for a plan as a part of a turn, and what comes of it. */
#include "modules/planning/pursuit.h"

/* What has become of the plan that the draft is to replace: the step that has failed, or else the
 * first that the draft does without. */
static Cause why_replaced(const Pursuit *pursuit, const PlanSteps *draft)
{
    const Plan *plan = pursuit->plan;
    const FlowRun *run = tr_run_at(pursuit->world, pursuit->run);
    if (plan->steps.count == 0 && run->progress.has_failed && *run->card->id)
        return (Cause){TROUPE_CAUSE_INNER, run->card};
    for (uint32_t i = plan->next; i < plan->steps.count; i++) {
        const PlanStep *step = &plan->steps.items[i];
        bool is_kept = step->state == TROUPE_STEP_DONE;
        for (uint32_t j = 0; j < draft->count && !is_kept; j++)
            is_kept = tr_is_same_step(step, draft->items[j].action, draft->items[j].values);
        if (!is_kept)
            return (Cause){TROUPE_CAUSE_NONE, step->action};
    }
    return (Cause){TROUPE_CAUSE_NONE};
}

static Thought adopt(const Pursuit *pursuit, PlanSteps *draft)
{
    Plan *plan = pursuit->plan;
    if (draft->count == 0) {
        tr_drop_steps(plan);
        tr_learn_by_trying(pursuit, NULL);
        return THOUGHT_ENDS_TURN;
    }
    bool had_one = plan->steps.count > 0 || plan->failures.count > 0;
    const Node *letdown = plan->steps.count > 0 ? tr_note_letdown(pursuit, draft) : NULL;
    Cause cause = letdown ? (Cause){TROUPE_CAUSE_RETRY, letdown} : why_replaced(pursuit, draft);
    PlanSteps spare = plan->steps;
    tr_drop_steps(plan);
    plan->steps = *draft;
    *draft = spare;
    tr_report_plan(pursuit->world, pursuit->problem, plan, SEARCH_FOUND,
                   had_one ? "remade" : "made", cause);
    return THOUGHT_HAS_PLAN;
}

static NEVER_INLINE void give_up(const Pursuit *pursuit, SearchResult result, bool is_too_wide)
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
    tr_end_pursuit(pursuit, true,
                   (Cause){result == SEARCH_NONE ? TROUPE_CAUSE_NO_PLAN : TROUPE_CAUSE_SEARCH_LIMIT,
                           &problem->page->routine});
}

Thought tr_ponder(const Pursuit *pursuit)
{
    World *world = pursuit->world;
    Plans *plans = tr_plans(&world->state);
    Trial trial;
    tr_enter_goal(pursuit);
    tr_begin_trial(world, &trial);
    bool begins = !plans->searched;
    assert(pursuit->problem);
    trial.is_patient = plans->is_patient;
    Domain *domain = begins ? tr_take_domain(&trial, pursuit->problem)
                            : &plans->domains.items[pursuit->problem->number];
    if (!domain) {
        tr_end_trial(&trial);
        return THOUGHT_ENDS_TURN;
    }
    if (begins)
        tr_begin_thinking(&plans->search, domain, &trial, pursuit->plan, false);
    plans->search.is_heard = !trial.is_patient;
    uint64_t steps =
        world->turn.last_step > world->turn.steps ? world->turn.last_step - world->turn.steps : 1;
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
    if (world->turn.is_thinking || world->memory.failed)
        return THOUGHT_GOES_ON;
    if (result == SEARCH_FOUND)
        return carries_on ? THOUGHT_HAS_PLAN : adopt(pursuit, &plans->draft);
    give_up(pursuit, result, domain->is_too_wide);
    return THOUGHT_GOES_ON;
}
