/* The goals' part of a rehearsal's report. */
#pragma once

#include "ui/modules/module.h"

void ed_plan_add_to_report(EdContext *context, const RhReport *report, GtkWidget *sheet);
