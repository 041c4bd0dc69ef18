/* Moves a run towards a point or a goal, in short slices, and records what happens on the way. */
#include <glib/gi18n.h>

#include "core/session/run-private.h"

#define SLICE_MICROSECONDS 8000
/* Long work shows a glimpse of its latest entries after this many slices. */
#define GLIMPSE_SLICES 25
#define GLIMPSE_ENTRIES 16
/* A seek traces only its last steps, since the history would drop the earlier ones anyway. */
#define TRACED_STEPS ((guint64)3 * ED_TRACE_LIMIT)
/* A history that going back has cut to fewer is filled again. */
#define FEW_ENTRIES 100
/* While routines play, so many ticks take as long as a line. */
#define TICKS_TO_A_LINE 6
#define MOST_HURRIED 1000

static void start_work(EdRun *self);

void ed_run_set_notice(EdRun *self, char *notice)
{
    g_free(self->notice);
    self->notice = notice;
}

ReplayPoint ed_run_here(EdRun *self)
{
    return self->seek ? self->target : self->replay->now;
}

/* ---- Recording ----------------------------------------------------------------------------- */

static void note_move(EdRun *self, ReplayPoint before, gboolean is_traced)
{
    ReplayPoint now = self->replay->now;
    ed_history_extend(&self->transcript, before, now);
    self->trace.is_taking = self->deeds.is_taking = FALSE;
    if (is_traced)
        ed_history_extend(&self->trace, before, now);
    if (is_traced && self->has_routines)
        ed_history_extend(&self->deeds, before, now);
}

static ReplayStatus advance(EdRun *self, gboolean is_traced)
{
    ReplayPoint before = self->replay->now;
    replay_set_tracing(self->replay, is_traced, is_traced);
    ReplayStatus status = replay_advance(self->replay);
    ed_run_renew_cast(self);
    if (status == REPLAY_WENT_ON)
        note_move(self, before, is_traced);
    if (status == REPLAY_OUT_OF_MEMORY)
        ed_run_set_notice(self, g_strdup(_("The story ran out of memory.")));
    return status;
}

static gboolean meets_goal(EdRun *self, const TroupeEvent *event)
{
    if (self->goal == ED_GOAL_LINE)
        return ed_is_line(troupe_event_kind(event));
    return self->goal == ED_GOAL_STEP &&
           (self->followed == TROUPE_NOBODY || troupe_event_who(event) == self->followed);
}

static void watch(EdRun *self, const TroupeEvent *event, const EdEntry *entry)
{
    if (meets_goal(self, event)) {
        self->quiet_since = self->replay->now.tick;
        self->goal_is_met = !self->is_playing || self->pace > 0;
        self->is_between_ticks = FALSE;
    }
    /* The designer has just forced this pick, probably at its breakpoint. */
    if (self->goal == ED_GOAL_TURN && troupe_event_kind(event) == TROUPE_EVENT_PICK)
        return;
    if (ed_breakpoints_match(self->breakpoints, self->document, self->replay->world, event)) {
        ed_run_set_notice(self, g_strdup_printf(_("Stopped at a breakpoint: %s"), entry->words));
        ed_run_stop(self);
    }
}

static gboolean is_deed(const TroupeEvent *event)
{
    const TroupeEventKind kind = troupe_event_kind(event);
    return troupe_event_who(event) && (kind == TROUPE_EVENT_ACTION || kind == TROUPE_EVENT_DONE ||
                                       kind == TROUPE_EVENT_FAIL || kind == TROUPE_EVENT_CUT);
}

/* A change that no effect has made, but a card as it moves or turns its character. */
static gboolean is_stride(EdRun *self, const TroupeEvent *event)
{
    const DocElement *cause = troupe_event_kind(event) == TROUPE_EVENT_SET
                                  ? doc_check_element(self->check, troupe_event_element(event))
                                  : NULL;
    return doc_element_is(cause, DOC_TAGS(DOC_ACTION)) && doc_element_get(cause, FIELD_MOVES);
}

static void record(EdRun *self, const TroupeEvent *event)
{
    /* Strides would flood the trace, so one is kept only if the designer watches for it. */
    if (is_stride(self, event) &&
        !ed_breakpoints_match(self->breakpoints, self->document, self->replay->world, event))
        return;
    gboolean is_line = self->transcript.is_taking && ed_is_transcribed(self->replay->story, event);
    gboolean is_bar = self->deeds.is_taking && is_deed(event);
    if (!is_line && !is_bar && !self->trace.is_taking)
        return;
    const guint hue = ed_run_get_member(self, troupe_event_who(event)).hue;
    g_autoptr(EdEntry) entry =
        ed_entry_new(self->document, self->check, self->replay->world, event, hue);
    if (self->trace.is_taking)
        ed_history_add(&self->trace, entry, troupe_event_by_player(event));
    if (is_line) {
        ed_run_note_transcribed(self);
        ed_history_add(&self->transcript, entry, FALSE);
    }
    if (is_bar)
        ed_history_add(&self->deeds, entry, FALSE);
    if (self->goal && self->has_moved && !self->seek)
        watch(self, event, entry);
}

static gboolean record_next(EdRun *self)
{
    TroupeWorld *world = self->replay->world;
    const TroupeEvent *event = world ? troupe_world_next_event(world) : NULL;
    if (event)
        record(self, event);
    return event != NULL;
}

/* ---- Seeking ------------------------------------------------------------------------------- */

/* How many ticks before its target a seek starts to trace. */
static guint64 lead(EdRun *self)
{
    TroupeWorld *world = self->replay->world;
    guint64 steps = world ? troupe_world_steps(world) : 0;
    return 2 + TRACED_STEPS / (1 + steps / (self->replay->now.tick - ed_run_first_tick(self) + 1));
}

static ReplayPoint earlier(ReplayPoint a, ReplayPoint b)
{
    return replay_point_compare(a, b) < 0 ? a : b;
}

static void cut(EdRun *self, EdHistory *history, ReplayPoint point, guint64 lead_ticks)
{
    ed_history_cut(history, point);
    if (history->latest->len < FEW_ENTRIES && history->since.tick > ed_run_first_tick(self) &&
        history->since.tick + lead_ticks / 2 > point.tick)
        ed_history_start_over(history);
}

/* The histories stay true as far as the point, and are made from there on. */
static void set_out(EdRun *self, ReplayPoint true_until)
{
    guint64 ticks = lead(self);
    cut(self, &self->transcript, true_until, ticks);
    cut(self, &self->trace, true_until, ticks);
    ReplayPoint start = earlier(self->transcript.until, self->trace.until);
    if (self->has_routines) {
        cut(self, &self->deeds, true_until, ticks);
        start = earlier(start, self->deeds.until);
    }
    if (self->last_tick > start.tick + ticks)
        start = (ReplayPoint){.tick = self->last_tick - ticks};
    replay_approach(self->replay, start);
    ed_run_renew_cast(self);
}

static void begin_seek(EdRun *self, ReplayPoint true_until, ReplayPoint target, EdSeek reason)
{
    ed_run_hush(self);
    self->target = target;
    self->last_tick = target.tick;
    self->target_has_choice &= reason == ED_SEEK_LOAD;
    self->seek = reason;
    self->differs = FALSE;
    if (self->replay->world)
        ed_run_set_notice(self, NULL);
    set_out(self, true_until);
    start_work(self);
}

void ed_run_seek(EdRun *self, ReplayPoint target, EdSeek reason)
{
    while (record_next(self))
        continue;
    begin_seek(self, target, target, reason);
}

static void stop_where_it_differs(EdRun *self, gboolean is_after_edit)
{
    g_autofree char *cause = replay_describe_difference(self->replay);
    const char *format = is_after_edit
                             ? _("After your change the story goes differently from here. %s")
                             : _("The story now goes differently from here. %s");
    ed_run_set_notice(self, g_strdup_printf(format, cause));
    self->differs = TRUE;
    ed_run_stop(self);
}

static gboolean has_arrived(EdRun *self)
{
    ReplayPoint now = self->replay->now;
    /* An edit may add steps to the tick before the choice comes. */
    if (self->target_has_choice && now.tick == self->target.tick && !replay_choice(self->replay))
        return FALSE;
    return replay_has_reached(self->replay, self->target);
}

static void seek_once(EdRun *self)
{
    ReplayPoint now = self->replay->now;
    ReplayStatus status = REPLAY_WENT_ON;
    if (!has_arrived(self)) {
        status = advance(self, now.tick + lead(self) >= self->last_tick);
        if (status == REPLAY_WENT_ON)
            return;
    }
    if (now.tick < self->last_tick && now.tick > 0) {
        /* It ended short, so it traced too little on the way. */
        self->last_tick = now.tick;
        set_out(self, now);
        return;
    }
    if (self->seek == ED_SEEK_REDO)
        replay_drop_future(self->replay);
    else if (self->replay->world && status != REPLAY_OUT_OF_MEMORY &&
             (status == REPLAY_DIFFERS || now.tick < self->target.tick))
        stop_where_it_differs(self, self->seek == ED_SEEK_LOAD);
    self->seek = ED_SEEK_NONE;
    self->quiet_since = now.tick;
    ed_history_cut(&self->transcript, now);
    ed_history_cut(&self->trace, now);
    ed_history_cut(&self->deeds, now);
}

/* ---- Changes ------------------------------------------------------------------------------- */

void ed_run_note_input(EdRun *self, ReplayPoint before)
{
    note_move(self, before, TRUE);
    self->differs = FALSE;
    ed_run_set_notice(self, NULL);
}

/* A change withdraws a scene's open menu, which the next step offers anew. */
static void change_between_turns(EdRun *self, const ReplayInput *input)
{
    const ReplayPoint before = self->replay->now;
    const gboolean was_at_menu = replay_choice(self->replay) != 0;
    if (!replay_add(self->replay, input))
        return;
    ed_run_note_input(self, before);
    if (!was_at_menu || replay_choice(self->replay) || input->kind == REPLAY_START)
        return;
    while (record_next(self))
        continue;
    const ReplayPoint now = self->replay->now;
    begin_seek(self, now, (ReplayPoint){now.tick, now.step + 1, now.inputs}, ED_SEEK_REDO);
}

static void apply_change(EdRun *self, const ReplayInput *input)
{
    ReplayPoint now = self->replay->now;
    self->has_moved =
        FALSE; /* The designer's own change sets off no breakpoint and meets no goal. */
    replay_set_tracing(self->replay, TRUE, TRUE);
    if (input->kind == REPLAY_FORCE) {
        if (replay_force(self->replay, input->branch)) {
            ed_run_note_input(self, now);
            ed_run_start_goal(self, ED_GOAL_TURN);
        }
    } else if (!self->replay->is_in_turn) {
        change_between_turns(self, input);
    } else if (input->kind == REPLAY_START) {
        ed_run_seek(self, self->replay->turn_start, ED_SEEK_VISIT);
        g_queue_push_head(&self->changes, replay_input_copy(input));
    } else {
        ReplayPoint start = self->replay->turn_start;
        guint64 step = now.step + (self->replay->turn_starts_at_menu ? 1 : 0);
        replay_insert_before_turn(self->replay, input);
        begin_seek(self, start, (ReplayPoint){now.tick, step, start.inputs + 1}, ED_SEEK_REDO);
    }
}

/* One event, one step or one change, since a single step can report millions of events. */
static gboolean catch_up_once(EdRun *self)
{
    if (record_next(self))
        return TRUE;
    if (self->seek) {
        seek_once(self);
        return TRUE;
    }
    g_autoptr(ReplayInput) input = g_queue_pop_head(&self->changes);
    if (input)
        apply_change(self, input);
    return input != NULL;
}

void ed_run_catch_up(EdRun *self)
{
    while (catch_up_once(self))
        continue;
}

void ed_run_change(EdRun *self, ReplayInput *input)
{
    if (self->replay->is_fed) {
        replay_input_free(input);
        return;
    }
    g_queue_push_tail(&self->changes, input);
    if (!self->seek)
        ed_run_catch_up(self);
    start_work(self);
}

/* ---- Goals --------------------------------------------------------------------------------- */

void ed_run_stop(EdRun *self)
{
    g_clear_handle_id(&self->pace_source, g_source_remove);
    self->goal = ED_GOAL_NONE;
    self->is_playing = FALSE;
}

void ed_run_start_goal(EdRun *self, EdGoal goal)
{
    ed_run_hush(self);
    g_clear_handle_id(&self->pace_source, g_source_remove);
    self->goal = goal;
    if (goal != ED_GOAL_TURN)
        self->latest_goal = goal;
    self->goal_is_met = self->has_moved = self->is_between_ticks = FALSE;
    self->goal_start = self->replay->now;
    self->quiet_since = self->replay->now.tick;
    if (self->replay->world)
        ed_run_set_notice(self, NULL);
    start_work(self);
}

static void on_pace(gpointer data)
{
    EdRun *self = data;
    self->pace_source = 0;
    ed_run_start_goal(self, ED_GOAL_LINE);
}

void ed_run_go_on_after(EdRun *self, guint milliseconds)
{
    g_clear_handle_id(&self->pace_source, g_source_remove);
    self->pace_source = g_timeout_add_once(milliseconds, on_pace, self);
}

static void give_up(EdRun *self)
{
    const char *format = self->goal == ED_GOAL_LINE ? _("Nothing was said in %d ticks.")
                         : self->followed != TROUPE_NOBODY
                             ? _("The character you follow did nothing in %d ticks.")
                             : _("Nothing happened in %d ticks.");
    ed_run_set_notice(self, g_strdup_printf(format, ED_QUIET_TICKS));
    ed_run_stop(self);
}

static gboolean stops_after_tick(EdRun *self)
{
    const ReplayPoint now = self->replay->now;
    if (!self->has_routines || now.step > 0 || now.tick < 2 || now.tick == self->goal_start.tick)
        return FALSE;
    if (self->goal == ED_GOAL_STEP)
        return self->goal_start.tick < now.tick - 1 || self->goal_start.step == 0;
    return self->is_playing && self->pace > 0;
}

static void go_on(EdRun *self)
{
    /* The designer goes on from where it differs, so what could not be reached is given up. */
    if (self->differs && !self->replay->is_fed)
        replay_drop_future(self->replay);
    self->differs = FALSE;
    self->has_moved = TRUE;
    ReplayStatus status = advance(self, TRUE);
    if (status == REPLAY_WENT_ON && !self->goal_is_met && stops_after_tick(self))
        self->goal_is_met = self->is_between_ticks = TRUE;
    else if (status == REPLAY_WENT_ON)
        self->goal_is_met |= self->goal == ED_GOAL_TURN && !self->replay->is_in_turn;
    else if (status == REPLAY_WAITING)
        self->goal = ED_GOAL_NONE;
    else
        ed_run_stop(self);
    if (status == REPLAY_DIFFERS) {
        self->target = self->replay->now;
        stop_where_it_differs(self, FALSE);
    }
}

static void pursue_once(EdRun *self)
{
    if (self->goal_is_met && !replay_is_unsettled(self->replay)) {
        self->goal = ED_GOAL_NONE;
        self->is_playing &= !replay_is_over(self->replay);
        if (self->is_playing)
            ed_run_go_on_after(self,
                               self->is_between_ticks ? self->pace / TICKS_TO_A_LINE : self->pace);
    } else if (replay_is_played_out(self->replay)) {
        ed_run_stop(self);
    } else if (self->replay->now.tick >= self->quiet_since + ED_QUIET_TICKS) {
        give_up(self);
    } else {
        go_on(self);
    }
}

/* ---- Slices -------------------------------------------------------------------------------- */

static gboolean work_once(EdRun *self)
{
    if (catch_up_once(self))
        return TRUE;
    if (!self->goal)
        return FALSE;
    pursue_once(self);
    return TRUE;
}

void ed_run_hurry(EdRun *self)
{
    for (guint i = 0; i < MOST_HURRIED && self->goal && !self->is_playing; i++)
        work_once(self);
}

void ed_run_publish(EdRun *self)
{
    if (!self->seek && self->cast_shown != self->cast_taken) {
        self->cast_shown = self->cast_taken;
        g_signal_emit_by_name(self, "loaded");
    }
    if (!self->seek) {
        guint most = self->work_source ? GLIMPSE_ENTRIES : G_MAXUINT;
        ed_history_publish(&self->transcript, most);
        ed_history_publish(&self->trace, most);
    }
    g_signal_emit_by_name(self, "changed");
}

static gboolean on_work(gpointer data)
{
    EdRun *self = data;
    gint64 start = g_get_monotonic_time();
    gboolean advances = self->goal || self->seek == ED_SEEK_VISIT;
    gboolean has_more = work_once(self);
    while (has_more && g_get_monotonic_time() - start < SLICE_MICROSECONDS)
        has_more = work_once(self);

    if (has_more && ++self->slices % GLIMPSE_SLICES)
        return G_SOURCE_CONTINUE;
    if (!has_more) {
        self->work_source = 0;
        ed_run_speak(self);
    }
    ed_run_publish(self);
    if (advances && !has_more)
        g_signal_emit_by_name(self, "advanced");
    return has_more;
}

static void start_work(EdRun *self)
{
    if (self->work_source)
        return;
    self->slices = 0;
    self->work_source = g_idle_add(on_work, self);
}
