/* Choosing by example, and soft ranges. */
#include <math.h>
#include <troupe-debug.h>

#include "rig.h"

#define SEEN(name, value) "<seen name='" name "' value='" value "'/>"
#define FIGHT(ref, weapon, bullets, enemy, its)                                   \
    "<example ref='" ref "'>" SEEN("weapon", weapon) bullets SEEN("enemy", enemy) \
        SEEN("its", its) "</example>"
#define ACTION(id, attributes, contents) \
    "<action id='" id "' " attributes "><narrate>" id "</narrate>" contents "</action>"

#define FIGHTER(shoot)                                                                                    \
    "<variable id='weapon' type='text'/><variable id='bullets'/><variable id='enemy' type='text'/>"       \
    "<variable id='its' type='text'/><kind id='k'/><character id='al' kind='k' tree='t'/>"                \
    "<tree id='t' root='d'><decision id='d'><aspect name='weapon' is='weapon'/>"                          \
    "<aspect name='bullets' is='bullets'/><aspect name='enemy' is='enemy'/><aspect name='its' is='its'/>" \
    "<link ref='strike' weight='50'/><link ref='flee'/><link ref='shoot' " shoot                          \
    "/>" FIGHT("shoot", "pistol", SEEN("bullets", "5"), "bigger", "club") FIGHT(                          \
        "flee", "club", "", "bigger", "pistol") FIGHT("strike", "club", "", "smaller", "club")            \
        FIGHT("flee", "pistol", SEEN("bullets", "1"), "bigger", "club")                                   \
            FIGHT("flee", "none", "", "smaller", "club") "</decision>" ACTION("shoot", "", "")            \
                ACTION("flee", "", "") ACTION("strike", "", "") "</tree>"

static void set(Rig *rig, const char *name, const char *literal)
{
    g_assert_true(troupe_world_set_literal(rig->world, 0, name, 0, literal));
}

/* What the next tick narrates. */
static const char *play(Rig *rig)
{
    g_string_truncate(rig->lines, 0);
    rig_run_to(rig, troupe_world_tick(rig->world) + 1);
    g_assert_cmpstr(rig->faults->str, ==, "");
    return rig->lines->str;
}

static void face(Rig *rig, const char *weapon, const char *bullets, const char *enemy,
                 const char *its)
{
    set(rig, "weapon", weapon);
    set(rig, "bullets", bullets);
    set(rig, "enemy", enemy);
    set(rig, "its", its);
}

static void test_five_fights(void)
{
    static const char *const fights[][5] = {
        {"pistol", "5", "bigger", "club", "shoot|"}, {"club", "0", "bigger", "pistol", "flee|"},
        {"club", "0", "smaller", "club", "strike|"}, {"pistol", "1", "bigger", "club", "flee|"},
        {"none", "0", "smaller", "club", "flee|"},   {"pistol", "4", "bigger", "club", "shoot|"},
        {"pistol", "2", "bigger", "club", "flee|"},  {"pistol", "900", "bigger", "club", "shoot|"},
        {"pistol", "3", "bigger", "club", "shoot|"},
    };
    g_autoptr(Rig) rig = rig_new(FIGHTER(""), NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(fights); i++) {
        face(rig, fights[i][0], fights[i][1], fights[i][2], fights[i][3]);
        g_assert_cmpstr(play(rig), ==, fights[i][4]);
    }
}

static void test_impossible_link(void)
{
    g_autoptr(Rig) rig = rig_new(FIGHTER("when='false'"), NULL);
    face(rig, "pistol", "5", "bigger", "club");
    g_assert_cmpstr(play(rig), ==, "flee|");
}

static void test_reasons(void)
{
    g_autoptr(Rig) rig = rig_new(FIGHTER(""), NULL);
    face(rig, "pistol", "4", "bigger", "club");
    TroupeInquiry *inquiry = troupe_inquiry_new(rig->world, rig_who(rig, "al"));
    const TroupeProspect *prospects = troupe_inquiry_forecast(inquiry, "d")->prospects;
    const TroupeReason *won = prospects[2].reasons;
    g_assert_cmpint(won->kind, ==, TROUPE_REASON_EXAMPLE);
    g_assert_cmpfloat(won->number, ==, 1);
    g_assert_cmpfloat(won->limit, ==, 0.9375);
    g_assert_cmpuint(won->reading_count, ==, 4);
    g_assert_cmpstr(won->next->text, ==, "bullets");
    g_assert_null(won->next->next);
    g_assert_cmpint(prospects[1].reasons->kind, ==, TROUPE_REASON_OUTRANKED);
    g_assert_cmpfloat(prospects[1].reasons->next->number, ==, 4);
    troupe_inquiry_free(inquiry);
}

#define BY_N(attributes)                                                                           \
    "<decision id='a' " attributes "><aspect name='n' is='n'/><link ref='low'/><link ref='high'/>" \
    "<example ref='low'>" SEEN("n", "0") "</example><example ref='high'>" SEEN(                    \
        "n", "10") "</example></decision>"
#define EITHER ACTION("low", "", "") ACTION("high", "", "")
#define N_IS_7 "<setup><set name='n' to='7'/></setup>"

static void test_everywhere(void)
{
    rig_assert_story(N_IS_7 GUARD("", BY_N("") EITHER), 1, "high|");
    rig_assert_story(
        N_IS_7
        "<variable id='n'/><kind id='k'/><character id='al' kind='k' tree='t'/>"
        "<character id='bo' kind='k'/><tree id='t' root='ask'><decision id='ask'>"
        "<link ref='hi' when='tick == 1'/></decision></tree><graph id='g'>"
        "<action id='hi' type='start-interaction' target='bo'><link ref='a'/></action>" BY_N("")
            EITHER "</graph>",
        2, "high|");
    g_autoptr(Rig) rig = rig_new(N_IS_7 SCENE(PAIR BY_N("") EITHER), NULL);
    rig_start(rig);
    g_assert_cmpstr(rig->lines->str, ==, "high|");
}

/* ---- Against a plain reference ---- */

enum {
    COLUMNS = 5,
    LINKS = 3,
    MOST_ROWS = 8,
    BLANK = -1
};

static const char *const columns[] = {"small", "large", "word", "truth", "someone"};
static const int sizes[] = {5, 5, 3, 2, 3};

static const char *literal(int column, int value)
{
    static const char *const all[][5] = {{"0", "0.25", "0.5", "0.75", "1"},
                                         {"0", "1000", "2000", "3000", "4000"},
                                         {"red", "none", "blue"},
                                         {"false", "true"},
                                         {"none", "al", "bo"}};
    return all[column][value];
}

typedef struct {
    int rows, cells[MOST_ROWS][COLUMNS], leads[MOST_ROWS], importances[COLUMNS], closed;
} Problem;

static double gap(const Problem *problem, int column, int now, int then)
{
    if (then == BLANK || now == then)
        return 0;
    if (column >= 2)
        return 1;
    int least = then;
    int most = then;
    for (int i = 0; i < problem->rows; i++) {
        int cell = problem->cells[i][column];
        least = cell == BLANK ? least : MIN(least, cell);
        most = MAX(most, cell);
    }
    return (double)abs(now - then) / (MAX(most, now) - (least == most ? 0 : MIN(least, now)));
}

static int solve(const Problem *problem, const int *now)
{
    int answer = problem->closed == 0;
    double best = HUGE_VAL;
    for (int i = 0; i < problem->rows; i++) {
        double distance = 0;
        for (int j = 0; j < COLUMNS; j++)
            distance += problem->importances[j] * gap(problem, j, now[j], problem->cells[i][j]) +
                        (problem->cells[i][j] == BLANK ? 1e-4 : 0);
        if (problem->leads[i] != problem->closed && distance < best - 1e-9) {
            best = distance;
            answer = problem->leads[i];
        }
    }
    return answer;
}

static Rig *pose(GRand *dice, Problem *problem)
{
    *problem = (Problem){g_rand_int_range(dice, 1, MOST_ROWS + 1),
                         .closed = g_rand_int_range(dice, 0, 2 * LINKS)};
    g_autoptr(GString) story = g_string_new(
        "<variable id='small'/><variable id='large'/><variable id='word' type='text'/>"
        "<variable id='truth' type='bool'/><variable id='someone' type='character'/><kind id='k'/>"
        "<character id='al' kind='k' tree='t'/><character id='bo' kind='k'/><tree id='t' root='d'><decision id='d'>");
    for (int j = 0; j < COLUMNS; j++) {
        problem->importances[j] = g_rand_int_range(dice, 0, 4);
        g_string_append_printf(story, "<aspect name='c%d' is='%s' importance='%d'/>", j, columns[j],
                               problem->importances[j]);
    }
    for (int i = 0; i < LINKS; i++)
        g_string_append_printf(story, "<link ref='a%d' weight='%d'/>", i,
                               i == problem->closed ? 0 : i + 1);
    for (int i = 0; i < problem->rows; i++) {
        problem->leads[i] = g_rand_int_range(dice, 0, LINKS);
        g_string_append_printf(story, "<example ref='a%d'>", problem->leads[i]);
        for (int j = 0; j < COLUMNS; j++)
            if ((problem->cells[i][j] = g_rand_int_range(dice, BLANK, sizes[j])) != BLANK)
                g_string_append_printf(story, SEEN("c%d", "%s"), j,
                                       literal(j, problem->cells[i][j]));
        g_string_append(story, "</example>");
    }
    g_string_append(story, "</decision>" ACTION("a0", "", "") ACTION("a1", "", "")
                               ACTION("a2", "", "") "</tree>");
    return rig_new(story->str, NULL);
}

static void test_reference(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(18);
    for (int round = 0; round < 150; round++) {
        Problem problem;
        g_autoptr(Rig) rig = pose(dice, &problem);
        if (round % 2)
            rig_trace(rig);
        for (int query = 0; query < 10; query++) {
            int now[COLUMNS];
            for (int j = 0; j < COLUMNS; j++)
                set(rig, columns[j], literal(j, now[j] = g_rand_int_range(dice, 0, sizes[j])));
            const int answer = solve(&problem, now);
            TroupeInquiry *inquiry = troupe_inquiry_new(rig->world, rig_who(rig, "al"));
            g_assert_cmpfloat(troupe_inquiry_forecast(inquiry, "d")->prospects[answer].chance, ==,
                              1);
            troupe_inquiry_free(inquiry);
            g_assert_cmpint(play(rig)[1] - '0', ==, answer);
        }
    }
}

/* ---- Keeping choices ---- */

#define KEEPER(attributes, high)                                                                                       \
    "<variable id='n'/><variable id='good' type='bool' value='true'/><variable id='foe' type='character' value='bo'/>" \
    "<kind id='k'/><character id='al' kind='k' tree='t'/><character id='bo' kind='k'/>"                                \
    "<tree id='t' root='a'><decision id='a' " attributes                                                               \
    "><aspect name='n' is='n'/><aspect name='foe' is='foe'/>"                                                          \
    "<link ref='low'/><link ref='high'/><example ref='low'>" SEEN(                                                     \
        "n", "0") "</example>"                                                                                         \
                  "<example ref='high'>" SEEN("n", "10") "</example></decision>" ACTION(                               \
                      "low", "", "") high "</tree>"

static const char *play_at(Rig *rig, const char *n)
{
    set(rig, "n", n);
    return play(rig);
}

static guint count_kept(Rig *rig)
{
    g_auto(GStrv) parts = g_strsplit(troupe_world_save(rig->world), "\"precedent\"", -1);
    return g_strv_length(parts) - 1;
}

static void test_keeping(void)
{
    static const struct {
        const char *story, *good, *then;
    } cases[] = {
        {KEEPER("keeps='3'", ACTION("high", "", "")), "true", "high|"},
        {KEEPER("", ACTION("high", "", "")), "true", "low|"},
        {KEEPER("keeps='3'", ACTION("high", "", "<fail/>")), "true", "low|"},
        {KEEPER("keeps='3' well='good'", ACTION("high", "", "")), "true", "high|"},
        {KEEPER("keeps='3' well='good'", ACTION("high", "", "")), "false", "low|"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Rig) rig = rig_new(cases[i].story, NULL);
        set(rig, "good", cases[i].good);
        g_assert_cmpstr(play_at(rig, "6"), ==, "high|");
        g_assert_cmpstr(play_at(rig, "4"), ==, cases[i].then);
    }
}

static void test_cap_and_saves(void)
{
    g_autoptr(Rig) rig = rig_new(KEEPER("keeps='2'", ACTION("high", "", "")), NULL);
    static const char *const numbers[] = {"9", "9", "8", "7", "6"};
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
        play_at(rig, numbers[i]);
    g_assert_cmpuint(count_kept(rig), ==, 3); /* With the latest, which has yet to be settled. */

    g_autofree char *save = g_strdup(troupe_world_save(rig->world));
    g_autoptr(Rig) twin = rig_new(KEEPER("keeps='2'", ACTION("high", "", "")), NULL);
    g_assert_true(troupe_world_load(twin->world, save, strlen(save)));
    g_assert_cmpstr(troupe_world_save(twin->world), ==, save);
    g_assert_cmpstr(play_at(twin, "4"), ==, "high|");

    g_autoptr(Rig) edited = rig_new(KEEPER("", ACTION("high", "", "")), NULL);
    g_assert_true(troupe_world_load(edited->world, save, strlen(save)));
    g_assert_cmpstr(play_at(edited, "4"), ==, "low|");

    g_assert_true(troupe_world_remove(rig->world, rig_who(rig, "bo")));
    g_assert_cmpuint(count_kept(rig), ==, 0);
}

static void test_lasting_choice(void)
{
    for (int fails = 0; fails < 2; fails++) {
        g_autoptr(Rig) rig =
            rig_new(KEEPER("keeps='3'", ACTION("high", "takes='3' while='good'", "")), NULL);
        play_at(rig, "6");
        set(rig, "n", "4");
        set(rig, "good", fails ? "false" : "true");
        rig_run_to(rig, 4);
        g_assert_true(g_str_has_prefix(rig->lines->str, fails ? "high|low|" : "high|high|"));
    }
}

/* ---- Soft ranges ---- */

#define RANGES                                                                                                   \
    "<variable id='n'/><variable id='yes' type='bool' value='true'/><kind id='k'/>"                              \
    "<character id='al' kind='k'/><range id='near' of='n' to='2' soft='4'/>"                                     \
    "<range id='middling' of='n' from='4' to='5' soft='2' above='5'/><range id='far' of='n' from='8' soft='0'/>" \
    "<range id='foreign' of='target.x' from='1'/><function id='f' expr='near or far'/>"

static void test_degrees(void)
{
    static const char *const cases[][3] = {
        {"0", "near", "1"},
        {"3", "near", "0.75"},
        {"9", "near", "0"},
        {"3", "middling", "0.5"},
        {"6", "middling", "0.8"},
        {"8", "far", "1"},
        {"7.99", "far", "0"},
        {"3", "not near", "0.25"},
        {"3", "near and middling", "0.5"},
        {"3", "near or middling", "0.75"},
        {"3", "near and not (middling or far)", "0.5"},
        {"3", "yes and near", "0.75"},
        {"3", "near and not yes", "0"},
        {"3", "near or yes", "1"},
        {"3", "2 * near + 1", "2.5"},
        {"3", "target != none and foreign", "0"},
        {"3", "if(near, 1, 2)", "1"},
        {"5", "if(near, 1, 2)", "2"},
        {"3", "f()", "0.75"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *story = g_strdup_printf(
            RANGES "<process id='p'><set name='n' to='%s'/><narrate>{%s}</narrate></process>",
            cases[i][0], cases[i][1]);
        g_autofree char *line = g_strconcat(cases[i][2], "|", NULL);
        rig_assert_story(story, 1, line);
    }
}

static void test_bad_stories(void)
{
    static const char *const cases[][2] = {
        {"<range id='r' of='r'/>", "cannot go by"},
        {"<range id='r' of='f()'/><function id='f' expr='r'/>", "uses itself"},
        {"<range id='r' of='1' from='2' to='1'/>", "ends before"},
        {"<range id='r' of='nope'/><process id='p' when='r and r'/>", "nope"},
        {"<graph id='g'><action id='x'/><decision id='d'><aspect name='a' is='1'/><link ref='x'/>"
         "<example ref='x'>" SEEN("a", "many") "</example></decision></graph>",
         "not a number"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *xml = g_strdup_printf("<story format='2'>%s</story>", cases[i][0]);
        g_autoptr(GBytes) bytes = g_bytes_new(xml, strlen(xml));
        g_autoptr(Rig) rig = rig_open(doc_document_from_bytes(bytes, "bad.troupe", NULL), NULL);
        g_assert_cmpuint(troupe_story_problem_count(rig->story), ==, 1);
        g_assert_nonnull(
            strstr(troupe_problem_message(troupe_story_problem(rig->story, 0)), cases[i][1]));
        rig_run_to(rig, 2);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/examples/five-fights", test_five_fights);
    g_test_add_func("/examples/impossible-link", test_impossible_link);
    g_test_add_func("/examples/reasons", test_reasons);
    g_test_add_func("/examples/everywhere", test_everywhere);
    g_test_add_func("/examples/reference", test_reference);
    g_test_add_func("/examples/keeping", test_keeping);
    g_test_add_func("/examples/cap-and-saves", test_cap_and_saves);
    g_test_add_func("/examples/lasting-choice", test_lasting_choice);
    g_test_add_func("/ranges/degrees", test_degrees);
    g_test_add_func("/ranges/bad-stories", test_bad_stories);
    return g_test_run();
}
