/* Works the editor with random clicks, drags and keys. Any warning, critical, crash or hang fails.
 * Start it with "run", which gives it a scratch folder as its home, beside the folder "kit".
 * See CONTRIBUTING.md. */
#include <execinfo.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "sights.h"
#include "ui/app/application.h"
#include "ui/app/window.h"

#define PATIENCE 120 /* Seconds that one action may take. */
#define ACTIONS_PER_STORY 250
#define MOST_EXTRA_ACTIONS 8000
#define MOST_UNHEARD 10 /* Clicks in a row that reach no window. */
#define ANY(list) (list)[roll(G_N_ELEMENTS(list))]

/* With --everywhere it must click in each of these. It is shown the way to those that are rare. */
static const struct {
    const char *name, *keys;
} places[] = {
    {"start page", "<Control><Shift>n"},
    {"header"},
    {"header: menu", "F10"},
    {"outline"},
    {"outline: menu"},
    {"canvas"},
    {"canvas: menu"},
    {"canvas bar"},
    {"canvas bar: menu"},
    {"inspector"},
    {"inspector: menu"},
    {"rehearsal", "<Control>r"},
    {"preview"},
    {"preview: menu"},
    {"preview: Mind"},
    {"preview: Why"},
    {"preview: Why Not?"},
    {"preview: Trace"},
    {"preview: Characters"},
    {"preview: Knowledge"},
    {"preview: Stage"},
    {"preview: Your Turn", "<Shift>F7"},
    {"question", "<Control>w"},
    {"about", "F10 <Alt>b"},
    {"file chooser", "<Control>o"},
    {"Keyboard Shortcuts", "F1"},
    {"Export", "<Control>e"},
};

static GtkApplication *application;
static GRand *dice;
static FILE *diary;
static guint action_count, unheard;
static GHashTable *visits, *touches; /* How often, by place and by control. */

static guint roll(gsize sides)
{
    return (guint)g_rand_int_range(dice, 0, (gint32)sides);
}

G_GNUC_PRINTF(1, 2) static void note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(diary, "%6u %s\n", action_count, text);
    fflush(diary);
}

static guint count_of(GHashTable *counts, const char *name)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(counts, name));
}

static void count(GHashTable *counts, const char *name)
{
    g_hash_table_insert(counts, g_strdup(name), GUINT_TO_POINTER(count_of(counts, name) + 1));
}

/* ---- The pointer --------------------------------------------------------------------------- */

static const Sight *any_sight(const GArray *sights)
{
    return &g_array_index(sights, Sight, roll(sights->len));
}

/* The least known of a few: by its place, or by itself. */
static const Sight *choose_sight(const GArray *sights)
{
    const gboolean by_place = roll(2) == 0;
    const Sight *best = any_sight(sights);
    for (guint tries = roll(by_place ? 40 : 12); tries > 0; tries--) {
        const Sight *other = any_sight(sights);
        if (by_place ? count_of(visits, other->place) < count_of(visits, best->place)
                     : count_of(touches, other->name) < count_of(touches, best->name))
            best = other;
    }
    return best;
}

static void click(guint button, guint times)
{
    for (guint i = 0; i < times; i++) {
        hands_button(button, TRUE);
        hands_button(button, FALSE);
    }
}

static void press_any_key(void);

static void drag(const Sight *from, const GArray *sights)
{
    const Sight *goal = any_sight(sights);
    for (int i = 0; i < 20 && goal->place != from->place; i++)
        goal = any_sight(sights);
    const Spot to =
        roll(2) ? goal->spot
                : (Spot){from->spot.x + (int)roll(400) - 200, from->spot.y + (int)roll(300) - 150};
    const guint button = roll(10) ? GDK_BUTTON_PRIMARY : GDK_BUTTON_MIDDLE;
    note("  drag with button %u to %d,%d", button, to.x, to.y);
    hands_button(button, TRUE);
    for (int step = 1; step <= 3; step++) {
        hands_move((Spot){from->spot.x + (to.x - from->spot.x) * step / 3,
                          from->spot.y + (to.y - from->spot.y) * step / 3});
        hands_wait_for_frame(sights_front());
    }
    /* With no window manager, GDK moves a dragged dialog itself, and goes on even if it closes. */
    if (!roll(8) && ED_IS_WINDOW(sights_front()) && !g_str_equal(from->place, "header"))
        press_any_key();
    hands_button(button, FALSE);
}

static void use_pointer(GtkWidget *root)
{
    static const GdkModifierType holds[] = {GDK_SHIFT_MASK, GDK_CONTROL_MASK};
    g_autoptr(GArray) sights = sights_list(root, dice);
    if (!sights->len) {
        note("Escape, since nothing can be clicked in %s", sights_place(root));
        hands_key(GDK_KEY_Escape, 0);
        return;
    }
    const Sight *sight = choose_sight(sights);
    const GdkModifierType held = roll(12) ? 0 : ANY(holds);
    const guint way = roll(GTK_IS_POPOVER(root) ? 60 : 20);
    note("%s, holding %d, at %d,%d in %s: %s",
         way < 3   ? "drag"
         : way < 5 ? "right-click"
         : way < 7 ? "double-click"
         : way < 9 ? "scroll"
                   : "click",
         held, sight->spot.x, sight->spot.y, sight->place, sight->name);
    count(visits, sight->place);
    count(touches, sight->name);
    if (GTK_IS_WINDOW(root) && unheard++ > MOST_UNHEARD)
        g_error("The editor no longer hears the pointer.");
    hands_move(sight->spot);
    hands_hold(held, TRUE);
    if (way < 3)
        drag(sight, sights);
    else if (way < 5)
        click(GDK_BUTTON_SECONDARY, 1);
    else if (way < 7)
        click(GDK_BUTTON_PRIMARY, 2);
    else if (way < 9)
        click(roll(3) ? 5 : 4, 1 + roll(6));
    else
        click(GDK_BUTTON_PRIMARY, 1);
    hands_hold(held, FALSE);
}

/* ---- The keys ------------------------------------------------------------------------------ */

static void press(const char *accelerator, guint times)
{
    guint key = 0;
    GdkModifierType modifiers = 0;
    g_assert_true(gtk_accelerator_parse(accelerator, &key, &modifiers));
    note("press %s, %u times", accelerator, times);
    while (times--)
        hands_key(key, modifiers);
}

static void press_any_key(void)
{
    g_auto(GStrv) keys = g_strsplit(
        "Tab Tab <Shift>Tab Return Return <Shift>Return <Control>Return Escape space space Delete "
        "Delete BackSpace Insert Home End Page_Up Page_Down Up Up Down Down Left Right <Shift>Up "
        "<Shift>Right <Control>Down <Control>Left <Control><Shift>Right <Alt>Up <Alt>Down F2 F8 "
        "F10 Menu <Control>a <Control>c <Control>x <Control>x <Control>v <Control>v <Control>d "
        "<Control>l <Control>i <Control>k <Control>space <Control>plus <Control>minus <Control>0 "
        "<Control>z <Control>z <Control>y F5 F7 F7 <Shift>F7 <Shift>F7 comma period plus minus",
        " ", -1);
    press(keys[roll(g_strv_length(keys))], roll(8) ? 1 : 2 + roll(4));
}

/* Any of the application's own, so that a new one is tried without being listed here. */
static void press_shortcut(void)
{
    g_auto(GStrv) actions = gtk_application_list_action_descriptions(application);
    g_auto(GStrv) keys =
        gtk_application_get_accels_for_action(application, actions[roll(g_strv_length(actions))]);
    press(keys[0], roll(10) ? 1 : 2);
}

static void type_words(void)
{
    static const char *const words[] = {
        "a",    "Flee",   "at least", "0", "-1",     "0.5", "1e30", "self.", "target",
        "{",    "{self}", "}",        "(", "\"%s",   "&b>", "x y",  "not ",  "coins > 2",
        "none", "if",     "99",       "'", "did(a)", " ",   "1/0",  "e",
    };
    const char *text = ANY(words);
    note("type “%s”", text);
    hands_type(text);
    if (!roll(3))
        press("Return", 1);
}

/* The chooser is GTK's, so it is only answered. */
static void choose_file(void)
{
    static const char *const names[] = {
        "a", "a.troupe", "b.csv", "b.po", "stories/market-day.troupe", "../kit/closed"};
    count(visits, "file chooser");
    if (roll(3) == 0) {
        press("Escape", 1);
        return;
    }
    g_autofree char *name = g_canonicalize_filename(ANY(names), g_get_home_dir());
    note("choose the file %s", name);
    hands_key(GDK_KEY_l, GDK_CONTROL_MASK);
    hands_key(GDK_KEY_a, GDK_CONTROL_MASK);
    hands_type(name);
    hands_rest(100);
    hands_key(GDK_KEY_Return, 0);
    hands_rest(100);
}

/* ---- The run ------------------------------------------------------------------------------- */

static void close_windows(void)
{
    GListModel *windows = gtk_window_get_toplevels();
    while (g_list_model_get_n_items(windows)) {
        g_autoptr(GtkWindow) window = g_list_model_get_item(windows, 0);
        gtk_window_destroy(window);
    }
}

/* Stories wear out, so every now and then it starts on a whole one. */
static void open_story(void)
{
    static const char *const names[] = {"the-forge",   "creature",  "market-day",   "night-watch",
                                        "murder-game", "the-forge", "dinner-party", "the-heist"};
    static guint opened;
    g_autofree char *name = g_strconcat(names[opened++ % G_N_ELEMENTS(names)], ".troupe", NULL);
    g_autoptr(GFile) whole =
        g_file_new_build_filename(g_get_home_dir(), "../kit/examples", name, NULL);
    g_autoptr(GFile) file = g_file_new_build_filename(g_get_home_dir(), "stories", name, NULL);
    note("open %s", name);
    g_assert_true(g_file_copy(whole, file, G_FILE_COPY_OVERWRITE, NULL, NULL, NULL, NULL));
    hands_rest(50);
    close_windows();
    g_autofree char *settings =
        g_build_filename(g_get_user_config_dir(), "troupe/editor.ini", NULL);
    remove(settings);
    g_application_open(G_APPLICATION(application), &file, 1, "");
}

static const char *unvisited(void);

static void seek_places(void)
{
    const guint first = roll(G_N_ELEMENTS(places));
    for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
        const gsize at = (first + i) % G_N_ELEMENTS(places);
        if (!places[at].keys || count_of(visits, places[at].name))
            continue;
        g_auto(GStrv) keys = g_strsplit(places[at].keys, " ", -1);
        for (char **key = keys; *key; key++) {
            press(*key, 1);
            hands_wait_for_frame(sights_front());
        }
        return;
    }
}

static void act(GtkWindow *window)
{
    GtkWidget *menu = sights_menu(GTK_WIDGET(window));
    const gboolean is_typing = GTK_IS_EDITABLE(gtk_window_get_focus(window)) ||
                               GTK_IS_TEXT_VIEW(gtk_window_get_focus(window));
    const guint way = roll(100);
    if (GTK_IS_FILE_CHOOSER(window))
        choose_file();
    else if (!ED_IS_WINDOW(window) && way >= 85)
        press("Escape", 1);
    else if (way < 5 && !menu && ED_IS_WINDOW(window) && unvisited())
        seek_places();
    else if (way < 60)
        use_pointer(menu && roll(8) ? menu : GTK_WIDGET(window));
    else if (way < (is_typing ? 80 : 62))
        type_words();
    else if (way < 92)
        press_any_key();
    else
        press_shortcut();
}

/* Whatever has been done to a story, it must open again. */
static void check_story(GtkWindow *window)
{
    EdContext *context = ED_IS_WINDOW(window) ? ed_window_get_context(ED_WINDOW(window)) : NULL;
    if (!context)
        return;
    g_autoptr(GBytes) xml = doc_document_to_bytes(ed_context_get_document(context));
    g_autoptr(GError) error = NULL;
    g_autoptr(DocDocument) again = doc_document_from_bytes(xml, "story", &error);
    g_assert_no_error(error);
}

static gboolean hear(GtkEventController *ears, GdkEvent *event)
{
    if (gdk_event_get_event_type(event) == GDK_BUTTON_PRESS)
        unheard = 0;
    return GDK_EVENT_PROPAGATE;
}

static void listen_to(GtkWindow *window)
{
    if (g_object_get_data(G_OBJECT(window), "monkey-ears"))
        return;
    GtkEventController *ears = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(ears, GTK_PHASE_CAPTURE);
    g_signal_connect(ears, "event", G_CALLBACK(hear), NULL);
    gtk_widget_add_controller(GTK_WIDGET(window), ears);
    g_object_set_data(G_OBJECT(window), "monkey-ears", ears);
}

static void take_turn(guint32 seed, gboolean is_hasty)
{
    alarm(PATIENCE);
    /* Each action has its own dice, so one that meets another screen does not change all after it.
     */
    g_rand_set_seed_array(dice, (const guint32[]){seed, action_count}, 2);
    if (action_count % ACTIONS_PER_STORY == 0 || !sights_front() ||
        g_list_length(gtk_application_get_windows(application)) > 3)
        open_story();
    if (!is_hasty || !roll(3))
        hands_wait_for_frame(sights_front());
    if (sights_front()) {
        listen_to(sights_front());
        hands_attend(sights_front());
    }
    if (sights_front())
        act(sights_front());
    if (++action_count % 25 == 0)
        check_story(sights_front());
}

static const char *unvisited(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
        if (!count_of(visits, places[i].name))
            return places[i].name;
    }
    return NULL;
}

/* Pass the addresses to addr2line. */
static void on_signal(int number)
{
    void *frames[64];
    /* NOLINTNEXTLINE(bugprone-signal-handler,cert-sig30-c): the process is lost in any case. */
    backtrace_symbols_fd(frames, backtrace(frames, G_N_ELEMENTS(frames)), STDERR_FILENO);
    _exit(128 + number);
}

/* These warnings are GTK's own, and harmless. */
static gboolean is_known(const char *message)
{
    static const char *const known[] = {
        "Broken accounting of active state", /* A drag or a menu took the pointer from a button. */
        "GtkListView failed to scroll",      /* It misjudged the rows that it has not made yet. */
        "gdk_drop_finalize",                 /* A drag was let go just as it left a target. */
    };
    for (gsize i = 0; i < G_N_ELEMENTS(known); i++) {
        if (strstr(message, known[i]))
            return TRUE;
    }
    return FALSE;
}

static GLogWriterOutput write_log(GLogLevelFlags level, const GLogField *fields, gsize field_count,
                                  gpointer unused)
{
    for (gsize i = 0; i < field_count; i++) {
        if (g_str_equal(fields[i].key, "MESSAGE") && is_known(fields[i].value))
            return G_LOG_WRITER_HANDLED;
    }
    const GLogWriterOutput output = g_log_writer_default(level, fields, field_count, NULL);
    if (level & G_LOG_LEVEL_WARNING)
        abort();
    return output;
}

static void report(guint32 seed, gint64 start)
{
    g_print("Seed %u: %u actions on %u different controls in %.0f s.\n", seed, action_count,
            g_hash_table_size(touches), (double)(g_get_monotonic_time() - start) / 1e6);
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(visits), (GCompareFunc)strcmp);
    for (GList *name = names; name; name = name->next)
        g_print("%7u  %s\n", count_of(visits, name->data), (char *)name->data);
}

int main(int argc, char **argv)
{
    if (argc < 3 || !g_getenv("TROUPE_MONKEY_CAGE") || getuid() == 0) {
        g_printerr("Usage: tests/editor/monkey/run %s SEED ACTIONS [--hasty] [--everywhere]\n",
                   argv[0]);
        return 2;
    }
    const guint32 seed = (guint32)g_ascii_strtoull(argv[1], NULL, 10);
    const guint wanted = (guint)g_ascii_strtoull(argv[2], NULL, 10);
    const gboolean is_hasty = g_strv_contains((const char **)argv, "--hasty");
    const gboolean is_thorough = g_strv_contains((const char **)argv, "--everywhere");
    static const int signals[] = {SIGSEGV, SIGABRT, SIGTRAP, SIGALRM};
    for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
        signal(signals[i], on_signal);
    dice = g_rand_new();
    /* The older way of logging would stop at a warning before the writer has seen it. */
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
    g_log_set_writer_func(write_log, NULL, NULL);
    g_random_set_seed(seed);
    diary = fopen(".actions", "w");
    visits = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    touches = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    g_set_prgname("troupe-editor");
    g_set_application_name("Troupe");
    application = GTK_APPLICATION(ed_application_new(argv[0]));
    g_assert_true(g_application_register(G_APPLICATION(application), NULL, NULL));
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", is_hasty, NULL);
    const gint64 start = g_get_monotonic_time();
    while (action_count < wanted ||
           (is_thorough && unvisited() && action_count < wanted + MOST_EXTRA_ACTIONS))
        take_turn(seed, is_hasty);
    report(seed, start);
    if (is_thorough && unvisited())
        g_error("It never got to “%s”.", unvisited());
    close_windows();
    return 0;
}
