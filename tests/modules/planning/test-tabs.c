/* Goals and steps in the editor: warnings, edits, and the preview's tabs. */
#include "bench.h"

#include "core/document/edit/fields.h"
#include "core/document/edit/fits.h"
#include "core/document/edit/references.h"
#include "core/document/edit/speakers.h"
#include "core/document/edit/steps.h"
#include "core/modules/planning/guesses.h"
#include "core/modules/planning/views.h"
#include "core/script/rows.h"
#include "ui/modules/planning/plan-tab.h"

#define TYRE(goal, more)                                                                    \
    "<story format='2'><variable id='out' title='the spare is out' type='bool'/>"           \
    "<variable id='off' title='the flat is off' type='bool'/>"                              \
    "<variable id='on' title='the spare is on' type='bool'/>"                               \
    "<variable id='jack' title='there is a jack' type='bool' value='true'/>"                \
    "<kind id='driver'/><character id='ines' kind='driver' name='Ines' tree='day'/>"        \
    "<routine id='day' root='mend'>"                                                        \
    "<action id='mend' title='Mend it' achieves='" goal "' using='steps'><link ref='go'/>"  \
    "</action><action id='go'><finish/></action></routine><graph id='steps' title='Steps'>" \
    "<action id='fetch' title='Fetch' takes='2'><say>One</say>"                             \
    "<done><set name='out' to='true'/></done></action>"                                     \
    "<action id='lift' title='Lift' when='jack' takes='2'><say>Two</say>"                   \
    "<done><set name='off' to='true'/></done></action>"                                     \
    "<action id='fit' title='Fit' when='out and off' takes='2'><say>Three</say>"            \
    "<done><set name='on' to='true'/></done></action>" more "</graph></story>"
#define HEAVE                                                            \
    "<action id='heave' title='Heave' cost='5' takes='2'><say>Oof</say>" \
    "<done><set name='off' to='true'/></done></action>"

/* Their messages, a line each. */
static char *problems_of(const char *xml)
{
    g_autoptr(DocDocument) document = support_open(xml);
    g_autoptr(DocCheck) check = doc_check_new(doc_document_story(document));
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < doc_check_problems(check)->len; i++)
        ed_append_item(text, "\n", ((DocProblem *)doc_check_problems(check)->pdata[i])->message);
    return g_string_free(text, FALSE);
}

static void test_warnings(void)
{
    static const struct {
        const char *story, *warning;
    } cases[] = {
        {TYRE("on", HEAVE), ""},
        {TYRE("on and jack", ""), ""},
        {TYRE("on and not jack", ""), "No step in “Steps” brings about “not jack”, so there"},
        {TYRE("not on", ""), "No step in “Steps” brings about “not on”, so there"},
        {TYRE("on", "<action id='idle' when='out and not jack'/>"),
         "brings about “not jack”, and nor does anything else"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *problems = problems_of(cases[i].story);
        if (*cases[i].warning)
            assert_contains(problems, cases[i].warning);
        else
            g_assert_null(strstr(problems, "step") ? problems : strstr(problems, "unreachable"));
    }
}

#define LUCKY(effect) TYRE("on", "<action id='pray' title='Pray'>" effect "</action>")
#define SET_OFF "<set name='off' to='true'/>"
#define AHEAD(ahead)                                                                         \
    "<story format='2'><variable id='open' type='bool'/><kind id='k' tree='day'/>"           \
    "<routine id='day' root='go'><action id='go' runs='outer' ahead='" ahead "'/></routine>" \
    "<routine id='outer' root='call'><action id='call' runs='inner'><link ref='enter'/>"     \
    "</action><action id='enter' when='open'/></routine><routine id='inner' root='pray'>"    \
    "<action id='pray'><set name='open' to='chance(0.5)'/></action></routine></story>"

static void test_guesses(void)
{
    static const struct {
        const char *story;
        gboolean is_offered, is_missed;
    } cases[] = {
        {LUCKY("<if when='chance(0.5)'>" SET_OFF "</if>"), TRUE, TRUE},
        {LUCKY("<if when='chance(0.5)' expected='true'>" SET_OFF "</if>"), TRUE, FALSE},
        {LUCKY("<if when='chance(0.5)'><say>Amen</say></if>"), TRUE, FALSE},
        {LUCKY("<set name='off' to='on'/>"), FALSE, FALSE},
        {LUCKY("<vary>" SET_OFF "<say>No</say></vary>"), FALSE, TRUE},
        {LUCKY("<vary order='cycle'>" SET_OFF "<say>No</say></vary>"), FALSE, FALSE},
        {LUCKY("<vary><say>Yes</say><say>No</say></vary>"), FALSE, FALSE},
        {LUCKY("<for name='other' one='true'>" SET_OFF "</for>"), FALSE, TRUE},
        {AHEAD("true"), TRUE, TRUE},
        {AHEAD("false"), FALSE, FALSE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(DocDocument) document = support_open(cases[i].story);
        const DocElement *effect = doc_element_child(doc_document_find(document, "pray"), 0);
        g_autofree char *problems = problems_of(cases[i].story);
        g_assert_cmpint(ed_plan_wants_guess(document, effect, FIELD_EXPECTED), ==,
                        cases[i].is_offered);
        g_assert_cmpint(strstr(problems, "what plans count on") != NULL, ==, cases[i].is_missed);
        g_assert_true(!cases[i].is_offered || !strstr(problems, "last resort"));
    }
}

static void test_last_goal(void)
{
    for (int deletes = 0; deletes < 2; deletes++) {
        g_autoptr(DocDocument) document =
            support_open(TYRE("on", "<action id='walk' moves='to' toward='ines'/>"));
        DocElement *card = doc_document_find(document, "mend");
        if (deletes)
            doc_delete(document, doc_element_parent(card));
        else
            doc_set_field(document, card, FIELD_USING, NULL);
        g_assert_true(doc_is_step(doc_document_find(document, "walk")));
        g_autofree char *problems = problems_of(support_xml(document));
        assert_contains(problems, "No goal uses the steps of “Steps”");
        g_assert_null(strstr(problems, "moves") ? problems : strstr(problems, "unreachable"));
        doc_document_undo(document);
        g_assert_null(strstr(support_xml(document), "tags"));
    }
}

static void test_edits(void)
{
    g_autoptr(DocDocument) document = support_open(TYRE(
        "on",
        "<action id='pray'><set name='on' to='chance(0.1)'/><set name='off' to='on'/></action>"));
    DocElement *card = doc_document_find(document, "mend");
    DocElement *page = doc_document_find(document, "steps");
    DocElement *step = doc_document_find(document, "pray");
    g_assert_true(doc_field_fits(document, step, FIELD_MOVES) &&
                  doc_field_fits(document, step, FIELD_COST));
    g_assert_false(doc_field_fits(document, step, FIELD_TYPE) ||
                   doc_field_fits(document, card, FIELD_RUNS));
    g_assert_false(script_page_has_one(page));
    DocSpeakers *speakers = doc_speakers_new(document);
    g_assert_true(doc_speaker(speakers, step) == doc_document_find(document, "ines"));
    doc_speakers_free(speakers);

    g_assert_true(doc_rename(document, page, "chores", NULL));
    g_assert_true(doc_rename(document, doc_document_find(document, "on"), "fitted", NULL));
    g_assert_cmpstr(doc_steps_id(card), ==, "chores");
    g_assert_cmpstr(doc_element_get(card, FIELD_ACHIEVES), ==, "fitted");
    doc_delete(document, page);
    g_assert_null(doc_steps_id(card));
}

static void test_network(void)
{
    g_auto(Bench) bench = open_tab(TYRE("on", ""), ed_plan_tab_new);
    g_assert_true(says(&bench, "No plan is under way"));
    play_lines(&bench, 2);
    g_assert_true(says(&bench, "3 steps, effort 3"));
    g_assert_true(says(&bench, "so that the spare is out, for “Fit”"));
    g_assert_nonnull(look(bench.tab, GTK_TYPE_BUTTON, "Fetch: done"));
    g_assert_nonnull(look(bench.tab, GTK_TYPE_BUTTON, "Lift: under way"));
    g_assert_nonnull(look(bench.tab, GTK_TYPE_BUTTON, "Fit: to do, after “Fetch”, after “Lift”"));

    g_autoptr(GArray) plans = ed_plan_read_all(bench.run, ed_plan_find_planner(bench.run));
    const EdPlan *plan = &g_array_index(plans, EdPlan, 0);
    g_assert_cmpuint(ED_PLAN_ROW(plan, 1)->after->len, ==, 0);
    g_assert_cmpuint(plan->lane_count, ==, 2);
}

static gboolean mentions(GtkWidget *widget, const char *words)
{
    gboolean found = GTK_IS_LABEL(widget) && strstr(gtk_label_get_text(GTK_LABEL(widget)), words);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = mentions(child, words);
    return found;
}

static void test_why(void)
{
    g_auto(Bench) bench = open_tab(TYRE("on", HEAVE), ed_why_new);
    play_lines(&bench, 1);
    g_assert_true(mentions(bench.tab, "Ines makes a plan for “Mend it”: 3 steps, effort 3"));
    g_assert_true(mentions(bench.tab, "3. Fit: so that the spare is on, for the goal"));
    g_assert_true(ed_run_set_value(bench.run, TROUPE_NOBODY, "jack", 0, "false"));
    play_lines(&bench, 2);
    g_assert_true(
        mentions(bench.tab,
                 "Ines plans again for “Mend it”, as things have changed, and “Lift” is dropped"));
    g_assert_true(mentions(bench.tab, "Heave: so that the flat is off"));
}

static void ask_about(Bench *bench, const char *id)
{
    ed_context_select(bench->context, doc_document_find(bench->document, id));
    settle(bench);
}

static void test_why_not(void)
{
    g_auto(Bench) bench =
        open_tab(TYRE("on", HEAVE "<action id='sing'><say>La</say></action>"), ed_why_not_new);
    ask_about(&bench, "fit");
    g_assert_true(mentions(bench.tab, "Nothing stands in the way of “Fit”") &&
                  mentions(bench.tab, "step 3 of the plan"));
    ask_about(&bench, "heave");
    g_assert_true(mentions(bench.tab, "less effort than this one’s 3, which has “Lift” instead"));
    ask_about(&bench, "sing");
    g_assert_true(mentions(bench.tab, "neither the goal nor another step needs anything"));
}

static void test_why_no_plan(void)
{
    g_auto(Bench) bench = open_tab(TYRE("on", ""), ed_why_not_new);
    g_assert_true(ed_run_set_value(bench.run, TROUPE_NOBODY, "jack", 0, "false"));
    ask_about(&bench, "mend");
    g_assert_true(
        mentions(bench.tab, "The goal needs that the spare is on, which “Fit” would bring about."));
    g_assert_true(
        mentions(bench.tab, "“Lift” needs that there is a jack, and no step brings that about."));
}

#define BLOCKS(can_lift)                                                                        \
    "<story format='2'><kind id='block'><attribute id='on' title='base' type='character'/>"     \
    "<attribute id='up' title='height'/></kind><kind id='hand' tree='day'/>"                    \
    "<character id='ines' kind='hand' name='Ines'/>"                                            \
    "<character id='one' kind='block' name='C'/><character id='two' kind='block' name='B, 2'/>" \
    "<routine id='day' root='pile'><action id='pile' title='Pile' achieves='top.on == two' "    \
    "using='steps'><each name='top' kind='block' where='top == one'/></action></routine>"       \
    "<graph id='steps'><action id='lift' title='Lift' takes='2' when='" can_lift "'>"           \
    "<each name='b' kind='block'/><say>Up</say><done><set name='b.up' to='1'/></done></action>" \
    "<action id='put' title='Put' when='b.up > c.up'><each name='b' kind='block'/>"             \
    "<each name='c' kind='block'/><set name='b.on' to='c'/></action></graph></story>"

static void test_parameters(void)
{
    g_auto(Bench) bench = open_tab(BLOCKS("true"), ed_why_new);
    play_lines(&bench, 1);
    g_assert_true(mentions(bench.tab, "so that C’s height is above B, 2’s height"));
    g_assert_true(mentions(bench.tab, "so that C’s base is"));
}

static void test_parameters_of_lacks(void)
{
    g_auto(Bench) bench = open_tab(BLOCKS("false"), ed_why_not_new);
    ask_about(&bench, "pile");
    g_assert_true(mentions(bench.tab, "The goal needs that C’s base is"));
    g_assert_true(mentions(bench.tab, "needs that C’s height is above B, 2’s height"));
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    adw_init();
    g_test_add_func("/planning/warnings", test_warnings);
    g_test_add_func("/planning/guesses", test_guesses);
    g_test_add_func("/planning/last-goal", test_last_goal);
    g_test_add_func("/planning/edits", test_edits);
    g_test_add_func("/planning/network", test_network);
    g_test_add_func("/planning/why", test_why);
    g_test_add_func("/planning/why-not", test_why_not);
    g_test_add_func("/planning/why-no-plan", test_why_no_plan);
    g_test_add_func("/planning/parameters", test_parameters);
    g_test_add_func("/planning/parameters-of-lacks", test_parameters_of_lacks);
    return g_test_run();
}
