/* Turns a series of steps into a network (Kambhampati and Kedar, 1994). Each value that a step
 * reads is owed to the earliest step that leaves it so. The reader comes after that one, and
 * whatever would undo the value stays outside the two. */
#include "modules/planning/plans.h"

/* Of the domain's usages. */
typedef struct {
    uint32_t first, end;
} Span;

#define FOR_USAGES(usage, network, step)                                                          \
    for (const Usage *                                                                            \
             usage = (network)->domain->usages.items + (network)->spans[step].first, /* NOLINT */ \
             *end_ = (network)->domain->usages.items + (network)->spans[step].end;                \
         (usage) < end_; (usage)++)

typedef struct {
    Domain *domain;
    PlanStep *steps;
    uint32_t count;
    Span spans[TROUPE_MAX_NETWORK + 1]; /* The last is the goal's. */
} Network;

static uint64_t bit(uint32_t step)
{
    return (uint64_t)1 << step;
}

static Span span_of(const Outcome *outcome)
{
    return outcome ? (Span){outcome->first_usage, outcome->first_usage + outcome->usage_count}
                   : (Span){0};
}

static inline const Usage *find_usage(const Network *network, uint32_t step, uint32_t field,
                                      bool is_write)
{
    FOR_USAGES (usage, network, step)
        if (usage->field == field && (usage->use == USE_SET) == is_write)
            return usage;
    return NULL;
}

/* Whether the steps only add to it, and all the same way, so that their order makes no odds. */
static bool is_tally(const Network *network, uint32_t index)
{
    const Field *field = &network->domain->fields.items[index];
    unsigned ways = 0;
    for (uint32_t i = 0; i < network->count; i++) {
        const Usage *read = find_usage(network, i, index, false);
        const Usage *write = find_usage(network, i, index, true);
        if (!read && !write)
            continue;
        if (!read || read->use != USE_ADD_TO)
            return false;
        double before = tr_decode(network->domain, 0, field, read->code);
        double after = tr_decode(network->domain, 0, field, write->code);
        ways |= after > before ? IF_ABOVE : after < before ? IF_BELOW : IF_ANY;
    }
    return ways == IF_ABOVE || ways == IF_BELOW;
}

static void support(Network *network, uint32_t reader, uint32_t supporter)
{
    if (reader == network->count) {
        network->steps[supporter].is_for_goal = true;
    } else {
        network->steps[reader].needs |= bit(supporter);
        network->steps[reader].after |= bit(supporter);
    }
}

static void protect(Network *network, uint32_t reader, const Usage *read)
{
    const Field *field = &network->domain->fields.items[read->field];
    if (field->type == TROUPE_TYPE_NUMBER && is_tally(network, read->field)) {
        for (uint64_t left = reader == network->count ? field->writers : 0; left; left &= left - 1)
            support(network, reader, (uint32_t)LOWEST_BIT(left));
        return;
    }
    bool holds = tr_code_in(network->domain->start.items, field) == read->code;
    uint32_t supporter = NO_INDEX;
    uint64_t spoilers = 0;
    for (uint64_t left = field->writers; left; left &= left - 1) {
        uint32_t writer = (uint32_t)LOWEST_BIT(left);
        bool agrees = field->type == TROUPE_TYPE_BOOL
                          ? (field->setters >> writer & 1) == read->code
                          : find_usage(network, writer, read->field, true)->code == read->code;
        if (writer > reader && !agrees)
            network->steps[writer].after |= bit(reader);
        if (writer >= reader)
            continue;
        supporter = agrees && !holds ? writer : supporter;
        spoilers |= agrees ? 0 : bit(writer);
        holds = agrees;
    }
    if (supporter == NO_INDEX)
        return;
    support(network, reader, supporter);
    network->steps[supporter].after |= spoilers;
}

/* Goes by the numbers, or by all else. Returns whether any is left for the other way. */
static bool protect_all(Network *network, bool numbers)
{
    const Field *fields = network->domain->fields.items;
    bool has_others = false;
    for (uint32_t i = 0; i <= network->count; i++) {
        FOR_USAGES (usage, network, i) {
            if (usage->use == USE_SET || !fields[usage->field].writers)
                continue;
            if ((fields[usage->field].type == TROUPE_TYPE_NUMBER) == numbers)
                protect(network, i, usage);
            else
                has_others = true;
        }
    }
    return has_others;
}

/* True if numbers have had a part. `firm` then has, by step, what it comes after without them. */
static bool weave(Network *network, uint64_t *firm)
{
    Field *fields = network->domain->fields.items;
    for (uint32_t i = 0; i < network->count; i++)
        FOR_USAGES (usage, network, i)
            if (usage->use == USE_SET) {
                Field *field = &fields[usage->field];
                field->setters = (field->writers ? field->setters : 0) | (uint64_t)(usage->code & 1)
                                                                             << i;
                field->writers |= bit(i);
            }
    bool has_numbers = protect_all(network, false);
    for (uint32_t i = 0; has_numbers && i < network->count; i++)
        firm[i] = network->steps[i].after;
    if (has_numbers)
        protect_all(network, true);
    for (uint32_t i = 0; i < network->count; i++)
        FOR_USAGES (usage, network, i)
            fields[usage->field].writers = 0;
    return has_numbers;
}

void tr_order_steps(const Search *search, Domain *domain, Trial *trial, PlanSteps *steps)
{
    const Situation *situations = search->situations.items;
    uint32_t count = 0;
    for (uint32_t at = search->at; at; at = situations[at].parent)
        count++;
    steps->count = VEC_RESERVE(&trial->world->memory, *steps, count) ? count : 0;
    if (steps->count == 0)
        return;

    bool is_network = count <= TROUPE_MAX_NETWORK;
    Network network;
    uint32_t options[TROUPE_MAX_NETWORK];
    tr_visit_situation(search, domain, search->at);
    const Outcome *outcome = tr_sifted_outcome(domain, trial, tr_goal_option(domain), true);
    network.spans[is_network ? count : 0] = span_of(outcome);
    for (uint32_t at = search->at, i = count; i-- > 0; at = situations[at].parent) {
        PlanStep *step = &steps->items[i];
        tr_visit_situation(search, domain, situations[at].parent);
        outcome = tr_sifted_outcome(domain, trial, situations[at].option, is_network);
        options[is_network ? i : 0] = situations[at].option;
        network.spans[is_network ? i : 0] = span_of(outcome);
        step->action =
            tr_action_of_option(domain, trial->world, situations[at].option, step->values);
        step->cost = outcome && outcome->cost > 0 ? outcome->cost : 0;
        step->after = step->needs = 0;
        step->expects = tr_digest_at_hand(domain, trial);
        step->state = TROUPE_STEP_TO_DO;
        step->is_for_goal = !is_network && i == count - 1;
    }
    if (!is_network || trial->world->memory.failed)
        return;
    network.domain = domain;
    network.steps = steps->items;
    network.count = count;
    uint64_t firm[TROUPE_MAX_NETWORK];
    if (weave(&network, firm))
        tr_loosen_steps(domain, trial, steps, options, firm);
}
