/* Where a plan, or a look ahead, has to be told what to count on. */
#pragma once

#include "core/document/document.h"
#include "core/document/edit/names.h"

/* The pages of steps, and the routines that are thought through. Free the array only. */
GPtrArray *ed_plan_tried_pages(DocElement *story, DocNames *names);
/* Whether the field is the `expected` of an effect that is tried, and has chance or asks the game.
 */
gboolean ed_plan_wants_guess(DocDocument *document, const DocElement *effect, const char *field);
/* Of those that do not say what to count on, and on which something that is tried depends. */
void ed_plan_warn_of_guesses(DocElement *story, DocNames *names, GPtrArray *problems);
