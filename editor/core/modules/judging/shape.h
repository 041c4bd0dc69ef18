/* A soft range as the points of a curve. */
#pragma once

#include "core/document/syntax.h"

void ed_furnish_range(DocDocument *document, DocElement *range, DocElement *page);
/* Of EdPoint: two at least, each at the height 0 or 1. */
GArray *ed_range_points(const DocElement *range);
/* Takes the points in the upper half as where it is wholly so. Without any, it does nothing. */
void ed_range_draw(DocDocument *document, DocElement *range, GArray *points, const char *merge_key);
