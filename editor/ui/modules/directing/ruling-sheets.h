/* What onlookers, safeguards and contests add to the inspector. */
#pragma once

#include "ui/modules/module.h"

gboolean ed_may_have_stand_in(DocDocument *document, const DocElement *action);
gboolean ed_may_be_in_contest(DocDocument *document, const DocElement *action);
/* For an event, or one of its links. */
gboolean ed_has_onlookers(DocDocument *document, const DocElement *element);
gboolean ed_can_be_put_right(DocDocument *document, const DocElement *safeguard);

extern const EdModuleMenu ed_ruling_menus[];
extern const EdAdder ed_ruling_adders[];
void ed_offer_rulings(const EdSlot *slot, DocTag tag, GPtrArray *options);
DocElement *ed_add_ruling(EdContext *context, DocElement *parent, DocTag tag, const char *about);
