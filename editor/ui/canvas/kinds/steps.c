#include "config.h"

#include "ui/canvas/kinds/steps.h"

#include <glib/gi18n.h>
#include <troupe-tools.h>

#include "core/document/edit/references.h"
#include "core/document/edit/steps.h"
#include "core/modules/module.h"
#include "core/wording/sentences/words.h"
#include "ui/canvas/kinds/flow.h"
#include "ui/canvas/scene/card-words.h"

static const EdTemplate templates[] = {
    {"action", N_("Step"), N_("Something that can be done"), "title", FALSE},
    {"to", N_("Go to…"), N_("A place or a character"), "title", FALSE},
};

const EdSceneKind *ed_graph_kind(const DocElement *page)
{
    if (doc_element_tag(page) != DOC_GRAPH)
        return &ed_flow_kind;
    return doc_holds_steps(page) ? &ed_steps_kind : &ed_flow_kind;
}

static void add_label(EdCard *card, const char *label)
{
    ed_card_add_text(card, ED_TEXT_CAPTION, g_utf8_strup(label, -1), NULL, NULL);
}

static void add_needs(EdScene *scene, EdCard *card)
{
    const guint label = card->texts->len;
    add_label(card, C_("step", "Needs"));
    DOC_FOR_CHILDREN (each, card->element, DOC_TAGS(DOC_EACH)) {
        g_autofree char *name = ed_words_title(scene->document, each);
        const char *where = doc_element_get(each, FIELD_WHERE);
        g_autofree char *words = where ? ed_words_condition(scene->document, where) : NULL;
        /* Translators: the name of someone or something that a step is done with, and a condition.
         */
        ed_card_add_text(card, ED_TEXT_CONDITION,
                         g_strdup_printf(words ? _("Any “%s”, if %s") : _("Any “%s”"), name, words),
                         NULL, NULL);
    }
    ed_card_add_condition(scene, card, card->element, FIELD_WHEN, "%s");
    if (card->texts->len == label + 1)
        ed_card_add_text(card, ED_TEXT_HINT, g_strdup(C_("needs", "nothing")), NULL, NULL);
}

/* A formula is too long for the caption, and gets a line of its own. */
static void add_heading(EdScene *scene, EdCard *card)
{
    DocElement *step = card->element;
    const char *effort =
        ed_module_card() ? doc_element_value(step, ed_module_card()->effort) : NULL;
    g_autofree char *amount = effort ? ed_words_expression(scene->document, effort) : NULL;
    g_autoptr(GString) caption = g_string_new(_("Step"));
    double number = 0;
    ed_card_add_text(card, ED_TEXT_TITLE, ed_words_title(scene->document, step), step, FIELD_TITLE);
    if (effort && troupe_parse_number(effort, &number)) {
        g_autofree char *words = g_strdup_printf(C_("step", "effort %s"), amount);
        ed_append_item(caption, " · ", words);
    } else if (effort) {
        ed_card_add_text(card, ED_TEXT_CONDITION, g_strdup_printf(_("Effort: %s"), amount), NULL,
                         NULL);
    }
    if (doc_element_says(step, FIELD_ONCE, "true"))
        ed_append_item(caption, " · ", _("once"));
    card->caption = g_utf8_strup(caption->str, -1);
}

static void describe(EdScene *scene, EdCard *card)
{
    DocElement *step = card->element;
    if (!doc_could_be_step(step)) {
        ed_flow_describe(scene, card);
        return;
    }
    const gboolean moves = doc_element_get(step, FIELD_MOVES) != NULL;
    card->tone = moves ? ED_TONE_BLUE : ED_TONE_GREEN;
    add_heading(scene, card);
    ed_card_add_waits(scene, card);
    add_needs(scene, card);
    add_label(card, C_("step", "Brings about"));
    const guint before = card->texts->len;
    ed_card_add_all_effects(scene, card);
    if (card->texts->len == before && !moves)
        ed_card_add_hint(card, _("Say what it changes in the inspector"), NULL, NULL);
}

static void list(EdScene *scene, GPtrArray *elements)
{
    ed_flow_kind.list(scene, elements);
}

static void offer(EdScene *scene, DocElement *from, GPtrArray *elements)
{
    if (from)
        ed_flow_kind.offer(scene, from, elements);
}

static char *link_up(EdScene *scene, DocElement *from, DocElement *link, DocElement *to)
{
    return ed_flow_kind.link(scene, from, link, to);
}

static void unlink_wire(EdScene *scene, const EdWire *wire)
{
    ed_flow_kind.unlink(scene, wire);
}

static DocElement *create(EdScene *scene, const EdTemplate *template)
{
    g_autofree char *id = doc_fresh_id(scene->document, DOC_ACTION);
    return doc_document_insert(scene->document, scene->page, -1,
                               doc_element_new(DOC_ACTION, FIELD_ID, id, NULL));
}

static const EdTemplate *follower(EdScene *scene, const DocElement *from)
{
    return ed_scene_template(scene, "action");
}

const EdSceneKind ed_steps_kind = {
    .holds = DOC_TAGS(DOC_NODES, DOC_EVENT),
    .is_loose = TRUE,
    .makes_room = TRUE,
    .kind_now = ed_graph_kind,
    .list = list,
    .describe = describe,
    .offer = offer,
    .refusal = ed_flow_refusal,
    .link = link_up,
    .unlink = unlink_wire,
    .create = create,
    .follower = follower,
    .templates = templates,
    .template_count = G_N_ELEMENTS(templates),
};
