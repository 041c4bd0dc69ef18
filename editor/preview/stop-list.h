/* The popover that lists the breakpoints, and sets one on the selected card. */
#pragma once

#include <gtk/gtk.h>

#include "preview/run.h"
#include "studio/studio.h"

GtkWidget *ed_stop_list_new(EdStudio *studio, EdRun *run);
