/* troupe play --save and --load. */
#include "command.h"

#define MARKET support_source("../data/examples/market-day.troupe")
#define MILL support_source("samples/saves/save-1.troupe")
#define MILL_SAVE support_source("samples/saves/save-1.json")

static void test_halves_make_the_whole(void)
{
    const char *save = support_scratch("half.json");
    CommandResult whole = TROUPE("play", MARKET, "--seed=4", "--auto", "--trace", "--ticks=45");
    CommandResult first =
        TROUPE("play", MARKET, "--seed=4", "--auto", "--trace", "--ticks=17", "--save", save);
    CommandResult second =
        TROUPE("play", MARKET, "--load", save, "--auto", "--trace", "--ticks=28");
    assert_exit(second, 0);
    g_assert_cmpstr(second.err, ==, "");
    assert_contains(second.out, "\"tick\":45");
    g_autofree char *joined = g_strconcat(first.out, second.out, NULL);
    g_assert_cmpstr(joined, ==, whole.out);
    assert_contains(TROUPE("play", MARKET, "--load", save).err, "Choose for");
}

static void test_at_a_choice(void)
{
    const char *story = support_source("stories/player.troupe");
    const char *save = support_scratch("choice.json");
    assert_exit(
        TROUPE("play", story, "--seed=1", "--choose=give(what=pear,whom=bo)", "--save", save), 0);
    CommandResult rest =
        TROUPE("play", story, "--load", save, "--choose=insist", "--choose=quit", "--save", save);
    g_assert_cmpstr(rest.out, ==, "You: I insist.\n== home ==\n");
    CommandResult over = TROUPE("play", story, "--load", save);
    assert_exit(over, 0);
    g_assert_cmpstr(over.out, ==, "");
}

static void test_the_sample_of_format_1(void)
{
    const char *expected = support_read(support_source("samples/saves/save-1.transcript"));
    CommandResult result =
        TROUPE("play", MILL, "--load", MILL_SAVE, "--choose=a_cheap(buyer=tuuli)");
    g_assert_cmpstr(result.err, ==, "");
    g_assert_cmpstr(result.out, ==, expected);

    g_autoptr(GString) windows = g_string_new(support_read(MILL_SAVE));
    g_string_replace(windows, "\n", "\r\n", 0);
    g_string_prepend(windows, "\xef\xbb\xbf");
    g_autoptr(GString) edited = g_string_new(support_read(MILL));
    g_string_replace(edited, "id=\"windy\"", "id=\"gusty\" was=\"windy\"", 0);
    result = TROUPE("play", support_write("mill.troupe", edited->str, -1), "--load",
                    support_write("save.json", windows->str, -1), "--choose=a_cheap(buyer=tuuli)");
    assert_contains(result.err, "save.json:1: warning: “windy” is now “gusty”.");
    g_assert_cmpstr(result.out, ==, expected);
}

static void test_the_sample_of_format_2(void)
{
    CommandResult result = TROUPE("play", support_source("samples/format-2.troupe"), "--load",
                                  support_source("samples/saves/save-2.json"));
    g_assert_cmpstr(result.err, ==, "");
    g_assert_cmpstr(result.out, ==, "Keeper: The gate is open.\n== through ==\n");
}

/* It was made while two geese searched and two goats were being taught. */
static void test_the_sample_with_minds(void)
{
    CommandResult result = TROUPE("play", support_source("samples/minds-1.troupe"), "--auto",
                                  "--load", support_source("samples/saves/minds-1.json"));
    g_assert_cmpstr(result.err, ==, "");
    g_assert_cmpstr(result.out, ==,
                    support_read(support_source("samples/saves/minds-1.transcript")));
}

/* It was made after one traveller had kept choices, and the other had backed up. */
static void test_the_sample_with_examples(void)
{
    CommandResult result = TROUPE("play", support_source("samples/examples-2.troupe"), "--ticks=3",
                                  "--load", support_source("samples/saves/examples-2.json"));
    g_assert_cmpstr(result.err, ==, "");
    g_assert_cmpstr(result.out, ==,
                    support_read(support_source("samples/saves/examples-2.transcript")));
}

static void test_refusals(void)
{
    const char *kept = support_write("kept.json", "earlier", -1);
    const char *const bad[][2] = {
        {MILL_SAVE, "save-1.json:1: error: This save is of another story, “The mill”."},
        {support_write("cut.json", support_read(MILL_SAVE), 300),
         "cut.json:4: error: The save is cut off"},
        {support_write("empty.json", "", 0), "not a Troupe save"},
        {support_scratch("missing.json"), "missing.json:1: error:"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        CommandResult result = TROUPE("play", MARKET, "--load", bad[i][0], "--save", kept);
        assert_exit(result, 1);
        assert_contains(result.err, bad[i][1]);
        g_assert_cmpstr(support_read(kept), ==, "earlier");
    }
    assert_exit(TROUPE("play", MILL, "--save", support_scratch("no/such/folder")), 1);
    assert_exit(TROUPE("play", kept, "--save", kept), 2);
    assert_exit(TROUPE("play", MILL, "--load", MILL_SAVE, "--record", kept), 2);
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/saving/halves", test_halves_make_the_whole);
    g_test_add_func("/saving/choice", test_at_a_choice);
    g_test_add_func("/saving/sample", test_the_sample_of_format_1);
    g_test_add_func("/saving/sample-2", test_the_sample_of_format_2);
    if (support_has_module("senses") && support_has_module("learning"))
        g_test_add_func("/saving/sample-with-minds", test_the_sample_with_minds);
    g_test_add_func("/saving/refusals", test_refusals);
    if (support_has_module("judging") && support_has_module("planning"))
        g_test_add_func("/saving/the-sample-with-examples", test_the_sample_with_examples);
    return g_test_run();
}
