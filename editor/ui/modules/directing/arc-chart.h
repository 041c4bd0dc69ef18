/* The wanted arc as a dashed line, with the course of runs against it. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *ed_arc_chart_new(int height);
/* Each array is of EdPoint, and is kept by reference. This drops the courses shown so far. */
void ed_arc_chart_show(GtkWidget *chart, GArray *wanted, const char *description);
/* A faint one is one of many. */
void ed_arc_chart_add(GtkWidget *chart, GArray *course, gboolean is_faint);
