#include "core/rehearsal/causes.h"

#include <glib/gi18n.h>

static const struct {
    const char *name, *words;
} causes[RH_CAUSES] = {
    /* A routine that fails with no cause of its own does so because a card has. */
    [TROUPE_CAUSE_NONE] = {"card", N_("one of its cards fails")},
    [TROUPE_CAUSE_UNTIL] = {"until"},
    [TROUPE_CAUSE_WHILE] = {"while", N_("what it needs to go on is no longer so")},
    [TROUPE_CAUSE_EFFECT] = {"effect", N_("one of its effects makes it fail")},
    [TROUPE_CAUSE_CHANCE] = {"chance", N_("the odds go against it")},
    [TROUPE_CAUSE_GAME] = {"game", N_("the game makes it fail")},
    [TROUPE_CAUSE_INNER] = {"inner", N_("what it runs fails")},
    [TROUPE_CAUSE_NO_GOAL] = {"no-goal", N_("there is nowhere to go")},
    [TROUPE_CAUSE_NO_WAY] = {"no-way", N_("there is no way there")},
    [TROUPE_CAUSE_LOST] = {"lost", N_("the one being chased is lost")},
    [TROUPE_CAUSE_DEAD_END] = {"dead-end", N_("no next card is possible")},
    [TROUPE_CAUSE_MEANWHILE] = {"meanwhile"},
    [TROUPE_CAUSE_OUTER] = {"outer"},
    [TROUPE_CAUSE_REACTION] = {"reaction"},
    [TROUPE_CAUSE_SCENE] = {"scene"},
    [TROUPE_CAUSE_TALK] = {"talk"},
    [TROUPE_CAUSE_RESTART] = {"restart"},
    [TROUPE_CAUSE_OUTSIDE] = {"outside"},
    [TROUPE_CAUSE_RETRY] = {"retry"},
    [TROUPE_CAUSE_RESUMED] = {"resumed"},
    [TROUPE_CAUSE_ONWARD] = {"onward"},
    [TROUPE_CAUSE_CONTEST] = {"contest", N_("it loses a contest")},
    [TROUPE_CAUSE_SAFEGUARD] = {"spoils", N_("it would spoil the plot")},
    [TROUPE_CAUSE_NO_PLAN] = {"no-plan", N_("there is no plan")},
    [TROUPE_CAUSE_SEARCH_LIMIT] = {"search-limit", N_("there is too much to think through")},
};

const char *rh_cause_name(TroupeCause cause)
{
    return causes[cause].name;
}

const char *rh_cause_words(TroupeCause cause)
{
    return causes[cause].words ? _(causes[cause].words) : _("something else stops it");
}
