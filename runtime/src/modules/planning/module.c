#include "modules/planning/plans.h"

/* Of the caches, a copy needs only what a search under way is using. */
static void detach(void *state, Memory *memory)
{
    Plans *copy = state;
    VEC_DETACH(memory, copy->plans);
    copy->plans.count = copy->plans.items ? copy->plans.count : 0;
    for (uint32_t i = 0; i < copy->plans.count; i++) {
        VEC_DETACH(memory, copy->plans.items[i].steps);
        VEC_DETACH(memory, copy->plans.items[i].failures);
    }
    copy->draft = (PlanSteps){0};
    copy->trial = NULL;
    VEC_DETACH(memory, copy->ahead.trails);
    VEC_DETACH(memory, copy->holdings.sets);
    VEC_DETACH(memory, copy->holdings.by_value.entries);
    const Domain *domains = copy->domains.items;
    uint32_t count = copy->domains.count;
    copy->domains.items = NULL;
    copy->domains.count = 0;
    memset(&copy->shelved, 0, sizeof copy->shelved);
    if (!copy->searched || !VEC_ZEROED(memory, copy->domains, count)) {
        copy->search = (Search){0};
        return;
    }
    Domain *domain = &copy->domains.items[copy->searched->number];
    *domain = domains[copy->searched->number];
    tr_detach_domain(domain, memory);
    tr_detach_search(&copy->search, memory);
}

static void free_state(void *state, Memory *memory)
{
    Plans *plans = state;
    for (uint32_t i = 0; i < plans->plans.count; i++)
        FREE_ALL(memory, plans->plans.items[i].steps.items, plans->plans.items[i].failures.items);
    tr_drop_domains(plans, memory);
    tr_free_search(&plans->search, memory);
    tr_free_holdings(&plans->holdings, memory);
    FREE_ALL(memory, plans->plans.items, plans->draft.items, plans->ahead.trails.items);
}

const Module tr_planning_module = {
    .functions = (const BuiltIn[]){{NULL}},
    .load = tr_load_planning,
    .mark_nodes = tr_mark_steps,
    .finish_loading = tr_make_step_cards,
    .state_size = sizeof(Plans),
    .detach = detach,
    .free = free_state,
    .passes = (Pass *const[]){NULL},
    .purge = tr_purge_plans,
    .pose = tr_pose,
    .seek = tr_seek,
    .write = tr_write_plans,
    .readers = tr_planning_readers,
};
