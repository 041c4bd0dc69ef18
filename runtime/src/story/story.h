/* A compiled story. Nothing in it changes after loading. */
#pragma once

#include "base/box-tree.h"
#include "base/names.h"
#include "base/table.h"
#include "base/text.h"
#include "story/module.h"
#include "story/watch.h"
#include "troupe-tools.h"

typedef struct Node Node;

typedef struct {
    Tag tag;
    uint32_t index; /* Among the variables, kinds, parts, trees, nodes or functions. */
    const char *title, *tags;
} Symbol;

/* A variable, or an attribute or relation as one kind has it. */
typedef struct {
    const char *id;
    TroupeType type;
    double start, min, max;
    const uint32_t *allowed; /* Texts. */
    uint32_t allowed_count;
    bool is_relation;
} Slot;

/* An attribute's or relation's name, which has one type in all kinds. */
typedef struct {
    TroupeType type;
    bool is_relation;
} Property;

/* Every character has these, at these offsets of its row too. */
enum {
    PROPERTY_NAME,
    PROPERTY_X,
    PROPERTY_Y,
    PROPERTY_Z,
    BUILT_IN_PROPERTIES
};

typedef struct Start {
    uint32_t property;
    uint32_t of; /* A character, for one side of a relation; otherwise 0. */
    double value;
    struct Start *next;
} Start;

/* The values that `with` gives to an event's or info's parameters; NULL leaves one open. */
typedef const Expr *const *Withs;

typedef struct Holding {
    const Node *info;
    Withs withs;
    uint32_t element;
    struct Holding *next;
} Holding;

typedef struct Portrait {
    const char *file;
    const Expr *when;
    struct Portrait *next;
} Portrait;

typedef struct {
    const Node **routines;
    uint32_t count;
} Layers;

typedef struct Kind {
    const int32_t *offsets;     /* By property: where it is in a character's row, or -1. */
    const Slot **slots;         /* By offset. */
    double *row;                /* Starting values. A relation's is its default towards anyone. */
    const uint32_t *properties; /* By offset. */
    uint64_t has;               /* A bit for each of the story's first 64 properties. */
    uint32_t width;
    uint32_t rank, last_rank; /* The kinds that extend it rank between these. */
    const struct Kind *parent;
    const Node *root; /* A tree's, or a routine. */
    Layers layers;
    double priority;
    uint32_t facing; /* The offset of its direction, or 0. */
    bool is_fenced;  /* Its position has a lowest or a highest value. */
    uint32_t inbox;
    bool sets_inbox; /* Its limit then holds for every event. */
    bool prop;
    Start *starts;
    Holding *holdings;
    void *modules[MODULE_COUNT];
} Kind;

typedef struct Point {
    double x, y, z;
} Point;

typedef enum {
    ENDS_IN_LOOP,
    ENDS_BY_TURNING,
    ENDS_BY_STOPPING
} RouteEnd;

/* A place is a route of one point, which is not walked along. */
typedef struct {
    uint32_t count;
    RouteEnd ends;
    double pause;
    Point points[];
} Route;

/* What cannot be walked through, while its condition holds. */
typedef struct {
    double x1, y1, x2, y2;
    const Expr *when;
    uint32_t element, line;
} Barrier;

/* One `character` element, which is a single character or a crowd; or a place or a route. */
typedef struct {
    const char *id;
    const Kind *kind;
    const Node *root;
    const struct Batch
        *plain_batch; /* The root's, if it has one turn in each tick and no layers. */
    Layers layers;
    const Route *route; /* NULL for one of the cast. */
    double priority;
    uint32_t sample;
    bool player, crowd;
    bool is_plain;         /* It has one turn in each tick, and no layers. */
    bool is_named;         /* One character of the story's own: neither a crowd nor a kind. */
    uint32_t first, count; /* Places in the cast. */
    const char *ids;       /* Theirs, each in this many bytes. */
    size_t id_size;
    double name; /* Unless it is a crowd: a text, with its origin. */
    uint32_t line;
    Start *starts;
    Holding *holdings;
    Portrait *portraits;
    void *modules[MODULE_COUNT];
} Part;

/* `index` is among the story's cast. */
static inline const char *tr_member_id(const Part *part, uint32_t index)
{
    return part->ids + (index - part->first) * part->id_size;
}

typedef struct {
    uint32_t name; /* Among the story's parameter names. */
    TroupeType type;
    bool ranges;      /* An `each`, not a `param`. */
    const Kind *kind; /* NULL for anyone. */
    const Expr *where, *within;
} Parameter;

typedef enum {
    ORDER_RANDOM,
    ORDER_SEQUENCE,
    ORDER_CYCLE,
    ORDER_SHUFFLE
} Order;

struct TroupeMarkup {
    const char *name, *value;
    uint32_t start, length;
};

typedef struct {
    TroupeMarkup *items;
    uint32_t count;
} Markups;

/* What the game gets beside a line's words. Only an event's has markup. */
typedef struct {
    const char *mood, *tags;
    Markups markups;
    const char *was; /* The line's earlier ids, for saves. */
} Manner;

typedef struct Effect {
    Tag tag;
    uint32_t element;
    struct Effect *next;
    const Expr *who;  /* Who speaks, gets, loses, forgets, joins, sends or moves; NULL is self. */
    const Expr *what; /* The line, place, condition or call; or the other character. */
    union {
        const Expr *value; /* The new value, amount, range or distance. */
        const Expr *when;  /* A line's. */
    };
    const char *word;     /* The line's id, or the outcome. */
    const char *key;      /* The line's id, or else its key for translators. */
    const Manner *manner; /* The line's, or NULL. */
    const Node *node;     /* The event or info. */
    Withs withs;
    const Parameter *each;
    const struct Effect *body, *otherwise;
    bool one : 1, away : 1, once : 1;
    uint8_t order;
    bool is_own_step; /* It changes a number of self's by or to a constant, `step`. */
    union {
        uint32_t property;
        uint32_t memo; /* Its first among the story's, if tr_has_memo. */
    };
    double step;
} Effect;

/* A word that each character keeps of an effect: whether a `once` is used up, or how far a `vary`
 * has come. One that shuffles has further memos, with a bit for each child. */
typedef struct {
    const Node *node;
    const Effect *effect;
} Memo;

static inline bool tr_has_memo(const Effect *effect)
{
    return effect->once || effect->order != ORDER_RANDOM;
}

/* How a card has to go for a link to be followed. */
typedef enum {
    WAY_DONE,
    WAY_FAILED,
    WAY_MEANWHILE
} Way;

typedef struct {
    const Node *to; /* NULL in a draft, where the link is broken. */
    const Expr *when, *weight;
    /* What to multiply the weight by where that cannot vary, or VARIES. */
    double factor;
    uint32_t element;
    bool fallback;
    bool is_single; /* If it is possible, it leads to one candidate, which has no parameters. */
    bool is_plain;  /* That, and only its `when` and `weight` can rule the action out. */
    uint8_t way;
    bool is_always_shown;
    bool is_refereed;    /* See run/referee.h. Its factor then varies. */
    bool goes_by_action; /* Where its factor varies, that is just the weight of its action. */
    const char *ref;
} Link;

/* A module's say in the choice among a node's links. */
typedef struct Adviser {
    /* What a link weighs that is possible, and would otherwise have this weight. */
    double (*weigh)(TroupeWorld *world, const struct Adviser *adviser, const Node *node,
                    const Link *link, double weight);
    /* A walk by this link has found the candidate that is about to be performed. May be NULL. */
    void (*note_taken)(TroupeWorld *world, const struct Adviser *adviser, const Node *node,
                       const Link *link);
    /* A flow's adviser has these. A run of it has begun; and the stack's innermost is about to
     * fail, unless this has put it at another card. */
    void (*note_begun)(TroupeWorld *world, uint32_t run);
    bool (*back_up)(TroupeWorld *world, uint32_t stack);
    const struct Adviser *next;
} Adviser;
#define VARIES (-1.0)

enum {
    MOST_BATCHED = 64 /* Links. Beyond this, a batch saves little and takes much room. */
};

typedef union {
    const struct Batch *batch;
    const Node *node;
} Exit;

/* The programs of a node's links joined into one, which weighs all but the last resorts, and picks.
 */
typedef struct Batch {
    const Node *node;
    Exit *exits;       /* By link. */
    uint64_t descends; /* A bit for each link whose exit is the batch of a decision. */
    uint64_t needs;    /* A bit for each attribute of self that it reads and does not fetch. */
    uint32_t link_count;
    Instruction code[]; /* The first result goes to cell -1. */
} Batch;

typedef enum {
    PICK_WEIGHTED,
    PICK_BEST,
    PICK_FIRST,
    PICK_FRESH
} Pick;
typedef enum {
    WHOM_SELF,
    WHOM_TARGET,
    WHOM_ALL
} Whom;

typedef enum {
    TYPE_START_INTERACTION,
    TYPE_BASIC,
    TYPE_LEAVE_INTERACTION,
    TYPE_SIMPLE,
    TYPE_END_CHAIN,
    TYPE_END_INTERACTION,
} ActionType;

/* The first roles; the designer's own follow and behave as notions. */
enum {
    ROLE_QUESTION,
    ROLE_ANSWER,
    ROLE_ACTION,
    ROLE_NOTION
};

typedef struct {
    const Expr *hint;
    Withs withs; /* For the flow that it leads to. */
} LinkExtras;

/* What a scene's parameter has if it is a role. */
typedef struct {
    const Expr *is;
    const Expr *score; /* Those who score more are tried first. */
    uint32_t element;
    bool optional;
} Casting;

typedef struct {
    TroupeMove how;
    const Expr *toward, *speed, *within;
    double near_a_place, near_a_character; /* Its `within`, unless that varies. */
    double plain_speed;                    /* 0 if either varies, or it only turns. */
    double reach_of_a_place;               /* Infinite where that is 0. */
} Movement;

/* Rounding may leave this much of a way that has been walked. */
#define STRIDE_SLACK 1e-9

/* From how far one stride arrives. */
static inline double tr_reach(double within, double stride)
{
    return within + stride + STRIDE_SLACK;
}

/* What few nodes have outside flows. The others share a blank one. */
typedef struct {
    const Node *flow; /* That it is a card of, or is itself. */
    const Node *runs; /* A flow. */
    const Node *tree; /* The root of the tree that it runs. */
    const Movement *movement;
    const Check *watch;
    Withs withs;
    const Expr *by, *asks, *until, *cooldown, *succeeds;
    const Expr *proviso;       /* Its `while`. */
    const Expr *goal;          /* What the routine that it runs is guided toward. */
    const struct Guide *guide; /* Of such a routine and its cards. See run/flows/guide.h. */
    const Effect *failed, *during;
    LinkExtras *links; /* By link, or NULL. */
    const Adviser *adviser;
    Casting *castings; /* Of a flow, by parameter. Its roles come last, and are those that range. */
    uint16_t retries;
    uint8_t ways;     /* A bit for each Way that a link of it has. */
    bool has_prelude; /* It has `by`, or the referee may replace it. */
    bool is_checked;  /* It has `succeeds`, or the referee may defeat it. */
    /* A bit for each way in which the first possible link is taken, whose tests only read. */
    uint8_t plain_ways;
} Extras;

/* A decision, action, event, info, process or flow, or the setup. */
struct Node {
    Tag tag;
    Pick pick;
    uint32_t index;
    uint32_t link_count;
    Link *links;
    Batch *batch; /* May be NULL. */
    const Effect *effects;
    uint32_t parameter_count;
    bool broken;     /* In a draft: never possible. */
    bool may_move;   /* An action that a guided routine takes as a card. */
    bool is_counted; /* A decision whose entries matter. */
    bool is_refereed;
    Parameter *parameters;
    const Expr *when, *weight, *label;
    const char *id;
    uint32_t element, line;
    Extras *extras;
    union {
        struct {
            ActionType type;
            Whom pass, leaves;
            uint32_t uses; /* A role, or NO_INDEX. */
            bool once, confirm, takes_game;
            bool is_momentary; /* Simple, without parameters, and over as soon as it has begun. */
            bool speaks;       /* It has lines or cues, which a game may pace. */
            bool remembered;   /* Whether any expression asks who did it. */
            const Expr *target, *takes;
            const Effect *done;
            const Node *otherwise;
        } action;
        struct {
            uint32_t role;
            uint32_t word, key; /* Its id and its key, among the story's words. */
            /* A character keeps its answers by key and other infos by role, so neither is found
             * by scanning the rest. */
            uint32_t shelf;
            bool repeat, spreads;
            bool is_tallied; /* Its shelf can be too long to search, so its copies are counted. */
            uint32_t after_count;
            const Node **after;
            const Node *handle;
            const Node *next_question; /* With the same key. */
        } info;
        struct {
            double priority;
            bool interrupts;
            bool is_noted; /* By a module. */
        } event;
        struct {
            uint64_t every;
            uint32_t order; /* Among the processes. */
        } process;
    };
};

typedef struct {
    const char *id;
    TroupeType returns;
    uint32_t parameter_count;
    Parameter *parameters;
    const Expr *formula; /* NULL for a game function. */
    double preview;
    Cell arguments; /* Where a formula has its first; the others go downward. */
    uint8_t depth;
} Function;

typedef struct {
    const BuiltIn *function;
    const Slot *levels;
} KnownBuiltIn;

/* The names that `was` gives, by which saves find what has been renamed. */
typedef struct {
    Names names;
    VEC(uint32_t) now; /* By earlier name: the number of the present one. */
} Renamings;

struct TroupeProblem {
    bool is_error;
    uint32_t element, line, start, length;
    const char *field, *message, *guess;
    const TroupeMessage *parts;
};

struct TroupeStory {
    Memory memory;
    Arena arena;
    TroupeTranslator translate;
    const char *title, *language, *identity;
    uint64_t fingerprint; /* Of the export's bytes. */

    VEC(TroupeProblem) problems;
    uint32_t error_count;
    bool refused; /* Unreadable or past a limit: not even a draft can be played. */

    Names ids;
    VEC(Symbol) symbols; /* By id. */
    Names other_ids;     /* Of lines, attributes and relations. */
    VEC(Symbol) others;  /* By those. */
    Names texts;         /* The empty text is number 0. */
    Names property_names;
    VEC(Property) properties;
    Renamings earlier_ids, earlier_properties;
    Names parameter_names;
    Names roles;
    Names words;                 /* The ids and keys of infos. */
    VEC(const Node *) questions; /* By word: the first question with that key. */

    VEC(Slot) variables;
    VEC(Kind) kinds;
    VEC(Part) parts;
    VEC(Part) kind_parts; /* By kind: the part of a character that is spawned from it. */
    VEC(uint32_t) cast;   /* Each one's name, as a text. */
    Kind no_kind;         /* What `none` is: a prop without attributes. */
    Part no_part;
    VEC(Node) nodes;
    VEC(const Node *) processes;
    VEC(const Node *) setups;
    VEC(Function) functions;
    VEC(Memo) memos;
    Extras no_extras;
    const Node *start;    /* A scene, or NULL. */
    Node summons;         /* Stands for the game, as what has started a routine. */
    uint32_t place_count; /* They have the first places in the cast, and the first parts. */
    uint32_t most_layers;
    const Barrier *barriers;
    BoxTree barrier_tree;
    double day, hour;
    bool has_clock;
    bool has_flows, has_routines, counts_decisions, has_provisos, has_failed_effects;
    uint32_t most_links_in_a_walk;
    VEC(KnownBuiltIn) built_ins; /* By op, from OP_BUILT_IN. */
    VEC(double) constants;
    VEC(CurvePoint) curves;
    VEC(Call) calls;
    Cell first_constant, lowest_cell;
    uint32_t most_arguments;
    void *modules[MODULE_COUNT];
    const Module *used_modules[MODULE_COUNT + 1]; /* Ends with NULL. */
    const struct Referee *referee;
    VEC(const struct Piece *) sentences; /* Of the lines that have more than words and values. */
    struct Language *translations;
    uint32_t translation_count;
    Table meanings; /* By tr_meaning_key, those of the texts that have several. */
};

/* NULL if nothing has the id. */
const Symbol *tr_story_symbol(const TroupeStory *story, const char *id);
/* The same by a name that it has now or had before. */
const Symbol *tr_symbol_once_named(const TroupeStory *story, const char *id);
uint32_t tr_property_once_named(const TroupeStory *story, const char *name);
/* NO_INDEX if the node has no parameter of that name. */
uint32_t tr_parameter_index(const TroupeStory *story, const Node *node, const char *name);
/* Such as "a number", translated. */
const char *tr_type_words(const TroupeStory *story, TroupeType type);
const char *tr_story_translate(const TroupeStory *story, const char *message);

/* Whether a walk goes on through it, rather than ending there. */
static inline bool tr_is_passed_through(const Node *node)
{
    return node->tag == TAG_DECISION && !node->extras->asks;
}

static inline bool tr_is_flow(const Node *node)
{
    return node->tag == TAG_SCENE || node->tag == TAG_ROUTINE;
}

/* Whether it is a routine, or a card of one. */
static inline bool tr_is_of_routine(const Node *node)
{
    return node->extras->flow && node->extras->flow->tag == TAG_ROUTINE;
}

static inline bool tr_runs_routine(const Node *node)
{
    return node->extras->runs && node->extras->runs->tag == TAG_ROUTINE;
}

static inline LinkExtras tr_link_extras(const Node *node, const Link *link)
{
    return node->extras->links ? node->extras->links[link - node->links] : (LinkExtras){0};
}

/* A NULL ancestor stands for any kind but that of none, which alone has no attributes. */
static inline bool tr_kind_is(const Kind *kind, const Kind *ancestor)
{
    return ancestor ? kind->rank >= ancestor->rank && kind->rank <= ancestor->last_rank
                    : kind->width > 0;
}

static inline double tr_slot_clamp(const Slot *slot, double value)
{
    value = value < slot->min ? slot->min : value;
    return value > slot->max ? slot->max : value;
}

static inline bool tr_slot_allows(const Slot *slot, double value)
{
    for (uint32_t i = 0; i < slot->allowed_count; i++)
        if (value >= 0 && slot->allowed[i] == (uint32_t)value)
            return true;
    return slot->allowed_count == 0;
}

static inline uint32_t tr_answer_shelf(const TroupeStory *story, uint32_t key)
{
    return story->roles.list.count + key;
}

/* NULL unless it calls a built-in function that has no instructions of its own. */
static inline const BuiltIn *tr_built_in_of(const TroupeStory *story, Op op)
{
    return op >= OP_BUILT_IN ? story->built_ins.items[op - OP_BUILT_IN].function : NULL;
}

/* Whether its value is that of the attribute `index`, as it is or through a function. */
static inline bool tr_reads_attribute(const TroupeStory *story, Op op)
{
    return op == OP_OWN || op == OP_ATTRIBUTE ||
           (op >= OP_BUILT_IN && strchr(tr_built_in_of(story, op)->arguments, 'p'));
}

/* The only texts that the function gives or takes as a level, or NULL. */
static inline const Slot *tr_levels_of(const TroupeStory *story, Op op)
{
    return op >= OP_BUILT_IN ? story->built_ins.items[op - OP_BUILT_IN].levels : NULL;
}

static inline bool tr_gives_level(const TroupeStory *story, Op op)
{
    return tr_levels_of(story, op) && tr_built_in_of(story, op)->result == TROUPE_TYPE_TEXT;
}

/* Where the story keeps the value of an OP_CONSTANT. */
static inline const double *tr_constant_of(const TroupeStory *story, const Expr *expr)
{
    assert(expr->op == OP_CONSTANT);
    return &story->constants.items[expr->cell - story->first_constant];
}
