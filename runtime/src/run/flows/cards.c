#include "run/flows/cards.h"

#include "run/choices/candidates.h"
#include "run/flows/guide.h"
#include "run/flows/looks.h"
#include "run/flows/routines.h"
#include "run/flows/scenes.h"
#include "run/flows/turns.h"
#include "run/legs.h"
#include "run/lines.h"
#include "run/moves/moves.h"
#include "run/perform.h"
#include "run/records.h"
#include "run/referee.h"
#include "run/report.h"

static Who shown_target(const FlowRun *run)
{
    return run->card->extras->movement ? run->goal : run->aim;
}

TroupeEvent *tr_report_card(World *world, uint32_t stack, const FlowRun *run, TroupeEventKind how,
                            Cause cause)
{
    TroupeEvent *event = run->card == &world->story->summons
                             ? NULL
                             : tr_report_end(world, how, run->card, run->self, shown_target(run),
                                             run->progress.token, cause);
    if (event)
        event->layer = (uint8_t)tr_layer_of(stack);
    return event;
}

static inline void describe_action(World *world, uint32_t stack, const FlowRun *run,
                                   TroupeEvent *event, TroupeCause cause)
{
    if (!event)
        return;
    event->cause = (uint8_t)cause;
    event->layer = (uint8_t)tr_layer_of(stack);
    if (run->card->extras->movement)
        tr_describe_move(world, run, event);
}

/* Gives the game a new token for a wait that starts over. The card's scope is entered. */
static NEVER_INLINE void announce_again(World *world, uint32_t stack, FlowRun *run,
                                        TroupeCause cause)
{
    const Node *card = run->card;
    if (card->extras->movement)
        run->progress.length = tr_duration_of_move(world, run);
    else if (card->action.takes_game)
        run->progress.length = tr_duration_of(world, card);
    run->progress.token = tr_new_token(&world->state, tr_owner_of(stack));
    TroupeEvent *event = tr_event(world, TROUPE_EVENT_ACTION, card, run->self, run->aim);
    if (!event)
        return;
    double values[TROUPE_MAX_PARAMETERS];
    for (uint32_t i = 0; i < card->parameter_count; i++)
        values[i] = tr_parameter(&world->eval, tr_label_of(&card->parameters[i]));
    tr_describe(world, event, card, values, ALL_BOUND);
    event->token = run->progress.token;
    event->waits_for_game = run->progress.length == AS_LONG_AS_THE_GAME_SAYS;
    describe_action(world, stack, run, event, cause);
}

/* ---- Ending ---- */

/* Stops the scene that the innermost card of a routine runs, and the character's lasting action if
 * that came of the card's tree, or the routine is about to go on in its place. */
static void release_owner(World *world, uint32_t stack, Cause cause)
{
    FlowStack *calls = tr_stack_at(world, stack);
    uint32_t scene = calls->scene;
    calls->scene = 0;
    if (scene)
        tr_stop_stack(world, scene, ENDING_STOPPED, cause);
    const Character *owner = &world->state.cast.items[tr_owner_of(stack)];
    if (owner->task.count > 0 && tr_is_main(stack) && !tr_stands_still(owner) &&
        (world->turn.stage == STAGE_LOOK || tr_run_at(world, calls->inner)->card->extras->tree)) {
        tr_become(world, tr_owner_of(stack));
        tr_cut_task_short(world, cause);
    }
}

/* Of the innermost run. */
static NEVER_INLINE void let_go(World *world, uint32_t stack, Cause cause)
{
    uint32_t index = tr_stack_at(world, stack)->inner;
    if (stack & OF_ROUTINES)
        release_owner(world, stack, cause);
    if (tr_pause_of(&world->state, index)) {
        Pause pause = tr_take_pause(world, stack, index);
        tr_cut_line_short(world, tr_run_at(world, index)->card, &pause, cause.kind);
    }
}

static ALWAYS_INLINE bool holds_anything(const World *world, uint32_t stack)
{
    const FlowStack *calls = tr_stack_at(world, stack);
    return calls->scene || world->state.pauses.count > calls->inner ||
           world->state.cast.items[tr_owner_of(stack)].task.count > 0;
}

static ALWAYS_INLINE void leave_waiting(World *world, uint32_t stack, FlowRun *run, Leg leg,
                                        bool has_failed)
{
    run->progress = (Progress){.begun = run->progress.begun,
                               .leg = (uint8_t)leg,
                               .has_failed = has_failed,
                               .suspends = run->progress.suspends,
                               .retries = run->progress.retries};
    tr_end_lull(world, tr_owner_of(stack));
    if (world->state.cast.items[tr_owner_of(stack)].is_held)
        tr_note_busy(world, stack);
}

static void stop_waiting(World *world, uint32_t stack, uint32_t index, bool has_failed, Cause cause)
{
    FlowRun *run = tr_run_at(world, index);
    if (run->callee)
        tr_cut_inside(world, stack, index, ENDING_STOPPED, tr_from_outer(run, cause));
    if (RARELY(holds_anything(world, stack)))
        let_go(world, stack, tr_from_outer(run, cause));
    if (has_failed || run->progress.token)
        tr_report_card(world, stack, run, has_failed ? TROUPE_EVENT_FAIL : TROUPE_EVENT_DONE,
                       cause);
    Leg leg = has_failed ? LEG_FAILED : LEG_DONE;
    bool has_more = has_failed ? run->card->extras->failed : run->card->action.done;
    leave_waiting(world, stack, run, has_more || world->eval.halted ? leg : LEG_OVER, has_failed);
}

void tr_cut_card_short(World *world, uint32_t stack, Cause cause)
{
    FlowRun *run = tr_innermost(world, stack);
    let_go(world, stack, cause.kind == TROUPE_CAUSE_MEANWHILE ? tr_from_outer(run, cause) : cause);
    bool is_under_way = run->progress.leg <= LEG_DURING;
    if (is_under_way && run->progress.token)
        tr_report_card(world, stack, run, TROUPE_EVENT_CUT, cause);
    leave_waiting(world, stack, run, LEG_OVER, true);
    if (is_under_way && run->card->extras->failed) {
        tr_enter_card(world, stack, run);
        tr_run_failed_effects(world, run->card);
    }
}

/* ---- Calling ---- */

/* False if self does not have the routine under way on this stack, unless it is suspended. */
static bool restart(World *world, uint32_t stack, const Node *flow, const Cast *cast)
{
    uint32_t twin = tr_find_routine(world, tr_first_active_run(&world->state, stack), flow);
    if (!twin)
        return false;
    Cause cause = {TROUPE_CAUSE_RESTART, flow};
    Surroundings surroundings = tr_put_surroundings_by(world);
    tr_cut_inside(world, stack, twin, ENDING_STOPPED, cause);
    tr_cut_card_short(world, stack, cause);
    tr_take_surroundings_back(world, surroundings);
    tr_replace_flow(world, stack, flow, cast);
    return true;
}

void tr_go_on_to_flow(World *world, uint32_t stack, const Node *flow, const Cast *cast)
{
    if (!restart(world, stack, flow, cast))
        tr_replace_flow(world, stack, flow, cast);
}

/* False if that has failed the card, which then has more to do. */
static NEVER_INLINE bool call(World *world, uint32_t stack, uint32_t index)
{
    const Node *card = tr_run_at(world, index)->card;
    const Node *flow = card->extras->runs;
    Who owner = tr_owner_of(stack);
    Cast cast;
    cast.given = cast.trusted = 0;
    cast.own = stack;
    bool is_cast = tr_cast(world, flow, card->extras->withs, &cast);
    if (is_cast && owner && flow->tag == TAG_SCENE) {
        uint32_t scene = tr_begin_scene(world, flow, &cast, owner, stack);
        if (scene)
            tr_hand_turn_to(world, scene);
        return true;
    }
    if (is_cast && restart(world, stack, flow, &cast))
        return true;
    if (is_cast && tr_has_room_for_call(world, stack, card)) {
        tr_begin_flow(world, stack, flow, &cast);
        return true;
    }
    stop_waiting(world, stack, index, true, (Cause){TROUPE_CAUSE_INNER, flow});
    return false;
}

static NEVER_INLINE void refuse_tree(World *world, uint32_t stack, uint32_t index)
{
    TroupeEvent *event =
        tr_event(world, TROUPE_EVENT_FAULT, tr_run_at(world, index)->card, world->eval.self, 0);
    if (event)
        tr_set_message(
            world, event,
            N_("A layer or a scene cannot hand its character to a decision tree. Run the "
               "tree from the character's own routine."));
    stop_waiting(world, stack, index, true, (Cause){TROUPE_CAUSE_INNER});
}

/* ---- Legs ---- */

/* One who is there already is done at once, but not if the next look would end the card: otherwise
 * nothing could interrupt a chase that keeps catching up. */
static void begin_moving(World *world, uint32_t stack, uint32_t index)
{
    FlowRun *run = tr_run_at(world, index);
    TroupeCause result = tr_take_step(world, run, 0);
    if (result != TROUPE_CAUSE_ONWARD &&
        (result != TROUPE_CAUSE_NONE || !tr_would_be_interrupted(world, run)))
        stop_waiting(world, stack, index, result != TROUPE_CAUSE_NONE, (Cause){result});
}

/* True if it has called a flow, after which the run may be gone. */
static bool start_waiting(World *world, uint32_t stack, uint32_t index)
{
    FlowRun *run = tr_run_at(world, index);
    Progress *progress = &run->progress;
    const Node *card = run->card;
    const Extras *extras = card->extras;
    if (progress->is_halted && !progress->token)
        announce_again(world, stack, run, TROUPE_CAUSE_RESUMED);
    progress->is_halted = false;
    if (!progress->token) {
        progress->leg = card->action.done ? LEG_DONE : LEG_OVER;
        return false;
    }
    progress->leg = LEG_WAITING;
    progress->due = tr_due_of(world, progress);
    tr_note_due(world, stack, progress->due);
    if (extras->runs)
        return call(world, stack, index);
    Cause cause = {TROUPE_CAUSE_UNTIL};
    if (extras->tree && !tr_is_main(stack))
        refuse_tree(world, stack, index);
    else if (progress->length > 0 || extras->tree)
        tr_note_busy(world, stack);
    else if (extras->until && tr_node_holds_because(world, card, extras->until, &cause))
        stop_waiting(world, stack, index, false, cause);
    else if (extras->movement)
        begin_moving(world, stack, index);
    if (progress->is_resting)
        tr_note_due(world, stack, progress->due);
    return false;
}

static bool has_legs_left(const FlowRun *run)
{
    return run->progress.leg != LEG_WAITING && run->progress.leg < LEG_OVER;
}

static void play(World *world, uint32_t stack, uint32_t index, bool is_entered)
{
    for (;; is_entered = false) {
        FlowRun *run = tr_run_at(world, index);
        Leg leg = run->progress.leg;
        if (!has_legs_left(run) || world->eval.halted)
            return;
        bool has_effects = tr_effects_of(run->card, leg) != NULL;
        if (!is_entered && (leg == LEG_ACTION || has_effects))
            tr_enter_card(world, stack, run);
        EffectsResult result = EFFECTS_RAN;
        if (has_effects || run->card->extras->is_checked) {
            Pause pause = tr_take_pause(world, stack, index);
            result = tr_run_leg(world, run->card, leg, &pause);
            if (result == EFFECTS_PAUSED) {
                tr_keep_pause(world, stack, index, pause);
                return;
            }
        }
        if (result != EFFECTS_RAN && leg != LEG_FAILED)
            stop_waiting(world, stack, index, true, tr_cause_of(world, result));
        else if (leg != LEG_ACTION)
            run->progress.leg = leg == LEG_DURING ? LEG_WAITING : LEG_OVER;
        else if (!world->eval.halted && start_waiting(world, stack, index))
            return;
    }
}

void tr_play_card(World *world, uint32_t stack, uint32_t run)
{
    play(world, stack, run, false);
}

void tr_resume_card(World *world, uint32_t stack)
{
    uint32_t index = tr_stack_at(world, stack)->inner;
    tr_enter_card(world, stack, tr_run_at(world, index));
    if (!start_waiting(world, stack, index))
        play(world, stack, index, false);
}

void tr_end_card(World *world, uint32_t stack, uint32_t run, bool has_failed, Cause cause)
{
    stop_waiting(world, stack, run, has_failed, cause);
    if (has_legs_left(tr_run_at(world, run)))
        play(world, stack, run, false);
}

/* For a card that has rested at a point of its route, or that the game has taken to one. False if
 * that is the end of the route. */
static bool go_onward(World *world, uint32_t stack, FlowRun *run)
{
    Progress *progress = &run->progress;
    bool has_rested = progress->is_resting;
    progress->is_resting = false;
    if (!has_rested && !tr_pass_point(world, run, 0))
        return false;
    if (!has_rested) {
        tr_report_card(world, stack, run, TROUPE_EVENT_DONE, (Cause){TROUPE_CAUSE_ONWARD});
        progress->token = 0;
    }
    if (progress->is_resting)
        return true;
    tr_enter_card(world, stack, run);
    if (!progress->token)
        announce_again(world, stack, run, TROUPE_CAUSE_ONWARD);
    progress->due = tr_due_of(world, progress);
    return true;
}

void tr_complete_card(World *world, uint32_t stack, uint32_t index)
{
    FlowRun *run = tr_run_at(world, index);
    const Progress *progress = &run->progress;
    bool moves = run->card->extras->movement != NULL;
    if (!progress->has_failed && moves && go_onward(world, stack, run))
        return;
    /* Loading and removal fail a card by making it due at once. */
    TroupeCause cause = !progress->has_failed ? TROUPE_CAUSE_NONE
                        : progress->due > 0   ? TROUPE_CAUSE_GAME
                        : moves && !run->goal ? TROUPE_CAUSE_NO_GOAL
                                              : TROUPE_CAUSE_OUTSIDE;
    tr_end_card(world, stack, index, progress->has_failed, (Cause){cause});
}

static NEVER_INLINE const Node *consult_referee(World *world, const Node *card)
{
    const Candidate *candidate = &world->turn.candidate;
    Who target = world->eval.target;
    world->eval.target = card->action.target ? candidate->target : target;
    Who aim = world->eval.target;
    bool is_replaced = world->story->referee->replace(world);
    card = tr_guide_of(card) ? tr_guide_of(card)->card_for(card->extras->flow, candidate->action)
                             : candidate->action;
    tr_enter_level(world, candidate, LEVEL_ACTION);
    world->eval.target = is_replaced ? aim : target;
    if (is_replaced && card->extras->by)
        tr_take_actor(world, card, card->extras->by);
    return card;
}

/* Gives the card that is to be performed, with its actor as self. */
static inline const Node *play_prelude(World *world, const Node *card)
{
    if (card->extras->by)
        tr_take_actor(world, card, card->extras->by);
    return tr_is_refereed(world, card) ? consult_referee(world, card) : card;
}

void tr_perform_card(World *world, uint32_t stack, uint16_t retries)
{
    const Candidate *candidate = &world->turn.candidate;
    const Node *card = candidate->action;
    const Extras *extras = card->extras;
    uint32_t index = tr_stack_at(world, stack)->inner;
    FlowRun *run = tr_run_at(world, index);
    tr_enter_level(world, candidate, LEVEL_ACTION);
    world->eval.target = run->target;
    world->eval.elapsed = 0;
    if (extras->has_prelude) {
        card = play_prelude(world, card);
        extras = card->extras;
    }
    run->card = card;
    run->self = world->eval.self;
    run->aim = card->action.target ? candidate->target : world->eval.target;
    run->target = extras->flow->tag == TAG_ROUTINE ? run->aim : world->eval.target;
    run->goal = 0;
    world->eval.target = run->aim;
    List *scope = card->parameter_count > 0 ? tr_make_scope(world, index) : NULL;
    if (scope) {
        tr_list_clear(&world->state, scope);
        *scope = tr_new_record(world, "", 0, candidate->base);
    }
    run->progress =
        (Progress){.begun = tr_now(&world->state), tr_duration_of(world, card), .retries = retries};
    if (extras->movement)
        tr_aim_move(world, run);
    if (run->progress.length > 0 || extras->runs || extras->until || extras->tree ||
        extras->movement)
        run->progress.token = tr_new_token(&world->state, tr_owner_of(stack));
    describe_action(world, stack, run, tr_begin_action(world, card, &run->progress),
                    retries ? TROUPE_CAUSE_RETRY : TROUPE_CAUSE_NONE);
    if (world->memory.failed)
        return;
    bool is_bare = !card->effects && !extras->is_checked && !world->eval.halted;
    if (!is_bare || (!start_waiting(world, stack, index) && has_legs_left(tr_run_at(world, index))))
        play(world, stack, index, !is_bare);
}

void tr_try_out_card(World *trial, uint64_t stream)
{
    const Node *card = trial->turn.candidate.action;
    if (!card)
        return;
    trial->eval.stream = &stream;
    trial->eval.elapsed = 0;
    tr_enter_level(trial, &trial->turn.candidate, LEVEL_ACTION);
    tr_begin_action(trial, card, &(Progress){.length = tr_duration_of(trial, card)});
    tr_run_leg(trial, card, LEG_ACTION, NULL);
    tr_become(trial, 0);
}
