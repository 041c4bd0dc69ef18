/* It looks only at the parts of a condition that compare one value with a constant, and takes all
 * who have an attribute for one. So it can miss a dead end, but does not make one up. */
#include "core/modules/planning/warnings.h"

#include <glib/gi18n.h>

#include "core/document/check/warnings.h"
#include "core/document/edit/declarations.h"
#include "core/document/edit/steps.h"
#include "core/document/edit/uses.h"
#include "core/document/syntax.h"
#include "core/modules/planning/guesses.h"

typedef struct {
    DocNames *names;
    GPtrArray *problems;
    GHashTable *setters; /* A declaration → the GPtrArray of its `set`s, `add`s and `start`s. */
} Survey;

enum {
    LOWER = 1 << 0,
    SAME = 1 << 1,
    HIGHER = 1 << 2,
};

/* That a value be lower than a constant, the same or higher. What is no number is the same or
 * both of the others. */
typedef struct {
    DocElement *declaration;
    guint sides;
    const char *word; /* NULL for a number. */
    double number;
} Want;

static void note_setter(const Survey *survey, DocElement *element)
{
    g_autoptr(TroupeParse) parse = NULL;
    DocElement *declaration =
        doc_element_is(element, DOC_TAGS(DOC_SET, DOC_ADD))
            ? doc_names_value(survey->names,
                              ed_syntax_parse(doc_element_get(element, FIELD_NAME), &parse))
            : doc_names_find(survey->names, DOC_NAMES_ATTRIBUTES,
                             doc_element_is(element, DOC_TAGS(DOC_ATTRIBUTES))
                                 ? doc_element_id(element)
                                 : doc_attribute_set_by(element));
    if (!declaration)
        return;
    if (!g_hash_table_contains(survey->setters, declaration))
        g_hash_table_insert(survey->setters, declaration, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(survey->setters, declaration), element);
}

static gboolean read_constant(const Survey *survey, const TroupeSyntax *node, Want *want)
{
    want->word = NULL;
    if (!node || ed_syntax_number(node, &want->number))
        return node != NULL;
    want->word = node->text;
    return node->kind == TROUPE_SYNTAX_TEXT ||
           (node->kind == TROUPE_SYNTAX_NAME &&
            (g_strv_contains((const char *[]){"true", "false", "none", NULL}, node->text) ||
             doc_element_is(doc_names_find(survey->names, DOC_NAMES_IDS, node->text),
                            DOC_TAGS(DOC_CHARACTER, DOC_PLACES))));
}

static gboolean read_want(const Survey *survey, const TroupeSyntax *part, Want *want)
{
    static const struct {
        const char *sign;
        guint sides;
    } comparisons[] = {{"<", LOWER},  {"<=", LOWER | SAME},  {"==", SAME},
                       {">", HIGHER}, {">=", HIGHER | SAME}, {"!=", LOWER | HIGHER}};
    gboolean negated = FALSE;
    const TroupeSyntax *node = ed_syntax_affirm(part, &negated);
    *want = (Want){doc_names_value(survey->names, node), SAME, "true"};
    for (gsize i = 0; i < G_N_ELEMENTS(comparisons); i++) {
        if (ed_syntax_is(node, TROUPE_SYNTAX_BINARY, comparisons[i].sign) &&
            read_constant(survey, node->first->next, want)) {
            want->declaration = doc_names_value(survey->names, node->first);
            want->sides = comparisons[i].sides;
        }
    }
    want->sides ^= negated ? LOWER | SAME | HIGHER : 0;
    return want->declaration != NULL;
}

static gboolean is_met_by(const Want *want, const char *word, double number)
{
    if (want->word)
        return (want->sides & (g_strcmp0(word, want->word) == 0 ? SAME : LOWER | HIGHER)) != 0;
    return (want->sides & (number < want->number   ? LOWER
                           : number > want->number ? HIGHER
                                                   : SAME)) != 0;
}

/* For a declaration or a `start`. */
static gboolean starts_met(const Want *want, const DocElement *element)
{
    static const char *const usual[TROUPE_TYPE_CHARACTER + 1] = {
        [TROUPE_TYPE_BOOL] = "false", [TROUPE_TYPE_CHARACTER] = "none"};
    const char *value = doc_element_get(element, FIELD_VALUE);
    const TroupeType type = doc_declared_type(want->declaration);
    double number = 0;
    if (doc_element_bool(element, FIELD_GAME) || (!value && type == TROUPE_TYPE_TEXT) ||
        (value && !want->word && !troupe_parse_number(value, &number)))
        return TRUE;
    return is_met_by(want, value ? value : usual[type], number);
}

static gboolean is_limited(const DocElement *declaration)
{
    return doc_element_get(declaration, FIELD_MIN) || doc_element_get(declaration, FIELD_MAX);
}

static gboolean may_meet(const Survey *survey, const Want *want, const DocElement *setter)
{
    const DocTag tag = doc_element_tag(setter);
    if (doc_element_is(setter, DOC_TAGS(DOC_START, DOC_ATTRIBUTES)))
        return starts_met(want, setter);
    g_autoptr(TroupeParse) parse = NULL;
    Want given = {0};
    const char *value = doc_element_get(setter, tag == DOC_ADD ? FIELD_BY : FIELD_TO);
    if ((tag != DOC_SET && tag != DOC_ADD) ||
        !read_constant(survey, ed_syntax_parse(value, &parse), &given))
        return TRUE;
    if (tag == DOC_SET)
        return is_met_by(want, given.word, given.number) ||
               (want->sides == SAME && is_limited(want->declaration));
    return want->sides == SAME || (want->sides & (given.number < 0 ? LOWER : HIGHER));
}

/* With no page, whether anything at all may make it so, the way things start included. */
static gboolean may_come_about(const Survey *survey, const Want *want, const DocElement *page)
{
    if (!page && starts_met(want, want->declaration))
        return TRUE;
    const GPtrArray *setters = g_hash_table_lookup(survey->setters, want->declaration);
    for (guint i = 0; setters && i < setters->len; i++) {
        const DocElement *setter = setters->pdata[i];
        if (page &&
            (!doc_element_holds(page, setter) || doc_element_closest(setter, DOC_TAGS(DOC_FAILED))))
            continue;
        if (may_meet(survey, want, setter))
            return TRUE;
    }
    return FALSE;
}

/* A need may be met by others. So may a part of a goal, but not all of it. */
static void warn_of_condition(const Survey *survey, DocElement *card, const char *field,
                              const DocElement *page)
{
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *root = ed_syntax_parse(doc_element_get(card, field), &parse);
    g_autoptr(GPtrArray) parts = root ? ed_syntax_run(root, "and") : g_ptr_array_new();
    const gboolean is_goal = g_str_equal(field, FIELD_ACHIEVES);
    const TroupeSyntax *lacking = NULL;
    guint out_of_reach = 0;
    for (guint i = 0; i < parts->len && !lacking; i++) {
        Want want;
        if (!read_want(survey, parts->pdata[i], &want) || may_come_about(survey, &want, page))
            continue;
        out_of_reach++;
        if (!may_come_about(survey, &want, NULL))
            lacking = parts->pdata[i];
    }
    if (!lacking && is_goal && out_of_reach == parts->len)
        lacking = root;
    if (!lacking)
        return;
    g_autofree char *text = ed_syntax_write(lacking);
    doc_problems_warn(
        survey->problems, card, field,
        is_goal
            ? N_("No step in “%s” brings about “%s”, so there can be no plan. Add one that does.")
            : N_("No step in “%s” brings about “%s”, and nor does anything else, so this step is "
                 "never taken. Add one that does."),
        doc_called(page), text);
}

static void warn_of_unused_pages(DocElement *story, const GPtrArray *takers, GPtrArray *problems)
{
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < takers->len; i++)
        g_hash_table_add(used, (gpointer)doc_steps_id(takers->pdata[i]));
    DOC_FOR_CHILDREN (page, story, DOC_TAGS(DOC_GRAPH)) {
        if (doc_is_marked_as_steps(page) && !g_hash_table_contains(used, doc_element_id(page)))
            doc_problems_warn(problems, page, NULL,
                              N_("No goal uses the steps of “%s”. Add a goal to a routine, or "
                                 "delete this page."),
                              doc_called(page));
    }
}

void ed_plan_warn(DocElement *story, DocNames *names, GPtrArray *problems)
{
    g_autoptr(GPtrArray) takers = doc_step_takers(story);
    warn_of_unused_pages(story, takers, problems);
    ed_plan_warn_of_guesses(story, names, problems);
    if (takers->len == 0)
        return;
    g_autoptr(GHashTable) setters =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    const Survey survey = {names, problems, setters};
    for (DocElement *e = story; e; e = doc_element_next(e, story))
        note_setter(&survey, e);
    for (guint i = 0; i < takers->len; i++) {
        DocElement *page = doc_names_find(names, DOC_NAMES_IDS, doc_steps_id(takers->pdata[i]));
        if (!doc_element_is(page, DOC_TAGS(DOC_GRAPH)))
            continue;
        warn_of_condition(&survey, takers->pdata[i], FIELD_ACHIEVES, page);
        const gboolean is_new = g_hash_table_add(seen, page);
        DOC_FOR_CHILDREN (step, is_new ? page : NULL, DOC_TAGS(DOC_ACTION))
            warn_of_condition(&survey, step, FIELD_WHEN, page);
    }
}
