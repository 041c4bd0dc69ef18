/* A fault is reported with its place, spoils only what it is in, and the run goes on. */
#include "rig.h"

#define CAST                                                                                           \
    "<variable id='n' value='1'/><variable id='s' type='text' value='ab'/>"                            \
    "<variable id='mood' type='text' values='calm angry'/>"                                            \
    "<kind id='person'><attribute id='age' value='3'/><relation id='likes'/></kind><kind id='stone'/>" \
    "<character id='aino' kind='person' name='Aino'/><character id='rock' kind='stone' name='Rock'/>"

static void test_each_fault_skips_its_effect(void)
{
    static const struct {
        const char *effect, *message;
    } cases[] = {
        {"<set name='n' to='1 / 0'/>", "“1 / 0” divides by zero."},
        {"<set name='n' to='1 % 0'/>", "divides by zero"},
        {"<set name='n' to='min(1e308 * 10, 5)'/>", "too large"},
        {"<set name='n' to='self.age * 2 + 1'/>", "gets nobody"},
        {"<set name='n' to='rock.age'/>", "the kind of Rock does not have"},
        {"<set name='n' to='aino.likes[none]'/>", "gets nobody"},
        {"<set name='n' to='distance(aino, none)'/>", "gets nobody"},
        {"<set name='n' to='curve(0, n, 0, 0, 0)'/>", "left to right"},
        {"<set name='rock.age' to='1'/>", "does not have"},
        {"<set name='mood' to='s'/>", "“mood” cannot be “ab”"},
        {"<move toward='aino' by='1'/>", "“self” needs a character"},
        {"<say>{1 / 0}</say>", "divides by zero"},
        {"<if when='1 / 0 > 0'><say>a</say><else><say>b</say></else></if>", "divides by zero"},
        {"<for name='c' where='c.age > 5'><say>a</say></for>", "Rock"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *contents = g_strdup_printf(
            CAST "<process id='p'>%s<narrate>{n} {mood}</narrate></process>", cases[i].effect);
        g_autoptr(Rig) rig = rig_new(contents, NULL);
        rig_run_to(rig, 1);
        g_assert_cmpstr(rig->lines->str, ==, "1 calm|");
        g_assert_true(g_str_has_prefix(rig->faults->str, "p: "));
        assert_contains(rig->faults->str, cases[i].message);
        g_assert_cmpstr(strchr(rig->faults->str, '\n'), ==, "\n");
    }
}

static void test_a_faulting_link_or_candidate_is_impossible(void)
{
    g_autoptr(Rig) rig = rig_new(
        CAST
        "<character id='c' kind='person' tree='t'/><tree id='t' root='d'>"
        "<decision id='d' pick='first'><link ref='a' weight='1 / 0'/><link ref='b'/><link ref='a' when='rock.age > 0'/></decision>"
        "<action id='a'><say>a</say></action>"
        "<action id='b' takes='1 / 0' when='x.age > 0'><each name='x'/><say>{x}</say></action></tree>",
        NULL);
    rig_trace(rig);
    rig_run_to(rig, 1);
    g_assert_cmpstr(rig->lines->str, ==, "Aino|");
    g_assert_cmpstr(rig->faults->str, ==,
                    "d: “1 / 0” divides by zero.\n"
                    "b: “x.age” names something that the kind of Rock does not have.\n"
                    "b: “1 / 0” divides by zero.\n");
}

static void test_too_much_work_is_abandoned(void)
{
    g_autoptr(Rig) rig = rig_new(
        "<kind id='k'/><character id='c' kind='k' tree='t'/><character id='crowd' kind='k' count='300'/>"
        "<process id='p' when='tick == 1'><for name='a'><for name='b'><for name='e'/></for></for><say>no</say></process>"
        "<tree id='t' root='d'><decision id='d' pick='first'><link ref='many' when='tick == 1'/><link ref='one'/></decision>"
        "<action id='many'><each name='a'/><each name='b'/><each name='e'/></action>"
        "<action id='one'><say>{tick}</say></action></tree>",
        NULL);
    rig_run_to(rig, 2);
    g_assert_cmpstr(rig->lines->str, ==, "2|");
    assert_contains(rig->faults->str, "p: This was abandoned");
    assert_contains(rig->faults->str, "d: This was abandoned");
}

static void test_formulas_that_multiply_are_abandoned(void)
{
    g_autoptr(GString) contents =
        g_string_new("<function id='f0' expr='1'/><setup><say>{f30()}</say></setup>");
    for (int i = 1; i <= 30; i++)
        g_string_append_printf(contents, "<function id='f%d' expr='f%d() + f%d()'/>", i, i - 1,
                               i - 1);
    g_autoptr(Rig) rig = rig_new(contents->str, NULL);
    rig_run_to(rig, 1);
    g_assert_cmpstr(rig->lines->str, ==, "");
    assert_contains(rig->faults->str, "abandoned");
}

static void test_a_text_cannot_grow_for_ever(void)
{
    g_autoptr(Rig) rig = rig_new(CAST "<process id='p'><set name='s' to='s + s'/></process>", NULL);
    rig_run_to(rig, 40);
    assert_contains(rig->faults->str, "limit of 64 KiB");
    g_assert_cmpuint(strlen(troupe_value_text(troupe_world_get(rig->world, 0, "s", 0))), ==, 65536);
}

static void test_stalls(void)
{
    g_autoptr(Rig) rig = rig_new(
        "<kind id='k'/><character id='a' kind='k' tree='t'/><character id='b' kind='k'/>"
        "<character id='mute' kind='k' priority='0'/><setup><join who='a' to='b'/><join who='a' to='mute'/></setup>"
        "<tree id='t' root='d'><decision id='d' pick='first'><link ref='to_all'/><link ref='to_b'/><link ref='to_mute'/></decision>"
        "<action id='to_all' pass='all' once='true'><link ref='never'/></action>"
        "<action id='to_b' target='b' once='true'><link ref='never'/></action>"
        "<action id='to_mute' target='mute' once='true'><link ref='never'/></action>"
        "<action id='never' when='false'/></tree>",
        NULL);
    for (guint tick = 1; tick <= 3; tick++) {
        rig_run_to(rig, tick);
        g_assert_cmpuint(rig->stalls, ==, tick - 1);
    }
    assert_contains(rig->log->str, "b has no possible reply to “to_b”");
    assert_contains(rig->log->str, "mute has a priority of 0");
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/faults/effects", test_each_fault_skips_its_effect);
    g_test_add_func("/faults/links", test_a_faulting_link_or_candidate_is_impossible);
    g_test_add_func("/faults/work", test_too_much_work_is_abandoned);
    g_test_add_func("/faults/formulas", test_formulas_that_multiply_are_abandoned);
    g_test_add_func("/faults/texts", test_a_text_cannot_grow_for_ever);
    g_test_add_func("/faults/stalls", test_stalls);
    return g_test_run();
}
