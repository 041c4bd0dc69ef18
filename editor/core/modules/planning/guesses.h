/* Where a plan has to be told what to count on. */
#pragma once

#include "core/document/document.h"

/* Whether the field is the `expected` of a step's effect that has chance or asks the game. */
gboolean ed_plan_wants_guess(DocDocument *document, const DocElement *effect, const char *field);
