#include "debug/reasons.h"

#include <string.h>

enum {
    MOST_REASONS = 12,
    MOST_READINGS = 24
};

void troupe_world_explain(TroupeWorld *world, bool on)
{
    world->explains = on;
}

const TroupeReason *troupe_event_branch_reasons(const TroupeEvent *event, uint32_t index)
{
    return index < event->branch_count ? event->branches[index].reasons : NULL;
}

void tr_gather_reasons(World *world, Arena *arena)
{
    world->reasons = (Reasons){.arena = arena};
}

const TroupeReason *tr_take_reasons(World *world, bool possible)
{
    world->reasons.arena = NULL;
    return world->reasons.lists[!possible].first;
}

static const char *describe_parameters(World *world, Arena *arena, Site site)
{
    world->joined.count = 0;
    for (uint32_t i = 0; i < site.bound; i++) {
        const Parameter *parameter = &site.node->parameters[i];
        Numeral numeral;
        tr_text_put(&world->memory, &world->joined, i ? ", " : "");
        tr_text_put(&world->memory, &world->joined,
                    tr_print(world, parameter->type, tr_parameter(world, tr_label_of(parameter)),
                             &numeral));
    }
    return tr_copy(world, arena, tr_text_string(&world->joined));
}

TroupeReason *tr_new_reason(World *world, Arena *arena, TroupeReasonKind kind, Site site,
                            const char *text)
{
    TroupeReason *reason = tr_arena_take(&world->memory, arena, 1, sizeof *reason);
    if (reason)
        *reason = (TroupeReason){.kind = kind,
                                 .blocks = true,
                                 .node = site.node->id,
                                 .element = site.element,
                                 .self = tr_handle(world, world->self),
                                 .target = tr_handle(world, world->target),
                                 .about = describe_parameters(world, arena, site),
                                 .text = tr_copy(world, arena, text ? text : "")};
    return reason;
}

static TroupeReason *add_reason(World *world, TroupeReasonKind kind, Site site, const char *text,
                                bool blocks)
{
    ReasonList *list = &world->reasons.lists[blocks];
    TroupeReason *reason = list->count < MOST_REASONS
                               ? tr_new_reason(world, world->reasons.arena, kind, site, text)
                               : NULL;
    if (!reason)
        return NULL;
    reason->blocks = blocks;
    if (list->count++)
        list->last->next = reason;
    else
        list->first = reason;
    return list->last = reason;
}

TroupeReason *tr_add_obstacle(World *world, TroupeReasonKind kind, Site site, const char *text)
{
    return add_reason(world, kind, site, text, true);
}

/* ---- Expressions ---- */

void tr_note_value(World *world, const Expr *expr, double value)
{
    (void)VEC_PUSH(&world->memory, world->notes, (Note){expr, value});
}

/* NULL for a constant, or a part that was skipped. */
static const Note *note_on(const World *world, const Expr *expr)
{
    for (uint32_t i = 0; i < world->notes.count; i++)
        if (world->notes.items[i].expr == expr)
            return &world->notes.items[i];
    return NULL;
}

static const char *source_of(World *world, const Expr *expr)
{
    const char *text =
        tr_arena_text(&world->memory, world->reasons.arena, expr->source, expr->length);
    return text ? text : "";
}

typedef struct {
    const TroupeValue *values[MOST_READINGS];
    uint32_t count;
} Readings;

static void add_reading(World *world, Readings *readings, const char *name, TroupeType type,
                        double value)
{
    for (uint32_t i = 0; i < readings->count; i++)
        if (strcmp(readings->values[i]->name, name) == 0)
            return;
    Arena *arena = world->reasons.arena;
    TroupeValue *reading = readings->count < MOST_READINGS
                               ? tr_arena_take(&world->memory, arena, 1, sizeof *reading)
                               : NULL;
    if (!reading)
        return;
    *reading = tr_show_in(world, arena, type, value, name);
    readings->values[readings->count++] = reading;
}

static void read_parts(World *world, Readings *readings, const Expr *expr)
{
    const Note *note = readings->count < MOST_READINGS ? note_on(world, expr) : NULL;
    if (!note)
        return;
    add_reading(world, readings, source_of(world, expr), expr->type, note->value);
    if (expr->op == OP_OWN && expr->depth > 1) {
        /* The attribute has been fused into a sum, and has no note of its own. */
        world->joined.count = 0;
        tr_text_put(&world->memory, &world->joined, "self.");
        tr_text_put(&world->memory, &world->joined,
                    world->story->property_names.list.items[expr->index]);
        add_reading(world, readings,
                    tr_copy(world, world->reasons.arena, tr_text_string(&world->joined)),
                    expr->type, world->own_row[world->own_offsets[expr->index]]);
    }
    for (const Expr *operand = expr->first; operand; operand = operand->next)
        read_parts(world, readings, operand);
}

static double value_of(const World *world, const Expr *expr)
{
    const Note *note = note_on(world, expr);
    return note ? note->value : expr->k;
}

static void tell_of(World *world, TroupeReasonKind kind, const Expr *expr, Site site, bool blocks)
{
    TroupeReason *reason = add_reason(world, kind, site, NULL, blocks);
    if (!reason)
        return;
    reason->text = source_of(world, expr);
    reason->number = value_of(world, expr);
    reason->truth = reason->number != 0;
    Readings readings = {0};
    read_parts(world, &readings, expr);
    const TroupeValue **kept =
        tr_arena_take(&world->memory, world->reasons.arena, readings.count, sizeof(TroupeValue *));
    for (uint32_t i = 0; kept && i < readings.count; i++)
        kept[reason->reading_count++] = readings.values[i];
    reason->readings = kept;
}

/* Tells of the parts that gave the condition its value: one false part of an `and`, all of a false
 * `or`, and the other way round for true. */
static void tell_deciding_parts(World *world, const Expr *expr, Site site, bool blocks)
{
    if (expr->op == OP_NOT) {
        tell_deciding_parts(world, expr->first, site, blocks);
    } else if (expr->op == OP_AND || expr->op == OP_OR) {
        bool value = value_of(world, expr) != 0;
        bool first_agrees = (value_of(world, expr->first) != 0) == value;
        if (first_agrees)
            tell_deciding_parts(world, expr->first, site, blocks);
        if (!first_agrees || value == (expr->op == OP_AND))
            tell_deciding_parts(world, expr->first->next, site, blocks);
    } else {
        tell_of(world, TROUPE_REASON_CONDITION, expr, site, blocks);
    }
}

double tr_explain(World *world, const Expr *expr, Site site)
{
    /* With no offsets, the inline forms go the long way round too, and are noted. */
    const int32_t *offsets = world->own_offsets;
    world->own_offsets = world->story->no_kind.offsets;
    world->notes.count = 0;
    world->noting = true;
    double value = tr_evaluate(world, expr);
    world->noting = false;
    world->own_offsets = offsets;

    if (world->faulted)
        return value;
    if (expr->type == TROUPE_TYPE_BOOL)
        tell_deciding_parts(world, expr, site, value == 0);
    else if (expr->op != OP_CONSTANT || value <= 0)
        tell_of(world, TROUPE_REASON_WEIGHT, expr, site, value <= 0);
    return value;
}
