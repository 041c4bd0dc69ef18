/* The preview's Director tab: the run against the arc, the plots, and each scene's odds. */
#pragma once

#include "ui/preview/parts/tab.h"

GtkWidget *ed_director_tab_new(EdContext *context, EdRun *run);
