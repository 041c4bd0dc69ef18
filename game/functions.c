/* The story's game functions, begun as copies of the stubs in inn.h. They may not ask the world
 * for anything but names, so they use the game's own bodies. */
#include <stdlib.h>

#include "game.h"

bool inn_game_by_the_fire(void *game, TroupeCharacter self, TroupeCharacter arg_who)
{
    const Body *body = room_body(game, arg_who);
    return body && abs(body->at.x - hearth.x) + abs(body->at.y - hearth.y) <= 5;
}

void inn_game_play_sound(void *game, TroupeCharacter self, const char *arg_sound)
{
    screen_log("~ %s ~", arg_sound);
}
