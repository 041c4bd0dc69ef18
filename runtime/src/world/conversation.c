#include "world/conversation.h"

#include "world/report.h"
#include "world/store.h"
#include "world/texts.h"

static Who member_at(const World *world, uint32_t interaction, uint32_t place)
{
    return (Who)tr_cells(world, world->interactions.items[interaction].members)[place];
}

static uint32_t member_count(const World *world, uint32_t interaction)
{
    return world->interactions.items[interaction].members.count;
}

static bool chain_runs(const World *world, uint32_t interaction)
{
    for (uint32_t i = 0; i < member_count(world, interaction); i++)
        if (world->cast.items[member_at(world, interaction, i)].request.count > 0)
            return true;
    return false;
}

static uint32_t place_in_line(const World *world, Who who)
{
    uint32_t place = 0;
    while (member_at(world, world->cast.items[who].interaction, place) != who)
        place++;
    return place;
}

static void move_in_line(World *world, Who who, bool to_front)
{
    List members = world->interactions.items[world->cast.items[who].interaction].members;
    double *line = tr_cells(world, members);
    uint32_t place = place_in_line(world, who);
    for (; to_front && place > 0; place--)
        line[place] = line[place - 1];
    for (; !to_front && place + 1 < members.count; place++)
        line[place] = line[place + 1];
    line[place] = who;
}

/* ---- Coming and going ---- */

bool tr_can_join(const World *world, Who who, Who other)
{
    const Character *a = &world->cast.items[who];
    const Character *b = &world->cast.items[other];
    if (who == other || a->kind->prop || b->kind->prop)
        return false;
    if (a->interaction && b->interaction)
        return a->interaction == b->interaction;
    return !b->interaction || !chain_runs(world, b->interaction);
}

static uint32_t new_interaction(World *world)
{
    uint32_t interaction = world->free_interaction;
    if (interaction) {
        world->free_interaction = world->interactions.items[interaction].next_free;
        return interaction;
    }
    return VEC_PUSH(&world->memory, world->interactions, (Interaction){0})
               ? world->interactions.count - 1
               : 0;
}

static void enter(World *world, const Node *node, uint32_t interaction, Who who, Who other)
{
    Character *character = &world->cast.items[who];
    if (character->interaction)
        return;
    List *members = &world->interactions.items[interaction].members;
    double *place = tr_list_insert(world, members, members->count, 1);
    if (!place)
        return;
    *place = who;
    character->interaction = interaction;
    tr_list_clear(world, &character->request);
    tr_event(world, TROUPE_EVENT_JOIN, node, who, other);
}

void tr_join(World *world, const Node *node, Who who, Who other)
{
    if (!tr_can_join(world, who, other))
        return;
    Character *a = &world->cast.items[who];
    Character *b = &world->cast.items[other];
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
    Character *character = &world->cast.items[who];
    Interaction *interaction = &world->interactions.items[character->interaction];
    if (interaction->question.count > 0) {
        Request question;
        tr_read_header(world, interaction->question, &question, sizeof question);
        if (who == question.sender || who == interaction->asked)
            tr_list_clear(world, &interaction->question);
    }
    tr_list_remove(world, &interaction->members, place_in_line(world, who), 1);
    tr_list_clear(world, &character->request);
    character->interaction = 0;
    tr_event(world, TROUPE_EVENT_LEAVE, NULL, who, 0);
}

static void send_out(World *world, uint32_t interaction, Whom whom, Who target)
{
    if (!interaction)
        return;
    Who leaver = whom == WHOM_SELF ? world->self : target;
    if (whom != WHOM_ALL && world->cast.items[leaver].interaction == interaction)
        leave(world, leaver);
    while (whom == WHOM_ALL && member_count(world, interaction) > 0)
        leave(world, member_at(world, interaction, 0));
}

/* ---- The floor ---- */

bool tr_holds_floor(const World *world)
{
    uint32_t interaction = tr_self(world)->interaction;
    bool reached = false;
    for (uint32_t i = 0; i < member_count(world, interaction); i++) {
        Who who = member_at(world, interaction, i);
        const Character *member = &world->cast.items[who];
        reached |= who == world->self;
        if (member->request.count > 0 || member->task.count > 0 ||
            (!reached && member->part->root && member->part->priority > 0))
            return false;
    }
    return true;
}

Who tr_initiative_target(const World *world)
{
    const Character *self = tr_self(world);
    if (tr_together(world, world->self, self->partner))
        return self->partner;
    for (uint32_t i = 0; i < member_count(world, self->interaction); i++)
        if (member_at(world, self->interaction, i) != world->self)
            return member_at(world, self->interaction, i);
    return 0;
}

void tr_yield_floor(World *world)
{
    if (tr_self(world)->interaction)
        move_in_line(world, world->self, false);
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
    if (world->cast.items[who].part->priority == 0)
        message = N_("%s has a priority of 0, and so never replies to “%s”.");
    else if (request->asking)
        message = N_("%s has no answer to “%s”. Give one, or a default answer.");
    event->text =
        tr_message(world, message, tr_name_of(world, who), tr_title_of(world, request->node));
}

static void send(World *world, Who who, const Request *request)
{
    Character *receiver = &world->cast.items[who];
    if (receiver->part->priority > 0)
        tr_write_record(world, &receiver->request, request, sizeof *request, world->candidate.base);
    else
        tr_report_stall(world, who, request);
}

static void pass_turn(World *world, uint32_t interaction, const Node *action, Who target)
{
    Request request = {.node = action, .sender = world->self, .target = world->self};
    if (!interaction || action->action.pass == WHOM_SELF) {
        request.target = target;
        send(world, world->self, &request);
    } else if (action->action.pass == WHOM_ALL) {
        request.to_all = true;
        for (uint32_t i = 0; i < member_count(world, interaction); i++)
            if (member_at(world, interaction, i) != world->self)
                send(world, member_at(world, interaction, i), &request);
    } else if (world->cast.items[target].interaction == interaction) {
        send(world, target, &request);
    }
}

static void end_chain(World *world, uint32_t interaction)
{
    tr_list_clear(world, &tr_self(world)->request);
    for (uint32_t i = 0; i < member_count(world, interaction); i++)
        tr_list_clear(world, &world->cast.items[member_at(world, interaction, i)].request);
}

void tr_break_off(World *world)
{
    uint32_t interaction = tr_self(world)->interaction;
    end_chain(world, interaction);
    tr_list_clear(world, &world->interactions.items[interaction].question);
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
    if (!tr_together(world, world->self, asked))
        return;
    Interaction *interaction = &world->interactions.items[tr_self(world)->interaction];
    Request request = {
        .node = question, .asking = asking, .sender = world->self, .target = world->self};
    interaction->asked = asked;
    tr_write_record(world, &interaction->question, &request, sizeof request, world->candidate.base);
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
    Character *asked = &world->cast.items[interaction->asked];
    if (asked->part->priority > 0) {
        asked->request = interaction->question;
        interaction->question = (List){0};
        return;
    }
    Request request;
    tr_read_header(world, interaction->question, &request, sizeof request);
    tr_report_stall(world, interaction->asked, &request);
    tr_list_clear(world, &interaction->question);
}

void tr_settle(World *world, uint32_t index)
{
    Interaction *interaction = &world->interactions.items[index];
    if (!index || (interaction->question.count == 0 && interaction->members.count >= 2) ||
        chain_runs(world, index))
        return;
    if (interaction->question.count > 0) {
        hand_out_question(world, interaction);
        return;
    }
    send_out(world, index, WHOM_ALL, 0);
    interaction->next_free = world->free_interaction;
    world->free_interaction = index;
}
