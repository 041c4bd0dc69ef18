#include "core/document/edit/targets.h"
#include "core/modules/module.h"

#include <glib/gi18n.h>
#include <troupe-tools.h>

#include "core/document/check/network.h"
#include "core/document/check/problem.h"
#include "core/document/edit/fits.h"
#include "core/document/edit/names.h"
#include "core/document/edit/steps.h"
#include "core/document/syntax.h"

enum {
    FROM_A_TREE = 1 << 0,
    WITH_SOMEONE = 1 << 1, /* Some way here brings a target with it. */
};

typedef struct {
    DocNames *names;
    DocNetwork *network;
} Survey;

/* ---- Conditions ---------------------------------------------------------------------------- */

static gboolean is_target(const TroupeSyntax *node)
{
    return ed_syntax_is(node, TROUPE_SYNTAX_NAME, "target");
}

static gboolean text_tests_company(const Survey *survey, const char *text, int calls_left);

/* Whether any part of it asks if the character is talking, or who the other one is. */
static gboolean tests_company(const Survey *survey, const TroupeSyntax *node, int calls_left)
{
    if (ed_syntax_is(node, TROUPE_SYNTAX_CALL, "together") ||
        (ed_syntax_is(node, TROUPE_SYNTAX_CALL, "talking") &&
         ed_syntax_is(node->first, TROUPE_SYNTAX_NAME, "self")))
        return TRUE;
    if ((ed_syntax_is(node, TROUPE_SYNTAX_BINARY, "==") ||
         ed_syntax_is(node, TROUPE_SYNTAX_BINARY, "!=")) &&
        (is_target(node->first) || is_target(node->first->next)))
        return TRUE;
    const DocElement *function = node->kind == TROUPE_SYNTAX_CALL && calls_left > 0
                                     ? doc_names_find(survey->names, DOC_NAMES_IDS, node->text)
                                     : NULL;
    gboolean tests = function && text_tests_company(survey, doc_element_get(function, FIELD_EXPR),
                                                    calls_left - 1);
    for (const TroupeSyntax *child = node->first; child && !tests; child = child->next)
        tests = tests_company(survey, child, calls_left);
    return tests;
}

static gboolean text_tests_company(const Survey *survey, const char *text, int calls_left)
{
    if (!text || (!strchr(text, '(') && !strstr(text, "target")))
        return FALSE;
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *root = ed_syntax_parse(text, &parse);
    return root && tests_company(survey, root, calls_left);
}

/* Formulas are looked into, and those that they call. */
#define CALLS_FOLLOWED 2

static gboolean is_guarded(const Survey *survey, const DocElement *element)
{
    return text_tests_company(survey, doc_element_get(element, FIELD_WHEN), CALLS_FOLLOWED);
}

/* ---- The ways to a node -------------------------------------------------------------------- */

/* Such an action is meant for a conversation, and has the fellow member as its target. */
static gboolean needs_company(const DocElement *action)
{
    if (!doc_element_is(action, DOC_TAGS(DOC_ACTION)) || doc_element_get(action, FIELD_TARGET))
        return FALSE;
    const char *type = doc_action_type(action);
    if (doc_element_says(action, FIELD_PASS, "all"))
        return TRUE;
    return type ? !g_str_equal(type, "simple") && !g_str_equal(type, "basic")
                : !doc_element_says(action, FIELD_USES, "action");
}

static gboolean has_own_target(const Survey *survey, const DocElement *node)
{
    return doc_element_tag(node) == DOC_EVENT || doc_element_get(node, FIELD_TARGET) ||
           needs_company(node) || is_guarded(survey, node);
}

static void mark(const Survey *survey, DocElement *node, guint marks)
{
    doc_vertex_spread(doc_network_vertex(survey->network, node), DOC_FORWARDS, marks, 0);
}

static DocElement *routine_run(const Survey *survey, const DocElement *action)
{
    DocElement *called = doc_names_referred(survey->names, action, FIELD_RUNS);
    return doc_element_is(called, DOC_TAGS(DOC_ROUTINE)) ? called : NULL;
}

/* A step has the target of the card that performs it, if that has any. */
static void connect_steps(const Survey *survey, DocElement *card)
{
    const DocElement *page = doc_names_find(survey->names, DOC_NAMES_IDS, doc_steps_id(card));
    DOC_FOR_CHILDREN (step, page, DOC_TAGS(DOC_ACTION)) {
        doc_vertex_connect(doc_network_vertex(survey->network, card),
                           doc_network_vertex(survey->network, step));
        mark(survey, step, has_own_target(survey, card) ? WITH_SOMEONE : FROM_A_TREE);
    }
}

static Survey survey_story(DocElement *story)
{
    const Survey survey = {doc_names_new(story), doc_network_new()};
    DOC_FOR_ALL (e, story, DOC_TAGS(DOC_LINK, DOC_TREE, DOC_ROUTINE)) {
        const gboolean is_link = doc_element_tag(e) == DOC_LINK;
        DocElement *to = doc_names_referred(survey.names, e, is_link ? FIELD_REF : FIELD_ROOT);
        doc_vertex_connect(doc_network_vertex(survey.network, is_link ? doc_element_parent(e) : e),
                           doc_network_vertex(survey.network, to));
    }
    DOC_FOR_ALL (action, story, DOC_TAGS(DOC_ACTION)) {
        DocElement *routine = routine_run(&survey, action);
        if (routine)
            doc_vertex_connect(doc_network_vertex(survey.network, action),
                               doc_network_vertex(survey.network, routine));
    }
    g_autoptr(GPtrArray) takers = doc_step_takers(story);
    for (guint i = 0; i < takers->len; i++)
        connect_steps(&survey, takers->pdata[i]);
    gboolean hands_on = FALSE; /* Of the latest node, whose links follow it. */
    for (DocElement *e = story; e; e = doc_element_next(e, story)) {
        const DocTag tag = doc_element_tag(e);
        if (doc_element_is(e, DOC_TAGS(DOC_NODES, DOC_EVENT)))
            hands_on = has_own_target(&survey, e);
        if (tag == DOC_ACTION && (hands_on || doc_is_in_scene(e)))
            mark(&survey, routine_run(&survey, e), WITH_SOMEONE);
        mark(&survey, doc_names_find(survey.names, DOC_NAMES_IDS, ed_stand_in_of(e)), WITH_SOMEONE);
        if (tag == DOC_TREE)
            mark(&survey, e, FROM_A_TREE);
        else if (tag == DOC_INFO || tag == DOC_ACTION)
            mark(&survey,
                 doc_names_referred(survey.names, e,
                                    tag == DOC_INFO ? FIELD_ACTION : FIELD_OTHERWISE),
                 WITH_SOMEONE);
        else if (tag == DOC_LINK && (hands_on || is_guarded(&survey, e)))
            mark(&survey, doc_names_referred(survey.names, e, FIELD_REF), WITH_SOMEONE);
    }
    return survey;
}

static void clear_survey(Survey *survey)
{
    doc_names_free(survey->names);
    doc_network_free(survey->network);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, clear_survey)

static gboolean is_nobody(const Survey *survey, const DocElement *element, const char *field)
{
    DocElement *node = doc_element_closest(element, DOC_TAGS(DOC_NODES));
    const guint marks = node ? doc_network_vertex(survey->network, node)->marks : WITH_SOMEONE;
    if ((marks & WITH_SOMEONE) ||
        !((marks & FROM_A_TREE) || doc_element_closest(node, DOC_TAGS(DOC_TREE, DOC_ROUTINE))))
        return FALSE;
    for (const DocElement *at = element; at != doc_element_parent(node);
         at = doc_element_parent(at)) {
        if (is_guarded(survey, at))
            return FALSE;
    }
    if (doc_element_tag(element) == DOC_LINK &&
        needs_company(doc_names_referred(survey->names, element, FIELD_REF)))
        return FALSE;
    const gboolean finds_target =
        doc_element_tag(element) == DOC_EACH || g_strcmp0(field, FIELD_TARGET) == 0;
    return !needs_company(node) && (finds_target || !doc_element_get(node, FIELD_TARGET));
}

gboolean doc_target_is_nobody(DocElement *story, const DocElement *element, const char *field)
{
    if (!doc_element_closest(element, DOC_TAGS(DOC_NODES)))
        return FALSE;
    g_auto(Survey) survey = survey_story(story);
    return is_nobody(&survey, element, field);
}

/* ---- The warning --------------------------------------------------------------------------- */

static const TroupeSyntax *find_target(const TroupeSyntax *node)
{
    const TroupeSyntax *found = is_target(node) ? node : NULL;
    for (const TroupeSyntax *child = node->first; child && !found; child = child->next)
        found = find_target(child);
    return found;
}

static void warn_of_field(const Survey *survey, DocElement *element, const DocField *field,
                          GPtrArray *problems)
{
    const char *text = doc_element_get(element, field->name);
    if (!text || !strstr(text, "target") || !is_nobody(survey, element, field->name))
        return;
    g_autoptr(TroupeParse) parse =
        field->type == DOC_FIELD_LINE ? troupe_parse_line(text) : troupe_parse_expression(text);
    const TroupeSyntax *root = troupe_parse_root(parse);
    if (root && find_target(root) && !tests_company(survey, root, CALLS_FOLLOWED))
        doc_problems_warn(problems, element, field->name,
                          N_("The other one (target) is nobody here when the character acts alone. "
                             "Name who is meant, or add the condition that it is talking."));
}

void doc_warn_of_missing_targets(DocElement *story, GPtrArray *problems)
{
    g_auto(Survey) survey = survey_story(story);
    for (DocElement *e = story; e; e = doc_element_next(e, story)) {
        const DocShape *shape = doc_shape(doc_element_tag(e));
        for (guint i = 0; i < shape->field_count; i++) {
            const DocField *field = &shape->fields[i];
            if (field->type == DOC_FIELD_EXPRESSION || field->type == DOC_FIELD_LINE)
                warn_of_field(&survey, e, field, problems);
        }
        if (doc_element_get(e, FIELD_MOVES) && !doc_element_get(e, FIELD_TOWARD) &&
            is_nobody(&survey, e, FIELD_TOWARD))
            doc_problems_warn(problems, e, FIELD_TOWARD,
                              N_("This card moves, but does not say where. Choose a place, a "
                                 "route or a character."));
    }
}
