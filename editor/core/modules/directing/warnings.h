/* What a director accepts, but the designer is unlikely to have meant. */
#pragma once

#include "core/document/edit/names.h"

void ed_warn_of_director(DocElement *story, DocNames *names, GPtrArray *problems);
