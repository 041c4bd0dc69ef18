/* The rehearsal's controls and report. They share the inspector's place, as a second tab that shows
 * from the first rehearsal on. */
#pragma once

#include <gtk/gtk.h>

#include "review/review.h"

#define ED_TYPE_REVIEW_PANE (ed_review_pane_get_type())
G_DECLARE_FINAL_TYPE(EdReviewPane, ed_review_pane, ED, REVIEW_PANE, GtkBox)

GtkWidget *ed_review_pane_new(EdReview *review, GtkWidget *inspector);
/* Shows the tab, and rehearses unless that is under way or would give the same report. */
void ed_review_pane_rehearse(EdReviewPane *self);
void ed_review_pane_show_inspector(EdReviewPane *self);
