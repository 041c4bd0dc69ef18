/* What looking ahead has found, in words. */
#pragma once

#include "core/wording/explain/reason.h"

/* NULL for a reason of another kind. */
char *ed_explain_foresight(EdTitles titles, const EdReason *reason);
