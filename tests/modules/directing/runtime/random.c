/* Safeguards and endings in random stories, in which three values go from 0 to 3. */
#include "stage.h"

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
    static const char *const offers[][2] = {
        {"<beat scene='scene' once='true'/><beat scene='end' when='", "'/>"},
        {"<plot id='p'><step id='one'><beat scene='scene'/></step><step id='two'><beat scene='scene' when='",
         "'/></step></plot><beat scene='end' when='plot_ended(p)'/>"},
        {"<plot id='p' once='true'><step id='one'><beat scene='scene'/></step><step id='two'><beat scene='scene' when='",
         "'/></step></plot><plot id='q' when='tick > 1'><step id='last'><beat scene='end'/></step></plot>"},
    };
    guint lost = 0, reached = 0;
    for (guint32 seed = 0; seed < 90; seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        g_autoptr(GString) story = random_story(dice);
        const int amount = ROLL(4), other = ROLL(4);
        g_string_append_printf(
            story,
            "<director ending='end'>%stick > 8 and v0 + 1 > %d and (v1 == %d or not v2 &lt; 2)%s</director>",
            offers[seed % 3][0], amount, other, offers[seed % 3][1]);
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

void add_random_tests(void)
{
    g_test_add_func("/safeguards/never-broken", test_never_broken);
    g_test_add_func("/endings/lost-means-lost", test_lost_means_lost);
}
