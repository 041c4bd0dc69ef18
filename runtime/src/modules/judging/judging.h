/* Choosing by example, which is case-based reasoning (Schank; Kolodner), and soft ranges, which are
 * fuzzy sets (Zadeh). */
#pragma once

#include <float.h>

#include "run/modules.h"
#include "state/store.h"

enum {
    MOST_ASPECTS = 32,
    MOST_EXAMPLES = 10000
};

/* A value that an example leaves out, or that the present does not have. */
#define UNSAID (-DBL_MAX)

/* ---- In the story ---- */

typedef struct {
    const char *name;
    const Expr *value; /* NULL in a draft. */
    double importance;
    double least, most; /* Among the designer's examples. */
    uint32_t element;
} Aspect;

typedef struct {
    const char *ref; /* The story's own copy of the id, so that pointers can be compared. */
    const double *values;
    uint32_t row; /* From 1. */
} Example;

typedef struct {
    Adviser adviser;
    const Node *node; /* The decision, or a stand-in for whatever else has the table. */
    Aspect *aspects;
    Example *examples; /* In the order in which they win ties. */
    uint32_t aspect_count, example_count;
    uint32_t keeps;
    const Expr *well;
} Casebook;

typedef struct {
    Casebook *books; /* In the order of their elements. */
    uint32_t book_count;
    /* These last only for the load. A range that has errors is NULL. */
    struct Element **ranges, *compiling;
} Library;

static inline Library *tr_library(const TroupeStory *story)
{
    return story->modules[MODULE_JUDGING];
}

/* load.c */
/* Made when it is first asked for. NULL on failure. */
Library *tr_open_library(struct Loader *loader);
bool tr_load_judging(struct Loader *loader);

/* ranges.c */
bool tr_compile_range(struct Loader *loader, Tag tag, uint32_t index, struct Draft **draft);
void tr_check_ranges(struct Loader *loader);

/* ---- In a world ---- */

/* A choice that a character remembers. Its values follow it in the store. */
typedef struct {
    double book;
    double ref;    /* Among the story's ids. */
    double action; /* What it led to, plus 1; or 0 once that has ended well. */
    double target;
    double values[];
} Precedent;

typedef struct {
    VEC(List) all; /* By place, as far as the last who has any. Oldest first. */
} Precedents;

static inline Precedents *tr_precedents(const State *state)
{
    return state->modules[MODULE_JUDGING];
}

static inline List tr_precedents_of(const State *state, Who who)
{
    return who < tr_precedents(state)->all.count ? tr_precedents(state)->all.items[who] : (List){0};
}

static inline Precedent *tr_precedent_at(const State *state, Who who, uint32_t at)
{
    return (Precedent *)(tr_cells(state, tr_precedents_of(state, who)) + at);
}

static inline const Casebook *tr_book_of(const State *state, const Precedent *precedent)
{
    return &tr_library(state->story)->books[(size_t)precedent->book];
}

static inline uint32_t tr_precedent_cells(const Casebook *book)
{
    return tr_cells_for(sizeof(Precedent)) + book->aspect_count;
}

#define FOR_PRECEDENTS(at, state, who)                                            \
    for (uint32_t at = 0; (at) < tr_precedents_of(state, who).count; /* NOLINT */ \
         (at) += tr_precedent_cells(tr_book_of(state, tr_precedent_at(state, who, at))))

/* nearest.c */
/* The value of each aspect, in the present scope. */
void tr_read_situation(World *world, const Casebook *book, double *values);
/* How unlike two values of the aspect are, from 0 to 1. */
double tr_unlikeness(const Aspect *aspect, double now, double then);
double tr_weigh_by_example(World *world, const Adviser *adviser, const Node *node, const Link *link,
                           double weight);
double tr_liken(World *world, uint32_t element, const char *id);

/* precedents.c */
/* A blank one at the end of the character's. NULL on failure. */
Precedent *tr_add_precedent(State *state, Who who, const Casebook *book);
/* Forgets the oldest that the character keeps beyond the decision's limit. */
void tr_fit_precedents(State *state, Who who, const Casebook *book);
void tr_note_choice(World *world, const Adviser *adviser, const Node *node, const Link *link);
void tr_note_bad_end(World *world, Who who, const Node *action);
Pass tr_settle_next;
void tr_purge_precedents(World *world, Who who);

/* saved.c */
void tr_write_precedents(struct JsonWriter *writer);
extern const RecordReader tr_judging_readers[];
