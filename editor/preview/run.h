/* A run of the story being edited: its world, the inputs that led there and what has happened.
 * It has no widgets. Commands return at once, and the work is done in short slices on the main
 * loop, so no story can hold up the window.
 *
 * Signals:
 *   "changed" (): anything below may read differently.
 *   "advanced" (): after "changed", if the run went on by her command and not by a replay.
 *   "loaded" (): it has taken up an edited story, whose cast may differ.
 */
#pragma once

#include "preview/entry.h"

#define ED_TRANSCRIPT_LIMIT 2000
#define ED_TRACE_LIMIT 5000
/* A command gives up after this many ticks without what it is waiting for. */
#define ED_QUIET_TICKS 1000

#define ED_TYPE_RUN (ed_run_get_type())
G_DECLARE_FINAL_TYPE(EdRun, ed_run, ED, RUN, GObject)

EdRun *ed_run_new(DocDocument *document, DocCheck *check, guint64 seed);

/* Takes up an edit: replays to the same point with the same choices, or stops where one of them
 * is no longer on offer. Until she goes on from there, a later edit tries the whole way again. */
void ed_run_load(EdRun *self, DocCheck *check);

void ed_run_restart(EdRun *self);
/* Goes on to the next thing that happens; with a followed character, to its next. */
void ed_run_step(EdRun *self);
void ed_run_next_line(EdRun *self);
void ed_run_set_playing(EdRun *self, gboolean playing);
gboolean ed_run_is_playing(EdRun *self);
/* The pause between lines while playing; 0 is as fast as it can go. */
void ed_run_set_pace(EdRun *self, guint milliseconds);

/* Whether a command or a replay is still under way. */
gboolean ed_run_is_working(EdRun *self);
/* False at the end of the story, and while a player is to choose. */
gboolean ed_run_can_go_on(EdRun *self);
/* Why it stopped short, in her words, or NULL. */
const char *ed_run_get_notice(EdRun *self);

/* NULL if the story cannot be played at all. A restart or a load makes a new one. */
TroupeWorld *ed_run_get_world(EdRun *self);
guint64 ed_run_get_tick(EdRun *self);
guint64 ed_run_get_seed(EdRun *self);
void ed_run_set_seed(EdRun *self, guint64 seed); /* Restarts. */

/* Of EdEntry, oldest first. */
GListModel *ed_run_get_transcript(EdRun *self);
GListModel *ed_run_get_trace(EdRun *self);

/* By id, which outlasts edits; NULL follows everyone. */
void ed_run_follow(EdRun *self, const char *id);
TroupeCharacter ed_run_get_followed(EdRun *self);

/* The open choice, or 0, and whose it is. */
TroupeToken ed_run_get_choice(EdRun *self);
TroupeCharacter ed_run_get_chooser(EdRun *self);
/* Takes the option with this key and goes on as the latest command did. */
void ed_run_choose(EdRun *self, const char *key);

gboolean ed_run_has_players(EdRun *self);
/* Whether the players choose for themselves, as other characters do. */
gboolean ed_run_get_improvising(EdRun *self);
void ed_run_set_improvising(EdRun *self, gboolean improvising);
