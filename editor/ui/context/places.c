#include "config.h"

#include "ui/context/places.h"

#include <glib/gi18n.h>

#include "core/document/edit/filing.h"
#include "core/document/edit/uses.h"
#include "core/wording/sentences/words.h"
#include "ui/context/filing.h"
#include "ui/widgets/lists.h"

#define MOST_HEIGHT 340

typedef struct {
    DocElement *element;
    char *message; /* NULL for a use. */
    gboolean is_error;
    const DocField *field; /* Of a use, or NULL. */
    const char *part;      /* Of a problem, or NULL. */
    guint line;
} Place;

void ed_problem_icon_set(GtkImage *icon, gboolean is_error)
{
    gtk_image_set_from_icon_name(icon,
                                 is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic");
    gtk_widget_set_css_classes(GTK_WIDGET(icon),
                               (const char *[]){is_error ? "error" : "warning", NULL});
}

static Place *add_place(GListStore *places, DocElement *element, const char *message,
                        gboolean is_error)
{
    g_autoptr(GObject) item = g_object_new(G_TYPE_OBJECT, NULL);
    ED_ATTACH(item, Place,
              {ED_OWN(item, doc_element_ref(element), doc_element_unref),
               ED_OWN(item, g_strdup(message), g_free), is_error});
    g_list_store_append(places, item);
    return ED_STATE(item, Place);
}

char *ed_place_way(DocDocument *document, const DocElement *element)
{
    GString *way = g_string_new(NULL);
    for (const DocElement *at = element; at; at = doc_element_parent(at)) {
        gboolean is_named = (doc_element_id(at) && !doc_element_is(at, DOC_TAGS(DOC_LINES))) ||
                            doc_element_is(at, DOC_TAGS(DOC_UNOWNED));
        if (!is_named && (way->len || doc_element_parent(at)))
            continue;
        g_autofree char *title = ed_words_title(document, at);
        g_string_prepend(way, way->len ? " › " : "");
        g_string_prepend(way, title);
    }
    return g_string_free(way, FALSE);
}

static char *describe_use(DocDocument *document, const DocElement *element)
{
    g_autofree char *title = ed_words_title(document, element);
    if (doc_element_is(element, DOC_TAGS(DOC_EFFECTS)))
        return g_steal_pointer(&title);
    if (doc_element_tag(element) == DOC_LINK)
        return g_strdup_printf(_("Link to “%s”"), title);
    /* Translators: a sort of thing and its name, as in: Character “Aino”. */
    return g_strdup_printf(_("%s “%s”"), ed_words_tag(doc_element_tag(element)), title);
}

/* Such as "Possible when: my coins are above 2". */
static char *describe_field(DocDocument *document, const DocElement *element, const DocField *field)
{
    const DocTag tag = doc_element_tag(element);
    const char *value = doc_element_get(element, field->name);
    const gboolean is_condition = field->gives == TROUPE_TYPE_BOOL;
    if (doc_element_is(element, DOC_TAGS(DOC_EFFECTS, DOC_ROLE)) && !is_condition)
        return describe_use(document, element);
    if (tag == DOC_START && doc_element_get(element, FIELD_VALUE)) {
        g_autofree char *name = ed_words_title(document, element);
        /* Translators: an attribute, and its starting value. */
        return g_strdup_printf(_("%s starts as %s"), name, doc_element_get(element, FIELD_VALUE));
    }
    g_autofree char *words =
        field->type == DOC_FIELD_LINE                     ? ed_words_line(document, value)
        : is_condition                                    ? ed_words_condition(document, value)
        : field->type == DOC_FIELD_EXPRESSION             ? ed_words_expression(document, value)
        : field->type == DOC_FIELD_REF && tag != DOC_LINK ? ed_words_reference(document, value)
                                                          : NULL;
    if (!words)
        return describe_use(document, element);
    /* Translators: a field's caption, and what is in it. */
    return g_strdup_printf(_("%s: %s"), ed_words_field(tag, field->name), words);
}

/* NULL in a story of one file. Lines are counted when a file is read, so any edit may shift them.
 */
static char *describe_file(DocDocument *document, const Place *place)
{
    const DocPart *part =
        place->part ? doc_parts_find(doc_document_parts(document), place->part) : NULL;
    if (!part || doc_document_get_can_undo(document) || doc_document_get_can_redo(document) ||
        doc_document_get_modified(document) || !place->line)
        return ed_file_of(document, place->element);
    g_autofree char *file = doc_part_title(document, part);
    /* Translators: a file's name, and the number of a line in it. */
    return g_strdup_printf(_("%s, line %u"), file, place->line);
}

static GtkWidget *make_row(gpointer item, guint position, gpointer context)
{
    const Place *place = ED_STATE(item, Place);
    DocDocument *document = ed_context_get_document(context);
    g_autofree char *use = place->message ? NULL
                           : place->field ? describe_field(document, place->element, place->field)
                                          : describe_use(document, place->element);
    g_autofree char *way = ed_place_way(document, place->element);

    GtkWidget *icon = place->message ? gtk_image_new() : NULL;
    if (icon)
        ed_problem_icon_set(GTK_IMAGE(icon), place->is_error);
    GtkWidget *what = place->field ? ed_text_line_new(use, NULL)
                                   : ed_text_block_new(use ? use : place->message, NULL);
    gtk_widget_set_tooltip_text(what, place->field ? use : NULL);
    g_autofree char *file = place->message ? describe_file(document, place) : NULL;
    GtkWidget *words = ED_VBOX(2, NULL, what, ed_text_line_new(way, "aside"),
                               file ? ed_text_line_new(file, "aside") : NULL);
    return ED_HBOX(10, NULL, icon, ed_expanded(words));
}

static void on_activate(EdContext *context, guint position, GtkListView *list)
{
    g_autoptr(GObject) item =
        g_list_model_get_item(G_LIST_MODEL(gtk_list_view_get_model(list)), position);
    g_autoptr(EdContext) kept = g_object_ref(context);
    GtkNative *around = gtk_widget_get_native(GTK_WIDGET(list));
    if (GTK_IS_POPOVER(around))
        gtk_popover_popdown(GTK_POPOVER(around));
    else
        gtk_window_close(GTK_WINDOW(around));
    ed_context_reveal(kept, ED_STATE(item, Place)->element);
}

static GtkWidget *list_new(EdContext *context, GListStore *places, const char *name, int height)
{
    GtkListView *list = ed_list_new(make_row, context);
    ed_list_set_items(list, G_LIST_MODEL(places));
    ED_ON(list, "activate", on_activate, ed_hold(list, context));
    return ed_styled(ed_wrapping_scroller_new(ed_set_name(list, name), 400, height), "places");
}

GtkWidget *ed_places_of_problems(EdContext *context, GPtrArray *problems)
{
    g_autoptr(GListStore) places = g_list_store_new(G_TYPE_OBJECT);
    for (int errors = 1; errors >= 0; errors--) {
        for (guint i = 0; i < problems->len; i++) {
            const DocProblem *problem = problems->pdata[i];
            if (!problem->is_error != !errors)
                continue;
            Place *place = add_place(places, problem->element, problem->message, problem->is_error);
            place->part = g_intern_string(problem->part);
            place->line = problem->line;
        }
    }
    return list_new(context, places, _("Problems"), MOST_HEIGHT);
}

GtkWidget *ed_places_of_uses(EdContext *context, GPtrArray *elements)
{
    g_autoptr(GListStore) places = g_list_store_new(G_TYPE_OBJECT);
    for (guint i = 0; i < elements->len; i++)
        add_place(places, elements->pdata[i], NULL, FALSE);
    return list_new(context, places, _("Uses"), MOST_HEIGHT);
}

/* NULL if such a subject has no such uses. */
static const char *heading_for(const DocElement *subject, DocUseSort sort)
{
    static const struct {
        const char *value, *character, *page;
    } headings[DOC_USE_SORT_COUNT] = {
        [DOC_USE_PLAYS] = {.character = N_("Speaks or is cast in")},
        [DOC_USE_SETS] = {N_("Set by"), N_("Changed by")},
        [DOC_USE_STARTS] = {.page = N_("Started by")},
        [DOC_USE_READS] = {N_("Read by"), N_("Read or named by"), N_("Read by")},
    };
    return doc_element_is(subject, DOC_TAGS(DOC_PAGES)) ? headings[sort].page
           : doc_element_tag(subject) == DOC_CHARACTER  ? headings[sort].character
                                                        : headings[sort].value;
}

void ed_places_show_subject(GtkPopover *popover, EdContext *context, const DocElement *subject)
{
    g_autoptr(GArray) uses = doc_list_uses(ed_context_get_document(context), subject);
    GtkWidget *box = ED_VBOX(0, "uses", NULL);
    gtk_popover_set_child(popover, box);
    for (DocUseSort sort = 0; sort < DOC_USE_SORT_COUNT; sort++) {
        const char *heading = heading_for(subject, sort);
        if (!heading)
            continue;
        g_autoptr(GListStore) places = g_list_store_new(G_TYPE_OBJECT);
        for (guint i = 0; i < uses->len; i++) {
            const DocUse *use = &g_array_index(uses, DocUse, i);
            if (use->sort == sort)
                add_place(places, use->element, NULL, FALSE)->field = use->field;
        }
        const guint count = g_list_model_get_n_items(G_LIST_MODEL(places));
        g_autofree char *number = g_strdup_printf("%u", count);
        ED_FILL(box,
                ED_HBOX(6, "group", ed_text_line_new(_(heading), "heading"),
                        count ? ed_text_line_new(number, "dim-label") : NULL),
                count
                    ? list_new(context, places, _(heading), MOST_HEIGHT / 2)
                    : ed_styled(ed_text_line_new(_("Nothing in the story"), "dim-label"), "none"));
    }
}
