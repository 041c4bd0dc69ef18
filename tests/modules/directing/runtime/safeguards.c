/* What must stay true, stand-ins, and putting things right. */
#include "../pieces.h"
#include "stage.h"

static void test_guarded_everywhere(void)
{
    static const char *const stories[][2] = {
        {TREE("<action id='a'>" SPEND "</action>"), "paid|"},
        {TREE("<action id='a' instead='jam'>" SPEND "</action>" JAM), "jam|paid|"},
        {TREE(
             "<action id='a' when='tick &lt; 9' takes='2' instead='jam'><narrate>no</narrate><done>" SPEND
             "</done></action>" JAM),
         "jam|paid|"},
        {ROUTINE("<action id='a' instead='jam'>" SPEND "</action><action id='jam'>"
                 "<narrate>jam</narrate><link ref='rest'/></action>" REST),
         "jam|paid|"},
        {ROUTINE("<action id='a' until='false'><during>" SPEND "</during>"
                 "<link ref='b' on='failed'/></action><action id='b' until='false'>"
                 "<narrate>stopped</narrate></action>"),
         "stopped|paid|"},
        {TREE("<action id='a' once='true' succeeds='0'><failed>" SPEND "</failed></action>"),
         "paid|"},
        {"<character id='bo' kind='k'/>" TREE(
             "<action id='a' once='true' type='start-interaction' target='bo'><link ref='b'/></action>"
             "<action id='b' instead='c'>" SPEND "</action>"
             "<action id='c' type='end-interaction'><narrate>{self} to {target}</narrate></action>"),
         "bo to al|paid|"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(stories); i++) {
        g_autofree char *story = g_strconcat(COIN KEPT(""), stories[i][0], NULL);
        rig_assert_story(story, 9, stories[i][1]);
    }
}

/* It had two coins when it began, and one is lost meanwhile. */
static void test_done_judged_again(void)
{
    g_autoptr(Rig) rig =
        rig_new(COIN KEPT("") "<setup><set name='coins' to='2'/></setup>"
                              "<process id='p' when='tick == 2'>" SPEND "</process>" TREE(
                                  "<action id='a' once='true' takes='3' instead='jam'><done>" SPEND
                                  "</done><failed><narrate>failed</narrate></failed></action>" JAM),
                NULL);
    rig_run_to(rig, 9);
    g_assert_cmpstr(rig->lines->str, ==, "jam|failed|paid|");
    g_assert_true(rig_has_cause(rig, "a", TROUPE_CAUSE_SAFEGUARD));
}

static void test_chance(void)
{
    guint won = 0, jammed = 0;
    for (guint64 seed = 0; seed < 20; seed++) {
        TroupeWorldDef def = rig_seeded(seed);
        g_autoptr(Rig) rig = rig_new(
            COIN KEPT("")
                TREE("<action id='a' when='tick == 1' instead='jam'><if when='chance(0.5)'>" SPEND
                     "</if><narrate>won</narrate></action>" JAM),
            &def);
        rig_run_to(rig, 9);
        won += g_str_equal(rig->lines->str, "won|paid|");
        jammed += g_str_equal(rig->lines->str, "jam|paid|");
    }
    g_assert_cmpuint(won + jammed, ==, 20);
    g_assert_cmpuint(won, >, 3);
    g_assert_cmpuint(jammed, >, 3);
}

static void test_after_a_paced_line(void)
{
    TroupeWorldDef def = rig_seeded(1);
    def.game_paces_lines = true;
    g_autoptr(Rig) rig =
        rig_new(COIN KEPT("") "<setup><set name='coins' to='2'/></setup>" TREE(
                    "<action id='a' once='true'><say>here</say>" SPEND "</action>"),
                &def);
    rig_run_to(rig, 1);
    g_assert_true(troupe_world_set_number(rig->world, 0, "coins", 0, 1));
    rig_finish_lines(rig);
    rig_run_to(rig, 3);
    g_assert_cmpfloat(rig_number(rig, NULL, "coins"), ==, 1);
    g_assert_true(rig_has_cause(rig, "a", TROUPE_CAUSE_SAFEGUARD));
}

static void test_player_and_why_not(void)
{
    g_autoptr(Rig) rig = rig_new(
        COIN KEPT("") "<character id='me' kind='k' player='true' tree='t'/><tree id='t' root='d'>"
                      "<decision id='d'><link ref='a'/><link ref='b'/><link ref='c'/></decision>"
                      "<action id='a'>" SPEND
                      "</action><action id='c'/><action id='b' instead='jam'>" SPEND "</action>" JAM
                      "</tree>",
        NULL);
    rig_run_to(rig, 1);
    g_autofree char *keys = rig_keys(rig, "me");
    g_assert_cmpstr(keys, ==, "b c");

    TroupeInquiry *inquiry = troupe_inquiry_new(rig->world, rig_who(rig, "me"));
    const TroupeReason *reason = troupe_inquiry_why_not(inquiry, "a")->next->obstacles;
    g_assert_cmpint(reason->kind, ==, TROUPE_REASON_SAFEGUARD);
    g_assert_cmpstr(reason->node, ==, "end");
    g_assert_cmpstr(reason->text, ==, "coins > 0");
    const TroupeHop *way = troupe_inquiry_why_not(inquiry, "jam")->next;
    g_assert_cmpstr(way->node, ==, "jam");
    g_assert_null(way->obstacles);
    troupe_inquiry_free(inquiry);

    rig_choose(rig, "me", "b");
    rig_run_to(rig, 1);
    g_assert_cmpstr(rig->lines->str, ==, "jam|");
}

static void test_scene_broken_off(void)
{
    rig_assert_story(
        "<variable id='coins' value='1'/><kind id='k'/><scene id='end' root='try'>"
        "<action id='try' succeeds='if(tick > 3, 1, 0)'><link ref='pay'/></action>"
        "<action id='pay' peak='true'><narrate>{coins}</narrate></action></scene>"
        "<director><beat scene='end' once='true' when='tick != 3'/><safeguard holds='coins > 0' until='end'/>"
        "</director>" TREE("<action id='a' when='tick == 3'>" SPEND "</action>"),
        9, "1|");
    /* It has served its purpose once the scene has been played through. */
    rig_assert_story(
        "<variable id='coins' value='1'/><kind id='k'/><scene id='end' root='try'>"
        "<action id='try' succeeds='if(tick == 1, 1, 0)'><link ref='pay'/></action>"
        "<action id='pay' peak='true'/></scene>"
        "<director><beat scene='end' when='tick &lt; 3'/><safeguard holds='coins > 0' until='end'/></director>" TREE(
            "<action id='a' when='tick == 3'><narrate>spent</narrate>" SPEND "</action>"),
        3, "spent|");
}

#define PURSE                                                                                         \
    "<variable id='purse' value='1'/><graph id='luck'><action id='find' when='n == 0 and purse > 0'>" \
    "<set name='n' to='1'/><narrate>{self} finds</narrate></action><action id='open' when='n == 1'>"  \
    "<set name='n' to='0'/><add name='purse' by='-1'/><add name='coins' by='1'/></action></graph>"

static void test_way_back(void)
{
    if (!support_has_module("planning"))
        return g_test_skip("Planning is not built.");
    /* The purse has one coin, so the second is not spent. */
    rig_assert_story(
        COIN PURSE KEPT("using='luck' by='al'")
            TREE("<action id='a' when='tick &lt; 9'>" SPEND "<narrate>spent</narrate></action>"),
        9, "spent|al finds|paid|");
    /* Nor may anyone take away the way back before it has been taken. */
    rig_assert_story(
        COIN PURSE KEPT("using='luck' by='al'") TREE(
            "<action id='a' once='true'>" SPEND
            "</action>") "<character id='bo' kind='k' tree='u'/><tree id='u' root='e'><decision id='e'>"
                         "<link ref='rob'/></decision><action id='rob' once='true'><set name='purse' to='0'/>"
                         "<narrate>robbed</narrate></action></tree>",
        9, "al finds|robbed|paid|");
    rig_assert_story(
        COIN PURSE KEPT("using='luck' by='al'") "<character id='al' kind='k'/>"
                                                "<process id='p' when='tick == 3'>" SPEND
                                                "</process>",
        9, "al finds|paid|");
}

static void test_step_of_a_plan(void)
{
    if (!support_has_module("planning"))
        return g_test_skip("Planning is not built.");
#define SHOP(buy, more)                                                                          \
    COIN KEPT("") ROUTINE(                                                                       \
        "<action id='a' achieves='n == 1' using='shop'><link ref='rest'/>"                       \
        "<link ref='rest' on='failed'/></action>" REST) "<graph id='shop'><action id='buy' " buy \
                                                        ">" SPEND                                \
                                                        "<set name='n' to='1'/></action>" more   \
                                                        "</graph>"
    rig_assert_story(SHOP("", ""), 9, "paid|");
    rig_assert_story(SHOP("instead='jam'", JAM), 9, "jam|paid|");
    rig_assert_story(
        SHOP("",
             "<action id='beg' cost='5'><set name='n' to='1'/><narrate>begs</narrate></action>"),
        9, "begs|paid|");
}

#define NEEDS_COIN                                                                                           \
    "<variable id='coins' value='1' min='0'/><variable id='n'/><kind id='k'/><event id='horn'/>"             \
    "<graph id='luck'><action id='find'><narrate>found</narrate><add name='coins' by='1'/></action></graph>" \
    "<scene id='end' root='pay'><action id='pay'><narrate>pays {coins}</narrate>" SPEND                      \
    "</action></scene>"
#define BUN(then) \
    "<scene id='bun' root='eat'><action id='eat'><narrate>bun</narrate>" SPEND then "</scene>"
#define OFFER(beats, using) \
    "<director>" beats "<safeguard holds='coins > 0' until='end' " using "/></director>"
#define BUN_FIRST(more) OFFER("<beat scene='bun' once='true'/>" more, "using='luck'")
#define THIEF TREE("<action id='a' when='tick == 1'><narrate>stolen</narrate>" SPEND "</action>")

static void test_right_in_time(void)
{
    static const char *const cases[][2] = {
        {BUN("<link ref='end'/></action>") BUN_FIRST(""), "bun|found|pays 1|"},
        {BUN("<link ref='go' when='coins > 0'/></action><action id='go' runs='end'/>")
             BUN_FIRST(""),
         "bun|found|pays 1|"},
        {BUN("<emit event='horn'/></action>")
             BUN_FIRST("<beat scene='end' event='horn' when='coins > 0'/>"),
         "bun|found|pays 1|"},
        /* There is no hurry while that scene cannot come. */
        {BUN("<link ref='go'/></action><action id='go'><narrate>{coins}</narrate></action>")
             BUN_FIRST(""),
         "bun|0|found|"},
        {THIEF "<character id='bo' kind='k' tree='u'/><tree id='u' root='e'><decision id='e'>"
               "<link ref='go'/></decision><action id='go' once='true' runs='end'/></tree>" OFFER(
                   "", "using='luck'"),
         "stolen|found|pays 1|"},
        /* The thief has a turn between the director's choice and the scene's first card. */
        {THIEF OFFER("<beat scene='end' once='true'/>", "using='luck'"), "stolen|found|pays 1|"},
        {THIEF OFFER("<beat scene='end' once='true'/>", ""), "pays 1|"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *story = g_strconcat(NEEDS_COIN, cases[i][0], NULL);
        if (support_has_module("planning") || !strstr(story, "using="))
            rig_assert_story(story, 3, cases[i][1]);
    }
}

void add_safeguards_tests(void)
{
    g_test_add_func("/safeguards/everywhere", test_guarded_everywhere);
    g_test_add_func("/safeguards/done", test_done_judged_again);
    g_test_add_func("/safeguards/chance", test_chance);
    g_test_add_func("/safeguards/paced", test_after_a_paced_line);
    g_test_add_func("/safeguards/player", test_player_and_why_not);
    g_test_add_func("/safeguards/broken-off", test_scene_broken_off);
    g_test_add_func("/safeguards/way-back", test_way_back);
    g_test_add_func("/safeguards/plan", test_step_of_a_plan);
    g_test_add_func("/safeguards/in-time", test_right_in_time);
}
