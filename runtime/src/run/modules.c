#include "run/modules.h"

#include "run/referee.h"
#include "run/report.h"

/* The pass that the tick has come to, or NULL after the last. */
static Pass *pass_under_way(const World *world)
{
    uint32_t left = world->state.pass;
    FOR_MODULES (module, world->story)
        for (Pass *const *pass = module->passes; *pass; pass++)
            if (left-- == 0)
                return *pass;
    return NULL;
}

bool tr_step_modules(World *world)
{
    for (Pass *pass; (pass = pass_under_way(world)); world->state.pass++, world->state.cursor = 0)
        if (pass(world))
            return true;
    return false;
}

bool tr_is_in_pass(const World *world, Pass *pass)
{
    return world->state.phase == PHASE_MODULES && pass_under_way(world) == pass;
}

bool troupe_world_has_lost_ending(TroupeWorld *world)
{
    return world->story->referee && world->story->referee->has_lost_ending(world);
}

double tr_evaluate_as(World *world, const Expr *expr, Who self, Who target, Origin origin,
                      double fallback)
{
    if (!expr)
        return fallback;
    Who earlier_self = world->eval.self;
    Who earlier_target = world->eval.target;
    uint64_t *stream = world->eval.stream;
    tr_become(world, self);
    world->eval.target = target;
    double value = tr_evaluate(&world->eval, expr);
    if (world->eval.faulted) {
        tr_report_fault(world, &(Node){.id = origin.id, .line = origin.line}, origin.element);
        value = expr->type == TROUPE_TYPE_BOOL ? 0 : fallback;
    }
    tr_become(world, earlier_self);
    world->eval.target = earlier_target;
    world->eval.stream = stream;
    return value;
}

void tr_give_values(World *world, TroupeEvent *event, TroupeType type, const char *first_name,
                    double first, const char *second_name, double second)
{
    event->values = tr_arena_take(&world->memory, &world->out.arena, 2, sizeof *event->values);
    if (!event->values)
        return;
    event->values[event->value_count++] =
        tr_show_in(world, &world->out.arena, type, first, first_name);
    if (second_name)
        event->values[event->value_count++] =
            tr_show_in(world, &world->out.arena, type, second, second_name);
}
