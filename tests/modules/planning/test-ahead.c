/* Looking ahead through routines. */
#include <troupe-debug.h>

#include "rig.h"

#define CARD(id, attributes, contents) \
    "<action id='" id "' " attributes "><narrate>" id "</narrate>" contents "</action>"
#define TO(id) "<link ref='" id "'/>"
/* `g` runs the routine `job` once, with these attributes, and then says how it went. */
#define ERRAND(attributes, job, more)                                                             \
    "<variable id='key' type='bool'/><variable id='jam' type='bool'/>" GUARD(                     \
        "", "<action id='a' runs='job' " attributes                                               \
            "><link ref='won'/><link ref='lost' on='failed'/></action>" CARD("won",               \
                                                                             "until='false'", "") \
                CARD("lost", "until='false'", "")) "<routine id='job' root='d'>" job              \
                                                   "</routine>" more
#define DOOR_OR_WINDOW(door, window)                                                      \
    "<decision id='d'><link ref='window'/><link ref='door' weight='9'/></decision>" CARD( \
        "door", door, TO("unlock")) CARD("unlock", "when='key'", "") CARD("window", window, "")
#define WITH_KEY "<setup><set name='key' to='true'/></setup>"

static void test_branches(void)
{
    rig_assert_story(ERRAND("ahead='true'", DOOR_OR_WINDOW("", ""), ""), 2, "window|won|");
    rig_assert_story(ERRAND("ahead='true'", DOOR_OR_WINDOW("", ""), WITH_KEY), 2,
                     "door|unlock|won|");
    rig_assert_story(ERRAND("ahead='true'", DOOR_OR_WINDOW("", "when='key'"), ""), 2, "lost|");
    rig_assert_story(ERRAND("", DOOR_OR_WINDOW("", "when='key'"), ""), 2, "door|lost|");
}

/* The inner choice has to suit what the outer routine does afterwards. */
static void test_nested(void)
{
    rig_assert_story(
        ERRAND(
            "ahead='true'",
            "<action id='d' runs='pack'><with name='count' is='2'/>" TO("unlock") "</action>" CARD(
                "unlock", "when='n == 2'", ""),
            "<routine id='pack' root='e'><param name='count' type='number'/><decision id='e' pick='first'>" TO(
                "rope") TO("keys") "</decision>" CARD("rope", "", "")
                CARD("keys", "", "<set name='n' to='count'/>") "</routine>"),
        2, "keys|unlock|won|");
}

static void test_whom(void)
{
    rig_assert_story(
        ERRAND(
            "ahead='true'",
            "<action id='d'><each name='who'/><narrate>{who.x}</narrate><set name='n' to='who.x'/>" TO(
                "b") "</action>" CARD("b", "when='n == 7'", ""),
            "<character id='bo' kind='k'/><character id='cy' kind='k'><start name='x' value='7'/></character>"),
        2, "7|b|won|");
}

static void test_goal(void)
{
#define FETCH(when)                                                                           \
    ERRAND("ahead='true'",                                                                    \
           "<decision id='d'><link ref='window'/><link ref='get' weight='9'/></decision>"     \
           "<action id='get' achieves='n == 1' using='steps'>" TO("unlock") "</action>" CARD( \
               "unlock", "when='key'", "") CARD("window", "", ""),                            \
           "<graph id='steps'>" CARD(                                                         \
               "fetch", when, "<set name='n' to='1'/><set name='key' to='true'/>") "</graph>")
    rig_assert_story(FETCH(""), 4, "fetch|unlock|won|");
    rig_assert_story(FETCH("when='jam'"), 4, "window|won|");
}

#define KNOCK(effects, when)                                                                     \
    ERRAND("ahead='true'",                                                                       \
           "<decision id='d'><link ref='window'/><link ref='door' weight='9'/></decision>" CARD( \
               "door", "", effects TO("in")) CARD("in", when, "<finish outcome='in'/>")          \
               CARD("window", "", ""),                                                           \
           "<info id='word' role='topic'><say>word</say></info>")

static void test_effects(void)
{
    rig_assert_story(KNOCK("<give info='word'/>", "when='has(self, word)'"), 2, "door|in|");
    rig_assert_story(KNOCK("", "when='has(self, word)'"), 2, "window|won|");
    rig_assert_story(KNOCK("<if when='not key'><finish outcome='bitten'/></if>", ""), 2,
                     "window|won|");
}

#define ROUND(when, effects)                                                                    \
    ERRAND("ahead='true'",                                                                      \
           "<decision id='d'><link ref='again' weight='9' " when                                \
           "/>" TO("out") "</decision>" CARD("again", "", effects TO("d")) CARD("out", "", ""), \
           "")

static void test_loops(void)
{
    rig_assert_story(ROUND("", ""), 3, "out|won|");
    rig_assert_story(ROUND("when='n &lt; 2'", "<add name='n' by='1'/>"), 5, "again|again|out|won|");
    rig_assert_story(ROUND("when='times(again) &lt; 2'", ""), 5, "again|again|out|won|");
    rig_assert_story(ROUND("", "<add name='n' by='1'/>"), 3, "lost|");
    rig_assert_story(ERRAND("ahead='true'", CARD("d", "runs='job'", ""), ""), 3, "lost|");
    rig_assert_story(ERRAND("ahead='true'", DOOR_OR_WINDOW("until='false'", ""), WITH_KEY), 2,
                     "window|won|");
}

/* The door jams while it is being opened, and the window takes a while. */
#define JAMS                                                                         \
    ERRAND("ahead='true'", DOOR_OR_WINDOW("takes='3' while='not jam'", "takes='2'"), \
           WITH_KEY "<process id='p'><set name='jam' to='tick == 3'/></process>")

static void test_backing_up(void)
{
    rig_assert_story(JAMS, 8, "door|window|won|");
    for (guint tick = 1; tick < 6; tick++) {
        g_autoptr(Rig) rig = rig_new(JAMS, NULL);
        g_autoptr(Rig) twin = rig_new(JAMS, NULL);
        rig_run_to(rig, tick);
        g_autofree char *save = g_strdup(troupe_world_save(rig->world));
        g_assert_true(troupe_world_load(twin->world, save, strlen(save)));
        g_assert_cmpstr(troupe_world_save(twin->world), ==, save);
        g_string_assign(twin->lines, rig->lines->str);
        rig_run_to(twin, 8);
        g_assert_cmpstr(twin->lines->str, ==, "door|window|won|");
    }
}

static void test_reasons(void)
{
    g_autoptr(Rig) rig = rig_new(ERRAND("ahead='true'", DOOR_OR_WINDOW("", ""), ""), NULL);
    TroupeInquiry *inquiry = troupe_inquiry_new(rig->world, rig_who(rig, "g"));
    const TroupeProspect *prospects = troupe_inquiry_forecast(inquiry, "d")->prospects;
    g_assert_cmpfloat(prospects[0].chance, ==, 1);
    g_assert_cmpint(prospects[0].reasons->kind, ==, TROUPE_REASON_WOULD_END);
    g_assert_cmpint(prospects[1].reasons->kind, ==, TROUPE_REASON_WOULD_FAIL);
    g_assert_cmpstr(prospects[1].reasons->text, ==, "unlock");
    troupe_inquiry_free(inquiry);
}

/* ---- Against really running each branch ---- */

enum {
    FORKS = 4,
    BRANCHES = 3,
    PATHS = 81
};

/* Two forks in a row, the first in a routine of its own, and then two more. Without `ahead`, the
 * digits of `path` say which branch to take at each. Those of a lower path are heavier. */
static char *write_forks(guint32 seed, gboolean ahead)
{
    static const char *const needs[] = {"true",  "true",     "key",   "not key",
                                        "n > 0", "n &lt; 2", "n == 1"};
    static const char *const deeds[] = {
        "", "<set name='key' to='not key'/>", "<add name='n' by='1'/>",
        "<done><add name='n' by='-1'/></done>", "<if when='n == 1'><fail/></if>"};
    static const int powers[] = {27, 9, 3, 1};
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    g_autoptr(GString) inner = g_string_new(NULL);
    g_autoptr(GString) outer = g_string_new(NULL);
    for (int fork = 0; fork < FORKS; fork++) {
        GString *page = fork < 2 ? inner : outer;
        g_string_append_printf(page, "<decision id='f%d'>", fork);
        for (int i = BRANCHES; i-- > 0;)
            g_string_append_printf(
                page,
                "<link ref='c%d%d' weight='%d' when='path &lt; 0 or floor(path / %d) %% 3 == %d'/>",
                fork, i, BRANCHES - i, powers[fork], i);
        g_string_append(page, "</decision>");
        for (int i = 0; i < BRANCHES; i++) {
            const char *need = needs[g_rand_int_range(dice, 0, G_N_ELEMENTS(needs))];
            const char *deed = deeds[g_rand_int_range(dice, 0, G_N_ELEMENTS(deeds))];
            g_string_append_printf(
                page, "<action id='c%d%d' when='%s' takes='%d'><narrate>%d</narrate>%s", fork, i,
                need, g_rand_int_range(dice, 0, 2), i, deed);
            g_string_append_printf(page, fork % 2 ? "</action>" : "<link ref='f%d'/></action>",
                                   fork + 1);
        }
    }
    return g_strdup_printf(
        ERRAND("ahead='%s'", "<action id='d' runs='sub'>" TO("f2") "</action>%s",
               "<variable id='path' value='-1'/><routine id='sub' root='f0'>%s</routine>"),
        ahead ? "true" : "false", outer->str, inner->str);
}

static char *first_that_works(guint32 seed)
{
    g_autofree char *story = write_forks(seed, FALSE);
    g_autoptr(Rig) rig = rig_new(story, NULL);
    for (int path = 0; path < PATHS; path++) {
        troupe_world_free(rig->world);
        rig->world = troupe_world_new(rig->story, NULL);
        g_string_truncate(rig->lines, 0);
        g_assert_true(troupe_world_set_number(rig->world, 0, "path", 0, path));
        rig_run_to(rig, FORKS + 2);
        if (g_str_has_suffix(rig->lines->str, "won|"))
            return g_strdup(rig->lines->str);
    }
    return g_strdup("lost|");
}

static void test_against_running(void)
{
    guint wins = 0;
    for (guint32 seed = 0; seed < 60; seed++) {
        g_autofree char *expected = first_that_works(seed);
        g_autofree char *story = write_forks(seed, TRUE);
        g_autoptr(Rig) whole = rig_new(story, NULL);
        g_autoptr(Rig) sliced = rig_new(story, NULL);
        rig_run_to(whole, FORKS + 2);
        g_assert_cmpstr(whole->lines->str, ==, expected);
        wins += g_str_has_suffix(expected, "won|") ? 1 : 0;

        rig_trace(sliced);
        troupe_world_explain(sliced->world, true);
        while (rig_run(sliced, 1 + seed % 3) != TROUPE_STATUS_TICK_DONE ||
               troupe_world_tick(sliced->world) < FORKS + 2)
            continue;
        g_assert_cmpstr(sliced->lines->str, ==, expected);
        g_assert_cmpuint(troupe_world_steps(sliced->world), ==, troupe_world_steps(whole->world));
        g_assert_cmpstr(troupe_world_save(sliced->world), ==, troupe_world_save(whole->world));
    }
    g_assert_cmpuint(wins, >, 20);
    g_assert_cmpuint(wins, <, 60);
}

static void test_budget(void)
{
    g_autoptr(Rig) rig = rig_new(ROUND("", "<add name='n' by='1'/>"), NULL);
    g_assert_cmpint(rig_run(rig, 50), ==, TROUPE_STATUS_TICK_DONE); /* The setup. */
    g_assert_cmpint(rig_run(rig, 50), ==, TROUPE_STATUS_PAUSED);
    g_assert_cmpuint(troupe_world_steps(rig->world), >, 100);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ahead/branches", test_branches);
    g_test_add_func("/ahead/nested", test_nested);
    g_test_add_func("/ahead/whom", test_whom);
    g_test_add_func("/ahead/goal", test_goal);
    g_test_add_func("/ahead/effects", test_effects);
    g_test_add_func("/ahead/loops", test_loops);
    g_test_add_func("/ahead/backing-up", test_backing_up);
    g_test_add_func("/ahead/reasons", test_reasons);
    g_test_add_func("/ahead/against-running", test_against_running);
    g_test_add_func("/ahead/budget", test_budget);
    return g_test_run();
}
