#include "core/modules/planning/guesses.h"

#include <glib/gi18n.h>

#include "core/document/check/warnings.h"
#include "core/document/edit/declarations.h"
#include "core/document/edit/steps.h"
#include "core/modules/planning/reads.h"
#include "core/wording/sentences/built-ins.h"

/* ---- What is tried ---- */

/* The cards and the like that have a page tried. */
static GPtrArray *find_triers(const DocElement *story)
{
    GPtrArray *triers = doc_step_takers(story);
    DOC_FOR_CHILDREN (page, story, DOC_TAGS(DOC_PAGES)) {
        DOC_FOR_CHILDREN (card, page, DOC_TAGS(DOC_ACTION)) {
            if (doc_element_bool(card, FIELD_AHEAD))
                g_ptr_array_add(triers, card);
        }
    }
    return triers;
}

static void add_page(GPtrArray *pages, DocElement *page, DocTag tag)
{
    if (doc_element_is(page, DOC_TAGS(tag)) && !g_ptr_array_find(pages, page, NULL))
        g_ptr_array_add(pages, page);
}

static GPtrArray *find_tried_pages(const GPtrArray *triers, DocNames *names)
{
    GPtrArray *pages = g_ptr_array_new();
    for (guint i = 0; i < triers->len; i++) {
        add_page(pages, doc_names_find(names, DOC_NAMES_IDS, doc_steps_id(triers->pdata[i])),
                 DOC_GRAPH);
        add_page(pages, doc_names_referred(names, triers->pdata[i], FIELD_RUNS), DOC_ROUTINE);
    }
    for (guint i = 0; i < pages->len; i++) {
        DOC_FOR_ALL (call, pages->pdata[i], DOC_TAGS(DOC_ACTION, DOC_LINK))
            add_page(pages, doc_names_find(names, DOC_NAMES_IDS, doc_bound_id(call)), DOC_ROUTINE);
    }
    return pages;
}

GPtrArray *ed_plan_tried_pages(DocElement *story, DocNames *names)
{
    g_autoptr(GPtrArray) triers = find_triers(story);
    return find_tried_pages(triers, names);
}

/* For an effect on a page that is. A plan never counts on a step's failing. */
static gboolean is_tried(const DocElement *effect)
{
    return !doc_element_closest(effect, DOC_TAGS(DOC_DURING)) &&
           !(doc_element_closest(effect, DOC_TAGS(DOC_FAILED)) &&
             doc_element_closest(effect, DOC_TAGS(DOC_GRAPH)));
}

/* ---- What is uncertain ---- */

static gboolean text_is_uncertain(DocNames *names, const char *text, GHashTable *seen);

static gboolean is_uncertain(DocNames *names, const TroupeSyntax *node, GHashTable *seen)
{
    const gboolean is_call = node->kind == TROUPE_SYNTAX_CALL;
    DocElement *function = is_call ? doc_names_find(names, DOC_NAMES_IDS, node->text) : NULL;
    if (doc_element_is(function, DOC_TAGS(DOC_FUNCTION))) {
        const char *formula = doc_element_get(function, FIELD_EXPR);
        if (g_hash_table_add(seen, function) &&
            (!formula || text_is_uncertain(names, formula, seen)))
            return TRUE;
    } else if (is_call && ed_built_in_named(node->text) &&
               ed_built_in_named(node->text)->is_random) {
        return TRUE;
    }
    for (const TroupeSyntax *child = node->first; child; child = child->next) {
        if (is_uncertain(names, child, seen))
            return TRUE;
    }
    return FALSE;
}

static gboolean text_is_uncertain(DocNames *names, const char *text, GHashTable *seen)
{
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *root = ed_syntax_parse(text, &parse);
    return root && is_uncertain(names, root, seen);
}

/* For a `set`, an `add` or an `if`. */
static const char *value_field(const DocElement *effect)
{
    const DocTag tag = doc_element_tag(effect);
    return tag == DOC_SET ? FIELD_TO : tag == DOC_ADD ? FIELD_BY : FIELD_WHEN;
}

static gboolean needs_guess(DocNames *names, const DocElement *effect)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    return text_is_uncertain(names, doc_element_get(effect, value_field(effect)), seen);
}

gboolean ed_plan_wants_guess(DocDocument *document, const DocElement *effect, const char *field)
{
    const char *value = doc_element_get(effect, value_field(effect));
    if (!g_str_equal(field, FIELD_EXPECTED) || !value || !strchr(value, '(') || !is_tried(effect))
        return FALSE;
    g_autoptr(GPtrArray) triers = find_triers(doc_document_story(document));
    if (triers->len == 0)
        return FALSE;
    g_autoptr(DocNames) names = doc_names_new(doc_document_story(document));
    g_autoptr(GPtrArray) pages = find_tried_pages(triers, names);
    return g_ptr_array_find(pages, doc_element_closest(effect, DOC_TAGS(DOC_PAGES)), NULL) &&
           needs_guess(names, effect);
}

/* ---- Warnings ---- */

static gboolean matters(const DocElement *effect, GHashTable *reads)
{
    g_autoptr(GHashTable) changes = ed_plan_changes(effect);
    return ed_plan_sets_meet(changes, reads) ||
           doc_element_seek(effect, effect, DOC_TAGS(DOC_FAIL, DOC_GIVE, DOC_DROP));
}

/* A `where` may well leave just one to be drawn. */
static gboolean is_draw(const DocElement *effect)
{
    if (doc_element_tag(effect) == DOC_FOR)
        return doc_element_bool(effect, FIELD_ONE) && !doc_element_get(effect, FIELD_WHERE);
    const DocElement *first = doc_element_first(effect, DOC_TAGS(DOC_EFFECTS));
    return first && doc_element_after(first, DOC_TAGS(DOC_EFFECTS)) &&
           !doc_element_says(effect, FIELD_ORDER, "sequence") &&
           !doc_element_says(effect, FIELD_ORDER, "cycle");
}

static void warn_of_effect(DocElement *effect, DocNames *names, GHashTable *reads,
                           GPtrArray *problems)
{
    const DocElement *action = doc_element_closest(effect, DOC_TAGS(DOC_ACTION));
    const gboolean has_field = !doc_element_is(effect, DOC_TAGS(DOC_VARY, DOC_FOR));
    const gboolean is_open =
        has_field ? !doc_element_get(effect, FIELD_EXPECTED) && needs_guess(names, effect)
                  : is_draw(effect);
    if (!action || !is_open || !is_tried(effect) || !matters(effect, reads))
        return;
    doc_problems_warn(problems, effect, has_field ? FIELD_EXPECTED : NULL,
                      has_field
                          ? N_("Nobody can know beforehand how this goes in “%s”, since it "
                               "has chance or asks the game. Say what plans count on.")
                          : N_("Nobody can know beforehand which one this picks in “%s”, so "
                               "no plan counts on any. Use an “If” with a chance instead, and "
                               "say what plans count on."),
                      doc_called(action));
}

void ed_plan_warn_of_guesses(DocElement *story, DocNames *names, GPtrArray *problems)
{
    g_autoptr(GPtrArray) triers = find_triers(story);
    if (triers->len == 0)
        return;
    g_autoptr(GPtrArray) pages = find_tried_pages(triers, names);
    g_autoptr(GHashTable) reads = ed_plan_common_reads(story);
    for (guint i = 0; i < triers->len; i++)
        ed_plan_note_reads(triers->pdata[i], reads);
    for (guint i = 0; i < pages->len; i++)
        ed_plan_note_reads(pages->pdata[i], reads);
    for (guint i = 0; i < pages->len; i++) {
        DOC_FOR_ALL (effect, pages->pdata[i], DOC_TAGS(DOC_SET, DOC_ADD, DOC_IF, DOC_VARY, DOC_FOR))
            warn_of_effect(effect, names, reads, problems);
    }
}
