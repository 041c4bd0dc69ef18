/* All that a save holds of a run. It is plain data in a few flat vectors, so a copy is quick. */
#pragma once

#include <float.h>

#include "base/numbers.h"
#include "base/table.h"
#include "story/story.h"

/* A place in the cast plus 1. Place 0 holds a stand-in for none, which is never busy or talking. */
typedef uint32_t Who;

/* A parameter's name and type together. A value carries its type this way, so that a chain can be
 * saved, and is never read as another type in an edited story. */
typedef uint32_t Label;
enum {
    LABEL_TYPE_BITS = 3
};

/* Handles and tokens carry a seat in their low bits, and above it a handle has the seat's
 * generation. A character keeps its seat when an edited story gives it another place. */
enum {
    SEAT_BITS = 20,
    SEAT_MASK = (1 << SEAT_BITS) - 1,
    GENERATION = 1 << SEAT_BITS,
    MOST_OFFERS = (1 << 27) - 1
};

typedef struct {
    uint64_t stream;
    const Kind *kind;
    const Part *part;
    uint32_t row;         /* Where its attributes start among the world's values. */
    uint32_t interaction; /* 0 for none. */
    Who partner;
    uint32_t offer : 27; /* Its index plus 1, once it has had a choice. */
    bool is_tracked : 1; /* A recorder is to hear when the game moves it. No save holds it. */
    bool player : 1, is_in_scene : 1;
    bool has_routines : 1; /* Under way, besides its layers. */
    bool is_held : 1;      /* Busy with a card of one. */
    List inbox;            /* Rows of event, source and parameters, most urgent first. */
    List request;          /* A Request and its chain's parameters. */
    List task;             /* A Task and its parameters. */
} Character;

typedef struct {
    const Node *node;   /* The action whose links are the replies, or a question. */
    const Node *asking; /* For a question: the action that used it. */
    Who sender, target;
    bool to_all;
    bool is_cue; /* From the preview: `node` is the very decision or action to play. */
} Request;

/* A character's copy of an info. */
typedef struct {
    const Node *info;
    unsigned bound; /* One bit for each parameter that is not open. */
    double values[TROUPE_MAX_PARAMETERS];
} Copy;

/* How far an action or a card has come. Those but for the waiting and the last three are effects.
 */
typedef enum {
    LEG_ACTION,
    LEG_INFO,
    LEG_HANDLE,
    LEG_WAITING,
    LEG_DURING,
    LEG_DONE,
    LEG_HANDLE_DONE,
    LEG_FAILED,
    LEG_HANDLE_FAILED,
    LEG_OVER,
    LEG_ASKING, /* Over, and self has become whom it asks. */
    LEG_CUED    /* Yet to begin, at the preview's bidding. */
} Leg;

/* Due ticks that never come. */
#define UNTIL_THE_GAME_SAYS HUGE_VAL
#define UNTIL_FURTHER_NOTICE DBL_MAX

/* How many ticks something takes. */
typedef uint32_t Ticks;
#define MOST_TICKS (UINT32_MAX - 1)
#define AS_LONG_AS_THE_GAME_SAYS UINT32_MAX

/* No wake is later, so that subtracting a tick from one cannot overflow. */
#define LATEST_WAKE ((uint32_t)INT32_MAX)

/* Effects that have stopped at a line, until the game has said it. */
typedef struct {
    const Effect *line; /* NULL for no pause. */
    TroupeToken token;  /* 0 once it has been said. */
    Who speaker;
    List kept; /* The line's values, then whom each loop around it has come to, innermost first. */
} Pause;

/* What a lasting action and a flow's card have in common. */
typedef struct {
    double due;     /* The tick at whose start it completes. */
    uint32_t begun; /* The low bits of that tick. */
    Ticks length;
    TroupeToken token;
    uint8_t leg;
    bool has_failed;
    bool is_halted;       /* Its wait starts over when its routine next goes on. */
    bool suspends : 1;    /* The routine that it starts suspends those under way. */
    bool is_resting : 1;  /* At a point of its route. */
    bool is_tracking : 1; /* It goes by where its goal was last sensed. */
    uint16_t retries;     /* So far. */
    uint16_t point;       /* Of its route, counting on along the way back. */
} Progress;

/* An action that lasts, or has paused. */
typedef struct {
    Progress progress;
    const Node *action, *handle; /* Either may be NULL. */
    Who target, handle_target;
    uint32_t action_bindings; /* How many of the parameters `action` sees. */
    Pause pause;
    Copy plan; /* Its info. Once it waits, only one to give back if it is cut short. */
} Task;

/* A flow under way, or an opener: an action outside flows that has started a routine, and waits for
 * it. */
typedef struct {
    Progress progress;
    const Node *card; /* At first, the flow itself. It may be a decision that asks. */
    Who self, target;
    Who aim;                 /* The card's own target. */
    Who goal;                /* Where it moves. */
    uint32_t caller, callee; /* 0 for none. A free one has no card, and is in a list by these. */
} FlowRun;

/* Flows that have called or suspended one another. A scene's stack goes by its index plus 1, and
 * any other by tr_routines_of. */
typedef struct {
    uint32_t outer, inner; /* Runs. Both are 0 while it is empty. */
    uint32_t speaking;     /* The run that has paused at a line, unless it is suspended. */
    uint32_t scene : 24;   /* Of routines: the stack that the innermost card waits for. */
    uint32_t depth : 8;    /* Openers do not count. */
} FlowStack;

/* A scene that no other has called, with all that it has. */
typedef struct {
    FlowStack calls;
    Who runner;      /* Whose lasting action or card it is. */
    uint32_t caller; /* The stack of that card. */
    TroupeToken token, menu;
    uint64_t stream;
    uint64_t latest_turn; /* The latest tick at whose end it has had one. */
    uint32_t held;        /* The run that another scene has broken in on, or 0. */
} Scene;

/* Stacks of scenes, or 0. */
typedef struct {
    uint32_t is_in, runs;
} Engagement;

typedef struct {
    Who first, last; /* In the line for the floor. */
    uint32_t size;
    uint32_t request_count, task_count; /* Among its members. */
    uint32_t speaker_count; /* Of those whose action has paused before passing the turn. */
    List question;          /* The Request that the one asked gets once the chain is over. */
    Who asked;
    uint32_t next_free;
    bool is_free;
} Interaction;

/* Where a member stands in its interaction's line. */
typedef struct {
    Who ahead, behind;
} Standing;

typedef enum {
    OCCASION_REACTION,
    OCCASION_REPLY,
    OCCASION_ANSWER,
    OCCASION_INITIATIVE,
    OCCASION_SCENE,
    OCCASION_CUE /* An action that the preview has asked for. */
} OccasionKind;

/* What a character is choosing about. It is used up only when the choice is made, so a player who
 * is still thinking keeps its event, request or floor. */
typedef struct {
    OccasionKind kind;
    const Node
        *node; /* The event, the action to reply to, the question, the tree's root or the card. */
    Who target;
    uint32_t inbox_at;
} Occasion;

struct TroupeValue {
    TroupeType type;
    double number; /* For a character, its handle. */
    const char *text, *name;
};

struct TroupeOption {
    const char *key, *stem;
    const char *hint; /* NULL unless it is locked. */
    double odds;      /* -1 unless it is a skill check. */
    uint32_t parameter_count;
    TroupeValue *parameters;
    const char **labels;      /* By how many parameters are known. */
    struct Wording *wordings; /* Only if the story has translations or sentences. */
    Markups label_markups, hint_markups;
};

typedef enum {
    OFFER_CLOSED,
    OFFER_OPEN,
    OFFER_CHOSEN
} OfferState;

typedef struct {
    OfferState state;
    TroupeToken token;
    Occasion occasion;
    uint32_t chosen;
    uint64_t stream_before, stream_after; /* The player's, around the drawing of a sample. */
    VEC(TroupeOption) options;
    Arena arena;
} Offer;

/* Texts made during the run; they are numbered after the story's own. */
typedef struct {
    Names names;
    Arena arena;
    VEC(uint32_t) numbers;       /* By name. */
    VEC(const char *) by_number; /* NULL where a number is free. */
    uint32_t first_free;
    size_t bytes, sweep_at;
} Texts;

typedef struct {
    uint32_t count;
    Who first, last; /* Nobody of the kind is outside these. */
} Census;

/* What is not known of those who have done an action. */
enum {
    UNKNOWN_DOERS = 1 << 0,
    UNKNOWN_PARAMETERS = 1 << 1,
};

typedef enum {
    PHASE_SETUP,
    PHASE_BETWEEN_TICKS,
    PHASE_COMPLETIONS,
    PHASE_PROCESSES,
    PHASE_TURNS,
    PHASE_SCENES,
    PHASE_MODULES, /* Comes before the turns. No save is in it. */
} Phase;

enum {
    STORE_CLASSES = 32
};

/* Each is declared, copied and freed from this one list. */
/* clang-format off */
#define STATE_VECTORS(DO) \
    DO(Character, cast) \
    DO(const Part *, models)     /* By place, from the first that was added. */ \
    DO(TroupeCharacter, handles) /* By place; for a vacant one, its next occupant's or 0. */ \
    DO(Who, seats)               /* Both are empty until the cast changes. */ \
    DO(double, values)           /* Variables, then each character's row. */ \
    DO(double, credits)          /* By place, as far as the last to have had part of a turn. */ \
    DO(Interaction, interactions) \
    DO(Standing, standings)      /* By place, as far as the last to have entered one. */ \
    DO(double, store)            /* Holds every List. */ \
    DO(uint64_t, times)          /* By node. */ \
    DO(uint8_t, unknowns)        /* By node. */ \
    DO(bool, said)               /* By word. */ \
    DO(uint64_t, streams)        /* Each process's, then the setup's. */ \
    DO(Census, census)           /* By kind, and then that of everyone. */ \
    DO(Scene, scenes)            /* In the order in which they began. */ \
    DO(FlowStack, routines)      /* By place, as far as the last to have had one or a layer. */ \
    DO(FlowStack, layers)        /* By place, as far, and layer. */ \
    DO(uint32_t, wakes)          /* By place, as far: no card of those is due before this tick. */ \
    DO(FlowRun, runs)            /* The first is not used. */ \
    DO(Pause, pauses)            /* By run, as far as the last to have had one. */ \
    DO(List, scopes)             /* Likewise. Labels and values, the flow's parameters first. */ \
    DO(Engagement, engagements)  /* By place, as far as the last to have had one. */ \
    DO(Offer, offers)
#define DECLARE_VECTOR(type, name) VEC(type) name; /* NOLINT(bugprone-macro-parentheses) */
/* clang-format on */

typedef struct State {
    const TroupeStory *story;
    Memory *memory;

    uint64_t seed, tick;
    Phase phase;
    uint32_t cursor; /* The character or process that the phase has reached. */
    uint32_t pass;   /* Which of the modules' passes that is in. */
    uint32_t turns_left;
    const char *outcome;
    Who waiting_for;
    uint32_t current_stack; /* Whose turn is under way, or waits for a player. */
    uint32_t next_layer;    /* Of the character at the cursor, from 1; or 0. */
    bool has_looked; /* At its routines, in a turn that starts over once a player has chosen. */
    bool omits_start;

    STATE_VECTORS(DECLARE_VECTOR)
    uint32_t vacancies; /* Among the places that were added. */
    uint32_t cast_changes;
    Table spawned; /* Places, by the text value of their id. */
    uint32_t free_interaction, free_run;
    uint32_t busy_count;
    uint32_t free_blocks[STORE_CLASSES];
    Table facts;
    Texts texts;
    uint64_t token_serial;
    void *modules[MODULE_COUNT];
} State;

/* Makes room for the story's cast and values, which are left blank. False on failure. */
bool tr_init_state(State *state, const TroupeStory *story, Memory *memory);
/* The options of open offers are still the original's. `memory` tells of a failure. */
void tr_copy_state(State *copy, const State *state, Memory *memory);
void tr_free_state(State *state);
void tr_set_credit(State *state, Who who, double credit);

/* Whether the place in the cast is none's, or one that a removed character has left. */
static inline bool tr_is_vacant(const State *state, Who who)
{
    return state->cast.items[who].kind == &state->story->no_kind;
}

static inline bool tr_is_busy(const Character *character)
{
    return character->task.count > 0 || character->is_in_scene || character->is_held;
}

static inline Ticks tr_ticks_of(double ticks)
{
    return ticks >= MOST_TICKS ? MOST_TICKS : ticks > 0 ? (Ticks)ticks : 0;
}

static inline uint32_t tr_now(const State *state)
{
    return (uint32_t)state->tick;
}

static inline double tr_elapsed(const State *state, const Progress *progress)
{
    return (uint32_t)(tr_now(state) - progress->begun);
}

static inline double tr_credit(const State *state, Who who)
{
    return who < state->credits.count ? state->credits.items[who] : 0;
}

static inline Engagement tr_engagement(const State *state, Who who)
{
    return who < state->engagements.count ? state->engagements.items[who] : (Engagement){0};
}

static inline Label tr_label(uint32_t name, TroupeType type)
{
    return name << LABEL_TYPE_BITS | type;
}

static inline Label tr_label_of(const Parameter *parameter)
{
    return tr_label(parameter->name, parameter->type);
}

static inline uint32_t tr_label_name(Label label)
{
    return label >> LABEL_TYPE_BITS;
}

static inline TroupeType tr_label_type(Label label)
{
    return (TroupeType)(label & ((1U << LABEL_TYPE_BITS) - 1));
}

static inline TroupeCharacter tr_handle(const State *state, Who who)
{
    if (state->handles.count > 0)
        return tr_is_vacant(state, who) ? TROUPE_NOBODY : state->handles.items[who];
    return who ? who | GENERATION : TROUPE_NOBODY;
}

/* Whoever has the seat of a token or a handle. */
static inline Who tr_token_holder(const State *state, TroupeToken token)
{
    uint32_t seat = (uint32_t)(token & SEAT_MASK);
    if (state->seats.count > 0)
        return seat < state->seats.count ? state->seats.items[seat] : 0;
    return seat < state->cast.count ? seat : 0;
}

static inline Who tr_who(const State *state, TroupeCharacter handle)
{
    Who who = tr_token_holder(state, handle);
    return handle && tr_handle(state, who) == handle ? who : 0;
}

static inline TroupeToken tr_new_token(State *state, Who who)
{
    return ++state->token_serial << SEAT_BITS | (tr_handle(state, who) & SEAT_MASK);
}

/* A NULL kind stands for anyone. */
static inline uint32_t tr_census_index(const TroupeStory *story, const Kind *kind)
{
    return kind ? (uint32_t)(kind - story->kinds.items) : story->kinds.count;
}

static inline Census tr_census(const State *state, const Kind *kind)
{
    return state->census.items[tr_census_index(state->story, kind)];
}

static inline bool tr_together(const State *state, Who a, Who b)
{
    uint32_t interaction = state->cast.items[a].interaction;
    return a != b && interaction && interaction == state->cast.items[b].interaction;
}

static inline Point tr_position(const State *state, Who who)
{
    const double *row = state->values.items + state->cast.items[who].row;
    return (Point){row[PROPERTY_X], row[PROPERTY_Y], row[PROPERTY_Z]};
}

static inline double tr_gap(Point a, Point b)
{
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y) + (b.z - a.z) * (b.z - a.z));
}

/* Whether it is a place or a route. */
static inline bool tr_is_place(const State *state, Who who)
{
    return who - 1 < state->story->place_count;
}

/* The distance between two characters, which may be infinite. */
static inline double tr_span(const State *state, Who a, Who b)
{
    const double *here = state->values.items + state->cast.items[a].row;
    const double *there = state->values.items + state->cast.items[b].row;
    double x = tr_sum(there[PROPERTY_X], -here[PROPERTY_X]);
    double y = tr_sum(there[PROPERTY_Y], -here[PROPERTY_Y]);
    double z = tr_sum(there[PROPERTY_Z], -here[PROPERTY_Z]);
    return sqrt(x * x + y * y + z * z);
}

/* What a game function gives where no game answers. */
static inline double tr_preview_of(const State *state, const Function *function)
{
    bool is_removed =
        function->returns == TROUPE_TYPE_CHARACTER && tr_is_vacant(state, (Who)function->preview);
    return is_removed ? 0 : function->preview;
}
