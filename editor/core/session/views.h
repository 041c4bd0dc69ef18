/* What a run is like as things stand, as plain data in the designer's words. Reading a view leaves
 * no mark on the run, which but for a forecast must be playable. Each array owns what its items
 * hold. */
#pragma once

#include "core/session/run.h"

typedef struct {
    char *group;             /* The heading that it stands under, or NULL for the first group. */
    char *title;             /* Enough under that heading: "Veli". */
    char *full_title;        /* "Liking toward Veli". */
    DocElement *declaration; /* NULL for a plain number. Not a reference. */
    /* These two are for ed_run_set_value, or the name alone for ed_run_set_function. */
    char *name;
    TroupeCharacter other;
    char *literal; /* NULL for a game function that has been given no answer. */
    gboolean is_function, is_watched;
} EdValue;

/* Of EdValue: a character's attributes, relations and position, or for nobody the story's variables
 * and game functions. Relations are toward `other`, or if that is nobody, toward all but props. */
GArray *ed_run_read_values(EdRun *run, TroupeCharacter owner, TroupeCharacter other);
/* "Talking with Veli. Is to reply to “Greet”." */
char *ed_run_read_situation(EdRun *run, TroupeCharacter who);

typedef struct {
    char *info; /* Its id. */
    guint64 tick;
    char *sentence;
} EdFact;

/* Of EdFact: the newest `most` of `total` about who owns, has used and has heard what. Nobody is
 * everyone, and a NULL `info` is every one. */
GArray *ed_run_read_knowledge(EdRun *run, TroupeCharacter who, const char *info, guint most,
                              guint *total);

typedef struct {
    char *title, *words;
    DocElement *element; /* Where its obstacle is written, or else its card. Not a reference. */
    gboolean is_blocked;
} EdHop;

/* Of EdHop: the way by which `who` would come to the card with the id `goal`, which may be NULL. */
GArray *ed_run_read_way(EdRun *run, TroupeCharacter who, const char *goal);
/* The same by links alone, for a module to add to. */
GArray *ed_run_read_linked_way(EdRun *run, TroupeCharacter who, const char *goal);

/* Takes nodes from the end of `waiting`, one or as many as there is time for between two frames,
 * and adds their links to `chances` (a reference → double *) as they stand for the one in view. */
void ed_run_forecast(EdRun *run, GPtrArray *waiting, GHashTable *chances);

/* "and 3 more" */
char *ed_more_text(guint count);
