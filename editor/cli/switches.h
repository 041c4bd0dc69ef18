/* The modules' options that change how a story plays. */
#pragma once

#include "cli/cli.h"

typedef struct CliSwitches CliSwitches;

CliSwitches *cli_switches_new(void);
void cli_switches_free(CliSwitches *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CliSwitches, cli_switches_free)

/* A command's options, and then these. They live as long as `self`. */
const GOptionEntry *cli_switches_after(CliSwitches *self, const GOptionEntry *options);
/* Applies those that were given to the story of a source, which nothing has played yet. */
void cli_switches_apply(const CliSwitches *self, const TroupeStory *story);
/* Those that were given as they are typed, each after a space. Free it. */
char *cli_switches_spell(const CliSwitches *self);
