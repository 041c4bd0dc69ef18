/* Time: ticks, turns and steps. This one loop serves both stepping and full speed, and all that it
 * needs to resume is in the world. */
#include "run/run.h"

#include "run/choices/player.h"
#include "run/choices/walk.h"
#include "run/conversation.h"
#include "run/effects.h"
#include "run/flows/plain-turns.h"
#include "run/flows/routines.h"
#include "run/flows/scenes.h"
#include "run/flows/turns.h"
#include "run/host/queue.h"
#include "run/host/recorder.h"
#include "run/inbox.h"
#include "run/infos.h"
#include "run/modules.h"
#include "run/perform.h"
#include "run/plain-turns.h"
#include "run/records.h"
#include "run/report.h"
#include "state/store.h"
#include "state/texts.h"

/* A credit this close to whole is whole: ten times 0.1 is a little less than 1. */
#define CREDIT_SLACK 1e-9

void tr_end_work(World *world, const Node *node)
{
    if (!world->eval.halted || world->state.outcome)
        return;
    world->eval.halted = false;
    TroupeEvent *event = tr_event(world, TROUPE_EVENT_FAULT, node, world->eval.self, 0);
    if (event)
        tr_set_message(world, event,
                       N_("This was abandoned at the limit of 10,000,000 tries or 500,000 options. "
                          "Use fewer parameters or loops, or narrow them down."));
}

/* ---- Turns ---- */

static bool notice_request(World *world)
{
    List list = tr_self(world)->request;
    Request request;
    tr_read_header(&world->state, list, &request, sizeof request);
    if (tr_together(&world->state, world->eval.self, request.sender) &&
        tr_is_busy(&world->state.cast.items[request.sender]))
        return false;
    OccasionKind kind = request.asking                                      ? OCCASION_ANSWER
                        : request.is_cue && request.node->tag == TAG_ACTION ? OCCASION_CUE
                                                                            : OCCASION_REPLY;
    world->turn.occasion = (Occasion){kind, request.node, request.target};
    tr_read_bindings(world, list, sizeof request);
    return true;
}

static bool notice_something(World *world)
{
    const Character *self = tr_self(world);
    bool has_events = self->inbox.count > 0;
    if (tr_is_busy(self) || (has_events && tr_is_in_mid_line(&world->state, world->eval.self)))
        return has_events && tr_notice_event(world, EVENTS_THAT_INTERRUPT);
    return (has_events && tr_notice_event(world, EVENTS_BEFORE_REQUESTS)) ||
           (self->request.count > 0 && notice_request(world)) ||
           (has_events && tr_notice_event(world, ANY_EVENT));
}

static bool goes_by_routine(const Character *character)
{
    const Node *root = character->part->root;
    return character->has_routines || (root && root->tag == TAG_ROUTINE);
}

/* The stage with which self's turn goes on. */
static Stage find_occasion(World *world)
{
    const Character *self = tr_self(world);
    world->eval.bound_count = 0;
    if (notice_something(world))
        return STAGE_OCCASION;
    if (tr_is_busy(self) || self->request.count > 0)
        return STAGE_BETWEEN_TURNS;
    const Node *root = self->part->root;
    if (goes_by_routine(self)) {
        /* Its routine would stand still for ever. */
        if (self->interaction && tr_is_talked_out(world))
            tr_walk_out(world);
        if (!self->interaction && tr_go_on_with_routine(world))
            return STAGE_FLOW;
        root = tr_tree_of(&world->state, world->eval.self);
    }
    if (!root || (self->interaction && !tr_holds_floor(world)))
        return STAGE_BETWEEN_TURNS;
    world->turn.occasion =
        (Occasion){OCCASION_INITIATIVE, root, self->interaction ? tr_initiative_target(world) : 0};
    return STAGE_OCCASION;
}

/* Nothing was possible. After an event the turn goes on; otherwise it is over. */
static void give_up_occasion(World *world)
{
    OccasionKind kind = world->turn.occasion.kind;
    bool is_request = kind != OCCASION_REACTION && kind != OCCASION_INITIATIVE;
    if (is_request && !world->eval.halted) {
        Request request;
        tr_read_header(&world->state, tr_self(world)->request, &request, sizeof request);
        tr_report_stall(world, world->eval.self, &request);
    }
    tr_use_up_occasion(world);
    FOR_MODULES (module, world->story)
        if (kind == OCCASION_REACTION && module->note_dead_end)
            module->note_dead_end(world);
    if (is_request)
        tr_settle(world, tr_self(world)->interaction);
    bool goes_on = kind == OCCASION_REACTION && !world->eval.halted;
    world->turn.stage = goes_on ? find_occasion(world) : STAGE_BETWEEN_TURNS;
}

/* Whether a scene has asked it something. */
static bool has_menu(const World *world, Who who)
{
    const Offer *offer = tr_offer_of(world, who);
    return offer && offer->state != OFFER_CLOSED && offer->occasion.kind == OCCASION_SCENE;
}

/* False if self has nothing to do. */
static bool begin_doing(World *world)
{
    world->turn.stage = find_occasion(world);
    if (world->turn.is_played && world->turn.stage != STAGE_OCCASION &&
        !has_menu(world, world->eval.self))
        tr_withdraw_offer(world, world->eval.self);
    return world->turn.stage != STAGE_BETWEEN_TURNS;
}

void tr_look_and_find_occasion(World *world)
{
    Who who = world->eval.self;
    if (!tr_look_first(world, tr_look)) {
        tr_begin_work(world, who);
        begin_doing(world);
    } else if (world->turn.is_played && !has_menu(world, who)) {
        tr_withdraw_offer(world, who);
    }
}

static void put_turn_off(World *world)
{
    State *state = &world->state;
    state->turns_left++;
    state->next_layer = 0;
    state->has_looked = world->story->has_routines;
}

static void step_player(World *world)
{
    if (has_menu(world, world->eval.self) && world->turn.occasion.kind != OCCASION_REACTION) {
        world->turn.stage = STAGE_BETWEEN_TURNS;
        return;
    }
    PlayerResult result = tr_consult_player(world);
    world->turn.lenient = false;
    world->turn.stage = result == PLAYER_ACTS ? STAGE_PERFORM : STAGE_BETWEEN_TURNS;
    if (result == PLAYER_HAS_NO_OPTION)
        give_up_occasion(world);
    if (result == PLAYER_THINKS && world->host.waits_for_players) {
        /* Nothing has been used up, so the turn can start over once the player has chosen. */
        world->state.waiting_for = world->eval.self;
        if (world->turn.is_cued)
            world->turn.cued = world->eval.self;
        else
            put_turn_off(world);
    }
}

static void end_walk_step(World *world, WalkResult result)
{
    world->turn.stage = result == WALK_FOUND ? STAGE_PERFORM : STAGE_WALK;
    if (result == WALK_FAILED || world->eval.halted)
        give_up_occasion(world);
}

static inline void step_turn(World *world)
{
    const Node *node = world->turn.occasion.node;
    if (world->turn.stage == STAGE_PERFORM) {
        node = world->turn.candidate.action ? world->turn.candidate.action
                                            : world->turn.candidate.info;
        world->turn.stage = STAGE_BETWEEN_TURNS;
        tr_perform(world);
    } else if (world->turn.stage == STAGE_FLOW) {
        tr_step_flow(world);
    } else if (world->turn.stage == STAGE_LOOK) {
        tr_look_and_find_occasion(world);
    } else if (world->turn.stage == STAGE_OCCASION && world->turn.is_played) {
        step_player(world);
    } else {
        end_walk_step(world, world->turn.stage == STAGE_OCCASION ? tr_walk_from_start(world)
                                                                 : tr_walk(world, WALK_IN_STEPS));
    }
    if (world->eval.halted)
        tr_end_work(world, node);
}

static uint32_t earn_turns(State *state, Who who)
{
    double priority = state->cast.items[who].part->priority;
    if (priority == 1)
        return 1;
    double credit = tr_credit(state, who) + priority;
    uint32_t turns = (uint32_t)(credit + CREDIT_SLACK);
    credit -= turns;
    tr_set_credit(state, who, turns > 0 && credit < CREDIT_SLACK ? 0 : credit);
    return turns;
}

static bool start_cued_turn(World *world)
{
    tr_begin_work(world, world->turn.cued);
    world->turn.cued = 0;
    world->turn.is_played = tr_self(world)->player;
    if (tr_self(world)->request.count == 0 || !notice_request(world))
        return false;
    world->turn.stage = STAGE_OCCASION;
    return true;
}

static void look_at_task(World *world)
{
    tr_look_at_task(world);
    tr_end_work(world, NULL);
    tr_begin_work(world, world->eval.self);
}

/* Whether self's routines are to be looked at. One that it cannot attend to stops moving it. */
static bool needs_look(World *world)
{
    const Character *self = tr_self(world);
    if (self->interaction) {
        tr_halt_routine(world, world->eval.self, HALT_MOVING, (Cause){TROUPE_CAUSE_TALK});
    } else if (self->task.count > 0) {
        Task task;
        tr_read_header(&world->state, self->task, &task, sizeof task);
        tr_halt_routine(world, world->eval.self, HALT_MOVING,
                        (Cause){TROUPE_CAUSE_REACTION, task.action});
    }
    return !tr_stands_still(self);
}

/* False if the character at the cursor has nothing to do. */
static bool start_own_turn(World *world)
{
    State *state = &world->state;
    bool has_looked = state->has_looked;
    state->has_looked = false;
    tr_begin_work(world, state->cursor);
    const Character *self = tr_self(world);
    state->next_layer = self->part->layers.count > 0;
    world->turn.is_played = self->player;
    if (world->story->has_provisos && self->task.count > 0)
        look_at_task(world);
    if (state->outcome)
        return false;
    if (self->has_routines && !has_looked && needs_look(world)) {
        world->turn.stage = STAGE_LOOK;
        return true;
    }
    if (begin_doing(world))
        return true;
    /* Its other turns would find nothing either. */
    if (!state->next_layer && !self->has_routines)
        state->turns_left = 0;
    return false;
}

/* Goes on to the next turn in which someone has something to do. False if the tick has none. */
static bool start_turn(World *world)
{
    State *state = &world->state;
    world->turn.is_cued = world->turn.cued && start_cued_turn(world);
    if (world->turn.is_cued)
        return true;
    while (!state->outcome && !world->memory.failed) {
        if (state->next_layer && tr_begin_layer_turn(world))
            return true;
        while (state->turns_left == 0) {
            if (state->cursor + 1 >= state->cast.count)
                return false;
            state->turns_left = earn_turns(state, ++state->cursor);
        }
        state->turns_left--;
        if (start_own_turn(world))
            return true;
    }
    state->turns_left = 0;
    return false;
}

/* ---- The rest of a tick ---- */

typedef struct {
    HoldingFilter filter;
    void *user;
} Giving;

static void give_holdings(World *world, Giving giving, const char *owner, const Holding *first)
{
    for (const Holding *holding = first; holding; holding = holding->next) {
        if (giving.filter && !giving.filter(giving.user, owner, holding->info))
            continue;
        Node place = {.id = "", .element = holding->element, .line = tr_self(world)->part->line};
        world->eval.work = 0;
        Copy copy = tr_evaluate_withs(world, holding->info, holding->withs);
        if (!tr_faulted(world, &place, holding->element))
            tr_give(world, &place, world->eval.self, &copy, 0);
        tr_end_work(world, &place);
    }
}

static void give_kind_holdings(World *world, Giving giving, const Kind *kind)
{
    const TroupeStory *story = world->story;
    if (kind->parent)
        give_kind_holdings(world, giving, kind->parent);
    if (kind->holdings)
        give_holdings(world, giving, story->kind_parts.items[kind - story->kinds.items].id,
                      kind->holdings);
}

void tr_give_holdings(World *world, Who who, HoldingFilter filter, void *user)
{
    tr_begin_work(world, who);
    const Part *part = tr_self(world)->part;
    give_kind_holdings(world, (Giving){filter, user}, part->kind);
    give_holdings(world, (Giving){filter, user}, part->id, part->holdings);
}

static void run_setup(World *world)
{
    const TroupeStory *story = world->story;
    for (Who who = 1; who < world->state.cast.count; who++)
        tr_give_holdings(world, who, NULL, NULL);
    for (uint32_t i = 0; i < story->setups.count; i++) {
        tr_begin_work(world, 0);
        world->eval.stream = &world->state.streams.items[story->processes.count];
        tr_run_effects(world, story->setups.items[i], story->setups.items[i]->effects);
        tr_end_work(world, story->setups.items[i]);
    }
}

static bool complete_task(World *world, Who who)
{
    if (!tr_task_is_due(world, who) || world->eval.halted)
        return false;
    Task task;
    tr_read_header(&world->state, world->state.cast.items[who].task, &task, sizeof task);
    tr_begin_work(world, who);
    tr_complete_task(world);
    tr_end_work(world, task.handle ? task.handle : task.action);
    return true;
}

/* Moves the cursor on to just before the next character who may have something due. */
static void pass_the_idle(State *state)
{
    enum {
        BLOCK = 16 /* Compilers compare so many at once. */
    };
    Who who = state->cursor + 1;
    uint32_t next = (state->tick < LATEST_WAKE ? (uint32_t)state->tick : LATEST_WAKE) + 1;
    const uint32_t *wakes = state->wakes.items;
    for (; who + BLOCK <= state->wakes.count; who += BLOCK) {
        uint32_t borrows = 0;
        const uint32_t *at = wakes + who;
        for (size_t i = 0; i < BLOCK / 4; i++)
            borrows |=
                (at[i] - next) | (at[i + 4] - next) | (at[i + 8] - next) | (at[i + 12] - next);
        if (borrows > LATEST_WAKE)
            break;
    }
    while (who < state->wakes.count && wakes[who] >= next)
        who++;
    state->cursor = (who < state->wakes.count ? who : state->cast.count) - 1;
}

/* Completes what is due of the next character who has any. */
static bool complete_next(World *world)
{
    State *state = &world->state;
    while (state->busy_count > 0 || world->story->has_routines) {
        if (state->busy_count == 0)
            pass_the_idle(state);
        if (state->cursor + 1 >= state->cast.count)
            break;
        Who who = ++state->cursor;
        bool had_cards = who < state->wakes.count && state->wakes.items[who] <= state->tick &&
                         tr_complete_routine_cards(world, who);
        if (complete_task(world, who) || had_cards)
            return true;
    }
    return false;
}

static bool run_next_process(World *world)
{
    while (world->state.cursor < world->story->processes.count) {
        const Node *process = world->story->processes.items[world->state.cursor++];
        if (world->state.tick % process->process.every != 0 || process->broken)
            continue;
        tr_begin_work(world, 0);
        world->eval.stream = &world->state.streams.items[world->state.cursor - 1];
        bool holds = tr_holds(&world->eval, process->when);
        if (!tr_faulted(world, process, process->element) && holds)
            tr_run_effects(world, process, process->effects);
        tr_end_work(world, process);
        return true;
    }
    return false;
}

static void enter_phase(World *world, Phase phase)
{
    world->state.phase = phase;
    world->state.cursor = world->state.pass = 0;
}

static void step_modules(World *world)
{
    if (!tr_step_modules(world))
        enter_phase(world, PHASE_TURNS);
}

static inline void count_step(World *world)
{
    world->turn.steps++;
    world->turn.faults_in_step = 0;
    world->turn.forced_node = NULL;
}

/* Whose turn comes next, if it may be a plain one. Otherwise none. */
static const Character *next_if_plain(const World *world)
{
    const State *state = &world->state;
    bool is_plain = world->turn.stage == STAGE_BETWEEN_TURNS && state->turns_left == 0 &&
                    !state->next_layer && state->cursor + 1 < state->cast.count &&
                    !world->turn.cued && tr_uses_batches(world) &&
                    world->turn.last_step - world->turn.steps > LONGEST_DESCENT + 1;
    return &state->cast.items[is_plain ? state->cursor + 1 : 0];
}

static void take_plain_turns(World *world)
{
    WalkResult result;
    if (tr_take_plain_turns(world, &result)) {
        end_walk_step(world, result);
        tr_end_work(world, world->turn.occasion.node);
    }
}

/* Takes one step or more. False if the tick has no more turns. */
static bool take_turns(World *world)
{
    for (;;) {
        const Character *next = next_if_plain(world);
        if (tr_has_plain_turn(next))
            take_plain_turns(world);
        else if (tr_may_have_plain_wait(next))
            tr_take_plain_waits(world);
        else if (world->turn.stage != STAGE_BETWEEN_TURNS || start_turn(world))
            step_turn(world);
        else
            return false;
        if (world->turn.steps + 1 >= world->turn.last_step || world->eval.halted ||
            world->state.waiting_for || world->memory.failed)
            return true;
        count_step(world);
    }
}

/* Takes one step or more, and leaves the last to be counted. False if that is the end of the tick.
 */
static bool step(World *world)
{
    if (world->state.current_stack) {
        tr_step_flow(world);
        return true;
    }
    if (world->state.phase == PHASE_BETWEEN_TICKS) {
        /* Only here does no event or turn hold a text, and however the run is cut into steps. */
        tr_sweep_texts(&world->state);
        world->state.tick++;
        tr_tidy_scenes(world);
        enter_phase(world, PHASE_COMPLETIONS);
        if (world->state.tick == 1 && world->story->start && !world->state.omits_start) {
            tr_open_story(world);
            return true;
        }
    }
    if (world->state.phase == PHASE_COMPLETIONS) {
        if (complete_next(world) || tr_complete_next_scene_card(world))
            return true;
        enter_phase(world, PHASE_PROCESSES);
    }
    if (world->state.phase == PHASE_PROCESSES) {
        if (run_next_process(world))
            return true;

        enter_phase(world, world->story->used_modules[0] ? PHASE_MODULES : PHASE_TURNS);
    }
    if (world->state.phase == PHASE_MODULES) {
        step_modules(world);
        return true;
    }
    if (world->state.phase == PHASE_TURNS) {
        if (take_turns(world))
            return true;
        enter_phase(world, PHASE_SCENES);
    }
    if (world->state.phase == PHASE_SETUP)
        run_setup(world);
    else if (!world->state.outcome && tr_give_next_scene_a_turn(world))
        return true;
    enter_phase(world, PHASE_BETWEEN_TICKS);
    return false;
}

static bool is_waiting(World *world)
{
    const Offer *offer =
        world->state.waiting_for ? tr_offer_of(world, world->state.waiting_for) : NULL;
    if (!offer || offer->state != OFFER_OPEN)
        world->state.waiting_for = 0;
    return world->state.waiting_for != 0;
}

void tr_finish_turn(World *world)
{
    world->turn.last_step = UINT64_MAX;
    while (world->turn.stage != STAGE_BETWEEN_TURNS && !world->state.outcome &&
           !world->memory.failed) {
        step_turn(world);
        count_step(world);
    }
}

void tr_finish_modules(World *world)
{
    while (world->state.phase == PHASE_MODULES && !world->memory.failed) {
        step_modules(world);
        count_step(world);
    }
}

static TroupeStatus run(World *world)
{
    for (bool in_tick = true;; count_step(world)) {
        if (world->memory.failed)
            return TROUPE_STATUS_OUT_OF_MEMORY;
        if (world->state.outcome)
            return TROUPE_STATUS_FINISHED;
        if (!in_tick)
            return TROUPE_STATUS_TICK_DONE;
        if (is_waiting(world))
            return TROUPE_STATUS_WAITING;
        if (world->turn.steps >= world->turn.last_step)
            return TROUPE_STATUS_PAUSED;
        in_tick = step(world);
    }
}

TroupeStatus troupe_world_run(TroupeWorld *world, uint32_t budget)
{
    if (RARELY(world->recorder))
        tr_record_before_run(world);
    else
        tr_clear_events(world);
    /* Everyone's routines begin in the first tick, which has many times the events of any other. */
    if (world->story->has_routines && world->state.tick == 1 &&
        world->state.phase == PHASE_BETWEEN_TICKS)
        tr_shrink_output(world);
    if (world->turn.stage != STAGE_WALK)
        tr_arena_reset(&world->scratch.walk_reasons);
    world->turn.last_step = budget == TROUPE_NO_BUDGET ? UINT64_MAX : world->turn.steps + budget;
    TroupeStatus status = run(world);
    world->out.events_of_run = world->out.events.count;
    if (RARELY(world->recorder))
        tr_record_after_run(world, status);
    return status;
}

TroupeStatus troupe_world_take_step(TroupeWorld *world)
{
    TroupeStatus status = troupe_world_run(world, 1);
    tr_finish_modules(world);
    while (world->turn.is_thinking && !world->memory.failed) {
        world->turn.last_step = UINT64_MAX;
        tr_step_flow(world);
        count_step(world);
    }
    world->out.events_of_run = world->out.events.count;
    return world->memory.failed ? TROUPE_STATUS_OUT_OF_MEMORY : status;
}
