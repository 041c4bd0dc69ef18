/* What a module adds to the parts of the editor that need no GTK. Any member may be left out. Lists
 * end with a row of zeros, and words are marked for translation. */
#pragma once

#include <troupe.h>

#include "core/document/document.h"
#include "core/document/edit/names.h"
#include "core/session/script.h"

struct Comparison;
struct _EdRun;
struct EdSnapshot;
struct EdMenu;
struct EdReason;
struct _EdEntry;
struct EdTitles;
struct RhTallier;

/* How one of a module's elements is worded and edited. */
typedef struct {
    DocTag tag;
    /* The field that gives its title, and the title while that is unset. */
    const char *titled_by, *untitled;
    const char *leads_to; /* The reference that its menu goes to. */
    const char *owned_by; /* The reference to the character who is "me" in it. */
    const char *starts; /* The reference to a scene that it casts, as a card that runs one does. */

    /* If the C header lists its ids: their heading, and the word in their macros. */
    const char *header_heading, *header_word;

    /* If saves hold what a character has gathered by it: the fields that they need every member
     * of, or no lower a number in. It ends with NULL. */
    const char *const *saved;

    gboolean is_selectable;     /* It has a sheet of its own, although it is inside another. */
    gboolean goes_with_subject; /* It is deleted with whatever it refers to. */
    gboolean is_about_any_kind; /* It may name the attributes of any kind. */
    gboolean sends_no_details;  /* With the event that it refers to. */

    gboolean repeats; /* Several beside one another may have the same first field. */
    /* An expression can name it, as a condition that holds to a degree from 0 to 1. These are then
     * the row that makes one, and what to ask the designer. */
    const char *new_degree, *degree_prompt;

    char *(*title)(DocDocument *document, const DocElement *element);
    /* The caption for a field of a child that means something else in it, or NULL. */
    const char *(*caption_of_part)(const char *field);
    /* What says which values its literal can be, or NULL. The element need not be there yet. */
    DocElement *(*declaration)(DocDocument *document, const DocElement *parent, const char *name);
    /* Gives a new one, which is in the story, all that it needs to work. `page` is the one on
     * show, or NULL. */
    void (*furnish)(DocDocument *document, DocElement *element, DocElement *page);
    /* For a `name` that is plain words: changes it and what refers to it. */
    gboolean (*rename)(DocDocument *document, DocElement *element, const char *name,
                       GError **error);
    /* Removes what would be left dangling, just before the element is deleted. */
    void (*let_go)(DocDocument *document, const DocElement *element);
    /* The elements whose `name` the field `titled_by` can be. */
    GPtrArray *(*list_names)(DocDocument *document, const DocElement *element);
    /* The attributes that its `start` children are for, and what a missing one means, in the
     * context "trait". */
    GPtrArray *(*list_starts)(DocDocument *document, const DocElement *element);
    const char *no_start;
} EdModuleElement;

/* An event of a run that a module reports, with an id, a target and values. */
typedef struct {
    TroupeEventKind kind;
    const char *name; /* In the command line's trace. */
    char *(*explain)(struct EdTitles titles, const TroupeWorld *world, const TroupeEvent *event);
    /* If Why shows it: the lines that go under that sentence, or NULL for none. */
    char *(*explain_more)(struct EdTitles titles, const TroupeEvent *event);
    gboolean has_text;
    gboolean concerns_target; /* It is in the target's trace too. */
    gboolean is_outcome;      /* Why shows it under the choice that has led to it. */
    /* If it tells of a choice: its EdBranches, for Why, and which was taken. Otherwise NULL. */
    GArray *(*list_branches)(struct EdTitles titles, const TroupeWorld *world,
                             const TroupeEvent *event, int *picked);
    /* A number for the trace to keep with it, from which a tab can plot the run. */
    double (*gauge)(const TroupeEvent *event);
} EdModuleEvent;

/* An input of a run that a module carries out. */
typedef struct EdModuleInput {
    ReplayForm form;
    /* FALSE if it does not fit. */
    gboolean (*apply)(TroupeWorld *world, const ReplayInput *input, TroupeCharacter who,
                      TroupeCharacter other);
    /* Why not, given the name of its `who` and the title of its `name`. */
    char *(*describe_misfit)(const ReplayInput *input, const char *who, const char *title);
} EdModuleInput;

/* An option of `troupe play` and `troupe rehearse` that changes how a story plays. */
typedef struct {
    const char *name, *description;
    /* Before any world is made of it. */
    void (*apply)(TroupeStory *story);
} EdSwitch;

/* The words that an argument `l` takes and a function's text result is one of. */
typedef struct {
    const char *words; /* From the lowest up, with spaces between. */
    const char *usual; /* As an expression. */
    DocTag tag;        /* With `field`, what they are worded as the choices of. */
    const char *field;
} EdLevels;

/* A ready-made condition for a routine's link. */
typedef struct {
    const char *words, *condition;
    gboolean is_about_someone; /* Both then have a %s for that character. */
    DocTag faculty;            /* What self needs for it. */
} EdTrigger;

/* A sort of card in routines, which waits while it performs steps (edit/steps.h). */
typedef struct {
    const char *name, *purpose; /* In the menu that adds one. */
    const char *caption;        /* Above it on the canvas, in the context "card". */
    const char *aim, *page;     /* Its fields: the condition that it is after, and the steps. */
    const char *aim_words;      /* With a %s for that condition. */
    const char *effort;         /* A step's field for what it adds to a series of them. */
} EdModuleCard;

typedef struct {
    const char *name;
    const EdModuleElement *elements;
    const EdModuleCard *card; /* One module at most has one. */
    /* Whether a field that it has added to an effect is called for there. */
    gboolean (*wants_field)(DocDocument *document, const DocElement *effect, const char *field);
    /* The pages in which a way that comes to nothing is foreseen, and so is no fault. Free the
     * array only. One module at most. */
    GPtrArray *(*list_foreseen)(DocElement *story, DocNames *names);
    /* Takes time in proportion to the story, which may have any errors. */
    void (*warn)(DocElement *story, DocNames *names, GPtrArray *problems);

    const char *functions_title; /* Of its functions' submenu. */
    DocTags users;               /* They are offered once the story or a kind has one of these. */
    const EdLevels *levels;      /* One module at most has them. */
    /* For functions with an argument `p`: the first call of the effect, the rows for the function
     * that reads, and the rows for that argument itself. */
    char *(*first_attribute_call)(const struct EdMenu *menu, const char *who, const char *thing);
    void (*offer_attribute_calls)(const struct EdMenu *menu, const char *who);
    void (*offer_attributes)(const struct EdMenu *menu);

    /* The texts that its functions' arguments `t` can be. Free the array only. */
    GPtrArray *(*list_texts)(DocDocument *document);
    /* Those, with spaces between, in which that text names a role of whichever scene has it. */
    const char *role_functions;

    const EdTrigger *triggers;
    /* A translated word for the caption of a scene's card, or NULL. */
    const char *(*mark_of_card)(const DocElement *card);

    /* An action's reference to the one that may be performed in its place. One module at most. */
    const char *stand_in;
    /* Takes from the story what no longer fits, now that the nodes of this set have been pasted. */
    void (*settle)(DocDocument *document, GHashTable *arrived);
    /* Whether it can make the action impossible, or fail. These may go through the story. */
    gboolean (*bars_action)(const DocElement *action);
    gboolean (*fails_card)(const DocElement *card);
    /* Adds sentences, to be freed, on what it has given to an action or an event. */
    void (*remark)(DocDocument *document, const DocElement *node, GPtrArray *remarks);
    /* A clause on whom a link is for, or NULL. */
    char *(*link_clause)(const DocElement *link);

    /* Tells what saves would lose of its elements, beyond their ids and what `saved` says. */
    void (*compare_release)(struct Comparison *comparison);
    const struct RhTallier *const *talliers; /* Its parts of a rehearsal's report. */
    const EdSwitch *switches;

    const EdModuleInput *inputs;
    const EdModuleEvent *events;
    const char *events_title; /* In the context "trace". */
    /* As ed_run_read_way, or NULL if the module has nothing to add about that card. */
    GArray *(*read_way)(struct _EdRun *run, TroupeCharacter who, const char *goal);
    /* Adds the cards that the character means to come to, for the canvas to light. */
    void (*list_intended)(struct _EdRun *run, TroupeCharacter who, GPtrArray *cards);
    /* At most `most` lines on how things stand for the character, or "". */
    char *(*explain_standing)(TroupeWorld *world, TroupeCharacter who, unsigned most);
    /* The sentence for a reason of a kind that is the module's, or else NULL. */
    char *(*explain_reason)(struct EdTitles titles, const struct EdReason *reason);
    /* A caption for how the node chooses, if that is the module's doing; or else NULL. */
    const char *(*way_of_choosing)(const DocElement *node);
    /* Changing the story, in one undo step, so that a choice of the run takes another branch. The
     * last gives what to tell the designer. */
    const char *corrector;
    gboolean (*can_correct)(const struct _EdEntry *pick);
    char *(*correct)(DocDocument *document, const struct _EdEntry *pick, guint branch);
} EdModule;

/* Those that are built. It ends with NULL. */
extern const EdModule *const ed_modules[];

/* Runs a statement for each module that has the member. */
#define ED_FOR_MODULES(module, member)                                                    \
    for (const EdModule *const *each = ed_modules, *(module); ((module) = *each); each++) \
        if ((module)->member)

/* A row of zeros if no module that is built has the element. */
const EdModuleElement *ed_module_element(DocTag tag);
/* As ed_words_field, but for what the field means where the element is. */
const char *ed_caption_of(const DocElement *element, const char *field);
/* NULL if no module that is built has a sort of card. */
const EdModuleCard *ed_module_card(void);
/* Whether the element is such a card. */
gboolean ed_is_module_card(const DocElement *element);
gboolean ed_modules_want_field(DocDocument *document, const DocElement *effect, const char *field);
/* The one with `new_degree`, or NULL. */
const EdModuleElement *ed_module_degree(void);
/* NULL if the event is no module's. */
const EdModuleEvent *ed_module_event(TroupeEventKind kind);
/* The id of the action that may be performed in the element's place, or NULL. */
const char *ed_stand_in_of(const DocElement *element);
gboolean ed_modules_bar_action(const DocElement *action);
gboolean ed_modules_fail_card(const DocElement *card);
/* Of strings, which it owns. */
GPtrArray *ed_modules_remarks(DocDocument *document, const DocElement *node);
/* By its name in a run file, or NULL. */
const EdModuleInput *ed_module_input(const char *name);
/* What all modules have to say, each in at most `most` lines. */
char *ed_modules_explain_standing(const struct EdSnapshot *snapshot, TroupeCharacter who,
                                  unsigned most);

/* Gives a kind a faculty, in one undo step: a copy of what it inherits, or else one that works as
 * it is. Returns the one that it has already, if any. */
DocElement *ed_add_faculty(DocDocument *document, DocElement *kind, DocTag tag);
