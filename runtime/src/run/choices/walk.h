/* Choosing among links, one node at a time. Trees, replies and reactions all go through here. */
#pragma once

#include "expr/loop.h"
#include "run/report.h"

typedef enum {
    WALK_GOES_ON,
    WALK_FOUND,
    WALK_FAILED
} WalkResult;

/* Links are weighed only when their turn comes, so that an earlier link of a `first` list can
 * guard a later one against a fault. */
#define NOT_WEIGHED (-1.0)

/* Starts from the occasion's node. */
void tr_start_walk(World *world);
typedef enum {
    WALK_IN_STEPS, /* It may take further steps that the budget allows, and count all but the last.
                    */
    WALK_AT_ONCE,  /* All of the walk is one step. */
    WALK_UNSEEN    /* The same, and it is not traced. */
} WalkMode;

/* Chooses at the node that the walk has reached. What it finds is the world's candidate. */
WalkResult tr_walk(World *world, WalkMode mode);
/* Whether a walk from the node would find anything. It draws nothing. */
bool tr_has_way_on(World *world, const Node *node);
/* Counts the entries of the walk that has found the candidate, from its frame `first` on. */
void tr_count_decisions(World *world, uint32_t first);

/* Whether `fresh` prefers a link of this weight to an earlier one. */
static inline bool tr_is_fresher(const World *world, const Link *link, double weight,
                                 const Link *earlier, double its_weight)
{
    uint64_t times = world->state.times.items[link->to->index];
    uint64_t its_times = world->state.times.items[earlier->to->index];
    return times == its_times ? tr_above(weight, its_weight) : times < its_times;
}

/* All of a walk from a flow's card, as one step. */
WalkResult tr_walk_at_once(World *world);
/* Starts a walk and takes its first steps. */
WalkResult tr_walk_from_start(World *world);
/* The same, where the descent from the occasion's node has been made. */
WalkResult tr_walk_after(World *world, const Descent *descent);

static inline bool tr_is_watched(const World *world)
{
    return tr_listens(world, TROUPE_EVENT_PICK) || world->turn.forced_node;
}

static inline bool tr_uses_batches(const World *world)
{
    return !tr_is_watched(world) && !world->host.explains && !world->eval.halted;
}

/* The pieces from which a player's offer is made. */

void tr_enter_node(World *world, const Node *node);
/* Leaves the latest node; the walk will not enter it again. */
void tr_leave_node(World *world, bool led_somewhere);
bool tr_was_left(const World *world, const Node *node, bool led_somewhere);
/* The weight of one of the latest node's links, which is worked out once. */
double tr_link_weight(World *world, uint32_t index);
/* Picks among its ordinary or its fallback links. -1 if none is possible. */
int32_t tr_pick_link(World *world, bool fallbacks);
void tr_rule_out_link(World *world, uint32_t index);
double tr_weigh_link(World *world, const Node *node, const Link *link);
double tr_weigh_with_reasons(World *world, const Node *node, const Link *link, Arena *arena,
                             const TroupeReason **reasons);

/* Whether the occasion is a choice among candidates, with no links to walk. */
static inline bool tr_is_direct(const World *world)
{
    return world->turn.occasion.kind == OCCASION_ANSWER ||
           world->turn.occasion.kind == OCCASION_CUE;
}

/* Whose candidates those are: the cued action, the question, or the default answer. NULL if none
 * has any. */
const Node *tr_direct_source(World *world);

/* `taken` differs from what the frame picked where the preview forces another link. */
void tr_report_pick(World *world, const Frame *frame, int32_t taken, bool by_player);
void tr_report_answer(World *world, bool found, bool by_player);
