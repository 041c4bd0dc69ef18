/* Plans as the preview and the game see them. */
#include "debug/inquiry.h"
#include "modules/planning/plans.h"
#include "run/cast.h"
#include "run/choices/candidates.h"

#define TAKE(maker, type, count) \
    ((type *)tr_arena_take(&(maker)->world->memory, (maker)->arena, count, sizeof(type)))

/* The goal's scope is entered. */
typedef struct {
    World *world;
    Arena *arena;
    const Problem *problem;
    PlanSteps *steps;
} Maker;

typedef struct {
    TroupePlan plan;
    Memory memory;
    Arena arena;
} OwnedPlan;

const char *tr_source_of(World *world, Arena *arena, const Expr *expr)
{
    const char *text = tr_arena_text(&world->memory, arena, expr->source, expr->length);
    return text ? text : "";
}

const char *tr_describe_values(World *world, Arena *arena, const Node *action, const double *values)
{
    Text *text = &world->eval.joined;
    text->count = 0;
    for (uint32_t i = 0; i < action->parameter_count; i++) {
        Numeral numeral;
        tr_text_put(&world->memory, text, i ? ", " : "");
        tr_text_put(&world->memory, text,
                    tr_print(world, action->parameters[i].type, values[i], &numeral));
    }
    return tr_copy(world, arena, tr_text_string(text));
}

static const char *name_of(const World *world, const Parameter *parameter)
{
    return world->story->parameter_names.list.items[parameter->name];
}

const TroupeValue *const *tr_show_scope(World *world, Arena *arena, uint32_t *count)
{
    const Maker maker = {world, arena};
    const Evaluator *eval = &world->eval;
    TroupeValue *values = TAKE(&maker, TroupeValue, eval->bound_count);
    const TroupeValue **list = TAKE(&maker, const TroupeValue *, eval->bound_count);
    *count = values && list ? eval->bound_count : 0;
    for (uint32_t i = 0; i < *count; i++) {
        Label label = eval->bound_labels.items[i];
        values[i] = tr_show_in(world, arena, tr_label_type(label), eval->bound_values.items[i],
                               world->story->parameter_names.list.items[tr_label_name(label)]);
        list[i] = &values[i];
    }
    return list;
}

/* ---- Steps ---- */

/* A target that goes by how things will stand is left as nobody. */
static void enter_step(Evaluator *eval, const PlanStep *step)
{
    tr_bind_all(eval, step->action, step->values);
    const Expr *target = step->action->action.target;
    if (target && !tr_resolve_who(eval, target, &eval->target))
        eval->target = 0;
}

/* The first part of the condition that the step could bring about, or NULL. `needer` is NULL for
 * the goal. */
static const Expr *part_given(const Maker *maker, const PlanStep *step, const PlanStep *needer,
                              const Expr *condition)
{
    World *world = maker->world;
    uint32_t base = world->eval.bound_count;
    Who target = world->eval.target;
    const Expr *parts[MOST_CONJUNCTS];
    uint32_t count = tr_list_conjuncts(condition, parts, 0, MOST_CONJUNCTS);
    const Expr *given = NULL;
    for (uint32_t i = 0; i < count && !given; i++) {
        if (needer)
            enter_step(&world->eval, needer);
        Want want = tr_want_of(world, condition, parts[i]);
        world->eval.bound_count = base;
        world->eval.target = target;
        enter_step(&world->eval, step);
        given = tr_may_give(world, step->action, &want) ? parts[i] : NULL;
        world->eval.bound_count = base;
        world->eval.target = target;
    }
    return given;
}

static TroupePurpose purpose_of(const Maker *maker, const PlanStep *step, uint32_t later)
{
    const PlanStep *needer = later == TROUPE_THE_GOAL ? NULL : &maker->steps->items[later];
    const Expr *part =
        part_given(maker, step, needer, needer ? needer->action->when : maker->problem->goal);
    for (uint32_t i = 0; needer && !part && i < needer->action->parameter_count; i++)
        part = part_given(maker, step, needer, needer->action->parameters[i].where);
    return (TroupePurpose){later, part ? tr_source_of(maker->world, maker->arena, part) : ""};
}

static void list_purposes(const Maker *maker, uint32_t index, TroupePlanStep *shown)
{
    const PlanStep *steps = maker->steps->items;
    uint32_t count = maker->steps->count;
    bool is_network = count <= TROUPE_MAX_NETWORK;
    TroupePurpose *purposes = TAKE(maker, TroupePurpose, is_network ? count - index : 1);
    for (uint32_t i = index + 1; purposes && is_network && i < count; i++)
        if (steps[i].needs >> index & 1)
            purposes[shown->purpose_count++] = purpose_of(maker, &steps[index], i);
    if (purposes && steps[index].is_for_goal)
        purposes[shown->purpose_count++] = purpose_of(maker, &steps[index], TROUPE_THE_GOAL);
    shown->purposes = purposes;
}

/* `before` has, by step, all that it comes after. */
static void list_predecessors(const Maker *maker, uint32_t index, uint64_t *before,
                              TroupePlanStep *shown)
{
    bool is_network = maker->steps->count <= TROUPE_MAX_NETWORK;
    uint32_t *after = TAKE(maker, uint32_t, is_network ? index : 1);
    shown->after = after;
    if (after && !is_network && index > 0)
        after[shown->after_count++] = index - 1;
    if (!after || !is_network)
        return;
    uint64_t direct = maker->steps->items[index].after;
    uint64_t implied = 0;
    for (uint64_t left = direct; left; left &= left - 1)
        implied |= before[LOWEST_BIT(left)];
    before[index] = direct | implied;
    for (uint64_t left = direct & ~implied; left; left &= left - 1)
        after[shown->after_count++] = (uint32_t)LOWEST_BIT(left);
}

static TroupePlanStep show_step(const Maker *maker, const PlanStep *step)
{
    const Node *action = step->action;
    TroupeValue *values = TAKE(maker, TroupeValue, action->parameter_count);
    const TroupeValue **list = TAKE(maker, const TroupeValue *, action->parameter_count);
    TroupePlanStep shown = {action->id,
                            action->element,
                            tr_describe_values(maker->world, maker->arena, action, step->values),
                            .values = list,
                            .cost = step->cost,
                            .state = step->state};
    for (uint32_t i = 0; values && list && i < action->parameter_count; i++) {
        values[i] = tr_show_in(maker->world, maker->arena, action->parameters[i].type,
                               step->values[i], name_of(maker->world, &action->parameters[i]));
        list[shown.value_count++] = &values[i];
    }
    return shown;
}

static TroupePlan show_plan(const Maker *maker, SearchResult result, const Plan *plan)
{
    World *world = maker->world;
    const Problem *problem = maker->problem;
    TroupePlanStep *steps = TAKE(maker, TroupePlanStep, maker->steps->count);
    TroupePlan shown = {problem->card->id,
                        problem->page->id,
                        tr_source_of(world, maker->arena, problem->goal),
                        result == SEARCH_FOUND  ? TROUPE_PLAN_FOUND
                        : result == SEARCH_NONE ? TROUPE_PLAN_NONE
                                                : TROUPE_PLAN_LIMIT,
                        tr_believer(&world->state, world->eval.self) != NULL,
                        .steps = steps};
    shown.values = tr_show_scope(world, maker->arena, &shown.value_count);
    tr_weave_steps(maker->steps);
    uint64_t before[TROUPE_MAX_NETWORK] = {0};
    for (uint32_t i = 0; steps && i < maker->steps->count; i++) {
        steps[shown.step_count++] = show_step(maker, &maker->steps->items[i]);
        list_predecessors(maker, i, before, &steps[i]);
        list_purposes(maker, i, &steps[i]);
        shown.cost = tr_kept(shown.cost + steps[i].cost);
    }
    if (result == SEARCH_NONE)
        shown.lacks = tr_find_lacks(world, maker->arena, problem, plan);
    return shown;
}

/* ---- Events ---- */

static TroupeValue text_value(const char *name, const char *text)
{
    return (TroupeValue){TROUPE_TYPE_TEXT, .text = text, .name = name};
}

/* As an option's key: "take(what=key)". */
static const char *key_of(const Maker *maker, const PlanStep *step)
{
    World *world = maker->world;
    const Node *action = step->action;
    Text *text = &world->eval.joined;
    text->count = 0;
    tr_text_put(&world->memory, text, action->id);
    for (uint32_t i = 0; i < action->parameter_count; i++) {
        const Parameter *parameter = &action->parameters[i];
        Numeral numeral;
        tr_text_put(&world->memory, text, i ? "," : "(");
        tr_text_put(&world->memory, text, name_of(world, parameter));
        tr_text_put(&world->memory, text, "=");
        tr_text_put(&world->memory, text,
                    parameter->type == TROUPE_TYPE_CHARACTER
                        ? tr_character_id(world, (Who)step->values[i])
                        : tr_print(world, parameter->type, step->values[i], &numeral));
    }
    tr_text_put(&world->memory, text, action->parameter_count ? ")" : "");
    return tr_copy(world, maker->arena, tr_text_string(text));
}

static void give_values(const Maker *maker, const TroupePlan *shown, TroupeEvent *event)
{
    TroupeValue *values = event->values = TAKE(maker, TroupeValue, shown->step_count + 1);
    const char *lacking = NULL;
    for (const TroupeLack *lack = shown->lacks; lack; lack = lack->next)
        lacking = *lack->condition ? lack->condition : lacking;
    if (values && lacking)
        values[event->value_count++] = text_value("lacks", lacking);
    if (values && shown->verdict == TROUPE_PLAN_FOUND)
        values[event->value_count++] =
            tr_show_in(maker->world, maker->arena, TROUPE_TYPE_NUMBER, shown->cost, "cost");
    for (uint32_t i = 0; values && i < shown->step_count; i++) {
        Numeral numeral;
        values[event->value_count++] =
            text_value(tr_copy(maker->world, maker->arena, tr_numeral(&numeral, i + 1)),
                       key_of(maker, &maker->steps->items[i]));
    }
}

void tr_report_plan(World *world, const Problem *problem, Plan *plan, SearchResult result,
                    const char *how, Cause cause)
{
    Maker maker = {world, &world->out.arena, problem, &plan->steps};
    TroupePlan *shown = tr_listens(world, TROUPE_EVENT_PLAN) ? TAKE(&maker, TroupePlan, 1) : NULL;
    if (!shown)
        return;
    *shown = show_plan(&maker, result, plan);
    TroupeEvent *event =
        tr_event(world, TROUPE_EVENT_PLAN, problem->card, world->eval.self, world->eval.target);
    if (!event)
        return;
    event->id = problem->card->id;
    event->text = how;
    event->cause = (uint8_t)cause.kind;
    event->key = cause.by ? cause.by->id : "";
    event->detail = shown;
    give_values(&maker, shown, event);
}

bool troupe_story_has_goals(const TroupeStory *story)
{
    for (uint32_t i = 0; tr_repertoire(story) && i < story->nodes.count; i++)
        if (tr_repertoire(story)->nodes[i].problem)
            return true;
    return false;
}

const TroupePlan *troupe_event_plan(const TroupeEvent *event)
{
    return event->kind == TROUPE_EVENT_PLAN ? event->detail : NULL;
}

/* ---- Asking ---- */

typedef struct {
    uint32_t stack, run;
} Pursuer;

/* The character's `index`th run that has a plan, or with a problem, its first for that. */
static Pursuer find_pursuer(const World *world, Who who, uint32_t index, const Problem *problem)
{
    const State *state = &world->state;
    uint32_t stacks[TROUPE_MAX_LAYERS + 2] = {0, tr_scene_of(state, who)};
    FOR_ROUTINES(stack, state, who)
    stacks[tr_layer_of(stack) ? tr_layer_of(stack) + 1 : 0] = stack;
    for (size_t i = 0; i < sizeof stacks / sizeof *stacks; i++) {
        for (uint32_t at = stacks[i] ? tr_stack_in(state, stacks[i])->outer : 0; at;
             at = tr_run_at(world, at)->callee) {
            const FlowRun *run = tr_run_at(world, at);
            const Problem *own = run->self == who ? tr_problem_of(world, run) : NULL;
            Plan *plan = own ? tr_plan_of(state, at) : NULL;
            if (problem ? own == problem : plan && plan->steps.count > 0 && index-- == 0)
                return (Pursuer){stacks[i], at};
        }
    }
    return (Pursuer){0};
}

/* Where the card is not under way, its own parameters take the first values that fit. */
static void enter_card(TroupeInquiry *inquiry, const Node *card, Pursuer pursuer)
{
    World *world = inquiry->world;
    if (pursuer.run) {
        tr_enter_card(world, pursuer.stack,
                      tr_run_at(world, tr_run_at(world, pursuer.run)->caller));
        return;
    }
    tr_enter_context(world, &inquiry->context);
    world->eval.elapsed = 0;
    Candidate candidate = world->turn.candidate;
    if (tr_pick_candidate(world, card, PICK_FIRST, 0))
        tr_enter_level(world, &world->turn.candidate, LEVEL_ACTION);
    world->turn.candidate = candidate;
}

static TroupePlan foresee(Maker maker, const Plan *plan)
{
    Memory *memory = &maker.world->memory;
    Trial trial;
    Domain domain = {0};
    Search search = {0};
    PlanSteps steps = {0};
    tr_begin_trial(maker.world, &trial);
    SearchResult result = tr_fit_domain(&domain, maker.problem, &trial)
                              ? tr_think_through(&search, &domain, &trial, plan)
                              : SEARCH_LIMIT;
    if (result == SEARCH_FOUND)
        tr_order_steps(&search, &domain, &trial, &steps);
    tr_end_trial(&trial);
    tr_free_search(&search, memory);
    tr_free_domain(&domain, memory);
    maker.steps = &steps;
    TroupePlan shown = show_plan(&maker, result, plan);
    tr_free(memory, steps.items);
    return shown;
}

static TroupePlan *ask(World *world, TroupeCharacter who, const Problem *problem, Pursuer pursuer,
                       bool foresees)
{
    TroupeInquiry *inquiry = troupe_inquiry_new(world, who);
    OwnedPlan *owned = inquiry ? tr_allocate(&world->memory, 1, sizeof *owned) : NULL;
    if (owned) {
        double elapsed = world->eval.elapsed;
        Interlude interlude = tr_begin_interlude(inquiry);
        Plan *plan = pursuer.run ? tr_plan_of(&world->state, pursuer.run) : NULL;
        Maker maker = {world, &owned->arena, problem, plan ? &plan->steps : &(PlanSteps){0}};
        enter_card(inquiry, problem->card, pursuer);
        owned->plan = foresees ? foresee(maker, plan) : show_plan(&maker, SEARCH_FOUND, plan);
        owned->memory = world->memory;
        tr_end_interlude(world, &interlude);
        world->eval.elapsed = elapsed;
    }
    troupe_inquiry_free(inquiry);
    return owned ? &owned->plan : NULL;
}

TroupePlan *troupe_character_plan(TroupeWorld *world, TroupeCharacter who, uint32_t index)
{
    Pursuer pursuer = find_pursuer(world, tr_who(&world->state, who), index, NULL);
    return pursuer.run ? ask(world, who, tr_problem_of(world, tr_run_at(world, pursuer.run)),
                             pursuer, false)
                       : NULL;
}

TroupePlan *troupe_world_foresee_plan(TroupeWorld *world, TroupeCharacter who, const char *card)
{
    const Node *node = tr_node_by_id(world->story, card);
    const Problem *problem = node ? tr_planning_of(world->story, node).problem : NULL;
    return problem ? ask(world, who, problem,
                         find_pursuer(world, tr_who(&world->state, who), 0, problem), true)
                   : NULL;
}

void troupe_plan_free(TroupePlan *plan)
{
    OwnedPlan *owned = (OwnedPlan *)plan;
    if (!owned)
        return;
    Memory memory = owned->memory;
    tr_arena_free(&memory, &owned->arena);
    tr_free(&memory, owned);
}
