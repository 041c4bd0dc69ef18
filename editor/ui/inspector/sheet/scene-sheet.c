#include "config.h"

#include "ui/inspector/sheet/scene-sheet.h"

#include <glib/gi18n.h>

#include "core/document/edit/children.h"
#include "core/document/edit/declarations.h"
#include "core/document/edit/fits.h"
#include "core/document/edit/scenes.h"
#include "core/modules/module.h"
#include "core/wording/sentences/words.h"
#include "ui/inspector/controls/scene-controls.h"
#include "ui/inspector/form/pane.h"
#include "ui/inspector/form/rules.h"
#include "ui/inspector/form/widgets.h"
#include "ui/inspector/sheet/entry.h"
#include "ui/inspector/sheet/list.h"

gboolean ed_has_scene_sheet(const DocElement *element)
{
    return doc_element_is(element, DOC_TAGS(DOC_FLOWS, DOC_NODES, DOC_LINK)) &&
           doc_is_in_scene(element);
}

static void show_field(EdForm *form, DocElement *element, const char *field, EdFieldStyle style)
{
    ed_form_field(form, ed_slot_new(form->context, element, field), style);
}

/* ---- The scene ----------------------------------------------------------------------------- */

static GtkWidget *play_button_new(void)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", _("Play This Scene"), "action-name",
                                     "preview.play-scene", NULL);
    return ed_set_name(ed_styled(button, "suggested-action"), _("Play This Scene"));
}

static void show_play(EdForm *form, DocElement *scene)
{
    const gboolean opens =
        doc_element_says(doc_document_story(form->document), FIELD_START, doc_element_id(scene));
    ED_FORM_SHOW(form, scene, "play", play_button_new());
    ed_form_label(form, scene, "opens", "aside",
                  opens ? _("The story opens with this scene.") : NULL);
}

static void fill_roles(const EdSlot *slot, GPtrArray *options, const char *query)
{
    ed_offer_newcomers(slot, options);
    ed_options_add(options, "", _("Anyone who fits"),
                   _("A role that is cast when the scene begins"));
}

static void add_role(GtkWidget *picker, const EdSlot *slot, const char *value)
{
    if (!doc_document_contains(slot->document, slot->owner))
        return;
    if (*value)
        ed_pane_show(picker, ed_cast_newcomer(slot, value), ED_SHOW_FOCUS);
    else
        ed_pane_show(picker, ed_rules_add(slot->context, slot->owner, DOC_ROLE, NULL),
                     ED_SHOW_WRITE);
}

static void show_roles(EdForm *form, DocElement *scene)
{
    g_autoptr(EdSlot) slot = ed_slot_new(form->context, scene, NULL);
    DOC_FOR_CHILDREN (role, scene, DOC_TAGS(DOC_ROLE))
        ed_entry_show(form, role);
    ed_list_show_adder(form, slot, _("Add someone"), _("Search"), fill_roles, add_role);
}

/* ---- A card -------------------------------------------------------------------------------- */

DocElement *ed_lead_line(const DocElement *card)
{
    DocElement *first = doc_element_is(card, DOC_TAGS(DOC_ACTION)) && doc_is_in_scene(card)
                            ? doc_element_first(card, DOC_TAGS(DOC_EFFECTS))
                            : NULL;
    return doc_element_is(first, DOC_TAGS(DOC_LINES)) ? first : NULL;
}

static void on_write_line(EdSlot *slot, GtkWidget *button)
{
    if (!doc_document_contains(slot->document, slot->owner))
        return;
    const DocElement *first = doc_element_first(slot->owner, DOC_TAGS(DOC_EFFECTS));
    DocElement *line = doc_child_new(slot->document, slot->owner, DOC_SAY, NULL);
    doc_document_insert(slot->document, slot->owner, first ? (int)doc_element_index(first) : -1,
                        line);
    ed_pane_show(button, line, ED_SHOW_WRITE);
}

static GtkWidget *line_button_new(EdContext *context, DocElement *card)
{
    g_autoptr(EdSlot) slot = ed_slot_new(context, card, NULL);
    GtkWidget *button =
        ed_set_name(gtk_button_new_with_label(_("Write a line")), _("Write a line"));
    return ED_ON(button, "clicked", on_write_line, ed_slot_keep(slot, button));
}

static void show_speech(EdForm *form, DocElement *card)
{
    DocElement *line = ed_lead_line(card);
    show_field(form, card, FIELD_BY, ED_FIELD_CAPTIONED);
    if (line)
        ed_entry_show(form, line);
    else if (!doc_element_seek(card, card, DOC_TAGS(DOC_LINES)))
        ED_FORM_SHOW(form, card, "write", line_button_new(form->context, card));
    show_field(form, card, FIELD_LABEL, ED_FIELD_CAPTIONED);
    if (line)
        show_field(form, line, FIELD_MOOD, ED_FIELD_CAPTIONED);
}

static void show_lock(EdForm *form, DocElement *link)
{
    show_field(form, link, FIELD_SHOWN, ED_FIELD_CAPTIONED);
    if (doc_element_get(link, FIELD_HINT) || doc_field_fits(form->document, link, FIELD_HINT))
        show_field(form, link, FIELD_HINT, ED_FIELD_CAPTIONED);
}

/* An option and the menu's link to it are one thing to the designer. */
static void show_conditions(EdForm *form, DocElement *card)
{
    DocElement *link = doc_option_link(card);
    const gboolean is_on_link = doc_element_get(link, FIELD_WHEN) != NULL;
    if (is_on_link)
        show_field(form, link, FIELD_WHEN, ED_FIELD_BARE);
    if (!is_on_link || doc_element_get(card, FIELD_WHEN))
        show_field(form, card, FIELD_WHEN, is_on_link ? ED_FIELD_CAPTIONED : ED_FIELD_BARE);
    show_field(form, card, FIELD_ONCE, ED_FIELD_CAPTIONED);
    if (link)
        show_lock(form, link);
}

static gboolean can_fail(DocDocument *document, const DocElement *card)
{
    return doc_element_get(card, FIELD_SUCCEEDS) || ed_modules_fail_card(card);
}

static gboolean chooses_someone(DocDocument *document, const DocElement *card)
{
    return doc_element_first(card, DOC_TAGS(DOC_EACH)) != NULL;
}

static gboolean chooses_by_itself(DocDocument *document, const DocElement *node)
{
    const DocElement *first = doc_element_first(node, DOC_TAGS(DOC_LINK));
    return !doc_element_get(node, FIELD_ASKS) &&
           (doc_element_tag(node) == DOC_DECISION ||
            (first && doc_element_after(first, DOC_TAGS(DOC_LINK)) &&
             !doc_element_get(node, FIELD_SUCCEEDS)));
}

/* ---- A link -------------------------------------------------------------------------------- */

static gboolean is_option(DocDocument *document, const DocElement *link)
{
    return doc_element_get(doc_element_parent(link), FIELD_ASKS) &&
           g_str_equal(doc_element_value(link, FIELD_ON), "done");
}

static gboolean is_drawn(DocDocument *document, const DocElement *link)
{
    const DocElement *from = doc_element_parent(link);
    return chooses_by_itself(document, from) && !doc_element_says(from, FIELD_PICK, "first");
}

const EdSheetSection ed_scene_sections[] = {
    {DOC_TAGS(DOC_SCENE), NULL, "", .show = show_play},
    {DOC_TAGS(DOC_SCENE), N_("Who is in it"), "", DOC_TAGS(DOC_ROLE), show_roles,
     .is_all_shown = TRUE},
    {DOC_TAGS(DOC_SCENE), N_("Starts from"), "root"},
    {DOC_TAGS(DOC_SCENE), N_("On this page"), "", DOC_TAGS(DOC_NODES)},
    {DOC_TAGS(DOC_SCENE), N_("Details that come with it"), "", DOC_TAGS(DOC_PARAM)},

    {DOC_TAGS(DOC_ACTION), NULL, "by label", .show = show_speech, .is_all_shown = TRUE},
    {DOC_TAGS(DOC_ACTION), N_("What happens"), "", DOC_TAGS(DOC_EFFECTS)},
    {DOC_TAGS(DOC_ACTION), N_("Possible when"), "when once", .show = show_conditions,
     .is_all_shown = TRUE},
    {DOC_TAGS(DOC_ACTION), N_("Before it goes on"), "succeeds runs", DOC_TAGS(DOC_WITH)},
    {DOC_TAGS(DOC_ACTION), N_("If it fails"), "", DOC_TAGS(DOC_FAILED), .is_of_use = can_fail},
    {DOC_TAGS(DOC_ACTION), N_("Then"), "asks", DOC_TAGS(DOC_LINK)},
    {DOC_TAGS(DOC_ACTION), N_("With whom"), "", DOC_TAGS(DOC_EACH), .is_of_use = chooses_someone},

    {DOC_TAGS(DOC_DECISION), N_("Who chooses"), "asks"},
    {DOC_TAGS(DOC_DECISION), N_("Options"), "", DOC_TAGS(DOC_LINK)},
    {DOC_TAGS(DOC_NODES), N_("How to choose"), "pick", .is_of_use = chooses_by_itself},

    {DOC_TAGS(DOC_LINK), N_("Leads to"), "ref on", DOC_TAGS(DOC_WITH)},
    {DOC_TAGS(DOC_LINK), N_("Possible when"), "when fallback"},
    {DOC_TAGS(DOC_LINK), NULL, "shown hint", .is_of_use = is_option},
    {DOC_TAGS(DOC_LINK), N_("How likely"), "weight", .is_of_use = is_drawn},
    {0},
};
