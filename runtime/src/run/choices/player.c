#include "run/choices/player.h"

#include <string.h>

#include "base/random.h"
#include "run/choices/candidates.h"
#include "run/choices/options.h"
#include "run/choices/walk.h"
#include "run/host/outside.h"
#include "run/host/recorder.h"
#include "run/report.h"

/* A turn with more is abandoned, like one that does too much work. */
enum {
    MOST_OPTIONS = 500000
};

typedef struct {
    Visitor visitor;
    const char *key; /* The option being looked for. */
    bool stopped;
    bool needs_confirming;
    uint32_t locked; /* Options. */
    uint64_t lots;   /* For what a scene's menu leaves to chance. */
} Survey;

Offer *tr_offer_of(const World *world, Who who)
{
    uint32_t number = world->state.cast.items[who].offer;
    return number ? &world->state.offers.items[number - 1] : NULL;
}

void tr_withdraw_offer(World *world, Who who)
{
    Offer *offer = tr_offer_of(world, who);
    if (offer)
        offer->state = OFFER_CLOSED;
}

void tr_offer_again(World *world, Who who)
{
    Offer *offer = tr_offer_of(world, who);
    uint64_t *stream = &world->state.cast.items[who].stream;
    if (offer && offer->state != OFFER_CLOSED && *stream == offer->stream_after)
        *stream = offer->stream_before;
    tr_withdraw_offer(world, who);
}

Offer *tr_take_offer(World *world, Who who)
{
    Character *character = &world->state.cast.items[who];
    if (!character->offer && VEC_PUSH(&world->memory, world->state.offers, (Offer){0}))
        character->offer = world->state.offers.count & MOST_OFFERS;
    return tr_offer_of(world, who);
}

void tr_report_offer(World *world, Who who)
{
    const Offer *offer = tr_offer_of(world, who);
    TroupeEvent *event =
        tr_event(world, TROUPE_EVENT_CHOICE, offer->occasion.node, who, offer->occasion.target);
    if (event)
        event->token = offer->token;
}

/* ---- Going through all that a walk could reach ---- */

static bool survey_latest_node(World *world, Survey *survey);

static bool follow(World *world, Survey *survey, uint32_t index)
{
    Frame *frame = &world->turn.frames.items[world->turn.frames.count - 1];
    const Node *to = frame->node->links[index].to;
    frame->picked = (int32_t)index;
    if (!tr_is_passed_through(to)) {
        survey->stopped = tr_visit_candidates_again(world, to, survey->visitor, survey);
        return true;
    }
    bool leads_somewhere = tr_was_left(world, to, true);
    if (!leads_somewhere && !tr_was_left(world, to, false)) {
        tr_enter_node(world, to);
        leads_somewhere = survey_latest_node(world, survey);
    }
    if (!leads_somewhere)
        tr_rule_out_link(world, index);
    return leads_somewhere;
}

static void list_if_locked(World *world, Survey *survey, const Node *node, uint32_t index)
{
    const Link *link = &node->links[index];
    if (survey->key || !link->is_always_shown || !link->to || link->way != WAY_DONE ||
        world->eval.halted || tr_link_weight(world, index) > 0)
        return;
    tr_add_locked_option(world, &world->scratch.draft_offer, node, link);
    survey->locked++;
}

/* The draw is made apart from the scene's stream, whose next draws the options' lines foresee. */
static int32_t pick_for_menu(World *world, Survey *survey, bool fallbacks)
{
    uint64_t *stream = world->eval.stream;
    world->eval.stream = &survey->lots;
    int32_t index = tr_pick_link(world, fallbacks);
    world->eval.stream = stream;
    return index;
}

static bool survey_links(World *world, Survey *survey, const Node *node, bool fallbacks)
{
    bool is_in_scene = world->turn.occasion.kind == OCCASION_SCENE;
    bool is_menu = is_in_scene && world->turn.frames.count == 1;
    bool offers_all = is_menu || (node->pick == PICK_WEIGHTED && (survey->key || !is_in_scene));
    bool leads_somewhere = false;
    for (int32_t index; !offers_all && !leads_somewhere && !world->eval.halted &&
                        (index = pick_for_menu(world, survey, fallbacks)) >= 0;)
        leads_somewhere = follow(world, survey, (uint32_t)index);
    for (uint32_t i = 0; i < node->link_count && !survey->stopped && !world->eval.halted; i++) {
        if (offers_all && node->links[i].fallback == fallbacks && tr_link_weight(world, i) > 0)
            leads_somewhere |= follow(world, survey, i);
        if (!fallbacks && !survey->stopped)
            list_if_locked(world, survey, node, i);
    }
    return leads_somewhere;
}

/* Where the survey stops, the frames that led there are left standing. */
static bool survey_latest_node(World *world, Survey *survey)
{
    Frame *frame = &world->turn.frames.items[world->turn.frames.count - 1];
    bool leads_somewhere = survey_links(world, survey, frame->node, false) ||
                           survey_links(world, survey, frame->node, true);
    if (survey->stopped)
        return true;
    frame->picked = -1;
    if (!leads_somewhere && world->turn.frames.count == 1 && !world->eval.quiet &&
        !world->eval.halted)
        tr_report_pick(world, frame, -1, true);
    tr_leave_node(world, leads_somewhere);
    return leads_somewhere;
}

static void survey_occasion(World *world, Survey *survey)
{
    tr_start_walk(world);
    if (!tr_is_direct(world)) {
        survey_latest_node(world, survey);
        return;
    }
    const Node *source = tr_direct_source(world);
    survey->stopped = source && tr_visit_candidates_again(world, source, survey->visitor, survey);
}

/* ---- Offering ---- */

static bool is_new_option(World *world, const Candidate *candidate)
{
    const char *key = tr_candidate_key(world, candidate);
    return tr_names_find(&world->scratch.keys, key) == NO_INDEX &&
           tr_names_intern(&world->memory, &world->scratch.keys, &world->scratch.draft_offer.arena,
                           key) != NO_INDEX;
}

static bool add_option(World *world, const Candidate *candidate, Survey *survey)
{
    bool quiet = world->eval.quiet;
    world->eval.quiet = false;
    tr_add_option(world, &world->scratch.draft_offer, candidate);
    world->eval.quiet = quiet;
    survey->needs_confirming |= (candidate->action && candidate->action->action.confirm) ||
                                (candidate->handle && candidate->handle->action.confirm);
    /* A scene asks even about one option, unless that is its last resort. */
    const Frame *menu = world->turn.frames.items;
    survey->needs_confirming |=
        world->turn.occasion.kind == OCCASION_SCENE && !menu->node->links[menu->picked].fallback;
    return world->memory.failed || world->scratch.draft_offer.options.count > MOST_OPTIONS;
}

static bool collect(World *world, const Candidate *candidate, void *user)
{
    return is_new_option(world, candidate) ? add_option(world, candidate, user)
                                           : world->memory.failed;
}

typedef struct Drawn {
    Candidate candidate;
    struct Drawn *next;
} Drawn;

/* The labels come last, since a borrowed line foresees the draws that follow the sample's. */
static void collect_sample(World *world, Survey *survey, uint32_t walks)
{
    Drawn *first = NULL;
    Drawn **tail = &first;
    for (uint32_t i = 0; i < walks && tr_spend(&world->eval, 1); i++) {
        WalkResult result;
        tr_start_walk(world);
        while ((result = tr_walk(world, WALK_UNSEEN)) == WALK_GOES_ON)
            continue;
        if (result == WALK_FAILED)
            break;
        if (is_new_option(world, &world->turn.candidate) &&
            (*tail = tr_arena_take(&world->memory, &world->scratch.draft_offer.arena, 1,
                                   sizeof(Drawn)))) {
            (*tail)->candidate = world->turn.candidate;
            tail = &(*tail)->next;
        }
    }
    for (; first && !survey->stopped; first = first->next)
        survey->stopped = add_option(world, &first->candidate, survey);
}

/* What another link makes possible is not locked. */
static void drop_needless_locks(World *world, Survey *survey)
{
    Offer *draft = &world->scratch.draft_offer;
    for (uint32_t i = 0; i < draft->options.count; i++)
        if (!draft->options.items[i].hint)
            tr_names_intern(&world->memory, &world->scratch.keys, &draft->arena,
                            draft->options.items[i].stem);
    uint32_t kept = 0;
    survey->locked = 0;
    for (uint32_t i = 0; i < draft->options.count; i++) {
        TroupeOption option = draft->options.items[i];
        if (option.hint && tr_names_find(&world->scratch.keys, option.key) != NO_INDEX)
            continue;
        if (option.hint)
            tr_names_intern(&world->memory, &world->scratch.keys, &draft->arena, option.key);
        survey->locked += option.hint != NULL;
        draft->options.items[kept++] = option;
    }
    draft->options.count = kept;
}

static Survey collect_options(World *world)
{
    Survey survey = {
        .visitor = collect,
        .lots = tr_random_stream(*world->eval.stream,
                                 world->state.times.items[world->turn.occasion.node->index])};
    world->scratch.draft_offer.options.count = 0;
    tr_arena_reset(&world->scratch.draft_offer.arena);
    tr_names_clear(&world->scratch.keys);
    uint32_t sample = tr_self(world)->part->sample;
    if (sample > 0 && world->turn.occasion.kind == OCCASION_INITIATIVE)
        collect_sample(world, &survey, sample);
    else
        survey_occasion(world, &survey);
    world->eval.halted |= survey.stopped;
    if (survey.locked > 0)
        drop_needless_locks(world, &survey);
    return survey;
}

static bool has_key(World *world, const Candidate *candidate, void *user)
{
    const Survey *survey = user;
    return strcmp(tr_candidate_key(world, candidate), survey->key) == 0;
}

/* Makes the option with this key the world's candidate, if it is still possible. */
static bool take_option(World *world, const char *key)
{
    Survey survey = {.visitor = has_key, .key = key};
    Aside aside = tr_step_aside(world);
    survey_occasion(world, &survey);
    tr_step_back(world, aside);
    for (uint32_t i = 0; survey.stopped && !tr_is_direct(world) && i < world->turn.frames.count;
         i++)
        tr_report_pick(world, &world->turn.frames.items[i], world->turn.frames.items[i].picked,
                       true);
    if (survey.stopped)
        tr_report_answer(world, true, true);
    return survey.stopped;
}

static void make_offer(World *world, uint64_t stream_before)
{
    Offer *offer = tr_take_offer(world, world->eval.self);
    if (!offer)
        return;
    Offer spare = *offer;
    *offer = world->scratch.draft_offer;
    world->scratch.draft_offer = spare;
    offer->state = OFFER_OPEN;
    offer->token = tr_new_token(&world->state, world->eval.self);
    offer->occasion = world->turn.occasion;
    offer->stream_before = stream_before;
    offer->stream_after = *world->eval.stream;
    tr_report_offer(world, world->eval.self);
}

PlayerResult tr_consult_player(World *world)
{
    Offer *offer = tr_offer_of(world, world->eval.self);
    const Occasion *occasion = &world->turn.occasion;
    if (offer && offer->state != OFFER_CLOSED && offer->occasion.kind == occasion->kind &&
        offer->occasion.node == occasion->node && offer->occasion.target == occasion->target) {
        if (offer->state == OFFER_OPEN)
            return PLAYER_THINKS;
        offer->state = OFFER_CLOSED;
        if (take_option(world, offer->options.items[offer->chosen].key))
            return PLAYER_ACTS;
    }
    uint64_t stream_before = *world->eval.stream;
    Survey survey = collect_options(world);
    const Offer *draft = &world->scratch.draft_offer;
    if (draft->options.count == survey.locked || world->eval.halted)
        return PLAYER_HAS_NO_OPTION;
    if (draft->options.count == 1 && !survey.needs_confirming)
        return take_option(world, draft->options.items[0].key) ? PLAYER_ACTS : PLAYER_HAS_NO_OPTION;
    make_offer(world, stream_before);
    return PLAYER_THINKS;
}

/* ---- The host's side ---- */

static Offer *open_offer(const World *world, TroupeToken choice)
{
    Offer *offer = tr_offer_of(world, tr_token_holder(&world->state, choice));
    return offer && offer->state == OFFER_OPEN && offer->token == choice ? offer : NULL;
}

TroupeToken troupe_character_choice(const TroupeWorld *world, TroupeCharacter who)
{
    const Offer *offer = tr_offer_of(world, tr_who(&world->state, who));
    return offer && offer->state == OFFER_OPEN && !world->state.outcome ? offer->token : 0;
}

uint32_t troupe_choice_option_count(const TroupeWorld *world, TroupeToken choice)
{
    const Offer *offer = open_offer(world, choice);
    return offer ? offer->options.count : 0;
}

const TroupeOption *troupe_choice_option(const TroupeWorld *world, TroupeToken choice,
                                         uint32_t index)
{
    const Offer *offer = open_offer(world, choice);
    return offer && index < offer->options.count ? &offer->options.items[index] : NULL;
}

bool troupe_world_choose(TroupeWorld *world, TroupeToken choice, uint32_t index)
{
    Offer *offer = open_offer(world, choice);
    if (!offer)
        return tr_fail(world, N_("No such choice is open. It may have been made, or withdrawn."));
    if (index >= offer->options.count)
        return tr_fail(world, N_("The choice does not have that many options."));
    if (offer->options.items[index].hint)
        return tr_fail(world, N_("“%s” is locked, and cannot be chosen."),
                       offer->options.items[index].key);
    offer->state = OFFER_CHOSEN;
    offer->chosen = index;
    if (world->recorder)
        tr_record_moves(world);
    RECORD(world, "game", "choose", DETAIL_OF_WHO("who", tr_token_holder(&world->state, choice)),
           DETAIL_OF_TEXT("option", offer->options.items[index].key));
    return true;
}

bool troupe_character_is_player(const TroupeWorld *world, TroupeCharacter who)
{
    return world->state.cast.items[tr_who(&world->state, who)].player;
}

void troupe_character_set_player(TroupeWorld *world, TroupeCharacter who, bool player)
{
    Who place = tr_who(&world->state, who);
    if (!place || world->state.cast.items[place].player == player)
        return;
    world->state.cast.items[place].player = player;
    tr_end_lull(world, place);
    tr_withdraw_offer(world, place);
    RECORD(world, "game", player ? "play" : "improvise", DETAIL_OF_WHO("who", place));
}
