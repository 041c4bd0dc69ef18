/* `and`, `or` and `not` of what is true only to a degree: the lower, the higher, and 1 less it
 * (Zadeh, 1965). */
#include <string.h>

#include "load/expr/compiler.h"

static Draft *number(Compiler *compiler, const TroupeSyntax *syntax, double value)
{
    Draft *draft = tr_new_draft(compiler, syntax, OP_CONSTANT, TROUPE_TYPE_NUMBER);
    if (draft)
        draft->constant = value;
    return draft;
}

static Draft *of_operands(Compiler *compiler, const TroupeSyntax *syntax, Op op,
                          Draft *const *operands, size_t count)
{
    Draft *draft = tr_new_draft(compiler, syntax, op, TROUPE_TYPE_NUMBER);
    if (!draft || compiler->loader->memory->failed)
        return NULL;
    for (size_t i = 0; i < count; i++)
        tr_add_operand(draft, i ? operands[i - 1] : NULL, operands[i]);
    draft->is_degree = true;
    return draft;
}

Draft *tr_join_degrees(Compiler *compiler, const TroupeSyntax *syntax, Op op, Draft *left,
                       Draft *right)
{
    if (left->is_degree)
        return of_operands(compiler, syntax, op == OP_AND ? OP_MIN : OP_MAX,
                           (Draft *[]){left, right}, 2);
    /* A condition guards what follows it, as ever. */
    Draft *settled = number(compiler, syntax, op == OP_OR);
    return of_operands(
        compiler, syntax, OP_IF,
        (Draft *[]){left, op == OP_AND ? right : settled, op == OP_AND ? settled : right}, 3);
}

Draft *tr_invert_degree(Compiler *compiler, const TroupeSyntax *syntax, Draft *degree)
{
    return of_operands(compiler, syntax, OP_SUBTRACT,
                       (Draft *[]){number(compiler, syntax, 1), degree}, 2);
}

Draft *tr_settle_degree(Compiler *compiler, const TroupeSyntax *syntax, Draft *degree)
{
    Draft *test = of_operands(compiler, syntax, OP_AT_LEAST,
                              (Draft *[]){degree, number(compiler, syntax, 0.5)}, 2);
    if (!test)
        return NULL;
    /* The comparison is written out, so that a reason can give the degree. */
    Loader *loader = compiler->loader;
    bool is_name = syntax->kind == TROUPE_SYNTAX_NAME;
    loader->text.count = 0;
    tr_text_put(loader->memory, &loader->text, is_name ? "" : "(");
    tr_text_add(loader->memory, &loader->text, degree->source, degree->length);
    tr_text_put(loader->memory, &loader->text, is_name ? " >= 0.5" : ") >= 0.5");
    test->source = tr_keep(loader, tr_text_string(&loader->text));
    test->length = (uint32_t)strlen(test->source);
    test->type = TROUPE_TYPE_BOOL;
    test->is_degree = false;
    return test;
}
