/* The story format, as the tables in schema/format describe it. */
#pragma once

#include <stdbool.h>

#include "module-list.h"
#include "story/format-names.h"
#include "troupe.h"

/* A set of tags, as a list of tags and traits. NULL is the empty set. */
typedef const int *Tags;
#define TAGS(...) ((const int[]){__VA_ARGS__, TAG_END})

typedef struct {
    const char *name;
    bool required, is_whole;
    TroupeType gives;         /* Of an expression; nothing if any type will do. */
    const char *const *words; /* Of a choice, in the order of the runtime's enum. Ends with NULL. */
    Tags to;                  /* What a reference may name. */
    double usual;             /* The default of a number, a flag or a choice. */
    double least, most;
    const char *too_low, *too_high;   /* Messages, or NULL for the usual ones. */
    const struct ModuleNames *module; /* That which added it, if any. */
} FieldRule;

/* What is known of a module even when it is not built. */
typedef struct ModuleNames {
    const char *name;
    const char *const *functions; /* Ends with NULL. */
} ModuleNames;

typedef struct {
    const char *name;
    Tags children;
    const FieldRule *fields;   /* Ends with a NULL name. */
    const ModuleNames *module; /* NULL for the core's. */
    const char *missing;       /* The message for an id that names none. */
} Shape;

extern const Shape tr_shapes[TAG_COUNT];
extern const Tags tr_traits[];
extern const ModuleNames tr_module_names[MODULE_COUNT];

static inline bool tr_tags_have(Tags tags, Tag tag)
{
    for (; tags && *tags != TAG_END; tags++)
        if (*tags == (int)tag ||
            (*tags > TAG_END && tr_tags_have(tr_traits[*tags - TAG_END - 1], tag)))
            return true;
    return false;
}
