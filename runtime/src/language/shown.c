/* Which of a story's texts can reach a player's eyes. Those that are only compared, such as moods,
 * need no translator. */
#include "language/language.h"

/* Something that is put in a holder. */
typedef struct {
    const Expr *expr; /* NULL for a plain text. */
    const double *cell;
    uint32_t text, holder, next;
} Supply;

typedef struct {
    Memory *memory;
    const TroupeStory *story;
    VEC(uint32_t) firsts; /* By holder: its first supply plus 1, until it is known to be shown. */
    VEC(Supply) supplies;
    VEC(uint32_t) waiting; /* The first supplies of shown holders. */
    Table seen;            /* By tr_meaning_key. */
    Shown shown;
    uint32_t node;   /* As a holder. */
    bool is_showing; /* The second round. */
} Tracer;

static uint32_t holder_of(const TroupeStory *story, Op op, uint32_t index)
{
    return op == OP_VARIABLE                    ? tr_holder(story, HOLDER_VARIABLE, index)
           : op == OP_OWN || op == OP_ATTRIBUTE ? tr_holder(story, HOLDER_ATTRIBUTE, index)
           : op == OP_PARAMETER                 ? tr_holder(story, HOLDER_PARAMETER, index)
           : op == OP_FUNCTION                  ? tr_holder(story, HOLDER_FUNCTION, index)
                                                : NO_INDEX;
}

static void supply(Tracer *tracer, Op op, uint32_t index, Supply added)
{
    added.holder = holder_of(tracer->story, op, index);
    if (added.holder >= tracer->firsts.count)
        return;
    added.next = tracer->firsts.items[added.holder];
    if (VEC_PUSH(tracer->memory, tracer->supplies, added))
        tracer->firsts.items[added.holder] = tracer->supplies.count;
}

static void supply_cell(Tracer *tracer, Op op, uint32_t index, const double *cell)
{
    supply(tracer, op, index, (Supply){.cell = cell, .text = tr_text_index(*cell)});
}

static void supply_value(Tracer *tracer, Op op, uint32_t index, const Expr *value)
{
    if (value && value->type == TROUPE_TYPE_TEXT)
        supply(tracer, op, index, (Supply){value});
}

static void supply_slot(Tracer *tracer, Op op, uint32_t index, const Slot *slot)
{
    if (slot->type == TROUPE_TYPE_TEXT && tr_text_index(slot->start))
        supply_cell(tracer, op, index, &slot->start);
    for (uint32_t i = 0; i < slot->allowed_count; i++)
        supply(tracer, op, index, (Supply){.text = slot->allowed[i]});
}

static void supply_arguments(Tracer *tracer, const Expr *expr)
{
    uint32_t i = 0;
    for (const Expr *operand = expr ? tr_first(expr) : NULL; operand; operand = tr_next(operand)) {
        if (expr->op == OP_FUNCTION)
            supply_value(tracer, OP_PARAMETER,
                         tracer->story->functions.items[expr->index].parameters[i++].name, operand);
        supply_arguments(tracer, operand);
    }
}

static void supply_withs(Tracer *tracer, const Node *node, Withs withs)
{
    for (uint32_t i = 0; node && withs && i < node->parameter_count; i++) {
        supply_value(tracer, OP_PARAMETER, node->parameters[i].name, withs[i]);
        supply_arguments(tracer, withs[i]);
    }
}

static void supply_belongings(Tracer *tracer, const Start *start, const Holding *holding)
{
    for (; start; start = start->next)
        if (tracer->story->properties.items[start->property].type == TROUPE_TYPE_TEXT)
            supply_cell(tracer, OP_ATTRIBUTE, start->property, &start->value);
    for (; holding; holding = holding->next)
        supply_withs(tracer, holding->info, holding->withs);
}

static void supply_declared(Tracer *tracer)
{
    const TroupeStory *story = tracer->story;
    for (uint32_t i = 0; i < story->variables.count; i++)
        supply_slot(tracer, OP_VARIABLE, i, &story->variables.items[i]);
    for (uint32_t i = 0; i < story->kinds.count; i++) {
        const Kind *kind = &story->kinds.items[i];
        for (uint32_t j = 0; j < story->properties.count; j++)
            if (kind->offsets[j] >= 0 &&
                (!kind->parent || kind->parent->offsets[j] < 0 ||
                 kind->slots[kind->offsets[j]] != kind->parent->slots[kind->offsets[j]]))
                supply_slot(tracer, OP_ATTRIBUTE, j, kind->slots[kind->offsets[j]]);
        for (uint32_t j = 0; j < story->properties.count; j++)
            if (kind->offsets[j] >= 0 && story->properties.items[j].type == TROUPE_TYPE_TEXT)
                supply_cell(tracer, OP_ATTRIBUTE, j, &kind->row[kind->offsets[j]]);
        supply_belongings(tracer, kind->starts, kind->holdings);
    }
    for (uint32_t i = 0; i < story->parts.count; i++)
        supply_belongings(tracer, story->parts.items[i].starts, story->parts.items[i].holdings);
    for (uint32_t i = 0; i < story->functions.count; i++) {
        const Function *function = &story->functions.items[i];
        if (function->returns == TROUPE_TYPE_TEXT && !function->formula)
            supply_cell(tracer, OP_FUNCTION, i, &function->preview);
        supply_value(tracer, OP_FUNCTION, i, function->formula);
        supply_arguments(tracer, function->formula);
    }
}

static void show_holder(Tracer *tracer, Op op, uint32_t index)
{
    uint32_t holder = holder_of(tracer->story, op, index);
    if (holder < tracer->firsts.count && tracer->firsts.items[holder] &&
        VEC_PUSH(tracer->memory, tracer->waiting, tracer->firsts.items[holder]))
        tracer->firsts.items[holder] = 0;
}

/* Only the loader writes to the cell, while the story is still its own. */
static void note_use(Tracer *tracer, uint32_t text, uint32_t origin, const double *cell)
{
    Entry *entry =
        text ? tr_table_put(tracer->memory, &tracer->seen, tr_meaning_key(text, origin)) : NULL;
    if (!entry)
        return;
    Use use = {text, origin, (double *)cell, !entry->bits};
    Tally *tally = &tracer->shown.tallies.items[text];
    entry->bits = 1;
    *(origin < tr_holder(tracer->story, HOLDER_NAME, 0) ? &tally->texts : &tally->names) +=
        use.is_first;
    (void)VEC_PUSH(tracer->memory, tracer->shown.uses, use);
}

static void show(Tracer *tracer, const Expr *expr, uint32_t holder)
{
    tracer->shown.truths |= expr->type == TROUPE_TYPE_BOOL;
    if (expr->type != TROUPE_TYPE_TEXT)
        return;
    if (expr->op == OP_CONSTANT)
        note_use(tracer, tr_text_index(*tr_constant_of(tracer->story, expr)), holder,
                 tr_constant_of(tracer->story, expr));
    for (const Expr *branch = expr->op == OP_IF ? tr_next(tr_first(expr)) : NULL; branch;
         branch = tr_next(branch))
        show(tracer, branch, holder);
    const Slot *levels = tr_levels_of(tracer->story, expr->op);
    for (uint32_t i = 0; tr_gives_level(tracer->story, expr->op) && i < levels->allowed_count; i++)
        note_use(tracer, levels->allowed[i], ORIGIN_LEVELS, NULL);
    show_holder(tracer, tr_reads_attribute(tracer->story, expr->op) ? OP_ATTRIBUTE : (Op)expr->op,
                expr->index);
}

static bool inserts(const Piece *piece, uint32_t value)
{
    for (; piece; piece = piece->next) {
        if (piece->kind == PIECE_VALUE && piece->value == value)
            return true;
        for (const Case *at = piece->cases; at; at = at->next)
            if (inserts(at->pieces, value))
                return true;
    }
    return false;
}

/* What only selects a case is not shown. */
static void trace_line(Tracer *tracer, const Expr *line)
{
    if (!tracer->is_showing)
        supply_arguments(tracer, line);
    if (!line || !tracer->is_showing)
        return;
    const Piece *pieces = tr_pieces_of(tracer->story, line);
    uint32_t value = 0;
    for (const Expr *piece = tr_first(line); piece; piece = tr_next(piece))
        if (piece->op != OP_WORDS && (!pieces || inserts(pieces, value++)))
            show(tracer, piece, tracer->node);
}

static void trace_effect(const Effect *effect, void *user)
{
    Tracer *tracer = user;
    if (effect->tag == TAG_SAY || effect->tag == TAG_NARRATE)
        trace_line(tracer, effect->what);
    if (tracer->is_showing)
        return;
    if (effect->tag == TAG_SET && effect->what) {
        supply_value(tracer, (Op)effect->what->op, effect->what->index, effect->value);
        supply_arguments(tracer, effect->value);
    }
    supply_withs(tracer, effect->node, effect->withs);
}

/* A parameter that is carried over from the caller has its name, and so its holder. */
static void trace_extras(Tracer *tracer, const Node *node)
{
    if (!tracer->is_showing)
        supply_withs(tracer, node->extras->runs, node->extras->withs);
    for (uint32_t i = 0; node->extras->links && i < node->link_count; i++) {
        trace_line(tracer, node->extras->links[i].hint);
        if (!tracer->is_showing)
            supply_withs(tracer, node->links[i].to, node->extras->links[i].withs);
    }
}

static void trace_nodes(Tracer *tracer)
{
    for (uint32_t i = 0; i < tracer->story->nodes.count; i++) {
        const Node *node = &tracer->story->nodes.items[i];
        const Node *holder = node->tag == TAG_SETUP ? tracer->story->setups.items[0] : node;
        tracer->node = tr_holder(tracer->story, HOLDER_NODE, holder->index);
        trace_line(tracer, node->label);
        tr_visit_effects(node, trace_effect, tracer);
        trace_extras(tracer, node);
        /* A menu lists the values of an option's parameters. */
        for (uint32_t j = 0; tracer->is_showing && j < node->parameter_count; j++) {
            if (node->tag == TAG_EVENT || tr_is_flow(node))
                break;
            tracer->shown.truths |= node->parameters[j].type == TROUPE_TYPE_BOOL;
            show_holder(tracer, OP_PARAMETER, node->parameters[j].name);
        }
    }
}

static void show_names(Tracer *tracer)
{
    const TroupeStory *story = tracer->story;
    for (uint32_t i = 0; i < story->parts.count; i++) {
        const Part *part = &story->parts.items[i];
        const double *name = part->crowd ? NULL : &part->name;
        if (name)
            note_use(tracer, tr_text_index(*name), tr_holder(story, HOLDER_NAME, i), name);
    }
    show_holder(tracer, OP_ATTRIBUTE, PROPERTY_NAME);
}

Shown tr_find_shown(Memory *memory, const TroupeStory *story)
{
    Tracer tracer = {.memory = memory, .story = story};
    if (VEC_ZEROED(memory, tracer.shown.tallies, story->texts.list.count) &&
        VEC_ZEROED(memory, tracer.firsts, tr_holder(story, HOLDER_NODE, 0))) {
        supply_declared(&tracer);
        trace_nodes(&tracer);
        tracer.is_showing = true;
        trace_nodes(&tracer);
        show_names(&tracer);
    }
    while (tracer.waiting.count > 0) {
        for (uint32_t at = tracer.waiting.items[--tracer.waiting.count]; at;
             at = tracer.supplies.items[at - 1].next) {
            const Supply *found = &tracer.supplies.items[at - 1];
            if (found->expr)
                show(&tracer, found->expr, found->holder);
            else
                note_use(&tracer, found->text, found->holder, found->cell);
        }
    }
    FREE_ALL(memory, tracer.firsts.items, tracer.supplies.items, tracer.waiting.items,
             tracer.seen.entries.items);
    return tracer.shown;
}

void tr_free_shown(Memory *memory, Shown *shown)
{
    FREE_ALL(memory, shown->uses.items, shown->tallies.items);
}

static void visit_from(const Effect *effect, void (*visit)(const Effect *, void *), void *user)
{
    for (; effect; effect = effect->next) {
        visit(effect, user);
        visit_from(effect->body, visit, user);
        visit_from(effect->otherwise, visit, user);
    }
}

void tr_visit_effects(const Node *node, void (*visit)(const Effect *effect, void *user), void *user)
{
    visit_from(node->effects, visit, user);
    if (node->tag == TAG_ACTION)
        visit_from(node->action.done, visit, user);
    visit_from(node->extras->during, visit, user);
    visit_from(node->extras->failed, visit, user);
}
