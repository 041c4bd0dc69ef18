#include "config.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

#include "ui/canvas/input/surface-private.h"
#include "ui/canvas/kinds/flow.h"
#include "ui/canvas/kinds/knowledge.h"
#include "ui/canvas/kinds/routine.h"
#include "ui/canvas/kinds/script.h"
#include "ui/canvas/scene/arrange.h"
#include "ui/context/comparison.h"
#include "ui/context/spelling.h"

#define LEAST_ZOOM 0.005F
#define MOST_ZOOM 2.5F
/* A page opens no smaller than this, even if some of it is then out of view. */
#define READABLE_ZOOM 0.7F
#define MARGIN 32.0F
/* So few cards are arranged in a blink, and a makeshift grid before that would only flicker. */
#define QUICKLY_ARRANGED 300

G_DEFINE_FINAL_TYPE(EdSurface, ed_surface, GTK_TYPE_WIDGET)

static guint view_changed_signal;

static gboolean announce(gpointer data)
{
    EdSurface *self = data;
    self->announcer = 0;
    g_signal_emit(self, view_changed_signal, 0);
    return G_SOURCE_REMOVE;
}

/* Safe during allocation, when other widgets may not be touched. */
static void announce_soon(EdSurface *self)
{
    if (!self->announcer)
        self->announcer = g_idle_add_full(G_PRIORITY_HIGH_IDLE, announce, self, NULL);
    ed_proxies_schedule(self);
}

void ed_surface_changed(EdSurface *self)
{
    announce_soon(self);
    gtk_widget_queue_allocate(GTK_WIDGET(self));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

EdScene *ed_surface_scene(EdSurface *self)
{
    EdScene *scene = self->view->scene;
    if (scene && scene->stale) {
        ed_drag_cancel(self);
        ed_scene_sync(scene);
    }
    return scene;
}

float ed_surface_zoom(EdSurface *self)
{
    return self->view->zoom;
}

/* Whole pixels keep edges and words crisp however far the designer has panned. */
static graphene_point_t snapped_origin(const EdView *view)
{
    return GRAPHENE_POINT_INIT(roundf(view->origin.x * view->zoom) / view->zoom,
                               roundf(view->origin.y * view->zoom) / view->zoom);
}

graphene_point_t ed_surface_to_scene(EdSurface *self, double x, double y)
{
    const graphene_point_t origin = snapped_origin(self->view);
    return GRAPHENE_POINT_INIT(origin.x + (float)x / self->view->zoom,
                               origin.y + (float)y / self->view->zoom);
}

graphene_point_t ed_surface_from_scene(EdSurface *self, graphene_point_t point)
{
    const graphene_point_t origin = snapped_origin(self->view);
    return GRAPHENE_POINT_INIT((point.x - origin.x) * self->view->zoom,
                               (point.y - origin.y) * self->view->zoom);
}

graphene_rect_t ed_surface_area(EdSurface *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    return ed_span(
        ed_surface_to_scene(self, 0, 0),
        ed_surface_to_scene(self, gtk_widget_get_width(widget), gtk_widget_get_height(widget)));
}

EdHit ed_surface_hit(EdSurface *self, double x, double y)
{
    EdScene *scene = ed_surface_scene(self);
    const graphene_point_t point = ed_surface_to_scene(self, x, y);
    if (!scene)
        return (EdHit){0};
    return ed_is_detailed(scene, self->view->zoom)
               ? ed_scene_hit(scene, point, 5 / self->view->zoom)
               : ed_scene_hit_card(scene, point);
}

static void put_in_middle(EdSurface *self, graphene_point_t point)
{
    const graphene_size_t size = ed_surface_area(self).size;
    self->view->origin = GRAPHENE_POINT_INIT(point.x - size.width / 2, point.y - size.height / 2);
}

void ed_surface_centre_on(EdSurface *self, graphene_point_t point)
{
    put_in_middle(self, point);
    ed_surface_changed(self);
}

void ed_surface_pan(EdSurface *self, double dx, double dy)
{
    self->view->origin.x += (float)dx / self->view->zoom;
    self->view->origin.y += (float)dy / self->view->zoom;
    ed_surface_changed(self);
}

void ed_surface_zoom_at(EdSurface *self, float zoom, graphene_point_t fixed)
{
    EdView *view = self->view;
    zoom = CLAMP(zoom, LEAST_ZOOM, MOST_ZOOM);
    view->origin.x += fixed.x / view->zoom - fixed.x / zoom;
    view->origin.y += fixed.y / view->zoom - fixed.y / zoom;
    view->zoom = zoom;
    ed_surface_changed(self);
}

static void fit(EdSurface *self, float least_zoom)
{
    const graphene_rect_t bounds = ed_ghosts_bounds(self->view->ghosts, self->view->scene);
    const float width = (float)gtk_widget_get_width(GTK_WIDGET(self)) - 2 * MARGIN;
    const float height = (float)gtk_widget_get_height(GTK_WIDGET(self)) - 2 * MARGIN;
    const float zoom = MIN(width / MAX(bounds.size.width, 1), height / MAX(bounds.size.height, 1));
    self->view->zoom = CLAMP(zoom, least_zoom, 1);
    graphene_point_t centre;
    graphene_rect_get_center(&bounds, &centre);
    put_in_middle(self, centre);
}

void ed_surface_fit(EdSurface *self)
{
    if (ed_surface_scene(self))
        fit(self, LEAST_ZOOM);
    ed_surface_changed(self);
}

/* Scrolls no further than it must. Of a box that is too large, the top left is shown. */
static void scroll_to(EdSurface *self, graphene_rect_t box)
{
    const graphene_size_t size = ed_surface_area(self).size;
    graphene_point_t *origin = &self->view->origin;
    box = ed_grown(box, MARGIN / self->view->zoom);
    origin->x = MIN(MAX(origin->x, ed_right(&box) - size.width), box.origin.x);
    origin->y = MIN(MAX(origin->y, ed_bottom(&box) - size.height), box.origin.y);
}

/* Brings it out above the minimap, or if it is too tall for that, beside it. */
static void clear_minimap(EdSurface *self, const EdScene *scene, graphene_rect_t box)
{
    const graphene_rect_t area = ed_surface_area(self);
    const graphene_rect_t bounds = ed_scene_bounds(scene);
    const float zoom = self->view->zoom;
    if (graphene_rect_contains_rect(&area, &bounds) ||
        ed_right(&box) < ed_right(&area) - (ED_MINIMAP_WIDTH + ED_MINIMAP_MARGIN) / zoom ||
        ed_bottom(&box) < ed_bottom(&area) - (ED_MINIMAP_HEIGHT + ED_MINIMAP_MARGIN) / zoom)
        return;
    if (box.size.height + (ED_MINIMAP_HEIGHT + 2 * MARGIN) / zoom <= area.size.height)
        box.size.height += ED_MINIMAP_HEIGHT / zoom;
    else
        box.size.width += ED_MINIMAP_WIDTH / zoom;
    scroll_to(self, box);
}

static void frame_first_view(EdSurface *self, EdScene *scene)
{
    fit(self, READABLE_ZOOM);
    const graphene_rect_t bounds = ed_scene_bounds(scene);
    const EdCard *first = ed_scene_first_card(scene);
    if (bounds.size.width > ed_surface_area(self).size.width)
        self->view->origin.x = bounds.origin.x - MARGIN;
    if (first)
        scroll_to(self, first->box);
    else
        self->view->origin = GRAPHENE_POINT_INIT(0, 0);
    const EdCard *wanted = ed_scene_card(scene, self->wanted);
    if (!wanted)
        wanted = ed_ghosts_card(self->view->ghosts, self->wanted);
    if (wanted) {
        scroll_to(self, ed_card_extent(wanted));
        clear_minimap(self, scene, wanted->box);
    }
    self->view->framed = TRUE;
    announce_soon(self);
}

void ed_surface_show(EdSurface *self, DocElement *element)
{
    EdScene *scene = ed_surface_scene(self);
    EdCard *card = scene ? ed_scene_card(scene, element) : NULL;
    if (!card)
        card = ed_ghosts_card(self->view->ghosts, element);
    if (!card)
        return;
    g_clear_pointer(&self->wanted, doc_element_unref);
    self->wanted = doc_element_ref(card->element);
    if (self->view->framed) {
        scroll_to(self, ed_card_extent(card));
        clear_minimap(self, scene, card->box);
    }
    ed_surface_changed(self);
}

static void update_ghosts(EdSurface *self)
{
    EdComparison *comparison = ed_comparison_of(self->context);
    if (self->view->scene)
        ed_ghosts_update(&self->view->ghosts, ed_surface_scene(self),
                         ed_comparison_get_older(comparison),
                         ed_comparison_get_changes(comparison));
    ed_surface_changed(self);
}

static void on_seek(EdSurface *self, DocElement *card)
{
    if (self->view->ghosts)
        self->view->ghosts->sought = card;
    ed_surface_show(self, card);
}

static void stop_arranging(EdSurface *self)
{
    g_cancellable_cancel(self->arranging);
    g_clear_object(&self->arranging);
}

static void on_arranged(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(EdArrangement) arrangement = ed_arrange_finish(result, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    EdSurface *self = data;
    EdScene *scene = ed_surface_scene(self);
    const gboolean first_time = scene->wants_arranging;
    scene->wants_arranging = FALSE;
    g_clear_object(&self->arranging);
    ed_drag_cancel(self);
    if (!arrangement) {
        ed_context_message(self->context, "%s", error->message);
    } else {
        ed_arrangement_apply(arrangement, scene);
        update_ghosts(self);
        if (first_time)
            self->view->framed = FALSE;
        else
            ed_surface_fit(self);
    }
    ed_commands_update(self);
    ed_surface_changed(self);
}

void ed_surface_arrange(EdSurface *self, gboolean everything)
{
    stop_arranging(self);
    self->arranging = g_cancellable_new();
    ed_arrange_async(ed_surface_scene(self), everything, self->arranging, on_arranged, self);
    ed_commands_update(self);
    ed_surface_changed(self);
}

gboolean ed_surface_is_arranging(EdSurface *self)
{
    return self->arranging != NULL;
}

static void free_view(gpointer data)
{
    EdView *view = data;
    g_clear_pointer(&view->ghosts, ed_ghosts_free);
    ed_scene_free(view->scene);
    g_free(view);
}

/* Cards that were typed one by one have come to stand wherever there was room at the time. */
static void on_view_changed(EdSurface *self)
{
    EdScene *scene = self->view->scene;
    if (!scene || ed_context_get_view(self->context) != ED_VIEW_CANVAS)
        return;
    if (scene->is_scripted) {
        scene->is_scripted = FALSE;
        ed_scene_place_again(ed_surface_scene(self));
        self->view->framed = FALSE;
        g_clear_pointer(&self->wanted, doc_element_unref);
        ed_surface_show(self, ed_context_get_selected(self->context));
        if (scene->wants_arranging)
            ed_surface_arrange(self, FALSE);
    }
    ed_commands_update(self);
    ed_surface_changed(self);
}

static void on_page_changed(EdSurface *self)
{
    ed_writer_abandon(self);
    ed_popup_close(self);
    ed_drag_cancel(self);
    stop_arranging(self);
    ed_pasting_stop(self);
    self->picked = NULL;
    g_clear_pointer(&self->view->ghosts, ed_ghosts_free);
    DocElement *page = ed_context_get_page(self->context);
    self->view = page ? g_hash_table_lookup(self->views, page) : &self->blank;
    if (!self->view) {
        self->view = g_new0(EdView, 1);
        self->view->zoom = 1;
        const EdSceneKind *kind = doc_element_tag(page) == DOC_ROUTINE        ? &ed_routine_kind
                                  : doc_element_tag(page) == DOC_SCENE        ? &ed_script_kind
                                  : doc_element_is(page, DOC_TAGS(DOC_PAGES)) ? &ed_flow_kind
                                                                              : &ed_knowledge_kind;
        self->view->scene =
            ed_scene_new(kind, ed_context_get_document(self->context), page, self->pango);
        g_hash_table_insert(self->views, page, self->view);
    }
    on_view_changed(self);
    update_ghosts(self);
    if (page && ed_surface_scene(self)->wants_arranging)
        ed_surface_arrange(self, FALSE);
    ed_commands_update(self);
    ed_surface_changed(self);
}

static void on_document_changed(EdSurface *self)
{
    if (!self->writer.busy)
        ed_writer_abandon(self);
    if (!self->popup_busy)
        ed_popup_close(self);
    self->picked = NULL;
    if (self->view->scene && ed_context_get_view(self->context) == ED_VIEW_SCRIPT) {
        self->view->scene->is_scripted = TRUE;
        return;
    }
    if (ed_context_get_view(self->context) != ED_VIEW_CANVAS)
        return;
    ed_commands_update(self);
    ed_surface_changed(self);
}

static void pick(EdSurface *self, DocElement *token)
{
    self->picked = token;
    if (self->view->scene && self->view->scene->is_scripted)
        return;
    ed_commands_update(self);
    ed_proxies_schedule(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_selection_changed(EdSurface *self)
{
    if (self->view->ghosts)
        self->view->ghosts->sought = NULL;
    pick(self, NULL);
}

void ed_surface_select(EdSurface *self, DocElement *element)
{
    const EdWire *wire = ed_wires_find(self->view->scene->wires, element);
    ed_context_select(self->context, wire ? wire->from : element);
    pick(self, wire ? element : NULL);
}

static void on_reveal(EdSurface *self, DocElement *element)
{
    /* A running preview must not slide the page away under the designer's hand. */
    if (self->drag.kind == ED_DRAG_NONE && !self->writer.card && !self->popup)
        ed_surface_show(self, element);
}

static void on_write(EdSurface *self, DocElement *element)
{
    if (ed_context_get_view(self->context) == ED_VIEW_SCRIPT)
        return;
    DocElement *line = doc_element_first(element, DOC_TAGS(DOC_SAY));
    if (doc_element_is(element, DOC_TAGS(DOC_DECISION, DOC_FRAME)) ||
        (doc_element_is(element, DOC_TAGS(DOC_ACTION)) && !line &&
         doc_element_closest(element, DOC_TAGS(DOC_ROUTINE))))
        ed_writer_begin(self, element, FIELD_TITLE);
    else if (doc_element_is(element, DOC_TAGS(DOC_ACTION)))
        ed_writer_begin(self, line ? line : element, FIELD_TEXT);
    else if (doc_element_is(element, DOC_TAGS(DOC_STICKY)) ||
             (doc_element_is(element, DOC_TAGS(DOC_SAY, DOC_NARRATE)) &&
              doc_element_closest(element, DOC_TAGS(DOC_NODES))))
        ed_writer_begin(self, element, FIELD_TEXT);
}

static void on_style_changed(EdSurface *self)
{
    self->theme = ed_theme();
    GHashTableIter views;
    gpointer view;
    g_hash_table_iter_init(&views, self->views);
    while (g_hash_table_iter_next(&views, NULL, &view))
        ed_scene_forget_drawings(((EdView *)view)->scene);
    if (self->view->ghosts)
        ed_scene_forget_drawings(self->view->ghosts->earlier);
    ed_surface_changed(self);
}

static void ed_surface_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    EdSurface *self = ED_SURFACE(widget);
    EdScene *scene = ed_surface_scene(self);
    const EdPainter painter = {
        snapshot,
        scene,
        self->context,
        self->theme,
        ed_surface_area(self),
        self->view->zoom,
        self->hovered,
        self->drag.wire.row ? self->drag.wire.row->element : self->loose.link,
        self->picked,
        .ghosts = self->view->ghosts,
    };
    if (!scene || (scene->wants_arranging && scene->cards->len <= QUICKLY_ARRANGED)) {
        gtk_snapshot_append_color(
            snapshot, &self->theme->ground,
            &GRAPHENE_RECT_INIT(0, 0, (float)self->width, (float)self->height));
    } else {
        ed_paint_scene(&painter);
        ed_drag_paint(self, &painter);
    }
    ed_writer_snapshot(self, snapshot);
}

void ed_surface_place_child(EdSurface *self, GtkWidget *child, graphene_rect_t box)
{
    int width, height;
    gtk_widget_measure(child, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
    width = MAX(width, (int)box.size.width);
    gtk_widget_measure(child, GTK_ORIENTATION_VERTICAL, width, &height, NULL, NULL, NULL);
    const GtkAllocation allocation = {(int)box.origin.x, (int)box.origin.y, width,
                                      MAX(height, (int)box.size.height)};
    gtk_widget_size_allocate(child, &allocation, -1);
}

static void ed_surface_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    EdSurface *self = ED_SURFACE(widget);
    EdScene *scene = ed_surface_scene(self);
    if (scene && !self->view->framed)
        frame_first_view(self, scene);
    if (width != self->width || height != self->height)
        announce_soon(self);
    self->width = width;
    self->height = height;
    ed_writer_allocate(self);
    ed_proxies_allocate(self);
    gtk_popover_present(GTK_POPOVER(self->menu));
    if (self->popup)
        gtk_popover_present(GTK_POPOVER(self->popup));
}

static void ed_surface_dispose(GObject *object)
{
    EdSurface *self = ED_SURFACE(object);
    if (self->context) {
        g_signal_handlers_disconnect_by_data(self->context, self);
        g_signal_handlers_disconnect_by_data(ed_comparison_of(self->context), self);
        g_signal_handlers_disconnect_by_data(ed_context_get_document(self->context), self);
        ed_writer_abandon(self);
        ed_popup_close(self);
        ed_drag_cancel(self);
    }
    stop_arranging(self);
    ed_pasting_stop(self);
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(self)));)
        gtk_widget_unparent(child);
    g_clear_handle_id(&self->announcer, g_source_remove);
    g_clear_handle_id(&self->proxy_source, g_source_remove);
    self->view = &self->blank;
    g_clear_pointer(&self->views, g_hash_table_unref);
    g_clear_pointer(&self->proxies, g_ptr_array_unref);
    g_clear_pointer(&self->wanted, doc_element_unref);
    g_clear_object(&self->actions);
    g_clear_object(&self->pango);
    g_clear_object(&self->context);
    G_OBJECT_CLASS(ed_surface_parent_class)->dispose(object);
}

static void ed_surface_class_init(EdSurfaceClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = ed_surface_dispose;
    widget_class->snapshot = ed_surface_snapshot;
    widget_class->size_allocate = ed_surface_size_allocate;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
    view_changed_signal = ed_signal_new(ED_TYPE_SURFACE, "view-changed", G_TYPE_NONE);
    ed_signal_new(ED_TYPE_SURFACE, "follow", G_TYPE_POINTER);
}

/* Unhinted, so that words break at the same places at every zoom. */
static PangoContext *new_context(GtkWidget *widget)
{
    PangoContext *pango = gtk_widget_create_pango_context(widget);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(pango, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(pango, FALSE);
    return pango;
}

static void ed_surface_init(EdSurface *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    self->pango = new_context(widget);
    self->theme = ed_theme();
    self->views = g_hash_table_new_full(NULL, NULL, NULL, free_view);
    self->blank.zoom = 1;
    self->view = &self->blank;
    self->proxies = g_ptr_array_new();
    g_object_set(self, "focusable", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, "hexpand", TRUE,
                 "vexpand", TRUE, NULL);
    gtk_widget_set_size_request(widget, 240, 120);
    ed_set_name(self, _("Canvas"));
    ed_set_description(
        self,
        _("Arrow keys go from card to card, Insert adds one, and the Menu key shows what else can be done."));
    ed_input_init(self);
    ed_commands_init(self);
    ed_writer_init(self);
}

EdSurface *ed_surface_new(EdContext *context)
{
    EdSurface *self = g_object_new(ED_TYPE_SURFACE, NULL);
    self->context = g_object_ref(context);
    ed_spelling_attach(self->writer.view, context);
    ED_LISTEN(context, "page-changed", on_page_changed, self);
    ED_LISTEN(context, "view-changed", on_view_changed, self);
    ED_LISTEN(context, "selection-changed", on_selection_changed, self);
    ED_LISTEN(context, "spotlight-changed", gtk_widget_queue_draw, self);
    ED_LISTEN(context, "spotlight-changed", ed_proxies_schedule, self);
    ED_LISTEN(context, "heat-changed", ed_surface_changed, self);
    ED_LISTEN(context, "checked", gtk_widget_queue_draw, self);
    ED_LISTEN(context, "reveal", on_reveal, self);
    ED_LISTEN(context, "write", on_write, self);
    ED_LISTEN(ed_comparison_of(context), "changed", update_ghosts, self);
    ED_LISTEN(ed_comparison_of(context), "seek", on_seek, self);
    ED_LISTEN(ed_context_get_document(context), "changed", on_document_changed, self);
    ED_LISTEN(adw_style_manager_get_default(), "notify::dark", on_style_changed, self);
    ed_writer_watch_paste(self);
    ED_LISTEN(gtk_widget_get_clipboard(GTK_WIDGET(self)), "changed", ed_commands_update, self);
    on_page_changed(self);
    return self;
}
