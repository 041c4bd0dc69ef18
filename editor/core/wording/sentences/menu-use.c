/* Turns a chosen value into the field's whole new expression. */
#include "core/wording/sentences/menu.h"

char *ed_part_replace(const EdSentencePart *part, const TroupeSyntax *node, const char *text)
{
    g_autofree char *spliced =
        node ? g_strdup_printf("%.*s(%s)%s", (int)node->start, part->source, text,
                               part->source + node->start + node->length)
             : g_strdup(text);
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *root = ed_syntax_parse(spliced, &parse);
    if (!root)
        return NULL;
    g_autofree char *tidy = ed_syntax_write(root);
    return g_strconcat(part->before ? part->before : "", tidy, part->after, NULL);
}

EdOption *ed_menu_add(const EdMenu *menu, const TroupeSyntax *node, char *text, const char *title,
                      const char *group)
{
    g_autofree char *value = ed_part_replace(menu->part, node, text);
    g_free(text);
    if (!value)
        return NULL;
    EdOption *option = ed_options_add(menu->options, value, title, NULL);
    option->group = g_strdup(group);
    option->is_current = g_strcmp0(value, menu->unchanged) == 0;
    return option;
}

static void find_clause(EdMenu *menu, const TroupeSyntax *node)
{
    menu->clause = node;
    for (const TroupeSyntax *above;
         ed_syntax_is(above = ed_syntax_parent(menu->part->root, menu->clause, NULL),
         TROUPE_SYNTAX_UNARY, "not");) {
        menu->clause = above;
        menu->negated = !menu->negated;
    }
}

EdMenu ed_menu_open_for(const EdPiece *piece, GPtrArray *options)
{
    const EdSentencePart *part = piece->part;
    EdMenu menu = ed_menu_open(&part->spot);
    menu.part = part;
    menu.options = options;
    menu.node = piece->node;
    menu.unchanged = part->root ? ed_part_replace(part, NULL, part->source) : NULL;
    menu.want = ed_menu_want(&menu, piece->node);

    guint index = 0;
    const TroupeSyntax *parent = ed_syntax_parent(part->root, piece->node, &index);
    gboolean is_subject = parent && index == 0 && ed_syntax_level(parent) == ED_LEVEL_COMPARISON;
    find_clause(&menu, is_subject && piece->role == ED_ROLE_VALUE ? parent : piece->node);
    if (piece->kind == ED_PIECE_ADD)
        menu.use = piece->role == ED_ROLE_GROUP ? ED_USE_MORE : ED_USE_FACTOR;
    else if (!parent && ed_spot_is_place(&part->spot))
        menu.use = ED_USE_PLACE;
    else if (!parent && part->spot.tag == DOC_CALL)
        menu.use = ED_USE_CALL;
    else if (is_subject && !ed_is_statement(menu.document, piece->node) &&
             piece->node->kind != TROUPE_SYNTAX_TEXT)
        menu.use = ED_USE_SUBJECT;
    else if (menu.want.type == TROUPE_TYPE_BOOL)
        menu.use = ED_USE_CLAUSE;
    else if (index == 0 && ed_calls_built_in(menu.document, parent, "curve"))
        menu.use = ED_USE_CAUSE;
    /* Even beside a degree, a further factor follows a number. */
    if (menu.use == ED_USE_FACTOR)
        menu.want = (EdWant){TROUPE_TYPE_NUMBER};
    if (is_subject && menu.use != ED_USE_SUBJECT) {
        menu.negated = FALSE;
        find_clause(&menu, piece->node);
    }
    return menu;
}

gboolean ed_menu_adds(const EdMenu *menu)
{
    return menu->use == ED_USE_MORE || menu->use == ED_USE_FACTOR;
}

char *ed_menu_subject(const EdMenu *menu)
{
    const TroupeSyntax *node = ed_menu_adds(menu) ? NULL : menu->node;
    gboolean is_about_someone =
        ed_syntax_is_owned(node) || (node && node->kind == TROUPE_SYNTAX_CALL &&
                                     ed_menu_type_of(menu, node->first) == TROUPE_TYPE_CHARACTER);
    if (node && is_about_someone)
        return ed_syntax_write(node->first);
    if (ed_menu_type_of(menu, node) == TROUPE_TYPE_CHARACTER &&
        !ed_syntax_is(node, TROUPE_SYNTAX_NAME, "none"))
        return ed_syntax_write(node);
    return ed_menu_someone(menu, NULL);
}

gboolean ed_menu_takes(const EdMenu *menu, TroupeType type)
{
    switch (menu->use) {
    case ED_USE_CALL:
        return TRUE;
    case ED_USE_CLAUSE:
    case ED_USE_SUBJECT:
    case ED_USE_MORE:
        return type != TROUPE_TYPE_NOTHING;
    default:
        return type != TROUPE_TYPE_NOTHING && (!menu->want.type || menu->want.type == type);
    }
}

/* A whole condition about a value. `sign` is the one that was there, or NULL. */
static char *clause_about(const EdMenu *menu, TroupeType type, const char *value, const char *sign)
{
    if (type == TROUPE_TYPE_BOOL)
        return g_strdup(value);
    if (type == TROUPE_TYPE_NUMBER)
        return g_strdup_printf("(%s) %s 0", value, sign ? sign : ">");
    g_autoptr(TroupeParse) parse = NULL;
    const DocElement *holder = ed_declaration_of(menu->document, ed_syntax_parse(value, &parse));
    g_autofree char *other = type == TROUPE_TYPE_TEXT ? ed_menu_first_value(menu, type, holder)
                                                      : ed_menu_someone(menu, value);
    return g_strdup_printf("(%s) %s %s", value, g_strcmp0(sign, "!=") == 0 ? "!=" : "==", other);
}

static gboolean fits_comparison(const EdMenu *menu, TroupeType type, const char *value)
{
    g_autoptr(TroupeParse) parse = NULL;
    const DocElement *holder = ed_declaration_of(menu->document, ed_syntax_parse(value, &parse));
    return type == menu->want.type &&
           (type != TROUPE_TYPE_TEXT || holder == ed_declaration_of(menu->document, menu->node));
}

/* The curve keeps its shape, stretched over what the new value can be. */
static char *curve_following(const EdMenu *menu, const TroupeSyntax *curve, const char *value)
{
    g_autoptr(GArray) points = ed_syntax_points(curve);
    g_autoptr(TroupeParse) parse = NULL;
    g_autoptr(TroupeParse) fresh_parse = NULL;
    const DocElement *declaration =
        ed_declaration_of(menu->document, ed_syntax_parse(value, &parse));
    g_autofree char *fresh = ed_menu_curve(menu, value, 1);
    const TroupeSyntax *fresh_root = ed_syntax_parse(fresh, &fresh_parse);
    EdPoint *old = (EdPoint *)points->data;
    double from = old[0].x;
    double span = old[points->len - 1].x - from;
    if (fresh_root && declaration && span > 0 &&
        declaration != ed_declaration_of(menu->document, menu->node)) {
        g_autoptr(GArray) ends = ed_syntax_points(fresh_root);
        const EdPoint *new = (EdPoint *)ends->data;
        for (guint i = 0; i < points->len; i++) {
            char digits[G_ASCII_DTOSTR_BUF_SIZE];
            double x = new[0].x + (old[i].x - from) / span *(new[1].x - new[0].x);
            old[i].x = g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.4g", x), NULL);
        }
    }
    return ed_syntax_write_curve(value, points);
}

/* Returns the new text, and sets `node` to what that replaces. */
static char *used(const EdMenu *menu, TroupeType type, const char *value, const TroupeSyntax **node)
{
    const TroupeSyntax *parent = ed_syntax_parent(menu->part->root, menu->node, NULL);
    g_autofree char *old = menu->node ? ed_syntax_write(menu->node) : NULL;
    g_autofree char *addition = NULL;
    *node = menu->node;
    switch (menu->use) {
    case ED_USE_SUBJECT:
        if (fits_comparison(menu, type, value))
            return g_strdup(value);
        *node = menu->clause;
        return clause_about(menu, type, value,
                            strchr("=!", parent->text[0]) && type != TROUPE_TYPE_NUMBER
                                ? (menu->negated ? ed_opposite_sign(parent->text) : parent->text)
                                : NULL);
    case ED_USE_CLAUSE:
        *node = menu->clause;
        return type == TROUPE_TYPE_BOOL && menu->negated ? g_strdup_printf("not (%s)", value)
                                                         : clause_about(menu, type, value, NULL);
    case ED_USE_MORE:
        addition = clause_about(menu, type, value, NULL);
        return !old ? g_steal_pointer(&addition)
                    : g_strdup_printf("(%s) %s (%s)", old,
                                      ed_syntax_level(*node) == ED_LEVEL_OR ? "or" : "and",
                                      addition);
    case ED_USE_FACTOR:
        addition = ed_menu_curve(menu, value, 1);
        return g_strcmp0(old, "1") == 0 ? g_steal_pointer(&addition)
                                        : g_strdup_printf("(%s) * %s", old, addition);
    case ED_USE_CAUSE:
        *node = parent;
        return curve_following(menu, parent, value);
    default:
        return g_strdup(value);
    }
}

static char *title_of(const EdMenu *menu, TroupeType type, const char *look)
{
    gboolean begins_clause = menu->use == ED_USE_CLAUSE || menu->use == ED_USE_MORE;
    if (type == TROUPE_TYPE_BOOL && menu->use != ED_USE_VALUE) {
        g_autofree char *whole =
            g_strdup_printf(menu->use == ED_USE_CLAUSE && menu->negated ? "not (%s)" : "%s", look);
        return ed_words_condition(menu->document, whole);
    }
    if (begins_clause && type == TROUPE_TYPE_CHARACTER) {
        g_autofree char *whole = g_strdup_printf("(%s) == …", look);
        return ed_words_condition(menu->document, whole);
    }
    gboolean is_whole_value =
        doc_shape_field(menu->spot->tag, menu->spot->field)->type == DOC_FIELD_LINE &&
        menu->node == menu->part->root;
    return is_whole_value ? ed_words_line_value(menu->document, look)
                          : ed_words_expression(menu->document, look);
}

EdOption *ed_menu_offer(const EdMenu *menu, TroupeType type, char *value, const char *look,
                        const char *group)
{
    g_autofree char *taken = value;
    const TroupeSyntax *parent = ed_syntax_parent(menu->part->root, menu->node, NULL);
    if (!ed_menu_takes(menu, type) || g_str_has_prefix(value, "(none).") ||
        (ed_syntax_is_owned(parent) && parent->first == menu->node &&
         !ed_menu_may_have(menu, value, parent->text)))
        return NULL;
    const TroupeSyntax *node = NULL;
    char *text = used(menu, type, taken, &node);
    g_autofree char *title = title_of(menu, type, look ? look : taken);
    return ed_menu_add(menu, node, text, title, group);
}
