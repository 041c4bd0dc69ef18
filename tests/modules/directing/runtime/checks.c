/* What loading reports. */
#include "stage.h"

static void test_errors(void)
{
    static const char *const cases[][2] = {
        {"<director/><director/>", "only one “director”"},
        {"<director><beat scene='ss'/></director>", "There is no scene “ss”"},
        {"<director><beat scene='t'/></director>", "“t” needs a value for “sum”"},
        {"<director><beat scene='s' weight='random(1, 2)'/></director>", "draws at random"},
        {"<director><arc of='n'/></director>", "no points"},
        {"<director><arc of='n'><point x='2' y='0'/><point x='1' y='0'/></arc></director>",
         "left to right"},
        {"<director><plot id='p'/></director>", "no steps"},
        {"<director><plot id='p'><step id='one'/></plot></director>", "no scene"},
        {"<director><plot id='al'><step id='one'><beat scene='s'/></step></plot></director>",
         "already in use"},
        {"<director><plot id='p'><step id='one'><beat scene='s' event='knock'/></step></plot></director>",
         "cannot break in"},
        {"<director><plot id='p'><role name='x'/><role name='x'/><step id='one'><beat scene='s'/></step>"
         "</plot></director>",
         "given twice"},
        {"<process id='p' when=\"plays(al, 'foe')\"/>", "No plot or scene has the role “foe”"},
        {"<graph id='g'><action id='x' peak='true'/></graph>", "Only a card of a scene"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *story = g_strconcat(
            PEOPLE SKIT(
                "s", "",
                "") "<scene id='t' root='u'><param name='sum' type='number'/><action id='u'/></scene>",
            cases[i][0], NULL);
        g_autoptr(Rig) rig = rig_open(support_story(story), NULL);
        g_assert_false(troupe_story_is_playable(rig->story));
        assert_contains(troupe_problem_message(troupe_story_problem(rig->story, 0)), cases[i][1]);
        /* As a draft it plays all the same. */
        rig_run_to(rig, 3);
        troupe_direction_free(troupe_direction_new(rig->world));
    }
}

#define PLOT(role, scene)                                                       \
    "<director><plot id='p'><role " role "/><step id='one'><beat scene='" scene \
    "'/></step></plot></director>"
#define GUARD_BY(attributes, effect)                                                         \
    "<graph id='g'><action id='find'>" effect "</action></graph><director><beat scene='s'/>" \
    "<safeguard holds='n > 0' until='s' " attributes "/></director>"
#define SCORED(role) "<scene id='u' root='v'><role name='x' " role "/><action id='v'/></scene>"

static void test_warnings(void)
{
    static const char *const cases[][2] = {
        {"<director><beat scene='s' when='self.wit > 0'/></director>", "(self) is nobody"},
        {"<director rest='target.wit'/>", "(target) is nobody"},
        {"<director><beat scene='s' event='knock' when='target.wit > 0'/></director>", NULL},
        {"<director><beat scene='meet'><with name='friend' is='self'/></beat></director>",
         "(self) is nobody"},
        {SCORED("score='self.wit'") "<director><beat scene='u'/></director>", "(self) is nobody"},
        {SCORED("where='target.wit > 0'") "<director><beat scene='u'/></director>",
         "(target) is nobody"},
        {SCORED("score='target.wit'") "<director><beat scene='u'/></director>", NULL},
        {SCORED("score='self.wit'") "<director/>", NULL},
        {PLOT("name='friend' score='self.wit'", "meet"), "(self) is nobody"},
        {PLOT("name='freind'", "meet"), "where its plot has “freind”"},
        {PLOT("name='mate'", "meet"), "No scene of this plot has the role “mate”"},
        {PLOT("name='mate'", "meet") "<process id='x' when=\"plays(al, 'mate')\"/>", NULL},
        {PLOT("name='friend'", "meet"), NULL},
        {"<director ending='s'><beat scene='meet'/></director>", "cannot end with “s”"},
        {"<director ending='s'><beat scene='s'/></director>", NULL},
        {GUARD_BY("by='al'", ""), "no actions to put this right"},
        {GUARD_BY("using='g'", "<add name='self.wit' by='1'/>"), "“find” needs someone"},
        {GUARD_BY("using='g'", "<say>Here.</say>"), "“find” needs someone"},
        {GUARD_BY("using='g'", ADD("1")), NULL},
        {GUARD_BY("using='g' by='al'", "<say>Here.</say>"), NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        if (strstr(cases[i][0], "using=") && !support_has_module("planning"))
            continue;
        g_autofree char *story = g_strconcat(SKIT("s", "", "") SOLO("meet"), cases[i][0], NULL);
        g_autoptr(Rig) rig = direct(story);
        g_assert_cmpuint(troupe_story_problem_count(rig->story), ==, cases[i][1] != NULL);
        if (cases[i][1])
            assert_contains(troupe_problem_message(troupe_story_problem(rig->story, 0)),
                            cases[i][1]);
    }
}

void add_checks_tests(void)
{
    g_test_add_func("/directing/errors", test_errors);
    g_test_add_func("/directing/warnings", test_warnings);
}
