#include "core/document/check/routine-warnings.h"

#include <glib/gi18n.h>

#include "core/document/check/warnings.h"
#include "core/document/edit/declarations.h"
#include "core/document/edit/fits.h"
#include "core/document/edit/routines.h"
#include "core/modules/module.h"

typedef struct {
    DocNames *names;
    DocCoverage *coverage;
    GPtrArray *problems;
    GPtrArray *foreseen; /* Of pages, or NULL. */
} Survey;

static gboolean refers_to(const Survey *survey, const DocElement *element, const char *field,
                          DocTags tags)
{
    return doc_element_is(doc_names_referred(survey->names, element, field), tags);
}

/* A routine that only runs itself is still nobody's. */
static GHashTable *find_used(const Survey *survey, DocElement *story)
{
    GHashTable *used = g_hash_table_new(NULL, NULL);
    DOC_FOR_ALL (e, story, DOC_TAGS(DOC_ACTION, DOC_LINK)) {
        DocElement *called = doc_names_find(survey->names, DOC_NAMES_IDS, doc_bound_id(e));
        if (doc_element_is(called, DOC_TAGS(DOC_ROUTINE)) && !doc_element_holds(called, e))
            g_hash_table_add(used, called);
    }
    DOC_FOR_CHILDREN (keeper, story, DOC_TAGS(DOC_KIND, DOC_CHARACTER)) {
        g_hash_table_add(used, doc_names_referred(survey->names, keeper, FIELD_TREE));
        g_auto(GStrv) layers = ed_split_words(doc_element_get(keeper, FIELD_LAYERS));
        for (char **layer = layers; *layer; layer++)
            g_hash_table_add(used, doc_names_find(survey->names, DOC_NAMES_IDS, *layer));
    }
    return used;
}

static void warn_of_no_wait(const Survey *survey, DocElement *card)
{
    if (doc_count_exits(card, "meanwhile"))
        doc_problems_warn(survey->problems, card, NULL,
                          N_("“%s” has a link for while it waits, but it never waits. Give it "
                             "something to wait for, or make the link an ordinary one."),
                          doc_called(card));
    if (doc_element_get(card, FIELD_WHILE))
        doc_problems_warn(survey->problems, card, FIELD_WHILE,
                          N_("“%s” takes no time, so this is never looked at. Give it something to "
                             "wait for, or put the condition under “Possible when”."),
                          doc_called(card));
    if (doc_element_first(card, DOC_TAGS(DOC_DURING)))
        doc_problems_warn(survey->problems, card, NULL,
                          N_("“%s” has effects for while it waits, but it never waits. Give it "
                             "something to wait for, or move them."),
                          doc_called(card));
}

static gboolean has_condition(const DocElement *element)
{
    return doc_element_get(element, FIELD_WHEN) || doc_element_get(element, FIELD_WEIGHT) ||
           doc_element_get(element, FIELD_COOLDOWN) ||
           doc_element_says(element, FIELD_ONCE, "true") ||
           doc_element_first(element, DOC_TAGS(DOC_EACH));
}

static void warn_of_instant_exit(const Survey *survey, DocElement *link)
{
    const DocElement *to = doc_names_referred(survey->names, link, FIELD_REF);
    if (doc_link_is_on(link, "meanwhile") && doc_element_is(to, DOC_TAGS(DOC_ACTION)) &&
        !has_condition(link) && !has_condition(to) &&
        !refers_to(survey, to, FIELD_RUNS, DOC_TAGS(DOC_SCENE)))
        doc_problems_warn(survey->problems, link, FIELD_WHEN,
                          N_("“%s” is always cut short at once for “%s”. Give this link a "
                             "condition."),
                          doc_called(doc_element_parent(link)), doc_called(to));
}

static gboolean is_endless(const Survey *survey, const DocElement *card)
{
    const DocElement *route = doc_names_referred(survey->names, card, FIELD_TOWARD);
    const gboolean circles = doc_element_says(card, FIELD_MOVES, "along") &&
                             doc_element_is(route, DOC_TAGS(DOC_ROUTE)) &&
                             !doc_element_says(route, FIELD_ENDS, "stop");
    return !doc_element_get(card, FIELD_UNTIL) &&
           (circles || refers_to(survey, card, FIELD_RUNS, DOC_TAGS(DOC_TREE)));
}

static void warn_of_what_follows(const Survey *survey, DocElement *card)
{
    if (is_endless(survey, card))
        doc_problems_warn(survey->problems, card, NULL,
                          N_("“%s” never ends by itself, so what should follow it never does. Say "
                             "what it waits until, or let the link be followed meanwhile."),
                          doc_called(card));
    else if (doc_coverage_has_gap(survey->coverage, card) &&
             !(survey->foreseen &&
               g_ptr_array_find(survey->foreseen, doc_element_parent(card), NULL)))
        doc_problems_warn(survey->problems, card, NULL,
                          N_("When “%s” is done, it may be that none of its links is possible, and "
                             "the routine then fails. Add a last resort, such as a short wait."),
                          doc_called(card));
}

static void warn_of_card(const Survey *survey, DocElement *card)
{
    if (!doc_card_waits(card))
        warn_of_no_wait(survey, card);
    DOC_FOR_CHILDREN (link, doc_card_waits(card) ? card : NULL, DOC_TAGS(DOC_LINK))
        warn_of_instant_exit(survey, link);
    if (doc_count_exits(card, "done"))
        warn_of_what_follows(survey, card);
    if (doc_count_exits(card, "failed") && !doc_card_can_fail(card))
        doc_problems_warn(survey->problems, card, NULL,
                          N_("“%s” has a link for failing, but it cannot fail. Say what it goes on "
                             "only while, give it a chance of success, or make the link an "
                             "ordinary one."),
                          doc_called(card));
}

static void warn_of_route(const Survey *survey, DocElement *card)
{
    if (doc_element_says(card, FIELD_MOVES, "along") &&
        (refers_to(survey, card, FIELD_TOWARD, DOC_TAGS(DOC_CHARACTER, DOC_PLACE)) ||
         doc_is_one_of(doc_element_get(card, FIELD_TOWARD), "self none")))
        doc_problems_warn(survey->problems, card, FIELD_TOWARD,
                          N_("Only a route can be followed. Choose one, or another movement."));
}

void doc_warn_of_routines(DocElement *story, DocNames *names, DocCoverage *coverage,
                          GPtrArray *problems)
{
    g_autoptr(GPtrArray) foreseen = NULL;
    ED_FOR_MODULES (module, list_foreseen)
        foreseen = module->list_foreseen(story, names);
    const Survey survey = {names, coverage, problems, foreseen};
    g_autoptr(GHashTable) used =
        doc_element_first(story, DOC_TAGS(DOC_ROUTINE)) ? find_used(&survey, story) : NULL;
    DOC_FOR_CHILDREN (flow, story, DOC_TAGS(DOC_FLOWS)) {
        const gboolean is_routine = doc_element_tag(flow) == DOC_ROUTINE;
        if (is_routine && !g_hash_table_contains(used, flow))
            doc_problems_warn(problems, flow, NULL,
                              N_("Nobody has or runs the routine “%s”, so only the game can start "
                                 "it. Give it to a character or a kind, or let a card run it."),
                              doc_called(flow));
        DOC_FOR_CHILDREN (card, flow, DOC_TAGS(DOC_ACTION)) {
            warn_of_route(&survey, card);
            if (is_routine)
                warn_of_card(&survey, card);
        }
    }
}
