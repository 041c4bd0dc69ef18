/* What looking ahead has found, in words. */
#pragma once

#include "core/wording/explain/reason.h"

/* NULL for a reason of another kind. */
char *ed_explain_foresight(EdTitles titles, const EdReason *reason);
/* For the card that does it. */
void ed_remark_on_foresight(DocDocument *document, const DocElement *node, GPtrArray *remarks);
