#include "core/modules/module.h"

const EdModule ed_planning_module = {
    .name = "planning",
};
