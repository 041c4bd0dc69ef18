/* What the inspector's menus offer. */
#pragma once

#include "inspector/slot.h"

typedef struct {
    char *value; /* What choosing it writes; "" clears the field. */
    char *title;
    char *detail;       /* Or NULL. */
    gboolean is_pinned; /* Shown whatever she searches for. */
} EdOption;

GPtrArray *ed_options_new(void);
EdOption *ed_options_add(GPtrArray *options, const char *value, const char *title,
                         const char *detail);
gboolean ed_option_matches(const EdOption *option, const char *query);

/* Adds the story's elements with one of the tags, those on the page of `near` first. */
void ed_options_add_elements(GPtrArray *options, DocDocument *document, DocTags tags,
                             const DocElement *near);

/* Whether the slot's value is one of a list, and that list. */
gboolean ed_options_apply(const EdSlot *slot);
void ed_options_for_field(const EdSlot *slot, GPtrArray *options, const char *query);
/* One of those values in words. */
char *ed_options_words(const EdSlot *slot, const char *value);
/* What the slot means while it is empty, in words. */
char *ed_options_unset(const EdSlot *slot);

/* Whether the slot is the place that a set or an add changes. */
gboolean ed_slot_is_place(const EdSlot *slot);
/* Ready-made expressions that fit an expression's or a line's slot: "my patience", "Price". */
void ed_options_for_expression(const EdSlot *slot, GPtrArray *options, const char *query);
