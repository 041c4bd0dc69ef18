/* The one parser of expressions and of lines with expressions in them. */
#pragma once

#include "base/memory.h"
#include "troupe-tools.h"

typedef struct {
    const char *message; /* Untranslated, with at most one %s: the bytes at fault, or `advice`. */
    const char *advice;
    uint32_t start, length;
} SyntaxError;

/* The tree lives in the arena. NULL with no message means that memory ran out. */
const TroupeSyntax *tr_parse(Memory *memory, Arena *arena, const char *source, bool is_line,
                             SyntaxError *error);
