/* What evaluating needs besides the state, which it only reads. Any number of evaluators, on any
 * threads, may share a state that nobody changes. */
#pragma once

#include "state/members.h"

typedef struct Evaluator {
    const State *state;
    Memory *memory;
    double *cells; /* Points at cell 0. */

    Who self, target;
    double elapsed;   /* Ticks since the action or card began. */
    uint64_t *stream; /* What random functions draw from. */
    /* Parameters in scope, as a stack in which the latest of a name wins. Both are as large as any
     * story can need. */
    VEC(Label) bound_labels;
    VEC(double) bound_values;
    uint32_t bound_count;
    /* While it is set, attributes and places come from it, by their offset. */
    double (*lens)(const struct Evaluator *eval, Who who, uint32_t offset);
    /* While it is set, it says who owns, has used or has heard an info. `fact` is a Fact. */
    bool (*knows)(const struct Evaluator *eval, int fact, Who who, const Node *info,
                  const double *values, uint32_t count);

    uint64_t work;
    bool faulted;  /* The expression being evaluated has no value. */
    bool halted;   /* The story has finished, or the turn is past its limit of work. */
    bool quiet;    /* Faults are not reported: this has been evaluated before, or only for show. */
    bool explains; /* Their messages are wanted all the same. */
    bool unsure;   /* Something faulted, or a parameter had no value. */
    Text fault;

    /* These are NULL in an evaluator that may change nothing. Game functions then give their
     * preview values, and making a new text is a fault. */
    State *changeable;
    TroupeWorld *world;
    Implementation *call_game;

    Rosters rosters;
    Text joined;
    VEC(double) room; /* For the cells, and after them the arguments of a call. */
    double *arguments;
    uint32_t pushed; /* Arguments, of the call that is being made ready. */
} Evaluator;

/* False on failure, after which it can still be freed. */
bool tr_init_evaluator(Evaluator *eval, const State *state, Memory *memory);
void tr_free_evaluator(Evaluator *eval);

/* Counts work, and says whether the turn may go on. */
static inline bool tr_spend(Evaluator *eval, uint32_t work)
{
    if ((eval->work += work) > TROUPE_MAX_WORK)
        eval->halted = true;
    return !eval->halted;
}

static inline void tr_bind(Evaluator *eval, Label label, double value)
{
    assert(eval->bound_count < eval->bound_labels.count);
    eval->bound_labels.items[eval->bound_count] = label;
    eval->bound_values.items[eval->bound_count++] = value;
}

/* Binds all of a node's parameters; a NULL node has none. Returns the values that follow. */
static inline const double *tr_bind_all(Evaluator *eval, const Node *node, const double *values)
{
    for (uint32_t i = 0; node && i < node->parameter_count; i++)
        tr_bind(eval, tr_label_of(&node->parameters[i]), *values++);
    return values;
}

/* The values of the node's parameters, which must be the latest bound. */
static inline const double *tr_latest(const Evaluator *eval, const Node *node)
{
    return eval->bound_values.items + eval->bound_count - node->parameter_count;
}

/* In a scene, the one who was self before becomes the target. */
static inline void tr_hand_over(Evaluator *eval, Who who)
{
    eval->target = who == eval->self ? eval->target : eval->self;
    eval->self = who;
}

static inline double tr_parameter(Evaluator *eval, Label label)
{
    for (uint32_t i = eval->bound_count; i-- > 0;)
        if (eval->bound_labels.items[i] == label)
            return eval->bound_values.items[i];
    eval->unsure = true;
    return 0;
}
