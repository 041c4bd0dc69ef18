/* The menu behind each piece, and what typing in one does. */
#include "core/wording/sentences/menu.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/wording/sentences/degrees.h"
#include "core/wording/sentences/quests.h"
#include "core/wording/sentences/routine-words.h"

static void add_condition(const EdMenu *menu, char *text, const char *look, gboolean is_current)
{
    g_autofree char *title = ed_words_condition(menu->document, look ? look : text);
    EdOption *option = ed_menu_add(menu, menu->clause, text, title, NULL);
    if (option)
        option->is_current = is_current;
}

static void offer_signs(const EdMenu *menu)
{
    static const char *const signs[] = {"==", "!=", ">", ">=", "<", "<="};
    const TroupeSyntax *node = menu->node;
    const char *now = menu->negated ? ed_opposite_sign(node->text) : node->text;
    g_autofree char *left = ed_syntax_write(node->first);
    g_autofree char *right = ed_syntax_write(node->first->next);
    g_autofree char *other = ed_menu_someone(menu, left);
    gboolean is_nobody = g_str_equal(right, "none");
    gsize count =
        ed_menu_type_of(menu, node->first) == TROUPE_TYPE_NUMBER ? G_N_ELEMENTS(signs) : 2;
    for (gsize i = 0; i < count; i++) {
        g_autofree char *look =
            g_strdup_printf("%s %s %s", ed_is_span(menu->document, node, now) ? left : "…",
                            signs[i], is_nobody ? right : "…");
        add_condition(menu, g_strdup_printf("(%s) %s (%s)", left, signs[i], right), look,
                      g_str_equal(signs[i], now));
    }
    for (gsize i = 0; is_nobody && i < 2; i++) {
        g_autofree char *look = g_strdup_printf("… %s …", signs[i]);
        add_condition(menu, g_strdup_printf("(%s) %s (%s)", left, signs[i], other), look, FALSE);
    }
}

static void offer_polarity(const EdMenu *menu, gboolean only_opposite)
{
    g_autofree char *plain = ed_syntax_write(menu->node);
    for (int negated = 0; negated < 2; negated++) {
        if (!only_opposite || negated != menu->negated)
            add_condition(menu, g_strdup_printf(negated ? "not (%s)" : "%s", plain), NULL,
                          negated == menu->negated);
    }
}

/* A single clause becomes a group by gaining another. */
static void offer_groups(const EdMenu *menu, gboolean is_group)
{
    g_autoptr(GPtrArray) run =
        is_group ? ed_syntax_run(menu->node, menu->node->text) : g_ptr_array_new();
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (!is_group)
        g_ptr_array_add(run, (gpointer)menu->clause);
    for (guint i = 0; i < run->len; i++) {
        g_autofree char *clause = ed_syntax_write(run->pdata[i]);
        g_strv_builder_add(builder, clause);
    }
    g_autofree char *first = ed_menu_other_degree(menu);
    first = first ? first : ed_menu_first_condition(menu);
    if (!is_group)
        g_strv_builder_add(builder, first);
    g_auto(GStrv) clauses = g_strv_builder_end(builder);

    const char *beginnings[] = {_("This and another condition"), _("This or another condition"),
                                _("Not both this and another"), _("Neither this nor another")};
    for (int mode = 0; mode < 4; mode++) {
        gboolean is_all = mode % 2 == 0;
        gboolean negated = mode >= 2;
        g_autofree char *joined = g_strjoinv(is_all ? ") and (" : ") or (", clauses);
        EdOption *option = ed_menu_add(
            menu, menu->clause, g_strdup_printf(negated ? "not ((%s))" : "(%s)", joined),
            is_group ? ed_group_words(is_all, negated) : beginnings[mode],
            is_group || ed_syntax_level(menu->node) == ED_LEVEL_COMPARISON
                ? NULL
                : _("Combine with another condition"));
        if (option)
            option->is_current = is_group && negated == menu->negated &&
                                 is_all == (ed_syntax_level(menu->node) == ED_LEVEL_AND);
    }
}

/* Takes a calculation apart again. */
static void offer_operands(const EdMenu *menu, const TroupeSyntax *node)
{
    TroupeType type = ed_menu_type_of(menu, node);
    g_auto(GStrv) words = ed_allowed_words(menu->want.holder);
    gboolean is_choice = ed_calls_built_in(menu->document, node, "if");
    gboolean is_curve = ed_calls_built_in(menu->document, node, "curve");
    g_autoptr(GPtrArray) operands =
        ed_syntax_level(node) <= ED_LEVEL_AND ? ed_syntax_run(node, node->text) : g_ptr_array_new();
    if (!operands->len && !ed_syntax_is_owned(node) && !ed_declaration_of(menu->document, node) &&
        !ed_syntax_number(node, NULL) && (!words || is_choice)) {
        for (const TroupeSyntax *child = ed_syntax_child(node, is_choice); child;
             child = is_curve ? NULL : child->next)
            g_ptr_array_add(operands, (gpointer)child);
    }
    for (guint i = 0; i < operands->len; i++) {
        if (ed_menu_type_of(menu, operands->pdata[i]) != type ||
            (menu->want.shuns_lists && !is_choice))
            continue;
        char *text = ed_syntax_write(operands->pdata[i]);
        g_autofree char *phrase = ed_words_expression(menu->document, text);
        /* Translators: %s is one part of a calculation or of a condition. */
        g_autofree char *title = g_strdup_printf(_("Keep only “%s”"), phrase);
        ed_menu_add(menu, node, text, title, NULL);
    }
}

static void offer_operators(const EdMenu *menu)
{
    g_autofree char *left = ed_syntax_write(menu->node->first);
    g_autofree char *right = ed_syntax_write(menu->node->first->next);
    for (const char *sign = ed_menu_type_of(menu, menu->node) == TROUPE_TYPE_TEXT ? "+" : "+-*/%";
         *sign; sign++) {
        g_autofree char *look = g_strdup_printf("… %c …", *sign);
        g_autofree char *title = ed_words_expression(menu->document, look);
        ed_menu_add(menu, menu->node, g_strdup_printf("(%s) %c (%s)", left, *sign, right), title,
                    NULL);
    }
}

/* The call with only its first `count` arguments, and with `other` as the one at `index`, which may
 * be the next after those. */
static char *call_with(const TroupeSyntax *call, guint count, guint index, const char *other)
{
    g_autoptr(GString) arguments = g_string_new(NULL);
    for (guint i = 0; i < count + (other && index == count); i++) {
        g_autofree char *own =
            other && i == index ? NULL : ed_syntax_write(ed_syntax_child(call, i));
        ed_append_item(arguments, ", ", own ? own : other);
    }
    return g_strdup_printf("%s(%s)", call->text, arguments->str);
}

/* Knowledge can be asked about in more detail, and the lower or higher of more than two. */
static void offer_arguments(const EdMenu *menu)
{
    const TroupeSyntax *call = menu->node;
    const EdBuiltIn *function = ed_built_in_of(menu->document, call);
    gboolean is_extreme = function && function->name[0] == 'm';
    if (!is_extreme && (!function || !g_str_equal(function->arguments, "cI")))
        return;
    const DocElement *info =
        is_extreme ? NULL : doc_document_find(menu->document, call->first->next->text);
    g_autoptr(GPtrArray) details = doc_element_children(info, DOC_TAGS(DOC_EACH, DOC_PARAM));
    guint count = call->child_count;
    if (is_extreme) {
        ed_menu_add(menu, call, call_with(call, count, count, "1"), _("Add another number"), NULL);
    } else if (count - 2 < details->len) {
        g_autofree char *first =
            ed_menu_first_value(menu, doc_declared_type(details->pdata[count - 2]), NULL);
        g_autofree char *name = ed_words_title(menu->document, details->pdata[count - 2]);
        /* Translators: %s is the name of a detail of some knowledge, such as “Suspect”. */
        g_autofree char *title = g_strdup_printf(_("Only about a certain %s"), name);
        ed_menu_add(menu, call, call_with(call, count, count, first), title, NULL);
    }
    if (count > 2)
        ed_menu_add(menu, call, call_with(call, count - 1, 0, NULL), _("Leave out the last value"),
                    NULL);
}

static void add_subjects(GPtrArray *things, DocDocument *document)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    DOC_FOR_CHILDREN (info, doc_document_story(document), DOC_TAGS(DOC_INFO)) {
        const char *key = doc_element_get(info, FIELD_KEY);
        if (!key || !troupe_is_id(key) ||
            doc_element_is(doc_document_find(document, key), DOC_TAGS(DOC_INFO)) ||
            !g_hash_table_add(seen, (gpointer)key))
            continue;
        g_autofree char *title = ed_words_reference(document, key);
        ed_options_add(things, key, title, _("anything on this subject"));
    }
}

static void offer_things(const EdMenu *menu)
{
    char letter = menu->want.thing;
    guint index = 0;
    const TroupeSyntax *call = ed_syntax_parent(menu->part->root, menu->node, &index);
    g_autoptr(GPtrArray) things = ed_options_new();
    ed_options_add_elements(things, menu->document, DOC_TAGS(ed_thing_tag(letter)),
                            menu->spot->owner);
    if (letter == 'W')
        add_subjects(things, menu->document);
    for (guint i = 0; i < things->len; i++) {
        EdOption *thing = things->pdata[i];
        /* Other knowledge has other details, so those go. */
        gboolean is_other = letter == 'I' && !g_str_equal(thing->value, menu->node->text);
        char *text = call_with(call, is_other ? index : call->child_count, index, thing->value);
        EdOption *option = ed_menu_add(menu, call, text, thing->title, NULL);
        if (option)
            option->detail = g_steal_pointer(&thing->detail);
    }
}

static char *curve_with_slope(const EdMenu *menu, const char *cause, int slope)
{
    g_autoptr(GArray) points = ed_curve_points(menu->document, menu->node);
    if (!points || !ed_points_slope(points))
        return ed_menu_curve(menu, cause, slope);
    EdPoint *point = (EdPoint *)points->data;
    gboolean is_turned = ed_points_slope(points) != slope;
    for (guint i = 0, j = points->len - 1; is_turned && i < j; i++, j--) {
        double y = point[i].y;
        point[i].y = point[j].y;
        point[j].y = y;
    }
    return ed_syntax_write_curve(cause, points);
}

static void offer_factors(const EdMenu *menu)
{
    const TroupeSyntax *node = menu->node;
    g_autoptr(GArray) points = ed_curve_points(menu->document, node);
    gboolean is_fixed = ed_syntax_number(node, NULL);
    int slope = 0;
    const TroupeSyntax *followed =
        points ? node->first : ed_weight_cause(menu->document, node, &slope);
    const gboolean has_no_cause = !node || is_fixed || ed_is_degree(menu->document, node);
    g_autofree char *cause =
        has_no_cause ? ed_menu_first_number(menu) : ed_syntax_write(followed ? followed : node);
    ed_menu_add(menu, node, is_fixed ? ed_syntax_write(node) : g_strdup("1"), _("A fixed number"),
                NULL);
    ed_menu_add(menu, node, curve_with_slope(menu, cause, 1), _("Grows with a value"), NULL);
    ed_menu_add(menu, node, curve_with_slope(menu, cause, -1), _("Shrinks with a value"), NULL);
    ed_menu_add(menu, node, has_no_cause || points ? g_strdup(cause) : ed_syntax_write(node),
                _("In proportion to a value"), NULL);
    ed_menu_offer_degree_factors(menu);
}

static void offer_references(const EdSpot *spot, GPtrArray *options)
{
    const DocField *field = doc_shape_field(spot->tag, spot->field);
    if (!field->required)
        ed_options_add(options, "", ed_words_unset(spot->tag, spot->field), NULL);
    ed_options_add_elements(options, spot->document, field->refers_to, spot->owner);
    for (guint i = 0; i < options->len; i++) {
        EdOption *option = options->pdata[i];
        option->is_current = doc_element_says(spot->owner, spot->field, option->value);
    }
}

static void offer_clearing(const EdMenu *menu)
{
    const EdSpot *spot = menu->spot;
    const DocField *field = doc_shape_field(spot->tag, spot->field);
    gboolean is_optional = spot->tag == DOC_WITH
                               ? spot->in_child && !ed_detail_is_needed(spot)
                               : !field->required && !field->fallback && spot->tag != DOC_MOVE;
    if (is_optional && field->type == DOC_FIELD_EXPRESSION && menu->node &&
        menu->node == menu->part->root && (menu->use == ED_USE_VALUE || spot->tag == DOC_WITH))
        ed_options_add(menu->options, "", ed_spot_unset(spot), NULL);
}

static void offer_for_node(const EdMenu *menu, const char *query)
{
    const TroupeSyntax *node = menu->node;
    gboolean is_clause = menu->use == ED_USE_CLAUSE && node;
    gboolean is_answer = menu->use == ED_USE_CLAUSE &&
                         (!node || !ed_is_statement(menu->document, node) || menu->want.holder);
    offer_clearing(menu);
    if (menu->use == ED_USE_PLACE && menu->spot->tag == DOC_SET)
        ed_effect_options(menu->document, menu->spot->owner, menu->options);
    for (int yes = 1; is_answer && yes >= 0; yes--)
        ed_menu_add(menu, menu->clause, g_strdup(yes ? "true" : "false"), yes ? _("yes") : _("no"),
                    NULL);
    if (is_clause && !ed_syntax_is(node, TROUPE_SYNTAX_NAME, "true") &&
        !ed_syntax_is(node, TROUPE_SYNTAX_NAME, "false"))
        offer_polarity(menu, TRUE);
    if (node && node->kind == TROUPE_SYNTAX_BINARY)
        offer_operators(menu);
    if (node && menu->use != ED_USE_CALL) {
        offer_arguments(menu);
        offer_operands(menu, node);
    }
    ed_menu_offer_values(menu, query);
    if (is_clause)
        offer_groups(menu, FALSE);
    ed_menu_offer_new(menu);
}

gboolean ed_piece_has_menu(const EdPiece *piece)
{
    return piece->kind == ED_PIECE_MENU || piece->kind == ED_PIECE_NUMBER ||
           piece->kind == ED_PIECE_TEXT || piece->kind == ED_PIECE_ADD;
}

void ed_piece_options(const EdPiece *piece, GPtrArray *options, const char *query)
{
    const EdSpot *spot = &piece->part->spot;
    if (piece->role == ED_ROLE_REFERENCE) {
        offer_references(spot, options);
        return;
    }
    g_auto(EdMenu) menu = ed_menu_open_for(piece, options);
    if (piece->kind == ED_PIECE_ADD) {
        ed_menu_offer_values(&menu, query);
        ed_menu_offer_new(&menu);
    } else if (piece->role == ED_ROLE_MANNER ||
               (piece->role == ED_ROLE_POLARITY && menu.use == ED_USE_PLACE)) {
        ed_effect_options(spot->document, spot->owner, options);
    } else if (piece->role == ED_ROLE_GROUP) {
        offer_groups(&menu, TRUE);
        if (spot->tag != DOC_IF || menu.clause != piece->part->root)
            offer_operands(&menu, piece->node);
    } else if (piece->role == ED_ROLE_FACTOR) {
        offer_clearing(&menu);
        offer_factors(&menu);
    } else if (piece->node && ed_syntax_level(piece->node) == ED_LEVEL_COMPARISON) {
        if (ed_syntax_is_item(menu.document, piece->node->first))
            ed_menu_offer_having(&menu);
        else
            offer_signs(&menu);
        offer_groups(&menu, FALSE);
    } else if (piece->role == ED_ROLE_POLARITY) {
        offer_polarity(&menu, FALSE);
    } else if (menu.want.thing == 'l') {
        ed_menu_offer_levels(&menu);
    } else if (menu.want.thing == 'V') {
        ed_menu_offer_quests(&menu);
    } else if (menu.want.thing == 's') {
        ed_menu_offer_stages(&menu);
    } else if (menu.want.thing == 'p') {
        ED_FOR_MODULES (module, offer_attributes)
            module->offer_attributes(&menu);
    } else if (menu.want.thing) {
        offer_things(&menu);
    } else if (!ed_menu_offer_texts(&menu)) {
        offer_for_node(&menu, query);
    }
    if (piece->role != ED_ROLE_MANNER && menu.use != ED_USE_PLACE)
        ed_menu_keep_degrees(&menu);
}

gboolean ed_read_number(const char *typed, double *number)
{
    g_autoptr(GString) plain = g_string_new(typed);
    g_string_replace(plain, "−", "-", 0);
    return troupe_parse_number(g_strstrip(g_strdelimit(plain->str, ",", '.')), number) &&
           isfinite(*number);
}

char *ed_piece_type(const EdPiece *piece, const char *typed)
{
    double number = 0;
    if (piece->kind == ED_PIECE_NAME)
        return g_strstrip(g_strdup(typed));
    if (piece->kind == ED_PIECE_NUMBER && ed_is_time(piece->part, piece->node)) {
        g_autofree char *time = ed_read_time(typed, &number) ? ed_write_time(number, FALSE) : NULL;
        return time ? ed_part_replace(piece->part, piece->node, time) : NULL;
    }
    if (piece->kind != ED_PIECE_TEXT && !ed_read_number(typed, &number))
        return NULL;
    g_autofree char *text =
        piece->kind == ED_PIECE_TEXT ? ed_syntax_write_text(typed) : ed_syntax_write_number(number);
    return ed_part_replace(piece->part, piece->node, text);
}

char *ed_piece_remove(const EdPiece *piece)
{
    guint index = 0;
    const TroupeSyntax *parent = ed_syntax_parent(piece->part->root, piece->node, &index);
    if (!parent)
        return g_strdup("");
    g_autofree char *other = ed_syntax_write(ed_syntax_child(parent, !index));
    return ed_part_replace(piece->part, parent, other);
}

char *ed_piece_draw(const EdPiece *piece, GArray *points)
{
    g_autofree char *cause = ed_syntax_write(piece->node->first);
    g_autofree char *curve = ed_syntax_write_curve(cause, points);
    return ed_part_replace(piece->part, piece->node, curve);
}

gboolean ed_piece_limits(const EdPiece *piece, double *least, double *most)
{
    return ed_limits_of(piece->part->spot.document, piece->node->first, least, most);
}

char *ed_piece_cause(const EdPiece *piece)
{
    return ed_pieces_to_words(
        ed_pieces_value(&(EdTeller){piece->part->spot.document}, piece->node->first));
}
