#include "core/document/edit/flow.h"

#include "core/document/edit/fits.h"
#include "core/document/edit/steps.h"
#include "core/modules/module.h"

gboolean doc_link_would_loop(DocDocument *document, const DocElement *from, DocElement *to)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    g_ptr_array_add(open, to);
    while (open->len) {
        DocElement *here = g_ptr_array_steal_index(open, open->len - 1);
        if (!doc_element_is(here, DOC_TAGS(DOC_DECISION, DOC_TREE)) ||
            !g_hash_table_add(seen, here))
            continue;
        if (here == from)
            return TRUE;
        if (doc_element_tag(here) == DOC_TREE)
            g_ptr_array_add(open, doc_referred(document, here, FIELD_ROOT));
        DOC_FOR_CHILDREN (link, here, DOC_TAGS(DOC_LINK))
            g_ptr_array_add(open, doc_referred(document, link, FIELD_REF));
    }
    return FALSE;
}

/* `to` may be NULL. */
static DocLinkFit fit_to_flows(const DocElement *from, const DocElement *to)
{
    const DocElement *here = doc_element_closest(from, DOC_TAGS(DOC_FLOWS));
    const DocElement *there = doc_element_closest(to, DOC_TAGS(DOC_FLOWS));
    if (!to || here == there ||
        (here && there == to && doc_element_tag(here) == doc_element_tag(to)))
        return DOC_LINK_FITS;
    return here ? DOC_LINK_OUT_OF_SCENE : DOC_LINK_INTO_SCENE;
}

DocLinkFit doc_link_fit(DocDocument *document, const DocElement *from, DocElement *to)
{
    if (doc_element_is(to, DOC_TAGS(DOC_NODES, DOC_PAGES)) &&
        fit_to_flows(from, to) != DOC_LINK_FITS)
        return fit_to_flows(from, to);
    if (doc_element_says(from, FIELD_USES, "question"))
        return doc_element_tag(to) == DOC_ACTION && doc_element_id(to) && doc_action_type(to)
                   ? DOC_LINK_FITS
                   : DOC_LINK_NO_DEFAULT_ANSWER;
    if (doc_element_tag(to) == DOC_EVENT)
        return DOC_LINK_TO_EVENT;
    if (!doc_element_is(to, DOC_TAGS(DOC_NODES, DOC_TREE, DOC_FLOWS)) || !doc_element_id(to))
        return DOC_LINK_TO_NO_NODE;
    if (doc_element_tag(from) == DOC_ACTION && !doc_action_type(from))
        return DOC_LINK_FROM_KNOWLEDGE;
    return doc_link_would_loop(document, from, to) ? DOC_LINK_LOOPS : DOC_LINK_FITS;
}

guint doc_action_retype(DocDocument *document, DocElement *action, const char *type)
{
    doc_document_begin(document, NULL);
    doc_document_set(document, action, FIELD_TYPE, doc_is_in_flow(action) ? NULL : type);
    if (type)
        doc_document_set(document, action, FIELD_USES, NULL);
    if (doc_is_one_of(type, "leave-interaction") && doc_element_says(action, FIELD_LEAVES, "all"))
        doc_document_set(document, action, FIELD_LEAVES, NULL);
    g_autoptr(GPtrArray) links = doc_element_children(action, DOC_TAGS(DOC_LINK));
    const guint lost = doc_action_passes_on(action) ? 0 : links->len;
    for (guint i = 0; i < lost; i++)
        doc_document_remove(document, links->pdata[i]);
    doc_remove_misfits(document, action);
    doc_document_end(document);
    return lost;
}

DocElement *doc_link_add(DocDocument *document, DocElement *from, const char *ref)
{
    DocElement *to = doc_document_find(document, ref);
    if (doc_link_would_loop(document, from, to) || fit_to_flows(from, to) != DOC_LINK_FITS)
        return NULL;
    doc_document_begin(document, NULL);
    if (doc_element_tag(from) == DOC_ACTION && !doc_is_in_flow(from) &&
        !(doc_action_passes_on(from) && doc_element_get(from, FIELD_TYPE)))
        doc_action_retype(document, from, "basic");
    DocElement *link =
        doc_document_insert(document, from, -1, doc_element_new(DOC_LINK, FIELD_REF, ref, NULL));
    doc_document_end(document);
    return link;
}

void doc_link_lead_to(DocDocument *document, DocElement *link, const char *ref)
{
    g_autofree char *old = g_strdup(doc_element_get(link, FIELD_REF));
    const DocElement *from = doc_element_parent(link);
    doc_document_begin(document, NULL);
    doc_document_set(document, link, FIELD_REF, ref);
    gboolean is_left = old && ref;
    DOC_FOR_CHILDREN (other, from, DOC_TAGS(DOC_LINK))
        is_left &= !doc_element_says(other, FIELD_REF, old);
    for (guint i = 0; is_left && i < doc_element_child_count(from); i++) {
        DocElement *child = doc_element_child(from, i);
        if (doc_element_says(child, FIELD_REF, old))
            doc_document_set(document, child, FIELD_REF, doc_element_get(link, FIELD_REF));
    }
    doc_document_end(document);
}

void doc_link_remove(DocDocument *document, DocElement *link)
{
    DocElement *from = doc_element_parent(link);
    doc_document_begin(document, NULL);
    doc_document_remove(document, link);
    if (doc_element_tag(from) == DOC_ACTION && !doc_is_in_flow(from) &&
        !doc_element_first(from, DOC_TAGS(DOC_LINK))) {
        if (doc_action_passes_on(from))
            doc_action_retype(document, from,
                              doc_element_says(from, FIELD_TYPE, "leave-interaction")
                                  ? "end-interaction"
                                  : "simple");
        else
            doc_remove_misfits(document, from);
    }
    doc_document_end(document);
}

static void settle_fields(DocDocument *document, DocElement *node)
{
    static const char *const of_cards[] = {FIELD_BY,    FIELD_ASKS,   FIELD_UNTIL,
                                           FIELD_TRIES, FIELD_MOVES,  FIELD_TOWARD,
                                           FIELD_SPEED, FIELD_WITHIN, NULL};
    if (doc_is_in_flow(node) || doc_is_step(node)) {
        doc_remove_misfits(document, node);
        return;
    }
    const EdModuleCard *sort = doc_element_tag(node) == DOC_ACTION ? ed_module_card() : NULL;
    if (sort) {
        doc_document_set(document, node, sort->aim, NULL);
        doc_document_set(document, node, sort->page, NULL);
        doc_document_set(document, node, sort->effort, NULL);
    }
    for (const char *const *field = of_cards; *field; field++) {
        if (doc_element_get(node, *field))
            doc_document_set(document, node, *field, NULL);
    }
    DOC_FOR_CHILDREN (link, node, DOC_TAGS(DOC_LINK))
        doc_document_set(document, link, FIELD_ON, NULL);
}

void doc_settle_nodes(DocDocument *document, const GPtrArray *elements)
{
    g_autoptr(GHashTable) arrived = g_hash_table_new(NULL, NULL);
    doc_document_begin(document, NULL);
    for (guint i = 0; i < elements->len; i++) {
        if (doc_element_is(elements->pdata[i], DOC_TAGS(DOC_NODES)) &&
            g_hash_table_add(arrived, elements->pdata[i]))
            settle_fields(document, elements->pdata[i]);
    }
    ED_FOR_MODULES (module, settle)
        module->settle(document, arrived);
    g_autoptr(GPtrArray) strays = g_ptr_array_new();
    DOC_FOR_ALL (e, doc_document_story(document), DOC_TAGS(DOC_LINK, DOC_TREE, DOC_FLOWS)) {
        const gboolean is_link = doc_element_tag(e) == DOC_LINK;
        DocElement *to = doc_referred(document, e, is_link ? FIELD_REF : FIELD_ROOT);
        if ((g_hash_table_contains(arrived, to) ||
             g_hash_table_contains(arrived, doc_element_parent(e))) &&
            fit_to_flows(e, to) != DOC_LINK_FITS)
            g_ptr_array_add(strays, e);
    }
    for (guint i = 0; i < strays->len; i++) {
        if (doc_element_tag(strays->pdata[i]) == DOC_LINK)
            doc_link_remove(document, strays->pdata[i]);
        else
            doc_document_set(document, strays->pdata[i], FIELD_ROOT, NULL);
    }
    doc_document_end(document);
}
