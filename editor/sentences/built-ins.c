#include "config.h"

#include "sentences/built-ins.h"

#include <glib/gi18n.h>

#define NUMBER TROUPE_TYPE_NUMBER
#define BOOL TROUPE_TYPE_BOOL

/* clang-format off */
const EdBuiltIn ed_built_ins[] = {
    /* Translators: sentences like these are also rows of menus. Keep [square brackets] around the
     * words that make the menu of the sentence itself, and {braces} around the word for “I” or
     * “my”, which is the menu for who is meant. Reorder freely with %1$s and %2$s. An ending that
     * touches a %s, such as ’s, becomes part of that menu. */
    {"talking", BOOL, "c", {N_("%s [is talking]"), N_("%s [is not talking]")},
     {N_("{I} [am talking]"), N_("{I} [am not talking]")}},
    {"together", BOOL, "cc", {N_("%s [is talking with] %s"), N_("%s [is not talking with] %s")},
     {N_("{I} [am talking with] %s"), N_("{I} [am not talking with] %s")}},
    {"busy", BOOL, "c", {N_("%s [is busy]"), N_("%s [is not busy]")},
     {N_("{I} [am busy]"), N_("{I} [am not busy]")}},
    {"is", BOOL, "cK", {N_("%s [is of the kind] %s"), N_("%s [is not of the kind] %s")},
     {N_("{I} [am of the kind] %s"), N_("{I} [am not of the kind] %s")}},
    /* Translators: the quoted %s is the title of an action. */
    {"did", BOOL, "cA", {N_("%s [has done] “%s”"), N_("%s [has not done] “%s”")},
     {N_("{I} [have done] “%s”"), N_("{I} [have not done] “%s”")}},
    /* Translators: the quoted %s is the title of a question, an answer, a remark or a plan. */
    {"has", BOOL, "cI", {N_("%s [knows] “%s”"), N_("%s [does not know] “%s”")},
     {N_("{I} [know] “%s”"), N_("{I} [do not know] “%s”")}},
    {"heard", BOOL, "cI", {N_("%s [has heard] “%s”"), N_("%s [has not heard] “%s”")},
     {N_("{I} [have heard] “%s”"), N_("{I} [have not heard] “%s”")}},
    /* Translators: to use knowledge is to ask, answer, remark or carry out the plan. */
    {"used", BOOL, "cI", {N_("%s [has used] “%s”"), N_("%s [has not used] “%s”")},
     {N_("{I} [have used] “%s”"), N_("{I} [have not used] “%s”")}},
    {"said", BOOL, "W", {N_("[someone has said] “%s”"), N_("[nobody has said] “%s”")}},
    /* Translators: %s is a probability from 0 to 1. */
    {"chance", BOOL, "n", {N_("[a chance of] %s comes up"), N_("[a chance of] %s fails")},
     .is_random = TRUE},
    {"distance", NUMBER, "cc", {N_("[the distance] from %s to %s")},
     {N_("{my} [distance] to %s")}},
    {"times", NUMBER, "A", {N_("[the number of times] “%s” has happened")}},
    /* Translators: %s is the title of a kind, such as “Villager”. */
    {"count", NUMBER, "K", {N_("[the number of] %s characters")}},
    {"random", NUMBER, "nn", {N_("[a random number] from %s to %s")}, .is_random = TRUE},
    /* Translators: %s is the title of a kind. */
    {"any", TROUPE_TYPE_CHARACTER, "K", {N_("[a random] %s")}, .is_random = TRUE},
    {"min", NUMBER, "nn", {N_("[the lower of] %s and %s")}},
    {"max", NUMBER, "nn", {N_("[the higher of] %s and %s")}},
    {"clamp", NUMBER, "nnn", {N_("%s [kept between] %s and %s")}},
    {"round", NUMBER, "n", {N_("%s [rounded]")}},
    {"floor", NUMBER, "n", {N_("%s [rounded down]")}},
    {"abs", NUMBER, "n", {N_("%s [without its sign]")}},
    {"curve", NUMBER, "nnn", {N_("[a curve of] %s")}},
    /* Translators: a condition, the value if it holds, and the value if it does not. */
    {"if", TROUPE_TYPE_NOTHING, "b**", {N_("[if] %s then %s, otherwise %s")}},
    {NULL},
};
/* clang-format on */

gboolean ed_built_in_is_hidden(DocDocument *document, const EdBuiltIn *function)
{
    return doc_element_is(doc_document_find(document, function->name), DOC_BIT(DOC_FUNCTION));
}

const EdBuiltIn *ed_built_in_of(DocDocument *document, const TroupeSyntax *node)
{
    static const char *const open_ended[] = {"min", "max", "curve", "has", "heard", "used", NULL};
    const EdBuiltIn *function = ed_built_ins;
    while (function->name && !ed_syntax_is(node, TROUPE_SYNTAX_CALL, function->name))
        function++;
    if (!function->name || ed_built_in_is_hidden(document, function))
        return NULL;
    gsize least = strlen(function->arguments);
    return node->child_count == least ||
                   (node->child_count > least && g_strv_contains(open_ended, function->name))
               ? function
               : NULL;
}

gboolean ed_calls_built_in(DocDocument *document, const TroupeSyntax *node, const char *name)
{
    return ed_syntax_is(node, TROUPE_SYNTAX_CALL, name) && ed_built_in_of(document, node);
}

GArray *ed_curve_points(DocDocument *document, const TroupeSyntax *node)
{
    return ed_calls_built_in(document, node, "curve") ? ed_syntax_points(node) : NULL;
}
