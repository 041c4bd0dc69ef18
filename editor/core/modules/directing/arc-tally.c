#include "core/modules/directing/arc-tally.h"

#include <glib/gi18n.h>
#include <math.h>
#include <troupe-director.h>

#include "core/rehearsal/rehearse.h"

/* Values are summed as whole numbers of grains, since those add up the same in any order. For the
 * bands they are also counted by level: a third of the levels is the arc's own height. */
#define MOST_GRAINS 1e10
enum {
    LEVELS = 121,
    LEVELS_IN_HEIGHT = 40,
    PRINTED_ROWS = 10
};

typedef struct {
    guint64 runs;
    gint64 total, least, greatest;
    guint64 levels[LEVELS];
} Column;

struct EdArcTally {
    const TroupeStory *story;
    guint64 span;
    double bottom, height, grain;
    guint64 runs; /* That had a tick. */
    gint64 distances;
    guint column_count;
    Column columns[ED_MOST_ARC_COLUMNS];
    GArray *samples; /* Of EdArcRun, by seed. */

    /* Of the run under way: */
    EdArcRun run;
    double misses;
    guint64 ticks;
};

static guint64 tick_of(const EdArcTally *self, guint column)
{
    return self->span * column / (self->column_count - 1);
}

static double wanted_at(const EdArcTally *self, guint64 tick)
{
    return troupe_story_arc_at(self->story, (double)tick);
}

static gpointer create(const TroupeStory *story)
{
    if (!troupe_story_has_arc(story))
        return NULL;
    EdArcTally *self = g_new0(EdArcTally, 1);
    const double end = troupe_story_arc_end(story);
    self->story = story;
    self->span = end < 1 ? RH_DEFAULT_TICKS : (guint64)MIN(end, 1e15);
    self->column_count = (guint)MIN(self->span + 1, ED_MOST_ARC_COLUMNS);
    self->samples = g_array_new(FALSE, FALSE, sizeof(EdArcRun));
    double top = self->bottom = wanted_at(self, 0);
    for (guint i = 1; i < self->column_count; i++) {
        top = MAX(top, wanted_at(self, tick_of(self, i)));
        self->bottom = MIN(self->bottom, wanted_at(self, tick_of(self, i)));
    }
    const double height = top > self->bottom ? top - self->bottom : top != 0 ? fabs(top) : 1;
    self->height = CLAMP(height, 1e-100, 1e100);
    self->grain = pow(10, floor(log10(MAX(self->height, MIN(fabs(top), 1e100) / 1e4))) - 4);
    return self;
}

static void free_tally(gpointer tally)
{
    g_array_unref(((EdArcTally *)tally)->samples);
    g_free(tally);
}

static gint64 grains_in(const EdArcTally *self, double value)
{
    return (gint64)round(CLAMP(value / self->grain, -MOST_GRAINS, MOST_GRAINS));
}

/* Dividing by a power of ten gives the nearest to a short decimal. */
static double value_of(const EdArcTally *self, double grains)
{
    return self->grain < 1 ? grains / round(1 / self->grain) : grains * self->grain;
}

/* A damaged report's totals may be anything. */
static gint64 sum_of(gint64 one, gint64 other)
{
    return (gint64)((guint64)one + (guint64)other);
}

static void add_column(Column *column, const Column *other)
{
    if (other->runs == 0)
        return;
    column->least = column->runs ? MIN(column->least, other->least) : other->least;
    column->greatest = column->runs ? MAX(column->greatest, other->greatest) : other->greatest;
    column->runs += other->runs;
    column->total = sum_of(column->total, other->total);
    for (guint i = 0; i < LEVELS; i++)
        column->levels[i] += other->levels[i];
}

static void add_sample(EdArcTally *self, const EdArcRun *run)
{
    guint at = self->samples->len;
    while (at > 0 && ed_arc_run(self, at - 1)->seed > run->seed)
        at--;
    g_array_insert_vals(self->samples, at, run, 1);
    g_array_set_size(self->samples, MIN(self->samples->len, ED_ARC_SAMPLES));
}

/* ---- Following a run ---- */

static void begin_run(gpointer tally, TroupeWorld *world, guint64 seed)
{
    EdArcTally *self = tally;
    self->run = (EdArcRun){seed};
    self->misses = 0;
    self->ticks = 0;
}

static void end_tick(gpointer tally, TroupeWorld *world)
{
    EdArcTally *self = tally;
    const guint64 tick = troupe_world_tick(world);
    if (tick > self->span)
        return;
    const double value = troupe_world_arc_value(world);
    if (tick > 0) {
        self->misses += fabs(value - wanted_at(self, tick));
        self->ticks++;
    }
    if (self->run.count == self->column_count || tick != tick_of(self, self->run.count))
        return;
    const gint64 grains = grains_in(self, value);
    const double level = round(((value - self->bottom) / self->height + 1) * LEVELS_IN_HEIGHT);
    Column one = {1, grains, grains, grains};
    one.levels[(guint)CLAMP(level, 0, LEVELS - 1)] = 1;
    add_column(&self->columns[self->run.count], &one);
    self->run.values[self->run.count++] = value_of(self, (double)grains);
}

static void end_run(gpointer tally, TroupeWorld *world)
{
    EdArcTally *self = tally;
    add_sample(self, &self->run);
    if (self->ticks == 0)
        return;
    self->runs++;
    self->distances += grains_in(self, self->misses / (double)self->ticks);
}

static void merge(gpointer tally, gconstpointer other_tally)
{
    EdArcTally *self = tally;
    const EdArcTally *other = other_tally;
    self->runs += other->runs;
    self->distances = sum_of(self->distances, other->distances);
    for (guint i = 0; i < self->column_count; i++)
        add_column(&self->columns[i], &other->columns[i]);
    for (guint i = 0; i < other->samples->len; i++)
        add_sample(self, ed_arc_run(other, i));
}

/* ---- What it comes to ---- */

double ed_arc_distance(const EdArcTally *tally)
{
    return tally->runs ? value_of(tally, round((double)tally->distances / (double)tally->runs)) : 0;
}

guint ed_arc_column_count(const EdArcTally *tally)
{
    return tally->column_count;
}

/* Below which that share of the runs were. */
static double quantile(const EdArcTally *self, const Column *column, double share)
{
    guint level = 0;
    for (guint64 below = column->levels[0];
         level + 1 < LEVELS && (double)below < share * (double)column->runs;)
        below += column->levels[++level];
    const gint64 grains =
        level == 0 ? column->least
        : level == LEVELS - 1
            ? column->greatest
            : grains_in(self, self->bottom + ((double)level / LEVELS_IN_HEIGHT - 1) * self->height);
    return value_of(self, (double)CLAMP(grains, column->least, column->greatest));
}

EdArcColumn ed_arc_column(const EdArcTally *tally, guint index)
{
    const Column *column = &tally->columns[index];
    const guint64 tick = tick_of(tally, index);
    if (column->runs == 0)
        return (EdArcColumn){tick, wanted_at(tally, tick)};
    return (EdArcColumn){tick,
                         wanted_at(tally, tick),
                         column->runs,
                         value_of(tally, (double)column->least),
                         value_of(tally, round((double)column->total / (double)column->runs)),
                         value_of(tally, (double)column->greatest),
                         quantile(tally, column, 0.1),
                         quantile(tally, column, 0.9)};
}

guint ed_arc_run_count(const EdArcTally *tally)
{
    return tally->samples->len;
}

const EdArcRun *ed_arc_run(const EdArcTally *tally, guint index)
{
    return &g_array_index(tally->samples, EdArcRun, index);
}

static void describe(gconstpointer tally, const RhReport *report, GString *text)
{
    const EdArcTally *self = tally;
    g_string_append_printf(text, "\n%s\n",
                           troupe_story_arc_is_off(self->story) ? _("The arc, switched off")
                                                                : _("The arc"));
    g_string_append_printf(text, _("  On average the value is %.3g away from it.\n"),
                           ed_arc_distance(self));
    const guint rows = MIN(self->column_count - 1, PRINTED_ROWS);
    for (guint i = 1; i <= rows; i++) {
        const EdArcColumn column = ed_arc_column(self, (self->column_count - 1) * i / rows);
        if (column.runs > 0)
            g_string_append_printf(
                text, _("  Tick %.0f: %.3g wanted, %.3g on average, mostly from %.3g to %.3g\n"),
                (double)column.tick, column.wanted, column.mean, column.low, column.high);
    }
}

/* ---- JSON ---- */

static void write_column(const EdArcTally *self, guint index, json_object *object)
{
    const Column *column = &self->columns[index];
    const EdArcColumn shown = ed_arc_column(self, index);
    rh_put_whole(object, "tick", shown.tick);
    ed_json_put(object, "wanted", ed_json_number(shown.wanted));
    rh_put_whole(object, "runs", shown.runs);
    if (shown.runs == 0)
        return;
    ed_json_put(object, "min", ed_json_number(shown.least));
    ed_json_put(object, "low", ed_json_number(shown.low));
    ed_json_put(object, "mean", ed_json_number(shown.mean));
    ed_json_put(object, "high", ed_json_number(shown.high));
    ed_json_put(object, "max", ed_json_number(shown.greatest));
    ed_json_put(object, "total", json_object_new_int64(column->total));
    g_autoptr(GString) levels = g_string_new(NULL);
    for (guint i = 0; i < LEVELS; i++)
        if (column->levels[i] > 0)
            g_string_append_printf(levels, "%s%u:%" G_GUINT64_FORMAT, levels->len ? " " : "", i,
                                   column->levels[i]);
    ed_json_put(object, "levels", ed_json_text(levels->str));
}

static void write_tally(gconstpointer tally, const RhReport *report, json_object *object)
{
    const EdArcTally *self = tally;
    ed_json_put(object, "switched_off",
                json_object_new_boolean(troupe_story_arc_is_off(self->story)));
    ed_json_put(object, "distance", ed_json_number(ed_arc_distance(self)));
    rh_put_whole(object, "runs", self->runs);
    ed_json_put(object, "total", json_object_new_int64(self->distances));
    json_object *columns = ed_json_put(object, "columns", json_object_new_array());
    for (guint i = 0; i < self->column_count; i++)
        write_column(self, i, ed_json_push(columns, json_object_new_object()));
    json_object *samples = ed_json_put(object, "samples", json_object_new_array());
    for (guint i = 0; i < self->samples->len; i++) {
        const EdArcRun *run = ed_arc_run(self, i);
        json_object *sample = ed_json_push(samples, json_object_new_object());
        rh_put_whole(sample, "seed", run->seed);
        json_object *values = ed_json_put(sample, "values", json_object_new_array());
        for (guint j = 0; j < run->count; j++)
            ed_json_push(values, ed_json_number(run->values[j]));
    }
}

static gint64 read_grains(const EdArcTally *self, RhReader *reader, json_object *number,
                          const char *name)
{
    const double value = json_object_get_double(rh_expect(reader, number, json_type_double, name));
    if (!isfinite(value))
        rh_expect(reader, NULL, json_type_double, name);
    return isfinite(value) ? grains_in(self, value) : 0;
}

static void read_column(EdArcTally *self, RhReader *reader, json_object *object, Column *column)
{
    if ((column->runs = rh_get_whole(reader, object, "runs")) == 0)
        return;
    column->least = read_grains(self, reader, json_object_object_get(object, "min"), "min");
    column->greatest = read_grains(self, reader, json_object_object_get(object, "max"), "max");
    column->total = json_object_get_int64(rh_get(reader, object, "total", json_type_int));
    g_auto(GStrv) words = g_strsplit_set(rh_get_text(reader, object, "levels"), " :", -1);
    for (char **word = words; *word; word += 2) {
        guint64 level = 0;
        if (!word[1] || !g_ascii_string_to_unsigned(word[0], 10, 0, LEVELS - 1, &level, NULL) ||
            !g_ascii_string_to_unsigned(word[1], 10, 0, column->runs, &column->levels[level],
                                        NULL)) {
            rh_expect(reader, NULL, json_type_string, "levels");
            return;
        }
    }
}

static void read_tally(gpointer tally, RhReader *reader, json_object *object)
{
    EdArcTally *self = tally;
    json_object *is_off = rh_get(reader, object, "switched_off", json_type_boolean);
    if (is_off && json_object_get_boolean(is_off) != troupe_story_arc_is_off(self->story))
        reader->refusal = _("Reports with and without --no-arc do not add up. Give it to all of "
                            "them and to --merge, or to none.");
    self->runs = rh_get_whole(reader, object, "runs");
    self->distances = json_object_get_int64(rh_get(reader, object, "total", json_type_int));
    json_object *columns = rh_get(reader, object, "columns", json_type_array);
    for (guint i = 0; i < self->column_count; i++)
        read_column(self, reader, rh_item(columns, i), &self->columns[i]);
    json_object *samples = rh_get(reader, object, "samples", json_type_array);
    for (gsize i = 0; i < rh_length_of(samples); i++) {
        EdArcRun run = {rh_get_whole(reader, rh_item(samples, i), "seed")};
        json_object *values = rh_get(reader, rh_item(samples, i), "values", json_type_array);
        for (; run.count < MIN(rh_length_of(values), self->column_count); run.count++)
            run.values[run.count] = value_of(
                self, (double)read_grains(self, reader, rh_item(values, run.count), "values"));
        add_sample(self, &run);
    }
}

const RhTallier ed_arc_tallier = {
    .name = "arc",
    .create = create,
    .free = free_tally,
    .begin_run = begin_run,
    .end_tick = end_tick,
    .end_run = end_run,
    .merge = merge,
    .write = write_tally,
    .read = read_tally,
    .describe = describe,
};
