/* The events that wait to mix a scene in. */
#include "modules/directing/directing.h"
#include "run/host/mentions.h"
#include "state/store.h"

static const Node *event_at(const State *state, uint32_t at)
{
    const double *cues = tr_cells(state, tr_direction(state)->cues);
    return &state->story->nodes.items[(uint32_t)cues[at + CUE_EVENT]];
}

static uint32_t cue_size(const World *world, uint32_t at)
{
    return CUE_VALUES + event_at(&world->state, at)->parameter_count;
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
        if (event_at(&world->state, at) == event)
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

const Node *tr_oldest_cue(const State *state)
{
    return tr_direction(state)->cues.count > 0 ? event_at(state, 0) : NULL;
}

/* A scene that sends its own event would otherwise go round for ever in one tick. */
bool tr_is_cue_due(const State *state)
{
    const Director *director = tr_director(state->story);
    const Node *event = tr_oldest_cue(state);
    for (uint32_t i = 0; event && i < director->beat_count; i++)
        if (director->beats[i].event == event &&
            tr_history_of(state, &director->beats[i]).since > (double)state->tick)
            return false;
    return event != NULL;
}

void tr_drop_oldest_cue(World *world)
{
    drop_cue(world, 0);
}

static bool is_about_the_gone(World *world, uint32_t at)
{
    const Node *event = event_at(&world->state, at);
    double *cue = tr_cells(&world->state, tr_direction(&world->state)->cues) + at;
    if (tr_is_gone(world, (Who)cue[CUE_SOURCE]))
        cue[CUE_SOURCE] = 0;
    for (uint32_t i = 0; i < event->parameter_count; i++)
        if (event->parameters[i].type == TROUPE_TYPE_CHARACTER &&
            tr_is_gone(world, (Who)cue[CUE_VALUES + i]))
            return true;
    return false;
}

void tr_purge_cues(World *world)
{
    const Direction *direction = tr_direction(&world->state);
    for (uint32_t at = 0; at < direction->cues.count;) {
        if (is_about_the_gone(world, at))
            drop_cue(world, at);
        else
            at += cue_size(world, at);
    }
}
