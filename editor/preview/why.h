/* The followed character's last choice: its options, with their weights and chances. */
#pragma once

#include <gtk/gtk.h>

#include "preview/run.h"

/* Replaces what is in `box`. */
void ed_why_fill(GtkBox *box, DocDocument *document, EdRun *run);
