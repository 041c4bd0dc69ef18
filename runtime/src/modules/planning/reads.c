/* Goes over an expression that has just run, by the values that it has left, and passes over the
 * sides of `and`, `or` and `if` that did not count. */
#include "expr/evaluate.h"
#include "modules/planning/planning.h"

void tr_note_item(Trial *trial, Item item, Use use)
{
    if (trial->observe && tr_is_item(&trial->world->state, item))
        trial->observe(trial, item, use);
}

void tr_note_position(Trial *trial, Who who)
{
    for (uint32_t axis = PROPERTY_X; axis <= PROPERTY_Z; axis++)
        tr_note_item(trial, (Item){ITEM_ATTRIBUTE, who, .index = axis}, USE_READ);
}

static Who who_in(const Evaluator *eval, const Expr *operand)
{
    double who = operand ? eval->cells[operand->cell] : eval->self;
    return who >= 1 ? (Who)who : 0;
}

static void note_formula(Trial *trial, const Expr *call)
{
    Evaluator *eval = &trial->world->eval;
    const Function *function = &trial->world->story->functions.items[call->index];
    if (!tr_spend(eval, 1))
        return;
    /* A short one has run as a copy, and any other may have run again since. */
    Cell cell = function->arguments;
    for (const Expr *operand = tr_first(call); operand; operand = tr_next(operand))
        eval->cells[cell--] = eval->cells[operand->cell];
    eval->faulted = false;
    tr_run_program(eval, function->formula->program);
    tr_note_reads(trial, function->formula);
}

static void note_part(Trial *trial, const Expr *part)
{
    const Evaluator *eval = &trial->world->eval;
    Topic topics[MOST_TOPICS];
    uint32_t count = tr_topics_read(trial->world->story, part, topics);
    for (const Topic *topic = topics; topic < topics + count; topic++) {
        bool is_owned = topic->sort != ITEM_VARIABLE && topic->sort != ITEM_TIMES;
        tr_note_item(trial,
                     (Item){topic->sort, is_owned ? who_in(eval, topic->owner) : 0,
                            topic->other ? who_in(eval, topic->other) : 0, topic->index},
                     USE_READ);
    }
    if (part->op == OP_TARGET)
        tr_note_item(trial, (Item){ITEM_TARGET}, USE_READ);
    else if (tr_is_opaque(trial->world->story, part))
        tr_note_item(trial, (Item){0}, USE_OPAQUE);
    else if (part->op == OP_FUNCTION)
        note_formula(trial, part);
}

void tr_note_reads(Trial *trial, const Expr *expr)
{
    const Expr *first = tr_first(expr);
    if (expr->op != OP_AND && expr->op != OP_OR && expr->op != OP_IF) {
        for (const Expr *operand = first; operand; operand = tr_next(operand))
            tr_note_reads(trial, operand);
        note_part(trial, expr);
        return;
    }
    double truth = trial->world->eval.cells[first->cell];
    tr_note_reads(trial, first);
    if (truth == (expr->op != OP_OR))
        tr_note_reads(trial, tr_next(first));
    else if (truth == 0 && expr->op == OP_IF)
        tr_note_reads(trial, tr_next(tr_next(first)));
}
