/* The expressions and effects of each node. */
#include <string.h>

#include "load/expr/assembler.h"
#include "load/loader.h"

static void fill_parameters(Loader *loader, Element *element, Node *node, Scope *scope)
{
    Parameter *parameter = node->parameters;
    FOR_CHILDREN (child, element, TAGS(TAG_EACH, TAG_PARAM)) {
        if (parameter->ranges)
            parameter->within = tr_expression(loader, child, FIELD_WITHIN, scope);
        scope->locals[scope->local_count++] = parameter;
        if (parameter->ranges)
            parameter->where = tr_expression(loader, child, FIELD_WHERE, scope);
        parameter++;
    }
}

static void fill_links(Loader *loader, Element *element, Node *node, Scope *scope)
{
    Link *link = node->links;
    FOR_CHILDREN (child, element, TAGS(TAG_LINK)) {
        uint32_t mistakes = loader->mistakes;
        link->when = tr_expression(loader, child, FIELD_WHEN, scope);
        link->weight = tr_expression(loader, child, FIELD_WEIGHT, scope);
        tr_fill_link_extras(loader, child, node, link, scope);
        if (loader->mistakes != mistakes)
            link->to = NULL;
        link++;
    }
}

static void fill_action(Loader *loader, Element *element, Node *node, Scope *scope)
{
    node->action.target = tr_expression(loader, element, FIELD_TARGET, scope);
    const char *takes = tr_field(element, FIELD_TAKES);
    node->action.takes_game = takes && strcmp(takes, "game") == 0;
    if (!node->action.takes_game)
        node->action.takes = tr_expression(loader, element, FIELD_TAKES, scope);
}

static void fill_effects(Loader *loader, Element *element, Node *node, Scope *scope)
{
    scope->may_draw = true;
    node->effects = tr_load_effects(loader, element, scope, 0);
    if (node->tag != TAG_ACTION)
        return;
    node->action.done = tr_load_effects_in(loader, element, TAG_DONE, scope);
    const Effect *failed = tr_load_effects_in(loader, element, TAG_FAILED, scope);
    if (failed && tr_take_extras(loader, node))
        node->extras->failed = failed;
    loader->story->has_failed_effects |= failed != NULL;
    if (node->extras->flow)
        node->extras->during = tr_load_effects_in(loader, element, TAG_DURING, scope);
    FOR_CHILDREN (during, element, TAGS(TAG_DURING))
        if (!node->extras->flow)
            tr_error(loader, AT(during, NULL),
                     N_("Only a card of a scene or a routine can have “%s”. Remove it."),
                     tr_tag_name(TAG_DURING));
    node->action.speaks = scope->has_lines;
    node->action.is_momentary = node->action.type == TYPE_SIMPLE && !node->action.takes &&
                                !node->action.takes_game && !node->action.done &&
                                node->parameter_count == 0 && !scope->has_fail &&
                                node->extras == &loader->story->no_extras;
}

Scope tr_scope_of(const Node *node)
{
    Scope scope = {.node = node};
    const Node *flow = node->extras->flow;
    for (uint32_t i = 0; flow && i < flow->parameter_count; i++)
        scope.locals[scope.local_count++] = &flow->parameters[i];
    return scope;
}

static void fill_node(Loader *loader, Element *element, Node *node)
{
    bool is_choosable = node->tag == TAG_ACTION || node->tag == TAG_INFO;
    Scope scope = tr_scope_of(node);
    uint32_t mistakes = loader->mistakes;
    fill_parameters(loader, element, node, &scope);
    if (is_choosable || node->tag == TAG_PROCESS)
        node->when = tr_expression(loader, element, FIELD_WHEN, &scope);
    if (is_choosable) {
        node->weight = tr_expression(loader, element, FIELD_WEIGHT, &scope);
        node->label = tr_line(loader, element, FIELD_LABEL, &scope);
    }
    if (node->tag == TAG_ACTION)
        fill_action(loader, element, node, &scope);
    if (node->tag == TAG_ACTION || node->tag == TAG_DECISION)
        tr_fill_extras(loader, element, node, &scope);
    node->broken |= loader->mistakes != mistakes;

    fill_links(loader, element, node, &scope);
    fill_effects(loader, element, node, &scope);
}

/* Whether its `by` is sure to be someone, and has no say in whether it is possible. */
static bool has_sure_actor(const Node *card)
{
    const Node *flow = card->extras->flow;
    const Expr *by = card->extras->by;
    if (card->when || (card->weight && card->weight->op != OP_CONSTANT) || by->op != OP_PARAMETER)
        return false;
    for (uint32_t i = 0; i < flow->parameter_count; i++)
        if (flow->parameters[i].name == by->index)
            return flow->parameters[i].ranges && !flow->extras->castings[i].optional;
    return false;
}

static bool is_sure_call(const Node *action)
{
    const Node *runs = action->extras->runs;
    return runs->tag == TAG_ROUTINE && runs->parameter_count == 0 && !runs->broken;
}

static bool has_one_candidate(const Node *to)
{
    return !to->broken && to->parameter_count == 0 && !to->action.target && !to->action.once &&
           to->action.uses == NO_INDEX && to->action.type != TYPE_START_INTERACTION &&
           (!to->extras->runs || is_sure_call(to)) && (!to->extras->by || has_sure_actor(to));
}

/* Most links lead to a decision or to an action that is always possible, and are weighed without
 * looking at where they lead. */
static void foresee(const TroupeStory *story, Link *link)
{
    const Node *to = link->to;
    link->factor =
        !to || to->tag == TAG_ACTION || (tr_is_passed_through(to) && !to->broken) ? 1 : VARIES;
    if (!to || to->tag != TAG_ACTION)
        return;
    link->goes_by_action = true;
    if (to->weight)
        link->factor = to->weight->op == OP_CONSTANT ? *tr_constant_of(story, to->weight) : VARIES;
    if (link->factor <= 0 || to->when || !has_one_candidate(to) || to->extras->cooldown)
        link->factor = VARIES;
    link->is_single = has_one_candidate(to) && tr_only_reads(story, to->when) &&
                      tr_only_reads(story, to->weight) &&
                      tr_only_reads(story, to->extras->cooldown);
    link->is_plain = link->is_single && !to->extras->cooldown;
}

void tr_fill_nodes(Loader *loader)
{
    TroupeStory *story = loader->story;
    for (uint32_t i = 0; i < story->nodes.count && tr_loading(loader); i++) {
        Node *node = &story->nodes.items[i];
        (tr_is_flow(node) ? tr_fill_flow : fill_node)(loader, loader->nodes.items[i], node);
    }
    for (uint32_t i = 0; i < story->nodes.count; i++) {
        Node *node = &story->nodes.items[i];
        for (uint32_t j = 0; j < node->link_count; j++) {
            Link *link = &node->links[j];
            foresee(story, link);
            if (node->pick == PICK_FRESH && link->to && link->to->tag == TAG_DECISION)
                story->counts_decisions = story->nodes.items[link->to->index].is_counted = true;
        }
    }
}

void tr_advise(Loader *loader, Node *node, Adviser *adviser)
{
    if (!tr_take_extras(loader, node))
        return;
    adviser->next = node->extras->adviser;
    node->extras->adviser = adviser;
    loader->story->counts_decisions |= adviser->note_taken != NULL;
    for (uint32_t i = 0; i < node->link_count; i++) {
        node->links[i].factor = VARIES;
        node->links[i].is_plain = node->links[i].goes_by_action = false;
    }
}
