#include "config.h"

#include "inspector/scope.h"

#include <glib/gi18n.h>

#include "studio/words-phrase.h"

#define PARAMETERS (DOC_BIT(DOC_EACH) | DOC_BIT(DOC_PARAM) | DOC_BIT(DOC_ARG))

static const struct {
    const char *text;
    const char *words;
    TroupeType type;
    gboolean is_random;
} built_ins[] = {
    {"talking", N_("whether someone is in a conversation"), TROUPE_TYPE_BOOL},
    {"together", N_("whether two are in the same conversation"), TROUPE_TYPE_BOOL},
    {"busy", N_("whether someone is busy"), TROUPE_TYPE_BOOL},
    {"is", N_("whether someone is of a kind"), TROUPE_TYPE_BOOL},
    {"did", N_("whether someone has done an action"), TROUPE_TYPE_BOOL},
    {"has", N_("whether someone knows something"), TROUPE_TYPE_BOOL},
    {"used", N_("whether someone has used some knowledge"), TROUPE_TYPE_BOOL},
    {"heard", N_("whether someone has heard something"), TROUPE_TYPE_BOOL},
    {"said", N_("whether anyone has said something"), TROUPE_TYPE_BOOL},
    {"distance", N_("the distance between two characters"), TROUPE_TYPE_NUMBER},
    {"times", N_("how often an action has been done"), TROUPE_TYPE_NUMBER},
    {"count", N_("how many there are of a kind"), TROUPE_TYPE_NUMBER},
    {"min", N_("the lesser of two numbers"), TROUPE_TYPE_NUMBER},
    {"max", N_("the greater of two numbers"), TROUPE_TYPE_NUMBER},
    {"abs", N_("a number without its sign"), TROUPE_TYPE_NUMBER},
    {"floor", N_("a number rounded down"), TROUPE_TYPE_NUMBER},
    {"round", N_("a number rounded"), TROUPE_TYPE_NUMBER},
    {"clamp", N_("a number kept between two others"), TROUPE_TYPE_NUMBER},
    {"curve", N_("a number, then the points of a curve"), TROUPE_TYPE_NUMBER},
    {"if", N_("a condition, then two values to choose from"), TROUPE_TYPE_NOTHING},
    {"random", N_("a random number between two others"), TROUPE_TYPE_NUMBER, TRUE},
    {"chance", N_("true by a chance from 0 to 1"), TROUPE_TYPE_BOOL, TRUE},
    {"any", N_("a random character of a kind"), TROUPE_TYPE_CHARACTER, TRUE},
};

TroupeType ed_declared_type(const DocElement *declaration)
{
    static const char *const names[] = {"", "number", "bool", "text", "character"};
    if (doc_element_is(declaration, DOC_BIT(DOC_CHARACTER) | DOC_BIT(DOC_EACH) | DOC_BIT(DOC_FOR)))
        return TROUPE_TYPE_CHARACTER;
    if (doc_element_is(declaration, DOC_BIT(DOC_RELATION)))
        return TROUPE_TYPE_NUMBER;
    if (!declaration)
        return TROUPE_TYPE_NOTHING;
    const char *name = doc_element_value(
        declaration, doc_element_tag(declaration) == DOC_FUNCTION ? "returns" : "type");
    for (gsize type = 0; type < G_N_ELEMENTS(names); type++) {
        if (g_strcmp0(names[type], name) == 0)
            return (TroupeType)type;
    }
    return TROUPE_TYPE_NOTHING;
}

GPtrArray *ed_kinds_above(DocDocument *document, const DocElement *element)
{
    GPtrArray *kinds = g_ptr_array_new();
    while (kinds->len < TROUPE_MAX_NESTING) {
        const char *field = doc_element_tag(element) == DOC_KIND ? "extends" : "kind";
        DocElement *kind = doc_document_find(document, doc_element_get(element, field));
        if (!doc_element_is(kind, DOC_BIT(DOC_KIND)) || g_ptr_array_find(kinds, kind, NULL))
            break;
        g_ptr_array_add(kinds, kind);
        element = kind;
    }
    return kinds;
}

/* Adds those of the children whose `field` is not yet that of anything in the list. */
static void add_distinct(GPtrArray *list, const DocElement *parent, DocTags tags, const char *field)
{
    g_autoptr(GPtrArray) children = doc_element_children(parent, tags);
    for (guint i = 0; i < children->len; i++) {
        const char *name = doc_element_get(children->pdata[i], field);
        gboolean is_new = name != NULL;
        for (guint j = 0; is_new && j < list->len; j++)
            is_new = g_strcmp0(doc_element_get(list->pdata[j], field), name) != 0;
        if (is_new)
            g_ptr_array_add(list, children->pdata[i]);
    }
}

GPtrArray *ed_inherited_attributes(DocDocument *document, const DocElement *element)
{
    GPtrArray *attributes = g_ptr_array_new();
    g_autoptr(GPtrArray) kinds = ed_kinds_above(document, element);
    for (guint i = kinds->len; i > 0; i--)
        add_distinct(attributes, kinds->pdata[i - 1], DOC_ATTRIBUTES, "id");
    return attributes;
}

GPtrArray *ed_bound_parameters(DocDocument *document, const DocElement *element)
{
    const char *field = doc_element_tag(element) == DOC_EMIT ? "event" : "info";
    const DocElement *about = doc_document_find(document, doc_element_get(element, field));
    GPtrArray *parameters = g_ptr_array_new();
    if (about)
        add_distinct(parameters, about, PARAMETERS, "name");
    return parameters;
}

DocElement *ed_find_parameter(DocDocument *document, const DocElement *element, const char *name)
{
    g_autoptr(GPtrArray) parameters = ed_bound_parameters(document, element);
    for (guint i = 0; i < parameters->len; i++) {
        if (g_strcmp0(doc_element_get(parameters->pdata[i], "name"), name) == 0)
            return parameters->pdata[i];
    }
    return NULL;
}

static void note_source(GHashTable *sources, const char *id, DocElement *source)
{
    if (!id)
        return;
    if (!g_hash_table_contains(sources, id))
        g_hash_table_insert(sources, (gpointer)id, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(sources, id), source);
}

/* Fills a table from each id to the elements whose parameters are handed on to it. */
static void find_sources(GHashTable *sources, DocElement *element, GPtrArray *questions)
{
    DocTag tag = doc_element_tag(element);
    if (tag == DOC_LINK)
        note_source(sources, doc_element_get(element, "ref"), doc_element_parent(element));
    if (tag == DOC_TREE || tag == DOC_INFO)
        note_source(sources, doc_element_get(element, tag == DOC_TREE ? "root" : "action"),
                    element);
    if (tag == DOC_ACTION && doc_element_get(element, "otherwise")) {
        for (guint i = 0; i < questions->len; i++)
            note_source(sources, doc_element_get(element, "otherwise"), questions->pdata[i]);
    }
    if (doc_element_is(element, DOC_BIT(DOC_STORY) | DOC_PAGES | DOC_NODES | DOC_BIT(DOC_EVENT))) {
        for (guint i = 0; i < doc_element_child_count(element); i++)
            find_sources(sources, doc_element_child(element, i), questions);
    }
}

static void add_handed_on(GPtrArray *parameters, DocDocument *document, DocElement *node)
{
    DocElement *story = doc_document_story(document);
    g_autoptr(GPtrArray) questions = doc_element_children(story, DOC_BIT(DOC_INFO));
    for (guint i = questions->len; i > 0; i--) {
        if (g_strcmp0(doc_element_get(questions->pdata[i - 1], "role"), "question") != 0)
            g_ptr_array_remove_index(questions, i - 1);
    }
    g_autoptr(GHashTable) sources =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    find_sources(sources, story, questions);

    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_ptr_array_add(queue, node);
    for (guint i = 0; i < queue->len; i++) {
        add_distinct(parameters, queue->pdata[i], PARAMETERS, "name");
        const char *id = doc_element_id(queue->pdata[i]);
        GPtrArray *before = id ? g_hash_table_lookup(sources, id) : NULL;
        if (before) {
            g_ptr_array_extend(queue, before, NULL, NULL);
            g_hash_table_remove(sources, id);
        }
    }
}

GPtrArray *ed_scope_parameters(DocDocument *document, const DocElement *element)
{
    GPtrArray *parameters = g_ptr_array_new();
    for (const DocElement *at = element; at; at = doc_element_parent(at)) {
        if (doc_element_tag(at) == DOC_FOR && doc_element_get(at, "name"))
            g_ptr_array_add(parameters, (gpointer)at);
        add_distinct(parameters, at, PARAMETERS, "name");
    }
    DocElement *node = doc_element_closest(element, DOC_NODES);
    if (node)
        add_handed_on(parameters, document, node);
    return parameters;
}

static DocElement *place_declaration(DocDocument *document, const char *place)
{
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *root = ed_phrase_parse(place, &parse);
    if (!root)
        return NULL;
    return root->kind == TROUPE_SYNTAX_NAME ? doc_document_find(document, root->text)
           : root->text                     ? doc_document_find_attribute(document, root->text)
                                            : NULL;
}

DocElement *ed_scope_declaration(const EdSlot *slot)
{
    const char *name = slot->in_child ? slot->key : doc_element_get(slot->owner, "name");
    if (ed_slot_is(slot, DOC_BIT(DOC_WITH), "is"))
        return ed_find_parameter(
            slot->document, slot->in_child ? slot->owner : doc_element_parent(slot->owner), name);
    if (ed_slot_is(slot, DOC_BIT(DOC_START), "value"))
        return doc_document_find_attribute(slot->document, name);
    if (ed_slot_is(slot, DOC_BIT(DOC_SET), "to"))
        return place_declaration(slot->document, name);
    if (ed_slot_is(slot, DOC_BIT(DOC_VARIABLE) | DOC_ATTRIBUTES, "value") ||
        ed_slot_is(slot, DOC_BIT(DOC_FUNCTION), "expr") ||
        ed_slot_is(slot, DOC_BIT(DOC_FUNCTION), "preview"))
        return slot->owner;
    return NULL;
}

TroupeType ed_scope_expected(const EdSlot *slot)
{
    static const char *const conditions[] = {"when", "where", NULL};
    static const char *const people[] = {"target", "who", "to", "from", "toward", "away", NULL};
    static const char *const numbers[] = {"weight", "within", "takes", "by",
                                          "range",  "value",  NULL};
    const DocElement *declaration = ed_scope_declaration(slot);
    if (declaration || slot->tag == DOC_SET)
        return ed_declared_type(declaration);
    if (g_strv_contains(conditions, slot->field))
        return TROUPE_TYPE_BOOL;
    if (g_strv_contains(people, slot->field) || ed_slot_is(slot, DOC_BIT(DOC_SAY), "by"))
        return TROUPE_TYPE_CHARACTER;
    if (g_strv_contains(numbers, slot->field) || slot->tag == DOC_ADD)
        return TROUPE_TYPE_NUMBER;
    return TROUPE_TYPE_NOTHING;
}

static void free_name(gpointer data)
{
    EdName *name = data;
    g_free(name->text);
    g_free(name->words);
    g_free(name);
}

static void add_name(GPtrArray *names, EdName name)
{
    g_ptr_array_add(names, g_memdup2(&name, sizeof name));
}

static void add_declared(GPtrArray *names, DocDocument *document, GPtrArray *declarations)
{
    for (guint i = 0; i < declarations->len; i++) {
        const DocElement *element = declarations->pdata[i];
        DocTag tag = doc_element_tag(element);
        gboolean is_parameter = doc_element_is(element, PARAMETERS | DOC_BIT(DOC_FOR));
        const char *text = doc_element_get(element, is_parameter ? "name" : "id");
        /* An expression cannot name a crowd. */
        if (!text || (tag == DOC_CHARACTER && doc_element_get(element, "count")))
            continue;
        TroupeType type = ed_declared_type(element);
        EdNameSort sort = tag == DOC_ATTRIBUTE          ? ED_NAME_ATTRIBUTE
                          : tag == DOC_RELATION         ? ED_NAME_RELATION
                          : tag == DOC_FUNCTION         ? ED_NAME_FUNCTION
                          : type == TROUPE_TYPE_NOTHING ? ED_NAME_THING
                                                        : ED_NAME_VALUE;
        char *words = is_parameter ? ed_words_name(text) : ed_words_title(document, element);
        add_name(names, (EdName){sort, type, g_strdup(text), words, element});
    }
    g_ptr_array_unref(declarations);
}

static void add_keyword(GPtrArray *names, DocDocument *document, const char *text, TroupeType type)
{
    add_name(names,
             (EdName){ED_NAME_VALUE, type, g_strdup(text), ed_words_expression(document, text)});
}

static void add_attributes(GPtrArray *names, DocDocument *document)
{
    GPtrArray *attributes = g_ptr_array_new();
    g_autoptr(GPtrArray) kinds =
        doc_element_children(doc_document_story(document), DOC_BIT(DOC_KIND));
    for (guint i = 0; i < kinds->len; i++)
        add_distinct(attributes, kinds->pdata[i], DOC_ATTRIBUTES, "id");
    add_declared(names, document, attributes);

    add_name(names,
             (EdName){ED_NAME_ATTRIBUTE, TROUPE_TYPE_TEXT, g_strdup("name"), g_strdup(_("Name"))});
    for (const char *axis = "xyz"; *axis; axis++)
        add_name(names, (EdName){ED_NAME_ATTRIBUTE, TROUPE_TYPE_NUMBER, g_strndup(axis, 1),
                                 g_strdup(ed_words_tag(DOC_AT))});
}

GPtrArray *ed_scope_names(const EdSlot *slot)
{
    DocDocument *document = slot->document;
    const DocElement *story = doc_document_story(document);
    GPtrArray *names = g_ptr_array_new_with_free_func(free_name);

    if (!doc_element_closest(slot->owner, DOC_BIT(DOC_PROCESS) | DOC_BIT(DOC_SETUP))) {
        add_keyword(names, document, "self", TROUPE_TYPE_CHARACTER);
        add_keyword(names, document, "target", TROUPE_TYPE_CHARACTER);
    }
    add_declared(names, document, ed_scope_parameters(document, slot->owner));
    add_declared(names, document, doc_element_children(story, DOC_BIT(DOC_VARIABLE)));
    add_attributes(names, document);
    add_declared(names, document, doc_element_children(story, DOC_BIT(DOC_CHARACTER)));
    add_declared(names, document, doc_element_children(story, DOC_BIT(DOC_FUNCTION)));
    add_keyword(names, document, "tick", TROUPE_TYPE_NUMBER);
    add_keyword(names, document, "true", TROUPE_TYPE_BOOL);
    add_keyword(names, document, "false", TROUPE_TYPE_BOOL);
    add_keyword(names, document, "none", TROUPE_TYPE_CHARACTER);
    if (ed_slot_is(slot, DOC_BIT(DOC_ACTION), "takes"))
        add_keyword(names, document, "game", TROUPE_TYPE_NUMBER);

    gboolean in_effect = doc_element_closest(slot->owner, DOC_EFFECTS) != NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(built_ins); i++) {
        if ((in_effect || !built_ins[i].is_random) &&
            !doc_element_is(doc_document_find(document, built_ins[i].text), DOC_BIT(DOC_FUNCTION)))
            add_name(names, (EdName){ED_NAME_FUNCTION, built_ins[i].type,
                                     g_strdup(built_ins[i].text), g_strdup(_(built_ins[i].words))});
    }

    add_declared(names, document,
                 doc_element_children(story, DOC_BIT(DOC_KIND) | DOC_BIT(DOC_INFO)));
    g_autoptr(GPtrArray) pages = doc_element_children(story, DOC_PAGES);
    for (guint i = 0; i < pages->len; i++)
        add_declared(names, document, doc_element_children(pages->pdata[i], DOC_BIT(DOC_ACTION)));
    return names;
}
