/* What the canvas shows of a run: where it is, how it got there, and the chances as things stand.
 */
#pragma once

#include "preview/run.h"
#include "studio/studio.h"

/* Keeps the studio's spotlight on the run, with chances for the page on show, while the run lives.
 */
void ed_spotlight_attach(EdStudio *studio, EdRun *run);

/* The followed character's latest node or info, that node's chances, and the path that led there.
 */
void ed_spotlight_fill(EdSpotlight *spotlight, DocDocument *document, EdRun *run);

/* Whose chances are shown: the followed character's, or else those of the latest to choose. */
TroupeCharacter ed_spotlight_character(EdRun *run);

/* Whether the entry is by `followed`; nobody stands for everyone. */
gboolean ed_entry_is_by(const EdEntry *entry, TroupeCharacter followed);
