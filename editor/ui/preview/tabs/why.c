/* The followed character's last choice: each option's weight and chance, and the reasons. With
 * routines, also why its latest cards have failed or been interrupted. */
#include "config.h"

#include <glib/gi18n.h>

#include "core/modules/module.h"
#include "core/session/doings.h"
#include "core/session/history.h"
#include "core/session/snapshot.h"
#include "ui/preview/tabs/tabs.h"

#define MOST_BRANCHES 60
/* Enough to fill the tab while a fast run flickers past. */
#define MOST_BRANCHES_AT_WORK 8
#define MOST_CHANGES 12
#define MOST_LOOKS 4
#define MOST_SETBACKS 4
#define MOST_DELIBERATIONS 4
#define NO_PICK G_MAXUINT

typedef struct {
    EdTab tab;
    GtkBox *sheet;
    GtkWidget *looks, *setbacks, *deliberations, *earlier, *later;
    GtkMenuButton *force, *correct;
    EdEntry *latest, *shown; /* They differ while the designer looks back. */
    guint index;             /* Of `shown` in the trace. */
    guint rows;
    char *changes;
} Why;

static EdBranch *branch_at(const EdEntry *pick, guint index)
{
    return &g_array_index(pick->branches, EdBranch, index);
}

/* The one taken, then the likeliest; equals stay in the order of their links. */
static int by_interest(gconstpointer a, gconstpointer b, gpointer data)
{
    const EdEntry *pick = data;
    int first = *(const int *)a;
    int second = *(const int *)b;
    if (first == pick->picked || second == pick->picked)
        return (second == pick->picked) - (first == pick->picked);
    double lead = branch_at(pick, (guint)first)->weight - branch_at(pick, (guint)second)->weight;
    return (lead < 0) - (lead > 0);
}

static char *explain(Why *self, const EdBranch *branch)
{
    if (branch->words)
        return g_strdup(branch->words);
    if (self->shown->by_player && branch->weight > 0) {
        g_auto(GStrv) reasons =
            ed_explain_reasons(ed_run_get_titles(self->tab.run), branch->reasons);
        return g_strjoinv(C_("between reasons", "; "), reasons);
    }
    g_autofree char *why =
        ed_explain_option(ed_run_get_titles(self->tab.run), branch->weight, branch->reasons);
    if (branch->weight <= 0 || branch->chance > 0)
        return g_steal_pointer(&why);
    gboolean is_spare = branch->link && doc_element_bool(branch->link, FIELD_FALLBACK);
    return g_strdup_printf(
        is_spare ? _("kept as a last resort; %s") : _("another is taken ahead of it; %s"), why);
}

static void add_branch(Why *self, GtkGrid *grid, guint index, int row)
{
    const EdBranch *branch = branch_at(self->shown, index);
    gboolean is_picked = (int)index == self->shown->picked;
    GtkWidget *title = ed_tab_link_new(&self->tab, branch->title, branch->node);
    if (is_picked)
        gtk_widget_add_css_class(title, "strong");

    GtkWidget *bar = g_object_new(GTK_TYPE_PROGRESS_BAR, "fraction", branch->chance, "valign",
                                  GTK_ALIGN_START, NULL);
    gtk_widget_add_css_class(bar, "chance");
    gtk_widget_add_css_class(bar, is_picked ? "picked" : "passed");
    ed_widget_describe(bar, _("Chance"));

    g_autofree char *percent = ed_chance_text(branch->chance);
    GtkWidget *chance = g_object_new(GTK_TYPE_LABEL, "label", percent, "xalign", 1.0, "valign",
                                     GTK_ALIGN_START, "margin-top", 1, NULL);
    gtk_widget_add_css_class(chance, "strong");

    /* The player does not choose by chance. */
    gtk_widget_set_visible(bar, !self->shown->by_player);
    gtk_widget_set_visible(chance, !self->shown->by_player);

    g_autofree char *explanation = explain(self, branch);
    GtkWidget *reason = ed_text_block_new(explanation, branch->weight > 0 ? "aside" : "refusal");
    gtk_widget_add_css_class(reason, "reason");
    /* A module's account of its choice is long, and what has decided it may come last. */
    const int lines = is_picked && branch->words ? 12 : branch->weight > 0 ? 2 : 4;
    g_object_set(reason, "hexpand", TRUE, "yalign", 0.0, "lines", lines, "ellipsize",
                 PANGO_ELLIPSIZE_END, "tooltip-text", explanation, NULL);
    ed_set_description(title, explanation);

    GtkWidget *cells[] = {title, bar, chance, reason};
    for (int i = 0; i < (int)G_N_ELEMENTS(cells); i++)
        gtk_grid_attach(grid, cells[i], i, row, 1, 1);
}

static void show_pick(Why *self)
{
    const EdEntry *pick = self->shown;
    gtk_box_append(self->sheet, ed_text_block_new(pick->words, "strong"));
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 2, "column-spacing", 6, NULL);
    gtk_box_append(self->sheet, grid);
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < (int)pick->branches->len; i++)
        g_array_append_val(order, i);
    g_array_sort_with_data(order, by_interest, (gpointer)pick);
    for (guint i = 0; i < self->rows; i++)
        add_branch(self, GTK_GRID(grid), (guint)g_array_index(order, int, i), (int)i);
    ed_tab_add_more(self->sheet, order->len - self->rows);
    if (*self->changes)
        gtk_box_append(self->sheet, ed_text_block_new(self->changes, "dim-label"));
}

/* What the turn went on to change or came to, a line for each. */
static char *list_changes(GListModel *trace, guint pick_index)
{
    const EdEntry *pick = ed_entry_at(trace, pick_index);
    GString *text = g_string_new(NULL);
    guint count = 0;
    gboolean has_acted = FALSE;
    for (guint i = pick_index + 1; i < g_list_model_get_n_items(trace); i++) {
        const EdEntry *entry = ed_entry_at(trace, i);
        if (entry->tick != pick->tick || count == MOST_CHANGES ||
            (entry->branches && (has_acted || entry->who != pick->who)))
            break;
        has_acted |= !entry->branches;
        if (entry->kind == TROUPE_EVENT_SET && entry->who == pick->who) {
            g_string_append(text, count++ ? "\n" : "");
            g_string_append_printf(text, _("Changed: %s"), entry->words);
        } else if (ed_module_event(entry->kind) && ed_module_event(entry->kind)->is_outcome) {
            g_string_append(text, count++ ? "\n" : "");
            g_string_append(text, entry->words);
        }
    }
    return g_string_free(text, FALSE);
}

/* The followed character's nearest pick from the one on show, a way being -1 or 1. */
static guint next_pick(Why *self, int way)
{
    GListModel *trace = ed_run_get_trace(self->tab.run);
    for (guint i = self->index + (guint)way; self->shown && i < g_list_model_get_n_items(trace);
         i += (guint)way) {
        const EdEntry *entry = ed_entry_at(trace, i);
        if (entry->branches && ed_entry_is_by(entry, ed_run_get_followed(self->tab.run)))
            return i;
    }
    return NO_PICK;
}

static gboolean can_force(const EdEntry *pick, guint index)
{
    return pick->kind == TROUPE_EVENT_PICK && !pick->by_player && (int)index != pick->picked &&
           branch_at(pick, index)->weight > 0;
}

static void fill_force_menu(GtkMenuButton *button, gpointer data)
{
    const EdEntry *pick = ((Why *)data)->shown;
    g_autoptr(GMenu) menu = g_menu_new();
    for (guint i = 0; pick && i < pick->branches->len; i++) {
        if (!can_force(pick, i))
            continue;
        g_autoptr(GString) label = g_string_new(branch_at(pick, i)->title);
        g_string_replace(label, "_", "__", 0); /* One alone would be a mnemonic. */
        g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
        g_menu_item_set_action_and_target(
            item, button == ((Why *)data)->force ? "why.force" : "why.correct", "u", i);
        g_menu_append_item(menu, item);
    }
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

/* Those that led to the choice stand above it, and older ones below. */
static void show_setbacks(Why *self, const EdEntry *pick, guint index)
{
    EdRun *run = self->tab.run;
    const guint before = !ed_run_has_routines(run) ? 0 : pick == self->latest ? G_MAXUINT : index;
    g_autoptr(GPtrArray) setbacks = ed_run_read_setbacks(run, ed_run_get_followed(run), before);
    const EdEntry *latest = setbacks->len ? setbacks->pdata[0] : NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    if (latest) {
        g_autofree char *tick = g_strdup_printf(_("Tick %.0f"), (double)latest->tick);
        g_string_printf(text, C_("timeline", "%s. %s"), tick, latest->words);
    }
    for (guint i = 1; i < MIN(setbacks->len, MOST_SETBACKS); i++)
        ed_append_item(text, "\n", ((const EdEntry *)setbacks->pdata[i])->words);
    if (setbacks->len > MOST_SETBACKS) {
        g_autofree char *more = ed_more_text(setbacks->len - MOST_SETBACKS);
        ed_append_item(text, "\n", more);
    }
    ed_show_text(self->setbacks, latest ? text->str : NULL);
    GtkWidget *sheet = GTK_WIDGET(self->sheet);
    gtk_box_reorder_child_after(GTK_BOX(gtk_widget_get_parent(sheet)), self->setbacks,
                                latest && pick && latest->tick < pick->tick ? sheet : NULL);
}

/* NULL unless a module can change the story so that the choice goes otherwise. */
static const EdModule *corrector_of(const EdEntry *pick)
{
    ED_FOR_MODULES (module, correct) {
        if (pick && module->can_correct(pick))
            return module;
    }
    return NULL;
}

static void show_corrector(Why *self, gboolean has_other)
{
    const EdModule *module = has_other ? corrector_of(self->shown) : NULL;
    if (module)
        gtk_menu_button_set_label(self->correct, _(module->corrector));
    gtk_widget_set_visible(GTK_WIDGET(self->correct), module != NULL);
    gtk_widget_set_hexpand(GTK_WIDGET(self->force), !module);
}

static void show(Why *self, EdEntry *pick, guint index)
{
    show_setbacks(self, pick, index);
    guint most = ed_run_is_working(self->tab.run) ? MOST_BRANCHES_AT_WORK : MOST_BRANCHES;
    guint rows = pick ? MIN(pick->branches->len, most) : 0;
    char *changes = pick ? list_changes(ed_run_get_trace(self->tab.run), index) : g_strdup("");
    gboolean is_same =
        pick == self->shown && rows == self->rows && !g_strcmp0(changes, self->changes);
    if (g_set_object(&self->shown, pick)) {
        gtk_menu_button_popdown(self->force);
        gtk_menu_button_popdown(self->correct);
    }
    g_free(self->changes);
    self->changes = changes;
    self->index = index;
    self->rows = rows;

    gboolean has_other = FALSE;
    for (guint i = 0; pick && i < pick->branches->len; i++)
        has_other |= can_force(pick, i);
    gtk_widget_set_sensitive(GTK_WIDGET(self->force), has_other);
    show_corrector(self, has_other);
    gtk_widget_set_sensitive(self->earlier, next_pick(self, -1) != NO_PICK);
    gtk_widget_set_sensitive(self->later, next_pick(self, 1) != NO_PICK);
    if (is_same)
        return;
    ed_box_empty(self->sheet);
    const char *hint =
        _("Press Step to see each choice that a character makes, and how likely every option was.");
    if (pick)
        show_pick(self);
    else
        gtk_box_append(self->sheet, ed_text_block_new(hint, "dim-label"));
}

/* With nobody followed they are the latest chooser's, and come last so that the choice stays put.
 */
static void show_looks(Why *self, const EdEntry *pick)
{
    const TroupeCharacter followed = ed_run_get_followed(self->tab.run);
    g_autofree char *looks = ed_modules_explain_standing(
        &(EdSnapshot){self->tab.run}, followed || !pick ? followed : pick->who, MOST_LOOKS);
    gtk_box_reorder_child_after(GTK_BOX(gtk_widget_get_parent(self->looks)), self->looks,
                                followed ? NULL : GTK_WIDGET(self->sheet));
    ed_show_text(self->looks, looks);
}

/* The latest in full, and those before it by their first lines. */
static void show_deliberations(Why *self, const EdEntry *pick)
{
    EdRun *run = self->tab.run;
    g_autoptr(GPtrArray) entries =
        ed_run_read_deliberations(run, ed_run_get_followed(run), MOST_DELIBERATIONS);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < entries->len; i++) {
        const EdEntry *entry = entries->pdata[i];
        g_autofree char *tick = g_strdup_printf(_("Tick %.0f"), (double)entry->tick);
        g_autofree char *line = g_strdup_printf(C_("timeline", "%s. %s"), tick, entry->words);
        ed_append_item(text, "\n", line);
        if (i == 0 && *entry->more)
            ed_append_item(text, "\n", entry->more);
    }
    ed_show_text(self->deliberations, entries->len ? text->str : NULL);
    const gboolean is_older =
        entries->len && pick && ((const EdEntry *)entries->pdata[0])->tick < pick->tick;
    GtkWidget *box = gtk_widget_get_parent(self->deliberations);
    gtk_widget_insert_before(self->deliberations, box, is_older ? NULL : GTK_WIDGET(self->sheet));
}

static void refresh(gpointer tab)
{
    Why *self = tab;
    guint index = 0;
    EdEntry *pick = ed_run_get_latest_pick(self->tab.run, &index);
    show_looks(self, pick);
    GListModel *trace = ed_run_get_trace(self->tab.run);
    if (!g_set_object(&self->latest, pick) && self->index < g_list_model_get_n_items(trace) &&
        ed_entry_at(trace, self->index) == self->shown)
        show(self, self->shown, self->index);
    else
        show(self, pick, index);
    show_deliberations(self, pick);
}

static void on_browse(Why *self, GtkWidget *button)
{
    guint index = next_pick(self, button == self->earlier ? -1 : 1);
    if (index != NO_PICK)
        show(self, ed_entry_at(ed_run_get_trace(self->tab.run), index), index);
}

static void on_force(GSimpleAction *action, GVariant *branch, gpointer data)
{
    Why *self = data;
    if (!self->shown || !ed_run_force(self->tab.run, self->shown, g_variant_get_uint32(branch)))
        ed_context_message(self->tab.context, ed_run_is_fed(self->tab.run)
                                                  ? _("Detach from the game to try another option.")
                                                  : _("That option cannot be taken there."));
}

static void on_correct(GSimpleAction *action, GVariant *branch, gpointer data)
{
    Why *self = data;
    g_autoptr(EdEntry) pick = self->shown ? g_object_ref(self->shown) : NULL;
    const guint index = g_variant_get_uint32(branch);
    if (!pick || !corrector_of(pick) || index >= pick->branches->len)
        return;
    g_autofree char *news = corrector_of(pick)->correct(self->tab.document, pick, index);
    ed_context_message(self->tab.context, "%s", news);
}

static void clear(gpointer tab)
{
    Why *self = tab;
    g_clear_object(&self->latest);
    g_clear_object(&self->shown);
    g_free(self->changes);
}

GtkWidget *ed_why_new(EdContext *context, EdRun *run)
{
    static const GActionEntry entries[] = {{"force", on_force, "u"}, {"correct", on_correct, "u"}};
    Why *self = ed_tab_new(sizeof *self, context, run, refresh, clear);
    GtkWidget *widget = GTK_WIDGET(self->tab.box);
    gtk_widget_add_css_class(widget, "why");
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(actions), entries, G_N_ELEMENTS(entries), self);
    gtk_widget_insert_action_group(widget, "why", G_ACTION_GROUP(actions));

    self->looks = ed_text_block_new(NULL, "looks");
    self->setbacks = ed_text_block_new(NULL, "setbacks");
    self->deliberations = ed_text_block_new(NULL, "deliberations");
    self->sheet = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 4));
    ED_FILL(ed_tab_add_sheet(&self->tab), self->looks, self->setbacks, self->deliberations,
            self->sheet);
    self->force = g_object_new(GTK_TYPE_MENU_BUTTON, "label", _("Force Another Option"), "hexpand",
                               TRUE, "halign", GTK_ALIGN_START, "direction", GTK_ARROW_UP, NULL);
    gtk_menu_button_set_create_popup_func(self->force, fill_force_menu, self, NULL);
    self->correct = g_object_new(GTK_TYPE_MENU_BUTTON, "visible", FALSE, "hexpand", TRUE, "halign",
                                 GTK_ALIGN_START, "direction", GTK_ARROW_UP, NULL);
    gtk_menu_button_set_create_popup_func(self->correct, fill_force_menu, self, NULL);
    self->earlier = ed_icon_button_new("go-previous-symbolic", _("Earlier choice"), NULL,
                                       G_CALLBACK(on_browse), self);
    self->later = ed_icon_button_new("go-next-symbolic", _("Later choice"), NULL,
                                     G_CALLBACK(on_browse), self);
    ED_FILL(ed_tab_add_bar(&self->tab), self->force, self->correct, self->earlier, self->later);
    return widget;
}
