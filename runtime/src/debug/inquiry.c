/* Forecasts: the links of a node are weighed as a walk weighs them, but nothing is drawn. */
#include "debug/inquiry.h"

#include "base/numbers.h"
#include "run/choices/walk.h"
#include "run/conversation.h"
#include "run/flows/flows.h"
#include "run/records.h"
#include "state/stacks.h"
#include "state/store.h"

const Node *tr_node_by_id(const TroupeStory *story, const char *id)
{
    const Symbol *symbol = tr_story_symbol(story, id);
    return symbol && tr_tags_have(TAGS(TAG_CHOOSABLE, TAG_FLOWS), symbol->tag)
               ? &story->nodes.items[symbol->index]
               : NULL;
}

Context tr_keep_context(TroupeInquiry *inquiry)
{
    const World *world = inquiry->world;
    Label *labels = INQUIRY_NEW(inquiry, Label, world->eval.bound_count);
    double *values = INQUIRY_NEW(inquiry, double, world->eval.bound_count);
    Context context = {world->eval.self, world->eval.target,
                       labels && values ? world->eval.bound_count : 0, labels, values};
    for (uint32_t i = 0; i < context.count; i++) {
        labels[i] = world->eval.bound_labels.items[i];
        values[i] = world->eval.bound_values.items[i];
    }
    return context;
}

void tr_enter_context(World *world, const Context *context)
{
    tr_become(world, context->who);
    world->eval.target = context->target;
    world->eval.bound_count = 0;
    for (uint32_t i = 0; i < context->count; i++)
        tr_bind(&world->eval, context->labels[i], context->values[i]);
}

Interlude tr_begin_interlude(TroupeInquiry *inquiry)
{
    World *world = inquiry->world;
    Interlude interlude = {tr_keep_context(inquiry), tr_step_aside(world),
                           world->turn.walk_has_marks};
    world->turn.walk_has_marks = false;
    world->host.asides++;
    return interlude;
}

void tr_end_interlude(World *world, const Interlude *interlude)
{
    tr_enter_context(world, &interlude->context);
    world->host.asides--;
    tr_step_back(world, interlude->aside);
    world->turn.walk_has_marks = interlude->walk_has_marks;
}

/* The character's own request, or else one that shows what its conversation is about. */
static void enter_conversation(World *world, Who who)
{
    tr_become(world, who);
    world->eval.bound_count = 0;
    world->eval.target = tr_initiative_target(world);
    List request = tr_self(world)->request;
    if (request.count > 0) {
        Request own;
        tr_read_header(&world->state, request, &own, sizeof own);
        world->eval.target = own.target;
    }
    FOR_MEMBERS (member, world, tr_self(world)->interaction)
        if (request.count == 0)
            request = world->state.cast.items[member].request;
    uint32_t stack = tr_scene_of(&world->state, who);
    if (!stack && tr_self(world)->has_routines && !tr_self(world)->interaction)
        stack = tr_routines_of(who, 0);
    const FlowRun *run =
        stack ? &world->state.runs.items[tr_stack_in(&world->state, stack)->inner] : NULL;
    tr_read_bindings(world, run ? tr_run_scope(&world->state, run) : request,
                     run ? 0 : sizeof(Request));
    if (stack & OF_ROUTINES && run)
        world->eval.target = run->target;
}

TroupeInquiry *troupe_inquiry_new(TroupeWorld *world, TroupeCharacter who)
{
    Who place = tr_who(&world->state, who);
    TroupeInquiry *inquiry = place ? tr_allocate(&world->memory, 1, sizeof *inquiry) : NULL;
    if (!inquiry)
        return NULL;
    inquiry->world = world;
    Interlude interlude = tr_begin_interlude(inquiry);
    if (world->turn.stage == STAGE_BETWEEN_TURNS || world->turn.stage == STAGE_FLOW ||
        world->eval.self != place)
        enter_conversation(world, place);
    inquiry->context = tr_keep_context(inquiry);
    tr_end_interlude(world, &interlude);
    inquiry->memory = world->memory;
    return inquiry;
}

void troupe_inquiry_free(TroupeInquiry *inquiry)
{
    if (!inquiry)
        return;
    Memory memory = inquiry->memory;
    tr_arena_free(&memory, &inquiry->arena);
    FREE_ALL(&memory, inquiry->forecasts.entries.items, inquiry->made.items, inquiry);
}

static bool leads_somewhere(const TroupeForecast *forecast)
{
    for (uint32_t i = 0; forecast && i < forecast->count; i++)
        if (forecast->prospects[i].chance > 0)
            return true;
    return false;
}

/* Leaves in `chance` the weight with which the link takes part once dead ends are left out. */
static bool weigh_prospect(TroupeInquiry *inquiry, const Node *node, const Link *link,
                           uint32_t serial, TroupeProspect *prospect)
{
    World *world = inquiry->world;
    world->eval.unsure = false;
    *prospect = (TroupeProspect){.ref = link->ref, .element = link->element};
    world->turn.way = link->way == WAY_MEANWHILE ? WAY_MEANWHILE : WAY_DONE;
    prospect->weight =
        tr_weigh_with_reasons(world, node, link, &inquiry->arena, &prospect->reasons);
    world->turn.way = WAY_DONE;
    prospect->chance = prospect->weight;
    bool is_guess = world->eval.unsure;
    if (prospect->weight == 0 || !tr_is_passed_through(link->to))
        return is_guess;
    const TroupeForecast *beyond = tr_forecast(inquiry, link->to, serial);
    if (!leads_somewhere(beyond)) {
        prospect->chance = 0;
        prospect->reasons = tr_new_reason(world, &inquiry->arena, TROUPE_REASON_DEAD_END,
                                          tr_site_of(link->to), NULL);
    }
    return is_guess || (beyond && beyond->is_guess && prospect->chance == 0);
}

/* Drawing again without a dead end is the same as drawing once among the rest. */
static void share_out(TroupeInquiry *inquiry, const Node *node, Way way, TroupeProspect *prospects)
{
    const TroupeProspect *winner = NULL;
    bool fallbacks = true;
    double total = 0;
    for (uint32_t i = 0; i < node->link_count; i++)
        fallbacks &=
            node->links[i].way != way || node->links[i].fallback || prospects[i].chance == 0;
    for (uint32_t i = 0; i < node->link_count; i++) {
        if (node->links[i].way != way || node->links[i].fallback != fallbacks ||
            prospects[i].chance == 0)
            continue;
        total += prospects[i].chance;
        if (!winner || (node->pick == PICK_BEST && tr_above(prospects[i].weight, winner->weight)) ||
            (node->pick == PICK_FRESH &&
             tr_is_fresher(inquiry->world, &node->links[i], prospects[i].weight,
                           &node->links[winner - prospects], winner->weight)))
            winner = &prospects[i];
    }
    for (uint32_t i = 0; winner && i < node->link_count; i++) {
        TroupeProspect *prospect = &prospects[i];
        if (node->links[i].way != way)
            continue;
        bool is_spare = node->links[i].fallback != fallbacks;
        if (prospect->chance > 0 &&
            (is_spare || (node->pick != PICK_WEIGHTED && prospect != winner))) {
            prospect->chance = 0;
            TroupeReason *reason =
                tr_new_reason(inquiry->world, &inquiry->arena,
                              is_spare ? TROUPE_REASON_FALLBACK : TROUPE_REASON_OUTRANKED,
                              (Site){node, prospect->element}, winner->ref);
            if (reason && node->extras->adviser)
                reason->next = prospect->reasons;
            prospect->reasons = reason;
        }
        prospect->chance =
            node->pick == PICK_WEIGHTED ? prospect->chance / total : prospect == winner;
    }
}

static double elapsed_in(const World *world, uint32_t stack, const Node *card)
{
    FOR_RUNS(at, &world->state, stack)
    if (tr_run_at(world, at)->card == card)
        return tr_elapsed(&world->state, &tr_run_at(world, at)->progress);
    return 0;
}

/* For how long the card has been under way for self, or 0. */
static double elapsed_at(const World *world, const Node *card)
{
    uint32_t scene = tr_scene_of(&world->state, world->eval.self);
    double elapsed = scene ? elapsed_in(world, scene, card) : 0;
    FOR_ROUTINES(stack, &world->state, world->eval.self)
    elapsed = elapsed > 0 ? elapsed : elapsed_in(world, stack, card);
    return elapsed;
}

const TroupeForecast *tr_forecast(TroupeInquiry *inquiry, const Node *node, uint32_t serial)
{
    Memory *memory = &inquiry->world->memory;
    uint64_t key = (uint64_t)(node->index + 1) << 32 | serial;
    const Entry *known = tr_table_find(&inquiry->forecasts, key);
    if (known)
        return inquiry->made.items[known->bits];

    TroupeForecast *forecast = INQUIRY_NEW(inquiry, TroupeForecast, 1);
    TroupeProspect *prospects = INQUIRY_NEW(inquiry, TroupeProspect, node->link_count);
    if (!forecast || !prospects)
        return NULL;
    *forecast = (TroupeForecast){.count = node->link_count, .prospects = prospects};
    double elapsed = inquiry->world->eval.elapsed;
    if (node->tag == TAG_ACTION && node->extras->flow)
        inquiry->world->eval.elapsed = elapsed_at(inquiry->world, node);
    for (uint32_t i = 0; i < node->link_count; i++)
        forecast->is_guess |= weigh_prospect(inquiry, node, &node->links[i], serial, &prospects[i]);
    inquiry->world->eval.elapsed = elapsed;
    forecast->is_guess |= !tr_spend(&inquiry->world->eval, node->link_count);
    share_out(inquiry, node, WAY_DONE, prospects);
    share_out(inquiry, node, WAY_MEANWHILE, prospects);

    Entry *entry = VEC_PUSH(memory, inquiry->made, forecast)
                       ? tr_table_put(memory, &inquiry->forecasts, key)
                       : NULL;
    if (entry)
        entry->bits = inquiry->made.count - 1;
    return entry ? forecast : NULL;
}

const TroupeForecast *troupe_inquiry_forecast(TroupeInquiry *inquiry, const char *id)
{
    World *world = inquiry->world;
    const Node *node = tr_node_by_id(world->story, id);
    if (!node || node->tag == TAG_INFO)
        return NULL;
    Interlude interlude = tr_begin_interlude(inquiry);
    tr_enter_context(world, &inquiry->context);
    const TroupeForecast *forecast = tr_forecast(inquiry, node, 0);
    tr_end_interlude(world, &interlude);
    return forecast;
}
