/* What the runtime accepts, but the designer is unlikely to have meant. */
#pragma once

#include "core/document/check/problem.h"
#include "core/document/edit/names.h"

/* Takes time in proportion to the story, which may have any errors. */
void doc_find_warnings(DocElement *story, GPtrArray *problems);

/* What the designer calls the element. */
const char *doc_called(const DocElement *element);

struct TroupeSyntax;
/* The variable, attribute or relation that the node reads, or NULL, as also for NULL. */
DocElement *doc_names_value(DocNames *names, const struct TroupeSyntax *node);
