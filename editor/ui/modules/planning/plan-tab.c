#include "config.h"

#include "ui/modules/planning/plan-tab.h"

#include <glib/gi18n.h>

#include "core/modules/planning/views.h"
#include "core/session/doings.h"
#include "ui/preview/parts/menus.h"
#include "ui/widgets/drawing.h"

#define MOST_ROWS 100
#define LANE_WIDTH 18
#define RADIUS 6.0

typedef struct {
    EdTab tab;
    GtkWidget *who, *heading;
    GtkBox *sheet;
    gboolean is_chosen; /* The designer has said whose plan it shows. */
    char *shown;        /* All that the sheet says, so that an unchanged one keeps its focus. */
} PlanTab;

/* The drawing beside a plan's rows. */
typedef struct {
    const EdPlan *plan;
    GPtrArray *titles; /* The widget of each row that is shown. */
} Network;

/* ---- Drawing ------------------------------------------------------------------------------- */

static graphene_point_t place_of(const Network *network, GtkWidget *area, guint row)
{
    graphene_rect_t box = {0};
    if (!gtk_widget_compute_bounds(network->titles->pdata[row], area, &box))
        return box.origin;
    return GRAPHENE_POINT_INIT(((float)ED_PLAN_ROW(network->plan, row)->lane + 0.5F) * LANE_WIDTH,
                               box.origin.y + box.size.height / 2);
}

/* Down the earlier row's lane, and across only at the last moment. */
static void join(cairo_t *cr, graphene_point_t from, graphene_point_t to)
{
    const double bend = MAX(from.y + RADIUS, to.y - 2 * RADIUS);
    cairo_move_to(cr, from.x, from.y + RADIUS);
    if (ABS(from.x - to.x) < 1) {
        cairo_line_to(cr, to.x, to.y - RADIUS);
        return;
    }
    cairo_line_to(cr, from.x, bend);
    cairo_curve_to(cr, from.x, to.y, from.x, to.y, to.x + (from.x < to.x ? -RADIUS : RADIUS), to.y);
}

static void draw_mark(cairo_t *cr, graphene_point_t at, TroupeStepState state, gboolean is_goal)
{
    static const GdkRGBA colours[] = {
        [TROUPE_STEP_TO_DO] = {0.55F, 0.55F, 0.55F, 1},
        [TROUPE_STEP_UNDER_WAY] = {0.21F, 0.52F, 0.89F, 1},
        [TROUPE_STEP_DONE] = {0.15F, 0.64F, 0.41F, 1},
    };
    ed_paint_with(cr, &colours[state], 1);
    cairo_new_path(cr);
    cairo_arc(cr, at.x, at.y, RADIUS, 0, 2 * G_PI);
    if (state != TROUPE_STEP_TO_DO)
        cairo_fill_preserve(cr);
    cairo_stroke(cr);
    if (is_goal) {
        cairo_arc(cr, at.x, at.y, RADIUS / 2, 0, 2 * G_PI);
        cairo_fill(cr);
    }
    cairo_set_source_rgb(cr, 1, 1, 1);
    if (state == TROUPE_STEP_DONE) {
        cairo_move_to(cr, at.x - 3, at.y);
        cairo_rel_line_to(cr, 2, 2.5);
        cairo_rel_line_to(cr, 4, -5);
        cairo_stroke(cr);
    } else if (state == TROUPE_STEP_UNDER_WAY) {
        cairo_move_to(cr, at.x - 2, at.y - 3.5);
        cairo_rel_line_to(cr, 6, 3.5);
        cairo_rel_line_to(cr, -6, 3.5);
        cairo_fill(cr);
    }
}

static void draw_network(GtkDrawingArea *drawing, cairo_t *cr, int width, int height, gpointer data)
{
    const Network *network = data;
    GtkWidget *area = GTK_WIDGET(drawing);
    cairo_set_line_width(cr, 1.5);
    for (guint i = 0; i < network->titles->len; i++) {
        const GArray *after = ED_PLAN_ROW(network->plan, i)->after;
        for (guint j = 0; j < after->len; j++)
            join(cr, place_of(network, area, g_array_index(after, guint, j)),
                 place_of(network, area, i));
    }
    cairo_set_source_rgb(cr, 0.55, 0.55, 0.55); /* Shows on a light and on a dark ground. */
    cairo_stroke(cr);
    for (guint i = 0; i < network->titles->len; i++)
        draw_mark(cr, place_of(network, area, i), ED_PLAN_ROW(network->plan, i)->state,
                  i + 1 == network->plan->rows->len);
}

/* ---- Rows ---------------------------------------------------------------------------------- */

/* What the drawing says of it, for those who cannot see that. */
static char *describe_row(const EdPlan *plan, const EdPlanRow *row)
{
    static const char *const states[] = {
        [TROUPE_STEP_TO_DO] = NC_("step", "to do"),
        [TROUPE_STEP_UNDER_WAY] = NC_("step", "under way"),
        [TROUPE_STEP_DONE] = NC_("step", "done"),
    };
    GString *words = g_string_new(g_dpgettext2(NULL, "step", states[row->state]));
    for (guint i = 0; i < row->after->len; i++) {
        g_autofree char *after = g_strdup_printf(
            _("after “%s”"), ED_PLAN_ROW(plan, g_array_index(row->after, guint, i))->title);
        ed_append_item(words, ", ", after);
    }
    return g_string_free(words, FALSE);
}

static GtkWidget *add_row(PlanTab *self, GtkGrid *grid, const EdPlan *plan, guint index)
{
    const EdPlanRow *row = ED_PLAN_ROW(plan, index);
    g_autofree char *description = describe_row(plan, row);
    g_autofree char *tip = g_strdup_printf(C_("reasons", "%s: %s"), row->title, description);
    GtkWidget *title = ed_tab_link_new(&self->tab, row->title, row->card);
    g_object_set(gtk_button_get_child(GTK_BUTTON(title)), "max-width-chars", 36, "width-chars",
                 (int)MIN(g_utf8_strlen(row->title, -1), 22), NULL);
    gtk_widget_set_tooltip_text(title, tip);
    ed_set_description(title, description);
    ed_set_class(title, "strong", row->state == TROUPE_STEP_UNDER_WAY);
    ed_set_class(title, "dim-label", row->state == TROUPE_STEP_DONE);
    GtkWidget *purpose = ed_text_line_new(row->purpose, "aside");
    g_object_set(purpose, "hexpand", TRUE, "tooltip-text", row->purpose, NULL);
    gtk_grid_attach(grid, title, 1, (int)index, 1, 1);
    gtk_grid_attach(grid, purpose, 2, (int)index, 1, 1);
    return title;
}

static void show_plan(PlanTab *self, GArray *plans, guint index)
{
    const EdPlan *plan = &g_array_index(plans, EdPlan, index);
    const guint count = MIN(plan->rows->len, MOST_ROWS);
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 8, NULL);
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width",
                                   (int)plan->lane_count * LANE_WIDTH, NULL);
    ED_OWN(area, g_array_ref(plans), g_array_unref);
    Network *network =
        ED_ATTACH(area, Network, {plan, ED_OWN(area, g_ptr_array_new(), g_ptr_array_unref)});
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_network, network, NULL);
    gtk_grid_attach(grid, area, 0, 0, 1, (int)count);
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(network->titles, add_row(self, grid, plan, i));
    if (index > 0)
        ed_append(self->sheet, ed_text_line_new(plan->heading, "strong"));
    ed_append(self->sheet, grid);
    ed_tab_add_more(self->sheet, plan->rows->len - count);
}

/* ---- The tab ------------------------------------------------------------------------------- */

static void spell(GString *all, const EdPlan *plan)
{
    g_string_append(all, plan->heading);
    for (guint i = 0; i < plan->rows->len; i++) {
        const EdPlanRow *row = ED_PLAN_ROW(plan, i);
        g_autofree char *description = describe_row(plan, row);
        g_string_append_printf(all, "%p %s\n%s\n%s\n", (void *)row->card, row->title, row->purpose,
                               description);
    }
}

/* With no plan under way, how the latest search came out. */
static char *tell_of_latest(EdRun *run, TroupeCharacter who)
{
    g_autoptr(GPtrArray) entries = ed_run_read_deliberations(run, who, 1);
    if (!entries->len)
        return g_strdup(_("A character makes a plan on coming to a goal card. Press Step or Run."));
    const EdEntry *entry = entries->pdata[0];
    g_autofree char *tick = g_strdup_printf(_("Tick %.0f"), (double)entry->tick);
    g_autofree char *line = g_strdup_printf(C_("timeline", "%s. %s"), tick, entry->words);
    return g_strjoin("\n", line, entry->more, NULL);
}

static TroupeCharacter choose_someone(PlanTab *self)
{
    EdRun *run = self->tab.run;
    ed_id_menu_fill_actors(self->who, run, NULL);
    ed_id_menu_follow(self->who, run);
    const TroupeCharacter planner =
        self->is_chosen || ed_run_get_followed(run) ? TROUPE_NOBODY : ed_plan_find_planner(run);
    if (planner)
        ed_id_menu_set(self->who, ed_run_get_member(run, planner).id);
    return ed_id_menu_get_character(self->who, run);
}

static void refresh(gpointer tab)
{
    PlanTab *self = tab;
    const TroupeCharacter who = choose_someone(self);
    g_autoptr(GArray) plans = ed_plan_read_all(self->tab.run, who);
    g_autofree char *latest = plans->len ? NULL : tell_of_latest(self->tab.run, who);
    GString *all = g_string_new(latest);
    for (guint i = 0; i < plans->len; i++)
        spell(all, &g_array_index(plans, EdPlan, i));
    gtk_label_set_text(GTK_LABEL(self->heading), plans->len
                                                     ? g_array_index(plans, EdPlan, 0).heading
                                                     : _("No plan is under way"));
    if (g_strcmp0(all->str, self->shown) != 0) {
        ed_box_empty(self->sheet);
        for (guint i = 0; i < plans->len; i++)
            show_plan(self, plans, i);
        if (latest)
            ed_append(self->sheet, ed_text_block_new(latest, "aside"));
    }
    g_free(self->shown);
    self->shown = g_string_free(all, FALSE);
}

static void on_chosen(gpointer tab)
{
    ((PlanTab *)tab)->is_chosen = TRUE;
    ed_tab_invalidate(tab);
}

static void clear(gpointer tab)
{
    g_free(((PlanTab *)tab)->shown);
}

GtkWidget *ed_plan_tab_new(EdContext *context, EdRun *run)
{
    PlanTab *self = ed_tab_new(sizeof *self, context, run, refresh, clear);
    self->who = ed_id_menu_new(_("Whose plan"), on_chosen, self);
    self->heading = ed_text_line_new(NULL, "strong");
    ED_FILL(ed_tab_add_bar(&self->tab), self->who, self->heading);
    self->sheet = ed_tab_add_sheet(&self->tab);
    return GTK_WIDGET(self->tab.box);
}
