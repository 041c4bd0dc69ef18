/* The four panes around one story. Their sizes, and which are hidden, are remembered. */
#pragma once

#include <gtk/gtk.h>

#include "studio/studio.h"

typedef enum {
    ED_PANE_OUTLINE,
    ED_PANE_INSPECTOR,
    ED_PANE_PREVIEW,
    ED_PANE_COUNT
} EdPane;

#define ED_TYPE_WORKSPACE (ed_workspace_get_type())
G_DECLARE_FINAL_TYPE(EdWorkspace, ed_workspace, ED, WORKSPACE, GtkWidget)

GtkWidget *ed_workspace_new(EdStudio *studio);
GtkWidget *ed_workspace_get_pane(EdWorkspace *self, EdPane pane);
/* "outline", "inspector" and "preview" are true while that pane shows. */
GActionGroup *ed_workspace_get_actions(EdWorkspace *self);
void ed_workspace_focus_canvas(EdWorkspace *self);
void ed_workspace_remember(EdWorkspace *self);
