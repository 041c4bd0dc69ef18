/* A quest is a text variable whose allowed words are its stages, in order. An item is a number that
 * each character has. Only their tags, "quest" and "item", tell them from other values. */
#pragma once

#include "core/document/document.h"

/* Whether the word is among its `tags`. */
gboolean doc_has_tag(const DocElement *element, const char *tag);
/* Both are FALSE for NULL. */
gboolean doc_is_quest(const DocElement *element);
gboolean doc_is_item(const DocElement *element);

/* A quest with three stages, not yet in the story. */
DocElement *doc_quest_new(DocDocument *document, const char *title);
/* Returns the stage's word. It comes last, but before the ending that a new quest has. */
char *doc_quest_add_stage(DocDocument *document, DocElement *quest, const char *name);
/* A stage's word as the designer reads it. */
char *doc_stage_words(const char *stage);

/* Whether there is a kind that could have one. */
gboolean doc_can_add_item(DocDocument *document);
/* Gives it to all kinds but props, in one undo step. NULL if there are none. */
DocElement *doc_item_add(DocDocument *document, const char *title);
