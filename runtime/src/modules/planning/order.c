/* Turns a series of steps into a network (Kambhampati and Kedar, 1994). Each value that a step
 * reads is owed to the earliest step that leaves it so. The reader comes after that one, and
 * whatever would undo the value stays outside the two. */
#include "modules/planning/plans.h"

/* What a step has to do with one word. */
typedef struct {
    uint64_t before;     /* The word as the step finds it. */
    uint64_t reads;      /* Whole fields. */
    uint64_t mask, bits; /* What it writes. */

    uint64_t wanted;  /* The top bits of what it reads and is not yet known to owe to a step. */
    uint64_t owed;    /* The fields that later steps or the goal owe to it. */
    uint64_t onwards; /* The fields that it or any later step reads or writes. */
    uint64_t after, needs; /* As the step's. */
} Touch;

typedef struct {
    Domain *domain;
    PlanStep *steps;
    uint32_t count;
    /* By step. The last of each is the goal's. */
    uint32_t options[TROUPE_MAX_NETWORK + 1], outcomes[TROUPE_MAX_NETWORK + 1];
    Touch touches[TROUPE_MAX_NETWORK + 1];
} Network;

/* The fields whose top bits these are. */
static ALWAYS_INLINE uint64_t whole_fields(uint64_t some, uint64_t tops)
{
    for (uint64_t lower; RARELY(lower = some >> 1 & ~tops & ~some);)
        some |= lower;
    return some;
}

/* The top bits of the fields that the step changes. A place is owed to the latest move as a whole,
 * though that has left an axis as it was. */
static ALWAYS_INLINE uint64_t made_by(const Touch *touch, const WordUse *use)
{
    uint64_t flips = ((touch->before ^ touch->bits) | use->axes) & touch->mask;
    return (((flips & ~use->tops) + ~use->tops) | flips) & use->tops;
}

/* Adds what a step and those after it ask of one another over some fields of a word. It goes from
 * the last step to the first. The `tallies` matter only to the goal. Returns whether the
 * step is for that. */
static ALWAYS_INLINE bool weave(Network *network, uint32_t index, const WordUse *use,
                                uint64_t fields, uint64_t tallies, uint64_t *wanted_by_goal)
{
    Touch *own = &network->touches[index];
    const uint64_t bit = (uint64_t)1 << index;
    const uint64_t made = made_by(own, use) & fields;
    const uint64_t concerns = (own->reads | own->mask) & fields & ~tallies;
    const bool is_for_goal = (*wanted_by_goal & made) != 0;
    uint64_t owed = *wanted_by_goal & made & ~tallies;
    *wanted_by_goal ^= owed;
    for (Touch *later = own + 1; later->onwards & concerns; later++) {
        uint64_t given = later->wanted & made & concerns;
        uint64_t undone = own->reads & later->mask & (own->before ^ later->bits);
        uint64_t spoilt = own->mask & later->owed & (own->bits ^ later->bits);
        later->wanted ^= given;
        owed |= given;
        if (given)
            later->needs |= bit;
        if ((given | undone | spoilt) & concerns)
            later->after |= bit;
    }
    own->wanted = own->reads;
    own->owed = whole_fields(owed, use->tops);
    own->onwards = own[1].onwards | concerns;
    own->after = own->needs = 0;
    return is_for_goal;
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
        uint64_t wanted = network->touches[network->count].reads;
        for (uint32_t j = written & fields ? network->count : 0; j-- > 0;)
            network->steps[j].is_for_goal |= weave(network, j, use, fields, tallies, &wanted);
        for (uint32_t j = 0; j < network->count; j++) {
            network->steps[j].after |= network->touches[j].after;
            network->steps[j].needs |= network->touches[j].needs;
        }
    }
    return has_others;
}

static void weave_widely(Network *network, Trial *trial, PlanSteps *steps)
{
    if (!weave_words(network, false))
        return;
    uint64_t firm[TROUPE_MAX_NETWORK];
    for (uint32_t i = 0; i < network->count; i++)
        firm[i] = network->steps[i].after;
    weave_words(network, true);
    tr_loosen_steps(network->domain, trial, steps, network->options, firm);
}

/* ---- The whole ---- */

/* Of the situation at hand. */
static ALWAYS_INLINE void note_step(PlanStep *step, const Domain *domain, Trial *trial,
                                    uint32_t option, const Outcome *outcome)
{
    step->cost = outcome->cost;
    step->action = tr_action_of_option(domain, trial->world, option, step->values);
    step->after = step->needs = 0;
    step->expects = tr_digest_at_hand(domain, trial);
    step->state = TROUPE_STEP_TO_DO;
    step->is_for_goal = false;
}

/* For one word that changes, with no numbers, and outcomes that are all known. Otherwise false. */
static bool list_plainly(const Search *search, Domain *domain, Trial *trial, PlanSteps *steps)
{
    const WordUse *use = domain->words.items;
    Twig twig = tr_climb(domain, &domain->options.items[tr_goal_option(domain)]);
    if (domain->slots.count > 1 || use->numbers || steps->count > TROUPE_MAX_NETWORK ||
        twig < TWIG_OUTCOME)
        return false;
    const Situation *situations = search->situations.items;
    const Outcome *outcomes = domain->outcomes.items;
    const uint64_t start = steps->start = domain->start.items[0];
    const uint64_t steady = tr_digest_of_rest(domain);
    steps->wanted = outcomes[twig >> TWIG_BITS].reads;
    steps->axes = use->axes;
    const Situation *situation = &situations[search->at];
    for (PlanStep *step = steps->items + steps->count; step != steps->items;) {
        step--;
        const uint32_t option = situation->option;
        domain->now.items[0] = start ^ search->changes.items[situation->parent];
        situation = &situations[situation->parent];
        twig = tr_climb(domain, &domain->options.items[option]);
        if (RARELY(twig < TWIG_OUTCOME))
            return false;
        const Outcome *outcome = &outcomes[twig >> TWIG_BITS];
        step->action = tr_action_of_option(domain, trial->world, option, step->values);
        step->expects = tr_finish_digest(domain, trial, steady);
        step->cost = outcome->cost;
        step->reads = outcome->reads;
        step->mask = outcome->mask;
        step->bits = outcome->bits;
        step->state = TROUPE_STEP_TO_DO;
    }
    steps->tops = use->tops;
    return true;
}

void tr_weave_steps(PlanSteps *steps)
{
    if (!steps->tops)
        return;
    const WordUse use = {.tops = steps->tops, .axes = steps->axes};
    Network network;
    uint64_t now = steps->start;
    for (uint32_t i = 0; i < steps->count; i++) {
        const PlanStep *step = &steps->items[i];
        network.touches[i] = (Touch){now, step->reads, step->mask, step->bits};
        now = (now & ~step->mask) | step->bits;
    }
    network.touches[steps->count].onwards = 0;
    for (uint32_t i = steps->count; i-- > 0;)
        steps->items[i].is_for_goal = weave(&network, i, &use, UINT64_MAX, 0, &steps->wanted);
    for (uint32_t i = 0; i < steps->count; i++) {
        steps->items[i].after = network.touches[i].after;
        steps->items[i].needs = network.touches[i].needs;
    }
    steps->tops = 0;
}

static NEVER_INLINE void order_carefully(const Search *search, Domain *domain, Trial *trial,
                                         PlanSteps *steps)
{
    const Situation *situations = search->situations.items;
    const uint32_t count = steps->count;
    Network network;
    network.domain = domain;
    network.steps = steps->items;
    network.count = count;
    bool is_network = count <= TROUPE_MAX_NETWORK;
    uint32_t option = tr_goal_option(domain);
    for (uint32_t at = search->at, i = count + 1; i-- > 0;
         option = situations[at].option, at = situations[at].parent) {
        tr_visit_situation(search, domain, at);
        const Outcome *outcome = tr_sifted_outcome(domain, trial, option, is_network);
        /* A game's function may have changed its mind. */
        is_network = is_network && outcome && !trial->world->memory.failed;
        if (is_network) {
            network.options[i] = option;
            network.outcomes[i] = (uint32_t)(outcome - domain->outcomes.items);
        }
        if (i < count)
            note_step(&steps->items[i], domain, trial, option,
                      outcome && outcome->cost > 0 ? outcome : &(Outcome){0});
    }
    if (is_network) {
        weave_widely(&network, trial, steps);
        return;
    }
    for (uint32_t i = 1; i < count && count <= TROUPE_MAX_NETWORK; i++)
        steps->items[i].after = (uint64_t)1 << (i - 1);
    steps->items[count - 1].is_for_goal = true;
}

void tr_order_steps(const Search *search, Domain *domain, Trial *trial, PlanSteps *steps)
{
    uint32_t count = 0;
    for (uint32_t at = search->at; at; at = search->situations.items[at].parent)
        count++;
    steps->count = VEC_RESERVE(&trial->world->memory, *steps, count) ? count : 0;
    steps->tops = 0;
    tr_visit_situation(search, domain, search->at);
    if (steps->count > 0 && !list_plainly(search, domain, trial, steps))
        order_carefully(search, domain, trial, steps);
}
