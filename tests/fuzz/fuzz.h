/* What the fuzz targets share. Each is linked with libFuzzer by `run`, or with replay.c. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <troupe-tools.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition)                                                          \
    do {                                                                            \
        if (!(condition)) {                                                         \
            fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, __LINE__, #condition); \
            abort();                                                                \
        }                                                                           \
    } while (0)

/* Free the result. It ends in a NUL, which `size` does not count. */
char *fuzz_read_file(const char *path, size_t *size);

/* Both refuse large blocks, so that a huge cast tests running out of memory and is soon over. */
TroupeStory *fuzz_load(const char *json, size_t size);
TroupeWorld *fuzz_world(const TroupeStory *story, bool wait_for_players);

/* Plays as a game would for that many short runs, reading all that the world reports. Returns a
 * hash of it, or 0 if memory ran out. */
uint64_t fuzz_play(TroupeWorld *world, int runs);
