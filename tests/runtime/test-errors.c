/* Each mistake gives one problem, which says what is wrong. */
#include "rig.h"

#define CAST                                                                      \
    "<variable id='price'/><variable id='mood' type='text' values='calm angry'/>" \
    "<kind id='person'><attribute id='hunger'/><relation id='likes'/></kind>"     \
    "<character id='aino' kind='person'/><character id='crowd' kind='person' count='2'/>"
#define WHEN(expression) "<process id='p' when=\"" expression "\"/>"
#define DO(effects) "<setup>" effects "</setup>"
#define NODES(nodes) "<graph id='g'>" nodes "</graph>"

static const struct {
    const char *story, *message;
} cases[] = {
    {WHEN("prize > 1"), "Did you mean “price”?"},
    {WHEN("price > 0,5"), "Did you mean “0.5”?"},
    {WHEN("price = 1"), "Did you mean “==”?"},
    {WHEN("true &amp;&amp; true"), "Did you mean “and”?"},
    {WHEN("hunger > 1"), "Write “self.hunger”"},
    {WHEN("aino.hugner > 1"), "Did you mean “hunger”?"},
    {WHEN("mood == calm"), "write 'calm'"},
    {WHEN("mood == 'clam'"), "Use one of: calm, angry. Did you mean “calm”?"},
    {WHEN("price"), "“price” is a number, but true or false is needed"},
    {WHEN("price == 'a'"), "is a text, but a number is needed"},
    {WHEN("1 &lt; price &lt; 3"), "cannot be chained"},
    {WHEN("(true"), "not closed"},
    {WHEN("price >"), "a value is missing"},
    {WHEN("mood == 'calm"), "quotation mark"},
    {WHEN(" "), "This is empty"},
    {WHEN("chance(0.5)"), "only an effect may"},
    {WHEN("luck()") "<function id='luck' returns='bool' expr='chance(1)'/>", "only an effect may"},
    {WHEN("talkng(aino)"), "Did you mean “talking”?"},
    {WHEN("is(aino)"), "Write it as is(who, kind)"},
    {WHEN("is(aino, persn)"), "There is no kind “persn”. Did you mean “person”?"},
    {WHEN("busy(crowd)"), "is a crowd"},
    {WHEN("aino.likes > 1"), "towards whom"},
    {WHEN("aino.hunger[aino] > 1"), "not a relation"},
    {WHEN("curve(1, 2, 0, 1, 0) > 1"), "left to right"},
    {WHEN("if(true, true, 1)"), "“1” is a number"},
    {WHEN("ring()") "<function id='ring'/>", "returns nothing"},
    {"<function id='f' returns='number' expr='f() + 1'/>", "uses itself"},
    {DO("<say>{price</say>"), "{ is not closed"},
    {DO("<say>a } b</say>"), "closes nothing"},
    {DO("<set name='price + 1' to='1'/>"), "can be changed"},
    {DO("<set name='self.hunger * 1' to='1'/>"), "can be changed"},
    {DO("<set name='mood' to=\"if(true, 'calm', 'sad')\"/>"), "“sad” is not possible"},
    {DO("<add name='mood' by='1'/>"), "a number is needed"},
    {DO("<set name='price'/>"), "lacks its “to”"},
    {DO("<call expr='1'/>"), "must call"},
    {DO("<move toward='aino' away='aino' by='1'/>"), "not both"},
    {DO("<for name='price'/>"), "already the id"},
    {DO("<if when='true'><else/><say>a</say></if>"), "comes last"},
    {DO("<say id='one'>a</say><say id='one'>b</say>"), "already in use"},
    {DO("<emit event='e'/>") "<event id='e'><param name='n'/></event>", "needs a value for “n”"},
    {"<variable id='price'/>", "already in use"},
    {"<variable id='my price'/>", "Did you mean “my_price”?"},
    {"<variable id='tick'/>", "meaning of its own"},
    {"<variable id='v' value='0,5'/>", "Did you mean “0.5”?"},
    {"<variable id='v' min='2' max='1'/>", "above the highest"},
    {"<variable id='v' type='boolean'/>", "Use one of: number, bool, text, character."},
    {"<kind id='k'><attribute id='hunger' type='bool'/></kind>", "same in every kind"},
    {"<kind id='a' extends='b'/><kind id='b' extends='a'/><kind id='c' extends='b'/>", "circle"},
    {"<kind id='k'><start name='hunger' value='1'/></kind>", "This kind has no “hunger”"},
    {"<character id='c' kind='person' priority='1001'/>", "limit of 1,000"},
    {"<process id='p' every='0'/>", "whole number, 1 or more"},
    {NODES(
         "<decision id='a'><link ref='b'/></decision><decision id='b'><link ref='a'/></decision>"),
     "loop of decisions"},
    {NODES("<action id='a' type='basic'/>"), "needs a link"},
    {NODES("<action id='a' type='end-chain'><link ref='a'/></action>"), "cannot have links"},
    {NODES("<action id='a' uses='notion'><link ref='a'/></action>"), "no type and no links"},
    {NODES("<action id='a'><each name='x'/></action><action id='b'><say>{x}</say></action>"),
     "no value on any path"},
    {NODES(
         "<action id='a'><each name='x'/><link ref='b'/></action><action id='b'><say>{x}</say></action>") "<event id='e'><param name='x' type='number'/><link ref='b'/></event>",
     "different types"},
    {NODES(
         "<action id='a'><each name='x'/><link ref='b'/></action><action id='b'><link ref='c'/></action>"
         "<action id='c'><say>{x}</say><link ref='b'/></action>") "<event id='e'><link ref='c'/></event>",
     "only some of the paths"},
    {"<info id='i' role='action'/>", "needs an action"},
    {"<info id='i' role='action' action='a'/>" NODES("<action id='a' uses='action'/>"),
     "uses an info itself"},
};

static void test_each_mistake(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *contents = g_strconcat(CAST, cases[i].story, NULL);
        g_autoptr(Rig) rig = rig_open(support_story(contents), NULL);
        if (troupe_story_problem_count(rig->story) != 1)
            g_error("%u problems in %s", troupe_story_problem_count(rig->story), cases[i].story);
        assert_contains(troupe_problem_message(troupe_story_problem(rig->story, 0)),
                        cases[i].message);
        g_assert_cmpint(rig_run_to(rig, 2), ==, TROUPE_STATUS_TICK_DONE);
    }
}

static void test_problems_point_at_the_bytes(void)
{
    g_autoptr(Rig) rig = rig_open(support_story(CAST WHEN("1 + prize > aino.hugner")), NULL);
    g_assert_cmpuint(troupe_story_problem_count(rig->story), ==, 2);
    const TroupeProblem *second = troupe_story_problem(rig->story, 1);
    g_assert_cmpstr(troupe_problem_field(second), ==, "when");
    g_assert_cmpuint(troupe_problem_start(second), ==, 17);
    g_assert_cmpuint(troupe_problem_length(second), ==, 6);
    g_assert_cmpint(doc_element_tag(doc_check_element(rig->check, troupe_problem_element(second))),
                    ==, DOC_PROCESS);
    g_assert_null(troupe_world_new(rig->story, NULL));
}

static void test_a_draft_plays_what_is_sound(void)
{
    g_autoptr(Rig) rig = rig_open(
        support_story(
            "<character id='a' kind='gone' tree='t'/><tree id='t' root='d'>"
            "<decision id='d' pick='first'><link ref='gone'/><link ref='bad' /><link ref='good' when='?'/><link ref='good'/></decision>"
            "<action id='bad' when='?'><say>bad</say></action>"
            "<action id='good' type='basic'><say>{gone}</say><say>good</say></action></tree>"),
        NULL);
    rig_run_to(rig, 2);
    g_assert_cmpstr(rig->lines->str, ==, "good|good|");
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/errors/each-mistake", test_each_mistake);
    g_test_add_func("/errors/places", test_problems_point_at_the_bytes);
    g_test_add_func("/errors/draft", test_a_draft_plays_what_is_sound);
    return g_test_run();
}
