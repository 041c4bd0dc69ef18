/* The smallest game: tiny-game EXPORT.json SEED plays a story and always takes the first option. */
#include <stdio.h>
#include <stdlib.h>
#include <troupe.h>

static TroupeStory *load(const char *path)
{
    static char json[1 << 20];
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    size_t size = fread(json, 1, sizeof json, file);
    fclose(file);
    return troupe_story_load(json, size, NULL);
}

static void show(TroupeWorld *world, const TroupeEvent *event)
{
    switch (troupe_event_kind(event)) {
    case TROUPE_EVENT_SAY:
        printf("%s: %s\n", troupe_event_who_name(event), troupe_event_text(event));
        break;
    case TROUPE_EVENT_NARRATE:
        printf("[%s]\n", troupe_event_text(event));
        break;
    case TROUPE_EVENT_CHOICE:
        troupe_world_choose(world, troupe_event_token(event), 0);
        break;
    case TROUPE_EVENT_FINISH:
        printf("== %s ==\n", troupe_event_text(event));
        break;
    default:
        break;
    }
}

int main(int argc, char **argv)
{
    TroupeStory *story = argc == 3 ? load(argv[1]) : NULL;
    if (!story)
        return EXIT_FAILURE;
    for (uint32_t i = 0; i < troupe_story_problem_count(story); i++)
        fprintf(stderr, "%s\n", troupe_problem_message(troupe_story_problem(story, i)));

    TroupeWorldDef def;
    troupe_world_def_init(&def, sizeof def);
    def.seed = strtoull(argv[2], NULL, 10);
    TroupeWorld *world = troupe_world_new(story, &def);
    TroupeStatus status = world ? TROUPE_STATUS_PAUSED : TROUPE_STATUS_OUT_OF_MEMORY;
    while (status != TROUPE_STATUS_FINISHED && status != TROUPE_STATUS_OUT_OF_MEMORY) {
        status = troupe_world_run(world, 100);
        for (const TroupeEvent *event; (event = troupe_world_next_event(world));)
            show(world, event);
    }
    troupe_world_free(world);
    troupe_story_free(story);
    return status == TROUPE_STATUS_FINISHED ? EXIT_SUCCESS : EXIT_FAILURE;
}
