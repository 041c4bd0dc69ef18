/* The middle pane: the studio's page as cards and wires, under its bar. */
#pragma once

#include <gtk/gtk.h>

#include "studio/studio.h"

GtkWidget *ed_canvas_new(EdStudio *studio);
