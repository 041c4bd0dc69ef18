/* Expressions as phrases. Each phrase is one whole template, so that a translation can reorder it
 * with %1$s and %2$s; negations and verb forms have templates of their own for the same reason. */
#include "config.h"

#include "studio/words-phrase.h"

#include <glib/gi18n.h>

typedef struct {
    const char *sign, *opposite;
    const char *of_one, *of_many;
} Comparison;

static const Comparison comparisons[] = {
    /* Translators: the forms with “are” are for English plurals, as in “my coins are above 0”. */
    {"==", "!=", N_("%s is %s"), N_("%s are %s")},
    {"!=", "==", N_("%s is not %s"), N_("%s are not %s")},
    {"<", ">=", N_("%s is below %s"), N_("%s are below %s")},
    {"<=", ">", N_("%s is at most %s"), N_("%s are at most %s")},
    {">", "<=", N_("%s is above %s"), N_("%s are above %s")},
    {">=", "<", N_("%s is at least %s"), N_("%s are at least %s")},
};

/* Functions that say something of a character. Each pair is the plain form and its negation. */
typedef struct {
    const char *name;
    guint arguments;
    const char *of_me[2], *of_other[2];
} Predicate;

static const Predicate predicates[] = {
    {"is",
     2,
     {N_("I am of the kind %s"), N_("I am not of the kind %s")},
     {N_("%s is of the kind %s"), N_("%s is not of the kind %s")}},
    {"busy", 1, {N_("I am busy"), N_("I am not busy")}, {N_("%s is busy"), N_("%s is not busy")}},
    {"talking",
     1,
     {N_("I am talking"), N_("I am not talking")},
     {N_("%s is talking"), N_("%s is not talking")}},
    {"together",
     2,
     {N_("I am talking with %s"), N_("I am not talking with %s")},
     {N_("%s is talking with %s"), N_("%s is not talking with %s")}},
    {"did",
     2,
     {N_("I have done “%s”"), N_("I have not done “%s”")},
     {N_("%s has done “%s”"), N_("%s has not done “%s”")}},
    {"has",
     2,
     {N_("I know “%s”"), N_("I do not know “%s”")},
     {N_("%s knows “%s”"), N_("%s does not know “%s”")}},
    {"used",
     2,
     {N_("I have used “%s”"), N_("I have not used “%s”")},
     {N_("%s has used “%s”"), N_("%s has not used “%s”")}},
    {"heard",
     2,
     {N_("I have heard “%s”"), N_("I have not heard “%s”")},
     {N_("%s has heard “%s”"), N_("%s has not heard “%s”")}},
};

static const struct {
    const char *name;
    guint arguments;
    const char *template;
} functions[] = {
    {"min", 2, N_("the lesser of %s and %s")},
    {"max", 2, N_("the greater of %s and %s")},
    {"abs", 1, N_("%s without its sign")},
    {"floor", 1, N_("%s rounded down")},
    {"round", 1, N_("%s rounded")},
    {"clamp", 3, N_("%s kept between %s and %s")},
    {"distance", 2, N_("the distance from %s to %s")},
    {"count", 1, N_("the number of the kind %s")},
    {"times", 1, N_("the number of times “%s” was done")},
    {"random", 2, N_("a random number from %s to %s")},
    {"any", 1, N_("anyone of the kind %s")},
};

const TroupeSyntax *ed_phrase_parse(const char *source, TroupeParse **parse)
{
    *parse = source ? troupe_parse_expression(source) : NULL;
    return *parse ? troupe_parse_root(*parse) : NULL;
}

gboolean ed_phrase_is(const TroupeSyntax *node, TroupeSyntaxKind kind, const char *text)
{
    return node->kind == kind && g_str_equal(node->text, text);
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

static gboolean is_me(const TroupeSyntax *node)
{
    return ed_phrase_is(node, TROUPE_SYNTAX_NAME, "self");
}

static gboolean is_built_in(DocDocument *document, const TroupeSyntax *node, const char *name)
{
    return ed_phrase_is(node, TROUPE_SYNTAX_CALL, name) &&
           !doc_element_is(doc_document_find(document, name), DOC_BIT(DOC_FUNCTION));
}

static const Comparison *find_comparison(const char *sign)
{
    for (gsize i = 0; i < G_N_ELEMENTS(comparisons); i++) {
        if (g_str_equal(comparisons[i].sign, sign))
            return &comparisons[i];
    }
    return NULL;
}

static const Predicate *find_predicate(DocDocument *document, const TroupeSyntax *node)
{
    for (gsize i = 0; i < G_N_ELEMENTS(predicates); i++) {
        if (is_built_in(document, node, predicates[i].name) &&
            node->child_count >= predicates[i].arguments)
            return &predicates[i];
    }
    return NULL;
}

/* How tightly a node holds together: 0 for logic and comparisons, up to 3 for a single value. */
static int strength(const TroupeSyntax *node)
{
    if (ed_phrase_is(node, TROUPE_SYNTAX_UNARY, "not"))
        return 0;
    if (node->kind != TROUPE_SYNTAX_BINARY)
        return 3;
    return strchr("+-", node->text[0]) ? 1 : strchr("*/%", node->text[0]) ? 2 : 0;
}

static char *operand(DocDocument *document, const TroupeSyntax *node, int least)
{
    if (!node)
        return NULL;
    char *phrase = ed_phrase_value(document, node);
    gboolean is_loose = strength(node) < least || is_built_in(document, node, "if");
    return is_loose ? ed_phrase_fill("(%s)", phrase, NULL, NULL) : phrase;
}

static char *list(DocDocument *document, const TroupeSyntax *first)
{
    char *phrase = NULL;
    for (const TroupeSyntax *node = first; node; node = node->next)
        phrase = ed_phrase_join(C_("list", "%s, %s"), phrase, ed_phrase_value(document, node));
    return phrase;
}

static char *attribute_name(DocDocument *document, const char *id)
{
    const DocElement *attribute = doc_document_find_attribute(document, id);
    const char *title = attribute ? doc_element_get(attribute, "title") : NULL;
    return title && *title ? g_strdup(title) : g_strdelimit(g_strdup(id), "_", ' ');
}

static char *name_phrase(DocDocument *document, const char *name)
{
    static const char *const keywords[] = {"self", "target", "true", "false", "none", NULL};
    if (g_strv_contains(keywords, name))
        return g_strdup(ed_words_choice(DOC_STORY, "", name));
    if (g_str_equal(name, "tick"))
        return g_strdup(_("the tick"));
    if (g_str_equal(name, "game"))
        return g_strdup(_("as long as the game needs"));
    return ed_words_reference(document, name);
}

static char *owned_phrase(DocDocument *document, const TroupeSyntax *node)
{
    char *name = attribute_name(document, node->text);
    char *other = operand(document, node->first->next, 3);
    if (is_me(node->first))
        return ed_phrase_fill(other ? _("my %s toward %s") : _("my %s"), name, other, NULL);
    return ed_phrase_fill(other ? _("%s’s %s toward %s") : _("%s’s %s"),
                          operand(document, node->first, 3), name, other);
}

static char *call_phrase(DocDocument *document, const TroupeSyntax *node)
{
    const TroupeSyntax *a = node->first;
    const TroupeSyntax *b = a ? a->next : NULL;
    const TroupeSyntax *c = b ? b->next : NULL;
    if (c && !c->next && is_built_in(document, node, "if"))
        return ed_phrase_fill(_("if %s then %s, otherwise %s"),
                              ed_phrase_condition(document, a, FALSE), operand(document, b, 1),
                              ed_phrase_value(document, c));
    if (c && is_built_in(document, node, "curve"))
        return ed_phrase_fill(_("a curve of %s"), operand(document, a, 3), NULL, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(functions); i++) {
        if (functions[i].arguments == node->child_count &&
            is_built_in(document, node, functions[i].name))
            return ed_phrase_fill(_(functions[i].template), operand(document, a, 3),
                                  operand(document, b, 3), operand(document, c, 3));
    }
    return ed_phrase_join("%s (%s)", ed_words_reference(document, node->text), list(document, a));
}

static char *sum_phrase(DocDocument *document, const TroupeSyntax *node)
{
    char sign = node->text[0];
    const char *template = sign == '+'   ? "%s + %s"
                           : sign == '-' ? "%s − %s"
                           : sign == '*' ? "%s × %s"
                           : sign == '/' ? "%s ÷ %s"
                                         : _("the remainder of %s ÷ %s");
    return ed_phrase_fill(template, operand(document, node->first, strength(node)),
                          operand(document, node->first->next, strength(node) + 1), NULL);
}

static gboolean is_statement(DocDocument *document, const TroupeSyntax *node)
{
    return strength(node) == 0 || find_predicate(document, node) ||
           (node->child_count == 1 &&
            (is_built_in(document, node, "said") || is_built_in(document, node, "chance")));
}

char *ed_phrase_value(DocDocument *document, const TroupeSyntax *node)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (is_statement(document, node))
        return ed_phrase_condition(document, node, FALSE);

    switch (node->kind) {
    case TROUPE_SYNTAX_NUMBER:
        return g_strdup(g_ascii_formatd(digits, sizeof digits, "%.15g", node->number));
    case TROUPE_SYNTAX_TEXT:
        return g_strdup_printf(_("“%s”"), node->text);
    case TROUPE_SYNTAX_NAME:
        return name_phrase(document, node->text);
    case TROUPE_SYNTAX_ATTRIBUTE:
    case TROUPE_SYNTAX_RELATION:
        return owned_phrase(document, node);
    case TROUPE_SYNTAX_CALL:
        return call_phrase(document, node);
    case TROUPE_SYNTAX_UNARY:
        return ed_phrase_fill("−%s", operand(document, node->first, 3), NULL, NULL);
    case TROUPE_SYNTAX_BINARY:
        return sum_phrase(document, node);
    default:
        return g_strdup(node->text);
    }
}

/* Whether English would say "are": "coins", but not "stress", "status" or "crisis". */
static gboolean is_plural(DocDocument *document, const TroupeSyntax *node)
{
    if (node->kind != TROUPE_SYNTAX_ATTRIBUTE && node->kind != TROUPE_SYNTAX_RELATION &&
        !(node->kind == TROUPE_SYNTAX_NAME &&
          doc_element_is(doc_document_find(document, node->text), DOC_BIT(DOC_VARIABLE))))
        return FALSE;
    g_autofree char *name = node->kind == TROUPE_SYNTAX_NAME ? name_phrase(document, node->text)
                                                             : attribute_name(document, node->text);
    gsize length = strlen(name);
    return length > 2 && name[length - 1] == 's' && !strchr("sui", name[length - 2]);
}

static char *comparison_phrase(DocDocument *document, const TroupeSyntax *node, gboolean negated)
{
    const Comparison *comparison = find_comparison(node->text);
    if (negated)
        comparison = find_comparison(comparison->opposite);
    char *right = operand(document, node->first->next, 1);
    if (is_me(node->first) && strchr("=!", comparison->sign[0]))
        return ed_phrase_fill(comparison->sign[0] == '=' ? _("I am %s") : _("I am not %s"), right,
                              NULL, NULL);
    return ed_phrase_fill(
        _(is_plural(document, node->first) ? comparison->of_many : comparison->of_one),
        operand(document, node->first, 1), right, NULL);
}

/* Whether the node reads as "and" (1), as "or" (-1) or as neither, once negations are pushed in. */
static int junction(const TroupeSyntax *node, gboolean negated)
{
    if (ed_phrase_is(node, TROUPE_SYNTAX_UNARY, "not"))
        return junction(node->first, !negated);
    int sign = ed_phrase_is(node, TROUPE_SYNTAX_BINARY, "and") -
               ed_phrase_is(node, TROUPE_SYNTAX_BINARY, "or");
    return negated ? -sign : sign;
}

static char *junction_phrase(DocDocument *document, const TroupeSyntax *node, gboolean negated)
{
    int own = junction(node, negated);
    char *phrase = NULL;
    for (const TroupeSyntax *side = node->first; side; side = side->next) {
        char *part = ed_phrase_condition(document, side, negated);
        if (junction(side, negated) == -own)
            part = ed_phrase_fill("(%s)", part, NULL, NULL);
        phrase = ed_phrase_join(own > 0 ? _("%s and %s") : _("%s or %s"), phrase, part);
    }
    return phrase;
}

static char *predicate_phrase(DocDocument *document, const TroupeSyntax *node, gboolean negated)
{
    const Predicate *predicate = find_predicate(document, node);
    const TroupeSyntax *second = node->first->next;
    char *object = operand(document, second, 3);
    char *phrase = is_me(node->first)
                       ? ed_phrase_fill(_(predicate->of_me[negated]), object, NULL, NULL)
                       : ed_phrase_fill(_(predicate->of_other[negated]),
                                        operand(document, node->first, 3), object, NULL);
    return ed_phrase_join(_("%s about %s"), phrase, list(document, second ? second->next : NULL));
}

char *ed_phrase_condition(DocDocument *document, const TroupeSyntax *node, gboolean negated)
{
    if (ed_phrase_is(node, TROUPE_SYNTAX_UNARY, "not"))
        return ed_phrase_condition(document, node->first, !negated);
    if (junction(node, negated))
        return junction_phrase(document, node, negated);
    if (strength(node) == 0)
        return comparison_phrase(document, node, negated);
    if (find_predicate(document, node))
        return predicate_phrase(document, node, negated);
    if (is_statement(document, node)) {
        const char *said = negated ? _("nobody has said “%s”") : _("someone has said “%s”");
        const char *luck = negated ? _("a chance of %s fails") : _("a chance of %s comes up");
        return ed_phrase_fill(g_str_equal(node->text, "said") ? said : luck,
                              operand(document, node->first, 3), NULL, NULL);
    }
    if (ed_phrase_is(node, TROUPE_SYNTAX_NAME, negated ? "false" : "true"))
        return g_strdup(_("always"));
    if (ed_phrase_is(node, TROUPE_SYNTAX_NAME, negated ? "true" : "false"))
        return g_strdup(_("never"));
    if (node->kind == TROUPE_SYNTAX_ATTRIBUTE)
        return ed_phrase_fill(negated ? _("“%s” is not true of %s") : _("“%s” is true of %s"),
                              attribute_name(document, node->text),
                              operand(document, node->first, 3), NULL);
    return ed_phrase_fill(negated ? _("%s is not true") : _("%s is true"),
                          operand(document, node, 3), NULL, NULL);
}

char *ed_words_expression(DocDocument *document, const char *expression)
{
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *root = ed_phrase_parse(expression, &parse);
    return root ? ed_phrase_value(document, root) : g_strdup(expression ? expression : "");
}

char *ed_words_condition(DocDocument *document, const char *expression)
{
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *root = ed_phrase_parse(expression, &parse);
    return root ? ed_phrase_condition(document, root, FALSE)
                : g_strdup(expression ? expression : "");
}

char *ed_words_line(DocDocument *document, const char *line)
{
    g_autoptr(TroupeParse) parse = line ? troupe_parse_line(line) : NULL;
    const TroupeSyntax *root = parse ? troupe_parse_root(parse) : NULL;
    if (!root)
        return g_strdup(line ? line : "");

    GString *words = g_string_new(NULL);
    for (const TroupeSyntax *part = root->first; part; part = part->next) {
        g_autofree char *text =
            is_me(part) ? g_strdup(_("my name")) : ed_phrase_value(document, part);
        g_string_append_printf(words, part->kind == TROUPE_SYNTAX_WORDS ? "%s" : "{%s}", text);
    }
    return g_string_free(words, FALSE);
}
