#include "inspector/sentence-view.h"

#include "inspector/chip.h"
#include "inspector/row.h"
#include "inspector/widgets.h"

#define INDENT 10

typedef struct {
    EdSlot *slot;
    EdSentence *sentence;
    GtkWidget *lead, *tail;
} View;

static View *view_of(gpointer widget)
{
    return g_object_get_data(widget, "sentence-view");
}

static void free_view(gpointer data)
{
    View *view = data;
    g_clear_pointer(&view->sentence, ed_sentence_free);
    g_clear_object(&view->tail);
    ed_slot_unref(view->slot);
    g_free(view);
}

static GtkWidget *add_line(GtkWidget *widget)
{
    GtkWidget *line = ed_row_new();
    gtk_box_append(GTK_BOX(line), ed_flow_new());
    gtk_box_append(GTK_BOX(widget), line);
    return line;
}

GtkWidget *ed_sentence_view_new(EdSlot *slot, GtkWidget *lead, GtkWidget *tail)
{
    GtkWidget *widget =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE, NULL);
    gtk_widget_add_css_class(widget, "sentence-view");
    View view = {ed_slot_ref(slot), NULL, lead, tail ? g_object_ref_sink(tail) : NULL};
    g_object_set_data_full(G_OBJECT(widget), "sentence-view", g_memdup2(&view, sizeof view),
                           free_view);
    GtkWidget *line = add_line(widget);
    if (lead)
        gtk_box_append(GTK_BOX(gtk_widget_get_first_child(line)), lead);
    return widget;
}

static void discard(GtkWidget *widget)
{
    if (ed_holds_focus(widget))
        gtk_root_set_focus(gtk_widget_get_root(widget), NULL);
    gtk_box_remove(GTK_BOX(gtk_widget_get_parent(widget)), widget);
}

static GtkWidget *after(GtkWidget *box, GtkWidget *last)
{
    return last ? gtk_widget_get_next_sibling(last) : gtk_widget_get_first_child(box);
}

static void discard_after(const View *view, GtkWidget *box, GtkWidget *last)
{
    while (after(box, last) && after(box, last) != view->tail)
        discard(after(box, last));
}

static GtkWidget *show_piece(const View *view, GtkWidget *box, GtkWidget *last,
                             const EdPiece *piece, const char *name)
{
    GtkWidget *chip = after(box, last);
    if (!chip || !ed_chip_is(chip, piece->kind)) {
        chip = ed_chip_new(view->slot, piece->kind);
        gtk_box_insert_child_after(GTK_BOX(box), chip, last);
    }
    ed_chip_show(chip, piece, name);
    return chip;
}

/* Shows the pieces up to the next break, and returns where that is. */
static guint show_line(const View *view, GtkWidget *line, guint index, const char *name)
{
    GPtrArray *pieces = view->sentence->pieces;
    GtkWidget *flow = gtk_widget_get_first_child(line);
    GtkWidget *last = gtk_widget_get_prev_sibling(line) ? NULL : view->lead;
    GtkWidget *last_beside = flow;
    for (; index < pieces->len; index++) {
        const EdPiece *piece = pieces->pdata[index];
        if (piece->kind == ED_PIECE_BREAK)
            break;
        if (piece->kind == ED_PIECE_REMOVE)
            last_beside = show_piece(view, line, last_beside, piece, name);
        else
            last = show_piece(view, flow, last, piece, name);
    }
    discard_after(view, flow, last);
    discard_after(view, line, last_beside);
    return index;
}

/* When the widget with the focus has gone, it goes to the line that stands there now. */
static void refocus(GtkWidget *widget, guint line_number)
{
    GtkWidget *line = gtk_widget_get_first_child(widget);
    for (; line_number > 0 && gtk_widget_get_next_sibling(line); line_number--)
        line = gtk_widget_get_next_sibling(line);
    if (!gtk_widget_child_focus(line, GTK_DIR_TAB_FORWARD))
        gtk_widget_child_focus(widget, GTK_DIR_TAB_FORWARD);
}

static void place_tail(const View *view, GtkWidget *line)
{
    GPtrArray *pieces = view->sentence->pieces;
    gboolean adds =
        pieces->len && ((EdPiece *)pieces->pdata[pieces->len - 1])->kind == ED_PIECE_ADD;
    GtkWidget *home = adds ? line : NULL;
    if (!view->tail || gtk_widget_get_parent(view->tail) == home)
        return;
    if (gtk_widget_get_parent(view->tail))
        discard(view->tail);
    if (home)
        gtk_box_append(GTK_BOX(home), view->tail);
}

void ed_sentence_view_show(GtkWidget *widget, EdSentence *sentence, const char *name)
{
    View *view = view_of(widget);
    g_autoptr(EdSentence) old = view->sentence;
    view->sentence = sentence;
    gboolean had_focus = ed_holds_focus(widget);
    guint focus_line = 0;
    for (GtkWidget *line = gtk_widget_get_first_child(widget); had_focus && !ed_holds_focus(line);
         line = gtk_widget_get_next_sibling(line))
        focus_line++;

    GtkWidget *line = NULL;
    for (guint index = 0, depth = 0;; index++) {
        line = after(widget, line) ? after(widget, line) : add_line(widget);
        ed_set_class(line, "member", depth > 0);
        gtk_widget_set_margin_start(line, depth > 1 ? (int)(depth - 1) * INDENT : 0);
        index = show_line(view, line, index, name);
        if (index == sentence->pieces->len)
            break;
        depth = ((EdPiece *)sentence->pieces->pdata[index])->depth;
    }
    place_tail(view, line);
    discard_after(view, widget, line);
    if (had_focus && !ed_holds_focus(widget))
        refocus(widget, focus_line);
}

const EdSentence *ed_sentence_view_get(GtkWidget *view)
{
    return view_of(view)->sentence;
}

gboolean ed_sentence_view_focus(GtkWidget *view)
{
    GtkWidget *flow = gtk_widget_get_first_child(gtk_widget_get_first_child(view));
    gtk_root_set_focus(gtk_widget_get_root(view), NULL);
    for (GtkWidget *chip = after(flow, view_of(view)->lead); chip; chip = after(flow, chip)) {
        if (gtk_widget_child_focus(chip, GTK_DIR_TAB_FORWARD))
            return TRUE;
    }
    return FALSE;
}

void ed_sentence_show_previews(EdForm *form, const EdSentence *sentence)
{
    g_autoptr(GPtrArray) functions = ed_sentence_game_functions(sentence);
    for (guint i = 0; i < functions->len; i++)
        ed_form_field(form, ed_slot_new(form->studio, functions->pdata[i], "preview"),
                      ED_FIELD_CAPTIONED);
}
