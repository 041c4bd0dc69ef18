/* The Stage: a map on which she moves characters, by pointer or arrow keys, and fires events. */
#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "document/export.h"
#include "preview/fire.h"
#include "preview/map.h"
#include "preview/menus.h"

#define DRAG_THRESHOLD 3
#define ZOOM_STEP 1.3

typedef struct {
    EdTab tab;
    GtkWidget *area, *who, *place;
    EdMap map;
    EdFigure *held; /* The map stands still while one is. */
    graphene_point_t held_from, dragged, pointer;
} Stage;

static EdFigure *selected(Stage *self)
{
    return ed_map_figure_of(&self->map, ed_id_menu_get_character(self->who, self->tab.run));
}

static void show_place(Stage *self)
{
    const EdFigure *figure = selected(self);
    g_autofree char *text = figure ? g_strdup_printf(_("x %.4g, y %.4g\nA square is %g wide."),
                                                     figure->x, figure->y, ed_map_grid(&self->map))
                                   : NULL;
    gtk_label_set_text(GTK_LABEL(self->place), text ? text : "");
    gtk_widget_queue_draw(self->area);
}

static void refresh(gpointer tab)
{
    Stage *self = tab;
    if (self->held)
        return;
    ed_id_menu_fill_cast(self->who, self->tab.run, NULL);
    ed_id_menu_follow(self->who, self->tab.run);
    ed_map_read(&self->map, self->tab.document, ed_run_get_world(self->tab.run));
    ed_map_arrange(&self->map, gtk_widget_get_width(self->area), gtk_widget_get_height(self->area));
    show_place(self);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    Stage *self = data;
    ed_map_draw(&self->map, self->area, cr, ed_id_menu_get_character(self->who, self->tab.run));
}

static gboolean set_coordinate(Stage *self, TroupeCharacter who, const char *name, double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return ed_run_set_value(self->tab.run, who, name, TROUPE_NOBODY,
                            doc_spell_number(round(value * 100) / 100 + 0.0, digits));
}

static void put_down(Stage *self, const EdFigure *figure)
{
    if (!set_coordinate(self, figure->who, "x", figure->x) ||
        !set_coordinate(self, figure->who, "y", figure->y))
        ed_studio_message(self->tab.studio, _("The story has ended. Step back to move someone."));
}

static void on_drag_begin(Stage *self, double x, double y)
{
    const TroupeWorld *world = ed_run_get_world(self->tab.run);
    gtk_widget_grab_focus(self->area);
    self->dragged = (graphene_point_t){0};
    self->held = world ? ed_map_figure_at(&self->map, x, y) : NULL;
    if (!self->held)
        return;
    self->held_from = self->held->at;
    ed_id_menu_set(self->who, troupe_character_id(world, self->held->who));
    show_place(self);
}

static void on_drag_update(Stage *self, double dx, double dy)
{
    EdMap *map = &self->map;
    if (!self->held) {
        ed_map_pan(map, dx - self->dragged.x, dy - self->dragged.y);
        self->dragged = (graphene_point_t){(float)dx, (float)dy};
        show_place(self);
        return;
    }
    double x = CLAMP(self->held_from.x + dx, 1, map->width - 1);
    double y = CLAMP(self->held_from.y + dy, 1, map->height - 1);
    double notch = ed_map_grid(map) / 10;
    self->held->at = (graphene_point_t){(float)x, (float)y};
    self->held->x = round((map->centre_x + (x - map->width / 2.0) / map->scale) / notch) * notch;
    self->held->y = round((map->centre_y - (y - map->height / 2.0) / map->scale) / notch) * notch;
    show_place(self);
}

static void on_drag_end(Stage *self, double dx, double dy)
{
    if (self->held && hypot(dx, dy) >= DRAG_THRESHOLD)
        put_down(self, self->held);
    self->held = NULL;
    ed_tab_invalidate(self);
}

static void on_motion(Stage *self, double x, double y)
{
    self->pointer = (graphene_point_t){(float)x, (float)y};
}

static gboolean on_scroll(Stage *self, double dx, double dy)
{
    if (!self->held)
        ed_map_zoom(&self->map, pow(ZOOM_STEP, -CLAMP(dy, -2, 2)), self->pointer.x,
                    self->pointer.y);
    show_place(self);
    return TRUE;
}

static void show_everyone(Stage *self)
{
    self->map.is_steered = FALSE;
    self->map.scale = 0;
    self->held = NULL;
    ed_tab_invalidate(self);
}

static gboolean steer(Stage *self, guint key)
{
    const EdFigure *figure = selected(self);
    int closer = (key == GDK_KEY_plus || key == GDK_KEY_equal) - (key == GDK_KEY_minus);
    if (key == GDK_KEY_Home)
        show_everyone(self);
    else if (closer && figure)
        ed_map_zoom(&self->map, pow(ZOOM_STEP, closer), figure->at.x, figure->at.y);
    show_place(self);
    return closer || key == GDK_KEY_Home;
}

static gboolean on_key(Stage *self, guint key, guint code, GdkModifierType state)
{
    int east = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int north = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
    EdFigure *figure = selected(self);
    if (!figure || (state & (GDK_CONTROL_MASK | GDK_ALT_MASK)))
        return FALSE;
    if (!east && !north)
        return steer(self, key);
    double stride = ed_map_grid(&self->map) / (state & GDK_SHIFT_MASK ? 10 : 1);
    figure->x += east * stride;
    figure->y += north * stride;
    put_down(self, figure);
    ed_tab_invalidate(self);
    return TRUE;
}

static gboolean on_tooltip(Stage *self, int x, int y, gboolean by_keys, GtkTooltip *tooltip)
{
    const EdFigure *figure = ed_map_figure_at(&self->map, x, y);
    gtk_tooltip_set_text(tooltip, figure ? figure->name : NULL);
    return figure && !self->held;
}

static void make_area(Stage *self)
{
    self->area =
        g_object_new(GTK_TYPE_DRAWING_AREA, "hexpand", TRUE, "focusable", TRUE, "has-tooltip", TRUE,
                     "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
    gtk_widget_add_css_class(self->area, "map");
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->area), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Map of the stage"), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   _("The arrow keys move the chosen character."), -1);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->area), draw, self, NULL);
    g_signal_connect_swapped(self->area, "resize", G_CALLBACK(ed_tab_invalidate), self);
    g_signal_connect_swapped(self->area, "query-tooltip", G_CALLBACK(on_tooltip), self);
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    gtk_widget_add_controller(self->area, GTK_EVENT_CONTROLLER(drag));
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
    gtk_widget_add_controller(self->area, keys);
    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
    gtk_widget_add_controller(self->area, motion);
    GtkEventController *wheel =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
    g_signal_connect_swapped(wheel, "scroll", G_CALLBACK(on_scroll), self);
    gtk_widget_add_controller(self->area, wheel);
}

static void clear(gpointer tab)
{
    ed_map_clear(&((Stage *)tab)->map);
}

GtkWidget *ed_stage_tab_new(EdStudio *studio, EdRun *run)
{
    Stage *self = ed_tab_new(sizeof *self, studio, run, refresh, clear);
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self->tab.box), GTK_ORIENTATION_HORIZONTAL);
    make_area(self);
    gtk_box_append(self->tab.box, self->area);
    GtkBox *side = ed_tab_add_bar(&self->tab);
    g_object_set(side, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", FALSE, NULL);
    self->who = ed_id_menu_new(_("Whom to move"), ed_tab_invalidate, self);
    self->place = ed_text_block_new(NULL, "aside");
    gtk_box_append(side, self->who);
    gtk_box_append(side, self->place);
    GtkWidget *fit = gtk_button_new_with_label(_("Show Everyone"));
    g_signal_connect_swapped(fit, "clicked", G_CALLBACK(show_everyone), self);
    gtk_box_append(side, fit);
    gtk_box_append(side, ed_fire_button_new(&self->tab, self->who));
    return GTK_WIDGET(self->tab.box);
}
