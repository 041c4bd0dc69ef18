/* Adding and removing rows. Each must be within an undo step, and makes the layout stale. */
#pragma once

#include "core/script/layout.h"

/* A new row goes in the place of the row `at` of the layout, which is not yet in the story. Those
 * that return NULL have changed nothing, since the row cannot stand there. */

/* A say or a narrate, with no words yet. */
DocElement *script_add_line(const ScriptLayout *layout, guint at, DocTag tag);
/* Takes over the effect, and returns it. */
DocElement *script_add_effect(const ScriptLayout *layout, guint at, DocElement *effect);
/* Returns the link of an option with no words yet. */
DocElement *script_add_option(const ScriptLayout *layout, guint at);
/* `to` is a card or a scene, or NULL to end there. Returns the card that the jump is from. */
DocElement *script_add_jump(const ScriptLayout *layout, guint at, DocElement *to);
/* Returns the card that runs the scene. */
DocElement *script_add_call(const ScriptLayout *layout, guint at, const DocElement *scene);
/* Returns the card that begins the part. */
DocElement *script_add_heading(const ScriptLayout *layout, guint at, const char *title);
/* Returns an `if`, an `else` or a link. With no condition, it is the other case of the row above.
 */
DocElement *script_add_condition(const ScriptLayout *layout, guint at, const char *condition);
/* Returns a card that ends at the new row, and at most goes on from there. */
DocElement *script_end_card_at(const ScriptLayout *layout, guint at);

/* Where one more branch beside this one runs on: to what followed the fork, even if the jumps of
 * the branches so far have cut that off. */
DocElement *script_after_fork(const ScriptLayout *layout, const ScriptRow *option);
/* The name, with a number if the page has such a part already. */
char *script_free_part_name(const ScriptLayout *layout, const char *name);
/* Whether options, jumps and headings can stand there. */
gboolean script_can_fork(const ScriptLayout *layout, guint at);
gboolean script_can_add_otherwise(const ScriptLayout *layout, guint at);
/* The nearest row above that is no further in than `depth`, or NULL. */
const ScriptRow *script_row_above(const ScriptLayout *layout, guint at, guint depth);
/* The index after the last row that stands under this one. */
guint script_row_end(const ScriptLayout *layout, guint index);

/* No other line's speaker changes. `who` is a role or a character. */
void script_set_speaker(const ScriptLayout *layout, DocElement *line, DocElement *who);
/* Has a jump lead elsewhere, or for NULL end there. Returns the card that it is from. */
DocElement *script_set_jump(const ScriptLayout *layout, const ScriptRow *row, DocElement *to);

/* Removes the rows from `first` up to `end`, but for those with rows under them that stay. Returns
 * whether any was removed. */
gboolean script_remove_rows(const ScriptLayout *layout, guint first, guint end);
