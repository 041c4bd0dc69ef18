/* The director's rules one by one, and the properties of a directed run. */
#include <math.h>
#include <troupe-director.h>

#include "base/maths.h"
#include "core/modules/directing/arc-tally.h"
#include "core/modules/directing/showings-tally.h"
#include "core/rehearsal/rehearse.h"
#include "core/rehearsal/report-json.h"
#include "rig.h"

/* A scene whose one card says its id. */
#define SKIT(id, attributes, effects)                                                    \
    "<scene id='" id "' root='" id "_'><action id='" id "_' " attributes "><narrate>" id \
    "</narrate>" effects "</action></scene>"
#define ADD(by) "<add name='n' by='" by "'/>"
#define PEOPLE                                                               \
    "<variable id='n'/><variable id='flag' type='bool'/><event id='knock'/>" \
    "<kind id='k'><attribute id='wit'/><relation id='likes'/></kind>"        \
    "<character id='al' kind='k'><start name='wit' value='1'/></character>"  \
    "<character id='bo' kind='k'><start name='wit' value='3'/></character>"  \
    "<character id='me' kind='k' player='true'><start name='wit' value='2'/></character>"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TroupeDirection, troupe_direction_free)

static Rig *direct_by(const char *contents, const TroupeWorldDef *def)
{
    g_autofree char *story = g_strconcat(PEOPLE, contents, NULL);
    Rig *rig = rig_new(story, def);
    troupe_world_listen(rig->world, TROUPE_EVENT_DIRECTION, true);
    return rig;
}

static Rig *direct(const char *contents)
{
    return direct_by(contents, NULL);
}

/* Runs so many more ticks, and expects these new lines. */
#define EXPECT(rig, ticks, expected)                                \
    G_STMT_START                                                    \
    {                                                               \
        rig_run_to(rig, troupe_world_tick((rig)->world) + (ticks)); \
        g_assert_cmpstr((rig)->faults->str, ==, "");                \
        g_assert_cmpstr((rig)->lines->str, ==, expected);           \
        g_string_truncate((rig)->lines, 0);                         \
    }                                                               \
    G_STMT_END

static void set_flag(Rig *rig, bool value)
{
    g_assert_true(troupe_world_set_bool(rig->world, TROUPE_NOBODY, "flag", value));
}

static void set_wit(Rig *rig, const char *who, double wit)
{
    g_assert_true(troupe_world_set_number(rig->world, rig_who(rig, who), "wit", 0, wit));
}

static void knock(Rig *rig)
{
    g_assert_true(troupe_world_send(rig->world, "knock", TROUPE_NOBODY, TROUPE_NOBODY));
}

static TroupeBeat beat_of(Rig *rig, guint index)
{
    g_autoptr(TroupeDirection) direction = troupe_direction_new(rig->world);
    return direction->beats[index];
}

/* ---- Starting scenes ---- */

static void test_rest_and_cooldown(void)
{
    g_autoptr(Rig) resting =
        direct(SKIT("a", "takes='2'", "") "<director rest='3'><beat scene='a'/></director>");
    EXPECT(resting, 6, "a|");
    EXPECT(resting, 1, "a|");

    g_autoptr(Rig) cooling =
        direct(SKIT("a", "", "") "<director><beat scene='a' cooldown='2'/></director>");
    EXPECT(cooling, 1, "a|");
    g_assert_cmpint(beat_of(cooling, 0).prospects, ==, TROUPE_DIRECTOR_COOLING);
    g_assert_cmpfloat(beat_of(cooling, 0).wait, ==, 2);
    EXPECT(cooling, 2, "");
    EXPECT(cooling, 1, "a|");
}

static void test_conditions(void)
{
    g_autoptr(Rig) rig =
        direct(SKIT("a", "", "") SKIT("b", "", "")
                   SKIT("c", "", "") "<director when='tick > 1'><beat scene='a' once='true'/>"
                                     "<beat scene='b' when='flag' once='true'/>"
                                     "<beat scene='c' weight='n' once='true'/></director>");
    EXPECT(rig, 1, "");
    EXPECT(rig, 3, "a|");
    g_autoptr(TroupeDirection) direction = troupe_direction_new(rig->world);
    g_assert_cmpint(direction->beats[0].prospects, ==, TROUPE_DIRECTOR_USED_UP);
    g_assert_cmpint(direction->beats[1].prospects, ==, TROUPE_DIRECTOR_CONDITION);
    g_assert_cmpstr(direction->beats[1].reasons->text, ==, "flag");
    g_assert_cmpint(direction->beats[2].prospects, ==, TROUPE_DIRECTOR_WEIGHT);
    set_flag(rig, true);
    EXPECT(rig, 2, "b|");
    g_assert_true(troupe_world_is_played_out(rig->world));
    g_assert_true(troupe_world_set_number(rig->world, 0, "n", 0, 1));
    g_assert_false(troupe_world_is_played_out(rig->world));
    EXPECT(rig, 2, "c|");
    g_assert_true(troupe_world_is_played_out(rig->world));
}

static void test_played_out(void)
{
    static const struct {
        const char *offer;
        bool is_over;
    } cases[] = {
        {"<beat scene='a' when='flag'/><beat scene='a' event='knock'/>", true},
        {"<beat scene='a' when='tick > 9'/>", false},
        {"<beat scene='a' cooldown='9'/>", false},
        {"<arc of='n'><point x='0' y='0'/><point x='9' y='9'/></arc>"
         "<beat scene='a' when='arc_wants() > 8'/>",
         false},
        {"<plot id='p'><role name='x'/><step id='one'><beat scene='a'/></step>"
         "<step id='two'><beat scene='a' when='x.wit > 5'/></step></plot>",
         true},
        {"<plot id='p' when='tick > 9'><step id='one'><beat scene='a'/></step></plot>", false},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *story =
            g_strconcat(SKIT("a", "", "") "<director>", cases[i].offer, "</director>", NULL);
        g_autoptr(Rig) rig = direct(story);
        rig_run_to(rig, 3);
        g_assert_cmpint(troupe_world_is_played_out(rig->world), ==, cases[i].is_over);
    }
}

static void test_waits_for_the_stage(void)
{
    g_autoptr(Rig) rig = direct(SKIT("s", "takes='2'", "") SKIT(
        "a", "", "") "<director><beat scene='a' once='true'/></director>");
    rig_start(rig);
    EXPECT(rig, 2, "s|");
    EXPECT(rig, 1, "a|");
}

static void test_odds(void)
{
    g_autoptr(Rig) rig = direct(SKIT("a", "", "") SKIT(
        "b", "", "") "<director><beat scene='a' weight='3'/><beat scene='b'/></director>");
    g_assert_cmpfloat(beat_of(rig, 0).odds, ==, 0.75);
    rig_run_to(rig, 2000);
    guint count = 0;
    for (const char *c = rig->lines->str; *c; c++)
        count += *c == 'a';
    g_assert_cmpfloat_with_epsilon(count, 1500, 60);
}

static const TroupeHop *why_not(TroupeInquiry *inquiry, const char *id)
{
    const TroupeHop *hop = troupe_inquiry_why_not(inquiry, id);
    while (hop && !hop->obstacles)
        hop = hop->next;
    return hop;
}

static void test_why_not(void)
{
    g_autoptr(Rig) rig = direct(SKIT("a", "", "") SKIT("b", "", "") SKIT(
        "c", "", "") "<director><beat scene='a' once='true'/><beat scene='b' when='flag'/>"
                     "<beat scene='c' when='tick > 0'/></director>");
    EXPECT(rig, 0, "");
    TroupeInquiry *inquiry = troupe_inquiry_new(rig->world, rig_who(rig, "al"));
    g_assert_null(why_not(inquiry, "a_"));
    g_assert_cmpstr(why_not(inquiry, "b_")->obstacles->text, ==, "flag");
    troupe_inquiry_free(inquiry);
    rig_run_to(rig, 30);
    inquiry = troupe_inquiry_new(rig->world, rig_who(rig, "al"));
    g_assert_cmpint(why_not(inquiry, "a_")->obstacles->kind, ==, TROUPE_REASON_PLAYED);
    troupe_inquiry_free(inquiry);
}

/* ---- Casting ---- */

#define DUET(roles) \
    "<scene id='s' root='a'>" roles "<action id='a'><narrate>{one} {two}</narrate></action></scene>"

static void test_scores(void)
{
    static const char *const cases[][2] = {
        {DUET("<role name='one' score='target.wit'/><role name='two' score='two.wit'/>"), "Bo me|"},
        {DUET("<role name='one' score='1'/><role name='two' score='-target.wit'/>"), "Al me|"},
        {DUET("<role name='one' score='one.wit' where='one != bo'/><role name='two'/>"), "Me al|"},
        /* The best makes way for a later role that nobody else can fill. */
        {DUET("<role name='one' score='one.wit'/><role name='two' where='two.wit > one.wit'/>"),
         "Me bo|"},
        {DUET("<role name='one' score='one.wit'/><role name='two' is='bo'/>"), "Me bo|"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Rig) rig = direct(cases[i][0]);
        rig_start(rig);
        EXPECT(rig, 1, cases[i][1]);
    }
}

/* ---- The arc ---- */

static void test_foresight(void)
{
    static const struct {
        const char *cards;
        double change;
    } cases[] = {
        {"<action id='a'>" ADD("2") "<done>" ADD("1") "</done></action>", 3},
        {"<action id='a'><set name='n' to='-4'/></action>", -5},
        {"<action id='a'>" ADD("50") "</action>", 9},
        {"<action id='a'>" ADD("one.wit") "</action>", 3},
        {"<action id='a'>" ADD("1") "<if when='n > 1'>" ADD("1") "</if><if when='flag'>" ADD(
             "5") "</if></action>",
         2},
        {"<decision id='a' asks='one'><link ref='b' weight='3'/><link ref='c'/></decision>"
         "<action id='b'>" ADD("4") "</action><action id='c'>" ADD("-4") "</action>",
         2},
        {"<action id='a' succeeds='0.5'><done>" ADD("2") "</done><failed>" ADD(
             "6") "</failed></action>",
         4},
        {"<action id='a'><for name='x'>" ADD("1") "</for></action>", 3},
        {"<action id='a' runs='t'><link ref='t'/></action>", 4},
        {"<action id='a'><add name='one.likes[al]' by='2'/></action>", 2},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *story = g_strconcat(
            "<variable id='n' value='1' max='10'/><variable id='flag' type='bool'/>"
            "<kind id='k'><attribute id='wit' value='3'/><relation id='likes'/></kind>"
            "<character id='bo' kind='k'/><character id='al' kind='k'/><character id='cy' kind='k'/>"
            "<scene id='s' root='a'><role name='one'/>",
            cases[i].cards, "</scene>" SKIT("t", "", ADD("2")),
            "<director><arc of='n + bo.likes[al]'><point x='0' y='0'/></arc><beat scene='s'/></director>",
            NULL);
        g_autoptr(Rig) rig = rig_new(story, NULL);
        g_autofree char *before = g_strdup(troupe_world_save(rig->world));
        g_assert_cmpfloat_with_epsilon(beat_of(rig, 0).change, cases[i].change, 1e-9);
        g_assert_cmpstr(troupe_world_save(rig->world), ==, before);
    }
}

#define UP_AND_DOWN(pull)                                                                    \
    SKIT("up", "", ADD("1"))                                                                 \
    SKIT("down", "", ADD("-1"))                                                              \
    SKIT("big", "", "")                                                                      \
    "<director><arc of='n' pull='" pull "'><point x='0' y='5'/><point x='10' y='15'/></arc>" \
    "<beat scene='up'/><beat scene='down'/><beat scene='big' changes='-1e6'/></director>"

static void test_pull(void)
{
    g_autoptr(Rig) rig = direct(UP_AND_DOWN("1"));
    g_assert_cmpfloat(troupe_story_arc_at(rig->story, -1), ==, 5);
    g_assert_cmpfloat(troupe_story_arc_at(rig->story, 2.5), ==, 7.5);
    g_assert_cmpfloat(troupe_story_arc_at(rig->story, 99), ==, 15);
    g_assert_cmpfloat(beat_of(rig, 0).arc_factor, ==, 1);
    g_assert_cmpfloat(beat_of(rig, 0).odds, >, 0.9);
    g_assert_cmpfloat(beat_of(rig, 2).change, ==, -1e6);

    g_autoptr(Rig) hard = direct(UP_AND_DOWN("1e300"));
    g_assert_cmpfloat(beat_of(hard, 2).odds, >, 0);
    g_autoptr(Rig) off = direct(UP_AND_DOWN("0"));
    g_assert_cmpfloat(beat_of(off, 0).odds, ==, beat_of(off, 2).odds);
    for (int i = -80; i < 80; i++)
        g_assert_cmpfloat_with_epsilon(tr_exp2(i / 7.0) / exp2(i / 7.0), 1, 1e-14);
}

/* Scenes of random sizes and lengths, on a scale of `unit`, and an arc that rises and falls. */
static char *random_drama(GRand *dice, double unit)
{
    GString *story = g_string_new(NULL);
    g_autoptr(GString) beats = g_string_new(NULL);
    g_string_append_printf(story, "<variable id='n' min='0' max='%g'/>", 20 * unit);
    for (int i = 0, count = g_rand_int_range(dice, 6, 25); i < count; i++) {
        g_string_append_printf(
            story,
            "<scene id='s%d' root='a%d'><action id='a%d' takes='%d' succeeds='0.8'><done>"
            "<add name='n' by='%g'/></done></action></scene>",
            i, i, i, g_rand_int_range(dice, 0, 3),
            (i % 2 ? -unit : unit) * g_rand_int_range(dice, i < 4, 5));
        g_string_append_printf(beats, "<beat scene='s%d' weight='%d' cooldown='%d'/>", i,
                               g_rand_int_range(dice, 1, 4), g_rand_int_range(dice, 0, 5));
    }
    g_string_append_printf(
        story,
        "<director rest='%d'><arc of='n'><point x='0' y='0'/><point x='50' y='%g'/>"
        "<point x='80' y='%g'/></arc>%s</director>",
        g_rand_int_range(dice, 0, 2), 16 * unit, 4 * unit, beats->str);
    return g_string_free(story, FALSE);
}

static RhReport *rehearse(Rig *rig, guint64 first, guint64 runs, guint jobs)
{
    RhReport *report = rh_report_new(rig->story, doc_check_export(rig->check), 80);
    g_assert_true(rh_rehearse(report, &(RhPlan){{first, runs}, jobs}, NULL, NULL));
    return report;
}

static double distance_of(const char *story, gboolean is_steered, guint runs)
{
    g_autoptr(Rig) rig = rig_new(story, NULL);
    if (!is_steered)
        troupe_story_switch_arc_off((TroupeStory *)rig->story);
    g_autoptr(RhReport) report = rehearse(rig, 1, runs, 1);
    return ed_arc_distance(ed_arc_tally(report));
}

static void test_steering(void)
{
    static const double units[] = {1, 0.001, 5000};
    for (guint32 seed = 0; seed < (g_test_thorough() ? 30U : 3U); seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        g_autofree char *story = random_drama(dice, units[seed % 3]);
        const guint runs = g_test_thorough() ? 100 : 12;
        const double share = distance_of(story, TRUE, runs) / distance_of(story, FALSE, runs);
        g_test_message("Seed %u: %.2f", seed, share);
        g_assert_cmpfloat(share, <, 0.5);
    }
}

/* ---- High points ---- */

#define BUILD_UP(peak)                                                                      \
    "<scene id='s' root='a'><action id='a' takes='2' while='not flag'><narrate>a</narrate>" \
    "<link ref='b'/></action><action id='b' takes='2' while='not flag' peak='" peak "'>"    \
    "<narrate>b</narrate></action></scene>"                                                 \
    "<director when='not flag'><beat scene='s' once='true' cooldown='50'/></director>"

static void break_off(Rig *rig)
{
    set_flag(rig, true);
    EXPECT(rig, 1, "");
    set_flag(rig, false);
}

static void test_high_point(void)
{
    g_autoptr(Rig) rig = direct(BUILD_UP("true"));
    EXPECT(rig, 1, "a|");
    break_off(rig);
    assert_contains(rig->log->str, "s@s broken");
    g_assert_true(beat_of(rig, 0).was_broken_off);
    EXPECT(rig, 3, "a|b|");
    break_off(rig);
    EXPECT(rig, 60, "");
    g_assert_cmpuint(beat_of(rig, 0).times, ==, 1);

    g_autoptr(Rig) unmarked = direct(BUILD_UP("false"));
    EXPECT(unmarked, 1, "a|");
    break_off(unmarked);
    EXPECT(unmarked, 60, "");
}

/* ---- Mixing in ---- */

#define DOOR(attributes)                                                                 \
    "<scene id='door' root='d'><role name='host'/><role name='caller' optional='true'/>" \
    "<action id='d' " attributes "><narrate>door {host}</narrate></action></scene>"      \
    "<director><beat scene='s' once='true'/><beat scene='door' event='knock'/></director>"
#define TALK(cards) "<scene id='s' root='a'><role name='host' is='me'/>" cards "</scene>"
#define SLOW_TALK                                                                \
    TALK("<action id='a' takes='3'><narrate>a</narrate><link ref='b'/></action>" \
         "<action id='b'><narrate>b</narrate></action>")

static void test_mixing_in(void)
{
    g_autoptr(Rig) rig = direct(SLOW_TALK DOOR("takes='2'"));
    EXPECT(rig, 1, "a|");
    knock(rig);
    EXPECT(rig, 1, "door me|");
    g_autoptr(TroupeDirection) direction = troupe_direction_new(rig->world);
    g_assert_cmpstr(direction->scene, ==, "s");
    g_assert_cmpstr(direction->mixed, ==, "door");
    /* The held card's three ticks are those outside the two of the other scene. */
    EXPECT(rig, 3, "");
    g_assert_false(troupe_character_is_busy(rig->world, rig_who(rig, "al")));
    g_assert_true(troupe_character_is_busy(rig->world, rig_who(rig, "me")));
    EXPECT(rig, 1, "b|");
    /* With no scene under way, it plays by itself. */
    knock(rig);
    EXPECT(rig, 1, "door al|");
}

static void test_mixing_between_cards(void)
{
    g_autoptr(Rig) rig = direct(
        TALK("<action id='a'><narrate>a</narrate><emit event='knock'/><link ref='b'/></action>"
             "<action id='b'><narrate>b</narrate></action>") DOOR(""));
    EXPECT(rig, 1, "a|door me|b|");

    g_autoptr(Rig) echo = direct(SLOW_TALK SKIT(
        "e", "",
        "<emit event='knock'/>") "<director><beat scene='s' once='true'/><beat scene='e' event='knock'/></director>");
    EXPECT(echo, 1, "a|");
    knock(echo);
    EXPECT(echo, 3, "e|e|e|b|");
}

static void test_mixing_with_paced_lines(void)
{
    TroupeWorldDef def = rig_seeded(0);
    def.game_paces_lines = true;
    g_autoptr(Rig) rig = direct_by(
        TALK("<action id='a'><narrate>one</narrate><narrate>two</narrate></action>") DOOR(""),
        &def);
    EXPECT(rig, 1, "one|");
    knock(rig);
    EXPECT(rig, 2, "");
    rig_finish_lines(rig);
    EXPECT(rig, 2, "door me|");
    rig_finish_lines(rig);
    EXPECT(rig, 1, "two|");
}

static void test_mixing_at_a_menu(void)
{
    for (int waits = 0; waits < 2; waits++) {
        TroupeWorldDef def = rig_seeded(0);
        def.wait_for_players = waits;
        g_autoptr(Rig) rig = direct_by(
            TALK("<decision id='a' asks='host'><link ref='b'/><link ref='c'/></decision>"
                 "<action id='b'><narrate>b</narrate></action><action id='c'/>") DOOR("takes='1'"),
            &def);
        EXPECT(rig, 1, "");
        knock(rig);
        if (!waits) {
            EXPECT(rig, 1, "door me|");
            g_assert_cmpuint(troupe_character_choice(rig->world, rig_who(rig, "me")), ==, 0);
            EXPECT(rig, 1, "");
        }
        rig_choose(rig, "me", "b");
        EXPECT(rig, 1, waits ? "b|door me|" : "b|");
    }
}

static void test_removal_in_a_mixed_scene(void)
{
    g_autoptr(Rig) rig = direct(
        SLOW_TALK
        "<scene id='door' root='d'><role name='caller' is='target'/>"
        "<action id='d' takes='9'><narrate>door {caller}</narrate></action></scene>"
        "<director><beat scene='s' once='true'/><beat scene='door' event='knock'/></director>");
    EXPECT(rig, 1, "a|");
    g_assert_true(troupe_world_send(rig->world, "knock", rig_who(rig, "bo"), TROUPE_NOBODY));
    EXPECT(rig, 1, "door bo|");
    g_assert_true(troupe_world_remove(rig->world, rig_who(rig, "bo")));
    EXPECT(rig, 2, "b|");
}

/* ---- Plots ---- */

#define SOLO(id)                                                                   \
    "<scene id='" id "' root='" id "_'><role name='friend'/><action id='" id "_'>" \
    "<narrate>" id " {friend}</narrate></action></scene>"
#define FRIENDSHIP(role, more)                                                                      \
    SOLO("meet")                                                                                    \
    SOLO("part")                                                                                    \
    SKIT("idle", "", "")                                                                            \
    "<process id='probe' when=\"plays(bo, 'friend') and cast_as('friend') == bo and in_plot(p)\"/>" \
    "<process id='over' when='plot_ended(p)'/>"                                                     \
    "<director><plot id='p' once='true'><role name='friend' " role "/>"                             \
    "<step id='first'><beat scene='meet'/></step>"                                                  \
    "<step id='last'><beat scene='part' when='flag'/></step></plot>" more "</director>"
#define WITTIEST "score='target.wit'"

static void test_plot(void)
{
    g_autoptr(Rig) rig =
        direct(FRIENDSHIP(WITTIEST, "<beat scene='idle' when='in_plot(p) and not flag'/>"));
    g_assert_false(rig_holds_apart(rig, "probe"));
    EXPECT(rig, 3, "meet bo|idle|idle|");
    g_assert_true(rig_holds_apart(rig, "probe"));
    set_wit(rig, "al", 9);
    g_autoptr(TroupeDirection) direction = troupe_direction_new(rig->world);
    const TroupeCasting *friend = direction->plot->roles;
    g_assert_cmpstr(direction->plot->steps[direction->plot->step], ==, "last");
    g_assert_cmpuint(friend->who, ==, rig_who(rig, "bo"));
    g_assert_cmpfloat(friend->score, ==, 3);
    g_assert_cmpuint(friend->contender_count, ==, 3);
    g_assert_cmpuint(friend->contenders[0].who, ==, rig_who(rig, "al"));
    g_assert_cmpint(direction->beats[0].prospects, ==, TROUPE_DIRECTOR_OTHER_STEP);
    set_flag(rig, true);
    EXPECT(rig, 3, "part bo|");
    assert_contains(rig->log->str, "p@p finished friend=bo");
    g_assert_true(rig_holds_apart(rig, "over"));
    g_assert_false(rig_holds_apart(rig, "probe"));
}

static void test_plot_odds(void)
{
    g_autoptr(Rig) rig = direct(FRIENDSHIP(
        "",
        "<plot id='q' weight='3'><step id='only'><beat scene='idle'/><beat scene='idle'/></step></plot>"
        "<beat scene='idle'/><beat scene='idle'/><beat scene='idle'/>"));
    g_autoptr(TroupeDirection) direction = troupe_direction_new(rig->world);
    g_assert_cmpfloat_with_epsilon(direction->plots[0].odds, 0.125, 1e-12);
    g_assert_cmpfloat_with_epsilon(direction->plots[1].odds, 0.375, 1e-12);
}

static void test_plot_by_example(void)
{
    if (!support_has_module("judging"))
        return;
    g_autoptr(Rig) rig = direct(FRIENDSHIP(
        "",
        "<plot id='q'><step id='only'><beat scene='idle'/></step></plot><aspect name='mood' is='n'/>"
        "<example ref='q'><seen name='mood' value='1'/></example>"
        "<example ref='p'><seen name='mood' value='8'/></example>"));
    g_assert_cmpint(beat_of(rig, 0).prospects, ==, TROUPE_DIRECTOR_OUTRANKED);
    EXPECT(rig, 3, "idle|idle|idle|");
    g_assert_true(troupe_world_set_number(rig->world, 0, "n", 0, 6));
    EXPECT(rig, 3, "meet al|");
}

static void test_removal_from_a_plot(void)
{
    static const char *const cases[][3] = {
        {FRIENDSHIP(WITTIEST, ""), "part me|", "p@p recast friend=me"},
        {FRIENDSHIP("is='bo'", ""), "", "p@p dropped"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Rig) rig = direct(cases[i][0]);
        EXPECT(rig, 2, "meet bo|");
        g_assert_true(troupe_world_remove(rig->world, rig_who(rig, "bo")));
        set_flag(rig, true);
        EXPECT(rig, 2, cases[i][1]);
        assert_contains(rig->log->str, cases[i][2]);
    }
}

/* ---- Edits ---- */

static Rig *edit(Rig *rig, const char *contents, const char *from, const char *to)
{
    g_autoptr(GString) text = g_string_new(contents);
    g_assert_cmpuint(g_string_replace(text, from, to, 0), >, 0);
    Rig *edited = direct(text->str);
    const char *save = troupe_world_save(rig->world);
    g_assert_true(troupe_world_load(edited->world, save, strlen(save)));
    return edited;
}

static void test_edited_plot(void)
{
    const char *story = FRIENDSHIP(WITTIEST, "");
    g_autoptr(Rig) rig = direct(story);
    EXPECT(rig, 2, "meet bo|");
    set_wit(rig, "al", 9);
    set_flag(rig, true);
    g_autoptr(Rig) renamed = edit(rig, story, "id='last'", "id='end' was='last'");
    EXPECT(renamed, 2, "part bo|");
    g_autoptr(Rig) retitled = edit(rig, story, "friend", "mate");
    EXPECT(retitled, 2, "part bo|");
    g_autoptr(Rig) larger =
        edit(rig, story, "<step id='first'>", "<role name='foe'/><step id='first'>");
    EXPECT(larger, 2, "part bo|");
    assert_contains(larger->log->str, "recast friend=bo foe=al");
    g_autoptr(Rig) lost = edit(rig, story, "id='last'", "id='end'");
    assert_contains(troupe_world_change(lost->world, 1), "is dropped");
    EXPECT(lost, 2, "meet al|part al|");
}

static void test_edited_scenes(void)
{
    const char *story = SLOW_TALK DOOR("takes='2'");
    g_autoptr(Rig) rig = direct(story);
    EXPECT(rig, 1, "a|");
    knock(rig);
    EXPECT(rig, 1, "door me|");
    g_autoptr(Rig) without_card = edit(rig, story, "'d'", "'dd'");
    EXPECT(without_card, 2, "b|");
    g_autoptr(Rig) without_director = edit(rig, story, strstr(story, "<director>"), "");
    assert_contains(troupe_world_change(without_director->world, 0), "no longer has a director");
    EXPECT(without_director, 4, "b|");

    g_autoptr(Rig) early = direct(BUILD_UP("true"));
    EXPECT(early, 1, "a|");
    g_autoptr(Rig) again = edit(early, BUILD_UP("true"), "'a'", "'aa'");
    EXPECT(again, 1, "a|");
}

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

/* ---- Properties ---- */

static Rig *open_ferry(const TroupeWorldDef *def)
{
    Rig *rig =
        rig_open(support_open(support_read(support_source("samples/director-2.troupe"))), def);
    troupe_world_listen(rig->world, TROUPE_EVENT_DIRECTION, true);
    return rig;
}

/* What a game might do between two runs. */
static void meddle(Rig *rig, GRand *dice)
{
    TroupeWorld *world = rig->world;
    const gint32 deed = g_rand_int_range(dice, 0, 60);
    const guint32 cast = troupe_world_character_count(world);
    if (deed == 0 && cast > 2)
        troupe_world_remove(world, troupe_world_character(world, g_rand_int(dice) % cast));
    if (deed > 50) {
        troupe_world_with_number(world, "force", 2);
        troupe_world_send(world, "lurch", troupe_world_character(world, 0), TROUPE_NOBODY);
    }
    for (guint32 i = troupe_world_open_token_count(world); i-- > 0;) {
        const TroupeToken token = troupe_world_open_token(world, i);
        const TroupeTokenKind kind = troupe_world_token_kind(world, token);
        if (kind == TROUPE_TOKEN_FLOW && deed == 1)
            troupe_world_stop(world, token);
        else if (kind == TROUPE_TOKEN_CHOICE && g_rand_boolean(dice))
            rig_choose_any(rig, token, dice);
        else if (kind != TROUPE_TOKEN_FLOW && kind != TROUPE_TOKEN_CHOICE && deed % 4)
            troupe_world_finish_action(world, token);
    }
}

static void check_forecast(Rig *rig)
{
    g_autoptr(TroupeDirection) direction = troupe_direction_new(rig->world);
    double total = 0;
    for (guint i = 0; i < direction->beat_count; i++) {
        const TroupeBeat *beat = &direction->beats[i];
        g_assert_true((beat->odds > 0) == (beat->prospects == TROUPE_DIRECTOR_POSSIBLE));
        total += beat->odds;
    }
    g_assert_true(total == 0 || fabs(total - 1) < 1e-12);
}

/* To where the other has stopped, in small steps, each followed by a forecast or a clone. */
static void limp(Rig *rig, GRand *dice)
{
    while (rig_run(rig, (guint32)g_rand_int_range(dice, 1, 4)) == TROUPE_STATUS_PAUSED) {
        if (g_rand_boolean(dice)) {
            check_forecast(rig);
            continue;
        }
        TroupeWorld *clone = troupe_world_clone(rig->world);
        troupe_world_free(rig->world);
        rig->world = clone;
    }
}

static void test_same_run(void)
{
    guint mixed = 0, plotting = 0;
    for (guint32 seed = 0; seed < (g_test_thorough() ? 200U : 16U); seed++) {
        TroupeWorldDef def = rig_seeded(seed);
        def.wait_for_players = seed & 1;
        def.game_paces_lines = seed & 2;
        def.game_finishes_actions = seed & 4;
        g_autoptr(Rig) plain = open_ferry(&def);
        g_autoptr(Rig) broken = open_ferry(&def);
        g_autoptr(GRand) deeds = g_rand_new_with_seed(seed);
        g_autoptr(GRand) same_deeds = g_rand_new_with_seed(seed);
        g_autoptr(GRand) budgets = g_rand_new_with_seed(seed);
        troupe_world_explain(broken->world, true);
        for (int round = 0; round < 60; round++) {
            g_string_truncate(plain->log, 0);
            g_string_truncate(broken->log, 0);
            rig_run(plain, TROUPE_NO_BUDGET);
            limp(broken, budgets);
            g_assert_cmpstr(broken->log->str, ==, plain->log->str);
            meddle(plain, deeds);
            meddle(broken, same_deeds);
            g_autofree char *save = g_strdup(troupe_world_save(plain->world));
            g_assert_cmpstr(troupe_world_save(broken->world), ==, save);
            g_assert_true(troupe_world_load(broken->world, save, strlen(save)));
            g_assert_cmpuint(troupe_world_change_count(broken->world), ==, 0);
            mixed += strstr(save, "is_held") != NULL;
            plotting += strstr(save, "\"role\":\"victim\"") != NULL;
            rig_run(plain, 0);
            rig_run(broken, 0);
        }
    }
    g_assert_cmpuint(mixed, >, 50);
    g_assert_cmpuint(plotting, >, 50);
}

/* The view that comes with a choice has the very odds that were drawn from. */
static void test_explained_choices(void)
{
    g_autoptr(Rig) rig = open_ferry(NULL);
    troupe_character_set_player(rig->world, rig_who(rig, "ines"), false);
    troupe_world_explain(rig->world, true);
    guint choices = 0;
    while (troupe_world_run(rig->world, TROUPE_NO_BUDGET) == TROUPE_STATUS_TICK_DONE &&
           troupe_world_tick(rig->world) < 100) {
        for (const TroupeEvent *event; (event = troupe_world_next_event(rig->world));) {
            const TroupeDirection *view = troupe_event_direction(event);
            for (guint i = 0; view && i < view->beat_count; i++) {
                if (view->beats[i].element != troupe_event_element(event))
                    continue;
                g_assert_cmpfloat(view->beats[i].odds, ==,
                                  troupe_value_number(troupe_event_value(event, 0)));
                choices++;
            }
        }
    }
    g_assert_cmpuint(choices, >, 30);
}

static void test_released_save(void)
{
    g_autoptr(Rig) rig = open_ferry(NULL);
    const char *save = support_read(support_source("samples/saves/director-2.json"));
    g_assert_true(troupe_world_load(rig->world, save, strlen(save)));
    g_assert_cmpuint(troupe_world_change_count(rig->world), ==, 0);
    g_autoptr(TroupeDirection) direction = troupe_direction_new(rig->world);
    g_assert_cmpstr(direction->mixed, ==, "stumble");
    g_assert_cmpuint(direction->plot->roles[0].who, ==, rig_who(rig, "olle"));
}

/* ---- Rehearsal ---- */

static void test_report(void)
{
    g_autoptr(Rig) rig = direct(SOLO("meet") SKIT("up", "", ADD("1")) SKIT(
        "never", "", "") "<director><arc of='n'><point x='0' y='0'/><point x='4' y='2'/></arc>"
                         "<beat scene='up' when='tick > 1'/><beat scene='never' when='flag'/>"
                         "<plot id='p' once='true'><role name='friend' " WITTIEST
                         "/><step id='one'><beat scene='meet'/></step></plot></director>");
    g_autoptr(RhReport) report = rehearse(rig, 1, 20, 1);
    const EdArcTally *arc = ed_arc_tally(report);
    /* It goes 0, 1, 2, 3 where the arc goes 0.5, 1, 1.5, 2. */
    g_assert_cmpfloat(ed_arc_distance(arc), ==, 0.5);
    g_assert_cmpuint(ed_arc_column_count(arc), ==, 5);
    const EdArcColumn last = ed_arc_column(arc, 4);
    g_assert_true(last.runs == 20 && last.wanted == 2 && last.mean == 3 && last.low == 3);
    g_assert_cmpuint(ed_arc_run_count(arc), ==, ED_ARC_SAMPLES);
    g_assert_cmpfloat(ed_arc_run(arc, 0)->values[3], ==, 2);
    const EdShowing *scenes = &g_array_index(ed_rehearsed_scenes(report), EdShowing, 0);
    g_assert_cmpuint(scenes[0].begun.times, ==, 1580);
    g_assert_cmpuint(scenes[1].begun.runs, ==, 0);
    const EdShowing *plot = &g_array_index(ed_rehearsed_plots(report), EdShowing, 0);
    g_assert_cmpuint(plot->finished.runs, ==, 20);
    g_assert_cmpstr(g_array_index(plot->cast, EdRoleCount, 0).who, ==, "bo");
}

static gboolean merge_as_json(RhReport *report, const RhReport *part, GError **error)
{
    g_autofree char *json = rh_report_to_json(part);
    g_autoptr(GBytes) bytes = g_bytes_new(json, strlen(json));
    return rh_report_merge_json(report, bytes, error);
}

static void test_merging_reports(void)
{
    g_autoptr(Rig) rig = open_ferry(NULL);
    g_autoptr(RhReport) whole = rehearse(rig, 1, 30, 3);
    g_autoptr(RhReport) early = rehearse(rig, 1, 9, 1);
    g_autoptr(RhReport) late = rehearse(rig, 10, 21, 1);
    g_autoptr(RhReport) sum = rh_report_new_like(whole);
    g_assert_true(merge_as_json(sum, late, NULL) && merge_as_json(sum, early, NULL));
    g_autofree char *expected = rh_report_to_json(whole);
    g_autofree char *merged = rh_report_to_json(sum);
    g_assert_cmpstr(merged, ==, expected);

    g_autoptr(Rig) off = open_ferry(NULL);
    troupe_story_switch_arc_off((TroupeStory *)off->story);
    g_autoptr(RhReport) unsteered = rehearse(off, 31, 1, 1);
    g_autoptr(GError) error = NULL;
    g_assert_false(merge_as_json(sum, unsteered, &error));
    assert_contains(error->message, "--no-arc");
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/directing/rest-and-cooldown", test_rest_and_cooldown);
    g_test_add_func("/directing/conditions", test_conditions);
    g_test_add_func("/directing/waits-for-the-stage", test_waits_for_the_stage);
    g_test_add_func("/directing/played-out", test_played_out);
    g_test_add_func("/directing/odds", test_odds);
    g_test_add_func("/directing/why-not", test_why_not);
    g_test_add_func("/directing/scores", test_scores);
    g_test_add_func("/directing/foresight", test_foresight);
    g_test_add_func("/directing/pull", test_pull);
    g_test_add_func("/directing/steering", test_steering);
    g_test_add_func("/directing/high-point", test_high_point);
    g_test_add_func("/directing/mixing-in", test_mixing_in);
    g_test_add_func("/directing/mixing-between-cards", test_mixing_between_cards);
    g_test_add_func("/directing/mixing-with-paced-lines", test_mixing_with_paced_lines);
    g_test_add_func("/directing/mixing-at-a-menu", test_mixing_at_a_menu);
    g_test_add_func("/directing/removal-in-a-mixed-scene", test_removal_in_a_mixed_scene);
    g_test_add_func("/directing/plot", test_plot);
    g_test_add_func("/directing/plot-odds", test_plot_odds);
    g_test_add_func("/directing/plot-by-example", test_plot_by_example);
    g_test_add_func("/directing/removal-from-a-plot", test_removal_from_a_plot);
    g_test_add_func("/directing/edited-plot", test_edited_plot);
    g_test_add_func("/directing/edited-scenes", test_edited_scenes);
    g_test_add_func("/directing/errors", test_errors);
    g_test_add_func("/directing/same-run", test_same_run);
    g_test_add_func("/directing/explained-choices", test_explained_choices);
    g_test_add_func("/directing/released-save", test_released_save);
    g_test_add_func("/directing/report", test_report);
    g_test_add_func("/directing/merging-reports", test_merging_reports);
    return g_test_run();
}
