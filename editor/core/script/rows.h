/* A scene or a conversation as the rows of a play. */
#pragma once

#include "core/document/edit/steps.h"

typedef enum {
    SCRIPT_BLANK, /* A new row on which nothing has been typed. */
    SCRIPT_LINE,
    SCRIPT_NARRATION,
    SCRIPT_OPTION,
    SCRIPT_JUMP,
    SCRIPT_EFFECT,
    SCRIPT_CONDITION, /* Heads what happens only sometimes. */
    SCRIPT_HEADING,
    SCRIPT_REMARK, /* What else a card does, or a note on it. */
} ScriptSort;

typedef struct {
    ScriptSort sort;
    guint depth;
    gboolean opens; /* Rows can stand under it. */
    gboolean
        is_part; /* A heading that only jumps lead to: what is above does not run on into it. */
    /* An effect or a part of one, a link, a note, or else the card. NULL for a row that is not yet
     * in the story. The row holds a reference to this, and to nothing else. */
    DocElement *element;
    DocElement *card;
    DocElement *holder; /* With `field`, where its words are kept. NULL for a sentence. */
    const char *field;
    DocElement *speaker; /* A role, a character or a kind; or NULL. */
    DocElement *inner;   /* The card that a link has under it, or NULL. */
    DocElement *next;    /* The card at which the play goes on when this branch is over, or NULL. */
    char *lead, *words, *tail; /* Only the words are typed. None is NULL. */
} ScriptRow;

static inline ScriptRow *script_row(const GArray *rows, guint index)
{
    return index < rows->len ? &g_array_index(rows, ScriptRow, index) : NULL;
}

static inline gboolean script_row_is_branch(const ScriptRow *row)
{
    return row && row->opens && doc_element_is(row->element, DOC_TAGS(DOC_LINK));
}

static inline gboolean script_page_has_one(const DocElement *page)
{
    return doc_element_is(page, DOC_TAGS(DOC_SCENE, DOC_GRAPH)) && !doc_holds_steps(page);
}

/* What is typed on a new row to make it of this sort, or 0. */
char script_mark(ScriptSort sort);
