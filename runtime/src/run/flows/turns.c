#include "run/flows/turns.h"

#include "run/choices/candidates.h"
#include "run/choices/player.h"
#include "run/choices/walk.h"
#include "run/flows/cards.h"
#include "run/flows/guide.h"
#include "run/flows/routines.h"
#include "run/run.h"

/* What a card counts for toward a turn's limit of work. */
enum {
    CARD_WORK = 20
};

/* ---- Choosing the next card ---- */

/* Whether a card that an opener lay on waits for the routine which that had started anew. */
static bool awaits_routine(const FlowRun *run)
{
    return tr_is_waiting(run) && !run->progress.is_halted && tr_runs_routine(run->card);
}

static NEVER_INLINE void end_flow(World *world, uint32_t stack, bool has_failed, Cause cause)
{
    const FlowRun *run = tr_innermost(world, stack);
    const Node *flow = tr_flow_of(run);
    if (has_failed && flow && flow->extras->adviser && flow->extras->adviser->back_up(world, stack))
        return;
    uint32_t caller = run->caller == tr_held_run(&world->state, stack) ? 0 : run->caller;
    /* Those that it has suspended in this very tick have had their look. */
    bool needs_look = run->progress.suspends && run->progress.begun != tr_now(&world->state);
    tr_end_flow(world, stack, has_failed ? ENDING_FAILED : ENDING_DONE, cause);
    if (caller && (flow || awaits_routine(tr_run_at(world, caller)))) {
        flow = flow ? flow : tr_run_at(world, caller)->card->extras->runs;
        tr_end_card(world, stack, caller, has_failed,
                    has_failed ? (Cause){TROUPE_CAUSE_INNER, flow} : (Cause){0});
    } else if (caller && needs_look) {
        world->turn.has_looked = false;
    }
}

static NEVER_INLINE void stall(World *world, uint32_t stack)
{
    const FlowRun *run = tr_innermost(world, stack);
    TroupeEvent *event =
        run->progress.has_failed || tr_is_of_routine(run->card)
            ? NULL
            : tr_event(world, TROUPE_EVENT_STALL, run->card, run->self, run->target);
    if (event)
        tr_set_message(world, event,
                       N_("Nothing can follow “%s”, so the scene breaks off. Add a link that is "
                          "always possible, or a fallback."),
                       tr_title_of(world, run->card));
    end_flow(world, stack, true, (Cause){TROUPE_CAUSE_DEAD_END, run->card});
}

static void set_occasion(World *world, const FlowRun *run)
{
    world->turn.occasion = (Occasion){OCCASION_SCENE, run->card, run->target};
}

bool tr_find_next(World *world, const FlowRun *run, Way way)
{
    set_occasion(world, run);
    world->turn.way = way;
    WalkResult result = tr_walk_at_once(world);
    world->turn.way = WAY_DONE;
    return result == WALK_FOUND;
}

static NEVER_INLINE PlayerResult ask_player(World *world, Scene *scene)
{
    const Offer *offer = tr_offer_of(world, world->eval.self);
    if (offer && offer->state != OFFER_CLOSED && offer->token != scene->menu)
        return PLAYER_THINKS;
    set_occasion(world, tr_run_at(world, scene->calls.inner));
    PlayerResult result = tr_consult_player(world);
    offer = tr_offer_of(world, world->eval.self);
    scene->menu = offer && result == PLAYER_THINKS ? offer->token : 0;
    if (result == PLAYER_THINKS && world->host.waits_for_players)
        world->state.waiting_for = world->eval.self;
    return result;
}

static NEVER_INLINE void go_on_to_flow(World *world, uint32_t stack, const Node *flow)
{
    const Frame *last = &world->turn.frames.items[world->turn.frames.count - 1];
    Cast cast = {.own = stack};
    if (tr_cast(world, flow, tr_link_extras(last->node, &last->node->links[last->picked]).withs,
                &cast))
        tr_go_on_to_flow(world, stack, flow, &cast);
    else if (!world->eval.halted)
        stall(world, stack);
}

static inline bool was_performed(World *world, uint32_t stack, const Node *node)
{
    uint64_t when = world->turn.performed.items[node->index];
    return node->tag != TAG_DECISION && when > world->turn.since &&
           when > *tr_called_at(world, stack);
}

static void follow(World *world, uint32_t stack, uint16_t retries)
{
    const Node *stop = world->turn.candidate.stop;
    world->turn.performed.items[tr_next_node(world)->index] = ++world->turn.performances;
    tr_count_decisions(world, 1);
    if (!tr_spend(&world->eval, CARD_WORK))
        return;
    if (!stop) {
        tr_perform_card(world, stack, retries);
    } else if (tr_is_flow(stop)) {
        go_on_to_flow(world, stack, stop);
    } else {
        world->state.times.items[stop->index]++;
        tr_innermost(world, stack)->card = stop;
        tr_innermost(world, stack)->progress =
            (Progress){.begun = tr_now(&world->state), .leg = LEG_OVER};
    }
}

void tr_follow_candidate(World *world, uint32_t stack)
{
    follow(world, stack, 0);
}

/* False if there is nobody to ask. */
static NEVER_INLINE bool start_asking(World *world, FlowRun *run)
{
    if (!tr_take_actor(world, run->card, run->card->extras->asks))
        return false;
    run->self = world->eval.self;
    run->target = world->eval.target;
    run->progress.leg = LEG_ASKING;
    return true;
}

/* Makes the run's own card the candidate, if it is possible. */
static NEVER_INLINE bool find_again(World *world, uint32_t stack, const FlowRun *run)
{
    tr_enter_run(world, stack, run);
    set_occasion(world, run);
    tr_start_walk(world);
    return tr_best_weight(world, run->card) > 0 &&
           tr_pick_candidate(world, run->card, PICK_WEIGHTED, 0);
}

/* False if that is the end of the turn. */
static bool choose(World *world, uint32_t stack)
{
    FlowRun *run = tr_innermost(world, stack);
    const Extras *extras = run->card->extras;
    Way way = run->progress.has_failed ? WAY_FAILED : WAY_DONE;
    if (way == WAY_FAILED && run->progress.retries < extras->retries) {
        if (was_performed(world, stack, run->card))
            return false;
        if (find_again(world, stack, run)) {
            follow(world, stack, run->progress.retries + 1);
            return true;
        }
    }
    if (run->card->tag == TAG_ACTION && !(extras->ways >> way & 1)) {
        if (RARELY(extras->guide))
            return extras->guide->go_on(world, stack);
        end_flow(world, stack, run->progress.has_failed, (Cause){0});
        return true;
    }
    tr_enter_run(world, stack, run);
    bool asks = way == WAY_DONE && extras->asks;
    PlayerResult result = PLAYER_HAS_NO_OPTION;
    if (!asks || (run->progress.leg == LEG_ASKING && run->self) || start_asking(world, run))
        result = asks && tr_self(world)->player  ? ask_player(world, tr_scene_at(world, stack))
                 : tr_find_next(world, run, way) ? PLAYER_ACTS
                                                 : PLAYER_HAS_NO_OPTION;
    if (world->eval.halted || result == PLAYER_THINKS ||
        (result == PLAYER_ACTS && was_performed(world, stack, tr_next_node(world))))
        return false;
    (result == PLAYER_ACTS ? tr_follow_candidate : stall)(world, stack);
    return true;
}

/* The preview has asked for the run's card, whatever is against it. */
static NEVER_INLINE void play_cued_card(World *world, uint32_t stack)
{
    FlowRun *run = tr_innermost(world, stack);
    run->progress.leg = LEG_OVER;
    world->turn.lenient = true;
    bool found = find_again(world, stack, run);
    world->turn.lenient = false;
    (found ? tr_follow_candidate : stall)(world, stack);
}

/* Goes on with an innermost card that is ready. False if that is the end of the turn. */
static bool advance(World *world, uint32_t stack)
{
    const FlowRun *run = tr_innermost(world, stack);
    if (run->progress.leg == LEG_CUED)
        play_cued_card(world, stack);
    else if (run->progress.leg >= LEG_OVER)
        return choose(world, stack);
    else if (run->progress.leg == LEG_WAITING)
        tr_resume_card(world, stack);
    else
        tr_play_card(world, stack, tr_stack_at(world, stack)->inner);
    return true;
}

/* ---- Turns ---- */

void tr_hand_turn_to(World *world, uint32_t scene)
{
    world->state.current_stack = scene;
    world->turn.stage = STAGE_FLOW;
    world->turn.has_looked = false;
}

void tr_begin_flow_turn(World *world, uint32_t stack)
{
    tr_hand_turn_to(world, stack);
    world->turn.since = world->turn.performances;
    world->eval.work = 0;
}

/* A flow that has done too much work fails. A scene's stream is not left in use. */
static inline void end_work(World *world, uint32_t stack, const Node *card)
{
    if (world->eval.halted && !world->state.outcome) {
        tr_end_work(world, card);
        tr_stop_stack(world, stack, ENDING_FAILED, (Cause){TROUPE_CAUSE_OUTSIDE});
    }
    tr_become(world, world->eval.self);
}

static ALWAYS_INLINE bool can_go_on(const World *world, uint32_t stack)
{
    const Character *owner = &world->state.cast.items[tr_owner_of(stack)];
    if (tr_is_main(stack) && (tr_stands_still(owner) || owner->task.count > 0))
        return false;
    return tr_is_ready(world, stack) ||
           (!world->turn.has_looked && tr_stack_at(world, stack)->inner);
}

/* A scene that ends in its first turn hands that back to the routine which has run it. */
static uint32_t stack_to_go_on_with(World *world, uint32_t stack)
{
    const Scene *scene = stack & OF_ROUTINES ? NULL : tr_scene_at(world, stack);
    bool hands_back = scene && scene->caller && !scene->calls.inner &&
                      world->state.phase == PHASE_TURNS && world->state.cursor == scene->runner;
    return hands_back ? scene->caller : stack;
}

static ALWAYS_INLINE void end_step(World *world, uint32_t stack, const Node *card, bool goes_on)
{
    end_work(world, stack, card);
    if (world->state.current_stack && world->state.current_stack != stack)
        return;
    stack = stack_to_go_on_with(world, stack);
    bool is_over = !goes_on || world->state.outcome || !can_go_on(world, stack);
    world->turn.stage = is_over ? STAGE_BETWEEN_TURNS : STAGE_FLOW;
    world->state.current_stack = is_over && !world->state.waiting_for ? 0 : stack;
}

static NEVER_INLINE bool is_broken_in_on(World *world, uint32_t stack)
{
    FOR_MODULES (module, world->story)
        if (module->break_in && module->break_in(world, stack))
            return true;
    return false;
}

void tr_step_flow(World *world)
{
    uint32_t stack = world->state.current_stack;
    if (world->turn.stage != STAGE_FLOW) {
        tr_begin_flow_turn(world, stack);
        world->turn.has_looked = tr_is_ready(world, stack);
    }
    const Node *card = tr_innermost(world, stack)->card;
    if (!(stack & OF_ROUTINES) && world->story->used_modules[0] && is_broken_in_on(world, stack)) {
        end_step(world, stack, card, true);
        return;
    }
    bool has_looked = world->turn.has_looked;
    world->turn.has_looked = true;
    bool is_ready = has_looked ? tr_is_ready(world, stack) : tr_look(world, stack) == LOOK_READY;
    end_step(world, stack, card, !is_ready || advance(world, stack));
}

bool tr_look_first(World *world, Look (*look)(World *world, uint32_t stack))
{
    uint32_t stack = tr_routines_of(world->eval.self, 0);
    const Node *card = tr_innermost(world, stack)->card;
    world->turn.stage = STAGE_LOOK;
    world->turn.since = world->turn.performances;
    world->turn.has_looked = true;
    if (look(world, stack) != LOOK_WENT_ON && !world->eval.halted) {
        world->turn.stage = STAGE_BETWEEN_TURNS;
        return false;
    }
    end_step(world, stack, card, true);
    return true;
}

/* While a line is being said, all of them wait. After it, only the callers of its card go ahead, so
 * that one line after another cannot hold them up for ever. */
uint32_t tr_find_due_run(const World *world, uint32_t stack, uint32_t first)
{
    uint32_t speaking = tr_stack_at(world, stack)->speaking;
    if (speaking && tr_pause_of(&world->state, speaking)->token)
        return 0;
    for (uint32_t at = first; at; at = tr_run_at(world, at)->callee) {
        const FlowRun *run = tr_run_at(world, at);
        if (tr_is_waiting(run) && run->progress.due <= (double)world->state.tick &&
            (at != speaking || stack & OF_ROUTINES))
            return at;
        if (at == speaking)
            break;
    }
    return 0;
}

void tr_complete_due_run(World *world, uint32_t stack, uint32_t run)
{
    const Node *card = tr_run_at(world, run)->card;
    world->eval.work = 0;
    tr_complete_card(world, stack, run);
    end_work(world, stack, card);
}

bool tr_complete_next_scene_card(World *world)
{
    while (world->state.pass < world->state.scenes.count) {
        uint32_t stack = ++world->state.pass;
        uint32_t run = tr_find_due_run(world, stack, tr_first_active_run(&world->state, stack));
        if (run) {
            tr_complete_due_run(world, stack, run);
            return true;
        }
    }
    return false;
}

bool tr_give_next_scene_a_turn(World *world)
{
    while (world->state.cursor < world->state.scenes.count) {
        Scene *scene = tr_scene_at(world, ++world->state.cursor);
        if (!scene->calls.inner || scene->latest_turn == world->state.tick)
            continue;
        scene->latest_turn = world->state.tick;
        tr_begin_flow_turn(world, world->state.cursor);
        tr_step_flow(world);
        return true;
    }
    return false;
}
