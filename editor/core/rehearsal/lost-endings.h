/* Finds when, and by what, a run has put an ending out of reach. */
#pragma once

#include "core/rehearsal/report.h"

/* Adds a problem for each ending that `over`, the world of a finished run, has lost. */
void rh_find_lost_endings(RhReport *report, TroupeWorld *over, guint64 seed,
                          GCancellable *cancellable);
/* Whether the event is the loss of an ending. */
gboolean rh_is_loss(const TroupeEvent *event);
/* The id of the action or process that has caused it, or else of the ending. */
const char *rh_place_of_loss(const TroupeEvent *event);
