#include "run/host/recorder.h"

#include "run/cast.h"
#include "run/host/game-call.h"
#include "run/report.h"

#define USUAL_LIMIT ((uint64_t)4 << 20)
#define GREATEST_LIMIT ((uint64_t)1 << 30)

/* ---- Reels ---- */

static void empty(Reel *reel)
{
    troupe_world_free(reel->start);
    reel->start = NULL;
    reel->cells.count = reel->spawned.count = 0;
    reel->text_bytes = 0;
    tr_arena_reset(&reel->texts);
}

/* Setting a position then needs no memory. */
static void make_room_for_cast(const World *world)
{
    Recorder *recorder = world->recorder;
    (void)VEC_RESERVE(&recorder->memory, recorder->movers, world->state.cast.count);
}

static void track_cast(World *world)
{
    make_room_for_cast(world);
    for (Who who = 1; who < world->state.cast.count; who++)
        world->state.cast.items[who].is_tracked = true;
}

/* The first use of memory is slow, so the usual amount is used once before the game's frames. */
static void claim_room(Recorder *recorder, Reel *reel)
{
    uint64_t bytes =
        recorder->reel_bytes < USUAL_LIMIT / 2 ? recorder->reel_bytes : USUAL_LIMIT / 2;
    size_t cells = (size_t)(bytes + bytes / 8) / sizeof(Jot) + 1;
    if (VEC_RESERVE(&recorder->memory, reel->cells, cells) && reel->cells.items)
        memset(reel->cells.items, 0, cells * sizeof(Jot));
}

bool tr_start_recording(World *world, const TroupeWorldDef *def)
{
    uint64_t limit = def->record_limit ? def->record_limit : USUAL_LIMIT;
    world->recorder = tr_allocate(&world->memory, 1, sizeof *world->recorder);
    if (!world->recorder)
        return false;
    *world->recorder =
        (Recorder){world, world->memory, def->seed,
                   (limit < GREATEST_LIMIT ? limit : GREATEST_LIMIT) / 2, .reels = 1};
    tr_break_recording(world->recorder);
    track_cast(world);
    claim_room(world->recorder, &world->recorder->reel);
    claim_room(world->recorder, &world->recorder->earlier);
    return !world->recorder->memory.failed;
}

void tr_free_recorder(World *world)
{
    Recorder *recorder = world->recorder;
    if (!recorder || recorder->world != world)
        return;
    Memory memory = recorder->memory;
    troupe_world_free(recorder->earlier.start);
    troupe_world_free(recorder->reel.start);
    tr_arena_free(&memory, &recorder->earlier.texts);
    tr_arena_free(&memory, &recorder->reel.texts);
    FREE_ALL(&memory, recorder->earlier.cells.items, recorder->reel.cells.items,
             recorder->earlier.spawned.items, recorder->reel.spawned.items, recorder->movers.items,
             recorder->aliases.items, recorder->text.items, recorder);
}

Moment tr_recorded_moment(const World *world)
{
    return (Moment){world->recorder->tick, world->turn.steps - world->recorder->first_step};
}

void tr_break_recording(Recorder *recorder)
{
    recorder->noted.tick = UINT64_MAX;
}

/* A clone is far cheaper than the save that it will become. */
static void change_reels(World *world, bool keeps_earlier)
{
    Recorder *recorder = world->recorder;
    Reel spare = recorder->earlier;
    recorder->earlier = recorder->reel;
    recorder->reel = spare;
    recorder->has_earlier = keeps_earlier && !recorder->memory.failed;
    if (!recorder->has_earlier)
        empty(&recorder->earlier);
    empty(&recorder->reel);
    recorder->reel.start = troupe_world_clone(world);
    recorder->reel.from = tr_recorded_moment(world);
    recorder->memory.failed = !recorder->reel.start;
    make_room_for_cast(world);
    recorder->reels++;
    recorder->aliases.count = 0;
    recorder->unwatched = 0;
    tr_break_recording(recorder);
    tr_record_listening(world);
}

/* Reels change between ticks, unless a tick lasts for long, as while a player chooses. */
static void keep_within_limit(World *world)
{
    const Recorder *recorder = world->recorder;
    const State *state = &world->state;
    uint64_t bytes = recorder->reel.cells.count * sizeof(Jot) + recorder->reel.text_bytes;
    if (bytes < recorder->reel_bytes && !recorder->memory.failed)
        return;
    bool can_be_saved = state->phase != PHASE_MODULES && !world->host.is_calling_game &&
                        (world->turn.stage == STAGE_BETWEEN_TURNS || state->outcome);
    if (can_be_saved &&
        (state->phase == PHASE_BETWEEN_TICKS || bytes >= recorder->reel_bytes / 4 * 5)) {
        tr_record_deeds(world);
        change_reels(world, true);
    }
}

/* ---- Entries ---- */

static inline Jot head(EntryKind kind, unsigned type, uint32_t length, Alias who)
{
    return (Jot){.kind = kind & 0xf, .type = type & 0xf, .length = length & 0xffffff, .who = who};
}

/* NULL if memory has run out. */
static inline Jot *add_entry(Recorder *recorder, EntryKind kind, uint32_t length)
{
    Reel *reel = &recorder->reel;
    if (!VEC_RESERVE(&recorder->memory, reel->cells, (size_t)reel->cells.count + length))
        return NULL;
    Jot *entry = reel->cells.items + reel->cells.count;
    reel->cells.count += length;
    *entry = head(kind, 0, length, 0);
    return entry;
}

static void note_moment(Recorder *recorder, Moment now)
{
    if (now.tick == recorder->noted.tick && now.step == recorder->noted.step)
        return;
    Jot *entry = add_entry(recorder, ENTRY_POINT, 3);
    if (entry) {
        entry[1].whole = now.tick;
        entry[2].whole = now.step;
    }
    recorder->noted = now;
}

/* Answers and deeds go by their order within a tick, since turns count their steps in lumps. */
static inline void note_tick(Recorder *recorder)
{
    if (recorder->tick != recorder->noted.tick)
        note_moment(recorder, (Moment){recorder->tick});
}

static const char *keep_text(Recorder *recorder, const char *text, size_t length)
{
    const char *copy = tr_arena_text(&recorder->memory, &recorder->reel.texts, text, length);
    recorder->reel.text_bytes += length + sizeof(Jot);
    return copy ? copy : "";
}

/* ---- Characters ---- */

static NEVER_INLINE Alias make_alias(const World *world, Who who)
{
    Recorder *recorder = world->recorder;
    while (recorder->aliases.count <= who)
        if (!VEC_PUSH(&recorder->memory, recorder->aliases, 0))
            return 0;
    const char *id = tr_character_id(world, who);
    id = keep_text(recorder, id, strlen(id));
    if (!VEC_PUSH(&recorder->memory, recorder->reel.spawned, id))
        return 0;
    return recorder->aliases.items[who] = world->story->cast.count + recorder->reel.spawned.count;
}

static inline Alias alias_of(const World *world, Who who)
{
    const Recorder *recorder = world->recorder;
    if (!tr_is_spawned(world, who))
        return who;
    return RARELY(who >= recorder->aliases.count || !recorder->aliases.items[who])
               ? make_alias(world, who)
               : recorder->aliases.items[who];
}

const char *tr_id_of_alias(const World *world, const Reel *reel, Alias alias)
{
    return tr_is_spawned(world, alias) ? reel->spawned.items[alias - world->story->cast.count - 1]
                                       : tr_character_id(world, alias);
}

const char *tr_recorded_id(const World *world, Who who)
{
    return tr_id_of_alias(world, &world->recorder->reel, alias_of(world, who));
}

void tr_record_newcomer(World *world, Who who)
{
    make_room_for_cast(world);
    world->state.cast.items[who].is_tracked = true;
    if (who < world->recorder->aliases.count)
        world->recorder->aliases.items[who] = 0;
}

/* ---- Calls ---- */

Detail tr_detail_of_value(const World *world, const char *key, TroupeType type, double value)
{
    if (type == TROUPE_TYPE_TEXT)
        return DETAIL_OF_TEXT(key, tr_text_of(&world->state, value));
    return type == TROUPE_TYPE_CHARACTER ? (Detail){type, key, {.whole = (Who)value}}
                                         : (Detail){type, key, {.number = value}};
}

static Jot keep_value(const World *world, Detail detail)
{
    if (detail.type == TROUPE_TYPE_TEXT && detail.value.text)
        return (Jot){.text =
                         keep_text(world->recorder, detail.value.text, strlen(detail.value.text))};
    if (detail.type == JOT_ID && !detail.value.whole)
        return (Jot){.text = NULL};
    if (detail.type == JOT_ID || detail.type == TROUPE_TYPE_CHARACTER)
        return (Jot){.text = tr_recorded_id(world, (Who)detail.value.whole)};
    return detail.value;
}

void tr_record(World *world, const Detail *details, size_t count)
{
    Recorder *recorder = world->recorder;
    if (recorder->world != world)
        return;
    note_moment(recorder, tr_recorded_moment(world));
    Jot *cell = add_entry(recorder, ENTRY_CALL, 1 + 3 * (uint32_t)count);
    for (size_t i = 0; cell && i < count; i++) {
        (++cell)->whole = details[i].type;
        (++cell)->text = details[i].key;
        *++cell = keep_value(world, details[i]);
    }
    keep_within_limit(world);
}

void tr_record_moves(World *world)
{
    Recorder *recorder = world->recorder;
    uint32_t count = recorder->movers.count;
    if (count == 0 || recorder->world != world)
        return;
    note_moment(recorder, tr_recorded_moment(world));
    Jot *entry = add_entry(recorder, ENTRY_POSITIONS, 1 + 3 * count + (count + 1) / 2);
    Who *movers = recorder->movers.items;
    Character *cast = world->state.cast.items;
    recorder->movers.count = 0;
    if (RARELY(!entry)) {
        for (uint32_t i = 0; i < count; i++)
            cast[movers[i]].is_tracked = true;
        keep_within_limit(world);
        return;
    }
    entry->who = count;
    const double *xs = world->state.values.items + PROPERTY_X;
    Jot *cell = entry + 1;
    for (const Who *who = movers; who < movers + count; who++, cell += 3) {
        Character *mover = &cast[*who];
        mover->is_tracked = true;
        memcpy(cell, xs + mover->row, 3 * sizeof *xs);
    }
    if (tr_is_spawned(world, world->state.cast.count - 1))
        for (uint32_t i = 0; i < count; i++)
            movers[i] = alias_of(world, movers[i]);
    memcpy(cell, movers, count * sizeof *movers);
    keep_within_limit(world);
}

/* ---- Answers ---- */

static Jot jot_of(const World *world, unsigned type, double value)
{
    if (type == TROUPE_TYPE_CHARACTER)
        return (Jot){.who = alias_of(world, (Who)value)};
    if (type != TROUPE_TYPE_TEXT)
        return (Jot){.number = value};
    const char *text = tr_text_of(&world->state, value);
    bool lasts = value < world->story->texts.list.count;
    return (Jot){.text = lasts ? text : keep_text(world->recorder, text, strlen(text))};
}

/* Completes an entry that was made as if for the commonest answer: a number or a truth, with no
 * arguments, for one of the story's own cast. */
static NEVER_INLINE void complete_answer(const TroupeCall *call, Jot *entry)
{
    const World *world = call->world;
    const uint32_t count = entry->length - 3U;
    unsigned type = call->has_returned ? call->returns : TROUPE_TYPE_NOTHING;
    if (world->eval.faulted)
        type = JOT_FAULT;
    if (call->question) {
        entry[0] = head(ENTRY_OWN_ANSWER, type, count + 3, 0);
        entry[1].question = call->question;
    } else {
        entry[0] = head(ENTRY_ANSWER, type, count + 3, alias_of(world, entry->who));
    }
    for (uint32_t i = 0; i < count; i++)
        entry[2 + i] = jot_of(world, call->arguments[i].type, call->values[i]);
    entry[2 + count] = jot_of(world, type, call->result);
}

static NEVER_INLINE void make_way_for_answer(const TroupeCall *call)
{
    Recorder *recorder = call->world->recorder;
    note_tick(recorder);
    if (VEC_RESERVE(&recorder->memory, recorder->reel.cells,
                    (size_t)recorder->reel.cells.count + MOST_ANSWER_CELLS))
        tr_record_answer(call);
}

void tr_record_answer(const TroupeCall *call)
{
    const World *world = call->world;
    Recorder *recorder = world->recorder;
    Reel *reel = &recorder->reel;
    const TroupeType type = call->returns;
    if (type == TROUPE_TYPE_NOTHING || world->host.asides > 0)
        return;
    if (RARELY(recorder->tick != recorder->noted.tick ||
               reel->cells.capacity - reel->cells.count < MOST_ANSWER_CELLS)) {
        make_way_for_answer(call);
        return;
    }
    const uint32_t count = tr_telling_arguments(call);
    const Who self = world->eval.self;
    Jot *entry = reel->cells.items + reel->cells.count;
    reel->cells.count += count + 3;
    entry[0] = head(ENTRY_ANSWER, type, count + 3, self);
    entry[1].function = call->function;
    entry[2].number = call->result;
    if (count > 0 || call->question || (type != TROUPE_TYPE_NUMBER && type != TROUPE_TYPE_BOOL) ||
        !call->has_returned || world->eval.faulted || tr_is_spawned(world, self))
        complete_answer(call, entry);
}

/* ---- Runs ---- */

void tr_record_listening(World *world)
{
    Recorder *recorder = world->recorder;
    if (tr_listens(world, TROUPE_EVENT_ACTION) || recorder->unwatched == recorder->tick + 1)
        return;
    recorder->unwatched = recorder->tick + 1;
    note_tick(recorder);
    add_entry(recorder, ENTRY_UNWATCHED, 1);
}

void tr_record_deeds(World *world)
{
    Recorder *recorder = world->recorder;
    uint32_t first = recorder->events_seen;
    uint32_t end = recorder->events_seen = world->out.events.count;
    if (first >= end)
        return;
    note_tick(recorder);
    const TroupeEvent *events = world->out.events.items;
    for (const TroupeEvent *event = events + first; event < events + end; event++) {
        Jot *entry = event->kind == TROUPE_EVENT_ACTION ? add_entry(recorder, ENTRY_DEED, 2) : NULL;
        if (entry) {
            entry->who = alias_of(world, tr_token_holder(&world->state, event->who));
            entry[1].text = event->id;
        }
    }
}

void tr_record_before_run(World *world)
{
    Recorder *recorder = world->recorder;
    if (recorder->world != world)
        return;
    if (!troupe_character_choice(world, tr_handle(&world->state, world->state.waiting_for)))
        tr_record_moves(world);
    tr_record_deeds(world);
    tr_clear_events(world);
    recorder->events_seen = world->out.events.count;
    tr_record_listening(world);
}

void tr_record_after_run(World *world, TroupeStatus status)
{
    Recorder *recorder = world->recorder;
    if (recorder->world != world)
        return;
    tr_record_deeds(world);
    if (status == TROUPE_STATUS_TICK_DONE) {
        recorder->tick++;
        recorder->first_step = world->turn.steps;
        tr_record_listening(world);
    }
    keep_within_limit(world);
}

/* ---- Loads ---- */

LoadMark tr_record_before_load(World *world)
{
    tr_record_moves(world);
    tr_record_deeds(world);
    world->recorder->aliases.count = 0;
    return (LoadMark){world->recorder->reel.cells.count, tr_recorded_moment(world).step};
}

void tr_record_refused_load(World *world, LoadMark mark)
{
    world->recorder->reel.cells.count = mark.cells;
    world->recorder->aliases.count = 0;
    tr_break_recording(world->recorder);
}

void tr_record_load(World *world, LoadMark mark, const char *json, size_t size, bool is_same_story)
{
    Recorder *recorder = world->recorder;
    recorder->first_step = world->turn.steps - mark.step;
    recorder->events_seen = world->out.events.count;
    recorder->aliases.count = 0;
    track_cast(world);
    /* A replay has one story, in which what came before might go otherwise. */
    if (!is_same_story)
        change_reels(world, false);
    else
        RECORD(world, "game", json ? "load" : "reload",
               DETAIL_OF_NAME("save", json ? keep_text(recorder, json, size) : NULL));
}
