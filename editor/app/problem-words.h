/* Problems are found in the terms of the file: ids, tags and fields. The editor says them in hers.
 */
#pragma once

#include "studio/studio.h"

/* From now on, rewrites the message of each DocProblem that the studio finds. Call it before
 * anything else listens to "checked". */
void ed_problems_keep_in_words(EdStudio *studio);
