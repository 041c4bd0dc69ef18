#include "hand.h"

#include "core/wording/sentences/line.h"
#include "core/wording/sentences/quests.h"

/* The sentence with [menus], (typed values), / between lines, and x, ~ and = for a remover, a
 * curve and a slider. */
static char *sketch(const EdSentence *sentence)
{
    static const char *const forms[] = {
        [ED_PIECE_WORDS] = "%s",  [ED_PIECE_MENU] = "[%s]", [ED_PIECE_NUMBER] = "(%s)",
        [ED_PIECE_TEXT] = "(%s)", [ED_PIECE_NAME] = "(%s)", [ED_PIECE_RAW] = "<%s>",
        [ED_PIECE_BREAK] = "/",   [ED_PIECE_ADD] = "+",     [ED_PIECE_REMOVE] = "x",
        [ED_PIECE_SLIDER] = "=",  [ED_PIECE_CURVE] = "~"};
    GString *out = g_string_new(sentence->verb);
    for (guint i = 0; i < sentence->pieces->len; i++) {
        const EdPiece *piece = sentence->pieces->pdata[i];
        g_string_append(out, out->len && !piece->is_joined ? " " : "");
        g_string_append_printf(out, forms[piece->kind], piece->text);
    }
    return g_string_free(out, FALSE);
}

static void test_layout(void)
{
    static const char *const cases[][3] = {
        {"when", NULL, "always / +"},
        {"when", "self.patience>0", "[my] [patience] [is above] (0) x / +"},
        {"when", "seller.job != 'baker'", "[Seller’s] [job] [is not] [“baker”] x / +"},
        {"when", "not self.awake and (night or busy(veli))",
         "[all of these] / [I] [am not] [awake] x / [any of these] x / [Night] [is true] x / [Veli] [is busy] x / + / +"},
        {"when", "not reached(errand, 'not_started')",
         "[“The errand”] [has not reached] [“not started”] x / +"},
        {"when", "self.apples > 0", "[I] [have] [apples] x / +"},
        {"when", "not veli.apples < 3", "[Veli] [has at least] (3) [apples] x / +"},
        {"when", "time_between(8, 17.5)", "[the time is between] (8:00) and (17:30) x / +"},
        {"when", "elapsed() >= 3", "(3) [ticks have passed] x / +"},
        {"when", "not elapsed() >= 1", "(1) [tick has not yet passed] x / +"},
        {"when", "distance(self, well) <= 2", "[I] [am within] (2) of [the well] x / +"},
        {"when", "price >", "<price >>"},
        {"when", "busy()", "<busy()>"},
        {"weight", NULL, "[fixed at] (1) = / +"},
        {"weight", "curve(self.thrift, 0, 2, 1, 0) * 3",
         "[shrinks with] [my] [thrift] x / ~ / [multiplied by] (3) x = / +"},
        {"weight", "curve(price, 0, tick)", "<curve(price, 0, tick)>"},
        {"takes", "-2 * (price + 1)", "(−2) [×] ([Price] [+] (1))"},
    };
    g_autoptr(DocDocument) document = support_open_everything();
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        EdSpot spot = ed_spot(document, doc_document_find(document, "buy"), cases[i][0]);
        g_autoptr(EdSentence) sentence = ed_sentence_new(&spot, cases[i][1]);
        g_autofree char *shown = sketch(sentence);
        g_assert_cmpstr(shown, ==, cases[i][2]);
    }
    g_autoptr(EdSentence) effect = ed_sentence_new_for_effect(
        document, doc_element_child(doc_document_find(document, "buy"), 0));
    g_autofree char *shown = sketch(effect);
    g_assert_cmpstr(shown, ==, "Lower [my] [coins] by [Price]");
}

static char *choose(const EdSpot *spot, const char *source, const char *menu, const char *row)
{
    g_autoptr(EdSentence) sentence = ed_sentence_new(spot, source);
    g_autoptr(GPtrArray) options = ed_options_new();
    for (guint i = 0; i < sentence->pieces->len && !options->len; i++) {
        if (g_str_equal(((EdPiece *)sentence->pieces->pdata[i])->text, menu))
            ed_piece_options(sentence->pieces->pdata[i], options, "");
    }
    g_assert_cmpuint(options->len, >, 0);
    for (guint i = 0; i < options->len; i++) {
        if (g_str_equal(((EdOption *)options->pdata[i])->title, row))
            return g_strdup(((EdOption *)options->pdata[i])->value);
    }
    return NULL;
}

/* A NULL result means that the row must not be offered. */
static void test_choices(void)
{
    static const char *const cases[][6] = {
        {"buy", "when", "self.patience >= 2", "patience", "my coins", "self.coins >= 2"},
        {"buy", "when", "self.patience >= 2", "patience", "my job", "self.job == 'farmer'"},
        {"buy", "when", "self.patience >= 2", "patience", "I am awake", "self.awake"},
        {"buy", "when", "self.patience >= 2", "my", "Seller", "seller.patience >= 2"},
        {"buy", "when", "self.patience >= 2", "my", "nobody", NULL},
        {"buy", "when", "self.patience >= 2", "2", "Weather", NULL},
        {"buy", "when", "self.patience >= 2", "2", "a random number from … to …", NULL},
        {"buy", "when", "not price > 2", "is at most", "… is below …", "price < 2"},
        {"buy", "when", "weather == 'sun'", "is", "… is above …", NULL},
        {"buy", "when", "weather == 'sun'", "“sun”", "“rain”", "weather == 'rain'"},
        {"buy", "when", "has(veli, debt, self)", "knows", "Veli has heard “…”",
         "heard(veli, debt, self)"},
        {"buy", "when", "has(veli, debt, self)", "“A debt”", "Which way", "has(veli, which_way)"},
        {"buy", "when", "night or busy(self)", "any of these", "none of these",
         "not (night or busy(self))"},
        {"buy", "when", "night or busy(self)", "Add a condition", "Price",
         "night or busy(self) or price > 0"},
        {"idle", "when", "night", "Add a condition", "Seller’s coins", NULL},
        {"buy", "weight", NULL, "Add a reason", "my patience",
         "curve(self.patience, 0, 0.1, 5, 2)"},
        {"buy", "weight", "curve(self.thrift, 0, 1, 0.5, 2, 1, 4)", "thrift", "Price",
         "curve(price, 0, 1, 10, 2, 20, 4)"},
        {"buy", "weight", "curve(price, 0, 1, 9, 4)", "grows with", "Shrinks with a value",
         "curve(price, 0, 4, 9, 1)"},
        {"buy", "takes", "price - 1", "−", "Keep only “Price”", "price"},
        {"buy", "takes", "2 * price", "Price", "… + …", "2 * (price + 1)"},
        {"buy", "takes", NULL, "0", "as long as the game needs", "game"},
        {"persuade", "when", NULL, "Add a condition", "Guest has apples", "guest.apples > 0"},
        {"persuade", "when", NULL, "Add a condition", "“The errand” has reached “done”",
         "reached(errand, 'done')"},
        {"persuade", "when", "guest.apples > 0", "has", "Guest has no apples", "guest.apples <= 0"},
        {"persuade", "when", "reached(errand, 'done')", "“The errand”", "Weather",
         "reached(weather, 'rain')"},
        {"persuade", "takes", "times(taste)", "“Taste”", "At the stall", "times(stall)"},
        {"persuade", "succeeds", NULL, "certain", "A number", "0.5"},
        {"is_rich", "expr", "night", "Add a condition", "I am rich", NULL},
    };
    g_autoptr(DocDocument) document = support_open_everything();
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        EdSpot spot = ed_spot(document, doc_document_find(document, cases[i][0]), cases[i][1]);
        g_autofree char *value = choose(&spot, cases[i][2], cases[i][3], cases[i][4]);
        g_assert_cmpstr(value, ==, cases[i][5]);
    }
}

static void test_who_is_who(void)
{
    g_autoptr(DocDocument) document = support_open_everything();
    EdSpot spot = ed_spot(document, doc_document_find(document, "buy"), "when");
    g_autoptr(EdSentence) sentence = ed_sentence_new(&spot, NULL);
    g_autoptr(GPtrArray) options = ed_options_new();
    ed_piece_options(sentence->pieces->pdata[sentence->pieces->len - 1], options, "i am vel");
    guint first = 0;
    while (!ed_option_matches(options->pdata[first], "i am vel"))
        first++;
    g_assert_cmpstr(((EdOption *)options->pdata[first])->value, ==, "self == veli");
}

static void test_ready_effects(void)
{
    static const char *const cases[][2] = {
        {ED_NEW_QUEST " The lost ring", "Move the quest [“The lost ring”] to [“started”]"},
        {ED_NEW_ITEM " Old sword", "Give (1) × [Old sword] to [Guest]"},
        {"item apples -1", "Take (1) × [apples] from [Guest]"},
    };
    g_autoptr(DocDocument) document = support_open_everything();
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        DocElement *effect =
            ed_ready_effect_add(document, doc_document_find(document, "welcome"), cases[i][0]);
        g_autoptr(EdSentence) sentence = ed_sentence_new_for_effect(document, effect);
        g_autofree char *shown = sketch(sentence);
        g_assert_cmpstr(shown, ==, cases[i][1]);
    }
    DocElement *quest = doc_document_find(document, "the_lost_ring");
    g_free(doc_quest_add_stage(document, quest, "It's found"));
    g_free(doc_quest_add_stage(document, quest, "started"));
    g_assert_cmpstr(doc_element_get(quest, "values"), ==, "not_started started It’s_found done");
    g_autoptr(DocCheck) check = doc_check_new(doc_document_story(document));
    g_assert_cmpuint(doc_check_error_count(check), ==, 0);
}

static void test_lines_in_words(void)
{
    g_autoptr(DocDocument) document = support_open_everything();
    doc_document_set(document, doc_document_find(document, "weather"), "title", "Price");
    EdSpot spot = ed_spot(document, doc_document_find(document, "buy"), "label");
    g_autoptr(EdLine) line = ed_line_new(&spot);
    g_autofree char *words = ed_line_to_words(line, "{{{price}}} {weather}, {seller.coins+1}");
    g_assert_cmpstr(words, ==, "{{{Price}}} {Price (2)}, {Seller’s coins + 1}");
    g_autofree char *source = ed_line_to_source(
        line, "{Seller’s coins + 1} {{{Price (2)}}} {My name} {seller's job} {tick} {");
    g_assert_cmpstr(source, ==, "{seller.coins+1} {{{weather}}} {self} {seller.job} {tick} {");
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/menus/layout", test_layout);
    g_test_add_func("/menus/choices", test_choices);
    g_test_add_func("/menus/who-is-who", test_who_is_who);
    g_test_add_func("/menus/lines-in-words", test_lines_in_words);
    g_test_add_func("/menus/ready-effects", test_ready_effects);
    return g_test_run();
}
