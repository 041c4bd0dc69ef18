/* A checked expression, with every name turned into an index.
 *
 * Every value is a double, and 0 is each type's default: a truth is 0 or 1, a character is its
 * place in the cast plus 1, and a text is its number among the world's texts. */
#pragma once

#include "troupe.h"

typedef enum {
    OP_CONSTANT,  /* k */
    OP_OWN,       /* self's attribute `index`, times k, plus c: the commonest weight */
    OP_VARIABLE,  /* index */
    OP_PARAMETER, /* index */
    OP_CHARACTER, /* index; none once it has been removed */
    OP_SELF,
    OP_TARGET,
    OP_TICK,
    OP_ATTRIBUTE, /* index, of the first operand */
    OP_RELATION,  /* index, of the first operand to the second */
    OP_NOT,
    OP_NEGATE,
    OP_AND,
    OP_OR,
    OP_IF,
    /* These take two operands: */
    OP_EQUAL,
    OP_UNEQUAL,
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_JOIN_TEXT,
    /* Functions; `index` is the kind, action, info, word or function that they name: */
    OP_MIN,
    OP_MAX,
    OP_ABS,
    OP_FLOOR,
    OP_ROUND,
    OP_CLAMP,
    OP_CURVE,
    OP_DISTANCE,
    OP_IS,
    OP_COUNT,
    OP_BUSY,
    OP_TALKING,
    OP_TOGETHER,
    OP_TIMES,
    OP_DID,
    OP_HAS,
    OP_USED,
    OP_HEARD,
    OP_SAID,
    OP_RANDOM,
    OP_CHANCE,
    OP_ANY,
    OP_FUNCTION,
    OP_ADD_ON, /* k is its number among the add-ons' functions */
    /* A line's operands are its words and the values between them: */
    OP_LINE,
    OP_WORDS, /* source */
} Op;

typedef struct Expr {
    uint8_t op;   /* Op */
    uint8_t type; /* TroupeType */
    uint8_t depth;
    uint32_t index;
    double k, c;
    struct Expr *first, *next; /* Its first operand and its next fellow operand. */
    const char *source;        /* As written, for faults; terminated only for a value in a line. */
    uint32_t length;
} Expr;
