/* Drawing places and routes, and putting characters where they start. Each edit is one undo step.
 */
#pragma once

#include "core/document/document.h"

typedef struct {
    double x, y;
} DocSpot;

/* Whether it is a place, a route or one of its points. A module's curve has points too. */
static inline gboolean doc_is_on_stage(const DocElement *element)
{
    return doc_element_closest(element, DOC_TAGS(DOC_PLACES)) != NULL;
}
#define DOC_FOR_STAGE(element, root, tags) \
    DOC_FOR_ALL (element, root, tags)      \
        if (doc_is_on_stage(element))

/* Of a place or a point. */
DocSpot doc_spot_of(const DocElement *element);

/* The first of "Place 1", "Place 2" and so on that is not taken; likewise for a route. */
char *doc_numbered_name(DocDocument *document, DocTag tag);
/* With an empty name it gets a numbered one. */
DocElement *doc_add_place(DocDocument *document, const char *name, DocSpot at);
/* Of a place or a route. Its id follows only while it has a numbered name. */
void doc_name_place(DocDocument *document, DocElement *element, const char *name);
/* Moves a place, a point or a whole route. */
void doc_shift_place(DocDocument *document, DocElement *element, DocSpot by);

/* It has one point, and is walked there and back until it is closed. */
DocElement *doc_add_route(DocDocument *document, DocSpot first);
void doc_route_close(DocDocument *document, DocElement *route);
guint doc_route_length(const DocElement *route);
DocElement *doc_route_last(const DocElement *route); /* NULL if it has no points. */
/* These return the new point, or NULL if the route is full. */
DocElement *doc_route_extend(DocDocument *document, DocElement *route, DocSpot to);
/* Halfway to the next point, or `stride` further on from the end of an open route. */
DocElement *doc_add_point_after(DocDocument *document, DocElement *point, double stride);
/* Where the line from this point leads, or NULL. A loop of two points has only one line. */
DocElement *doc_point_next(const DocElement *point);
/* The route goes with its last point. Returns the point that is left beside it, or NULL. */
DocElement *doc_remove_point(DocDocument *document, DocElement *point);

/* Whether the character plainly starts with this number, and not with what is worked out. */
gboolean doc_starts_with(const DocElement *character, const char *name, double value);
void doc_start_with(DocDocument *document, DocElement *character, const char *name, double value);
