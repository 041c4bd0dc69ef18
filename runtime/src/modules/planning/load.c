/* Reads goals, the pages that they use, and what those pages' actions say of plans. */
#include <stdlib.h>

#include "load/loader.h"
#include "modules/planning/plans.h"

Repertoire *tr_open_repertoire(Loader *loader)
{
    TroupeStory *story = loader->story;
    if (tr_repertoire(story))
        return tr_repertoire(story);
    Repertoire *all = NEW(loader, Repertoire, 1);
    if (!all)
        return NULL;
    all->page_count = tr_count_children(loader->root, TAGS(TAG_GRAPH));
    all->nodes = NEW(loader, NodePlanning, story->nodes.count);
    all->pages = NEW(loader, StepPage *, all->page_count);
    return story->modules[MODULE_PLANNING] = tr_loading(loader) ? all : NULL;
}

static bool is_on_page(Element *element, const char *page)
{
    const char *own = element->tag == TAG_ACTION ? tr_field(element, "page") : NULL;
    return own && strcmp(own, page) == 0;
}

/* ---- Pages ---- */

/* The order in the file means nothing, so it must not settle ties. */
static int compare_actions(const void *a, const void *b)
{
    const Node *one = *(const Node *const *)a;
    const Node *other = *(const Node *const *)b;
    int order = strcmp(one->id, other->id);
    return order ? order : (one->index > other->index) - (one->index < other->index);
}

static StepPage *open_page(Loader *loader, uint32_t index)
{
    Repertoire *all = tr_open_repertoire(loader);
    if (!all || all->pages[index])
        return all ? all->pages[index] : NULL;
    StepPage *page = NEW(loader, StepPage, 1);
    if (!page)
        return NULL;
    page->id = "";
    FOR_CHILDREN (graph, loader->root, TAGS(TAG_GRAPH))
        if (graph->index == index)
            page->id = tr_keep(loader, tr_field(graph, FIELD_ID));
    uint32_t count = 0;
    for (uint32_t i = 0; i < loader->nodes.count; i++)
        count += is_on_page(loader->nodes.items[i], page->id);
    page->actions = NEW(loader, const Node *, count);
    for (uint32_t i = 0; page->actions && i < loader->nodes.count; i++)
        if (is_on_page(loader->nodes.items[i], page->id))
            page->actions[page->count++] = &loader->story->nodes.items[i];
    if (page->count > 1)
        qsort(page->actions, page->count, sizeof(Node *), compare_actions);
    return all->pages[index] = page;
}

static bool is_tagged_as_steps(const TroupeStory *story, const char *page)
{
    const Symbol *symbol = page ? tr_story_symbol(story, page) : NULL;
    const char *tags = symbol && symbol->tag == TAG_GRAPH ? symbol->tags : NULL;
    for (const char *at = tags; at && (at = strstr(at, "steps")); at++)
        if ((at == tags || at[-1] == ' ') && (at[5] == '\0' || at[5] == ' '))
            return true;
    return false;
}

void tr_mark_steps(Loader *loader)
{
    TroupeStory *story = loader->story;
    /* A page of steps may be waiting for its goal. */
    for (uint32_t i = 0; i < loader->nodes.count; i++) {
        Element *element = loader->nodes.items[i];
        story->nodes.items[i].may_move = element->tag == TAG_ACTION &&
                                         tr_field(element, FIELD_MOVES) &&
                                         is_tagged_as_steps(story, tr_field(element, "page"));
    }
    for (uint32_t i = 0; story->has_routines && i < loader->nodes.count; i++) {
        Element *element = loader->nodes.items[i];
        const char *id = element->tag == TAG_ACTION ? tr_field(element, FIELD_USING) : NULL;
        const Symbol *symbol = id ? tr_story_symbol(story, id) : NULL;
        StepPage *page =
            symbol && symbol->tag == TAG_GRAPH ? open_page(loader, symbol->index) : NULL;
        for (uint32_t j = 0; page && j < page->count; j++)
            story->nodes.items[page->actions[j]->index].may_move = true;
    }
}

static void check_step(Loader *loader, Node *action)
{
    Element *element = loader->nodes.items[action->index];
    if (action->link_count == 0 && action->action.uses == NO_INDEX &&
        action->action.type == TYPE_SIMPLE)
        return;
    action->broken = true;
    tr_error(loader, AT(element, NULL),
             action->link_count > 0
                 ? N_("“%s” is a step of plans, which find their own order. Remove its links.")
                 : N_("“%s” is a step of plans, and cannot be part of a conversation too. Move it "
                      "to another page."),
             action->id);
}

/* Only a plan can walk a step. */
static void check_links(Loader *loader, const Node *node)
{
    for (uint32_t i = 0; !node->extras->flow && i < node->link_count; i++) {
        const Node *to = node->links[i].to;
        if (to && to->may_move && to->extras->movement)
            tr_error(loader, AT(loader->nodes.items[to->index], FIELD_MOVES),
                     N_("“%s” moves, so only a plan can take it. Remove the link from “%s”."),
                     to->id, node->id);
    }
}

/* ---- Fields ---- */

static Scope scope_of(const Node *node)
{
    Scope scope = {.node = node};
    const Node *flow = node->extras->flow;
    for (uint32_t i = 0; flow && flow != node && i < flow->parameter_count; i++)
        scope.locals[scope.local_count++] = &flow->parameters[i];
    for (uint32_t i = 0; i < node->parameter_count; i++)
        scope.locals[scope.local_count++] = &node->parameters[i];
    return scope;
}

static void load_node(Loader *loader, Element *element, Node *node, bool has_trials)
{
    Scope scope = scope_of(node);
    tr_load_guesses(loader, node, &scope, has_trials);
    if (node->tag == TAG_ACTION && tr_field(element, FIELD_COST) && tr_open_repertoire(loader)) {
        const Expr *cost = tr_expression(loader, element, FIELD_COST, &scope);
        tr_repertoire(loader->story)->nodes[node->index].cost = cost;
        node->broken |= !cost;
    }
}

/* ---- Goals ---- */

static bool check_goal(Loader *loader, Element *element, const Node *card)
{
    uint32_t mistakes = loader->mistakes;
    if (!tr_is_of_routine(card))
        tr_error(loader, AT(element, FIELD_ACHIEVES),
                 N_("Only a card of a routine can have a goal. Move it to one."));
    else if (!tr_field(element, FIELD_ACHIEVES))
        tr_error(loader, AT(element, FIELD_USING),
                 N_("This has actions to plan with, but no goal. Choose what it is to make so."));
    else if (!tr_field(element, FIELD_USING))
        tr_error(loader, AT(element, FIELD_ACHIEVES),
                 N_("This goal has no actions to plan with. Choose a page of them."));
    else if (tr_field(element, FIELD_RUNS) || tr_field(element, FIELD_MOVES))
        tr_error(loader, AT(element, FIELD_ACHIEVES),
                 N_("A card with a goal cannot also move or run something. Use two cards."));
    return loader->mistakes == mistakes;
}

static bool open_routine(Loader *loader, StepPage *page, const Node *card)
{
    if (page->routine.extras)
        return true;
    Extras *extras = NEW(loader, Extras, 1);
    if (!extras)
        return false;
    *extras = (Extras){.flow = &page->routine, .guide = &tr_plan_guide};
    page->routine =
        (Node){TAG_ROUTINE,        .index = card->index, .id = page->id, .element = card->element,
               .line = card->line, .extras = extras};
    page->blank = page->routine;
    page->blank.tag = TAG_ACTION;
    page->blank.id = "";
    return true;
}

static void load_goal(Loader *loader, Element *element, Node *card)
{
    Scope scope = scope_of(card);
    const Expr *goal = check_goal(loader, element, card)
                           ? tr_expression(loader, element, FIELD_ACHIEVES, &scope)
                           : NULL;
    const Symbol *symbol = tr_ref_field(loader, element, FIELD_USING);
    StepPage *page = goal && symbol ? open_page(loader, symbol->index) : NULL;
    Problem *problem =
        page && open_routine(loader, page, card) ? tr_make_problem(loader, page, goal) : NULL;
    if (!problem) {
        card->broken = true;
        return;
    }
    problem->card = card;
    tr_repertoire(loader->story)->nodes[card->index].problem = problem;
    card->extras->runs = &page->routine;
    card->extras->goal = goal;
}

/* Links have been made ready before it was known that these have errors. */
static void reconsider_links(Node *node)
{
    for (uint32_t i = 0; i < node->link_count; i++) {
        Link *link = &node->links[i];
        if (link->to && link->to->broken && link->to->tag == TAG_ACTION) {
            link->factor = VARIES;
            link->is_single = link->is_plain = false;
        }
    }
}

bool tr_load_planning(Loader *loader)
{
    TroupeStory *story = loader->story;
    Node *const end = story->nodes.items + story->nodes.count;
    bool has_trials = tr_repertoire(story) != NULL;
    for (uint32_t i = 0; story->has_routines && i < loader->nodes.count; i++)
        has_trials |= loader->nodes.items[i]->tag == TAG_ACTION &&
                      tr_field(loader->nodes.items[i], FIELD_AHEAD);
    for (Node *node = story->nodes.items; node < end && tr_loading(loader); node++) {
        if (!tr_is_flow(node))
            load_node(loader, loader->nodes.items[node->index], node, has_trials);
        if (node->may_move)
            check_step(loader, node);
    }
    bool has_goals = false;
    for (Node *node = story->nodes.items; node < end && tr_loading(loader); node++) {
        Element *element = loader->nodes.items[node->index];
        if (node->tag == TAG_ACTION &&
            (tr_field(element, FIELD_ACHIEVES) || tr_field(element, FIELD_USING))) {
            load_goal(loader, element, node);
            has_goals = true;
        }
    }
    for (Node *node = story->nodes.items; node < end && (has_goals || tr_repertoire(story));
         node++) {
        check_links(loader, node);
        reconsider_links(node);
    }
    return tr_load_ahead(loader) || has_goals;
}

/* A referee may put any other action in a step's place. */
static bool may_be_card(Loader *loader, const StepPage *page, const Node *node)
{
    return node->tag == TAG_ACTION && !node->extras->flow &&
           (loader->story->referee || is_on_page(loader->nodes.items[node->index], page->id));
}

static void make_cards(Loader *loader, StepPage *page)
{
    const Node *const nodes = loader->story->nodes.items;
    const Node *const end = nodes + loader->story->nodes.count;
    uint32_t count = 0;
    for (const Node *node = nodes; node < end; node++)
        count += may_be_card(loader, page, node);
    Extras *extras = NEW(loader, Extras, count);
    page->cards = extras ? NEW(loader, Node, count) : NULL;
    for (const Node *node = nodes; page->cards && node < end; node++) {
        if (!may_be_card(loader, page, node))
            continue;
        *extras = *node->extras;
        extras->flow = &page->routine;
        extras->guide = &tr_plan_guide;
        extras->watch = extras->proviso ? &tr_alert : NULL;
        Node *card = &page->cards[page->card_count++];
        *card = *node;
        card->extras = extras++;
        card->link_count = 0;
        if (is_on_page(loader->nodes.items[node->index], page->id))
            tr_repertoire(loader->story)->nodes[node->index].card = card;
    }
}

void tr_make_step_cards(Loader *loader)
{
    const Repertoire *all = tr_repertoire(loader->story);
    for (uint32_t i = 0; all && i < all->page_count; i++)
        if (all->pages[i] && all->pages[i]->routine.extras)
            make_cards(loader, all->pages[i]);
}

const void *tr_pose(Loader *loader, uint32_t page, const Expr *condition)
{
    const StepPage *steps = condition ? open_page(loader, page) : NULL;
    return steps ? tr_make_problem(loader, steps, condition) : NULL;
}
