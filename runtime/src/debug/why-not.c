/* "Why not?": a search of the story for the way with the fewest obstacles. It follows replies too,
 * taking each action to go as its first candidate would. */
#include "debug/inquiry.h"
#include "run/choices/candidates.h"
#include "run/choices/walk.h"
#include "run/conversation.h"
#include "run/flows/scenes.h"
#include "run/inbox.h"
#include "run/records.h"
#include "run/referee.h"
#include "state/store.h"

/* An arrival at a node. */
typedef struct Step {
    TroupeHop hop;
    const Node *node;
    struct Step *before, *next_in_queue;
    const Node *otherwise; /* For a question: the default answer. */
    Context context;       /* For choosing among the node's links. */
    uint32_t serial;       /* Of that context. */
    Context own;           /* Of an action itself, for casting what it runs. */
    bool in_talk;          /* Whether passing the turn would hand it to another. */
} Step;

typedef struct {
    Step *first, *last;
} Queue;

typedef struct {
    TroupeInquiry *inquiry;
    World *world;
    bool *reached;   /* By node. */
    Queue queues[2]; /* With as many obstacles as the step in hand, and with one more. */
    uint32_t serial;
    const TroupeForecast **forecasts; /* By node, if the first of each is wanted. */
} Search;

static Step *add_step(Search *search, Step *before, const Node *node, uint32_t element,
                      const TroupeReason *obstacles)
{
    Step *step = INQUIRY_NEW(search->inquiry, Step, 1);
    if (!step)
        return NULL;
    *step = before ? *before
                   : (Step){.context = tr_keep_context(search->inquiry),
                            .serial = ++search->serial,
                            .in_talk = tr_self(search->world)->interaction != 0};
    step->hop = (TroupeHop){node->id, element,
                            tr_handle(&search->world->state, search->world->eval.self), obstacles};
    step->node = node;
    step->before = before;
    step->next_in_queue = NULL;
    Queue *queue = &search->queues[obstacles != NULL];
    *(queue->first ? &queue->last->next_in_queue : &queue->first) = step;
    return queue->last = step;
}

static TroupeReason *obstacle(Search *search, TroupeReasonKind kind, const Node *node,
                              const char *text)
{
    return tr_new_reason(search->world, &search->inquiry->arena, kind, (Site){node, node->element},
                         text);
}

/* ---- Going on from an action ---- */

typedef struct {
    Who wanted;
    bool found;
    Candidate candidate;
} Preference;

/* The first candidate will do, unless one concerns the character asked about. */
static bool prefer(World *world, const Candidate *candidate, void *user)
{
    Preference *preference = user;
    bool is_wanted =
        (candidate->handle ? candidate->handle_target : candidate->target) == preference->wanted;
    if (!preference->found || is_wanted)
        preference->candidate = *candidate;
    preference->found = true;
    return false;
}

static void drop_hidden_bindings(World *world)
{
    uint32_t count = world->eval.bound_count;
    world->eval.bound_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t later = i + 1;
        while (later < count && tr_label_name(world->eval.bound_labels.items[later]) !=
                                    tr_label_name(world->eval.bound_labels.items[i]))
            later++;
        if (later == count)
            tr_bind(&world->eval, world->eval.bound_labels.items[i],
                    world->eval.bound_values.items[i]);
    }
}

static void keep_context(Search *search, Step *step)
{
    step->context = tr_keep_context(search->inquiry);
    step->serial = ++search->serial;
}

/* Gives the step the context in which its flow would begin, as far as that can be cast. */
static void enter_flow(Search *search, Step *step, Withs withs)
{
    World *world = search->world;
    if (!step)
        return;
    Cast cast = {.own = tr_engagement(&world->state, world->eval.self).is_in};
    if (!tr_cast(world, step->node, withs, &cast) && !step->hop.obstacles && !step->before)
        step->hop.obstacles = obstacle(search, TROUPE_REASON_NO_CAST, step->node,
                                       tr_unfilled_role(world, step->node, &cast));
    tr_enter_cast(world, step->node, &cast);
    keep_context(search, step);
    step->in_talk = false;
}

/* Gives the step the context of whoever chooses next, once `source` has been performed. */
static void pass_on(Search *search, Step *step, const Node *source, const Node *last)
{
    World *world = search->world;
    if (!step)
        return;
    Preference preference = {.wanted = search->inquiry->context.who};
    tr_visit_candidates_again(world, source, prefer, &preference);
    if (preference.found)
        tr_enter_level(world, &preference.candidate, LEVEL_HANDLE);
    drop_hidden_bindings(world);
    if (last && last->extras->by && tr_take_actor(world, last, last->extras->by))
        step->hop.who = tr_handle(&world->state, world->eval.self);
    Context own = tr_keep_context(search->inquiry);
    if (last && last->extras->asks)
        tr_take_actor(world, last, last->extras->asks);
    keep_context(search, step);
    step->in_talk |= last && last->tag == TAG_ACTION && last->action.type == TYPE_START_INTERACTION;
    if (step->in_talk && step->context.target && !(last && last->action.pass == WHOM_SELF)) {
        step->context.who = world->eval.target;
        step->context.target = world->eval.self;
    }
    step->own = own;
}

/* ---- Following links ---- */

static const TroupeReason *first_blocking(const TroupeProspect *prospect)
{
    return prospect->chance > 0 ? NULL : prospect->reasons;
}

static void follow_to_infos(Search *search, Step *from, const Link *link,
                            const TroupeProspect *prospect)
{
    World *world = search->world;
    const TroupeStory *story = world->story;
    for (uint32_t i = 0; i < story->nodes.count && !world->eval.halted; i++) {
        const Node *info = &story->nodes.items[i];
        if (info->tag != TAG_INFO || info->info.role != link->to->action.uses || search->reached[i])
            continue;
        const TroupeReason *reasons = NULL;
        tr_enter_context(world, &from->context);
        world->turn.only_info = info;
        bool possible =
            tr_weigh_with_reasons(world, from->node, link, &search->inquiry->arena, &reasons) > 0;
        Step *step = add_step(search, from, info, link->element,
                              possible ? first_blocking(prospect) : reasons);
        if (step)
            step->otherwise = link->to->action.otherwise;
        pass_on(search, step, link->to, info->info.handle);
        world->turn.only_info = NULL;
    }
}

/* An action that gives way to its stand-in can be chosen, but does not happen. */
static const TroupeReason *reasons_to_give_way(Search *search, const TroupeProspect *prospect)
{
    const TroupeReason *cause = prospect->reasons;
    while (cause && !(cause->next && cause->next->kind == TROUPE_REASON_STAND_IN))
        cause = cause->next;
    TroupeReason *both = cause ? INQUIRY_NEW(search->inquiry, TroupeReason, 2) : NULL;
    if (!both)
        return NULL;
    both[0] = *cause;
    both[1] = *cause->next;
    both[0].blocks = true;
    both[0].next = &both[1];
    both[1].next = NULL;
    return both;
}

static void follow_to_stand_in(Search *search, Step *from, const Link *link,
                               const TroupeProspect *prospect)
{
    World *world = search->world;
    const Node *stand_in =
        world->story->referee ? world->story->referee->stand_in(world, link->to) : NULL;
    if (!stand_in || search->reached[stand_in->index])
        return;
    const TroupeReason *given = prospect->reasons;
    while (given && given->kind != TROUPE_REASON_STAND_IN)
        given = given->next;
    tr_enter_context(world, &from->context);
    const TroupeReason *obstacles = first_blocking(prospect);
    if (!obstacles && !given)
        obstacles = obstacle(search, TROUPE_REASON_STAND_IN, link->to, stand_in->id);
    pass_on(search, add_step(search, from, stand_in, link->element, obstacles), stand_in, stand_in);
}

static void follow_links(Search *search, Step *from)
{
    World *world = search->world;
    const Node *node = from->node;
    tr_enter_context(world, &from->context);
    const TroupeForecast *forecast = tr_forecast(search->inquiry, node, from->serial);
    if (search->forecasts && !search->forecasts[node->index] && !world->eval.halted)
        search->forecasts[node->index] = forecast;
    for (uint32_t i = 0; forecast && i < node->link_count; i++) {
        const Link *link = &node->links[i];
        if (!link->to)
            continue;
        if (link->to->tag == TAG_ACTION && link->to->action.uses != NO_INDEX)
            follow_to_infos(search, from, link, &forecast->prospects[i]);
        follow_to_stand_in(search, from, link, &forecast->prospects[i]);
        if (search->reached[link->to->index])
            continue;
        /* A dead end's own links say more than that it is one. */
        const TroupeReason *obstacles = first_blocking(&forecast->prospects[i]);
        if (obstacles && obstacles->kind == TROUPE_REASON_DEAD_END)
            obstacles = NULL;
        else if (!obstacles)
            obstacles = reasons_to_give_way(search, &forecast->prospects[i]);
        tr_enter_context(world, &from->context);
        Step *step = add_step(search, from, link->to, link->element, obstacles);
        if (tr_is_flow(link->to))
            enter_flow(search, step, tr_link_extras(node, link).withs);
        else if (!tr_is_passed_through(link->to))
            pass_on(search, step, link->to, link->to);
    }
    const Node *runs = node->extras->runs;
    if (runs && !runs->extras->guide && from->before && !search->reached[runs->index]) {
        tr_enter_context(world, &from->own);
        enter_flow(search, add_step(search, from, runs, runs->element, NULL), node->extras->withs);
    }
    const Node *tree = node->extras->tree;
    if (tree && !search->reached[tree->index])
        add_step(search, from, tree, tree->element, NULL);
}

static void follow_to_reply(Search *search, Step *from, const Node *source, const Node *reply)
{
    World *world = search->world;
    tr_enter_context(world, &from->context);
    world->turn.only_info = reply->tag == TAG_INFO ? reply : NULL;
    tr_gather_reasons(world, &search->inquiry->arena);
    bool possible = tr_best_weight(world, source) > 0;
    const TroupeReason *reasons = tr_take_reasons(world, possible);
    pass_on(search, add_step(search, from, reply, reply->element, possible ? NULL : reasons),
            source, reply->tag == TAG_INFO ? reply->info.handle : reply);
    world->turn.only_info = NULL;
}

static void follow_info(Search *search, Step *from)
{
    const TroupeStory *story = search->world->story;
    const Node *info = from->node;
    Step *handle = info->info.handle && from->before
                       ? add_step(search, from, info->info.handle, info->info.handle->element, NULL)
                       : NULL;
    if (handle)
        handle->hop.who = from->hop.who;
    for (uint32_t i = 0; info->info.role == ROLE_QUESTION && i < story->nodes.count; i++) {
        const Node *answer = &story->nodes.items[i];
        if (answer->tag == TAG_INFO && answer->info.role == ROLE_ANSWER &&
            answer->info.key == info->info.key)
            follow_to_reply(search, from, info, answer);
    }
    if (info->info.role == ROLE_QUESTION && from->otherwise)
        follow_to_reply(search, from, from->otherwise, from->otherwise);
}

/* ---- Where ways start ---- */

static const TroupeReason *turn_obstacle(Search *search, const Node *start, bool is_initiative)
{
    World *world = search->world;
    TroupeSituation situation =
        troupe_character_situation(world, tr_handle(&world->state, world->eval.self));
    if (tr_self(world)->part->priority == 0)
        return obstacle(search, TROUPE_REASON_NO_TURNS, start, NULL);
    if (*situation.scene)
        return obstacle(search, TROUPE_REASON_BUSY, start, situation.scene);
    if (*situation.task)
        return obstacle(search, TROUPE_REASON_BUSY, start, situation.task);
    bool is_held = tr_self(world)->is_held || (is_initiative && tr_self(world)->has_routines);
    uint32_t depth = troupe_character_flow_count(world, tr_handle(&world->state, world->eval.self));
    if (is_held && depth > 0 && start->tag != TAG_ROUTINE)
        return obstacle(
            search, TROUPE_REASON_BUSY, start,
            troupe_character_flow(world, tr_handle(&world->state, world->eval.self), depth - 1));
    if (is_initiative && *situation.request)
        return obstacle(search, TROUPE_REASON_MUST_REPLY, start, situation.request);
    if (is_initiative && situation.interaction && !tr_holds_floor(world))
        return obstacle(search, TROUPE_REASON_NO_FLOOR, start, NULL);
    return NULL;
}

static void start_at_root(Search *search, Who who, const Node *root)
{
    World *world = search->world;
    Who asked_about = search->inquiry->context.who;
    if (!root || search->reached[root->index])
        return;
    tr_enter_context(world, &(Context){asked_about, who});
    const TroupeReason *reason = who == asked_about
                                     ? turn_obstacle(search, root, true)
                                     : obstacle(search, TROUPE_REASON_OTHER_STARTS, root, NULL);
    tr_become(world, who);
    world->eval.target = tr_initiative_target(world);
    add_step(search, NULL, root, root->element, reason);
}

static void start_at_tree(Search *search, Who who)
{
    const Part *part = search->world->state.cast.items[who].part;
    start_at_root(search, who, part->root);
    for (uint32_t i = 0; i < part->layers.count; i++)
        start_at_root(search, who, part->layers.routines[i]);
}

static void start_at_events(Search *search, bool waiting)
{
    World *world = search->world;
    const TroupeStory *story = world->story;
    for (uint32_t i = 0; i < story->nodes.count; i++) {
        const Node *event = &story->nodes.items[i];
        if (event->tag != TAG_EVENT)
            continue;
        tr_enter_context(world, &(Context){search->inquiry->context.who});
        if (tr_peek_event(world, event) == waiting)
            add_step(search, NULL, event, event->element,
                     waiting ? NULL : obstacle(search, TROUPE_REASON_NEEDS_EVENT, event, NULL));
    }
}

/* At each card that is under way, from the innermost out. */
static void start_in_stack(Search *search, uint32_t stack)
{
    World *world = search->world;
    for (uint32_t at = stack ? tr_stack_at(world, stack)->inner : 0; at;
         at = tr_run_at(world, at)->caller) {
        const FlowRun *run = tr_run_at(world, at);
        if (!tr_flow_of(run))
            continue;
        tr_enter_context(world, &(Context){run->self, run->target});
        tr_read_bindings(world, tr_run_scope(&world->state, run), 0);
        if (run->card->extras->asks && run->progress.leg != LEG_ASKING)
            tr_take_actor(world, run->card, run->card->extras->asks);
        Step *step = add_step(search, NULL, run->card, run->card->element, NULL);
        if (step)
            step->in_talk = false;
    }
}

/* What keeps a flow that nothing leads to from beginning. */
static const TroupeReason *start_obstacles(Search *search, const Node *flow)
{
    const TroupeReason *obstacles = NULL;
    FOR_MODULES (module, search->world->story)
        if (module->would_start &&
            module->would_start(search->world, flow, &search->inquiry->arena, &obstacles))
            return obstacles;
    return obstacle(search, TROUPE_REASON_NEEDS_START, flow, NULL);
}

static void start_at_flow(Search *search, const Node *scene, bool needs_game)
{
    tr_enter_context(search->world, &(Context){needs_game ? search->inquiry->context.who : 0});
    const TroupeReason *obstacles = needs_game ? start_obstacles(search, scene) : NULL;
    enter_flow(search, add_step(search, NULL, scene, scene->element, obstacles), NULL);
}

static void start_at_any_flow(Search *search)
{
    const TroupeStory *story = search->world->story;
    for (uint32_t i = 0; story->has_flows && i < story->nodes.count; i++)
        if (tr_is_flow(&story->nodes.items[i]) && !search->reached[i])
            start_at_flow(search, &story->nodes.items[i], true);
}

static void start_at_own(Search *search)
{
    World *world = search->world;
    start_in_stack(search, tr_scene_of(&world->state, search->inquiry->context.who));
    FOR_ROUTINES(stack, &world->state, search->inquiry->context.who)
    start_in_stack(search, stack);
    if (world->story->start && world->state.tick == 0 && !world->state.omits_start)
        start_at_flow(search, world->story->start, false);
    tr_enter_context(world, &search->inquiry->context);
    if (tr_self(world)->request.count > 0) {
        Request request;
        tr_read_header(&world->state, tr_self(world)->request, &request, sizeof request);
        Step *step = add_step(search, NULL, request.node, request.node->element,
                              turn_obstacle(search, request.node, false));
        if (step && request.asking)
            step->otherwise = request.asking->action.otherwise;
    }
    start_at_events(search, true);
    start_at_tree(search, search->inquiry->context.who);
}

static void start_at_others(Search *search)
{
    World *world = search->world;
    for (uint32_t stack = 1; stack <= world->state.scenes.count; stack++)
        start_in_stack(search, stack);
    start_at_tree(search, search->inquiry->context.target);
    for (uint32_t i = 0; i < world->story->parts.count; i++)
        if (world->story->parts.items[i].count > 0)
            start_at_tree(search, world->story->parts.items[i].first + 1);
}

static void start_at_any_event(Search *search)
{
    start_at_events(search, false);
}

static Step *find(Search *search, const Node *goal)
{
    while ((search->queues[0].first || search->queues[1].first) &&
           tr_spend(&search->world->eval, 1)) {
        if (!search->queues[0].first) {
            search->queues[0] = search->queues[1];
            search->queues[1] = (Queue){0};
        }
        Step *step = search->queues[0].first;
        search->queues[0].first = step->next_in_queue;
        /* What a request replies to has been done already, and may be reached again. */
        bool arrives =
            step->before || tr_tags_have(TAGS(TAG_DECISION, TAG_EVENT, TAG_FLOWS), step->node->tag);
        if (arrives && step->node == goal)
            return step;
        if (search->reached[step->node->index])
            continue;
        search->reached[step->node->index] = arrives;
        if (step->node->tag == TAG_INFO)
            follow_info(search, step);
        else
            follow_links(search, step);
    }
    return NULL;
}

static Step *find_from_anywhere(Search *search, const Node *goal)
{
    static void (*const starts[])(Search *) = {start_at_own, start_at_any_event, start_at_others,
                                               start_at_any_flow};
    Step *step = NULL;
    for (size_t i = 0; !step && i < sizeof starts / sizeof *starts; i++) {
        starts[i](search);
        step = find(search, goal);
    }
    return step;
}

/* Serials stay apart from those of earlier searches, whose forecasts are still kept. */
static Search new_search(TroupeInquiry *inquiry)
{
    return (Search){inquiry, inquiry->world,
                    INQUIRY_NEW(inquiry, bool, inquiry->world->story->nodes.count),
                    .serial = inquiry->serial};
}

/* While another has the turn, the conversation goes on from there, and is not begun anew. */
static void start_at_awaited_reply(Search *search)
{
    World *world = search->world;
    const Character *own = &world->state.cast.items[search->inquiry->context.who];
    FOR_MEMBERS (member, world, own->interaction) {
        List waiting = world->state.cast.items[member].request;
        if (own->request.count > 0 || waiting.count == 0)
            continue;
        Request request;
        tr_read_header(&world->state, waiting, &request, sizeof request);
        tr_enter_context(world, &(Context){member, request.target});
        tr_read_bindings(world, waiting, sizeof request);
        add_step(search, NULL, request.node, request.node->element, NULL);
        return;
    }
}

static void look_ahead(TroupeInquiry *inquiry)
{
    /* It must not stall a preview, so in a large story it covers only the nearer nodes. */
    enum {
        MOST_WORK = 20000
    };
    World *world = inquiry->world;
    Search search = new_search(inquiry);
    search.forecasts = INQUIRY_NEW(inquiry, const TroupeForecast *, world->story->nodes.count);
    if (!search.reached || !search.forecasts)
        return;
    Interlude interlude = tr_begin_interlude(inquiry);
    world->eval.work = TROUPE_MAX_WORK > MOST_WORK ? TROUPE_MAX_WORK - MOST_WORK : 0;
    start_at_awaited_reply(&search);
    find(&search, NULL);
    find_from_anywhere(&search, NULL);
    tr_end_interlude(world, &interlude);
    inquiry->serial = search.serial;
    inquiry->ahead = search.forecasts;
}

const TroupeForecast *troupe_inquiry_forecast_ahead(TroupeInquiry *inquiry, const char *id)
{
    const Node *node = tr_node_by_id(inquiry->world->story, id);
    if (node && !inquiry->ahead)
        look_ahead(inquiry);
    return node && inquiry->ahead && inquiry->ahead[node->index]
               ? inquiry->ahead[node->index]
               : troupe_inquiry_forecast(inquiry, id);
}

static const TroupeHop *trace_back(Step *step)
{
    for (; step->before; step = step->before)
        step->before->hop.next = &step->hop;
    return &step->hop;
}

const TroupeHop *troupe_inquiry_why_not(TroupeInquiry *inquiry, const char *id)
{
    World *world = inquiry->world;
    const Node *goal = tr_node_by_id(world->story, id);
    Search search = new_search(inquiry);
    if (!goal || goal->tag == TAG_EVENT || !search.reached)
        return NULL;
    Interlude interlude = tr_begin_interlude(inquiry);
    Step *step = find_from_anywhere(&search, goal);
    if (!step) {
        tr_enter_context(world, &inquiry->context);
        step = add_step(&search, NULL, goal, goal->element,
                        obstacle(&search, TROUPE_REASON_NO_PATH, goal, NULL));
    }
    tr_end_interlude(world, &interlude);
    inquiry->serial = search.serial;
    return step ? trace_back(step) : NULL;
}
