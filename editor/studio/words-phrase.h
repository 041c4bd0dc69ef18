/* Syntax trees as plain phrases, for what builds longer sentences of them. */
#pragma once

#include "sentences/syntax.h"
#include "sentences/words.h"

/* The tree of `source`, kept alive by `*parse`; NULL if it is missing or does not parse. */
const TroupeSyntax *ed_phrase_parse(const char *source, TroupeParse **parse);
gboolean ed_phrase_is(const TroupeSyntax *node, TroupeSyntaxKind kind, const char *text);
char *ed_phrase_value(DocDocument *document, const TroupeSyntax *node);
char *ed_phrase_condition(DocDocument *document, const TroupeSyntax *node, gboolean negated);
/* A translated template with up to three %s filled in. It takes over the parts. */
char *ed_phrase_fill(const char *template, char *first, char *second, char *third);
/* Both in the template, or whichever is not NULL. It takes them over. */
char *ed_phrase_join(const char *template, char *first, char *second);
