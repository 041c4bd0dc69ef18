/* Sight, hearing and smell, after Half-Life and Thief: The Dark Project (Leonard, 2003). */
#pragma once

#include <math.h>

#include "base/maths.h"
#include "senses/atlas.h"
#include "troupe-minds.h"
#include "world/add-ons.h"

/* ---- In the story ---- */

typedef struct {
    TroupeCone outline;
    Turn turn, tilt, half_width, half_height;
    double light, movement, exposure; /* How much each matters. */
} Cone;

typedef struct {
    const Kind *kind; /* NULL for anyone. */
    const Expr *when;
    bool is_evidence;
    Origin origin;
} Watch;

enum {
    ON_ANY_CHANGE,
    ON_RISING,
    ON_FALLING,
    ANY_LEVEL = TROUPE_LEVEL_HIGH + 1
};

typedef struct {
    const Node *event;
    const Kind *kind; /* NULL for anyone, and for a place. */
    unsigned level, change;
} Alarm;

typedef struct Senses {
    const Kind *kind; /* That has them written in it. */
    uint64_t every;
    uint32_t facing, pitch; /* Attributes, or NO_INDEX. */
    bool turns, fair, shares;
    double sensitivities[TROUPE_SENSE_SMELL + 1];
    double thresholds[TROUPE_LEVEL_HIGH + 1];
    double delay, fade, calm, keen, near;
    double reach; /* Of the longest cone. */
    uint32_t memory;
    uint32_t cone_count, watch_count, alarm_count;
    Cone *cones;
    Watch *watches;
    Alarm *alarms;
} Senses;

typedef struct Body {
    double eye, speed, still;
    uint64_t every;
    const Expr *exposure;
    Origin origin;
} Body;

typedef struct {
    TroupeWall outline;
    const Expr *when;
} Wall;

typedef struct {
    TroupeLamp outline;
    const Expr *when;
    Who carrier;
} Lamp;

/* A story has one if it has a stage or any senses. */
typedef struct Scenery {
    const Expr *light;
    Origin origin;
    uint32_t wall_count, lamp_count;
    Wall *walls;
    Lamp *lamps;
    Atlas wall_atlas, lamp_atlas;
    double keenest[TROUPE_SENSE_SMELL + 1]; /* Of all listeners, at their most alert. */
    bool needs_players;
} Scenery;

/* ---- In a world ---- */

typedef struct {
    double x, y, z;
} Point;

/* The world's store holds these as rows of numbers. */
typedef struct {
    double object; /* 0 for the place of a noise. */
    double level;
    double peak;        /* The highest level that the latest sensation has had here. */
    double sense, tick; /* Of that sensation. */
    double held;        /* The tick since which nothing has kept the level up. */
    Point where;
    double in_sight;
    double rising_since; /* The tick, or 0 if it is not waiting out the delay. */
    double heard;        /* The level that a sound gives once the delay is over. */
    double sensed;       /* By the look that is under way; 0 between looks. */
} SenseLink;

typedef struct Sensor {
    /* As an observer. */
    List links;
    double alertness;
    bool has_trail;
    Point trail; /* Where it stood a tick ago, and how it faced. */
    double trail_facing;
    /* As an object. */
    uint64_t sampled; /* The tick, or 0. */
    Point sampled_at;
    double light, movement, exposure;
} Sensor;

typedef struct Sound {
    TroupeSense sense;
    Who source;
    Point where;
    double volume;
    uint64_t until;
} Sound;

static inline const Senses *tr_senses_of(const World *world, Who who)
{
    return world->cast.items[who].kind->senses;
}

/* A blank one for a character that has had none. */
static inline const Sensor *tr_sensor_of(const World *world, Who who)
{
    static const Sensor blank = {0};
    return who < world->sensors.count ? &world->sensors.items[who] : &blank;
}

static inline Point tr_position(const World *world, Who who)
{
    const double *row = world->values.items + world->cast.items[who].row;
    return (Point){row[PROPERTY_X], row[PROPERTY_Y], row[PROPERTY_Z]};
}

static inline double tr_gap(Point a, Point b)
{
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y) + (b.z - a.z) * (b.z - a.z));
}

/* A player who is left to improvise, as in a rehearsal, still counts. */
static inline bool tr_counts_as_player(const World *world, Who who)
{
    const Character *character = &world->cast.items[who];
    return character->player || (character->part->player && who <= world->story->cast.count);
}

/* stage.c */
/* The first wall that stands between the points, or NULL. */
const Wall *tr_wall_between(World *world, Point from, Point to);
bool tr_wall_stands(World *world, const Wall *wall);
TroupeLamp tr_lamp_now(World *world, const Lamp *lamp);
double tr_stage_light(World *world, Point point);

/* sight.c */
const Body *tr_body_of(const World *world, Who who);
double tr_facing(const World *world, Who who);
double tr_keenness(const World *world, Who who);
TroupeLevel tr_level_for(const Senses *senses, double strength);
/* The first that applies to the object now, or NULL. */
const Watch *tr_watch_for(World *world, Who who, Who object);
/* Takes the object's light and exposure. */
void tr_sample_body(World *world, Who who, Sensor *into);
double tr_visibility(const World *world, Who who, const Sensor *sample, const Cone *cone);

/* One observer, made ready for many looks. */
typedef struct {
    Who who;
    const Senses *senses;
    Point eye;
    Turn facing, pitch;
} Gaze;
Gaze tr_gaze(const World *world, Who who);
/* `sample` is the object's. With `as_fellow`, the object need not be watched. */
TroupeSighting tr_look_at(World *world, const Gaze *gaze, Who object, const Sensor *sample,
                          bool as_fellow);

/* awareness.c */
/* Gives every place in the cast a sensor. */
bool tr_fit_sensors(World *world);
uint32_t tr_link_count(const World *world, Who who);
SenseLink *tr_link_at(const World *world, Who who, uint32_t index);
/* NULL if there is none. A link moves when any list of the world grows. */
SenseLink *tr_find_link(const World *world, Who who, Who object);
/* Finds or adds one. NULL if the memory is full of links that are as strong as `level`. */
SenseLink *tr_take_link(World *world, Who who, Who object, TroupeLevel level);
void tr_note_sensation(World *world, Who who, Who object, TroupeSense sense, TroupeLevel level,
                       Point where);
/* Once a look is over: raises and lowers awareness and alertness. */
void tr_settle_awareness(World *world, Who who);
void tr_pass_links(World *world, Who from, Who to);

/* inspect.c */
/* Repeats the look that is being settled, when the observer was this alert, for its event. */
void tr_note_sighting(World *world, TroupeEvent *event, Who who, Who object, double alertness);

/* sense.c */
enum {
    MOST_SOUNDS = 100000
};
/* False past the limit. */
bool tr_add_sound(World *world, Sound sound, double ticks);
/* Among those from `first` to `end` of the world's `nearby`. True if it need not be near one. */
bool tr_is_near_a_player(const World *world, Who who, uint32_t first, uint32_t end);
/* Pushes the players on the world's `nearby`, and returns where they start. */
uint32_t tr_gather_players(World *world);
