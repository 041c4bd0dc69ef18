/* The least game with the live link. It prints each line, and ends when it has been sent a story.
 * Usage: game EXPORT */
#include <stdio.h>
#include <string.h>
#include <troupe-live.h>
#include <windows.h>

static TroupeStory *take_up(TroupeLive *live, const char *json)
{
    TroupeStory *story = troupe_story_load(json, strlen(json), NULL);
    troupe_live_set_story(live, story, json, strlen(json));
    return story;
}

static void play_tick(TroupeWorld *world)
{
    troupe_world_run(world, TROUPE_NO_BUDGET);
    for (const TroupeEvent *event; (event = troupe_world_next_event(world));)
        if (troupe_event_kind(event) == TROUPE_EVENT_SAY)
            puts(troupe_event_text(event));
}

int main(int argc, char **argv)
{
    static char json[1 << 16];
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    TroupeLive *live = troupe_live_open("Goats");
    if (!file || !live || !fread(json, 1, sizeof json - 1, file))
        return 1;
    TroupeWorldDef def;
    troupe_world_def_init(&def, sizeof def);
    def.record = true;
    TroupeWorld *world = troupe_world_new(take_up(live, json), &def);
    const char *edited = NULL;
    for (unsigned frame = 0; !(edited = troupe_live_poll(live, world)); frame++) {
        if (frame < 3)
            play_tick(world);
        Sleep(50);
    }
    if (!troupe_world_reload(world, take_up(live, edited)))
        return 1;
    play_tick(world);
    troupe_live_poll(live, world);
    troupe_live_close(live);
    return 0;
}
