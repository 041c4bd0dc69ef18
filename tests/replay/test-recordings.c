/* A game's recording, replayed. */
#include "command.h"

#include "core/session/recording.h"
#include "core/session/replay.h"
#include "core/session/run-world.h"
#include "core/session/views.h"
#include "random-game.h"

#define HARBOUR support_source("replay/harbour.troupe")
#define SAMPLE support_source("samples/run-2.troupe-run")

typedef struct {
    DocDocument *document;
    DocCheck *check;
    const TroupeStory *story;
} Story;

static void clear_story(Story *story)
{
    doc_check_unref(story->check);
    g_object_unref(story->document);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Story, clear_story)

static Story open_story(const char *xml)
{
    Story story = {support_open(xml)};
    story.check = doc_check_new(doc_document_story(story.document));
    story.story = doc_check_story(story.check);
    g_assert_true(troupe_story_is_playable(story.story));
    return story;
}

static const char *edited(const char *path, const char *from, const char *to)
{
    GString *text = g_string_new(support_read(path));
    g_assert_cmpuint(g_string_replace(text, from, to, 1), ==, 1);
    g_test_queue_free(text->str);
    return g_string_free(text, FALSE);
}

static ReplayScript *parse(const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(GError) error = NULL;
    ReplayScript *script = replay_script_parse(bytes, &error);
    g_assert_no_error(error);
    return script;
}

/* ---- Any game ------------------------------------------------------------------------------ */

static void play_to(Replay *replay, ReplayPoint end, GString *trace)
{
    while (!replay_has_reached(replay, end)) {
        if (replay_advance(replay) != REPLAY_WENT_ON)
            g_error("Tick %" G_GUINT64_FORMAT ": %s", replay->now.tick,
                    replay_describe_difference(replay));
        random_game_trace(replay->world, trace);
    }
}

static char *save_of(const TroupeWorld *world)
{
    /* Finishing a turn would ask the game for more than it has recorded. */
    g_assert_true(!troupe_world_is_in_turn(world) || troupe_world_outcome(world));
    g_autoptr(TroupeWorld) clone = troupe_world_clone(world);
    return g_strdup(troupe_world_save(clone));
}

/* Takes over the script. */
static void assert_replays(const RandomGame *game, ReplayScript *script, gboolean explains)
{
    const ReplayPoint end = script->end;
    const gboolean is_whole = !script->recording->save;
    g_autoptr(GString) trace = g_string_new(NULL);
    g_autoptr(Replay) replay = replay_new(game->stories[0], script, TRUE);
    replay_set_tracing(replay, explains, explains);
    play_to(replay, end, trace);
    g_assert_cmpstr(trace->str, ==,
                    game->trace->str +
                        (is_whole ? 0 : game->trace->len - MIN(trace->len, game->trace->len)));
    g_autofree char *expected = save_of(game->world);
    g_autofree char *save = save_of(replay->world);
    g_assert_cmpstr(save, ==, expected);

    replay_approach(replay, (ReplayPoint){(end.tick + replay_script_start(script).tick) / 2});
    play_to(replay, end, trace);
    g_autofree char *again = save_of(replay->world);
    g_assert_cmpstr(again, ==, expected);
}

static void take_news(TroupeWorld *world, ReplayScript **script)
{
    const char *news = troupe_world_recording_news(world, false);
    g_autoptr(ReplayScript) piece = *news ? parse(news) : NULL;
    if (piece && piece->recording->piece > 0) {
        g_assert_true(replay_script_extend(*script, piece));
    } else if (piece) {
        g_clear_pointer(script, replay_script_free);
        *script = g_steal_pointer(&piece);
    }
    g_assert_cmpstr(troupe_world_recording_news(world, false), ==, "");
}

/* Returns whether the recording has come to start from a save. */
static gboolean try_seed(RandomGame game, guint32 seed)
{
    const guint64 limit = seed % 3 ? 2000 + seed % 7 * 1500 : 0;
    game.swaps_stories = seed % 4 == 1;
    RandomGame plain = game;
    random_game_begin(&game, seed, TRUE, limit);
    random_game_begin(&plain, seed, FALSE, 0);
    ReplayScript *pieces = NULL;
    for (guint i = 0; i < 250; i++) {
        random_game_go_on(&game);
        random_game_go_on(&plain);
        if (i % (1 + seed * 7 % 60) == 0)
            take_news(game.world, &pieces);
    }
    g_assert_cmpstr(troupe_world_save(game.world), ==, troupe_world_save(plain.world));
    g_assert_cmpstr(game.trace->str, ==, plain.trace->str);
    random_game_trace(game.world, game.trace);
    take_news(game.world, &pieces);

    ReplayScript *whole = parse(troupe_world_recording(game.world));
    const gboolean has_save = whole->recording->save != NULL;
    g_autoptr(GBytes) written = replay_script_to_bytes(whole);
    assert_replays(&game, whole, FALSE);
    assert_replays(&game, seed % 2 ? pieces : replay_script_parse(written, NULL), TRUE);
    if (seed % 2 == 0)
        replay_script_free(pieces);
    random_game_clear(&game);
    random_game_clear(&plain);
    return has_save;
}

static void test_any_game(gconstpointer name)
{
    if (!support_can_play(support_source(name))) {
        g_test_skip("It needs a module.");
        return;
    }
    g_auto(Story) story = open_story(support_read(support_source(name)));
    g_autoptr(DocCheck) other = doc_check_new(doc_document_story(story.document));
    const guint32 seeds = g_test_thorough() ? 300 : strstr(name, "harbour") ? 36 : 6;
    guint32 bounded = 0;
    for (guint32 seed = 1; seed <= seeds; seed++) {
        g_test_message("Seed %u", seed);
        bounded +=
            try_seed((RandomGame){story.document, {story.story, doc_check_story(other)}}, seed);
    }
    g_assert_cmpuint(bounded, >, 0);
    g_assert_cmpuint(bounded, <, seeds);
}

/* ---- One game ------------------------------------------------------------------------------ */

static void say_calm(TroupeCall *call, void *user)
{
    troupe_call_return_bool(call, false);
}

static TroupeWorld *new_game(const Story *story, guint64 limit)
{
    TroupeWorldDef def;
    troupe_world_def_init(&def, sizeof def);
    def.record = def.game_paces_lines = def.game_finishes_actions = true;
    def.record_limit = limit;
    TroupeWorld *world = troupe_world_new(story->story, &def);
    troupe_world_bind(world, "calm", say_calm, NULL);
    troupe_character_set_player(world, troupe_world_find_character(world, "ada"), false);
    return world;
}

static void play(TroupeWorld *world, guint ticks)
{
    for (guint i = 0; i < ticks; i++) {
        for (guint32 j = 0, count = troupe_world_open_token_count(world); j < count; j++)
            troupe_world_finish_action(world, troupe_world_open_token(world, j));
        troupe_character_set_position(world, troupe_world_find_character(world, "bo"),
                                      (double)troupe_world_tick(world) / 3, 1, 0);
        g_assert_cmpint(troupe_world_run(world, TROUPE_NO_BUDGET), ==, TROUPE_STATUS_TICK_DONE);
    }
}

static void test_off(void)
{
    g_auto(Story) story = open_story(support_read(HARBOUR));
    /* An older program's definition ends before the new members, and its padding may hold anything.
     */
    TroupeWorldDef def;
    memset(&def, 0xff, sizeof def);
    troupe_world_def_init(&def, offsetof(TroupeWorldDef, record_limit));
    const gsize padding = offsetof(TroupeWorldDef, game_paces_lines) + 1;
    memset((char *)&def + padding, 0xff, sizeof def - padding);
    g_autoptr(TroupeWorld) old = troupe_world_new(story.story, &def);
    g_assert_null(troupe_world_recording(old));
    assert_contains(troupe_world_error(old), "does not record");

    g_autoptr(TroupeWorld) world = new_game(&story, 0);
    g_autoptr(TroupeWorld) clone = troupe_world_clone(world);
    g_assert_null(troupe_world_recording_news(clone, true));
}

static void test_bound(void)
{
    g_auto(Story) story = open_story(support_read(HARBOUR));
    g_autoptr(TroupeWorld) world = new_game(&story, 20000);
    play(world, 200);
    const gsize early = strlen(troupe_world_recording(world));
    play(world, 2000);
    g_assert_cmpuint(strlen(troupe_world_recording(world)), <, 2 * early);

    /* Time stands still while a player chooses, but the game goes on. */
    troupe_character_set_player(world, troupe_world_find_character(world, "ada"), true);
    while (troupe_world_run(world, TROUPE_NO_BUDGET) != TROUPE_STATUS_WAITING)
        for (guint32 j = 0, count = troupe_world_open_token_count(world); j < count; j++)
            troupe_world_finish_action(world, troupe_world_open_token(world, j));
    for (guint i = 0; i < 5000; i++)
        troupe_world_set_number(world, TROUPE_NOBODY, "catch", TROUPE_NOBODY, i);
    g_assert_cmpuint(strlen(troupe_world_recording(world)), <, 2 * early);
}

static void *allocate(void *memory, size_t size, void *is_short)
{
    return size && *(gboolean *)is_short ? NULL : g_realloc(memory, size);
}

static void test_short_of_memory(void)
{
    g_auto(Story) story = open_story(support_read(HARBOUR));
    gboolean is_short = FALSE;
    TroupeWorldDef def;
    troupe_world_def_init(&def, sizeof def);
    def.record = true;
    def.record_limit = 1000;
    def.wait_for_players = false;
    def.allocator = allocate;
    def.user = &is_short;
    g_autoptr(TroupeWorld) world = troupe_world_new(story.story, &def);
    is_short = TRUE;
    g_assert_true(troupe_character_set_position(world, troupe_world_character(world, 1), 1, 2, 3));
    for (guint i = 0; i < 100; i++)
        g_assert_true(troupe_world_set_bool(world, TROUPE_NOBODY, "storm", true));
    is_short = FALSE;
    g_assert_null(troupe_world_recording(world));

    play(world, 5);
    assert_contains(troupe_world_recording(world), "\"from\"");
    assert_exit(TROUPE("play", HARBOUR, "--run",
                       support_write("a.troupe-run", troupe_world_recording(world), -1)),
                0);
}

static void test_without_actions(void)
{
    g_auto(Story) story = open_story(support_read(HARBOUR));
    g_autoptr(TroupeWorld) world = new_game(&story, 0);
    play(world, 3);
    troupe_world_run(world, 4);
    troupe_world_listen(world, TROUPE_EVENT_ACTION, false);
    play(world, 5);
    troupe_world_listen(world, TROUPE_EVENT_ACTION, true);
    play(world, 5);
    assert_contains(troupe_world_recording(world), "\"deeds\":null");
    assert_exit(TROUPE("play", HARBOUR, "--run",
                       support_write("a.troupe-run", troupe_world_recording(world), -1)),
                0);
}

static CommandResult play_edited(const char *from, const char *to)
{
    return TROUPE("play", support_write("edited.troupe", edited(HARBOUR, from, to), -1), "--run",
                  SAMPLE);
}

static void test_sample(void)
{
    const char *expected = support_read(support_source("samples/run-2.transcript"));
    const char *copy = support_scratch("copy.troupe-run");
    CommandResult result = TROUPE("play", HARBOUR, "--run", SAMPLE, "--record", copy);
    assert_exit(result, 0);
    g_assert_cmpstr(result.out, ==, expected);
    g_assert_cmpstr(TROUPE("play", HARBOUR, "--run", copy).out, ==, expected);

    /* Troupe takes over the game's lines and walks, and that run can be saved too. */
    result = TROUPE("play", HARBOUR, "--run", SAMPLE, "--auto", "--ticks=30", "--record", copy);
    g_assert_true(g_str_has_prefix(result.out, expected));
    g_assert_cmpuint(strlen(result.out), >, strlen(expected) + 200);
    g_assert_cmpstr(TROUPE("play", HARBOUR, "--run", copy).out, ==, result.out);
}

static void test_edits(void)
{
    CommandResult result = play_edited("Another hole.", "More holes.");
    assert_exit(result, 0);
    assert_contains(result.out, "More holes.");
    assert_exit(play_edited("<place id=", "<place id=\"inn\"/><place id="), 0);

    result = play_edited("when=\"not storm\"", "weight=\"1000\"");
    assert_exit(result, 1);
    assert_contains(result.err, "the story goes differently from this run. ");
    assert_contains(result.err, " does “Row out”. In the game, ");

    result = TROUPE("play", support_source("replay/gate.troupe"), "--run", SAMPLE);
    assert_exit(result, 1);
    assert_contains(result.err, "The save that it starts from cannot be loaded.");
}

static void test_damage(void)
{
    static const char *const cases[][3] = {
        {"\"game\": {", "\"piece\": 2, \"game\": {", "only a later piece"},
        {"\"game_paces_lines\":true", "\"game_paces_lines\":1", "must be true or false"},
        {"\"functions\":[", "\"functions\":[1,", "In “from”: "},
        {"\"game\":\"move\"", "\"game\":\"fly\"", "“fly” is not something"},
        {"\"positions\":{", "\"positions\":{\"x\":[1,2],", "three numbers"},
        {"\"with\":{", "\"with\":{\"x\":null,", "must be a number, true"},
        {"\"answers\":[", "\"answers\":[[\"q\",true],", "a question and its answer"},
        {"\"deeds\":[", "\"deeds\":[[\"bo\"],", "a character and an action"},
        {"\"ticks\": [", "\"ticks\": [{\"tick\":9999},", "Item 2 of “ticks”: The ticks must be in"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *run =
            support_write("a.troupe-run", edited(SAMPLE, cases[i][0], cases[i][1]), -1);
        CommandResult result = TROUPE("play", HARBOUR, "--run", run);
        assert_exit(result, 1);
        assert_contains(result.err, cases[i][2]);
    }
}

/* ---- The preview --------------------------------------------------------------------------- */

static void settle(EdRun *run)
{
    while (ed_run_is_working(run))
        g_main_context_iteration(NULL, TRUE);
}

static gboolean feed(EdRun *run, TroupeWorld *world)
{
    const char *news = troupe_world_recording_news(world, false);
    g_autoptr(GBytes) piece = g_bytes_new(news, strlen(news));
    const gboolean is_taken = ed_run_feed(run, piece, NULL);
    settle(run);
    return is_taken;
}

static void test_feeding(void)
{
    g_auto(Story) story = open_story(support_read(HARBOUR));
    g_autoptr(TroupeWorld) world = new_game(&story, 20000);
    g_autoptr(EdRun) run = ed_run_new(story.document, story.check, 1);
    play(world, 300);
    g_assert_true(feed(run, world));
    g_assert_true(ed_run_is_fed(run));
    g_assert_cmpuint(ed_run_get_tick(run), ==, 299);
    g_assert_cmpuint(ed_run_get_length(run), <, 200);
    g_assert_false(ed_run_can_go_on(run));
    g_assert_false(ed_run_set_value(run, TROUPE_NOBODY, "storm", TROUPE_NOBODY, "true"));
    ed_run_next_line(run);
    settle(run);
    g_assert_cmpuint(ed_run_get_tick(run), ==, 299);

    const TroupeCharacter eve = troupe_world_spawn(world, "fisher", "eve", "Eve");
    troupe_world_remove(world, troupe_world_find_character(world, "hand#1"));
    for (guint i = 0; i < 10; i++) {
        play(world, 1);
        g_assert_true(feed(run, world));
    }
    g_assert_cmpuint(ed_run_get_tick(run), ==, 309);
    g_assert_cmpuint(ed_run_get_cast(run)->len, ==, 4);
    g_assert_cmpstr(ed_run_get_member(run, eve).name, ==, "Eve");
    g_autoptr(GArray) values = ed_run_read_values(run, eve, TROUPE_NOBODY);
    g_assert_cmpstr(g_array_index(values, EdValue, 0).name, ==, "mood");

    /* One who looks back is left to it. */
    ed_run_go_to_place(run, ed_run_get_length(run) - 15);
    settle(run);
    play(world, 1);
    g_assert_true(feed(run, world));
    g_assert_cmpuint(ed_run_get_tick(run), ==, 294);
    g_assert_null(ed_run_get_member(run, eve).name);
    ed_run_go_to_place(run, ed_run_get_length(run));
    play(world, 1);
    g_assert_true(feed(run, world));
    g_assert_cmpuint(ed_run_get_tick(run), ==, 311);
    g_assert_null(ed_run_get_notice(run));

    play(world, 1);
    troupe_world_recording_news(world, false);
    play(world, 1);
    g_assert_false(feed(run, world));

    ed_run_end_feeding(run);
    g_assert_true(ed_run_set_value(run, eve, "mood", TROUPE_NOBODY, "7"));
    for (guint i = 0; i < 10; i++) {
        ed_run_next_line(run);
        settle(run);
    }
    g_assert_null(ed_run_get_notice(run));
    g_assert_cmpuint(ed_run_get_tick(run), >, 312);
}

static void test_parting_in_preview(void)
{
    g_auto(Story) story = open_story(support_read(HARBOUR));
    g_auto(Story) other = open_story(edited(HARBOUR, "when=\"not storm\"", "weight=\"1000\""));
    g_autoptr(EdRun) run = ed_run_new(story.document, story.check, 1);
    ed_run_open(run, parse(support_read(SAMPLE)));
    settle(run);
    const guint64 last = ed_run_get_tick(run);
    g_assert_null(ed_run_get_notice(run));
    ed_run_load(run, other.check);
    settle(run);
    assert_contains(ed_run_get_notice(run), " does “Row out”. In the game, ");
    g_assert_cmpuint(ed_run_get_tick(run), <, last);
    ed_run_load(run, story.check);
    settle(run);
    g_assert_null(ed_run_get_notice(run));
    g_assert_cmpuint(ed_run_get_tick(run), ==, last);
}

int main(int argc, char **argv)
{
    static const char *const stories[] = {
        "replay/harbour.troupe",
        "replay/fair.troupe",
        "replay/gate.troupe",
        "replay/yard.troupe",
        "../game/inn.troupe",
        "samples/translation-2.troupe",
        "samples/minds-1.troupe",
        "samples/routines-2.troupe",
        "samples/director-2.troupe",
        "samples/plans-2.troupe",
        "samples/rulings-2.troupe",
        "samples/contests-2.troupe",
        "../data/examples/night-watch.troupe",
        "../data/examples/creature.troupe",
    };
    support_init(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(stories); i++) {
        g_autofree char *path = g_strconcat("/recordings/any-game", strrchr(stories[i], '/'), NULL);
        g_test_add_data_func(path, stories[i], test_any_game);
    }
    g_test_add_func("/recordings/off", test_off);
    g_test_add_func("/recordings/bound", test_bound);
    g_test_add_func("/recordings/short-of-memory", test_short_of_memory);
    g_test_add_func("/recordings/without-actions", test_without_actions);
    g_test_add_func("/recordings/feeding", test_feeding);
    g_test_add_func("/recordings/sample", test_sample);
    g_test_add_func("/recordings/edits", test_edits);
    g_test_add_func("/recordings/damage", test_damage);
    g_test_add_func("/recordings/parting-in-preview", test_parting_in_preview);
    return g_test_run();
}
