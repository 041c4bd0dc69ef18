/* Putting an excerpt into a scene. */
#include "core/document/edit/fits.h"
#include "core/document/edit/flow.h"
#include "core/document/edit/references.h"
#include "core/document/edit/scenes.h"
#include "core/document/element-private.h"
#include "core/script/cards.h"
#include "core/script/desk-private.h"
#include "core/script/graft-private.h"

/* ---- Lines and effects --------------------------------------------------------------------- */

static const ScriptRow *row_around(const ScriptGraft *graft)
{
    const guint depth = script_row(graft->layout->rows, graft->at)->depth;
    return depth ? script_row_above(graft->layout, graft->at, depth - 1) : NULL;
}

/* The card that has the row above the new one. */
static DocElement *card_above(const ScriptGraft *graft)
{
    const guint depth = script_row(graft->layout->rows, graft->at)->depth;
    const ScriptRow *above = script_row_above(graft->layout, graft->at, depth);
    if (!above || above->sort == SCRIPT_JUMP)
        return NULL;
    return !script_row_is_branch(above) ? above->card : above->depth < depth ? above->inner : NULL;
}

static gboolean needs_no_cards(const ScriptGraft *graft)
{
    const ScriptRow *around = row_around(graft);
    if (!graft->excerpt->is_plain || (around && !script_row_is_branch(around)))
        return graft->excerpt->is_plain;
    if (script_graft_moves_whole(graft, 0))
        return FALSE;
    g_autoptr(DocSpeakers) speakers = doc_speakers_new(graft->document);
    const DocElement *card = card_above(graft);
    const DocElement *performer = card ? doc_speaker(speakers, card) : NULL;
    return graft->copies->len == 1 && doc_element_is(performer, DOC_TAGS(DOC_ROLE)) &&
           doc_element_says(script_graft_copy(graft, 0), FIELD_BY,
                            doc_element_get(performer, FIELD_NAME));
}

static void keep_speakers(const ScriptGraft *graft, DocElement *effect, const char *by)
{
    g_autoptr(DocSpeakers) speakers = doc_speakers_new(graft->document);
    const DocElement *performer =
        doc_speaker(speakers, doc_element_closest(effect, DOC_TAGS(DOC_NODES)));
    if (!by || (doc_element_is(performer, DOC_TAGS(DOC_ROLE)) &&
                doc_element_says(performer, FIELD_NAME, by)))
        return;
    DOC_FOR_ALL (line, effect, DOC_TAGS(DOC_SAY)) {
        if (!doc_element_get(line, FIELD_BY))
            doc_document_set(graft->document, line, FIELD_BY, by);
    }
}

static void add_effects(const ScriptGraft *graft)
{
    DocElement *last = NULL;
    for (guint i = 0; i < graft->copies->len; i++) {
        const DocElement *card = script_graft_copy(graft, i);
        DOC_FOR_CHILDREN (effect, card, DOC_TAGS(DOC_EFFECTS)) {
            DocElement *copy = doc_element_copy(effect);
            last = last ? doc_document_insert(graft->document, doc_element_parent(last),
                                              (int)doc_element_index(last) + 1, copy)
                        : script_add_effect(graft->layout, graft->at, copy);
            keep_speakers(graft, last, doc_element_get(card, FIELD_BY));
        }
    }
    DocElement *home = last ? doc_element_closest(last, DOC_TAGS(DOC_NODES)) : card_above(graft);
    for (guint i = 0; i < graft->copies->len; i++) {
        g_ptr_array_add(graft->homes, doc_element_ref(home ? home : graft->layout->page));
        DOC_FOR_CHILDREN (note, script_graft_copy(graft, i), DOC_TAGS(DOC_NOTE))
            doc_document_insert(graft->document, graft->homes->pdata[i], -1,
                                doc_element_copy(note));
    }
}

/* ---- Cards --------------------------------------------------------------------------------- */

/* With `fork`, the first card's links go there, from `place` on. */
static void add_cards(const ScriptGraft *graft, DocElement *fork, int place)
{
    DOC_FOR_CHILDREN (link, fork ? script_graft_copy(graft, 0) : NULL, DOC_TAGS(DOC_LINK))
        doc_document_insert(graft->document, fork, place < 0 ? place : place++,
                            doc_element_copy(link));
    for (guint i = 0; i < graft->copies->len; i++) {
        DocElement *card = i == 0 && fork
                               ? fork
                               : doc_document_insert(graft->document, graft->layout->page, -1,
                                                     doc_element_ref(script_graft_copy(graft, i)));
        g_ptr_array_add(graft->homes, doc_element_ref(card));
        if (script_clipping(graft->excerpt, i)->ends)
            g_hash_table_add(graft->layout->marks->ends, doc_element_ref(card));
        const guint above = script_clipping(graft->excerpt, i)->fork;
        if (above > 0 && above <= i)
            script_mark_rejoin(graft->layout, card, graft->homes->pdata[above - 1]);
    }
}

/* `next` may be NULL, for the scene's end. */
static void run_on(const ScriptGraft *graft, DocElement *next)
{
    for (guint i = 0; i < graft->homes->len; i++) {
        DocElement *card = graft->homes->pdata[i];
        g_autoptr(GPtrArray) links = doc_element_children(card, DOC_TAGS(DOC_LINK));
        for (guint k = 0; k < links->len; k++) {
            DocElement *link = links->pdata[k];
            if (doc_element_get(link, FIELD_REF))
                continue;
            if (next || script_is_fork(graft->layout, card))
                doc_link_lead_to(graft->document, link,
                                 doc_element_id(next ? next : script_card_new(graft->layout)));
            else
                doc_document_remove(graft->document, link);
        }
    }
}

/* What follows stays after the last fork, even if only one of its branches runs on. */
static void mark_rejoin(const ScriptGraft *graft, DocElement *card, DocElement *next)
{
    for (guint steps = graft->homes->len; card && card != next && steps > 0; steps--) {
        if (script_is_fork(graft->layout, card)) {
            GHashTable *rejoins = graft->layout->marks->rejoins;
            const DocElement *onward = script_card_onward(graft->layout, next);
            if (!script_is_fork(graft->layout, g_hash_table_lookup(rejoins, onward)))
                g_hash_table_remove(rejoins, onward);
            script_mark_rejoin(graft->layout, next, card);
            return;
        }
        card = script_card_onward(graft->layout, card);
    }
}

/* Puts the cards between `before` and where that leads. They begin with the one at `start`. */
static void add_after(const ScriptGraft *graft, DocElement *before, guint start, DocElement *fork,
                      int place)
{
    DocElement *next = script_card_after(graft->layout, before);
    const gboolean is_apart =
        graft->excerpt->is_part && !doc_element_first(next, DOC_TAGS(DOC_LINK));
    add_cards(graft, fork, place);
    script_card_lead(graft->layout, before, is_apart ? NULL : graft->homes->pdata[start]);
    if (!is_apart)
        g_hash_table_remove(graft->layout->marks->ends, before);
    run_on(graft, next);
    mark_rejoin(graft, graft->homes->pdata[start], next);
    if (!script_card_is_asked_about(graft->document, before))
        g_ptr_array_add(graft->spare, doc_element_ref(before));
    g_ptr_array_add(graft->spare, doc_element_ref(next));
}

/* The branch beside the new row whose fork the excerpt's first branches join, or NULL. */
static const ScriptRow *branch_beside(const ScriptGraft *graft, gboolean is_between)
{
    const GArray *rows = graft->layout->rows;
    const guint depth = script_row(rows, graft->at)->depth;
    const ScriptRow *sides[] = {script_row_above(graft->layout, graft->at, depth),
                                graft->excerpt->rejoin ? NULL : script_row(rows, graft->at + 1)};
    const DocElement *own = script_clipping(graft->excerpt, 0)->original;
    const ScriptRow *found = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(sides) && graft->excerpt->branch_count; i++) {
        const ScriptRow *row = sides[i];
        if (script_row_is_branch(row) && row->depth == depth && row->sort == graft->excerpt->sort &&
            (row->card == own || (!found && (row->sort == SCRIPT_OPTION || is_between))))
            found = row;
    }
    return found;
}

static void join_fork(const ScriptGraft *graft, const ScriptRow *row)
{
    const ScriptExcerpt *excerpt = graft->excerpt;
    /* The fork has its own way on for when no branch is taken. */
    g_autoptr(GPtrArray) links =
        doc_element_children(script_graft_copy(graft, 0), DOC_TAGS(DOC_LINK));
    for (guint i = excerpt->branch_count; i < links->len; i++) {
        doc_element_detach(links->pdata[i]);
        doc_element_unref(links->pdata[i]);
    }
    const gboolean is_above = row < script_row(graft->layout->rows, graft->at);
    const int place = (int)doc_element_index(row->element) + is_above;
    if (excerpt->rejoin) {
        add_after(graft, script_end_card_at(graft->layout, graft->at), excerpt->rejoin, row->card,
                  place);
        return;
    }
    const gboolean runs_on_as_before =
        script_node(graft->layout, excerpt->next) &&
        (!row->next || row->card == script_clipping(excerpt, 0)->original);
    DocElement *next = runs_on_as_before ? excerpt->next : script_after_fork(graft->layout, row);
    add_cards(graft, row->card, place);
    run_on(graft, next);
}

/* For branches that come back to the end of the card that they were cut from. */
static gboolean fork_again(const ScriptGraft *graft)
{
    DocElement *card = card_above(graft);
    const ScriptRow *below = script_row(graft->layout->rows, graft->at + 1);
    if (!graft->excerpt->branch_count || card != script_clipping(graft->excerpt, 0)->original ||
        script_is_fork(graft->layout, card) ||
        (below && below->card == card && below->sort != SCRIPT_JUMP))
        return FALSE;
    DocElement *next = script_card_after(graft->layout, card);
    script_card_lead(graft->layout, card, NULL);
    doc_document_set(graft->document, card, FIELD_ASKS,
                     doc_element_get(script_graft_copy(graft, 0), FIELD_ASKS));
    add_cards(graft, card, -1);
    run_on(graft, next);
    mark_rejoin(graft, graft->excerpt->rejoin ? graft->homes->pdata[graft->excerpt->rejoin] : card,
                next);
    g_ptr_array_add(graft->spare, doc_element_ref(next));
    return TRUE;
}

/* A wait or a chance by itself belongs to the card whose branches tell how it went. */
static gboolean lend_wait(const ScriptGraft *graft)
{
    const DocElement *model = script_graft_copy(graft, 0);
    DocElement *card = card_above(graft);
    const ScriptRow *below = script_row(graft->layout->rows, graft->at + 1);
    if (graft->copies->len > 1 || graft->excerpt->witness || !script_card_waits(model) || !card ||
        !doc_has_exit(card, "failed") || script_card_waits(card) ||
        (below && below->card == card && doc_element_is(below->element, DOC_TAGS(DOC_EFFECTS))))
        return FALSE;
    for (const char *const *field = script_waiting_fields; *field; field++)
        doc_document_set(graft->document, card, *field, doc_element_get(model, *field));
    DOC_FOR_CHILDREN (with, model, DOC_TAGS(DOC_WITH))
        doc_document_insert(graft->document, card, -1, doc_element_copy(with));
    g_ptr_array_add(graft->homes, doc_element_ref(card));
    return TRUE;
}

/* `older` is the set of the page's elements from before. */
static void go_to_end(const ScriptGraft *graft, ScriptDesk *desk, GHashTable *older)
{
    ScriptExcerpt *excerpt = graft->excerpt;
    const GArray *rows = script_desk_rows(desk);
    int last = (int)desk->cursor.row;
    for (guint i = 0; i < rows->len; i++) {
        const ScriptRow *row = script_row(rows, i);
        if (!row->element || g_hash_table_contains(older, row->element) ||
            !g_ptr_array_find(graft->homes, row->card, NULL))
            continue;
        last = (int)i;
        if (graft->is_move && script_row_goes_with_cut(row) &&
            !doc_document_contains(graft->document, excerpt->witness)) {
            doc_element_unref(excerpt->witness);
            excerpt->witness = doc_element_ref(row->element);
        }
    }
    script_desk_put(desk, last, G_MAXUINT);
}

void script_excerpt_graft(ScriptExcerpt *excerpt, ScriptDesk *desk)
{
    const GDestroyNotify release = (GDestroyNotify)doc_element_unref;
    g_autoptr(GPtrArray) copies = g_ptr_array_new_with_free_func(release);
    g_autoptr(GPtrArray) homes = g_ptr_array_new_with_free_func(release);
    g_autoptr(GPtrArray) spare = g_ptr_array_new_with_free_func(release);
    const gboolean is_between = script_desk_is_between(desk);
    ScriptGraft graft = {excerpt, desk->layout, desk->document, desk->cursor.row,
                         FALSE,   copies,       homes,          spare};
    g_autoptr(GHashTable) older = g_hash_table_new_full(NULL, NULL, release, NULL);
    DOC_FOR_ALL (element, desk->page, DOC_TAGS(DOC_EFFECTS, DOC_LINK, DOC_NOTE, DOC_NODES))
        g_hash_table_add(older, doc_element_ref(element));
    script_graft_begin(&graft);
    const ScriptRow *beside = branch_beside(&graft, is_between);
    if (needs_no_cards(&graft)) {
        add_effects(&graft);
    } else if (!script_can_fork(graft.layout, graft.at)) {
        script_desk_refuse_fork(desk);
        return;
    } else if (beside) {
        join_fork(&graft, beside);
    } else if (!fork_again(&graft) && !lend_wait(&graft)) {
        add_after(&graft, script_end_card_at(graft.layout, graft.at), 0, NULL, -1);
    }
    script_graft_finish(&graft);
    go_to_end(&graft, desk, older);
}
