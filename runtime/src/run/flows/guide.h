/* A module may stand behind a routine that is no part of the story, and choose its cards one by
 * one. Such a routine has a blank card until the first, and its own beginning and end are not
 * reported. */
#pragma once

#include "run/flows/flows.h"

typedef struct Guide {
    /* Takes a step for the stack's innermost run, whose card is over. False ends the turn. */
    bool (*go_on)(World *world, uint32_t stack);
    /* Whether the card of this run, which has a `goal` and whose scope is entered, is done. */
    bool (*is_done)(World *world, uint32_t run, Cause *cause);
    /* One of its cards has changed the attribute of `who` at this offset. */
    void (*note_change)(World *world, Who who, uint32_t offset);
    void (*let_go)(World *world, uint32_t run);
    /* The routine's card for an action, or for NULL its blank one. NULL if it has none. */
    const Node *(*card_for)(const Node *routine, const Node *action);
} Guide;

static inline const Guide *tr_guide_of(const Node *node)
{
    return node && node->extras ? node->extras->guide : NULL;
}
