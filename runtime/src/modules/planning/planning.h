/* Goals and their plans, after STRIPS (Fikes and Nilsson, 1971) and goal-oriented action planning
 * (Orkin, 2004). This is what the module keeps of a story. */
#pragma once

#include "modules/planning/trial.h"
#include "troupe-plans.h"

/* Costs are capped, so that their sum is always finite. */
#define DEAREST 1e300

/* A conversation page whose actions are steps. */
typedef struct {
    /* A goal's card runs this routine, whose cards are copies of the actions. */
    Node routine, blank;
    Node *cards;
    uint32_t card_count;
    const char *id;
    uint32_t count;
    const Node **actions; /* By id. */
} StepPage;

/* A part of a condition that compares a variable or an attribute with something fixed. */
typedef struct {
    const Expr *place;
    const Expr *operand; /* A character, or NULL for `constant`. */
    double constant;
    unsigned holds; /* IF_SAME, IF_ABOVE and IF_BELOW. */
} Literal;

/* Such a part of a goal. While it is unmet, a plan has at least its share left to pay. */
typedef struct {
    Literal literal;
    double share; /* Infinite if nothing brings it about. */
} Aim;

/* Items of one sort and index, as an expression or an effect names them. */
typedef struct {
    ItemSort sort;
    uint32_t index;
    const Expr *owner, *other; /* NULL is self. */
} Topic;

/* Values that a plan looks at between its steps, to tell that the world has changed. */
typedef struct {
    Topic topic;
    const Parameter *each; /* If that is the owner. */
} Lookout;

/* A goal, and those of a page's actions that can have any bearing on it. */
typedef struct Problem {
    uint32_t number;
    const StepPage *page;
    const Node *card; /* NULL for another module's question. */
    const Expr *goal;
    uint64_t signature; /* Of how all that matters is written, so that a plan notices an edit. */
    Table topics;       /* See tr_matters. */
    Table effects;      /* The elements, plus 1, of the effects and the moves that matter. */
    VEC(const Node *) actions;
    VEC(Aim) aims;
    VEC(Lookout) lookouts;
    VEC(const Kind *) kinds; /* That are ranged over. */
    VEC(Label) parameters;   /* That the goal reads. */
    bool aims_vary;          /* With those, or with the target. */
    bool goal_reads_doings;  /* Just beginning a step could make it hold. */
    Who last_named;
    bool has_cooldowns, has_opaque_parts, has_endings;
} Problem;

typedef struct {
    const Expr *cost;       /* NULL is 1. */
    const Problem *problem; /* Of a card that has a goal. */
    const Node *card;       /* Of a step: its copy among its page's cards. */
} NodePlanning;

/* What a trial goes by where an effect has chance or asks the game. Any may be NULL. */
typedef struct {
    const Expr *expected;
    /* What the sure parts of a condition settle: it cannot hold without the first, and must with
     * the second. */
    const Expr *may, *must;
} Guess;

typedef struct {
    NodePlanning *nodes;
    StepPage **pages; /* By conversation page. */
    uint32_t page_count, problem_count;
    Guess *guesses; /* By the element of an effect. */
    uint32_t guess_count;
} Repertoire;

/* NULL if the story has nothing to do with plans. */
static inline Repertoire *tr_repertoire(const TroupeStory *story)
{
    return story->modules[MODULE_PLANNING];
}

static inline NodePlanning tr_planning_of(const TroupeStory *story, const Node *node)
{
    return tr_repertoire(story) ? tr_repertoire(story)->nodes[node->index] : (NodePlanning){0};
}

static inline Guess tr_guess_of(const TroupeStory *story, const Effect *effect)
{
    const Repertoire *all = tr_repertoire(story);
    return all && effect->element < all->guess_count ? all->guesses[effect->element] : (Guess){0};
}

/* The value of a `set` or an `add`, or the condition of an `if`. */
static inline const Expr *tr_drawn_value(const Effect *effect)
{
    return effect->tag == TAG_IF ? effect->what : effect->value;
}

/* What a trial takes for that. */
static inline const Expr *tr_tried_value(const TroupeStory *story, const Effect *effect)
{
    const Expr *expected = tr_guess_of(story, effect).expected;
    return expected ? expected : tr_drawn_value(effect);
}

/* guesses.c. Unless the story `has_trials`, only effects with `expected` need any. */
struct Scope;
void tr_load_guesses(struct Loader *loader, const Node *node, struct Scope *scope, bool has_trials);

/* load.c */
/* Made when it is first needed. NULL on failure. */
Repertoire *tr_open_repertoire(struct Loader *loader);
void tr_mark_steps(struct Loader *loader);
bool tr_load_planning(struct Loader *loader);
void tr_make_step_cards(struct Loader *loader);
const void *tr_pose(struct Loader *loader, uint32_t page, const Expr *condition);

/* problem.c */
/* NULL on failure. */
Problem *tr_make_problem(struct Loader *loader, const StepPage *page, const Expr *goal);
/* Whether anything in the problem may read the item, and whether anything may change it. */
bool tr_matters(const Problem *problem, Item item);
bool tr_may_change(const Problem *problem, Item item);
/* Whether it speaks of the character, by name or by kind, other than as self. */
bool tr_involves(const Problem *problem, const State *state, Who who);

/* aims.c */
void tr_find_aims(struct Loader *loader, Problem *problem);

/* topics.c */
/* Goes through all parts of the expression, which may be NULL, and of the formulas in it. */
void tr_visit_parts(const TroupeStory *story, const Expr *expr,
                    void (*visit)(const Expr *part, void *user), void *user);

enum {
    DOUBT_CHANCE = 1,
    DOUBT_GAME = 2,
    DOUBT_OPAQUE = 4 /* See tr_is_opaque. */
};
/* Those of these that it has in it. */
unsigned tr_doubts_of(const TroupeStory *story, const Expr *expr);
/* Whether the effect is a `vary` or a `for` that picks by chance, or by what no trial follows. */
bool tr_is_draw(const Effect *effect);

enum {
    MOST_TOPICS = 6
};
/* What the part itself reads, apart from its operands. Gives their count. */
uint32_t tr_topics_read(const TroupeStory *story, const Expr *part, Topic *topics);

/* Whether it reads something that is no item, such as the time or the game. */
bool tr_is_opaque(const TroupeStory *story, const Expr *part);

typedef struct {
    Topic topic;
    const Effect *effect; /* NULL for what the action itself does. */
    bool is_in_loop;
} Write;
typedef void WriteVisitor(const Write *write, void *user);
/* Those of the effect itself, apart from the effects in it. */
void tr_visit_own_writes(const Effect *effect, WriteVisitor *visit, void *user);
void tr_visit_move_writes(const TroupeStory *story, const Node *action, WriteVisitor *visit,
                          void *user);
void tr_visit_writes(const TroupeStory *story, const Node *action, WriteVisitor *visit, void *user);

/* The character that the topic's owner is sure to be, or 0. */
static inline Who tr_named_owner(Topic topic)
{
    return topic.owner && topic.owner->op == OP_CHARACTER ? topic.owner->index : 0;
}

bool tr_may_overlap(Topic a, Topic b);

/* Puts the parts that `and` joins in `parts`, as many as fit, and gives the new count. */
uint32_t tr_list_conjuncts(const Expr *condition, const Expr **parts, uint32_t count,
                           uint32_t most);
enum {
    MOST_CONJUNCTS = 64
};
/* `whole` is the condition that it is part of. */
bool tr_read_literal(const TroupeStory *story, const Expr *whole, const Expr *part,
                     Literal *literal);
/* False only where the write is sure not to make the literal hold. */
bool tr_may_meet(const TroupeStory *story, const Write *write, const Literal *literal);

/* These go by what is in scope, and are false where that is not enough to tell. */
bool tr_resolve_who(Evaluator *eval, const Expr *expr, Who *who);
bool tr_resolve_topic(Evaluator *eval, Topic topic, Item *item);
bool tr_resolve_literal(Evaluator *eval, const Literal *literal, Item *item, double *value);

/* wants.c */
enum {
    MOST_NAMED = 32
};
/* A part of a condition, in one scope. */
typedef struct {
    const Expr *part;
    Who named[MOST_NAMED]; /* By the parts of that: whom each is sure to stand for, or 0. */
    bool is_literal;       /* Otherwise the rest are blank. */
    Literal literal;
    Item item;
    double value;
} Want;
Want tr_want_of(World *world, const Expr *whole, const Expr *part);
/* Whether the action, whose parameters are in scope, could bring it about. */
bool tr_may_give(World *world, const Node *action, const Want *want);
/* TROUPE_LACK_UNSAID or TROUPE_LACK_DRAWN if it could by an effect that no plan counts on, and
 * otherwise TROUPE_LACK_NEVER_COMES. */
TroupeLackKind tr_doubt_giving(World *world, const Node *action, const Want *want);

/* tried-effects.c: these tell the trial's observer too. */
double tr_try_reading(Trial *trial, Item item);
void tr_try_writing(Trial *trial, Item item, Use use, double value);
/* NULL is self. 0 if it has chance in it. */
Who tr_try_who(Trial *trial, const Expr *expr);
/* For an action that moves, toward `goal`. False if that would fail. */
bool tr_try_movement(Trial *trial, const Node *action, Who goal);

/* ways.c: the ways to fill an action's parameters, which are ranked in cast order. */
/* It stops counting past TROUPE_MAX_WAYS. */
uint32_t tr_count_ways(const State *state, const Node *action);
/* NO_INDEX if the values are not of their kinds. */
uint32_t tr_rank_of_way(World *world, const Node *action, const double *values);
void tr_way_of_rank(World *world, const Node *action, uint32_t rank, double *values);

/* reads.c: tells the trial's observer what the expression that has just run rested on. */
void tr_note_reads(Trial *trial, const Expr *expr);
void tr_note_item(Trial *trial, Item item, Use use);
void tr_note_position(Trial *trial, Who who);
