/* Foresight, and how the arc sways the odds. */
#include <math.h>

#include "base/maths.h"
#include "core/modules/directing/arc-tally.h"
#include "stage.h"

static void test_foresight(void)
{
    static const struct {
        const char *cards;
        double change;
    } cases[] = {
        {"<action id='a'>" ADD("2") "<done>" ADD("1") "</done></action>", 3},
        {"<action id='a'><set name='n' to='-4'/></action>", -5},
        {"<action id='a'>" ADD("50") "</action>", 9},
        {"<action id='a'>" ADD("one.wit") "</action>", 3},
        {"<action id='a'>" ADD("1") "<if when='n > 1'>" ADD("1") "</if><if when='flag'>" ADD(
             "5") "</if></action>",
         2},
        {"<decision id='a' asks='one'><link ref='b' weight='3'/><link ref='c'/></decision>"
         "<action id='b'>" ADD("4") "</action><action id='c'>" ADD("-4") "</action>",
         2},
        {"<action id='a' succeeds='0.5'><done>" ADD("2") "</done><failed>" ADD(
             "6") "</failed></action>",
         4},
        {"<action id='a'><for name='x'>" ADD("1") "</for></action>", 3},
        {"<action id='a' runs='t'><link ref='t'/></action>", 4},
        {"<action id='a'><add name='one.likes[al]' by='2'/></action>", 2},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *story = g_strconcat(
            "<variable id='n' value='1' max='10'/><variable id='flag' type='bool'/>"
            "<kind id='k'><attribute id='wit' value='3'/><relation id='likes'/></kind>"
            "<character id='bo' kind='k'/><character id='al' kind='k'/><character id='cy' kind='k'/>"
            "<scene id='s' root='a'><role name='one'/>",
            cases[i].cards, "</scene>" SKIT("t", "", ADD("2")),
            "<director><arc of='n + bo.likes[al]'><point x='0' y='0'/></arc><beat scene='s'/></director>",
            NULL);
        g_autoptr(Rig) rig = rig_new(story, NULL);
        g_autofree char *before = g_strdup(troupe_world_save(rig->world));
        g_assert_cmpfloat_with_epsilon(beat_of(rig, 0).change, cases[i].change, 1e-9);
        g_assert_cmpstr(troupe_world_save(rig->world), ==, before);
    }
}

#define UP_AND_DOWN(pull)                                                                    \
    SKIT("up", "", ADD("1"))                                                                 \
    SKIT("down", "", ADD("-1"))                                                              \
    SKIT("big", "", "")                                                                      \
    "<director><arc of='n' pull='" pull "'><point x='0' y='5'/><point x='10' y='15'/></arc>" \
    "<beat scene='up'/><beat scene='down'/><beat scene='big' changes='-1e6'/></director>"

static void test_pull(void)
{
    g_autoptr(Rig) rig = direct(UP_AND_DOWN("1"));
    g_assert_cmpfloat(troupe_story_arc_at(rig->story, -1), ==, 5);
    g_assert_cmpfloat(troupe_story_arc_at(rig->story, 2.5), ==, 7.5);
    g_assert_cmpfloat(troupe_story_arc_at(rig->story, 99), ==, 15);
    g_assert_cmpfloat(beat_of(rig, 0).arc_factor, ==, 1);
    g_assert_cmpfloat(beat_of(rig, 0).odds, >, 0.9);
    g_assert_cmpfloat(beat_of(rig, 2).change, ==, -1e6);

    g_autoptr(Rig) hard = direct(UP_AND_DOWN("1e300"));
    g_assert_cmpfloat(beat_of(hard, 2).odds, >, 0);
    g_autoptr(Rig) off = direct(UP_AND_DOWN("0"));
    g_assert_cmpfloat(beat_of(off, 0).odds, ==, beat_of(off, 2).odds);
    for (int i = -80; i < 80; i++)
        g_assert_cmpfloat_with_epsilon(tr_exp2(i / 7.0) / exp2(i / 7.0), 1, 1e-14);
}

/* Scenes of random sizes and lengths, on a scale of `unit`, and an arc that rises and falls. */
static char *random_drama(GRand *dice, double unit)
{
    GString *story = g_string_new(NULL);
    g_autoptr(GString) beats = g_string_new(NULL);
    g_string_append_printf(story, "<variable id='n' min='0' max='%g'/>", 20 * unit);
    for (int i = 0, count = g_rand_int_range(dice, 6, 25); i < count; i++) {
        g_string_append_printf(
            story,
            "<scene id='s%d' root='a%d'><action id='a%d' takes='%d' succeeds='0.8'><done>"
            "<add name='n' by='%g'/></done></action></scene>",
            i, i, i, g_rand_int_range(dice, 0, 3),
            (i % 2 ? -unit : unit) * g_rand_int_range(dice, i < 4, 5));
        g_string_append_printf(beats, "<beat scene='s%d' weight='%d' cooldown='%d'/>", i,
                               g_rand_int_range(dice, 1, 4), g_rand_int_range(dice, 0, 5));
    }
    g_string_append_printf(
        story,
        "<director rest='%d'><arc of='n'><point x='0' y='0'/><point x='50' y='%g'/>"
        "<point x='80' y='%g'/></arc>%s</director>",
        g_rand_int_range(dice, 0, 2), 16 * unit, 4 * unit, beats->str);
    return g_string_free(story, FALSE);
}

static double distance_of(const char *story, gboolean is_steered, guint runs)
{
    g_autoptr(Rig) rig = rig_new(story, NULL);
    if (!is_steered)
        troupe_story_switch_arc_off((TroupeStory *)rig->story);
    g_autoptr(RhReport) report = rehearse(rig, 1, runs, 1);
    return ed_arc_distance(ed_arc_tally(report));
}

static void test_steering(void)
{
    static const double units[] = {1, 0.001, 5000};
    for (guint32 seed = 0; seed < (g_test_thorough() ? 30U : 3U); seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        g_autofree char *story = random_drama(dice, units[seed % 3]);
        const guint runs = g_test_thorough() ? 100 : 12;
        const double share = distance_of(story, TRUE, runs) / distance_of(story, FALSE, runs);
        g_test_message("Seed %u: %.2f", seed, share);
        g_assert_cmpfloat(share, <, 0.5);
    }
}

void add_arc_tests(void)
{
    g_test_add_func("/directing/foresight", test_foresight);
    g_test_add_func("/directing/pull", test_pull);
    g_test_add_func("/directing/steering", test_steering);
}
