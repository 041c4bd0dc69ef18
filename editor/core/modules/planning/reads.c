#include "core/modules/planning/reads.h"

#include "core/document/syntax.h"

static void note_names(const TroupeSyntax *node, GHashTable *names)
{
    for (; node; node = node->next) {
        if (node->text)
            g_hash_table_add(names, g_strdup(node->text));
        note_names(node->first, names);
    }
}

void ed_plan_note_reads(const DocElement *root, GHashTable *names)
{
    for (const DocElement *e = root; e; e = doc_element_next(e, root)) {
        const DocShape *shape = doc_shape(doc_element_tag(e));
        for (guint i = 0; i < shape->field_count && !doc_element_is(e, DOC_TAGS(DOC_LINES)); i++) {
            const DocField *field = &shape->fields[i];
            g_autoptr(TroupeParse) parse = NULL;
            const TroupeSyntax *node =
                field->type == DOC_FIELD_EXPRESSION
                    ? ed_syntax_parse(doc_element_get(e, field->name), &parse)
                    : NULL;
            const gboolean is_changed = doc_element_is(e, DOC_TAGS(DOC_SET, DOC_ADD)) &&
                                        g_str_equal(field->name, FIELD_NAME);
            note_names(node && is_changed ? node->first : node, names);
        }
    }
}

GHashTable *ed_plan_common_reads(const DocElement *story)
{
    GHashTable *names = ed_table_new(NULL);
    for (const char *axis = "xyz"; *axis; axis++)
        g_hash_table_add(names, g_strndup(axis, 1));
    DOC_FOR_CHILDREN (formula, story, DOC_TAGS(DOC_FUNCTION, DOC_RANGE))
        ed_plan_note_reads(formula, names);
    return names;
}

GHashTable *ed_plan_changes(const DocElement *root)
{
    GHashTable *ids = ed_table_new(NULL);
    DOC_FOR_ALL (effect, root, DOC_TAGS(DOC_SET, DOC_ADD)) {
        g_autoptr(TroupeParse) parse = NULL;
        const TroupeSyntax *place = ed_syntax_parse(doc_element_get(effect, FIELD_NAME), &parse);
        if (place && place->text)
            g_hash_table_add(ids, g_strdup(place->text));
    }
    return ids;
}

static gboolean is_among(gpointer id, gpointer unused, gpointer ids)
{
    return g_hash_table_contains(ids, id);
}

gboolean ed_plan_sets_meet(GHashTable *one, GHashTable *other)
{
    return g_hash_table_find(one, is_among, other) != NULL;
}
