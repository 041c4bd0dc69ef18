#include <gio/gio.h>
#include <glib/gi18n.h>

#include "core/document/edit/declarations.h"
#include "core/document/edit/fits.h"
#include "core/document/edit/references.h"
#include "core/document/edit/routines.h"
#include "core/modules/directing/rulings.h"
#include "core/wording/sentences/option.h"
#include "core/wording/sentences/words.h"

static gboolean has_safeguards(const DocElement *story)
{
    return doc_element_first(doc_element_first(story, DOC_TAGS(DOC_DIRECTOR)),
                             DOC_TAGS(DOC_SAFEGUARD)) != NULL;
}

gboolean ed_story_has_safeguards(DocDocument *document)
{
    return has_safeguards(doc_document_story(document));
}

static gboolean is_opposed(const DocElement *story, const DocElement *action)
{
    const char *id = doc_element_id(action);
    DOC_FOR_CHILDREN (page, story, DOC_TAGS(DOC_PAGES)) {
        DOC_FOR_CHILDREN (other, page, DOC_TAGS(DOC_ACTION)) {
            const char *opposed = doc_element_get(other, FIELD_OPPOSES);
            g_auto(GStrv) ids = opposed && id ? ed_split_words(opposed) : NULL;
            if (ids && g_strv_contains((const char *const *)ids, id))
                return TRUE;
        }
    }
    return FALSE;
}

gboolean ed_director_bars_action(const DocElement *action)
{
    return has_safeguards(doc_element_closest(action, DOC_TAGS(DOC_STORY)));
}

/* A safeguard can fail any card, but that is worth saying only where it has been provided for. */
gboolean ed_director_fails_card(const DocElement *card)
{
    if (!doc_element_is(card, DOC_TAGS(DOC_ACTION)))
        return FALSE;
    const DocElement *story = doc_element_closest(card, DOC_TAGS(DOC_STORY));
    const gboolean has_exit = doc_count_exits(card, "failed") > 0;
    return doc_element_get(card, FIELD_OPPOSES) || (has_exit && has_safeguards(story)) ||
           ((has_exit || doc_element_first(story, DOC_TAGS(DOC_MOTIVE))) &&
            is_opposed(story, card));
}

gboolean ed_can_stand_in(const DocElement *action, const DocElement *stand_in)
{
    return stand_in && stand_in != action &&
           doc_element_closest(action, DOC_TAGS(DOC_FLOWS)) ==
               doc_element_closest(stand_in, DOC_TAGS(DOC_FLOWS)) &&
           !doc_element_get(stand_in, FIELD_INSTEAD) && !doc_element_get(stand_in, FIELD_USES) &&
           !doc_element_first(stand_in, DOC_TAGS(DOC_EACH));
}

void ed_settle_directed_cards(DocDocument *document, GHashTable *arrived)
{
    DOC_FOR_ALL (action, doc_document_story(document), DOC_TAGS(DOC_ACTION)) {
        const DocElement *stand_in = doc_referred(document, action, FIELD_INSTEAD);
        const gboolean is_new = g_hash_table_contains(arrived, action);
        if (is_new && !doc_is_in_scene(action))
            doc_document_set(document, action, FIELD_PEAK, NULL);
        if ((is_new || g_hash_table_contains(arrived, stand_in)) &&
            !ed_can_stand_in(action, stand_in))
            doc_document_set(document, action, FIELD_INSTEAD, NULL);
    }
}

/* ---- Adding -------------------------------------------------------------------------------- */

DocElement *ed_add_safeguard(DocDocument *document, DocElement *director, const char *scene)
{
    return doc_document_insert(document, director, -1,
                               doc_element_new(DOC_SAFEGUARD, FIELD_UNTIL, scene, NULL));
}

DocElement *ed_add_stand_in(DocDocument *document, DocElement *action)
{
    g_autofree char *id = doc_fresh_id(document, DOC_ACTION);
    doc_document_begin(document, NULL);
    DocElement *stand_in = doc_document_insert(document, doc_element_parent(action), -1,
                                               doc_element_new(DOC_ACTION, FIELD_ID, id, NULL));
    doc_document_set(document, action, FIELD_INSTEAD, id);
    doc_document_end(document);
    return stand_in;
}

DocElement *ed_add_motive(DocDocument *document, DocElement *action, const char *title)
{
    g_autofree char *id = doc_id_from_words(document, DOC_MOTIVE, title);
    g_auto(GStrv) ids = ed_split_words(doc_element_get(action, FIELD_MOTIVES));
    g_autofree char *list = ed_toggle_word(ids, id);
    doc_document_begin(document, NULL);
    DocElement *motive =
        doc_document_insert(document, doc_document_story(document), -1,
                            doc_element_new(DOC_MOTIVE, FIELD_ID, id, FIELD_TITLE, title, NULL));
    doc_document_set(document, action, FIELD_MOTIVES, list);
    doc_document_end(document);
    return motive;
}

static char *condition_for(const DocElement *event, const char *name)
{
    g_autofree char *wanted = g_utf8_casefold(name, -1);
    DOC_FOR_CHILDREN (detail, event, DOC_TAGS(DOC_PARAM)) {
        g_autofree char *words = ed_words_name(doc_element_get(detail, FIELD_NAME));
        g_autofree char *folded = g_utf8_casefold(words, -1);
        if (doc_declared_type(detail) == TROUPE_TYPE_CHARACTER && g_str_equal(folded, wanted))
            return g_strconcat("self == ", doc_element_get(detail, FIELD_NAME), NULL);
    }
    return NULL;
}

DocElement *ed_add_onlooker(DocDocument *document, DocElement *event, const char *name)
{
    g_autofree char *free_name = g_strdup(name);
    for (guint number = 2; doc_element_find(event, DOC_ONLOOKER, free_name); number++) {
        g_free(free_name);
        free_name = g_strdup_printf("%s %u", name, number);
    }
    g_autofree char *where = condition_for(event, name);
    /* One who takes all the rest stays last. */
    int place = -1;
    DOC_FOR_CHILDREN (other, event, DOC_TAGS(DOC_ONLOOKER)) {
        if (place < 0 && !doc_element_get(other, FIELD_WHERE))
            place = (int)doc_element_index(other);
    }
    return doc_document_insert(
        document, event, place,
        doc_element_new(DOC_ONLOOKER, FIELD_NAME, free_name, FIELD_WHERE, where, NULL));
}

/* ---- Onlookers' links ---------------------------------------------------------------------- */

static GPtrArray *links_for(const DocElement *onlooker)
{
    GPtrArray *links = g_ptr_array_new();
    const DocElement *event = doc_element_parent(onlooker);
    const char *name = doc_element_get(onlooker, FIELD_NAME);
    DOC_FOR_CHILDREN (link, event, DOC_TAGS(DOC_LINK)) {
        if (name && doc_element_says(link, FIELD_AS, name) &&
            doc_element_find(event, DOC_ONLOOKER, name) == onlooker)
            g_ptr_array_add(links, link);
    }
    return links;
}

gboolean ed_rename_onlooker(DocDocument *document, DocElement *onlooker, const char *name,
                            GError **error)
{
    g_autoptr(GPtrArray) links = links_for(onlooker);
    return doc_rename_words(document, onlooker, name, links, FIELD_AS, error);
}

void ed_remove_reactions(DocDocument *document, const DocElement *onlooker)
{
    g_autoptr(GPtrArray) links = links_for(onlooker);
    for (guint i = 0; i < links->len; i++)
        doc_document_remove(document, links->pdata[i]);
}
