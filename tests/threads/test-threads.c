/* test-threads EXPORT KIND: worlds on separate threads share one story. Each plays, spawns,
 * removes, saves, loads, reloads and changes language, and must do just what it does with no other
 * thread. */
#include <pthread.h>
#include <string.h>

#include "fuzz.h"

enum {
    THREADS = 4,
    ROUNDS = 12
};

typedef struct {
    const TroupeStory *story;
    const char *kind;
    uint64_t seed, hash;
} Job;

/* Goes on in a new world, by way of a save. */
static TroupeWorld *move_house(TroupeWorld *world, const Job *job)
{
    TroupeWorld *next = troupe_world_new(job->story, NULL);
    const char *save = troupe_world_save(world);
    REQUIRE(next && save && troupe_world_load(next, save, strlen(save)));
    troupe_world_free(world);
    return next;
}

static void *work(void *user)
{
    Job *job = user;
    TroupeWorldDef def;
    troupe_world_def_init(&def, sizeof def);
    def.seed = job->seed;
    TroupeWorld *world = troupe_world_new(job->story, &def);
    REQUIRE(world);
    for (uint32_t round = 0; round < ROUNDS; round++) {
        char id[32];
        snprintf(id, sizeof id, "newcomer %u", round);
        TroupeCharacter newcomer = troupe_world_spawn(world, job->kind, id, NULL);
        REQUIRE(troupe_character_set_position(world, newcomer, (double)job->seed, round, 0));
        REQUIRE(troupe_world_set_language(world, troupe_story_translation(job->story, round % 2)));
        job->hash = job->hash * 31 + fuzz_play(world, 6);
        world = move_house(world, job);
        REQUIRE(round % 2 ? troupe_world_remove(world, newcomer)
                          : troupe_world_reload(world, job->story));
    }
    troupe_world_free(world);
    return NULL;
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 3);
    size_t size = 0;
    char *json = fuzz_read_file(argv[1], &size);
    TroupeStory *story = troupe_story_load(json, size, NULL);
    free(json);

    Job jobs[THREADS];
    pthread_t threads[THREADS];
    for (uint64_t i = 0; i < THREADS; i++) {
        jobs[i] = (Job){story, argv[2], .seed = i};
        REQUIRE(pthread_create(&threads[i], NULL, work, &jobs[i]) == 0);
    }
    for (int i = 0; i < THREADS; i++)
        REQUIRE(pthread_join(threads[i], NULL) == 0);
    for (uint64_t i = 0; i < THREADS; i++) {
        Job alone = {story, argv[2], .seed = i};
        work(&alone);
        REQUIRE(alone.hash == jobs[i].hash);
    }
    troupe_story_free(story);
    return EXIT_SUCCESS;
}
