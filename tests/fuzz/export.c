/* Any bytes as an export: loaded, then played by a world and its clone, which must agree. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    TroupeStory *story = fuzz_load((const char *)data, size);
    TroupeWorld *world = fuzz_world(story, size % 2);
    if (world && fuzz_play(world, 10)) {
        TroupeWorld *clone = troupe_world_clone(world);
        uint64_t own = fuzz_play(world, 20);
        uint64_t other = clone ? fuzz_play(clone, 20) : 0;
        REQUIRE(own == other || !own || !other);
        troupe_world_free(clone);
    }
    troupe_world_free(world);
    troupe_story_free(story);
    return 0;
}
