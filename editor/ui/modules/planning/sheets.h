/* A goal, a step and a page of steps in the inspector. */
#pragma once

#include "ui/modules/module.h"

void ed_plan_arrange_sheet(const DocElement *element, GPtrArray *tables);
