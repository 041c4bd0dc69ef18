/* What a story declares: types, what kinds inherit, and the parameters that reach a place. */
#pragma once

#include <troupe-tools.h>

#include "core/document/document.h"

/* As a story has them, by TroupeType. NULL for nothing. */
extern const char *const doc_type_names[TROUPE_TYPE_CHARACTER + 1];

/* The type of a variable, attribute, relation, parameter, character or function's result. */
TroupeType doc_declared_type(const DocElement *declaration);

/* The kind that a character is of or a kind extends, then the kinds above it. */
GPtrArray *doc_kinds_above(DocDocument *document, const DocElement *element);
/* The field of a kind or a character, or else of the nearest kind above it that has it, or NULL. */
const char *doc_inherited(DocDocument *document, const DocElement *element, const char *field);
gboolean doc_kind_is_prop(DocDocument *document, const DocElement *kind);
/* The attributes and relations that those kinds declare, the most general first. */
GPtrArray *doc_inherited_attributes(DocDocument *document, const DocElement *element);
/* Those, and then the kind's own. */
GPtrArray *doc_kind_attributes(DocDocument *document, const DocElement *kind);
/* Whether a kind or a character has the attribute or relation, its own or inherited. */
gboolean doc_has_attribute(DocDocument *document, const DocElement *owner, const char *id);
/* The faculty that a kind or a character has, its own or inherited, or NULL. */
DocElement *doc_inherited_part(DocDocument *document, const DocElement *element, DocTag tag);
/* The id of what an element's `with` children are for, and its parameters: an info, an event, or
 * the scene that an action runs or a link leads to. */
const char *doc_bound_id(const DocElement *element);
GPtrArray *doc_bound_parameters(DocDocument *document, const DocElement *element);
DocElement *doc_find_parameter(DocDocument *document, const DocElement *element, const char *name);
/* The flow that it is or is in, or else what a module gives roles to; or NULL. */
DocElement *doc_role_holder(const DocElement *element);
/* The event that is waited for by what a module starts a scene with, in or at the element. */
DocElement *doc_awaited_event(DocDocument *document, const DocElement *element);
/* A name for a new parameter that is neither an id nor in use at the element. */
char *doc_free_parameter_name(DocDocument *document, const DocElement *element, const char *words);
/* The parameters that are bound at the element on some path, the nearest first. */
GPtrArray *doc_scope_parameters(DocDocument *document, const DocElement *element);

/* Adds those of the children whose `field` is not yet that of anything in the list. */
void doc_add_distinct(GPtrArray *list, const DocElement *parent, DocTags tags, const char *field);
