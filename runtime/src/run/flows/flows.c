#include "run/flows/flows.h"

#include "run/flows/cards.h"
#include "run/flows/guide.h"
#include "run/flows/routines.h"
#include "run/flows/scenes.h"
#include "run/legs.h"
#include "run/lines.h"
#include "run/records.h"
#include "run/report.h"

double *tr_run_input(const World *world, const FlowRun *run, uint32_t index)
{
    return tr_cells(&world->state, tr_run_scope(&world->state, run)) + (size_t)2 * index + 1;
}

List *tr_make_scope(World *world, uint32_t run)
{
    while (world->state.scopes.count <= run)
        if (!VEC_PUSH(&world->memory, world->state.scopes, (List){0}))
            return NULL;
    return &world->state.scopes.items[run];
}

void tr_enter_run(World *world, uint32_t stack, const FlowRun *run)
{
    world->eval.self = run->self;
    world->eval.target = run->target;
    world->eval.elapsed = tr_elapsed(&world->state, &run->progress);
    world->eval.stream = stack & OF_ROUTINES ? &world->state.cast.items[tr_owner_of(stack)].stream
                                             : &tr_scene_at(world, stack)->stream;
    world->eval.bound_count = 0;
    List scope = tr_run_scope(&world->state, run);
    if (scope.count > 0)
        tr_read_bindings(world, scope, 0);
}

void tr_enter_card(World *world, uint32_t stack, const FlowRun *run)
{
    tr_enter_run(world, stack, run);
    world->eval.target = run->aim;
}

void tr_enter_cast(World *world, const Node *flow, const Cast *cast)
{
    uint32_t first = 0;
    while (first < flow->parameter_count && !flow->parameters[first].ranges)
        first++;
    if (flow->tag == TAG_SCENE) {
        world->eval.self = first < flow->parameter_count ? (Who)cast->values[first] : 0;
        world->eval.target = first + 1 < flow->parameter_count ? (Who)cast->values[first + 1] : 0;
    }
    world->eval.bound_count = 0;
    tr_bind_all(&world->eval, flow, cast->values);
}

/* ---- Beginning ---- */

static void free_run(State *state, uint32_t run)
{
    state->runs.items[run] = (FlowRun){.caller = state->free_run};
    if (state->free_run)
        state->runs.items[state->free_run].callee = run;
    state->free_run = run;
}

/* There are about as many runs as characters, so the room for them grows by little at a time. The
 * one after its caller is best, since the two are read together. */
static uint32_t take_run(World *world, uint32_t caller)
{
    State *state = &world->state;
    while (!state->free_run) {
        if (!VEC_RESERVE_SPARINGLY(&world->memory, state->runs, (size_t)state->runs.count + 1))
            return 0;
        free_run(state, state->runs.count++);
    }
    FlowRun *runs = state->runs.items;
    bool is_next_free = caller && caller + 1 < state->runs.count && !runs[caller + 1].card;
    uint32_t run = is_next_free ? caller + 1 : state->free_run;
    *(runs[run].callee ? &runs[runs[run].callee].caller : &state->free_run) = runs[run].caller;
    if (runs[run].caller)
        runs[runs[run].caller].callee = runs[run].callee;
    return run;
}

uint32_t tr_push_run(World *world, uint32_t stack, const Node *card)
{
    const Evaluator *eval = &world->eval;
    List scope = eval->bound_count ? tr_new_record(world, "", 0, eval->bound_count) : (List){0};
    uint32_t run = world->memory.failed ? 0 : take_run(world, tr_stack_at(world, stack)->inner);
    if (!run || (scope.at && !tr_make_scope(world, run)))
        return 0;
    if (scope.at)
        world->state.scopes.items[run] = scope;
    FlowStack *calls = tr_stack_at(world, stack);
    *tr_run_at(world, run) = (FlowRun){{.begun = tr_now(&world->state), .leg = LEG_OVER},
                                       card,
                                       eval->self,
                                       eval->target,
                                       card->extras->flow ? 0 : eval->target,
                                       .caller = calls->inner};
    *(calls->inner ? &tr_run_at(world, calls->inner)->callee : &calls->outer) = run;
    calls->inner = run;
    if (card->extras->flow) {
        calls->depth++;
        *tr_called_at(world, stack) = world->turn.performances;
    }
    (stack & OF_ROUTINES ? tr_note_busy : tr_engage_cast)(world, stack);
    return run;
}

/* The token with which the run's flow was started, unless another has called it. */
static TroupeToken token_of(const World *world, uint32_t stack, const FlowRun *run)
{
    if (!run->caller)
        return stack & OF_ROUTINES ? 0 : tr_scene_at(world, stack)->token;
    const FlowRun *caller = tr_run_at(world, run->caller);
    return tr_flow_of(caller) ? 0 : caller->progress.token;
}

static TroupeEvent *report(World *world, TroupeEventKind kind, uint32_t stack, const FlowRun *run,
                           bool has_token)
{
    const Node *flow = tr_flow_of(run);
    Who who = flow->tag == TAG_ROUTINE ? run->self : tr_scene_at(world, stack)->runner;
    TroupeEvent *event = tr_event(world, kind, flow, who, 0);
    if (event) {
        event->id = flow->id;
        event->token = has_token ? token_of(world, stack, run) : 0;
        event->layer = (uint8_t)tr_layer_of(stack);
    }
    return event;
}

static uint32_t begin(World *world, uint32_t stack, const Node *flow, const Cast *cast,
                      bool has_token)
{
    tr_enter_cast(world, flow, cast);
    const Guide *guide = tr_guide_of(flow);
    uint32_t run = tr_push_run(world, stack, guide ? guide->card_for(flow, NULL) : flow);
    if (!run || guide)
        return run;
    world->state.times.items[flow->index]++;
    if (RARELY(flow->extras->adviser))
        flow->extras->adviser->note_begun(world, run);
    if (flow->tag == TAG_SCENE)
        tr_call_cast_away(world, stack, run);
    tr_describe(world,
                report(world, TROUPE_EVENT_FLOW_BEGIN, stack, tr_run_at(world, run), has_token),
                flow, cast->values, ALL_BOUND);
    return run;
}

uint32_t tr_begin_flow(World *world, uint32_t stack, const Node *flow, const Cast *cast)
{
    return begin(world, stack, flow, cast, true);
}

bool tr_has_room_for_call(World *world, uint32_t stack, const Node *card)
{
    if (tr_stack_at(world, stack)->depth < TROUPE_MAX_CALLS)
        return true;
    TroupeEvent *event = tr_event(world, TROUPE_EVENT_FAULT, card, world->eval.self, 0);
    if (event)
        tr_set_message(
            world, event,
            stack & OF_ROUTINES
                ? N_("Routines run one another deeper than the limit of 64. To go on to a "
                     "routine and not come back, link to it.")
                : N_("Scenes run one another deeper than the limit of 64. To go on to a "
                     "scene and not come back, link to it."));
    return false;
}

uint32_t tr_find_routine(const World *world, uint32_t first, const Node *routine)
{
    uint32_t at = routine->tag == TAG_ROUTINE && !tr_guide_of(routine) ? first : 0;
    while (at && (tr_flow_of(tr_run_at(world, at)) != routine ||
                  tr_run_at(world, at)->self != world->eval.self))
        at = tr_run_at(world, at)->callee;
    return at;
}

/* ---- Ending ---- */

static void report_end(World *world, uint32_t stack, const FlowRun *run, Ending ending, Cause cause)
{
    static const char *const words[] = {"done", "failed", "stopped", "replaced"};
    TroupeEvent *event =
        report(world, TROUPE_EVENT_FLOW_END, stack, run, ending != ENDING_REPLACED);
    if (event) {
        event->text = words[ending];
        tr_give_cause(event, cause);
    }
}

static NEVER_INLINE void leave_scene(World *world, uint32_t stack, const FlowRun *run,
                                     Ending ending)
{
    FOR_MODULES (module, world->story)
        if (module->note_scene_end)
            module->note_scene_end(world, stack, ending == ENDING_DONE, ending == ENDING_REPLACED);
    tr_release_cast(world, stack, run);
    if (run->caller && run->caller == tr_scene_at(world, stack)->held && ending != ENDING_REPLACED)
        tr_release_scene(world, stack);
}

static void drop_run(World *world, uint32_t stack, Ending ending, Cause cause)
{
    FlowStack *calls = tr_stack_at(world, stack);
    FlowRun *run = tr_run_at(world, calls->inner);
    if (tr_flow_of(run)) {
        if (RARELY(tr_guide_of(run->card)))
            tr_guide_of(run->card)->let_go(world, calls->inner);
        else
            report_end(world, stack, run, ending, cause);
        calls->depth--;
    }
    if (!(stack & OF_ROUTINES))
        leave_scene(world, stack, run, ending);
    tr_clear_run_scope(world, calls->inner);
    uint32_t caller = run->caller;
    bool resumes = run->progress.suspends;
    *(caller ? &tr_run_at(world, caller)->callee : &calls->outer) = 0;
    free_run(&world->state, calls->inner);
    calls->inner = caller;
    for (uint32_t at = resumes ? tr_active_base(&world->state, calls) : 0; at;
         at = tr_run_at(world, at)->callee)
        calls->speaking = tr_pause_of(&world->state, at) ? at : calls->speaking;
    (stack & OF_ROUTINES ? tr_note_busy : tr_engage_cast)(world, stack);
}

void tr_replace_flow(World *world, uint32_t stack, const Node *flow, const Cast *cast)
{
    uint64_t since = *tr_called_at(world, stack);
    drop_run(world, stack, ENDING_REPLACED, (Cause){0});
    if (begin(world, stack, flow, cast, false))
        *tr_called_at(world, stack) = since;
}

void tr_end_flow(World *world, uint32_t stack, Ending ending, Cause cause)
{
    const Node *flow = tr_flow_of(tr_innermost(world, stack));
    drop_run(world, stack, ending, cause);
    if (tr_stack_at(world, stack)->inner)
        return;
    if (world->state.current_stack == stack)
        world->state.current_stack = 0;
    if (!(stack & OF_ROUTINES))
        tr_let_runner_go(world, stack, ending == ENDING_DONE, flow);
}

void tr_cut_inside(World *world, uint32_t stack, uint32_t run, Ending ending, Cause cause)
{
    while (tr_stack_at(world, stack)->inner != run) {
        tr_cut_card_short(world, stack, cause);
        tr_end_flow(world, stack, ending, cause);
    }
}

void tr_stop_inside(World *world, uint32_t stack, uint32_t run, Ending ending, Cause cause)
{
    Surroundings surroundings = tr_put_surroundings_by(world);
    tr_cut_inside(world, stack, run, ending, cause);
    tr_take_surroundings_back(world, surroundings);
}

void tr_stop_stack(World *world, uint32_t stack, Ending ending, Cause cause)
{
    tr_stop_inside(world, stack, 0, ending, cause);
}

/* ---- Paced lines ---- */

void tr_keep_pause(World *world, uint32_t stack, uint32_t run, Pause pause)
{
    while (world->state.pauses.count <= run)
        if (!VEC_PUSH(&world->memory, world->state.pauses, (Pause){0}))
            return;
    assert(world->state.pauses.items);
    /* A card that ends during its caller's line, and has one of its own, cuts that short. */
    uint32_t caller = tr_stack_at(world, stack)->speaking;
    if (caller) {
        Pause cut = tr_take_pause(world, stack, caller);
        tr_run_at(world, caller)->progress.leg = LEG_WAITING;
        tr_cut_line_short(world, tr_run_at(world, caller)->card, &cut, TROUPE_CAUSE_INNER);
    }
    world->state.pauses.items[run] = pause;
    tr_stack_at(world, stack)->speaking = run;
}

Pause tr_take_pause(World *world, uint32_t stack, uint32_t run)
{
    Pause *kept = tr_pause_of(&world->state, run);
    if (!kept)
        return (Pause){0};
    Pause pause = *kept;
    *kept = (Pause){0};
    if (tr_stack_at(world, stack)->speaking == run)
        tr_stack_at(world, stack)->speaking = 0;
    return pause;
}
