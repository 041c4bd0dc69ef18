#include "core/compare/match-traits.h"

#include <string.h>

#include "core/document/edit/keys.h"
#include "core/document/edit/names.h"
#include "core/document/element-private.h"
#include "core/modules/module.h"

static const DocElement *seen_as(const DocElement *element, GHashTable *followed)
{
    const DocElement *copy = followed ? g_hash_table_lookup(followed, element) : NULL;
    return copy ? copy : element;
}

static const char *meaning(const DocElement *element, const DocElement *seen, guint index)
{
    const DocField *field = &doc_shape(element->tag)->fields[index];
    if (seen->values[index])
        return seen->values[index];
    /* Saving spells out an action's type. */
    if (element->tag == DOC_ACTION && field->type == DOC_FIELD_CHOICE &&
        g_str_equal(field->name, FIELD_TYPE) &&
        !doc_element_is(element->parent, DOC_TAGS(DOC_FLOWS)))
        return doc_action_type(element);
    return field->fallback;
}

const char *cmp_value(const DocElement *element, guint index, GHashTable *followed)
{
    return meaning(element, seen_as(element, followed), index);
}

const char *cmp_story_id(const DocElement *element)
{
    const DocShape *shape = doc_shape(element->tag);
    const gboolean has_id = shape->field_count && shape->fields[0].type == DOC_FIELD_ID &&
                            element->tag != DOC_ATTRIBUTE && element->tag != DOC_RELATION;
    return has_id ? element->values[0] : NULL;
}

const char *cmp_name_field(const DocElement *element)
{
    const char *field = doc_name_field(element->tag);
    return !field && ed_module_element(element->tag)->rename ? FIELD_NAME : field;
}

DocElement *cmp_owner(const DocElement *element)
{
    DocElement *above = element->parent;
    while (above && above->parent && !cmp_story_id(above))
        above = above->parent;
    return above;
}

gboolean cmp_was(const DocElement *element, const char *id)
{
    const char *was = doc_element_get(element, FIELD_WAS);
    g_auto(GStrv) ids = was && id ? ed_split_words(was) : NULL;
    return ids && g_strv_contains((const char *const *)ids, id);
}

/* ---- Hashes -------------------------------------------------------------------------------- */

gsize cmp_mix_number(gsize hash, gsize number)
{
    guint64 mixed = ((guint64)hash * 31 + number + 1) * G_GUINT64_CONSTANT(0x9E3779B97F4A7C15);
    mixed ^= mixed >> 29;
    return (gsize)mixed | 1;
}

static gsize mix_bytes(gsize hash, const char *text, gsize length)
{
    guint64 sum = length;
    for (gsize i = 0; i < length; i++)
        sum = (sum ^ (guchar)text[i]) * G_GUINT64_CONSTANT(0x100000001B3);
    return cmp_mix_number(hash, (gsize)(sum ^ (sum >> 32)));
}

gsize cmp_mix(gsize hash, const char *text)
{
    return text ? mix_bytes(hash, text, strlen(text)) : cmp_mix_number(hash, 1);
}

gsize cmp_hash(const DocElement *element, GHashTable *followed)
{
    const DocElement *seen = seen_as(element, followed);
    gsize hash = cmp_mix_number(cmp_mix_number(element->tag, element->aside), element->place);
    const guint count = doc_shape(element->tag)->field_count;
    for (guint i = 0; i < count; i++)
        hash = cmp_mix(hash, meaning(element, seen, i));
    for (guint i = 0; i < doc_element_child_count(element); i++)
        hash = cmp_mix_number(hash, cmp_hash(doc_element_child(element, i), followed));
    return hash;
}

const char *cmp_subject(const DocElement *element, GHashTable *followed)
{
    const DocShape *shape = doc_shape(element->tag);
    return shape->field_count && shape->fields[0].required ? seen_as(element, followed)->values[0]
                                                           : NULL;
}

/* A module's elements cannot be named here, so they go by their shape. */
static gboolean is_keyed_by_subject(const DocElement *element)
{
    const DocShape *shape = doc_shape(element->tag);
    switch (shape->fields[0].type) {
    case DOC_FIELD_TEXT:
        return element->tag != DOC_PORTRAIT;
    case DOC_FIELD_REF:
        return element->tag != DOC_LINK && element->tag != DOC_HAS &&
               shape->children[0] != DOC_CONFLICT && !ed_module_element(element->tag)->repeats;
    default:
        return shape->fields[0].type == DOC_FIELD_ID ||
               shape->fields[0].type == DOC_FIELD_PARAMETER;
    }
}

gsize cmp_key(const DocElement *element, GHashTable *followed, GHashTable *earlier_ids)
{
    const DocElement *seen = seen_as(element, followed);
    const gsize sort = cmp_mix_number(0, element->tag);
    const char *subject = cmp_subject(element, followed);
    if (cmp_story_id(element))
        return cmp_mix(sort, cmp_story_id(seen));
    if (element->tag == DOC_AT || element->tag == DOC_START)
        return cmp_mix(cmp_mix(sort, subject), doc_element_get(seen, FIELD_OF));
    if (element->tag == DOC_PHRASE && subject && earlier_ids) {
        g_autofree char *key = doc_present_key(earlier_ids, subject);
        return cmp_mix(sort, key);
    }
    if (element->tag == DOC_REVIEW && doc_element_get(element, FIELD_KEY))
        return cmp_mix(sort, doc_element_get(element, FIELD_KEY));
    if (element->aside == DOC_ASIDE_SCHEMA)
        return sort;
    if (element->tag == DOC_LINK || doc_element_is(element, DOC_TAGS(DOC_EFFECTS)))
        return 0;
    if (subject)
        return is_keyed_by_subject(element) ? cmp_mix(sort, subject) : 0;
    const gboolean is_alone = !doc_shape(element->tag)->field_count ||
                              doc_element_is(element, DOC_TAGS(DOC_FACULTIES, DOC_UNOWNED));
    return is_alone ? sort : 0;
}

/* ---- Likeness ------------------------------------------------------------------------------ */

static gboolean is_word_byte(char c)
{
    return g_ascii_isalnum(c) || c == '_' || (guchar)c >= 0x80;
}

const char *cmp_next_word(const char *from, gsize *length)
{
    while (*from && !is_word_byte(*from))
        from++;
    for (*length = 0; is_word_byte(from[*length]);)
        ++*length;
    return *from ? from : NULL;
}

/* Some scripts have no spaces, so a long word that is not ASCII counts as its pairs of letters. */
static void add_word(GArray *words, gsize field, const char *word, gsize length)
{
    const gboolean is_wide = (guchar)*word >= 0xE0;
    for (const char *at = word; at < word + length;) {
        const char *next = is_wide ? g_utf8_next_char(at) : word + length;
        const char *end = next < word + length ? g_utf8_next_char(next) : next;
        const gsize hash = mix_bytes(field, at, (gsize)(end - at));
        g_array_append_val(words, hash);
        at = next;
    }
}

static int compare_hashes(gconstpointer a, gconstpointer b)
{
    return ED_ORDER(*(const gsize *)a, *(const gsize *)b);
}

GArray *cmp_words(const DocElement *element, GHashTable *followed)
{
    GArray *words = g_array_new(FALSE, FALSE, sizeof(gsize));
    for (const DocElement *e = element; e; e = doc_element_next(e, element)) {
        const DocShape *shape = doc_shape(e->tag);
        const DocElement *seen = seen_as(e, followed);
        for (guint i = 0; i < shape->field_count; i++) {
            const DocField *field = &shape->fields[i];
            const char *at = seen->values[i];
            if (!at || (e == element && field->type == DOC_FIELD_ID) ||
                (e->tag == DOC_ACTION && g_str_equal(field->name, FIELD_TYPE)))
                continue;
            for (gsize length = 0; (at = cmp_next_word(at + length, &length));)
                add_word(words, cmp_mix_number(e->tag, i), at, length);
        }
    }
    g_array_sort(words, compare_hashes);
    return words;
}

double cmp_likeness(const GArray *one, const GArray *other)
{
    guint shared = 0;
    for (guint i = 0, j = 0; i < one->len && j < other->len;) {
        const int order = ED_ORDER(g_array_index(one, gsize, i), g_array_index(other, gsize, j));
        shared += order == 0 ? 1 : 0;
        i += order <= 0 ? 1 : 0;
        j += order >= 0 ? 1 : 0;
    }
    return one->len + other->len ? 2.0 * shared / (one->len + other->len) : 1;
}

double cmp_likeness_of(const DocElement *one, const DocElement *other)
{
    g_autoptr(GArray) words = cmp_words(one, NULL);
    g_autoptr(GArray) other_words = cmp_words(other, NULL);
    return cmp_likeness(words, other_words);
}
