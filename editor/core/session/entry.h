/* One thing that happened in a run, kept after the runtime's event is gone. */
#pragma once

#include "core/document/check/check.h"
#include "core/wording/explain/explain.h"

typedef struct {
    DocElement *link; /* NULL if it has left the story since the run was loaded. */
    DocElement *node; /* Where it leads, or the answer; likewise. */
    char *title;
    double weight, chance;
    GBytes *reasons; /* For ed_explain_option. */
    char *words;     /* In their place, where a module has made the choice; else NULL. */
} EdBranch;

/* An array that owns what its EdBranches hold. */
GArray *ed_branches_new(void);

typedef struct {
    guint start, end; /* In bytes. */
} EdEmphasis;

#define ED_TYPE_ENTRY (ed_entry_get_type())
G_DECLARE_FINAL_TYPE(EdEntry, ed_entry, ED, ENTRY, GObject)

/* Read-only once made. */
struct _EdEntry {
    GObject parent_instance;
    TroupeEventKind kind;
    guint64 tick;
    TroupeCharacter who, target;
    TroupeCharacter subject; /* For a change: whose value it is. */
    char *who_name;
    guint hue;           /* The place of `who` in the cast. */
    char *portrait;      /* For a line: the speaker's face, relative to the story, or NULL. */
    char *text;          /* For what a transcript shows: the line, or NULL. */
    char *mood;          /* For a line that has one; otherwise NULL. */
    GArray *emphases;    /* The same: of EdEmphasis, in `text`. */
    char *words;         /* The whole event as a sentence. */
    char *more;          /* Lines that go under it in Why, or NULL. */
    DocElement *node;    /* Where it happened, or NULL. */
    DocElement *element; /* The line, effect or node that caused it, or NULL. */
    GArray *branches;    /* For a pick: of EdBranch. */
    int picked;          /* For a pick: the branch taken, or -1. */
    gboolean by_player;
    gboolean is_in_routine; /* Its node is a routine, or a card of one. */
    /* For the beginning and the end of an action, as the event has them: */
    TroupeToken token;
    TroupeCause cause;
    guint layer;
    gboolean is_halt;
    double gauge; /* For a module's event: see EdModuleEvent. */
};

/* `check` is what the world plays; titles come from `document`. */
EdEntry *ed_entry_new(DocDocument *document, DocCheck *check, TroupeWorld *world,
                      const TroupeEvent *event, guint hue);

gboolean ed_entry_equal(const EdEntry *a, const EdEntry *b);

/* Whether the entry is by `followed`; nobody stands for everyone. */
gboolean ed_entry_is_by(const EdEntry *entry, TroupeCharacter followed);

/* Whether events of this kind are what Next Line and a run's pace stop for. */
gboolean ed_is_line(TroupeEventKind kind);
/* Whether the event belongs in the transcript as well as the trace. */
gboolean ed_is_transcribed(const TroupeStory *story, const TroupeEvent *event);
/* Whether the entry tells of a failure or an interruption. */
gboolean ed_entry_is_setback(const EdEntry *entry);
