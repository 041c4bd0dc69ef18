#include "seat.h"

#include <troupe-director.h>

#include "core/modules/directing/arc-tally.h"
#include "core/rehearsal/rehearse.h"

#define EXAMPLE "dinner-party.troupe"
#define RUNS 60

static RhReport *rehearse(gboolean is_steered)
{
    DocCheck *example = example_load(EXAMPLE);
    if (!is_steered)
        troupe_story_switch_arc_off((TroupeStory *)doc_check_story(example));
    RhReport *report =
        rh_report_new(doc_check_story(example), doc_check_export(example), RH_DEFAULT_TICKS);
    const RhPlan plan = {{1, g_test_thorough() ? 1000 : RUNS}, .jobs = 1};
    g_assert_true(rh_rehearse(report, &plan, NULL, NULL));
    return report;
}

static void test_follows_the_arc(void)
{
    g_autoptr(RhReport) steered = rehearse(TRUE);
    g_autoptr(RhReport) adrift = rehearse(FALSE);
    const double near = ed_arc_distance(ed_arc_tally(steered));
    const double far = ed_arc_distance(ed_arc_tally(adrift));
    g_test_message("%.2f from the arc, and %.2f with it switched off", near, far);
    g_assert_cmpfloat(near, <=, far / 2);
    /* An ending that is out of reach would be among the problems. */
    g_assert_cmpuint(steered->problems->len, ==, 0);
    g_assert_cmpuint(steered->outcomes->len, ==, 5);
    for (guint i = 0; i < steered->outcomes->len; i++)
        g_assert_cmpstr(RH_OUTCOME(steered, i)->name, !=, RH_UNFINISHED);
}

static void note_direction(TroupeWorld *world, const TroupeEvent *event, gpointer seen)
{
    troupe_world_listen(world, TROUPE_EVENT_DIRECTION, true);
    troupe_world_listen(world, TROUPE_EVENT_RULING, true);
    if (troupe_event_kind(event) == TROUPE_EVENT_DIRECTION ||
        troupe_event_kind(event) == TROUPE_EVENT_RULING)
        g_hash_table_add(seen, g_strdup(troupe_event_text(event)));
}

static void assert_no_line_twice(const char *transcript)
{
    g_auto(GStrv) lines = g_strsplit(transcript, "\n", -1);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **line = lines; *line; line++) {
        if (**line && !g_hash_table_add(seen, *line))
            g_error("“%s” comes twice", *line);
    }
}

static void assert_makes_sense(const char *transcript)
{
    const char *soup = strstr(transcript, "brings in the soup");
    const char *lamb = strstr(transcript, "the lamb comes in");
    const char *pudding = strstr(transcript, "the pudding comes in");
    g_assert_true(soup && soup < lamb && lamb < pudding);
    const char *gravy = strstr(transcript, "gravy boat");
    g_assert_true(!gravy || (lamb < gravy && gravy < pudding));
    g_assert_null(strstr(transcript, "?\n[Just then"));
    /* Whoever has been put off does not ask again at once. */
    g_assert_null(strstr(transcript, "kept since March.\n[There is an empty chair"));
    g_assert_false(g_regex_match_simple("the mustard.\\]\n.* has not given up", transcript, 0, 0));
}

static void test_shows_everything(void)
{
    static const char *const wanted[] = {"chosen",   "mixed",    "broken", "begun",
                                         "finished", "replaced", "won",    "lost"};
    DocCheck *example = example_load(EXAMPLE);
    g_autoptr(GHashTable) seen = ed_table_new(NULL);
    for (guint seed = 1; seed <= RUNS; seed++) {
        g_autoptr(Seat) seat = seat_watch(example, seed, note_direction, seen);
        assert_no_line_twice(seat->transcript->str);
        assert_makes_sense(seat->transcript->str);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(wanted); i++) {
        if (!g_hash_table_contains(seen, wanted[i]))
            g_error("The director never reports “%s”", wanted[i]);
    }
}

/* The first option is mostly the one that draws people out. */
static void test_listening_pays(void)
{
    DocCheck *example = example_load(EXAMPLE);
    guint mended = 0;
    for (guint seed = 1; seed <= 20; seed++) {
        g_autoptr(Seat) seat = seat_new(example, seed);
        while (!seat_outcome(seat) && !seat_offers(seat, "Take the bottle"))
            seat_pick(seat, 0);
        if (strstr(seat->transcript->str, "counting seals") &&
            strstr(seat->transcript->str, "going deaf")) {
            seat_choose(seat, "Write on a napkin");
            if (!seat_outcome(seat))
                seat_choose(seat, "Tell her what");
            mended += g_str_equal(seat_outcome(seat), "two for the island");
        }
    }
    g_test_message("%u of 20 evenings end well", mended);
    g_assert_cmpuint(mended, >=, 10);
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    if (support_has_module("judging")) {
        g_test_add_func("/dinner-party/follows-the-arc", test_follows_the_arc);
        g_test_add_func("/dinner-party/shows-everything", test_shows_everything);
        g_test_add_func("/dinner-party/listening-pays", test_listening_pays);
    }
    return g_test_run();
}
