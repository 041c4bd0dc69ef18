/* The table of directing. */
#include "core/modules/module.h"

#include <glib/gi18n.h>
#include <troupe-director.h>

#include "core/modules/directing/arc-tally.h"
#include "core/modules/directing/edits.h"
#include "core/modules/directing/explain.h"
#include "core/modules/directing/losses.h"
#include "core/modules/directing/rulings.h"
#include "core/modules/directing/showings-tally.h"
#include "core/modules/directing/warnings.h"
#include "core/modules/directing/words.h"

static void find_warnings(DocElement *story, DocNames *names, GPtrArray *problems)
{
    ed_warn_of_director(story, names, problems);
    ed_warn_of_rulings(story, names, problems);
}

static const char *caption_of_point(const char *field)
{
    return g_str_equal(field, FIELD_X)   ? C_("arc", "At tick")
           : g_str_equal(field, FIELD_Y) ? C_("arc", "wanted")
                                         : NULL;
}

static const EdModuleElement elements[] = {
    {DOC_ARC, .caption_of_part = caption_of_point},
    {DOC_DIRECTOR, .furnish = ed_furnish_director},
    {DOC_BEAT, "scene", .leads_to = "scene", .starts = "scene", .goes_with_subject = TRUE},
    {DOC_PLOT, .is_selectable = TRUE},
    {DOC_SAFEGUARD, "until", N_("Safeguard"), .leads_to = "until"},
    {DOC_ONLOOKER, "name", .rename = ed_rename_onlooker, .let_go = ed_remove_reactions},
    {0},
};

static const EdModuleEvent events[] = {
    {TROUPE_EVENT_DIRECTION, "direction", ed_explain_direction, .has_text = TRUE,
     .list_branches = ed_direction_branches, .gauge = ed_direction_gauge},
    {TROUPE_EVENT_RULING, "ruling", ed_explain_ruling, .has_text = TRUE, .concerns_target = TRUE,
     .is_outcome = TRUE},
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
    .functions_title = N_("Plots and the arc"),
    .users = DOC_TAGS(DOC_DIRECTOR),
    .list_texts = ed_plot_role_names,
    .role_functions = "plays cast_as",
    .mark_of_card = ed_directing_mark,
    .stand_in = FIELD_INSTEAD,
    .settle = ed_settle_directed_cards,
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
