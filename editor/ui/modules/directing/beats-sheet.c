/* The scenes on offer, as the director's sheet lists them and as each scene's own shows it. */
#include "config.h"

#include <glib/gi18n.h>

#include "core/document/edit/fits.h"
#include "core/document/edit/references.h"
#include "core/modules/directing/edits.h"
#include "core/wording/sentences/sentence.h"
#include "core/wording/sentences/words.h"
#include "ui/inspector/form/pane.h"
#include "ui/inspector/form/widgets.h"
#include "ui/inspector/sheet/entry.h"
#include "ui/inspector/sheet/pager.h"
#include "ui/modules/directing/sheets.h"

/* The row that makes a scene. No id can be this, and the title follows it. */
#define MAKE_NEW "+"
/* Rows are short, and are best compared side by side. */
#define MOST_UNPAGED 60

gboolean ed_story_is_directed(DocDocument *document, const DocElement *unused)
{
    return ed_director_of(document) != NULL;
}

gboolean ed_may_be_high_point(DocDocument *document, const DocElement *card)
{
    return doc_is_in_scene(card) && ed_director_of(document);
}

gboolean ed_beat_may_repeat(DocDocument *document, const DocElement *beat)
{
    return !doc_element_bool(beat, FIELD_ONCE);
}

gboolean ed_beat_has_details(DocDocument *document, const DocElement *beat)
{
    return doc_element_first(beat, DOC_TAGS(DOC_WITH)) ||
           doc_element_first(doc_referred(document, beat, FIELD_SCENE), DOC_TAGS(DOC_PARAM));
}

static void on_remove(EdSlot *slot)
{
    if (doc_document_contains(slot->document, slot->owner))
        doc_delete(slot->document, slot->owner);
}

void ed_show_remover(EdForm *form, DocElement *element, const char *words)
{
    if (ed_form_keep(form, element, "remover"))
        return;
    g_autoptr(EdSlot) slot = ed_slot_new(form->context, element, NULL);
    GtkWidget *button = ed_quiet_button_new(words);
    gtk_widget_set_halign(button, GTK_ALIGN_START);
    ed_form_add(form, element, "remover",
                ED_ON(button, "clicked", on_remove, ed_slot_keep(slot, button)));
}

static DocElement *offer(DocDocument *document, DocElement *holder, const DocElement *scene)
{
    doc_document_begin(document, NULL);
    DocElement *beat = ed_offer_scene(document, holder, scene);
    ed_effect_complete(document, beat);
    doc_document_end(document);
    return beat;
}

/* ---- In the director's sheet ---------------------------------------------------------------- */

static gboolean offers(const DocElement *holder, const DocElement *scene)
{
    DOC_FOR_CHILDREN (beat, holder, DOC_TAGS(DOC_BEAT)) {
        if (doc_element_says(beat, FIELD_SCENE, doc_element_id(scene)))
            return TRUE;
    }
    return FALSE;
}

static void offer_scenes(const EdSlot *slot, GPtrArray *options, gboolean are_offered)
{
    DOC_FOR_CHILDREN (scene, doc_document_story(slot->document), DOC_TAGS(DOC_SCENE)) {
        if (!doc_element_id(scene) || offers(slot->owner, scene) != are_offered)
            continue;
        g_autofree char *title = ed_words_title(slot->document, scene);
        const gboolean moves = slot->tag == DOC_STEP && ed_lone_offer(slot->document, scene);
        ed_options_add(options, doc_element_id(scene), title,
                       moves         ? _("It then no longer comes on its own")
                       : are_offered ? _("A second time, on other terms")
                                     : NULL);
    }
}

static void fill_scenes(const EdSlot *slot, GPtrArray *options, const char *query)
{
    offer_scenes(slot, options, FALSE);
    EdOption *option = ed_options_add(options, MAKE_NEW, _("New scene"), NULL);
    option->prompt = _("Name it, such as “A toast”");
    option->is_pinned = TRUE;
    offer_scenes(slot, options, TRUE);
}

static void add_scene(GtkWidget *picker, const EdSlot *slot, const char *value)
{
    DocDocument *document = slot->document;
    if (!doc_document_contains(document, slot->owner))
        return;
    if (g_str_has_prefix(value, MAKE_NEW " ")) {
        DocElement *beat = ed_offer_new_scene(document, slot->owner, value + strlen(MAKE_NEW " "));
        ed_context_reveal(slot->context, doc_referred(document, beat, FIELD_SCENE));
    } else if (doc_document_find(document, value)) {
        ed_pane_show(picker, offer(document, slot->owner, doc_document_find(document, value)),
                     ED_SHOW_FOCUS);
    }
}

void ed_show_beats(EdForm *form, DocElement *holder)
{
    g_autoptr(EdSlot) slot = ed_slot_new(form->context, holder, NULL);
    g_autoptr(GPtrArray) beats = doc_element_children(holder, DOC_TAGS(DOC_BEAT));
    const gboolean is_step = doc_element_tag(holder) == DOC_STEP;
    EdForm list = ed_form_box(form, holder, "beats", "entries");
    ed_form_label(&list, holder, "help", "aside",
                  is_step      ? _("Any one of its scenes serves the step.")
                  : beats->len ? NULL
                               : _("Whenever none of these is playing, the director starts one."));
    const EdPage page =
        beats->len > MOST_UNPAGED ? ed_pager_show(&list, holder, beats) : (EdPage){0, beats->len};
    for (guint i = page.first; i < page.end; i++)
        ed_entry_show(&list, beats->pdata[i]);
    ed_list_show_adder(&list, slot, _("Add a scene"), _("Search, or name a new one"), fill_scenes,
                       add_scene);
    ed_form_close(&list);
}

/* ---- In a scene's sheet --------------------------------------------------------------------- */

static char *describe_step(DocDocument *document, const DocElement *step)
{
    g_autofree char *title = ed_words_title(document, step);
    g_autofree char *plot = ed_words_title(document, doc_element_parent(step));
    return g_strdup_printf(_("For the step “%s” of the plot “%s”"), title, plot);
}

static void fill_holders(const EdSlot *slot, GPtrArray *options, const char *query)
{
    DocElement *director = ed_director_of(slot->document);
    if (!director)
        return;
    ed_options_add(options, "", _("On its own"), _("Whenever the director is idle"));
    DOC_FOR_ALL (step, director, DOC_TAGS(DOC_STEP)) {
        g_autofree char *words = describe_step(slot->document, step);
        if (doc_element_id(step))
            ed_options_add(options, doc_element_id(step), words, NULL);
    }
}

static void offer_this(GtkWidget *picker, const EdSlot *slot, const char *step)
{
    DocDocument *document = slot->document;
    DocElement *holder = *step ? doc_document_find(document, step) : ed_director_of(document);
    if (holder && doc_document_contains(document, slot->owner))
        offer(document, holder, slot->owner);
}

void ed_show_offers(EdForm *form, DocElement *scene)
{
    g_autoptr(EdSlot) slot = ed_slot_new(form->context, scene, NULL);
    g_autoptr(GPtrArray) beats = ed_offers_of(form->document, scene);
    for (guint i = 0; i < beats->len; i++) {
        DocElement *beat = beats->pdata[i];
        const DocElement *holder = doc_element_parent(beat);
        g_autofree char *where =
            doc_element_tag(holder) == DOC_STEP ? describe_step(form->document, holder) : NULL;
        EdForm fields = ed_form_box(form, beat, "offer", "fields");
        ed_form_label(&fields, beat, "where", "aside", where);
        ed_sheet_show_entry(&fields, beat);
        ed_show_remover(&fields, beat, _("Stop offering it"));
        ed_form_close(&fields);
    }
    if (!beats->len)
        ed_list_show_adder(form, slot, _("Offer this scene"), NULL, fill_holders, offer_this);
}
