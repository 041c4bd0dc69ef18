/* What the director has started in a rehearsal's runs, and with whom. */
#pragma once

#include "core/rehearsal/tally.h"

extern const RhTallier ed_showings_tallier;

/* Someone in a role. Those of a crowd count as the crowd. */
typedef struct {
    char *role, *who; /* A name, and an id. */
    RhCount count;
    guint64 stamp; /* The tally's own. */
} EdRoleCount;

/* A scene that is on offer anywhere, or a plot. */
typedef struct {
    const char *id;
    guint32 element;   /* The plot, or the first that offers the scene. */
    RhCount begun;     /* By the director. It has never played if there are no such runs. */
    RhCount broken;    /* Off before its high point; a plot was dropped. */
    RhCount finished;  /* Only a plot. */
    GArray *cast;      /* Of EdRoleCount, by role and then by id. */
    guint64 stamps[3]; /* The tally's own. */
} EdShowing;

/* Of EdShowing, in the story's order. They are NULL if it has no director. */
const GArray *ed_rehearsed_scenes(const RhReport *report);
const GArray *ed_rehearsed_plots(const RhReport *report);
