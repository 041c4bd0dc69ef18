/* Following the scenes that the director has begun, and keeping count of how they end. */
#include "modules/directing/directing.h"

TroupeEvent *tr_report_direction(World *world, const Node *node, const char *what)
{
    TroupeEvent *event = tr_event(world, TROUPE_EVENT_DIRECTION, node, 0, 0);
    if (event) {
        event->id = node->id;
        event->text = what;
    }
    return event;
}

static bool is_peak(const World *world, const Beat *beat, const Node *card)
{
    return beat->has_peak ? tr_director(world->story)->peaks[card->index] : !tr_is_flow(card);
}

void tr_look_for_peaks(World *world, uint32_t stack)
{
    Direction *direction = tr_direction(&world->state);
    const Scene *scene = tr_scene_at(world, stack);
    Showing *showing = &direction->main;
    FOR_RUNS(at, &world->state, stack)
    {
        if (showing->beat && showing->token == scene->token && !showing->has_peaked)
            showing->has_peaked = is_peak(world, showing->beat, tr_run_at(world, at)->card);
        showing = at == scene->held ? &direction->mixed : showing;
    }
}

void tr_end_showing(World *world, Showing *showing, bool is_done)
{
    Direction *direction = tr_direction(&world->state);
    const Beat *beat = showing->beat;
    BeatHistory *history = &direction->beats.items[beat - tr_director(world->story)->beats];
    history->was_broken_off = !is_done && !showing->has_peaked;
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
    tr_close_attempts(world, scene->calls.inner);
    if (scene->runner)
        return;
    tr_look_for_peaks(world, stack);
    if (is_replaced || (caller && caller != scene->held))
        return;
    Showing *showing = caller ? &direction->mixed : &direction->main;
    if (showing->beat && showing->token == scene->token)
        tr_end_showing(world, showing, is_done);
    if (caller)
        return;
    direction->since = (double)world->state.tick + 1;
    direction->waits_until = 0;
}

/* Its runs that have yet to come to a card. Others may act before those have their turn. */
static uint32_t count_openings(const State *state, const Node *scene)
{
    uint32_t count = 0;
    for (uint32_t stack = 1; stack <= state->scenes.count; stack++)
        FOR_RUNS(at, state, stack)
    count += state->runs.items[at].card == scene;
    return count;
}

bool tr_has_been_played(const State *state, const Node *scene)
{
    const Director *director = tr_director(state->story);
    for (uint32_t i = 0; i < director->beat_count; i++)
        if (director->beats[i].scene == scene &&
            tr_history_of(state, &director->beats[i]).times > 0)
            return true;
    return false;
}

bool tr_is_to_come(const State *state, const Node *scene)
{
    const Director *director = tr_director(state->story);
    uint32_t openings = count_openings(state, scene);
    if (state->times.items[scene->index] <= openings)
        return true;
    for (uint32_t i = 0; i < director->beat_count; i++) {
        const Beat *beat = &director->beats[i];
        if (beat->scene == scene && tr_history_of(state, beat).was_broken_off &&
            (openings > 0 || !tr_is_showing(state, beat)))
            return !tr_has_been_played(state, scene);
    }
    return false;
}
