#include "config.h"

#include "ui/preview/start-form.h"

#include <glib/gi18n.h>

#include "core/document/edit/steps.h"
#include "core/document/export.h"
#include "core/session/needs.h"
#include "core/wording/sentences/words.h"
#include "ui/preview/parts/menus.h"
#include "ui/widgets/compat.h"
#include "ui/widgets/lists.h"

typedef struct {
    EdContext *context;
    EdRun *run;
    char *node;
    GtkGrid *grid;
    int rows;
    gboolean is_routine;
    GtkWidget *who, *partner; /* NULL for a scene. */
    GPtrArray *fields;        /* One for each parameter, and named after it. */
} Form;

/* Who may be offered: for a parameter, those of its kind; otherwise those who take turns. */
static gboolean is_offered(DocDocument *document, const EdMember *member,
                           const DocElement *parameter)
{
    if (!parameter || (member->is_prop && doc_element_is(parameter, DOC_TAGS(DOC_ROLE))))
        return !member->is_prop;
    DocElement *kind = doc_document_find(document, doc_element_get(parameter, FIELD_KIND));
    g_autoptr(GPtrArray) kinds = ed_kinds_of(document, member->model);
    return !kind || g_ptr_array_find(kinds, kind, NULL);
}

/* `nobody`, which may be NULL, names a first row for nobody in particular. */
static GtkWidget *new_cast_menu(const Form *form, const DocElement *parameter, const char *nobody)
{
    const GArray *cast = ed_run_get_cast(form->run);
    g_autoptr(GArray) offered = g_array_new(FALSE, FALSE, sizeof(EdMember));
    for (guint i = 0; i < cast->len; i++) {
        if (is_offered(ed_context_get_document(form->context), ED_MEMBER(cast, i), parameter))
            g_array_append_vals(offered, ED_MEMBER(cast, i), 1);
    }
    if (parameter && !doc_element_is(parameter, DOC_TAGS(DOC_ROLE))) {
        ed_run_add_places(
            form->run, offered,
            doc_referred(ed_context_get_document(form->context), parameter, FIELD_KIND));
    }
    GtkWidget *menu = ed_id_menu_new("", NULL, NULL);
    ed_id_menu_fill_members(menu, offered, nobody);
    return menu;
}

static GtkWidget *add_row(Form *form, const char *caption, GtkWidget *field)
{
    GtkWidget *label = ed_text_line_new(caption, NULL);
    gtk_label_set_width_chars(GTK_LABEL(label), (int)MIN(g_utf8_strlen(caption, -1), 14));
    gtk_widget_set_hexpand(field, TRUE);
    ed_widget_describe(field, caption);
    gtk_grid_attach(form->grid, label, 0, form->rows, 1, 1);
    gtk_grid_attach(form->grid, field, 1, form->rows++, 1, 1);
    return field;
}

static GtkWidget *new_field(const Form *form, const DocElement *parameter)
{
    if (doc_element_is(parameter, DOC_TAGS(DOC_ROLE)))
        return new_cast_menu(form, parameter, _("As the scene says"));
    if (doc_element_says(parameter, FIELD_TYPE, "bool"))
        return gtk_check_button_new();
    if (doc_element_says(parameter, FIELD_TYPE, "text"))
        return gtk_entry_new();
    if (!doc_element_says(parameter, FIELD_TYPE, "number"))
        return new_cast_menu(form, parameter, NULL);
    GtkAdjustment *range = gtk_adjustment_new(0, -1e9, 1e9, 1, 10, 0);
    return gtk_spin_button_new(range, 1, 2);
}

static void add_parameter(Form *form, const DocElement *parameter)
{
    const char *name = doc_element_get(parameter, FIELD_NAME);
    g_autofree char *caption = ed_words_name(name);
    GtkWidget *field = add_row(form, caption, new_field(form, parameter));
    gtk_widget_set_name(field, name);
    g_ptr_array_add(form->fields, field);
}

/* NULL leaves the parameter open. */
static char *literal_of(GtkWidget *field)
{
    char buffer[G_ASCII_DTOSTR_BUF_SIZE];
    if (GTK_IS_SPIN_BUTTON(field)) {
        gtk_spin_button_update(GTK_SPIN_BUTTON(field));
        return g_strdup(ed_spell_number(gtk_spin_button_get_value(GTK_SPIN_BUTTON(field)), buffer));
    }
    if (GTK_IS_CHECK_BUTTON(field))
        return g_strdup(gtk_check_button_get_active(GTK_CHECK_BUTTON(field)) ? "true" : "false");
    if (GTK_IS_ENTRY(field))
        return g_strdup(gtk_editable_get_text(GTK_EDITABLE(field)));
    return g_str_equal(ed_id_menu_get(field), "none") ? NULL : g_strdup(ed_id_menu_get(field));
}

/* Takes over the refusal, which may be NULL. */
static void play_unless(EdContext *context, EdRun *run, char *refusal)
{
    if (refusal)
        ed_context_message(context, "%s", refusal);
    else
        ed_run_set_playing(run, TRUE);
    g_free(refusal);
}

static void on_answer(const Form *form, const char *answer)
{
    if (!g_str_equal(answer, "play"))
        return;
    g_autoptr(GStrvBuilder) pairs = g_strv_builder_new();
    for (guint i = 0; i < form->fields->len; i++) {
        g_autofree char *literal = literal_of(form->fields->pdata[i]);
        if (literal)
            g_strv_builder_add_many(pairs, gtk_widget_get_name(form->fields->pdata[i]), literal,
                                    NULL);
    }
    g_auto(GStrv) parameters = g_strv_builder_end(pairs);
    if (!form->who) {
        play_unless(form->context, form->run,
                    ed_run_start_scene(form->run, form->node, (const char *const *)parameters));
        return;
    }
    TroupeCharacter who = ed_id_menu_get_character(form->who, form->run);
    TroupeCharacter partner =
        form->partner ? ed_id_menu_get_character(form->partner, form->run) : TROUPE_NOBODY;
    if (form->is_routine)
        play_unless(form->context, form->run,
                    ed_run_start_routine(form->run, form->node, who, partner,
                                         (const char *const *)parameters));
    else if (ed_run_start_at(form->run, form->node, who, partner == who ? TROUPE_NOBODY : partner,
                             (const char *const *)parameters))
        ed_run_set_playing(form->run, TRUE);
    else
        ed_context_message(form->context,
                           _("The story cannot start there with these characters and values"));
}

static void fill(Form *form, DocElement *node)
{
    form->who = add_row(form, _("Who"), new_cast_menu(form, NULL, NULL));
    ed_id_menu_follow(form->who, form->run);
    /* An action that starts a conversation with someone of its own choosing needs no partner. */
    if (!doc_element_says(node, FIELD_TYPE, "start-interaction") ||
        !doc_element_get(node, FIELD_TARGET)) {
        form->partner = add_row(form, _("Talking with"), new_cast_menu(form, NULL, _("Nobody")));
        gboolean is_first = gtk_drop_down_get_selected(GTK_DROP_DOWN(form->who)) == 0;
        if (doc_element_closest(node, DOC_TAGS(DOC_GRAPH)) && !doc_is_step(node))
            g_object_set(form->partner, "selected", is_first ? 2 : 1, NULL);
    }

    g_autoptr(GPtrArray) needed =
        ed_needed_parameters(ed_context_get_document(form->context), node);
    for (guint i = 0; i < needed->len; i++)
        add_parameter(form, needed->pdata[i]);
}

static void fill_for_flow(Form *form, DocElement *flow)
{
    DOC_FOR_CHILDREN (parameter, flow, DOC_TAGS(DOC_ROLE, DOC_PARAM)) {
        if (doc_element_get(parameter, FIELD_NAME))
            add_parameter(form, parameter);
    }
}

/* The player, or else the last who can act, other than the followed character. May be NULL. */
static const char *likeliest_target(EdRun *run)
{
    const GArray *cast = ed_run_get_cast(run);
    const EdMember *best = NULL;
    for (guint i = 0; i < cast->len && !(best && best->is_played); i++) {
        if (!ED_MEMBER(cast, i)->is_prop && ED_MEMBER(cast, i)->who != ed_run_get_followed(run))
            best = ED_MEMBER(cast, i);
    }
    return best ? best->id : NULL;
}

static void fill_for_routine(Form *form, DocElement *routine, gboolean needs_target)
{
    form->is_routine = TRUE;
    form->who = add_row(form, _("Who"), new_cast_menu(form, NULL, _("Whoever has it")));
    ed_id_menu_follow(form->who, form->run);
    if (needs_target) {
        /* Anything that an expression can name may be a target. */
        g_autoptr(DocElement) anything = doc_element_new(DOC_PARAM, NULL);
        form->partner = add_row(form, _("Target"), new_cast_menu(form, anything, _("Nobody")));
        ed_id_menu_set(form->partner, likeliest_target(form->run));
    }
    fill_for_flow(form, routine);
}

static gboolean has_child(const DocElement *scene, DocTag tag)
{
    g_autoptr(GPtrArray) children = doc_element_children(scene, DOC_TAGS(tag));
    return children->len > 0;
}

void ed_start_form_ask(GtkWidget *owner, EdContext *context, EdRun *run, DocElement *node)
{
    DocElement *scene = doc_element_closest(node, DOC_TAGS(DOC_SCENE));
    DocElement *routine = doc_element_closest(node, DOC_TAGS(DOC_ROUTINE));
    const gboolean needs_target =
        routine && ed_needs_target(ed_context_get_document(context), node);
    if (routine && !needs_target && !has_child(routine, DOC_PARAM)) {
        play_unless(context, run,
                    ed_run_start_routine(run, doc_element_id(node), ed_run_get_followed(run),
                                         TROUPE_NOBODY, NULL));
        return;
    }
    g_autofree char *refusal = NULL;
    if (scene && !has_child(scene, DOC_PARAM)) {
        refusal = ed_run_start_scene(run, doc_element_id(node), NULL);
        if (!refusal) {
            ed_run_set_playing(run, TRUE);
            return;
        }
        if (!has_child(scene, DOC_ROLE)) {
            ed_context_message(context, "%s", refusal);
            return;
        }
    }

    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
    Form *form = ED_ATTACH(grid, Form, {ed_hold(grid, context), ed_hold(grid, run), .grid = grid});
    form->node = ED_OWN(grid, g_strdup(doc_element_id(node)), g_free);
    form->fields = ED_OWN(grid, g_ptr_array_new(), g_ptr_array_unref);
    if (routine)
        fill_for_routine(form, routine, needs_target);
    else
        (scene ? fill_for_flow : fill)(form, scene ? scene : node);

    g_autofree char *title = ed_words_title(ed_context_get_document(context), node);
    g_autofree char *heading = g_strdup_printf(_("Play from “%s”"), title);
    const EdAnswer answers[] = {
        {"cancel", _("_Cancel")}, {"play", _("_Play"), ED_ANSWER_SUGGESTED}, {0}};
    GtkWindow *dialog =
        ed_ask(owner, heading,
               refusal ? refusal : _("They drop what they are doing. All else stays as it is now."),
               GTK_WIDGET(grid), answers, NULL);
    ed_hold(dialog, grid);
    ED_ON(dialog, "response", on_answer, form);
}
