/* Rows of a scene as the cards behind them, so that they are pasted as they were and not as their
 * words would be understood. */
#pragma once

#include "core/script/desk.h"
#include "core/script/layout.h"

typedef struct {
    DocElement *original;
    /* With only what the rows show. A link with no `ref` runs on to what follows the rows. */
    DocElement *copy;
    gboolean ends;        /* With a row that says so. */
    gboolean has_start;   /* No heading or branch outside the rows shows the card's own fields. */
    gboolean shows_title; /* As a heading, or as an option's words. */
    guint fork;           /* The index plus 1 of the fork after which it stands, or 0. */
} ScriptClipping;

/* A jump from elsewhere to one of the cards. */
typedef struct {
    DocElement *from, *link;
    guint to;
} ScriptWayIn;

/* It holds its elements. */
typedef struct {
    guint depth;
    char *words;   /* For a row that has to be typed again, as half of one does. It has no cards. */
    GArray *cards; /* Of ScriptClipping. The first is where the rows begin. */
    GArray *ways_in;
    GHashTable *names; /* Of the headings that jumps out of the rows lead to, by id. */
    GHashTable *roles; /* Of the scene, by the names that the copies use. */
    /* An effect, a link or a note that goes when the rows are cut, of where they were last moved
     * to. NULL if they have none. */
    DocElement *witness;
    DocElement *next;  /* Where the first row's branch ran on, or NULL. */
    ScriptSort sort;   /* Of the first row. */
    gboolean is_plain; /* It has only lines, effects and notes. */
    gboolean is_part;
    gboolean leaves_branches; /* Those that the rows begin with are not all of their fork's. */
    guint branch_count;       /* How many of the first card's links the rows begin with. */
    /* Where the first row's branch runs on among the cards, or 0 if that is not one of them. */
    guint rejoin;
} ScriptExcerpt;

static inline ScriptClipping *script_clipping(const ScriptExcerpt *excerpt, guint index)
{
    return &g_array_index(excerpt->cards, ScriptClipping, index);
}

static inline gboolean script_row_goes_with_cut(const ScriptRow *row)
{
    return row->element != row->card && row->sort != SCRIPT_JUMP;
}

/* The document's excerpts, which are what was last copied from it, in order. */
GPtrArray *script_excerpts_of(DocDocument *document);
/* Of a scene's rows from `first` on, until `end` or one that is further out. Returns that one. */
guint script_excerpts_add(const ScriptLayout *layout, guint first, guint end);
void script_excerpts_add_words(DocDocument *document, guint depth, const char *words);

/* In graft.c. Puts it in the place of a scene's new row. */
void script_excerpt_graft(ScriptExcerpt *excerpt, ScriptDesk *desk);
