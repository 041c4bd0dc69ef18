#include "config.h"

#include "ui/outline/outline.h"

#include <glib/gi18n.h>

#include "core/document/edit/filing.h"
#include "core/document/edit/references.h"
#include "core/wording/sentences/words.h"
#include "ui/context/filing.h"
#include "ui/context/places.h"
#include "ui/outline/name-form.h"
#include "ui/outline/outline-edits.h"
#include "ui/outline/outline-row.h"
#include "ui/widgets/compat.h"
#include "ui/widgets/wiring.h"

struct _EdOutline {
    GtkWidget parent_instance;
    EdContext *context;
    DocDocument *document;
    EdOutlineModel *model;
    GtkWidget *box, *search, *nothing_found, *menu, *form;
    GtkListView *list;
    GtkSingleSelection *marked;
    DocElement *doomed; /* While the designer is asked whether to delete it. */
    gboolean is_marking;
};

G_DEFINE_FINAL_TYPE(EdOutline, ed_outline, GTK_TYPE_WIDGET)

/* ---- The marked row ------------------------------------------------------------------------ */

static DocElement *marked_element(EdOutline *self)
{
    const EdOutlineItem *item = gtk_single_selection_get_selected_item(self->marked);
    gboolean is_there =
        item && item->element && doc_document_contains(self->document, item->element);
    return is_there ? item->element : NULL;
}

static void enable_actions(EdOutline *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    DocElement *element = marked_element(self);
    gboolean is_titled = element && doc_shape_field(doc_element_tag(element), FIELD_TITLE);
    gtk_widget_action_set_enabled(widget, "outline.rename", is_titled);
    gtk_widget_action_set_enabled(widget, "outline.duplicate", is_titled && ed_section_of(element));
    gtk_widget_action_set_enabled(widget, "outline.move-up", !!ed_outline_neighbour(element, -1));
    gtk_widget_action_set_enabled(widget, "outline.move-down", !!ed_outline_neighbour(element, 1));
    gtk_widget_action_set_enabled(widget, "outline.delete", !!ed_section_of(element));
    gtk_widget_action_set_enabled(widget, "outline.move-to-file",
                                  doc_can_be_filed(element) &&
                                      doc_document_parts(self->document)->len > 1);
}

/* GTK 4.8 scrolls wrongly if the list has no height yet, and jumps if it is asked for a row that
 * has just taken the focus. */
static void scroll_to(EdOutline *self, guint position)
{
    GtkWidget *list = GTK_WIDGET(self->list);
    GtkWidget *row = ed_outline_row_find(self->list, position);
    float height = (float)gtk_widget_get_height(list);
    graphene_rect_t box;
    gboolean is_in_view = row && gtk_widget_compute_bounds(row, list, &box) &&
                          box.size.height > 0 && box.origin.y >= 0 &&
                          box.origin.y + box.size.height <= height;
    if (position != GTK_INVALID_LIST_POSITION && height > 0 && !is_in_view)
        gtk_widget_activate_action(list, "list.scroll-to-item", "u", position);
}

/* Marks the row of the selected element or of what it is in, or else that of the page on show. */
static void follow_context(EdOutline *self)
{
    guint position = GTK_INVALID_LIST_POSITION;
    for (DocElement *at = ed_context_get_selected(self->context);
         at && position == GTK_INVALID_LIST_POSITION; at = doc_element_parent(at))
        position = ed_outline_model_find(self->model, at);
    if (!ed_context_get_selected(self->context))
        position = ed_outline_model_find(self->model, ed_context_get_page(self->context));

    if (position != gtk_single_selection_get_selected(self->marked)) {
        self->is_marking = TRUE;
        gtk_single_selection_set_selected(self->marked, position);
        self->is_marking = FALSE;
        scroll_to(self, position);
    }
    enable_actions(self);
}

static void go_to(EdOutline *self, DocElement *element)
{
    if (doc_element_is(element, DOC_TAGS(DOC_ATTRIBUTES)))
        ed_context_select(self->context, element); /* Revealing would select its kind. */
    else
        ed_context_reveal(self->context, element);
    follow_context(self);
}

static void on_marked(EdOutline *self)
{
    if (!self->is_marking && marked_element(self))
        go_to(self, marked_element(self));
    enable_actions(self);
}

static void focus_row(EdOutline *self, guint position)
{
    GtkWidget *row = ed_outline_row_find(self->list, position);
    if (row)
        gtk_widget_grab_focus(gtk_widget_get_parent(row));
}

static void fold_row(EdOutline *self, guint position)
{
    const EdOutlineItem *item = ed_outline_model_get(self->model, position);
    if (item && item->element)
        ed_outline_model_fold_kind(self->model, item->element, !item->is_folded);
    else if (item && item->role)
        ed_outline_model_fold_role(self->model, item->role, !item->is_folded);
    else if (item)
        ed_outline_model_fold(self->model, item->section, !item->is_folded);
    /* The row has been made anew, and the keys should stay with it. */
    focus_row(self, position);
}

static void open_row(EdOutline *self, guint position)
{
    const EdOutlineItem *item = ed_outline_model_get(self->model, position);
    if (item && item->element)
        go_to(self, item->element);
    else
        fold_row(self, position);
}

/* Goes to something that the designer has just made or changed, even in a folded section. */
static void show_result(gpointer outline, DocElement *element)
{
    EdOutline *self = outline;
    const EdSection *section = ed_section_of(element);
    if (section == ed_kind_section())
        ed_outline_model_fold_kind(self->model, doc_element_parent(element), FALSE);
    else if (section)
        ed_outline_model_fold(self->model, section, FALSE);
    if (doc_element_tag(element) == DOC_INFO)
        ed_outline_model_fold_role(self->model, ed_role_of(element), FALSE);
    if (ed_outline_model_find(self->model, element) == GTK_INVALID_LIST_POSITION) {
        gtk_editable_set_text(GTK_EDITABLE(self->search), "");
        ed_outline_model_search(self->model, "");
    }
    go_to(self, element);
    focus_row(self, gtk_single_selection_get_selected(self->marked));
}

/* ---- Popovers ------------------------------------------------------------------------------ */

/* They belong to the pane, since a row may be put to another use while one is open. */
static void pop_up(EdOutline *self, GtkWidget *popover, guint position)
{
    GtkWidget *row = ed_outline_row_find(self->list, position);
    graphene_rect_t box;
    if (!row || !gtk_widget_compute_bounds(row, GTK_WIDGET(self), &box))
        box = GRAPHENE_RECT_INIT(0, 0, 1, 1);
    int lowest = MAX(0, gtk_widget_get_height(GTK_WIDGET(self)) - (int)box.size.height);
    gtk_popover_set_pointing_to(GTK_POPOVER(popover),
                                &(GdkRectangle){(int)box.origin.x,
                                                CLAMP((int)box.origin.y, 0, lowest),
                                                (int)box.size.width, (int)box.size.height});
    gtk_popover_popup(GTK_POPOVER(popover));
}

static void show_form(EdOutline *self, GtkWidget *form, guint position)
{
    g_clear_pointer(&self->form, gtk_widget_unparent);
    self->form = form;
    gtk_widget_set_parent(form, GTK_WIDGET(self));
    pop_up(self, form, position);
}

/* ---- Actions ------------------------------------------------------------------------------- */

static void on_open(GtkWidget *widget, const char *name, GVariant *position)
{
    open_row(ED_OUTLINE(widget), g_variant_get_uint32(position));
}

static void on_fold(GtkWidget *widget, const char *name, GVariant *position)
{
    fold_row(ED_OUTLINE(widget), g_variant_get_uint32(position));
}

static void on_add(GtkWidget *widget, const char *name, GVariant *position)
{
    EdOutline *self = ED_OUTLINE(widget);
    const EdOutlineItem *item = ed_outline_model_get(self->model, g_variant_get_uint32(position));
    if (!item || !item->section)
        return;
    DocElement *story = doc_document_story(self->document);
    if (ed_sort_is_single(item->section->sorts) && !item->section->sorts[1].label) {
        DocElement *only = doc_element_first(story, item->section->tags);
        show_result(self,
                    only ? only : ed_outline_add(self->context, story, item->section->sorts, NULL));
        return;
    }
    GtkWidget *form =
        doc_element_is(item->element, DOC_TAGS(DOC_KIND))
            ? ed_name_form_new_adding(self->context, ed_kind_section(), item->element, show_result)
            : ed_name_form_new_adding(self->context, item->section,
                                      item->element ? doc_element_parent(item->element) : story,
                                      show_result);
    show_form(self, form, g_variant_get_uint32(position));
}

static void on_menu(GtkWidget *widget, const char *name, GVariant *position)
{
    EdOutline *self = ED_OUTLINE(widget);
    open_row(self, g_variant_get_uint32(position));
    pop_up(self, self->menu, g_variant_get_uint32(position));
}

static void on_menu_key(GtkWidget *widget, const char *name, GVariant *unused)
{
    EdOutline *self = ED_OUTLINE(widget);
    if (marked_element(self))
        pop_up(self, self->menu, gtk_single_selection_get_selected(self->marked));
}

static void on_rename(GtkWidget *widget, const char *name, GVariant *unused)
{
    EdOutline *self = ED_OUTLINE(widget);
    show_form(self, ed_name_form_new_renaming(self->context, marked_element(self), show_result),
              gtk_single_selection_get_selected(self->marked));
}

static void on_duplicate(GtkWidget *widget, const char *name, GVariant *unused)
{
    EdOutline *self = ED_OUTLINE(widget);
    show_result(self, ed_outline_duplicate(self->context, marked_element(self)));
}

static void on_move(GtkWidget *widget, const char *name, GVariant *unused)
{
    EdOutline *self = ED_OUTLINE(widget);
    DocElement *element = marked_element(self);
    int direction = g_str_has_suffix(name, "up") ? -1 : 1;
    ed_outline_move(self->document, element, ed_outline_neighbour(element, direction));
    show_result(self, element);
}

static void on_move_to_file(GtkWidget *widget, const char *name, GVariant *unused)
{
    EdOutline *self = ED_OUTLINE(widget);
    ed_ask_for_file(widget, self->context, marked_element(self));
}

static void delete_now(EdOutline *self, DocElement *element)
{
    g_autofree char *title = ed_words_title(self->document, element);
    doc_delete(self->document, element);
    ed_context_message(self->context, _("Deleted “%s”. Undo brings it back."), title);
}

static void on_delete_answered(gpointer owner, const char *answer)
{
    EdOutline *self = owner;
    g_autoptr(DocElement) element = g_steal_pointer(&self->doomed);
    if (element && g_str_equal(answer, "delete") && doc_document_contains(self->document, element))
        delete_now(self, element);
}

static void ask_to_delete(EdOutline *self, DocElement *element, GPtrArray *uses)
{
    g_autofree char *title = ed_words_title(self->document, element);
    g_autofree char *heading = g_strdup_printf(_("Delete “%s”?"), title);
    g_autofree char *body = g_strdup_printf(
        ngettext("It is used in %u place. Links to it go with it, and a condition or line that "
                 "names it will need mending.",
                 "It is used in %u places. Links to it go with it, and conditions and lines that "
                 "name it will need mending.",
                 uses->len),
        uses->len);
    g_clear_pointer(&self->doomed, doc_element_unref);
    self->doomed = doc_element_ref(element);
    const EdAnswer answers[] = {
        {"cancel", _("_Cancel")}, {"delete", _("_Delete"), ED_ANSWER_DESTRUCTIVE}, {NULL}};
    ed_ask(GTK_WIDGET(self), heading, body, ed_places_of_uses(self->context, uses), answers,
           on_delete_answered);
}

static void on_delete(GtkWidget *widget, const char *name, GVariant *unused)
{
    EdOutline *self = ED_OUTLINE(widget);
    DocElement *element = marked_element(self);
    g_autoptr(GPtrArray) uses = ed_outline_find_uses(self->document, element);
    if (uses->len)
        ask_to_delete(self, element, uses);
    else
        delete_now(self, element);
}

/* ---- Searching ----------------------------------------------------------------------------- */

static void on_rows_changed(EdOutline *self)
{
    gtk_widget_set_visible(self->nothing_found, !ed_outline_model_get(self->model, 0));
    /* A heading keeps the mark, or the next key would act on a row that the designer has left. */
    const EdOutlineItem *marked = gtk_single_selection_get_selected_item(self->marked);
    if (!marked || marked->element)
        follow_context(self);
}

static void on_search_changed(EdOutline *self)
{
    ed_outline_model_search(self->model, gtk_editable_get_text(GTK_EDITABLE(self->search)));
}

static void on_search_stopped(EdOutline *self)
{
    gtk_editable_set_text(GTK_EDITABLE(self->search), "");
}

/* Enter goes to the first thing found: the innermost of the first rows. */
static void on_search_activated(EdOutline *self)
{
    on_search_changed(self);
    DocElement *found = NULL;
    const EdOutlineItem *item = NULL;
    for (guint i = 0; (item = ed_outline_model_get(self->model, i)); i++) {
        if (found && (!item->element || doc_element_parent(item->element) != found))
            break;
        found = item->element;
    }
    if (found)
        show_result(self, found);
}

/* ---- The widget ---------------------------------------------------------------------------- */

/* One with a label is in that section of the menu. */
static const struct {
    const char *name, *parameter;
    GtkWidgetActionActivateFunc run;
    const char *keys, *label;
    int section;
} actions[] = {
    {"outline.open", "u", on_open},
    {"outline.fold", "u", on_fold},
    {"outline.add", "u", on_add},
    {"outline.menu", "u", on_menu},
    {"outline.menu-key", NULL, on_menu_key, "Menu|<Shift>F10"},
    {"outline.rename", NULL, on_rename, "F2", N_("_Rename…"), 1},
    {"outline.duplicate", NULL, on_duplicate, "<Control>d", N_("D_uplicate"), 1},
    {"outline.move-up", NULL, on_move, "<Alt>Up", N_("Move U_p"), 2},
    {"outline.move-down", NULL, on_move, "<Alt>Down", N_("Move Do_wn"), 2},
    {"outline.move-to-file", NULL, on_move_to_file, NULL, N_("Move to a _File…"), 2},
    {"outline.delete", NULL, on_delete, "Delete", N_("_Delete"), 3},
};

static gboolean ed_outline_grab_focus(GtkWidget *widget)
{
    EdOutline *self = ED_OUTLINE(widget);
    GtkWidget *row =
        ed_outline_row_find(self->list, gtk_single_selection_get_selected(self->marked));
    return gtk_widget_grab_focus(row ? gtk_widget_get_parent(row) : self->search);
}

static void ed_outline_dispose(GObject *object)
{
    EdOutline *self = ED_OUTLINE(object);
    g_clear_pointer(&self->form, gtk_widget_unparent);
    gtk_widget_dispose_template(GTK_WIDGET(self), ED_TYPE_OUTLINE);
    g_clear_pointer(&self->doomed, doc_element_unref);
    g_clear_object(&self->model);
    g_clear_object(&self->context);
    G_OBJECT_CLASS(ed_outline_parent_class)->dispose(object);
}

static void ed_outline_class_init(EdOutlineClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = ed_outline_dispose;
    widget->grab_focus = ed_outline_grab_focus;
    gtk_widget_class_set_layout_manager_type(widget, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_template_from_resource(widget, "/org/troupe/Editor/outline.ui");
    gtk_widget_class_bind_template_child(widget, EdOutline, box);
    gtk_widget_class_bind_template_child(widget, EdOutline, search);
    gtk_widget_class_bind_template_child(widget, EdOutline, nothing_found);
    gtk_widget_class_bind_template_child(widget, EdOutline, menu);
    gtk_widget_class_bind_template_child(widget, EdOutline, list);
    gtk_widget_class_bind_template_child(widget, EdOutline, marked);
    gtk_widget_class_bind_template_callback(widget, open_row);
    gtk_widget_class_bind_template_callback(widget, on_marked);
    gtk_widget_class_bind_template_callback(widget, on_search_changed);
    gtk_widget_class_bind_template_callback(widget, on_search_stopped);
    gtk_widget_class_bind_template_callback(widget, on_search_activated);

    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++)
        gtk_widget_class_install_action(widget, actions[i].name, actions[i].parameter,
                                        actions[i].run);
}

static void add_item_if_enabled(GMenu *menu, const char *label, const char *action)
{
    g_autoptr(GMenuItem) item = g_menu_item_new(label, action);
    g_menu_item_set_attribute(item, "hidden-when", "s", "action-disabled");
    g_menu_append_item(menu, item);
}

static void ed_outline_init(EdOutline *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    GtkEventController *shortcuts = ed_watch(self->list, gtk_shortcut_controller_new());
    gtk_event_controller_set_propagation_phase(shortcuts, GTK_PHASE_CAPTURE);
    g_autoptr(GMenu) menu = g_menu_new();
    GMenu *section = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++) {
        if (actions[i].keys)
            ed_add_shortcut(shortcuts, actions[i].keys, actions[i].name);
        if (actions[i].section > g_menu_model_get_n_items(G_MENU_MODEL(menu)))
            section = ed_add_menu_section(menu);
        if (actions[i].run == on_move_to_file)
            add_item_if_enabled(section, _(actions[i].label), actions[i].name);
        else if (actions[i].label)
            ed_add_menu_item(section, _(actions[i].label), actions[i].name, actions[i].keys);
    }
    gtk_popover_menu_set_menu_model(GTK_POPOVER_MENU(self->menu), G_MENU_MODEL(menu));
}

GtkWidget *ed_outline_new(EdContext *context)
{
    EdOutline *self = g_object_new(ED_TYPE_OUTLINE, NULL);
    self->context = g_object_ref(context);
    self->document = ed_context_get_document(context);
    self->model = ed_outline_model_new(self->document);

    GListModel *items = ed_outline_model_get_items(self->model);
    g_autoptr(GtkListItemFactory) factory = ed_outline_row_factory_new(context);
    gtk_single_selection_set_model(self->marked, items);
    gtk_list_view_set_factory(self->list, factory);
    g_signal_connect_object(items, "items-changed", G_CALLBACK(on_rows_changed), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    ED_LISTEN(context, "selection-changed", follow_context, self);
    ED_LISTEN(context, "page-changed", follow_context, self);
    ED_LISTEN(self->document, "changed", enable_actions, self);
    follow_context(self);
    return GTK_WIDGET(self);
}

EdOutlineModel *ed_outline_get_model(EdOutline *self)
{
    return self->model;
}

void ed_outline_focus_search(EdOutline *self)
{
    gtk_widget_grab_focus(self->search);
}
