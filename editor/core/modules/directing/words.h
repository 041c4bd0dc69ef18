/* A director's parts in a few words each. All results are translated plain text. */
#pragma once

#include "core/document/document.h"

/* The line under the title of a beat, a plot, a step or a role that goes by a score; else NULL. */
char *ed_directing_detail(DocDocument *document, const DocElement *element);
/* What a card of a scene is marked with, or NULL. */
const char *ed_directing_mark(const DocElement *card);
