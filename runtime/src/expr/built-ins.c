#include "expr/built-ins.h"

#include "base/numeral.h"
#include "base/random.h"
#include "expr/evaluate.h"
#include "state/clock.h"
#include "state/shelves.h"
#include "state/stacks.h"
#include "state/texts.h"

static uint32_t count_values(const Expr *call)
{
    uint32_t count = 0;
    for (const Expr *operand = tr_first(call); operand; operand = tr_next(operand))
        count++;
    return count;
}

/* ---- Numbers ---- */

double tr_follow_curve(Evaluator *eval, const Expr *call, const double *values)
{
    double at = values[0];
    double result = values[2];
    for (const double *point = values + 1, *last = values + count_values(call) - 2; point < last;
         point += 2) {
        double x0 = point[0];
        double y0 = point[1];
        double x1 = point[2];
        double y1 = point[3];
        if (tr_below(x1, x0))
            return tr_fault(eval, call, N_("The points of “%s” do not go from left to right."),
                            NULL);
        if (tr_above(at, x0))
            result = tr_at_least(at, x1) ? y1 : tr_sum((y1 - y0) * (at - x0) / (x1 - x0), y0);
    }
    return tr_finite(eval, call, result);
}

static double absolute(Evaluator *eval, const Expr *call, const double *values)
{
    return fabs(values[0]);
}

static double rounded_down(Evaluator *eval, const Expr *call, const double *values)
{
    return tr_floor(values[0]);
}

static double rounded(Evaluator *eval, const Expr *call, const double *values)
{
    return tr_round(values[0]);
}

static double random_number(Evaluator *eval, const Expr *call, const double *values)
{
    return tr_finite(eval, call,
                     values[0] + (values[1] - values[0]) * tr_random_fraction(eval->stream));
}

static double chance(Evaluator *eval, const Expr *call, const double *values)
{
    return tr_random_fraction(eval->stream) < values[0];
}

/* ---- Texts and the story's functions ---- */

double tr_make_text(Evaluator *eval, const Expr *expr, const char *text)
{
    double value =
        eval->changeable ? tr_text_value(eval->changeable, text) : tr_find_text(eval->state, text);
    if (value >= 0)
        return tr_with_origin(value, ORIGIN_OUTSIDE);
    return tr_fault(eval, expr, N_("“%s” is past the limit of 64 KiB in a text, or 64 MiB in all."),
                    NULL);
}

double tr_join_texts(Evaluator *eval, const Expr *call, const double *values)
{
    if (values[0] == 0 || values[1] == 0)
        return values[0] + values[1];
    eval->joined.count = 0;
    tr_text_put(eval->memory, &eval->joined, tr_text_of(eval->state, values[0]));
    tr_text_put(eval->memory, &eval->joined, tr_text_of(eval->state, values[1]));
    double joined = tr_make_text(eval, call, tr_text_string(&eval->joined));
    bool is_own =
        tr_origin_of(values[0]) != ORIGIN_OUTSIDE && tr_origin_of(values[1]) != ORIGIN_OUTSIDE;
    return is_own ? tr_with_origin(joined, ORIGIN_STORY) : joined;
}

static double text_of_number(Evaluator *eval, const Expr *call, const double *values)
{
    Numeral numeral;
    return tr_make_text(eval, call, tr_full_numeral(&numeral, values[0]));
}

static double number_of_text(Evaluator *eval, const Expr *call, const double *values)
{
    double number = 0;
    if (troupe_parse_number(tr_text_of(eval->state, values[0]), &number))
        return number;
    return tr_fault(eval, call, N_("The text in “%s” is not a number."), NULL);
}

double tr_call_function(Evaluator *eval, const Expr *call, const double *values)
{
    const Function *function = &eval->state->story->functions.items[call->index];
    if (eval->faulted || !tr_spend(eval, 1)) {
        eval->faulted = true;
        return 0;
    }
    if (!function->formula)
        return eval->call_game ? eval->call_game(eval, call, values)
                               : tr_preview_of(eval->state, function);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        eval->cells[function->arguments - (Cell)i] = values[i];
    return tr_evaluate(eval, function->formula);
}

/* ---- Characters ---- */

static double span_through_lens(const Evaluator *eval, Who a, Who b)
{
    double sum = 0;
    for (uint32_t axis = PROPERTY_X; axis <= PROPERTY_Z; axis++) {
        double along = tr_sum(eval->lens(eval, b, axis), -eval->lens(eval, a, axis));
        sum += along * along;
    }
    return sqrt(sum);
}

double tr_distance(Evaluator *eval, const Expr *expr, Who a, Who b)
{
    if (!tr_is_someone(eval, expr, a) || !tr_is_someone(eval, expr, b))
        return 0;
    return tr_finite(eval, expr,
                     eval->lens ? span_through_lens(eval, a, b) : tr_span(eval->state, a, b));
}

static double distance(Evaluator *eval, const Expr *call, const double *values)
{
    return tr_distance(eval, call, (Who)values[0], (Who)values[1]);
}

static const Character *character_in(const Evaluator *eval, const double *values)
{
    return &eval->state->cast.items[(Who)values[0]];
}

static const Kind *kind_in(const Evaluator *eval, const Expr *call)
{
    return &eval->state->story->kinds.items[call->index];
}

static const Node *node_in(const Evaluator *eval, const Expr *call)
{
    return &eval->state->story->nodes.items[call->index];
}

static double is(Evaluator *eval, const Expr *call, const double *values)
{
    return tr_kind_is(character_in(eval, values)->kind, kind_in(eval, call));
}

static double count(Evaluator *eval, const Expr *call, const double *values)
{
    return tr_census(eval->state, kind_in(eval, call)).count;
}

static double any(Evaluator *eval, const Expr *call, const double *values)
{
    Members members = tr_members(eval->state, &eval->rosters, kind_in(eval, call));
    return members.count ? tr_member(members, tr_random_below(eval->stream, members.count)) : 0;
}

static double busy(Evaluator *eval, const Expr *call, const double *values)
{
    return tr_is_busy(character_in(eval, values));
}

static double talking(Evaluator *eval, const Expr *call, const double *values)
{
    return character_in(eval, values)->interaction != 0;
}

static double together(Evaluator *eval, const Expr *call, const double *values)
{
    return tr_together(eval->state, (Who)values[0], (Who)values[1]);
}

static double running(Evaluator *eval, const Expr *call, const double *values)
{
    return tr_is_running(eval->state, (Who)values[0], node_in(eval, call));
}

/* ---- Time ---- */

static double elapsed(Evaluator *eval, const Expr *call, const double *values)
{
    return eval->elapsed;
}

static double hour(Evaluator *eval, const Expr *call, const double *values)
{
    return tr_hour(eval->state);
}

static double day(Evaluator *eval, const Expr *call, const double *values)
{
    return tr_day(eval->state);
}

/* From 22 to 6 goes through midnight. */
static double time_between(Evaluator *eval, const Expr *call, const double *values)
{
    double now = tr_hour(eval->state);
    bool has_begun = tr_at_least(now, values[0]);
    bool has_ended = tr_at_least(now, values[1]);
    return tr_above(values[0], values[1]) ? has_begun || !has_ended : has_begun && !has_ended;
}

static double clock_face(Evaluator *eval, const Expr *call, const double *values)
{
    int minutes = (int)tr_floor(tr_hour(eval->state) * 60) % (24 * 60);
    const char text[] = {(char)('0' + minutes / 600),     (char)('0' + minutes / 60 % 10), ':',
                         (char)('0' + minutes % 60 / 10), (char)('0' + minutes % 10),      0};
    return tr_make_text(eval, call, text + (minutes < 600));
}

/* ---- What has been done and said ---- */

static double times(Evaluator *eval, const Expr *call, const double *values)
{
    return (double)eval->state->times.items[call->index];
}

static double did(Evaluator *eval, const Expr *call, const double *values)
{
    return tr_has_done(eval->state, (Who)values[0], node_in(eval, call));
}

static double recalls(Evaluator *eval, const Expr *call, const double *values, Fact fact)
{
    Who who = (Who)values[0];
    const Node *info = node_in(eval, call);
    uint32_t count = count_values(call) - 1;
    if (RARELY(eval->knows))
        return eval->knows(eval, (int)fact, who, info, values + 1, count);
    return fact == FACT_OWNS ? tr_owns(eval->state, who, info, values + 1, count)
                             : tr_recalls(eval->state, fact, who, info, ANYONE, values + 1, count);
}

static double has(Evaluator *eval, const Expr *call, const double *values)
{
    return recalls(eval, call, values, FACT_OWNS);
}

static double used(Evaluator *eval, const Expr *call, const double *values)
{
    return recalls(eval, call, values, FACT_USED);
}

static double heard(Evaluator *eval, const Expr *call, const double *values)
{
    return recalls(eval, call, values, FACT_HEARD);
}

static double reached(Evaluator *eval, const Expr *call, const double *values)
{
    const Slot *quest = &eval->state->story->variables.items[call->index];
    uint32_t now = tr_text_index(eval->state->values.items[call->index]);
    for (uint32_t i = 0; i < quest->allowed_count; i++)
        if (quest->allowed[i] == tr_text_index(values[0]) || quest->allowed[i] == now)
            return quest->allowed[i] == tr_text_index(values[0]);
    return false;
}

static double said(Evaluator *eval, const Expr *call, const double *values)
{
    return eval->state->said.items[call->index];
}

const BuiltIn tr_built_ins[] = {
    {SIGNATURE(min), .op = OP_MIN},
    {SIGNATURE(max), .op = OP_MAX},
    {SIGNATURE(abs), absolute},
    {SIGNATURE(floor), rounded_down},
    {SIGNATURE(round), rounded},
    {SIGNATURE(text), text_of_number},
    {SIGNATURE(number), number_of_text},
    {SIGNATURE(clamp), .op = OP_CLAMP},
    {SIGNATURE(if), .op = OP_IF},
    {SIGNATURE(curve), .op = OP_CURVE},
    {SIGNATURE(distance), distance, READS_ANYTHING, .operation = DO_DISTANCE},
    {SIGNATURE(is), is},
    {SIGNATURE(count), count},
    {SIGNATURE(busy), busy, READS_DOINGS},
    {SIGNATURE(talking), talking, READS_DOINGS},
    {SIGNATURE(together), together, READS_DOINGS},
    {SIGNATURE(running), running, READS_DOINGS},
    {SIGNATURE(elapsed), elapsed, .operation = DO_ELAPSED},
    {SIGNATURE(hour), hour, READS_ANYTHING, .reads_clock = true},
    {SIGNATURE(day), day, READS_ANYTHING, .reads_clock = true},
    {SIGNATURE(time_between), time_between, READS_ANYTHING, .reads_clock = true},
    {SIGNATURE(clock), clock_face, READS_ANYTHING, .reads_clock = true},
    {SIGNATURE(reached), reached, READS_ANYTHING},
    {SIGNATURE(times), times, READS_DEEDS},
    {SIGNATURE(did), did, READS_DEEDS},
    {SIGNATURE(has), has, READS_KNOWLEDGE},
    {SIGNATURE(used), used, READS_KNOWLEDGE},
    {SIGNATURE(heard), heard, READS_KNOWLEDGE},
    {SIGNATURE(said), said, READS_KNOWLEDGE},
    {SIGNATURE(random), random_number, READS_CHANCE},
    {SIGNATURE(chance), chance, READS_CHANCE},
    {SIGNATURE(any), any, READS_CHANCE},
    {NULL},
};
