#include "config.h"

#include "ui/canvas/canvas.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

#include "core/document/edit/keepers.h"
#include "core/document/edit/steps.h"
#include "ui/canvas/cast-strip.h"
#include "ui/canvas/input/minimap.h"
#include "ui/canvas/versions.h"
#include "ui/context/view-switch.h"
#include "ui/widgets/narrow.h"
#include "ui/widgets/parts.h"

#define MOST_CRUMBS 3
#define LEAST_TITLE 14 /* Characters. The buttons for zooming give way to them. */

#define ED_TYPE_CANVAS (ed_canvas_get_type())
G_DECLARE_FINAL_TYPE(EdCanvas, ed_canvas, ED, CANVAS, AdwBin)

struct _EdCanvas {
    AdwBin parent_instance;
    EdContext *context;
    EdSurface *surface;
    GtkWidget *crumbs[MOST_CRUMBS], *crumb_labels[MOST_CRUMBS]; /* The latest first. */
    GtkWidget *title, *knowledge, *add, *spinner, *zoom, *empty, *versions;
    GPtrArray *trail;  /* The pages that the designer has left through stubs, the latest last. */
    gboolean on_trail; /* The page is changing because of the trail. */
};

G_DEFINE_FINAL_TYPE(EdCanvas, ed_canvas, ADW_TYPE_BIN)

static void update_empty(EdCanvas *self, const EdScene *scene)
{
    gtk_widget_set_visible(self->empty, !scene || scene->cards->len == 0);
    if (scene && scene->cards->len)
        return;
    const char *title = _("Nothing to draw on yet");
    const char *advice =
        _("Add a scene, a routine, a decision tree or a conversation with + in the outline.");
    if (scene && doc_element_tag(scene->page) == DOC_TREE) {
        title = _("An empty tree");
        advice = _("Double-click anywhere and add the decision that it starts from.");
    } else if (scene && doc_element_tag(scene->page) == DOC_STORY) {
        title = _("Nobody knows anything yet");
        advice = _("Double-click anywhere to write a question. Tab then adds its answer.");
    } else if (scene && doc_element_tag(scene->page) == DOC_ROUTINE) {
        title = _("An empty routine");
        advice = _("Double-click anywhere to add what is done first, such as following a route.");
    } else if (scene && doc_holds_steps(scene->page)) {
        title = _("No steps yet");
        advice =
            _("Double-click anywhere to name something that can be done. Steps need no links.");
    } else if (scene) {
        title = _("Nothing is said yet");
        advice = _("Double-click anywhere to write the first line. Tab then adds a reply.");
    }
    g_object_set(self->empty, "title", title, "description", advice, NULL);
}

static void prune_trail(EdCanvas *self)
{
    for (guint i = self->trail->len; i-- > 0;) {
        if (!doc_document_contains(ed_context_get_document(self->context), self->trail->pdata[i]))
            g_ptr_array_remove_index(self->trail, i);
    }
}

static void show_title(EdCanvas *self, GtkWidget *label, const DocElement *page)
{
    g_autofree char *title =
        page ? ed_page_title(ed_context_get_document(self->context), page) : g_strdup("");
    if (!g_str_equal(title, gtk_label_get_text(GTK_LABEL(label))))
        gtk_label_set_text(GTK_LABEL(label), title);
}

static void update(EdCanvas *self)
{
    const EdScene *scene = ed_surface_scene(self->surface);
    show_title(self, self->title, scene ? scene->page : NULL);
    const glong length = g_utf8_strlen(gtk_label_get_text(GTK_LABEL(self->title)), -1);
    gtk_label_set_width_chars(GTK_LABEL(self->title), (int)MIN(length, LEAST_TITLE));
    prune_trail(self);
    for (guint i = 0, count = self->trail->len; i < MOST_CRUMBS; i++) {
        show_title(self, self->crumb_labels[i],
                   i < count ? self->trail->pdata[count - 1 - i] : NULL);
        gtk_widget_set_visible(self->crumbs[i], i < count);
    }
    gtk_widget_set_visible(self->knowledge,
                           !scene || (doc_element_is(scene->page, DOC_TAGS(DOC_TREE, DOC_GRAPH)) &&
                                      !scene->kind->is_loose));
    gtk_widget_set_sensitive(self->add, scene != NULL);
    const gboolean arranging = ed_surface_is_arranging(self->surface);
    g_object_set(self->spinner, "visible", arranging, "spinning", arranging, NULL);
    /* Translators: a percentage. */
    g_autofree char *zoom =
        g_strdup_printf(_("%d%%"), (int)ceilf(ed_surface_zoom(self->surface) * 100 - 0.5F));
    gtk_button_set_label(GTK_BUTTON(self->zoom), zoom);
    update_empty(self, scene);
}

/* The routine that runs this page, if nothing else has it. */
static DocElement *sole_caller(DocDocument *document, const DocElement *page)
{
    if (!doc_element_is(page, DOC_TAGS(DOC_ROUTINE)) && !doc_holds_steps(page))
        return NULL;
    g_autoptr(GPtrArray) keepers = doc_routine_keepers(document, page);
    DocElement *caller = NULL;
    for (guint i = 0; i < keepers->len; i++) {
        DocElement *routine = doc_element_closest(keepers->pdata[i], DOC_TAGS(DOC_ROUTINE));
        if (!routine || routine == page || (caller && routine != caller))
            return NULL;
        caller = routine;
    }
    return caller;
}

/* However the designer has come to a part of a routine, the trail leads out to the whole. */
static void on_page_changed(EdCanvas *self)
{
    if (self->on_trail)
        return;
    g_ptr_array_set_size(self->trail, 0);
    DocDocument *document = ed_context_get_document(self->context);
    const DocElement *page = ed_context_get_page(self->context);
    for (DocElement *caller = sole_caller(document, page);
         caller && caller != page && !g_ptr_array_find(self->trail, caller, NULL);
         caller = sole_caller(document, caller))
        g_ptr_array_insert(self->trail, 0, doc_element_ref(caller));
}

static void on_follow(EdCanvas *self, DocElement *target)
{
    DocElement *page = ed_context_get_page(self->context);
    const DocElement *next = doc_element_closest(target, DOC_TAGS(DOC_PAGES, DOC_STORY));
    guint earlier = 0;
    if (g_ptr_array_find(self->trail, next, &earlier))
        g_ptr_array_set_size(self->trail, (int)earlier);
    else if (page && next != page)
        g_ptr_array_add(self->trail, doc_element_ref(page));
    self->on_trail = TRUE;
    if (doc_element_tag(target) == DOC_STORY) {
        ed_context_set_page(self->context, target);
        ed_context_select(self->context, NULL);
    } else {
        ed_context_reveal(self->context, target);
    }
    self->on_trail = FALSE;
}

static void show_knowledge(EdCanvas *self)
{
    on_follow(self, doc_document_story(ed_context_get_document(self->context)));
    gtk_widget_grab_focus(GTK_WIDGET(self->surface));
}

static void make_add_menu(GtkMenuButton *button, gpointer surface)
{
    g_autoptr(GMenuModel) menu = ed_surface_add_menu(surface);
    gtk_menu_button_set_menu_model(button, menu);
}

static void go_back(EdCanvas *self, GtkWidget *crumb)
{
    guint steps = 1;
    while (steps < MOST_CRUMBS && self->crumbs[steps - 1] != crumb)
        steps++;
    prune_trail(self);
    if (steps > self->trail->len)
        return;
    g_autoptr(DocElement) page = doc_element_ref(self->trail->pdata[self->trail->len - steps]);
    g_ptr_array_set_size(self->trail, (int)(self->trail->len - steps));
    self->on_trail = TRUE;
    ed_context_set_page(self->context, page);
    ed_context_select(self->context, NULL);
    self->on_trail = FALSE;
    gtk_widget_grab_focus(GTK_WIDGET(self->surface));
}

static GtkWidget *new_button(const char *property, const char *value, const char *action,
                             const char *tooltip)
{
    return g_object_new(GTK_TYPE_BUTTON, property, value, "action-name", action, "tooltip-text",
                        tooltip, "focus-on-click", FALSE, "has-frame", FALSE, NULL);
}

static void add_trail(EdCanvas *self, GtkWidget *bar)
{
    GtkWidget *crumbs = ed_append(bar, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    for (guint i = MOST_CRUMBS; i-- > 0;) {
        self->crumb_labels[i] = ed_text_line_new(NULL, "body");
        gtk_label_set_max_width_chars(GTK_LABEL(self->crumb_labels[i]), 16);
        GtkWidget *content = ED_HBOX(6, NULL, self->crumb_labels[i],
                                     gtk_image_new_from_icon_name("go-next-symbolic"));
        self->crumbs[i] =
            ed_widget_describe(ed_flat_button_new(content, NULL),
                               i ? _("Back to an earlier page") : _("Back to the page before"));
        ED_ON(ed_append(crumbs, self->crumbs[i]), "clicked", go_back, self);
    }
    self->title = ed_append(bar, ed_text_line_new(NULL, "heading"));
    g_object_set(self->title, "hexpand", TRUE, "margin-start", 8, NULL);
}

static GtkWidget *build_bar(EdCanvas *self)
{
    GtkWidget *bar = ED_HBOX(0, "toolbar", NULL);
    ed_wrap_bar(bar, 6);
    ed_append(bar, ed_view_switch_new(self->context));
    add_trail(self, bar);
    self->spinner = ed_append(bar, ed_widget_describe(gtk_spinner_new(), _("Arranging the cards")));

    self->knowledge =
        ed_append(bar, new_button("label", _("Knowledge"), NULL,
                                  _("Show the questions, answers, remarks and plans")));
    ED_ON(self->knowledge, "clicked", show_knowledge, self);
    self->add = ed_append(
        bar, g_object_new(GTK_TYPE_MENU_BUTTON, "label", _("Add"), "focus-on-click", FALSE, NULL));
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(self->add), make_add_menu, self->surface,
                                          NULL);
    ed_append(bar, new_button("label", _("Tidy up"), "canvas.tidy", _("Arrange all the cards")));
    ed_append(bar, new_button("label", _("Fit"), "canvas.fit", _("Show the whole page (Home)")));

    GtkWidget *zoom = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    ed_show_if_room(ed_append(bar, ED_HBOX(0, NULL, zoom)));
    ed_append(zoom, ed_widget_describe(
                        new_button("icon-name", "zoom-out-symbolic", "canvas.zoom-out", NULL),
                        _("Zoom out")));
    self->zoom = ed_append(zoom, new_button("label", "", "canvas.zoom-reset", _("Actual size")));
    gtk_widget_add_css_class(self->zoom, "numeric");
    gtk_widget_set_size_request(self->zoom, 62, -1);
    ed_append(zoom, ed_widget_describe(
                        new_button("icon-name", "zoom-in-symbolic", "canvas.zoom-in", NULL),
                        _("Zoom in")));

    g_autoptr(GMenu) more = g_menu_new();
    g_autoptr(GMenuModel) formats = ed_surface_picture_menu();
    g_menu_append_section(more, _("Save the page as a picture"), formats);
    ed_append(bar, ed_widget_describe(g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name",
                                                   "view-more-symbolic", "menu-model", more,
                                                   "focus-on-click", FALSE, NULL),
                                      _("Save the page as a picture")));
    return bar;
}

static gboolean ed_canvas_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(ED_CANVAS(widget)->surface));
}

static void ed_canvas_class_init(EdCanvasClass *klass)
{
    GTK_WIDGET_CLASS(klass)->grab_focus = ed_canvas_grab_focus;
}

static void ed_canvas_init(EdCanvas *self)
{
    self->trail = g_ptr_array_new_with_free_func((GDestroyNotify)doc_element_unref);
    ED_OWN(self, self->trail, g_ptr_array_unref);
}

GtkWidget *ed_canvas_new(EdContext *context)
{
    EdCanvas *self = g_object_new(ED_TYPE_CANVAS, NULL);
    self->context = ed_hold(self, context);
    self->surface = ed_surface_new(context);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "canvas", ed_surface_actions(self->surface));

    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", self->surface, NULL);
    self->empty = g_object_new(ADW_TYPE_STATUS_PAGE, "can-target", FALSE, "can-focus", FALSE, NULL);
    gtk_widget_add_css_class(self->empty, "compact");
    gtk_widget_add_css_class(self->empty, "dim-label");
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), self->empty);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), ed_minimap_new(self->surface));
    self->versions = ed_versions_add(GTK_OVERLAY(overlay), context, self->surface);

    GtkWidget *rule = gtk_separator_new(GTK_ORIENTATION_HORIZONTAL);
    adw_bin_set_child(ADW_BIN(self),
                      ED_VBOX(0, NULL, build_bar(self), rule, ed_cast_strip_new(context), overlay));

    ED_LISTEN(self->surface, "view-changed", update, self);
    ED_LISTEN(self->surface, "follow", on_follow, self);
    ED_LISTEN(context, "page-changed", on_page_changed, self);
    on_page_changed(self);
    update(self);
    return GTK_WIDGET(self);
}

DocElement *ed_canvas_get_conflict(GtkWidget *canvas)
{
    return gtk_widget_get_mapped(canvas) ? ed_versions_get_conflict(ED_CANVAS(canvas)->versions)
                                         : NULL;
}
