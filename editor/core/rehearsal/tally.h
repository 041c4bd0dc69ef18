/* A module's part of a report. Like the rest of it, it must merge to the same in any order, and not
 * grow with the runs. */
#pragma once

#include "core/base/json.h"
#include "core/rehearsal/report.h"

/* Reads a report's JSON, and notes the first member that is missing or cannot be right. */
typedef struct {
    RhReport *report;
    const char *wrong;
    const char *refusal; /* A translated sentence, if the report is sound and will not do. */
} RhReader;

typedef struct RhTallier {
    const char *name; /* Of its member in the JSON. */
    /* Of no runs. NULL if the story has nothing for it to count. */
    gpointer (*create)(const TroupeStory *story);
    GDestroyNotify free;

    /* A run is followed with these, on one thread for each tally. Any may be NULL. */
    void (*begin_run)(gpointer tally, TroupeWorld *world, guint64 seed);
    void (*see)(gpointer tally, TroupeWorld *world, const TroupeEvent *event);
    /* Also after the setup, and when the story ends. */
    void (*end_tick)(gpointer tally, TroupeWorld *world);
    void (*end_run)(gpointer tally, TroupeWorld *world);

    void (*merge)(gpointer tally, gconstpointer other);
    void (*write)(gconstpointer tally, const RhReport *report, json_object *object);
    /* Into one of no runs. */
    void (*read)(gpointer tally, RhReader *reader, json_object *object);
    /* Adds its part of the report as text, each heading after an empty line. May be NULL. */
    void (*describe)(gconstpointer tally, const RhReport *report, GString *text);
} RhTallier;

typedef struct {
    const RhTallier *tallier;
    gpointer data;
} RhTally;

/* Runs a statement for each of the report's tallies whose tallier has the member. */
#define RH_FOR_TALLIES(tally, report, member)                                          \
    for (const RhTally *tally = (const RhTally *)(report)->tallies->data; /* NOLINT */ \
         (tally)->tallier; (tally)++)                                                  \
        if ((tally)->tallier->member)

/* NULL if the report has none of that sort. */
gpointer rh_report_tally(const RhReport *report, const RhTallier *tallier);

/* json-write.c */
void rh_put_whole(json_object *object, const char *name, guint64 number);
void rh_put_rounded(json_object *object, const char *name, double number);
void rh_put_count(json_object *object, const RhReport *report, RhCount count);

/* json-read.c. Each takes a NULL object, and gives NULL, 0 or "" for what is wrong. */
json_object *rh_expect(RhReader *reader, json_object *value, json_type type, const char *name);
json_object *rh_get(RhReader *reader, json_object *object, const char *name, json_type type);
guint64 rh_get_whole(RhReader *reader, json_object *object, const char *name);
const char *rh_get_text(RhReader *reader, json_object *object, const char *name);
RhCount rh_get_count(RhReader *reader, json_object *object);
gsize rh_length_of(json_object *array);
json_object *rh_item(json_object *array, gsize index);
