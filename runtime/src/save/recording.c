/* A recording as a run file, which schema/run.schema.json describes. */
#include <inttypes.h>
#include <stdio.h>

#include "run/cast.h"
#include "run/host/game-call.h"
#include "run/host/outside.h"
#include "run/host/recorder.h"
#include "save/json-writer.h"

#define RUN_FORMAT "2"
/* Many JSON readers round whole numbers past this. */
#define MOST_EXACT (((uint64_t)1 << 53) - 1)

/* The entries to write: the rest of one reel, and perhaps all of the next. */
typedef struct {
    const Reel *reel, *next;
    uint32_t cell;
    Moment moment;
} Cursor;

/* NULL after the last. */
static const Jot *next_entry(Cursor *cursor)
{
    if (cursor->cell == cursor->reel->cells.count && cursor->next)
        *cursor = (Cursor){cursor->next, .moment = cursor->moment};
    if (cursor->cell == cursor->reel->cells.count)
        return NULL;
    const Jot *entry = cursor->reel->cells.items + cursor->cell;
    cursor->cell += entry->length;
    if (entry->kind == ENTRY_POINT)
        cursor->moment = (Moment){entry[1].whole, entry[2].whole};
    return entry;
}

/* Adds the text as it is, with no comma after it. */
static void begin(JsonWriter *writer, const char *text)
{
    tr_text_put(&writer->memory, &writer->text, text);
    writer->needs_comma = false;
}

static void begin_next(JsonWriter *writer, const char *text)
{
    begin(writer, writer->needs_comma ? "," : "");
    begin(writer, text);
}

static void end(JsonWriter *writer, const char *text)
{
    begin(writer, text);
    writer->needs_comma = true;
}

static void put_moment(JsonWriter *writer, Moment moment)
{
    tr_json_number(writer, "tick", (double)moment.tick);
    tr_json_number(writer, "step", (double)moment.step);
}

/* As a story would write it, with no quotation marks. */
static void put_bare(JsonWriter *writer, unsigned type, Jot value)
{
    writer->needs_comma = false;
    if (type == TROUPE_TYPE_NUMBER)
        tr_json_number(writer, NULL, value.number);
    else if (type == TROUPE_TYPE_BOOL)
        begin(writer, value.number != 0 ? "true" : "false");
    else
        begin(writer, value.text);
}

static void put_literal(JsonWriter *writer, const char *key, unsigned type, Jot value)
{
    if (type != TROUPE_TYPE_NUMBER && type != TROUPE_TYPE_BOOL) {
        tr_json_text(writer, key, value.text);
        return;
    }
    tr_json_key(writer, key);
    begin(writer, "\"");
    put_bare(writer, type, value);
    end(writer, "\"");
}

/* ---- Inputs ---- */

static void put_call(JsonWriter *writer, const Jot *entry)
{
    bool is_open = false;
    for (const Jot *detail = entry + 1; detail < entry + entry->length; detail += 3) {
        unsigned type = (unsigned)detail[0].whole;
        const char *key = detail[1].text;
        Jot value = detail[2];
        if (type == TROUPE_TYPE_NUMBER || type == TROUPE_TYPE_BOOL) {
            tr_json_value(writer, key, (TroupeType)type, value.number);
        } else if (type == JOT_LITERAL) {
            put_literal(writer, key, TROUPE_TYPE_NUMBER, value);
        } else if (type == TROUPE_TYPE_CHARACTER) {
            WRITE_OBJECT(writer, key, SavedCharacterValue, value.text);
        } else if (type == JOT_OPEN) {
            tr_json_key(writer, key);
            begin(writer, "{");
            is_open = true;
        } else if (value.text) {
            tr_json_text(writer, key, value.text);
        }
    }
    end(writer, is_open ? "}}" : "}");
}

static void put_positions(JsonWriter *writer, const Reel *reel, const Jot *entry)
{
    const size_t count = entry->who;
    const Jot *positions = entry + 1;
    const Jot *pairs = positions + 3 * count;
    begin_next(writer, "\"game\":\"move\",\"positions\":{");
    for (size_t i = 0; i < count; i++) {
        tr_json_key(writer, tr_id_of_alias(writer->world, reel, pairs[i / 2].aliases[i % 2]));
        begin(writer, "[");
        for (size_t axis = 0; axis < 3; axis++)
            tr_json_number(writer, NULL, positions[3 * i + axis].number);
        end(writer, "]");
    }
    end(writer, "}}");
}

static void put_inputs(JsonWriter *writer, Cursor cursor)
{
    begin_next(writer, "\n  \"inputs\": [");
    for (const Jot *entry; (entry = next_entry(&cursor));) {
        if (entry->kind != ENTRY_CALL && entry->kind != ENTRY_POSITIONS)
            continue;
        begin_next(writer, "\n    {");
        put_moment(writer, cursor.moment);
        if (entry->kind == ENTRY_CALL)
            put_call(writer, entry);
        else
            put_positions(writer, cursor.reel, entry);
    }
    end(writer, "\n  ]");
}

/* ---- Ticks ---- */

/* With its characters as their ids. */
typedef struct {
    const char *self, *function;
    uint32_t count;
    Detail arguments[TROUPE_MAX_PARAMETERS];
} Question;

static const char *spell_question(JsonWriter *writer, const Question *question)
{
    writer->text.count = 0;
    if (question->self) {
        begin(writer, question->self);
        begin(writer, ": ");
    }
    begin(writer, question->function);
    begin(writer, "(");
    for (uint32_t i = 0; i < question->count; i++) {
        begin(writer, i > 0 ? ", " : "");
        put_bare(writer, question->arguments[i].type, question->arguments[i].value);
    }
    begin(writer, ")");
    return tr_text_string(&writer->text);
}

const char *troupe_call_question(TroupeCall *call)
{
    World *world = call->world;
    const GameQuestion *own = call->question;
    Question asked = {
        !own && world->eval.self ? tr_character_id(world, world->eval.self) : NULL,
        own ? own->id : call->function->id,
        tr_telling_arguments(call),
    };
    for (uint32_t i = 0; i < asked.count; i++) {
        Detail *argument = &asked.arguments[i];
        *argument = tr_detail_of_value(world, NULL, call->arguments[i].type, call->values[i]);
        if (argument->type == TROUPE_TYPE_CHARACTER)
            argument->value.text = tr_character_id(world, (Who)call->values[i]);
    }
    JsonWriter writer = {.world = world, .memory = world->memory, .text = world->out.question};
    const char *question = spell_question(&writer, &asked);
    world->out.question = writer.text;
    world->memory.failed |= writer.memory.failed;
    return question;
}

static Detail read_value(const World *world, const Reel *reel, unsigned type, Jot value)
{
    if (type == TROUPE_TYPE_CHARACTER)
        value.text = tr_id_of_alias(world, reel, value.who);
    return (Detail){type, .value = value};
}

static void put_answer(JsonWriter *writer, JsonWriter *speller, const Reel *reel, const Jot *entry)
{
    const World *world = writer->world;
    const bool is_own = entry->kind == ENTRY_OWN_ANSWER;
    Question asked = {entry->who ? tr_id_of_alias(world, reel, entry->who) : NULL,
                      is_own ? entry[1].question->id : entry[1].function->id, entry->length - 3U};
    for (uint32_t i = 0; i < asked.count; i++) {
        TroupeType type = is_own ? TROUPE_TYPE_CHARACTER : entry[1].function->parameters[i].type;
        asked.arguments[i] = read_value(world, reel, type, entry[2 + i]);
    }
    Detail answer = read_value(world, reel, entry->type, entry[2 + asked.count]);
    begin_next(writer, "[");
    tr_json_text(writer, NULL, spell_question(speller, &asked));
    if (answer.type == TROUPE_TYPE_NOTHING || answer.type == JOT_FAULT)
        begin_next(writer, answer.type == JOT_FAULT ? "false" : "null");
    else
        put_literal(writer, NULL, answer.type, answer.value);
    end(writer, "]");
}

static void put_deed(JsonWriter *writer, const Reel *reel, const Jot *entry)
{
    begin_next(writer, "[");
    tr_json_text(writer, NULL, tr_id_of_alias(writer->world, reel, entry->who));
    tr_json_text(writer, NULL, entry[1].text);
    end(writer, "]");
}

enum {
    ANSWERS = 1U << ENTRY_ANSWER | 1U << ENTRY_OWN_ANSWER,
    DEEDS = 1U << ENTRY_DEED,
    UNWATCHED = 1U << ENTRY_UNWATCHED
};

/* Moves the cursor past one tick's entries. Gives a bit for each kind among them. */
static unsigned pass_tick(Cursor *cursor, uint64_t tick)
{
    unsigned kinds = 0;
    Cursor ahead = *cursor;
    for (const Jot *entry; (entry = next_entry(&ahead)) && ahead.moment.tick == tick;) {
        kinds |= 1U << entry->kind;
        *cursor = ahead;
    }
    return kinds;
}

static void put_list(JsonWriter *writer, JsonWriter *speller, Cursor cursor, unsigned kinds)
{
    uint64_t tick = cursor.moment.tick;
    begin_next(writer, kinds == DEEDS ? "\"deeds\":[" : "\"answers\":[");
    for (const Jot *entry; (entry = next_entry(&cursor)) && cursor.moment.tick == tick;) {
        if (!(kinds >> entry->kind & 1))
            continue;
        if (kinds == DEEDS)
            put_deed(writer, cursor.reel, entry);
        else
            put_answer(writer, speller, cursor.reel, entry);
    }
    end(writer, "]");
}

static void put_ticks(JsonWriter *writer, Cursor cursor)
{
    JsonWriter speller = {.world = writer->world, .memory = writer->memory};
    begin_next(writer, "\n  \"ticks\": [");
    /* A tick's first entry is its ENTRY_POINT. */
    while (next_entry(&cursor)) {
        Cursor first = cursor;
        unsigned kinds = pass_tick(&cursor, first.moment.tick);
        if (!(kinds & (ANSWERS | DEEDS | UNWATCHED)))
            continue;
        begin_next(writer, "\n    {");
        tr_json_number(writer, "tick", (double)first.moment.tick);
        if (kinds & ANSWERS)
            put_list(writer, &speller, first, ANSWERS);
        if (kinds & UNWATCHED)
            begin_next(writer, "\"deeds\":null");
        else if (kinds & DEEDS)
            put_list(writer, &speller, first, DEEDS);
        end(writer, "}");
    }
    end(writer, "\n  ]");
    writer->memory.failed |= speller.memory.failed;
    tr_free(&speller.memory, speller.text.items);
}

/* ---- The file ---- */

static void put_start(JsonWriter *writer, const Reel *reel)
{
    World *start = reel->start;
    const Host *host = &start->host;
    begin_next(writer, "\n  \"from\": {");
    put_moment(writer, reel->from);
    if (host->language)
        tr_json_text(writer, "language", troupe_world_language(start));
    begin_next(writer, "\"functions\":[");
    for (uint32_t i = 0; i < host->functions.count; i++)
        if (host->functions.items[i].function)
            tr_json_text(writer, NULL, start->story->functions.items[i].id);
    if (host->sight_function.function)
        tr_json_text(writer, NULL, TROUPE_SIGHT_FUNCTION);
    if (host->light_function.function)
        tr_json_text(writer, NULL, TROUPE_LIGHT_FUNCTION);
    end(writer, "]");
    const char *save = troupe_world_save(start);
    writer->memory.failed |= !save;
    tr_json_text(writer, "save", save ? save : "");
    end(writer, "}");
}

static void put_head(JsonWriter *writer, const Reel *reel)
{
    const World *world = writer->world;
    char seed[24];
    snprintf(seed, sizeof seed, world->recorder->seed > MOST_EXACT ? "\"%" PRIu64 "\"" : "%" PRIu64,
             world->recorder->seed);
    if (*world->story->title) {
        begin_next(writer, "\n  \"story\": ");
        tr_json_text(writer, NULL, world->story->title);
    }
    begin_next(writer, "\n  \"seed\": ");
    end(writer, seed);
    begin_next(writer, "\n  \"game\": {");
    tr_json_value(writer, "wait_for_players", TROUPE_TYPE_BOOL, world->host.waits_for_players);
    tr_json_value(writer, "game_finishes_actions", TROUPE_TYPE_BOOL,
                  world->host.game_finishes_actions);
    tr_json_value(writer, "game_paces_lines", TROUPE_TYPE_BOOL, world->host.paces_lines);
    end(writer, "}");
    if (reel->start)
        put_start(writer, reel);
}

/* Piece 0 is a whole file. */
static const char *write_piece(World *world, Cursor cursor, uint64_t piece)
{
    Recorder *recorder = world->recorder;
    JsonWriter writer = {.world = world, .memory = recorder->memory, .text = recorder->text};
    writer.text.count = 0;
    end(&writer, "{\n  \"troupe-run\": " RUN_FORMAT);
    if (piece) {
        begin_next(&writer, "\n  \"piece\": ");
        tr_json_number(&writer, NULL, (double)piece);
    } else {
        put_head(&writer, cursor.reel);
    }
    put_inputs(&writer, cursor);
    put_ticks(&writer, cursor);
    begin_next(&writer, "\n  \"until\": {");
    put_moment(&writer, tr_recorded_moment(world));
    end(&writer, "}\n}\n");
    recorder->text = writer.text;
    if (!writer.memory.failed)
        return tr_text_string(&recorder->text);
    tr_fail_for_memory(world);
    return NULL;
}

static bool catch_up(World *world)
{
    if (!world->recorder)
        return tr_fail(world, N_("The world does not record. Set “record” in its definition."));
    if (world->host.is_calling_game)
        return tr_fail(world, N_("A game function may not ask for the recording."));
    tr_record_moves(world);
    tr_record_deeds(world);
    return (!world->recorder->memory.failed || tr_fail_for_memory(world)) && tr_end_change(world);
}

static Cursor whole(const Recorder *recorder)
{
    return recorder->has_earlier ? (Cursor){&recorder->earlier, &recorder->reel}
                                 : (Cursor){&recorder->reel};
}

const char *troupe_world_recording(TroupeWorld *world)
{
    return catch_up(world) ? write_piece(world, whole(world->recorder), 0) : NULL;
}

const char *troupe_world_recording_news(TroupeWorld *world, bool afresh)
{
    if (!catch_up(world))
        return NULL;
    Recorder *recorder = world->recorder;
    Moment now = tr_recorded_moment(world);
    Bookmark *read = &recorder->bookmark;
    bool is_on_reel = read->reel == recorder->reels;
    bool goes_on =
        !afresh && (is_on_reel || (recorder->has_earlier && read->reel + 1 == recorder->reels));
    if (goes_on && is_on_reel && read->cell == recorder->reel.cells.count &&
        read->until.tick == now.tick && read->until.step == now.step)
        return "";
    Cursor cursor = goes_on && is_on_reel ? (Cursor){&recorder->reel} : whole(recorder);
    cursor.cell = goes_on ? read->cell : 0;
    uint64_t piece = goes_on ? read->piece + 1 : 0;
    const char *text = write_piece(world, cursor, piece);
    if (text) {
        *read = (Bookmark){recorder->reels, piece, recorder->reel.cells.count, now};
        tr_break_recording(recorder);
    }
    return text;
}
