#include "core/wording/explain/explain.h"

#include <glib/gi18n.h>

#include "core/modules/module.h"
#include "core/wording/explain/reason.h"
#include "core/wording/sentences/problem-words.h"
#include "core/wording/sentences/words.h"

typedef enum {
    NO_PART,
    SELF,
    TARGET,
    NODE,      /* Its title. */
    TITLE,     /* The title of what the reason's text names. */
    PARAMETER, /* The reason's text, made readable. */
    CONDITION, /* The reason's text, which is one. */
    TEXT,
    TROUBLE, /* The message of a fault. */
    NUMBER,
    LIMIT,
} Part;

static const struct {
    const char *template;
    Part parts[3];
} sentences[] = {
    [TROUPE_REASON_FAULT] = {N_("something went wrong: %s"), {TROUBLE}},
    [TROUPE_REASON_BROKEN] = {N_("there is an error to mend in “%s”"), {NODE}},
    [TROUPE_REASON_ONCE] = {N_("%s has done “%s” already, and it happens only once"), {SELF, NODE}},
    [TROUPE_REASON_NOBODY] = {N_("there is nobody of the right kind to be %s"), {PARAMETER}},
    [TROUPE_REASON_TOO_FAR] = {N_("%s is %s away, and must be within %s"),
                               {PARAMETER, NUMBER, LIMIT}},
    [TROUPE_REASON_NO_TARGET] = {N_("%s has nobody to talk to"), {SELF}},
    [TROUPE_REASON_TARGET_ELSEWHERE] = {N_("%s and %s are in different conversations"),
                                        {SELF, TARGET}},
    [TROUPE_REASON_TARGET_MID_TOPIC] = {N_("%s is in the middle of a topic with someone else"),
                                        {TARGET}},
    [TROUPE_REASON_NOT_TOGETHER] = {N_("%s is not talking with %s"), {SELF, TARGET}},
    [TROUPE_REASON_NO_INFO] = {N_("%s knows nothing of the sort “%s”"), {SELF, PARAMETER}},
    [TROUPE_REASON_NOT_OWNED] = {N_("%s does not know “%s”"), {SELF, NODE}},
    [TROUPE_REASON_NOT_YET] = {N_("%s has not yet heard or used “%s”, which “%s” waits for"),
                               {SELF, TITLE, NODE}},
    [TROUPE_REASON_NOT_NEWS] = {N_("“%s” is no news to %s"), {NODE, TARGET}},
    [TROUPE_REASON_OTHER_VALUES] = {N_("“%s” is about something other than what was asked"),
                                    {NODE}},
    [TROUPE_REASON_DEAD_END] = {N_("nothing is possible at “%s”"), {NODE}},
    [TROUPE_REASON_COOLDOWN] = {N_("%s did “%s” too recently (ticks left to wait: %s)"),
                                {SELF, NODE, NUMBER}},
    [TROUPE_REASON_NO_ACTOR] = {N_("“%s” needs %s, who is not in the scene"), {NODE, PARAMETER}},
    [TROUPE_REASON_NO_CAST] = {N_("nobody is free and fit to be %s in “%s”"), {PARAMETER, NODE}},
    [TROUPE_REASON_SAFEGUARD] = {N_("it would spoil “%s”, until which it must stay so that %s"),
                                 {NODE, CONDITION}},
    [TROUPE_REASON_STAND_IN] = {N_("“%s” would happen in its place"), {TITLE}},
    [TROUPE_REASON_WAY_BACK] = {N_("there is a way to make it so again that %s"), {CONDITION}},
    [TROUPE_REASON_ONLOOKER] = {N_("the part of %s in “%s” is “%s”"), {SELF, NODE, TEXT}},
    [TROUPE_REASON_NEEDS_START] = {N_("nothing leads to “%s” now, so the game has to start it"),
                                   {NODE}},
    [TROUPE_REASON_PLAYED] = {N_("“%s” has been played, and comes only once"), {NODE}},
    [TROUPE_REASON_TOO_SOON] = {N_("“%s” was played too recently (ticks left to wait: %s)"),
                                {NODE, NUMBER}},
    [TROUPE_REASON_OUT_OF_TURN] = {N_("the plot “%s” has not come to “%s”"), {TITLE, NODE}},
    [TROUPE_REASON_OUTRANKED] = {N_("“%s” is taken ahead of it"), {TITLE}},
    [TROUPE_REASON_FALLBACK] = {N_("it is a last resort, and “%s” is possible"), {TITLE}},
    [TROUPE_REASON_NO_TURNS] = {N_("%s never takes a turn"), {SELF}},
    [TROUPE_REASON_BUSY] = {N_("%s is busy with “%s”"), {SELF, TITLE}},
    [TROUPE_REASON_MUST_REPLY] = {N_("%s must first reply to “%s”"), {SELF, TITLE}},
    [TROUPE_REASON_NO_FLOOR] = {N_("it is not %s’s turn to bring something up"), {SELF}},
    [TROUPE_REASON_NEEDS_EVENT] = {N_("the event “%s” has to reach %s"), {NODE, SELF}},
    [TROUPE_REASON_OTHER_STARTS] = {N_("it is for %s to start this, not for %s"), {TARGET, SELF}},
    [TROUPE_REASON_NO_PATH] = {N_("no decision tree in use, and no event, leads to “%s”"), {NODE}},
};

char *ed_explain_title(EdTitles titles, const char *id)
{
    DocElement *element = titles.document ? doc_document_find(titles.document, id) : NULL;
    if (element)
        return ed_words_title(titles.document, element);
    const char *title = troupe_story_title_of(titles.story, id);
    if (!title)
        return g_strdup(_("Something missing"));
    return g_str_equal(title, id) ? ed_words_name(id) : g_strdup(title);
}

char *ed_explain_attribute(EdTitles titles, const char *id)
{
    const DocElement *attribute = doc_document_find_attribute(titles.document, id);
    return attribute ? ed_words_title(titles.document, attribute) : g_strdup(id);
}

char *ed_chance_text(double chance)
{
    int percent = (int)(chance * 100 + 0.5);
    if (percent == 0 && chance > 0)
        return g_strdup(_("<1%"));
    if (percent == 100 && chance < 1 - 1e-9)
        return g_strdup(_(">99%"));
    return g_strdup_printf(_("%d%%"), percent);
}

char *ed_explain_prospects(const TroupeOption *option)
{
    const char *hint = troupe_option_hint(option);
    if (!troupe_option_is_available(option))
        return *hint ? g_strdup_printf(_("Locked: %s"), hint) : g_strdup(_("Locked"));
    const double odds = troupe_option_odds(option);
    /* Translators: the odds of a skill check, as in "60% chance". */
    return odds < 0 ? NULL : ed_phrase_fill(_("%s chance"), ed_chance_text(odds));
}

static char *part_of(EdTitles titles, const EdReason *reason, Part part)
{
    switch (part) {
    case SELF:
        return g_strdup(reason->self);
    case TARGET:
        return g_strdup(reason->target);
    case NODE:
        return ed_explain_title(titles, reason->node);
    case TITLE:
        return ed_explain_title(titles, reason->text);
    case PARAMETER:
        return ed_words_name(reason->text);
    case CONDITION:
        return titles.document ? ed_words_condition(titles.document, reason->text)
                               : g_strdup(reason->text);
    case TEXT:
        return g_strdup(reason->text);
    case TROUBLE:
        return titles.document
                   ? ed_words_trouble(titles.document, *reason->parts.code ? &reason->parts : NULL,
                                      reason->text)
                   : g_strdup(reason->text);
    case NUMBER:
        return ed_explain_number(reason->number);
    case LIMIT:
        return ed_explain_number(reason->limit);
    default:
        return NULL;
    }
}

static char *lack_sentence(const EdReason *reason)
{
    static const char *const roles[][2] = {
        {"question", N_("%s has no question to ask")},
        {"answer", N_("%s has no answer to give")},
        {"notion", N_("%s has no remark to make")},
        {"action", N_("%s has nothing planned")},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(roles); i++) {
        if (g_str_equal(reason->text, roles[i][0]))
            return g_strdup_printf(_(roles[i][1]), reason->self);
    }
    return NULL;
}

static char *weight_sentence(EdTitles titles, const EdReason *reason)
{
    char *values = ed_explain_weight(titles, reason);
    if (!reason->blocks)
        return values;
    return ed_phrase_fill(values ? _("its weight is %s, as %s") : _("its weight is %s"),
                          ed_explain_number(reason->number), values);
}

static char *way_sentence(EdTitles titles, const EdReason *reason)
{
    const char *template = g_str_equal(reason->text, "failed") ? _("it is taken only if “%s” fails")
                           : g_str_equal(reason->text, "done")
                               ? _("it is taken only once “%s” has gone well")
                               : _("it is taken only while “%s” waits");
    return ed_phrase_fill(template, ed_explain_title(titles, reason->node));
}

static char *motive_sentence(EdTitles titles, const EdReason *reason)
{
    char *motive = ed_explain_title(titles, reason->text);
    if (reason->blocks)
        return ed_phrase_fill(_("“%s” does not count for %s"), motive, g_strdup(reason->self));
    return ed_phrase_fill(reason->truth ? _("the duty “%s” weighs %s for %s")
                                        : _("the wish “%s” weighs %s for %s"),
                          motive, ed_explain_number(reason->number), g_strdup(reason->self));
}

static char *bare_sentence(EdTitles titles, const EdReason *reason)
{
    if (reason->kind == TROUPE_REASON_MOTIVE)
        return motive_sentence(titles, reason);
    if (reason->kind == TROUPE_REASON_STAND_IN && reason->blocks)
        return ed_phrase_fill(_("it happens only if “%s” would spoil the plot"),
                              ed_explain_title(titles, reason->node));
    if (reason->kind == TROUPE_REASON_ONLOOKER && !*reason->text)
        return ed_phrase_fill(_("there is no part for %s in “%s”"), g_strdup(reason->self),
                              ed_explain_title(titles, reason->node));
    ED_FOR_MODULES (module, explain_reason) {
        char *own = module->explain_reason(titles, reason);
        if (own)
            return own;
    }
    if (reason->kind == TROUPE_REASON_CONDITION)
        return ed_explain_condition(titles, reason);
    if (reason->kind == TROUPE_REASON_WEIGHT)
        return weight_sentence(titles, reason);
    if (reason->kind == TROUPE_REASON_OTHER_WAY)
        return way_sentence(titles, reason);
    if (reason->kind == TROUPE_REASON_NOT_TOGETHER && !reason->has_target)
        return g_strdup_printf(_("%s is not in a conversation"), reason->self);
    if (reason->kind == TROUPE_REASON_NO_TARGET && reason->has_target)
        return g_strdup_printf(_("%s cannot talk to %s"), reason->self, reason->target);
    char *lack = reason->kind == TROUPE_REASON_NO_INFO ? lack_sentence(reason) : NULL;
    if (lack || reason->kind >= G_N_ELEMENTS(sentences))
        return lack;
    const Part *parts = sentences[reason->kind].parts;
    /* Where it is the only parameter so far, its value is the name of the one who is too far. */
    gboolean names_who =
        reason->kind == TROUPE_REASON_TOO_FAR && *reason->about && !strchr(reason->about, ',');
    return ed_phrase_fill(_(sentences[reason->kind].template),
                          names_who ? g_strdup(reason->about) : part_of(titles, reason, parts[0]),
                          part_of(titles, reason, parts[1]), part_of(titles, reason, parts[2]));
}

static char *sentence(EdTitles titles, const EdReason *reason)
{
    char *bare = bare_sentence(titles, reason);
    if (!bare || !*reason->about || strstr(bare, reason->about))
        return bare;
    /* Translators: whom an option is about, then a reason, as in "for Veli, patience is 3". */
    return ed_phrase_fill(_("for %s, %s"), g_strdup(reason->about), bare);
}

/* Where there are several people to choose from, how it stands with oneself is beside the point. */
static gboolean goes_without_saying(const EdReason *reason)
{
    return g_str_equal(reason->about, reason->self) &&
           (reason->kind == TROUPE_REASON_NO_TARGET ||
            (reason->kind == TROUPE_REASON_CONDITION && !reason->blocks));
}

GStrv ed_explain_reasons(EdTitles titles, GBytes *kept)
{
    GPtrArray *all = g_ptr_array_new();
    int weights = 0;
    EdReason reason;
    for (gsize offset = 0; ed_reason_read(kept, &offset, &reason);) {
        if (goes_without_saying(&reason) && (all->len || offset < g_bytes_get_size(kept)))
            continue;
        g_autofree char *words = sentence(titles, &reason);
        if (words && !g_ptr_array_find_with_equal_func(all, words, g_str_equal, NULL))
            g_ptr_array_insert(all, reason.kind == TROUPE_REASON_WEIGHT ? weights++ : -1,
                               g_steal_pointer(&words));
    }
    g_ptr_array_add(all, NULL);
    return (GStrv)g_ptr_array_free(all, FALSE);
}

char *ed_explain_option(EdTitles titles, double weight, GBytes *kept)
{
    g_auto(GStrv) reasons = ed_explain_reasons(titles, kept);
    EdReason first;
    /* Such a weight is only a rank. */
    if (ed_reason_read(kept, &(gsize){0}, &first) &&
        (first.kind == TROUPE_REASON_EXAMPLE || first.kind == TROUPE_REASON_NO_EXAMPLE))
        return g_strjoinv(C_("between reasons", "; "), reasons);
    char *verdict = weight > 0 ? ed_phrase_fill(_("weight %s"), ed_explain_number(weight))
                               : g_strdup(_("impossible"));
    /* Translators: "weight 2" or "impossible", then the reasons. */
    return ed_phrase_join(C_("reasons", "%s: %s"), verdict,
                          *reasons ? g_strjoinv(C_("between reasons", "; "), reasons) : NULL);
}

/* Unless it asks someone, it is the scene that chooses. */
static char *scene_heading(EdTitles titles, const TroupeEvent *pick, gboolean is_start)
{
    char *place = ed_explain_title(titles, troupe_event_node(pick));
    if (troupe_event_picked(pick) < 0)
        return ed_phrase_fill(_("The scene found no way on from “%s”"), place);
    return ed_phrase_fill(
        is_start ? _("The scene “%s” opened with “%s”") : _("The scene went from “%s” to “%s”"),
        place,
        ed_explain_title(titles, troupe_event_branch_ref(pick, (guint)troupe_event_picked(pick))));
}

static const char *sequel_format(const DocElement *action, guint picked)
{
    g_autoptr(GPtrArray) links = doc_element_children(action, DOC_TAGS(DOC_LINK));
    const char *way = picked < links->len ? doc_element_get(links->pdata[picked], FIELD_ON) : NULL;
    if (g_strcmp0(way, "meanwhile") == 0)
        return _("%s chose “%s” in the middle of “%s”");
    return g_strcmp0(way, "failed") == 0 ? _("%s chose “%s” after failing at “%s”")
                                         : _("%s chose “%s” after “%s”");
}

TroupeNodeOutline ed_outline_of(const TroupeStory *story, const char *id)
{
    const guint32 index = troupe_story_node_index(story, id);
    return index == G_MAXUINT32 ? (TroupeNodeOutline){0} : troupe_story_node(story, index);
}

char *ed_explain_heading(EdTitles titles, const TroupeEvent *pick)
{
    const char *id = troupe_event_node(pick);
    const TroupeNodeOutline outline = ed_outline_of(titles.story, id);
    if (outline.is_in_scene && !outline.asks)
        return scene_heading(titles, pick, outline.kind == TROUPE_NODE_SCENE);
    const DocElement *node = titles.document ? doc_document_find(titles.document, id) : NULL;
    const char *who = troupe_event_who_name(pick);
    g_autofree char *place = ed_explain_title(titles, id);
    gboolean is_question = doc_element_is(node, DOC_TAGS(DOC_INFO));
    if (troupe_event_picked(pick) < 0) {
        return g_strdup_printf(is_question ? _("%s found no answer to “%s”")
                                           : _("%s found nothing possible at “%s”"),
                               who, place);
    }
    const char *format = _("%s chose “%s” at “%s”");
    if (is_question)
        format = _("%s chose “%s” in answer to “%s”");
    else if (outline.kind == TROUPE_NODE_ROUTINE)
        format = _("%s took “%s” as the first card of “%s”");
    else if (doc_element_is(node, DOC_TAGS(DOC_ACTION)))
        format = sequel_format(node, (guint)troupe_event_picked(pick));
    else if (doc_element_is(node, DOC_TAGS(DOC_EVENT)))
        format = _("%s chose “%s” in reaction to “%s”");
    g_autofree char *taken =
        ed_explain_title(titles, troupe_event_branch_ref(pick, (guint)troupe_event_picked(pick)));
    return g_strdup_printf(format, who, taken, place);
}

char *ed_explain_pick(EdTitles titles, const TroupeWorld *world, const TroupeEvent *pick)
{
    g_autofree char *heading = ed_explain_heading(titles, pick);
    GString *text = g_string_new(heading);
    for (guint i = 0; i < troupe_event_branch_count(pick); i++) {
        g_autoptr(GBytes) kept = ed_reasons_keep(world, troupe_event_branch_reasons(pick, i));
        g_autofree char *title = ed_explain_title(titles, troupe_event_branch_ref(pick, i));
        g_autofree char *chance = ed_chance_text(troupe_event_branch_chance(pick, i));
        g_autofree char *why = ed_explain_option(titles, troupe_event_branch_weight(pick, i), kept);
        g_string_append_printf(text, "\n  %4s %s (%s)", chance, title, why);
    }
    return g_string_free(text, FALSE);
}
