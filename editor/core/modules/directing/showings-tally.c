#include "core/modules/directing/showings-tally.h"

#include <glib/gi18n.h>
#include <troupe-director.h>

#include "core/rehearsal/figures.h"

enum {
    MOST_PRINTED_PLAYERS = 4
};

typedef struct {
    GArray *scenes, *plots;
    GHashTable *by_id;

    /* Of the run under way: */
    guint64 seed, stamp;
    EdShowing *beginning; /* The scene whose cast the next FLOW_BEGIN has. */
} Tally;

#define SHOWING(array, index) (&g_array_index(array, EdShowing, index))
#define PLAYER(showing, index) (&g_array_index((showing)->cast, EdRoleCount, index))

static void clear_player(gpointer player)
{
    g_free(((EdRoleCount *)player)->role);
    g_free(((EdRoleCount *)player)->who);
}

static void clear_showing(gpointer showing)
{
    g_array_unref(((EdShowing *)showing)->cast);
}

static void add_showing(Tally *self, GArray *showings, const char *id, guint32 element)
{
    if (!*id || !g_hash_table_add(self->by_id, (char *)id))
        return;
    const EdShowing showing = {id, element,
                               .cast = ed_array_new(sizeof(EdRoleCount), clear_player)};
    g_array_append_val(showings, showing);
}

static gpointer create(const TroupeStory *story)
{
    if (!troupe_story_has_director(story))
        return NULL;
    TroupeWorld *world = troupe_world_new_draft(story, NULL);
    TroupeDirection *direction = world ? troupe_direction_new(world) : NULL;
    Tally *self = g_new0(Tally, 1);
    self->scenes = ed_array_new(sizeof(EdShowing), clear_showing);
    self->plots = ed_array_new(sizeof(EdShowing), clear_showing);
    self->by_id = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; direction && i < direction->beat_count; i++)
        add_showing(self, self->scenes, direction->beats[i].scene, direction->beats[i].element);
    for (guint i = 0; direction && i < direction->plot_count; i++)
        add_showing(self, self->plots, direction->plots[i].id, direction->plots[i].element);
    troupe_direction_free(direction);
    troupe_world_free(world);
    GArray *both[] = {self->scenes, self->plots};
    for (gsize i = 0; i < G_N_ELEMENTS(both); i++)
        for (guint j = 0; j < both[i]->len; j++)
            g_hash_table_insert(self->by_id, (char *)SHOWING(both[i], j)->id, SHOWING(both[i], j));
    return self;
}

static void free_tally(gpointer tally)
{
    Tally *self = tally;
    g_array_unref(self->scenes);
    g_array_unref(self->plots);
    g_hash_table_unref(self->by_id);
    g_free(self);
}

static EdRoleCount *take_player(EdShowing *showing, const char *role, const char *who)
{
    guint at = 0;
    for (; at < showing->cast->len; at++) {
        EdRoleCount *player = PLAYER(showing, at);
        const int by_role = strcmp(player->role, role);
        const int order = by_role ? by_role : strcmp(player->who, who);
        if (order == 0)
            return player;
        if (order > 0)
            break;
    }
    g_array_insert_vals(showing->cast, at, &(EdRoleCount){g_strdup(role), g_strdup(who)}, 1);
    return PLAYER(showing, at);
}

/* ---- Following a run ---- */

static void begin_run(gpointer tally, TroupeWorld *world, guint64 seed)
{
    Tally *self = tally;
    self->seed = seed;
    self->stamp++;
    troupe_world_listen(world, TROUPE_EVENT_DIRECTION, true);
}

static void count(const Tally *self, RhCount *total, guint64 *stamp)
{
    rh_count_add(total, (RhCount){*stamp != self->stamp, 1, self->seed});
    *stamp = self->stamp;
}

static void count_cast(const Tally *self, EdShowing *showing, const TroupeWorld *world,
                       const TroupeEvent *event)
{
    for (guint i = 0; i < troupe_event_value_count(event); i++) {
        const TroupeValue *value = troupe_event_value(event, i);
        const char *who = troupe_character_model(world, troupe_value_character(value));
        EdRoleCount *player = who ? take_player(showing, troupe_value_name(value), who) : NULL;
        if (player)
            count(self, &player->count, &player->stamp);
    }
}

static void see(gpointer tally, TroupeWorld *world, const TroupeEvent *event)
{
    Tally *self = tally;
    if (troupe_event_kind(event) == TROUPE_EVENT_FLOW_BEGIN && self->beginning)
        count_cast(self, g_steal_pointer(&self->beginning), world, event);
    EdShowing *showing = troupe_event_kind(event) == TROUPE_EVENT_DIRECTION
                             ? g_hash_table_lookup(self->by_id, troupe_event_id(event))
                             : NULL;
    const char *what = troupe_event_text(event);
    if (!showing || g_str_equal(what, "recast") || g_str_equal(what, "delayed"))
        return;
    if (g_str_equal(what, "broken") || g_str_equal(what, "dropped")) {
        count(self, &showing->broken, &showing->stamps[0]);
    } else if (g_str_equal(what, "finished")) {
        count(self, &showing->finished, &showing->stamps[1]);
    } else {
        count(self, &showing->begun, &showing->stamps[2]);
        if (g_str_equal(what, "begun"))
            count_cast(self, showing, world, event);
        else
            self->beginning = showing;
    }
}

/* A plot is also finished by a last scene that ends the story. */
static void end_run(gpointer tally, TroupeWorld *world)
{
    Tally *self = tally;
    TroupeDirection *direction =
        self->plots->len > 0 && troupe_world_outcome(world) ? troupe_direction_new(world) : NULL;
    const TroupePlot *plot = direction ? direction->plot : NULL;
    EdShowing *showing = plot ? g_hash_table_lookup(self->by_id, plot->id) : NULL;
    for (guint i = 0; showing && i < direction->beat_count; i++)
        if (direction->beats[i].is_playing &&
            g_str_equal(direction->beats[i].step, plot->steps[plot->step_count - 1]))
            count(self, &showing->finished, &showing->stamps[1]);
    troupe_direction_free(direction);
}

static void merge_showings(GArray *showings, const GArray *others)
{
    for (guint i = 0; i < MIN(showings->len, others->len); i++) {
        EdShowing *showing = SHOWING(showings, i);
        const EdShowing *other = SHOWING(others, i);
        rh_count_add(&showing->begun, other->begun);
        rh_count_add(&showing->broken, other->broken);
        rh_count_add(&showing->finished, other->finished);
        for (guint j = 0; j < other->cast->len; j++)
            rh_count_add(
                &take_player(showing, PLAYER(other, j)->role, PLAYER(other, j)->who)->count,
                PLAYER(other, j)->count);
    }
}

static void merge(gpointer tally, gconstpointer other)
{
    merge_showings(((Tally *)tally)->scenes, ((const Tally *)other)->scenes);
    merge_showings(((Tally *)tally)->plots, ((const Tally *)other)->plots);
}

const GArray *ed_rehearsed_scenes(const RhReport *report)
{
    const Tally *self = rh_report_tally(report, &ed_showings_tallier);
    return self ? self->scenes : NULL;
}

const GArray *ed_rehearsed_plots(const RhReport *report)
{
    const Tally *self = rh_report_tally(report, &ed_showings_tallier);
    return self ? self->plots : NULL;
}

/* ---- Text ---- */

static const char *title_of(const RhReport *report, const char *id)
{
    const char *title = troupe_story_title_of(report->story, id);
    return title ? title : id;
}

static int by_times(gconstpointer one, gconstpointer other)
{
    const EdRoleCount *a = *(EdRoleCount *const *)one, *b = *(EdRoleCount *const *)other;
    return (a->count.times < b->count.times) - (a->count.times > b->count.times);
}

/* The role whose players start at `*at`, unless it always went to the same one in a scene. */
static void describe_role(const RhReport *report, const EdShowing *showing, gboolean is_plot,
                          guint *at, GString *text)
{
    const char *role = PLAYER(showing, *at)->role;
    g_autoptr(GPtrArray) players = g_ptr_array_new();
    for (; *at < showing->cast->len && g_str_equal(PLAYER(showing, *at)->role, role); ++*at)
        g_ptr_array_add(players, PLAYER(showing, *at));
    if (players->len == 1 && !is_plot)
        return;
    g_ptr_array_sort(players, by_times);
    g_string_append_printf(text, "%30s%s:", "", role);
    for (guint i = 0; i < MIN(players->len, MOST_PRINTED_PLAYERS); i++) {
        const EdRoleCount *player = players->pdata[i];
        g_autofree char *share =
            rh_percent_text((double)player->count.times / (double)MAX(showing->begun.times, 1));
        g_string_append_printf(text, "%s %s %s", i ? "," : "", title_of(report, player->who),
                               share);
    }
    g_string_append(text, players->len > MOST_PRINTED_PLAYERS ? ", …\n" : "\n");
}

static void describe_showings(const RhReport *report, const GArray *showings, gboolean are_plots,
                              const char *heading, GString *text)
{
    for (guint i = 0; i < showings->len; i++) {
        const EdShowing *showing = SHOWING(showings, i);
        if (showing->begun.runs == 0)
            continue;
        if (heading)
            g_string_append_printf(text, "\n%s\n", g_steal_pointer(&heading));
        g_autofree char *share = rh_share_text(report, showing->begun);
        g_autofree char *part =
            rh_percent_text((double)(are_plots ? showing->finished : showing->broken).times /
                            (double)MAX(showing->begun.times, 1));
        g_string_append_printf(
            text, "  %*s%s  %8.2f×  %s", (int)MAX(0, 13 - g_utf8_strlen(share, -1)), "", share,
            (double)showing->begun.times / (double)report->runs, title_of(report, showing->id));
        if (are_plots || showing->broken.times > 0)
            g_string_append_printf(text,
                                   are_plots ? _(" (played to its end %s of the time)")
                                             : _(" (broken off %s of the time)"),
                                   part);
        g_string_append_c(text, '\n');
        for (guint at = 0; at < showing->cast->len;)
            describe_role(report, showing, are_plots, &at, text);
    }
}

static GPtrArray *list_never_played(const Tally *self)
{
    GPtrArray *ids = g_ptr_array_new();
    const GArray *both[] = {self->scenes, self->plots};
    for (gsize i = 0; i < G_N_ELEMENTS(both); i++)
        for (guint j = 0; j < both[i]->len; j++)
            if (SHOWING(both[i], j)->begun.runs == 0)
                g_ptr_array_add(ids, (char *)SHOWING(both[i], j)->id);
    return ids;
}

static void describe(gconstpointer tally, const RhReport *report, GString *text)
{
    const Tally *self = tally;
    describe_showings(report, self->scenes, FALSE,
                      _("Scenes that the director started, with times per run and who was cast"),
                      text);
    describe_showings(report, self->plots, TRUE, _("Plots, with times per run and who was cast"),
                      text);
    g_autoptr(GPtrArray) never = list_never_played(self);
    g_string_append_printf(text, "\n%s\n",
                           never->len ? _("Never started by the director")
                                      : _("The director started all that it has on offer."));
    for (guint i = 0; i < never->len; i++) {
        const char *id = never->pdata[i];
        g_string_append_printf(text,
                               g_str_equal(id, title_of(report, id)) ? "  %s\n" : "  %s (%s)\n",
                               title_of(report, id), id);
    }
}

/* ---- JSON ---- */

static json_object *take_object(json_object *object, const char *name)
{
    json_object *member = json_object_object_get(object, name);
    return member ? member : ed_json_put(object, name, json_object_new_object());
}

static void write_showings(const RhReport *report, const GArray *showings, gboolean are_plots,
                           json_object *all)
{
    for (guint i = 0; i < showings->len; i++) {
        const EdShowing *showing = SHOWING(showings, i);
        json_object *object = take_object(all, showing->id);
        rh_put_count(object, report, showing->begun);
        rh_put_count(take_object(object, "broken"), report, showing->broken);
        if (are_plots)
            rh_put_count(take_object(object, "finished"), report, showing->finished);
        json_object *cast = take_object(object, "cast");
        for (guint j = 0; j < showing->cast->len; j++)
            rh_put_count(
                take_object(take_object(cast, PLAYER(showing, j)->role), PLAYER(showing, j)->who),
                report, PLAYER(showing, j)->count);
    }
}

static void write_tally(gconstpointer tally, const RhReport *report, json_object *object)
{
    const Tally *self = tally;
    write_showings(report, self->scenes, FALSE, take_object(object, "scenes"));
    write_showings(report, self->plots, TRUE, take_object(object, "plots"));
    g_autoptr(GPtrArray) ids = list_never_played(self);
    json_object *never = ed_json_put(object, "never", json_object_new_array());
    for (guint i = 0; i < ids->len; i++)
        ed_json_push(never, ed_json_text(ids->pdata[i]));
}

static void read_role(RhReader *reader, EdShowing *showing, const char *role, json_object *players)
{
    json_object_iter player;
    if (rh_expect(reader, players, json_type_object, "cast"))
        json_object_object_foreachC (players, player)
            take_player(showing, role, player.key)->count = rh_get_count(reader, player.val);
}

static void read_showings(RhReader *reader, GArray *showings, gboolean are_plots, json_object *all)
{
    for (guint i = 0; i < showings->len; i++) {
        EdShowing *showing = SHOWING(showings, i);
        json_object *object = rh_get(reader, all, showing->id, json_type_object);
        showing->begun = rh_get_count(reader, object);
        showing->broken = rh_get_count(reader, rh_get(reader, object, "broken", json_type_object));
        if (are_plots)
            showing->finished =
                rh_get_count(reader, rh_get(reader, object, "finished", json_type_object));
        json_object *cast = rh_get(reader, object, "cast", json_type_object);
        json_object_iter role;
        if (cast)
            json_object_object_foreachC (cast, role)
                read_role(reader, showing, role.key, role.val);
    }
}

static void read_tally(gpointer tally, RhReader *reader, json_object *object)
{
    Tally *self = tally;
    read_showings(reader, self->scenes, FALSE, rh_get(reader, object, "scenes", json_type_object));
    read_showings(reader, self->plots, TRUE, rh_get(reader, object, "plots", json_type_object));
}

const RhTallier ed_showings_tallier = {
    .name = "director",
    .create = create,
    .free = free_tally,
    .begin_run = begin_run,
    .see = see,
    .end_run = end_run,
    .merge = merge,
    .write = write_tally,
    .read = read_tally,
    .describe = describe,
};
