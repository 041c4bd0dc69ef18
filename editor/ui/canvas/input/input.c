/* The surface's controllers: buttons, wheel, keys, pointer shapes and tooltips. */
#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/document/edit/steps.h"
#include "core/review/reviews.h"
#include "ui/canvas/input/surface-private.h"
#include "ui/widgets/keys.h"

#define WHEEL_STEP 60.0
#define WHEEL_ZOOM 1.15F
#define MOST_PROBLEMS 5

static gboolean is_on_writer(EdSurface *self, double x, double y)
{
    return gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT) == self->writer.view;
}

static GdkModifierType keys_of(gpointer controller)
{
    return gtk_event_controller_get_current_event_state(controller);
}

static void on_drag_begin(GtkGestureDrag *gesture, double x, double y, EdSurface *self)
{
    self->pressed_at = GRAPHENE_POINT_INIT((float)x, (float)y);
    if (gtk_gesture_single_get_button(GTK_GESTURE_SINGLE(gesture)) == GDK_BUTTON_MIDDLE)
        ed_drag_pan(self, x, y);
    else if (!is_on_writer(self, x, y))
        ed_surface_press(self, x, y, keys_of(gesture));
}

static void on_drag_update(GtkGestureDrag *gesture, double dx, double dy, EdSurface *self)
{
    ed_surface_drag(self, self->pressed_at.x + dx, self->pressed_at.y + dy);
}

static void on_drag_end(GtkGestureDrag *gesture, double dx, double dy, EdSurface *self)
{
    on_drag_update(gesture, dx, dy, self);
    ed_surface_release(self);
}

static void open_at(EdSurface *self, double x, double y)
{
    const EdHit hit = ed_surface_hit(self, x, y);
    if (hit.part == ED_PART_NONE) {
        ed_finder_open(self, (EdLooseEnd){.end = ed_surface_to_scene(self, x, y)});
    } else if (hit.part == ED_PART_ROW && hit.row->target) {
        g_signal_emit_by_name(self, "follow", hit.row->target);
    } else if (hit.part == ED_PART_BODY) {
        const gboolean opens =
            (doc_element_get(hit.card->element, FIELD_RUNS) || doc_steps_id(hit.card->element)) &&
            doc_element_tag(self->view->scene->page) == DOC_ROUTINE;
        if (opens && !(hit.text && hit.text->style == ED_TEXT_LINE))
            ed_commands_run(self, "write");
        else if (hit.text && hit.text->element)
            ed_writer_begin(self, hit.text->element, hit.text->field);
        else
            ed_commands_run(self, self->view->scene->kind->create_after ? "write" : "rename");
    }
}

static void on_pressed(GtkGestureClick *gesture, int presses, double x, double y, EdSurface *self)
{
    if (presses == 1)
        self->clicked_view = self->view;
    self->stray_click = self->clicked_view != self->view;
}

static void on_released(GtkGestureClick *gesture, int presses, double x, double y, EdSurface *self)
{
    if (presses == 2 && !self->stray_click && ed_surface_scene(self) && !self->popup &&
        !is_on_writer(self, x, y) && !(keys_of(gesture) & (GDK_SHIFT_MASK | ED_PRIMARY_MASK))) {
        ed_surface_release(self);
        open_at(self, x, y);
    }
}

static void on_menu_pressed(GtkGestureClick *gesture, int presses, double x, double y,
                            EdSurface *self)
{
    if (!ed_surface_scene(self) || is_on_writer(self, x, y))
        return;
    ed_writer_finish(self);
    ed_drag_cancel(self);
    gtk_widget_grab_focus(GTK_WIDGET(self));
    const EdHit hit = ed_surface_hit(self, x, y);
    if (self->picked || !ed_context_is_selected(self->context, ed_hit_element(&hit)))
        ed_surface_select(self, ed_hit_element(&hit));
    ed_menus_show(self, x, y);
}

static const char *cursor_for(const EdHit *hit)
{
    if ((hit->text && hit->text->style == ED_TEXT_OWNERS) || (hit->row && hit->row->fixed))
        return "pointer";
    switch (hit->part) {
    case ED_PART_PORT:
    case ED_PART_EXIT:
        return "crosshair";
    case ED_PART_STUB:
    case ED_PART_WIRE:
        return "pointer";
    case ED_PART_CORNER:
        return "se-resize";
    default:
        return NULL;
    }
}

static void hover(EdSurface *self, const DocElement *element)
{
    if (element != self->hovered)
        gtk_widget_queue_draw(GTK_WIDGET(self));
    self->hovered = element;
}

static void on_motion(EdSurface *self, double x, double y)
{
    self->pointer_inside = TRUE;
    if (self->drag.kind != ED_DRAG_NONE)
        return;
    self->pointer = GRAPHENE_POINT_INIT((float)x, (float)y);
    const EdHit hit = ed_surface_hit(self, x, y);
    hover(self, ed_hit_element(&hit));
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), self->space_down ? "grab" : cursor_for(&hit));
}

static void on_leave(EdSurface *self)
{
    self->pointer_inside = FALSE;
    hover(self, NULL);
}

static gboolean on_scroll(GtkEventControllerScroll *scroll, double dx, double dy, EdSurface *self)
{
    const double step =
        gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL ? WHEEL_STEP : 1;
    if (keys_of(scroll) & ED_PRIMARY_MASK) {
        const float factor = powf(WHEEL_ZOOM, (float)(-dy * step / WHEEL_STEP));
        ed_surface_zoom_at(self, self->view->zoom * factor, self->pointer);
    } else if (keys_of(scroll) & GDK_SHIFT_MASK) {
        ed_surface_pan(self, dy * step, dx * step);
    } else {
        ed_surface_pan(self, dx * step, dy * step);
    }
    return TRUE;
}

static void on_pinch_begin(EdSurface *self)
{
    ed_drag_cancel(self);
    self->pinch_zoom = self->view->zoom;
}

static void on_pinch(GtkGesture *gesture, double scale, EdSurface *self)
{
    double x = self->pointer.x, y = self->pointer.y;
    if (gtk_gesture_is_active(gesture))
        gtk_gesture_get_bounding_box_center(gesture, &x, &y);
    ed_surface_zoom_at(self, self->pinch_zoom * (float)scale,
                       GRAPHENE_POINT_INIT((float)x, (float)y));
}

static gboolean on_key_pressed(EdSurface *self, guint key, guint code, GdkModifierType state)
{
    static const GtkDirectionType arrows[] = {GTK_DIR_LEFT, GTK_DIR_UP, GTK_DIR_RIGHT,
                                              GTK_DIR_DOWN};
    const GdkModifierType keys = state & gtk_accelerator_get_default_mod_mask();
    if (self->writer.card || self->popup || !ed_surface_scene(self))
        return FALSE;
    if (key == GDK_KEY_Escape && self->drag.kind != ED_DRAG_NONE)
        ed_drag_cancel(self);
    else if (key == GDK_KEY_Escape)
        ed_surface_select(self, NULL);
    else if (key == GDK_KEY_space && !keys)
        self->space_down = TRUE;
    else if (key >= GDK_KEY_Left && key <= GDK_KEY_Down)
        return self->drag.kind == ED_DRAG_NONE &&
               ed_arrows_press(self, arrows[key - GDK_KEY_Left], keys);
    else
        return self->drag.kind == ED_DRAG_NONE && ed_commands_press(self, key, keys);
    return TRUE;
}

static void on_key_released(EdSurface *self, guint key)
{
    if (key == GDK_KEY_space)
        self->space_down = FALSE;
}

static void on_focus_left(EdSurface *self)
{
    self->space_down = FALSE;
}

static char *problems_of(EdSurface *self, const DocElement *element)
{
    GPtrArray *problems = ed_context_get_problems(self->context, element);
    if (!problems)
        return NULL;
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(problems->len, MOST_PROBLEMS); i++) {
        const DocProblem *problem = problems->pdata[i];
        g_string_append_printf(text, "%s%s", i ? "\n\n" : "", problem->message);
    }
    return g_string_free(text, FALSE);
}

static char *tooltip_for(EdSurface *self, const EdHit *hit, float y)
{
    static const char *const exits[] = {
        [ED_WAY_DONE] = N_("What follows when it is done. Drag to a card, or click."),
        [ED_WAY_FAILED] = N_("What follows if it fails. Drag to a card, or click."),
        [ED_WAY_MEANWHILE] = N_("What it breaks off for while it lasts. Drag to a card, or click."),
    };
    if (hit->part == ED_PART_EXIT)
        return g_strdup(_(exits[hit->way]));
    if (hit->row && hit->row->fixed && doc_element_is(hit->row->target, DOC_TAGS(DOC_PAGES)))
        return g_strdup_printf(_("Open “%s”"), hit->row->stub);
    if (hit->part == ED_PART_STUB && hit->row && hit->row->jumps)
        return g_strdup_printf(_("Goes back to “%s”"), hit->row->stub);
    if (hit->row && hit->row->fixed)
        return g_strdup(_("Show the knowledge that this action uses"));
    if (hit->part == ED_PART_PORT)
        return g_strdup(hit->row ? _("Drag to make this link lead elsewhere")
                                 : _("Drag to a card to link to it, or click to add what follows"));
    if (hit->part == ED_PART_STUB && hit->row && hit->row->target)
        return g_strdup_printf(_("Go to “%s” in “%s”"), hit->row->title.words, hit->row->stub);
    /* The badge at the top is the problems' own. */
    const gboolean is_on_tab = hit->part == ED_PART_BADGE && y > hit->card->box.origin.y + 12;
    if (is_on_tab && review_count_open(hit->card->element))
        return review_open_words(hit->card->element);
    char *problems = problems_of(self, ed_hit_element(hit));
    if (problems)
        return problems;
    if (hit->row && (hit->row->title.cut || hit->row->detail.cut))
        return g_strjoin("\n", hit->row->title.words, hit->row->detail.words, NULL);
    return hit->text && hit->text->cut ? g_strdup(hit->text->words) : NULL;
}

static gboolean on_tooltip(EdSurface *self, int x, int y, gboolean by_key, GtkTooltip *tooltip,
                           GtkWidget *label)
{
    if (by_key || self->drag.kind != ED_DRAG_NONE || self->writer.card || self->popup)
        return FALSE;
    const EdHit hit = ed_surface_hit(self, x, y);
    g_autofree char *text =
        hit.card ? tooltip_for(self, &hit, ed_surface_to_scene(self, x, y).y) : NULL;
    if (text && !g_str_equal(text, gtk_label_get_text(GTK_LABEL(label))))
        gtk_label_set_text(GTK_LABEL(label), text);
    gtk_tooltip_set_custom(tooltip, label);
    gtk_tooltip_set_tip_area(tooltip, &(GdkRectangle){x - 10, y - 10, 20, 20});
    return text != NULL;
}

static gpointer add(EdSurface *self, gpointer controller, const char *name, guint button)
{
    gtk_event_controller_set_name(controller, name);
    if (button)
        gtk_gesture_single_set_button(controller, button);
    return ed_watch(self, controller);
}

static void add_drag(EdSurface *self, const char *name, guint button)
{
    gpointer drag = add(self, gtk_gesture_drag_new(), name, button);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    ED_ON(drag, "cancel", ed_drag_cancel, self);
}

void ed_input_init(EdSurface *self)
{
    add_drag(self, "drag", GDK_BUTTON_PRIMARY);
    add_drag(self, "pan", GDK_BUTTON_MIDDLE);
    gpointer click = add(self, gtk_gesture_click_new(), "click", GDK_BUTTON_PRIMARY);
    g_signal_connect(click, "pressed", G_CALLBACK(on_pressed), self);
    g_signal_connect(click, "released", G_CALLBACK(on_released), self);
    g_signal_connect(add(self, gtk_gesture_click_new(), "menu", GDK_BUTTON_SECONDARY), "pressed",
                     G_CALLBACK(on_menu_pressed), self);

    gpointer motion = add(self, gtk_event_controller_motion_new(), "motion", 0);
    ED_ON(motion, "enter", on_motion, self);
    ED_ON(motion, "motion", on_motion, self);
    ED_ON(motion, "leave", on_leave, self);
    gpointer scroll = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
    g_signal_connect(add(self, scroll, "scroll", 0), "scroll", G_CALLBACK(on_scroll), self);
    gpointer pinch = add(self, gtk_gesture_zoom_new(), "pinch", 0);
    ED_ON(pinch, "begin", on_pinch_begin, self);
    g_signal_connect(pinch, "scale-changed", G_CALLBACK(on_pinch), self);

    gpointer keys = add(self, gtk_event_controller_key_new(), "keys", 0);
    ED_ON(keys, "key-pressed", on_key_pressed, self);
    ED_ON(keys, "key-released", on_key_released, self);
    ED_ON(add(self, gtk_event_controller_focus_new(), "focus", 0), "leave", on_focus_left, self);

    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
    /* GTK's own tooltip would put a long condition on one line, as wide as the screen. */
    GtkWidget *label =
        ED_OWN(self, g_object_ref_sink(ed_text_block_new(NULL, NULL)), g_object_unref);
    gtk_label_set_max_width_chars(GTK_LABEL(label), 48);
    g_signal_connect(self, "query-tooltip", G_CALLBACK(on_tooltip), label);
}
