/* What is drawn comes up as often as its weight says. */
#include <math.h>

#include "rig.h"

enum {
    TICKS = 40000
};

#define CAST                                                                                                \
    "<variable id='n0'/><variable id='n1'/><variable id='n2'/>"                                             \
    "<kind id='k'><attribute id='w' value='1'/><attribute id='hits'/></kind><kind id='other' extends='k'/>" \
    "<character id='c0' kind='other'/><character id='me' kind='k' tree='t'/>"                               \
    "<character id='c1' kind='other'><start name='w' value='3'/></character>"
#define COUNTERS                                                                                       \
    "<action id='a0'><add name='n0' by='1'/></action><action id='a1'><add name='n1' by='1'/></action>" \
    "<action id='a2'><add name='n2' by='1'/></action>"
#define TREE(nodes) CAST "<tree id='t' root='d'>" nodes COUNTERS "</tree>"
#define EFFECT(effect) \
    TREE("<decision id='d'><link ref='a'/></decision><action id='a'>" effect "</action>")

static Rig *play(const char *contents)
{
    TroupeWorldDef def = rig_seeded(11);
    Rig *rig = rig_new(contents, &def);
    troupe_world_listen(rig->world, TROUPE_EVENT_ACTION, false);
    rig_run_to(rig, TICKS);
    return rig;
}

/* Within four standard deviations. */
static void assert_share(Rig *rig, const char *who, const char *name, double share)
{
    g_assert_cmpfloat_with_epsilon(rig_number(rig, who, name) / TICKS, share,
                                   4 * sqrt(share * (1 - share) / TICKS) + 1e-12);
}

static void assert_shares(const char *contents, double first, double second, double third)
{
    g_autoptr(Rig) rig = play(contents);
    assert_share(rig, NULL, "n0", first);
    assert_share(rig, NULL, "n1", second);
    assert_share(rig, NULL, "n2", third);
}

static void test_links(void)
{
    assert_shares(
        TREE(
            "<decision id='d'><link ref='a0' weight='self.w * 0.5 + 0.5'/><link ref='a1' weight='7'/>"
            "<link ref='a2' weight='-1'/><link ref='a2' weight='3 - self.w'/></decision>"),
        0.1, 0.7, 0.2);
}

static void test_backing_up(void)
{
    assert_shares(
        TREE(
            "<decision id='d'><link ref='dead' weight='50'/><link ref='a0'/><link ref='inner' weight='3'/>"
            "<link ref='a2' weight='99' fallback='true'/></decision>"
            "<decision id='inner'><link ref='dead'/><link ref='a1' fallback='true'/></decision>"
            "<decision id='dead'><link ref='a2' when='false'/></decision>"),
        0.25, 0.75, 0);
}

static void test_candidates(void)
{
    g_autoptr(Rig) rig = play(TREE(
        "<decision id='d'><link ref='a0'/><link ref='a'/></decision>"
        "<action id='a' weight='x.w'><each name='x' kind='other'/><add name='x.hits' by='1'/></action>"));
    assert_share(rig, NULL, "n0", 0.25);
    assert_share(rig, "c0", "hits", 0.75 * 0.25);
    assert_share(rig, "c1", "hits", 0.75 * 0.75);
}

static void test_effects(void)
{
    assert_shares(
        EFFECT(
            "<vary><add name='n0' by='1'/><add name='n1' by='1'/><add name='n2' by='1'/></vary>"),
        1 / 3.0, 1 / 3.0, 1 / 3.0);
    assert_shares(EFFECT("<if when='chance(0.2)'><add name='n0' by='1'/></if>"
                         "<if when='random(2, 6) > 5'><add name='n1' by='1'/></if>"
                         "<if when='any(other) == c1'><add name='n2' by='1'/></if>"),
                  0.2, 0.25, 0.5);
    g_autoptr(Rig) rig = play(
        EFFECT("<for name='x' where='x != self' one='true'><add name='x.hits' by='1'/></for>"));
    assert_share(rig, "c0", "hits", 0.5);
    assert_share(rig, "me", "hits", 0);
}

static void test_a_pick_shows_its_chances(void)
{
    g_autoptr(Rig) rig = rig_new(
        TREE(
            "<decision id='d'><link ref='a0' when='false'/><link ref='e' weight='4'/><link ref='a1' fallback='true'/></decision>"
            "<decision id='e' pick='first'><link ref='a1' weight='2'/><link ref='a2' weight='6'/></decision>"),
        NULL);
    rig_trace(rig);
    rig_run_to(rig, 1);
    assert_contains(rig->log->str, "@d  a0:0:0.00 *e:4:1.00 a1:1:0.00\n");
    assert_contains(rig->log->str, "@e  *a1:2:1.00 a2:6:0.00\n");
}

static char *draws_of_me(const char *others, guint64 seed)
{
    g_autofree char *contents = g_strconcat(
        "<kind id='k' tree='t'/>", others,
        "<character id='me' kind='k'/><tree id='t' root='d'><decision id='d'><link ref='a'/></decision>"
        "<action id='a'><if when='chance(0.5) and self == me'><say>{tick}</say></if></action></tree>",
        NULL);
    TroupeWorldDef def = rig_seeded(seed);
    g_autoptr(Rig) rig = rig_new(contents, &def);
    rig_run_to(rig, 12);
    return g_strdup(rig->lines->str);
}

static void test_streams_are_apart(void)
{
    g_autofree char *alone = draws_of_me("", 5);
    g_autofree char *in_company = draws_of_me("<character id='crowd' kind='k' count='3'/>", 5);
    g_autofree char *reseeded = draws_of_me("", 6);
    g_assert_cmpstr(alone, ==, in_company);
    g_assert_cmpstr(alone, !=, reseeded);
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/chances/links", test_links);
    g_test_add_func("/chances/backing-up", test_backing_up);
    g_test_add_func("/chances/candidates", test_candidates);
    g_test_add_func("/chances/effects", test_effects);
    g_test_add_func("/chances/pick", test_a_pick_shows_its_chances);
    g_test_add_func("/chances/streams", test_streams_are_apart);
    return g_test_run();
}
