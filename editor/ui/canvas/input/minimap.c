#include "config.h"

#include "ui/canvas/input/minimap.h"

#include <glib/gi18n.h>

#include "ui/canvas/paint/paint.h"
#include "ui/widgets/parts.h"

#define WIDTH ED_MINIMAP_WIDTH
#define HEIGHT ED_MINIMAP_HEIGHT
#define PADDING 7.0F

struct _EdMinimap {
    GtkWidget parent_instance;
    EdSurface *surface;
    graphene_point_t pressed_at;

    /* The cards are drawn once, not for every frame of a pan. These say what for. */
    GdkTexture *picture;
    const EdScene *scene;
    const EdTheme *theme;
    guint geometry;
    graphene_rect_t bounds;
    float scale;
    graphene_point_t offset;
};

G_DEFINE_FINAL_TYPE(EdMinimap, ed_minimap, GTK_TYPE_WIDGET)

static graphene_rect_t in_small(const EdMinimap *self, graphene_rect_t box)
{
    return GRAPHENE_RECT_INIT(
        box.origin.x * self->scale + self->offset.x, box.origin.y * self->scale + self->offset.y,
        MAX(box.size.width * self->scale, 1), MAX(box.size.height * self->scale, 1));
}

static GdkTexture *draw_cards(EdMinimap *self, const EdScene *scene)
{
    const int factor = gtk_widget_get_scale_factor(GTK_WIDGET(self));
    const int stride = 4 * WIDTH * factor;
    const gsize size = (gsize)stride * HEIGHT * factor;
    guchar *pixels = g_malloc0(size);
    cairo_surface_t *image = cairo_image_surface_create_for_data(
        pixels, CAIRO_FORMAT_ARGB32, WIDTH * factor, HEIGHT * factor, stride);
    cairo_t *cr = cairo_create(image);
    cairo_scale(cr, factor, factor);
    for (guint i = 0; i < scene->cards->len; i++) {
        const EdCard *card = scene->cards->pdata[i];
        const graphene_rect_t box = in_small(self, card->box);
        const GdkRGBA color =
            ed_faded(card->speaker.name ? card->speaker.color : self->theme->tones[card->tone],
                     card->shape == ED_SHAPE_NODE ? 0.5F : 0.15F);
        gdk_cairo_set_source_rgba(cr, &color);
        cairo_rectangle(cr, box.origin.x, box.origin.y, box.size.width, box.size.height);
        cairo_fill(cr);
    }
    cairo_destroy(cr);
    cairo_surface_destroy(image);
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, size);
    return gdk_memory_texture_new(WIDTH * factor, HEIGHT * factor, GDK_MEMORY_DEFAULT, bytes,
                                  (gsize)stride);
}

static void catch_up(EdMinimap *self, const EdScene *scene)
{
    if (scene == self->scene && scene->geometry == self->geometry && ed_theme() == self->theme)
        return;
    self->scene = scene;
    self->geometry = scene->geometry;
    self->theme = ed_theme();
    self->bounds = ed_scene_bounds(scene);
    self->scale = MIN((WIDTH - 2 * PADDING) / MAX(self->bounds.size.width, 600),
                      (HEIGHT - 2 * PADDING) / MAX(self->bounds.size.height, 400));
    graphene_point_t centre;
    graphene_rect_get_center(&self->bounds, &centre);
    self->offset = GRAPHENE_POINT_INIT(WIDTH / 2.0F - centre.x * self->scale,
                                       HEIGHT / 2.0F - centre.y * self->scale);
    g_clear_object(&self->picture);
}

static void ed_minimap_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    EdMinimap *self = ED_MINIMAP(widget);
    const EdScene *scene = ed_surface_scene(self->surface);
    if (!scene)
        return;
    catch_up(self, scene);
    if (!self->picture)
        self->picture = draw_cards(self, scene);
    const graphene_rect_t whole = {{0, 0}, {WIDTH, HEIGHT}};
    ed_paint_fill(snapshot, whole, 8, ed_faded(self->theme->card, 0.92F));
    gtk_snapshot_append_texture(snapshot, self->picture, &whole);
    graphene_rect_t view = in_small(self, ed_surface_area(self->surface));
    const graphene_rect_t inside = ed_grown(whole, -2);
    view = ed_grown(view, 1);
    if (graphene_rect_intersection(&view, &inside, &view))
        ed_paint_outline(snapshot, view, 3, 1.5F, self->theme->accent);
    ed_paint_outline(snapshot, whole, 8, 1, self->theme->edge);
}

static void on_view_changed(EdMinimap *self)
{
    const EdScene *scene = ed_surface_scene(self->surface);
    const graphene_rect_t area = ed_surface_area(self->surface);
    if (scene)
        catch_up(self, scene);
    const gboolean needed = scene && scene->cards->len && !scene->wants_arranging &&
                            !graphene_rect_contains_rect(&area, &self->bounds);
    /* Hiding it would break off a drag in it. */
    if (needed || !(gtk_widget_get_state_flags(GTK_WIDGET(self)) & GTK_STATE_FLAG_PRELIGHT))
        gtk_widget_set_visible(GTK_WIDGET(self), needed);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_drag_update(EdMinimap *self, double dx, double dy)
{
    const float x = CLAMP(self->pressed_at.x + (float)dx, 0, WIDTH);
    const float y = CLAMP(self->pressed_at.y + (float)dy, 0, HEIGHT);
    ed_surface_centre_on(self->surface, GRAPHENE_POINT_INIT((x - self->offset.x) / self->scale,
                                                            (y - self->offset.y) / self->scale));
}

static void on_drag_begin(EdMinimap *self, double x, double y)
{
    self->pressed_at = GRAPHENE_POINT_INIT((float)x, (float)y);
    on_drag_update(self, 0, 0);
}

static void ed_minimap_finalize(GObject *object)
{
    g_clear_object(&ED_MINIMAP(object)->picture);
    G_OBJECT_CLASS(ed_minimap_parent_class)->finalize(object);
}

static void ed_minimap_class_init(EdMinimapClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ed_minimap_finalize;
    GTK_WIDGET_CLASS(klass)->snapshot = ed_minimap_snapshot;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void ed_minimap_init(EdMinimap *self)
{
    GtkGesture *drag = ed_watch(self, gtk_gesture_drag_new());
    gtk_event_controller_set_name(GTK_EVENT_CONTROLLER(drag), "drag");
    ED_ON(drag, "drag-begin", on_drag_begin, self);
    ED_ON(drag, "drag-update", on_drag_update, self);
    ed_set_name(self, _("Map of the page"));
}

GtkWidget *ed_minimap_new(EdSurface *surface)
{
    EdMinimap *self =
        g_object_new(ED_TYPE_MINIMAP, "width-request", WIDTH, "height-request", HEIGHT, "halign",
                     GTK_ALIGN_END, "valign", GTK_ALIGN_END, "margin-end", ED_MINIMAP_MARGIN,
                     "margin-bottom", ED_MINIMAP_MARGIN, "visible", FALSE, NULL);
    self->surface = surface;
    ED_LISTEN(surface, "view-changed", on_view_changed, self);
    return GTK_WIDGET(self);
}
