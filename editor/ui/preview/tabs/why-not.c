/* What stands between a character and the selected card, along the way that leads there. */
#include "config.h"

#include <glib/gi18n.h>

#include "core/document/edit/speakers.h"
#include "core/document/edit/steps.h"
#include "core/session/views.h"
#include "ui/preview/parts/menus.h"
#include "ui/preview/tabs/tabs.h"

typedef struct {
    EdTab tab;
    GtkWidget *who, *question;
    GtkBox *sheet;
    gboolean is_chosen; /* The designer has said for whom she asks. */
    char *goal;         /* The id of the card asked about. */
    char *shown;        /* All that the sheet says, so that an unchanged one keeps its focus. */
} WhyNot;

static void on_select(WhyNot *self)
{
    DocElement *selected = ed_context_get_selected(self->tab.context);
    /* Following a hop selects it, which must not change the question. */
    if (!selected || self->tab.is_leading)
        return;
    DocElement *card = doc_element_closest(selected, DOC_TAGS(DOC_NODES, DOC_INFO, DOC_FLOWS));
    if (doc_element_is(selected, DOC_TAGS(DOC_LINK)))
        card = doc_document_find(self->tab.document, doc_element_get(selected, FIELD_REF));
    /* Opening a flow's page is no question about it. */
    if (card == ed_context_get_page(self->tab.context) ||
        !doc_element_is(card, DOC_TAGS(DOC_NODES, DOC_INFO, DOC_FLOWS)))
        return;
    g_free(self->goal);
    self->goal = g_strdup(doc_element_id(card));
    ed_tab_invalidate(&self->tab);
}

static void show_way(WhyNot *self, GArray *way)
{
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 2, "column-spacing", 8, NULL);
    gtk_box_append(self->sheet, GTK_WIDGET(grid));
    for (int i = 0; i < (int)way->len; i++) {
        const EdHop *hop = &g_array_index(way, EdHop, i);
        GtkWidget *mark =
            g_object_new(GTK_TYPE_IMAGE, "icon-name",
                         hop->is_blocked ? "action-unavailable-symbolic" : "object-select-symbolic",
                         "valign", GTK_ALIGN_START, "margin-top", 3, NULL);
        gtk_widget_add_css_class(mark, hop->is_blocked ? "error" : "success");
        ed_widget_describe(mark, hop->is_blocked ? _("Blocked") : C_("way", "Open"));
        GtkWidget *link = ed_tab_link_new(&self->tab, hop->title, hop->element);
        ed_set_description(link, hop->words);
        GtkWidget *words = ed_text_block_new(hop->words, hop->is_blocked ? "refusal" : "aside");
        gtk_grid_attach(grid, mark, 0, i, 1, 1);
        gtk_grid_attach(grid, link, 1, i, 1, 1);
        gtk_grid_attach(grid, ed_expanded(ed_styled(words, "reason")), 2, i, 1, 1);
    }
}

static char *verdict(GArray *way)
{
    if (way->len == 0)
        return g_strdup(_("Select a card to see what stands in its way."));
    guint blocked = 0;
    for (guint i = 0; i < way->len; i++)
        blocked += g_array_index(way, EdHop, i).is_blocked ? 1 : 0;
    const char *goal = g_array_index(way, EdHop, way->len - 1).title;
    if (!blocked)
        return g_strdup_printf(_("Nothing stands in the way of “%s”"), goal);
    return g_strdup_printf(ngettext("The way to “%s” is blocked in %u place",
                                    "The way to “%s” is blocked in %u places", blocked),
                           goal, blocked);
}

/* The card of someone's own routine or tree is asked about for that one. */
static void choose_owner(WhyNot *self)
{
    DocDocument *document = self->tab.document;
    const DocElement *card = doc_document_find(document, self->goal);
    if (self->is_chosen || ed_run_get_followed(self->tab.run) ||
        !(doc_element_closest(card, DOC_TAGS(DOC_ROUTINE, DOC_TREE)) || doc_is_step(card)))
        return;
    /* A reply in a tree is another's to say, but the way to it begins with the tree's owner. */
    const DocElement *root = doc_referred(document, doc_element_parent(card), FIELD_ROOT);
    g_autoptr(DocSpeakers) speakers = doc_speakers_new(document);
    const DocElement *owner = doc_speaker(speakers, root ? root : card);
    if (doc_element_is(owner, DOC_TAGS(DOC_CHARACTER)))
        ed_id_menu_set(self->who, doc_element_id(owner));
}

static void refresh(gpointer tab)
{
    WhyNot *self = tab;
    ed_id_menu_fill_members(self->who, ed_run_get_cast(self->tab.run), NULL);
    ed_id_menu_follow(self->who, self->tab.run);
    /* The search can be long in a large cast, and its answer would be stale at once. */
    gtk_widget_set_sensitive(GTK_WIDGET(self->sheet), !ed_run_is_working(self->tab.run));
    if (ed_run_is_working(self->tab.run))
        return;

    choose_owner(self);
    g_autoptr(GArray) way = ed_run_read_way(
        self->tab.run, ed_id_menu_get_character(self->who, self->tab.run), self->goal);
    g_autofree char *heading = verdict(way);
    gtk_label_set_text(GTK_LABEL(self->question), heading);
    GString *all = g_string_new(NULL);
    for (guint i = 0; i < way->len; i++) {
        const EdHop *hop = &g_array_index(way, EdHop, i);
        g_string_append_printf(all, "%p %s\n%s\n", (void *)hop->element, hop->title, hop->words);
    }
    if (g_strcmp0(all->str, self->shown) != 0) {
        ed_box_empty(self->sheet);
        show_way(self, way);
    }
    g_free(self->shown);
    self->shown = g_string_free(all, FALSE);
}

static void on_chosen(gpointer tab)
{
    ((WhyNot *)tab)->is_chosen = TRUE;
    ed_tab_invalidate(tab);
}

static void clear(gpointer tab)
{
    g_free(((WhyNot *)tab)->goal);
    g_free(((WhyNot *)tab)->shown);
}

GtkWidget *ed_why_not_new(EdContext *context, EdRun *run)
{
    WhyNot *self = ed_tab_new(sizeof *self, context, run, refresh, clear);
    self->who = ed_id_menu_new(_("Why not, for"), on_chosen, self);
    self->question = ed_text_block_new(NULL, "strong");
    g_object_set(self->question, "lines", 2, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    ED_FILL(ed_tab_add_bar(&self->tab), self->who, self->question);
    self->sheet = ed_tab_add_sheet(&self->tab);
    ed_listen_for(self->tab.box, context, "selection-changed", G_CALLBACK(on_select), self);
    return GTK_WIDGET(self->tab.box);
}
