#include "base/names.h"

#include <string.h>

uint64_t tr_hash_bytes(const char *bytes, size_t size)
{
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ (unsigned char)bytes[i]) * 0x100000001b3U;
    return hash;
}

uint64_t tr_hash(const char *text)
{
    return tr_hash_bytes(text, strlen(text));
}

/* The bucket that holds the name, or the empty one where it belongs. */
static uint32_t *bucket_of(const Names *names, const char *name)
{
    uint32_t mask = names->buckets.count - 1;
    uint64_t hash = tr_hash(name);
    for (uint32_t at = (uint32_t)(hash ^ hash >> 32) & mask;; at = (at + 1) & mask) {
        uint32_t *bucket = &names->buckets.items[at];
        if (*bucket == 0 || strcmp(names->list.items[*bucket - 1], name) == 0)
            return bucket;
    }
}

uint32_t tr_names_find(const Names *names, const char *name)
{
    return names->buckets.count ? *bucket_of(names, name) - 1 : NO_INDEX;
}

static bool widen(Memory *memory, Names *names)
{
    Names wider = *names;
    size_t size = names->buckets.count ? (size_t)names->buckets.count * 2 : 16;
    if (!VEC_ZEROED(memory, wider.buckets, size))
        return false;
    for (uint32_t i = 0; i < names->list.count; i++)
        *bucket_of(&wider, names->list.items[i]) = i + 1;
    tr_free(memory, names->buckets.items);
    *names = wider;
    return true;
}

uint32_t tr_names_add(Memory *memory, Names *names, const char *name)
{
    if (names->list.count >= names->buckets.count / 4 * 3 && !widen(memory, names))
        return NO_INDEX;
    if (!VEC_PUSH(memory, names->list, name))
        return NO_INDEX;
    *bucket_of(names, name) = names->list.count;
    return names->list.count - 1;
}

uint32_t tr_names_intern(Memory *memory, Names *names, Arena *arena, const char *name)
{
    uint32_t index = tr_names_find(names, name);
    if (index != NO_INDEX)
        return index;
    const char *copy = tr_arena_text(memory, arena, name, strlen(name));
    return copy ? tr_names_add(memory, names, copy) : NO_INDEX;
}

void tr_names_clear(Names *names)
{
    names->list.count = 0;
    if (names->buckets.count)
        memset(names->buckets.items, 0, names->buckets.count * sizeof *names->buckets.items);
}

void tr_names_free(Memory *memory, Names *names)
{
    tr_free(memory, names->list.items);
    tr_free(memory, names->buckets.items);
    *names = (Names){0};
}
