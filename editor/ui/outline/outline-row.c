#include "config.h"

#include "ui/outline/outline-row.h"

#include <glib/gi18n.h>

#include "core/document/edit/filing.h"
#include "core/wording/sentences/words.h"
#include "ui/context/comparison.h"
#include "ui/context/places.h"
#include "ui/outline/outline-edits.h"
#include "ui/outline/outline-model.h"
#include "ui/widgets/lists.h"

/* What follows the words. A list makes 200 rows at once, so each is made only when it is needed. */
typedef enum {
    PART_FILE,
    PART_DETAIL,
    PART_CHANGE,
    PART_BADGE,
    PART_ADD,
    PART_MORE,
    PART_FOLD,
    PART_COUNT
} Part;

typedef struct {
    GtkWidget *box;
    EdContext *context;
    GtkListItem *slot; /* Holds the row. */
    GtkWidget *title, *excerpt, *parts[PART_COUNT];
} EdOutlineRow;

static EdOutlineItem *item_of(EdOutlineRow *self)
{
    return self->slot ? gtk_list_item_get_item(self->slot) : NULL;
}

static void ask(EdOutlineRow *self, const char *action)
{
    gtk_widget_activate_action(self->box, action, "u", gtk_list_item_get_position(self->slot));
}

static void on_add(EdOutlineRow *self)
{
    ask(self, "outline.add");
}

static void on_fold(EdOutlineRow *self)
{
    ask(self, "outline.fold");
}

static void on_more(EdOutlineRow *self)
{
    ask(self, "outline.menu");
}

static GtkWidget *button_new(EdOutlineRow *self, const char *icon, void (*clicked)(EdOutlineRow *))
{
    /* Hidden at first: a visible widget's tooltip costs a trip to the display. */
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "has-frame", FALSE,
                                     "visible", FALSE, NULL);
    return ED_ON(button, "clicked", clicked, self);
}

static GtkWidget *part_new(EdOutlineRow *self, Part part)
{
    GtkWidget *made = NULL;
    switch (part) {
    case PART_FILE:
        made = ed_styled(ed_text_line_new(NULL, "aside"), "file");
        gtk_label_set_max_width_chars(GTK_LABEL(made), 8);
        return made;
    case PART_DETAIL:
        return ed_styled(gtk_label_new(NULL), "aside");
    case PART_CHANGE:
        return ed_styled(gtk_label_new(NULL), "change-sign");
    case PART_BADGE:
        return gtk_image_new();
    case PART_ADD:
        return button_new(self, "list-add-symbolic", on_add);
    case PART_MORE:
        made = button_new(self, "view-more-symbolic", on_more);
        ed_widget_describe(made, _("Rename, Move or Delete"));
        gtk_widget_set_focusable(made, FALSE); /* The Menu key opens the same menu. */
        return made;
    default:
        return ed_styled(button_new(self, "pan-end-symbolic", on_fold), "fold");
    }
}

/* Returns the part if it is shown, or else NULL. */
static gpointer show_part(EdOutlineRow *self, Part part, gboolean is_shown)
{
    if (is_shown && !self->parts[part]) {
        GtkWidget *before = gtk_widget_get_first_child(self->box);
        for (Part earlier = 0; earlier < part; earlier++)
            before = self->parts[earlier] ? self->parts[earlier] : before;
        self->parts[part] = part_new(self, part);
        gtk_widget_set_valign(self->parts[part], GTK_ALIGN_CENTER);
        gtk_box_insert_child_after(GTK_BOX(self->box), self->parts[part], before);
    }
    if (self->parts[part])
        gtk_widget_set_visible(self->parts[part], is_shown);
    return is_shown ? self->parts[part] : NULL;
}

static gpointer show_words(EdOutlineRow *self, Part part, const char *words)
{
    GtkWidget *label = show_part(self, part, words && *words);
    if (label)
        ed_show_text(label, words);
    return label;
}

static char *detail_of(const EdOutlineItem *item)
{
    const DocElement *element = item->element;
    if (!element)
        return item->inner_count ? g_strdup_printf("%u", item->inner_count) : NULL;
    if (doc_element_get(element, FIELD_COUNT))
        return g_strdup_printf("×%s", doc_element_get(element, FIELD_COUNT));
    if (doc_element_says(element, FIELD_PLAYER, "true"))
        return g_strdup(_("player"));
    return doc_element_tag(element) == DOC_RELATION ? g_strdup(_("relation")) : NULL;
}

static void show_badge(EdOutlineRow *self, const DocElement *element)
{
    GPtrArray *problems = element && doc_element_parent(element)
                              ? ed_context_get_problems(self->context, element)
                              : NULL;
    const DocProblem *worst = NULL;
    for (guint i = 0; problems && i < problems->len && !(worst && worst->is_error); i++) {
        const DocProblem *problem = problems->pdata[i];
        worst = !worst || problem->is_error ? problem : worst;
    }
    GtkWidget *badge = show_part(self, PART_BADGE, worst != NULL);
    if (worst) {
        ed_problem_icon_set(GTK_IMAGE(badge), worst->is_error);
        ed_widget_describe(badge, worst->message);
    }
}

static void show_change(EdOutlineRow *self, const DocElement *element)
{
    const CmpSort sort = ed_change_mark(self->context, element);
    GtkWidget *sign = show_words(self, PART_CHANGE, cmp_sort_sign(sort));
    if (!sign)
        return;
    ed_set_class(sign, "added", sort == CMP_ADDED);
    ed_set_class(sign, "changed", sort == CMP_CHANGED);
    ed_widget_describe(sign, cmp_sort_words(sort));
}

static void show_file(EdOutlineRow *self, DocDocument *document, const DocElement *element)
{
    const GArray *parts = doc_document_parts(document);
    const DocPart *part = doc_can_be_filed(element) ? doc_parts_holder(parts, element) : NULL;
    g_autofree char *name = part && part->include ? g_path_get_basename(part->path) : NULL;
    if (name && g_str_has_suffix(name, ".troupe"))
        *strrchr(name, '.') = '\0';
    GtkWidget *label = show_words(self, PART_FILE, name);
    if (name && label && g_strcmp0(gtk_widget_get_tooltip_text(label), part->path) != 0)
        gtk_widget_set_tooltip_text(label, part->path);
}

static void refresh(EdOutlineRow *self)
{
    const EdOutlineItem *item = item_of(self);
    DocDocument *document = ed_context_get_document(self->context);
    if (!item || (item->element && !doc_document_contains(document, item->element)))
        return;
    g_autofree char *title = item->element ? ed_words_title(document, item->element)
                             : item->role  ? ed_role_title(item->role)
                                           : g_strdup(_(item->section->title));
    g_autofree char *detail = detail_of(item);
    ed_show_text(self->title, title);
    show_words(self, PART_DETAIL, detail);
    show_file(self, document, item->element);
    show_badge(self, item->element);
    show_change(self, item->element);
    /* The list's own row is what takes the focus. */
    GtkWidget *row = gtk_widget_get_parent(self->box);
    if (row)
        ed_set_name(row, title);
}

static void on_bind(GtkListItemFactory *factory, GtkListItem *slot)
{
    EdOutlineRow *self = ED_STATE(gtk_list_item_get_child(slot), EdOutlineRow);
    const EdOutlineItem *item = item_of(self);
    DocElement *element = item->element;
    gboolean is_story = doc_element_is(element, DOC_TAGS(DOC_STORY));
    gboolean is_kind = doc_element_is(element, DOC_TAGS(DOC_KIND));
    gboolean is_info = doc_element_is(element, DOC_TAGS(DOC_INFO));
    gboolean is_section = !element && !item->role;

    gtk_list_item_set_selectable(slot, element != NULL);
    ed_set_class(self->box, "section", is_section);
    ed_set_class(self->box, "role", item->role != NULL);
    ed_set_class(self->box, "info", is_info);
    /* Knowledge is often called by a whole line, whose start alone says little. */
    g_object_set(self->title, "wrap", is_info, "single-line-mode", !is_info, "ellipsize",
                 is_info ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END, NULL);
    ed_set_class(self->box, "story", is_story);
    ed_set_class(self->box, "inner",
                 element && !is_story &&
                     !doc_element_is(doc_element_parent(element), DOC_TAGS(DOC_STORY)));
    ed_show_text(self->excerpt, item->excerpt);
    GtkButton *fold = show_part(self, PART_FOLD, item->inner_count > 0);
    if (fold) {
        gtk_button_set_icon_name(fold, item->is_folded ? "pan-end-symbolic" : "pan-down-symbolic");
        ed_widget_describe(GTK_WIDGET(fold), item->is_folded ? _("Unfold") : _("Fold"));
    }
    show_part(self, PART_MORE, element != NULL);
    GtkWidget *add = show_part(self, PART_ADD, is_section || is_kind);
    if (add)
        ed_widget_describe(add, _(is_kind ? ed_kind_section()->add : item->section->add));
    refresh(self);
}

static void on_pressed(GtkGestureSingle *click, int presses, double x, double y, EdOutlineRow *self)
{
    if (item_of(self) && item_of(self)->element &&
        gtk_gesture_single_get_current_button(click) == GDK_BUTTON_SECONDARY)
        ask(self, "outline.menu");
}

static void on_released(GtkGestureSingle *click, int presses, double x, double y,
                        EdOutlineRow *self)
{
    if (!item_of(self) || gtk_gesture_single_get_current_button(click) != GDK_BUTTON_PRIMARY)
        return;
    gtk_gesture_set_state(GTK_GESTURE(click), GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_grab_focus(gtk_widget_get_parent(self->box));
    if (presses == 2 && item_of(self)->element)
        gtk_widget_activate_action(self->box, "outline.rename", NULL);
    else
        ask(self, "outline.open");
}

/* ---- Dragging into order ------------------------------------------------------------------- */

static GdkContentProvider *on_drag(GtkDragSource *source, double x, double y, EdOutlineRow *self)
{
    EdOutlineItem *item = item_of(self);
    if (!item || !item->element || !item->section)
        return NULL;
    g_autoptr(GdkPaintable) live = gtk_widget_paintable_new(self->title);
    g_autoptr(GdkPaintable) picture = gdk_paintable_get_current_image(live);
    gtk_drag_source_set_icon(source, picture, 0, 0);
    return gdk_content_provider_new_typed(ED_TYPE_OUTLINE_ITEM, item);
}

static gboolean may_drop(EdOutlineRow *self, const GValue *value)
{
    const EdOutlineItem *here = item_of(self);
    const EdOutlineItem *dragged = value ? g_value_get_object(value) : NULL;
    return here && dragged && here->element && here->element != dragged->element &&
           ed_are_listed_together(here->element, dragged->element);
}

static GdkDragAction on_drag_over(GtkDropTarget *target, double x, double y, EdOutlineRow *self)
{
    return may_drop(self, gtk_drop_target_get_value(target)) ? GDK_ACTION_MOVE : 0;
}

static gboolean on_drop(GtkDropTarget *target, const GValue *value, double x, double y,
                        EdOutlineRow *self)
{
    if (!may_drop(self, value))
        return FALSE;
    const EdOutlineItem *dragged = g_value_get_object(value);
    ed_outline_move(ed_context_get_document(self->context), dragged->element,
                    item_of(self)->element);
    return TRUE;
}

static void add_controllers(EdOutlineRow *self)
{
    GtkGesture *click = ed_watch(self->box, gtk_gesture_click_new());
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
    g_signal_connect(click, "pressed", G_CALLBACK(on_pressed), self);
    g_signal_connect(click, "released", G_CALLBACK(on_released), self);

    GtkDragSource *source = ed_watch(self->box, gtk_drag_source_new());
    gtk_drag_source_set_actions(source, GDK_ACTION_MOVE);
    g_signal_connect(source, "prepare", G_CALLBACK(on_drag), self);

    GtkDropTarget *target =
        ed_watch(self->box, gtk_drop_target_new(ED_TYPE_OUTLINE_ITEM, GDK_ACTION_MOVE));
    gtk_drop_target_set_preload(target, TRUE);
    g_signal_connect(target, "enter", G_CALLBACK(on_drag_over), self);
    g_signal_connect(target, "motion", G_CALLBACK(on_drag_over), self);
    g_signal_connect(target, "drop", G_CALLBACK(on_drop), self);
}

/* ---- Making rows --------------------------------------------------------------------------- */

static void build(EdOutlineRow *self)
{
    self->title = ed_text_line_new(NULL, "name");
    gtk_label_set_wrap_mode(GTK_LABEL(self->title), PANGO_WRAP_WORD_CHAR);
    self->excerpt = ed_text_line_new(NULL, "aside");
    GtkWidget *words = ed_append(self->box, ED_VBOX(0, NULL, self->title, self->excerpt));
    g_object_set(words, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
    add_controllers(self);
}

static void forget_slot(EdOutlineRow *self)
{
    g_clear_weak_pointer(&self->slot);
}

static void on_setup(GtkListItemFactory *factory, GtkListItem *slot, EdContext *context)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    EdOutlineRow *self = ED_ATTACH(box, EdOutlineRow, {box, ed_hold(box, context)});
    g_set_weak_pointer(&self->slot, slot);
    ED_OWN(box, self, forget_slot);
    build(self);
    ed_listen_for(box, ed_context_get_document(context), "changed", G_CALLBACK(refresh), self);
    ed_listen_for(box, context, "checked", G_CALLBACK(refresh), self);
    ed_listen_for(box, ed_comparison_of(context), "changed", G_CALLBACK(refresh), self);
    gtk_list_item_set_child(slot, box);
}

GtkListItemFactory *ed_outline_row_factory_new(EdContext *context)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect_object(factory, "setup", G_CALLBACK(on_setup), context, 0);
    g_signal_connect(factory, "bind", G_CALLBACK(on_bind), NULL);
    return factory;
}

GtkWidget *ed_outline_row_find(GtkListView *list, guint position)
{
    for (GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(list)); child;
         child = gtk_widget_get_next_sibling(child)) {
        GtkWidget *row = gtk_widget_get_first_child(child);
        EdOutlineRow *self = row ? ED_STATE(row, EdOutlineRow) : NULL;
        if (self && item_of(self) && gtk_list_item_get_position(self->slot) == position)
            return row;
    }
    return NULL;
}
