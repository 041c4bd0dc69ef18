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
    doc_document_set(document, range, FIELD_OF, value);
    ed_range_reshape(document, range, ED_RANGE_LOW);
}

EdRangeShape ed_range_shape(const DocElement *range)
{
    if (doc_element_get(range, FIELD_FROM))
        return doc_element_get(range, FIELD_TO) ? ED_RANGE_MIDDLE : ED_RANGE_HIGH;
    return doc_element_get(range, FIELD_TO) ? ED_RANGE_LOW : ED_RANGE_ALL;
}

void ed_range_reshape(DocDocument *document, DocElement *range, EdRangeShape shape)
{
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *value = ed_syntax_parse(doc_element_get(range, FIELD_OF), &parse);
    double least = 0;
    double most = 0;
    if (!value || !ed_limits_of(document, value, &least, &most)) {
        g_autoptr(GArray) points = ed_range_points(range);
        const double first = g_array_index(points, EdPoint, 0).x;
        least = MIN(first, 0);
        most = g_array_index(points, EdPoint, points->len - 1).x + first - least;
    }
    const double tenth = most > least ? most / 10 - least / 10 : 1;
    const gboolean is_middle = shape == ED_RANGE_MIDDLE;
    doc_document_begin(document, NULL);
    set_number(document, range, FIELD_FROM, shape != ED_RANGE_LOW,
               least + tenth * (is_middle ? 4 : 7));
    set_number(document, range, FIELD_TO, shape != ED_RANGE_HIGH,
               least + tenth * (is_middle ? 6 : 3));
    set_number(document, range, FIELD_SOFT, TRUE, tenth * (is_middle ? 3 : 4));
    doc_document_set(document, range, FIELD_ABOVE, NULL);
    doc_document_end(document);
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
    const EdPoint *first = &g_array_index(points, EdPoint, 0);
    const EdPoint *last = &g_array_index(points, EdPoint, points->len - 1);
    const gboolean rises = first->y == 0;
    const gboolean falls = last->y == 0;
    const double rise = first[1].x - first->x;
    const double fall = last->x - last[-1].x;
    doc_document_begin(document, merge_key);
    set_number(document, range, FIELD_FROM, rises, first[1].x);
    set_number(document, range, FIELD_TO, falls, last[-1].x);
    set_number(document, range, FIELD_SOFT, rises || falls, rises ? rise : fall);
    set_number(document, range, FIELD_ABOVE, rises && falls && rise != fall, fall);
    doc_document_end(document);
}
