#include "core/script/layout.h"

#include "core/document/edit/fits.h"
#include "core/document/edit/references.h"
#include "core/document/edit/routines.h"
#include "core/document/edit/scenes.h"
#include "core/document/reading.h"

/* A branch that would stand further in becomes a part of its own. */
#define DEEPEST 8

const char *const script_waiting_fields[] = {
    FIELD_RUNS,  FIELD_TAKES,  FIELD_WHILE, FIELD_UNTIL,  FIELD_SUCCEEDS, FIELD_TRIES,
    FIELD_MOVES, FIELD_TOWARD, FIELD_SPEED, FIELD_WITHIN, NULL,
};

ScriptMarks script_marks_new(void)
{
    const GDestroyNotify release = (GDestroyNotify)doc_element_unref;
    return (ScriptMarks){g_hash_table_new_full(NULL, NULL, release, NULL),
                         g_hash_table_new_full(NULL, NULL, release, NULL),
                         g_hash_table_new_full(NULL, NULL, release, release)};
}

void script_marks_clear(ScriptMarks *marks)
{
    g_hash_table_unref(marks->ends);
    g_hash_table_unref(marks->forks);
    g_hash_table_unref(marks->rejoins);
}

/* ---- Cards --------------------------------------------------------------------------------- */

ScriptNode *script_node(const ScriptLayout *layout, const DocElement *card)
{
    return g_hash_table_lookup(layout->by_card, card);
}

static DocElement *target_of(const ScriptLayout *layout, const DocElement *link)
{
    return doc_referred(layout->document, link, FIELD_REF);
}

gboolean script_is_fork(const ScriptLayout *layout, const DocElement *card)
{
    const DocElement *link = doc_element_first(card, DOC_TAGS(DOC_LINK));
    return link &&
           (doc_element_after(link, DOC_TAGS(DOC_LINK)) || doc_element_get(card, FIELD_ASKS) ||
            doc_element_get(link, FIELD_WHEN) || !doc_link_is_on(link, "done") ||
            g_hash_table_contains(layout->marks->forks, card));
}

gboolean script_is_option(const DocElement *link)
{
    return !doc_is_in_scene(link) ||
           (doc_element_get(doc_element_parent(link), FIELD_ASKS) && doc_link_is_on(link, "done"));
}

/* A story that is written by hand has a title on every card, and would be nothing but jumps. */
gboolean script_has_title(const DocElement *card)
{
    return doc_element_get(card, FIELD_TITLE) && doc_is_fresh_id(doc_element_id(card));
}

gboolean script_card_waits(const DocElement *card)
{
    for (const char *const *field = script_waiting_fields; *field; field++) {
        if (doc_element_get(card, *field))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_offered(const ScriptLayout *layout, const ScriptNode *node)
{
    return node->ways_in == 1 && script_is_fork(layout, doc_element_parent(node->way_in)) &&
           script_is_option(node->way_in);
}

static ScriptNode *meet(ScriptNode *a, ScriptNode *b)
{
    while (a && b && a != b) {
        if (a->rank > b->rank)
            a = a->above;
        else
            b = b->above;
    }
    return b ? a : NULL;
}

/* All that leads to it from earlier cards is known by now. */
static void settle(ScriptLayout *layout, ScriptNode *node)
{
    if (script_has_title(node->card) && !is_offered(layout, node))
        node->above = NULL;
    ScriptNode *fork = script_node(layout, g_hash_table_lookup(layout->marks->rejoins, node->card));
    const gboolean is_marked =
        fork && meet(fork, node->above) == fork && script_is_fork(layout, fork->card);
    if (is_marked)
        node->above = fork;
    node->is_rejoin = node->above && (is_marked || node->ways_in > 1);
    if (!node->is_rejoin)
        return;
    ScriptNode *last = node->above->last_rejoin;
    *(last ? &last->next_rejoin : &node->above->first_rejoin) = node;
    node->above->last_rejoin = node;
}

static void survey(ScriptLayout *layout, ScriptNode *node)
{
    settle(layout, node);
    const gboolean passes = doc_element_tag(node->card) == DOC_ACTION &&
                            !doc_element_says(node->card, FIELD_PASS, "self");
    DOC_FOR_CHILDREN (link, node->card, DOC_TAGS(DOC_LINK)) {
        ScriptNode *to = script_node(layout, target_of(layout, link));
        if (!to)
            continue;
        to->links_in++;
        if (to->rank <= node->rank)
            continue;
        to->above = to->ways_in++ ? meet(to->above, node) : node;
        to->way_in = link;
        to->is_second_speaker = node->is_second_speaker != passes;
    }
}

/* ---- Rows ---------------------------------------------------------------------------------- */

typedef struct {
    guint depth;
    DocElement *next;
} Stretch;

static Stretch further_in(Stretch stretch)
{
    return (Stretch){stretch.depth + 1, stretch.next};
}

static ScriptRow *add_row(ScriptLayout *layout, ScriptSort sort, DocElement *element,
                          Stretch stretch)
{
    const ScriptRow row = {sort, stretch.depth, .element = doc_element_ref(element),
                           .card = doc_element_closest(element, DOC_TAGS(DOC_NODES)),
                           .next = stretch.next};
    g_array_append_val(layout->rows, row);
    return script_row(layout->rows, layout->rows->len - 1);
}

static void lay_effect(ScriptLayout *layout, DocElement *effect, Stretch stretch)
{
    const DocTag tag = doc_element_tag(effect);
    const gboolean is_condition =
        doc_element_is(effect, DOC_TAGS(DOC_IF, DOC_ELSE, DOC_DURING, DOC_DONE, DOC_FAILED));
    ScriptRow *row = add_row(layout,
                             tag == DOC_SAY       ? SCRIPT_LINE
                             : tag == DOC_NARRATE ? SCRIPT_NARRATION
                             : is_condition       ? SCRIPT_CONDITION
                                                  : SCRIPT_EFFECT,
                             effect, stretch);
    if (doc_element_is(effect, DOC_TAGS(DOC_LINES, DOC_CUE))) {
        row->holder = effect;
        row->field = FIELD_TEXT;
        return;
    }
    row->opens = doc_tags_have(doc_shape(tag)->children, DOC_SAY);
    DOC_FOR_CHILDREN (child, effect, DOC_TAGS(DOC_EFFECTS))
        lay_effect(layout, child, further_in(stretch));
    DOC_FOR_CHILDREN (child, effect, DOC_TAGS(DOC_ELSE))
        lay_effect(layout, child, stretch);
}

/* `option` is what the option above it has shown already, or NULL. */
static void lay_card(ScriptLayout *layout, ScriptNode *node, const DocElement *option,
                     Stretch stretch)
{
    DocElement *card = node->card;
    node->is_placed = TRUE;
    if (!option) {
        ScriptRow *heading = add_row(layout, SCRIPT_HEADING, card, stretch);
        heading->is_part = node->is_part;
        heading->holder = card;
        heading->field = FIELD_TITLE;
    }
    DOC_FOR_CHILDREN (effect, card, DOC_TAGS(DOC_EFFECTS)) {
        if (effect != option)
            lay_effect(layout, effect, stretch);
    }
    if (script_card_waits(card) || doc_element_get(card, FIELD_USES) ||
        (doc_element_get(card, FIELD_TYPE) &&
         doc_is_one_of(doc_action_type(card), "end-interaction leave-interaction")))
        add_row(layout, SCRIPT_REMARK, card, stretch);
    DOC_FOR_CHILDREN (leg, card, DOC_TAGS(DOC_DURING, DOC_DONE, DOC_FAILED))
        lay_effect(layout, leg, stretch);
    DOC_FOR_CHILDREN (note, card, DOC_TAGS(DOC_NOTE))
        add_row(layout, SCRIPT_REMARK, note, stretch);
}

static void add_exit(ScriptLayout *layout, DocElement *card, DocElement *link, DocElement *next)
{
    const ScriptExit way_out = {card, link, next};
    g_array_append_val(layout->exits, way_out);
}

/* Whether all rows so far are headings that will not be shown. */
static gboolean is_only_start(const ScriptLayout *layout)
{
    for (guint i = 0; i < layout->rows->len; i++) {
        const ScriptRow *row = script_row(layout->rows, i);
        if (row->sort != SCRIPT_HEADING || script_has_title(row->card))
            return FALSE;
    }
    return TRUE;
}

static void lay_end(ScriptLayout *layout, DocElement *card, Stretch stretch)
{
    if (doc_element_first(card, DOC_TAGS(DOC_FINISH)) || doc_element_tag(card) != DOC_ACTION ||
        (!doc_is_in_scene(card) &&
         !doc_is_one_of(doc_action_type(card), "simple basic end-chain start-interaction")))
        return;
    /* If the page began with no row, it would seem to begin with the next part. */
    const gboolean is_first =
        doc_is_in_scene(card) && is_only_start(layout) && layout->rows->len < layout->node_count;
    if (stretch.next || is_first || g_hash_table_contains(layout->marks->ends, card))
        add_row(layout, SCRIPT_JUMP, card, stretch);
    else
        add_exit(layout, card, NULL, NULL);
}

/* The card that stands under the link, or NULL. */
static ScriptNode *under(const ScriptLayout *layout, const DocElement *link, Stretch stretch)
{
    ScriptNode *node = script_node(layout, target_of(layout, link));
    return node && node->way_in == link && node->above && !node->is_rejoin && !node->is_placed &&
                   stretch.depth <= DEEPEST && (node->links_in == 1 || !is_offered(layout, node))
               ? node
               : NULL;
}

static void lay_way_out(ScriptLayout *layout, DocElement *link, Stretch stretch)
{
    DocElement *to = target_of(layout, link);
    if (to && to == stretch.next) {
        add_exit(layout, doc_element_parent(link), link, to);
        return;
    }
    add_row(layout, SCRIPT_JUMP, link, stretch);
    if (script_node(layout, to))
        script_node(layout, to)->is_jumped_to = TRUE;
}

static void find_option_words(ScriptRow *row, DocElement *to)
{
    DocElement *first = doc_element_first(to, DOC_TAGS(DOC_EFFECTS));
    const gboolean is_spoken =
        !doc_element_get(to, FIELD_LABEL) && doc_element_is(first, DOC_TAGS(DOC_SAY));
    row->holder = is_spoken ? first : to;
    row->field = is_spoken                                  ? FIELD_TEXT
                 : doc_element_is(to, DOC_TAGS(DOC_ACTION)) ? FIELD_LABEL
                                                            : FIELD_TITLE;
}

/* The last way of a branch, if all that it does is go on, or end as the others do. */
static gboolean goes_without_saying(const ScriptLayout *layout, const DocElement *link,
                                    const ScriptNode *node, const DocElement *next)
{
    const DocElement *fork = doc_element_parent(link);
    const gboolean only_ends =
        node && !next && node->links_in == 1 && doc_element_tag(node->card) == DOC_ACTION &&
        !doc_element_child_count(node->card) && !script_card_waits(node->card) &&
        !g_hash_table_contains(layout->marks->ends, node->card);
    return (only_ends || (next && target_of(layout, link) == next)) && !script_is_option(link) &&
           doc_element_says(fork, FIELD_PICK, "first") && !doc_element_get(link, FIELD_WHEN) &&
           doc_link_is_on(link, "done") && !doc_element_after(link, DOC_TAGS(DOC_LINK)) &&
           link != doc_element_first(fork, DOC_TAGS(DOC_LINK));
}

static void lay_chain(ScriptLayout *layout, ScriptNode *node, const DocElement *option,
                      Stretch stretch);

static void lay_branch(ScriptLayout *layout, DocElement *link, Stretch stretch)
{
    ScriptNode *node = under(layout, link, further_in(stretch));
    const DocElement *option = NULL;
    if (!goes_without_saying(layout, link, node, stretch.next)) {
        ScriptRow *row = add_row(layout, script_is_option(link) ? SCRIPT_OPTION : SCRIPT_CONDITION,
                                 link, stretch);
        row->opens = TRUE;
        row->inner = node ? node->card : NULL;
        if (row->sort == SCRIPT_OPTION &&
            doc_element_is(target_of(layout, link), DOC_TAGS(DOC_NODES, DOC_PAGES)))
            find_option_words(row, target_of(layout, link));
        option = row->holder;
    }
    if (node)
        lay_chain(layout, node, option, further_in(stretch));
    else
        lay_way_out(layout, link, further_in(stretch));
}

/* Returns the last card at which its branches meet, which is yet to be laid out; or NULL. */
static ScriptNode *lay_fork(ScriptLayout *layout, ScriptNode *node, Stretch stretch)
{
    ScriptNode *rejoin = node->first_rejoin;
    node->first_exit = layout->exits->len;
    DOC_FOR_CHILDREN (link, node->card, DOC_TAGS(DOC_LINK))
        lay_branch(layout, link, (Stretch){stretch.depth, rejoin ? rejoin->card : stretch.next});
    node->end_exit = layout->exits->len;
    for (; rejoin && rejoin->next_rejoin; rejoin = rejoin->next_rejoin)
        lay_chain(layout, rejoin, NULL, (Stretch){stretch.depth, rejoin->next_rejoin->card});
    return rejoin;
}

static void lay_chain(ScriptLayout *layout, ScriptNode *node, const DocElement *option,
                      Stretch stretch)
{
    for (; node; option = NULL) {
        DocElement *card = node->card;
        DocElement *link = doc_element_first(card, DOC_TAGS(DOC_LINK));
        lay_card(layout, node, option, stretch);
        if (script_is_fork(layout, card)) {
            node = lay_fork(layout, node, stretch);
            continue;
        }
        node = link ? under(layout, link, stretch) : NULL;
        if (!link)
            lay_end(layout, card, stretch);
        else if (!node)
            lay_way_out(layout, link, stretch);
    }
}

static gboolean needs_heading(const ScriptLayout *layout, const ScriptNode *node)
{
    const DocElement *card = node->card;
    const gboolean is_branch =
        node->ways_in == 1 && script_is_fork(layout, doc_element_parent(node->way_in));
    const gboolean is_bare = !doc_element_first(card, DOC_TAGS(DOC_EFFECTS));
    if (node->is_jumped_to || script_has_title(card))
        return TRUE;
    if (node->is_part && (node->rank > 0 || !doc_is_in_scene(card)))
        return TRUE;
    /* Its options would seem to be more of those above it. */
    if (node->is_rejoin && is_bare && script_is_fork(layout, card) &&
        script_is_option(doc_element_first(card, DOC_TAGS(DOC_LINK))))
        return TRUE;
    if (doc_element_tag(card) == DOC_DECISION)
        return !doc_element_first(card, DOC_TAGS(DOC_LINK));
    return !is_branch && (doc_element_get(card, FIELD_WHEN) || doc_element_bool(card, FIELD_ONCE));
}

static void clear_row(gpointer data)
{
    ScriptRow *row = data;
    g_clear_pointer(&row->element, doc_element_unref);
    g_free(row->lead);
    g_free(row->words);
    g_free(row->tail);
}

/* Which cards are jumped to is known only once all have been laid out. */
static void drop_needless_headings(ScriptLayout *layout)
{
    guint kept = 0;
    for (guint i = 0; i < layout->rows->len; i++) {
        ScriptRow row = *script_row(layout->rows, i);
        *script_row(layout->rows, i) = (ScriptRow){0};
        if (row.sort == SCRIPT_HEADING)
            script_node(layout, row.card)->rows_before = kept;
        if (row.sort == SCRIPT_HEADING && !needs_heading(layout, script_node(layout, row.card)))
            clear_row(&row);
        else
            *script_row(layout->rows, kept++) = row;
    }
    g_array_set_size(layout->rows, kept);
}

ScriptLayout *script_layout_new(DocDocument *document, DocElement *page, ScriptMarks *marks)
{
    g_autoptr(GPtrArray) cards = doc_reading_cards(document, page);
    ScriptLayout *layout = g_new(ScriptLayout, 1);
    *layout = (ScriptLayout){document,
                             page,
                             marks,
                             ed_array_new(sizeof(ScriptRow), clear_row),
                             ed_array_new(sizeof(ScriptExit), NULL),
                             g_new0(ScriptNode, cards->len),
                             cards->len,
                             g_hash_table_new(NULL, NULL)};
    for (guint i = 0; i < cards->len; i++) {
        layout->nodes[i] = (ScriptNode){cards->pdata[i], i};
        g_hash_table_insert(layout->by_card, cards->pdata[i], &layout->nodes[i]);
    }
    for (guint i = 0; i < cards->len; i++)
        survey(layout, &layout->nodes[i]);
    for (guint i = 0; i < cards->len; i++) {
        if (layout->nodes[i].is_placed)
            continue;
        layout->nodes[i].is_part = TRUE;
        lay_chain(layout, &layout->nodes[i], NULL, (Stretch){0});
    }
    drop_needless_headings(layout);
    script_word_rows(layout);
    return layout;
}

void script_layout_free(ScriptLayout *layout)
{
    for (guint i = 0; i < layout->node_count; i++)
        g_free(layout->nodes[i].name);
    g_free(layout->nodes);
    g_array_unref(layout->rows);
    g_array_unref(layout->exits);
    g_hash_table_unref(layout->by_card);
    g_free(layout);
}
