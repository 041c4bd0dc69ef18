#include "config.h"

#include "ui/preview/map/marks.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/session/walks.h"
#include "core/wording/sentences/words.h"
#include "ui/widgets/drawing.h"

#define SPOTS DOC_TAGS(DOC_PLACE, DOC_POINT)
#define PLACE_SIZE 8
#define LEAST_LINE 44 /* Pixels. A shorter one has no room for arrows or a handle. */
#define MOST_LABELS 100

static const GdkRGBA chosen_colour = {0.21F, 0.52F, 0.89F, 1};

static DocDocument *document_of(const EdMarks *self)
{
    return ed_context_get_document(self->context);
}

static DocElement *story_of(const EdMarks *self)
{
    return doc_document_story(document_of(self));
}

void ed_marks_keep(DocElement **member, DocElement *element)
{
    g_autoptr(DocElement) old = *member;
    *member = element ? doc_element_ref(element) : NULL;
}

void ed_marks_clear(EdMarks *self)
{
    ed_marks_keep(&self->point, NULL);
    ed_marks_keep(&self->held, NULL);
    ed_marks_keep(&self->drawn, NULL);
}

DocElement *ed_marks_chosen(const EdMarks *self)
{
    DocElement *selected = ed_context_get_selected(self->context);
    if (!doc_element_is(selected, DOC_TAGS(DOC_PLACES, DOC_POINT)))
        return NULL;
    return self->point && doc_element_parent(self->point) == selected ? self->point : selected;
}

void ed_marks_choose(EdMarks *self, DocElement *element)
{
    const gboolean is_point = doc_element_is(element, DOC_TAGS(DOC_POINT));
    ed_marks_keep(&self->point, is_point ? element : NULL);
    ed_context_select(self->context, is_point ? doc_element_parent(element) : element);
}

DocElement *ed_marks_drawn(const EdMarks *self)
{
    return self->drawn && ed_context_is_selected(self->context, self->drawn) ? self->drawn : NULL;
}

char *ed_marks_title(const EdMarks *self, const DocElement *element)
{
    const DocElement *whole = doc_element_closest(element, DOC_TAGS(DOC_PLACES));
    g_autofree char *name = doc_element_get(whole, FIELD_NAME)
                                ? g_strdup(doc_element_get(whole, FIELD_NAME))
                                : ed_words_title(document_of(self), whole);
    if (whole == element)
        return g_steal_pointer(&name);
    g_autoptr(GPtrArray) points = doc_element_children(whole, DOC_TAGS(DOC_POINT));
    guint index = 0;
    g_ptr_array_find(points, element, &index);
    /* Translators: of a route, as in "Point 2 of Patrol". */
    return g_strdup_printf(_("Point %u of %s"), index + 1, name);
}

/* ---- Where they are ------------------------------------------------------------------------ */

static gboolean is_held(const EdMarks *self, const DocElement *spot)
{
    return self->held && doc_element_holds(self->held, spot);
}

static EdPlace place_of(const EdMarks *self, const DocElement *spot)
{
    const EdPlace at = doc_spot_of(spot);
    return is_held(self, spot) ? (EdPlace){at.x + self->by.x, at.y + self->by.y} : at;
}

/* FALSE if no line that is long enough for a handle starts at the point. */
static gboolean find_middle(const EdMarks *self, const DocElement *point, EdPlace *middle)
{
    const DocElement *next = doc_point_next(point);
    const EdPlace from = place_of(self, point);
    const EdPlace to = next ? place_of(self, next) : from;
    *middle = (EdPlace){from.x / 2 + to.x / 2, from.y / 2 + to.y / 2};
    return ed_map_pixels_between(self->map, from, to) >= LEAST_LINE;
}

DocElement *ed_marks_spot_at(const EdMarks *self, const DocElement *within, EdPlace place)
{
    DocElement *nearest = NULL;
    double least = ED_REACH;
    DOC_FOR_STAGE (spot, within, SPOTS) {
        const double pixels = ed_map_pixels_between(self->map, doc_spot_of(spot), place);
        if (pixels < least && !is_held(self, spot)) {
            nearest = spot;
            least = pixels;
        }
    }
    return nearest;
}

DocElement *ed_marks_line_at(const EdMarks *self, const DocElement *within, EdPlace place)
{
    DOC_FOR_STAGE (point, within, DOC_TAGS(DOC_POINT)) {
        const DocElement *next = doc_point_next(point);
        if (next && ed_map_pixels_to_line(self->map, place, doc_spot_of(point),
                                          doc_spot_of(next)) <= ED_REACH)
            return point;
    }
    return NULL;
}

DocElement *ed_marks_middle_at(const EdMarks *self, const DocElement *within, EdPlace place)
{
    DOC_FOR_STAGE (point, within, DOC_TAGS(DOC_POINT)) {
        EdPlace middle;
        if (find_middle(self, point, &middle) &&
            ed_map_pixels_between(self->map, middle, place) <= ED_REACH)
            return point;
    }
    return NULL;
}

EdPlace ed_marks_snap(const EdMarks *self, EdPlace place)
{
    const DocElement *spot = ed_marks_spot_at(self, story_of(self), place);
    return spot ? doc_spot_of(spot)
                : (EdPlace){ed_map_notch(self->map, place.x), ed_map_notch(self->map, place.y)};
}

void ed_marks_take_in(const EdMarks *self)
{
    DOC_FOR_CHILDREN (whole, story_of(self), DOC_TAGS(DOC_PLACES)) {
        DOC_FOR_ALL (spot, whole, SPOTS)
            ed_map_take_in(self->map, doc_spot_of(spot).x, doc_spot_of(spot).y);
    }
}

/* ---- Drawing ------------------------------------------------------------------------------- */

static graphene_point_t pixel_of(const EdMarks *self, const DocElement *spot)
{
    return ed_map_point_of(self->map, place_of(self, spot));
}

static void trace_place(cairo_t *cr, graphene_point_t at)
{
    cairo_new_path(cr);
    cairo_move_to(cr, at.x, at.y - PLACE_SIZE);
    cairo_rel_line_to(cr, PLACE_SIZE, PLACE_SIZE);
    cairo_rel_line_to(cr, -PLACE_SIZE, PLACE_SIZE);
    cairo_rel_line_to(cr, -PLACE_SIZE, -PLACE_SIZE);
    cairo_close_path(cr);
}

/* An effect can move a place, which is then also shown where the run has it. */
static void draw_moved_place(const EdMarks *self, cairo_t *cr, const DocElement *place)
{
    const EdSnapshot *snapshot = &self->map->snapshot;
    EdPosition now;
    if (!snapshot->run || ed_run_get_place(snapshot->run) == 0 ||
        !ed_snapshot_find_place(snapshot, doc_element_id(place), &now) ||
        ed_map_pixels_between(self->map, doc_spot_of(place), (EdPlace){now.x, now.y}) < 1)
        return;
    cairo_set_dash(cr, (const double[]){3, 3}, 2, 0);
    ed_map_line(self->map, cr, place_of(self, place), (EdPlace){now.x, now.y});
    cairo_stroke(cr);
    trace_place(cr, ed_map_point_of(self->map, (EdPlace){now.x, now.y}));
    cairo_stroke(cr);
    cairo_set_dash(cr, NULL, 0, 0);
}

static void draw_place(const EdMarks *self, cairo_t *cr, const DocElement *place)
{
    trace_place(cr, pixel_of(self, place));
    cairo_stroke_preserve(cr);
    cairo_save(cr);
    cairo_clip(cr);
    cairo_paint_with_alpha(cr, ed_context_is_selected(self->context, place) ? 0.6 : 0.25);
    cairo_restore(cr);
    draw_moved_place(self, cr, place);
}

/* Most of the way along, to leave the middle to its handle. */
static void draw_arrow(cairo_t *cr, graphene_point_t from, graphene_point_t to)
{
    graphene_point_t at;
    graphene_point_interpolate(&from, &to, 0.75, &at);
    cairo_save(cr);
    cairo_translate(cr, at.x, at.y);
    cairo_rotate(cr, atan2((double)to.y - from.y, (double)to.x - from.x));
    cairo_move_to(cr, 5, 0);
    cairo_line_to(cr, -5, 4.5);
    cairo_line_to(cr, -5, -4.5);
    cairo_fill(cr);
    cairo_restore(cr);
}

static void draw_route(const EdMarks *self, cairo_t *cr, const DocElement *route)
{
    const gboolean turns =
        doc_element_says(route, FIELD_ENDS, "back") && route != ed_marks_drawn(self);
    double radius = 4.5; /* The first point is the largest. */
    DOC_FOR_CHILDREN (point, route, DOC_TAGS(DOC_POINT)) {
        const graphene_point_t here = pixel_of(self, point);
        const DocElement *next = doc_point_next(point);
        cairo_new_path(cr);
        cairo_arc(cr, here.x, here.y, radius, 0, 2 * G_PI);
        cairo_fill(cr);
        radius = 2.5;
        if (!next)
            break;
        const graphene_point_t there = pixel_of(self, next);
        ed_map_line(self->map, cr, place_of(self, point), place_of(self, next));
        cairo_stroke(cr);
        if (graphene_point_distance(&here, &there, NULL, NULL) < LEAST_LINE / 2.0)
            continue;
        draw_arrow(cr, here, there);
        if (turns)
            draw_arrow(cr, there, here);
    }
}

/* Away from the lines that meet at the first point of a route. */
static EdSide free_side(const EdMarks *self, const DocElement *first)
{
    const DocElement *next = doc_element_tag(first) == DOC_POINT ? doc_point_next(first) : NULL;
    if (!next)
        return ED_SIDE_RIGHT;
    const DocElement *last = doc_route_last(doc_element_parent(first));
    const EdPlace here = place_of(self, first);
    const EdPlace ends[] = {place_of(self, next),
                            place_of(self, doc_point_next(last) ? last : next)};
    if (ends[0].y <= here.y && ends[1].y <= here.y)
        return ED_SIDE_ABOVE;
    if (ends[0].y >= here.y && ends[1].y >= here.y)
        return ED_SIDE_BELOW;
    return ends[0].x / 2 + ends[1].x / 2 > here.x ? ED_SIDE_LEFT : ED_SIDE_RIGHT;
}

static void clear_label(gpointer label)
{
    g_free(((EdLabel *)label)->text);
}

GArray *ed_marks_draw(const EdMarks *self, cairo_t *cr)
{
    static const GdkRGBA colours[] = {{0.05F, 0.50F, 0.42F, 1}, {0.35F, 0.80F, 0.68F, 1}};
    GArray *labels = g_array_new(FALSE, FALSE, sizeof(EdLabel));
    g_array_set_clear_func(labels, clear_label);
    cairo_save(cr);
    DOC_FOR_CHILDREN (whole, story_of(self), DOC_TAGS(DOC_PLACES)) {
        const DocElement *first = doc_element_seek(whole, whole, SPOTS);
        const gboolean is_selected = ed_context_is_selected(self->context, whole);
        const GdkRGBA *colour = is_selected ? &chosen_colour : &colours[self->map->is_dark != 0];
        cairo_set_line_width(cr, is_selected ? 2.5 : 1.5);
        ed_paint_with(cr, colour, 1);
        if (first == whole)
            draw_place(self, cr, whole);
        else
            draw_route(self, cr, whole);
        if (first && (is_selected || labels->len < MOST_LABELS)) {
            const EdLabel label = {ed_marks_title(self, whole), pixel_of(self, first),
                                   free_side(self, first)};
            g_array_insert_vals(labels, is_selected ? 0 : labels->len, &label, 1);
        }
    }
    cairo_restore(cr);
    return labels;
}

static void draw_plus(cairo_t *cr, graphene_point_t at)
{
    cairo_new_path(cr);
    cairo_arc(cr, at.x, at.y, 6, 0, 2 * G_PI);
    ed_paint_with(cr, &chosen_colour, 1);
    cairo_fill(cr);
    cairo_rectangle(cr, at.x - 3.5, at.y - 0.75, 7, 1.5);
    cairo_rectangle(cr, at.x - 0.75, at.y - 3.5, 1.5, 7);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_fill(cr);
}

static void draw_ring(cairo_t *cr, graphene_point_t at)
{
    cairo_new_path(cr);
    cairo_arc(cr, at.x, at.y, 8.5, 0, 2 * G_PI);
    ed_paint_with(cr, &chosen_colour, 1);
    cairo_stroke(cr);
}

void ed_marks_draw_handles(const EdMarks *self, cairo_t *cr)
{
    const DocElement *chosen = ed_marks_chosen(self);
    const DocElement *route = chosen ? doc_element_closest(chosen, DOC_TAGS(DOC_ROUTE)) : NULL;
    const DocElement *last = ed_marks_drawn(self) ? doc_route_last(self->drawn) : NULL;
    cairo_save(cr);
    cairo_set_line_width(cr, 1.5);
    DOC_FOR_CHILDREN (point, route, DOC_TAGS(DOC_POINT)) {
        EdPlace middle;
        if (!last && find_middle(self, point, &middle))
            draw_plus(cr, ed_map_point_of(self->map, middle));
        ed_draw_handle(cr, pixel_of(self, point));
        if (point == chosen)
            draw_ring(cr, pixel_of(self, point));
    }
    if (self->has_pen)
        draw_ring(cr, ed_map_point_of(self->map, self->pen));
    if (self->has_pen && last) {
        cairo_set_dash(cr, (const double[]){5, 4}, 2, 0);
        ed_map_line(self->map, cr, doc_spot_of(last), self->pen);
        cairo_stroke(cr);
    }
    cairo_restore(cr);
}
