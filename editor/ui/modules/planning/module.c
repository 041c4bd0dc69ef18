#include "ui/modules/module.h"

const EdUiModule ed_planning_ui = {NULL};
