/* The Plan tab: a character's plan as a network, with a row for each step. */
#pragma once

#include "ui/preview/parts/tab.h"

GtkWidget *ed_plan_tab_new(EdContext *context, EdRun *run);
