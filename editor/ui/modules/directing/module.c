#include "config.h"

#include "ui/modules/module.h"

#include <glib/gi18n.h>

#include "core/modules/directing/rulings.h"
#include "core/modules/directing/views.h"
#include "core/modules/directing/words.h"
#include "ui/modules/directing/director-tab.h"
#include "ui/modules/directing/report-part.h"
#include "ui/modules/directing/ruling-sheets.h"
#include "ui/modules/directing/sheets.h"

/* clang-format off */
static const EdSection section = {N_("Directing"), N_("New Director or Motive"), DOC_TAGS(DOC_DIRECTOR, DOC_MOTIVE), ED_SORTS(
    {N_("Director"), N_("Chooses which scene comes next, and can follow an arc of tension."), DOC_DIRECTOR},
    {N_("Motive"), N_("A reason for an attempt, such as “Greed”. The weightier ones win a contest."), DOC_MOTIVE},
), .shown_with = DOC_TAGS(DOC_DIRECTOR, DOC_MOTIVE)};
/* clang-format on */

static const EdSheetSection sheet_sections[] = {
    {DOC_TAGS(DOC_DIRECTOR), N_("Arc"), "", DOC_TAGS(DOC_ARC), ed_show_arc, .is_all_shown = TRUE},
    {DOC_TAGS(DOC_DIRECTOR), N_("Scenes on offer"), "", DOC_TAGS(DOC_BEAT), ed_show_beats,
     .is_all_shown = TRUE},
    {DOC_TAGS(DOC_DIRECTOR), N_("Pace"), "when rest"},
    {DOC_TAGS(DOC_DIRECTOR), N_("Keeping the plot possible"), "ending", DOC_TAGS(DOC_SAFEGUARD)},
    /* Last, since the examples that choose among them come next. */
    {DOC_TAGS(DOC_DIRECTOR), N_("Plots"), "", DOC_TAGS(DOC_PLOT), ed_show_plots,
     .is_all_shown = TRUE},

    {DOC_TAGS(DOC_BEAT), NULL, "when once"},
    {DOC_TAGS(DOC_BEAT), NULL, "cooldown", .is_of_use = ed_beat_may_repeat},
    {DOC_TAGS(DOC_BEAT), NULL, "weight"},
    {DOC_TAGS(DOC_BEAT), NULL, "", DOC_TAGS(DOC_WITH), .is_of_use = ed_beat_has_details},

    {DOC_TAGS(DOC_PLOT), N_("Roles"), "", DOC_TAGS(DOC_ROLE), ed_show_plot_roles,
     .is_all_shown = TRUE},
    {DOC_TAGS(DOC_PLOT), N_("Steps, in order"), "", DOC_TAGS(DOC_STEP), ed_show_steps,
     .is_all_shown = TRUE},
    {DOC_TAGS(DOC_PLOT), N_("Possible when"), "when once"},
    {DOC_TAGS(DOC_PLOT), N_("How likely"), "weight"},
    {DOC_TAGS(DOC_STEP), NULL, "", DOC_TAGS(DOC_BEAT), ed_show_beats, .is_all_shown = TRUE},

    {DOC_TAGS(DOC_SCENE), N_("How the director offers it"), "", .show = ed_show_offers,
     .is_of_use = ed_story_is_directed},
    {DOC_TAGS(DOC_ROLE), NULL, "score", .is_of_use = ed_story_is_directed},
    {DOC_TAGS(DOC_ACTION), N_("For the director"), "peak", .is_of_use = ed_may_be_high_point},

    {DOC_TAGS(DOC_SAFEGUARD), NULL, "holds until using"},
    {DOC_TAGS(DOC_SAFEGUARD), NULL, "by", .is_of_use = ed_can_be_put_right},
    {DOC_TAGS(DOC_ACTION), N_("If it would spoil the plot"), "instead",
     .is_of_use = ed_may_have_stand_in},
    {DOC_TAGS(DOC_ACTION), N_("Contest"), "motives opposes", .is_of_use = ed_may_be_in_contest},
    {DOC_TAGS(DOC_MOTIVE), N_("How it counts in a contest"), "norm weight when"},
    {DOC_TAGS(DOC_EVENT), N_("Onlookers"), "", DOC_TAGS(DOC_ONLOOKER),
     .is_of_use = ed_has_onlookers},
    {DOC_TAGS(DOC_ONLOOKER), NULL, "name where"},
    {DOC_TAGS(DOC_LINK), NULL, "as", .is_of_use = ed_has_onlookers},
    {0},
};

static char *entry_detail(DocDocument *document, const DocElement *element)
{
    char *detail = ed_directing_detail(document, element);
    return detail ? detail : ed_ruling_detail(document, element);
}

const EdUiModule ed_directing_ui = {
    .section = &section,
    .section_after = DOC_SCENE,
    .sheet_sections = sheet_sections,
    .adders = ed_ruling_adders,
    .add_entry = ed_add_ruling,
    .entry_detail = entry_detail,
    .menus = ed_ruling_menus,
    .offer_entries = ed_offer_rulings,
    .tab = &(const EdTabSort){"director", N_("Director"), ed_director_tab_new, ed_run_has_director},
    .add_to_report = ed_add_director_to_report,
};
