#include "ui/preview/spotlight.h"

#include "core/modules/module.h"
#include "core/session/doings.h"
#include "core/session/history.h"
#include "core/session/views.h"
#include "ui/widgets/parts.h"

static gboolean is_at_node(const EdEntry *entry)
{
    return entry->node && !doc_element_is(entry->node, DOC_TAGS(DOC_FLOWS)) &&
           (entry->kind == TROUPE_EVENT_PICK || entry->kind == TROUPE_EVENT_ACTION ||
            entry->kind == TROUPE_EVENT_CHOICE || entry->kind == TROUPE_EVENT_USE);
}

static DocElement *link_taken(const EdEntry *entry)
{
    return entry->picked < 0 ? NULL : g_array_index(entry->branches, EdBranch, entry->picked).link;
}

static DocElement *destination(DocDocument *document, const DocElement *link)
{
    DocElement *target = doc_document_find(document, doc_element_get(link, FIELD_REF));
    return doc_element_is(target, DOC_TAGS(DOC_TREE))
               ? doc_document_find(document, doc_element_get(target, FIELD_ROOT))
               : target;
}

static gboolean light(EdSpotlight *spotlight, DocElement *element)
{
    if (g_hash_table_contains(spotlight->path, element))
        return FALSE;
    return g_hash_table_add(spotlight->path, doc_element_ref(element));
}

/* No link leads to an info or to the action that it is a handle to. They come in one step with the
 * action that uses the info, whose place in the trace is returned. */
static guint light_infos(EdSpotlight *spotlight, GListModel *trace, guint last)
{
    const EdEntry *at = ed_entry_at(trace, last);
    for (guint i = last + 1; i-- > 0;) {
        const EdEntry *entry = ed_entry_at(trace, i);
        if (!is_at_node(entry))
            continue;
        gboolean is_info = doc_element_is(entry->node, DOC_TAGS(DOC_INFO));
        if (entry->who != at->who || entry->tick != at->tick || (entry->branches && !is_info))
            break;
        light(spotlight, entry->node);
        if (entry->branches || doc_element_get(entry->node, FIELD_USES))
            return i;
    }
    return last;
}

/* Walks the trace backwards from `last`, through the picks that led to it. A reply leads back to
 * the action that it answers, so a whole exchange is lit until it loops. */
static void light_path(EdSpotlight *spotlight, DocDocument *document, GListModel *trace, guint last)
{
    last = light_infos(spotlight, trace, last);
    const EdEntry *at = ed_entry_at(trace, last);
    light(spotlight, at->node);
    if (link_taken(at))
        light(spotlight, link_taken(at));

    for (guint i = last; i-- > 0 && !doc_element_is(at->node, DOC_TAGS(DOC_EVENT));) {
        const EdEntry *entry = ed_entry_at(trace, i);
        gboolean is_own = entry->who == at->who;
        if (doc_element_closest(at->node, DOC_TAGS(DOC_SCENE))) {
            /* A scene passes from one speaker to another. */
            if (entry->kind == TROUPE_EVENT_FLOW_BEGIN &&
                entry->node == doc_element_closest(at->node, DOC_TAGS(DOC_SCENE)))
                return;
        } else if (at->is_in_routine) {
            /* Only the cards of this turn, or a loop would light all of itself. */
            if (entry->tick != at->tick || (is_own && entry->kind == TROUPE_EVENT_FLOW_BEGIN))
                return;
            if (!is_own || doc_element_is(entry->node, DOC_TAGS(DOC_ROUTINE)))
                continue;
        } else if (doc_element_is(at->node, DOC_TAGS(DOC_DECISION))) {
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

static void light_latest(EdSpotlight *spotlight, DocDocument *document, EdRun *run)
{
    GListModel *trace = ed_run_get_trace(run);
    for (guint i = g_list_model_get_n_items(trace); i-- > 0;) {
        const EdEntry *entry = ed_entry_at(trace, i);
        if (!is_at_node(entry) || !ed_entry_is_by(entry, ed_run_get_followed(run)))
            continue;
        spotlight->node = entry->node;
        spotlight->actor = entry->who ? g_strdup(entry->who_name) : NULL;
        spotlight->actor_hue = entry->hue;
        light_path(spotlight, document, trace, i);
        light(spotlight, entry->node); /* The path holds it. */
        g_autoptr(GPtrArray) nodes = g_ptr_array_new();
        g_ptr_array_add(nodes, entry->node);
        ed_run_forecast(run, nodes, spotlight->chances);
        return;
    }
}

/* Where several wait at one card, it shows the first who is not suspended. */
static void light_wait(DocElement *card, guint hue, gboolean is_suspended, gpointer data)
{
    EdSpotlight *spotlight = data;
    EdWait *wait = g_hash_table_lookup(spotlight->waits, card);
    if (!wait) {
        wait = g_new(EdWait, 1);
        *wait = (EdWait){hue, TRUE};
        g_hash_table_insert(spotlight->waits, doc_element_ref(card), wait);
    }
    if (wait->is_suspended && !is_suspended) {
        *wait = (EdWait){hue, FALSE};
        light(spotlight, card);
    }
}

static void light_intended(EdSpotlight *spotlight, EdRun *run)
{
    g_autoptr(GPtrArray) cards = g_ptr_array_new();
    ED_FOR_MODULES (module, list_intended)
        module->list_intended(run, ed_run_get_followed(run), cards);
    for (guint i = 0; i < cards->len; i++)
        light(spotlight, cards->pdata[i]);
}

void ed_spotlight_fill(EdSpotlight *spotlight, DocDocument *document, EdRun *run)
{
    spotlight->node = NULL;
    g_clear_pointer(&spotlight->actor, g_free);
    g_hash_table_remove_all(spotlight->path);
    g_hash_table_remove_all(spotlight->chances);
    g_hash_table_remove_all(spotlight->waits);
    light_latest(spotlight, document, run);
    ed_run_visit_waits(run, ed_run_get_followed(run), light_wait, spotlight);
    light_intended(spotlight, run);
}

/* ---- The page on show ---------------------------------------------------------------------- */

typedef struct {
    EdContext *context;
    EdRun *run;         /* Which owns this. */
    GPtrArray *waiting; /* The nodes whose chances are still to come. */
    guint source;
} Lamp;

/* A page may have thousands of cards, so they are done in slices. */
static gboolean forecast_some(gpointer data)
{
    Lamp *lamp = data;
    ed_run_forecast(lamp->run, lamp->waiting, ed_context_get_spotlight(lamp->context)->chances);
    ed_context_spotlight_changed(lamp->context);
    /* A run at work has moved on by the next slice, and says so when it rests. */
    if (lamp->waiting->len && !ed_run_is_working(lamp->run))
        return G_SOURCE_CONTINUE;
    lamp->source = 0;
    return G_SOURCE_REMOVE;
}

static void queue_nodes(Lamp *lamp, const DocElement *parent, DocTags tags)
{
    for (guint i = parent ? doc_element_child_count(parent) : 0; i-- > 0;) {
        DocElement *node = doc_element_child(parent, i);
        if (doc_element_is(node, tags))
            g_ptr_array_add(lamp->waiting, doc_element_ref(node));
    }
}

static void relight(Lamp *lamp)
{
    DocDocument *document = ed_context_get_document(lamp->context);
    g_clear_handle_id(&lamp->source, g_source_remove);
    ed_spotlight_fill(ed_context_get_spotlight(lamp->context), document, lamp->run);
    g_ptr_array_set_size(lamp->waiting, 0);
    queue_nodes(lamp, doc_document_story(document), DOC_TAGS(DOC_EVENT));
    queue_nodes(lamp, ed_context_get_page(lamp->context), DOC_TAGS(DOC_NODES));
    if (forecast_some(lamp))
        lamp->source = g_idle_add(forecast_some, lamp);
}

static void stop_forecasting(Lamp *lamp)
{
    g_clear_handle_id(&lamp->source, g_source_remove);
}

void ed_spotlight_attach(EdContext *context, EdRun *run)
{
    GPtrArray *waiting = g_ptr_array_new_with_free_func((GDestroyNotify)doc_element_unref);
    Lamp *lamp =
        ED_ATTACH(run, Lamp, {ed_hold(run, context), run, ED_OWN(run, waiting, g_ptr_array_unref)});
    ED_OWN(run, lamp, stop_forecasting);
    ED_ON(run, "changed", relight, lamp);
    ed_listen_for(run, context, "page-changed", G_CALLBACK(relight), lamp);
    relight(lamp);
}
