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
/* Ends the goal's card. True, since the turn goes on. */
bool tr_end_pursuit(const Pursuit *pursuit, bool has_failed, Cause cause);
bool tr_is_same_step(const PlanStep *step, const Node *action, const double *values);

/* pondering.c: takes as many of the search's steps as the budget has room for. False ends the turn.
 */
bool tr_ponder(const Pursuit *pursuit);

/* noticing.c */
void tr_notice_change(World *world, Who who, uint32_t offset);
/* With no step, it is about the goal. */
void tr_learn_by_trying(const Pursuit *pursuit, const PlanStep *step);
