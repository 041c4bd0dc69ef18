/* What the director does, and why. All results are translated plain text. */
#pragma once

#include <troupe-director.h>

#include "core/session/entry.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TroupeDirection, troupe_direction_free)

/* "Playing “The soup”." */
char *ed_explain_director(EdTitles titles, const TroupeWorld *world,
                          const TroupeDirection *direction);
/* "Tension is 3, and the arc wants 5". */
char *ed_explain_gauge(EdTitles titles, double value, double wanted);
/* Of EdBranch: each scene on offer with why or why not, in the story's order. */
GArray *ed_explain_beats(EdTitles titles, const TroupeWorld *world,
                         const TroupeDirection *direction);
/* The step that it is at, its odds, or why it cannot begin. */
char *ed_explain_plot(EdTitles titles, const TroupeWorld *world, const TroupeDirection *direction,
                      const TroupePlot *plot);
/* "Confidant: Bea, who scored best with 4". A role that `is_kept` was cast when its plot began. */
char *ed_explain_casting(const TroupeWorld *world, const TroupeCasting *casting, gboolean is_kept);

/* For a DIRECTION event. */
char *ed_explain_direction(EdTitles titles, const TroupeWorld *world, const TroupeEvent *event);
GArray *ed_direction_branches(EdTitles titles, const TroupeWorld *world, const TroupeEvent *event,
                              int *picked);
/* The arc's value at a choice that has branches. */
double ed_direction_gauge(const TroupeEvent *event);
