/* What a rehearsal's report shows of the director: the runs against the arc, plots and scenes. */
#pragma once

#include <gtk/gtk.h>

#include "core/rehearsal/report.h"
#include "ui/context/context.h"

void ed_add_director_to_report(EdContext *context, const RhReport *report, GtkWidget *sheet);
