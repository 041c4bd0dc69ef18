/* How often each goal was planned for in a rehearsal. */
#pragma once

#include "core/rehearsal/tally.h"

extern const RhTallier ed_plan_tallier;

typedef enum {
    ED_PLANS_MADE,
    ED_PLANS_REMADE,
    ED_PLANS_NONE,
    ED_PLANS_LIMIT,
    ED_PLANS_COUNT
} EdPlanOutcome;

typedef struct {
    guint node; /* Among the report's, in whose order these are. */
    RhCount counts[ED_PLANS_COUNT];
    guint64 latest_runs[ED_PLANS_COUNT]; /* The number of the run in which each last came up. */
} EdGoalCounts;

/* Of EdGoalCounts. NULL if the story has no goals. */
const GArray *ed_plan_counts(const RhReport *report);
/* "In a run, 1.0 plans are made and 2.3 made again.", and how often there is none. */
char *ed_plan_describe_counts(const RhReport *report, const EdGoalCounts *goal);
