/* Scenes, routines and their parameters, and what they add to decisions, actions and links. */
#include <string.h>

#include "load/loader.h"

Extras *tr_take_extras(Loader *loader, Node *node)
{
    if (node->extras != &loader->story->no_extras)
        return node->extras;
    Extras *extras = NEW(loader, Extras, 1);
    node->extras = extras ? extras : node->extras;
    return extras;
}

/* ---- Pages ---- */

const Node *tr_check_page(Loader *loader, Place place, const Node *from, const Node *node)
{
    if (!node || !node->extras->flow || (from && from->extras->flow == node->extras->flow))
        return node;
    tr_error(
        loader, place,
        tr_is_of_routine(node)
            ? N_("“%s” is in the middle of the routine “%s”, and cannot be reached from outside it. "
                 "Run that routine instead.")
            : N_("“%s” is in the middle of the scene “%s”, and cannot be reached from outside it. "
                 "Run that scene instead."),
        node->id, node->extras->flow->id);
    return NULL;
}

static void find_flow_of(Loader *loader, Element *element, Node *node)
{
    const char *page = tr_field(element, "page");
    const Symbol *symbol = page ? tr_story_symbol(loader->story, page) : NULL;
    const Node *flow = tr_is_flow(node) ? node
                       : symbol && tr_tags_have(TAGS(TAG_FLOWS), symbol->tag)
                           ? &loader->story->nodes.items[symbol->index]
                           : NULL;
    if (flow && tr_take_extras(loader, node))
        node->extras->flow = flow;
}

void tr_find_cards(Loader *loader)
{
    TroupeStory *story = loader->story;
    for (uint32_t i = 0; story->has_flows && i < story->nodes.count; i++)
        find_flow_of(loader, loader->nodes.items[i], &story->nodes.items[i]);
    FOR_CHILDREN (tree, loader->root, TAGS(TAG_TREE))
        tr_check_page(loader, AT(tree, FIELD_ROOT), NULL, loader->roots.items[tree->index]);
    const Symbol *start = loader->start ? tr_resolve(loader, AT(loader->root, FIELD_START),
                                                     loader->start, TAGS(TAG_SCENE))
                                        : NULL;
    story->start = start ? &story->nodes.items[start->index] : NULL;
}

static void refuse_fields(Loader *loader, Element *element, const char *const *fields,
                          const char *message)
{
    for (; *fields; fields++)
        if (tr_field(element, *fields))
            tr_error(loader, AT(element, *fields), message, *fields);
}

static const char *name_taken(const Node *flow)
{
    return flow->tag == TAG_SCENE     ? N_("The scene has “%s” already. Rename one.")
           : flow->tag == TAG_ROUTINE ? N_("The routine has “%s” already. Rename one.")
                                      : N_("“%s” is given twice. Remove one.");
}

/* ---- Outlines ---- */

static void declare_input(Loader *loader, Element *element, Node *flow)
{
    Parameter *parameter = &flow->parameters[flow->parameter_count];
    tr_declare_parameter(loader, element, parameter);
    for (const Parameter *earlier = flow->parameters; earlier < parameter; earlier++)
        if (earlier->name == parameter->name && tr_field(element, FIELD_NAME))
            tr_error(loader, AT(element, FIELD_NAME), name_taken(flow),
                     tr_field(element, FIELD_NAME));
    flow->extras->castings[flow->parameter_count++] =
        (Casting){.element = element->number,
                  .optional = parameter->ranges && tr_bool_field(loader, element, FIELD_OPTIONAL)};
}

void tr_outline_inputs(Loader *loader, Element *element, Node *flow)
{
    uint32_t count = tr_count_children(element, TAGS(TAG_PARAM, TAG_ROLE));
    if (count > TROUPE_MAX_ROLES)
        tr_refuse(loader, AT(element, NULL),
                  N_("This has more than the limit of 32 roles and parameters."));
    flow->parameters = NEW(loader, Parameter, count);
    flow->extras->castings = NEW(loader, Casting, count);
    if (!tr_loading(loader))
        return;
    FOR_CHILDREN (child, element, TAGS(TAG_PARAM))
        declare_input(loader, child, flow);
    FOR_CHILDREN (child, element, TAGS(TAG_ROLE))
        declare_input(loader, child, flow);
}

void tr_outline_flow(Loader *loader, Element *element, Node *flow)
{
    flow->links = NEW(loader, Link, 1);
    tr_outline_inputs(loader, element, flow);
    if (!tr_loading(loader))
        return;
    const Node *root = tr_node_field(loader, element, FIELD_ROOT);
    if (root && root->extras->flow != flow) {
        tr_error(loader, AT(element, FIELD_ROOT),
                 flow->tag == TAG_SCENE
                     ? N_("“%s” is not a card of this scene. Start from one that is.")
                     : N_("“%s” is not a card of this routine. Start from one that is."),
                 root->id);
        root = NULL;
    }
    flow->pick = PICK_FIRST;
    flow->links[flow->link_count++] =
        (Link){root, .element = element->number, .ref = root ? root->id : ""};
}

void tr_outline_extras(Loader *loader, Element *element, Node *node)
{
    static const char *const for_talk[] = {FIELD_TYPE, FIELD_PASS,      FIELD_LEAVES,
                                           FIELD_USES, FIELD_OTHERWISE, NULL};
    static const char *const for_scenes[] = {FIELD_BY, FIELD_ASKS, NULL};
    static const char *const for_flows[] = {FIELD_UNTIL, FIELD_TRIES,  FIELD_MOVES, FIELD_TOWARD,
                                            FIELD_SPEED, FIELD_WITHIN, NULL};
    static const char *const for_cards[] = {FIELD_UNTIL, FIELD_TRIES, NULL};
    if (node->extras->flow)
        refuse_fields(
            loader, element, for_talk,
            N_("“%s” is for conversations, and a card of a scene or a routine cannot have it. Remove it."));
    else
        refuse_fields(loader, element, node->may_move ? for_cards : for_flows,
                      N_("Only a card of a scene or a routine can have “%s”. Remove it."));
    if (!node->extras->flow || tr_is_of_routine(node))
        refuse_fields(loader, element, for_scenes,
                      N_("Only a card of a scene can have “%s”. Remove it."));
    if (node->tag == TAG_ACTION)
        tr_outline_runs(loader, element, node);
}

static void check_far_end(Loader *loader, Place place, const Node *node, const Link *link)
{
    const Node *flow = node->extras->flow;
    const Node *to = link->to;
    if (tr_is_flow(to) && (!flow || flow->tag != to->tag))
        tr_error(
            loader, place,
            to->tag == TAG_SCENE
                ? N_("Only another scene can link to the scene “%s”. Let an action run it instead.")
                : N_("Only another routine can link to the routine “%s”. Let an action run it instead."),
            link->ref);
    else if (flow && !to->extras->flow)
        tr_error(
            loader, place,
            flow->tag == TAG_SCENE
                ? N_("“%s” is outside this scene. Link to one of its own cards, or to another scene.")
                : N_("“%s” is outside this routine. Link to one of its own cards, or to another routine."),
            link->ref);
    else if (!tr_is_flow(to))
        tr_check_page(loader, place, node, to);
}

void tr_outline_link_extras(Loader *loader, Element *element, Node *node, Link *link)
{
    const Node *flow = node->extras->flow;
    uint32_t mistakes = loader->mistakes;
    if (link->to)
        check_far_end(loader, AT(element, FIELD_REF), node, link);
    if (tr_field(element, FIELD_SHOWN))
        link->is_always_shown = tr_choice_field(loader, element, FIELD_SHOWN);
    if (tr_field(element, FIELD_ON))
        link->way = (uint8_t)tr_choice_field(loader, element, FIELD_ON);
    if (link->way != WAY_DONE && (!flow || node->tag != TAG_ACTION))
        tr_error(
            loader, AT(element, FIELD_ON),
            N_("Only an action in a scene or a routine can fail or wait, and have such a link. Make it an "
               "ordinary one."));
    if (flow)
        node->extras->ways |= (uint8_t)(1 << link->way);
    if (loader->mistakes != mistakes)
        link->to = NULL;
}

/* ---- Expressions and effects ---- */

void tr_fill_flow(Loader *loader, Element *element, Node *flow)
{
    Scope scope = {0};
    uint32_t mistakes = loader->mistakes;
    uint32_t at = 0;
    for (; at < flow->parameter_count && !flow->parameters[at].ranges; at++)
        scope.locals[scope.local_count++] = &flow->parameters[at];
    FOR_CHILDREN (role, element, TAGS(TAG_ROLE)) {
        flow->extras->castings[at].is =
            tr_expression(loader, role, FIELD_IS, &(Scope){.node = flow->extras->flow});
        scope.locals[scope.local_count++] = &flow->parameters[at];
        flow->parameters[at++].where = tr_expression(loader, role, FIELD_WHERE, &scope);
    }
    flow->broken |= loader->mistakes != mistakes;
}

static bool is_in_scope(Loader *loader, const Scope *scope, const Parameter *parameter)
{
    for (uint32_t i = scope->local_count; i-- > 0;)
        if (scope->locals[i]->name == parameter->name)
            return scope->locals[i]->type == parameter->type;
    return scope->node &&
           tr_arriving_types(loader, scope->node, parameter->name) >> parameter->type & 1;
}

Withs tr_load_call(Loader *loader, Element *element, const Node *flow, Scope *scope)
{
    uint32_t mistakes = loader->mistakes;
    Withs withs = tr_load_withs(loader, element, flow, scope, false);
    for (uint32_t i = 0; withs && loader->mistakes == mistakes && i < flow->parameter_count; i++) {
        const Parameter *parameter = &flow->parameters[i];
        if (!parameter->ranges && !withs[i] && !is_in_scope(loader, scope, parameter))
            tr_error(loader, AT(element, NULL), N_("“%s” needs a value for “%s”. Give it one."),
                     flow->id, loader->story->parameter_names.list.items[parameter->name]);
    }
    return withs;
}

static void refuse_withs(Loader *loader, const Element *element)
{
    FOR_CHILDREN (with, element, TAGS(TAG_WITH))
        tr_error(loader, AT(with, NULL),
                 N_("There is no scene or routine to give this value to. Remove it."));
}

static void check_shadows(Loader *loader, Element *element, const Node *node)
{
    const Node *flow = node->extras->flow;
    FOR_CHILDREN (each, element, TAGS(TAG_EACH)) {
        const char *name = tr_field(each, FIELD_NAME);
        if (flow && name && tr_parameter_index(loader->story, flow, name) != NO_INDEX)
            tr_error(loader, AT(each, FIELD_NAME), name_taken(flow), name);
    }
}

void tr_fill_extras(Loader *loader, Element *element, Node *node, Scope *scope)
{
    Extras extras = *node->extras;
    bool is_in_scene = extras.flow && !tr_is_of_routine(node);
    if (is_in_scene)
        extras.asks = tr_expression(loader, element, FIELD_ASKS, scope);
    if (is_in_scene && node->tag == TAG_ACTION)
        extras.by = tr_expression(loader, element, FIELD_BY, scope);
    if (extras.flow && node->tag == TAG_ACTION) {
        extras.until = tr_expression(loader, element, FIELD_UNTIL, scope);
        extras.retries = (uint16_t)(tr_number_field(loader, element, FIELD_TRIES) - 1);
        extras.movement = tr_load_movement(loader, element, scope);
        check_shadows(loader, element, node);
    } else if (node->may_move) {
        extras.movement = tr_load_movement(loader, element, scope);
    }
    if (node->tag == TAG_ACTION && tr_field(element, FIELD_WHILE))
        extras.proviso = tr_expression(loader, element, FIELD_WHILE, scope);
    if (node->tag == TAG_ACTION && tr_field(element, FIELD_COOLDOWN))
        extras.cooldown = tr_expression(loader, element, FIELD_COOLDOWN, scope);
    if (node->tag == TAG_ACTION && tr_field(element, FIELD_SUCCEEDS))
        extras.succeeds = tr_expression(loader, element, FIELD_SUCCEEDS, scope);
    if (extras.runs)
        extras.withs = tr_load_call(loader, element, extras.runs, scope);
    else if (extras.tree || !tr_field(element, FIELD_RUNS))
        refuse_withs(loader, element);
    extras.has_prelude = extras.by != NULL;
    extras.is_checked = extras.succeeds != NULL;
    loader->story->has_provisos |= extras.proviso && !extras.flow;
    bool has_any = extras.flow || extras.movement || extras.runs || extras.proviso ||
                   extras.cooldown || extras.succeeds;
    if (has_any && tr_take_extras(loader, node))
        *node->extras = extras;
}

void tr_fill_link_extras(Loader *loader, Element *element, Node *node, const Link *link,
                         Scope *scope)
{
    LinkExtras own = {tr_line(loader, element, FIELD_HINT, scope)};
    if (link->to && tr_is_flow(link->to))
        own.withs = tr_load_call(loader, element, link->to, scope);
    else if (link->to)
        refuse_withs(loader, element);
    Extras *extras = own.hint || own.withs ? tr_take_extras(loader, node) : NULL;
    if (extras && (extras->links || (extras->links = NEW(loader, LinkExtras, node->link_count))))
        extras->links[link - node->links] = own;
}
