#include "core/document/edit/children.h"
#include "core/document/edit/fields.h"
#include "core/document/edit/fits.h"
#include "core/document/edit/flow.h"
#include "core/document/edit/scenes.h"
#include "core/script/cards.h"
#include "core/script/edits.h"
#include "core/script/phrases.h"

/* What a new row has around it. */
typedef struct {
    const ScriptRow *above; /* Its elder sibling, or what it is the first row under; or NULL. */
    gboolean is_under;
    const ScriptRow *below; /* Its younger sibling, or NULL. */
} Gap;

/* A place among effects. */
typedef struct {
    DocElement *parent, *before;
} Spot;

const ScriptRow *script_row_above(const ScriptLayout *layout, guint at, guint depth)
{
    while (at-- > 0) {
        if (script_row(layout->rows, at)->depth <= depth)
            return script_row(layout->rows, at);
    }
    return NULL;
}

guint script_row_end(const ScriptLayout *layout, guint index)
{
    const guint depth = script_row(layout->rows, index)->depth;
    do
        index++;
    while (index < layout->rows->len && script_row(layout->rows, index)->depth > depth);
    return index;
}

static Gap gap_at(const ScriptLayout *layout, guint at)
{
    const guint depth = script_row(layout->rows, at)->depth;
    const ScriptRow *above = script_row_above(layout, at, depth);
    const ScriptRow *below = script_row(layout->rows, at + 1);
    return (Gap){above, above && above->depth < depth,
                 below && below->depth == depth ? below : NULL};
}

static gboolean is_action(const DocElement *card)
{
    return doc_element_is(card, DOC_TAGS(DOC_ACTION));
}

static DocElement *next_effect(const DocElement *effect)
{
    return doc_element_after(effect, DOC_TAGS(DOC_EFFECTS));
}

static Spot start_of(DocElement *parent)
{
    return (Spot){parent, doc_element_first(parent, DOC_TAGS(DOC_EFFECTS))};
}

/* ---- Making room --------------------------------------------------------------------------- */

static Spot room_at_top(const ScriptLayout *layout)
{
    DocElement *first = layout->node_count ? layout->nodes[0].card : NULL;
    const gboolean is_scene = doc_is_in_scene(layout->page);
    if (is_action(first) && !layout->nodes[0].name)
        return start_of(first);
    DocElement *card = script_card_new(layout);
    if (is_scene) {
        script_card_lead(layout, card, first);
        doc_document_set(layout->document, layout->page, FIELD_ROOT, doc_element_id(card));
    } else {
        doc_set_field(layout->document, card, FIELD_TYPE, "start-interaction");
    }
    return (Spot){card};
}

static Spot room_under_link(const ScriptLayout *layout, const ScriptRow *row)
{
    const gboolean is_own = is_action(row->inner) && !script_node(layout, row->inner)->name;
    DocElement *card = is_own ? row->inner : script_card_into(layout, row->element);
    if (row->sort != SCRIPT_OPTION)
        return start_of(card);
    if (is_own && doc_element_is(row->holder, DOC_TAGS(DOC_SAY)))
        return (Spot){card, next_effect(row->holder)};
    /* The option keeps its words, whatever its first line becomes. */
    const char *words = row->holder && !g_str_equal(row->field, FIELD_TITLE)
                            ? doc_element_get(row->holder, row->field)
                            : NULL;
    doc_document_set(layout->document, card, FIELD_LABEL, words ? words : row->words);
    return start_of(card);
}

/* A new card at which the branches of a fork meet. */
static Spot room_after_fork(const ScriptLayout *layout, const Gap *gap)
{
    const ScriptNode *fork = script_node(layout, gap->above->card);
    DocElement *next = gap->above->next;
    if (gap->below && gap->below->card == next && is_action(next) &&
        !script_node(layout, next)->name)
        return start_of(next);
    DocElement *card = script_card_new(layout);
    g_autoptr(GPtrArray) ends = g_ptr_array_new();
    for (guint i = fork->first_exit; i < fork->end_exit; i++) {
        const ScriptExit *way = &g_array_index(layout->exits, ScriptExit, i);
        if (way->next != next)
            continue;
        if (way->link)
            doc_link_lead_to(layout->document, way->link, doc_element_id(card));
        else if (script_card_lead(layout, way->card, card))
            g_ptr_array_add(ends, way->card);
    }
    script_card_lead(layout, card, next);
    script_mark_rejoin(layout, card, fork->card);
    if (g_hash_table_lookup(layout->marks->rejoins, next) == fork->card)
        g_hash_table_remove(layout->marks->rejoins, next);
    script_drop_cards(layout, ends);
    return (Spot){card};
}

static Spot room_at_end(const ScriptLayout *layout, DocElement *card)
{
    if (!is_action(card))
        return (Spot){script_card_before(layout, card)};
    const gboolean goes_on =
        doc_is_in_scene(card) && script_card_waits(card) && !script_is_fork(layout, card);
    return (Spot){goes_on ? script_card_after(layout, card) : card};
}

static Spot make_room(const ScriptLayout *layout, const Gap *gap)
{
    const ScriptRow *above = gap->above;
    if (!above)
        return room_at_top(layout);
    DocElement *element = above->element;
    if (script_row_is_branch(above))
        return gap->is_under ? room_under_link(layout, above) : room_after_fork(layout, gap);
    if (gap->is_under)
        return start_of(element);
    if (above->sort == SCRIPT_JUMP)
        return (Spot){script_card_new(layout)};
    if (above->sort == SCRIPT_HEADING && is_action(element))
        return start_of(element);
    if (doc_element_tag(element) == DOC_ELSE)
        element = doc_element_parent(element);
    if (doc_element_is(element, DOC_TAGS(DOC_EFFECTS)))
        return (Spot){doc_element_parent(element), next_effect(element)};
    return room_at_end(layout, above->card);
}

static DocElement *put(const ScriptLayout *layout, Spot spot, DocElement *effect)
{
    return doc_document_insert(layout->document, spot.parent,
                               spot.before ? (int)doc_element_index(spot.before) : -1, effect);
}

DocElement *script_add_effect(const ScriptLayout *layout, guint at, DocElement *effect)
{
    const Gap gap = gap_at(layout, at);
    return put(layout, make_room(layout, &gap), effect);
}

/* ---- Lines --------------------------------------------------------------------------------- */

/* Whether nothing but this line depends on who performs its card. */
static gboolean has_card_to_itself(const ScriptLayout *layout, const DocElement *line)
{
    const DocElement *card = doc_element_parent(line);
    if (!is_action(card) || doc_element_first(card, DOC_TAGS(DOC_EFFECTS)) != line ||
        next_effect(line) || doc_element_get(card, FIELD_WHEN) || script_card_waits(card) ||
        script_is_fork(layout, card) || doc_option_link(card))
        return FALSE;
    const DocElement *onward = script_card_onward(layout, card);
    return !onward || doc_element_get(onward, FIELD_BY) ||
           (!is_action(onward) && doc_element_get(onward, FIELD_ASKS));
}

void script_set_speaker(const ScriptLayout *layout, DocElement *line, DocElement *who)
{
    DocDocument *document = layout->document;
    DocElement *card = doc_element_closest(line, DOC_TAGS(DOC_NODES));
    if (doc_is_in_scene(card)) {
        who = doc_scene_cast(document, layout->page, who);
        if (has_card_to_itself(layout, line))
            doc_card_set_speaker(document, card, who);
    }
    g_autoptr(DocSpeakers) speakers = doc_speakers_new(document);
    doc_card_set_speaker(document, line, doc_speaker(speakers, card) == who ? NULL : who);
}

/* Whoever spoke last goes on, but an option is answered. NULL if there is no telling. */
static DocElement *likely_speaker(const ScriptLayout *layout, guint at)
{
    g_autoptr(DocSpeakers) speakers = doc_speakers_new(layout->document);
    const DocElement *chooser = NULL;
    for (guint depth = script_row(layout->rows, at)->depth; at-- > 0;) {
        const ScriptRow *row = script_row(layout->rows, at);
        if (row->depth > depth)
            continue;
        depth = row->depth;
        if (row->sort == SCRIPT_OPTION && !chooser)
            chooser = doc_chooser(speakers, row->card);
        if (row->sort == SCRIPT_LINE && row->speaker != chooser &&
            doc_element_is(row->speaker, DOC_TAGS(DOC_ROLE)))
            return row->speaker;
    }
    DOC_FOR_CHILDREN (role, layout->page, DOC_TAGS(DOC_ROLE)) {
        if (role != chooser && !doc_is_player(speakers, role))
            return role;
    }
    return NULL;
}

/* What answers an option has a card of its own, as has each reply of a conversation. */
static gboolean is_answer(const ScriptLayout *layout, Spot spot)
{
    DocElement *card = spot.parent;
    const DocElement *said = doc_element_seek(card, card, DOC_TAGS(DOC_SAY));
    if (spot.before || !is_action(card) || !said)
        return FALSE;
    if (!doc_is_in_scene(card))
        return doc_action_type(card) && !doc_element_first(card, DOC_TAGS(DOC_LINK));
    return !script_is_fork(layout, card) && !script_card_waits(card) &&
           !doc_element_after(said, DOC_TAGS(DOC_LINES)) && doc_option_link(card);
}

DocElement *script_add_line(const ScriptLayout *layout, guint at, DocTag tag)
{
    DocElement *who =
        tag == DOC_SAY && doc_is_in_scene(layout->page) ? likely_speaker(layout, at) : NULL;
    const Gap gap = gap_at(layout, at);
    Spot spot = make_room(layout, &gap);
    if (tag == DOC_SAY && is_answer(layout, spot))
        spot.parent = script_card_after(layout, spot.parent);
    DocElement *line = put(layout, spot, doc_child_new(layout->document, spot.parent, tag, NULL));
    if (who)
        script_set_speaker(layout, line, who);
    return line;
}

/* ---- Forks --------------------------------------------------------------------------------- */

/* What holds the effects among which the row stands; NULL if that is a card, or none. */
static const DocElement *block_around(const Gap *gap)
{
    if (!gap->above || script_row_is_branch(gap->above))
        return NULL;
    const DocElement *block = gap->above->element;
    if (!gap->is_under && doc_element_tag(block) == DOC_ELSE)
        block = doc_element_parent(block);
    if (!gap->is_under)
        block = doc_element_parent(block);
    return doc_element_is(block, DOC_TAGS(DOC_NODES, DOC_PAGES)) ? NULL : block;
}

gboolean script_can_fork(const ScriptLayout *layout, guint at)
{
    const Gap gap = gap_at(layout, at);
    for (const DocElement *block = block_around(&gap);
         block && !doc_element_is(block, DOC_TAGS(DOC_NODES)); block = doc_element_parent(block)) {
        if (!doc_is_in_scene(block) || !doc_element_is(block, DOC_TAGS(DOC_IF, DOC_ELSE)) ||
            doc_element_says(block, FIELD_ONCE, "true"))
            return FALSE;
    }
    if (!gap.above || (script_row_is_branch(gap.above) && !gap.is_under))
        return TRUE;
    return !doc_element_get(script_row_is_branch(gap.above) ? gap.above->inner : gap.above->card,
                            FIELD_USES);
}

/* Has the card end at the spot, and at most go on from there. */
static void cut(const ScriptLayout *layout, Spot spot)
{
    if (doc_is_in_scene(spot.parent) &&
        (spot.before || script_is_fork(layout, spot.parent) ||
         doc_element_get(spot.parent, FIELD_ASKS) || script_card_waits(spot.parent)))
        script_card_split(layout, spot.parent, spot.before);
}

static DocElement *add_case(const ScriptLayout *layout, DocElement *fork, DocElement *block,
                            const DocElement *onward)
{
    DocElement *card = script_card_new(layout);
    for (DocElement *effect; (effect = doc_element_first(block, DOC_TAGS(DOC_EFFECTS)));)
        doc_document_move(layout->document, effect, card, -1);
    script_card_lead(layout, card, onward);
    DocElement *link = doc_link_add(layout->document, fork, doc_element_id(card));
    doc_document_set(layout->document, link, FIELD_WHEN, doc_element_get(block, FIELD_WHEN));
    return card;
}

/* Makes a branch of the outermost `if` around the spot, since only cards can lead anywhere. */
static Spot unfold(const ScriptLayout *layout, Spot spot)
{
    DocDocument *document = layout->document;
    DocElement *card = doc_element_closest(spot.parent, DOC_TAGS(DOC_NODES));
    DocElement *block = spot.parent;
    while (doc_element_parent(block) != card)
        block = doc_element_parent(block);
    DocElement *other = doc_element_first(block, DOC_TAGS(DOC_ELSE));
    cut(layout, (Spot){card, next_effect(block)});
    if (doc_element_first(doc_element_first(card, DOC_TAGS(DOC_LINK)), DOC_TAGS(DOC_WITH)) ||
        (doc_element_first(card, DOC_TAGS(DOC_LINK)) &&
         !is_action(script_card_onward(layout, card))))
        script_card_after(layout, card);
    DocElement *onward = script_card_onward(layout, card);
    script_card_lead(layout, card, NULL);
    DocElement *fork = doc_scene_add_branch(document, card);
    DocElement *first = add_case(layout, fork, block, onward);
    DocElement *second = other || !onward ? add_case(layout, fork, other, onward) : NULL;
    if (!second)
        doc_link_add(document, fork, doc_element_id(onward));
    script_mark_rejoin(layout, onward, fork);
    spot.parent = spot.parent == block ? first : spot.parent == other ? second : spot.parent;
    doc_document_remove(document, block);
    script_drop_card(layout, card);
    return spot;
}

static Spot make_room_on_card(const ScriptLayout *layout, const Gap *gap)
{
    Spot spot = make_room(layout, gap);
    while (!is_action(spot.parent))
        spot = unfold(layout, spot);
    return spot;
}

static DocElement *offer(const ScriptLayout *layout, DocElement *fork, const DocElement *onward)
{
    DocDocument *document = layout->document;
    DocElement *card = script_card_new(layout);
    put(layout, (Spot){card}, doc_child_new(document, card, DOC_SAY, NULL));
    script_card_lead(layout, card, onward);
    if (!doc_is_in_scene(fork))
        g_hash_table_add(layout->marks->forks, doc_element_ref(fork));
    return doc_link_add(document, fork, doc_element_id(card));
}

DocElement *script_after_fork(const ScriptLayout *layout, const ScriptRow *option)
{
    const guint at = (guint)(option - script_row(layout->rows, 0));
    for (const ScriptRow *row = option; script_row_is_branch(row) && row->next == option->next;
         row = row->depth ? script_row_above(layout, at, row->depth - 1) : NULL) {
        for (guint i = 1; i < layout->node_count; i++) {
            const ScriptNode *node = &layout->nodes[i];
            if (node->links_in == 0 && doc_is_in_scene(node->card) &&
                !script_has_title(node->card) &&
                g_hash_table_lookup(layout->marks->rejoins, node->card) == row->card)
                return node->card;
        }
    }
    return option->next;
}

static DocElement *offer_beside(const ScriptLayout *layout, const ScriptRow *row, int side)
{
    DocElement *link = offer(layout, row->card, script_after_fork(layout, row));
    doc_document_move(layout->document, link, row->card,
                      (int)doc_element_index(row->element) + side);
    return link;
}

DocElement *script_add_option(const ScriptLayout *layout, guint at)
{
    DocDocument *document = layout->document;
    const Gap gap = gap_at(layout, at);
    if (gap.above && !gap.is_under && gap.above->sort == SCRIPT_OPTION)
        return offer_beside(layout, gap.above, 1);
    if (gap.below && gap.below->sort == SCRIPT_OPTION)
        return offer_beside(layout, gap.below, 0);
    if (gap.above && gap.above->sort == SCRIPT_HEADING &&
        doc_element_get(gap.above->card, FIELD_ASKS) &&
        !doc_element_first(gap.above->card, DOC_TAGS(DOC_LINK, DOC_EFFECTS)))
        return offer(layout, gap.above->card, gap.above->next);
    if (!script_can_fork(layout, at))
        return NULL;
    const Spot spot = make_room_on_card(layout, &gap);
    DocElement *card = spot.parent;
    if (!doc_is_in_scene(card))
        return offer(layout, card, NULL);

    cut(layout, spot);
    DocElement *way = doc_element_first(card, DOC_TAGS(DOC_LINK));
    DocElement *onward = script_card_onward(layout, card);
    DocElement *menu = doc_scene_add_menu(document, card);
    DocElement *link = offer(layout, menu, NULL);
    if (way)
        doc_document_move(document, way, doc_referred(document, link, FIELD_REF), -1);
    const DocElement *marked = g_hash_table_lookup(layout->marks->rejoins, onward);
    if (!script_node(layout, marked) || !script_is_fork(layout, marked))
        script_mark_rejoin(layout, onward, menu);
    if (script_has_title(card) && doc_element_child_count(card) == 1 && !doc_option_link(card)) {
        doc_document_set(document, menu, FIELD_TITLE, doc_element_get(card, FIELD_TITLE));
        doc_document_set(document, card, FIELD_TITLE, NULL);
    }
    script_drop_card(layout, card);
    return link;
}

/* ---- Jumps and parts ----------------------------------------------------------------------- */

static DocElement *jump(const ScriptLayout *layout, DocElement *card, DocElement *to)
{
    if (!script_is_fork(layout, card))
        script_card_lead(layout, card, to);
    else if (to)
        doc_link_add(layout->document, card, doc_element_id(to));
    if (!to)
        g_hash_table_add(layout->marks->ends, doc_element_ref(card));
    return card;
}

DocElement *script_add_jump(const ScriptLayout *layout, guint at, DocElement *to)
{
    if (!script_can_fork(layout, at))
        return NULL;
    const Gap gap = gap_at(layout, at);
    const Spot spot = make_room_on_card(layout, &gap);
    cut(layout, spot);
    return jump(layout, spot.parent, to);
}

DocElement *script_set_jump(const ScriptLayout *layout, const ScriptRow *row, DocElement *to)
{
    DocElement *card = row->card;
    if (row->element != card && (script_is_fork(layout, card) || !is_action(card))) {
        const ScriptRow *above = row - 1;
        card = script_row_is_branch(above) && above->element == row->element
                   ? room_under_link(layout, above).parent
                   : script_card_into(layout, row->element);
    }
    return jump(layout, card, to);
}

DocElement *script_end_card_at(const ScriptLayout *layout, guint at)
{
    if (!script_can_fork(layout, at))
        return NULL;
    const Gap gap = gap_at(layout, at);
    const Spot spot = make_room_on_card(layout, &gap);
    cut(layout, spot);
    return spot.parent;
}

DocElement *script_add_call(const ScriptLayout *layout, guint at, const DocElement *scene)
{
    DocElement *card = script_end_card_at(layout, at);
    if (card)
        doc_set_field(layout->document, card, FIELD_RUNS, doc_element_id(scene));
    return card;
}

static gboolean is_written_part(const ScriptLayout *layout, const char *name)
{
    for (guint i = 0; i < layout->node_count; i++) {
        const ScriptNode *node = &layout->nodes[i];
        if (node->name && script_same_words(node->name, name) &&
            doc_element_child_count(node->card))
            return TRUE;
    }
    return FALSE;
}

char *script_free_part_name(const ScriptLayout *layout, const char *name)
{
    char *free_name = g_strdup(name);
    for (guint number = 2; is_written_part(layout, free_name); number++) {
        g_free(free_name);
        free_name = g_strdup_printf("%s %u", name, number);
    }
    return free_name;
}

DocElement *script_add_heading(const ScriptLayout *layout, guint at, const char *title)
{
    if (!script_can_fork(layout, at))
        return NULL;
    const Gap gap = gap_at(layout, at);
    DocElement *card = NULL;
    /* Branches that have ended do not run on into it. */
    if (!doc_is_in_scene(layout->page) ||
        (script_row_is_branch(gap.above) && !gap.is_under && !gap.above->next)) {
        card = script_card_new(layout);
    } else {
        const Spot spot = make_room_on_card(layout, &gap);
        card = script_card_split(layout, spot.parent, spot.before);
        doc_document_set(layout->document, card, FIELD_TITLE, title);
        script_drop_card(layout, spot.parent);
    }
    doc_document_set(layout->document, card, FIELD_TITLE, title);
    return card;
}

/* ---- Conditions ---------------------------------------------------------------------------- */

gboolean script_can_add_otherwise(const ScriptLayout *layout, guint at)
{
    const Gap gap = gap_at(layout, at);
    if (!gap.above || gap.is_under || gap.above->sort != SCRIPT_CONDITION)
        return FALSE;
    if (script_row_is_branch(gap.above))
        return doc_element_get(gap.above->element, FIELD_WHEN) &&
               !(gap.below && gap.below->card == gap.above->card);
    return doc_element_tag(gap.above->element) == DOC_IF &&
           !doc_element_first(gap.above->element, DOC_TAGS(DOC_ELSE));
}

static DocElement *add_branch(const ScriptLayout *layout, const ScriptRow *above,
                              const char *condition)
{
    DocDocument *document = layout->document;
    DocElement *unshown = condition ? NULL : doc_element_after(above->element, DOC_TAGS(DOC_LINK));
    if (unshown) {
        script_card_into(layout, unshown);
        return unshown;
    }
    DocElement *card = script_card_new(layout);
    script_card_lead(layout, card, above->next);
    DocElement *link = doc_link_add(document, above->card, doc_element_id(card));
    doc_document_move(document, link, above->card, (int)doc_element_index(above->element) + 1);
    doc_document_set(document, link, condition ? FIELD_WHEN : FIELD_FALLBACK,
                     condition ? condition : "true");
    return link;
}

DocElement *script_add_condition(const ScriptLayout *layout, guint at, const char *condition)
{
    const Gap gap = gap_at(layout, at);
    if (!condition && !script_can_add_otherwise(layout, at))
        return NULL;
    if (!gap.is_under && script_row_is_branch(gap.above) &&
        (!condition || (script_row_is_branch(gap.below) && gap.below->card == gap.above->card)))
        return add_branch(layout, gap.above, condition);
    if (!condition)
        return doc_document_insert(layout->document, gap.above->element, -1,
                                   doc_element_new(DOC_ELSE, NULL));
    return script_add_effect(layout, at, doc_element_new(DOC_IF, FIELD_WHEN, condition, NULL));
}
