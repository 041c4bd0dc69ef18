/* The attempts that are over as actions, but that a later card or a reply may yet clash with. */
#include "modules/directing/directing.h"
#include "run/host/mentions.h"

void tr_drop_attempt(World *world, uint32_t index)
{
    Direction *direction = tr_direction(&world->state);
    OpenAttempt *at = direction->attempts.items + index;
    memmove(at, at + 1, (--direction->attempts.count - index) * sizeof *at);
}

static uint32_t count_attempts(const World *world)
{
    return tr_direction(&world->state)->attempts.count;
}

static OpenAttempt *attempt_at(const World *world, uint32_t index)
{
    return &tr_direction(&world->state)->attempts.items[index];
}

uint32_t tr_run_of_card(const World *world, const Node *card)
{
    uint32_t stack = world->state.current_stack;
    uint32_t run = stack && !(stack & OF_ROUTINES) ? tr_stack_at(world, stack)->inner : 0;
    return run && tr_run_at(world, run)->card == card ? run : 0;
}

void tr_note_attempt(World *world, Attempt attempt)
{
    uint32_t run = tr_run_of_card(world, attempt.action);
    if (!run || !tr_stake(world, attempt.action)->is_kept_open)
        return;
    for (uint32_t index = count_attempts(world); index-- > 0;) {
        const OpenAttempt *open = attempt_at(world, index);
        if (open->run == run && open->attempt.action == attempt.action &&
            open->attempt.who == attempt.who)
            tr_drop_attempt(world, index);
    }
    (void)VEC_PUSH(&world->memory, tr_direction(&world->state)->attempts,
                   (OpenAttempt){attempt, run});
}

void tr_note_reply(World *world)
{
    const Occasion *occasion = &world->turn.occasion;
    const Node *reply = world->turn.candidate.action;
    Who self = world->eval.self;
    if (world->state.current_stack)
        return;
    for (uint32_t index = count_attempts(world); index-- > 0;) {
        const OpenAttempt *open = attempt_at(world, index);
        if (open->replier == self)
            tr_drop_attempt(world, index);
    }
    /* One who is alone, or keeps the turn, replies to itself. */
    if (occasion->kind == OCCASION_REPLY && tr_opposition(world, reply, occasion->node) &&
        tr_self(world)->interaction && occasion->node->action.pass != WHOM_SELF &&
        occasion->target && occasion->target != self)
        (void)VEC_PUSH(&world->memory, tr_direction(&world->state)->attempts,
                       (OpenAttempt){{occasion->node, occasion->target}, .replier = self});
}

void tr_note_failed_attempt(World *world, Who who, const Node *action)
{
    for (uint32_t index = count_attempts(world); index-- > 0;) {
        const OpenAttempt *open = attempt_at(world, index);
        if (open->run ? open->attempt.who == who && open->attempt.action == action
                      : open->replier == who && tr_opposition(world, action, open->attempt.action))
            tr_drop_attempt(world, index);
    }
}

void tr_close_attempts(World *world, uint32_t run)
{
    for (uint32_t index = count_attempts(world); index-- > 0;) {
        const OpenAttempt *open = attempt_at(world, index);
        if (open->run == run)
            tr_drop_attempt(world, index);
    }
}

void tr_purge_attempts(World *world)
{
    for (uint32_t index = count_attempts(world); index-- > 0;) {
        OpenAttempt *open = attempt_at(world, index);
        if (tr_is_gone(world, open->attempt.aim))
            open->attempt.aim = 0;
        if (tr_is_gone(world, open->attempt.who) || tr_is_gone(world, open->replier))
            tr_drop_attempt(world, index);
    }
}
