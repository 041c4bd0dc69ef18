/* The course that the arc's value has taken in a rehearsal's runs. Only the ticks up to the arc's
 * last point count. */
#pragma once

#include "core/rehearsal/tally.h"

enum {
    ED_MOST_ARC_COLUMNS = 61,
    ED_ARC_SAMPLES = 16
};

extern const RhTallier ed_arc_tallier;

typedef struct EdArcTally EdArcTally;

/* NULL if the story has no arc. */
static inline const EdArcTally *ed_arc_tally(const RhReport *report)
{
    return rh_report_tally(report, &ed_arc_tallier);
}

/* How far the value was from the arc: the mean over each run's ticks, and then over the runs. */
double ed_arc_distance(const EdArcTally *tally);

/* How the runs stood at the end of one tick. */
typedef struct {
    guint64 tick;
    double wanted;
    guint64 runs; /* That came so far. Without any, the rest is 0. */
    double least, mean, greatest;
    double low, high; /* Eight runs in ten were between these, roughly. */
} EdArcColumn;

/* They are evenly spread from tick 0 to the arc's last point. */
guint ed_arc_column_count(const EdArcTally *tally);
EdArcColumn ed_arc_column(const EdArcTally *tally, guint index);

typedef struct {
    guint64 seed;
    guint count; /* Of the columns that it came to. */
    double values[ED_MOST_ARC_COLUMNS];
} EdArcRun;

/* The runs with the lowest seeds, ED_ARC_SAMPLES at most. */
guint ed_arc_run_count(const EdArcTally *tally);
const EdArcRun *ed_arc_run(const EdArcTally *tally, guint index);
