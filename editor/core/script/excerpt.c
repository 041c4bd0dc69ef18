#include "core/script/excerpt.h"

#include "core/document/edit/fits.h"
#include "core/document/edit/references.h"
#include "core/document/edit/routines.h"
#include "core/document/edit/scenes.h"
#include "core/script/edits.h"

#define EXCERPT_KEY "script-excerpts"
#define BIT(sort) (1U << (sort))
#define BRANCHES (BIT(SCRIPT_OPTION) | BIT(SCRIPT_CONDITION))

typedef struct {
    const ScriptLayout *layout;
    ScriptExcerpt *excerpt;
    /* By element: a bit for each sort of row that it has among the rows, and among the others. */
    GHashTable *inside, *outside;
    GHashTable *indices; /* By card: its index plus 1. */
    GHashTable *offered; /* The cards that options lead to. */
    guint open;          /* The cards before this one are in parts that have ended. */
} Taking;

static guint sorts_of(GHashTable *rows, const DocElement *element)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(rows, element));
}

static void note_sort(GHashTable *rows, DocElement *element, ScriptSort sort)
{
    g_hash_table_insert(rows, element, GUINT_TO_POINTER(sorts_of(rows, element) | BIT(sort)));
}

static guint index_of(const Taking *taking, const DocElement *card)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(taking->indices, card)) - 1;
}

static void include(Taking *taking, DocElement *card)
{
    GArray *cards = taking->excerpt->cards;
    if (!card || g_hash_table_contains(taking->indices, card))
        return;
    const ScriptClipping clipping = {doc_element_ref(card)};
    g_array_append_val(cards, clipping);
    g_hash_table_insert(taking->indices, card, GUINT_TO_POINTER(cards->len));
}

static void find_cards(Taking *taking, guint first, guint end)
{
    const ScriptLayout *layout = taking->layout;
    ScriptExcerpt *excerpt = taking->excerpt;
    const ScriptRow *top = script_row(layout->rows, first);
    for (guint i = 0; i < layout->rows->len; i++) {
        const ScriptRow *row = script_row(layout->rows, i);
        const gboolean is_inside = i >= first && i < end;
        if (!row->element)
            continue;
        note_sort(is_inside ? taking->inside : taking->outside, row->element, row->sort);
        if (row->sort == SCRIPT_OPTION)
            g_hash_table_add(taking->offered,
                             doc_referred(layout->document, row->element, FIELD_REF));
        if (!is_inside)
            continue;
        if (row->inner && doc_element_is(row->holder, DOC_TAGS(DOC_SAY)))
            note_sort(taking->inside, row->holder, SCRIPT_LINE);
        if (row->is_part)
            taking->open = excerpt->cards->len;
        include(taking, row->card);
        include(taking, row->inner);
        if (script_row_is_branch(top) && script_row_is_branch(row) && row->card == top->card)
            excerpt->branch_count++;
        if (script_row_goes_with_cut(row) &&
            (!excerpt->witness || script_row_end(layout, i) <= end)) {
            g_clear_pointer(&excerpt->witness, doc_element_unref);
            excerpt->witness = doc_element_ref(row->element);
        }
        excerpt->is_plain &=
            doc_element_is(row->element, DOC_TAGS(DOC_EFFECTS, DOC_ELSE, DOC_NOTE));
    }
    /* Some cards have no rows. */
    for (guint i = 0; i < layout->node_count; i++) {
        if (layout->nodes[i].rows_before > first && layout->nodes[i].rows_before < end)
            include(taking, layout->nodes[i].card);
    }
}

/* ---- Copies -------------------------------------------------------------------------------- */

static void copy_shown(const Taking *taking, const DocElement *from, DocElement *to)
{
    for (guint i = 0; i < doc_element_child_count(from); i++) {
        const DocElement *child = doc_element_child(from, i);
        const gboolean has_row =
            sorts_of(taking->inside, child) || sorts_of(taking->outside, child);
        const gboolean is_the_cards = doc_element_is(from, DOC_TAGS(DOC_NODES));
        if (is_the_cards &&
            doc_element_is(child, DOC_TAGS(DOC_LINK, DOC_WITH, DOC_REVIEW, DOC_CONFLICT)))
            continue;
        if (sorts_of(taking->inside, child))
            copy_shown(taking, child, doc_element_append(to, doc_element_copy_alone(child)));
        else if (!has_row && !doc_element_is(child, DOC_TAGS(DOC_EFFECTS)))
            doc_element_append(to, doc_element_copy(child));
    }
}

static void leave_out(DocElement *copy, const char *field)
{
    if (doc_element_get(copy, field))
        doc_element_put(copy, field, NULL);
}

static void add_exit(DocElement *card, const char *fallback)
{
    doc_element_append(card, doc_element_new(DOC_LINK, FIELD_FALLBACK, fallback, NULL));
}

static void copy_link(const Taking *taking, const DocElement *link, DocElement *card)
{
    const DocElement *to = doc_referred(taking->layout->document, link, FIELD_REF);
    const ScriptNode *node = script_node(taking->layout, to);
    const gboolean jumps = (sorts_of(taking->inside, link) & BIT(SCRIPT_JUMP)) != 0;
    const gboolean leads_on = !(sorts_of(taking->outside, link) & BIT(SCRIPT_JUMP)) &&
                              g_hash_table_contains(taking->indices, to) &&
                              index_of(taking, to) > 0;
    DocElement *copy = doc_element_append(card, jumps || leads_on ? doc_element_copy(link)
                                                                  : doc_element_copy_alone(link));
    if (!jumps && !leads_on)
        doc_element_put(copy, FIELD_REF, NULL);
    if (jumps && node && node->name)
        g_hash_table_insert(taking->excerpt->names, g_strdup(doc_element_id(to)),
                            g_strdup(node->name));
}

static void copy_links(const Taking *taking, ScriptClipping *clipping, gboolean is_open)
{
    const DocElement *card = clipping->original;
    guint inside = 0, outside = 0;
    DOC_FOR_CHILDREN (link, card, DOC_TAGS(DOC_LINK)) {
        inside += (sorts_of(taking->inside, link) & BRANCHES) != 0;
        outside += (sorts_of(taking->outside, link) & BRANCHES) != 0;
    }
    gboolean always_goes_on = FALSE;
    DOC_FOR_CHILDREN (link, inside || !outside ? card : NULL, DOC_TAGS(DOC_LINK)) {
        if (sorts_of(taking->outside, link) & BRANCHES)
            continue;
        copy_link(taking, link, clipping->copy);
        always_goes_on |= !doc_element_get(link, FIELD_WHEN) && doc_link_is_on(link, "done");
    }
    if (!inside) {
        leave_out(clipping->copy, FIELD_ASKS);
        leave_out(clipping->copy, FIELD_PICK);
    }
    if (clipping == script_clipping(taking->excerpt, 0))
        taking->excerpt->leaves_branches = taking->excerpt->branch_count && outside;
    clipping->ends = (sorts_of(taking->inside, card) & BIT(SCRIPT_JUMP)) != 0;
    if (outside && inside && !always_goes_on && !doc_element_get(card, FIELD_ASKS))
        add_exit(clipping->copy, doc_element_says(card, FIELD_PICK, "first") ? NULL : "true");
    else if (!doc_element_first(clipping->copy, DOC_TAGS(DOC_LINK)) && is_open && !clipping->ends &&
             !doc_element_first(clipping->copy, DOC_TAGS(DOC_FINISH)))
        add_exit(clipping->copy, NULL);
}

/* For a card whose beginning is not among the rows. */
static DocElement *copy_end_alone(const DocElement *card)
{
    if (doc_element_tag(card) == DOC_DECISION) {
        DocElement *copy = doc_element_copy_alone(card);
        for (const char *const *field =
                 (const char *const[]){FIELD_ID, FIELD_WAS, FIELD_TITLE, NULL};
             *field; field++)
            leave_out(copy, *field);
        return copy;
    }
    DocElement *copy = doc_element_new(DOC_ACTION, FIELD_ASKS, doc_element_get(card, FIELD_ASKS),
                                       FIELD_PICK, doc_element_get(card, FIELD_PICK), NULL);
    for (const char *const *field = script_waiting_fields; *field; field++)
        doc_element_put(copy, *field, doc_element_get(card, *field));
    return copy;
}

/* `block` is what has the first row, or NULL for a later card. */
static void copy_card(const Taking *taking, guint index, const DocElement *block,
                      DocSpeakers *speakers)
{
    ScriptClipping *clipping = script_clipping(taking->excerpt, index);
    const DocElement *card = clipping->original;
    DocElement *copy = clipping->copy = block ? copy_end_alone(card) : doc_element_copy_alone(card);
    copy_shown(taking, block ? block : card, copy);
    const gboolean waits = (sorts_of(taking->inside, card) & BIT(SCRIPT_REMARK)) != 0;
    for (const char *const *field = script_waiting_fields; *field && !waits; field++)
        leave_out(copy, *field);
    DOC_FOR_CHILDREN (with, waits ? card : NULL, DOC_TAGS(DOC_WITH))
        doc_element_append(copy, doc_element_copy(with));
    copy_links(taking, clipping, index >= taking->open);
    const ScriptNode *node = script_node(taking->layout, card);
    clipping->fork = node->is_rejoin ? index_of(taking, node->above->card) + 1 : 0;
    clipping->shows_title = (sorts_of(taking->inside, card) & BIT(SCRIPT_HEADING)) ||
                            g_hash_table_contains(taking->offered, card);
    const gboolean begins_branch =
        node->ways_in == 1 && script_is_fork(taking->layout, doc_element_parent(node->way_in));
    clipping->has_start = !sorts_of(taking->outside, card) &&
                          !(begins_branch && sorts_of(taking->outside, node->way_in));

    /* Someone else may have spoken last where it is pasted. */
    const DocElement *performer = doc_speaker(speakers, card);
    if (doc_element_tag(card) != DOC_ACTION ||
        (!block && g_hash_table_contains(taking->offered, card)))
        return;
    if (doc_element_is(performer, DOC_TAGS(DOC_ROLE)))
        doc_element_put(copy, FIELD_BY, doc_element_get(performer, FIELD_NAME));
    else if (doc_element_get(card, FIELD_BY))
        doc_element_put(copy, FIELD_BY, doc_element_get(card, FIELD_BY));
    else if (doc_element_is(performer, DOC_TAGS(DOC_CHARACTER)))
        doc_element_put(copy, FIELD_BY, doc_element_id(performer));
}

static void find_ways_in(const Taking *taking)
{
    const ScriptLayout *layout = taking->layout;
    for (guint i = 0; i < layout->rows->len; i++) {
        const ScriptRow *row = script_row(layout->rows, i);
        if (row->sort != SCRIPT_JUMP || !doc_element_is(row->element, DOC_TAGS(DOC_LINK)) ||
            !(sorts_of(taking->outside, row->element) & BIT(SCRIPT_JUMP)))
            continue;
        const DocElement *to = doc_referred(layout->document, row->element, FIELD_REF);
        if (!g_hash_table_contains(taking->indices, to))
            continue;
        const ScriptWayIn way = {doc_element_ref(row->card), doc_element_ref(row->element),
                                 index_of(taking, to)};
        g_array_append_val(taking->excerpt->ways_in, way);
    }
}

/* ---- The excerpt --------------------------------------------------------------------------- */

static void clear_clipping(gpointer data)
{
    ScriptClipping *clipping = data;
    doc_element_unref(clipping->original);
    doc_element_unref(clipping->copy);
}

static void clear_way(gpointer data)
{
    ScriptWayIn *way = data;
    doc_element_unref(way->from);
    doc_element_unref(way->link);
}

static void free_excerpt(gpointer data)
{
    ScriptExcerpt *excerpt = data;
    g_free(excerpt->words);
    g_array_unref(excerpt->cards);
    g_array_unref(excerpt->ways_in);
    g_hash_table_unref(excerpt->names);
    g_hash_table_unref(excerpt->roles);
    g_clear_pointer(&excerpt->witness, doc_element_unref);
    g_clear_pointer(&excerpt->next, doc_element_unref);
    g_free(excerpt);
}

GPtrArray *script_excerpts_of(DocDocument *document)
{
    GObject *keeper = G_OBJECT(document);
    if (!g_object_get_data(keeper, EXCERPT_KEY))
        g_object_set_data_full(keeper, EXCERPT_KEY, g_ptr_array_new_with_free_func(free_excerpt),
                               (GDestroyNotify)g_ptr_array_unref);
    return g_object_get_data(keeper, EXCERPT_KEY);
}

static ScriptExcerpt *add_excerpt(DocDocument *document, guint depth)
{
    ScriptExcerpt *excerpt = g_new(ScriptExcerpt, 1);
    *excerpt = (ScriptExcerpt){depth,
                               NULL,
                               ed_array_new(sizeof(ScriptClipping), clear_clipping),
                               ed_array_new(sizeof(ScriptWayIn), clear_way),
                               g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                               ed_table_new((GDestroyNotify)doc_element_unref),
                               .is_plain = TRUE};
    g_ptr_array_add(script_excerpts_of(document), excerpt);
    return excerpt;
}

void script_excerpts_add_words(DocDocument *document, guint depth, const char *words)
{
    add_excerpt(document, depth)->words = g_strdup(words);
}

guint script_excerpts_add(const ScriptLayout *layout, guint first, guint end)
{
    const ScriptRow *top = script_row(layout->rows, first);
    for (guint i = first; i < end; i++) {
        const ScriptRow *row = script_row(layout->rows, i);
        if (row->element && row->depth < top->depth)
            end = i;
    }
    ScriptExcerpt *excerpt = add_excerpt(layout->document, top->depth);
    excerpt->next = top->next ? doc_element_ref(top->next) : NULL;
    excerpt->sort = top->sort;
    excerpt->is_part = top->is_part && first > 0;
    g_autoptr(GHashTable) inside = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) outside = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) indices = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) offered = g_hash_table_new(NULL, NULL);
    g_autoptr(DocSpeakers) speakers = doc_speakers_new(layout->document);
    Taking taking = {layout, excerpt, inside, outside, indices, offered};
    DOC_FOR_CHILDREN (role, layout->page, DOC_TAGS(DOC_ROLE)) {
        if (doc_element_get(role, FIELD_NAME))
            g_hash_table_insert(excerpt->roles, g_strdup(doc_element_get(role, FIELD_NAME)),
                                doc_element_ref(role));
    }
    find_cards(&taking, first, end);
    const DocElement *block =
        top->element == top->card ? top->card : doc_element_parent(top->element);
    for (guint i = 0; i < excerpt->cards->len; i++)
        copy_card(&taking, i, i == 0 && top->sort != SCRIPT_HEADING ? block : NULL, speakers);
    find_ways_in(&taking);
    if (excerpt->branch_count && g_hash_table_contains(indices, top->next))
        excerpt->rejoin = index_of(&taking, top->next);
    return end;
}
