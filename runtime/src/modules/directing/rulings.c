/* The director as the story's referee, and what it tells the trace of the plot. */
#include "modules/directing/rulings.h"

#include "modules/directing/directing.h"
#include "run/run.h"

TroupeEvent *tr_report_ruling(World *world, const Node *node, const Node *about, const char *word)
{
    TroupeEvent *event = tr_event(world, TROUPE_EVENT_RULING, node, node ? world->eval.self : 0,
                                  node ? world->eval.target : 0);
    if (event) {
        event->id = about->id;
        event->text = word;
    }
    return event;
}

/* ---- Telling what has changed. `node` has just run its effects, or is NULL. ---- */

static void review_safeguards(World *world, const Node *node)
{
    if (!tr_listens(world, TROUPE_EVENT_RULING))
        return;
    Told *told = &tr_direction(&world->state)->told;
    world->host.asides++;
    Bits broken = tr_broken_safeguards(world);
    Bits lost = broken & told->held ? tr_lost_safeguards(world) : 0;
    world->host.asides--;
    for (Bits left = broken & told->held; left; left &= left - 1)
        tr_report_safeguard(world, node, &tr_rulings(world)->safeguards[LOWEST_BIT(left)],
                            lost >> LOWEST_BIT(left) & 1 ? "broken" : "allowed");
    told->held = ~broken;
}

static void review_endings(World *world, const Node *node, const Effect *effects)
{
    if (!tr_listens(world, TROUPE_EVENT_RULING) || world->state.outcome)
        return;
    Told *told = &tr_direction(&world->state)->told;
    Bits now = tr_endings_out_of_reach(world, node, effects);
    for (Bits left = now ^ told->out_of_reach; left; left &= left - 1)
        tr_report_ruling(world, node, tr_rulings(world)->endings[LOWEST_BIT(left)],
                         now >> LOWEST_BIT(left) & 1 ? "unreachable" : "reachable");
    told->out_of_reach = now;
}

/* ---- The referee ---- */

static EffectsResult run_effects(World *world, const Node *node, const Effect *first, Pause *pause)
{
    review_safeguards(world, NULL);
    EffectsResult result = tr_run_guarded_effects(world, node, first, pause);
    review_safeguards(world, node);
    if (result != EFFECTS_PAUSED)
        review_endings(world, node, first);
    return result;
}

static bool defeats(World *world, const Node *action)
{
    if (!action->effects)
        review_endings(world, action, NULL);
    return tr_stake(world, action)->is_contested && tr_loses_contest(world, action);
}

static bool has_lost_ending(World *world)
{
    return tr_endings_out_of_reach(world, NULL, NULL) != 0;
}

static const Node *stand_in(const World *world, const Node *node)
{
    return tr_stake(world, node)->instead;
}

const Referee tr_director_as_referee = {tr_safeguards_allow,
                                        tr_is_for_onlooker,
                                        tr_give_way,
                                        run_effects,
                                        defeats,
                                        has_lost_ending,
                                        stand_in};

bool tr_keep_plot_possible(World *world)
{
    if (!tr_rulings(world) || tr_rulings(world)->ending_count == 0 || world->state.cursor++ > 0)
        return false;
    tr_begin_work(world, 0);
    review_safeguards(world, NULL);
    tr_mend_safeguards(world);
    review_safeguards(world, NULL);
    review_endings(world, NULL, NULL);
    return true;
}
