/* Any bytes as an export: loaded, then played by a world and its clone, which must agree. What they
 * save must load. */
#include <string.h>

#include "fuzz.h"

static void check_saving(TroupeWorld *world, TroupeWorld *other)
{
    const char *save = troupe_world_save(world);
    if (save && !troupe_world_load(other, save, strlen(save)))
        REQUIRE(strstr(troupe_world_error(other), "memory"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    TroupeStory *story = fuzz_load((const char *)data, size);
    TroupeWorld *world = fuzz_world(story, size % 2);
    if (world)
        REQUIRE(troupe_world_set_language(world, troupe_story_translation(story, size / 2 % 3)));
    if (world && fuzz_play(world, 10)) {
        TroupeWorld *clone = troupe_world_clone(world);
        uint64_t own = fuzz_play(world, 20);
        uint64_t other = clone ? fuzz_play(clone, 20) : 0;
        REQUIRE(own == other || !own || !other);
        if (own && other && troupe_story_is_playable(story))
            check_saving(world, clone);
        troupe_world_free(clone);
    }
    troupe_world_free(world);
    troupe_story_free(story);
    return 0;
}
