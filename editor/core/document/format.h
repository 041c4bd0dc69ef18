/* The story format, as the tables in schema/format describe it. Reading, writing, export,
 * references and the inspector all work from it. */
#pragma once

#include <glib.h>
#include <troupe.h>

#include "core/base/base.h"
#include "core/document/format-names.h"

/* A set of tags, as a list of tags and traits. NULL is the empty set. One that is written in a
 * function lasts to the end of its block. */
typedef const int *DocTags;
#define DOC_TAGS(...) ((const int[]){__VA_ARGS__, DOC_END})

gboolean doc_tags_have(DocTags tags, DocTag tag);
/* Whether some tag is in both. */
gboolean doc_tags_meet(DocTags a, DocTags b);
/* Whether all of `a` are in `b`. */
gboolean doc_tags_within(DocTags a, DocTags b);
gboolean doc_tags_equal(DocTags a, DocTags b);

typedef enum {
    DOC_FIELD_ID,         /* Declares the element's id. */
    DOC_FIELD_PARAMETER,  /* Declares a parameter's or argument's name. */
    DOC_FIELD_TEXT,       /* Plain words. */
    DOC_FIELD_BOOL,       /* true or false */
    DOC_FIELD_NUMBER,     /* A plain number. */
    DOC_FIELD_INTEGER,    /* A plain whole number. */
    DOC_FIELD_CHOICE,     /* One of `choices`. */
    DOC_FIELD_LITERAL,    /* A plain value, whose type depends on where it stands. */
    DOC_FIELD_REF,        /* The id of an element with a tag in `refers_to`. */
    DOC_FIELD_REFS,       /* Such ids, separated by spaces. */
    DOC_FIELD_EXPRESSION, /* Also the place that a set or add changes. */
    DOC_FIELD_LINE,       /* Words with {expressions} in them. */
} DocFieldType;

/* Whom an expression can speak of. */
typedef enum {
    DOC_SCOPE_USUAL,
    DOC_SCOPE_SELF,    /* There is no `target`. */
    DOC_SCOPE_SIFTING, /* It is a condition that picks out the targets. */
} DocScope;

typedef struct {
    const char *name; /* The attribute; "text" stands for the element's own text. */
    DocFieldType type;
    const char *fallback; /* What leaving it out means, or NULL. */
    gboolean required;
    const char *const *choices; /* Ends with NULL. */
    DocTags refers_to;
    guint since;      /* The format that brought it, or 0. */
    TroupeType gives; /* Nothing if any type will do, or if a declaration decides. */
    DocScope scope;
    const char *self; /* The field without which there is no `self`, or NULL. */
    gboolean is_unexported;
    gboolean is_added; /* By a module, to an element that is not its own. */
} DocField;

typedef struct {
    const char *name;
    const DocField *fields; /* In the order in which they are written. */
    guint field_count;
    DocTags children;
    guint rank; /* A new element goes after its siblings of the same rank or a lower one. */
} DocShape;

const DocShape *doc_shape(DocTag tag);
/* NULL if the element has no such field. */
const DocField *doc_shape_field(DocTag tag, const char *name);
/* Whether the field is the element's own text rather than an attribute. */
gboolean doc_field_is_text(const DocField *field);
/* DOC_TAG_COUNT if the format has no such element. */
DocTag doc_tag_from_name(const char *name);
