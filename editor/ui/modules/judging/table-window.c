#include "config.h"

#include "ui/modules/judging/table-window.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "core/document/edit/references.h"
#include "core/modules/judging/table.h"
#include "core/wording/sentences/sentence.h"
#include "core/wording/sentences/words.h"
#include "ui/inspector/controls/picker.h"
#include "ui/inspector/form/widgets.h"

enum {
    HEADINGS, /* The rows above the examples. */
    IMPORTANCES,
    FIRST_EXAMPLE,
    CELL_WIDTH = 120,
    MOST_ROWS = 200 /* Each has widgets of its own. */
};

typedef struct {
    GtkWidget *window, *room, *problems, *add_row;
    EdSlot *slot; /* The holder's. */
    GPtrArray *cells;
    GString *layout; /* All that the widgets were made for. */
    guint source;
    gboolean is_following;
} Table;

static EdSlot *slot_of(gpointer cell)
{
    return g_object_get_data(cell, "slot");
}

GPtrArray *ed_examples_problems(EdContext *context, const DocElement *holder)
{
    GPtrArray *own = g_ptr_array_new();
    GPtrArray *all = ed_context_get_problems(context, holder);
    for (guint i = 0; all && i < all->len; i++) {
        DocProblem *problem = all->pdata[i];
        if (doc_element_closest(problem->element, DOC_TAGS(DOC_EXAMPLE)))
            g_ptr_array_add(own, problem);
    }
    return own;
}

/* ---- Cells --------------------------------------------------------------------------------- */

static const char *blank_words(const EdSlot *slot)
{
    return slot->tag == DOC_ASPECT ? ed_slot_format(slot)->fallback : C_("in an example", "any");
}

static void fill_cell(const EdSlot *slot, GPtrArray *options, const char *query)
{
    if (slot->tag == DOC_SEEN) {
        ed_options_for_field(slot, options, query);
        g_ptr_array_remove_index(options, 0);
        ed_options_add(options, "", blank_words(slot), NULL);
        return;
    }
    g_autoptr(GPtrArray) choices = ed_examples_choices(doc_element_parent(slot->owner));
    for (guint i = 0; i < choices->len; i++) {
        g_autofree char *title = ed_words_reference(slot->document, choices->pdata[i]);
        ed_options_add(options, choices->pdata[i], title, NULL);
    }
}

static void choose_cell(GtkWidget *picker, const EdSlot *slot, const char *value)
{
    ed_slot_set(slot, value, NULL);
}

static void on_typed(Table *self, GtkEditable *entry)
{
    const EdSlot *slot = slot_of(entry);
    if (self->is_following)
        return;
    g_autofree char *typed = ed_typed_in(entry);
    double number = 0;
    const gboolean is_number =
        slot->tag == DOC_ASPECT || ed_scope_expected(&slot->spot) == TROUPE_TYPE_NUMBER;
    g_autofree char *tidy =
        is_number && ed_read_number(typed, &number) ? ed_syntax_write_number(number) : NULL;
    g_autofree char *merge_key = g_strdup_printf("cell %p", (void *)entry);
    g_object_set_data_full(G_OBJECT(entry), "written", g_strdup(tidy ? tidy : typed), g_free);
    ed_slot_set(slot, tidy ? tidy : typed, merge_key);
}

/* Takes over the slot. */
static GtkWidget *cell_new(Table *self, EdSlot *slot, const char *name)
{
    GtkWidget *cell = NULL;
    if (ed_options_apply(slot)) {
        const gboolean is_long = ed_scope_expected(&slot->spot) == TROUPE_TYPE_CHARACTER;
        cell = ed_picker_new(slot, is_long ? _("Search") : NULL, fill_cell, choose_cell);
    } else {
        cell = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", blank_words(slot), "width-chars", 6,
                            "max-width-chars", 6, "enable-undo", FALSE, NULL);
        ED_ON(ed_styled(cell, "small"), "changed", on_typed, self);
    }
    g_object_set_data(G_OBJECT(cell), "slot", ED_OWN(cell, slot, ed_slot_unref));
    gtk_widget_set_size_request(cell, CELL_WIDTH, -1);
    g_ptr_array_add(self->cells, cell);
    return ed_set_name(cell, name);
}

static void refresh_cell(GtkWidget *cell)
{
    const EdSlot *slot = slot_of(cell);
    const char *value = ed_slot_get(slot);
    if (!GTK_IS_ENTRY(cell)) {
        g_autofree char *words = value ? ed_options_words(slot, value) : NULL;
        ed_picker_show_value(cell, words ? words : blank_words(slot), !words);
    } else if (g_strcmp0(g_object_get_data(G_OBJECT(cell), "written"), value ? value : "") != 0) {
        /* What she is typing stays as it is, unless the story has changed otherwise. */
        gtk_editable_set_text(GTK_EDITABLE(cell), value ? value : "");
        g_object_set_data_full(G_OBJECT(cell), "written", g_strdup(value ? value : ""), g_free);
    }
    g_autoptr(GPtrArray) problems = ed_slot_problems(slot);
    ed_set_class(cell, "warning", problems->len > 0);
}

/* ---- Rows and columns ---------------------------------------------------------------------- */

static void on_remove(EdSlot *slot)
{
    if (doc_document_contains(slot->document, slot->owner))
        doc_delete(slot->document, slot->owner);
}

static GtkWidget *remover_new(Table *self, DocElement *element, const char *name)
{
    EdSlot *slot = ed_slot_new(self->slot->context, element, NULL);
    GtkWidget *button =
        ed_icon_button_new("window-close-symbolic", name, "remove", G_CALLBACK(on_remove), slot);
    ED_OWN(button, slot, ed_slot_unref);
    return ed_styled(button, "flat");
}

static void add_heading(Table *self, GtkGrid *grid, DocElement *aspect, int column)
{
    g_autofree char *title = ed_words_title(self->slot->document, aspect);
    g_autofree char *removal = g_strdup_printf(_("Remove the column “%s”"), title);
    g_autofree char *importance = g_strdup_printf(_("Importance of %s"), title);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "wrap", TRUE,
                                    "max-width-chars", 14, "hexpand", TRUE, NULL);
    GtkWidget *heading =
        ED_HBOX(2, NULL, ed_styled(label, "heading"), remover_new(self, aspect, removal));
    gtk_widget_set_hexpand(heading, FALSE);
    gtk_grid_attach(grid, heading, column, HEADINGS, 1, 1);
    GtkWidget *cell =
        cell_new(self, ed_slot_new(self->slot->context, aspect, FIELD_IMPORTANCE), importance);
    gtk_widget_set_margin_bottom(cell, 12);
    gtk_grid_attach(grid, cell, column, IMPORTANCES, 1, 1);
}

static void add_example(Table *self, GtkGrid *grid, DocElement *example, guint number)
{
    EdContext *context = self->slot->context;
    const int row = FIRST_EXAMPLE + (int)number - 1;
    g_autofree char *digits = g_strdup_printf("%u", number);
    int column = 0;
    gtk_grid_attach(grid, g_object_new(GTK_TYPE_LABEL, "label", digits, "xalign", 1.0, NULL),
                    column++, row, 1, 1);
    DOC_FOR_CHILDREN (aspect, self->slot->owner, DOC_TAGS(DOC_ASPECT)) {
        const char *key = doc_element_get(aspect, FIELD_NAME);
        g_autofree char *title = ed_words_title(self->slot->document, aspect);
        /* Translators: for screen readers. %s is the title of a column. */
        g_autofree char *name = g_strdup_printf(_("Example %u, %s"), number, title);
        if (key)
            gtk_grid_attach(
                grid,
                cell_new(self, ed_slot_new_in_child(context, example, DOC_SEEN, key, FIELD_VALUE),
                         name),
                column, row, 1, 1);
        column++;
    }
    g_autofree char *then =
        g_strdup_printf(_("Example %u, %s"), number, ed_words_field(DOC_EXAMPLE, FIELD_REF));
    g_autofree char *removal = g_strdup_printf(_("Remove example %u"), number);
    GtkWidget *choice = cell_new(self, ed_slot_new(context, example, FIELD_REF), then);
    g_object_set(choice, "margin-start", 12, "width-request", 160, NULL);
    gtk_grid_attach(grid, choice, column, row, 1, 1);
    gtk_grid_attach(grid, remover_new(self, example, removal), column + 1, row, 1, 1);
}

static void build(Table *self)
{
    g_ptr_array_set_size(self->cells, 0);
    if (ed_holds_focus(self->room))
        gtk_widget_grab_focus(self->add_row);
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 6, "halign",
                                 GTK_ALIGN_START, NULL);
    int column = 1;
    DOC_FOR_CHILDREN (aspect, self->slot->owner, DOC_TAGS(DOC_ASPECT))
        add_heading(self, grid, aspect, column++);
    GtkWidget *then = ed_text_line_new(ed_words_field(DOC_EXAMPLE, FIELD_REF), "heading");
    gtk_widget_set_margin_start(then, 12);
    gtk_grid_attach(grid, then, column, HEADINGS, 1, 1);
    if (column > 1) {
        GtkWidget *caption =
            g_object_new(GTK_TYPE_LABEL, "label", ed_words_field(DOC_ASPECT, FIELD_IMPORTANCE),
                         "margin-bottom", 12, NULL);
        gtk_grid_attach(grid, ed_styled(caption, "aside"), 0, IMPORTANCES, 1, 1);
    }
    g_autoptr(GPtrArray) examples = doc_element_children(self->slot->owner, DOC_TAGS(DOC_EXAMPLE));
    const guint first = examples->len > MOST_ROWS ? examples->len - MOST_ROWS : 0;
    for (guint i = first; i < examples->len; i++)
        add_example(self, grid, examples->pdata[i], i + 1);
    ed_box_empty(self->room);
    if (first > 0) {
        g_autofree char *words =
            g_strdup_printf(_("Only the last %u examples are shown."), MOST_ROWS);
        ed_append(self->room, ed_text_line_new(words, "aside"));
    }
    ed_append(self->room, grid);
}

static GString *describe_layout(const Table *self)
{
    GString *layout = g_string_new(NULL);
    DocElement *holder = self->slot->owner;
    DOC_FOR_CHILDREN (child, holder, DOC_TAGS(DOC_ASPECT, DOC_EXAMPLE)) {
        g_string_append_printf(layout, "%p\n", (void *)child);
        if (doc_element_tag(child) == DOC_EXAMPLE)
            continue;
        const char *name = doc_element_get(child, FIELD_NAME);
        const DocElement *declaration = ed_cell_declaration(
            self->slot->document, doc_element_first(holder, DOC_TAGS(DOC_EXAMPLE)), name);
        g_autofree char *title = ed_words_title(self->slot->document, child);
        g_string_append_printf(layout, "%s %s %d %d\n", name ? name : "", title,
                               doc_declared_type(declaration),
                               doc_element_get(declaration, FIELD_VALUES) != NULL);
    }
    return layout;
}

static gboolean refresh(gpointer data)
{
    Table *self = data;
    const EdSlot *slot = self->slot;
    self->source = 0;
    if (!doc_document_contains(slot->document, slot->owner) || !ed_has_examples(slot->owner)) {
        gtk_window_destroy(GTK_WINDOW(self->window));
        return G_SOURCE_REMOVE;
    }
    g_autoptr(GString) layout = describe_layout(self);
    if (!g_string_equal(layout, self->layout)) {
        g_string_assign(self->layout, layout->str);
        build(self);
    }
    self->is_following = TRUE;
    for (guint i = 0; i < self->cells->len; i++)
        refresh_cell(self->cells->pdata[i]);
    self->is_following = FALSE;
    g_autoptr(GPtrArray) choices = ed_examples_choices(slot->owner);
    gtk_widget_set_sensitive(self->add_row, choices->len > 0);
    g_autoptr(GPtrArray) problems = ed_examples_problems(slot->context, slot->owner);
    ed_label_show_problems(self->problems, problems);
    return G_SOURCE_REMOVE;
}

/* Not at once, since the widget that made the change may have to go. */
static void on_changed(Table *self)
{
    if (!self->source && gtk_widget_get_realized(self->window))
        self->source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, refresh, self, NULL);
}

static void on_unrealize(Table *self)
{
    g_clear_handle_id(&self->source, g_source_remove);
}

/* ---- The window ---------------------------------------------------------------------------- */

static void on_add_row(EdSlot *slot)
{
    if (doc_document_contains(slot->document, slot->owner))
        ed_examples_add_row(slot->document, slot->owner, NULL);
}

static void fill_columns(const EdSlot *slot, GPtrArray *options, const char *query)
{
    ed_examples_offer_columns(slot->document, slot->owner, options, query);
}

static void choose_column(GtkWidget *picker, const EdSlot *slot, const char *value)
{
    if (doc_document_contains(slot->document, slot->owner))
        ed_examples_add_column(slot->document, slot->owner, value);
}

static void add_keys(GtkWidget *window, DocDocument *document)
{
    static const EdCommand commands[] = {
        {"undo", G_CALLBACK(doc_document_undo)}, {"redo", G_CALLBACK(doc_document_redo)}, {0}};
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    ed_add_commands(actions, commands, document);
    gtk_widget_insert_action_group(window, "table", G_ACTION_GROUP(actions));
    GtkEventController *keys = ed_watch(window, gtk_shortcut_controller_new());
    ed_add_shortcut(keys, "Escape", "window.close");
    keys = ed_watch(window, gtk_shortcut_controller_new());
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    ed_add_shortcut(keys, "<Control>z", "table.undo");
    ed_add_shortcut(keys, "<Control><Shift>z|<Control>y", "table.redo");
}

static void free_string(GString *string)
{
    g_string_free(string, TRUE);
}

/* At least `least` pixels, and more for many rows or columns if the parent has the room. */
static int size_for(const DocElement *holder, DocTag tag, int least, int room)
{
    int size = tag == DOC_ASPECT ? 356 : 280;
    DOC_FOR_CHILDREN (child, holder, DOC_TAGS(tag))
        size += tag == DOC_ASPECT ? CELL_WIDTH + 6 : 34;
    return MAX(least, MIN(size, room - 40));
}

GtkWindow *ed_examples_window_new(GtkWindow *parent, EdContext *context, DocElement *holder)
{
    DocDocument *document = ed_context_get_document(context);
    g_autofree char *name = ed_words_title(document, holder);
    g_autofree char *title = g_strdup_printf(_("Examples for “%s”"), name);
    const int width = size_for(holder, DOC_ASPECT, 860, gtk_widget_get_width(GTK_WIDGET(parent)));
    const int height =
        size_for(holder, DOC_EXAMPLE, 480, gtk_widget_get_height(GTK_WIDGET(parent)));
    GtkWidget *window = g_object_new(ADW_TYPE_WINDOW, "title", title, "transient-for", parent,
                                     "modal", TRUE, "destroy-with-parent", TRUE, "default-width",
                                     width, "default-height", height, NULL);
    Table *self =
        ED_ATTACH(window, Table, {window, ED_VBOX(6, NULL, NULL), ed_label_new(NULL, "problem")});
    self->slot = ED_OWN(window, ed_slot_new(context, holder, NULL), ed_slot_unref);
    self->cells = ED_OWN(window, g_ptr_array_new(), g_ptr_array_unref);
    self->layout = ED_OWN(window, g_string_new(NULL), free_string);
    self->add_row = ed_button_new(_("Add an Example"), NULL, G_CALLBACK(on_add_row), self->slot);
    GtkWidget *add_column = ed_picker_show_words(
        ed_picker_new(self->slot, _("Search"), fill_columns, choose_column), _("Add a Column"));
    gtk_widget_set_hexpand(add_column, FALSE);
    gtk_widget_set_size_request(add_column, 170, -1);

    /* It has the inspector's looks. */
    GtkWidget *sheet = g_object_new(GTK_TYPE_BOX, "css-name", "inspector", "orientation",
                                    GTK_ORIENTATION_VERTICAL, "spacing", 12, "margin-start", 18,
                                    "margin-end", 18, "margin-top", 12, "margin-bottom", 18, NULL);
    ED_FILL(
        sheet,
        ed_label_new(_("Each row is a situation, and what to do in it. The row that is most like "
                       "the present is followed. Add a column for each thing that matters."),
                     "aside"),
        ED_HBOX(6, NULL, add_column, self->add_row),
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->room, "vexpand", TRUE, NULL),
        self->problems);
    adw_window_set_content(ADW_WINDOW(window), ED_VBOX(0, NULL, adw_header_bar_new(), sheet));
    add_keys(window, document);
    ed_listen_for(window, document, "changed", G_CALLBACK(on_changed), self);
    ed_listen_for(window, context, "checked", G_CALLBACK(on_changed), self);
    ED_ON(window, "unrealize", on_unrealize, self);
    if (ed_has_examples(holder))
        refresh(self);
    return GTK_WINDOW(window);
}
