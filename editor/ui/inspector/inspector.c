#include "config.h"

#include "ui/inspector/inspector.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "core/modules/module.h"
#include "ui/inspector/form/pane.h"
#include "ui/inspector/form/widgets.h"
#include "ui/inspector/sheet/entry.h"
#include "ui/inspector/sheet/sheet.h"
#include "ui/widgets/keys.h"
#include "ui/widgets/lists.h"
#include "ui/widgets/style.h"

#define ED_TYPE_INSPECTOR (ed_inspector_get_type())
G_DECLARE_FINAL_TYPE(EdInspector, ed_inspector, ED, INSPECTOR, AdwBin)

struct _EdInspector {
    AdwBin parent_instance;
    EdContext *context;
    GtkViewport *viewport;
    GtkWidget *sheet;
    DocElement *shown;
    GHashTable *open[ED_FOLD_COUNT]; /* For each EdFold, a set of elements. */
    GPtrArray *typing;               /* Of EdSlot. */
    EdSlot *switched;                /* Its field takes the focus after the next update. */
    guint update_source;

    DocElement *wanted; /* To be shown after the next update. */
    EdShow wanted_how;
    GtkWidget *scroll_goal; /* A weak pointer. */
    int frames_to_wait;
};

G_DEFINE_FINAL_TYPE(EdInspector, ed_inspector, ADW_TYPE_BIN)

static EdInspector *pane_around(GtkWidget *inside)
{
    return ED_INSPECTOR(gtk_widget_get_ancestor(inside, ED_TYPE_INSPECTOR));
}

static GtkAdjustment *scrolling(EdInspector *self)
{
    return gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->viewport));
}

/* The element's entry, or else its first field. With `field_only`, only the latter. */
static GtkWidget *find_widget(GtkWidget *widget, const DocElement *element, gboolean field_only)
{
    if (!field_only && ed_entry_element(widget) == element)
        return widget;
    if (ED_IS_FIELD(widget))
        return ed_slot_element(ed_field_get_slot(ED_FIELD(widget))) == element ? widget : NULL;
    GtkWidget *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_widget(child, element, field_only);
    return found;
}

/* A new widget has no place until the frame after the one that it first appears in. */
static gboolean scroll_when_laid_out(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    EdInspector *self = ED_INSPECTOR(widget);
    if (self->frames_to_wait-- > 0)
        return G_SOURCE_CONTINUE;
    graphene_rect_t box;
    GtkWidget *viewport = GTK_WIDGET(self->viewport);
    if (self->scroll_goal && gtk_widget_compute_bounds(self->scroll_goal, viewport, &box)) {
        /* What "More" brings out stands after it. */
        GtkWidget *rare = gtk_widget_get_next_sibling(self->scroll_goal);
        if (rare && gtk_widget_has_css_class(self->scroll_goal, "more"))
            box.size.height += (float)gtk_widget_get_height(rare);
        double top = gtk_adjustment_get_value(scrolling(self)) + box.origin.y;
        gtk_adjustment_clamp_page(scrolling(self), top - 24, top + box.size.height + 24);
    }
    g_clear_weak_pointer(&self->scroll_goal);
    return G_SOURCE_REMOVE;
}

static void scroll_to(EdInspector *self, GtkWidget *widget)
{
    g_set_weak_pointer(&self->scroll_goal, widget);
    self->frames_to_wait = 1;
    gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_when_laid_out, NULL, NULL);
}

static void show_wanted(EdInspector *self)
{
    g_autoptr(DocElement) element = g_steal_pointer(&self->wanted);
    GtkWidget *widget = element ? find_widget(self->sheet, element, FALSE) : NULL;
    if (!widget)
        return;
    GtkWidget *field =
        self->wanted_how == ED_SHOW_WRITE ? find_widget(widget, element, TRUE) : NULL;
    if (self->wanted_how != ED_SHOW_ONLY &&
        ed_entry_focus(widget, self->wanted_how == ED_SHOW_WRITE)) {
        scroll_to(self, widget);
        return;
    }
    if (self->wanted_how != ED_SHOW_ONLY && !ed_holds_focus(field ? field : widget))
        gtk_widget_child_focus(field ? field : widget, GTK_DIR_TAB_FORWARD);
    scroll_to(self, widget);
}

static GtkWidget *find_field(GtkWidget *widget, const EdSlot *slot)
{
    if (ED_IS_FIELD(widget) && ed_slot_equal(ed_field_get_slot(ED_FIELD(widget)), slot))
        return widget;
    GtkWidget *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_field(child, slot);
    return found;
}

static void focus_switched(EdInspector *self)
{
    g_autoptr(EdSlot) slot = g_steal_pointer(&self->switched);
    GtkWidget *field = slot ? find_field(self->sheet, slot) : NULL;
    if (!field)
        return;
    gtk_root_set_focus(gtk_widget_get_root(field), NULL);
    gtk_widget_child_focus(field, GTK_DIR_TAB_FORWARD);
}

static DocElement *element_to_show(EdInspector *self)
{
    DocElement *element = ed_context_get_selected(self->context);
    if (!element)
        element = ed_context_get_page(self->context);
    return element ? element : doc_document_story(ed_context_get_document(self->context));
}

static void scroll_to_top(EdInspector *self)
{
    /* This stops a glide that would otherwise carry on in the new sheet. */
    GtkScrolledWindow *window = GTK_SCROLLED_WINDOW(adw_bin_get_child(ADW_BIN(self)));
    gtk_scrolled_window_set_kinetic_scrolling(window, FALSE);
    gtk_scrolled_window_set_kinetic_scrolling(window, TRUE);
    gtk_adjustment_set_value(scrolling(self), 0);
}

static gboolean update(gpointer data)
{
    EdInspector *self = data;
    self->update_source = 0;
    gtk_viewport_set_scroll_to_focus(self->viewport, FALSE);

    DocElement *element = element_to_show(self);
    if (element != self->shown) {
        if (ed_holds_focus(self->sheet))
            gtk_root_set_focus(gtk_widget_get_root(self->sheet), NULL);
        ed_box_empty(self->sheet);
        g_ptr_array_set_size(self->typing, 0);
        scroll_to_top(self);
        g_clear_pointer(&self->shown, doc_element_unref);
        self->shown = doc_element_ref(element);
    }
    EdForm form = ed_form_open(self->context, self->sheet);
    ed_sheet_show(&form, element);
    ed_form_close(&form);
    show_wanted(self);
    focus_switched(self);

    GtkRoot *root = gtk_widget_get_root(self->sheet);
    GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
    gboolean is_in_menu =
        ed_holds_focus(self->sheet) && gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER);
    gtk_viewport_set_scroll_to_focus(self->viewport, !is_in_menu);
    return G_SOURCE_REMOVE;
}

/* Not at once, since the control that made the change is still running; but before the next key. */
static void queue_update(EdInspector *self)
{
    if (!self->update_source)
        self->update_source = g_idle_add_full(G_PRIORITY_HIGH, update, self, NULL);
}

void ed_pane_update(GtkWidget *inside)
{
    queue_update(pane_around(inside));
}

const DocElement *ed_pane_get_wanted(GtkWidget *inside)
{
    return pane_around(inside)->wanted;
}

gboolean ed_pane_is_open(GtkWidget *inside, EdFold fold, const DocElement *element)
{
    return g_hash_table_contains(pane_around(inside)->open[fold], element);
}

static void set_open(GtkWidget *inside, EdFold fold, DocElement *element, gboolean open)
{
    EdInspector *self = pane_around(inside);
    if (open)
        g_hash_table_add(self->open[fold], doc_element_ref(element));
    else
        g_hash_table_remove(self->open[fold], element);
    queue_update(self);
}

void ed_pane_toggle(GtkWidget *inside, EdFold fold, DocElement *element)
{
    gboolean open = !ed_pane_is_open(inside, fold, element);
    set_open(inside, fold, element, open);
    if (open)
        scroll_to(pane_around(inside), inside);
}

gboolean ed_pane_is_typing(GtkWidget *inside, const EdSlot *slot)
{
    return g_ptr_array_find_with_equal_func(pane_around(inside)->typing, slot,
                                            (GEqualFunc)ed_slot_equal, NULL);
}

void ed_pane_set_typing(GtkWidget *inside, EdSlot *slot, gboolean is_typing)
{
    EdInspector *self = pane_around(inside);
    guint index = 0;
    g_clear_pointer(&self->switched, ed_slot_unref);
    self->switched = ed_slot_ref(slot);
    if (g_ptr_array_find_with_equal_func(self->typing, slot, (GEqualFunc)ed_slot_equal, &index))
        g_ptr_array_remove_index(self->typing, index);
    if (is_typing)
        g_ptr_array_add(self->typing, ed_slot_ref(slot));
    queue_update(self);
}

void ed_pane_show(GtkWidget *inside, DocElement *element, EdShow how)
{
    EdInspector *self = pane_around(inside);
    if (!element)
        return;
    /* An effect is written in its row. */
    if (how != ED_SHOW_FOCUS && !doc_element_is(element, DOC_TAGS(DOC_EFFECTS)))
        set_open(inside, ED_FOLD_ITEM, element, TRUE);
    for (DocElement *at = element; doc_element_parent(at); at = doc_element_parent(at)) {
        if (doc_element_is(doc_element_parent(at), DOC_TAGS(DOC_EFFECTS)))
            set_open(inside, ED_FOLD_INSIDE, doc_element_parent(at), TRUE);
        /* It may be listed inside another entry. */
        if (ed_module_element(doc_element_tag(at))->starts)
            set_open(inside, ED_FOLD_ITEM, doc_element_parent(at), TRUE);
        if (doc_element_is(at, DOC_TAGS(DOC_DONE, DOC_FAILED, DOC_DURING, DOC_WITH)))
            set_open(inside, doc_element_tag(at) == DOC_WITH ? ED_FOLD_ITEM : ED_FOLD_MORE,
                     doc_element_parent(at), TRUE);
    }
    g_clear_pointer(&self->wanted, doc_element_unref);
    self->wanted = doc_element_ref(element);
    self->wanted_how = how;
    queue_update(self);
}

static void on_reveal(EdInspector *self, DocElement *element)
{
    if (element != element_to_show(self))
        ed_pane_show(GTK_WIDGET(self), element, ED_SHOW_ONLY);
}

static void on_write(EdInspector *self, DocElement *element)
{
    const DocTags drawn = DOC_TAGS(DOC_NODES, DOC_FRAME, DOC_STICKY);
    if (doc_element_closest(element, drawn))
        return;
    DocElement *part = element;
    while (part && part != element_to_show(self))
        part = doc_element_parent(part);
    if (!part || doc_element_is(element, DOC_TAGS(DOC_PAGES)) ||
        doc_element_is(part, DOC_TAGS(DOC_STORY)))
        ed_context_select(self->context, element);
    ed_pane_show(GTK_WIDGET(self), element, ED_SHOW_WRITE);
}

static gboolean on_key(EdInspector *self, guint key, guint code, GdkModifierType state)
{
    key = gdk_keyval_to_lower(key);
    if (!(state & ED_PRIMARY_MASK) || (key != GDK_KEY_z && key != GDK_KEY_y))
        return FALSE;
    DocDocument *document = ed_context_get_document(self->context);
    if (key == GDK_KEY_y || (state & GDK_SHIFT_MASK))
        doc_document_redo(document);
    else
        doc_document_undo(document);
    return TRUE;
}

static void ed_inspector_dispose(GObject *object)
{
    EdInspector *self = ED_INSPECTOR(object);
    G_OBJECT_CLASS(ed_inspector_parent_class)->dispose(object);
    g_clear_handle_id(&self->update_source, g_source_remove);
    g_clear_weak_pointer(&self->scroll_goal);
}

static void ed_inspector_finalize(GObject *object)
{
    EdInspector *self = ED_INSPECTOR(object);
    g_clear_pointer(&self->shown, doc_element_unref);
    g_clear_pointer(&self->wanted, doc_element_unref);
    g_clear_pointer(&self->switched, ed_slot_unref);
    G_OBJECT_CLASS(ed_inspector_parent_class)->finalize(object);
}

static void ed_inspector_class_init(EdInspectorClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = ed_inspector_dispose;
    G_OBJECT_CLASS(klass)->finalize = ed_inspector_finalize;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "inspector");

    ed_style_load("/org/troupe/Editor/inspector.css");
}

static void ed_inspector_init(EdInspector *self)
{
    for (gsize i = 0; i < G_N_ELEMENTS(self->open); i++)
        self->open[i] =
            ED_OWN(self, g_hash_table_new_full(NULL, NULL, (GDestroyNotify)doc_element_unref, NULL),
                   g_hash_table_unref);
    self->typing = ED_OWN(self, g_ptr_array_new_with_free_func((GDestroyNotify)ed_slot_unref),
                          g_ptr_array_unref);
    self->sheet = ED_VBOX(0, "sheet", NULL);
    self->viewport = g_object_new(GTK_TYPE_VIEWPORT, "child", self->sheet, "vscroll-policy",
                                  GTK_SCROLL_NATURAL, NULL);
    adw_bin_set_child(ADW_BIN(self), ed_scroller_new(self->viewport));
    g_object_set(self, "width-request", 280, "hexpand", FALSE, "vexpand", TRUE, NULL);
    ed_set_name(self, _("Inspector"));

    ED_WATCH(self, gtk_event_controller_key_new(), "key-pressed", on_key, self);
}

GtkWidget *ed_inspector_new(EdContext *context)
{
    EdInspector *self = g_object_new(ED_TYPE_INSPECTOR, NULL);
    self->context = ed_hold(self, context);

    static const char *const causes[] = {"selection-changed", "page-changed", "checked"};
    for (gsize i = 0; i < G_N_ELEMENTS(causes); i++)
        ED_LISTEN(context, causes[i], queue_update, self);
    ED_LISTEN(ed_context_get_document(context), "changed", queue_update, self);
    ED_LISTEN(context, "reveal", on_reveal, self);
    ED_LISTEN(context, "write", on_write, self);
    update(self);
    return GTK_WIDGET(self);
}
