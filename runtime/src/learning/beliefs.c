/* What a learner takes the attributes of things to be. */
#include "learning/learning.h"
#include "world/nearby.h"

static double *belief_at(Learner learner, uint32_t at)
{
    return tr_cells(learner.world, learner.mind->beliefs) + at;
}

uint32_t tr_next_belief(Learner learner, uint32_t at)
{
    return at + BELIEF_VALUES + (uint32_t)belief_at(learner, at)[BELIEF_WIDTH] +
           learner.learning->desire_count;
}

/* Where the thing's belief is, or would be. */
static uint32_t place_of(Learner learner, Who object)
{
    uint32_t at = 0;
    while (at < learner.mind->beliefs.count && belief_at(learner, at)[BELIEF_OBJECT] < object)
        at = tr_next_belief(learner, at);
    return at;
}

double *tr_belief(Learner learner, Who object)
{
    uint32_t at = learner.learning ? place_of(learner, object) : 0;
    bool is_known = learner.learning && at < learner.mind->beliefs.count &&
                    belief_at(learner, at)[BELIEF_OBJECT] == object;
    return is_known ? belief_at(learner, at) : NULL;
}

double *tr_empathy_in(double *belief)
{
    return belief + BELIEF_VALUES + (uint32_t)belief[BELIEF_WIDTH];
}

const double *tr_believed_row(Learner learner, Who object)
{
    const double *belief = tr_belief(learner, object);
    const World *world = learner.world;
    return belief ? belief + BELIEF_VALUES : world->values.items + world->cast.items[object].row;
}

static void drop_belief(Learner learner, uint32_t at)
{
    tr_list_remove(learner.world, &learner.mind->beliefs, at, tr_next_belief(learner, at) - at);
}

/* A full mind forgets what it sensed longest ago, but not its goal, nor what it senses now. */
static bool make_room(Learner learner)
{
    const Deed *intention = tr_deed_in(learner, learner.mind->intention);
    double oldest_tick = (double)learner.world->tick;
    uint32_t oldest = NO_INDEX;
    uint32_t count = 0;
    for (uint32_t at = 0; at < learner.mind->beliefs.count; at = tr_next_belief(learner, at)) {
        const double *belief = belief_at(learner, at);
        count++;
        if (belief[BELIEF_TICK] < oldest_tick &&
            !(intention && intention->object == belief[BELIEF_OBJECT])) {
            oldest = at;
            oldest_tick = belief[BELIEF_TICK];
        }
    }
    if (count < learner.learning->most_beliefs)
        return true;
    if (oldest != NO_INDEX)
        drop_belief(learner, oldest);
    return oldest != NO_INDEX;
}

double *tr_take_belief(Learner learner, Who object)
{
    World *world = learner.world;
    double *belief = tr_belief(learner, object);
    if (belief || object == learner.who || tr_is_vacant(world, object) || !make_room(learner))
        return belief;
    const Character *thing = &world->cast.items[object];
    uint32_t width = thing->kind->width;
    uint32_t desires = learner.learning->desire_count;
    belief = tr_list_insert(world, &learner.mind->beliefs, place_of(learner, object),
                            BELIEF_VALUES + width + desires);
    if (!belief)
        return NULL;
    belief[BELIEF_OBJECT] = object;
    belief[BELIEF_TICK] = (double)world->tick;
    belief[BELIEF_WIDTH] = width;
    memcpy(belief + BELIEF_VALUES, world->values.items + thing->row, width * sizeof *belief);
    memset(tr_empathy_in(belief), 0, desires * sizeof *belief);
    return belief;
}

void tr_believe_row(Learner learner, Who object, Learner teller)
{
    double *belief = tr_take_belief(learner, object);
    if (!belief)
        return;
    belief[BELIEF_TICK] = (double)learner.world->tick;
    memmove(belief + BELIEF_VALUES, tr_believed_row(teller, object),
            (size_t)belief[BELIEF_WIDTH] * sizeof *belief);
}

void tr_perceive(Learner learner)
{
    World *world = learner.world;
    const Learning *learning = learner.learning;
    Nearby nearby = tr_find_nearby(world, learner.who, learning->within);
    for (uint32_t at = nearby.first; at < nearby.end && tr_spend(world, 1); at++) {
        Who object = world->nearby.items[at];
        if (object != learner.who && !tr_is_vacant(world, object) &&
            tr_span(world, learner.who, object) <= learning->within &&
            tr_evaluate_as(world, learning->senses, learner.who, object, learning->origin, 1) != 0)
            tr_believe_row(learner, object, (Learner){world});
    }
    world->nearby.count = nearby.first;
}

void tr_read_traits(Learner learner, const Desire *desire, Who object, double *traits)
{
    const Kind *kind = learner.world->cast.items[object].kind;
    const double *row = tr_believed_row(learner, object);
    for (uint32_t i = 0; i < desire->trait_count; i++) {
        int32_t offset = kind->offsets[desire->traits[i]];
        traits[i] = offset < 0 ? LACKING : round(row[offset]) + 0.0;
    }
}

double tr_believed_distance(Learner learner, Who object)
{
    const double *here = tr_believed_row(learner, learner.who);
    const double *there = tr_believed_row(learner, object);
    double sum = 0;
    for (uint32_t axis = PROPERTY_X; axis <= PROPERTY_Z; axis++)
        sum += (there[axis] - here[axis]) * (there[axis] - here[axis]);
    return sqrt(sum);
}

void tr_purge_beliefs(Learner learner)
{
    const World *world = learner.world;
    for (uint32_t at = 0; at < learner.mind->beliefs.count;) {
        double *belief = belief_at(learner, at);
        const Kind *kind = world->cast.items[(Who)belief[BELIEF_OBJECT]].kind;
        for (uint32_t i = 0; i < kind->width; i++)
            if (kind->slots[i]->type == TROUPE_TYPE_CHARACTER &&
                tr_is_vacant(world, (Who)belief[BELIEF_VALUES + i]))
                belief[BELIEF_VALUES + i] = 0;
        if (tr_is_vacant(world, (Who)belief[BELIEF_OBJECT]))
            drop_belief(learner, at);
        else
            at = tr_next_belief(learner, at);
    }
}
