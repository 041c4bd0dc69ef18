/* This links only where the linker, the C library and the compiler's helpers are all installed. */
#include <stdlib.h>

__attribute__((visibility("default"))) double probe(const char *text)
{
    return strtod(text, NULL);
}
