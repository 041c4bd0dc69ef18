/* What an expression must give, and what it may name. */
#pragma once

#include "inspector/slot.h"

/* The type of a variable, attribute, relation, parameter, character or function's result. */
TroupeType ed_declared_type(const DocElement *declaration);

/* The kind that a character is of or a kind extends, then the kinds above it. */
GPtrArray *ed_kinds_above(DocDocument *document, const DocElement *element);
/* The attributes and relations that those kinds declare, the most general first. */
GPtrArray *ed_inherited_attributes(DocDocument *document, const DocElement *element);
/* The parameters of the info or event that a has, give, drop or emit is about. */
GPtrArray *ed_bound_parameters(DocDocument *document, const DocElement *element);
DocElement *ed_find_parameter(DocDocument *document, const DocElement *element, const char *name);
/* The parameters that are bound at the element on some path, the nearest first. */
GPtrArray *ed_scope_parameters(DocDocument *document, const DocElement *element);

/* What declares the value that the slot gives, or NULL. */
DocElement *ed_scope_declaration(const EdSlot *slot);
/* TROUPE_TYPE_NOTHING where any type will do. */
TroupeType ed_scope_expected(const EdSlot *slot);

typedef enum {
    ED_NAME_VALUE,     /* Stands alone: a variable, a character, a keyword. */
    ED_NAME_ATTRIBUTE, /* Follows a dot. */
    ED_NAME_RELATION,
    ED_NAME_FUNCTION,
    ED_NAME_THING, /* A kind, an action or an info, which only functions take. */
} EdNameSort;

typedef struct {
    EdNameSort sort;
    TroupeType type;
    char *text;                    /* As an expression has it. */
    char *words;                   /* As she knows it. */
    const DocElement *declaration; /* NULL for what is built in. */
} EdName;

/* The EdNames that the slot's expression may use, the nearest first. */
GPtrArray *ed_scope_names(const EdSlot *slot);
