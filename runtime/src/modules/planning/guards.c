/* What an option plainly needs is put into its block's sieves, which test many options at once. */
#include "modules/planning/domain.h"

/* NULL on failure. */
static Sieve *take_sieve(Domain *domain, Memory *memory, uint32_t block, uint32_t word,
                         uint32_t shift)
{
    uint32_t *first = &domain->blocks.items[block];
    for (uint32_t at = *first; at; at = domain->sieves.items[at - 1].next) {
        Sieve *sieve = &domain->sieves.items[at - 1];
        if (sieve->word == word && sieve->shift == shift)
            return sieve;
    }
    Sieve sieve = {word, shift, *first};
    memset(sieve.passes, UINT8_MAX, sizeof sieve.passes);
    if (!VEC_PUSH(memory, domain->sieves, sieve))
        return NULL;
    *first = domain->sieves.count;
    return &domain->sieves.items[*first - 1];
}

static void require(Domain *domain, Memory *memory, uint32_t option, const Field *field,
                    uint64_t code)
{
    for (uint32_t shift = 0; shift < 64; shift += SIEVE_BITS) {
        uint64_t mask = field->mask << field->shift >> shift & SIEVE_MASK;
        Sieve *sieve =
            mask ? take_sieve(domain, memory, option / OPTIONS_IN_A_BLOCK, field->word, shift)
                 : NULL;
        for (uint64_t bits = 0; sieve && bits <= SIEVE_MASK; bits++)
            if ((bits ^ code << field->shift >> shift) & mask)
                sieve->passes[bits] &= ~(1U << option % OPTIONS_IN_A_BLOCK);
    }
}

/* Numbers are equal within a tolerance, and the target is not the same in every search. */
static bool is_guard(const Literal *literal)
{
    for (const Expr *owner = tr_first(literal->place); owner; owner = tr_next(owner))
        if (owner->op == OP_TARGET)
            return false;
    return literal->place->type != TROUPE_TYPE_NUMBER &&
           (literal->holds == IF_SAME || literal->place->type == TROUPE_TYPE_BOOL) &&
           !(literal->operand && literal->operand->op == OP_TARGET);
}

static void guard_by(Domain *domain, Trial *trial, const Expr *condition, uint32_t option)
{
    World *world = trial->world;
    const Expr *parts[MOST_CONJUNCTS];
    uint32_t count = tr_list_conjuncts(condition, parts, 0, MOST_CONJUNCTS);
    for (uint32_t i = 0; i < count; i++) {
        Literal literal;
        Item item;
        double value;
        if (!tr_read_literal(world->story, condition, parts[i], &literal) || !is_guard(&literal) ||
            !tr_resolve_literal(&world->eval, &literal, &item, &value))
            continue;
        uint32_t index = tr_field_for(domain, trial, item);
        if (index == NO_INDEX || !VEC_PUSH(&world->memory, domain->guards, index))
            return;
        const Field *field = &domain->fields.items[index];
        require(domain, &world->memory, option, field,
                tr_encode(domain, trial, field, value) ^ (literal.holds != IF_SAME));
    }
}

void tr_set_guards(Domain *domain, Trial *trial, uint32_t index, const double *values)
{
    Evaluator *eval = &trial->world->eval;
    Option *option = &domain->options.items[index];
    const Node *action = option->action;
    option->first_guard = domain->guards.count;
    eval->bound_count = 0;
    for (uint32_t i = 0; i < action->parameter_count; i++) {
        tr_bind(eval, tr_label_of(&action->parameters[i]), values[i]);
        guard_by(domain, trial, action->parameters[i].where, index);
    }
    guard_by(domain, trial, action->when, index);
    option->guard_count = domain->guards.count - option->first_guard;
}
