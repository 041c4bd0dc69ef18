#include "core/script/cards.h"

#include "core/document/edit/fits.h"
#include "core/document/edit/flow.h"
#include "core/document/edit/mentions.h"
#include "core/document/edit/references.h"
#include "core/document/edit/speakers.h"

/* Each deletion searches the story, so more cards than this go together. */
#define FEW_CARDS 4

static DocElement *first_link(const DocElement *card)
{
    return doc_element_first(card, DOC_TAGS(DOC_LINK));
}

DocElement *script_card_onward(const ScriptLayout *layout, const DocElement *card)
{
    return doc_referred(layout->document, first_link(card), FIELD_REF);
}

DocElement *script_card_new(const ScriptLayout *layout)
{
    g_autofree char *id = doc_fresh_id(layout->document, DOC_ACTION);
    const char *type = doc_is_in_scene(layout->page) ? NULL : "simple";
    return doc_document_insert(layout->document, layout->page, -1,
                               doc_element_new(DOC_ACTION, FIELD_ID, id, FIELD_TYPE, type, NULL));
}

static void hand_on_end(const ScriptLayout *layout, const DocElement *from, DocElement *to)
{
    if (g_hash_table_contains(layout->marks->ends, from))
        g_hash_table_add(layout->marks->ends, doc_element_ref(to));
}

static void move_field(DocDocument *document, DocElement *from, DocElement *to, const char *field)
{
    if (!doc_element_get(from, field))
        return;
    doc_document_set(document, to, field, doc_element_get(from, field));
    doc_document_set(document, from, field, NULL);
}

/* The link itself moves, with the details that it gives. */
static void hand_on_link(const ScriptLayout *layout, DocElement *link, DocElement *card)
{
    if (!doc_is_in_scene(card))
        doc_action_retype(layout->document, card, "basic");
    doc_document_move(layout->document, link, card, -1);
}

DocElement *script_card_after(const ScriptLayout *layout, DocElement *card)
{
    DocDocument *document = layout->document;
    DocElement *added = script_card_new(layout);
    if (first_link(card)) {
        hand_on_link(layout, first_link(card), added);
    } else if (doc_is_one_of(doc_element_get(card, FIELD_TYPE), "end-chain end-interaction")) {
        doc_action_retype(document, added, doc_action_type(card));
        move_field(document, card, added, FIELD_LEAVES);
    }
    hand_on_end(layout, card, added);
    doc_link_add(document, card, doc_element_id(added));
    return added;
}

DocElement *script_card_before(const ScriptLayout *layout, DocElement *card)
{
    DocDocument *document = layout->document;
    DocElement *added = script_card_new(layout);
    DOC_FOR_ALL (way, doc_document_story(document), DOC_TAGS(DOC_LINK, DOC_SCENE)) {
        const char *field = doc_element_tag(way) == DOC_LINK ? FIELD_REF : FIELD_ROOT;
        if (doc_referred(document, way, field) == card)
            doc_document_set(document, way, field, doc_element_id(added));
    }
    move_field(document, card, added, FIELD_TITLE);
    if (doc_element_id(card))
        doc_link_add(document, added, doc_element_id(card));
    return added;
}

DocElement *script_card_into(const ScriptLayout *layout, DocElement *link)
{
    DocDocument *document = layout->document;
    DocElement *added = script_card_new(layout);
    const char *ref = doc_element_get(link, FIELD_REF);
    DocElement *onward = ref ? doc_link_add(document, added, ref) : NULL;
    for (DocElement *detail; onward && (detail = doc_element_first(link, DOC_TAGS(DOC_WITH)));)
        doc_document_move(document, detail, onward, -1);
    doc_link_lead_to(document, link, doc_element_id(added));
    return added;
}

DocElement *script_card_split(const ScriptLayout *layout, DocElement *card, DocElement *first)
{
    DocDocument *document = layout->document;
    DocElement *rest = script_card_new(layout);
    const guint start = first ? doc_element_index(first) : G_MAXUINT;
    g_autoptr(GPtrArray) moved = g_ptr_array_new();
    DOC_FOR_CHILDREN (child, card,
                      DOC_TAGS(DOC_EFFECTS, DOC_WITH, DOC_DURING, DOC_DONE, DOC_FAILED, DOC_LINK)) {
        if (!doc_element_is(child, DOC_TAGS(DOC_EFFECTS)) || doc_element_index(child) >= start)
            g_ptr_array_add(moved, child);
    }
    for (guint i = 0; i < moved->len; i++)
        doc_document_move(document, moved->pdata[i], rest, -1);
    for (const char *const *field = script_waiting_fields; *field; field++)
        move_field(document, card, rest, *field);
    move_field(document, card, rest, FIELD_ASKS);
    move_field(document, card, rest, FIELD_PICK);
    hand_on_end(layout, card, rest);
    doc_link_add(document, card, doc_element_id(rest));
    return rest;
}

DocElement *script_card_lead(const ScriptLayout *layout, DocElement *card, const DocElement *to)
{
    DocElement *old = first_link(card);
    DocElement *link =
        doc_element_id(to) ? doc_link_add(layout->document, card, doc_element_id(to)) : NULL;
    if (old && (link || !to))
        doc_link_remove(layout->document, old);
    return link;
}

void script_keep_speakers(const ScriptLayout *layout, const DocElement *except)
{
    DocDocument *document = layout->document;
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    g_autoptr(DocSpeakers) speakers = doc_speakers_new(document);
    for (guint i = 0; i < layout->rows->len; i++) {
        ScriptRow *row = script_row(layout->rows, i);
        if (row->sort == SCRIPT_LINE && row->element != except &&
            doc_element_is(row->speaker, DOC_TAGS(DOC_ROLE)) &&
            doc_document_contains(document, row->element) &&
            doc_speaker(speakers, row->element) != row->speaker)
            g_ptr_array_add(changed, row);
    }
    for (guint i = 0; i < changed->len; i++) {
        const ScriptRow *row = changed->pdata[i];
        const char *name = doc_element_get(row->speaker, FIELD_NAME);
        DocElement *card = doc_element_closest(row->element, DOC_TAGS(DOC_NODES));
        const gboolean is_the_cards =
            !doc_element_get(row->element, FIELD_BY) &&
            (!doc_element_get(card, FIELD_BY) || doc_element_says(card, FIELD_BY, name));
        doc_document_set(document, is_the_cards ? card : row->element, FIELD_BY, name);
    }
}

void script_mark_rejoin(const ScriptLayout *layout, DocElement *card, DocElement *fork)
{
    if (card)
        g_hash_table_insert(layout->marks->rejoins, doc_element_ref(card), doc_element_ref(fork));
}

/* ---- Dropping ------------------------------------------------------------------------------ */

gboolean script_card_is_asked_about(DocDocument *document, const DocElement *card)
{
    g_autoptr(GArray) mentions = doc_find_mentions(document, card);
    for (guint i = 0; i < mentions->len; i++) {
        const DocField *field = g_array_index(mentions, DocMention, i).field;
        if (field->type == DOC_FIELD_EXPRESSION || field->type == DOC_FIELD_LINE)
            return TRUE;
    }
    return FALSE;
}

static gboolean does_nothing(const ScriptLayout *layout, const DocElement *card,
                             gboolean is_reached)
{
    if (doc_element_first(card, DOC_TAGS(DOC_EFFECTS, DOC_NOTE, DOC_REVIEW, DOC_CONFLICT,
                                         DOC_DURING, DOC_DONE, DOC_FAILED)) ||
        script_has_title(card) || script_card_waits(card) || script_is_fork(layout, card))
        return FALSE;
    if (!is_reached)
        return TRUE;
    const DocShape *shape = doc_shape(doc_element_tag(card));
    for (guint i = 0; i < shape->field_count; i++) {
        const char *field = shape->fields[i].name;
        if (doc_element_get(card, field) && !doc_is_one_of(field, SCRIPT_IDLE_FIELDS))
            return FALSE;
    }
    return !doc_element_first(card, DOC_TAGS(DOC_EACH)) &&
           !doc_element_first(first_link(card), DOC_TAGS(DOC_WITH)) &&
           (doc_element_tag(card) != DOC_ACTION ||
            doc_is_one_of(doc_action_type(card), "basic simple end-chain"));
}

static GPtrArray *ways_to(GHashTable *ways, DocElement *card)
{
    if (!g_hash_table_contains(ways, card))
        g_hash_table_insert(ways, card, g_ptr_array_new());
    return g_hash_table_lookup(ways, card);
}

static gboolean can_lead_past(const ScriptLayout *layout, const DocElement *link,
                              DocElement *onward)
{
    const DocElement *from = doc_element_parent(link);
    const gboolean is_fork = script_is_fork(layout, from);
    if (doc_element_parent(from) != layout->page || (is_fork && script_is_option(link)))
        return FALSE;
    return onward ? !doc_link_would_loop(layout->document, from, onward)
                  : !is_fork && doc_element_tag(from) == DOC_ACTION;
}

static gboolean lead_past(const ScriptLayout *layout, GHashTable *ways, DocElement *card)
{
    DocDocument *document = layout->document;
    DocElement *onward = script_card_onward(layout, card);
    const gboolean is_root = doc_referred(document, layout->page, FIELD_ROOT) == card;
    const GPtrArray *links = ways_to(ways, card);
    if (!does_nothing(layout, card, is_root || links->len) || (onward == card && links->len > 1) ||
        (is_root && (!onward || onward == card || doc_element_parent(onward) != layout->page)))
        return FALSE;
    for (guint i = 0; i < links->len; i++) {
        if (!can_lead_past(layout, links->pdata[i], onward))
            return FALSE;
    }
    for (guint i = 0; i < links->len && onward != card; i++) {
        DocElement *link = links->pdata[i];
        if (onward) {
            doc_link_lead_to(document, link, doc_element_id(onward));
            g_ptr_array_add(ways_to(ways, onward), link);
        } else {
            hand_on_end(layout, card, doc_element_parent(link));
            doc_link_remove(document, link);
        }
    }
    if (is_root)
        doc_document_set(document, layout->page, FIELD_ROOT, doc_element_id(onward));
    g_ptr_array_remove(ways_to(ways, onward), first_link(card));
    DocElement *fork = g_hash_table_lookup(layout->marks->rejoins, card);
    if (fork && !g_hash_table_contains(layout->marks->rejoins, onward))
        script_mark_rejoin(layout, onward, fork);
    return TRUE;
}

void script_drop_cards(const ScriptLayout *layout, const GPtrArray *cards)
{
    DocDocument *document = layout->document;
    DocElement *story = doc_document_story(document);
    g_autoptr(GHashTable) ways =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    DOC_FOR_ALL (link, doc_is_in_scene(layout->page) ? layout->page : story, DOC_TAGS(DOC_LINK))
        g_ptr_array_add(ways_to(ways, doc_referred(document, link, FIELD_REF)), link);
    DocElement *heap =
        cards->len > FEW_CARDS
            ? doc_document_insert(document, story, -1, doc_element_new(DOC_GRAPH, NULL))
            : NULL;
    for (guint i = 0; i < cards->len; i++) {
        DocElement *card = cards->pdata[i];
        if (doc_element_parent(card) != layout->page || !lead_past(layout, ways, card))
            continue;
        if (heap)
            doc_document_move(document, card, heap, -1);
        else
            doc_delete(document, card);
    }
    if (heap)
        doc_delete(document, heap);
}

void script_drop_card(const ScriptLayout *layout, DocElement *card)
{
    g_autoptr(GPtrArray) one = g_ptr_array_new();
    g_ptr_array_add(one, card);
    if (does_nothing(layout, card, FALSE))
        script_drop_cards(layout, one);
}
