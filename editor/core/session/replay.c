#include "core/session/replay.h"

#include <glib/gi18n.h>

#include "core/modules/module.h"
#include "core/session/game-calls.h"
#include "core/session/game.h"
#include "core/session/intervention.h"
#include "core/session/recording.h"

/* In an edited story a forced pick is looked for this many steps to either side of its own. */
#define AIM_STEPS 2048

/* ---- Worlds -------------------------------------------------------------------------------- */

static TroupeWorld *new_world(Replay *self)
{
    TroupeWorldDef def;
    troupe_world_def_init(&def, sizeof def);
    def.seed = self->script->seed;
    def.allocator = replay_checkpoints_allocate;
    def.user = self->checkpoints.tether;
    if (self->script->recording)
        replay_game_define(self, &def);
    return troupe_world_new_draft(self->story, &def);
}

static void apply_tracing(Replay *self)
{
    if (!self->world)
        return;
    for (TroupeEventKind kind = TROUPE_EVENT_PICK; kind <= TROUPE_EVENT_FORGET; kind++)
        troupe_world_listen(self->world, kind, self->traces);
    ED_FOR_MODULES (module, events)
        for (const EdModuleEvent *event = module->events; event->name; event++)
            troupe_world_listen(self->world, event->kind, self->traces);
    troupe_world_explain(self->world, self->explains);
}

static void apply_language(Replay *self)
{
    if (self->script->recording && !self->language)
        return;
    if (self->world && !troupe_world_set_language(self->world, self->language))
        troupe_world_set_language(self->world, NULL);
}

static void restore(Replay *self, const ReplayCheckpoint *checkpoint)
{
    troupe_world_free(self->world);
    self->world = checkpoint ? troupe_world_clone(checkpoint->world) : new_world(self);
    self->now = self->turn_start =
        checkpoint ? checkpoint->point : replay_script_start(self->script);
    self->game = checkpoint ? checkpoint->game : (ReplayProgress){0};
    g_clear_pointer(&self->parting, g_free);
    if (self->world && self->script->recording && !checkpoint)
        replay_game_begin(self);
    self->status = self->world ? TROUPE_STATUS_PAUSED : TROUPE_STATUS_FINISHED;
    self->chooser = TROUPE_NOBODY;
    self->is_in_turn = self->turn_starts_at_menu = FALSE;
    self->aim = (ReplayAim){0};
    apply_tracing(self);
    apply_language(self);
}

static void note_players(Replay *self)
{
    g_array_set_size(self->players, 0);
    for (guint32 i = 0; self->world && i < troupe_world_character_count(self->world); i++) {
        TroupeCharacter who = troupe_world_character(self->world, i);
        if (troupe_character_is_player(self->world, who))
            g_array_append_val(self->players, who);
    }
}

void replay_set_story(Replay *self, const TroupeStory *story)
{
    replay_checkpoints_drop_after(&self->checkpoints, (ReplayPoint){0});
    self->story = story;
    restore(self, NULL);
    note_players(self);
}

void replay_take_up_world(Replay *self)
{
    gboolean in_tick = troupe_world_is_in_tick(self->world);
    self->now = (ReplayPoint){troupe_world_tick(self->world) + !in_tick, (guint64)in_tick};
    self->turn_start = self->now;
    note_players(self);
}

void replay_set_fed(Replay *self, gboolean is_fed)
{
    self->is_fed = is_fed;
}

static gboolean is_in_game(const Replay *self)
{
    return self->script->recording && !self->game.has_left;
}

void replay_end_improvising(Replay *self)
{
    if (is_in_game(self))
        return;
    for (guint i = 0; i < self->players->len; i++)
        troupe_character_set_player(self->world, g_array_index(self->players, TroupeCharacter, i),
                                    true);
}

void replay_set_tracing(Replay *self, gboolean traces, gboolean explains)
{
    if (traces == self->traces && explains == self->explains)
        return;
    self->traces = traces;
    self->explains = explains;
    apply_tracing(self);
}

void replay_set_language(Replay *self, const char *language)
{
    g_autofree char *earlier = self->language;
    self->language = g_strdup(language);
    apply_language(self);
}

Replay *replay_new(const TroupeStory *story, ReplayScript *script, gboolean rewinds)
{
    Replay *self = g_new0(Replay, 1);
    self->script = script;
    self->rewinds = rewinds;
    self->players = g_array_new(FALSE, FALSE, sizeof(TroupeCharacter));
    replay_checkpoints_init(&self->checkpoints);
    self->checkpoints.tether->replay = self;
    replay_set_story(self, story);
    return self;
}

void replay_free(Replay *self)
{
    troupe_world_free(self->world);
    replay_checkpoints_clear(&self->checkpoints);
    replay_script_free(self->script);
    g_array_unref(self->players);
    g_free(self->language);
    g_free(self->parting);
    g_free(self);
}

/* ---- Forced branches ----------------------------------------------------------------------- */

/* A game can stop between two looks or thoughts, so its recording counts each. */
static TroupeStatus step_world(const Replay *self, TroupeWorld *world)
{
    return self->script->recording ? troupe_world_run(world, 1) : troupe_world_take_step(world);
}

/* Takes a step in a clone, and returns the pick in it that could have been forced, or NULL. */
static const TroupeEvent *peek(const Replay *self, TroupeWorld *clone, TroupeStatus *status)
{
    troupe_world_listen(clone, TROUPE_EVENT_PICK, true);
    *status = step_world(self, clone);
    for (const TroupeEvent *event; (event = troupe_world_next_event(clone));) {
        if (troupe_event_kind(event) == TROUPE_EVENT_PICK && !troupe_event_by_player(event))
            return event;
    }
    return NULL;
}

/* Links may have been reordered, and two may lead to one place. -1 if the pick has no such one. */
static int find_branch(const TroupeWorld *world, const TroupeEvent *pick, const ReplayInput *input)
{
    if (!g_str_equal(troupe_event_node(pick), input->name) ||
        g_strcmp0(troupe_character_id(world, troupe_event_who(pick)), input->who) != 0)
        return -1;
    int found = -1;
    for (guint32 i = 0; i < troupe_event_branch_count(pick); i++) {
        if ((found < 0 || i == input->branch) && troupe_event_branch_weight(pick, i) > 0 &&
            g_str_equal(troupe_event_branch_ref(pick, i), input->value))
            found = (int)i;
    }
    return found;
}

/* Finds the fitting pick that is nearest to the input's own step. */
static ReplayAim take_aim(const Replay *self, const ReplayInput *input)
{
    ReplayAim aim = {.is_taken = TRUE};
    TroupeWorld *clone = troupe_world_clone(self->world);
    TroupeStatus status = TROUPE_STATUS_PAUSED;
    guint64 reach = AIM_STEPS;
    for (guint64 step = self->now.step;
         clone && status == TROUPE_STATUS_PAUSED && step < input->step + reach; step++) {
        const TroupeEvent *pick = peek(self, clone, &status);
        int branch = pick ? find_branch(clone, pick, input) : -1;
        if (branch >= 0) {
            aim = (ReplayAim){TRUE, TRUE, step, (guint)branch};
            reach = step < input->step ? input->step - step : 0;
        }
    }
    troupe_world_free(clone);
    return aim;
}

/* ---- Moving -------------------------------------------------------------------------------- */

typedef enum {
    NOT_YET,
    APPLIED,
    MISFIT,
} Outcome;

static ReplayInput *next_input(const Replay *self)
{
    GPtrArray *inputs = self->script->inputs;
    return self->now.inputs < inputs->len ? inputs->pdata[self->now.inputs] : NULL;
}

static gboolean is_change(const ReplayInput *input)
{
    return input->kind != REPLAY_CHOOSE && input->kind != REPLAY_FORCE &&
           !(input->call && input->call->kind == REPLAY_CALL_CHOICE);
}

/* Nothing more can happen in a tick while a player chooses. */
static gboolean has_passed(const Replay *self, guint64 tick, guint64 step)
{
    return self->now.tick > tick ||
           (self->now.tick == tick && (self->now.step >= step || replay_choice(self)));
}

static Outcome try_choice(Replay *self, const ReplayInput *input)
{
    TroupeToken choice = replay_choice(self);
    if (!choice)
        return self->now.tick > input->tick ? MISFIT : NOT_YET;
    if (troupe_world_find_character(self->world, input->who) != self->chooser)
        return MISFIT;
    return replay_choose(self->world, self->chooser, input->value) ? APPLIED : MISFIT;
}

static Outcome try_force(Replay *self, const ReplayInput *input)
{
    if (self->now.tick != input->tick)
        return self->now.tick > input->tick ? MISFIT : NOT_YET;
    if (self->now.step + AIM_STEPS < input->step)
        return NOT_YET;
    if (!self->aim.is_taken)
        self->aim = take_aim(self, input);
    if (!self->aim.is_found)
        return self->now.step >= input->step ? MISFIT : NOT_YET;
    if (self->now.step < self->aim.step)
        return NOT_YET;
    return troupe_world_force(self->world, input->name, self->aim.branch) ? APPLIED : MISFIT;
}

/* In an edited story a choice may come later in its tick, and a call may finish a turn. */
static Outcome try_call(Replay *self, const ReplayInput *input)
{
    const ReplayCallKind kind = input->call->kind;
    const guint64 steps = troupe_world_steps(self->world);
    if (!has_passed(self, input->tick, input->step))
        return NOT_YET;
    const guint32 waiting = replay_game_listen(self);
    const gboolean is_made = input->call->make(self, input);
    replay_game_compare(self, kind == REPLAY_CALL_LOAD ? G_MAXUINT32 : waiting, FALSE);
    if (kind != REPLAY_CALL_LOAD)
        self->now.step += troupe_world_steps(self->world) - steps;
    if (!is_made)
        return kind == REPLAY_CALL_CHOICE && self->now.tick == input->tick ? NOT_YET : MISFIT;
    if (kind == REPLAY_CALL_CAST || kind == REPLAY_CALL_LOAD)
        self->game.cast = self->now.inputs + 1;
    if (kind == REPLAY_CALL_CHOICE || kind == REPLAY_CALL_LOAD)
        self->chooser = TROUPE_NOBODY;
    if (kind == REPLAY_CALL_LOAD) {
        self->status =
            troupe_world_outcome(self->world) ? TROUPE_STATUS_FINISHED : TROUPE_STATUS_PAUSED;
        self->is_in_turn = self->turn_starts_at_menu = FALSE;
    }
    return APPLIED;
}

static Outcome intervene(Replay *self, ReplayInput *input)
{
    const guint32 waiting = is_in_game(self) ? replay_game_listen(self) : 0;
    const gboolean fits = replay_intervene(self->world, input, self->players);
    /* Only a module's input can be the game's own. */
    if (is_in_game(self))
        replay_game_compare(self, input->added ? waiting : G_MAXUINT32, FALSE);
    return fits ? APPLIED : MISFIT;
}

/* A turn that has ended the story is never left. */
static gboolean is_between_turns(const Replay *self)
{
    return !troupe_world_is_in_turn(self->world) || (is_in_game(self) && replay_is_over(self));
}

static Outcome try_input(Replay *self, ReplayInput *input)
{
    if (input->call)
        return try_call(self, input);
    if (!is_change(input))
        return input->kind == REPLAY_CHOOSE ? try_choice(self, input) : try_force(self, input);
    if (!has_passed(self, input->tick, input->step) || !is_between_turns(self))
        return NOT_YET;
    return intervene(self, input);
}

static void note_progress(Replay *self)
{
    if (replay_point_compare(self->now, self->script->end) > 0)
        self->script->end = self->now;
}

static void pass_input(Replay *self, const ReplayInput *input)
{
    self->now.inputs++;
    self->aim = (ReplayAim){0};
    if (is_change(input) && !self->is_in_turn)
        self->turn_start = self->now;
    note_progress(self);
}

static TroupeCharacter find_chooser(const TroupeWorld *world)
{
    for (guint32 i = 0; i < troupe_world_character_count(world); i++) {
        if (troupe_character_choice(world, troupe_world_character(world, i)))
            return troupe_world_character(world, i);
    }
    return TROUPE_NOBODY;
}

/* A world that has been loaded at a choice comes to it without a step. */
static void take_recorded_step(Replay *self)
{
    const guint64 steps = troupe_world_steps(self->world);
    replay_game_listen(self);
    self->status = step_world(self, self->world);
    self->now.step += troupe_world_steps(self->world) - steps;
    replay_game_compare(self, 0, self->status == TROUPE_STATUS_TICK_DONE);
}

static void take_step(Replay *self)
{
    if (self->script->recording) {
        take_recorded_step(self);
    } else {
        self->status = step_world(self, self->world);
        self->now.step++;
    }
    if (self->status == TROUPE_STATUS_TICK_DONE)
        self->now = (ReplayPoint){self->now.tick + 1, 0, self->now.inputs};
    note_progress(self);
    self->chooser =
        self->status == TROUPE_STATUS_WAITING ? find_chooser(self->world) : TROUPE_NOBODY;
    const gboolean is_at_menu = self->chooser && troupe_world_is_at_menu(self->world);
    self->is_in_turn = (self->chooser && !is_at_menu) || troupe_world_is_in_turn(self->world);
    if (self->is_in_turn)
        return;
    self->turn_start = self->now;
    self->turn_starts_at_menu = is_at_menu;
    /* Only between turns, since a clone has none of the reasons gathered in a turn so far. */
    if (self->rewinds && !is_at_menu && !replay_is_over(self) && !self->parting)
        replay_checkpoints_offer(&self->checkpoints, self->world, self->now, self->game);
}

static gboolean is_at_end_of_game(const Replay *self)
{
    return is_in_game(self) && !next_input(self) &&
           has_passed(self, self->script->end.tick, self->script->end.step);
}

ReplayStatus replay_advance(Replay *self)
{
    if (!self->world)
        return REPLAY_OVER;
    if (self->status == TROUPE_STATUS_OUT_OF_MEMORY)
        return REPLAY_OUT_OF_MEMORY;
    if (self->parting)
        return REPLAY_DIFFERS;
    ReplayInput *input = next_input(self);
    Outcome outcome = input ? try_input(self, input) : NOT_YET;
    gboolean is_stuck = replay_is_over(self) || replay_choice(self);
    if (outcome == APPLIED)
        pass_input(self, input);
    else if (outcome == MISFIT || (input && is_stuck))
        return REPLAY_DIFFERS;
    else if (is_stuck)
        return replay_is_over(self) ? REPLAY_OVER : REPLAY_WAITING;
    else if (is_at_end_of_game(self) && self->is_fed)
        return REPLAY_WAITING;
    else if (is_at_end_of_game(self))
        replay_add(self, &(ReplayInput){REPLAY_GAME, .call = replay_call_named("leave")});
    else
        take_step(self);
    return REPLAY_WENT_ON;
}

gboolean replay_is_unsettled(const Replay *self)
{
    const ReplayInput *input = next_input(self);
    return input && is_change(input) && self->world && has_passed(self, input->tick, input->step) &&
           !troupe_world_is_in_turn(self->world);
}

gboolean replay_has_reached(const Replay *self, ReplayPoint point)
{
    if (self->parting)
        return FALSE;
    /* A choice that the script makes before the point does not hold the tick up. */
    const ReplayInput *input = next_input(self);
    if (input && self->now.tick == point.tick && self->now.step < point.step &&
        input->tick == point.tick && input->step < point.step)
        return FALSE;
    return has_passed(self, point.tick, point.step) && self->now.inputs >= point.inputs &&
           !replay_is_unsettled(self);
}

void replay_approach(Replay *self, ReplayPoint point)
{
    const ReplayCheckpoint *checkpoint = replay_checkpoints_find(&self->checkpoints, point);
    if (replay_point_compare(self->now, point) > 0 ||
        (checkpoint && replay_point_compare(checkpoint->point, self->now) > 0))
        restore(self, checkpoint);
}

char *replay_describe_difference(const Replay *self)
{
    const ReplayInput *input = next_input(self);
    if (self->parting)
        return g_strdup(self->parting);
    if (replay_is_over(self))
        return g_strdup(_("It ends sooner."));
    if (input && input->call && has_passed(self, input->tick, input->step))
        return replay_describe_refused_call(self, input);
    if (input &&
        (input->kind == REPLAY_CHOOSE || !replay_choice(self) || replay_is_unsettled(self)))
        return replay_describe_misfit(self->story, self->world, input);
    return g_strdup_printf(_("%s has a new choice to make."),
                           troupe_character_name(self->world, self->chooser));
}

/* ---- New inputs ---------------------------------------------------------------------------- */

void replay_drop_future(Replay *self)
{
    replay_checkpoints_drop_after(&self->checkpoints, self->now);
    g_ptr_array_set_size(self->script->inputs, (int)self->now.inputs);
    self->script->end = self->now;
    self->aim = (ReplayAim){0};
    g_clear_pointer(&self->parting, g_free);
    if (is_in_game(self))
        replay_recording_end_at(self->script->recording, self->now.tick);
}

static ReplayInput *copy_to(const ReplayInput *input, ReplayPoint point)
{
    ReplayInput *copy = replay_input_copy(input);
    copy->tick = point.tick;
    copy->step = point.step;
    return copy;
}

/* A game may have spawned whoever the input is about. */
static TroupeWorld *new_trial(Replay *self)
{
    if (!self->script->recording || !self->world)
        return new_world(self);
    TroupeWorld *trial = troupe_world_clone(self->world);
    while (trial && troupe_world_is_in_turn(trial) &&
           step_world(self, trial) == TROUPE_STATUS_PAUSED)
        continue;
    return trial;
}

gboolean replay_fits(Replay *self, const ReplayInput *input)
{
    g_autoptr(ReplayInput) copy = replay_input_copy(input);
    TroupeWorld *trial = self->is_fed ? NULL : new_trial(self);
    gboolean fits = trial && replay_intervene(trial, copy, self->players);
    troupe_world_free(trial);
    return fits;
}

gboolean replay_add(Replay *self, const ReplayInput *input)
{
    g_autoptr(ReplayInput) copy = copy_to(input, self->now);
    self->aim = (ReplayAim){0};
    if (!self->world || self->is_fed || try_input(self, copy) != APPLIED) {
        self->aim = (ReplayAim){0};
        return FALSE;
    }
    replay_drop_future(self);
    pass_input(self, copy);
    g_ptr_array_add(self->script->inputs, g_steal_pointer(&copy));
    return TRUE;
}

void replay_insert_before_turn(Replay *self, const ReplayInput *input)
{
    ReplayPoint start = self->turn_start;
    replay_drop_future(self);
    replay_checkpoints_drop_after(&self->checkpoints, start);
    replay_approach(self, start);
    g_ptr_array_insert(self->script->inputs, (int)start.inputs, copy_to(input, start));
    self->script->end.inputs++;
}

gboolean replay_force(Replay *self, guint branch)
{
    TroupeWorld *clone = self->world ? troupe_world_clone(self->world) : NULL;
    TroupeStatus status;
    const TroupeEvent *pick = clone ? peek(self, clone, &status) : NULL;
    gboolean is_forced =
        pick && troupe_event_branch_weight(pick, branch) > 0 &&
        replay_add(self, &(ReplayInput){
                             .kind = REPLAY_FORCE,
                             .who = (char *)troupe_character_id(clone, troupe_event_who(pick)),
                             .name = (char *)troupe_event_node(pick),
                             .value = (char *)troupe_event_branch_ref(pick, branch),
                             .branch = branch,
                         });
    troupe_world_free(clone);
    return is_forced;
}

/* ---- State --------------------------------------------------------------------------------- */

/* A point that is still to be reached may not count its inputs yet. */
static guint count_inputs(const Replay *self, ReplayPoint point)
{
    const GPtrArray *inputs = self->script->inputs;
    if (replay_point_compare(point, self->now) == 0)
        return point.inputs;
    guint count = MIN(point.inputs, inputs->len);
    for (; count < inputs->len; count++) {
        const ReplayInput *input = inputs->pdata[count];
        if (replay_point_compare((ReplayPoint){input->tick, input->step}, point) >= 0)
            break;
    }
    return count;
}

ReplayScript *replay_script_up_to(const Replay *self, ReplayPoint point)
{
    ReplayScript *script = replay_script_new(self->script->seed);
    script->title = g_strdup(self->story ? troupe_story_title(self->story) : NULL);
    if (self->script->recording)
        script->recording = replay_recording_copy(self->script->recording, point.tick);
    script->end = (ReplayPoint){point.tick, point.step, count_inputs(self, point)};
    for (guint i = 0; i < script->end.inputs; i++)
        g_ptr_array_add(script->inputs, replay_input_copy(self->script->inputs->pdata[i]));
    return script;
}

static gboolean overrides(const ReplayInput *later, const ReplayInput *earlier)
{
    if (later->kind == REPLAY_FUNCTION || earlier->kind == REPLAY_FUNCTION)
        return g_strcmp0(later->name, earlier->name) == 0;
    return (later->kind == REPLAY_IMPROVISE && !later->who) ||
           (g_strcmp0(later->who, earlier->who) == 0 &&
            (later->who || later->kind == earlier->kind));
}

ReplayScript *replay_script_afresh(const Replay *self, guint64 seed, ReplayPoint point)
{
    ReplayScript *script = replay_script_new(seed);
    guint count = count_inputs(self, point);
    for (guint i = 0; i < count; i++) {
        const ReplayInput *input = self->script->inputs->pdata[i];
        if (input->kind != REPLAY_FUNCTION && input->kind != REPLAY_PLAY &&
            input->kind != REPLAY_IMPROVISE)
            continue;
        for (guint j = script->inputs->len; j-- > 0;) {
            if (overrides(input, script->inputs->pdata[j]))
                g_ptr_array_remove_index(script->inputs, j);
        }
        g_ptr_array_add(script->inputs, copy_to(input, (ReplayPoint){0}));
    }
    script->end.inputs = script->inputs->len;
    return script;
}

gboolean replay_is_over(const Replay *self)
{
    return self->status == TROUPE_STATUS_FINISHED || self->status == TROUPE_STATUS_OUT_OF_MEMORY;
}

gboolean replay_is_played_out(const Replay *self)
{
    return self->world && !next_input(self) && troupe_world_is_played_out(self->world);
}

char *replay_first_player(const Replay *self)
{
    const TroupeCharacter who =
        self->players->len ? g_array_index(self->players, TroupeCharacter, 0) : TROUPE_NOBODY;
    return (char *)troupe_character_id(self->world, who);
}

TroupeToken replay_choice(const Replay *self)
{
    return self->chooser ? troupe_character_choice(self->world, self->chooser) : 0;
}

TroupeCharacter replay_chooser(const Replay *self)
{
    return replay_choice(self) ? self->chooser : TROUPE_NOBODY;
}
