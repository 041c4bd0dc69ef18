/* Actions on a scratch copy. Each goes as in run/. */
#include "base/maths.h"
#include "modules/planning/planning.h"
#include "state/facts.h"

static bool try_parameter(Trial *trial, const Parameter *parameter, double value)
{
    Evaluator *eval = &trial->world->eval;
    double reach = parameter->within ? tr_try_value(trial, parameter->within) : 0;
    tr_bind(eval, tr_label_of(parameter), value);
    if (parameter->within) {
        tr_note_position(trial, eval->self);
        tr_note_position(trial, (Who)value);
        double distance = tr_distance(eval, parameter->within, eval->self, (Who)value);
        bool is_in_reach = !eval->faulted && tr_at_most(distance, reach);
        eval->faulted = false;
        if (!is_in_reach)
            return false;
    }
    return tr_try_condition(trial, parameter->where);
}

static Item deed_of(Trial *trial, const Node *action)
{
    World *world = trial->world;
    if (action->parameter_count == 0)
        return (Item){ITEM_DEED, world->eval.self, .index = action->index};
    return (Item){ITEM_SPENT, world->eval.self,
                  tr_rank_of_way(world, action, tr_latest(&world->eval, action)), action->index};
}

static bool is_cooling(Trial *trial, const Node *action)
{
    const State *state = &trial->world->state;
    Who self = trial->world->eval.self;
    const Expr *cooldown = action->extras->cooldown;
    if (tr_try_reading(trial, (Item){ITEM_PATIENCE}) != 0)
        return false;
    if (tr_try_reading(trial, (Item){ITEM_COOLING, self, .index = action->index}) != 0)
        return true;
    if (cooldown->op == OP_CONSTANT)
        return false;
    tr_note_item(trial, (Item){0}, USE_OPAQUE);
    const Entry *began =
        tr_table_find(&state->facts, tr_fact_key(FACT_BEGAN, self, 0, action->index));
    double since = began ? (double)state->tick - began->number : 0;
    return began && !(tr_ceiling(tr_try_value(trial, cooldown)) <= since);
}

bool tr_try_entering(Trial *trial, const Node *action, const double *values)
{
    Evaluator *eval = &trial->world->eval;
    eval->elapsed = 0;
    for (uint32_t i = 0; i < action->parameter_count; i++)
        if (!try_parameter(trial, &action->parameters[i], values[i]))
            return false;
    if (action->broken ||
        (action->action.once && tr_try_reading(trial, deed_of(trial, action)) != 0) ||
        (action->extras->cooldown && is_cooling(trial, action)))
        return false;
    double target =
        action->action.target ? tr_try_value(trial, action->action.target) : eval->target;
    if (isnan(target))
        return false;
    eval->target = (Who)target;
    return tr_try_condition(trial, action->when) &&
           (!action->weight || tr_try_value(trial, action->weight) > 0);
}

static void count_action(Trial *trial, const Node *action)
{
    Who self = trial->world->eval.self;
    Item times = {ITEM_TIMES, .index = action->index};
    tr_try_writing(trial, times, USE_ADD_TO, tr_read_item(trial, times) + 1);
    if (self)
        tr_try_writing(trial, (Item){ITEM_DEED, self, .index = action->index}, USE_SET, 1);
    if (action->action.once && action->parameter_count > 0)
        tr_try_writing(trial, deed_of(trial, action), USE_SET, 1);
    if (action->extras->cooldown && tr_try_reading(trial, (Item){ITEM_PATIENCE}) == 0 &&
        tr_try_value(trial, action->extras->cooldown) > 0)
        tr_try_writing(trial, (Item){ITEM_COOLING, self, .index = action->index}, USE_SET, 1);
}

bool tr_try_beginning(Trial *trial, const Node *action)
{
    const Extras *extras = action->extras;
    const Movement *movement = extras->movement;
    bool is_looked_at =
        extras->proviso &&
        (movement || (action->action.takes && tr_try_value(trial, action->action.takes) > 1));
    if (movement && !movement->toward)
        tr_note_item(trial, (Item){ITEM_TARGET}, USE_READ);
    Who goal = !movement          ? 0
               : movement->toward ? tr_try_who(trial, movement->toward)
                                  : trial->world->eval.target;
    count_action(trial, action);
    if (!tr_try_effects(trial, action->effects))
        return false;
    return tr_has_ended(trial) || ((!is_looked_at || tr_try_condition(trial, extras->proviso)) &&
                                   (!movement || tr_try_movement(trial, action, goal)));
}

bool tr_try_action(Trial *trial, const Node *action)
{
    return tr_try_beginning(trial, action) && tr_try_effects(trial, action->action.done);
}
