/* What a learner comes to believe by carrying out its plans. */
#include "modules/planning/pursuit.h"

void tr_notice_change(World *world, Who who, uint32_t offset)
{
    const Module *believer = tr_believer(&world->state, world->eval.self);
    if (believer)
        believer->find_out(world, world->eval.self, who, offset);
}

typedef struct {
    Trial trial;
    bool is_of_goal;
    VEC(Item) found;
} Lesson;

/* One does not learn where a thing is from finding that it is not here. */
static void note_read(Trial *trial, Item item, Use use)
{
    Lesson *lesson = trial->user;
    if (item.sort != ITEM_ATTRIBUTE || use != USE_READ)
        return;
    TroupeType type = tr_slot_of_item(&trial->world->state, item)->type;
    if (lesson->is_of_goal || type == TROUPE_TYPE_BOOL ||
        (type == TROUPE_TYPE_NUMBER && item.index > PROPERTY_Z))
        (void)VEC_PUSH(&trial->world->memory, lesson->found, item);
}

static void begin_lesson(World *world, Lesson *lesson)
{
    tr_begin_trial(world, &lesson->trial);
    tr_drop_beliefs(&lesson->trial);
    lesson->trial.observe = note_read;
    lesson->trial.user = lesson;
}

static void end_lesson(World *world, Lesson *lesson)
{
    tr_end_trial(&lesson->trial);
    for (uint32_t i = 0; i < lesson->found.count; i++) {
        Item item = lesson->found.items[i];
        tr_notice_change(world, item.who,
                         (uint32_t)world->state.cast.items[item.who].kind->offsets[item.index]);
    }
    tr_free(&world->memory, lesson->found.items);
}

/* A learner finds out how its goal really stands, or what is not so of a step that it tries. */
void tr_learn_by_trying(const Pursuit *pursuit, const PlanStep *step)
{
    (step ? tr_enter_steps : tr_enter_goal)(pursuit);
    if (!tr_believer(&pursuit->world->state, pursuit->world->eval.self))
        return;
    Lesson lesson = {.is_of_goal = !step};
    begin_lesson(pursuit->world, &lesson);
    if (step)
        tr_try_entering(&lesson.trial, step->action, step->values);
    else
        tr_try_condition(&lesson.trial, pursuit->problem->goal);
    end_lesson(pursuit->world, &lesson);
}

/* It finds out what the effects have gone by. */
void tr_learn_by_doing(const Pursuit *pursuit, const PlanStep *step)
{
    World *world = pursuit->world;
    const FlowRun *run = tr_run_at(world, pursuit->run);
    if (!tr_believer(&world->state, run->self) || run->card->index != step->action->index)
        return;
    Lesson lesson = {0};
    tr_enter_card(world, pursuit->stack, run);
    begin_lesson(world, &lesson);
    lesson.trial.only = &pursuit->problem->effects;
    if (tr_try_effects(&lesson.trial, step->action->effects))
        tr_try_effects(&lesson.trial, step->action->action.done);
    end_lesson(world, &lesson);
}
