#include "ui/modules/module.h"

const EdUiModule ed_directing_ui = {NULL};
