/* The ways in which an action can be performed, or a question answered. They are gone through
 * twice, to weigh them and to find the one drawn, rather than kept: there may be millions. */
#pragma once

#include "expr/loop.h"
#include "run/world.h"

/* Gets each candidate, with its parameters in scope. Returns true to stop there. */
typedef bool (*Visitor)(World *world, const Candidate *candidate, void *user);

/* `source` is an action, a stop, or the question that the character whose turn it is must answer.
 * Weighing comes first: it alone counts as work and reports faults. */

/* 0 if there is no candidate. */
double tr_best_weight(World *world, const Node *source);
/* Adds to the world's answers: one for each answer owned, or one for an action. False if none of
 * them is possible. */
bool tr_weigh_answers(World *world, const Node *source);
/* Returns whether the visitor stopped; that candidate is then the world's. */
bool tr_visit_candidates_again(World *world, const Node *source, Visitor visitor, void *user);
/* Makes one of them the world's candidate; only of that copy, unless the number is 0. False if
 * there is none. */
bool tr_pick_candidate(World *world, const Node *source, Pick pick, uint32_t copy_number);

/* Makes the action with just these values the world's candidate, if it is possible. */
bool tr_take_candidate(World *world, const Node *action, const double *values);

/* Hands over to the node's `by` or `asks`. False if that is nobody. */
bool tr_take_actor(World *world, const Node *node, const Expr *who);

typedef enum {
    LEVEL_ACTION,
    LEVEL_INFO,
    LEVEL_HANDLE
} Level;

/* Puts in scope the target and parameters that one part of the candidate sees. */
static inline void tr_enter_level(World *world, const Candidate *candidate, Level level)
{
    world->eval.bound_count = candidate->base;
    world->eval.target =
        level == LEVEL_HANDLE && candidate->handle ? candidate->handle_target : candidate->target;
    const double *values = tr_bind_all(&world->eval, candidate->action, candidate->values);
    if (level >= LEVEL_INFO)
        values = tr_bind_all(&world->eval, candidate->info, values);
    if (level >= LEVEL_HANDLE)
        tr_bind_all(&world->eval, candidate->handle, values);
}
