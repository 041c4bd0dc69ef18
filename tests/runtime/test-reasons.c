/* Why a branch weighs what it does, what would come of choosing now, and what stands in the way. */
#include <math.h>
#include <troupe-debug.h>

#include "rig.h"

#define CAST                                                                                                         \
    "<variable id='price' value='10'/><variable id='n0'/><variable id='n1'/>"                                        \
    "<kind id='k'><attribute id='patience' value='3'/></kind><kind id='extinct'/>"                                   \
    "<character id='me' kind='k' name='Me' tree='t'><has info='later'/></character>"                                 \
    "<character id='bo' kind='k' name='Bo'><start name='x' value='9'/><has info='yes'/><has info='no'/></character>" \
    "<info id='first' role='notion'/><info id='later' role='action' action='a' after='first'/>"                      \
    "<info id='q' role='question'/><info id='yes' role='answer' key='q' weight='3'><say>yes</say></info>"            \
    "<info id='no' role='answer' key='q' weight='self.patience - 2'><say>no</say></info>"
#define TREE(nodes)                    \
    CAST                               \
        "<tree id='t' root='d'>" nodes \
        "<action id='a'><add name='n0' by='1'/></action><action id='b'><add name='n1' by='1'/></action></tree>"
#define LINK(attributes) TREE("<decision id='d'><link ref='a' " attributes "/></decision>")
#define ACTION(attributes, children)                                                          \
    TREE("<decision id='d'><link ref='c'/></decision><action id='c' " attributes ">" children \
         "</action>")
#define ASKING \
    "<setup><give info='q' to='me'/><join who='me' to='bo'/></setup>" ACTION("uses='question'", "")

static void write_reasons(GString *text, const TroupeReason *first)
{
    /* Those of the modules are tested with the modules. */
    static const char *const kinds[] = {
        [TROUPE_REASON_CONDITION] = "condition",
        [TROUPE_REASON_WEIGHT] = "weight",
        [TROUPE_REASON_FAULT] = "fault",
        [TROUPE_REASON_BROKEN] = "broken",
        [TROUPE_REASON_ONCE] = "once",
        [TROUPE_REASON_NOBODY] = "nobody",
        [TROUPE_REASON_TOO_FAR] = "too-far",
        [TROUPE_REASON_NO_TARGET] = "no-target",
        [TROUPE_REASON_TARGET_ELSEWHERE] = "elsewhere",
        [TROUPE_REASON_TARGET_MID_TOPIC] = "mid-topic",
        [TROUPE_REASON_NOT_TOGETHER] = "apart",
        [TROUPE_REASON_NO_INFO] = "no-info",
        [TROUPE_REASON_NOT_OWNED] = "not-owned",
        [TROUPE_REASON_NOT_YET] = "not-yet",
        [TROUPE_REASON_NOT_NEWS] = "not-news",
        [TROUPE_REASON_OTHER_VALUES] = "other-values",
        [TROUPE_REASON_DEAD_END] = "dead-end",
        [TROUPE_REASON_COOLDOWN] = "cooldown",
        [TROUPE_REASON_NO_ACTOR] = "no-actor",
        [TROUPE_REASON_NO_CAST] = "no-cast",
        [TROUPE_REASON_OTHER_WAY] = "other-way",
        [TROUPE_REASON_NEEDS_START] = "needs-start",
        [TROUPE_REASON_OUTRANKED] = "outranked",
        [TROUPE_REASON_FALLBACK] = "fallback",
        [TROUPE_REASON_NO_TURNS] = "no-turns",
        [TROUPE_REASON_BUSY] = "busy",
        [TROUPE_REASON_MUST_REPLY] = "must-reply",
        [TROUPE_REASON_NO_FLOOR] = "no-floor",
        [TROUPE_REASON_NEEDS_EVENT] = "needs-event",
        [TROUPE_REASON_OTHER_STARTS] = "other-starts",
        [TROUPE_REASON_NO_PATH] = "no-path",
    };
    for (const TroupeReason *reason = first; reason; reason = reason->next) {
        g_assert_nonnull(kinds[reason->kind]);
        g_string_append_printf(text, "%s%s(%s)%s", reason->blocks ? "!" : "", kinds[reason->kind],
                               reason->about, reason->text);
        for (guint32 i = 1; i < reason->reading_count; i++)
            g_string_append_printf(text, " %s=%s", troupe_value_name(reason->readings[i]),
                                   troupe_value_text(reason->readings[i]));
        g_string_append_c(text, ';');
    }
}

static const TroupeEvent *step_to_pick(Rig *rig, const char *node)
{
    troupe_world_listen(rig->world, TROUPE_EVENT_PICK, true);
    troupe_world_explain(rig->world, true);
    for (int i = 0; i < 50; i++) {
        troupe_world_run(rig->world, 1);
        for (const TroupeEvent *event; (event = troupe_world_next_event(rig->world));)
            if (troupe_event_kind(event) == TROUPE_EVENT_PICK &&
                g_str_equal(troupe_event_node(event), node))
                return event;
    }
    g_assert_not_reached();
}

static void test_reasons_of_a_pick(void)
{
    static const struct {
        const char *story, *reasons;
    } cases[] = {
        {LINK("when='price > 5 and self.patience == 0 and false'"),
         "!condition()self.patience == 0 self.patience=3;"},
        {LINK("when='not (price > 5 or true) or busy(bo)'"),
         "!condition()price > 5 price=10;!condition()busy(bo);"},
        {LINK("when='true or false' weight='self.patience * 2 + 1'"),
         "condition()true;weight()self.patience * 2 + 1 self.patience=3;"},
        {LINK("weight='price - bo.patience * 4'"),
         "!weight()price - bo.patience * 4 price=10 bo.patience * 4=12 bo.patience=3;"},
        {LINK("weight='1 / n0'"), "!fault()“1 / n0” divides by zero.;"},
        {LINK("when='?'"), "!broken();"},
        {LINK("weight='2'"), ""},
        {ACTION("weight='0'", ""), "!weight()0;"},
        {ACTION("", "<each name='x' kind='extinct'/>"), "!nobody()x;"},
        {ACTION("", "<each name='x' where='x != self' within='5'/>"),
         "!condition(Me)x != self x=Me self=Me;!too-far(Bo)x;"},
        {ACTION("type='start-interaction'", "<link ref='a'/>"), "!no-target();"},
        {ACTION("uses='notion'", ""), "!apart();"},
        {ACTION("uses='notion'", "") "<setup><join who='me' to='bo'/></setup>",
         "!no-info()notion;"},
        {ACTION("uses='action'", ""), "!not-yet()first;"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Rig) rig = rig_open(support_story(cases[i].story), NULL);
        g_autoptr(GString) text = g_string_new(NULL);
        write_reasons(text, troupe_event_branch_reasons(step_to_pick(rig, "d"), 0));
        g_assert_cmpstr(text->str, ==, cases[i].reasons);
    }
}

static void count_call(TroupeCall *call, void *user)
{
    troupe_call_return_number(call, ++*(int *)user);
}

static void test_reasons_are_of_the_deciding_evaluation(void)
{
    g_autoptr(Rig) rig =
        rig_new("<function id='calls' returns='number'/>" LINK("when='calls() > 1'"), NULL);
    int calls = 0;
    troupe_world_bind(rig->world, "calls", count_call, &calls);
    g_autoptr(GString) text = g_string_new(NULL);
    write_reasons(text, troupe_event_branch_reasons(step_to_pick(rig, "d"), 0));
    g_assert_cmpstr(text->str, ==, "!condition()calls() > 1 calls()=1;");
    g_assert_cmpint(calls, ==, 1);
}

static void test_answers_are_a_pick_that_can_be_forced(void)
{
    for (guint32 branch = 0; branch < 2; branch++) {
        g_autoptr(Rig) rig = rig_new(ASKING, NULL);
        step_to_pick(rig, "d");
        troupe_world_run(rig->world, 1);
        g_assert_true(troupe_world_force(rig->world, "q", branch));
        const TroupeEvent *pick = step_to_pick(rig, "q");
        g_assert_cmpfloat(troupe_event_branch_chance(pick, 1), ==, 0.25);
        g_assert_cmpstr(troupe_event_branch_reasons(pick, 1)->text, ==, "self.patience - 2");
        g_assert_cmpint(troupe_event_picked(pick), ==, branch);
        rig_run_to(rig, 1);
        g_assert_cmpstr(rig->lines->str, ==, branch ? "no|" : "yes|");
    }
}

/* ---- Forecasts ---- */

static void grow_decision(GString *xml, GRand *random, int index, int count)
{
    static const char *const picks[] = {"weighted", "weighted", "best", "first"};
    g_string_append_printf(xml, "<decision id='d%d' pick='%s'>", index,
                           picks[index ? g_rand_int_range(random, 0, 4) : 0]);
    for (int links = g_rand_int_range(random, index ? 0 : 4, 6); links > 0; links--) {
        int to = g_rand_int_range(random, index + 1, count + 2);
        g_string_append_printf(xml, "<link ref='%s%d' weight='%d' fallback='%s'/>",
                               to < count ? "d" : "a", to < count ? to : to - count,
                               g_rand_int_range(random, 0, 5),
                               g_rand_int_range(random, 0, 4) ? "false" : "true");
    }
    g_string_append(xml, "</decision>");
}

static void count_links_taken(Rig *rig, int ticks, guint *taken)
{
    troupe_world_listen(rig->world, TROUPE_EVENT_PICK, true);
    for (int tick = 0; tick <= ticks; tick++) {
        int last = -1;
        troupe_world_run(rig->world, TROUPE_NO_BUDGET);
        for (const TroupeEvent *event; (event = troupe_world_next_event(rig->world));)
            if (g_str_equal(troupe_event_node(event), "d0"))
                last = troupe_event_picked(event);
        if (last >= 0)
            taken[last]++;
    }
}

static void test_forecasts_equal_frequencies(void)
{
    enum {
        TICKS = 3000,
        DECISIONS = 7
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    guint dead_ends = 0;
    for (int round = 0; round < 40; round++) {
        g_autoptr(GString) xml = g_string_new(
            "<kind id='k' tree='t'/><character id='me' kind='k'/><tree id='t' root='d0'>"
            "<action id='a0' when='false'/><action id='a1' weight='1.5'/>");
        for (int i = 0; i < DECISIONS; i++)
            grow_decision(xml, random, i, DECISIONS);
        g_autoptr(Rig) rig = rig_new(g_string_append(xml, "</tree>")->str, NULL);
        TroupeInquiry *inquiry = troupe_inquiry_new(rig->world, rig_who(rig, "me"));
        const TroupeForecast *forecast = troupe_inquiry_forecast(inquiry, "d0");
        guint taken[6] = {0};
        count_links_taken(rig, TICKS, taken);
        for (guint32 i = 0; i < forecast->count; i++) {
            const TroupeProspect *prospect = &forecast->prospects[i];
            g_assert_cmpfloat_with_epsilon(
                (double)taken[i] / TICKS, prospect->chance,
                4.5 * sqrt(prospect->chance * (1 - prospect->chance) / TICKS) + 1e-12);
            dead_ends += prospect->reasons && prospect->reasons->kind == TROUPE_REASON_DEAD_END;
        }
        troupe_inquiry_free(inquiry);
    }
    g_assert_cmpuint(dead_ends, >, 20);
}

/* ---- Why not ---- */

static void assert_way(const char *contents, const char *who, const char *id, const char *expected)
{
    g_autoptr(Rig) rig = rig_new(contents, NULL);
    rig_run_to(rig, 0);
    TroupeInquiry *inquiry = troupe_inquiry_new(rig->world, rig_who(rig, who));
    g_autoptr(GString) text = g_string_new(NULL);
    for (const TroupeHop *hop = troupe_inquiry_why_not(inquiry, id); hop; hop = hop->next) {
        g_string_append_printf(text, "%s%s:%s", text->len ? " > " : "",
                               troupe_character_id(rig->world, hop->who), hop->node);
        write_reasons(text, hop->obstacles);
    }
    troupe_inquiry_free(inquiry);
    g_assert_cmpstr(text->str, ==, expected);
}

static void test_why_not(void)
{
    assert_way(
        TREE(
            "<decision id='d'><link ref='a' when='false'/><link ref='e'/></decision><decision id='e'><link ref='a'/></decision>"),
        "me", "a", "me:d > me:e > me:a");
    assert_way(
        TREE(
            "<decision id='d' pick='first'><link ref='b'/><link ref='e'/></decision><decision id='e'><link ref='a'/></decision>"),
        "me", "a", "me:d > me:e!outranked()b; > me:a");
    const char *talk = ACTION("type='start-interaction' target='x'",
                              "<each name='x'/><link ref='b' when='x.patience > price'/>");
    assert_way(talk, "me", "b",
               "me:d > me:c > bo:b!condition()x.patience > price x.patience=3 x=Bo price=10;");
    assert_way(talk, "bo", "c", "me:d!other-starts(); > me:c");
    assert_way(talk, "me", "first", "me:first!no-path();");
    assert_way(LINK("") "<event id='e'><link ref='b'/></event>", "me", "b",
               "me:e!needs-event(); > me:b");
    assert_way(ACTION("uses='action'", ""), "me", "a", "me:d > me:later!not-yet()first; > me:a");
    assert_way("<setup><join who='me' to='bo'/></setup>" ACTION("uses='question'", ""), "me", "q",
               "me:d > me:q!not-owned();");
    assert_way(ASKING "<setup><set name='bo.patience' to='1'/></setup>", "me", "no",
               "me:d > me:q > bo:no!weight()self.patience - 2 self.patience=1;");
}

/* ---- Meddling ---- */

static void test_forcing_and_editing(void)
{
    g_autoptr(Rig) rig = rig_new(
        TREE(
            "<decision id='d' pick='first'><link ref='a'/><link ref='b' when='self.patience == 0'/></decision>"),
        NULL);
    TroupeCharacter me = rig_who(rig, "me");
    for (guint64 tick = 0; tick < 2; tick++) {
        rig_run_to(rig, tick);
        g_assert_true(
            troupe_world_set_literal(rig->world, me, "patience", TROUPE_NOBODY, tick ? "0" : "1"));
        g_assert_true(troupe_world_force(rig->world, "d", 1));
        rig_run(rig, 1);
        g_assert_cmpuint(troupe_world_acting(rig->world), ==, me);
        g_assert_false(troupe_world_set_literal(rig->world, me, "patience", TROUPE_NOBODY, "5"));
    }
    rig_run_to(rig, 3);
    g_assert_cmpfloat(rig_number(rig, NULL, "n0"), ==, 2);
    g_assert_cmpfloat(rig_number(rig, NULL, "n1"), ==, 1);
    g_assert_false(troupe_world_set_literal(rig->world, me, "patience", TROUPE_NOBODY, "0,5"));
    g_assert_false(troupe_world_force(rig->world, "d", 2));
}

static void test_firing_and_starting(void)
{
    g_autoptr(Rig) rig = rig_new(
        ACTION(
            "when='false'",
            "<each name='x'/><link ref='mid'/>") "<event id='e'><param name='n' type='number'/><link ref='hear'/></event>"
                                                 "<graph id='g'><action id='hear'><say>{self} {n}</say></action>"
                                                 "<action id='mid' when='false'><say>{self} {target} {x}</say><link ref='end'/></action>"
                                                 "<action id='end'><say>{self} ends</say></action></graph>",
        NULL);
    TroupeCharacter me = rig_who(rig, "me");
    TroupeCharacter bo = rig_who(rig, "bo");
    rig_run_to(rig, 1);
    g_assert_false(
        troupe_world_fire(rig->world, "e", 0, me, (const char *const[]){"n", "many", NULL}));
    g_assert_true(troupe_world_fire(rig->world, "e", 0, me, (const char *const[]){"n", "4", NULL}));
    TroupeCharacter source = TROUPE_NOBODY;
    g_assert_cmpstr(troupe_character_inbox(rig->world, bo, 0, &source), ==, "e");
    g_assert_cmpuint(source, ==, me);
    g_assert_cmpuint(troupe_character_situation(rig->world, me).inbox_count, ==, 0);
    rig_run_to(rig, 2);
    g_assert_true(
        troupe_world_start_at(rig->world, "mid", bo, me, (const char *const[]){"x", "bo", NULL}));
    rig_run(rig, 2);
    g_assert_cmpstr(troupe_character_situation(rig->world, me).request, ==, "mid");
    rig_run_to(rig, 3);
    g_assert_cmpstr(rig->lines->str, ==, "Bo 4|Bo Me Bo|Me ends|");
}

static void test_forecasts_are_for_whoever_chooses(void)
{
    g_autoptr(Rig) rig = rig_new(
        "<kind id='k'/><character id='smith' kind='k' tree='t'/><character id='you' kind='k'/>"
        "<tree id='t' root='d'><decision id='d'><link ref='greet'/></decision>"
        "<action id='greet' once='true' type='start-interaction' target='you'><link ref='thank'/></action>"
        "<action id='thank' once='true' type='end-interaction'/></tree>",
        NULL);
    for (int spent = 0; spent < 2; spent++) {
        rig_run_to(rig, (guint64)spent);
        for (guint32 i = 0; i < 2; i++) {
            TroupeInquiry *inquiry =
                troupe_inquiry_new(rig->world, troupe_world_character(rig->world, i));
            g_assert_cmpfloat(troupe_inquiry_forecast_ahead(inquiry, "d")->prospects[0].chance, ==,
                              !spent);
            if (!spent)
                g_assert_cmpfloat(
                    troupe_inquiry_forecast_ahead(inquiry, "greet")->prospects[0].chance, ==, 1);
            troupe_inquiry_free(inquiry);
        }
    }
}

static void test_forecasts_stay_in_the_conversation(void)
{
    g_autoptr(Rig) rig = rig_new(
        "<kind id='k'><attribute id='price' value='1'/></kind><character id='cheap' kind='k'/>"
        "<character id='dear' kind='k'><start name='price' value='3'/></character>"
        "<character id='me' kind='k' tree='t'/>"
        "<tree id='t' root='d'><decision id='d'><link ref='ask'/></decision>"
        "<action id='ask' type='start-interaction' target='seller'>"
        "<each name='seller' where='seller == if(talking(self), cheap, dear)'/><link ref='quote'/></action>"
        "<action id='quote'><link ref='refuse' weight='seller.price'/><link ref='buy'/></action>"
        "<action id='refuse' type='end-interaction'/><action id='buy' type='end-interaction'/></tree>",
        NULL);
    rig_run_to(rig, 1);
    g_assert_cmpstr(troupe_character_situation(rig->world, rig_who(rig, "dear")).request, ==,
                    "ask");
    TroupeInquiry *inquiry = troupe_inquiry_new(rig->world, rig_who(rig, "me"));
    g_assert_cmpfloat(troupe_inquiry_forecast_ahead(inquiry, "quote")->prospects[0].chance, ==,
                      0.75);
    troupe_inquiry_free(inquiry);
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/reasons/forecasts-in-conversation", test_forecasts_stay_in_the_conversation);
    g_test_add_func("/reasons/pick", test_reasons_of_a_pick);
    g_test_add_func("/reasons/one-evaluation", test_reasons_are_of_the_deciding_evaluation);
    g_test_add_func("/reasons/answers", test_answers_are_a_pick_that_can_be_forced);
    g_test_add_func("/reasons/forecasts", test_forecasts_equal_frequencies);
    g_test_add_func("/reasons/why-not", test_why_not);
    g_test_add_func("/reasons/forcing", test_forcing_and_editing);
    g_test_add_func("/reasons/starting", test_firing_and_starting);
    g_test_add_func("/reasons/ahead", test_forecasts_are_for_whoever_chooses);
    return g_test_run();
}
