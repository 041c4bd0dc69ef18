#include "core/modules/planning/tally.h"

#include <glib/gi18n.h>
#include <troupe-plans.h>

#include "core/rehearsal/figures.h"

/* As the events and the JSON have them. */
static const char *const names[ED_PLANS_COUNT] = {"made", "remade", "none", "limit"};

typedef struct {
    const TroupeStory *story;
    GArray *goals;
    guint64 run, seed;
} Tally;

static gpointer create(const TroupeStory *story)
{
    if (!troupe_story_has_goals(story))
        return NULL;
    const Tally tally = {story, ed_array_new(sizeof(EdGoalCounts), NULL)};
    return g_memdup2(&tally, sizeof tally);
}

static void free_tally(gpointer tally)
{
    g_array_unref(((Tally *)tally)->goals);
    g_free(tally);
}

static EdGoalCounts *goal_at(const Tally *self, guint index)
{
    return &g_array_index(self->goals, EdGoalCounts, index);
}

static EdGoalCounts *take_goal(Tally *self, guint node)
{
    guint at = 0;
    while (at < self->goals->len && goal_at(self, at)->node < node)
        at++;
    if (at == self->goals->len || goal_at(self, at)->node != node)
        g_array_insert_vals(self->goals, at, &(EdGoalCounts){node}, 1);
    return goal_at(self, at);
}

static void begin_run(gpointer tally, TroupeWorld *world, guint64 seed)
{
    Tally *self = tally;
    self->run++;
    self->seed = seed;
    troupe_world_listen(world, TROUPE_EVENT_PLAN, true);
}

static void see(gpointer tally, TroupeWorld *world, const TroupeEvent *event)
{
    Tally *self = tally;
    if (troupe_event_kind(event) != TROUPE_EVENT_PLAN)
        return;
    EdGoalCounts *goal =
        take_goal(self, troupe_story_node_index(self->story, troupe_event_id(event)));
    for (EdPlanOutcome how = 0; how < ED_PLANS_COUNT; how++) {
        if (!g_str_equal(troupe_event_text(event), names[how]))
            continue;
        rh_count_add(&goal->counts[how],
                     (RhCount){goal->latest_runs[how] != self->run ? 1 : 0, 1, self->seed});
        goal->latest_runs[how] = self->run;
    }
}

static void merge(gpointer tally, gconstpointer other)
{
    for (guint i = 0; i < ((const Tally *)other)->goals->len; i++) {
        EdGoalCounts *goal = take_goal(tally, goal_at(other, i)->node);
        for (EdPlanOutcome how = 0; how < ED_PLANS_COUNT; how++)
            rh_count_add(&goal->counts[how], goal_at(other, i)->counts[how]);
    }
}

static void write_json(gconstpointer tally, const RhReport *report, json_object *object)
{
    for (guint i = 0; i < ((const Tally *)tally)->goals->len; i++) {
        const EdGoalCounts *goal = goal_at(tally, i);
        json_object *counts =
            ed_json_put(object, RH_NODE(report, goal->node)->outline.id, json_object_new_object());
        for (EdPlanOutcome how = 0; how < ED_PLANS_COUNT; how++)
            rh_put_count(ed_json_put(counts, names[how], json_object_new_object()), report,
                         goal->counts[how]);
    }
}

static void read_json(gpointer tally, RhReader *reader, json_object *object)
{
    for (guint i = 0; i < reader->report->nodes->len; i++) {
        const char *id = RH_NODE(reader->report, i)->outline.id;
        if (!json_object_object_get(object, id))
            continue;
        json_object *counts = rh_get(reader, object, id, json_type_object);
        for (EdPlanOutcome how = 0; how < ED_PLANS_COUNT; how++)
            take_goal(tally, i)->counts[how] =
                rh_get_count(reader, rh_get(reader, counts, names[how], json_type_object));
    }
}

const GArray *ed_plan_counts(const RhReport *report)
{
    const Tally *self = rh_report_tally(report, &ed_plan_tallier);
    return self ? self->goals : NULL;
}

static void add_failures(GString *text, const RhReport *report, const char *format, RhCount count)
{
    if (count.runs == 0)
        return;
    g_autofree char *share = rh_percent_text(rh_share(report, count));
    g_string_append_c(text, ' ');
    g_string_append_printf(text, format, share, (double)count.seed);
}

char *ed_plan_describe_counts(const RhReport *report, const EdGoalCounts *goal)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, _("In a run, %.1f plans are made and %.1f made again."),
                    (double)goal->counts[ED_PLANS_MADE].times / (double)report->runs,
                    (double)goal->counts[ED_PLANS_REMADE].times / (double)report->runs);
    add_failures(text, report, _("No plan is found in %s of runs, first with seed %.0f."),
                 goal->counts[ED_PLANS_NONE]);
    add_failures(text, report, _("The search gives up in %s of runs, first with seed %.0f."),
                 goal->counts[ED_PLANS_LIMIT]);
    return g_string_free(text, FALSE);
}

static void describe(gconstpointer tally, const RhReport *report, GString *text)
{
    for (guint i = 0; i < ((const Tally *)tally)->goals->len; i++) {
        const char *id = RH_NODE(report, goal_at(tally, i)->node)->outline.id;
        g_autofree char *counts = ed_plan_describe_counts(report, goal_at(tally, i));
        if (i == 0)
            g_string_append_printf(text, "\n%s\n", _("Goals"));
        g_string_append_printf(text, "  %s: %s\n", troupe_story_title_of(report->story, id),
                               counts);
    }
}

const RhTallier ed_plan_tallier = {
    .name = "goals",
    .create = create,
    .free = free_tally,
    .begin_run = begin_run,
    .see = see,
    .merge = merge,
    .write = write_json,
    .read = read_json,
    .describe = describe,
};
