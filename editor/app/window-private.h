/* Shared by the window and its file commands. */
#pragma once

#include "app/window.h"

/* What waits for her to save or give up the story's changes. */
typedef enum {
    ED_NEXT_NOTHING,
    ED_NEXT_START_PAGE,
    ED_NEXT_NEW,
    ED_NEXT_OPEN,
    ED_NEXT_EXAMPLE,
    ED_NEXT_CLOSE,
} EdNext;

struct _EdWindow {
    AdwApplicationWindow parent_instance;
    AdwWindowTitle *heading;
    AdwToastOverlay *content;
    AdwBin *problems;
    GtkWidget *story_start, *story_end;
    AdwToast *toast;

    char *examples_folder;
    EdStudio *studio;
    EdWorkspace *workspace;
    gboolean is_example; /* Opened from the start page's list, so never saved over. */

    EdNext next;
    GFile *next_file;
    GFile *replaced; /* While she is asked whether to write over it. */
    void (*replace)(EdWindow *self, GFile *file);
    GFile *exported;
};

/* NULL shows the start page. */
void ed_window_show(EdWindow *self, DocDocument *document);
void ed_window_tell(EdWindow *self, const char *text);
void ed_window_update(EdWindow *self);
/* The file that Save writes to, or NULL if it must ask. */
GFile *ed_window_own_file(EdWindow *self);

void ed_window_add_file_actions(EdWindow *self);
/* Goes on to `next` once nothing would be lost by it. `file` is for opening. */
void ed_window_leave(EdWindow *self, EdNext next, GFile *file);
