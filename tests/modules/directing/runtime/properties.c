/* A directed run is the same however it is cut up, saved or watched. */
#include <math.h>

#include "stage.h"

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

void add_properties_tests(void)
{
    g_test_add_func("/directing/same-run", test_same_run);
    g_test_add_func("/directing/explained-choices", test_explained_choices);
    g_test_add_func("/directing/released-save", test_released_save);
}
