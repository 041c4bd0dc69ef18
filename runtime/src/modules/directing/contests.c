/* Settles a clash as the later of two attempts is made. The loser fails. */
#include "expr/loop.h"
#include "modules/directing/directing.h"
#include "run/choices/reasons.h"
#include "run/flows/cards.h"
#include "run/perform.h"
#include "run/records.h"

typedef struct {
    double duties, wishes;
} Weights;

typedef struct {
    World *world;
    Attempt own;
    ReasonList motives;
} Contest;

/* ---- Weighing ---- */

static void note_motive(Contest *contest, Attempt side, const Motive *motive, double weight)
{
    World *world = contest->world;
    TroupeReason *reason =
        world->host.explains
            ? tr_new_reason(world, &world->out.arena, TROUPE_REASON_MOTIVE,
                            (Site){side.action, motive->origin.element}, motive->origin.id)
            : NULL;
    if (!reason)
        return;
    reason->self = tr_handle(&world->state, side.who);
    reason->blocks = weight == 0;
    reason->number = weight;
    reason->truth = motive->is_norm;
    if (contest->motives.last)
        contest->motives.last->next = reason;
    else
        contest->motives.first = reason;
    contest->motives.last = reason;
}

static Weights weigh(Contest *contest, Attempt side, Who other)
{
    World *world = contest->world;
    Weights weights = {0};
    for (const Motive *const *at = tr_stake(world, side.action)->motives; at && *at; at++) {
        const Motive *motive = *at;
        double weight = tr_evaluate_as(world, motive->when, side.who, other, motive->origin, 1) != 0
                            ? tr_evaluate_as(world, motive->weight, side.who, other, motive->origin,
                                             motive->weight ? 0 : 1)
                            : 0;
        weight = weight < 0 ? 0 : weight < HEAVIEST ? weight : HEAVIEST;
        *(motive->is_norm ? &weights.duties : &weights.wishes) += weight;
        note_motive(contest, side, motive, weight);
    }
    return weights;
}

static void give_weights(World *world, TroupeEvent *event, Weights own, Weights other)
{
    static const char *const names[] = {"duties", "wishes", "target_duties", "target_wishes"};
    const double numbers[] = {own.duties, own.wishes, other.duties, other.wishes};
    event->values = tr_arena_take(&world->memory, &world->out.arena, 4, sizeof *event->values);
    for (uint32_t i = 0; event->values && i < 4; i++)
        event->values[event->value_count++] =
            tr_show_in(world, &world->out.arena, TROUPE_TYPE_NUMBER, numbers[i], names[i]);
}

/* The story's own player counts too while it improvises, as it does in rehearsal. */
static int claim_of(const World *world, Who who)
{
    const Character *character = &world->state.cast.items[who];
    return 2 * character->player + character->part->player;
}

/* Leaves the loser's cause as the turn's ruling. */
static bool wins(Contest *contest, Attempt rival)
{
    World *world = contest->world;
    contest->motives = (ReasonList){0};
    Weights own = weigh(contest, contest->own, rival.who);
    Weights other = weigh(contest, rival, contest->own.who);
    bool has_won = false;
    const char *decider = "first";
    if (!tr_same(own.duties, other.duties)) {
        has_won = own.duties > other.duties;
        decider = "duties";
    } else if (!tr_same(own.wishes, other.wishes)) {
        has_won = own.wishes > other.wishes;
        decider = "wishes";
    } else if (claim_of(world, contest->own.who) != claim_of(world, rival.who)) {
        has_won = claim_of(world, contest->own.who) > claim_of(world, rival.who);
        decider = "player";
    }
    world->turn.ruling = (Cause){TROUPE_CAUSE_CONTEST, has_won ? contest->own.action : rival.action,
                                 contest->motives.first};
    TroupeEvent *event =
        tr_report_ruling(world, contest->own.action, rival.action, has_won ? "won" : "lost");
    if (event) {
        event->target = tr_handle(&world->state, rival.who);
        event->key = decider;
        event->reasons = contest->motives.first;
        give_weights(world, event, own, other);
    }
    return has_won;
}

/* ---- Finding the other side ---- */

const Opposed *tr_opposition(const World *world, const Node *action, const Node *other)
{
    const Opposed *at = tr_stake(world, action)->opposes;
    while (at && at->action->index != other->index)
        at = at->next;
    return at;
}

/* In a scene, whoever spoke last is the target without having been aimed at. */
static Who aim_of(Attempt attempt)
{
    const Node *flow = attempt.action->extras->flow;
    return flow && flow->tag == TAG_SCENE && !attempt.action->action.target ? 0 : attempt.aim;
}

static bool stands_against(const World *world, Attempt opposer, Attempt other)
{
    Who aim = aim_of(opposer);
    return tr_opposition(world, opposer.action, other.action) &&
           (!aim || aim == other.who || aim == aim_of(other));
}

static bool clashes(const Contest *contest, Attempt rival)
{
    return rival.action && rival.action->is_refereed && rival.who != contest->own.who &&
           !contest->world->eval.halted &&
           (stands_against(contest->world, contest->own, rival) ||
            stands_against(contest->world, rival, contest->own));
}

static bool meets(const World *world, Attempt own, const OpenAttempt *open)
{
    Attempt rival = open->attempt;
    if (!open->run)
        return open->replier == own.who && tr_opposition(world, own.action, rival.action);
    if (open->run != tr_run_of_card(world, own.action) || rival.who == own.who)
        return false;
    return stands_against(world, own, rival) ||
           (stands_against(world, rival, own) &&
            tr_opposition(world, rival.action, own.action)->is_awaited);
}

/* Each of these is true if self has lost. */

/* What it answers is over, so there is nothing left of that to fail. */
static bool loses_answer(Contest *contest)
{
    World *world = contest->world;
    const Direction *direction = tr_direction(&world->state);
    for (uint32_t i = 0; i < direction->attempts.count;) {
        OpenAttempt open = direction->attempts.items[i];
        if (!meets(world, contest->own, &open))
            i++;
        else if (wins(contest, open.attempt))
            tr_drop_attempt(world, i);
        else
            return true;
    }
    return false;
}

static bool loses_to_task(Contest *contest, Who who)
{
    World *world = contest->world;
    uint32_t scene = tr_engagement(&world->state, who).runs;
    if (world->state.cast.items[who].task.count == 0 ||
        (scene && scene == world->state.current_stack))
        return false;
    Task task;
    tr_read_header(&world->state, world->state.cast.items[who].task, &task, sizeof task);
    Attempt rival = {task.action, who, task.target};
    if (!clashes(contest, rival))
        rival = (Attempt){task.handle, who, task.handle_target};
    if (task.progress.leg > LEG_WAITING || !task.progress.token || !clashes(contest, rival))
        return false;
    if (!wins(contest, rival))
        return true;
    Surroundings surroundings = tr_put_surroundings_by(world);
    tr_become(world, who);
    tr_cut_task_short(world, world->turn.ruling);
    tr_take_surroundings_back(world, surroundings);
    return false;
}

static bool loses_to_card(Contest *contest, uint32_t stack)
{
    World *world = contest->world;
    const FlowStack *calls = tr_stack_at(world, stack);
    uint32_t current = world->state.current_stack;
    if (stack == current || (calls->scene && calls->scene == current))
        return false;
    for (uint32_t at = tr_active_base(&world->state, calls); at;
         at = tr_run_at(world, at)->callee) {
        const FlowRun *run = tr_run_at(world, at);
        Attempt rival = {run->card, run->self, run->aim};
        bool lasts = tr_is_waiting(run) || (run->progress.leg == LEG_ACTION && run->progress.token);
        if (!lasts || !clashes(contest, rival))
            continue;
        if (!wins(contest, rival))
            return true;
        Surroundings surroundings = tr_put_surroundings_by(world);
        tr_end_card(world, stack, at, true, world->turn.ruling);
        tr_take_surroundings_back(world, surroundings);
        break;
    }
    return false;
}

bool tr_loses_contest(World *world, const Node *action)
{
    const State *state = &world->state;
    Contest contest = {world, {action, world->eval.self, world->eval.target}};
    if (!contest.own.who)
        return false;
    if (loses_answer(&contest))
        return true;
    for (Who who = 1; who < state->cast.count; who++) {
        if (who == contest.own.who)
            continue;
        if (loses_to_task(&contest, who))
            return true;
        FOR_ROUTINES(stack, state, who)
        if (loses_to_card(&contest, stack))
            return true;
    }
    for (uint32_t stack = 1; stack <= state->scenes.count; stack++)
        if (loses_to_card(&contest, stack))
            return true;
    tr_note_attempt(world, contest.own);
    return false;
}
