/* A problem made quick. A situation is a few words, with a field for each item that matters. What
 * an action does is found by trying it with the real evaluator, and is then kept as a tree over the
 * fields that the try has read, so the same values never need trying again. All of this is only a
 * cache: a search goes the same way, step for step, whatever it holds. */
#pragma once

#include "modules/planning/planning.h"

/* In a field's item, this stands for self, so that all of a kind can share a domain. */
#define OWN_PLACE 0x3ffffU

typedef enum {
    SOURCE_TRIAL,
    SOURCE_VALUES,
    SOURCE_OWN_ROW
} FieldSource;

typedef struct {
    Item item;
    uint64_t mask; /* Before shifting. */
    uint32_t word;
    uint32_t before; /* The field before it in that, plus 1. */
    uint32_t at;     /* In its source. */
    uint8_t shift, type, source;
    bool may_change;

    uint32_t read_in, written_in, guarded_in; /* The latest tries to do so. */
    uint32_t reading;                         /* Its usage in that one. */
} Field;

/* A place in a tree: not tried yet, impossible, or an index and one of the two marks. */
typedef uint32_t Twig;
enum {
    TWIG_UNTRIED,
    TWIG_IMPOSSIBLE,
    TWIG_OUTCOME = 2,
    TWIG_FORK = 3,
    TWIG_BITS = 2
};

/* Codes below its span have twigs side by side, and the rest are in a table. */
typedef struct {
    uint32_t word, mask, first;
    uint8_t shift, span;
} Fork;

typedef struct {
    uint64_t mask, bits;
    uint32_t word, slot;
} Patch;

typedef struct {
    uint32_t field, code;
    Use use; /* USE_ADD_TO is the reading for a write that follows. */
} Usage;

typedef struct {
    double cost;         /* NaN or below 0 if it is faulty. */
    uint64_t mask, bits; /* What it makes of the first word. It has patches for the others. */
    uint64_t reads;      /* The fields of the first word that it goes by. */
    uint32_t first_patch, patch_count, first_usage, usage_count;
} Outcome;

/* An action with values for its parameters. Its guards are the plain values that it needs, which
 * sieves test, so its tree leaves them out. */
typedef struct {
    const Node *action; /* NULL until it has been tried. */
    Twig root;
    uint32_t first_guard, guard_count;
} Option;

enum {
    OPTIONS_IN_A_BLOCK = 32,
    SIEVE_BITS = 4,
    SIEVE_MASK = (1 << SIEVE_BITS) - 1
};

/* A bit for each option of a block that is not ruled out, and above those, one for each that may
 * leave everything as it is. */
typedef uint64_t Sifting;

/* Goes by the value of a few bits of a word. */
typedef struct {
    uint32_t word, shift;
    uint32_t next; /* Of the block, plus 1. */
    Sifting passes[1 << SIEVE_BITS];
} Sieve;

typedef struct {
    uint32_t sieves[2]; /* The first, plus 1, by whether their words can change. */
    uint32_t plain; /* Options whose one outcome the sieves know, the goal, and those past it. */
    Sifting steady; /* What those make of the start whose words cannot. */
} Block;

/* An aim, as a test of a word. */
typedef struct {
    uint64_t mask, bits;
    uint32_t word, field;
    unsigned holds;
    bool is_numeric;
    double constant, share;
} Gate;

typedef struct {
    uint32_t slot;       /* Among the words that can change, or NO_INDEX. */
    uint32_t used, last; /* Bits, and its last field plus 1. */
    uint64_t digested;   /* The bits that are the same in a world that has been saved and loaded. */
    uint64_t tops;       /* The highest bit of each field. */
    uint64_t numbers, axes; /* The bits of such fields. */
} WordUse;

enum {
    NUMBER_SHARDS = 32 /* So that no one table takes long to widen. */
};

/* clang-format off */
#define DOMAIN_VECTORS(DO) \
    DO(Field, fields)       /* First those that a digest is of. */ \
    DO(WordUse, words) \
    DO(uint64_t, start)     /* By word, as the search began. */ \
    DO(uint64_t, now)       /* The same for the situation at hand. */ \
    DO(uint32_t, slots)     /* The words that can change. */ \
    DO(double, numbers)     /* Those that are not their own codes. */ \
    DO(uint32_t, firsts)    /* By action of the problem: its first option. */ \
    DO(Option, options)     /* The last is the goal. */ \
    DO(Block, blocks) \
    DO(Sieve, sieves) \
    DO(uint32_t, guards)    /* Fields. */ \
    DO(uint32_t, wide)      /* The numbers and texts among the digested fields. */ \
    DO(Fork, forks) \
    DO(Twig, twigs) \
    DO(Outcome, outcomes) \
    DO(Patch, patches) \
    DO(Usage, usages) \
    DO(Gate, gates) \
    DO(Label, labels)       /* With the next, the scope of the goal. */ \
    DO(double, values)
/* clang-format on */

typedef struct Domain {
    const Problem *problem; /* NULL while it is blank. */
    const Kind *kind;
    Who owner; /* The only one whom it fits, or 0. */
    uint32_t cast_changes, cast_count;
    bool has_beliefs;
    bool is_stale; /* It rests on more than its fields, and so does for one search only. */
    bool is_too_wide;
    uint32_t digested;      /* Fields. */
    uint32_t open_words[2]; /* By whether they can change. */
    uint32_t tries;
    bool has_passing_outcome; /* The last is in no tree. */
    double elapsed;
    uint64_t gated; /* The bits of the first word that gates test. */

    DOMAIN_VECTORS(DECLARE_VECTOR)
    Table by_item, far_twigs;
    Table *codes; /* Of `numbers`, in shards. NULL until there are any. */
} Domain;

/* domain.c */
/* Readies it for the trial's self, and keeps what it has if that still fits. False on failure. */
bool tr_fit_domain(Domain *domain, const Problem *problem, Trial *trial);
/* Makes things as they stand both the start and the situation at hand. */
void tr_load_start(Domain *domain, Trial *trial);
/* Of the values that the problem looks out for, as they stand. It spoils the situation at hand. */
uint64_t tr_digest(Domain *domain, Trial *trial);
/* Adds the numbers and texts of the situation at hand to a digest. */
uint64_t tr_digest_wide(const Domain *domain, const Trial *trial, uint64_t digest);
/* Finds or adds it. NO_INDEX if it does not matter to the problem, and on failure. */
uint32_t tr_field_for(Domain *domain, Trial *trial, Item item);
Item tr_item_of_field(const Field *field, Who self);
uint32_t tr_encode(Domain *domain, Trial *trial, const Field *field, double value);
double tr_decode(const Domain *domain, Who self, const Field *field, uint32_t code);
void tr_detach_domain(Domain *domain, Memory *memory);
void tr_free_domain(Domain *domain, Memory *memory);

/* Whether it starts over nearly every time it is fitted. Steps are charged by this, since they must
 * not go by what it happens to hold. */
static inline bool tr_is_fleeting(const Domain *domain)
{
    return domain->problem->has_opaque_parts || domain->owner;
}

static inline uint32_t tr_code_in(const uint64_t *words, const Field *field)
{
    return (uint32_t)(words[field->word] >> field->shift & field->mask);
}

static inline uint64_t tr_bits_of_field(const Field *field)
{
    return field->mask << field->shift;
}

/* It leaves 0 as it is. */
static ALWAYS_INLINE uint64_t tr_stir(uint64_t bits)
{
    return (bits ^ bits >> 32) * 0x9e3779b97f4a7c15U;
}

static inline uint32_t tr_goal_option(const Domain *domain)
{
    return domain->options.count - 1;
}

/* What the words after the first add to a digest of the situation at hand. */
static ALWAYS_INLINE uint64_t tr_digest_of_rest(const Domain *domain)
{
    const uint64_t *now = domain->now.items;
    const WordUse *words = domain->words.items;
    uint64_t digest = 0;
    for (size_t i = domain->words.count; RARELY(i > 2); i--)
        digest = tr_stir(digest ^ (now[i - 1] & words[i - 1].digested));
    /* Every domain has a word that can change, and one that cannot. */
    return tr_stir(digest ^ (now[1] & words[1].digested));
}

static ALWAYS_INLINE uint64_t tr_finish_digest(const Domain *domain, const Trial *trial,
                                               uint64_t rest)
{
    uint64_t digest = tr_stir(rest ^ (domain->now.items[0] & domain->words.items[0].digested));
    return (RARELY(domain->wide.count) ? tr_digest_wide(domain, trial, digest) : digest) ^
           domain->problem->signature;
}

/* As tr_digest, of the situation at hand. */
static ALWAYS_INLINE uint64_t tr_digest_at_hand(const Domain *domain, const Trial *trial)
{
    return tr_finish_digest(domain, trial, tr_digest_of_rest(domain));
}

/* guards.c */
/* For an option that has just got its action. It leaves the action's scope entered. */
void tr_set_guards(Domain *domain, Trial *trial, uint32_t index, const double *values);
/* For an option that has no other outcome: lets the sieves tell where it would change nothing. */
void tr_note_plain(Domain *domain, Memory *memory, uint32_t index, const Outcome *outcome);

/* outcomes.c */
/* Gives the option's action, with its values. */
const Node *tr_unrank_option(const Domain *domain, World *world, uint32_t option, double *values);
static inline const Node *tr_action_of_option(const Domain *domain, World *world, uint32_t option,
                                              double *values)
{
    const Node *known = domain->options.items[option].action;
    return known && known->parameter_count == 0 ? known
                                                : tr_unrank_option(domain, world, option, values);
}
/* NO_INDEX if it is none of the domain's. */
uint32_t tr_option_for(const Domain *domain, World *world, const Node *action,
                       const double *values);
/* Puts the situation at hand into the trial, and the goal's scope into the world. */
void tr_imagine(const Domain *domain, Trial *trial);
void tr_enter_goal_scope(const Domain *domain, Trial *trial);
/* Tries the option in the situation at hand. Unless it `must_keep`, an outcome may last only until
 * the next try. */
Twig tr_try_option(Domain *domain, Trial *trial, uint32_t index, bool must_keep);
bool tr_is_domain_full(const Domain *domain);

static ALWAYS_INLINE uint64_t tr_far_key(uint32_t fork, uint32_t code)
{
    return (uint64_t)(fork + 1) << 32 | code;
}

/* What is known of the option in the situation at hand. */
static ALWAYS_INLINE Twig tr_climb(const Domain *domain, const Option *option)
{
    Twig twig = option->root;
    while (RARELY((twig & TWIG_FORK) == TWIG_FORK)) {
        const Fork *fork = &domain->forks.items[twig >> TWIG_BITS];
        uint32_t code = (uint32_t)(domain->now.items[fork->word] >> fork->shift) & fork->mask;
        if (RARELY(code >= fork->span)) {
            const Entry *far =
                tr_table_find(&domain->far_twigs, tr_far_key(twig >> TWIG_BITS, code));
            twig = far ? far->bits : TWIG_UNTRIED;
        } else {
            twig = domain->twigs.items[fork->first + code];
        }
    }
    return twig;
}

static ALWAYS_INLINE Sifting tr_pass_sieves(const Domain *domain, uint32_t first,
                                            const uint64_t *words, Sifting sifting)
{
    for (size_t at = first; at;) {
        const Sieve *sieve = domain->sieves.items + at - 1;
        sifting &= sieve->passes[words[sieve->word] >> sieve->shift & SIEVE_MASK];
        at = sieve->next;
    }
    return sifting;
}

/* After a change of the start, or of the block. */
static inline void tr_steady_block(const Domain *domain, Block *block)
{
    block->steady = tr_pass_sieves(domain, block->sieves[false], domain->start.items,
                                   (Sifting)block->plain << OPTIONS_IN_A_BLOCK | UINT32_MAX);
}

/* In the situation at hand. */
static ALWAYS_INLINE Sifting tr_sift(const Domain *domain, uint32_t index)
{
    const Block *block = &domain->blocks.items[index];
    return tr_pass_sieves(domain, block->sieves[true], domain->now.items, block->steady);
}

/* The same for the first block, where no other word can change. */
static ALWAYS_INLINE Sifting tr_sift_first_word(const Domain *domain, uint64_t word)
{
    Sifting sifting = domain->blocks.items->steady;
    for (size_t at = domain->blocks.items->sieves[true]; at;) {
        const Sieve *sieve = domain->sieves.items + at - 1;
        sifting &= sieve->passes[word >> sieve->shift & SIEVE_MASK];
        at = sieve->next;
    }
    return sifting;
}

static inline bool tr_is_let_through(const Domain *domain, uint32_t option)
{
    return tr_sift(domain, option / OPTIONS_IN_A_BLOCK) >> option % OPTIONS_IN_A_BLOCK & 1;
}

/* Of an option that is let through. NULL if it is impossible all the same. */
static ALWAYS_INLINE const Outcome *tr_sifted_outcome(Domain *domain, Trial *trial, uint32_t option,
                                                      bool must_keep)
{
    Twig twig = tr_climb(domain, &domain->options.items[option]);
    twig = twig ? twig : tr_try_option(domain, trial, option, must_keep);
    return twig == TWIG_IMPOSSIBLE ? NULL : &domain->outcomes.items[twig >> TWIG_BITS];
}

/* Of any option. It lasts until the next try. */
static inline const Outcome *tr_outcome_of(Domain *domain, Trial *trial, uint32_t option)
{
    return tr_is_let_through(domain, option) ? tr_sifted_outcome(domain, trial, option, false)
                                             : NULL;
}
