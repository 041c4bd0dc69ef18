/* Examples that can never count. */
#pragma once

#include "core/document/edit/names.h"

void ed_warn_of_examples(DocElement *story, DocNames *names, GPtrArray *problems);
