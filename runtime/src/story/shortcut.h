/* A weighted node's links as a table that is evaluated without branching on what is in it.
 *
 * Interpreting costs mostly mispredicted branches, since each node's expressions differ. Nearly all
 * weights, though, are products and sums of a few values, and nearly all conditions are comparisons
 * joined by `and`. The table holds those in one fixed form each, four links abreast, and computes
 * bit for bit what the evaluator would. Other links are listed, and weighed in the usual way. */
#pragma once

#include "story/story.h"

enum {
    LANES = 4,
    MOST_SHORTCUT_LINKS = 32, /* Beyond this, a table saves little and takes much room. */
    MOST_GATES = 3,           /* On one link. */
};

/* For each link, a value times k plus c; a constant has a k of 0. The value is self's attribute at
 * that offset or, where `own` is 0, the variable of that index. */
typedef struct {
    uint32_t at[LANES], own[LANES];
    double k[LANES], c[LANES];
} Affines;

/* A link is possible if left minus right lies from `least` to `most`, or else if it is negated. */
typedef struct {
    Affines left, right;
    double least[LANES], most[LANES];
    double negated[LANES]; /* All bits set, or none. */
} Gates;

typedef struct {
    Affines y, z;
    double c[LANES];
} Products;

/* The weight is (x * y + z + c) * factor, or in a table without products just x * factor. */
typedef struct {
    uint32_t gate_count;
    Affines x;
    double half_factor[LANES];
    const struct Shortcut *next[LANES]; /* That of the decision which the link leads to, or NULL. */
} Block;

typedef struct Shortcut {
    const Node *node;
    uint64_t needs; /* The bits of the properties that self must have. */
    uint8_t count, block_count, gate_count, other_count;
    bool reads_variables;
    bool is_small;      /* One block, whose links all fit, and have no gate or variable. */
    Products *products; /* By block; may be NULL. */
    Gates *gates;       /* Room for `gate_count` in each block. */
    uint8_t *others;    /* The links that weigh 0 here because they do not fit. */
    Block blocks[];
} Shortcut;
