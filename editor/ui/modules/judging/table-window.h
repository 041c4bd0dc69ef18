/* A table of examples, in a window of its own since it is wider than the inspector. */
#pragma once

#include <gtk/gtk.h>

#include "ui/context/context.h"

/* It closes with its parent, and when the holder leaves the story or loses its table. */
GtkWindow *ed_examples_window_new(GtkWindow *parent, EdContext *context, DocElement *holder);
/* The DocProblems of the holder's examples. Free the array only. */
GPtrArray *ed_examples_problems(EdContext *context, const DocElement *holder);
