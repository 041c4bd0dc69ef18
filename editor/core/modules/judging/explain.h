/* A run's choices by example: why they went as they did, and making them go otherwise. */
#pragma once

#include "core/session/entry.h"
#include "core/wording/explain/reason.h"

char *ed_explain_likeness(EdTitles titles, const EdReason *reason);
gboolean ed_can_add_example(const EdEntry *pick);
/* Adds the situation of the pick as an example of the branch, or makes one of just that situation
 * lead there. */
char *ed_add_example_from(DocDocument *document, const EdEntry *pick, guint branch);
