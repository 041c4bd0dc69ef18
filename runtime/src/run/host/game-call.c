#include "run/host/game-call.h"

#include "run/host/outside.h"
#include "run/host/recorder.h"
#include "run/report.h"

static bool supply(World *world, const char *id, Binding *binding, Binding now)
{
    bool is_news = !binding->function != !now.function;
    *binding = now;
    if (is_news)
        RECORD(world, "game", now.function ? "bind" : "unbind", DETAIL_OF_TEXT("name", id));
    return true;
}

bool troupe_world_bind(TroupeWorld *world, const char *id, TroupeFunction function, void *user)
{
    bool is_sight = strcmp(id, TROUPE_SIGHT_FUNCTION) == 0;
    if (is_sight || strcmp(id, TROUPE_LIGHT_FUNCTION) == 0)
        return supply(world, id,
                      is_sight ? &world->host.sight_function : &world->host.light_function,
                      (Binding){function, user});
    const Symbol *symbol = tr_symbol_once_named(world->story, id);
    if (!symbol || symbol->tag != TAG_FUNCTION ||
        world->story->functions.items[symbol->index].formula)
        return tr_fail(world, N_("The story has no game function “%s”."), id);
    return supply(world, id, &world->host.functions.items[symbol->index],
                  (Binding){function, user});
}

static bool is_unbound(const World *world, uint32_t index)
{
    return !world->story->functions.items[index].formula &&
           !world->host.functions.items[index].function;
}

uint32_t troupe_world_unbound_count(const TroupeWorld *world)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->host.functions.count; i++)
        count += is_unbound(world, i);
    return count;
}

const char *troupe_world_unbound(const TroupeWorld *world, uint32_t index)
{
    for (uint32_t i = 0; i < world->host.functions.count; i++)
        if (is_unbound(world, i) && index-- == 0)
            return world->story->functions.items[i].id;
    return NULL;
}

static void place_call(TroupeCall *call, Binding binding)
{
    call->world->host.is_calling_game = true;
    binding.function(call, binding.user);
    call->world->host.is_calling_game = false;
    if (RARELY(call->world->recorder))
        tr_record_answer(call);
}

bool tr_ask_game(World *world, Binding binding, const GameQuestion *question,
                 const double *arguments, double *answer)
{
    if (!binding.function)
        return false;
    Expr source = {.source = question->id, .length = strlen(question->id) & 0xff};
    TroupeCall call = {world, &source, question->returns, question->count, arguments, question};
    Numeral numerals[TROUPE_MAX_PARAMETERS];
    for (uint32_t i = 0; i < question->count; i++) {
        TroupeType type = i < question->characters ? TROUPE_TYPE_CHARACTER : TROUPE_TYPE_NUMBER;
        call.arguments[i] = tr_show(world, type, arguments[i], &numerals[i]);
        call.arguments[i].name = question->names[i];
    }
    place_call(&call, binding);
    *answer = call.result;
    return !tr_faulted(world, NULL, 0) && call.has_returned;
}

double tr_call_game(Evaluator *eval, const Expr *call, const double *arguments)
{
    World *world = eval->world;
    const Function *function = &world->story->functions.items[call->index];
    Binding binding = world->host.functions.items[call->index];
    double preview = tr_preview_of(&world->state, function);
    if (!binding.function)
        return preview;

    TroupeCall context = {world,
                          call,
                          function->returns,
                          function->parameter_count,
                          arguments,
                          .function = function,
                          .result = preview};
    Numeral numerals[TROUPE_MAX_PARAMETERS];
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Parameter *parameter = &function->parameters[i];
        context.arguments[i] = tr_show(world, parameter->type, arguments[i], &numerals[i]);
        context.arguments[i].name = world->story->parameter_names.list.items[parameter->name];
    }
    place_call(&context, binding);
    return context.result;
}

TroupeCharacter troupe_call_self(const TroupeCall *call)
{
    return tr_handle(&call->world->state, call->world->eval.self);
}

const TroupeWorld *troupe_call_world(const TroupeCall *call)
{
    return call->world;
}

bool troupe_call_is_aside(const TroupeCall *call)
{
    return call->world->host.asides > 0;
}

uint32_t troupe_call_argument_count(const TroupeCall *call)
{
    return call->count;
}

const TroupeValue *troupe_call_argument(const TroupeCall *call, uint32_t index)
{
    return index < call->count ? &call->arguments[index] : NULL;
}

static bool takes(TroupeCall *call, TroupeType type)
{
    call->has_returned |= call->returns == type;
    return call->returns == type;
}

void troupe_call_return_number(TroupeCall *call, double number)
{
    if (takes(call, TROUPE_TYPE_NUMBER))
        call->result = tr_finite(&call->world->eval, call->expr, number);
}

void troupe_call_return_bool(TroupeCall *call, bool truth)
{
    if (takes(call, TROUPE_TYPE_BOOL))
        call->result = truth;
}

void troupe_call_return_text(TroupeCall *call, const char *text)
{
    if (!takes(call, TROUPE_TYPE_TEXT))
        return;
    call->result = tr_is_utf8(text) ? tr_make_text(&call->world->eval, call->expr, text)
                                    : tr_fault(&call->world->eval, call->expr,
                                               N_("“%s” gives a text that is not in UTF-8."), NULL);
}

void troupe_call_return_character(TroupeCall *call, TroupeCharacter who)
{
    if (takes(call, TROUPE_TYPE_CHARACTER))
        call->result = tr_who(&call->world->state, who);
}
