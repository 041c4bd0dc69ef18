/* Onlookers, safeguards and contests: their rules, their edits and what rehearsal finds. */
#include <troupe-debug.h>

#include "core/document/edit/references.h"
#include "core/modules/directing/rulings.h"
#include "core/rehearsal/moment.h"
#include "core/rehearsal/rehearse.h"
#include "core/rehearsal/report-json.h"
#include "rig.h"

#define COIN                                                                   \
    "<variable id='coins' value='1' min='0'/><variable id='n'/><kind id='k'/>" \
    "<scene id='end' root='pay'><action id='pay'><add name='coins' by='-1'/>"  \
    "<narrate>paid</narrate></action></scene>"
#define KEPT(attributes)                                                       \
    "<director><beat scene='end' once='true' when='tick == 9 and coins > 0'/>" \
    "<safeguard holds='coins > 0' until='end' " attributes "/></director>"
#define SPEND "<add name='coins' by='-1'/>"
#define TREE(actions)                                                               \
    "<character id='al' kind='k' tree='t'/><tree id='t' root='d'><decision id='d'>" \
    "<link ref='a'/></decision>" actions "</tree>"
#define ROUTINE(cards) \
    "<character id='al' kind='k' tree='r'/><routine id='r' root='a'>" cards "</routine>"
#define REST "<action id='rest' until='false'/>"
#define JAM "<action id='jam' once='true'><narrate>jam</narrate></action>"

/* ---- Safeguards ---- */

static void test_guarded_everywhere(void)
{
    static const char *const stories[][2] = {
        {TREE("<action id='a'>" SPEND "</action>"), "paid|"},
        {TREE("<action id='a' instead='jam'>" SPEND "</action>" JAM), "jam|paid|"},
        {TREE(
             "<action id='a' when='tick &lt; 9' takes='2' instead='jam'><narrate>no</narrate><done>" SPEND
             "</done></action>" JAM),
         "jam|paid|"},
        {ROUTINE("<action id='a' instead='jam'>" SPEND "</action><action id='jam'>"
                 "<narrate>jam</narrate><link ref='rest'/></action>" REST),
         "jam|paid|"},
        {ROUTINE("<action id='a' until='false'><during>" SPEND "</during>"
                 "<link ref='b' on='failed'/></action><action id='b' until='false'>"
                 "<narrate>stopped</narrate></action>"),
         "stopped|paid|"},
        {TREE("<action id='a' once='true' succeeds='0'><failed>" SPEND "</failed></action>"),
         "paid|"},
        {"<character id='bo' kind='k'/>" TREE(
             "<action id='a' once='true' type='start-interaction' target='bo'><link ref='b'/></action>"
             "<action id='b' instead='c'>" SPEND "</action>"
             "<action id='c' type='end-interaction'><narrate>{self} to {target}</narrate></action>"),
         "bo to al|paid|"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(stories); i++) {
        g_autofree char *story = g_strconcat(COIN KEPT(""), stories[i][0], NULL);
        rig_assert_story(story, 9, stories[i][1]);
    }
}

/* It had two coins when it began, and one is lost meanwhile. */
static void test_done_judged_again(void)
{
    g_autoptr(Rig) rig =
        rig_new(COIN KEPT("") "<setup><set name='coins' to='2'/></setup>"
                              "<process id='p' when='tick == 2'>" SPEND "</process>" TREE(
                                  "<action id='a' once='true' takes='3' instead='jam'><done>" SPEND
                                  "</done><failed><narrate>failed</narrate></failed></action>" JAM),
                NULL);
    rig_run_to(rig, 9);
    g_assert_cmpstr(rig->lines->str, ==, "jam|failed|paid|");
    g_assert_true(rig_has_cause(rig, "a", TROUPE_CAUSE_SAFEGUARD));
}

static void test_chance(void)
{
    guint won = 0, jammed = 0;
    for (guint64 seed = 0; seed < 20; seed++) {
        TroupeWorldDef def = rig_seeded(seed);
        g_autoptr(Rig) rig = rig_new(
            COIN KEPT("")
                TREE("<action id='a' when='tick == 1' instead='jam'><if when='chance(0.5)'>" SPEND
                     "</if><narrate>won</narrate></action>" JAM),
            &def);
        rig_run_to(rig, 9);
        won += g_str_equal(rig->lines->str, "won|paid|");
        jammed += g_str_equal(rig->lines->str, "jam|paid|");
    }
    g_assert_cmpuint(won + jammed, ==, 20);
    g_assert_cmpuint(won, >, 3);
    g_assert_cmpuint(jammed, >, 3);
}

static void test_after_a_paced_line(void)
{
    TroupeWorldDef def = rig_seeded(1);
    def.game_paces_lines = true;
    g_autoptr(Rig) rig =
        rig_new(COIN KEPT("") "<setup><set name='coins' to='2'/></setup>" TREE(
                    "<action id='a' once='true'><say>here</say>" SPEND "</action>"),
                &def);
    rig_run_to(rig, 1);
    g_assert_true(troupe_world_set_number(rig->world, 0, "coins", 0, 1));
    rig_finish_lines(rig);
    rig_run_to(rig, 3);
    g_assert_cmpfloat(rig_number(rig, NULL, "coins"), ==, 1);
    g_assert_true(rig_has_cause(rig, "a", TROUPE_CAUSE_SAFEGUARD));
}

static void test_player_and_why_not(void)
{
    g_autoptr(Rig) rig = rig_new(
        COIN KEPT("") "<character id='me' kind='k' player='true' tree='t'/><tree id='t' root='d'>"
                      "<decision id='d'><link ref='a'/><link ref='b'/><link ref='c'/></decision>"
                      "<action id='a'>" SPEND
                      "</action><action id='c'/><action id='b' instead='jam'>" SPEND "</action>" JAM
                      "</tree>",
        NULL);
    rig_run_to(rig, 1);
    g_autofree char *keys = rig_keys(rig, "me");
    g_assert_cmpstr(keys, ==, "b c");

    TroupeInquiry *inquiry = troupe_inquiry_new(rig->world, rig_who(rig, "me"));
    const TroupeReason *reason = troupe_inquiry_why_not(inquiry, "a")->next->obstacles;
    g_assert_cmpint(reason->kind, ==, TROUPE_REASON_SAFEGUARD);
    g_assert_cmpstr(reason->node, ==, "end");
    g_assert_cmpstr(reason->text, ==, "coins > 0");
    const TroupeHop *way = troupe_inquiry_why_not(inquiry, "jam")->next;
    g_assert_cmpstr(way->node, ==, "jam");
    g_assert_null(way->obstacles);
    troupe_inquiry_free(inquiry);

    rig_choose(rig, "me", "b");
    rig_run_to(rig, 1);
    g_assert_cmpstr(rig->lines->str, ==, "jam|");
}

static void test_scene_broken_off(void)
{
    rig_assert_story(
        "<variable id='coins' value='1'/><kind id='k'/><scene id='end' root='try'>"
        "<action id='try' succeeds='if(tick > 3, 1, 0)'><link ref='pay'/></action>"
        "<action id='pay' peak='true'><narrate>{coins}</narrate></action></scene>"
        "<director><beat scene='end' once='true' when='tick != 3'/><safeguard holds='coins > 0' until='end'/>"
        "</director>" TREE("<action id='a' when='tick == 3'>" SPEND "</action>"),
        9, "1|");
}

#define PURSE                                                                                         \
    "<variable id='purse' value='1'/><graph id='luck'><action id='find' when='n == 0 and purse > 0'>" \
    "<set name='n' to='1'/><narrate>{self} finds</narrate></action><action id='open' when='n == 1'>"  \
    "<set name='n' to='0'/><add name='purse' by='-1'/><add name='coins' by='1'/></action></graph>"

static void test_way_back(void)
{
    if (!support_has_module("planning"))
        return g_test_skip("Planning is not built.");
    /* The purse has one coin, so the second is not spent. */
    rig_assert_story(
        COIN PURSE KEPT("using='luck' by='al'")
            TREE("<action id='a' when='tick &lt; 9'>" SPEND "<narrate>spent</narrate></action>"),
        9, "spent|al finds|paid|");
    /* Nor may anyone take away the way back before it has been taken. */
    rig_assert_story(
        COIN PURSE KEPT("using='luck' by='al'") TREE(
            "<action id='a' once='true'>" SPEND
            "</action>") "<character id='bo' kind='k' tree='u'/><tree id='u' root='e'><decision id='e'>"
                         "<link ref='rob'/></decision><action id='rob' once='true'><set name='purse' to='0'/>"
                         "<narrate>robbed</narrate></action></tree>",
        9, "al finds|robbed|paid|");
    rig_assert_story(
        COIN PURSE KEPT("using='luck' by='al'") "<character id='al' kind='k'/>"
                                                "<process id='p' when='tick == 3'>" SPEND
                                                "</process>",
        9, "al finds|paid|");
}

static void test_step_of_a_plan(void)
{
    if (!support_has_module("planning"))
        return g_test_skip("Planning is not built.");
#define SHOP(buy, more)                                                                          \
    COIN KEPT("") ROUTINE(                                                                       \
        "<action id='a' achieves='n == 1' using='shop'><link ref='rest'/>"                       \
        "<link ref='rest' on='failed'/></action>" REST) "<graph id='shop'><action id='buy' " buy \
                                                        ">" SPEND                                \
                                                        "<set name='n' to='1'/></action>" more   \
                                                        "</graph>"
    rig_assert_story(SHOP("", ""), 9, "paid|");
    rig_assert_story(SHOP("instead='jam'", JAM), 9, "jam|paid|");
    rig_assert_story(
        SHOP("",
             "<action id='beg' cost='5'><set name='n' to='1'/><narrate>begs</narrate></action>"),
        9, "begs|paid|");
}

/* ---- Random stories, in which three values go from 0 to 3 ---- */

enum {
    VALUES = 3,
    STATES = 64,
    MOST_REPAIRS = 3,
    DEEDS = 4
};

typedef struct {
    int value, least;
} Test;

typedef struct {
    Test when;
    int up, down;
} Repair;

typedef struct {
    Test holds;
    Repair repairs[MOST_REPAIRS];
    int repair_count;
} Model;

#define ROLL(sides) g_rand_int_range(dice, 0, sides)

static void add_effects(GString *story, GRand *dice, const char *holder)
{
    if (holder)
        g_string_append_printf(story, "<%s>", holder);
    for (int left = 1 + ROLL(2); left > 0; left--) {
        const int wrap = ROLL(5), value = ROLL(VALUES), sort = ROLL(5), amount = ROLL(4);
        if (wrap == 0)
            g_string_append(story, "<say>hm</say><if when='chance(0.5)'>");
        if (wrap == 1)
            g_string_append_printf(story, "<if when='v%d >= 2'>", ROLL(VALUES));
        g_string_append_printf(
            story, sort ? "<add name='v%d' by='%d'/>" : "<set name='v%d' to='%d'/>", value,
            sort == 0   ? amount
            : sort == 1 ? 1
                        : -1);
        g_string_append(story, wrap < 2 ? "</if>" : "");
    }
    if (holder)
        g_string_append_printf(story, "</%s>", holder);
}

/* A decision, its actions and their stand-in, whose ids begin with the letter. */
static void add_page(GString *story, GRand *dice, char letter, gboolean is_flow)
{
    g_string_append_printf(story, "<decision id='%c'>", letter);
    for (int i = 0; i < DEEDS; i++)
        g_string_append_printf(story, "<link ref='%c%d'/>", letter, i);
    g_string_append(story, "</decision>");
    for (int i = 0; i <= DEEDS; i++) {
        g_string_append_printf(story, "<action id='%c%d' takes='%d'%s", letter, i, ROLL(3),
                               ROLL(4) ? "" : " succeeds='0.5'");
        if (i < DEEDS && ROLL(3) == 0)
            g_string_append_printf(story, " instead='%c%d'", letter, DEEDS);
        if (ROLL(2))
            g_string_append_printf(story, " when='v%d > 0'", ROLL(VALUES));
        g_string_append(story, ">");
        const char *const holders[] = {NULL, "done", "failed", "during"};
        for (int j = 0; j < (is_flow ? 4 : 3); j++)
            if (ROLL(3) == 0)
                add_effects(story, dice, holders[j]);
        g_string_append(story, "</action>");
    }
}

static GString *random_story(GRand *dice)
{
    GString *story = g_string_new(
        "<kind id='k'/><character id='al' kind='k' tree='tree'/>"
        "<character id='me' kind='k' tree='tree' player='true'/><character id='bo' kind='k' tree='routine'/>"
        "<scene id='end' root='bow'><action id='bow'><narrate>end</narrate></action></scene>");
    for (int i = 0; i < VALUES; i++)
        g_string_append_printf(story, "<variable id='v%d' value='2' min='0' max='3'/>", i);
    g_string_append(story, "<tree id='tree' root='t'>");
    add_page(story, dice, 't', FALSE);
    g_string_append(story, "</tree><routine id='routine' root='r'>");
    add_page(story, dice, 'r', TRUE);
    g_string_append(story, "</routine><scene id='scene' root='s'>");
    add_page(story, dice, 's', TRUE);
    g_string_append(story, "</scene>");
    return story;
}

static Model add_safeguard(GString *story, GRand *dice)
{
    Model model = {{0, 1 + ROLL(2)}};
    model.repair_count = support_has_module("planning") && ROLL(2) ? 1 + ROLL(MOST_REPAIRS) : 0;
    g_string_append(story, "<graph id='repairs'>");
    for (int i = 0; i < model.repair_count; i++) {
        Repair *repair = &model.repairs[i];
        repair->when.value = 1 + ROLL(2);
        repair->when.least = 1 + ROLL(3);
        repair->up = i ? ROLL(VALUES) : 0;
        repair->down = repair->when.value;
        g_string_append_printf(story,
                               "<action id='fix%d' when='v%d >= %d'><add name='v%d' by='-1'/>"
                               "<add name='v%d' by='1'/></action>",
                               i, repair->when.value, repair->when.least, repair->down, repair->up);
    }
    g_string_append_printf(story,
                           "</graph><director><beat scene='scene'/><safeguard holds='v0 >= %d' "
                           "until='end'%s/></director>",
                           model.holds.least, model.repair_count ? " using='repairs'" : "");
    return model;
}

static int value_in(int state, int value)
{
    return state >> 2 * value & 3;
}

static gboolean has_way_back(const Model *model, int state, gboolean *seen)
{
    if (value_in(state, model->holds.value) >= model->holds.least)
        return TRUE;
    seen[state] = TRUE;
    for (const Repair *repair = model->repairs; repair < model->repairs + model->repair_count;
         repair++) {
        if (value_in(state, repair->when.value) < repair->when.least)
            continue;
        int next = state - (1 << 2 * repair->down);
        next += value_in(next, repair->up) < 3 ? 1 << 2 * repair->up : 0;
        if (!seen[next] && has_way_back(model, next, seen))
            return TRUE;
    }
    return FALSE;
}

static int state_of(Rig *rig)
{
    return (int)(rig_number(rig, NULL, "v0") + 4 * rig_number(rig, NULL, "v1") +
                 16 * rig_number(rig, NULL, "v2"));
}

static void take_step(Rig *rig, GRand *dice)
{
    if (rig_run(rig, 1) == TROUPE_STATUS_WAITING)
        rig_choose_any(rig, troupe_character_choice(rig->world, rig_who(rig, "me")), dice);
}

/* The second world is traced, which must change nothing. */
static void test_never_broken(void)
{
    guint bent = 0, stopped = 0;
    for (guint32 seed = 0; seed < 40; seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        g_autoptr(GString) story = random_story(dice);
        const Model model = add_safeguard(story, dice);
        g_autoptr(GRand) same_dice = g_rand_copy(dice);
        TroupeWorldDef def = rig_seeded(seed);
        g_autoptr(Rig) rig = rig_new(story->str, &def);
        g_autoptr(Rig) traced = rig_new(story->str, &def);
        troupe_world_listen(traced->world, TROUPE_EVENT_RULING, true);
        troupe_world_explain(traced->world, true);
        while (troupe_world_tick(rig->world) < 15) {
            take_step(rig, dice);
            take_step(traced, same_dice);
            g_assert_cmpint(state_of(rig), ==, state_of(traced));
            g_assert_true(has_way_back(&model, state_of(rig), (gboolean[STATES]){0}));
            bent += value_in(state_of(rig), 0) < model.holds.least;
        }
        g_assert_null(strstr(traced->log->str, "broken"));
        g_assert_cmpstr(rig->faults->str, ==, "");
        stopped += strstr(traced->log->str, "barred") || strstr(traced->log->str, "replaced");
    }
    g_assert_cmpuint(stopped, >, 10);
    g_assert_true(bent > 0 || !support_has_module("planning"));
}

static void test_lost_means_lost(void)
{
    guint lost = 0, reached = 0;
    for (guint32 seed = 0; seed < 60; seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        g_autoptr(GString) story = random_story(dice);
        const int amount = ROLL(4), other = ROLL(4);
        g_string_append_printf(
            story,
            "<director ending='end'><beat scene='scene' once='true'/><beat scene='end' "
            "when='tick > 8 and v0 + 1 > %d and (v1 == %d or not v2 &lt; 2)'/></director>",
            amount, other);
        TroupeWorldDef def = rig_seeded(seed);
        g_autoptr(Rig) rig = rig_new(story->str, &def);
        gboolean is_lost = FALSE;
        while (troupe_world_tick(rig->world) < 30 && !strstr(rig->lines->str, "end")) {
            is_lost |=
                !troupe_world_is_in_turn(rig->world) && troupe_world_has_lost_ending(rig->world);
            take_step(rig, dice);
        }
        g_assert_false(is_lost && strstr(rig->lines->str, "end"));
        lost += is_lost ? 1 : 0;
        reached += strstr(rig->lines->str, "end") != NULL;
    }
    g_assert_cmpuint(lost, >, 3);
    g_assert_cmpuint(reached, >, 3);
}

/* ---- Rehearsal ---- */

static RhReport *rehearse(Rig *rig)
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
    g_autoptr(RhReport) report = rehearse(rig);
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
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Rig) rig = rig_new(cases[i].story, NULL);
        g_autoptr(RhReport) report = rehearse(rig);
        g_assert_cmpuint(report->problems->len, ==, cases[i].cause != NULL);
        if (cases[i].cause)
            g_assert_cmpstr(RH_NODE(report, RH_PROBLEM(report, 0)->node)->outline.id, ==,
                            cases[i].cause);
    }
}

/* ---- Contests ---- */

#define MOTIVES                                                                                    \
    "<motive id='whim'/><motive id='need' weight='5'/><motive id='law' norm='true' weight='0.1'/>" \
    "<motive id='unfelt' norm='true' when='self == target'/>"

static void test_weights(void)
{
    static const char *const cases[][5] = {
        {"al", "whim", "bo", "need", "stopped|"},    {"al", "need", "bo", "whim", "done|"},
        {"al", "need whim", "bo", "need", "done|"},  {"al", "need whim", "bo", "law", "stopped|"},
        {"al", "law", "bo", "law whim", "stopped|"}, {"al", "whim", "bo", "unfelt", "done|"},
        {"al", "need", "me", "need", "stopped|"},    {"me", "need", "bo", "need", "done|"},
        {"al", "need", "bo", "need", "done|"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *story = g_strdup_printf(
            MOTIVES SCENE(
                "<role name='one' is='%s'/><action id='a' by='one' motives='%s'><link ref='aside'/>"
                "</action><role name='other' is='%s'/><action id='aside' by='other'><link ref='b'/>"
                "</action><action id='b' opposes='a' motives='%s'><done><narrate>stopped</narrate></done>"
                "<failed><narrate>done</narrate></failed></action>"),
            cases[i][0], cases[i][1], cases[i][2], cases[i][3]);
        g_autoptr(Rig) rig = rig_new(story, NULL);
        rig_start(rig);
        g_assert_cmpstr(rig->lines->str, ==, cases[i][4]);
    }
}

#define OUTCOME \
    "<done><narrate>{self} won</narrate></done><failed><narrate>{self} lost</narrate></failed>"
#define RIVAL(who, wait, attributes)                                                               \
    "<character id='" who "' kind='k' tree='" who "_r'/><routine id='" who "_r' root='" who "_w'>" \
    "<action id='" who "_w' takes='" wait "'><link ref='" who "_a'/></action><action id='" who     \
    "_a' " attributes ">" OUTCOME "<link ref='" who "_z'/><link ref='" who "_z' on='failed'/>"     \
    "</action><action id='" who "_z' until='false'/></routine>"

static void test_between_routines(void)
{
    static const char *const cases[][2] = {
        {RIVAL("al", "0", "takes='4'") RIVAL("bo", "2", "opposes='al_a' motives='whim'"),
         "Al lost|Bo won|"},
        {RIVAL("al", "0", "takes='4' motives='need'")
             RIVAL("bo", "2", "opposes='al_a' motives='whim'"),
         "Bo lost|Al won|"},
        {RIVAL("al", "2", "") RIVAL("bo", "0", "takes='4' opposes='al_a'"), "Al lost|Bo won|"},
        {RIVAL("al", "0", "takes='1'") RIVAL("bo", "3", "opposes='al_a' motives='law'"),
         "Al won|Bo won|"},
        {"<character id='cy' kind='k'/>" RIVAL("al", "0", "takes='4'")
             RIVAL("bo", "2", "opposes='al_a' motives='law' target='cy'"),
         "Bo won|Al won|"},
        {"<character id='cy' kind='k'/>" RIVAL("al", "0", "takes='4' target='cy'")
             RIVAL("bo", "2", "opposes='al_a' motives='law' target='cy'"),
         "Al lost|Bo won|"},
        {TREE("<action id='a' once='true' takes='4'>" OUTCOME "</action>")
             RIVAL("bo", "2", "opposes='a' motives='law'"),
         "al lost|Bo won|"},
        {"<character id='bo' kind='k'/>" TREE(
             "<action id='a' once='true' type='start-interaction' target='bo' motives='need'>"
             "<link ref='b'/></action><action id='b' type='end-interaction' opposes='a'>" OUTCOME
             "</action>"),
         "bo lost|"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *story = g_strconcat(MOTIVES "<kind id='k'/>", cases[i][0], NULL);
        rig_assert_story(story, 8, cases[i][1]);
    }
}

static void test_contest_after_loading(void)
{
    const char *story = MOTIVES "<kind id='k'/>" RIVAL("al", "0", "takes='4'")
        RIVAL("bo", "2", "opposes='al_a' motives='whim'");
    g_autoptr(Rig) rig = rig_new(story, NULL);
    g_autoptr(Rig) loaded = rig_new(story, NULL);
    rig_run_to(rig, 2);
    const char *save = troupe_world_save(rig->world);
    g_assert_true(troupe_world_load(loaded->world, save, strlen(save)));
    rig_run_to(loaded, 8);
    g_assert_cmpstr(loaded->lines->str, ==, "Al lost|Bo won|");
    g_assert_true(rig_has_cause(loaded, "al_a", TROUPE_CAUSE_CONTEST));
}

/* ---- Onlookers, and editing ---- */

#define SLAP                                                                                                       \
    FOLK                                                                                                           \
        "<event id='e'><param name='victim' type='character'/><onlooker name='Hurt' where='self == victim'/>"      \
        "<onlooker name='Rest'/><link ref='cry' as='Hurt'/><link ref='d' as='Rest'/></event><graph id='g'>"        \
        "<action id='cry'><narrate>{self} cries</narrate></action><decision id='d'><link ref='stare'/></decision>" \
        "<action id='stare'><narrate>{self} stares</narrate></action></graph>"                                     \
        "<process id='p' when='tick == 1'><emit event='e' from='me'><with name='victim' is='bo'/></emit></process>"

static void test_first_part_that_fits(void)
{
    rig_assert_story(SLAP, 2, "al stares|bo cries|");
}

static void test_editing_onlookers(void)
{
    g_autoptr(DocDocument) document = support_story(SLAP);
    DocElement *event = doc_document_find(document, "e");
    DocElement *hurt = doc_element_find(event, DOC_ONLOOKER, "Hurt");
    g_assert_false(doc_rename(document, hurt, "Rest", NULL));
    g_assert_true(doc_rename(document, hurt, "The one hit", NULL));
    g_assert_true(
        doc_element_says(doc_element_first(event, DOC_TAGS(DOC_LINK)), FIELD_AS, "The one hit"));
    doc_delete(document, hurt);
    g_assert_true(doc_element_says(doc_element_first(event, DOC_TAGS(DOC_LINK)), FIELD_AS, "Rest"));
    DocElement *victim = ed_add_onlooker(document, event, "Victim");
    g_assert_true(victim == doc_element_first(event, DOC_TAGS(DOC_ONLOOKER)));
    g_assert_cmpstr(doc_element_get(victim, FIELD_WHERE), ==, "self == victim");
}

static void test_editing_references(void)
{
    g_autoptr(DocDocument) document = support_story(MOTIVES COIN KEPT("") TREE(
        "<action id='a' instead='jam' opposes='jam a' motives='need law'/>" JAM));
    DocElement *action = doc_document_find(document, "a");
    g_assert_true(doc_rename(document, doc_document_find(document, "jam"), "snag", NULL));
    g_assert_true(doc_rename(document, doc_document_find(document, "coins"), "gold", NULL));
    g_assert_cmpstr(doc_element_get(action, FIELD_INSTEAD), ==, "snag");
    const DocElement *director =
        doc_element_first(doc_document_story(document), DOC_TAGS(DOC_DIRECTOR));
    g_assert_true(doc_element_says(doc_element_first(director, DOC_TAGS(DOC_SAFEGUARD)),
                                   FIELD_HOLDS, "gold > 0"));
    for (const char *const *id = (const char *[]){"snag", "need", "end", NULL}; *id; id++)
        doc_delete(document, doc_document_find(document, *id));
    g_assert_null(doc_element_get(action, FIELD_INSTEAD));
    g_assert_cmpstr(doc_element_get(action, FIELD_OPPOSES), ==, "a");
    g_assert_cmpstr(doc_element_get(action, FIELD_MOTIVES), ==, "law");
    g_assert_false(ed_story_has_safeguards(document));
}

static char *problems_of(DocDocument *document)
{
    g_autoptr(DocCheck) check = doc_check_new(doc_document_story(document));
    GPtrArray *problems = doc_check_problems(check);
    GString *messages = g_string_new(NULL);
    for (guint i = 0; i < problems->len; i++)
        ed_append_item(messages, "\n", ((DocProblem *)problems->pdata[i])->message);
    return g_string_free(messages, FALSE);
}

static void test_problems(void)
{
    static const char *const cases[][2] = {
        {MOTIVES, "Nothing is done for the motive"},
        {COIN TREE("<action id='a' instead='jam'/>" JAM), "there is no safeguard"},
        {COIN TREE("<action id='a' instead='a'/>"), "has a stand-in of its own"},
        {COIN TREE("<action id='a' instead='pay'/>"), "is on another page"},
        {MOTIVES COIN TREE("<action id='a' motives='law'/>"), "count for nothing"},
        {"<kind id='k'/>" RIVAL("al", "1", "") RIVAL("bo", "1", "opposes='al_a'"), "never clash"},
        {SCENE("<action id='a'>" OUTCOME "<link ref='b'/></action><action id='b' opposes='a'/>"),
         "happen whoever wins"},
        {SCENE("<action id='a'><link ref='b'/></action><action id='b' opposes='a'/>"),
         "the scene breaks off"},
        {"<event id='e'><onlooker name='A'/><onlooker name='B'/></event>", "Nobody is ever"},
        {"<event id='e'><onlooker name='A'/><onlooker name='A'/></event>", "already"},
        {COIN TREE("<action id='a'/>") "<event id='e'><link ref='a' as='A'/></event>",
         "has no onlooker"},
        {COIN KEPT("") TREE("<action id='a' instead='jam'/>" JAM), NULL},
        {"<kind id='k'/>" RIVAL("al", "1", "takes='2'") RIVAL("bo", "1", "opposes='al_a'"), NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(DocDocument) document = support_story(cases[i][0]);
        g_autofree char *problems = problems_of(document);
        if (cases[i][1] ? !strstr(problems, cases[i][1])
                        : strstr(problems, "unreachable") || strstr(problems, "cannot fail"))
            g_test_fail_printf("Case %zu has: %s", i, problems);
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/safeguards/everywhere", test_guarded_everywhere);
    g_test_add_func("/safeguards/done", test_done_judged_again);
    g_test_add_func("/safeguards/chance", test_chance);
    g_test_add_func("/safeguards/paced", test_after_a_paced_line);
    g_test_add_func("/safeguards/player", test_player_and_why_not);
    g_test_add_func("/safeguards/broken-off", test_scene_broken_off);
    g_test_add_func("/safeguards/way-back", test_way_back);
    g_test_add_func("/safeguards/plan", test_step_of_a_plan);
    g_test_add_func("/safeguards/never-broken", test_never_broken);
    g_test_add_func("/endings/lost-means-lost", test_lost_means_lost);
    g_test_add_func("/endings/rehearsal", test_rehearsal_finds_loss);
    g_test_add_func("/endings/causes", test_rehearsal_finds_no_other);
    g_test_add_func("/contests/weights", test_weights);
    g_test_add_func("/contests/routines", test_between_routines);
    g_test_add_func("/contests/loading", test_contest_after_loading);
    g_test_add_func("/onlookers/parts", test_first_part_that_fits);
    g_test_add_func("/editing/onlookers", test_editing_onlookers);
    g_test_add_func("/editing/references", test_editing_references);
    g_test_add_func("/editing/problems", test_problems);
    return g_test_run();
}
