/* The plans of a playable run, as plain data in the designer's words. */
#pragma once

#include <troupe-plans.h>

#include "core/session/cast.h"

typedef struct {
    DocElement *card; /* Not a reference. NULL if it has left the story. */
    char *title, *purpose;
    TroupeStepState state;
    GArray *after; /* Of guint: the earlier rows that it comes straight after. */
    guint lane;    /* Of the network, in which no line passes through a row's own mark. */
} EdPlanRow;

typedef struct {
    char *heading;
    GArray *rows; /* Of EdPlanRow: the steps in an order that works, and last the goal. */
    guint lane_count;
} EdPlan;

#define ED_PLAN_ROW(plan, index) (&g_array_index((plan)->rows, EdPlanRow, index))

/* Of EdPlan, which it owns: those that the character is carrying out, or else the one that it is
 * about to make. */
GArray *ed_plan_read_all(EdRun *run, TroupeCharacter who);
/* The first of the cast who is at a goal, or nobody. */
TroupeCharacter ed_plan_find_planner(EdRun *run);
gboolean ed_plan_has_goals(EdRun *run);

/* For the table of the module. */
void ed_plan_list_intended(EdRun *run, TroupeCharacter who, GPtrArray *cards);
GArray *ed_plan_read_way(EdRun *run, TroupeCharacter who, const char *id);
