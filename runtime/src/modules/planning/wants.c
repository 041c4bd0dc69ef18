/* For explanations: whether an action could bring about one part of a condition. */
#include "modules/planning/planning.h"
#include "story/origins.h"

Want tr_want_of(World *world, const Expr *whole, const Expr *part)
{
    Want want = {part};
    want.is_literal = tr_read_literal(world->story, whole, part, &want.literal) &&
                      tr_resolve_literal(&world->eval, &want.literal, &want.item, &want.value);
    return want;
}

typedef struct {
    World *world;
    const Want *want;
    const Write *write;
    bool found;
} Match;

static void match_part(const Expr *part, void *user)
{
    Match *match = user;
    Topic topics[MOST_TOPICS];
    uint32_t count = tr_topics_read(match->world->story, part, topics);
    for (uint32_t i = 0; i < count; i++)
        match->found |= tr_may_overlap(topics[i], match->write->topic);
}

static bool is_bound(Evaluator *eval, const Expr *expr)
{
    eval->unsure = false;
    if (expr && expr->op == OP_PARAMETER)
        tr_parameter(eval, tr_label(expr->index, TROUPE_TYPE_CHARACTER));
    return !eval->unsure;
}

static bool may_meet_literal(World *world, const Write *write, const Want *want)
{
    Evaluator *eval = &world->eval;
    Item item;
    if (!tr_may_meet(world->story, write, &want->literal) ||
        (is_bound(eval, write->topic.owner) && tr_resolve_topic(eval, write->topic, &item) &&
         !tr_is_same_item(item, want->item)))
        return false;
    const Effect *effect = write->effect;
    const Expr *value =
        effect && effect->tag == TAG_SET ? tr_tried_value(world->story, effect) : NULL;
    Who who = 0;
    if (!value || value->type != TROUPE_TYPE_CHARACTER || !is_bound(eval, value) ||
        (value->op != OP_CONSTANT && !tr_resolve_who(eval, value, &who)))
        return true;
    return (who == want->value) == (want->literal.holds == IF_SAME);
}

static void match_write(const Write *write, void *user)
{
    Match *match = user;
    match->write = write;
    if (match->want->is_literal)
        match->found |= may_meet_literal(match->world, write, match->want);
    else
        tr_visit_parts(match->world->story, match->want->part, match_part, match);
}

bool tr_may_give(World *world, const Node *action, const Want *want)
{
    Match match = {world, want};
    tr_visit_writes(world->story, action, match_write, &match);
    return match.found;
}
