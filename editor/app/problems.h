/* The errors and warnings of a story, as the window shows them. */
#pragma once

#include <gtk/gtk.h>

#include "studio/studio.h"

/* From now on, rewrites the message of each DocProblem that the studio finds. Call it before
 * anything else listens to "checked". */
void ed_problems_keep_in_words(EdStudio *studio);
/* The header's count of them: a menu button that opens their list. */
GtkWidget *ed_problems_button_new(EdStudio *studio);
