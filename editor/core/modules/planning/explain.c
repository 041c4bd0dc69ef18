#include "core/modules/planning/explain.h"

#include <glib/gi18n.h>

#include "core/wording/explain/reason.h"
#include "core/wording/sentences/phrase.h"

#define MOST_STEPS 30

typedef struct {
    const TroupeValue *const *values;
    guint count;
} Scope;

#define SCOPE_OF(owner) ((Scope){(owner)->values, (owner)->value_count})

/* NULL if it is no parameter, or a yes-or-no one, which reads best by its name. */
static char *value_words(Scope scope, const TroupeSyntax *node)
{
    for (guint i = scope.count; i-- > 0;) {
        const TroupeValue *value = scope.values[i];
        if (!ed_syntax_is(node, TROUPE_SYNTAX_NAME, troupe_value_name(value)))
            continue;
        if (troupe_value_type(value) == TROUPE_TYPE_TEXT)
            return ed_phrase_fill(_("“%s”"), ed_explain_value(value));
        return troupe_value_type(value) == TROUPE_TYPE_BOOL ? NULL : ed_explain_value(value);
    }
    return NULL;
}

/* A copy, all of which `scraps` owns. */
static TroupeSyntax *with_values(Scope scope, const TroupeSyntax *node, GPtrArray *scraps)
{
    if (!node)
        return NULL;
    TroupeSyntax *copy = g_memdup2(node, sizeof *node);
    char *words = value_words(scope, node);
    g_ptr_array_add(scraps, copy);
    if (words) {
        g_ptr_array_add(scraps, words);
        copy->kind = TROUPE_SYNTAX_WORDS;
        copy->text = words;
    }
    copy->first = with_values(scope, node->first, scraps);
    copy->next = with_values(scope, node->next, scraps);
    return copy;
}

/* "the back door is not locked", where a card says "Way is not locked". */
static char *condition_words(EdTitles titles, const char *condition, Scope scope)
{
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *root = titles.document ? ed_syntax_parse(condition, &parse) : NULL;
    if (!root)
        return g_strdup(condition);
    g_autoptr(GPtrArray) scraps = g_ptr_array_new_with_free_func(g_free);
    return ed_pieces_to_words(
        ed_pieces_condition(&(EdTeller){titles.document}, with_values(scope, root, scraps), FALSE));
}

char *ed_explain_goal(EdTitles titles, const TroupePlan *plan)
{
    return condition_words(titles, plan->goal, SCOPE_OF(plan));
}

static char *title_with(EdTitles titles, const char *id, const char *about)
{
    /* Translators: the title of a step, and whom or what it is done with. */
    return ed_phrase_join(C_("step", "%s (%s)"), ed_explain_title(titles, id),
                          about && *about ? g_strdup(about) : NULL);
}

char *ed_explain_step(EdTitles titles, const TroupePlanStep *step)
{
    return title_with(titles, step->action, step->about);
}

static char *need_of(EdTitles titles, const TroupePlan *plan, const TroupePurpose *purpose)
{
    const TroupePlanStep *later =
        purpose->step == TROUPE_THE_GOAL ? NULL : &plan->steps[purpose->step];
    return condition_words(titles, purpose->condition, later ? SCOPE_OF(later) : SCOPE_OF(plan));
}

static char *user_of(EdTitles titles, const TroupePlan *plan, const TroupePurpose *purpose)
{
    return purpose->step == TROUPE_THE_GOAL
               ? g_strdup(_("the goal"))
               : ed_phrase_fill(_("“%s”"), ed_explain_step(titles, &plan->steps[purpose->step]));
}

/* Each condition comes once, with all that need it. What needs only its effects is left out if
 * there is any. */
char *ed_explain_purpose(EdTitles titles, const TroupePlan *plan, const TroupePlanStep *step)
{
    g_autoptr(GPtrArray) needs = g_ptr_array_new_with_free_func(g_free);
    gboolean has_condition = FALSE;
    for (guint i = 0; i < step->purpose_count; i++) {
        g_ptr_array_add(needs, need_of(titles, plan, &step->purposes[i]));
        has_condition |= *step->purposes[i].condition != '\0';
    }
    GString *text = g_string_new(NULL);
    for (guint i = 0, first = 0; i < needs->len; i++) {
        const char *need = needs->pdata[i];
        g_ptr_array_find_with_equal_func(needs, need, g_str_equal, &first);
        if (first < i || (has_condition && !*need))
            continue;
        g_autoptr(GString) users = g_string_new(NULL);
        for (guint j = i; j < needs->len; j++) {
            g_autofree char *user = user_of(titles, plan, &step->purposes[j]);
            if (g_str_equal(needs->pdata[j], need) && !strstr(users->str, user))
                ed_append_item(users, ", ", user);
        }
        /* Translators: a condition, and the later steps or the goal that need it. */
        g_autofree char *words = *need ? g_strdup_printf(_("so that %s, for %s"), need, users->str)
                                       : g_strdup_printf(C_("purpose", "for %s"), users->str);
        ed_append_item(text, C_("between reasons", "; "), words);
    }
    return g_string_free(text, FALSE);
}

char *ed_explain_plan_size(const TroupePlan *plan)
{
    g_autofree char *effort = ed_explain_number(plan->cost);
    return g_strdup_printf(ngettext("%u step, effort %s", "%u steps, effort %s", plan->step_count),
                           plan->step_count, effort);
}

static char *explain_lack(EdTitles titles, const TroupePlan *plan, const TroupeLack *lack)
{
    static const char *const reasons[] = {
        [TROUPE_LACK_USED_UP] = N_("“%s” has been done already, and happens only once."),
        [TROUPE_LACK_FAILED] = N_("“%s” has failed too often."),
        [TROUPE_LACK_NOBODY] = N_("There is nobody and nothing to do “%s” with."),
        [TROUPE_LACK_OTHER] = N_("“%s” would fail, or has an error."),
        [TROUPE_LACK_UNSAID] = N_("“%s” leaves that to chance or to the game. Under the effect, "
                                  "say what plans count on."),
        [TROUPE_LACK_DRAWN] = N_("“%s” leaves that to a random pick, which no plan counts on."),
    };
    char *title = title_with(titles, lack->node, lack->about);
    if (lack->kind >= TROUPE_LACK_USED_UP)
        return ed_phrase_fill(_(reasons[lack->kind]), title);
    char *condition = condition_words(titles, lack->condition, SCOPE_OF(lack));
    char *need = NULL;
    if (g_str_equal(lack->node, plan->card)) {
        g_free(title);
        need = ed_phrase_fill(_("The goal needs that %s"), condition);
    } else {
        need = ed_phrase_fill(_("“%s” needs that %s"), title, condition);
    }
    /* Translators: in these, the first %s is like “The goal needs that I have the key”. */
    if (lack->kind == TROUPE_LACK_NOTHING_DOES)
        return ed_phrase_fill(_("%s, and no step brings that about."), need);
    if (lack->kind == TROUPE_LACK_NEVER_READY && lack->next)
        return ed_phrase_fill(_("%s, which “%s” would bring about."), need,
                              title_with(titles, lack->next->node, lack->next->about));
    return ed_phrase_fill(_("%s, and no series of steps gets it so along with the rest."), need);
}

char *ed_explain_lacks(EdTitles titles, const TroupePlan *plan)
{
    if (plan->verdict == TROUPE_PLAN_LIMIT)
        return g_strdup(_("The search has reached its limit, so there may or may not be a plan. "
                          "Give the steps more needs, or split the goal in two."));
    if (!plan->lacks)
        return g_strdup(_("No series of steps makes the goal hold."));
    GString *text = g_string_new(NULL);
    for (const TroupeLack *lack = plan->lacks; lack; lack = lack->next) {
        g_autofree char *line = explain_lack(titles, plan, lack);
        ed_append_item(text, "\n", line);
    }
    return g_string_free(text, FALSE);
}

static char *replanning_cause(EdTitles titles, const TroupeEvent *event)
{
    const TroupeCause cause = troupe_event_cause(event);
    if (!*troupe_event_key(event))
        return g_strdup(_("things have changed"));
    return ed_phrase_fill(cause == TROUPE_CAUSE_INNER ? _("“%s” has failed")
                          : cause == TROUPE_CAUSE_RETRY
                              ? _("“%s” has not done what was counted on")
                              : _("things have changed, and “%s” is dropped"),
                          ed_explain_title(titles, troupe_event_key(event)));
}

char *ed_explain_plan(EdTitles titles, const TroupeWorld *world, const TroupeEvent *event)
{
    const TroupePlan *plan = troupe_event_plan(event);
    const char *how = troupe_event_text(event);
    char *who = g_strdup(troupe_event_who_name(event));
    char *goal = ed_explain_title(titles, troupe_event_id(event));
    if (g_str_equal(how, "none"))
        return ed_phrase_fill(_("%s finds no plan for “%s”"), who, goal);
    if (g_str_equal(how, "limit"))
        return ed_phrase_fill(_("%s gives up looking for a plan for “%s”"), who, goal);
    char *words = g_str_equal(how, "remade")
                      ? ed_phrase_fill(_("%s plans again for “%s”, as %s"), who, goal,
                                       replanning_cause(titles, event))
                      : ed_phrase_fill(_("%s makes a plan for “%s”"), who, goal);
    return ed_phrase_join(C_("reasons", "%s: %s"), words, plan ? ed_explain_plan_size(plan) : NULL);
}

char *ed_explain_plan_in_full(EdTitles titles, const TroupeEvent *event)
{
    const TroupePlan *plan = troupe_event_plan(event);
    if (!plan)
        return g_strdup("");
    g_autofree char *lacks =
        plan->verdict == TROUPE_PLAN_FOUND ? NULL : ed_explain_lacks(titles, plan);
    GString *text = g_string_new(lacks);
    for (guint i = 0; i < MIN(plan->step_count, MOST_STEPS); i++) {
        char *purpose = ed_explain_purpose(titles, plan, &plan->steps[i]);
        if (!*purpose)
            g_clear_pointer(&purpose, g_free);
        g_autofree char *step = ed_phrase_join(C_("reasons", "%s: %s"),
                                               ed_explain_step(titles, &plan->steps[i]), purpose);
        g_autofree char *line = g_strdup_printf(_("%u. %s"), i + 1, step);
        ed_append_item(text, "\n", line);
    }
    if (plan->step_count > MOST_STEPS) {
        const guint rest = plan->step_count - MOST_STEPS;
        g_autofree char *more = g_strdup_printf(ngettext("and %u more", "and %u more", rest), rest);
        ed_append_item(text, "\n", more);
    }
    if (plan->is_on_beliefs)
        ed_append_item(text, "\n", _("This goes by beliefs, which may be wrong."));
    return g_string_free(text, FALSE);
}
