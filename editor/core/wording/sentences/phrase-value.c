/* Values as phrases. */
#include "core/wording/sentences/phrase.h"

#include <glib/gi18n.h>

#include "core/wording/sentences/degrees.h"
#include "core/wording/sentences/english.h"
#include "core/wording/sentences/quests.h"
#include "core/wording/sentences/routine-words.h"

#define fill(teller, template, node, ...) \
    ed_pieces_fill(teller, template, ED_ROLE_VALUE, node, __VA_ARGS__)

EdPieces *ed_pieces_operand(const EdTeller *teller, const TroupeSyntax *node, EdLevel least)
{
    if (!node)
        return NULL;
    EdPieces *phrase = ed_pieces_value(teller, node);
    gboolean is_loose = (ed_syntax_level(node) < least && !ed_syntax_number(node, NULL)) ||
                        ed_calls_built_in(teller->document, node, "if") ||
                        ed_is_statement(teller->document, node);
    return is_loose ? ed_pieces_bracket(phrase) : phrase;
}

static EdPieces *list_until(const EdTeller *teller, const TroupeSyntax *first,
                            const TroupeSyntax *end)
{
    EdPieces *phrase = NULL;
    for (const TroupeSyntax *node = first; node != end; node = node->next)
        phrase = ed_pieces_join(C_("list", "%s, %s"), phrase,
                                ed_pieces_operand(teller, node, ED_LEVEL_SUM));
    return phrase;
}

char *ed_attribute_words(DocDocument *document, const char *id)
{
    const DocElement *attribute = doc_document_find_attribute(document, id);
    const char *title = doc_element_get(attribute, FIELD_TITLE);
    if (!attribute && g_str_equal(id, "name"))
        return g_strdup(C_("attribute", "name"));
    if (!attribute && strchr("xyz", id[0]) && !id[1])
        /* Translators: %s is x, y or z. */
        return g_strdup_printf(_("position %s"), id);
    return title && *title ? g_strdup(title) : g_strdelimit(g_strdup(id), "_", ' ');
}

static char *name_words(DocDocument *document, const char *name)
{
    static const char *const keywords[] = {"self", "target", "true", "false", "none", NULL};
    if (g_strv_contains(keywords, name))
        return g_strdup(ed_words_choice(DOC_STORY, "", name));
    if (g_str_equal(name, "tick"))
        return g_strdup(_("the current tick"));
    if (g_str_equal(name, "game"))
        return g_strdup(_("as long as the game needs"));
    char *words = ed_words_reference(document, name);
    return doc_element_is(doc_document_find(document, name), DOC_TAGS(DOC_VARIABLE))
               ? ed_english_lower_article(words)
               : words;
}

static EdPieces *owned_phrase(const EdTeller *teller, const TroupeSyntax *node)
{
    char *words = ed_attribute_words(teller->document, node->text);
    gboolean has_preposition = ed_english_ends_in_preposition(words);
    EdPieces *name = ed_pieces_menu(teller, node, words);
    EdPieces *other = ed_pieces_operand(teller, node->first->next, ED_LEVEL_ATOM);
    if (has_preposition)
        name = ed_pieces_join("%s %s", name, g_steal_pointer(&other));
    if (ed_syntax_is(node->first, TROUPE_SYNTAX_NAME, "self"))
        /* Translators: the name of an attribute or a relation, such as “trust”, and for a relation
         * whom it is toward. The word in {braces} is a menu. */
        return fill(teller, other ? _("{my} %s toward %s") : _("{my} %s"), node, name, other);
    if (ed_syntax_is(node->first, TROUPE_SYNTAX_NAME, "target"))
        /* Translators: as with “my”. Unlike a name, the words in {braces} can be inflected. */
        return fill(teller, other ? _("{the other one’s} %s toward %s") : _("{the other one’s} %s"),
                    node, name, other);
    /* Translators: a character, the name of an attribute or a relation, and whom it is toward. */
    return fill(teller, other ? _("%s’s %s toward %s") : _("%s’s %s"), node,
                ed_pieces_operand(teller, node->first, ED_LEVEL_ATOM), name, other);
}

static void mark_raw(const EdTeller *teller)
{
    if (teller->part)
        teller->part->is_raw = TRUE;
}

EdPieces *ed_pieces_call(const EdTeller *teller, const TroupeSyntax *node, char *title)
{
    const DocElement *function = doc_document_find(teller->document, node->text);
    if (!function && troupe_is_built_in(node->text))
        mark_raw(teller);
    gboolean runs_on = ed_english_ends_in_preposition(title) ||
                       (node->child_count == 1 && g_str_has_prefix(title, "I "));
    const char *template = runs_on ? "%s %s" : "%s (%s)";
    return ed_pieces_join(template, ed_pieces_menu(teller, node, title),
                          list_until(teller, node->first, NULL));
}

EdPieces *ed_pieces_level(const EdTeller *teller, const TroupeSyntax *node)
{
    return node->kind == TROUPE_SYNTAX_TEXT
               ? ed_pieces_menu(teller, node, g_strdup(ed_level_words(node->text)))
               : ed_pieces_operand(teller, node, ED_LEVEL_SUM);
}

static EdPieces *argument(const EdTeller *teller, const TroupeSyntax *node, char letter)
{
    if (node && letter == 'l')
        return ed_pieces_level(teller, node);
    if (node && letter == 'h')
        return ed_pieces_time(teller, node);
    if (node && letter == 's')
        return ed_pieces_stage(teller, node);
    if (node && letter == 'V' && node->kind == TROUPE_SYNTAX_NAME)
        return ed_pieces_menu(teller, node, ed_words_reference(teller->document, node->text));
    if (letter == 'p' && ed_syntax_is_owned(node))
        return owned_phrase(teller, node);
    if (letter == 'o' && ed_syntax_is(node, TROUPE_SYNTAX_NAME, "none"))
        return ed_pieces_menu(teller, node, g_strdup(_("the latest noise")));
    if (node && letter == 'b')
        return ed_pieces_condition(teller, node, FALSE);
    return ed_pieces_operand(teller, node, letter == '*' ? ED_LEVEL_SUM : ED_LEVEL_ATOM);
}

static EdPieces *fill_arguments(const EdTeller *teller, const TroupeSyntax *node,
                                const char *template, guint skipped)
{
    const char *letters = ed_built_in_of(teller->document, node)->arguments;
    EdPieces *parts[ED_MOST_ARGUMENTS] = {NULL};
    for (guint i = skipped; letters[i]; i++)
        parts[i - skipped] = argument(teller, ed_syntax_child(node, i), letters[i]);
    return ed_pieces_fill_all(teller, template, ED_ROLE_VALUE, node, parts);
}

EdPieces *ed_pieces_arguments(const EdTeller *teller, const TroupeSyntax *node,
                              const char *template)
{
    return fill_arguments(teller, node, template, 0);
}

EdPieces *ed_pieces_built_in(const EdTeller *teller, const TroupeSyntax *node, gboolean negated)
{
    const EdBuiltIn *function = ed_built_in_of(teller->document, node);
    const char *letters = function->arguments;
    const TroupeSyntax *further = ed_syntax_child(node, strlen(letters));
    if (g_str_equal(function->name, "curve")) {
        g_autoptr(GArray) points = ed_syntax_points(node);
        if (!points)
            mark_raw(teller);
        return fill(teller, _(function->forms[0][0]), node, argument(teller, node->first, 'n'));
    }
    if (further && function->type == TROUPE_TYPE_NUMBER) {
        const TroupeSyntax *last = ed_syntax_child(node, node->child_count - 1);
        return fill(teller, _(function->forms[0][0]), node, list_until(teller, node->first, last),
                    argument(teller, last, 'n'));
    }

    guint of_me = function->forms[1][0] && ed_syntax_is(node->first, TROUPE_SYNTAX_NAME, "self");
    EdPieces *phrase = fill_arguments(teller, node, _(function->forms[of_me][negated]), of_me);
    /* Translators: “I have heard “A debt”” about “Veli, 40”. */
    return ed_pieces_join(_("%s about %s"), phrase, list_until(teller, further, NULL));
}

static EdPieces *sum_phrase(const EdTeller *teller, const TroupeSyntax *node)
{
    char sign = node->text[0];
    const char *template = sign == '+'   ? "%s [+] %s"
                           : sign == '-' ? "%s [−] %s"
                           : sign == '*' ? "%s [×] %s"
                           : sign == '/' ? "%s [÷] %s"
                                         : _("[the remainder of] %s ÷ %s");
    EdLevel level = ed_syntax_level(node);
    return fill(teller, template, node, ed_pieces_operand(teller, node->first, level),
                ed_pieces_operand(teller, node->first->next, level + 1));
}

/* Whether the text is compared with, or put in, something that takes only certain words. */
static gboolean is_from_a_list(const EdTeller *teller, const TroupeSyntax *node)
{
    guint index = 0;
    const TroupeSyntax *parent = ed_syntax_parent(teller->part->root, node, &index);
    if (parent && ed_calls_built_in(teller->document, parent, "if"))
        return is_from_a_list(teller, parent);
    const EdBuiltIn *function = ed_built_in_of(teller->document, parent);
    gboolean is_put = function && strchr(function->arguments, '=');
    if (parent && !is_put && ed_syntax_level(parent) != ED_LEVEL_COMPARISON)
        return FALSE;
    g_auto(GStrv) words = ed_allowed_words(
        parent ? ed_declaration_of(teller->document, ed_syntax_child(parent, is_put || !index))
               : ed_scope_declaration(&teller->part->spot));
    return words != NULL;
}

static EdPieces *literal_phrase(const EdTeller *teller, const TroupeSyntax *node)
{
    if (node->kind == TROUPE_SYNTAX_TEXT)
        return teller->part && !is_from_a_list(teller, node)
                   ? ed_pieces_of(teller, ED_PIECE_TEXT, ED_ROLE_VALUE, node, g_strdup(node->text))
                   : ed_pieces_menu(teller, node, g_strdup_printf(_("“%s”"), node->text));
    char *digits = node->first ? g_strconcat("−", node->first->text, NULL) : g_strdup(node->text);
    return ed_pieces_of(teller, ED_PIECE_NUMBER, ED_ROLE_VALUE, node, digits);
}

EdPieces *ed_pieces_value(const EdTeller *teller, const TroupeSyntax *node)
{
    DocDocument *document = teller->document;
    if (ed_is_degree(document, node))
        /* Translators: a number from 0 to 1. %s is a condition, such as “Near is true”. */
        return fill(teller, _("how far %s"), node, ed_pieces_condition(teller, node, FALSE));
    if (ed_is_statement(document, node))
        return ed_pieces_condition(teller, node, FALSE);
    if (node->kind == TROUPE_SYNTAX_TEXT || ed_syntax_number(node, NULL))
        return literal_phrase(teller, node);
    if (ed_built_in_of(document, node))
        return ed_pieces_built_in(teller, node, FALSE);
    if (ed_syntax_is_owned(node))
        return owned_phrase(teller, node);

    switch (node->kind) {
    case TROUPE_SYNTAX_CALL:
        return ed_pieces_call(teller, node,
                              ed_english_lower_article(ed_words_reference(document, node->text)));
    case TROUPE_SYNTAX_UNARY:
        return fill(teller, _("[minus] %s"), node,
                    ed_pieces_operand(teller, node->first, ED_LEVEL_ATOM));
    case TROUPE_SYNTAX_BINARY:
        return sum_phrase(teller, node);
    case TROUPE_SYNTAX_WORDS:
        return ed_pieces_words(node->text);
    default:
        return ed_pieces_menu(teller, node, name_words(document, node->text));
    }
}

char *ed_words_expression(DocDocument *document, const char *expression)
{
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *root = ed_syntax_parse(expression, &parse);
    return root ? ed_pieces_to_words(ed_pieces_value(&(EdTeller){document}, root))
                : g_strdup(expression ? expression : "");
}

char *ed_words_built_in(DocDocument *document, const char *name)
{
    EdPieces *blanks[ED_MOST_ARGUMENTS];
    for (guint i = 0; i < ED_MOST_ARGUMENTS; i++)
        blanks[i] = ed_pieces_words("…");
    return ed_pieces_to_words(ed_pieces_fill_all(NULL, _(ed_built_in_named(name)->forms[0][0]),
                                                 ED_ROLE_VALUE, NULL, blanks));
}
