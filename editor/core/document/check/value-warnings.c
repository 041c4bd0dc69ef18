#include "core/document/check/value-warnings.h"

#include <glib/gi18n.h>

#include "core/document/check/warnings.h"
#include "core/document/edit/quests.h"
#include "core/document/edit/uses.h"
#include "core/document/element-private.h"
#include "core/document/syntax.h"

typedef struct {
    DocElement *declaration; /* The first: kinds that declare the same attribute share it. */
    gboolean is_trusted;     /* The game, or something that does not parse, may use it. */
    gboolean is_assigned;    /* By an effect. */
    gboolean varies;         /* In that way or another. */
    gboolean is_read, is_tested;
    gboolean is_tested_in_vain; /* In a test of nothing that varies. */
} Value;

typedef struct {
    GHashTable *variables, *attributes; /* Id → Value. */
    GPtrArray *values;
    const Value *assigned; /* By the effect that is being read. */
} Survey;

static Value *value_in(GHashTable *table, const char *id)
{
    return id ? g_hash_table_lookup(table, id) : NULL;
}

static Value *value_named(const Survey *survey, const TroupeSyntax *node)
{
    if (ed_syntax_is_owned(node))
        return value_in(survey->attributes, node->text);
    return node && node->kind == TROUPE_SYNTAX_NAME ? value_in(survey->variables, node->text)
                                                    : NULL;
}

static void declare(const Survey *survey, DocElement *declaration)
{
    GHashTable *table = declaration->tag == DOC_VARIABLE ? survey->variables : survey->attributes;
    const char *id = doc_element_id(declaration);
    Value *value = value_in(table, id);
    if (!id)
        return;
    if (!value) {
        value = g_new0(Value, 1);
        value->declaration = declaration;
        g_ptr_array_add(survey->values, value);
        g_hash_table_insert(table, (gpointer)id, value);
    }
    value->varies |= g_strcmp0(doc_element_get(declaration, FIELD_VALUE),
                               doc_element_get(value->declaration, FIELD_VALUE)) != 0;
    /* An id with an unusual space is read in more ways than one, and has a warning of its own. */
    value->is_trusted |= doc_element_bool(declaration, FIELD_GAME) || !troupe_is_id(id);
    value->varies |= value->is_trusted;
}

static Value *assigned_by(const Survey *survey, const DocElement *element)
{
    if (element->tag != DOC_SET && element->tag != DOC_ADD)
        return NULL;
    g_autoptr(TroupeParse) parse = NULL;
    return value_named(survey, ed_syntax_parse(doc_element_get(element, FIELD_NAME), &parse));
}

static void note_setter(const Survey *survey, const DocElement *element)
{
    Value *value = assigned_by(survey, element);
    if (value)
        value->is_assigned = TRUE;
    else
        value = value_in(survey->attributes, doc_attribute_set_by(element));
    if (value)
        value->varies = TRUE;
}

/* ---- Reading ------------------------------------------------------------------------------- */

/* Whether it is made only of literals and of values that never change. */
static gboolean is_fixed(const Survey *survey, const TroupeSyntax *node)
{
    const Value *value = value_named(survey, node);
    if (value)
        return !value->varies;
    if (node->kind == TROUPE_SYNTAX_NAME)
        return g_strv_contains((const char *[]){"true", "false", "none", NULL}, node->text);
    if (ed_syntax_is_owned(node) ||
        (node->kind == TROUPE_SYNTAX_CALL && !g_str_equal(node->text, "reached")))
        return FALSE;
    const TroupeSyntax *child = node->first;
    while (child && is_fixed(survey, child))
        child = child->next;
    return !child;
}

static gboolean is_logic(const TroupeSyntax *node)
{
    return ed_syntax_level(node) <= ED_LEVEL_NOT;
}

/* `test` is the comparison or the condition that the node is an operand of, or NULL. */
static void note_reads(const Survey *survey, const TroupeSyntax *node, const TroupeSyntax *test)
{
    Value *value = value_named(survey, node);
    if (value && value != survey->assigned) {
        value->is_read = TRUE;
        value->is_tested |= test != NULL;
        value->is_tested_in_vain |= test && !value->varies && is_fixed(survey, test);
    }
    if (ed_syntax_level(node) == ED_LEVEL_COMPARISON ||
        ed_syntax_is(node, TROUPE_SYNTAX_CALL, "reached"))
        test = node;
    else if (node->kind == TROUPE_SYNTAX_CALL)
        test = NULL;
    for (const TroupeSyntax *child = node->first; child; child = child->next) {
        const gboolean is_condition =
            is_logic(node) ||
            (child == node->first && ed_syntax_is(node, TROUPE_SYNTAX_CALL, "if"));
        note_reads(survey, child, is_condition ? child : test);
    }
}

static void trust_those_in(const Survey *survey, const char *text)
{
    for (guint i = 0; i < survey->values->len; i++) {
        Value *value = survey->values->pdata[i];
        value->is_trusted |= strstr(text, doc_element_id(value->declaration)) != NULL;
    }
}

static void note_references(const Survey *survey, const char *list)
{
    g_auto(GStrv) ids = ed_split_words(list);
    for (char **id = ids; *id; id++) {
        Value *value = value_in(survey->attributes, *id);
        if (value)
            value->is_read = TRUE;
    }
}

static void note_field(const Survey *survey, const DocElement *element, const DocField *field,
                       const char *text)
{
    if (element->tag != DOC_START && doc_tags_have(field->refers_to, DOC_ATTRIBUTE))
        note_references(survey, text);
    if (field->type != DOC_FIELD_EXPRESSION &&
        (field->type != DOC_FIELD_LINE || !strchr(text, '{')))
        return;
    g_autoptr(TroupeParse) parse =
        field->type == DOC_FIELD_LINE ? troupe_parse_line(text) : troupe_parse_expression(text);
    const TroupeSyntax *root = troupe_parse_root(parse);
    if (root)
        note_reads(survey, root, field->gives == TROUPE_TYPE_BOOL ? root : NULL);
    else
        trust_those_in(survey, text);
}

/* ---- Warning ------------------------------------------------------------------------------- */

/* Such as a price, which is there to be compared with what does change. */
static gboolean is_constant(const Value *value)
{
    const char *start = doc_element_get(value->declaration, FIELD_VALUE);
    return start && !g_str_equal(start, "false") && !value->is_tested_in_vain;
}

static void warn_of_value(const Value *value, GPtrArray *problems)
{
    DocElement *declaration = value->declaration;
    if (value->is_trusted)
        return;
    if (value->is_tested && !value->varies && !is_constant(value))
        doc_problems_warn(problems, declaration, NULL,
                          N_("“%s” is tested but never set. Set it in an effect, or mark it as "
                             "one that the game sets."),
                          doc_called(declaration));
    /* Quests and items are there for the game's journal and inventory too. */
    if (value->is_assigned && !value->is_read && !doc_is_quest(declaration) &&
        !doc_is_item(declaration))
        doc_problems_warn(problems, declaration, NULL,
                          N_("“%s” is set but never read. Use it in a condition or a line, or mark "
                             "it as one that the game reads."),
                          doc_called(declaration));
}

void doc_warn_of_values(DocElement *story, GPtrArray *problems)
{
    g_autoptr(GHashTable) variables = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) attributes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
    Survey survey = {variables, attributes, values};
    DOC_FOR_CHILDREN (child, story, DOC_TAGS(DOC_VARIABLE, DOC_KIND)) {
        DOC_FOR_ALL (declaration, child, DOC_TAGS(DOC_VARIABLE, DOC_ATTRIBUTES))
            declare(&survey, declaration);
    }
    if (!values->len)
        return;
    for (const DocElement *e = story; e; e = doc_element_next(e, story))
        note_setter(&survey, e);
    for (const DocElement *e = story; e; e = doc_element_next(e, story)) {
        const DocShape *shape = doc_shape(e->tag);
        survey.assigned = assigned_by(&survey, e);
        for (guint i = 0; i < shape->field_count; i++) {
            if (e->values[i])
                note_field(&survey, e, &shape->fields[i], e->values[i]);
        }
    }
    for (guint i = 0; i < values->len; i++)
        warn_of_value(values->pdata[i], problems);
}
