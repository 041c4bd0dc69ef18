#include "core/modules/module.h"

const EdModule ed_directing_module = {
    .name = "directing",
};
