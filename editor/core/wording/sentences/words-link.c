/* When and how readily a link is taken, in words. */
#include "core/wording/sentences/menu.h"

#include <glib/gi18n.h>

#include "core/modules/module.h"
#include "core/wording/sentences/degrees.h"

/* 1 if the weight grows with a single value, which `cause` is set to, -1 if it shrinks, else 0. */
static int trend(DocDocument *document, const TroupeSyntax *node, const TroupeSyntax **cause)
{
    if (!node)
        return 0;
    g_autoptr(GArray) points = ed_curve_points(document, node);
    if (points) {
        int inner = trend(document, node->first, cause);
        *cause = inner ? *cause : node->first;
        return ed_points_slope(points) * (inner ? inner : 1);
    }
    if (ed_syntax_is(node, TROUPE_SYNTAX_UNARY, "-"))
        return -trend(document, node->first, cause);
    if (node->kind != TROUPE_SYNTAX_BINARY) {
        *cause = node;
        return node->kind == TROUPE_SYNTAX_NAME || node->kind == TROUPE_SYNTAX_ATTRIBUTE ||
               node->kind == TROUPE_SYNTAX_RELATION ||
               (node->kind == TROUPE_SYNTAX_CALL && !ed_calls_built_in(document, node, "if") &&
                (!ed_built_in_of(document, node) ||
                 ed_built_in_of(document, node)->arguments[0] != 'n'));
    }

    const TroupeSyntax *right = node->first ? node->first->next : NULL;
    double k = 0;
    gboolean on_left = ed_syntax_number(node->first, &k);
    if (!on_left && !ed_syntax_number(right, &k))
        return 0;
    int inner = trend(document, on_left ? right : node->first, cause);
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

const TroupeSyntax *ed_weight_cause(DocDocument *document, const TroupeSyntax *node, int *slope)
{
    const TroupeSyntax *cause = NULL;
    *slope = trend(document, node, &cause);
    return *slope ? cause : NULL;
}

static EdPieces *filled(const char *template, EdPieces *part)
{
    return ed_pieces_fill(NULL, template, ED_ROLE_VALUE, NULL, part);
}

static EdPieces *factor_phrase(DocDocument *document, const TroupeSyntax *factor)
{
    const EdTeller teller = {document};
    if (ed_is_degree(document, factor))
        return filled(_("as far as %s"), ed_pieces_condition(&teller, factor, FALSE));
    int slope = 0;
    const TroupeSyntax *cause = ed_weight_cause(document, factor, &slope);
    if (cause)
        /* Translators: %s is a value, such as “my thrift”. */
        return filled(slope > 0 ? _("the higher %s, the likelier")
                                : _("the lower %s, the likelier"),
                      ed_pieces_value(&teller, cause));
    if (ed_calls_built_in(document, factor, "curve"))
        return filled(_("depending on %s"), ed_pieces_value(&teller, factor->first));
    return filled(_("weight %s"), ed_pieces_operand(&teller, factor, ED_LEVEL_SUM));
}

char *ed_words_weight(DocDocument *document, const char *expression)
{
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *root = ed_syntax_parse(expression, &parse);
    if (!root)
        return g_strdup(expression ? expression : "");

    /* A fixed factor beside others changes no trend, so a card leaves it out. */
    g_autoptr(GPtrArray) factors = ed_syntax_run(root, "*");
    EdPieces *phrase = NULL;
    for (guint i = 0; i < factors->len; i++) {
        double number = 0;
        if (!ed_syntax_number(factors->pdata[i], &number) || number <= 0)
            phrase = ed_pieces_join(C_("list", "%s, %s"), phrase,
                                    factor_phrase(document, factors->pdata[i]));
    }
    return ed_pieces_to_words(phrase ? phrase : factor_phrase(document, root));
}

static char *weight_of(DocDocument *document, const DocElement *element)
{
    const char *weight = doc_element_get(element, FIELD_WEIGHT);
    return weight && !g_str_equal(weight, "1") ? ed_words_weight(document, weight) : NULL;
}

static char *condition_of(DocDocument *document, const DocElement *link, const DocElement *action)
{
    const char *own = doc_element_get(link, FIELD_WHEN);
    const char *further = doc_element_get(action, FIELD_WHEN);
    if (!own && !further)
        return NULL;
    g_autofree char *both = own && further ? g_strdup_printf("(%s) and (%s)", own, further)
                                           : g_strdup(own ? own : further);
    g_autofree char *phrase = ed_words_condition(document, both);
    if (g_str_equal(phrase, _("always")) || g_str_equal(phrase, _("never")))
        return g_steal_pointer(&phrase);
    return g_strdup_printf(_("if %s"), phrase);
}

static char *whom_for(const DocElement *link)
{
    ED_FOR_MODULES (module, link_clause) {
        char *clause = module->link_clause(link);
        if (clause)
            return clause;
    }
    return NULL;
}

char *ed_words_link(DocDocument *document, const DocElement *link)
{
    /* An action's own condition and weight count for every link that leads to it. */
    const DocElement *action = doc_referred(document, link, FIELD_REF);
    if (!doc_element_is(action, DOC_TAGS(DOC_ACTION)))
        action = NULL;

    char *parts[] = {
        whom_for(link),
        doc_element_bool(link, FIELD_FALLBACK) ? g_strdup(_("as a last resort")) : NULL,
        condition_of(document, link, action),
        action && doc_element_bool(action, FIELD_ONCE) ? g_strdup(_("only once")) : NULL,
        weight_of(document, link),
        weight_of(document, action),
    };
    EdPieces *phrase = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        phrase = ed_pieces_join(C_("clauses", "%s; %s"), phrase,
                                parts[i] ? ed_pieces_words(parts[i]) : NULL);
        g_free(parts[i]);
    }
    return phrase ? ed_pieces_to_words(phrase) : g_strdup(_("always"));
}
