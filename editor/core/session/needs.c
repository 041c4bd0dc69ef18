#include "core/session/needs.h"

#include "core/document/edit/mentions.h"
#include "core/document/edit/steps.h"

typedef struct {
    DocDocument *document;
    GHashTable *known; /* Names that are declared or needed already. */
    GPtrArray *needed;
} Search;

static void note_use(const DocMention *mention, const char *word, DocTags meanings, gpointer user)
{
    Search *search = user;
    DocElement *declaration = doc_tags_within(DOC_TAGS(DOC_PARAMETERS), meanings)
                                  ? doc_document_find_parameter(search->document, word)
                                  : NULL;
    /* The name of a `with` is a parameter of an info or an event, not of this chain. */
    gboolean is_foreign = doc_element_is(mention->element, DOC_TAGS(DOC_WITH)) &&
                          g_str_equal(mention->field->name, FIELD_NAME);
    if (declaration && !is_foreign && g_hash_table_add(search->known, g_strdup(word)))
        g_ptr_array_add(search->needed, declaration);
}

static void search_node(Search *search, DocElement *node)
{
    DOC_FOR_ALL (e, node, DOC_TAGS(DOC_PARAMETERS)) {
        if (doc_element_get(e, FIELD_NAME))
            g_hash_table_add(search->known, g_strdup(doc_element_get(e, FIELD_NAME)));
    }
    for (DocElement *e = node; e; e = doc_element_next(e, node))
        doc_visit_mentions(search->document, e, NULL, note_use, search);
}

GPtrArray *ed_needed_parameters(DocDocument *document, DocElement *node)
{
    g_autoptr(GHashTable) known = ed_table_new(NULL);
    Search search = {document, known, g_ptr_array_new()};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_hash_table_add(seen, node);
    g_ptr_array_add(queue, node);
    for (guint i = 0; i < queue->len; i++) {
        search_node(&search, queue->pdata[i]);
        DOC_FOR_CHILDREN (link, queue->pdata[i], DOC_TAGS(DOC_LINK)) {
            DocElement *next = doc_referred(document, link, FIELD_REF);
            if (doc_element_is(next, DOC_TAGS(DOC_TREE)))
                next = doc_referred(document, next, FIELD_ROOT);
            if (next && g_hash_table_add(seen, next))
                g_ptr_array_add(queue, next);
        }
    }
    return search.needed;
}

static void note_target(const DocMention *mention, const char *word, DocTags meanings,
                        gpointer user)
{
    *(gboolean *)user |= g_str_equal(word, "target");
}

static gboolean uses_target(DocDocument *document, DocElement *card)
{
    gboolean uses = doc_element_get(card, FIELD_MOVES) && !doc_element_get(card, FIELD_TOWARD) &&
                    !doc_element_says(card, FIELD_MOVES, "search");
    for (DocElement *e = card; e && !uses; e = doc_element_next(e, card))
        doc_visit_mentions(document, e, NULL, note_target, &uses);
    return uses;
}

static void enqueue(GPtrArray *queue, GHashTable *seen, DocElement *node)
{
    if (node && g_hash_table_add(seen, node))
        g_ptr_array_add(queue, node);
}

gboolean ed_needs_target(DocDocument *document, DocElement *node)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    enqueue(queue, seen, node);
    for (guint i = 0; i < queue->len; i++) {
        DocElement *at = queue->pdata[i];
        if (doc_element_is(at, DOC_TAGS(DOC_ROUTINE)))
            enqueue(queue, seen, doc_referred(document, at, FIELD_ROOT));
        if (!doc_element_is(at, DOC_TAGS(DOC_NODES)) || doc_element_get(at, FIELD_TARGET))
            continue;
        if (uses_target(document, at))
            return TRUE;
        enqueue(queue, seen, doc_referred(document, at, FIELD_RUNS));
        DOC_FOR_CHILDREN (step, doc_document_find(document, doc_steps_id(at)), DOC_TAGS(DOC_ACTION))
            enqueue(queue, seen, step);
        DOC_FOR_CHILDREN (link, at, DOC_TAGS(DOC_LINK))
            enqueue(queue, seen, doc_referred(document, link, FIELD_REF));
    }
    return FALSE;
}
