#include "modules/planning/search.h"

#include "expr/operations.h"

enum {
    SUCCESSORS_IN_A_STEP = 2,
    STEPS_FOR_A_TRY = 4,
    MOST_BLIND_SITUATIONS = 1000,
    FEWEST_BUCKETS = 64,
    /* Filling them anew takes a while, so it is not done for a search that has grown large. */
    MOST_BUCKETS = 64 * 1024,
    ROUNDED_BITS = 6,
    UNMET_SHIFT = 32,
    FREE_STEPS_SHIFT = 40
};

/* ---- Situations ---- */

static ALWAYS_INLINE uint64_t *changes_of(const Search *search, uint32_t situation, uint32_t width)
{
    return search->changes.items + (size_t)situation * width;
}

/* Words of zeros at the end do not count, so a situation keeps its bucket as slots are added. */
static ALWAYS_INLINE uint32_t *bucket_of(const Search *search, const uint64_t *changes,
                                         uint32_t width)
{
    uint64_t hash = 0;
    for (uint32_t i = width; i-- > 0;)
        hash = tr_stir(hash ^ changes[i]);
    return &search->buckets.items[(hash >> 32) * search->buckets.count >> 32];
}

static NEVER_INLINE void fill_buckets(Search *search, Memory *memory, uint32_t count)
{
    if (!VEC_RESERVE(memory, search->buckets, count))
        return;
    memset(search->buckets.items, 0, count * sizeof(uint32_t));
    search->buckets.count = count;
    for (uint32_t i = 0; i < search->situations.count; i++) {
        uint32_t *bucket = bucket_of(search, changes_of(search, i, search->width), search->width);
        search->situations.items[i].next = *bucket;
        *bucket = i + 1;
    }
}

static uint32_t least(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static uint32_t most_situations(const Search *search)
{
    return search->is_blind ? MOST_BLIND_SITUATIONS : TROUPE_MAX_SITUATIONS;
}

static void widen(Search *search, uint32_t width)
{
    for (uint32_t i = search->situations.count; i-- > 0;) {
        uint64_t *changes = changes_of(search, i, width);
        memmove(changes, changes_of(search, i, search->width), search->width * sizeof *changes);
        memset(changes + search->width, 0, (width - search->width) * sizeof *changes);
    }
    search->width = width;
}

/* For the successors of one step, and of some more. */
static NEVER_INLINE bool make_room(Search *search, Memory *memory, uint32_t width)
{
    if (search->situations.count > search->buckets.count && search->buckets.count < MOST_BUCKETS)
        fill_buckets(search, memory, search->buckets.count * 4);
    uint32_t room = least(search->situations.count + FEWEST_BUCKETS, most_situations(search));
    size_t count = (size_t)room + OPTIONS_IN_A_BLOCK + 1;
    search->room = 0;
    if (!VEC_RESERVE(memory, search->situations, count) ||
        !VEC_RESERVE(memory, search->changes, count * width) ||
        !VEC_RESERVE(memory, search->leads,
                     search->leads.count + FEWEST_BUCKETS + OPTIONS_IN_A_BLOCK + 1))
        return false;
    search->room = least(room, search->leads.capacity - OPTIONS_IN_A_BLOCK - 1);
    if (width > search->width)
        widen(search, width);
    return !memory->failed;
}

/* ---- Leads ---- */

static ALWAYS_INLINE bool comes_before(Lead a, Lead b)
{
    return a.estimate < b.estimate || (a.estimate == b.estimate && a.order < b.order);
}

static ALWAYS_INLINE void raise_lead(Lead *leads, uint32_t at, Lead lead)
{
    for (; at > 0 && comes_before(lead, leads[(at - 1) / 2]); at = (at - 1) / 2)
        leads[at] = leads[(at - 1) / 2];
    leads[at] = lead;
}

/* The gap goes all the way down first, since that is where the last lead mostly belongs. */
static ALWAYS_INLINE Lead take_lead(Search *search)
{
    Lead *leads = search->leads.items;
    Lead first = leads[0];
    uint32_t count = --search->leads.count;
    if (count == 0)
        return first;
    uint32_t at = 0;
    for (uint32_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += comes_before(leads[child + 1], leads[child]);
        leads[at] = leads[child];
    }
    raise_lead(leads, at, leads[count]);
    return first;
}

static NEVER_INLINE bool is_number_right(const Domain *domain, const Gate *gate, uint64_t word)
{
    const Field *field = &domain->fields.items[gate->field];
    double value = tr_decode(domain, 0, field, (uint32_t)(word >> field->shift));
    return tr_order(value, gate->constant) & gate->holds;
}

/* For a situation that is as the one at hand. */
static ALWAYS_INLINE void estimate(const Domain *domain, Situation *situation)
{
    double left = 0;
    uint8_t unmet = 0;
    for (uint32_t i = 0; i < domain->gates.count; i++) {
        const Gate *gate = &domain->gates.items[i];
        uint64_t word = domain->now.items[gate->word];
        if (RARELY(gate->is_numeric)
                ? !is_number_right(domain, gate, word)
                : ((word & gate->mask) == gate->bits) != (gate->holds & IF_SAME)) {
            left += gate->share;
            unmet++;
        }
    }
    situation->left = left;
    situation->unmet = unmet;
}

/* A situation from which the goal is out of reach gets none. */
static ALWAYS_INLINE void add_lead(Search *search, const Situation *situation, uint32_t index)
{
    double whole = situation->cost + situation->left;
    Lead lead = {0, (uint64_t)situation->free_steps << FREE_STEPS_SHIFT |
                        (uint64_t)situation->unmet << UNMET_SHIFT | index};
    /* Numbers that are not negative are in the same order as their bits. The last few are rounding.
     */
    memcpy(&lead.estimate, &whole, sizeof whole);
    lead.estimate = (lead.estimate + (1 << (ROUNDED_BITS - 1))) >> ROUNDED_BITS;
    if (whole <= DBL_MAX)
        raise_lead(search->leads.items, search->leads.count++, lead);
}

/* ---- Following up ---- */

static NEVER_INLINE void report_cost(Search *search, const Domain *domain, World *world,
                                     uint32_t option, double cost)
{
    double values[TROUPE_MAX_PARAMETERS];
    const Node *action = tr_action_of_option(domain, world, option, values);
    uint64_t bit = (uint64_t)1 << action->index % 64;
    TroupeEvent *event = search->is_heard && !(search->reported & bit)
                             ? tr_event(world, TROUPE_EVENT_FAULT, action, world->eval.self, 0)
                             : NULL;
    search->reported |= bit;
    if (event)
        tr_set_message(world, event,
                       cost < 0 ? N_("The cost of “%s” is below zero, so plans leave it out.")
                                : N_("The cost of “%s” has no value, so plans leave it out."),
                       tr_title_of(world, action));
}

bool tr_is_barred(const Search *search, uint32_t option)
{
    for (uint32_t i = 0; i < search->barred.count; i++)
        if (search->barred.items[i] == option)
            return true;
    return false;
}

static ALWAYS_INLINE bool are_same(const uint64_t *a, const uint64_t *b, uint32_t width)
{
    uint64_t difference = 0;
    for (uint32_t i = 0; i < width; i++)
        difference |= a[i] ^ b[i];
    return difference == 0;
}

static ALWAYS_INLINE void flip_words(Domain *domain, const uint64_t *before, const uint64_t *after,
                                     uint32_t width)
{
    domain->now.items[0] ^= before[0] ^ after[0];
    for (uint32_t i = 1; i < width; i++)
        domain->now.items[domain->slots.items[i]] ^= before[i] ^ after[i];
}

/* Of the situation at hand, which is `at` and whose first word is `now`. Returns whether the
 * outcome changes it, since only then is it paid for. */
static ALWAYS_INLINE bool add_successor(Search *search, Domain *domain, uint32_t at, uint64_t now,
                                        uint32_t option, const Outcome *outcome, bool is_free,
                                        uint32_t width)
{
    uint64_t flips = (now ^ outcome->bits) & outcome->mask;
    if (width == 1 && !flips)
        return false;
    Situation *situations = search->situations.items;
    const Situation *parent = &situations[at];
    const uint64_t *before = changes_of(search, at, width);
    uint64_t word;
    uint64_t *changes = width == 1 ? &word : changes_of(search, search->situations.count, width);
    changes[0] = before[0] ^ flips;
    for (uint32_t i = 1; i < width; i++)
        changes[i] = before[i];
    for (uint32_t i = 0; width > 1 && i < outcome->patch_count; i++) {
        const Patch *patch = &domain->patches.items[outcome->first_patch + i];
        changes[patch->slot] ^= (domain->now.items[patch->word] ^ patch->bits) & patch->mask;
    }
    if (width > 1 && are_same(before, changes, width))
        return false;

    uint32_t *bucket = bucket_of(search, changes, width);
    uint32_t known = *bucket;
    while (known && !are_same(changes_of(search, known - 1, width), changes, width))
        known = situations[known - 1].next;
    const double cost = parent->cost + outcome->cost;
    const uint16_t free_steps =
        (uint16_t)(parent->free_steps + (is_free && parent->free_steps < UINT16_MAX));
    const uint32_t index = known ? known - 1 : search->situations.count;
    Situation *reached = &situations[index];
    if (!known) {
        reached->left = parent->left;
        reached->unmet = parent->unmet;
        reached->is_closed = false;
        reached->next = *bucket;
        *changes_of(search, index, width) = changes[0];
        *bucket = search->situations.count = index + 1;
    } else if (cost > reached->cost || reached->is_closed ||
               (cost == reached->cost && free_steps >= reached->free_steps)) {
        return true;
    }
    if (!known && (width > 1 || flips & domain->gated) && !search->is_blind) {
        flip_words(domain, before, changes, width);
        estimate(domain, reached);
        flip_words(domain, before, changes, width);
    }
    reached->cost = cost;
    reached->parent = at;
    reached->option = option;
    reached->free_steps = free_steps;
    add_lead(search, reached, index);
    return true;
}

/* For options from the first that is untried, free, faulty or barred. Gives the successors. */
static NEVER_INLINE uint32_t follow_carefully(Search *search, Domain *domain, Trial *trial,
                                              uint32_t block, uint32_t ready)
{
    Memory *memory = &trial->world->memory;
    uint32_t successors = 0;
    for (; ready; ready &= ready - 1) {
        uint32_t index = block * OPTIONS_IN_A_BLOCK + (uint32_t)LOWEST_BIT(ready);
        const Outcome *outcome = tr_sifted_outcome(domain, trial, index, false);
        if (memory->failed || (domain->slots.count > search->width &&
                               !make_room(search, memory, domain->slots.count)))
            break;
        if (!outcome || tr_is_barred(search, index))
            continue;
        if (outcome->cost >= 0)
            successors += add_successor(search, domain, search->at, domain->now.items[0], index,
                                        outcome, outcome->cost == 0, search->width);
        else
            report_cost(search, domain, trial->world, index, outcome->cost);
    }
    return successors;
}

/* Follows the options of a block that may change something, and counts the successors. Gives a bit
 * for each option from the first that needs care. */
static ALWAYS_INLINE uint32_t follow_plainly(Search *search, Domain *domain, uint32_t at,
                                             uint32_t block, uint32_t *successors, bool is_small)
{
    const uint32_t width = is_small ? 1 : search->width;
    const uint64_t now = tr_visit_as(search, domain, at, is_small);
    Sifting sifting = is_small ? tr_sift_first_word(domain, now) : tr_sift(domain, block);
    uint32_t ready = (uint32_t)(sifting & ~(sifting >> OPTIONS_IN_A_BLOCK));
    if (!is_small && search->barred.count)
        return ready;
    for (; ready; ready &= ready - 1) {
        uint32_t index = block * OPTIONS_IN_A_BLOCK + (uint32_t)LOWEST_BIT(ready);
        Twig twig = tr_climb(domain, &domain->options.items[index]);
        if (twig == TWIG_IMPOSSIBLE)
            continue;
        if (RARELY(!twig))
            break;
        const Outcome *outcome = &domain->outcomes.items[twig >> TWIG_BITS];
        if (RARELY(!(outcome->cost > 0)))
            break;
        if (is_small || width == 1)
            *successors += add_successor(search, domain, at, now, index, outcome, false, 1);
        else
            *successors += add_successor(search, domain, at, now, index, outcome, false, width);
    }
    return ready;
}

static NEVER_INLINE bool is_goal(Search *search, Domain *domain, Trial *trial)
{
    tr_visit_situation(search, domain, search->at);
    bool holds = tr_sifted_outcome(domain, trial, tr_goal_option(domain), false);
    if (domain->slots.count > search->width)
        make_room(search, &trial->world->memory, domain->slots.count);
    return holds;
}

/* As most are: one word changes, the options are one block, and none is barred. */
static bool is_small_search(const Search *search, const Domain *domain)
{
    return search->width == 1 && domain->blocks.count == 1 && search->barred.count == 0;
}

/* Follows up a block of the options at `at`, and gives the steps that this costs. */
static ALWAYS_INLINE uint32_t follow_block(Search *search, Domain *domain, Trial *trial,
                                           uint32_t at, uint32_t block, bool is_small)
{
    uint32_t successors = 0;
    uint32_t left = follow_plainly(search, domain, at, block, &successors, is_small);
    if (RARELY(left))
        successors += follow_carefully(search, domain, trial, block, left);
    if (!is_small)
        search->next_block = block + 1 < domain->blocks.count ? block + 1 : 0;
    uint32_t steps = successors / SUCCESSORS_IN_A_STEP;
    /* Options that are new are tried at the start. One block of them is soon done with. */
    if (RARELY(at == 0) && (block > 0 || tr_is_fleeting(domain)))
        steps += STEPS_FOR_A_TRY *
                 least(OPTIONS_IN_A_BLOCK, domain->options.count - block * OPTIONS_IN_A_BLOCK);
    return steps;
}

static NEVER_INLINE uint32_t follow_any_block(Search *search, Domain *domain, Trial *trial,
                                              uint32_t block)
{
    return follow_block(search, domain, trial, search->at, block, false);
}

/* Adds what it costs beyond one step to `due`. A small search may grow wide at any try. */
static ALWAYS_INLINE SearchResult take_step(Search *search, Domain *domain, Trial *trial,
                                            uint32_t *due, bool was_small)
{
    uint32_t block = was_small ? 0 : search->next_block;
    uint32_t at = search->at;
    if (!RARELY(block)) {
        if (RARELY(search->leads.count == 0))
            return domain->is_too_wide ? SEARCH_LIMIT : SEARCH_NONE;
        Lead lead = take_lead(search);
        at = search->at = (uint32_t)lead.order;
        if (RARELY(search->situations.items[at].is_closed))
            return SEARCH_GOES_ON;
        search->situations.items[at].is_closed = true;
        if (RARELY((uint8_t)(lead.order >> UNMET_SHIFT) == 0) && is_goal(search, domain, trial))
            return SEARCH_FOUND;
    }
    if (RARELY(search->situations.count >= search->room || search->leads.count >= search->room) &&
        (search->situations.count >= most_situations(search) ||
         !make_room(search, &trial->world->memory, search->width)))
        return SEARCH_LIMIT;
    *due += was_small && !RARELY(search->width > 1)
                ? follow_block(search, domain, trial, at, 0, true)
                : follow_any_block(search, domain, trial, block);
    return SEARCH_GOES_ON;
}

static ALWAYS_INLINE SearchResult take_steps(Search *search, Domain *domain, Trial *trial,
                                             uint32_t last, bool was_small)
{
    SearchResult result = SEARCH_GOES_ON;
    uint32_t due = search->due;
    for (; due < last && result == SEARCH_GOES_ON && !RARELY(trial->world->memory.failed); due++)
        result = take_step(search, domain, trial, &due, was_small);
    search->due = due;
    return result;
}

SearchResult tr_go_on_searching(Search *search, Domain *domain, Trial *trial, uint64_t *steps)
{
    const uint64_t first = search->paid;
    const uint64_t last = first + (*steps < UINT32_MAX ? *steps : UINT32_MAX);
    const uint32_t most = last < TROUPE_MAX_SEARCH_STEPS ? (uint32_t)last : TROUPE_MAX_SEARCH_STEPS;
    SearchResult result = is_small_search(search, domain)
                              ? take_steps(search, domain, trial, most, true)
                              : take_steps(search, domain, trial, most, false);
    if (RARELY(result == SEARCH_GOES_ON && search->due < last)) {
        result = SEARCH_LIMIT;
        search->due++;
    }
    search->paid = (uint32_t)(search->due < last ? search->due : last);
    *steps = search->paid > first ? search->paid - first : 1;
    return trial->world->memory.failed ? SEARCH_LIMIT : result;
}

/* ---- Beginning, copying and freeing ---- */

#define EMPTY(type, name) search->name.count = 0;
#define DETACH(type, name) VEC_DETACH(memory, search->name);
#define FREE(type, name) tr_free(memory, search->name.items);

void tr_begin_search(Search *search, Domain *domain, Trial *trial, bool is_blind)
{
    Memory *memory = &trial->world->memory;
    SEARCH_VECTORS(EMPTY)
    /* What an earlier search had room for is still there. */
    search->room = domain->slots.count <= search->width ? least(search->room, FEWEST_BUCKETS) : 0;
    search->width = domain->slots.count;
    search->at = search->next_block = search->due = search->paid = 0;
    search->is_blind = is_blind;
    search->is_heard = false;
    search->reported = 0;
    if (RARELY(search->room == 0) && !make_room(search, memory, search->width))
        return;
    search->changes.items[0] = 0;
    if (search->width > 1)
        memset(search->changes.items, 0, search->width * sizeof(uint64_t));
    if (!VEC_RESERVE(memory, search->buckets, FEWEST_BUCKETS))
        return;
    /* The start has no changes, and so the first bucket. */
    static const uint32_t fresh[FEWEST_BUCKETS] = {1};
    memcpy(search->buckets.items, fresh, sizeof fresh);
    search->buckets.count = FEWEST_BUCKETS;
    search->situations.items[search->situations.count++] = (Situation){0};
    if (!is_blind)
        estimate(domain, search->situations.items);
    add_lead(search, search->situations.items, 0);
}

void tr_detach_search(Search *search, Memory *memory)
{
    search->changes.count = search->situations.count * search->width;
    search->room = 0;
    SEARCH_VECTORS(DETACH)
}

void tr_free_search(Search *search, Memory *memory)
{
    SEARCH_VECTORS(FREE)
}
