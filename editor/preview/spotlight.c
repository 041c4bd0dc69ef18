#include "preview/spotlight.h"

#include "preview/history.h"

gboolean ed_entry_is_by(const EdEntry *entry, TroupeCharacter followed)
{
    return followed == TROUPE_NOBODY || entry->who == followed;
}

static gboolean is_at_node(const EdEntry *entry)
{
    return entry->node && (entry->kind == TROUPE_EVENT_PICK || entry->kind == TROUPE_EVENT_ACTION ||
                           entry->kind == TROUPE_EVENT_CHOICE);
}

static DocElement *link_taken(const EdEntry *entry)
{
    return entry->picked < 0 ? NULL : g_array_index(entry->branches, EdBranch, entry->picked).link;
}

static DocElement *destination(DocDocument *document, const DocElement *link)
{
    DocElement *target = doc_document_find(document, doc_element_get(link, "ref"));
    return doc_element_is(target, DOC_BIT(DOC_TREE))
               ? doc_document_find(document, doc_element_get(target, "root"))
               : target;
}

static gboolean light(EdSpotlight *spotlight, DocElement *element)
{
    if (g_hash_table_contains(spotlight->path, element))
        return FALSE;
    return g_hash_table_add(spotlight->path, doc_element_ref(element));
}

/* Walks the trace backwards from `last`, through the picks that led to it. A reply leads back to
 * the action that it answers, so a whole exchange is lit until it loops. */
static void light_path(EdSpotlight *spotlight, DocDocument *document, GListModel *trace, guint last)
{
    const EdEntry *at = ed_entry_at(trace, last);
    light(spotlight, at->node);
    if (link_taken(at))
        light(spotlight, link_taken(at));

    for (guint i = last; i-- > 0 && !doc_element_is(at->node, DOC_BIT(DOC_EVENT));) {
        const EdEntry *entry = ed_entry_at(trace, i);
        gboolean is_own = entry->who == at->who;
        if (doc_element_is(at->node, DOC_BIT(DOC_DECISION))) {
            if (!is_own || entry->tick != at->tick || entry->kind == TROUPE_EVENT_ACTION)
                return;
        } else if (!is_own && entry->who != at->target) {
            continue;
        }
        DocElement *link = entry->node ? link_taken(entry) : NULL;
        if (!link || destination(document, link) != at->node)
            continue;
        light(spotlight, link);
        if (!light(spotlight, entry->node))
            return;
        at = entry;
    }
}

static void note_chances(EdSpotlight *spotlight, const EdEntry *pick)
{
    for (guint i = 0; i < pick->branches->len; i++) {
        const EdBranch *branch = &g_array_index(pick->branches, EdBranch, i);
        if (!branch->link)
            continue;
        if (g_hash_table_contains(spotlight->chances, branch->link))
            return;
        g_hash_table_insert(spotlight->chances, doc_element_ref(branch->link),
                            g_memdup2(&branch->chance, sizeof branch->chance));
    }
}

void ed_spotlight_fill(EdSpotlight *spotlight, DocDocument *document, EdRun *run)
{
    spotlight->node = NULL;
    g_clear_pointer(&spotlight->actor, g_free);
    g_hash_table_remove_all(spotlight->path);
    g_hash_table_remove_all(spotlight->chances);

    GListModel *trace = ed_run_get_trace(run);
    for (guint i = g_list_model_get_n_items(trace); i-- > 0;) {
        const EdEntry *entry = ed_entry_at(trace, i);
        if (!is_at_node(entry) || !ed_entry_is_by(entry, ed_run_get_followed(run)))
            continue;
        if (entry->branches)
            note_chances(spotlight, entry);
        if (!spotlight->node) {
            spotlight->node = entry->node; /* The path holds it. */
            spotlight->actor = g_strdup(entry->who_name);
            spotlight->actor_hue = entry->hue;
            light_path(spotlight, document, trace, i);
        }
    }
}
