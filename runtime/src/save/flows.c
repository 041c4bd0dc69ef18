#include "save/flows.h"

#include "run/choices/player.h"
#include "run/flows/guide.h"
#include "run/flows/routines.h"
#include "run/flows/scenes.h"
#include "run/lines.h"
#include "run/moves/moves.h"
#include "run/perform.h"
#include "run/records.h"
#include "run/report.h"
#include "run/run.h"

static void write_run(JsonWriter *writer, uint32_t index, bool is_held)
{
    const FlowRun *run = tr_run_at(writer->world, index);
    const Pause *pause = tr_pause_of(&writer->world->state, index);
    List bound = tr_run_scope(&writer->world->state, run);
    const double *scope = tr_cells(&writer->world->state, bound);
    BEGIN_OBJECT(writer, NULL, SavedRun, .flow = tr_node_id(tr_flow_of(run)), .card = run->card->id,
                 .self = tr_who_id(writer, run->self), .target = tr_who_id(writer, run->target),
                 .aim = tr_who_id(writer, run->aim), .goal = tr_who_id(writer, run->goal),
                 .due = run->progress.due, .token = run->progress.token, .is_held = is_held);
    tr_write_progress(writer, &run->progress);
    tr_write_chain(writer, "parameters", scope, scope + bound.count);
    if (pause)
        tr_write_pause(writer, run->card, pause);
    tr_json_end(writer);
}

void tr_write_runs(JsonWriter *writer, uint32_t stack)
{
    tr_json_open(writer, "runs");
    FOR_RUNS(at, &writer->world->state, stack)
    write_run(writer, at, at == tr_held_run(&writer->world->state, stack));
}

void tr_write_scenes(JsonWriter *writer)
{
    const World *world = writer->world;
    for (uint32_t stack = 1; stack <= world->state.scenes.count; stack++) {
        const Scene *scene = tr_scene_at(world, stack);
        if (!scene->calls.inner)
            continue;
        BEGIN_RECORD(writer, SavedScenes, .token = scene->token,
                     .runner = tr_who_id(writer, scene->runner), .by_card = scene->caller != 0,
                     .layer = tr_layer_id(world, scene->caller), .random = scene->stream,
                     .menu = scene->menu, .latest_turn = (double)scene->latest_turn,
                     .is_current = world->state.current_stack == stack);
        tr_write_runs(writer, stack);
        tr_json_end(writer);
    }
}

/* ---- Reading ---- */

static bool can_be_in(const Node *card, Leg leg)
{
    if (card->tag != TAG_ACTION)
        return leg == LEG_OVER || (leg == LEG_ASKING && !tr_is_of_routine(card));
    return leg != LEG_INFO && leg != LEG_HANDLE && leg != LEG_HANDLE_DONE &&
           leg != LEG_HANDLE_FAILED;
}

/* Those who had roles keep them, and any role that is new is cast. The saved scope is entered. */
static bool recast(World *world, uint32_t stack, const Node *flow, Cast *cast)
{
    *cast = (Cast){.own = stack};
    for (uint32_t i = 0; i < flow->parameter_count; i++) {
        world->eval.unsure = false;
        cast->values[i] = tr_parameter(&world->eval, tr_label_of(&flow->parameters[i]));
        uint32_t elsewhere = flow->parameters[i].ranges
                                 ? tr_engagement(&world->state, (Who)cast->values[i]).is_in
                                 : 0;
        if (elsewhere && elsewhere != stack)
            return false;
        cast->trusted = cast->given |= (uint32_t)!world->eval.unsure << i;
    }
    Aside aside = tr_step_aside(world);
    bool is_cast = tr_cast(world, flow, NULL, cast);
    tr_step_back(world, aside);
    return is_cast;
}

/* Adds what the run's cards had bound, from the scope that was saved. */
static void restore_scope(World *world, uint32_t run, List saved)
{
    List *scope = saved.count > 0 ? tr_make_scope(world, run) : NULL;
    for (uint32_t i = 0; scope && i < saved.count; i += 2) {
        double binding[2];
        memcpy(binding, tr_cells(&world->state, saved) + i, sizeof binding);
        bool is_new = true;
        for (uint32_t j = 0; j < scope->count; j += 2)
            is_new &= tr_label_name((Label)tr_cells(&world->state, *scope)[j]) !=
                      tr_label_name((Label)binding[0]);
        if (is_new)
            tr_list_add(&world->state, scope, binding, sizeof binding);
    }
}

static void lose_token(Reader *reader, Who who, TroupeToken token, const char *card)
{
    if (token)
        tr_note_loss(reader,
                     (Loss){tr_is_vacant(&reader->world->state, who) ? 0 : who, 0, token, card});
}

/* A card whose line is gone goes on to its links, or if that was in `during`, goes on waiting. */
static void read_pause(Reader *reader, json_object *object, uint32_t stack)
{
    World *world = reader->world;
    FlowRun *run = tr_innermost(world, stack);
    Pause pause;
    tr_enter_run(world, stack, run);
    if (tr_read_pause(reader, object, run->card, run->progress.leg, &pause)) {
        tr_keep_pause(world, stack, tr_stack_at(world, stack)->inner, pause);
        return;
    }
    tr_note_change(reader, N_("“%s” no longer has the line that was being said."), run->card->id);
    lose_token(reader, pause.speaker, pause.token, run->card->id);
    run->progress.leg = run->progress.leg == LEG_DURING ? LEG_WAITING : LEG_OVER;
    if (run->progress.leg == LEG_WAITING)
        return;
    lose_token(reader, run->self, run->progress.token, run->card->id);
    run->progress.token = 0;
}

/* Whether the run may lie on those that the stack has. */
static bool fits_on(const World *world, uint32_t stack, const Node *card, const Progress *progress)
{
    const FlowStack *calls = tr_stack_at(world, stack);
    const FlowRun *below = calls->inner ? tr_run_at(world, calls->inner) : NULL;
    const Node *flow = card->extras->flow;
    if (!flow)
        return tr_is_main(stack) && (card == &world->story->summons || tr_runs_routine(card)) &&
               progress->leg != LEG_ACTION && progress->leg <= LEG_OVER &&
               (!below || progress->suspends || tr_is_waiting(below));
    bool is_of_its_sort =
        stack & OF_ROUTINES ? flow->tag == TAG_ROUTINE : below || flow->tag == TAG_SCENE;
    return is_of_its_sort && !progress->suspends && calls->depth < TROUPE_MAX_CALLS &&
           (!below || tr_is_waiting(below) || calls->inner == tr_held_run(&world->state, stack));
}

/* NULL if the story no longer has it in that flow. */
static const Node *read_card(Reader *reader, const SavedRun *saved, uint32_t stack)
{
    const Node *called = tr_stack_at(reader->world, stack)->inner && saved->flow
                             ? tr_innermost(reader->world, stack)->card->extras->runs
                             : NULL;
    if (tr_guide_of(called)) {
        const Node *action =
            *saved->card ? tr_read_node(reader, saved->card, TAGS(TAG_ACTION)) : NULL;
        return action || !*saved->card ? tr_guide_of(called)->card_for(called, action) : NULL;
    }
    const Node *flow = tr_read_node(reader, saved->flow, TAGS(TAG_FLOWS));
    const Node *card = *saved->card ? tr_read_node(reader, saved->card, TAGS(TAG_NODES, TAG_FLOWS))
                                    : &reader->story->summons;
    return card && card->extras->flow == flow && (flow || !saved->flow) ? card : NULL;
}

/* A move starts over if the game has taken over walking, or has given it up. */
static void check_move(const World *world, FlowRun *run)
{
    Progress *progress = &run->progress;
    const Movement *movement = run->card->extras->movement;
    const Route *route = world->state.cast.items[run->goal].part->route;
    progress->is_resting &= movement && route;
    if (!route ||
        progress->point >= (route->ends == ENDS_BY_TURNING ? 2 * route->count - 2 : route->count))
        progress->point = 0;
    if (movement && progress->leg == LEG_ACTION && !progress->has_failed &&
        !world->host.game_finishes_actions)
        progress->length = 0;
    if (!movement || !tr_is_waiting(run) || progress->has_failed || progress->is_halted ||
        (progress->length > 0) == (tr_duration_of_move(world, run) > 0))
        return;
    *progress = (Progress){UNTIL_FURTHER_NOTICE,
                           progress->begun,
                           .leg = progress->leg,
                           .is_halted = true,
                           .is_tracking = progress->is_tracking,
                           .retries = progress->retries,
                           .point = progress->point};
}

static void fill_run(Reader *reader, const SavedRun *saved, uint32_t stack)
{
    World *world = reader->world;
    FlowStack *calls = tr_stack_at(world, stack);
    FlowRun *run = tr_run_at(world, calls->inner);
    run->self = stack & OF_ROUTINES ? tr_owner_of(stack) : tr_read_who(reader, saved->self);
    run->target = tr_read_who(reader, saved->target);
    run->aim = tr_read_who(reader, saved->aim);
    run->goal = tr_read_who(reader, saved->goal);
    check_move(world, run);
    if (run->progress.suspends)
        calls->speaking = 0;
    if (saved->pause && !calls->speaking)
        read_pause(reader, saved->pause, stack);
    if (run->progress.leg == LEG_DURING && calls->speaking != calls->inner)
        run->progress.leg = LEG_WAITING;
    if (tr_is_waiting(run))
        tr_note_due(world, stack, run->progress.due);
    tr_note_busy(world, stack);
    if (saved->is_held && !(stack & OF_ROUTINES) && !tr_held_run(&world->state, stack)) {
        tr_scene_at(world, stack)->held = calls->inner;
        calls->speaking = 0;
    }
}

static bool read_run(Reader *reader, json_object *object, uint32_t stack)
{
    World *world = reader->world;
    SavedRun saved = UNPACK(reader, SavedRun, object);
    const Node *card = read_card(reader, &saved, stack);
    Progress progress = tr_read_progress(reader, saved.progress, saved.due, saved.token);
    if (!card || !can_be_in(card, progress.leg) || !fits_on(world, stack, card, &progress))
        return false;
    const Node *flow = card->extras->flow;
    tr_begin_work(world, 0);
    tr_bind_chain(reader, saved.parameters);
    List scope = tr_new_record(world, "", 0, 0);
    Cast cast;
    bool is_cast = !flow || recast(world, stack, flow, &cast);
    if (flow && is_cast)
        tr_enter_cast(world, flow, &cast);
    uint32_t index = is_cast ? tr_push_run(world, stack, card) : 0;
    if (index) {
        tr_run_at(world, index)->progress = progress;
        restore_scope(world, index, scope);
        fill_run(reader, &saved, stack);
    }
    tr_list_clear(&world->state, &scope);
    tr_become(world, 0);
    return index != 0;
}

static SavedRun run_in(Reader *reader, json_object *runs, size_t index)
{
    return UNPACK(reader, SavedRun, json_object_array_get_idx(runs, index));
}

void tr_report_lost_runs(Reader *reader, json_object *runs, size_t first)
{
    for (size_t i = tr_item_count(runs); i-- > first;) {
        SavedRun saved = run_in(reader, runs, i);
        if (saved.pause) {
            SavedPause pause = UNPACK(reader, SavedPause, saved.pause);
            lose_token(reader, tr_read_who(reader, pause.speaker), pause.token, saved.card);
        }
        if (*saved.card)
            lose_token(reader, tr_read_who(reader, saved.self), saved.token, saved.card);
        bool is_opened = i > 0 && !run_in(reader, runs, i - 1).flow;
        /* A guided routine goes by the id of a page, and the game has not seen it begin. */
        const Symbol *flow = saved.flow ? tr_symbol_once_named(reader->story, saved.flow) : NULL;
        if (saved.flow && i > 0 && !(flow && flow->tag == TAG_GRAPH))
            tr_note_loss(reader, (Loss){.token = is_opened ? run_in(reader, runs, i - 1).token : 0,
                                        .id = saved.flow,
                                        .is_flow = true});
    }
}

static void fail_innermost(World *world, uint32_t stack)
{
    FlowRun *run = tr_innermost(world, stack);
    run->progress.due = 0;
    run->progress.has_failed = true;
    tr_note_due(world, stack, 0);
}

/* A card that had called what is lost fails, but a guide is asked anew. */
size_t tr_read_runs(Reader *reader, json_object *runs, uint32_t stack)
{
    size_t count = 0;
    while (count < tr_item_count(runs) &&
           read_run(reader, json_object_array_get_idx(runs, count), stack))
        count++;
    bool is_released = count > 0 && tr_held_run(&reader->world->state, stack) ==
                                        tr_stack_at(reader->world, stack)->inner;
    if (is_released)
        tr_release_scene(reader->world, stack);
    if (count == tr_item_count(runs))
        return count;
    SavedRun lost = run_in(reader, runs, count);
    FlowRun *caller =
        count > 0 && !is_released && lost.flow ? tr_innermost(reader->world, stack) : NULL;
    caller = caller && tr_is_waiting(caller) ? caller : NULL;
    bool starts_over = caller && tr_guide_of(caller->card->extras->runs);
    if (!starts_over)
        tr_note_change(reader, N_("“%s” cannot go on from where it was, and has failed."),
                       lost.flow ? lost.flow : lost.card);
    tr_report_lost_runs(reader, runs, count);
    if (starts_over) {
        caller->progress.is_halted = true;
        tr_note_busy(reader->world, stack);
    } else if (caller) {
        fail_innermost(reader->world, stack);
    }
    return count;
}

/* The stack whose innermost card waits for the scene, or 0. */
static uint32_t read_caller(Reader *reader, const SavedScenes *saved, Who runner)
{
    World *world = reader->world;
    uint32_t stack = saved->by_card && runner < world->state.wakes.count
                         ? tr_read_stack_of(reader, runner, saved->layer)
                         : 0;
    const FlowStack *calls = stack ? tr_stack_at(world, stack) : NULL;
    const FlowRun *run = calls && calls->inner ? tr_run_at(world, calls->inner) : NULL;
    return run && !calls->scene && tr_is_waiting(run) && !run->progress.is_halted &&
                   run->card->extras->runs && !tr_runs_routine(run->card)
               ? stack
               : 0;
}

static void lose_scenes(Reader *reader, const SavedScenes *saved, uint32_t stack)
{
    World *world = reader->world;
    Scene *scene = tr_scene_at(world, stack);
    const char *id = run_in(reader, saved->runs, 0).flow;
    tr_note_loss(reader, (Loss){scene->caller ? 0 : scene->runner, 0, scene->token, id ? id : "",
                                .is_flow = true});
    if (scene->caller) {
        tr_stack_at(world, scene->caller)->scene = 0;
        fail_innermost(world, scene->caller);
        tr_note_busy(world, scene->caller);
    } else if (scene->runner) {
        world->state.engagements.items[scene->runner].runs = 0;
    }
    scene->runner = scene->caller = 0;
}

void tr_read_scenes(Reader *reader, json_object *record)
{
    World *world = reader->world;
    SavedScenes saved = UNPACK(reader, SavedScenes, record);
    Who runner = tr_read_who(reader, saved.runner);
    uint32_t caller = read_caller(reader, &saved, runner);
    if (!caller && (saved.by_card || world->state.cast.items[runner].task.count == 0 ||
                    tr_engagement(&world->state, runner).runs))
        runner = 0;
    bool has_runs = tr_item_count(saved.runs) > 0 || tr_damaged(reader, "runs");
    uint32_t stack = has_runs ? tr_add_scene(world, saved.token, runner, caller) : 0;
    if (!stack || world->memory.failed)
        return;
    Scene *scene = tr_scene_at(world, stack);
    scene->stream = saved.random;
    scene->latest_turn = (uint64_t)saved.latest_turn;
    size_t count = tr_read_runs(reader, saved.runs, stack);
    if (count == 0)
        lose_scenes(reader, &saved, stack);
    if (count < tr_item_count(saved.runs)) {
        tr_withdraw_offer(world, tr_token_holder(&world->state, saved.menu));
        return;
    }
    scene->menu = saved.menu;
    if (saved.is_current && world->state.phase != PHASE_SETUP &&
        world->state.phase != PHASE_BETWEEN_TICKS)
        world->state.current_stack = stack;
}

static void repeat_line_of(World *world, uint32_t stack)
{
    uint32_t speaking = tr_stack_at(world, stack)->speaking;
    const Pause *pause = tr_pause_of(&world->state, speaking);
    if (!pause || !pause->token)
        return;
    world->eval.target = tr_run_at(world, speaking)->aim;
    tr_say_again(world, tr_run_at(world, speaking)->card, pause);
}

void tr_repeat_lines(World *world)
{
    for (Who who = 1; world->state.busy_count > 0 && who < world->state.cast.count; who++) {
        Task task = {0};
        if (world->state.cast.items[who].task.count > 0)
            tr_read_header(&world->state, world->state.cast.items[who].task, &task, sizeof task);
        const Node *node = task.pause.token ? tr_node_of_task(&task) : NULL;
        world->eval.target = node == task.handle ? task.handle_target : task.target;
        if (node)
            tr_say_again(world, node, &task.pause);
    }
    for (Who who = 1; who < world->state.wakes.count; who++)
        FOR_ROUTINES(stack, &world->state, who)
    repeat_line_of(world, stack);
    for (uint32_t stack = 1; stack <= world->state.scenes.count; stack++)
        repeat_line_of(world, stack);
}
