#include "config.h"

#include "inspector/picker.h"

#include <glib/gi18n.h>

#include "inspector/row.h"
#include "inspector/widgets.h"

/* A menu over a big story stays quick; the search reaches the rest. */
#define MOST_ROWS 60

typedef struct {
    EdSlot *slot;
    const char *prompt;
    EdPickerFill fill;
    EdPickerChoose choose;
    GtkWidget *search, *rows, *value;
} Picker;

static Picker *picker_of(gpointer button)
{
    return g_object_get_data(button, "picker");
}

static void free_picker(gpointer data)
{
    ed_slot_unref(((Picker *)data)->slot);
    g_free(data);
}

static void on_row_clicked(GtkWidget *button, GObject *row)
{
    Picker *picker = picker_of(button);
    g_autofree char *value = g_strdup(g_object_get_data(row, "value"));
    gtk_menu_button_popdown(GTK_MENU_BUTTON(button));
    gtk_widget_grab_focus(button);
    picker->choose(button, picker->slot, value);
}

static void list_options(GtkWidget *button)
{
    Picker *picker = picker_of(button);
    g_autofree char *query =
        g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(picker->search))));
    g_autoptr(GPtrArray) options = ed_options_new();
    picker->fill(picker->slot, options, query);

    ed_box_clear(picker->rows);
    guint count = 0;
    for (guint i = 0; i < options->len && count <= MOST_ROWS; i++) {
        const EdOption *option = options->pdata[i];
        if (!ed_option_matches(option, query) || ++count > MOST_ROWS)
            continue;
        GtkWidget *row = ed_option_row_new(option->title, option->detail);
        g_object_set_data_full(G_OBJECT(row), "value", g_strdup(option->value), g_free);
        g_signal_connect_object(row, "clicked", G_CALLBACK(on_row_clicked), button,
                                G_CONNECT_SWAPPED);
        gtk_box_append(GTK_BOX(picker->rows), row);
    }
    const char *remark = count > MOST_ROWS ? _("There are more. Type to narrow the list.")
                         : count           ? NULL
                         : *query          ? _("Nothing matches.")
                                           : _("There is nothing to choose from yet.");
    if (remark)
        gtk_box_append(GTK_BOX(picker->rows), ed_label_new(remark, "remark"));
}

static void on_search_activated(GtkWidget *button)
{
    GtkWidget *first = gtk_widget_get_first_child(picker_of(button)->rows);
    if (GTK_IS_BUTTON(first))
        g_signal_emit_by_name(first, "clicked");
}

static void build_popover(GtkMenuButton *button)
{
    Picker *picker = picker_of(button);
    picker->search = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", picker->prompt,
                                  "visible", picker->prompt != NULL, NULL);
    ed_set_name(picker->search, picker->prompt ? picker->prompt : "");
    picker->rows = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);

    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    gtk_box_append(GTK_BOX(box), picker->search);
    gtk_box_append(GTK_BOX(box),
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", picker->rows,
                                "hscrollbar-policy", GTK_POLICY_NEVER, "max-content-height", 320,
                                "propagate-natural-height", TRUE, "width-request",
                                picker->prompt ? 270 : 220, NULL));
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", box, "has-arrow", FALSE, NULL);
    gtk_widget_add_css_class(popover, "options");
    gtk_menu_button_set_popover(button, popover);

    g_signal_connect_swapped(picker->search, "changed", G_CALLBACK(list_options), button);
    g_signal_connect_swapped(picker->search, "activate", G_CALLBACK(on_search_activated), button);
    g_signal_connect_swapped(picker->search, "stop-search", G_CALLBACK(gtk_menu_button_popdown),
                             button);
}

static void on_opening(GtkMenuButton *button, gpointer unused)
{
    if (!gtk_menu_button_get_popover(button))
        build_popover(button);
    gtk_editable_set_text(GTK_EDITABLE(picker_of(button)->search), "");
    list_options(GTK_WIDGET(button));
    ed_popover_keep_in_view(gtk_menu_button_get_popover(button));
}

GtkWidget *ed_picker_new(EdSlot *slot, const char *prompt, EdPickerFill fill, EdPickerChoose choose)
{
    GtkWidget *button = gtk_menu_button_new();
    Picker picker = {ed_slot_ref(slot), prompt, fill, choose};
    g_object_set_data_full(G_OBJECT(button), "picker", g_memdup2(&picker, sizeof picker),
                           free_picker);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), on_opening, NULL, NULL);
    return button;
}

void ed_picker_show_value(GtkWidget *button, const char *words, gboolean is_unset)
{
    Picker *picker = picker_of(button);
    if (!picker->value) {
        picker->value = ed_label_new(NULL, NULL);
        g_object_set(picker->value, "hexpand", TRUE, "wrap", FALSE, "ellipsize",
                     PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, "max-width-chars", 12, NULL);
        gtk_menu_button_set_child(GTK_MENU_BUTTON(button), picker->value);
        gtk_menu_button_set_always_show_arrow(GTK_MENU_BUTTON(button), TRUE);
        gtk_widget_set_halign(gtk_widget_get_parent(picker->value), GTK_ALIGN_FILL);
        gtk_widget_add_css_class(button, "value");
    }
    gtk_label_set_text(GTK_LABEL(picker->value), words);
    gtk_widget_set_tooltip_text(button, words);
    ed_set_class(picker->value, "dim-label", is_unset);
    gtk_accessible_update_property(GTK_ACCESSIBLE(gtk_widget_get_first_child(button)),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, words, -1);
}

void ed_picker_show_icon(GtkWidget *button, const char *icon, const char *name)
{
    g_object_set(button, "icon-name", icon, "has-frame", FALSE, "valign", GTK_ALIGN_START,
                 "tooltip-text", name, NULL);
    gtk_widget_add_css_class(button, "small");
    ed_set_name(button, name);
}

void ed_picker_show_add(GtkWidget *button, const char *words)
{
    GtkWidget *box = ed_row_new();
    gtk_box_append(GTK_BOX(box), gtk_image_new_from_icon_name("list-add-symbolic"));
    GtkWidget *label = ed_label_new(words, NULL);
    g_object_set(label, "hexpand", TRUE, "margin-start", 4, NULL);
    gtk_box_append(GTK_BOX(box), label);
    gtk_widget_set_hexpand(box, TRUE);
    g_object_set(button, "child", box, "has-frame", FALSE, NULL);
    gtk_widget_set_halign(gtk_widget_get_parent(box), GTK_ALIGN_FILL);
    gtk_widget_add_css_class(button, "add");
    ed_set_name(button, words);
}
