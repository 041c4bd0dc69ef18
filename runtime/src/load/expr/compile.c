/* Checks an expression's names and types, and makes a draft of it. */
#include <string.h>

#include "expr/syntax.h"
#include "load/expr/compiler.h"

static Draft *compile_any(Compiler *compiler, const TroupeSyntax *syntax);
static Draft *expect_type(Compiler *compiler, const TroupeSyntax *syntax, Draft *expr,
                          TroupeType type);

Place tr_place_of(const Compiler *compiler, const TroupeSyntax *syntax)
{
    return (Place){compiler->element, compiler->field, syntax->start, syntax->length};
}

Place tr_place_of_name(const Compiler *compiler, const TroupeSyntax *syntax)
{
    return (Place){compiler->element, compiler->field, syntax->text_start,
                   (uint32_t)strlen(syntax->text)};
}

Draft *tr_new_draft(Compiler *compiler, const TroupeSyntax *syntax, Op op, TroupeType type)
{
    Draft *expr =
        tr_arena_take(compiler->loader->memory, &compiler->loader->syntax, 1, sizeof *expr);
    if (expr)
        *expr = (Draft){.op = op,
                        .type = type,
                        .source = compiler->source + syntax->start,
                        .length = syntax->length};
    return expr;
}

void tr_add_operand(Draft *expr, Draft *previous, Draft *operand)
{
    *(previous ? &previous->next : &expr->first) = operand;
    if (operand->depth >= expr->depth)
        expr->depth = (uint8_t)(operand->depth + (expr->op != OP_LINE));
}

static Draft *leaf(Compiler *compiler, const TroupeSyntax *syntax, Op op, TroupeType type,
                   uint32_t index)
{
    Draft *expr = tr_new_draft(compiler, syntax, op, type);
    if (expr)
        expr->index = index;
    return expr;
}

static Draft *constant(Compiler *compiler, const TroupeSyntax *syntax, TroupeType type,
                       double value)
{
    Draft *expr = tr_new_draft(compiler, syntax, OP_CONSTANT, type);
    if (expr)
        expr->constant = value;
    return expr;
}

static Draft *with_operands(Draft *expr, Draft *first, Draft *second)
{
    if (!expr)
        return NULL;
    tr_add_operand(expr, NULL, first);
    if (second)
        tr_add_operand(expr, first, second);
    return expr;
}

/* ---- Names ---- */

static const struct {
    const char *word;
    Op op;
    TroupeType type;
    double value;
} keywords[] = {
    {"self", OP_SELF, TROUPE_TYPE_CHARACTER}, {"target", OP_TARGET, TROUPE_TYPE_CHARACTER},
    {"tick", OP_TICK, TROUPE_TYPE_NUMBER},    {"true", OP_CONSTANT, TROUPE_TYPE_BOOL, 1},
    {"false", OP_CONSTANT, TROUPE_TYPE_BOOL}, {"none", OP_CONSTANT, TROUPE_TYPE_CHARACTER},
};

static void unknown_name(Compiler *compiler, const TroupeSyntax *syntax)
{
    Loader *loader = compiler->loader;
    const TroupeStory *story = loader->story;
    Place place = tr_place_of_name(compiler, syntax);
    if (tr_names_find(&story->property_names, syntax->text) != NO_INDEX) {
        tr_error(loader, place, N_("Whose “%s”? Write “self.%s”, or name another character."),
                 syntax->text, syntax->text);
    } else if (tr_names_find(&story->texts, syntax->text) != NO_INDEX) {
        tr_error(loader, place,
                 N_("There is no variable, character or parameter “%s”. For a text, write '%s'."),
                 syntax->text, syntax->text);
    } else {
        TroupeGuess guess = {.word = syntax->text};
        for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++)
            troupe_guess_offer(&guess, keywords[i].word);
        tr_guess_ids(loader, &guess, TAGS(TAG_VARIABLE, TAG_CHARACTER));
        tr_guess_among(loader, &guess, &story->parameter_names);
        tr_error(loader, place, N_("There is no variable, character or parameter “%s”."),
                 syntax->text);
        tr_suggest(loader, guess.best);
    }
}

static Draft *compile_parameter(Compiler *compiler, const TroupeSyntax *syntax, uint32_t name)
{
    const Scope *scope = compiler->scope;
    for (uint32_t i = scope->local_count; i-- > 0;)
        if (scope->locals[i]->name == name)
            return leaf(compiler, syntax, OP_PARAMETER, scope->locals[i]->type, name);

    Loader *loader = compiler->loader;
    Place place = tr_place_of_name(compiler, syntax);
    unsigned arriving = scope->node ? tr_arriving_types(loader, scope->node, name) : 0;
    for (TroupeType type = TROUPE_TYPE_NUMBER; type <= TROUPE_TYPE_CHARACTER; type++) {
        if (arriving >> 1 != 1U << (type - 1))
            continue;
        if (arriving & 1)
            tr_warning(loader, place,
                       N_("“%s” has a value on only some of the paths that lead here; on the "
                          "others it is 0, false, empty or nobody."),
                       syntax->text);
        return leaf(compiler, syntax, OP_PARAMETER, type, name);
    }
    if (arriving >> 1)
        tr_error(loader, place,
                 N_("“%s” has different types on the paths that lead here. Rename one of them."),
                 syntax->text);
    else
        tr_error(loader, place,
                 N_("The parameter “%s” has no value on any path that leads here. Link this to "
                    "where it gets one."),
                 syntax->text);
    return NULL;
}

static bool compile_by_module(Compiler *compiler, const TroupeSyntax *syntax, const Symbol *symbol,
                              Draft **draft)
{
    const ModuleNames *names = tr_shapes[symbol->tag].module;
    const Module *module = names ? tr_modules[names - tr_module_names] : NULL;
    if (!module || !module->compile_name ||
        !module->compile_name(compiler->loader, symbol->tag, symbol->index, draft))
        return false;
    if (*draft) {
        (*draft)->source = compiler->source + syntax->start;
        (*draft)->length = syntax->length;
    }
    return true;
}

static Draft *compile_name(Compiler *compiler, const TroupeSyntax *syntax)
{
    Loader *loader = compiler->loader;
    const TroupeStory *story = loader->story;
    for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++) {
        if (strcmp(syntax->text, keywords[i].word) != 0)
            continue;
        Draft *expr = tr_new_draft(compiler, syntax, keywords[i].op, keywords[i].type);
        if (expr)
            expr->constant = keywords[i].value;
        return expr;
    }
    const Symbol *symbol = tr_story_symbol(story, syntax->text);
    Place place = tr_place_of_name(compiler, syntax);
    if (symbol && symbol->tag == TAG_VARIABLE)
        return leaf(compiler, syntax, OP_VARIABLE, story->variables.items[symbol->index].type,
                    symbol->index);
    if (symbol && symbol->tag == TAG_CHARACTER) {
        uint32_t who = tr_resolve_character(loader, place, syntax->text);
        return who ? leaf(compiler, syntax, OP_CHARACTER, TROUPE_TYPE_CHARACTER, who) : NULL;
    }
    Draft *draft = NULL;
    if (symbol && compile_by_module(compiler, syntax, symbol, &draft))
        return draft;
    uint32_t name = tr_names_find(&story->parameter_names, syntax->text);
    if (name != NO_INDEX)
        return compile_parameter(compiler, syntax, name);
    if (symbol && symbol->tag == TAG_FUNCTION)
        tr_error(loader, place, N_("“%s” is a function. Write “%s()”."), syntax->text,
                 syntax->text);
    else
        unknown_name(compiler, syntax);
    return NULL;
}

static Draft *compile_property(Compiler *compiler, const TroupeSyntax *syntax)
{
    Loader *loader = compiler->loader;
    bool has_other = syntax->kind == TROUPE_SYNTAX_RELATION;
    Place place = tr_place_of_name(compiler, syntax);
    Draft *owner = tr_compile(compiler, syntax->first, TROUPE_TYPE_CHARACTER);
    Draft *other =
        has_other ? tr_compile(compiler, syntax->first->next, TROUPE_TYPE_CHARACTER) : NULL;
    uint32_t index = tr_resolve_property(loader, place, syntax->text);
    if (index == NO_INDEX)
        return NULL;
    Property property = loader->story->properties.items[index];
    if (property.is_relation && !has_other)
        tr_error(loader, place, N_("“%s” is a relation. Say towards whom, as in %s[target]."),
                 syntax->text, syntax->text);
    else if (has_other && !property.is_relation)
        tr_error(loader, place, N_("“%s” is not a relation, so it cannot be towards anyone."),
                 syntax->text);
    if (!owner || has_other != property.is_relation || (has_other && !other))
        return NULL;
    if (has_other || owner->op != OP_SELF)
        return with_operands(
            leaf(compiler, syntax, has_other ? OP_RELATION : OP_ATTRIBUTE, property.type, index),
            owner, other);
    Draft *own = leaf(compiler, syntax, OP_OWN, property.type, index);
    if (own)
        own->depth = 1;
    return own;
}

/* ---- Allowed texts ---- */

static bool kinds_allow(const TroupeStory *story, uint32_t property, double text, const Slot **slot)
{
    for (uint32_t i = 0; i < story->kinds.count; i++) {
        const Kind *kind = &story->kinds.items[i];
        if (kind->offsets[property] >= 0) {
            *slot = kind->slots[kind->offsets[property]];
            if (tr_slot_allows(*slot, text))
                return true;
        }
    }
    return false;
}

/* Checks the plain texts that `value` may give against those that `holder` allows. */
static void check_texts(Loader *loader, Place place, const Draft *holder, const Draft *value)
{
    const TroupeStory *story = loader->story;
    if (value->type != TROUPE_TYPE_TEXT)
        return;
    if (value->op == OP_IF) {
        check_texts(loader, place, holder, value->first->next);
        check_texts(loader, place, holder, value->first->next->next);
    }
    if (value->op != OP_CONSTANT)
        return;
    const Slot *slot = holder->op == OP_VARIABLE ? &story->variables.items[holder->index] : NULL;
    if (tr_gives_level(story, holder->op))
        slot = tr_levels_of(story, holder->op);
    if (tr_reads_attribute(story, holder->op) &&
        kinds_allow(story, holder->index, value->constant, &slot))
        return;
    if (slot)
        tr_check_allowed(loader, place, slot, (uint32_t)value->constant);
}

void tr_check_text(Loader *loader, Place place, const Draft *holder, const char *text)
{
    Draft value = {OP_CONSTANT, TROUPE_TYPE_TEXT, .constant = tr_text_number(loader, text)};
    check_texts(loader, place, holder, &value);
}

/* ---- Operators ---- */

/* What `and`, `or` and `not` take. */
static Draft *compile_truth(Compiler *compiler, const TroupeSyntax *syntax)
{
    Draft *expr = compile_any(compiler, syntax);
    return expr && expr->is_degree ? expr : expect_type(compiler, syntax, expr, TROUPE_TYPE_BOOL);
}

static Draft *compile_junction(Compiler *compiler, const TroupeSyntax *syntax, Op op)
{
    Draft *left = compile_truth(compiler, syntax->first);
    Draft *right = compile_truth(compiler, syntax->first->next);
    if (!left || !right)
        return NULL;
    if (left->is_degree || right->is_degree)
        return tr_join_degrees(compiler, syntax, op, left, right);
    return with_operands(tr_new_draft(compiler, syntax, op, TROUPE_TYPE_BOOL), left, right);
}

static Draft *compile_unary(Compiler *compiler, const TroupeSyntax *syntax)
{
    bool is_sign = syntax->text[0] == '-';
    TroupeType type = is_sign ? TROUPE_TYPE_NUMBER : TROUPE_TYPE_BOOL;
    Draft *operand = is_sign ? tr_compile(compiler, syntax->first, type)
                             : compile_truth(compiler, syntax->first);
    if (!operand)
        return NULL;
    if (!is_sign && operand->is_degree)
        return tr_invert_degree(compiler, syntax, operand);
    if (is_sign && operand->op == OP_CONSTANT)
        return constant(compiler, syntax, type, -operand->constant);
    return with_operands(tr_new_draft(compiler, syntax, is_sign ? OP_NEGATE : OP_NOT, type),
                         operand, NULL);
}

/* With operands of type nothing, the right one must be of the left one's type. */
static const struct Operator {
    const char *text;
    Op op;
    TroupeType operands, result;
} operators[] = {
    {"and", OP_AND, TROUPE_TYPE_BOOL, TROUPE_TYPE_BOOL},
    {"or", OP_OR, TROUPE_TYPE_BOOL, TROUPE_TYPE_BOOL},
    {"==", OP_EQUAL, TROUPE_TYPE_NOTHING, TROUPE_TYPE_BOOL},
    {"!=", OP_UNEQUAL, TROUPE_TYPE_NOTHING, TROUPE_TYPE_BOOL},
    {"<", OP_LESS, TROUPE_TYPE_NUMBER, TROUPE_TYPE_BOOL},
    {"<=", OP_AT_MOST, TROUPE_TYPE_NUMBER, TROUPE_TYPE_BOOL},
    {">", OP_GREATER, TROUPE_TYPE_NUMBER, TROUPE_TYPE_BOOL},
    {">=", OP_AT_LEAST, TROUPE_TYPE_NUMBER, TROUPE_TYPE_BOOL},
    {"+", OP_ADD, TROUPE_TYPE_NOTHING, TROUPE_TYPE_NUMBER},
    {"-", OP_SUBTRACT, TROUPE_TYPE_NUMBER, TROUPE_TYPE_NUMBER},
    {"*", OP_MULTIPLY, TROUPE_TYPE_NUMBER, TROUPE_TYPE_NUMBER},
    {"/", OP_DIVIDE, TROUPE_TYPE_NUMBER, TROUPE_TYPE_NUMBER},
    {"%", OP_REMAINDER, TROUPE_TYPE_NUMBER, TROUPE_TYPE_NUMBER},
};

static Draft *expect_type(Compiler *compiler, const TroupeSyntax *syntax, Draft *expr,
                          TroupeType type)
{
    if (!expr || (expr->type != TROUPE_TYPE_NOTHING && (expr->type == type || !type)))
        return expr;
    if (expr->is_degree && type == TROUPE_TYPE_BOOL)
        return tr_settle_degree(compiler, syntax, expr);
    Loader *loader = compiler->loader;
    Excerpt excerpt;
    tr_excerpt(&excerpt, expr->source, expr->length);
    if (expr->type == TROUPE_TYPE_NOTHING)
        tr_error(loader, tr_place_of(compiler, syntax),
                 N_("“%s” returns nothing, but a value is needed here."), excerpt.bytes);
    else
        tr_error(loader, tr_place_of(compiler, syntax), N_("“%s” is %s, but %s is needed here."),
                 excerpt.bytes, tr_type_words(loader->story, expr->type),
                 tr_type_words(loader->story, type));
    return NULL;
}

static Draft *compile_binary(Compiler *compiler, const TroupeSyntax *syntax)
{
    const struct Operator *sign = operators;
    while (strcmp(sign->text, syntax->text) != 0)
        sign++;
    if (sign->operands == TROUPE_TYPE_BOOL)
        return compile_junction(compiler, syntax, sign->op);
    Draft *left = tr_compile(compiler, syntax->first, sign->operands);
    bool joins = sign->op == OP_ADD && left && left->type == TROUPE_TYPE_TEXT;
    if (sign->op == OP_ADD && !joins)
        left = expect_type(compiler, syntax->first, left, TROUPE_TYPE_NUMBER);
    Draft *right = tr_compile(compiler, syntax->first->next, left ? left->type : sign->operands);
    if (!left || !right)
        return NULL;
    if (sign->op == OP_EQUAL || sign->op == OP_UNEQUAL) {
        check_texts(compiler->loader, tr_place_of(compiler, syntax->first->next), left, right);
        check_texts(compiler->loader, tr_place_of(compiler, syntax->first), right, left);
    }
    Draft *expr = tr_new_draft(compiler, syntax, joins ? OP_JOIN_TEXT : sign->op,
                               joins ? TROUPE_TYPE_TEXT : sign->result);
    return with_operands(expr, left, right);
}

/* ---- Whole fields ---- */

static Draft *compile_any(Compiler *compiler, const TroupeSyntax *syntax)
{
    switch (syntax->kind) {
    case TROUPE_SYNTAX_NUMBER:
        return constant(compiler, syntax, TROUPE_TYPE_NUMBER, syntax->number);
    case TROUPE_SYNTAX_TEXT:
        return constant(compiler, syntax, TROUPE_TYPE_TEXT,
                        tr_text_number(compiler->loader, syntax->text));
    case TROUPE_SYNTAX_NAME:
        return compile_name(compiler, syntax);
    case TROUPE_SYNTAX_ATTRIBUTE:
    case TROUPE_SYNTAX_RELATION:
        return compile_property(compiler, syntax);
    case TROUPE_SYNTAX_CALL:
        return tr_compile_call(compiler, syntax);
    case TROUPE_SYNTAX_UNARY:
        return compile_unary(compiler, syntax);
    case TROUPE_SYNTAX_BINARY:
        return compile_binary(compiler, syntax);
    default:
        return tr_compile_line(compiler, syntax);
    }
}

Draft *tr_compile(Compiler *compiler, const TroupeSyntax *syntax, TroupeType type)
{
    return expect_type(compiler, syntax, compile_any(compiler, syntax), type);
}

static bool is_odd_name(void *loader, const char *start, size_t length)
{
    return tr_is_odd_word(loader, start, length);
}

static const TroupeSyntax *parse(Compiler *compiler, bool is_line)
{
    Loader *loader = compiler->loader;
    SyntaxError error;
    const TroupeSyntax *syntax = tr_parse(loader->memory, &loader->syntax, compiler->source,
                                          is_line, &(OddNames){is_odd_name, loader}, &error);
    if (!error.message)
        return syntax;
    Excerpt excerpt;
    tr_excerpt(&excerpt, compiler->source + error.start, error.length);
    tr_error(loader, (Place){compiler->element, compiler->field, error.start, error.length},
             error.message, error.advice ? error.advice : excerpt.bytes);
    return NULL;
}

/* NULL if the field is left out or wrong. */
static Draft *check_field(Compiler *compiler, Element *element, TroupeType type, bool is_line)
{
    Loader *loader = compiler->loader;
    const char *text = compiler->source ? compiler->source : tr_field(element, compiler->field);
    if (!text || !tr_loading(loader))
        return NULL;
    /* A formula is compiled in the middle of the expression that first uses it. */
    if (loader->formula_depth == 0)
        tr_arena_reset(&loader->syntax);
    uint32_t mistakes = loader->mistakes;
    compiler->source = tr_keep(loader, text);
    const TroupeSyntax *syntax = parse(compiler, is_line);
    Draft *draft = syntax ? compile_any(compiler, syntax) : NULL;
    if (element->tag != TAG_CALL)
        draft = expect_type(compiler, syntax, draft, type);
    if (draft && draft->depth > TROUPE_MAX_EXPRESSION_DEPTH)
        tr_error(loader, AT(element, compiler->field),
                 N_("With the formulas that it uses, this is deeper than the limit of 64 levels."));
    return loader->mistakes == mistakes && tr_loading(loader) ? draft : NULL;
}

Draft *tr_compile_within(Loader *loader, Element *element, const char *field, TroupeType type)
{
    if (!tr_text_field(loader, element, field))
        return NULL;
    loader->formula_depth++;
    Draft *draft =
        check_field(&(Compiler){loader, &(Scope){0}, element, field}, element, type, false);
    loader->formula_depth--;
    return draft;
}

static const Expr *keep_whole(Compiler *compiler, Draft *draft, Function *formula)
{
    if (!draft)
        return NULL;
    tr_emit(compiler->loader, draft, formula);
    return tr_keep_outline(compiler, draft);
}

static const Expr *keep_operands(Compiler *compiler, Draft *draft)
{
    if (!draft)
        return NULL;
    for (Draft *operand = draft->first; operand; operand = operand->next)
        if (operand->op != OP_WORDS)
            tr_emit(compiler->loader, operand, NULL);
    return tr_keep_outline(compiler, draft);
}

const Expr *tr_expression(Loader *loader, Element *element, const char *field, Scope *scope)
{
    const FieldRule *rule = tr_rule(element->tag, field);
    return rule->required || tr_field(element, field)
               ? tr_typed_expression(loader, element, field, scope, rule->gives)
               : NULL;
}

const Expr *tr_typed_expression(Loader *loader, Element *element, const char *field, Scope *scope,
                                TroupeType type)
{
    if (!tr_text_field(loader, element, field))
        return NULL;
    Compiler compiler = {loader, scope, element, field};
    return keep_whole(&compiler, check_field(&compiler, element, type, false), NULL);
}

const Expr *tr_derived_condition(Loader *loader, Element *element, const char *field, Scope *scope,
                                 const char *text)
{
    Compiler compiler = {loader, scope, element, field, .source = text};
    return keep_whole(&compiler, check_field(&compiler, element, TROUPE_TYPE_BOOL, false), NULL);
}

const Expr *tr_line(Loader *loader, Element *element, const char *field, Scope *scope)
{
    Compiler compiler = {loader, scope, element, field};
    return keep_operands(&compiler, check_field(&compiler, element, TROUPE_TYPE_TEXT, true));
}

const Expr *tr_place(Loader *loader, Element *element, const char *field, Scope *scope,
                     TroupeType type)
{
    Compiler compiler = {loader, scope, element, field};
    Draft *draft = check_field(&compiler, element, type, false);
    if (!draft || draft->op == OP_OWN || draft->op == OP_VARIABLE || draft->op == OP_ATTRIBUTE ||
        draft->op == OP_RELATION)
        return keep_operands(&compiler, draft);
    tr_error(loader, AT(element, field),
             N_("Only a variable, an attribute or a relation can be changed."));
    return NULL;
}

const Expr *tr_value_for(Loader *loader, Element *element, const char *field, Scope *scope,
                         const Expr *place)
{
    Compiler compiler = {loader, scope, element, field};
    Draft holder = place ? (Draft){place->op, place->type, place->index} : (Draft){0};
    Draft *draft = check_field(&compiler, element, holder.type, false);
    if (draft && place)
        check_texts(loader, AT(element, field), &holder, draft);
    return keep_whole(&compiler, draft, NULL);
}

const Expr *tr_formula(Loader *loader, Element *element, Scope *scope, Function *function)
{
    Compiler compiler = {loader, scope, element, FIELD_EXPR};
    Draft *draft = check_field(&compiler, element, function->returns, false);
    function->depth = draft ? draft->depth : 0;
    return keep_whole(&compiler, draft, function);
}
