/* Finding the example that is most like the present, and saying how. */
#include "modules/judging/judging.h"
#include "run/cast.h"
#include "run/choices/reasons.h"

/* Likeness is counted in these, and each place in the order of ties takes off one of the next. All
 * of those together are less than a grain, and one is more than numbers that count as equal differ.
 */
#define GRAIN 0x1p-24
#define TIE_STEP 0x1p-39
/* What a link without examples weighs, which is less than any with one. */
#define LAST_OF_ALL (GRAIN / 4)

typedef struct {
    const double *values; /* NULL if there is none. */
    uint32_t row;
    double likeness, standing;
} Nearest;

void tr_read_situation(World *world, const Casebook *book, double *values)
{
    for (uint32_t i = 0; i < book->aspect_count; i++) {
        const Aspect *aspect = &book->aspects[i];
        double value = tr_evaluate_or(&world->eval, aspect->value, UNSAID);
        values[i] = tr_faulted(world, book->node, aspect->element) ? UNSAID : value;
    }
}

double tr_unlikeness(const Aspect *aspect, double now, double then)
{
    if (now == UNSAID || then == UNSAID || tr_same_value(aspect->value->type, now, then))
        return 0;
    if (aspect->value->type != TROUPE_TYPE_NUMBER)
        return 1;
    /* Halves, since the difference of two finite numbers may not be one. */
    double low = fmin(now, then) / 2;
    double high = fmax(now, then) / 2;
    double span = aspect->least < aspect->most
                      ? fmax(high, aspect->most / 2) - fmin(low, aspect->least / 2)
                      : fmax(high, 0) - fmin(low, 0);
    return span > 0 ? (high - low) / span : 0;
}

static void consider(const Casebook *book, const double *now, Nearest rival, uint32_t order,
                     Nearest *nearest)
{
    double distance = 0;
    double whole = 0;
    for (uint32_t i = 0; i < book->aspect_count; i++) {
        const Aspect *aspect = &book->aspects[i];
        double share = aspect->importance / MOST_ASPECTS;
        distance += share * tr_unlikeness(aspect, now[i], rival.values[i]);
        whole += share;
    }
    rival.likeness = whole > 0 ? 1 - distance / whole : 1;
    rival.standing = fmax(floor(rival.likeness / GRAIN + 0.5), 1) * GRAIN - order * TIE_STEP;
    if (rival.standing > nearest->standing)
        *nearest = rival;
}

static Nearest find_nearest(World *world, const Casebook *book, const double *now, const char *ref)
{
    const State *state = &world->state;
    Nearest nearest = {.standing = LAST_OF_ALL};
    uint32_t order = 0;
    for (; order < book->example_count; order++) {
        const Example *example = &book->examples[order];
        if (example->ref == ref)
            consider(book, now, (Nearest){example->values, example->row}, order, &nearest);
    }
    Who who = book->keeps ? world->eval.self : 0;
    FOR_PRECEDENTS(at, state, who)
    {
        const Precedent *kept = tr_precedent_at(state, who, at);
        if (tr_book_of(state, kept) != book || kept->action != 0)
            continue;
        if (world->story->ids.list.items[(size_t)kept->ref] == ref)
            consider(book, now, (Nearest){kept->values}, order, &nearest);
        order++;
    }
    tr_spend(&world->eval, 1 + order / 4);
    return nearest;
}

/* ---- Reasons ---- */

static const char *literal_of(World *world, TroupeType type, double value, Numeral *numeral)
{
    switch (type) {
    case TROUPE_TYPE_NUMBER:
        return tr_full_numeral(numeral, value);
    case TROUPE_TYPE_BOOL:
        return value != 0 ? "true" : "false";
    case TROUPE_TYPE_TEXT:
        return tr_text_of(&world->state, value);
    default:
        return tr_character_id(world, (Who)value);
    }
}

static void give_readings(World *world, TroupeReason *reason, const TroupeValue *values,
                          uint32_t count)
{
    Arena *arena = world->scratch.reasons.arena;
    TroupeValue *copies = tr_arena_take(&world->memory, arena, count, sizeof *copies);
    const TroupeValue **readings =
        tr_arena_take(&world->memory, arena, count, sizeof(TroupeValue *));
    for (uint32_t i = 0; copies && readings && i < count; i++) {
        copies[i] = values[i];
        readings[reason->reading_count++] = &copies[i];
    }
    reason->readings = readings;
}

static void tell_situation(World *world, TroupeReason *reason, const Casebook *book,
                           const double *now)
{
    TroupeValue values[MOST_ASPECTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < book->aspect_count; i++) {
        const Aspect *aspect = &book->aspects[i];
        Numeral numeral;
        if (now[i] != UNSAID)
            values[count++] = (TroupeValue){
                TROUPE_TYPE_TEXT, 0,
                tr_copy(world, world->scratch.reasons.arena,
                        literal_of(world, (TroupeType)aspect->value->type, now[i], &numeral)),
                aspect->name};
    }
    give_readings(world, reason, values, count);
}

static void tell_difference(World *world, Site site, const Expr *value, double now, double then)
{
    Arena *arena = world->scratch.reasons.arena;
    TroupeReason *reason =
        tr_add_ground(world, TROUPE_REASON_UNLIKE, site,
                      tr_arena_text(&world->memory, arena, value->source, value->length));
    if (reason)
        give_readings(
            world, reason,
            (TroupeValue[]){tr_show_in(world, arena, (TroupeType)value->type, now, "now"),
                            tr_show_in(world, arena, (TroupeType)value->type, then, "then")},
            2);
}

static void explain(World *world, const Casebook *book, Site site, const double *now,
                    const Nearest *nearest)
{
    /* What else the link rests on has only made it possible, and must not crowd these out. */
    world->scratch.reasons.lists[false] = (ReasonList){0};
    TroupeReason *reason = tr_add_ground(
        world, nearest->values ? TROUPE_REASON_EXAMPLE : TROUPE_REASON_NO_EXAMPLE, site, NULL);
    if (!reason)
        return;
    reason->number = nearest->row;
    reason->limit = nearest->likeness;
    tell_situation(world, reason, book, now);

    double costs[MOST_ASPECTS] = {0};
    for (uint32_t i = 0; nearest->values && i < book->aspect_count; i++)
        costs[i] = book->aspects[i].importance *
                   tr_unlikeness(&book->aspects[i], now[i], nearest->values[i]);
    while (nearest->values) {
        uint32_t worst = 0;
        for (uint32_t i = 1; i < book->aspect_count; i++)
            worst = costs[i] > costs[worst] ? i : worst;
        if (costs[worst] == 0)
            return;
        costs[worst] = 0;
        tell_difference(world, site, book->aspects[worst].value, now[worst],
                        nearest->values[worst]);
    }
}

static double standing_of(World *world, const Casebook *book, const char *ref, uint32_t element)
{
    double now[MOST_ASPECTS] = {0};
    tr_read_situation(world, book, now);
    Nearest nearest = find_nearest(world, book, now, ref);
    if (world->scratch.reasons.arena)
        explain(world, book, (Site){book->node, element}, now, &nearest);
    return nearest.standing;
}

double tr_weigh_by_example(World *world, const Adviser *adviser, const Node *node, const Link *link,
                           double weight)
{
    return standing_of(world, (const Casebook *)adviser, link->ref, link->element);
}

double tr_liken(World *world, uint32_t element, const char *id)
{
    const TroupeStory *story = world->story;
    const Library *library = tr_library(story);
    uint32_t symbol = tr_names_find(&story->ids, id);
    double standing = 0;
    for (uint32_t i = 0; library && i < library->book_count; i++)
        if (library->books[i].node->element == element)
            standing =
                standing_of(world, &library->books[i],
                            symbol == NO_INDEX ? "" : story->ids.list.items[symbol], element);
    return standing > LAST_OF_ALL ? standing : 0;
}
