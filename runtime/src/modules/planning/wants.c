/* For explanations: whether an action could bring about one part of a condition. */
#include "modules/planning/planning.h"
#include "story/origins.h"

static bool is_bound(Evaluator *eval, const Expr *expr)
{
    eval->unsure = false;
    if (expr && expr->op == OP_PARAMETER)
        tr_parameter(eval, tr_label(expr->index, TROUPE_TYPE_CHARACTER));
    return !eval->unsure;
}

/* 0 if the scope does not tell. */
static Who named_by(Evaluator *eval, const Expr *expr)
{
    Who who = 0;
    return (!expr || expr->type == TROUPE_TYPE_CHARACTER) && is_bound(eval, expr) &&
                   tr_resolve_who(eval, expr, &who)
               ? who
               : 0;
}

Want tr_want_of(World *world, const Expr *whole, const Expr *part)
{
    Want want = {part};
    for (uint32_t i = 0; i < part->size && i < MOST_NAMED; i++)
        want.named[i] = named_by(&world->eval, part + i);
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

/* The first is of the want or of a formula in it, and the second of the write. */
static bool may_be_same(const Match *match, const Expr *wanted, const Expr *given)
{
    const Want *want = match->want;
    Who one = wanted ? 0 : match->world->eval.self;
    for (uint32_t i = 0; i < want->part->size && i < MOST_NAMED; i++)
        one = want->part + i == wanted ? want->named[i] : one;
    Who other = named_by(&match->world->eval, given);
    return !one || !other || one == other;
}

static bool may_have_same_details(const Match *match, const Expr *call)
{
    Withs withs = match->write->effect->withs;
    for (const Expr *detail = tr_next(tr_first(call)); detail; detail = tr_next(detail), withs++)
        if (*withs && !may_be_same(match, detail, *withs))
            return false;
    return true;
}

static void match_part(const Expr *part, void *user)
{
    Match *match = user;
    Topic written = match->write->topic;
    Topic topics[MOST_TOPICS];
    uint32_t count = tr_topics_read(match->world->story, part, topics);
    for (const Topic *topic = topics; topic < topics + count; topic++)
        match->found |= tr_may_overlap(*topic, written) &&
                        may_be_same(match, topic->owner, written.owner) &&
                        may_be_same(match, topic->other, written.other) &&
                        (topic->sort != ITEM_KNOWLEDGE || may_have_same_details(match, part));
}

static bool may_meet_literal(World *world, const Write *write, const Want *want)
{
    Evaluator *eval = &world->eval;
    if (!tr_may_meet(world->story, write, &want->literal))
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
    if (!match->want->is_literal || may_meet_literal(match->world, write, match->want))
        tr_visit_parts(match->world->story, match->want->part, match_part, match);
}

bool tr_may_give(World *world, const Node *action, const Want *want)
{
    Match match = {world, want};
    tr_visit_writes(world->story, action, match_write, &match);
    return match.found;
}

/* What keeps plans from counting on the effect and all in it, if anything does. */
static TroupeLackKind doubt_of(const TroupeStory *story, const Effect *effect)
{
    bool may_be_said = effect->tag == TAG_SET || effect->tag == TAG_ADD || effect->tag == TAG_IF;
    if (may_be_said &&
        tr_doubts_of(story, tr_tried_value(story, effect)) & (DOUBT_CHANCE | DOUBT_GAME))
        return TROUPE_LACK_UNSAID;
    unsigned doubts = tr_doubts_of(story, effect->who);
    if (effect->tag != TAG_IF)
        doubts |=
            tr_doubts_of(story, effect->what) | tr_doubts_of(story, tr_tried_value(story, effect));
    if (effect->tag == TAG_FOR)
        doubts |= tr_doubts_of(story, effect->each->where);
    for (uint32_t i = 0; effect->withs && i < effect->node->parameter_count; i++)
        doubts |= tr_doubts_of(story, effect->withs[i]);
    return doubts & DOUBT_CHANCE || tr_is_draw(effect) ? TROUPE_LACK_DRAWN
                                                       : TROUPE_LACK_NEVER_COMES;
}

static void find_doubt(Match match, const Effect *first, TroupeLackKind outer,
                       TroupeLackKind *found)
{
    for (const Effect *effect = first; effect; effect = effect->next) {
        TroupeLackKind own =
            outer == TROUPE_LACK_NEVER_COMES ? doubt_of(match.world->story, effect) : outer;
        match.found = false;
        tr_visit_own_writes(effect, match_write, &match);
        *found = match.found && *found == TROUPE_LACK_NEVER_COMES ? own : *found;
        find_doubt(match, effect->body, own, found);
        find_doubt(match, effect->otherwise, own, found);
    }
}

TroupeLackKind tr_doubt_giving(World *world, const Node *action, const Want *want)
{
    TroupeLackKind found = TROUPE_LACK_NEVER_COMES;
    find_doubt((Match){world, want}, action->effects, TROUPE_LACK_NEVER_COMES, &found);
    find_doubt((Match){world, want}, action->action.done, TROUPE_LACK_NEVER_COMES, &found);
    return found;
}
