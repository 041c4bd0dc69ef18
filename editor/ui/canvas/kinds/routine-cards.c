/* What the cards of a routine say. */
#include "config.h"

#include <glib/gi18n.h>

#include "core/document/edit/references.h"
#include "core/document/edit/routines.h"
#include "core/modules/module.h"
#include "core/wording/sentences/words.h"
#include "ui/canvas/kinds/routine.h"
#include "ui/canvas/kinds/script.h"
#include "ui/canvas/scene/card-words.h"

static const char *sort_of(EdScene *scene, EdCard *card)
{
    const DocElement *node = card->element;
    const DocElement *called = doc_referred(scene->document, node, FIELD_RUNS);
    if (doc_element_tag(node) == DOC_DECISION) {
        card->tone = ED_TONE_PURPLE;
        return ed_script_pick_words(node);
    }
    if (ed_is_module_card(node)) {
        card->tone = ED_TONE_GREEN;
        return g_dpgettext2(NULL, "card", ed_module_card()->caption);
    }
    if (called) {
        card->tone = ED_TONE_TEAL;
        return ed_words_tag(doc_element_tag(called));
    }
    if (doc_element_get(node, FIELD_MOVES)) {
        card->tone = ED_TONE_BLUE;
        /* Translators: heads a card that moves its character. */
        return C_("card", "Moves");
    }
    /* Translators: head a card that lasts for some time, and one that takes none. */
    return doc_card_waits(node) ? C_("card", "Takes time") : C_("card", "At once");
}

static void add_heading(EdScene *scene, EdCard *card)
{
    DocElement *node = card->element;
    g_autoptr(GString) caption = g_string_new(sort_of(scene, card));
    if (doc_element_says(node, FIELD_ONCE, "true"))
        ed_append_item(caption, " · ", _("once"));
    if (doc_element_tag(node) == DOC_ACTION && !doc_count_exits(node, "done") &&
        !doc_card_is_endless(scene->document, node))
        ed_append_item(caption, " · ", _("the end"));
    card->caption = g_utf8_strup(caption->str, -1);
    if (doc_referred(scene->document, scene->page, FIELD_ROOT) == node)
        card->flag = _("Starts here");
    if (doc_element_get(node, FIELD_TITLE) || !doc_is_fresh_id(doc_element_id(node)) ||
        !doc_element_is(ed_card_first_effect(card, NULL), DOC_TAGS(DOC_LINES)))
        ed_card_add_text(card, ED_TEXT_TITLE, ed_words_title(scene->document, node), node,
                         FIELD_TITLE);
}

static void add_aim(EdScene *scene, EdCard *card)
{
    g_autofree char *aim = ed_words_aim(scene->document, card->element);
    if (!aim)
        ed_card_add_hint(card, _("Say what it is after in the inspector"), NULL, NULL);
    else if (!card->texts->len || !g_str_equal(aim, ed_card_text(card, 0)->words))
        ed_card_add_text(card, ED_TEXT_EFFECT, g_steal_pointer(&aim), NULL, NULL);
}

static char *describe_link(EdScene *scene, const DocElement *link, EdWay way)
{
    g_autofree char *conditions = ed_words_link(scene->document, link);
    const gboolean is_plain = g_str_equal(conditions, _("always"));
    if (way == ED_WAY_MEANWHILE)
        return is_plain ? g_strdup(_("meanwhile, at the first chance"))
                        /* Translators: %s is such as “if I see Wren”. */
                        : g_strdup_printf(_("meanwhile, %s"), conditions);
    if (way == ED_WAY_FAILED)
        return is_plain ? g_strdup(_("if it fails"))
                        : g_strdup_printf(_("after failing, %s"), conditions);
    if (way == ED_WAY_DONE)
        return is_plain ? g_strdup(_("when done"))
                        : g_strdup_printf(_("when done, %s"), conditions);
    return is_plain ? g_strdup("") : g_steal_pointer(&conditions);
}

static void add_row(EdScene *scene, EdCard *card, DocElement *link, guint number)
{
    const DocElement *node = card->element;
    DocElement *target = doc_referred(scene->document, link, FIELD_REF);
    const EdWay way = doc_element_tag(node) == DOC_ACTION ? ed_way_of(link) : ED_WAY_NONE;
    const guint rivals = doc_count_exits(node, doc_element_value(link, FIELD_ON)) - 1;
    const gboolean is_ranked = doc_element_says(node, FIELD_PICK, "first");
    EdRow *row = ed_card_add_link(
        scene, card, link, doc_element_is(target, DOC_TAGS(DOC_NODES, DOC_FLOWS)) ? target : NULL,
        describe_link(scene, link, way));
    row->detail.style = ED_TEXT_CONDITION;
    row->way = way;
    row->tone = ed_way_tone(way);
    row->has_no_chance = is_ranked || !ed_script_has_rival(link) || way == ED_WAY_MEANWHILE;
    if (ed_script_goes_back(scene, link)) {
        row->stub = g_strdup(row->title.words);
        row->jumps = card->has_stubs = TRUE;
    }
    if (is_ranked && rivals)
        ed_text_set(&row->title, g_strdup_printf(_("%u. %s"), number, row->title.words));
}

void ed_routine_describe(EdScene *scene, EdCard *card)
{
    DocElement *node = card->element;
    card->can_link = TRUE;
    add_heading(scene, card);
    ed_card_add_condition(scene, card, node, FIELD_WHEN, _("Only if %s"));
    ed_card_add_all_effects(scene, card);
    if (ed_is_module_card(node))
        add_aim(scene, card);
    ed_card_add_waits(scene, card);
    ed_card_add_call(scene, card);
    for (EdWay way = ED_WAY_DONE; way <= ED_WAY_MEANWHILE; way++) {
        guint number = 0;
        DOC_FOR_CHILDREN (link, node, DOC_TAGS(DOC_LINK)) {
            if (ed_way_of(link) == way)
                add_row(scene, card, link, ++number);
        }
    }
    if (doc_element_tag(node) == DOC_ACTION)
        ed_card_add_exits(card);
    else if (!card->rows->len)
        ed_card_add_hint(card, _("Drag from + to what may follow"), NULL, NULL);
}
