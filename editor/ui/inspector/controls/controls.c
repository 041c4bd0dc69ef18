/* The controls for plain values: words, numbers, names, switches and menus. */
#include "config.h"

#include "ui/inspector/controls/controls.h"

#include <glib/gi18n.h>

#include "core/document/edit/references.h"
#include "core/modules/module.h"
#include "core/wording/sentences/scope.h"
#include "core/wording/sentences/words.h"
#include "ui/inspector/controls/flow-controls.h"
#include "ui/inspector/controls/picker.h"
#include "ui/inspector/controls/picture.h"
#include "ui/inspector/controls/scene-controls.h"
#include "ui/inspector/controls/text-box.h"
#include "ui/inspector/form/pane.h"
#include "ui/inspector/form/widgets.h"
#include "ui/modules/module.h"

static void refresh_text(EdTextBox *box, EdField *field)
{
    const EdSlot *slot = ed_field_get_slot(field);
    g_autofree char *placeholder = ed_field_get_style(field) == ED_FIELD_HEADING
                                       ? ed_words_title(slot->document, slot->owner)
                                       : ed_options_unset(slot);
    ed_text_box_refresh(box, ed_field_get_name(field), placeholder);
}

static EdTextBox *text_box_in(EdField *field, EdTextMode mode)
{
    EdTextBox *box = ed_text_box_new(ed_field_get_slot(field), mode);
    ed_field_on_refresh(field, G_CALLBACK(refresh_text), box);
    return box;
}

static void text_control(EdField *field, EdSlot *slot)
{
    gboolean is_long = g_str_equal(slot->field, FIELD_TEXT);
    GtkWidget *box = GTK_WIDGET(text_box_in(field, is_long ? ED_TEXT_PARAGRAPHS : ED_TEXT_LINE));
    ed_set_class(box, "note", is_long);
    ed_field_add_below(field, box);
    if (ed_slot_is(slot, DOC_TAGS(DOC_PORTRAIT), FIELD_FILE))
        ed_picture_control(field, slot);
    if (ed_slot_is(slot, DOC_TAGS(DOC_STORY), FIELD_CLIPS))
        ed_folder_control(field);
}

static gboolean limit(const DocElement *declaration, const char *field, double *number)
{
    const char *text = declaration ? doc_element_get(declaration, field) : NULL;
    return text && troupe_parse_number(text, number);
}

static void refresh_slider(GtkRange *slider, EdField *field)
{
    const EdSlot *slot = ed_field_get_slot(field);
    double least = 0;
    double most = 0;
    gboolean is_bounded = limit(ed_scope_declaration(&slot->spot), FIELD_MIN, &least) &&
                          limit(ed_scope_declaration(&slot->spot), FIELD_MAX, &most) &&
                          least < most;
    gtk_widget_set_visible(GTK_WIDGET(slider), is_bounded);
    if (!is_bounded)
        return;

    g_autofree char *unset = ed_options_unset(slot);
    double value = 0;
    if (!troupe_parse_number(ed_slot_get(slot) ? ed_slot_get(slot) : unset, &value))
        value = least;
    gboolean is_fine = most - least < 3;
    gtk_range_set_round_digits(slider, is_fine ? 2 : 0);
    gtk_adjustment_configure(gtk_range_get_adjustment(slider), value, least, most,
                             is_fine ? 0.05 : 1, (most - least) / 4, 0);
    g_autofree char *name = g_strdup_printf(_("%s, slider"), ed_field_get_name(field));
    ed_set_name(slider, name);
}

static gboolean on_slid(EdField *field, GtkScrollType how, double value, GtkRange *slider)
{
    GtkAdjustment *range = gtk_range_get_adjustment(slider);
    double scale = gtk_range_get_round_digits(slider) ? 100 : 1;
    value = (double)(gint64)(value * scale + (value < 0 ? -0.5 : 0.5)) / scale;
    value = CLAMP(value, gtk_adjustment_get_lower(range), gtk_adjustment_get_upper(range));
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *merge_key = g_strdup_printf("slider %p", (void *)slider);
    ed_slot_set(ed_field_get_slot(field), g_ascii_formatd(digits, sizeof digits, "%.15g", value),
                merge_key);
    return TRUE;
}

static GtkWidget *slider_new(EdField *field)
{
    GtkWidget *slider = ed_slider_new();
    ED_LISTEN(slider, "change-value", on_slid, field);
    ed_field_on_refresh(field, G_CALLBACK(refresh_slider), slider);
    return slider;
}

static void number_control(EdField *field, EdSlot *slot)
{
    GtkWidget *box = GTK_WIDGET(text_box_in(field, ED_TEXT_LINE));
    gtk_widget_set_size_request(box, 96, -1);
    ed_field_add_beside(field, box);
    if (g_str_equal(slot->field, FIELD_VALUE))
        ed_field_add_below(field, slider_new(field));
}

/* A half-typed name could be another thing's, so it is taken only when the designer has finished.
 */
static void on_name_typed(EdField *field, EdTextBox *box)
{
    const EdSlot *slot = ed_field_get_slot(field);
    g_autofree char *name = g_strstrip(ed_text_box_dup_text(box));
    if (!ed_module_element(slot->tag)->rename)
        g_strdelimit(name, " ", '_');
    g_autoptr(GError) error = NULL;
    if (doc_document_contains(slot->document, slot->owner) &&
        g_strcmp0(name, ed_slot_get(slot)) != 0)
        doc_rename(slot->document, slot->owner, name, &error);
    ed_field_refuse(field, error ? error->message : NULL);
}

static void name_control(EdField *field, EdSlot *slot)
{
    EdTextBox *box = text_box_in(field, ED_TEXT_HELD);
    ed_set_class(box, "formula", !ed_module_element(slot->tag)->rename);
    ED_LISTEN(box, "commit", on_name_typed, field);
    ed_field_add_below(field, GTK_WIDGET(box));
}

static void refresh_fixed(GtkWidget *label, EdField *field)
{
    const char *value = ed_slot_get(ed_field_get_slot(field));
    ed_label_show(label, value);
    gtk_widget_set_visible(GTK_WIDGET(field), value != NULL);
}

static void fixed_control(EdField *field, EdSlot *slot)
{
    GtkWidget *label = ed_label_new(NULL, "aside");
    gtk_label_set_selectable(GTK_LABEL(label), TRUE);
    ed_field_on_refresh(field, G_CALLBACK(refresh_fixed), label);
    ed_field_add_below(field, label);
}

static gboolean inherits_on(const EdSlot *slot)
{
    if (slot->tag != DOC_KIND)
        return g_strcmp0(ed_slot_format(slot)->fallback, "true") == 0;
    g_autoptr(GPtrArray) kinds = doc_kinds_above(slot->document, slot->owner);
    for (guint i = 0; i < kinds->len; i++) {
        if (doc_element_get(kinds->pdata[i], slot->field))
            return doc_element_bool(kinds->pdata[i], slot->field);
    }
    return FALSE;
}

/* Of a link's two ways to be shown, the designer thinks as of a lock that is on or off. */
static gboolean is_lock(const EdSlot *slot)
{
    return ed_slot_is(slot, DOC_TAGS(DOC_LINK), FIELD_SHOWN);
}

static gboolean is_on(const EdSlot *slot)
{
    if (is_lock(slot))
        return doc_element_says(slot->owner, slot->field, "always");
    return ed_slot_get(slot) ? doc_element_bool(slot->owner, slot->field) : inherits_on(slot);
}

static void refresh_switch(GtkSwitch *toggle, EdField *field)
{
    ed_set_name(toggle, ed_field_get_name(field));
    if (gtk_switch_get_active(toggle) != is_on(ed_field_get_slot(field)))
        gtk_switch_set_active(toggle, is_on(ed_field_get_slot(field)));
}

static void on_switched(EdField *field, GParamSpec *property, GtkSwitch *toggle)
{
    const EdSlot *slot = ed_field_get_slot(field);
    gboolean on = gtk_switch_get_active(toggle);
    const char *yes = is_lock(slot) ? "always" : "true";
    if (on == is_on(slot))
        return;
    ed_slot_set(slot, on == inherits_on(slot) ? NULL : on ? yes : "false", NULL);
    if (on && is_lock(slot) && !doc_element_get(slot->owner, FIELD_HINT)) {
        g_autoptr(EdSlot) reason = ed_slot_new(slot->context, slot->owner, FIELD_HINT);
        ed_pane_set_typing(GTK_WIDGET(field), reason, FALSE); /* Gives it the focus. */
    }
}

static void switch_control(EdField *field, EdSlot *slot)
{
    GtkWidget *toggle = g_object_new(GTK_TYPE_SWITCH, "active", is_on(slot), NULL);
    ED_LISTEN(toggle, "notify::active", on_switched, field);
    ed_field_on_refresh(field, G_CALLBACK(refresh_switch), toggle);
    ed_field_add_beside(field, toggle);
}

static void refresh_menu(GtkWidget *picker, EdField *field)
{
    const EdSlot *slot = ed_field_get_slot(field);
    const char *value = ed_slot_get(slot);
    g_autofree char *words = value ? ed_options_words(slot, value) : ed_options_unset(slot);
    ed_picker_show_value(picker, words, !value && ed_slot_format(slot)->type != DOC_FIELD_CHOICE);
    ed_set_name(picker, ed_field_get_name(field));
}

static void choose_value(GtkWidget *picker, const EdSlot *slot, const char *value)
{
    ed_options_choose(slot, value);
}

/* To the designer, using knowledge is one more type of action. */
static void fill_action_types(const EdSlot *slot, GPtrArray *options, const char *query)
{
    static const struct {
        const char *type, *detail;
    } details[] = {
        {"start-interaction", N_("Goes up to someone, who then replies")},
        {"basic", N_("Someone replies to it")},
        {"leave-interaction", N_("One goes, and the talk goes on")},
        {"simple", N_("Nothing follows from it")},
        {"end-chain", N_("They stay together, free to start another")},
        {"end-interaction", N_("They part")},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(details); i++)
        ed_options_add(options, details[i].type,
                       ed_words_choice(DOC_ACTION, FIELD_TYPE, details[i].type),
                       _(details[i].detail));
    ed_options_add(options, "", _("Uses knowledge"), _("Asks, answers, remarks or follows a plan"));
}

static void choose_action_type(GtkWidget *picker, const EdSlot *slot, const char *type)
{
    g_autoptr(EdSlot) uses = ed_slot_new(slot->context, slot->owner, FIELD_USES);
    if (*type)
        ed_slot_set(slot, type, NULL);
    else if (!ed_slot_get(uses))
        ed_slot_set(uses, "notion", NULL);
}

static void menu_control(EdField *field, EdSlot *slot)
{
    gboolean is_short = ed_slot_format(slot)->type == DOC_FIELD_CHOICE ||
                        ed_scope_expected(&slot->spot) == TROUPE_TYPE_BOOL;
    GtkWidget *picker = ed_slot_is(slot, DOC_TAGS(DOC_ACTION), FIELD_TYPE)
                            ? ed_picker_new(slot, NULL, fill_action_types, choose_action_type)
                            : ed_picker_new(slot, is_short ? NULL : _("Search"),
                                            ed_options_for_field, choose_value);
    ed_field_on_refresh(field, G_CALLBACK(refresh_menu), picker);
    if (slot->key) {
        gtk_widget_set_size_request(picker, 96, -1);
        gtk_widget_set_hexpand(picker, FALSE);
        ed_field_add_beside(field, picker);
    } else {
        ed_field_add_below(field, picker);
    }
}

static const EdModuleMenu *module_menu_of(const EdSlot *slot)
{
    ED_FOR_UI_MODULES (module, menus) {
        for (const EdModuleMenu *menu = module->menus; menu->field; menu++) {
            if (ed_slot_is(slot, DOC_TAGS(menu->tag), menu->field))
                return menu;
        }
    }
    return NULL;
}

static void module_menu_control(EdField *field, EdSlot *slot)
{
    const EdModuleMenu *menu = module_menu_of(slot);
    GtkWidget *picker =
        ed_picker_new(slot, _("Search"), menu->fill, menu->choose ? menu->choose : choose_value);
    ed_field_on_refresh(field, G_CALLBACK(refresh_menu), picker);
    ed_field_add_below(field, picker);
}

EdControl ed_control_for(const EdSlot *slot)
{
    if (ed_slot_is(slot, DOC_TAGS(DOC_STORY), FIELD_FORMAT) ||
        ed_slot_is(slot, DOC_TAGS(DOC_STORY), FIELD_IDENTITY) ||
        ed_slot_is(slot, DOC_TAGS(DOC_LINES), FIELD_ID))
        return fixed_control;
    if (ed_module_element(slot->tag)->rename && g_strcmp0(slot->field, FIELD_NAME) == 0)
        return name_control;
    if (module_menu_of(slot))
        return module_menu_control;
    ED_FOR_UI_MODULES (module, control_for) {
        if (module->control_for(slot))
            return module->control_for(slot);
    }
    if (ed_scene_control_for(slot))
        return ed_scene_control_for(slot);
    if (ed_flow_control_for(slot))
        return ed_flow_control_for(slot);
    if (is_lock(slot))
        return switch_control;
    if (ed_options_apply(slot))
        return menu_control;

    switch (ed_slot_format(slot)->type) {
    case DOC_FIELD_ID:
    case DOC_FIELD_PARAMETER:
        return name_control;
    case DOC_FIELD_BOOL:
        return switch_control;
    case DOC_FIELD_NUMBER:
    case DOC_FIELD_INTEGER:
        return number_control;
    case DOC_FIELD_LITERAL:
        return ed_scope_expected(&slot->spot) == TROUPE_TYPE_NUMBER ? number_control : text_control;
    case DOC_FIELD_EXPRESSION:
        return ed_expression_control;
    case DOC_FIELD_LINE:
        return ed_line_control;
    default:
        return text_control;
    }
}

void ed_form_field(EdForm *form, EdSlot *slot, EdFieldStyle style)
{
    EdControl control = ed_pane_is_typing(form->box, slot) && ed_scene_control_for(slot)
                            ? ed_expression_control
                            : ed_control_for(slot);
    g_autofree char *key =
        g_strdup_printf("%d %s %s", slot->tag, slot->field, slot->key ? slot->key : "");
    GtkWidget *before = form->last;
    GtkWidget *field = ed_form_keep(form, slot->owner, key);
    if (!field || ed_field_get_control(ED_FIELD(field)) != control ||
        ed_field_get_style(ED_FIELD(field)) != style) {
        form->last = before;
        field = ed_form_add(form, slot->owner, key, ed_field_new(slot, control, style));
    }
    ed_field_refresh(ED_FIELD(field));
    ed_slot_unref(slot);
}
