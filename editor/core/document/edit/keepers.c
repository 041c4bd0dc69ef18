#include "core/document/edit/keepers.h"

#include "core/document/edit/declarations.h"
#include "core/document/edit/references.h"
#include "core/document/edit/steps.h"

DocElement *doc_new_routine(DocDocument *document, const char *title)
{
    g_autofree char *id = title ? doc_id_from_words(document, DOC_ROUTINE, title)
                                : doc_fresh_id(document, DOC_ROUTINE);
    g_autofree char *first = doc_fresh_id(document, DOC_ACTION);
    DocElement *routine =
        doc_element_new(DOC_ROUTINE, FIELD_ID, id, FIELD_TITLE, title, FIELD_ROOT, first, NULL);
    doc_element_append(routine, doc_element_new(DOC_ACTION, FIELD_ID, first, NULL));
    return doc_document_insert(document, doc_document_story(document), -1, routine);
}

static gboolean has_layer(const DocElement *keeper, const char *id)
{
    g_auto(GStrv) layers = ed_split_words(doc_element_get(keeper, FIELD_LAYERS));
    return id && g_strv_contains((const char *const *)layers, id);
}

static GString *layers_without(const char *layers, const char *id)
{
    g_auto(GStrv) all = ed_split_words(layers);
    GString *rest = g_string_new(NULL);
    for (char **layer = all; *layer; layer++) {
        if (g_strcmp0(*layer, id) != 0)
            ed_append_item(rest, " ", *layer);
    }
    return rest;
}

void doc_give_routine(DocDocument *document, DocElement *keeper, const char *field,
                      const DocElement *routine)
{
    const char *id = doc_element_id(routine);
    /* Layers of its own replace those that it had from its kind, so those are kept. */
    g_autoptr(GString) list = layers_without(
        g_str_equal(field, FIELD_LAYERS) ? doc_inherited(document, keeper, field) : NULL, id);
    ed_append_item(list, " ", id);
    doc_document_set(document, keeper, field, list->str);
}

void doc_take_routine(DocDocument *document, DocElement *keeper, const DocElement *routine)
{
    const char *id = doc_element_id(routine);
    g_autoptr(GString) rest = layers_without(doc_element_get(keeper, FIELD_LAYERS), id);
    doc_document_begin(document, NULL);
    if (doc_element_says(keeper, FIELD_TREE, id))
        doc_document_set(document, keeper, FIELD_TREE, NULL);
    doc_document_set(document, keeper, FIELD_LAYERS, rest->len ? rest->str : NULL);
    doc_document_end(document);
}

GPtrArray *doc_routine_keepers(DocDocument *document, const DocElement *routine)
{
    const char *id = doc_element_id(routine);
    GPtrArray *keepers = g_ptr_array_new();
    DOC_FOR_ALL (e, doc_document_story(document),
                 DOC_TAGS(DOC_KIND, DOC_CHARACTER, DOC_ACTION, DOC_LINK)) {
        const gboolean keeps =
            doc_element_is(e, DOC_TAGS(DOC_ACTION, DOC_LINK))
                ? g_strcmp0(doc_steps_id(e) ? doc_steps_id(e) : doc_bound_id(e), id) == 0
                : doc_element_says(e, FIELD_TREE, id) || has_layer(e, id);
        if (id && keeps)
            g_ptr_array_add(keepers, e);
    }
    return keepers;
}
