#include "core/document/edit/references.h"

#include <glib/gi18n.h>
#include <string.h>
#include <troupe-tools.h>

#include "core/document/edit/declarations.h"
#include "core/document/edit/fits.h"
#include "core/document/edit/flow.h"
#include "core/document/edit/mentions.h"
#include "core/document/edit/names.h"
#include "core/document/edit/steps.h"
#include "core/document/element-private.h"
#include "core/modules/module.h"

#define MAX_ID_CHARACTERS 40
#define FRESH_LENGTH 6
#define FRESH_ALPHABET "0123456789abcdefghijklmnopqrstuvwxyz"

/* ---- New ids ------------------------------------------------------------------------------- */

static gboolean is_taken(DocDocument *document, DocTag tag, const char *id)
{
    static const char *const everyones[] = {"name", "x", "y", "z", NULL};
    DocNamespace space = doc_namespace_of(tag);
    if (space == DOC_NAMES_ATTRIBUTES)
        return doc_document_find_attribute(document, id) || g_strv_contains(everyones, id);
    /* A function of the designer's would hide the built-in one from all that already calls it. */
    if (tag == DOC_FUNCTION && troupe_is_built_in(id))
        return TRUE;
    return doc_document_find(document, id) || doc_document_find_line(document, id) ||
           (space != DOC_NAMES_PARAMETERS && doc_document_find_parameter(document, id));
}

static gboolean is_free(DocDocument *document, DocTag tag, const char *id)
{
    return troupe_is_id(id) && !is_taken(document, tag, id) &&
           !(doc_tags_have(DOC_TAGS(DOC_PARAMETERS), tag) &&
             doc_document_find_parameter(document, id));
}

gboolean doc_is_fresh_id(const char *id)
{
    const char *end = id ? strchr(id, '_') : NULL;
    if (!end || strlen(end + 1) != FRESH_LENGTH ||
        strspn(end + 1, FRESH_ALPHABET) != FRESH_LENGTH || !strpbrk(end, "0123456789"))
        return FALSE;
    g_autofree char *sort = g_strndup(id, end - id);
    return g_str_equal(sort, "line") || doc_tag_from_name(sort) != DOC_TAG_COUNT;
}

char *doc_fresh_id(DocDocument *document, DocTag tag)
{
    static const char digits[] = FRESH_ALPHABET;
    GString *id = g_string_new(NULL);
    do {
        g_string_printf(id, "%s_",
                        doc_tags_have(DOC_TAGS(DOC_LINES), tag) ? "line" : doc_shape(tag)->name);
        for (int i = 0; i < FRESH_LENGTH; i++)
            g_string_append_c(id, digits[g_random_int_range(0, sizeof digits - 1)]);
    } while (!doc_is_fresh_id(id->str) || !is_free(document, tag, id->str));
    return g_string_free(id, FALSE);
}

static char *stem_from_words(DocTag tag, const char *words)
{
    g_autofree char *valid = g_utf8_make_valid(words ? words : "", -1);
    g_autofree char *lower = g_utf8_strdown(valid, -1);
    GString *stem = g_string_new(NULL);
    gboolean apart = FALSE;
    int count = 0;
    for (const char *c = lower; *c && count < MAX_ID_CHARACTERS; c = g_utf8_next_char(c)) {
        gunichar letter = g_utf8_get_char(c);
        if (g_unichar_isalnum(letter) || g_unichar_ismark(letter)) {
            if (apart)
                g_string_append_c(stem, '_');
            g_string_append_unichar(stem, letter);
            apart = FALSE;
            count++;
        } else if (letter != '\'' && letter != 0x2019) {
            apart = stem->len > 0;
        }
    }
    if (g_ascii_isdigit(stem->str[0]))
        g_string_prepend_c(stem, '_');
    if (stem->len == 0 || stem->str[0] == '_')
        g_string_prepend(stem, doc_shape(tag)->name);
    return g_string_free(stem, FALSE);
}

char *doc_id_from_words(DocDocument *document, DocTag tag, const char *words)
{
    g_autofree char *stem = stem_from_words(tag, words);
    GString *id = g_string_new(stem);
    for (guint number = 2; !is_free(document, tag, id->str); number++)
        g_string_printf(id, "%s_%u", stem, number);
    return g_string_free(id, FALSE);
}

static gboolean declares_name(const DocElement *scene, const char *name)
{
    DOC_FOR_ALL (parameter, scene, DOC_TAGS(DOC_PARAMETERS)) {
        if (doc_element_says(parameter, FIELD_NAME, name))
            return TRUE;
    }
    return FALSE;
}

char *doc_role_name(DocDocument *document, const DocElement *scene, const char *words)
{
    g_autofree char *stem = stem_from_words(DOC_ROLE, words);
    GString *name = g_string_new(stem);
    for (guint number = 2; !troupe_is_id(name->str) || is_taken(document, DOC_ROLE, name->str) ||
                           declares_name(scene, name->str);
         number++)
        g_string_printf(name, "%s_%u", stem, number);
    return g_string_free(name, FALSE);
}

/* ---- Uses and renaming --------------------------------------------------------------------- */

static gboolean declares(const DocMention *mention)
{
    return mention->field->type == DOC_FIELD_ID || mention->field->type == DOC_FIELD_PARAMETER;
}

GPtrArray *doc_find_uses(DocDocument *document, const DocElement *element)
{
    g_autoptr(GArray) mentions = doc_find_mentions(document, element);
    GPtrArray *uses = g_ptr_array_new();
    for (guint i = 0; i < mentions->len; i++) {
        const DocMention *mention = &g_array_index(mentions, DocMention, i);
        gboolean is_new = uses->len == 0 || uses->pdata[uses->len - 1] != mention->element;
        if (is_new && !declares(mention) && mention->element->tag != DOC_AT)
            g_ptr_array_add(uses, mention->element);
    }
    return uses;
}

/* An id with an unusual space in it loads, so saves and translations may have it. */
static gboolean could_be_saved(const char *id)
{
    return troupe_is_id(id) || (!g_str_is_ascii(id) && !strpbrk(id, DOC_WHITE_SPACE));
}

/* A parameter has no `was`, so the phrases that are keyed by its name are copied to the new one. */
static void copy_phrases(DocDocument *document, const char *old, const char *name)
{
    g_autofree char *blank = g_strconcat("blank:", old, NULL);
    g_autofree char *text = g_strconcat(old, ".text:", NULL);
    gboolean is_in_use = doc_document_find_parameter(document, old) != NULL;
    DOC_FOR_CHILDREN (translation, doc_document_story(document), DOC_TAGS(DOC_TRANSLATION)) {
        g_autoptr(GPtrArray) phrases = doc_element_children(translation, DOC_TAGS(DOC_PHRASE));
        for (guint j = 0; j < phrases->len; j++) {
            DocElement *phrase = phrases->pdata[j];
            const char *key = doc_element_get(phrase, FIELD_KEY);
            gboolean is_blank = g_strcmp0(key, blank) == 0;
            if (!is_blank && !(key && g_str_has_prefix(key, text)))
                continue;
            g_autofree char *renamed = is_blank ? g_strconcat("blank:", name, NULL)
                                                : g_strconcat(name, key + strlen(old), NULL);
            DocElement *copy = doc_element_copy(phrase);
            doc_element_put(copy, FIELD_KEY, renamed);
            if (is_blank)
                doc_element_put(copy, FIELD_SOURCE, "…");
            if (is_blank && !doc_element_says(phrase, FIELD_SOURCE, "…") &&
                doc_element_says(phrase, FIELD_TEXT, doc_element_get(phrase, FIELD_SOURCE)))
                doc_element_put(copy, FIELD_TEXT, "…");
            doc_document_insert(document, translation, -1, copy);
            if (!is_in_use)
                doc_document_remove(document, phrase);
        }
    }
}

static void note_old_id(DocDocument *document, DocElement *element, const char *old, const char *id)
{
    g_auto(GStrv) earlier = ed_split_words(doc_element_get(element, FIELD_WAS));
    g_autoptr(GString) list = g_string_new(NULL);
    for (char **word = earlier; *word; word++) {
        if (!g_str_equal(*word, id) && !g_str_equal(*word, old))
            g_string_append_printf(list, "%s ", *word);
    }
    g_string_append(list, could_be_saved(old) ? old : "");
    doc_document_set(document, element, FIELD_WAS, list->len ? g_strchomp(list->str) : NULL);
}

static gboolean refuse_taken(const char *name, GError **error)
{
    return ed_fail(error, G_IO_ERROR_EXISTS, _("The name “%s” is already in use."), name);
}

gboolean doc_rename_words(DocDocument *document, DocElement *element, const char *name,
                          const GPtrArray *uses, const char *field, GError **error)
{
    if (!*name)
        return ed_fail(error, G_IO_ERROR_INVALID_ARGUMENT, _("It needs a name."));
    DOC_FOR_CHILDREN (other, element->parent, DOC_TAGS(element->tag)) {
        if (other != element && doc_element_says(other, FIELD_NAME, name))
            return refuse_taken(name, error);
    }
    doc_document_begin(document, NULL);
    for (guint i = 0; i < uses->len; i++)
        doc_document_set(document, uses->pdata[i], field, name);
    doc_document_set(document, element, FIELD_NAME, name);
    doc_document_end(document);
    return TRUE;
}

gboolean doc_rename(DocDocument *document, DocElement *element, const char *id, GError **error)
{
    if (ed_module_element(element->tag)->rename)
        return ed_module_element(element->tag)->rename(document, element, id, error);
    const char *field = doc_name_field(element->tag);
    g_return_val_if_fail(field, FALSE);
    g_autofree char *old = g_strdup(doc_element_get(element, field));
    if (g_strcmp0(old, id) == 0)
        return TRUE;
    if (!troupe_is_id(id))
        return ed_fail(
            error, G_IO_ERROR_INVALID_ARGUMENT,
            _("“%s” cannot be a name. Use letters, digits and _, start with a letter, and "
              "avoid words such as “self” and “true”."),
            id);
    gboolean clashes = FALSE;
    g_autoptr(GArray) mentions = doc_element_is(element, DOC_TAGS(DOC_PARAMETERS))
                                     ? doc_find_parameter_mentions(document, element, id, &clashes)
                                     : doc_find_mentions(document, element);
    if (clashes || is_taken(document, element->tag, id))
        return refuse_taken(id, error);

    /* The uses of an id that is there twice belong to the first to have it. */
    gboolean is_copy = doc_namespace_of(element->tag) == DOC_NAMES_IDS &&
                       doc_document_find(document, old) != element;
    doc_document_begin(document, NULL);
    for (guint i = is_copy ? 0 : mentions->len; i-- > 0;) {
        const DocMention *mention = &g_array_index(mentions, DocMention, i);
        g_autofree char *value = doc_mention_replaced(mention, id);
        doc_document_set(document, mention->element, mention->field->name, value);
        if (mention->field->type == DOC_FIELD_ID)
            note_old_id(document, mention->element, old, id);
    }
    doc_document_set(document, element, field, id);
    if (old && doc_element_is(element, DOC_TAGS(DOC_PARAMETERS)))
        copy_phrases(document, old, id);
    doc_document_end(document);
    return TRUE;
}

/* ---- Deleting ------------------------------------------------------------------------------ */

/* Without the attribute, kind or character that they name, these would mean something else. */
static gboolean goes_with_its_subject(const DocElement *element)
{
    return element->tag == DOC_START || ed_module_element(element->tag)->goes_with_subject;
}

static void remove_element(DocDocument *document, DocElement *element)
{
    if (element->tag == DOC_LINK)
        doc_link_remove(document, element);
    else
        doc_document_remove(document, element);
}

static void remove_mention(DocDocument *document, const DocMention *mention)
{
    DocElement *element = mention->element;
    if (!doc_document_contains(document, element))
        return;
    if (mention->field->type == DOC_FIELD_REFS) {
        g_autofree char *rest = doc_collapse_spaces(doc_mention_replaced(mention, ""));
        doc_document_set(document, element, mention->field->name, *rest ? rest : NULL);
    } else if (goes_with_its_subject(element) ||
               (mention->field->required && !doc_name_field(element->tag))) {
        remove_element(document, element);
    } else {
        doc_document_set(document, element, mention->field->name, NULL);
        if (g_str_equal(mention->field->name, FIELD_RUNS))
            doc_remove_stale_details(document, element);
    }
}

static gboolean can_name_attribute(DocDocument *document, const DocElement *user, const char *id)
{
    if (ed_module_element(user->tag)->is_about_any_kind ||
        ed_module_element(user->parent->tag)->is_about_any_kind)
        return doc_document_find_attribute(document, id) != NULL;
    return doc_has_attribute(document, user->parent, id);
}

typedef struct {
    DocDocument *document;
    DocNames *gone;
    GArray *doomed; /* Of DocMention. */
} Sweep;

static void doom(const DocMention *mention, const char *word, DocTags meanings, gpointer user)
{
    Sweep *sweep = user;
    gboolean dangles;
    if (mention->field->type == DOC_FIELD_EXPRESSION || mention->field->type == DOC_FIELD_LINE)
        dangles = FALSE;
    else if (doc_tags_meet(meanings, DOC_TAGS(DOC_ATTRIBUTES)))
        dangles = doc_names_find(sweep->gone, DOC_NAMES_ATTRIBUTES, word) &&
                  !can_name_attribute(sweep->document, mention->element, word);
    else
        dangles = doc_names_find(sweep->gone, DOC_NAMES_IDS, word) &&
                  !doc_document_find(sweep->document, word);
    if (dangles)
        g_array_append_val(sweep->doomed, *mention);
}

static void doom_bindings(Sweep *sweep, const DocElement *parameter)
{
    g_autoptr(GArray) mentions = doc_find_mentions(sweep->document, parameter);
    for (guint i = 0; i < mentions->len; i++) {
        const DocMention *mention = &g_array_index(mentions, DocMention, i);
        if (mention->element->tag != DOC_WITH || mention->field->type != DOC_FIELD_TEXT)
            continue;
        if (g_strcmp0(doc_bound_id(mention->element->parent), doc_element_id(parameter->parent)) ==
            0)
            g_array_append_val(sweep->doomed, *mention);
    }
}

void doc_delete(DocDocument *document, DocElement *element)
{
    g_autoptr(DocNames) gone = doc_names_new(element);
    g_autoptr(GArray) doomed = g_array_new(FALSE, FALSE, sizeof(DocMention));
    Sweep sweep = {document, gone, doomed};
    if (doc_element_is(element, DOC_TAGS(DOC_EACH, DOC_PARAM, DOC_ROLE)))
        doom_bindings(&sweep, element);

    doc_document_begin(document, NULL);
    if (ed_module_element(element->tag)->let_go)
        ed_module_element(element->tag)->let_go(document, element);
    doc_mark_step_pages(document, element);
    remove_element(document, element);
    /* Nothing refers to a word that is not an id, and a page or kind has ids inside it. */
    const char *id = doc_element_id(element);
    gboolean holds_ids = doc_element_is(element, DOC_TAGS(DOC_PAGES, DOC_KIND));
    DocElement *story = doc_document_story(document);
    for (DocElement *e = story; e && (id || holds_ids); e = doc_element_next(e, story))
        doc_visit_mentions(document, e, holds_ids ? NULL : id, doom, &sweep);
    for (guint i = doomed->len; i-- > 0;)
        remove_mention(document, &g_array_index(doomed, DocMention, i));
    doc_document_end(document);
}
