/* What an edit of the director would cost the saves of a release. */
#pragma once

#include "core/release/comparison.h"

void ed_compare_directors(Comparison *comparison);
