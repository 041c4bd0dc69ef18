/* Calls into the game. */
#include "expr/evaluate.h"

struct TroupeCall {
    World *world;
    const Expr *expr;
    const Function *function;
    TroupeValue arguments[TROUPE_MAX_PARAMETERS];
    double result;
};

bool troupe_world_bind(TroupeWorld *world, const char *id, TroupeFunction function, void *user)
{
    const Symbol *symbol = tr_story_symbol(world->story, id);
    if (!symbol || symbol->tag != TAG_FUNCTION ||
        world->story->functions.items[symbol->index].formula)
        return false;
    world->functions.items[symbol->index] = (Binding){function, user};
    return true;
}

double tr_call_game(World *world, const Expr *call, const double *arguments)
{
    const Function *function = &world->story->functions.items[call->index];
    Binding binding = world->functions.items[call->index];
    if (!binding.function)
        return function->preview;

    TroupeCall context = {
        .world = world, .expr = call, .function = function, .result = function->preview};
    Numeral numerals[TROUPE_MAX_PARAMETERS];
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Parameter *parameter = &function->parameters[i];
        context.arguments[i] = tr_show(world, parameter->type, arguments[i], &numerals[i]);
        context.arguments[i].name = world->story->parameter_names.list.items[parameter->name];
    }
    binding.function(&context, binding.user);
    return context.result;
}

TroupeCharacter troupe_call_self(const TroupeCall *call)
{
    return tr_handle(call->world, call->world->self);
}

uint32_t troupe_call_argument_count(const TroupeCall *call)
{
    return call->function->parameter_count;
}

const TroupeValue *troupe_call_argument(const TroupeCall *call, uint32_t index)
{
    return index < call->function->parameter_count ? &call->arguments[index] : NULL;
}

void troupe_call_return_number(TroupeCall *call, double number)
{
    if (call->function->returns == TROUPE_TYPE_NUMBER)
        call->result = tr_finite(call->world, call->expr, number);
}

void troupe_call_return_bool(TroupeCall *call, bool truth)
{
    if (call->function->returns == TROUPE_TYPE_BOOL)
        call->result = truth;
}

void troupe_call_return_text(TroupeCall *call, const char *text)
{
    if (call->function->returns == TROUPE_TYPE_TEXT)
        call->result = tr_make_text(call->world, call->expr, text);
}

void troupe_call_return_character(TroupeCall *call, TroupeCharacter who)
{
    if (call->function->returns == TROUPE_TYPE_CHARACTER)
        call->result = tr_who(call->world, who);
}
