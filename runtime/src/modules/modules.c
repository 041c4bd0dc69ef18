/* The modules that are built. */
#include "story/module.h"

extern const Module tr_senses_module, tr_learning_module, tr_planning_module, tr_directing_module,
    tr_judging_module;

const Module *const tr_modules[MODULE_COUNT] = {
#ifndef TROUPE_WITHOUT_SENSES
    [MODULE_SENSES] = &tr_senses_module,
#endif
#ifndef TROUPE_WITHOUT_LEARNING
    [MODULE_LEARNING] = &tr_learning_module,
#endif
#ifndef TROUPE_WITHOUT_PLANNING
    [MODULE_PLANNING] = &tr_planning_module,
#endif
#ifndef TROUPE_WITHOUT_DIRECTING
    [MODULE_DIRECTING] = &tr_directing_module,
#endif
#ifndef TROUPE_WITHOUT_JUDGING
    [MODULE_JUDGING] = &tr_judging_module,
#endif
};
