#include <glib/gi18n.h>

#include "core/session/recording.h"
#include "core/session/run-private.h"

G_DEFINE_FINAL_TYPE(EdRun, ed_run, G_TYPE_OBJECT)

/* ---- Starting over ------------------------------------------------------------------------- */

static void take_up_world(EdRun *self)
{
    ed_run_take_up_cast(self);
    ed_run_set_notice(self, ed_run_is_playable(self)
                                ? NULL
                                : g_strdup(_("The story cannot be played until its problems "
                                             "are mended.")));
    ed_history_start_over(&self->transcript);
    ed_history_start_over(&self->trace);
    ed_history_start_over(&self->deeds);
    self->has_routines =
        doc_element_first(doc_document_story(self->document), DOC_TAGS(DOC_ROUTINE)) != NULL;
}

static void drop_changes(EdRun *self)
{
    g_queue_clear_full(&self->changes, (GDestroyNotify)replay_input_free);
}

void ed_run_open(EdRun *self, ReplayScript *script)
{
    ed_run_stop(self);
    drop_changes(self);
    g_autoptr(Replay) old = self->replay;
    self->replay = replay_new(doc_check_story(self->check), script, TRUE);
    replay_set_language(self->replay, old ? old->language : NULL);
    if (script->recording || (old && old->script->recording))
        self->cast_shown = G_MAXUINT;
    take_up_world(self);
    ed_run_seek(self, script->end, ED_SEEK_VISIT);
}

static void start_afresh(EdRun *self, guint64 seed)
{
    ed_run_open(self, self->replay ? replay_script_afresh(self->replay, seed, ed_run_here(self))
                                   : replay_script_new(seed));
    /* Nothing is left to do, and nothing has advanced. */
    ed_run_catch_up(self);
    g_clear_handle_id(&self->work_source, g_source_remove);
    ed_run_publish(self);
}

void ed_run_restart(EdRun *self)
{
    start_afresh(self, ed_run_get_seed(self));
}

void ed_run_set_seed(EdRun *self, guint64 seed)
{
    if (seed != ed_run_get_seed(self))
        start_afresh(self, seed);
}

static void play_again(EdRun *self, DocCheck *check)
{
    if (!self->seek && !self->differs && ed_run_get_world(self)) {
        self->target = self->replay->now;
        self->target_has_choice = replay_choice(self->replay) != 0;
    }
    g_autoptr(DocCheck) old = self->check; /* Its story must outlive its worlds. */
    self->check = doc_check_ref(check);
    replay_set_story(self->replay, doc_check_story(check));
    take_up_world(self);
    ed_run_seek(self, self->target, ED_SEEK_LOAD);
    g_signal_emit_by_name(self, "loaded");
}

void ed_run_load(EdRun *self, DocCheck *check)
{
    /* Moving a card changes nothing that is played. */
    if (!g_bytes_equal(doc_check_export(check), doc_check_export(self->check)))
        play_again(self, check);
}

void ed_run_set_language(EdRun *self, const char *language)
{
    if (g_strcmp0(language, ed_run_get_language(self)) == 0)
        return;
    replay_set_language(self->replay, language);
    play_again(self, self->check);
}

const char *ed_run_get_language(EdRun *self)
{
    return self->replay->language;
}

ReplayScript *ed_run_to_script(EdRun *self)
{
    return replay_script_up_to(self->replay, ed_run_here(self));
}

/* ---- Going on ------------------------------------------------------------------------------ */

void ed_run_step(EdRun *self)
{
    ed_run_hurry(self);
    ed_run_stop(self);
    ed_run_start_goal(self, ED_GOAL_STEP);
}

void ed_run_next_line(EdRun *self)
{
    ed_run_hurry(self);
    ed_run_stop(self);
    if (!ed_run_skip_speech(self))
        ed_run_start_goal(self, ED_GOAL_LINE);
}

void ed_run_set_playing(EdRun *self, gboolean playing)
{
    const gboolean was_speaking = ed_run_is_speaking(self);
    ed_run_stop(self);
    ed_run_hush(self);
    self->is_playing = playing;
    if (playing)
        ed_run_start_goal(self, ED_GOAL_LINE);
    if (was_speaking)
        ed_run_publish(self);
    else
        g_signal_emit_by_name(self, "changed");
}

void ed_run_set_pace(EdRun *self, guint milliseconds)
{
    self->pace = milliseconds;
    if (self->is_playing && !ed_run_get_choice(self) && !(ed_run_is_speaking(self) && milliseconds))
        ed_run_start_goal(self, ED_GOAL_LINE);
}

void ed_run_follow(EdRun *self, const char *id)
{
    g_free(self->followed_id);
    self->followed_id = g_strdup(id);
    self->followed = ed_run_find(self, self->followed_id);
    g_signal_emit_by_name(self, "changed");
}

/* ---- Going back ---------------------------------------------------------------------------- */

static void visit(EdRun *self, ReplayPoint point)
{
    ed_run_stop(self);
    drop_changes(self);
    self->keeps_up = replay_point_compare(point, self->replay->script->end) >= 0;
    ed_run_seek(self, point, ED_SEEK_VISIT);
}

/* The later of a point and the end of the last whole tick between it and `here`. */
static ReplayPoint latest_stop(EdRun *self, ReplayPoint point, ReplayPoint here)
{
    const guint64 tick = here.tick - MIN(here.tick, here.step == 0);
    const gboolean is_quiet =
        tick > 1 && (point.tick < tick - 1 || (point.tick == tick - 1 && point.step == 0));
    return self->has_routines && is_quiet ? (ReplayPoint){.tick = tick} : point;
}

void ed_run_step_back(EdRun *self)
{
    ReplayPoint here = ed_run_here(self);
    here.inputs = 0;
    for (guint i = self->trace.latest->len; i-- > 0;) {
        const EdRecord *record = ed_history_at(&self->trace, i);
        if (replay_point_compare(record->point, here) < 0 &&
            ed_entry_is_by(record->entry, self->followed)) {
            visit(self, latest_stop(self, record->point, here));
            return;
        }
    }
    /* While a long seek is under way, the trace does not reach this far yet. */
    gboolean is_traced = replay_point_compare(self->trace.until, here) >= 0 &&
                         replay_point_compare(self->trace.since, here) < 0;
    visit(self, is_traced ? latest_stop(self, self->trace.since, here)
                          : (ReplayPoint){here.tick - MIN(here.tick, 1)});
}

void ed_run_go_to_entry(EdRun *self, EdEntry *entry)
{
    const EdHistory *histories[] = {&self->trace, &self->transcript, &self->deeds};
    const EdRecord *record = NULL;
    for (gsize i = 0; !record && i < G_N_ELEMENTS(histories); i++)
        record = ed_history_find(histories[i], entry);
    if (record)
        visit(self, record->point);
}

/* A game's recording may start from a save. */
guint64 ed_run_first_tick(EdRun *self)
{
    return replay_script_start(self->replay->script).tick;
}

static guint64 place_of(EdRun *self, ReplayPoint point)
{
    return point.tick < ed_run_first_tick(self)
               ? 0
               : point.tick + (point.step > 0) - ed_run_first_tick(self);
}

guint64 ed_run_get_place(EdRun *self)
{
    return place_of(self, ed_run_here(self));
}

guint64 ed_run_get_length(EdRun *self)
{
    return place_of(self, self->replay->script->end);
}

void ed_run_go_to_place(EdRun *self, guint64 place)
{
    visit(self, place < ed_run_get_length(self)
                    ? (ReplayPoint){.tick = ed_run_first_tick(self) + place}
                    : self->replay->script->end);
}

EdEntry *ed_run_get_latest_pick(EdRun *self, guint *index)
{
    GListModel *trace = ed_run_get_trace(self);
    for (guint i = g_list_model_get_n_items(trace); i-- > 0;) {
        EdEntry *entry = ed_entry_at(trace, i);
        if (entry->branches && ed_entry_is_by(entry, self->followed)) {
            if (index)
                *index = i;
            return entry;
        }
    }
    return NULL;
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
    if (self->replay->is_fed && !self->seek && !self->transcript.withheld)
        return !self->differs &&
               replay_point_compare(self->replay->now, self->replay->script->end) < 0;
    gboolean knows_choice =
        !self->differs && self->replay->now.inputs < self->replay->script->inputs->len;
    return self->seek || self->transcript.withheld ||
           (!replay_is_over(self->replay) && !replay_is_played_out(self->replay) &&
            (knows_choice || !replay_choice(self->replay)));
}

const char *ed_run_get_notice(EdRun *self)
{
    if (self->seek == ED_SEEK_VISIT && self->replay->is_fed && self->keeps_up)
        return NULL;
    if (self->seek)
        return self->seek == ED_SEEK_LOAD ? _("Catching up with your change…") : _("On the way…");
    if (self->notice || ed_run_is_speaking(self) || self->replay->is_fed ||
        !replay_is_played_out(self->replay))
        return self->notice;
    if (self->has_routines)
        return _("Nothing is under way. Open a routine and press its Play button, or give it to a "
                 "character.");
    return ed_run_get_tick(self) == 0
               ? _("The story does not start with a scene. Open one and press its Play button.")
               : _("The scene is over. Play it again as a second visit, or restart to begin afresh.");
}

TroupeWorld *ed_run_get_world(EdRun *self)
{
    return self->replay->world;
}

TroupeCharacter ed_run_get_in_view(EdRun *self)
{
    if (ed_run_get_followed(self) || !ed_run_get_world(self))
        return ed_run_get_followed(self);
    if (ed_run_get_chooser(self))
        return ed_run_get_chooser(self);
    const EdEntry *pick = ed_run_get_latest_pick(self, NULL);
    return pick && pick->who ? pick->who : troupe_world_character(ed_run_get_world(self), 0);
}

TroupeWorld *ed_world_to_ask(EdRun *run, TroupeWorld **copy)
{
    TroupeWorld *world = ed_run_get_world(run);
    *copy = world && troupe_world_steps(world) == 0 && troupe_world_tick(world) == 0
                ? troupe_world_clone(world)
                : NULL;
    if (*copy)
        troupe_world_run(*copy, 1);
    return *copy ? *copy : world;
}

gboolean ed_run_is_playable(EdRun *self)
{
    return ed_run_get_world(self) != NULL;
}

gboolean ed_run_has_routines(EdRun *self)
{
    return self->has_routines;
}

gboolean ed_run_has_ended(EdRun *self)
{
    return ed_run_get_world(self) && troupe_world_outcome(ed_run_get_world(self));
}

guint64 ed_run_get_steps(EdRun *self)
{
    return ed_run_get_world(self) ? troupe_world_steps(ed_run_get_world(self)) : 0;
}

EdTitles ed_run_get_titles(EdRun *self)
{
    return (EdTitles){self->document, doc_check_story(self->check)};
}

DocCheck *ed_run_get_check(EdRun *self)
{
    return self->check;
}

guint64 ed_run_get_tick(EdRun *self)
{
    return ed_run_get_world(self) ? troupe_world_tick(ed_run_get_world(self)) : 0;
}

guint64 ed_run_get_seed(EdRun *self)
{
    return self->replay->script->seed;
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
    return self->seek || self->transcript.withheld ? 0 : replay_choice(self->replay);
}

TroupeCharacter ed_run_get_chooser(EdRun *self)
{
    return self->seek ? TROUPE_NOBODY : replay_chooser(self->replay);
}

static void ed_run_finalize(GObject *object)
{
    EdRun *self = ED_RUN(object);
    ed_run_stop(self);
    ed_run_hush(self);
    drop_changes(self);
    g_clear_handle_id(&self->work_source, g_source_remove);
    ed_history_clear(&self->transcript);
    ed_history_clear(&self->trace);
    ed_history_clear(&self->deeds);
    replay_free(self->replay);
    doc_check_unref(self->check);
    g_object_unref(self->document);
    g_ptr_array_unref(self->breakpoints);
    g_array_unref(self->cast);
    g_hash_table_unref(self->places);
    g_free(self->followed_id);
    g_free(self->notice);
    G_OBJECT_CLASS(ed_run_parent_class)->finalize(object);
}

static void ed_run_class_init(EdRunClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ed_run_finalize;
    const char *signals[] = {"changed", "advanced", "loaded"};
    for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
        g_signal_new(signals[i], ED_TYPE_RUN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                     0);
    g_signal_new("asked", ED_TYPE_RUN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_BOOLEAN, 1,
                 G_TYPE_POINTER);
}

static void ed_run_init(EdRun *self)
{
    self->breakpoints = ed_breakpoints_new();
    self->cast = g_array_new(FALSE, FALSE, sizeof(EdMember));
    self->places = g_hash_table_new(NULL, NULL);
    self->latest_goal = ED_GOAL_LINE;
    ed_history_init(&self->transcript, ED_TRANSCRIPT_LIMIT);
    ed_history_init(&self->trace, ED_TRACE_LIMIT);
    ed_history_init(&self->deeds, ED_DEEDS_LIMIT);
}

EdRun *ed_run_new(DocDocument *document, DocCheck *check, guint64 seed)
{
    EdRun *self = g_object_new(ED_TYPE_RUN, NULL);
    self->document = g_object_ref(document);
    self->check = doc_check_ref(check);
    start_afresh(self, seed);
    return self;
}
