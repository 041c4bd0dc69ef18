/* Interactions, the floor, and the requests that make up a chain. */
#pragma once

#include "world/world.h"

static inline bool tr_together(const World *world, Who a, Who b)
{
    uint32_t interaction = world->cast.items[a].interaction;
    return a != b && interaction && interaction == world->cast.items[b].interaction;
}

bool tr_can_join(const World *world, Who who, Who other);
/* Does nothing where that is impossible. */
void tr_join(World *world, const Node *node, Who who, Who other);

/* These are about the character whose turn it is. */
bool tr_holds_floor(const World *world);
Who tr_initiative_target(const World *world);
void tr_yield_floor(World *world);
/* Ends its running chain, with any open question. */
void tr_break_off(World *world);
/* The same, and leaves. */
void tr_walk_out(World *world);
/* Leaves without ending the others' chain. The interaction is yet to be settled. */
void tr_slip_away(World *world);
void tr_open_question(World *world, const Node *asking, const Node *question, Who asked);
/* Does what the action's type says once its effects have run. */
void tr_conclude(World *world, const Node *action, Who target);

/* Once a chain is over: hands out the open question, and ends an interaction too small to go on. */
void tr_settle(World *world, uint32_t index);

void tr_report_stall(World *world, Who who, const Request *request);
