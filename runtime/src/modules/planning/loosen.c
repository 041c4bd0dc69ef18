/* Steps that share a number need not be in order: two purchases are not, if there is money for
 * both. So each order that only numbers ask for is left out on trial, and stays out if all the
 * series that this allows are seen to work. */
#include "base/random.h"
#include "modules/planning/plans.h"

enum {
    MOST_TRIES = 400, /* For one plan. */
    MOST_STAGES = 128,
    MOST_WRITES = 16 /* Of one step. */
};

typedef struct {
    Domain *domain;
    Trial *trial;
    PlanStep *steps;
    const uint32_t *options;
    uint32_t count, tries;
    uint32_t stuck; /* The step that has not worked. */
    uint32_t stage_count;
    uint64_t stages[MOST_STAGES]; /* Of the steps that are done, and the situation after them. */
} Loosening;

static bool is_new_stage(Loosening *loosening, uint64_t done)
{
    const Domain *domain = loosening->domain;
    uint64_t stage = 0;
    for (uint32_t i = domain->slots.count; i-- > 0;) {
        uint32_t word = domain->slots.items[i];
        stage = tr_scramble(stage ^ domain->now.items[word] ^ domain->start.items[word]);
    }
    stage ^= tr_scramble(~done);
    for (uint32_t i = 0; i < loosening->stage_count; i++)
        if (loosening->stages[i] == stage)
            return false;
    if (loosening->stage_count < MOST_STAGES)
        loosening->stages[loosening->stage_count++] = stage;
    return true;
}

static bool all_work(Loosening *loosening, uint64_t done);

static bool works_next(Loosening *loosening, uint64_t done, uint32_t step)
{
    Domain *domain = loosening->domain;
    if (++loosening->tries > MOST_TRIES)
        return false;
    const Outcome *outcome = tr_outcome_of(domain, loosening->trial, loosening->options[step]);
    if (!outcome || outcome->cost != loosening->steps[step].cost) {
        loosening->stuck = step;
        return false;
    }
    Patch flips[MOST_WRITES + 1];
    uint32_t count = outcome->patch_count + 1;
    uint32_t writes = 0;
    for (uint32_t i = 0; i < outcome->usage_count; i++)
        writes += domain->usages.items[outcome->first_usage + i].use == USE_SET;
    if (writes > MOST_WRITES)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        flips[i] = i ? domain->patches.items[outcome->first_patch + i - 1]
                     : (Patch){outcome->mask, outcome->bits};
        flips[i].bits = (flips[i].bits ^ domain->now.items[flips[i].word]) & flips[i].mask;
        domain->now.items[flips[i].word] ^= flips[i].bits;
    }
    bool works = all_work(loosening, done | (uint64_t)1 << step);
    for (uint32_t i = 0; i < count; i++)
        domain->now.items[flips[i].word] ^= flips[i].bits;
    return works;
}

/* The latest steps are tried first, since those are the orders that are new. */
static bool all_work(Loosening *loosening, uint64_t done)
{
    if (!is_new_stage(loosening, done))
        return true;
    bool is_over = true;
    for (uint32_t i = loosening->count; i-- > 0;) {
        if (done >> i & 1 || loosening->steps[i].after & ~done)
            continue;
        if (!works_next(loosening, done, i))
            return false;
        is_over = false;
    }
    return !is_over ||
           tr_outcome_of(loosening->domain, loosening->trial, tr_goal_option(loosening->domain));
}

static uint64_t implied_by(const PlanStep *steps, uint64_t after)
{
    uint64_t implied = 0;
    for (; after; after &= after - 1)
        implied |= steps[LOWEST_BIT(after)].after;
    return implied;
}

/* A cheapest plan has no idle step. One that is left with no purpose is for a step that has
 * `needed` it and still comes after it, or else for the goal. */
static void keep_purposes(PlanStep *steps, uint32_t count, const uint64_t *needed)
{
    uint64_t wanted = 0;
    for (uint32_t i = count; i-- > 0;) {
        uint64_t bit = steps[i].is_for_goal ? 0 : (uint64_t)1 << i;
        for (uint32_t later = i + 1; later < count && bit & ~wanted; later++) {
            steps[later].needs |= needed[later] & steps[later].after & bit;
            wanted |= steps[later].needs;
        }
        steps[i].is_for_goal = !(wanted & bit);
        wanted |= steps[i].needs;
    }
}

void tr_loosen_steps(Domain *domain, Trial *trial, PlanSteps *plan, const uint32_t *options,
                     const uint64_t *firm)
{
    PlanStep *steps = plan->items;
    Loosening loosening = {domain, trial, steps, options, plan->count};
    uint64_t needed[TROUPE_MAX_NETWORK];
    for (uint32_t i = 0; i < plan->count; i++) {
        steps[i].after |= implied_by(steps, steps[i].after);
        needed[i] = steps[i].needs;
    }
    for (uint32_t later = 1; later < plan->count; later++) {
        PlanStep *step = &steps[later];
        for (uint32_t earlier = later; earlier-- > 0 && loosening.tries < MOST_TRIES;) {
            uint64_t bit = (uint64_t)1 << earlier;
            if (!(step->after & bit & ~firm[later] & ~implied_by(steps, step->after)))
                continue;
            uint64_t needs = step->needs & bit;
            step->after ^= bit;
            step->needs &= ~bit;
            loosening.stuck = NO_INDEX;
            loosening.stage_count = 0;
            if (all_work(&loosening, 0))
                continue;
            step->after |= bit;
            step->needs |= loosening.stuck == later ? bit : loosening.stuck == earlier ? 0 : needs;
        }
    }
    keep_purposes(steps, plan->count, needed);
}
