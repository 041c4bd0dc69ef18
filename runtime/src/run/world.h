/* A world: a state, and what it takes to run it for a host. */
#pragma once

#include "expr/evaluator.h"
#include "troupe-debug.h"

typedef TroupeWorld World;

/* One way to perform an action, or to answer. */
typedef struct {
    const Node *action; /* NULL for an answer, and for the next. */
    const Node *stop;   /* In a flow: a decision that asks, or another flow. */
    const Node *info, *handle;
    Who target, handle_target;
    double weight;
    uint32_t copy_number; /* The place of the info's copy on its shelf, from 1. */
    unsigned copy_bound;  /* Which of the info's parameters its copy binds. */
    uint32_t base;        /* How many parameters the chain had bound before. */
    double values[3 * TROUPE_MAX_PARAMETERS]; /* The action's, the info's, then the handle's. */
} Candidate;

/* A node that a walk has entered. */
typedef struct {
    const Node *node;
    uint32_t weights; /* Where its links' weights start. */
    int32_t picked;
    bool is_fresh; /* Its weights have not been touched. */
} Frame;

typedef struct {
    const char *ref;
    double weight, chance;
    const TroupeReason *reasons;
} Branch;

typedef struct {
    TroupeReason *first, *last;
    uint32_t count;
} ReasonList;

typedef struct {
    Arena *arena;        /* NULL while none are being gathered. */
    ReasonList lists[2]; /* By whether they block. */
} Reasons;

typedef struct {
    TroupeCause kind;
    const Node *by;              /* May be NULL. */
    const TroupeReason *reasons; /* Only while the world explains. */
} Cause;

/* Where a card that moves is bound, as things stand. */
typedef struct {
    TroupeMove how;
    uint32_t point;
    Point to;
    double speed, within;
} Course;

/* A crowd may have nearly one each in a tick, so what only some kinds have shares its room. */
struct TroupeEvent {
    uint8_t kind, cause, layer;
    bool waits_for_game : 1, by_player : 1;
    TroupeCharacter who, target;
    uint32_t element, line;
    uint32_t value_count;
    uint64_t tick;
    TroupeToken token;
    const char *who_name, *id, *key, *node, *text;
    union {
        TroupeValue *values;
        struct { /* Of a PICK. */
            uint32_t branch_count;
            int32_t picked;
        };
    };
    union {
        TroupeCharacter subject; /* Of a SET. */
        Branch *branches;
        const Manner *manner;        /* Of a line. It may be NULL. */
        const TroupeMessage *parts;  /* Of a fault or a stall. */
        const Course *course;        /* Of an action. It may be NULL. */
        const TroupeReason *reasons; /* Of its end. */
        const void *detail; /* What a module adds to its own kinds of event. A copy has none. */
    };
};

static inline uint32_t tr_branch_count(const TroupeEvent *event)
{
    return event->kind == TROUPE_EVENT_PICK ? event->branch_count : 0;
}

/* Whatever holds state that may name characters: 0 for the world itself, a character's place, or
 * the key of a fact. */
typedef uint64_t Holder;

typedef struct {
    Holder holder;
    uint32_t next; /* An index plus 1. */
} Mention;

typedef struct {
    uint64_t stamp; /* One more than the world's steps while they are up to date. */
    bool are_being_noted;
    Holder holder;        /* Of those being noted. */
    VEC(uint32_t) latest; /* By character: an index plus 1. */
    VEC(Mention) all;
    VEC(Holder) changed;   /* Since they were noted. */
    VEC(Holder) concerned; /* With the latest removal. */
} Mentions;

typedef struct {
    double x, y;
    Who next, previous; /* In its cell. */
    uint32_t row;
} Dot;

typedef struct {
    uint32_t side;  /* In cells; 0 until the grid is needed. */
    double scale;   /* Cells to a unit of distance. */
    uint64_t waste; /* Cells and characters looked at in vain. */
    VEC(Who) heads;
    VEC(Dot) dots; /* By character. */
} Grid;

/* A place where a way may turn. */
typedef struct {
    double x, y;
    double cost;   /* Of the shortest way found from it. */
    double guess;  /* That, and the straight line to it. */
    uint32_t next; /* On that way. */
    bool is_settled;
} Corner;

/* A value is to lie strictly between the two. */
typedef struct {
    size_t at; /* Among the values, or in self's row. For a squared distance, the other's row. */
    double low, high;
} Range;

enum {
    MOST_RANGES = 4,
    MOST_LULLS = 4096
};

typedef struct {
    size_t count;
    Range items[MOST_RANGES];
} Ranges;

typedef enum {
    GAIT_OTHER,
    GAIT_ALONG,
    GAIT_TO_PLACE,
    GAIT_TO_CHARACTER,
    GAIT_FROM_PLACE,
    GAIT_FROM_CHARACTER,
    GAIT_STILL
} Gait;

typedef enum {
    LULL_UNTRIED,
    LULL_KNOWN,
    LULL_HOPELESS /* Ranges cannot tell, so each character's watches are followed. */
} Knowledge;

/* See run/flows/lulls.h. */
typedef struct {
    Gait gait;
    Knowledge knowledge;
    bool is_of_one_tick;
    const Movement *movement;
    const Route *route; /* Only for going along one. */
    double speed, within, reach;
    Ranges variables, attributes, distances;
    /* It has one attribute and one distance at most, and that to nobody who may share it. */
    bool is_simple;
} Lull;

typedef struct {
    uint32_t run;   /* The innermost. */
    uint16_t point; /* As that has it. */
    uint16_t lull;  /* 0 for none. */
} Waiter;

typedef struct {
    VEC(Lull) all;
    Table by_key;
    VEC(Waiter) waiters; /* By place. */
    uint64_t tick;       /* With the next: when the ranges were found. */
    uint32_t cast_changes;
} Lulls;

typedef struct {
    TroupeFunction function;
    void *user;
} Binding;

typedef enum {
    STAGE_BETWEEN_TURNS,
    STAGE_LOOK, /* At the cards of a routine. */
    STAGE_OCCASION,
    STAGE_WALK,
    STAGE_PERFORM,
    STAGE_FLOW
} Stage;

typedef enum {
    EFFECTS_RAN,
    EFFECTS_PAUSED,
    EFFECTS_FAILED,
    EFFECTS_MISSED,   /* They ran, and then a skill check failed. */
    EFFECTS_OVERRULED /* By the referee, for the turn's `ruling`. */
} EffectsResult;

/* The turn under way. A save is taken between turns, and has none of this. */
typedef struct {
    uint64_t steps;
    uint64_t last_step; /* Where the budget ends. */
    uint32_t faults_in_step;
    Stage stage;
    bool is_played; /* By a player. */
    bool is_cued;
    bool lenient;          /* An action's `when`, `weight` and `once` do not count. */
    const Node *only_info; /* Other infos do not count. */
    Occasion occasion;
    VEC(Frame) frames;
    VEC(double) weights;
    VEC(uint64_t) marks; /* By node: the walk that last left it, and how. */
    uint64_t walk;
    bool walk_has_marks;
    Who cued;                /* Takes the next turn, out of order. */
    const Node *forced_node; /* For the next step. */
    uint32_t forced_branch;
    Candidate candidate;

    /* While effects run: where they may pause, or NULL, and what has stopped them. */
    Pause *pause;
    EffectsResult stop;
    Cause ruling;

    /* In a flow's turn. */
    Way way;                 /* Of the links that are being chosen among. */
    bool has_looked;         /* At the cards that wait. */
    bool is_thinking;        /* A guide is in the middle of something that takes many steps. */
    VEC(uint64_t) performed; /* By node: what the next count was when it was last performed. */
    uint64_t performances;
    uint64_t since; /* That count as the turn began. */
    /* And as each run began: in a scene's stack and then in another, by its depth. */
    uint64_t called[2][TROUPE_MAX_CALLS + 1];
} TurnState;

/* What the game has set and bound. */
typedef struct {
    uint32_t listening;
    uint32_t language; /* 0 for the story's own, or else a translation's index plus 1. */
    bool explains;
    bool waits_for_players, game_finishes_actions, paces_lines;
    bool is_calling_game;
    bool is_trial;  /* A copy in which something is only tried out. */
    uint8_t asides; /* Above 0 while the game is asked only in order to explain or show. */
    VEC(Binding) functions;
    Binding sight_function, light_function;
    List withs; /* For the next event that the game sends. */
} Host;

/* What the game is handed. A clone starts without any. */
typedef struct {
    VEC(TroupeEvent) events;
    uint32_t events_read;
    uint32_t events_of_run;        /* Those after these come from changes since. */
    VEC(TroupeEvent *) old_events; /* Outgrown while the host held some. */
    Arena arena, spare_arena;
    Text error, save, question;
    bool has_error;
    uint32_t error_line; /* In a save; 0 if it is about none. */
    Names changes;       /* What the latest load reported. */
    Arena change_texts;
    TroupeValue value;

    Numeral numeral;
} Output;

/* Caches and room to work in, which never change a run. A clone starts without any. */
typedef struct {
    Text line;
    VEC(double) line_values;
    VEC(TroupeMarkup) markups;
    VEC(TroupeToken) open_tokens;
    Reasons reasons;
    VEC(Branch) answers;                    /* As they were last weighed, for a PICK. */
    VEC(const TroupeReason *) link_reasons; /* Beside the turn's weights. */
    Arena walk_reasons;
    Offer draft_offer;
    Names keys;
    Grid grid;
    Lulls lulls;
    VEC(Who) nearby;
    VEC(Corner) corners;
    Mentions mentions;
    Table vacancy_hints; /* By model: no place before this one is vacant for it. */
    uint64_t moves;      /* Counts the changes of anyone's x or y, for what else caches places. */
} Scratch;

struct TroupeWorld {
    const TroupeStory *story;
    Memory memory;
    Evaluator eval;
    Host host;
    State state;
    TurnState turn;
    Output out;
    Scratch scratch;
    struct Recorder *recorder; /* NULL unless it records. */
};

/* Points the world's parts at one another, once it has come to a new address. */
void tr_connect_parts(World *world);
/* A clone that reports nothing, and in which the game's functions give their preview values. NULL
 * on failure. */
World *tr_copy_for_trial(World *world);

static inline Character *tr_self(const World *world)
{
    return &world->state.cast.items[world->eval.self];
}

/* Makes it the one whose turn it is. */
static inline void tr_become(World *world, Who who)
{
    assert(who < world->state.cast.count);
    world->eval.self = who;
    world->eval.stream = &world->state.cast.items[who].stream;
}

/* Its next turn reads its runs again. Call it when they change, or it is no longer left alone. */
static inline void tr_end_lull(World *world, Who who)
{
    if (who < world->scratch.lulls.waiters.count)
        world->scratch.lulls.waiters.items[who].lull = 0;
}

static inline Members tr_members_of(World *world, const Kind *kind)
{
    return tr_members(&world->state, &world->eval.rosters, kind);
}
