/* A routine is entered at one card and left in two ways, done or failed. The cards must fit that.
 */
#include "config.h"

#include "core/document/edit/extraction.h"
#include "core/document/edit/flow.h"

#include <glib/gi18n.h>

#include "core/document/edit/declarations.h"
#include "core/document/edit/mentions.h"
#include "core/document/edit/references.h"
#include "core/document/edit/routines.h"
#include "core/document/edit/steps.h"
#include "core/modules/module.h"

enum {
    DONE,
    FAILED,
    OUTCOMES
};

static const char *const ways[OUTCOMES] = {"done", "failed"};
/* These decide whether a card is entered, so they belong on the one that links will lead to. */
static const char *const gates[] = {FIELD_WHEN, FIELD_WEIGHT, FIELD_COOLDOWN, FIELD_ONCE, NULL};

typedef struct {
    DocDocument *document;
    DocElement *routine, *entry;
    GPtrArray *inside, *outside;   /* Cards. */
    GPtrArray *entering, *leaving; /* Links. */
    /* Where each outcome leads. The routine itself stands for its own end. */
    DocElement *ends[OUTCOMES];
    const char *refusal;
    const DocElement *culprit;
} Plan;

static void clear_plan(Plan *plan)
{
    g_ptr_array_unref(plan->inside);
    g_ptr_array_unref(plan->outside);
    g_ptr_array_unref(plan->entering);
    g_ptr_array_unref(plan->leaving);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, clear_plan)

static gboolean is_inside(const Plan *plan, const DocElement *card)
{
    return g_ptr_array_find(plan->inside, card, NULL);
}

static DocElement *far_end(const Plan *plan, const DocElement *link)
{
    return doc_referred(plan->document, link, FIELD_REF);
}

static Plan survey(DocDocument *document, DocElement *routine, const GPtrArray *elements)
{
    Plan plan = {document,          routine,          NULL, g_ptr_array_new(), g_ptr_array_new(),
                 g_ptr_array_new(), g_ptr_array_new()};
    DOC_FOR_CHILDREN (card, routine, DOC_TAGS(DOC_NODES))
        g_ptr_array_add(
            g_ptr_array_find((GPtrArray *)elements, card, NULL) ? plan.inside : plan.outside, card);
    DOC_FOR_ALL (link, routine, DOC_TAGS(DOC_LINK)) {
        const gboolean starts_inside = is_inside(&plan, doc_element_parent(link));
        if (far_end(&plan, link) && starts_inside != is_inside(&plan, far_end(&plan, link)))
            g_ptr_array_add(starts_inside ? plan.leaving : plan.entering, link);
    }
    return plan;
}

static gboolean refuse(Plan *plan, const char *refusal, const DocElement *culprit)
{
    plan->refusal = refusal;
    plan->culprit = culprit;
    return FALSE;
}

static gboolean is_linked_from_inside(const Plan *plan, const DocElement *card)
{
    DOC_FOR_ALL (link, plan->routine, DOC_TAGS(DOC_LINK)) {
        if (far_end(plan, link) == card && is_inside(plan, doc_element_parent(link)))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_gated(const Plan *plan, const DocElement *card)
{
    return !doc_card_is_certain(plan->document, card) || doc_element_get(card, FIELD_WEIGHT);
}

static gboolean keeps_stand_ins(Plan *plan)
{
    DOC_FOR_CHILDREN (card, plan->routine, DOC_TAGS(DOC_ACTION)) {
        const DocElement *stand_in = doc_document_find(plan->document, ed_stand_in_of(card));
        if (stand_in && is_inside(plan, card) != is_inside(plan, stand_in))
            return refuse(plan,
                          _("“%s” belongs with the card that may happen in its place. Select both, "
                            "or neither."),
                          card);
    }
    return TRUE;
}

static gboolean find_entry(Plan *plan)
{
    DocElement *root = doc_referred(plan->document, plan->routine, FIELD_ROOT);
    plan->entry = is_inside(plan, root) ? root : NULL;
    for (guint i = 0; i < plan->entering->len; i++) {
        DocElement *card = far_end(plan, plan->entering->pdata[i]);
        if (plan->entry && plan->entry != card)
            return refuse(plan,
                          _("A routine starts at one card, but “%s” is a second way into these. "
                            "Select what leads to it too, or leave it out."),
                          card);
        plan->entry = card;
    }
    for (guint i = 0; i < plan->inside->len && !plan->entry; i++) {
        if (!is_linked_from_inside(plan, plan->inside->pdata[i]))
            plan->entry = plan->inside->pdata[i];
    }
    plan->entry = plan->entry ? plan->entry : plan->inside->pdata[0];
    if (plan->entering->len && is_gated(plan, plan->entry) &&
        (doc_element_tag(plan->entry) == DOC_DECISION ||
         doc_element_first(plan->entry, DOC_TAGS(DOC_EACH)) ||
         is_linked_from_inside(plan, plan->entry)))
        return refuse(plan,
                      _("“%s” is not always possible, which the cards before it could no longer "
                        "tell. Select them too."),
                      plan->entry);
    return TRUE;
}

/* Whether the flow would go the same way if the card simply ended its routine. */
static gboolean is_lone(const DocElement *link)
{
    const DocElement *card = doc_element_parent(link);
    return doc_element_tag(card) == DOC_ACTION && !doc_link_is_on(link, "meanwhile") &&
           !doc_element_get(link, FIELD_WHEN) && !doc_element_get(link, FIELD_WEIGHT) &&
           doc_count_exits(card, doc_element_value(link, FIELD_ON)) == 1;
}

static void find_own_ends(Plan *plan)
{
    DocDocument *document = plan->document;
    for (guint i = 0; i < plan->inside->len; i++) {
        const DocElement *card = plan->inside->pdata[i];
        if (doc_element_tag(card) != DOC_ACTION)
            continue;
        gboolean leaves[OUTCOMES] = {FALSE};
        for (guint l = 0; l < plan->leaving->len; l++) {
            const DocElement *link = plan->leaving->pdata[l];
            if (doc_element_parent(link) == card && is_lone(link))
                leaves[doc_link_is_on(link, "failed")] = TRUE;
        }
        const gboolean goes_on = doc_count_exits(card, "done") > 0;
        if (!goes_on && !doc_card_is_endless(document, card))
            plan->ends[DONE] = plan->routine;
        if ((goes_on && !leaves[DONE] && !doc_has_certain_exit(document, card, "done")) ||
            (doc_card_can_fail(card) && !leaves[FAILED] &&
             !doc_has_certain_exit(document, card, "failed")))
            plan->ends[FAILED] = plan->routine;
    }
}

static gboolean take_end(Plan *plan, const DocElement *link)
{
    DocElement *to = far_end(plan, link);
    const int usual = doc_link_is_on(link, "done") ? DONE : FAILED;
    if (doc_element_first(link, DOC_TAGS(DOC_WITH)) || (!is_lone(link) && is_gated(plan, to)))
        return refuse(plan,
                      _("The way to “%s” depends on more than these cards. Select it too, or "
                        "leave out what leads to it."),
                      to);
    if (plan->ends[DONE] == to || plan->ends[FAILED] == to)
        return TRUE;
    const int outcome = plan->ends[usual] ? !usual : usual;
    if (plan->ends[outcome])
        return refuse(plan,
                      _("A routine is either done or fails, so these cards cannot also lead out "
                        "to “%s”. Select it too, or leave out what leads to it."),
                      to);
    plan->ends[outcome] = to;
    return TRUE;
}

static gboolean find_ends(Plan *plan)
{
    find_own_ends(plan);
    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < plan->leaving->len; i++) {
            const DocElement *link = plan->leaving->pdata[i];
            if (doc_link_is_on(link, "done") == (pass == 0) && !take_end(plan, link))
                return FALSE;
        }
    }
    return TRUE;
}

typedef struct {
    const char *name;
    gboolean found;
} Search;

static void note_mention(const DocMention *mention, const char *word, DocTags meanings,
                         gpointer user)
{
    Search *search = user;
    search->found |=
        doc_tags_within(DOC_TAGS(DOC_PARAMETERS), meanings) && g_str_equal(word, search->name);
}

static gboolean any_mentions(const Plan *plan, const GPtrArray *cards, const char *name)
{
    Search search = {name};
    for (guint i = 0; name && i < cards->len; i++) {
        for (DocElement *e = cards->pdata[i]; e; e = doc_element_next(e, cards->pdata[i]))
            doc_visit_mentions(plan->document, e, name, note_mention, &search);
    }
    return search.found;
}

static gboolean relies_on_target(const DocElement *card)
{
    if (doc_element_get(card, FIELD_RUNS) || doc_steps_id(card) ||
        (doc_element_get(card, FIELD_MOVES) && !doc_element_get(card, FIELD_TOWARD)))
        return TRUE;
    for (const DocElement *e = card; e; e = doc_element_next(e, card)) {
        const DocShape *shape = doc_shape(doc_element_tag(e));
        for (guint i = 0; i < shape->field_count; i++) {
            const DocField *field = &shape->fields[i];
            const char *value = doc_element_get(e, field->name);
            if (value && (field->type == DOC_FIELD_EXPRESSION || field->type == DOC_FIELD_LINE) &&
                g_regex_match_simple("\\btarget\\b", value, 0, 0))
                return TRUE;
        }
    }
    return FALSE;
}

/* Whom a routine has picked is forgotten when it ends. */
static gboolean keeps_choices(Plan *plan)
{
    gboolean needs_target = FALSE;
    for (guint i = 0; i < plan->outside->len; i++)
        needs_target |= relies_on_target(plan->outside->pdata[i]);
    for (guint i = 0; i < plan->inside->len && plan->leaving->len; i++) {
        const DocElement *card = plan->inside->pdata[i];
        gboolean is_needed = needs_target && doc_element_get(card, FIELD_TARGET);
        DOC_FOR_CHILDREN (each, card, DOC_TAGS(DOC_EACH))
            is_needed |= any_mentions(plan, plan->outside, doc_element_get(each, FIELD_NAME));
        if (is_needed)
            return refuse(plan,
                          _("“%s” picks someone whom other cards need, and a routine would keep "
                            "that to itself. Leave it out, or select those too."),
                          card);
    }
    return TRUE;
}

static gboolean work_out(Plan *plan)
{
    if (!plan->inside->len)
        return refuse(plan, _("Select some cards of “%s” first."), plan->routine);
    return keeps_stand_ins(plan) && find_entry(plan) && find_ends(plan) && keeps_choices(plan);
}

const char *doc_extraction_refusal(DocDocument *document, DocElement *routine,
                                   const GPtrArray *elements, const DocElement **culprit)
{
    g_auto(Plan) plan = survey(document, routine, elements);
    work_out(&plan);
    *culprit = plan.culprit;
    return plan.refusal;
}

/* Those of the same name carry over in a call. */
static void declare_parameters(const Plan *plan, DocElement *made)
{
    g_autoptr(GPtrArray) parameters = doc_scope_parameters(plan->document, plan->entry);
    for (guint i = 0; i < parameters->len; i++) {
        const DocElement *parameter = parameters->pdata[i];
        const char *name = doc_element_get(parameter, FIELD_NAME);
        if (doc_element_tag(parameter) == DOC_PARAM)
            doc_element_append(made, doc_element_copy(parameter));
        else if (!is_inside(plan, doc_element_parent(parameter)) &&
                 any_mentions(plan, plan->inside, name))
            doc_element_append(made, doc_element_new(DOC_PARAM, FIELD_NAME, name, NULL));
    }
}

static void move_layout(const Plan *plan, const GPtrArray *elements, DocElement *made,
                        const DocElement *caller)
{
    DocDocument *document = plan->document;
    DocElement *old = doc_element_first(plan->routine, DOC_TAGS(DOC_LAYOUT));
    if (!old)
        return;
    DocElement *layout = doc_document_insert(document, made, -1, doc_element_new(DOC_LAYOUT, NULL));
    g_autoptr(GPtrArray) parts = doc_element_children(old, DOC_TAGS(DOC_AT, DOC_FRAME, DOC_STICKY));
    for (guint i = 0; i < parts->len; i++) {
        const DocElement *card = far_end(plan, parts->pdata[i]);
        if (card == plan->entry) {
            doc_document_insert(document, layout, -1, doc_element_copy(parts->pdata[i]));
            doc_document_set(document, parts->pdata[i], FIELD_REF, doc_element_id(caller));
        } else if (is_inside(plan, card) ||
                   g_ptr_array_find((GPtrArray *)elements, parts->pdata[i], NULL)) {
            doc_document_move(document, parts->pdata[i], layout, -1);
        }
    }
}

static void lead_out(const Plan *plan, int outcome, DocElement *made, DocElement *caller)
{
    DocDocument *document = plan->document;
    const DocElement *to = plan->ends[outcome];
    DocElement *last = NULL;
    gboolean any = FALSE;
    for (guint i = plan->leaving->len; i-- > 0;) {
        DocElement *link = plan->leaving->pdata[i];
        if (far_end(plan, link) != to)
            continue;
        any = TRUE;
        g_ptr_array_remove_index(plan->leaving, i);
        if (is_lone(link) && doc_link_is_on(link, ways[outcome])) {
            doc_document_remove(document, link);
            continue;
        }
        if (!last) {
            last =
                doc_routine_add_card(document, made, outcome == DONE ? _("Finish") : _("Give up"));
            if (outcome == FAILED)
                doc_document_insert(document, last, -1, doc_element_new(DOC_FAIL, NULL));
        }
        doc_link_lead_to(document, link, doc_element_id(last));
    }
    if (any)
        doc_card_link(document, caller, ways[outcome], to, NULL);
}

static void lead_in(const Plan *plan, DocElement *caller)
{
    DocDocument *document = plan->document;
    if (doc_referred(document, plan->routine, FIELD_ROOT) == plan->entry)
        doc_document_set(document, plan->routine, FIELD_ROOT, doc_element_id(caller));
    for (guint i = 0; i < plan->entering->len; i++)
        doc_link_lead_to(document, plan->entering->pdata[i], doc_element_id(caller));
    for (const char *const *field = gates; *field && plan->entering->len; field++) {
        if (!doc_element_get(plan->entry, *field))
            continue;
        doc_document_set(document, caller, *field, doc_element_get(plan->entry, *field));
        doc_document_set(document, plan->entry, *field, NULL);
    }
}

DocElement *doc_routine_extract(DocDocument *document, DocElement *routine,
                                const GPtrArray *elements, const char *title)
{
    g_auto(Plan) plan = survey(document, routine, elements);
    if (!work_out(&plan))
        return NULL;
    g_autofree char *id = doc_id_from_words(document, DOC_ROUTINE, title);
    DocElement *made = doc_element_new(DOC_ROUTINE, FIELD_ID, id, FIELD_TITLE, title, FIELD_ROOT,
                                       doc_element_id(plan.entry), NULL);
    declare_parameters(&plan, made);
    doc_document_begin(document, NULL);
    doc_document_insert(document, doc_document_story(document), (int)doc_element_index(routine) + 1,
                        made);
    DocElement *caller = doc_routine_add_card(document, routine, title);
    doc_document_set(document, caller, FIELD_RUNS, id);
    for (guint i = 0; i < plan.inside->len; i++)
        doc_document_move(document, plan.inside->pdata[i], made, -1);
    move_layout(&plan, elements, made, caller);
    lead_in(&plan, caller);
    lead_out(&plan, DONE, made, caller);
    lead_out(&plan, FAILED, made, caller);
    doc_document_end(document);
    return caller;
}
