#include "core/wording/sentences/problem-words.h"

#include <glib/gi18n.h>

#include "core/document/check/problem.h"
#include "core/document/edit/references.h"
#include "core/document/syntax.h"
#include "core/wording/sentences/words.h"

/* What a %s stands for. */
enum {
    NAME = 'n',
    TITLE = 't',   /* A title, or the id of something that has none. */
    MISSING = 'm', /* A name that nothing has. */
    EXPRESSION = 'e',
    FIELD = 'f',
    CHOICES = 'c',
    AS_IT_IS = '=',
    LEFT_OUT = '-',
};

typedef struct {
    const char *code;   /* Of a message of the runtime or of the warnings. */
    const char *values; /* A letter from above for each %s. */
    const char *plain;  /* NULL if only the values need changing. */
} Rewording;

/* In any other message, the arguments that stand in quotes are taken for TITLEs, unless they name
 * files. */
/* clang-format off */
static const Rewording rewordings[] = {
    {"This “%s” lacks its “%s”. Fill it in.", "-f", N_("“%s” is not filled in yet.")},
    {"“%s” must be a whole number, %s or more.", "f="},
    {"“%s” cannot be below %s.", "f="},
    {"“%s” cannot be above %s.", "f="},
    {"“%s” is not possible here. Use one of: %s.", "=c"},
    {"“%s” of <%s> in the layout should be a number such as 120 or 0.5.", "f-",
     N_("“%s” of something on this page is not a number. Move it to mend that.")},
    {"Merge conflict: our words are “%s”, and theirs “%s”. Choose one.", "=="},
    {"Merge conflict: our value is “%s”, and theirs “%s”. Choose one.", "--",
     N_("Merge conflict: both sides changed this. Choose a version.")},
    {"No step in “%s” brings about “%s”, so there can be no plan. Add one that does.", "te"},
    {"No step in “%s” brings about “%s”, and nor does anything else, so this step is never taken. "
     "Add one that does.", "te"},
    {"There is no function “%s”.", "m"},
    {"There is no decision, action or tree “%s”.", "m"},
    {"There is no info “%s”.", "m", N_("There is no knowledge “%s”.")},
    {"No info has “%s” as its id or key.", "m", N_("There is no knowledge “%s”.")},
    {"No kind has an attribute or relation “%s”.", "m"},
    {"There is no variable, character or parameter “%s”.", "m",
     N_("There is no variable, character or detail “%s”.")},
    {"There is no variable, character or parameter “%s”. For a text, write '%s'.", "==",
     N_("There is no variable, character or detail “%s”. For a text, write '%s'.")},
    {"Whose “%s”? Write “self.%s”, or name another character.", "n=",
     N_("Whose “%s”? Type “self.%s” for my own, or name another character.")},
    {"“%s” is %s, but %s is needed here.", "e=="},
    {"“%s” returns nothing, but a value is needed here.", "e",
     N_("“%s” gives nothing back, but a value is needed here.")},
    {"The parameter “%s” has no value on any path that leads here. Link this to where it gets "
     "one.", "n",
     N_("“%s” is not chosen on any path that leads here. Link this to where it is chosen.")},
    {"“%s” has no parameter “%s”.", "nm", N_("“%s” has no detail “%s”.")},
    {"“%s” does not have this many parameters. Remove the value.", "n",
     N_("“%s” does not have this many details. Remove the value.")},
    {"“%s” has parameters, which get no values from here. Use an event without any.", "n",
     N_("“%s” has details, which get no values from here. Use an event without any.")},
    {"There are two parameters called “%s” here. Rename one.", "n",
     N_("Two things here are called “%s”. Rename one.")},
    {"“%s” is already the id of something else. Give this parameter another name.", "n",
     N_("Something else is already called “%s”. Give this another name.")},
    {"The id “%s” is already in use. Give this one another.", "-",
     N_("The story cannot tell this from something else in it. Duplicate this one, and delete the "
        "original.")},
    {"A plain id is needed here, as in %s.", "=", N_("Just a name is needed here, as in %s.")},
    {"An action that uses an info has no type and no links. To go on from an info, make it a "
     "handle to another action.", "",
     N_("An action that uses knowledge cannot have links or a type of its own. Let the knowledge "
        "go on to another action instead.")},
    {"“%s” uses an info itself, so an info cannot lead to it. Choose another action.", "n",
     N_("“%s” uses knowledge itself, so knowledge cannot go on to it. Choose another action.")},
    {"An action of this type cannot have links. Remove them, or change its type.", "",
     N_("Nothing can follow this action. Remove its links, or change what it does to the "
        "conversation.")},
    {"An action of this type needs a link to a reply. Add one, or change its type.", "",
     N_("This action waits for a reply. Link it to one, or change what it does to the "
        "conversation.")},
    {"Nobody can answer the question “%s”. Let someone have an answer to it, or give the action "
     "that asks it a default answer (otherwise).", "t",
     N_("Nobody can answer the question “%s”. Let someone have an answer to it, or say in the "
        "action that asks it what happens if there is no answer.")},
    {"The answer “%s” has no question. Give it the key of the question that it answers.", "t",
     N_("The answer “%s” has no question. Link a question to it.")},
    {"The conversation can stall after “%s”, when none of its replies is possible. Add a "
     "fallback, or a reply with no condition.", "t",
     N_("The conversation can stall after “%s”, when none of its replies is possible. Make one "
        "of them the last resort, or add one with no condition.")},

    /* Scenes and routines. */
    {"There is no action or scene “%s”.", "m"},
    {"“%s” is for conversations, and a card of a scene or a routine cannot have it. Remove it.", "f",
     N_("“%s” is for conversations, and means nothing in a scene or a routine. Clear it.")},
    {"Only a card of a scene or a routine can have “%s”. Remove it.", "f"},
    {"Only a card of a scene can have “%s”. Remove it.", "f"},
    {"An action has one “%s” at most. Move these effects into the first.", "f"},
    {"The scene has “%s” already. Rename one.", "n"},
    {"This has more than the limit of 32 roles and parameters.", "",
     N_("A scene or a routine can have 32 roles and details at most. Remove some.")},
    {"Only an action in a scene or a routine can fail or wait, and have such a link. Make it an "
     "ordinary one.", "",
     N_("Only a card of a scene or a routine can fail or wait. Let this link be followed when the "
        "card is done.")},
    {"There is no scene or routine “%s”.", "m"},
    {"The routine has “%s” already. Rename one.", "n"},
    {"Only a card that moves can have “%s”. Remove it.", "f",
     N_("“%s” is only for a card that moves. Choose a movement, or clear this.")},
    {"“%s” has parameters, which get no values from here. Let a card run it.", "n",
     N_("“%s” has details, which get no values from here. Let a card run it.")},
    {"There are more layers than the limit of 8.", "",
     N_("There can be 8 routines on the side at most. Remove some.")},
    {"A day cannot be “%s” ticks long. Give a number, 1 or more.", "="},
    {"The story cannot begin at the hour “%s”. Give a number from 0 to 24.", "=",
     N_("“%s” is not a time of day. Choose when the story begins.")},
    {"“%s” has no stages. Make it a text, and list its allowed values in order.", "n",
     N_("“%s” has no stages. Make it a text, and list its allowed words in order.")},

    /* Trouble in a run. */
    {"Nothing can follow “%s”, so the scene breaks off. Add a link that is always possible, or a "
     "fallback.", "t",
     N_("Nothing can follow “%s”, so the scene breaks off. Add a link that is always possible, or "
        "a last resort.")},
    {"“%s” cannot begin, since nobody is free and fit to be “%s”.", "tn"},
    {"A layer or a scene cannot hand its character to a decision tree. Run the tree from the "
     "character's own routine.", "",
     N_("A scene, or a routine on the side, cannot hand its character to a decision tree. Run the "
        "tree from the routine that the character decides by.")},
    {"“%s” divides by zero.", "e"},
    {"“%s” gives a number that is too large.", "e"},
    {"“%s” needs a character, but gets nobody.", "e"},
    {"“%s” names something that the kind of %s does not have.", "e="},
    {"“%s” is past the limit of 64 KiB in a text, or 64 MiB in all.", "e"},
    {"“%s” cannot be “%s”: that is not among its allowed values.", "e="},
    {"The points of “%s” do not go from left to right.", "e"},
    {"%s has no possible reply to “%s”. Add one that is always possible, or a fallback.", "=t",
     N_("%s has no possible reply to “%s”. Add one that is always possible, or a last resort.")},
};
/* clang-format on */

typedef struct {
    DocDocument *document;
    const DocProblem *problem; /* Blank for trouble in a run. */
} Reading;

/* NULL if nothing is called so. */
static char *title_of(const Reading *reading, const char *word)
{
    DocDocument *document = reading->document;
    const DocElement *own = reading->problem->element;
    if (own && doc_element_says(own, FIELD_TITLE, word))
        return NULL;
    const DocElement *element = doc_document_find(document, word);
    element = element ? element : doc_document_find_attribute(document, word);
    element = element ? element : doc_document_find_parameter(document, word);
    element = element ? element : doc_document_find_line(document, word);
    return element ? ed_words_title(document, element) : NULL;
}

static char *choices_in_words(const DocProblem *problem, const char *list)
{
    const DocField *field =
        problem->field ? doc_shape_field(doc_element_tag(problem->element), problem->field) : NULL;
    if (!field || (field->type != DOC_FIELD_CHOICE && field->type != DOC_FIELD_BOOL))
        return g_strdup(list); /* They are the designer's own allowed words. */
    g_auto(GStrv) choices = g_strsplit(list, ", ", -1);
    for (char **choice = choices; *choice; choice++) {
        g_autofree char *raw = *choice;
        *choice = g_strdup(ed_words_choice(doc_element_tag(problem->element), field->name, raw));
    }
    return g_strjoinv(", ", choices);
}

/* A long expression is quoted only in part. Of that, the most that can be read is kept. */
static char *quotation_in_words(DocDocument *document, const char *quoted)
{
    if (!g_str_has_suffix(quoted, "…"))
        return ed_words_expression(document, quoted);
    for (gsize end = strlen(quoted); end-- > 0;) {
        if (!strchr(" ,)", quoted[end]))
            continue;
        g_autoptr(GString) start = g_string_new_len(quoted, (gssize)end);
        int depth = 0;
        for (gsize i = 0; i < end; i++)
            depth += (quoted[i] == '(') - (quoted[i] == ')');
        while (depth-- > 0)
            g_string_append_c(start, ')');
        g_autoptr(TroupeParse) parse = NULL;
        g_autofree char *words =
            ed_syntax_parse(start->str, &parse) ? ed_words_expression(document, start->str) : NULL;
        if (words)
            return g_strconcat(words, "…", NULL);
    }
    return g_strdup("…");
}

static char *value_in_words(const Reading *reading, int sort, const char *value)
{
    char *title = NULL;
    switch (sort) {
    case NAME:
    case MISSING:
        title = title_of(reading, value);
        return title ? title : g_strdelimit(g_strdup(value), "_", ' ');
    case TITLE:
        title = title_of(reading, value);
        return title ? title : g_strdup(value);
    case EXPRESSION:
        return quotation_in_words(reading->document, value);
    case FIELD:
        /* A part of an action is named as a field is. */
        if (doc_tags_have(DOC_TAGS(DOC_DONE, DOC_FAILED, DOC_DURING), doc_tag_from_name(value)))
            return g_strdup(ed_words_tag(doc_tag_from_name(value)));
        return g_strdup(ed_words_field(doc_element_tag(reading->problem->element), value));
    case CHOICES:
        return choices_in_words(reading->problem, value);
    default:
        return g_strdup(value);
    }
}

static const Rewording *find_rewording(const char *code)
{
    for (gsize i = 0; i < G_N_ELEMENTS(rewordings); i++) {
        if (g_str_equal(rewordings[i].code, code))
            return &rewordings[i];
    }
    static const Rewording missing = {.values = "m"};
    for (DocTag tag = 0; tag < DOC_TAG_COUNT; tag++) {
        if (g_strcmp0(ed_tag_words[tag].missing, code) == 0)
            return &missing;
    }
    return NULL;
}

static char *reword(const Reading *reading, const TroupeMessage *message)
{
    const Rewording *rewording = find_rewording(message->code);
    TroupeMessage shown = {rewording && rewording->plain ? rewording->plain : message->code};
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
    const char *at = message->code;
    const gboolean quotes_files = g_strcmp0(reading->problem->field, FIELD_FILE) == 0;
    for (int i = 0; message->arguments[i] && (at = strstr(at, "%s")); i++, at += 2) {
        const int sort = rewording                                      ? rewording->values[i]
                         : !quotes_files && g_str_has_prefix(at, "%s”") ? TITLE
                                                                        : AS_IT_IS;
        if (sort == LEFT_OUT)
            continue;
        char *value = value_in_words(reading, sort, message->arguments[i]);
        shown.arguments[values->len] = value;
        g_ptr_array_add(values, value);
    }
    return doc_message_text(&shown);
}

static gboolean misses_made_up_id(const TroupeMessage *message)
{
    const Rewording *rewording = find_rewording(message->code);
    return rewording && rewording->values[0] == MISSING && doc_is_fresh_id(message->arguments[0]);
}

/* A guess whose title is the very word that was typed must be given as it is to be typed. */
static char *guess_in_words(const Reading *reading)
{
    const DocProblem *problem = reading->problem;
    const char *typed = problem->parts->arguments[0];
    g_autofree char *missing = g_strdelimit(g_strdup(typed ? typed : ""), "_", ' ');
    g_autofree char *title = title_of(reading, problem->guess);
    return g_strdup_printf(_("Did you mean “%s”?"),
                           title && !g_str_equal(title, missing) ? title : problem->guess);
}

static char *in_words(const Reading *reading)
{
    const DocProblem *problem = reading->problem;
    if (misses_made_up_id(problem->parts))
        return g_strdup(_("This refers to something that has been deleted. Choose another, or "
                          "remove this."));
    g_autofree char *start = reword(reading, problem->parts);
    g_autofree char *guess = problem->guess ? guess_in_words(reading) : NULL;
    return g_strjoin(" ", start, guess ? guess : problem->hint, guess ? problem->hint : NULL, NULL);
}

void ed_words_rewrite_problems(DocDocument *document, GPtrArray *problems)
{
    for (guint i = 0; i < problems->len; i++) {
        DocProblem *problem = problems->pdata[i];
        if (!problem->parts)
            continue;
        g_free(problem->message);
        problem->message = g_strdelimit(in_words(&(Reading){document, problem}), "\r\n", ' ');
    }
}

char *ed_words_trouble(DocDocument *document, const TroupeMessage *parts, const char *text)
{
    g_autofree char *words = parts ? reword(&(Reading){document, &(DocProblem){0}}, parts) : NULL;
    return g_utf8_make_valid(words ? words : text, -1);
}
