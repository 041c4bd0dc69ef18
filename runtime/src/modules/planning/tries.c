/* Actions and effects on a scratch copy. Each goes as in run/, where a fault skips one effect. */
#include "base/maths.h"
#include "modules/planning/planning.h"
#include "run/effects.h"
#include "run/moves/moves.h"
#include "state/facts.h"

static double read_item(Trial *trial, Item item)
{
    tr_note_item(trial, item, USE_READ);
    return tr_read_item(trial, item);
}

static void set_item(Trial *trial, Item item, Use use, double value)
{
    const Slot *slot = tr_slot_of_item(&trial->world->state, item);
    tr_note_item(trial, item, use);
    tr_write_item(trial, item, slot ? tr_slot_clamp(slot, value) : value);
}

/* NaN if it has chance in it. */
static double try_surely(Trial *trial, const Expr *expr)
{
    return tr_has_chance(trial->world->story, expr) ? NAN : tr_try_value(trial, expr);
}

static Who try_who(Trial *trial, const Expr *expr)
{
    double who = expr ? try_surely(trial, expr) : trial->world->eval.self;
    return who >= 1 ? (Who)who : 0;
}

static bool matters(const Trial *trial, uint32_t element)
{
    return !trial->only || tr_table_find(trial->only, (uint64_t)element + 1);
}

/* ---- Positions ---- */

static Point position_of(Trial *trial, Who who)
{
    double axes[3];
    for (uint32_t i = 0; i < 3; i++)
        axes[i] = read_item(trial, (Item){ITEM_ATTRIBUTE, who, .index = PROPERTY_X + i});
    return (Point){axes[0], axes[1], axes[2]};
}

static void put_at(Trial *trial, Who who, Point point)
{
    const double axes[] = {point.x, point.y, point.z};
    for (uint32_t i = 0; i < 3 && tr_is_finite(point.x + point.y + point.z); i++)
        set_item(trial, (Item){ITEM_ATTRIBUTE, who, .index = PROPERTY_X + i}, USE_SET, axes[i]);
}

static void try_move(Trial *trial, const Effect *effect)
{
    Who who = try_who(trial, effect->who);
    Who other = try_who(trial, effect->what);
    double by = try_surely(trial, effect->value);
    if (!who || !other || !(by > 0))
        return;
    Point here = position_of(trial, who);
    put_at(trial, who, tr_moved(here, position_of(trial, other), by, effect->away));
}

static bool try_movement(Trial *trial, const Node *action, Who goal)
{
    const State *state = &trial->world->state;
    const Movement *movement = action->extras->movement;
    Who self = trial->world->eval.self;
    const Route *route = state->cast.items[goal].part->route;
    if (!self || !goal ||
        (movement->how == TROUPE_MOVE_ALONG && route && route->ends != ENDS_BY_STOPPING))
        return false;
    if (!matters(trial, action->element))
        return true;
    Course course = {movement->how, .to = position_of(trial, goal)};
    if (movement->how == TROUPE_MOVE_ALONG && route)
        course.to = route->points[route->count - 1];
    course.within = movement->within ? tr_try_value(trial, movement->within)
                    : route          ? movement->near_a_place
                                     : movement->near_a_character;
    if (isnan(course.within))
        return false;
    course.within = course.within > 0 ? course.within : 0;
    Point here = position_of(trial, self);
    const Kind *kind = state->cast.items[self].kind;
    if (movement->how != TROUPE_MOVE_FACE)
        put_at(trial, self, tr_end_of_course(&course, here));
    else if (kind->facing && (course.to.x != here.x || course.to.y != here.y))
        set_item(trial, (Item){ITEM_ATTRIBUTE, self, .index = kind->properties[kind->facing]},
                 USE_SET, tr_kept(tr_bearing(course.to.x - here.x, course.to.y - here.y)));
    return true;
}

/* ---- Effects ---- */

static bool try_list(Trial *trial, const Effect *first);

static void try_change(Trial *trial, const Effect *effect)
{
    const State *state = &trial->world->state;
    const Expr *place = effect->what;
    Item item = {ITEM_VARIABLE, .index = place->index};
    if (place->op != OP_VARIABLE) {
        item.sort = place->op == OP_RELATION ? ITEM_RELATION : ITEM_ATTRIBUTE;
        item.who = try_who(trial, tr_first(place));
        item.other = place->op == OP_RELATION ? try_who(trial, tr_next(tr_first(place))) : 0;
    }
    if (!tr_is_item(state, item))
        return;
    const Slot *slot = tr_slot_of_item(state, item);
    double value = try_surely(trial, tr_tried_value(state->story, effect));
    if (effect->tag == TAG_ADD)
        value = tr_sum(tr_read_item(trial, item), value);
    if (tr_is_finite(value) && (effect->tag == TAG_ADD || tr_slot_allows(slot, value)))
        set_item(trial, item, effect->tag == TAG_ADD ? USE_ADD_TO : USE_SET,
                 slot->type == TROUPE_TYPE_NUMBER ? tr_kept(value) : value);
    else if (effect->tag == TAG_ADD)
        tr_note_item(trial, item, USE_READ);
}

static bool try_branch(Trial *trial, const Effect *effect)
{
    Item memo = {ITEM_MEMO, trial->world->eval.self, .index = effect->memo};
    double truth = effect->once && read_item(trial, memo) != 0
                       ? 0
                       : try_surely(trial, tr_tried_value(trial->world->story, effect));
    if (truth == 1 && effect->once)
        set_item(trial, memo, USE_SET, 1);
    return isnan(truth) || try_list(trial, truth == 1 ? effect->body : effect->otherwise);
}

/* A draw counts only where there is just one to be drawn. */
static bool try_loop(Trial *trial, const Effect *effect)
{
    Evaluator *eval = &trial->world->eval;
    const Expr *where = effect->each->where;
    Members members = tr_members_of(trial->world, effect->each->kind);
    tr_bind(eval, tr_label_of(effect->each), 0);
    double *bound = &eval->bound_values.items[eval->bound_count - 1];
    bool goes_on = true;
    uint32_t fitting = 0;
    Who last = 0;
    for (uint32_t i = 0; i < members.count && goes_on && tr_spend(eval, 1); i++) {
        *bound = tr_member(members, i);
        if (where && try_surely(trial, where) != 1)
            continue;
        fitting++;
        last = tr_member(members, i);
        goes_on = effect->one || try_list(trial, effect->body);
    }
    *bound = last;
    if (effect->one && fitting == 1)
        goes_on = try_list(trial, effect->body);
    eval->bound_count--;
    return goes_on;
}

static bool try_effect(Trial *trial, const Effect *effect)
{
    switch (effect->tag) {
    case TAG_SET:
    case TAG_ADD:
        try_change(trial, effect);
        return true;
    case TAG_MOVE:
        try_move(trial, effect);
        return true;
    case TAG_IF:
        return try_branch(trial, effect);
    case TAG_FOR:
        return try_loop(trial, effect);
    case TAG_VARY:
        return !effect->body || effect->body->next || try_effect(trial, effect->body);
    default:
        return effect->tag != TAG_FAIL;
    }
}

static bool try_list(Trial *trial, const Effect *first)
{
    for (const Effect *effect = first; effect; effect = effect->next)
        if (matters(trial, effect->element) && !try_effect(trial, effect))
            return false;
    return !trial->world->eval.halted;
}

bool tr_try_effects(Trial *trial, const Effect *first)
{
    Evaluator *eval = &trial->world->eval;
    Implementation *call_game = eval->call_game;
    eval->call_game = NULL;
    bool goes_well = try_list(trial, first);
    eval->call_game = call_game;
    return goes_well;
}

/* ---- Actions ---- */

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
    if (read_item(trial, (Item){ITEM_PATIENCE}) != 0)
        return false;
    if (read_item(trial, (Item){ITEM_COOLING, self, .index = action->index}) != 0)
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
    if (action->broken || (action->action.once && read_item(trial, deed_of(trial, action)) != 0) ||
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
    set_item(trial, times, USE_ADD_TO, tr_read_item(trial, times) + 1);
    if (self)
        set_item(trial, (Item){ITEM_DEED, self, .index = action->index}, USE_SET, 1);
    if (action->action.once && action->parameter_count > 0)
        set_item(trial, deed_of(trial, action), USE_SET, 1);
    if (action->extras->cooldown && read_item(trial, (Item){ITEM_PATIENCE}) == 0 &&
        tr_try_value(trial, action->extras->cooldown) > 0)
        set_item(trial, (Item){ITEM_COOLING, self, .index = action->index}, USE_SET, 1);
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
               : movement->toward ? try_who(trial, movement->toward)
                                  : trial->world->eval.target;
    count_action(trial, action);
    return tr_try_effects(trial, action->effects) &&
           (!is_looked_at || tr_try_condition(trial, extras->proviso)) &&
           (!movement || try_movement(trial, action, goal));
}

bool tr_try_action(Trial *trial, const Node *action)
{
    return tr_try_beginning(trial, action) && tr_try_effects(trial, action->action.done);
}
