/* What a scene is expected to do to the arc's value. A few evenly spread ways through it are
 * followed, with only its changes of values made, and then taken back. */
#include "base/maths.h"
#include "base/random.h"
#include "modules/directing/directing.h"
#include "run/choices/candidates.h"
#include "run/records.h"
#include "run/spots.h"
#include "run/variety.h"

enum {
    WAYS = 12,       /* Even forks of two, three and four come out exactly. */
    MOST_CARDS = 64, /* On one way. */
    MOST_CHANGES = 128,
    MOST_ROUNDS = 32, /* Of `during` effects. */
    DEEPEST_CALL = 4
};

typedef struct {
    Spot spot;
    double earlier;
    bool was_unset; /* A relation that had its default. */
} Change;

typedef struct {
    World *world;
    double lot; /* From 0 to below 1. Each fork uses up a part of its digits. */
    bool has_forked, is_over;
    uint32_t cards;
    double ticks;
    uint32_t change_count;
    Change changes[MOST_CHANGES];
} Path;

/* 0 after a fault. */
static double value_of(Path *path, const Expr *expr, double fallback)
{
    Evaluator *eval = &path->world->eval;
    double value = tr_evaluate_or(eval, expr, fallback);
    value = eval->faulted ? 0 : value;
    eval->faulted = false;
    return value;
}

/* Whether the way takes what has this share of the chance that is left. */
static bool takes(Path *path, double share)
{
    if (!(share > 0) || share >= 1)
        return share >= 1;
    bool is_taken = path->lot < share;
    path->lot = is_taken ? path->lot / share : (path->lot - share) / (1 - share);
    path->has_forked = true;
    return is_taken;
}

/* ---- Effects ---- */

static Entry *entry_of(World *world, const Spot *spot)
{
    return tr_table_find(&world->state.facts,
                         tr_fact_key(FACT_RELATION, spot->who, spot->other, spot->property));
}

/* No cache hears of a move, since it is taken back. */
static void put(World *world, const Spot *spot, double value)
{
    if (spot->cell)
        *spot->cell = value;
    else
        tr_set_relation(world, spot->who, spot->property, spot->other, value);
}

static void change(Path *path, const Effect *effect)
{
    World *world = path->world;
    Spot spot = tr_locate(world, effect->what);
    double value = spot.slot && !world->eval.faulted ? tr_evaluate(&world->eval, effect->value) : 0;
    bool is_sound = spot.slot && !world->eval.faulted && path->change_count < MOST_CHANGES;
    world->eval.faulted = false;
    if (!is_sound)
        return;
    double earlier = tr_read_spot(world, &spot);
    value = effect->tag == TAG_ADD ? tr_sum(earlier, value) : value;
    if (!tr_is_finite(value) || !tr_slot_allows(spot.slot, value))
        return;
    path->changes[path->change_count++] =
        (Change){spot, earlier, !spot.cell && !entry_of(world, &spot)};
    put(world, &spot, tr_slot_clamp(spot.slot, value));
}

static void take_changes_back(Path *path)
{
    while (path->change_count > 0) {
        const Change *latest = &path->changes[--path->change_count];
        Entry *entry = latest->was_unset ? entry_of(path->world, &latest->spot) : NULL;
        if (entry)
            tr_table_remove(&path->world->state.facts, entry);
        else
            put(path->world, &latest->spot, latest->earlier);
    }
}

/* These are false if the card fails. */
static bool try_effects(Path *path, const Effect *first);
static bool try_effect(Path *path, const Effect *effect);

/* Binds the next who fits after the one at `*at`, in place of the latest bound. */
static bool bind_next(Path *path, const Parameter *each, uint32_t *at)
{
    Evaluator *eval = &path->world->eval;
    Members members = tr_members_of(path->world, each->kind);
    while (*at < members.count && tr_spend(eval, 1)) {
        eval->bound_values.items[eval->bound_count - 1] = tr_member(members, (*at)++);
        if (value_of(path, each->where, 1) != 0)
            return true;
    }
    return false;
}

static bool try_loop(Path *path, const Effect *effect)
{
    bool holds = true;
    tr_bind(&path->world->eval, tr_label_of(effect->each), 0);
    for (uint32_t at = 0;
         holds && path->change_count < MOST_CHANGES && bind_next(path, effect->each, &at);) {
        holds = try_effects(path, effect->body);
        if (effect->one)
            break;
    }
    path->world->eval.bound_count--;
    return holds;
}

static bool try_variant(Path *path, const Effect *vary)
{
    uint32_t left = 0;
    bool has_only_lines = true;
    for (const Effect *child = vary->body; child; child = child->next, left++)
        has_only_lines &= tr_tags_have(TAGS(TAG_SAY, TAG_NARRATE, TAG_CUE), child->tag);
    for (const Effect *child = vary->body; child && !has_only_lines; child = child->next)
        if (takes(path, 1.0 / left--))
            return try_effect(path, child);
    return true;
}

static bool try_branch(Path *path, const Effect *effect)
{
    bool holds = !(effect->once && tr_is_used_up(path->world, effect)) &&
                 value_of(path, effect->what, 1) != 0;
    return try_effects(path, holds ? effect->body : effect->otherwise);
}

static bool try_effect(Path *path, const Effect *effect)
{
    switch (effect->tag) {
    case TAG_SET:
    case TAG_ADD:
        change(path, effect);
        return true;
    case TAG_IF:
        return try_branch(path, effect);
    case TAG_FOR:
        return try_loop(path, effect);
    case TAG_VARY:
        return try_variant(path, effect);
    case TAG_FINISH:
        path->is_over = true;
        return true;
    default:
        return effect->tag != TAG_FAIL;
    }
}

static bool try_effects(Path *path, const Effect *first)
{
    for (const Effect *effect = first; effect && !path->is_over; effect = effect->next)
        if (!try_effect(path, effect))
            return false;
    return true;
}

/* ---- Cards ---- */

/* Enters the card's scope, with the first who fits for each parameter. False if there is none. */
static bool enter_card(Path *path, const Node *card)
{
    Evaluator *eval = &path->world->eval;
    if (card->extras->by && !tr_take_actor(path->world, card, card->extras->by))
        return false;
    if (eval->bound_count + card->parameter_count + TROUPE_MAX_ROLES + TROUPE_MAX_EFFECT_DEPTH >=
        eval->bound_labels.count)
        return false;
    for (uint32_t i = 0; i < card->parameter_count; i++) {
        tr_bind(eval, tr_label_of(&card->parameters[i]), 0);
        if (!bind_next(path, &card->parameters[i], &(uint32_t){0}))
            return false;
    }
    return true;
}

static double weigh(Path *path, const Link *link, Way way, bool fallback)
{
    if (link->way != way || link->fallback != fallback || !link->to || link->to->broken ||
        value_of(path, link->when, 1) == 0)
        return 0;
    double weight = value_of(path, link->weight, 1);
    if (weight > 0 && link->to->tag == TAG_ACTION) {
        Evaluator *eval = &path->world->eval;
        Who self = eval->self;
        Who target = eval->target;
        uint32_t bound_count = eval->bound_count;
        bool is_possible = enter_card(path, link->to) && value_of(path, link->to->when, 1) != 0;
        weight *= is_possible ? value_of(path, link->to->weight, 1) : 0;
        eval->self = self;
        eval->target = target;
        eval->bound_count = bound_count;
    }
    return tr_within(weight, 0, 0x1p1000);
}

/* NULL if none is possible. A player is taken to choose as anyone else would. */
static const Link *pick(Path *path, const Node *node, Way way, bool fallback)
{
    const Link *best = NULL;
    double most = 0;
    double left = 0;
    for (uint32_t i = 0; i < node->link_count; i++) {
        const Link *link = &node->links[i];
        double weight = weigh(path, link, way, fallback);
        if (weight > 0 && node->pick == PICK_FIRST)
            return link;
        left += weight;
        best = weight > most ? link : best;
        most = weight > most ? weight : most;
    }
    for (uint32_t i = 0; left > most && node->pick != PICK_BEST && i < node->link_count; i++) {
        double weight = weigh(path, &node->links[i], way, fallback);
        if (weight > 0 && takes(path, weight / left))
            return &node->links[i];
        left -= weight;
        most = 0;
    }
    return best || fallback ? best : pick(path, node, way, true);
}

static bool try_scene(Path *path, const Node *scene, const Cast *cast, uint32_t depth);

/* False if it fails. */
static bool try_call(Path *path, const Node *card, uint32_t depth)
{
    World *world = path->world;
    Cast cast = {.own = EVERY_STACK};
    if (depth == DEEPEST_CALL || card->extras->runs->tag != TAG_SCENE)
        return true;
    Surroundings surroundings = tr_put_surroundings_by(world);
    bool is_done = tr_cast(world, card->extras->runs, card->extras->withs, &cast) &&
                   try_scene(path, card->extras->runs, &cast, depth + 1);
    tr_take_surroundings_back(world, surroundings);
    return is_done;
}

/* False if it fails. */
static bool try_card(Path *path, const Node *card, uint32_t depth)
{
    Evaluator *eval = &path->world->eval;
    const Extras *extras = card->extras;
    enter_card(path, card);
    Who target = eval->target;
    eval->target = (Who)value_of(path, card->action.target, target);
    double ticks = tr_within(value_of(path, card->action.takes, card->action.takes_game), 0, 1e9);
    bool is_done = try_effects(path, card->effects) &&
                   takes(path, value_of(path, extras->succeeds, 1)) &&
                   (!extras->runs || try_call(path, card, depth));
    path->ticks += is_done && !extras->runs ? tr_ceiling(ticks) : 0;
    for (uint32_t i = 1; is_done && extras->during && i < ticks && i <= MOST_ROUNDS; i++)
        is_done = try_effects(path, extras->during);
    is_done = is_done && try_effects(path, card->action.done);
    if (!is_done)
        try_effects(path, extras->failed);
    eval->target = target;
    return is_done;
}

/* False if it fails. */
static bool try_scene(Path *path, const Node *scene, const Cast *cast, uint32_t depth)
{
    World *world = path->world;
    tr_enter_cast(world, scene, cast);
    Way way = WAY_DONE;
    for (const Node *node = scene; !path->is_over && path->cards++ < MOST_CARDS;) {
        if (node->tag == TAG_ACTION && !(node->extras->ways >> way & 1))
            return way == WAY_DONE;
        if (node->extras->asks && way == WAY_DONE)
            tr_take_actor(world, node, node->extras->asks);
        const Link *link = pick(path, node, way, false);
        if (!link)
            return false;
        Cast next = {.own = EVERY_STACK};
        if (tr_is_flow(link->to) &&
            !tr_cast(world, link->to, tr_link_extras(node, link).withs, &next))
            return false;
        node = link->to;
        if (tr_is_flow(node))
            tr_enter_cast(world, node, &next);
        way = node->tag != TAG_ACTION || try_card(path, node, depth) ? WAY_DONE : WAY_FAILED;
    }
    return true;
}

/* ---- All the ways ---- */

static double arc_value(Path *path)
{
    tr_clear_scope(path->world);
    return value_of(path, tr_director(path->world->story)->arc.of, 0);
}

static double given_change(const TroupeStory *story, const Beat *beat, double value)
{
    const Expr *of = tr_director(story)->arc.of;
    return of->op == OP_VARIABLE
               ? tr_slot_clamp(&story->variables.items[of->index], value + beat->changes) - value
               : beat->changes;
}

void tr_foresee(World *world, const Billing *billing, double tick, Odds *odds)
{
    const Beat *beat = billing->beat;
    const Director *director = tr_director(world->story);
    Evaluator *eval = &world->eval;
    Peek peek = tr_begin_peek(world);
    double value = tr_arc_value(world);
    /* The game is not asked about what may never be, and no text is made. */
    Implementation *call_game = eval->call_game;
    eval->call_game = NULL;
    eval->changeable = NULL;

    Path path;
    path.world = world;
    path.change_count = 0;
    path.has_forked = true;
    double before = arc_value(&path);
    double lull = tr_within(value_of(&path, director->rest, 0), 0, 1e9) / 2;
    uint32_t count = 0;
    for (odds->change = odds->miss = 0; count < WAYS && path.has_forked; count++) {
        uint64_t stream = count;
        eval->stream = &stream;
        path.lot = (count + tr_next_fraction(count)) / WAYS;
        path.has_forked = count > 0;
        path.is_over = false;
        path.ticks = path.cards = 0;
        tr_suppose(world, billing);
        try_scene(&path, beat->scene, &billing->scene, 0);
        tr_stop_supposing(world);
        path.has_forked |= stream != count;
        double after = arc_value(&path);
        take_changes_back(&path);
        double change = !isnan(beat->changes)    ? given_change(world->story, beat, value)
                        : tr_same(before, after) ? 0
                                                 : after - before;
        odds->change += change;
        odds->miss += fabs(value + change - tr_wanted_at(&director->arc, tick + path.ticks + lull));
    }
    /* Ways that cancel out leave only rounding. */
    odds->change = tr_within(odds->change / count, -DBL_MAX, DBL_MAX);
    odds->miss = tr_within(odds->miss / count, 0, DBL_MAX);
    odds->change = fabs(odds->change) < odds->miss * 0x1p-40 ? 0 : odds->change;
    eval->call_game = call_game;
    eval->changeable = &world->state;
    tr_end_peek(world, peek);
}
