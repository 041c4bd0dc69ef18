#include "modules/directing/directing.h"

bool tr_open_books(World *world)
{
    const Director *director = tr_director(world->story);
    Direction *direction = tr_direction(&world->state);
    Memory *memory = &world->memory;
    if (direction->players.items || memory->failed)
        return !memory->failed;
    return VEC_ZEROED(memory, direction->beats, director->beat_count + 1) &&
           VEC_ZEROED(memory, direction->plot_times, director->plot_count + 1) &&
           VEC_ZEROED(memory, direction->odds, director->beat_count + 1) &&
           VEC_ZEROED(memory, direction->players, director->role_count + 1);
}

static bool load(struct Loader *loader)
{
    bool has_director = tr_load_director(loader);
    return tr_load_rulings(loader) || has_director;
}

static void detach(void *state, Memory *memory)
{
    Direction *copy = state;
    VEC_DETACH(memory, copy->beats);
    VEC_DETACH(memory, copy->plot_times);
    VEC_DETACH(memory, copy->odds);
    VEC_DETACH(memory, copy->players);
    VEC_DETACH(memory, copy->attempts);
}

static void free_state(void *state, Memory *memory)
{
    Direction *direction = state;
    FREE_ALL(memory, direction->beats.items, direction->plot_times.items, direction->odds.items,
             direction->players.items, direction->attempts.items);
}

static void purge(World *world)
{
    tr_purge_players(world);
    tr_purge_cues(world);
    tr_purge_attempts(world);
}

static bool break_in(World *world, uint32_t stack)
{
    tr_look_for_peaks(world, stack);
    tr_keep_scene_possible(world, stack);
    return world->state.outcome || (!tr_scene_at(world, stack)->runner && tr_mix_in(world, stack));
}

const Module tr_directing_module = {
    .functions = tr_directing_functions,
    .declare = tr_declare_plots,
    .load = load,
    .state_size = sizeof(Direction),
    .detach = detach,
    .free = free_state,
    .passes = (Pass *const[]){tr_keep_plot_possible, tr_direct_next, NULL},
    .purge_world = purge,
    .note_event = tr_note_cue,
    .break_in = break_in,
    .note_scene_end = tr_note_scene_end,
    .would_start = tr_would_start,
    .is_spent = tr_is_director_spent,
    .write = tr_write_direction,
    .readers = tr_directing_readers,
};
