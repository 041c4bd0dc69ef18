#include "modules/learning/learning.h"

static void detach(void *state, Memory *memory)
{
    Minds *copy = state;
    VEC_DETACH(memory, copy->all);
    VEC_DETACH(memory, copy->lessons.entries);
}

static void free_state(void *state, Memory *memory)
{
    Minds *minds = state;
    FREE_ALL(memory, minds->all.items, minds->lessons.entries.items);
}

static void admit(World *world, Who who)
{
    if (tr_aptitude(world->state.cast.items[who].kind)->learning)
        tr_start_mind(world, who);
}

const Module tr_learning_module = {
    .functions = tr_learning_functions,
    .load = tr_load_learning,
    .state_size = sizeof(Minds),
    .detach = detach,
    .free = free_state,
    .passes = (Pass *const[]){tr_think_next, NULL},
    .admit = admit,
    .purge = tr_purge_mind,
    .note_dead_end = tr_note_dead_end,
    .has_beliefs = tr_has_beliefs,
    .belief = tr_belief_of,
    .find_out = tr_find_out,
    .write = tr_write_minds,
    .readers = tr_learning_readers,
};
