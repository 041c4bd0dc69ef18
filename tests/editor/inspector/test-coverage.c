/* Holds the inspector to the format table, by using every control that it shows. */
#include "bench.h"

#include "core/document/edit/fits.h"
#include "ui/inspector/sheet/entry.h"

#define ON_THEIR_OWN DOC_NODES, DOC_LINK, DOC_FRAME, DOC_STICKY, DOC_FACULTIES, DOC_PLOT

typedef struct {
    GHashTable *original; /* The set of elements that the story began with. */
    GHashTable *lists;    /* The sorts of list whose menus have been used. */
    gboolean children[DOC_TAG_COUNT][DOC_TAG_COUNT];
    guint64 fields[DOC_TAG_COUNT];
} Reached;

/* Shows each thing that can be selected, fully unfolded. */
static void visit_sheets(Bench *bench, void (*visit)(Bench *, Reached *), Reached *reached)
{
    DocElement *story = doc_document_story(bench->document);
    for (DocElement *at = story; at; at = doc_element_next(at, story)) {
        if (doc_element_tag(at) == DOC_COMMENT || (at != story && doc_element_parent(at) != story &&
                                                   !doc_element_is(at, DOC_TAGS(ON_THEIR_OWN))))
            continue;
        ed_context_select(bench->context, at);
        bench_settle();
        bench_unfold(bench);
        visit(bench, reached);
    }
}

static void undo_all(Bench *bench)
{
    while (doc_document_get_can_undo(bench->document))
        doc_document_undo(bench->document);
    bench_settle();
}

static GtkWidget *nth(GtkWidget *root, GType type, guint index)
{
    g_autoptr(GPtrArray) widgets = bench_widgets(root, type);
    return index < widgets->len ? widgets->pdata[index] : NULL;
}

/* Clicks the row, or the first in its submenu. FALSE if there are not that many. */
static gboolean choose(GtkWidget *menu, guint index)
{
    g_autoptr(GPtrArray) rows = bench_open(menu);
    GtkWidget *row = index < rows->len ? rows->pdata[index] : NULL;
    if (row && gtk_widget_has_css_class(row, "submenu")) {
        g_signal_emit_by_name(row, "clicked");
        row =
            nth(GTK_WIDGET(gtk_menu_button_get_popover(GTK_MENU_BUTTON(menu))), GTK_TYPE_BUTTON, 1);
    }
    if (row && !g_str_equal(ed_get_name(row), "Type it instead"))
        g_signal_emit_by_name(row, "clicked");
    gtk_menu_button_popdown(GTK_MENU_BUTTON(menu));
    return row != NULL;
}

static void change(Bench *bench, GtkWidget *field, guint first_row)
{
    GtkWidget *view = nth(field, GTK_TYPE_TEXT_VIEW, 0);
    GtkWidget *entry = nth(field, GTK_TYPE_ENTRY, 0);
    GtkWidget *toggle = nth(field, GTK_TYPE_SWITCH, 0);
    if (view) {
        gtk_text_buffer_insert_at_cursor(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)), "7", -1);
        g_signal_emit_by_name(gtk_widget_get_parent(gtk_widget_get_parent(view)), "commit");
    } else if (entry) {
        gtk_editable_set_text(GTK_EDITABLE(entry), "7");
    } else if (toggle) {
        gtk_switch_set_active(GTK_SWITCH(toggle), !gtk_switch_get_active(GTK_SWITCH(toggle)));
    }
    GtkWidget *menu = nth(field, GTK_TYPE_MENU_BUTTON, 0);
    while (menu && !doc_document_get_can_undo(bench->document) && choose(menu, first_row))
        first_row++;
}

static void note_changes(const DocElement *before, const DocElement *effect, Reached *reached)
{
    const DocShape *shape = doc_shape(doc_element_tag(effect));
    for (guint i = 0; i < shape->field_count; i++) {
        const char *name = shape->fields[i].name;
        if (g_strcmp0(doc_element_get(before, name), doc_element_get(effect, name)) != 0)
            reached->fields[doc_element_tag(effect)] |= G_GUINT64_CONSTANT(1) << i;
    }
}

/* An effect's fields are the pieces of its sentence. */
static void change_each_piece(Bench *bench, Reached *reached)
{
    for (guint i = 0; nth(bench->inspector, GTK_TYPE_WIDGET, i); i++) {
        GtkWidget *piece = nth(bench->inspector, GTK_TYPE_WIDGET, i);
        if ((!gtk_widget_has_css_class(piece, "chip") &&
             !gtk_widget_has_css_class(piece, "typed-chip")) ||
            gtk_widget_get_ancestor(piece, ED_TYPE_FIELD))
            continue;
        GtkWidget *entry = piece;
        while (!ed_entry_element(entry))
            entry = gtk_widget_get_parent(entry);
        g_autoptr(DocElement) before = doc_element_copy(ed_entry_element(entry));
        for (guint row = 0; row < 3; row += 2) {
            change(bench, nth(bench->inspector, GTK_TYPE_WIDGET, i), row);
            note_changes(before, ed_entry_element(entry), reached);
            undo_all(bench);
        }
    }
}

static void change_each_field(Bench *bench, Reached *reached)
{
    for (guint i = 0; nth(bench->inspector, ED_TYPE_FIELD, i); i++) {
        EdField *field = ED_FIELD(nth(bench->inspector, ED_TYPE_FIELD, i));
        g_autoptr(EdSlot) slot = ed_slot_ref(ed_field_get_slot(field));
        guint64 bit = G_GUINT64_CONSTANT(1)
                      << (ed_slot_format(slot) - doc_shape(slot->tag)->fields);
        if ((reached->fields[slot->tag] & bit) &&
            (!slot->in_child || reached->children[doc_element_tag(slot->owner)][slot->tag]))
            continue;
        g_autofree char *before = g_strdup(ed_slot_get(slot));
        change(bench, GTK_WIDGET(field), 0);
        if (g_strcmp0(before, ed_slot_get(slot)) != 0) {
            reached->fields[slot->tag] |= bit;
            if (slot->in_child)
                reached->children[doc_element_tag(slot->owner)][slot->tag] = TRUE;
        }
        undo_all(bench);
    }
}

static void note_new_children(Bench *bench, Reached *reached)
{
    DocElement *story = doc_document_story(bench->document);
    for (DocElement *at = story; (at = doc_element_next(at, story));) {
        if (g_hash_table_contains(reached->original, at))
            continue;
        for (DocElement *part = at; part != story; part = doc_element_parent(part))
            reached->children[doc_element_tag(doc_element_parent(part))][doc_element_tag(part)] =
                TRUE;
    }
}

static void use_each_row(Bench *bench, Reached *reached, guint menu_index)
{
    DocElement *shown = ed_context_get_selected(bench->context);
    for (guint i = 0;; i++) {
        GtkWidget *menu = nth(bench->inspector, GTK_TYPE_MENU_BUTTON, menu_index);
        g_autoptr(GPtrArray) rows = bench_open(menu);
        if (i == rows->len) {
            gtk_menu_button_popdown(GTK_MENU_BUTTON(menu));
            return;
        }
        g_signal_emit_by_name(rows->pdata[i], "clicked");
        gtk_menu_button_popdown(GTK_MENU_BUTTON(menu)); /* A row may have asked for a name. */
        note_new_children(bench, reached);
        DocElement *selected = ed_context_get_selected(bench->context);
        if (doc_element_parent(selected) == shown)
            reached->children[doc_element_tag(shown)][doc_element_tag(selected)] = TRUE;
        ed_context_select(bench->context, shown);
        while (doc_document_get_can_undo(bench->document))
            doc_document_undo(bench->document);
    }
}

/* Every action has the same few lists, and each takes a while. */
static gboolean is_new_list(GtkWidget *menu, Reached *reached)
{
    const DocElement *owner = g_object_get_data(G_OBJECT(menu), "form-element");
    const char *list = g_object_get_data(G_OBJECT(gtk_widget_get_parent(menu)), "form-key");
    if (!owner || !list)
        return TRUE;
    return g_hash_table_add(reached->lists,
                            g_strdup_printf("%d %d %s %s", doc_element_tag(owner),
                                            doc_is_in_flow(owner), list, ed_get_name(menu)));
}

static void add_each_child(Bench *bench, Reached *reached)
{
    change_each_field(bench, reached);
    change_each_piece(bench, reached);
    for (guint i = 0; nth(bench->inspector, GTK_TYPE_MENU_BUTTON, i); i++) {
        GtkWidget *menu = nth(bench->inspector, GTK_TYPE_MENU_BUTTON, i);
        gboolean in_sentence = g_str_equal(ed_get_name(menu), "Add a condition") ||
                               g_str_equal(ed_get_name(menu), "Add a reason");
        if ((gtk_widget_has_css_class(menu, "add") && !in_sentence && is_new_list(menu, reached)) ||
            g_str_equal(ed_get_name(menu), "Go to…"))
            use_each_row(bench, reached, i);
    }
}

/* A line's id, the format and the identity never change. A position belongs to its node, and a
 * `with` to the parameter that its row is for. A review note stays signed as it was written. */
static gboolean is_fixed(DocTag tag, const char *field)
{
    return (doc_tags_have(DOC_TAGS(DOC_LINES), tag) && g_str_equal(field, "id")) ||
           g_str_equal(field, "format") || g_str_equal(field, "identity") ||
           (tag == DOC_REVIEW && doc_is_one_of(field, "key author date")) ||
           (tag == DOC_AT && g_str_equal(field, "ref")) ||
           (tag == DOC_WITH && g_str_equal(field, "name"));
}

/* Only an action can fail. */
static gboolean is_refused(DocTag parent, DocTag child)
{
    return child == DOC_FAIL && doc_tags_have(DOC_TAGS(DOC_INFO, DOC_PROCESS, DOC_SETUP), parent);
}

static void test_nothing_left_out(Bench *bench, gconstpointer unused)
{
    g_autoptr(GBytes) before = doc_document_to_bytes(bench->document);
    g_autoptr(GHashTable) original = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) lists = ed_table_new(NULL);
    Reached reached = {original, lists};
    DocElement *story = doc_document_story(bench->document);
    for (DocElement *at = story; at; at = doc_element_next(at, story))
        g_hash_table_add(original, at);
    visit_sheets(bench, add_each_child, &reached);

    /* The canvas makes positions; that their fields can be changed is checked here too. */
    reached.children[DOC_LAYOUT][DOC_AT] = TRUE;
    /* The story has its one arc, whose points are dragged. The window's own test does both. */
    reached.children[DOC_DIRECTOR][DOC_ARC] = reached.children[DOC_ARC][DOC_POINT] = TRUE;
    /* The window asks for a review note's words before it adds one. */
    for (DocTag tag = 0; tag < DOC_COMMENT; tag++)
        reached.children[tag][DOC_REVIEW] = TRUE;
    /* Examples have a table in a window of its own, which a button begins for a director. */
    reached.fields[DOC_EXAMPLE] = reached.fields[DOC_SEEN] = G_MAXUINT32;
    reached.children[DOC_DECISION][DOC_EXAMPLE] = reached.children[DOC_EXAMPLE][DOC_SEEN] = TRUE;
    reached.children[DOC_DIRECTOR][DOC_EXAMPLE] = reached.children[DOC_DIRECTOR][DOC_ASPECT] = TRUE;
    reached.children[DOC_EXAMPLE][DOC_NOTE] = TRUE;
    g_autoptr(GString) missing = g_string_new(NULL);
    for (DocTag tag = 0; tag < DOC_COMMENT; tag++) {
        /* Translations come from translators' files and conflicts from merges, and parts have a
         * dialog of their own. */
        if (doc_tags_have(DOC_TAGS(DOC_TRANSLATED, DOC_INCLUDE, DOC_PART, DOC_CONFLICT), tag) ||
            !support_has_element(tag))
            continue;
        const DocShape *shape = doc_shape(tag);
        for (guint i = 0; i < shape->field_count; i++) {
            if (!(reached.fields[tag] & (G_GUINT64_CONSTANT(1) << i)) &&
                !is_fixed(tag, shape->fields[i].name))
                g_string_append_printf(missing, "%s.%s ", shape->name, shape->fields[i].name);
        }
        for (DocTag child = 0; child < DOC_COMMENT; child++) {
            if (doc_tags_have(shape->children, child) && support_has_element(child) &&
                !doc_tags_have(DOC_TAGS(DOC_TRANSLATED, DOC_INCLUDE, DOC_CONFLICT), child) &&
                !reached.children[tag][child] && !is_refused(tag, child))
                g_string_append_printf(missing, "%s/%s ", shape->name, doc_shape(child)->name);
        }
    }
    g_assert_cmpstr(missing->str, ==, "");
    g_autoptr(GBytes) after = doc_document_to_bytes(bench->document);
    g_assert_true(g_bytes_equal(before, after));
}

static void check_sheet(Bench *bench, Reached *unused)
{
    int width = 0;
    gtk_widget_measure(bench->inspector, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
    g_assert_cmpint(width, <=, 320);

    g_autoptr(GPtrArray) widgets = bench_widgets(bench->inspector, GTK_TYPE_WIDGET);
    for (guint i = 0; i < widgets->len; i++) {
        GtkWidget *widget = widgets->pdata[i];
        if (GTK_IS_TEXT_VIEW(widget) || GTK_IS_SWITCH(widget) || GTK_IS_SCALE(widget) ||
            GTK_IS_ENTRY(widget) || GTK_IS_DRAWING_AREA(widget) || GTK_IS_MENU_BUTTON(widget) ||
            G_OBJECT_TYPE(widget) == GTK_TYPE_BUTTON) {
            g_assert_true(gtk_test_accessible_has_property(GTK_ACCESSIBLE(widget),
                                                           GTK_ACCESSIBLE_PROPERTY_LABEL));
            g_assert_cmpstr(ed_get_name(widget), !=, "");
        }
    }
    g_assert_false(doc_document_get_can_undo(bench->document));
}

static void test_narrow_and_named(Bench *bench, gconstpointer unused)
{
    visit_sheets(bench, check_sheet, NULL);
}

int main(int argc, char **argv)
{
    g_setenv("GTK_A11Y", "test", TRUE);
    gtk_test_init(&argc, &argv, NULL);
    adw_init();
    bench_add("/inspector/nothing-left-out", test_nothing_left_out);
    bench_add("/inspector/narrow-and-named", test_narrow_and_named);
    return g_test_run();
}
