/* Making, cloning and freeing worlds. */
#include <string.h>

#include "run/cast.h"
#include "run/choices/options.h"
#include "run/host/game-call.h"
#include "run/host/mentions.h"
#include "run/host/queue.h"
#include "run/host/recorder.h"
#include "state/texts.h"

void troupe_world_def_init(TroupeWorldDef *def, size_t size)
{
    TroupeWorldDef defaults = {.size = size, .wait_for_players = true};
    memset(def, 0, size);
    tr_copy_def(def, size, &defaults, sizeof defaults);
}

void tr_connect_parts(World *world)
{
    world->state.memory = world->eval.memory = world->eval.rosters.memory = &world->memory;
    world->eval.state = world->eval.changeable = &world->state;
    world->eval.world = world;
    world->eval.call_game = tr_call_game;
}

static bool make_room(World *world)
{
    const TroupeStory *story = world->story;
    Memory *memory = &world->memory;
    TurnState *turn = &world->turn;
    bool made = tr_init_state(&world->state, story, memory) &&
                tr_init_evaluator(&world->eval, &world->state, memory) &&
                VEC_RESERVE(memory, turn->frames, TROUPE_MAX_NESTING + 1) &&
                VEC_ZEROED(memory, turn->weights, story->most_links_in_a_walk + 1) &&
                VEC_ZEROED(memory, turn->marks, story->nodes.count) &&
                VEC_ZEROED(memory, turn->performed, story->has_flows ? story->nodes.count : 0) &&
                VEC_ZEROED(memory, world->host.functions, story->functions.count);
    tr_connect_parts(world);
    return made;
}

static void populate(World *world, uint64_t seed)
{
    const TroupeStory *story = world->story;
    for (uint32_t i = 0; i < story->variables.count; i++)
        world->state.values.items[i] =
            tr_slot_clamp(&story->variables.items[i], story->variables.items[i].start);
    tr_populate(world, story->variables.count);
    tr_seed(world, seed);
    tr_become(world, 0);
}

static World *unless_failed(World *world)
{
    if (!world->memory.failed)
        return world;
    troupe_world_free(world);
    return NULL;
}

TroupeWorld *troupe_world_new_draft(const TroupeStory *story, const TroupeWorldDef *def)
{
    TroupeWorldDef settings;
    troupe_world_def_init(&settings, sizeof settings);
    if (def)
        tr_copy_def(&settings, sizeof settings, def, def->size);
    Memory memory = tr_memory(settings.allocator, settings.user);
    World *world = story && !story->refused ? tr_allocate(&memory, 1, sizeof *world) : NULL;
    if (!world)
        return NULL;
    world->story = story;
    world->memory = memory;
    world->host.waits_for_players = settings.wait_for_players;
    world->host.game_finishes_actions = settings.game_finishes_actions;
    world->host.paces_lines = settings.game_paces_lines;
    for (TroupeEventKind kind = TROUPE_EVENT_SAY; kind <= TROUPE_EVENT_FLOW_END; kind++)
        troupe_world_listen(world, kind, kind <= TROUPE_EVENT_CUT || kind >= TROUPE_EVENT_CUE);
    if (make_room(world))
        populate(world, settings.seed);
    else
        world->memory.failed = true;
    if (settings.record && !world->memory.failed && !tr_start_recording(world, &settings))
        world->memory.failed = true;
    return unless_failed(world);
}

TroupeWorld *troupe_world_new(const TroupeStory *story, const TroupeWorldDef *def)
{
    return troupe_story_is_playable(story) ? troupe_world_new_draft(story, def) : NULL;
}

/* With the same character and parameters in scope. */
static void copy_evaluator(World *clone, const Evaluator *original)
{
    Evaluator *eval = &clone->eval;
    if (!tr_init_evaluator(eval, &clone->state, &clone->memory) || clone->memory.failed)
        return;
    tr_become(clone, original->self);
    eval->target = original->target;
    eval->elapsed = original->elapsed;
    for (uint32_t i = 0; i < original->bound_count; i++)
        tr_bind(eval, original->bound_labels.items[i], original->bound_values.items[i]);
    eval->work = original->work;
    eval->halted = original->halted;
    eval->quiet = original->quiet;
}

TroupeWorld *troupe_world_clone(const TroupeWorld *world)
{
    Memory memory = world->memory;
    World *clone = memory.failed ? NULL : tr_allocate(&memory, 1, sizeof *clone);
    if (!clone)
        return NULL;
    *clone = (World){world->story, memory, .host = world->host, .turn = world->turn};
    clone->host.is_calling_game = false;
    VEC_DETACH(&clone->memory, clone->host.functions);
    VEC_DETACH(&clone->memory, clone->turn.frames);
    VEC_DETACH(&clone->memory, clone->turn.weights);
    VEC_DETACH(&clone->memory, clone->turn.marks);
    VEC_DETACH(&clone->memory, clone->turn.performed);
    tr_copy_state(&clone->state, &world->state, &clone->memory);
    if (!clone->state.offers.items)
        clone->state.offers.count = 0;
    for (uint32_t i = 0; i < clone->state.offers.count; i++)
        tr_detach_offer(clone, &clone->state.offers.items[i]);
    copy_evaluator(clone, &world->eval);
    tr_connect_parts(clone);
    return unless_failed(clone);
}

World *tr_copy_for_trial(World *world)
{
    World *trial = troupe_world_clone(world);
    if (!trial) {
        world->memory.failed = true;
        return NULL;
    }
    for (uint32_t i = 0; i < trial->host.functions.count; i++)
        trial->host.functions.items[i] = (Binding){0};
    trial->host.sight_function = trial->host.light_function = (Binding){0};
    trial->host.listening = trial->host.language = 0;
    trial->host.explains = trial->host.paces_lines = false;
    trial->host.is_trial = true;
    return trial;
}

static void free_scratch(World *world)
{
    Scratch *scratch = &world->scratch;
    tr_free_offer(world, &scratch->draft_offer);
    tr_free_mentions(world);
    tr_names_free(&world->memory, &scratch->keys);
    tr_arena_free(&world->memory, &scratch->walk_reasons);
    FREE_ALL(&world->memory, scratch->line.items, scratch->line_values.items,
             scratch->markups.items, scratch->open_tokens.items, scratch->answers.items,
             scratch->link_reasons.items, scratch->grid.heads.items, scratch->grid.dots.items,
             scratch->nearby.items, scratch->corners.items, scratch->vacancy_hints.entries.items,
             scratch->lulls.all.items, scratch->lulls.by_key.entries.items,
             scratch->lulls.waiters.items);
}

void troupe_world_free(TroupeWorld *world)
{
    if (!world)
        return;
    Memory memory = world->memory;
    for (uint32_t i = 0; i < world->state.offers.count; i++)
        tr_free_offer(world, &world->state.offers.items[i]);
    tr_free_recorder(world);
    tr_free_state(&world->state);
    tr_free_evaluator(&world->eval);
    tr_free_output(world);
    free_scratch(world);
    FREE_ALL(&memory, world->turn.frames.items, world->turn.weights.items, world->turn.marks.items,
             world->turn.performed.items, world->host.functions.items, world);
}
