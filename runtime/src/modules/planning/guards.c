/* What an option plainly needs is put into its block's sieves, which test many options at once. */
#include "modules/planning/domain.h"

/* NULL on failure. */
static Sieve *take_sieve(Domain *domain, Memory *memory, uint32_t block, uint32_t word,
                         uint32_t shift)
{
    uint32_t *first =
        &domain->blocks.items[block].sieves[domain->words.items[word].slot != NO_INDEX];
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

/* Has the sieves clear the option's lower or upper bit, unless a word has these bits. */
static void require(Domain *domain, Memory *memory, uint32_t option, bool is_upper, Patch wanted)
{
    uint32_t block = option / OPTIONS_IN_A_BLOCK;
    Sifting own = (Sifting)1 << (option % OPTIONS_IN_A_BLOCK + is_upper * OPTIONS_IN_A_BLOCK);
    for (uint32_t shift = 0; shift < 64; shift += SIEVE_BITS) {
        uint64_t mask = wanted.mask >> shift & SIEVE_MASK;
        Sieve *sieve = mask ? take_sieve(domain, memory, block, wanted.word, shift) : NULL;
        for (uint64_t bits = 0; sieve && bits <= SIEVE_MASK; bits++)
            if ((bits ^ wanted.bits >> shift) & mask)
                sieve->passes[bits] &= ~own;
    }
    tr_steady_block(domain, &domain->blocks.items[block]);
}

void tr_note_plain(Domain *domain, Memory *memory, uint32_t index, const Outcome *outcome)
{
    domain->blocks.items[index / OPTIONS_IN_A_BLOCK].plain |= 1U << index % OPTIONS_IN_A_BLOCK;
    require(domain, memory, index, true, (Patch){outcome->mask, outcome->bits});
    for (uint32_t i = 0; i < outcome->patch_count; i++)
        require(domain, memory, index, true, domain->patches.items[outcome->first_patch + i]);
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
        uint64_t code = tr_encode(domain, trial, field, value) ^ (literal.holds != IF_SAME);
        require(domain, &world->memory, option, false,
                (Patch){tr_bits_of_field(field), code << field->shift, field->word});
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
