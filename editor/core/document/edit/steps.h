/* Pages of steps. Such a page is a `graph` that something else refers to as a whole, in order to
 * perform its actions, with no links, in an order of its own. Only modules have such references.
 * The tag "steps" keeps it one while nothing refers to it. */
#pragma once

#include "core/document/document.h"

/* The id of the page whose actions the element performs, or NULL. */
const char *doc_steps_id(const DocElement *element);

/* These go through the story's routines, so do not ask them of every card. */

/* All that perform steps, in the story's order. Free the array only. */
GPtrArray *doc_step_takers(const DocElement *story);
/* The ids of the pages of steps, as a set that owns them. */
GHashTable *doc_step_pages(const DocElement *story);
/* FALSE for NULL. */
gboolean doc_holds_steps(const DocElement *page);
gboolean doc_is_step(const DocElement *node);

/* Whether it is a step if its page holds steps. */
gboolean doc_could_be_step(const DocElement *node);

gboolean doc_is_marked_as_steps(const DocElement *page);
/* Marks the pages whose steps are performed by `root` or anything in it, which is to let them go.
 */
void doc_mark_step_pages(DocDocument *document, const DocElement *root);

/* An empty page for the steps of a card. With no title, it is called after whoever has the card. */
DocElement *doc_add_step_page(DocDocument *document, const DocElement *card, const char *title);
