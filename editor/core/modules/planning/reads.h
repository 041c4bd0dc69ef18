/* What a part of a story reads and changes, going by names alone. */
#pragma once

#include "core/document/element.h"

/* Adds to a set of strings the names in the expressions of `root` and all inside it, but for those
 * of lines and the values that effects change. */
void ed_plan_note_reads(const DocElement *root, GHashTable *names);
/* A new set, with what any plan of the story may read: positions, formulas and soft ranges. */
GHashTable *ed_plan_common_reads(const DocElement *story);
/* The ids of the variables and attributes that are set in `root`. */
GHashTable *ed_plan_changes(const DocElement *root);
gboolean ed_plan_sets_meet(GHashTable *one, GHashTable *other);
