/* Sense links: how awareness rises, falls and passes from one character to another. */
#include "senses/senses.h"
#include "world/inbox.h"
#include "world/report.h"
#include "world/store.h"

enum {
    LINK_CELLS = sizeof(SenseLink) / sizeof(double)
};

bool tr_fit_sensors(World *world)
{
    while (world->sensors.count < world->cast.count)
        if (!VEC_PUSH(&world->memory, world->sensors, (Sensor){0}))
            return false;
    return true;
}

uint32_t tr_link_count(const World *world, Who who)
{
    return tr_sensor_of(world, who)->links.count / LINK_CELLS;
}

SenseLink *tr_link_at(const World *world, Who who, uint32_t index)
{
    return (SenseLink *)tr_cells(world, tr_sensor_of(world, who)->links) + index;
}

SenseLink *tr_find_link(const World *world, Who who, Who object)
{
    for (uint32_t i = 0; i < tr_link_count(world, who); i++)
        if (tr_link_at(world, who, i)->object == object)
            return tr_link_at(world, who, i);
    return NULL;
}

static double strength_of(const SenseLink *link)
{
    return fmax(link->level, link->sensed);
}

SenseLink *tr_take_link(World *world, Who who, Who object, TroupeLevel level)
{
    SenseLink *link = tr_find_link(world, who, object);
    if (link)
        return link;
    List *links = &world->sensors.items[who].links;
    if (tr_link_count(world, who) < tr_senses_of(world, who)->memory) {
        link = (SenseLink *)tr_list_insert(world, links, links->count, LINK_CELLS);
    } else {
        link = tr_link_at(world, who, 0);
        for (SenseLink *other = link; other < tr_link_at(world, who, links->count / LINK_CELLS);
             other++)
            if (strength_of(other) < strength_of(link) ||
                (strength_of(other) == strength_of(link) && other->tick < link->tick))
                link = other;
        link = strength_of(link) < level ? link : NULL;
    }
    if (link)
        *link = (SenseLink){.object = object};
    return link;
}

void tr_note_sensation(World *world, Who who, Who object, TroupeSense sense, TroupeLevel level,
                       Point where)
{
    SenseLink *link = tr_take_link(world, who, object, level);
    if (!link)
        return;
    if (sense == TROUPE_SENSE_SIGHT || level >= link->sensed) {
        link->sense = sense;
        link->tick = (double)world->tick;
        link->where = where;
    }
    link->sensed = fmax(link->sensed, level);
    if (sense != TROUPE_SENSE_SIGHT)
        link->heard = fmax(link->heard, level);
}

/* `alertness` is as it was during the look, if that is what brought the change. */
static void announce(World *world, Who who, SenseLink link, double from, double alertness)
{
    static const char *const causes[] = {"sight", "hearing", "smell", "told"};
    const Senses *senses = tr_senses_of(world, who);
    Who object = (Who)link.object;
    bool rises = link.level > from;
    TroupeEvent *event = tr_event(world, TROUPE_EVENT_AWARENESS, NULL, who, object);
    if (event) {
        const uint32_t *texts = world->story->levels.allowed;
        event->id = rises ? causes[(int)link.sense] : "fading";
        tr_give_values(world, event, TROUPE_TYPE_TEXT, "from", texts[(int)from], "to",
                       texts[(int)link.level]);
        if (world->explains && object && (!rises || link.sense == TROUPE_SENSE_SIGHT))
            tr_note_sighting(world, event, who, object, alertness);
    }
    for (const Alarm *alarm = senses->alarms; alarm < senses->alarms + senses->alarm_count; alarm++)
        if ((alarm->level == ANY_LEVEL || alarm->level == link.level) &&
            (alarm->change == ON_ANY_CHANGE || (alarm->change == ON_RISING) == rises) &&
            (!alarm->kind || tr_kind_is(world->cast.items[object].kind, alarm->kind)))
            tr_deliver(world, alarm->event, who, alarm->event, object, NULL);
}

/* A sight must last through the delay, so that one can duck back in time. A sound need not. */
static void settle_link(SenseLink *link, const Senses *senses, double now)
{
    double wanted = fmax(link->sensed, link->heard);
    if (wanted > link->level && link->rising_since == 0)
        link->rising_since = now;
    if (wanted > link->level && now - link->rising_since >= senses->delay)
        link->level = wanted;
    if (wanted >= link->level) {
        link->held = now;
    } else if (now - link->held >= senses->fade) {
        link->level--;
        link->held = now;
    }
    if (wanted <= link->level)
        link->rising_since = link->heard = 0;
    link->peak = link->sensed > 0 ? link->level : fmax(link->peak, link->level);
    link->in_sight = link->sensed > 0 && link->sense == TROUPE_SENSE_SIGHT;
    link->sensed = 0;
}

static void raise_alertness(World *world, Who who, double level)
{
    Sensor *sensor = &world->sensors.items[who];
    sensor->alertness = fmax(sensor->alertness, level / TROUPE_LEVEL_HIGH);
}

void tr_settle_awareness(World *world, Who who)
{
    const Senses *senses = tr_senses_of(world, who);
    Sensor *sensor = &world->sensors.items[who];
    double looked_with = sensor->alertness;
    sensor->alertness = tr_within(sensor->alertness - (double)senses->every / senses->calm, 0, 1);
    for (uint32_t i = 0; i < tr_link_count(world, who); i++) {
        SenseLink *link = tr_link_at(world, who, i);
        double from = link->level;
        settle_link(link, senses, (double)world->tick);
        raise_alertness(world, who, link->level);
        if (link->level != from)
            announce(world, who, *link, from, looked_with);
    }
}

/* A link is news only if its sensation is later than the receiver's own, or as late and stronger
 * than the receiver has ever had it. So what one has told never comes back to raise or renew it. */
static void receive(World *world, Who who, SenseLink told)
{
    SenseLink *link = tr_take_link(world, who, (Who)told.object, (TroupeLevel)told.level);
    if (!link || told.tick < link->tick || (told.tick == link->tick && told.level <= link->peak))
        return;
    if (told.tick > link->tick) {
        link->sense = TROUPE_SENSE_TOLD;
        link->tick = told.tick;
        link->where = told.where;
        link->in_sight = 0;
    }
    double from = link->level;
    if (told.level >= from) {
        link->level = told.level;
        link->held = told.held;
    }
    link->peak = link->level;
    raise_alertness(world, who, link->level);
    told.sense = TROUPE_SENSE_TOLD;
    if (told.level > from)
        announce(world, who, told, from, 0);
}

void tr_pass_links(World *world, Who from, Who to)
{
    if (from == to || !tr_senses_of(world, to) || !tr_fit_sensors(world))
        return;
    for (uint32_t i = 0; i < tr_link_count(world, from); i++) {
        SenseLink told = *tr_link_at(world, from, i);
        if (told.level > 0 && told.object != to)
            receive(world, to, told);
    }
}

void tr_purge_senses(World *world)
{
    for (Who who = 1; who < world->sensors.count; who++) {
        Sensor *sensor = &world->sensors.items[who];
        for (uint32_t i = tr_link_count(world, who); i-- > 0;) {
            Who object = (Who)tr_link_at(world, who, i)->object;
            if (tr_is_vacant(world, who) || (object && tr_is_vacant(world, object)))
                tr_list_remove(world, &sensor->links, i * LINK_CELLS, LINK_CELLS);
        }
        if (tr_is_vacant(world, who))
            *sensor = (Sensor){0};
    }
    uint32_t kept = 0;
    for (const Sound *sound = world->sounds.items; kept < world->sounds.count; sound++) {
        if (sound->source && tr_is_vacant(world, sound->source))
            world->sounds.count--;
        else
            world->sounds.items[kept++] = *sound;
    }
}
