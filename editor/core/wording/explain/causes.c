#include "core/wording/explain/causes.h"

#include <glib/gi18n.h>

#include "core/wording/explain/reason.h"

/* Each %s is the title of the event's key. */
static const char *const causes[] = {
    [TROUPE_CAUSE_UNTIL] = N_("what it waited for has come"),
    [TROUPE_CAUSE_WHILE] = N_("what it depends on no longer holds"),
    [TROUPE_CAUSE_EFFECT] = N_("one of its effects says that it fails"),
    [TROUPE_CAUSE_CHANCE] = N_("luck was against it"),
    [TROUPE_CAUSE_GAME] = N_("the game says that it has failed"),
    [TROUPE_CAUSE_INNER] = N_("“%s” has failed"),
    [TROUPE_CAUSE_NO_GOAL] = N_("there is nowhere and nobody to go to"),
    [TROUPE_CAUSE_NO_WAY] = N_("there is no way there"),
    [TROUPE_CAUSE_LOST] = N_("the trail is lost"),
    [TROUPE_CAUSE_DEAD_END] = N_("nothing can follow “%s”"),
    [TROUPE_CAUSE_MEANWHILE] = N_("“%s” takes over"),
    [TROUPE_CAUSE_OUTER] = N_("it is part of “%s”, which is over"),
    [TROUPE_CAUSE_REACTION] = N_("“%s” comes first"),
    [TROUPE_CAUSE_SCENE] = N_("the scene “%s” begins"),
    [TROUPE_CAUSE_TALK] = N_("a conversation has begun"),
    [TROUPE_CAUSE_RESTART] = N_("“%s” starts over"),
    [TROUPE_CAUSE_OUTSIDE] = N_("it was stopped from outside the story"),
    [TROUPE_CAUSE_CONTEST] = N_("it loses to “%s”"),
    [TROUPE_CAUSE_SAFEGUARD] = N_("it would spoil “%s”"),
    [TROUPE_CAUSE_NO_PLAN] = N_("there is no way to do it with the actions of “%s”"),
    [TROUPE_CAUSE_SEARCH_LIMIT] = N_("there are too many ways to try with the actions of “%s”"),
};

static char *facts_behind(EdTitles titles, const TroupeWorld *world, const TroupeEvent *event)
{
    g_autoptr(GBytes) kept = ed_reasons_keep(world, troupe_event_reasons(event));
    g_auto(GStrv) reasons = ed_explain_reasons(titles, kept);
    return *reasons ? g_strjoinv(C_("between reasons", "; "), reasons) : NULL;
}

static gboolean flees(EdTitles titles, const TroupeEvent *event)
{
    const DocElement *card =
        titles.document ? doc_document_find(titles.document, troupe_event_id(event)) : NULL;
    return card && doc_element_says(card, FIELD_MOVES, "flee");
}

char *ed_explain_cause(EdTitles titles, const TroupeWorld *world, const TroupeEvent *event)
{
    const TroupeCause cause = troupe_event_cause(event);
    if (cause >= G_N_ELEMENTS(causes) || !causes[cause])
        return NULL;
    const char *goal = troupe_character_name(world, troupe_event_target(event));
    if (goal && cause == TROUPE_CAUSE_NO_WAY) {
        return g_strdup_printf(flees(titles, event) ? _("there is no way to get away from %s")
                                                    : _("there is no way to %s"),
                               goal);
    }
    if (goal && cause == TROUPE_CAUSE_LOST)
        return g_strdup_printf(_("%s is not where last noticed"), goal);
    if (cause == TROUPE_CAUSE_INNER && !*troupe_event_key(event))
        return g_strdup(_("what it runs cannot begin"));
    if (cause == TROUPE_CAUSE_DEAD_END && titles.document &&
        doc_element_is(doc_document_find(titles.document, troupe_event_key(event)),
                       DOC_TAGS(DOC_FLOWS)))
        return g_strdup(_("it has no way to begin"));

    char *facts = facts_behind(titles, world, event);
    if (facts && (cause == TROUPE_CAUSE_UNTIL || cause == TROUPE_CAUSE_WHILE ||
                  cause == TROUPE_CAUSE_SAFEGUARD))
        return facts;
    char *words =
        ed_phrase_fill(_(causes[cause]), ed_explain_title(titles, troupe_event_key(event)));
    /* Translators: as in "“Fight” takes over, as Odo sees Pim". */
    return ed_phrase_join(C_("cause", "%s, as %s"), words, facts);
}

gboolean ed_is_halt(const TroupeEvent *event)
{
    return troupe_event_kind(event) == TROUPE_EVENT_CUT &&
           g_str_equal(troupe_event_text(event), "halted");
}

char *ed_explain_ending(const TroupeEvent *event, const char *what)
{
    const TroupeEventKind kind = troupe_event_kind(event);
    const char *who = troupe_event_who_name(event);
    if (troupe_event_who(event) == TROUPE_NOBODY) {
        return g_strdup_printf(kind == TROUPE_EVENT_FAIL  ? _("%s fails")
                               : kind == TROUPE_EVENT_CUT ? _("%s is cut short")
                                                          : _("%s is done"),
                               what);
    }
    if (kind == TROUPE_EVENT_DONE)
        return g_strdup_printf(_("%s is done with %s"), who, what);
    if (kind == TROUPE_EVENT_CUT)
        return g_strdup_printf(ed_is_halt(event) ? _("%s pauses %s") : _("%s breaks off %s"), who,
                               what);
    return g_strdup_printf(troupe_event_cause(event) == TROUPE_CAUSE_WHILE ? _("%s gives up %s")
                                                                           : _("%s fails at %s"),
                           who, what);
}

char *ed_explain_move(const TroupeWorld *world, TroupeMove move, TroupeCharacter goal)
{
    static const char *const moves[] = {
        [TROUPE_MOVE_TO] = N_("going to %s"),        [TROUPE_MOVE_ALONG] = N_("following %s"),
        [TROUPE_MOVE_SEARCH] = N_("looking for %s"), [TROUPE_MOVE_CHASE] = N_("chasing %s"),
        [TROUPE_MOVE_FLEE] = N_("fleeing from %s"),  [TROUPE_MOVE_FACE] = N_("facing %s"),
    };
    const char *name = troupe_character_name(world, goal);
    if (!name)
        return move == TROUPE_MOVE_SEARCH ? g_strdup(_("going to the latest noise")) : NULL;
    return move && move < G_N_ELEMENTS(moves) ? g_strdup_printf(_(moves[move]), name) : NULL;
}

char *ed_explain_beginning(const TroupeWorld *world, const TroupeEvent *event, const char *what)
{
    const char *who = troupe_event_who_name(event);
    if (troupe_event_who(event) == TROUPE_NOBODY)
        return NULL;
    if (troupe_event_cause(event) == TROUPE_CAUSE_RETRY)
        return g_strdup_printf(_("%s tries %s again"), who, what);
    if (troupe_event_cause(event) != TROUPE_CAUSE_NONE)
        return g_strdup_printf(_("%s goes on with %s"), who, what);
    g_autofree char *move =
        ed_explain_move(world, troupe_event_move(event), troupe_event_target(event));
    /* Translators: as in "Odo does “Make the rounds”, going to Gate". */
    return move ? g_strdup_printf(_("%s does %s, %s"), who, what, move) : NULL;
}
