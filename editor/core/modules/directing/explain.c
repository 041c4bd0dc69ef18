#include "core/modules/directing/explain.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/modules/directing/edits.h"
#include "core/wording/explain/reason.h"
#include "core/wording/sentences/words.h"

static char *join(char *first, char *second)
{
    return ed_phrase_join(C_("clauses", "%s; %s"), first, second);
}

/* NULL if there are none. */
static char *list_reasons(EdTitles titles, const TroupeWorld *world, const TroupeReason *reasons)
{
    g_autoptr(GBytes) kept = ed_reasons_keep(world, reasons);
    g_auto(GStrv) words = ed_explain_reasons(titles, kept);
    return *words ? g_strjoinv(C_("between reasons", "; "), words) : NULL;
}

/* What is foreseen is a mean, whose further digits tell nothing. */
static char *roughly(double number)
{
    return ed_explain_number(fabs(number) < 0.1 ? round(number * 1000) / 1000
                                                : round(number * 10) / 10);
}

static char *name_of(const TroupeWorld *world, TroupeCharacter who)
{
    const char *name = who ? troupe_character_name(world, who) : NULL;
    return g_strdup(name ? name : _("nobody"));
}

/* ---- Casting ------------------------------------------------------------------------------- */

static char *list_rivals(const TroupeWorld *world, const TroupeCasting *casting)
{
    char *list = NULL;
    for (guint i = 0; i < casting->contender_count; i++) {
        const TroupeContender *rival = &casting->contenders[i];
        if (rival->who != casting->who)
            list = ed_phrase_join(C_("list", "%s, %s"), list,
                                  /* Translators: a character and a score, as in "Bea 3". */
                                  ed_phrase_fill(C_("score", "%s %s"), name_of(world, rival->who),
                                                 ed_explain_number(rival->score)));
    }
    return list;
}

char *ed_explain_casting(const TroupeWorld *world, const TroupeCasting *casting, gboolean is_kept)
{
    char *role = ed_words_name(casting->role);
    char *who = name_of(world, casting->who);
    if (!casting->has_score || !casting->who)
        return ed_phrase_fill(C_("casting", "%s: %s"), role, who);
    /* Translators: in both, a role, a character and a number. */
    const char *template = is_kept ? _("%s: %s, who scored best when cast, with %s")
                                   : _("%s: %s, who scored best of those free, with %s");
    char *words = ed_phrase_fill(template, role, who, ed_explain_number(casting->score));
    char *rivals = list_rivals(world, casting);
    /* Translators: in both, the second %s is a list of other characters and their scores. */
    template = is_kept ? _("%s (the others now have %s)") : _("%s (the others have %s)");
    return ed_phrase_join(template, words, rivals);
}

/* ---- Scenes and plots ---------------------------------------------------------------------- */

/* What scenes and plots have in common. It takes over the reasons. */
static char *hindrance(TroupeProspects prospects, char *reasons, const char *unfilled)
{
    static const char *const words[] = {
        [TROUPE_DIRECTOR_BROKEN] = N_("it has an error to mend"),
        [TROUPE_DIRECTOR_UNDER_WAY] = N_("it is under way now"),
        [TROUPE_DIRECTOR_USED_UP] = N_("it has been played, and comes only once"),
        [TROUPE_DIRECTOR_OTHER_PLOT] = N_("another plot is under way"),
        [TROUPE_DIRECTOR_CONDITION] = N_("its condition does not hold"),
        [TROUPE_DIRECTOR_WEIGHT] = N_("its weight is not above 0"),
        [TROUPE_DIRECTOR_NO_SCENE] = N_("no scene of its first step is possible"),
    };
    if (prospects == TROUPE_DIRECTOR_NO_CARD)
        return ed_phrase_join(C_("reasons", "%s: %s"), g_strdup(_("it has no card to open with")),
                              reasons);
    if (reasons && (prospects == TROUPE_DIRECTOR_CONDITION || prospects == TROUPE_DIRECTOR_WEIGHT ||
                    prospects == TROUPE_DIRECTOR_NO_CAST))
        return reasons;
    g_free(reasons);
    if (prospects == TROUPE_DIRECTOR_NO_CAST)
        return ed_phrase_fill(_("nobody is free and fit to be %s"), ed_words_name(unfilled));
    return g_strdup(prospects < G_N_ELEMENTS(words) && words[prospects] ? _(words[prospects])
                                                                        : _("impossible"));
}

static char *name_favoured(EdTitles titles, const TroupeWorld *world,
                           const TroupeDirection *direction)
{
    const TroupePlot *plot = direction->favoured;
    if (!plot)
        return g_strdup(_("the examples speak for another plot"));
    return ed_phrase_join(
        C_("reasons", "%s: %s"),
        ed_phrase_fill(plot->prospects == TROUPE_DIRECTOR_NO_SCENE
                           ? _("the examples speak for “%s”, which waits for its first scene")
                           : _("the examples speak for “%s”"),
                       ed_explain_title(titles, plot->id)),
        list_reasons(titles, world, plot->reasons));
}

static char *why_not(EdTitles titles, const TroupeWorld *world, const TroupeDirection *direction,
                     const TroupeBeat *beat)
{
    switch (beat->prospects) {
    case TROUPE_DIRECTOR_UNDER_WAY:
        return beat->is_playing ? hindrance(beat->prospects, NULL, NULL)
                                : g_strdup(_("another scene is serving its step"));
    case TROUPE_DIRECTOR_OUTRANKED:
        return name_favoured(titles, world, direction);
    case TROUPE_DIRECTOR_OTHER_STEP:
        return ed_phrase_fill(_("the plot “%s” is not at the step “%s”"),
                              ed_explain_title(titles, beat->plot),
                              ed_explain_title(titles, beat->step));
    case TROUPE_DIRECTOR_NO_PLOT:
        return ed_phrase_fill(_("its plot, “%s”, cannot begin now"),
                              ed_explain_title(titles, beat->plot));
    case TROUPE_DIRECTOR_COOLING:
        return ed_phrase_fill(_("it was played too recently (ticks left to wait: %s)"),
                              ed_explain_number(beat->wait));
    case TROUPE_DIRECTOR_NEEDS_EVENT:
        if (!*beat->event)
            return g_strdup(_("it waits its turn, and does not break in"));
        return ed_phrase_fill(_("it only breaks in, on the event “%s”"),
                              ed_explain_title(titles, beat->event));
    default:
        return hindrance(beat->prospects, list_reasons(titles, world, beat->reasons),
                         beat->unfilled);
    }
}

static char *name_value(EdTitles titles)
{
    const DocElement *director = titles.document ? ed_director_of(titles.document) : NULL;
    const char *value = doc_element_get(doc_element_first(director, DOC_TAGS(DOC_ARC)), FIELD_OF);
    return value ? ed_words_expression(titles.document, value) : g_strdup(_("the value"));
}

char *ed_explain_gauge(EdTitles titles, double value, double wanted)
{
    /* Translators: what the arc follows, such as "Tension", and two numbers. */
    return ed_phrase_fill(_("%s is %s, and the arc wants %s"), name_value(titles),
                          ed_explain_number(value), roughly(wanted));
}

static char *steering(EdTitles titles, const TroupeBeat *beat)
{
    /* Translators: in these three, the first %s is what the arc follows, such as "Tension". */
    const char *template = beat->change > 0   ? _("raises %s by %s")
                           : beat->change < 0 ? _("lowers %s by %s")
                                              : _("leaves %s as it is");
    char *change = ed_phrase_fill(template, name_value(titles), roughly(fabs(beat->change)));
    /* Translators: the first %s is like "raises Tension by 2", and the second is a number. */
    return ed_phrase_fill(_("%s, to end %s from the arc"), change, roughly(beat->miss));
}

/* For a scene that would begin its plot: what speaks for that, and whom it would cast. */
static char *why_plot(EdTitles titles, const TroupeWorld *world, const TroupeDirection *direction,
                      const TroupeBeat *beat)
{
    char *words = NULL;
    for (guint i = 0; !direction->plot && i < direction->plot_count; i++) {
        const TroupePlot *plot = &direction->plots[i];
        if (!g_str_equal(plot->id, beat->plot))
            continue;
        /* The scene's own reasons may have the plot's condition already. */
        g_autofree char *own = list_reasons(titles, world, beat->reasons);
        g_autoptr(GBytes) kept = ed_reasons_keep(world, plot->reasons);
        g_auto(GStrv) reasons = ed_explain_reasons(titles, kept);
        for (char **reason = reasons; *reason; reason++)
            words = own && strstr(own, *reason) ? words : join(words, g_strdup(*reason));
        for (guint j = 0; j < plot->role_count; j++)
            words = join(words, ed_explain_casting(world, &plot->roles[j], FALSE));
    }
    return words;
}

static char *why(EdTitles titles, const TroupeWorld *world, const TroupeDirection *direction,
                 const TroupeBeat *beat)
{
    char *words = beat->was_broken_off ? g_strdup(_("on offer again, as it was broken off")) : NULL;
    if (direction->has_arc && direction->pull > 0)
        words = join(words, steering(titles, beat));
    if (*beat->plot)
        words = join(words, ed_phrase_fill(_("serves the step “%s” of “%s”"),
                                           ed_explain_title(titles, beat->step),
                                           ed_explain_title(titles, beat->plot)));
    if (beat->weight != 1 || !words)
        words = join(words, ed_phrase_fill(_("weight %s"), ed_explain_number(beat->weight)));
    words = join(words, list_reasons(titles, world, beat->reasons));
    words = join(words, why_plot(titles, world, direction, beat));
    for (guint i = 0; i < beat->role_count; i++) {
        if (beat->roles[i].has_score)
            words = join(words, ed_explain_casting(world, &beat->roles[i], FALSE));
    }
    return words;
}

GArray *ed_explain_beats(EdTitles titles, const TroupeWorld *world,
                         const TroupeDirection *direction)
{
    GArray *branches = ed_branches_new();
    for (guint i = 0; i < direction->beat_count; i++) {
        const TroupeBeat *beat = &direction->beats[i];
        const gboolean is_possible = beat->prospects == TROUPE_DIRECTOR_POSSIBLE;
        DocElement *scene =
            titles.document ? doc_document_find(titles.document, beat->scene) : NULL;
        const EdBranch branch = {
            .node = scene ? doc_element_ref(scene) : NULL,
            .title = ed_explain_title(titles, beat->scene),
            .weight = is_possible ? MAX(beat->odds, G_MINDOUBLE) : 0,
            .chance = is_possible ? beat->odds : 0,
            .words = is_possible ? why(titles, world, direction, beat)
                                 : why_not(titles, world, direction, beat),
        };
        g_array_append_val(branches, branch);
    }
    return branches;
}

static gboolean is_playing(const TroupeDirection *direction, const TroupePlot *plot)
{
    for (guint i = 0; i < direction->beat_count; i++) {
        if (direction->beats[i].is_playing && g_str_equal(direction->beats[i].plot, plot->id))
            return TRUE;
    }
    return FALSE;
}

char *ed_explain_plot(EdTitles titles, const TroupeWorld *world, const TroupeDirection *direction,
                      const TroupePlot *plot)
{
    if (plot->prospects == TROUPE_DIRECTOR_POSSIBLE)
        return join(ed_phrase_fill(_("%s to begin next"), ed_chance_text(plot->odds)),
                    list_reasons(titles, world, plot->reasons));
    if (plot->prospects != TROUPE_DIRECTOR_UNDER_WAY)
        /* Translators: said of a plot; %s is the reason. */
        return ed_phrase_fill(_("cannot begin now: %s"),
                              plot->prospects == TROUPE_DIRECTOR_OUTRANKED
                                  ? name_favoured(titles, world, direction)
                                  : hindrance(plot->prospects,
                                              list_reasons(titles, world, plot->reasons),
                                              plot->unfilled));
    g_autofree char *step = ed_explain_title(titles, plot->steps[plot->step]);
    return join(
        g_strdup_printf(_("at step %u of %u, “%s”"), plot->step + 1, plot->step_count, step),
        plot->odds > 0 || is_playing(direction, plot)
            ? NULL
            : g_strdup(_("it waits, as none of that step’s scenes is possible")));
}

char *ed_explain_director(EdTitles titles, const TroupeWorld *world,
                          const TroupeDirection *direction)
{
    switch (direction->state) {
    case TROUPE_DIRECTOR_BUSY:
        if (*direction->mixed)
            return ed_phrase_fill(_("“%s” has broken into “%s”."),
                                  ed_explain_title(titles, direction->mixed),
                                  ed_explain_title(titles, direction->scene));
        return ed_phrase_fill(direction->has_peaked ? _("“%s” is playing, past its high point.")
                                                    : _("“%s” is playing."),
                              ed_explain_title(titles, direction->scene));
    case TROUPE_DIRECTOR_RESTING:
        return ed_phrase_fill(_("The director rests (ticks left: %s)."),
                              ed_explain_number(direction->wait));
    case TROUPE_DIRECTOR_HELD_BACK:
        return ed_phrase_join(C_("reasons", "%s: %s"), g_strdup(_("The director holds back")),
                              list_reasons(titles, world, direction->reasons));
    default:
        return g_strdup(_("The director is ready to start a scene."));
    }
}

/* ---- Events -------------------------------------------------------------------------------- */

static const TroupeBeat *beat_chosen(const TroupeEvent *event)
{
    const TroupeDirection *direction = troupe_event_direction(event);
    for (guint i = 0; direction && i < direction->beat_count; i++) {
        if (direction->beats[i].element == troupe_event_element(event))
            return &direction->beats[i];
    }
    return NULL;
}

static char *explain_choice(EdTitles titles, const TroupeEvent *event, gboolean is_mixed)
{
    const TroupeBeat *beat = beat_chosen(event);
    char *scene = ed_explain_title(titles, troupe_event_id(event));
    char *words =
        is_mixed && beat ? ed_phrase_fill(_("The director mixed in “%s”, on the event “%s”"), scene,
                                          ed_explain_title(titles, beat->event))
        : is_mixed ? ed_phrase_fill(_("The director mixed in “%s”"), scene)
        : beat && beat->was_broken_off
            ? ed_phrase_fill(_("The director chose “%s” again, as it had been broken off"), scene)
            : ed_phrase_fill(_("The director chose “%s”"), scene);
    if (is_mixed || troupe_event_value_count(event) < 3)
        return words;
    return ed_phrase_fill(_("%s (%s)"), words,
                          ed_explain_gauge(titles,
                                           troupe_value_number(troupe_event_value(event, 1)),
                                           troupe_value_number(troupe_event_value(event, 2))));
}

char *ed_explain_direction(EdTitles titles, const TroupeWorld *world, const TroupeEvent *event)
{
    static const char *const sentences[][2] = {
        {"broken", N_("“%s” was broken off before its high point, and is on offer again")},
        {"delayed", N_("“%s” has to wait, so that its cast can react to what has happened")},
        {"begun", N_("The plot “%s” begins")},
        {"recast", N_("The plot “%s” has a new cast")},
        {"finished", N_("The plot “%s” has come to its end")},
        {"dropped", N_("The plot “%s” cannot go on, and is dropped")},
    };
    const char *what = troupe_event_text(event);
    gsize row = 0;
    while (row < G_N_ELEMENTS(sentences) && !g_str_equal(sentences[row][0], what))
        row++;
    if (row == G_N_ELEMENTS(sentences))
        return explain_choice(titles, event, g_str_equal(what, "mixed"));
    char *cast = NULL;
    for (guint i = 0; i < troupe_event_value_count(event); i++) {
        const TroupeValue *role = troupe_event_value(event, i);
        cast = join(cast,
                    ed_phrase_fill(C_("casting", "%s: %s"), ed_words_name(troupe_value_name(role)),
                                   ed_explain_value(role)));
    }
    return ed_phrase_join(
        _("%s (%s)"),
        ed_phrase_fill(_(sentences[row][1]), ed_explain_title(titles, troupe_event_id(event))),
        cast);
}

GArray *ed_direction_branches(EdTitles titles, const TroupeWorld *world, const TroupeEvent *event,
                              int *picked)
{
    const TroupeBeat *beat = beat_chosen(event);
    if (!beat)
        return NULL;
    *picked = (int)(beat - troupe_event_direction(event)->beats);
    return ed_explain_beats(titles, world, troupe_event_direction(event));
}

double ed_direction_gauge(const TroupeEvent *event)
{
    return beat_chosen(event) && troupe_event_value_count(event) > 1
               ? troupe_value_number(troupe_event_value(event, 1))
               : 0;
}
