#include "config.h"

#include <glib/gi18n.h>

#include "core/document/edit/steps.h"
#include "core/modules/module.h"
#include "ui/preview/parts/menus.h"
#include "ui/preview/parts/tab.h"
#include "ui/preview/transcript/log.h"

#define MOST_BRANCHES 40

/* A module may have dozens of options, few of which are possible at a time. */
static char *list_branches(const EdEntry *pick)
{
    GString *text = g_string_new(NULL);
    guint count = 0;
    for (guint i = 0; i < pick->branches->len && count <= MOST_BRANCHES; i++) {
        const EdBranch *branch = &g_array_index(pick->branches, EdBranch, i);
        if (branch->words && branch->weight <= 0)
            continue;
        g_autofree char *chance = ed_chance_text(branch->chance);
        g_autofree char *item = g_strdup_printf("%s\u00a0%s", branch->title, chance);
        ed_append_item(text, "  ·  ", count++ < MOST_BRANCHES ? item : "…");
    }
    return g_string_free(text, FALSE);
}

static void on_revisit(GtkWidget *button, EdEntry *entry)
{
    ed_run_go_to_entry(ED_STATE_AROUND(button, EdTab)->run, entry);
}

static GtkWidget *make_row(gpointer item, guint position, gpointer context)
{
    const EdEntry *entry = item;
    GtkWidget *words = ED_VBOX(0, NULL, ed_text_block_new(entry->words, ed_entry_style(entry)));
    if (entry->branches) {
        g_autofree char *branches = list_branches(entry);
        gtk_box_append(GTK_BOX(words), ed_text_block_new(branches, "aside"));
    }

    g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, entry->tick);
    GtkWidget *tick =
        g_object_new(GTK_TYPE_BUTTON, "label", number, "has-frame", FALSE, "valign",
                     GTK_ALIGN_START, "tooltip-text", _("Go back to this moment"), NULL);
    g_signal_connect_object(tick, "clicked", G_CALLBACK(on_revisit), item, 0);
    return ED_HBOX(10, NULL, ed_styled(tick, "moment"), ed_expanded(words));
}

typedef struct {
    const char *name;
    guint kinds;                              /* A bit for each kind of event. */
    gboolean (*admits)(const EdEntry *entry); /* NULL admits all of those. */
} Sort;

typedef struct {
    TroupeCharacter who;
    Sort sort;
} Sieve;

typedef struct {
    EdTab tab;
    GtkWidget *who, *sort;
    GtkFilter *filter;
    Sieve *sieve; /* The filter's own. */
} Trace;

#define KIND(name) (1U << TROUPE_EVENT_##name)

static gboolean is_of_routine(const EdEntry *entry)
{
    return entry->is_in_routine;
}

static gboolean is_of_no_routine(const EdEntry *entry)
{
    return !entry->is_in_routine;
}

static const Sort routine_sorts[] = {
    {NC_("trace", "Routines"),
     KIND(FLOW_BEGIN) | KIND(FLOW_END) | KIND(ACTION) | KIND(DONE) | KIND(FAIL) | KIND(CUT),
     is_of_routine},
    {NC_("trace", "Failures and interruptions"), G_MAXUINT, ed_entry_is_setback},
};

static const Sort own_sorts[] = {
    {NC_("trace", "Everything"), G_MAXUINT},
    {NC_("trace", "Choices"), KIND(PICK) | KIND(CHOICE)},
    {NC_("trace", "Changes"), KIND(SET)},
    {NC_("trace", "Knowledge"), KIND(USE) | KIND(GIVE) | KIND(DROP)},
    {NC_("trace", "Events"), KIND(EMIT)},
    {NC_("trace", "Scenes"), KIND(FLOW_BEGIN) | KIND(FLOW_END) | KIND(CUE) | KIND(FAIL),
     is_of_no_routine},
    {NC_("trace", "Trouble"), KIND(FAULT) | KIND(STALL)},
};

static gboolean has_steps(EdRun *run)
{
    g_autoptr(GPtrArray) takers =
        doc_step_takers(doc_document_story(ed_run_get_titles(run).document));
    return takers->len > 0;
}

/* The modules' come before the last of the others. */
static GArray *list_sorts(EdRun *run)
{
    GArray *sorts = g_array_new(FALSE, FALSE, sizeof(Sort));
    g_array_append_vals(sorts, own_sorts, G_N_ELEMENTS(own_sorts));
    ED_FOR_MODULES (module, events) {
        if (module->card && !has_steps(run))
            continue;
        Sort sort = {module->events_title};
        for (const EdModuleEvent *event = module->events; event->name; event++)
            sort.kinds |= 1U << event->kind;
        g_array_insert_val(sorts, G_N_ELEMENTS(own_sorts) - 1, sort);
    }
    if (ed_run_has_routines(run))
        g_array_append_vals(sorts, routine_sorts, G_N_ELEMENTS(routine_sorts));
    return sorts;
}

static void fill_sorts(GtkWidget *menu, const GArray *sorts)
{
    GStrvBuilder *rows = g_strv_builder_new();
    for (guint i = 0; i < sorts->len; i++) {
        const char *name = g_array_index(sorts, Sort, i).name;
        g_strv_builder_add_many(rows, name, g_dpgettext2(NULL, "trace", name), NULL);
    }
    ed_id_menu_fill(menu, rows);
}

/* A character's trace has what it does, what reaches it and what changes its values. */
static gboolean passes(gpointer item, gpointer data)
{
    const EdEntry *entry = item;
    const Sieve *sieve = data;
    const EdModuleEvent *added = ed_module_event(entry->kind);
    gboolean reaches = added ? added->concerns_target : entry->kind == TROUPE_EVENT_EMIT;
    gboolean concerns = !sieve->who || entry->who == sieve->who || entry->subject == sieve->who ||
                        (reaches && entry->target == sieve->who);
    return concerns && (sieve->sort.kinds >> entry->kind & 1) &&
           (!sieve->sort.admits || sieve->sort.admits(entry));
}

static void refresh(gpointer tab)
{
    Trace *self = tab;
    ed_id_menu_fill_members(self->who, ed_run_get_cast(self->tab.run), _("Everyone"));
    ed_id_menu_follow(self->who, self->tab.run);
    g_autoptr(GArray) sorts = list_sorts(self->tab.run);
    fill_sorts(self->sort, sorts);
    const guint sort = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->sort));
    const Sieve wanted = {ed_id_menu_get_character(self->who, self->tab.run),
                          g_array_index(sorts, Sort, sort)};
    if (wanted.who == self->sieve->who && wanted.sort.name == self->sieve->sort.name)
        return;
    *self->sieve = wanted;
    gtk_filter_changed(self->filter, GTK_FILTER_CHANGE_DIFFERENT);
}

GtkWidget *ed_trace_new(EdContext *context, EdRun *run)
{
    Trace *self = ed_tab_new(sizeof *self, context, run, refresh, NULL);
    self->who = ed_id_menu_new(_("Whose trace"), ed_tab_invalidate, self);
    self->sort = ed_id_menu_new(_("What to list"), ed_tab_invalidate, self);
    ED_FILL(ed_tab_add_bar(&self->tab), self->who, self->sort);

    self->sieve = g_new0(Sieve, 1);
    self->sieve->sort = own_sorts[0];
    self->filter = GTK_FILTER(gtk_custom_filter_new(passes, self->sieve, g_free));
    g_autoptr(GtkFilterListModel) entries =
        gtk_filter_list_model_new(g_object_ref(ed_run_get_trace(run)), self->filter);
    gtk_box_append(self->tab.box,
                   ed_log_new(context, _("Trace"), G_LIST_MODEL(entries), make_row,
                              _("Every choice, deed and change is listed here as it happens.")));
    return GTK_WIDGET(self->tab.box);
}
