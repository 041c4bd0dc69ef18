#include "config.h"

#include "core/document/edit/quests.h"

#include <glib/gi18n.h>

#include "core/document/edit/declarations.h"
#include "core/document/edit/references.h"

gboolean doc_has_tag(const DocElement *element, const char *tag)
{
    const char *list = doc_element_get(element, FIELD_TAGS);
    g_auto(GStrv) tags = list ? ed_split_words(list) : NULL;
    return tags && g_strv_contains((const char *const *)tags, tag);
}

gboolean doc_is_quest(const DocElement *element)
{
    return doc_element_is(element, DOC_TAGS(DOC_VARIABLE)) && doc_has_tag(element, "quest") &&
           doc_declared_type(element) == TROUPE_TYPE_TEXT && doc_element_get(element, FIELD_VALUES);
}

gboolean doc_is_item(const DocElement *element)
{
    return doc_element_is(element, DOC_TAGS(DOC_ATTRIBUTE)) && doc_has_tag(element, "item") &&
           doc_declared_type(element) == TROUPE_TYPE_NUMBER;
}

/* One word, which a text in an expression can hold. */
static char *stage_word(const char *name)
{
    GString *word = g_string_new(NULL);
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        if (g_unichar_isgraph(letter) && !g_unichar_isspace(letter))
            g_string_append_unichar(word, letter == '\'' || letter == '"' ? 0x2019 : letter);
        else if (word->len && word->str[word->len - 1] != '_')
            g_string_append_c(word, '_');
    }
    return g_string_free(word->len ? word : g_string_append_c(word, '_'), FALSE);
}

char *doc_stage_words(const char *stage)
{
    return g_strdelimit(g_strdup(stage), "_", ' ');
}

static char *usual_ending(void)
{
    return stage_word(C_("stage of a quest", "done"));
}

DocElement *doc_quest_new(DocDocument *document, const char *title)
{
    g_autofree char *id = doc_id_from_words(document, DOC_VARIABLE, title);
    g_autofree char *first = stage_word(C_("stage of a quest", "not started"));
    g_autofree char *second = stage_word(C_("stage of a quest", "started"));
    g_autofree char *last = usual_ending();
    g_autofree char *stages = g_strjoin(" ", first, second, last, NULL);
    return doc_element_new(DOC_VARIABLE, FIELD_ID, id, FIELD_TITLE, title, FIELD_TYPE, "text",
                           FIELD_VALUES, stages, FIELD_TAGS, "quest", NULL);
}

char *doc_quest_add_stage(DocDocument *document, DocElement *quest, const char *name)
{
    char *word = stage_word(name);
    g_auto(GStrv) stages = ed_split_words(doc_element_get(quest, FIELD_VALUES));
    if (g_strv_contains((const char *const *)stages, word))
        return word;
    g_autofree char *ending = usual_ending();
    const guint count = g_strv_length(stages);
    const guint place = count > 1 && g_str_equal(stages[count - 1], ending) ? count - 1 : count;
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i <= count; i++)
        ed_append_item(list, " ", i == place ? word : stages[i - (i > place)]);
    doc_document_set(document, quest, FIELD_VALUES, list->str);
    return word;
}

/* The others inherit from these. */
static gboolean holds_items(const DocElement *kind)
{
    return !doc_element_get(kind, FIELD_EXTENDS) && !doc_element_bool(kind, FIELD_PROP);
}

gboolean doc_can_add_item(DocDocument *document)
{
    DOC_FOR_CHILDREN (kind, doc_document_story(document), DOC_TAGS(DOC_KIND)) {
        if (holds_items(kind))
            return TRUE;
    }
    return FALSE;
}

DocElement *doc_item_add(DocDocument *document, const char *title)
{
    g_autofree char *id = doc_id_from_words(document, DOC_ATTRIBUTE, title);
    doc_document_begin(document, NULL);
    DOC_FOR_CHILDREN (kind, doc_document_story(document), DOC_TAGS(DOC_KIND)) {
        if (holds_items(kind))
            doc_document_insert(document, kind, -1,
                                doc_element_new(DOC_ATTRIBUTE, FIELD_ID, id, FIELD_TITLE, title,
                                                FIELD_MIN, "0", FIELD_TAGS, "item", NULL));
    }
    doc_document_end(document);
    return doc_document_find_attribute(document, id);
}
