/* Going back and intervening as the preview does it, with no display. */
#include "command.h"

#include "core/session/history.h"
#include "core/session/needs.h"
#include "core/session/run-world.h"
#include "core/session/screenplay.h"
#include "core/session/timeline.h"

#define FAIR "replay/fair.troupe"
#define YARD "replay/yard.troupe"

typedef struct {
    DocDocument *document;
    EdRun *run;
} Preview;

static void preview_clear(Preview *p)
{
    g_assert_finalize_object(p->run);
    g_object_unref(p->document);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Preview, preview_clear)

static Preview open_story(const char *name, guint64 seed)
{
    DocDocument *document = support_open(support_read(support_source(name)));
    g_autoptr(DocCheck) check = doc_check_new(doc_document_story(document));
    return (Preview){document, ed_run_new(document, check, seed)};
}

/* Runs a command, and waits until it is carried out. */
#define DO(p, command)                            \
    G_STMT_START                                  \
    {                                             \
        command;                                  \
        while (ed_run_is_working((p)->run))       \
            g_main_context_iteration(NULL, TRUE); \
    }                                             \
    G_STMT_END

static Preview open_improvised(void)
{
    Preview p = open_story(FAIR, 7);
    DO(&p, ed_run_set_improvising(p.run, TRUE));
    return p;
}

static TroupeCharacter cast(Preview *p, const char *id)
{
    return troupe_world_find_character(ed_run_get_world(p->run), id);
}

static const char *spell(GListModel *entries)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < g_list_model_get_n_items(entries); i++) {
        const EdEntry *entry = ed_entry_at(entries, i);
        g_string_append(text, entry->words);
        for (guint j = 0; entry->branches && j < entry->branches->len; j++)
            g_string_append_printf(text, " %g", g_array_index(entry->branches, EdBranch, j).weight);
        g_string_append_c(text, '\n');
    }
    g_test_queue_free(text->str);
    return g_string_free(text, FALSE);
}

static const char *spell_bars(Preview *p)
{
    g_autoptr(EdTimeline) timeline = ed_timeline_new(p->run);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < timeline->rows->len; i++) {
        const EdTimelineRow *row = ED_TIMELINE_ROW(timeline, i);
        for (guint j = 0; j < row->bars->len; j++) {
            const EdBar *bar = ED_BAR(row, j);
            g_autofree char *words = ed_bar_describe(p->run, row, bar);
            g_string_append_printf(text, "%u %g %g %s\n", bar->lane, bar->from, bar->to, words);
        }
    }
    g_test_queue_free(text->str);
    return g_string_free(text, FALSE);
}

#define TRACE(p) spell(ed_run_get_trace((p)->run))
#define LINES(p) spell(ed_run_get_transcript((p)->run))

static EdEntry *random_entry(Preview *p, GRand *random)
{
    GListModel *trace = ed_run_get_trace(p->run);
    int count = (int)g_list_model_get_n_items(trace);
    return count ? ed_entry_at(trace, (guint)g_rand_int_range(random, 0, count)) : NULL;
}

static void act(Preview *p, GRand *random)
{
    TroupeWorld *world = ed_run_get_world(p->run);
    int count = (int)troupe_world_character_count(world);
    TroupeCharacter who = troupe_world_character(world, (guint)g_rand_int_range(random, 0, count));
    TroupeToken choice = ed_run_get_choice(p->run);
    EdEntry *pick = ed_run_get_latest_pick(p->run, NULL);
    gboolean coin = g_rand_boolean(random);
    switch (g_rand_int_range(random, 0, 16)) {
    case 0:
        ed_run_set_value(p->run, who, coin ? "patience" : "x", TROUPE_NOBODY, "0");
        break;
    case 1:
        ed_run_fire(p->run, "bell", TROUPE_NOBODY, who, coin ? 4 : -1, NULL);
        break;
    case 2:
        ed_run_set_player(p->run, who, coin);
        break;
    case 3:
        ed_run_set_function(p->run, "raining", coin ? "true" : NULL);
        break;
    case 4:
    case 5:
        if (pick)
            ed_run_force(p->run, pick, (guint)coin);
        break;
    case 6:
        ed_run_step_back(p->run);
        break;
    case 7:
        if (coin && ed_run_has_routines(p->run))
            g_assert_null(ed_run_start_routine(p->run, "fight", who, TROUPE_NOBODY, NULL));
        else
            ed_run_start_at(p->run, "idle", who, TROUPE_NOBODY, NULL);
        break;
    default:
        if (choice)
            ed_run_choose(p->run, troupe_option_key(troupe_choice_option(world, choice, 0)));
        else
            (coin ? ed_run_step : ed_run_next_line)(p->run);
    }
}

static void go_to_end(Preview *p)
{
    DO(p, ed_run_go_to_place(p->run, ed_run_get_length(p->run)));
}

static void test_back_and_forth(void)
{
    static const char *const stories[] = {FAIR, "stories/mixed-1.troupe", FAIR,
                                          "stories/mixed-3.troupe", YARD};
    for (guint seed = 0; seed < 30; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_auto(Preview) p = open_story(stories[seed % G_N_ELEMENTS(stories)], seed);
        g_auto(Preview) colleague = open_story(stories[seed % G_N_ELEMENTS(stories)], 0);
        for (int i = 0; i < 80; i++) {
            DO(&p, act(&p, random));
            if (i % 4 == 0) {
                DO(&colleague, ed_run_open(colleague.run, ed_run_to_script(p.run)));
                g_assert_cmpstr(TRACE(&colleague), ==, TRACE(&p));
                g_assert_cmpstr(spell_bars(&colleague), ==, spell_bars(&p));
                g_assert_null(ed_run_get_notice(colleague.run));
            }
        }
        go_to_end(&p);
        const char *whole = TRACE(&p);
        const char *lines = LINES(&p);
        const char *bars = spell_bars(&p);
        for (int i = 0; i < 8 && *whole; i++) {
            DO(&p, ed_run_go_to_entry(p.run, random_entry(&p, random)));
            DO(&p, ed_run_step_back(p.run));
            g_assert_true(g_str_has_prefix(whole, TRACE(&p)));
            while (i % 2 && strlen(TRACE(&p)) < strlen(whole) / 2 && ed_run_can_go_on(p.run))
                DO(&p, ed_run_step(p.run));
            go_to_end(&p);
            g_assert_cmpstr(TRACE(&p), ==, whole);
            g_assert_cmpstr(LINES(&p), ==, lines);
            g_assert_cmpstr(spell_bars(&p), ==, bars);
        }
    }
}

static void test_step_back_undoes_step(void)
{
    g_auto(Preview) p = open_improvised();
    const char *traces[40];
    ed_run_follow(p.run, "veli");
    for (gsize i = 0; i < G_N_ELEMENTS(traces); i++) {
        traces[i] = TRACE(&p);
        DO(&p, ed_run_step(p.run));
    }
    for (gsize i = G_N_ELEMENTS(traces); i-- > 0;) {
        DO(&p, ed_run_step_back(p.run));
        g_assert_cmpstr(TRACE(&p), ==, traces[i]);
    }
    g_assert_true(ed_run_get_improvising(p.run));
}

/* Many of these steps only pass a tick in which someone walks. */
static void test_step_back_through_routines(void)
{
    for (const char *const *who = (const char *const[]){"", "odo", "una", NULL}; *who; who++) {
        g_auto(Preview) p = open_story(YARD, 1);
        ed_run_follow(p.run, *who);
        guint64 steps[120];
        const char *bars[G_N_ELEMENTS(steps)];
        for (gsize i = 0; i < G_N_ELEMENTS(steps); i++) {
            const guint64 tick = ed_run_get_tick(p.run);
            steps[i] = ed_run_get_steps(p.run);
            bars[i] = spell_bars(&p);
            DO(&p, ed_run_step(p.run));
            g_assert_cmpuint(ed_run_get_tick(p.run), <=, tick + 1);
        }
        for (gsize i = G_N_ELEMENTS(steps); i-- > 0;) {
            DO(&p, ed_run_step_back(p.run));
            g_assert_cmpuint(ed_run_get_steps(p.run), ==, steps[i]);
            g_assert_cmpstr(spell_bars(&p), ==, bars[i]);
        }
    }
}

static double weight_of(Preview *p, guint branch)
{
    return g_array_index(ed_run_get_latest_pick(p->run, NULL)->branches, EdBranch, branch).weight;
}

static void test_impossible_becomes_possible(void)
{
    g_auto(Preview) p = open_improvised();
    ed_run_set_breakpoint(p.run, &(EdBreakpoint){.name = "idle"}, TRUE);
    DO(&p, ed_run_set_playing(p.run, TRUE));
    assert_contains(ed_run_get_notice(p.run), "Stopped at a breakpoint");
    g_assert_false(ed_run_is_playing(p.run));
    EdEntry *pick = ed_run_get_latest_pick(p.run, NULL);
    TroupeCharacter who = pick->who;
    g_assert_cmpfloat(weight_of(&p, 2), ==, 0);
    g_assert_false(ed_run_force(p.run, pick, 2));

    DO(&p, ed_run_step_back(p.run));
    g_assert_false(ed_run_set_value(p.run, who, "patience", TROUPE_NOBODY, "little"));
    DO(&p, g_assert_true(ed_run_set_value(p.run, who, "patience", TROUPE_NOBODY, "0")));
    DO(&p, ed_run_step(p.run));
    g_assert_cmpfloat(weight_of(&p, 2), ==, 1);
    DO(&p, g_assert_true(ed_run_force(p.run, ed_run_get_latest_pick(p.run, NULL), 2)));
    g_assert_true(g_str_has_suffix(LINES(&p), "says “Enough!”\n"));

    /* The forced option is found again after an edit that adds steps before it and moves it. */
    const char *lines = LINES(&p);
    DocElement *idle = doc_document_find(p.document, "idle");
    doc_document_move(p.document, doc_element_child(idle, 2), idle, 0);
    doc_document_insert(p.document, doc_document_story(p.document), -1,
                        doc_element_new(DOC_PROCESS, "id", "nothing", NULL));
    g_autoptr(DocCheck) check = doc_check_new(doc_document_story(p.document));
    DO(&p, ed_run_load(p.run, check));
    g_assert_null(ed_run_get_notice(p.run));
    DO(&p, ed_run_next_line(p.run));
    g_assert_true(g_str_has_prefix(LINES(&p), lines));
}

static void test_quick_presses(void)
{
    void (*const commands[])(EdRun *) = {ed_run_step, ed_run_next_line, ed_run_step_back};
    g_auto(Preview) slow = open_story(FAIR, 7);
    g_auto(Preview) quick = open_story(FAIR, 7);
    DO(&slow, ed_run_set_improvising(slow.run, TRUE));
    DO(&quick, ed_run_set_improvising(quick.run, TRUE));
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        for (int press = 0; press < 3; press++) {
            DO(&slow, commands[i](slow.run));
            commands[i](quick.run);
        }
        DO(&quick, (void)0);
        g_assert_cmpuint(ed_run_get_place(quick.run), ==, ed_run_get_place(slow.run));
        g_assert_cmpstr(LINES(&quick), ==, LINES(&slow));
    }
}

static void test_change_renews_an_open_choice(void)
{
    g_auto(Preview) p = open_story(FAIR, 7);
    DO(&p, ed_run_step(p.run));
    guint count = troupe_choice_option_count(ed_run_get_world(p.run), ed_run_get_choice(p.run));
    g_assert_false(ed_run_set_function(p.run, "raining", "3"));
    DO(&p, ed_run_set_function(p.run, "raining", "true"));
    g_assert_cmpuint(troupe_choice_option_count(ed_run_get_world(p.run), ed_run_get_choice(p.run)),
                     ==, count + 1);
    DO(&p, ed_run_choose(p.run, "shelter"));
    DO(&p, ed_run_step_back(p.run));
    g_assert_cmpuint(ed_run_get_choice(p.run), !=, 0);
    g_assert_true(ed_run_can_go_on(p.run));

    DO(&p, ed_run_set_player(p.run, cast(&p, "veli"), TRUE));
    DO(&p, ed_run_restart(p.run));
    g_assert_cmpstr(ed_run_get_function(p.run, "raining"), ==, "true");
    g_assert_true(troupe_character_is_player(ed_run_get_world(p.run), cast(&p, "veli")));
}

static void test_watch(void)
{
    g_auto(Preview) p = open_improvised();
    ed_run_watch(p.run, cast(&p, "helmi"), "likes", cast(&p, "veli"), TRUE);
    g_assert_false(ed_breakpoints_has(ed_run_get_breakpoints(p.run),
                                      &(EdBreakpoint){TRUE, "likes", "veli", "helmi"}));
    DO(&p, ed_run_set_playing(p.run, TRUE));
    assert_contains(ed_run_get_notice(p.run), "Helmi’s Likes toward Veli: 0 → -1");
    DO(&p, ed_run_set_playing(p.run, TRUE));
    assert_contains(ed_run_get_notice(p.run), "-1 → -2");
}

static void test_play_from_here(void)
{
    g_auto(Preview) p = open_improvised();
    g_autoptr(GPtrArray) none =
        ed_needed_parameters(p.document, doc_document_find(p.document, "what_now"));
    g_autoptr(GPtrArray) one =
        ed_needed_parameters(p.document, doc_document_find(p.document, "buy"));
    g_assert_cmpuint(none->len, ==, 0);
    g_assert_cmpuint(one->len, ==, 1);

    const char *const buyer[] = {"buyer", "veli", NULL};
    DO(&p, ed_run_step(p.run));
    g_assert_true(ed_run_start_at(p.run, "buy", cast(&p, "helmi"), cast(&p, "aino"), buyer));
    DO(&p, ed_run_next_line(p.run));
    g_assert_cmpstr(LINES(&p), ==, "Helmi says “Veli will have some.”\n");
    g_assert_false(ed_run_start_at(p.run, "bell", cast(&p, "aino"), TROUPE_NOBODY, NULL));
}

static void test_far_back(void)
{
    g_auto(Preview) p = open_improvised();
    ReplayScript *script = ed_run_to_script(p.run);
    script->end.tick = 3000;
    DO(&p, ed_run_open(p.run, script));
    const char *trace = TRACE(&p);
    const char *lines = LINES(&p);
    g_autoptr(ReplayScript) further = ed_run_to_script(p.run);
    further->end.tick = 9000;
    DO(&p, ed_run_open(p.run, g_steal_pointer(&further)));

    DO(&p, ed_run_go_to_place(p.run, 3000));
    g_assert_cmpstr(TRACE(&p), ==, trace);
    g_assert_cmpstr(LINES(&p), ==, lines);
    DO(&p, ed_run_go_to_place(p.run, 0));
    g_assert_cmpstr(TRACE(&p), ==, "");
    DO(&p, ed_run_go_to_place(p.run, 3000));
    g_assert_cmpstr(TRACE(&p), ==, trace);
    g_assert_cmpuint(ed_run_get_length(p.run), ==, 9000);
}

static void test_command_line(void)
{
    const char *path = support_scratch("sent.troupe-run");
    g_autoptr(GFile) file = g_file_new_for_path(path);
    for (guint seed = 0; seed < 6; seed++) {
        const char *story = seed < 4 ? FAIR : YARD;
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_auto(Preview) p = open_story(story, seed);
        for (int i = 0; i < 100; i++)
            DO(&p, act(&p, random));
        ReplayScript *script = ed_run_to_script(p.run);
        g_assert_true(replay_script_write(script, file, NULL));
        g_autoptr(GBytes) text =
            replay_screenplay(doc_check_story(ed_run_get_check(p.run)), script, NULL);
        CommandResult result =
            TROUPE("play", support_source(story), "--run", path, "--record", path, "--screenplay");
        assert_exit(result, 0);
        g_assert_cmpmem(result.out, strlen(result.out), g_bytes_get_data(text, NULL),
                        g_bytes_get_size(text));

        const char *trace = TRACE(&p);
        DO(&p, ed_run_set_seed(p.run, 99));
        DO(&p, ed_run_open(p.run, replay_script_read(file, NULL)));
        g_assert_cmpstr(TRACE(&p), ==, trace);
    }
}

/* The stage keeps a clone on show while the run is restarted. */
static void test_clone_outlives_its_replay(void)
{
    g_autoptr(DocDocument) document = support_story("<kind id='k'/><character id='a' kind='k'/>");
    g_autoptr(DocCheck) check = doc_check_new(doc_document_story(document));
    Replay *replay = replay_new(doc_check_story(check), replay_script_new(1), TRUE);
    const guint count = troupe_world_character_count(replay->world);
    TroupeWorld *clone = troupe_world_clone(replay->world);
    replay_free(replay);
    g_autoptr(Replay) next = replay_new(doc_check_story(check), replay_script_new(1), TRUE);
    const gsize bytes = next->checkpoints.tether->bytes;
    g_assert_cmpuint(troupe_world_character_count(clone), ==, count);
    troupe_world_free(clone);
    g_assert_cmpuint(next->checkpoints.tether->bytes, ==, bytes);
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/rewind/back-and-forth", test_back_and_forth);
    g_test_add_func("/rewind/step-back-undoes-step", test_step_back_undoes_step);
    g_test_add_func("/rewind/step-back-through-routines", test_step_back_through_routines);
    g_test_add_func("/rewind/impossible-becomes-possible", test_impossible_becomes_possible);
    g_test_add_func("/rewind/change-renews-an-open-choice", test_change_renews_an_open_choice);
    g_test_add_func("/rewind/quick-presses", test_quick_presses);
    g_test_add_func("/rewind/watch", test_watch);
    g_test_add_func("/rewind/play-from-here", test_play_from_here);
    g_test_add_func("/rewind/clone-outlives-its-replay", test_clone_outlives_its_replay);
    g_test_add_func("/rewind/far-back", test_far_back);
    g_test_add_func("/rewind/command-line", test_command_line);
    return g_test_run();
}
