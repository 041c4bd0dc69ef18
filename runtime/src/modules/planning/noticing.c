/* What a learner comes to believe by carrying out its plans. */
#include "modules/planning/pursuit.h"

void tr_notice_change(World *world, Who who, uint32_t offset)
{
    const Module *believer = tr_believer(&world->state, world->eval.self);
    if (believer)
        believer->find_out(world, world->eval.self, who, offset);
}

static void find_out(Trial *trial, Item item, Use use)
{
    const State *state = &trial->world->state;
    bool only_truths = *(const bool *)trial->user;
    if (item.sort == ITEM_ATTRIBUTE &&
        (!only_truths || tr_slot_of_item(state, item)->type == TROUPE_TYPE_BOOL))
        tr_notice_change(trial->world, item.who,
                         (uint32_t)state->cast.items[item.who].kind->offsets[item.index]);
}

/* A learner finds out how its goal really stands, or what is not so of a step that it tries. It
 * does not learn where a thing is from finding that it is not here. */
void tr_learn_by_trying(const Pursuit *pursuit, const PlanStep *step)
{
    Trial trial;
    bool only_truths = step != NULL;
    (step ? tr_enter_steps : tr_enter_goal)(pursuit);
    if (!tr_believer(&pursuit->world->state, pursuit->world->eval.self))
        return;
    tr_begin_trial(pursuit->world, &trial);
    tr_drop_beliefs(&trial);
    trial.observe = find_out;
    trial.user = &only_truths;
    if (step)
        tr_try_entering(&trial, step->action, step->values);
    else
        tr_try_condition(&trial, pursuit->problem->goal);
    tr_end_trial(&trial);
}
