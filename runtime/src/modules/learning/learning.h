/* Beliefs, desires, opinions and intentions, after the creature of Black & White (Evans, 2002). */
#pragma once

#include <float.h>
#include <math.h>

#include "base/maths.h"
#include "base/numbers.h"
#include "run/modules.h"
#include "state/store.h"
#include "troupe-minds.h"

/* The value of a trait that a thing does not have. */
#define LACKING (-DBL_MAX)
#define HEAVIEST_WEIGHT 10

/* ---- In the story ---- */

typedef struct {
    const char *name;
    const Expr *value;
    double weight;
    uint32_t element;
} Source;

typedef struct Desire {
    Origin origin;
    const Kind *kind;  /* Of the things that it applies to; NULL for any. */
    const Expr *where; /* It reads beliefs in place of others' attributes. */
    const Node *event; /* Whose links are the plans. NULL in a draft. */
    double threshold, rate;
    uint32_t source_count, trait_count;
    Source sources[TROUPE_MAX_SOURCES];
    uint32_t traits[TROUPE_MAX_TRAITS]; /* Attributes. */
    uint32_t numbers;                   /* A bit for each trait that is a number. */
    uint32_t most_trained;              /* Episodes, in any starting state. */
} Desire;

typedef struct Learning {
    Origin origin;
    uint32_t desire_count;
    const Desire *desires[TROUPE_MAX_DESIRES];
    uint64_t every;
    const Expr *senses, *when;
    double within, curiosity, margin, trust, recall, retry;
    uint32_t most_beliefs;
    uint32_t most_episodes; /* 0 if the designer has set no limit. */
} Learning;

/* A starting state for one desire. */
typedef struct Training {
    const Desire *desire;
    double threshold, weights[TROUPE_MAX_SOURCES];
    uint32_t episode_count;
    double *episodes; /* Rows of feedback and traits. */
    const struct Training *next;
} Training;

/* What the module keeps of a story, */
typedef struct {
    Desire *desires;
    uint64_t *motives; /* By node: a bit for each desire that could lead to it. */
} Longings;

/* and of a kind. Of a part, it keeps the training. */
typedef struct {
    const Learning *learning; /* Inherited; NULL where it has none. */
    const Training *training;
} Aptitude;

extern const BuiltIn tr_learning_functions[];
bool tr_load_learning(struct Loader *loader);

static inline Longings *tr_longings(const TroupeStory *story)
{
    return story->modules[MODULE_LEARNING];
}

static inline const Aptitude *tr_aptitude(const Kind *kind)
{
    static const Aptitude none = {0};
    return kind->modules[MODULE_LEARNING] ? kind->modules[MODULE_LEARNING] : &none;
}

/* ---- In a world. The store holds these as rows of numbers. ---- */

typedef struct {
    double intensity, threshold;
    double values[TROUPE_MAX_SOURCES], weights[TROUPE_MAX_SOURCES];
} Drive;

/* An intention, or one that has been carried out. */
typedef struct {
    double desire; /* Its place among the character's own. */
    double object, is_commanded;
    double tick;                        /* When it was taken up; or when it was finished. */
    double sources[TROUPE_MAX_SOURCES]; /* As they were when it was taken up. */
    double traits[TROUPE_MAX_TRAITS];
} Deed;

/* An intention that proved impossible or was scolded is left alone for a while. */
typedef struct {
    double desire, object, until;
} Setback;

/* A belief is these, the thing's row of attributes, and for each desire the empathy with it. */
enum {
    BELIEF_OBJECT,
    BELIEF_TICK,
    BELIEF_WIDTH, /* Kept here, since a thing that has been removed no longer tells it. */
    BELIEF_WORTH, /* Only while a full mind chooses what to forget. */
    BELIEF_VALUES
};

/* An opinion is its nodes, each before its children. */
typedef struct {
    double test, value; /* A TroupeOpinionTest of its parent's trait, and what it compares with. */
    double trait;       /* Its place among the desire's, or -1 for a leaf. */
    double mean, episode_count;
    double size; /* Nodes in its subtree. */
} OpinionNode;

typedef struct Mind {
    List drives;  /* By desire. */
    List beliefs; /* In cast order. */
    List setbacks;
    List intention, deed; /* Empty, or one Deed. */
} Mind;

/* What the module keeps of a state. */
typedef struct {
    VEC(Mind) all; /* By place, as far as the last learner. */
    Table lessons;
} Minds;

static inline Minds *tr_minds(const State *state)
{
    return state->modules[MODULE_LEARNING];
}

#define CELLS(type) ((uint32_t)(sizeof(type) / sizeof(double)))

/* A character who learns. Whatever points into the store is good only until a list grows. */
typedef struct {
    const State *state;
    World *world; /* NULL in one that is only read. */
    Who who;
    const Learning *learning; /* NULL for any other character. */
    Mind *mind;
} Learner;

/* mind.c */
void tr_start_mind(World *world, Who who);
void tr_purge_mind(World *world, Who who);
Learner tr_learner(World *world, Who who);
/* One that may only be read. */
Learner tr_learner_in(const State *state, Who who);
/* The desire's place among the learner's own, or NO_INDEX. */
uint32_t tr_desire_place(Learner learner, const Desire *desire);
/* Whether the thing is of the desire's kind, which its plans count on. */
bool tr_desire_fits(Learner learner, uint32_t desire, Who object);
Drive *tr_drive(Learner learner, uint32_t desire);
/* NULL if the list is empty. */
Deed *tr_deed_in(Learner learner, List list);
void tr_put_deed(Learner learner, List *list, Deed deed);
double tr_intensity(const Desire *desire, const Drive *drive, const double *values);
void tr_weigh_desires(Learner learner);

/* beliefs.c */
static inline double *tr_belief_at(Learner learner, uint32_t at)
{
    return tr_cells(learner.state, learner.mind->beliefs) + at;
}

static inline uint32_t tr_next_belief(Learner learner, uint32_t at)
{
    return at + BELIEF_VALUES + (uint32_t)tr_belief_at(learner, at)[BELIEF_WIDTH] +
           learner.learning->desire_count;
}

/* NULL if it does not know of the thing. */
double *tr_belief(Learner learner, Who object);
/* Finds the belief, or makes one from what is usual for the thing's kind. NULL for itself and for
 * nobody. Call tr_fit_beliefs after the last of these. */
double *tr_take_belief(Learner learner, Who object);
void tr_drop_belief(Learner learner, uint32_t at);
double *tr_empathy_in(double *belief);
/* It knows its own attributes, and supposes the usual of a thing that it does not know of. */
double tr_believed(Learner learner, Who object, uint32_t offset);
/* Believes what the teller does, or the truth if that one does not learn. */
void tr_believe_row(Learner learner, Who object, Learner teller);
/* Knows of the thing from now on, and takes it as it is if it can notice it. */
void tr_attend_to(Learner learner, Who object);
void tr_perceive(Learner learner);
void tr_read_traits(Learner learner, const Desire *desire, Who object, double *traits);
double tr_believed_distance(Learner learner, Who object);
/* Whether the desire applies to the thing, as far as the learner knows. */
bool tr_desire_applies(Learner learner, uint32_t desire, Who object);
/* For other modules: see story/module.h. */
bool tr_has_beliefs(const State *state, Who who);
double tr_belief_of(const State *state, Who who, Who object, uint32_t offset);
void tr_find_out(World *world, Who who, Who object, uint32_t offset);
void tr_purge_beliefs(Learner learner);

/* forgetting.c */
/* Forgets what matters least, until it is within its limit. `kept` may be 0. */
void tr_fit_beliefs(Learner learner, Who kept);
/* Which of these episodes to forget, or NO_INDEX if there is room for them all. */
uint32_t tr_spare_episode(Learner learner, const Desire *desire, List episodes);

/* growing.c */
void tr_grow_tree(World *world, const Desire *desire, List episodes, List *tree);

/* opinion.c */
List tr_episodes(Learner learner, uint32_t desire);
List tr_opinion_tree(Learner learner, uint32_t desire);
void tr_forget_episodes(Learner learner, uint32_t desire);
/* Call tr_grow_opinion after the last of these. */
void tr_add_episode(Learner learner, uint32_t desire, double feedback, const double *traits);
void tr_grow_opinion(Learner learner, uint32_t desire);
/* Fills in the aim's rating, is_untried and opinion. */
void tr_judge_thing(Learner learner, uint32_t desire, Who object, TroupeAim *aim);
double tr_opinion(Learner learner, uint32_t desire, Who object);

/* intention.c */
Pass tr_think_next;
void tr_note_dead_end(World *world);
/* The score is 0 if the desire does not apply to the thing. */
TroupeAim tr_aim(Learner learner, uint32_t desire, Who object, bool *applies);
void tr_take_up(Learner learner, uint32_t desire, Who object, bool is_commanded);
/* `how` is a word of TROUPE_EVENT_INTENTION. With `rests`, the pair is left alone for a while. */
void tr_give_up(Learner learner, const char *how, bool rests);
bool tr_is_resting(Learner learner, uint32_t desire, Who object);

/* saved.c */
void tr_write_minds(struct JsonWriter *writer);
extern const RecordReader tr_learning_readers[];

/* lessons.c: the four ways of learning. */
/* What a reward would be for, or NULL. */
const Deed *tr_latest_deed(Learner learner, bool *is_finished);
bool tr_reward(Learner learner, double feedback);
void tr_command(Learner learner, uint32_t desire, Who object);
void tr_witness(Learner learner, Who doer, const Node *action, Who object);
void tr_experience(Learner learner, Who object, double feedback);
