/* The parts of running that changes from outside need too. */
#pragma once

#include "world/world.h"

/* Takes the steps that are left of a turn. */
void tr_finish_turn(World *world);

/* Whether to give an info that the kind or character with the id `owner` starts with. */
typedef bool (*HoldingFilter)(void *user, const char *owner, const Node *info);
/* Gives the character the infos that it starts with. A NULL filter lets all through. */
void tr_give_holdings(World *world, Who who, HoldingFilter filter, void *user);
