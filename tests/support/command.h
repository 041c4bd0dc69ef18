/* Runs the `troupe` command that was built, which the TROUPE variable names. */
#pragma once

#include "support.h"

typedef struct {
    const char *input;              /* Standard input; NULL for none. */
    const char *const *environment; /* Pairs of name and value, then NULL. */
    guint memory_mib, cpu_seconds;  /* Past either, the command is killed. 0 for no cap. */
} CommandSetup;

/* The strings live until the test ends. */
typedef struct {
    int status;
    const char *out, *err;
} CommandResult;

/* `setup` may be NULL. Fails the test if the command is killed or a sanitizer objects. */
CommandResult command_run(const CommandSetup *setup, const char *const *arguments);

#define TROUPE_WITH(setup, ...) command_run(setup, (const char *const[]){__VA_ARGS__, NULL})
#define TROUPE(...) TROUPE_WITH(NULL, __VA_ARGS__)

#define assert_exit(result, expected)                                              \
    G_STMT_START                                                                   \
    {                                                                              \
        CommandResult ended = (result);                                            \
        if (ended.status != (expected))                                            \
            g_error("%s: exit status %d:\n%s", G_STRLOC, ended.status, ended.err); \
    }                                                                              \
    G_STMT_END
