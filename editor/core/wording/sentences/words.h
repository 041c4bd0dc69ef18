/* The format in the designer's words. All results are translated plain text, never markup. */
#pragma once

#include "core/document/document.h"

#include "core/wording/sentences/words-table.h"

/* What to call an element: its title, else its name, label or first line, else its id made
 * readable. A link is called after where it leads. */
char *ed_words_title(DocDocument *document, const DocElement *element);
/* What sort of thing it is: "Character", "Decision tree", "Say". */
const char *ed_words_tag(DocTag tag);
/* What a node does: "Starts a conversation", "Passes the turn", "Decision". */
const char *ed_words_node_type(const DocElement *node);
/* A field's caption, such as "Possible when", and one of its choices, such as "the other one". */
const char *ed_words_field(DocTag tag, const char *field);
const char *ed_words_choice(DocTag tag, const char *field, const char *choice);

/* A sentence of help for a field, or NULL; and what leaving it empty means, or NULL. */
const char *ed_words_hint(DocTag tag, const char *field);
const char *ed_words_unset(DocTag tag, const char *field);
/* An id or a parameter's name made readable: "ask_price" is "Ask price". */
char *ed_words_name(const char *id);
/* The title of what has this id, or the id made readable if nothing has. */
char *ed_words_reference(DocDocument *document, const char *id);

/* An expression as a phrase: "my patience is above 0". One that does not parse stays as typed. */
char *ed_words_expression(DocDocument *document, const char *expression);
/* The same for one that must be true or false: "I am not at home". */
char *ed_words_condition(DocDocument *document, const char *expression);
/* A built-in function with blanks for its arguments: "the distance from … to …". */
char *ed_words_built_in(DocDocument *document, const char *name);
/* A weight: "the higher my thrift, the likelier", "weight 2". */
char *ed_words_weight(DocDocument *document, const char *expression);
/* A line with its values in words: "{Price} coins, {the other one}." */
char *ed_words_line(DocDocument *document, const char *line);
/* One such value, without its braces. */
char *ed_words_line_value(DocDocument *document, const char *expression);
/* An effect as one sentence, without what is nested in it: "Lower my patience by 1". */
char *ed_words_effect(DocDocument *document, const DocElement *effect);
/* How a card moves its character: "Go to Gate", "Chase the other one". NULL if it does not. */
char *ed_words_movement(DocDocument *document, const DocElement *card);
/* What a module's card is after: "Make it so that I have the ruby". NULL if it is not said. */
char *ed_words_aim(DocDocument *document, const DocElement *card);
/* When and how readily a link is taken: "if my coins are at least Price", "always". */
char *ed_words_link(DocDocument *document, const DocElement *link);
