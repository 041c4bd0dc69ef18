/* The list of modules. Each has a place here whether or not it is built. */
#pragma once

enum {
    MODULE_SENSES,
    MODULE_LEARNING,
    MODULE_PLANNING,
    MODULE_DIRECTING,
    MODULE_JUDGING,
    MODULE_COUNT
};
