/* A curve whose points are dragged, moved with the arrow keys, or typed. */
#pragma once

#include <gtk/gtk.h>

/* Hands over the EdPoints after each change, and NULL when a drag or a run of keys is over. */
typedef void (*EdCurveFunc)(GtkWidget *curve, GArray *points);

GtkWidget *ed_curve_new(EdCurveFunc changed);
/* `cause` is what runs along it, and `limits` the least and most that this can be, or NULL. A
 * weight never goes below 0. */
void ed_curve_show(GtkWidget *curve, GArray *points, const char *cause, const double *limits,
                   gboolean is_weight);
/* In place of the words that showing it has put before the chosen point's numbers. */
void ed_curve_set_captions(GtkWidget *curve, const char *across, const char *up);
/* From now on its points only move sideways, and none is added or removed. */
void ed_curve_fix_heights(GtkWidget *curve);
