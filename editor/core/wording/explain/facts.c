/* Expressions as facts about one moment. The cards' phrases speak for anyone ("my coins", "the
 * other one"); here the syntax is first rewritten with the names and values that were read. */
#include <glib/gi18n.h>

#include "core/wording/explain/reason.h"
#include "core/wording/sentences/built-ins.h"
#include "core/wording/sentences/degrees.h"
#include "core/wording/sentences/english.h"
#include "core/wording/sentences/phrase.h"
#include "core/wording/sentences/quests.h"

typedef struct {
    EdTitles titles;
    const EdReason *reason;
    GPtrArray *scraps; /* All that the rewritten syntax is made of. */
} Teller;

typedef struct {
    const char *sign, *opposite;
    const char *of_one[2], *of_many[2]; /* When false, and when true. */
} Order;

static const Order orders[] = {
    {"<",
     ">=",
     {N_("%s is not below %s"), N_("%s is below %s")},
     {N_("%s are not below %s"), N_("%s are below %s")}},
    {"<=",
     ">",
     {N_("%s is above %s"), N_("%s is at most %s")},
     {N_("%s are above %s"), N_("%s are at most %s")}},
    {">",
     "<=",
     {N_("%s is not above %s"), N_("%s is above %s")},
     {N_("%s are not above %s"), N_("%s are above %s")}},
    {">=",
     "<",
     {N_("%s is below %s"), N_("%s is at least %s")},
     {N_("%s are below %s"), N_("%s are at least %s")}},
};

static char *stated(Teller *teller, const TroupeSyntax *node);
static char *weight(Teller *teller, const TroupeSyntax *root, gboolean unused);

static gpointer keep(Teller *teller, gpointer scrap)
{
    g_ptr_array_add(teller->scraps, scrap);
    return scrap;
}

static gboolean is_name(const TroupeSyntax *node, const char *name)
{
    return ed_syntax_is(node, TROUPE_SYNTAX_NAME, name);
}

static char *words_of(Teller *teller, const TroupeSyntax *node)
{
    return ed_pieces_to_words(ed_pieces_value(&(EdTeller){teller->titles.document}, node));
}

static EdReading reading_of(Teller *teller, const TroupeSyntax *node)
{
    if (is_name(node, "self"))
        return (EdReading){TROUPE_TYPE_CHARACTER, teller->reason->self};
    if (is_name(node, "target"))
        return (EdReading){TROUPE_TYPE_CHARACTER, teller->reason->target};
    g_autofree char *written = g_strndup(teller->reason->text + node->start, node->length);
    EdReading reading = ed_reason_reading(teller->reason, written);
    if (reading.text || node->kind != TROUPE_SYNTAX_ATTRIBUTE || !is_name(node->first, "self"))
        return reading;
    /* One that the runtime has fused into a sum is noted under its plain spelling. */
    g_autofree char *plain = g_strconcat("self.", node->text, NULL);
    return ed_reason_reading(teller->reason, plain);
}

static char *value_of(EdReading reading)
{
    return g_strdup_printf(reading.type == TROUPE_TYPE_TEXT ? _("“%s”") : "%s", reading.text);
}

/* Whether its value comes from the world, rather than from arithmetic on other parts. */
static gboolean is_source(const TroupeSyntax *node)
{
    static const char *const sums[] = {"min",   "max", "abs",   "floor", "round",
                                       "clamp", "if",  "curve", NULL};
    return node->kind == TROUPE_SYNTAX_NAME || ed_syntax_is_owned(node) ||
           (node->kind == TROUPE_SYNTAX_CALL && !g_strv_contains(sums, node->text));
}

/* Takes over the words. */
static TroupeSyntax *as_words(Teller *teller, char *words)
{
    TroupeSyntax *node = keep(teller, g_new0(TroupeSyntax, 1));
    node->kind = TROUPE_SYNTAX_WORDS;
    node->text = keep(teller, words);
    return node;
}

static gboolean is_nobody(Teller *teller, const TroupeSyntax *node)
{
    const EdReading reading = reading_of(teller, node);
    return is_name(node, "none") ||
           (reading.type == TROUPE_TYPE_CHARACTER && g_str_equal(reading.text, _("nobody")));
}

/* What a built-in function takes in this place, as a letter of built-ins.h; else 0. */
static char argument_letter(Teller *teller, const TroupeSyntax *call, guint index)
{
    const EdBuiltIn *function = ed_built_in_of(teller->titles.document, call);
    if (!function || index >= strlen(function->arguments))
        return 0;
    return function->arguments[index];
}

static TroupeSyntax *rewrite(Teller *teller, const TroupeSyntax *node);

static TroupeSyntax *rewrite_parts(Teller *teller, const TroupeSyntax *node)
{
    TroupeSyntax *copy = keep(teller, g_memdup2(node, sizeof *node));
    copy->next = NULL;
    TroupeSyntax **slot = &copy->first;
    guint index = 0;
    for (const TroupeSyntax *part = node->first; part; part = part->next) {
        *slot = argument_letter(teller, node, index++) == 'o' && is_nobody(teller, part)
                    ? as_words(teller, g_strdup(_("the latest noise")))
                    : rewrite(teller, part);
        slot = &(*slot)->next;
    }
    return copy;
}

static TroupeSyntax *rewrite(Teller *teller, const TroupeSyntax *node)
{
    EdReading reading = reading_of(teller, node);
    if (reading.type == TROUPE_TYPE_CHARACTER)
        return as_words(teller, g_strdup(reading.text));
    if (is_source(node) && reading.type != TROUPE_TYPE_BOOL)
        return as_words(teller, stated(teller, node));
    return rewrite_parts(teller, node);
}

/* What the part is called, without its own value. One's own attributes need no owner. */
static char *named(Teller *teller, const TroupeSyntax *node)
{
    if (is_name(node, "self"))
        return g_strdup(teller->reason->self);
    if (node->kind == TROUPE_SYNTAX_NAME && troupe_story_title_of(teller->titles.story, node->text))
        return ed_explain_title(teller->titles, node->text);
    if (!ed_syntax_is_owned(node) || !is_name(node->first, "self"))
        return words_of(teller, rewrite_parts(teller, node));
    const TroupeSyntax *other = node->first->next;
    /* Translators: a relation, as in "liking toward Veli". */
    return ed_phrase_join(_("%s toward %s"),
                          ed_attribute_words(teller->titles.document, node->text),
                          other ? words_of(teller, rewrite(teller, other)) : NULL);
}

/* "coins (25)" */
static char *stated(Teller *teller, const TroupeSyntax *node)
{
    char *name = named(teller, node);
    EdReading reading = reading_of(teller, node);
    if (!reading.text || !is_source(node) || g_str_equal(name, reading.text))
        return name;
    /* Translators: something and its value, as in "coins (25)". */
    return ed_phrase_fill(C_("value", "%s (%s)"), name, value_of(reading));
}

static gboolean takes_are(Teller *teller, const TroupeSyntax *node)
{
    if (!ed_syntax_is_owned(node) &&
        !doc_element_is(doc_document_find(teller->titles.document, node->text),
                        DOC_TAGS(DOC_VARIABLE)))
        return FALSE;
    g_autofree char *name = ed_syntax_is_owned(node)
                                ? ed_attribute_words(teller->titles.document, node->text)
                                : named(teller, node);
    return ed_english_is_plural(name);
}

/* "thrift is 0.8" */
static char *value_sentence(Teller *teller, const TroupeSyntax *node, EdReading reading)
{
    if (ed_is_degree(teller->titles.document, node))
        /* Translators: a statement such as “I am wounded”, and a percentage. */
        return ed_phrase_fill(_("“%s” is %s so"), named(teller, node),
                              ed_chance_text(g_ascii_strtod(reading.text, NULL)));
    return ed_phrase_fill(takes_are(teller, node) ? _("%s are %s") : _("%s is %s"),
                          named(teller, node), value_of(reading));
}

static gboolean varies(Teller *teller, const TroupeSyntax *node)
{
    return reading_of(teller, node).text != NULL;
}

static char *equality(Teller *teller, const TroupeSyntax *left, const TroupeSyntax *right,
                      gboolean are_equal)
{
    gboolean many = takes_are(teller, left);
    gboolean is_fixed = !varies(teller, right) || is_name(right, "self");
    if (!is_fixed || !varies(teller, left) || is_name(left, "self")) {
        const char *same = many ? _("%s are %s") : _("%s is %s");
        const char *different = many ? _("%s are not %s") : _("%s is not %s");
        return ed_phrase_fill(are_equal ? same : different, stated(teller, left),
                              stated(teller, right));
    }
    char *fact = value_sentence(teller, left, reading_of(teller, left));
    /* Translators: "patience is 3", then the value that it was compared with. */
    return are_equal ? fact : ed_phrase_fill(_("%s, not %s"), fact, named(teller, right));
}

/* "Pim has fewer than 3 pennies (2)", or NULL if the comparison does not read so. */
static char *having(Teller *teller, const TroupeSyntax *node, const Order *order)
{
    const TroupeSyntax *item = node->first;
    if (!ed_syntax_is_item(teller->titles.document, item))
        return NULL;
    TroupeSyntax comparison = *node;
    comparison.first = rewrite_parts(teller, item);
    comparison.first->next = rewrite(teller, item->next);
    const char *sign = teller->reason->truth ? order->sign : order->opposite;
    EdPieces *pieces = ed_pieces_having(&(EdTeller){teller->titles.document}, &comparison, sign);
    if (!pieces)
        return NULL;
    char *words = ed_pieces_to_words(pieces);
    const EdReading count = reading_of(teller, item);
    if (!count.text || g_str_equal(sign, "<="))
        return words;
    return ed_phrase_fill(C_("value", "%s (%s)"), words, value_of(count));
}

/* "3 ticks have passed", or NULL if the comparison is no time limit. */
static char *time_limit(Teller *teller, const TroupeSyntax *node, const Order *order)
{
    const TroupeSyntax *left = node->first;
    const EdReading elapsed = reading_of(teller, left);
    if (!ed_syntax_is(left, TROUPE_SYNTAX_CALL, "elapsed") || !elapsed.text ||
        doc_document_find(teller->titles.document, left->text))
        return NULL;
    const gulong ticks = (gulong)g_ascii_strtoull(elapsed.text, NULL, 10);
    if ((order->sign[0] == '>') == teller->reason->truth) {
        return g_strdup_printf(ngettext("%s tick has passed", "%s ticks have passed", ticks),
                               elapsed.text);
    }
    return ed_phrase_fill(
        ngettext("only %s tick of %s has passed", "only %s ticks of %s have passed", ticks),
        g_strdup(elapsed.text), stated(teller, left->next));
}

static char *ordering(Teller *teller, const TroupeSyntax *node, const Order *order)
{
    const TroupeSyntax *degree = node->first;
    if (ed_is_degree(teller->titles.document, degree) && order->sign[0] == '>' &&
        ed_syntax_is(degree->next, TROUPE_SYNTAX_NUMBER, "0.5"))
        return weight(teller, degree, FALSE);
    char *special = having(teller, node, order);
    special = special ? special : time_limit(teller, node, order);
    if (special)
        return special;
    const TroupeSyntax *left = node->first;
    char *subject = stated(teller, left);
    if (!is_source(left) && varies(teller, left)) {
        /* Translators: a sum and its result, as in "coins (4) + 2, making 6, is above 5". */
        subject = ed_phrase_fill(_("%s, making %s,"), subject, value_of(reading_of(teller, left)));
    }
    const char *const *forms = takes_are(teller, left) ? order->of_many : order->of_one;
    return ed_phrase_fill(_(forms[teller->reason->truth]), subject, stated(teller, left->next));
}

static gboolean is_her_function(Teller *teller, const TroupeSyntax *node)
{
    return node->kind == TROUPE_SYNTAX_CALL &&
           (!troupe_is_built_in(node->text) ||
            doc_element_is(doc_document_find(teller->titles.document, node->text),
                           DOC_TAGS(DOC_FUNCTION)));
}

/* A yes-or-no variable, parameter or function of hers, whose title may be a sentence itself. */
static char *titled_fact(Teller *teller, const TroupeSyntax *node, gboolean truth)
{
    char *about = NULL;
    for (const TroupeSyntax *part = node->first; part; part = part->next)
        about =
            ed_phrase_join(C_("list", "%s, %s"), about, words_of(teller, rewrite(teller, part)));
    char *title = node->kind == TROUPE_SYNTAX_NAME ? named(teller, node)
                                                   : ed_explain_title(teller->titles, node->text);
    if (!about)
        return ed_phrase_fill(truth ? _("“%s” is true") : _("“%s” is not true"), title);
    return ed_phrase_fill(truth ? _("“%s” is true of %s") : _("“%s” is not true of %s"), title,
                          about);
}

/* The part that a function needs someone for, such as whom to see, and that is nobody; or NULL. */
static const TroupeSyntax *missing_person(Teller *teller, const TroupeSyntax *node)
{
    const TroupeSyntax *missing = NULL;
    guint index = 0;
    for (const TroupeSyntax *part = node->first; part && !missing; part = part->next)
        missing = argument_letter(teller, node, index++) == 'c' && is_nobody(teller, part)
                      ? part
                      : missing_person(teller, part);
    return missing;
}

static char *fact(Teller *teller, const TroupeSyntax *node, gboolean truth)
{
    const TroupeSyntax *missing = missing_person(teller, node);
    if (missing && is_name(missing, "none"))
        return g_strdup(_("its condition is about nobody"));
    if (missing)
        return ed_phrase_fill(_("%s is %s"), named(teller, missing), g_strdup(_("nobody")));
    if (is_name(node, "true") || is_name(node, "false"))
        return g_strdup(teller->reason->blocks ? _("it is set to never") : _("always"));
    if (ed_syntax_is(node, TROUPE_SYNTAX_BINARY, "==") ||
        ed_syntax_is(node, TROUPE_SYNTAX_BINARY, "!=")) {
        const TroupeSyntax *left = node->first;
        gboolean are_equal = truth == (node->text[0] == '=');
        return varies(teller, left) ? equality(teller, left, left->next, are_equal)
                                    : equality(teller, left->next, left, are_equal);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(orders); i++) {
        if (ed_syntax_is(node, TROUPE_SYNTAX_BINARY, orders[i].sign))
            return ordering(teller, node, &orders[i]);
    }
    if (node->kind == TROUPE_SYNTAX_NAME || is_her_function(teller, node))
        return titled_fact(teller, node, truth);
    return ed_pieces_to_words(ed_pieces_condition(&(EdTeller){teller->titles.document},
                                                  rewrite_parts(teller, node), !truth));
}

static void list_sources(Teller *teller, const TroupeSyntax *node, GPtrArray *facts)
{
    EdReading reading = reading_of(teller, node);
    if (!is_source(node)) {
        for (const TroupeSyntax *part = node->first; part; part = part->next)
            list_sources(teller, part, facts);
    } else if (reading.text && !is_name(node, "self")) {
        char *sentence = keep(teller, reading.type == TROUPE_TYPE_BOOL
                                          ? fact(teller, node, g_str_equal(reading.text, _("yes")))
                                          : value_sentence(teller, node, reading));
        if (!g_ptr_array_find_with_equal_func(facts, sentence, g_str_equal, NULL))
            g_ptr_array_add(facts, sentence);
    }
}

static char *weight(Teller *teller, const TroupeSyntax *root, gboolean unused)
{
    g_autoptr(GPtrArray) facts = g_ptr_array_new();
    list_sources(teller, root, facts);
    char *all = NULL;
    for (guint i = 0; i < facts->len; i++)
        all = ed_phrase_join(C_("list", "%s, %s"), all, g_strdup(facts->pdata[i]));
    return all;
}

static char *tell(EdTitles titles, const EdReason *reason,
                  char *(*how)(Teller *, const TroupeSyntax *, gboolean))
{
    g_autoptr(DocDocument) blank =
        titles.document ? NULL : doc_document_new(doc_element_new(DOC_STORY, NULL));
    g_autoptr(GPtrArray) scraps = g_ptr_array_new_with_free_func(g_free);
    Teller teller = {{blank ? blank : titles.document, titles.story}, reason, scraps};
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *root = ed_syntax_parse(reason->text, &parse);
    return root ? how(&teller, root, reason->truth) : NULL;
}

char *ed_explain_condition(EdTitles titles, const EdReason *reason)
{
    return tell(titles, reason, fact);
}

char *ed_explain_weight(EdTitles titles, const EdReason *reason)
{
    return tell(titles, reason, weight);
}
