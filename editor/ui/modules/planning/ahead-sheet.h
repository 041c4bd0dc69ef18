/* The switch by which a card looks ahead. */
#pragma once

#include "ui/modules/module.h"

/* FIELD_AHEAD after what a card runs, if that is a routine. Otherwise NULL. */
const char *ed_ahead_field_after(DocDocument *document, const DocElement *element,
                                 const char *field);
