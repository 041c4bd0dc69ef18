/* A story exported, loaded by the runtime and examined: all that is wrong with it, and the story
 * itself, ready to play. */
#pragma once

#include <troupe-tools.h>

#include "core/document/check/problem.h"
#include "core/document/document.h"

/* Reference-counted. It holds its elements, which may since have left the document. */
typedef struct DocCheck DocCheck;

DocCheck *doc_check_new(DocElement *story);
/* Quicker, since it leaves out most warnings. */
DocCheck *doc_check_new_for_errors(DocElement *story);
DocCheck *doc_check_ref(DocCheck *check);
void doc_check_unref(DocCheck *check);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DocCheck, doc_check_unref)

/* Says where the story is, or NULL if nowhere yet, and adds the warnings about portraits, which
 * depend on that. Call it once, before the problems are read and while the story is as it was
 * checked. */
void doc_check_set_file(DocCheck *check, GFile *story_file);
const char *doc_check_file(DocCheck *check);
/* Whether those would now be different, as when a missing picture has been put in its place. */
gboolean doc_check_portraits_are_stale(DocCheck *check, GFile *story_file);

/* Of DocProblem, in the story's order. */
GPtrArray *doc_check_problems(DocCheck *check);
guint doc_check_error_count(DocCheck *check);
/* The export, and the story that the runtime made of it. */
GBytes *doc_check_export(DocCheck *check);
const TroupeStory *doc_check_story(DocCheck *check);
/* The element behind a number from troupe_event_element. */
DocElement *doc_check_element(DocCheck *check, guint32 number);

/* A copy of a story that another thread can check while the story itself is edited. It is brought
 * up to date at a cost that goes with the edits, not with the story. */
typedef struct DocMirror DocMirror;

DocMirror *doc_mirror_new(DocElement *story);
void doc_mirror_free(DocMirror *mirror);
/* For each element whose fields or children change. It may be called during a check. */
void doc_mirror_note(DocMirror *mirror, DocElement *element);
void doc_mirror_catch_up(DocMirror *mirror);
/* What doc_check_new gave when the mirror last caught up. This alone may be called on another
 * thread; the result must be let go on the story's own. */
DocCheck *doc_mirror_check(DocMirror *mirror);

/* Loads an export with its messages in the user's language. NULL if memory runs out. */
TroupeStory *doc_load_export(GBytes *export);
