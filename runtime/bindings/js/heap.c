/* Replaces the C library's sbrk, which grows the memory 64 KiB at a time. Each growth can cost a
 * garbage collection in the host, and a large story would take thousands. */
#ifdef __wasm__
#include <errno.h>
#include <stdint.h>
#include <unistd.h>

#define PAGE 65536u

void *sbrk(intptr_t increment)
{
    static uint64_t top;
    uint64_t pages = __builtin_wasm_memory_size(0);
    if (top == 0)
        top = pages * PAGE;
    uint64_t needed = (top + (uint64_t)increment + PAGE - 1) / PAGE;
    uint64_t ample = needed + needed / 4;
    if (increment < 0 ||
        (needed > pages && __builtin_wasm_memory_grow(0, (size_t)(ample - pages)) == SIZE_MAX &&
         __builtin_wasm_memory_grow(0, (size_t)(needed - pages)) == SIZE_MAX)) {
        errno = ENOMEM;
        return (void *)-1;
    }
    top += (uint64_t)increment;
    return (void *)(uintptr_t)(top - (uint64_t)increment);
}
#endif
