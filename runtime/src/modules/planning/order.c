/* Turns a series of steps into a network (Kambhampati and Kedar, 1994). Each value that a step
 * reads is owed to the earliest step that leaves it so. The reader comes after that one, and
 * whatever would undo the value stays outside the two. */
#include "modules/planning/plans.h"

/* What a step has to do with one word. */
typedef struct {
    uint64_t before;     /* The word as the step finds it. */
    uint64_t reads;      /* Whole fields. */
    uint64_t mask, bits; /* What it writes. */
    uint64_t makes,
        owed; /* The top bits of the fields that it changes, and that others need of it. */
} Touch;

typedef struct {
    Domain *domain;
    PlanStep *steps;
    uint32_t count;
    /* By step. The last of each is the goal's. */
    uint32_t outcomes[TROUPE_MAX_NETWORK + 1];
    Touch touches[TROUPE_MAX_NETWORK + 1];
} Network;

/* The fields whose top bits these are. */
static ALWAYS_INLINE uint64_t whole_fields(uint64_t some, uint64_t tops)
{
    for (uint64_t lower; (lower = some >> 1 & ~tops & ~some);)
        some |= lower;
    return some;
}

/* Adds what the steps ask of one another over some fields of a word, whose touches are set. Those
 * among the `tallies` matter only to the goal. */
static ALWAYS_INLINE void weave(Network *network, const WordUse *use, uint64_t fields,
                                uint64_t tallies)
{
    Touch *const touches = network->touches;
    const uint64_t tops = use->tops;
    const uint32_t count = network->count;
    for (Touch *touch = touches; touch < touches + count; touch++) {
        uint64_t flips = (touch->before ^ touch->bits) & touch->mask;
        /* A place is owed to the latest move as a whole, though that has left an axis as it was. */
        touch->makes = (((flips & ~tops) + ~tops) | flips | (touch->mask & use->axes)) & tops;
    }
    uint64_t wanted = touches[count].reads & fields & tops;
    for (uint32_t i = count; i-- > 0;) {
        uint64_t given = wanted & touches[i].makes;
        network->steps[i].is_for_goal |= given != 0;
        touches[i].owed = given & ~tallies;
        wanted ^= touches[i].owed;
    }
    fields &= ~tallies;
    for (uint32_t later = count; later-- > 1;) {
        const Touch *own = &touches[later];
        const uint64_t writes = own->mask & fields;
        const uint64_t kept = whole_fields(own->owed, tops);
        uint64_t needs = 0;
        uint64_t after = 0;
        uint64_t step = (uint64_t)1 << later;
        const uint64_t concerns = (own->reads | own->mask) & fields;
        wanted = own->reads & fields & tops;
        for (Touch *earlier = touches + later; earlier > touches;) {
            earlier--;
            step >>= 1;
            if (!((earlier->reads | earlier->mask) & concerns))
                continue;
            uint64_t given = wanted & earlier->makes;
            wanted ^= given;
            earlier->owed |= given;
            uint64_t clash = (earlier->reads & writes & (earlier->before ^ own->bits)) |
                             (earlier->mask & kept & (earlier->bits ^ own->bits));
            needs |= given ? step : 0;
            after |= clash ? step : 0;
        }
        network->steps[later].needs |= needs;
        network->steps[later].after |= needs | after;
    }
}

/* ---- Numbers, and the words after the first ---- */

#define FOR_USAGES(usage, domain, outcome)                                                  \
    for (const Usage *usage = (domain)->usages.items + (outcome)->first_usage, /* NOLINT */ \
             *end_ = (usage) + (outcome)->usage_count;                                      \
         (usage) < end_; (usage)++)

static const Outcome *outcome_of(const Network *network, uint32_t step)
{
    return &network->domain->outcomes.items[network->outcomes[step]];
}

/* Sets the touches. Gives the fields to which the steps only add, and all the same way, so that
 * their order makes no odds. */
static uint64_t touch_word(Network *network, uint32_t word)
{
    const Domain *domain = network->domain;
    uint64_t now = domain->start.items[word];
    uint64_t raised = 0;
    uint64_t lowered = 0;
    uint64_t others = 0;
    for (uint32_t i = 0; i <= network->count; i++) {
        Touch touch = {now};
        uint64_t sums = 0;
        FOR_USAGES (usage, domain, outcome_of(network, i)) {
            const Field *field = &domain->fields.items[usage->field];
            uint64_t own = field->word == word ? tr_bits_of_field(field) : 0;
            sums |= usage->use == USE_ADD_TO ? own : 0;
            *(usage->use == USE_SET ? &touch.mask : &touch.reads) |= own;
            touch.bits |= usage->use == USE_SET ? (uint64_t)usage->code << field->shift & own : 0;
            if (usage->use != USE_SET || !(sums & own))
                continue;
            double before = tr_decode(domain, 0, field, (uint32_t)(now >> field->shift));
            double after = tr_decode(domain, 0, field, usage->code);
            raised |= after >= before ? own : 0;
            lowered |= after <= before ? own : 0;
        }
        others |= i < network->count ? (touch.reads | touch.mask) & ~sums : 0;
        now = (now & ~touch.mask) | touch.bits;
        network->touches[i] = touch;
    }
    return (raised ^ lowered) & ~others;
}

/* Goes by the numbers, or by all else. Returns whether the steps change any of the other sort. */
static bool weave_words(Network *network, bool numbers)
{
    const Domain *domain = network->domain;
    bool has_others = false;
    for (uint32_t i = 0; i < domain->slots.count; i++) {
        const WordUse *use = &domain->words.items[domain->slots.items[i]];
        uint64_t fields = numbers ? use->numbers : ~use->numbers;
        uint64_t tallies = touch_word(network, domain->slots.items[i]);
        uint64_t written = 0;
        for (uint32_t j = 0; j < network->count; j++)
            written |= network->touches[j].mask;
        has_others |= (written & ~fields) != 0;
        if (written & fields)
            weave(network, use, fields, tallies);
    }
    return has_others;
}

static NEVER_INLINE void weave_widely(Network *network, Trial *trial, PlanSteps *steps,
                                      const uint32_t *options)
{
    if (!weave_words(network, false))
        return;
    uint64_t firm[TROUPE_MAX_NETWORK];
    for (uint32_t i = 0; i < network->count; i++)
        firm[i] = network->steps[i].after;
    weave_words(network, true);
    tr_loosen_steps(network->domain, trial, steps, options, firm);
}

/* ---- The whole ---- */

/* False if there is no outcome, which a game's function that has changed its mind can bring about.
 */
static ALWAYS_INLINE bool note_outcome(Network *network, uint32_t step, const Outcome *outcome)
{
    const Domain *domain = network->domain;
    if (RARELY(!outcome))
        return false;
    Touch *touch = &network->touches[step];
    touch->before = domain->now.items[0];
    touch->reads = outcome->reads;
    touch->mask = outcome->mask;
    touch->bits = outcome->bits;
    network->outcomes[step] = (uint32_t)(outcome - domain->outcomes.items);
    return true;
}

static void keep_in_a_row(PlanSteps *steps)
{
    for (uint32_t i = 1; i < steps->count && steps->count <= TROUPE_MAX_NETWORK; i++)
        steps->items[i].after = (uint64_t)1 << (i - 1);
    steps->items[steps->count - 1].is_for_goal = true;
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

    Network network;
    network.domain = domain;
    network.steps = steps->items;
    network.count = count;
    uint32_t options[TROUPE_MAX_NETWORK];
    tr_visit_situation(search, domain, search->at);
    bool is_network = count <= TROUPE_MAX_NETWORK &&
                      note_outcome(&network, count,
                                   tr_sifted_outcome(domain, trial, tr_goal_option(domain), true));
    for (uint32_t at = search->at, i = count; i-- > 0; at = situations[at].parent) {
        PlanStep *step = &steps->items[i];
        uint32_t option = situations[at].option;
        tr_visit_situation(search, domain, situations[at].parent);
        const Outcome *outcome = tr_sifted_outcome(domain, trial, option, is_network);
        is_network = is_network && note_outcome(&network, i, outcome);
        options[i % TROUPE_MAX_NETWORK] = option;
        step->cost = outcome && outcome->cost > 0 ? outcome->cost : 0;
        step->action = tr_action_of_option(domain, trial->world, option, step->values);
        step->after = step->needs = 0;
        step->expects = tr_digest_at_hand(domain, trial);
        step->state = TROUPE_STEP_TO_DO;
        step->is_for_goal = false;
    }
    if (RARELY(!is_network || trial->world->memory.failed))
        keep_in_a_row(steps);
    else if (domain->slots.count > 1 || domain->words.items[0].numbers)
        weave_widely(&network, trial, steps, options);
    else
        weave(&network, domain->words.items, UINT64_MAX, 0);
}
