#include "core/wording/sentences/degrees.h"

#include <glib/gi18n.h>

static gboolean is_junction(const TroupeSyntax *node)
{
    return ed_syntax_level(node) <= ED_LEVEL_NOT;
}

gboolean ed_is_degree(DocDocument *document, const TroupeSyntax *node)
{
    if (node && node->kind == TROUPE_SYNTAX_NAME) {
        const DocElement *named = doc_document_find(document, node->text);
        return doc_element_is(named, DOC_TAGS(DOC_THINGS)) &&
               ed_module_element(doc_element_tag(named))->new_degree;
    }
    return node && is_junction(node) &&
           (ed_is_degree(document, node->first) || ed_is_degree(document, node->first->next));
}

/* Those that the menu's spot may name. */
static GPtrArray *list_degrees(const EdMenu *menu)
{
    const EdModuleElement *sort = ed_module_degree();
    GPtrArray *degrees = g_ptr_array_new();
    if (!sort || menu->spot->tag == sort->tag)
        return degrees;
    DOC_FOR_CHILDREN (degree, doc_document_story(menu->document), DOC_TAGS(sort->tag)) {
        if (doc_element_id(degree))
            g_ptr_array_add(degrees, degree);
    }
    return degrees;
}

char *ed_menu_other_degree(const EdMenu *menu)
{
    g_autoptr(GPtrArray) degrees = list_degrees(menu);
    for (guint i = 0; ed_is_degree(menu->document, menu->node) && i < degrees->len; i++) {
        if (!ed_syntax_is(menu->node, TROUPE_SYNTAX_NAME, doc_element_id(degrees->pdata[i])))
            return g_strdup(doc_element_id(degrees->pdata[i]));
    }
    return NULL;
}

static void offer_factor(const EdMenu *menu, const DocElement *degree, char *text)
{
    g_autofree char *words = ed_words_condition(menu->document, doc_element_id(degree));
    /* Translators: a way in which a weight goes. %s is like “Near is true”. */
    g_autofree char *title = g_strdup_printf(_("As far as %s"), words);
    EdOption *option = ed_menu_add(menu, menu->node, text, title, NULL);
    if (option)
        option->declaration = degree;
}

void ed_menu_offer_degrees(const EdMenu *menu)
{
    g_autoptr(GPtrArray) degrees = list_degrees(menu);
    g_autofree char *old = menu->use == ED_USE_FACTOR ? ed_syntax_write(menu->node) : NULL;
    for (guint i = 0; menu->use != ED_USE_PLACE && i < degrees->len; i++) {
        const char *id = doc_element_id(degrees->pdata[i]);
        if (old) {
            offer_factor(menu, degrees->pdata[i],
                         g_str_equal(old, "1") ? g_strdup(id)
                                               : g_strdup_printf("(%s) * %s", old, id));
            continue;
        }
        const gboolean is_number =
            menu->use == ED_USE_VALUE && menu->want.type == TROUPE_TYPE_NUMBER;
        EdOption *option = ed_menu_offer(menu, is_number ? TROUPE_TYPE_NUMBER : TROUPE_TYPE_BOOL,
                                         g_strdup(id), NULL, NULL);
        if (option)
            option->declaration = degrees->pdata[i];
    }
}

void ed_menu_offer_degree_factors(const EdMenu *menu)
{
    const EdModuleElement *sort = ed_module_degree();
    g_autoptr(GPtrArray) degrees = list_degrees(menu);
    for (guint i = 0; i < degrees->len; i++)
        offer_factor(menu, degrees->pdata[i], g_strdup(doc_element_id(degrees->pdata[i])));
    if (!sort)
        return;
    EdOption *option = ed_options_add(menu->options, "", _(sort->new_degree), NULL);
    option->is_pinned = TRUE;
    option->prompt = _(sort->degree_prompt);
    option->new_tag = sort->tag;
}

static gboolean has_degree(DocDocument *document, const TroupeSyntax *node)
{
    gboolean has = ed_is_degree(document, node);
    for (const TroupeSyntax *child = node->first; child && !has; child = child->next)
        has = has_degree(document, child);
    return has;
}

static gboolean misplaces_condition(const EdMenu *menu, const TroupeSyntax *node,
                                    gboolean is_number)
{
    if (is_number && ed_menu_type_of(menu, node) == TROUPE_TYPE_BOOL &&
        !ed_is_degree(menu->document, node))
        return TRUE;
    const EdBuiltIn *function = ed_built_in_of(menu->document, node);
    const char *letter = function ? function->arguments : "";
    gboolean calculates =
        (node->kind == TROUPE_SYNTAX_BINARY || node->kind == TROUPE_SYNTAX_UNARY) &&
        strchr("+-*/%<>", node->text[0]);
    for (const TroupeSyntax *side = node->first;
         side && ed_syntax_level(node) == ED_LEVEL_COMPARISON; side = side->next)
        calculates |=
            ed_menu_type_of(menu, side) == TROUPE_TYPE_NUMBER || ed_is_degree(menu->document, side);
    for (const TroupeSyntax *child = node->first; child; child = child->next) {
        /* A choice between degrees is a plain number. */
        if (*letter == '*' && !is_number && ed_is_degree(menu->document, child))
            return TRUE;
        if (misplaces_condition(menu, child,
                                calculates || *letter == 'n' || (*letter == '*' && is_number)))
            return TRUE;
        letter += letter[0] && letter[1];
    }
    return FALSE;
}

void ed_menu_keep_degrees(const EdMenu *menu)
{
    const EdSentencePart *part = menu->part;
    if (!part->root || part->before || !has_degree(menu->document, part->root))
        return;
    const gboolean is_number = ed_scope_expected(menu->spot) == TROUPE_TYPE_NUMBER;
    for (guint i = menu->options->len; i-- > 0;) {
        const EdOption *option = menu->options->pdata[i];
        g_autoptr(TroupeParse) parse = NULL;
        const TroupeSyntax *root = option->field ? NULL : ed_syntax_parse(option->value, &parse);
        const gboolean makes_condition = option->prompt && menu->use == ED_USE_CLAUSE;
        if (makes_condition || (root && misplaces_condition(menu, root, is_number)))
            g_ptr_array_remove_index(menu->options, i);
    }
}
