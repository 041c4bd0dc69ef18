/* The modules that are built. */
#include "config.h"

#include <glib/gi18n.h>

#include "ui/modules/module.h"

extern const EdUiModule ed_learning_ui, ed_senses_ui, ed_planning_ui, ed_directing_ui,
    ed_judging_ui;

const EdUiModule *const ed_ui_modules[] = {
#ifndef TROUPE_WITHOUT_SENSES
    &ed_senses_ui,
#endif
#ifndef TROUPE_WITHOUT_LEARNING
    &ed_learning_ui,
#endif
#ifndef TROUPE_WITHOUT_PLANNING
    &ed_planning_ui,
#endif
#ifndef TROUPE_WITHOUT_DIRECTING
    &ed_directing_ui,
#endif
#ifndef TROUPE_WITHOUT_JUDGING
    &ed_judging_ui,
#endif
    NULL,
};

#if defined TROUPE_WITHOUT_SENSES || defined TROUPE_WITHOUT_LEARNING
const char ed_faculties_title[] = N_("Abilities");
const char ed_faculties_adder[] = N_("Add an ability");
#else
const char ed_faculties_title[] = N_("Senses and learning");
const char ed_faculties_adder[] = N_("Add senses, a body or learning");
#endif
