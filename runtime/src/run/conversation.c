#include "run/conversation.h"

#include "run/records.h"
#include "run/report.h"
#include "state/stacks.h"
#include "state/store.h"
#include "state/texts.h"

static Interaction *interaction_of(const World *world, Who who)
{
    return &world->state.interactions.items[world->state.cast.items[who].interaction];
}

static bool chain_runs(const World *world, uint32_t interaction)
{
    const Interaction *group = &world->state.interactions.items[interaction];
    return group->request_count > 0 || group->speaker_count > 0;
}

static bool is_speaking(const World *world, const Character *character)
{
    Progress progress = {.leg = LEG_OVER};
    if (character->task.count > 0)
        tr_read_header(&world->state, character->task, &progress, sizeof progress);
    return progress.leg < LEG_WAITING;
}

/* Adds the character's request and lasting action to its interaction's counts, or takes them off.
 */
static NEVER_INLINE void count_members_doings(World *world, Who who, bool adds)
{
    const Character *character = &world->state.cast.items[who];
    uint32_t step = adds ? 1 : UINT32_MAX;
    interaction_of(world, who)->speaker_count += is_speaking(world, character) ? step : 0;
    interaction_of(world, who)->request_count += character->request.count ? step : 0;
    interaction_of(world, who)->task_count += tr_is_busy(character) ? step : 0;
}

static inline void count_doings(World *world, Who who, bool adds)
{
    if (world->state.cast.items[who].interaction)
        count_members_doings(world, who, adds);
}

void tr_set_request(World *world, Who who, List request)
{
    Character *character = &world->state.cast.items[who];
    if (character->interaction)
        interaction_of(world, who)->request_count +=
            (uint32_t)((request.count > 0) - (character->request.count > 0));
    if (character->request.at)
        tr_list_clear(&world->state, &character->request);
    character->request = request;
    tr_end_lull(world, who);
}

List tr_swap_task(World *world, Who who, List task)
{
    List earlier = world->state.cast.items[who].task;
    count_doings(world, who, false);
    world->state.cast.items[who].task = task;
    tr_end_lull(world, who);
    count_doings(world, who, true);
    world->state.busy_count += (uint32_t)((task.count > 0) - (earlier.count > 0));
    return earlier;
}

void tr_set_in_scene(World *world, Who who, bool is_in_scene)
{
    count_doings(world, who, false);
    world->state.cast.items[who].is_in_scene = is_in_scene;
    tr_end_lull(world, who);
    count_doings(world, who, true);
}

void tr_set_held(World *world, Who who, bool is_held)
{
    count_doings(world, who, false);
    world->state.cast.items[who].is_held = is_held;
    count_doings(world, who, true);
}

static void step_into_line(World *world, Who who, bool at_front)
{
    Interaction *group = interaction_of(world, who);
    Standing *line = world->state.standings.items;
    line[who] = at_front ? (Standing){0, group->first} : (Standing){group->last, 0};
    *(line[who].ahead ? &line[line[who].ahead].behind : &group->first) = who;
    *(line[who].behind ? &line[line[who].behind].ahead : &group->last) = who;
    group->size++;
}

static void step_out_of_line(World *world, Who who)
{
    Interaction *group = interaction_of(world, who);
    Standing *line = world->state.standings.items;
    *(line[who].ahead ? &line[line[who].ahead].behind : &group->first) = line[who].behind;
    *(line[who].behind ? &line[line[who].behind].ahead : &group->last) = line[who].ahead;
    group->size--;
}

static void move_in_line(World *world, Who who, bool to_front)
{
    step_out_of_line(world, who);
    step_into_line(world, who, to_front);
}

/* ---- Coming and going ---- */

bool tr_can_join(const World *world, Who who, Who other)
{
    const Character *a = &world->state.cast.items[who];
    const Character *b = &world->state.cast.items[other];
    if (who == other || a->kind->prop || b->kind->prop)
        return false;
    if (a->interaction && b->interaction)
        return a->interaction == b->interaction;
    return !b->interaction || !chain_runs(world, b->interaction);
}

static uint32_t new_interaction(World *world)
{
    uint32_t interaction = world->state.free_interaction;
    if (interaction) {
        world->state.free_interaction = world->state.interactions.items[interaction].next_free;
        world->state.interactions.items[interaction].is_free = false;
        return interaction;
    }
    return VEC_PUSH(&world->memory, world->state.interactions, (Interaction){0})
               ? world->state.interactions.count - 1
               : 0;
}

bool tr_add_member(World *world, uint32_t interaction, Who who)
{
    while (world->state.standings.count <= who)
        if (!VEC_PUSH(&world->memory, world->state.standings, (Standing){0}))
            return false;
    world->state.cast.items[who].interaction = interaction;
    tr_end_lull(world, who);
    step_into_line(world, who, false);
    count_doings(world, who, true);
    return true;
}

static void enter(World *world, const Node *node, uint32_t interaction, Who who, Who other)
{
    if (world->state.cast.items[who].interaction || !tr_add_member(world, interaction, who))
        return;
    tr_set_request(world, who, (List){0});
    tr_event(world, TROUPE_EVENT_JOIN, node, who, other);
}

void tr_join(World *world, const Node *node, Who who, Who other)
{
    if (!tr_can_join(world, who, other))
        return;
    Character *a = &world->state.cast.items[who];
    Character *b = &world->state.cast.items[other];
    a->partner = other;
    b->partner = who;
    if (a->interaction && b->interaction)
        return;
    uint32_t interaction = a->interaction | b->interaction;
    if (!interaction && !(interaction = new_interaction(world)))
        return;
    enter(world, node, interaction, who, other);
    enter(world, node, interaction, other, who);
    if (a->interaction)
        move_in_line(world, who, true);
}

static void leave(World *world, Who who)
{
    Character *character = &world->state.cast.items[who];
    Interaction *interaction = &world->state.interactions.items[character->interaction];
    if (interaction->question.count > 0) {
        Request question;
        tr_read_header(&world->state, interaction->question, &question, sizeof question);
        if (who == question.sender || who == interaction->asked)
            tr_list_clear(&world->state, &interaction->question);
    }
    tr_set_request(world, who, (List){0});
    count_doings(world, who, false);
    step_out_of_line(world, who);
    character->interaction = 0;
    tr_event(world, TROUPE_EVENT_LEAVE, NULL, who, 0);
}

static void send_out(World *world, uint32_t interaction, Whom whom, Who target)
{
    if (!interaction)
        return;
    Who leaver = whom == WHOM_SELF ? world->eval.self : target;
    if (whom != WHOM_ALL && world->state.cast.items[leaver].interaction == interaction)
        leave(world, leaver);
    while (whom == WHOM_ALL && world->state.interactions.items[interaction].first)
        leave(world, world->state.interactions.items[interaction].first);
}

/* ---- The floor ---- */

static bool can_take_floor(const World *world, Who who)
{
    return tr_tree_of(&world->state, who) && world->state.cast.items[who].part->priority > 0;
}

bool tr_holds_floor(const World *world)
{
    const Interaction *group = interaction_of(world, world->eval.self);
    if (group->request_count > 0 || group->task_count > 0)
        return false;
    Who who = world->state.standings.items[world->eval.self].ahead;
    while (who && !can_take_floor(world, who))
        who = world->state.standings.items[who].ahead;
    return !who;
}

bool tr_is_talked_out(const World *world)
{
    const Interaction *group = interaction_of(world, world->eval.self);
    if (group->request_count > 0 || group->task_count > 0)
        return false;
    FOR_MEMBERS (who, world, tr_self(world)->interaction)
        if (can_take_floor(world, who))
            return false;
    return true;
}

Who tr_initiative_target(const World *world)
{
    const Character *self = tr_self(world);
    if (tr_together(&world->state, world->eval.self, self->partner))
        return self->partner;
    FOR_MEMBERS (who, world, self->interaction)
        if (who != world->eval.self)
            return who;
    return 0;
}

void tr_yield_floor(World *world)
{
    if (tr_self(world)->interaction)
        move_in_line(world, world->eval.self, false);
}

/* ---- Chains ---- */

void tr_report_stall(World *world, Who who, const Request *request)
{
    TroupeEvent *event =
        request->to_all ? NULL
                        : tr_event(world, TROUPE_EVENT_STALL, request->node, who, request->sender);
    if (!event)
        return;
    const char *message =
        N_("%s has no possible reply to “%s”. Add one that is always possible, or a fallback.");
    if (world->state.cast.items[who].part->priority == 0)
        message = N_("%s has a priority of 0, and so never replies to “%s”.");
    else if (request->asking)
        message = N_("%s has no answer to “%s”. Give one, or a default answer.");
    tr_set_message(world, event, message, tr_name_of(&world->state, who),
                   tr_title_of(world, request->node));
}

static void send(World *world, Who who, const Request *request)
{
    if (world->state.cast.items[who].part->priority > 0)
        tr_set_request(world, who,
                       tr_new_record(world, request, sizeof *request, world->turn.candidate.base));
    else
        tr_report_stall(world, who, request);
}

static void pass_turn(World *world, uint32_t interaction, const Node *action, Who target)
{
    Request request = {.node = action, .sender = world->eval.self, .target = world->eval.self};
    if (!interaction || action->action.pass == WHOM_SELF) {
        request.target = target;
        send(world, world->eval.self, &request);
    } else if (action->action.pass == WHOM_ALL) {
        request.to_all = true;
        FOR_MEMBERS (who, world, interaction)
            if (who != world->eval.self)
                send(world, who, &request);
    } else if (world->state.cast.items[target].interaction == interaction) {
        send(world, target, &request);
    }
}

static void end_chain(World *world, uint32_t interaction)
{
    tr_set_request(world, world->eval.self, (List){0});
    FOR_MEMBERS (who, world, interaction) {
        if (world->state.interactions.items[interaction].request_count == 0)
            break;
        tr_set_request(world, who, (List){0});
    }
}

static bool came_of(const World *world, List record, const Task *task)
{
    Request request = {0};
    if (record.count > 0)
        tr_read_header(&world->state, record, &request, sizeof request);
    const Node *action = request.asking ? request.asking : request.node;
    return action && request.sender == world->eval.self &&
           (action == task->action || action == task->handle);
}

static void take_back_from(World *world, Who who, const Task *task)
{
    if (!came_of(world, world->state.cast.items[who].request, task))
        return;
    tr_set_request(world, who, (List){0});
    if (!tr_together(&world->state, world->eval.self, who))
        tr_settle(world, world->state.cast.items[who].interaction);
}

void tr_take_back_requests(World *world, const Task *task)
{
    uint32_t interaction = tr_self(world)->interaction;
    List *question = &world->state.interactions.items[interaction].question;
    if (came_of(world, *question, task))
        tr_list_clear(&world->state, question);
    take_back_from(world, task->target, task);
    take_back_from(world, task->handle_target, task);
    const Node *last = task->handle ? task->handle : task->action;
    if (last && last->link_count > 0 && last->action.pass == WHOM_ALL) {
        FOR_MEMBERS (who, world, interaction)
            if (who != world->eval.self)
                take_back_from(world, who, task);
        /* It may have left those whom it asked. */
        for (Who who = 1; !interaction && who < world->state.cast.count; who++)
            take_back_from(world, who, task);
    }
    take_back_from(world, world->eval.self, task);
    tr_settle(world, tr_self(world)->interaction);
}

void tr_break_off(World *world)
{
    uint32_t interaction = tr_self(world)->interaction;
    end_chain(world, interaction);
    tr_list_clear(&world->state, &world->state.interactions.items[interaction].question);
}

void tr_walk_out(World *world)
{
    uint32_t interaction = tr_self(world)->interaction;
    tr_break_off(world);
    send_out(world, interaction, WHOM_SELF, 0);
    tr_settle(world, interaction);
}

void tr_slip_away(World *world)
{
    send_out(world, tr_self(world)->interaction, WHOM_SELF, 0);
}

void tr_open_question(World *world, const Node *asking, const Node *question, Who asked)
{
    if (!tr_together(&world->state, world->eval.self, asked))
        return;
    Interaction *interaction = &world->state.interactions.items[tr_self(world)->interaction];
    Request request = {
        .node = question, .asking = asking, .sender = world->eval.self, .target = world->eval.self};
    interaction->asked = asked;
    tr_list_clear(&world->state, &interaction->question);
    interaction->question =
        tr_new_record(world, &request, sizeof request, world->turn.candidate.base);
}

void tr_conclude(World *world, const Node *action, Who target)
{
    uint32_t interaction = tr_self(world)->interaction;
    ActionType type = action->action.type;
    if (type == TYPE_END_CHAIN)
        end_chain(world, interaction);
    if (type == TYPE_END_INTERACTION)
        tr_break_off(world);
    if (type == TYPE_END_INTERACTION || type == TYPE_LEAVE_INTERACTION)
        send_out(world, interaction, action->action.leaves, target);
    if (action->link_count > 0)
        pass_turn(world, interaction, action, target);
}

static void hand_out_question(World *world, Interaction *interaction)
{
    if (world->state.cast.items[interaction->asked].part->priority > 0) {
        tr_set_request(world, interaction->asked, interaction->question);
        interaction->question = (List){0};
        return;
    }
    Request request;
    tr_read_header(&world->state, interaction->question, &request, sizeof request);
    tr_report_stall(world, interaction->asked, &request);
    tr_list_clear(&world->state, &interaction->question);
}

static void dissolve(World *world, uint32_t index)
{
    Interaction *interaction = &world->state.interactions.items[index];
    send_out(world, index, WHOM_ALL, 0);
    interaction->is_free = true;
    interaction->next_free = world->state.free_interaction;
    world->state.free_interaction = index;
}

void tr_settle(World *world, uint32_t index)
{
    Interaction *interaction = &world->state.interactions.items[index];
    if (!index || interaction->is_free || chain_runs(world, index))
        return;
    if (interaction->question.count > 0)
        hand_out_question(world, interaction);
    else if (interaction->size < 2)
        dissolve(world, index);
}

void tr_settle_broken(World *world, uint32_t index, bool may_stay)
{
    tr_settle(world, index);
    if (!index || world->state.interactions.items[index].is_free || chain_runs(world, index))
        return;
    FOR_MEMBERS (who, world, index)
        if (may_stay && can_take_floor(world, who))
            return;
    dissolve(world, index);
}
