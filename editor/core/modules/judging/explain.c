#include "core/modules/judging/explain.h"

#include <glib/gi18n.h>

#include "core/modules/judging/table.h"
#include "core/wording/sentences/menu.h"

static char *tell_difference(EdTitles titles, const EdReason *reason)
{
    /* Translators: a value such as “my bullets”, what it is now, and what it is in an example. */
    return ed_phrase_fill(_("%s: %s here, %s there"),
                          titles.document ? ed_words_expression(titles.document, reason->text)
                                          : g_strdup(reason->text),
                          g_strdup(ed_reason_reading(reason, "now").text),
                          g_strdup(ed_reason_reading(reason, "then").text));
}

char *ed_explain_likeness(EdTitles titles, const EdReason *reason)
{
    if (reason->kind == TROUPE_REASON_UNLIKE)
        return tell_difference(titles, reason);
    if (reason->kind == TROUPE_REASON_NO_EXAMPLE)
        return g_strdup(_("no example leads this way"));
    if (reason->kind != TROUPE_REASON_EXAMPLE)
        return NULL;
    /* Translators: in these, the first %s is a percentage. */
    return reason->number > 0
               ? ed_phrase_fill(_("%s like example %s"), ed_chance_text(reason->limit),
                                ed_explain_number(reason->number))
               : ed_phrase_fill(_("%s like a choice that ended well for %s"),
                                ed_chance_text(reason->limit), g_strdup(reason->self));
}

static gboolean find_situation(const EdEntry *pick, EdReason *reason)
{
    for (guint i = 0; pick->branches && i < pick->branches->len; i++) {
        GBytes *kept = g_array_index(pick->branches, EdBranch, i).reasons;
        for (gsize offset = 0; ed_reason_read(kept, &offset, reason);) {
            if (reason->kind == TROUPE_REASON_EXAMPLE || reason->kind == TROUPE_REASON_NO_EXAMPLE)
                return TRUE;
        }
    }
    return FALSE;
}

gboolean ed_can_add_example(const EdEntry *pick)
{
    return pick->kind == TROUPE_EVENT_PICK && doc_element_first(pick->node, DOC_TAGS(DOC_ASPECT)) &&
           find_situation(pick, &(EdReason){0});
}

/* A story cannot name one of a crowd, or someone whom the game has added. */
static gboolean can_be_written(DocDocument *document, const DocElement *declaration,
                               const char *literal)
{
    const DocElement *named = doc_document_find(document, literal);
    return declaration && (doc_declared_type(declaration) != TROUPE_TYPE_CHARACTER ||
                           g_str_equal(literal, "none") || ed_is_individual(named) ||
                           doc_element_is(named, DOC_TAGS(DOC_PLACES)));
}

static DocElement *earlier_twin(const DocElement *holder, const DocElement *added)
{
    g_autofree char *own = ed_example_situation(holder, added);
    DOC_FOR_CHILDREN (example, holder, DOC_TAGS(DOC_EXAMPLE)) {
        g_autofree char *its = ed_example_situation(holder, example);
        if (example != added && g_str_equal(own, its))
            return example;
    }
    return NULL;
}

/* A new table begins with them, and they would drown what is being taught. */
static void remove_blanks(DocDocument *document, const DocElement *holder, const DocElement *added)
{
    g_autoptr(GPtrArray) examples = doc_element_children(holder, DOC_TAGS(DOC_EXAMPLE));
    for (guint i = 0; i < examples->len; i++) {
        if (examples->pdata[i] != added && ed_example_is_blank(examples->pdata[i]))
            doc_document_remove(document, examples->pdata[i]);
    }
}

char *ed_add_example_from(DocDocument *document, const EdEntry *pick, guint branch)
{
    DocElement *holder = pick->node;
    const EdBranch *wanted = &g_array_index(pick->branches, EdBranch, branch);
    const char *ref = doc_element_get(wanted->link, FIELD_REF);
    EdReason reason;
    if (!ref || !doc_document_contains(document, holder) || !find_situation(pick, &reason))
        return g_strdup(_("That choice is no longer in the story."));

    doc_document_begin(document, NULL);
    DocElement *example = ed_examples_add_row(document, holder, ref);
    for (guint i = 0; i < reason.reading_count; i++) {
        const char *name = NULL;
        const char *literal = ed_reason_reading_at(&reason, i, &name).text;
        if (can_be_written(document, ed_cell_declaration(document, example, name), literal))
            doc_document_insert(
                document, example, -1,
                doc_element_new(DOC_SEEN, FIELD_NAME, name, FIELD_VALUE, literal, NULL));
    }
    if (ed_examples_have_numbers(holder))
        remove_blanks(document, holder, example);
    DocElement *twin = earlier_twin(holder, example);
    if (twin) {
        doc_document_remove(document, example);
        doc_document_set(document, twin, FIELD_REF, ref);
    }
    doc_document_end(document);
    return g_strdup_printf(twin ? _("Example %u now leads to “%s”.")
                                : _("Added example %u, which leads to “%s”."),
                           ed_example_number(twin ? twin : example), wanted->title);
}
