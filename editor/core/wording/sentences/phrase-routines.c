/* Times, waits and distances as phrases. */
#include "core/wording/sentences/routine-words.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/document/edit/fits.h"
#include "core/modules/module.h"

char *ed_words_time(double hours)
{
    const int minutes = (int)lround(CLAMP(hours, 0, 24) * 60);
    /* Translators: a time of day, in hours from 0 to 24 and minutes. */
    return g_strdup_printf(C_("time of day", "%d:%02d"), minutes / 60, minutes % 60);
}

gboolean ed_read_time(const char *typed, double *hours)
{
    g_autofree char *text = g_strstrip(g_strdup(typed));
    g_auto(GStrv) parts = g_strsplit_set(text, ":.", 2);
    const char *rest = parts[0] && parts[1] && *parts[1] ? parts[1] : "00";
    if (strlen(rest) != 2)
        return ed_read_number(text, hours) && *hours >= 0 && *hours <= 24;
    guint64 whole = 0;
    guint64 minutes = 0;
    if (!parts[0] || !g_ascii_string_to_unsigned(parts[0], 10, 0, 24, &whole, NULL) ||
        !g_ascii_string_to_unsigned(rest, 10, 0, whole < 24 ? 59 : 0, &minutes, NULL))
        return FALSE;
    *hours = (double)whole + (double)minutes / 60;
    return TRUE;
}

char *ed_write_time(double hours, gboolean begins)
{
    const double scaled = hours * 1e4;
    return ed_syntax_write_number((begins ? ceil(scaled - 1e-6) : floor(scaled + 1e-6)) / 1e4);
}

gboolean ed_is_time(const EdSentencePart *part, const TroupeSyntax *node)
{
    guint index = 0;
    const EdBuiltIn *function =
        ed_built_in_of(part->spot.document, ed_syntax_parent(part->root, node, &index));
    return function && index < strlen(function->arguments) && function->arguments[index] == 'h';
}

EdPieces *ed_pieces_time(const EdTeller *teller, const TroupeSyntax *node)
{
    double hours = 0;
    if (!ed_syntax_number(node, &hours) || hours < 0 || hours > 24)
        return ed_pieces_operand(teller, node, ED_LEVEL_ATOM);
    return ed_pieces_of(teller, ED_PIECE_NUMBER, ED_ROLE_VALUE, node, ed_words_time(hours));
}

gboolean ed_is_span(DocDocument *document, const TroupeSyntax *node, const char *sign)
{
    if (ed_calls_built_in(document, node->first, "elapsed"))
        return g_str_equal(sign, ">=") || g_str_equal(sign, "<");
    return ed_calls_built_in(document, node->first, "distance") && sign[0] == '<';
}

static const char *wait_template(const TroupeSyntax *amount, gboolean has_passed)
{
    double number = 0;
    const gulong count =
        ed_syntax_number(amount, &number) && number >= 0 && number < 1e9 && number == floor(number)
            ? (gulong)number
            : 10;
    /* Translators: %s is a number of ticks since a card began. */
    return has_passed
               ? ngettext("%s [tick has passed]", "%s [ticks have passed]", count)
               : ngettext("%s [tick has not yet passed]", "%s [ticks have not yet passed]", count);
}

EdPieces *ed_pieces_span(const EdTeller *teller, const TroupeSyntax *node, const char *sign)
{
    const TroupeSyntax *call = node->first;
    EdPieces *amount = ed_pieces_operand(teller, call->next, ED_LEVEL_ATOM);
    if (!call->first)
        return ed_pieces_fill(teller, wait_template(call->next, sign[0] == '>'), ED_ROLE_VALUE,
                              node, amount);

    static const char *const forms[2][2] = {
        /* Translators: a character, a distance, and a place or a character. The forms with “am”
         * follow “I”. */
        {N_("%s [is closer than] %s to %s"), N_("%s [am closer than] %s to %s")},
        {N_("%s [is within] %s of %s"), N_("%s [am within] %s of %s")},
    };
    const gboolean is_me = ed_syntax_is(call->first, TROUPE_SYNTAX_NAME, "self");
    EdPieces *who = is_me ? ed_pieces_menu(teller, call->first, g_strdup(C_("who is near", "I")))
                          : ed_pieces_operand(teller, call->first, ED_LEVEL_ATOM);
    return ed_pieces_fill(teller, _(forms[sign[1] == '='][is_me]), ED_ROLE_VALUE, node, who, amount,
                          ed_pieces_operand(teller, call->first->next, ED_LEVEL_ATOM));
}

gboolean ed_spot_ends_early(const EdSpot *spot)
{
    const DocElement *card = spot->owner;
    return ed_spot_is(spot, DOC_TAGS(DOC_ACTION), FIELD_UNTIL) && doc_is_in_routine(card) &&
           (doc_element_get(card, FIELD_MOVES) || doc_element_get(card, FIELD_RUNS) ||
            doc_element_get(card, FIELD_TAKES) || ed_is_module_card(card));
}

const char *ed_spot_unset(const EdSpot *spot)
{
    if (ed_spot_ends_early(spot))
        return _("never");
    if (ed_spot_is(spot, DOC_TAGS(DOC_ACTION), FIELD_WITHIN) &&
        doc_element_says(spot->owner, FIELD_MOVES, "flee"))
        return _("10, as usual");
    if (ed_spot_is(spot, DOC_TAGS(DOC_ROLE), FIELD_IS) && doc_element_get(spot->owner, FIELD_SCORE))
        return _("whoever scores best");
    return ed_words_unset(spot->tag, spot->field);
}
