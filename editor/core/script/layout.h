/* Where each card of a page stands in its script.
 *
 * A card to which one link leads stands under that link. One at which branches meet stands after
 * the fork from which they all come. Any other begins a part, and a link to it is a jump. */
#pragma once

#include "core/script/rows.h"

/* What the writer has typed that the cards do not show yet. Each table is keyed by card. */
typedef struct {
    GHashTable *ends;    /* The scene is meant to end there. */
    GHashTable *forks;   /* In a conversation, its only link is an option. */
    GHashTable *rejoins; /* To the fork after which it stands, even if only one way leads to it. */
} ScriptMarks;

ScriptMarks script_marks_new(void);
void script_marks_clear(ScriptMarks *marks);

/* Where a branch runs out. */
typedef struct {
    DocElement *card;
    DocElement *link; /* To `next`; NULL if that is NULL. */
    DocElement *next;
} ScriptExit;

typedef struct ScriptNode {
    DocElement *card;
    guint rank, ways_in, links_in; /* Ways are the links that come from earlier cards. */
    DocElement *way_in;
    struct ScriptNode *above; /* The last card that all ways to it pass. */
    struct ScriptNode *first_rejoin, *last_rejoin, *next_rejoin;
    gboolean is_rejoin, is_part, is_placed, is_jumped_to, is_second_speaker;
    guint rows_before;          /* 0 if it is an option's. */
    guint first_exit, end_exit; /* Of its branches. */
    char *name;                 /* NULL unless it has a heading. */
} ScriptNode;

/* It is good until the document next changes. */
typedef struct {
    DocDocument *document;
    DocElement *page;
    ScriptMarks *marks;
    GArray *rows, *exits;
    ScriptNode *nodes; /* In reading order. */
    guint node_count;
    GHashTable *by_card;
} ScriptLayout;

ScriptLayout *script_layout_new(DocDocument *document, DocElement *page, ScriptMarks *marks);
void script_layout_free(ScriptLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScriptLayout, script_layout_free)

/* NULL for what is no card of the page. */
ScriptNode *script_node(const ScriptLayout *layout, const DocElement *card);
/* Whether its links are shown as options or branches. */
gboolean script_is_fork(const ScriptLayout *layout, const DocElement *card);
gboolean script_is_option(const DocElement *link);
/* Whether the designer has named the card, which thereby begins a part. */
gboolean script_has_title(const DocElement *card);
/* Whether it does more after its effects than go on. */
gboolean script_card_waits(const DocElement *card);
/* The fields that say so. Ends with NULL. */
extern const char *const script_waiting_fields[];

/* In row-words.c. */

void script_word_rows(ScriptLayout *layout);
char *script_lead(ScriptSort sort);
/* What the card's heading says, or would say. */
char *script_card_name(const ScriptLayout *layout, const DocElement *card);
