/* What the module keeps of a state: the plans that are being carried out. A search lasts within one
 * turn, so there is one at most, and no save holds it. */
#pragma once

#include "modules/planning/ahead.h"
#include "modules/planning/knowledge.h"
#include "modules/planning/search.h"
#include "run/flows/guide.h"

typedef struct {
    const Node *action;
    double cost;
    union {
        /* A bit for each earlier step that it comes after, and for those of them that it needs. */
        struct {
            uint64_t after, needs;
        };
        /* Until the steps are woven: the fields that it reads, and what it writes. */
        struct {
            uint64_t reads, mask, bits;
        };
    };
    uint64_t expects; /* The digest of the values that it is to find. */
    TroupeStepState state;
    bool is_for_goal;
    double values[TROUPE_MAX_PARAMETERS];
} PlanStep;

typedef struct {
    PlanStep *items;
    uint32_t count, capacity;
    /* Most plans are carried out from first to last, and nobody asks for their network. This is
     * what tr_weave_steps needs, of the one word that changes. `tops` is 0 once they are woven. */
    uint64_t tops, axes, start, wanted;
} PlanSteps;

typedef struct {
    const Node *action;
    double share;  /* From 1 on, the step is left out of plans. */
    uint32_t left; /* The fewest steps that were left when it failed. */
    double values[TROUPE_MAX_PARAMETERS];
} Failure;

typedef struct {
    PlanSteps steps;
    VEC(Failure) failures;
    uint32_t next;    /* No step before this is left to do. */
    uint32_t current; /* The step under way, plus 1. */
    bool goal_held;   /* That step has made the goal hold, or may yet, and is seen to its end. */
} Plan;

typedef struct {
    VEC(Plan) plans;     /* By the run that performs the steps. */
    VEC(Domain) domains; /* By problem: that of the kind which has had it last. */
    VEC(Domain) shelved; /* Those of other kinds. */
    Search search;
    const Problem *searched; /* NULL between searches. */
    bool is_patient;
    PlanSteps draft;
    Trial *trial; /* The innermost that is under way. */
    Holdings holdings;
    Foreseeing ahead;
} Plans;

static inline Plans *tr_plans(const State *state)
{
    return state->modules[MODULE_PLANNING];
}

/* NULL if it has had none. */
static inline Plan *tr_plan_of(const State *state, uint32_t run)
{
    return run < tr_plans(state)->plans.count ? &tr_plans(state)->plans.items[run] : NULL;
}

/* NULL unless the run performs the steps of a plan. */
static inline const Problem *tr_problem_of(const World *world, const FlowRun *run)
{
    return run->card->extras->guide && run->caller
               ? tr_planning_of(world->story, tr_run_at(world, run->caller)->card).problem
               : NULL;
}

/* carry-out.c */
extern const Guide tr_plan_guide;
/* NULL on failure. */
Plan *tr_take_plan(World *world, uint32_t run);
void tr_drop_steps(Plan *plan);
void tr_purge_plans(World *world, Who who);

/* thinking.c. The goal's scope is entered for each. */
/* The world's own domain for the problem, fitted to the trial. NULL on failure. */
Domain *tr_take_domain(Trial *trial, const Problem *problem);
void tr_drop_domains(Plans *plans, Memory *memory);
/* Begins a search that leaves out what has failed too often. `plan` may be NULL. */
void tr_begin_thinking(Search *search, Domain *domain, Trial *trial, const Plan *plan,
                       bool is_blind);
/* Whether to search again, since waiting for a cooldown may do what nothing else can. */
bool tr_may_be_patient(const Domain *domain, const Trial *trial, SearchResult result);
/* All of a search at once, in a domain that is fitted. */
SearchResult tr_think_through(Search *search, Domain *domain, Trial *trial, const Plan *plan);
/* Whether the rest of the plan works, and is as cheap as what the search has found. It brings the
 * steps' costs and digests up to date. */
bool tr_is_still_best(const Search *search, Domain *domain, Trial *trial, Plan *plan);
/* As tr_seek, but on what self believes unless it `knows_all`. */
Prospect tr_seek_step(World *world, const Problem *problem, bool knows_all, const Node **first,
                      double *values);
Prospect tr_seek(World *world, const void *question, const Node **first, double *values);

/* order.c: the steps of a search that has found the goal. */
void tr_order_steps(const Search *search, Domain *domain, Trial *trial, PlanSteps *steps);
/* Call it before reading any step's `after`, `needs` or `is_for_goal`. */
void tr_weave_steps(PlanSteps *steps);

/* loosen.c. By step: its option, and the steps that it must stay after. The situation at hand is
 * the start. */
void tr_loosen_steps(Domain *domain, Trial *trial, PlanSteps *plan, const uint32_t *options,
                     const uint64_t *firm);

/* views.c */
/* Tells the game what has come of a search. `how` is a word of TROUPE_EVENT_PLAN. */
void tr_report_plan(World *world, const Problem *problem, Plan *plan, SearchResult result,
                    const char *how, Cause cause);
/* Such as "Veli, the key". */
const char *tr_describe_values(World *world, Arena *arena, const Node *action,
                               const double *values);
/* The parameters that are bound now. */
const TroupeValue *const *tr_show_scope(World *world, Arena *arena, uint32_t *count);
const char *tr_source_of(World *world, Arena *arena, const Expr *expr);

/* lacks.c: why there is no plan. The goal's scope is entered. */
const TroupeLack *tr_find_lacks(World *world, Arena *arena, const Problem *problem,
                                const Plan *plan);

/* saved.c */
void tr_write_plans(struct JsonWriter *writer);
extern const RecordReader tr_planning_readers[];
