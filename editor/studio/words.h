/* What the panes call the parts of a story. */
#pragma once

#include "sentences/words.h"
