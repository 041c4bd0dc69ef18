#include "config.h"

#include "ui/modules/planning/sheets.h"

#include <glib/gi18n.h>

#include "core/document/edit/fits.h"
#include "core/document/edit/routines.h"
#include "core/document/edit/steps.h"
#include "core/wording/sentences/words.h"
#include "ui/inspector/controls/picker.h"
#include "ui/inspector/form/widgets.h"

/* The value of a row, which no id can be. A space and the title follow. */
#define NEW_PAGE "+"

/* ---- A goal -------------------------------------------------------------------------------- */

/* A conversation whose actions have no links will do too. */
static gboolean could_hold_steps(const DocElement *page)
{
    DOC_FOR_CHILDREN (node, page, DOC_TAGS(DOC_NODES)) {
        if (!doc_could_be_step(node))
            return doc_holds_steps(page);
    }
    return TRUE;
}

static void fill_pages(const EdSlot *slot, GPtrArray *options, const char *query)
{
    ed_options_for_field(slot, options, query);
    for (guint i = options->len; i-- > 0;) {
        const EdOption *row = options->pdata[i];
        if (!could_hold_steps(doc_document_find(slot->document, row->value)))
            g_ptr_array_remove_index(options, i);
    }
    EdOption *option = ed_options_add(options, NEW_PAGE, _("New page of steps"), NULL);
    option->prompt = _("Name it, such as “What a cook can do”");
    option->is_pinned = TRUE;
}

static void choose_page(GtkWidget *picker, const EdSlot *slot, const char *value)
{
    if (!doc_document_contains(slot->document, slot->owner))
        return;
    doc_document_begin(slot->document, NULL);
    if (g_str_has_prefix(value, NEW_PAGE " "))
        value = doc_element_id(
            doc_add_step_page(slot->document, slot->owner, value + strlen(NEW_PAGE " ")));
    ed_slot_set(slot, value, NULL);
    doc_document_end(slot->document);
}

static DocElement *page_in(EdField *field)
{
    const EdSlot *slot = ed_field_get_slot(field);
    return doc_document_find(slot->document, ed_slot_get(slot));
}

static void refresh_page(GtkWidget *picker, EdField *field)
{
    const EdSlot *slot = ed_field_get_slot(field);
    const char *id = ed_slot_get(slot);
    g_autofree char *words = id ? ed_options_words(slot, id) : ed_options_unset(slot);
    ed_picker_show_value(picker, words, !id);
    ed_set_name(picker, ed_field_get_name(field));
}

static void refresh_opener(GtkWidget *button, EdField *field)
{
    gtk_widget_set_visible(button, page_in(field) != NULL);
}

static void on_open(EdField *field)
{
    if (page_in(field))
        ed_context_reveal(ed_field_get_slot(field)->context, page_in(field));
}

static void page_control(EdField *field, EdSlot *slot)
{
    GtkWidget *picker = ed_picker_new(slot, _("Search"), fill_pages, choose_page);
    GtkWidget *opener = ed_quiet_button_new(_("Go to it"));
    ED_LISTEN(opener, "clicked", on_open, field);
    ed_field_on_refresh(field, G_CALLBACK(refresh_page), picker);
    ed_field_on_refresh(field, G_CALLBACK(refresh_opener), opener);
    ed_field_add_beside(field, opener);
    ed_field_add_below(field, picker);
}

static void show_goal(EdForm *form, DocElement *card)
{
    ed_form_field(form, ed_slot_new(form->context, card, FIELD_ACHIEVES), ED_FIELD_CAPTIONED);
    g_autoptr(EdSlot) slot = ed_slot_new(form->context, card, FIELD_USING);
    ed_field_refresh(ED_FIELD(
        ED_FORM_SHOW(form, card, "steps", ed_field_new(slot, page_control, ED_FIELD_CAPTIONED))));
}

static const EdSheetSection goal_sections[] = {
    {DOC_TAGS(DOC_ACTION), N_("Goal"), "achieves using", .show = show_goal, .is_all_shown = TRUE},
    {0},
};

/* ---- A step -------------------------------------------------------------------------------- */

static gboolean lasts(DocDocument *document, const DocElement *step)
{
    return doc_card_waits(step) || doc_element_first(step, DOC_TAGS(DOC_DONE));
}

static gboolean can_fail(DocDocument *document, const DocElement *step)
{
    return doc_card_can_fail(step);
}

/* A file gives every action outside flows a type. */
static gboolean has_usual_type(DocDocument *document, const DocElement *step)
{
    return doc_element_says(step, FIELD_TYPE, "simple");
}

static const EdSheetSection step_sections[] = {
    {DOC_TAGS(DOC_ACTION), N_("Needs"), "when once"},
    {DOC_TAGS(DOC_ACTION), N_("Brings about"), "", DOC_TAGS(DOC_EFFECTS)},
    {DOC_TAGS(DOC_ACTION), N_("When it is done"), "", DOC_TAGS(DOC_DONE), .is_of_use = lasts},
    {DOC_TAGS(DOC_ACTION), N_("Effort"), "cost"},
    {DOC_TAGS(DOC_ACTION), N_("How it is done"), "moves toward speed within takes succeeds"},
    {DOC_TAGS(DOC_ACTION), N_("If it fails"), "", DOC_TAGS(DOC_FAILED), .is_of_use = can_fail},
    {DOC_TAGS(DOC_ACTION), N_("With whom or what"), "", DOC_TAGS(DOC_EACH)},
    {DOC_TAGS(DOC_ACTION), NULL, "type", .is_of_use = has_usual_type, .is_all_shown = TRUE},
    {0},
};

void ed_plan_arrange_sheet(const DocElement *element, GPtrArray *tables)
{
    if (ed_is_module_card(element) && doc_is_in_routine(element))
        g_ptr_array_insert(tables, 0, (gpointer)goal_sections);
    else if (doc_is_step(element))
        tables->pdata[0] = (gpointer)step_sections;
}
