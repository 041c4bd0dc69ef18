#include "config.h"

#include "core/document/edit/steps.h"

#include <glib/gi18n.h>

#include "core/document/edit/keepers.h"
#include "core/document/edit/quests.h"
#include "core/document/edit/references.h"
#include "core/document/element-private.h"
#include "core/modules/module.h"

#define MARK "steps"

/* For each tag, the index of the field that refers to a page of steps, plus 1. */
static const guint8 *step_fields(void)
{
    static guint8 fields[DOC_TAG_COUNT];
    static gsize is_filled;
    if (!g_once_init_enter(&is_filled))
        return fields;
    for (DocTag tag = 0; tag < DOC_TAG_COUNT; tag++) {
        for (guint i = 0; i < doc_shape(tag)->field_count; i++) {
            const DocField *field = &doc_shape(tag)->fields[i];
            if (field->refers_to && doc_tags_equal(field->refers_to, DOC_TAGS(DOC_GRAPH)))
                fields[tag] = (guint8)(i + 1);
        }
    }
    g_once_init_leave(&is_filled, 1);
    return fields;
}

const char *doc_steps_id(const DocElement *element)
{
    const guint field = element ? step_fields()[element->tag] : 0;
    return field ? element->values[field - 1] : NULL;
}

GPtrArray *doc_step_takers(const DocElement *story)
{
    GPtrArray *takers = g_ptr_array_new();
    for (guint i = 0; i < doc_element_child_count(story); i++) {
        const DocElement *holder = doc_element_child(story, i);
        if (holder->tag == DOC_TREE || holder->tag == DOC_GRAPH || holder->tag == DOC_SCENE)
            continue;
        for (guint j = 0; j < doc_element_child_count(holder); j++) {
            if (doc_steps_id(doc_element_child(holder, j)))
                g_ptr_array_add(takers, doc_element_child(holder, j));
        }
    }
    return takers;
}

gboolean doc_is_marked_as_steps(const DocElement *page)
{
    if (!ed_module_card() || !doc_element_id(page) || !doc_has_tag(page, MARK))
        return FALSE;
    /* A conversation may have the same tag for the game's sake. */
    DOC_FOR_CHILDREN (node, page, DOC_TAGS(DOC_NODES)) {
        if (!doc_could_be_step(node) || g_strcmp0(doc_action_type(node), "simple") != 0)
            return FALSE;
    }
    return TRUE;
}

void doc_mark_step_pages(DocDocument *document, const DocElement *root)
{
    for (const DocElement *e = root; e; e = doc_element_next(e, root)) {
        DocElement *page = doc_document_find(document, doc_steps_id(e));
        if (!doc_element_is(page, DOC_TAGS(DOC_GRAPH)) || doc_has_tag(page, MARK))
            continue;
        g_autoptr(GString) tags = g_string_new(doc_element_get(page, FIELD_TAGS));
        ed_append_item(tags, " ", MARK);
        doc_document_set(document, page, FIELD_TAGS, tags->str);
    }
}

GHashTable *doc_step_pages(const DocElement *story)
{
    GHashTable *pages = ed_table_new(NULL);
    g_autoptr(GPtrArray) takers = doc_step_takers(story);
    for (guint i = 0; i < takers->len; i++)
        g_hash_table_add(pages, g_strdup(doc_steps_id(takers->pdata[i])));
    DOC_FOR_CHILDREN (page, story, DOC_TAGS(DOC_GRAPH)) {
        if (doc_is_marked_as_steps(page))
            g_hash_table_add(pages, g_strdup(doc_element_id(page)));
    }
    return pages;
}

gboolean doc_holds_steps(const DocElement *page)
{
    if (!doc_element_is(page, DOC_TAGS(DOC_GRAPH)) || !doc_element_id(page) || !page->parent)
        return FALSE;
    g_autoptr(GHashTable) pages = doc_step_pages(page->parent);
    return g_hash_table_contains(pages, doc_element_id(page));
}

gboolean doc_could_be_step(const DocElement *node)
{
    return doc_element_is(node, DOC_TAGS(DOC_ACTION)) && !doc_element_get(node, FIELD_USES) &&
           !doc_element_first(node, DOC_TAGS(DOC_LINK));
}

gboolean doc_is_step(const DocElement *node)
{
    return doc_could_be_step(node) && doc_holds_steps(node->parent);
}

static char *title_for(DocDocument *document, const DocElement *card)
{
    g_autoptr(GPtrArray) keepers = doc_routine_keepers(document, card->parent);
    const DocElement *keeper = keepers->len == 1 ? keepers->pdata[0] : NULL;
    const char *name = doc_element_is(keeper, DOC_TAGS(DOC_CHARACTER))
                           ? doc_element_get(keeper, FIELD_NAME)
                           : NULL;
    /* Translators: the title of a page of steps. %s is a character. */
    return name ? g_strdup_printf(_("What %s can do"), name) : g_strdup(_("What can be done"));
}

DocElement *doc_add_step_page(DocDocument *document, const DocElement *card, const char *title)
{
    g_autofree char *words = title && *title ? g_strdup(title) : title_for(document, card);
    g_autofree char *id = doc_id_from_words(document, DOC_GRAPH, words);
    return doc_document_insert(
        document, doc_document_story(document), -1,
        doc_element_new(DOC_GRAPH, FIELD_ID, id, FIELD_TITLE, words, FIELD_TAGS, MARK, NULL));
}
