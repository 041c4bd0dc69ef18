/* The rehearsal of the story being edited, and its latest result. It has no widgets. The work is
 * done on other threads with the story as it was, so she may edit it or close it meanwhile.
 *
 * Signals, without arguments:
 *   "changed": anything below may read differently.
 *   "reported": there is a new report, and the old one is gone.
 * Property "colouring": whether the canvas shows the report, through the studio's heat.
 */
#pragma once

#include "preview/run.h"
#include "review/moment.h"
#include "studio/studio.h"

#define ED_TYPE_REVIEW (ed_review_get_type())
G_DECLARE_FINAL_TYPE(EdReview, ed_review, ED, REVIEW, GObject)

/* `run` is the preview's. */
EdReview *ed_review_new(EdStudio *studio, EdRun *run);
EdStudio *ed_review_get_studio(EdReview *self);

/* Plays the seeds from 1 to `runs`, in place of any rehearsal under way. */
void ed_review_start(EdReview *self, guint runs, guint ticks);
/* The report from before stays. */
void ed_review_cancel(EdReview *self);
/* Whether a rehearsal is under way, and if so how far it is. The two may be NULL. */
gboolean ed_review_get_progress(EdReview *self, guint *done, guint *total);
/* Why the latest rehearsal gave no report, or NULL. */
const char *ed_review_get_failure(EdReview *self);

/* NULL until there is one. The check is what it played. */
const RhReport *ed_review_get_report(EdReview *self);
DocCheck *ed_review_get_check(EdReview *self);
/* Whether the story plays differently from the report's. Moving cards does not count. */
gboolean ed_review_is_stale(EdReview *self);
gboolean ed_review_is_colouring(EdReview *self);

/* Finds the moment in the story as it now is, and then takes the preview there. */
void ed_review_open(EdReview *self, EdMoment moment);
gboolean ed_review_is_opening(EdReview *self);
