#include "world/candidates.h"

#include "base/random.h"
#include "expr/evaluate.h"
#include "world/conversation.h"
#include "world/facts.h"
#include "world/infos.h"

typedef struct {
    World *world;
    Visitor visitor;
    void *user;
    Candidate candidate;
    const Node *question;
    double action_weight;
    double info_weight; /* 0 where the info has none of its own. */
} Search;

/* What to do once all of a node's parameters are bound. True stops the search. */
typedef bool (*Then)(Search *search, const Node *node);

static bool expand(Search *search, const Node *node, const Copy *copy, uint32_t index, Then then);

static bool try_value(Search *search, const Node *node, const Copy *copy, uint32_t index,
                      double value, double reach, Then then)
{
    World *world = search->world;
    const Parameter *parameter = &node->parameters[index];
    if (!tr_spend(world, 1))
        return false;
    tr_bind(world, parameter->name, value);
    bool fits = (!parameter->within ||
                 tr_distance(world, parameter->within, world->self, (Who)value) <= reach) &&
                !world->faulted && tr_holds(world, parameter->where);
    bool stopped = !tr_faulted(world, node, node->element) && fits &&
                   expand(search, node, copy, index + 1, then);
    world->bound_count--;
    return stopped;
}

/* Goes through the combinations of the node's parameters from `index` on. Those that `copy`
 * binds have one value, which must pass the same filters. */
static bool expand(Search *search, const Node *node, const Copy *copy, uint32_t index, Then then)
{
    World *world = search->world;
    if (index == node->parameter_count)
        return !node->broken && then(search, node);
    const Parameter *parameter = &node->parameters[index];
    double reach = tr_evaluate_or(world, parameter->within, 0);
    if (tr_faulted(world, node, node->element) || node->broken)
        return false;
    if (copy && (copy->bound >> index & 1)) {
        double value = copy->values[index];
        return (!parameter->kind ||
                tr_kind_is(world->cast.items[(Who)value].kind, parameter->kind)) &&
               try_value(search, node, copy, index, value, reach, then);
    }
    if (!parameter->ranges)
        return try_value(search, node, copy, index, 0, reach, then);
    FOR_KIND (who, world, parameter->kind)
        if (try_value(search, node, copy, index, who, reach, then))
            return true;
    return false;
}

static bool offer(Search *search, double weight)
{
    World *world = search->world;
    Candidate *candidate = &search->candidate;
    candidate->weight = weight < HEAVIEST ? weight : HEAVIEST;
    for (uint32_t i = candidate->base; i < world->bound_count; i++)
        candidate->values[i - candidate->base] = world->bound_values.items[i];
    if (weight <= 0 || !search->visitor(world, candidate, search->user))
        return false;
    world->candidate = *candidate;
    return true;
}

/* The node's weight, or 0 if its condition fails or either faults. */
static double weigh(World *world, const Node *node, double fallback)
{
    double weight = tr_holds(world, node->when) ? tr_evaluate_or(world, node->weight, fallback) : 0;
    return tr_faulted(world, node, node->element) || weight < 0 ? 0 : weight;
}

/* The same for an action, whose target it leaves as the world's. */
static double weigh_action(World *world, const Node *action)
{
    Who self = world->self;
    if (action->action.once && tr_recalls(world, FACT_DID, self, action, ANYONE,
                                          tr_latest(world, action), action->parameter_count))
        return 0;
    Who target = tr_evaluate_who(world, action->action.target, world->target);
    if (tr_faulted(world, action, action->element))
        return 0;
    world->target = target;
    uint32_t uses = action->action.uses;
    if (uses == NO_INDEX
            ? action->action.type == TYPE_START_INTERACTION && !tr_can_join(world, self, target)
            : uses != ROLE_ACTION && !tr_together(world, self, target))
        return 0;
    return weigh(world, action, 1);
}

static bool consider_handle(Search *search, const Node *handle)
{
    World *world = search->world;
    double weight = weigh_action(world, handle);
    search->candidate.handle_target = world->target;
    bool stopped =
        weight > 0 && offer(search, search->action_weight *
                                        (search->info_weight > 0 ? search->info_weight : weight));
    world->target = search->candidate.target;
    return stopped;
}

static bool consider_info(Search *search, const Node *info)
{
    World *world = search->world;
    bool repeats = info->info.repeat || (search->question && search->question->info.repeat);
    if (!repeats && !tr_is_news(world, info, world->target))
        return false;
    double weight = weigh(world, info, 0.5);
    if (weight == 0)
        return false;
    search->candidate.info = info;
    search->candidate.handle = info->info.handle;
    if (!info->info.handle)
        return offer(search, search->action_weight * weight);
    search->info_weight = info->weight ? weight : 0;
    return expand(search, info->info.handle, NULL, 0, consider_handle);
}

/* Binds an answer's open parameters to the question's of the same name. False if one differs. */
static bool fit_to_question(const World *world, const Node *question, Copy *copy)
{
    for (uint32_t i = 0; i < copy->info->parameter_count; i++) {
        const Parameter *own = &copy->info->parameters[i];
        for (uint32_t j = 0; j < question->parameter_count; j++) {
            if (question->parameters[j].name != own->name)
                continue;
            double value = tr_parameter(world, own->name);
            if (question->parameters[j].type != own->type ||
                ((copy->bound >> i & 1) && copy->values[i] != value))
                return false;
            copy->values[i] = value;
            copy->bound |= 1U << i;
        }
    }
    return true;
}

static bool consider_shelf(Search *search, uint32_t index)
{
    World *world = search->world;
    List shelf = tr_fact_list(world, FACT_OWNS, world->self, index);
    Copy copy;
    for (uint32_t at = 0; at < shelf.count && tr_spend(world, 1);) {
        at = tr_read_copy(world, shelf, at, &copy);
        search->candidate.copy_bound = copy.bound;
        if (tr_is_due(world, copy.info) &&
            (!search->question || fit_to_question(world, search->question, &copy)) &&
            expand(search, copy.info, &copy, 0, consider_info))
            return true;
    }
    return false;
}

static bool consider_action(Search *search, const Node *action)
{
    World *world = search->world;
    Who inherited = world->target;
    double weight = weigh_action(world, action);
    search->action_weight = weight;
    search->candidate.target = world->target;
    bool stopped = weight > 0 &&
                   (action->action.uses == NO_INDEX ? offer(search, weight)
                                                    : consider_shelf(search, action->action.uses));
    world->target = inherited;
    return stopped;
}

static bool visit(World *world, const Node *source, Visitor visitor, void *user)
{
    Search search = {.world = world, .visitor = visitor, .user = user, .action_weight = 1};
    search.candidate.base = world->bound_count;
    search.candidate.target = world->target;
    if (source->tag == TAG_ACTION) {
        search.candidate.action = source;
        return expand(&search, source, NULL, 0, consider_action);
    }
    search.question = source;
    return tr_together(world, world->self, world->target) &&
           consider_shelf(&search, tr_answer_shelf(world->story, source->info.key));
}

static bool keep_best(World *world, const Candidate *candidate, void *user)
{
    double *best = user;
    if (candidate->weight > *best)
        *best = candidate->weight;
    return false;
}

double tr_best_weight(World *world, const Node *source)
{
    double best = 0;
    visit(world, source, keep_best, &best);
    return best;
}

bool tr_visit_candidates_again(World *world, const Node *source, Visitor visitor, void *user)
{
    Aside aside = tr_step_aside(world);
    bool stopped = visit(world, source, visitor, user);
    aside.stream = *world->stream; /* The visitor's draws count. */
    tr_step_back(world, aside);
    return stopped;
}

typedef struct {
    Pick pick;
    double total, best;
    bool found;
} Draw;

/* Each candidate replaces the one held with the chance of its share of the weight so far, which
 * draws in proportion without knowing the total. */
static bool draw(World *world, const Candidate *candidate, void *user)
{
    Draw *state = user;
    state->total += candidate->weight;
    bool replaces = !state->found;
    if (state->found && state->pick == PICK_WEIGHTED)
        replaces = tr_random_fraction(world->stream) * state->total < candidate->weight;
    else if (state->found)
        replaces = candidate->weight > state->best;
    if (replaces) {
        world->candidate = *candidate;
        state->best = candidate->weight;
    }
    state->found = true;
    return state->pick == PICK_FIRST;
}

bool tr_pick_candidate(World *world, const Node *source, Pick pick)
{
    Draw state = {.pick = pick};
    tr_visit_candidates_again(world, source, draw, &state);
    return state.found;
}

void tr_enter_level(World *world, const Candidate *candidate, Level level)
{
    world->bound_count = candidate->base;
    world->target =
        level == LEVEL_HANDLE && candidate->handle ? candidate->handle_target : candidate->target;
    const double *values = tr_bind_all(world, candidate->action, candidate->values);
    if (level >= LEVEL_INFO)
        values = tr_bind_all(world, candidate->info, values);
    if (level >= LEVEL_HANDLE)
        tr_bind_all(world, candidate->handle, values);
}
