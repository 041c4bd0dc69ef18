/* A kept reason, read back: shared by the files behind explain.h. */
#pragma once

#include "core/wording/explain/explain.h"

/* The strings point into the kept bytes. */
typedef struct EdReason {
    TroupeReasonKind kind;
    gboolean blocks, truth, has_target;
    double number, limit;
    guint reading_count;
    const char *node, *about, *text;
    const char *self, *target; /* Names. */
    const char *readings;
    TroupeMessage parts; /* Its code is "" but for a fault. */
} EdReason;

typedef struct {
    TroupeType type; /* Nothing, if the runtime did not note this part. */
    const char *text;
} EdReading;

/* Reads the reason at `*offset` and moves past it. False at the end. */
gboolean ed_reason_read(GBytes *kept, gsize *offset, EdReason *reason);
/* The value of a part of the reason's expression, named as it is written. */
EdReading ed_reason_reading(const EdReason *reason, const char *part);

/* By its place, which is below their count. */
EdReading ed_reason_reading_at(const EdReason *reason, guint index, const char **name);

char *ed_explain_number(double number);

/* What held, for a condition: "coins (25) are at least Price (10)". */
char *ed_explain_condition(EdTitles titles, const EdReason *reason);
/* The values that a weight rests on, "thrift is 0.8", or NULL if there are none. */
char *ed_explain_weight(EdTitles titles, const EdReason *reason);

/* A translated template with up to three %s filled in. It takes over the parts. */
#define ed_phrase_fill(template, ...) ed_phrase_fill_all(template, (char *[3]){__VA_ARGS__})
char *ed_phrase_fill_all(const char *template, char *parts[3]);
/* Both in the template, or whichever is not NULL. It takes them over. */
char *ed_phrase_join(const char *template, char *first, char *second);
