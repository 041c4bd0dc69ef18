/* Looking into the director, for the preview and rehearsal. Like troupe-tools.h it is not installed
 * and may change. Nothing here leaves a mark on a run, or draws. An `element` is numbered as in
 * troupe-tools.h, and an id is "" where there is none. */
#ifndef TROUPE_DIRECTOR_H
#define TROUPE_DIRECTOR_H

#include "troupe-debug.h"

bool troupe_story_has_director(const TroupeStory *story);

/* ---- The arc ------------------------------------------------------------------------------- */

bool troupe_story_has_arc(const TroupeStory *story);
/* What the arc wants at that tick. 0 without an arc. */
double troupe_story_arc_at(const TroupeStory *story, double tick);
/* The tick of its last point. */
double troupe_story_arc_end(const TroupeStory *story);
/* What the value that it follows is now. 0 without an arc. */
double troupe_world_arc_value(TroupeWorld *world);

/* Makes the story play as if the arc's `pull` were 0. Call it before making any world of it. */
void troupe_story_switch_arc_off(TroupeStory *story);
bool troupe_story_arc_is_off(const TroupeStory *story);

/* ---- What it could start ------------------------------------------------------------------- */

/* Whether a scene on offer, or a plot, could begin. The first that applies is given. */
typedef enum TroupeProspects {
    TROUPE_DIRECTOR_POSSIBLE,
    TROUPE_DIRECTOR_BROKEN,     /* It has an error. */
    TROUPE_DIRECTOR_UNDER_WAY,  /* A plot, a scene's step, or a scene that cannot follow itself. */
    TROUPE_DIRECTOR_USED_UP,    /* By `once`. A plot also when all of one step's scenes are. */
    TROUPE_DIRECTOR_OTHER_PLOT, /* Another plot is under way. */
    TROUPE_DIRECTOR_OTHER_STEP, /* The scene's plot is not at its step. */
    TROUPE_DIRECTOR_NO_PLOT,    /* The scene's plot cannot begin: see that plot. */
    TROUPE_DIRECTOR_COOLING,    /* For `wait` more ticks. */
    TROUPE_DIRECTOR_CONDITION,  /* Its `when` is false, or has no value. */
    TROUPE_DIRECTOR_WEIGHT,     /* Its weight is not above 0. */
    TROUPE_DIRECTOR_NO_CAST,    /* The role `unfilled` cannot be filled. */
    TROUPE_DIRECTOR_NO_CARD,    /* The scene has no first card that is possible. */
    TROUPE_DIRECTOR_NO_SCENE,   /* No scene of the plot's first step is possible. */
    TROUPE_DIRECTOR_OUTRANKED,  /* The examples speak for another plot. */
    TROUPE_DIRECTOR_NEEDS_EVENT /* It only breaks in on `event`; or an event has come, and it is not
                                   for that. */
} TroupeProspects;

typedef struct TroupeContender {
    TroupeCharacter who;
    double score;
} TroupeContender;

#define TROUPE_MAX_CONTENDERS 5

typedef struct TroupeCasting {
    const char *role;
    uint32_t element;
    TroupeCharacter who; /* May be nobody. */
    bool has_score;
    double score; /* In the plot under way: as it was when the role was cast. */
    /* Those who fit the role and score best now, best first. Some may be taken or busy. */
    uint32_t contender_count;
    TroupeContender contenders[TROUPE_MAX_CONTENDERS];
} TroupeCasting;

/* A scene on offer. */
typedef struct TroupeBeat {
    uint32_t element;
    const char *scene, *plot, *step, *event;
    uint64_t times;      /* That it has counted as played. */
    bool is_playing;     /* Now. */
    bool was_broken_off; /* When it last played, so that it is on offer again. */

    TroupeProspects prospects;
    const TroupeReason
        *reasons; /* What blocks it, or else what its condition and weight rest on. */
    double wait;
    const char *unfilled;

    /* If it is possible. The odds are in proportion to the product of the next three. */
    double odds;
    double weight;
    double plot_factor; /* 1 outside plots. */
    double arc_factor;  /* 1 for those that end nearest to the arc, and less for the others. */
    double change;      /* What it is expected to add to the arc's value. */
    double miss;        /* How far from the arc that is then expected to be. */
    uint32_t role_count;
    const TroupeCasting *roles;
} TroupeBeat;

typedef struct TroupePlot {
    uint32_t element;
    const char *id;
    uint64_t times; /* That it has been played to its end. */
    uint32_t step_count;
    const char *const *steps;
    uint32_t step; /* The index of the one that it is at. 0 unless it is under way. */

    TroupeProspects prospects;
    const TroupeReason *reasons;
    const char *unfilled;
    double weight;
    double odds; /* That the next scene is one of its own. 0 while it waits. */
    /* Its cast, or who would be cast if it began now. */
    uint32_t role_count;
    const TroupeCasting *roles;
} TroupePlot;

typedef enum TroupeDirectorState {
    TROUPE_DIRECTOR_IDLE,
    TROUPE_DIRECTOR_BUSY,     /* `scene` is under way. */
    TROUPE_DIRECTOR_RESTING,  /* For `wait` more ticks. */
    TROUPE_DIRECTOR_HELD_BACK /* By its own condition: see `reasons`. */
} TroupeDirectorState;

/* The odds are those of its next choice if nothing changed before it, whatever its state. */
typedef struct TroupeDirection {
    uint32_t element;
    TroupeDirectorState state;
    const char *scene; /* That it has begun, or that the story or the game has. */
    const char *mixed; /* The scene that has broken into that one. */
    bool has_peaked;   /* The scene that it has begun has come to its high point. */
    double wait;
    const TroupeReason *reasons;

    bool has_arc;
    double value, wanted, pull;

    uint32_t beat_count, plot_count; /* All of them, in the story's order. */
    const TroupeBeat *beats;
    const TroupePlot *plots;
    const TroupePlot *plot; /* The one under way, or NULL. */
    /* The one that the examples speak for, or NULL. Its reasons have the nearest of them. */
    const TroupePlot *favoured;
} TroupeDirection;

/* How things stand. NULL without a director, or if memory runs out. Free it before the story. */
TroupeDirection *troupe_direction_new(TroupeWorld *world);
void troupe_direction_free(TroupeDirection *direction);

/* For a DIRECTION event that says "chosen" or "mixed", in a world that explains: how things stood
 * just before that choice. It lives as long as the event. Otherwise NULL. */
const TroupeDirection *troupe_event_direction(const TroupeEvent *event);

#endif
