/* The senses' step of a tick: bodies are sampled, sounds reach listeners, and observers look. */
#include "senses/senses.h"
#include "world/nearby.h"
#include "world/run.h"
#include "world/spots.h"

bool tr_add_sound(World *world, Sound sound, double ticks)
{
    if (world->sounds.count >= MOST_SOUNDS)
        return false;
    sound.until = world->tick + (uint64_t)tr_within(ceil(ticks), 0, UINT32_MAX);
    /* Without senses in the story there is no step to take it away again. */
    if (world->story->scenery && sound.volume > 0 && ticks > 0)
        (void)VEC_PUSH(&world->memory, world->sounds, sound);
    return true;
}

uint32_t tr_gather_players(World *world)
{
    uint32_t first = world->nearby.count;
    for (Who who = 1; world->story->scenery->needs_players && who < world->cast.count; who++)
        if (tr_counts_as_player(world, who))
            (void)VEC_PUSH(&world->memory, world->nearby, who);
    return first;
}

bool tr_is_near_a_player(const World *world, Who who, uint32_t first, uint32_t end)
{
    double near = tr_senses_of(world, who)->near;
    for (uint32_t i = first; isfinite(near) && i < end; i++)
        if (tr_span(world, who, world->nearby.items[i]) <= near)
            return true;
    return !isfinite(near);
}

/* ---- Bodies ---- */

/* Walking turns it, unless something else has turned it since the last tick. */
static void follow_trail(World *world, Who who, const Senses *senses)
{
    Sensor *sensor = &world->sensors.items[who];
    Point here = tr_position(world, who);
    Spot facing =
        tr_attribute_spot(world, who, world->cast.items[who].kind->offsets[senses->facing]);
    if (sensor->has_trail && *facing.cell == sensor->trail_facing &&
        (here.x != sensor->trail.x || here.y != sensor->trail.y))
        tr_write_spot(world, &facing,
                      tr_slot_clamp(facing.slot, tr_bearing(here.x - sensor->trail.x,
                                                            here.y - sensor->trail.y)));
    sensor->has_trail = true;
    sensor->trail = here;
    sensor->trail_facing = *facing.cell;
}

static void refresh_body(World *world, Who who)
{
    Sensor *sensor = &world->sensors.items[who];
    const Body *body = tr_body_of(world, who);
    if (sensor->sampled && world->tick % body->every != 0)
        return;
    Point here = tr_position(world, who);
    double ticks = sensor->sampled ? (double)world->tick - (double)sensor->sampled : 0;
    sensor->movement =
        ticks > 0 ? tr_within(tr_gap(sensor->sampled_at, here) / ticks / body->speed, 0, 1) : 0;
    sensor->sampled = world->tick;
    sensor->sampled_at = here;
    tr_begin_work(world, who);
    tr_sample_body(world, who, sensor);
    tr_end_work(world, NULL);
}

/* ---- Listening and looking ---- */

static bool is_due(const World *world, Who who)
{
    const Senses *senses = tr_senses_of(world, who);
    return senses && world->tick % senses->every == 0;
}

static void hear(World *world, Who who, const Sound *sound)
{
    const Senses *senses = tr_senses_of(world, who);
    double reach = sound->volume * senses->sensitivities[sound->sense] * tr_keenness(world, who);
    double distance = tr_gap(tr_position(world, who), sound->where);
    if (reach == 0 || !(distance <= reach))
        return;
    tr_begin_work(world, who);
    TroupeLevel level = tr_level_for(senses, 1 - distance / reach);
    if (!sound->source || tr_watch_for(world, who, sound->source))
        tr_note_sensation(world, who, sound->source, sound->sense, level ? level : TROUPE_LEVEL_LOW,
                          sound->where);
    tr_end_work(world, NULL);
}

static void spread_sounds(World *world, Nearby players)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->sounds.count; i++) {
        Sound sound = world->sounds.items[i];
        double reach = sound.volume * world->story->scenery->keenest[sound.sense];
        Nearby nearby = tr_find_near_point(world, sound.where.x, sound.where.y, reach);
        for (uint32_t at = nearby.first; at < nearby.end; at++) {
            Who who = world->nearby.items[at];
            if (who != sound.source && is_due(world, who) &&
                tr_is_near_a_player(world, who, players.first, players.end))
                hear(world, who, &sound);
        }
        world->nearby.count = nearby.first;
        if (sound.until > world->tick)
            world->sounds.items[kept++] = sound;
    }
    world->sounds.count = kept;
}

static void look_around(World *world, const Gaze *gaze, Nearby nearby)
{
    for (uint32_t at = nearby.first; at < nearby.end && tr_spend(world, 1); at++) {
        Who object = world->nearby.items[at];
        if (!world->cast.items[object].kind->is_watched)
            continue;
        TroupeSighting sighting =
            tr_look_at(world, gaze, object, &world->sensors.items[object], false);
        if (sighting.verdict == TROUPE_SIGHT_SEEN)
            tr_note_sensation(world, gaze->who, object, TROUPE_SENSE_SIGHT, sighting.level,
                              tr_position(world, object));
    }
}

static void look_at_fellows(World *world, const Gaze *gaze, Nearby nearby)
{
    for (uint32_t at = nearby.first; at < nearby.end && tr_spend(world, 1); at++) {
        Who fellow = world->nearby.items[at];
        const Sensor *sensor = &world->sensors.items[fellow];
        if (fellow != gaze->who && sensor->alertness > 0 &&
            tr_kind_is(world->cast.items[fellow].kind, gaze->senses->kind) &&
            tr_look_at(world, gaze, fellow, sensor, true).verdict == TROUPE_SIGHT_SEEN)
            tr_pass_links(world, fellow, gaze->who);
    }
}

static void look(World *world, Who who, Nearby players)
{
    Gaze gaze = tr_gaze(world, who);
    Nearby nearby = {world->nearby.count, world->nearby.count};
    tr_begin_work(world, who);
    if (gaze.senses->cone_count > 0 && tr_is_near_a_player(world, who, players.first, players.end))
        nearby = tr_find_nearby(world, who, gaze.senses->reach);
    look_around(world, &gaze, nearby);
    tr_settle_awareness(world, who);
    if (gaze.senses->shares)
        look_at_fellows(world, &gaze, nearby);
    world->nearby.count = nearby.first;
    tr_end_work(world, NULL);
}

void tr_sense(World *world)
{
    if (!tr_fit_sensors(world))
        return;
    for (Who who = 1; who < world->cast.count; who++) {
        const Kind *kind = world->cast.items[who].kind;
        if (kind->senses && kind->senses->turns && kind->senses->facing != NO_INDEX)
            follow_trail(world, who, kind->senses);
        if (kind->is_watched)
            refresh_body(world, who);
    }
    Nearby players = {.first = tr_gather_players(world)};
    players.end = world->nearby.count;
    spread_sounds(world, players);
    for (Who who = 1; who < world->cast.count; who++)
        if (is_due(world, who))
            look(world, who, players);
    world->nearby.count = players.first;
}
