/* Setting searches up. */
#include "modules/planning/plans.h"

Domain *tr_take_domain(Trial *trial, const Problem *problem)
{
    World *world = trial->world;
    Plans *plans = tr_plans(&world->state);
    if (!plans->domains.items &&
        !VEC_ZEROED(&world->memory, plans->domains, tr_repertoire(world->story)->problem_count))
        return NULL;
    Domain *domain = &plans->domains.items[problem->number];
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

Prospect tr_seek(World *world, const void *question, const Node **first, double *values)
{
    Trial trial;
    Search search = {0};
    tr_begin_trial(world, &trial);
    tr_drop_beliefs(&trial);
    Domain *domain = tr_take_domain(&trial, question);
    SearchResult result = domain ? tr_think_through(&search, domain, &trial, NULL) : SEARCH_LIMIT;
    *first = NULL;
    if (result == SEARCH_FOUND && search.at) {
        const Situation *situation = &search.situations.items[search.at];
        while (situation->parent)
            situation = &search.situations.items[situation->parent];
        *first = tr_action_of_option(domain, world, situation->option, values);
    }
    tr_free_search(&search, &world->memory);
    tr_end_trial(&trial);
    return result == SEARCH_FOUND  ? PROSPECT_FOUND
           : result == SEARCH_NONE ? PROSPECT_NONE
                                   : PROSPECT_UNKNOWN;
}
