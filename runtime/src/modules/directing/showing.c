/* Starting scenes, mixing them in, and keeping count of how they end. */
#include "base/random.h"
#include "modules/directing/directing.h"
#include "run/flows/scenes.h"
#include "run/host/mentions.h"
#include "run/run.h"
#include "state/store.h"

TroupeEvent *tr_report_direction(World *world, const Node *node, const char *what)
{
    TroupeEvent *event = tr_event(world, TROUPE_EVENT_DIRECTION, node, 0, 0);
    if (event) {
        event->id = node->id;
        event->text = what;
    }
    return event;
}

/* ---- Events that break in ---- */

static const Node *event_at(const World *world, uint32_t at)
{
    const double *cues = tr_cells(&world->state, tr_direction(&world->state)->cues);
    return &world->story->nodes.items[(uint32_t)cues[at + CUE_EVENT]];
}

static uint32_t cue_size(const World *world, uint32_t at)
{
    return CUE_VALUES + event_at(world, at)->parameter_count;
}

static void drop_cue(World *world, uint32_t at)
{
    tr_list_remove(&world->state, &tr_direction(&world->state)->cues, at, cue_size(world, at));
}

void tr_note_cue(World *world, const Node *event, Who from, Who to, const double *values)
{
    const Director *director = tr_director(world->story);
    List *cues = &tr_direction(&world->state)->cues;
    for (uint32_t at = 0; at < cues->count; at += cue_size(world, at))
        if (event_at(world, at) == event)
            return;
    bool is_awaited = false;
    for (uint32_t i = 0; i < director->beat_count; i++)
        is_awaited |= director->beats[i].event == event;
    double row[CUE_VALUES + TROUPE_MAX_PARAMETERS] = {event->index, from};
    for (uint32_t i = 0; i < event->parameter_count; i++)
        row[CUE_VALUES + i] = values[i];
    if (is_awaited)
        tr_list_add(&world->state, cues, row, (CUE_VALUES + event->parameter_count) * sizeof *row);
    tr_note_holder(world, 0);
}

/* A scene that sends its own event would otherwise go round for ever in one tick. */
static bool is_cue_due(const World *world)
{
    const Director *director = tr_director(world->story);
    if (tr_direction(&world->state)->cues.count == 0)
        return false;
    for (const Beat *beat = director->beats; beat < director->beats + director->beat_count; beat++)
        if (beat->event == event_at(world, 0) &&
            tr_history_of(&world->state, beat).since > (double)world->state.tick)
            return false;
    return true;
}

/* ---- Choosing ---- */

static void weigh(World *world, uint32_t index, Moment moment)
{
    const Beat *beat = &tr_director(world->story)->beats[index];
    Odds *odds = &tr_direction(&world->state)->odds.items[index];
    Casts casts;
    *odds = tr_weigh_beat(world, beat, moment, &casts);
    if (odds->prospects == TROUPE_DIRECTOR_POSSIBLE && tr_arc_pull(world) > 0)
        tr_foresee(world, beat, &casts.scene, moment.tick, odds);
}

/* Each draw has a stream of its own, so a save has none to keep. */
static uint32_t draw(const World *world, const Odds *odds, Moment moment)
{
    const char *occasion = moment.is_cued ? event_at(world, 0)->id : "";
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
    for (uint32_t i = 0; i < (arc->of ? 3 : 1); i++)
        event->values[event->value_count++] =
            tr_show_in(world, &world->out.arena, TROUPE_TYPE_NUMBER, values[i], names[i]);
}

/* Among those that have been weighed. The one drawn is cast again, since the game may have changed
 * the world meanwhile. False if no scene has begun. */
static bool choose(World *world, Moment moment)
{
    Direction *direction = tr_direction(&world->state);
    Odds *odds = direction->odds.items;
    Casts casts;
    bool has_any = tr_settle_odds(world, odds, tr_arc_pull(world));
    uint32_t index = has_any ? draw(world, odds, moment) : 0;
    const Beat *beat = &tr_director(world->story)->beats[index];
    has_any = has_any &&
              tr_weigh_beat(world, beat, moment, &casts).prospects == TROUPE_DIRECTOR_POSSIBLE &&
              !world->eval.halted;
    const TroupeDirection *view =
        has_any && world->host.explains && tr_listens(world, TROUPE_EVENT_DIRECTION)
            ? tr_view_direction(world, &world->out.arena, moment)
            : NULL;
    if (moment.is_cued)
        drop_cue(world, 0);
    if (!has_any)
        return false;
    if (beat->step && !direction->step)
        tr_begin_plot(world, beat->step->plot, &casts.plot);
    report_choice(world, beat, odds[index].odds, moment.stack != 0, view);
    uint32_t stack = moment.stack;
    if (stack)
        tr_hold_scene(world, stack, beat->scene, &casts.scene);
    else
        stack = tr_begin_scene(world, beat->scene, &casts.scene, 0, 0);
    if (stack)
        *(moment.stack ? &direction->mixed : &direction->main) =
            (Showing){beat, tr_scene_at(world, stack)->token};
    return stack != 0;
}

/* Uses up the oldest cue. False if no scene has begun. */
static bool answer_cue(World *world, uint32_t stack)
{
    const Director *director = tr_director(world->story);
    Moment moment = {(double)world->state.tick, stack, true};
    tr_clear_scope(world);
    if (!tr_allows(world, &director->node) || !tr_open_books(world)) {
        drop_cue(world, 0);
        return false;
    }
    for (uint32_t i = 0; i < director->beat_count; i++)
        weigh(world, i, moment);
    return choose(world, moment);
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
    if (is_cue_due(world)) {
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

/* ---- Following a scene ---- */

static void look_for_peaks(World *world, uint32_t stack)
{
    const bool *peaks = tr_director(world->story)->peaks;
    Direction *direction = tr_direction(&world->state);
    const Scene *scene = tr_scene_at(world, stack);
    Showing *showing = &direction->main;
    for (uint32_t at = peaks ? scene->calls.outer : 0; at; at = tr_run_at(world, at)->callee) {
        if (showing->token == scene->token && peaks[tr_run_at(world, at)->card->index])
            showing->has_peaked = true;
        showing = at == scene->held ? &direction->mixed : showing;
    }
}

bool tr_break_in(World *world, uint32_t stack)
{
    if (tr_scene_at(world, stack)->runner)
        return false;
    look_for_peaks(world, stack);
    while (is_cue_due(world) && !tr_direction(&world->state)->mixed.beat && !world->eval.halted &&
           tr_can_hold_scene(world, stack))
        if (answer_cue(world, stack))
            return true;
    return false;
}

void tr_end_showing(World *world, Showing *showing, bool is_done)
{
    Direction *direction = tr_direction(&world->state);
    const Beat *beat = showing->beat;
    BeatHistory *history = &direction->beats.items[beat - tr_director(world->story)->beats];
    history->was_broken_off = !is_done && beat->has_peak && !showing->has_peaked;
    history->times += !history->was_broken_off;
    history->since = (double)world->state.tick + 1;
    *showing = (Showing){0};
    if (history->was_broken_off)
        tr_report_direction(world, &beat->node, "broken");
    else if (beat->step && beat->step == direction->step)
        tr_advance_plot(world);
}

void tr_note_scene_end(World *world, uint32_t stack, bool is_done, bool is_replaced)
{
    Direction *direction = tr_direction(&world->state);
    const Scene *scene = tr_scene_at(world, stack);
    uint32_t caller = tr_innermost(world, stack)->caller;
    if (scene->runner)
        return;
    look_for_peaks(world, stack);
    if (is_replaced || (caller && caller != scene->held))
        return;
    Showing *showing = caller ? &direction->mixed : &direction->main;
    if (showing->beat && showing->token == scene->token)
        tr_end_showing(world, showing, is_done);
    if (!caller)
        direction->since = (double)world->state.tick + 1;
}

/* ---- Removal ---- */

static bool is_about_the_gone(World *world, uint32_t at)
{
    const Node *event = event_at(world, at);
    double *cue = tr_cells(&world->state, tr_direction(&world->state)->cues) + at;
    if (tr_is_gone(world, (Who)cue[CUE_SOURCE]))
        cue[CUE_SOURCE] = 0;
    for (uint32_t i = 0; i < event->parameter_count; i++)
        if (event->parameters[i].type == TROUPE_TYPE_CHARACTER &&
            tr_is_gone(world, (Who)cue[CUE_VALUES + i]))
            return true;
    return false;
}

void tr_purge_direction(World *world)
{
    Direction *direction = tr_direction(&world->state);
    const Plot *plot = tr_plot_under_way(&world->state);
    for (uint32_t i = 0; plot && i < plot->node.parameter_count; i++)
        if (tr_is_gone(world, direction->players.items[i].who))
            direction->players.items[i] = (Contender){0};
    for (uint32_t at = 0; at < direction->cues.count;) {
        if (is_about_the_gone(world, at))
            drop_cue(world, at);
        else
            at += cue_size(world, at);
    }
}
