#include "core/modules/directing/views.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/modules/directing/explain.h"
#include "core/session/history.h"
#include "core/session/run-world.h"
#include "core/wording/explain/reason.h"

#define ARC_SAMPLES 400

gboolean ed_run_has_director(EdRun *run)
{
    return troupe_story_has_director(ed_run_get_titles(run).story);
}

GArray *ed_trace_arc(const TroupeStory *story, double until)
{
    GArray *points = g_array_new(FALSE, FALSE, sizeof(EdPoint));
    const double end = MAX(MAX(troupe_story_arc_end(story), until), 1);
    const guint count = (guint)MIN(ceil(end), ARC_SAMPLES);
    for (guint i = 0; i <= count; i++) {
        const double tick = end * i / count;
        g_array_append_vals(points, &(EdPoint){tick, troupe_story_arc_at(story, tick)}, 1);
    }
    return points;
}

/* As it was before each of the director's choices, and as it is now. */
static GArray *trace_run(EdRun *run, EdPoint now)
{
    GArray *points = g_array_new(FALSE, FALSE, sizeof(EdPoint));
    GListModel *trace = ed_run_get_trace(run);
    guint64 since = 0;
    for (guint i = 0; i < g_list_model_get_n_items(trace); i++) {
        const EdEntry *entry = ed_entry_at(trace, i);
        if (entry->kind == TROUPE_EVENT_DIRECTION && entry->branches && entry->tick > since) {
            g_array_append_vals(points, &(EdPoint){(double)entry->tick - 1, entry->gauge}, 1);
            since = entry->tick;
        }
    }
    return g_array_append_val(points, now);
}

static void clear_plot(gpointer data)
{
    EdPlotView *plot = data;
    g_free(plot->title);
    g_free(plot->words);
    g_free(plot->cast);
}

static GArray *read_plots(EdTitles titles, const TroupeWorld *world,
                          const TroupeDirection *direction)
{
    GArray *plots = ed_array_new(sizeof(EdPlotView), clear_plot);
    for (guint i = 0; i < direction->plot_count; i++) {
        const TroupePlot *plot = &direction->plots[i];
        EdPlotView view = {ed_explain_title(titles, plot->id),
                           ed_explain_plot(titles, world, direction, plot),
                           doc_document_find(titles.document, plot->id)};
        for (guint j = 0; plot == direction->plot && j < plot->role_count; j++)
            view.cast = ed_phrase_join("%s\n%s", view.cast,
                                       ed_explain_casting(world, &plot->roles[j], TRUE));
        g_array_insert_val(plots, plot == direction->plot ? 0 : plots->len, view);
    }
    return plots;
}

static int likeliest_first(gconstpointer a, gconstpointer b)
{
    return ED_ORDER(((const EdBranch *)b)->weight, ((const EdBranch *)a)->weight);
}

EdDirectorView *ed_director_view_new(EdRun *run)
{
    g_autoptr(TroupeWorld) copy = NULL;
    TroupeWorld *world = ed_world_to_ask(run, &copy);
    g_autoptr(TroupeDirection) direction = world ? troupe_direction_new(world) : NULL;
    if (!direction)
        return NULL;
    const EdTitles titles = ed_run_get_titles(run);
    EdDirectorView *view = g_new0(EdDirectorView, 1);
    view->state = ed_explain_director(titles, world, direction);
    view->plots = read_plots(titles, world, direction);
    view->scenes = ed_explain_beats(titles, world, direction);
    g_array_sort(view->scenes, likeliest_first);
    if (direction->has_arc) {
        const double tick = (double)troupe_world_tick(world);
        view->gauge = ed_phrase_fill(C_("sentence", "%s."),
                                     ed_explain_gauge(titles, direction->value, direction->wanted));
        view->wanted = ed_trace_arc(titles.story, tick);
        view->run = trace_run(run, (EdPoint){tick, direction->value});
    }
    return view;
}

void ed_director_view_free(EdDirectorView *view)
{
    g_free(view->state);
    g_free(view->gauge);
    g_clear_pointer(&view->wanted, g_array_unref);
    g_clear_pointer(&view->run, g_array_unref);
    g_array_unref(view->plots);
    g_array_unref(view->scenes);
    g_free(view);
}
