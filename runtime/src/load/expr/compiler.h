/* Shared by the stages of compiling an expression: compile.c, calls.c and lines.c check it into a
 * draft, and emit.c makes of that what the story keeps. */
#pragma once

#include "load/loader.h"

typedef struct {
    Loader *loader;
    Scope *scope;
    const Element *element;
    const char *field;
    const char *source; /* The story's own copy of the field. */
} Compiler;

/* One part of a checked expression, in scratch memory. Its first fields are those of an Expr. */
typedef struct Draft {
    Op op;
    TroupeType type;
    uint32_t index;
    const char *source;
    uint32_t length;
    uint8_t depth;
    bool is_degree; /* A number from 0 to 1 that says how true something is. */
    double constant;
    struct Draft *first, *next; /* Its first operand and its next fellow operand. */
    /* These come of emitting. */
    const Program *program;
    Cell cell;
    bool is_fused; /* Into the instruction of what it is an operand of. */
    uint32_t call; /* Its place among the story's calls plus 1, or 0. */
} Draft;

Place tr_place_of(const Compiler *compiler, const TroupeSyntax *syntax);
/* The place of its name or operator alone. */
Place tr_place_of_name(const Compiler *compiler, const TroupeSyntax *syntax);

/* These give NULL after an error. */
Draft *tr_new_draft(Compiler *compiler, const TroupeSyntax *syntax, Op op, TroupeType type);
/* TROUPE_TYPE_NOTHING accepts a value of any type. */
Draft *tr_compile(Compiler *compiler, const TroupeSyntax *syntax, TroupeType type);
Draft *tr_compile_call(Compiler *compiler, const TroupeSyntax *syntax);
Draft *tr_compile_line(Compiler *compiler, const TroupeSyntax *syntax);
/* Another element's field, as a part of the expression that is being compiled. */
Draft *tr_compile_within(Loader *loader, Element *element, const char *field, TroupeType type);
/* Reports a text that `holder` can never be. */
void tr_check_text(Loader *loader, Place place, const Draft *holder, const char *text);
/* Adds an operand after `previous`, or first. */
void tr_add_operand(Draft *expr, Draft *previous, Draft *operand);

/* degrees.c. These take operands of which at least one is a degree, and any other a truth. */
Draft *tr_join_degrees(Compiler *compiler, const TroupeSyntax *syntax, Op op, Draft *left,
                       Draft *right);
Draft *tr_invert_degree(Compiler *compiler, const TroupeSyntax *syntax, Draft *degree);
/* The condition that it is at least half so. */
Draft *tr_settle_degree(Compiler *compiler, const TroupeSyntax *syntax, Draft *degree);

/* emit.c */

/* Gives the draft a program. `formula` is the function whose formula it is, or NULL. */
void tr_emit(Loader *loader, Draft *draft, Function *formula);
/* Copies the draft's outline into the story. NULL on failure. */
const Expr *tr_keep_outline(Compiler *compiler, const Draft *draft);
