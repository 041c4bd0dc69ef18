#include "config.h"

#include "ui/modules/directing/director-tab.h"

#include <glib/gi18n.h>

#include "core/modules/directing/views.h"
#include "ui/modules/directing/arc-chart.h"

#define MOST_SCENES 80
/* Enough to fill the tab while a fast run flickers past. */
#define MOST_SCENES_AT_WORK 8

typedef struct {
    EdTab tab;
    GtkWidget *state, *chart;
    GtkBox *lists;
    char *shown; /* All that the lists say, so that unchanged ones keep their focus. */
} Director;

static GtkGrid *add_grid(Director *self)
{
    return GTK_GRID(ed_append(
        self->lists, g_object_new(GTK_TYPE_GRID, "row-spacing", 2, "column-spacing", 6, NULL)));
}

static GtkWidget *reason_new(const char *words, const char *style)
{
    GtkWidget *label = ed_styled(ed_text_block_new(words, style), "reason");
    g_object_set(label, "hexpand", TRUE, "yalign", 0.0, NULL);
    return label;
}

static void show_plots(Director *self, const GArray *plots)
{
    GtkGrid *grid = plots->len ? add_grid(self) : NULL;
    for (int i = 0; i < (int)plots->len; i++) {
        const EdPlotView *plot = &g_array_index(plots, EdPlotView, i);
        g_autofree char *words = g_strjoin("\n", plot->words, plot->cast, NULL);
        GtkWidget *link = ed_tab_link_new(&self->tab, plot->title, plot->element);
        ed_set_description(link, words);
        gtk_grid_attach(grid, link, 0, i, 1, 1);
        gtk_grid_attach(grid, reason_new(words, "aside"), 1, i, 1, 1);
    }
}

static void add_scene(Director *self, GtkGrid *grid, int row, const EdBranch *scene)
{
    GtkWidget *link = ed_tab_link_new(&self->tab, scene->title, scene->node);
    ed_set_description(link, scene->words);
    g_autofree char *percent = ed_chance_text(scene->chance);
    GtkWidget *chance = g_object_new(GTK_TYPE_LABEL, "label", percent, "xalign", 1.0, "valign",
                                     GTK_ALIGN_START, "margin-top", 1, NULL);
    gtk_grid_attach(grid, link, 0, row, 1, 1);
    gtk_grid_attach(grid, ed_styled(chance, scene->weight > 0 ? "strong" : "dim-label"), 1, row, 1,
                    1);
    gtk_grid_attach(grid, reason_new(scene->words, scene->weight > 0 ? "aside" : "refusal"), 2, row,
                    1, 1);
}

static void show_scenes(Director *self, const GArray *scenes, guint count)
{
    ed_append(self->lists, ed_text_line_new(count ? _("What comes next, as things stand")
                                                  : _("The director has no scene on offer."),
                                            "strong"));
    GtkGrid *grid = add_grid(self);
    for (guint i = 0; i < count; i++)
        add_scene(self, grid, (int)i, &g_array_index(scenes, EdBranch, i));
    ed_tab_add_more(self->lists, scenes->len - count);
}

static char *spell_lists(const EdDirectorView *view, guint count)
{
    GString *all = g_string_new(NULL);
    for (guint i = 0; i < view->plots->len; i++) {
        const EdPlotView *plot = &g_array_index(view->plots, EdPlotView, i);
        g_string_append_printf(all, "%p %s\n%s\n%s\n", (void *)plot->element, plot->title,
                               plot->words, plot->cast ? plot->cast : "");
    }
    for (guint i = 0; i < count; i++) {
        const EdBranch *scene = &g_array_index(view->scenes, EdBranch, i);
        g_string_append_printf(all, "%p %g %s\n%s\n", (void *)scene->node, scene->chance,
                               scene->title, scene->words);
    }
    return g_string_free(all, FALSE);
}

static void refresh(gpointer tab)
{
    Director *self = tab;
    g_autoptr(EdDirectorView) view = ed_director_view_new(self->tab.run);
    if (!view)
        return;
    g_autofree char *state = g_strjoin(" ", view->state, view->gauge, NULL);
    gtk_label_set_text(GTK_LABEL(self->state), state);
    gtk_widget_set_visible(self->chart, view->gauge != NULL);
    if (view->gauge) {
        ed_arc_chart_show(self->chart, view->wanted, view->gauge);
        ed_arc_chart_add(self->chart, view->run, FALSE);
    }

    const guint count = MIN(view->scenes->len,
                            ed_run_is_working(self->tab.run) ? MOST_SCENES_AT_WORK : MOST_SCENES);
    char *all = spell_lists(view, count);
    if (g_strcmp0(all, self->shown) != 0) {
        ed_box_empty(self->lists);
        show_plots(self, view->plots);
        show_scenes(self, view->scenes, count);
    }
    g_free(self->shown);
    self->shown = all;
}

static void clear(gpointer tab)
{
    g_free(((Director *)tab)->shown);
}

GtkWidget *ed_director_tab_new(EdContext *context, EdRun *run)
{
    Director *self = ed_tab_new(sizeof *self, context, run, refresh, clear);
    self->state = ed_text_block_new(NULL, "strong");
    self->chart = ed_arc_chart_new(96);
    gtk_widget_set_tooltip_text(self->chart,
                                _("The dashed line is the arc, and the solid one is this run."));
    self->lists = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 4));
    ED_FILL(ed_tab_add_sheet(&self->tab), self->state, self->chart, self->lists);
    return GTK_WIDGET(self->tab.box);
}
