/* Why actions and flows end, by name and in words. */
#pragma once

#include <troupe.h>

#define RH_CAUSES (TROUPE_CAUSE_SEARCH_LIMIT + 1)

/* "while", "no-way": as in a trace and in a report's JSON. */
const char *rh_cause_name(TroupeCause cause);
/* For the cause of a failure, translated: "there is no way there". */
const char *rh_cause_words(TroupeCause cause);
