#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    SMALLEST_CHUNK = 1024,
    LARGEST_CHUNK = 32 * 1024,
    ALIGNMENT = sizeof(double)
};

typedef struct Chunk {
    struct Chunk *next;
    size_t size;
    double bytes[];
} Chunk;

static void *use_libc(void *block, size_t size, void *user)
{
    if (size > 0)
        return realloc(block, size);
    free(block);
    return NULL;
}

Memory tr_memory(TroupeAllocator allocator, void *user)
{
    return (Memory){.allocator = allocator ? allocator : use_libc, .user = user};
}

static void *resize(Memory *memory, void *block, size_t count, size_t size)
{
    void *result = NULL;
    if (count <= SIZE_MAX / size)
        result = memory->allocator(block, count ? count * size : 1, memory->user);
    memory->failed |= result == NULL;
    return result;
}

void *tr_allocate(Memory *memory, size_t count, size_t size)
{
    void *block = resize(memory, NULL, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void tr_free(Memory *memory, void *block)
{
    if (block)
        memory->allocator(block, 0, memory->user);
}

void tr_free_all(Memory *memory, void *const *blocks, size_t count)
{
    for (size_t i = 0; i < count; i++)
        tr_free(memory, blocks[i]);
}

static bool advance(Memory *memory, Arena *arena, size_t needed)
{
    Chunk **place = arena->current ? &arena->current->next : &arena->first;
    if (!*place || (*place)->size < needed) {
        size_t size = arena->current ? arena->current->size * 2 : SMALLEST_CHUNK;
        size = size > LARGEST_CHUNK ? LARGEST_CHUNK : size;
        size = size < needed ? needed : size;
        /* A spare chunk that is too small is replaced, or they would pile up behind this one. */
        Chunk *rest = *place ? (*place)->next : NULL;
        Chunk *chunk = resize(memory, *place, 1, sizeof *chunk + size);
        if (!chunk)
            return false;
        chunk->next = rest;
        chunk->size = size;
        *place = chunk;
    }
    arena->current = *place;
    arena->used = 0;
    return true;
}

static inline void *carve(Memory *memory, Arena *arena, size_t size, size_t alignment)
{
    arena->used = (arena->used + alignment - 1) & ~(alignment - 1);
    if ((!arena->current || arena->used + size > arena->current->size) &&
        !advance(memory, arena, size))
        return NULL;
    void *block = (char *)arena->current->bytes + arena->used;
    arena->used += size;
    return block;
}

void *tr_arena_take(Memory *memory, Arena *arena, size_t count, size_t size)
{
    /* Dividing is slow, and almost never needed. */
    if ((count | size) >> (4 * sizeof size - 1) && count > SIZE_MAX / 2 / size) {
        memory->failed = true;
        return NULL;
    }
    void *block = carve(memory, arena, count * size, ALIGNMENT);
    return block ? memset(block, 0, count * size) : NULL;
}

char *tr_arena_text(Memory *memory, Arena *arena, const char *text, size_t length)
{
    char *copy = carve(memory, arena, length + 1, 1);
    if (!copy)
        return NULL;
    if (length > 0)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

void tr_arena_reset(Arena *arena)
{
    arena->current = NULL;
    arena->used = 0;
}

void tr_arena_free(Memory *memory, Arena *arena)
{
    for (Chunk *chunk = arena->first, *next; chunk; chunk = next) {
        next = chunk->next;
        tr_free(memory, chunk);
    }
    *arena = (Arena){0};
}

bool tr_grow(Memory *memory, void *items, uint32_t *capacity, size_t needed, size_t size)
{
    if (needed > UINT32_MAX / 2) {
        memory->failed = true;
        return false;
    }
    size_t wanted = (size_t)*capacity * 2;
    wanted = wanted < needed ? needed : wanted;
    wanted = wanted < 8 ? 8 : wanted;

    void *block;
    memcpy(&block, items, sizeof block);
    block = resize(memory, block, wanted, size);
    if (!block)
        return false;
    memcpy(items, &block, sizeof block);
    *capacity = (uint32_t)wanted;
    return true;
}

bool tr_grow_sparingly(Memory *memory, void *items, uint32_t *capacity, size_t needed, size_t size)
{
    uint32_t granted = 0;
    if (!tr_grow(memory, items, &granted, needed + needed / 32, size))
        return false;
    *capacity = granted;
    return true;
}

void tr_detach(Memory *memory, void *items, uint32_t count, uint32_t capacity, size_t size)
{
    void *original;
    memcpy(&original, items, sizeof original);
    void *copy = original ? resize(memory, NULL, capacity, size) : NULL;
    if (copy)
        memcpy(copy, original, count * size);
    memcpy(items, &copy, sizeof copy);
}

void tr_copy_def(void *to, size_t to_size, const void *from, size_t from_size)
{
    memcpy(to, from, to_size < from_size ? to_size : from_size);
}
