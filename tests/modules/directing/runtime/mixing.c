/* Scenes that break in on an event. */
#include "stage.h"

#define DOOR(attributes)                                                                 \
    "<scene id='door' root='d'><role name='host'/><role name='caller' optional='true'/>" \
    "<action id='d' " attributes "><narrate>door {host}</narrate></action></scene>"      \
    "<director><beat scene='s' once='true'/><beat scene='door' event='knock'/></director>"
#define TALK(cards) "<scene id='s' root='a'><role name='host' is='me'/>" cards "</scene>"
#define SLOW_TALK                                                                \
    TALK("<action id='a' takes='3'><narrate>a</narrate><link ref='b'/></action>" \
         "<action id='b'><narrate>b</narrate></action>")

static void test_mixing_in(void)
{
    g_autoptr(Rig) rig = direct(SLOW_TALK DOOR("takes='2'"));
    EXPECT(rig, 1, "a|");
    knock(rig);
    EXPECT(rig, 1, "door me|");
    g_autoptr(TroupeDirection) direction = troupe_direction_new(rig->world);
    g_assert_cmpstr(direction->scene, ==, "s");
    g_assert_cmpstr(direction->mixed, ==, "door");
    /* The held card's three ticks are those outside the two of the other scene. */
    EXPECT(rig, 3, "");
    g_assert_false(troupe_character_is_busy(rig->world, rig_who(rig, "al")));
    g_assert_true(troupe_character_is_busy(rig->world, rig_who(rig, "me")));
    EXPECT(rig, 1, "b|");
    /* With no scene under way, it plays by itself. */
    knock(rig);
    EXPECT(rig, 1, "door al|");
}

static void test_mixing_between_cards(void)
{
    g_autoptr(Rig) rig = direct(
        TALK("<action id='a'><narrate>a</narrate><emit event='knock'/><link ref='b'/></action>"
             "<action id='b'><narrate>b</narrate></action>") DOOR(""));
    EXPECT(rig, 1, "a|door me|b|");

    g_autoptr(Rig) echo = direct(SLOW_TALK SKIT(
        "e", "",
        "<emit event='knock'/>") "<director><beat scene='s' once='true'/><beat scene='e' event='knock'/></director>");
    EXPECT(echo, 1, "a|");
    knock(echo);
    EXPECT(echo, 3, "e|e|e|b|");
}

static void test_mixing_with_paced_lines(void)
{
    TroupeWorldDef def = rig_seeded(0);
    def.game_paces_lines = true;
    g_autoptr(Rig) rig = direct_by(
        TALK("<action id='a'><narrate>one</narrate><narrate>two</narrate></action>") DOOR(""),
        &def);
    EXPECT(rig, 1, "one|");
    knock(rig);
    EXPECT(rig, 2, "");
    rig_finish_lines(rig);
    EXPECT(rig, 2, "door me|");
    rig_finish_lines(rig);
    EXPECT(rig, 1, "two|");
}

static void test_mixing_at_a_menu(void)
{
    for (int waits = 0; waits < 2; waits++) {
        TroupeWorldDef def = rig_seeded(0);
        def.wait_for_players = waits;
        g_autoptr(Rig) rig = direct_by(
            TALK("<decision id='a' asks='host'><link ref='b'/><link ref='c'/></decision>"
                 "<action id='b'><narrate>b</narrate></action><action id='c'/>") DOOR("takes='1'"),
            &def);
        EXPECT(rig, 1, "");
        knock(rig);
        if (!waits) {
            EXPECT(rig, 1, "door me|");
            g_assert_cmpuint(troupe_character_choice(rig->world, rig_who(rig, "me")), ==, 0);
            EXPECT(rig, 1, "");
        }
        rig_choose(rig, "me", "b");
        EXPECT(rig, 1, waits ? "b|door me|" : "b|");
    }
}

static void test_removal_in_a_mixed_scene(void)
{
    g_autoptr(Rig) rig = direct(
        SLOW_TALK
        "<scene id='door' root='d'><role name='caller' is='target'/>"
        "<action id='d' takes='9'><narrate>door {caller}</narrate></action></scene>"
        "<director><beat scene='s' once='true'/><beat scene='door' event='knock'/></director>");
    EXPECT(rig, 1, "a|");
    g_assert_true(troupe_world_send(rig->world, "knock", rig_who(rig, "bo"), TROUPE_NOBODY));
    EXPECT(rig, 1, "door bo|");
    g_assert_true(troupe_world_remove(rig->world, rig_who(rig, "bo")));
    EXPECT(rig, 2, "b|");
}

/* Nobody has to look through it, nor to forget something else for it. */
static void test_event_for_the_director_alone(void)
{
    g_autoptr(Rig) rig = direct(SLOW_TALK DOOR(""));
    EXPECT(rig, 1, "a|");
    knock(rig);
    g_assert_cmpuint(troupe_character_situation(rig->world, rig_who(rig, "me")).inbox_count, ==, 0);
    EXPECT(rig, 1, "door me|");
}

static void test_edited_scenes(void)
{
    const char *story = SLOW_TALK DOOR("takes='2'");
    g_autoptr(Rig) rig = direct(story);
    EXPECT(rig, 1, "a|");
    knock(rig);
    EXPECT(rig, 1, "door me|");
    g_autoptr(Rig) without_card = edit(rig, story, "'d'", "'dd'");
    EXPECT(without_card, 2, "b|");
    g_autoptr(Rig) without_director = edit(rig, story, strstr(story, "<director>"), "");
    assert_contains(troupe_world_change(without_director->world, 0), "no longer has a director");
    EXPECT(without_director, 4, "b|");
}

void add_mixing_tests(void)
{
    g_test_add_func("/directing/mixing-in", test_mixing_in);
    g_test_add_func("/directing/mixing-between-cards", test_mixing_between_cards);
    g_test_add_func("/directing/mixing-with-paced-lines", test_mixing_with_paced_lines);
    g_test_add_func("/directing/mixing-at-a-menu", test_mixing_at_a_menu);
    g_test_add_func("/directing/removal-in-a-mixed-scene", test_removal_in_a_mixed_scene);
    g_test_add_func("/directing/event-for-the-director-alone", test_event_for_the_director_alone);
    g_test_add_func("/directing/edited-scenes", test_edited_scenes);
}
