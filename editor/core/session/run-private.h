/* What the files of EdRun share, with one another and with modules that add commands. */
#pragma once

#include "core/session/cast.h"
#include "core/session/history.h"
#include "core/session/replay.h"
#include "core/session/run-world.h"
#include "core/session/speech.h"

typedef enum {
    ED_GOAL_NONE,
    ED_GOAL_STEP,
    ED_GOAL_LINE,
    ED_GOAL_TURN,
} EdGoal;

/* Why the run is on its way to a point. */
typedef enum {
    ED_SEEK_NONE,
    ED_SEEK_VISIT, /* The designer asked to go there. */
    ED_SEEK_LOAD,  /* It was there before an edit. */
    ED_SEEK_REDO,  /* It was there before a change to this turn. */
} EdSeek;

struct _EdRun {
    GObject parent_instance;
    DocDocument *document;
    DocCheck *check;
    Replay *replay;
    GArray *cast;                 /* Of EdMember. */
    GHashTable *places;           /* Character → its EdMember. */
    guint cast_taken, cast_shown; /* As ReplayProgress counts a game's changes to it. */
    TroupeCharacter followed;
    char *followed_id;
    GPtrArray *breakpoints;

    gboolean has_routines;
    EdHistory transcript, trace;
    EdHistory deeds; /* Where actions begin and end, for timeline.h. Only if it has routines. */
    char *notice;

    EdSeek seek;
    ReplayPoint target;
    guint64 last_tick;          /* Where the seek is expected to end. */
    gboolean target_has_choice; /* A player was to choose there. */
    gboolean differs;           /* It stands where the script stopped fitting, short of `target`. */
    gboolean keeps_up;          /* With the game that feeds it. */
    GQueue changes;             /* Of ReplayInput, waiting for a seek to end. */

    EdGoal goal, latest_goal;
    gboolean is_playing, goal_is_met, has_moved;
    gboolean is_between_ticks; /* That, and no line, is what has met the goal. */
    ReplayPoint goal_start;
    guint64 quiet_since;
    guint pace;
    guint work_source, pace_source;
    guint slices;

    struct {
        const EdSpeaker *speaker;
        gpointer user;
        guint fresh; /* How many of the transcript's entries the present goal has made. */
        gboolean is_on, is_sounding;
        guint source;
    } speech;
};

/* cast.c */
void ed_run_take_up_cast(EdRun *self);
/* The same, if a game has changed the cast since. */
void ed_run_renew_cast(EdRun *self);

/* run.c */
guint64 ed_run_first_tick(EdRun *self);

/* run-intervention.c */
/* NULL for nobody. */
char *ed_run_id_of(EdRun *self, TroupeCharacter who);
/* Copies and makes a change. FALSE if it does not fit or the story is over. */
gboolean ed_run_try_change(EdRun *self, const ReplayInput *input);

/* run-work.c */
void ed_run_set_notice(EdRun *self, char *notice);
void ed_run_seek(EdRun *self, ReplayPoint target, EdSeek reason);
void ed_run_start_goal(EdRun *self, EdGoal goal);
/* Meets the goal now, if that is quick. Keys come before idle work, and would else replace it. */
void ed_run_hurry(EdRun *self);
void ed_run_go_on_after(EdRun *self, guint milliseconds);
/* Gives up the goal, but not a seek. */
void ed_run_stop(EdRun *self);
/* Takes over an input that fits the story, and applies it at once unless a seek is under way. */
void ed_run_change(EdRun *self, ReplayInput *input);
/* Says that an input was applied to the replay, which was at `before`. */
void ed_run_note_input(EdRun *self, ReplayPoint before);
/* Works until no seek or change is left. */
void ed_run_catch_up(EdRun *self);
void ed_run_publish(EdRun *self);
/* Where it is, or is on its way to. */
ReplayPoint ed_run_here(EdRun *self);

/* speech.c */
/* Call it before an entry is added to the transcript. */
void ed_run_note_transcribed(EdRun *self);
/* Begins to say what the goal has brought, if any of that has a clip. */
void ed_run_speak(EdRun *self);
/* Goes on to the next line that is waiting to be said. FALSE if there is none. */
gboolean ed_run_skip_speech(EdRun *self);
/* Stops speaking, and lets the rest into the transcript when that is next published. */
void ed_run_hush(EdRun *self);
