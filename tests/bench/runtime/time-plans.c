/* time-plans EXPORT TICKS BUDGET plays an export from its start. It prints the processor time of
 * the ticks after the first and of the longest call to run, in nanoseconds, then how many calls
 * there were, and how many actions called "aim" began after the first tick. A budget of 0 is none.
 */
#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <troupe.h>

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

int main(int argc, char **argv)
{
    static char json[1 << 20];
    FILE *file = argc == 4 ? fopen(argv[1], "rb") : NULL;
    if (!file)
        return EXIT_FAILURE;
    size_t size = fread(json, 1, sizeof json, file);
    fclose(file);
    TroupeStory *story = troupe_story_load(json, size, NULL);
    TroupeWorld *world = troupe_world_new(story, NULL);
    if (!world)
        return EXIT_FAILURE;

    uint64_t ticks = strtoul(argv[2], NULL, 10);
    uint32_t budget = (uint32_t)strtoul(argv[3], NULL, 10);
    double total = 0;
    double longest = 0;
    size_t calls = 0;
    size_t goals = 0;
    for (TroupeStatus status = TROUPE_STATUS_PAUSED;
         status == TROUPE_STATUS_PAUSED || troupe_world_tick(world) < ticks; calls++) {
        double start = now();
        status = troupe_world_run(world, budget ? budget : TROUPE_NO_BUDGET);
        double time = now() - start;
        bool counts = troupe_world_tick(world) > 1;
        if (status > TROUPE_STATUS_PAUSED)
            abort();
        total += counts ? time : 0;
        longest = time > longest ? time : longest;
        for (const TroupeEvent *event; (event = troupe_world_next_event(world));)
            goals += counts && troupe_event_kind(event) == TROUPE_EVENT_ACTION &&
                     strcmp(troupe_event_id(event), "aim") == 0;
    }
    printf("%.0f %.0f %zu %zu\n", total, longest, calls, goals);
    troupe_world_free(world);
    troupe_story_free(story);
    return EXIT_SUCCESS;
}
