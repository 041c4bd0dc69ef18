/* The transcript and the trace: lists of a run's entries that keep their newest in view, and in
 * which a click leads to the entry's place in the story. */
#pragma once

#include "preview/run.h"
#include "preview/widgets.h"
#include "studio/studio.h"

GtkWidget *ed_transcript_new(EdStudio *studio, EdRun *run);
/* Shows only the followed character's entries. */
GtkWidget *ed_trace_new(EdStudio *studio, EdRun *run);

/* For the two above. `make_row` is handed the studio, and `hint` stands in for an empty list. */
GtkWidget *ed_log_new(EdStudio *studio, const char *name, GListModel *entries, EdRowFunc make_row,
                      const char *hint);
/* The style class of an entry that reports trouble, or NULL. */
const char *ed_entry_style(const EdEntry *entry);
