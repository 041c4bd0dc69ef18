#include "core/modules/judging/warnings.h"

#include <glib/gi18n.h>

#include "core/document/check/warnings.h"
#include "core/document/syntax.h"
#include "core/modules/judging/table.h"
#include "core/wording/sentences/scope.h"

static void warn_of_words(DocElement *holder, DocNames *names, GPtrArray *problems)
{
    DOC_FOR_CHILDREN (aspect, holder, DOC_TAGS(DOC_ASPECT)) {
        g_autoptr(TroupeParse) parse = NULL;
        const DocElement *declaration =
            doc_names_value(names, ed_syntax_parse(doc_element_get(aspect, FIELD_IS), &parse));
        g_auto(GStrv) allowed = ed_allowed_words(declaration);
        DOC_FOR_ALL (seen, allowed ? holder : NULL, DOC_TAGS(DOC_SEEN)) {
            const char *word = doc_element_get(seen, FIELD_VALUE);
            if (word && doc_element_says(seen, FIELD_NAME, doc_element_get(aspect, FIELD_NAME)) &&
                !g_strv_contains((const char *const *)allowed, word))
                doc_problems_warn(problems, seen, FIELD_VALUE,
                                  N_("“%s” is never “%s”. Choose one of its words."),
                                  doc_called(declaration), word);
        }
    }
}

static void warn_of_table(DocElement *holder, DocNames *names, GPtrArray *problems)
{
    g_autoptr(GPtrArray) choices = ed_examples_choices(holder);
    g_autoptr(GHashTable) situations = ed_table_new(NULL);
    const gboolean has_columns = doc_element_first(holder, DOC_TAGS(DOC_ASPECT)) != NULL;
    if (!has_columns)
        doc_problems_warn(problems, holder, NULL,
                          N_("The examples have nothing to go by. Add a column to their table."));
    const gboolean has_numbers = ed_examples_have_numbers(holder);
    guint number = 0;
    DOC_FOR_CHILDREN (example, holder, DOC_TAGS(DOC_EXAMPLE)) {
        g_autofree char *row = g_strdup_printf("%u", ++number);
        const DocElement *to = doc_names_referred(names, example, FIELD_REF);
        if (!to)
            continue;
        if (!g_ptr_array_find_with_equal_func(choices, doc_element_id(to), g_str_equal, NULL)) {
            doc_problems_warn(problems, example, FIELD_REF,
                              N_("Example %s leads nowhere, since “%s” is not among the options "
                                 "here. Choose another, or add that one."),
                              row, doc_called(to));
            continue;
        }
        if (has_numbers && ed_example_is_blank(example)) {
            doc_problems_warn(
                problems, example, FIELD_REF,
                N_("Example %s is blank, so it fits every situation and wins over all but an exact match. Fill it in, or remove it."),
                row);
            continue;
        }
        g_autofree char *situation = ed_example_situation(holder, example);
        const DocElement *earlier = g_hash_table_lookup(situations, situation);
        if (!earlier) {
            g_hash_table_insert(situations, g_steal_pointer(&situation), example);
        } else if (has_columns && !doc_element_says(earlier, FIELD_REF, doc_element_id(to))) {
            g_autofree char *other = g_strdup_printf("%u", ed_example_number(earlier));
            doc_problems_warn(problems, example, FIELD_REF,
                              N_("Examples %s and %s contradict each other, so the first of them "
                                 "wins. Fill in what tells them apart."),
                              other, row);
        }
    }
}

void ed_warn_of_examples(DocElement *story, DocNames *names, GPtrArray *problems)
{
    DOC_FOR_ALL (holder, story, DOC_TAGS(DOC_DECISION, DOC_DIRECTOR)) {
        if (!ed_has_examples(holder))
            continue;
        warn_of_table(holder, names, problems);
        warn_of_words(holder, names, problems);
    }
}
