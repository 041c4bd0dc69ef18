#pragma once

#include "core/script/excerpt.h"

typedef struct {
    ScriptExcerpt *excerpt;
    const ScriptLayout *layout;
    DocDocument *document;
    guint at;
    gboolean is_move;  /* The rows were cut, and have not been pasted since. */
    GPtrArray *copies; /* Of the excerpt's cards. */
    GPtrArray *homes;  /* For each, the card that has its rows now. */
    GPtrArray *spare;  /* Cards that may be left doing nothing. */
} ScriptGraft;

static inline DocElement *script_graft_copy(const ScriptGraft *graft, guint index)
{
    return graft->copies->pdata[index];
}

/* In graft-names.c. */

/* Sets `is_move`, and fills `copies`. */
void script_graft_begin(ScriptGraft *graft);
/* Whether the card's rows were all cut, so that its id and its fields go with them. */
gboolean script_graft_moves_whole(const ScriptGraft *graft, guint index);
/* Once the cards are in: has jumps, roles, review notes and ids follow them, and drops the spare.
 */
void script_graft_finish(const ScriptGraft *graft);
