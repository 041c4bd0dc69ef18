#include "config.h"

#include "ui/modules/directing/arc-chart.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

#include "core/document/syntax.h"
#include "ui/context/theme.h"
#include "ui/widgets/drawing.h"
#include "ui/widgets/parts.h"

#define MARGIN 6.0

typedef struct {
    GArray *points;
    gboolean is_faint;
} Course;

typedef struct {
    GArray *courses; /* The wanted one first. */
    EdPoint low, high;
} Chart;

static void clear_course(gpointer course)
{
    g_array_unref(((Course *)course)->points);
}

/* Returns where it ends. */
static EdPoint trace(const Chart *self, cairo_t *cr, const GArray *points, graphene_rect_t box)
{
    EdPoint at = {0};
    for (guint i = 0; i < points->len; i++) {
        const EdPoint *point = &g_array_index(points, EdPoint, i);
        const double rise = self->high.y > self->low.y
                                ? (point->y - self->low.y) / (self->high.y - self->low.y)
                                : 0;
        if (!isfinite(rise))
            continue;
        at.x = box.origin.x + box.size.width * point->x / self->high.x;
        at.y = box.origin.y + box.size.height * (1 - rise);
        cairo_line_to(cr, at.x, at.y);
    }
    return at;
}

/* `align` is the share of its size that lies left of and above the place. Returns its size. */
static EdPoint put_text(GtkWidget *area, cairo_t *cr, const char *text, EdPoint at, EdPoint align)
{
    g_autoptr(PangoLayout) layout = ed_small_layout(area, text);
    int width = 0;
    int height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    ed_paint_with(cr, &ed_theme()->ink, 0.6);
    cairo_move_to(cr, at.x - align.x * width, at.y - align.y * height);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
    return (EdPoint){width, height};
}

/* Returns the room that is left for the lines. */
static graphene_rect_t draw_axes(const Chart *self, GtkWidget *area, cairo_t *cr, EdPoint size)
{
    g_autofree char *end = g_strdup_printf(_("Tick %.0f"), self->high.x);
    g_autofree char *top = g_strdup_printf("%.3g", self->high.y);
    g_autofree char *bottom = g_strdup_printf("%.3g", self->low.y);
    const double floor_y = size.y - put_text(area, cr, end, size, (EdPoint){1, 1}).y - 2;
    const double wide = put_text(area, cr, top, (EdPoint){0, MARGIN}, (EdPoint){0, 0.5}).x;
    const double left =
        MAX(wide, put_text(area, cr, bottom, (EdPoint){0, floor_y}, (EdPoint){0, 0.5}).x) + MARGIN;
    ed_paint_with(cr, &ed_theme()->ink, 0.05);
    cairo_rectangle(cr, left, MARGIN, size.x - left - MARGIN, floor_y - MARGIN);
    cairo_fill(cr);
    return GRAPHENE_RECT_INIT((float)left, MARGIN, (float)(size.x - left - MARGIN),
                              (float)(floor_y - MARGIN));
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    const Chart *self = data;
    if (!self->courses->len)
        return;
    const graphene_rect_t box = draw_axes(self, GTK_WIDGET(area), cr, (EdPoint){width, height});
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    for (guint i = 1; i < self->courses->len; i++) {
        const Course *course = &g_array_index(self->courses, Course, i);
        ed_paint_with(cr, &ed_theme()->accent, course->is_faint ? 0.22 : 1);
        cairo_set_line_width(cr, course->is_faint ? 1 : 2.5);
        const EdPoint end = trace(self, cr, course->points, box);
        cairo_stroke(cr);
        cairo_arc(cr, end.x, end.y, course->is_faint ? 0 : 4, 0, 2 * G_PI);
        cairo_fill(cr);
    }
    ed_paint_with(cr, &ed_theme()->ink, 0.8);
    cairo_set_line_width(cr, 1.5);
    cairo_set_dash(cr, (const double[]){5, 4}, 2, 0);
    trace(self, cr, g_array_index(self->courses, Course, 0).points, box);
    cairo_stroke(cr);
}

GtkWidget *ed_arc_chart_new(int height)
{
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "accessible-role",
                                   GTK_ACCESSIBLE_ROLE_IMG, "content-height", height, NULL);
    Chart *self = ED_ATTACH(area, Chart, {0});
    self->courses = ED_OWN(area, ed_array_new(sizeof(Course), clear_course), g_array_unref);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, self, NULL);
    ED_LISTEN(adw_style_manager_get_default(), "notify::dark", gtk_widget_queue_draw, area);
    return ed_set_name(area, _("Chart of the arc"));
}

void ed_arc_chart_show(GtkWidget *chart, GArray *wanted, const char *description)
{
    Chart *self = ED_STATE(chart, Chart);
    g_array_set_size(self->courses, 0);
    self->low = (EdPoint){0, 0};
    self->high = (EdPoint){1, 0};
    ed_arc_chart_add(chart, wanted, FALSE);
    ed_set_description(chart, description);
}

void ed_arc_chart_add(GtkWidget *chart, GArray *course, gboolean is_faint)
{
    Chart *self = ED_STATE(chart, Chart);
    g_array_append_vals(self->courses, &(Course){g_array_ref(course), is_faint}, 1);
    for (guint i = 0; i < course->len; i++) {
        const EdPoint *point = &g_array_index(course, EdPoint, i);
        self->low.y = fmin(self->low.y, point->y);
        self->high = (EdPoint){fmax(self->high.x, point->x), fmax(self->high.y, point->y)};
    }
    gtk_widget_queue_draw(chart);
}
