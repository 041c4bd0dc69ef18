/* The ids and titles of pasted cards, and all that knew the originals by them. */
#include "core/document/edit/copies.h"
#include "core/document/edit/earlier.h"
#include "core/document/edit/fits.h"
#include "core/document/edit/flow.h"
#include "core/document/edit/references.h"
#include "core/document/edit/scenes.h"
#include "core/script/cards.h"
#include "core/script/edits.h"
#include "core/script/graft-private.h"
#include "core/script/phrases.h"

/* ---- Before -------------------------------------------------------------------------------- */

/* The lines of the copies whose ids the story has. Sets `has_free` if any has another id. */
static GPtrArray *taken_lines(const ScriptGraft *graft, gboolean *has_free)
{
    GPtrArray *taken = g_ptr_array_new();
    for (guint i = 0; i < graft->copies->len; i++) {
        DOC_FOR_ALL (line, script_graft_copy(graft, i), DOC_TAGS(DOC_LINES)) {
            const char *id = doc_element_id(line);
            if (id && doc_document_find_line(graft->document, id))
                g_ptr_array_add(taken, line);
            else if (id)
                *has_free = TRUE;
        }
    }
    return taken;
}

/* What is left of the original may still have the id. */
static void give_free_id(const ScriptGraft *graft, DocElement *card)
{
    g_autofree char *old = g_strdup(doc_element_id(card));
    if (old && !doc_document_find(graft->document, old))
        return;
    g_autofree char *id = doc_fresh_id(graft->document, doc_element_tag(card));
    doc_element_put(card, FIELD_ID, id);
    doc_element_put(card, FIELD_WAS, NULL);
    for (guint i = 0; old && i < graft->copies->len; i++) {
        DOC_FOR_CHILDREN (link, script_graft_copy(graft, i), DOC_TAGS(DOC_LINK)) {
            if (doc_element_says(link, FIELD_REF, old))
                doc_element_put(link, FIELD_REF, id);
        }
    }
}

static const char *present_name(DocDocument *document, const char *name, gpointer roles)
{
    return doc_element_get(g_hash_table_lookup(roles, name), FIELD_NAME);
}

void script_graft_begin(ScriptGraft *graft)
{
    const ScriptExcerpt *excerpt = graft->excerpt;
    for (guint i = 0; i < excerpt->cards->len; i++)
        g_ptr_array_add(graft->copies, doc_element_copy(script_clipping(excerpt, i)->copy));
    /* A cut leaves an option that has other rows under it. The rest keep their ids even so. */
    gboolean has_free = FALSE;
    g_autoptr(GPtrArray) taken = taken_lines(graft, &has_free);
    graft->is_move = excerpt->witness &&
                     !doc_document_contains(graft->document, excerpt->witness) &&
                     (has_free || taken->len == 0);
    doc_renew_copies(graft->document, graft->is_move ? taken : graft->copies);
    for (guint i = 0; i < excerpt->cards->len; i++) {
        DocElement *card = script_graft_copy(graft, i);
        const DocElement *model = script_clipping(excerpt, i)->copy;
        give_free_id(graft, card);
        doc_card_recast(graft->document, card, present_name, excerpt->roles);
        g_autofree char *name =
            script_has_title(model)
                ? script_free_part_name(graft->layout, doc_element_get(model, FIELD_TITLE))
                : NULL;
        /* Under a new id, any title would begin a part. */
        const gboolean needs_title =
            doc_element_tag(card) != DOC_ACTION && script_clipping(excerpt, i)->shows_title;
        if (name || (script_has_title(card) && !needs_title))
            doc_element_put(card, FIELD_TITLE, name);
    }
}

/* ---- Afterwards ---------------------------------------------------------------------------- */

/* A jump whose card is not on the page leads to the part of that name. */
static void mend_jump(const ScriptGraft *graft, DocElement *link)
{
    const char *ref = doc_element_get(link, FIELD_REF);
    const DocElement *to = doc_referred(graft->document, link, FIELD_REF);
    const char *name = ref ? g_hash_table_lookup(graft->excerpt->names, ref) : NULL;
    if (!name || (to && doc_element_parent(to) == graft->layout->page))
        return;
    const gboolean is_to_first =
        g_strcmp0(ref, doc_element_id(script_clipping(graft->excerpt, 0)->original)) == 0;
    DocElement *card = is_to_first ? graft->homes->pdata[0] : NULL;
    DOC_FOR_CHILDREN (other, card ? NULL : graft->layout->page, DOC_TAGS(DOC_NODES)) {
        const ScriptNode *node = script_node(graft->layout, other);
        const char *other_name = node ? node->name : doc_element_get(other, FIELD_TITLE);
        if (!card && other_name && script_same_words(other_name, name))
            card = other;
    }
    if (!card) {
        card = script_card_new(graft->layout);
        doc_document_set(graft->document, card, FIELD_TITLE, name);
    }
    doc_link_lead_to(graft->document, link, doc_element_id(card));
}

/* Whether all of its rows have gone. It may still be there for the sake of its review notes. */
static gboolean is_emptied(const ScriptGraft *graft, const DocElement *card)
{
    return !doc_document_contains(graft->document, card) ||
           (!doc_element_first(card, DOC_TAGS(DOC_EFFECTS)) &&
            !script_is_fork(graft->layout, card) && !script_has_title(card) &&
            !script_card_waits(card));
}

gboolean script_graft_moves_whole(const ScriptGraft *graft, guint index)
{
    const ScriptClipping *clipping = script_clipping(graft->excerpt, index);
    return graft->is_move && clipping->has_start && is_emptied(graft, clipping->original);
}

/* A card outlasts the cutting of its rows for the sake of fields that no row shows, as its tags. */
static void bring_fields(const ScriptGraft *graft, guint index)
{
    DocElement *left = script_clipping(graft->excerpt, index)->original;
    DocElement *home = graft->homes->pdata[index];
    if (home != script_graft_copy(graft, index) || doc_element_tag(home) != doc_element_tag(left) ||
        !script_graft_moves_whole(graft, index))
        return;
    const DocShape *shape = doc_shape(doc_element_tag(left));
    for (guint i = 0; i < shape->field_count; i++) {
        const char *field = shape->fields[i].name;
        if (!doc_element_get(left, field) || doc_is_one_of(field, SCRIPT_IDLE_FIELDS))
            continue;
        if (!doc_element_get(home, field))
            doc_document_set(graft->document, home, field, doc_element_get(left, field));
        if (doc_document_contains(graft->document, left))
            doc_document_set(graft->document, left, field, NULL);
    }
}

static void bring_jumps(const ScriptGraft *graft)
{
    for (guint i = 0; i < graft->excerpt->ways_in->len; i++) {
        const ScriptWayIn *way = &g_array_index(graft->excerpt->ways_in, ScriptWayIn, i);
        const ScriptClipping *clipping = script_clipping(graft->excerpt, way->to);
        const DocElement *to = graft->homes->pdata[way->to];
        if (doc_element_parent(way->from) != graft->layout->page ||
            !(doc_element_id(clipping->copy) || is_emptied(graft, clipping->original)))
            continue;
        if (doc_document_contains(graft->document, way->link))
            doc_link_lead_to(graft->document, way->link, doc_element_id(to));
        else if (!doc_element_first(way->from, DOC_TAGS(DOC_LINK)))
            script_card_lead(graft->layout, way->from, to);
    }
}

static void bring_reviews(const ScriptGraft *graft)
{
    for (guint i = 0; i < graft->homes->len; i++) {
        DocElement *left = script_clipping(graft->excerpt, i)->original;
        DocElement *home = graft->homes->pdata[i];
        if (left == home || !doc_document_contains(graft->document, left) ||
            !is_emptied(graft, left))
            continue;
        for (DocElement *note; (note = doc_element_first(left, DOC_TAGS(DOC_REVIEW)));)
            doc_document_move(graft->document, note, home, -1);
        if (script_graft_moves_whole(graft, i) ||
            !script_card_is_asked_about(graft->document, left))
            g_ptr_array_add(graft->spare, doc_element_ref(left));
    }
}

/* The rows may have been cut from another scene. */
static void drop_left_cards(const ScriptGraft *graft)
{
    g_autoptr(GPtrArray) cards = g_ptr_array_new();
    for (guint i = 0; i < graft->spare->len; i++) {
        DocElement *card = graft->spare->pdata[i];
        if (doc_document_contains(graft->document, card) &&
            doc_element_parent(card) != graft->layout->page)
            g_ptr_array_add(cards, card);
    }
    if (cards->len == 0)
        return;
    g_autoptr(ScriptLayout) source = script_layout_new(
        graft->document, doc_element_parent(cards->pdata[0]), graft->layout->marks);
    script_drop_cards(source, cards);
}

/* Saved games, translations and conditions know a card by its id. */
static void take_over_ids(const ScriptGraft *graft)
{
    for (guint i = 0; i < graft->homes->len; i++) {
        ScriptClipping *clipping = script_clipping(graft->excerpt, i);
        DocElement *home = graft->homes->pdata[i];
        g_autoptr(DocElement) left = clipping->original;
        const char *id = doc_element_id(left);
        const char *title = doc_element_get(left, FIELD_TITLE);
        clipping->original = doc_element_ref(home);
        if (home != script_graft_copy(graft, i) || !doc_document_contains(graft->document, home) ||
            !id || doc_document_find(graft->document, id) ||
            !doc_rename(graft->document, home, id, NULL))
            continue;
        doc_document_set(graft->document, home, FIELD_WAS, doc_element_get(left, FIELD_WAS));
        if (!doc_is_fresh_id(id))
            doc_document_set(graft->document, home, FIELD_TITLE,
                             title ? title : doc_element_get(clipping->copy, FIELD_TITLE));
    }
}

void script_graft_finish(const ScriptGraft *graft)
{
    doc_follow_renames(graft->document);
    for (guint i = 0; i < graft->homes->len; i++) {
        bring_fields(graft, i);
        doc_card_bring_roles(graft->document, graft->homes->pdata[i]);
        DOC_FOR_CHILDREN (link, graft->homes->pdata[i], DOC_TAGS(DOC_LINK))
            mend_jump(graft, link);
    }
    if (graft->is_move) {
        bring_jumps(graft);
        bring_reviews(graft);
        drop_left_cards(graft);
    }
    g_ptr_array_add(graft->spare, doc_element_ref(graft->homes->pdata[0]));
    script_drop_cards(graft->layout, graft->spare);
    if (graft->is_move)
        take_over_ids(graft);
}
