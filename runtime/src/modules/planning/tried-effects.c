/* Effects and moves on a scratch copy. Each goes as in run/, where a fault skips one effect. */
#include "base/maths.h"
#include "modules/planning/knowledge.h"
#include "modules/planning/planning.h"
#include "run/effects.h"
#include "run/moves/moves.h"

double tr_try_reading(Trial *trial, Item item)
{
    tr_note_item(trial, item, USE_READ);
    return tr_read_item(trial, item);
}

void tr_try_writing(Trial *trial, Item item, Use use, double value)
{
    const Slot *slot = tr_slot_of_item(&trial->world->state, item);
    /* It may be put back, and is then what it was. */
    if (trial->gambles)
        tr_note_item(trial, item, USE_READ);
    tr_note_item(trial, item, use);
    tr_write_item(trial, item, slot ? tr_slot_clamp(slot, value) : value);
}

static bool has_chance(const Trial *trial, const Expr *expr)
{
    return tr_doubts_of(trial->world->story, expr) & DOUBT_CHANCE;
}

/* NaN if it has chance in it. */
static double try_surely(Trial *trial, const Expr *expr)
{
    return has_chance(trial, expr) ? NAN : tr_try_value(trial, expr);
}

Who tr_try_who(Trial *trial, const Expr *expr)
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
        axes[i] = tr_try_reading(trial, (Item){ITEM_ATTRIBUTE, who, .index = PROPERTY_X + i});
    return (Point){axes[0], axes[1], axes[2]};
}

static void put_at(Trial *trial, Who who, Point point)
{
    const double axes[] = {point.x, point.y, point.z};
    for (uint32_t i = 0; i < 3 && tr_is_finite(point.x + point.y + point.z); i++)
        tr_try_writing(trial, (Item){ITEM_ATTRIBUTE, who, .index = PROPERTY_X + i}, USE_SET,
                       axes[i]);
}

static void try_move(Trial *trial, const Effect *effect)
{
    Who who = tr_try_who(trial, effect->who);
    Who other = tr_try_who(trial, effect->what);
    double by = try_surely(trial, effect->value);
    if (!who || !other || !(by > 0))
        return;
    Point here = position_of(trial, who);
    put_at(trial, who, tr_moved(here, position_of(trial, other), by, effect->away));
}

bool tr_try_movement(Trial *trial, const Node *action, Who goal)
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
        tr_try_writing(trial, (Item){ITEM_ATTRIBUTE, self, .index = kind->properties[kind->facing]},
                       USE_SET, tr_kept(tr_bearing(course.to.x - here.x, course.to.y - here.y)));
    return true;
}

/* ---- Chance ---- */

/* An effect that can go several ways. What counts is that on which all agree, of the ways that do
 * not fail. */
typedef struct {
    Trial *trial;
    uint32_t mark;
    bool is_tried, goes_well;
    VEC(Change) sure;
} Gamble;

static Gamble begin_gamble(Trial *trial)
{
    trial->gambles++;
    return (Gamble){trial, trial->changes.count};
}

/* Takes back the way that has just been tried. False if there is no need to try more. */
static bool weigh_way(Gamble *gamble, bool goes_well)
{
    Trial *trial = gamble->trial;
    for (uint32_t i = gamble->mark; goes_well && !gamble->goes_well && i < trial->changes.count;
         i++) {
        Item item = trial->changes.items[i].item;
        (void)VEC_PUSH(&trial->world->memory, gamble->sure,
                       (Change){item, tr_read_item(trial, item)});
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < gamble->sure.count; i++)
        if (!goes_well ||
            tr_read_item(trial, gamble->sure.items[i].item) == gamble->sure.items[i].value)
            gamble->sure.items[kept++] = gamble->sure.items[i];
    gamble->sure.count = kept;
    gamble->is_tried = true;
    gamble->goes_well |= goes_well;
    tr_undo_trial(trial, gamble->mark);
    return tr_spend(&trial->world->eval, 1) && (kept > 0 || !gamble->goes_well);
}

/* False if every way fails. */
static bool end_gamble(Gamble *gamble)
{
    Trial *trial = gamble->trial;
    trial->gambles--;
    for (uint32_t i = 0; i < gamble->sure.count; i++)
        tr_write_item(trial, gamble->sure.items[i].item, gamble->sure.items[i].value);
    tr_free(&trial->world->memory, gamble->sure.items);
    return gamble->goes_well || !gamble->is_tried;
}

/* ---- Effects ---- */

static bool try_effect(Trial *trial, const Effect *effect);
static bool try_list(Trial *trial, const Effect *first);

static void try_change(Trial *trial, const Effect *effect)
{
    const State *state = &trial->world->state;
    const Expr *place = effect->what;
    Item item = {ITEM_VARIABLE, .index = place->index};
    if (place->op != OP_VARIABLE) {
        item.sort = place->op == OP_RELATION ? ITEM_RELATION : ITEM_ATTRIBUTE;
        item.who = tr_try_who(trial, tr_first(place));
        item.other = place->op == OP_RELATION ? tr_try_who(trial, tr_next(tr_first(place))) : 0;
    }
    if (!tr_is_item(state, item))
        return;
    const Slot *slot = tr_slot_of_item(state, item);
    double value = try_surely(trial, tr_tried_value(state->story, effect));
    if (effect->tag == TAG_ADD)
        value = tr_sum(tr_read_item(trial, item), value);
    if (tr_is_finite(value) && (effect->tag == TAG_ADD || tr_slot_allows(slot, value)))
        tr_try_writing(trial, item, effect->tag == TAG_ADD ? USE_ADD_TO : USE_SET,
                       slot->type == TROUPE_TYPE_NUMBER ? tr_kept(value) : value);
    else if (effect->tag == TAG_ADD)
        tr_note_item(trial, item, USE_READ);
}

static void try_knowledge(Trial *trial, const Effect *effect)
{
    const Node *info = effect->node;
    Item item = {effect->tag == TAG_FORGET ? ITEM_FORGOTTEN : ITEM_KNOWLEDGE,
                 tr_try_who(trial, effect->who), .index = info->index};
    if (!item.who)
        return;
    if (effect->tag == TAG_FORGET || info->parameter_count == 0) {
        tr_try_writing(trial, item, USE_SET, effect->tag != TAG_DROP);
        return;
    }
    Copy copy = {info};
    for (uint32_t i = 0; i < info->parameter_count; i++) {
        copy.bound |= (unsigned)(effect->withs[i] != NULL) << i;
        copy.values[i] = effect->withs[i] ? try_surely(trial, effect->withs[i]) : 0;
        if (isnan(copy.values[i]))
            return;
    }
    tr_try_writing(trial, item, USE_SET,
                   tr_change_knowledge(trial->world, tr_try_reading(trial, item), &copy,
                                       effect->tag == TAG_GIVE));
}

static Item memo_of(const Trial *trial, ItemSort sort, const Effect *effect)
{
    return (Item){sort, trial->world->eval.self, .index = effect->memo};
}

static bool try_side(Trial *trial, const Effect *effect, bool holds)
{
    if (holds && effect->once)
        tr_try_writing(trial, memo_of(trial, ITEM_MEMO, effect), USE_SET, 1);
    return try_list(trial, holds ? effect->body : effect->otherwise);
}

static bool try_branch(Trial *trial, const Effect *effect)
{
    Guess guess = tr_guess_of(trial->world->story, effect);
    if ((effect->once && tr_try_reading(trial, memo_of(trial, ITEM_MEMO, effect)) != 0) ||
        (guess.may && tr_try_value(trial, guess.may) == 0))
        return try_side(trial, effect, false);
    if (guess.must && tr_try_condition(trial, guess.must))
        return try_side(trial, effect, true);
    const Expr *condition = tr_tried_value(trial->world->story, effect);
    if (!has_chance(trial, condition)) {
        double truth = tr_try_value(trial, condition);
        return isnan(truth) || try_side(trial, effect, truth == 1);
    }
    Gamble gamble = begin_gamble(trial);
    if (weigh_way(&gamble, try_side(trial, effect, false)))
        weigh_way(&gamble, try_side(trial, effect, true));
    return end_gamble(&gamble);
}

static bool try_loop(Trial *trial, const Effect *effect)
{
    Evaluator *eval = &trial->world->eval;
    const Expr *where = effect->each->where;
    Members members = tr_members_of(trial->world, effect->each->kind);
    tr_bind(eval, tr_label_of(effect->each), 0);
    double *bound = &eval->bound_values.items[eval->bound_count - 1];
    Gamble gamble = effect->one ? begin_gamble(trial) : (Gamble){0};
    bool goes_on = true;
    for (uint32_t i = 0; i < members.count && goes_on && tr_spend(eval, 1); i++) {
        *bound = tr_member(members, i);
        if (where && try_surely(trial, where) != 1)
            continue;
        goes_on = try_list(trial, effect->body);
        goes_on = effect->one ? weigh_way(&gamble, goes_on) : goes_on;
    }
    eval->bound_count--;
    return effect->one ? end_gamble(&gamble) : goes_on;
}

static bool try_variety(Trial *trial, const Effect *effect)
{
    const Effect *child = effect->body;
    if (!child || tr_is_draw(effect)) {
        Gamble gamble = begin_gamble(trial);
        while (child && weigh_way(&gamble, try_effect(trial, child)))
            child = child->next;
        return end_gamble(&gamble);
    }
    Item memo = memo_of(trial, ITEM_VARIANT, effect);
    double latest = tr_try_reading(trial, memo);
    uint32_t place = 1;
    for (; place <= latest && child->next; place++)
        child = child->next;
    if (place <= latest && effect->order == ORDER_CYCLE) {
        child = effect->body;
        place = 1;
    }
    tr_try_writing(trial, memo, USE_SET, place);
    return try_effect(trial, child);
}

static bool try_effect(Trial *trial, const Effect *effect)
{
    if (!matters(trial, effect->element) || tr_has_ended(trial))
        return true;
    switch (effect->tag) {
    case TAG_SET:
    case TAG_ADD:
        try_change(trial, effect);
        return true;
    case TAG_GIVE:
    case TAG_DROP:
    case TAG_FORGET:
        try_knowledge(trial, effect);
        return true;
    case TAG_MOVE:
        try_move(trial, effect);
        return true;
    case TAG_FINISH:
        tr_try_writing(trial, (Item){ITEM_ENDING}, USE_SET, 1);
        return true;
    case TAG_IF:
        return try_branch(trial, effect);
    case TAG_FOR:
        return try_loop(trial, effect);
    case TAG_VARY:
        return try_variety(trial, effect);
    default:
        return effect->tag != TAG_FAIL;
    }
}

static bool try_list(Trial *trial, const Effect *first)
{
    for (const Effect *effect = first; effect; effect = effect->next)
        if (!try_effect(trial, effect))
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
