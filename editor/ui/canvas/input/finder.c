/* The search that opens where the designer double-clicks or lets a link go. What she types is
 * either the words of a new card or the name of one to link to. */
#include "config.h"

#include <glib/gi18n.h>

#include "core/wording/sentences/words.h"
#include "ui/canvas/input/surface-private.h"
#include "ui/canvas/kinds/knowledge.h"
#include "ui/canvas/kinds/steps.h"
#include "ui/canvas/scene/edits.h"

#define MOST_FOUND 40
#define ROW_HEIGHT 38
/* So many letters of "Decision" mean a decision, not a line that says "Dec". */
#define NAMING_LENGTH 3

typedef struct {
    DocElement *element;
    char *title, *folded;
    const EdOffered *answer; /* In place of an element. */
} Known;

typedef struct {
    const EdTemplate *template;
    gboolean takes_words;
    DocElement *element;
    const EdOffered *answer;
} Choice;

/* It closes at any change to the document, so it needs no references. */
typedef struct {
    EdSurface *surface;
    GtkWidget *entry, *viewport;
    GtkListBox *list;
    GArray *known;
    const EdQuestion *question; /* May be NULL. */
} Finder;

static void clear_known(gpointer data)
{
    Known *known = data;
    g_free(known->title);
    g_free(known->folded);
}

static GtkWidget *new_label(const char *text, const char *style)
{
    GtkWidget *label = ed_text_line_new(text, style);
    gtk_label_set_max_width_chars(GTK_LABEL(label), 24);
    return style ? ed_styled(label, "dim-label") : label;
}

static void add_choice(Finder *finder, const char *name, const char *note, Choice choice)
{
    GtkWidget *aside = new_label(note, "caption");
    g_object_set(aside, "hexpand", TRUE, "xalign", 1.0, NULL);
    GtkWidget *box = ED_HBOX(12, NULL, new_label(name, NULL), aside);
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "focusable", FALSE, NULL);
    ed_set_name(row, name);
    ED_ATTACH(row, Choice, choice);
    gtk_list_box_append(finder->list, row);
}

static void add_heading(GtkListBoxRow *row, GtkListBoxRow *before, gpointer data)
{
    const Finder *finder = data;
    const Choice *choice = ED_STATE(row, Choice);
    const Choice *previous = before ? ED_STATE(before, Choice) : NULL;
    GtkWidget *heading = NULL;
    if (finder->question)
        return;
    if (!previous || !previous->template != !choice->template) {
        heading = new_label(choice->template              ? _("Add")
                            : finder->surface->loose.call ? _("Run")
                            : finder->surface->loose.from ? _("Link to")
                                                          : _("Show on this page"),
                            "caption-heading");
        g_object_set(heading, "margin-start", 14, "margin-top", 4, "margin-bottom", 2, NULL);
    }
    gtk_list_box_row_set_header(row, heading);
}

static void add_template(Finder *finder, const EdTemplate *template, const char *folded,
                         gboolean named)
{
    g_autofree char *name = g_utf8_casefold(_(template->name), -1);
    const gboolean is_named =
        g_utf8_strlen(folded, -1) >= NAMING_LENGTH && g_str_has_prefix(name, folded);
    if (is_named == named && (template->is_target || !finder->surface->loose.from))
        add_choice(finder, _(template->name), _(template->purpose), (Choice){template, !named});
}

static void add_templates(Finder *finder, const char *folded, gboolean named)
{
    EdScene *scene = finder->surface->view->scene;
    const EdLooseEnd *end = &finder->surface->loose;
    const EdWire *wire = ed_wires_find(scene->wires, end->link);
    static const EdTemplate new_scene = {"scene", N_("New scene"), N_("With the same cast"),
                                         "title", TRUE};
    if (finder->question) {
        if (finder->question->making)
            add_template(finder, finder->question->making, folded, named);
        return;
    }
    if (end->call) {
        add_template(finder, &new_scene, folded, named);
        return;
    }
    /* Actions are not made on this page, and only an answer will do for an answer. */
    if (wire && wire->sort == ED_WIRE_HANDLE)
        return;
    const EdTemplate *likeliest = scene->kind->follower(scene, end->from);
    if (likeliest)
        add_template(finder, likeliest, folded, named);
    for (guint i = 0; i < scene->templates->len && !(wire && wire->sort == ED_WIRE_ANSWER); i++) {
        const EdTemplate *template = &g_array_index(scene->templates, EdTemplate, i);
        if (template != likeliest)
            add_template(finder, template, folded, named);
    }
}

static void add_known(Finder *finder, const char *folded)
{
    const EdScene *scene = finder->surface->view->scene;
    guint found = 0;
    /* Whole titles first, then the others that hold the designer's words. */
    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < finder->known->len && found < MOST_FOUND; i++) {
            const Known *known = &g_array_index(finder->known, Known, i);
            if (!strstr(known->folded, folded) || g_str_equal(known->folded, folded) != (pass == 0))
                continue;
            found++;
            if (known->answer) {
                add_choice(finder, known->title, known->answer->note,
                           (Choice){.answer = known->answer});
                continue;
            }
            DocElement *page = doc_element_parent(known->element);
            g_autofree char *where =
                page != scene->page && doc_element_is(page, DOC_TAGS(DOC_PAGES))
                    ? ed_words_title(scene->document, page)
                    : g_strdup(doc_element_tag(known->element) == DOC_INFO
                                   ? ed_info_role_name(known->element)
                                   : ed_words_tag(doc_element_tag(known->element)));
            add_choice(finder, known->title, where, (Choice){.element = known->element});
        }
    }
}

static void select_row(Finder *finder, int index)
{
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(finder->list, index);
    graphene_rect_t box;
    if (!row)
        return;
    gtk_list_box_select_row(finder->list, row);
    if (gtk_widget_compute_bounds(GTK_WIDGET(row), GTK_WIDGET(finder->list), &box))
        gtk_adjustment_clamp_page(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(finder->viewport)),
                                  box.origin.y - 30, ed_bottom(&box) + 6);
}

static void fill(Finder *finder)
{
    g_autofree char *words = ed_typed_in(finder->entry);
    g_autofree char *folded = g_utf8_casefold(words, -1);
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(finder->list, 0));)
        gtk_list_box_remove(finder->list, GTK_WIDGET(row));
    /* Once the designer types, what is found goes first, or it would lie out of sight below the
     * rest. */
    add_templates(finder, folded, TRUE);
    const gboolean finds_first = *folded || finder->question;
    if (finds_first)
        add_known(finder, folded);
    add_templates(finder, folded, FALSE);
    if (!finds_first)
        add_known(finder, folded);
    select_row(finder, 0);
}

/* As the story has them: a line may hold values. */
static char *words_for(const Finder *finder, const EdTemplate *template)
{
    g_autofree char *typed = ed_typed_in(finder->entry);
    if (!g_str_equal(template->field, FIELD_TEXT))
        return g_steal_pointer(&typed);
    const EdScene *scene = finder->surface->view->scene;
    DocElement *from = finder->surface->loose.from;
    const EdSpot spot = ed_line_spot(scene->document, from ? from : scene->page);
    g_autoptr(EdLine) line = ed_line_new(&spot);
    return ed_line_to_source(line, typed);
}

/* The designer points at empty canvas, but a card is bigger than the pointer. */
static EdLooseEnd clear_of_cards(const EdScene *scene, EdLooseEnd end)
{
    const graphene_rect_t box = {{end.end.x, end.end.y - ED_PORT_HEIGHT}, {ED_CARD_WIDTH, 60}};
    end.end.y = ed_scene_free_spot(scene, box).y + ED_PORT_HEIGHT;
    return end;
}

static void choose(Finder *finder, GtkListBoxRow *row)
{
    EdSurface *self = finder->surface;
    const Choice choice = *ED_STATE(row, Choice);
    const EdLooseEnd end = self->loose;
    g_autofree char *words = choice.takes_words ? words_for(finder, choice.template) : NULL;
    ed_popup_close(self);
    if (finder->question) {
        finder->question->replied(self, &end,
                                  &(EdReply){finder->question->title, choice.answer, words});
    } else if (end.call) {
        ed_script_call(self, &end, choice.element, words);
    } else if (choice.template) {
        const EdLooseEnd clear = end.inserts ? end : clear_of_cards(ed_surface_scene(self), end);
        ed_commands_add(self, choice.template, words, &clear);
    } else if (end.from) {
        ed_commands_end_at(self, &end, choice.element);
    } else {
        ed_edit_bring(ed_surface_scene(self), choice.element, end.end);
        ed_context_select(self->context, choice.element);
    }
}

static void on_activate(Finder *finder)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(finder->list);
    if (row)
        choose(finder, row);
}

static gboolean on_key(Finder *finder, guint key)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(finder->list);
    if (!row || (key != GDK_KEY_Up && key != GDK_KEY_Down))
        return FALSE;
    select_row(finder, MAX(gtk_list_box_row_get_index(row) + (key == GDK_KEY_Up ? -1 : 1), 0));
    return TRUE;
}

static GArray *list_known(EdScene *scene, const EdLooseEnd *end)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Known));
    g_array_set_clear_func(all, clear_known);
    g_autoptr(GPtrArray) elements = g_ptr_array_new();
    if (end->call)
        g_ptr_array_extend_and_steal(
            elements,
            doc_element_children(doc_document_story(scene->document), DOC_TAGS(DOC_SCENE)));
    else
        scene->kind->offer(scene, end->from, elements);
    for (guint i = 0; i < elements->len; i++) {
        if (elements->pdata[i] == (end->call ? scene->page : end->from))
            continue;
        Known known = {elements->pdata[i], ed_words_title(scene->document, elements->pdata[i])};
        known.folded = g_utf8_casefold(known.title, -1);
        g_array_append_val(all, known);
    }
    return all;
}

static GArray *list_answers(const EdQuestion *question)
{
    GArray *all = ed_array_new(sizeof(Known), clear_known);
    for (guint i = 0; i < question->answers->len; i++) {
        const EdOffered *answer = &g_array_index(question->answers, EdOffered, i);
        const Known known = {NULL, g_strdup(answer->name), g_utf8_casefold(answer->name, -1),
                             answer};
        g_array_append_val(all, known);
    }
    return all;
}

static const char *prompt_for(const Finder *finder, const EdLooseEnd *end)
{
    const EdQuestion *question = finder->question;
    if (question)
        return !question->making        ? _("Search")
               : question->answers->len ? _("Search, or name a new one")
                                        : _("Name a new one");
    if (doc_element_tag(finder->surface->view->scene->page) == DOC_ROUTINE)
        return end->trigger ? _("What then? Name a new card, or search")
                            : _("Name a new card, or search");
    if (finder->surface->view->scene->kind == &ed_steps_kind && !end->from)
        return _("Name a new step");
    return end->call   ? _("Name a new scene, or search for one")
           : end->from ? _("Write a new line, or search for a card")
                       : _("Write a line or a title");
}

static void build(Finder *finder, GtkWidget *box, const EdLooseEnd *end)
{
    if (finder->question) {
        GtkWidget *heading = ed_append(box, ed_text_line_new(finder->question->heading, "heading"));
        g_object_set(heading, "margin-start", 8, "margin-top", 2, "margin-bottom", 4, NULL);
    }
    finder->entry = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", prompt_for(finder, end),
                                 "width-request", 340, NULL);
    ed_set_name(finder->entry, _("Search or write"));
    ED_ON(finder->entry, "changed", fill, finder);
    ED_ON(finder->entry, "activate", on_activate, finder);
    GtkEventController *keys =
        ED_WATCH(finder->entry, gtk_event_controller_key_new(), "key-pressed", on_key, finder);
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);

    finder->list = GTK_LIST_BOX(gtk_list_box_new());
    gtk_widget_add_css_class(GTK_WIDGET(finder->list), "navigation-sidebar");
    gtk_list_box_set_header_func(finder->list, add_heading, finder, NULL);
    ED_ON(finder->list, "row-activated", choose, finder);
    finder->viewport = g_object_new(GTK_TYPE_VIEWPORT, "child", finder->list, NULL);

    GtkWidget *scroller = ed_scroller_new(finder->viewport);
    gtk_widget_set_size_request(
        scroller, -1,
        finder->question ? CLAMP((int)finder->known->len + 1, 1, 8) * ROW_HEIGHT + 8 : 272);
    ED_FILL(box, finder->entry, scroller);
}

void ed_finder_ask(EdSurface *self, EdLooseEnd end, EdQuestion *question)
{
    ed_popup_close(self);
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    Finder *finder = ED_ATTACH(content, Finder, {self});
    finder->question = question ? ED_OWN(content, question, ed_question_free) : NULL;
    finder->known = ED_OWN(
        content, question ? list_answers(question) : list_known(ed_surface_scene(self), &end),
        g_array_unref);
    self->loose = end;
    build(finder, content, &end);
    fill(finder);
    ed_popup_open(self, content, end.end);
    gtk_widget_grab_focus(finder->entry);
}

void ed_finder_open(EdSurface *self, EdLooseEnd end)
{
    if (ed_routine_needs_when(self, &end))
        ed_routine_ask_when(self, &end);
    else
        ed_finder_ask(self, end, NULL);
}

void ed_finder_open_at_exit(EdSurface *self, const EdCard *card, EdWay way)
{
    EdScene *scene = self->view->scene;
    ed_finder_open(self, ed_loose_end(card->element, ed_exit_token(scene, card->element, way),
                                      ed_scene_spot_after(scene, card)));
}
