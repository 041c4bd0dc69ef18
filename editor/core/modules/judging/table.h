/* A table of examples. Its holder is a decision, or whatever else can have one. Each edit is one
 * undo step. */
#pragma once

#include "core/wording/sentences/option.h"

gboolean ed_has_examples(const DocElement *holder);
/* The ids that its examples can lead to, each once. Free the array only. */
GPtrArray *ed_examples_choices(const DocElement *holder);
/* Gives it a blank example for each of those. */
void ed_examples_begin(DocDocument *document, DocElement *holder);
void ed_examples_remove(DocDocument *document, DocElement *holder);

/* `ref` may be NULL, for the first choice that has the fewest. NULL if there is no choice. */
DocElement *ed_examples_add_row(DocDocument *document, DocElement *holder, const char *ref);
guint ed_example_number(const DocElement *example);
/* A blank example is just like every situation. Beside examples with numbers, which are seldom
 * met exactly, it would then nearly always win. */
gboolean ed_example_is_blank(const DocElement *example);
gboolean ed_examples_have_numbers(const DocElement *holder);
/* Equal for examples of the same situation. */
char *ed_example_situation(const DocElement *holder, const DocElement *example);

/* The values that could be further columns, as expressions. */
void ed_examples_offer_columns(DocDocument *document, DocElement *holder, GPtrArray *options,
                               const char *query);
DocElement *ed_examples_add_column(DocDocument *document, DocElement *holder, const char *value);
gboolean ed_rename_column(DocDocument *document, DocElement *aspect, const char *name,
                          GError **error);
void ed_clear_column(DocDocument *document, const DocElement *aspect);
/* What declares the values of the example's cell in the column with this name. May be NULL. */
DocElement *ed_cell_declaration(DocDocument *document, const DocElement *example, const char *name);
