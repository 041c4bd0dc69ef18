/* The table of planning. */
#include "core/modules/module.h"

#include <glib/gi18n.h>

#include "core/modules/planning/ahead-words.h"
#include "core/modules/planning/explain.h"
#include "core/modules/planning/guesses.h"
#include "core/modules/planning/tally.h"
#include "core/modules/planning/views.h"
#include "core/modules/planning/warnings.h"

static const EdModuleCard goal = {
    N_("Goal"),
    N_("Works out the steps to it"),
    NC_("card", "Goal"),
    FIELD_ACHIEVES,
    FIELD_USING,
    /* Translators: %s is a condition, such as “I have the ruby”. */
    N_("Make it so that %s"),
    FIELD_COST,
};

static const EdModuleEvent events[] = {
    {TROUPE_EVENT_PLAN, "plan", ed_explain_plan, .explain_more = ed_explain_plan_in_full,
     .has_text = TRUE},
    {0},
};

const EdModule ed_planning_module = {
    .name = "planning",
    .card = &goal,
    .wants_field = ed_plan_wants_guess,
    .list_foreseen = ed_plan_tried_pages,
    .remark = ed_remark_on_foresight,
    .warn = ed_plan_warn,
    .talliers = (const RhTallier *const[]){&ed_plan_tallier, NULL},
    .events = events,
    .events_title = NC_("trace", "Plans"),
    .explain_reason = ed_explain_foresight,
    .read_way = ed_plan_read_way,
    .list_intended = ed_plan_list_intended,
};
