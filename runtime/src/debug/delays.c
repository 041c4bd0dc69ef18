#include "debug/delays.h"

#include <math.h>
#include <string.h>

#include "troupe-debug.h"

/* Formulas and decisions may be shared many times over, and in a draft go round in circles. */
enum {
    MOST_VISITS = 1000
};

typedef struct {
    const TroupeStory *story;
    uint32_t visits;
    bool heeds_cooldowns;
    double delay;
} Search;

static void read_expression(Search *search, const Expr *expr)
{
    for (uint32_t i = 0; expr && i < expr->size; i++) {
        const Expr *part = expr + i;
        const BuiltIn *function = tr_built_in_of(search->story, part->op);
        const Expr *formula =
            part->op == OP_FUNCTION ? search->story->functions.items[part->index].formula : NULL;
        if (formula && search->visits++ < MOST_VISITS)
            read_expression(search, formula);
        else if (part->op == OP_TICK || part->op == OP_FUNCTION ||
                 (function &&
                  (function->operation == DO_ELAPSED || strcmp(function->name, "day") == 0)))
            search->delay = HUGE_VAL;
        else if (function && function->reads_clock)
            search->delay = fmax(search->delay, search->story->day);
    }
}

bool tr_changes_with_time(const TroupeStory *story, const Expr *expr)
{
    Search search = {story};
    read_expression(&search, expr);
    return search.delay > 0;
}

static void read_link(Search *search, const Link *link)
{
    const Node *to = link->to;
    read_expression(search, link->when);
    read_expression(search, link->weight);
    if (!to || search->visits++ >= MOST_VISITS)
        return;
    read_expression(search, to->when);
    if (search->heeds_cooldowns && to->extras->cooldown)
        search->delay = HUGE_VAL;
    for (uint32_t i = 0; to->tag == TAG_DECISION && i < to->link_count; i++)
        read_link(search, &to->links[i]);
}

TroupeDelays troupe_story_delays(const TroupeStory *story, uint32_t node)
{
    const Node *found = &story->nodes.items[node];
    const Expr *until = found->extras->until;
    Search waiting = {story};
    /* A cooldown only puts a routine's start off, but further on it fails the routine. */
    Search choosing = {story, .heeds_cooldowns = found->tag == TAG_ROUTINE};
    read_expression(&waiting, until);
    read_expression(&waiting, found->extras->proviso);
    for (uint32_t i = 0; i < found->link_count; i++)
        read_link(found->links[i].way == WAY_MEANWHILE ? &waiting : &choosing, &found->links[i]);
    return (TroupeDelays){waiting.delay, choosing.delay,
                          found->extras->tree || (until && until->op == OP_CONSTANT)};
}
