/* time-recording EXPORT FRAMES RECORDS... plays so many frames of a game for each RECORDS, which
 * records if that is 1, and prints the processor time of each game's frame in nanoseconds. The
 * games take turns, so that a machine whose speed drifts treats them alike. A game does as little
 * of its own as it can: it walks everyone, tells Troupe where they are in every frame, answers the
 * story's functions and the senses, and runs a tick in every sixth. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <troupe.h>

enum {
    FRAMES_IN_A_TICK = 6,
    FRAMES_IN_A_TURN = 3600,
    MOST_BODIES = 1000,
    MOST_GAMES = 2
};

typedef struct {
    TroupeCharacter who;
    double x, y, east, north;
    unsigned frames_left;
    TroupeToken walk;
} Body;

typedef struct {
    TroupeWorld *world;
    Body bodies[MOST_BODIES];
    uint32_t body_count, lots;
    clock_t spent;
} Game;

static void answer(TroupeCall *call, void *user)
{
    uint32_t *lots = user;
    *lots = *lots * 1664525 + 1013904223;
    troupe_call_return_bool(call, *lots >> 30);
    troupe_call_return_number(call, (*lots >> 24) / 255.0);
}

static void begin_walk(Game *game, const TroupeEvent *event)
{
    Body *body = game->bodies;
    while (body < game->bodies + game->body_count - 1 && body->who != troupe_event_who(event))
        body++;
    double east = troupe_event_x(event) - body->x;
    double north = troupe_event_y(event) - body->y;
    body->frames_left = 1 + (unsigned)(hypot(east, north) * 20);
    body->east = east / body->frames_left;
    body->north = north / body->frames_left;
    body->walk = troupe_event_token(event);
}

static bool play_frame(Game *game, unsigned long frame)
{
    TroupeWorld *world = game->world;
    for (Body *body = game->bodies, *end = body + game->body_count; body < end; body++) {
        if (body->frames_left > 0) {
            body->x += body->east;
            body->y += body->north;
            if (--body->frames_left == 0)
                troupe_world_finish_action(world, body->walk);
        }
        troupe_character_set_position(world, body->who, body->x, body->y, 0);
    }
    if (frame % FRAMES_IN_A_TICK > 0)
        return true;
    troupe_world_set_number(world, TROUPE_NOBODY, "wind", TROUPE_NOBODY, (double)(frame % 100) / 7);
    TroupeStatus status = troupe_world_run(world, TROUPE_NO_BUDGET);
    for (const TroupeEvent *event; (event = troupe_world_next_event(world));)
        if (troupe_event_kind(event) == TROUPE_EVENT_ACTION && troupe_event_waits_for_game(event))
            begin_walk(game, event);
    return status == TROUPE_STATUS_TICK_DONE;
}

static bool take_turn(Game *game, unsigned long first)
{
    bool went_well = true;
    clock_t start = clock();
    for (unsigned long frame = first; went_well && frame < first + FRAMES_IN_A_TURN; frame++)
        went_well = play_frame(game, frame);
    game->spent += clock() - start;
    return went_well;
}

static bool start_game(Game *game, const TroupeStory *story, bool records)
{
    TroupeWorldDef def;
    troupe_world_def_init(&def, sizeof def);
    def.game_finishes_actions = true;
    def.record = records;
    TroupeWorld *world = game->world = troupe_world_new(story, &def);
    if (!world)
        return false;
    game->lots = 1;
    while (troupe_world_unbound_count(world) > 0)
        troupe_world_bind(world, troupe_world_unbound(world, 0), answer, &game->lots);
    troupe_world_bind(world, TROUPE_SIGHT_FUNCTION, answer, &game->lots);
    troupe_world_bind(world, TROUPE_LIGHT_FUNCTION, answer, &game->lots);
    troupe_world_run(world, TROUPE_NO_BUDGET);
    game->body_count = troupe_world_character_count(world);
    for (uint32_t i = 0; i < game->body_count && i < MOST_BODIES; i++) {
        TroupeCharacter who = troupe_world_character(world, i);
        game->bodies[i] =
            (Body){who, troupe_character_x(world, who), troupe_character_y(world, who)};
    }
    return game->body_count <= MOST_BODIES;
}

int main(int argc, char **argv)
{
    static char json[1 << 20];
    static Game games[MOST_GAMES];
    int count = argc - 3;
    FILE *file = count > 0 && count <= MOST_GAMES ? fopen(argv[1], "rb") : NULL;
    if (!file)
        return EXIT_FAILURE;
    TroupeStory *story = troupe_story_load(json, fread(json, 1, sizeof json, file), NULL);
    fclose(file);
    bool went_well = true;
    for (int i = 0; i < count; i++)
        went_well &= start_game(&games[i], story, *argv[3 + i] == '1');

    unsigned long frames = 0;
    for (; went_well && frames < strtoul(argv[2], NULL, 10); frames += FRAMES_IN_A_TURN)
        for (int i = 0; i < count; i++)
            went_well &= take_turn(&games[i], frames);
    for (int i = 0; i < count; i++) {
        printf("%.0f\n",
               (double)games[i].spent * 1e9 / CLOCKS_PER_SEC / (double)(frames + !frames));
        troupe_world_free(games[i].world);
    }
    troupe_story_free(story);
    return went_well ? EXIT_SUCCESS : EXIT_FAILURE;
}
