/* Events as JSON Lines, as schema/trace.schema.json describes them. */
#pragma once

#include <troupe.h>

/* One JSON object with no line break, to be freed with g_free. NULL for an unknown kind. */
char *cli_trace_event(const TroupeWorld *world, const TroupeEvent *event);
