/* What the cards of a tree or a conversation say. */
#include "config.h"

#include <glib/gi18n.h>

#include "core/document/edit/fits.h"
#include "core/modules/module.h"
#include "core/wording/sentences/words.h"
#include "ui/canvas/kinds/flow.h"
#include "ui/canvas/scene/card-words.h"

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

static void add_row(EdScene *scene, EdCard *card, DocElement *link)
{
    DocElement *target = doc_document_find(scene->document, doc_element_get(link, FIELD_REF));
    EdRow *row = ed_card_add_link(
        scene, card, link, doc_element_is(target, DOC_TAGS(DOC_NODES, DOC_TREE)) ? target : NULL,
        ed_words_link(scene->document, link));
    if (!row->target)
        ed_text_set(&row->title, ed_words_title(scene->document, link));
}

static char *count_infos(const char *role, guint count)
{
    if (g_str_equal(role, "question"))
        return g_strdup_printf(ngettext("%u question", "%u questions", count), count);
    if (g_str_equal(role, "answer"))
        return g_strdup_printf(ngettext("%u answer", "%u answers", count), count);
    if (g_str_equal(role, "action"))
        return g_strdup_printf(ngettext("%u plan", "%u plans", count), count);
    if (g_str_equal(role, "notion"))
        return g_strdup_printf(ngettext("%u remark", "%u remarks", count), count);
    g_autofree char *name = ed_words_name(role);
    /* Translators: a number of infos, and the designer's name for their sort. */
    return g_strdup_printf(ngettext("%u of the sort “%s”", "%u of the sort “%s”", count), count,
                           name);
}

/* The way to the infos that an action uses, and to its default answer. */
static void add_knowledge_rows(EdScene *scene, EdCard *card, const char *role)
{
    DocElement *action = card->element;
    DocElement *first = doc_document_story(scene->document);
    g_autoptr(GPtrArray) infos = doc_element_children(first, DOC_TAGS(DOC_INFO));
    guint count = 0;
    for (guint i = 0; i < infos->len; i++) {
        if (doc_element_says(infos->pdata[i], FIELD_ROLE, role) && count++ == 0)
            first = infos->pdata[i];
    }
    EdRow *row =
        ed_card_add_row(card, ed_wires_token(scene->wires, (EdWire){ED_WIRE_USES, action}), first,
                        count_infos(role, count), g_strdup(_("I pick from those that I own")),
                        g_strdup(_("Knowledge")));
    row->fixed = TRUE;

    const char *otherwise = doc_element_get(action, FIELD_OTHERWISE);
    DocElement *target = doc_document_find(scene->document, otherwise);
    if (otherwise)
        ed_card_add_link(scene, card,
                         ed_wires_token(scene->wires, (EdWire){ED_WIRE_OTHERWISE, action}),
                         doc_element_is(target, DOC_TAGS(DOC_ACTION)) ? target : NULL,
                         g_strdup(_("if there is no answer")));
}

void ed_flow_describe(EdScene *scene, EdCard *card)
{
    DocElement *node = card->element;
    const gboolean is_action = doc_element_tag(node) == DOC_ACTION;
    card->tone = tone_of(node);
    const char *caption = ed_words_node_type(node);
    ED_FOR_MODULES (module, way_of_choosing)
        caption = module->way_of_choosing(node) ? module->way_of_choosing(node) : caption;
    card->caption = g_utf8_strup(caption, -1);
    card->can_link =
        !doc_starts_routine(scene->document, node) &&
        (!is_action || doc_action_type(node) || doc_element_says(node, FIELD_USES, "question"));
    if (doc_document_find(scene->document, doc_element_get(scene->page, FIELD_ROOT)) == node)
        card->flag = _("Starts here");

    DocElement *speaker =
        doc_element_tag(node) == DOC_EVENT ? NULL : doc_speaker(scene->speakers, node);
    if (doc_element_is(speaker, DOC_TAGS(DOC_CHARACTER)))
        card->speaker = ed_likeness_of(scene->document, scene->speakers, speaker);

    ed_card_add_words(scene, card, 0);
    ed_card_add_waits(scene, card);
    ed_card_add_call(scene, card);
    if (doc_element_get(node, FIELD_USES))
        add_knowledge_rows(scene, card, doc_element_get(node, FIELD_USES));
    g_autoptr(GPtrArray) links = doc_element_children(node, DOC_TAGS(DOC_LINK));
    for (guint i = 0; i < links->len; i++)
        add_row(scene, card, links->pdata[i]);

    if (!is_action && links->len == 0)
        ed_card_add_hint(card, _("Drag from + to what may follow"), NULL, NULL);
    else if (is_action && doc_action_type(node) && !doc_element_get(node, FIELD_RUNS) &&
             !doc_element_first(node, DOC_TAGS(DOC_EFFECTS, DOC_DONE)))
        ed_card_add_hint(card, _("Double-click to write a line"), node, FIELD_TEXT);
}
