/* Writes JSON straight into the host's memory, which json-c cannot do. In each function a NULL key
 * makes an item of a list. */
#pragma once

#include "run/cast.h"
#include "save/shapes.h"

/* A list, a map or an object that is open. */
typedef struct {
    bool is_list;
    const SaveShape *shape; /* Of an object, as are the next two. */
    const SaveField *next;
    const char *saved;
} JsonLevel;

typedef struct JsonWriter {
    const World *world;
    Memory memory;
    Text text;
    bool needs_comma;
    uint32_t depth;
    JsonLevel levels[SAVE_DEPTH];
} JsonWriter;

/* Begins an object, from the members of its struct. Its plain fields are written as their turn
 * comes. The caller writes the others, in the table's order, and ends it in the same block. */
#define BEGIN_OBJECT(writer, key, Struct, ...) \
    tr_json_begin(writer, key, &SHAPE_OF(Struct), &(Struct){__VA_ARGS__})
#define BEGIN_RECORD(writer, ...) BEGIN_OBJECT(writer, NULL, __VA_ARGS__)
/* For those that have only plain fields. */
#define WRITE_OBJECT(writer, ...) (BEGIN_OBJECT(writer, __VA_ARGS__), tr_json_end(writer))
#define WRITE_RECORD(writer, ...) WRITE_OBJECT(writer, NULL, __VA_ARGS__)

void tr_json_begin(JsonWriter *writer, const char *key, const SaveShape *shape, const void *saved);
/* Ends the latest object, with the list or map that may be open in it. */
void tr_json_end(JsonWriter *writer);
/* A list or a map, as the table has it. */
void tr_json_open(JsonWriter *writer, const char *key);
void tr_json_close(JsonWriter *writer);

/* For a value that the caller writes by itself. */
void tr_json_key(JsonWriter *writer, const char *key);
void tr_json_text(JsonWriter *writer, const char *key, const char *text);
void tr_json_number(JsonWriter *writer, const char *key, double number);
/* A value in the form that shows its type. */
void tr_json_value(JsonWriter *writer, const char *key, TroupeType type, double value);
/* The attributes in a row of that kind, as "values". */
void tr_json_row(JsonWriter *writer, const Kind *kind, const double *row);

static inline const char *tr_who_id(const JsonWriter *writer, Who who)
{
    return who ? tr_character_id(writer->world, who) : NULL;
}

static inline const char *tr_node_id(const Node *node)
{
    return node ? node->id : NULL;
}

/* write.c: those from `first` to `end` of the parameters in a record. */
void tr_write_chain(JsonWriter *writer, const char *key, const double *first, const double *end);

/* Those of the node's parameters whose bits are in `bound`, as "with". */
void tr_write_with(JsonWriter *writer, const Node *node, const double *values, unsigned bound);

/* outline.c: what a later story needs in order to tell what has changed in it. */
void tr_write_outline(JsonWriter *writer);
