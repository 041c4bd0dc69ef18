/* The table of directing. */
#include "core/modules/module.h"

#include <glib/gi18n.h>

#include "core/modules/directing/rulings.h"

static void find_warnings(DocElement *story, DocNames *names, GPtrArray *problems)
{
    ed_warn_of_rulings(story, names, problems);
}

static const EdModuleElement elements[] = {
    {DOC_SAFEGUARD, "until", N_("Safeguard"), .leads_to = "until"},
    {DOC_ONLOOKER, "name", .rename = ed_rename_onlooker, .let_go = ed_remove_reactions},
    {0},
};

static const EdModuleEvent events[] = {
    {TROUPE_EVENT_RULING, "ruling", ed_explain_ruling, .has_text = TRUE, .concerns_target = TRUE},
    {0},
};

const EdModule ed_directing_module = {
    .name = "directing",
    .elements = elements,
    .warn = find_warnings,
    .stand_in = FIELD_INSTEAD,
    .bars_action = ed_director_bars_action,
    .fails_card = ed_director_fails_card,
    .remark = ed_remark_on_rulings,
    .link_clause = ed_onlooker_clause,
    .events = events,
    .events_title = NC_("trace", "Directing"),
};
