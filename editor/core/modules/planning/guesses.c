#include "core/modules/planning/guesses.h"

#include "core/document/edit/steps.h"
#include "core/wording/sentences/built-ins.h"

static gboolean text_is_uncertain(DocDocument *document, const char *text, GHashTable *seen);

static gboolean is_uncertain(DocDocument *document, const TroupeSyntax *node, GHashTable *seen)
{
    const EdBuiltIn *built_in = ed_built_in_of(document, node);
    DocElement *function = node->kind == TROUPE_SYNTAX_CALL && !built_in
                               ? doc_document_find(document, node->text)
                               : NULL;
    if (built_in && built_in->is_random)
        return TRUE;
    if (doc_element_is(function, DOC_TAGS(DOC_FUNCTION)) && g_hash_table_add(seen, function)) {
        const char *formula = doc_element_get(function, FIELD_EXPR);
        if (!formula || text_is_uncertain(document, formula, seen))
            return TRUE;
    }
    for (const TroupeSyntax *child = node->first; child; child = child->next) {
        if (is_uncertain(document, child, seen))
            return TRUE;
    }
    return FALSE;
}

static gboolean text_is_uncertain(DocDocument *document, const char *text, GHashTable *seen)
{
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *root = ed_syntax_parse(text, &parse);
    return root && is_uncertain(document, root, seen);
}

gboolean ed_plan_wants_guess(DocDocument *document, const DocElement *effect, const char *field)
{
    const DocTag tag = doc_element_tag(effect);
    if (!g_str_equal(field, FIELD_EXPECTED) || doc_element_closest(effect, DOC_TAGS(DOC_FAILED)))
        return FALSE;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    const char *value = tag == DOC_SET ? FIELD_TO : tag == DOC_ADD ? FIELD_BY : FIELD_WHEN;
    return text_is_uncertain(document, doc_element_get(effect, value), seen) &&
           doc_is_step(doc_element_closest(effect, DOC_TAGS(DOC_ACTION)));
}
