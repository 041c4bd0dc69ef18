#include "config.h"

#include "preview/run.h"

#include <glib/gi18n.h>

#include "preview/history.h"

#define SLICE_MICROSECONDS 8000
/* Long work shows a glimpse of its latest entries after this many slices. */
#define GLIMPSE_SLICES 25
#define GLIMPSE_ENTRIES 16
/* A replay traces only its last steps, since the history would drop the earlier ones anyway. */
#define TRACED_STEPS ((guint64)4 * ED_TRACE_LIMIT)

typedef enum {
    GOAL_NONE,
    GOAL_STEP,
    GOAL_LINE,
} Goal;

/* Steps are counted within their tick, so an edit to one turn does not shift all later points. */
typedef struct {
    guint64 ticks, steps;
    guint64 all_steps;
} Point;

typedef struct {
    Point at;
    char *who, *key; /* A choice; both are NULL for a change of `improvising`. */
    gboolean improvising;
} Input;

struct _EdRun {
    GObject parent_instance;
    DocDocument *document;
    DocCheck *check;
    guint64 seed;
    GArray *inputs;
    guint next_input;
    Point now, furthest;

    TroupeWorld *world;
    GHashTable *places; /* Character → its place in the cast. */
    GArray *players;
    TroupeCharacter chooser, followed;
    char *followed_id;
    gboolean improvising, is_over, is_tracing;

    EdHistory transcript, trace;
    char *notice;

    gboolean is_replaying, is_playing, goal_is_met;
    Goal goal, latest_goal;
    guint64 quiet_since;
    guint pace;
    guint work_source, pace_source;
    guint slices;
};

G_DEFINE_FINAL_TYPE(EdRun, ed_run, G_TYPE_OBJECT)

enum {
    CHANGED,
    ADVANCED,
    LOADED,
    SIGNAL_COUNT
};
static guint signals[SIGNAL_COUNT];

static void start_goal(EdRun *self, Goal goal);

/* ---- The world ----------------------------------------------------------------------------- */

static void set_notice(EdRun *self, char *notice)
{
    g_free(self->notice);
    self->notice = notice;
}

static void set_tracing(EdRun *self, gboolean on)
{
    if (on == self->is_tracing)
        return;
    self->is_tracing = on;
    for (TroupeEventKind kind = TROUPE_EVENT_PICK; kind <= TROUPE_EVENT_DROP; kind++)
        troupe_world_listen(self->world, kind, on);
}

static void find_followed(EdRun *self)
{
    self->followed = self->world && self->followed_id
                         ? troupe_world_find_character(self->world, self->followed_id)
                         : TROUPE_NOBODY;
}

static void make_world(EdRun *self)
{
    TroupeWorldDef def;
    troupe_world_def_init(&def, sizeof def);
    def.seed = self->seed;
    g_clear_pointer(&self->world, troupe_world_free);
    self->world = troupe_world_new_draft(doc_check_story(self->check), &def);

    g_hash_table_remove_all(self->places);
    g_array_set_size(self->players, 0);
    for (guint i = 0; self->world && i < troupe_world_character_count(self->world); i++) {
        TroupeCharacter who = troupe_world_character(self->world, i);
        g_hash_table_insert(self->places, GUINT_TO_POINTER(who), GUINT_TO_POINTER(i));
        if (troupe_character_is_player(self->world, who))
            g_array_append_val(self->players, who);
    }
    find_followed(self);

    self->now = (Point){0};
    self->next_input = 0;
    self->chooser = TROUPE_NOBODY;
    self->improvising = self->is_tracing = self->goal_is_met = FALSE;
    self->is_over = !self->world;
    set_notice(self, self->world ? NULL
                                 : g_strdup(_("The story cannot be played until its problems "
                                              "are mended.")));
    ed_history_start_over(&self->transcript);
    ed_history_start_over(&self->trace);
}

static void take_step(EdRun *self)
{
    TroupeStatus status = troupe_world_run(self->world, 1);
    self->now.all_steps++;
    self->now.steps++;
    if (status == TROUPE_STATUS_TICK_DONE) {
        self->now.ticks++;
        self->now.steps = 0;
    }
    self->is_over = status == TROUPE_STATUS_FINISHED || status == TROUPE_STATUS_OUT_OF_MEMORY;
    if (status == TROUPE_STATUS_OUT_OF_MEMORY)
        set_notice(self, g_strdup(_("The story ran out of memory.")));
}

static gboolean meets_goal(EdRun *self, const TroupeEvent *event)
{
    if (self->goal == GOAL_LINE)
        return ed_is_transcribed(troupe_event_kind(event));
    return self->followed == TROUPE_NOBODY || troupe_event_who(event) == self->followed;
}

static void record(EdRun *self, const TroupeEvent *event)
{
    TroupeEventKind kind = troupe_event_kind(event);
    TroupeCharacter who = troupe_event_who(event);
    if (kind == TROUPE_EVENT_CHOICE)
        self->chooser = who;
    if (!self->is_replaying && meets_goal(self, event)) {
        self->quiet_since = self->now.ticks;
        self->goal_is_met = !self->is_playing || self->pace > 0;
    }
    if (!self->is_tracing && !ed_is_transcribed(kind))
        return;

    guint hue = GPOINTER_TO_UINT(g_hash_table_lookup(self->places, GUINT_TO_POINTER(who)));
    g_autoptr(EdEntry) entry = ed_entry_new(self->document, self->check, self->world, event, hue);
    if (self->is_tracing)
        ed_history_add(&self->trace, entry);
    if (entry->text)
        ed_history_add(&self->transcript, entry);
}

/* ---- Inputs -------------------------------------------------------------------------------- */

static void clear_input(gpointer data)
{
    Input *input = data;
    g_free(input->who);
    g_free(input->key);
}

static TroupeToken open_choice(EdRun *self)
{
    return self->world ? troupe_character_choice(self->world, self->chooser) : 0;
}

static gboolean apply_input(EdRun *self, const Input *input)
{
    if (!input->key) {
        self->improvising = input->improvising;
        for (guint i = 0; i < self->players->len; i++)
            troupe_character_set_player(
                self->world, g_array_index(self->players, TroupeCharacter, i), !self->improvising);
        return TRUE;
    }
    TroupeToken choice = open_choice(self);
    if (!choice || troupe_world_find_character(self->world, input->who) != self->chooser)
        return FALSE;
    for (guint i = 0; i < troupe_choice_option_count(self->world, choice); i++) {
        const TroupeOption *option = troupe_choice_option(self->world, choice, i);
        if (g_str_equal(troupe_option_key(option), input->key))
            return troupe_world_choose(self->world, choice, i);
    }
    return FALSE;
}

/* She goes on from here, so what a replay could not reach is given up. */
static void forget_future(EdRun *self)
{
    g_array_set_size(self->inputs, self->next_input);
    self->furthest = self->now;
}

static gboolean add_input(EdRun *self, Input input)
{
    if (!apply_input(self, &input)) {
        clear_input(&input);
        return FALSE;
    }
    forget_future(self);
    input.at = self->now;
    g_array_append_val(self->inputs, input);
    self->next_input++;
    set_notice(self, NULL);
    return TRUE;
}

/* ---- Work ---------------------------------------------------------------------------------- */

static gboolean has_reached(EdRun *self, Point point)
{
    /* Nothing more can happen in this tick while a player chooses. */
    return self->now.ticks > point.ticks || (self->now.ticks == point.ticks &&
                                             (self->now.steps >= point.steps || open_choice(self)));
}

static void end_replay(EdRun *self)
{
    self->is_replaying = FALSE;
    self->quiet_since = self->now.ticks;
    if (self->world &&
        (self->next_input < self->inputs->len || self->now.ticks < self->furthest.ticks)) {
        set_notice(self, g_strdup(_("After your change the story goes differently from here.")));
        self->goal = GOAL_NONE;
        self->is_playing = FALSE;
    }
}

static void replay_once(EdRun *self)
{
    const Input *input = self->next_input < self->inputs->len
                             ? &g_array_index(self->inputs, Input, self->next_input)
                             : NULL;
    /* An edit may add steps to a tick, so a choice is awaited until its tick is over. */
    gboolean awaits_choice = input && input->key && self->now.ticks <= input->at.ticks;
    gboolean is_due = input && (input->key || has_reached(self, input->at));
    if (!self->is_over && is_due && apply_input(self, input)) {
        self->next_input++;
    } else if (self->is_over || open_choice(self) ||
               (has_reached(self, self->furthest) && !awaits_choice)) {
        end_replay(self);
    } else {
        set_tracing(self, self->now.all_steps + TRACED_STEPS >= self->furthest.all_steps ||
                              self->now.ticks + 2 >= self->furthest.ticks);
        take_step(self);
    }
}

static void on_pace(gpointer data)
{
    EdRun *self = data;
    self->pace_source = 0;
    start_goal(self, GOAL_LINE);
}

static void give_up(EdRun *self)
{
    const char *format = self->goal == GOAL_LINE ? _("Nothing was said in %d ticks.")
                         : self->followed != TROUPE_NOBODY
                             ? _("The character you follow did nothing in %d ticks.")
                             : _("Nothing happened in %d ticks.");
    set_notice(self, g_strdup_printf(format, ED_QUIET_TICKS));
    self->goal = GOAL_NONE;
    self->is_playing = FALSE;
}

static void pursue_once(EdRun *self)
{
    if (self->is_over || open_choice(self)) {
        self->goal = GOAL_NONE;
        self->is_playing = self->is_playing && !self->is_over;
    } else if (self->goal_is_met) {
        self->goal = GOAL_NONE;
        if (self->is_playing)
            self->pace_source = g_timeout_add_once(self->pace, on_pace, self);
    } else if (self->now.ticks >= self->quiet_since + ED_QUIET_TICKS) {
        give_up(self);
    } else {
        set_tracing(self, TRUE);
        take_step(self);
        forget_future(self);
    }
}

/* One event or one step, since a single step can report millions of events. */
static gboolean work_once(EdRun *self)
{
    const TroupeEvent *event = self->world ? troupe_world_next_event(self->world) : NULL;
    if (event)
        record(self, event);
    else if (self->is_replaying)
        replay_once(self);
    else if (self->goal != GOAL_NONE)
        pursue_once(self);
    else
        return FALSE;
    return TRUE;
}

static void publish(EdRun *self)
{
    if (!self->is_replaying) {
        guint most = self->work_source ? GLIMPSE_ENTRIES : G_MAXUINT;
        ed_history_publish(&self->transcript, most);
        ed_history_publish(&self->trace, most);
    }
    g_signal_emit(self, signals[CHANGED], 0);
}

static gboolean on_work(gpointer data)
{
    EdRun *self = data;
    gint64 start = g_get_monotonic_time();
    gboolean advances = self->goal != GOAL_NONE;
    gboolean has_more = work_once(self);
    while (has_more && g_get_monotonic_time() - start < SLICE_MICROSECONDS)
        has_more = work_once(self);

    if (has_more && ++self->slices % GLIMPSE_SLICES)
        return G_SOURCE_CONTINUE;
    if (!has_more)
        self->work_source = 0;
    publish(self);
    if (advances && !has_more)
        g_signal_emit(self, signals[ADVANCED], 0);
    return has_more;
}

static void start_work(EdRun *self)
{
    if (self->work_source)
        return;
    self->slices = 0;
    self->work_source = g_idle_add(on_work, self);
}

static void start_goal(EdRun *self, Goal goal)
{
    g_clear_handle_id(&self->pace_source, g_source_remove);
    self->goal = self->latest_goal = goal;
    self->goal_is_met = FALSE;
    self->quiet_since = self->now.ticks;
    if (self->world)
        set_notice(self, NULL);
    start_work(self);
}

static void stop(EdRun *self)
{
    g_clear_handle_id(&self->pace_source, g_source_remove);
    self->goal = GOAL_NONE;
    self->is_playing = FALSE;
}

/* ---- Commands ------------------------------------------------------------------------------ */

void ed_run_load(EdRun *self, DocCheck *check)
{
    /* Moving a card changes nothing that is played. */
    if (g_bytes_equal(doc_check_export(check), doc_check_export(self->check)))
        return;
    g_autoptr(DocCheck) old = self->check; /* Its story must outlive its world. */
    self->check = doc_check_ref(check);
    make_world(self);
    self->is_replaying = TRUE;
    start_work(self);
    g_signal_emit(self, signals[LOADED], 0);
}

void ed_run_restart(EdRun *self)
{
    gboolean improvising = self->improvising;
    stop(self);
    self->is_replaying = FALSE;
    make_world(self);
    forget_future(self);
    if (improvising && self->world)
        add_input(self, (Input){.improvising = TRUE});
    publish(self);
}

void ed_run_step(EdRun *self)
{
    stop(self);
    start_goal(self, GOAL_STEP);
}

void ed_run_next_line(EdRun *self)
{
    stop(self);
    start_goal(self, GOAL_LINE);
}

void ed_run_set_playing(EdRun *self, gboolean playing)
{
    stop(self);
    self->is_playing = playing;
    if (playing)
        start_goal(self, GOAL_LINE);
    g_signal_emit(self, signals[CHANGED], 0);
}

void ed_run_set_pace(EdRun *self, guint milliseconds)
{
    self->pace = milliseconds;
    if (self->is_playing)
        start_goal(self, GOAL_LINE);
}

void ed_run_set_seed(EdRun *self, guint64 seed)
{
    if (seed == self->seed)
        return;
    self->seed = seed;
    ed_run_restart(self);
}

void ed_run_follow(EdRun *self, const char *id)
{
    g_free(self->followed_id);
    self->followed_id = g_strdup(id);
    find_followed(self);
    g_signal_emit(self, signals[CHANGED], 0);
}

void ed_run_choose(EdRun *self, const char *key)
{
    if (!ed_run_get_choice(self))
        return;
    const char *who = troupe_character_id(self->world, self->chooser);
    if (add_input(self, (Input){.who = g_strdup(who), .key = g_strdup(key)}))
        start_goal(self, self->latest_goal);
}

void ed_run_set_improvising(EdRun *self, gboolean improvising)
{
    if (improvising != self->improvising && self->world) {
        gboolean was_waiting = ed_run_get_choice(self) != 0;
        self->is_replaying = FALSE;
        add_input(self, (Input){.improvising = improvising});
        if (was_waiting)
            start_goal(self, self->latest_goal);
    }
    g_signal_emit(self, signals[CHANGED], 0);
}

/* ---- State --------------------------------------------------------------------------------- */

gboolean ed_run_is_playing(EdRun *self)
{
    return self->is_playing;
}

gboolean ed_run_is_working(EdRun *self)
{
    return self->work_source != 0;
}

gboolean ed_run_can_go_on(EdRun *self)
{
    return self->is_replaying || (!self->is_over && !open_choice(self));
}

const char *ed_run_get_notice(EdRun *self)
{
    return self->is_replaying ? _("Catching up with your change…") : self->notice;
}

TroupeWorld *ed_run_get_world(EdRun *self)
{
    return self->world;
}

guint64 ed_run_get_tick(EdRun *self)
{
    return self->world ? troupe_world_tick(self->world) : 0;
}

guint64 ed_run_get_seed(EdRun *self)
{
    return self->seed;
}

GListModel *ed_run_get_transcript(EdRun *self)
{
    return G_LIST_MODEL(self->transcript.shown);
}

GListModel *ed_run_get_trace(EdRun *self)
{
    return G_LIST_MODEL(self->trace.shown);
}

TroupeCharacter ed_run_get_followed(EdRun *self)
{
    return self->followed;
}

TroupeToken ed_run_get_choice(EdRun *self)
{
    return self->is_replaying ? 0 : open_choice(self);
}

TroupeCharacter ed_run_get_chooser(EdRun *self)
{
    return ed_run_get_choice(self) ? self->chooser : TROUPE_NOBODY;
}

gboolean ed_run_has_players(EdRun *self)
{
    return self->players->len > 0;
}

gboolean ed_run_get_improvising(EdRun *self)
{
    return self->improvising;
}

static void ed_run_finalize(GObject *object)
{
    EdRun *self = ED_RUN(object);
    stop(self);
    g_clear_handle_id(&self->work_source, g_source_remove);
    ed_history_clear(&self->transcript);
    ed_history_clear(&self->trace);
    troupe_world_free(self->world);
    doc_check_unref(self->check);
    g_object_unref(self->document);
    g_array_unref(self->inputs);
    g_array_unref(self->players);
    g_hash_table_unref(self->places);
    g_free(self->followed_id);
    g_free(self->notice);
    G_OBJECT_CLASS(ed_run_parent_class)->finalize(object);
}

static void ed_run_class_init(EdRunClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ed_run_finalize;
    const char *names[] = {[CHANGED] = "changed", [ADVANCED] = "advanced", [LOADED] = "loaded"};
    for (int i = 0; i < SIGNAL_COUNT; i++)
        signals[i] = g_signal_new(names[i], ED_TYPE_RUN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
}

static void ed_run_init(EdRun *self)
{
    self->inputs = g_array_new(FALSE, FALSE, sizeof(Input));
    g_array_set_clear_func(self->inputs, clear_input);
    self->players = g_array_new(FALSE, FALSE, sizeof(TroupeCharacter));
    self->places = g_hash_table_new(NULL, NULL);
    self->latest_goal = GOAL_LINE;
    ed_history_init(&self->transcript, ED_TRANSCRIPT_LIMIT);
    ed_history_init(&self->trace, ED_TRACE_LIMIT);
}

EdRun *ed_run_new(DocDocument *document, DocCheck *check, guint64 seed)
{
    EdRun *self = g_object_new(ED_TYPE_RUN, NULL);
    self->document = g_object_ref(document);
    self->check = doc_check_ref(check);
    self->seed = seed;
    ed_run_restart(self);
    return self;
}
