/* Any bytes as a save, loaded into a running world. If it is refused, the world goes on exactly as
 * one that was left alone. If it is taken, the world runs, and its own save loads and goes on as it
 * does. */
#include <string.h>

#include "fuzz.h"

/* The corpus has saves of five stories, told apart by the title near their start. */
static const TroupeStory *story_for(const uint8_t *data, size_t size)
{
    static const char *const paths[] = {TESTS_DIR "/samples/format-1.json",
                                        TESTS_DIR "/samples/minds-1.json",
                                        TESTS_DIR "/fuzz/corpus/export/mixed.json",
                                        TESTS_DIR "/fuzz/corpus/export/scene-street.json",
                                        TESTS_DIR "/fuzz/corpus/export/directed.json"};
    static TroupeStory *stories[5];
    char start[200] = "";
    memcpy(start, data, size < sizeof start ? size : sizeof start - 1);
    int which = strstr(start, "The ferry")     ? 0
                : strstr(start, "The orchard") ? 1
                : strstr(start, "A street")    ? 3
                : strstr(start, "The inn")     ? 4
                                               : 2;
    if (!stories[which]) {
        size_t length = 0;
        char *json = fuzz_read_file(paths[which], &length);
        stories[which] = fuzz_load(json, length);
        free(json);
    }
    return stories[which];
}

static void check_untouched(TroupeWorld *world, TroupeWorld *twin)
{
    REQUIRE(strlen(troupe_world_error(world)) > 0);
    REQUIRE(fuzz_play(world, 6) == fuzz_play(twin, 6));
    const char *own = troupe_world_save(world);
    const char *other = troupe_world_save(twin);
    REQUIRE(own && other && strcmp(own, other) == 0);
}

static void check_usable(TroupeWorld *world, TroupeWorld *twin)
{
    for (uint32_t i = 0; i < troupe_world_change_count(world); i++)
        REQUIRE(strlen(troupe_world_change(world, i)) > 0);
    const char *save = fuzz_play(world, 8) ? troupe_world_save(world) : NULL;
    if (!save)
        return;
    if (!troupe_world_load(twin, save, strlen(save))) {
        REQUIRE(strstr(troupe_world_error(twin), "memory"));
        return;
    }
    REQUIRE(troupe_world_change_count(twin) == 0);
    const char *again = troupe_world_save(twin);
    REQUIRE(!again || strcmp(save, again) == 0);
    fuzz_play(twin, 4);
    troupe_world_remove(twin, troupe_world_character(twin, (uint32_t)strlen(save) % 5));
    fuzz_play(twin, 4);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    TroupeWorld *world = fuzz_world(story_for(data, size), size % 2);
    TroupeWorld *twin = fuzz_world(story_for(data, size), size % 2);
    int runs = (int)(size / 2 % 6);
    REQUIRE(world && twin && fuzz_play(world, runs) == fuzz_play(twin, runs));
    if (troupe_world_load(world, (const char *)data, size))
        check_usable(world, twin);
    else
        check_untouched(world, twin);
    troupe_world_free(world);
    troupe_world_free(twin);
    return 0;
}
