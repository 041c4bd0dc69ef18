/* Where the director has a say in what characters do: onlookers, safeguards and contests. */
#pragma once

#include "run/modules.h"
#include "run/referee.h"

struct Element;

enum {
    MOST_SAFEGUARDS = 63
};

/* A bit for each safeguard, or for each ending. */
typedef uint64_t Bits;

typedef struct {
    const char *name;
    const Expr *where;
    uint32_t element;
} Onlooker;

typedef struct {
    const Expr *holds, *by;
    const char *source; /* Of `holds`. */
    const Node *until;
    const void *question; /* For the planner, if it can be put right. */
    Origin origin;
} Safeguard;

typedef struct {
    const Expr *when, *weight;
    bool is_norm;
    Origin origin;
} Motive;

typedef struct Opposed {
    const Node *action;
    bool is_awaited; /* It is a card of the same scene, and can only come later. */
    const struct Opposed *next;
} Opposed;

typedef struct {
    const Node *action;
    Who who, aim;
} Attempt;

/* One that has been made, and that a later card or a reply may yet clash with. */
typedef struct {
    Attempt attempt;
    uint32_t run; /* Of a scene, in which it stands until it is beaten or that ends; or 0. */
    Who replier;  /* Otherwise who has begun such a reply, and may have paused at a line. */
} OpenAttempt;

/* What there is to know of a node. */
typedef struct {
    const Onlooker *onlookers;
    uint32_t onlooker_count;
    uint32_t *parts; /* By link: the onlooker that it is for. */

    const Node *instead;
    bool is_guarded; /* It could break a safeguard. */
    bool is_led_to;  /* It begins only by a link, by `runs` or as the director's choice. */

    const Motive **motives; /* Ends with NULL, or is NULL. */
    const Opposed *opposes;
    bool is_contested;
    bool is_kept_open; /* It is a card that a later one of its scene may clash with. */
} Stake;

typedef struct {
    Referee referee;
    Stake *stakes; /* By node. */
    Safeguard *safeguards;
    uint32_t safeguard_count;
    Bits mendable;
    const Module *planner;                    /* NULL if none is built. */
    const Node *endings[MOST_SAFEGUARDS + 1]; /* The director's, and each safeguard's scene. */
    uint32_t ending_count;
} Rulings;

/* What the trace has told so far. It never changes a run, and is not saved. */
typedef struct {
    Bits held, out_of_reach;
} Told;

/* NULL if the story has none of this. */
static inline const Rulings *tr_rulings(const World *world)
{
    return (const Rulings *)world->story->referee;
}

static inline const Stake *tr_stake(const World *world, const Node *node)
{
    return &tr_rulings(world)->stakes[node->index];
}

/* rulings-load.c. Returns whether the story has any. */
bool tr_load_rulings(struct Loader *loader);
/* safeguards-load.c. The director may be NULL. */
void tr_load_safeguards(struct Loader *loader, struct Element *director, Rulings *rulings);
/* endings-load.c */
void tr_load_endings(struct Loader *loader, struct Element *director, Rulings *rulings);

/* rulings.c */
extern const Referee tr_director_as_referee;
/* The director's pass that puts safeguards right. */
bool tr_keep_plot_possible(World *world);
/* The same before a step of a scene, if that may lead to one that needs it. */
void tr_keep_scene_possible(World *world, uint32_t stack);
/* `node` may be NULL, and so may the event. */
TroupeEvent *tr_report_ruling(World *world, const Node *node, const Node *about, const char *word);

/* onlookers.c */
bool tr_is_for_onlooker(World *world, const Node *event, const Link *link);

/* attempts.c */
/* It has come through its first effects, its skill check and any contest. */
void tr_note_attempt(World *world, Attempt attempt);
/* Self is about to perform the world's candidate. */
void tr_note_reply(World *world);
/* The run of the scene in which self performs the card, or 0. */
uint32_t tr_run_of_card(const World *world, const Node *card);
void tr_drop_attempt(World *world, uint32_t index);
void tr_note_failed_attempt(World *world, Who who, const Node *action);
void tr_close_attempts(World *world, uint32_t run);
void tr_purge_attempts(World *world);

/* contests.c */
/* How the action opposes the other, or NULL. */
const Opposed *tr_opposition(const World *world, const Node *action, const Node *other);
bool tr_loses_contest(World *world, const Node *action);

/* safeguards.c */
bool tr_safeguards_allow(World *world, const Node *node);
bool tr_give_way(World *world);
EffectsResult tr_run_guarded_effects(World *world, const Node *node, const Effect *first,
                                     Pause *pause);
/* Those whose scene is to come. */
Bits tr_safeguards_in_force(const World *world);
Bits tr_safeguards_until(const World *world, const Node *scene);
Bits tr_broken_safeguards(World *world);
/* A RULING about one. The event may be NULL. */
TroupeEvent *tr_report_safeguard(World *world, const Node *node, const Safeguard *safeguard,
                                 const char *word);

/* mending.c */
/* Those that are broken, and cannot be put right. */
Bits tr_lost_safeguards(World *world);
void tr_mend_safeguards(World *world, Bits which);
/* With no waiting and no skill check. Its actor and parameters are in scope. False if it fails. */
bool tr_perform_at_once(World *world, const Node *action);
void tr_discard_trial(World *world, World *trial);

/* endings.c */
/* Those that are to come, and never can. `latest`, which may be NULL, has just run `effects`. */
Bits tr_endings_out_of_reach(World *world, const Node *latest, const Effect *effects);
