/* Goes through the nodes that one may lead to or run, whatever their conditions, each once. */
#pragma once

#include "story/story.h"

/* Set the first two or three, and zero the rest. It may be used for one search after another. */
typedef struct {
    const TroupeStory *story;
    Memory *memory;
    const Node *within; /* A flow to whose cards it keeps, or NULL. */
    VEC(uint32_t) seen; /* By node: the number of the latest search that has come to it. */
    VEC(const Node *) waiting;
    uint32_t search;
} Trail;

void tr_begin_trail(Trail *trail);
/* Adds a node to set out from, which may be NULL. */
void tr_add_to_trail(Trail *trail, const Node *node);
/* NULL at the end, or on failure. */
const Node *tr_follow_trail(Trail *trail);
void tr_free_trail(Trail *trail);
