/* Follows who holds the turn along every link. A set of characters is kept as one element: a role,
 * a character, a kind, or the story for anyone. NULL is nobody so far. */
#include "core/document/edit/speakers.h"
#include "core/modules/module.h"

#include <string.h>
#include <troupe-tools.h>

#include "core/document/edit/declarations.h"
#include "core/document/edit/steps.h"
#include "core/document/syntax.h"

#define CALLERS_KEY "callers"

typedef struct {
    DocElement *self, *target;
    gboolean may_be_alone;
} Turn;

struct DocSpeakers {
    DocDocument *document; /* Or else `names`. */
    DocNames *names;
    DocElement *anyone;
    GHashTable *turns;    /* By node, info or event. */
    GHashTable *followed; /* Scenes, and the story for all that is outside them. */
    GHashTable *players;  /* Role → set. */
    GHashTable *callers;  /* Scene → the actions that run it and the links to it; or NULL. */
    guint depth;
    GQueue changed;
};

static DocElement *find(const DocSpeakers *self, const char *id)
{
    return self->document ? doc_document_find(self->document, id)
                          : doc_names_find(self->names, DOC_NAMES_IDS, id);
}

static DocElement *referred(const DocSpeakers *self, const DocElement *element, const char *field)
{
    return find(self, doc_element_get(element, field));
}

static DocElement *kind_above(const DocSpeakers *self, const DocElement *set)
{
    DocElement *kind =
        referred(self, set, doc_element_tag(set) == DOC_KIND ? FIELD_EXTENDS : FIELD_KIND);
    return doc_element_is(kind, DOC_TAGS(DOC_KIND)) ? kind : NULL;
}

/* Kinds that are based on one another in a circle count as anyone. */
static DocElement *wider(const DocSpeakers *self, const DocElement *set)
{
    DocElement *kind = kind_above(self, set);
    const DocElement *top = kind;
    for (int i = 0; top && i < TROUPE_MAX_NESTING; i++)
        top = kind_above(self, top);
    return kind && !top ? kind : self->anyone;
}

static gboolean includes(const DocSpeakers *self, const DocElement *outer, const DocElement *inner)
{
    while (inner != outer && inner != self->anyone)
        inner = wider(self, inner);
    return inner == outer;
}

static DocElement *either(const DocSpeakers *self, DocElement *a, DocElement *b)
{
    while (a && b && !includes(self, a, b))
        a = wider(self, a);
    return a ? a : b;
}

/* By `self == someone` and `is(self, kind)`, alone or joined by `and`. */
static DocElement *narrow_by(const DocSpeakers *self, DocElement *set, const TroupeSyntax *syntax)
{
    if (ed_syntax_is(syntax, TROUPE_SYNTAX_BINARY, "and"))
        return narrow_by(self, narrow_by(self, set, syntax->first), syntax->first->next);
    if ((!ed_syntax_is(syntax, TROUPE_SYNTAX_BINARY, "==") &&
         !ed_syntax_is(syntax, TROUPE_SYNTAX_CALL, "is")) ||
        !ed_syntax_is(syntax->first, TROUPE_SYNTAX_NAME, "self") || !syntax->first->next ||
        syntax->first->next->kind != TROUPE_SYNTAX_NAME)
        return set;
    DocElement *named = find(self, syntax->first->next->text);
    if (!set || !doc_element_is(named, DOC_TAGS(DOC_CHARACTER, DOC_KIND)))
        return set;
    return includes(self, set, named) ? named : includes(self, named, set) ? set : NULL;
}

static DocElement *narrow(const DocSpeakers *self, DocElement *set, const DocElement *element)
{
    const char *when = doc_element_get(element, FIELD_WHEN);
    if (!when || !strstr(when, "self") || (!strstr(when, "==") && !strstr(when, "is")))
        return set;
    g_autoptr(TroupeParse) parse = NULL;
    return narrow_by(self, set, ed_syntax_parse(when, &parse));
}

/* Who an expression in the element may be. */
static DocElement *evaluate(const DocSpeakers *self, const Turn *turn, const DocElement *element,
                            const char *field)
{
    g_autofree char *name = g_strstrip(g_strdup(doc_element_value(element, field)));
    DocElement *found = find(self, name);
    if (doc_element_is(found, DOC_TAGS(DOC_CHARACTER)))
        return found;
    if (g_str_equal(name, "self") || g_str_equal(name, "target"))
        return !turn ? self->anyone : *name == 's' ? turn->self : turn->target;
    found = doc_element_find(doc_role_holder(element), DOC_ROLE, name);
    if (found)
        return found;
    for (const DocElement *at = element; !doc_element_is(at, DOC_TAGS(DOC_PAGES, DOC_STORY));
         at = doc_element_parent(at)) {
        for (guint i = 0; i <= doc_element_child_count(at); i++) {
            const DocElement *declaring = i ? doc_element_child(at, i - 1) : at;
            if (doc_element_is(declaring, DOC_TAGS(i ? DOC_EACH : DOC_FOR)) &&
                doc_element_says(declaring, FIELD_NAME, name))
                return wider(self, declaring);
        }
    }
    return self->anyone;
}

/* In a scene, `target` is whoever was `self` before. */
static Turn hand_over(const DocSpeakers *self, Turn turn, const DocElement *node, const char *field)
{
    DocElement *who = doc_element_get(node, field) ? evaluate(self, &turn, node, field) : turn.self;
    return who == turn.self ? turn : (Turn){who, turn.self, FALSE};
}

static gboolean is_in_scene(const DocElement *node)
{
    return doc_element_is(doc_element_parent(node), DOC_TAGS(DOC_SCENE));
}

static void reach(DocSpeakers *self, DocElement *node, Turn turn)
{
    if (doc_element_is(node, DOC_TAGS(DOC_TREE, DOC_ROUTINE)))
        node = referred(self, node, FIELD_ROOT);
    if (!doc_element_is(node, DOC_TAGS(DOC_NODES, DOC_INFO, DOC_EVENT)))
        return;
    if (is_in_scene(node))
        turn = hand_over(self, turn, node, FIELD_BY);
    else if (doc_element_is(node, DOC_TAGS(DOC_ACTION, DOC_INFO)))
        turn.self = narrow(self, turn.self, node);
    if (!turn.self)
        return;
    if (doc_element_tag(node) == DOC_ACTION && doc_element_get(node, FIELD_TARGET))
        turn.target = evaluate(self, &turn, node, FIELD_TARGET);
    Turn *known = g_hash_table_lookup(self->turns, node);
    if (!known)
        g_hash_table_insert(self->turns, node, known = g_new0(Turn, 1));
    Turn joined = {either(self, known->self, turn.self), either(self, known->target, turn.target),
                   known->may_be_alone || turn.may_be_alone};
    if (joined.self != known->self || joined.target != known->target ||
        joined.may_be_alone != known->may_be_alone)
        g_queue_push_tail(&self->changed, node);
    *known = joined;
}

static Turn pass_turn(const DocSpeakers *self, const DocElement *action, Turn turn)
{
    const char *type = doc_action_type(action);
    gboolean may_be_alone = g_strcmp0(type, "start-interaction") != 0 &&
                            (turn.may_be_alone || g_strcmp0(type, "leave-interaction") == 0);
    if (doc_element_says(action, FIELD_PASS, "self"))
        return (Turn){turn.self, turn.target, may_be_alone};
    DocElement *receiver = doc_element_says(action, FIELD_PASS, "all") ? self->anyone : turn.target;
    return may_be_alone ? (Turn){either(self, receiver, turn.self), self->anyone, TRUE}
                        : (Turn){receiver, turn.self, FALSE};
}

static void follow_card(DocSpeakers *self, DocElement *card, Turn turn)
{
    DOC_FOR_CHILDREN (link, card, DOC_TAGS(DOC_LINK)) {
        DocElement *next = referred(self, link, FIELD_REF);
        const gboolean is_done = g_str_equal(doc_element_value(link, FIELD_ON), "done");
        if (next && doc_element_parent(next) == doc_element_parent(card))
            reach(self, next, is_done ? hand_over(self, turn, card, FIELD_ASKS) : turn);
    }
}

static void follow(DocSpeakers *self, DocElement *node)
{
    Turn turn = *(Turn *)g_hash_table_lookup(self->turns, node);
    reach(self, find(self, ed_stand_in_of(node)), turn);
    if (is_in_scene(node)) {
        follow_card(self, node, turn);
        return;
    }
    if (doc_element_tag(node) == DOC_INFO)
        reach(self, referred(self, node, FIELD_ACTION), turn);
    reach(self, referred(self, node, FIELD_RUNS), turn);
    DOC_FOR_CHILDREN (step, find(self, doc_steps_id(node)), DOC_TAGS(DOC_ACTION))
        reach(self, step, turn);
    if (doc_element_tag(node) == DOC_ACTION &&
        doc_element_tag(doc_element_parent(node)) != DOC_ROUTINE) {
        reach(self, referred(self, node, FIELD_OTHERWISE), (Turn){turn.target, turn.self, FALSE});
        turn = pass_turn(self, node, turn);
    }
    DOC_FOR_CHILDREN (link, node, DOC_TAGS(DOC_LINK))
        reach(self, referred(self, link, FIELD_REF),
              (Turn){narrow(self, turn.self, link), turn.target, turn.may_be_alone});
}

static const char *inherited(const DocSpeakers *self, const DocElement *who, const char *field)
{
    while (who != self->anyone && !doc_element_get(who, field))
        who = wider(self, who);
    return doc_element_get(who, field);
}

static void begin_at(DocSpeakers *self, DocElement *element)
{
    Turn turn = {self->anyone, self->anyone, TRUE};
    DocTag tag = doc_element_tag(element);
    if (tag == DOC_CHARACTER) {
        turn.self = element;
        reach(self, find(self, inherited(self, element, FIELD_TREE)), turn);
        g_auto(GStrv) layers = ed_split_words(inherited(self, element, FIELD_LAYERS));
        for (char **layer = layers; *layer; layer++)
            reach(self, find(self, *layer), turn);
    } else if (tag == DOC_ACTION && is_in_scene(element)) {
        reach(self, referred(self, element, FIELD_RUNS), turn);
    } else if (tag == DOC_HAS || tag == DOC_GIVE) {
        turn.self =
            tag == DOC_HAS ? doc_element_parent(element) : evaluate(self, NULL, element, FIELD_TO);
        reach(self, referred(self, element, FIELD_INFO), turn);
    } else if (tag == DOC_EVENT || (tag == DOC_INFO && doc_element_bool(element, FIELD_SPREADS))) {
        reach(self, element, turn);
    }
}

static void settle(DocSpeakers *self)
{
    while (!g_queue_is_empty(&self->changed))
        follow(self, g_queue_pop_head(&self->changed));
}

static void follow_scene(DocSpeakers *self, DocElement *scene)
{
    DocElement *first = doc_element_first(scene, DOC_TAGS(DOC_ROLE));
    DocElement *second = first ? doc_element_after(first, DOC_TAGS(DOC_ROLE)) : NULL;
    DocElement *root = referred(self, scene, FIELD_ROOT);
    if (root && doc_element_parent(root) == scene)
        reach(self, root, (Turn){first ? first : self->anyone, second ? second : self->anyone});
    settle(self);
    /* A card that is not yet linked to may still say who speaks. */
    DOC_FOR_CHILDREN (card, scene, DOC_TAGS(DOC_NODES)) {
        if (!g_hash_table_contains(self->turns, card) &&
            (doc_element_get(card, FIELD_BY) || doc_element_get(card, FIELD_ASKS))) {
            reach(self, card, (Turn){self->anyone, self->anyone});
            settle(self);
        }
    }
}

/* NULL if nobody gets to it. */
static const Turn *turn_at(DocSpeakers *self, const DocElement *element)
{
    DocElement *scope = doc_element_closest(element, DOC_TAGS(DOC_SCENE, DOC_STORY));
    if (scope && g_hash_table_add(self->followed, scope)) {
        if (scope != self->anyone)
            follow_scene(self, scope);
        for (DocElement *e = scope; e && scope == self->anyone; e = doc_element_next(e, scope))
            begin_at(self, e);
        settle(self);
    }
    return g_hash_table_lookup(self->turns,
                               doc_element_closest(element, DOC_TAGS(DOC_NODES, DOC_INFO)));
}

DocSpeakers *doc_speakers_new_for(DocElement *story, DocNames *names)
{
    DocSpeakers *self = g_new0(DocSpeakers, 1);
    self->names = names;
    self->anyone = story;
    self->turns = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    self->followed = g_hash_table_new(NULL, NULL);
    self->players = g_hash_table_new(NULL, NULL);
    return self;
}

DocSpeakers *doc_speakers_new(DocDocument *document)
{
    DocSpeakers *self = doc_speakers_new_for(doc_document_story(document), NULL);
    self->document = document;
    return self;
}

void doc_speakers_free(DocSpeakers *self)
{
    g_hash_table_unref(self->turns);
    g_hash_table_unref(self->followed);
    g_hash_table_unref(self->players);
    g_clear_pointer(&self->callers, g_hash_table_unref);
    g_free(self);
}

static DocElement *known(const DocSpeakers *self, DocElement *set)
{
    return set == self->anyone ? NULL : set;
}

DocElement *doc_speaker(DocSpeakers *self, const DocElement *element)
{
    const Turn *turn = turn_at(self, element);
    if (doc_element_get(element, FIELD_BY) && doc_element_tag(element) == DOC_SAY)
        return known(self, evaluate(self, turn, element, FIELD_BY));
    return turn ? known(self, turn->self) : NULL;
}

DocElement *doc_chooser(DocSpeakers *self, const DocElement *node)
{
    return doc_element_get(node, FIELD_ASKS)
               ? known(self, evaluate(self, turn_at(self, node), node, FIELD_ASKS))
               : NULL;
}

static void note_caller(DocSpeakers *self, DocElement *caller, const char *field)
{
    GPtrArray *list = g_hash_table_lookup(self->callers, referred(self, caller, field));
    if (list)
        g_ptr_array_add(list, caller);
}

/* It passes over effects and layouts, which are most of a story. */
static void note_callers(DocSpeakers *self, DocElement *element)
{
    const DocTag tag = doc_element_tag(element);
    if (tag == DOC_ACTION || tag == DOC_LINK)
        note_caller(self, element, tag == DOC_LINK ? FIELD_REF : FIELD_RUNS);
    DOC_FOR_CHILDREN (part, tag == DOC_STORY ? element : NULL, DOC_TAGS(DOC_UNOWNED)) {
        for (DocElement *e = part; e; e = doc_element_next(e, part)) {
            if (ed_module_element(doc_element_tag(e))->starts)
                note_caller(self, e, ed_module_element(doc_element_tag(e))->starts);
        }
    }
    DOC_FOR_CHILDREN (child, element, DOC_TAGS(DOC_LINK, DOC_NODES, DOC_PAGES, DOC_EVENT))
        note_callers(self, child);
}

static void forget_callers(DocDocument *document, const DocElement *edited, DocEdit edit)
{
    if (edit == DOC_EDIT_CHILDREN || !doc_element_is(edited, DOC_TAGS(DOC_EFFECTS, DOC_AT)))
        g_object_set_data(G_OBJECT(document), CALLERS_KEY, NULL);
}

/* Finding them goes through every card, so all who ask share them until an edit may change them. */
static void share_callers(const DocSpeakers *self)
{
    g_object_set_data_full(G_OBJECT(self->document), CALLERS_KEY, g_hash_table_ref(self->callers),
                           (GDestroyNotify)g_hash_table_unref);
    g_signal_handlers_disconnect_by_func(self->document, forget_callers, NULL);
    g_signal_connect(self->document, "edited", G_CALLBACK(forget_callers), NULL);
}

static const GPtrArray *callers_of(DocSpeakers *self, const DocElement *scene)
{
    GHashTable *shared = self->document && !self->callers
                             ? g_object_get_data(G_OBJECT(self->document), CALLERS_KEY)
                             : NULL;
    if (shared)
        self->callers = g_hash_table_ref(shared);
    if (!self->callers) {
        self->callers = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
        DOC_FOR_CHILDREN (each, self->anyone, DOC_TAGS(DOC_FLOWS))
            g_hash_table_insert(self->callers, each, g_ptr_array_new());
        note_callers(self, self->anyone);
        if (self->document)
            share_callers(self);
    }
    return g_hash_table_lookup(self->callers, scene);
}

static DocElement *player_of(DocSpeakers *self, DocElement *who);

/* With no caller, as when the game starts the scene. */
static DocElement *cast_by(DocSpeakers *self, const DocElement *role, const DocElement *caller)
{
    const char *name = doc_element_get(role, FIELD_NAME);
    const DocElement *with = doc_element_find(caller, DOC_WITH, name);
    DocElement *namesake = doc_element_find(doc_role_holder(caller), DOC_ROLE, name);
    if (doc_element_get(with, FIELD_IS))
        return player_of(self, evaluate(self, turn_at(self, with), with, FIELD_IS));
    if (namesake)
        return player_of(self, namesake);
    if (!doc_element_get(role, FIELD_IS))
        return wider(self, role);
    return player_of(self, evaluate(self, caller ? turn_at(self, caller) : NULL, role, FIELD_IS));
}

/* A role that is being worked out adds nobody to itself. */
static DocElement *player_of(DocSpeakers *self, DocElement *who)
{
    gpointer found = NULL;
    if (!doc_element_is(who, DOC_TAGS(DOC_ROLE)))
        return who;
    if (g_hash_table_lookup_extended(self->players, who, NULL, &found))
        return found;
    if (self->depth > TROUPE_MAX_NESTING)
        return self->anyone;
    g_hash_table_insert(self->players, who, NULL);
    self->depth++;
    const GPtrArray *callers = callers_of(self, doc_element_parent(who));
    for (guint i = 0; callers && i < callers->len; i++)
        found = either(self, found, cast_by(self, who, callers->pdata[i]));
    if (!found)
        found = cast_by(self, who, NULL);
    self->depth--;
    g_hash_table_insert(self->players, who, found);
    return found;
}

DocElement *doc_played_by(DocSpeakers *self, DocElement *who)
{
    return known(self, player_of(self, who));
}

gboolean doc_is_player(DocSpeakers *self, DocElement *who)
{
    return doc_element_says(doc_played_by(self, who), FIELD_PLAYER, "true");
}
