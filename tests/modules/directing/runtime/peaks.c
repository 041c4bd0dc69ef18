/* High points, and scenes that are broken off. */
#include "stage.h"

#define BUILD_UP(peak)                                                                      \
    "<scene id='s' root='a'><action id='a' takes='2' while='not flag'><narrate>a</narrate>" \
    "<link ref='b'/></action><action id='b' takes='2' while='not flag' peak='" peak "'>"    \
    "<narrate>b</narrate></action></scene>"                                                 \
    "<director when='not flag'><beat scene='s' once='true' cooldown='3'/></director>"

static void break_off(Rig *rig)
{
    set_flag(rig, true);
    EXPECT(rig, 1, "");
    set_flag(rig, false);
}

static void test_high_point(void)
{
    g_autoptr(Rig) rig = direct(BUILD_UP("true"));
    EXPECT(rig, 1, "a|");
    break_off(rig);
    assert_contains(rig->log->str, "s@s broken");
    g_assert_true(beat_of(rig, 0).was_broken_off);
    g_assert_cmpint(beat_of(rig, 0).prospects, ==, TROUPE_DIRECTOR_COOLING);
    EXPECT(rig, 3, "");
    EXPECT(rig, 3, "a|b|");
    break_off(rig);
    EXPECT(rig, 60, "");
    g_assert_cmpuint(beat_of(rig, 0).times, ==, 1);

    g_autoptr(Rig) unmarked = direct(BUILD_UP("false"));
    EXPECT(unmarked, 1, "a|");
    break_off(unmarked);
    EXPECT(unmarked, 60, "");
}

static void test_edited_before_the_high_point(void)
{
    g_autoptr(Rig) early = direct(BUILD_UP("true"));
    EXPECT(early, 1, "a|");
    g_autoptr(Rig) again = edit(early, BUILD_UP("true"), "'a'", "'aa'");
    EXPECT(again, 4, "a|");
}

void add_peaks_tests(void)
{
    g_test_add_func("/directing/high-point", test_high_point);
    g_test_add_func("/directing/edited-before-the-high-point", test_edited_before_the_high_point);
}
