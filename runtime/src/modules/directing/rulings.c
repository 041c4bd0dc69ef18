/* The director as the story's referee, and what it tells the trace of the plot. */
#include "modules/directing/rulings.h"

#include "modules/directing/directing.h"
#include "modules/directing/trail.h"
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

static bool replace(World *world)
{
    bool is_replaced = tr_give_way(world);
    tr_note_reply(world);
    return is_replaced;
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

const Referee tr_director_as_referee = {
    .allows = tr_safeguards_allow,
    .opens = tr_is_for_onlooker,
    .replace = replace,
    .run_effects = run_effects,
    .defeats = defeats,
    .note_failure = tr_note_failed_attempt,
    .has_lost_ending = has_lost_ending,
    .stand_in = stand_in,
};

/* ---- Putting things right ---- */

static void mend(World *world, Bits which)
{
    tr_begin_work(world, 0);
    review_safeguards(world, NULL);
    tr_mend_safeguards(world, which);
    review_safeguards(world, NULL);
}

bool tr_keep_plot_possible(World *world)
{
    if (!tr_rulings(world) || tr_rulings(world)->ending_count == 0 || world->state.cursor++ > 0)
        return false;
    mend(world, tr_safeguards_in_force(world));
    review_endings(world, NULL, NULL);
    return true;
}

/* Those of the safeguards whose scene the stack may come to, or an event may bring in. */
static Bits needed_by(World *world, uint32_t stack, Bits safeguards)
{
    const Director *director = tr_director(world->story);
    Trail trail = {world->story, &world->memory};
    tr_begin_trail(&trail);
    FOR_RUNS(at, &world->state, stack)
    tr_add_to_trail(&trail, tr_run_at(world, at)->card);
    for (uint32_t i = 0; tr_oldest_cue(&world->state) && i < director->beat_count; i++)
        tr_add_to_trail(&trail, director->beats[i].event ? director->beats[i].scene : NULL);
    Bits needed = 0;
    for (const Node *node; (node = tr_follow_trail(&trail));)
        needed |= node->tag == TAG_SCENE ? tr_safeguards_until(world, node) : 0;
    tr_free_trail(&trail);
    return needed & safeguards;
}

void tr_keep_scene_possible(World *world, uint32_t stack)
{
    Bits mendable = tr_rulings(world) ? tr_rulings(world)->mendable : 0;
    Bits broken = mendable ? tr_broken_safeguards(world) & mendable : 0;
    Bits needed = broken ? needed_by(world, stack, broken) : 0;
    if (needed)
        mend(world, needed);
}
