#include <glib/gi18n.h>

#include "core/modules/directing/rulings.h"
#include "core/wording/explain/reason.h"
#include "core/wording/sentences/words.h"

/* ---- Cards and entries --------------------------------------------------------------------- */

static void remark_on_list(DocDocument *document, const DocElement *action, const char *field,
                           const char *format, GPtrArray *remarks)
{
    g_auto(GStrv) ids = ed_split_words(doc_element_get(action, field));
    g_autoptr(GString) list = g_string_new(NULL);
    for (char **id = ids; *id; id++) {
        g_autofree char *title = ed_words_reference(document, *id);
        g_autofree char *quoted = g_strdup_printf(_("“%s”"), title);
        ed_append_item(list, ", ", quoted);
    }
    if (list->len)
        g_ptr_array_add(remarks, g_strdup_printf(format, list->str));
}

static char *describe_onlooker(DocDocument *document, const DocElement *onlooker)
{
    const char *where = doc_element_get(onlooker, FIELD_WHERE);
    return where ? ed_phrase_fill(_("if %s"), ed_words_condition(document, where))
                 : g_strdup(_("anyone else"));
}

void ed_remark_on_rulings(DocDocument *document, const DocElement *node, GPtrArray *remarks)
{
    if (doc_element_tag(node) == DOC_ACTION) {
        remark_on_list(document, node, FIELD_OPPOSES, _("Tries to stop %s"), remarks);
        remark_on_list(document, node, FIELD_MOTIVES, _("Motives: %s"), remarks);
    }
    DOC_FOR_CHILDREN (onlooker, node, DOC_TAGS(DOC_ONLOOKER))
        /* Translators: an onlooker and whom it fits, as in "Victim: if I am Victim". */
        g_ptr_array_add(remarks, ed_phrase_fill(C_("onlooker", "%s: %s"),
                                                g_strdup(doc_element_value(onlooker, FIELD_NAME)),
                                                describe_onlooker(document, onlooker)));
}

char *ed_onlooker_clause(const DocElement *link)
{
    const char *name = doc_element_get(link, FIELD_AS);
    /* Translators: said of a reaction; %s is an onlooker, such as "Victim". */
    return name ? g_strdup_printf(_("as “%s”"), name) : NULL;
}

char *ed_ruling_detail(DocDocument *document, const DocElement *element)
{
    if (doc_element_tag(element) == DOC_ONLOOKER)
        return describe_onlooker(document, element);
    if (doc_element_tag(element) != DOC_SAFEGUARD || !doc_element_get(element, FIELD_HOLDS))
        return NULL;
    return ed_phrase_fill(_("until it begins, %s"),
                          ed_words_condition(document, doc_element_get(element, FIELD_HOLDS)));
}

/* ---- The trace ----------------------------------------------------------------------------- */

static char *explain_contest(EdTitles titles, const TroupeWorld *world, const TroupeEvent *event)
{
    static const char *const deciders[][2] = {
        {"duties", N_("the weightier duties decide")},
        {"wishes", N_("the weightier wishes decide")},
        {"player", N_("a tie goes to the player")},
        {"first", N_("a tie goes to whoever began first")},
    };
    gsize row = 0;
    while (row + 1 < G_N_ELEMENTS(deciders) &&
           !g_str_equal(deciders[row][0], troupe_event_key(event)))
        row++;
    g_autofree char *own = ed_explain_title(titles, troupe_event_node(event));
    g_autofree char *other = ed_explain_title(titles, troupe_event_id(event));
    const char *rival = troupe_character_name(world, troupe_event_target(event));
    /* Translators: an action and who does it, the same for the other side, and what decides. */
    char *verdict = g_strdup_printf(
        g_str_equal(troupe_event_text(event), "won") ? _("“%s” (%s) wins against “%s” (%s), as %s")
                                                     : _("“%s” (%s) loses to “%s” (%s), as %s"),
        own, troupe_event_who_name(event), other, rival ? rival : _("nobody"), _(deciders[row][1]));
    g_autoptr(GBytes) kept = ed_reasons_keep(world, troupe_event_reasons(event));
    g_auto(GStrv) motives = ed_explain_reasons(titles, kept);
    return ed_phrase_join(C_("reasons", "%s: %s"), verdict,
                          *motives ? g_strjoinv(C_("between reasons", "; "), motives) : NULL);
}

static char *what_must_stay(EdTitles titles, const TroupeEvent *event)
{
    const TroupeReason *safeguard = troupe_event_reasons(event);
    if (!safeguard)
        return NULL;
    return ed_phrase_fill(_("until then it must stay so that %s"),
                          titles.document ? ed_words_condition(titles.document, safeguard->text)
                                          : g_strdup(safeguard->text));
}

char *ed_explain_ruling(EdTitles titles, const TroupeWorld *world, const TroupeEvent *event)
{
    /* The first %s is the scene, and the second is the action or process that is the cause. */
    static const struct {
        const char *word, *caused, *uncaused;
    } sentences[] = {
        {"barred", N_("To keep “%s” possible, “%s” is stopped")},
        {"replaced", N_("To keep “%s” possible, “%s” gives way to “%s”")},
        {"allowed", N_("What “%s” needs is lost by “%s”, but can be put right"),
         N_("What “%s” needs is lost, but can be put right")},
        {"broken", N_("What “%s” needs is lost by “%s”"), N_("What “%s” needs is lost")},
        {"mended", NULL, N_("The director puts right what “%s” needs")},
        {"unreachable", N_("“%s” can no longer be reached after “%s”"),
         N_("“%s” can no longer be reached")},
        {"reachable", NULL, N_("“%s” is within reach again")},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(sentences); i++) {
        if (!g_str_equal(sentences[i].word, troupe_event_text(event)))
            continue;
        const gboolean is_caused =
            !sentences[i].uncaused || (sentences[i].caused && *troupe_event_node(event));
        char *words = ed_phrase_fill(_(is_caused ? sentences[i].caused : sentences[i].uncaused),
                                     ed_explain_title(titles, troupe_event_id(event)),
                                     ed_explain_title(titles, troupe_event_node(event)),
                                     ed_explain_title(titles, troupe_event_key(event)));
        return ed_phrase_join(C_("reasons", "%s: %s"), words, what_must_stay(titles, event));
    }
    return explain_contest(titles, world, event);
}
