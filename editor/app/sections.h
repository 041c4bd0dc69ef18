/* The parts of the outline, and the sorts of thing that can be made in each. */
#pragma once

#include "document/document.h"

typedef struct {
    const char *label, *hint; /* Marked for translation. */
    DocTag tag;
    const char *fields[5]; /* Up to two pairs of field and value that a new one starts with. */
} EdSort;

typedef struct {
    const char *title, *add; /* Marked for translation. */
    DocTags tags;
    EdSort sorts[5]; /* Ends with a NULL label. */
} EdSection;

#define ED_SECTION_COUNT 9
extern const EdSection ed_sections[ED_SECTION_COUNT];
/* What is listed under each kind. */
extern const EdSection ed_kind_section;

/* NULL if the outline does not list such elements. */
const EdSection *ed_section_of(const DocElement *element);
