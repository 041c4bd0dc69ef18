/* The copies that a character has of one info, as one value of a trial. It is 0 for none. Of an
 * info without parameters it is otherwise 1, and of any other a hash, by which the copies are
 * found. */
#pragma once

#include "modules/planning/trial.h"

enum {
    MOST_HOLDINGS = 16 * 1024 /* That are kept from one trial to the next. */
};

/* A copy, with a hash for each value: texts are numbered anew as a run goes on. */
typedef struct {
    uint64_t bound;
    uint64_t marks[TROUPE_MAX_PARAMETERS];
} Imprint;

/* A set of copies, as an earlier one and what is given to that or dropped from it. */
typedef struct {
    Imprint copy;
    uint32_t before, latest_drop; /* Indexes plus 1. The second may be its own. */
} CopySet;

typedef struct {
    VEC(CopySet) sets;
    Table by_value;
} Holdings;

/* As it really is. */
double tr_read_knowledge(World *world, Who who, const Node *info);
/* What a `give` or a `drop` of the copy makes of it. */
double tr_change_knowledge(World *world, double before, const Copy *copy, bool gives);
/* The evaluator's `knows` during a trial. */
bool tr_would_know(const Evaluator *eval, int fact, Who who, const Node *info, const double *values,
                   uint32_t count);
void tr_free_holdings(Holdings *holdings, Memory *memory);
