/* A player's seat at one of the examples. It shows what a player sees: lines, labels and faces.
 * A fault, a stall or a run of more than 20,000 ticks fails the test. */
#pragma once

#include "support.h"

#define SEEDS 200

/* The path of a file in data/examples, which lives until the test ends. */
const char *example_path(const char *name);
/* The example, checked and loaded. It lives until the test ends. */
DocCheck *example_load(const char *name);

typedef void (*SeatWatcher)(TroupeWorld *world, const TroupeEvent *event, gpointer data);

typedef struct {
    TroupeWorld *world;
    GString *transcript;
    gsize news;       /* Where the lines since the latest choice begin. */
    const char *face; /* The portrait of the latest speaker but the player, as it is now. */
    TroupeCharacter player, speaker;
    SeatWatcher watcher;
    gpointer data;
} Seat;

/* Plays up to the first choice. */
Seat *seat_new(DocCheck *example, guint seed);
/* Plays to the end with the player improvising. `watcher`, if any, also sees infos being used. */
Seat *seat_watch(DocCheck *example, guint seed, SeatWatcher watcher, gpointer data);
void seat_free(Seat *seat);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Seat, seat_free)

/* NULL until the story ends. */
const char *seat_outcome(const Seat *seat);
guint seat_option_count(const Seat *seat);
const char *seat_label(const Seat *seat, guint index);
/* Whether the label of any option starts with these words. */
gboolean seat_offers(const Seat *seat, const char *words);

/* These play on to the next choice, and return the new lines, which live until the one after. */
const char *seat_pick(Seat *seat, guint index);
/* Takes the first option whose label starts with these words. There must be one. */
const char *seat_choose(Seat *seat, const char *format, ...) G_GNUC_PRINTF(2, 3);
