/* Putting a safeguard right, by the cheapest series of its page's actions. */
#include "base/random.h"
#include "modules/directing/directing.h"
#include "run/effects.h"
#include "run/legs.h"
#include "run/run.h"

enum {
    MOST_STEPS = 32
};

void tr_discard_trial(World *world, World *trial)
{
    world->memory.failed |= trial->memory.failed;
    troupe_world_free(trial);
}

bool tr_perform_at_once(World *world, const Node *action)
{
    world->eval.target = tr_evaluate_who(&world->eval, action->action.target, world->eval.target);
    if (tr_faulted(world, action, action->element))
        return false;
    tr_begin_action(world, action, &(Progress){0});
    if (tr_run_own_effects(world, action, action->effects, NULL) == EFFECTS_RAN &&
        tr_run_own_effects(world, action, action->action.done, NULL) == EFFECTS_RAN)
        return true;
    tr_run_effects(world, action, action->extras->failed);
    return false;
}

/* Binds its parameters. NULL if there is no way, or nothing is left to do. */
static const Node *find_step(World *world, const Safeguard *safeguard)
{
    const Node *step = NULL;
    double values[TROUPE_MAX_PARAMETERS];
    if (tr_rulings(world)->planner->seek(world, safeguard->question, &step, values) !=
        PROSPECT_FOUND)
        return NULL;
    tr_bind_all(&world->eval, step, values);
    return step;
}

/* A trial and the run draw alike, so that a way which was found is one that works. */
static void take_way(World *world, const Safeguard *safeguard)
{
    uint64_t stream = tr_random_stream(world->state.seed, tr_hash(safeguard->source));
    bool goes_on = true;
    for (uint32_t i = 0; goes_on && i < MOST_STEPS && !world->eval.halted; i++) {
        tr_begin_work(world, (Who)tr_evaluate_as(world, safeguard->by, 0, 0, safeguard->origin, 0));
        const Node *step = find_step(world, safeguard);
        if (!step)
            break;
        world->eval.stream = &stream;
        goes_on = tr_perform_at_once(world, step);
    }
    tr_end_work(world, NULL);
    tr_begin_work(world, 0);
}

/* Whether taking it mends the safeguard, and breaks no other. */
static bool has_way(World *world, const Safeguard *safeguard, Bits own)
{
    World *trial = tr_copy_for_trial(world);
    if (!trial)
        return false;
    Bits others = tr_broken_safeguards(trial) & ~own;
    take_way(trial, safeguard);
    bool is_good = !(tr_broken_safeguards(trial) & ~others);
    tr_discard_trial(world, trial);
    return is_good;
}

void tr_mend_safeguards(World *world, Bits which)
{
    for (Bits left = which & tr_rulings(world)->mendable; left; left &= left - 1) {
        const Safeguard *safeguard = &tr_rulings(world)->safeguards[LOWEST_BIT(left)];
        Bits own = (Bits)1 << LOWEST_BIT(left);
        if (!(tr_broken_safeguards(world) & own) || !has_way(world, safeguard, own))
            continue;
        tr_report_safeguard(world, NULL, safeguard, "mended");
        /* The way has been judged as a whole. */
        bool is_trial = world->host.is_trial;
        world->host.is_trial = true;
        take_way(world, safeguard);
        world->host.is_trial = is_trial;
    }
}

Bits tr_lost_safeguards(World *world)
{
    Bits broken = tr_broken_safeguards(world);
    World *trial = broken & tr_rulings(world)->mendable ? tr_copy_for_trial(world) : NULL;
    if (trial) {
        tr_mend_safeguards(trial, broken);
        broken &= tr_broken_safeguards(trial);
        tr_discard_trial(world, trial);
    }
    return broken;
}
