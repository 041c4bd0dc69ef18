/* The rules of goals and plans, one by one. */
#include <troupe-debug.h>
#include <troupe-plans.h>

#include "rig.h"

#define FLAG(id) "<variable id='" id "' type='bool'/>"
#define SET(name) "<set name='" name "' to='true'/>"
#define STEP(id, attributes, effects) \
    "<action id='" id "' " attributes "><say>" id "</say>" effects "</action>"
#define TYRE(takes)                                                         \
    FLAG("spare_out")                                                       \
    FLAG("flat_off")                                                        \
    FLAG("spare_on")                                                        \
    FLAG("boot_shut"), "spare_on",                                          \
        STEP("take_spare", "when='not boot_shut' " takes, SET("spare_out")) \
            STEP("take_flat", takes, SET("flat_off"))                       \
                STEP("put_on", "when='spare_out and flat_off' " takes, SET("spare_on"))
/* A hard way through the window, and an easy one by the door while that is open. */
#define HOUSE(door_attributes)                                                                 \
    FLAG("near")                                                                               \
    FLAG("inside")                                                                             \
    "<variable id='open' type='bool' value='true'/>", "inside",                                \
        STEP("approach", "takes='3'", SET("near")) STEP(                                       \
            "door", "when='near and open' " door_attributes, "<done>" SET("inside") "</done>") \
            STEP("window", "when='near' cost='5'", SET("inside"))

/* Ann says "yes" or "no" as her goal is reached or not, and then does nothing more. */
static char *story_of(const char *things, const char *goal, const char *steps)
{
    return g_strdup_printf(
        "%s%s<character id='ann' kind='k' tree='r'/><routine id='r' root='aim'>"
        "<action id='aim' achieves=\"%s\" using='steps'><link ref='yes'/><link ref='no' on='failed'/></action>"
        "<action id='yes' until='false'><say>yes</say></action>"
        "<action id='no' until='false'><say>no</say></action></routine><graph id='steps'>%s</graph>",
        things, strstr(things, "<kind id='k'") ? "" : "<kind id='k'/>", goal, steps);
}

static Rig *pursue_in(const TroupeWorldDef *def, const char *things, const char *goal,
                      const char *steps)
{
    g_autofree char *story = story_of(things, goal, steps);
    Rig *rig = rig_new(story, def);
    troupe_world_listen(rig->world, TROUPE_EVENT_PLAN, true);
    return rig;
}

static Rig *pursue(const char *things, const char *goal, const char *steps)
{
    return pursue_in(NULL, things, goal, steps);
}

static void expect(Rig *rig, guint64 tick, const char *lines)
{
    rig_run_to(rig, tick);
    g_assert_cmpstr(rig->faults->str, ==, "");
    g_assert_cmpstr(rig->lines->str, ==, lines);
}

static void assert_plan(const char *things, const char *goal, const char *steps, const char *lines)
{
    g_autoptr(Rig) rig = pursue(things, goal, steps);
    expect(rig, 40, lines);
}

static void set(Rig *rig, const char *name, bool truth)
{
    g_assert_true(troupe_world_set_bool(rig->world, 0, name, truth));
}

/* Such as "0 take_spare for 2:spare_out; 2 put_on after 0 1 for goal:spare_on". Frees the plan. */
static const char *describe(TroupePlan *plan)
{
    GString *text = g_string_new(NULL);
    for (guint32 i = 0; i < plan->step_count; i++) {
        const TroupePlanStep *step = &plan->steps[i];
        g_string_append_printf(text, "%s%s%s%s", step->action, *step->about ? " " : "", step->about,
                               step->after_count ? " after" : "");
        for (guint32 j = 0; j < step->after_count; j++)
            g_string_append_printf(text, " %u", step->after[j]);
        for (guint32 j = 0; j < step->purpose_count; j++)
            g_string_append_printf(text, " for %d:%s", (int)step->purposes[j].step,
                                   step->purposes[j].condition);
        g_string_append(text, "; ");
    }
    static const char *const kinds[] = {"nothing does", "never ready", "never comes",
                                        "used up",      "failed",      "nobody",
                                        "other",        "unsaid",      "drawn"};
    for (const TroupeLack *lack = plan->lacks; lack; lack = lack->next)
        g_string_append_printf(text, "%s(%s) [%s] %s; ", lack->node, lack->about, lack->condition,
                               kinds[lack->kind]);
    troupe_plan_free(plan);
    char *kept = g_string_free(text, FALSE);
    g_test_queue_free(kept);
    return kept;
}

static const char *foresee(const char *things, const char *goal, const char *steps)
{
    g_autoptr(Rig) rig = pursue(things, goal, steps);
    return describe(troupe_world_foresee_plan(rig->world, rig_who(rig, "ann"), "aim"));
}

/* ---- Finding plans ---- */

static void test_tyre(void)
{
    g_autoptr(Rig) rig = pursue(TYRE("takes='2'"));
    expect(rig, 1, "take_flat|");
    assert_contains(rig->log->str, "aim@aim made cost=3 1=take_flat 2=take_spare 3=put_on");
    g_assert_true(troupe_character_is_running(rig->world, rig_who(rig, "ann"), "take_flat"));
    g_assert_null(troupe_character_plan(rig->world, rig_who(rig, "ann"), 1));
    g_assert_cmpstr(describe(troupe_character_plan(rig->world, rig_who(rig, "ann"), 0)), ==,
                    "take_flat for 2:flat_off; take_spare for 2:spare_out; "
                    "put_on after 0 1 for -1:spare_on; ");
    expect(rig, 6, "take_flat|take_spare|put_on|");
    expect(rig, 7, "take_flat|take_spare|put_on|yes|");
    g_assert_null(troupe_character_plan(rig->world, rig_who(rig, "ann"), 0));
}

static void test_at_once(void)
{
    g_autoptr(Rig) held = pursue(FLAG("a"), "not a", STEP("spoil", "", SET("a")));
    expect(held, 1, "yes|");
    g_autoptr(Rig) quick = pursue(TYRE(""));
    expect(quick, 1, "take_flat|take_spare|put_on|yes|");
}

static void test_costs(void)
{
    assert_plan(FLAG("a") FLAG("b"), "b",
                STEP("dear", "cost='0.31'", SET("b")) STEP("one", "cost='0.1'", SET("a"))
                    STEP("two", "cost='0.2' when='a'", SET("b")),
                "one|two|yes|");
    assert_plan(FLAG("a") FLAG("b"), "b",
                STEP("idle", "cost='0'", SET("a"))
                    STEP("free", "cost='0' when='a or not a'", SET("b")),
                "free|yes|");
    assert_plan(FLAG("oiled") FLAG("b"), "b",
                STEP("push", "cost='if(oiled, 1, 9)'", SET("b")) STEP("oil", "", SET("oiled")),
                "oil|push|yes|");
    assert_plan(FLAG("a"), "a", STEP("second", "", SET("a")) STEP("first", "", SET("a")),
                "first|yes|");

    g_autoptr(Rig) rig = pursue(FLAG("a") "<variable id='n' value='-2'/>", "a",
                                STEP("cheat", "cost='n'", SET("a")) STEP("fair", "", SET("a")));
    rig_run_to(rig, 2);
    g_assert_cmpstr(rig->lines->str, ==, "fair|yes|");
    g_assert_cmpstr(rig->faults->str, ==,
                    "cheat: The cost of “cheat” is below zero, so plans leave it out.\n");
}

static void test_scratch_copy(void)
{
    assert_plan("<variable id='n'/>", "n == 3",
                STEP("two", "once='true'", "<add name='n' by='2'/>")
                    STEP("one", "cost='2'", "<done><add name='n' by='1'/></done>"),
                "two|one|yes|");
    assert_plan("<variable id='n'/>", "n == 2",
                STEP("one", "once='true'", "<add name='n' by='1'/>"), "no|");
    assert_plan("<variable id='n'/>", "n == 2",
                STEP("one", "", "<if when='true' once='true'><add name='n' by='1'/></if>"), "no|");
    assert_plan(FLAG("a") FLAG("safe"), "a",
                STEP("leap", "", "<if when='not safe'><fail/></if>" SET("a"))
                    STEP("rope", "", SET("safe")),
                "rope|leap|yes|");
    assert_plan("", "times(knock) == 2 and did(self, ring)",
                STEP("ring", "when='did(self, knock)'", "") STEP("knock", "", ""),
                "knock|knock|ring|yes|");
    assert_plan(FLAG("a"), "a", STEP("never", "weight='0'", SET("a")), "no|");
    assert_plan("<variable id='w' type='text'/>", "w == 'abb'",
                STEP("b", "when=\"w == 'a' or w == 'ab'\"", "<set name='w' to=\"w + 'b'\"/>")
                    STEP("a", "when=\"w == ''\"", "<set name='w' to=\"'a'\"/>"),
                "a|b|b|yes|");
}

static void test_chance(void)
{
    const char *things = "<variable id='gold'/>";
    assert_plan(things, "gold > 0", STEP("dig", "", "<add name='gold' by='random(1, 2)'/>"), "no|");
    assert_plan(things, "gold > 0",
                STEP("dig", "", "<add name='gold' by='random(1, 2)' expected='1.5'/>"), "dig|yes|");
    assert_plan("<variable id='gold'/><function id='price' returns='number' preview='2'/>",
                "gold == 4", STEP("sell", "", "<add name='gold' by='price()'/>"), "sell|sell|yes|");
}

#define HOPE(when, effects) "<if when='" when "' expected='true'>" effects "</if>"
#define BY(n) "<add name='n' by='" n "'/>"
#define THINGS                                                             \
    FLAG("a")                                                              \
    FLAG("key")                                                            \
    "<variable id='n' max='20'/><function id='asks' returns='bool'/>"      \
    "<kind id='pot' prop='true'><attribute id='full' type='bool'/></kind>" \
    "<character id='jar' kind='pot'/><character id='urn' kind='pot'/>"

static void test_what_is_sure(void)
{
    static const struct {
        const char *goal, *effects, *plan;
    } cases[] = {
        {"a", HOPE("key and chance(0.9)", SET("a")), "get for 1:; x after 0 for -1:a; "},
        {"a", HOPE("not (asks() or not key)", SET("a")), "get for 1:; x after 0 for -1:a; "},
        {"a", "<if when='chance(0.1) or key'>" SET("a") "</if>",
         "get for 1:; x after 0 for -1:a; "},
        {"a", "<if when='chance(0.5)'>" SET("a") "<else><fail/></else></if>", "x for -1:a; "},
        {"a", "<if when='chance(0.5)'>" SET("a") "<else>" BY("1") SET("a") "</else></if>",
         "x for -1:a; "},
        {"n == 1", "<for name='it' kind='pot' one='true'>" SET("it.full") BY("1") "</for>",
         "x for -1:n == 1; "},
        {"n == 11", "<vary order='sequence'>" BY("1") BY("5") "</vary>",
         "x for -1:n == 11; x for -1:n == 11; x for -1:n == 11; "},
        {"n == 7", "<vary order='cycle'>" BY("1") BY("5") "</vary>",
         "x for -1:n == 7; x for -1:n == 7; x for -1:n == 7; "},
        {"a", "<if when='chance(0.5)'>" SET("a") "</if>", "aim() [a] never ready; x() [] unsaid; "},
        {"a", "<if when='asks()'>" SET("a") "</if>", "aim() [a] never ready; x() [] unsaid; "},
        {"n > 0", BY("random(1, 2)"), "aim() [n > 0] never ready; x() [] unsaid; "},
        {"n > 0", "<vary>" BY("1") BY("5") "</vary>", "aim() [n > 0] never ready; x() [] drawn; "},
        {"jar.full", "<for name='it' kind='pot' one='true'>" SET("it.full") "</for>",
         "aim() [jar.full] never ready; x() [] drawn; "},
        {"jar.full", "<for name='it' kind='pot' where='chance(0.5)'>" SET("it.full") "</for>",
         "aim() [jar.full] never ready; x() [] drawn; "},
        {"a", "<finish outcome='end'/>" SET("a"), "aim() [a] never comes; "},
        {"a", "<if when='not key'><finish outcome='end'/></if>" SET("a"),
         "get for 1:; x after 0 for -1:a; "},
        {"a and n == 0 and key", "<set name='a' to='true'/><finish outcome='end'/>" BY("1"),
         "get for -1:key; x after 0 for -1:a; "},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *steps =
            g_strdup_printf(STEP("x", "", "%s") STEP("get", "", SET("key")), cases[i].effects);
        g_assert_cmpstr(foresee(THINGS, cases[i].goal, steps), ==, cases[i].plan);
    }
}

static void test_letdowns(void)
{
    assert_plan(THINGS, "a",
                STEP("x", "", HOPE("asks()", SET("a"))) STEP("y", "cost='3'", SET("a")),
                "x|x|x|x|x|x|y|yes|");
    assert_plan(THINGS, "a",
                STEP("b", "", SET("key")) STEP(
                    "x", "when='key'", "<set name='key' to='false'/>" HOPE("chance(0)", SET("a"))),
                "b|x|b|x|b|x|b|x|b|x|b|x|no|");
    assert_plan(THINGS "<process id='wind'><set name='a' to='false'/></process>", "a and key",
                STEP("b", "", SET("key")) STEP("x", "takes='1'", SET("a")), "b|x|x|x|x|x|x|no|");

    /* Bad luck on a long way is no reason to give up. */
    static const char *const lucky[] = {
        STEP("x", "", HOPE("chance(0.5)", BY("1"))),
        STEP("x", "", HOPE("chance(0.1)", BY("20"))),
        STEP("x", "succeeds='0.5'", "<done>" BY("1") "</done>"),
        STEP("x", "", "<add name='n' by='random(0, 1)' expected='0.5'/>"),
    };
    for (guint64 seed = 0; seed < 5 * G_N_ELEMENTS(lucky); seed++) {
        TroupeWorldDef def = rig_seeded(seed);
        g_autoptr(Rig) rig = pursue_in(&def, THINGS, "n == 20", lucky[seed % G_N_ELEMENTS(lucky)]);
        rig_run_to(rig, 100);
        g_assert_true(g_str_has_suffix(rig->lines->str, "x|yes|"));
    }
}

#define KNOWLEDGE                                                                            \
    FLAG("a")                                                                                \
    "<info id='code' role='topic'><say>code</say></info>"                                    \
    "<info id='tale' role='topic'><param name='of' type='character'/><say>tale</say></info>" \
    "<kind id='pal'/><character id='bo' kind='pal'/><character id='cy' kind='pal'/>"
#define WITH_PAL(id, attributes, effects) \
    STEP(id, attributes, "<each name='it' kind='pal'/>" effects)
#define TALE(how, of) "<" how " info='tale'><with name='of' is='" of "'/></" how ">"

static void test_knowledge(void)
{
    const char *telling = STEP("read", "", "<give info='code'/>")
        WITH_PAL("tell", "when='has(self, code)'", "<give info='code' to='it'/>")
            STEP("burn", "", "<drop info='code'/>");
    const char *goal = "has(bo, code) and has(cy, code) and not has(self, code)";
    assert_plan(KNOWLEDGE, goal, telling, "read|tell|tell|burn|yes|");
    g_assert_cmpstr(
        foresee(KNOWLEDGE, goal, telling), ==,
        "read for 1:has(self, code) for 2:has(self, code); tell bo after 0 for -1:has(bo, code); "
        "tell cy after 0 for -1:has(cy, code); burn after 1 2 for -1:not has(self, code); ");
    g_assert_cmpstr(foresee(KNOWLEDGE, "has(bo, code)", STEP("read", "", "<give info='code'/>")),
                    ==, "aim() [has(bo, code)] nothing does; ");

    const char *prying =
        WITH_PAL("pry", "", TALE("give", "it")) WITH_PAL("shrug", "", TALE("drop", "it"));
    assert_plan(KNOWLEDGE
                "<setup><give info='tale' to='ann'><with name='of' is='bo'/></give></setup>",
                "has(self, tale, cy) and not has(self, tale, bo)", prying, "pry|shrug|yes|");
    g_assert_cmpstr(foresee(KNOWLEDGE, "has(self, tale, cy) and has(self, tale, bo)", prying), ==,
                    "pry bo for -1:has(self, tale, bo); pry cy for -1:has(self, tale, cy); ");
}

static void test_purposes(void)
{
    g_assert_cmpstr(
        foresee(KNOWLEDGE "<kind id='k'><relation id='likes'/></kind>",
                "self.likes[bo] > 0 and self.likes[cy] * 2 > 0",
                WITH_PAL("woo", "target='it'", "<set name='self.likes[target]' to='1'/>")),
        ==, "woo bo for -1:self.likes[bo] > 0; woo cy for -1:self.likes[cy] * 2 > 0; ");
    g_assert_cmpstr(
        foresee(FLAG("a") "<place id='p' x='5' y='0'/><place id='q' x='5' y='4'/>",
                "a and distance(self, q) &lt; 1",
                STEP("to_p", "moves='to' toward='p'", "") STEP("to_q", "moves='to' toward='q'", "")
                    STEP("get", "when='distance(self, p) &lt; 1'", SET("a"))),
        ==,
        "to_p for 1:distance(self, p) < 1 for 2:; get after 0 for -1:a; to_q after 1 for -1:distance(self, q) < 1; ");
}

static void test_positions(void)
{
    const char *things = FLAG("got") "<place id='well' x='6' y='0'/><place id='barn' x='0' y='2'/>";
    g_autoptr(Rig) rig = pursue(things, "got and distance(self, barn) == 0",
                                STEP("home", "moves='to' toward='barn' speed='4'",
                                     "") STEP("go", "moves='to' toward='well' speed='2'", "")
                                    STEP("draw", "when='distance(self, well) &lt; 1'", SET("got")));
    expect(rig, 2, "go|");
    g_assert_cmpfloat(rig_number(rig, "ann", "x"), ==, 2);
    expect(rig, 9, "go|draw|home|yes|");
    g_assert_null(strstr(rig->log->str, "remade"));
    assert_plan(things, "distance(self, well) == 0",
                STEP("hop", "", "<move toward='well' by='2.5'/>"), "hop|hop|hop|yes|");
}

static void test_order(void)
{
    g_assert_cmpstr(foresee(FLAG("socks") FLAG("shoes"), "shoes and socks",
                            STEP("shoe", "", SET("shoes"))
                                STEP("sock", "when='not shoes'", SET("socks"))),
                    ==, "sock for -1:socks; shoe after 0 for -1:shoes; ");
    g_assert_cmpstr(
        foresee(
            "<variable id='gold'/><variable id='noise'/>", "gold >= 2",
            STEP("beg", "once='true'", "<add name='gold' by='1'/><add name='noise' by='1'/>")
                STEP("dig", "once='true'", "<add name='gold' by='1'/><set name='noise' to='5'/>")),
        ==, "beg for -1:gold >= 2; dig for -1:gold >= 2; ");
    const char *shopping = STEP("buy_a", "when='gold >= 2'", SET("a") "<add name='gold' by='-2'/>")
        STEP("buy_b", "when='gold >= 1'", SET("b") "<add name='gold' by='-2'/>");
    g_assert_cmpstr(
        foresee(FLAG("a") FLAG("b") "<variable id='gold' value='9'/>", "a and b", shopping), ==,
        "buy_a for -1:a; buy_b for -1:b; ");
    g_assert_cmpstr(
        foresee(FLAG("a") FLAG("b") "<variable id='gold' value='3'/>", "a and b", shopping), ==,
        "buy_a for -1:a; buy_b after 0 for -1:b; ");
}

static void test_long_plan(void)
{
    g_autoptr(Rig) rig =
        pursue("<variable id='n'/>", "n == 300", "<action id='up'><add name='n' by='1'/></action>");
    expect(rig, 1, "yes|");
}

/* ---- No plan ---- */

static void test_no_plan(void)
{
    const char *things = FLAG("in") FLAG("open") FLAG("key") FLAG("near");
    const char *steps =
        STEP("walk", "", SET("near")) STEP("enter", "when='near and open'", SET("in"))
            STEP("unlock", "when='near and key'", SET("open"));
    g_autoptr(Rig) rig = pursue(things, "near and in", steps);
    expect(rig, 1, "no|");
    g_assert_true(rig_has_cause(rig, "aim", TROUPE_CAUSE_NO_PLAN));
    assert_contains(rig->log->str, "none lacks=key");
    g_assert_cmpstr(
        foresee(things, "near and in", steps), ==,
        "aim() [in] never ready; enter() [open] never ready; unlock() [key] nothing does; ");
    g_assert_cmpstr(
        foresee("<variable id='n' max='8'/>", "n == 3", STEP("up", "", "<add name='n' by='2'/>")),
        ==, "aim() [n == 3] never comes; ");
    g_assert_cmpstr(
        foresee(
            "<kind id='thing' prop='true'><attribute id='held' type='bool'/><attribute id='heavy' type='bool'/></kind>"
            "<character id='pin' kind='thing'/><character id='safe' kind='thing'><start name='heavy' value='true'/></character>",
            "pin.held and safe.held",
            "<action id='take'><each name='it' kind='thing' where='not it.heavy'/>" SET(
                "it.held") "</action>"),
        ==, "aim() [safe.held] never ready; take(safe) [not it.heavy] nothing does; ");
}

static void test_no_way_at_all(void)
{
    g_assert_cmpstr(
        foresee(
            "<kind id='jug' prop='true'><attribute id='n' max='4'/></kind>"
            "<character id='a' kind='jug'/><character id='b' kind='jug'/>",
            "a.n == 3",
            "<action id='pour'><each name='it' kind='jug'/><each name='to' kind='jug' where='to != it'/>"
            "<add name='to.n' by='2'/></action>"),
        ==, "aim() [a.n == 3] never comes; ");
}

static void test_limit(void)
{
    g_autoptr(Rig) rig =
        pursue("<variable id='n'/>", "n == 1", STEP("up", "", "<add name='n' by='2'/>"));
    rig_run_to(rig, 1);
    g_assert_cmpstr(rig->lines->str, ==, "no|");
    g_assert_true(rig_has_cause(rig, "aim", TROUPE_CAUSE_SEARCH_LIMIT));
    assert_contains(rig->faults->str, "gave up at its limit of 200,000 situations");
    g_assert_cmpuint(troupe_world_steps(rig->world), >=, TROUPE_MAX_SITUATIONS);

    g_autoptr(Rig) wide = pursue(
        FLAG("a") "<kind id='p' prop='true'/><character id='heap' kind='p' count='400'/>", "a",
        "<action id='pair'><each name='b' kind='p'/><each name='c' kind='p'/>" SET(
            "a") "</action>");
    rig_run_to(wide, 1);
    assert_contains(wide->faults->str, "more ways than the limit of 100,000");
}

/* ---- Carrying out ---- */

static void test_change(void)
{
    g_autoptr(Rig) shut = pursue(HOUSE(""));
    expect(shut, 2, "approach|");
    set(shut, "open", false);
    expect(shut, 9, "approach|window|yes|");
    assert_contains(shut->log->str, "remade cost=5 1=window");

    g_autoptr(Rig) opened = pursue(HOUSE(""));
    set(opened, "open", false);
    expect(opened, 2, "approach|");
    set(opened, "open", true);
    expect(opened, 9, "approach|door|yes|");

    g_autoptr(Rig) helped = pursue(HOUSE(""));
    expect(helped, 1, "approach|");
    set(helped, "inside", true);
    expect(helped, 2, "approach|yes|");
    g_assert_true(rig_has_cause(helped, "approach", TROUPE_CAUSE_OUTER));
}

static void test_failure(void)
{
    assert_plan(HOUSE("succeeds='0'"), "approach|door|door|door|window|yes|");
    assert_plan(FLAG("a"), "a", STEP("try", "succeeds='0'", "<done>" SET("a") "</done>"),
                "try|try|try|no|");
    for (guint64 seed = 0; seed < 20; seed++) {
        TroupeWorldDef def = rig_seeded(seed);
        g_autoptr(Rig) rig = pursue_in(&def, FLAG("a"), "a",
                                       STEP("try", "succeeds='0.3'", "<done>" SET("a") "</done>"));
        rig_run_to(rig, 40);
        g_assert_true(g_str_has_suffix(rig->lines->str, "try|yes|"));
    }

    TroupeWorldDef def = rig_seeded(0);
    def.game_finishes_actions = true;
    g_autoptr(Rig) rig = pursue_in(&def, HOUSE("takes='game'"));
    expect(rig, 9, "approach|door|");
    g_assert_true(troupe_world_fail_action(rig->world, rig->token));
    expect(rig, 10, "approach|door|door|");
    g_assert_true(troupe_world_finish_action(rig->world, rig->token));
    expect(rig, 11, "approach|door|door|yes|");
}

static void test_other_step(void)
{
    g_autoptr(Rig) rig = pursue(FLAG("a") FLAG("b") FLAG("c") FLAG("jammed"), "a and b and c",
                                STEP("do_a", "takes='2'", SET("a"))
                                    STEP("do_b", "when='not jammed' takes='2'", SET("b"))
                                        STEP("do_c", "takes='2'", SET("c")));
    expect(rig, 1, "do_a|");
    set(rig, "jammed", true);
    expect(rig, 3, "do_a|do_c|");
    set(rig, "jammed", false);
    expect(rig, 9, "do_a|do_c|do_b|yes|");
    g_assert_null(strstr(rig->log->str, "remade"));
}

#define PUMP STEP("pump", "cooldown='3'", "<add name='n' by='1'/>")

static void test_cooldown(void)
{
    assert_plan("<variable id='n'/>", "n == 2",
                PUMP STEP("carry", "cost='4'", "<add name='n' by='1'/>"), "pump|carry|yes|");
    g_autoptr(Rig) rig = pursue("<variable id='n'/>", "n == 3", PUMP);
    expect(rig, 3, "pump|");
    expect(rig, 6, "pump|pump|");
    expect(rig, 7, "pump|pump|pump|yes|");
}

#define GATES                                                                                                   \
    "<kind id='gate' prop='true'><attribute id='locked' type='bool'/><attribute id='open' type='bool'/></kind>" \
    "<character id='front' kind='gate'><start name='x' value='900'/></character>" FLAG(                         \
        "inside") "<kind id='k'><learning desires='idle'/></kind><event id='e'/>"                               \
                  "<desire id='idle' event='e'><source name='none' is='0'/></desire>"
#define GATE_STEPS                                             \
    STEP("push", "when='not front.locked'", SET("front.open")) \
    STEP("enter", "when='front.open'", SET("inside"))          \
    STEP("pick", "cost='2'", "<set name='front.locked' to='false'/>")

static void test_beliefs(void)
{
    assert_plan(GATES, "inside", GATE_STEPS, "push|enter|yes|");
    assert_plan(GATES "<place id='well' x='900' y='0'/>", "inside",
                STEP("go", "moves='to' toward='well' speed='500'", "")
                    STEP("dive", "when='distance(self, well) == 0'", SET("inside")),
                "go|dive|yes|");
    assert_plan(GATES "<setup><call expr='believe(ann, front.locked, true)'/></setup>", "inside",
                GATE_STEPS, "pick|push|enter|yes|");

    g_autoptr(Rig) rig =
        pursue(GATES "<setup>" SET("front.locked") "</setup>", "inside", GATE_STEPS);
    expect(rig, 3, "pick|push|enter|yes|");
    assert_contains(rig->log->str, "made cost=2 1=push 2=enter");
    assert_plan(GATES "<setup><call expr='believe(ann, front.open, true)'/></setup>", "front.open",
                GATE_STEPS, "push|yes|");
    assert_plan(GATES "<setup>" SET("front.locked") "</setup>", "inside",
                STEP("ram", "", "<if when='not front.locked'>" SET("inside") "</if>")
                    STEP("pick", "", "<set name='front.locked' to='false'/>"),
                "ram|pick|ram|yes|");
}

#define FETCH                                                                                     \
    "<kind id='thing' prop='true'><attribute id='found' type='bool'/></kind>" FLAG(               \
        "fed") "<character id='nut' kind='thing'/><character id='fig' kind='thing'/>",            \
        "fed",                                                                                    \
        "<action id='find' takes='3'><each name='it' kind='thing'/><say>find {it}</say>"          \
        "<done>" SET(                                                                             \
            "it.found") "</done></action><action id='eat' takes='2'>"                             \
                        "<each name='it' kind='thing' where='it.found'/><say>eat {it}</say>" SET( \
                            "fed") "</action>"

static void test_removal(void)
{
    g_autoptr(Rig) rig = pursue(FETCH);
    expect(rig, 1, "find nut|");
    g_assert_true(troupe_world_remove(rig->world, rig_who(rig, "nut")));
    rig_run_to(rig, 12);
    g_assert_cmpstr(rig->lines->str, ==, "find nut|find fig|eat fig|yes|");

    g_autoptr(Rig) gone = pursue(FETCH);
    expect(gone, 1, "find nut|");
    g_assert_true(troupe_world_remove(gone->world, rig_who(gone, "ann")));
    expect(gone, 9, "find nut|");
}

static void test_save(void)
{
    for (guint64 tick = 1; tick < 6; tick++) {
        g_autoptr(Rig) rig = pursue(HOUSE("succeeds='0'"));
        g_autoptr(Rig) loaded = pursue(HOUSE("succeeds='0'"));
        rig_run_to(rig, tick);
        g_autofree char *save = g_strdup(troupe_world_save(rig->world));
        g_assert_true(troupe_world_load(loaded->world, save, strlen(save)));
        g_assert_cmpuint(troupe_world_change_count(loaded->world), ==, 0);
        g_assert_cmpstr(troupe_world_save(loaded->world), ==, save);
        g_string_truncate(rig->log, 0);
        rig_run_to(rig, 12);
        rig_run_to(loaded, 12);
        g_assert_cmpstr(loaded->log->str, ==, rig->log->str);
    }
}

static void test_frozen_save(void)
{
    g_autoptr(Rig) rig =
        rig_open(support_open(support_read(support_source("samples/plans-2.troupe"))), NULL);
    const char *save = support_read(support_source("samples/saves/plans-2.json"));
    g_assert_true(troupe_world_load(rig->world, save, strlen(save)));
    g_assert_cmpuint(troupe_world_change_count(rig->world), ==, 0);
    rig_run_to(rig, 30);
    g_autoptr(GString) lines = g_string_new(support_read(support_source("samples/plans-2.out")));
    g_string_replace(lines, "orla: ", "", 0);
    g_string_replace(lines, "\n", "|", 0);
    assert_contains(rig->lines->str, "That will do.");
    g_assert_true(g_str_has_suffix(lines->str, rig->lines->str));
}

static void test_edit(void)
{
    const char *things = FLAG("near") FLAG("inside");
    const struct {
        const char *steps, *lines;
    } edits[] = {
        {STEP("approach", "takes='3'", SET("near")) STEP("hatch", "when='near'", SET("inside")),
         "approach|hatch|yes|"},
        {STEP("approach", "takes='3'", SET("near")) STEP("door", "cost='3'", SET("inside"))
             STEP("hatch", "", SET("inside")),
         "approach|hatch|yes|"},
        {STEP("door", "", SET("inside")), "approach|door|yes|"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_autoptr(Rig) edited = pursue(things, "inside", edits[i].steps);
        g_autoptr(Rig) rig = pursue(things, "inside",
                                    STEP("approach", "takes='3'", SET("near"))
                                        STEP("door", "when='near'", SET("inside")));
        expect(rig, 1, "approach|");
        g_assert_true(troupe_world_reload(rig->world, edited->story));
        expect(rig, 9, edits[i].lines);
    }
}

/* A step may run a routine with a goal of its own, and a goal may be in a layer or a scene. */
static void test_nesting(void)
{
    assert_plan(
        FLAG("a") FLAG(
            "b") "<routine id='errand' root='inner'><action id='inner' achieves='b' using='steps'/></routine>",
        "a",
        STEP("big", "runs='errand'", "<done>" SET("a") "</done>")
            STEP("small", "takes='1'", SET("b")),
        "big|small|yes|");

    const char *story =
        "<kind id='k'><attribute id='n'/></kind><character id='al' kind='k' layers='count'/><character id='bo' kind='k'/>"
        "<routine id='count' root='up'><action id='up' achieves='self.n == 3' using='steps'/></routine>"
        "<scene id='s' root='go'><role name='host' is='bo'/><action id='go' runs='count'/></scene>"
        "<graph id='steps'><action id='add' takes='2'><done><add name='self.n' by='1'/></done></action></graph>";
    g_autoptr(Rig) rig = rig_new(story, NULL);
    rig_start(rig);
    rig_run_to(rig, 3);
    g_autofree char *save = g_strdup(troupe_world_save(rig->world));
    assert_contains(save, "\"in_scene\":true");
    g_assert_true(troupe_world_load(rig->world, save, strlen(save)));
    g_assert_cmpstr(troupe_world_save(rig->world), ==, save);
    rig_run_to(rig, 9);
    g_assert_cmpfloat(rig_number(rig, "al", "n") + rig_number(rig, "bo", "n"), ==, 6);
}

static void test_errors(void)
{
    const struct {
        const char *card, *steps, *message;
    } cases[] = {
        {"achieves='a'", "", "no actions to plan with"},
        {"using='steps'", "", "but no goal"},
        {"achieves='a' using='steps' runs='r'", "", "cannot also move or run"},
        {"achieves='3' using='steps'", "", "number"},
        {"achieves='a' using='r'", "", "“r”"},
        {"achieves='a' using='steps'", "<action id='s'><link ref='s'/></action>",
         "Remove its links"},
        {"achieves='a' using='steps'", "<action id='s' cost='a'/>", "number"},
        {"achieves='a' using='steps'", "<action id='s' until='a'/>", "Only a card"},
        {"", "<action id='s' achieves='a' using='steps'/>", "Only a card of a routine"},
        {"achieves='a' using='steps'",
         "<action id='s' moves='to'/><decision id='d'><link ref='s'/></decision>",
         "only a plan can take it"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *story = g_strdup_printf(
            FLAG(
                "a") "<kind id='k'/><character id='ann' kind='k' tree='r'/><routine id='r' root='aim'>"
                     "<action id='aim' %s/></routine><graph id='steps'>%s</graph>",
            cases[i].card, cases[i].steps);
        g_autoptr(Rig) rig = rig_open(support_story(story), NULL);
        g_assert_false(troupe_story_is_playable(rig->story));
        assert_contains(troupe_problem_message(troupe_story_problem(rig->story, 0)),
                        cases[i].message);
        rig_run_to(rig, 2);
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/planning/tyre", test_tyre);
    g_test_add_func("/planning/at-once", test_at_once);
    g_test_add_func("/planning/costs", test_costs);
    g_test_add_func("/planning/scratch-copy", test_scratch_copy);
    g_test_add_func("/planning/chance", test_chance);
    g_test_add_func("/planning/what-is-sure", test_what_is_sure);
    g_test_add_func("/planning/letdowns", test_letdowns);
    g_test_add_func("/planning/knowledge", test_knowledge);
    g_test_add_func("/planning/purposes", test_purposes);
    g_test_add_func("/planning/positions", test_positions);
    g_test_add_func("/planning/order", test_order);
    g_test_add_func("/planning/long-plan", test_long_plan);
    g_test_add_func("/planning/no-plan", test_no_plan);
    g_test_add_func("/planning/no-way-at-all", test_no_way_at_all);
    g_test_add_func("/planning/limit", test_limit);
    g_test_add_func("/planning/change", test_change);
    g_test_add_func("/planning/failure", test_failure);
    g_test_add_func("/planning/other-step", test_other_step);
    g_test_add_func("/planning/cooldown", test_cooldown);
    if (support_has_module("learning"))
        g_test_add_func("/planning/beliefs", test_beliefs);
    g_test_add_func("/planning/removal", test_removal);
    g_test_add_func("/planning/save", test_save);
    g_test_add_func("/planning/frozen-save", test_frozen_save);
    g_test_add_func("/planning/edit", test_edit);
    g_test_add_func("/planning/nesting", test_nesting);
    g_test_add_func("/planning/errors", test_errors);
    return g_test_run();
}
