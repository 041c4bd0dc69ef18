/* What the files of this folder share. An `old` element is the release's, and `now` is what stands
 * for it in the story. The rules follow what runtime/src/save does on loading. */
#pragma once

#include <glib/gi18n.h>

#include "core/compare/match.h"
#include "core/document/edit/names.h"
#include "core/release/release.h"

typedef struct Comparison {
    const Release *release;
    DocDocument *document;
    DocCheck *check;
    DocElement *old_story, *story;
    GPtrArray *losses;

    GHashTable *earlier[DOC_NAMES_COUNT]; /* From each word of a `was` to its element. */
    GHashTable *told;                     /* The losses so far, so that none is told twice. */
    GHashTable *settled; /* The release's cues and lost ids that have been judged. */
    GStringChunk *strings;
    /* These two are made when something first turns out to be gone. */
    CmpMatch *match;
    GHashTable *vacancies;
} Comparison;

DocElement *release_read_export(GBytes *export); /* NULL if it is not one. */

Comparison *release_comparison_new(const Release *release, DocDocument *document, DocCheck *check);
void release_comparison_free(Comparison *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, release_comparison_free)

/* What a save takes the release's id for, of whatever sort; or NULL. */
DocElement *release_follow(const Comparison *self, DocNamespace space, const char *id);
/* The same for an element, which may be NULL, if it is still of its sort. */
DocElement *release_now(const Comparison *self, const DocElement *old);
/* The same for what a field of it refers to. */
DocElement *release_now_referred(const Comparison *self, const DocElement *old, const char *field);
/* Whether nothing of the release has become this element of the story. */
gboolean release_is_new(const Comparison *self, const DocElement *now);
/* What stands for the nearest thing around it that is still there. */
DocElement *release_site(const Comparison *self, const DocElement *old);

/* Such as: Action “Ask for less” (haggle). The comparison owns it. */
const char *release_subject(Comparison *self, const DocElement *element);
/* Returns NULL if it has been told already. */
DocProblem *release_tell(Comparison *self, gboolean is_error, DocElement *at, const char *code, ...)
    G_GNUC_PRINTF(4, 5);
#define release_lose(self, ...) release_tell(self, TRUE, __VA_ARGS__)
/* Tells that it is gone, or that it looks renamed. `heir` may be NULL. */
void release_lose_id(Comparison *self, const DocElement *old, DocElement *heir);

void release_compare_ids(Comparison *self);
void release_compare_values(Comparison *self);
void release_compare_texts(Comparison *self);
void release_compare_cast(Comparison *self);
void release_compare_nodes(Comparison *self);
void release_compare_effects(Comparison *self);
void release_compare_game(Comparison *self); /* After the effects. */
void release_compare_translations(Comparison *self);
void release_compare_recordings(Comparison *self, GFile *file);

/* A cue's words with its values and numbers blanked: what the game's code must know. */
char *release_cue_shape(const DocElement *cue);
/* The set of those in a story. */
GHashTable *release_cue_shapes(DocElement *story);
