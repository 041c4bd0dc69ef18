#include "core/modules/judging/shape.h"

#include "core/wording/sentences/menu.h"

static void set_number(DocDocument *document, DocElement *range, const char *field, gboolean is_set,
                       double number)
{
    g_autofree char *text = is_set ? ed_syntax_write_number(number) : NULL;
    doc_document_set(document, range, field, text);
}

void ed_furnish_range(DocDocument *document, DocElement *range, DocElement *page)
{
    const EdSpot spot = ed_spot(document, range, FIELD_OF);
    g_auto(EdMenu) menu = ed_menu_open(&spot);
    g_autofree char *value = ed_menu_first_number(&menu);
    g_autoptr(TroupeParse) parse = NULL;
    double least = 0;
    double most = 10;
    if (!ed_limits_of(document, ed_syntax_parse(value, &parse), &least, &most)) {
        least = 0;
        most = 10;
    }
    doc_document_set(document, range, FIELD_OF, value);
    set_number(document, range, FIELD_TO, TRUE, least + (most - least) * 0.3);
    set_number(document, range, FIELD_SOFT, TRUE, (most - least) * 0.4);
}

static gboolean read_number(const DocElement *range, const char *field, double *number)
{
    const char *text = doc_element_value(range, field);
    return text && troupe_parse_number(text, number);
}

GArray *ed_range_points(const DocElement *range)
{
    GArray *points = g_array_new(FALSE, FALSE, sizeof(EdPoint));
    double from = 0;
    double to = 0;
    double soft = 0;
    read_number(range, FIELD_SOFT, &soft);
    double above = soft;
    read_number(range, FIELD_ABOVE, &above);
    if (read_number(range, FIELD_FROM, &from))
        g_array_append_vals(points, (EdPoint[]){{from - MAX(soft, 0), 0}, {from, 1}}, 2);
    if (read_number(range, FIELD_TO, &to)) {
        to = points->len ? MAX(to, from) : to;
        g_array_append_vals(points, (EdPoint[]){{to, 1}, {to + MAX(above, 0), 0}}, 2);
    }
    return points->len ? points : g_array_append_vals(points, (EdPoint[]){{0, 1}, {10, 1}}, 2);
}

void ed_range_draw(DocDocument *document, DocElement *range, GArray *points, const char *merge_key)
{
    const EdPoint *begin = (EdPoint *)points->data;
    const EdPoint *end = begin + points->len;
    const EdPoint *first = NULL;
    const EdPoint *last = NULL;
    for (const EdPoint *point = begin; point < end; point++) {
        last = point->y > 0.5 ? point : last;
        first = first ? first : last;
    }
    if (!last)
        return;
    const gboolean rises = first > begin;
    const gboolean falls = last + 1 < end;
    const double rise = rises ? first->x - first[-1].x : 0;
    const double fall = falls ? last[1].x - last->x : 0;
    doc_document_begin(document, merge_key);
    set_number(document, range, FIELD_FROM, rises, first->x);
    set_number(document, range, FIELD_TO, falls, last->x);
    set_number(document, range, FIELD_SOFT, rises || falls, rises ? rise : fall);
    set_number(document, range, FIELD_ABOVE, rises && falls && rise != fall, fall);
    doc_document_end(document);
}
