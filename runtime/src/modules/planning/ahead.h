/* Looking ahead through a routine, which is then a hierarchical task network (Cavazza, Charles and
 * Mead, 2002). At each choice the links are tried to the routine's end on a scratch copy, so all
 * that a run keeps is which links it has taken, in order to back up. */
#pragma once

#include "modules/planning/trial.h"
#include "run/flows/flows.h"

enum {
    MOST_CARDS_TRIED = 2000, /* For one link. */
    LONGEST_WAY = 200,
    LONGEST_TRAIL = 250
};

/* The adviser of each node that a card with `ahead` can come to. */
typedef struct {
    Adviser adviser;
    const bool *thinks; /* By node: whether it has `ahead`, or such a card runs it. */
} Foresight;

/* A link that a run has taken where it had a choice. The store holds these. */
typedef struct {
    double from, has_failed; /* The card that the walk began at, and how that had gone. */
    double node, link;
    double went_wrong;
} Turning;

/* What has been settled at a node in one walk. */
typedef struct {
    const Node *node;
    uint64_t walk;
    const Link *link; /* NULL if none will do. */
    double values[TROUPE_MAX_PARAMETERS];
} Outlook;

/* What the module keeps of a state for this. */
typedef struct {
    VEC(List) trails; /* By run, of Turning. */
    Outlook latest;
    bool is_looking;
} Foreseeing;

typedef struct {
    TroupeReasonKind kind;
    const Node *at;                       /* Where it would come to nothing. */
    uint32_t length;                      /* In cards, to the end or to there. */
    uint32_t tried;                       /* Cards, in all. */
    double values[TROUPE_MAX_PARAMETERS]; /* For the link's own action, if it reaches the end. */
} Forecast;

/* ahead-search.c */
/* Tries one link of a node, whose scope is entered. `run` is the one at that node, and `base` that
 * of the routine whose end is to be reached. Both are 0 if it is not under way. */
Forecast tr_look_along(World *world, const Node *node, const Link *link, uint32_t run,
                       uint32_t base);

/* Whether a link of this weight is tried before the other, which may be NULL. */
static inline bool tr_is_tried_before(const Node *node, const Link *link, double weight,
                                      const Link *other, double its_weight)
{
    if (!other || link->fallback != other->fallback)
        return !other || other->fallback;
    return node->pick == PICK_FIRST || tr_same(weight, its_weight) ? link < other
                                                                   : weight > its_weight;
}

/* ahead.c */
/* Returns whether any card looks ahead. */
bool tr_load_ahead(struct Loader *loader);
/* NULL unless runs may look ahead at the node. */
const Foresight *tr_foresight_of(const Node *node);
List tr_trail_of(const State *state, uint32_t run);
void tr_add_turning(State *state, uint32_t run, Turning turning);
bool tr_has_gone_wrong(const State *state, uint32_t run, const Node *node, const Link *link);

/* ahead-saved.c */
void tr_write_trails(struct JsonWriter *writer);
void tr_read_turning(struct Reader *reader, struct json_object *record);
