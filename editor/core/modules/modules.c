/* The modules that are built. */
#include "core/modules/module.h"

extern const EdModule ed_learning_module, ed_senses_module, ed_planning_module, ed_directing_module,
    ed_judging_module;

const EdModule *const ed_modules[] = {
#ifndef TROUPE_WITHOUT_SENSES
    &ed_senses_module,
#endif
#ifndef TROUPE_WITHOUT_LEARNING
    &ed_learning_module,
#endif
#ifndef TROUPE_WITHOUT_PLANNING
    &ed_planning_module,
#endif
#ifndef TROUPE_WITHOUT_DIRECTING
    &ed_directing_module,
#endif
#ifndef TROUPE_WITHOUT_JUDGING
    &ed_judging_module,
#endif
    NULL,
};
