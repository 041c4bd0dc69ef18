/* The two sides of a conflict in a designer's words. */
#include <glib/gi18n.h>

#include "core/compare/match-traits.h"
#include "core/document/xml/conflicts.h"
#include "core/merge/choices.h"
#include "core/modules/module.h"
#include "core/wording/sentences/words.h"

#define MOST_LINES 6

char *merge_conflict_title(DocDocument *document, const DocElement *conflict)
{
    const DocElement *element = doc_element_parent(conflict);
    const DocTag tag = doc_element_tag(element);
    const char *field = merge_conflict_field(conflict);
    const char *name = cmp_name_field(element);
    switch (merge_conflict_over(conflict)) {
    case MERGE_OVER_REMOVAL:
        return g_strdup(doc_element_says(conflict, FIELD_BY, "ours")
                            ? _("We deleted this, but they changed it or still need it.")
                            : _("They deleted this, but we changed it or still need it."));
    case MERGE_OVER_PLACE:
        return g_strdup(_("Both moved this, to different places."));
    case MERGE_OVER_NAME:
        return g_strdup_printf(
            _("Both gave the name “%s” to something."),
            name && doc_element_get(element, name) ? doc_element_get(element, name) : "");
    default:
        if (field && g_str_equal(field, FIELD_TEXT) && doc_element_is(element, DOC_TAGS(DOC_LINES)))
            return g_strdup(_("Both changed this line."));
        if (field && g_str_equal(field, FIELD_TEXT) && tag == DOC_PHRASE)
            return g_strdup(_("Both changed this translation."));
        if (field && g_strcmp0(field, name) == 0)
            return g_strdup(_("Both renamed this."));
        return field ? g_strdup_printf(_("Both changed “%s”."), ed_caption_of(element, field))
                     : g_strdup(_("Both changed this."));
    }
}

static char *value_words(DocDocument *document, DocTag tag, const DocField *field,
                         const char *value)
{
    if (!value && field->type != DOC_FIELD_BOOL && ed_words_unset(tag, field->name))
        return g_strdup(ed_words_unset(tag, field->name));
    value = value ? value : field->fallback;
    if (!value || !*value)
        return g_strdup(_("nothing"));
    switch (field->type) {
    case DOC_FIELD_LINE:
        return ed_words_line(document, value);
    case DOC_FIELD_EXPRESSION:
        if (g_str_equal(field->name, FIELD_WEIGHT))
            return ed_words_weight(document, value);
        return field->gives == TROUPE_TYPE_BOOL ? ed_words_condition(document, value)
                                                : ed_words_expression(document, value);
    case DOC_FIELD_REF:
        return ed_words_reference(document, value);
    case DOC_FIELD_BOOL:
    case DOC_FIELD_CHOICE:
        return g_strdup(ed_words_choice(tag, field->name, value));
    default:
        return g_strdup(value);
    }
}

static char *field_words(DocDocument *document, const DocElement *conflict, MergeSide side)
{
    const DocElement *element = doc_element_parent(conflict);
    const DocField *field = doc_conflict_field(conflict);
    if (!field)
        return g_strdup(_("as it is"));
    const char *values[] = {doc_element_get(element, field->name),
                            doc_element_get(conflict, FIELD_THEIRS)};
    g_autofree char *ours = value_words(document, doc_element_tag(element), field, values[0]);
    g_autofree char *theirs = value_words(document, doc_element_tag(element), field, values[1]);
    const char *value = values[side == MERGE_THEIRS ? 1 : 0];
    /* Two cards may have one title. */
    if (value && g_str_equal(ours, theirs) && g_strcmp0(values[0], values[1]) != 0)
        return g_strdup(value);
    return g_strdup(side == MERGE_THEIRS ? theirs : ours);
}

/* Its title, what a declaration is like, and its first lines. */
static char *summary_of(DocDocument *document, const DocElement *element)
{
    const DocTag tag = doc_element_tag(element);
    g_autofree char *title = ed_words_title(document, element);
    GString *summary = g_string_new(title);
    const DocShape *shape = doc_shape(tag);
    for (guint i = 1; i < shape->field_count && !doc_element_is(element, DOC_TAGS(DOC_EFFECTS));
         i++) {
        const DocField *field = &shape->fields[i];
        const char *value = doc_element_get(element, field->name);
        g_autofree char *words = value ? value_words(document, tag, field, value) : NULL;
        if (words && !g_str_equal(words, title) && !g_str_equal(field->name, FIELD_WAS))
            g_string_append_printf(summary, "\n%s: %s", ed_caption_of(element, field->name), words);
    }
    guint count = 0;
    DOC_FOR_ALL (effect, element, DOC_TAGS(DOC_EFFECTS)) {
        if (effect == element)
            continue;
        g_autofree char *words = count++ < MOST_LINES ? ed_words_effect(document, effect) : NULL;
        ed_append_item(summary, "\n", words ? words : "…");
        if (!words)
            break;
    }
    return g_string_free(summary, FALSE);
}

/* `spot` is the element itself, or the mark of their place for it. */
static char *place_words(DocDocument *document, const DocElement *element, const DocElement *spot)
{
    const DocElement *parent = doc_element_parent(spot);
    if (!parent)
        return g_strdup(_("as it is"));
    g_autofree char *holder = ed_words_title(document, parent);
    if (doc_element_is(element, DOC_TAGS(DOC_NODES)))
        return g_strdup_printf(_("On the page “%s”"), holder);
    for (guint i = doc_element_index(spot); i-- > 0;) {
        const DocElement *before = doc_element_child(parent, i);
        if (before == element || doc_element_is(before, DOC_TAGS(DOC_UNEXPORTED, DOC_COMMENT)))
            continue;
        g_autofree char *title = ed_words_title(document, before);
        return g_strdup_printf(_("In “%1$s”, after: %2$s"), holder, title);
    }
    return g_strdup_printf(_("First in “%s”"), holder);
}

char *merge_conflict_words(DocDocument *document, const DocElement *conflict, MergeSide side)
{
    const DocElement *element = doc_element_parent(conflict);
    const MergeOver over = merge_conflict_over(conflict);
    if (over == MERGE_OVER_FIELD)
        return field_words(document, conflict, side);
    if (over == MERGE_OVER_REMOVAL)
        return (side == MERGE_OURS) == doc_element_says(conflict, FIELD_BY, "ours")
                   ? g_strdup(_("Deleted"))
                   : summary_of(document, element);
    const DocElement *mark = side == MERGE_THEIRS ? doc_conflict_mark(conflict) : NULL;
    if (side == MERGE_THEIRS && !mark)
        return g_strdup(_("Their version has since been deleted."));
    return over == MERGE_OVER_PLACE
               ? place_words(document, element, mark ? mark : element)
               : summary_of(document, mark ? doc_element_parent(mark) : element);
}

char *merge_conflict_earlier(DocDocument *document, const DocElement *conflict)
{
    const DocField *field = doc_conflict_field(conflict);
    const char *base = doc_element_get(conflict, FIELD_BASE);
    return field && base
               ? value_words(document, doc_element_tag(doc_element_parent(conflict)), field, base)
               : NULL;
}
