/* The director: the scenes that it has on offer, its arc and its plots. */
#pragma once

#include "modules/directing/rulings.h"
#include "run/flows/flows.h"
#include "run/modules.h"
#include "troupe-director.h"

/* ---- What a story holds ---- */

/* Each `node` below is outside the story's nodes. It has the element's `when` and `weight`, whether
 * it is broken, and what faults and reasons name it by. */

typedef struct {
    Node node; /* Its parameters are its roles. */
    uint32_t first_step, step_count;
    uint32_t first_role; /* Among those of all plots. */
    bool once;
} Plot;

typedef struct {
    const char *id;
    const Plot *plot;
    uint32_t first_beat, beat_count;
} PlotStep;

/* A scene on offer. */
typedef struct {
    Node node;            /* It has the scene's id. */
    const Node *scene;    /* NULL if it is broken. */
    const Node *event;    /* That mixes it in, or NULL. */
    const PlotStep *step; /* NULL outside plots. */
    const Expr *cooldown;
    Withs withs;
    double changes; /* NaN unless it is given. */
    bool once, has_peak;
} Beat;

typedef struct {
    Node node;      /* Its weight is the pull. */
    const Expr *of; /* NULL for no arc. */
    Point *points;  /* From left to right. */
    uint32_t point_count;
    bool is_off;
} Arc;

/* A story that does not use the module has a blank one. */
typedef struct {
    bool exists; /* The story has a `director`. */
    Node node;
    const Expr *rest;
    const Node *ending;
    Arc arc;
    Beat *beats;
    Plot *plots;
    PlotStep *steps;
    uint32_t beat_count, plot_count, step_count, role_count;
    bool *peaks;     /* By node, or NULL. */
    bool *reactions; /* The same: whether an event leads to it. */
} Director;

static inline Director *tr_director(const TroupeStory *story)
{
    return story->modules[MODULE_DIRECTING];
}

/* ---- What a state holds ---- */

typedef struct {
    uint64_t times;
    double since; /* The first tick after it last ended, or 0. */
    bool was_broken_off;
} BeatHistory;

/* A scene that the director has begun. */
typedef struct {
    const Beat *beat;  /* NULL for none. */
    TroupeToken token; /* Of its stack. */
    bool has_peaked;   /* For a scene with no high point, its first card counts as that. */
} Showing;

/* How a beat stands at a choice. */
typedef struct {
    TroupeProspects prospects;
    double weight, plot_weight;
    double change, miss;
    double plot_factor, arc_factor, odds;
} Odds;

/* A beat, with whom it would be played. */
typedef struct {
    const Beat *beat;
    Cast scene, plot;
} Billing;

/* A row of `cues` is these, and the event's parameters. */
enum {
    CUE_EVENT,
    CUE_SOURCE,
    CUE_VALUES
};

typedef struct {
    /* These are empty until tr_open_books. */
    VEC(BeatHistory) beats;
    VEC(uint64_t) plot_times;
    VEC(Odds) odds;         /* By beat, while the director chooses. */
    VEC(Contender) players; /* By role. They keep it until a plot casts one of that name. */

    Showing main, mixed;
    double since;              /* The first tick after the latest scene, or 0. */
    double waits_until;        /* For a cast to react to deeds, or 0. */
    const PlotStep *step;      /* Of the plot under way, or NULL. */
    List cues;                 /* The events that have yet to break in, oldest first. */
    VEC(OpenAttempt) attempts; /* Oldest first. */
    const Billing *supposed;   /* What expressions are to take as begun, while it is weighed. */
    Told told;
} Direction;

static inline Direction *tr_direction(const State *state)
{
    return state->modules[MODULE_DIRECTING];
}

static inline BeatHistory tr_history_of(const State *state, const Beat *beat)
{
    const Direction *direction = tr_direction(state);
    return direction->beats.count ? direction->beats.items[beat - tr_director(state->story)->beats]
                                  : (BeatHistory){0};
}

static inline uint64_t tr_times_of_plot(const State *state, const Plot *plot)
{
    const Direction *direction = tr_direction(state);
    return direction->plot_times.count
               ? direction->plot_times.items[plot - tr_director(state->story)->plots]
               : 0;
}

static inline const Plot *tr_plot_under_way(const State *state)
{
    return tr_direction(state)->step ? tr_direction(state)->step->plot : NULL;
}

/* By role. The books must be open. */
static inline Contender *tr_players_of(const State *state, const Plot *plot)
{
    return tr_direction(state)->players.items + plot->first_role;
}

static inline bool tr_is_showing(const State *state, const Beat *beat)
{
    return beat == tr_direction(state)->main.beat || beat == tr_direction(state)->mixed.beat;
}

/* Whether it is `once`, and has played. */
static inline bool tr_is_beat_used_up(const State *state, const Beat *beat)
{
    return beat->once && tr_history_of(state, beat).times > 0;
}

/* module.c: false on failure. */
bool tr_open_books(World *world);

/* load.c */
/* NULL if the story has none. */
struct Element *tr_director_element(const struct Loader *loader);
void tr_declare_plots(struct Loader *loader);
/* Returns whether the story has a director. */
bool tr_load_director(struct Loader *loader);

/* checks.c */
/* As tr_expression, with a warning if it names a self or a target that it does not have. */
const Expr *tr_unowned_expression(struct Loader *loader, struct Element *element, const char *field,
                                  const Node *giver);
void tr_check_casting(struct Loader *loader, struct Element *director);
void tr_check_mender(struct Loader *loader, struct Element *safeguard);

/* functions.c */
extern const BuiltIn tr_directing_functions[];

/* arc.c */
double tr_wanted_at(const Arc *arc, double tick);
/* Both leave the scope as it was. The pull is 0 without an arc. */
double tr_arc_value(World *world);
double tr_arc_pull(World *world);
/* Gives each possible beat its `arc_factor`. */
void tr_steer(const Director *director, double pull, Odds *odds);

/* foresight.c: fills in `change` and `miss`, if the beat began at that tick. It replaces the scope.
 */
void tr_foresee(World *world, const Billing *billing, double tick, Odds *odds);

/* plots.c. Each replaces the scope. */
bool tr_is_plot_used_up(const State *state, const Plot *plot);
/* The plot under way keeps those that it has. */
bool tr_cast_plot(World *world, const Plot *plot, Cast *cast);
/* Whether it could begin or go on, but for its scenes. */
TroupeProspects tr_weigh_plot(World *world, const Plot *plot, Cast *cast, double *weight);
/* How well the examples speak for it, or 0 if it has none. */
double tr_liken_plot(World *world, const Plot *plot);
/* Of those that could begin but for their scenes, the one with the nearest example. May be NULL. */
const Plot *tr_favoured_plot(World *world);
/* Gives each possible beat its `plot_factor`, or rules it out. */
void tr_share_among_plots(World *world, Odds *odds);
void tr_begin_plot(World *world, const Plot *plot, const Cast *cast);
/* Whether tr_mend_plot may yet drop the one under way. It leaves the scope alone. */
bool tr_may_drop_plot(const State *state);
/* Fills the roles of those who have been removed, or else drops the plot. */
void tr_mend_plot(World *world);
/* A scene has served the step that the plot is at. It leaves the scope alone. */
void tr_advance_plot(World *world);
void tr_purge_players(World *world);

/* weighing.c */

/* When, and with whom, the director chooses. */
typedef struct {
    double tick;
    uint32_t stack; /* Whose cast counts as free, or 0. */
    bool is_cued;   /* By the oldest of the cues. */
} Moment;

/* The first scene under way that no character runs, or 0. */
uint32_t tr_scene_on_stage(const State *state);
/* The ticks that the director has left to rest, or a beat to cool down. They replace the scope. */
double tr_rest_left(World *world, double tick);
double tr_cooldown_left(World *world, const Beat *beat, double tick);
/* Evaluates the node's condition, with reasons if they are being gathered. */
bool tr_allows(World *world, const Node *node);
/* The same for its weight. */
double tr_weight_of(World *world, const Node *node);
void tr_clear_scope(World *world);
/* Between these two, expressions take the scene and its plot to have begun. */
void tr_suppose(World *world, const Billing *billing);
void tr_stop_supposing(World *world);
/* All but what foresight and tr_settle_odds give. It casts the billing, and replaces the scope. */
Odds tr_weigh_beat(World *world, Billing *billing, Moment moment);
/* Works out the rest, once all have been weighed. False if none is possible. */
bool tr_settle_odds(World *world, Odds *odds, double pull);

/* cues.c */
void tr_note_cue(World *world, const Node *event, Who from, Who to, const double *values);
/* NULL if there is none. */
const Node *tr_oldest_cue(const State *state);
bool tr_is_cue_due(const State *state);
void tr_drop_oldest_cue(World *world);
void tr_purge_cues(World *world);

/* choosing.c */
bool tr_direct_next(World *world);
/* True if a scene has been mixed into that stack's. */
bool tr_mix_in(World *world, uint32_t stack);

/* showing.c */
void tr_look_for_peaks(World *world, uint32_t stack);
void tr_note_scene_end(World *world, uint32_t stack, bool is_done, bool is_replaced);
/* The scene is over, or lost. */
void tr_end_showing(World *world, Showing *showing, bool is_done);
/* Whether any beat of it has counted as played. */
bool tr_has_been_played(const State *state, const Node *scene);
/* Whether it has yet to come to its first card, or has only ever been broken off. */
bool tr_is_to_come(const State *state, const Node *scene);
/* A DIRECTION event about the beat's or the plot's node, or NULL. */
TroupeEvent *tr_report_direction(World *world, const Node *node, const char *what);

/* spent.c */
bool tr_is_director_spent(const State *state);

/* inspect.c */
/* NULL on failure. */
TroupeDirection *tr_view_direction(World *world, Arena *arena, Moment moment);
Moment tr_next_moment(const State *state);

/* why-not.c */
bool tr_would_start(World *world, const Node *scene, Arena *arena, const TroupeReason **obstacles);

/* saved.c */
void tr_write_direction(struct JsonWriter *writer);
extern const RecordReader tr_directing_readers[];
