#include "config.h"

#include "ui/inspector/sheet/file-sheet.h"

#include <glib/gi18n.h>

#include "core/document/edit/filing.h"
#include "ui/context/filing.h"
#include "ui/inspector/form/widgets.h"

static void on_clicked(EdSlot *slot, GtkWidget *button)
{
    if (doc_can_be_filed(slot->owner))
        ed_ask_for_file(button, slot->context, slot->owner);
    else
        ed_show_files(button, slot->context);
}

static GtkWidget *button_new(EdContext *context, DocElement *element)
{
    const char *label = doc_can_be_filed(element) ? _("Move to a File…") : _("Files of the Story…");
    GtkWidget *button = ed_set_name(ed_styled(gtk_button_new_with_label(label), "value"), label);
    return ED_ON(button, "clicked", on_clicked,
                 ED_OWN(button, ed_slot_new(context, element, NULL), ed_slot_unref));
}

static void show_file(EdForm *form, DocElement *element)
{
    g_autofree char *name = ed_file_of(form->document, element);
    ed_form_label(form, element, "file", NULL, name);
    ED_FORM_SHOW(form, element, "filing", button_new(form->context, element));
}

static gboolean is_among_files(DocDocument *document, const DocElement *element)
{
    return doc_document_parts(document)->len > 1 &&
           (doc_can_be_filed(element) || !doc_element_parent(element));
}

const EdSheetSection ed_file_sections[] = {
    {DOC_TAGS(DOC_STORY, DOC_VARIABLE, DOC_KIND, DOC_CHARACTER, DOC_PLACES, DOC_PAGES, DOC_INFO,
              DOC_EVENT, DOC_PROCESS, DOC_UNOWNED, DOC_FUNCTION, DOC_THINGS),
     N_("File"), "", .show = show_file, .is_of_use = is_among_files},
    {0},
};
