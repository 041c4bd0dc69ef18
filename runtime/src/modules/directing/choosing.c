/* Drawing a scene, and starting it or mixing it in. */
#include "base/random.h"
#include "modules/directing/directing.h"
#include "run/flows/scenes.h"
#include "run/inbox.h"
#include "run/run.h"

enum {
    MOST_REACTIONS = 8,  /* Of one character, that a scene waits for. */
    LONGEST_REACTION = 8 /* In ticks, that it waits besides for those that last. */
};

static void weigh(World *world, uint32_t index, Moment moment)
{
    Odds *odds = &tr_direction(&world->state)->odds.items[index];
    Billing billing = {&tr_director(world->story)->beats[index]};
    *odds = tr_weigh_beat(world, &billing, moment);
    if (odds->prospects == TROUPE_DIRECTOR_POSSIBLE && tr_arc_pull(world) > 0)
        tr_foresee(world, &billing, moment.tick, odds);
}

/* Each draw has a stream of its own, so a save has none to keep. */
static uint32_t draw(const World *world, const Odds *odds, Moment moment)
{
    const char *occasion = moment.is_cued ? tr_oldest_cue(&world->state)->id : "";
    uint64_t stream = tr_random_stream(world->state.seed, tr_scramble(tr_hash(occasion) + 1) ^
                                                              tr_scramble(world->state.tick));
    double lot = tr_random_fraction(&stream);
    uint32_t drawn = 0;
    for (uint32_t i = 0; lot >= 0 && i < tr_director(world->story)->beat_count; i++) {
        drawn = odds[i].odds > 0 ? i : drawn;
        lot -= odds[i].odds;
    }
    return drawn;
}

static void report_choice(World *world, const Beat *beat, double odds, bool is_mixed,
                          const TroupeDirection *view)
{
    static const char *const names[] = {"odds", "value", "wanted"};
    const Arc *arc = &tr_director(world->story)->arc;
    if (!tr_listens(world, TROUPE_EVENT_DIRECTION))
        return;
    double values[] = {odds, troupe_world_arc_value(world),
                       tr_wanted_at(arc, (double)world->state.tick)};
    TroupeEvent *event = tr_report_direction(world, &beat->node, is_mixed ? "mixed" : "chosen");
    if (!event || !(event->values =
                        tr_arena_take(&world->memory, &world->out.arena, 3, sizeof *event->values)))
        return;
    event->detail = view;
    event->key = beat->event ? beat->event->id : event->key;
    for (uint32_t i = 0; i < (arc->of ? 3 : 1); i++)
        event->values[event->value_count++] =
            tr_show_in(world, &world->out.arena, TROUPE_TYPE_NUMBER, values[i], names[i]);
}

/* How many turns it needs to react to what others have done. */
static uint32_t count_reactions(const World *world, Who who)
{
    const Character *character = &world->state.cast.items[who];
    if (!who || tr_is_busy(character) || character->part->priority == 0)
        return 0;
    uint32_t turns = 0;
    Who source = 0;
    for (uint32_t i = 0; i < MOST_REACTIONS; i++) {
        const Node *event = tr_inbox_event(world, who, i, &source);
        if (event && event->link_count > 0 &&
            (source || event->event.interrupts ||
             (tr_rulings(world) && tr_stake(world, event)->onlooker_count > 0)))
            turns = i + 1;
    }
    return turns;
}

static bool is_reacting(const World *world, Who who)
{
    Task task = {0};
    if (world->state.cast.items[who].task.count > 0)
        tr_read_header(&world->state, world->state.cast.items[who].task, &task, sizeof task);
    return task.action && tr_director(world->story)->reactions[task.action->index];
}

/* Nobody reacts in a scene, so one that follows a deed at once would keep its cast from that. What
 * comes while it waits does not make it wait longer. */
static bool waits_for_reactions(World *world, const Billing *billing)
{
    Direction *direction = tr_direction(&world->state);
    const Node *scene = billing->beat->scene;
    double tick = (double)world->state.tick;
    uint32_t most = 0;
    bool is_any_reacting = false;
    for (uint32_t i = 0; i < scene->parameter_count; i++) {
        Who who = scene->parameters[i].ranges ? (Who)billing->scene.values[i] : 0;
        uint32_t turns = count_reactions(world, who);
        most = turns > most ? turns : most;
        is_any_reacting |= is_reacting(world, who);
    }
    if (direction->waits_until == 0)
        direction->waits_until = tick + most;
    return (most > 0 && tick < direction->waits_until) ||
           (is_any_reacting && tick < direction->waits_until + LONGEST_REACTION);
}

/* Among those that have been weighed. The one drawn is cast again, since the game may have changed
 * the world meanwhile. False if there is none. */
static bool draw_billing(World *world, Moment moment, Billing *billing)
{
    Odds *odds = tr_direction(&world->state)->odds.items;
    if (!tr_settle_odds(world, odds, tr_arc_pull(world)))
        return false;
    billing->beat = &tr_director(world->story)->beats[draw(world, odds, moment)];
    return tr_weigh_beat(world, billing, moment).prospects == TROUPE_DIRECTOR_POSSIBLE &&
           !world->eval.halted;
}

static void begin_showing(World *world, const Billing *billing, Moment moment)
{
    Direction *direction = tr_direction(&world->state);
    const Beat *beat = billing->beat;
    const TroupeDirection *view = world->host.explains && tr_listens(world, TROUPE_EVENT_DIRECTION)
                                      ? tr_view_direction(world, &world->out.arena, moment)
                                      : NULL;
    if (beat->step && !direction->step)
        tr_begin_plot(world, beat->step->plot, &billing->plot);
    report_choice(world, beat, direction->odds.items[beat - tr_director(world->story)->beats].odds,
                  moment.stack != 0, view);
    uint32_t stack = moment.stack;
    if (stack)
        tr_hold_scene(world, stack, beat->scene, &billing->scene);
    else
        stack = tr_begin_scene(world, beat->scene, &billing->scene, 0, 0);
    if (stack)
        *(moment.stack ? &direction->mixed : &direction->main) =
            (Showing){beat, tr_scene_at(world, stack)->token};
}

static void choose(World *world, Moment moment)
{
    Billing billing;
    bool has_any = draw_billing(world, moment, &billing);
    if (has_any && waits_for_reactions(world, &billing)) {
        tr_report_direction(world, &billing.beat->node, "delayed");
        return;
    }
    tr_direction(&world->state)->waits_until = 0;
    if (has_any)
        begin_showing(world, &billing, moment);
}

/* Uses up the oldest cue. False if no scene has begun. */
static bool answer_cue(World *world, uint32_t stack)
{
    const Director *director = tr_director(world->story);
    Moment moment = {(double)world->state.tick, stack, true};
    tr_clear_scope(world);
    bool is_heard = tr_allows(world, &director->node) && tr_open_books(world);
    for (uint32_t i = 0; is_heard && i < director->beat_count; i++)
        weigh(world, i, moment);
    Billing billing;
    bool has_any = is_heard && draw_billing(world, moment, &billing);
    if (has_any)
        begin_showing(world, &billing, moment);
    tr_drop_oldest_cue(world);
    return has_any;
}

/* The first step of the director's part of a tick. False if it has nothing to do. */
static bool look_around(World *world)
{
    const Director *director = tr_director(world->story);
    const Beat *playing = tr_direction(&world->state)->main.beat;
    if (!playing || !playing->step)
        tr_mend_plot(world);
    if (tr_scene_on_stage(&world->state))
        return false;
    if (tr_is_cue_due(&world->state)) {
        answer_cue(world, 0);
        return true;
    }
    if (tr_rest_left(world, (double)world->state.tick) > 0)
        return false;
    tr_clear_scope(world);
    world->state.cursor = tr_allows(world, &director->node) && tr_open_books(world);
    return world->state.cursor != 0;
}

/* It weighs one scene in each step, and then chooses. */
bool tr_direct_next(World *world)
{
    const Director *director = tr_director(world->story);
    uint32_t cursor = world->state.cursor;
    if (!director->exists || world->state.outcome || cursor > director->beat_count + 1)
        return false;
    Moment moment = {(double)world->state.tick};
    bool has_stepped = true;
    tr_begin_work(world, 0);
    world->state.cursor += cursor > 0;
    if (cursor == 0)
        has_stepped = look_around(world);
    else if (cursor <= director->beat_count)
        weigh(world, cursor - 1, moment);
    else if (!tr_scene_on_stage(&world->state))
        choose(world, moment);
    tr_end_work(world, &director->node);
    tr_clear_scope(world);
    return has_stepped;
}

bool tr_mix_in(World *world, uint32_t stack)
{
    while (tr_is_cue_due(&world->state) && !tr_direction(&world->state)->mixed.beat &&
           !world->eval.halted && tr_can_hold_scene(world, stack))
        if (answer_cue(world, stack))
            return true;
    return false;
}
