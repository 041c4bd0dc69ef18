/* When and how readily a link is taken, in words. */
#include "config.h"

#include "studio/words-phrase.h"

#include <glib/gi18n.h>

static gboolean constant(const TroupeSyntax *node, double *value)
{
    if (!node)
        return FALSE;
    if (ed_phrase_is(node, TROUPE_SYNTAX_UNARY, "-") && constant(node->first, value)) {
        *value = -*value;
        return TRUE;
    }
    *value = node->number;
    return node->kind == TROUPE_SYNTAX_NUMBER;
}

/* 1 if the curve only rises, -1 if it only falls, else 0. */
static int curve_slope(const TroupeSyntax *curve)
{
    gboolean rises = FALSE;
    gboolean falls = FALSE;
    double before = 0;
    for (const TroupeSyntax *x = curve->first->next; x && x->next; x = x->next->next) {
        double y = 0;
        if (!constant(x->next, &y))
            return 0;
        rises |= x != curve->first->next && y > before;
        falls |= x != curve->first->next && y < before;
        before = y;
    }
    return rises - falls;
}

/* 1 if the weight grows with a single value, which `cause` is set to, -1 if it shrinks, else 0. */
static int trend(const TroupeSyntax *node, const TroupeSyntax **cause)
{
    if (!node)
        return 0;
    if (ed_phrase_is(node, TROUPE_SYNTAX_CALL, "curve") && node->first)
        return curve_slope(node) * trend(node->first, cause);
    if (ed_phrase_is(node, TROUPE_SYNTAX_UNARY, "-"))
        return -trend(node->first, cause);
    if (node->kind != TROUPE_SYNTAX_BINARY) {
        *cause = node;
        return node->kind == TROUPE_SYNTAX_NAME || node->kind == TROUPE_SYNTAX_ATTRIBUTE ||
               node->kind == TROUPE_SYNTAX_RELATION ||
               ed_phrase_is(node, TROUPE_SYNTAX_CALL, "distance");
    }

    const TroupeSyntax *right = node->first ? node->first->next : NULL;
    double k = 0;
    gboolean on_left = constant(node->first, &k);
    if (!on_left && !constant(right, &k))
        return 0;
    int inner = trend(on_left ? right : node->first, cause);
    int scaled = inner * ((k > 0) - (k < 0));
    switch (node->text[0]) {
    case '+':
        return inner;
    case '-':
        return on_left ? -inner : inner;
    case '*':
        return scaled;
    case '/':
        return on_left ? -scaled : scaled;
    default:
        return 0;
    }
}

char *ed_words_weight(DocDocument *document, const char *expression)
{
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *root = ed_phrase_parse(expression, &parse);
    if (!root)
        return g_strdup(expression ? expression : "");

    const TroupeSyntax *cause = NULL;
    int direction = trend(root, &cause);
    const char *template = direction > 0   ? _("the higher %s, the likelier")
                           : direction < 0 ? _("the lower %s, the likelier")
                                           : _("weight %s");
    return ed_phrase_fill(template, ed_phrase_value(document, direction ? cause : root), NULL,
                          NULL);
}

static char *weight_of(DocDocument *document, const DocElement *element)
{
    const char *weight = element ? doc_element_get(element, "weight") : NULL;
    return weight && !g_str_equal(weight, "1") ? ed_words_weight(document, weight) : NULL;
}

static char *condition_of(DocDocument *document, const DocElement *link, const DocElement *action)
{
    const char *own = doc_element_get(link, "when");
    const char *further = action ? doc_element_get(action, "when") : NULL;
    if (!own && !further)
        return NULL;
    g_autofree char *both = own && further ? g_strdup_printf("(%s) and (%s)", own, further)
                                           : g_strdup(own ? own : further);
    char *phrase = ed_words_condition(document, both);
    if (g_str_equal(phrase, _("always")) || g_str_equal(phrase, _("never")))
        return phrase;
    return ed_phrase_fill(_("if %s"), phrase, NULL, NULL);
}

char *ed_words_link(DocDocument *document, const DocElement *link)
{
    /* An action's own condition and weight count for every link that leads to it. */
    const DocElement *action = doc_document_find(document, doc_element_get(link, "ref"));
    if (!doc_element_is(action, DOC_BIT(DOC_ACTION)))
        action = NULL;

    char *parts[] = {
        doc_element_bool(link, "fallback") ? g_strdup(_("as a last resort")) : NULL,
        condition_of(document, link, action),
        action && doc_element_bool(action, "once") ? g_strdup(_("only once")) : NULL,
        weight_of(document, link),
        weight_of(document, action),
    };
    char *phrase = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
        phrase = ed_phrase_join(C_("clauses", "%s; %s"), phrase, parts[i]);
    return phrase ? phrase : g_strdup(_("always"));
}
