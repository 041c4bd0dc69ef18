/* A module is a feature that the rest of the runtime knows only by this table. It reaches a story's
 * trees through events and functions, and never another module. What it keeps of a story, a kind, a
 * part or a state hangs at its place in their `modules`. */
#pragma once

#include "base/memory.h"
#include "module-list.h"
#include "story/expr.h"

struct Draft;
struct JsonWriter;
struct Node;
struct TroupeReason;
struct Point;
struct State;
struct Loader;
struct Reader;
struct json_object;

/* A module's part of a tick is made of passes. One takes its next step, or returns false if it has
 * none left. All that it keeps between steps is in the state, whose cursor it starts at 0. The game
 * may change the world meanwhile. */
typedef bool Pass(TroupeWorld *world);

/* Reads one sort of a save's records. */
typedef struct {
    const struct SaveShape *shape;
    void (*read)(struct Reader *reader, struct json_object *record);
} RecordReader;

/* What one character knows of where another is. */
typedef enum {
    TRACK_NONE,
    TRACK_COLD, /* It remembers a place, but no longer minds it. */
    TRACK_WARM
} Tracking;

/* Whether some series of a page's actions makes a condition hold. */
typedef enum {
    PROSPECT_FOUND,
    PROSPECT_NONE,
    PROSPECT_UNKNOWN /* The search has given up. */
} Prospect;

/* Each list ends with a blank entry. */
typedef struct {
    const BuiltIn *functions;
    /* Gives symbols to those of its ids that are inside records. May be NULL. */
    void (*declare)(struct Loader *loader);
    /* Returns whether the story uses it. If not, it takes no steps and hears of nothing below. */
    bool (*load)(struct Loader *loader);
    /* These come before any node is read, and after all modules have loaded. Either may be NULL. */
    void (*mark_nodes)(struct Loader *loader);
    void (*finish_loading)(struct Loader *loader);

    size_t state_size; /* It starts as zeros. */
    /* Gives a bytewise copy of its state blocks of its own. */
    void (*detach)(void *state, Memory *memory);
    void (*free)(void *state, Memory *memory);

    Pass *const *passes;
    /* Someone has taken this place in the cast. May be NULL. */
    void (*admit)(TroupeWorld *world, uint32_t who);
    /* Drops what one character holds about those that are gone, or all if it is gone itself. May be
     * NULL. */
    void (*purge)(TroupeWorld *world, uint32_t who);
    /* The same for what no character holds. May be NULL. */
    void (*purge_world)(TroupeWorld *world);
    /* The cast has lost its last place, which was vacant. May be NULL. */
    void (*shrink)(TroupeWorld *world);
    /* Nothing was possible for the event that someone has just reacted to. May be NULL. */
    void (*note_dead_end)(TroupeWorld *world);
    /* Where `who` takes the object to be, or for none, the latest noise. May be NULL. */
    Tracking (*track)(const struct State *state, uint32_t who, uint32_t object,
                      struct Point *where);

    /* These are for other modules, which find them in tr_modules. Any may be NULL. */
    /* While loading: readies the question whether the actions of the conversation page with this
     * index can make the condition hold. NULL on failure. */
    const void *(*pose)(struct Loader *loader, uint32_t page, const Expr *condition);
    /* Answers that for self, at once and leaving no mark. Of the cheapest way, it gives the first
     * action, which is NULL if the condition holds already, and that one's parameters. */
    Prospect (*seek)(TroupeWorld *world, const void *question, const struct Node **first,
                     double *values);
    /* Whether `who` goes by beliefs; what it takes an attribute to be, by its offset in the
     * object's row; and making it find out the truth of that. */
    bool (*has_beliefs)(const struct State *state, uint32_t who);
    double (*belief)(const struct State *state, uint32_t who, uint32_t object, uint32_t offset);
    void (*find_out)(TroupeWorld *world, uint32_t who, uint32_t object, uint32_t offset);
    /* An action of `who` has failed, or been cut short. May be NULL. */
    void (*note_setback)(TroupeWorld *world, uint32_t who, const struct Node *action);
    /* How like the present are the cases that an element gives for choosing what has this id. The
     * highest is to be taken. 0 only if the element gives no case for it. May be NULL. */
    double (*liken)(TroupeWorld *world, uint32_t element, const char *id);
    /* What the id of one of its elements stands for in an expression, with `tag` and `index` as in
     * its symbol. False if it is no such element; `*draft` is NULL after an error. May be NULL. */
    bool (*compile_name)(struct Loader *loader, Tag tag, uint32_t index, struct Draft **draft);

    /* The next five may be NULL. */
    /* An event with `is_noted` is being sent. It comes once for each receiver, and may for none. */
    void (*note_event)(TroupeWorld *world, const struct Node *event, uint32_t from, uint32_t to,
                       const double *values);
    /* Comes before each step of a scene's turn. True if it has taken that step, by tr_hold_scene.
     */
    bool (*break_in)(TroupeWorld *world, uint32_t stack);
    /* The innermost flow of a scene's stack is about to end. */
    void (*note_scene_end)(TroupeWorld *world, uint32_t stack, bool is_done, bool is_replaced);
    /* Whether it starts this scene by itself, with what keeps it from that now. It leaves the scope
     * as it was. */
    bool (*would_start)(TroupeWorld *world, const struct Node *scene, Arena *arena,
                        const struct TroupeReason **obstacles);
    /* Whether it will bring about nothing more by itself. */
    bool (*is_spent)(const struct State *state);

    void (*write)(struct JsonWriter *writer);
    const RecordReader *readers;
} Module;

/* NULL for one that is not built. */
extern const Module *const tr_modules[MODULE_COUNT];

/* Goes through the modules that the story uses. */
#define FOR_MODULES(module, story) \
    for (const Module *const *at_ = (story)->used_modules, *(module); ((module) = *at_); at_++)
