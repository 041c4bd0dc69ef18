/* A soft range as the points of a curve. */
#pragma once

#include "core/document/syntax.h"

/* For which values it is so. */
typedef enum {
    ED_RANGE_LOW,
    ED_RANGE_MIDDLE,
    ED_RANGE_HIGH,
    ED_RANGE_ALL
} EdRangeShape;

void ed_furnish_range(DocDocument *document, DocElement *range, DocElement *page);
EdRangeShape ed_range_shape(const DocElement *range);
/* Within the limits of its value, or else about where it is now. Not for ED_RANGE_ALL. */
void ed_range_reshape(DocDocument *document, DocElement *range, EdRangeShape shape);
/* Of EdPoint: two at least, each at the height 0 or 1. */
GArray *ed_range_points(const DocElement *range);
/* Takes those points after they have been moved sideways. */
void ed_range_draw(DocDocument *document, DocElement *range, GArray *points, const char *merge_key);
