#include "core/modules/directing/words.h"

#include <glib/gi18n.h>

#include "core/wording/sentences/words.h"

/* So that a long list stays easy to scan. The whole condition is a click away. */
#define LONGEST_CONDITION 48

/* Takes over the clause, which may be NULL. */
static void add_clause(GString *words, char *clause)
{
    if (clause)
        ed_append_item(words, " · ", clause);
    g_free(clause);
}

static char *condition_clause(DocDocument *document, const DocElement *element)
{
    const char *when = doc_element_get(element, FIELD_WHEN);
    if (!when)
        return NULL;
    g_autofree char *whole = ed_words_condition(document, when);
    if (g_utf8_strlen(whole, -1) <= LONGEST_CONDITION)
        return g_strdup_printf(_("if %s"), whole);
    char *end = g_utf8_offset_to_pointer(whole, LONGEST_CONDITION);
    char *space = g_utf8_strrchr(whole, end - whole, ' ');
    *(space ? space : end) = '\0';
    g_autofree char *start = g_strconcat(whole, "…", NULL);
    return g_strdup_printf(_("if %s"), start);
}

static char *offer_words(DocDocument *document, const DocElement *element)
{
    const char *event = doc_element_get(element, FIELD_EVENT);
    const char *cooldown = doc_element_get(element, FIELD_COOLDOWN);
    const char *weight = doc_element_get(element, FIELD_WEIGHT);
    GString *words = g_string_new(NULL);
    if (event) {
        g_autofree char *title = ed_words_reference(document, event);
        /* Translators: said of a scene; %s is an event. */
        add_clause(words, g_strdup_printf(_("breaks in on “%s”"), title));
    }
    if (doc_element_bool(element, FIELD_ONCE)) {
        add_clause(words, g_strdup(_("only once")));
    } else if (cooldown) {
        g_autofree char *ticks = ed_words_expression(document, cooldown);
        /* Translators: said of a scene; %s is a number. */
        add_clause(words, g_strdup_printf(_("again after %s ticks"), ticks));
    }
    if (weight && !g_str_equal(weight, "1"))
        add_clause(words, ed_words_weight(document, weight));
    add_clause(words, condition_clause(document, element));
    if (!words->len)
        g_string_assign(words, _("always"));
    return g_string_free(words, FALSE);
}

/* The titles of the children, or NULL if there are none. */
static char *list_children(DocDocument *document, const DocElement *parent, DocTag tag,
                           const char *between)
{
    GString *list = g_string_new(NULL);
    DOC_FOR_CHILDREN (child, parent, DOC_TAGS(tag)) {
        g_autofree char *title = ed_words_title(document, child);
        ed_append_item(list, between, title);
    }
    return g_string_free(list, list->len == 0);
}

static char *score_words(DocDocument *document, const DocElement *role)
{
    const char *score = doc_element_get(role, FIELD_SCORE);
    if (!score || doc_element_get(role, FIELD_IS))
        return NULL;
    g_autofree char *value = ed_words_expression(document, score);
    /* Translators: who gets a role; %s is a value such as "Confidant’s trust". */
    return g_strdup_printf(_("whoever scores best by %s"), value);
}

char *ed_directing_detail(DocDocument *document, const DocElement *element)
{
    switch (doc_element_tag(element)) {
    case DOC_BEAT:
        return offer_words(document, element);
    case DOC_PLOT:
        return list_children(document, element, DOC_STEP, " › ");
    case DOC_STEP:
        /* Translators: stands between the scenes of which any one may be played. */
        return list_children(document, element, DOC_BEAT, C_("between scenes", ", or "));
    case DOC_ROLE:
        return score_words(document, element);
    default:
        return NULL;
    }
}

const char *ed_directing_mark(const DocElement *card)
{
    /* Translators: marks the card that a scene is played for. */
    return doc_element_says(card, FIELD_PEAK, "true") ? _("high point") : NULL;
}
