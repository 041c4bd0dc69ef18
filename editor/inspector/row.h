/* Widgets side by side, of which the one that expands gets what room the others leave.
 *
 * A horizontal GtkBox finds its height by asking its children for widths, and text that wraps
 * inside words gives answers that GTK 4.8 then warns about. This box never asks. */
#pragma once

#include <gtk/gtk.h>

/* A GtkBox. */
GtkWidget *ed_row_new(void);
