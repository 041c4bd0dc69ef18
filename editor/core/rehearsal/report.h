/* What many runs of a story came to. Everything in it is a sum, a least or a greatest, so reports
 * on separate seeds merge into exactly the report of all of them, and its size does not grow with
 * the runs. */
#pragma once

#include <gio/gio.h>
#include <troupe-tools.h>

#include "core/rehearsal/causes.h"

/* The outcome of a run that has not finished within its ticks. */
#define RH_UNFINISHED "unfinished"
/* That of one whose scenes and routines are over, with nothing more to come. */
#define RH_PLAYED_OUT "played-out"

/* What a run has come to, as a report calls it. */
const char *rh_outcome_of(const TroupeWorld *world);

enum {
    RH_PHASES = 20,       /* Equal parts of a run. */
    RH_LENGTHS = 32 * 60, /* Ranges of run lengths. */
    RH_FINGERPRINTS = 256,
    RH_VALUES = 16,
};

typedef struct {
    guint64 runs;  /* In which it came up. */
    guint64 times; /* In all. */
    guint64 seed;  /* The lowest of those runs, if there are any. */
} RhCount;

/* How a routine, or an action of one, has fared. */
typedef struct {
    guint64 ticks; /* At whose end a character was in it, and not suspended. */
    guint64 interruptions;
    guint64 failures[RH_CAUSES];
} RhRecord;

typedef struct {
    TroupeNodeOutline outline;
    RhCount count;    /* Chosen at, begun, used or reacted to. */
    guint first_link; /* Among the report's links. */
    RhRecord *record; /* NULL for other nodes. */
    /* For an info: */
    guint64 *phases;               /* RH_PHASES counts of runs, by when it was first used. */
    guint64 knowers, most_knowers; /* Who own, used or heard it at the end: all runs', and one's. */
} RhNode;

typedef struct {
    TroupeLinkOutline outline;
    RhCount count; /* On the way to an action; backing out of it does not count. */
} RhLink;

typedef struct {
    char *name;
    RhCount count;
} RhOutcome;

typedef struct {
    const char *id;
    gboolean is_number;
    double least, greatest;
    GPtrArray *values; /* Of another type: the first RH_VALUES in order, as lines print them. */
} RhVariable;

typedef enum {
    RH_STALL,
    RH_FAULT,
    RH_SILENCE,
    RH_ENDLESS_CHAIN,
    RH_WAITING_REQUEST,
    RH_FORGOTTEN_EVENT,
    RH_STUCK,
    RH_FLIP,
    RH_LOST_ENDING,
    RH_PROBLEM_KINDS
} RhProblemKind;

typedef struct {
    RhProblemKind kind;
    guint node; /* Among the report's nodes, or G_MAXUINT. */
    RhCount count;
    /* Where it first shows in the run with the lowest seed: */
    guint32 element;
    guint64 tick;
    char *message;
    TroupeMessage *parts; /* Of the runtime's message, or NULL. A report's file has none. */
    char *who;            /* The id of the character whom it concerns, or NULL. */
    const char *other;    /* The story's id of a flip's second card or a lost ending, or NULL. */
} RhProblem;

typedef struct {
    guint64 first, count;
} RhSeeds;

typedef struct {
    const TroupeStory *story; /* Must outlive the report. */
    char *story_checksum;
    guint64 ticks; /* After which a run is unfinished. */
    guint64 runs;
    gboolean has_routines;
    GArray *seeds;        /* Of RhSeeds, ascending and apart. */
    GArray *nodes;        /* Of RhNode, in the story's order. */
    GArray *links;        /* Of RhLink. */
    GArray *variables;    /* Of RhVariable. */
    GArray *outcomes;     /* Of RhOutcome, by name. */
    GArray *problems;     /* Of RhProblem, by kind, node and other card. */
    GArray *fingerprints; /* The RH_FINGERPRINTS lowest hashes of transcripts, ascending. */
    GArray *tallies;      /* Of the modules' RhTally, ending with a blank one. */
    guint64 lengths[RH_LENGTHS];
    guint64 shortest, longest, total_length;
} RhReport;

#define RH_NODE(report, index) (&g_array_index((report)->nodes, RhNode, index))
#define RH_LINK(report, index) (&g_array_index((report)->links, RhLink, index))
#define RH_VARIABLE(report, index) (&g_array_index((report)->variables, RhVariable, index))
#define RH_OUTCOME(report, index) (&g_array_index((report)->outcomes, RhOutcome, index))
#define RH_PROBLEM(report, index) (&g_array_index((report)->problems, RhProblem, index))

/* Of no runs. `export` is what the story was loaded from. */
RhReport *rh_report_new(const TroupeStory *story, GBytes *export, guint64 ticks);
RhReport *rh_report_new_like(const RhReport *other);
void rh_report_free(RhReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RhReport, rh_report_free)

/* Adds a report on the same story and ticks. Fails, changing nothing, if they share a seed. */
gboolean rh_report_merge(RhReport *report, const RhReport *other, GError **error);

/* The pieces of a merge. */
void rh_count_add(RhCount *count, RhCount other);
gboolean rh_report_add_seeds(RhReport *report, RhSeeds seeds);
void rh_report_add_outcome(RhReport *report, const char *name, RhCount count);
void rh_report_add_problem(RhReport *report, const RhProblem *problem);
void rh_report_add_fingerprint(RhReport *report, guint64 fingerprint);
void rh_variable_add_value(RhVariable *variable, const char *value);

guint rh_length_range(guint64 ticks);
/* The shortest length in a range. */
guint64 rh_length_from(guint range);
