/* A goal that is being pursued in the turn under way. */
#pragma once

#include "modules/planning/plans.h"

/* The innermost run of a stack, which has the plan. */
typedef struct {
    World *world;
    uint32_t stack, run;
    const Problem *problem;
    Plan *plan;
} Pursuit;

/* carry-out.c */
void tr_enter_goal(const Pursuit *pursuit);
void tr_enter_steps(const Pursuit *pursuit);
/* Ends the goal's card. */
void tr_end_pursuit(const Pursuit *pursuit, bool has_failed, Cause cause);
bool tr_is_same_step(const PlanStep *step, const Node *action, const double *values);

/* pondering.c */
typedef enum {
    THOUGHT_ENDS_TURN,
    THOUGHT_GOES_ON, /* The turn does, with more of the search or after the goal's card. */
    THOUGHT_HAS_PLAN
} Thought;
/* Takes as many of the search's steps as the budget has room for. */
Thought tr_ponder(const Pursuit *pursuit);

/* setbacks.c */
/* Drops the plan's steps. If it `was_taken`, the step's card is still the run's. */
void tr_note_failure(const Pursuit *pursuit, const PlanStep *step, bool was_taken);
/* The latest step, if the draft that is to replace the plan shows that it has not done what was
 * counted on. That is held against it. */
const Node *tr_note_letdown(const Pursuit *pursuit, const PlanSteps *draft);

/* noticing.c */
void tr_notice_change(World *world, Who who, uint32_t offset);
/* With no step, it is about the goal. */
void tr_learn_by_trying(const Pursuit *pursuit, const PlanStep *step);
/* For a step that is over, whose card is still the run's. */
void tr_learn_by_doing(const Pursuit *pursuit, const PlanStep *step);
