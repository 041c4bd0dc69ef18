/* What could break a safeguard is tried on a copy of the world three times: as it is weighed, as it
 * is about to begin, and before each of its lists of effects. Only the first does not know how
 * chance will fall. */
#include "base/random.h"
#include "modules/directing/directing.h"
#include "run/choices/candidates.h"
#include "run/choices/reasons.h"
#include "run/effects.h"
#include "run/legs.h"
#include "run/records.h"

enum {
    THROWS = 8 /* What breaks a safeguard so many times running is taken to be sure to. */
};

static const Safeguard *first_of(const World *world, Bits bits)
{
    return bits ? &tr_rulings(world)->safeguards[LOWEST_BIT(bits)] : NULL;
}

Bits tr_safeguards_in_force(const World *world)
{
    const Rulings *rulings = tr_rulings(world);
    Bits bits = 0;
    for (uint32_t i = 0; i < rulings->safeguard_count && !world->state.outcome; i++)
        bits |= (Bits)tr_is_to_come(&world->state, rulings->safeguards[i].until) << i;
    return bits;
}

Bits tr_safeguards_until(const World *world, const Node *scene)
{
    const Rulings *rulings = tr_rulings(world);
    Bits bits = 0;
    for (uint32_t i = 0; i < rulings->safeguard_count; i++)
        bits |= (Bits)(rulings->safeguards[i].until == scene) << i;
    return bits;
}

Bits tr_broken_safeguards(World *world)
{
    Peek peek = tr_begin_peek(world);
    Bits broken = 0;
    for (Bits left = tr_safeguards_in_force(world); left; left &= left - 1) {
        const Safeguard *safeguard = first_of(world, left);
        if (tr_evaluate_as(world, safeguard->holds, 0, 0, safeguard->origin, 0) == 0)
            broken |= (Bits)1 << LOWEST_BIT(left);
    }
    tr_end_peek(world, peek);
    return broken;
}

static const TroupeReason *reason_for(World *world, const Safeguard *safeguard)
{
    return world->host.explains ? tr_new_reason(world, &world->out.arena, TROUPE_REASON_SAFEGUARD,
                                                (Site){safeguard->until, safeguard->origin.element},
                                                safeguard->source)
                                : NULL;
}

TroupeEvent *tr_report_safeguard(World *world, const Node *node, const Safeguard *safeguard,
                                 const char *word)
{
    TroupeEvent *event = tr_report_ruling(world, node, safeguard->until, word);
    if (event)
        event->reasons = reason_for(world, safeguard);
    return event;
}

/* ---- Judging ---- */

typedef struct {
    const Node *node;
    const Effect *first;
    const Pause *pause; /* From which they go on, or NULL. */
    bool is_whole;      /* The action has yet to begin, and its `done` effects count too. */
} Deed;

typedef struct {
    const Safeguard *spoilt;
    const Safeguard *bent; /* It is broken, and can be put right. */
} Verdict;

static Deed whole(const Node *node)
{
    return (Deed){node, node->effects, .is_whole = node->tag == TAG_ACTION};
}

/* What an action waits for may change everything, so then its `done` is judged only as it comes. */
static bool can_foresee_done(const Node *action)
{
    const Extras *extras = action->extras;
    return action->action.done && !extras->runs && !extras->tree && !extras->until;
}

static Verdict judge(World *world, Deed deed, uint64_t *stream)
{
    World *trial = tr_copy_for_trial(world);
    if (!trial)
        return (Verdict){0};
    /* A scene may use up what has been kept for it, from its first card on. */
    Bits own = tr_safeguards_until(world, deed.node->extras->flow);
    Bits were_broken = tr_broken_safeguards(trial) | own;
    Bits were_lost = tr_lost_safeguards(trial) | own;
    trial->eval.stream = stream;
    if (deed.is_whole)
        tr_begin_action(trial, deed.node, &(Progress){0});
    Pause pause = deed.pause ? *deed.pause : (Pause){0};
    EffectsResult result = tr_run_own_effects(trial, deed.node, deed.first, &pause);
    Bits lost = tr_lost_safeguards(trial) & ~were_lost;
    if (!lost && result == EFFECTS_RAN && deed.is_whole && can_foresee_done(deed.node)) {
        tr_run_effects(trial, deed.node, deed.node->action.done);
        lost = tr_lost_safeguards(trial) & ~were_lost;
    }
    Verdict verdict = {first_of(world, lost),
                       first_of(world, tr_broken_safeguards(trial) & ~were_broken)};
    tr_discard_trial(world, trial);
    return verdict;
}

static bool is_at_stake(const World *world, const Node *node)
{
    return tr_stake(world, node)->is_guarded && !world->eval.halted &&
           (tr_safeguards_in_force(world) & ~tr_safeguards_until(world, node->extras->flow));
}

/* With the draws that it is about to make. */
static const Safeguard *spoilt_by(World *world, Deed deed)
{
    uint64_t stream = *world->eval.stream;
    return is_at_stake(world, deed.node) ? judge(world, deed, &stream).spoilt : NULL;
}

static const Node *possible_stand_in(World *world, const Node *node)
{
    const Node *instead = tr_stake(world, node)->instead;
    Who target = world->eval.target;
    bool is_possible = instead && tr_best_weight(world, instead) > 0;
    world->eval.target = target;
    return is_possible ? instead : NULL;
}

bool tr_safeguards_allow(World *world, const Node *node)
{
    if (!is_at_stake(world, node))
        return true;
    Verdict verdict = {0};
    for (uint64_t i = 0; i < THROWS; i++) {
        uint64_t start = tr_scramble(i + 1);
        uint64_t stream = start;
        verdict = judge(world, whole(node), &stream);
        if (!verdict.spoilt || stream == start)
            break;
    }
    const Safeguard *safeguard = verdict.spoilt ? verdict.spoilt : verdict.bent;
    const Node *instead = verdict.spoilt ? possible_stand_in(world, node) : NULL;
    bool is_allowed = !verdict.spoilt || instead;
    if (!safeguard || !world->scratch.reasons.arena)
        return is_allowed;
    TroupeReason *reason =
        tr_add_reason(world, verdict.spoilt ? TROUPE_REASON_SAFEGUARD : TROUPE_REASON_WAY_BACK,
                      tr_site_of(node), safeguard->source, !is_allowed);
    if (reason)
        reason->node = safeguard->until->id;
    if (instead)
        tr_add_reason(world, TROUPE_REASON_STAND_IN, tr_site_of(node), instead->id, false);
    return is_allowed;
}

static void report_stand_in(World *world, const Node *node, const Safeguard *safeguard,
                            const Node *instead)
{
    TroupeEvent *event =
        tr_report_safeguard(world, node, safeguard, instead ? "replaced" : "barred");
    if (event && instead)
        event->key = instead->id;
}

bool tr_give_way(World *world)
{
    Candidate candidate = world->turn.candidate;
    const Safeguard *spoilt = tr_stake(world, candidate.action)->instead
                                  ? spoilt_by(world, whole(candidate.action))
                                  : NULL;
    const Node *instead = spoilt ? possible_stand_in(world, candidate.action) : NULL;
    if (!instead)
        return false;
    world->eval.bound_count = candidate.base;
    if (!tr_pick_candidate(world, instead, PICK_FIRST, 0)) {
        world->turn.candidate = candidate;
        return false;
    }
    report_stand_in(world, candidate.action, spoilt, instead);
    return true;
}

/* It is too late for it to take the action's place, so it only has its effects. */
static void stand_in_late(World *world, const Node *instead)
{
    Surroundings surroundings = tr_put_surroundings_by(world);
    if (instead->extras->by)
        tr_take_actor(world, instead, instead->extras->by);
    tr_perform_at_once(world, instead);
    tr_take_surroundings_back(world, surroundings);
}

EffectsResult tr_run_guarded_effects(World *world, const Node *node, const Effect *first,
                                     Pause *pause)
{
    const Safeguard *spoilt = first ? spoilt_by(world, (Deed){node, first, pause}) : NULL;
    if (!spoilt)
        return tr_run_effects_freely(world, node, first, pause);
    if (pause && pause->line) {
        tr_list_clear(&world->state, &pause->kept);
        *pause = (Pause){0};
    }
    const Node *instead = first == node->extras->failed ? NULL : possible_stand_in(world, node);
    report_stand_in(world, node, spoilt, instead);
    if (instead)
        stand_in_late(world, instead);
    world->turn.ruling = (Cause){TROUPE_CAUSE_SAFEGUARD, spoilt->until, reason_for(world, spoilt)};
    return EFFECTS_OVERRULED;
}
