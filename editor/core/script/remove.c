#include "core/document/edit/fits.h"
#include "core/document/edit/flow.h"
#include "core/script/cards.h"
#include "core/script/edits.h"
#include "core/script/excerpt.h"

static void clear(const ScriptLayout *layout, DocElement *card, const char *field)
{
    if (doc_element_get(card, field))
        doc_document_set(layout->document, card, field, NULL);
}

/* Whether the branch has been copied, and others of its fork have not. */
static gboolean may_come_back(const ScriptLayout *layout, const ScriptRow *row)
{
    const GPtrArray *excerpts = script_excerpts_of(layout->document);
    for (guint i = 0; i < excerpts->len; i++) {
        const ScriptExcerpt *excerpt = excerpts->pdata[i];
        if (excerpt->leaves_branches && script_clipping(excerpt, 0)->original == row->card)
            return TRUE;
    }
    return FALSE;
}

/* What follows a fork stays after it, though only one branch may be left to lead there. */
static void keep_shape(const ScriptLayout *layout, const ScriptRow *row)
{
    const ScriptNode *next = script_node(layout, row->next);
    if (next && next->is_rejoin)
        script_mark_rejoin(layout, next->card, next->above->card);
    if (!doc_is_in_scene(row->card) || may_come_back(layout, row))
        g_hash_table_add(layout->marks->forks, doc_element_ref(row->card));
}

/* A fork that loses its last branch goes on with what came after it. */
static void remove_branch(const ScriptLayout *layout, const ScriptRow *row, GPtrArray *cards)
{
    if (row->inner) {
        if (doc_element_is(row->holder, DOC_TAGS(DOC_SAY)))
            doc_document_remove(layout->document, row->holder);
        clear(layout, row->inner, FIELD_TITLE);
        g_ptr_array_add(cards, row->inner);
    }
    keep_shape(layout, row);
    doc_link_remove(layout->document, row->element);
    if (doc_element_first(row->card, DOC_TAGS(DOC_LINK)))
        return;
    clear(layout, row->card, FIELD_ASKS);
    g_hash_table_remove(layout->marks->forks, row->card);
    script_card_lead(layout, row->card, row->next);
}

static void remove_remark(const ScriptLayout *layout, DocElement *card)
{
    for (const char *const *field = script_waiting_fields; *field; field++)
        clear(layout, card, *field);
    doc_remove_stale_details(layout->document, card);
    if (!doc_is_in_scene(card) && !doc_element_says(card, FIELD_TYPE, "start-interaction"))
        doc_action_retype(layout->document, card,
                          doc_element_first(card, DOC_TAGS(DOC_LINK)) ? "basic" : "simple");
}

/* What a jump has cut off comes back when it goes. */
static DocElement *after_jump(const ScriptLayout *layout, const ScriptRow *row)
{
    const ScriptRow *below =
        script_row(layout->rows, (guint)(row - script_row(layout->rows, 0)) + 1);
    const gboolean is_cut_off = row->depth == 0 && !row->next && below && below->is_part &&
                                doc_is_in_scene(below->card) && !script_has_title(below->card) &&
                                script_node(layout, below->card)->links_in == 0;
    return is_cut_off ? below->card : row->next;
}

static void remove_row(const ScriptLayout *layout, const ScriptRow *row, GPtrArray *cards)
{
    if (row->sort == SCRIPT_JUMP) {
        DocElement *card = script_set_jump(layout, row, after_jump(layout, row));
        g_hash_table_remove(layout->marks->ends, card);
        g_ptr_array_add(cards, card);
    } else if (doc_element_tag(row->element) == DOC_LINK) {
        remove_branch(layout, row, cards);
    } else if (row->element != row->card) {
        doc_document_remove(layout->document, row->element);
    } else if (row->sort == SCRIPT_HEADING) {
        clear(layout, row->card, FIELD_TITLE);
    } else {
        remove_remark(layout, row->card);
    }
    if (!cards->len || cards->pdata[cards->len - 1] != row->card)
        g_ptr_array_add(cards, row->card);
}

/* The index after all that the row would take with it. An `if` takes its `else`. */
static guint reach_of(const ScriptLayout *layout, guint index)
{
    const ScriptRow *row = script_row(layout->rows, index);
    const guint end = script_row_end(layout, index);
    const ScriptRow *other = script_row(layout->rows, end);
    if (other && other->element && doc_element_tag(other->element) == DOC_ELSE &&
        doc_element_parent(other->element) == row->element)
        return script_row_end(layout, end);
    /* An option that only leads somewhere has nothing to lose. */
    return end == index + 2 && row[1].sort == SCRIPT_JUMP ? index + 1 : end;
}

/* Where branches meet, a jump below the rows keeps its card. Otherwise each branch would get the
 * jump, and there would be no way to where the rows were. */
static DocElement *meeting_place(const ScriptLayout *layout, guint first, guint end)
{
    const ScriptRow *top = script_row(layout->rows, first), *below = script_row(layout->rows, end);
    const ScriptNode *node = top ? script_node(layout, top->card) : NULL;
    return node && node->is_rejoin && below && below->sort == SCRIPT_JUMP &&
                   below->element != below->card && below->depth == top->depth
               ? below->card
               : NULL;
}

static void keep(GPtrArray *cards, DocElement *card)
{
    while (g_ptr_array_remove(cards, card))
        continue;
}

gboolean script_remove_rows(const ScriptLayout *layout, guint first, guint end)
{
    g_autoptr(GPtrArray) cards = g_ptr_array_new();
    for (guint i = end; i-- > first;) {
        const ScriptRow *row = script_row(layout->rows, i);
        const gboolean goes_with_its_link = i > first && row->sort == SCRIPT_JUMP &&
                                            row[-1].opens && row[-1].element == row->element;
        if (row->element && !goes_with_its_link && reach_of(layout, i) <= end)
            remove_row(layout, row, cards);
    }
    if (cards->len == 0)
        return FALSE;
    keep(cards, meeting_place(layout, first, end));
    const ScriptRow *top = script_row(layout->rows, first);
    if (top->card && !doc_element_first(top->card, DOC_TAGS(DOC_EFFECTS)) &&
        script_card_is_asked_about(layout->document, top->card))
        keep(cards, top->card);
    script_drop_cards(layout, cards);
    return TRUE;
}
