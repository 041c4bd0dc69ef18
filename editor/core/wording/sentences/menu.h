/* What is known while a piece's menu is filled. */
#pragma once

#include "core/wording/sentences/phrase.h"

/* What fits at a place in an expression. */
typedef struct {
    TroupeType type;          /* Nothing where any will do. */
    const DocElement *holder; /* What the value is compared with or put in, or NULL. */
    char
        thing; /* A built-in function's letter where only an id, a level or an attribute will do. */
    gboolean shuns_lists; /* It is compared with a text that no list of words need have. */
    gboolean is_sensed;   /* Nobody stands for the latest noise. */
} EdWant;

/* What is done with a chosen value. */
typedef enum {
    ED_USE_VALUE,   /* It takes the node's place. */
    ED_USE_PLACE,   /* The same, but it must be something that can be changed. */
    ED_USE_CALL,    /* The same, but it must be a function. */
    ED_USE_CLAUSE,  /* A condition about it takes the clause's place. */
    ED_USE_SUBJECT, /* The same, keeping the rest of the comparison if that still fits. */
    ED_USE_MORE,    /* A condition about it joins the group. */
    ED_USE_FACTOR,  /* The weight grows with it too. */
    ED_USE_CAUSE,   /* The curve follows it instead. */
} EdUse;

typedef struct EdMenu {
    const EdSpot *spot;
    DocDocument *document;
    const EdSentencePart *part; /* NULL when only first values are wanted. */
    GPtrArray *options;
    GPtrArray *parameters; /* Those that can be used here. */
    GPtrArray *people;     /* As expressions: me, the other one and those among the parameters. */
    gboolean is_alone;     /* The other one is nobody here, and so is never a first value. */

    const TroupeSyntax *node;
    char *unchanged;            /* The value as it is now, tidied. */
    const TroupeSyntax *clause; /* The node or its comparison, with any "not" in front. */
    gboolean negated;
    EdUse use;
    EdWant want;
} EdMenu;

EdMenu ed_menu_open(const EdSpot *spot);
void ed_menu_clear(EdMenu *menu);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EdMenu, ed_menu_clear)
EdMenu ed_menu_open_for(const EdPiece *piece, GPtrArray *options);

/* Types. */

TroupeType ed_menu_type_of(const EdMenu *menu, const TroupeSyntax *node);
EdWant ed_menu_want(const EdMenu *menu, const TroupeSyntax *node);
/* The kind that a character is known to be of, or NULL. */
const DocElement *ed_menu_kind_of(const EdMenu *menu, const char *who);
/* Whether the character could have the attribute or relation with this id. */
gboolean ed_menu_may_have(const EdMenu *menu, const char *who, const char *attribute);
/* Whether an expression can name it: a character, but not a crowd. */
gboolean ed_is_individual(const DocElement *element);

/* The first declaration of each attribute and relation. */
GPtrArray *ed_all_attributes(DocDocument *document);

/* First values. */

char *ed_menu_someone(const EdMenu *menu, const char *other_than);
char *ed_menu_first_value(const EdMenu *menu, TroupeType type, const DocElement *holder);
char *ed_menu_first_condition(const EdMenu *menu);
/* The first of the story's own numbers, or the tick. */
char *ed_menu_first_number(const EdMenu *menu);
/* The tag or the trait of what a built-in function's letter stands for. */
int ed_thing_tag(char letter);
/* The id of the first thing for a built-in function's letter, or NULL. */
const char *ed_menu_first_thing(const EdMenu *menu, char letter);

/* A curve that rises (1) or falls (-1) over the values that `cause` can have. */
char *ed_menu_curve(const EdMenu *menu, const char *cause, int slope);
gboolean ed_limits_of(DocDocument *document, const TroupeSyntax *node, double *least, double *most);

/* Offering. */

/* The field's value with `text` in the place of `node`; NULL if that is nested too deep. */
char *ed_part_replace(const EdSentencePart *part, const TroupeSyntax *node, const char *text);
/* Adds such a row. It takes over the text, and returns NULL if there can be no row. */
EdOption *ed_menu_add(const EdMenu *menu, const TroupeSyntax *node, char *text, const char *title,
                      const char *group);
/* Whether the value comes beside the node, rather than in its place. */
gboolean ed_menu_adds(const EdMenu *menu);
gboolean ed_menu_takes(const EdMenu *menu, TroupeType type);
/* Offers a value, which it takes over, to the menu's use. `look` is an expression that reads as
 * the row should, or NULL for the value itself. */
EdOption *ed_menu_offer(const EdMenu *menu, TroupeType type, char *value, const char *look,
                        const char *group);
void ed_menu_offer_values(const EdMenu *menu, const char *query);
/* What modules add: their functions, or for ED_USE_CALL their effects. */
void ed_menu_offer_modules(const EdMenu *menu, const char *subject);
/* For an argument of a module's function that can be only some. FALSE if it is no such. */
gboolean ed_menu_offer_texts(const EdMenu *menu);
void ed_menu_offer_levels(const EdMenu *menu);
/* A value that keeps to a list of words cannot be compared with just any text. */
gboolean ed_menu_shuns(const EdMenu *menu, const DocElement *declaration);

void ed_menu_offer_new(const EdMenu *menu);
/* Whom the node, or its comparison, is about; else the likeliest person. */
char *ed_menu_subject(const EdMenu *menu);
/* The one value that a weight follows, or NULL; `slope` is 1 if it grows with it, else -1. */
const TroupeSyntax *ed_weight_cause(DocDocument *document, const TroupeSyntax *node, int *slope);
/* Whether the spot, a given detail, may not be left open. */
gboolean ed_detail_is_needed(const EdSpot *spot);
