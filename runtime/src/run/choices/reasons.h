/* The notes that weighing keeps when someone wants to know why. They are taken during the very
 * evaluation that decides, and cost a branch when nobody does. */
#pragma once

#include "run/report.h"

/* Where a reason arises: a link or a node, with so many of the node's own parameters bound. */
typedef struct {
    const Node *node;
    uint32_t element;
    uint32_t bound;
} Site;

static inline Site tr_site_of(const Node *node)
{
    return (Site){node, node->element, node->parameter_count};
}

/* Reasons that arise between these two go into the arena. Of them, the second returns those that
 * block if the outcome is not `possible`, and otherwise the rest. */
void tr_gather_reasons(World *world, Arena *arena);
const TroupeReason *tr_take_reasons(World *world, bool possible);

/* A blocking reason on its own. NULL on failure. */
TroupeReason *tr_new_reason(World *world, Arena *arena, TroupeReasonKind kind, Site site,
                            const char *text);
/* The same among those being gathered. NULL if there are enough already. */
TroupeReason *tr_add_obstacle(World *world, TroupeReasonKind kind, Site site, const char *text);
/* The same for one that need not block. */
TroupeReason *tr_add_reason(World *world, TroupeReasonKind kind, Site site, const char *text,
                            bool blocks);

/* One that does not block, if any are being gathered. */
TroupeReason *tr_add_ground(World *world, TroupeReasonKind kind, Site site, const char *text);

static inline TroupeReason *tr_blocked(World *world, TroupeReasonKind kind, Site site,
                                       const char *text)
{
    return world->scratch.reasons.arena ? tr_add_obstacle(world, kind, site, text) : NULL;
}

double tr_explain(World *world, const Expr *expr, Site site);

/* Evaluates a condition or a weight, which may be left out. */
static inline double tr_judge(World *world, const Expr *expr, double fallback, Site site)
{
    return !expr                          ? fallback
           : world->scratch.reasons.arena ? tr_explain(world, expr, site)
                                          : tr_evaluate(&world->eval, expr);
}
