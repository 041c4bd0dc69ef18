/* The built-in functions: what they take, and how they read. */
#pragma once

#include "sentences/syntax.h"

typedef struct {
    const char *name;
    TroupeType type; /* Nothing where it is that of the arguments. */
    /* A letter for each: n number, b condition, c character, * the function's own type, and the ids
     * K kind, A action, I info, W an info or a subject. */
    const char *arguments;
    /* Templates, plain and negated. Those of me leave out the first argument. */
    const char *forms[2], *forms_of_me[2];
    gboolean is_random;
} EdBuiltIn;

/* It ends with one that has no name. */
extern const EdBuiltIn ed_built_ins[];

/* Whether a function of the story's own takes the name. */
gboolean ed_built_in_is_hidden(DocDocument *document, const EdBuiltIn *function);
/* What the node calls, if that is built in and has a fitting number of arguments. */
const EdBuiltIn *ed_built_in_of(DocDocument *document, const TroupeSyntax *node);
gboolean ed_calls_built_in(DocDocument *document, const TroupeSyntax *node, const char *name);
/* The EdPoints of a curve that can be drawn, or NULL if the node is anything else. */
GArray *ed_curve_points(DocDocument *document, const TroupeSyntax *node);
