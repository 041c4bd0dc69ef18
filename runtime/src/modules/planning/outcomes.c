/* Trying a domain's options, and keeping what comes of them. */
#include "modules/planning/domain.h"

enum {
    WIDEST_FORK = 32,
    /* Past these, what is tried is no longer kept. */
    MOST_TWIGS = 128 * 1024,
    MOST_FAR_TWIGS = 12000,
    MOST_USAGES = 128 * 1024
};

bool tr_is_domain_full(const Domain *domain)
{
    return domain->twigs.count > MOST_TWIGS || domain->far_twigs.used > MOST_FAR_TWIGS ||
           domain->usages.count > MOST_USAGES;
}

/* ---- Options ---- */

const Node *tr_unrank_option(const Domain *domain, World *world, uint32_t option, double *values)
{
    uint32_t low = 0;
    for (uint32_t high = domain->firsts.count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(domain->firsts.items[middle] <= option ? &low : &high) = middle;
    }
    const Node *action = domain->problem->actions.items[low];
    if (action->parameter_count > 0)
        tr_way_of_rank(world, action, option - domain->firsts.items[low], values);
    return action;
}

uint32_t tr_option_for(const Domain *domain, World *world, const Node *action, const double *values)
{
    uint32_t rank = domain->is_too_wide ? NO_INDEX : tr_rank_of_way(world, action, values);
    for (uint32_t i = 0; rank != NO_INDEX && i < domain->firsts.count; i++)
        if (domain->problem->actions.items[i]->index == action->index)
            return domain->firsts.items[i] + rank;
    return NO_INDEX;
}

void tr_enter_goal_scope(const Domain *domain, Trial *trial)
{
    Evaluator *eval = &trial->world->eval;
    eval->target = trial->target;
    eval->elapsed = domain->elapsed;
    eval->bound_count = 0;
    for (uint32_t i = 0; i < domain->labels.count; i++)
        tr_bind(eval, domain->labels.items[i], domain->values.items[i]);
}

void tr_imagine(const Domain *domain, Trial *trial)
{
    tr_undo_trial(trial, 0);
    tr_enter_goal_scope(domain, trial);
    for (uint32_t i = 0; i < domain->slots.count; i++) {
        uint32_t word = domain->slots.items[i];
        uint64_t changes = domain->now.items[word] ^ domain->start.items[word];
        for (uint32_t at = changes ? domain->words.items[word].last : 0; at;) {
            const Field *field = &domain->fields.items[at - 1];
            if (changes & tr_bits_of_field(field))
                tr_write_item(
                    trial, tr_item_of_field(field, trial->self),
                    tr_decode(domain, trial->self, field, tr_code_in(domain->now.items, field)));
            at = field->before;
        }
    }
}

/* ---- Trying ---- */

static void observe(Trial *trial, Item item, Use use)
{
    Domain *domain = trial->user;
    Memory *memory = &trial->world->memory;
    domain->is_stale |= use == USE_OPAQUE;
    uint32_t index = use == USE_OPAQUE ? NO_INDEX : tr_field_for(domain, trial, item);
    if (index == NO_INDEX)
        return;
    Field *field = &domain->fields.items[index];
    if (field->read_in == domain->tries) {
        domain->usages.items[field->reading].use = USE_READ;
    } else if (use != USE_SET && field->written_in != domain->tries &&
               VEC_PUSH(memory, domain->usages,
                        (Usage){index, tr_code_in(domain->now.items, field), use})) {
        field->read_in = domain->tries;
        field->reading = domain->usages.count - 1;
    }
    if (use != USE_READ && field->written_in != domain->tries &&
        VEC_PUSH(memory, domain->usages, (Usage){index, 0, USE_SET}))
        field->written_in = domain->tries;
}

static bool try_goal(const Domain *domain, Trial *trial)
{
    const Problem *problem = domain->problem;
    for (uint32_t i = 0; i < problem->parameters.count; i++)
        tr_note_item(trial, (Item){ITEM_PARAMETER, .index = problem->parameters.items[i]},
                     USE_READ);
    return tr_try_condition(trial, problem->goal);
}

static bool try_step(const Problem *problem, Trial *trial, const Node *action, const double *values,
                     double *cost)
{
    const Expr *price = tr_planning_of(trial->world->story, action).cost;
    trial->world->eval.bound_count = 0;
    if ((problem->has_endings && tr_try_reading(trial, (Item){ITEM_ENDING}) != 0) ||
        !tr_try_entering(trial, action, values))
        return false;
    *cost = price ? tr_try_value(trial, price) + 0.0 : 1;
    *cost = *cost > DEAREST ? DEAREST : *cost;
    return tr_try_action(trial, action);
}

static void add_patch(Domain *domain, Memory *memory, Outcome *outcome, const Usage *write)
{
    const Field *field = &domain->fields.items[write->field];
    assert(field->may_change);
    if (field->word == 0) {
        outcome->mask |= tr_bits_of_field(field);
        outcome->bits |= (uint64_t)write->code << field->shift;
        return;
    }
    uint32_t at = outcome->first_patch;
    while (at < domain->patches.count && domain->patches.items[at].word != field->word)
        at++;
    if (at == domain->patches.count) {
        if (!VEC_PUSH(memory, domain->patches,
                      (Patch){.word = field->word, domain->words.items[field->word].slot}))
            return;
        outcome->patch_count++;
    }
    Patch *patch = &domain->patches.items[at];
    patch->mask |= tr_bits_of_field(field);
    patch->bits |= (uint64_t)write->code << field->shift;
}

/* While the trial still has the option's changes. */
static Twig keep_outcome(Domain *domain, Trial *trial, Outcome outcome)
{
    Memory *memory = &trial->world->memory;
    outcome.usage_count = domain->usages.count - outcome.first_usage;
    for (uint32_t i = outcome.first_usage; i < domain->usages.count; i++) {
        Usage *usage = &domain->usages.items[i];
        const Field *field = &domain->fields.items[usage->field];
        if (usage->use != USE_SET) {
            outcome.reads |= field->word == 0 ? tr_bits_of_field(field) : 0;
            continue;
        }
        usage->code = tr_encode(domain, trial, field,
                                tr_read_item(trial, tr_item_of_field(field, trial->self)));
        add_patch(domain, memory, &outcome, usage);
    }
    return VEC_PUSH(memory, domain->outcomes, outcome)
               ? (domain->outcomes.count - 1) << TWIG_BITS | TWIG_OUTCOME
               : TWIG_IMPOSSIBLE;
}

/* ---- Trees ---- */

static Twig add_fork(Domain *domain, Memory *memory, const Field *field)
{
    uint8_t span = field->mask < WIDEST_FORK ? (uint8_t)(field->mask + 1) : WIDEST_FORK;
    Fork fork = {field->word, (uint32_t)field->mask, domain->twigs.count, field->shift, span};
    if (!VEC_PUSH(memory, domain->forks, fork))
        return TWIG_UNTRIED;
    memset(domain->twigs.items + domain->twigs.count, 0, span * sizeof(Twig));
    domain->twigs.count += span;
    return (domain->forks.count - 1) << TWIG_BITS | TWIG_FORK;
}

/* Which field a try reads next depends only on what it has read so far. */
static void graft(Domain *domain, Memory *memory, Option *option, uint32_t first_usage, Twig leaf)
{
    Twig *twig = &option->root;
    for (uint32_t i = 0; i < option->guard_count; i++)
        domain->fields.items[domain->guards.items[option->first_guard + i]].guarded_in =
            domain->tries;
    size_t room = domain->twigs.count + (size_t)(domain->usages.count - first_usage) * WIDEST_FORK;
    if (!VEC_RESERVE(memory, domain->twigs, room))
        return;
    for (uint32_t i = first_usage; i < domain->usages.count; i++) {
        Usage usage = domain->usages.items[i];
        const Field *field = &domain->fields.items[usage.field];
        if (usage.use == USE_SET || field->guarded_in == domain->tries)
            continue;
        if (!*twig && !(*twig = add_fork(domain, memory, field)))
            return;
        uint32_t index = *twig >> TWIG_BITS;
        const Fork *fork = (*twig & TWIG_FORK) == TWIG_FORK ? &domain->forks.items[index] : NULL;
        /* A game's function may have changed its mind. */
        if (!fork || fork->word != field->word || fork->shift != field->shift)
            return;
        if (usage.code < fork->span) {
            twig = &domain->twigs.items[fork->first + usage.code];
            continue;
        }
        Entry *far = tr_table_put(memory, &domain->far_twigs, tr_far_key(index, usage.code));
        if (!far)
            return;
        twig = &far->bits;
    }
    *twig = leaf;
}

static void drop_passing_outcome(Domain *domain)
{
    if (!domain->has_passing_outcome)
        return;
    const Outcome *last = &domain->outcomes.items[--domain->outcomes.count];
    domain->patches.count = last->first_patch;
    domain->usages.count = last->first_usage;
    domain->has_passing_outcome = false;
}

Twig tr_try_option(Domain *domain, Trial *trial, uint32_t index, bool must_keep)
{
    World *world = trial->world;
    Option *option = &domain->options.items[index];
    double values[TROUPE_MAX_PARAMETERS];
    const Node *action =
        index == tr_goal_option(domain) ? NULL : tr_action_of_option(domain, world, index, values);
    if (action && !option->action) {
        option->action = action;
        tr_set_guards(domain, trial, index, values);
        tr_enter_goal_scope(domain, trial);
        if (!tr_is_let_through(domain, index))
            return TWIG_IMPOSSIBLE;
    }
    drop_passing_outcome(domain);
    bool keeps = must_keep || !tr_is_domain_full(domain);
    Outcome outcome = {.first_patch = domain->patches.count, .first_usage = domain->usages.count};
    domain->tries++;
    tr_imagine(domain, trial);
    trial->observe = observe;
    trial->user = domain;
    trial->only = &domain->problem->effects;
    world->eval.work = 0;
    bool is_possible = action ? try_step(domain->problem, trial, action, values, &outcome.cost)
                              : try_goal(domain, trial);
    Twig leaf = is_possible ? keep_outcome(domain, trial, outcome) : TWIG_IMPOSSIBLE;
    trial->observe = NULL;
    world->eval.halted = false;
    tr_undo_trial(trial, 0);
    tr_enter_goal_scope(domain, trial);

    if (keeps)
        graft(domain, &world->memory, option, outcome.first_usage, leaf);
    if (leaf == TWIG_IMPOSSIBLE)
        domain->usages.count = outcome.first_usage;
    else if (action && option->root == leaf && outcome.cost >= 0)
        tr_note_plain(domain, &world->memory, index, &domain->outcomes.items[leaf >> TWIG_BITS]);
    domain->has_passing_outcome = !keeps && leaf != TWIG_IMPOSSIBLE;
    return leaf;
}
