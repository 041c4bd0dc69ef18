#include "config.h"

#include "ui/modules/judging/sheets.h"

#include <glib/gi18n.h>

#include "core/modules/judging/shape.h"
#include "core/modules/judging/table.h"
#include "core/wording/sentences/menu.h"
#include "ui/inspector/controls/curve.h"
#include "ui/inspector/form/widgets.h"
#include "ui/inspector/sheet/uses-sheet.h"
#include "ui/modules/judging/table-window.h"

/* The value of its row in the menu, which no way of choosing is. */
#define BY_EXAMPLE "+"

/* ---- How to choose ------------------------------------------------------------------------- */

static void open_table(GtkWidget *from, const EdSlot *slot)
{
    if (!doc_document_contains(slot->document, slot->owner))
        return;
    GtkWindow *parent = GTK_WINDOW(gtk_widget_get_root(from));
    ed_examples_begin(slot->document, slot->owner);
    gtk_window_present(ed_examples_window_new(parent, slot->context, slot->owner));
}

static void fill_ways(const EdSlot *slot, GPtrArray *options, const char *query)
{
    ed_options_for_field(slot, options, query);
    ed_options_add(options, BY_EXAMPLE, _("by example"), _("As in the most similar situation"))
        ->is_current = ed_has_examples(slot->owner);
}

static void choose_way(GtkWidget *picker, const EdSlot *slot, const char *value)
{
    if (g_str_equal(value, BY_EXAMPLE)) {
        open_table(picker, slot);
        return;
    }
    const gboolean had_examples =
        doc_document_contains(slot->document, slot->owner) && ed_has_examples(slot->owner);
    doc_document_begin(slot->document, NULL);
    if (had_examples) {
        ed_examples_remove(slot->document, slot->owner);
        ed_context_message(slot->context, _("The examples were removed. Undo brings them back."));
    }
    ed_options_choose(slot, value);
    doc_document_end(slot->document);
}

static void refresh_way(GtkWidget *picker, EdField *field)
{
    const EdSlot *slot = ed_field_get_slot(field);
    g_autofree char *words =
        ed_has_examples(slot->owner)
            ? g_strdup(_("by example"))
            : ed_options_words(slot, doc_element_value(slot->owner, slot->field));
    ed_picker_show_value(picker, words, FALSE);
    ed_set_name(picker, ed_field_get_name(field));
}

static void way_control(EdField *field, EdSlot *slot)
{
    GtkWidget *picker = ed_picker_new(slot, NULL, fill_ways, choose_way);
    ed_field_on_refresh(field, G_CALLBACK(refresh_way), picker);
    ed_field_add_below(field, picker);
}

EdControl ed_judging_control_for(const EdSlot *slot)
{
    return ed_slot_is(slot, DOC_TAGS(DOC_DECISION), FIELD_PICK) ? way_control : NULL;
}

/* ---- Examples ------------------------------------------------------------------------------ */

static void on_open(EdSlot *slot, GtkWidget *button)
{
    open_table(button, slot);
}

static void show_opener(EdForm *form, DocElement *holder)
{
    GtkWidget *button = ed_form_keep(form, holder, "table");
    if (!button) {
        g_autoptr(EdSlot) slot = ed_slot_new(form->context, holder, NULL);
        button = ed_form_add(form, holder, "table", gtk_button_new());
        ED_ON(button, "clicked", on_open, ed_slot_keep(slot, button));
    }
    const char *label =
        ed_has_examples(holder) ? _("Open the Table") : _("Choose Plots by Example");
    gtk_button_set_label(GTK_BUTTON(button), label);
    ed_set_name(button, label);
    g_autoptr(GPtrArray) problems = ed_examples_problems(form->context, holder);
    ed_label_show_problems(ed_form_label(form, holder, "troubles", "problem", NULL), problems);
}

static gboolean has_table(DocDocument *document, const DocElement *holder)
{
    return ed_has_examples(holder);
}

static gboolean could_have_table(DocDocument *document, const DocElement *director)
{
    g_autoptr(GPtrArray) plots = ed_examples_choices(director);
    return plots->len > 1 && !ed_has_examples(director);
}

static gboolean keeps_choices(DocDocument *document, const DocElement *decision)
{
    return ed_has_examples(decision) && doc_element_number(decision, FIELD_KEEPS) > 0;
}

static gboolean could_keep_choices(DocDocument *document, const DocElement *decision)
{
    return ed_has_examples(decision) && !keeps_choices(document, decision);
}

static void fill_columns(const EdSlot *slot, GPtrArray *options, const char *query)
{
    g_autoptr(GPtrArray) values = ed_options_new();
    ed_examples_offer_columns(slot->document, slot->owner, values, query);
    for (guint i = 0; i < values->len; i++) {
        EdOption *value = values->pdata[i];
        ed_list_offer(options, DOC_ASPECT, value->value, value->title, value->detail)->group =
            g_steal_pointer(&value->group);
    }
}

DocElement *ed_judging_add_entry(EdContext *context, DocElement *parent, DocTag tag,
                                 const char *about)
{
    return tag == DOC_ASPECT && about
               ? ed_examples_add_column(ed_context_get_document(context), parent, about)
               : NULL;
}

/* ---- Soft ranges --------------------------------------------------------------------------- */

static void on_shaped(GtkWidget *curve, GArray *points)
{
    const EdSlot *slot = g_object_get_data(G_OBJECT(curve), "slot");
    g_autofree char *merge_key = g_strdup_printf("shape %p", (void *)curve);
    if (!points)
        doc_document_seal(slot->document);
    else if (doc_document_contains(slot->document, slot->owner))
        ed_range_draw(slot->document, slot->owner, points, merge_key);
}

static void on_shape_chosen(EdSlot *slot, GtkWidget *toggle)
{
    const EdRangeShape shape = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(toggle), "shape"));
    if (doc_document_contains(slot->document, slot->owner) && shape != ed_range_shape(slot->owner))
        ed_range_reshape(slot->document, slot->owner, shape);
}

static GtkWidget *shapes_new(EdContext *context, DocElement *range)
{
    static const char *const labels[] = {
        /* Translators: for which values a soft range is so. */
        [ED_RANGE_LOW] = NC_("range", "Low"),
        [ED_RANGE_MIDDLE] = NC_("range", "Middle"),
        [ED_RANGE_HIGH] = NC_("range", "High"),
    };
    g_autoptr(EdSlot) slot = ed_slot_new(context, range, NULL);
    GtkWidget *box = ED_HBOX(0, "linked", NULL);
    for (int shape = 0; shape < ED_RANGE_ALL; shape++) {
        GtkWidget *toggle = ed_add_toggle(box, g_dpgettext2(NULL, "range", labels[shape]));
        g_object_set_data(G_OBJECT(toggle), "shape", GINT_TO_POINTER(shape));
        gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(toggle))),
                                PANGO_ELLIPSIZE_END);
        ED_ON(ed_expanded(toggle), "clicked", on_shape_chosen, ed_slot_keep(slot, toggle));
    }
    return box;
}

static void show_shape(EdForm *form, DocElement *range)
{
    GtkWidget *toggle = gtk_widget_get_first_child(
        ED_FORM_SHOW(form, range, "shapes", shapes_new(form->context, range)));
    for (EdRangeShape shape = 0; toggle; shape++, toggle = gtk_widget_get_next_sibling(toggle))
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(toggle), shape == ed_range_shape(range));

    GtkWidget *curve = ed_form_keep(form, range, "shape");
    if (!curve) {
        g_autoptr(EdSlot) slot = ed_slot_new(form->context, range, NULL);
        curve = ed_form_add(form, range, "shape", ed_curve_new(on_shaped));
        g_object_set_data(G_OBJECT(curve), "slot", ed_slot_keep(slot, curve));
        ed_curve_fix_heights(curve);
    }
    const char *value = doc_element_get(range, FIELD_OF);
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *root = ed_syntax_parse(value, &parse);
    double limits[2];
    const gboolean has_limits = root && ed_limits_of(form->document, root, &limits[0], &limits[1]);
    g_autoptr(GArray) points = ed_range_points(range);
    g_autofree char *cause = ed_words_expression(form->document, value);
    ed_curve_show(curve, points, cause, has_limits ? limits : NULL, FALSE);
    ed_curve_set_captions(curve, C_("range", "The point is at"), NULL);
}

static gboolean has_two_edges(DocDocument *document, const DocElement *range)
{
    return ed_range_shape(range) == ED_RANGE_MIDDLE;
}

static gboolean has_one_edge(DocDocument *document, const DocElement *range)
{
    return !has_two_edges(document, range);
}

const EdSheetSection ed_judging_sections[] = {
    {DOC_TAGS(DOC_DECISION, DOC_DIRECTOR), N_("Examples"), "", DOC_TAGS(DOC_ASPECT), show_opener,
     has_table},
    {DOC_TAGS(DOC_DIRECTOR), NULL, "", .show = show_opener, .is_of_use = could_have_table},
    {DOC_TAGS(DOC_DECISION), NULL, "keeps well", .is_of_use = keeps_choices},
    {DOC_TAGS(DOC_DECISION), NULL, "keeps", .is_of_use = could_keep_choices},
    {DOC_TAGS(DOC_ASPECT), NULL, "is importance"},
    {DOC_TAGS(DOC_RANGE), N_("Goes by"), "of"},
    {DOC_TAGS(DOC_RANGE), N_("How far it is so"), "from to soft above", .show = show_shape,
     .is_of_use = has_two_edges},
    {DOC_TAGS(DOC_RANGE), N_("How far it is so"), "from to soft", .show = show_shape,
     .is_of_use = has_one_edge},
    {DOC_TAGS(DOC_RANGE), N_("Uses"), "", .show = ed_uses_show},
    {0},
};

const EdAdder ed_judging_adders[] = {
    {DOC_TAGS(DOC_ASPECT), N_("Add something that matters"), N_("Search"), fill_columns},
    {0},
};
