#include "core/session/entry.h"

#include <glib/gi18n.h>

#include "core/modules/module.h"
#include "core/wording/explain/causes.h"
#include "core/wording/sentences/problem-words.h"
#include "core/wording/sentences/words.h"

G_DEFINE_FINAL_TYPE(EdEntry, ed_entry, G_TYPE_OBJECT)

typedef struct {
    EdTitles titles;
    TroupeWorld *world;
    const TroupeEvent *event;
} Source;

static void ed_entry_finalize(GObject *object)
{
    EdEntry *self = ED_ENTRY(object);
    g_free(self->who_name);
    g_free(self->portrait);
    g_free(self->text);
    g_free(self->words);
    g_free(self->mood);
    g_free(self->more);
    g_clear_pointer(&self->emphases, g_array_unref);
    g_clear_pointer(&self->node, doc_element_unref);
    g_clear_pointer(&self->element, doc_element_unref);
    g_clear_pointer(&self->branches, g_array_unref);
    G_OBJECT_CLASS(ed_entry_parent_class)->finalize(object);
}

static void ed_entry_class_init(EdEntryClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ed_entry_finalize;
}

static void ed_entry_init(EdEntry *self)
{
    self->picked = -1;
}

static DocElement *hold(DocElement *element)
{
    return element ? doc_element_ref(element) : NULL;
}

static const char *name_of(const Source *source, TroupeCharacter who)
{
    const char *name = troupe_character_name(source->world, who);
    return name ? name : _("nobody");
}

static void clear_branch(gpointer data)
{
    EdBranch *branch = data;
    g_clear_pointer(&branch->link, doc_element_unref);
    g_clear_pointer(&branch->node, doc_element_unref);
    g_clear_pointer(&branch->reasons, g_bytes_unref);
    g_free(branch->title);
    g_free(branch->words);
}

GArray *ed_branches_new(void)
{
    return ed_array_new(sizeof(EdBranch), clear_branch);
}

static void read_branches(EdEntry *self, const Source *source)
{
    guint count = troupe_event_branch_count(source->event);
    g_autoptr(GPtrArray) links = doc_element_children(self->node, DOC_TAGS(DOC_LINK));
    self->branches = ed_branches_new();
    for (guint i = 0; i < count; i++) {
        const char *ref = troupe_event_branch_ref(source->event, i);
        EdBranch branch = {
            .link = links->len == count ? hold(links->pdata[i]) : NULL,
            .node = hold(doc_document_find(source->titles.document, ref)),
            .title = ed_explain_title(source->titles, ref),
            .weight = troupe_event_branch_weight(source->event, i),
            .chance = troupe_event_branch_chance(source->event, i),
            .reasons =
                ed_reasons_keep(source->world, troupe_event_branch_reasons(source->event, i)),
        };
        g_array_append_val(self->branches, branch);
    }
    self->picked = troupe_event_picked(source->event);
    self->by_player = troupe_event_by_player(source->event);
}

static void read_delivery(EdEntry *self, const TroupeEvent *event)
{
    self->mood = *troupe_event_mood(event) ? g_strdup(troupe_event_mood(event)) : NULL;
    for (guint i = 0; i < troupe_event_markup_count(event); i++) {
        const TroupeMarkup *markup = troupe_event_markup(event, i);
        if (!g_str_equal(troupe_markup_name(markup), "em"))
            continue;
        if (!self->emphases)
            self->emphases = g_array_new(FALSE, FALSE, sizeof(EdEmphasis));
        const guint start = troupe_markup_start(markup);
        const EdEmphasis emphasis = {start, start + troupe_markup_length(markup)};
        g_array_append_val(self->emphases, emphasis);
    }
}

static char *describe_set(const Source *source)
{
    const TroupeEvent *event = source->event;
    const char *id = troupe_event_id(event);
    g_autofree char *from = ed_explain_value(troupe_event_value(event, 0));
    g_autofree char *to = ed_explain_value(troupe_event_value(event, 1));
    TroupeCharacter subject = troupe_event_subject(event);
    if (subject == TROUPE_NOBODY) {
        g_autofree char *variable = ed_explain_title(source->titles, id);
        return g_strdup_printf("%s: %s → %s", variable, from, to);
    }

    DocElement *attribute = doc_document_find_attribute(source->titles.document, id);
    g_autofree char *title = ed_explain_attribute(source->titles, id);
    const char *owner = name_of(source, subject);
    if (doc_element_is(attribute, DOC_TAGS(DOC_RELATION))) {
        /* Translators: as in "Aino’s Liking toward Veli: 1 → 2". */
        return g_strdup_printf(_("%s’s %s toward %s: %s → %s"), owner, title,
                               name_of(source, troupe_event_target(event)), from, to);
    }
    /* Translators: as in "Aino’s Patience: 3 → 2". */
    return g_strdup_printf(_("%s’s %s: %s → %s"), owner, title, from, to);
}

/* The event's own title in quotation marks, with the values of its parameters. */
static char *quote_subject(const Source *source)
{
    g_autofree char *title = ed_explain_title(source->titles, troupe_event_id(source->event));
    GString *text = g_string_new(NULL);
    g_string_printf(text, _("“%s”"), title);
    guint count = troupe_event_value_count(source->event);
    for (guint i = 0; i < count; i++) {
        g_autofree char *value = ed_explain_value(troupe_event_value(source->event, i));
        g_string_append_printf(text, "%s%s", i ? ", " : " (", value);
    }
    if (count)
        g_string_append_c(text, ')');
    return g_string_free(text, FALSE);
}

/* Events that read as who, what and perhaps to whom. */
static char *describe_deed(const EdEntry *self, const Source *source)
{
    /* Without another character, and with one. */
    static const char *const templates[][2] = {
        [TROUPE_EVENT_ACTION] = {N_("%s does %s"), N_("%s does %s, to %s")},
        [TROUPE_EVENT_FORGET] = {N_("%s has too many events waiting, and forgets %s")},
        [TROUPE_EVENT_USE] = {N_("%s takes up %s"), N_("%s brings up %s with %s")},
        [TROUPE_EVENT_GIVE] = {N_("%s gets %s"), N_("%s gets %s from %s")},
        [TROUPE_EVENT_DROP] = {N_("%s no longer has %s")},
    };
    g_autofree char *what = quote_subject(source);
    const char *other = name_of(source, self->target);
    if (self->kind == TROUPE_EVENT_EMIT)
        return g_strdup_printf(_("The event %s reaches %s"), what, other);
    if (!self->who && self->kind == TROUPE_EVENT_ACTION)
        return g_strdup_printf(_("The scene comes to %s"), what);
    char *special = self->kind == TROUPE_EVENT_ACTION
                        ? ed_explain_beginning(source->world, source->event, what)
                        : NULL;
    if (special)
        return special;
    const char *const *forms = templates[self->kind < G_N_ELEMENTS(templates) ? self->kind : 0];
    gboolean has_other =
        forms[1] && self->target && (self->kind != TROUPE_EVENT_GIVE || self->target != self->who);
    return g_strdup_printf(*forms ? _(forms[has_other]) : "%s: %s", self->who_name, what, other);
}

static char *describe_at_node(const EdEntry *self, const Source *source)
{
    const char *id = troupe_event_node(source->event);
    g_autofree char *node =
        *id ? ed_explain_title(source->titles, id) : g_strdup(ed_words_tag(DOC_SETUP));
    if (self->kind == TROUPE_EVENT_CHOICE)
        return g_strdup_printf(_("%s is to choose at “%s”"), self->who_name, node);
    g_autofree char *trouble =
        ed_words_trouble(source->titles.document, troupe_event_parts(source->event),
                         troupe_event_text(source->event));
    if (self->kind == TROUPE_EVENT_STALL)
        return g_steal_pointer(&trouble);
    return g_strdup_printf(_("Something went wrong in “%s”: %s"), node, trouble);
}

/* Takes over the words. */
static char *add_cause(const Source *source, char *words)
{
    g_autofree char *bare = words;
    g_autofree char *cause = ed_explain_cause(source->titles, source->world, source->event);
    /* Translators: what has happened, and why. */
    return cause ? g_strdup_printf(C_("reasons", "%s: %s"), bare, cause) : g_steal_pointer(&bare);
}

static char *describe_ending(const Source *source)
{
    g_autofree char *what = quote_subject(source);
    return add_cause(source, ed_explain_ending(source->event, what));
}

static char *describe_flow(const EdEntry *self, const Source *source)
{
    /* The event's text, then the words for a scene and for a routine. */
    static const char *const forms[][3] = {
        {"", N_("The scene %s begins"), N_("%s begins the routine %s")},
        {"done", N_("The scene %s ends"), N_("%s’s routine %s ends")},
        {"failed", N_("The scene %s ends in failure"), N_("%s’s routine %s fails")},
        {"stopped", N_("The scene %s is cut short"), N_("%s’s routine %s is cut short")},
        {"replaced", N_("The scene %s leads on to another"),
         N_("%s’s routine %s leads on to another")},
    };
    gsize row = G_N_ELEMENTS(forms) - 1;
    while (row > 0 && !g_str_equal(troupe_event_text(source->event), forms[row][0]))
        row--;
    g_autofree char *flow = quote_subject(source);
    if (!self->is_in_routine)
        return g_strdup_printf(_(forms[row][1]), flow);
    char *words = g_strdup_printf(_(forms[row][2]), self->who_name, flow);
    /* Any other cause has just been told of its card. */
    return self->cause == TROUPE_CAUSE_DEAD_END ? add_cause(source, words) : words;
}

static char *describe(const EdEntry *self, const Source *source)
{
    const char *text = troupe_event_text(source->event);
    if (ed_module_event(self->kind))
        return ed_module_event(self->kind)->explain(source->titles, source->world, source->event);
    switch (self->kind) {
    case TROUPE_EVENT_SAY:
        /* Translators: the speaker, the line and its mood. */
        return g_strdup_printf(self->mood ? _("%s says “%s” (%s)") : _("%s says “%s”"),
                               self->who_name, text, self->mood);
    case TROUPE_EVENT_NARRATE:
        return g_strdup(text);
    case TROUPE_EVENT_FINISH:
        return *text ? g_strdup_printf(_("The story ends: %s"),
                                       troupe_world_translate(source->world, text))
                     : g_strdup(_("The story ends"));
    case TROUPE_EVENT_CUE:
        return g_strdup_printf(_("Cue for the game: %s"), text);
    case TROUPE_EVENT_FLOW_BEGIN:
    case TROUPE_EVENT_FLOW_END:
        return describe_flow(self, source);
    case TROUPE_EVENT_DONE:
    case TROUPE_EVENT_FAIL:
    case TROUPE_EVENT_CUT:
        return describe_ending(source);
    case TROUPE_EVENT_PICK:
        return ed_explain_heading(source->titles, source->event);
    case TROUPE_EVENT_SET:
        return describe_set(source);
    case TROUPE_EVENT_JOIN:
        return g_strdup_printf(_("%s is now talking with %s"), self->who_name,
                               name_of(source, self->target));
    case TROUPE_EVENT_LEAVE:
        return g_strdup_printf(_("%s is no longer talking"), self->who_name);
    case TROUPE_EVENT_CHOICE:
    case TROUPE_EVENT_STALL:
    case TROUPE_EVENT_FAULT:
        return describe_at_node(self, source);
    default:
        return describe_deed(self, source);
    }
}

gboolean ed_is_line(TroupeEventKind kind)
{
    return kind == TROUPE_EVENT_SAY || kind == TROUPE_EVENT_NARRATE ||
           kind == TROUPE_EVENT_FINISH || kind == TROUPE_EVENT_FAULT || kind == TROUPE_EVENT_STALL;
}

/* Routines begin, fail and end all the time, which would drown what is said. */
gboolean ed_is_transcribed(const TroupeStory *story, const TroupeEvent *event)
{
    const TroupeEventKind kind = troupe_event_kind(event);
    if (kind == TROUPE_EVENT_FAIL || kind == TROUPE_EVENT_FLOW_BEGIN ||
        kind == TROUPE_EVENT_FLOW_END)
        return !ed_outline_of(story, troupe_event_id(event)).is_in_routine;
    return ed_is_line(kind) || kind == TROUPE_EVENT_CUE;
}

gboolean ed_entry_is_setback(const EdEntry *entry)
{
    return entry->kind == TROUPE_EVENT_FAIL || entry->kind == TROUPE_EVENT_CUT ||
           (entry->is_in_routine && entry->cause == TROUPE_CAUSE_DEAD_END);
}

EdEntry *ed_entry_new(DocDocument *document, DocCheck *check, TroupeWorld *world,
                      const TroupeEvent *event, guint hue)
{
    const Source source = {{document, doc_check_story(check)}, world, event};
    EdEntry *self = g_object_new(ED_TYPE_ENTRY, NULL);
    self->kind = troupe_event_kind(event);
    self->tick = troupe_event_tick(event);
    self->who = troupe_event_who(event);
    self->target = troupe_event_target(event);
    self->subject = troupe_event_subject(event);
    self->who_name =
        g_strdup(self->who != TROUPE_NOBODY ? troupe_event_who_name(event) : _("Nobody"));
    self->hue = hue;
    self->token = troupe_event_token(event);
    self->cause = troupe_event_cause(event);
    self->layer = troupe_event_layer(event);
    self->is_halt = ed_is_halt(event);

    gboolean begins = self->kind == TROUPE_EVENT_ACTION || self->kind == TROUPE_EVENT_USE;
    self->node = hold(
        doc_document_find(document, begins ? troupe_event_id(event) : troupe_event_node(event)));
    self->is_in_routine = doc_element_closest(self->node, DOC_TAGS(DOC_ROUTINE)) != NULL;
    guint32 cause = troupe_event_element(event);
    self->element = hold(cause ? doc_check_element(check, cause) : self->node);

    if (self->kind == TROUPE_EVENT_PICK)
        read_branches(self, &source);
    const EdModuleEvent *added = ed_module_event(self->kind);
    if (added && added->list_branches)
        self->branches = added->list_branches(source.titles, world, event, &self->picked);
    if (added && added->explain_more)
        self->more = added->explain_more(source.titles, event);
    if (added && added->gauge)
        self->gauge = added->gauge(event);
    read_delivery(self, event);
    self->words = describe(self, &source);
    if (self->kind == TROUPE_EVENT_SAY) {
        self->portrait = g_strdup(troupe_character_portrait(world, self->who));
        self->text = g_strdup(troupe_event_text(event));
    } else if (ed_is_transcribed(source.titles.story, event)) {
        self->text = g_strdup(self->words);
    }
    return self;
}

static gboolean have_equal_reasons(const EdBranch *a, const EdBranch *b)
{
    return a->reasons && b->reasons ? g_bytes_equal(a->reasons, b->reasons)
                                    : a->reasons == b->reasons;
}

static gboolean have_equal_branches(const EdEntry *a, const EdEntry *b)
{
    if (!a->branches || !b->branches || a->branches->len != b->branches->len)
        return a->branches == b->branches;
    for (guint i = 0; i < a->branches->len; i++) {
        const EdBranch *x = &g_array_index(a->branches, EdBranch, i);
        const EdBranch *y = &g_array_index(b->branches, EdBranch, i);
        if (x->link != y->link || x->weight != y->weight || x->chance != y->chance ||
            !g_str_equal(x->title, y->title) || g_strcmp0(x->words, y->words) != 0 ||
            !have_equal_reasons(x, y))
            return FALSE;
    }
    return TRUE;
}

static gboolean have_equal_emphases(const GArray *a, const GArray *b)
{
    return a && b ? a->len == b->len && memcmp(a->data, b->data, a->len * sizeof(EdEmphasis)) == 0
                  : a == b;
}

gboolean ed_entry_equal(const EdEntry *a, const EdEntry *b)
{
    return a == b ||
           (a->tick == b->tick && a->kind == b->kind && a->who == b->who &&
            a->target == b->target && a->hue == b->hue && a->node == b->node &&
            a->element == b->element && a->picked == b->picked && a->by_player == b->by_player &&
            a->token == b->token && a->gauge == b->gauge && a->cause == b->cause &&
            a->layer == b->layer && g_str_equal(a->words, b->words) &&
            g_str_equal(a->who_name, b->who_name) && g_strcmp0(a->portrait, b->portrait) == 0 &&
            g_strcmp0(a->mood, b->mood) == 0 && g_strcmp0(a->more, b->more) == 0 &&
            have_equal_emphases(a->emphases, b->emphases) && have_equal_branches(a, b));
}

gboolean ed_entry_is_by(const EdEntry *entry, TroupeCharacter followed)
{
    return followed == TROUPE_NOBODY || entry->who == followed;
}
