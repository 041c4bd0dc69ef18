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
    uint32_t beat_count, plot_count, step_count;
    bool *peaks; /* By node. */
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
    bool has_peaked;
} Showing;

/* How a beat stands at a choice. */
typedef struct {
    TroupeProspects prospects;
    double weight, plot_weight;
    double change, miss;
    double plot_factor, arc_factor, odds;
} Odds;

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
    VEC(Contender) players; /* By role of the plot under way. */

    Showing main, mixed;
    double since;         /* The first tick after the latest scene, or 0. */
    const PlotStep *step; /* Of the plot under way, or NULL. */
    List cues;            /* The events that have yet to break in, oldest first. */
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

/* Whether it is `once`, and has played. */
static inline bool tr_is_beat_used_up(const State *state, const Beat *beat)
{
    return beat->once && tr_history_of(state, beat).times > 0;
}

/* module.c: false on failure. */
bool tr_open_books(World *world);

/* load.c */
void tr_declare_plots(struct Loader *loader);
/* Returns whether the story has a director. */
bool tr_load_director(struct Loader *loader);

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
void tr_foresee(World *world, const Beat *beat, const Cast *cast, double tick, Odds *odds);

/* plots.c. Each replaces the scope. */
bool tr_is_plot_used_up(const State *state, const Plot *plot);
/* The plot under way keeps those that it has. */
bool tr_cast_plot(World *world, const Plot *plot, Cast *cast);
/* Whether it could begin or go on, but for its scenes. */
TroupeProspects tr_weigh_plot(World *world, const Plot *plot, Cast *cast, double *weight);
/* How well the examples speak for it, or 0 if the director has none. */
double tr_liken_plot(World *world, const Plot *plot);
/* Gives each possible beat its `plot_factor`, or rules it out. */
void tr_share_among_plots(World *world, Odds *odds);
void tr_begin_plot(World *world, const Plot *plot, const Cast *cast);
/* Fills the roles of those who have been removed, or else drops the plot. */
void tr_mend_plot(World *world);
/* A scene has served the step that the plot is at. It leaves the scope alone. */
void tr_advance_plot(World *world);

/* weighing.c */

/* When, and with whom, the director chooses. */
typedef struct {
    double tick;
    uint32_t stack; /* Whose cast counts as free, or 0. */
    bool is_cued;   /* By the oldest of the cues. */
} Moment;

typedef struct {
    Cast scene, plot;
} Casts;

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
/* Puts in scope what its condition and its `with` children see. */
void tr_enter_beat(World *world, const Beat *beat, Moment moment, const Casts *casts);
/* All but what foresight and tr_settle_odds give. It replaces the scope. */
Odds tr_weigh_beat(World *world, const Beat *beat, Moment moment, Casts *casts);
/* Works out the rest, once all have been weighed. False if none is possible. */
bool tr_settle_odds(World *world, Odds *odds, double pull);

/* showing.c */
bool tr_direct_next(World *world);
bool tr_break_in(World *world, uint32_t stack);
void tr_note_cue(World *world, const Node *event, Who from, Who to, const double *values);
void tr_note_scene_end(World *world, uint32_t stack, bool is_done, bool is_replaced);
/* The scene is over, or lost. */
void tr_end_showing(World *world, Showing *showing, bool is_done);
void tr_purge_direction(World *world);
/* A DIRECTION event about the beat's or the plot's node, or NULL. */
TroupeEvent *tr_report_direction(World *world, const Node *node, const char *what);

/* spent.c */
bool tr_is_director_spent(const State *state);

/* inspect.c */
/* NULL on failure. */
TroupeDirection *tr_view_direction(World *world, Arena *arena, Moment moment);
bool tr_would_start(World *world, const Node *scene, Arena *arena, const TroupeReason **obstacles);

/* saved.c */
void tr_write_direction(struct JsonWriter *writer);
extern const RecordReader tr_directing_readers[];
