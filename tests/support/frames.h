/* For tests that have a window. */
#pragma once

#include <gtk/gtk.h>

/* Runs the main loop until the window has been laid out and painted this many times. */
static inline void support_paint_frames(GtkWidget *window, int count)
{
    GdkFrameClock *clock = gtk_widget_get_frame_clock(window);
    gint64 last = gdk_frame_clock_get_frame_counter(clock) + count;
    while (gdk_frame_clock_get_frame_counter(clock) < last) {
        gtk_widget_queue_draw(window);
        g_main_context_iteration(NULL, TRUE);
    }
}
