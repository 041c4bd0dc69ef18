/* What a game gives a world and gets from it. */
#include "rig.h"

static void greeting(TroupeCall *call, void *user)
{
    g_assert_cmpuint(troupe_call_argument_count(call), ==, 2);
    g_assert_null(troupe_call_argument(call, 2));
    g_autofree char *text = g_strdup_printf("%s %s %g", (const char *)user,
                                            troupe_value_text(troupe_call_argument(call, 0)),
                                            troupe_value_number(troupe_call_argument(call, 1)));
    troupe_call_return_text(call, text);
}

static void wrong_type(TroupeCall *call, void *user)
{
    troupe_call_return_bool(call, true);
}

static void test_game_functions(void)
{
    g_autoptr(Rig) rig = rig_new(
        "<kind id='k'/><character id='a' kind='k' name='A'/>"
        "<function id='greeting' returns='text' preview='unbound'><arg name='who' type='character'/><arg name='n' type='number'/></function>"
        "<function id='abs' returns='number' preview='4'/><function id='formula' expr='1'/>"
        "<process id='p'><narrate>{greeting(a, 1.5)} {abs()}</narrate></process>",
        NULL);
    rig_run_to(rig, 1);
    g_assert_true(troupe_world_bind(rig->world, "greeting", greeting, "Hello"));
    g_assert_true(troupe_world_bind(rig->world, "abs", wrong_type, NULL));
    g_assert_false(troupe_world_bind(rig->world, "formula", wrong_type, NULL));
    g_assert_false(troupe_world_bind(rig->world, "p", wrong_type, NULL));
    rig_run_to(rig, 2);
    g_assert_cmpstr(rig->lines->str, ==, "unbound 4|Hello A 1.5 4|");
}

#define WALKER                                                                                                         \
    "<kind id='k'/><character id='a' kind='k' tree='t'/><event id='bang' interrupts='true'><link ref='jump'/></event>" \
    "<process id='p' when='tick == 8'><emit event='bang'/></process>"                                                  \
    "<tree id='t' root='d'><decision id='d'><link ref='walk'/></decision><action id='jump'><say>jump</say></action>"   \
    "<action id='walk' takes='game' tags='slow outdoors'><say>go{tick}</say><done><say>there{tick}</say></done></action></tree>"

static void test_the_game_finishes_actions(void)
{
    TroupeWorldDef def = rig_seeded(0);
    def.game_finishes_actions = true;
    g_autoptr(Rig) rig = rig_new(WALKER, &def);
    rig_run_to(rig, 4);
    g_assert_true(troupe_world_finish_action(rig->world, rig->token));
    g_assert_false(troupe_world_finish_action(rig->world, rig->token));
    rig_run_to(rig, 8);
    g_assert_false(troupe_world_finish_action(rig->world, rig->token));
    g_assert_cmpstr(rig->lines->str, ==, "go1|there5|go5|jump|");
    g_assert_cmpstr(troupe_story_tags_of(rig->story, "walk"), ==, "slow outdoors");

    g_autoptr(Rig) alone = rig_new(WALKER, NULL);
    rig_run_to(alone, 2);
    g_assert_cmpstr(alone->lines->str, ==, "go1|there2|go2|");
}

static void test_a_line_carries_its_id_and_values(void)
{
    g_autoptr(Rig) rig = rig_new("<kind id='k'/><character id='a' kind='k' name='A'/>"
                                 "<setup><say id='hello' by='a'>{a} owes {1 / 3}.</say></setup>",
                                 NULL);
    troupe_world_run(rig->world, 1);
    const TroupeEvent *event = troupe_world_next_event(rig->world);
    g_assert_cmpstr(troupe_event_id(event), ==, "hello");
    g_assert_cmpstr(troupe_event_text(event), ==, "A owes 0.33.");
    g_assert_cmpuint(troupe_value_character(troupe_event_value(event, 0)), ==,
                     troupe_event_who(event));
    g_assert_cmpfloat(troupe_value_number(troupe_event_value(event, 1)), ==, 1 / 3.0);
    g_assert_null(troupe_world_next_event(rig->world));
}

static void test_characters_and_their_values(void)
{
    g_autoptr(Rig) rig = rig_new(
        "<kind id='k'><attribute id='mood'/><relation id='likes' value='0.5'/></kind>"
        "<character id='a' kind='k'><portrait file='odd.svg' when='1 / self.mood > 9'/><portrait file='glad.svg' when='self.mood > 0'/><portrait file='plain.svg'/></character>"
        "<character id='crowd' kind='k' name='Guest' count='2'/><setup><set name='a.mood' to='1'/></setup>",
        NULL);
    TroupeWorld *world = rig->world;
    TroupeCharacter a = rig_who(rig, "a");
    TroupeCharacter guest = rig_who(rig, "crowd#2");
    g_assert_cmpuint(troupe_world_character_count(world), ==, 3);
    g_assert_cmpuint(troupe_world_character(world, 2), ==, guest);
    g_assert_cmpstr(troupe_character_name(world, guest), ==, "Guest 2");
    g_assert_cmpuint(troupe_world_find_character(world, "crowd"), ==, TROUPE_NOBODY);
    g_assert_cmpuint(troupe_world_find_character(world, "crowd#3"), ==, TROUPE_NOBODY);
    g_assert_null(troupe_character_id(world, guest + 1));
    g_assert_null(troupe_character_id(world, 1));
    g_assert_cmpfloat(troupe_value_number(troupe_world_get(world, a, "likes", guest)), ==, 0.5);
    g_assert_null(troupe_world_get(world, a, "likes", TROUPE_NOBODY));
    g_assert_null(troupe_world_get(world, TROUPE_NOBODY, "mood", TROUPE_NOBODY));
    g_assert_cmpstr(troupe_character_portrait(world, a), ==, "plain.svg");
    rig_run_to(rig, 0);
    g_assert_cmpstr(troupe_character_portrait(world, a), ==, "glad.svg");
    g_assert_null(troupe_character_portrait(world, guest));
}

static void note_knowledge(const TroupeKnowledge *knowledge, void *user)
{
    g_string_append_printf(user, "%d %s(%s) %s t%u|", knowledge->how, knowledge->info,
                           troupe_value_text(knowledge->parameters[0]),
                           knowledge->from ? "told" : "own", (guint)knowledge->tick);
}

static void test_knowledge(void)
{
    g_autoptr(Rig) rig = rig_new(
        "<kind id='k'/><character id='a' kind='k' tree='t'><has info='news'/></character><character id='b' kind='k'/>"
        "<info id='news' role='notion' spreads='true'><each name='x' where='x == self'/></info><setup><join who='a' to='b'/></setup>"
        "<tree id='t' root='d'><decision id='d'><link ref='tell'/></decision><action id='tell' uses='notion'/></tree>",
        NULL);
    rig_run_to(rig, 3);
    g_autoptr(GString) known = g_string_new(NULL);
    troupe_character_visit_knowledge(rig->world, rig_who(rig, "a"), note_knowledge, known);
    troupe_character_visit_knowledge(rig->world, rig_who(rig, "b"), note_knowledge, known);
    g_assert_cmpstr(known->str, ==,
                    "0 news() own t0|1 news(a) told t1|0 news(a) told t1|2 news(a) told t1|");
}

static void test_an_older_definition_gets_defaults(void)
{
    gsize size = offsetof(TroupeWorldDef, allocator);
    g_autofree TroupeWorldDef *def = g_malloc(sizeof *def);
    memset(def, 0xff, sizeof *def);
    troupe_world_def_init(def, size);
    g_assert_cmpuint(((const guchar *)def)[size], ==, 0xff);
    g_autoptr(Rig) rig = rig_new(WALKER, def);
    rig_run_to(rig, 2);
    g_assert_cmpstr(rig->lines->str, ==, "go1|there2|go2|");
}

static const char *reorder(const char *message, void *user)
{
    return g_str_equal(message, "“%s” is %s, but %s is needed here.") ? "%3$s, %2$s, %1$s" : NULL;
}

static void test_translations_may_reorder(void)
{
    static const char json[] =
        "{\"troupe\":\"export\",\"format\":1,\"records\":[{\"element\":\"process\",\"id\":\"p\",\"when\":\"'%s'\"}]}";
    TroupeStoryDef def;
    troupe_story_def_init(&def, sizeof def);
    def.translate = reorder;
    TroupeStory *story = troupe_story_load(json, sizeof json - 1, &def);
    g_assert_cmpstr(troupe_problem_message(troupe_story_problem(story, 0)), ==,
                    "true or false, a text, '%s'");
    troupe_story_free(story);
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/host/functions", test_game_functions);
    g_test_add_func("/host/lasting", test_the_game_finishes_actions);
    g_test_add_func("/host/lines", test_a_line_carries_its_id_and_values);
    g_test_add_func("/host/characters", test_characters_and_their_values);
    g_test_add_func("/host/knowledge", test_knowledge);
    g_test_add_func("/host/older-definition", test_an_older_definition_gets_defaults);
    g_test_add_func("/host/translations", test_translations_may_reorder);
    return g_test_run();
}
