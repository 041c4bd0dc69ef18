#include "config.h"

#include "core/document/edit/flow.h"
#include "core/document/edit/scenes.h"

#include <glib/gi18n.h>

#include "core/document/edit/declarations.h"
#include "core/document/edit/fits.h"
#include "core/document/edit/mentions.h"
#include "core/document/edit/references.h"

#define LONGEST_NAME 40
#define MOST_WORDS_IN_A_NAME 3

static DocElement *scene_of(const DocElement *element)
{
    return doc_element_closest(element, DOC_TAGS(DOC_FLOWS));
}

/* ---- The cast ---- */

static char *fold(const char *name)
{
    return g_strstrip(g_strdelimit(g_utf8_casefold(name, -1), "_", ' '));
}

static DocElement *find_named(const DocElement *parent, DocTag tag, const char *field,
                              const char *folded)
{
    DOC_FOR_CHILDREN (child, parent, DOC_TAGS(tag)) {
        const char *name = doc_element_get(child, field);
        g_autofree char *own = name ? fold(name) : NULL;
        if (g_strcmp0(own, folded) == 0 && !doc_element_get(child, FIELD_COUNT))
            return child;
    }
    return NULL;
}

DocElement *doc_speaker_named(DocDocument *document, const DocElement *scene, const char *name)
{
    const DocElement *story = doc_document_story(document);
    g_autofree char *folded = fold(name);
    DocElement *found = find_named(scene, DOC_ROLE, FIELD_NAME, folded);
    if (!found)
        found = find_named(story, DOC_CHARACTER, FIELD_NAME, folded);
    return found ? found : find_named(story, DOC_CHARACTER, FIELD_ID, folded);
}

gboolean doc_looks_like_name(const char *name)
{
    g_auto(GStrv) words = ed_split_words(name);
    return g_strv_length(words) <= MOST_WORDS_IN_A_NAME &&
           g_utf8_strlen(name, -1) <= LONGEST_NAME && g_unichar_isalpha(g_utf8_get_char(name)) &&
           !strpbrk(name, ",;!?\"*[]<>");
}

/* Its characters do nothing but what scenes have them do. */
static gboolean is_plain(DocDocument *document, const DocElement *kind)
{
    return doc_element_is(kind, DOC_TAGS(DOC_KIND)) && doc_element_id(kind) &&
           !doc_kind_is_prop(document, kind) && !doc_inherited(document, kind, FIELD_TREE);
}

static DocElement *take_plain_kind(DocDocument *document)
{
    DocElement *story = doc_document_story(document);
    DOC_FOR_CHILDREN (character, story, DOC_TAGS(DOC_CHARACTER)) {
        DocElement *kind = doc_referred(document, character, FIELD_KIND);
        if (!doc_element_bool(character, FIELD_PLAYER) && is_plain(document, kind))
            return kind;
    }
    DOC_FOR_CHILDREN (kind, story, DOC_TAGS(DOC_KIND)) {
        if (is_plain(document, kind))
            return kind;
    }
    /* Translators: the kind that new characters are of, until the designer makes others. */
    const char *title = _("Person");
    g_autofree char *id = doc_id_from_words(document, DOC_KIND, title);
    return doc_document_insert(document, story, -1,
                               doc_element_new(DOC_KIND, FIELD_ID, id, FIELD_TITLE, title, NULL));
}

DocElement *doc_character_add(DocDocument *document, const char *name)
{
    doc_document_begin(document, NULL);
    const char *kind = doc_element_id(take_plain_kind(document));
    g_autofree char *id = doc_id_from_words(document, DOC_CHARACTER, name);
    DocElement *character = doc_document_insert(
        document, doc_document_story(document), -1,
        doc_element_new(DOC_CHARACTER, FIELD_ID, id, FIELD_KIND, kind, FIELD_NAME, name, NULL));
    doc_document_end(document);
    return character;
}

/* A character's role has the same name in every scene, so that it carries over in a call. That
 * cannot be the character's id, but reads just like it in a sentence. */
static char *name_role(DocDocument *document, const DocElement *scene, const char *id)
{
    GString *name = g_string_new(NULL);
    g_string_printf(name, "%s_", id);
    for (guint number = 2;
         doc_document_find(document, name->str) || doc_element_find(scene, DOC_ROLE, name->str) ||
         doc_element_find(scene, DOC_PARAM, name->str);
         number++)
        g_string_printf(name, "%s_%u", id, number);
    return g_string_free(name, FALSE);
}

DocElement *doc_scene_cast(DocDocument *document, DocElement *scene, DocElement *who)
{
    if (doc_element_tag(who) == DOC_ROLE)
        return who;
    const char *id = doc_element_id(who);
    g_autoptr(DocSpeakers) speakers = doc_speakers_new(document);
    DOC_FOR_CHILDREN (role, scene, DOC_TAGS(DOC_ROLE)) {
        if (doc_element_says(role, FIELD_IS, id) || doc_played_by(speakers, role) == who)
            return role;
    }
    g_autofree char *name = name_role(document, scene, id ? id : "someone");
    return doc_document_insert(document, scene, -1,
                               doc_element_new(DOC_ROLE, FIELD_NAME, name, FIELD_IS, id, NULL));
}

static DocElement *find_player_role(DocDocument *document, const DocElement *scene)
{
    g_autoptr(DocSpeakers) speakers = doc_speakers_new(document);
    DOC_FOR_CHILDREN (role, scene, DOC_TAGS(DOC_ROLE)) {
        if (doc_is_player(speakers, role))
            return role;
    }
    /* Where the game does the casting, it is whoever has had the menus so far. */
    DOC_FOR_CHILDREN (card, scene, DOC_TAGS(DOC_NODES)) {
        DocElement *role = doc_chooser(speakers, card);
        if (doc_element_is(role, DOC_TAGS(DOC_ROLE)) &&
            !doc_element_is(doc_played_by(speakers, role), DOC_TAGS(DOC_CHARACTER)))
            return role;
    }
    return NULL;
}

DocElement *doc_scene_cast_player(DocDocument *document, DocElement *scene)
{
    DocElement *role = find_player_role(document, scene);
    if (role)
        return role;
    DocElement *player = doc_element_first(doc_document_story(document), DOC_TAGS(DOC_CHARACTER));
    while (player && !doc_element_bool(player, FIELD_PLAYER))
        player = doc_element_after(player, DOC_TAGS(DOC_CHARACTER));
    doc_document_begin(document, NULL);
    if (!player) {
        player = doc_character_add(document, _("Player"));
        doc_document_set(document, player, FIELD_PLAYER, "true");
    }
    role = doc_scene_cast(document, scene, player);
    doc_document_end(document);
    return role;
}

void doc_card_set_speaker(DocDocument *document, DocElement *card, DocElement *who)
{
    DocElement *scene = scene_of(card);
    doc_document_begin(document, NULL);
    const char *name = who && scene
                           ? doc_element_get(doc_scene_cast(document, scene, who), FIELD_NAME)
                           : doc_element_id(who);
    doc_document_set(document, card, FIELD_BY, name);
    doc_document_end(document);
}

/* Its condition may speak of details that only its own scene has. */
static DocElement *copy_role(const DocElement *role)
{
    DocElement *copy = doc_element_copy_alone(role);
    doc_element_put(copy, FIELD_WHERE, NULL);
    return copy;
}

static gboolean declares(const DocElement *scene, const char *name)
{
    DOC_FOR_ALL (parameter, scene, DOC_TAGS(DOC_PARAMETERS)) {
        if (doc_element_says(parameter, FIELD_NAME, name))
            return TRUE;
    }
    return FALSE;
}

/* Returns the name of the scene's own role that is to be used instead, or NULL. */
static const char *bring_role(DocDocument *document, const char *name, gpointer scene)
{
    if (doc_document_find(document, name) || declares(scene, name))
        return NULL;
    DocElement *role = NULL;
    DOC_FOR_CHILDREN (other, doc_document_story(document), DOC_TAGS(DOC_FLOWS))
        role = role ? role : doc_element_find(other, DOC_ROLE, name);
    if (!role)
        return NULL;
    g_autoptr(DocSpeakers) speakers = doc_speakers_new(document);
    DocElement *player = doc_played_by(speakers, role);
    const gboolean is_known = doc_element_is(player, DOC_TAGS(DOC_CHARACTER));
    DOC_FOR_CHILDREN (own, is_known ? scene : NULL, DOC_TAGS(DOC_ROLE)) {
        /* Nobody can play two roles. */
        if (doc_played_by(speakers, own) == player)
            return doc_element_get(own, FIELD_NAME);
    }
    DocElement *copy = copy_role(role);
    doc_element_put(copy, FIELD_IS, is_known ? doc_element_id(player) : NULL);
    doc_document_insert(document, scene, -1, copy);
    return NULL;
}

static void note_plain_name(const DocMention *mention, const char *word, DocTags meanings,
                            gpointer mentions)
{
    if (doc_tags_have(meanings, DOC_ROLE) && doc_tags_have(meanings, DOC_VARIABLE))
        g_array_append_vals(mentions, mention, 1);
}

void doc_card_recast(DocDocument *document, DocElement *card, DocRecastFunc func, gpointer user)
{
    g_autoptr(GArray) mentions = g_array_new(FALSE, FALSE, sizeof(DocMention));
    for (DocElement *e = card; e; e = doc_element_next(e, card))
        doc_visit_mentions(document, e, NULL, note_plain_name, mentions);
    /* Backwards, so that the offsets of the others hold. */
    for (guint i = mentions->len; i-- > 0;) {
        const DocMention *at = &g_array_index(mentions, DocMention, i);
        g_autofree char *old =
            g_strndup(doc_element_get(at->element, at->field->name) + at->start, at->length);
        const char *name = func(document, old, user);
        g_autofree char *value = name ? doc_mention_replaced(at, name) : NULL;
        if (value && doc_document_contains(document, card))
            doc_document_set(document, at->element, at->field->name, value);
        else if (value)
            doc_element_put(at->element, at->field->name, value);
    }
}

void doc_card_bring_roles(DocDocument *document, DocElement *card)
{
    if (!doc_is_in_scene(card))
        return;
    doc_document_begin(document, NULL);
    doc_card_recast(document, card, bring_role, scene_of(card));
    doc_document_end(document);
}

GStrv doc_scene_usual_cast(DocDocument *document, const char *id, const char *const *given)
{
    g_autoptr(GStrvBuilder) pairs = g_strv_builder_new();
    g_autoptr(DocSpeakers) speakers = doc_speakers_new(document);
    if (given)
        g_strv_builder_addv(pairs, (const char **)given);
    DOC_FOR_CHILDREN (role, scene_of(doc_document_find(document, id)), DOC_TAGS(DOC_ROLE)) {
        const char *name = doc_element_get(role, FIELD_NAME);
        const DocElement *who = doc_played_by(speakers, role);
        if (!name || doc_element_get(role, FIELD_IS) || doc_element_bool(role, FIELD_OPTIONAL) ||
            !doc_element_is(who, DOC_TAGS(DOC_CHARACTER)) || doc_element_get(who, FIELD_COUNT))
            continue;
        if (!given ||
            !(g_strv_contains(given, name) || g_strv_contains(given, doc_element_id(who))))
            g_strv_builder_add_many(pairs, name, doc_element_id(who), NULL);
    }
    return g_strv_builder_end(pairs);
}

/* ---- New cards ---- */

static DocElement *add_link(DocDocument *document, DocElement *from, const DocElement *to)
{
    return doc_document_insert(document, from, -1,
                               doc_element_new(DOC_LINK, FIELD_REF, doc_element_id(to), NULL));
}

static DocElement *add_node(DocDocument *document, DocElement *after, DocTag tag)
{
    DocElement *scene = scene_of(after);
    g_autofree char *id = doc_fresh_id(document, tag);
    DocElement *node =
        doc_document_insert(document, scene, -1, doc_element_new(tag, FIELD_ID, id, NULL));
    if (after != scene)
        add_link(document, after, node);
    else if (!doc_referred(document, scene, FIELD_ROOT))
        doc_document_set(document, scene, FIELD_ROOT, id);
    return node;
}

DocElement *doc_scene_add(DocDocument *document, const char *title, const DocElement *like)
{
    g_autofree char *id =
        title ? doc_id_from_words(document, DOC_SCENE, title) : doc_fresh_id(document, DOC_SCENE);
    DocElement *scene = doc_element_new(DOC_SCENE, FIELD_ID, id, FIELD_TITLE, title, NULL);
    DOC_FOR_CHILDREN (role, like, DOC_TAGS(DOC_ROLE))
        doc_element_append(scene, copy_role(role));
    doc_document_begin(document, NULL);
    doc_document_insert(document, doc_document_story(document), -1, scene);
    doc_scene_add_card(document, scene);
    doc_document_end(document);
    return scene;
}

/* Whoever speaks goes on, but the player is answered. */
static DocElement *next_speaker(DocDocument *document, DocElement *after)
{
    const DocElement *scene = scene_of(after);
    g_autoptr(DocSpeakers) speakers = doc_speakers_new(document);
    const DocElement *player = find_player_role(document, scene);
    DocElement *role = after == scene ? NULL : doc_speaker(speakers, after);
    if (doc_element_is(role, DOC_TAGS(DOC_ROLE)) && role != player)
        return role;
    DOC_FOR_CHILDREN (other, scene, DOC_TAGS(DOC_ROLE)) {
        if (other != player)
            return other;
    }
    return NULL;
}

static DocElement *add_spoken(DocDocument *document, DocElement *after)
{
    const DocElement *role = next_speaker(document, after);
    DocElement *card = add_node(document, after, DOC_ACTION);
    doc_document_set(document, card, FIELD_BY, doc_element_get(role, FIELD_NAME));
    return card;
}

DocElement *doc_scene_add_card(DocDocument *document, DocElement *after)
{
    doc_document_begin(document, NULL);
    DocElement *card = doc_element_get(after, FIELD_ASKS) ? add_node(document, after, DOC_ACTION)
                                                          : add_spoken(document, after);
    doc_document_end(document);
    return card;
}

DocElement *doc_scene_add_menu(DocDocument *document, DocElement *after)
{
    doc_document_begin(document, NULL);
    const DocElement *role = doc_scene_cast_player(document, scene_of(after));
    DocElement *menu = add_node(document, after, DOC_DECISION);
    doc_document_set(document, menu, FIELD_ASKS, doc_element_get(role, FIELD_NAME));
    doc_document_end(document);
    return menu;
}

DocElement *doc_scene_add_branch(DocDocument *document, DocElement *after)
{
    doc_document_begin(document, NULL);
    DocElement *branch = add_node(document, after, DOC_DECISION);
    doc_document_set(document, branch, FIELD_PICK, "first");
    doc_document_end(document);
    return branch;
}

DocElement *doc_scene_add_option(DocDocument *document, DocElement *after)
{
    doc_document_begin(document, NULL);
    DocElement *option = doc_scene_add_card(
        document, doc_element_get(after, FIELD_ASKS) ? after : doc_scene_add_menu(document, after));
    doc_document_end(document);
    return option;
}

static gboolean is_on(const DocElement *link, const char *way)
{
    return g_str_equal(doc_element_value(link, FIELD_ON), way);
}

DocElement *doc_option_link(const DocElement *card)
{
    const DocElement *scene = scene_of(card);
    DOC_FOR_ALL (link, scene, DOC_TAGS(DOC_LINK)) {
        if (doc_element_says(link, FIELD_REF, doc_element_id(card)) && is_on(link, "done") &&
            doc_element_get(doc_element_parent(link), FIELD_ASKS))
            return link;
    }
    return NULL;
}

DocElement *doc_menu_before(DocDocument *document, const DocElement *card)
{
    const DocElement *scene = scene_of(card);
    g_autoptr(GHashTable) sources =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    DOC_FOR_ALL (link, scene, DOC_TAGS(DOC_LINK)) {
        DocElement *to = doc_referred(document, link, FIELD_REF);
        if (!g_hash_table_contains(sources, to))
            g_hash_table_insert(sources, to, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(sources, to), doc_element_parent(link));
    }
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_ptr_array_add(queue, (gpointer)card);
    for (guint i = 0; i < queue->len; i++) {
        if (queue->pdata[i] != card && doc_element_get(queue->pdata[i], FIELD_ASKS))
            return queue->pdata[i];
        GPtrArray *before = g_hash_table_lookup(sources, queue->pdata[i]);
        if (before)
            g_ptr_array_extend(queue, before, NULL, NULL);
        g_hash_table_remove(sources, queue->pdata[i]);
    }
    return NULL;
}

/* ---- Patterns ---- */

DocElement *doc_card_add_afterwards(DocDocument *document, DocElement *card)
{
    DocElement *scene = scene_of(card);
    const char *id = doc_element_id(card);
    doc_document_begin(document, NULL);
    DocElement *fork = doc_scene_add_branch(document, scene);
    if (doc_element_says(scene, FIELD_ROOT, id))
        doc_document_set(document, scene, FIELD_ROOT, doc_element_id(fork));
    DOC_FOR_ALL (link, scene, DOC_TAGS(DOC_LINK)) {
        if (doc_element_says(link, FIELD_REF, id))
            doc_link_lead_to(document, link, doc_element_id(fork));
    }
    doc_document_set(document, card, FIELD_ONCE, "true");
    add_link(document, fork, card);
    DocElement *later = add_node(document, fork, DOC_ACTION);
    doc_document_set(document, later, FIELD_BY, doc_element_get(card, FIELD_BY));
    doc_document_set(document, later, FIELD_ASKS, doc_element_get(card, FIELD_ASKS));
    DOC_FOR_CHILDREN (link, card, DOC_TAGS(DOC_LINK)) {
        if (is_on(link, "done"))
            doc_document_insert(document, later, -1, doc_element_copy(link));
    }
    doc_document_end(document);
    return later;
}

DocElement *doc_card_lock(DocDocument *document, DocElement *card, const char *reason)
{
    DocElement *link = doc_option_link(card);
    if (!link)
        return NULL;
    doc_document_begin(document, NULL);
    doc_document_set(document, link, FIELD_SHOWN, "always");
    if (reason)
        doc_document_set(document, link, FIELD_HINT, reason);
    doc_document_end(document);
    return link;
}

gboolean doc_has_exit(const DocElement *card, const char *way)
{
    DOC_FOR_CHILDREN (link, card, DOC_TAGS(DOC_LINK)) {
        if (is_on(link, way))
            return TRUE;
    }
    return FALSE;
}

void doc_card_make_check(DocDocument *document, DocElement *card)
{
    doc_document_begin(document, NULL);
    if (!doc_element_get(card, FIELD_SUCCEEDS))
        doc_document_set(document, card, FIELD_SUCCEEDS, "0.5");
    if (!doc_has_exit(card, "done"))
        add_spoken(document, card);
    if (!doc_has_exit(card, "failed")) {
        const char *id = doc_element_id(add_spoken(document, card));
        DOC_FOR_CHILDREN (link, card, DOC_TAGS(DOC_LINK)) {
            if (doc_element_says(link, FIELD_REF, id))
                doc_document_set(document, link, FIELD_ON, "failed");
        }
    }
    doc_document_end(document);
}

void doc_card_make_call(DocDocument *document, DocElement *card, const DocElement *scene)
{
    const DocElement *link = doc_option_link(card);
    doc_document_begin(document, NULL);
    doc_document_set(document, card, FIELD_RUNS, doc_element_id(scene));
    if (link && !doc_has_exit(card, "done") &&
        doc_element_tag(doc_element_parent(link)) == DOC_DECISION)
        add_link(document, card, doc_element_parent(link));
    doc_document_end(document);
}
