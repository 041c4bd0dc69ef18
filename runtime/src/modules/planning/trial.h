/* The scratch copy. A trial changes the world's own values and notes how to put them back, so all
 * that evaluates or weighs meanwhile sees them as they would be. It reports nothing and draws
 * nothing, no time passes in it, and it must end within the step in which it began. A learner's
 * trial starts from its beliefs. */
#pragma once

#include "run/report.h"

/* What a trial can read or change. */
typedef enum {
    ITEM_VARIABLE = 1,
    ITEM_ATTRIBUTE, /* The property `index` of `who`. */
    ITEM_RELATION,
    ITEM_DEED,  /* Whether `who` has done the action `index`. */
    ITEM_TIMES, /* How often anyone has. */
    /* The rest are kept only among a trial's changes. */
    ITEM_KNOWLEDGE, /* The copies that `who` has of the info `index`. See knowledge.h. */
    ITEM_FORGOTTEN, /* Whether it has been made to forget using and hearing that. */
    /* From here on, each that is read matters to a problem. */
    ITEM_SPENT,   /* Whether `who` has done the action in the way whose rank is `other`. */
    ITEM_COOLING, /* Whether it is cooling down. */
    ITEM_MEMO,    /* Whether an `if` with `once` is used up. */
    ITEM_VARIANT, /* The place of the child that a `vary` ran last. */
    ITEM_ENDING,  /* Whether the story has ended. */
    ITEM_PATIENCE,
    ITEM_TARGET,    /* As the trial began. */
    ITEM_PARAMETER, /* The same, by its label. */
} ItemSort;
static_assert(ITEM_PARAMETER < 16, "A sort has four bits in a key.");

typedef struct {
    ItemSort sort;
    Who who, other;
    uint32_t index;
} Item;

typedef enum {
    USE_READ,
    USE_SET,
    USE_ADD_TO,
    USE_OPAQUE /* Something was read that is no item, such as the time. */
} Use;

typedef struct {
    Item item;
    double value, before;
    bool was_kept; /* The world had a fact for it. */
} Change;

typedef struct Trial {
    World *world;
    bool is_patient; /* Cooldowns do not count. */
    /* Is told of all that the outcome rests on, and of each change before it. May be NULL. */
    void (*observe)(struct Trial *trial, Item item, Use use);
    void *user;
    const Table
        *only; /* The elements, plus 1, of the only effects and moves to try. May be NULL. */

    /* The rest is the trial's own. */
    const Module *believer;
    VEC(Change) changes;
    uint32_t gambles; /* Effects whose several ways are being tried. */
    struct Trial *outer;
    Who self, target;
    uint32_t bound_count;
    Peek peek;
    double elapsed;
    Arena *reasons;
    double (*lens)(const Evaluator *eval, Who who, uint32_t offset);
} Trial;

/* For self, with what is in scope. Trials may nest. Ending one undoes all of it, and puts back
 * self, the target and the count of parameters. */
void tr_begin_trial(World *world, Trial *trial);
void tr_end_trial(Trial *trial);

/* `trial->changes.count` marks a moment, and this goes back to one. */
void tr_undo_trial(Trial *trial, uint32_t mark);

/* Makes it go by the truth. */
void tr_drop_beliefs(Trial *trial);
/* The module that keeps the character's beliefs, or NULL. */
const Module *tr_believer(const State *state, Who who);

static inline bool tr_is_same_item(Item a, Item b)
{
    return a.sort == b.sort && a.index == b.index && a.who == b.who && a.other == b.other;
}

/* False for an attribute that its owner lacks, and the like. Only the rest may be read. */
bool tr_is_item(const State *state, Item item);
/* NULL unless it is a variable, an attribute or a relation. */
const Slot *tr_slot_of_item(const State *state, Item item);
/* NULL if neither it nor a trial around it has changed the item. */
const Change *tr_latest_change(const Trial *trial, Item item);
double tr_read_item(const Trial *trial, Item item);
void tr_write_item(Trial *trial, Item item, double value);

/* Nothing changes after that. */
static inline bool tr_has_ended(const Trial *trial)
{
    return trial->changes.count > 0 &&
           trial->changes.items[trial->changes.count - 1].item.sort == ITEM_ENDING;
}

/* Neither leaves a fault. The first gives NaN for one, and the second false. */
double tr_try_value(Trial *trial, const Expr *expr);
bool tr_try_condition(Trial *trial, const Expr *condition); /* NULL holds. */

/* Binds these values to the action's parameters, and makes its target the target. False if its
 * `each`, `once`, cooldown, `when` or weight is against it. The caller unbinds them either way. */
bool tr_try_entering(Trial *trial, const Node *action, const double *values);
/* Each of these is for an action whose scope is entered, and is false if that would fail. What has
 * chance in it or asks the game goes as `expected` says. Without that, the first does only what
 * it does whichever way it falls, and the second gets preview values. */
bool tr_try_effects(Trial *trial, const Effect *first);
/* Counts the action as done, and tries its effects and its move. */
bool tr_try_beginning(Trial *trial, const Node *action);
/* That, and then its `done`. */
bool tr_try_action(Trial *trial, const Node *action);
