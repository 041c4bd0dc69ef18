/* The table of directing. */
#include "core/modules/module.h"

#include <glib/gi18n.h>
#include <troupe-director.h>

#include "core/modules/directing/arc-tally.h"
#include "core/modules/directing/losses.h"
#include "core/modules/directing/rulings.h"
#include "core/modules/directing/showings-tally.h"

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

static const RhTallier *const talliers[] = {&ed_arc_tallier, &ed_showings_tallier, NULL};

static const EdSwitch switches[] = {
    {"no-arc", N_("Let the director choose as if it had no arc to follow"),
     troupe_story_switch_arc_off},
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
    .compare_release = ed_compare_directors,
    .talliers = talliers,
    .switches = switches,
};
