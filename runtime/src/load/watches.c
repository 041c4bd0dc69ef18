/* Makes the watches of routines' cards from what a look at them tests, and finds cards' plain ways.
 */
#include "base/numbers.h"
#include "load/expr/assembler.h"

typedef struct {
    Loader *loader;
    const Program *program;
    bool is_simple; /* So far, every part of the condition has had a gauge. */
} Maker;

static const Check *keep(Maker *maker, Check check)
{
    Check *kept = NEW(maker->loader, Check, 1);
    if (!kept)
        return &tr_alert;
    *kept = check;
    return kept;
}

static bool find_distance(const Expr *one, const Expr *other, Check *check)
{
    check->index = other->index;
    check->gauge = other->op == OP_CHARACTER ? GAUGE_DISTANCE
                   : other->op == OP_TARGET  ? GAUGE_DISTANCE_TO_TARGET
                                             : GAUGE_DISTANCE_TO_OWN;
    return one->op == OP_SELF &&
           (other->op == OP_CHARACTER || other->op == OP_TARGET || other->op == OP_OWN);
}

static bool find_gauge(const TroupeStory *story, const Expr *value, Check *check)
{
    const BuiltIn *function = tr_built_in_of(story, (Op)value->op);
    if (function && function->operation == DO_DISTANCE)
        return find_distance(tr_first(value), tr_next(tr_first(value)), check) ||
               find_distance(tr_next(tr_first(value)), tr_first(value), check);
    check->index = value->index;
    check->gauge = value->op == OP_OWN        ? GAUGE_OWN
                   : value->op == OP_VARIABLE ? GAUGE_VARIABLE
                   : value->op == OP_TICK     ? GAUGE_TICK
                                              : GAUGE_ELAPSED;
    return value->type != TROUPE_TYPE_TEXT &&
           (check->gauge != GAUGE_ELAPSED || (function && function->operation == DO_ELAPSED));
}

/* A squared distance is not worked out as carefully as the distance, so it has a wide margin. */
static void square(Check *check)
{
    double margin = fabs(check->high) * 1e-9 + 2e-3;
    double low = check->low - margin;
    double high = check->high + margin;
    check->low = low > 0 ? low * low : -1;
    check->high = high > 0 ? high * high : -1;
    check->same = &tr_alert;
}

/* Only a value on the left and a constant on the right are simple. */
static const Check *compare(Maker *maker, const Expr *test, const Check *if_true,
                            const Check *if_false)
{
    static const uint8_t outcomes[] = {
        [OP_EQUAL] = IF_SAME,    [OP_UNEQUAL] = IF_ABOVE | IF_BELOW,
        [OP_LESS] = IF_BELOW,    [OP_AT_MOST] = IF_BELOW | IF_SAME,
        [OP_GREATER] = IF_ABOVE, [OP_AT_LEAST] = IF_ABOVE | IF_SAME,
    };
    const TroupeStory *story = maker->loader->story;
    bool compares = test->op >= OP_EQUAL && test->op <= OP_AT_LEAST;
    Cell right = compares ? maker->program->code[maker->program->first - test->cell].b
                          : story->first_constant + CONSTANT_ZERO;
    const Expr *value = compares ? tr_first(test) : test;
    unsigned holds = compares ? outcomes[test->op] : IF_ABOVE;
    Check check = {.above = holds & IF_ABOVE ? if_true : if_false,
                   .below = holds & IF_BELOW ? if_true : if_false,
                   .same = holds & IF_SAME ? if_true : if_false};
    maker->is_simple &= right >= story->first_constant && value && find_gauge(story, value, &check);
    if (!maker->is_simple)
        return &tr_alert;
    double number = story->constants.items[right - story->first_constant];
    check.low = -tr_upper_edge(-number);
    check.high = tr_upper_edge(number);
    if (check.gauge == GAUGE_DISTANCE || check.gauge >= GAUGE_DISTANCE_TO_TARGET)
        square(&check);
    return keep(maker, check);
}

static const Check *branch(Maker *maker, const Expr *part, const Check *if_true,
                           const Check *if_false)
{
    const Expr *first = tr_first(part);
    if (part->op == OP_NOT)
        return branch(maker, first, if_false, if_true);
    if (part->op == OP_AND)
        return branch(maker, first, branch(maker, tr_next(first), if_true, if_false), if_false);
    if (part->op == OP_OR)
        return branch(maker, first, if_true, branch(maker, tr_next(first), if_true, if_false));
    return compare(maker, part, if_true, if_false);
}

/* A NULL condition holds. */
static const Check *check_of(Loader *loader, const Expr *condition, const Check *if_true,
                             const Check *if_false)
{
    if (!condition || !tr_only_reads(loader->story, condition))
        return condition ? &tr_alert : if_true;
    Maker maker = {loader, condition->program, true};
    const Check *simple = branch(&maker, condition, if_true, if_false);
    return maker.is_simple ? simple
                           : keep(&maker, (Check){GAUGE_CONDITION, .above = if_true,
                                                  .same = if_false, .condition = condition});
}

static const Check *make_watch(Loader *loader, const Node *card)
{
    const Check *rest = NULL;
    for (uint32_t i = card->link_count; i-- > 0;) {
        const Link *link = &card->links[i];
        if (link->way != WAY_MEANWHILE || !link->to)
            continue;
        const Expr *further = link->is_plain && !link->weight ? link->to->when : NULL;
        rest = check_of(loader, link->when, check_of(loader, further, &tr_alert, rest), rest);
    }
    if (card->extras->goal)
        rest = check_of(loader, card->extras->goal, &tr_alert, rest);
    if (card->extras->until)
        rest = check_of(loader, card->extras->until, &tr_alert, rest);
    return check_of(loader, card->extras->proviso, rest, &tr_alert);
}

static bool is_plain_way(const TroupeStory *story, const Node *card, Way way)
{
    uint32_t counts[2] = {0};
    for (const Link *link = card->links; link < card->links + card->link_count; link++) {
        if (link->way != way)
            continue;
        if (!link->to || !link->is_single || link->weight || !tr_only_reads(story, link->when))
            return false;
        counts[link->fallback]++;
    }
    return counts[false] + counts[true] > 0 &&
           (card->pick == PICK_FIRST || (counts[false] <= 1 && counts[true] <= 1));
}

void tr_make_watches(Loader *loader)
{
    TroupeStory *story = loader->story;
    for (uint32_t i = 0; i < story->nodes.count; i++) {
        Node *node = &story->nodes.items[i];
        if (tr_is_of_routine(node) || tr_runs_routine(node))
            node->extras->watch = node->extras->during ? &tr_alert : make_watch(loader, node);
        for (Way way = 0; node->extras->flow && node->tag != TAG_DECISION && way <= WAY_MEANWHILE;
             way++)
            node->extras->plain_ways |= (uint8_t)(is_plain_way(story, node, way) << way);
    }
}
