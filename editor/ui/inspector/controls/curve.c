#include "config.h"

#include "ui/inspector/controls/curve.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/wording/sentences/sentence.h"
#include "ui/inspector/form/row.h"
#include "ui/inspector/form/widgets.h"
#include "ui/widgets/drawing.h"
#include "ui/widgets/keys.h"

#define MARGIN 10.0
#define REACH 12.0 /* Pixels within which the pointer takes hold of a point. */
#define STEPS 20   /* About as many presses of an arrow key cross the picture. */

typedef struct {
    EdCurveFunc changed;
    GtkWidget *widget, *area, *add, *remove;
    GtkWidget *entries[2], *captions[2]; /* For the chosen point's x and y. */
    GArray *points;
    guint chosen;
    EdPoint low, high; /* What the picture spans. */
    EdPoint grip;      /* Where the dragged point began, in pixels. */
    gboolean has_limits, is_weight, is_dragging, is_following, has_fixed_heights;
    double limits[2];
} Curve;

static EdPoint *point_at(const Curve *self, guint index)
{
    return &g_array_index(self->points, EdPoint, index);
}

static EdPoint room(const Curve *self)
{
    return (EdPoint){MAX(1, gtk_widget_get_width(self->area) - 2 * MARGIN),
                     MAX(1, gtk_widget_get_height(self->area) - 2 * MARGIN)};
}

static EdPoint to_pixels(const Curve *self, const EdPoint *point)
{
    return (EdPoint){
        MARGIN + room(self).x * (point->x - self->low.x) / (self->high.x - self->low.x),
        MARGIN + room(self).y * (self->high.y - point->y) / (self->high.y - self->low.y)};
}

static EdPoint from_pixels(const Curve *self, double x, double y)
{
    return (EdPoint){self->low.x + (x - MARGIN) / room(self).x * (self->high.x - self->low.x),
                     self->high.y - (y - MARGIN) / room(self).y * (self->high.y - self->low.y)};
}

/* A round number that goes into the span about `count` times. */
static double round_step(double span, double count)
{
    double power = pow(10, floor(log10(span / count)));
    double digit = span / count / power;
    return power * (digit < 1.5 ? 1 : digit < 3.5 ? 2 : digit < 7.5 ? 5 : 10);
}

static double snap(double value, double step)
{
    return round(value / step) * step;
}

static void fit_picture(Curve *self)
{
    self->low = (EdPoint){point_at(self, 0)->x, 0};
    self->high = (EdPoint){point_at(self, self->points->len - 1)->x, 0};
    for (guint i = 0; i < self->points->len; i++) {
        self->low.y = MIN(self->low.y, point_at(self, i)->y);
        self->high.y = MAX(self->high.y, point_at(self, i)->y);
    }
    /* There is room to drag a point past the others. */
    double spare = self->high.x > self->low.x ? (self->high.x - self->low.x) / 10 : 1;
    self->low.x = self->has_limits ? MIN(self->low.x, self->limits[0]) : self->low.x - spare;
    self->high.x = self->has_limits ? MAX(self->high.x, self->limits[1]) : self->high.x + spare;
    self->high.y += self->high.y > self->low.y ? (self->high.y - self->low.y) / 4 : 1;
    if (!(self->high.x > self->low.x) || !isfinite(self->high.x - self->low.x) ||
        !(self->high.y > self->low.y) || !isfinite(self->high.y - self->low.y)) {
        self->low = (EdPoint){0, 0};
        self->high = (EdPoint){1, 1};
    }
}

static void show_chosen(Curve *self)
{
    self->chosen = MIN(self->chosen, self->points->len - 1);
    const EdPoint *point = point_at(self, self->chosen);
    g_autofree char *x = ed_syntax_write_number(point->x);
    g_autofree char *y = ed_syntax_write_number(point->y);
    self->is_following = TRUE;
    for (int i = 0; i < 2; i++) {
        if (!ed_holds_focus(self->entries[i]))
            gtk_editable_set_text(GTK_EDITABLE(self->entries[i]), i ? y : x);
    }
    self->is_following = FALSE;
    /* Translators: for screen readers, a point of a curve and its two coordinates. */
    g_autofree char *words = g_strdup_printf(_("Point %u of %u: %s gives %s"), self->chosen + 1,
                                             self->points->len, x, y);
    ed_set_description(self->area, words);
    gtk_widget_set_sensitive(self->remove, self->points->len > 2);
    gtk_widget_queue_draw(self->area);
}

static void report(Curve *self)
{
    show_chosen(self);
    self->changed(self->widget, self->points);
}

/* A point cannot pass its neighbours. */
static void move_chosen(Curve *self, EdPoint to)
{
    EdPoint *point = point_at(self, self->chosen);
    if (self->has_limits && to.x != point->x)
        to.x = CLAMP(to.x, self->limits[0], self->limits[1]);
    to.x = self->chosen > 0 ? MAX(to.x, point[-1].x) : to.x;
    to.x = self->chosen + 1 < self->points->len ? MIN(to.x, point[1].x) : to.x;
    to.y = self->has_fixed_heights ? point->y : to.y;
    *point = (EdPoint){to.x, self->is_weight ? MAX(to.y, 0) : to.y};
    report(self);
}

static EdPoint snapped(const Curve *self, EdPoint point)
{
    return (EdPoint){snap(point.x, round_step(self->high.x - self->low.x, 50)),
                     snap(point.y, round_step(self->high.y - self->low.y, 30))};
}

static void insert_point(Curve *self, EdPoint point)
{
    if (self->has_fixed_heights)
        return;
    self->chosen = 0;
    while (self->chosen < self->points->len && point_at(self, self->chosen)->x < point.x)
        self->chosen++;
    g_array_insert_val(self->points, self->chosen, point);
    move_chosen(self, point);
}

static void end_step(Curve *self)
{
    self->changed(self->widget, NULL);
}

static void on_add(Curve *self)
{
    const EdPoint *left =
        point_at(self, self->chosen - (self->chosen > 0 && self->chosen + 1 == self->points->len));
    const EdPoint *right = self->points->len > 1 ? left + 1 : &self->high;
    insert_point(self,
                 snapped(self, (EdPoint){(left->x + right->x) / 2, (left->y + right->y) / 2}));
    end_step(self);
}

static void on_remove(Curve *self)
{
    if (self->points->len <= 2 || self->has_fixed_heights)
        return;
    gtk_widget_grab_focus(self->area);
    g_array_remove_index(self->points, self->chosen);
    report(self);
    end_step(self);
}

static gboolean choose_near(Curve *self, double x, double y)
{
    double nearest = REACH;
    for (guint i = 0; i < self->points->len; i++) {
        EdPoint at = to_pixels(self, point_at(self, i));
        if (hypot(at.x - x, at.y - y) < nearest) {
            nearest = hypot(at.x - x, at.y - y);
            self->chosen = i;
        }
    }
    return nearest < REACH;
}

static void on_drag_begin(Curve *self, double x, double y, GtkGesture *drag)
{
    gtk_widget_grab_focus(self->area);
    self->is_dragging = choose_near(self, x, y);
    self->grip = to_pixels(self, point_at(self, self->chosen));
    show_chosen(self);
}

static void on_drag_update(Curve *self, double dx, double dy)
{
    if (!self->is_dragging || (dx == 0 && dy == 0))
        return;
    EdPoint to = from_pixels(self, self->grip.x + dx, self->grip.y + dy);
    to.x = CLAMP(to.x, self->low.x, self->high.x);
    to.y = MIN(to.y, self->high.y);
    move_chosen(self, snapped(self, to));
}

static void on_drag_end(Curve *self)
{
    self->is_dragging = FALSE;
    fit_picture(self);
    gtk_widget_queue_draw(self->area);
    end_step(self);
}

static void on_pressed(Curve *self, int count, double x, double y)
{
    if (count == 2 && !choose_near(self, x, y))
        insert_point(self, snapped(self, from_pixels(self, x, y)));
}

static gboolean on_key(Curve *self, guint key, guint code, GdkModifierType state)
{
    EdPoint to = *point_at(self, self->chosen);
    int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int up = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
    int onward = (key == GDK_KEY_Tab) - (key == GDK_KEY_ISO_Left_Tab);
    if (state & ED_CHORD_MASK)
        return FALSE;
    if (across || up) {
        to.x += across * round_step(self->high.x - self->low.x, STEPS);
        to.y += up * round_step(self->high.y - self->low.y, STEPS);
        /* Sums of tenths leave crumbs beside zero. */
        move_chosen(self, (EdPoint){fabs(to.x) < 1e-12 ? 0 : to.x, fabs(to.y) < 1e-12 ? 0 : to.y});
    } else if (onward && self->chosen + onward < self->points->len) {
        self->chosen += onward;
        show_chosen(self);
        end_step(self);
    } else if (key == GDK_KEY_Insert || key == GDK_KEY_plus) {
        on_add(self);
    } else if (key == GDK_KEY_Delete || key == GDK_KEY_BackSpace) {
        on_remove(self);
    } else {
        return FALSE;
    }
    return TRUE;
}

static void on_typed(Curve *self, GtkWidget *entry)
{
    EdPoint to = *point_at(self, self->chosen);
    const char *text = gtk_editable_get_text(GTK_EDITABLE(entry));
    gtk_editable_set_max_width_chars(GTK_EDITABLE(entry), (int)CLAMP(strlen(text), 3, 8));
    if (!self->is_following && ed_read_number(text, entry == self->entries[0] ? &to.x : &to.y))
        move_chosen(self, to);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    const Curve *self = data;
    GdkRGBA colour = ed_text_colour(GTK_WIDGET(area));
    double floor_y = to_pixels(self, &(EdPoint){0, 0}).y;
    /* Beyond its ends a curve is flat. */
    cairo_move_to(cr, 0, to_pixels(self, point_at(self, 0)).y);
    for (guint i = 0; i < self->points->len; i++)
        cairo_line_to(cr, to_pixels(self, point_at(self, i)).x,
                      to_pixels(self, point_at(self, i)).y);
    cairo_line_to(cr, width, to_pixels(self, point_at(self, self->points->len - 1)).y);
    ed_paint_with(cr, &colour, 1);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke_preserve(cr);
    cairo_line_to(cr, width, floor_y);
    cairo_line_to(cr, 0, floor_y);
    ed_paint_with(cr, &colour, 0.12);
    cairo_fill(cr);

    for (guint i = 0; i < self->points->len; i++) {
        EdPoint at = to_pixels(self, point_at(self, i));
        ed_paint_with(cr, &colour, 0.3);
        cairo_arc(cr, at.x, at.y, i == self->chosen ? 9 : 0, 0, 2 * G_PI);
        cairo_fill(cr);
        ed_paint_with(cr, &colour, 1);
        cairo_arc(cr, at.x, at.y, 4.5, 0, 2 * G_PI);
        cairo_fill(cr);
    }
}

GtkWidget *ed_curve_new(EdCurveFunc changed)
{
    static const EdDiagram diagram = {draw, G_CALLBACK(on_drag_begin), G_CALLBACK(on_drag_update),
                                      G_CALLBACK(on_drag_end), G_CALLBACK(on_key)};
    GtkWidget *widget = ed_expanded(gtk_box_new(GTK_ORIENTATION_VERTICAL, 4));
    Curve *self = ED_ATTACH(widget, Curve, {changed, widget});
    self->points = ED_OWN(widget, g_array_new(FALSE, FALSE, sizeof(EdPoint)), g_array_unref);
    self->area = ed_diagram_new(&diagram, "curve", self);
    g_object_set(
        self->area, "content-height", 92, "tooltip-text",
        _("Drag a point, or double-click to add one. Tab goes to the next point, and the arrow keys move it."),
        NULL);
    ED_WATCH(self->area, gtk_gesture_click_new(), "pressed", on_pressed, self);

    GtkWidget *numbers = ed_flow_new();
    for (int i = 0; i < 2; i++) {
        self->captions[i] = ed_append(numbers, ed_label_new(NULL, "aside"));
        self->entries[i] =
            ed_append(numbers, ED_ON(ed_small_entry_new(), "changed", on_typed, self));
    }
    self->add = ed_icon_button_new("list-add-symbolic", _("Add a point"), "remove",
                                   G_CALLBACK(on_add), self);
    self->remove = ed_icon_button_new("list-remove-symbolic", _("Remove the point"), "remove",
                                      G_CALLBACK(on_remove), self);
    return ED_FILL(widget, self->area, ED_FILL(ed_row_new(), numbers, self->add, self->remove));
}

void ed_curve_show(GtkWidget *curve, GArray *points, const char *cause, const double *limits,
                   gboolean is_weight)
{
    Curve *self = ED_STATE(curve, Curve);
    g_array_append_vals(g_array_set_size(self->points, 0), points->data, points->len);
    self->is_weight = is_weight;
    self->has_limits = limits != NULL;
    if (limits)
        memcpy(self->limits, limits, sizeof self->limits);
    if (!self->is_dragging)
        fit_picture(self);

    /* Translators: captions of the two numbers of a curve's point, the value that the curve follows
     * and the weight or the result there. */
    const char *captions[] = {C_("curve", "At"),
                              is_weight ? C_("curve", "weight") : C_("curve", "result")};
    g_autofree char *name = g_strdup_printf(_("Curve of %s"), cause);
    ed_set_name(self->area, name);
    ed_set_name(self->entries[0], _("Where the point is"));
    ed_set_name(self->entries[1], _("How high the point is"));
    for (int i = 0; i < 2; i++)
        ed_label_show(self->captions[i], captions[i]);
    show_chosen(self);
}

void ed_curve_set_captions(GtkWidget *curve, const char *across, const char *up)
{
    ed_label_show(ED_STATE(curve, Curve)->captions[0], across);
    ed_label_show(ED_STATE(curve, Curve)->captions[1], up);
}

void ed_curve_fix_heights(GtkWidget *curve)
{
    Curve *self = ED_STATE(curve, Curve);
    self->has_fixed_heights = TRUE;
    GtkWidget *const needless[] = {self->entries[1], self->add, self->remove};
    for (gsize i = 0; i < G_N_ELEMENTS(needless); i++)
        gtk_widget_set_visible(needless[i], FALSE);
    gtk_widget_set_tooltip_text(
        self->area,
        _("Drag a point sideways. Tab goes to the next point, and the arrow keys move it."));
}
