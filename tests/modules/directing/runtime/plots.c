/* Plots, their casts and the choice among them. */
#include "stage.h"

#define FRIENDSHIP(role, more)                                                                      \
    SOLO("meet")                                                                                    \
    SOLO("part")                                                                                    \
    SKIT("idle", "", "")                                                                            \
    "<process id='probe' when=\"plays(bo, 'friend') and cast_as('friend') == bo and in_plot(p)\"/>" \
    "<process id='over' when=\"plot_ended(p) and cast_as('friend') == bo\"/>"                       \
    "<director><plot id='p' once='true'><role name='friend' " role "/>"                             \
    "<step id='first'><beat scene='meet'/></step>"                                                  \
    "<step id='last'><beat scene='part' when='flag'/></step></plot>" more "</director>"

static void test_plot(void)
{
    g_autoptr(Rig) rig =
        direct(FRIENDSHIP(WITTIEST, "<beat scene='idle' when='in_plot(p) and not flag'/>"));
    g_assert_false(rig_holds_apart(rig, "probe"));
    EXPECT(rig, 3, "meet bo|idle|idle|");
    g_assert_true(rig_holds_apart(rig, "probe"));
    set_wit(rig, "al", 9);
    g_autoptr(TroupeDirection) direction = troupe_direction_new(rig->world);
    const TroupeCasting *friend = direction->plot->roles;
    g_assert_cmpstr(direction->plot->steps[direction->plot->step], ==, "last");
    g_assert_cmpuint(friend->who, ==, rig_who(rig, "bo"));
    g_assert_cmpfloat(friend->score, ==, 3);
    g_assert_cmpuint(friend->contender_count, ==, 3);
    g_assert_cmpuint(friend->contenders[0].who, ==, rig_who(rig, "al"));
    g_assert_cmpint(direction->beats[0].prospects, ==, TROUPE_DIRECTOR_OTHER_STEP);
    set_flag(rig, true);
    EXPECT(rig, 3, "part bo|");
    assert_contains(rig->log->str, "p@p finished friend=bo");
    g_assert_true(rig_holds_apart(rig, "over"));
    g_assert_false(rig_holds_apart(rig, "probe"));
}

static void test_plot_odds(void)
{
    g_autoptr(Rig) rig = direct(FRIENDSHIP(
        "",
        "<plot id='q' weight='3'><step id='only'><beat scene='idle'/><beat scene='idle'/></step></plot>"
        "<beat scene='idle'/><beat scene='idle'/><beat scene='idle'/>"));
    g_autoptr(TroupeDirection) direction = troupe_direction_new(rig->world);
    g_assert_cmpfloat_with_epsilon(direction->plots[0].odds, 0.125, 1e-12);
    g_assert_cmpfloat_with_epsilon(direction->plots[1].odds, 0.375, 1e-12);
}

static void test_plot_by_example(void)
{
    if (!support_has_module("judging"))
        return;
    g_autoptr(Rig) rig = direct(FRIENDSHIP(
        "",
        "<plot id='q'><step id='only'><beat scene='idle'/></step></plot><aspect name='mood' is='n'/>"
        "<example ref='q'><seen name='mood' value='1'/></example>"
        "<example ref='p'><seen name='mood' value='8'/></example>"));
    g_assert_cmpint(beat_of(rig, 0).prospects, ==, TROUPE_DIRECTOR_OUTRANKED);
    EXPECT(rig, 3, "idle|idle|idle|");
    g_assert_true(troupe_world_set_number(rig->world, 0, "n", 0, 6));
    EXPECT(rig, 3, "meet al|");
}

static void test_removal_from_a_plot(void)
{
    static const char *const cases[][3] = {
        {FRIENDSHIP(WITTIEST, ""), "part me|", "p@p recast friend=me"},
        {FRIENDSHIP("is='bo'", ""), "", "p@p dropped"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Rig) rig = direct(cases[i][0]);
        EXPECT(rig, 2, "meet bo|");
        g_assert_true(troupe_world_remove(rig->world, rig_who(rig, "bo")));
        set_flag(rig, true);
        EXPECT(rig, 2, cases[i][1]);
        assert_contains(rig->log->str, cases[i][2]);
    }
}

/* The plots `p` and `q` have examples, and `r` has none. */
static void test_odds_by_example(void)
{
    static const struct {
        const char *plot, *beat, *more;
        double odds[3];
    } cases[] = {
        {"", "", "when='flag'", {1, 0, 0}},
        {"", "", "weight='3'", {0.25, 0, 0.75}},
        {"", "when='flag'", "when='flag'", {0, 0, 0}},
        {"", "when='flag'", "", {0, 0, 1}},
        {"when='flag'", "", "when='flag'", {0, 1, 0}},
    };
    for (gsize i = 0; support_has_module("judging") && i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *story = g_strdup_printf(
            SKIT("a", "", "") "<director><aspect name='mood' is='n'/>"
                              "<plot id='p' %s><step id='p1'><beat scene='a' %s/></step></plot>"
                              "<plot id='q'><step id='q1'><beat scene='a'/></step></plot>"
                              "<plot id='r' %s><step id='r1'><beat scene='a'/></step></plot>"
                              "<example ref='q'><seen name='mood' value='9'/></example>"
                              "<example ref='p'><seen name='mood' value='1'/></example></director>",
            cases[i].plot, cases[i].beat, cases[i].more);
        g_autoptr(Rig) rig = direct(story);
        g_autoptr(TroupeDirection) direction = troupe_direction_new(rig->world);
        for (guint j = 0; j < 3; j++)
            g_assert_cmpfloat_with_epsilon(direction->plots[j].odds, cases[i].odds[j], 1e-12);
        g_assert_cmpstr(direction->favoured->id, ==, *cases[i].plot ? "q" : "p");
        g_assert_cmpint(direction->favoured->reasons->kind, ==, TROUPE_REASON_EXAMPLE);
    }
}

static void test_roles_outlast_their_plot(void)
{
    const char *story = SOLO(
        "meet") "<scene id='ask' root='a'><action id='a'>"
                "<narrate>{cast_as('friend')}</narrate></action></scene>"
                "<director><beat scene='ask' when='tick % 2 == 0'/>"
                "<plot id='q' when='tick == 3'><role name='friend' is='al'/><step id='q1'><beat scene='meet'/></step></plot>"
                "<plot id='p' when='tick == 1'><role name='friend' is='bo'/><step id='p1'><beat scene='meet'/></step></plot>"
                "</director>";
    g_autoptr(Rig) first = direct(story);
    EXPECT(first, 1, "meet bo|");
    g_autoptr(Rig) rig = edit(first, story, "<director>", "<director>");
    EXPECT(rig, 3, "Bo|meet al|Al|");
    g_assert_true(troupe_world_remove(rig->world, rig_who(rig, "al")));
    EXPECT(rig, 2, "Nobody|");
}

static void test_edited_plot(void)
{
    const char *story = FRIENDSHIP(WITTIEST, "");
    g_autoptr(Rig) rig = direct(story);
    EXPECT(rig, 2, "meet bo|");
    set_wit(rig, "al", 9);
    set_flag(rig, true);
    g_autoptr(Rig) renamed = edit(rig, story, "id='last'", "id='end' was='last'");
    EXPECT(renamed, 2, "part bo|");
    g_autoptr(Rig) retitled = edit(rig, story, "friend", "mate");
    EXPECT(retitled, 2, "part bo|");
    g_autoptr(Rig) larger =
        edit(rig, story, "<step id='first'>", "<role name='foe'/><step id='first'>");
    EXPECT(larger, 2, "part bo|");
    assert_contains(larger->log->str, "recast friend=bo foe=al");
    g_autoptr(Rig) lost = edit(rig, story, "id='last'", "id='end'");
    assert_contains(troupe_world_change(lost->world, 1), "is dropped");
    EXPECT(lost, 2, "meet al|part al|");
}

void add_plots_tests(void)
{
    g_test_add_func("/directing/plot", test_plot);
    g_test_add_func("/directing/plot-odds", test_plot_odds);
    g_test_add_func("/directing/plot-by-example", test_plot_by_example);
    g_test_add_func("/directing/removal-from-a-plot", test_removal_from_a_plot);
    g_test_add_func("/directing/odds-by-example", test_odds_by_example);
    g_test_add_func("/directing/roles-outlast-their-plot", test_roles_outlast_their_plot);
    g_test_add_func("/directing/edited-plot", test_edited_plot);
}
