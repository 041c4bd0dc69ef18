/* Popovers that ask for a name, and then make or rename an entry of the outline. They emit "done"
 * (DocElement *element) after that. */
#pragma once

#include <gtk/gtk.h>

#include "app/sections.h"
#include "studio/studio.h"

GtkWidget *ed_name_form_new_adding(EdStudio *studio, const EdSection *section, DocElement *parent);
GtkWidget *ed_name_form_new_renaming(EdStudio *studio, DocElement *element);
