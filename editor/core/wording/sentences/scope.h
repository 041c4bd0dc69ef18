/* What an expression must give, and what it may name. */
#pragma once

#include "core/document/edit/declarations.h"
#include "core/document/syntax.h"

/* Where a value lives: in a field of `owner`, or of a child of it that need not be there yet. */
typedef struct {
    DocDocument *document;
    DocElement *owner;
    gboolean in_child;
    DocTag tag;      /* Of the element that holds the value. */
    const char *key; /* The child's `name`, or NULL. */
    const char *field;
} EdSpot;

EdSpot ed_spot(DocDocument *document, const DocElement *element, const char *field);
gboolean ed_spot_is(const EdSpot *spot, DocTags tags, const char *field);
/* The declarations of those that it can name. Free the array only. */
GPtrArray *ed_scope_parameters(const EdSpot *spot);
/* Whether it is the place that a set or an add changes. */
gboolean ed_spot_is_place(const EdSpot *spot);

/* Whether there is a "self", or a "target", at the spot. */
gboolean ed_scope_has_self(const EdSpot *spot);
gboolean ed_scope_has_target(const EdSpot *spot);
/* Whether the spot is a condition that picks out the targets. */
gboolean ed_scope_sifts_targets(const EdSpot *spot);
/* Whether what stands at the spot may draw at random. */
gboolean ed_scope_may_draw(const EdSpot *spot);
/* Whether the function can be used there: it would not call itself, nor draw where it may not. */
gboolean ed_scope_may_call(const EdSpot *spot, const DocElement *function);

/* The variable, attribute or relation that the node reads, ed_levels, or NULL. */
DocElement *ed_declaration_of(DocDocument *document, const TroupeSyntax *node);
/* The texts that a declaration, which may be NULL, is limited to; NULL if any will do. */
GStrv ed_allowed_words(const DocElement *declaration);
/* What declares the value that the spot gives, or NULL. */
DocElement *ed_scope_declaration(const EdSpot *spot);
/* TROUPE_TYPE_NOTHING where any type will do. */
TroupeType ed_scope_expected(const EdSpot *spot);

typedef enum {
    ED_NAME_VALUE,     /* Stands alone: a variable, a character, a keyword. */
    ED_NAME_ATTRIBUTE, /* Follows a dot. */
    ED_NAME_RELATION,
    ED_NAME_FUNCTION,
    ED_NAME_THING, /* A kind, an action, an info or the like, which only functions take. */
} EdNameSort;

typedef struct {
    EdNameSort sort;
    TroupeType type;
    char *text;                    /* As an expression has it. */
    char *words;                   /* As the designer knows it. */
    const DocElement *declaration; /* NULL for what is built in. */
} EdName;

/* The EdNames that the spot's expression may use, the nearest first. */
GPtrArray *ed_scope_names(const EdSpot *spot);
