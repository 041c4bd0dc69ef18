/* The sparse things: relations, and what each character has done, used, heard and been asked. */
#pragma once

#include "world/world.h"

typedef enum {
    FACT_RELATION = 1,
    FACT_OWNS,
    FACT_DID,
    FACT_USED,
    FACT_HEARD,
    FACT_ASKED
} Fact;

/* A memory is a row of these and the node's parameters. */
enum {
    MEMORY_OTHER,
    MEMORY_TICK,
    MEMORY_VALUES
};

#define ANYONE UINT32_MAX

static inline uint64_t tr_fact_key(Fact fact, Who who, Who other, uint32_t thing)
{
    return (uint64_t)fact << 60 | (uint64_t)who << 42 | (uint64_t)other << 24 | thing;
}

typedef struct {
    Fact fact;
    Who who, other;
    uint32_t thing;
} FactKey;

static inline FactKey tr_split_fact_key(uint64_t key)
{
    return (FactKey){(Fact)(key >> 60), key >> 42 & 0x3ffff, key >> 24 & 0x3ffff, key & 0xffffff};
}

/* Empty if there is none. */
List tr_fact_list(const World *world, Fact fact, Who who, uint32_t thing);

/* Whether `who` has such a memory of the node, involving `other` (or ANYONE), whose first `count`
 * parameters have these values. */
bool tr_recalls(const World *world, Fact fact, Who who, const Node *node, Who other,
                const double *values, uint32_t count);
void tr_remember(World *world, Fact fact, Who who, const Node *node, Who other,
                 const double *values);
void tr_forget(World *world, Fact fact, Who who, const Node *node);

/* `who` must have the relation. */
double tr_relation(const World *world, Who who, uint32_t property, Who other);
void tr_set_relation(World *world, Who who, uint32_t property, Who other, double value);
