#include "core/modules/planning/views.h"

#include <glib/gi18n.h>

#include "core/document/edit/steps.h"
#include "core/modules/module.h"
#include "core/modules/planning/explain.h"
#include "core/session/doings.h"
#include "core/session/run-world.h"
#include "core/wording/explain/reason.h"

static void clear_row(gpointer data)
{
    EdPlanRow *row = data;
    g_free(row->title);
    g_free(row->purpose);
    g_array_unref(row->after);
}

static void clear_plan(gpointer data)
{
    EdPlan *plan = data;
    g_free(plan->heading);
    g_array_unref(plan->rows);
}

/* A row keeps its lane down to the last that comes straight after it. */
static void share_out_lanes(EdPlan *plan, const guint *last_followers)
{
    g_autoptr(GArray) ends = g_array_new(FALSE, TRUE, sizeof(guint));
    for (guint i = 0; i < plan->rows->len; i++) {
        guint lane = 0;
        while (lane < ends->len && g_array_index(ends, guint, lane) > i)
            lane++;
        g_array_set_size(ends, MAX(ends->len, lane + 1));
        g_array_index(ends, guint, lane) = last_followers[i];
        ED_PLAN_ROW(plan, i)->lane = lane;
    }
    plan->lane_count = ends->len;
}

static EdPlan read_plan(EdRun *run, const TroupePlan *source)
{
    const EdTitles titles = ed_run_get_titles(run);
    EdPlan plan = {ed_explain_plan_size(source), ed_array_new(sizeof(EdPlanRow), clear_row)};
    if (source->is_on_beliefs)
        plan.heading = ed_phrase_fill(_("%s, going by beliefs"), plan.heading);
    guint *last_followers = g_new0(guint, source->step_count + 1);
    for (guint i = 0; i < source->step_count; i++) {
        const TroupePlanStep *step = &source->steps[i];
        EdPlanRow row = {doc_document_find(titles.document, step->action),
                         ed_explain_step(titles, step), ed_explain_purpose(titles, source, step),
                         step->state, ed_array_new(sizeof(guint), NULL)};
        g_array_append_vals(row.after, step->after, step->after_count);
        for (guint j = 0; j < step->after_count; j++)
            last_followers[step->after[j]] = i;
        g_array_append_val(plan.rows, row);
    }
    EdPlanRow goal = {doc_document_find(titles.document, source->card),
                      ed_explain_title(titles, source->card),
                      ed_phrase_fill(_("the goal: %s"), ed_explain_goal(titles, source)),
                      TROUPE_STEP_TO_DO, ed_array_new(sizeof(guint), NULL)};
    for (guint i = 0; i < source->step_count; i++) {
        if (!last_followers[i]) {
            last_followers[i] = source->step_count;
            g_array_append_val(goal.after, i);
        }
    }
    g_array_append_val(plan.rows, goal);
    share_out_lanes(&plan, last_followers);
    g_free(last_followers);
    return plan;
}

/* The innermost goal card that the character is at, or NULL. */
static DocElement *goal_at_hand(EdRun *run, TroupeCharacter who)
{
    g_autoptr(GArray) doings = ed_run_read_doings(run, who);
    for (guint i = doings->len; i-- > 0;) {
        const EdDoing *doing = &g_array_index(doings, EdDoing, i);
        if (!doing->is_suspended && ed_is_module_card(doing->card))
            return doing->card;
    }
    return NULL;
}

static void add_coming_plan(EdRun *run, TroupeCharacter who, GArray *plans)
{
    const DocElement *card = goal_at_hand(run, who);
    g_autoptr(TroupeWorld) copy = NULL;
    g_autoptr(TroupePlan) source =
        card ? troupe_world_foresee_plan(ed_world_to_ask(run, &copy), who, doc_element_id(card))
             : NULL;
    if (!source || source->verdict != TROUPE_PLAN_FOUND || source->step_count == 0)
        return;
    EdPlan plan = read_plan(run, source);
    /* Translators: %s is like “3 steps, effort 7”. */
    plan.heading = ed_phrase_fill(_("About to plan: %s"), plan.heading);
    g_array_append_val(plans, plan);
}

GArray *ed_plan_read_all(EdRun *run, TroupeCharacter who)
{
    GArray *plans = ed_array_new(sizeof(EdPlan), clear_plan);
    while (who) {
        g_autoptr(TroupePlan) source =
            troupe_character_plan(ed_run_get_world(run), who, plans->len);
        if (!source)
            break;
        const EdPlan plan = read_plan(run, source);
        g_array_append_val(plans, plan);
    }
    if (who && plans->len == 0)
        add_coming_plan(run, who, plans);
    return plans;
}

TroupeCharacter ed_plan_find_planner(EdRun *run)
{
    const GArray *cast = ed_run_get_cast(run);
    for (guint i = 0; i < cast->len; i++) {
        if (goal_at_hand(run, ED_MEMBER(cast, i)->who))
            return ED_MEMBER(cast, i)->who;
    }
    return TROUPE_NOBODY;
}

gboolean ed_plan_has_goals(EdRun *run)
{
    g_autoptr(GPtrArray) takers =
        doc_step_takers(doc_document_story(ed_run_get_titles(run).document));
    for (guint i = 0; i < takers->len; i++) {
        if (ed_is_module_card(takers->pdata[i]))
            return TRUE;
    }
    return FALSE;
}

void ed_plan_list_intended(EdRun *run, TroupeCharacter who, GPtrArray *cards)
{
    if (!ed_run_has_routines(run) || !ed_run_is_playable(run) || !ed_plan_has_goals(run))
        return;
    who = who ? who : ed_plan_find_planner(run);
    g_autoptr(TroupePlan) plan = who ? troupe_character_plan(ed_run_get_world(run), who, 0) : NULL;
    for (guint i = 0; plan && i < plan->step_count; i++) {
        DocElement *card =
            doc_document_find(ed_run_get_titles(run).document, plan->steps[i].action);
        if (card && plan->steps[i].state != TROUPE_STEP_DONE)
            g_ptr_array_add(cards, card);
    }
}
