/* Conditions as phrases. Negations and verb forms have templates of their own. */
#include "core/wording/sentences/phrase.h"

#include <glib/gi18n.h>

#include "core/wording/sentences/degrees.h"
#include "core/wording/sentences/english.h"
#include "core/wording/sentences/quests.h"
#include "core/wording/sentences/routine-words.h"

typedef struct {
    const char *sign, *opposite;
    const char *of_one, *of_many;
} Comparison;

static const Comparison comparisons[] = {
    /* Translators: the words in [square brackets] are a menu. The forms with “are” are for English
     * plurals, as in “my coins are above 0”; translate both alike. */
    {"==", "!=", N_("%s [is] %s"), N_("%s [are] %s")},
    {"!=", "==", N_("%s [is not] %s"), N_("%s [are not] %s")},
    {"<", ">=", N_("%s [is below] %s"), N_("%s [are below] %s")},
    {"<=", ">", N_("%s [is at most] %s"), N_("%s [are at most] %s")},
    {">", "<=", N_("%s [is above] %s"), N_("%s [are above] %s")},
    {">=", "<", N_("%s [is at least] %s"), N_("%s [are at least] %s")},
};

static const Comparison *find_comparison(const char *sign)
{
    const Comparison *comparison = comparisons;
    while (!g_str_equal(comparison->sign, sign))
        comparison++;
    return comparison;
}

const char *ed_opposite_sign(const char *sign)
{
    return find_comparison(sign)->opposite;
}

const char *ed_group_words(gboolean is_all, gboolean negated)
{
    /* Translators: these head a list of conditions. */
    return is_all ? (negated ? _("not all of these") : _("all of these"))
                  : (negated ? _("none of these") : _("any of these"));
}

static gboolean is_me(const TroupeSyntax *node)
{
    return ed_syntax_is(node, TROUPE_SYNTAX_NAME, "self");
}

gboolean ed_is_statement(DocDocument *document, const TroupeSyntax *node)
{
    const EdBuiltIn *built_in = ed_built_in_of(document, node);
    if (built_in && built_in->type)
        return built_in->type == TROUPE_TYPE_BOOL;
    const DocElement *declaration = node->kind == TROUPE_SYNTAX_CALL && !built_in
                                        ? doc_document_find(document, node->text)
                                        : ed_declaration_of(document, node);
    return ed_syntax_level(node) <= ED_LEVEL_COMPARISON || ed_is_degree(document, node) ||
           doc_declared_type(declaration) == TROUPE_TYPE_BOOL;
}

static gboolean is_plural(DocDocument *document, const TroupeSyntax *node)
{
    if (!ed_declaration_of(document, node) || node->kind == TROUPE_SYNTAX_CALL)
        return FALSE;
    g_autofree char *name = ed_syntax_is_owned(node) ? ed_attribute_words(document, node->text)
                                                     : ed_words_reference(document, node->text);
    return ed_english_is_plural(name);
}

/* "I am …" or "Veli is …", of the node's first child. */
static EdPieces *identity(const EdTeller *teller, EdRole role, const TroupeSyntax *node,
                          gboolean negated, EdPieces *what)
{
    if (is_me(node->first))
        /* Translators: %s is a character, or a state such as “at home”. */
        return ed_pieces_fill(teller, negated ? _("{I} [am not] %s") : _("{I} [am] %s"), role, node,
                              what);
    return ed_pieces_fill(teller, _(comparisons[negated].of_one), role, node,
                          ed_pieces_operand(teller, node->first, ED_LEVEL_ATOM), what);
}

static EdPieces *comparison_phrase(const EdTeller *teller, const TroupeSyntax *node,
                                   gboolean negated)
{
    const Comparison *comparison =
        find_comparison(negated ? ed_opposite_sign(node->text) : node->text);
    gboolean is_unequal = comparison->sign[0] == '!';
    const TroupeSyntax *left = node->first;
    /* Translators: “my sweetheart is someone”, as opposed to nobody. */
    const char *someone = C_("not nobody", "someone");
    if (is_unequal && ed_syntax_is(left->next, TROUPE_SYNTAX_NAME, "none"))
        return identity(
            teller, ED_ROLE_VALUE, node, FALSE,

            ed_pieces_of(teller, ED_PIECE_MENU, ED_ROLE_POLARITY, node, g_strdup(someone)));

    if (ed_is_span(teller->document, node, comparison->sign))
        return ed_pieces_span(teller, node, comparison->sign);
    EdPieces *having = ed_pieces_having(teller, node, comparison->sign);
    if (having)
        return having;
    const DocElement *declaration = ed_declaration_of(teller->document, left);
    EdPieces *right = declaration == ed_levels() ? ed_pieces_level(teller, left->next)
                      : doc_is_quest(declaration)
                          ? ed_pieces_stage(teller, left->next)
                          : ed_pieces_operand(teller, left->next, ED_LEVEL_SUM);
    if (is_me(left) && strchr("=!", comparison->sign[0]))
        return identity(teller, ED_ROLE_VALUE, node, is_unequal, right);
    return ed_pieces_fill(
        teller, _(is_plural(teller->document, left) ? comparison->of_many : comparison->of_one),
        ED_ROLE_VALUE, node, ed_pieces_operand(teller, left, ED_LEVEL_SUM), right);
}

/* Whether the node reads as "and" (1), as "or" (-1) or as neither, once negations are pushed in. */
static int junction(const TroupeSyntax *node, gboolean negated)
{
    node = ed_syntax_affirm(node, &negated);
    int sign = (ed_syntax_level(node) == ED_LEVEL_AND) - (ed_syntax_level(node) == ED_LEVEL_OR);
    return negated ? -sign : sign;
}

static EdPieces *junction_phrase(const EdTeller *teller, const TroupeSyntax *node, gboolean negated)
{
    /* A menu must say what its own clause says, so there a negation stays outside. */
    gboolean is_headed = negated && teller->part;
    int own = junction(node, negated && !is_headed);
    g_autoptr(GPtrArray) clauses = ed_syntax_run(node, node->text);
    EdPieces *phrase = NULL;
    for (guint i = 0; i < clauses->len; i++) {
        EdPieces *clause = ed_pieces_condition(teller, clauses->pdata[i], negated && !is_headed);
        if (junction(clauses->pdata[i], negated && !is_headed) == -own)
            clause = ed_pieces_bracket(clause);
        const char *template = is_headed ? C_("list", "%s, %s")
                               : own > 0 ? _("%s [and] %s")
                                         : _("%s [or] %s");
        phrase =
            phrase ? ed_pieces_fill(teller, template, ED_ROLE_GROUP, node, phrase, clause) : clause;
    }
    return ed_pieces_join("%s (%s)",
                          is_headed ? ed_pieces_of(teller, ED_PIECE_MENU, ED_ROLE_GROUP, node,
                                                   g_strdup(ed_group_words(own > 0, TRUE)))
                                    : NULL,
                          phrase);
}

/* Something that is so of the node's first child: "I am at home", "Veli has the key". */
static EdPieces *trait_phrase(const EdTeller *teller, const TroupeSyntax *node, const char *name,
                              gboolean negated)
{
    char *predicate = ed_english_predicate(name, is_me(node->first), negated);
    if (!predicate) {
        const char *state = ed_english_after_is(name) ? ed_english_after_is(name) : name;
        return identity(teller, ED_ROLE_POLARITY, node, negated,
                        ed_pieces_menu(teller, node, g_strdup(state)));
    }
    /* The words that follow are English, so the one for me is too. */
    EdPieces *who = is_me(node->first) ? ed_pieces_menu(teller, node->first, g_strdup("I"))
                                       : ed_pieces_operand(teller, node->first, ED_LEVEL_ATOM);
    return ed_pieces_join("%s %s", who, ed_pieces_menu(teller, node, predicate));
}

/* A function of someone's yes-or-no attribute. A "not" can stand only before the whole. */
static EdPieces *reported_phrase(const EdTeller *teller, const EdBuiltIn *function,
                                 const TroupeSyntax *node, gboolean negated)
{
    EdPieces *inner = ed_pieces_condition(teller, node->first->next, FALSE);
    for (guint i = 0; i < inner->len; i++) {
        EdPiece *piece = inner->pdata[i];
        if (piece->role == ED_ROLE_POLARITY && piece->node == node->first->next)
            piece->kind = ED_PIECE_WORDS;
    }
    const char *template = _(function->statements[is_me(node->first)][negated]);
    if (is_me(node->first))
        return ed_pieces_fill(teller, template, ED_ROLE_VALUE, node, inner);
    return ed_pieces_fill(teller, template, ED_ROLE_VALUE, node,
                          ed_pieces_operand(teller, node->first, ED_LEVEL_ATOM), inner);
}

/* A variable, a parameter or a function of the story's own. */
static EdPieces *named_phrase(const EdTeller *teller, const TroupeSyntax *node, gboolean negated)
{
    g_autofree char *name =
        ed_english_lower_article(ed_words_reference(teller->document, node->text));
    g_autofree char *predicate = ed_english_predicate(name, FALSE, FALSE);
    const DocElement *function = doc_document_find(teller->document, node->text);
    if (node->child_count == 1 && function && (predicate || ed_english_after_is(name)) &&
        doc_declared_type(doc_element_first(function, DOC_TAGS(DOC_ARG))) == TROUPE_TYPE_CHARACTER)
        return trait_phrase(teller, node, name, negated);

    char *statement = ed_english_statement(name, negated);
    char *words =
        statement
            ? statement
            : g_strdup_printf(ed_english_begins_with_preposition(name) ? _("“%s”") : "%s", name);
    EdPieces *phrase = node->kind == TROUPE_SYNTAX_CALL ? ed_pieces_call(teller, node, words)
                                                        : ed_pieces_menu(teller, node, words);
    if (statement)
        return phrase;
    /* Translators: %s is the name of something that is yes or no, such as “Night”. */
    return ed_pieces_fill(teller, negated ? _("%s [is not true]") : _("%s [is true]"),
                          ED_ROLE_POLARITY, node, phrase);
}

EdPieces *ed_pieces_condition(const EdTeller *teller, const TroupeSyntax *node, gboolean negated)
{
    node = ed_syntax_affirm(node, &negated);
    const EdBuiltIn *built_in = ed_built_in_of(teller->document, node);
    if (junction(node, negated))
        return junction_phrase(teller, node, negated);
    if (ed_syntax_level(node) == ED_LEVEL_COMPARISON)
        return comparison_phrase(teller, node, negated);
    if (built_in && built_in->type == TROUPE_TYPE_BOOL)
        return ed_pieces_built_in(teller, node, negated);
    if (built_in && ed_is_statement(teller->document, node))
        return reported_phrase(teller, built_in, node, negated);
    if (ed_syntax_is(node, TROUPE_SYNTAX_NAME, negated ? "false" : "true"))
        return ed_pieces_menu(teller, node, g_strdup(_("always")));
    if (ed_syntax_is(node, TROUPE_SYNTAX_NAME, negated ? "true" : "false"))
        return ed_pieces_menu(teller, node, g_strdup(_("never")));
    if (node->kind == TROUPE_SYNTAX_ATTRIBUTE) {
        g_autofree char *name = ed_attribute_words(teller->document, node->text);
        return trait_phrase(teller, node, name, negated);
    }
    if (node->kind == TROUPE_SYNTAX_NAME || (node->kind == TROUPE_SYNTAX_CALL && !built_in))
        return named_phrase(teller, node, negated);
    /* What is left is a choice between conditions, or a mistake that is being typed. */
    EdPieces *value = ed_is_statement(teller->document, node)
                          ? ed_pieces_menu(teller, node, ed_syntax_write(node))
                          : ed_pieces_operand(teller, node, ED_LEVEL_ATOM);
    return ed_pieces_fill(teller, negated ? _("%s [is not true]") : _("%s [is true]"),
                          ED_ROLE_POLARITY, node, value);
}

char *ed_words_condition(DocDocument *document, const char *expression)
{
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *root = ed_syntax_parse(expression, &parse);
    return root ? ed_pieces_to_words(ed_pieces_condition(&(EdTeller){document}, root, FALSE))
                : g_strdup(expression ? expression : "");
}
