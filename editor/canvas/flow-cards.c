/* What the cards of a tree or a conversation say. */
#include "config.h"

#include <glib/gi18n.h>

#include "canvas/flow.h"
#include "studio/words.h"

#define MOST_TEXTS 8
#define SPOKEN (DOC_BIT(DOC_SAY) | DOC_BIT(DOC_NARRATE))

static EdTone tone_of(const DocElement *node)
{
    static const struct {
        const char *type;
        EdTone tone;
    } tones[] = {
        {"start-interaction", ED_TONE_GREEN}, {"basic", ED_TONE_BLUE},
        {"leave-interaction", ED_TONE_TEAL},  {"simple", ED_TONE_GREY},
        {"end-chain", ED_TONE_ORANGE},        {"end-interaction", ED_TONE_RED},
    };
    if (doc_element_tag(node) != DOC_ACTION)
        return doc_element_tag(node) == DOC_EVENT ? ED_TONE_YELLOW : ED_TONE_PURPLE;
    for (guint i = 0; i < G_N_ELEMENTS(tones); i++) {
        if (g_strcmp0(doc_action_type(node), tones[i].type) == 0)
            return tones[i].tone;
    }
    return ED_TONE_TEAL;
}

static EdText *add_effect(EdScene *scene, EdCard *card, DocElement *effect)
{
    if (!doc_element_is(effect, SPOKEN))
        return ed_card_add_text(card, ED_TEXT_EFFECT, ed_words_effect(scene->document, effect),
                                NULL, NULL);
    const char *written = doc_element_get(effect, "text");
    g_autofree char *line = ed_words_line(scene->document, written ? written : "");
    char *words;
    if (doc_element_tag(effect) == DOC_NARRATE) {
        words = g_strdup_printf("[%s]", line);
    } else if (doc_element_get(effect, "by")) {
        g_autofree char *who = ed_words_expression(scene->document, doc_element_get(effect, "by"));
        /* Translators: a speaker, and a spoken line. */
        words = g_strdup_printf(_("%s: “%s”"), who, line);
    } else {
        /* Translators: a spoken line. */
        words = g_strdup_printf(_("“%s”"), line);
    }
    return ed_card_add_text(card, ED_TEXT_LINE, words, effect, "text");
}

/* Returns how many had no room. */
static guint add_effects(EdScene *scene, EdCard *card, const DocElement *parent, guint depth)
{
    guint left_out = 0;
    for (guint i = 0; i < doc_element_child_count(parent); i++) {
        DocElement *effect = doc_element_child(parent, i);
        if (!doc_element_is(effect, DOC_EFFECTS | DOC_BIT(DOC_ELSE) | DOC_BIT(DOC_DONE)))
            continue;
        const guint own = doc_element_tag(effect) == DOC_ELSE && depth ? depth - 1 : depth;
        if (card->texts->len < MOST_TEXTS)
            add_effect(scene, card, effect)->depth = own;
        else
            left_out++;
        left_out += add_effects(scene, card, effect, own + 1);
    }
    return left_out;
}

static void add_row(EdScene *scene, EdCard *card, DocElement *link)
{
    DocDocument *document = scene->document;
    DocElement *target = doc_document_find(document, doc_element_get(link, "ref"));
    if (!doc_element_is(target, DOC_NODES | DOC_BIT(DOC_TREE)))
        target = NULL;
    char *stub = NULL;
    if (!target)
        stub = g_strdup(_("Leads nowhere"));
    else if (doc_element_parent(target) != scene->page)
        stub = ed_words_title(document, doc_element_closest(target, DOC_PAGES));
    ed_card_add_row(card, link, target, ed_words_title(document, link),
                    ed_words_link(document, link), stub);
}

static void add_hint(EdCard *card, const char *hint, DocElement *element, const char *field)
{
    ed_card_add_text(card, ED_TEXT_HINT, g_strdup(hint), element, field);
}

void ed_flow_describe(EdScene *scene, EdCard *card)
{
    DocElement *node = card->element;
    const gboolean is_action = doc_element_tag(node) == DOC_ACTION;
    card->tone = tone_of(node);
    card->caption = g_utf8_strup(ed_words_node_type(node), -1);
    card->can_link = !is_action || doc_action_type(node);
    if (doc_document_find(scene->document, doc_element_get(scene->page, "root")) == node)
        card->flag = _("Starts here");

    /* An untitled action is called after its line, which need not stand there twice. */
    if (doc_element_get(node, "title") || doc_element_get(node, "label") ||
        !doc_element_is(doc_element_first(node, DOC_EFFECTS), SPOKEN))
        ed_card_add_text(card, ED_TEXT_TITLE, ed_words_title(scene->document, node), node, "title");
    const guint left_out = add_effects(scene, card, node, 0);
    if (left_out) {
        const char *format = ngettext("and %u more", "and %u more", left_out);
        ed_card_add_text(card, ED_TEXT_HINT, g_strdup_printf(format, left_out), NULL, NULL);
    }

    g_autoptr(GPtrArray) links = doc_element_children(node, DOC_BIT(DOC_LINK));
    for (guint i = 0; i < links->len; i++)
        add_row(scene, card, links->pdata[i]);

    if (!is_action && links->len == 0)
        add_hint(card, _("Drag from + to what may follow"), NULL, NULL);
    else if (is_action && card->can_link &&
             !doc_element_first(node, DOC_EFFECTS | DOC_BIT(DOC_DONE)))
        add_hint(card, _("Double-click to write a line"), node, "text");
}
