/* Lays a field out as a sentence: a value, a list of conditions, or the factors of a weight. */
#include "core/wording/sentences/phrase.h"

#include <glib/gi18n.h>

#include "core/wording/sentences/degrees.h"
#include "core/wording/sentences/routine-words.h"

/* More menus than this are slow to make, and harder to read than the expression. */
#define MOST_PIECES 120

static void free_part(gpointer data)
{
    EdSentencePart *part = data;
    g_free(part->source);
    g_free(part->before);
    g_free(part->after);
    troupe_parse_free(part->parse);
    g_free(part);
}

EdSentence *ed_sentence_new_empty(void)
{
    EdSentence *sentence = g_new0(EdSentence, 1);
    sentence->parts = g_ptr_array_new_with_free_func(free_part);
    sentence->pieces = ed_pieces_new();
    return sentence;
}

void ed_sentence_free(EdSentence *sentence)
{
    g_ptr_array_unref(sentence->pieces);
    g_ptr_array_unref(sentence->parts);
    g_free(sentence->verb);
    g_free(sentence);
}

EdTeller ed_sentence_add_part(EdSentence *sentence, const EdSpot *spot, const char *source)
{
    EdSentencePart *part = g_new0(EdSentencePart, 1);
    const DocField *field = doc_shape_field(spot->tag, spot->field);
    part->spot = *spot;
    part->source = g_strdup(source && *source ? source : field->fallback);
    if (field->type == DOC_FIELD_EXPRESSION || field->type == DOC_FIELD_LINE) {
        part->root = ed_syntax_parse(part->source, &part->parse);
        part->is_raw = part->source && !part->root;
    }
    g_ptr_array_add(sentence->parts, part);
    return (EdTeller){spot->document, part};
}

static void add(EdPieces *phrase, const EdTeller *teller, EdPieceKind kind, EdRole role,
                const TroupeSyntax *node, const char *text)
{
    ed_pieces_append(phrase, ed_pieces_of(teller, kind, role, node, g_strdup(text)));
}

static void add_break(EdPieces *phrase, guint depth)
{
    add(phrase, NULL, ED_PIECE_BREAK, ED_ROLE_VALUE, NULL, "");
    ((EdPiece *)phrase->pdata[phrase->len - 1])->depth = depth;
}

static void add_remover(EdPieces *phrase, const EdTeller *teller, const TroupeSyntax *node,
                        char *words)
{
    /* Translators: %s is a condition, or a reason for a weight. */
    g_autofree char *name = g_strdup_printf(_("Remove “%s”"), words);
    add(phrase, teller, ED_PIECE_REMOVE, ED_ROLE_VALUE, node, name);
    g_free(words);
}

/* Takes over the phrase, and returns it unless its part turned out to be beyond the menus. */
static EdPieces *unless_raw(const EdTeller *teller, EdPieces *phrase)
{
    teller->part->is_raw |= phrase && phrase->len > MOST_PIECES;
    if (!teller->part->is_raw)
        return phrase;
    g_clear_pointer(&phrase, g_ptr_array_unref);
    return ed_pieces_of(teller, ED_PIECE_RAW, ED_ROLE_VALUE, NULL, g_strdup(teller->part->source));
}

static EdPieces *blank(const EdTeller *teller, EdRole role)
{
    const EdSpot *spot = &teller->part->spot;
    gboolean is_needed =
        spot->tag == DOC_WITH && doc_element_closest(spot->owner, DOC_TAGS(DOC_EMIT));
    const char *unset = is_needed ? NULL : ed_spot_unset(spot);
    if (spot->tag == DOC_WITH && doc_element_is(ed_scope_declaration(spot), DOC_TAGS(DOC_ROLE)))
        unset = _("as the scene says");
    return ed_pieces_of(teller, ED_PIECE_MENU, role, NULL,
                        g_strdup(unset ? unset : _("choose a value")));
}

EdPieces *ed_pieces_part(const EdTeller *teller)
{
    const TroupeSyntax *root = teller->part->root;
    if (ed_syntax_is(root, TROUPE_SYNTAX_NAME, "none") && ed_spot_takes_noise(&teller->part->spot))
        return ed_pieces_menu(teller, root, g_strdup(_("the latest noise")));
    return unless_raw(teller, root ? ed_pieces_value(teller, root) : blank(teller, ED_ROLE_VALUE));
}

static void add_clause(EdPieces *phrase, const EdTeller *teller, const TroupeSyntax *clause,
                       guint depth)
{
    gboolean negated = FALSE;
    const TroupeSyntax *node = ed_syntax_affirm(clause, &negated);
    const EdSpot *spot = &teller->part->spot;
    gboolean is_group = ed_syntax_level(node) <= ED_LEVEL_AND;
    if (is_group)
        add(phrase, teller, ED_PIECE_MENU, ED_ROLE_GROUP, node,
            ed_group_words(ed_syntax_level(node) == ED_LEVEL_AND, negated));
    else
        ed_pieces_append(phrase, ed_pieces_condition(teller, node, negated));
    if (depth > 0 || (!is_group && !doc_shape_field(spot->tag, spot->field)->required))
        add_remover(
            phrase, teller, clause,
            ed_pieces_to_words(ed_pieces_condition(&(EdTeller){spot->document}, node, negated)));
    if (!is_group)
        return;

    g_autoptr(GPtrArray) clauses = ed_syntax_run(node, node->text);
    for (guint i = 0; i < clauses->len; i++) {
        add_break(phrase, depth + 1);
        add_clause(phrase, teller, clauses->pdata[i], depth + 1);
    }
    add_break(phrase, depth ? depth + 1 : 0);
    add(phrase, teller, ED_PIECE_ADD, ED_ROLE_GROUP, node,
        depth ? _("Add to this group") : _("Add a condition"));
}

EdPieces *ed_pieces_clauses(const EdTeller *teller)
{
    const EdSentencePart *part = teller->part;
    EdPieces *phrase = ed_pieces_new();
    if (part->root)
        add_clause(phrase, teller, part->root, 0);
    else if (ed_spot_unset(&part->spot))
        add(phrase, teller, ED_PIECE_WORDS, ED_ROLE_VALUE, NULL, ed_spot_unset(&part->spot));
    /* An "if" among other effects stays one line, and grows from its clause's own menu. */
    if (!part->root || (part->spot.tag != DOC_IF &&
                        ((EdPiece *)phrase->pdata[phrase->len - 1])->kind != ED_PIECE_ADD)) {
        if (phrase->len)
            add_break(phrase, 0);
        add(phrase, teller, ED_PIECE_ADD, ED_ROLE_GROUP, part->root, _("Add a condition"));
    }
    return unless_raw(teller, phrase);
}

static void add_factor(EdPieces *phrase, const EdTeller *teller, const TroupeSyntax *factor,
                       gboolean is_alone)
{
    g_autoptr(GArray) points = ed_curve_points(teller->document, factor);
    gboolean is_fixed = ed_syntax_number(factor, NULL);
    gboolean is_degree = ed_is_degree(teller->document, factor);
    int slope = points ? ed_points_slope(points) : 0;
    /* Translators: these follow the heading “How likely”, and %s is a number or a value such as
     * “my thrift”. The words in [square brackets] are a menu. */
    const char *template = is_degree   ? _("[as far as] %s")
                           : slope > 0 ? _("[grows with] %s")
                           : slope < 0 ? _("[shrinks with] %s")
                           : points    ? _("[varies with] %s")
                           : is_fixed  ? (is_alone ? _("[fixed at] %s") : _("[multiplied by] %s"))
                                       : _("[in proportion to] %s");
    EdPieces *value = is_degree ? ed_pieces_condition(teller, factor, FALSE)
                                : ed_pieces_value(teller, points ? factor->first : factor);
    ed_pieces_append(phrase, ed_pieces_fill(teller, template, ED_ROLE_FACTOR, factor, value));
    if (!is_alone || !is_fixed) {
        g_autofree char *source = ed_syntax_write(factor);
        add_remover(phrase, teller, factor, ed_words_weight(teller->document, source));
    }
    if (points)
        add_break(phrase, 0);
    if (points || is_fixed)
        add(phrase, teller, points ? ED_PIECE_CURVE : ED_PIECE_SLIDER, ED_ROLE_FACTOR, factor, "");
}

static EdPieces *weight_phrase(const EdTeller *teller)
{
    const TroupeSyntax *root = teller->part->root;
    if (!root)
        return unless_raw(teller, blank(teller, ED_ROLE_FACTOR));
    EdPieces *phrase = ed_pieces_new();
    g_autoptr(GPtrArray) factors = ed_syntax_run(root, "*");
    for (guint i = 0; i < factors->len; i++) {
        add_factor(phrase, teller, factors->pdata[i], factors->len == 1);
        add_break(phrase, 0);
    }
    /* Translators: a further value that makes something more or less likely. */
    add(phrase, teller, ED_PIECE_ADD, ED_ROLE_FACTOR, root, _("Add a reason"));
    return unless_raw(teller, phrase);
}

void ed_sentence_add_curves(EdSentence *sentence)
{
    GPtrArray *pieces = sentence->pieces;
    for (guint i = 0; i < pieces->len; i++) {
        const EdPiece *piece = pieces->pdata[i];
        if (piece->kind != ED_PIECE_MENU || piece->role != ED_ROLE_VALUE ||
            !ed_calls_built_in(piece->part->spot.document, piece->node, "curve"))
            continue;
        EdPieces *line = ed_pieces_new();
        add_break(line, 0);
        add(line, &(EdTeller){NULL, (EdSentencePart *)piece->part}, ED_PIECE_CURVE, ED_ROLE_VALUE,
            piece->node, "");
        guint end = i;
        while (end < pieces->len && ((EdPiece *)pieces->pdata[end])->kind != ED_PIECE_BREAK)
            end++;
        while (line->len)
            g_ptr_array_insert(pieces, (int)end++, g_ptr_array_steal_index(line, 0));
        g_ptr_array_unref(line);
    }
}

EdSentence *ed_sentence_new(const EdSpot *spot, const char *source)
{
    EdSentence *sentence = ed_sentence_new_empty();
    EdTeller teller = ed_sentence_add_part(sentence, spot, source);
    gboolean is_condition = ed_scope_expected(spot) == TROUPE_TYPE_BOOL &&
                            (spot->tag == DOC_FUNCTION || !ed_scope_declaration(spot));
    ed_pieces_append(sentence->pieces, is_condition ? ed_pieces_clauses(&teller)
                                       : g_str_equal(spot->field, FIELD_WEIGHT)
                                           ? weight_phrase(&teller)
                                           : ed_pieces_part(&teller));
    ed_sentence_add_curves(sentence);
    return sentence;
}

EdSentence *ed_sentence_new_for_line(const EdSpot *spot, const char *line, int index)
{
    g_autoptr(TroupeParse) parse = index >= 0 && line ? troupe_parse_line(line) : NULL;
    const TroupeSyntax *value = ed_syntax_piece(troupe_parse_root(parse), index);
    if (value && value->kind == TROUPE_SYNTAX_CHOICE)
        value = value->first;
    if (!value || value->kind > TROUPE_SYNTAX_WORDS)
        return index < 0 ? ed_sentence_new(spot, NULL) : NULL;

    g_autofree char *source = g_strndup(line + value->start, value->length);
    EdSentence *sentence = ed_sentence_new(spot, source);
    EdSentencePart *part = sentence->parts->pdata[0];
    part->before = g_strndup(line, value->start);
    part->after = g_strdup(line + value->start + value->length);
    return sentence;
}

gboolean ed_sentence_is_whole(const EdSentence *sentence)
{
    for (guint i = 0; i < sentence->parts->len; i++) {
        if (((EdSentencePart *)sentence->parts->pdata[i])->is_raw)
            return FALSE;
    }
    return TRUE;
}

GPtrArray *ed_sentence_game_functions(const EdSentence *sentence)
{
    GPtrArray *functions = g_ptr_array_new();
    for (guint i = 0; i < sentence->pieces->len; i++) {
        const EdPiece *piece = sentence->pieces->pdata[i];
        DocElement *function =
            piece->node && piece->node->kind == TROUPE_SYNTAX_CALL
                ? doc_document_find(piece->part->spot.document, piece->node->text)
                : NULL;
        if (doc_element_is(function, DOC_TAGS(DOC_FUNCTION)) &&
            doc_element_get(function, FIELD_RETURNS) && !doc_element_get(function, FIELD_EXPR) &&
            !g_ptr_array_find(functions, function, NULL))
            g_ptr_array_add(functions, function);
    }
    return functions;
}
