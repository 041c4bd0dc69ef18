/* Checks calls of built-in functions and of the story's own. */
#include <math.h>
#include <string.h>

#include "expr/built-ins.h"
#include "load/expr/assembler.h"
#include "load/expr/compiler.h"

/* The core's functions, and then each module's. A table ends with a NULL name. */
static const BuiltIn *table_at(uint32_t index)
{
    static const BuiltIn none = {NULL};
    return index == 0              ? tr_built_ins
           : tr_modules[index - 1] ? tr_modules[index - 1]->functions
                                   : &none;
}

static const Slot *declare_levels(Loader *loader, const char *const *words)
{
    uint32_t count = 0;
    while (words[count])
        count++;
    uint32_t *texts = NEW(loader, uint32_t, count);
    Slot *slot = texts ? NEW(loader, Slot, 1) : NULL;
    if (!slot)
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        texts[i] = tr_text_number(loader, words[i]);
    *slot =
        (Slot){.id = "level", .type = TROUPE_TYPE_TEXT, .allowed = texts, .allowed_count = count};
    return slot;
}

void tr_prepare_expressions(Loader *loader)
{
    for (uint32_t i = 0; i <= MODULE_COUNT; i++) {
        for (const BuiltIn *function = table_at(i); function->name; function++) {
            KnownBuiltIn known = {
                function, function->levels ? declare_levels(loader, function->levels) : NULL};
            (void)VEC_PUSH(loader->memory, loader->story->built_ins, known);
        }
    }
    assert(loader->story->built_ins.count <= OP_LIMIT - OP_BUILT_IN);
    tr_start_constants(loader);
}

bool troupe_is_built_in(const char *name)
{
    for (uint32_t i = 0; i <= MODULE_COUNT; i++)
        for (const BuiltIn *function = table_at(i); function->name; function++)
            if (strcmp(name, function->name) == 0)
                return true;
    return false;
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
                           const BuiltIn *function)
{
    Place place = tr_place_of(compiler, name);
    if (name->kind != TROUPE_SYNTAX_NAME) {
        tr_error(compiler->loader, place, N_("A plain id is needed here, as in %s."),
                 function->usage);
        return NO_INDEX;
    }
    if (letter == 'W')
        return resolve_word(compiler, name);
    const Symbol *symbol = tr_resolve(compiler->loader, place, name->text, TAGS(function->id_tag));
    return symbol ? symbol->index : NO_INDEX;
}

static bool takes_count(const BuiltIn *function, uint32_t count)
{
    size_t least = strlen(function->arguments);
    if (function->op == OP_CURVE)
        return count >= least && count % 2 == 1;
    return function->takes_more ? count >= least : count == least;
}

/* The type of an argument past those that the table lists, or nothing after an error. */
static TroupeType further_type(Compiler *compiler, const Draft *call, const TroupeSyntax *argument,
                               uint32_t position)
{
    if (call->op < OP_BUILT_IN)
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
    case 's':
    case 't':
        return TROUPE_TYPE_TEXT;
    default:
        return letter == '=' ? previous : TROUPE_TYPE_NOTHING;
    }
}

/* The call takes the attribute's place: its index is the attribute, and its operand the owner. */
static Draft *take_owner(Compiler *compiler, const TroupeSyntax *syntax, const char *usage,
                         Draft *call, const Draft *read)
{
    if (syntax->kind != TROUPE_SYNTAX_ATTRIBUTE) {
        tr_error(compiler->loader, tr_place_of(compiler, syntax),
                 N_("Someone's attribute is needed here, as in %s."), usage);
        return NULL;
    }
    call->index = read->index;
    call->type = call->type == TROUPE_TYPE_NOTHING ? call->type : read->type;
    return read->first ? read->first
                       : tr_new_draft(compiler, syntax->first, OP_SELF, TROUPE_TYPE_CHARACTER);
}

static void check_stage(Compiler *compiler, const TroupeSyntax *call, const Slot *quest,
                        const Draft *stage)
{
    if (quest->allowed_count == 0)
        tr_error(compiler->loader, tr_place_of(compiler, call->first),
                 N_("“%s” has no stages. Make it a text, and list its allowed values in order."),
                 quest->id);
    else if (stage->op == OP_CONSTANT)
        tr_check_allowed(compiler->loader, tr_place_of(compiler, call->first->next), quest,
                         (uint32_t)stage->constant);
}

static void check_text(Compiler *compiler, const TroupeSyntax *argument, const BuiltIn *function,
                       const Draft *constant)
{
    const char *text = compiler->loader->story->texts.list.items[(uint32_t)constant->constant];
    const char *message = function->check_text(compiler->loader, text);
    if (message)
        tr_error(compiler->loader, tr_place_of(compiler, argument), message, text);
}

static void compile_arguments(Compiler *compiler, const TroupeSyntax *syntax,
                              const BuiltIn *function, Draft *call)
{
    const char *letter = function->arguments;
    uint32_t further = 0;
    Draft *last = NULL;
    TroupeType previous = TROUPE_TYPE_NOTHING;
    for (const TroupeSyntax *argument = syntax->first; argument; argument = argument->next) {
        if (*letter >= 'A' && *letter <= 'Z') {
            call->index = resolve_id(compiler, argument, *letter++, function);
            continue;
        }
        char sort = *letter;
        TroupeType type = *letter ? letter_type(*letter++, previous)
                                  : further_type(compiler, call, argument, further++);
        Draft *operand = tr_compile(compiler, argument, type);
        previous = operand ? operand->type : TROUPE_TYPE_NOTHING;
        if (operand && sort == 'p')
            operand = take_owner(compiler, argument, function->usage, call, operand);
        if (operand && sort == 'l' && operand->op == OP_CONSTANT)
            tr_check_allowed(compiler->loader, tr_place_of(compiler, argument),
                             tr_levels_of(compiler->loader->story, call->op),
                             (uint32_t)operand->constant);
        if (operand && sort == 't' && operand->op == OP_CONSTANT && function->check_text)
            check_text(compiler, argument, function, operand);
        if (operand && sort == 's' && call->index != NO_INDEX)
            check_stage(compiler, syntax, &compiler->loader->story->variables.items[call->index],
                        operand);
        if (operand) {
            tr_add_operand(call, last, operand);
            last = operand;
        }
    }
    if (call->op == OP_IF && last)
        call->type = last->type;
}

static void check_curve(Compiler *compiler, const TroupeSyntax *syntax, const Draft *call)
{
    double before = -HUGE_VAL;
    for (const Draft *x = call->first->next; x; x = x->next->next) {
        if (x->op != OP_CONSTANT)
            continue;
        if (x->constant < before) {
            tr_error(compiler->loader, tr_place_of(compiler, syntax),
                     N_("A curve's points must go from left to right. Reorder them."));
            return;
        }
        before = x->constant;
    }
}

static Draft *compile_built_in(Compiler *compiler, const TroupeSyntax *syntax, uint32_t number)
{
    Loader *loader = compiler->loader;
    const BuiltIn *function = loader->story->built_ins.items[number].function;
    if (!takes_count(function, syntax->child_count)) {
        tr_error(loader, tr_place_of(compiler, syntax),
                 N_("“%s” has the wrong number of values. Write it as %s."), function->name,
                 function->usage);
        return NULL;
    }
    uint32_t mistakes = loader->mistakes;
    Draft *call =
        tr_new_draft(compiler, syntax, function->op ? function->op : (Op)(OP_BUILT_IN + number),
                     function->result);
    if (!call)
        return NULL;
    compile_arguments(compiler, syntax, function, call);
    if (function->is_random)
        note_draw(compiler, syntax);
    if (loader->mistakes != mistakes || !tr_loading(loader))
        return NULL;
    loader->story->has_clock |= function->reads_clock;
    if (call->op == OP_CURVE)
        check_curve(compiler, syntax, call);
    if (function->reads == READS_DEEDS && function->result == TROUPE_TYPE_BOOL)
        loader->story->nodes.items[call->index].action.remembered = true;
    if (function->reads == READS_DEEDS &&
        loader->story->nodes.items[call->index].tag == TAG_DECISION)
        loader->story->counts_decisions = loader->story->nodes.items[call->index].is_counted = true;
    return call;
}

static Draft *compile_own(Compiler *compiler, const TroupeSyntax *syntax, uint32_t index)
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
    Draft *call = tr_new_draft(compiler, syntax, OP_FUNCTION, function->returns);
    if (!call)
        return NULL;
    call->index = index;
    call->depth = (uint8_t)(function->formula ? function->depth + 1 : 0);
    Draft *last = NULL;
    const Parameter *parameter = function->parameters;
    for (const TroupeSyntax *argument = syntax->first; argument; argument = argument->next) {
        Draft *operand = tr_compile(compiler, argument, parameter++->type);
        if (operand) {
            tr_add_operand(call, last, operand);
            last = operand;
        }
    }
    if (loader->formulas.items[index].is_random)
        note_draw(compiler, syntax);
    return loader->mistakes == mistakes ? call : NULL;
}

Draft *tr_compile_call(Compiler *compiler, const TroupeSyntax *syntax)
{
    Loader *loader = compiler->loader;
    const Symbol *symbol = tr_story_symbol(loader->story, syntax->text);
    if (symbol && symbol->tag == TAG_FUNCTION)
        return compile_own(compiler, syntax, symbol->index);
    const TroupeStory *story = loader->story;
    for (uint32_t i = 0; i < story->built_ins.count; i++)
        if (strcmp(syntax->text, story->built_ins.items[i].function->name) == 0)
            return compile_built_in(compiler, syntax, i);

    for (const ModuleNames *module = tr_module_names; module < tr_module_names + MODULE_COUNT;
         module++)
        for (const char *const *name = module->functions; *name; name++)
            if (strcmp(syntax->text, *name) == 0 &&
                !tr_require_module(loader, tr_place_of_name(compiler, syntax), module, *name))
                return NULL;

    TroupeGuess guess = {.word = syntax->text};
    tr_guess_ids(loader, &guess, TAGS(TAG_FUNCTION));
    for (uint32_t i = 0; i < story->built_ins.count; i++)
        troupe_guess_offer(&guess, story->built_ins.items[i].function->name);
    tr_error(loader, tr_place_of_name(compiler, syntax), N_("There is no function “%s”."),
             syntax->text);
    tr_suggest(loader, guess.best);
    return NULL;
}
