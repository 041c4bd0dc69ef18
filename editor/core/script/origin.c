#include "core/script/origin.h"

#include "core/document/edit/fits.h"
#include "core/document/edit/flow.h"
#include "core/document/edit/references.h"
#include "core/script/cards.h"
#include "core/script/edits.h"

#define ORIGIN_KEY "script-origin"

/* Each pointer may be NULL. */
typedef struct {
    char *note;
    DocElement *target, *heading;
    gboolean had_title; /* The target did. */
} Line;

/* It holds its elements, and all but the page may be NULL. */
struct ScriptOrigin {
    DocElement *page, *first;
    DocElement *above, *above_headings; /* The elements of the rows before the first. */
    DocElement *menu, *next;            /* If the rows are options of one menu. */
    guint depth;
    GArray *lines;
};

static DocElement *hold(DocElement *element)
{
    return element ? doc_element_ref(element) : NULL;
}

static void clear_line(gpointer data)
{
    Line *line = data;
    g_free(line->note);
    g_clear_pointer(&line->target, doc_element_unref);
    g_clear_pointer(&line->heading, doc_element_unref);
}

static void free_origin(gpointer data)
{
    ScriptOrigin *origin = data;
    doc_element_unref(origin->page);
    g_clear_pointer(&origin->first, doc_element_unref);
    g_clear_pointer(&origin->above, doc_element_unref);
    g_clear_pointer(&origin->above_headings, doc_element_unref);
    g_clear_pointer(&origin->menu, doc_element_unref);
    g_clear_pointer(&origin->next, doc_element_unref);
    g_array_unref(origin->lines);
    g_free(origin);
}

ScriptOrigin *script_origin_begin(const ScriptLayout *layout, guint first)
{
    ScriptOrigin *origin = g_new0(ScriptOrigin, 1);
    origin->page = hold(layout->page);
    origin->lines = ed_array_new(sizeof(Line), clear_line);
    const ScriptRow *above = script_row(layout->rows, --first);
    origin->above = above ? hold(above->element) : NULL;
    while (above && above->sort == SCRIPT_HEADING)
        above = script_row(layout->rows, --first);
    origin->above_headings = above ? hold(above->element) : NULL;
    g_object_set_data_full(G_OBJECT(layout->document), ORIGIN_KEY, origin, free_origin);
    return origin;
}

void script_origin_add(ScriptOrigin *origin, const ScriptLayout *layout, const ScriptRow *row,
                       gboolean is_whole)
{
    if (!origin->first) {
        origin->first = hold(row->element);
        origin->depth = row->depth;
        origin->menu = row->sort == SCRIPT_OPTION ? hold(row->card) : NULL;
        origin->next = hold(row->next);
    } else if (row->depth <= origin->depth &&
               (row->sort != SCRIPT_OPTION || row->card != origin->menu)) {
        g_clear_pointer(&origin->next, doc_element_unref);
    }
    Line line = {0};
    if (is_whole && doc_element_tag(row->element) == DOC_NOTE)
        line.note = g_strdup(doc_element_get(row->element, FIELD_TEXT));
    else if (is_whole && row->sort == SCRIPT_JUMP && row->element != row->card)
        line.target = hold(doc_referred(layout->document, row->element, FIELD_REF));
    else if (row->sort == SCRIPT_HEADING)
        line.heading = hold(row->card);
    line.had_title = line.target && script_has_title(line.target);
    g_array_append_val(origin->lines, line);
}

const ScriptOrigin *script_origin_last(DocDocument *document)
{
    return g_object_get_data(G_OBJECT(document), ORIGIN_KEY);
}

const ScriptOrigin *script_origin_of(DocDocument *document, guint lines)
{
    const ScriptOrigin *origin = script_origin_last(document);
    return origin && lines > 0 && origin->lines->len == lines ? origin : NULL;
}

static const Line *line_of(const ScriptOrigin *origin, guint index)
{
    static const Line none;
    return origin && index < origin->lines->len ? &g_array_index(origin->lines, Line, index)
                                                : &none;
}

const char *script_origin_note(const ScriptOrigin *origin, guint line)
{
    return line_of(origin, line)->note;
}

static gboolean has_heading(const ScriptOrigin *origin, const DocElement *card)
{
    for (guint i = 0; i < origin->lines->len; i++) {
        if (line_of(origin, i)->heading == card)
            return TRUE;
    }
    return FALSE;
}

DocElement *script_origin_target(const ScriptOrigin *origin, const ScriptLayout *layout, guint line)
{
    DocElement *target = line_of(origin, line)->target;
    /* The part begins with another card now, and is found by its name. */
    if (line_of(origin, line)->had_title && !script_has_title(target))
        return NULL;
    return origin && target && origin->page == layout->page &&
                   doc_document_contains(layout->document, target) && !has_heading(origin, target)
               ? target
               : NULL;
}

int script_origin_depth(const ScriptOrigin *origin, const ScriptLayout *layout, int above)
{
    if (!origin || origin->page != layout->page)
        return -1;
    const guint gap = (guint)(above + 1);
    for (guint i = 0; i <= gap && i < layout->rows->len; i++) {
        const ScriptRow *row = script_row(layout->rows, i);
        if (row->sort == SCRIPT_OPTION && row->element && row->card == origin->menu &&
            (i == gap || script_row_end(layout, i) == gap))
            return (int)row->depth;
    }
    const ScriptRow *row = script_row(layout->rows, (guint)above);
    const DocElement *element = row ? row->element : NULL;
    return element == origin->above || element == origin->above_headings ? (int)origin->depth : -1;
}

static const ScriptRow *first_new_option(const ScriptLayout *layout, GHashTable *older)
{
    for (guint i = 0; i < layout->rows->len; i++) {
        const ScriptRow *row = script_row(layout->rows, i);
        if (row->sort == SCRIPT_OPTION && row->element &&
            !g_hash_table_contains(older, row->element))
            return row;
    }
    return NULL;
}

void script_origin_lead_on(const ScriptOrigin *origin, const ScriptLayout *layout,
                           GHashTable *older)
{
    if (!origin || !origin->menu || !script_node(layout, origin->next))
        return;
    const ScriptRow *option = first_new_option(layout, older);
    if (!option || option->next == origin->next || !g_hash_table_contains(older, option->card) ||
        (option->next && option->card != origin->menu))
        return;
    for (guint i = 0; i < layout->exits->len; i++) {
        const ScriptExit *way = &g_array_index(layout->exits, ScriptExit, i);
        if (way->next != option->next || g_hash_table_contains(older, way->card))
            continue;
        if (way->link)
            doc_link_lead_to(layout->document, way->link, doc_element_id(origin->next));
        else
            script_card_lead(layout, way->card, origin->next);
    }
}
