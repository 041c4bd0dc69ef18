/* Runs an expression's program on spans in place of numbers. */
#include "modules/directing/outlook.h"

#include "expr/operations.h"
#include "modules/directing/directing.h"
#include "state/facts.h"
#include "story/origins.h"

/* Stands for no limit, and leaves room to multiply. */
#define FAR 1e150
#define ANYTHING ((Span){-FAR, FAR, UINT64_MAX})

enum {
    MOST_COMPARED = 256 /* Characters. In a larger cast, someone's attribute may be anything. */
};

bool tr_init_outlook(Outlook *outlook, World *world)
{
    const TroupeStory *story = world->story;
    *outlook = (Outlook){world, .trail = {story, &world->memory}};
    return VEC_ZEROED(&world->memory, outlook->nodes, story->nodes.count) &&
           VEC_ZEROED(&world->memory, outlook->plots, tr_director(story)->plot_count + 1) &&
           VEC_ZEROED(&world->memory, outlook->steps, tr_director(story)->step_count + 1) &&
           VEC_ZEROED(&world->memory, outlook->changes,
                      (size_t)story->variables.count + story->properties.count) &&
           VEC_ZEROED(&world->memory, outlook->results, (size_t)(1 - (int64_t)story->lowest_cell));
}

void tr_free_outlook(Outlook *outlook)
{
    FREE_ALL(&outlook->world->memory, outlook->nodes.items, outlook->plots.items,
             outlook->steps.items, outlook->changes.items, outlook->results.items);
    tr_free_trail(&outlook->trail);
}

void tr_expect_of(Outlook *outlook, const Node *node, unsigned what)
{
    if (!node || node == &outlook->world->story->summons)
        return;
    outlook->has_grown |= (what & ~(unsigned)outlook->nodes.items[node->index]) != 0;
    outlook->nodes.items[node->index] |= (uint8_t)what;
}

void tr_arrive_at(Outlook *outlook, const Node *node)
{
    if (node && !(outlook->nodes.items[node->index] & MAY_BEGIN) &&
        tr_may_hold(outlook, node->when))
        tr_expect_of(outlook, node, MAY_DO_ALL);
}

/* ---- Spans ---- */

static Span exactly(double value)
{
    if (!(fabs(value) < FAR))
        return ANYTHING;
    /* What is just short of a whole number counts as equal to it. */
    return (Span){value, value,
                  value >= 0 && value < 1e6 ? (uint64_t)1 << (uint32_t)value % 64 |
                                                  (uint64_t)1 << (uint32_t)(value + 0.01) % 64
                                            : UINT64_MAX};
}

static Span either(Span a, Span b)
{
    if (!a.wholes || !b.wholes)
        return a.wholes ? a : b;
    return (Span){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high,
                  a.wholes | b.wholes};
}

static Span truths(bool may_be_false, bool may_be_true)
{
    return (Span){!may_be_false, may_be_true, UINT64_MAX};
}

static bool is_exact(Span span)
{
    return span.low == span.high;
}

static Span multiply_add(Span a, Span b, Span c)
{
    Span product = either(either(exactly(a.low * b.low), exactly(a.low * b.high)),
                          either(exactly(a.high * b.low), exactly(a.high * b.high)));
    double low = product.low == -FAR || c.low == -FAR ? -FAR : tr_sum(product.low, c.low);
    double high = product.high == FAR || c.high == FAR ? FAR : tr_sum(product.high, c.high);
    return (Span){low, high, UINT64_MAX};
}

static Span compare(unsigned table, Span a, Span b, Span joined)
{
    unsigned most = tr_order(a.high, b.low);
    unsigned least = tr_order(a.low, b.high);
    unsigned orders = (most & IF_ABOVE) | (least & IF_BELOW);
    if (most != IF_BELOW && least != IF_ABOVE && (a.wholes & b.wholes))
        orders |= IF_SAME;
    unsigned rows = (joined.low <= 0 ? orders : 0) | (joined.high > 0 ? orders << WHEN_TRUE : 0);
    return truths(rows & ~table, rows & table);
}

static Span words_of(Span text)
{
    return (Span){text.low > 0 && text.low < 1e9 ? tr_text_index(text.low) : text.low,
                  text.high > 0 && text.high < 1e9 ? tr_text_index(text.high) : text.high,
                  text.wholes};
}

/* ---- Values ---- */

static Span within(Span span, const Slot *slot)
{
    Span kept = {tr_slot_clamp(slot, span.low), tr_slot_clamp(slot, span.high), span.wholes};
    if (kept.low != span.low || kept.high != span.high)
        kept.wholes = UINT64_MAX;
    return kept;
}

static Span variable(const Outlook *outlook, uint32_t index)
{
    const World *world = outlook->world;
    return within(
        either(exactly(world->state.values.items[index]), outlook->changes.items[index].span),
        &world->story->variables.items[index]);
}

/* `other` is none for an attribute. It is empty for one who has no such thing. */
static Span property_of(const Outlook *outlook, Who who, uint32_t property, Who other)
{
    const World *world = outlook->world;
    const Kind *kind = world->state.cast.items[who].kind;
    int32_t offset = kind->offsets[property];
    if (offset < 0)
        return (Span){0};
    if (property < BUILT_IN_PROPERTIES || (uint32_t)offset == kind->facing)
        return ANYTHING;
    const Change *change = &outlook->changes.items[world->story->variables.count + property];
    Span now = exactly(
        other ? tr_relation(&world->state, who, property, other)
              : world->state.values.items[world->state.cast.items[who].row + (uint32_t)offset]);
    return change->who == who || change->who == ANYONE
               ? within(either(now, change->span), kind->slots[offset])
               : now;
}

static bool is_someone(const Outlook *outlook, Span who)
{
    return is_exact(who) && who.low >= 1 && who.low < outlook->world->state.cast.count;
}

static Span attribute(const Outlook *outlook, Span who, uint32_t property)
{
    uint32_t count = outlook->world->state.cast.count;
    Span span = {0};
    if (is_someone(outlook, who))
        span = property_of(outlook, (Who)who.low, property, 0);
    else
        for (Who each = 1; count <= MOST_COMPARED && each < count; each++)
            span = either(span, property_of(outlook, each, property, 0));
    return span.wholes ? span : ANYTHING;
}

static Span cell_of(const Outlook *outlook, Cell cell)
{
    const TroupeStory *story = outlook->world->story;
    uint32_t properties = story->properties.count;
    if (cell < 0)
        return outlook->results.items[-cell];
    if (cell >= story->first_constant)
        return exactly(story->constants.items[cell - story->first_constant]);
    if (cell < CELL_ATTRIBUTES)
        return cell == CELL_TICK ? (Span){(double)outlook->world->state.tick, FAR, UINT64_MAX}
                                 : ANYTHING;
    uint32_t index = (uint32_t)(cell - CELL_ATTRIBUTES);
    return index < 2 * properties ? attribute(outlook, ANYTHING, index % properties)
                                  : variable(outlook, index - 2 * properties);
}

/* ---- Calls ---- */

static Span has_reached(const Outlook *outlook, uint32_t index, Span stage)
{
    const Slot *quest = &outlook->world->story->variables.items[index];
    Span now = words_of(variable(outlook, index));
    bool may_be[2] = {quest->allowed_count == 0, false};
    bool is_past = false;
    for (uint32_t i = 0; i < quest->allowed_count; i++) {
        is_past |= quest->allowed[i] == tr_text_index(stage.low);
        may_be[is_past] |= compare(IF_SAME, now, exactly(quest->allowed[i]), exactly(0)).high > 0;
    }
    return may_be[false] || may_be[true] ? truths(may_be[false], may_be[true]) : ANYTHING;
}

static Span is_under_way(const Outlook *outlook, uint32_t index)
{
    const State *state = &outlook->world->state;
    unsigned may = outlook->plots.items[index];
    bool is_now = tr_plot_under_way(state) == &tr_director(state->story)->plots[index];
    return truths(!is_now || may & (MAY_END | MAY_BE_DROPPED), is_now || may & MAY_BEGIN);
}

static Span has_ended(const Outlook *outlook, uint32_t index)
{
    const State *state = &outlook->world->state;
    bool has = tr_times_of_plot(state, &tr_director(state->story)->plots[index]) > 0;
    return truths(!has, has || outlook->plots.items[index] & MAY_END);
}

/* Only what has been done, what is known and how far a quest or a plot has come are followed. */
static Span result_of_call(const Outlook *outlook, const Instruction *instruction)
{
    World *world = outlook->world;
    const Call *call = &world->story->calls.items[instruction->c];
    const BuiltIn *function = tr_built_in_of(world->story, (Op)call->expr->op);
    Span argument = instruction->detail ? cell_of(outlook, instruction->a) : exactly(0);
    if (!function || instruction->detail > 1 || !is_exact(argument))
        return ANYTHING;
    if (strcmp(function->name, "reached") == 0)
        return has_reached(outlook, call->expr->index, argument);
    if (strcmp(function->name, "in_plot") == 0)
        return is_under_way(outlook, call->expr->index);
    if (strcmp(function->name, "plot_ended") == 0)
        return has_ended(outlook, call->expr->index);
    if (function->reads != READS_DEEDS && strcmp(function->name, "has") != 0)
        return ANYTHING;
    const Node *node = &world->story->nodes.items[call->expr->index];
    unsigned may = outlook->nodes.items[node->index];
    bool is_info = node->tag == TAG_INFO;
    if (is_info && (node->parameter_count > 0 || node->info.role == ROLE_ACTION))
        return ANYTHING;
    double now = call->evaluate(&world->eval, call->expr, &argument.low);
    bool may_rise = is_info ? (may & MAY_BE_GIVEN) || node->info.spreads : may & MAY_BEGIN;
    return (Span){may & MAY_BE_DROPPED ? 0 : now, may_rise ? FAR : now, UINT64_MAX};
}

static Span parameter(const Outlook *outlook, Label label)
{
    for (uint32_t i = 0; outlook->owner && i < outlook->owner->parameter_count; i++)
        if (outlook->players[i] && tr_label_of(&outlook->owner->parameters[i]) == label)
            return exactly(outlook->players[i]);
    return ANYTHING;
}

static Span result_of(const Outlook *outlook, const Instruction *at)
{
    Operation operation = (Operation)at->operation;
    if (operation == DO_CALL)
        return result_of_call(outlook, at);
    if (operation == DO_PARAMETER)
        return parameter(outlook, (Label)at->c);
    if (operation == DO_CHARACTER)
        return exactly(tr_is_vacant(&outlook->world->state, (Who)at->c) ? 0 : at->c);
    Span a = cell_of(outlook, at->a);
    Span b = cell_of(outlook, at->b);
    switch (operation) {
    case DO_MULTIPLY_ADD:
        return multiply_add(a, b, cell_of(outlook, at->c));
    case DO_COMPARE:
        return compare(at->detail, a, b, cell_of(outlook, at->c));
    case DO_COMPARE_TEXTS:
        return compare(at->detail, words_of(a), words_of(b), cell_of(outlook, at->c));
    case DO_SELECT:
        return either(a.high > 0 ? b : (Span){0}, a.low <= 0 ? cell_of(outlook, at->c) : (Span){0});
    case DO_ATTRIBUTE:
        return attribute(outlook, a, (uint32_t)at->c);
    case DO_RELATION:
        a = is_someone(outlook, a) && is_someone(outlook, b)
                ? property_of(outlook, (Who)a.low, (uint32_t)at->c, (Who)b.low)
                : ANYTHING;
        return a.wholes ? a : ANYTHING;
    default:
        return ANYTHING;
    }
}

static Span span_of(Outlook *outlook, const Expr *expr)
{
    const Program *program = expr->program;
    for (uint32_t i = 0; expr->op != OP_CONSTANT && i < program->count; i++)
        outlook->results.items[(Cell)i - program->first] = result_of(outlook, &program->code[i]);
    return cell_of(outlook, expr->cell);
}

bool tr_may_hold(Outlook *outlook, const Expr *expr)
{
    return !expr || span_of(outlook, expr).high > 0;
}

/* ---- Effects ---- */

/* A value that is worked out counts as anything, so that no span grows for ever. */
static Span span_given(Outlook *outlook, const Effect *effect)
{
    if (effect->tag == TAG_SET)
        return effect->value->op == OP_CONSTANT || effect->value->op == OP_CHARACTER
                   ? span_of(outlook, effect->value)
                   : ANYTHING;
    Span by = span_of(outlook, effect->value);
    return (Span){by.low < 0 ? -FAR : FAR, by.high > 0 ? FAR : -FAR, UINT64_MAX};
}

static void expect_change(Outlook *outlook, const Effect *effect)
{
    const Expr *place = effect->what;
    const Expr *owner = tr_first(place);
    Who who = owner && owner->op == OP_CHARACTER ? owner->index : ANYONE;
    Change *change =
        &outlook->changes
             .items[place->index +
                    (place->op == OP_VARIABLE ? 0 : outlook->world->story->variables.count)];
    Change now = {either(change->span, span_given(outlook, effect)),
                  !change->who || change->who == who ? who : ANYONE};
    outlook->has_grown |= now.span.low != change->span.low || now.span.high != change->span.high ||
                          now.span.wholes != change->span.wholes || now.who != change->who;
    *change = now;
}

void tr_expect_effects(Outlook *outlook, const Effect *first)
{
    for (const Effect *effect = first; effect; effect = effect->next) {
        if (effect->tag == TAG_SET || effect->tag == TAG_ADD)
            expect_change(outlook, effect);
        if (effect->tag == TAG_GIVE || effect->tag == TAG_DROP)
            tr_expect_of(outlook, effect->node,
                         effect->tag == TAG_GIVE ? MAY_BE_GIVEN : MAY_BE_DROPPED);
        /* A paced line may have stopped inside a branch whose condition has changed since. */
        Span when = effect->tag == TAG_IF && effect->what && !outlook->world->host.paces_lines
                        ? span_of(outlook, effect->what)
                        : ANYTHING;
        if (when.high > 0)
            tr_expect_effects(outlook, effect->body);
        if (when.low <= 0 || effect->once)
            tr_expect_effects(outlook, effect->otherwise);
    }
}
