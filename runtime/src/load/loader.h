/* Loading: an export is read into plain elements, which the passes below compile in turn. Each pass
 * reports what is wrong and goes on, so that one load finds every problem. */
#pragma once

#include "base/table.h"
#include "story/story.h"

/* An element's fields lie end to end, since pointers to them would outweigh their text. Each is a
 * FieldState in a byte, then its name and its value, which end in NULs. */
typedef enum {
    NO_MORE_FIELDS,
    FIELD_UNREAD, /* A field that no pass reads is unknown. */
    FIELD_READ
} FieldState;

typedef struct Element {
    Tag tag : 8;
    uint32_t
        has : 24; /* The bits of its fields' names, since most that are asked for are not there. */
    uint32_t number, line;
    uint32_t index; /* Of a record: its symbol's. */
    char *fields;
    struct Element *first, *next; /* Its first child and its next sibling. */
} Element;

static inline uint32_t tr_field_bit(const char *name)
{
    return *name ? 1U << (3U * (unsigned char)name[0] + (unsigned char)name[1]) % 24 : 0;
}

#define FOR_CHILDREN(child, parent, tags)                                           \
    for (Element *child = (parent)->first; child; child = child->next) /* NOLINT */ \
        if (tr_tags_have(tags, child->tag))                            /* NOLINT */

typedef enum {
    FORMULA_WAITING,
    FORMULA_COMPILING,
    FORMULA_READY,
    FORMULA_BROKEN
} FormulaState;

typedef struct {
    Element *element;
    FormulaState state;
    bool is_random;
} Formula;

/* Which node can lead to which, for working out the parameters that reach each. */
typedef struct {
    VEC(uint32_t) firsts; /* By point: its first edge plus 1, coming in and then going out. */
    VEC(struct Edge) edges;
    VEC(uint8_t) is_entry;
    Table reaching; /* By point and name: the types that arrive. */
    VEC(uint32_t) region;
    size_t work;
} Flow;

struct Edge {
    uint32_t point, next;
};

typedef struct Loader {
    TroupeStory *story;
    Memory *memory;
    Arena scratch; /* Lasts for the load. */
    Arena syntax;  /* Lasts for one expression. */
    Text text;
    Element *root;                  /* Its children are the records. */
    const char *start, *day, *hour; /* The story's, or NULL. */
    uint32_t mistakes;              /* Errors, and uses of things that had errors. */
    size_t guesses;                 /* Names compared so far in looking for near ones. */

    /* By index, the element that each came from. */
    VEC(Element *) kinds;
    VEC(Element *) nodes;
    VEC(const Node *) roots; /* By tree. */
    VEC(Formula) formulas;
    uint32_t formula_depth;
    Names line_ids;
    Names odd_words; /* For tr_is_odd_word, once it has been asked. */
    bool has_odd_words;
    const char *word_end; /* Of what tr_next_word gave last. */
    Flow flow;
    struct Assembler *assembler;
} Loader;

/* What an expression may name where it stands. */
typedef struct Scope {
    const Node *node; /* Whose incoming chains may have bound parameters, or NULL. */
    const Parameter *locals[TROUPE_MAX_ROLES + TROUPE_MAX_PARAMETERS + TROUPE_MAX_EFFECT_DEPTH + 1];
    uint32_t local_count;
    bool may_draw;            /* Whether random functions are allowed. */
    bool has_lines, has_fail; /* Among the effects so far. */
    bool drew;                /* Whether one was used. */
} Scope;

/* A stretch of one field of one element. */
typedef struct {
    const Element *element;
    const char *field; /* NULL for the whole element. */
    uint32_t start, length;
} Place;

#define AT(element_, field_) ((Place){.element = (element_), .field = (field_)})
#define NEW(loader, type, count) \
    ((type *)tr_arena_take((loader)->memory, &(loader)->story->arena, count, sizeof(type)))

static inline bool tr_loading(const Loader *loader)
{
    return !loader->memory->failed && !loader->story->refused;
}

/* problems.c */
void tr_error(Loader *loader, Place place, const char *message, ...) MESSAGE_AT(3);
void tr_warning(Loader *loader, Place place, const char *message, ...) MESSAGE_AT(3);
/* An error after which loading stops. */
void tr_refuse(Loader *loader, Place place, const char *message, ...) MESSAGE_AT(3);
/* Adds "Did you mean" to the latest problem, unless `meant` is NULL. */
void tr_suggest(Loader *loader, const char *meant);
void tr_guess_among(Loader *loader, TroupeGuess *guess, const Names *names);
void tr_guess_ids(Loader *loader, TroupeGuess *guess, Tags tags);
void tr_sort_problems(TroupeStory *story);

/* elements.c */
const char *tr_tag_name(Tag tag);
bool tr_tag_holds(Tag parent, Tag child);
/* A blank one if the element has no such field. */
const FieldRule *tr_rule(Tag tag, const char *field);
/* Refuses the story if the module, which `user` belongs to, is not built. */
bool tr_require_module(Loader *loader, Place place, const ModuleNames *module, const char *user);
uint32_t tr_count_children(const Element *element, Tags tags);
/* NULL if it has none. A second is an error. */
Element *tr_only_child(Loader *loader, const Element *element, Tag tag);
void tr_report_unread_fields(Loader *loader, const Element *element);

/* fields.c. Each reports a bad field, and then gives the fallback, NULL or NO_INDEX. */
char *tr_next_field(char *field);
const char *tr_field(Element *element, const char *name);
/* Reports it if it is left out, and the format requires it. */
const char *tr_text_field(Loader *loader, Element *element, const char *name);
/* For a field that only the caller knows to be needed. */
const char *tr_required(Loader *loader, Element *element, const char *name);
/* A copy that lives as long as the story; "" for NULL. */
const char *tr_keep(Loader *loader, const char *text);
uint32_t tr_text_number(Loader *loader, const char *text);
/* These take defaults, ranges, choices and what a reference may name from the format. With `_or`,
 * the caller has the default. */
bool tr_bool_field(Loader *loader, Element *element, const char *name);
bool tr_bool_field_or(Loader *loader, Element *element, const char *name, bool fallback);
double tr_number_field(Loader *loader, Element *element, const char *name);
double tr_number_field_or(Loader *loader, Element *element, const char *name, double fallback);
/* Its `every`. */
uint64_t tr_every_field(Loader *loader, Element *element);
/* Its `event`, which a module sends without parameters. */
const Node *tr_plain_event_field(Loader *loader, Element *element);
int tr_choice_field(Loader *loader, Element *element, const char *name);
int tr_choice_field_or(Loader *loader, Element *element, const char *name, int fallback);
TroupeType tr_type_field(Loader *loader, Element *element, const char *name);
double tr_literal_field(Loader *loader, Element *element, const char *name, const Slot *slot);
bool tr_check_id(Loader *loader, Place place, const char *id);
bool tr_check_allowed(Loader *loader, Place place, const Slot *slot, uint32_t text);
const Symbol *tr_resolve(Loader *loader, Place place, const char *id, Tags tags);
/* The character that the id names, as a value; 0 if it names none or a crowd. */
uint32_t tr_resolve_character(Loader *loader, Place place, const char *id);
uint32_t tr_resolve_property(Loader *loader, Place place, const char *name);
uint32_t tr_property_field(Loader *loader, Element *element, const char *name);
const Symbol *tr_ref_field(Loader *loader, Element *element, const char *name);
/* The next that a list of references names. `cursor` starts as the field's text. */
const Symbol *tr_next_ref(Loader *loader, Element *element, const char *name, const char **cursor);
const Node *tr_node_field(Loader *loader, Element *element, const char *name);
const Kind *tr_kind_field(Loader *loader, Element *element, const char *name);
/* Notes that the names in the element's `was` now mean `number`. */
void tr_was_field(Loader *loader, Element *element, Renamings *renamings, uint32_t number);

/* words.c */
/* Whether the story declares a name, or writes out a text, that is just this, with the unusual
 * space or the invisible character in it. Anywhere else such a character parts two words. */
bool tr_is_odd_word(Loader *loader, const char *start, size_t length);
/* The next space-separated word, in scratch memory, or NULL at the end. */
const char *tr_next_word(Loader *loader, const char **cursor);
/* As tr_keep, with plain spaces between the words. */
const char *tr_keep_words(Loader *loader, const char *text);

/* declare.c: gives the element, which has its index, a symbol. */
void tr_declare_id(Loader *loader, Element *element);
/* Lets the game ask about a line, an attribute or a relation. The id must last. */
void tr_declare_other(Loader *loader, const char *id, const char *title, const char *tags);

/* The passes, in order. */
void tr_read_export(Loader *loader, const char *json, size_t size); /* read-json.c */
void tr_declare(Loader *loader);                                    /* declare.c */
void tr_load_values(Loader *loader);                                /* kinds.c */
void tr_load_cast(Loader *loader);                                  /* cast.c */
void tr_prepare_expressions(Loader *loader);                        /* expr/calls.c */
void tr_load_clock(Loader *loader);                                 /* stage.c */
void tr_find_cards(Loader *loader);                                 /* flows.c */
void tr_outline_nodes(Loader *loader);                              /* outline.c */
void tr_check_loops(Loader *loader);                                /* loops.c */
void tr_trace_flow(Loader *loader);                                 /* reach.c */
void tr_load_functions(Loader *loader);                             /* functions.c */
void tr_fill_nodes(Loader *loader);                                 /* nodes.c */
void tr_load_belongings(Loader *loader);                            /* cast.c */
void tr_check_routines(Loader *loader);                             /* routines.c */
void tr_make_watches(Loader *loader);                               /* watches.c */

void tr_load_languages(Loader *loader); /* translations.c */
void tr_free_languages(TroupeStory *story);

/* expr/batches.c: this comes last, and needs no elements. They take about `room` bytes at most. */
void tr_make_batches(Loader *loader, size_t room);

/* kinds.c */
/* Has only a name and a position. It stands in for a missing kind in a draft. NULL on failure. */
Kind *tr_plain_kind(Loader *loader);
Start *tr_load_starts(Loader *loader, Element *owner, const Kind *kind);

/* routines.c */
const Node *tr_root_field(Loader *loader, Element *element, const Node *fallback);
Layers tr_layers_field(Loader *loader, Element *element, Layers fallback);
/* Reads what an action runs. */
void tr_outline_runs(Loader *loader, Element *element, Node *action);
/* NULL for an action that does not move. */
const Movement *tr_load_movement(Loader *loader, Element *element, Scope *scope);

/* stage.c */
Point tr_load_point(Loader *loader, Element *element);
/* Of a place or a route. NULL on failure. */
const Route *tr_load_route(Loader *loader, Element *element);
void tr_keep_barriers(Loader *loader, Barrier *barriers, uint32_t count);

/* outline.c */
void tr_declare_parameter(Loader *loader, Element *element, Parameter *parameter);
Parameter *tr_declare_parameters(Loader *loader, Element *owner, uint32_t *count);

/* flows.c */
/* The node's own, made if it has none. NULL on failure. */
Extras *tr_take_extras(Loader *loader, Node *node);
/* Its parameters and roles. It must have extras of its own. */
void tr_outline_inputs(Loader *loader, Element *element, Node *flow);
void tr_outline_flow(Loader *loader, Element *element, Node *flow);
void tr_outline_extras(Loader *loader, Element *element, Node *node);
/* Checks where the link may lead, and reads what flows and menus add to it. */
void tr_outline_link_extras(Loader *loader, Element *element, Node *node, Link *link);
/* The node, unless it is a card of a flow that `from`, which may be NULL, is not. */
const Node *tr_check_page(Loader *loader, Place place, const Node *from, const Node *node);
/* The `with` children for the flow that the element runs or leads to, which may be NULL. */
Withs tr_load_call(Loader *loader, Element *element, const Node *flow, Scope *scope);
void tr_fill_flow(Loader *loader, Element *element, Node *flow);
void tr_fill_extras(Loader *loader, Element *element, Node *node, Scope *scope);
void tr_fill_link_extras(Loader *loader, Element *element, Node *node, const Link *link,
                         Scope *scope);

/* nodes.c */
/* What the node's links may name. */
Scope tr_scope_of(const Node *node);
/* Gives a module a say in the node's choice, which it has before those that had one already. */
void tr_advise(Loader *loader, Node *node, Adviser *adviser);

/* reach.c: the types with which a parameter can arrive at a node, as bits. The bit of
 * TROUPE_TYPE_NOTHING stands for a path that does not bind it. */
unsigned tr_arriving_types(Loader *loader, const Node *node, uint32_t name);
void tr_flow_free(Loader *loader);

/* functions.c: compiles a formula unless that is done. False if it is broken. */
bool tr_prepare_function(Loader *loader, Place use, uint32_t index);

/* effects.c */
const Effect *tr_load_effects(Loader *loader, Element *owner, Scope *scope, uint32_t depth);
/* Those in its child with this tag, such as `done`. */
const Effect *tr_load_effects_in(Loader *loader, Element *owner, Tag tag, Scope *scope);
/* `complete` demands a value for each parameter that does not range over characters. */
Withs tr_load_withs(Loader *loader, Element *owner, const Node *node, Scope *scope, bool complete);

/* expr/compile.c. Each gives NULL if the field is left out or wrong. TROUPE_TYPE_NOTHING accepts
 * any type. */
const Expr *tr_expression(Loader *loader, Element *element, const char *field, Scope *scope);
/* For a field whose type is not the format's to say. */
const Expr *tr_typed_expression(Loader *loader, Element *element, const char *field, Scope *scope,
                                TroupeType type);
/* A condition that has been put together from parts of the field's. */
const Expr *tr_derived_condition(Loader *loader, Element *element, const char *field, Scope *scope,
                                 const char *text);
const Expr *tr_line(Loader *loader, Element *element, const char *field, Scope *scope);
/* What an effect changes. Its operands can be evaluated, and it cannot. */
const Expr *tr_place(Loader *loader, Element *element, const char *field, Scope *scope,
                     TroupeType type);
/* What is put in that place, which may be NULL. */
const Expr *tr_value_for(Loader *loader, Element *element, const char *field, Scope *scope,
                         const Expr *place);
/* Also fills in the function's depth and cells. */
const Expr *tr_formula(Loader *loader, Element *element, Scope *scope, Function *function);
