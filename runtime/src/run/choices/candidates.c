#include "run/choices/candidates.h"

#include "base/numbers.h"
#include "base/random.h"
#include "run/choices/reasons.h"
#include "run/conversation.h"
#include "run/flows/casting.h"
#include "run/infos.h"
#include "run/nearby.h"
#include "run/referee.h"
#include "state/facts.h"
#include "state/members.h"
#include "story/origins.h"

typedef struct {
    World *world;
    Visitor visitor;
    void *user;
    Candidate candidate;
    const Node *question;
    bool itemizes; /* Each copy becomes one of the world's answers. */
    double action_weight;
    double info_weight; /* 0 where the info has none of its own. */
} Search;

/* What to do once all of a node's parameters are bound. True stops the search. */
typedef bool (*Then)(Search *search, const Node *node);

static bool expand(Search *search, const Node *node, const Copy *copy, uint32_t index, Then then);

static const char *name_of(const World *world, const Parameter *parameter)
{
    return world->story->parameter_names.list.items[parameter->name];
}

static bool is_in_reach(World *world, const Parameter *parameter, Site site, Who who, double reach)
{
    double distance = tr_distance(&world->eval, parameter->within, world->eval.self, who);
    TroupeReason *reason = tr_above(distance, reach) ? tr_blocked(world, TROUPE_REASON_TOO_FAR,
                                                                  site, name_of(world, parameter))
                                                     : NULL;
    if (reason) {
        reason->number = distance;
        reason->limit = reach;
    }
    return tr_at_most(distance, reach) && !world->eval.faulted;
}

static bool try_value(Search *search, const Node *node, const Copy *copy, uint32_t index,
                      double value, double reach, Then then)
{
    World *world = search->world;
    const Parameter *parameter = &node->parameters[index];
    if (!tr_spend(&world->eval, 1))
        return false;
    tr_bind(&world->eval, tr_label_of(parameter), value);
    Site site = {node, node->element, index + 1};
    bool fits = (!parameter->within || is_in_reach(world, parameter, site, (Who)value, reach)) &&
                tr_judge(world, parameter->where, 1, site) != 0;
    bool stopped = !tr_faulted(world, node, node->element) && fits &&
                   expand(search, node, copy, index + 1, then);
    world->eval.bound_count--;
    return stopped;
}

static bool try_nearby(Search *search, const Node *node, const Copy *copy, uint32_t index,
                       double reach, Then then)
{
    World *world = search->world;
    const Parameter *parameter = &node->parameters[index];
    Nearby nearby = tr_find_kind_nearby(world, world->eval.self, reach, parameter->kind);
    bool stopped = false;
    for (uint32_t i = nearby.first; i < nearby.end && !stopped && !world->eval.halted; i++)
        stopped = try_value(search, node, copy, index, world->scratch.nearby.items[i], reach, then);
    world->scratch.nearby.count = nearby.first;
    if (nearby.first == nearby.end)
        tr_blocked(world, TROUPE_REASON_NOBODY, (Site){node, node->element, index},
                   name_of(world, parameter));
    return stopped;
}

/* Goes through the combinations of the node's parameters from `index` on. Those that `copy`
 * binds have one value, which must pass the same filters. */
static bool expand(Search *search, const Node *node, const Copy *copy, uint32_t index, Then then)
{
    World *world = search->world;
    Site site = {node, node->element, index};
    if (node->broken) {
        tr_blocked(world, TROUPE_REASON_BROKEN, site, NULL);
        return false;
    }
    if (index == node->parameter_count)
        return then(search, node);
    const Parameter *parameter = &node->parameters[index];
    double reach = tr_evaluate_or(&world->eval, parameter->within, 0);
    if (tr_faulted(world, node, node->element))
        return false;
    bool is_bound = copy && (copy->bound >> index & 1);
    double value = is_bound ? copy->values[index] : 0;
    if (is_bound && parameter->kind
            ? !tr_kind_is(world->state.cast.items[(Who)value].kind, parameter->kind)
            : tr_census(&world->state, parameter->kind).count == 0) {
        tr_blocked(world, TROUPE_REASON_NOBODY, site, name_of(world, parameter));
        return false;
    }
    if (is_bound || !parameter->ranges)
        return try_value(search, node, copy, index, value, reach, then);
    if (parameter->within)
        return try_nearby(search, node, copy, index, reach, then);
    Members members = tr_members_of(world, parameter->kind);
    for (uint32_t i = 0; i < members.count && !world->eval.halted; i++)
        if (try_value(search, node, copy, index, tr_member(members, i), reach, then))
            return true;
    return false;
}

static bool offer(Search *search, double weight)
{
    World *world = search->world;
    Candidate *candidate = &search->candidate;
    candidate->weight = weight < HEAVIEST ? weight : HEAVIEST;
    for (uint32_t i = candidate->base; i < world->eval.bound_count; i++)
        candidate->values[i - candidate->base] = world->eval.bound_values.items[i];
    if (weight <= 0 || !search->visitor(world, candidate, search->user))
        return false;
    world->turn.candidate = *candidate;
    return true;
}

/* The node's weight, or 0 if its condition fails or either faults. */
static double weigh(World *world, const Node *node, double fallback)
{
    if (world->turn.lenient && node == world->turn.occasion.node)
        return 1;
    Site site = tr_site_of(node);
    double weight = tr_judge(world, node->when, 1, site) != 0 && !world->eval.faulted
                        ? tr_judge(world, node->weight, fallback, site)
                        : 0;
    if (tr_faulted(world, node, node->element) || weight <= 0)
        return 0;
    return !tr_is_refereed(world, node) || world->story->referee->allows(world, node) ? weight : 0;
}

static double refuse(World *world, TroupeReasonKind kind, const Node *node)
{
    tr_blocked(world, kind, tr_site_of(node), NULL);
    return 0;
}

static TroupeReasonKind why_no_joining(const World *world)
{
    if (world->eval.target == world->eval.self ||
        world->state.cast.items[world->eval.target].kind->prop)
        return TROUPE_REASON_NO_TARGET;
    return tr_self(world)->interaction ? TROUPE_REASON_TARGET_ELSEWHERE
                                       : TROUPE_REASON_TARGET_MID_TOPIC;
}

bool tr_take_actor(World *world, const Node *node, const Expr *who)
{
    Who actor = who->op == OP_PARAMETER
                    ? (Who)tr_parameter(&world->eval, tr_label(who->index, TROUPE_TYPE_CHARACTER))
                    : (Who)tr_evaluate(&world->eval, who);
    if (tr_faulted(world, node, node->element))
        return false;
    if (actor)
        tr_hand_over(&world->eval, actor);
    else if (world->scratch.reasons.arena)
        tr_blocked(
            world, TROUPE_REASON_NO_ACTOR, (Site){node, node->element},
            tr_arena_text(&world->memory, world->scratch.reasons.arena, who->source, who->length));
    return actor != 0;
}

static bool has_cooled_down(World *world, const Node *action)
{
    const Entry *began = tr_table_find(&world->state.facts,
                                       tr_fact_key(FACT_BEGAN, world->eval.self, 0, action->index));
    double ticks = began ? tr_evaluate(&world->eval, action->extras->cooldown) : 0;
    if (tr_faulted(world, action, action->element))
        return false;
    double left = began ? began->number + tr_ceiling(ticks) - (double)world->state.tick : 0;
    TroupeReason *reason =
        left > 0 ? tr_blocked(world, TROUPE_REASON_COOLDOWN, tr_site_of(action), NULL) : NULL;
    if (reason)
        reason->number = left;
    return left <= 0;
}

/* The same for an action, whose target it leaves as the world's. */
static double weigh_action(World *world, const Node *action)
{
    Who self = world->eval.self;
    if (action->action.once && !world->turn.lenient &&
        tr_has_done_so(&world->state, self, action, tr_latest(&world->eval, action)))
        return refuse(world, TROUPE_REASON_ONCE, action);
    if (action->extras->cooldown && !world->turn.lenient && !has_cooled_down(world, action))
        return 0;
    Who target = tr_evaluate_who(&world->eval, action->action.target, world->eval.target);
    if (tr_faulted(world, action, action->element))
        return 0;
    world->eval.target = target;
    uint32_t uses = action->action.uses;
    if (uses == NO_INDEX && action->action.type == TYPE_START_INTERACTION &&
        !tr_can_join(world, self, target))
        return refuse(world, why_no_joining(world), action);
    if (uses != NO_INDEX && uses != ROLE_ACTION && !tr_together(&world->state, self, target))
        return refuse(world, TROUPE_REASON_NOT_TOGETHER, action);
    double weight = weigh(world, action, 1);
    const Extras *extras = action->extras;
    return weight > 0 && extras->runs && !tr_can_cast(world, extras->runs, extras->withs) ? 0
                                                                                          : weight;
}

static bool consider_handle(Search *search, const Node *handle)
{
    World *world = search->world;
    double weight = weigh_action(world, handle);
    search->candidate.handle_target = world->eval.target;
    bool stopped =
        weight > 0 && offer(search, search->action_weight *
                                        (search->info_weight > 0 ? search->info_weight : weight));
    world->eval.target = search->candidate.target;
    return stopped;
}

static bool consider_info(Search *search, const Node *info)
{
    World *world = search->world;
    bool repeats = info->info.repeat || (search->question && search->question->info.repeat);
    double weight = repeats || tr_is_news(world, info, world->eval.target)
                        ? weigh(world, info, 0.5)
                        : refuse(world, TROUPE_REASON_NOT_NEWS, info);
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
static bool fit_to_question(World *world, const Node *question, Copy *copy)
{
    for (uint32_t i = 0; i < copy->info->parameter_count; i++) {
        const Parameter *own = &copy->info->parameters[i];
        for (uint32_t j = 0; j < question->parameter_count; j++) {
            if (question->parameters[j].name != own->name)
                continue;
            double value = tr_parameter(&world->eval, tr_label_of(own));
            if (question->parameters[j].type != own->type ||
                ((copy->bound >> i & 1) && !tr_same_value(own->type, copy->values[i], value)))
                return false;
            copy->values[i] = value;
            copy->bound |= 1U << i;
        }
    }
    return true;
}

static bool consider_copy(Search *search, Copy *copy)
{
    World *world = search->world;
    const Node *awaited = tr_awaited_info(world, copy->info);
    if (awaited)
        tr_blocked(world, TROUPE_REASON_NOT_YET, (Site){copy->info, copy->info->element},
                   awaited->id);
    search->candidate.copy_bound = copy->bound;
    /* An inquiry about one answer supposes whichever question fits it. */
    bool fits = !search->question || world->turn.only_info ||
                fit_to_question(world, search->question, copy);
    if (!fits)
        tr_blocked(world, TROUPE_REASON_OTHER_VALUES, (Site){copy->info, copy->info->element},
                   NULL);
    return !awaited && fits && expand(search, copy->info, copy, 0, consider_info);
}

static bool add_to_answer(World *world, const Candidate *candidate, void *user)
{
    world->scratch.answers.items[world->scratch.answers.count - 1].weight += candidate->weight;
    return false;
}

/* Starts a branch, which close_answer ends. */
static bool open_answer(World *world, const Node *node)
{
    if (!VEC_PUSH(&world->memory, world->scratch.answers, (Branch){.ref = node->id}))
        return false;
    if (world->host.explains)
        tr_gather_reasons(world, &world->scratch.walk_reasons);
    return true;
}

static void close_answer(World *world)
{
    Branch *branch = &world->scratch.answers.items[world->scratch.answers.count - 1];
    if (world->host.explains)
        branch->reasons = tr_take_reasons(world, branch->weight > 0);
}

static bool consider_shelf(Search *search, const Node *source, uint32_t index)
{
    World *world = search->world;
    const Node *only = world->turn.only_info;
    List shelf = tr_fact_list(&world->state, FACT_OWNS, world->eval.self, index);
    if (only && !tr_owns(&world->state, world->eval.self, only, NULL, 0))
        tr_blocked(world, TROUPE_REASON_NOT_OWNED, (Site){only, only->element}, NULL);
    else if (shelf.count == 0)
        tr_blocked(world, TROUPE_REASON_NO_INFO, (Site){source, source->element},
                   world->story->roles.list.items[search->question ? ROLE_ANSWER : index]);
    Copy copy;
    for (uint32_t at = 0; at < shelf.count && tr_spend(&world->eval, 1);) {
        at = tr_read_copy(&world->state, shelf, at, &copy);
        search->candidate.copy_number++;
        if ((only && copy.info != only) || (search->itemizes && !open_answer(world, copy.info)))
            continue;
        if (consider_copy(search, &copy))
            return true;
        if (search->itemizes)
            close_answer(world);
    }
    return false;
}

static bool consider_action(Search *search, const Node *action)
{
    World *world = search->world;
    Who inherited = world->eval.target;
    Who self = world->eval.self;
    double weight = !action->extras->by || tr_take_actor(world, action, action->extras->by)
                        ? weigh_action(world, action)
                        : 0;
    search->action_weight = weight;
    search->candidate.target = world->eval.target;
    bool stopped = weight > 0 && (action->action.uses == NO_INDEX
                                      ? offer(search, weight)
                                      : consider_shelf(search, action, action->action.uses));
    world->eval.self = self;
    world->eval.target = inherited;
    return stopped;
}

static bool visit(World *world, const Node *source, Visitor visitor, void *user)
{
    Search search = {.world = world, .visitor = visitor, .user = user, .action_weight = 1};
    search.candidate.base = world->eval.bound_count;
    search.candidate.target = world->eval.target;
    if (source->tag == TAG_ACTION) {
        search.candidate.action = source;
        return expand(&search, source, NULL, 0, consider_action);
    }
    if (source->tag != TAG_INFO) {
        search.candidate.stop = source;
        return offer(&search, 1);
    }
    search.question = source;
    search.itemizes = visitor == add_to_answer;
    return consider_shelf(&search, source, tr_answer_shelf(world->story, source->info.key));
}

static bool take_any(World *world, const Candidate *candidate, void *user)
{
    return true;
}

bool tr_take_candidate(World *world, const Node *action, const double *values)
{
    /* Member by member, since clearing the candidate's values would take as long as the rest. */
    Search search;
    search.world = world;
    search.visitor = take_any;
    search.user = NULL;
    search.question = NULL;
    search.itemizes = false;
    search.info_weight = 0;
    memset(&search.candidate, 0, offsetof(Candidate, values));
    search.candidate.action = action;
    search.candidate.base = world->eval.bound_count;
    if (action->parameter_count == 0 && !action->broken)
        return consider_action(&search, action);
    Copy given = {action, ALL_BOUND};
    memcpy(given.values, values, action->parameter_count * sizeof *values);
    return expand(&search, action, &given, 0, consider_action);
}

static bool keep_best(World *world, const Candidate *candidate, void *user)
{
    double *best = user;
    if (candidate->weight > *best)
        *best = candidate->weight;
    return false;
}

/* Whether the action is its own only candidate. */
static bool is_lone(const Node *action)
{
    return action->tag == TAG_ACTION && !action->broken && action->parameter_count == 0 &&
           action->action.uses == NO_INDEX && !action->action.target && !action->extras->by;
}

double tr_best_weight(World *world, const Node *source)
{
    if (is_lone(source)) {
        double weight = weigh_action(world, source);
        return weight < HEAVIEST ? weight : HEAVIEST;
    }
    double best = 0;
    visit(world, source, keep_best, &best);
    return best;
}

bool tr_weigh_answers(World *world, const Node *source)
{
    uint32_t first = world->scratch.answers.count;
    if (source->tag == TAG_INFO) {
        visit(world, source, add_to_answer, NULL);
    } else if (open_answer(world, source)) {
        visit(world, source, add_to_answer, NULL);
        close_answer(world);
    }
    while (first < world->scratch.answers.count && world->scratch.answers.items[first].weight == 0)
        first++;
    return first < world->scratch.answers.count;
}

bool tr_visit_candidates_again(World *world, const Node *source, Visitor visitor, void *user)
{
    Aside aside = tr_step_aside(world);
    bool stopped = visit(world, source, visitor, user);
    aside.stream = *world->eval.stream; /* The visitor's draws count. */
    tr_step_back(world, aside);
    return stopped;
}

typedef struct {
    Pick pick;
    uint32_t copy_number;
    double total, best;
    bool found;
} Draw;

/* Each candidate replaces the one held with the chance of its share of the weight so far, which
 * draws in proportion without knowing the total. */
static bool draw(World *world, const Candidate *candidate, void *user)
{
    Draw *state = user;
    if (state->copy_number && candidate->copy_number != state->copy_number)
        return false;
    state->total += candidate->weight;
    bool replaces = !state->found;
    if (state->found && state->pick == PICK_WEIGHTED)
        replaces = tr_random_fraction(world->eval.stream) * state->total < candidate->weight;
    else if (state->found)
        replaces = tr_above(candidate->weight, state->best);
    if (replaces) {
        world->turn.candidate = *candidate;
        state->best = candidate->weight;
    }
    state->found = true;
    return state->pick == PICK_FIRST;
}

bool tr_pick_candidate(World *world, const Node *source, Pick pick, uint32_t copy_number)
{
    Draw state = {.pick = pick, .copy_number = copy_number};
    tr_visit_candidates_again(world, source, draw, &state);
    return state.found;
}
