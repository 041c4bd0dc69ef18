/* The Heist, left alone and meddled with as its sticky note says. */
#include "seat.h"

#include <troupe-debug.h>

#include "core/modules/planning/tally.h"
#include "core/rehearsal/rehearse.h"
#include "core/rehearsal/report-json.h"

#define HEIST "the-heist.troupe"
#define FEW_SEEDS 40

static void note_deed(TroupeWorld *world, const TroupeEvent *event, gpointer deeds)
{
    if (troupe_event_kind(event) == TROUPE_EVENT_ACTION)
        g_string_append_printf(deeds, " %s ", troupe_event_id(event));
}

static void test_nights_vary(void)
{
    static const char *const wanted[] = {" unlock ",       " bribe ",         " lock_her_in ",
                                         " brandy ",       " knot_curtains ", " snatch ",
                                         " quail ",        " pick_pocket ",   " pick_lock ",
                                         " raise_ladder ", " lullaby "};
    DocCheck *example = example_load(HEIST);
    g_autoptr(GString) deeds = g_string_new(NULL);
    guint stolen = 0, outdone = 0;
    for (guint seed = 1; seed <= FEW_SEEDS; seed++) {
        g_autoptr(Seat) seat = seat_watch(example, seed, note_deed, deeds);
        stolen += g_str_equal(seat_outcome(seat), "stolen");
        outdone += g_str_equal(seat_outcome(seat), "outdone");
    }
    g_assert_cmpuint(stolen + outdone, ==, FEW_SEEDS);
    g_assert_cmpuint(stolen, >, FEW_SEEDS / 2);
    g_assert_cmpuint(outdone, >, 0);
    for (gsize i = 0; i < G_N_ELEMENTS(wanted); i++)
        assert_contains(deeds->str, wanted[i]);
}

static void run_tick(TroupeWorld *world, GString *deeds)
{
    troupe_world_run(world, TROUPE_NO_BUDGET);
    for (const TroupeEvent *event; (event = troupe_world_next_event(world));) {
        g_assert_cmpint(troupe_event_kind(event), !=, TROUPE_EVENT_FAULT);
        note_deed(world, event, deeds);
    }
}

static void test_meddling(void)
{
    static const struct {
        struct {
            const char *thing, *x, *y;
        } drags[2];
        const char *deed, *dropped;
    } cases[] = {
        {{{"key", "26", "3"}}, " pick_lock ", " unlock "},
        {{{"padlock", "19", "-2"}}, " raise_ladder ", " unlock "},
        {{{"sausage", "25", "-30"}}, " lullaby ", " bribe "},
        {{{"padlock", "19", "-2"}, {"ladder", "26", "3"}}, " retire ", " open_safe "},
    };
    DocCheck *example = example_load(HEIST);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        TroupeWorldDef def;
        troupe_world_def_init(&def, sizeof def);
        def.seed = 1; /* The preview's first night, on which everything is in its place. */
        TroupeWorld *world = troupe_world_new(doc_check_story(example), &def);
        g_autoptr(GString) deeds = g_string_new(NULL);
        while (troupe_world_tick(world) < 3)
            run_tick(world, deeds);
        for (gsize j = 0; j < 2 && cases[i].drags[j].thing; j++) {
            const TroupeCharacter thing =
                troupe_world_find_character(world, cases[i].drags[j].thing);
            g_assert_true(troupe_world_set_literal(world, thing, "x", 0, cases[i].drags[j].x));
            g_assert_true(troupe_world_set_literal(world, thing, "y", 0, cases[i].drags[j].y));
        }
        while (!troupe_world_outcome(world) && troupe_world_tick(world) < 500)
            run_tick(world, deeds);
        g_assert_nonnull(troupe_world_outcome(world));
        assert_contains(deeds->str, cases[i].deed);
        g_assert_null(strstr(deeds->str, cases[i].dropped));
        troupe_world_free(world);
    }
}

static RhReport *rehearse(DocCheck *example, RhSeeds seeds)
{
    RhReport *report = rh_report_new(doc_check_story(example), doc_check_export(example), 300);
    g_assert_true(rh_rehearse(report, &(RhPlan){seeds, .jobs = 2}, NULL, NULL));
    return report;
}

static void test_rehearsal(void)
{
    DocCheck *example = example_load(HEIST);
    g_autoptr(RhReport) whole = rehearse(example, (RhSeeds){1, 10});
    g_assert_cmpuint(ed_plan_counts(whole)->len, ==, 1);
    const RhCount *counts = g_array_index(ed_plan_counts(whole), EdGoalCounts, 0).counts;
    g_assert_cmpuint(counts[ED_PLANS_MADE].times, ==, 10);
    g_assert_cmpuint(counts[ED_PLANS_REMADE].times, >, counts[ED_PLANS_REMADE].runs);
    g_assert_cmpuint(counts[ED_PLANS_NONE].runs + counts[ED_PLANS_LIMIT].runs, ==, 0);

    g_autoptr(RhReport) first = rehearse(example, (RhSeeds){1, 4});
    g_autoptr(RhReport) rest = rehearse(example, (RhSeeds){5, 6});
    char *json = rh_report_to_json(rest);
    g_autoptr(GBytes) bytes = g_bytes_new_take(json, strlen(json));
    g_assert_true(rh_report_merge_json(first, bytes, NULL));
    g_autofree char *merged = rh_report_to_json(first);
    g_autofree char *wanted = rh_report_to_json(whole);
    g_assert_cmpstr(merged, ==, wanted);
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    if (support_can_play(TESTS_DIR "/../data/examples/" HEIST)) {
        g_test_add_func("/the-heist/nights-vary", test_nights_vary);
        g_test_add_func("/the-heist/meddling", test_meddling);
        g_test_add_func("/the-heist/rehearsal", test_rehearsal);
    }
    return g_test_run();
}
