#include "run/choices/reasons.h"

#include <string.h>

enum {
    MOST_REASONS = 12,
    MOST_READINGS = 24
};

void troupe_world_explain(TroupeWorld *world, bool on)
{
    world->host.explains = on;
}

const TroupeReason *troupe_event_branch_reasons(const TroupeEvent *event, uint32_t index)
{
    return index < tr_branch_count(event) ? event->branches[index].reasons : NULL;
}

void tr_gather_reasons(World *world, Arena *arena)
{
    world->scratch.reasons = (Reasons){.arena = arena};
    world->eval.explains = true;
}

const TroupeReason *tr_take_reasons(World *world, bool possible)
{
    world->scratch.reasons.arena = NULL;
    world->eval.explains = false;
    return world->scratch.reasons.lists[!possible].first;
}

static const char *describe_parameters(World *world, Arena *arena, Site site)
{
    world->eval.joined.count = 0;
    for (uint32_t i = 0; i < site.bound; i++) {
        const Parameter *parameter = &site.node->parameters[i];
        Numeral numeral;
        tr_text_put(&world->memory, &world->eval.joined, i ? ", " : "");
        tr_text_put(&world->memory, &world->eval.joined,
                    tr_print(world, parameter->type,
                             tr_parameter(&world->eval, tr_label_of(parameter)), &numeral));
    }
    return tr_copy(world, arena, tr_text_string(&world->eval.joined));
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
                                 .self = tr_handle(&world->state, world->eval.self),
                                 .target = tr_handle(&world->state, world->eval.target),
                                 .about = describe_parameters(world, arena, site),
                                 .text = tr_copy(world, arena, text ? text : "")};
    return reason;
}

TroupeReason *tr_add_reason(World *world, TroupeReasonKind kind, Site site, const char *text,
                            bool blocks)
{
    ReasonList *list = &world->scratch.reasons.lists[blocks];
    TroupeReason *reason =
        list->count < MOST_REASONS
            ? tr_new_reason(world, world->scratch.reasons.arena, kind, site, text)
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
    return tr_add_reason(world, kind, site, text, true);
}

TroupeReason *tr_add_ground(World *world, TroupeReasonKind kind, Site site, const char *text)
{
    return world->scratch.reasons.arena ? tr_add_reason(world, kind, site, text, false) : NULL;
}

/* ---- Expressions ---- */

static const char *source_of(World *world, const Expr *expr)
{
    const char *text =
        tr_arena_text(&world->memory, world->scratch.reasons.arena, expr->source, expr->length);
    return text ? text : "";
}

typedef struct {
    const TroupeValue *values[MOST_READINGS];
    uint32_t count;
    const Program *program;
} Readings;

static void add_reading(World *world, Readings *readings, const char *name, TroupeType type,
                        double value)
{
    for (uint32_t i = 0; i < readings->count; i++)
        if (strcmp(readings->values[i]->name, name) == 0)
            return;
    Arena *arena = world->scratch.reasons.arena;
    TroupeValue *reading = readings->count < MOST_READINGS
                               ? tr_arena_take(&world->memory, arena, 1, sizeof *reading)
                               : NULL;
    if (!reading)
        return;
    *reading = tr_show_in(world, arena, type, value, name);
    readings->values[readings->count++] = reading;
}

static double value_of(const World *world, const Expr *expr)
{
    return world->eval.cells[expr->cell];
}

static void read_parts(World *world, Readings *readings, const Expr *expr)
{
    if (readings->count == MOST_READINGS || expr->op == OP_CONSTANT || expr->op == OP_CHARACTER)
        return;
    double value = tr_value_of_part(&world->eval, readings->program, expr);
    if (tr_is_finite(value))
        add_reading(world, readings, source_of(world, expr), (TroupeType)expr->type, value);
    for (const Expr *operand = tr_first(expr); operand; operand = tr_next(operand))
        if (tr_counted(&world->eval, expr, operand))
            read_parts(world, readings, operand);
}

static void tell_of(World *world, TroupeReasonKind kind, const Program *program, const Expr *expr,
                    Site site, bool blocks)
{
    TroupeReason *reason = tr_add_reason(world, kind, site, NULL, blocks);
    if (!reason)
        return;
    reason->text = source_of(world, expr);
    reason->number = value_of(world, expr);
    reason->truth = reason->number != 0;
    Readings readings = {.program = program};
    read_parts(world, &readings, expr);
    const TroupeValue **kept = tr_arena_take(&world->memory, world->scratch.reasons.arena,
                                             readings.count, sizeof(TroupeValue *));
    for (uint32_t i = 0; kept && i < readings.count; i++)
        kept[reason->reading_count++] = readings.values[i];
    reason->readings = kept;
}

/* Tells of the parts that gave the condition its value: one false part of an `and`, all of a false
 * `or`, and the other way round for true. */
static void tell_deciding_parts(World *world, const Program *program, const Expr *expr, Site site,
                                bool blocks)
{
    if (expr->op == OP_NOT) {
        tell_deciding_parts(world, program, tr_first(expr), site, blocks);
    } else if (expr->op == OP_AND || expr->op == OP_OR) {
        bool value = value_of(world, expr) != 0;
        bool first_agrees = (value_of(world, tr_first(expr)) != 0) == value;
        if (first_agrees)
            tell_deciding_parts(world, program, tr_first(expr), site, blocks);
        if (!first_agrees || value == (expr->op == OP_AND))
            tell_deciding_parts(world, program, tr_next(tr_first(expr)), site, blocks);
    } else {
        tell_of(world, TROUPE_REASON_CONDITION, program, expr, site, blocks);
    }
}

double tr_explain(World *world, const Expr *expr, Site site)
{
    double value = tr_evaluate(&world->eval, expr);
    if (world->eval.faulted)
        return value;
    if (expr->type == TROUPE_TYPE_BOOL)
        tell_deciding_parts(world, expr->program, expr, site, value == 0);
    else if (expr->op != OP_CONSTANT || value <= 0)
        tell_of(world, TROUPE_REASON_WEIGHT, expr->program, expr, site, value <= 0);
    return value;
}
