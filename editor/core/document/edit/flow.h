/* Links, and the types of action that go with having them. Each edit is one undo step. */
#pragma once

#include "core/document/document.h"

typedef enum {
    DOC_LINK_FITS,
    DOC_LINK_NO_DEFAULT_ANSWER, /* An action that asks a question leads only to a plain action. */
    DOC_LINK_TO_EVENT,
    DOC_LINK_TO_NO_NODE,
    DOC_LINK_FROM_KNOWLEDGE, /* The knowledge that the action uses decides what follows. */
    DOC_LINK_LOOPS,
    DOC_LINK_OUT_OF_SCENE, /* A card leads only to a card of its own flow, or to a like flow. */
    DOC_LINK_INTO_SCENE,   /* From outside, a flow is run rather than linked to. */
} DocLinkFit;

DocLinkFit doc_link_fit(DocDocument *document, const DocElement *from, DocElement *to);
/* Whether a walk from `to`, which may be NULL, can come to `from` without performing an action. */
gboolean doc_link_would_loop(DocDocument *document, const DocElement *from, DocElement *to);

/* Gives an action a type that has links first. NULL, with nothing changed, if it would loop, or
 * cross the edge of a scene or a routine. */
DocElement *doc_link_add(DocDocument *document, DocElement *from, const char *ref);
/* What else in its node speaks of the link by where it leads, such as an example, goes with it. */
void doc_link_lead_to(DocDocument *document, DocElement *link, const char *ref);
/* An action that is left with no link gets a type that needs none. */
void doc_link_remove(DocDocument *document, DocElement *link);

/* Removes the fields and links that the type has no use for, and returns how many links. The type
 * is NULL for an action that uses knowledge. */
guint doc_action_retype(DocDocument *document, DocElement *action, const char *type);

/* Makes nodes that have just come to a page fit there, as to flows: takes away the fields that
 * mean nothing on it, and the links to and from them that now cross the edge of a flow. */
void doc_settle_nodes(DocDocument *document, const GPtrArray *elements);
