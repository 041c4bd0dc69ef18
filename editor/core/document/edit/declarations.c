#include "core/document/edit/declarations.h"

#include "core/document/edit/mentions.h"
#include "core/document/edit/references.h"
#include "core/modules/module.h"

const char *const doc_type_names[] = {NULL, "number", "bool", "text", "character"};

TroupeType doc_declared_type(const DocElement *declaration)
{
    if (doc_element_is(declaration,
                       DOC_TAGS(DOC_CHARACTER, DOC_PLACES, DOC_EACH, DOC_FOR, DOC_ROLE)))
        return TROUPE_TYPE_CHARACTER;
    if (doc_element_is(declaration, DOC_TAGS(DOC_RELATION)))
        return TROUPE_TYPE_NUMBER;
    if (!declaration)
        return TROUPE_TYPE_NOTHING;
    if (doc_element_is(declaration, DOC_TAGS(DOC_THINGS)) &&
        ed_module_element(doc_element_tag(declaration))->new_degree)
        return TROUPE_TYPE_BOOL;
    const char *name = doc_element_value(
        declaration, doc_element_tag(declaration) == DOC_FUNCTION ? FIELD_RETURNS : FIELD_TYPE);
    for (gsize type = 0; type < G_N_ELEMENTS(doc_type_names); type++) {
        if (g_strcmp0(doc_type_names[type], name) == 0)
            return (TroupeType)type;
    }
    return TROUPE_TYPE_NOTHING;
}

GPtrArray *doc_kinds_above(DocDocument *document, const DocElement *element)
{
    GPtrArray *kinds = g_ptr_array_new();
    while (kinds->len < TROUPE_MAX_NESTING) {
        const char *field = doc_element_tag(element) == DOC_KIND ? FIELD_EXTENDS : FIELD_KIND;
        DocElement *kind = doc_referred(document, element, field);
        if (!doc_element_is(kind, DOC_TAGS(DOC_KIND)) || g_ptr_array_find(kinds, kind, NULL))
            break;
        g_ptr_array_add(kinds, kind);
        element = kind;
    }
    return kinds;
}

const char *doc_inherited(DocDocument *document, const DocElement *element, const char *field)
{
    g_autoptr(GPtrArray) above = doc_kinds_above(document, element);
    for (guint i = 0; i < above->len && !doc_element_get(element, field); i++)
        element = above->pdata[i];
    return doc_element_get(element, field);
}

gboolean doc_kind_is_prop(DocDocument *document, const DocElement *kind)
{
    return g_strcmp0(doc_inherited(document, kind, FIELD_PROP), "true") == 0;
}

void doc_add_distinct(GPtrArray *list, const DocElement *parent, DocTags tags, const char *field)
{
    if (!doc_element_first(parent, tags))
        return;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < list->len; i++)
        g_hash_table_add(names, (char *)doc_element_get(list->pdata[i], field));
    DOC_FOR_CHILDREN (child, parent, tags) {
        const char *name = doc_element_get(child, field);
        if (name && g_hash_table_add(names, (char *)name))
            g_ptr_array_add(list, child);
    }
}

GPtrArray *doc_inherited_attributes(DocDocument *document, const DocElement *element)
{
    GPtrArray *attributes = g_ptr_array_new();
    g_autoptr(GPtrArray) kinds = doc_kinds_above(document, element);
    for (guint i = kinds->len; i > 0; i--)
        doc_add_distinct(attributes, kinds->pdata[i - 1], DOC_TAGS(DOC_ATTRIBUTES), FIELD_ID);
    return attributes;
}

GPtrArray *doc_kind_attributes(DocDocument *document, const DocElement *kind)
{
    GPtrArray *attributes = doc_inherited_attributes(document, kind);
    doc_add_distinct(attributes, kind, DOC_TAGS(DOC_ATTRIBUTES), FIELD_ID);
    return attributes;
}

gboolean doc_has_attribute(DocDocument *document, const DocElement *owner, const char *id)
{
    g_autoptr(GPtrArray) attributes = doc_kind_attributes(document, owner);
    for (guint i = 0; i < attributes->len; i++) {
        if (doc_element_says(attributes->pdata[i], FIELD_ID, id))
            return TRUE;
    }
    return FALSE;
}

DocElement *doc_inherited_part(DocDocument *document, const DocElement *element, DocTag tag)
{
    DocElement *part = doc_element_first(element, DOC_TAGS(tag));
    g_autoptr(GPtrArray) kinds = doc_kinds_above(document, element);
    for (guint i = 0; !part && i < kinds->len; i++)
        part = doc_element_first(kinds->pdata[i], DOC_TAGS(tag));
    return part;
}

const char *doc_bound_id(const DocElement *element)
{
    switch (doc_element_tag(element)) {
    case DOC_EMIT:
        return doc_element_get(element, FIELD_EVENT);
    case DOC_ACTION:
        return doc_element_get(element, FIELD_RUNS);
    case DOC_LINK:
        return doc_element_get(element, FIELD_REF);
    default:
        break;
    }
    const char *starts = ed_module_element(doc_element_tag(element))->starts;
    return doc_element_get(element, starts ? starts : FIELD_INFO);
}

DocElement *doc_role_holder(const DocElement *element)
{
    while (element && !doc_element_is(element, DOC_TAGS(DOC_FLOWS)) &&
           !doc_tags_have(doc_shape(doc_element_tag(element))->children, DOC_ROLE))
        element = doc_element_parent(element);
    return (DocElement *)element;
}

DocElement *doc_awaited_event(DocDocument *document, const DocElement *element)
{
    while (element && !ed_module_element(doc_element_tag(element))->starts)
        element = doc_element_parent(element);
    DocElement *event = doc_referred(document, element, FIELD_EVENT);
    return doc_element_is(event, DOC_TAGS(DOC_EVENT)) ? event : NULL;
}

GPtrArray *doc_bound_parameters(DocDocument *document, const DocElement *element)
{
    const DocElement *about = doc_document_find(document, doc_bound_id(element));
    GPtrArray *parameters = g_ptr_array_new();
    if (!doc_element_is(about, DOC_TAGS(DOC_NODES)))
        doc_add_distinct(parameters, about, DOC_TAGS(DOC_ROLE, DOC_INPUTS), FIELD_NAME);
    return parameters;
}

DocElement *doc_find_parameter(DocDocument *document, const DocElement *element, const char *name)
{
    g_autoptr(GPtrArray) parameters = doc_bound_parameters(document, element);
    for (guint i = 0; i < parameters->len; i++) {
        if (g_strcmp0(doc_element_get(parameters->pdata[i], FIELD_NAME), name) == 0)
            return parameters->pdata[i];
    }
    return NULL;
}

/* A source is filed under an id, or under a role or a subject with a sign in front. */
static void note_source(GHashTable *sources, const char *sign, const char *name, DocElement *source)
{
    if (!name)
        return;
    g_autofree char *key = g_strconcat(sign, name, NULL);
    if (!g_hash_table_contains(sources, key))
        g_hash_table_insert(sources, g_strdup(key), g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(sources, key), source);
}

/* Fills a table with the elements that hand their parameters on. */
static void find_sources(GHashTable *sources, DocElement *element, GPtrArray *questions)
{
    DocTag tag = doc_element_tag(element);
    if (tag == DOC_LINK)
        note_source(sources, "", doc_element_get(element, FIELD_REF), doc_element_parent(element));
    if (tag == DOC_TREE || tag == DOC_INFO)
        note_source(sources, "",
                    doc_element_get(element, tag == DOC_TREE ? FIELD_ROOT : FIELD_ACTION), element);
    if (tag == DOC_INFO && doc_element_says(element, FIELD_ROLE, "question"))
        note_source(sources, "?", doc_info_key(element), element);
    if (tag == DOC_ACTION) {
        note_source(sources, "!", doc_element_get(element, FIELD_USES), element);
        note_source(sources, "", ed_stand_in_of(element), element);
        for (guint i = 0; doc_element_get(element, FIELD_OTHERWISE) && i < questions->len; i++)
            note_source(sources, "", doc_element_get(element, FIELD_OTHERWISE),
                        questions->pdata[i]);
    }
    if (doc_element_is(element, DOC_TAGS(DOC_STORY, DOC_PAGES, DOC_NODES, DOC_EVENT))) {
        for (guint i = 0; i < doc_element_child_count(element); i++)
            find_sources(sources, doc_element_child(element, i), questions);
    }
}

static char *source_key(const DocElement *element)
{
    if (doc_element_tag(element) != DOC_INFO)
        return g_strdup(doc_element_id(element));
    return doc_element_says(element, FIELD_ROLE, "answer")
               ? g_strconcat("?", doc_info_key(element), NULL)
               : g_strconcat("!", doc_element_get(element, FIELD_ROLE), NULL);
}

static void add_handed_on(GPtrArray *parameters, DocDocument *document, DocElement *node)
{
    DocElement *story = doc_document_story(document);
    g_autoptr(GPtrArray) questions = g_ptr_array_new();
    DOC_FOR_CHILDREN (info, story, DOC_TAGS(DOC_INFO)) {
        if (doc_element_says(info, FIELD_ROLE, "question"))
            g_ptr_array_add(questions, info);
    }
    g_autoptr(GHashTable) sources = ed_table_new((GDestroyNotify)g_ptr_array_unref);
    find_sources(sources, story, questions);

    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_ptr_array_add(queue, node);
    for (guint i = 0; i < queue->len; i++) {
        if (i > 0)
            doc_add_distinct(parameters, queue->pdata[i], DOC_TAGS(DOC_INPUTS), FIELD_NAME);
        g_autofree char *key = source_key(queue->pdata[i]);
        GPtrArray *before = key ? g_hash_table_lookup(sources, key) : NULL;
        if (before) {
            g_ptr_array_extend(queue, before, NULL, NULL);
            g_hash_table_remove(sources, key);
        }
    }
}

GPtrArray *doc_scope_parameters(DocDocument *document, const DocElement *element)
{
    GPtrArray *parameters = g_ptr_array_new();
    for (const DocElement *at = element; at; at = doc_element_parent(at)) {
        if (doc_element_tag(at) == DOC_FOR && doc_element_get(at, FIELD_NAME))
            g_ptr_array_add(parameters, (gpointer)at);
        doc_add_distinct(parameters, at, DOC_TAGS(DOC_ROLE, DOC_INPUTS), FIELD_NAME);
    }
    doc_add_distinct(parameters, doc_awaited_event(document, element), DOC_TAGS(DOC_INPUTS),
                     FIELD_NAME);
    /* Roles are filled in order. */
    if (doc_element_is(element, DOC_TAGS(DOC_ROLE))) {
        for (DocElement *later = doc_element_after(element, DOC_TAGS(DOC_ROLE)); later;
             later = doc_element_after(later, DOC_TAGS(DOC_ROLE)))
            g_ptr_array_remove(parameters, later);
    }
    DocElement *node = doc_element_closest(element, DOC_TAGS(DOC_NODES, DOC_INFO));
    if (node)
        add_handed_on(parameters, document, node);
    return parameters;
}

char *doc_free_parameter_name(DocDocument *document, const DocElement *element, const char *words)
{
    g_autofree char *stem = doc_id_from_words(document, DOC_VARIABLE, words);
    g_autoptr(GPtrArray) taken = doc_scope_parameters(document, element);
    for (guint number = 1;; number++) {
        char *name = number == 1 ? g_strdup(stem) : g_strdup_printf("%s%u", stem, number);
        gboolean is_free = !doc_document_find(document, name);
        for (guint i = 0; i < taken->len; i++)
            is_free &= g_strcmp0(doc_element_get(taken->pdata[i], FIELD_NAME), name) != 0;
        if (is_free)
            return name;
        g_free(name);
    }
}
