/* Every place where a name is written. */
#pragma once

#include "core/document/document.h"

typedef struct {
    DocElement *element;
    const DocField *field;
    guint start, length; /* Bytes of the field. */
} DocMention;

/* What a word can name, going by where it stands: a set of tags, in which DOC_PARAMETERS stands
 * for a parameter, and DOC_ROLE alone for the role of whichever scene has one by that name. */
typedef void (*DocMentionFunc)(const DocMention *mention, const char *word, DocTags meanings,
                               gpointer user);

/* Calls `func` for each word of the element's own fields that names something, in order. With
 * `only`, it may skip fields in which that word is not. */
void doc_visit_mentions(DocDocument *document, DocElement *element, const char *only,
                        DocMentionFunc func, gpointer user);

/* An array of DocMention: the declarations that must change with the element's name, its own
 * among them, and their uses. Those of one field are adjacent and in order. */
GArray *doc_find_mentions(DocDocument *document, const DocElement *element);

/* The same for a parameter. `clashes` tells whether naming it `other`, which may be NULL, would
 * confuse it with another parameter. */
GArray *doc_find_parameter_mentions(DocDocument *document, const DocElement *parameter,
                                    const char *other, gboolean *clashes);
/* The same for one or more parameters by one name, at the cost of one. */
GArray *doc_find_namesake_mentions(DocDocument *document, const GPtrArray *parameters);

/* The value of the mention's field with `word` in its place. */
char *doc_mention_replaced(const DocMention *mention, const char *word);

/* An info's key, which is its id unless it has one of its own. */
const char *doc_info_key(const DocElement *info);
