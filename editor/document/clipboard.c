#include "config.h"

#include "document/clipboard.h"

#include "document/mentions.h"
#include "document/references.h"
#include "document/xml.h"

#define DRAWN (DOC_BIT(DOC_AT) | DOC_BIT(DOC_FRAME) | DOC_BIT(DOC_STICKY))
#define CARRIED (DOC_NODES | DOC_BIT(DOC_EVENT) | DOC_BIT(DOC_INFO) | DRAWN)

GBytes *doc_clipboard_write(const GPtrArray *elements)
{
    g_autoptr(DocElement) story = doc_element_new(DOC_STORY, NULL);
    DocElement *page = doc_element_append(story, doc_element_new(DOC_GRAPH, NULL));
    DocElement *layout = doc_element_append(story, doc_element_new(DOC_LAYOUT, NULL));
    for (guint i = 0; i < elements->len; i++) {
        const DocElement *element = elements->pdata[i];
        DocElement *parent = doc_element_is(element, DOC_NODES) ? page
                             : doc_element_is(element, DRAWN)   ? layout
                                                                : story;
        if (doc_element_is(element, CARRIED))
            doc_element_append(parent, doc_element_copy(element));
    }
    return doc_xml_write(story);
}

typedef struct {
    DocDocument *clip;
    GHashTable *ids;  /* Element → its new id. */
    GHashTable *keys; /* The key of a question in the clip → its new one. */
    GArray *mentions; /* Of DocMention: those of the element at hand that must change. */
} Renewal;

static void choose_ids(Renewal *renewal, DocDocument *document)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    DocElement *story = doc_document_story(renewal->clip);
    for (DocElement *at = story; at; at = doc_element_next(at, story)) {
        if (!doc_element_is(at, (CARRIED & ~DRAWN) | DOC_LINES))
            continue;
        char *id = NULL;
        do {
            g_free(id);
            id = doc_fresh_id(document, doc_element_tag(at));
        } while (g_hash_table_contains(taken, id));
        g_hash_table_add(taken, id);
        g_hash_table_insert(renewal->ids, at, id);
        if (doc_element_says(at, "role", "question") && doc_info_key(at))
            g_hash_table_insert(renewal->keys, (char *)doc_info_key(at), id);
    }
}

static void note_mention(const DocMention *mention, const char *word, DocTags meanings,
                         gpointer user)
{
    Renewal *renewal = user;
    if (doc_element_is(doc_document_find(renewal->clip, word), meanings & CARRIED))
        g_array_append_val(renewal->mentions, *mention);
}

static void renew_mention(Renewal *renewal, const DocMention *mention, DocElement *copy)
{
    g_autoptr(GString) value = g_string_new(doc_element_get(copy, mention->field->name));
    g_autofree char *old = g_strndup(value->str + mention->start, mention->length);
    g_string_erase(value, mention->start, mention->length);
    g_string_insert(value, mention->start,
                    g_hash_table_lookup(renewal->ids, doc_document_find(renewal->clip, old)));
    doc_element_put(copy, mention->field->name, value->str);
}

static void renew(Renewal *renewal, DocElement *original, DocElement *copy)
{
    g_array_set_size(renewal->mentions, 0);
    doc_visit_mentions(renewal->clip, original, NULL, note_mention, renewal);
    /* Backwards, so that the offsets of the others hold. */
    for (guint i = renewal->mentions->len; i-- > 0;)
        renew_mention(renewal, &g_array_index(renewal->mentions, DocMention, i), copy);

    const char *id = g_hash_table_lookup(renewal->ids, original);
    if (id) {
        doc_element_put(copy, "id", id);
        doc_element_put(copy, "was", NULL);
    }
    /* A copied question takes its copied answers with it, and leaves the others alone. */
    const char *key = doc_element_tag(original) == DOC_INFO ? doc_info_key(original) : NULL;
    if (key && (key = g_hash_table_lookup(renewal->keys, key)))
        doc_element_put(copy, "key", key == id ? NULL : key);
    for (guint i = 0; i < doc_element_child_count(original); i++)
        renew(renewal, doc_element_child(original, i), doc_element_child(copy, i));
}

GPtrArray *doc_clipboard_read(DocDocument *document, GBytes *clip, GError **error)
{
    g_autoptr(DocDocument) source = doc_document_from_bytes(clip, "clipboard", error);
    if (!source)
        return NULL;
    g_autoptr(GHashTable) ids = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) mentions = g_array_new(FALSE, FALSE, sizeof(DocMention));
    Renewal renewal = {source, ids, keys, mentions};
    choose_ids(&renewal, document);

    GPtrArray *copies = g_ptr_array_new_with_free_func((GDestroyNotify)doc_element_unref);
    DocElement *story = doc_document_story(source);
    for (DocElement *at = story; at; at = doc_element_next(at, story)) {
        if (!doc_element_is(at, CARRIED))
            continue;
        g_ptr_array_add(copies, doc_element_copy(at));
        renew(&renewal, at, copies->pdata[copies->len - 1]);
    }
    return copies;
}
