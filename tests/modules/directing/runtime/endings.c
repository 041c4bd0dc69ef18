/* The endings that rehearsal finds to be out of reach. */
#include "../pieces.h"
#include "core/rehearsal/moment.h"
#include "core/rehearsal/report-json.h"
#include "stage.h"

static RhReport *rehearse_briefly(Rig *rig)
{
    g_autoptr(GBytes) export = g_bytes_new_static("", 0);
    RhReport *report = rh_report_new(rig->story, export, 12);
    g_assert_true(rh_rehearse(report, &(RhPlan){.seeds = {1, 30}, .jobs = 1}, NULL, NULL));
    return report;
}

#define GAMBLER                                                                                  \
    COIN "<character id='al' kind='k' tree='t'/><tree id='t' root='d'><decision id='d'>"         \
         "<link ref='a'/><link ref='b' weight='9'/></decision><action id='a'>" SPEND "</action>" \
         "<action id='b'/></tree>"
#define ENDING(when) \
    "<director ending='end'><beat scene='end' when='" when "' once='true'/></director>"

static void test_rehearsal_finds_loss(void)
{
    g_autoptr(Rig) rig = rig_new(GAMBLER ENDING("tick >= 9 and coins > 0"), NULL);
    g_autoptr(RhReport) report = rehearse_briefly(rig);
    g_assert_cmpuint(report->problems->len, ==, 1);
    const RhProblem *problem = RH_PROBLEM(report, 0);
    g_assert_cmpint(problem->kind, ==, RH_LOST_ENDING);
    g_assert_cmpstr(RH_NODE(report, problem->node)->outline.id, ==, "a");
    g_assert_cmpstr(problem->other, ==, "end");
    g_assert_cmpstr(problem->who, ==, "al");
    g_assert_cmpuint(problem->count.runs, >, 5);
    g_assert_cmpuint(problem->count.runs +
                         RH_NODE(report, troupe_story_node_index(rig->story, "end"))->count.runs,
                     ==, 30);

    TroupeWorldDef def = rig_seeded(problem->count.seed);
    g_autoptr(Rig) run = rig_new(GAMBLER ENDING("tick >= 9 and coins > 0"), &def);
    rig_run_to(run, problem->tick - 1);
    g_assert_cmpfloat(rig_number(run, NULL, "coins"), ==, 1);
    rig_run_to(run, problem->tick);
    g_assert_cmpfloat(rig_number(run, NULL, "coins"), ==, 0);

    const EdMoment moment = ed_moment_of_problem(report, 0);
    gboolean is_missing = TRUE;
    g_autoptr(ReplayScript) script = ed_moment_find(&moment, rig->story, NULL, &is_missing);
    g_assert_false(is_missing);

    g_autofree char *json = rh_report_to_json(report);
    g_autoptr(GBytes) bytes = g_bytes_new(json, strlen(json));
    g_autoptr(RhReport) copy = rh_report_new_like(report);
    g_assert_true(rh_report_merge_json(copy, bytes, NULL));
    g_autofree char *again = rh_report_to_json(copy);
    g_assert_cmpstr(again, ==, json);
}

/* A plot whose first scene spends the coin, and whose second has that condition. */
#define STUCK(when)                                                                                     \
    "<scene id='bun' root='spend'><action id='spend' takes='1'>" SPEND "</action></scene>" SKIT(        \
        "walk", "",                                                                                     \
        "") "<director ending='end'><plot id='p' once='true'><step id='one'><beat scene='bun'/></step>" \
            "<step id='two'><beat scene='walk' when='" when "'/></step></plot>"
/* The ending has the role `x`, in a plot whose first scene takes all of Al's health. */
#define WOUND(role, plot_role, beat)                                                                                   \
    "<kind id='k'><attribute id='health' value='1'/></kind><character id='al' kind='k'/><character id='bo' kind='k'/>" \
    "<scene id='fight' root='hurt'><action id='hurt'><set name='al.health' to='0'/></action></scene>"                  \
    "<scene id='end' root='bow'><role name='x' " role "/><action id='bow'/></scene>"                                   \
    "<director ending='end'><plot id='p'>" plot_role "<step id='one'><beat scene='fight'/></step>"                     \
    "<step id='two'><beat scene='end' " beat "/></step></plot></director>"
#define CLIMAX(effects, attributes)                                                                  \
    "<variable id='coins' value='1' min='0'/><scene id='end' root='rise'><action id='rise'>" effects \
    "<link ref='top'/></action><action id='top' peak='true' " attributes "/></scene>"

static void test_rehearsal_finds_no_other(void)
{
    static const struct {
        const char *story, *cause;
    } cases[] = {
        {GAMBLER KEPT(""), NULL},
        {GAMBLER ENDING("tick >= 99 and coins > 0") "<process id='wage' every='50'>"
                                                    "<add name='coins' by='1'/></process>",
         NULL},
        {GAMBLER ENDING("tick >= 99 and coins > 0") "<process id='wage' when='n > 0'>"
                                                    "<add name='coins' by='1'/></process>",
         "a"},
        {GAMBLER KEPT("") "<process id='tax' when='tick == 4'>" SPEND "</process>", "tax"},
        {COIN ENDING(
             "tick &lt; 5 and n > 0") "<process id='late' every='7'><add name='n' by='1'/></process>",
         "end"},
        {COIN
         "<director ending='end'><beat scene='fork' once='true'/></director>"
         "<scene id='fork' root='d'><decision id='d'><link ref='end'/><link ref='leave'/></decision>"
         "<action id='leave'/></scene>",
         "leave"},
        {COIN STUCK("coins > 0") "<beat scene='end' when='plot_ended(p)'/></director>", "spend"},
        {COIN STUCK(
             "coins > 0") "<beat scene='end' when='tick > 1 and not in_plot(p)'/></director>",
         "spend"},
        {COIN STUCK(
             "coins > 0") "<plot id='q' when='tick > 1'><step id='last'><beat scene='end'/></step>"
                          "</plot></director>",
         "spend"},
        {COIN STUCK("tick > 99") "<beat scene='end' when='plot_ended(p)'/></director>", NULL},
        {WOUND("is='al' where='x.health > 0'", "", ""), "hurt"},
        {WOUND("where='x.health > 0'", "", ""), NULL},
        {WOUND("where='x.health > 0'", "<role name='x'/>", ""), "hurt"},
        {WOUND("", "<role name='x'/>", "when='x.health > 0'"), "hurt"},
        {WOUND("", "<role name='x' is='bo'/>", "when='x.health > 0'"), NULL},
        {CLIMAX(SPEND "<fail/>", "") ENDING("coins > 0"), "end"},
        {CLIMAX("<fail/>", "") ENDING("coins > 0"), NULL},
        {CLIMAX(SPEND, "when='coins > 0'") ENDING("true"), "rise"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Rig) rig = rig_new(cases[i].story, NULL);
        g_autoptr(RhReport) report = rehearse_briefly(rig);
        g_autoptr(GString) causes = g_string_new(NULL);
        for (guint j = 0; j < report->problems->len; j++)
            if (RH_PROBLEM(report, j)->kind != RH_STALL)
                g_string_append(causes, RH_NODE(report, RH_PROBLEM(report, j)->node)->outline.id);
        if (!g_str_equal(causes->str, cases[i].cause ? cases[i].cause : ""))
            g_test_fail_printf("Case %zu is lost by “%s”", i, causes->str);
    }
}

void add_endings_tests(void)
{
    g_test_add_func("/endings/rehearsal", test_rehearsal_finds_loss);
    g_test_add_func("/endings/causes", test_rehearsal_finds_no_other);
}
