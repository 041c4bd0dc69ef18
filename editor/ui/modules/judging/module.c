#include "config.h"

#include "ui/modules/module.h"

#include <glib/gi18n.h>

#include "ui/modules/judging/sheets.h"

/* clang-format off */
static const EdSection ranges = {N_("Soft ranges"), N_("New Soft Range"), DOC_TAGS(DOC_RANGE), ED_SORTS(
    {N_("Soft range"), N_("Something that is more or less so, such as “I am wounded”."), DOC_RANGE},
), .shown_with = DOC_TAGS(DOC_RANGE)};
/* clang-format on */

const EdUiModule ed_judging_ui = {
    .section = &ranges,
    .section_after = DOC_VARIABLE,
    .sheet_sections = ed_judging_sections,
    .adders = ed_judging_adders,
    .add_entry = ed_judging_add_entry,
    .control_for = ed_judging_control_for,
};
