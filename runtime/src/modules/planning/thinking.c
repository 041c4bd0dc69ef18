/* Setting searches up. */
#include "modules/planning/plans.h"

/* Swaps it for the one that this kind has had, or for a blank one. */
static NEVER_INLINE void shelve(Plans *plans, Memory *memory, Domain *domain, const Kind *kind)
{
    uint32_t at = 0;
    while (at < plans->shelved.count && (plans->shelved.items[at].problem != domain->problem ||
                                         plans->shelved.items[at].kind != kind))
        at++;
    if (at == plans->shelved.count && !VEC_PUSH(memory, plans->shelved, (Domain){0}))
        return;
    Domain other = plans->shelved.items[at];
    plans->shelved.items[at] = *domain;
    *domain = other;
}

void tr_drop_domains(Plans *plans, Memory *memory)
{
    for (uint32_t i = 0; i < plans->domains.count; i++)
        tr_free_domain(&plans->domains.items[i], memory);
    for (uint32_t i = 0; i < plans->shelved.count; i++)
        tr_free_domain(&plans->shelved.items[i], memory);
    FREE_ALL(memory, plans->domains.items, plans->shelved.items);
    memset(&plans->domains, 0, sizeof plans->domains);
    memset(&plans->shelved, 0, sizeof plans->shelved);
}

Domain *tr_take_domain(Trial *trial, const Problem *problem)
{
    World *world = trial->world;
    Plans *plans = tr_plans(&world->state);
    if (!plans->domains.items &&
        !VEC_ZEROED(&world->memory, plans->domains, tr_repertoire(world->story)->problem_count))
        return NULL;
    Domain *domain = &plans->domains.items[problem->number];
    const Kind *kind = world->state.cast.items[trial->self].kind;
    if (domain->kind != kind && domain->problem)
        shelve(plans, &world->memory, domain, kind);
    return tr_fit_domain(domain, problem, trial) ? domain : NULL;
}

void tr_begin_thinking(Search *search, Domain *domain, Trial *trial, const Plan *plan,
                       bool is_blind)
{
    tr_load_start(domain, trial);
    tr_begin_search(search, domain, trial, is_blind);
    for (uint32_t i = 0; plan && i < plan->failures.count; i++) {
        const Failure *failure = &plan->failures.items[i];
        if (tr_at_least(failure->share, 1))
            (void)VEC_PUSH(&trial->world->memory, search->barred,
                           tr_option_for(domain, trial->world, failure->action, failure->values));
    }
}

bool tr_may_be_patient(const Domain *domain, const Trial *trial, SearchResult result)
{
    return result != SEARCH_FOUND && domain->problem->has_cooldowns && !trial->is_patient;
}

SearchResult tr_think_through(Search *search, Domain *domain, Trial *trial, const Plan *plan)
{
    tr_begin_thinking(search, domain, trial, plan, false);
    SearchResult result = tr_go_on_searching(search, domain, trial, &(uint64_t){UINT64_MAX});
    if (!tr_may_be_patient(domain, trial, result))
        return result;
    trial->is_patient = true;
    return tr_think_through(search, domain, trial, plan);
}

static void follow_outcome(Domain *domain, const Outcome *outcome)
{
    uint64_t *now = domain->now.items;
    now[0] = (now[0] & ~outcome->mask) | outcome->bits;
    for (uint32_t i = 0; i < outcome->patch_count; i++) {
        const Patch *patch = &domain->patches.items[outcome->first_patch + i];
        now[patch->word] = (now[patch->word] & ~patch->mask) | patch->bits;
    }
}

bool tr_is_still_best(const Search *search, Domain *domain, Trial *trial, Plan *plan)
{
    if (plan->next == plan->steps.count || search->at == 0)
        return false;
    tr_visit_situation(search, domain, 0);
    double cost = 0;
    uint32_t free_steps = 0;
    for (uint32_t i = plan->next; i < plan->steps.count; i++) {
        PlanStep *step = &plan->steps.items[i];
        if (step->state == TROUPE_STEP_DONE)
            continue;
        uint32_t option = tr_option_for(domain, trial->world, step->action, step->values);
        const Outcome *outcome = option == NO_INDEX ? NULL : tr_outcome_of(domain, trial, option);
        if (!outcome || !(outcome->cost >= 0))
            return false;
        step->expects = tr_digest_at_hand(domain, trial);
        cost += step->cost = outcome->cost;
        free_steps += outcome->cost == 0;
        follow_outcome(domain, outcome);
    }
    const Situation *best = &search->situations.items[search->at];
    return tr_at_most(cost, best->cost) && free_steps <= best->free_steps &&
           tr_outcome_of(domain, trial, tr_goal_option(domain));
}

Prospect tr_seek_step(World *world, const Problem *problem, bool knows_all, const Node **first,
                      double *values)
{
    Trial trial;
    Search search = {0};
    tr_begin_trial(world, &trial);
    if (knows_all)
        tr_drop_beliefs(&trial);
    /* An inquiry may come while a search that has been paused is using the world's own. */
    Domain spare = {0};
    Domain *domain = tr_plans(&world->state)->searched != problem ? tr_take_domain(&trial, problem)
                     : tr_fit_domain(&spare, problem, &trial)     ? &spare
                                                                  : NULL;
    SearchResult result = domain ? tr_think_through(&search, domain, &trial, NULL) : SEARCH_LIMIT;
    *first = NULL;
    if (result == SEARCH_FOUND && search.at) {
        const Situation *situation = &search.situations.items[search.at];
        while (situation->parent)
            situation = &search.situations.items[situation->parent];
        *first = tr_action_of_option(domain, world, situation->option, values);
    }
    tr_free_search(&search, &world->memory);
    tr_free_domain(&spare, &world->memory);
    tr_end_trial(&trial);
    return result == SEARCH_FOUND  ? PROSPECT_FOUND
           : result == SEARCH_NONE ? PROSPECT_NONE
                                   : PROSPECT_UNKNOWN;
}

Prospect tr_seek(World *world, const void *question, const Node **first, double *values)
{
    return tr_seek_step(world, question, true, first, values);
}
