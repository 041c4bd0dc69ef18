/* The header's count of errors and warnings: a menu button that opens their list. */
#pragma once

#include <gtk/gtk.h>

#include "studio/studio.h"

GtkWidget *ed_problems_button_new(EdStudio *studio);
