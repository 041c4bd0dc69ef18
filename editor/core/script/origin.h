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
const ScriptOrigin *script_origin_last(DocDocument *document);
/* NULL unless the copied text has this many lines. Those below take NULL, and then know nothing. */
const ScriptOrigin *script_origin_of(DocDocument *document, guint lines);

/* All the words of the note on that line, with its line breaks; or NULL. */
const char *script_origin_note(const ScriptOrigin *origin, guint line);
/* Where the jump on that line led, if that is still there and was not copied too; or NULL. */
DocElement *script_origin_target(const ScriptOrigin *origin, const ScriptLayout *layout,
                                 guint line);
/* How far in the rows belong after the row `above`, which may be -1, if that is where they were
 * taken or is a gap in their own menu. Otherwise -1. */
int script_origin_depth(const ScriptOrigin *origin, const ScriptLayout *layout, int above);
/* Has options that were pasted into a menu run on where they did, unless it is another menu and
 * has rows after it. `older` is the set of the cards and links from before the paste. */
void script_origin_lead_on(const ScriptOrigin *origin, const ScriptLayout *layout,
                           GHashTable *older);
