/* What fits where. This only reads types off the tree: mistakes are the runtime's to report. */
#include "core/wording/sentences/menu.h"

#include "core/document/edit/speakers.h"
#include "core/document/edit/targets.h"
#include "core/wording/sentences/degrees.h"

static const char *name_of(const DocElement *parameter)
{
    return doc_element_get(parameter, FIELD_NAME);
}

/* Those who are chosen later are not known yet, nor is one's own distance told by oneself. */
static gboolean is_chosen_later(const EdSpot *spot, const DocElement *parameter)
{
    /* Who plays a role is worked out before the scene has anything. */
    if (ed_spot_is(spot, DOC_TAGS(DOC_ROLE), FIELD_IS))
        return TRUE;
    if (spot->tag != DOC_EACH || doc_element_parent(parameter) != doc_element_parent(spot->owner))
        return FALSE;
    return parameter == spot->owner ? g_str_equal(spot->field, FIELD_WITHIN)
                                    : doc_element_index(parameter) > doc_element_index(spot->owner);
}

/* Roles come first, and of them the player's: "me" changes from card to card. */
static void add_roles(const EdMenu *menu)
{
    g_autoptr(DocSpeakers) speakers = doc_speakers_new(menu->document);
    int count = 0;
    for (guint i = 0; i < menu->parameters->len; i++) {
        DocElement *role = menu->parameters->pdata[i];
        if (doc_element_tag(role) != DOC_ROLE)
            continue;
        const gboolean leads =
            menu->spot->tag == DOC_ROLE ? role == menu->spot->owner : doc_is_player(speakers, role);
        g_ptr_array_insert(menu->people, leads ? 0 : count, g_strdup(name_of(role)));
        count++;
    }
}

EdMenu ed_menu_open(const EdSpot *spot)
{
    EdMenu menu = {spot, spot->document};
    menu.parameters = ed_scope_parameters(spot);
    for (guint i = menu.parameters->len; i > 0; i--) {
        if (is_chosen_later(spot, menu.parameters->pdata[i - 1]))
            g_ptr_array_remove_index(menu.parameters, i - 1);
    }
    menu.people = g_ptr_array_new_with_free_func(g_free);
    if (ed_scope_has_self(spot))
        g_ptr_array_add(menu.people, g_strdup("self"));
    menu.is_alone =
        doc_target_is_nobody(doc_document_story(spot->document), spot->owner, spot->field);
    if (ed_scope_has_target(spot) && !menu.is_alone)
        g_ptr_array_insert(menu.people, ed_scope_sifts_targets(spot) ? 0 : -1, g_strdup("target"));
    for (guint i = 0; i < menu.parameters->len; i++) {
        const DocElement *parameter = menu.parameters->pdata[i];
        /* A filter is nearly always about the one being filtered. */
        if (doc_declared_type(parameter) == TROUPE_TYPE_CHARACTER &&
            doc_element_tag(parameter) != DOC_ROLE)
            g_ptr_array_insert(menu.people, parameter == spot->owner ? 0 : -1,
                               g_strdup(name_of(parameter)));
    }
    if (doc_role_holder(spot->owner))
        add_roles(&menu);
    if (menu.is_alone)
        g_ptr_array_add(menu.people, g_strdup("target"));
    return menu;
}

void ed_menu_clear(EdMenu *menu)
{
    g_ptr_array_unref(menu->parameters);
    g_ptr_array_unref(menu->people);
    g_free(menu->unchanged);
}

static const DocElement *named(const EdMenu *menu, const char *name)
{
    for (guint i = 0; i < menu->parameters->len; i++) {
        if (g_str_equal(name_of(menu->parameters->pdata[i]), name))
            return menu->parameters->pdata[i];
    }
    return doc_document_find(menu->document, name);
}

static TroupeType type_of_name(const EdMenu *menu, const char *name)
{
    static const char *const people[] = {"self", "target", "none", NULL};
    if (g_strv_contains(people, name))
        return TROUPE_TYPE_CHARACTER;
    if (g_str_equal(name, "true") || g_str_equal(name, "false"))
        return TROUPE_TYPE_BOOL;
    return g_str_equal(name, "tick") ? TROUPE_TYPE_NUMBER : doc_declared_type(named(menu, name));
}

TroupeType ed_menu_type_of(const EdMenu *menu, const TroupeSyntax *node)
{
    if (!node)
        return TROUPE_TYPE_NOTHING;
    const EdBuiltIn *built_in = ed_built_in_of(menu->document, node);
    if (built_in)
        return built_in->type || built_in->title ? built_in->type
                                                 : ed_menu_type_of(menu, node->first->next);
    if (ed_syntax_level(node) <= ED_LEVEL_COMPARISON)
        return TROUPE_TYPE_BOOL;
    if (node->kind == TROUPE_SYNTAX_NAME || node->kind == TROUPE_SYNTAX_CALL)
        return type_of_name(menu, node->text);
    if (ed_declaration_of(menu->document, node))
        return doc_declared_type(ed_declaration_of(menu->document, node));
    gboolean is_text = node->kind == TROUPE_SYNTAX_TEXT ||
                       ed_syntax_is(node, TROUPE_SYNTAX_ATTRIBUTE, "name") ||
                       (ed_syntax_is(node, TROUPE_SYNTAX_BINARY, "+") &&
                        ed_menu_type_of(menu, node->first) == TROUPE_TYPE_TEXT);
    return is_text ? TROUPE_TYPE_TEXT : TROUPE_TYPE_NUMBER;
}

static EdWant want_of_parameter(const DocElement *holder, guint index)
{
    g_autoptr(GPtrArray) parameters = doc_element_children(holder, DOC_TAGS(DOC_INPUTS));
    return (EdWant){index < parameters->len ? doc_declared_type(parameters->pdata[index])
                                            : TROUPE_TYPE_NOTHING};
}

static EdWant want_of_argument(const EdMenu *menu, const TroupeSyntax *call, guint index)
{
    const EdBuiltIn *built_in = ed_built_in_of(menu->document, call);
    if (!built_in)
        return want_of_parameter(doc_document_find(menu->document, call->text), index);
    if (index >= strlen(built_in->arguments))
        return built_in->type == TROUPE_TYPE_NUMBER
                   ? (EdWant){TROUPE_TYPE_NUMBER}
                   : want_of_parameter(doc_document_find(menu->document, call->first->next->text),
                                       index - 2);
    switch (built_in->arguments[index]) {
    case 'n':
    case 'h':
        return (EdWant){TROUPE_TYPE_NUMBER};
    case 'b':
        return (EdWant){TROUPE_TYPE_BOOL};
    case 't':
        return (EdWant){TROUPE_TYPE_TEXT};
    case 'c':
    case 'o':
        return (EdWant){TROUPE_TYPE_CHARACTER, .is_sensed = built_in->arguments[index] == 'o'};
    case '=':
        return (EdWant){ed_menu_type_of(menu, call->first->next),
                        ed_declaration_of(menu->document, call->first->next)};
    case '*': {
        EdWant want = ed_menu_want(menu, call);
        want.type = want.type ? want.type : ed_menu_type_of(menu, call);
        return want;
    }
    default:
        return (EdWant){.thing = built_in->arguments[index]};
    }
}

EdWant ed_menu_want(const EdMenu *menu, const TroupeSyntax *node)
{
    guint index = 0;
    const TroupeSyntax *parent = ed_syntax_parent(menu->part->root, node, &index);
    if (ed_is_degree(menu->document, node))
        return (EdWant){TROUPE_TYPE_BOOL};
    if (!parent) {
        EdWant want = {ed_scope_expected(menu->spot), ed_scope_declaration(menu->spot)};
        /* A formula that does not say what it gives must go on giving the same, and so must a
         * module's value that others go by. */
        if (!want.type &&
            (menu->spot->tag == DOC_FUNCTION || ed_module_element(menu->spot->tag)->rename))
            want.type = ed_menu_type_of(menu, node);
        return want;
    }
    if (ed_syntax_is_owned(parent))
        return (EdWant){TROUPE_TYPE_CHARACTER};
    if (parent->kind == TROUPE_SYNTAX_CALL)
        return want_of_argument(menu, parent, index);
    if (ed_syntax_level(parent) != ED_LEVEL_COMPARISON)
        return (EdWant){ed_menu_type_of(menu, parent)};
    if (strchr("<>", parent->text[0]))
        return (EdWant){TROUPE_TYPE_NUMBER};
    const TroupeSyntax *other = ed_syntax_child(parent, !index);
    return (EdWant){ed_menu_type_of(menu, other), ed_declaration_of(menu->document, other), 0,
                    other->kind == TROUPE_SYNTAX_TEXT ||
                        ed_calls_built_in(menu->document, other, "if")};
}

const DocElement *ed_menu_kind_of(const EdMenu *menu, const char *who)
{
    const EdSpot *spot = menu->spot;
    const DocElement *someone = named(menu, who);
    if (g_str_equal(who, "target") && ed_scope_sifts_targets(spot))
        someone = spot->owner;
    const char *owned_by = ed_module_element(spot->tag)->owned_by;
    if (g_str_equal(who, "self") && owned_by)
        someone = doc_referred(menu->document, spot->owner, owned_by);
    if (g_str_equal(who, "self") && doc_element_closest(spot->owner, DOC_TAGS(DOC_KIND)))
        return doc_element_closest(spot->owner, DOC_TAGS(DOC_KIND));
    const DocElement *kind = doc_referred(menu->document, someone, FIELD_KIND);
    return doc_element_is(kind, DOC_TAGS(DOC_KIND)) ? kind : NULL;
}

static gboolean is_a(DocDocument *document, const DocElement *kind, const DocElement *other)
{
    g_autoptr(GPtrArray) above = doc_kinds_above(document, kind);
    return kind == other || g_ptr_array_find(above, other, NULL);
}

gboolean ed_menu_may_have(const EdMenu *menu, const char *who, const char *attribute)
{
    DocDocument *document = menu->document;
    const DocElement *own = ed_menu_kind_of(menu, who);
    if (!own || !doc_document_find_attribute(document, attribute))
        return !g_str_equal(who, "none");
    /* A parameter of one kind may turn out to be of any kind that is based on it. */
    gboolean is_exact = doc_element_is(named(menu, who), DOC_TAGS(DOC_CHARACTER));
    if (is_a(document, own, doc_element_parent(doc_document_find_attribute(document, attribute))))
        return TRUE;
    DOC_FOR_CHILDREN (kind, doc_document_story(document), DOC_TAGS(DOC_KIND)) {
        DOC_FOR_CHILDREN (declared, kind, DOC_TAGS(DOC_ATTRIBUTES)) {
            if (doc_element_says(declared, FIELD_ID, attribute) &&
                (is_a(document, own, kind) || (!is_exact && is_a(document, kind, own))))
                return TRUE;
        }
    }
    return FALSE;
}

GPtrArray *ed_all_attributes(DocDocument *document)
{
    GPtrArray *attributes = g_ptr_array_new();
    DOC_FOR_CHILDREN (kind, doc_document_story(document), DOC_TAGS(DOC_KIND)) {
        DOC_FOR_CHILDREN (child, kind, DOC_TAGS(DOC_ATTRIBUTES)) {
            if (doc_document_find_attribute(document, doc_element_id(child)) == child)
                g_ptr_array_add(attributes, child);
        }
    }
    return attributes;
}

gboolean ed_is_individual(const DocElement *element)
{
    return doc_element_is(element, DOC_TAGS(DOC_CHARACTER)) && doc_element_id(element) &&
           !doc_element_get(element, FIELD_COUNT);
}

/* Of those who could be meant in a tree: a player, or else someone who does not walk it. */
static int likelihood(const EdMenu *menu, const DocElement *character)
{
    if (!menu->is_alone || doc_element_bool(character, FIELD_PLAYER))
        return 2;
    const DocElement *page = doc_element_closest(menu->spot->owner, DOC_TAGS(DOC_PAGES));
    const DocElement *own =
        doc_document_find(menu->document, doc_inherited(menu->document, character, FIELD_TREE));
    /* One who has another routine may well come to this one from there. */
    if (doc_element_is(page, DOC_TAGS(DOC_ROUTINE)) &&
        !doc_element_is(own, DOC_TAGS(DOC_ROUTINE)) && !doc_kind_is_prop(menu->document, character))
        return 2;
    return own != page;
}

char *ed_menu_someone(const EdMenu *menu, const char *other_than)
{
    for (guint i = 0; i + (menu->is_alone ? 1 : 0) < menu->people->len; i++) {
        if (g_strcmp0(menu->people->pdata[i], other_than) != 0)
            return g_strdup(menu->people->pdata[i]);
    }
    const DocElement *story = doc_document_story(menu->document);
    const char *someone = "none";
    int best = -1;
    for (guint i = 0; best < 2 && i < doc_element_child_count(story); i++) {
        const DocElement *child = doc_element_child(story, i);
        if (ed_is_individual(child) && g_strcmp0(doc_element_id(child), other_than) != 0 &&
            likelihood(menu, child) > best) {
            best = likelihood(menu, child);
            someone = doc_element_id(child);
        }
    }
    return g_strdup(someone);
}

char *ed_menu_first_value(const EdMenu *menu, TroupeType type, const DocElement *holder)
{
    g_auto(GStrv) words = ed_allowed_words(holder);
    if (type == TROUPE_TYPE_TEXT)
        return ed_syntax_write_text(words ? words[0] : "");
    if (type == TROUPE_TYPE_CHARACTER)
        return ed_menu_someone(menu, NULL);
    return g_strdup(type == TROUPE_TYPE_BOOL ? "true" : "0");
}

char *ed_menu_first_number(const EdMenu *menu)
{
    g_autofree char *who = ed_menu_someone(menu, NULL);
    const DocElement *story = doc_document_story(menu->document);
    g_autoptr(GPtrArray) kinds = doc_element_children(story, DOC_TAGS(DOC_KIND));
    g_ptr_array_add(kinds, (gpointer)story);
    for (guint i = 0; i < kinds->len; i++) {
        DOC_FOR_CHILDREN (declared, kinds->pdata[i], DOC_TAGS(DOC_ATTRIBUTE, DOC_VARIABLE)) {
            const char *id = doc_element_id(declared);
            if (!id || doc_declared_type(declared) != TROUPE_TYPE_NUMBER)
                continue;
            if (kinds->pdata[i] == story)
                return g_strdup(id);
            if (ed_menu_may_have(menu, who, id))
                return g_strdup_printf("%s.%s", who, id);
        }
    }
    return g_strdup("tick");
}

char *ed_menu_first_condition(const EdMenu *menu)
{
    g_autofree char *number = ed_menu_first_number(menu);
    return g_strconcat(number, " > 0", NULL);
}

int ed_thing_tag(char letter)
{
    if (letter == 'H' || letter == 'G')
        return letter == 'H' ? DOC_HAPPENINGS : DOC_DOINGS;
    for (DocTag tag = 0; letter && tag < DOC_TAG_COUNT; tag++) {
        if (ed_tag_words[tag].letter == letter)
            return (int)tag;
    }
    return DOC_INFO;
}

const char *ed_menu_first_thing(const EdMenu *menu, char letter)
{
    const DocElement *story = doc_document_story(menu->document);
    const DocTags tags = DOC_TAGS(ed_thing_tag(letter));
    const gboolean may_be_action = doc_tags_have(tags, DOC_ACTION);
    const DocElement *thing = NULL;
    DOC_FOR_CHILDREN (routine, letter == 'G' ? story : NULL, DOC_TAGS(DOC_ROUTINE)) {
        if (!thing && !doc_element_holds(routine, menu->spot->owner))
            thing = routine;
    }
    if (!thing && may_be_action)
        thing = doc_element_closest(menu->spot->owner, DOC_TAGS(DOC_ACTION));
    if (!thing)
        thing = doc_element_first(story, tags);
    for (guint i = 0; may_be_action && !thing && i < doc_element_child_count(story); i++)
        thing = doc_element_first(doc_element_child(story, i), DOC_TAGS(DOC_ACTION));
    DOC_FOR_CHILDREN (part, story, DOC_TAGS(DOC_UNOWNED))
        thing = thing ? thing : doc_element_first(part, tags);
    return thing ? doc_element_id(thing) : NULL;
}

gboolean ed_limits_of(DocDocument *document, const TroupeSyntax *node, double *least, double *most)
{
    const DocElement *declaration = ed_declaration_of(document, node);
    const char *min = doc_element_get(declaration, FIELD_MIN);
    const char *max = doc_element_get(declaration, FIELD_MAX);
    return min && max && troupe_parse_number(min, least) && troupe_parse_number(max, most) &&
           *least < *most;
}

char *ed_menu_curve(const EdMenu *menu, const char *cause, int slope)
{
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *root = ed_syntax_parse(cause, &parse);
    EdPoint ends[] = {{0, slope > 0 ? 0.1 : 2}, {0, slope > 0 ? 2 : 0.1}};
    if (!ed_limits_of(menu->document, root, &ends[0].x, &ends[1].x)) {
        const DocElement *declaration = ed_declaration_of(menu->document, root);
        double start = declaration ? doc_element_number(declaration, FIELD_VALUE) : 0;
        ends[0].x = 0;
        ends[1].x = start > 0 && start < 1e9 ? 2 * start : 10;
    }
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(EdPoint));
    return ed_syntax_write_curve(cause, g_array_append_vals(points, ends, 2));
}
