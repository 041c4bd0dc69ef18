/* Reading and changing the items of a scratch copy, and putting them back. */
#include "modules/planning/plans.h"
#include "run/memories.h"

/* ---- Items ---- */

bool tr_is_item(const State *state, Item item)
{
    if (item.sort == ITEM_DEED || item.sort == ITEM_KNOWLEDGE || item.sort == ITEM_FORGOTTEN)
        return item.who != 0;
    if (item.sort != ITEM_ATTRIBUTE && item.sort != ITEM_RELATION)
        return true;
    return state->cast.items[item.who].kind->offsets[item.index] >= 0 &&
           (item.sort == ITEM_ATTRIBUTE || item.other);
}

const Slot *tr_slot_of_item(const State *state, Item item)
{
    if (item.sort == ITEM_VARIABLE)
        return &state->story->variables.items[item.index];
    if (item.sort > ITEM_RELATION)
        return NULL;
    const Kind *kind = state->cast.items[item.who].kind;
    return kind->slots[kind->offsets[item.index]];
}

static uint32_t offset_of(const State *state, Item item)
{
    return (uint32_t)state->cast.items[item.who].kind->offsets[item.index];
}

static double *cell_of(const State *state, Item item)
{
    return state->values.items + (item.sort == ITEM_VARIABLE
                                      ? item.index
                                      : state->cast.items[item.who].row + offset_of(state, item));
}

const Change *tr_latest_change(const Trial *trial, Item item)
{
    for (; trial; trial = trial->outer)
        for (uint32_t i = trial->changes.count; i-- > 0;)
            if (tr_is_same_item(trial->changes.items[i].item, item))
                return &trial->changes.items[i];
    return NULL;
}

static double read_believed(const Trial *trial, Who who, uint32_t offset)
{
    const State *state = &trial->world->state;
    const Character *object = &state->cast.items[who];
    Item item = {ITEM_ATTRIBUTE, who, .index = object->kind->properties[offset]};
    /* Everyone knows where the stage's places are. */
    bool is_known = tr_is_place(state, who) && offset <= PROPERTY_Z;
    return is_known || tr_latest_change(trial, item)
               ? state->values.items[object->row + offset]
               : trial->believer->belief(state, trial->self, who, offset);
}

static double look_through(const Evaluator *eval, Who who, uint32_t offset)
{
    return read_believed(tr_plans(eval->state)->trial, who, offset);
}

static double read_unkept(const Trial *trial, Item item)
{
    World *world = trial->world;
    const Change *change = tr_latest_change(trial, item);
    if (change)
        return change->value;
    if (item.sort == ITEM_FORGOTTEN || item.sort == ITEM_ENDING)
        return 0;
    if (item.sort == ITEM_MEMO || item.sort == ITEM_VARIANT) {
        const Entry *memo =
            tr_table_find(&world->state.facts, tr_fact_key(FACT_MEMO, item.who, 0, item.index));
        return !memo ? 0 : item.sort == ITEM_MEMO ? memo->mask != 0 : (uint32_t)memo->mask;
    }
    const Node *node = &world->story->nodes.items[item.index];
    if (item.sort == ITEM_KNOWLEDGE)
        return tr_read_knowledge(world, item.who, node);
    if (item.sort == ITEM_SPENT) {
        double values[TROUPE_MAX_PARAMETERS];
        tr_way_of_rank(world, node, item.other, values);
        return tr_has_done_so(&world->state, item.who, node, values);
    }
    const Entry *began =
        tr_table_find(&world->state.facts, tr_fact_key(FACT_BEGAN, item.who, 0, item.index));
    return began && node->extras->cooldown->op == OP_CONSTANT &&
           !tr_has_run_out(&world->state, began);
}

double tr_read_item(const Trial *trial, Item item)
{
    const State *state = &trial->world->state;
    switch (item.sort) {
    case ITEM_VARIABLE:
        return *cell_of(state, item);
    case ITEM_ATTRIBUTE:
        return trial->believer ? read_believed(trial, item.who, offset_of(state, item))
                               : *cell_of(state, item);
    case ITEM_RELATION:
        return tr_relation(state, item.who, item.index, item.other);
    case ITEM_DEED:
        return tr_has_done(state, item.who, &state->story->nodes.items[item.index]);
    case ITEM_TIMES:
        return (double)state->times.items[item.index];
    case ITEM_PATIENCE:
        return trial->is_patient;
    case ITEM_TARGET:
        return trial->target;
    case ITEM_PARAMETER:
        return tr_parameter(&trial->world->eval, item.index);
    default:
        return read_unkept(trial, item);
    }
}

static uint64_t fact_of(Item item)
{
    return item.sort == ITEM_RELATION
               ? tr_fact_key(FACT_RELATION, item.who, item.other, item.index)
               : tr_fact_key(FACT_DEEDS, item.who, 0, item.index / DEEDS_IN_A_FACT);
}

static bool is_fact(Item item)
{
    return item.sort == ITEM_RELATION || item.sort == ITEM_DEED;
}

static void put(World *world, Item item, double value)
{
    State *state = &world->state;
    Entry *entry =
        is_fact(item) ? tr_table_put(&world->memory, &state->facts, fact_of(item)) : NULL;
    uint64_t bit = (uint64_t)1 << item.index % DEEDS_IN_A_FACT;
    if (item.sort <= ITEM_ATTRIBUTE)
        *cell_of(state, item) = value;
    else if (item.sort == ITEM_TIMES)
        state->times.items[item.index] = (uint64_t)value;
    else if (entry && item.sort == ITEM_RELATION)
        entry->number = value;
    else if (entry)
        entry->mask = value != 0 ? entry->mask | bit : entry->mask & ~bit;
}

void tr_write_item(Trial *trial, Item item, double value)
{
    World *world = trial->world;
    Change change = {item, value};
    if (item.sort < ITEM_SPENT)
        change.before =
            item.sort <= ITEM_ATTRIBUTE ? *cell_of(&world->state, item) : tr_read_item(trial, item);
    change.was_kept = !is_fact(item) || tr_table_find(&world->state.facts, fact_of(item));
    if (VEC_PUSH(&world->memory, trial->changes, change))
        put(world, item, value);
}

void tr_undo_trial(Trial *trial, uint32_t mark)
{
    World *world = trial->world;
    while (trial->changes.count > mark) {
        const Change *change = &trial->changes.items[--trial->changes.count];
        Entry *added =
            change->was_kept ? NULL : tr_table_find(&world->state.facts, fact_of(change->item));
        if (added)
            tr_table_remove(&world->state.facts, added);
        else if (change->was_kept)
            put(world, change->item, change->before);
    }
}

/* ---- Beginning and ending ---- */

const Module *tr_believer(const State *state, Who who)
{
    FOR_MODULES (module, state->story)
        if (module->has_beliefs && module->has_beliefs(state, who))
            return module;
    return NULL;
}

/* The domains go too, since they have values that stand for those. */
static NEVER_INLINE void forget_holdings(Plans *plans, Memory *memory)
{
    tr_free_holdings(&plans->holdings, memory);
    tr_drop_domains(plans, memory);
}

void tr_begin_trial(World *world, Trial *trial)
{
    Evaluator *eval = &world->eval;
    Plans *plans = tr_plans(&world->state);
    /* Member by member, since clearing all of it first takes as long as the rest. */
    trial->world = world;
    trial->is_patient = false;
    trial->observe = NULL;
    trial->only = NULL;
    trial->believer = tr_believer(&world->state, eval->self);
    memset(&trial->changes, 0, sizeof trial->changes);
    trial->gambles = 0;
    trial->outer = plans->trial;
    trial->self = eval->self;
    trial->target = eval->target;
    trial->bound_count = eval->bound_count;
    trial->peek = tr_begin_peek(world);
    trial->elapsed = eval->elapsed;
    trial->reasons = world->scratch.reasons.arena;
    trial->lens = eval->lens;
    if (RARELY(plans->holdings.sets.count > MOST_HOLDINGS) && !plans->trial && !plans->searched)
        forget_holdings(plans, &world->memory);
    plans->trial = trial;
    eval->knows = tr_would_know;
    world->scratch.reasons.arena = NULL;
    eval->lens = trial->believer ? look_through : NULL;
}

void tr_drop_beliefs(Trial *trial)
{
    trial->believer = NULL;
    trial->world->eval.lens = NULL;
}

void tr_end_trial(Trial *trial)
{
    World *world = trial->world;
    Evaluator *eval = &world->eval;
    tr_undo_trial(trial, 0);
    tr_free(&world->memory, trial->changes.items);
    tr_plans(&world->state)->trial = trial->outer;
    world->scratch.reasons.arena = trial->reasons;
    eval->lens = trial->lens;
    eval->knows = trial->outer ? tr_would_know : NULL;
    eval->self = trial->self;
    eval->target = trial->target;
    eval->bound_count = trial->bound_count;
    eval->elapsed = trial->elapsed;
    tr_end_peek(world, trial->peek);
}

/* ---- Evaluating ---- */

double tr_try_value(Trial *trial, const Expr *expr)
{
    Evaluator *eval = &trial->world->eval;
    double value = tr_evaluate(eval, expr);
    bool faulted = eval->faulted;
    if (trial->observe)
        tr_note_reads(trial, expr);
    eval->faulted = false;
    return faulted ? NAN : value;
}

bool tr_try_condition(Trial *trial, const Expr *condition)
{
    return !condition || tr_try_value(trial, condition) == 1;
}
