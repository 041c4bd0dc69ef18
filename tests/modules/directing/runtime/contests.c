/* Whose attempt succeeds. */
#include "../pieces.h"
#include "stage.h"

static void test_weights(void)
{
    static const char *const cases[][5] = {
        {"al", "whim", "bo", "need", "stopped|"},    {"al", "need", "bo", "whim", "done|"},
        {"al", "need whim", "bo", "need", "done|"},  {"al", "need whim", "bo", "law", "stopped|"},
        {"al", "law", "bo", "law whim", "stopped|"}, {"al", "whim", "bo", "unfelt", "done|"},
        {"al", "need", "me", "need", "stopped|"},    {"me", "need", "bo", "need", "done|"},
        {"al", "need", "bo", "need", "done|"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *story = g_strdup_printf(
            MOTIVES SCENE(
                "<role name='one' is='%s'/><action id='a' by='one' motives='%s'><link ref='aside'/>"
                "</action><role name='other' is='%s'/><action id='aside' by='other'><link ref='b'/>"
                "</action><action id='b' opposes='a' motives='%s'><done><narrate>stopped</narrate></done>"
                "<failed><narrate>done</narrate></failed></action>"),
            cases[i][0], cases[i][1], cases[i][2], cases[i][3]);
        g_autoptr(Rig) rig = rig_new(story, NULL);
        rig_start(rig);
        g_assert_cmpstr(rig->lines->str, ==, cases[i][4]);
    }
}

static void test_between_routines(void)
{
    static const char *const cases[][2] = {
        {RIVAL("al", "0", "takes='4'") RIVAL("bo", "2", "opposes='al_a' motives='whim'"),
         "Al lost|Bo won|"},
        {RIVAL("al", "0", "takes='4' motives='need'")
             RIVAL("bo", "2", "opposes='al_a' motives='whim'"),
         "Bo lost|Al won|"},
        {RIVAL("al", "2", "") RIVAL("bo", "0", "takes='4' opposes='al_a'"), "Al lost|Bo won|"},
        {RIVAL("al", "0", "takes='1'") RIVAL("bo", "3", "opposes='al_a' motives='law'"),
         "Al won|Bo won|"},
        {"<character id='cy' kind='k'/>" RIVAL("al", "0", "takes='4'")
             RIVAL("bo", "2", "opposes='al_a' motives='law' target='cy'"),
         "Bo won|Al won|"},
        {"<character id='cy' kind='k'/>" RIVAL("al", "0", "takes='4' target='cy'")
             RIVAL("bo", "2", "opposes='al_a' motives='law' target='cy'"),
         "Al lost|Bo won|"},
        {TREE("<action id='a' once='true' takes='4'>" OUTCOME "</action>")
             RIVAL("bo", "2", "opposes='a' motives='law'"),
         "al lost|Bo won|"},
        {"<character id='bo' kind='k'/>" TREE(
             "<action id='a' once='true' type='start-interaction' target='bo' motives='need'>"
             "<link ref='b'/></action><action id='b' type='end-interaction' opposes='a'>" OUTCOME
             "</action>"),
         "bo lost|"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *story = g_strconcat(MOTIVES "<kind id='k'/>", cases[i][0], NULL);
        rig_assert_story(story, 8, cases[i][1]);
    }
}

static void test_contest_after_loading(void)
{
    const char *story = MOTIVES "<kind id='k'/>" RIVAL("al", "0", "takes='4'")
        RIVAL("bo", "2", "opposes='al_a' motives='whim'");
    g_autoptr(Rig) rig = rig_new(story, NULL);
    g_autoptr(Rig) loaded = rig_new(story, NULL);
    rig_run_to(rig, 2);
    const char *save = troupe_world_save(rig->world);
    g_assert_true(troupe_world_load(loaded->world, save, strlen(save)));
    rig_run_to(loaded, 8);
    g_assert_cmpstr(loaded->lines->str, ==, "Al lost|Bo won|");
    g_assert_true(rig_has_cause(loaded, "al_a", TROUPE_CAUSE_CONTEST));
}

#define TRIO(cards)                                                                               \
    MOTIVES FOLK "<character id='cy' kind='k'/><scene id='s' root='a'><role name='one' is='al'/>" \
                 "<role name='two' is='bo'/><role name='three' is='cy' optional='true'/>" cards   \
                 "</scene><director><beat scene='s'/></director>"
#define STOP(id, attributes, links) \
    "<action id='" id "' opposes='try' " attributes ">" OUTCOME links "</action>"
#define TRY(attributes, links) \
    "<action id='try' by='one' motives='need' " attributes ">" links "</action>"
#define FIRST "<decision id='a'><link ref='try'/></decision>"
#define TO(id) "<link ref='" id "'/><link ref='" id "' on='failed'/>"
#define GASP "<action id='gasp' by='three' takes='1'>" TO("b") "</action>"

static void test_standing_attempts(void)
{
    static const char *const cases[][2] = {
        {FIRST TRY("", TO("gasp")) GASP STOP("b", "by='two'", ""), "Bo lost|"},
        {FIRST TRY("takes='5'", "<link ref='b' on='meanwhile'/>") STOP("b", "by='two'", ""),
         "Bo lost|"},
        /* One that has failed, or is of an earlier playing, needs no stopping. */
        {FIRST TRY("succeeds='0'", TO("b")) STOP("b", "by='two'", ""), "Bo won|Bo won|"},
        {FIRST TRY("takes='5' while='tick == 1'", TO("b")) STOP("b", "by='two'", ""), "Bo won|"},
        {"<decision id='a'><link ref='try' when='tick == 1'/><link ref='b' when='tick > 1'/></decision>" TRY(
             "", TO("b")) STOP("b", "by='two'", ""),
         "Bo lost|Bo won|"},
        /* One who stands in the way may come first. */
        {"<action id='a' by='two' opposes='try' motives='law'>" TO("try") "</action>" TRY(
             "takes='1'", OUTCOME),
         "Al lost|Al lost|"},
        {"<action id='a' by='two' opposes='try'>" TO("try") "</action>" TRY("takes='1'", OUTCOME),
         "Al won|"},
        /* It stands until it is beaten. */
        {FIRST TRY("takes='1'", TO("b")) STOP("b", "by='two'", TO("c")) STOP("c", "by='three'", ""),
         "Bo lost|Cy lost|"},
        {FIRST TRY("takes='1'", TO("b")) STOP("b", "by='two' motives='law'", TO("c"))
             STOP("c", "by='three'", ""),
         "Bo won|Cy won|"},
        {FIRST TRY("takes='1'", TO("b")) STOP("b", "by='two' target='three'", ""), "Bo won|"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *story = g_strdup_printf(TRIO("%s"), cases[i][0]);
        rig_assert_story(story, 2, cases[i][1]);
    }
}

static void load_from(Rig *rig, Rig *other)
{
    g_autofree char *save = g_strdup(troupe_world_save(other->world));
    g_assert_true(troupe_world_load(rig->world, save, strlen(save)));
}

static void test_attempt_in_a_save(void)
{
    const char *story = TRIO(FIRST "<action id='try' by='three' motives='need'>" TO(
        "gasp") "</action>"
                "<action id='gasp' by='one' takes='1'>" TO("b") "</action>" STOP("b", "by='two'",
                                                                                 ""));
    static const char *const cases[][3] = {{"", "", "Bo lost|"},
                                           {"id='try'", "id='try' title='Try'", "Bo lost|"},
                                           {"'try'", "'dare'", "Bo won|"},
                                           {"opposes='try'", "", "Bo won|"}};
    g_autoptr(Rig) rig = rig_new(story, NULL);
    rig_run_to(rig, 1);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) text = g_string_new(story);
        g_string_replace(text, cases[i][0], cases[i][1], 0);
        g_autoptr(Rig) edited = rig_new(text->str, NULL);
        load_from(edited, rig);
        rig_run_to(edited, 2);
        g_assert_cmpstr(edited->lines->str, ==, cases[i][2]);
    }
    g_assert_true(troupe_world_remove(rig->world, rig_who(rig, "cy")));
    rig_run_to(rig, 2);
    g_assert_cmpstr(rig->lines->str, ==, "Bo won|");
}

static void test_released_attempt(void)
{
    g_autoptr(Rig) rig =
        rig_open(support_open(support_read(support_source("samples/contests-2.troupe"))), NULL);
    const char *save = support_read(support_source("samples/saves/contests-2.json"));
    g_assert_true(troupe_world_load(rig->world, save, strlen(save)));
    g_assert_cmpuint(troupe_world_change_count(rig->world), ==, 0);
    troupe_world_listen(rig->world, TROUPE_EVENT_RULING, true);
    rig_run_to(rig, 3);
    rig_choose(rig, "ada", "block");
    rig_run_to(rig, 3);
    assert_contains(rig->log->str, "lunge@block won");
}

/* The same reply follows an attempt, and later something else. Its line is paced, and saved. */
static void test_replies(void)
{
    TroupeWorldDef def = rig_seeded(1);
    def.game_paces_lines = true;
    g_autoptr(Rig) rig = rig_new(
        MOTIVES
        "<kind id='k'/><character id='bo' kind='k'/><character id='al' kind='k' tree='t'/>"
        "<tree id='t' root='d'><decision id='d' pick='first'><link ref='try'/><link ref='chat'/></decision>"
        "<action id='try' once='true' type='start-interaction' target='bo' motives='need'><link ref='b'/></action>"
        "<action id='chat' once='true' type='start-interaction' target='bo'><link ref='b'/></action>"
        "<action id='b' type='end-interaction' opposes='try'><say>no</say>" OUTCOME
        "</action></tree>",
        &def);
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint64 tick = 1; tick < 12; tick++) {
        rig_run_to(rig, tick);
        g_string_append(lines, rig->lines->str);
        load_from(rig, rig);
        rig_fetch(rig);
        rig_finish_lines(rig);
        g_string_truncate(rig->lines, 0);
    }
    g_assert_cmpstr(lines->str, ==, "no|bo lost|no|bo won|");
}

static void test_improvising_player(void)
{
    g_autoptr(Rig) rig = rig_new(
        SCENE(
            "<role name='one' is='al'/><role name='two' is='me'/><action id='a'><link ref='b'/></action>"
            "<action id='b' by='two' opposes='a'>" OUTCOME "</action>"),
        NULL);
    troupe_character_set_player(rig->world, rig_who(rig, "me"), false);
    rig_start(rig);
    g_assert_cmpstr(rig->lines->str, ==, "Me won|");
}

void add_contests_tests(void)
{
    g_test_add_func("/contests/weights", test_weights);
    g_test_add_func("/contests/routines", test_between_routines);
    g_test_add_func("/contests/loading", test_contest_after_loading);
    g_test_add_func("/contests/standing", test_standing_attempts);
    g_test_add_func("/contests/saved", test_attempt_in_a_save);
    g_test_add_func("/contests/released", test_released_attempt);
    g_test_add_func("/contests/replies", test_replies);
    g_test_add_func("/contests/improvising", test_improvising_player);
}
