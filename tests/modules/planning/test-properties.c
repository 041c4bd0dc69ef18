/* Plans for small random problems, against trying everything by really performing it. */
#include <troupe-plans.h>

#include "modules/planning/planning.h"
#include "rig.h"
#include "run/choices/candidates.h"
#include "run/effects.h"
#include "run/legs.h"
#include "run/run.h"
#include "state/shelves.h"

enum {
    PROBLEMS = 150,
    ROUNDS = 3,
    MOST_ACTIONS = 10,
    MOST_STATES = 300,
    LONGEST_SHUFFLED = 6
};

/* ---- Stories ---- */

typedef struct {
    GRand *dice;
    GString *text;
    gboolean has_it; /* The parameter `it` is in scope. */
} Author;

static int roll(Author *author, int sides)
{
    return g_rand_int_range(author->dice, 0, sides);
}

/* In a pattern, # is a digit below 3, @ a thing and ~ a truth. */
static void put(Author *author, const char *pattern)
{
    static const char *const things[] = {"t0", "t1", "it", "it", "it"};
    for (const char *at = pattern; *at; at++) {
        if (*at == '#')
            g_string_append_c(author->text, (char)('0' + roll(author, 3)));
        else if (*at == '@')
            g_string_append(author->text, things[roll(author, author->has_it ? 5 : 2)]);
        else if (*at == '~')
            g_string_append(author->text, roll(author, 4) ? "true" : "false");
        else
            g_string_append_c(author->text, *at);
    }
}

#define PUT_ANY(author, ...)    \
    put(author,                 \
        ((const char *const[]){ \
            __VA_ARGS__})[roll(author, G_N_ELEMENTS(((const char *const[]){__VA_ARGS__})))])

static void put_condition(Author *author, int most)
{
    for (int left = 1 + roll(author, most); left > 0; left--) {
        PUT_ANY(author, "b#", "b#", "b#", "not b#", "self.f", "@.lit", "@.lit", "not @.lit",
                "self.n >= #", "self.n == #", "self.n &lt; 1.5", "w == 'w#'", "w != 'w#'",
                "self.held == @", "self.held == none", "self.held.lit", "(b# or self.f)",
                "ready(@)", "heavy(#)", "self.likes[@] > 0", "if(b#, self.f, w == 'w#')",
                "owner == self", "did(self, a#)", "has(self, code)", "not has(self, tale, @)",
                "has(self, tale, @)");
        put(author, left > 1 ? " and " : "");
    }
}

static void put_effect(Author *author, int depth)
{
    int sort = depth < 2 ? roll(author, 12) : 2;
    if (sort == 0) {
        put(author, "<if when=\"");
        put_condition(author, 1);
        put(author, "\">");
        put_effect(author, depth + 1);
        put(author, "<else>");
        if (roll(author, 4))
            put_effect(author, depth + 1);
        else
            put(author, "<fail/>");
        put(author, "</else></if>");
    } else if (sort == 1) {
        PUT_ANY(author, "<for name='o' kind='thing'><set name='o.lit' to='~'/></for>",
                "<for name='o' kind='thing' where='o.lit'><add name='self.n' by='1'/></for>");
    } else {
        PUT_ANY(author, "<set name='b#' to='~'/>", "<set name='b#' to='~'/>",
                "<set name='b#' to='not b#'/>", "<set name='self.f' to='~'/>",
                "<set name='@.lit' to='~'/>", "<add name='self.n' by='#'/>",
                "<add name='self.n' by='-0.5'/>", "<set name='w' to=\"'w#'\"/>",
                "<set name='self.held' to='@'/>", "<set name='self.held.lit' to='~'/>",
                "<add name='self.likes[@]' by='1'/>", "<set name='owner' to='self'/>",
                "<give info='code'/>", "<drop info='tale'/>",
                "<give info='tale'><with name='of' is='@'/></give>",
                "<drop info='tale'><with name='of' is='@'/></drop>");
    }
}

static void put_action(Author *author, int index)
{
    author->has_it = roll(author, 3) == 0;
    g_string_append_printf(author->text, "<action id='a%d'", index);
    PUT_ANY(author, "", "", "", " cost='#'", " cost='0.#5'", " cost='1 + self.n'",
            " cost='if(b#, 0, 2)'");
    PUT_ANY(author, "", "", "", " once='true'", " takes='#'", " takes='1'");
    if (roll(author, 3)) {
        put(author, " when=\"");
        put_condition(author, 2);
        put(author, "\"");
    }
    put(author, ">");
    if (author->has_it)
        PUT_ANY(author, "<each name='it' kind='thing'/>",
                "<each name='it' kind='thing' where='it != self.held'/>",
                "<each name='it' kind='thing' where='not it.lit'/>");
    for (int left = 1 + roll(author, 3); left > 0; left--)
        put_effect(author, 0);
    if (roll(author, 3) == 0) {
        put(author, "<done>");
        put_effect(author, 0);
        put(author, "</done>");
    }
    put(author, "</action>");
    author->has_it = FALSE;
}

/* Two of a kind share the goal, whose routine the test starts. */
static char *random_story(GRand *dice)
{
    Author author = {dice, g_string_new(NULL)};
    put(&author,
        "<variable id='b0' type='bool'/><variable id='b1' type='bool'/><variable id='b2' type='bool'/>"
        "<variable id='w' type='text' value='w0'/><variable id='owner' type='character'/>"
        "<kind id='thing' prop='true'><attribute id='lit' type='bool'/></kind>"
        "<kind id='k'><attribute id='f' type='bool'/><attribute id='n' min='0' max='2'/>"
        "<attribute id='held' type='character'/><relation id='likes' min='0' max='1'/></kind>"
        "<character id='t0' kind='thing'/><character id='t1' kind='thing'/><character id='p' kind='k' count='2'/>"
        "<info id='code' role='topic'><say>c</say></info>"
        "<info id='tale' role='topic'><param name='of' type='character'/><say>t</say></info>"
        "<function id='ready' returns='bool' expr='a.lit and b#'><arg name='a' type='character'/></function>"
        "<function id='heavy' returns='bool' expr='ready(t1) or abs(self.n - m) > 1'><arg name='m' type='number'/></function>"
        "<routine id='r' root='aim'><action id='aim' using='steps' achieves=\"");
    put_condition(&author, 3);
    put(&author, "\"/></routine><graph id='steps'>");
    for (int i = 0, count = 7 + roll(&author, MOST_ACTIONS - 6); i < count; i++)
        put_action(&author, i);
    put(&author, "</graph>");
    return g_string_free(author.text, FALSE);
}

static void scramble(Rig *rig, GRand *dice)
{
    static const char *const flags[] = {"b0", "b1", "b2"};
    for (gsize i = 0; i < G_N_ELEMENTS(flags); i++)
        troupe_world_set_bool(rig->world, 0, flags[i], g_rand_int_range(dice, 0, 4) == 0);
    troupe_world_set_bool(rig->world, rig_who(rig, "t0"), "lit", g_rand_boolean(dice));
    troupe_world_set_bool(rig->world, rig_who(rig, "t1"), "lit", false);
    troupe_world_set_text(rig->world, 0, "w", "w0");
}

/* ---- Really performing ---- */

typedef struct {
    const Node *action;
    double it;
} Deed;

static const Node *node_named(const World *world, const char *id)
{
    const Symbol *symbol = tr_story_symbol(world->story, id);
    return symbol ? &world->story->nodes.items[symbol->index] : NULL;
}

static bool goal_holds(World *world, Who who)
{
    tr_begin_work(world, who);
    return tr_node_holds(world, node_named(world, "aim"), node_named(world, "aim")->extras->goal);
}

/* A copy of the world after the deed, or NULL if that is impossible or fails. */
static World *after(World *world, Who who, Deed deed, double *cost)
{
    g_assert(deed.action);
    tr_begin_work(world, who);
    if (!tr_take_candidate(world, deed.action, &deed.it))
        return NULL;
    World *next = troupe_world_clone(world);
    tr_enter_level(next, &next->turn.candidate, LEVEL_ACTION);
    *cost += tr_evaluate_or(&next->eval, tr_planning_of(next->story, deed.action).cost, 1);
    tr_begin_action(next, deed.action, &(Progress){0});
    if (tr_run_leg(next, deed.action, LEG_ACTION, NULL) == EFFECTS_RAN &&
        tr_run_leg(next, deed.action, LEG_DONE, NULL) == EFFECTS_RAN)
        return next;
    troupe_world_free(next);
    return NULL;
}

static GArray *list_deeds(const World *world)
{
    GArray *deeds = g_array_new(FALSE, FALSE, sizeof(Deed));
    for (int i = 0; i < MOST_ACTIONS; i++) {
        const Node *action = node_named(world, (char[]){'a', (char)('0' + i), 0});
        for (Who it = 1; action && it <= 1 + action->parameter_count; it++)
            g_array_append_val(deeds, ((Deed){action, it}));
    }
    return deeds;
}

static GBytes *key_of(const World *world, Who who, const GArray *deeds)
{
    const State *state = &world->state;
    GArray *key = g_array_new(FALSE, FALSE, sizeof(double));
    g_array_append_vals(key, state->values.items, state->values.count);
    for (Who thing = 1; thing <= 2; thing++) {
        double likes =
            tr_relation(state, who, tr_property_once_named(world->story, "likes"), thing);
        double knows = tr_owns(state, who, node_named(world, "code"), NULL, 0) +
                       2 * tr_owns(state, who, node_named(world, "tale"), &(double){thing}, 1);
        g_array_append_val(key, likes);
        g_array_append_val(key, knows);
    }
    for (guint i = 0; i < deeds->len; i++) {
        Deed deed = g_array_index(deeds, Deed, i);
        double marks =
            (deed.action->action.once && tr_has_done_so(state, who, deed.action, &deed.it)) +
            2 * (deed.action->action.remembered && tr_has_done(state, who, deed.action));
        g_array_append_val(key, marks);
    }
    gsize size = key->len * sizeof(double);
    return g_bytes_new_take(g_array_free(key, FALSE), size);
}

typedef struct {
    World *world;
    double cost;
} Reached;

/* Infinite if there is no way, and NaN if there are too many states to tell. */
static double least_cost(const World *start, Who who)
{
    g_autoptr(GArray) deeds = list_deeds(start);
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(Reached));
    g_autoptr(GHashTable) closed =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_array_append_val(open, ((Reached){troupe_world_clone(start)}));
    double least = HUGE_VAL;
    while (open->len > 0) {
        guint best = 0;
        for (guint i = 1; i < open->len; i++)
            best = g_array_index(open, Reached, i).cost < g_array_index(open, Reached, best).cost
                       ? i
                       : best;
        Reached here = g_array_index(open, Reached, best);
        g_array_remove_index_fast(open, best);
        bool is_new = least == HUGE_VAL && g_hash_table_add(closed, key_of(here.world, who, deeds));
        if (is_new && goal_holds(here.world, who))
            least = here.cost;
        else if (is_new && g_hash_table_size(closed) > MOST_STATES)
            least = NAN;
        for (guint i = 0; is_new && least == HUGE_VAL && i < deeds->len; i++) {
            Reached next = {.cost = here.cost};
            next.world = after(here.world, who, g_array_index(deeds, Deed, i), &next.cost);
            if (next.world)
                g_array_append_val(open, next);
        }
        troupe_world_free(here.world);
    }
    return least;
}

/* Performs what is not `done` in every order that the plan allows. Returns how many there are. */
static guint try_orders(World *world, Who who, const TroupePlan *plan, guint64 done, double cost)
{
    guint orders = 0;
    for (guint32 i = 0; i < plan->step_count && (!orders || plan->step_count <= LONGEST_SHUFFLED);
         i++) {
        const TroupePlanStep *step = &plan->steps[i];
        bool is_ready = !(done >> i & 1);
        for (guint32 j = 0; j < step->after_count; j++)
            is_ready &= done >> step->after[j] & 1;
        if (!is_ready)
            continue;
        Deed deed = {
            node_named(world, step->action),
            step->value_count ? tr_who(&world->state, troupe_value_character(step->values[0])) : 0};
        double so_far = cost;
        World *next = after(world, who, deed, &so_far);
        g_assert_nonnull(next);
        orders += try_orders(next, who, plan, done | (guint64)1 << i, so_far);
        troupe_world_free(next);
    }
    if (orders > 0)
        return orders;
    g_assert_true(goal_holds(world, who));
    g_assert_cmpfloat_with_epsilon(cost, plan->cost, 1e-9);
    return 1;
}

/* ---- Properties ---- */

typedef struct {
    guint found, none, unordered, long_ones;
} Tally;

static void check_round(Rig *rig, const char *id, Tally *tally)
{
    TroupeCharacter handle = rig_who(rig, id);
    Who who = tr_who(&rig->world->state, handle);
    g_autofree char *before = g_strdup(troupe_world_save(rig->world));
    TroupePlan *plan = troupe_world_foresee_plan(rig->world, handle, "aim");
    g_assert_cmpstr(troupe_world_save(rig->world), ==, before);
    World *quiet = troupe_world_clone(rig->world);
    quiet->host.listening = 0;
    double least = least_cost(quiet, who);
    bool is_found = plan->verdict == TROUPE_PLAN_FOUND;
    g_assert_true(isnan(least) || is_found == isfinite(least));
    if (isfinite(least))
        g_assert_cmpfloat_with_epsilon(plan->cost, least, 1e-9);
    g_assert_true(is_found || (plan->verdict == TROUPE_PLAN_NONE && plan->lacks));
    tally->unordered += is_found && try_orders(quiet, who, plan, 0, 0) > 1;
    tally->found += plan->step_count > 0;
    tally->long_ones += plan->step_count > 2;
    tally->none += isinf(least) != 0;
    troupe_world_free(quiet);

    /* The run has what earlier searches have tried, and the forecast had nothing. */
    g_autoptr(GString) foreseen = g_string_new("aim ");
    g_autoptr(GString) done = g_string_new(NULL);
    for (guint32 i = 0; i < plan->step_count; i++)
        g_string_append_printf(foreseen, "%s%s ", plan->steps[i].action, plan->steps[i].about);
    g_assert_cmpuint(troupe_world_start(rig->world, "r", handle), !=, 0);
    while (troupe_character_flow_count(rig->world, handle) > 0) {
        troupe_world_run(rig->world, TROUPE_NO_BUDGET);
        for (const TroupeEvent *event; (event = troupe_world_next_event(rig->world));) {
            const char *about = troupe_event_value_count(event)
                                    ? troupe_value_text(troupe_event_value(event, 0))
                                    : "";
            if (troupe_event_kind(event) == TROUPE_EVENT_ACTION)
                g_string_append_printf(done, "%s%s ", troupe_event_id(event), about);
            if (troupe_event_kind(event) == TROUPE_EVENT_FLOW_END)
                g_assert_cmpstr(troupe_event_text(event), ==, is_found ? "done" : "failed");
        }
    }
    g_assert_cmpstr(done->str, ==, foreseen->str);
    troupe_plan_free(plan);
}

static void test_cheapest(void)
{
    Tally tally = {0};
    for (guint32 seed = 0; seed < (g_test_thorough() ? 40 * PROBLEMS : PROBLEMS); seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        g_autofree char *story = random_story(dice);
        if (g_test_verbose())
            g_test_message("%u: %s", seed, story);
        g_autoptr(Rig) rig = rig_new(story, NULL);
        rig_run_to(rig, 1);
        for (int round = 0; round < ROUNDS; round++) {
            scramble(rig, dice);
            check_round(rig, round % 2 ? "p#2" : "p#1", &tally);
        }
    }
    g_test_message("%u plans, %u long, %u unordered, %u none", tally.found, tally.long_ones,
                   tally.unordered, tally.none);
    g_assert_cmpuint(MIN(tally.found, tally.none), >, PROBLEMS / 2);
    g_assert_cmpuint(MIN(tally.unordered, tally.long_ones), >, PROBLEMS / 15);
}

typedef enum {
    UPSET_NOTHING,
    UPSET_CLONE,
    UPSET_SAVE,
    UPSET_CHANGE
} Upset;

static void upset(Rig *rig, Upset how)
{
    if (how == UPSET_CLONE) {
        World *clone = troupe_world_clone(rig->world);
        troupe_world_free(rig->world);
        rig->world = clone;
    } else if (how == UPSET_SAVE) {
        g_autofree char *save = g_strdup(troupe_world_save(rig->world));
        rig_fetch(rig);
        g_assert_true(troupe_world_load(rig->world, save, strlen(save)));
    } else if (how == UPSET_CHANGE) {
        g_assert_true(troupe_world_set_number(rig->world, rig_who(rig, "t0"), "z", 0, 1));
        rig_fetch(rig);
    } else {
        troupe_plan_free(troupe_world_foresee_plan(rig->world, rig_who(rig, "p#2"), "aim"));
    }
}

/* Both pursue the goal again and again, in each other's way. */
static Rig *play(const char *story, guint32 seed, guint32 budget, Upset how, guint *mid_search)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    g_autoptr(GRand) whim = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new(story);
    g_string_replace(
        text, "count='2'",
        seed % 3
            ? "count='2' tree='r'"
            : "count='2' tree='r'/><kind id='j' extends='k'/><character id='q' kind='j' tree='r'",
        1);
    Rig *rig = rig_new(text->str, NULL);
    troupe_world_listen(rig->world, TROUPE_EVENT_PLAN, seed % 4 == 0);
    troupe_world_set_number(rig->world, rig_who(rig, "t0"), "z", 0, 1);
    for (int tick = 0; tick < 8; tick++) {
        while (rig_run(rig, budget) == TROUPE_STATUS_PAUSED) {
            if (g_rand_int_range(whim, 0, 8) > 0)
                continue;
            *mid_search += rig->world->turn.is_thinking;
            upset(rig, how);
        }
        if (tick % 2 == 0)
            scramble(rig, dice);
    }
    return rig;
}

static void test_same_run(void)
{
    guint mid_search[UPSET_CHANGE + 1] = {0};
    for (guint32 seed = 0; seed < (g_test_thorough() ? 10 * PROBLEMS : PROBLEMS / 3); seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        g_autofree char *story = random_story(dice);
        g_autoptr(Rig) whole = play(story, seed, TROUPE_NO_BUDGET, UPSET_NOTHING, mid_search);
        for (Upset how = UPSET_NOTHING; how <= UPSET_CHANGE; how++) {
            g_autoptr(Rig) cut = play(story, seed, 1 + (seed + how) % 3, how, &mid_search[how]);
            g_assert_cmpstr(cut->log->str, ==, whole->log->str);
            g_assert_cmpstr(troupe_world_save(cut->world), ==, troupe_world_save(whole->world));
            if (how != UPSET_SAVE)
                g_assert_cmpuint(troupe_world_steps(cut->world), ==,
                                 troupe_world_steps(whole->world));
        }
    }
    for (Upset how = UPSET_NOTHING; how <= UPSET_CHANGE; how++)
        g_assert_cmpuint(mid_search[how], >, 10);
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/planning/cheapest", test_cheapest);
    g_test_add_func("/planning/same-run", test_same_run);
    return g_test_run();
}
