#include "config.h"

#include "ui/inspector/sheet/entry-menu.h"

#include <glib/gi18n.h>

#include "core/document/edit/lists.h"
#include "core/modules/module.h"
#include "core/wording/sentences/sentence.h"
#include "core/wording/sentences/words.h"
#include "ui/inspector/controls/picker.h"
#include "ui/inspector/form/pane.h"

#define GROUPS DOC_IF, DOC_FOR, DOC_VARY

static DocElement *group_above(const DocElement *element)
{
    DocElement *above = doc_list_neighbour(element, -1);
    return doc_element_is(above, DOC_TAGS(GROUPS)) ? above : NULL;
}

static DocElement *group_around(const DocElement *element)
{
    return doc_element_closest(doc_element_parent(element), DOC_TAGS(GROUPS));
}

static DocElement *goal_of(const EdSlot *slot)
{
    const char *leads_to = ed_module_element(slot->tag)->leads_to;
    const char *field = slot->tag == DOC_LINK                     ? FIELD_REF
                        : leads_to                                ? leads_to
                        : doc_shape_field(slot->tag, FIELD_EVENT) ? FIELD_EVENT
                                                                  : FIELD_INFO;
    return doc_document_find(slot->document, doc_element_get(slot->owner, field));
}

static void fill(const EdSlot *slot, GPtrArray *options, const char *query)
{
    const DocElement *element = slot->owner;
    if (slot->tag == DOC_ADD || slot->tag == DOC_SET)
        ed_effect_options(slot->document, element, options);
    if (slot->tag == DOC_IF && !doc_element_first(element, DOC_TAGS(DOC_ELSE)))
        ed_options_add(options, "open", _("Say what happens otherwise"), NULL);
    if (slot->tag == DOC_FOR)
        ed_options_add(options, "open", _("Add a condition, or rename"), NULL);
    if (slot->tag == DOC_EMIT)
        ed_options_add(options, "open", _("Say whom it comes from"), NULL);
    if (slot->tag == DOC_IF && !doc_element_bool(element, FIELD_ONCE))
        ed_options_add(options, "true", ed_words_field(DOC_IF, FIELD_ONCE), NULL)->field =
            FIELD_ONCE;
    if (slot->tag == DOC_SAY)
        ed_options_add(options, "open", _("Choose the speaker"), NULL);
    if (doc_element_is(element, DOC_TAGS(DOC_LINES)))
        ed_options_add(options, "open", _("Say when it is used"), NULL);
    if (doc_element_is(element, DOC_TAGS(DOC_LINES)))
        ed_options_add(options, "review", _("Add a review note…"), NULL);
    if (goal_of(slot))
        ed_options_add(options, "follow", _("Go to it"), NULL);
    if (doc_list_neighbour(element, -1))
        ed_options_add(options, "up", _("Move up"), NULL);
    if (doc_list_neighbour(element, 1))
        ed_options_add(options, "down", _("Move down"), NULL);
    if (group_above(element))
        ed_options_add(options, "in", _("Move into the group above"), NULL);
    if (doc_element_is(element, DOC_TAGS(DOC_EFFECTS)) && group_around(element))
        ed_options_add(options, "out", _("Move out of its group"), NULL);
    if (doc_element_is(element, DOC_TAGS(DOC_EFFECTS)))
        ed_options_add(options, "duplicate", _("Duplicate"), NULL);
    ed_options_add(options, "delete", _("Delete"), NULL);
}

void ed_entry_menu_run(GtkWidget *inside, const EdSlot *slot, const char *command)
{
    DocDocument *document = slot->document;
    DocElement *element = slot->owner;
    if (!doc_document_contains(document, element))
        return;
    DocElement *parent = doc_element_parent(element);
    DocElement *above = doc_list_neighbour(element, -1);
    DocElement *below = doc_list_neighbour(element, 1);
    DocElement *group = group_around(element);
    DocElement *next_focus = NULL;

    if (g_str_equal(command, "follow")) {
        ed_context_reveal(slot->context, goal_of(slot));
    } else if (g_str_equal(command, "review")) {
        ed_context_review(slot->context, element);
    } else if (g_str_equal(command, "open") && !ed_pane_is_open(inside, ED_FOLD_ITEM, element)) {
        ed_pane_toggle(inside, ED_FOLD_ITEM, element);
    } else if (g_str_equal(command, "up") && above) {
        doc_list_move(document, element, parent, above);
    } else if (g_str_equal(command, "down") && below) {
        doc_list_move(document, below, parent, element);
    } else if (g_str_equal(command, "in") && group_above(element)) {
        doc_list_move(document, element, above, NULL);
        next_focus = element;
    } else if (g_str_equal(command, "out") && group) {
        doc_list_move(document, element, doc_element_parent(group), doc_list_neighbour(group, 1));
        next_focus = element;
    } else if (g_str_equal(command, "duplicate")) {
        next_focus = doc_list_duplicate(document, element);
    } else if (g_str_equal(command, "delete")) {
        doc_list_remove(document, element);
        next_focus = below ? below : above;
    }
    ed_pane_show(inside, next_focus, ED_SHOW_FOCUS);
}

GtkWidget *ed_entry_menu_new(EdSlot *slot)
{
    GtkWidget *picker = ed_picker_new(slot, NULL, fill, ed_entry_menu_run);
    ed_picker_show_icon(picker, "view-more-symbolic", _("Move or delete"));
    /* Tab goes by where a widget's middle is, and this should come after the sentence. */
    gtk_widget_set_valign(picker, GTK_ALIGN_FILL);
    return picker;
}
