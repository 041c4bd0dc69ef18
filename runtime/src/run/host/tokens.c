/* What the game can do with tokens. */
#include <stdlib.h>

#include "run/choices/player.h"
#include "run/flows/routines.h"
#include "run/host/outside.h"
#include "run/host/recorder.h"
#include "state/store.h"

/* What has a token. `progress` and `pause` may point into `task`, which is a copy. */
typedef struct {
    TroupeTokenKind kind;
    Who who;
    Task task;
    uint32_t stack, run;
    Progress *progress;
    Pause *pause;
    const Node *node;
} Bearer;

static TroupeTokenKind kind_of(const Progress *progress)
{
    if (progress->leg >= LEG_WAITING && progress->due == UNTIL_THE_GAME_SAYS)
        return TROUPE_TOKEN_GAME_ACTION;
    return progress->length != AS_LONG_AS_THE_GAME_SAYS ? TROUPE_TOKEN_ACTION
           : progress->leg < LEG_WAITING                ? TROUPE_TOKEN_GAME_ACTION
                                                        : TROUPE_TOKEN_CLOSED;
}

static bool find_in(Bearer *bearer, TroupeToken token, Progress *progress, Pause *pause,
                    const Node *node)
{
    bool is_line = pause && pause->token == token;
    if (!is_line && (progress->token != token || progress->leg > LEG_DURING))
        return false;
    bearer->kind = is_line ? TROUPE_TOKEN_LINE : kind_of(progress);
    bearer->progress = progress;
    bearer->pause = is_line ? pause : NULL;
    bearer->node = node;
    return true;
}

/* An opener's token is also that of the routine which it has started. */
static TroupeTokenKind kind_in_run(const FlowRun *run)
{
    TroupeTokenKind kind = kind_of(&run->progress);
    return kind == TROUPE_TOKEN_ACTION && !tr_flow_of(run) ? TROUPE_TOKEN_FLOW : kind;
}

static bool find_in_stack(const World *world, uint32_t stack, TroupeToken token, Bearer *bearer)
{
    FOR_RUNS(at, &world->state, stack)
    {
        FlowRun *run = tr_run_at(world, at);
        if (!find_in(bearer, token, &run->progress, tr_pause_of(&world->state, at), run->card))
            continue;
        bearer->kind = bearer->pause ? bearer->kind : kind_in_run(run);
        bearer->stack = stack;
        bearer->run = at;
        return true;
    }
    return false;
}

static void find_in_flows(const World *world, TroupeToken token, Bearer *bearer)
{
    FOR_ROUTINES(stack, &world->state, bearer->who)
    if (find_in_stack(world, stack, token, bearer))
        return;
    for (uint32_t stack = 1; stack <= world->state.scenes.count; stack++) {
        if (tr_stack_at(world, stack)->inner && tr_scene_at(world, stack)->token == token) {
            *bearer = (Bearer){TROUPE_TOKEN_FLOW, .stack = stack};
            return;
        }
        if (find_in_stack(world, stack, token, bearer))
            return;
    }
}

static void find(const World *world, TroupeToken token, Bearer *bearer)
{
    *bearer = (Bearer){.who = tr_token_holder(&world->state, token)};
    List record = world->state.cast.items[bearer->who].task;
    Task *task = &bearer->task;
    if (!token)
        return;
    if (record.count > 0)
        tr_read_header(&world->state, record, task, sizeof *task);
    if (troupe_character_choice(world, tr_handle(&world->state, bearer->who)) == token)
        bearer->kind = TROUPE_TOKEN_CHOICE;
    else if (!find_in(bearer, token, &task->progress, &task->pause,
                      task->handle   ? task->handle
                      : task->action ? task->action
                                     : task->plan.info))
        find_in_flows(world, token, bearer);
}

/* A scene goes by its innermost flow. */
static const char *node_of(const World *world, const Bearer *bearer)
{
    const Node *node = bearer->node;
    if (bearer->stack && !bearer->run) {
        FOR_RUNS(at, &world->state, bearer->stack)
        node = tr_flow_of(tr_run_at(world, at)) ? tr_flow_of(tr_run_at(world, at)) : node;
    }
    return node ? node->id : NULL;
}

const char *troupe_world_token_node(const TroupeWorld *world, TroupeToken token,
                                    TroupeCharacter *who)
{
    Bearer bearer;
    find(world, token, &bearer);
    *who = tr_handle(&world->state, bearer.who);
    return node_of(world, &bearer);
}

/* Tokens shift when a story is edited, so a replay goes by the rest too. */
static void record(World *world, const char *call, TroupeToken token, Who who, const char *node)
{
    RECORD(world, "game", call, DETAIL_OF_WHO("who", tr_is_vacant(&world->state, who) ? 0 : who),
           DETAIL_OF_NAME("node", node), DETAIL_OF_NUMBER("token", (double)token));
}

static bool report_over(World *world, TroupeToken token, bool has_failed)
{
    Bearer bearer;
    find(world, token, &bearer);
    Progress *progress = bearer.progress;
    if (!progress)
        return tr_fail(world, N_("No such action is under way. It may be over, or cut short."));
    if (bearer.pause && has_failed)
        return tr_fail(world, N_("A line cannot fail. Finish it, or stop its scene."));
    if (!bearer.pause && bearer.kind != TROUPE_TOKEN_GAME_ACTION)
        return tr_fail(world, N_("“%s” does not wait for the game, or was reported already."),
                       bearer.node->id);
    /* One that is still saying its lines will wait for as short a time as any. */
    bool is_early = !bearer.pause && progress->leg < LEG_WAITING;
    if (is_early)
        progress->length = 1;
    else if (!bearer.stack || !bearer.pause)
        progress->due = (double)world->state.tick + 1;
    /* A card may have been passed over for this line, and a loaded world would look at it again. */
    if (bearer.pause && world->state.phase == PHASE_COMPLETIONS)
        world->state.pass = 0;
    if (bearer.pause)
        bearer.pause->token = 0;
    else
        progress->has_failed = has_failed;
    if (bearer.stack)
        tr_note_due(world, bearer.stack, progress->due);
    else
        memcpy(tr_cells(&world->state, world->state.cast.items[bearer.who].task), &bearer.task,
               sizeof bearer.task);
    record(world,
           has_failed     ? "fail"
           : bearer.pause ? "said"
                          : "finish",
           token, bearer.who, node_of(world, &bearer));
    return true;
}

bool troupe_world_finish_action(TroupeWorld *world, TroupeToken token)
{
    return report_over(world, token, false);
}

bool troupe_world_fail_action(TroupeWorld *world, TroupeToken token)
{
    return report_over(world, token, true);
}

bool troupe_world_stop(TroupeWorld *world, TroupeToken flow)
{
    if (!tr_begin_change(world))
        return false;
    Bearer bearer;
    find(world, flow, &bearer);
    if (bearer.kind != TROUPE_TOKEN_FLOW)
        return tr_fail(world, N_("No such scene or routine is under way. It may be over."));
    const char *node = node_of(world, &bearer);
    if (bearer.run)
        tr_stop_routines(world, bearer.stack, bearer.run);
    else
        tr_stop_stack(world, bearer.stack, ENDING_STOPPED, (Cause){TROUPE_CAUSE_OUTSIDE});
    record(world, "stop", flow, bearer.who, node);
    return tr_end_change(world);
}

TroupeTokenKind troupe_world_token_kind(const TroupeWorld *world, TroupeToken token)
{
    Bearer bearer;
    find(world, token, &bearer);
    return bearer.kind;
}

/* ---- All that are open ---- */

static void list(World *world, TroupeToken token)
{
    if (token)
        (void)VEC_PUSH(&world->memory, world->scratch.open_tokens, token);
}

static void list_progress(World *world, const Progress *progress)
{
    if (progress->leg <= LEG_DURING && kind_of(progress) != TROUPE_TOKEN_CLOSED)
        list(world, progress->token);
}

static void list_stack(World *world, uint32_t stack)
{
    FOR_RUNS(at, &world->state, stack)
    {
        const Pause *pause = tr_pause_of(&world->state, at);
        list(world, pause ? pause->token : 0);
        list_progress(world, &tr_run_at(world, at)->progress);
    }
}

static int ascending(const void *a, const void *b)
{
    return *(const TroupeToken *)a < *(const TroupeToken *)b ? -1 : 1;
}

uint32_t troupe_world_open_token_count(TroupeWorld *world)
{
    const State *state = &world->state;
    world->scratch.open_tokens.count = 0;
    for (Who who = 1; who < state->cast.count; who++) {
        list(world, troupe_character_choice(world, tr_handle(state, who)));
        FOR_ROUTINES(stack, state, who)
        list_stack(world, stack);
        if (state->cast.items[who].task.count == 0)
            continue;
        Task task;
        tr_read_header(state, state->cast.items[who].task, &task, sizeof task);
        list(world, task.pause.token);
        list_progress(world, &task.progress);
    }
    for (uint32_t stack = 1; stack <= state->scenes.count; stack++) {
        list(world, tr_stack_at(world, stack)->inner ? tr_scene_at(world, stack)->token : 0);
        list_stack(world, stack);
    }
    if (world->scratch.open_tokens.count > 0)
        qsort(world->scratch.open_tokens.items, world->scratch.open_tokens.count,
              sizeof(TroupeToken), ascending);
    return world->scratch.open_tokens.count;
}

TroupeToken troupe_world_open_token(const TroupeWorld *world, uint32_t index)
{
    return index < world->scratch.open_tokens.count ? world->scratch.open_tokens.items[index] : 0;
}

void troupe_world_leave_game(TroupeWorld *world)
{
    world->host.waits_for_players = true;
    world->host.game_finishes_actions = world->host.paces_lines = false;
    for (uint32_t i = 0, count = troupe_world_open_token_count(world); i < count; i++) {
        TroupeToken token = troupe_world_open_token(world, i);
        TroupeTokenKind kind = troupe_world_token_kind(world, token);
        if (kind == TROUPE_TOKEN_LINE || kind == TROUPE_TOKEN_GAME_ACTION)
            troupe_world_finish_action(world, token);
    }
}
