/* The section that leads to the uses of a value, a character or a page. */
#pragma once

#include "ui/inspector/sheet/sheet.h"

extern const EdSheetSection ed_uses_sections[];

/* The button alone, for a module's section. */
void ed_uses_show(EdForm *form, DocElement *subject);
