/* What the cards of a written scene say. */
#include "config.h"

#include <glib/gi18n.h>
#include <troupe-tools.h>

#include "core/document/edit/references.h"
#include "core/document/edit/routines.h"
#include "core/document/edit/scenes.h"
#include "core/modules/module.h"
#include "core/wording/sentences/words.h"
#include "ui/canvas/kinds/script.h"
#include "ui/canvas/scene/card-words.h"

static DocElement *own_target(const EdScene *scene, const DocElement *link)
{
    DocElement *to = doc_referred(scene->document, link, FIELD_REF);
    return doc_element_is(to, DOC_TAGS(DOC_NODES)) && doc_element_parent(to) == scene->page ? to
                                                                                            : NULL;
}

/* Finds the links that go back to a card on the way to them. */
void ed_script_survey(EdScene *scene, const GPtrArray *nodes)
{
    GHashTable *jumps = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) on_path = g_hash_table_new(NULL, NULL); /* Node → its next link. */
    g_autoptr(GPtrArray) path = g_ptr_array_new();
    for (guint i = 0; i < nodes->len; i++) {
        for (DocElement *next = nodes->pdata[i]; next || path->len;) {
            if (next && g_hash_table_add(seen, next)) {
                g_ptr_array_add(path, next);
                g_hash_table_insert(on_path, next, doc_element_first(next, DOC_TAGS(DOC_LINK)));
            }
            DocElement *here = path->len ? path->pdata[path->len - 1] : NULL;
            DocElement *link = g_hash_table_lookup(on_path, here);
            next = own_target(scene, link);
            if (link)
                g_hash_table_insert(on_path, here, doc_element_after(link, DOC_TAGS(DOC_LINK)));
            else if (g_hash_table_remove(on_path, here))
                g_ptr_array_set_size(path, (int)path->len - 1);
            if (g_hash_table_contains(on_path, next))
                g_hash_table_add(jumps, link);
        }
    }
    g_datalist_set_data_full(&scene->notes, "jumps", jumps, (GDestroyNotify)g_hash_table_unref);
}

gboolean ed_script_goes_back(EdScene *scene, const DocElement *link)
{
    return g_hash_table_contains(g_datalist_get_data(&scene->notes, "jumps"), link);
}

static gboolean is_nameless(const DocElement *node)
{
    return doc_is_fresh_id(doc_element_id(node)) && !doc_element_get(node, FIELD_TITLE) &&
           !doc_element_get(node, FIELD_LABEL) &&
           !doc_element_get(doc_element_first(node, DOC_TAGS(DOC_LINES)), FIELD_TEXT);
}

static DocElement *first_line(const DocElement *node)
{
    return doc_element_seek(node, node, DOC_TAGS(DOC_LINES));
}

static gboolean starts_with_once(const EdScene *scene, const DocElement *node)
{
    const DocElement *first = own_target(scene, doc_element_first(node, DOC_TAGS(DOC_LINK)));
    return doc_element_says(node, FIELD_PICK, "first") &&
           doc_element_says(first, FIELD_ONCE, "true");
}

static char *name_card(EdScene *scene, const DocElement *node)
{
    const DocElement *called = doc_referred(scene->document, node, FIELD_RUNS);
    const char *line = doc_element_get(first_line(node), FIELD_TEXT);
    if (!is_nameless(node))
        return ed_words_title(scene->document, node);
    if (line)
        return ed_words_line(scene->document, line);
    if (called)
        return ed_words_title(scene->document, called);
    if (doc_element_tag(node) != DOC_DECISION)
        return g_strdup("…");
    if (doc_element_get(node, FIELD_ASKS))
        return g_strdup(_("Menu"));
    return g_strdup(starts_with_once(scene, node) ? _("First time / afterwards") : _("Branch"));
}

/* As the player will read it. */
static char *name_option(EdScene *scene, const DocElement *node)
{
    const char *words = doc_element_get(node, FIELD_LABEL);
    if (!words)
        words = doc_element_get(doc_element_seek(node, node, DOC_TAGS(DOC_SAY)), FIELD_TEXT);
    return words ? ed_words_line(scene->document, words) : name_card(scene, node);
}

static void add_clause(GString *clauses, const char *clause)
{
    if (clause && !g_str_equal(clause, _("always")))
        ed_append_item(clauses, "\n", clause);
}

static char *describe_lock(EdScene *scene, const DocElement *link)
{
    const char *hint = doc_element_get(link, FIELD_HINT);
    g_autofree char *reason = hint ? ed_words_line(scene->document, hint) : NULL;
    return reason ? g_strdup_printf(_("otherwise locked: “%s”"), reason)
                  : g_strdup(_("otherwise locked"));
}

/* A card is passed over when its speaker's role is not filled. */
static char *describe_presence(EdScene *scene, const DocElement *card)
{
    const char *by = doc_element_get(card, FIELD_BY);
    DocElement *role = by ? doc_element_find(scene->page, DOC_ROLE, by) : NULL;
    if (!doc_element_says(role, FIELD_OPTIONAL, "true"))
        return NULL;
    g_auto(EdLikeness) likeness = ed_likeness_of(scene->document, scene->speakers, role);
    return g_strdup_printf(_("if %s is there"), likeness.name);
}

gboolean ed_script_has_rival(const DocElement *link)
{
    DOC_FOR_CHILDREN (other, doc_element_parent(link), DOC_TAGS(DOC_LINK)) {
        if (other != link && doc_link_is_on(other, doc_element_value(link, FIELD_ON)) &&
            doc_element_bool(other, FIELD_FALLBACK) == doc_element_bool(link, FIELD_FALLBACK))
            return TRUE;
    }
    return FALSE;
}

/* The player does not choose by weight. */
static char *describe_conditions(EdScene *scene, const DocElement *link, const EdRow *row)
{
    g_autoptr(DocElement) plain = doc_element_copy_alone(link);
    const char *weight = doc_element_get(link, FIELD_WEIGHT);
    double number = 0;
    if (row->look != ED_ROW_PLAIN && weight && troupe_parse_number(weight, &number) && number > 0 &&
        doc_is_player(scene->speakers, doc_chooser(scene->speakers, doc_element_parent(link))))
        doc_element_put(plain, FIELD_WEIGHT, NULL);
    return ed_words_link(scene->document, plain);
}

static char *describe_link(EdScene *scene, const DocElement *link, EdRow *row)
{
    const DocElement *node = doc_element_parent(link);
    GString *clauses = g_string_new(NULL);
    if (doc_link_is_on(link, "failed")) {
        row->tone = ED_TONE_RED;
        add_clause(clauses, _("if it fails"));
    } else if (doc_link_is_on(link, "meanwhile")) {
        row->tone = ED_TONE_ORANGE;
        add_clause(clauses, _("while it waits"));
    } else if (doc_element_get(node, FIELD_SUCCEEDS) || doc_has_exit(node, "failed")) {
        row->tone = ED_TONE_GREEN;
        add_clause(clauses, _("if it succeeds"));
    }
    g_autofree char *conditions = describe_conditions(scene, link, row);
    add_clause(clauses, conditions);
    g_autofree char *presence = describe_presence(scene, row->target);
    add_clause(clauses, presence);
    g_autofree char *lock = row->look == ED_ROW_LOCKED ? describe_lock(scene, link) : NULL;
    add_clause(clauses, lock);
    if (row->look != ED_ROW_PLAIN && doc_element_get(row->target, FIELD_SUCCEEDS))
        add_clause(clauses, _("a skill check"));
    return g_string_free(clauses, FALSE);
}

/* `number` is its place in a list of which the first possible one is taken, or 0. */
static EdRow *add_row(EdScene *scene, EdCard *card, DocElement *link, guint number)
{
    const DocElement *node = card->element;
    DocElement *target = doc_referred(scene->document, link, FIELD_REF);
    EdRow *row = ed_card_add_link(
        scene, card, link, doc_element_is(target, DOC_TAGS(DOC_NODES, DOC_FLOWS)) ? target : NULL,
        NULL);
    const gboolean is_option = doc_element_get(node, FIELD_ASKS) && doc_link_is_on(link, "done");
    if (is_option) {
        row->look = doc_element_says(link, FIELD_SHOWN, "always") ? ED_ROW_LOCKED : ED_ROW_OPTION;
        row->title.style = ED_TEXT_OPTION;
    }
    row->has_no_chance =
        is_option || doc_element_says(node, FIELD_PICK, "first") || !ed_script_has_rival(link);
    row->way = card->last_exit ? ed_way_of(link) : ED_WAY_NONE;
    row->detail.style = ED_TEXT_CONDITION;
    ed_text_set(&row->detail, describe_link(scene, link, row));

    if (own_target(scene, link))
        ed_text_set(&row->title, (is_option ? name_option : name_card)(scene, target));
    if (ed_script_goes_back(scene, link)) {
        row->stub = name_card(scene, target);
        row->jumps = card->has_stubs = TRUE;
    }
    if (number)
        /* Translators: a place in a list, and what is there. */
        ed_text_set(&row->title, g_strdup_printf(_("%u. %s"), number, row->title.words));
    if (number > 1 && !*row->detail.words)
        ed_text_set(&row->detail, g_strdup(_("otherwise")));
    return row;
}

static void add_rows(EdScene *scene, EdCard *card)
{
    const DocElement *node = card->element;
    const gboolean is_numbered =
        doc_element_says(node, FIELD_PICK, "first") && doc_count_exits(node, "done") > 1;
    guint number = 0;
    ed_card_add_call(scene, card);
    DOC_FOR_CHILDREN (link, node, DOC_TAGS(DOC_LINK))
        add_row(scene, card, link, is_numbered && doc_link_is_on(link, "done") ? ++number : 0);
    EdRow *lone = card->rows->len == 1 ? ed_card_row(card, 0) : NULL;
    if (lone && lone->look == ED_ROW_PLAIN && lone->target && !*lone->detail.words)
        lone->look = ED_ROW_BARE;
}

const char *ed_script_pick_words(const DocElement *node)
{
    ED_FOR_MODULES (module, way_of_choosing) {
        if (module->way_of_choosing(node))
            return module->way_of_choosing(node);
    }
    if (doc_element_says(node, FIELD_PICK, "first"))
        return _("The first that is possible");
    if (doc_element_says(node, FIELD_PICK, "best"))
        return _("The heaviest");
    return doc_element_says(node, FIELD_PICK, "fresh") ? _("The least heard") : _("By chance");
}

static char *make_caption(EdCard *card, gboolean is_narration)
{
    const DocElement *node = card->element;
    const gboolean is_action = doc_element_tag(node) == DOC_ACTION;
    g_autoptr(GString) caption = g_string_new(NULL);
    if (!is_action) {
        card->tone = ED_TONE_PURPLE;
        /* Translators: follows the name of whoever chooses from a menu. */
        ed_append_item(caption, " · ",
                       doc_element_get(node, FIELD_ASKS) ? _("chooses")
                                                         : ed_script_pick_words(node));
    }
    if (is_narration)
        ed_append_item(caption, " · ", _("Stage direction"));
    if (doc_element_get(node, FIELD_SUCCEEDS))
        ed_append_item(caption, " · ", _("Skill check"));
    if (doc_element_says(node, FIELD_ONCE, "true"))
        /* Translators: marks a card that is played only once. */
        ed_append_item(caption, " · ", _("once"));
    ED_FOR_MODULES (module, mark_of_card) {
        if (module->mark_of_card(node))
            ed_append_item(caption, " · ", module->mark_of_card(node));
    }
    if (is_action && !doc_has_exit(node, "done"))
        /* Translators: marks a card after which its scene is over. */
        ed_append_item(caption, " · ", _("the end"));
    return g_utf8_strup(caption->str, -1);
}

static void add_heading(EdScene *scene, EdCard *card)
{
    DocElement *node = card->element;
    const gboolean is_action = doc_element_tag(node) == DOC_ACTION;
    const gboolean is_narration =
        first_line(node) && !doc_element_seek(node, node, DOC_TAGS(DOC_SAY));
    card->caption = make_caption(card, is_narration);
    if (is_action ? !is_narration : doc_element_get(node, FIELD_ASKS) != NULL)
        card->speaker =
            ed_likeness_of(scene->document, scene->speakers,
                           (is_action ? doc_speaker : doc_chooser)(scene->speakers, node));
    if (doc_referred(scene->document, scene->page, FIELD_ROOT) == node)
        card->flag = _("Starts here");

    const char *label = doc_element_get(node, FIELD_LABEL);
    if (doc_element_get(node, FIELD_TITLE) || (!label && !first_line(node) && !is_nameless(node)))
        ed_card_add_text(card, ED_TEXT_TITLE, ed_words_title(scene->document, node), node,
                         FIELD_TITLE);
    else if (!is_action && !label && starts_with_once(scene, node))
        ed_card_add_text(card, ED_TEXT_TITLE, name_card(scene, node), node, FIELD_TITLE);
    g_autofree char *words = label ? ed_words_line(scene->document, label) : NULL;
    if (words && doc_element_says(node, FIELD_TITLE, words))
        return;
    if (words && card->texts->len)
        ed_card_add_text(card, ED_TEXT_EFFECT, g_strdup_printf(_("In the menu: %s"), words), NULL,
                         NULL);
    else if (words)
        ed_card_add_text(card, ED_TEXT_TITLE, g_steal_pointer(&words), node, FIELD_LABEL);
}

static void add_chooser(EdScene *scene, EdCard *card)
{
    g_auto(EdLikeness) chooser = ed_likeness_of(scene->document, scene->speakers,
                                                doc_chooser(scene->speakers, card->element));
    ed_card_add_text(card, ED_TEXT_EFFECT, g_strdup_printf(_("%s chooses:"), chooser.name), NULL,
                     NULL);
}

void ed_script_describe(EdScene *scene, EdCard *card)
{
    DocElement *node = card->element;
    const gboolean is_action = doc_element_tag(node) == DOC_ACTION;
    const gboolean asks = doc_element_get(node, FIELD_ASKS) != NULL;
    card->can_link = TRUE;
    add_heading(scene, card);
    ed_card_add_condition(scene, card, node, FIELD_WHEN, _("Only if %s"));
    ed_card_add_all_effects(scene, card);
    if (is_action && !doc_element_seek(node, node, DOC_TAGS(DOC_EFFECTS)) &&
        !doc_element_get(node, FIELD_RUNS))
        ed_card_add_hint(card, _("Double-click to write a line"), node, FIELD_TEXT);
    ed_card_add_waits(scene, card);
    if (is_action && asks)
        add_chooser(scene, card);
    if (is_action && (doc_has_exit(node, "failed") || doc_has_exit(node, "meanwhile")))
        ed_card_add_exits(card);
    add_rows(scene, card);
    if (!is_action && !card->rows->len)
        ed_card_add_hint(
            card, asks ? _("Press Tab to add an option") : _("Drag from + to what may follow"),
            NULL, NULL);
}
