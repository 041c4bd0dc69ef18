#include "story/module.h"

static bool load(struct Loader *loader)
{
    (void)loader;
    return false;
}

static void leave(void *state, Memory *memory)
{
    (void)state;
    (void)memory;
}

const Module tr_judging_module = {
    .functions = (const BuiltIn[]){{NULL}},
    .load = load,
    .state_size = 1,
    .detach = leave,
    .free = leave,
    .readers = (const RecordReader[]){{NULL}},
};
