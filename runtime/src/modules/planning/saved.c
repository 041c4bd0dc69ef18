/* Plans' records of a save. */
#include "modules/planning/plans.h"
#include "modules/planning/shapes.h"
#include "save/flows.h"

/* ---- Writing ---- */

static void write_step(JsonWriter *writer, const PlanStep *step)
{
    BEGIN_OBJECT(writer, NULL, SavedPlanStep, .action = step->action->id, .state = step->state,
                 .cost = step->cost, .after = step->after, .needs = step->needs,
                 .for_goal = step->is_for_goal, .expects = step->expects);
    tr_write_with(writer, step->action, step->values, ALL_BOUND);
    tr_json_end(writer);
}

static void write_failure(JsonWriter *writer, const Failure *failure)
{
    BEGIN_OBJECT(writer, NULL, SavedPlanFailure, .action = failure->action->id,
                 .share = failure->share, .left = failure->left);
    tr_write_with(writer, failure->action, failure->values, ALL_BOUND);
    tr_json_end(writer);
}

static void write_stack(JsonWriter *writer, uint32_t stack)
{
    const World *world = writer->world;
    uint32_t depth = 0;
    FOR_RUNS(at, &world->state, stack)
    {
        const FlowRun *run = tr_run_at(world, at);
        Plan *plan = tr_problem_of(world, run) ? tr_plan_of(&world->state, at) : NULL;
        depth++;
        if (!plan || !run->self ||
            (plan->steps.count == 0 && plan->failures.count == 0 && !plan->goal_held))
            continue;
        BEGIN_RECORD(writer, SavedPlan, .who = tr_who_id(writer, run->self),
                     .layer = tr_layer_id(world, stack), .in_scene = !(stack & OF_ROUTINES),
                     .depth = depth - 1, .goal_held = plan->goal_held);
        tr_weave_steps(&plan->steps);
        tr_json_open(writer, "steps");
        for (uint32_t i = 0; i < plan->steps.count; i++)
            write_step(writer, &plan->steps.items[i]);
        tr_json_close(writer);
        tr_json_open(writer, "failures");
        for (uint32_t i = 0; i < plan->failures.count; i++)
            write_failure(writer, &plan->failures.items[i]);
        tr_json_end(writer);
    }
}

void tr_write_plans(JsonWriter *writer)
{
    const State *state = &writer->world->state;
    for (Who who = 1; who < state->wakes.count; who++)
        FOR_ROUTINES(stack, state, who)
    write_stack(writer, stack);
    for (uint32_t stack = 1; stack <= state->scenes.count; stack++)
        write_stack(writer, stack);
    tr_write_trails(writer);
}

/* ---- Reading ---- */

/* 0 unless that still performs the steps of a plan. */
static uint32_t read_run(Reader *reader, const SavedPlan *saved)
{
    const World *world = reader->world;
    Who who = tr_read_who(reader, saved->who);
    uint32_t stack = saved->in_scene                  ? tr_engagement(&world->state, who).is_in
                     : who < world->state.wakes.count ? tr_read_stack_of(reader, who, saved->layer)
                                                      : 0;
    uint32_t at = stack ? tr_stack_at(world, stack)->outer : 0;
    for (uint32_t left = (uint32_t)saved->depth; at && left > 0; left--)
        at = tr_run_at(world, at)->callee;
    return at && tr_problem_of(world, tr_run_at(world, at)) ? at : 0;
}

/* NULL if the page no longer has it with such parameters. */
static const Node *read_action(Reader *reader, const Problem *problem, const char *id,
                               json_object *with, double *values)
{
    const Node *action = tr_read_node(reader, id, TAGS(TAG_ACTION));
    bool is_on_page = false;
    for (uint32_t i = 0; i < problem->page->count; i++)
        is_on_page |= problem->page->actions[i] == action;
    if (!action || !is_on_page)
        return NULL;
    Copy copy = tr_read_with(reader, with, action);
    memcpy(values, copy.values, sizeof copy.values);
    return copy.bound + 1 == 1U << action->parameter_count ? action : NULL;
}

/* False if the plan has to be made anew. */
static bool read_step(Reader *reader, const Problem *problem, Plan *plan, json_object *object)
{
    SavedPlanStep saved = UNPACK(reader, SavedPlanStep, object);
    uint32_t index = plan->steps.count;
    uint64_t earlier = index < TROUPE_MAX_NETWORK ? ((uint64_t)1 << index) - 1 : 0;
    PlanStep step = {.cost = saved.cost,
                     .after = saved.after & earlier,
                     .needs = saved.needs & saved.after & earlier,
                     .expects = saved.expects,
                     .state = (TroupeStepState)saved.state,
                     .is_for_goal = saved.for_goal};
    step.action = read_action(reader, problem, saved.action, saved.with, step.values);
    if (!step.action || (step.state == TROUPE_STEP_UNDER_WAY && plan->current))
        return false;
    plan->current = step.state == TROUPE_STEP_UNDER_WAY ? index + 1 : plan->current;
    plan->next += plan->next == index && step.state == TROUPE_STEP_DONE;
    return VEC_PUSH(&reader->world->memory, plan->steps, step);
}

static void read_plan(Reader *reader, json_object *record)
{
    World *world = reader->world;
    SavedPlan saved = UNPACK(reader, SavedPlan, record);
    uint32_t run = read_run(reader, &saved);
    Plan *plan = run ? tr_take_plan(world, run) : NULL;
    if (!plan)
        return;
    const Problem *problem = tr_problem_of(world, tr_run_at(world, run));
    tr_plan_guide.let_go(world, run);
    plan->goal_held = saved.goal_held;
    bool is_whole = true;
    FOR_ITEMS (item, saved.steps)
        is_whole = is_whole && read_step(reader, problem, plan, item);
    if (!is_whole)
        tr_drop_steps(plan);
    FOR_ITEMS (item, saved.failures) {
        SavedPlanFailure kept = UNPACK(reader, SavedPlanFailure, item);
        Failure failure = {.share = kept.share, .left = (uint32_t)kept.left};
        failure.action = read_action(reader, problem, kept.action, kept.with, failure.values);
        if (failure.action)
            (void)VEC_PUSH(&world->memory, plan->failures, failure);
    }
}

const RecordReader tr_planning_readers[] = {
    {&SHAPE_OF(SavedPlan), read_plan}, {&SHAPE_OF(SavedTurning), tr_read_turning}, {NULL}};
