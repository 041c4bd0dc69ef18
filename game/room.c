/* Walking about the room, and guests who come and go. */
#include <math.h>
#include <stdio.h>

#include "game.h"

const Spot hearth = {1, 1}, woodpile = {20, 1}, door = {2, 4};

Body *room_body(Game *game, TroupeCharacter who)
{
    for (int i = 0; i < game->room.body_count; i++)
        if (game->room.bodies[i].who == who)
            return &game->room.bodies[i];
    return NULL;
}

static int indoors(double place, int size)
{
    return (int)fmin(fmax(round(place), 1), size - 2);
}

void room_follow(Game *game)
{
    Room room = {.guests_so_far = game->room.guests_so_far};
    for (uint32_t i = 0; i < troupe_world_character_count(game->world); i++) {
        TroupeCharacter who = troupe_world_character(game->world, i);
        if (who == TROUPE_NOBODY || room.body_count == MOST_BODIES)
            continue;
        const Body *known = room_body(game, who);
        Body body = known ? *known : (Body){.who = who};
        body.at.x = indoors(troupe_character_x(game->world, who), ROOM_WIDTH);
        body.at.y = indoors(troupe_character_y(game->world, who), ROOM_HEIGHT);
        room.bodies[room.body_count++] = body;
    }
    game->room = room;
}

void room_step(Game *game, Body *body, int east, int south)
{
    body->at.x = indoors(body->at.x + east, ROOM_WIDTH);
    body->at.y = indoors(body->at.y + south, ROOM_HEIGHT);
    story_check(game,
                troupe_character_set_position(game->world, body->who, body->at.x, body->at.y, 0));
}

static int toward(int from, int to)
{
    return (to > from) - (to < from);
}

static void see_out(Game *game, TroupeCharacter guest)
{
    const TroupeValue *likes =
        troupe_world_get(game->world, guest, INN_RELATION_likes, game->player);
    screen_log("%s leaves%s.", troupe_character_name(game->world, guest),
               troupe_value_number(likes) > 0 ? ", waving to you" : "");
    story_check(game, troupe_world_remove(game->world, guest));
}

void room_walk_errands(Game *game)
{
    for (int i = 0; i < game->room.body_count; i++) {
        Body *body = &game->room.bodies[i];
        if (!body->errand)
            continue;
        Spot goal = body->is_leaving ? door : woodpile;
        room_step(game, body, toward(body->at.x, goal.x), toward(body->at.y, goal.y));
        if (body->at.x != goal.x || body->at.y != goal.y)
            continue;
        if (body->is_leaving)
            see_out(game, body->who);
        else
            troupe_world_finish_action(game->world, body->errand);
        body->errand = 0;
    }
}

void room_let_guest_in(Game *game)
{
    static const char *const names[] = {"Ansa", "Dov", "Elke", "Juno", "Pell"};
    if (game->room.body_count == MOST_BODIES) {
        screen_log("The inn is full.");
        return;
    }
    const char *name = names[game->room.guests_so_far % (sizeof names / sizeof *names)];
    char id[32];
    snprintf(id, sizeof id, "guest-%u", ++game->room.guests_so_far);
    TroupeCharacter guest = troupe_world_spawn(game->world, INN_KIND_guest, id, name);
    if (story_check(game, guest != TROUPE_NOBODY) &&
        story_check(game, troupe_character_set_position(game->world, guest, door.x, door.y, 0)))
        screen_log("%s comes in.", name);
}
