/* Reads onlookers, motives and what actions oppose, and marks all that the referee is to see. */
#include "load/loader.h"
#include "modules/directing/directing.h"
#include "modules/directing/trail.h"

/* ---- Onlookers ---- */

static uint32_t find_onlooker(const Stake *stake, const char *name)
{
    for (uint32_t i = 0; i < stake->onlooker_count; i++)
        if (strcmp(stake->onlookers[i].name, name) == 0)
            return i;
    return NO_INDEX;
}

static void load_onlookers(Loader *loader, Element *element, Node *event, Stake *stake)
{
    Onlooker *onlookers = NEW(loader, Onlooker, tr_count_children(element, TAGS(TAG_ONLOOKER)));
    stake->onlookers = onlookers;
    Scope scope = {.node = event};
    for (uint32_t i = 0; i < event->parameter_count; i++)
        scope.locals[scope.local_count++] = &event->parameters[i];
    uint32_t mistakes = loader->mistakes;
    FOR_CHILDREN (child, element, TAGS(TAG_ONLOOKER)) {
        const char *name = tr_keep(loader, tr_text_field(loader, child, FIELD_NAME));
        if (!onlookers)
            return;
        if (*name && find_onlooker(stake, name) != NO_INDEX)
            tr_error(loader, AT(child, FIELD_NAME),
                     N_("This event has the onlooker “%s” already. Rename one."), name);
        onlookers[stake->onlooker_count++] =
            (Onlooker){name, tr_expression(loader, child, FIELD_WHERE, &scope), child->number};
    }
    event->broken |= loader->mistakes != mistakes;
}

static void load_parts(Loader *loader, Element *element, Node *node, Stake *stake)
{
    uint32_t index = 0;
    FOR_CHILDREN (child, element, TAGS(TAG_LINK)) {
        const char *name = tr_field(child, FIELD_AS);
        uint32_t at = index++;
        if (!name || at >= node->link_count ||
            (!stake->parts && !(stake->parts = NEW(loader, uint32_t, node->link_count))))
            continue;
        Link *link = &node->links[at];
        stake->parts[at] = find_onlooker(stake, name);
        link->is_refereed = true;
        if (stake->parts[at] != NO_INDEX)
            continue;
        link->to = NULL;
        tr_error(loader, AT(child, FIELD_AS),
                 node->tag == TAG_EVENT
                     ? N_("This event has no onlooker “%s”. Choose one that it has.")
                     : N_("Only an event’s link can be for the onlooker “%s”. Make it for anyone."),
                 name);
    }
}

/* ---- Contests ---- */

static const Motive *load_motives(Loader *loader)
{
    Motive *motives = NEW(loader, Motive, tr_count_children(loader->root, TAGS(TAG_MOTIVE)));
    FOR_CHILDREN (element, loader->root, TAGS(TAG_MOTIVE))
        if (motives)
            motives[element->index] = (Motive){
                tr_expression(loader, element, FIELD_WHEN, &(Scope){0}),
                tr_expression(loader, element, FIELD_WEIGHT, &(Scope){0}),
                tr_bool_field(loader, element, FIELD_NORM),
                {tr_keep(loader, tr_field(element, FIELD_ID)), element->number, element->line}};
    return motives;
}

static void give_motives(Loader *loader, Element *element, const Motive *motives, Stake *stake)
{
    const char *cursor = tr_field(element, FIELD_MOTIVES);
    if (!cursor || !(stake->motives = NEW(loader, const Motive *, strlen(cursor) / 2 + 2)))
        return;
    for (const Symbol *symbol; (symbol = tr_next_ref(loader, element, FIELD_MOTIVES, &cursor));) {
        const Motive **at = stake->motives;
        while (*at && *at != &motives[symbol->index])
            at++;
        *at = &motives[symbol->index];
    }
}

static bool leads_to(Trail *trail, const Node *card, const Node *other)
{
    trail->within = card->extras->flow;
    tr_begin_trail(trail);
    tr_add_to_trail(trail, card);
    const Node *node = card;
    while (node && node != other)
        node = tr_follow_trail(trail);
    return node != NULL;
}

static void load_opposed(Loader *loader, Element *element, const Node *action, Stake *stakes,
                         Trail *trail)
{
    const char *cursor = tr_field(element, FIELD_OPPOSES);
    const Node *flow = action->extras->flow;
    const Opposed **tail = &stakes[action->index].opposes;
    for (const Symbol *symbol;
         cursor && (symbol = tr_next_ref(loader, element, FIELD_OPPOSES, &cursor));) {
        const Node *other = &loader->story->nodes.items[symbol->index];
        Opposed *opposed = NEW(loader, Opposed, 1);
        if (!opposed)
            return;
        bool is_of_scene = flow && flow->tag == TAG_SCENE && other->extras->flow == flow;
        *opposed = (Opposed){other, is_of_scene && !leads_to(trail, other, action)};
        stakes[(opposed->is_awaited ? action : other)->index].is_kept_open |= is_of_scene;
        stakes[action->index].is_contested = stakes[other->index].is_contested = true;
        *tail = opposed;
        tail = &opposed->next;
    }
}

/* ---- Marking ---- */

static void mark_node(Loader *loader, Node *node, const Rulings *rulings)
{
    const Stake *stake = &rulings->stakes[node->index];
    const Node *flow = node->extras->flow;
    /* So that the trace can tell what has put an ending out of reach. */
    bool is_watched = rulings->ending_count > 0 && node->tag != TAG_SETUP;
    node->is_refereed = stake->is_guarded || stake->is_contested || is_watched;
    if (node->tag != TAG_ACTION)
        return;
    node->action.is_momentary &= !stake->is_guarded && !stake->is_contested;
    bool is_checked = stake->is_contested || (is_watched && flow && flow->tag == TAG_SCENE);
    Extras *extras = is_checked || stake->instead ? tr_take_extras(loader, node) : NULL;
    if (extras) {
        extras->is_checked |= is_checked;
        extras->has_prelude |= stake->instead != NULL;
    }
}

static void mark_links(Node *node, const Stake *stakes)
{
    for (uint32_t i = 0; i < node->link_count; i++) {
        Link *link = &node->links[i];
        if (link->is_refereed || (link->to && stakes[link->to->index].is_guarded)) {
            link->factor = VARIES;
            link->is_single = link->is_plain = false;
        }
    }
}

/* ---- The whole ---- */

static bool has_a_stake(Element *element)
{
    FOR_CHILDREN (child, element, TAGS(TAG_LINK, TAG_ONLOOKER, TAG_SAFEGUARD))
        if (child->tag != TAG_LINK || tr_field(child, FIELD_AS))
            return true;
    if (element->tag == TAG_ACTION)
        return tr_field(element, FIELD_INSTEAD) || tr_field(element, FIELD_MOTIVES) ||
               tr_field(element, FIELD_OPPOSES);
    return element->tag == TAG_MOTIVE ||
           (element->tag == TAG_DIRECTOR && tr_field(element, FIELD_ENDING));
}

bool tr_load_rulings(Loader *loader)
{
    TroupeStory *story = loader->story;
    Element *record = loader->root->first;
    while (record && !has_a_stake(record))
        record = record->next;
    if (!record)
        return false;
    Rulings *rulings = NEW(loader, Rulings, 1);
    Stake *stakes = NEW(loader, Stake, story->nodes.count);
    const Motive *motives = load_motives(loader);
    if (!tr_loading(loader))
        return false;
    *rulings = (Rulings){tr_director_as_referee, stakes};
    story->referee = &rulings->referee;
    for (uint32_t i = 0; i < story->nodes.count; i++) {
        Node *node = &story->nodes.items[i];
        Element *element = loader->nodes.items[i];
        if (node->tag == TAG_EVENT)
            load_onlookers(loader, element, node, &stakes[i]);
        load_parts(loader, element, node, &stakes[i]);
        if (node->tag == TAG_ACTION)
            give_motives(loader, element, motives, &stakes[i]);
    }
    Element *director = tr_director_element(loader);
    tr_load_safeguards(loader, director, rulings);
    Trail trail = {story, loader->memory};
    for (uint32_t i = 0; i < story->nodes.count; i++)
        if (story->nodes.items[i].tag == TAG_ACTION)
            load_opposed(loader, loader->nodes.items[i], &story->nodes.items[i], stakes, &trail);
    tr_free_trail(&trail);
    if (director)
        tr_load_endings(loader, director, rulings);
    for (uint32_t i = 0; i < story->nodes.count; i++) {
        mark_node(loader, &story->nodes.items[i], rulings);
        mark_links(&story->nodes.items[i], stakes);
    }
    return true;
}
