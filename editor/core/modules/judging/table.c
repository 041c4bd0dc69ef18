#include "core/modules/judging/table.h"

#include "core/document/edit/references.h"
#include "core/wording/sentences/degrees.h"

gboolean ed_has_examples(const DocElement *holder)
{
    return doc_element_first(holder, DOC_TAGS(DOC_ASPECT, DOC_EXAMPLE)) != NULL;
}

GPtrArray *ed_examples_choices(const DocElement *holder)
{
    GPtrArray *ids = g_ptr_array_new();
    DOC_FOR_CHILDREN (child, holder, DOC_TAGS(DOC_LINK, DOC_PLOT)) {
        const char *id =
            doc_element_get(child, doc_element_tag(child) == DOC_LINK ? FIELD_REF : FIELD_ID);
        if (id && !g_ptr_array_find_with_equal_func(ids, id, g_str_equal, NULL))
            g_ptr_array_add(ids, (gpointer)id);
    }
    return ids;
}

void ed_examples_begin(DocDocument *document, DocElement *holder)
{
    if (ed_has_examples(holder))
        return;
    g_autoptr(GPtrArray) choices = ed_examples_choices(holder);
    doc_document_begin(document, NULL);
    for (guint i = 0; i < choices->len; i++)
        ed_examples_add_row(document, holder, choices->pdata[i]);
    if (choices->len == 0) {
        const EdSpot spot = {document, holder, TRUE, DOC_ASPECT, NULL, FIELD_IS};
        g_auto(EdMenu) menu = ed_menu_open(&spot);
        g_autofree char *value = ed_menu_first_number(&menu);
        ed_examples_add_column(document, holder, value);
    }
    /* What goes by `pick` alone then knows that there is no draw. */
    if (doc_element_tag(holder) == DOC_DECISION)
        doc_document_set(document, holder, FIELD_PICK, "best");
    doc_document_end(document);
}

void ed_examples_remove(DocDocument *document, DocElement *holder)
{
    doc_document_begin(document, NULL);
    while (ed_has_examples(holder))
        doc_document_remove(document, doc_element_first(holder, DOC_TAGS(DOC_ASPECT, DOC_EXAMPLE)));
    if (doc_element_tag(holder) == DOC_DECISION) {
        doc_document_set(document, holder, FIELD_KEEPS, NULL);
        doc_document_set(document, holder, FIELD_WELL, NULL);
    }
    doc_document_end(document);
}

/* ---- Rows ---- */

static const char *rarest_choice(const DocElement *holder)
{
    g_autoptr(GPtrArray) choices = ed_examples_choices(holder);
    const char *rarest = NULL;
    guint fewest = G_MAXUINT;
    for (guint i = 0; i < choices->len; i++) {
        guint count = 0;
        DOC_FOR_CHILDREN (example, holder, DOC_TAGS(DOC_EXAMPLE))
            count += doc_element_says(example, FIELD_REF, choices->pdata[i]) ? 1 : 0;
        rarest = count < fewest ? choices->pdata[i] : rarest;
        fewest = MIN(fewest, count);
    }
    return rarest;
}

DocElement *ed_examples_add_row(DocDocument *document, DocElement *holder, const char *ref)
{
    ref = ref ? ref : rarest_choice(holder);
    return ref ? doc_document_insert(document, holder, -1,
                                     doc_element_new(DOC_EXAMPLE, FIELD_REF, ref, NULL))
               : NULL;
}

guint ed_example_number(const DocElement *example)
{
    guint number = 0;
    DOC_FOR_CHILDREN (other, doc_element_parent(example), DOC_TAGS(DOC_EXAMPLE)) {
        number++;
        if (other == example)
            break;
    }
    return number;
}

gboolean ed_example_is_blank(const DocElement *example)
{
    return !doc_element_first(example, DOC_TAGS(DOC_SEEN));
}

gboolean ed_examples_have_numbers(const DocElement *holder)
{
    DOC_FOR_ALL (seen, holder, DOC_TAGS(DOC_SEEN)) {
        const char *value = doc_element_get(seen, FIELD_VALUE);
        if (value && troupe_parse_number(value, &(double){0}))
            return TRUE;
    }
    return FALSE;
}

char *ed_example_situation(const DocElement *holder, const DocElement *example)
{
    GString *all = g_string_new(NULL);
    DOC_FOR_CHILDREN (aspect, holder, DOC_TAGS(DOC_ASPECT)) {
        const char *name = doc_element_get(aspect, FIELD_NAME);
        const char *value =
            name ? doc_element_get(doc_element_find(example, DOC_SEEN, name), FIELD_VALUE) : NULL;
        double number = 0;
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        if (value && troupe_parse_number(value, &number))
            value = ed_spell_number(number, digits);
        if (doc_element_number(aspect, FIELD_IMPORTANCE) > 0)
            g_string_append_printf(all, value ? "=%s\n" : "\n", value);
    }
    return g_string_free(all, FALSE);
}

/* ---- Columns ---- */

static gboolean has_column(const DocElement *holder, const char *value)
{
    DOC_FOR_CHILDREN (aspect, holder, DOC_TAGS(DOC_ASPECT)) {
        if (doc_element_says(aspect, FIELD_IS, value))
            return TRUE;
    }
    return FALSE;
}

void ed_examples_offer_columns(DocDocument *document, DocElement *holder, GPtrArray *options,
                               const char *query)
{
    const EdSpot spot = {document, holder, TRUE, DOC_ASPECT, NULL, FIELD_IS};
    g_autoptr(EdSentence) blank = ed_sentence_new(&spot, NULL);
    ed_piece_options(blank->pieces->pdata[0], options, query);
    for (guint i = options->len; i-- > 0;) {
        const EdOption *option = options->pdata[i];
        const gboolean is_fixed =
            g_str_equal(option->value, "none") ||
            doc_element_is(option->declaration, DOC_TAGS(DOC_CHARACTER, DOC_PLACES));
        if (option->prompt || !*option->value || is_fixed || has_column(holder, option->value))
            g_ptr_array_remove_index(options, i);
    }
}

/* Made of the value, so that two branches which add the same column agree on it. */
static char *name_column(const DocElement *holder, const char *value)
{
    g_autoptr(GString) stem = g_string_new(NULL);
    for (const char *at = value + (g_str_has_prefix(value, "self.") ? strlen("self.") : 0); *at;
         at++) {
        if (g_ascii_isalnum(*at) || (guchar)*at >= 0x80)
            g_string_append_c(stem, *at);
        else if (stem->len && stem->str[stem->len - 1] != '_' && at[1])
            g_string_append_c(stem, '_');
    }
    GString *name = g_string_new(stem->str);
    for (guint number = 2; !name->len || doc_element_find(holder, DOC_ASPECT, name->str); number++)
        g_string_printf(name, "%s_%u", stem->str, number);
    return g_string_free(name, FALSE);
}

DocElement *ed_examples_add_column(DocDocument *document, DocElement *holder, const char *value)
{
    g_autofree char *name = name_column(holder, value);
    return doc_document_insert(
        document, holder, -1, doc_element_new(DOC_ASPECT, FIELD_NAME, name, FIELD_IS, value, NULL));
}

/* None if an earlier column has the same name. */
static GPtrArray *cells_of(const DocElement *aspect)
{
    GPtrArray *cells = g_ptr_array_new();
    const char *name = doc_element_get(aspect, FIELD_NAME);
    const DocElement *holder = doc_element_parent(aspect);
    if (!name || doc_element_find(holder, DOC_ASPECT, name) != aspect)
        return cells;
    DOC_FOR_ALL (seen, holder, DOC_TAGS(DOC_SEEN)) {
        if (doc_element_says(seen, FIELD_NAME, name))
            g_ptr_array_add(cells, seen);
    }
    return cells;
}

gboolean ed_rename_column(DocDocument *document, DocElement *aspect, const char *name,
                          GError **error)
{
    g_autoptr(GPtrArray) cells = cells_of(aspect);
    return doc_rename_words(document, aspect, name, cells, FIELD_NAME, error);
}

void ed_clear_column(DocDocument *document, const DocElement *aspect)
{
    g_autoptr(GPtrArray) cells = cells_of(aspect);
    for (guint i = 0; i < cells->len; i++)
        doc_document_remove(document, cells->pdata[i]);
}

/* Stands for the declaration of a value that has none. */
static DocElement *any_of(TroupeType type)
{
    static DocElement *variables[TROUPE_TYPE_CHARACTER + 1];
    if (g_once_init_enter(&variables[type]))
        g_once_init_leave(&variables[type],
                          doc_element_new(DOC_VARIABLE, FIELD_TYPE, doc_type_names[type], NULL));
    return variables[type];
}

DocElement *ed_cell_declaration(DocDocument *document, const DocElement *example, const char *name)
{
    const DocElement *holder = example ? doc_element_parent(example) : NULL;
    const DocElement *aspect = holder && name ? doc_element_find(holder, DOC_ASPECT, name) : NULL;
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *root = ed_syntax_parse(doc_element_get(aspect, FIELD_IS), &parse);
    if (!root || ed_declaration_of(document, root))
        return root ? ed_declaration_of(document, root) : NULL;
    g_autoptr(GPtrArray) parameters = root->kind == TROUPE_SYNTAX_NAME
                                          ? doc_scope_parameters(document, holder)
                                          : g_ptr_array_new();
    const TroupeType type =
        ed_is_degree(document, root)
            ? TROUPE_TYPE_NUMBER
            : ed_menu_type_of(&(EdMenu){.document = document, .parameters = parameters}, root);
    return type ? any_of(type) : NULL;
}
