/* Effects as sentences. In each template a bar stands between the verb and the rest. */
#include "config.h"

#include "studio/words-phrase.h"

#include <glib/gi18n.h>

typedef struct {
    DocDocument *document;
    const DocElement *effect;
} Sentence;

static const char *field(const Sentence *s, const char *name)
{
    const char *value = doc_element_get(s->effect, name);
    return value && *value ? value : NULL;
}

static char *value(const Sentence *s, const char *name)
{
    return field(s, name) ? ed_words_expression(s->document, field(s, name)) : g_strdup("…");
}

static gboolean is_me(const Sentence *s, const char *name)
{
    return !field(s, name) || g_str_equal(field(s, name), "self");
}

static char *someone(const Sentence *s, const char *name)
{
    return is_me(s, name) ? g_strdup(_("me")) : value(s, name);
}

static char *title(const Sentence *s, const char *name)
{
    return ed_words_reference(s->document, field(s, name));
}

static char *add_sentence(const Sentence *s)
{
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *by = ed_phrase_parse(field(s, "by"), &parse);
    if (by && ed_phrase_is(by, TROUPE_SYNTAX_UNARY, "-"))
        /* Translators: keep the bar. The verb before it is shown as a button. */
        return ed_phrase_fill(_("Lower|%s by %s"), value(s, "name"),
                              ed_phrase_value(s->document, by->first), NULL);
    return ed_phrase_fill(_("Raise|%s by %s"), value(s, "name"), value(s, "by"), NULL);
}

static char *emit_sentence(const Sentence *s)
{
    char *event = title(s, "event");
    char *sentence =
        field(s, "to") ? ed_phrase_fill(_("Send|“%s” to %s"), event, value(s, "to"), NULL)
        : field(s, "range")
            ? ed_phrase_fill(_("Send|“%s” to everyone within %s"), event, value(s, "range"), NULL)
            : ed_phrase_fill(_("Send|“%s” to everyone"), event, NULL, NULL);
    return ed_phrase_join(_("%s, from %s"), sentence, is_me(s, "from") ? NULL : value(s, "from"));
}

static char *move_sentence(const Sentence *s)
{
    gboolean away = field(s, "away") != NULL;
    return ed_phrase_fill(away ? _("Move|%s away from %s by %s") : _("Move|%s toward %s by %s"),
                          someone(s, "who"), value(s, away ? "away" : "toward"), value(s, "by"));
}

static char *for_sentence(const Sentence *s)
{
    char *kind = field(s, "kind") ? title(s, "kind") : g_strdup(_("character"));
    char *sentence =
        ed_phrase_fill(doc_element_bool(s->effect, "one") ? _("For|one random %s, called %s")
                                                          : _("For|each %s, called %s"),
                       kind, ed_words_name(field(s, "name")), NULL);
    const char *where = field(s, "where");
    return ed_phrase_join(_("%s, if %s"), sentence,
                          where ? ed_words_condition(s->document, where) : NULL);
}

static char *line_sentence(const Sentence *s)
{
    char *line = ed_words_line(s->document, field(s, "text"));
    if (doc_element_tag(s->effect) == DOC_NARRATE)
        return ed_phrase_fill(_("Narrate|“%s”"), line, NULL, NULL);
    if (is_me(s, "by"))
        return ed_phrase_fill(_("Say|“%s”"), line, NULL, NULL);
    return ed_phrase_fill(_("Have|%s say “%s”"), value(s, "by"), line, NULL);
}

static char *sentence_of(const Sentence *s)
{
    switch (doc_element_tag(s->effect)) {
    case DOC_SAY:
    case DOC_NARRATE:
        return line_sentence(s);
    case DOC_SET:
        return ed_phrase_fill(_("Set|%s to %s"), value(s, "name"), value(s, "to"), NULL);
    case DOC_ADD:
        return add_sentence(s);
    case DOC_GIVE:
        return ed_phrase_fill(_("Give|“%s” to %s"), title(s, "info"), someone(s, "to"), NULL);
    case DOC_DROP:
        return ed_phrase_fill(_("Take|“%s” from %s"), title(s, "info"), someone(s, "from"), NULL);
    case DOC_FORGET:
        return ed_phrase_fill(_("Make|%s forget “%s”"), someone(s, "who"), title(s, "info"), NULL);
    case DOC_JOIN:
        return ed_phrase_fill(_("Bring|%s into a conversation with %s"), someone(s, "who"),
                              value(s, "to"), NULL);
    case DOC_EMIT:
        return emit_sentence(s);
    case DOC_MOVE:
        return move_sentence(s);
    case DOC_IF:
        return ed_phrase_fill(
            _("If|%s"), ed_words_condition(s->document, field(s, "when") ? field(s, "when") : "…"),
            NULL, NULL);
    case DOC_FOR:
        return for_sentence(s);
    case DOC_VARY:
        return g_strdup(_("Pick|one of these at random"));
    case DOC_CALL:
        return ed_phrase_fill(_("Ask|the game to do %s"), value(s, "expr"), NULL, NULL);
    case DOC_FINISH:
        return field(s, "outcome") ? g_strdup_printf(_("End|the story: %s"), field(s, "outcome"))
                                   : g_strdup(_("End|the story"));
    default:
        return g_strdup(ed_words_tag(doc_element_tag(s->effect)));
    }
}

char *ed_words_effect_parts(DocDocument *document, const DocElement *effect, char **verb)
{
    *verb = sentence_of(&(Sentence){document, effect});
    char *bar = strchr(*verb, '|');
    if (!bar)
        return g_strdup("");
    *bar = '\0';
    return g_strdup(bar + 1);
}

char *ed_words_effect(DocDocument *document, const DocElement *effect)
{
    g_autofree char *verb = NULL;
    g_autofree char *rest = ed_words_effect_parts(document, effect, &verb);
    return g_strconcat(verb, *rest ? " " : "", rest, NULL);
}
