/* What the inspector's parts ask of the pane around them. `inside` is any widget in it. */
#pragma once

#include <gtk/gtk.h>

#include "document/element.h"

typedef enum {
    ED_FOLD_ITEM, /* The fields of an entry in a list. */
    ED_FOLD_MORE, /* The rare fields of any element. */
} EdFold;

gboolean ed_pane_is_open(GtkWidget *inside, EdFold fold, const DocElement *element);
/* Opens or closes it at her click on `inside`, and scrolls to what that brings out. */
void ed_pane_toggle(GtkWidget *inside, EdFold fold, DocElement *element);

typedef enum {
    ED_SHOW_ONLY,
    ED_SHOW_FOCUS, /* And give it the focus. */
    ED_SHOW_WRITE, /* And open it, with the focus in its first field. */
} EdShow;

/* Scrolls to an element of the sheet, once it is there. NULL does nothing. */
void ed_pane_show(GtkWidget *inside, DocElement *element, EdShow how);
