/* time-load EXPORT reads an export, loads it and makes a world. It prints the processor time of the
 * last two in nanoseconds; the most bytes of memory that all three took at once, as the system
 * counts them; and the bytes that the story goes on holding. */
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <troupe.h>

/* getrusage would count the parent's peak too. */
static size_t peak_bytes(void)
{
    FILE *status = fopen("/proc/self/status", "r");
    char line[256] = "";
    while (status && fgets(line, sizeof line, status) && strncmp(line, "VmHWM:", 6) != 0)
        continue;
    if (!status || fclose(status) != 0)
        abort();
    return 1024 * strtoul(line + 6, NULL, 10);
}

static size_t held_bytes(void)
{
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

int main(int argc, char **argv)
{
    size_t peak_before = peak_bytes();
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file || fseek(file, 0, SEEK_END) != 0)
        abort();
    size_t size = (size_t)ftell(file);
    char *json = malloc(size);
    rewind(file);
    if (!json || fread(json, 1, size, file) != size)
        abort();
    fclose(file);

    size_t held_before = held_bytes();
    clock_t start = clock();
    TroupeStory *story = troupe_story_load(json, size, NULL);
    TroupeWorld *world = troupe_world_new(story, NULL);
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    if (!world)
        abort();
    printf("%.0f %zu %zu\n", seconds * 1e9, peak_bytes() - peak_before, held_bytes() - held_before);
    troupe_world_free(world);
    troupe_story_free(story);
    free(json);
    return EXIT_SUCCESS;
}
