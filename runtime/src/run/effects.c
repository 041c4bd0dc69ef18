#include "run/effects.h"

#include "base/random.h"
#include "run/conversation.h"
#include "run/flows/guide.h"
#include "run/inbox.h"
#include "run/infos.h"
#include "run/lines.h"
#include "run/memories.h"
#include "run/referee.h"
#include "run/report.h"
#include "run/spots.h"
#include "run/variety.h"
#include "state/members.h"
#include "state/store.h"
#include "state/texts.h"

static void run_effect(World *world, const Node *node, const Effect *effect);

static TroupeEvent *effect_event(World *world, TroupeEventKind kind, const Node *node,
                                 const Effect *effect, Who who, Who target)
{
    TroupeEvent *event = tr_event(world, kind, node, who, target);
    if (event)
        event->element = effect->element;
    return event;
}

/* The character that the effect is about, who must be someone. */
static Who subject_of(World *world, const Effect *effect)
{
    static const Expr self = {.source = "self", .length = 4};
    const Expr *expr = effect->who ? effect->who : &self;
    Who who = tr_evaluate_who(&world->eval, effect->who, world->eval.self);
    return !world->eval.faulted && tr_is_someone(&world->eval, expr, who) ? who : 0;
}

/* ---- Changing values ---- */

Spot tr_locate(World *world, const Expr *place)
{
    if (place->op == OP_VARIABLE)
        return tr_variable_spot(world, place->index);
    Who who = tr_evaluate_who(&world->eval, tr_first(place), world->eval.self);
    int32_t offset = tr_offset_of(&world->eval, place, who);
    if (offset < 0)
        return (Spot){0};
    if (place->op != OP_RELATION)
        return tr_attribute_spot(world, who, offset);
    Who other = (Who)tr_evaluate(&world->eval, tr_next(tr_first(place)));
    tr_is_someone(&world->eval, place, other);
    return tr_relation_spot(world, who, place->index, other);
}

static void write_spot(World *world, Mover by, const Spot *spot, double value)
{
    const Slot *slot = spot->slot;
    value = tr_slot_clamp(slot, value);
    TroupeEvent *event = tr_event(world, TROUPE_EVENT_SET, by.node, world->eval.self, spot->other);
    if (event && (event->values =
                      tr_arena_take(&world->memory, &world->out.arena, 2, sizeof(TroupeValue)))) {
        event->element = by.element;
        event->id = slot->id;
        event->subject = tr_handle(&world->state, spot->who);
        event->value_count = 2;
        event->values[0] =
            tr_show_in(world, &world->out.arena, slot->type, tr_read_spot(world, spot), slot->id);
        event->values[1] = tr_show_in(world, &world->out.arena, slot->type, value, slot->id);
    }
    tr_write_spot(world, spot, value);
    if (RARELY(spot->who != world->eval.self && spot->who && spot->cell && tr_guide_of(by.node)))
        tr_guide_of(by.node)->note_change(world, spot->who, spot->property);
}

static void change(World *world, const Node *node, const Effect *effect)
{
    Spot spot = tr_locate(world, effect->what);
    if (world->eval.faulted || !spot.slot)
        return;
    double value = tr_evaluate(&world->eval, effect->value);
    if (effect->tag == TAG_ADD)
        value = tr_finite(&world->eval, effect->what, tr_sum(tr_read_spot(world, &spot), value));
    else if (!tr_slot_allows(spot.slot, value))
        tr_fault(&world->eval, effect->what,
                 N_("“%s” cannot be “%s”: that is not among its allowed values."),
                 tr_text_of(&world->state, value));
    if (!world->eval.faulted)
        write_spot(world, (Mover){node, effect->element}, &spot,
                   spot.slot->type == TROUPE_TYPE_NUMBER ? tr_kept(value) : value);
}

void tr_set_attributes(World *world, Mover mover, Who who, uint32_t offset, const double *values,
                       uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        Spot spot = tr_attribute_spot(world, who, (int32_t)(offset + i));
        if (values[i] != *spot.cell)
            write_spot(world, mover, &spot, values[i]);
    }
}

Point tr_moved(Point from, Point toward, double by, bool away)
{
    const double here[] = {from.x, from.y, from.z};
    const double place[] = {toward.x, toward.y, toward.z};
    double way[] = {tr_sum(place[0], -here[0]), tr_sum(place[1], -here[1]),
                    tr_sum(place[2], -here[2])};
    double distance = sqrt(way[0] * way[0] + way[1] * way[1] + way[2] * way[2]);
    if (distance == 0 || !tr_is_finite(distance))
        return distance == 0 ? from : (Point){NAN};
    double goal[3];
    for (int axis = 0; axis < 3; axis++) {
        double step = way[axis] / distance * (away ? -by : by);
        goal[axis] = !away && tr_at_least(by, distance) ? place[axis]
                     : step == 0                        ? here[axis]
                                                        : tr_kept(tr_sum(here[axis], step));
    }
    return (Point){goal[0], goal[1], goal[2]};
}

void tr_move(World *world, Mover mover, Who who, const double *place, double by, bool away)
{
    if (by <= 0)
        return;
    Point to =
        tr_moved(tr_position(&world->state, who), (Point){place[0], place[1], place[2]}, by, away);
    double goal[] = {to.x, to.y, to.z};
    for (int axis = 0; axis < 3; axis++)
        tr_finite(&world->eval, mover.expr, goal[axis]);
    if (!world->eval.faulted)
        tr_set_attributes(world, mover, who, PROPERTY_X, goal, 3);
}

static void move(World *world, const Node *node, const Effect *effect)
{
    Who who = subject_of(world, effect);
    Who other = (Who)tr_evaluate(&world->eval, effect->what);
    double by = tr_evaluate(&world->eval, effect->value);
    tr_distance(&world->eval, effect->what, who, other);
    if (!world->eval.faulted)
        tr_move(world, (Mover){node, effect->element, effect->value}, who,
                tr_attribute_spot(world, other, PROPERTY_X).cell, by, effect->away);
}

/* ---- Reaching others ---- */

Copy tr_evaluate_withs(World *world, const Node *node, Withs withs)
{
    Copy copy = {.info = node};
    for (uint32_t i = 0; i < node->parameter_count; i++) {
        if (withs[i]) {
            double value = tr_evaluate(&world->eval, withs[i]);
            copy.values[i] = withs[i]->type == TROUPE_TYPE_NUMBER ? tr_kept(value) : value;
            copy.bound |= 1U << i;
        }
    }
    return copy;
}

static void change_knowledge(World *world, const Node *node, const Effect *effect)
{
    Who who = subject_of(world, effect);
    Copy copy = tr_evaluate_withs(world, effect->node, effect->withs);
    if (world->eval.faulted)
        return;
    if (effect->tag == TAG_GIVE)
        tr_give(world, node, who, &copy, world->eval.self);
    else if (effect->tag == TAG_DROP)
        tr_drop(world, node, who, &copy);
    for (Fact fact = FACT_USED; effect->tag == TAG_FORGET && fact <= FACT_ASKED; fact++)
        tr_forget(world, fact, who, effect->node);
}

static void emit(World *world, const Node *node, const Effect *effect)
{
    Who from = effect->value ? subject_of(world, effect)
                             : tr_evaluate_who(&world->eval, effect->who, world->eval.self);
    Who to = tr_evaluate_who(&world->eval, effect->what, 0);
    double range = tr_evaluate_or(&world->eval, effect->value, 0);
    Copy parameters = tr_evaluate_withs(world, effect->node, effect->withs);
    if (world->eval.faulted)
        return;
    if (effect->what) {
        tr_send_to(world, node, to, effect->node, from, parameters.values);
        return;
    }
    tr_announce(world, effect->node, from, parameters.values);
    if (!effect->value) {
        for (Who who = 1; who < world->state.cast.count && tr_spend(&world->eval, 1); who++)
            if (who != from)
                tr_deliver(world, node, who, effect->node, from, parameters.values);
        return;
    }
    Nearby nearby = tr_find_nearby(world, from, range);
    for (uint32_t i = nearby.first; i < nearby.end && tr_spend(&world->eval, 1); i++) {
        Who who = world->scratch.nearby.items[i];
        bool reached =
            who != from && tr_at_most(tr_distance(&world->eval, effect->value, from, who), range);
        if (!tr_faulted(world, node, effect->element) && reached)
            tr_deliver(world, node, who, effect->node, from, parameters.values);
    }
    world->scratch.nearby.count = nearby.first;
}

static void join(World *world, const Node *node, const Effect *effect)
{
    Who who = tr_evaluate_who(&world->eval, effect->who, world->eval.self);
    Who other = (Who)tr_evaluate(&world->eval, effect->what);
    if (!world->eval.faulted)
        tr_join(world, node, who, other);
}

/* ---- Control ---- */

static bool goes_on(const World *world)
{
    return !world->eval.halted && world->turn.stop == EFFECTS_RAN;
}

static inline void run_list(World *world, const Node *node, const Effect *first)
{
    for (const Effect *effect = first; effect && goes_on(world); effect = effect->next)
        if (!effect->is_own_step || !tr_take_own_step(world, effect))
            run_effect(world, node, effect);
}

/* Each loop is left with its character still bound. */
static void leave_loop(World *world)
{
    double who = world->eval.bound_values.items[--world->eval.bound_count];
    if (world->turn.stop == EFFECTS_PAUSED)
        tr_list_add(&world->state, &world->turn.pause->kept, &who, sizeof who);
}

/* Goes through those who come after the one that is bound. */
static void go_round(World *world, const Node *node, const Effect *effect)
{
    enum {
        FEW = 32
    };
    const Parameter *each = effect->each;
    double *bound = &world->eval.bound_values.items[world->eval.bound_count - 1];
    Who passed = (Who)*bound;
    uint32_t seen = 0;
    Who chosen = 0;
    Members members = tr_members_of(world, each->kind);
    /* With nothing to test, one draw does for a whole crowd. */
    bool draws_once = effect->one && !each->where && members.count > FEW;
    if (draws_once)
        chosen = tr_member(members, tr_random_below(world->eval.stream, members.count));
    for (uint32_t i = 0; !draws_once && i < members.count && goes_on(world); i++) {
        Who who = tr_member(members, i);
        if (who <= passed)
            continue;
        *bound = who;
        bool fits = tr_spend(&world->eval, 1) && tr_holds(&world->eval, each->where);
        if (tr_faulted(world, node, effect->element) || !fits)
            continue;
        if (!effect->one)
            run_list(world, node, effect->body);
        else if (tr_random_below(world->eval.stream, ++seen) == 0)
            chosen = who;
    }
    if (chosen) {
        *bound = chosen;
        run_list(world, node, effect->body);
    }
}

static void run_for(World *world, const Node *node, const Effect *effect)
{
    tr_bind(&world->eval, tr_label_of(effect->each), 0);
    go_round(world, node, effect);
    leave_loop(world);
}

static void vary(World *world, const Node *node, const Effect *effect)
{
    const Effect *child = tr_pick_variant(world, node, effect, true);
    if (child)
        run_effect(world, node, child);
}

static void branch(World *world, const Node *node, const Effect *effect)
{
    bool holds =
        !(effect->once && tr_is_used_up(world, effect)) && tr_holds(&world->eval, effect->what);
    if (world->eval.faulted)
        return;
    if (holds && effect->once)
        tr_use_up(world, effect);
    run_list(world, node, holds ? effect->body : effect->otherwise);
}

static void fail(World *world, const Node *node, const Effect *effect)
{
    world->turn.stop = EFFECTS_FAILED;
}

static void call(World *world, const Node *node, const Effect *effect)
{
    tr_evaluate(&world->eval, effect->what);
}

static void finish(World *world, const Node *node, const Effect *effect)
{
    TroupeEvent *event =
        effect_event(world, TROUPE_EVENT_FINISH, node, effect, world->eval.self, 0);
    if (event)
        event->text = effect->word;
    world->state.outcome = effect->word;
    world->eval.halted = true;
}

static void run_effect(World *world, const Node *node, const Effect *effect)
{
    static void (*const runners[TAG_COUNT])(World *, const Node *, const Effect *) = {
        [TAG_SAY] = tr_say,
        [TAG_NARRATE] = tr_say,
        [TAG_CUE] = tr_say,
        [TAG_FAIL] = fail,
        [TAG_SET] = change,
        [TAG_ADD] = change,
        [TAG_GIVE] = change_knowledge,
        [TAG_DROP] = change_knowledge,
        [TAG_FORGET] = change_knowledge,
        [TAG_JOIN] = join,
        [TAG_EMIT] = emit,
        [TAG_MOVE] = move,
        [TAG_IF] = branch,
        [TAG_FOR] = run_for,
        [TAG_VARY] = vary,
        [TAG_CALL] = call,
        [TAG_FINISH] = finish,
    };
    runners[effect->tag](world, node, effect);
    tr_faulted(world, node, effect->element);
}

/* ---- Going on after a pause ---- */

/* Elements are numbered as they open, so this is the one that is the line or holds it, if any does.
 */
static const Effect *toward(const Effect *first, const Effect *line)
{
    while (first && first->next && first->next->element <= line->element)
        first = first->next;
    return first;
}

static const Effect *branch_toward(const Effect *effect, const Effect *line)
{
    return effect->otherwise && effect->otherwise->element <= line->element ? effect->otherwise
                                                                            : effect->body;
}

uint32_t tr_loops_around(const Effect *first, const Effect *line)
{
    uint32_t loops = 0;
    const Effect *effect = toward(first, line);
    for (; effect && effect != line; effect = toward(branch_toward(effect, line), line))
        loops += effect->tag == TAG_FOR;
    return effect ? loops : NO_INDEX;
}

/* Runs what is left of an effect that is the line or holds it. */
static void resume(World *world, const Node *node, const Effect *effect, Pause *ended)
{
    if (effect == ended->line)
        return;
    if (effect->tag == TAG_FOR)
        tr_bind(&world->eval, tr_label_of(effect->each),
                tr_cells(&world->state, ended->kept)[--ended->kept.count]);
    const Effect *inner = toward(branch_toward(effect, ended->line), ended->line);
    resume(world, node, inner, ended);
    if (effect->tag != TAG_VARY)
        run_list(world, node, inner->next);
    if (effect->tag == TAG_FOR && !effect->one)
        go_round(world, node, effect);
    if (effect->tag == TAG_FOR)
        leave_loop(world);
}

EffectsResult tr_run_own_effects(World *world, const Node *node, const Effect *first, Pause *pause)
{
    return tr_is_refereed(world, node)
               ? world->story->referee->run_effects(world, node, first, pause)
               : tr_run_effects_freely(world, node, first, pause);
}

EffectsResult tr_run_effects_freely(World *world, const Node *node, const Effect *first,
                                    Pause *pause)
{
    world->turn.pause = world->host.paces_lines ? pause : NULL;
    if (pause && pause->line) {
        Pause ended = *pause;
        *pause = (Pause){0};
        const Effect *effect = toward(first, ended.line);
        resume(world, node, effect, &ended);
        tr_list_clear(&world->state, &ended.kept);
        first = effect->next;
    }
    run_list(world, node, first);
    EffectsResult result = world->turn.stop;
    world->turn.stop = EFFECTS_RAN;
    world->turn.pause = NULL;
    return result;
}
