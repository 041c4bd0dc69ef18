/* An action goes leg by leg. One that has to wait, or pauses at a line, is kept as a task. */
#include "run/perform.h"

#include <stddef.h>

#include "run/choices/candidates.h"
#include "run/choices/walk.h"
#include "run/conversation.h"
#include "run/effects.h"
#include "run/flows/routines.h"
#include "run/flows/scenes.h"
#include "run/inbox.h"
#include "run/infos.h"
#include "run/legs.h"
#include "run/lines.h"
#include "run/memories.h"
#include "run/records.h"
#include "run/referee.h"

_Static_assert(offsetof(Task, progress.due) == 0, "the due tick can be read alone");

typedef struct {
    Task task;
    List record; /* It has the parameters. While it is empty, the world's candidate does. */
} Deed;

static Level level_of(Leg leg)
{
    return leg == LEG_ACTION || leg == LEG_DONE || leg == LEG_FAILED ? LEVEL_ACTION
           : leg == LEG_INFO                                         ? LEVEL_INFO
                                                                     : LEVEL_HANDLE;
}

const Node *tr_node_of_task(const Task *task)
{
    Level level = level_of(task->progress.leg);
    return level == LEVEL_ACTION ? task->action
           : level == LEVEL_INFO ? task->plan.info
                                 : task->handle;
}

/* An edit of the story may have changed which parameters it has. */
static void bind_again(World *world, const Node *node)
{
    for (uint32_t i = 0; i < node->parameter_count; i++) {
        Label label = tr_label_of(&node->parameters[i]);
        tr_bind(&world->eval, label, tr_parameter(&world->eval, label));
    }
}

static inline void enter(World *world, const Deed *deed, Level level)
{
    const Task *task = &deed->task;
    world->eval.elapsed = tr_elapsed(&world->state, &task->progress);
    if (deed->record.count == 0) {
        tr_enter_level(world, &world->turn.candidate, level);
        return;
    }
    tr_read_bindings(world, deed->record, sizeof *task);
    uint32_t seen =
        task->action_bindings + (level == LEVEL_INFO ? task->plan.info->parameter_count : 0);
    if (level != LEVEL_HANDLE && seen < world->eval.bound_count)
        world->eval.bound_count = seen;
    if (level == LEVEL_INFO)
        bind_again(world, task->plan.info);
    world->eval.target = level == LEVEL_HANDLE && task->handle ? task->handle_target : task->target;
}

static void keep(World *world, Deed *deed, double due)
{
    deed->task.progress.due = due;
    if (deed->record.count == 0) {
        enter(world, deed, LEVEL_HANDLE);
        deed->record =
            tr_new_record(world, &deed->task, sizeof deed->task, world->eval.bound_count);
    } else {
        memcpy(tr_cells(&world->state, deed->record), &deed->task, sizeof deed->task);
    }
    tr_swap_task(world, world->eval.self, deed->record);
}

/* ---- Legs ---- */

static EffectsResult run_leg(World *world, Deed *deed, const Node *node)
{
    Task *task = &deed->task;
    Leg leg = task->progress.leg;
    if (leg > LEG_HANDLE && !tr_effects_of(node, leg))
        return EFFECTS_RAN;
    enter(world, deed, level_of(leg));
    if (!task->pause.line && leg == LEG_INFO) {
        tr_use_info(world, &task->plan, task->target);
    } else if (!task->pause.line && leg <= LEG_HANDLE) {
        if (deed->record.count > 0)
            bind_again(world, node);
        tr_begin_action(world, node, &task->progress);
        if (node->action.type == TYPE_START_INTERACTION)
            tr_join(world, node, world->eval.self, world->eval.target);
    }
    EffectsResult result = tr_run_leg(world, node, leg, &task->pause);
    if (result == EFFECTS_RAN && leg == LEG_INFO && node->info.role == ROLE_QUESTION &&
        task->action)
        tr_open_question(world, task->action, node, task->target);
    return result;
}

/* One that has failed may still end the talk, but asks for no reply. */
static void conclude(World *world, const Deed *deed, bool has_failed)
{
    const Task *task = &deed->task;
    uint32_t interaction = tr_self(world)->interaction;
    const Node *last = task->plan.info ? task->handle : task->action;
    if (last && last->action.type != TYPE_SIMPLE && !world->eval.halted &&
        (!has_failed || last->link_count == 0)) {
        enter(world, deed, LEVEL_HANDLE);
        tr_conclude(world, last, world->eval.target);
    }
    if (interaction && !world->state.outcome)
        tr_settle(world, interaction);
}

static const Node *last_of(const Task *task)
{
    return task->handle ? task->handle : task->action;
}

static void report_end(World *world, const Deed *deed, TroupeEventKind how, TroupeToken token,
                       Cause cause)
{
    const Task *task = &deed->task;
    world->eval.target = task->handle ? task->handle_target : task->target;
    tr_report_end(world, how, last_of(task) ? last_of(task) : task->plan.info, world->eval.self,
                  world->eval.target, token, cause);
}

static void give_plan_back(World *world, const Task *task)
{
    const Node *info = task->plan.info;
    if (info && info->info.role == ROLE_ACTION && task->progress.leg >= LEG_INFO)
        tr_give(world, info, world->eval.self, &task->plan, 0);
}

static void fail(World *world, Deed *deed, Cause cause)
{
    Progress *progress = &deed->task.progress;
    report_end(world, deed, TROUPE_EVENT_FAIL, progress->leg <= LEG_WAITING ? progress->token : 0,
               cause);
    if (progress->leg < LEG_WAITING)
        conclude(world, deed, true);
    if (progress->leg == LEG_WAITING)
        tr_take_back_requests(world, &deed->task);
    progress->leg = LEG_FAILED;
}

static const Node *runner_in(const Task *task)
{
    if (task->handle && task->handle->extras->runs)
        return task->handle;
    return task->action && task->action->extras->runs ? task->action : NULL;
}

static bool starts_routine(const Task *task)
{
    return runner_in(task) && tr_runs_routine(runner_in(task));
}

/* The routine takes over the action that runs it, and any other is done. */
static void start_routine(World *world, Deed *deed, const Node *runner)
{
    Task *task = &deed->task;
    bool is_handle = runner == task->handle;
    const Node *other = is_handle ? task->action : task->handle;
    enter(world, deed, is_handle ? LEVEL_ACTION : LEVEL_HANDLE);
    if (other)
        tr_run_effects(world, other, other->action.done);
    enter(world, deed, is_handle ? LEVEL_HANDLE : LEVEL_ACTION);
    if (world->eval.halted || tr_run_routine(world, runner, &task->progress))
        task->progress.leg = LEG_OVER;
    else
        fail(world, deed, (Cause){TROUPE_CAUSE_INNER, runner->extras->runs});
}

static void start_waiting(World *world, Deed *deed)
{
    Task *task = &deed->task;
    if (task->plan.info && task->plan.info->info.role != ROLE_ACTION)
        task->plan.info = NULL;
    keep(world, deed, tr_due_of(world, &task->progress));
    const Node *runner = runner_in(task);
    if (!runner || world->memory.failed)
        return;
    enter(world, deed, runner == task->handle ? LEVEL_HANDLE : LEVEL_ACTION);
    if (!tr_run_scene(world, runner))
        tr_cut_task_short(world, (Cause){TROUPE_CAUSE_INNER, runner->extras->runs});
}

static void go_on(World *world, Deed *deed)
{
    Progress *progress = &deed->task.progress;
    while (progress->leg != LEG_OVER) {
        Leg leg = progress->leg;
        if (leg == LEG_WAITING) {
            conclude(world, deed, false);
            if (progress->token && starts_routine(&deed->task)) {
                start_routine(world, deed, runner_in(&deed->task));
                continue;
            }
            if (progress->token && !world->eval.halted) {
                start_waiting(world, deed);
                return;
            }
            progress->leg =
                deed->task.handle || (deed->task.action && deed->task.action->action.done)
                    ? LEG_DONE
                    : LEG_OVER;
            continue;
        }
        const Node *node = tr_node_of_task(&deed->task);
        EffectsResult result = node && (!world->eval.halted || leg == LEG_ACTION)
                                   ? run_leg(world, deed, node)
                                   : EFFECTS_RAN;
        if (result == EFFECTS_PAUSED) {
            keep(world, deed, UNTIL_THE_GAME_SAYS);
            return;
        }
        if (result != EFFECTS_RAN && leg < LEG_FAILED)
            fail(world, deed, tr_cause_of(world, result));
        else if (leg == LEG_ACTION && !deed->task.plan.info && !deed->task.handle)
            progress->leg = LEG_WAITING;
        else
            progress->leg = (uint8_t)(leg == LEG_HANDLE_DONE ? LEG_OVER : leg + 1);
    }
    if (deed->record.at)
        tr_list_clear(&world->state, &deed->record);
}

/* ---- Tasks ---- */

bool tr_task_is_due(const World *world, Who who)
{
    List task = world->state.cast.items[who].task;
    return task.count > 0 && *tr_cells(&world->state, task) <= (double)world->state.tick;
}

/* Takes it from self, and stops any scene that it runs. */
static Deed take_task(World *world, Cause cause)
{
    Deed deed = {.record = tr_swap_task(world, world->eval.self, (List){0})};
    tr_read_header(&world->state, deed.record, &deed.task, sizeof deed.task);
    tr_disown_scene(world, world->eval.self, cause);
    return deed;
}

void tr_complete_task(World *world)
{
    Deed deed = take_task(world, (Cause){TROUPE_CAUSE_OUTER});
    Task *task = &deed.task;
    uint32_t own = task->action ? task->action->parameter_count : 0;
    if (task->pause.line) {
        world->turn.candidate.base = task->action_bindings > own ? task->action_bindings - own : 0;
    } else if (task->progress.has_failed) {
        fail(world, &deed, (Cause){TROUPE_CAUSE_GAME});
    } else {
        report_end(world, &deed, TROUPE_EVENT_DONE, task->progress.token, (Cause){0});
        task->progress.leg = LEG_DONE;
    }
    go_on(world, &deed);
}

void tr_cut_task_short(World *world, Cause cause)
{
    Surroundings surroundings = tr_put_surroundings_by(world);
    Deed deed = take_task(world, cause);
    Task *task = &deed.task;
    if (task->pause.line)
        tr_cut_line_short(world, tr_node_of_task(task), &task->pause, cause.kind);
    if (task->progress.leg <= LEG_WAITING) {
        if (task->progress.token)
            report_end(world, &deed, TROUPE_EVENT_CUT, task->progress.token, cause);
        tr_take_back_requests(world, task);
        give_plan_back(world, task);
        enter(world, &deed, LEVEL_ACTION);
        tr_run_failed_effects(world, task->action);
        enter(world, &deed, LEVEL_HANDLE);
        tr_run_failed_effects(world, task->progress.leg >= LEG_HANDLE ? task->handle : NULL);
    }
    tr_list_clear(&world->state, &deed.record);
    tr_take_surroundings_back(world, surroundings);
}

static bool may_go_on(World *world, const Deed *deed, const Node *action, Level level, Cause *cause)
{
    if (!action || !action->extras->proviso)
        return true;
    enter(world, deed, level);
    return tr_node_holds_because(world, action, action->extras->proviso, cause);
}

void tr_look_at_task(World *world)
{
    Deed deed = {.record = tr_self(world)->task};
    tr_read_header(&world->state, deed.record, &deed.task, sizeof deed.task);
    Cause cause = {TROUPE_CAUSE_WHILE};
    if (deed.task.progress.leg != LEG_WAITING ||
        (may_go_on(world, &deed, deed.task.action, LEVEL_ACTION, &cause) &&
         may_go_on(world, &deed, deed.task.handle, LEVEL_HANDLE, &cause)))
        return;
    deed = take_task(world, (Cause){TROUPE_CAUSE_OUTER, last_of(&deed.task), cause.reasons});
    fail(world, &deed, cause);
    go_on(world, &deed);
}

/* ---- Performing ---- */

void tr_use_up_occasion(World *world)
{
    const Occasion *occasion = &world->turn.occasion;
    if (occasion->kind == OCCASION_INITIATIVE) {
        tr_yield_floor(world);
        return;
    }
    if (occasion->kind == OCCASION_REACTION) {
        tr_discard_event(world);
        return;
    }
    if (occasion->kind == OCCASION_ANSWER) {
        double values[TROUPE_MAX_PARAMETERS];
        for (uint32_t i = 0; i < occasion->node->parameter_count; i++)
            values[i] = tr_parameter(&world->eval, tr_label_of(&occasion->node->parameters[i]));
        tr_remember(world, FACT_ASKED, world->eval.self, occasion->node, occasion->target, values);
    }
    tr_set_request(world, world->eval.self, (List){0});
}

static void interrupt(World *world, const Candidate *reaction)
{
    Cause cause = {TROUPE_CAUSE_REACTION, world->turn.occasion.node};
    if (tr_self(world)->is_in_scene)
        tr_stop_stack(world, tr_engagement(&world->state, world->eval.self).is_in, ENDING_FAILED,
                      cause);
    if (tr_self(world)->task.count > 0)
        tr_cut_task_short(world, cause);
    if (tr_self(world)->has_routines)
        tr_halt_routine(world, world->eval.self, HALT_BUSY, cause);
    if (reaction->info || reaction->action->action.type != TYPE_SIMPLE) {
        tr_break_off(world);
        tr_settle(world, tr_self(world)->interaction);
    }
}

static Ticks duration_of(World *world, const Node *action, Level level)
{
    if (!action || (!action->action.takes && !action->action.takes_game))
        return 0;
    tr_enter_level(world, &world->turn.candidate, level);
    return tr_duration_of(world, action);
}

void tr_perform(World *world)
{
    const Candidate *candidate = &world->turn.candidate;
    world->eval.bound_count = candidate->base;
    tr_count_decisions(world, 0);
    tr_use_up_occasion(world);
    if (world->turn.occasion.kind == OCCASION_REACTION)
        interrupt(world, candidate);
    if (candidate->action && tr_is_refereed(world, candidate->action)) {
        tr_enter_level(world, candidate, LEVEL_ACTION);
        world->story->referee->replace(world);
    }

    uint32_t own_count = candidate->action ? candidate->action->parameter_count : 0;
    Deed deed = {{.progress.begun = tr_now(&world->state),
                  .action = candidate->action,
                  .handle = candidate->handle,
                  .target = candidate->target,
                  .handle_target = candidate->handle ? candidate->handle_target : 0,
                  .action_bindings = candidate->base + own_count,
                  .plan = {candidate->info, candidate->copy_bound}}};
    for (uint32_t i = 0; candidate->info && i < candidate->info->parameter_count; i++)
        deed.task.plan.values[i] = candidate->values[own_count + i];
    Progress *progress = &deed.task.progress;
    Ticks own = duration_of(world, candidate->action, LEVEL_ACTION);
    Ticks other = duration_of(world, candidate->handle, LEVEL_HANDLE);
    progress->length = own > other ? own : other;
    if (progress->length > 0 || runner_in(&deed.task))
        progress->token = tr_new_token(&world->state, world->eval.self);
    progress->suspends =
        starts_routine(&deed.task) && world->turn.occasion.kind != OCCASION_INITIATIVE;
    go_on(world, &deed);
}
