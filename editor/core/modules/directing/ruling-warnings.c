#include <glib/gi18n.h>

#include "core/document/check/warnings.h"
#include "core/document/edit/routines.h"
#include "core/modules/directing/rulings.h"

typedef struct {
    DocNames *names;
    GPtrArray *problems;
    GHashTable *named; /* The motives that actions have, and the actions that they oppose. */
    gboolean has_safeguards;
} Survey;

/* Of the elements that the list names. Free the array only. */
static GPtrArray *listed_in(const Survey *survey, const DocElement *action, const char *field)
{
    GPtrArray *elements = g_ptr_array_new();
    g_auto(GStrv) ids = ed_split_words(doc_element_get(action, field));
    for (char **id = ids; *id; id++) {
        DocElement *element = doc_names_find(survey->names, DOC_NAMES_IDS, *id);
        if (doc_element_is(element, doc_shape_field(DOC_ACTION, field)->refers_to))
            g_ptr_array_add(elements, element);
    }
    return elements;
}

static void note_named(Survey *survey, const DocElement *action, const char *field)
{
    g_autoptr(GPtrArray) elements =
        doc_element_get(action, field) ? listed_in(survey, action, field) : NULL;
    for (guint i = 0; elements && i < elements->len; i++)
        g_hash_table_add(survey->named, elements->pdata[i]);
}

static gboolean is_in_scene(const DocElement *card)
{
    return doc_element_is(doc_element_parent(card), DOC_TAGS(DOC_SCENE));
}

/* In a conversation, any action with replies is given the benefit of the doubt. */
static gboolean may_answer(const DocElement *action, const DocElement *attempt)
{
    if (is_in_scene(action))
        return doc_element_parent(action) == doc_element_parent(attempt);
    return !doc_element_closest(action, DOC_TAGS(DOC_FLOWS)) &&
           !doc_element_closest(attempt, DOC_TAGS(DOC_FLOWS)) &&
           doc_element_first(attempt, DOC_TAGS(DOC_LINK));
}

/* By the links and stand-ins of their scene. */
static gboolean leads_to(const Survey *survey, DocElement *card, const DocElement *other)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) cards = g_ptr_array_new();
    g_ptr_array_add(cards, card);
    for (guint i = 0; i < cards->len; i++) {
        DocElement *at = cards->pdata[i];
        if (at == other)
            return TRUE;
        if (!at || doc_element_parent(at) != doc_element_parent(card) ||
            !g_hash_table_add(seen, at))
            continue;
        DOC_FOR_CHILDREN (link, at, DOC_TAGS(DOC_LINK))
            g_ptr_array_add(cards, doc_names_referred(survey->names, link, FIELD_REF));
        if (doc_element_tag(at) == DOC_ACTION)
            g_ptr_array_add(cards, doc_names_referred(survey->names, at, FIELD_INSTEAD));
    }
    return FALSE;
}

static gboolean keeps_actor(const Survey *survey, const DocElement *card, const DocElement *next)
{
    const char *by = doc_element_get(next, FIELD_BY);
    if (by ? !doc_element_says(card, FIELD_BY, by) : doc_element_get(card, FIELD_ASKS) != NULL)
        return FALSE;
    DOC_FOR_CHILDREN (link, card, DOC_TAGS(DOC_LINK))
        if (card != next && doc_names_referred(survey->names, link, FIELD_REF) == next)
            return TRUE;
    return FALSE;
}

static void warn_of_losing(const Survey *survey, DocElement *action, const DocElement *loser)
{
    if (!doc_count_exits(loser, "failed"))
        doc_problems_warn(survey->problems, action, FIELD_OPPOSES,
                          N_("If “%s” loses, the scene breaks off. Add a card for when it fails."),
                          doc_called(loser));
}

/* The later of the two holds both outcomes. TRUE if that is the attempt. */
static gboolean warn_of_cards(const Survey *survey, DocElement *action, DocElement *attempt)
{
    const gboolean is_awaited = !leads_to(survey, attempt, action);
    DocElement *first = is_awaited ? action : attempt;
    DocElement *later = is_awaited ? attempt : action;
    if (is_awaited && !leads_to(survey, action, attempt)) {
        doc_problems_warn(
            survey->problems, action, FIELD_OPPOSES,
            N_("“%s” and “%s” never clash, since neither leads to the other. Link them."),
            doc_called(action), doc_called(attempt));
        return TRUE;
    }
    if (keeps_actor(survey, first, later))
        doc_problems_warn(
            survey->problems, later, FIELD_BY,
            N_("“%s” and “%s” never clash, since the same character does both. Choose "
               "who does this."),
            doc_called(first), doc_called(later));
    if (!doc_card_waits(first) && doc_element_first(first, DOC_TAGS(DOC_DONE)))
        doc_problems_warn(survey->problems, first, NULL,
                          N_("“%s” is done before “%s” can stop it, so its effects for when it is "
                             "done happen whoever wins. Move them to where that card fails."),
                          doc_called(first), doc_called(later));
    if (is_awaited)
        warn_of_losing(survey, action, attempt);
    return is_awaited;
}

/* FALSE if the action cannot be the one to fail. */
static gboolean warn_of_clash(const Survey *survey, DocElement *action, DocElement *attempt)
{
    if (!may_answer(action, attempt) && !doc_card_waits(action) && !doc_card_waits(attempt))
        doc_problems_warn(survey->problems, action, FIELD_OPPOSES,
                          N_("“%s” and “%s” never clash, since both are over at once. Let one of "
                             "them take time."),
                          doc_called(action), doc_called(attempt));
    return !is_in_scene(action) || !may_answer(action, attempt) ||
           !warn_of_cards(survey, action, attempt);
}

static void warn_of_action(const Survey *survey, DocElement *action)
{
    if (doc_element_get(action, FIELD_INSTEAD) && !survey->has_safeguards)
        doc_problems_warn(survey->problems, action, FIELD_INSTEAD,
                          N_("Nothing ever takes the place of “%s”, since there is no safeguard. "
                             "Give the director one."),
                          doc_called(action));
    if (!doc_element_get(action, FIELD_OPPOSES)) {
        if (doc_element_get(action, FIELD_MOTIVES) && !g_hash_table_contains(survey->named, action))
            doc_problems_warn(
                survey->problems, action, FIELD_MOTIVES,
                N_("The motives of “%s” count for nothing, since it is in no contest. "
                   "Say what it tries to stop, or let something try to stop it."),
                doc_called(action));
        return;
    }
    g_autoptr(GPtrArray) attempts = listed_in(survey, action, FIELD_OPPOSES);
    gboolean may_lose = FALSE;
    for (guint i = 0; i < attempts->len; i++)
        may_lose |= warn_of_clash(survey, action, attempts->pdata[i]);
    if (may_lose && is_in_scene(action))
        warn_of_losing(survey, action, action);
}

static void warn_of_onlookers(const Survey *survey, const DocElement *event)
{
    const char *rest = NULL;
    DOC_FOR_CHILDREN (onlooker, event, DOC_TAGS(DOC_ONLOOKER)) {
        const char *name = doc_element_get(onlooker, FIELD_NAME);
        if (rest && name)
            doc_problems_warn(survey->problems, onlooker, NULL,
                              N_("Nobody is ever “%s”, since “%s” comes first and fits anyone. "
                                 "Give that a condition, or move it down."),
                              name, rest);
        else if (!doc_element_get(onlooker, FIELD_WHERE))
            rest = name;
    }
}

void ed_warn_of_rulings(DocElement *story, DocNames *names, GPtrArray *problems)
{
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    const DocElement *director = doc_element_first(story, DOC_TAGS(DOC_DIRECTOR));
    Survey survey = {names, problems, named,
                     doc_element_first(director, DOC_TAGS(DOC_SAFEGUARD)) != NULL};
    DOC_FOR_CHILDREN (page, story, DOC_TAGS(DOC_PAGES)) {
        DOC_FOR_CHILDREN (action, page, DOC_TAGS(DOC_ACTION)) {
            note_named(&survey, action, FIELD_MOTIVES);
            note_named(&survey, action, FIELD_OPPOSES);
        }
    }
    DOC_FOR_CHILDREN (page, story, DOC_TAGS(DOC_PAGES)) {
        DOC_FOR_CHILDREN (action, page, DOC_TAGS(DOC_ACTION))
            warn_of_action(&survey, action);
    }
    DOC_FOR_CHILDREN (event, story, DOC_TAGS(DOC_EVENT))
        warn_of_onlookers(&survey, event);
    DOC_FOR_CHILDREN (motive, story, DOC_TAGS(DOC_MOTIVE)) {
        if (!g_hash_table_contains(named, motive))
            doc_problems_warn(problems, motive, NULL,
                              N_("Nothing is done for the motive “%s”. Give it to an action."),
                              doc_called(motive));
    }
}
