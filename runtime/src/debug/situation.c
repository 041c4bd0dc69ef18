/* Where a run and its characters stand. */
#include "run/flows/flows.h"
#include "run/inbox.h"
#include "run/moves/moves.h"
#include "run/moves/ways.h"
#include "run/records.h"
#include "run/report.h"
#include "state/store.h"
#include "troupe-debug.h"

uint64_t troupe_world_steps(const TroupeWorld *world)
{
    return world->turn.steps;
}

TroupeCharacter troupe_world_acting(const TroupeWorld *world)
{
    return world->turn.stage == STAGE_BETWEEN_TURNS ? TROUPE_NOBODY
                                                    : tr_handle(&world->state, world->eval.self);
}

bool troupe_world_is_in_turn(const TroupeWorld *world)
{
    return world->turn.stage != STAGE_BETWEEN_TURNS;
}

bool troupe_world_is_at_menu(const TroupeWorld *world)
{
    return world->state.waiting_for && world->state.current_stack;
}

const char *troupe_character_model(const TroupeWorld *world, TroupeCharacter who)
{
    Who place = tr_who(&world->state, who);
    return place ? world->state.cast.items[place].part->id : NULL;
}

TroupeSituation troupe_character_situation(const TroupeWorld *world, TroupeCharacter who)
{
    Who place = tr_who(&world->state, who);
    const Character *character = &world->state.cast.items[place];
    TroupeSituation situation = {
        .interaction = character->interaction, .request = "", .task = "", .scene = "", .card = ""};
    if (character->request.count > 0) {
        Request request;
        tr_read_header(&world->state, character->request, &request, sizeof request);
        situation.request = request.node->id;
        situation.sender = tr_handle(&world->state, request.sender);
    }
    if (character->task.count > 0) {
        Task task;
        tr_read_header(&world->state, character->task, &task, sizeof task);
        situation.task = (task.handle   ? task.handle
                          : task.action ? task.action
                                        : task.plan.info)
                             ->id;
        situation.due = task.progress.due == UNTIL_FURTHER_NOTICE ? HUGE_VAL : task.progress.due;
    }
    uint32_t scene = tr_scene_of(&world->state, place);
    if (scene) {
        const FlowRun *run = tr_innermost(world, scene);
        situation.scene = tr_flow_of(run)->id;
        situation.card = tr_is_flow(run->card) ? "" : run->card->id;
    }
    situation.inbox_count = tr_inbox_count(world, place);
    return situation;
}

const char *troupe_character_inbox(const TroupeWorld *world, TroupeCharacter who, uint32_t index,
                                   TroupeCharacter *source)
{
    Who from = 0;
    const Node *event = tr_inbox_event(world, tr_who(&world->state, who), index, &from);
    *source = tr_handle(&world->state, from);
    return event ? event->id : NULL;
}

bool troupe_world_has_scenes(const TroupeWorld *world)
{
    for (uint32_t i = 0; i < world->state.scenes.count; i++)
        if (world->state.scenes.items[i].calls.inner)
            return true;
    return false;
}

static void visit_stack(const World *world, uint32_t stack,
                        void (*visit)(const TroupeFrame *frame, void *user), void *user)
{
    uint32_t base = tr_first_active_run(&world->state, stack);
    bool is_suspended = true;
    FOR_RUNS(at, &world->state, stack)
    {
        const FlowRun *run = tr_run_at(world, at);
        const Movement *movement = run->card->extras->movement;
        is_suspended &= at != base;
        TroupeFrame frame = {
            .flow = tr_flow_of(run) ? tr_flow_of(run)->id : "",
            .card = tr_is_flow(run->card) ? "" : run->card->id,
            .layer = tr_layer_of(stack),
            .is_scene = !tr_owner_of(stack),
            .is_waiting = tr_is_waiting(run),
            .is_suspended = is_suspended,
            .is_halted = run->progress.is_halted,
            .began = (double)world->state.tick - tr_elapsed(&world->state, &run->progress),
            .due = tr_is_waiting(run) && run->progress.due != UNTIL_FURTHER_NOTICE && !movement
                       ? run->progress.due
                       : HUGE_VAL,
            .retries = run->progress.retries,
            .move = movement ? movement->how : TROUPE_MOVE_NONE,
            .goal = tr_handle(&world->state, run->goal)};
        if (run->card != &world->story->summons)
            visit(&frame, user);
    }
}

void troupe_character_visit_frames(const TroupeWorld *world, TroupeCharacter who,
                                   void (*visit)(const TroupeFrame *frame, void *user), void *user)
{
    Who place = tr_who(&world->state, who);
    if (world->state.cast.items[place].has_routines)
        visit_stack(world, tr_routines_of(place, 0), visit, user);
    if (tr_scene_of(&world->state, place))
        visit_stack(world, tr_scene_of(&world->state, place), visit, user);
    FOR_ROUTINES(stack, &world->state, place)
    if (!tr_is_main(stack))
        visit_stack(world, stack, visit, user);
}

static void visit_way(World *world, uint32_t stack, void (*visit)(double x, double y, void *user),
                      void *user)
{
    const FlowRun *run = tr_innermost(world, stack);
    Point here = tr_position(&world->state, run->self);
    Course course;
    tr_enter_card(world, stack, run);
    if (!tr_find_course(world, run, &course) || course.how >= TROUPE_MOVE_FLEE)
        return;
    bool is_open = tr_is_clear(world, here, course.to);
    if (!is_open && !tr_find_way(world, here, course.to))
        return;
    for (const Corner *corner = is_open ? NULL : tr_first_corner(world); corner;
         corner = tr_next_corner(world, corner))
        visit(corner->x, corner->y, user);
    visit(course.to.x, course.to.y, user);
}

void troupe_character_visit_way(TroupeWorld *world, TroupeCharacter who,
                                void (*visit)(double x, double y, void *user), void *user)
{
    Who place = tr_who(&world->state, who);
    uint32_t stack = tr_engagement(&world->state, place).is_in;
    if (!stack && world->state.cast.items[place].has_routines)
        stack = tr_routines_of(place, 0);
    const FlowRun *run = stack ? tr_innermost(world, stack) : NULL;
    if (!run || run->self != place || !run->card->extras->movement || !tr_is_waiting(run) ||
        run->progress.is_halted)
        return;
    Surroundings surroundings = tr_put_surroundings_by(world);
    Peek peek = tr_begin_peek(world);
    visit_way(world, stack, visit, user);
    tr_end_peek(world, peek);
    tr_take_surroundings_back(world, surroundings);
}
