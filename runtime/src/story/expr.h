/* A compiled expression: a program that works out its value, and an outline that tells which part
 * of its text each value belongs to. Faults and explanations read the values that the program left.
 *
 * Every value is a double, and 0 is each type's default: a truth is 0 or 1, a character is its
 * place in the cast plus 1, and a text is its number among the world's texts. */
#pragma once

#include "story/format.h"
#include "troupe.h"

/* ---- Programs ---- */

/* Where an evaluator keeps a value. From 0 up come the inputs, which are copied from the world
 * before a program runs, and then the story's constants. Results go downward from below 0. */
typedef int32_t Cell;

/* The first inputs. Then come each attribute of self, each of the target, and each variable. */
enum {
    CELL_SELF,
    CELL_TARGET,
    CELL_TICK,
    CELL_ATTRIBUTES
};

/* The first constants. */
enum {
    CONSTANT_ZERO,
    CONSTANT_ONE
};

/* No instruction reports a fault. It gives something that is not finite, and so does all that
 * depends on it. The list gives both the enum and the loop's jump table. */
/* clang-format off */
#define OPERATIONS(DO) \
    DO(MULTIPLY_ADD)  /* a * b + c */ \
    DO(DIVIDE_ADD)    /* a / b + c */ \
    DO(COMPARE)       /* Of a with b, joined with the truth c, as the truth table `detail` says. */ \
    DO(COMPARE_TEXTS) \
    DO(CLAMP)         /* a, between b and c */ \
    DO(SELECT)        /* b if a, else c */ \
    DO(REMAINDER) \
    DO(PUSH)          /* The first `detail` of a, b and c are arguments of the next call. */ \
    /* From here on, c is an index and not a cell. */ \
    DO(CURVE)         /* The story's curve c at a, times b. It has `detail` points. */ \
    DO(SKIP)          /* The next c instructions, unless the truth a is `detail`. */ \
    DO(CHARACTER)     /* At the place c; none once it has been removed. */ \
    DO(PARAMETER)     /* With the label c. */ \
    DO(ATTRIBUTE)     /* c, of a */ \
    DO(RELATION)      /* c, of a toward b */ \
    DO(CALL)          /* The story's call c. The first `detail` of a and b are its last arguments. */ \
    /* These two are calls as well, of functions whose usual cases the loop works out itself. */ \
    DO(DISTANCE) \
    DO(ELAPSED) \
    DO(END) \
    /* The rest are only in batches. These two come first, and have no cell for a result. */ \
    DO(FETCH)         /* The input a. */ \
    DO(FETCH_VARIABLE) /* The same where that is the variable c. */ \
    /* Each of these skips the next c instructions, if a compares with b so. */ \
    DO(TEST)          /* As the table `detail` says. */ \
    DO(IF_ABOVE)      /* With no tolerance. */ \
    DO(UNLESS_ABOVE) \
    /* Each of these gives the weight of the link `link`: a, or what its namesake gives. */ \
    DO(WEIGH) \
    DO(WEIGH_MULTIPLY_ADD) \
    DO(WEIGH_DIVIDE_ADD) \
    DO(WEIGH_CURVE) \
    /* Each of these picks a link, and goes on to its batch. */ \
    DO(TAKE)          /* The link `link`, if the weight a is above 0. */ \
    DO(DRAW) \
    DO(TAKE_BEST)
#define NAME_OPERATION(name) DO_##name,
/* clang-format on */

typedef enum {
    OPERATIONS(NAME_OPERATION)
} Operation;

/* A truth table has these bits for when c is false, and shifted by WHEN_TRUE for when it is true.
 */
enum {
    IF_SAME = 1 << 0,
    IF_ABOVE = 1 << 1,
    IF_BELOW = 1 << 2,
    IF_ANY = IF_SAME | IF_ABOVE | IF_BELOW,
    WHEN_TRUE = 4
};

/* A curve is its points from left to right. */
typedef struct {
    double x, y;
    double slope; /* From here on. */
} CurvePoint;

typedef struct {
    uint8_t operation, detail;
    uint16_t link;
    Cell a, b, c;
} Instruction;

typedef struct {
    uint32_t count, input_count;
    Cell first; /* The result of instruction i goes to this minus i. */
    /* After them comes one word, which starts with DO_END, and then the cells of the inputs. */
    Instruction code[];
} Program;

static inline const Cell *tr_inputs_of(const Program *program)
{
    return (const Cell *)(program->code + program->count) + 1;
}

/* ---- Outlines ---- */

typedef enum {
    OP_CONSTANT,
    OP_OWN,       /* self's attribute `index` */
    OP_VARIABLE,  /* index */
    OP_PARAMETER, /* index */
    OP_CHARACTER, /* index; none once it has been removed */
    OP_SELF,
    OP_TARGET,
    OP_TICK,
    OP_ATTRIBUTE, /* index, of the first operand */
    OP_RELATION,  /* index, of the first operand to the second */
    OP_NOT,
    OP_AND,
    OP_OR,
    OP_IF,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_NEGATE,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_MIN,
    OP_MAX,
    OP_CLAMP,
    OP_CURVE,
    OP_JOIN_TEXT,
    OP_FUNCTION, /* The story's function `index`. */
    /* Its operands are its words and the values between them. If `index` is not 0, the words are in
     * that one of the story's sentences instead, counting from 1. */
    OP_LINE,
    OP_WORDS, /* source */
    /* From here on, the story's built-in functions. `index` is what the call names by id. */
    OP_BUILT_IN,
    OP_LIMIT = 256
} Op;

enum {
    MOST_PARTS = (1 << 24) - 1
};

/* One part of an expression, with its operands right after it. Numbers that arithmetic is done with
 * are left out. A part without `has_value` is fused into the instruction that fills `cell`, and its
 * `index` says whether it is subtracted there. */
typedef struct Expr {
    const char *source; /* As written; terminated only for a value in a line. */
    /* Only a whole expression has one, as do the values in a line and the operands of a place. */
    const Program *program;
    uint32_t index;
    Cell cell;
    uint32_t length : 27, type : 3, is_last : 1, has_value : 1;
    uint32_t size : 24, op : 8; /* The size counts the part and all beneath it. */
} Expr;

/* Its first operand, and its next fellow operand. Either may be NULL. */
static inline const Expr *tr_first(const Expr *expr)
{
    return expr->size > 1 ? expr + 1 : NULL;
}

static inline const Expr *tr_next(const Expr *expr)
{
    return expr->is_last ? NULL : expr + expr->size;
}

/* ---- Functions ---- */

struct Evaluator;
struct Loader;

/* `values` has those arguments that are not ids. */
typedef double Implementation(struct Evaluator *eval, const Expr *call, const double *values);

/* What a function's value rests on, besides its arguments. */
typedef enum {
    READS_NOTHING,
    READS_DEEDS, /* Who has done the action `index`. */
    READS_KNOWLEDGE,
    READS_DOINGS, /* Who is busy or talking. */
    READS_ANYTHING,
    READS_CHANCE,
} Reads;

/* One that returns nothing changes the world, and is called as an effect. */
typedef struct {
    const char *name;
    TroupeType result;
    /* One letter for each. Values: n number, b true or false, c character, * any type, = the type
     * of the one before, l one of `levels`, p someone's attribute, s one of the
     * variable's values. A capital is the id of an
     * `id_tag`, or for W, an info's id or key. */
    const char *arguments;
    const char *usage;
    Implementation *evaluate;
    Reads reads;
    Op op;                     /* For those that have instructions of their own. */
    const char *const *levels; /* The only texts that it gives or takes. Ends with NULL. */
    int id_tag;                /* A tag or a trait. */
    bool takes_more, is_random;
    bool reads_clock;
    uint8_t operation; /* In place of DO_CALL, unless it is 0. */
    /* The error, with a %s, for a text that is written out and will not do; or NULL. May be NULL.
     */
    const char *(*check_text)(struct Loader *loader, const char *text);
} BuiltIn;

typedef struct {
    const Expr *expr;
    Implementation *evaluate;
} Call;
