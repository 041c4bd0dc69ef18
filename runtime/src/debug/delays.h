/* Which waits are a matter of time. */
#pragma once

#include "story/story.h"

/* Whether time alone, or the game's answers, can change its value. It may be NULL. */
bool tr_changes_with_time(const TroupeStory *story, const Expr *expr);
