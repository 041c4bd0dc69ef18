#include "modules/directing/trail.h"

#include "modules/directing/rulings.h"

void tr_begin_trail(Trail *trail)
{
    trail->waiting.count = 0;
    trail->search++;
}

void tr_add_to_trail(Trail *trail, const Node *node)
{
    if (!node || (trail->within && (node->extras->flow != trail->within || tr_is_flow(node))) ||
        (!trail->seen.items && !VEC_ZEROED(trail->memory, trail->seen, trail->story->nodes.count)))
        return;
    if (trail->seen.items[node->index] != trail->search &&
        VEC_PUSH(trail->memory, trail->waiting, node))
        trail->seen.items[node->index] = trail->search;
}

const Node *tr_follow_trail(Trail *trail)
{
    if (trail->waiting.count == 0)
        return NULL;
    const Rulings *rulings = (const Rulings *)trail->story->referee;
    const Node *node = trail->waiting.items[--trail->waiting.count];
    for (uint32_t i = 0; i < node->link_count; i++)
        tr_add_to_trail(trail, node->links[i].to);
    /* The routine that carries out a plan is none of the story's nodes. */
    tr_add_to_trail(trail, node->extras->goal ? NULL : node->extras->runs);
    tr_add_to_trail(trail, rulings ? rulings->stakes[node->index].instead : NULL);
    return node;
}

void tr_free_trail(Trail *trail)
{
    FREE_ALL(trail->memory, trail->seen.items, trail->waiting.items);
}
