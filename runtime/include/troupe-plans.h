/* Looking into plans, for the preview and the command line. Like troupe-tools.h it is not installed
 * and may change. Nothing here leaves a mark on the run. Conditions are as they are written, and an
 * `element` is numbered as in troupe-tools.h. */
#ifndef TROUPE_PLANS_H
#define TROUPE_PLANS_H

#include "troupe-tools.h"

/* A search gives up once it has imagined this many situations, or taken this many steps. */
#define TROUPE_MAX_SITUATIONS 200000
#define TROUPE_MAX_SEARCH_STEPS 5000000
/* It does not begin if the page's actions can be done in more ways than this. */
#define TROUPE_MAX_WAYS 100000
/* A longer plan is kept as a plain series. */
#define TROUPE_MAX_NETWORK 64

typedef enum TroupePlanVerdict {
    TROUPE_PLAN_FOUND, /* It has no steps if the goal holds already. */
    TROUPE_PLAN_NONE,  /* No series of the page's actions makes the goal hold. */
    TROUPE_PLAN_LIMIT  /* The search gave up, so there may or may not be one. */
} TroupePlanVerdict;

#define TROUPE_THE_GOAL UINT32_MAX

/* What a step is for. */
typedef struct TroupePurpose {
    uint32_t step;         /* A later one that needs it, or TROUPE_THE_GOAL. */
    const char *condition; /* The part of its condition, or "" if it needs it for its effects. */
} TroupePurpose;

typedef enum TroupeStepState {
    TROUPE_STEP_TO_DO,
    TROUPE_STEP_UNDER_WAY,
    TROUPE_STEP_DONE
} TroupeStepState;

typedef struct TroupePlanStep {
    const char *action;
    uint32_t element;
    const char *about; /* Its parameters, as "Veli, the key"; often "". */
    uint32_t value_count;
    const TroupeValue *const *values; /* The same, with their names. */
    double cost;
    TroupeStepState state;
    /* The steps that it comes straight after. Those that follow from these are left out. */
    uint32_t after_count;
    const uint32_t *after;
    uint32_t purpose_count;
    const TroupePurpose *purposes;
} TroupePlanStep;

typedef enum TroupeLackKind {
    TROUPE_LACK_NOTHING_DOES, /* No action of the page brings the condition about. */
    TROUPE_LACK_NEVER_READY,  /* The action of the next lack could, but is never possible. */
    TROUPE_LACK_NEVER_COMES,  /* Actions change it, but never so, or not along with the rest. */
    /* These have no condition, and say why the action `node` is of no use. */
    TROUPE_LACK_USED_UP, /* It happens only once. */
    TROUPE_LACK_FAILED,  /* It has failed too often for this goal. */
    TROUPE_LACK_NOBODY,  /* There is nobody and nothing to do it with. */
    TROUPE_LACK_OTHER,   /* It would fail, or has an error, no weight or a faulty cost. */
    TROUPE_LACK_UNSAID,  /* Its effect has chance or asks the game, and has no `expected`. */
    TROUPE_LACK_DRAWN    /* Its effect goes by a draw that can have no `expected`. */
} TroupeLackKind;

/* Why there is no plan: a part of the goal, then what the action for that lacks, and so on. The
 * last is the root of the matter. */
typedef struct TroupeLack {
    TroupeLackKind kind;
    const char *node; /* The card or the action in which the condition is written. */
    uint32_t element;
    const char *about; /* As a step's. */
    const char *condition;
    const struct TroupeLack *next;
    uint32_t value_count;
    const TroupeValue *const *values; /* The parameters that `condition` sees, innermost last. */
} TroupeLack;

typedef struct TroupePlan {
    const char *card, *page, *goal;
    TroupePlanVerdict verdict;
    bool is_on_beliefs;
    double cost;
    uint32_t step_count;
    const TroupePlanStep *steps; /* In an order that works. */
    const TroupeLack *lacks;     /* Only for TROUPE_PLAN_NONE. It may be NULL. */
    uint32_t value_count;
    const TroupeValue *const *values; /* The parameters in scope at the card, innermost last. */
} TroupePlan;

/* One of the plans that it is carrying out, in the order of troupe_character_visit_frames. NULL
 * past the last, and if memory runs out. Free it before the story. */
TroupePlan *troupe_character_plan(TroupeWorld *world, TroupeCharacter who, uint32_t index);
/* What would come of the card with this id now. NULL for nobody, and if it has no goal. */
TroupePlan *troupe_world_foresee_plan(TroupeWorld *world, TroupeCharacter who, const char *card);
void troupe_plan_free(TroupePlan *plan);

bool troupe_story_has_goals(const TroupeStory *story);

/* That of a PLAN event, as it was then. It lives as long as the event. NULL for any other, and for
 * one that a reload has carried over. The key of a "remade" one is the step that has failed if its
 * cause is INNER, that has not done what was counted on if RETRY, and otherwise the first that is
 * dropped, or
 * "". */
const TroupePlan *troupe_event_plan(const TroupeEvent *event);

#endif
