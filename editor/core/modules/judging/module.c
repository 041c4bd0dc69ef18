#include "core/modules/module.h"

const EdModule ed_judging_module = {
    .name = "judging",
};
