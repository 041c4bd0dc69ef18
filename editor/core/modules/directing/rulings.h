/* Onlookers, safeguards and contests, as the editor words, edits and checks them. */
#pragma once

#include "core/modules/module.h"
#include "core/wording/explain/explain.h"

/* ruling-edits.c */

gboolean ed_story_has_safeguards(DocDocument *document);
gboolean ed_director_bars_action(const DocElement *action);
gboolean ed_director_fails_card(const DocElement *card);
gboolean ed_can_stand_in(const DocElement *action, const DocElement *stand_in);
/* A high point needs a scene, and a stand-in must be in its action's flow. */
void ed_settle_directed_cards(DocDocument *document, GHashTable *arrived);

/* Each is one undo step, and returns what it has added. */
DocElement *ed_add_safeguard(DocDocument *document, DocElement *director, const char *scene);
DocElement *ed_add_stand_in(DocDocument *document, DocElement *action);
/* A new motive, which the action has. */
DocElement *ed_add_motive(DocDocument *document, DocElement *action, const char *title);
/* One that is named like a character among the event's details is for that character. */
DocElement *ed_add_onlooker(DocDocument *document, DocElement *event, const char *name);

gboolean ed_rename_onlooker(DocDocument *document, DocElement *onlooker, const char *name,
                            GError **error);
/* Its links would otherwise be for anyone. */
void ed_remove_reactions(DocDocument *document, const DocElement *onlooker);

/* ruling-words.c */

void ed_remark_on_rulings(DocDocument *document, const DocElement *node, GPtrArray *remarks);
char *ed_onlooker_clause(const DocElement *link);
/* The smaller words under a safeguard's or an onlooker's title, or NULL. */
char *ed_ruling_detail(DocDocument *document, const DocElement *element);
char *ed_explain_ruling(EdTitles titles, const TroupeWorld *world, const TroupeEvent *event);

/* ruling-warnings.c */

void ed_warn_of_rulings(DocElement *story, DocNames *names, GPtrArray *problems);
