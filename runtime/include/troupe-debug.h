/* Looking into a run and meddling with it, for the preview and the command line. Like
 * troupe-tools.h it is not installed, is only in the static library, and may change. */
#ifndef TROUPE_DEBUG_H
#define TROUPE_DEBUG_H

#include "troupe-tools.h"

/* ---- Where a run is ------------------------------------------------------------------------ */

/* How much budget the world has used, which is one for each step and each end of a tick. */
uint64_t troupe_world_steps(const TroupeWorld *world);
/* Runs for one step as run files count them, where all of a tick's sensing and thinking is one. */
TroupeStatus troupe_world_take_step(TroupeWorld *world);
/* Whose turn is under way. Nobody between turns, which includes waiting for a player. */
TroupeCharacter troupe_world_acting(const TroupeWorld *world);
/* Whether a turn is under way. That of a scene with no roles is nobody's. */
bool troupe_world_is_in_turn(const TroupeWorld *world);
/* Whether it waits for a player at a scene's menu. */
bool troupe_world_is_at_menu(const TroupeWorld *world);
/* Whether a scene that must stay within reach has not begun, and surely never can. */
bool troupe_world_has_lost_ending(TroupeWorld *world);

/* Ids are "" where there is none. */
typedef struct TroupeSituation {
    uint32_t interaction; /* The same for fellow members, and 0 for none. */

    const char *request; /* The action to reply to, or the question to answer. */
    TroupeCharacter sender;
    const char *task;         /* The lasting action. */
    const char *scene, *card; /* The innermost of those that it is in. */
    double due;               /* The tick at which it completes. */
    uint32_t inbox_count;
} TroupeSituation;

TroupeSituation troupe_character_situation(const TroupeWorld *world, TroupeCharacter who);
/* The id of an event in the inbox, most urgent first, and its source; NULL past the last. */
const char *troupe_character_inbox(const TroupeWorld *world, TroupeCharacter who, uint32_t index,
                                   TroupeCharacter *source);

/* A card at which one of a character's flows stands. */
typedef struct TroupeFrame {
    const char *flow; /* "" for an action that has started a routine, and waits for it. */
    const char *card; /* "" until the flow has one. */
    uint32_t layer;   /* From 1, or 0. */
    bool is_scene;    /* It is in a scene, or has been called from one. */
    bool is_waiting;  /* Otherwise it is speaking, or over and yet to be followed. */
    bool is_suspended, is_halted;
    double began;
    double due;       /* The tick at which it completes, or infinity. */
    uint32_t retries; /* So far. */
    TroupeMove move;
    TroupeCharacter goal;
} TroupeFrame;

/* Its routines from the outermost in, then its scenes, then each layer's routines. */
void troupe_character_visit_frames(const TroupeWorld *world, TroupeCharacter who,
                                   void (*visit)(const TroupeFrame *frame, void *user), void *user);
/* The corners of the way that it is walking, and last its destination. */
void troupe_character_visit_way(TroupeWorld *world, TroupeCharacter who,
                                void (*visit)(double x, double y, void *user), void *user);

/* For how many ticks a node may be held up with nothing amiss: a day where a condition reads the
 * hour, infinity where it counts ticks or days or asks the game, and otherwise 0. */
typedef struct TroupeDelays {
    double waiting;  /* By its `until`, its `while` and its `meanwhile` links. */
    double choosing; /* By its other links. */
    bool is_endless; /* It runs a tree, or its `until` is a constant: it may well wait for good. */
} TroupeDelays;
TroupeDelays troupe_story_delays(const TroupeStory *story, uint32_t node);

/* ---- Reasons ------------------------------------------------------------------------------- */

/* Each comment says what `text` is, and the other fields that mean something. */
typedef enum TroupeReasonKind {
    TROUPE_REASON_CONDITION, /* The part of a condition that decided it: truth, readings. */
    TROUPE_REASON_WEIGHT,  /* A weight that is not a constant, or is not above 0: number, readings.
                            */
    TROUPE_REASON_FAULT,   /* The fault's message. */
    TROUPE_REASON_BROKEN,  /* The link or the node has an error. */
    TROUPE_REASON_ONCE,    /* Self has done it, and it happens only once. */
    TROUPE_REASON_NOBODY,  /* A parameter's name: nobody who is of its kind is there to be had. */
    TROUPE_REASON_TOO_FAR, /* A parameter's name: its character is `number` away, past `limit`. */
    TROUPE_REASON_NO_TARGET,        /* There is no talking to the target: none, a prop or self. */
    TROUPE_REASON_TARGET_ELSEWHERE, /* Self and the target are in different interactions. */
    TROUPE_REASON_TARGET_MID_TOPIC, /* The target's interaction has a chain running. */
    TROUPE_REASON_NOT_TOGETHER,     /* The target is not a fellow member. */
    TROUPE_REASON_NO_INFO,          /* A role: self owns no info of it. */
    TROUPE_REASON_NOT_OWNED,        /* Self does not own `node`. */
    TROUPE_REASON_NOT_YET,          /* The id of an info that `node` comes after. */
    TROUPE_REASON_NOT_NEWS,         /* `node` is no news to the target. */
    TROUPE_REASON_OTHER_VALUES, /* The answer `node` is about something else than the question. */
    TROUPE_REASON_DEAD_END,     /* Nothing is possible at the decision `node`. */
    TROUPE_REASON_COOLDOWN,     /* Self must wait `number` more ticks before doing it again. */
    TROUPE_REASON_NO_ACTOR,     /* Its `by` or `asks`, which is none. */
    TROUPE_REASON_NO_CAST,      /* A role of the scene `node` that cannot be filled. */
    TROUPE_REASON_OTHER_WAY,    /* The link's `on`, which is not how the card has gone. */
    TROUPE_REASON_SAFEGUARD,    /* What must stay so until the scene `node`, and would not. */
    TROUPE_REASON_STAND_IN,     /* The id of the action that would take the place of `node`. */
    TROUPE_REASON_WAY_BACK,     /* What would have to be put right for the scene `node`, and can. */
    TROUPE_REASON_ONLOOKER,     /* The onlooker that self is in the event `node`, or "". */
    TROUPE_REASON_MOTIVE, /* Self's motive: its id, its weight as `number`, `truth` if a duty. */
    /* At a decision that goes by examples. The first two have the whole situation as readings:
     * texts that are literals, named after the aspects. */
    TROUPE_REASON_EXAMPLE,    /* The link's nearest is row `number`, or 0 if self has kept it. It is
                                 `limit` alike, from 0 to 1. */
    TROUPE_REASON_NO_EXAMPLE, /* None leads by this link. */
    TROUPE_REASON_UNLIKE,     /* An aspect's expression, in which that example differs. The readings
                                 are "now" and "then". */
    /* In a routine that is thought through first: */
    TROUPE_REASON_WOULD_END,  /* This way reaches the routine's end, in `number` cards. */
    TROUPE_REASON_WOULD_FAIL, /* The id of the card that this way would get no further than. */
    TROUPE_REASON_WOULD_LOOP, /* The id of the card at which it would go round or wait for good. */
    TROUPE_REASON_OUT_OF_SIGHT, /* No end was found within `limit` cards. */
    TROUPE_REASON_WENT_WRONG,   /* It has been taken, and has failed. */
    /* Only from an inquiry: */
    TROUPE_REASON_NEEDS_START,  /* The game has to start the flow `node`. */
    TROUPE_REASON_PLAYED,       /* The scene `node`, or its plot, comes only once. */
    TROUPE_REASON_TOO_SOON,     /* The scene `node` can come again in `number` ticks. */
    TROUPE_REASON_OUT_OF_TURN,  /* The id of a plot that is not ready for the scene `node`. */
    TROUPE_REASON_OUTRANKED,    /* Where the link leads that `first` or `best` takes instead. */
    TROUPE_REASON_FALLBACK,     /* It is a fallback, and the link to `text` is possible. */
    TROUPE_REASON_NO_TURNS,     /* Self is a prop or has priority 0. */
    TROUPE_REASON_BUSY,         /* The id of self's lasting action, scene or routine. */
    TROUPE_REASON_MUST_REPLY,   /* The id of what self has to reply to first. */
    TROUPE_REASON_NO_FLOOR,     /* Self is in an interaction and does not hold the floor. */
    TROUPE_REASON_NEEDS_EVENT,  /* The event `node` has to reach self. */
    TROUPE_REASON_OTHER_STARTS, /* The way starts in the tree of `target`, not in self's. */
    TROUPE_REASON_NO_PATH,      /* No tree in use, and no event, leads there. */
} TroupeReasonKind;

typedef struct TroupeReason {
    TroupeReasonKind kind;
    bool blocks;      /* It makes something impossible, rather than possible or likely. */
    const char *node; /* In which it is written. */
    uint32_t element; /* The link or node. */
    TroupeCharacter self, target;
    const char *about; /* The node's own parameters at the time, as "Veli, 3"; often "". */
    const char *text;
    const TroupeMessage *parts; /* Of a fault's text; otherwise NULL. */
    bool truth;
    double number, limit;
    /* The value of each part of `text` that was evaluated and is not a constant, outermost first.
     * A value's name is that part as written, such as "self.patience" or "target". */
    uint32_t reading_count;
    const TroupeValue *const *readings;
    const struct TroupeReason *next;
} TroupeReason;

/* Asserts what is true of every world between calls. It reads the whole cast, and does nothing in a
 * release build. */
void troupe_world_assert_invariants(const TroupeWorld *world);

/* Makes weighing keep notes on what it evaluates. It never changes the run. */
void troupe_world_explain(TroupeWorld *world, bool on);

/* Why a branch of a PICK weighs what it does: for an impossible one what blocks it, and otherwise
 * what it rests on, for the first dozen or so. NULL where there is nothing to tell. They live as
 * long as the event. */
const TroupeReason *troupe_event_branch_reasons(const TroupeEvent *event, uint32_t index);

/* For a DONE, a FAIL or a CUT: what the `until`, the `while` or the `meanwhile` link that caused it
 * rested on, even if that is an outer card's. Otherwise NULL. */
const TroupeReason *troupe_event_reasons(const TroupeEvent *event);

/* ---- Inquiries ----------------------------------------------------------------------------- */

/* Questions about one character as things stand, which leave no mark on the run. It has the target
 * and parameters of the character's present conversation. All that an inquiry returns lives until
 * it is freed; ask nothing more of it once the world has changed. */
typedef struct TroupeInquiry TroupeInquiry;

/* NULL for nobody, or if memory runs out. */
TroupeInquiry *troupe_inquiry_new(TroupeWorld *world, TroupeCharacter who);
void troupe_inquiry_free(TroupeInquiry *inquiry);

typedef struct TroupeProspect {
    const char *ref;
    uint32_t element; /* The link. */
    double weight;
    double chance; /* Of ending up on this link, after any backing up. */
    const TroupeReason *reasons;
} TroupeProspect;

typedef struct TroupeForecast {
    uint32_t count;
    const TroupeProspect *prospects; /* One for each link. */
    /* It faulted or read a parameter that has no value now, so it may be meant for another
     * character or another moment. */
    bool is_guess;
} TroupeForecast;

/* What would come of choosing among the links of this decision, action or event now. NULL if the
 * id is none of those. */
const TroupeForecast *troupe_inquiry_forecast(TroupeInquiry *inquiry, const char *id);

/* The same for whoever would come to choose there, by the way that troupe_inquiry_why_not finds. */
const TroupeForecast *troupe_inquiry_forecast_ahead(TroupeInquiry *inquiry, const char *id);

typedef struct TroupeHop {
    const char *node;              /* Where it arrives; the first hop is where the way starts. */
    uint32_t element;              /* The link taken, or that node. */
    TroupeCharacter who;           /* Who takes it. */
    const TroupeReason *obstacles; /* NULL if the way is open here. */
    const struct TroupeHop *next;
} TroupeHop;

/* The way with the fewest obstacles from where the character is to this decision, action or info.
 * With no way there, it is one hop that says so. NULL if the id is none of those. */
const TroupeHop *troupe_inquiry_why_not(TroupeInquiry *inquiry, const char *id);

/* ---- Replaying a game's recording ---------------------------------------------------------- */

/* The call as a recording names it, such as "aino: price(pear)". It lives until the next call. */
const char *troupe_call_question(TroupeCall *call);
/* The world that asks, which may be a clone. */
const TroupeWorld *troupe_call_world(const TroupeCall *call);
/* Whether the answer is only to explain or show something. Recordings leave those calls out. */
bool troupe_call_is_aside(const TroupeCall *call);

/* One of the events that have yet to be fetched, or NULL past the last. */
const TroupeEvent *troupe_world_peek_event(const TroupeWorld *world, uint32_t index);
/* The id of the action or the flow that has this open token, or NULL. `who` gets whose it is. */
const char *troupe_world_token_node(const TroupeWorld *world, TroupeToken token,
                                    TroupeCharacter *who);
/* The id of the kind, character or crowd that it was made from, or NULL for nobody. */
const char *troupe_character_model(const TroupeWorld *world, TroupeCharacter who);
/* Gives it a definition's defaults, and finishes the lines and actions that wait for the game. */
void troupe_world_leave_game(TroupeWorld *world);

/* ---- Meddling ------------------------------------------------------------------------------ */

/* These return false, and change nothing, if what they name does not exist or a value does not
 * fit. Values are literals as in a story: "0.5", "true", "calm", "aino", "none". */

/* Makes the next step take this branch, if it is a PICK at this node and the branch is possible. It
 * does not apply to a player. */
bool troupe_world_force(TroupeWorld *world, const char *id, uint32_t branch);

/* The rest work only between turns, and withdraw any open choice, which is then offered anew. */

/* The arguments are those of troupe_world_get. A number is clamped. */
bool troupe_world_set_literal(TroupeWorld *world, TroupeCharacter who, const char *name,
                              TroupeCharacter other, const char *literal);

/* `parameters` has pairs of name and value, then NULL; it may be NULL. Those left out get their
 * type's default. */

/* Sends an event to one character or, for nobody, to all but `from`. */
bool troupe_world_fire(TroupeWorld *world, const char *event, TroupeCharacter to,
                       TroupeCharacter from, const char *const *parameters);

/* Gives `who` the next turn, in which it chooses at this decision, or performs this action even if
 * its `when`, `weight` or `once` are against it. First `who` and `partner` (which may be nobody)
 * drop what they were doing and, unless the action would do so itself, are brought together.
 *
 * For a scene, or a decision or an action of one, it stops the scenes under way and the story's
 * `start`, and begins that scene there. `who` and `partner` are then `self` and `target` for its
 * roles' expressions, and may be nobody. `parameters` may fill roles too. If it cannot be cast,
 * troupe_world_error says why.
 *
 * For a routine, or a card of one, `who` drops all its routines and begins that one there, with
 * `partner` as its target. Nobody stands for the first who has it, or else the first who can act.
 */
bool troupe_world_start_at(TroupeWorld *world, const char *id, TroupeCharacter who,
                           TroupeCharacter partner, const char *const *parameters);

/* Whether any scene is under way. */
bool troupe_world_has_scenes(const TroupeWorld *world);

#endif
