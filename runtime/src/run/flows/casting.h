/* Filling a scene's parameters and roles, in the scope of whoever calls it. */
#pragma once

#include "run/world.h"

#define EVERY_STACK UINT32_MAX

typedef struct {
    double values[TROUPE_MAX_ROLES];
    uint32_t given;    /* A bit for each that the caller has settled already. */
    uint32_t trusted;  /* Those of them that need not fit. */
    uint32_t own;      /* The stack whose members count as free, or 0, or EVERY_STACK. */
    uint32_t unfilled; /* After a failure: the role that could not be filled. */
} Cast;

/* `withs` may be NULL. It draws nothing. After a failure, what could not be filled is none. */
bool tr_cast(World *world, const Node *scene, Withs withs, Cast *cast);
/* Whether self could run it or lead to it now, with the reason if not. */
bool tr_can_cast(World *world, const Node *scene, Withs withs);
const char *tr_unfilled_role(const World *world, const Node *scene, const Cast *cast);

typedef struct {
    Who who;
    double score;
} Contender;

/* Whether the contender meets the role's `where`, and if so its score. The earlier roles are bound.
 */
bool tr_try_for_role(World *world, const Node *scene, uint32_t index, Contender *contender);

static inline bool tr_goes_before(Contender a, Contender b)
{
    return a.score > b.score || (a.score == b.score && a.who < b.who);
}
