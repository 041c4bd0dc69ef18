/* The designer's inputs to a run, and its breakpoints. */

#include <glib/gi18n.h>

#include "core/document/edit/scenes.h"
#include "core/session/run-private.h"

char *ed_run_id_of(EdRun *self, TroupeCharacter who)
{
    const TroupeWorld *world = self->replay->world;
    return world ? (char *)troupe_character_id(world, who) : NULL;
}

/* Settings are taken even when the story is over, since a restart keeps them. */
static gboolean change_setting(EdRun *self, const ReplayInput *input)
{
    if (ed_run_is_fed(self)) {
        gboolean is_seen_to = FALSE;
        g_signal_emit_by_name(self, "asked", input, &is_seen_to);
        return is_seen_to;
    }
    if (!replay_fits(self->replay, input))
        return FALSE;
    ed_run_change(self, replay_input_copy(input));
    return TRUE;
}

gboolean ed_run_try_change(EdRun *self, const ReplayInput *input)
{
    return (self->seek || !replay_is_over(self->replay)) && change_setting(self, input);
}

void ed_run_choose(EdRun *self, const char *key)
{
    if (!ed_run_get_choice(self))
        return;
    g_autofree char *option = g_strdup(key); /* It may be the world's own. */
    ed_run_catch_up(self);
    ReplayPoint before = self->replay->now;
    char *who = ed_run_id_of(self, replay_chooser(self->replay));
    if (!replay_add(self->replay, &(ReplayInput){REPLAY_CHOOSE, .who = who, .value = option}))
        return;
    ed_run_note_input(self, before);
    ed_run_start_goal(self, self->latest_goal);
}

gboolean ed_run_set_value(EdRun *self, TroupeCharacter who, const char *name, TroupeCharacter other,
                          const char *literal)
{
    return ed_run_try_change(
        self, &(ReplayInput){REPLAY_SET, .who = ed_run_id_of(self, who), .name = (char *)name,
                             .other = ed_run_id_of(self, other), .value = (char *)literal});
}

gboolean ed_run_fire(EdRun *self, const char *event, TroupeCharacter to, TroupeCharacter from,
                     double range, const char *const *parameters)
{
    return ed_run_try_change(
        self, &(ReplayInput){REPLAY_FIRE, .name = (char *)event, .who = ed_run_id_of(self, to),
                             .other = ed_run_id_of(self, from), .has_range = !to && range >= 0,
                             .range = MIN(range, G_MAXDOUBLE), .parameters = (char **)parameters});
}

gboolean ed_run_force(EdRun *self, EdEntry *pick, guint branch)
{
    const EdRecord *record = ed_history_find(&self->trace, pick);
    if (!record || ed_run_is_fed(self) || record->is_by_player || pick->kind != TROUPE_EVENT_PICK ||
        branch >= pick->branches->len ||
        g_array_index(pick->branches, EdBranch, branch).weight <= 0)
        return FALSE;
    ed_run_stop(self);
    ed_run_seek(self, (ReplayPoint){record->point.tick, record->point.step - 1}, ED_SEEK_VISIT);
    ed_run_change(self, replay_input_copy(&(ReplayInput){REPLAY_FORCE, .branch = branch}));
    return TRUE;
}

gboolean ed_run_start_at(EdRun *self, const char *id, TroupeCharacter who, TroupeCharacter partner,
                         const char *const *parameters)
{
    ReplayInput input = {REPLAY_START, .name = (char *)id, .who = ed_run_id_of(self, who),
                         .other = ed_run_id_of(self, partner), .parameters = (char **)parameters};
    if (!who || !replay_fits(self->replay, &input))
        return FALSE;
    if (!self->seek && replay_is_over(self->replay))
        ed_run_restart(self);
    ed_run_stop(self);
    ed_run_change(self, replay_input_copy(&input));
    return TRUE;
}

/* Comes to a point between turns, and after the setup, on which it may depend who fits a role.
 * FALSE if the story ends before that. */
static gboolean make_room_for_flow(EdRun *self)
{
    ed_run_stop(self);
    ed_run_catch_up(self);
    if (replay_is_over(self->replay))
        ed_run_restart(self);
    if (self->replay->now.tick == 0 || self->replay->is_in_turn) {
        ed_run_seek(self,
                    self->replay->now.tick ? self->replay->turn_start : (ReplayPoint){.tick = 1},
                    ED_SEEK_VISIT);
        ed_run_catch_up(self);
    }
    return !replay_is_over(self->replay);
}

/* `refusal` is for when the runtime gives no reason. */
static char *start_flow(EdRun *self, const ReplayInput *input, const char *refusal)
{
    g_autoptr(TroupeWorld) trial = troupe_world_clone(self->replay->world);
    if (trial && troupe_world_start_at(trial, input->name, ed_run_find(self, input->who),
                                       ed_run_find(self, input->other),
                                       (const char *const *)input->parameters)) {
        ed_run_change(self, replay_input_copy(input));
        return NULL;
    }
    return g_strdup(trial && *troupe_world_error(trial) ? troupe_world_error(trial) : refusal);
}

char *ed_run_start_scene(EdRun *self, const char *id, const char *const *parameters)
{
    if (!make_room_for_flow(self))
        return g_strdup(_("The story ends before a scene can begin."));
    g_auto(GStrv) cast = doc_scene_usual_cast(self->document, id, parameters);
    const ReplayInput input = {REPLAY_START, .name = (char *)id,
                               .who = replay_first_player(self->replay),
                               .parameters = *cast ? cast : NULL};
    return start_flow(self, &input, _("The scene cannot begin until its problems are mended."));
}

static gboolean has_actors(EdRun *self)
{
    for (guint i = 0; i < self->cast->len; i++) {
        if (!ED_MEMBER(self->cast, i)->is_prop)
            return TRUE;
    }
    return FALSE;
}

char *ed_run_start_routine(EdRun *self, const char *id, TroupeCharacter who, TroupeCharacter target,
                           const char *const *parameters)
{
    if (!has_actors(self))
        return g_strdup(_("A routine needs someone to go by it. Add a character first."));
    if (!make_room_for_flow(self))
        return g_strdup(_("The story ends before a routine can begin."));
    const ReplayInput input = {REPLAY_START, .name = (char *)id, .who = ed_run_id_of(self, who),
                               .other = ed_run_id_of(self, target),
                               .parameters =
                                   parameters && *parameters ? (char **)parameters : NULL};
    return start_flow(self, &input, _("The routine cannot begin until its problems are mended."));
}

static gboolean is_literal_of(EdRun *self, const DocElement *function, const char *literal)
{
    double number = 0;
    if (doc_element_says(function, FIELD_RETURNS, "number"))
        return troupe_parse_number(literal, &number);
    if (doc_element_says(function, FIELD_RETURNS, "bool"))
        return g_str_equal(literal, "true") || g_str_equal(literal, "false");
    if (doc_element_says(function, FIELD_RETURNS, "character"))
        return g_str_equal(literal, "none") ||
               troupe_world_find_character(self->replay->world, literal);
    return doc_element_says(function, FIELD_RETURNS, "text");
}

gboolean ed_run_set_function(EdRun *self, const char *id, const char *literal)
{
    DocElement *function = doc_document_find(self->document, id);
    return function && self->replay->world &&
           (!literal || is_literal_of(self, function, literal)) &&
           change_setting(
               self, &(ReplayInput){REPLAY_FUNCTION, .name = (char *)id, .value = (char *)literal});
}

const char *ed_run_get_function(EdRun *self, const char *id)
{
    const GPtrArray *inputs = self->replay->script->inputs;
    for (guint i = self->replay->now.inputs; i-- > 0;) {
        const ReplayInput *input = inputs->pdata[i];
        if (input->kind == REPLAY_FUNCTION && g_str_equal(input->name, id))
            return input->value;
    }
    return NULL;
}

/* For nobody: the story's own players, or everyone. */
static gboolean set_player(EdRun *self, TroupeCharacter who, gboolean is_played)
{
    gboolean was_waiting = ed_run_get_choice(self) != 0;
    if (!change_setting(self, &(ReplayInput){is_played ? REPLAY_PLAY : REPLAY_IMPROVISE,
                                             .who = ed_run_id_of(self, who)}))
        return FALSE;
    if (was_waiting && !ed_run_get_choice(self))
        ed_run_start_goal(self, self->latest_goal);
    return TRUE;
}

gboolean ed_run_set_player(EdRun *self, TroupeCharacter who, gboolean is_played)
{
    return ed_run_get_member(self, who).who && set_player(self, who, is_played);
}

gboolean ed_run_has_players(EdRun *self)
{
    return self->replay->players->len > 0;
}

gboolean ed_run_get_improvising(EdRun *self)
{
    TroupeWorld *world = self->replay->world;
    for (guint32 i = 0; world && i < troupe_world_character_count(world); i++) {
        if (troupe_character_is_player(world, troupe_world_character(world, i)))
            return FALSE;
    }
    return ed_run_has_players(self);
}

void ed_run_set_improvising(EdRun *self, gboolean improvising)
{
    if (improvising != ed_run_get_improvising(self))
        set_player(self, TROUPE_NOBODY, !improvising);
    g_signal_emit_by_name(self, "changed");
}

GPtrArray *ed_run_get_breakpoints(EdRun *self)
{
    return self->breakpoints;
}

void ed_run_set_breakpoint(EdRun *self, const EdBreakpoint *breakpoint, gboolean is_set)
{
    ed_breakpoints_set(self->breakpoints, breakpoint, is_set);
    g_signal_emit_by_name(self, "changed");
}

void ed_run_watch(EdRun *self, TroupeCharacter who, const char *name, TroupeCharacter other,
                  gboolean is_watched)
{
    ed_run_set_breakpoint(
        self, &(EdBreakpoint){TRUE, name, ed_run_id_of(self, who), ed_run_id_of(self, other)},
        is_watched);
}
