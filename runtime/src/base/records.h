/* Reads a JSON object that has a few plain members and one long array, "records". Exports and saves
 * are such. json-c's objects take many times the room of their text, so it is handed one record at
 * a time. */
#pragma once

#include <json.h>

#include "base/memory.h"

typedef enum {
    RECORDS_READ,
    RECORDS_STOPPED, /* By the visitor. */
    RECORDS_MISSING, /* No object with "records". */
    RECORDS_NOT_UTF8,
    RECORDS_CUT_OFF,
    RECORDS_MALFORMED,
    RECORDS_TOO_DEEP,
    RECORDS_NO_MEMORY,
} RecordsStatus;

/* Each returns whether to go on. What it is handed lives until it returns. */
typedef struct {
    bool (*member)(void *user, const char *name, const char *text);
    bool (*record)(void *user, json_object *record, uint32_t line);
    void *user;
    int depth; /* How deep a record may nest. */
    /* If this is set, a long record comes without its array "children", whose items follow here. */
    bool (*child)(void *user, json_object *child, uint32_t line);
} RecordsVisitor;

typedef struct {
    RecordsStatus status;
    uint32_t line;     /* Where reading stopped. */
    const char *cause; /* For RECORDS_MALFORMED. */
} RecordsResult;

/* `size` must fit an int. */
RecordsResult tr_read_records(const char *json, size_t size, const RecordsVisitor *visitor);
