/* Why Not, for a goal and for a step. */
#include <glib/gi18n.h>

#include "core/document/edit/steps.h"
#include "core/modules/module.h"
#include "core/modules/planning/explain.h"
#include "core/modules/planning/reads.h"
#include "core/modules/planning/views.h"
#include "core/session/run-world.h"
#include "core/session/views.h"
#include "core/wording/explain/reason.h"

/* The one that is being carried out for the card, or else the one that it would come to now. */
static TroupePlan *plan_for(EdRun *run, TroupeCharacter who, const char *card)
{
    g_autoptr(TroupeWorld) copy = NULL;
    TroupeWorld *world = ed_world_to_ask(run, &copy);
    TroupePlan *plan = NULL;
    for (guint i = 0; (plan = troupe_character_plan(world, who, i)); i++) {
        if (g_str_equal(plan->card, card))
            return plan;
        troupe_plan_free(plan);
    }
    return troupe_world_foresee_plan(world, who, card);
}

/* A click leads to the root of the matter. */
static void tell_of_plan(EdTitles titles, const TroupePlan *plan, EdHop *hop)
{
    const gboolean is_found = plan->verdict == TROUPE_PLAN_FOUND;
    char *words = !is_found ? ed_explain_lacks(titles, plan)
                  : plan->step_count
                      ? ed_phrase_fill(_("there is a plan: %s"), ed_explain_plan_size(plan))
                      : g_strdup(_("the goal holds already"));
    if (!is_found && !hop->is_blocked)
        g_clear_pointer(&hop->words, g_free);
    hop->words = ed_phrase_join("%s\n%s", hop->words, words);
    hop->is_blocked |= !is_found;
    for (const TroupeLack *lack = plan->lacks; lack; lack = lack->next)
        hop->element = doc_document_find(titles.document, lack->node);
}

/* ---- A step that is not in the plan -------------------------------------------------------- */

/* It errs on the side of yes. */
static gboolean may_matter(DocDocument *document, DocElement *card, const DocElement *step)
{
    g_autoptr(GHashTable) changes = ed_plan_changes(step);
    g_autoptr(GHashTable) reads = ed_plan_common_reads(doc_document_story(document));
    ed_plan_note_reads(card, reads);
    ed_plan_note_reads(doc_element_parent(step), reads);
    return doc_element_get(step, FIELD_MOVES) ||
           doc_element_seek(step, step, DOC_TAGS(DOC_MOVE, DOC_GIVE, DOC_DROP, DOC_CALL)) ||
           g_hash_table_contains(reads, doc_element_id(step)) || ed_plan_sets_meet(changes, reads);
}

/* The plan's first step that changes some of the same, or NULL. */
static const TroupePlanStep *find_rival(DocDocument *document, const TroupePlan *plan,
                                        const DocElement *step)
{
    g_autoptr(GHashTable) changes = ed_plan_changes(step);
    for (guint i = 0; i < plan->step_count; i++) {
        const DocElement *other = doc_document_find(document, plan->steps[i].action);
        g_autoptr(GHashTable) others = other ? ed_plan_changes(other) : ed_table_new(NULL);
        if (ed_plan_sets_meet(others, changes))
            return &plan->steps[i];
    }
    return NULL;
}

static char *why_left_out(EdTitles titles, const TroupePlan *plan, DocElement *card,
                          const DocElement *step)
{
    if (!may_matter(titles.document, card, step))
        return g_strdup(_("neither the goal nor another step needs anything that it changes"));
    if (plan->verdict != TROUPE_PLAN_FOUND)
        return g_strdup(_("there is no plan for it to be part of"));
    if (plan->step_count == 0)
        return g_strdup(_("nothing has to be done"));
    const TroupePlanStep *rival = find_rival(titles.document, plan, step);
    char *words = ed_phrase_fill(_("no plan with it takes less effort than this one’s %s"),
                                 ed_explain_number(plan->cost));
    /* Translators: the first %s is like “no plan with it takes less effort than this one’s 7”. */
    return ed_phrase_join(_("%s, which has “%s” instead"), words,
                          rival ? ed_explain_step(titles, rival) : NULL);
}

static EdHop hop_to_step(EdTitles titles, const TroupePlan *plan, DocElement *card,
                         DocElement *step)
{
    EdHop hop = {ed_explain_title(titles, doc_element_id(step)), NULL, step};
    const TroupePlanStep *found = NULL;
    for (guint i = 0; i < plan->step_count && (!found || found->state == TROUPE_STEP_DONE); i++) {
        if (g_str_equal(plan->steps[i].action, doc_element_id(step)))
            found = &plan->steps[i];
    }
    hop.is_blocked = !found;
    if (!found) {
        hop.words = why_left_out(titles, plan, card, step);
        return hop;
    }
    g_autofree char *purpose = ed_explain_purpose(titles, plan, found);
    hop.words =
        g_strdup_printf(_("step %u of the plan, %s"), (guint)(found - plan->steps) + 1, purpose);
    return hop;
}

/* ---- The way ------------------------------------------------------------------------------- */

static guint count_obstacles(const GArray *way)
{
    guint count = 0;
    for (guint i = 0; i < way->len; i++)
        count += g_array_index(way, EdHop, i).is_blocked ? 1 : 0;
    return count;
}

/* Of the goals that have the step's page, the one that the character is nearest to. */
static DocElement *nearest_goal(EdRun *run, TroupeCharacter who, const DocElement *step)
{
    const DocElement *page = doc_element_parent(step);
    g_autoptr(GPtrArray) takers = doc_step_takers(doc_element_parent(page));
    DocElement *nearest = NULL;
    guint64 least = G_MAXUINT64;
    for (guint i = 0; i < takers->len; i++) {
        DocElement *card = takers->pdata[i];
        if (!ed_is_module_card(card) || !doc_element_says(card, FIELD_USING, doc_element_id(page)))
            continue;
        g_autoptr(GArray) way = ed_run_read_linked_way(run, who, doc_element_id(card));
        const guint64 distance = (guint64)count_obstacles(way) << 32 | way->len;
        if (way->len && distance < least) {
            nearest = card;
            least = distance;
        }
    }
    return nearest;
}

GArray *ed_plan_read_way(EdRun *run, TroupeCharacter who, const char *id)
{
    const EdTitles titles = ed_run_get_titles(run);
    DocElement *asked = doc_document_find(titles.document, id);
    DocElement *card = ed_is_module_card(asked) ? asked
                       : doc_is_step(asked)     ? nearest_goal(run, who, asked)
                                                : NULL;
    if (!card)
        return NULL;
    GArray *way = ed_run_read_linked_way(run, who, doc_element_id(card));
    g_autoptr(TroupePlan) plan = way->len ? plan_for(run, who, doc_element_id(card)) : NULL;
    if (plan)
        tell_of_plan(titles, plan, &g_array_index(way, EdHop, way->len - 1));
    if (card != asked) {
        const EdHop hop = hop_to_step(
            titles, plan ? plan : &(TroupePlan){.verdict = TROUPE_PLAN_NONE}, card, asked);
        g_array_append_val(way, hop);
    }
    return way;
}
