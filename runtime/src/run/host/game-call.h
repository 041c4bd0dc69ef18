/* Calls into the game. */
#pragma once

#include "run/world.h"

Implementation tr_call_game;

/* Something that the runtime itself asks of the game. The characters come before the numbers. */
typedef struct GameQuestion {
    const char *id;
    TroupeType returns;
    uint32_t characters, count;
    const char *names[TROUPE_MAX_PARAMETERS];
} GameQuestion;

struct TroupeCall {
    World *world;
    const Expr *expr;
    TroupeType returns;
    uint32_t count;
    const double *values;         /* The arguments as the world has them. */
    const GameQuestion *question; /* It has either this or the next. */
    const Function *function;
    TroupeValue arguments[TROUPE_MAX_PARAMETERS];
    double result;
    bool has_returned;
};

/* How many of the arguments tell one question from another. The places in the runtime's own
 * questions follow from their characters. */
static inline uint32_t tr_telling_arguments(const TroupeCall *call)
{
    return call->question ? call->question->characters : call->count;
}

/* False if the game gives no answer. */
bool tr_ask_game(World *world, Binding binding, const GameQuestion *question,
                 const double *arguments, double *answer);
