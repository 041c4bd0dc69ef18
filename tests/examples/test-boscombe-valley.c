#include "seat.h"

/* Stretches of play, as the starts of labels. Each begins and ends at the inn. */
#define BACK "Go back|"
#define JAMES "Interview James|Tell me about Monday|What did your father call|Did he speak|" BACK
#define REPORT "Read the surgeon|The murderer is left-handed|"
#define SCENE "Visit the scene|Examine the trampled|He has a bad leg|Follow the square toes|" BACK
#define PIPE "Smoke a pipe|Ballarat|"
#define HAND "Is John Turner left-handed|"
#define LEG_AND_CIGAR "Does John Turner limp|Does John Turner smoke|"
#define BALLARAT "Does “Ballarat” mean|"
#define ACCUSE "Interview John Turner|Accuse|Ask who he was|"

static const struct {
    const char *name, *script;
} orders[] = {
    {"/boscombe-valley/order/conan-doyles",
     "Be civil|Interview Alice|What was the quarrel|Tell me about Monday|What sort of man|" BACK
     "Interview James|What was the quarrel|Promise|" BACK JAMES REPORT SCENE
     "Visit the scene|Search the moss|" BACK PIPE
     "Interview Alice|" BALLARAT HAND LEG_AND_CIGAR BACK ACCUSE "Take his confession"},
    {"/boscombe-valley/order/scene-first",
     "Deduce|" SCENE "Visit the scene|Look across|" BACK REPORT
     "Interview Alice|" LEG_AND_CIGAR HAND BACK JAMES PIPE "Interview Alice|" BALLARAT BACK ACCUSE
     "Call Lestrade"},
    {"/boscombe-valley/order/without-alice",
     "Be civil|Interview Patience|Tell me about Monday|" BACK
     "Interview Mr Moran|Tell me about Monday|" BACK JAMES PIPE
     "Interview Dr Willows|" BALLARAT BACK SCENE REPORT
     "Interview Mr Moran|" HAND LEG_AND_CIGAR BACK ACCUSE "Take his confession"},
    {"/boscombe-valley/order/accusing-too-soon",
     "Deduce|Interview William Crowder|Accuse|What sort of man|" BACK
     "Interview John Turner|Accuse|" BACK
     "Read the surgeon|The murderer is tall|The murderer was angry|" SCENE
     "Interview Patience|" HAND LEG_AND_CIGAR BACK "Interview John Turner|Accuse|" BACK JAMES
     "Smoke a pipe|Ararat|Ballarat|Interview John Turner|" BALLARAT "Accuse|" BACK
     "Interview Alice|" BALLARAT BACK ACCUSE "Call Lestrade"},
};

static void play(Seat *seat, const char *script)
{
    g_auto(GStrv) labels = g_strsplit(script, "|", -1);
    for (guint i = 0; labels[i] && *labels[i]; i++)
        seat_choose(seat, "%s", labels[i]);
}

static void test_order(gconstpointer script)
{
    g_autoptr(Seat) seat = seat_new(example_load("boscombe-valley.troupe"), 1);
    play(seat, script);
    g_assert_cmpstr(seat_outcome(seat), ==, "solved");
    assert_contains(seat->transcript->str, "John Turner: So I picked up a stone.");
}

static void test_questions_are_gained(void)
{
    g_autoptr(Seat) seat = seat_new(example_load("boscombe-valley.troupe"), 1);
    assert_contains(seat->transcript->str, "Lestrade: Mr Holmes!");
    g_assert_null(strstr(seat->transcript->str, "To business"));
    assert_contains(seat_choose(seat, "Be civil"), "Lestrade: To business");
    play(seat, "Interview Alice");
    g_assert_false(seat_offers(seat, "Is "));
    assert_contains(seat_choose(seat, "Go back"), "Watson: What a remarkably fine");
    play(seat, REPORT "Interview Alice");
    g_assert_true(seat_offers(seat, "Is William Crowder left-handed?"));
    g_assert_false(seat_offers(seat, "Is John Turner"));
    play(seat, "Tell me about Monday");
    g_assert_true(seat_offers(seat, "Is John Turner left-handed?"));
}

/* Ends whatever is going on, unless that is the story. */
static void return_to_the_inn(Seat *seat)
{
    while (!seat_outcome(seat) && !seat_offers(seat, "Ask Watson"))
        seat_pick(seat, seat_option_count(seat) - 1);
}

/* Takes each step that is still on offer. */
static void try_to(Seat *seat, const char *script)
{
    g_auto(GStrv) labels = g_strsplit(script, "|", -1);
    for (guint i = 0; labels[i] && *labels[i]; i++) {
        if (seat_offers(seat, labels[i]))
            seat_choose(seat, "%s", labels[i]);
    }
    return_to_the_inn(seat);
}

static void follow_watson(Seat *seat)
{
    static const struct {
        const char *advice, *script;
    } hints[] = {
        {"young McCarthy", JAMES},
        {"surgeon’s report", REPORT},
        {"by the pool", SCENE},
        {"smoke a pipe", PIPE},
        {"try “Ballarat”", "Interview Alice|" BALLARAT},
        {"the hand, the leg", "Interview Alice|" HAND LEG_AND_CIGAR},
        {"all four marks", ACCUSE},
    };
    /* No hint is needed twice. */
    for (guint i = 0; i < G_N_ELEMENTS(hints) && !seat_outcome(seat); i++) {
        if (strstr(seat_choose(seat, "Ask Watson"), hints[i].advice))
            try_to(seat, hints[i].script);
    }
}

static void test_any_beginning_can_be_solved(void)
{
    DocCheck *example = example_load("boscombe-valley.troupe");
    for (guint seed = 1; seed <= SEEDS; seed++) {
        g_autoptr(Seat) seat = seat_new(example, seed);
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        for (guint i = 0; i < seed && !seat_outcome(seat); i++)
            seat_pick(seat, g_rand_int_range(dice, 0, (int)seat_option_count(seat)));
        return_to_the_inn(seat);
        follow_watson(seat);
        if (g_strcmp0(seat_outcome(seat), "solved") != 0)
            g_error("Seed %u was not solved:\n%s", seed, seat->transcript->str);
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    for (guint i = 0; i < G_N_ELEMENTS(orders); i++)
        g_test_add_data_func(orders[i].name, orders[i].script, test_order);
    g_test_add_func("/boscombe-valley/questions-are-gained", test_questions_are_gained);
    g_test_add_func("/boscombe-valley/any-beginning-can-be-solved",
                    test_any_beginning_can_be_solved);
    return g_test_run();
}
