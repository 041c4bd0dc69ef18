/* Noting what a game does to a world. The notes are raw cells, which cost little to make, and
 * become a run file only when that is asked for (save/recording.c). */
#pragma once

#include "run/world.h"

/* A character that outlasts its place: a Who of the story's cast, or else a place among the reel's
 * `spawned`, counted on from the cast. */
typedef uint32_t Alias;

/* A text is the story's, or else the reel's own. */
typedef union {
    struct {
        uint32_t kind : 4, type : 4, length : 24;
        Alias who; /* Or how many movers there are. */
    };
    uint64_t whole;
    double number;
    const char *text;
    const Function *function;
    const struct GameQuestion *question;
    Alias aliases[2];
} Jot;

/* An entry's first cell has its kind and its length in cells. Each comment lists the rest. */
typedef enum {
    ENTRY_POINT,      /* The tick and the step of what follows. */
    ENTRY_CALL,       /* A type, a key and a value for each of its details. */
    ENTRY_POSITIONS,  /* An x, y and z for each mover, and then their aliases in pairs. */
    ENTRY_ANSWER,     /* The function, the arguments and the answer, which has the head's type. */
    ENTRY_OWN_ANSWER, /* The same for a question of the runtime's, with only its characters. */
    ENTRY_DEED,       /* The action. */
    ENTRY_UNWATCHED,  /* The tick's deeds are not known. */
} EntryKind;

enum {
    MOST_ANSWER_CELLS = TROUPE_MAX_PARAMETERS + 3
};

/* They go on from TroupeType. */
enum {
    JOT_LITERAL = TROUPE_TYPE_CHARACTER + 1, /* A number, written as a text. */
    JOT_ID,                                  /* A character, written as a text. */
    JOT_NAME,                                /* A text that lasts as long as the story. */
    JOT_OPEN,                                /* The details that follow are an object. */
    JOT_FAULT                                /* An answer that could not be used. */
};

typedef struct {
    unsigned type;
    const char *key; /* It must last as long as the story. */
    Jot value;
} Detail;

#define DETAIL_OF_NUMBER(key, value) ((Detail){TROUPE_TYPE_NUMBER, key, {.number = (value)}})
#define DETAIL_OF_BOOL(key, value) ((Detail){TROUPE_TYPE_BOOL, key, {.number = (value)}})
#define DETAIL_OF_LITERAL(key, value) ((Detail){JOT_LITERAL, key, {.number = (value)}})
/* These are left out for NULL or nobody. */
#define DETAIL_OF_TEXT(key, value) ((Detail){TROUPE_TYPE_TEXT, key, {.text = (value)}})
#define DETAIL_OF_NAME(key, value) ((Detail){JOT_NAME, key, {.text = (value)}})
#define DETAIL_OF_WHO(key, value) ((Detail){JOT_ID, key, {.whole = (value)}})
Detail tr_detail_of_value(const World *world, const char *key, TroupeType type, double value);

/* Ticks count on through loads, and a step is one unit of budget. */
typedef struct {
    uint64_t tick, step;
} Moment;

/* One half of a recording. */
typedef struct {
    World *start; /* NULL: it starts from the seed. */
    Moment from;
    VEC(Jot) cells;
    VEC(const char *) spawned; /* Their ids. */
    Arena texts;
    size_t text_bytes;
} Reel;

/* How far troupe_world_recording_news has come. */
typedef struct {
    uint64_t reel, piece;
    uint32_t cell;
    Moment until;
} Bookmark;

typedef struct Recorder {
    World *world; /* Those that a load makes on the way note only their answers. */
    Memory memory;
    uint64_t seed, reel_bytes;
    Reel earlier, reel;
    bool has_earlier;
    uint64_t reels; /* How many have been begun. */

    uint64_t tick, first_step;
    Moment noted;         /* By the latest ENTRY_POINT. */
    uint64_t unwatched;   /* A tick plus 1. */
    uint32_t events_seen; /* Of the world's. */
    VEC(Who) movers;      /* Whose positions have been set, and are yet to be noted. */
    VEC(Alias) aliases;   /* Of the spawned, by character, or 0. */

    Bookmark bookmark;
    Text text;
} Recorder;

/* False if memory runs out. */
bool tr_start_recording(World *world, const TroupeWorldDef *def);
void tr_free_recorder(World *world);

/* A change that has just been made. `by` is "game" for a call that only games make, and "do" for
 * one that the preview makes too. */
#define RECORD(world, by, name, ...)                                          \
    do {                                                                      \
        if (RARELY((world)->recorder)) {                                      \
            const Detail details[] = {DETAIL_OF_NAME(by, name), __VA_ARGS__}; \
            tr_record(world, details, sizeof details / sizeof *details);      \
        }                                                                     \
    } while (0)

/* The rest are for a world that has a recorder. */

void tr_record(World *world, const Detail *details, size_t count);
/* Games set positions in every frame, and only the last counts. So they are noted only before a
 * step or a change that could read them. */
void tr_record_moves(World *world);

static inline uint64_t tr_bits_of(double number)
{
    return (Jot){.number = number}.whole;
}

/* Before the position of a tracked character is set. False if it is there already. */
static inline bool tr_note_mover(const World *world, Who who, Point to)
{
    Recorder *recorder = world->recorder;
    Point from = tr_position(&world->state, who);
    if (tr_bits_of(from.x) == tr_bits_of(to.x) && tr_bits_of(from.y) == tr_bits_of(to.y) &&
        tr_bits_of(from.z) == tr_bits_of(to.z))
        return false;
    /* A clone's cast may be tracked, though it has no recorder. */
    if (RARELY(!recorder || recorder->movers.count == recorder->movers.capacity))
        return true;
    /* The movers' cells are written all at once, and are far from the cache. */
    size_t ahead = recorder->reel.cells.count + (size_t)5 * recorder->movers.count;
    if (ahead < recorder->reel.cells.capacity)
        PREFETCH(recorder->reel.cells.items + ahead);
    recorder->movers.items[recorder->movers.count++] = who;
    world->state.cast.items[who].is_tracked = false;
    return true;
}

void tr_record_answer(const TroupeCall *call);
/* Notes the actions that have begun since it last did. */
void tr_record_deeds(World *world);
void tr_record_listening(World *world);
/* It clears the events, as a run does. */
void tr_record_before_run(World *world);
void tr_record_after_run(World *world, TroupeStatus status);

/* An id that outlasts its character. */
const char *tr_recorded_id(const World *world, Who who);
void tr_record_newcomer(World *world, Who who);

/* Where the recording stood as a load began. */
typedef struct {
    uint32_t cells;
    uint64_t step;
} LoadMark;

LoadMark tr_record_before_load(World *world);
void tr_record_refused_load(World *world, LoadMark mark);
/* `json` is NULL for a reload. */
void tr_record_load(World *world, LoadMark mark, const char *json, size_t size, bool is_same_story);

Moment tr_recorded_moment(const World *world);
/* Makes what is noted next stand without what has been. */
void tr_break_recording(Recorder *recorder);
const char *tr_id_of_alias(const World *world, const Reel *reel, Alias alias);
