/* The editor's end of the live link, with a game in this process. */
#include "support.h"

#include <glib/gstdio.h>
#include <live-protocol.h>
#include <troupe-live.h>

#include "core/live/live.h"
#include "core/session/cast.h"
#include "core/session/run-world.h"

#define STORY                                                                           \
    "<variable id='count'/><variable id='word' type='text'/>"                           \
    "<variable id='friend' type='character'/>"                                          \
    "<kind id='person' tree='day'><relation id='likes'/></kind>"                        \
    "<character id='ada' kind='person'/><character id='bo' kind='person'/>"             \
    "<tree id='day' root='pick'><decision id='pick'><link ref='hum'/><link ref='nap'/>" \
    "</decision><action id='hum' type='simple'><add name='count' by='1'/></action>"     \
    "<action id='nap' type='simple'/></tree>"

typedef struct {
    DocDocument *document;
    DocCheck *check;
    TroupeWorld *world;
    TroupeLive *game;
    EdRun *run;
    EdLive *live;
    GString *told;
} Fixture;

static void on_message(GString *told, const char *text)
{
    g_string_assign(told, text);
}

static void set_up(Fixture *self, gconstpointer records)
{
    g_setenv(LIVE_HOME, support_scratch(""), TRUE);
    self->document = support_story(STORY);
    self->check = doc_check_new(doc_document_story(self->document));
    TroupeWorldDef def;
    troupe_world_def_init(&def, sizeof def);
    def.record = records != NULL;
    self->world = troupe_world_new(doc_check_story(self->check), &def);
    g_assert_nonnull(self->world);
    self->game = troupe_live_open("Test");
    GBytes *export = doc_check_export(self->check);
    troupe_live_set_story(self->game, doc_check_story(self->check), g_bytes_get_data(export, NULL),
                          g_bytes_get_size(export));
    self->run = ed_run_new(self->document, self->check, 5);
    self->live = ed_live_new(self->run);
    self->told = g_string_new(NULL);
    g_signal_connect_swapped(self->live, "message", G_CALLBACK(on_message), self->told);
}

static void tear_down(Fixture *self, gconstpointer unused)
{
    g_assert_finalize_object(self->live);
    g_assert_finalize_object(self->run);
    troupe_live_close(self->game);
    while (g_main_context_iteration(NULL, FALSE))
        continue;
    troupe_world_free(self->world);
    doc_check_unref(self->check);
    g_object_unref(self->document);
    g_string_free(self->told, TRUE);
}

static void frame(Fixture *self)
{
    if (troupe_live_poll(self->game, self->world))
        troupe_live_refuse(self->game, "Not now.");
    if (!g_main_context_iteration(NULL, FALSE))
        g_usleep(1000);
}

#define UNTIL(self, condition)                             \
    while (!(condition) || ed_run_is_working((self)->run)) \
    frame(self)

static void attach(Fixture *self, EdLive *live)
{
    g_autoptr(GPtrArray) games = ed_find_games();
    g_assert_cmpuint(games->len, ==, 1);
    ed_live_attach(live, games->pdata[0]);
    UNTIL(self, ed_live_get_state(live) != ED_LIVE_CALLING);
}

static void pass_ticks(Fixture *self, int count)
{
    while (count-- > 0)
        troupe_world_run(self->world, TROUPE_NO_BUDGET);
}

static void assert_status(EdLive *live, const char *part)
{
    g_autofree char *status = ed_live_describe(live);
    assert_contains(status, part);
}

static gboolean is_level(Fixture *self)
{
    return g_str_equal(troupe_world_save(self->world),
                       troupe_world_save(ed_run_get_world(self->run)));
}

static const char *value(TroupeWorld *world, const char *name)
{
    return troupe_value_text(troupe_world_get(world, TROUPE_NOBODY, name, TROUPE_NOBODY));
}

static void test_following(Fixture *self, gconstpointer unused)
{
    pass_ticks(self, 5);
    attach(self, self->live);
    g_assert_true(is_level(self));
    g_assert_false(ed_live_differs(self->live));
    assert_status(self->live, "Following “Test”");

    ed_run_step_back(self->run);
    UNTIL(self, TRUE);
    const guint64 steps = ed_run_get_steps(self->run);
    const guint64 length = ed_run_get_length(self->run);
    pass_ticks(self, 5);
    UNTIL(self, ed_run_get_length(self->run) > length);
    g_assert_cmpuint(ed_run_get_steps(self->run), ==, steps);
    assert_status(self->live, "Looking back");
    ed_run_go_to_place(self->run, ed_run_get_length(self->run));
    UNTIL(self, TRUE);
    g_assert_true(is_level(self));

    troupe_live_close(g_steal_pointer(&self->game));
    UNTIL(self, ed_live_get_state(self->live) == ED_LIVE_LOST);
    assert_status(self->live, "“Test” has gone.");
    g_assert_false(ed_run_is_fed(self->run));
    g_assert_true(is_level(self));
}

/* A piece of one world's recording must not be added to another's. */
static void test_two_worlds(Fixture *self, gconstpointer unused)
{
    TroupeWorldDef def;
    troupe_world_def_init(&def, sizeof def);
    def.record = true;
    def.seed = 99;
    TroupeWorld *worlds[] = {self->world, troupe_world_new(doc_check_story(self->check), &def)};
    pass_ticks(self, 9);
    attach(self, self->live);
    for (int i = 1; i <= 2; i++) {
        const guint64 length = ed_run_get_length(self->run);
        self->world = worlds[i % 2];
        pass_ticks(self, 3);
        UNTIL(self, ed_run_get_length(self->run) != length);
        g_assert_true(is_level(self));
    }
    troupe_world_free(worlds[1]);
}

static void test_changes(Fixture *self, gconstpointer unused)
{
    pass_ticks(self, 2);
    attach(self, self->live);
    const TroupeCharacter ada = ed_run_find(self->run, "ada");
    const TroupeCharacter bo = ed_run_find(self->run, "bo");
    g_assert_false(ed_run_set_value(self->run, 0, "count", 0, "many"));
    g_assert_true(ed_run_set_value(self->run, 0, "count", 0, "-0.1"));
    g_assert_true(ed_run_set_value(self->run, 0, "word", 0, "sää\n\"none\""));
    g_assert_true(ed_run_set_value(self->run, ada, "likes", bo, "2"));
    g_assert_true(ed_run_set_value(self->run, 0, "friend", 0, "bo"));
    UNTIL(self, g_str_equal(value(ed_run_get_world(self->run), "friend"), "bo"));
    g_assert_cmpstr(value(self->world, "count"), ==, "-0.1");
    g_assert_cmpstr(value(self->world, "word"), ==, "sää\n\"none\"");
    g_assert_cmpfloat(troupe_value_number(troupe_world_get(self->world, ada, "likes", bo)), ==, 2);
    g_assert_true(is_level(self));

    ed_run_set_player(self->run, ada, TRUE);
    assert_contains(self->told->str, "Only values");
    g_assert_false(ed_run_get_member(self->run, ada).is_played);

    ed_live_send_story(self->live);
    UNTIL(self, g_str_equal(self->told->str, "The game did not take the story. Not now."));

    ed_live_set_paused(self->live, TRUE);
    UNTIL(self, troupe_live_is_paused(self->game));
    ed_run_restart(self->run);
    g_assert_cmpint(ed_live_get_state(self->live), ==, ED_LIVE_DETACHED);
    UNTIL(self, !troupe_live_is_attached(self->game));
    g_assert_false(troupe_live_is_paused(self->game));
}

static void test_two_windows(Fixture *self, gconstpointer unused)
{
    attach(self, self->live);
    g_autoptr(EdRun) run = ed_run_new(self->document, self->check, 1);
    g_autoptr(EdLive) second = ed_live_new(run);
    attach(self, second);
    UNTIL(self, ed_live_get_state(self->live) == ED_LIVE_LOST);
    assert_status(self->live, "Another window");
    g_assert_cmpint(ed_live_get_state(second), ==, ED_LIVE_ATTACHED);
}

static void test_no_recording(Fixture *self, gconstpointer unused)
{
    attach(self, self->live);
    assert_status(self->live, "has no recording to send. The world does not record.");
}

static void test_wrong_reply(Fixture *self, gconstpointer unused)
{
    g_autoptr(GPtrArray) games = ed_find_games();
    EdGame *game = games->pdata[0];
    game->reply[LIVE_SECRET_SIZE - 1] = 'x';
    ed_live_attach(self->live, game);
    UNTIL(self, ed_live_get_state(self->live) != ED_LIVE_CALLING);
    assert_status(self->live, "did not answer");
    g_assert_false(ed_run_is_fed(self->run));
}

static void test_notes(Fixture *self, gconstpointer unused)
{
    g_autofree char *folder = g_build_filename(g_getenv(LIVE_HOME), LIVE_FOLDER, NULL);
    g_autoptr(GDir) notes = g_dir_open(folder, 0, NULL);
    g_autofree char *real = g_build_filename(folder, g_dir_read_name(notes), NULL);
    g_autofree char *left = g_build_filename(folder, "left-by-a-crash", NULL);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(real, &bytes, &size, NULL));
    for (gsize length = 0; length <= size; length++) {
        g_assert_true(g_file_set_contents_full(left, bytes, (gssize)length,
                                               G_FILE_SET_CONTENTS_NONE, 0600, NULL));
        g_autoptr(GPtrArray) games = ed_find_games();
        g_assert_cmpuint(games->len, ==, 1);
    }
    g_assert_false(g_file_test(left, G_FILE_TEST_EXISTS));

    g_assert_cmpint(g_chmod(real, 0644), ==, 0);
    g_autoptr(GPtrArray) games = ed_find_games();
    g_assert_cmpuint(games->len, ==, 0);
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add("/live/following", Fixture, "", set_up, test_following, tear_down);
    g_test_add("/live/two-worlds", Fixture, "", set_up, test_two_worlds, tear_down);
    g_test_add("/live/changes", Fixture, "", set_up, test_changes, tear_down);
    g_test_add("/live/two-windows", Fixture, "", set_up, test_two_windows, tear_down);
    g_test_add("/live/no-recording", Fixture, NULL, set_up, test_no_recording, tear_down);
    g_test_add("/live/wrong-reply", Fixture, "", set_up, test_wrong_reply, tear_down);
    g_test_add("/live/notes", Fixture, "", set_up, test_notes, tear_down);
    return g_test_run();
}
