/* Writing a scene: its cast, and the usual patterns of cards. Each edit is one undo step, and gives
 * no positions to the cards that it makes. For who speaks a card, see speakers.h. */
#pragma once

#include "core/document/edit/speakers.h"

/* ---- The cast ---- */

/* The role of the scene, or else the character, that goes by this name in any case; or NULL. The
 * scene may be NULL. */
DocElement *doc_speaker_named(DocDocument *document, const DocElement *scene, const char *name);
/* Whether what stands before a colon could be someone's name. */
gboolean doc_looks_like_name(const char *name);
/* A new character, of the kind that the others in scenes are, or of a new plain one. */
DocElement *doc_character_add(DocDocument *document, const char *name);
/* The role that the character plays, which is added if there is none. A role stands for itself. */
DocElement *doc_scene_cast(DocDocument *document, DocElement *scene, DocElement *who);
/* The same for the player, who is also made if the story has none. */
DocElement *doc_scene_cast_player(DocDocument *document, DocElement *scene);
/* `who` is a role or a character, or NULL for whoever spoke before. Also takes a `say`. */
void doc_card_set_speaker(DocDocument *document, DocElement *card, DocElement *who);
/* Gives the scene of a card that comes from another the roles that it names. */
void doc_card_bring_roles(DocDocument *document, DocElement *card);
/* Asks `func` of each name in the card that may be a role's, and writes what it returns in the
 * name's place, unless that is NULL. The card need not be in the story. */
typedef const char *(*DocRecastFunc)(DocDocument *document, const char *name, gpointer user);
void doc_card_recast(DocDocument *document, DocElement *card, DocRecastFunc func, gpointer user);
/* For starting at the scene or card with this id when nothing calls it: `given`, which may be NULL,
 * and then a pair of name and id for each role that its callers always give to one character. */
GStrv doc_scene_usual_cast(DocDocument *document, const char *id, const char *const *given);

/* ---- New cards ---- */

/* A new scene with one empty card, and with the roles of `like`, which may be NULL. */
DocElement *doc_scene_add(DocDocument *document, const char *title, const DocElement *like);
/* Each adds a card that `after` links to. `after` may be the scene, for one that nothing does. */

/* An empty card, spoken by whoever most likely speaks next. After a menu it is an option. */
DocElement *doc_scene_add_card(DocDocument *document, DocElement *after);
/* A decision that asks the player. */
DocElement *doc_scene_add_menu(DocDocument *document, DocElement *after);
/* A decision that takes the first of its links that is possible. */
DocElement *doc_scene_add_branch(DocDocument *document, DocElement *after);
/* An option of `after` if that asks someone, or else of a new menu that follows it. */
DocElement *doc_scene_add_option(DocDocument *document, DocElement *after);
/* The nearest card that asks someone and leads to this one, or NULL. */
DocElement *doc_menu_before(DocDocument *document, const DocElement *card);
/* The link by which a menu offers the card, or NULL. */
DocElement *doc_option_link(const DocElement *card);
/* Whether it has a link that is followed `on` this: "done", "failed" or "meanwhile". */
gboolean doc_has_exit(const DocElement *card, const char *way);

/* ---- Patterns. Each is made of an action of a scene, which may be a new one. ---- */

/* The card is played the first time only, and a new one, which is returned, from then on. */
DocElement *doc_card_add_afterwards(DocDocument *document, DocElement *card);
/* Lists an option even while it is impossible. Returns its link, which is to have the condition, or
 * NULL if it is no option. The reason may be NULL. */
DocElement *doc_card_lock(DocDocument *document, DocElement *card, const char *reason);
/* Gives it even odds, and those of the two exits that it lacks. */
void doc_card_make_check(DocDocument *document, DocElement *card);
/* Has it run the scene. An option that leads nowhere then comes back to its menu. */
void doc_card_make_call(DocDocument *document, DocElement *card, const DocElement *scene);
