/* The controls for expressions, and for lines with expressions in them. */
#include "config.h"

#include "inspector/field.h"

#include <glib/gi18n.h>

#include "inspector/completion.h"
#include "inspector/picker.h"
#include "inspector/row.h"
#include "inspector/scope.h"
#include "inspector/widgets.h"
#include "studio/words-phrase.h"

/* An option's value that no expression can be. */
#define TYPE_IT "?"

typedef struct {
    GtkWidget *typed; /* The box, and its menu of values to insert. */
    EdTextBox *box;
    GtkWidget *menu; /* In their place, where one choice makes the whole expression. */
    gboolean wants_typing;
} Parts;

static Parts *parts_around(gpointer widget)
{
    return g_object_get_data(G_OBJECT(gtk_widget_get_ancestor(widget, ED_TYPE_FIELD)), "parts");
}

static gboolean is_line(const EdSlot *slot)
{
    return ed_slot_format(slot)->type == DOC_FIELD_LINE;
}

static gboolean is_one_choice(const EdSlot *slot)
{
    const DocElement *declaration = ed_scope_declaration(slot);
    TroupeType type = ed_scope_expected(slot);
    if (slot->tag == DOC_FUNCTION)
        return FALSE;
    return ed_slot_is_place(slot) || type == TROUPE_TYPE_CHARACTER ||
           (declaration && (type == TROUPE_TYPE_BOOL || doc_element_get(declaration, "values")));
}

/* NULL if words would say nothing that the text itself does not. */
static char *phrase_of(const EdSlot *slot, const char *text)
{
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *root = is_line(slot) ? NULL : ed_phrase_parse(text, &parse);
    if (root && ed_phrase_is(root, TROUPE_SYNTAX_UNARY, "-"))
        root = root->first;
    if (!is_line(slot) && (!root || root->kind == TROUPE_SYNTAX_NUMBER))
        return NULL;

    DocDocument *document = slot->document;
    char *phrase = is_line(slot)                        ? ed_words_line(document, text)
                   : g_str_equal(slot->field, "weight") ? ed_words_weight(document, text)
                   : ed_scope_expected(slot) == TROUPE_TYPE_BOOL
                       ? ed_words_condition(document, text)
                       : ed_words_expression(document, text);
    if (g_ascii_strcasecmp(phrase, text) == 0)
        g_clear_pointer(&phrase, g_free);
    return phrase;
}

static void refresh(EdField *field)
{
    const EdSlot *slot = ed_field_get_slot(field);
    Parts *parts = parts_around(field);
    const char *text = ed_slot_get(slot);
    g_autofree char *unset = ed_options_unset(slot);
    ed_text_box_refresh(parts->box, ed_field_get_name(field), unset);

    gboolean use_menu =
        is_one_choice(slot) && !parts->wants_typing && !ed_holds_focus(parts->typed);
    gtk_widget_set_visible(parts->typed, !use_menu);
    gtk_widget_set_visible(parts->menu, use_menu);
    if (use_menu) {
        g_autofree char *words = ed_words_expression(slot->document, text);
        ed_picker_show_value(parts->menu,
                             text     ? words
                             : *unset ? unset
                                      : _("choose a value"),
                             !text);
        ed_set_name(parts->menu, ed_field_get_name(field));
    } else if (text) {
        g_autofree char *phrase = phrase_of(slot, text);
        if (phrase)
            ed_field_explain(field, phrase);
    }
}

static void fill_whole(const EdSlot *slot, GPtrArray *options, const char *query)
{
    if (!ed_slot_format(slot)->required && ed_slot_get(slot))
        ed_options_add(options, "", _("Leave it empty"), ed_words_unset(slot->tag, slot->field));
    ed_options_for_expression(slot, options, query);
    ed_options_add(options, TYPE_IT, _("Type it instead"), NULL)->is_pinned = TRUE;
}

static void choose_whole(GtkWidget *picker, const EdSlot *slot, const char *value)
{
    if (!g_str_equal(value, TYPE_IT)) {
        ed_slot_set(slot, value, NULL);
        return;
    }
    Parts *parts = parts_around(picker);
    parts->wants_typing = TRUE;
    gtk_widget_set_visible(parts->typed, TRUE);
    gtk_widget_grab_focus(GTK_WIDGET(parts->box));
    ed_field_refresh(ED_FIELD(gtk_widget_get_ancestor(picker, ED_TYPE_FIELD)));
}

/* A value chosen after a finished expression adds to a condition, multiplies a weight, and
 * replaces anything else. */
static char *joined(const EdSlot *slot, GtkTextBuffer *buffer, const char *value)
{
    GtkTextIter start;
    GtkTextIter end;
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *root = ed_phrase_parse(ed_slot_get(slot), &parse);
    if (gtk_text_buffer_get_selection_bounds(buffer, &start, &end) || !root)
        return g_strdup(value);

    gtk_text_buffer_get_bounds(buffer, &start, &end);
    gtk_text_buffer_select_range(buffer, &start, &end);
    gboolean is_condition = ed_scope_expected(slot) == TROUPE_TYPE_BOOL;
    gboolean is_weight = g_str_equal(slot->field, "weight");
    if (!is_condition && !is_weight)
        return g_strdup(value);
    gboolean is_loose = root->kind == TROUPE_SYNTAX_BINARY &&
                        (g_str_equal(root->text, "or") || strchr("+-", root->text[0]));
    return g_strdup_printf(is_loose ? "(%s) %s %s" : "%s %s %s", ed_slot_get(slot),
                           is_condition ? "and" : "*", value);
}

static void insert_value(GtkWidget *picker, const EdSlot *slot, const char *value)
{
    EdTextBox *box = parts_around(picker)->box;
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(ed_text_box_get_view(box));
    g_autofree char *text =
        is_line(slot) ? g_strdup_printf("{%s}", value) : joined(slot, buffer, value);
    ed_text_box_type(box, text);
}

void ed_expression_control(EdField *field, EdSlot *slot)
{
    Parts *parts = g_new0(Parts, 1);
    g_object_set_data_full(G_OBJECT(field), "parts", parts, g_free);

    parts->box = ed_text_box_new(slot, ED_TEXT_LINE);
    gtk_widget_set_hexpand(GTK_WIDGET(parts->box), TRUE);
    ed_set_class(GTK_WIDGET(parts->box), "formula", !is_line(slot));
    GtkWidget *insert = ed_picker_new(slot, _("Search"), ed_options_for_expression, insert_value);
    g_autofree char *name =
        ed_scope_expected(slot) == TROUPE_TYPE_BOOL
            ? g_strdup(_("Add a condition"))
            : g_strdup_printf(_("Insert a value in “%s”"), ed_words_field(slot->tag, slot->field));
    ed_picker_show_icon(insert, "list-add-symbolic", name);

    parts->typed = ed_row_new();
    gtk_widget_add_css_class(parts->typed, "typed");
    gtk_box_append(GTK_BOX(parts->typed), GTK_WIDGET(parts->box));
    gtk_box_append(GTK_BOX(parts->typed), insert);
    ed_completion_attach(parts->box, slot);
    parts->menu = ed_picker_new(slot, _("Search"), fill_whole, choose_whole);

    ed_field_add_below(field, parts->typed);
    ed_field_add_below(field, parts->menu);
    ed_field_on_refresh(field, G_CALLBACK(refresh), field);
}
