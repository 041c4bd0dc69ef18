/* Shared by the two halves of the type checker: compile.c and calls.c. */
#pragma once

#include "story/loader.h"

typedef struct {
    Loader *loader;
    Scope *scope;
    const Element *element;
    const char *field;
    const char *source; /* The story's own copy of the field. */
} Compiler;

Place tr_place_of(const Compiler *compiler, const TroupeSyntax *syntax);
/* The place of its name or operator alone. */
Place tr_place_of_name(const Compiler *compiler, const TroupeSyntax *syntax);

/* These give NULL after an error. Their results are scratch, and are copied once whole. */
Expr *tr_new_expr(Compiler *compiler, const TroupeSyntax *syntax, Op op, TroupeType type);
/* TROUPE_TYPE_NOTHING accepts a value of any type. */
Expr *tr_compile(Compiler *compiler, const TroupeSyntax *syntax, TroupeType type);
Expr *tr_compile_call(Compiler *compiler, const TroupeSyntax *syntax);

/* Adds an operand after `previous`, or first. */
void tr_add_operand(Expr *expr, Expr *previous, Expr *operand);
