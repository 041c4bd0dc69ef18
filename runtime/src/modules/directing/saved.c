/* The director's records of a save. */
#include "modules/directing/directing.h"
#include "modules/directing/shapes.h"
#include "save/json-writer.h"
#include "save/reader.h"
#include "state/store.h"

/* A beat has no id, and goes by these and its place among its likes. */
static bool is_like(const Beat *beat, const Beat *other)
{
    return beat->scene == other->scene && beat->step == other->step && beat->event == other->event;
}

/* ---- Writing ---- */

static void write_director(JsonWriter *writer)
{
    const State *state = &writer->world->state;
    const Direction *direction = tr_direction(state);
    BEGIN_RECORD(writer, SavedDirector, .since = direction->since,
                 .waits_until = direction->waits_until);
    tr_json_open(writer, "cues");
    for (uint32_t at = 0; at < direction->cues.count;) {
        const double *cue = tr_cells(state, direction->cues) + at;
        const Node *event = &state->story->nodes.items[(uint32_t)cue[CUE_EVENT]];
        BEGIN_OBJECT(writer, NULL, SavedCue, .event = event->id,
                     .from = tr_who_id(writer, (Who)cue[CUE_SOURCE]));
        tr_write_with(writer, event, cue + CUE_VALUES, ALL_BOUND);
        tr_json_end(writer);
        at += CUE_VALUES + event->parameter_count;
    }
    tr_json_end(writer);
}

static void write_plot(JsonWriter *writer, const Plot *plot)
{
    const State *state = &writer->world->state;
    const Direction *direction = tr_direction(state);
    bool is_under_way = direction->step && direction->step->plot == plot;
    bool has_players = is_under_way;
    for (uint32_t i = 0; direction->players.items && i < plot->node.parameter_count; i++)
        has_players |= tr_players_of(state, plot)[i].who != 0;
    if (!has_players && tr_times_of_plot(state, plot) == 0)
        return;
    BEGIN_RECORD(writer, SavedPlot, .id = plot->node.id,
                 .times = (double)tr_times_of_plot(state, plot),
                 .step = is_under_way ? direction->step->id : NULL);
    tr_json_open(writer, "roles");
    for (uint32_t i = 0; has_players && i < plot->node.parameter_count; i++)
        WRITE_OBJECT(writer, NULL, SavedPlayer,
                     .role =
                         state->story->parameter_names.list.items[plot->node.parameters[i].name],
                     .who = tr_who_id(writer, tr_players_of(state, plot)[i].who),
                     .score = tr_players_of(state, plot)[i].score);
    tr_json_end(writer);
}

static void write_beat(JsonWriter *writer, const Beat *beat)
{
    const State *state = &writer->world->state;
    const Direction *direction = tr_direction(state);
    BeatHistory history = tr_history_of(state, beat);
    Showing main = direction->main.beat == beat ? direction->main : (Showing){0};
    Showing mixed = direction->mixed.beat == beat ? direction->mixed : (Showing){0};
    if (history.since == 0 && history.times == 0 && !main.beat && !mixed.beat)
        return;
    uint32_t nth = 0;
    for (const Beat *other = tr_director(state->story)->beats; other < beat; other++)
        nth += is_like(beat, other);
    WRITE_RECORD(
        writer, SavedBeat, .scene = beat->node.id, .step = beat->step ? beat->step->id : NULL,
        .event = tr_node_id(beat->event), .nth = nth, .times = (double)history.times,
        .since = history.since, .broken_off = history.was_broken_off, .token = main.token,
        .peaked = main.has_peaked, .mixed_into = mixed.token, .mixed_peaked = mixed.has_peaked);
}

static void write_attempt(JsonWriter *writer, const OpenAttempt *open)
{
    const World *world = writer->world;
    uint32_t outer = open->run;
    uint32_t depth = 0;
    for (; outer && tr_run_at(world, outer)->caller; depth++)
        outer = tr_run_at(world, outer)->caller;
    TroupeToken token = 0;
    for (uint32_t stack = 1; outer && stack <= world->state.scenes.count; stack++)
        if (tr_scene_at(world, stack)->calls.outer == outer)
            token = tr_scene_at(world, stack)->token;
    WRITE_RECORD(writer, SavedAttempt, .action = open->attempt.action->id,
                 .who = tr_who_id(writer, open->attempt.who),
                 .aim = tr_who_id(writer, open->attempt.aim), .token = token, .depth = depth,
                 .replier = tr_who_id(writer, open->replier));
}

void tr_write_direction(JsonWriter *writer)
{
    const Direction *direction = tr_direction(&writer->world->state);
    const Director *director = tr_director(writer->world->story);
    if (director->exists)
        write_director(writer);
    for (uint32_t i = 0; i < director->plot_count; i++)
        write_plot(writer, &director->plots[i]);
    for (uint32_t i = 0; i < director->beat_count; i++)
        write_beat(writer, &director->beats[i]);
    for (uint32_t i = 0; i < direction->attempts.count; i++)
        write_attempt(writer, &direction->attempts.items[i]);
}

/* ---- Reading ---- */

static bool has_director(Reader *reader)
{
    return tr_director(reader->story)->exists && tr_open_books(reader->world);
}

static void read_director(Reader *reader, json_object *record)
{
    World *world = reader->world;
    SavedDirector saved = UNPACK(reader, SavedDirector, record);
    if (!has_director(reader)) {
        tr_note_change(reader, N_("The story no longer has a director."));
        return;
    }
    tr_direction(&world->state)->since = saved.since;
    tr_direction(&world->state)->waits_until = saved.waits_until;
    /* Filling the inboxes has given it cues that it has had already. */
    tr_list_clear(&world->state, &tr_direction(&world->state)->cues);
    FOR_ITEMS (item, saved.cues) {
        SavedCue cue = UNPACK(reader, SavedCue, item);
        const Node *event = tr_read_node(reader, cue.event, TAGS(TAG_EVENT));
        if (event)
            tr_note_cue(world, event, tr_read_who(reader, cue.from), 0,
                        tr_read_with(reader, cue.with, event).values);
    }
}

/* A role that is new is cast in the next tick, as that of someone who has been removed is. But if
 * the plot has as many as before, new names stand in order for those that are gone. */
static void read_players(Reader *reader, json_object *roles, const Plot *plot)
{
    const Node *node = &plot->node;
    Contender *players = tr_players_of(&reader->world->state, plot);
    memset(players, 0, node->parameter_count * sizeof *players);
    bool is_known[TROUPE_MAX_ROLES] = {false};
    FOR_ITEMS (item, roles) {
        uint32_t role =
            tr_parameter_index(reader->story, node, UNPACK(reader, SavedPlayer, item).role);
        if (role != NO_INDEX)
            is_known[role] = true;
    }
    uint32_t next_new = tr_item_count(roles) == node->parameter_count ? 0 : node->parameter_count;
    FOR_ITEMS (item, roles) {
        SavedPlayer saved = UNPACK(reader, SavedPlayer, item);
        uint32_t role = tr_parameter_index(reader->story, node, saved.role);
        while (next_new < node->parameter_count && is_known[next_new])
            next_new++;
        if (role == NO_INDEX && next_new < node->parameter_count) {
            role = next_new++;
            tr_note_change(reader, N_("“%s” is now “%s”."), saved.role,
                           reader->story->parameter_names.list.items[node->parameters[role].name]);
        }
        if (role != NO_INDEX)
            players[role] = (Contender){tr_read_who(reader, saved.who), saved.score};
        else
            tr_note_change(reader, N_("“%s” no longer has the role “%s”."), node->id, saved.role);
    }
}

/* NULL if it is left out or gone. */
static const PlotStep *read_step(Reader *reader, const char *id)
{
    const Symbol *symbol = id ? tr_read_symbol(reader, id, TAGS(TAG_STEP)) : NULL;
    return symbol ? &tr_director(reader->story)->steps[symbol->index] : NULL;
}

static void read_plot(Reader *reader, json_object *record)
{
    Direction *direction = tr_direction(&reader->world->state);
    SavedPlot saved = UNPACK(reader, SavedPlot, record);
    const Symbol *symbol =
        has_director(reader) ? tr_read_symbol(reader, saved.id, TAGS(TAG_PLOT)) : NULL;
    if (!symbol)
        return;
    const Plot *plot = &tr_director(reader->story)->plots[symbol->index];
    const PlotStep *step = read_step(reader, saved.step);
    direction->plot_times.items[symbol->index] = (uint64_t)saved.times;
    if (step && step->plot == plot)
        direction->step = step;
    else if (saved.step)
        tr_note_change(reader, N_("The plot “%s” cannot go on from where it was, and is dropped."),
                       plot->node.id);
    read_players(reader, saved.roles, plot);
}

/* One that has been moved to another step or event is still found, if it is the scene's only one.
 */
static const Beat *find_beat(Reader *reader, const SavedBeat *saved)
{
    const Director *director = tr_director(reader->story);
    Beat model = {.scene = tr_read_node(reader, saved->scene, TAGS(TAG_SCENE)),
                  .event = tr_read_node(reader, saved->event, TAGS(TAG_EVENT)),
                  .step = read_step(reader, saved->step)};
    const Beat *same_scene = NULL;
    uint32_t same_scenes = 0;
    uint32_t likes = 0;
    for (uint32_t i = 0; model.scene && i < director->beat_count; i++) {
        const Beat *beat = &director->beats[i];
        if (is_like(beat, &model) && likes++ == saved->nth)
            return beat;
        same_scenes += beat->scene == model.scene;
        same_scene = beat->scene == model.scene ? beat : same_scene;
    }
    if (same_scenes == 1 && tr_history_of(&reader->world->state, same_scene).since == 0)
        return same_scene;
    if (model.scene)
        tr_note_change(reader, N_("The director no longer offers “%s” as it did."), saved->scene);
    return NULL;
}

/* One whose scene the edited story has lost is broken off. */
static void resume(World *world, Showing saved, bool is_mixed)
{
    Direction *direction = tr_direction(&world->state);
    Showing *showing = is_mixed ? &direction->mixed : &direction->main;
    if (!saved.token)
        return;
    *showing = saved;
    for (uint32_t stack = 1; stack <= world->state.scenes.count; stack++) {
        const Scene *scene = tr_scene_at(world, stack);
        if (scene->token == saved.token && !scene->runner &&
            (is_mixed ? scene->held : scene->calls.inner))
            return;
    }
    tr_end_showing(world, showing, false);
}

static void read_beat(Reader *reader, json_object *record)
{
    World *world = reader->world;
    SavedBeat saved = UNPACK(reader, SavedBeat, record);
    const Beat *beat = has_director(reader) ? find_beat(reader, &saved) : NULL;
    if (!beat)
        return;
    tr_direction(&world->state)->beats.items[beat - tr_director(reader->story)->beats] =
        (BeatHistory){(uint64_t)saved.times, saved.since, saved.broken_off};
    resume(world, (Showing){beat, saved.mixed_into, saved.mixed_peaked}, true);
    resume(world, (Showing){beat, saved.token, saved.peaked}, false);
}

/* 0 if the edited story has lost it, or the card is no longer its flow's. */
static uint32_t find_run(const World *world, const SavedAttempt *saved, const Node *card)
{
    for (uint32_t stack = 1; stack <= world->state.scenes.count; stack++) {
        uint32_t depth = 0;
        FOR_RUNS(at, &world->state, stack)
        if (tr_scene_at(world, stack)->token == saved->token && depth++ == saved->depth &&
            tr_flow_of(tr_run_at(world, at)) == card->extras->flow)
            return at;
    }
    return 0;
}

static void read_attempt(Reader *reader, json_object *record)
{
    World *world = reader->world;
    SavedAttempt saved = UNPACK(reader, SavedAttempt, record);
    OpenAttempt open = {{tr_read_node(reader, saved.action, TAGS(TAG_ACTION)),
                         tr_read_who(reader, saved.who), tr_read_who(reader, saved.aim)}};
    if (!open.attempt.action || !open.attempt.who || !tr_rulings(world))
        return;
    open.run = find_run(world, &saved, open.attempt.action);
    open.replier = open.run ? 0 : tr_read_who(reader, saved.replier);
    if (open.run || open.replier)
        (void)VEC_PUSH(&world->memory, tr_direction(&world->state)->attempts, open);
}

const RecordReader tr_directing_readers[] = {{&SHAPE_OF(SavedDirector), read_director},
                                             {&SHAPE_OF(SavedPlot), read_plot},
                                             {&SHAPE_OF(SavedBeat), read_beat},
                                             {&SHAPE_OF(SavedAttempt), read_attempt},
                                             {NULL}};
