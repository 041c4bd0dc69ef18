/* Running effects. */
#pragma once

#include "world/world.h"

/* `node` is where they are written. */
void tr_run_effects(World *world, const Node *node, const Effect *first);

/* Evaluates what `with` gives to the node's parameters. */
Copy tr_evaluate_withs(World *world, const Node *node, Withs withs);
