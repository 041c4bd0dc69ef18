/* Rows as plain text, for the clipboard. */
#include "config.h"

#include <glib/gi18n.h>

#include "core/document/edit/fits.h"
#include "core/document/edit/notes.h"
#include "core/screenplay/paste.h"
#include "core/script/cards.h"
#include "core/script/copied.h"
#include "core/script/desk-private.h"
#include "core/script/excerpt.h"
#include "core/script/origin.h"
#include "core/wording/sentences/words.h"

#define INDENT 4
/* Each row that is typed lays the page out again. */
#define MOST_TYPED_ROWS 400

static void copy_row(GString *text, const ScriptRow *row, guint depth)
{
    g_string_append_printf(text, "%*s", (int)(depth * INDENT), "");
    if (row->sort == SCRIPT_NARRATION)
        g_string_append_printf(text, "(%s)", row->words);
    else if (row->sort == SCRIPT_LINE || (row->sort == SCRIPT_EFFECT && row->holder))
        g_string_append_printf(text, "%s%s", row->lead, row->words);
    else if (row->sort == SCRIPT_REMARK)
        g_string_append_printf(text, "[[%s]]", row->words);
    else
        g_string_append_printf(text, "%c %s", script_mark(row->sort),
                               *row->words ? row->words : row->lead);
}

/* NULL if nothing of the row is selected. */
static char *selected_words(const GArray *rows, guint index, ScriptPlace from, ScriptPlace to)
{
    const ScriptRow *row = script_row(rows, index);
    const gsize start = index == from.row ? from.offset : 0;
    const gsize end = index == to.row ? to.offset : strlen(row->words);
    return row->element && (start == 0 || start < end) ? g_strndup(row->words + start, end - start)
                                                       : NULL;
}

static char *text_between(const ScriptLayout *layout, ScriptPlace from, ScriptPlace to)
{
    const GArray *rows = layout->rows;
    ScriptOrigin *origin = script_origin_begin(layout, from.row + (from.offset > 0));
    if (from.row == to.row)
        return g_strndup(script_row(rows, from.row)->words + from.offset, to.offset - from.offset);
    guint least = G_MAXUINT;
    for (guint i = from.row; i < to.row + (to.offset > 0); i++)
        least = MIN(least, script_row(rows, i)->depth);
    GString *text = g_string_new(NULL);
    for (guint i = from.row; i < to.row + (to.offset > 0); i++) {
        ScriptRow row = *script_row(rows, i);
        g_autofree char *words = row.words = selected_words(rows, i, from, to);
        if (!words)
            continue;
        copy_row(text, &row, row.depth - least);
        g_string_append_c(text, '\n');
        script_origin_add(origin, layout, &row, g_str_equal(row.words, script_row(rows, i)->words));
    }
    return g_string_free(text, FALSE);
}

static void take_excerpts(const ScriptLayout *layout, ScriptPlace from, ScriptPlace to)
{
    const GArray *rows = layout->rows;
    const guint end = to.row + (to.offset > 0);
    const guint whole_end = script_row(rows, to.row)->words[to.offset] ? to.row : end;
    for (guint i = from.row; i < end;) {
        ScriptRow row = *script_row(rows, i);
        g_autofree char *words = row.words = selected_words(rows, i, from, to);
        if (words && i < whole_end && g_str_equal(words, script_row(rows, i)->words) &&
            doc_element_tag(row.element) != DOC_ELSE) {
            i = script_excerpts_add(layout, i, whole_end);
            continue;
        }
        if (words) {
            g_autoptr(GString) text = g_string_new(NULL);
            copy_row(text, &row, 0);
            script_excerpts_add_words(layout->document, row.depth, text->str);
        }
        i++;
    }
}

char *script_desk_copy(ScriptDesk *desk, ScriptPlace from, ScriptPlace to)
{
    const GArray *rows = script_desk_rows(desk);
    char *text = text_between(desk->layout, from, to);
    GArray *copied = script_copied_begin(desk->document);
    for (guint i = from.row + (from.offset > 0); i < to.row + (to.offset > 0); i++)
        script_copied_add(copied, script_row(rows, i));
    script_copied_end(desk->document, text);
    g_ptr_array_set_size(script_excerpts_of(desk->document), 0);
    if (from.row < to.row && doc_is_in_scene(desk->page))
        take_excerpts(desk->layout, from, to);
    return text;
}

/* A screenplay has no options, conditions or indented jumps. */
static gboolean has_marks(const char *text)
{
    return g_regex_match_simple("^[ \\t]*[*?!] |^[ \\t]+> ", text, G_REGEX_MULTILINE, 0);
}

static void type(ScriptDesk *desk, const char *words)
{
    const ScriptPlace cursor = script_desk_cursor(desk);
    script_desk_replace(desk, cursor, cursor, words);
}

/* A pasted part whose name the page has already gets a number, here and in the pasted jumps. */
static void number_parts(ScriptDesk *desk, char **rows)
{
    for (char **heading = rows; *heading; heading++) {
        const char *words = *heading + strspn(*heading, " \t");
        g_autofree char *name = *words == '#' ? g_strstrip(g_strdup(words + 1)) : NULL;
        g_autofree char *free_name =
            name ? script_free_part_name(script_desk_layout(desk), name) : NULL;
        for (char **row = rows; *row && g_strcmp0(name, free_name) != 0; row++) {
            g_autofree char *old = g_strdup(*row);
            const gsize indent = strspn(old, " \t");
            if ((old[indent] != '#' && old[indent] != '>') || !script_same_words(old, name))
                continue;
            g_free(*row);
            *row = g_strdup_printf("%.*s %s", (int)indent + 1, old, free_name);
        }
    }
}

/* What cannot be understood is kept as a stage direction. `target` is where a jump leads, or NULL
 * to go by its words. */
static void type_row(ScriptDesk *desk, const char *words, guint depth, DocElement *target)
{
    script_desk_open(desk, (int)script_desk_cursor(desk).row, depth, SCRIPT_BLANK);
    desk->keeps_depth = TRUE;
    type(desk, words);
    g_autoptr(GPtrArray) offers = script_desk_offers(desk);
    const ScriptOffer *offer = offers->len ? offers->pdata[0] : NULL;
    if (target && script_desk_row(desk)->sort == SCRIPT_JUMP)
        script_desk_take(desk, &(ScriptOffer){SCRIPT_OFFER_JUMP, .element = target});
    else if (offer && offer->sort != SCRIPT_OFFER_VALUE)
        script_desk_take(desk, offer);
    if (desk->is_new &&
        (script_desk_is_drafting(desk) ? desk->typed != NULL : desk->message != NULL)) {
        script_desk_open(desk, (int)script_desk_cursor(desk).row, depth, SCRIPT_NARRATION);
        script_desk_write(desk, words, G_MAXUINT);
    }
    script_desk_settle(desk);
}

/* Returns whether the row is only a [[remark]]. That cannot be typed, so it becomes a note.
 * `note` is the one that it was copied from, or NULL. */
static gboolean keep_remark(ScriptDesk *desk, const char *row, const char *note)
{
    const char *end = g_str_has_prefix(row, "[[") ? strstr(row, "]]") : NULL;
    if (!note && (!end || end[strspn(end, "]")]))
        return FALSE;
    g_autofree char *words =
        note ? g_strdup(note) : g_strstrip(g_strndup(row + 2, strlen(row) - 4));
    const ScriptRow *above = script_desk_row(desk);
    DocElement *card = above->inner ? above->inner : above->card;
    if (*words)
        doc_add_to_note(desk->document, card ? card : desk->page, words);
    return TRUE;
}

static void type_rows(ScriptDesk *desk, char **rows, const ScriptOrigin *origin)
{
    const guint base = script_desk_row(desk)->depth;
    number_parts(desk, rows);
    g_autoptr(GArray) indents = ed_array_new(sizeof(gsize), NULL);
    for (guint line = 0; *rows; rows++, line++) {
        const gsize indent = strspn(*rows, " \t");
        const char *words = g_strstrip(g_strdelimit(*rows, "\t", ' '));
        if (!*words || keep_remark(desk, words, script_origin_note(origin, line)))
            continue;
        while (indents->len && g_array_index(indents, gsize, indents->len - 1) >= indent)
            g_array_set_size(indents, indents->len - 1);
        type_row(desk, words, base + indents->len,
                 script_origin_target(origin, script_desk_layout(desk), line));
        g_array_append_val(indents, indent);
    }
}

static void paste_screenplay(ScriptDesk *desk, const char *text)
{
    const ScriptRow *row = script_desk_row(desk);
    DocElement *after = doc_element_is(row->element, DOC_TAGS(DOC_LINES)) ? row->element : NULL;
    if (!after && !desk->is_new)
        script_desk_open_next(desk);
    const ScriptLayout *layout = script_desk_layout(desk);
    DocElement *place = after ? after : script_add_line(layout, desk->cursor.row, DOC_NARRATE);
    g_autoptr(GError) error = NULL;
    g_autoptr(ScreenplayPasted) pasted = screenplay_paste(desk->document, place, text, &error);
    script_desk_tell(desk, "%s", pasted ? pasted->summary : error->message);
    const int index = script_desk_find(desk, pasted ? pasted->last : place);
    script_desk_put(desk, index >= 0 ? index : (int)desk->cursor.row, G_MAXUINT);
    if (!pasted && !after)
        script_desk_press(desk, SCRIPT_KEY_REMOVE);
}

/* A cut leaves the cursor at the end of the row above, which may be further in, or else at the very
 * top. */
static void open_for_rows(ScriptDesk *desk, const ScriptOrigin *origin, ScriptSort sort)
{
    script_desk_settle(desk);
    const ScriptPlace cursor = script_desk_cursor(desk);
    const int above = cursor.row == 0 && cursor.offset == 0 ? -1 : (int)cursor.row;
    const int depth = script_origin_depth(origin, desk->layout, above);
    if (depth >= 0)
        script_desk_open(desk, above, (guint)depth, sort);
    else
        script_desk_open_next(desk);
}

static void clear_for_rows(ScriptDesk *desk, ScriptPlace from, ScriptPlace to)
{
    script_desk_replace(desk, from, to, "");
    /* No rows can stand in the place of another's condition. */
    if (desk->is_guard)
        script_desk_settle(desk);
}

/* `older` is NULL unless the text is what was last copied from this story. */
static void paste(ScriptDesk *desk, ScriptPlace from, ScriptPlace to, const char *text,
                  GHashTable *older)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) rows = g_regex_split_simple("\\R", valid, 0, 0);
    const gboolean is_typed =
        (older || has_marks(valid)) && rows[0] && rows[1] && g_strv_length(rows) <= MOST_TYPED_ROWS;
    if (!is_typed && (!rows[0] || !rows[1] || !screenplay_is_script(desk->document, valid))) {
        g_autofree char *words = g_strdelimit(g_strjoinv(" ", rows), "\t", ' ');
        script_desk_replace(desk, from, to, rows[0] && rows[1] ? g_strstrip(words) : words);
        return;
    }
    script_desk_open_step(desk, FALSE);
    clear_for_rows(desk, from, to);
    const ScriptOrigin *origin =
        older ? script_origin_of(desk->document, g_strv_length(rows) - 1) : NULL;
    if (is_typed && !desk->is_new)
        open_for_rows(desk, origin, SCRIPT_BLANK);
    if (is_typed) {
        type_rows(desk, rows, origin);
        script_origin_lead_on(origin, script_desk_layout(desk), older);
    } else {
        paste_screenplay(desk, valid);
    }
    script_desk_close_step(desk);
}

/* Any other row goes on past the branches of a fork. */
static ScriptSort first_sort(const ScriptExcerpt *excerpt)
{
    if (excerpt->words)
        return SCRIPT_BLANK;
    return excerpt->branch_count && !excerpt->rejoin ? excerpt->sort : SCRIPT_LINE;
}

static void paste_excerpts(ScriptDesk *desk, ScriptPlace from, ScriptPlace to,
                           const GPtrArray *excerpts)
{
    const ScriptExcerpt *first = excerpts->pdata[0];
    script_desk_open_step(desk, FALSE);
    clear_for_rows(desk, from, to);
    if (!desk->is_new)
        open_for_rows(desk, script_origin_last(desk->document), first_sort(first));
    const int shift = (int)script_desk_row(desk)->depth - (int)first->depth;
    for (guint i = 0; i < excerpts->len; i++) {
        ScriptExcerpt *excerpt = excerpts->pdata[i];
        const guint depth = (guint)MAX((int)excerpt->depth + shift, 0);
        if (!excerpt->words) {
            script_desk_open(desk, (int)script_desk_cursor(desk).row, depth, first_sort(excerpt));
            script_excerpt_graft(excerpt, desk);
        } else if (!keep_remark(desk, excerpt->words, NULL)) {
            type_row(desk, excerpt->words, depth, NULL);
        }
    }
    script_desk_close_step(desk);
}

void script_desk_paste(ScriptDesk *desk, ScriptPlace from, ScriptPlace to, const char *text)
{
    if (!script_copied_is(desk->document, text)) {
        paste(desk, from, to, text, NULL);
        return;
    }
    const GPtrArray *excerpts = script_excerpts_of(desk->document);
    if (excerpts->len && doc_is_in_scene(desk->page)) {
        paste_excerpts(desk, from, to, excerpts);
        return;
    }
    g_autoptr(GHashTable) older =
        g_hash_table_new_full(NULL, NULL, (GDestroyNotify)doc_element_unref, NULL);
    DOC_FOR_ALL (element, desk->page, DOC_TAGS(DOC_LINES, DOC_LINK, DOC_NODES))
        g_hash_table_add(older, doc_element_ref(element));
    script_desk_open_step(desk, FALSE);
    paste(desk, from, to, text, older);
    script_copied_bring_reviews(script_desk_layout(desk), older);
    script_copied_restore(desk->document, script_desk_rows(desk), older);
    script_desk_close_step(desk);
}
