/* Where the rows that were last copied from a page stood and where they led, which their text does
 * not tell: a branch runs on without a row to say so, and a jump's name may go with the jump. */
#pragma once

#include "core/script/layout.h"

typedef struct ScriptOrigin ScriptOrigin;

/* Begins anew for the rows from `first` on. The document owns it. */
ScriptOrigin *script_origin_begin(const ScriptLayout *layout, guint first);
/* Call it for each line of the text. */
void script_origin_add(ScriptOrigin *origin, const ScriptLayout *layout, const ScriptRow *row,
                       gboolean is_whole);
/* NULL unless the copied text has this many lines. Those below take NULL, and then know nothing. */
const ScriptOrigin *script_origin_of(DocDocument *document, guint lines);

/* All the words of the note on that line, with its line breaks; or NULL. */
const char *script_origin_note(const ScriptOrigin *origin, guint line);
/* A copy of the card whose wait that line tells of, such as for a scene that it plays; or NULL. */
const DocElement *script_origin_waiter(const ScriptOrigin *origin, guint line);
/* Where the jump on that line led, if that is still there and was not copied too; or NULL. */
DocElement *script_origin_target(const ScriptOrigin *origin, const ScriptLayout *layout,
                                 guint line);
/* Whether that line is a small heading inside a copied branch, which only jumps need.
 * Typed, it would begin a part and take the rest of the branch there. */
gboolean script_origin_is_landing(const ScriptOrigin *origin, guint line);
/* Whether the rows are options, and the cut has left nothing of their menu. */
gboolean script_origin_lost_menu(const ScriptOrigin *origin);
/* The line of the heading to which the jump on that line led, 0 for such a menu, or else -1. */
int script_origin_heading(const ScriptOrigin *origin, guint line);
/* Has the jumps that led to the heading on that line lead to `card`, at the first paste after a
 * cut. */
void script_origin_bring_jumps(const ScriptOrigin *origin, const ScriptLayout *layout, guint line,
                               const DocElement *card);
/* How far in the rows belong after the row `above`, which may be -1, if that is where they were cut
 * or is a gap in their own menu. Otherwise -1. */
int script_origin_depth(const ScriptOrigin *origin, const ScriptLayout *layout, int above);
/* Has options that were pasted into a menu run on where they did, unless it is another menu and
 * has rows after it. `older` is the set of the cards and links from before the paste. */
void script_origin_lead_on(const ScriptOrigin *origin, const ScriptLayout *layout,
                           GHashTable *older);
