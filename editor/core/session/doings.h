/* Where characters stand in their routines, and the story's time. Like views.h, it is plain data
 * whose reading leaves no mark on the run. */
#pragma once

#include "core/session/run.h"

typedef struct {
    DocElement *card; /* Or its flow, until that has one. NULL if it has left the story. */
    char *flow;       /* Its title, or NULL for an action that has started a routine. */
    char *title;
    char *remark; /* "going to Gate, second try", or NULL. */
    guint layer;  /* From 1, or 0. */
    gboolean is_suspended;
} EdDoing;

/* Of EdDoing: its routines from the outermost in, then its scenes, then each layer's routines. */
GArray *ed_run_read_doings(EdRun *run, TroupeCharacter who);

typedef void (*EdWaitFunc)(DocElement *card, guint hue, gboolean is_suspended, gpointer user);
/* The cards at which the routines of `who`, or for nobody of everyone, wait. */
void ed_run_visit_waits(EdRun *run, TroupeCharacter who, EdWaitFunc visit, gpointer user);

/* "Day 2, 8:30", or NULL if the story has no clock. */
char *ed_run_read_time(EdRun *run);

/* The failures and interruptions of `who`, or of anyone, in the latest tick that has any before
 * this place in the trace. The latest come first, so an outer card is ahead of those inside it. The
 * trace keeps the entries alive. */
GPtrArray *ed_run_read_setbacks(EdRun *run, TroupeCharacter who, guint before);

/* The latest entries of `who`, or of anyone, that have more to them for Why: the latest first, and
 * all of one character. The trace keeps them alive. */
GPtrArray *ed_run_read_deliberations(EdRun *run, TroupeCharacter who, guint most);
