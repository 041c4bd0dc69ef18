/* Troupe: characters who improvise. This header is all that a game needs.
 *
 * A STORY is a loaded export. It never changes, so any number of worlds, on any threads, may
 * share it. A WORLD is one run of a story, used by one thread at a time. The library has no
 * globals, reads no files, starts no threads and ignores the locale.
 *
 *     TroupeStory *story = troupe_story_load(json, size, NULL);
 *     TroupeWorld *world = troupe_world_new(story, NULL);
 *     while (troupe_world_run(world, TROUPE_NO_BUDGET) == TROUPE_STATUS_TICK_DONE)
 *         for (const TroupeEvent *e; (e = troupe_world_next_event(world));)
 *             if (troupe_event_kind(e) == TROUPE_EVENT_SAY)
 *                 puts(troupe_event_text(e));
 *
 * All text is UTF-8. Pointers may not be NULL unless a comment says so. An index past its count
 * gives NULL or 0. Later releases add enum values and fields at the end of definitions: ignore
 * values that you do not know, and fill definitions through their _init function.
 */
#ifndef TROUPE_H
#define TROUPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(TROUPE_BUILDING_DLL)
#define TROUPE_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TROUPE_API __attribute__((visibility("default")))
#else
#define TROUPE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The newest formats that this release reads. */
#define TROUPE_EXPORT_FORMAT 2
#define TROUPE_SAVE_FORMAT 2

/* The release, such as "0.1.0". The string is static. */
TROUPE_API const char *troupe_version(void);

typedef struct TroupeStory TroupeStory;
typedef struct TroupeProblem TroupeProblem;
typedef struct TroupeWorld TroupeWorld;
typedef struct TroupeEvent TroupeEvent;
typedef struct TroupeValue TroupeValue;
typedef struct TroupeMarkup TroupeMarkup;
typedef struct TroupeOption TroupeOption;
typedef struct TroupeCall TroupeCall;

/* A character of one world, its clones and its saves. Handles are checked: a wrong one, or that of
 * a removed character, counts as nobody. */
typedef uint32_t TroupeCharacter;
#define TROUPE_NOBODY 0u

/* Names one choice, lasting action, paced line or flow, and is never used again in that world. 0
 * is none. */
typedef uint64_t TroupeToken;

/* Works like realloc: `memory` is NULL for a new block, and a `size` of 0 frees the block. It may
 * return NULL. Blocks must be aligned as malloc aligns them. */
typedef void *(*TroupeAllocator)(void *memory, size_t size, void *user);

/* ---- Stories ------------------------------------------------------------------------------- */

/* Returns a message in the reader's language, as gettext does. It must outlive the story. */
typedef const char *(*TroupeTranslator)(const char *message, void *user);

typedef struct TroupeStoryDef {
    size_t size;                /* Set by troupe_story_def_init. */
    TroupeAllocator allocator;  /* NULL: the C library's. json-c always uses the C library's. */
    TroupeTranslator translate; /* For problems and faults. NULL: English. */
    void *user;                 /* Passed to both. */
} TroupeStoryDef;

/* Fills in the defaults. Pass `sizeof *def`. */
TROUPE_API void troupe_story_def_init(TroupeStoryDef *def, size_t size);

/* Loads an export of `size` bytes, which may be freed afterwards. `def` may be NULL. Returns NULL
 * only when memory runs out; a bad export gives a story that has problems and is not playable. */
TROUPE_API TroupeStory *troupe_story_load(const char *json, size_t size, const TroupeStoryDef *def);

/* Free a story after its worlds. NULL is ignored. */
TROUPE_API void troupe_story_free(TroupeStory *story);

/* False if any problem is an error. */
TROUPE_API bool troupe_story_is_playable(const TroupeStory *story);

/* These strings live as long as the story, and are empty where the story has none. */
TROUPE_API const char *troupe_story_title(const TroupeStory *story);
TROUPE_API const char *troupe_story_language(const TroupeStory *story);

/* The title (else the name or the id) and the space-separated tags of whatever has this id, or
 * NULL if nothing has. A line without an id goes by its troupe_event_key. */
TROUPE_API const char *troupe_story_title_of(const TroupeStory *story, const char *id);
TROUPE_API const char *troupe_story_tags_of(const TroupeStory *story, const char *id);

/* Every error and warning that loading found. They and their strings live as long as the story. */
TROUPE_API uint32_t troupe_story_problem_count(const TroupeStory *story);
TROUPE_API const TroupeProblem *troupe_story_problem(const TroupeStory *story, uint32_t index);
TROUPE_API bool troupe_problem_is_error(const TroupeProblem *problem);
/* What is wrong and how to mend it. */
TROUPE_API const char *troupe_problem_message(const TroupeProblem *problem);
/* The line of the export on which the record starts, from 1. */
TROUPE_API uint32_t troupe_problem_line(const TroupeProblem *problem);

/* ---- Values -------------------------------------------------------------------------------- */

typedef enum TroupeType {
    TROUPE_TYPE_NOTHING = 0,
    TROUPE_TYPE_NUMBER = 1,
    TROUPE_TYPE_BOOL = 2,
    TROUPE_TYPE_TEXT = 3,
    TROUPE_TYPE_CHARACTER = 4
} TroupeType;

/* A value lives as long as what it was taken from. NULL counts as a value of type nothing. Asking
 * for another type than its own gives 0, false or nobody. */
TROUPE_API TroupeType troupe_value_type(const TroupeValue *value);
TROUPE_API double troupe_value_number(const TroupeValue *value);
TROUPE_API bool troupe_value_bool(const TroupeValue *value);
TROUPE_API TroupeCharacter troupe_value_character(const TroupeValue *value);
/* A value of any type, as a line would print it. */
TROUPE_API const char *troupe_value_text(const TroupeValue *value);
/* The parameter, argument or variable that holds it; for a value in a line, its expression. */
TROUPE_API const char *troupe_value_name(const TroupeValue *value);

/* ---- Markup -------------------------------------------------------------------------------- */

/* Texts are plain, with "\n" for a line break. Emphasis, whose name is "em", and the game's own
 * markup come beside them as ranges, in the order in which they begin. Only the writer and the
 * translator make these: a name or another inserted value never does. A range lives as long as what
 * it was taken from. */
TROUPE_API const char *troupe_markup_name(const TroupeMarkup *markup);
/* "red" for {#colour=red}. It is empty where there is none. */
TROUPE_API const char *troupe_markup_value(const TroupeMarkup *markup);
/* In bytes of the text. The length is 0 for a point, such as {#pause=2/}. */
TROUPE_API uint32_t troupe_markup_start(const TroupeMarkup *markup);
TROUPE_API uint32_t troupe_markup_length(const TroupeMarkup *markup);

/* ---- Worlds -------------------------------------------------------------------------------- */

typedef struct TroupeWorldDef {
    size_t size;               /* Set by troupe_world_def_init. */
    uint64_t seed;             /* The same story, seed and inputs give the same run. Default 0. */
    TroupeAllocator allocator; /* NULL: the C library's. */
    void *user;                /* Passed to the allocator. */
    /* True, the default: the world stands still while a player chooses. False: the others go on,
     * and the player keeps its request, event or floor. */
    bool wait_for_players;
    /* True: an action with takes="game", and a card that moves, lasts until
     * troupe_world_finish_action. False, the default: the first lasts one tick, and Troupe moves
     * the character itself. */
    bool game_finishes_actions;
    /* True: each line and cue of a turn or a scene has a token, and whatever follows it in that
     * action waits until troupe_world_finish_action. The rest of the world goes on. False, the
     * default: they all come at once. */
    bool game_paces_lines;
    /* About how many bytes a recording may take, apart from two clones of the world. Past that it
     * forgets its older half. 0, the default, is 4 MiB. */
    uint64_t record_limit;
    /* True: the world keeps what troupe_world_recording gives. Default false. */
    bool record;
} TroupeWorldDef;

/* Fills in the defaults. Pass `sizeof *def`. */
TROUPE_API void troupe_world_def_init(TroupeWorldDef *def, size_t size);

/* A world before its setup, which the first run performs. `def` may be NULL. Returns NULL if the
 * story is NULL or not playable, or memory runs out. */
TROUPE_API TroupeWorld *troupe_world_new(const TroupeStory *story, const TroupeWorldDef *def);

/* An independent copy that goes on exactly as the original would, from any step. It has the same
 * bound functions, handles and tokens, and no events. It does not record. Returns NULL if memory
 * runs out. */
TROUPE_API TroupeWorld *troupe_world_clone(const TroupeWorld *world);

/* NULL is ignored. */
TROUPE_API void troupe_world_free(TroupeWorld *world);

typedef enum TroupeStatus {
    TROUPE_STATUS_TICK_DONE = 0,    /* A tick is over; the next run starts a new one. */
    TROUPE_STATUS_PAUSED = 1,       /* The budget is spent; the next run goes on from here. */
    TROUPE_STATUS_WAITING = 2,      /* A player must choose before anything else happens. */
    TROUPE_STATUS_FINISHED = 3,     /* The story has ended. */
    TROUPE_STATUS_OUT_OF_MEMORY = 4 /* The world cannot go on; free it. */
} TroupeStatus;

#define TROUPE_NO_BUDGET UINT32_MAX

/* Runs to the end of the tick, or for at most `budget` steps. A step is one node of a turn, one
 * process, one completed action, one sound, one character's look or thought, a small part of
 * the search for a plan, or the setup, which is tick 0. How a run is cut into budgets never changes
 * it. Each call discards the events of the call before. */
TROUPE_API TroupeStatus troupe_world_run(TroupeWorld *world, uint32_t budget);

/* The tick that is running or was last completed. */
TROUPE_API uint64_t troupe_world_tick(const TroupeWorld *world);

/* The story's clock: the time of day in hours, from 0 to below 24, and the day, from 1. */
TROUPE_API double troupe_world_hour(const TroupeWorld *world);
TROUPE_API double troupe_world_day(const TroupeWorld *world);
/* Whether the story says how long a day is, or reads the time. */
TROUPE_API bool troupe_story_has_clock(const TroupeStory *story);

/* How the story ended, or NULL if it has not. It lives as long as the story. */
TROUPE_API const char *troupe_world_outcome(const TroupeWorld *world);

/* Reads a variable (`who` and `other` are nobody), an attribute of `who` (`other` is nobody) or a
 * relation of `who` to `other`. Returns NULL if there is none. The value lives until the next
 * call to this function or to troupe_world_run. */
TROUPE_API const TroupeValue *troupe_world_get(TroupeWorld *world, TroupeCharacter who,
                                               const char *name, TroupeCharacter other);

/* Reports that a takes="game" action, a move, or a paced line or cue, is over. The token is that of
 * its event. An action completes, and a character goes on after its line, when the next tick
 * begins. A scene goes on in its next turn. Returns false, with troupe_world_error, if it was cut
 * short or reported already. */
TROUPE_API bool troupe_world_finish_action(TroupeWorld *world, TroupeToken token);
/* The same for a takes="game" action or a move that has failed. */
TROUPE_API bool troupe_world_fail_action(TroupeWorld *world, TroupeToken token);

/* ---- Changes from outside ------------------------------------------------------------------ */

/* Changes take effect between turns. If a budget has stopped the world inside a turn, a change, a
 * save or a reload first finishes that turn. A save or a reload also lets the rest of the cast
 * look and think, if the world has stopped among those steps. The events of this are added to
 * those that wait, and the next run keeps any of them that were not fetched.
 *
 * A call that returns false, nobody or NULL has changed nothing more, and this says why, in the
 * story's translator's language. It lives until the next call that fails. */
TROUPE_API const char *troupe_world_error(const TroupeWorld *world);

/* Write what troupe_world_get reads. The type must be the declared one; numbers must be finite,
 * and are clamped to `min` and `max`. Texts are copied. */
TROUPE_API bool troupe_world_set_number(TroupeWorld *world, TroupeCharacter who, const char *name,
                                        TroupeCharacter other, double number);
TROUPE_API bool troupe_world_set_bool(TroupeWorld *world, TroupeCharacter who, const char *name,
                                      bool truth);
TROUPE_API bool troupe_world_set_text(TroupeWorld *world, TroupeCharacter who, const char *name,
                                      const char *text);
TROUPE_API bool troupe_world_set_character(TroupeWorld *world, TroupeCharacter who,
                                           const char *name, TroupeCharacter value);

/* The attributes x, y and z (up), without a look-up by name. Nobody stands at 0, 0, 0. */
TROUPE_API bool troupe_character_set_position(TroupeWorld *world, TroupeCharacter who, double x,
                                              double y, double z);
TROUPE_API double troupe_character_x(const TroupeWorld *world, TroupeCharacter who);
TROUPE_API double troupe_character_y(const TroupeWorld *world, TroupeCharacter who);
TROUPE_API double troupe_character_z(const TroupeWorld *world, TroupeCharacter who);

/* Give a parameter to the next event sent, or a parameter or a role to the next flow started.
 * Either uses them up, even if it fails. */
TROUPE_API void troupe_world_with_number(TroupeWorld *world, const char *name, double number);
TROUPE_API void troupe_world_with_bool(TroupeWorld *world, const char *name, bool truth);
TROUPE_API void troupe_world_with_text(TroupeWorld *world, const char *name, const char *text);
TROUPE_API void troupe_world_with_character(TroupeWorld *world, const char *name,
                                            TroupeCharacter who);

/* Sends an event as <emit> does, with all its parameters given. `from` may be nobody. It goes to
 * `to`, or to all but `from` if `to` is nobody. */
TROUPE_API bool troupe_world_send(TroupeWorld *world, const char *event, TroupeCharacter from,
                                  TroupeCharacter to);
/* Sends it to all others within `range` of `from`, bound included. */
TROUPE_API bool troupe_world_send_within(TroupeWorld *world, const char *event,
                                         TroupeCharacter from, double range);

/* Adds a character that starts as `model` does, which is the id of a kind, a character or a crowd.
 * It is not a player. `id` is any text that no character of the story or the world has; saves name
 * it by that, and its random stream is made from it. `name` may be NULL, for the id. It takes the
 * first place in the cast that a spawned character of the same model has left, or else the last. */
TROUPE_API TroupeCharacter troupe_world_spawn(TroupeWorld *world, const char *model, const char *id,
                                              const char *name);

/* Takes a character out for good. It leaves its interaction. Lasting actions by it or about it are
 * cut short, and requests and open questions from, to or about it are dropped. So are waiting
 * events, copies of infos and memories that have it as a parameter. Choices that name it are
 * offered again. Everything else that names it, the story's expressions too, reads as none, and
 * what it told others stays heard. The first removal after a run goes through the whole world, and
 * those that follow only through what names them. */
TROUPE_API bool troupe_world_remove(TroupeWorld *world, TroupeCharacter who);

/* ---- Scenes and routines ------------------------------------------------------------------- */

/* Starts a flow, as a change from outside. Returns the token that its FLOW_BEGIN and FLOW_END
 * events carry, or 0 with troupe_world_error. A scene is cast, and has its first turn at the end of
 * the tick. `who` is `self` for its roles' expressions, and may be nobody. A routine is for `who`,
 * from its next turn. As a reaction would, it cuts short a lasting action, leaves an interaction
 * and suspends the routines under way. */
TROUPE_API TroupeToken troupe_world_start(TroupeWorld *world, const char *flow,
                                          TroupeCharacter who);
/* Cuts short the flow with this token, whoever started it, and all that lies above it. */
TROUPE_API bool troupe_world_stop(TroupeWorld *world, TroupeToken flow);

/* True between ticks in a story with flows, once nothing more can happen unless the game brings it
 * about: nothing is under way or waits for a turn, there is no process, sense or `tree`, and no
 * director has a scene left to offer. */
TROUPE_API bool troupe_world_is_played_out(const TroupeWorld *world);

/* Busy is in a lasting action, a paced line or a scene. Talking is in an interaction. */
TROUPE_API bool troupe_character_is_busy(const TroupeWorld *world, TroupeCharacter who);
TROUPE_API bool troupe_character_is_talking(const TroupeWorld *world, TroupeCharacter who);

/* Its routines from the outermost in, suspended ones too, and then the scene that it is in or waits
 * for, with all that has been called from there. The ids live as long as the story. A flow's card
 * is
 * "" until it has one. */
TROUPE_API uint32_t troupe_character_flow_count(const TroupeWorld *world, TroupeCharacter who);
TROUPE_API const char *troupe_character_flow(const TroupeWorld *world, TroupeCharacter who,
                                             uint32_t index);
TROUPE_API const char *troupe_character_card(const TroupeWorld *world, TroupeCharacter who,
                                             uint32_t index);
/* The token of that scene, or else of the latest routine that has one, or 0. */
TROUPE_API TroupeToken troupe_character_flow_token(const TroupeWorld *world, TroupeCharacter who);
/* Whether this flow or action is under way for it, in a layer too: the story's running(). */
TROUPE_API bool troupe_character_is_running(const TroupeWorld *world, TroupeCharacter who,
                                            const char *id);

typedef enum TroupeTokenKind {
    TROUPE_TOKEN_CLOSED = 0,      /* It is over, has been reported, or never was. */
    TROUPE_TOKEN_CHOICE = 1,      /* It awaits troupe_world_choose. */
    TROUPE_TOKEN_LINE = 2,        /* A line or a cue, which awaits troupe_world_finish_action. */
    TROUPE_TOKEN_GAME_ACTION = 3, /* An action that awaits the same. */
    TROUPE_TOKEN_ACTION = 4,      /* One that ends by itself. */
    TROUPE_TOKEN_FLOW = 5
} TroupeTokenKind;

TROUPE_API TroupeTokenKind troupe_world_token_kind(const TroupeWorld *world, TroupeToken token);
/* The tokens that are open, oldest first. Counting goes through the cast and lists them anew. */
TROUPE_API uint32_t troupe_world_open_token_count(TroupeWorld *world);
TROUPE_API TroupeToken troupe_world_open_token(const TroupeWorld *world, uint32_t index);

/* ---- Saves --------------------------------------------------------------------------------- */

/* The whole state as JSON, ending in a NUL. It lives until the next run, save or load. NULL if
 * memory runs out. Bound functions, listening, the language and the world's definition are not in
 * it. */
TROUPE_API const char *troupe_world_save(TroupeWorld *world);

/* Puts the world in the saved state, with the handles and tokens it had then. The story may have
 * been edited since. Waiting events are discarded, and the next run reports each open choice,
 * and each paced line that was being said, again. What an edit has broken off comes as CUT and
 * STALL events. A save that is damaged, cut off, newer or of another story is refused. */
TROUPE_API bool troupe_world_load(TroupeWorld *world, const char *json, size_t size);

/* Moves the running world to an edited story, as saving and loading would, and keeps the functions
 * bound by name. The earlier story may then be freed, unless a clone still plays it. */
TROUPE_API bool troupe_world_reload(TroupeWorld *world, const TroupeStory *story);

/* What the latest load or reload found changed in the story and what it did about that, a sentence
 * each. They live until the next load or reload. */
TROUPE_API uint32_t troupe_world_change_count(const TroupeWorld *world);
TROUPE_API const char *troupe_world_change(const TroupeWorld *world, uint32_t index);

/* ---- Recordings ---------------------------------------------------------------------------- */

/* All that the game has done to a world with `record`, and all that its functions have answered, as
 * a run file that `troupe play --run` and the editor replay. Once it has passed `record_limit`, or
 * the world has been reloaded with another story, it starts from a save. Asking never changes the
 * run. The text is JSON, ends in a NUL and lives until the next call to either of these two. NULL,
 * with troupe_world_error, if the world does not record or memory runs out. */
TROUPE_API const char *troupe_world_recording(TroupeWorld *world);

/* The same bit by bit, for one reader who follows the game: what has been recorded since the last
 * call to this function, or "" if nothing has. Hand the editor every piece, whole and in order.
 * A piece is a whole run file, with which the reader starts over, on the first call, with `afresh`,
 * after a reload with another story, and when the recording has forgotten what the reader has yet
 * to get. So a reader who is slow need only be asked for less often, and one who is new or has
 * missed a piece needs `afresh`. */
TROUPE_API const char *troupe_world_recording_news(TroupeWorld *world, bool afresh);

/* ---- Languages ----------------------------------------------------------------------------- */

/* The translations that the export carries, such as "fi", apart from the story's own language.
 * The codes live as long as the story. */
TROUPE_API uint32_t troupe_story_translation_count(const TroupeStory *story);
TROUPE_API const char *troupe_story_translation(const TroupeStory *story, uint32_t index);

/* Words lines, labels and names in that language from now on, which never changes the run. NULL
 * is the story's own, which also stands in for what is not translated. Open choices keep their
 * tokens, are worded anew at once, and are offered again by the next run. What a game may compare
 * is never translated: ids, keys, outcomes, and values outside lines and options. Neither is a text
 * or a name that the game has given, unless it is one of a list of allowed values. "fi-FI" finds
 * "fi". False if the story has no such language. */
TROUPE_API bool troupe_world_set_language(TroupeWorld *world, const char *language);
/* It lives as long as the story. */
TROUPE_API const char *troupe_world_language(const TroupeWorld *world);
/* The story's title, an outcome or a text value in the world's language, for showing. That lives
 * as long as the story. Without a translation it is `text` itself. */
TROUPE_API const char *troupe_world_translate(const TroupeWorld *world, const char *text);

/* ---- Characters ---------------------------------------------------------------------------- */

/* The cast, in order. The place of a removed character gives nobody. */
TROUPE_API uint32_t troupe_world_character_count(const TroupeWorld *world);
TROUPE_API TroupeCharacter troupe_world_character(const TroupeWorld *world, uint32_t index);
/* Places and routes have handles too, with an id, a name and a position, but are not of the cast.
 */
TROUPE_API uint32_t troupe_world_place_count(const TroupeWorld *world);
TROUPE_API TroupeCharacter troupe_world_place(const TroupeWorld *world, uint32_t index);
/* By id, such as "aino", "villager#2" or that of a place. Nobody if there is none. */
TROUPE_API TroupeCharacter troupe_world_find_character(const TroupeWorld *world, const char *id);

/* Both are NULL for nobody, and live until the next troupe_world_run. */
TROUPE_API const char *troupe_character_id(const TroupeWorld *world, TroupeCharacter who);
TROUPE_API const char *troupe_character_name(const TroupeWorld *world, TroupeCharacter who);

/* The file of the first portrait that holds now, relative to the story, or NULL. It lives as long
 * as the story. */
TROUPE_API const char *troupe_character_portrait(TroupeWorld *world, TroupeCharacter who);

/* A player is offered its options; any other character chooses for itself. The change holds from
 * the character's next turn, and withdraws its open choice. */
TROUPE_API bool troupe_character_is_player(const TroupeWorld *world, TroupeCharacter who);
TROUPE_API void troupe_character_set_player(TroupeWorld *world, TroupeCharacter who, bool player);

/* ---- Events -------------------------------------------------------------------------------- */

/* Each comment names the accessors that have something to say about that kind. All kinds have a
 * tick, and `who` is nobody where a process or the setup is acting. */
typedef enum TroupeEventKind {
    /* Reported unless switched off: */
    TROUPE_EVENT_SAY = 1,     /* who, target, text, id of the line, values, mood, markup, node */
    TROUPE_EVENT_NARRATE = 2, /* as SAY */
    TROUPE_EVENT_ACTION = 3,  /* who begins action id: target, values (parameters), token, move */
    TROUPE_EVENT_CHOICE = 4,  /* who is to choose: token, node */
    TROUPE_EVENT_FINISH = 5,  /* text is the outcome */
    TROUPE_EVENT_FAULT = 6,   /* who, node, text says what went wrong, line */
    TROUPE_EVENT_STALL = 7,   /* who cannot reply to target's node: text, line */
    TROUPE_EVENT_DONE = 8,    /* who completes the lasting action id: token, cause */
    /* who's lasting action id is cut short: token, cause. text is "halted" if its wait will start
     * over, and "line" if the token is that of a paced line, which is then the key. */
    TROUPE_EVENT_CUT = 9,
    /* Reported once switched on: */
    TROUPE_EVENT_PICK = 10,  /* who chooses among the links of node: target, branches */
    TROUPE_EVENT_SET = 11,   /* id changes from value 0 to value 1: see troupe_event_subject */
    TROUPE_EVENT_EMIT = 12,  /* event id from who reaches target's inbox: values (parameters) */
    TROUPE_EVENT_JOIN = 13,  /* who enters an interaction with target */
    TROUPE_EVENT_LEAVE = 14, /* who is no longer in an interaction */
    TROUPE_EVENT_USE = 15,   /* who uses info id: target, values (parameters) */
    TROUPE_EVENT_GIVE = 16,  /* who gets info id from target: values (bound parameters) */
    TROUPE_EVENT_DROP = 17,  /* who loses info id: values (bound parameters) */
    /* who's awareness of target (nobody for a place) goes from value 0 to value 1, which are the
     * texts none, low, moderate or high. id is sight, hearing, smell, told or fading. */
    TROUPE_EVENT_AWARENESS = 18,
    /* who's intention, the desire id with target, is as text says: chosen, commanded, done,
     * impossible, outweighed or scolded. Values 0 and 1 are the intensity and the opinion. */
    TROUPE_EVENT_INTENTION = 19,
    /* who learns about target for the desire id. Value 0 is the feedback, and text is how it came:
     * reward, command, watching or experience. */
    TROUPE_EVENT_LESSON = 20,
    /* who's inbox is full, and it forgets event id from target: values (parameters) */
    TROUPE_EVENT_FORGET = 21,
    /* Reported unless switched off: */
    TROUPE_EVENT_CUE = 22,  /* who, text, values in it, node, token */
    TROUPE_EVENT_FAIL = 23, /* who's action id has failed: cause, and token if it lasted */
    /* The flow id begins. Its values are its parameters and roles, and `who` is whoever runs it. It
     * has a token unless another flow has called it or led to it, or it is a `tree` or a layer. */
    TROUPE_EVENT_FLOW_BEGIN = 24,
    /* The flow id ends as text says: done, failed, stopped, or replaced by the next. The last to
     * end has the token that the first began with. */
    TROUPE_EVENT_FLOW_END = 25,
    /* The director has had a say in who's action, the node. Of a contest with target's action id,
     * text is "won" or "lost". Of a safeguard for the scene id, it is "barred", "replaced" (by the
     * key), "allowed", "broken" or "mended". "unreachable" is of the ending id. */
    TROUPE_EVENT_RULING = 26,
    /* Once switched on: who has looked for a plan for the card id, and text is "made", "remade",
     * "none" or "limit". The values are its cost and then its steps, as texts such as
     * "take(what=key)". With none, a value may be the condition that is lacking. */
    TROUPE_EVENT_PLAN = 27,
    /* Reported once switched on: what the director does, as text says. The scene id is "chosen",
     * "mixed" in, "delayed" while its cast reacts, or "broken" off. The first two have any event
     * that cued it as key, and as values its odds and, with an arc, the actual and the wanted
     * value. The plot id is "begun", "recast", "finished" or "dropped", and its values are its
     * roles. */
    TROUPE_EVENT_DIRECTION = 28
} TroupeEventKind;

/* Switches a kind of event on or off. It never changes the run. */
TROUPE_API void troupe_world_listen(TroupeWorld *world, TroupeEventKind kind, bool on);

/* The next event of the latest run, or NULL. Events, with their strings and values, live until
 * the next troupe_world_run. Their strings are empty, never NULL, where there is nothing. */
TROUPE_API const TroupeEvent *troupe_world_next_event(TroupeWorld *world);

TROUPE_API TroupeEventKind troupe_event_kind(const TroupeEvent *event);
TROUPE_API uint64_t troupe_event_tick(const TroupeEvent *event);
TROUPE_API TroupeCharacter troupe_event_who(const TroupeEvent *event);
/* The name of `who` at that moment; for a SAY by none, "nobody". */
TROUPE_API const char *troupe_event_who_name(const TroupeEvent *event);
TROUPE_API TroupeCharacter troupe_event_target(const TroupeEvent *event);
/* For SET: whose attribute or relation it is. A relation points at the target. */
TROUPE_API TroupeCharacter troupe_event_subject(const TroupeEvent *event);
TROUPE_API const char *troupe_event_id(const TroupeEvent *event);
/* For SAY and NARRATE: the line's key in the files for translators and actors, to find its
 * recording by. That is its id, or for a line without one such as "greet.line.04defe55". */
TROUPE_API const char *troupe_event_key(const TroupeEvent *event);
/* For SAY and NARRATE: the line's mood and its space-separated tags, which are never translated,
 * and the markup of its text. */
TROUPE_API const char *troupe_event_mood(const TroupeEvent *event);
TROUPE_API const char *troupe_event_tags(const TroupeEvent *event);
TROUPE_API uint32_t troupe_event_markup_count(const TroupeEvent *event);
TROUPE_API const TroupeMarkup *troupe_event_markup(const TroupeEvent *event, uint32_t index);
/* The id of the decision, action, info, event or process in which it happened. */
TROUPE_API const char *troupe_event_node(const TroupeEvent *event);
TROUPE_API const char *troupe_event_text(const TroupeEvent *event);
/* The line of the export on which that node's record starts. */
TROUPE_API uint32_t troupe_event_line(const TroupeEvent *event);
/* An ACTION has a token if it lasts, and a line or a cue if it is paced. */
TROUPE_API TroupeToken troupe_event_token(const TroupeEvent *event);
/* For an ACTION, a line or a cue: whether it lasts until troupe_world_finish_action. */
TROUPE_API bool troupe_event_waits_for_game(const TroupeEvent *event);
TROUPE_API uint32_t troupe_event_value_count(const TroupeEvent *event);
TROUPE_API const TroupeValue *troupe_event_value(const TroupeEvent *event, uint32_t index);

/* Why an action or a flow has ended, or an ACTION comes again. Where a comment has a key,
 * troupe_event_key gives that id. */
typedef enum TroupeCause {
    TROUPE_CAUSE_NONE = 0, /* It has simply begun, or run its course. */
    TROUPE_CAUSE_UNTIL = 1,
    /* Of a FAIL: */
    TROUPE_CAUSE_WHILE = 2,
    TROUPE_CAUSE_EFFECT = 3,    /* A <fail/>. */
    TROUPE_CAUSE_CHANCE = 4,    /* It has missed its `succeeds`. */
    TROUPE_CAUSE_GAME = 5,      /* troupe_world_fail_action */
    TROUPE_CAUSE_INNER = 6,     /* The flow that it runs, the key, has failed or cannot begin. */
    TROUPE_CAUSE_NO_GOAL = 7,   /* There is nowhere or nobody to go to. */
    TROUPE_CAUSE_NO_WAY = 8,    /* Walls bar every way. */
    TROUPE_CAUSE_LOST = 9,      /* The one whom it chases is not where it last sensed them. */
    TROUPE_CAUSE_DEAD_END = 10, /* Of a flow: nothing can follow the card that is the key. */
    /* Of a CUT: */
    TROUPE_CAUSE_MEANWHILE = 11, /* A link has become possible, and leads to the key. */
    TROUPE_CAUSE_OUTER = 12,     /* The card that it runs inside, the key, has ended. */
    TROUPE_CAUSE_REACTION = 13,  /* The key is the event, or the action that has taken over. */
    TROUPE_CAUSE_SCENE = 14,     /* It has entered the scene that is the key. */
    TROUPE_CAUSE_TALK = 15,      /* It is in an interaction. */
    TROUPE_CAUSE_RESTART = 16,   /* The routine that is the key has been started again. */
    TROUPE_CAUSE_OUTSIDE = 17,   /* The game, or an edit of the story. */
    /* Of an ACTION: */
    TROUPE_CAUSE_RETRY = 18,   /* It has failed, and has tries left. */
    TROUPE_CAUSE_RESUMED = 19, /* Its wait starts over after a CUT whose text is "halted". */
    TROUPE_CAUSE_ONWARD = 20,  /* To the next point of its route, after a DONE with this cause. */
    /* Of a FAIL or a CUT: */
    TROUPE_CAUSE_CONTEST = 21,   /* It has lost a contest to the action that is the key. */
    TROUPE_CAUSE_SAFEGUARD = 22, /* It would spoil the scene that is the key. */
    /* Of a FAIL: */
    TROUPE_CAUSE_NO_PLAN = 23, /* No series of actions of the page, the key, reaches its goal. */
    TROUPE_CAUSE_SEARCH_LIMIT = 24 /* The search for one has given up. */
} TroupeCause;

TROUPE_API TroupeCause troupe_event_cause(const TroupeEvent *event);
/* For an ACTION, DONE, FAIL, CUT, FLOW_BEGIN or FLOW_END: in which of who's layers it happens, from
 * 1. Otherwise 0. */
TROUPE_API uint32_t troupe_event_layer(const TroupeEvent *event);

typedef enum TroupeMove {
    TROUPE_MOVE_NONE = 0,
    TROUPE_MOVE_TO = 1,     /* To the target, a place or a character. */
    TROUPE_MOVE_ALONG = 2,  /* To one point of the target, a route. */
    TROUPE_MOVE_SEARCH = 3, /* To where the target was last sensed. A noise has no target. */
    TROUPE_MOVE_CHASE = 4,  /* After the target. */
    TROUPE_MOVE_FLEE = 5,   /* From the target; the destination is straight away from it. */
    TROUPE_MOVE_FACE = 6    /* It only turns to the destination. */
} TroupeMove;

/* How an ACTION moves `who`. The destination is as it stands at that moment. The speed is for a
 * tick, and the move is done at the distance `within`. The point of a route counts from 0. */
TROUPE_API TroupeMove troupe_event_move(const TroupeEvent *event);
TROUPE_API double troupe_event_x(const TroupeEvent *event);
TROUPE_API double troupe_event_y(const TroupeEvent *event);
TROUPE_API double troupe_event_z(const TroupeEvent *event);
TROUPE_API double troupe_event_speed(const TroupeEvent *event);
TROUPE_API double troupe_event_within(const TroupeEvent *event);
TROUPE_API uint32_t troupe_event_point(const TroupeEvent *event);

/* A PICK has one branch for each link of its node, in order. An impossible branch weighs 0. The
 * chance, from 0 to 1, is that of this draw; after backing up, the node reports a new PICK. Where
 * the node is a question, the branches are the answers that `who` owns and, if none of those is
 * possible, the default answer. */
TROUPE_API uint32_t troupe_event_branch_count(const TroupeEvent *event);
TROUPE_API const char *troupe_event_branch_ref(const TroupeEvent *event, uint32_t index);
TROUPE_API double troupe_event_branch_weight(const TroupeEvent *event, uint32_t index);
TROUPE_API double troupe_event_branch_chance(const TroupeEvent *event, uint32_t index);
/* The index of the branch taken, or -1 if none was possible. */
TROUPE_API int32_t troupe_event_picked(const TroupeEvent *event);
/* Whether a player took it; the chances are then those it would have had by improvising. */
TROUPE_API bool troupe_event_by_player(const TroupeEvent *event);

/* ---- Choices ------------------------------------------------------------------------------- */

/* The token of the player's open choice, or 0. */
TROUPE_API TroupeToken troupe_character_choice(const TroupeWorld *world, TroupeCharacter who);

/* The options of an open choice; a closed one has none. Options, with their strings and values,
 * live until the next troupe_world_run. */
TROUPE_API uint32_t troupe_choice_option_count(const TroupeWorld *world, TroupeToken choice);
TROUPE_API const TroupeOption *troupe_choice_option(const TroupeWorld *world, TroupeToken choice,
                                                    uint32_t index);

/* Closes the choice; the option is performed on the player's next turn. If it is no longer
 * possible by then, a new CHOICE comes instead. Returns false for a wrong token or index, or a
 * locked option. A change from outside does not renew an open choice; making its character a player
 * anew does. */
TROUPE_API bool troupe_world_choose(TroupeWorld *world, TroupeToken choice, uint32_t index);

/* Such as "give(what=pear,whom=bo)": the same in every run and language. */
TROUPE_API const char *troupe_option_key(const TroupeOption *option);
/* Such as "Give a pear to Bo". */
TROUPE_API const char *troupe_option_label(const TroupeOption *option);
/* The markup of that label. */
TROUPE_API uint32_t troupe_option_markup_count(const TroupeOption *option);
TROUPE_API const TroupeMarkup *troupe_option_markup(const TroupeOption *option, uint32_t index);

/* False for a locked option, which is listed but cannot be chosen. Its hint says why, and may be
 * empty. */
TROUPE_API bool troupe_option_is_available(const TroupeOption *option);
TROUPE_API const char *troupe_option_hint(const TroupeOption *option);
TROUPE_API uint32_t troupe_option_hint_markup_count(const TroupeOption *option);
TROUPE_API const TroupeMarkup *troupe_option_hint_markup(const TroupeOption *option,
                                                         uint32_t index);
/* For a skill check, its chance of success from 0 to 1. Otherwise -1. */
TROUPE_API double troupe_option_odds(const TroupeOption *option);

/* A menu asks in stages: what to do, then each parameter. Options with the same stem, such as
 * "give", differ only in their parameters. */
TROUPE_API const char *troupe_option_stem(const TroupeOption *option);
TROUPE_API uint32_t troupe_option_parameter_count(const TroupeOption *option);
TROUPE_API const TroupeValue *troupe_option_parameter(const TroupeOption *option, uint32_t index);
/* The label with only the first `known` parameters filled in: "Give … to …" for 0, "Give a pear to
 * …" for 1. */
TROUPE_API const char *troupe_option_stage_label(const TroupeOption *option, uint32_t known);

/* ---- Game functions ------------------------------------------------------------------------ */

/* Called during troupe_world_run, possibly more than once for one decision. It may read the call
 * and characters' ids and names, and nothing else of the world. If it returns no value of the
 * declared type, the designer's preview value is used. */
typedef void (*TroupeFunction)(TroupeCall *call, void *user);

/* Supplies the game function `id`; NULL unbinds it. False if the story has no such function. */
TROUPE_API bool troupe_world_bind(TroupeWorld *world, const char *id, TroupeFunction function,
                                  void *user);

/* The ids of the game functions that are not bound, and so give their preview values. The ids live
 * as long as the story. */
TROUPE_API uint32_t troupe_world_unbound_count(const TroupeWorld *world);
TROUPE_API const char *troupe_world_unbound(const TroupeWorld *world, uint32_t index);

/* Whose turn it is. The call and its arguments live until the function returns. */
TROUPE_API TroupeCharacter troupe_call_self(const TroupeCall *call);
TROUPE_API uint32_t troupe_call_argument_count(const TroupeCall *call);
TROUPE_API const TroupeValue *troupe_call_argument(const TroupeCall *call, uint32_t index);
TROUPE_API void troupe_call_return_number(TroupeCall *call, double number);
TROUPE_API void troupe_call_return_bool(TroupeCall *call, bool truth);
TROUPE_API void troupe_call_return_text(TroupeCall *call, const char *text); /* It is copied. */
TROUPE_API void troupe_call_return_character(TroupeCall *call, TroupeCharacter who);

/* ---- Senses -------------------------------------------------------------------------------- */

typedef struct TroupeLink TroupeLink;

typedef enum TroupeLevel {
    TROUPE_LEVEL_NONE = 0,
    TROUPE_LEVEL_LOW = 1,
    TROUPE_LEVEL_MODERATE = 2,
    TROUPE_LEVEL_HIGH = 3
} TroupeLevel;

typedef enum TroupeSense {
    TROUPE_SENSE_SIGHT = 0,
    TROUPE_SENSE_HEARING = 1,
    TROUPE_SENSE_SMELL = 2,
    TROUPE_SENSE_TOLD = 3 /* Second-hand. */
} TroupeSense;

/* Ids for troupe_world_bind, by which the game answers in place of the story's walls and lamps.
 * Those answer whenever the function is not bound or returns nothing.
 *   Sight: observer, object, x, y and z of one's eyes, then of the other's. True if it is clear.
 *   Light: object, x, y and z of its feet. A number from 0 to 1. */
#define TROUPE_SIGHT_FUNCTION "senses.sight"
#define TROUPE_LIGHT_FUNCTION "senses.light"

/* Makes a sound or a smell, as a change from outside, for the next `ticks` ticks. It is sensed
 * within `volume` times a listener's sensitivity. With nobody as its source it is a noise, which
 * makes all who sense it aware of the place. */
TROUPE_API bool troupe_world_make_sound(TroupeWorld *world, TroupeSense sense,
                                        TroupeCharacter source, double x, double y, double z,
                                        double volume, uint32_t ticks);

/* From 0 to 1, as last refreshed: what a light gem shows. It is 0 for a kind that nobody watches.
 */
TROUPE_API double troupe_character_visibility(const TroupeWorld *world, TroupeCharacter who);
/* From 0 to 1. */
TROUPE_API double troupe_character_alertness(const TroupeWorld *world, TroupeCharacter who);
/* Nobody as the object stands for the place of the latest noise. */
TROUPE_API TroupeLevel troupe_character_awareness(const TroupeWorld *world, TroupeCharacter who,
                                                  TroupeCharacter object);

/* Sense links: what it remembers of each thing that it has sensed, those whose awareness has faded
 * too. A link lives until the next call to troupe_character_link or troupe_world_run. */
TROUPE_API uint32_t troupe_character_link_count(const TroupeWorld *world, TroupeCharacter who);
TROUPE_API const TroupeLink *troupe_character_link(TroupeWorld *world, TroupeCharacter who,
                                                   uint32_t index);
/* Nobody for a place. */
TROUPE_API TroupeCharacter troupe_link_object(const TroupeLink *link);
TROUPE_API TroupeLevel troupe_link_level(const TroupeLink *link);
/* How and when it was last sensed; for TOLD, the tick is when the first to tell of it did. */
TROUPE_API TroupeSense troupe_link_sense(const TroupeLink *link);
TROUPE_API uint64_t troupe_link_tick(const TroupeLink *link);
/* Whether the latest look saw it. */
TROUPE_API bool troupe_link_is_in_sight(const TroupeLink *link);
/* Its last known position. */
TROUPE_API double troupe_link_x(const TroupeLink *link);
TROUPE_API double troupe_link_y(const TroupeLink *link);
TROUPE_API double troupe_link_z(const TroupeLink *link);

/* ---- Learning ------------------------------------------------------------------------------ */

/* Two changes from outside, as the story's reward() and command(). Feedback is from -1, a scolding,
 * to 1. A reward fails if the character has done and intends nothing that it could be for, and a
 * command if the object is not of the desire's kind. */
TROUPE_API bool troupe_character_reward(TroupeWorld *world, TroupeCharacter who, double feedback);
TROUPE_API bool troupe_character_command(TroupeWorld *world, TroupeCharacter who,
                                         const char *desire, TroupeCharacter object);

/* The id of the desire that it is acting on, which lives as long as the story, or NULL; and the
 * thing that it means to do it to. */
TROUPE_API const char *troupe_character_intention(const TroupeWorld *world, TroupeCharacter who);
TROUPE_API TroupeCharacter troupe_character_goal(const TroupeWorld *world, TroupeCharacter who);
/* From 0 to 1, and from -1 to 1. Both are 0 if it has no such desire. */
TROUPE_API double troupe_character_intensity(const TroupeWorld *world, TroupeCharacter who,
                                             const char *desire);
TROUPE_API double troupe_character_opinion(const TroupeWorld *world, TroupeCharacter who,
                                           const char *desire, TroupeCharacter object);

#ifdef __cplusplus
}
#endif

#endif
