/* A world as a save. Equal states give equal bytes. */
#include <math.h>
#include <stdlib.h>

#include "run/choices/player.h"
#include "run/conversation.h"
#include "run/host/outside.h"
#include "run/inbox.h"
#include "run/infos.h"
#include "run/perform.h"
#include "run/report.h"
#include "run/run.h"
#include "save/flows.h"
#include "save/wordings.h"
#include "state/store.h"
#include "state/texts.h"

static const char *parameter_name(const JsonWriter *writer, uint32_t name)
{
    return writer->world->story->parameter_names.list.items[name];
}

void tr_write_with(JsonWriter *writer, const Node *node, const double *values, unsigned bound)
{
    if (node->parameter_count == 0)
        return;
    tr_json_open(writer, "with");
    for (uint32_t i = 0; i < node->parameter_count; i++)
        if (bound >> i & 1)
            tr_json_value(writer, parameter_name(writer, node->parameters[i].name),
                          node->parameters[i].type, values[i]);
    tr_json_close(writer);
}

void tr_write_chain(JsonWriter *writer, const char *key, const double *first, const double *end)
{
    tr_json_open(writer, key);
    for (const double *cell = first; cell < end; cell += 2) {
        BEGIN_OBJECT(writer, NULL, SavedBinding,
                     parameter_name(writer, tr_label_name((Label)cell[0])));
        tr_json_value(writer, "value", tr_label_type((Label)cell[0]), cell[1]);
        tr_json_end(writer);
    }
    tr_json_close(writer);
}

static void write_request(JsonWriter *writer, const char *key, List record)
{
    Request request = {.is_cue = true};
    if (record.count > 0)
        tr_read_header(&writer->world->state, record, &request, sizeof request);
    if (request.is_cue)
        return;
    const double *cells = tr_cells(&writer->world->state, record);
    BEGIN_OBJECT(writer, key, SavedRequest, .node = request.node->id,
                 .asked_in = tr_node_id(request.asking),
                 .sender = tr_who_id(writer, request.sender),
                 .target = tr_who_id(writer, request.target), .to_all = request.to_all);
    tr_write_chain(writer, "parameters", cells + tr_cells_for(sizeof request),
                   cells + record.count);
    tr_json_end(writer);
}

static void write_task(JsonWriter *writer, List record)
{
    Task task;
    tr_read_header(&writer->world->state, record, &task, sizeof task);
    const double *cells = tr_cells(&writer->world->state, record);
    const double *first = cells + tr_cells_for(sizeof task);
    const double *later = first + (size_t)2 * task.action_bindings;
    BEGIN_OBJECT(writer, "busy", SavedBusy, .action = tr_node_id(task.action),
                 .target = tr_who_id(writer, task.target), .handle = tr_node_id(task.handle),
                 .handle_target = tr_who_id(writer, task.handle ? task.handle_target : 0),
                 .plan = tr_node_id(task.plan.info), .due = task.progress.due,
                 .token = task.progress.token);
    tr_write_chain(writer, "parameters", first, later);
    tr_write_chain(writer, "handle_parameters", later, cells + record.count);
    if (task.plan.info)
        tr_write_with(writer, task.plan.info, task.plan.values, task.plan.bound);
    tr_write_progress(writer, &task.progress);
    tr_write_pause(writer, tr_node_of_task(&task), &task.pause);
    tr_json_end(writer);
}

static void write_inbox(JsonWriter *writer, List inbox)
{
    tr_json_open(writer, "inbox");
    for (uint32_t at = 0; at < inbox.count;) {
        const double *row = tr_cells(&writer->world->state, inbox) + at;
        const Node *event = &writer->world->story->nodes.items[(uint32_t)row[INBOX_EVENT]];
        BEGIN_OBJECT(writer, NULL, SavedWaiting, .event = event->id,
                     .from = tr_who_id(writer, (Who)row[INBOX_SOURCE]),
                     .personal = row[INBOX_IS_PERSONAL] != 0);
        tr_write_with(writer, event, row + INBOX_VALUES, ALL_BOUND);
        tr_json_end(writer);
        at += INBOX_VALUES + event->parameter_count;
    }
    tr_json_close(writer);
}

static void write_shown_value(JsonWriter *writer, const TroupeValue *value)
{
    BEGIN_OBJECT(writer, NULL, SavedShown, .name = value->name, .text = value->text);
    if (value->type == TROUPE_TYPE_TEXT)
        tr_json_text(writer, "value", value->text);
    else if (value->type == TROUPE_TYPE_CHARACTER)
        tr_json_value(writer, "value", value->type,
                      tr_who(&writer->world->state, troupe_value_character(value)));
    else
        tr_json_value(writer, "value", value->type, value->number);
    tr_json_end(writer);
}

static void write_option(JsonWriter *writer, const TroupeOption *option)
{
    BEGIN_OBJECT(writer, NULL, SavedOption, .key = option->key, .stem = option->stem,
                 .hint = option->hint, .odds = option->odds);
    tr_json_open(writer, "labels");
    for (uint32_t i = 0; i <= option->parameter_count; i++)
        tr_json_text(writer, NULL, option->labels[i]);
    tr_json_close(writer);
    tr_json_open(writer, "parameters");
    for (uint32_t i = 0; i < option->parameter_count; i++)
        write_shown_value(writer, &option->parameters[i]);
    tr_json_close(writer);
    tr_write_wordings(writer, option);
    tr_json_end(writer);
}

/* The options are kept as they were offered, since the world may have run on. */
static void write_offer(JsonWriter *writer, Who who)
{
    const Offer *offer = tr_offer_of(writer->world, who);
    if (!offer || offer->state == OFFER_CLOSED || offer->occasion.kind == OCCASION_CUE)
        return;
    bool is_open = offer->state == OFFER_OPEN;
    BEGIN_OBJECT(writer, "choice", SavedChoice, .occasion = offer->occasion.kind,
                 .node = tr_node_id(offer->occasion.node),
                 .target = tr_who_id(writer, offer->occasion.target), .token = offer->token,
                 .random_before = offer->stream_before, .random_after = offer->stream_after,
                 .chosen = is_open ? NULL : offer->options.items[offer->chosen].key,
                 .awaited = is_open && writer->world->state.waiting_for == who);
    if (is_open)
        tr_json_open(writer, "options");
    for (uint32_t i = 0; is_open && i < offer->options.count; i++)
        write_option(writer, &offer->options.items[i]);
    tr_json_end(writer);
}

/* `player` and `renamed` are differences from the story, so that a patch's corrections come
 * through. */
static void write_character(JsonWriter *writer, Who who, double turns_left)
{
    const World *world = writer->world;
    const Character *character = &world->state.cast.items[who];
    const double *row = world->state.values.items + character->row;
    bool is_spawned = tr_is_spawned(world, who);
    BEGIN_RECORD(writer, SavedCharacter, turns_left, tr_who_id(writer, who),
                 .handle = tr_handle(&world->state, who),
                 .renamed = is_spawned || row[PROPERTY_NAME] != tr_starting_name(world->story, who),
                 .moved = character->part->route && tr_gap(tr_position(&world->state, who),
                                                           character->part->route->points[0]) > 0,
                 .random = character->stream, .credit = tr_credit(&world->state, who),
                 .partner = tr_who_id(writer, character->partner));
    if (character->player != (!is_spawned && character->part->player))
        tr_json_value(writer, "player", TROUPE_TYPE_BOOL, character->player);
    tr_json_row(writer, character->kind, row);
    if (character->inbox.count > 0)
        write_inbox(writer, character->inbox);
    write_request(writer, "request", character->request);
    if (character->task.count > 0)
        write_task(writer, character->task);
    write_offer(writer, who);
    tr_json_end(writer);
}

static void write_cast(JsonWriter *writer)
{
    const World *world = writer->world;
    const State *state = &world->state;
    for (Who who = world->story->cast.count + 1; who < state->cast.count; who++)
        WRITE_RECORD(writer, SavedSpawned, .model = tr_model_of(world, who)->id,
                     .id = tr_is_vacant(state, who) ? NULL : tr_who_id(writer, who),
                     .next_handle = state->handles.items[who]);
    tr_write_outline(writer);
    bool visits = state->phase == PHASE_COMPLETIONS || state->phase == PHASE_TURNS;
    for (Who who = 1; who < state->cast.count; who++) {
        double turns_left = visits && who == state->cursor ? (double)state->turns_left : NAN;
        if (!tr_is_vacant(state, who))
            write_character(writer, who, turns_left);
        else if (tr_is_spawned(world, who))
            WRITE_RECORD(writer, SavedVacancy, turns_left);
        else
            WRITE_RECORD(writer, SavedCharacter, turns_left, tr_who_id(writer, who),
                         .removed = true);
    }
}

/* In the order of whoever stands first in line, since their own numbers mean nothing. */
static void write_interactions(JsonWriter *writer)
{
    const World *world = writer->world;
    for (Who who = 1; who < world->state.cast.count; who++) {
        const Interaction *group =
            &world->state.interactions.items[world->state.cast.items[who].interaction];
        if (group->first != who)
            continue;
        BEGIN_RECORD(writer, SavedInteraction,
                     .asked = tr_who_id(writer, group->question.count > 0 ? group->asked : 0));
        tr_json_open(writer, "members");
        FOR_MEMBERS (member, world, world->state.cast.items[who].interaction)
            tr_json_text(writer, NULL, tr_who_id(writer, member));
        tr_json_close(writer);
        write_request(writer, "question", group->question);
        tr_json_end(writer);
    }
}

/* ---- Facts ---- */

static void write_copies(JsonWriter *writer, Who who, List shelf)
{
    Copy copy;
    for (uint32_t at = 0; at < shelf.count;) {
        const double *row = tr_cells(&writer->world->state, shelf) + at;
        at = tr_read_copy(&writer->world->state, shelf, at, &copy);
        BEGIN_RECORD(writer, SavedCopy, .who = tr_who_id(writer, who), .info = copy.info->id,
                     .from = tr_who_id(writer, (Who)row[COPY_FROM]), .tick = row[COPY_TICK]);
        tr_write_with(writer, copy.info, copy.values, copy.bound);
        tr_json_end(writer);
    }
}

static void write_memories(JsonWriter *writer, FactKey key, List rows)
{
    const Node *node = &writer->world->story->nodes.items[key.thing];
    for (uint32_t at = 0; at < rows.count; at += MEMORY_VALUES + node->parameter_count) {
        const double *row = tr_cells(&writer->world->state, rows) + at;
        BEGIN_RECORD(writer, SavedMemory, .who = tr_who_id(writer, key.who),
                     .how = key.fact - FACT_DID, .node = node->id,
                     .other = tr_who_id(writer, (Who)row[MEMORY_OTHER]), .tick = row[MEMORY_TICK]);
        tr_write_with(writer, node, row + MEMORY_VALUES, ALL_BOUND);
        tr_json_end(writer);
    }
}

static void write_deeds(JsonWriter *writer, FactKey key, uint64_t mask)
{
    const Node *first = &writer->world->story->nodes.items[(size_t)key.thing * DEEDS_IN_A_FACT];
    BEGIN_RECORD(writer, SavedDeeds, .who = tr_who_id(writer, key.who));
    tr_json_open(writer, "actions");
    for (uint32_t i = 0; i < DEEDS_IN_A_FACT; i++)
        if (mask >> i & 1)
            tr_json_text(writer, NULL, first[i].id);
    tr_json_end(writer);
}

static void write_fact(JsonWriter *writer, const Entry *entry)
{
    FactKey key = tr_split_fact_key(entry->key);
    if (key.fact == FACT_OWNS) {
        write_copies(writer, key.who, entry->list);
    } else if (key.fact == FACT_DEEDS) {
        write_deeds(writer, key, entry->mask);
    } else if (key.fact == FACT_MEMO) {
        tr_write_memo(writer, key, entry->mask);
    } else if (key.fact == FACT_BEGAN && !tr_has_run_out(&writer->world->state, entry)) {
        WRITE_RECORD(writer, SavedCooldown, .who = tr_who_id(writer, key.who),
                     .action = writer->world->story->nodes.items[key.thing].id,
                     .began = entry->number);
    } else if (tr_fact_is_list(key.fact)) {
        write_memories(writer, key, entry->list);
    } else if (key.fact == FACT_RELATION && !tr_is_vacant(&writer->world->state, key.other)) {
        BEGIN_RECORD(writer, SavedRelation, .who = tr_who_id(writer, key.who),
                     .name = writer->world->story->property_names.list.items[key.thing],
                     .other = tr_who_id(writer, key.other));
        tr_json_number(writer, "value", entry->number);
        tr_json_end(writer);
    }
}

static int by_key(const void *a, const void *b)
{
    return ((const Entry *)a)->key < ((const Entry *)b)->key ? -1 : 1;
}

/* Copies sort before memories, and must: getting a copy makes a character forget things. */
static void write_facts(JsonWriter *writer)
{
    const Table *facts = &writer->world->state.facts;
    Entry *sorted = tr_allocate(&writer->memory, facts->used, sizeof *sorted);
    if (!sorted)
        return;
    uint32_t count = 0;
    for (uint32_t i = 0; i < facts->entries.count; i++)
        if (facts->entries.items[i].key)
            sorted[count++] = facts->entries.items[i];
    qsort(sorted, count, sizeof *sorted, by_key);
    for (uint32_t i = 0; i < count; i++)
        write_fact(writer, &sorted[i]);
    tr_free(&writer->memory, sorted);
}

/* ---- The world as a whole ---- */

static void write_head(JsonWriter *writer)
{
    const State *state = &writer->world->state;
    const TroupeStory *story = state->story;
    WRITE_RECORD(writer, SavedWorld, .title = story->title,
                 .identity = *story->identity ? story->identity : NULL, .story = story->fingerprint,
                 .seed = state->seed, .tick = (double)state->tick, .phase = state->phase,
                 .outcome = state->outcome, .omits_start = state->omits_start && state->tick == 0,
                 .has_looked = state->has_looked, .next_layer = state->next_layer,
                 .random = state->streams.items[story->processes.count],
                 .tokens = (double)state->token_serial,
                 .seats = state->seats.count ? state->seats.count : state->cast.count);
}

static void write_globals(JsonWriter *writer)
{
    const State *state = &writer->world->state;
    const TroupeStory *story = state->story;
    for (uint32_t i = 0; i < story->variables.count; i++) {
        BEGIN_RECORD(writer, SavedVariable, .id = story->variables.items[i].id);
        tr_json_value(writer, "value", story->variables.items[i].type, state->values.items[i]);
        tr_json_end(writer);
    }
    for (uint32_t i = 0; i < story->processes.count; i++)
        WRITE_RECORD(writer, SavedProcess, .id = story->processes.items[i]->id,
                     .random = state->streams.items[i],
                     .reached = state->phase == PHASE_PROCESSES && state->cursor == i + 1);
}

static void write_history(JsonWriter *writer)
{
    const State *state = &writer->world->state;
    for (uint32_t i = 0; i < state->times.count; i++)
        if (state->times.items[i] > 0)
            WRITE_RECORD(writer, SavedAction, .id = state->story->nodes.items[i].id,
                         .times = (double)state->times.items[i],
                         .unknown_doers = state->unknowns.items[i] & UNKNOWN_DOERS,
                         .unknown_parameters = state->unknowns.items[i] & UNKNOWN_PARAMETERS);
    for (uint32_t i = 0; i < state->said.count; i++)
        if (state->said.items[i])
            WRITE_RECORD(writer, SavedSaid, .name = state->story->words.list.items[i]);
}

/* By these a later story tells the starting infos that it adds from those that were used up. */
static void write_holdings(JsonWriter *writer, const char *owner, const Holding *first)
{
    if (!first)
        return;
    BEGIN_RECORD(writer, SavedStartedWith, .id = owner);
    tr_json_open(writer, "infos");
    for (const Holding *holding = first; holding; holding = holding->next)
        tr_json_text(writer, NULL, holding->info->id);
    tr_json_end(writer);
}

static void write_save(JsonWriter *writer)
{
    const TroupeStory *story = writer->world->story;
    BEGIN_OBJECT(writer, NULL, SavedFile, .format = TROUPE_SAVE_FORMAT);
    tr_json_open(writer, "records");
    write_head(writer);
    write_cast(writer);
    write_globals(writer);
    write_interactions(writer);
    write_facts(writer);
    write_history(writer);
    tr_write_routines(writer);
    tr_write_scenes(writer);
    FOR_MODULES (module, story)
        module->write(writer);
    for (uint32_t i = 0; i < story->kinds.count; i++)
        write_holdings(writer, story->kind_parts.items[i].id, story->kinds.items[i].holdings);
    for (uint32_t i = 0; i < story->parts.count; i++)
        write_holdings(writer, story->parts.items[i].id, story->parts.items[i].holdings);
    tr_text_put(&writer->memory, &writer->text, "\n]}\n");
}

const char *troupe_world_save(TroupeWorld *world)
{
    if (!tr_begin_change(world))
        return NULL;
    tr_finish_modules(world);
    if (!tr_end_change(world))
        return NULL;
    /* With memory of its own, a save that fails leaves the world able to go on. */
    JsonWriter writer = {.world = world, .memory = world->memory, .text = world->out.save};
    writer.text.count = 0;
    write_save(&writer);
    world->out.save = writer.text;
    if (writer.memory.failed)
        tr_fail_for_memory(world);
    else if (writer.text.count > MOST_SAVE_BYTES)
        tr_fail(world, N_("The save is larger than the limit of 1 GiB."));
    else
        return tr_text_string(&world->out.save);
    return NULL;
}
