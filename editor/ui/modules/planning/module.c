#include "config.h"

#include "ui/modules/module.h"

#include <glib/gi18n.h>

#include "core/modules/planning/views.h"
#include "ui/modules/planning/ahead-sheet.h"
#include "ui/modules/planning/plan-tab.h"
#include "ui/modules/planning/report-part.h"
#include "ui/modules/planning/sheets.h"

const EdUiModule ed_planning_ui = {
    .arrange_sheet = ed_plan_arrange_sheet,
    .field_after = ed_ahead_field_after,
    .tab = &(const EdTabSort){"plan", N_("Plan"), ed_plan_tab_new, ed_plan_has_goals},
    .add_to_report = ed_plan_add_to_report,
};
