#include "ui/modules/module.h"

const EdUiModule ed_judging_ui = {NULL};
