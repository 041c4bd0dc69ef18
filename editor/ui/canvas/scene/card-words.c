#include "config.h"

#include "ui/canvas/scene/card-words.h"

#include <glib/gi18n.h>
#include <troupe-tools.h>

#include "core/document/edit/patterns.h"
#include "core/document/edit/routines.h"
#include "core/document/edit/steps.h"
#include "core/modules/module.h"
#include "core/wording/sentences/words.h"

#define MOST_TEXTS 8
#define MOST_TEXTS_IN_FULL 40

void ed_card_add_condition(EdScene *scene, EdCard *card, const DocElement *element,
                           const char *field, const char *format)
{
    const char *condition = doc_element_get(element, field);
    g_autofree char *words = condition ? ed_words_condition(scene->document, condition) : NULL;
    if (words)
        ed_card_add_text(card, ED_TEXT_CONDITION, g_strdup_printf(format, words), NULL, NULL);
}

static char *name_speaker(EdScene *scene, const DocElement *line)
{
    DocElement *who = doc_element_is(scene->page, DOC_TAGS(DOC_FLOWS))
                          ? doc_speaker(scene->speakers, line)
                          : NULL;
    if (!doc_element_is(who, DOC_TAGS(DOC_ROLE)))
        return ed_words_expression(scene->document, doc_element_get(line, FIELD_BY));
    g_auto(EdLikeness) likeness = ed_likeness_of(scene->document, scene->speakers, who);
    return g_steal_pointer(&likeness.name);
}

/* It stands above its line. */
static void add_line_condition(EdScene *scene, EdCard *card, const DocElement *line)
{
    const gboolean once = doc_element_says(line, FIELD_ONCE, "true");
    if (doc_element_get(line, FIELD_WHEN))
        ed_card_add_condition(scene, card, line, FIELD_WHEN,
                              once ? _("Only once, if %s:") : _("If %s:"));
    else if (once)
        ed_card_add_text(card, ED_TEXT_CONDITION, g_strdup(_("Only the first time:")), NULL, NULL);
}

static void add_effect(EdScene *scene, EdCard *card, DocElement *effect)
{
    if (!doc_element_is(effect, DOC_TAGS(DOC_LINES))) {
        const gboolean is_part = doc_element_is(effect, DOC_TAGS(DOC_FAILED, DOC_DURING));
        const gboolean is_condition = doc_element_is(effect, DOC_TAGS(DOC_IF, DOC_ELSE)) &&
                                      doc_element_is(scene->page, DOC_TAGS(DOC_FLOWS));
        ed_card_add_text(card, is_part || is_condition ? ED_TEXT_CONDITION : ED_TEXT_EFFECT,
                         is_part ? g_strdup(ed_words_tag(doc_element_tag(effect)))
                                 : ed_words_effect(scene->document, effect),
                         NULL, NULL);
        return;
    }
    add_line_condition(scene, card, effect);
    const char *written = doc_element_get(effect, FIELD_TEXT);
    g_autofree char *line = ed_words_line(scene->document, written ? written : "");
    char *words;
    if (doc_element_tag(effect) == DOC_NARRATE) {
        words = g_strdup_printf("[%s]", line);
    } else if (doc_element_get(effect, FIELD_BY)) {
        g_autofree char *who = name_speaker(scene, effect);
        /* Translators: a speaker, and a spoken line. */
        words = g_strdup_printf(_("%s: “%s”"), who, line);
    } else {
        /* Translators: a spoken line. */
        words = g_strdup_printf(_("“%s”"), line);
    }
    ed_card_add_text(card, ED_TEXT_LINE, words, effect, FIELD_TEXT);
}

/* Returns how many had no room. */
static guint add_effects(EdScene *scene, EdCard *card, const DocElement *parent, guint depth,
                         DocTags skipped, guint most)
{
    guint left_out = 0;
    for (guint i = 0; i < doc_element_child_count(parent); i++) {
        DocElement *effect = doc_element_child(parent, i);
        if (!doc_element_is(effect,
                            DOC_TAGS(DOC_EFFECTS, DOC_ELSE, DOC_DONE, DOC_FAILED, DOC_DURING)) ||
            doc_element_is(effect, skipped))
            continue;
        const guint own = doc_element_tag(effect) == DOC_ELSE && depth ? depth - 1 : depth;
        guint added = card->texts->len;
        if (added < most)
            add_effect(scene, card, effect);
        else
            left_out++;
        while (added < card->texts->len)
            ed_card_text(card, added++)->depth = own;
        left_out += add_effects(scene, card, effect, own + 1, 0, most);
    }
    return left_out;
}

static void add_some_effects(EdScene *scene, EdCard *card, DocTags left_out, guint most)
{
    const guint more = add_effects(scene, card, card->element, 0, left_out, most);
    if (more) {
        const char *format = ngettext("and %u more", "and %u more", more);
        ed_card_add_text(card, ED_TEXT_HINT, g_strdup_printf(format, more), NULL, NULL);
    }
}

void ed_card_add_all_effects(EdScene *scene, EdCard *card)
{
    add_some_effects(scene, card, NULL, MOST_TEXTS_IN_FULL);
}

static void add_amount(EdScene *scene, EdCard *card, const char *field, const char *format)
{
    const char *amount = doc_element_get(card->element, field);
    g_autofree char *words = amount ? ed_words_expression(scene->document, amount) : NULL;
    if (words)
        ed_card_add_text(card, ED_TEXT_CONDITION, g_strdup_printf(format, words), NULL, NULL);
}

static void add_count(EdCard *card, const char *format, guint count)
{
    ed_card_add_text(card, ED_TEXT_CONDITION, g_strdup_printf(format, count), NULL, NULL);
}

static const char *end_of_move(EdScene *scene, const DocElement *action)
{
    static const char *const ends[][2] = {
        {"to", N_("Until I am there")},
        {"along", N_("Until the route ends")},
        {"search", N_("Until I am there")},
        {"chase", N_("Until I catch up or lose track")},
        {"flee", N_("Until I am far enough away")},
    };
    if (doc_card_is_endless(scene->document, action))
        return _("Round and round, with no end");
    for (guint i = 0; i < G_N_ELEMENTS(ends) && !doc_element_get(action, FIELD_UNTIL); i++) {
        if (doc_element_says(action, FIELD_MOVES, ends[i][0]))
            return _(ends[i][1]);
    }
    return NULL;
}

static void add_move(EdScene *scene, EdCard *card)
{
    g_autofree char *move = ed_words_movement(scene->document, card->element);
    if (!move)
        return;
    if (!card->texts->len || !g_str_equal(move, ed_card_text(card, 0)->words))
        ed_card_add_text(card, ED_TEXT_EFFECT, g_steal_pointer(&move), NULL, NULL);
    const char *end = end_of_move(scene, card->element);
    if (end)
        ed_card_add_text(card, ED_TEXT_CONDITION, g_strdup(end), NULL, NULL);
    add_amount(scene, card, FIELD_WITHIN, _("Done at a distance of %s"));
    add_amount(scene, card, FIELD_SPEED, _("Distance in a tick: %s"));
}

static void add_limits(EdScene *scene, EdCard *card)
{
    const DocElement *action = card->element;
    guint count = doc_card_count(action, DOC_COUNT_WAIT);
    if (count)
        add_count(card, ngettext("Lasts %u tick", "Lasts %u ticks", count), count);
    else
        ed_card_add_condition(scene, card, action, FIELD_UNTIL, _("Waits until %s"));

    g_autofree char *proviso = doc_card_proviso(action);
    g_autofree char *words = proviso ? ed_words_condition(scene->document, proviso) : NULL;
    if (words)
        ed_card_add_text(card, ED_TEXT_CONDITION,
                         g_strdup_printf(_("Goes on only while %s"), words), NULL, NULL);
    count = doc_card_count(action, DOC_COUNT_TIME_OUT);
    if (count)
        add_count(card, ngettext("Gives up after %u tick", "Gives up after %u ticks", count),
                  count);
    count = doc_card_count(action, DOC_COUNT_TRIES);
    if (count > 1)
        add_count(card, ngettext("Tries up to %u time", "Tries up to %u times", count), count);
    count = doc_card_count(action, DOC_COUNT_COOLDOWN);
    if (count)
        add_count(card, ngettext("At most once in %u tick", "At most once in %u ticks", count),
                  count);
    else
        add_amount(scene, card, FIELD_COOLDOWN, _("Ticks before it can be done again: %s"));
}

void ed_card_add_waits(EdScene *scene, EdCard *card)
{
    const DocElement *action = card->element;
    const char *odds = doc_element_get(action, FIELD_SUCCEEDS);
    const gboolean tells_time = doc_element_is(scene->page, DOC_TAGS(DOC_FLOWS)) ||
                                (doc_element_get(action, FIELD_TAKES) && doc_is_step(action));
    double chance = 0;
    if (odds && troupe_parse_number(odds, &chance))
        ed_card_add_text(card, ED_TEXT_CONDITION,
                         g_strdup_printf(_("Chance of success: %.3g%%"), CLAMP(chance, 0, 1) * 100),
                         NULL, NULL);
    else
        add_amount(scene, card, FIELD_SUCCEEDS, _("Chance of success: %s"));
    if (doc_element_says(action, FIELD_TAKES, "game") && tells_time)
        ed_card_add_text(card, ED_TEXT_CONDITION, g_strdup(_("Waits for the game")), NULL, NULL);
    else if (tells_time)
        add_amount(scene, card, FIELD_TAKES, _("Ticks it takes: %s"));
    add_move(scene, card);
    add_limits(scene, card);
    g_autoptr(GPtrArray) remarks = ed_modules_remarks(scene->document, action);
    for (guint i = 0; i < remarks->len; i++)
        ed_card_add_text(card, ED_TEXT_CONDITION, g_strdup(remarks->pdata[i]), NULL, NULL);
}

static void add_stand_in(EdScene *scene, EdCard *card)
{
    DocElement *stand_in = doc_document_find(scene->document, ed_stand_in_of(card->element));
    if (!doc_element_is(stand_in, DOC_TAGS(DOC_ACTION)))
        return;
    EdRow *row = ed_card_add_link(
        scene, card, ed_wires_token(scene->wires, (EdWire){ED_WIRE_STAND_IN, card->element}),
        stand_in, g_strdup(_("in its place, if it would spoil the plot")));
    row->fixed = row->has_no_chance = TRUE;
    row->tone = ED_TONE_YELLOW;
}

void ed_card_add_call(EdScene *scene, EdCard *card)
{
    add_stand_in(scene, card);
    DocElement *steps = doc_document_find(scene->document, doc_steps_id(card->element));
    DocElement *called = steps ? steps : doc_referred(scene->document, card->element, FIELD_RUNS);
    if (!doc_element_is(called, steps ? DOC_TAGS(DOC_GRAPH) : DOC_TAGS(DOC_FLOWS, DOC_TREE)))
        return;
    char *title = ed_words_title(scene->document, called);
    EdRow *row = ed_card_add_row(
        card, ed_wires_token(scene->wires, (EdWire){ED_WIRE_RUNS, card->element}), called,
        g_strdup_printf(steps ? _("Steps from “%s”") : _("Runs “%s”"), title),
        g_strdup(steps                                 ? _("in an order that I work out")
                 : doc_element_tag(called) == DOC_TREE ? _("for as long as this card lasts")
                                                       : _("and then comes back")),
        title);
    row->fixed = TRUE;
    row->title.style = ED_TEXT_OPTION;
    row->tone = ED_TONE_TEAL;
}

DocElement *ed_card_first_effect(const EdCard *card, DocTags left_out)
{
    for (guint i = 0; i < doc_element_child_count(card->element); i++) {
        DocElement *child = doc_element_child(card->element, i);
        if (doc_element_is(child, DOC_TAGS(DOC_EFFECTS)) && !doc_element_is(child, left_out))
            return child;
    }
    return NULL;
}

void ed_card_add_words(EdScene *scene, EdCard *card, DocTags left_out)
{
    DocElement *node = card->element;
    /* What has no title is called after its line, which need not stand there twice. */
    if (doc_element_get(node, FIELD_TITLE) || doc_element_get(node, FIELD_LABEL) ||
        !doc_element_is(ed_card_first_effect(card, left_out), DOC_TAGS(DOC_LINES)))
        ed_card_add_text(card, ED_TEXT_TITLE, ed_words_title(scene->document, node), node,
                         FIELD_TITLE);
    add_some_effects(scene, card, left_out, MOST_TEXTS);
}

void ed_card_add_hint(EdCard *card, const char *hint, DocElement *element, const char *field)
{
    ed_card_add_text(card, ED_TEXT_HINT, g_strdup(hint), element, field);
}

EdRow *ed_card_add_link(EdScene *scene, EdCard *card, DocElement *link, DocElement *target,
                        char *detail)
{
    DocDocument *document = scene->document;
    if (!target)
        return ed_card_add_row(card, link, NULL, g_strdup(_("Something that is gone")), detail,
                               g_strdup(_("Leads nowhere")));
    char *stub = doc_element_parent(target) == scene->page
                     ? NULL
                     : ed_words_title(document, doc_element_closest(target, DOC_TAGS(DOC_PAGES)));
    return ed_card_add_row(card, link, target, ed_words_title(document, target), detail, stub);
}
