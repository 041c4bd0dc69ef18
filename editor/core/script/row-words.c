/* What each row says. */
#include "config.h"

#include <glib/gi18n.h>

#include "core/document/edit/fits.h"
#include "core/document/edit/references.h"
#include "core/document/edit/routines.h"
#include "core/document/edit/scenes.h"
#include "core/modules/module.h"
#include "core/script/layout.h"
#include "core/wording/sentences/line.h"
#include "core/wording/sentences/words.h"

#define LONGEST_NAME 40

typedef struct {
    ScriptLayout *layout;
    DocDocument *document;
    DocSpeakers *speakers;
    GHashTable *names; /* By speaker. */
    GString *tail;
} Teller;

char script_mark(ScriptSort sort)
{
    static const char marks[SCRIPT_REMARK + 1] = {
        [SCRIPT_NARRATION] = '(', [SCRIPT_OPTION] = '*',    [SCRIPT_JUMP] = '>',
        [SCRIPT_EFFECT] = '!',    [SCRIPT_CONDITION] = '?', [SCRIPT_HEADING] = '#',
    };
    return marks[sort];
}

char *script_lead(ScriptSort sort)
{
    switch (sort) {
    case SCRIPT_OPTION:
        return g_strdup("▸ ");
    case SCRIPT_JUMP:
        return g_strdup("→ ");
    case SCRIPT_EFFECT:
        return g_strdup("! ");
    case SCRIPT_HEADING:
        return g_strdup("# ");
    case SCRIPT_CONDITION:
        /* Translators: a condition follows. */
        return g_strconcat(C_("script", "If"), " ", NULL);
    default:
        return g_strdup("");
    }
}

/* A row is one paragraph. Takes over the text. */
static char *on_one_row(char *text)
{
    for (char *at = text; (at = strstr(at, "\xE2\x80")); at++) {
        if (at[2] == '\xA8' || at[2] == '\xA9')
            memset(at, ' ', 3);
    }
    return g_strdelimit(text, "\n\r", ' ');
}

static void tell(const Teller *t, const char *words)
{
    if (words && *words && !g_str_equal(words, _("always")))
        ed_append_item(t->tail, "; ", words);
}

static void tell_value(const Teller *t, const char *format, char *taken)
{
    g_autofree char *value = taken;
    g_autofree char *words = g_strdup_printf(format, value);
    tell(t, words);
}

static void tell_conditions(const Teller *t, const DocElement *element)
{
    const char *when = doc_element_get(element, FIELD_WHEN);
    if (when)
        tell_value(t, _("if %s"), ed_words_condition(t->document, when));
    if (doc_element_says(element, FIELD_ONCE, "true"))
        tell(t, _("only once"));
}

/* ---- Headings and jumps -------------------------------------------------------------------- */

char *script_card_name(const ScriptLayout *layout, const DocElement *card)
{
    const ScriptNode *node = script_node(layout, card);
    if (node && node->name)
        return g_strdup(node->name);
    if (doc_element_tag(card) == DOC_DECISION && doc_is_in_scene(card) &&
        doc_is_fresh_id(doc_element_id(card)) && !doc_element_get(card, FIELD_ASKS) &&
        !doc_element_get(card, FIELD_TITLE))
        return g_strdup(_("Branch"));
    char *name = ed_words_title(layout->document, card);
    if (doc_element_get(card, FIELD_TITLE) || g_utf8_strlen(name, -1) <= LONGEST_NAME)
        return name;
    g_autofree char *whole = name;
    g_autofree char *start = g_utf8_substring(whole, 0, LONGEST_NAME);
    return g_strconcat(g_strchomp(start), "…", NULL);
}

/* Cards that the designer has not named, such as menus, are told apart by a number. */
static void name_cards(ScriptLayout *layout)
{
    g_autoptr(GHashTable) counts = ed_table_new(NULL);
    for (guint i = 0; i < layout->rows->len; i++) {
        const ScriptRow *row = script_row(layout->rows, i);
        if (row->sort != SCRIPT_HEADING)
            continue;
        char *name = script_card_name(layout, row->card);
        const guint number = GPOINTER_TO_UINT(g_hash_table_lookup(counts, name)) + 1;
        script_node(layout, row->card)->name =
            number == 1 || doc_element_get(row->card, FIELD_TITLE)
                ? g_strdup(name)
                : g_strdup_printf("%s %u", name, number);
        g_hash_table_insert(counts, name, GUINT_TO_POINTER(number));
    }
}

static void word_heading(const Teller *t, ScriptRow *row)
{
    const ScriptNode *node = script_node(t->layout, row->card);
    row->words = g_strdup(node->name);
    if (doc_element_says(row->card, FIELD_TYPE, "start-interaction"))
        tell(t, ed_words_node_type(row->card));
    if (doc_is_in_scene(row->card) && node->links_in == 0 &&
        doc_referred(t->document, t->layout->page, FIELD_ROOT) != row->card)
        tell(t, _("nothing leads here"));
    tell_conditions(t, row->card);
}

static void word_jump(const Teller *t, ScriptRow *row)
{
    if (row->element == row->card) {
        row->words = g_strdup(C_("script", "End"));
        return;
    }
    const DocElement *to = doc_referred(t->document, row->element, FIELD_REF);
    const DocElement *page = doc_element_closest(to, DOC_TAGS(DOC_PAGES));
    row->words = to ? script_card_name(t->layout, to)
                    : ed_words_name(doc_element_get(row->element, FIELD_REF));
    if (page == to && to)
        tell(t, ed_words_tag(doc_element_tag(to)));
    else if (page && page != t->layout->page)
        tell_value(t, _("in “%s”"), ed_words_title(t->document, page));
}

/* ---- Lines --------------------------------------------------------------------------------- */

static const char *name_speaker(const Teller *t, DocElement *who)
{
    char *name = g_hash_table_lookup(t->names, who);
    if (name)
        return name;
    const DocElement *character = doc_played_by(t->speakers, who);
    if (doc_element_is(character, DOC_TAGS(DOC_CHARACTER)))
        name = ed_words_title(t->document, character);
    else if (doc_element_is(who, DOC_TAGS(DOC_ROLE)))
        name = ed_words_name(doc_element_get(who, FIELD_NAME));
    else
        name = who ? ed_words_title(t->document, who) : g_strdup(_("Someone"));
    g_hash_table_insert(t->names, who, name);
    return name;
}

/* In a conversation that anyone may have, the two sides are numbered. */
static void lead_with_speaker(const Teller *t, ScriptRow *row, const DocElement *line)
{
    g_autofree char *lead = row->lead;
    row->speaker = doc_speaker(t->speakers, line);
    const char *name = name_speaker(t, row->speaker);
    const char *by = doc_element_get(line, FIELD_BY);
    const gboolean is_other = g_strcmp0(by, "target") == 0;
    const ScriptNode *node = script_node(t->layout, doc_element_closest(line, DOC_TAGS(DOC_NODES)));
    if (!node || doc_is_in_scene(line) || doc_element_is(row->speaker, DOC_TAGS(DOC_CHARACTER)) ||
        (by && !is_other && !g_str_equal(by, "self")))
        row->lead = g_strdup_printf("%s%s: ", lead, name);
    else
        row->lead =
            g_strdup_printf("%s%s %d: ", lead, name, 1 + (node->is_second_speaker != is_other));
}

static char *line_words(const Teller *t, const ScriptRow *row)
{
    const char *source = doc_element_get(row->holder, row->field);
    if (!source || !strchr(source, '{') || g_str_equal(row->field, FIELD_TITLE))
        return g_strdup(source ? source : "");
    const EdSpot spot = ed_line_spot(t->document, row->card);
    g_autoptr(EdLine) line = ed_line_new(&spot);
    return ed_line_to_words(line, source);
}

static void tell_manner(const Teller *t, const DocElement *line)
{
    tell_conditions(t, line);
    tell(t, doc_element_get(line, FIELD_MOOD));
    tell(t, doc_element_get(line, FIELD_DIRECTION));
}

static void word_effect(const Teller *t, ScriptRow *row)
{
    if (!row->holder) {
        row->words = ed_words_effect(t->document, row->element);
        return;
    }
    g_autofree char *lead = row->lead;
    row->lead = g_strdup_printf("%s%s: ", lead, C_("script", "Cue"));
    row->words = line_words(t, row);
}

/* ---- Options and conditions ---------------------------------------------------------------- */

static void tell_link(const Teller *t, const DocElement *link, gboolean with_condition)
{
    g_autoptr(DocElement) plain = doc_element_copy_alone(link);
    if (!with_condition) {
        doc_element_put(plain, FIELD_WHEN, NULL);
        doc_element_put(plain, FIELD_FALLBACK,
                        doc_element_get(link, FIELD_WHEN) ? doc_element_get(link, FIELD_FALLBACK)
                                                          : NULL);
    }
    /* The player does not choose by weight. */
    if (doc_element_get(link, FIELD_WEIGHT) &&
        doc_is_player(t->speakers, doc_chooser(t->speakers, doc_element_parent(link))))
        doc_element_put(plain, FIELD_WEIGHT, NULL);
    g_autofree char *words = ed_words_link(t->document, plain);
    tell(t, words);
}

static void word_option(const Teller *t, ScriptRow *row)
{
    const gboolean is_spoken = doc_element_is(row->holder, DOC_TAGS(DOC_SAY));
    if (!doc_is_in_scene(row->card) && is_spoken)
        lead_with_speaker(t, row, row->holder);
    row->words = is_spoken || (row->holder && doc_element_get(row->holder, row->field))
                     ? line_words(t, row)
                     : ed_words_reference(t->document, doc_element_get(row->element, FIELD_REF));
    tell_link(t, row->element, TRUE);
    const char *hint = doc_element_get(row->element, FIELD_HINT);
    if (doc_element_says(row->element, FIELD_SHOWN, "always") && hint)
        tell_value(t, _("otherwise locked: “%s”"), ed_words_line(t->document, hint));
    else if (doc_element_says(row->element, FIELD_SHOWN, "always"))
        tell(t, _("otherwise locked"));
    if (is_spoken)
        tell_manner(t, row->holder);
}

/* What heads a link that has no condition of its own. */
static const char *branch_words(const DocElement *link)
{
    const DocElement *fork = doc_element_parent(link);
    if (doc_link_is_on(link, "failed"))
        return ed_words_tag(DOC_FAILED);
    if (doc_link_is_on(link, "meanwhile"))
        return ed_words_tag(DOC_DURING);
    if (doc_element_bool(link, FIELD_FALLBACK))
        return ed_words_tag(DOC_ELSE);
    if (doc_has_exit(fork, "failed") || doc_has_exit(fork, "meanwhile"))
        return _("If it succeeds");
    if (!doc_element_says(fork, FIELD_PICK, "first"))
        /* Translators: heads one of several things that may happen, by chance. */
        return _("Perhaps");
    return doc_element_after(link, DOC_TAGS(DOC_LINK)) ? _("If possible") : ed_words_tag(DOC_ELSE);
}

static gboolean follows_another(const DocElement *link)
{
    const DocElement *fork = doc_element_parent(link);
    return doc_element_says(fork, FIELD_PICK, "first") &&
           doc_element_first(fork, DOC_TAGS(DOC_LINK)) != link;
}

static void word_condition(const Teller *t, ScriptRow *row)
{
    const DocTag tag = doc_element_tag(row->element);
    const char *when = doc_element_get(row->element, FIELD_WHEN);
    const char *lead = NULL;
    if (!when && tag != DOC_IF)
        lead = tag == DOC_LINK ? branch_words(row->element) : ed_words_tag(tag);
    else if (tag == DOC_LINK && follows_another(row->element))
        lead = _("Otherwise, if");
    if (lead) {
        g_free(row->lead);
        row->lead = g_strconcat(lead, " ", NULL);
    }
    row->words = ed_words_condition(t->document, when);
    if (tag == DOC_IF && doc_element_bool(row->element, FIELD_ONCE))
        tell(t, _("only once"));
    if (tag != DOC_LINK)
        return;
    if (when && !doc_link_is_on(row->element, "done"))
        tell(t, doc_link_is_on(row->element, "failed") ? _("if it fails") : _("while it waits"));
    tell_link(t, row->element, FALSE);
}

/* ---- Remarks ------------------------------------------------------------------------------- */

static void tell_field(const Teller *t, const DocElement *card, const char *field, char *taken)
{
    g_autofree char *value = taken;
    g_autofree char *words = g_strdup_printf("%s: %s", ed_words_field(DOC_ACTION, field), value);
    if (doc_element_get(card, field))
        tell(t, words);
}

static void word_remark(const Teller *t, ScriptRow *row)
{
    DocDocument *document = t->document;
    const DocElement *card = row->card;
    if (row->element != card) {
        g_free(row->lead);
        /* Translators: the words of a note follow. */
        row->lead = g_strconcat(C_("script", "Note:"), " ", NULL);
        row->words = g_strdup(doc_element_value(row->element, FIELD_TEXT));
        return;
    }
    g_autofree char *movement = ed_words_movement(document, card);
    tell(t, movement);
    tell_field(t, card, FIELD_RUNS,
               ed_words_reference(document, doc_element_get(card, FIELD_RUNS)));
    for (const char *const *field =
             (const char *[]){FIELD_SUCCEEDS, FIELD_TAKES, FIELD_TRIES, NULL};
         *field; field++)
        tell_field(t, card, *field, ed_words_expression(document, doc_element_get(card, *field)));
    for (const char *const *field = (const char *[]){FIELD_UNTIL, FIELD_WHILE, NULL}; *field;
         field++)
        tell_field(t, card, *field, ed_words_condition(document, doc_element_get(card, *field)));
    if (!doc_is_in_scene(card) && !doc_is_one_of(doc_action_type(card), "basic simple"))
        tell(t, ed_words_node_type(card));
    tell_field(t, card, FIELD_OTHERWISE,
               ed_words_reference(document, doc_element_get(card, FIELD_OTHERWISE)));
    g_autoptr(GPtrArray) remarks = ed_modules_remarks(document, card);
    for (guint i = 0; i < remarks->len; i++)
        tell(t, remarks->pdata[i]);
    ED_FOR_MODULES (module, stand_in)
        tell_field(t, card, module->stand_in, ed_words_reference(document, ed_stand_in_of(card)));
    row->words = g_strdup(t->tail->str);
    g_string_truncate(t->tail, 0);
}

static void word_row(const Teller *t, ScriptRow *row)
{
    row->lead = script_lead(row->sort);
    switch (row->sort) {
    case SCRIPT_OPTION:
        word_option(t, row);
        break;
    case SCRIPT_JUMP:
        word_jump(t, row);
        break;
    case SCRIPT_EFFECT:
        word_effect(t, row);
        break;
    case SCRIPT_CONDITION:
        word_condition(t, row);
        break;
    case SCRIPT_HEADING:
        word_heading(t, row);
        break;
    case SCRIPT_REMARK:
        word_remark(t, row);
        break;
    default:
        if (row->sort == SCRIPT_LINE)
            lead_with_speaker(t, row, row->element);
        row->words = line_words(t, row);
        tell_manner(t, row->element);
    }
    row->lead = on_one_row(row->lead);
    row->words = on_one_row(row->words ? row->words : g_strdup(""));
    row->tail = on_one_row(g_strdup(t->tail->str));
    g_string_truncate(t->tail, 0);
}

void script_word_rows(ScriptLayout *layout)
{
    g_autoptr(DocSpeakers) speakers = doc_speakers_new(layout->document);
    g_autoptr(GHashTable) names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GString) tail = g_string_new(NULL);
    const Teller teller = {layout, layout->document, speakers, names, tail};
    name_cards(layout);
    for (guint i = 0; i < layout->rows->len; i++)
        word_row(&teller, script_row(layout->rows, i));
}
