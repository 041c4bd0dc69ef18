/* What rehearsal tells of the director. */
#include "core/modules/directing/arc-tally.h"
#include "core/modules/directing/showings-tally.h"
#include "core/rehearsal/report-json.h"
#include "stage.h"

static void test_report(void)
{
    g_autoptr(Rig) rig = direct(SOLO("meet") SKIT("up", "", ADD("1")) SKIT(
        "never", "", "") "<director><arc of='n'><point x='0' y='0'/><point x='4' y='2'/></arc>"
                         "<beat scene='up' when='tick > 1'/><beat scene='never' when='flag'/>"
                         "<plot id='p' once='true'><role name='friend' " WITTIEST
                         "/><step id='one'><beat scene='meet'/></step></plot></director>");
    g_autoptr(RhReport) report = rehearse(rig, 1, 20, 1);
    const EdArcTally *arc = ed_arc_tally(report);
    /* It goes 0, 1, 2, 3 where the arc goes 0.5, 1, 1.5, 2. */
    g_assert_cmpfloat(ed_arc_distance(arc), ==, 0.5);
    g_assert_cmpuint(ed_arc_column_count(arc), ==, 5);
    const EdArcColumn last = ed_arc_column(arc, 4);
    g_assert_true(last.runs == 20 && last.wanted == 2 && last.mean == 3 && last.low == 3);
    g_assert_cmpuint(ed_arc_run_count(arc), ==, ED_ARC_SAMPLES);
    g_assert_cmpfloat(ed_arc_run(arc, 0)->values[3], ==, 2);
    const EdShowing *scenes = &g_array_index(ed_rehearsed_scenes(report), EdShowing, 0);
    g_assert_cmpuint(scenes[0].begun.times, ==, 1580);
    g_assert_cmpuint(scenes[1].begun.runs, ==, 0);
    const EdShowing *plot = &g_array_index(ed_rehearsed_plots(report), EdShowing, 0);
    g_assert_cmpuint(plot->finished.runs, ==, 20);
    g_assert_cmpstr(g_array_index(plot->cast, EdRoleCount, 0).who, ==, "bo");
}

static void test_cue_in_a_report(void)
{
    g_autoptr(Rig) rig =
        direct(SKIT("a", "", "") "<process id='p' every='10'><emit event='knock'/></process>"
                                 "<director><beat scene='a' event='knock'/></director>");
    g_autoptr(RhReport) report = rehearse(rig, 1, 1, 1);
    g_assert_cmpuint(RH_NODE(report, troupe_story_node_index(rig->story, "knock"))->count.times, ==,
                     8);
}

static gboolean merge_as_json(RhReport *report, const RhReport *part, GError **error)
{
    g_autofree char *json = rh_report_to_json(part);
    g_autoptr(GBytes) bytes = g_bytes_new(json, strlen(json));
    return rh_report_merge_json(report, bytes, error);
}

static void test_merging_reports(void)
{
    g_autoptr(Rig) rig = open_ferry(NULL);
    g_autoptr(RhReport) whole = rehearse(rig, 1, 30, 3);
    g_autoptr(RhReport) early = rehearse(rig, 1, 9, 1);
    g_autoptr(RhReport) late = rehearse(rig, 10, 21, 1);
    g_autoptr(RhReport) sum = rh_report_new_like(whole);
    g_assert_true(merge_as_json(sum, late, NULL) && merge_as_json(sum, early, NULL));
    g_autofree char *expected = rh_report_to_json(whole);
    g_autofree char *merged = rh_report_to_json(sum);
    g_assert_cmpstr(merged, ==, expected);

    g_autoptr(Rig) off = open_ferry(NULL);
    troupe_story_switch_arc_off((TroupeStory *)off->story);
    g_autoptr(RhReport) unsteered = rehearse(off, 31, 1, 1);
    g_autoptr(GError) error = NULL;
    g_assert_false(merge_as_json(sum, unsteered, &error));
    assert_contains(error->message, "--no-arc");
}

void add_reports_tests(void)
{
    g_test_add_func("/directing/report", test_report);
    g_test_add_func("/directing/cue-in-a-report", test_cue_in_a_report);
    g_test_add_func("/directing/merging-reports", test_merging_reports);
}
