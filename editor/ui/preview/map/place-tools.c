#include "config.h"

#include "ui/preview/map/place-tools.h"

#include <glib/gi18n.h>

#include "core/document/edit/references.h"

/* Adding a point and dragging it out are one undo step, and so is a run of arrow keys. */
#define SHIFTING "shift on the stage"

const EdPieceSort ed_place_tool = {NC_("tool", "Place"),
                                   N_("Mark a spot that characters can go to"), DOC_PLACE};
const EdPieceSort ed_route_tool = {
    NC_("tool", "Route"), N_("Draw a way for characters to follow, point by point"), DOC_ROUTE};

static DocElement *story_of(const EdStageView *self)
{
    return doc_document_story(self->tab->document);
}

/* The selected place or route, or NULL. */
static DocElement *selected_whole(const EdStageView *self)
{
    DocElement *chosen = ed_marks_chosen(&self->marks);
    return chosen ? doc_element_closest(chosen, DOC_TAGS(DOC_PLACES)) : NULL;
}

static DocElement *first_spot(const DocElement *element)
{
    return doc_element_seek(element, element, DOC_TAGS(DOC_PLACE, DOC_POINT));
}

static void bring_into_view(EdStageView *self, EdPlace place)
{
    EdMap *map = &self->map;
    const graphene_point_t at = ed_map_point_of(map, place);
    if (at.x < 0 || at.y < 0 || at.x > (float)map->width || at.y > (float)map->height)
        ed_map_pan(map, map->width / 2.0 - at.x, map->height / 2.0 - at.y);
}

/* ---- The tools ----------------------------------------------------------------------------- */

gboolean ed_places_have_tool(const EdStageView *self)
{
    return self->tool == &ed_place_tool || self->tool == &ed_route_tool;
}

void ed_places_take_tool(EdStageView *self, const EdPieceSort *tool)
{
    ed_marks_keep(&self->marks.drawn, NULL);
    self->marks.has_pen = FALSE;
    self->tool = tool;
    gtk_widget_set_cursor_from_name(self->area, tool ? "crosshair" : NULL);
    DocElement *whole = selected_whole(self);
    if (tool == &ed_route_tool && doc_element_is(whole, DOC_TAGS(DOC_ROUTE)) &&
        doc_route_length(whole) < 2)
        ed_marks_keep(&self->marks.drawn, whole);
    ed_tab_invalidate(self->tab);
}

/* A route that has got no further than its first click was a slip. */
static void end_route(EdStageView *self)
{
    DocElement *route = ed_marks_drawn(&self->marks);
    g_autoptr(GPtrArray) uses = route ? doc_find_uses(self->tab->document, route) : NULL;
    if (route && doc_route_length(route) == 1 && !uses->len)
        doc_delete(self->tab->document, route);
    ed_marks_keep(&self->marks.point, NULL);
    ed_places_take_tool(self, NULL);
}

static gboolean is_at(const EdStageView *self, const DocElement *point, EdPlace place)
{
    return point && ed_map_pixels_between(&self->map, doc_spot_of(point), place) < 1;
}

/* At the end of the selected route, it goes on with that. */
static void begin_route(EdStageView *self, EdPlace place)
{
    DocElement *route = selected_whole(self);
    if (!route || !is_at(self, doc_route_last(route), place))
        route = doc_add_route(self->tab->document, place);
    ed_marks_keep(&self->marks.drawn, route);
    ed_marks_choose(&self->marks, doc_route_last(route));
}

void ed_places_put(EdStageView *self, EdPlace place)
{
    DocDocument *document = self->tab->document;
    DocElement *route = ed_marks_drawn(&self->marks);
    self->map.is_steered = TRUE;
    self->marks.pen = place;
    self->marks.has_pen = TRUE;
    if (self->tool == &ed_place_tool) {
        ed_namer_open(&self->namer, NULL, place);
    } else if (!route) {
        begin_route(self, place);
    } else if (is_at(self, doc_route_last(route), place)) {
        if (doc_route_length(route) > 1)
            end_route(self);
    } else if (is_at(self, first_spot(route), place)) {
        doc_route_close(document, route);
        end_route(self);
    } else {
        ed_marks_choose(&self->marks, doc_route_extend(document, route, place));
    }
}

void ed_places_point_at(EdStageView *self, EdPlace place)
{
    EdMarks *marks = &self->marks;
    if (!ed_places_have_tool(self) || self->namer.is_open)
        return;
    const EdPlace pen = ed_marks_snap(marks, place);
    if (!marks->has_pen || pen.x != marks->pen.x || pen.y != marks->pen.y)
        gtk_widget_queue_draw(self->area);
    marks->pen = pen;
    marks->has_pen = TRUE;
}

void ed_places_reveal(EdStageView *self, DocElement *element)
{
    if (!doc_element_is(element, DOC_TAGS(DOC_PLACES, DOC_POINT)) || !doc_is_on_stage(element))
        return;
    ed_marks_keep(&self->marks.point, doc_element_tag(element) == DOC_POINT ? element : NULL);
    const gboolean is_undrawn =
        doc_element_tag(element) == DOC_ROUTE && doc_route_length(element) < 2;
    ed_places_take_tool(self, is_undrawn ? &ed_route_tool : NULL);
    if (self->map.is_steered && first_spot(element))
        bring_into_view(self, doc_spot_of(first_spot(element)));
}

gboolean ed_places_rename(EdStageView *self)
{
    DocElement *whole = selected_whole(self);
    if (!whole || !first_spot(whole))
        return FALSE;
    ed_namer_open(&self->namer, whole, doc_spot_of(first_spot(whole)));
    return TRUE;
}

const char *ed_places_hint(const EdStageView *self)
{
    const DocElement *route = ed_marks_drawn(&self->marks);
    if (self->namer.is_open)
        return _("Type a name, and press Enter.");
    if (self->tool == &ed_place_tool)
        return _("Click where the place is.");
    if (self->tool == &ed_route_tool && (!route || !doc_route_length(route)))
        return _("Click where the route starts.");
    if (self->tool == &ed_route_tool)
        return doc_route_length(route) < 2
                   ? _("Click the next point.")
                   : _("Click the next point, or the first to make a loop. Enter ends the route.");
    return self->tool ? _(self->tool->tooltip) : NULL;
}

/* ---- Dragging ------------------------------------------------------------------------------ */

static gboolean take(EdStageView *self, DocElement *element)
{
    if (!element)
        return FALSE;
    ed_marks_choose(&self->marks, element);
    ed_marks_keep(&self->marks.held, element);
    self->marks.by = (EdPlace){0};
    return TRUE;
}

gboolean ed_places_take_handle(EdStageView *self, EdPlace place)
{
    DocDocument *document = self->tab->document;
    const DocElement *whole = selected_whole(self);
    doc_document_seal(document);
    if (!whole || take(self, ed_marks_spot_at(&self->marks, whole, place)))
        return whole != NULL;
    DocElement *before = ed_marks_middle_at(&self->marks, whole, place);
    if (!before)
        return FALSE;
    doc_document_begin(document, SHIFTING);
    DocElement *point = doc_add_point_after(document, before, 0);
    doc_document_end(document);
    return take(self, point);
}

gboolean ed_places_take_spot(EdStageView *self, EdPlace place)
{
    DocElement *spot = ed_marks_spot_at(&self->marks, story_of(self), place);
    doc_document_seal(self->tab->document);
    /* A new place may well be on a route. */
    return (!self->tool || doc_element_is(spot, DOC_TAGS(DOC_PLACE))) && take(self, spot);
}

gboolean ed_places_take_route(EdStageView *self, EdPlace place)
{
    const DocElement *point = ed_marks_line_at(&self->marks, story_of(self), place);
    return point && take(self, doc_element_parent(point));
}

void ed_places_drag(EdStageView *self, EdPlace by)
{
    EdMarks *marks = &self->marks;
    if (doc_element_tag(marks->held) == DOC_ROUTE) {
        marks->by = (EdPlace){ed_map_notch(&self->map, by.x), ed_map_notch(&self->map, by.y)};
        return;
    }
    const EdPlace from = doc_spot_of(marks->held);
    const EdPlace to = ed_marks_snap(marks, (EdPlace){from.x + by.x, from.y + by.y});
    marks->by = (EdPlace){to.x - from.x, to.y - from.y};
}

static void shift(EdStageView *self, DocElement *element, EdPlace by)
{
    DocDocument *document = self->tab->document;
    if (!doc_document_contains(document, element) || (by.x == 0 && by.y == 0))
        return;
    self->map.is_steered = TRUE;
    doc_document_begin(document, SHIFTING);
    doc_shift_place(document, element, by);
    doc_document_end(document);
}

void ed_places_let_go(EdStageView *self)
{
    g_autoptr(DocElement) held = g_steal_pointer(&self->marks.held);
    shift(self, held, self->marks.by);
    doc_document_seal(self->tab->document);
}

/* ---- The keys ------------------------------------------------------------------------------ */

static void choose_next(EdStageView *self, int direction)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    DOC_FOR_STAGE (element, story_of(self), DOC_TAGS(DOC_PLACES, DOC_POINT))
        g_ptr_array_add(all, element);
    /* After the last comes nothing, which leaves the keys to the chosen character. */
    g_ptr_array_add(all, NULL);
    guint index = 0;
    g_ptr_array_find(all, ed_marks_chosen(&self->marks), &index);
    DocElement *next = all->pdata[(index + all->len + direction) % all->len];
    doc_document_seal(self->tab->document);
    ed_marks_choose(&self->marks, next);
    if (next && first_spot(next))
        bring_into_view(self, doc_spot_of(first_spot(next)));
}

static gboolean is_enter(guint key)
{
    return key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
}

static gboolean press_with_tool(EdStageView *self, guint key, EdPlace by)
{
    EdMarks *marks = &self->marks;
    const EdMap *map = &self->map;
    const EdPlace pen =
        marks->has_pen ? marks->pen : ed_marks_snap(marks, (EdPlace){map->centre_x, map->centre_y});
    if (by.x != 0 || by.y != 0) {
        marks->pen = (EdPlace){pen.x + by.x, pen.y + by.y};
        marks->has_pen = TRUE;
        bring_into_view(self, marks->pen);
    } else if (key == GDK_KEY_Escape || (is_enter(key) && ed_marks_drawn(marks))) {
        end_route(self);
    } else if (key == GDK_KEY_space || is_enter(key)) {
        ed_places_put(self, pen);
    } else {
        return FALSE;
    }
    return TRUE;
}

gboolean ed_places_press_key(EdStageView *self, guint key, EdPlace by)
{
    DocDocument *document = self->tab->document;
    EdMarks *marks = &self->marks;
    DocElement *chosen = ed_marks_chosen(marks);
    const gboolean is_point = doc_element_is(chosen, DOC_TAGS(DOC_POINT));
    const gboolean deletes = key == GDK_KEY_Delete || key == GDK_KEY_BackSpace;
    if (ed_places_have_tool(self) && press_with_tool(self, key, by))
        return TRUE;
    if (key == GDK_KEY_Page_Down || key == GDK_KEY_Page_Up)
        choose_next(self, key == GDK_KEY_Page_Down ? 1 : -1);
    else if (chosen && (by.x != 0 || by.y != 0))
        shift(self, chosen, by);
    else if (chosen && key == GDK_KEY_Escape)
        ed_marks_choose(marks, NULL);
    else if (is_point && key == GDK_KEY_Insert)
        ed_marks_choose(marks, doc_add_point_after(document, chosen, ed_map_grid(&self->map)));
    else if (is_point && deletes)
        ed_marks_choose(marks, doc_remove_point(document, chosen));
    else if (chosen && deletes)
        doc_delete(document, chosen);
    else
        return (key == GDK_KEY_F2 || is_enter(key)) && ed_places_rename(self);
    return TRUE;
}
