/* The parts of the outline, and the sorts of thing that can be made in each. */
#pragma once

#include "core/document/document.h"

typedef struct {
    const char *label, *hint; /* Marked for translation. */
    DocTag tag;
    const char *fields[5]; /* Up to two pairs of field and value that a new one starts with. */
} EdSort;

typedef struct {
    const char *title, *add; /* Marked for translation. */
    DocTags tags;
    const EdSort *sorts;
    DocTags shown_with; /* It is hidden until the story has one of these. NULL for always. */
} EdSection;

/* A list that ends with a NULL label. The last argument needs its comma. */
#define ED_SORTS(...) ((const EdSort[]){__VA_ARGS__{0}})

/* From the top, with the modules' among them. NULL past the last. */
const EdSection *ed_section_at(guint index);
/* What is listed under each kind. */
const EdSection *ed_kind_section(void);

/* Of EdSort: its own, and those that would bring a hidden section of a module into view. */
GPtrArray *ed_sorts_made_in(const EdSection *section, const DocElement *parent);
/* Whether there can be only one in a parent, which then has no name. */
gboolean ed_sort_is_single(const EdSort *sort);

/* NULL if the outline does not list such elements. */
const EdSection *ed_section_of(const DocElement *element);
/* Whether the two are listed side by side, so that one can be moved past the other. */
gboolean ed_are_listed_together(const DocElement *a, const DocElement *b);

/* Knowledge is listed by role. This is "" for any other element. */
const char *ed_role_of(const DocElement *element);
/* Its place in the list. The roles that the designer has named herself share the last. */
int ed_role_rank(const char *role);
char *ed_role_title(const char *role);
