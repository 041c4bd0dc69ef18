/* Goals and needs that no step can bring about. */
#pragma once

#include "core/document/edit/names.h"

void ed_plan_warn(DocElement *story, DocNames *names, GPtrArray *problems);
