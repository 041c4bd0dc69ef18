#include "config.h"

#include "ui/inspector/sheet/uses-sheet.h"

#include <glib/gi18n.h>

#include "ui/context/places.h"
#include "ui/inspector/form/widgets.h"

/* Only now, since it takes a look at the whole story. */
static void on_opening(GtkMenuButton *button, gpointer data)
{
    const EdSlot *slot = data;
    GtkPopover *popover = gtk_menu_button_get_popover(button);
    ed_places_show_subject(popover, slot->context, slot->owner);
    ed_popover_keep_in_view(popover);
}

static GtkWidget *button_new(EdContext *context, DocElement *subject)
{
    const char *label = doc_element_is(subject, DOC_TAGS(DOC_VARIABLE, DOC_ATTRIBUTES))
                            ? _("What sets and reads it")
                        : doc_element_tag(subject) == DOC_CHARACTER    ? _("Where they come up")
                        : doc_element_is(subject, DOC_TAGS(DOC_PAGES)) ? _("What leads here")
                                                                       : _("Where it is used");
    GtkWidget *button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "label", label, "popover", gtk_popover_new(), NULL);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), on_opening,
                                          ed_slot_new(context, subject, NULL),
                                          (GDestroyNotify)ed_slot_unref);
    return ed_set_name(ed_styled(button, "value"), label);
}

void ed_uses_show(EdForm *form, DocElement *subject)
{
    ED_FORM_SHOW(form, subject, "uses", button_new(form->context, subject));
}

const EdSheetSection ed_uses_sections[] = {
    {DOC_TAGS(DOC_VARIABLE, DOC_ATTRIBUTES, DOC_CHARACTER, DOC_PAGES), N_("Uses"), "game",
     .show = ed_uses_show},
    {0},
};
