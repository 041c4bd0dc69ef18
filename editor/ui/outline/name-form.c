#include "config.h"

#include "ui/outline/name-form.h"

#include <glib/gi18n.h>

#include "core/wording/sentences/words.h"
#include "ui/outline/outline-edits.h"
#include "ui/widgets/lists.h"

typedef struct {
    GtkWidget *popover;
    EdNamed done;
    EdContext *context;
    DocElement *element; /* What is renamed, or the parent of what is made. */
    const EdSort *sort;  /* NULL when renaming. */
    GtkWidget *options, *entry, *hint, *id_too, *accept;
} EdNameForm;

static gboolean needs_name(EdNameForm *self)
{
    return !self->sort || !ed_sort_is_single(self->sort);
}

static gboolean can_add(EdNameForm *self, const EdSort *sort)
{
    return !ed_sort_is_single(sort) || !doc_element_first(self->element, DOC_TAGS(sort->tag));
}

static void on_typed(EdNameForm *self)
{
    g_autofree char *name = ed_typed_in(self->entry);
    gtk_widget_set_sensitive(self->accept, *name || !needs_name(self));
}

static void on_accept(EdNameForm *self)
{
    DocDocument *document = ed_context_get_document(self->context);
    if (!gtk_widget_get_sensitive(self->accept))
        return;
    g_autoptr(GtkWidget) kept = g_object_ref(self->popover);
    g_autofree char *name = ed_typed_in(self->entry);
    gboolean id_too = self->id_too && gtk_check_button_get_active(GTK_CHECK_BUTTON(self->id_too));
    gtk_popover_popdown(GTK_POPOVER(kept));
    if (!doc_document_contains(document, self->element))
        return;

    DocElement *result = self->element;
    if (self->sort)
        result = ed_outline_add(self->context, self->element, self->sort, name);
    else
        ed_outline_rename(document, self->element, name, id_too);
    self->done(gtk_widget_get_parent(kept), result);
}

static void set_sort(EdNameForm *self, const EdSort *sort)
{
    self->sort = sort;
    gtk_label_set_text(GTK_LABEL(self->hint), _(sort->hint));
    gtk_widget_set_sensitive(self->entry, needs_name(self));
    on_typed(self);
}

static void on_sort_toggled(GtkCheckButton *button, EdNameForm *self)
{
    if (gtk_check_button_get_active(button))
        set_sort(self, g_object_get_data(G_OBJECT(button), "sort"));
}

static EdNameForm *new_form(EdContext *context, DocElement *element, const char *heading,
                            const char *accept, EdNamed done)
{
    /* GTK 4.8 counts a side arrow as room for the words, and then cuts off the foot. */
    GtkWidget *popover =
        g_object_new(GTK_TYPE_POPOVER, "position", GTK_POS_RIGHT, "has-arrow", FALSE, NULL);
    EdNameForm *self = ED_ATTACH(popover, EdNameForm, {popover, done, ed_hold(popover, context)});
    self->element = ED_OWN(popover, doc_element_ref(element), doc_element_unref);
    self->entry =
        g_object_new(GTK_TYPE_ENTRY, "placeholder-text", _("Name"), "width-chars", 26, NULL);
    ed_set_name(self->entry, _("Name"));
    ED_ON(self->entry, "changed", on_typed, self);
    ED_ON(self->entry, "activate", on_accept, self);
    self->options = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    self->hint = ed_text_block_new(NULL, "aside");
    g_object_set(self->hint, "width-chars", 36, "max-width-chars", 36, NULL);
    self->accept = ed_button_new(accept, NULL, G_CALLBACK(on_accept), self);
    gtk_widget_set_halign(ed_styled(self->accept, "suggested-action"), GTK_ALIGN_END);
    gtk_popover_set_child(GTK_POPOVER(popover),
                          ED_VBOX(8, "form", ed_text_line_new(heading, "heading"), self->entry,
                                  self->options, self->hint, self->accept));
    return self;
}

GtkWidget *ed_name_form_new_adding(EdContext *context, const EdSection *section, DocElement *parent,
                                   EdNamed done)
{
    EdNameForm *self = new_form(context, parent, _(section->add), _("Add"), done);
    g_autoptr(GPtrArray) sorts = ed_sorts_made_in(section, parent);
    const EdSort *first = section->sorts;
    while (!can_add(self, first) && first[1].label)
        first++;
    GtkCheckButton *group = NULL;
    for (guint i = 0; sorts->len > 1 && i < sorts->len; i++) {
        const EdSort *sort = sorts->pdata[i];
        GtkWidget *button = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _(sort->label), "group",
                                         group, "active", sort == first, NULL);
        gtk_widget_set_sensitive(button, can_add(self, sort));
        g_object_set_data(G_OBJECT(button), "sort", (gpointer)sort);
        g_signal_connect(button, "toggled", G_CALLBACK(on_sort_toggled), self);
        group = GTK_CHECK_BUTTON(ed_append(self->options, button));
    }
    gtk_widget_set_visible(GTK_WIDGET(self->options), group != NULL);
    set_sort(self, first);
    return self->popover;
}

GtkWidget *ed_name_form_new_renaming(EdContext *context, DocElement *element, EdNamed done)
{
    EdNameForm *self = new_form(context, element, _("New Name"), _("Rename"), done);
    g_autofree char *title = ed_words_title(ed_context_get_document(context), element);
    gtk_editable_set_text(GTK_EDITABLE(self->entry), title);

    DocTag tag = doc_element_tag(element);
    if (ed_is_named_in_expressions(tag)) {
        /* The game's own code calls a game function by its id. */
        gboolean is_the_games = tag == DOC_FUNCTION && !doc_element_get(element, FIELD_EXPR);
        self->id_too = gtk_check_button_new_with_label(_("Rename it in formulas too"));
        gtk_check_button_set_active(GTK_CHECK_BUTTON(self->id_too), !is_the_games);
        ed_append(self->options, self->id_too);
        gtk_label_set_text(GTK_LABEL(self->hint),
                           _("Conditions and lines are updated for you. Turn this off if the "
                             "game’s code already uses the old name."));
    }
    gtk_widget_set_visible(GTK_WIDGET(self->options), self->id_too != NULL);
    gtk_widget_set_visible(self->hint, self->id_too != NULL);
    return self->popover;
}
