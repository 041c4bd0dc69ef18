/* Ids: making them, finding their uses, and changing or deleting them everywhere at once. */
#pragma once

#include "core/document/document.h"

/* An id such as "action_k3x9qa", which two branches of a story will not both come up with. */
char *doc_fresh_id(DocDocument *document, DocTag tag);
/* Whether it is such an id, and so means nothing to a reader. They always have a digit, which tells
 * them from hand-written ones such as "action_attack". */
gboolean doc_is_fresh_id(const char *id);
/* A free id made of the designer's words, for things that she names in expressions. */
char *doc_id_from_words(DocDocument *document, DocTag tag, const char *words);
/* The same for a role of this scene. Other scenes may have it too, and then hand it on. */
char *doc_role_name(DocDocument *document, const DocElement *scene, const char *words);

/* The elements that refer to `element`, in fields, expressions and lines, but not in layouts.
 * Free the array, not its elements. */
GPtrArray *doc_find_uses(DocDocument *document, const DocElement *element);

/* Changes an id and every use of it in one undo step, noting the old one in `was`. Also takes a
 * parameter, an argument or a module's element with a name, whose name it changes. Fails if the id
 * is not valid or is taken. */
gboolean doc_rename(DocDocument *document, DocElement *element, const char *id, GError **error);
/* For an element whose `name` is plain words, which its like beside it may not share. The `field`
 * of each of `uses` changes with it. */
gboolean doc_rename_words(DocDocument *document, DocElement *element, const char *name,
                          const GPtrArray *uses, const char *field, GError **error);

/* Removes the element in one undo step, with the links, positions, starting values and plain
 * references that lead into it. Expressions that name it stay, and become problems. An action that
 * loses its last link gets a type that needs none. */
void doc_delete(DocDocument *document, DocElement *element);
