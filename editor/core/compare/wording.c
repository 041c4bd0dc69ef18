#include "core/compare/wording.h"

#include <glib/gi18n.h>

#include "core/document/edit/fits.h"
#include "core/document/edit/steps.h"
#include "core/modules/module.h"
#include "core/wording/sentences/words.h"

/* Letters of a title. A card that has none is called by a whole line. */
#define LONGEST_TITLE 60
/* These have nothing to say for themselves but their text. */
#define REMARKS DOC_NOTE, DOC_REVIEW, DOC_STICKY, DOC_COMMENT

/* Takes over the words. */
static char *on_one_line(char *words)
{
    g_auto(GStrv) lines = g_strsplit(g_strdelimit(words, "\t\r", ' '), "\n", -1);
    g_free(words);
    return g_strjoinv(" ↵ ", lines);
}

static char *named(const char *sort, const char *name)
{
    g_autofree char *plain = g_strstrip(g_strdup(name ? name : ""));
    return *plain && !g_str_equal(sort, plain) ? g_strdup_printf(_("%s “%s”"), sort, plain)
                                               : g_strdup(sort);
}

static char *short_title(DocDocument *document, const DocElement *element)
{
    g_autofree char *title = ed_words_title(document, element);
    if (g_utf8_strlen(title, -1) <= LONGEST_TITLE)
        return g_steal_pointer(&title);
    *g_utf8_offset_to_pointer(title, LONGEST_TITLE - 1) = '\0';
    return g_strconcat(g_strchomp(title), "…", NULL);
}

static char *line_words(const CmpVersion *version, const DocElement *line)
{
    DocElement *who = doc_speaker(version->speakers, line);
    DocElement *player = doc_played_by(version->speakers, who);
    if (doc_element_is(player, DOC_TAGS(DOC_CHARACTER)))
        who = player;
    if (!who)
        return ed_words_effect(version->document, line);
    g_autofree char *title = ed_words_title(version->document, who);
    g_autofree char *speaker =
        doc_element_tag(who) == DOC_KIND ? g_strdup_printf(_("any %s"), title) : g_strdup(title);
    g_autofree char *text = ed_words_line(version->document, doc_element_get(line, FIELD_TEXT));
    /* Translators: a speaker, and a line. */
    return g_strdup_printf(_("%s says “%s”"), speaker, text);
}

static char *element_words(const CmpVersion *version, const DocElement *element)
{
    DocDocument *document = version->document;
    const DocTag tag = doc_element_tag(element);
    const char *text = doc_element_get(element, FIELD_TEXT);
    if (tag == DOC_SAY)
        return line_words(version, element);
    if (doc_element_is(element, DOC_TAGS(DOC_EFFECTS)))
        return ed_words_effect(document, element);
    /* A comment with a tag in it is a piece of the story that has been put out of use. */
    if (tag == DOC_COMMENT)
        return named(_("Comment in the file"), text && strchr(text, '<') ? NULL : text);
    if (doc_element_is(element, DOC_TAGS(REMARKS)))
        return named(ed_words_tag(tag), text);
    if (tag == DOC_TRANSLATION)
        return named(ed_words_tag(tag), doc_element_get(element, FIELD_LANGUAGE));
    if (tag == DOC_INCLUDE)
        return named(ed_words_tag(tag), doc_element_get(element, FIELD_FILE));
    if (tag == DOC_CONFLICT)
        return g_strdup(ed_words_tag(tag));
    if (tag == DOC_PHRASE) {
        const char *source = doc_element_get(element, FIELD_SOURCE);
        /* Translators: a line, and its translation. */
        return g_strdup_printf(_("“%s” is “%s”"), source ? source : "", text ? text : "");
    }

    g_autofree char *title = short_title(document, element);
    if (tag == DOC_LINK)
        return g_strdup_printf(_("Link to “%s”"), title);
    if (tag == DOC_START && doc_element_get(element, FIELD_VALUE))
        return g_strdup_printf(_("%s starts as %s"), title, doc_element_get(element, FIELD_VALUE));
    if (tag == DOC_POINT)
        return g_steal_pointer(&title);
    const gboolean is_in_flow = doc_element_is(element, DOC_TAGS(DOC_NODES)) &&
                                doc_element_is(doc_element_parent(element), DOC_TAGS(DOC_FLOWS));
    const char *sort = is_in_flow                 ? ed_words_node_type(element)
                       : doc_holds_steps(element) ? _("Page of steps")
                       : doc_is_step(element)     ? _("Step")
                                                  : ed_words_tag(tag);
    const DocElement *link = doc_element_first(element, DOC_TAGS(DOC_LINK));
    if (!link || !g_str_equal(sort, title))
        return named(sort, title);
    g_autofree char *next = short_title(document, link);
    /* Translators: one that has no title, such as a menu, and the first card that it leads to. */
    return g_strdup_printf(_("%s before “%s”"), sort, next);
}

char *cmp_words_element(const CmpVersion *version, const DocElement *element)
{
    return on_one_line(element_words(version, element));
}

gboolean cmp_words_include(const DocElement *element, const DocField *field)
{
    const DocTag tag = doc_element_tag(element);
    if (doc_field_is_text(field))
        return TRUE;
    if (doc_element_is(element, DOC_TAGS(DOC_LINES)))
        return g_str_equal(field->name, FIELD_BY);
    if (tag == DOC_EMIT && doc_element_get(element, FIELD_TO))
        return !g_str_equal(field->name, FIELD_RANGE);
    if (doc_element_is(element, DOC_TAGS(DOC_EFFECTS)))
        return TRUE;
    if (tag == DOC_START)
        return !g_str_equal(field->name, FIELD_OF);
    const char *own = tag == DOC_LINK          ? FIELD_REF
                      : tag == DOC_HAS         ? FIELD_INFO
                      : tag == DOC_TRANSLATION ? FIELD_LANGUAGE
                      : tag == DOC_INCLUDE     ? FIELD_FILE
                      : tag == DOC_PHRASE      ? FIELD_SOURCE
                      : tag == DOC_WITH        ? FIELD_NAME
                                               : "";
    return g_str_equal(field->name, own);
}

static char *references_words(DocDocument *document, const char *ids)
{
    g_auto(GStrv) words = ed_split_words(ids);
    GString *list = g_string_new(NULL);
    for (char **id = words; *id; id++) {
        g_autofree char *title = ed_words_reference(document, *id);
        ed_append_item(list, ", ", title);
    }
    return g_string_free(list, FALSE);
}

static char *value_words(DocDocument *document, DocTag tag, const DocField *field,
                         const char *value, CmpManner manner)
{
    const gboolean is_sort =
        g_str_equal(field->name, FIELD_ROLE) || g_str_equal(field->name, FIELD_USES);
    switch (is_sort ? DOC_FIELD_CHOICE : field->type) {
    case DOC_FIELD_BOOL:
    case DOC_FIELD_CHOICE:
        return g_strdup(ed_words_choice(tag, field->name, value));
    case DOC_FIELD_REF:
    case DOC_FIELD_REFS:
        return references_words(document, value);
    case DOC_FIELD_EXPRESSION:
        if (manner == CMP_PLAINLY && g_str_equal(field->name, FIELD_WEIGHT))
            return ed_words_weight(document, value);
        if (field->is_added && doc_is_one_of(value, "true false"))
            return g_strdup(*value == 't' ? _("yes") : _("no"));
        return field->gives == TROUPE_TYPE_BOOL ? ed_words_condition(document, value)
                                                : ed_words_expression(document, value);
    case DOC_FIELD_LINE:
    case DOC_FIELD_TEXT: {
        g_autofree char *text =
            field->type == DOC_FIELD_LINE ? ed_words_line(document, value) : g_strdup(value);
        return g_strdup_printf(_("“%s”"), text);
    }
    case DOC_FIELD_LITERAL:
        if (g_str_equal(value, "true") || g_str_equal(value, "false"))
            return g_strdup(ed_words_choice(tag, field->name, value));
        return g_strdup(value);
    default:
        return g_strdup(value);
    }
}

/* What an empty box shows in the editor is for some fields an example, or a plea to fill it in. */
static const char *unset_words(DocTag tag, const DocField *field)
{
    const gboolean is_meant = !field->required && field->type != DOC_FIELD_TEXT;
    const char *words = is_meant ? ed_words_unset(tag, field->name) : NULL;
    return words ? words : _("not set");
}

char *cmp_words_field(const CmpVersion *version, const DocElement *element, const DocField *field,
                      CmpManner manner)
{
    const DocTag tag = doc_element_tag(element);
    const char *value = tag == DOC_ACTION && g_str_equal(field->name, FIELD_TYPE)
                            ? doc_action_type(element)
                            : doc_element_value(element, field->name);
    if (!value && field->type == DOC_FIELD_BOOL)
        value = "false";
    g_autofree char *words = !value ? g_strdup(unset_words(tag, field))
                             : manner == CMP_AS_WRITTEN
                                 ? g_strdup(value)
                                 : value_words(version->document, tag, field, value, manner);
    return on_one_line(g_strdup_printf(_("%s: %s"), ed_caption_of(element, field->name), words));
}
