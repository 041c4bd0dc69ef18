/* Where a run is on the canvas, worked out from its trace alone. */
#pragma once

#include "preview/run.h"
#include "studio/studio.h"

/* The followed character's latest node, the path that led there and the latest chances. */
void ed_spotlight_fill(EdSpotlight *spotlight, DocDocument *document, EdRun *run);

/* Whether the entry is by `followed`; nobody stands for everyone. */
gboolean ed_entry_is_by(const EdEntry *entry, TroupeCharacter followed);
