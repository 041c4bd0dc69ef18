#include "run/flows/routines.h"

#include "run/conversation.h"
#include "run/flows/cards.h"
#include "run/flows/turns.h"
#include "run/legs.h"
#include "run/lines.h"
#include "run/perform.h"
#include "run/records.h"
#include "run/run.h"

bool tr_make_routines(World *world, Who who)
{
    State *state = &world->state;
    if (who < state->wakes.count)
        return true;
    size_t places = (size_t)who + 1;
    size_t layers = places * world->story->most_layers;
    if (!VEC_RESERVE_SPARINGLY(&world->memory, state->routines, places) ||
        !VEC_RESERVE_SPARINGLY(&world->memory, state->layers, layers) ||
        !VEC_RESERVE_SPARINGLY(&world->memory, state->wakes, places))
        return false;
    while (state->layers.count < layers)
        state->layers.items[state->layers.count++] = (FlowStack){0};
    while (state->wakes.count < places) {
        state->routines.items[state->routines.count++] = (FlowStack){0};
        state->wakes.items[state->wakes.count++] = LATEST_WAKE;
    }
    return true;
}

/* Where the card also runs something or moves, its `takes` is only a limit. */
static inline bool takes_time(const FlowRun *run)
{
    const Extras *extras = run->card->extras;
    return run->progress.length > 0 && extras->flow && !extras->runs && !extras->tree &&
           !extras->movement;
}

void tr_note_busy(World *world, uint32_t stack)
{
    if (!tr_is_main(stack))
        return;
    const FlowStack *calls = tr_stack_at(world, stack);
    const FlowRun *run = tr_run_at(world, calls->inner);
    Character *owner = &world->state.cast.items[tr_owner_of(stack)];
    bool is_held = calls->inner && tr_is_waiting(run) &&
                   (calls->scene || (takes_time(run) && !run->progress.is_halted));
    tr_end_lull(world, tr_owner_of(stack));
    owner->has_routines = calls->inner != 0;
    if (owner->is_held != is_held)
        tr_set_held(world, tr_owner_of(stack), is_held);
}

bool tr_is_in_mid_line(const State *state, Who who)
{
    uint32_t speaking = state->cast.items[who].has_routines
                            ? tr_stack_in(state, tr_routines_of(who, 0))->speaking
                            : 0;
    return speaking && state->pauses.items[speaking].token;
}

/* ---- Halting ---- */

static bool can_be_halted(const FlowRun *run, Halt what)
{
    const Progress *progress = &run->progress;
    bool is_reported = progress->length == AS_LONG_AS_THE_GAME_SAYS && tr_is_waiting(run) &&
                       progress->due != UNTIL_THE_GAME_SAYS && !progress->is_resting;
    return progress->leg <= LEG_DURING && !progress->is_halted && !progress->has_failed &&
           !is_reported &&
           (run->card->extras->movement ? what & HALT_MOVING : what & HALT_BUSY && takes_time(run));
}

void tr_halt_routine(World *world, Who who, Halt what, Cause cause)
{
    if (!world->state.cast.items[who].has_routines)
        return;
    uint32_t stack = tr_routines_of(who, 0);
    const FlowStack *calls = tr_stack_at(world, stack);
    if (what & HALT_BUSY && calls->scene)
        tr_stop_stack(world, calls->scene, ENDING_STOPPED, cause);
    if (what & HALT_BUSY && calls->speaking)
        tr_silence_line(world, tr_run_at(world, calls->speaking)->card,
                        tr_pause_of(&world->state, calls->speaking), cause.kind);
    FlowRun *run = tr_innermost(world, stack);
    if (!can_be_halted(run, what))
        return;
    TroupeEvent *event =
        run->progress.token ? tr_report_card(world, stack, run, TROUPE_EVENT_CUT, cause) : NULL;
    if (event)
        event->text = "halted";
    run->progress.token = 0;
    run->progress.due = UNTIL_FURTHER_NOTICE;
    run->progress.is_halted = true;
    run->progress.is_resting = false;
    tr_note_busy(world, stack);
}

/* ---- Starting ---- */

/* Clears the way for a routine that is under way in the run `twin`, to be started anew. */
static void cut_twin(World *world, uint32_t stack, uint32_t twin, Cause cause)
{
    uint32_t below = tr_run_at(world, twin)->caller;
    if (below && !tr_flow_of(tr_run_at(world, below)))
        below = tr_run_at(world, below)->caller;
    tr_cut_inside(world, stack, below, ENDING_STOPPED, cause);
}

/* The same, for it to carry on. A card that has lost what it called will call that again. */
static void uncover_twin(World *world, uint32_t stack, uint32_t twin, Cause cause)
{
    tr_cut_inside(world, stack, twin, ENDING_STOPPED, cause);
    FlowRun *run = tr_run_at(world, twin);
    run->progress.is_halted |= tr_is_waiting(run) && tr_runs_routine(run->card);
}

static bool open_routine(World *world, const Node *opener, Progress progress, const Node *routine,
                         const Cast *cast)
{
    Who who = world->eval.self;
    uint32_t stack = tr_routines_of(who, 0);
    if (!tr_make_routines(world, who))
        return false;
    uint32_t twin = tr_find_routine(world, tr_stack_at(world, stack)->outer, routine);
    if (!twin && !tr_has_room_for_call(world, stack, opener))
        return false;
    Surroundings surroundings = tr_put_surroundings_by(world);
    if (tr_self(world)->interaction)
        tr_walk_out(world);
    bool carries_on = twin && !progress.suspends;
    if (twin)
        (carries_on ? uncover_twin : cut_twin)(world, stack, twin,
                                               (Cause){TROUPE_CAUSE_RESTART, routine});
    if (progress.suspends)
        tr_halt_routine(world, who, HALT_ALL,
                        *opener->id ? (Cause){TROUPE_CAUSE_REACTION, opener}
                                    : (Cause){TROUPE_CAUSE_OUTSIDE});
    tr_take_surroundings_back(world, surroundings);

    uint32_t run = tr_push_run(world, stack, opener);
    if (!run)
        return false;
    progress.suspends |= carries_on;
    tr_run_at(world, run)->progress = progress;
    if (progress.suspends)
        tr_stack_at(world, stack)->speaking = 0;
    tr_note_due(world, stack, progress.due);
    if (carries_on)
        tr_end_card(world, stack, run, false, (Cause){0});
    return carries_on || tr_begin_flow(world, stack, routine, cast);
}

bool tr_run_routine(World *world, const Node *action, const Progress *progress)
{
    Who who = world->eval.self;
    Progress waiting = *progress;
    waiting.due = tr_due_of(world, progress);
    Cast cast = {0};
    if (!tr_cast(world, action->extras->runs, action->extras->withs, &cast) ||
        !open_routine(world, action, waiting, action->extras->runs, &cast))
        return false;
    tr_begin_flow_turn(world, tr_routines_of(who, 0));
    world->turn.has_looked = true;
    return true;
}

TroupeToken tr_summon_routine(World *world, const Node *routine, const Cast *cast)
{
    if (tr_self(world)->task.count > 0)
        tr_cut_task_short(world, (Cause){TROUPE_CAUSE_OUTSIDE});
    Progress progress = {UNTIL_FURTHER_NOTICE, tr_now(&world->state),
                         .token = tr_new_token(&world->state, world->eval.self), .leg = LEG_WAITING,
                         .suspends = true};
    return open_routine(world, &world->story->summons, progress, routine, cast) ? progress.token
                                                                                : 0;
}

void tr_stop_routines(World *world, uint32_t stack, uint32_t run)
{
    tr_cut_inside(world, stack, run ? tr_run_at(world, run)->caller : 0, ENDING_STOPPED,
                  (Cause){TROUPE_CAUSE_OUTSIDE});
}

/* ---- Turns ---- */

static void begin_turn(World *world, uint32_t stack, const Node *routine, bool has_looked)
{
    tr_begin_flow_turn(world, stack);
    world->turn.has_looked = has_looked;
    if (!tr_stack_at(world, stack)->inner)
        tr_begin_flow(world, stack, routine, &(Cast){0});
}

bool tr_go_on_with_routine(World *world)
{
    Who who = world->eval.self;
    uint32_t stack = tr_routines_of(who, 0);
    const Node *root = tr_self(world)->part->root;
    if (tr_self(world)->has_routines
            ? !tr_is_ready(world, stack)
            : !root || root->tag != TAG_ROUTINE || root->broken || !tr_make_routines(world, who))
        return false;
    world->eval.target = 0;
    begin_turn(world, stack, root, true);
    return !world->memory.failed;
}

bool tr_begin_layer_turn(World *world)
{
    Who who = world->state.cursor;
    uint32_t layer = world->state.next_layer;
    Layers layers = world->state.cast.items[who].part->layers;
    world->state.next_layer = layer < layers.count ? layer + 1 : 0;
    if (layer > layers.count || !tr_make_routines(world, who))
        return false;
    tr_begin_work(world, who);
    begin_turn(world, tr_routines_of(who, layer), layers.routines[layer - 1], false);
    return !world->memory.failed;
}

/* While a routine stands still, only the card that keeps its character busy runs out. */
static uint32_t find_due_run(const World *world, uint32_t stack)
{
    const FlowStack *calls = tr_stack_at(world, stack);
    bool is_still =
        tr_is_main(stack) && tr_stands_still(&world->state.cast.items[tr_owner_of(stack)]);
    if (is_still && (!calls->inner || !takes_time(tr_run_at(world, calls->inner))))
        return 0;
    return tr_find_due_run(world, stack,
                           is_still ? calls->inner : tr_active_base(&world->state, calls));
}

bool tr_complete_routine_cards(World *world, Who who)
{
    bool has_any = false;
    world->state.wakes.items[who] = LATEST_WAKE;
    FOR_ROUTINES(stack, &world->state, who)
    {
        uint32_t run = world->eval.halted ? 0 : find_due_run(world, stack);
        if (run)
            tr_complete_due_run(world, stack, run);
        has_any |= run != 0;
        FOR_RUNS(at, &world->state, stack)
        if (tr_is_waiting(tr_run_at(world, at)))
            tr_note_due(world, stack, tr_run_at(world, at)->progress.due);
    }
    return has_any;
}
