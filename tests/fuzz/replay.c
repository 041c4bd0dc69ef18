/* Stands in for libFuzzer: hands the target each file in a folder, and each cut short too. */
#include <dirent.h>
#include <string.h>

#include "fuzz.h"

enum {
    CUTS = 16
};

static void replay(const char *path)
{
    size_t size = 0;
    char *bytes = fuzz_read_file(path, &size);
    puts(path);
    fflush(stdout);
    for (size_t cut = 1; cut <= CUTS; cut++) {
        /* A block of the exact size lets the sanitizer see a read past its end. */
        size_t length = size * cut / CUTS;
        uint8_t *exact = malloc(length ? length : 1);
        REQUIRE(exact);
        LLVMFuzzerTestOneInput(memcpy(exact, bytes, length), length);
        free(exact);
    }
    free(bytes);
}

int main(int argc, char **argv)
{
    DIR *folder = argc == 2 ? opendir(argv[1]) : NULL;
    REQUIRE(folder);
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        char path[4096];
        if (entry->d_name[0] == '.')
            continue;
        REQUIRE(snprintf(path, sizeof path, "%s/%s", argv[1], entry->d_name) < (int)sizeof path);
        replay(path);
        count++;
    }
    closedir(folder);
    REQUIRE(count > 0);
    return EXIT_SUCCESS;
}
