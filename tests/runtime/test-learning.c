/* The rules of beliefs, desires, opinions and intentions, one by one. */
#include <math.h>
#include <troupe-minds.h>

#include "base/maths.h"
#include "rig.h"

#define THING(id, type, size, animate, taste)                                          \
    "<character id='" id "' kind='thing'><start name='type' value='" type "'/>"        \
    "<start name='size' value='" size "'/><start name='animate' value='" animate "'/>" \
    "<start name='taste' value='" taste "'/></character>"
#define EPISODE(type, size, animate, feedback)                               \
    "<episode feedback='" feedback "'><start name='type' value='" type "'/>" \
    "<start name='size' value='" size "'/><start name='animate' value='" animate "'/></episode>"
#define TRAINED(episodes) "<trained desire='hunger'>" episodes "</trained>"
#define COW THING("cow", "cow", "big", "true", "0.6")
#define ROCK THING("rock", "rock", "big", "false", "-1")
#define LIKES_COWS \
    TRAINED(EPISODE("cow", "big", "true", "0.6") EPISODE("rock", "big", "false", "-1"))

/* A pet that eats its goal while `eats` is 1, dawdles while it is 0, and otherwise cannot. */
static Rig *field(const char *settings, const char *trained, const char *more)
{
    g_autofree char *story = g_strdup_printf(
        "<variable id='empty' value='1'/><variable id='bored'/><variable id='eats'/>"
        "<kind id='thing' prop='true'><attribute id='type' type='text'/><attribute id='size' type='text'/>"
        "<attribute id='animate' type='bool'/><attribute id='taste'/><attribute id='gone' type='bool'/></kind>"
        "<kind id='beast'><learning desires='hunger play' %s/></kind><character id='pet' kind='beast'>%s</character>"
        "<kind id='human'/><character id='boss' kind='human'/>"
        "<desire id='hunger' kind='thing' where='not target.gone' event='dine' traits='type size animate' rate='0.3'>"
        "<source name='empty' is='empty' weight='0.7'/><source name='bored' is='bored' weight='0.7'/></desire>"
        "<desire id='play' event='romp' deeds='toss'><source name='wish' is='empathy(self, boss, play)'/></desire>"
        "<event id='dine'><link ref='eat' when='eats == 1'/><link ref='dawdle' when='eats == 0'/></event>"
        "<event id='romp'><link ref='dawdle'/></event><graph id='g'><action id='dawdle'/><action id='toss'/>"
        "<action id='eat'><say>{target}</say><call expr='experience(self, target, if(empty > 0, target.taste, -0.5))'/></action></graph>%s",
        settings, trained, more);
    Rig *rig = rig_new(story, NULL);
    rig_trace(rig);
    return rig;
}

static void set(Rig *rig, const char *name, double number)
{
    g_assert_true(troupe_world_set_number(rig->world, 0, name, 0, number));
}

static void run(Rig *rig, guint ticks)
{
    rig_run_to(rig, troupe_world_tick(rig->world) + ticks);
    g_assert_cmpstr(rig->faults->str, ==, "");
}

static double opinion(Rig *rig, const char *thing)
{
    return troupe_character_opinion(rig->world, rig_who(rig, "pet"), "hunger", rig_who(rig, thing));
}

static const char *goal(Rig *rig)
{
    return troupe_character_id(rig->world, troupe_character_goal(rig->world, rig_who(rig, "pet")));
}

static void write_node(const TroupeOpinionNode *node, void *user)
{
    g_string_append_printf(user, "%u%s%s %s %.3f/%u|", node->depth, node->value ? " " : "",
                           troupe_value_text(node->value), node->trait ? node->trait : "=",
                           node->mean, node->episode_count);
}

static void expect_tree(Rig *rig, const char *expected)
{
    g_autoptr(GString) tree = g_string_new(NULL);
    troupe_character_visit_opinion(rig->world, rig_who(rig, "pet"), 0, write_node, tree);
    g_assert_cmpstr(tree->str, ==, expected);
}

static void test_evans(void)
{
    g_autoptr(Rig) table = field(
        "",
        TRAINED(EPISODE("rock", "big", "false", "-1") EPISODE("rock", "small", "false", "-0.5")
                    EPISODE("rock", "small", "false", "-0.4") EPISODE(
                        "tree", "big", "false", "-0.2") EPISODE("cow", "big", "true", "0.6")),
        ROCK THING("sheep", "sheep", "small", "true", "0")
            THING("fence", "fence", "big", "false", "0"));
    expect_tree(table,
                "0 animate -0.300/5|1 false type -0.525/4|2 rock size -0.633/3|3 big = -1.000/1|"
                "3 small = -0.450/2|2 tree = -0.200/1|1 true = 0.600/1|");
    g_assert_cmpfloat_with_epsilon(opinion(table, "sheep"), 0.6 + 0.2, 1e-9);
    g_assert_cmpfloat_with_epsilon(opinion(table, "fence"), -0.525 + 0.2, 1e-9);
    g_assert_cmpfloat(opinion(table, "rock"), ==, -1);
}

static void test_curiosity_and_experience(void)
{
    g_autoptr(Rig) rig =
        field("episodes='3'", "", ROCK THING("tree", "tree", "big", "false", "-0.2") COW);
    set(rig, "eats", 1);
    g_assert_cmpfloat(opinion(rig, "cow"), ==, 0.2);
    run(rig, 4);
    g_assert_cmpstr(rig->lines->str, ==, "rock|tree|cow|cow|");
    expect_tree(rig, "0 type 0.333/3|1 tree = -0.200/1|1 cow = 0.600/2|");
}

static void test_a_false_belief(void)
{
    g_autoptr(Rig) rig = field(
        "senses='tick > 3'", LIKES_COWS,
        ROCK COW
        "<setup><call expr='tell(boss, pet, rock)'/><call expr='believe(pet, rock.type, \"cow\")'/>"
        "<call expr='believe(pet, rock.animate, true)'/></setup>"
        "<process id='p' every='2'><narrate>{believed(pet, rock.type)} {rock.type} {knows_of(pet, cow)}</narrate></process>");
    run(rig, 3);
    g_assert_cmpstr(goal(rig), ==, "rock");
    run(rig, 3);
    g_assert_cmpstr(goal(rig), ==, "cow");
    g_assert_cmpstr(rig->lines->str, ==, "cow rock false|cow rock false|rock rock true|");

    /* Where the desire applies is a matter of belief too. */
    troupe_character_set_position(rig->world, rig_who(rig, "cow"), 50, 0, 0);
    troupe_world_set_bool(rig->world, rig_who(rig, "cow"), "gone", true);
    run(rig, 3);
    g_assert_cmpstr(goal(rig), ==, "cow");
    troupe_character_set_position(rig->world, rig_who(rig, "pet"), 45, 0, 0);
    run(rig, 1);
    g_assert_null(goal(rig));
}

static void test_commitment(void)
{
    g_autoptr(Rig) rig =
        field("retry='3'",
              TRAINED(EPISODE("cow", "big", "true", "0.5") EPISODE("pig", "big", "true", "0.7")
                          EPISODE("pie", "big", "true", "0.8")),
              COW THING("other", "pig", "big", "true", "0"));
    TroupeCharacter other = rig_who(rig, "other");
    troupe_world_set_bool(rig->world, other, "gone", true);
    run(rig, 1);
    troupe_world_set_bool(rig->world, other, "gone", false);
    run(rig, 3);
    g_assert_cmpstr(goal(rig), ==, "cow");
    troupe_world_set_text(rig->world, other, "type", "pie");
    run(rig, 1);
    g_assert_cmpstr(goal(rig), ==, "other");
    assert_contains(rig->log->str, "hunger@ outweighed intensity=0.5 opinion=0.5");

    set(rig, "eats", 2);
    run(rig, 1);
    assert_contains(rig->log->str, "hunger@ impossible");
    set(rig, "eats", 0);
    run(rig, 3);
    g_assert_cmpstr(goal(rig), ==, "cow");
    run(rig, 1);
    g_assert_cmpstr(goal(rig), ==, "other");
    troupe_world_remove(rig->world, other);
    g_assert_null(troupe_character_intention(rig->world, rig_who(rig, "pet")));
}

static void test_weights_learn_their_source(void)
{
    g_autoptr(Rig) rig = field("", LIKES_COWS, COW);
    g_autoptr(GRand) dice = g_rand_new_with_seed(3);
    set(rig, "eats", 1);
    for (int tick = 0; tick < 300; tick++) {
        set(rig, "empty", g_rand_int_range(dice, 0, 3) > 0);
        set(rig, "bored", g_rand_boolean(dice));
        run(rig, 1);
    }
    TroupeDesire hunger = troupe_character_desire_at(rig->world, rig_who(rig, "pet"), 0);
    g_assert_cmpfloat(hunger.sources[0].weight, >, 0.9);
    g_assert_cmpfloat(fabs(hunger.sources[1].weight), <, 0.25);
    for (int empty = 0; empty <= 1; empty++) {
        set(rig, "empty", empty);
        set(rig, "bored", !empty);
        run(rig, 1);
        g_assert_cmpfloat_with_epsilon(
            troupe_character_intensity(rig->world, rig_who(rig, "pet"), "hunger"), empty, 0.1);
    }
}

static void test_reward_and_scolding(void)
{
    g_autoptr(Rig) rig = field("recall='2'", "", COW ROCK);
    TroupeCharacter pet = rig_who(rig, "pet");
    g_assert_false(troupe_character_reward(rig->world, pet, 1));
    assert_contains(troupe_world_error(rig->world), "has done nothing");
    g_assert_false(troupe_character_reward(rig->world, rig_who(rig, "boss"), 1));
    assert_contains(troupe_world_error(rig->world), "does not learn");
    set(rig, "eats", 1);
    run(rig, 1);
    set(rig, "eats", 0);
    run(rig, 1);
    g_assert_true(troupe_character_reward(rig->world, pet, -1));
    g_assert_cmpfloat_with_epsilon(opinion(rig, "cow"), -0.2, 1e-9);
    run(rig, 3);
    g_assert_cmpstr(goal(rig), ==, "rock");
    g_assert_true(troupe_character_reward(rig->world, pet, -7));
    g_assert_null(goal(rig));
    g_assert_cmpfloat(opinion(rig, "rock"), ==, -1);
}

static void test_command(void)
{
    g_autoptr(Rig) rig = field(
        "", "", COW ROCK "<process id='p'><call expr='command(pet, hunger, boss)'/></process>");
    set(rig, "empty", 0);
    g_assert_false(
        troupe_character_command(rig->world, rig_who(rig, "pet"), "thirst", rig_who(rig, "rock")));
    g_assert_false(
        troupe_character_command(rig->world, rig_who(rig, "pet"), "hunger", rig_who(rig, "boss")));
    assert_contains(troupe_world_error(rig->world), "not of the kind");
    g_assert_true(
        troupe_character_command(rig->world, rig_who(rig, "pet"), "hunger", rig_who(rig, "rock")));
    g_assert_cmpfloat(opinion(rig, "rock"), ==, 0.6);
    run(rig, 5);
    set(rig, "eats", 1);
    run(rig, 5);
    g_assert_cmpstr(rig->lines->str, ==, "rock|");
    g_assert_cmpfloat(troupe_character_desire_at(rig->world, rig_who(rig, "pet"), 0).threshold, ==,
                      0.2);
}

static void test_watching_and_empathy(void)
{
    g_autoptr(Rig) rig = field(
        "", "",
        COW ROCK
        "<process id='show' when='tick == 1'><call expr='witness(pet, boss, eat, cow)'/></process>"
        "<process id='fun' when='tick == 3'><call expr='witness(pet, boss, toss, rock)'/></process>");
    set(rig, "empty", 0);
    run(rig, 2);
    g_assert_cmpfloat(opinion(rig, "cow"), ==, 0.6);
    g_assert_null(goal(rig));
    run(rig, 1);
    TroupeCharacter pet = rig_who(rig, "pet");
    g_assert_cmpstr(troupe_character_intention(rig->world, pet), ==, "play");
    g_assert_cmpfloat(troupe_character_empathy(rig->world, pet, rig_who(rig, "boss"), 0), ==,
                      0.1875);
    g_assert_cmpfloat(troupe_character_empathy(rig->world, pet, rig_who(rig, "boss"), 1), ==, 0.25);
}

static void test_switched_off(void)
{
    g_autoptr(Rig) rig = field("when='false'", "", ROCK);
    set(rig, "eats", 1);
    run(rig, 3);
    g_assert_cmpstr(rig->lines->str, ==, "rock|rock|rock|");
    expect_tree(rig, "");
}

static void test_own_mathematics(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (int i = 0; i < 5000; i++) {
        double degrees = g_rand_double_range(dice, -1000, 1000);
        Turn turn = tr_turn(degrees);
        g_assert_cmpfloat_with_epsilon(turn.cosine, cos(degrees * G_PI / 180), 1e-13);
        g_assert_cmpfloat_with_epsilon(turn.sine, sin(degrees * G_PI / 180), 1e-13);
        g_assert_cmpfloat_with_epsilon(remainder(tr_bearing(turn.cosine, turn.sine) - degrees, 360),
                                       0, 1e-11);
        g_assert_cmpfloat_with_epsilon(tr_log2(i + 1), log2(i + 1), 1e-13);
    }
    g_assert_cmpfloat(tr_turn(-270).sine, ==, 1);
    g_assert_cmpfloat(tr_bearing(-2, -2), ==, 225);
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/learning/evans", test_evans);
    g_test_add_func("/learning/curiosity", test_curiosity_and_experience);
    g_test_add_func("/learning/false-belief", test_a_false_belief);
    g_test_add_func("/learning/commitment", test_commitment);
    g_test_add_func("/learning/weights", test_weights_learn_their_source);
    g_test_add_func("/learning/reward", test_reward_and_scolding);
    g_test_add_func("/learning/command", test_command);
    g_test_add_func("/learning/watching", test_watching_and_empathy);
    g_test_add_func("/learning/off", test_switched_off);
    g_test_add_func("/learning/mathematics", test_own_mathematics);
    return g_test_run();
}
