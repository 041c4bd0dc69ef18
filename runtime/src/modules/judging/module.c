#include "modules/judging/judging.h"

static void detach(void *state, Memory *memory)
{
    VEC_DETACH(memory, ((Precedents *)state)->all);
}

static void free_state(void *state, Memory *memory)
{
    tr_free(memory, ((Precedents *)state)->all.items);
}

const Module tr_judging_module = {
    .functions = (const BuiltIn[]){{NULL}},
    .load = tr_load_judging,
    .state_size = sizeof(Precedents),
    .detach = detach,
    .free = free_state,
    .passes = (Pass *const[]){tr_settle_next, NULL},
    .purge = tr_purge_precedents,
    .note_setback = tr_note_bad_end,
    .liken = tr_liken,
    .compile_name = tr_compile_range,
    .write = tr_write_precedents,
    .readers = tr_judging_readers,
};
