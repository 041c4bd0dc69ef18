#include "core/wording/sentences/scope.h"

#include <glib/gi18n.h>

#include "core/document/edit/references.h"
#include "core/wording/sentences/menu.h"

EdSpot ed_spot(DocDocument *document, const DocElement *element, const char *field)
{
    return (EdSpot){document, (DocElement *)element, FALSE, doc_element_tag(element), NULL, field};
}

gboolean ed_spot_is(const EdSpot *spot, DocTags tags, const char *field)
{
    return doc_tags_have(tags, spot->tag) && g_strcmp0(spot->field, field) == 0;
}

gboolean ed_spot_is_place(const EdSpot *spot)
{
    return ed_spot_is(spot, DOC_TAGS(DOC_SET, DOC_ADD), FIELD_NAME);
}

/* Whether the function, or any that it uses, is `goal`; or, with no goal, draws at random. */
static gboolean reaches(DocDocument *document, const DocElement *function, const DocElement *goal,
                        GHashTable *seen);

static gboolean node_reaches(DocDocument *document, const TroupeSyntax *node,
                             const DocElement *goal, GHashTable *seen)
{
    const EdBuiltIn *built_in = ed_built_in_of(document, node);
    gboolean found =
        built_in ? !goal && built_in->is_random
                 : node->kind == TROUPE_SYNTAX_CALL &&
                       reaches(document, doc_document_find(document, node->text), goal, seen);
    for (const TroupeSyntax *child = node->first; child && !found; child = child->next)
        found = node_reaches(document, child, goal, seen);
    return found;
}

static gboolean reaches(DocDocument *document, const DocElement *function, const DocElement *goal,
                        GHashTable *seen)
{
    if (!function || !g_hash_table_add(seen, (gpointer)function))
        return FALSE;
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *root = ed_syntax_parse(doc_element_get(function, FIELD_EXPR), &parse);
    return function == goal || (root && node_reaches(document, root, goal, seen));
}

static gboolean leads_to(DocDocument *document, const DocElement *function, const DocElement *goal)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    return reaches(document, function, goal, seen);
}

static const DocField *field_at(const EdSpot *spot)
{
    static const DocField none = {0};
    const DocField *field = spot->field ? doc_shape_field(spot->tag, spot->field) : NULL;
    return field ? field : &none;
}

GPtrArray *ed_scope_parameters(const EdSpot *spot)
{
    GPtrArray *parameters = doc_scope_parameters(spot->document, spot->owner);
    /* An element's own fields are worked out before its roles are cast. */
    DOC_FOR_CHILDREN (role, spot->in_child ? NULL : spot->owner, DOC_TAGS(DOC_ROLE))
        g_ptr_array_remove(parameters, role);
    /* And a scene's cooldown runs while nobody is cast. */
    if (ed_module_element(spot->tag)->starts && g_strcmp0(spot->field, FIELD_COOLDOWN) == 0)
        g_ptr_array_set_size(parameters, 0);
    return parameters;
}

gboolean ed_scope_has_self(const EdSpot *spot)
{
    const char *self = field_at(spot)->self;
    return self ? doc_element_get(spot->owner, self) != NULL
                : !doc_element_closest(spot->owner, DOC_TAGS(DOC_UNOWNED));
}

gboolean ed_scope_has_target(const EdSpot *spot)
{
    return ed_scope_has_self(spot) && field_at(spot)->scope != DOC_SCOPE_SELF;
}

gboolean ed_scope_sifts_targets(const EdSpot *spot)
{
    return field_at(spot)->scope == DOC_SCOPE_SIFTING;
}

gboolean ed_scope_may_draw(const EdSpot *spot)
{
    if (ed_spot_is(spot, DOC_TAGS(DOC_LINES), FIELD_WHEN) || field_at(spot)->is_added)
        return FALSE;
    if (spot->tag != DOC_FUNCTION)
        return doc_element_closest(spot->owner, DOC_TAGS(DOC_EFFECTS)) != NULL;
    g_autoptr(GPtrArray) uses = doc_find_uses(spot->document, spot->owner);
    gboolean only_effects = TRUE;
    for (guint i = 0; i < uses->len; i++)
        only_effects &= doc_element_closest(uses->pdata[i], DOC_TAGS(DOC_EFFECTS)) != NULL;
    return only_effects || leads_to(spot->document, spot->owner, NULL);
}

gboolean ed_scope_may_call(const EdSpot *spot, const DocElement *function)
{
    if (spot->tag == DOC_FUNCTION && leads_to(spot->document, function, spot->owner))
        return FALSE;
    return !leads_to(spot->document, function, NULL) || ed_scope_may_draw(spot);
}

DocElement *ed_declaration_of(DocDocument *document, const TroupeSyntax *node)
{
    const EdBuiltIn *built_in = ed_built_in_of(document, node);
    if (built_in && built_in->module && built_in->type == TROUPE_TYPE_TEXT)
        return ed_levels();
    if (built_in && g_str_equal(built_in->arguments, "cp"))
        node = node->first->next;
    if (ed_syntax_is_owned(node))
        return doc_document_find_attribute(document, node->text);
    DocElement *named =
        node && node->kind == TROUPE_SYNTAX_NAME ? doc_document_find(document, node->text) : NULL;
    return doc_element_is(named, DOC_TAGS(DOC_VARIABLE)) ? named : NULL;
}

GStrv ed_allowed_words(const DocElement *declaration)
{
    g_auto(GStrv) words = ed_split_words(doc_element_get(declaration, FIELD_VALUES));
    return *words ? g_steal_pointer(&words) : NULL;
}

/* Whether it is what a `set` gives its place, or what a module takes that to be. */
static gboolean is_set_value(const EdSpot *spot)
{
    return spot->tag == DOC_SET &&
           (g_strcmp0(spot->field, FIELD_TO) == 0 || field_at(spot)->is_added);
}

DocElement *ed_scope_declaration(const EdSpot *spot)
{
    const char *name = spot->in_child ? spot->key : doc_element_get(spot->owner, FIELD_NAME);
    if (ed_spot_is(spot, DOC_TAGS(DOC_WITH), FIELD_IS))
        return doc_find_parameter(
            spot->document, spot->in_child ? spot->owner : doc_element_parent(spot->owner), name);
    if (field_at(spot)->type == DOC_FIELD_LITERAL && ed_module_element(spot->tag)->declaration)
        return ed_module_element(spot->tag)->declaration(
            spot->document, spot->in_child ? spot->owner : doc_element_parent(spot->owner), name);
    if (ed_spot_is(spot, DOC_TAGS(DOC_START), FIELD_VALUE))
        return doc_document_find_attribute(spot->document, name);
    if (is_set_value(spot)) {
        g_autoptr(TroupeParse) parse = NULL;
        return ed_declaration_of(spot->document, ed_syntax_parse(name, &parse));
    }
    if (ed_spot_is(spot, DOC_TAGS(DOC_VARIABLE, DOC_ATTRIBUTES), FIELD_VALUE) ||
        ed_spot_is(spot, DOC_TAGS(DOC_FUNCTION), FIELD_EXPR) ||
        ed_spot_is(spot, DOC_TAGS(DOC_FUNCTION), FIELD_PREVIEW))
        return spot->owner;
    return NULL;
}

TroupeType ed_scope_expected(const EdSpot *spot)
{
    const DocElement *declaration = ed_scope_declaration(spot);
    if (!declaration && is_set_value(spot)) {
        /* Only what every character has, a name and a position, is declared nowhere. */
        const char *place = doc_element_get(spot->owner, FIELD_NAME);
        return place && g_str_has_suffix(place, ".name") ? TROUPE_TYPE_TEXT : TROUPE_TYPE_NUMBER;
    }
    return declaration ? doc_declared_type(declaration) : field_at(spot)->gives;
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
        gboolean is_parameter = doc_element_is(element, DOC_TAGS(DOC_PARAMETERS));
        const char *text = doc_element_get(element, is_parameter ? FIELD_NAME : FIELD_ID);
        /* An expression cannot name a crowd. */
        if (!text || (tag == DOC_CHARACTER && doc_element_get(element, FIELD_COUNT)))
            continue;
        TroupeType type = doc_declared_type(element);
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
    add_declared(names, document, ed_all_attributes(document));

    add_name(names,
             (EdName){ED_NAME_ATTRIBUTE, TROUPE_TYPE_TEXT, g_strdup("name"), g_strdup(_("Name"))});
    for (const char *axis = "xyz"; *axis; axis++)
        add_name(names, (EdName){ED_NAME_ATTRIBUTE, TROUPE_TYPE_NUMBER, g_strndup(axis, 1),
                                 g_strdup(ed_words_tag(DOC_AT))});
}

GPtrArray *ed_scope_names(const EdSpot *spot)
{
    DocDocument *document = spot->document;
    const DocElement *story = doc_document_story(document);
    GPtrArray *names = g_ptr_array_new_with_free_func(free_name);

    if (ed_scope_has_self(spot))
        add_keyword(names, document, "self", TROUPE_TYPE_CHARACTER);
    if (ed_scope_has_target(spot))
        add_keyword(names, document, "target", TROUPE_TYPE_CHARACTER);
    add_declared(names, document, ed_scope_parameters(spot));
    add_declared(names, document, doc_element_children(story, DOC_TAGS(DOC_VARIABLE)));
    add_attributes(names, document);
    add_declared(names, document, doc_element_children(story, DOC_TAGS(DOC_CHARACTER, DOC_PLACES)));
    add_declared(names, document, doc_element_children(story, DOC_TAGS(DOC_FUNCTION)));
    add_keyword(names, document, "tick", TROUPE_TYPE_NUMBER);
    add_keyword(names, document, "true", TROUPE_TYPE_BOOL);
    add_keyword(names, document, "false", TROUPE_TYPE_BOOL);
    add_keyword(names, document, "none", TROUPE_TYPE_CHARACTER);
    if (ed_spot_is(spot, DOC_TAGS(DOC_ACTION), FIELD_TAKES))
        add_keyword(names, document, "game", TROUPE_TYPE_NUMBER);

    gboolean may_draw = ed_scope_may_draw(spot);
    for (const EdBuiltIn *function = NULL; (function = ed_built_in_next(function));) {
        if ((may_draw || !function->is_random) && ed_built_in_is_offered(document, function) &&
            (!function->title || spot->tag == DOC_CALL))
            add_name(names, (EdName){ED_NAME_FUNCTION, function->type, g_strdup(function->name),
                                     ed_words_built_in(document, function->name)});
    }

    add_declared(names, document,
                 doc_element_children(story, DOC_TAGS(DOC_KIND, DOC_INFO, DOC_THINGS, DOC_FLOWS)));
    DOC_FOR_CHILDREN (page, story, DOC_TAGS(DOC_PAGES))
        add_declared(names, document, doc_element_children(page, DOC_TAGS(DOC_NODES)));
    return names;
}
