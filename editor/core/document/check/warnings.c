#include "core/document/check/warnings.h"

#include <glib/gi18n.h>
#include <troupe-tools.h>

#include "core/document/check/coverage.h"
#include "core/document/check/menus.h"
#include "core/document/check/network.h"
#include "core/document/check/routine-warnings.h"
#include "core/document/check/scene-warnings.h"
#include "core/document/check/twins.h"
#include "core/document/check/value-warnings.h"
#include "core/document/edit/fits.h"
#include "core/document/edit/mentions.h"
#include "core/document/edit/scenes.h"
#include "core/document/edit/steps.h"
#include "core/document/element-private.h"
#include "core/document/syntax.h"
#include "core/document/xml/conflicts.h"
#include "core/modules/module.h"

enum {
    REACHED = 1 << 0,
    ENDS = 1 << 1, /* A chain can end here or further on; an info waits for no circle. */
    ON_PATH = 1 << 2,
    WALKED = 1 << 3,
    OWNED = 1 << 4,
    ASKED = 1 << 5,    /* Of a key's hub. */
    ANSWERED = 1 << 6, /* Of a key's hub. */
};

typedef struct {
    DocElement *story;
    GPtrArray *problems;
    DocNames *names;
    DocCoverage *coverage;
    DocNetwork *links; /* Nodes and trees, joined as a walk or a chain goes. */
    DocNetwork *order; /* Infos, each joined to those that it comes after. */
    gboolean has_default_answer;
} Survey;

const char *doc_called(const DocElement *element)
{
    const char *title = doc_element_get(element, FIELD_TITLE);
    const char *id = doc_element_id(element);
    if (title && *title)
        return title;
    return id ? id : "";
}

DocElement *doc_names_value(DocNames *names, const TroupeSyntax *node)
{
    if (ed_syntax_is_owned(node))
        return doc_names_find(names, DOC_NAMES_ATTRIBUTES, node->text);
    DocElement *named = node && node->kind == TROUPE_SYNTAX_NAME
                            ? doc_names_find(names, DOC_NAMES_IDS, node->text)
                            : NULL;
    return doc_element_is(named, DOC_TAGS(DOC_VARIABLE)) ? named : NULL;
}

static DocVertex *vertex_of(Survey *survey, DocNetwork *network, const char *id, DocTags tags)
{
    DocElement *element = doc_names_find(survey->names, DOC_NAMES_IDS, id);
    return doc_element_is(element, tags) ? doc_network_vertex(network, element) : NULL;
}

/* NULL also if the element has no such field. */
static DocVertex *referred(Survey *survey, DocNetwork *network, const DocElement *element,
                           const char *field)
{
    const char *id = doc_element_get(element, field);
    return id ? vertex_of(survey, network, id, doc_shape_field(element->tag, field)->refers_to)
              : NULL;
}

static void for_each(Survey *survey, DocTags tags,
                     void (*func)(Survey *survey, DocElement *element))
{
    DOC_FOR_ALL (element, survey->story, tags)
        func(survey, element);
}

/* ---- Circles ------------------------------------------------------------------------------- */

static DocVertex *next_endless(const DocVertex *vertex)
{
    for (GSList *edge = vertex->out; edge; edge = edge->next) {
        if (!(((DocVertex *)edge->data)->marks & ENDS))
            return edge->data;
    }
    return NULL;
}

/* From a vertex that never ends, the way leads into a circle. Returns the circle's first element
 * with one of the tags, or NULL if it has been found before. */
static DocElement *find_circle(DocVertex *start, DocTags tags)
{
    DocVertex *met = start;
    for (; met && !(met->marks & (ENDS | ON_PATH | WALKED)); met = next_endless(met))
        met->marks |= ON_PATH;

    DocElement *first = NULL;
    if (met && !(met->marks & (ENDS | WALKED))) {
        const DocVertex *vertex = met;
        do {
            if (doc_element_is(vertex->element, tags) &&
                (!first || doc_element_compare(vertex->element, first) < 0))
                first = vertex->element;
            vertex = next_endless(vertex);
        } while (vertex && vertex != met);
        doc_vertex_spread(met, DOC_FORWARDS, WALKED, ENDS);
    }
    for (; start && !(start->marks & (ENDS | WALKED)); start = next_endless(start))
        start->marks |= WALKED;
    return first;
}

/* ---- Nodes --------------------------------------------------------------------------------- */

static void connect_links(Survey *survey, DocElement *element)
{
    DocNetwork *links = survey->links;
    DocElement *from = element->tag == DOC_LINK ? element->parent : element;
    DocVertex *vertex = doc_network_vertex(links, from);
    doc_vertex_connect(vertex, referred(survey, links, element, FIELD_REF));
    doc_vertex_connect(vertex, referred(survey, links, element, FIELD_ROOT));
    doc_vertex_connect(vertex, referred(survey, links, element, FIELD_OTHERWISE));
    doc_vertex_connect(vertex,
                       vertex_of(survey, links, ed_stand_in_of(element), DOC_TAGS(DOC_ACTION)));
    if (doc_element_says(element, FIELD_USES, "question") &&
        doc_element_get(element, FIELD_OTHERWISE))
        survey->has_default_answer = TRUE;
}

/* A game may send any event, start any scene, and make characters of any kind. */
static void mark_reached(Survey *survey, DocElement *element)
{
    const char *field = element->tag == DOC_INFO ? FIELD_ACTION : FIELD_TREE;
    DocVertex *start = doc_element_is(element, DOC_TAGS(DOC_EVENT, DOC_FLOWS))
                           ? doc_network_vertex(survey->links, element)
                           : referred(survey, survey->links, element, field);
    doc_vertex_spread(start, DOC_FORWARDS, REACHED, 0);
}

static void mark_tree_run(Survey *survey, DocElement *card)
{
    const char *id = doc_element_get(card, FIELD_RUNS);
    doc_vertex_spread(vertex_of(survey, survey->links, id, DOC_TAGS(DOC_TREE)), DOC_FORWARDS,
                      REACHED, 0);
}

static void mark_steps(Survey *survey)
{
    g_autoptr(GHashTable) pages = doc_step_pages(survey->story);
    DOC_FOR_CHILDREN (page, survey->story, DOC_TAGS(DOC_GRAPH)) {
        if (!doc_element_id(page) || !g_hash_table_contains(pages, doc_element_id(page)))
            continue;
        DOC_FOR_CHILDREN (step, page, DOC_TAGS(DOC_ACTION))
            doc_vertex_spread(doc_network_vertex(survey->links, step), DOC_FORWARDS, REACHED, 0);
    }
}

/* One warning stands for all the nodes of a tree that nobody has. */
static void warn_of_unused_tree(Survey *survey, DocElement *tree)
{
    DocVertex *root = referred(survey, survey->links, tree, FIELD_ROOT);
    DocVertex *vertex = doc_network_vertex(survey->links, tree);
    if (!root || (root->marks & REACHED) || vertex->in)
        return;
    doc_problems_warn(survey->problems, tree, NULL,
                      N_("The tree “%s” is unreachable, since nobody uses it. Give it to "
                         "a character or a kind, or link to it."),
                      doc_called(tree));
    doc_vertex_spread(vertex, DOC_FORWARDS, REACHED, 0);
}

static void warn_of_unreached(Survey *survey, DocElement *node)
{
    const DocVertex *vertex = doc_network_vertex(survey->links, node);
    /* A node without an id of its own has an error that says why nothing finds it. */
    if ((vertex->marks & REACHED) ||
        doc_names_find(survey->names, DOC_NAMES_IDS, doc_element_id(node)) != node)
        return;
    doc_problems_warn(survey->problems, node, NULL,
                      vertex->in
                          ? N_("“%s” is unreachable, and so is all that leads to it. Link to "
                               "it from something that can happen.")
                          : N_("“%s” is unreachable: nothing leads to it. Link to it or delete "
                               "it."),
                      doc_called(node));
}

static void warn_of_empty_decision(Survey *survey, DocElement *decision)
{
    DOC_FOR_CHILDREN (link, decision, DOC_TAGS(DOC_LINK)) {
        const DocVertex *target = referred(survey, survey->links, link, FIELD_REF);
        if (!doc_is_switched_off(link) && !(target && doc_is_switched_off(target->element)))
            return;
    }
    doc_problems_warn(survey->problems, decision, NULL,
                      doc_element_first(decision, DOC_TAGS(DOC_LINK))
                          ? N_("The decision “%s” has nothing to choose, since none of its "
                               "links can ever be taken. Check their conditions and weights.")
                          : N_("The decision “%s” has nothing to choose. Link it to an action."),
                      doc_called(decision));
}

static gboolean is_card(const DocElement *node)
{
    return doc_element_is(node->parent, DOC_TAGS(DOC_FLOWS));
}

/* Whether something must follow it. */
static gboolean sends_request(const DocElement *action)
{
    if (is_card(action))
        return doc_has_exit(action, "done");
    return action->tag == DOC_ACTION && doc_action_passes_on(action) &&
           doc_element_first(action, DOC_TAGS(DOC_LINK));
}

static void mark_end(Survey *survey, DocElement *element)
{
    DocElement *node = doc_element_closest(element, DOC_TAGS(DOC_NODES, DOC_TREE));
    doc_vertex_spread(doc_network_vertex(survey->links, node), DOC_BACKWARDS, ENDS, 0);
}

static gboolean holds_any(const DocElement *element, DocTags tags)
{
    return element && doc_element_seek(element, element, tags);
}

/* By a failure that it has no link for, or by the end of the story in a scene that it runs. */
static gboolean may_end_scene(Survey *survey, const DocElement *card)
{
    const DocElement *called = doc_names_referred(survey->names, card, FIELD_RUNS);
    if (holds_any(called, DOC_TAGS(DOC_FINISH)))
        return TRUE;
    return !doc_has_exit(card, "failed") &&
           (doc_element_get(card, FIELD_SUCCEEDS) || doc_element_get(card, FIELD_WHILE) ||
            holds_any(card, DOC_TAGS(DOC_FAIL)) || holds_any(called, DOC_TAGS(DOC_FAIL)));
}

/* What leads nowhere counts as an end here, since it has a problem of its own. */
static void mark_if_end(Survey *survey, DocElement *element)
{
    gboolean ends = TRUE;
    if (element->tag == DOC_ACTION)
        ends = !sends_request(element) || (is_card(element) && may_end_scene(survey, element));
    else if (element->tag == DOC_DECISION)
        ends = !doc_element_first(element, DOC_TAGS(DOC_LINK));
    else if (element->tag != DOC_FINISH)
        ends = !referred(survey, survey->links, element,
                         element->tag == DOC_LINK ? FIELD_REF : FIELD_ROOT);
    if (ends)
        mark_end(survey, element);
}

/* A menu has a warning of its own, which stands for the cards that lead only to it. */
static void warn_of_stalling_card(Survey *survey, DocElement *card)
{
    gboolean leads_to_menus = TRUE;
    DOC_FOR_CHILDREN (link, card, DOC_TAGS(DOC_LINK)) {
        const DocElement *to = doc_names_referred(survey->names, link, FIELD_REF);
        leads_to_menus &= doc_element_is(to, DOC_TAGS(DOC_DECISION)) &&
                          doc_element_get(to, FIELD_ASKS) && !doc_element_get(link, FIELD_WHEN);
    }
    if (!leads_to_menus)
        doc_problems_warn(
            survey->problems, card, NULL,
            doc_element_get(card, FIELD_ASKS)
                ? N_("The menu “%s” can run out of options, and the scene then breaks "
                     "off. Add an option that is always possible.")
                : N_("The scene can break off after “%s”, when none of its links is "
                     "possible. Add a fallback, or a link with no condition."),
            doc_called(card));
}

/* Decisions that always have another way go round a menu that has no option left. */
static gboolean is_guarded(Survey *survey, DocElement *menu)
{
    const GSList *ways = doc_network_vertex(survey->links, menu)->in;
    for (const GSList *way = ways; way; way = way->next) {
        const DocElement *from = ((DocVertex *)way->data)->element;
        if (!doc_element_is(from, DOC_TAGS(DOC_DECISION)) || doc_element_get(from, FIELD_ASKS) ||
            doc_coverage_has_gap(survey->coverage, from))
            return FALSE;
    }
    return ways && menu->tag == DOC_DECISION;
}

static void warn_of_stall(Survey *survey, DocElement *action)
{
    if ((action->tag == DOC_DECISION && !doc_element_get(action, FIELD_ASKS)) ||
        doc_is_in_routine(action) || !sends_request(action) ||
        !doc_coverage_has_gap(survey->coverage, action))
        return;
    if (is_card(action)) {
        if (!is_guarded(survey, action))
            warn_of_stalling_card(survey, action);
        return;
    }
    /* When everyone is asked, silence is a proper end. */
    if (doc_element_says(action, FIELD_PASS, "all"))
        mark_end(survey, action);
    else
        doc_problems_warn(survey->problems, action, NULL,
                          N_("The conversation can stall after “%s”, when none of its "
                             "replies is possible. Add a fallback, or a reply with no "
                             "condition."),
                          doc_called(action));
}

/* A scene that goes round with no menu is a background, which the game stops. */
static void warn_of_closed_menu(Survey *survey, DocElement *menu)
{
    DocVertex *vertex = doc_network_vertex(survey->links, menu);
    if (!doc_element_get(menu, FIELD_ASKS) || (vertex->marks & (ENDS | WALKED)))
        return;
    doc_vertex_spread(vertex, DOC_FORWARDS, WALKED, ENDS);
    doc_problems_warn(survey->problems, menu, NULL,
                      N_("There is no way out of the menu “%s”: every option leads round again. "
                         "Add one that ends the scene."),
                      doc_called(menu));
}

static void warn_of_endless(Survey *survey, DocElement *action)
{
    DocElement *first = is_card(action) ? NULL
                                        : find_circle(doc_network_vertex(survey->links, action),
                                                      DOC_TAGS(DOC_ACTION));
    if (first)
        doc_problems_warn(survey->problems, first, NULL,
                          N_("The conversation cannot end once it gets to “%s”: every reply "
                             "leads round again. Add one that ends it."),
                          doc_called(first));
}

/* ---- Infos --------------------------------------------------------------------------------- */

static void mark_owned(Survey *survey, DocElement *element)
{
    DocVertex *info = referred(survey, survey->order, element, FIELD_INFO);
    if (info)
        info->marks |= OWNED;
}

static void connect_info(Survey *survey, DocElement *info)
{
    DocVertex *vertex = doc_network_vertex(survey->order, info);
    DocVertex *key = doc_network_hub(survey->order, "key", doc_info_key(info));
    if (key && doc_element_says(info, FIELD_ROLE, "question"))
        key->marks |= ASKED;
    if (key && doc_element_says(info, FIELD_ROLE, "answer") && (vertex->marks & OWNED))
        key->marks |= ANSWERED;

    g_auto(GStrv) ids = ed_split_words(doc_element_get(info, FIELD_AFTER));
    for (char **id = ids; *id; id++)
        doc_vertex_connect(vertex, vertex_of(survey, survey->order, *id, DOC_TAGS(DOC_INFO)));
}

/* An info can come up once all that it waits for can. */
static void mark_orderly(DocNetwork *order)
{
    g_autoptr(GHashTable) waiting = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) ready = g_ptr_array_new();
    for (guint i = 0; i < order->vertices->len; i++) {
        DocVertex *vertex = order->vertices->pdata[i];
        g_hash_table_insert(waiting, vertex, GUINT_TO_POINTER(g_slist_length(vertex->out)));
        if (!vertex->out)
            g_ptr_array_add(ready, vertex);
    }
    for (guint i = 0; i < ready->len; i++) {
        DocVertex *vertex = ready->pdata[i];
        vertex->marks |= ENDS;
        for (GSList *edge = vertex->in; edge; edge = edge->next) {
            guint left = GPOINTER_TO_UINT(g_hash_table_lookup(waiting, edge->data)) - 1;
            g_hash_table_insert(waiting, edge->data, GUINT_TO_POINTER(left));
            if (left == 0)
                g_ptr_array_add(ready, edge->data);
        }
    }
}

static void warn_of_info(Survey *survey, DocElement *info)
{
    DocVertex *vertex = doc_network_vertex(survey->order, info);
    const DocVertex *key = doc_network_hub(survey->order, "key", doc_info_key(info));
    if (!key)
        return;
    if (!(vertex->marks & OWNED))
        doc_problems_warn(survey->problems, info, NULL,
                          N_("Nobody ever gets “%s”. Let a character or a kind have it, or "
                             "give it in an effect."),
                          doc_called(info));
    if (doc_element_says(info, FIELD_ROLE, "question") && !(key->marks & ANSWERED) &&
        !survey->has_default_answer)
        doc_problems_warn(survey->problems, info, NULL,
                          N_("Nobody can answer the question “%s”. Let someone have an "
                             "answer to it, or give the action that asks it a default answer "
                             "(otherwise)."),
                          doc_called(info));
    if (doc_element_says(info, FIELD_ROLE, "answer") && !(key->marks & ASKED))
        doc_problems_warn(survey->problems, info, "key",
                          N_("The answer “%s” has no question. Give it the key of the "
                             "question that it answers."),
                          doc_called(info));
    DocElement *first = find_circle(vertex, DOC_TAGS(DOC_INFO));
    if (first)
        doc_problems_warn(
            survey->problems, first, "after",
            N_("“%s” can never come up: it must come after “%s”, which leads "
               "in a circle back to it. Break the circle."),
            doc_called(first),
            doc_called(next_endless(doc_network_vertex(survey->order, first))->element));
}

/* ---- Layouts, which the runtime never sees -------------------------------------------------- */

static void warn_of_position(Survey *survey, DocElement *element)
{
    const DocShape *shape = doc_shape(element->tag);
    for (guint i = 0; i < shape->field_count; i++) {
        const DocField *field = &shape->fields[i];
        const char *value = element->values[i];
        double number = 0;
        if (field->type == DOC_FIELD_NUMBER &&
            (value ? !troupe_parse_number(value, &number) : field->required))
            doc_problems_warn(survey->problems, element, field->name,
                              N_("“%s” of <%s> in the layout should be a number such as 120 or "
                                 "0.5."),
                              field->name, shape->name);
    }
}

void doc_find_warnings(DocElement *story, GPtrArray *problems)
{
    g_autoptr(DocNames) names = doc_names_new(story);
    g_autoptr(DocCoverage) coverage = doc_coverage_new(story, names);
    g_autoptr(DocNetwork) links = doc_network_new();
    g_autoptr(DocNetwork) order = doc_network_new();
    Survey survey = {story, problems, names, coverage, links, order};

    for_each(&survey, DOC_TAGS(DOC_LINK, DOC_TREE, DOC_FLOWS, DOC_ACTION), connect_links);
    for_each(&survey, DOC_TAGS(DOC_KIND, DOC_CHARACTER, DOC_EVENT, DOC_INFO, DOC_FLOWS),
             mark_reached);
    for_each(&survey, DOC_TAGS(DOC_ACTION), mark_tree_run);
    mark_steps(&survey);
    for_each(&survey, DOC_TAGS(DOC_TREE), warn_of_unused_tree);
    for_each(&survey, DOC_TAGS(DOC_NODES), warn_of_unreached);
    for_each(&survey, DOC_TAGS(DOC_DECISION), warn_of_empty_decision);
    for_each(&survey, DOC_TAGS(DOC_LINK, DOC_TREE, DOC_NODES, DOC_FINISH), mark_if_end);
    for_each(&survey, DOC_TAGS(DOC_NODES), warn_of_stall);
    for_each(&survey, DOC_TAGS(DOC_NODES), warn_of_closed_menu);
    for_each(&survey, DOC_TAGS(DOC_ACTION), warn_of_endless);
    doc_warn_of_scenes(story, names, problems);
    doc_warn_of_routines(story, names, coverage, problems);
    doc_warn_of_shared_menus(story, names, problems);
    doc_warn_of_twins(story, names, problems);
    doc_warn_of_values(story, problems);
    doc_warn_of_markers(story, problems);

    for_each(&survey, DOC_TAGS(DOC_HAS, DOC_GIVE), mark_owned);
    for_each(&survey, DOC_TAGS(DOC_INFO), connect_info);
    mark_orderly(order);
    for_each(&survey, DOC_TAGS(DOC_INFO), warn_of_info);

    ED_FOR_MODULES (module, warn)
        module->warn(story, names, problems);

    for_each(&survey, doc_shape(DOC_LAYOUT)->children, warn_of_position);
}
