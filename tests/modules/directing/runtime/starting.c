/* When the director starts a scene, and which. */
#include "stage.h"

static void test_rest_and_cooldown(void)
{
    g_autoptr(Rig) resting =
        direct(SKIT("a", "takes='2'", "") "<director rest='3'><beat scene='a'/></director>");
    EXPECT(resting, 6, "a|");
    EXPECT(resting, 1, "a|");

    g_autoptr(Rig) cooling =
        direct(SKIT("a", "", "") "<director><beat scene='a' cooldown='2'/></director>");
    EXPECT(cooling, 1, "a|");
    g_assert_cmpint(beat_of(cooling, 0).prospects, ==, TROUPE_DIRECTOR_COOLING);
    g_assert_cmpfloat(beat_of(cooling, 0).wait, ==, 2);
    EXPECT(cooling, 2, "");
    EXPECT(cooling, 1, "a|");
}

static void test_conditions(void)
{
    g_autoptr(Rig) rig =
        direct(SKIT("a", "", "") SKIT("b", "", "")
                   SKIT("c", "", "") "<director when='tick > 1'><beat scene='a' once='true'/>"
                                     "<beat scene='b' when='flag' once='true'/>"
                                     "<beat scene='c' weight='n' once='true'/></director>");
    EXPECT(rig, 1, "");
    EXPECT(rig, 3, "a|");
    g_autoptr(TroupeDirection) direction = troupe_direction_new(rig->world);
    g_assert_cmpint(direction->beats[0].prospects, ==, TROUPE_DIRECTOR_USED_UP);
    g_assert_cmpint(direction->beats[1].prospects, ==, TROUPE_DIRECTOR_CONDITION);
    g_assert_cmpstr(direction->beats[1].reasons->text, ==, "flag");
    g_assert_cmpint(direction->beats[2].prospects, ==, TROUPE_DIRECTOR_WEIGHT);
    set_flag(rig, true);
    EXPECT(rig, 2, "b|");
    g_assert_true(troupe_world_is_played_out(rig->world));
    g_assert_true(troupe_world_set_number(rig->world, 0, "n", 0, 1));
    g_assert_false(troupe_world_is_played_out(rig->world));
    EXPECT(rig, 2, "c|");
    g_assert_true(troupe_world_is_played_out(rig->world));
}

static void test_played_out(void)
{
    static const struct {
        const char *offer;
        bool is_over;
    } cases[] = {
        {"<beat scene='a' when='flag'/><beat scene='a' event='knock'/>", true},
        {"<beat scene='a' when='tick > 9'/>", false},
        {"<beat scene='a' cooldown='9'/>", false},
        {"<arc of='n'><point x='0' y='0'/><point x='9' y='9'/></arc>"
         "<beat scene='a' when='arc_wants() > 8'/>",
         false},
        {"<plot id='p'><role name='x'/><step id='one'><beat scene='a'/></step>"
         "<step id='two'><beat scene='a' when='x.wit > 5'/></step></plot>",
         true},
        {"<plot id='p' when='tick > 9'><step id='one'><beat scene='a'/></step></plot>", false},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *story =
            g_strconcat(SKIT("a", "", "") "<director>", cases[i].offer, "</director>", NULL);
        g_autoptr(Rig) rig = direct(story);
        rig_run_to(rig, 3);
        g_assert_cmpint(troupe_world_is_played_out(rig->world), ==, cases[i].is_over);
    }
}

static void test_waits_for_the_stage(void)
{
    g_autoptr(Rig) rig = direct(SKIT("s", "takes='2'", "") SKIT(
        "a", "", "") "<director><beat scene='a' once='true'/></director>");
    rig_start(rig);
    EXPECT(rig, 2, "s|");
    EXPECT(rig, 1, "a|");
}

static void test_odds(void)
{
    g_autoptr(Rig) rig = direct(SKIT("a", "", "") SKIT(
        "b", "", "") "<director><beat scene='a' weight='3'/><beat scene='b'/></director>");
    g_assert_cmpfloat(beat_of(rig, 0).odds, ==, 0.75);
    rig_run_to(rig, 2000);
    guint count = 0;
    for (const char *c = rig->lines->str; *c; c++)
        count += *c == 'a';
    g_assert_cmpfloat_with_epsilon(count, 1500, 60);
}

static const TroupeHop *why_not(TroupeInquiry *inquiry, const char *id)
{
    const TroupeHop *hop = troupe_inquiry_why_not(inquiry, id);
    while (hop && !hop->obstacles)
        hop = hop->next;
    return hop;
}

static void test_why_not(void)
{
    g_autoptr(Rig) rig = direct(SKIT("a", "", "") SKIT("b", "", "") SKIT(
        "c", "", "") "<director><beat scene='a' once='true'/><beat scene='b' when='flag'/>"
                     "<beat scene='c' when='tick > 0'/></director>");
    EXPECT(rig, 0, "");
    TroupeInquiry *inquiry = troupe_inquiry_new(rig->world, rig_who(rig, "al"));
    g_assert_null(why_not(inquiry, "a_"));
    g_assert_cmpstr(why_not(inquiry, "b_")->obstacles->text, ==, "flag");
    troupe_inquiry_free(inquiry);
    rig_run_to(rig, 30);
    inquiry = troupe_inquiry_new(rig->world, rig_who(rig, "al"));
    g_assert_cmpint(why_not(inquiry, "a_")->obstacles->kind, ==, TROUPE_REASON_PLAYED);
    troupe_inquiry_free(inquiry);
}

static void test_first_card(void)
{
    static const char *const cases[][2] = {
        {"<action id='a' when='tick > 2'><narrate>{tick}</narrate></action>", "3|"},
        {"<decision id='a'><link ref='b' when='tick > 3'/></decision>"
         "<action id='b'><narrate>{tick}</narrate></action>",
         "4|"},
        {"<action id='a' when=\"self == bo and plays(self, 'one') and plays(al, 'two')\">"
         "<narrate>{tick}</narrate></action>",
         "1|"},
        {"<action id='a' when='times(s) == 1 and in_plot(p)'><narrate>{tick}</narrate></action>",
         "1|"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *story = g_strconcat(
            "<scene id='s' root='a'><role name='one' is='bo'/>", cases[i][0],
            "</scene><director><plot id='p' once='true'><role name='two'/><step id='only'>"
            "<beat scene='s' once='true'/></step></plot></director>",
            NULL);
        g_autoptr(Rig) rig = direct(story);
        g_assert_cmpint(beat_of(rig, 0).prospects, ==,
                        *cases[i][1] == '1' ? TROUPE_DIRECTOR_POSSIBLE : TROUPE_DIRECTOR_NO_CARD);
        EXPECT(rig, 6, cases[i][1]);
        g_assert_cmpuint(rig->stalls, ==, 0);
    }
}

/* Characters have their turns between the director's choice and the scene's first card. */
static void test_first_card_lost(void)
{
    g_autoptr(Rig) rig = direct(SKIT(
        "a", "when='n != 1'",
        "") "<director><beat scene='a' once='true'/></director>"
            "<character id='cy' kind='k' tree='t'/><tree id='t' root='d'><decision id='d'><link ref='up'/></decision>"
            "<action id='up'>" ADD("1") "</action></tree>");
    EXPECT(rig, 2, "");
    EXPECT(rig, 3, "a|");
}

#define SLAPPED(process)                                                                       \
    "<event id='slap'><onlooker name='Any'/><link ref='cry' as='Any'/></event>"                \
    "<graph id='g'><action id='cry'><narrate>ow</narrate></action></graph>" process            \
    "<scene id='hit' root='h'><role name='one' is='bo'/><action id='h'><narrate>hit</narrate>" \
    "<if when='times(hit) == 1'><emit event='slap' to='bo'/><emit event='slap' to='bo'/></if>" \
    "</action></scene><director><beat scene='hit'/></director>"

static void test_cast_reacts_first(void)
{
    g_autoptr(Rig) rig = direct(SLAPPED(""));
    EXPECT(rig, 2, "hit|ow|");
    assert_contains(rig->log->str, "hit@hit delayed");
    EXPECT(rig, 3, "ow|hit|hit|");

    g_autoptr(Rig) fresh = direct(SLAPPED(""));
    g_autoptr(Rig) slow = edit(fresh, SLAPPED(""), "id='cry'", "id='cry' takes='3'");
    EXPECT(slow, 4, "hit|ow|");
    EXPECT(slow, 1, "hit|");
    g_autoptr(Rig) endless = edit(fresh, SLAPPED(""), "id='cry'", "id='cry' takes='99'");
    EXPECT(endless, 11, "hit|ow|");
    EXPECT(endless, 1, "hit|");

    /* Deeds without end do not hold it up for ever, and a save changes nothing. */
    const char *story =
        SLAPPED("<process id='p' when='tick > 1'><emit event='slap' to='bo'/></process>");
    g_autoptr(Rig) pestered = direct(story);
    EXPECT(pestered, 2, "hit|ow|");
    g_autoptr(Rig) loaded = edit(pestered, story, "<director>", "<director>");
    EXPECT(pestered, 3, "ow|ow|hit|");
    EXPECT(loaded, 3, "ow|ow|hit|");
}

void add_starting_tests(void)
{
    g_test_add_func("/directing/rest-and-cooldown", test_rest_and_cooldown);
    g_test_add_func("/directing/conditions", test_conditions);
    g_test_add_func("/directing/played-out", test_played_out);
    g_test_add_func("/directing/waits-for-the-stage", test_waits_for_the_stage);
    g_test_add_func("/directing/odds", test_odds);
    g_test_add_func("/directing/why-not", test_why_not);
    g_test_add_func("/directing/first-card", test_first_card);
    g_test_add_func("/directing/first-card-lost", test_first_card_lost);
    g_test_add_func("/directing/cast-reacts-first", test_cast_reacts_first);
}
