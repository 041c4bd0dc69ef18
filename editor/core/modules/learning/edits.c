#include "core/modules/learning/edits.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "core/document/edit/events.h"
#include "core/document/edit/references.h"

static char *all_desires(DocDocument *document)
{
    GString *ids = g_string_new(NULL);
    DOC_FOR_CHILDREN (desire, doc_document_story(document), DOC_TAGS(DOC_DESIRE)) {
        if (doc_element_id(desire))
            ed_append_item(ids, " ", doc_element_id(desire));
    }
    return g_string_free(ids, ids->len == 0);
}

void ed_furnish_learning(DocDocument *document, DocElement *learning, DocElement *page)
{
    g_autofree char *desires = all_desires(document);
    doc_document_set(document, learning, FIELD_DESIRES, desires);
}

void ed_furnish_desire(DocDocument *document, DocElement *desire, DocElement *page)
{
    /* Translators: %s is a desire, such as "Hunger". */
    g_autofree char *title =
        g_strdup_printf(_("Plans for %s"), doc_element_get(desire, FIELD_TITLE));
    doc_document_insert(document, desire, -1, ed_new_source(desire, NULL));
    doc_document_set(document, desire, FIELD_EVENT,
                     doc_element_id(doc_add_event(document, page, title)));
}

DocElement *ed_new_source(const DocElement *desire, const char *name)
{
    const char *words = name ? name : C_("source", "need");
    g_autofree char *free_name = g_strdup(words);
    for (guint number = 2; doc_element_find(desire, DOC_SOURCE, free_name); number++) {
        g_free(free_name);
        free_name = g_strdup_printf("%s %u", words, number);
    }
    return doc_element_new(DOC_SOURCE, FIELD_NAME, free_name, FIELD_IS, "1", NULL);
}

/* The weights that trained states give to a desire's source. */
static GPtrArray *weights_of(DocDocument *document, const DocElement *source)
{
    GPtrArray *weights = g_ptr_array_new();
    const char *name = doc_element_get(source, FIELD_NAME);
    const char *desire = doc_element_id(doc_element_parent(source));
    DOC_FOR_ALL (e, doc_document_story(document), DOC_TAGS(DOC_WEIGHT)) {
        if (doc_element_says(e, FIELD_SOURCE, name) &&
            doc_element_says(doc_element_parent(e), FIELD_DESIRE, desire))
            g_ptr_array_add(weights, e);
    }
    return weights;
}

gboolean ed_rename_source(DocDocument *document, DocElement *source, const char *name,
                          GError **error)
{
    g_autoptr(GPtrArray) weights = weights_of(document, source);
    return doc_rename_words(document, source, name, weights, FIELD_SOURCE, error);
}

void ed_remove_weights(DocDocument *document, const DocElement *source)
{
    g_autoptr(GPtrArray) weights = weights_of(document, source);
    for (guint i = 0; i < weights->len; i++)
        doc_document_remove(document, weights->pdata[i]);
}

GPtrArray *ed_trained_sources(DocDocument *document, const DocElement *trained)
{
    const DocElement *desire = doc_referred(document, trained, FIELD_DESIRE);
    GPtrArray *sources = g_ptr_array_new();
    DOC_FOR_CHILDREN (source, desire, DOC_TAGS(DOC_SOURCE)) {
        const char *name = doc_element_get(source, FIELD_NAME);
        if (name && doc_element_find(desire, DOC_SOURCE, name) == source)
            g_ptr_array_add(sources, source);
    }
    return sources;
}

GPtrArray *ed_trained_traits(DocDocument *document, const DocElement *trained)
{
    const DocElement *desire = doc_referred(document, trained, FIELD_DESIRE);
    g_auto(GStrv) names = ed_split_words(doc_element_get(desire, FIELD_TRAITS));
    GPtrArray *traits = g_ptr_array_new();
    for (char **name = names; *name; name++) {
        if (doc_document_find_attribute(document, *name))
            g_ptr_array_add(traits, doc_document_find_attribute(document, *name));
    }
    return traits;
}
