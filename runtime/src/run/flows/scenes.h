/* What only scenes have: a cast, a stack and a stream of their own, and whoever has run them. */
#pragma once

#include "run/flows/flows.h"

/* These give 0 on failure. `runner` may be none. It runs the scene by the innermost card of the
 * stack `caller`, or if that is 0 by its lasting action. */
/* An empty stack. */
uint32_t tr_add_scene(World *world, TroupeToken token, Who runner, uint32_t caller);
/* Begins a scene that no other has called. */
uint32_t tr_begin_scene(World *world, const Node *scene, const Cast *cast, Who runner,
                        uint32_t caller);

/* Begins what self's action runs, with its first turn at once. False if it cannot be cast. */
bool tr_run_scene(World *world, const Node *action);
/* Begins the story's `start`. */
void tr_open_story(World *world);
/* Stops any scene that the character's lasting action runs, and leaves the scope as it was. */
void tr_disown_scene(World *world, Who runner, Cause cause);
/* Ends the action or card that has run a stack which is now empty. */
void tr_let_runner_go(World *world, uint32_t stack, bool is_done, const Node *last);

/* Whether another scene can break in: none has, no line is being said, and no choice is half made.
 */
bool tr_can_hold_scene(const World *world, uint32_t stack);
/* Begins another on top of the scene, which stands still until that is over. */
void tr_hold_scene(World *world, uint32_t stack, const Node *other, const Cast *cast);
/* The held run is the innermost again. */
void tr_release_scene(World *world, uint32_t stack);

/* Puts all who have roles in the stack in it. */
void tr_engage_cast(World *world, uint32_t stack);
/* Cuts short what those who have roles in the run were busy with. */
void tr_call_cast_away(World *world, uint32_t stack, uint32_t run);
/* Lets them go, and closes any menu. */
void tr_release_cast(World *world, uint32_t stack, const FlowRun *run);
void tr_leave_scene(World *world, Who who);
/* As a tick begins: drops the stacks that have ended, which renumbers the rest. */
void tr_tidy_scenes(World *world);
