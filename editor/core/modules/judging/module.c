/* The table of judging. */
#include "core/modules/module.h"

#include <glib/gi18n.h>

#include "core/modules/judging/explain.h"
#include "core/modules/judging/shape.h"
#include "core/modules/judging/table.h"
#include "core/modules/judging/warnings.h"
#include "core/wording/sentences/words.h"

static char *title_column(DocDocument *document, const DocElement *aspect)
{
    const char *value = doc_element_get(aspect, FIELD_IS);
    return value ? ed_words_expression(document, value)
                 : ed_words_name(doc_element_get(aspect, FIELD_NAME));
}

static char *title_example(DocDocument *document, const DocElement *example)
{
    g_autofree char *choice = ed_words_reference(document, doc_element_get(example, FIELD_REF));
    /* Translators: the number of an example, and what is done in it. */
    return g_strdup_printf(C_("example", "%u. %s"), ed_example_number(example), choice);
}

static const char *way_of_choosing(const DocElement *node)
{
    return ed_has_examples(node) ? _("By example") : NULL;
}

static const EdModuleElement elements[] = {
    {DOC_ASPECT, .title = title_column, .rename = ed_rename_column, .let_go = ed_clear_column},
    {DOC_EXAMPLE, .leads_to = FIELD_REF, .repeats = TRUE, .title = title_example},
    {DOC_SEEN, FIELD_NAME, .declaration = ed_cell_declaration},
    {DOC_RANGE, .new_degree = N_("New soft range"),
     .degree_prompt = N_("Name it, such as “I am wounded”"), .furnish = ed_furnish_range},
    {0},
};

const EdModule ed_judging_module = {
    .name = "judging",
    .elements = elements,
    .warn = ed_warn_of_examples,
    .explain_reason = ed_explain_likeness,
    .way_of_choosing = way_of_choosing,
    .corrector = N_("Here, Do This Instead"),
    .can_correct = ed_can_add_example,
    .correct = ed_add_example_from,
};
