/* Seeded tests in which the runtime is the judge. */
#include "hand.h"

#include "core/document/edit/fits.h"
#include "core/wording/sentences/line.h"

/* In these, N, B, T and C stand for a number, a condition, a text and a character. Those before
 * the first with a capital in it end the recursion. */
static const char *const numbers[] = {"0",
                                      "1",
                                      "2.50",
                                      "1e-3",
                                      "-3",
                                      "price",
                                      "tick",
                                      "self.thrift",
                                      "veli.coins",
                                      "luck()",
                                      "count(villager)",
                                      "times(topics)",
                                      "C.apples",
                                      "times(idle)",
                                      "C.patience",
                                      "C.liking[C]",
                                      "N + N",
                                      "N - N",
                                      "N * N",
                                      "N / N",
                                      "N % N",
                                      "-N",
                                      "min(N, N)",
                                      "max(N, N, N)",
                                      "abs(N)",
                                      "floor(N)",
                                      "round(N)",
                                      "clamp(N, N, N)",
                                      "if(B, N, N)",
                                      "curve(N, -1, 0.5, 3, 2, 10, 0)",
                                      "distance(C, C)",
                                      NULL};
static const char *const conditions[] = {"true",
                                         "false",
                                         "night",
                                         "self.awake",
                                         "said(debt)",
                                         "weather == 'rain'",
                                         "reached(errand, 'not_started')",
                                         "errand != 'done'",
                                         "C.apples > 0",
                                         "C.apples < N",
                                         "running(C, stall)",
                                         "not B",
                                         "not B",
                                         "B and B",
                                         "B or B",
                                         "B and B",
                                         "B or B",
                                         "N < N",
                                         "N <= N",
                                         "N > N",
                                         "N >= N",
                                         "N == N",
                                         "N != N",
                                         "C == C",
                                         "C != C",
                                         "T == T",
                                         "B == B",
                                         "is(C, merchant)",
                                         "busy(C)",
                                         "together(C, C)",
                                         "has(C, debt)",
                                         "has(C, debt, C, N)",
                                         "heard(C, debt, C)",
                                         "did(C, idle)",
                                         "is_rich(C)",
                                         "if(B, B, B)",
                                         NULL};
static const char *const texts[] = {"''",    "\"it's\"",    "'a b'", "C.name",
                                    "T + T", "if(B, T, T)", NULL};
static const char *const people[] = {"self", "aino", "veli", "none", "winner", "if(B, C, C)", NULL};

static void generate(GString *out, GRand *random, char type, int depth)
{
    const char *const *forms = type == 'N'   ? numbers
                               : type == 'B' ? conditions
                               : type == 'T' ? texts
                                             : people;
    int count = 0;
    while (forms[count] && (depth > 0 || !strpbrk(forms[count], "NBTC")))
        count++;
    for (const char *at = forms[g_rand_int_range(random, 0, count)]; *at; at++) {
        if (!strchr("NBTC", *at)) {
            g_string_append_c(out, *at);
            continue;
        }
        g_string_append_c(out, '(');
        generate(out, random, *at, depth - 1);
        g_string_append_c(out, ')');
    }
}

/* What Veli says when he has a line for each expression. One that faults is left unsaid. */
static char *evaluate(GPtrArray *expressions)
{
    g_autoptr(DocDocument) document = support_open_everything();
    DocElement *idle = doc_document_find(document, "idle");
    doc_document_set(document, doc_document_find(document, "day"), "root", "chores");
    doc_document_set(document, doc_document_find(document, "aino"), "player", NULL);
    for (guint i = 0; i < expressions->len; i++)
        doc_document_insert(document, idle, -1,
                            doc_element_new(DOC_NARRATE, "text", expressions->pdata[i], NULL));
    g_autoptr(DocCheck) check = doc_check_new(doc_document_story(document));
    for (guint i = 0; i < doc_check_problems(check)->len; i++) {
        const DocProblem *problem = doc_check_problems(check)->pdata[i];
        if (problem->is_error && doc_element_parent(problem->element) == idle)
            g_error("%s: %s", doc_element_get(problem->element, "text"), problem->message);
    }

    GString *said = g_string_new(NULL);
    TroupeWorld *world = troupe_world_new_draft(doc_check_story(check), NULL);
    while (troupe_world_tick(world) < 3) {
        troupe_world_run(world, 100);
        for (const TroupeEvent *event; (event = troupe_world_next_event(world));) {
            if (troupe_event_kind(event) == TROUPE_EVENT_NARRATE)
                g_string_append_printf(said, "%s\n", troupe_event_text(event));
        }
    }
    troupe_world_free(world);
    return g_string_free(said, FALSE);
}

/* What a piece writes when it is set to what it already shows, or NULL. */
static char *confirm(const EdPiece *piece)
{
    if (piece->kind == ED_PIECE_NUMBER || piece->kind == ED_PIECE_TEXT)
        return ed_piece_type(piece, piece->text);
    if (piece->kind == ED_PIECE_CURVE) {
        g_autoptr(GArray) points = ed_syntax_points(piece->node);
        return ed_piece_draw(piece, points);
    }
    g_autoptr(GPtrArray) options = ed_options_new();
    if (piece->kind == ED_PIECE_MENU)
        ed_piece_options(piece, options, "");
    for (guint i = 0; i < options->len; i++) {
        if (((EdOption *)options->pdata[i])->is_current)
            return g_strdup(((EdOption *)options->pdata[i])->value);
    }
    return NULL;
}

static char *through_the_sentence(const EdSpot *spot, const char *expression)
{
    char *source = g_strdup(expression);
    for (guint i = 0;; i++) {
        g_autoptr(EdSentence) sentence = ed_sentence_new(spot, source);
        g_assert_true(ed_sentence_is_whole(sentence));
        if (i >= sentence->pieces->len)
            return source;
        char *written = confirm(sentence->pieces->pdata[i]);
        if (written) {
            g_free(source);
            source = written;
        }
    }
}

static void add_line(GPtrArray *lines, char type, const char *expression)
{
    /* Numbers print with two decimals, so more are brought into view. */
    g_ptr_array_add(lines, g_strdup_printf(type == 'N' ? "%u: {(%s) * 1e9}" : "%u: {%s}",
                                           lines->len, expression));
}

static void test_meaning_is_kept(void)
{
    g_autoptr(DocDocument) document = support_open_everything();
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_autoptr(GPtrArray) before = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) after = g_ptr_array_new_with_free_func(g_free);
    guint rewritten = 0;
    for (guint i = 0; i < 600; i++) {
        static const char *const fields[] = {"when", "weight", "takes", "label", "when"};
        char type = "BNNTB"[i % 5];
        EdSpot spot = ed_spot(document, doc_document_find(document, "idle"), fields[i % 5]);
        g_autoptr(GString) expression = g_string_new(NULL);
        generate(expression, random, type, 3);
        g_autofree char *again = through_the_sentence(&spot, expression->str);
        rewritten += !g_str_equal(again, expression->str);
        add_line(before, type, expression->str);
        add_line(after, type, again);
    }
    g_autofree char *said_before = evaluate(before);
    g_autofree char *said_after = evaluate(after);
    g_auto(GStrv) expected = g_strsplit(said_before, "\n", -1);
    g_auto(GStrv) got = g_strsplit(said_after, "\n", -1);
    g_assert_cmpuint(rewritten, >, 300);
    g_assert_cmpuint(g_strv_length(expected), >, 1000);
    g_assert_cmpstrv(got, expected);
}

static void assert_no_errors(DocDocument *document, const char *what)
{
    g_autoptr(DocCheck) check = doc_check_new(doc_document_story(document));
    for (guint i = 0; i < doc_check_problems(check)->len; i++) {
        const DocProblem *problem = doc_check_problems(check)->pdata[i];
        if (problem->is_error)
            g_error("After %s: line %u: %s", what, problem->line, problem->message);
    }
}

/* The field's new value after one random use of the piece, or NULL. */
static char *use_at_random(const EdPiece *piece, GRand *random)
{
    if (piece->kind == ED_PIECE_REMOVE)
        return ed_piece_remove(piece);
    g_autoptr(GPtrArray) options = ed_options_new();
    if (ed_piece_has_menu(piece))
        ed_piece_options(piece, options, g_rand_boolean(random) ? "" : "Veli");
    if (!options->len)
        return NULL;
    const EdOption *option = options->pdata[g_rand_int_range(random, 0, (int)options->len)];
    if (!option->prompt)
        return option->field ? NULL : g_strdup(option->value);
    static const char *const names[] = {"the king’s mood", "min", "seller", "self", "x",
                                        "3 wishes"};
    char *value =
        ed_piece_make(piece, option, names[g_rand_int_range(random, 0, G_N_ELEMENTS(names))]);
    if (!value)
        g_error("“%s” made nothing of “%s” in %s", option->title, piece->text, piece->part->source);
    return value;
}

/* Giving these a value is more than the element's other fields allow. */
static gboolean is_ruled_out(const EdSpot *spot)
{
    return !doc_element_get(spot->owner, spot->field) &&
           (doc_element_is(spot->owner, DOC_TAGS(DOC_EMIT, DOC_MOVE, DOC_FUNCTION)) ||
            !doc_field_fits(spot->document, spot->owner, spot->field) ||
            g_str_equal(spot->field, FIELD_ACHIEVES));
}

static void walk_at_random(const EdSpot *spot, GRand *random)
{
    gboolean is_line = doc_shape_field(spot->tag, spot->field)->type == DOC_FIELD_LINE;
    if (is_line)
        doc_document_set(spot->document, spot->owner, spot->field, "Well, {tick}!");
    for (int step = 0; step < 25; step++) {
        g_autofree char *source = g_strdup(doc_element_get(spot->owner, spot->field));
        g_autoptr(EdSentence) sentence =
            is_line ? ed_sentence_new_for_line(spot, source, 0) : ed_sentence_new(spot, source);
        g_assert_true(ed_sentence_is_whole(sentence));
        g_autofree char *value = use_at_random(
            sentence->pieces->pdata[g_rand_int_range(random, 0, (int)sentence->pieces->len)],
            random);
        /* A goal that is taken away is asked for again, as on a new card. */
        if (!value || (!*value && g_str_equal(spot->field, FIELD_ACHIEVES)))
            continue;
        doc_document_set(spot->document, spot->owner, spot->field, *value ? value : NULL);
        if (ed_spot_is(spot, DOC_TAGS(DOC_SET), "name")) {
            doc_document_set(spot->document, spot->owner, "to", NULL);
            ed_effect_complete(spot->document, spot->owner);
        }
        g_autofree char *what = g_strdup_printf("%s=“%s” became “%s”", spot->field, source, value);
        assert_no_errors(spot->document, what);
    }
}

static void test_choices_are_well_typed(void)
{
    g_autoptr(DocDocument) document = support_open_everything();
    g_autoptr(GArray) spots = hand_spots(document, TRUE);
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (guint i = 0; i < spots->len * (g_test_thorough() ? 40 : 2); i++) {
        const EdSpot *spot = &g_array_index(spots, EdSpot, i % spots->len);
        if (!is_ruled_out(spot))
            walk_at_random(spot, random);
        while (doc_document_get_can_undo(document))
            doc_document_undo(document);
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/sentences/meaning-is-kept", test_meaning_is_kept);
    g_test_add_func("/sentences/choices-are-well-typed", test_choices_are_well_typed);
    return g_test_run();
}
