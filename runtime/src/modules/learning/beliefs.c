/* What a learner takes the attributes of things to be. */
#include "modules/learning/learning.h"
#include "run/host/mentions.h"
#include "run/nearby.h"

/* Where the thing's belief is, or would be. */
static uint32_t place_of(Learner learner, Who object)
{
    uint32_t at = 0;
    while (at < learner.mind->beliefs.count && tr_belief_at(learner, at)[BELIEF_OBJECT] < object)
        at = tr_next_belief(learner, at);
    return at;
}

double *tr_belief(Learner learner, Who object)
{
    uint32_t at = learner.learning ? place_of(learner, object) : 0;
    bool is_known = learner.learning && at < learner.mind->beliefs.count &&
                    tr_belief_at(learner, at)[BELIEF_OBJECT] == object;
    return is_known ? tr_belief_at(learner, at) : NULL;
}

double *tr_empathy_in(double *belief)
{
    return belief + BELIEF_VALUES + (uint32_t)belief[BELIEF_WIDTH];
}

static const double *true_row(const State *state, Who object)
{
    return state->values.items + state->cast.items[object].row;
}

/* A thing's name is how it is known, and so is never in doubt. */
static double usual_value(const State *state, Who object, uint32_t offset)
{
    const Kind *kind = state->cast.items[object].kind;
    if (offset == PROPERTY_NAME || tr_is_vacant(state, object))
        return true_row(state, object)[offset];
    bool is_gone = kind->slots[offset]->type == TROUPE_TYPE_CHARACTER &&
                   tr_is_vacant(state, (Who)kind->row[offset]);
    return is_gone ? 0 : kind->row[offset];
}

/* NULL if it does not know of the thing. */
static const double *believed_row(Learner learner, Who object)
{
    if (object == learner.who)
        return true_row(learner.state, object);
    const double *belief = tr_belief(learner, object);
    return belief ? belief + BELIEF_VALUES : NULL;
}

static double value_in(const double *row, const State *state, Who object, uint32_t offset)
{
    return row ? row[offset] : usual_value(state, object, offset);
}

double tr_believed(Learner learner, Who object, uint32_t offset)
{
    return value_in(believed_row(learner, object), learner.state, object, offset);
}

void tr_drop_belief(Learner learner, uint32_t at)
{
    tr_list_remove(&learner.world->state, &learner.mind->beliefs, at,
                   tr_next_belief(learner, at) - at);
}

double *tr_take_belief(Learner learner, Who object)
{
    World *world = learner.world;
    double *belief = tr_belief(learner, object);
    if (belief || object == learner.who || tr_is_vacant(&world->state, object))
        return belief;
    uint32_t width = world->state.cast.items[object].kind->width;
    uint32_t cells = BELIEF_VALUES + width + learner.learning->desire_count;
    belief =
        tr_list_insert(&world->state, &learner.mind->beliefs, place_of(learner, object), cells);
    if (!belief)
        return NULL;
    memset(belief, 0, cells * sizeof *belief);
    belief[BELIEF_OBJECT] = object;
    belief[BELIEF_TICK] = (double)world->state.tick;
    belief[BELIEF_WIDTH] = width;
    for (uint32_t i = 0; i < width; i++)
        belief[BELIEF_VALUES + i] = usual_value(learner.state, object, i);
    return belief;
}

void tr_believe_row(Learner learner, Who object, Learner teller)
{
    double *belief = tr_take_belief(learner, object);
    const double *row =
        teller.learning ? believed_row(teller, object) : true_row(learner.state, object);
    if (!belief || !row)
        return;
    belief[BELIEF_TICK] = (double)learner.state->tick;
    memmove(belief + BELIEF_VALUES, row, (size_t)belief[BELIEF_WIDTH] * sizeof *belief);
}

static bool is_in_range(Learner learner, Who object)
{
    return tr_at_most(tr_span(learner.state, learner.who, object), learner.learning->within);
}

static bool notices(Learner learner, Who object)
{
    World *world = learner.world;
    const Learning *learning = learner.learning;
    return object != learner.who && !tr_is_vacant(&world->state, object) &&
           is_in_range(learner, object) &&
           tr_evaluate_as(world, learning->senses, learner.who, object, learning->origin, 1) != 0;
}

void tr_attend_to(Learner learner, Who object)
{
    if (notices(learner, object))
        tr_believe_row(learner, object, (Learner){0});
    else
        tr_take_belief(learner, object);
}

void tr_perceive(Learner learner)
{
    World *world = learner.world;
    Nearby nearby = tr_find_nearby(world, learner.who, learner.learning->within);
    uint32_t added = 0;
    for (uint32_t at = nearby.first; at < nearby.end && tr_spend(&world->eval, 1); at++) {
        Who object = world->scratch.nearby.items[at];
        uint32_t before = learner.mind->beliefs.count;
        if (notices(learner, object))
            tr_believe_row(learner, object, (Learner){0});
        /* In a crowd it forgets as it goes, so that its list stays short. */
        if (learner.mind->beliefs.count > before && ++added % learner.learning->most_beliefs == 0)
            tr_fit_beliefs(learner, 0);
    }
    world->scratch.nearby.count = nearby.first;
    tr_fit_beliefs(learner, 0);
}

void tr_read_traits(Learner learner, const Desire *desire, Who object, double *traits)
{
    const Kind *kind = learner.state->cast.items[object].kind;
    const double *row = desire->trait_count ? believed_row(learner, object) : NULL;
    /* It can judge what lies plainly before it, without having thought of that yet. */
    if (!row && object != learner.who && !learner.learning->senses && is_in_range(learner, object))
        row = true_row(learner.state, object);
    for (uint32_t i = 0; i < desire->trait_count; i++) {
        int32_t offset = kind->offsets[desire->traits[i]];
        traits[i] =
            offset < 0 ? LACKING : value_in(row, learner.state, object, (uint32_t)offset) + 0.0;
        if (offset >= 0 && kind->slots[offset]->type == TROUPE_TYPE_TEXT)
            traits[i] = floor(traits[i]); /* The words count, and not where they came from. */
    }
}

double tr_believed_distance(Learner learner, Who object)
{
    const double *here = true_row(learner.state, learner.who);
    const double *there = believed_row(learner, object);
    double sum = 0;
    for (uint32_t axis = PROPERTY_X; axis <= PROPERTY_Z; axis++) {
        double along = value_in(there, learner.state, object, axis) - here[axis];
        sum += along * along;
    }
    return sqrt(sum);
}

bool tr_has_beliefs(const State *state, Who who)
{
    return tr_learner_in(state, who).learning != NULL;
}

double tr_belief_of(const State *state, Who who, Who object, uint32_t offset)
{
    return tr_believed(tr_learner_in(state, who), object, offset);
}

void tr_find_out(World *world, Who who, Who object, uint32_t offset)
{
    Learner learner = tr_learner(world, who);
    double *belief = tr_take_belief(learner, object);
    if (!belief)
        return;
    belief[BELIEF_VALUES + offset] = true_row(learner.state, object)[offset];
    tr_fit_beliefs(learner, object);
}

static double read_belief(const Evaluator *eval, Who who, uint32_t offset)
{
    return tr_belief_of(eval->state, eval->self, who, offset);
}

bool tr_desire_applies(Learner learner, uint32_t desire, Who object)
{
    World *world = learner.world;
    const Desire *wanted = learner.learning->desires[desire];
    if (!wanted->event || !tr_desire_fits(learner, desire, object))
        return false;
    world->eval.lens = read_belief;
    bool holds = tr_evaluate_as(world, wanted->where, learner.who, object, wanted->origin, 1) != 0;
    world->eval.lens = NULL;
    return holds;
}

void tr_purge_beliefs(Learner learner)
{
    World *world = learner.world;
    for (uint32_t at = 0; at < learner.mind->beliefs.count;) {
        double *belief = tr_belief_at(learner, at);
        const Kind *kind = world->state.cast.items[(Who)belief[BELIEF_OBJECT]].kind;
        for (uint32_t i = 0; i < kind->width; i++)
            if (kind->slots[i]->type == TROUPE_TYPE_CHARACTER &&
                tr_is_gone(world, (Who)belief[BELIEF_VALUES + i]))
                belief[BELIEF_VALUES + i] = 0;
        if (tr_is_gone(world, (Who)belief[BELIEF_OBJECT]))
            tr_drop_belief(learner, at);
        else
            at = tr_next_belief(learner, at);
    }
}
