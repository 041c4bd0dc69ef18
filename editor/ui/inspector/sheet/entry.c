#include "config.h"

#include "ui/inspector/sheet/entry.h"

#include <glib/gi18n.h>

#include "core/document/edit/declarations.h"
#include "core/document/edit/lists.h"
#include "core/modules/module.h"
#include "core/wording/sentences/words.h"
#include "ui/inspector/controls/sentence-view.h"
#include "ui/inspector/form/pane.h"
#include "ui/inspector/form/row.h"
#include "ui/inspector/form/widgets.h"
#include "ui/inspector/sheet/entry-menu.h"
#include "ui/inspector/sheet/list.h"
#include "ui/inspector/sheet/pager.h"
#include "ui/inspector/sheet/sheet.h"
#include "ui/modules/module.h"

/* Effects whose sentences leave nothing to open. */
static gboolean says_it_all(const DocElement *element)
{
    return doc_element_is(element, DOC_TAGS(DOC_EFFECTS)) &&
           !doc_element_is(element, DOC_TAGS(DOC_LINES, DOC_IF, DOC_FOR, DOC_EMIT));
}

typedef struct {
    EdSlot *slot;
    GtkWidget *button, *verb, *title, *detail;
    GtkWidget *line;     /* The field beside the button, for a say or a narrate. */
    GtkWidget *sentence; /* The button and the menus after it, for any other effect. */
    GtkWidget *menu, *below;
} Entry;

DocElement *ed_entry_element(GtkWidget *widget)
{
    return ED_STATE(widget, Entry) ? ED_STATE(widget, Entry)->slot->owner : NULL;
}

static char *start_detail(const EdSlot *slot)
{
    const char *value = doc_element_get(slot->owner, FIELD_VALUE);
    const char *of = doc_element_get(slot->owner, FIELD_OF);
    g_autofree char *whom = of ? ed_words_reference(slot->document, of) : NULL;
    return whom ? g_strdup_printf(_("%s toward %s"), value ? value : "…", whom) : g_strdup(value);
}

static char *point_detail(const DocElement *point)
{
    const char *x = doc_element_get(point, FIELD_X);
    const char *y = doc_element_get(point, FIELD_Y);
    return g_strdup_printf("x %s, y %s", x ? x : "…", y ? y : "…");
}

static char *role_detail(const EdSlot *slot, const char *kind)
{
    const char *is = doc_element_get(slot->owner, FIELD_IS);
    const char *where = doc_element_get(slot->owner, FIELD_WHERE);
    g_autofree char *words =
        is ? ed_words_expression(slot->document, is) : ed_words_condition(slot->document, where);
    g_autofree char *who = is      ? g_strdup_printf(_("played by %s"), words)
                           : where ? g_strdup_printf(_("any %s, if %s"), kind, words)
                                   : g_strdup_printf(_("any %s"), kind);
    return doc_element_bool(slot->owner, FIELD_OPTIONAL)
               ? g_strdup_printf(C_("clauses", "%s; %s"), who, _("may be missing"))
               : g_steal_pointer(&who);
}

static char *link_detail(const EdSlot *slot)
{
    const char *on = doc_element_value(slot->owner, FIELD_ON);
    g_autofree char *words = ed_words_link(slot->document, slot->owner);
    const gboolean is_plain = g_str_equal(words, _("always"));
    if (!g_str_equal(on, "done")) {
        const char *way = ed_words_choice(DOC_LINK, FIELD_ON, on);
        return is_plain ? g_strdup(way) : g_strdup_printf(C_("clauses", "%s; %s"), way, words);
    }
    return !is_plain && doc_element_says(slot->owner, FIELD_SHOWN, "always")
               ? g_strdup_printf(C_("clauses", "%s; %s"), words, _("otherwise locked"))
               : g_steal_pointer(&words);
}

static void add_clause(char **clauses, const char *clause)
{
    g_autofree char *earlier = *clauses;
    *clauses =
        earlier ? g_strdup_printf(C_("clauses", "%s; %s"), earlier, clause) : g_strdup(clause);
}

/* When a line is said and how far it has come, or NULL for a draft that is always said. */
static char *line_detail(const EdSlot *slot)
{
    const char *when = doc_element_get(slot->owner, FIELD_WHEN);
    const char *status = doc_element_value(slot->owner, FIELD_STATUS);
    g_autofree char *condition = when ? ed_words_condition(slot->document, when) : NULL;
    char *words = when ? g_strdup_printf(_("if %s"), condition) : NULL;
    if (doc_element_bool(slot->owner, FIELD_ONCE))
        add_clause(&words, _("only once"));
    if (!g_str_equal(status, "draft"))
        add_clause(&words, ed_words_choice(slot->tag, FIELD_STATUS, status));
    return words;
}

/* The smaller words under an entry's title, or NULL. */
static char *detail_of(const EdSlot *slot)
{
    const DocElement *element = slot->owner;
    ED_FOR_UI_MODULES (module, entry_detail) {
        char *detail = module->entry_detail(slot->document, element);
        if (detail)
            return detail;
    }
    const char *when = doc_element_get(element, slot->tag == DOC_EACH ? FIELD_WHERE : FIELD_WHEN);
    g_autofree char *condition = when ? ed_words_condition(slot->document, when) : NULL;
    const char *kind = doc_element_get(element, FIELD_KIND);
    g_autofree char *who = kind ? ed_words_reference(slot->document, kind) : NULL;

    switch (slot->tag) {
    case DOC_LINK:
        return link_detail(slot);
    case DOC_ROLE:
        return role_detail(slot, who ? who : _("character"));
    case DOC_PORTRAIT:
        return when ? g_strdup_printf(_("if %s"), condition) : g_strdup(_("always"));
    case DOC_EACH:
        if (when)
            return g_strdup_printf(_("any %s, if %s"), who ? who : _("character"), condition);
        return g_strdup_printf(_("any %s"), who ? who : _("character"));
    case DOC_ATTRIBUTE:
    case DOC_PARAM:
    case DOC_ARG:
        return g_strdup(
            ed_words_choice(slot->tag, FIELD_TYPE, doc_element_value(element, FIELD_TYPE)));
    case DOC_RELATION:
        return g_strdup(_("a number toward each other character"));
    case DOC_START:
        return start_detail(slot);
    case DOC_POINT:
        return point_detail(element);
    default:
        return NULL;
    }
}

/* A role keeps its name when its character gets another. */
static char *speaker_of(const EdSlot *slot, const char *by)
{
    DOC_FOR_CHILDREN (role, doc_element_closest(slot->owner, DOC_TAGS(DOC_SCENE)),
                      DOC_TAGS(DOC_ROLE)) {
        const DocElement *who = doc_referred(slot->document, role, FIELD_IS);
        if (by && who && doc_element_says(role, FIELD_NAME, by))
            return ed_words_title(slot->document, who);
    }
    return ed_words_expression(slot->document, by);
}

static void refresh_row(const Entry *entry, gboolean is_open)
{
    const EdSlot *slot = entry->slot;
    g_autofree char *verb = NULL;
    g_autofree char *name = ed_words_title(slot->document, slot->owner);
    g_autofree char *detail = detail_of(slot);
    if (entry->sentence) {
        EdSentence *sentence = ed_sentence_new_for_effect(slot->document, slot->owner);
        verb = g_strdup(sentence->verb && *sentence->verb ? sentence->verb : "•");
        ed_sentence_view_show(entry->sentence, sentence, verb);
    } else if (entry->line) {
        const char *by = doc_element_get(slot->owner, FIELD_BY);
        g_autofree char *speaker = speaker_of(slot, by);
        verb = by ? g_strdup_printf(_("%s says"), speaker)
                  : g_strdup(slot->tag == DOC_CUE ? _("Cue") : ed_words_tag(slot->tag));
        ed_field_refresh(ED_FIELD(entry->line));
    }
    ed_label_show(entry->verb, verb);
    ed_label_show(entry->title, verb ? NULL : name);
    ed_label_show(entry->detail, detail);
    ed_set_name(entry->button, name);
    ed_set_class(entry->button, "open", is_open);
    gtk_accessible_update_state(GTK_ACCESSIBLE(entry->button), GTK_ACCESSIBLE_STATE_EXPANDED,
                                is_open, -1);
}

static void on_clicked(GtkWidget *widget)
{
    const EdSlot *slot = ED_STATE(widget, Entry)->slot;
    /* What has a cast of its own has too much to open in a list. */
    if (doc_role_holder(slot->owner) == slot->owner)
        ed_context_reveal(slot->context, slot->owner);
    else if (says_it_all(ed_entry_element(widget)))
        gtk_menu_button_popup(GTK_MENU_BUTTON(ED_STATE(widget, Entry)->menu));
    else
        ed_pane_toggle(widget, ED_FOLD_ITEM, ed_entry_element(widget));
}

gboolean ed_entry_focus(GtkWidget *widget, gboolean to_write)
{
    const Entry *entry = ED_STATE(widget, Entry);
    if (!entry || to_write)
        return entry && entry->sentence && ed_sentence_view_focus(entry->sentence);
    return gtk_widget_grab_focus(entry->button);
}

static gboolean on_key(GtkWidget *widget, guint key, guint code, GdkModifierType state)
{
    const char *command = NULL;
    if ((state & GDK_ALT_MASK) && (key == GDK_KEY_Up || key == GDK_KEY_Down))
        command = key == GDK_KEY_Up ? "up" : "down";
    else if (key == GDK_KEY_Delete && gtk_widget_is_focus(ED_STATE(widget, Entry)->button))
        command = "delete";
    if (command)
        ed_entry_menu_run(widget, ED_STATE(widget, Entry)->slot, command);
    return command != NULL;
}

static GdkContentProvider *on_drag(GtkWidget *widget, double x, double y, GtkDragSource *source)
{
    g_autoptr(GdkPaintable) look = gtk_widget_paintable_new(ED_STATE(widget, Entry)->button);
    g_autoptr(GdkPaintable) still = gdk_paintable_get_current_image(look);
    gtk_drag_source_set_icon(source, still, (int)x, (int)y);
    return gdk_content_provider_new_typed(GTK_TYPE_BOX, widget);
}

/* Dropped on an entry it takes that entry's place; dropped on an add button it goes last. */
static gboolean on_drop(EdSlot *slot, const GValue *value, double x, double y,
                        GtkDropTarget *target)
{
    GtkWidget *widget = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(target));
    DocElement *dragged = ed_entry_element(g_value_get_object(value));
    gboolean on_entry = !GTK_IS_MENU_BUTTON(widget);
    DocElement *parent = on_entry ? doc_element_parent(slot->owner) : slot->owner;
    if (!dragged || dragged == slot->owner || !doc_document_contains(slot->document, dragged) ||
        !doc_list_can_move(dragged, parent) ||
        doc_element_is(dragged, DOC_TAGS(DOC_EFFECTS)) !=
            (!on_entry || doc_element_is(slot->owner, DOC_TAGS(DOC_EFFECTS))))
        return FALSE;

    DocElement *before = on_entry ? slot->owner : NULL;
    if (before && doc_element_parent(dragged) == parent &&
        doc_element_index(dragged) < doc_element_index(before))
        before = doc_list_neighbour(before, 1);
    doc_document_begin(slot->document, NULL);
    doc_list_move(slot->document, dragged, on_entry ? parent : ed_slot_ensure(slot), before);
    doc_document_end(slot->document);
    return TRUE;
}

void ed_entry_accept_drops(GtkWidget *widget, EdSlot *slot)
{
    ED_WATCH(widget, gtk_drop_target_new(GTK_TYPE_BOX, GDK_ACTION_MOVE), "drop", on_drop,
             ed_slot_keep(slot, widget));
}

static void build_button(Entry *entry, GtkWidget *widget)
{
    gboolean is_effect = doc_element_is(entry->slot->owner, DOC_TAGS(DOC_EFFECTS));
    entry->verb = g_object_new(
        GTK_TYPE_LABEL, "valign", GTK_ALIGN_START, "ellipsize",
        doc_element_tag(entry->slot->owner) == DOC_SAY ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE,
        "max-width-chars", 12, NULL);
    gtk_widget_add_css_class(entry->verb, "verb");
    gtk_widget_set_margin_end(entry->verb, entry->line ? 3 : 0);
    entry->title = ed_label_new(NULL, NULL);
    entry->detail = ed_label_new(NULL, "aside");
    GtkWidget *words = ED_VBOX(0, NULL, entry->title, entry->detail);
    g_object_set(words, "valign", GTK_ALIGN_CENTER, "visible", !is_effect, "hexpand", TRUE, NULL);
    GtkWidget *content = ED_FILL(ed_row_new(), entry->verb, words);

    entry->button = g_object_new(GTK_TYPE_BUTTON, "child", content, "has-frame", FALSE, "hexpand",
                                 !is_effect, "valign", GTK_ALIGN_START, "tooltip-text",
                                 _("Click to open or close it, or drag to move it"), NULL);
    gtk_widget_add_css_class(entry->button, "sentence");
    ed_set_class(entry->button, "effect", is_effect);
    ED_LISTEN(entry->button, "clicked", on_clicked, widget);

    GtkEventController *drag = g_object_new(GTK_TYPE_DRAG_SOURCE, "actions", GDK_ACTION_MOVE,
                                            "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    ED_WATCH(entry->button, drag, "prepare", on_drag, widget);
}

static GtkWidget *entry_new(EdContext *context, DocElement *element)
{
    GtkWidget *widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    Entry *entry = ED_ATTACH(widget, Entry,
                             {ED_OWN(widget, ed_slot_new(context, element, NULL), ed_slot_unref)});
    if (doc_element_is(element, DOC_TAGS(DOC_LINES, DOC_CUE))) {
        g_autoptr(EdSlot) text = ed_slot_new(context, element, FIELD_TEXT);
        entry->line = ed_field_new(text, ed_control_for(text), ED_FIELD_BARE);
    }
    build_button(entry, widget);

    if (!entry->line && doc_element_is(element, DOC_TAGS(DOC_EFFECTS)))
        entry->sentence = ed_sentence_view_new(entry->slot, entry->button, NULL);
    entry->menu = ed_entry_menu_new(entry->slot);
    GtkWidget *row = ED_FILL(ed_row_new(), entry->sentence ? entry->sentence : entry->button,
                             entry->line, entry->menu);
    ed_watch_keys(row, G_CALLBACK(on_key), widget);
    ed_entry_accept_drops(row, entry->slot);

    entry->below = ED_VBOX(0, "nested", NULL);
    return ED_FILL(widget, row, entry->below);
}

static gboolean is_shown(GtkWidget *widget, const DocProblem *problem)
{
    const EdSlot *slot = ED_IS_FIELD(widget) ? ed_field_get_slot(ED_FIELD(widget)) : NULL;
    gboolean found = slot && ed_slot_element(slot) == problem->element &&
                     (slot->in_child || g_strcmp0(slot->field, problem->field) == 0);
    for (GtkWidget *child = slot ? NULL : gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = is_shown(child, problem);
    return found;
}

/* Those that neither its fields nor its nested effects show themselves. */
static void show_problems(EdForm *form, const Entry *entry)
{
    DocElement *element = entry->slot->owner;
    g_autoptr(GPtrArray) hidden = g_ptr_array_new();
    GPtrArray *all = ed_context_get_problems(form->context, element);
    for (guint i = 0; all && i < all->len; i++) {
        DocProblem *problem = all->pdata[i];
        const DocElement *effect = doc_element_closest(problem->element, DOC_TAGS(DOC_EFFECTS));
        if ((!effect || effect == element) &&
            !is_shown(gtk_widget_get_parent(entry->below), problem))
            g_ptr_array_add(hidden, problem);
    }
    if (hidden->len)
        ed_label_show_problems(ed_form_label(form, element, "problems", "problem", NULL), hidden);
}

/* What belongs to an effect's sentence, but needs lines of its own. */
static void show_sentence_parts(EdForm *form, const Entry *entry, gboolean is_open)
{
    DocElement *effect = entry->slot->owner;
    const EdSentence *sentence = ed_sentence_view_get(entry->sentence);
    const DocShape *shape = doc_shape(entry->slot->tag);
    for (guint i = 0; i < shape->field_count; i++) {
        const char *name = shape->fields[i].name;
        g_autoptr(EdSlot) slot = ed_slot_new(form->context, effect, name);
        /* These are no part of the sentence, and show once they are in use. */
        gboolean is_extra = ed_slot_is(slot, DOC_TAGS(DOC_EMIT), FIELD_FROM) ||
                            g_str_equal(name, FIELD_WHERE) || g_str_equal(name, FIELD_ONCE);
        const gboolean is_wanted =
            shape->fields[i].is_added &&
            (ed_slot_get(slot) || ed_modules_want_field(form->document, effect, name));
        if (ed_pane_is_typing(form->box, slot) || is_wanted ||
            (is_extra && (is_open || ed_slot_get(slot))))
            ed_form_field(form, g_steal_pointer(&slot), ED_FIELD_CAPTIONED);
    }
    ed_sentence_show_previews(form, sentence);
    g_autoptr(GPtrArray) details = doc_tags_have(shape->children, DOC_WITH)
                                       ? doc_bound_parameters(form->document, effect)
                                       : NULL;
    if (details && (details->len || doc_element_first(effect, DOC_TAGS(DOC_WITH))))
        ed_list_show(form, effect, DOC_TAGS(DOC_WITH));
}

static void on_inside_clicked(GtkWidget *button, DocElement *group)
{
    ed_pane_toggle(button, ED_FOLD_INSIDE, group);
}

/* Returns whether what is inside the group is to be shown. */
static gboolean show_fold(EdForm *form, DocElement *group)
{
    const gboolean is_open = ed_pane_is_open(form->box, ED_FOLD_INSIDE, group);
    GtkWidget *button = ed_form_keep(form, group, "inside");
    if (!button) {
        button = ed_form_add(form, group, "inside", ed_quiet_button_new(""));
        gtk_widget_set_halign(button, GTK_ALIGN_START);
        g_signal_connect(button, "clicked", G_CALLBACK(on_inside_clicked), group);
    }
    guint count = 0;
    for (DocElement *e = doc_element_next(group, group); e; e = doc_element_next(e, group))
        count += doc_element_is(e, DOC_TAGS(DOC_EFFECTS)) ? 1 : 0;
    g_autofree char *words = g_strdup_printf(
        is_open ? ngettext("Hide the %u effect in it", "Hide the %u effects in it", count)
                : ngettext("Show the %u effect in it", "Show the %u effects in it", count),
        count);
    if (!g_str_equal(words, ed_get_name(button)))
        gtk_button_set_label(GTK_BUTTON(button), words);
    ed_set_name(button, words);
    return is_open;
}

static void show_inside(EdForm *form, DocElement *group, gboolean is_open)
{
    /* A group that grows big as it is typed in does not fold under the designer's hands. */
    const gboolean is_in_use =
        ed_holds_focus(form->box) && !g_object_get_data(G_OBJECT(form->box), "folds");
    const gboolean folds = ed_pager_is_bulky(group) && !is_in_use;
    g_object_set_data(G_OBJECT(form->box), "folds", GINT_TO_POINTER(folds));
    if (folds && !show_fold(form, group))
        return;
    ed_list_show(form, group, DOC_TAGS(DOC_EFFECTS));
    if (doc_element_tag(group) == DOC_IF &&
        (is_open || doc_element_first(group, DOC_TAGS(DOC_ELSE)))) {
        ed_form_label(form, group, "else", "otherwise", ed_words_tag(DOC_ELSE));
        ed_list_show(form, group, DOC_TAGS(DOC_ELSE));
    }
}

void ed_entry_show(EdForm *form, DocElement *element)
{
    GtkWidget *widget = ed_form_keep(form, element, "entry");
    if (!widget)
        widget = ed_form_add(form, element, "entry", entry_new(form->context, element));
    const Entry *entry = ED_STATE(widget, Entry);
    gboolean is_open = ed_pane_is_open(widget, ED_FOLD_ITEM, element);
    refresh_row(entry, is_open);

    EdForm below = ed_form_open(form->context, entry->below);
    if (is_open && !says_it_all(element) && !doc_element_is(element, DOC_TAGS(DOC_IF, DOC_EMIT))) {
        EdForm fields = ed_form_box(&below, element, "fields", "fields");
        ed_sheet_show_entry(&fields, element);
        ed_form_close(&fields);
    }
    g_autofree char *when = entry->line && !is_open && doc_element_tag(element) != DOC_CUE
                                ? line_detail(entry->slot)
                                : NULL;
    if (when)
        ed_form_label(&below, element, "when", "aside", when);
    if (entry->sentence)
        show_sentence_parts(&below, entry, is_open);
    if (!is_open || doc_element_is(element, DOC_TAGS(DOC_EFFECTS)))
        show_problems(&below, entry);
    if (doc_tags_meet(doc_shape(entry->slot->tag)->children, DOC_TAGS(DOC_EFFECTS)))
        show_inside(&below, element, is_open);
    ed_form_close(&below);
    gtk_widget_set_visible(entry->below, below.last != NULL);
}
