/* Which of a story's texts can reach a player's eyes. Those that are only compared, such as moods,
 * need no translator. */
#include "language/language.h"
#include "world/add-ons.h"

/* A holder is a variable, an attribute, a parameter's name or a function. A supply is something
 * that is put in one. */
typedef struct {
    const Expr *expr; /* NULL for a plain text. */
    uint32_t text, next;
} Supply;

typedef struct {
    Memory *memory;
    const TroupeStory *story;
    VEC(uint32_t) firsts; /* By holder: its first supply plus 1, until it is known to be shown. */
    VEC(Supply) supplies;
    VEC(uint32_t) waiting; /* The first supplies of shown holders. */
    Shown shown;
    bool is_showing; /* The second round. */
} Tracer;

static uint32_t holder_of(const TroupeStory *story, Op op, uint32_t index)
{
    uint32_t attributes = story->variables.count;
    uint32_t parameters = attributes + story->properties.count;
    uint32_t functions = parameters + story->parameter_names.list.count;
    return op == OP_VARIABLE                    ? index
           : op == OP_OWN || op == OP_ATTRIBUTE ? attributes + index
           : op == OP_PARAMETER                 ? parameters + index
           : op == OP_FUNCTION                  ? functions + index
                                                : NO_INDEX;
}

static void supply(Tracer *tracer, Op op, uint32_t index, const Expr *expr, double text)
{
    uint32_t holder = holder_of(tracer->story, op, index);
    if (holder >= tracer->firsts.count)
        return;
    Supply added = {expr, (uint32_t)text, tracer->firsts.items[holder]};
    if (VEC_PUSH(tracer->memory, tracer->supplies, added))
        tracer->firsts.items[holder] = tracer->supplies.count;
}

static void supply_value(Tracer *tracer, Op op, uint32_t index, const Expr *value)
{
    if (value && value->type == TROUPE_TYPE_TEXT)
        supply(tracer, op, index, value, 0);
}

static void supply_slot(Tracer *tracer, Op op, uint32_t index, const Slot *slot)
{
    if (slot->type == TROUPE_TYPE_TEXT)
        supply(tracer, op, index, NULL, slot->start);
    for (uint32_t i = 0; i < slot->allowed_count; i++)
        supply(tracer, op, index, NULL, slot->allowed[i]);
}

static void supply_arguments(Tracer *tracer, const Expr *expr)
{
    uint32_t i = 0;
    for (const Expr *operand = expr ? expr->first : NULL; operand; operand = operand->next) {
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
            supply(tracer, OP_ATTRIBUTE, start->property, NULL, start->value);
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
        supply_belongings(tracer, kind->starts, kind->holdings);
    }
    for (uint32_t i = 0; i < story->parts.count; i++)
        supply_belongings(tracer, story->parts.items[i].starts, story->parts.items[i].holdings);
    for (uint32_t i = 0; i < story->functions.count; i++) {
        const Function *function = &story->functions.items[i];
        if (function->returns == TROUPE_TYPE_TEXT)
            supply(tracer, OP_FUNCTION, i, function->formula, function->preview);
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

static void show(Tracer *tracer, const Expr *expr)
{
    tracer->shown.truths |= expr->type == TROUPE_TYPE_BOOL;
    if (expr->type != TROUPE_TYPE_TEXT)
        return;
    if (expr->op == OP_CONSTANT)
        tracer->shown.texts.items[(uint32_t)expr->k] = true;
    for (const Expr *branch = expr->op == OP_IF ? expr->first->next : NULL; branch;
         branch = branch->next)
        show(tracer, branch);
    for (uint32_t i = 0; tr_gives_level(expr) && i <= TROUPE_LEVEL_HIGH; i++)
        tracer->shown.texts.items[tracer->story->levels.allowed[i]] = true;
    show_holder(tracer, tr_reads_attribute(expr) ? OP_ATTRIBUTE : (Op)expr->op, expr->index);
}

static void trace_line(Tracer *tracer, const Expr *line)
{
    if (!tracer->is_showing)
        supply_arguments(tracer, line);
    for (const Expr *piece = line && tracer->is_showing ? line->first : NULL; piece;
         piece = piece->next)
        show(tracer, piece);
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

static void trace_nodes(Tracer *tracer)
{
    for (uint32_t i = 0; i < tracer->story->nodes.count; i++) {
        const Node *node = &tracer->story->nodes.items[i];
        trace_line(tracer, node->label);
        tr_visit_effects(node, trace_effect, tracer);
        /* A menu lists the values of an option's parameters. */
        for (uint32_t j = 0; tracer->is_showing && j < node->parameter_count; j++) {
            if (node->tag == TAG_EVENT)
                break;
            tracer->shown.truths |= node->parameters[j].type == TROUPE_TYPE_BOOL;
            show_holder(tracer, OP_PARAMETER, node->parameters[j].name);
        }
    }
}

Shown tr_find_shown(Memory *memory, const TroupeStory *story)
{
    Tracer tracer = {.memory = memory, .story = story};
    if (VEC_ZEROED(memory, tracer.shown.texts, story->texts.list.count) &&
        VEC_ZEROED(memory, tracer.firsts, holder_of(story, OP_FUNCTION, story->functions.count))) {
        supply_declared(&tracer);
        trace_nodes(&tracer);
        tracer.is_showing = true;
        trace_nodes(&tracer);
    }
    while (tracer.waiting.count > 0) {
        for (uint32_t at = tracer.waiting.items[--tracer.waiting.count]; at;
             at = tracer.supplies.items[at - 1].next) {
            const Supply *found = &tracer.supplies.items[at - 1];
            if (found->expr)
                show(&tracer, found->expr);
            else
                tracer.shown.texts.items[found->text] = true;
        }
    }
    tr_free(memory, tracer.firsts.items);
    tr_free(memory, tracer.supplies.items);
    tr_free(memory, tracer.waiting.items);
    return tracer.shown;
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
}
