/* Typing on the cursor's row. */
#include "config.h"

#include <glib/gi18n.h>

#include "core/document/edit/notes.h"
#include "core/document/edit/scenes.h"
#include "core/script/desk-private.h"

static char *tidy(const char *typed)
{
    g_auto(GStrv) words = g_regex_split_simple("[ \t]+", typed, 0, 0);
    return g_strstrip(g_strjoinv(" ", words));
}

void script_desk_refuse_fork(ScriptDesk *desk)
{
    script_desk_tell(
        desk, "%s",
        _("Options, jumps and headings cannot stand here. Shift+Tab goes further out."));
}

gboolean script_desk_is_drafting(ScriptDesk *desk)
{
    const ScriptRow *row = script_desk_row(desk);
    if (desk->is_new)
        return row->sort == SCRIPT_JUMP || row->sort == SCRIPT_EFFECT ||
               row->sort == SCRIPT_CONDITION || row->sort == SCRIPT_HEADING;
    return desk->typed && !row->holder;
}

static gboolean can_be_typed_on(const ScriptRow *row)
{
    if (row->holder || !row->element)
        return TRUE;
    if (row->sort == SCRIPT_CONDITION)
        return doc_element_is(row->element, DOC_TAGS(DOC_IF, DOC_LINK));
    return row->sort == SCRIPT_JUMP || (row->sort == SCRIPT_EFFECT && !row->opens);
}

/* ---- Words that go straight into the story ------------------------------------------------- */

static void store(ScriptDesk *desk, const ScriptRow *row)
{
    if (!desk->line && !g_str_equal(row->field, FIELD_TITLE)) {
        desk->spot =
            ed_line_spot(desk->document, doc_element_closest(row->holder, DOC_TAGS(DOC_NODES)));
        desk->line = ed_line_new(&desk->spot);
        g_free(ed_line_to_words(desk->line, doc_element_get(row->holder, row->field)));
    }
    g_autofree char *source =
        desk->line ? ed_line_to_source(desk->line, desk->typed) : g_strdup(desk->typed);
    g_autofree char *words = tidy(source);
    /* Without its title or its label, the row would be another one. */
    if (*words || g_str_equal(row->field, FIELD_TEXT))
        doc_document_set(desk->document, row->holder, row->field, *words ? words : NULL);
}

/* Puts the new row into the story, and keeps the cursor on it. */
static gboolean make_row(ScriptDesk *desk)
{
    const ScriptLayout *layout = desk->layout;
    const ScriptSort sort = desk->new_sort == SCRIPT_BLANK ? SCRIPT_LINE : desk->new_sort;
    DocElement *element = sort == SCRIPT_OPTION
                              ? script_add_option(layout, desk->cursor.row)
                              : script_add_line(layout, desk->cursor.row,
                                                sort == SCRIPT_LINE ? DOC_SAY : DOC_NARRATE);
    if (!element) {
        script_desk_refuse_fork(desk);
        return FALSE;
    }
    char *merge_key = g_steal_pointer(&desk->merge_key);
    /* An empty line may be all that the menu has to show for its option. */
    const int index = script_desk_find(desk, element);
    script_desk_put(desk, index, 0);
    desk->merge_key = merge_key;
    desk->is_fresh = TRUE;
    return index >= 0 && script_desk_row(desk)->holder;
}

/* Whether the other rows stay as they are, as they do for nearly every key. A card's first line may
 * be its heading too. */
static gboolean changes_nothing_else(const ScriptDesk *desk, const ScriptRow *row,
                                     const char *words)
{
    if (!row->holder)
        return *row->words && *words;
    const ScriptNode *node =
        script_node(desk->layout, doc_element_closest(row->holder, DOC_TAGS(DOC_NODES)));
    return node && g_str_equal(row->field, FIELD_TEXT) &&
           (!node->name || doc_element_get(node->card, FIELD_TITLE));
}

void script_desk_write(ScriptDesk *desk, const char *words, guint offset)
{
    g_autofree char *kept = g_strdup(words);
    if (!can_be_typed_on(script_desk_row(desk))) {
        script_desk_tell(desk, "%s", _("This is changed in the inspector."));
        return;
    }
    script_desk_open_step(desk, TRUE);
    if (!desk->is_new || script_desk_is_drafting(desk) || (*kept && make_row(desk))) {
        ScriptRow *row = script_desk_row(desk);
        const gboolean is_alone = changes_nothing_else(desk, row, kept);
        g_free(desk->typed);
        desk->typed = g_steal_pointer(&kept);
        desk->cursor.offset = MIN(offset, strlen(desk->typed));
        if (row->holder)
            store(desk, row);
        g_free(row->words);
        row->words = g_strdup(desk->typed);
        desk->is_stale = !is_alone;
    }
    script_desk_close_step(desk);
}

/* ---- Leaving a row ------------------------------------------------------------------------- */

/* The bracket that began a stage direction is not part of it, and so neither is its fellow. */
static void drop_bracket(ScriptDesk *desk)
{
    g_autofree char *words = g_strchomp(g_strdup(desk->typed));
    int open = 0;
    for (const char *at = words; *at; at++)
        open += (*at == '(') - (*at == ')');
    if (!g_str_has_suffix(words, ")") || open >= 0)
        return;
    words[strlen(words) - 1] = '\0';
    script_desk_write(desk, words, G_MAXUINT);
}

/* A line takes the place of the cursor's stage direction. */
static void make_spoken(ScriptDesk *desk, const char *words)
{
    g_autoptr(DocElement) narration = doc_element_ref(script_desk_row(desk)->element);
    script_desk_open_next(desk);
    script_desk_write(desk, words, G_MAXUINT);
    g_autoptr(DocElement) line = doc_element_ref(script_desk_row(desk)->element);
    const int index = script_desk_index(desk, narration, SCRIPT_NARRATION);
    if (index >= 0)
        script_desk_remove(desk, (guint)index, (guint)index + 1);
    script_desk_put_at(desk, line, SCRIPT_LINE);
}

/* In "(quietly) Go now" the bracket is for the actor, as it is in a pasted screenplay. */
static void take_direction(ScriptDesk *desk)
{
    const ScriptSort sort = script_desk_row(desk)->sort;
    if (!desk->is_fresh || !desk->typed || (sort != SCRIPT_LINE && sort != SCRIPT_NARRATION))
        return;
    g_autofree char *words = g_strconcat(sort == SCRIPT_NARRATION ? "(" : "", desk->typed, NULL);
    const gsize end = *words == '(' ? 1 + strcspn(words + 1, "(){}") : 0;
    if (end < 2 || words[end] != ')' || words[end + 1] != ' ')
        return;
    const char *rest = g_strstrip(words + end + 1);
    if (!*rest || g_str_has_suffix(rest, ")") || (sort == SCRIPT_NARRATION && strchr(rest, '{')))
        return;
    words[end] = '\0';
    script_desk_open_step(desk, TRUE);
    if (sort == SCRIPT_NARRATION)
        make_spoken(desk, rest);
    else
        script_desk_write(desk, rest, G_MAXUINT);
    doc_document_set(desk->document, script_desk_row(desk)->element, FIELD_DIRECTION,
                     g_strstrip(words + 1));
    script_desk_close_step(desk);
}

/* A draft that is just one of its offers is as good as taken. */
static void take_if_exact(ScriptDesk *desk)
{
    g_autoptr(GPtrArray) offers = script_desk_offers(desk);
    const ScriptOffer *offer = offers->len ? offers->pdata[0] : NULL;
    if (offer && !offer->variable && offer->sort != SCRIPT_OFFER_JUMP_TO_NEW &&
        script_same_words(offer->title, desk->typed))
        script_desk_take(desk, offer);
}

static void keep_draft_as_note(ScriptDesk *desk)
{
    const gboolean is_changed = desk->merge_key || (desk->is_new && !desk->is_guard);
    g_autofree char *words = desk->typed ? tidy(desk->typed) : NULL;
    if (!is_changed || !words || !*words || !script_desk_is_drafting(desk))
        return;
    const ScriptRow *row = script_desk_row(desk);
    DocElement *holder = row->card ? row->card : desk->page;
    g_autofree char *note = g_strconcat(row->lead ? row->lead : "", words, NULL);
    script_desk_open_step(desk, FALSE);
    doc_add_to_note(desk->document, holder, note);
    script_desk_close_step(desk);
    script_desk_tell(desk, _("“%s” was not finished with Enter, so it is kept as a note."), words);
}

gboolean script_desk_settle(ScriptDesk *desk)
{
    take_direction(desk);
    if (script_desk_row(desk)->sort == SCRIPT_NARRATION && desk->typed)
        drop_bracket(desk);
    if (script_desk_is_drafting(desk) && desk->typed && *desk->typed)
        take_if_exact(desk);
    keep_draft_as_note(desk);
    const ScriptRow *row = script_desk_row(desk);
    const gboolean stays = !desk->is_new;
    g_autofree char *words = desk->typed ? tidy(desk->typed) : NULL;
    if (stays && words && !*words) {
        if (row->sort == SCRIPT_CONDITION && doc_element_tag(row->element) == DOC_LINK) {
            script_desk_open_step(desk, FALSE);
            doc_document_set(desk->document, row->element, FIELD_WHEN, NULL);
            script_desk_close_step(desk);
        } else if (script_desk_remove(desk, desk->cursor.row, desk->cursor.row + 1)) {
            return FALSE;
        }
    }
    const ScriptPlace cursor = script_desk_cursor(desk);
    script_desk_put(desk, (int)cursor.row, cursor.offset);
    return stays;
}

void script_desk_leave(ScriptDesk *desk)
{
    if ((desk->typed || desk->is_new) && doc_document_contains(desk->document, desk->page))
        script_desk_settle(desk);
}

/* ---- Typing -------------------------------------------------------------------------------- */

char *script_split_name(const char *words, const char **rest)
{
    const char *colon = words + strcspn(words, ":{}");
    if (colon == words || *colon != ':' || colon[1] != ' ')
        return NULL;
    *rest = colon + 1 + strspn(colon + 1, " ");
    return g_strstrip(g_strndup(words, colon - words));
}

/* `from` is where the typing began. */
static void take_speaker(ScriptDesk *desk, guint from)
{
    const ScriptRow *row = script_desk_row(desk);
    const char *rest = NULL;
    g_autofree char *name = row->sort == SCRIPT_LINE && !desk->has_speaker
                                ? script_split_name(row->words, &rest)
                                : NULL;
    const guint length = name ? (guint)(rest - row->words) : 0;
    if (from >= length)
        return;
    DocElement *who = doc_speaker_named(desk->document, desk->page, name);
    desk->has_stranger = !who;
    if (who)
        script_desk_set_speaker(desk, who, rest, MAX(desk->cursor.offset, length) - length);
}

/* The option whose branch the new row would end, unless it would go on with a menu there or begin a
 * part; or NULL. */
static const ScriptRow *option_around(const ScriptDesk *desk)
{
    const guint at = desk->cursor.row, depth = desk->new_depth;
    const ScriptRow *elder = script_row_above(desk->layout, at, depth);
    const ScriptRow *below = script_row(desk->layout->rows, at + 1);
    if (!elder || depth == 0 || (below && below->depth >= depth) ||
        (elder->depth == depth && (elder->sort == SCRIPT_OPTION || elder->sort == SCRIPT_HEADING)))
        return NULL;
    const ScriptRow *around = script_row_above(desk->layout, at, depth - 1);
    return around && around->sort == SCRIPT_OPTION ? around : NULL;
}

/* Returns how many bytes of the text were a mark and the spaces around it. */
static gsize take_mark(ScriptDesk *desk, const char *text)
{
    const gsize spaces = strspn(text, " ");
    ScriptSort sort = SCRIPT_NARRATION;
    while (sort < SCRIPT_REMARK && script_mark(sort) != text[spaces])
        sort++;
    const gboolean is_between = script_desk_is_between(desk);
    if (sort == SCRIPT_REMARK || desk->is_guard ||
        (desk->new_sort != SCRIPT_BLANK && desk->new_sort != sort && !is_between))
        return spaces;
    const ScriptRow *sibling =
        sort == SCRIPT_OPTION && desk->new_sort == SCRIPT_BLANK && !desk->keeps_depth
            ? option_around(desk)
            : NULL;
    if (sibling) {
        script_desk_open(desk, (int)desk->cursor.row, sibling->depth, sort);
        desk->has_joined = TRUE;
    } else if (is_between && sort == SCRIPT_NARRATION) {
        return spaces;
    } else if (is_between) {
        script_desk_open(desk, (int)desk->cursor.row, desk->new_depth, sort);
    }
    desk->new_sort = sort;
    desk->is_stale = TRUE;
    return spaces + 1 + strspn(text + spaces + 1, " ");
}

/* A value is one thing: half of its words would mean nothing. */
static void take_whole_values(const char *words, guint *from, guint *to)
{
    gsize length = 0;
    for (const char *at = words; (at = ed_line_next_value(at, &length)); at += length) {
        const guint start = (guint)(at - words), end = start + (guint)length;
        if (*from > start && *from < end)
            *from = *from == *to ? end : start;
        if (*to > start && *to < end)
            *to = end;
    }
}

static void type_on_row(ScriptDesk *desk, guint from, guint to, const char *text)
{
    if (desk->is_new && !*script_desk_row(desk)->words)
        text += take_mark(desk, text);
    const ScriptRow *row = script_desk_row(desk);
    to = script_fit_offset(row->words, to);
    from = script_fit_offset(row->words, MIN(from, to));
    if (row->holder)
        take_whole_values(row->words, &from, &to);
    if (from == 0 && !row->words[to])
        text += strspn(text, " ");
    if (from == to && !*text)
        return;
    g_autofree char *words =
        g_strdup_printf("%.*s%s%s", (int)from, row->words, text, row->words + to);
    script_desk_write(desk, words, from + (guint)strlen(text));
    if (*text)
        take_speaker(desk, from);
}

/* Leaves the cursor where the text is to go. */
static void remove_between(ScriptDesk *desk, ScriptPlace from, ScriptPlace to, gboolean types_on)
{
    const GArray *rows = script_desk_rows(desk);
    const ScriptRow *first = script_row(rows, from.row), *last = script_row(rows, to.row);
    const gboolean keeps_first = from.offset > 0;
    /* A row such as "Otherwise" has no words, and is selected only by going past it. */
    const gboolean keeps_last =
        *last->words ? to.offset < strlen(last->words) : last->element && to.row + 1 < rows->len;
    const ScriptRow *kept = keeps_first ? first : script_row(rows, from.row - 1);
    kept = kept && !kept->element ? script_row(rows, desk->cursor.row - 1) : kept;
    g_autoptr(DocElement) element = kept ? doc_element_ref(kept->element) : NULL;
    g_autoptr(DocElement) ending =
        keeps_last && last->holder ? doc_element_ref(last->element) : NULL;
    const ScriptSort sort = kept ? kept->sort : SCRIPT_BLANK, last_sort = last->sort;
    const guint depth = first->depth;
    /* A heading goes with the last jump to it. */
    const ScriptRow *elder =
        sort == SCRIPT_HEADING && !keeps_first ? script_row(rows, from.row - 2) : NULL;
    g_autoptr(DocElement) spare = elder && elder->element ? doc_element_ref(elder->element) : NULL;
    const ScriptSort spare_sort = elder ? elder->sort : SCRIPT_BLANK;

    script_desk_remove(desk, from.row + keeps_first, to.row + !keeps_last);
    if (to.offset > 0 && script_desk_index(desk, ending, last_sort) >= 0) {
        script_desk_put_at(desk, ending, last_sort);
        type_on_row(desk, 0, to.offset, "");
    }
    int index = script_desk_index(desk, element, sort);
    if (index < 0)
        index = script_desk_index(desk, spare, spare_sort);
    const gboolean is_at_top = !kept || (index < 0 && from.row == 1 && !keeps_first);
    script_desk_put(desk, index >= 0 ? index : (int)from.row - 1, is_at_top ? 0 : G_MAXUINT);
    if (keeps_first && index >= 0 && script_desk_row(desk)->holder)
        type_on_row(desk, from.offset, G_MAXUINT, "");
    else if (types_on)
        script_desk_open(desk, kept ? (int)script_desk_cursor(desk).row : -1, depth, SCRIPT_BLANK);
}

void script_desk_replace(ScriptDesk *desk, ScriptPlace from, ScriptPlace to, const char *text)
{
    if (from.row == to.row) {
        script_desk_move(desk, from);
        script_desk_open_step(desk, TRUE);
        type_on_row(desk, from.offset, to.offset, text);
    } else {
        script_desk_open_step(desk, FALSE);
        remove_between(desk, from, to, *text != '\0');
        const guint offset = script_desk_cursor(desk).offset;
        type_on_row(desk, offset, offset, text);
    }
    script_desk_close_step(desk);
}
