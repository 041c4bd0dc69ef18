/* Where a parameter is meant. It stays bound along a chain, so its uses may lie pages away, and
 * another action that leads into the same replies must call it by the same name. */
#include "core/document/edit/mentions.h"

#include <string.h>

#include "core/document/check/network.h"
#include "core/document/edit/declarations.h"
#include "core/modules/module.h"

/* The elements between which parameters travel. */
#define HOLDERS DOC_NODES, DOC_INFO, DOC_EVENT, DOC_TREE, DOC_FLOWS
/* With those that keep theirs to themselves. */
#define SCOPES HOLDERS, DOC_FUNCTION

enum {
    BINDS = 1 << 0,
    USES = 1 << 1,
    NEEDS = 1 << 2, /* It, or what follows it, uses a binding made before it. */
    SHARES = 1 << 3,
    OTHER_SHIFT = 4, /* The first three again, for the name that it is to get. */
};

typedef struct {
    DocDocument *document;
    DocNetwork *network;
    const char *name;
    GArray *found; /* Of DocMention: every declaration and use of the name. */
    GArray *loose; /* The places in `found` of those that mean any scene's role. */
} Search;

static void collect(const DocMention *mention, const char *word, DocTags meanings, gpointer user)
{
    Search *search = user;
    if (!doc_tags_meet(meanings, DOC_TAGS(DOC_PARAMETERS)) || !g_str_equal(word, search->name))
        return;
    if (doc_tags_within(meanings, DOC_TAGS(DOC_ROLE)))
        g_array_append_val(search->loose, search->found->len);
    g_array_append_val(search->found, *mention);
}

static gboolean names_parameter(const DocMention *mention)
{
    return mention->field->type != DOC_FIELD_EXPRESSION && mention->field->type != DOC_FIELD_LINE;
}

static void find_name(Search *search)
{
    DocElement *story = doc_document_story(search->document);
    for (DocElement *e = story; e; e = doc_element_next(e, story)) {
        if (doc_element_is(e, DOC_TAGS(DOC_PARAMETERS, DOC_WITH)) &&
            doc_element_says(e, FIELD_NAME, search->name)) {
            DocMention mention = {e, doc_shape_field(doc_element_tag(e), FIELD_NAME), 0,
                                  strlen(search->name)};
            g_array_append_val(search->found, mention);
        }
        doc_visit_mentions(search->document, e, search->name, collect, search);
    }
}

/* What a module has for starting a scene has the roles around it, or the details of its event. */
static DocElement *outer_scope(const Search *search, const DocElement *element)
{
    DocElement *holder = doc_role_holder(element);
    return holder ? holder : doc_awaited_event(search->document, element);
}

/* The loop that declares the name where it is mentioned, else the scope around it, if any. */
static DocElement *scope_of(const Search *search, const DocMention *mention)
{
    DocElement *e = mention->element;
    if (doc_element_tag(e) == DOC_WITH && names_parameter(mention))
        return doc_document_find(search->document, doc_bound_id(doc_element_parent(e)));
    while (e && !doc_element_is(e, DOC_TAGS(SCOPES)) &&
           !(doc_element_tag(e) == DOC_FOR && doc_element_says(e, FIELD_NAME, search->name)))
        e = doc_element_parent(e);
    return e ? e : outer_scope(search, mention->element);
}

static gboolean is_loose(const Search *search, guint index)
{
    for (guint i = 0; i < search->loose->len; i++) {
        if (g_array_index(search->loose, guint, i) == index)
            return TRUE;
    }
    return FALSE;
}

static DocVertex *referred(Search *search, const DocElement *element, const char *field)
{
    return doc_network_vertex(search->network, doc_referred(search->document, element, field));
}

/* A scene takes over its caller's parameter of the same name, unless `with` gives it another. */
static void connect_call(Search *search, DocVertex *caller, const DocElement *call)
{
    DocElement *scene = doc_document_find(search->document, doc_bound_id(call));
    if (doc_find_parameter(search->document, call, search->name) &&
        !doc_element_find(call, DOC_WITH, search->name))
        doc_vertex_connect(caller, doc_network_vertex(search->network, scene));
}

static void connect_element(Search *search, DocElement *e)
{
    DocNetwork *network = search->network;
    DocVertex *vertex = doc_network_vertex(network, doc_element_closest(e, DOC_TAGS(HOLDERS)));
    DocVertex *asked = doc_network_hub(network, "after", "question");
    switch (doc_element_tag(e)) {
    case DOC_LINK:
        if (doc_element_is(doc_referred(search->document, e, FIELD_REF), DOC_TAGS(DOC_FLOWS)))
            connect_call(search, vertex, e);
        else
            doc_vertex_connect(vertex, referred(search, e, FIELD_REF));
        break;
    case DOC_SCENE:
    case DOC_ROUTINE:
        DOC_FOR_CHILDREN (card, e, DOC_TAGS(DOC_NODES))
            doc_vertex_connect(vertex, doc_network_vertex(network, card));
        break;
    case DOC_TREE:
        doc_vertex_connect(vertex, referred(search, e, FIELD_ROOT));
        break;
    case DOC_ACTION:
        connect_call(search, vertex, e);
        doc_vertex_connect(
            vertex,
            doc_network_vertex(network, doc_document_find(search->document, ed_stand_in_of(e))));
        doc_vertex_connect(vertex,
                           doc_network_hub(network, "role", doc_element_get(e, FIELD_USES)));
        doc_vertex_connect(asked, referred(search, e, FIELD_OTHERWISE));
        break;
    default:
        doc_vertex_connect(doc_network_hub(network, "role", doc_element_get(e, FIELD_ROLE)),
                           vertex);
        doc_vertex_connect(vertex, referred(search, e, FIELD_ACTION));
        if (doc_element_says(e, FIELD_ROLE, "question")) {
            doc_vertex_connect(vertex, asked);
            doc_vertex_connect(vertex, doc_network_hub(network, "key", doc_info_key(e)));
        } else if (doc_element_says(e, FIELD_ROLE, "answer")) {
            doc_vertex_connect(doc_network_hub(network, "key", doc_info_key(e)), vertex);
        }
    }
}

/* A scene that breaks in takes over roles from whichever is running. */
static void connect_interrupted(Search *search, const DocElement *starter)
{
    const DocElement *own = doc_find_parameter(search->document, starter, search->name);
    const char *player = doc_element_get(own, FIELD_IS);
    DOC_FOR_CHILDREN (scene, own ? doc_document_story(search->document) : NULL,
                      DOC_TAGS(DOC_SCENE)) {
        const DocElement *role = doc_element_find(scene, DOC_ROLE, search->name);
        if (role && !(player && doc_element_says(role, FIELD_IS, player)))
            connect_call(search, doc_network_vertex(search->network, scene), starter);
    }
}

static void connect_starters(Search *search, DocElement *part)
{
    for (DocElement *e = part; e; e = doc_element_next(e, part)) {
        if (!ed_module_element(doc_element_tag(e))->starts)
            continue;
        DocElement *giver = outer_scope(search, e);
        if (doc_element_is(giver, DOC_TAGS(DOC_EVENT)) &&
            !doc_element_find(giver, DOC_PARAM, search->name))
            connect_interrupted(search, e);
        else if (giver)
            connect_call(search, doc_network_vertex(search->network, giver), e);
    }
}

/* An answer's parameter does not replace its question's, nor a scene's its caller's: they agree. */
static gboolean takes_over(const DocVertex *vertex)
{
    return doc_element_is(vertex->element, DOC_TAGS(DOC_FLOWS)) ||
           (doc_element_is(vertex->element, DOC_TAGS(DOC_INFO)) &&
            doc_element_says(vertex->element, FIELD_ROLE, "answer"));
}

static void mark_name(Search *search, guint shift)
{
    find_name(search);
    for (guint i = 0; i < search->found->len; i++) {
        const DocMention *mention = &g_array_index(search->found, DocMention, i);
        DocVertex *vertex = doc_network_vertex(search->network, scope_of(search, mention));
        gboolean declares = mention->field->type == DOC_FIELD_PARAMETER;
        if (vertex && !is_loose(search, i))
            vertex->marks |= (declares && !takes_over(vertex) ? BINDS : USES) << shift;
    }
    for (guint i = 0; i < search->network->vertices->len; i++) {
        DocVertex *vertex = search->network->vertices->pdata[i];
        if (vertex->marks & (USES << shift))
            doc_vertex_spread(vertex, DOC_BACKWARDS, NEEDS << shift, BINDS << shift);
    }
}

static void share(GPtrArray *sharers, DocVertex *vertex)
{
    if (!(vertex->marks & SHARES))
        g_ptr_array_add(sharers, vertex);
    vertex->marks |= SHARES;
}

/* Marks all that mean the same parameter as `start`, and tells whether any knows the other name. */
static gboolean mark_sharers(DocVertex *start)
{
    g_autoptr(GPtrArray) sharers = g_ptr_array_new();
    gboolean clashes = FALSE;
    share(sharers, start);
    for (guint i = 0; i < sharers->len; i++) {
        const DocVertex *vertex = sharers->pdata[i];
        clashes |= (vertex->marks >> OTHER_SHIFT) != 0;
        for (GSList *edge = vertex->out; edge; edge = edge->next) {
            if (((DocVertex *)edge->data)->marks & NEEDS)
                share(sharers, edge->data);
        }
        for (GSList *edge = vertex->in; edge && (vertex->marks & NEEDS); edge = edge->next)
            share(sharers, edge->data);
    }
    return clashes;
}

static gboolean is_shared(Search *search, DocElement *scope)
{
    return scope && (doc_network_vertex(search->network, scope)->marks & SHARES);
}

/* The names of loops and scenes also meet others by nesting alone. */
static gboolean meets_in_loop(Search *search, const Search *other)
{
    for (guint i = 0; i < other->found->len; i++) {
        const DocMention *mention = &g_array_index(other->found, DocMention, i);
        for (DocElement *e = is_loose(other, i) ? NULL : mention->element;
             e && !doc_element_is(e, DOC_TAGS(DOC_TREE, DOC_GRAPH)); e = doc_element_parent(e)) {
            if (is_shared(search, e))
                return TRUE;
        }
    }
    return FALSE;
}

/* The scene or the like whose role the mention declares, or NULL. */
static DocElement *casting_of(const DocMention *mention)
{
    DocElement *holder = doc_element_parent(mention->element);
    return doc_element_tag(mention->element) == DOC_ROLE && names_parameter(mention) &&
                   doc_element_tag(holder) != DOC_ROUTINE
               ? holder
               : NULL;
}

static gboolean declares_role(Search *search, gboolean must_share)
{
    for (guint i = 0; i < search->found->len; i++) {
        DocElement *holder = casting_of(&g_array_index(search->found, DocMention, i));
        if (holder && (!must_share || is_shared(search, holder)))
            return TRUE;
    }
    return FALSE;
}

/* An expression that asks who plays a role means all by that name, which so become one. */
static gboolean mark_namesake_roles(Search *search, Search *other)
{
    gboolean clashes = declares_role(other, FALSE);
    for (guint i = 0; i < search->found->len; i++) {
        DocElement *holder = casting_of(&g_array_index(search->found, DocMention, i));
        if (holder && !is_shared(search, holder))
            clashes |= mark_sharers(doc_network_vertex(search->network, holder));
    }
    return clashes;
}

static GArray *find_mentions(DocDocument *document, const DocElement *const *parameters,
                             guint count, const char *other, gboolean *clashes)
{
    g_autoptr(DocNetwork) network = doc_network_new();
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(DocMention));
    g_autoptr(GArray) other_found = g_array_new(FALSE, FALSE, sizeof(DocMention));
    g_autoptr(GArray) loose = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) other_loose = g_array_new(FALSE, FALSE, sizeof(guint));
    Search search = {document, network, doc_element_get(parameters[0], FIELD_NAME), found, loose};
    Search other_search = {document, network, other, other_found, other_loose};
    GArray *mentions = g_array_new(FALSE, FALSE, sizeof(DocMention));
    if (!search.name)
        return mentions;

    DocElement *story = doc_document_story(document);
    DOC_FOR_ALL (e, story, DOC_TAGS(DOC_LINK, DOC_TREE, DOC_FLOWS, DOC_ACTION, DOC_INFO))
        connect_element(&search, e);
    DOC_FOR_CHILDREN (part, story, DOC_TAGS(DOC_UNOWNED))
        connect_starters(&search, part);
    mark_name(&search, 0);
    if (other)
        mark_name(&other_search, OTHER_SHIFT);

    gboolean meets = FALSE;
    for (guint i = 0; i < count; i++) {
        DocElement *home = doc_element_closest(parameters[i], DOC_TAGS(SCOPES, DOC_FOR));
        meets |=
            mark_sharers(doc_network_vertex(network, home ? home : doc_role_holder(parameters[i])));
    }
    const gboolean is_asked_for = loose->len > 0 && declares_role(&search, TRUE);
    if (is_asked_for)
        meets |= mark_namesake_roles(&search, &other_search);
    if (clashes)
        *clashes = meets || meets_in_loop(&search, &other_search);
    for (guint i = 0; i < found->len; i++) {
        const DocMention *mention = &g_array_index(found, DocMention, i);
        if (is_loose(&search, i) ? is_asked_for : is_shared(&search, scope_of(&search, mention)))
            g_array_append_val(mentions, *mention);
    }
    return mentions;
}

GArray *doc_find_parameter_mentions(DocDocument *document, const DocElement *parameter,
                                    const char *other, gboolean *clashes)
{
    return find_mentions(document, &parameter, 1, other, clashes);
}

GArray *doc_find_namesake_mentions(DocDocument *document, const GPtrArray *parameters)
{
    return find_mentions(document, (const DocElement *const *)parameters->pdata, parameters->len,
                         NULL, NULL);
}
