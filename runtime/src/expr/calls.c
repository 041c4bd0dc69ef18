/* Checks calls of built-in functions and of the story's own. */
#include <math.h>
#include <string.h>

#include "expr/compiler.h"
#include "world/add-ons.h"

/* One letter for each argument. Values: n number, b true or false, c character, * any type, = the
 * type of the one before, l a level of awareness, p someone's attribute. Ids: K kind, A action,
 * I info, D desire, W an info's id or key. */
static const struct BuiltIn {
    const char *name;
    Op op;
    TroupeType result;
    const char *arguments;
    const char *usage;
} built_ins[] = {
    {"min", OP_MIN, TROUPE_TYPE_NUMBER, "nn", "min(a, b)"},
    {"max", OP_MAX, TROUPE_TYPE_NUMBER, "nn", "max(a, b)"},
    {"abs", OP_ABS, TROUPE_TYPE_NUMBER, "n", "abs(v)"},
    {"floor", OP_FLOOR, TROUPE_TYPE_NUMBER, "n", "floor(v)"},
    {"round", OP_ROUND, TROUPE_TYPE_NUMBER, "n", "round(v)"},
    {"clamp", OP_CLAMP, TROUPE_TYPE_NUMBER, "nnn", "clamp(v, lo, hi)"},
    {"if", OP_IF, TROUPE_TYPE_NOTHING, "b*=", "if(c, a, b)"},
    {"curve", OP_CURVE, TROUPE_TYPE_NUMBER, "nnn", "curve(v, x0, y0, x1, y1, …)"},
    {"distance", OP_DISTANCE, TROUPE_TYPE_NUMBER, "cc", "distance(a, b)"},
    {"is", OP_IS, TROUPE_TYPE_BOOL, "cK", "is(who, kind)"},
    {"count", OP_COUNT, TROUPE_TYPE_NUMBER, "K", "count(kind)"},
    {"busy", OP_BUSY, TROUPE_TYPE_BOOL, "c", "busy(who)"},
    {"talking", OP_TALKING, TROUPE_TYPE_BOOL, "c", "talking(who)"},
    {"together", OP_TOGETHER, TROUPE_TYPE_BOOL, "cc", "together(a, b)"},
    {"times", OP_TIMES, TROUPE_TYPE_NUMBER, "A", "times(action)"},
    {"did", OP_DID, TROUPE_TYPE_BOOL, "cA", "did(who, action)"},
    {"has", OP_HAS, TROUPE_TYPE_BOOL, "cI", "has(who, info, …)"},
    {"used", OP_USED, TROUPE_TYPE_BOOL, "cI", "used(who, info, …)"},
    {"heard", OP_HEARD, TROUPE_TYPE_BOOL, "cI", "heard(who, info, …)"},
    {"said", OP_SAID, TROUPE_TYPE_BOOL, "W", "said(info)"},
    {"random", OP_RANDOM, TROUPE_TYPE_NUMBER, "nn", "random(lo, hi)"},
    {"chance", OP_CHANCE, TROUPE_TYPE_BOOL, "n", "chance(p)"},
    {"any", OP_ANY, TROUPE_TYPE_CHARACTER, "K", "any(kind)"},
};

enum {
    BUILT_IN_COUNT = sizeof built_ins / sizeof *built_ins
};

static const struct BuiltIn *find_built_in(const char *name)
{
    for (size_t i = 0; i < BUILT_IN_COUNT; i++)
        if (strcmp(name, built_ins[i].name) == 0)
            return &built_ins[i];
    return NULL;
}

bool troupe_is_built_in(const char *name)
{
    return find_built_in(name) || tr_find_add_on_function(name, NULL) != NO_INDEX;
}

static void note_draw(Compiler *compiler, const TroupeSyntax *call)
{
    compiler->scope->drew = true;
    if (!compiler->scope->may_draw)
        tr_error(compiler->loader, tr_place_of_name(compiler, call),
                 N_("“%s” draws at random, which only an effect may do. Use a weight, or let an "
                    "effect keep the draw in a variable."),
                 call->text);
}

static uint32_t resolve_word(Compiler *compiler, const TroupeSyntax *name)
{
    Loader *loader = compiler->loader;
    uint32_t word = tr_names_find(&loader->story->words, name->text);
    if (word == NO_INDEX) {
        TroupeGuess guess = {.word = name->text};
        tr_guess_among(loader, &guess, &loader->story->words);
        tr_error(loader, tr_place_of(compiler, name), N_("No info has “%s” as its id or key."),
                 name->text);
        tr_suggest(loader, guess.best);
    }
    return word;
}

static uint32_t resolve_id(Compiler *compiler, const TroupeSyntax *name, char letter,
                           const char *usage)
{
    Place place = tr_place_of(compiler, name);
    if (name->kind != TROUPE_SYNTAX_NAME) {
        tr_error(compiler->loader, place, N_("A plain id is needed here, as in %s."), usage);
        return NO_INDEX;
    }
    if (letter == 'W')
        return resolve_word(compiler, name);
    Tag tag = letter == 'K'   ? TAG_KIND
              : letter == 'A' ? TAG_ACTION
              : letter == 'D' ? TAG_DESIRE
                              : TAG_INFO;
    const Symbol *symbol = tr_resolve(compiler->loader, place, name->text, TAG_BIT(tag));
    return symbol ? symbol->index : NO_INDEX;
}

static bool takes_count(const struct BuiltIn *function, uint32_t count)
{
    size_t least = strlen(function->arguments);
    if (function->op == OP_CURVE)
        return count >= least && count % 2 == 1;
    bool is_open =
        function->op == OP_MIN || function->op == OP_MAX || strchr(function->arguments, 'I');
    return is_open ? count >= least : count == least;
}

/* The type of an argument past those that the table lists, or nothing after an error. */
static TroupeType further_type(Compiler *compiler, const Expr *call, const TroupeSyntax *argument,
                               uint32_t position)
{
    if (call->op != OP_HAS && call->op != OP_USED && call->op != OP_HEARD)
        return TROUPE_TYPE_NUMBER;
    if (call->index == NO_INDEX)
        return TROUPE_TYPE_NOTHING;
    const Node *info = &compiler->loader->story->nodes.items[call->index];
    if (position < info->parameter_count)
        return info->parameters[position].type;
    tr_error(compiler->loader, tr_place_of(compiler, argument),
             N_("“%s” does not have this many parameters. Remove the value."), info->id);
    return TROUPE_TYPE_NOTHING;
}

static TroupeType letter_type(char letter, TroupeType previous)
{
    switch (letter) {
    case 'n':
        return TROUPE_TYPE_NUMBER;
    case 'b':
        return TROUPE_TYPE_BOOL;
    case 'c':
        return TROUPE_TYPE_CHARACTER;
    case 'l':
        return TROUPE_TYPE_TEXT;
    default:
        return letter == '=' ? previous : TROUPE_TYPE_NOTHING;
    }
}

/* The call takes the attribute's place: its index is the attribute, and its operand the owner. */
static Expr *take_owner(Compiler *compiler, const TroupeSyntax *syntax, const char *usage,
                        Expr *call, const Expr *read)
{
    if (syntax->kind != TROUPE_SYNTAX_ATTRIBUTE) {
        tr_error(compiler->loader, tr_place_of(compiler, syntax),
                 N_("Someone's attribute is needed here, as in %s."), usage);
        return NULL;
    }
    call->index = read->index;
    call->type = call->type == TROUPE_TYPE_NOTHING ? call->type : read->type;
    return read->first ? read->first
                       : tr_new_expr(compiler, syntax->first, OP_SELF, TROUPE_TYPE_CHARACTER);
}

static void compile_arguments(Compiler *compiler, const TroupeSyntax *syntax,
                              const struct BuiltIn *function, Expr *call)
{
    const char *letter = function->arguments;
    uint32_t further = 0;
    Expr *last = NULL;
    TroupeType previous = TROUPE_TYPE_NOTHING;
    for (const TroupeSyntax *argument = syntax->first; argument; argument = argument->next) {
        if (*letter >= 'A' && *letter <= 'Z') {
            call->index = resolve_id(compiler, argument, *letter++, function->usage);
            continue;
        }
        char sort = *letter;
        TroupeType type = *letter ? letter_type(*letter++, previous)
                                  : further_type(compiler, call, argument, further++);
        Expr *operand = tr_compile(compiler, argument, type);
        previous = operand ? operand->type : TROUPE_TYPE_NOTHING;
        if (operand && sort == 'p')
            operand = take_owner(compiler, argument, function->usage, call, operand);
        if (operand && sort == 'l' && operand->op == OP_CONSTANT)
            tr_check_allowed(compiler->loader, tr_place_of(compiler, argument),
                             &compiler->loader->story->levels, (uint32_t)operand->k);
        if (operand) {
            tr_add_operand(call, last, operand);
            last = operand;
        }
    }
    if (call->op == OP_IF && last)
        call->type = last->type;
}

static void check_curve(Compiler *compiler, const TroupeSyntax *syntax, const Expr *call)
{
    double before = -HUGE_VAL;
    for (const Expr *x = call->first->next; x; x = x->next->next) {
        if (x->op != OP_CONSTANT)
            continue;
        if (x->k < before) {
            tr_error(compiler->loader, tr_place_of(compiler, syntax),
                     N_("A curve's points must go from left to right. Reorder them."));
            return;
        }
        before = x->k;
    }
}

static Expr *compile_built_in(Compiler *compiler, const TroupeSyntax *syntax,
                              const struct BuiltIn *function)
{
    Loader *loader = compiler->loader;
    if (!takes_count(function, syntax->child_count)) {
        tr_error(loader, tr_place_of(compiler, syntax),
                 N_("“%s” has the wrong number of values. Write it as %s."), function->name,
                 function->usage);
        return NULL;
    }
    uint32_t mistakes = loader->mistakes;
    Expr *call = tr_new_expr(compiler, syntax, function->op, function->result);
    if (!call)
        return NULL;
    compile_arguments(compiler, syntax, function, call);
    if (call->op == OP_RANDOM || call->op == OP_CHANCE || call->op == OP_ANY)
        note_draw(compiler, syntax);
    if (loader->mistakes != mistakes || !tr_loading(loader))
        return NULL;
    if (call->op == OP_CURVE)
        check_curve(compiler, syntax, call);
    if (call->op == OP_DID)
        loader->story->nodes.items[call->index].action.remembered = true;
    return call;
}

static Expr *compile_add_on(Compiler *compiler, const TroupeSyntax *syntax, uint32_t number)
{
    const AddOnFunction *added = tr_add_on_function(number);
    Expr *call = compile_built_in(
        compiler, syntax,
        &(struct BuiltIn){added->name, OP_ADD_ON, added->result, added->arguments, added->usage});
    if (call)
        call->k = number;
    return call;
}

static Expr *compile_own(Compiler *compiler, const TroupeSyntax *syntax, uint32_t index)
{
    Loader *loader = compiler->loader;
    const Function *function = &loader->story->functions.items[index];
    uint32_t mistakes = loader->mistakes;
    if (!tr_prepare_function(loader, tr_place_of_name(compiler, syntax), index))
        return NULL;
    if (syntax->child_count != function->parameter_count) {
        Numeral numeral;
        tr_error(loader, tr_place_of(compiler, syntax),
                 N_("“%s” has the wrong number of values: it takes %s."), function->id,
                 tr_numeral(&numeral, function->parameter_count));
        return NULL;
    }
    Expr *call = tr_new_expr(compiler, syntax, OP_FUNCTION, function->returns);
    if (!call)
        return NULL;
    call->index = index;
    call->depth = (uint8_t)(function->formula ? function->formula->depth + 1 : 0);
    Expr *last = NULL;
    const Parameter *parameter = function->parameters;
    for (const TroupeSyntax *argument = syntax->first; argument; argument = argument->next) {
        Expr *operand = tr_compile(compiler, argument, parameter++->type);
        if (operand) {
            tr_add_operand(call, last, operand);
            last = operand;
        }
    }
    if (loader->formulas.items[index].is_random)
        note_draw(compiler, syntax);
    return loader->mistakes == mistakes ? call : NULL;
}

Expr *tr_compile_call(Compiler *compiler, const TroupeSyntax *syntax)
{
    Loader *loader = compiler->loader;
    const Symbol *symbol = tr_story_symbol(loader->story, syntax->text);
    if (symbol && symbol->tag == TAG_FUNCTION)
        return compile_own(compiler, syntax, symbol->index);
    const struct BuiltIn *built_in = find_built_in(syntax->text);
    if (built_in)
        return compile_built_in(compiler, syntax, built_in);
    uint32_t added = tr_find_add_on_function(syntax->text, NULL);
    if (added != NO_INDEX)
        return compile_add_on(compiler, syntax, added);

    TroupeGuess guess = {.word = syntax->text};
    tr_guess_ids(loader, &guess, TAG_BIT(TAG_FUNCTION));
    for (size_t i = 0; i < BUILT_IN_COUNT; i++)
        troupe_guess_offer(&guess, built_ins[i].name);
    tr_find_add_on_function(NULL, &guess);
    tr_error(loader, tr_place_of_name(compiler, syntax), N_("There is no function “%s”."),
             syntax->text);
    tr_suggest(loader, guess.best);
    return NULL;
}
