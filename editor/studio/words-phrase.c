#include "studio/words-phrase.h"

#include "sentences/phrase.h"

const TroupeSyntax *ed_phrase_parse(const char *source, TroupeParse **parse)
{
    return ed_syntax_parse(source, parse);
}

gboolean ed_phrase_is(const TroupeSyntax *node, TroupeSyntaxKind kind, const char *text)
{
    return ed_syntax_is(node, kind, text);
}

char *ed_phrase_value(DocDocument *document, const TroupeSyntax *node)
{
    return ed_pieces_to_words(ed_pieces_value(&(EdTeller){document}, node));
}

char *ed_phrase_condition(DocDocument *document, const TroupeSyntax *node, gboolean negated)
{
    return ed_pieces_to_words(ed_pieces_condition(&(EdTeller){document}, node, negated));
}

char *ed_phrase_fill(const char *template, char *first, char *second, char *third)
{
    char *phrase = g_strdup_printf(template, first, second, third);
    g_free(first);
    g_free(second);
    g_free(third);
    return phrase;
}

char *ed_phrase_join(const char *template, char *first, char *second)
{
    if (first && second)
        return ed_phrase_fill(template, first, second, NULL);
    return first ? first : second;
}
