/* Examples and soft ranges in the inspector. */
#pragma once

#include "ui/modules/module.h"

extern const EdSheetSection ed_judging_sections[];
extern const EdAdder ed_judging_adders[];
DocElement *ed_judging_add_entry(EdContext *context, DocElement *parent, DocTag tag,
                                 const char *about);
EdControl ed_judging_control_for(const EdSlot *slot);
