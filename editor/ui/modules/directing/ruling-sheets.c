#include "config.h"

#include "ui/modules/directing/ruling-sheets.h"

#include <glib/gi18n.h>

#include "core/document/edit/declarations.h"
#include "core/modules/directing/rulings.h"
#include "core/wording/sentences/words.h"

/* The row that makes something new. No id can be this, and any name follows it. */
#define MAKE_NEW "+"

gboolean ed_may_have_stand_in(DocDocument *document, const DocElement *action)
{
    return doc_element_get(action, FIELD_INSTEAD) || ed_story_has_safeguards(document);
}

gboolean ed_may_be_in_contest(DocDocument *document, const DocElement *action)
{
    return doc_element_get(action, FIELD_OPPOSES) || doc_element_get(action, FIELD_MOTIVES) ||
           doc_element_first(doc_document_story(document), DOC_TAGS(DOC_MOTIVE));
}

gboolean ed_has_onlookers(DocDocument *document, const DocElement *element)
{
    return doc_element_first(doc_element_closest(element, DOC_TAGS(DOC_EVENT)),
                             DOC_TAGS(DOC_ONLOOKER)) != NULL;
}

gboolean ed_can_be_put_right(DocDocument *document, const DocElement *safeguard)
{
    return doc_element_get(safeguard, FIELD_USING) != NULL;
}

/* ---- Fields' menus ------------------------------------------------------------------------- */

static void offer_none(const EdSlot *slot, GPtrArray *options)
{
    g_autofree char *words = ed_options_unset(slot);
    ed_options_add(options, "", words, NULL);
}

static void fill_stand_ins(const EdSlot *slot, GPtrArray *options, const char *query)
{
    ed_options_add_elements(options, slot->document, DOC_TAGS(DOC_ACTION), slot->owner);
    for (guint i = options->len; i-- > 0;) {
        const EdOption *option = options->pdata[i];
        if (!ed_can_stand_in(slot->owner, doc_document_find(slot->document, option->value)))
            g_ptr_array_remove_index(options, i);
    }
    offer_none(slot, options);
    ed_options_add(options, MAKE_NEW, _("A new card"), _("It happens in this one’s place"));
    for (guint i = 0; i < 2; i++)
        g_ptr_array_insert(options, 0, g_ptr_array_steal_index(options, options->len - 1));
}

static void choose_stand_in(GtkWidget *picker, const EdSlot *slot, const char *value)
{
    if (!g_str_equal(value, MAKE_NEW)) {
        ed_options_choose(slot, value);
    } else if (doc_document_contains(slot->document, slot->owner)) {
        DocElement *stand_in = ed_add_stand_in(slot->document, slot->owner);
        ed_context_reveal(slot->context, stand_in);
        ed_context_write(slot->context, stand_in);
    }
}

static void fill_motives(const EdSlot *slot, GPtrArray *options, const char *query)
{
    ed_options_for_field(slot, options, query);
    EdOption *option = ed_options_add(options, MAKE_NEW, _("New motive"), NULL);
    option->prompt = _("Name it, such as “Greed”");
    option->is_pinned = TRUE;
}

static void choose_motive(GtkWidget *picker, const EdSlot *slot, const char *value)
{
    if (!g_str_has_prefix(value, MAKE_NEW))
        ed_options_choose(slot, value);
    else if (value[strlen(MAKE_NEW)] && doc_document_contains(slot->document, slot->owner))
        ed_add_motive(slot->document, slot->owner, value + strlen(MAKE_NEW " "));
}

/* They may be on any page, and two may well make the same attempt. */
static void fill_attempts(const EdSlot *slot, GPtrArray *options, const char *query)
{
    g_auto(GStrv) chosen = ed_split_words(ed_slot_get(slot));
    offer_none(slot, options);
    ed_options_add_elements(options, slot->document, DOC_TAGS(DOC_ACTION), slot->owner);
    for (guint i = 1; i < options->len; i++) {
        EdOption *option = options->pdata[i];
        if (g_strv_contains((const char *const *)chosen, option->value))
            ed_option_tick(option);
    }
}

static void fill_parts(const EdSlot *slot, GPtrArray *options, const char *query)
{
    offer_none(slot, options);
    DOC_FOR_CHILDREN (onlooker, doc_element_parent(slot->owner), DOC_TAGS(DOC_ONLOOKER)) {
        const char *name = doc_element_get(onlooker, FIELD_NAME);
        g_autofree char *detail = ed_ruling_detail(slot->document, onlooker);
        if (name)
            ed_options_add(options, name, name, detail);
    }
}

const EdModuleMenu ed_ruling_menus[] = {
    {DOC_ACTION, FIELD_INSTEAD, fill_stand_ins, choose_stand_in},
    {DOC_ACTION, FIELD_MOTIVES, fill_motives, choose_motive},
    {DOC_ACTION, FIELD_OPPOSES, fill_attempts},
    {DOC_LINK, FIELD_AS, fill_parts},
    {0},
};

/* ---- Adding -------------------------------------------------------------------------------- */

static EdOption *offer_onlooker(GPtrArray *options, const char *title)
{
    EdOption *option =
        ed_list_offer(options, DOC_ONLOOKER, NULL, title, _("Someone with reactions of their own"));
    option->prompt = _("Name it, such as “Victim”");
    return option;
}

static void fill_onlookers(const EdSlot *slot, GPtrArray *options, const char *query)
{
    DOC_FOR_CHILDREN (detail, slot->owner, DOC_TAGS(DOC_PARAM)) {
        g_autofree char *name = ed_words_title(slot->document, detail);
        g_autofree char *words = g_strdup_printf(_("The one who is %s"), name);
        if (doc_declared_type(detail) == TROUPE_TYPE_CHARACTER &&
            !doc_element_find(slot->owner, DOC_ONLOOKER, name))
            ed_list_offer(options, DOC_ONLOOKER, name, words, NULL);
    }
    offer_onlooker(options, _("Someone else"))->is_pinned = TRUE;
}

static void offer_safeguard(DocDocument *document, const DocElement *scene, GPtrArray *options)
{
    g_autofree char *title = ed_words_title(document, scene);
    g_autofree char *words = g_strdup_printf(_("Until “%s”"), title);
    ed_list_offer(options, DOC_SAFEGUARD, doc_element_id(scene), words, NULL);
}

static void fill_safeguards(const EdSlot *slot, GPtrArray *options, const char *query)
{
    const DocElement *ending = doc_referred(slot->document, slot->owner, FIELD_ENDING);
    if (ending)
        offer_safeguard(slot->document, ending, options);
    DOC_FOR_CHILDREN (scene, doc_document_story(slot->document), DOC_TAGS(DOC_SCENE)) {
        if (scene != ending && doc_element_id(scene))
            offer_safeguard(slot->document, scene, options);
    }
}

const EdAdder ed_ruling_adders[] = {
    {DOC_TAGS(DOC_ONLOOKER), N_("Add an onlooker"), N_("Type its name"), fill_onlookers},
    {DOC_TAGS(DOC_SAFEGUARD), N_("Add a safeguard"), N_("Which scene needs it?"), fill_safeguards},
    {0},
};

/* Each is the way in to a section that is not shown until it is of use. */
void ed_offer_rulings(const EdSlot *slot, DocTag tag, GPtrArray *options)
{
    if (tag == DOC_LINK && slot->tag == DOC_EVENT && !ed_has_onlookers(slot->document, slot->owner))
        offer_onlooker(options, NULL);
    if (tag != DOC_LINK && slot->tag == DOC_ACTION &&
        !ed_may_be_in_contest(slot->document, slot->owner))
        ed_list_offer(options, DOC_MOTIVE, NULL, _("Contest"), _("A clash, which motives settle"))
            ->prompt = _("Name its motive, such as “Greed”");
}

DocElement *ed_add_ruling(EdContext *context, DocElement *parent, DocTag tag, const char *about)
{
    DocDocument *document = ed_context_get_document(context);
    const char *name = about && *about ? about : ed_words_tag(tag);
    if (tag == DOC_SAFEGUARD)
        return ed_add_safeguard(document, parent, about);
    if (tag == DOC_ONLOOKER)
        return ed_add_onlooker(document, parent, name);
    if (tag != DOC_MOTIVE)
        return NULL;
    ed_context_message(
        context,
        _("The section “Contest”, further down, has its motives and what it tries to stop."));
    return ed_add_motive(document, parent, name);
}
