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
    reel->cells.count = 0;
    reel->text_bytes = 0;
    tr_arena_reset(&reel->texts);
}

/* Setting a position then needs no memory. */
static void make_room_for_cast(const World *world)
{
    Recorder *recorder = world->recorder;
    (void)VEC_RESERVE(&recorder->memory, recorder->movers, world->state.cast.count);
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
    make_room_for_cast(world);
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
             recorder->movers.items, recorder->ids.items, recorder->text.items, recorder);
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
    recorder->ids.count = 0;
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

static inline Jot head(EntryKind kind, size_t length)
{
    return (Jot){.whole = (uint64_t)length << ENTRY_KIND_BITS | kind};
}

/* NULL if memory has run out. */
static inline Jot *add_entry(Recorder *recorder, EntryKind kind, size_t length)
{
    Reel *reel = &recorder->reel;
    if (!VEC_RESERVE(&recorder->memory, reel->cells, reel->cells.count + length))
        return NULL;
    Jot *entry = reel->cells.items + reel->cells.count;
    reel->cells.count += (uint32_t)length;
    *entry = head(kind, length);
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

static NEVER_INLINE const char *keep_id(const World *world, Who who)
{
    Recorder *recorder = world->recorder;
    while (recorder->ids.count <= who)
        if (!VEC_PUSH(&recorder->memory, recorder->ids, NULL))
            return "";
    const char *id = tr_character_id(world, who);
    return recorder->ids.items[who] =
               tr_is_spawned(world, who) ? keep_text(recorder, id, strlen(id)) : id;
}

static inline const char *id_of(const World *world, Who who)
{
    const Recorder *recorder = world->recorder;
    return RARELY(who >= recorder->ids.count || !recorder->ids.items[who])
               ? keep_id(world, who)
               : recorder->ids.items[who];
}

const char *tr_recorded_id(const World *world, Who who)
{
    return id_of(world, who);
}

void tr_record_newcomer(World *world, Who who)
{
    make_room_for_cast(world);
    if (who < world->recorder->ids.count)
        world->recorder->ids.items[who] = NULL;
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
        return (Jot){.text = id_of(world, (Who)detail.value.whole)};
    return detail.value;
}

void tr_record(World *world, const Detail *details, size_t count)
{
    Recorder *recorder = world->recorder;
    if (recorder->world != world)
        return;
    note_moment(recorder, tr_recorded_moment(world));
    Jot *cell = add_entry(recorder, ENTRY_CALL, 1 + 3 * count);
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
    Jot *cell = add_entry(recorder, ENTRY_POSITIONS, 1 + 4 * (size_t)count);
    const Who *movers = recorder->movers.items;
    Character *cast = world->state.cast.items;
    const double *values = world->state.values.items;
    for (uint32_t i = 0; i < count; i++) {
        const Who who = movers[i];
        cast[who].has_moved = false;
        if (RARELY(!cell))
            continue;
        cell[1].text = id_of(world, who);
        memcpy(cell + 2, values + cast[who].row + PROPERTY_X, 3 * sizeof *values);
        cell += 4;
    }
    recorder->movers.count = 0;
    keep_within_limit(world);
}

/* ---- Answers ---- */

static NEVER_INLINE Jot jot_of_text(const World *world, bool keeps, double value)
{
    const char *text = tr_text_of(&world->state, value);
    bool lasts = !keeps || value < world->story->texts.list.count;
    return (Jot){.text = lasts ? text : keep_text(world->recorder, text, strlen(text))};
}

static ALWAYS_INLINE Jot jot_of_who(const World *world, bool keeps, Who who)
{
    return (Jot){.text = keeps ? id_of(world, who) : tr_character_id(world, who)};
}

static ALWAYS_INLINE Jot jot_of(const World *world, bool keeps, unsigned type, double value)
{
    if (type == TROUPE_TYPE_CHARACTER)
        return jot_of_who(world, keeps, (Who)value);
    return type == TROUPE_TYPE_TEXT ? jot_of_text(world, keeps, value) : (Jot){.number = value};
}

static ALWAYS_INLINE uint32_t jot_call(const TroupeCall *call, Jot *cells, bool keeps)
{
    const World *world = call->world;
    uint32_t count = call->count;
    cells[3].text = NULL;
    if (call->question) {
        /* The places in the runtime's own questions follow from their characters. */
        count = call->question->characters;
        cells[2].text = call->question->id;
    } else {
        cells[2].text = world->story->functions.items[call->expr->index].id;
        if (world->eval.self)
            cells[3] = jot_of_who(world, keeps, world->eval.self);
    }
    cells[0] = head(ENTRY_ANSWER, count + 5);
    uint64_t types = 0;
    for (uint32_t i = 0; i < count; i++) {
        types = (types | call->arguments[i].type) << JOT_TYPE_BITS;
        cells[i + 4] = jot_of(world, keeps, call->arguments[i].type, call->values[i]);
    }
    unsigned answer = call->has_returned ? call->returns : TROUPE_TYPE_NOTHING;
    if (RARELY(world->eval.faulted))
        answer = JOT_FAULT;
    cells[1].whole = types | answer;
    cells[count + 4] = jot_of(world, keeps, answer, call->result);
    return count + 5;
}

uint32_t tr_jot_call(const TroupeCall *call, Jot *cells)
{
    return jot_call(call, cells, false);
}

static NEVER_INLINE void record_any_answer(const TroupeCall *call)
{
    Recorder *recorder = call->world->recorder;
    Reel *reel = &recorder->reel;
    if (call->returns == TROUPE_TYPE_NOTHING || call->world->host.asides > 0)
        return;
    note_tick(recorder);
    if (VEC_RESERVE(&recorder->memory, reel->cells, (size_t)reel->cells.count + MOST_ANSWER_CELLS))
        reel->cells.count += jot_call(call, reel->cells.items + reel->cells.count, true);
}

/* The commonest is a number or a truth with no arguments, for which nothing has to be set up. */
void tr_record_answer(const TroupeCall *call)
{
    const World *world = call->world;
    Recorder *recorder = world->recorder;
    Reel *reel = &recorder->reel;
    const Who self = world->eval.self;
    if (call->count > 0 || call->question || !call->has_returned || world->eval.faulted ||
        (call->returns != TROUPE_TYPE_NUMBER && call->returns != TROUPE_TYPE_BOOL) ||
        world->host.asides > 0 || recorder->tick != recorder->noted.tick ||
        reel->cells.capacity - reel->cells.count < MOST_ANSWER_CELLS ||
        self >= recorder->ids.count || !recorder->ids.items[self] || !self) {
        record_any_answer(call);
        return;
    }
    const char *function = world->story->functions.items[call->expr->index].id;
    const char *id = recorder->ids.items[self];
    Jot *cells = reel->cells.items + reel->cells.count;
    cells[0] = head(ENTRY_ANSWER, 5);
    cells[1].whole = call->returns;
    cells[2].text = function;
    cells[3].text = id;
    cells[4].number = call->result;
    reel->cells.count += 5;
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
    Reel *reel = &recorder->reel;
    uint32_t first = recorder->events_seen;
    uint32_t end = recorder->events_seen = world->out.events.count;
    if (first >= end)
        return;
    note_tick(recorder);
    if (!VEC_RESERVE(&recorder->memory, reel->cells,
                     reel->cells.count + 1 + 2 * (size_t)(end - first)))
        return;
    Jot *entry = reel->cells.items + reel->cells.count;
    Jot *cell = entry + 1;
    const TroupeEvent *events = world->out.events.items;
    for (const TroupeEvent *event = events + first; event < events + end; event++) {
        if (event->kind != TROUPE_EVENT_ACTION)
            continue;
        cell++->text = id_of(world, tr_token_holder(&world->state, event->who));
        cell++->text = event->id;
    }
    if (cell == entry + 1)
        return;
    *entry = head(ENTRY_DEEDS, (size_t)(cell - entry));
    reel->cells.count += (uint32_t)(cell - entry);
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
    world->recorder->ids.count = 0;
    return (LoadMark){world->recorder->reel.cells.count, tr_recorded_moment(world).step};
}

void tr_record_refused_load(World *world, LoadMark mark)
{
    world->recorder->reel.cells.count = mark.cells;
    world->recorder->ids.count = 0;
    tr_break_recording(world->recorder);
}

void tr_record_load(World *world, LoadMark mark, const char *json, size_t size, bool is_same_story)
{
    Recorder *recorder = world->recorder;
    recorder->first_step = world->turn.steps - mark.step;
    recorder->events_seen = world->out.events.count;
    recorder->ids.count = 0;
    make_room_for_cast(world);
    /* A replay has one story, in which what came before might go otherwise. */
    if (!is_same_story)
        change_reels(world, false);
    else
        RECORD(world, "game", json ? "load" : "reload",
               DETAIL_OF_NAME("save", json ? keep_text(recorder, json, size) : NULL));
}
