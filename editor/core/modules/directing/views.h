/* The director of a playable run, as plain data in the designer's words. */
#pragma once

#include "core/document/syntax.h"
#include "core/session/run.h"

typedef struct {
    char *title, *words;
    DocElement *element; /* Not a reference. */
    char *cast;          /* A line for each role, or NULL unless the plot is under way. */
} EdPlotView;

typedef struct {
    char *state;
    char *gauge;          /* "Tension is 3, and the arc wants 5." NULL without an arc. */
    GArray *wanted, *run; /* Of EdPoint: the arc, and the value so far. */
    GArray *plots;        /* Of EdPlotView. */
    GArray *scenes;       /* Of EdBranch: the likeliest first. */
} EdDirectorView;

gboolean ed_run_has_director(EdRun *run);
/* NULL without a director. */
EdDirectorView *ed_director_view_new(EdRun *run);
void ed_director_view_free(EdDirectorView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdDirectorView, ed_director_view_free)

/* Of EdPoint: what the story's arc wants, up to its end or this tick, whichever is later. */
GArray *ed_trace_arc(const TroupeStory *story, double until);
