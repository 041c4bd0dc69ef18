/* What saved characters are in the middle of, and what they know. */
#include <math.h>

#include "run/choices/options.h"
#include "run/choices/player.h"
#include "run/conversation.h"
#include "run/inbox.h"
#include "run/infos.h"
#include "run/memories.h"
#include "run/perform.h"
#include "run/records.h"
#include "run/report.h"
#include "run/run.h"
#include "save/flows.h"
#include "save/reader.h"
#include "save/wordings.h"
#include "state/store.h"

static void bind(Reader *reader, Label label, double value)
{
    if (reader->world->eval.bound_count <
        reader->story->parameter_names.list.count + 3 * TROUPE_MAX_PARAMETERS)
        tr_bind(&reader->world->eval, label, value);
    else
        tr_damaged(reader, "parameters");
}

static bool is_bound(const World *world, uint32_t first, Label label)
{
    for (uint32_t i = first; i < world->eval.bound_count; i++)
        if (world->eval.bound_labels.items[i] == label)
            return true;
    return false;
}

/* A chain does not say which node bound a parameter, so it gets each name that it may now have. */
static void bind_parameter(Reader *reader, const char *saved, TroupeType type, double value)
{
    uint32_t before = reader->world->eval.bound_count;
    uint32_t name = tr_names_find(&reader->story->parameter_names, saved);
    if (name != NO_INDEX)
        bind(reader, tr_label(name, type), value);
    for (uint32_t i = 0; i < reader->renamed_parameters.count; i++) {
        const RenamedParameter *renamed = &reader->renamed_parameters.items[i];
        Label label = tr_label(renamed->node->parameters[renamed->index].name, type);
        if (renamed->earlier == tr_hash(saved) && !is_bound(reader->world, before, label))
            bind(reader, label, value);
    }
    if (reader->world->eval.bound_count == before)
        tr_note_gone(reader, saved);
}

void tr_bind_chain(Reader *reader, json_object *chain)
{
    FOR_ITEMS (item, chain) {
        SavedBinding saved = UNPACK(reader, SavedBinding, item);
        double value = 0;
        TroupeType type = tr_read_value(reader, saved.value, &value);
        bind_parameter(reader, saved.name, type, value);
    }
}

/* Leaves its parameters in scope. False if it can no longer be answered. */
static bool read_answerable(Reader *reader, const SavedRequest *saved, Request *request)
{
    bool is_question = saved->asked_in != NULL;
    *request = (Request){.to_all = saved->to_all};
    request->node = tr_read_node(reader, saved->node, TAGS(is_question ? TAG_INFO : TAG_ACTION));
    request->asking = tr_read_node(reader, saved->asked_in, TAGS(TAG_ACTION));
    request->sender = tr_read_who(reader, saved->sender);
    request->target = tr_read_who(reader, saved->target);
    reader->world->eval.bound_count = 0;
    tr_bind_chain(reader, saved->parameters);
    if (!request->node || (is_question && !request->asking))
        return false;
    if (is_question ? request->node->info.role == ROLE_QUESTION : request->node->link_count > 0)
        return true;
    tr_note_change(reader, N_("“%s” no longer awaits a reply, so the talk ends there."),
                   request->node->id);
    return false;
}

/* The record of a request to `who`. It is empty if there is none, or it is lost. */
static List read_request(Reader *reader, json_object *object, Who who, Request *request)
{
    if (!object)
        return (List){0};
    SavedRequest saved = UNPACK(reader, SavedRequest, object);
    if (read_answerable(reader, &saved, request) &&
        (request->asking || reader->world->state.cast.items[who].part->priority > 0))
        return tr_new_record(reader->world, request, sizeof *request, 0);
    tr_note_loss(reader, (Loss){who, request->sender, 0, saved.node});
    return (List){0};
}

static bool can_go_on(Reader *reader, const SavedBusy *saved, Task *task)
{
    Leg leg = task->progress.leg;
    if (!saved->pause)
        return leg == LEG_WAITING && (task->action || task->handle);
    if (!tr_read_pause(reader, saved->pause, tr_node_of_task(task), leg, &task->pause))
        return false;
    task->progress.due = task->pause.token   ? UNTIL_THE_GAME_SAYS
                         : isnan(saved->due) ? 0
                                             : saved->due;
    /* One that is to wait needs an action to go by. */
    return leg != LEG_DURING && (task->action || task->handle || !task->progress.token);
}

static void lose_task(Reader *reader, Task *task, Who who, const char *id)
{
    const TroupeToken tokens[] = {task->pause.token, task->progress.token};
    for (size_t i = 0; i < 2; i++)
        if (tokens[i])
            tr_note_loss(reader, (Loss){who, task->target, tokens[i], id});
    tr_list_clear(&reader->world->state, &task->pause.kept);
}

static void read_task(Reader *reader, json_object *object, Who who)
{
    World *world = reader->world;
    SavedBusy saved = UNPACK(reader, SavedBusy, object);
    Task task = {tr_read_progress(reader, saved.progress, saved.due, saved.token)};
    task.action = tr_read_node(reader, saved.action, TAGS(TAG_ACTION));
    task.handle = tr_read_node(reader, saved.handle, TAGS(TAG_ACTION));
    task.target = tr_read_who(reader, saved.target);
    task.handle_target = tr_read_who(reader, saved.handle_target);
    const Node *plan = tr_read_node(reader, saved.plan, TAGS(TAG_INFO));
    if (plan)
        task.plan = tr_read_with(reader, saved.with, plan);
    tr_begin_work(world, who);
    world->eval.target = task.target;
    tr_bind_chain(reader, saved.parameters);
    task.action_bindings = world->eval.bound_count;
    tr_bind_chain(reader, saved.handle_parameters);
    const char *id = saved.handle ? saved.handle : saved.action ? saved.action : saved.plan;
    if (!id)
        tr_damaged(reader, "action");
    else if (can_go_on(reader, &saved, &task))
        tr_swap_task(world, who, tr_new_record(world, &task, sizeof task, world->eval.bound_count));
    else
        lose_task(reader, &task, who, id);
}

static void read_inbox(Reader *reader, json_object *inbox, Who who)
{
    FOR_ITEMS (item, inbox) {
        SavedWaiting saved = UNPACK(reader, SavedWaiting, item);
        const Node *event = tr_read_node(reader, saved.event, TAGS(TAG_EVENT));
        if (!event || tr_is_only_noted(event))
            continue;
        Copy parcel = tr_read_with(reader, saved.with, event);
        Who from = tr_read_who(reader, saved.from);
        uint32_t before = tr_inbox_count(reader->world, who);
        (saved.personal ? tr_send_to : tr_deliver)(reader->world, event, who, event, from,
                                                   parcel.values);
        if (tr_inbox_count(reader->world, who) == before)
            tr_note_change(reader, N_("“%s” no longer has room for all its waiting events."),
                           reader->world->state.cast.items[who].part->id);
    }
}

/* ---- Choices ---- */

static const char *keep_text(Reader *reader, Offer *offer, const char *text)
{
    return tr_copy(reader->world, &offer->arena, text);
}

/* A character stays a place for now, since not all have their handles yet. */
static TroupeValue read_shown_value(Reader *reader, Offer *offer, json_object *object)
{
    SavedShown saved = UNPACK(reader, SavedShown, object);
    const Names *names = &reader->story->parameter_names;
    uint32_t name = tr_names_find(names, saved.name);
    TroupeValue shown = {.text = keep_text(reader, offer, saved.text),
                         .name = name == NO_INDEX ? "" : names->list.items[name]};
    shown.type = tr_read_value(reader, saved.value, &shown.number);
    return shown;
}

static void read_option(Reader *reader, Offer *offer, json_object *object)
{
    SavedOption saved = UNPACK(reader, SavedOption, object);
    size_t count = tr_item_count(saved.parameters);
    bool fits = tr_item_count(saved.labels) == count + 1 || tr_damaged(reader, "labels");
    TroupeOption *option = fits ? tr_push_option(reader->world, offer, (uint32_t)count) : NULL;
    if (!option)
        return;
    option->key = keep_text(reader, offer, saved.key);
    option->stem = keep_text(reader, offer, saved.stem);
    option->hint = saved.hint ? keep_text(reader, offer, saved.hint) : NULL;
    option->odds = saved.odds;
    for (size_t i = 0; i <= count; i++)
        option->labels[i] = keep_text(
            reader, offer, tr_read_text(reader, json_object_array_get_idx(saved.labels, i), NULL));
    for (size_t i = 0; i < count; i++)
        option->parameters[i] =
            read_shown_value(reader, offer, json_object_array_get_idx(saved.parameters, i));
    tr_read_wordings(reader, saved.wordings, &offer->arena, option);
}

static void read_chosen(Reader *reader, Offer *offer, const char *key)
{
    TroupeOption *option = tr_push_option(reader->world, offer, 0);
    if (!option)
        return;
    option->key = option->stem = option->labels[0] = keep_text(reader, offer, key);
    offer->state = OFFER_CHOSEN;
}

static void read_offer(Reader *reader, json_object *object, Who who)
{
    World *world = reader->world;
    SavedChoice saved = UNPACK(reader, SavedChoice, object);
    Offer *offer = tr_take_offer(world, who);
    if (!offer)
        return;
    offer->state = OFFER_OPEN;
    offer->occasion.kind = (OccasionKind)saved.occasion;
    offer->occasion.node =
        tr_read_node(reader, saved.node, TAGS(TAG_ACTION, TAG_INFO, TAG_DECISION, TAG_EVENT));
    offer->occasion.target = tr_read_who(reader, saved.target);
    offer->token = saved.token;
    offer->stream_before = saved.random_before;
    offer->stream_after = saved.random_after;
    if (!world->state.handles.items[who] ||
        (offer->token & SEAT_MASK) != (world->state.handles.items[who] & SEAT_MASK))
        tr_damaged(reader, "token");
    const Character *character = &world->state.cast.items[who];
    bool stands = offer->occasion.node && character->player &&
                  (character->part->priority > 0 || offer->occasion.kind == OCCASION_SCENE);
    if (saved.chosen) {
        read_chosen(reader, offer, saved.chosen);
    } else if (stands && reader->is_same_story) {
        FOR_ITEMS (item, saved.options)
            read_option(reader, offer, item);
        if (offer->options.count == 0)
            tr_damaged(reader, "options");
        if (saved.awaited && world->host.waits_for_players)
            world->state.waiting_for = who;
    } else {
        stands = false;
    }
    if (!stands)
        tr_offer_again(world, who);
}

void tr_read_doings(Reader *reader, const SavedCharacter *saved, Who who)
{
    World *world = reader->world;
    read_inbox(reader, saved->inbox, who);
    if (saved->busy)
        read_task(reader, saved->busy, who);
    Request request;
    tr_set_request(world, who, read_request(reader, saved->request, who, &request));
    if (saved->choice)
        read_offer(reader, saved->choice, who);
}

void tr_read_interaction(Reader *reader, json_object *record)
{
    World *world = reader->world;
    SavedInteraction saved = UNPACK(reader, SavedInteraction, record);
    uint32_t index = world->state.interactions.count;
    if (!VEC_PUSH(&world->memory, world->state.interactions, (Interaction){0}))
        return;
    FOR_ITEMS (item, saved.members) {
        Who who = tr_read_who(reader, tr_read_text(reader, item, NULL));
        if (!world->state.cast.items[who].kind->prop && !world->state.cast.items[who].interaction)
            tr_add_member(world, index, who);
    }
    Interaction *group = &world->state.interactions.items[index];
    Request question = {0};
    group->asked = tr_read_who(reader, saved.asked);
    group->question = read_request(reader, saved.question, group->asked, &question);
    if (!question.asking || world->state.cast.items[group->asked].interaction != index ||
        world->state.cast.items[question.sender].interaction != index)
        tr_list_clear(&world->state, &group->question);
    if (group->size == 0)
        world->state.interactions.count--;
}

/* ---- Knowledge ---- */

void tr_read_relation(Reader *reader, json_object *record)
{
    World *world = reader->world;
    SavedRelation saved = UNPACK(reader, SavedRelation, record);
    Who who = tr_read_who(reader, saved.who);
    Who other = tr_read_who(reader, saved.other);
    uint32_t property = tr_read_property(reader, saved.name);
    if (property == NO_INDEX || tr_is_vacant(&world->state, who) ||
        tr_is_vacant(&world->state, other))
        return;
    const Character *character = &world->state.cast.items[who];
    int32_t offset = character->kind->offsets[property];
    if (offset < 0 || !reader->story->properties.items[property].is_relation)
        tr_note_change(reader, N_("“%s” no longer has the relation “%s”."), character->part->id,
                       saved.name);
    else
        tr_set_relation(world, who, property, other,
                        tr_read_for_slot(reader, saved.value, character->kind->slots[offset],
                                         tr_relation(&world->state, who, property, other)));
}

/* Puts the clock back to when a fact came about, and returns the present tick. */
static uint64_t go_back(Reader *reader, double tick)
{
    uint64_t now = reader->world->state.tick;
    reader->world->state.tick = (uint64_t)tick;
    return now;
}

void tr_read_owned(Reader *reader, json_object *record)
{
    SavedCopy saved = UNPACK(reader, SavedCopy, record);
    Who who = tr_read_who(reader, saved.who);
    const Node *info = tr_read_node(reader, saved.info, TAGS(TAG_INFO));
    if (!info || tr_is_vacant(&reader->world->state, who))
        return;
    Copy copy = tr_read_with(reader, saved.with, info);
    uint64_t now = go_back(reader, saved.tick);
    tr_give(reader->world, info, who, &copy, tr_read_who(reader, saved.from));
    reader->world->state.tick = now;
}

void tr_read_memory(Reader *reader, json_object *record)
{
    SavedMemory saved = UNPACK(reader, SavedMemory, record);
    Who who = tr_read_who(reader, saved.who);
    Fact fact = (Fact)(FACT_DID + saved.how);
    const Node *node =
        tr_read_node(reader, saved.node, TAGS(fact == FACT_DID ? TAG_ACTION : TAG_INFO));
    if (!node || tr_is_vacant(&reader->world->state, who))
        return;
    Copy copy = tr_read_with(reader, saved.with, node);
    uint64_t now = go_back(reader, saved.tick);
    if (fact == FACT_DID)
        tr_note_deed(reader->world, who, node);
    if (fact == FACT_DID && reader->format == 1)
        reader->world->state.times.items[node->index]++; /* For read_action to compare. */
    if (fact != FACT_DID || node->parameter_count > 0)
        tr_remember(reader->world, fact, who, node, tr_read_who(reader, saved.other), copy.values);
    reader->world->state.tick = now;
}

void tr_read_deeds(Reader *reader, json_object *record)
{
    SavedDeeds saved = UNPACK(reader, SavedDeeds, record);
    Who who = tr_read_who(reader, saved.who);
    FOR_ITEMS (item, saved.actions) {
        const Node *action =
            tr_read_node(reader, tr_read_text(reader, item, NULL), TAGS(TAG_ACTION));
        if (action && !(who && tr_is_vacant(&reader->world->state, who)))
            tr_note_deed(reader->world, who, action);
    }
}

void tr_read_cooldown(Reader *reader, json_object *record)
{
    SavedCooldown saved = UNPACK(reader, SavedCooldown, record);
    Who who = tr_read_who(reader, saved.who);
    const Node *action = tr_read_node(reader, saved.action, TAGS(TAG_ACTION));
    Entry *entry = action && !(who && tr_is_vacant(&reader->world->state, who))
                       ? tr_put_fact(reader->world, FACT_BEGAN, who, 0, action->index)
                       : NULL;
    if (entry)
        entry->number = saved.began;
}
