#include "run/flows/scenes.h"

#include "base/random.h"
#include "run/choices/player.h"
#include "run/conversation.h"
#include "run/flows/cards.h"
#include "run/flows/routines.h"
#include "run/flows/turns.h"
#include "run/perform.h"
#include "run/report.h"
#include "run/run.h"

/* ---- Who is in ---- */

/* Goes through a run's roles that are not none. */
#define FOR_PLAYERS(who, world, run)                                                              \
    for (uint32_t role_ = 0, who; role_ < tr_flow_of(run)->parameter_count; role_++) /* NOLINT */ \
        if (tr_flow_of(run)->parameters[role_].ranges &&                                          \
            (who = (Who)*tr_run_input(world, run, role_))) /* NOLINT */

/* NULL on failure. */
static Engagement *take_engagement(World *world, Who who)
{
    while (world->state.engagements.count <= who)
        if (!VEC_PUSH(&world->memory, world->state.engagements, (Engagement){0}))
            return NULL;
    assert(world->state.engagements.items);
    return &world->state.engagements.items[who];
}

void tr_leave_scene(World *world, Who who)
{
    if (!world->state.cast.items[who].is_in_scene)
        return;
    world->state.engagements.items[who].is_in = 0;
    tr_set_in_scene(world, who, false);
}

void tr_engage_cast(World *world, uint32_t stack)
{
    FOR_RUNS(at, &world->state, stack)
    {
        FOR_PLAYERS (who, world, tr_run_at(world, at)) {
            Engagement *engagement =
                tr_is_vacant(&world->state, who) ? NULL : take_engagement(world, who);
            if (engagement) {
                engagement->is_in = stack;
                tr_set_in_scene(world, who, true);
            }
        }
    }
}

static void close_menu(World *world, uint32_t stack)
{
    Scene *scene = tr_scene_at(world, stack);
    Who asked = tr_token_holder(&world->state, scene->menu);
    const Offer *offer = tr_offer_of(world, asked);
    if (offer && offer->token == scene->menu)
        tr_withdraw_offer(world, asked);
    scene->menu = 0;
}

void tr_release_cast(World *world, uint32_t stack, const FlowRun *run)
{
    close_menu(world, stack);
    FOR_PLAYERS (who, world, run)
        tr_leave_scene(world, who);
}

static void call_away(World *world, uint32_t stack, Who who, Cause cause)
{
    const Offer *offer = tr_offer_of(world, who);
    if (offer && offer->occasion.kind != OCCASION_SCENE)
        tr_withdraw_offer(world, who);
    if (tr_engagement(&world->state, who).runs != stack &&
        world->state.cast.items[who].task.count > 0) {
        tr_become(world, who);
        tr_cut_task_short(world, cause);
    }
    if (tr_scene_at(world, stack)->caller != tr_routines_of(who, 0))
        tr_halt_routine(world, who, HALT_ALL, cause);
}

void tr_call_cast_away(World *world, uint32_t stack, uint32_t run)
{
    FOR_PLAYERS (who, world, tr_run_at(world, run))
        call_away(world, stack, who,
                  (Cause){TROUPE_CAUSE_SCENE, tr_flow_of(tr_run_at(world, run))});
}

/* ---- Beginning ---- */

static void tie_to_runner(World *world, uint32_t stack)
{
    const Scene *scene = tr_scene_at(world, stack);
    Engagement *engagement =
        scene->runner && !scene->caller ? take_engagement(world, scene->runner) : NULL;
    if (engagement)
        engagement->runs = stack;
    if (scene->caller) {
        tr_stack_at(world, scene->caller)->scene = stack & 0xffffff;
        tr_note_busy(world, scene->caller);
    }
}

uint32_t tr_add_scene(World *world, TroupeToken token, Who runner, uint32_t caller)
{
    bool added =
        VEC_PUSH(&world->memory, world->state.scenes, (Scene){.runner = runner, caller, token});
    /* The stream may have moved. */
    tr_become(world, world->eval.self);
    if (added)
        tie_to_runner(world, world->state.scenes.count);
    return added ? world->state.scenes.count : 0;
}

uint32_t tr_begin_scene(World *world, const Node *scene, const Cast *cast, Who runner,
                        uint32_t caller)
{
    uint32_t stack = tr_add_scene(world, tr_new_token(&world->state, 0), runner, caller);
    if (!stack)
        return 0;
    tr_scene_at(world, stack)->stream =
        tr_random_stream(world->state.seed,
                         tr_hash(scene->id) ^ tr_scramble(world->state.times.items[scene->index]));
    return tr_begin_flow(world, stack, scene, cast) ? stack : 0;
}

bool tr_run_scene(World *world, const Node *action)
{
    Who runner = world->eval.self;
    Cast cast = {0};
    if (!tr_cast(world, action->extras->runs, action->extras->withs, &cast))
        return false;
    uint32_t stack = tr_begin_scene(world, action->extras->runs, &cast, runner, 0);
    tr_become(world, runner);
    if (stack)
        tr_begin_flow_turn(world, stack);
    return true;
}

void tr_open_story(World *world)
{
    const Node *scene = world->story->start;
    Cast cast = {0};
    tr_begin_work(world, 0);
    if (tr_cast(world, scene, NULL, &cast)) {
        tr_begin_scene(world, scene, &cast, 0, 0);
    } else {
        TroupeEvent *event = tr_event(world, TROUPE_EVENT_FAULT, scene, 0, 0);
        if (event)
            tr_set_message(world, event,
                           N_("“%s” cannot begin, since nobody is free and fit to be “%s”."),
                           tr_title_of(world, scene), tr_unfilled_role(world, scene, &cast));
    }
    tr_end_work(world, scene);
}

/* ---- Breaking in ---- */

bool tr_can_hold_scene(const World *world, uint32_t stack)
{
    const Scene *scene = &world->state.scenes.items[stack - 1];
    const Pause *pause = tr_pause_of(&world->state, scene->calls.speaking);
    const Offer *offer = tr_offer_of(world, tr_token_holder(&world->state, scene->menu));
    return !scene->held && scene->calls.depth < TROUPE_MAX_CALLS && !(pause && pause->token) &&
           !(offer && offer->token == scene->menu && offer->state == OFFER_CHOSEN);
}

void tr_hold_scene(World *world, uint32_t stack, const Node *other, const Cast *cast)
{
    close_menu(world, stack);
    tr_scene_at(world, stack)->held = tr_stack_at(world, stack)->inner;
    tr_stack_at(world, stack)->speaking = 0;
    tr_begin_flow(world, stack, other, cast);
}

void tr_release_scene(World *world, uint32_t stack)
{
    tr_scene_at(world, stack)->held = 0;
    FOR_RUNS(at, &world->state, stack)
    if (tr_pause_of(&world->state, at))
        tr_stack_at(world, stack)->speaking = at;
}

/* No time passes for the cards that are held. */
static void put_off_held_cards(World *world, const Scene *scene)
{
    for (uint32_t at = scene->held; at; at = tr_run_at(world, at)->caller) {
        Progress *progress = &tr_run_at(world, at)->progress;
        progress->begun++;
        if (progress->due > 0 && progress->due < UNTIL_FURTHER_NOTICE)
            progress->due++;
    }
}

/* ---- Ending ---- */

void tr_let_runner_go(World *world, uint32_t stack, bool is_done, const Node *last)
{
    const Scene *scene = tr_scene_at(world, stack);
    Cause cause = is_done ? (Cause){0} : (Cause){TROUPE_CAUSE_INNER, last};
    if (scene->caller && tr_stack_at(world, scene->caller)->scene == stack) {
        tr_stack_at(world, scene->caller)->scene = 0;
        tr_end_card(world, scene->caller, tr_stack_at(world, scene->caller)->inner, !is_done,
                    cause);
    }
    if (tr_engagement(&world->state, scene->runner).runs != stack)
        return;
    world->state.engagements.items[scene->runner].runs = 0;
    tr_become(world, scene->runner);
    if (tr_self(world)->task.count > 0 && is_done)
        tr_complete_task(world);
    else if (tr_self(world)->task.count > 0)
        tr_cut_task_short(world, cause);
}

void tr_disown_scene(World *world, Who runner, Cause cause)
{
    uint32_t stack = tr_engagement(&world->state, runner).runs;
    if (stack)
        tr_stop_stack(world, stack, ENDING_STOPPED, cause);
}

void tr_tidy_scenes(World *world)
{
    State *state = &world->state;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < state->scenes.count; i++) {
        put_off_held_cards(world, &state->scenes.items[i]);
        if (!state->scenes.items[i].calls.inner || kept++ == i)
            continue;
        *tr_scene_at(world, kept) = state->scenes.items[i];
        tr_engage_cast(world, kept);
        tie_to_runner(world, kept);
    }
    state->scenes.count = kept;
}
