#include "config.h"

#include "ui/inspector/controls/chip.h"

#include <glib/gi18n.h>

#include "core/modules/module.h"
#include "core/wording/sentences/words.h"
#include "ui/inspector/controls/curve.h"
#include "ui/inspector/controls/picker.h"
#include "ui/inspector/form/pane.h"
#include "ui/inspector/form/row.h"
#include "ui/inspector/form/widgets.h"

/* An option's value that no expression can be. */
#define TYPE_IT "?"

/* Where a weight's slider stops: close together for the small weights, where a little matters. */
static const double stops[] = {0, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1, 1.5,
                               2, 3,    4,   5,   7,   10,  15,   20};

typedef struct {
    EdSlot *slot;
    EdPieceKind kind;
    const EdPiece *piece;
    GtkWidget *label, *menu, *entry;
    gboolean is_following;
} Chip;

static Chip *chip_of(GtkWidget *widget)
{
    return ED_STATE_AROUND(widget, Chip);
}

gboolean ed_chip_is(GtkWidget *widget, EdPieceKind kind)
{
    const Chip *chip = ED_STATE(widget, Chip);
    return chip && chip->kind == kind;
}

/* The slot of another field of the same effect, or of the piece's own for NULL. */
static EdSlot *slot_for(const Chip *chip, const char *field)
{
    if (!field && chip->slot->field)
        return ed_slot_ref(chip->slot);
    return ed_slot_new(chip->slot->context, chip->slot->owner,
                       field ? field : chip->piece->part->spot.field);
}

/* Takes over the value. Changes that `merge` follow one another into one undo step. */
static void write_value(const Chip *chip, char *value, gboolean merge)
{
    g_autoptr(EdSlot) slot = slot_for(chip, NULL);
    g_autofree char *key = merge ? g_strdup_printf("chip %p", (void *)chip) : NULL;
    if (value)
        ed_slot_choose(slot, value, key);
    g_free(value);
}

static void end_step(GtkWidget *widget)
{
    doc_document_seal(chip_of(widget)->slot->document);
}

static void list_options(GtkWidget *picker, GPtrArray *options, const char *query)
{
    const EdPiece *piece = chip_of(picker)->piece;
    if (!doc_document_contains(chip_of(picker)->slot->document, chip_of(picker)->slot->owner))
        return;
    ed_piece_options(piece, options, query);
    if (piece->role == ED_ROLE_VALUE)
        ed_options_add(options, TYPE_IT, _("Type it instead"), NULL)->is_pinned = TRUE;
}

static void start_typing(GtkWidget *widget)
{
    g_autoptr(EdSlot) slot = slot_for(chip_of(widget), NULL);
    ed_pane_set_typing(widget, slot, TRUE);
}

static void take_option(GtkWidget *picker, const EdOption *option, const char *name)
{
    const Chip *chip = chip_of(picker);
    g_autoptr(EdSlot) slot = slot_for(chip, option->field);
    if (g_str_equal(option->value, TYPE_IT)) {
        start_typing(picker);
    } else if (option->prompt) {
        if (ed_module_element(option->new_tag)->new_degree)
            ed_context_message(slot->context,
                               _("“%s” is in the outline. Select it there to say what it goes by."),
                               name);
        doc_document_begin(slot->document, NULL);
        write_value(chip, ed_piece_make(chip->piece, option, name), FALSE);
        doc_document_end(slot->document);
    } else if (!option->is_current) {
        ed_slot_choose(slot, option->value, NULL);
    }
}

static void on_remove(gpointer unused, GtkWidget *button)
{
    write_value(chip_of(button), ed_piece_remove(chip_of(button)->piece), FALSE);
}

static void on_typed(GtkWidget *entry)
{
    const Chip *chip = chip_of(entry);
    const char *text = gtk_editable_get_text(GTK_EDITABLE(entry));
    gtk_editable_set_max_width_chars(
        GTK_EDITABLE(entry),
        (int)CLAMP(g_utf8_strlen(text, -1), chip->kind == ED_PIECE_NUMBER ? 2 : 10, 24));
    char *value = chip->is_following ? NULL : ed_piece_type(chip->piece, text);
    ed_set_class(entry, "error", !chip->is_following && !value);
    write_value(chip, value, TRUE);
}

static void follow_piece(Chip *chip)
{
    g_autoptr(GString) text = g_string_new(chip->piece->text);
    if (chip->kind == ED_PIECE_NUMBER)
        g_string_replace(text, "−", "-", 0);
    chip->is_following = TRUE;
    if (!g_str_equal(gtk_editable_get_text(GTK_EDITABLE(chip->entry)), text->str)) {
        gtk_editable_set_text(GTK_EDITABLE(chip->entry), text->str);
        gtk_editable_set_position(GTK_EDITABLE(chip->entry), -1);
    }
    on_typed(chip->entry);
    chip->is_following = FALSE;
}

/* What the designer is typing stays, such as "0." or "-", unless the story has come to say
 * otherwise. */
static void show_typed(Chip *chip)
{
    const char *typed = gtk_editable_get_text(GTK_EDITABLE(chip->entry));
    g_autofree char *hers = ed_piece_type(chip->piece, typed);
    g_autofree char *written = ed_piece_type(chip->piece, chip->piece->text);
    if (!ed_holds_focus(chip->entry) || (hers && g_strcmp0(hers, written) != 0))
        follow_piece(chip);
}

static gboolean tidy_when_left(gpointer entry)
{
    if (gtk_widget_get_root(entry))
        show_typed(chip_of(entry));
    return G_SOURCE_REMOVE;
}

static void on_left(GtkWidget *entry)
{
    end_step(entry);
    g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, tidy_when_left, g_object_ref(entry), g_object_unref);
}

static GtkWidget *typed_new(Chip *chip)
{
    chip->entry = ed_small_entry_new();
    if (chip->kind == ED_PIECE_NAME)
        gtk_entry_set_placeholder_text(GTK_ENTRY(chip->entry),
                                       ed_words_unset(DOC_FINISH, FIELD_OUTCOME));
    g_signal_connect(chip->entry, "changed", G_CALLBACK(on_typed), NULL);
    ED_WATCH(chip->entry, gtk_event_controller_focus_new(), "leave", on_left, chip->entry);
    if (chip->kind != ED_PIECE_NAME) {
        chip->menu = ed_picker_new_full(list_options, take_option);
        gtk_widget_set_tooltip_text(chip->menu, _("Use another value, or calculate"));
    }
    GtkWidget *box = ED_FILL(ed_row_new(), chip->entry, chip->menu);
    gtk_widget_set_hexpand(box, FALSE);
    return ed_styled(box, "typed-chip");
}

static GtkWidget *label_new(Chip *chip)
{
    chip->label = ed_label_new(NULL, NULL);
    return chip->label;
}

static GtkWidget *menu_new(Chip *chip)
{
    chip->menu = ed_picker_new_full(list_options, take_option);
    if (chip->kind == ED_PIECE_ADD)
        return chip->menu;
    chip->label = ed_text_line_new(NULL, NULL);
    g_object_set(chip->menu, "child", chip->label, "always-show-arrow", TRUE, NULL);
    return ed_styled(chip->menu, "chip");
}

static gboolean on_slid(GtkWidget *slider, GtkScrollType how, double position)
{
    guint stop = (guint)CLAMP(position + 0.5, 0, G_N_ELEMENTS(stops) - 1);
    g_autofree char *number = ed_syntax_write_number(stops[stop]);
    write_value(chip_of(slider), ed_piece_type(chip_of(slider)->piece, number), TRUE);
    return TRUE;
}

static GtkWidget *slider_new(void)
{
    GtkWidget *slider = ed_slider_new();
    gtk_adjustment_configure(gtk_range_get_adjustment(GTK_RANGE(slider)), 0, 0,
                             G_N_ELEMENTS(stops) - 1, 1, 3, 0);
    g_object_set(slider, "hexpand", TRUE, "width-request", 100, "tooltip-text",
                 _("2 is twice as likely as 1, and 0 is never."), NULL);
    g_signal_connect(slider, "change-value", G_CALLBACK(on_slid), NULL);
    return slider;
}

static void show_slider(GtkWidget *slider, const EdPiece *piece)
{
    double number = 0;
    ed_syntax_number(piece->node, &number);
    guint stop = 0;
    while (stop + 2 < G_N_ELEMENTS(stops) && stops[stop + 1] <= number)
        stop++;
    gtk_range_set_value(GTK_RANGE(slider),
                        stop + (number - stops[stop]) / (stops[stop + 1] - stops[stop]));
}

static void on_drawn(GtkWidget *curve, GArray *points)
{
    if (points)
        write_value(chip_of(curve), ed_piece_draw(chip_of(curve)->piece, points), TRUE);
    else
        end_step(curve);
}

static void show_curve(GtkWidget *curve, const EdPiece *piece)
{
    g_autoptr(GArray) points = ed_syntax_points(piece->node);
    g_autofree char *cause = ed_piece_cause(piece);
    double limits[2];
    ed_curve_show(curve, points, cause,
                  ed_piece_limits(piece, &limits[0], &limits[1]) ? limits : NULL,
                  piece->role == ED_ROLE_FACTOR);
}

static GtkWidget *widget_new(Chip *chip)
{
    GtkWidget *button = NULL;
    switch (chip->kind) {
    case ED_PIECE_MENU:
    case ED_PIECE_ADD:
        return menu_new(chip);
    case ED_PIECE_NUMBER:
    case ED_PIECE_TEXT:
    case ED_PIECE_NAME:
        return typed_new(chip);
    case ED_PIECE_SLIDER:
        return slider_new();
    case ED_PIECE_CURVE:
        return ed_curve_new(on_drawn);
    case ED_PIECE_REMOVE:
        return ed_icon_button_new("window-close-symbolic", NULL, "remove", G_CALLBACK(on_remove),
                                  NULL);
    case ED_PIECE_RAW:
        button = g_object_new(GTK_TYPE_BUTTON, "child", label_new(chip), "tooltip-text",
                              _("The menus cannot show this. Click to type it."), NULL);
        return ED_ON(ed_styled(button, "small"), "clicked", start_typing, button);
    default:
        return label_new(chip);
    }
}

GtkWidget *ed_chip_new(EdSlot *slot, EdPieceKind kind)
{
    Chip chip = {ed_slot_ref(slot), kind};
    GtkWidget *widget = widget_new(&chip);
    ED_ATTACH(widget, Chip, chip);
    ED_OWN(widget, chip.slot, ed_slot_unref);
    return widget;
}

static void set_name(GtkWidget *widget, const char *sentence, const char *part)
{
    /* Translators: for screen readers, a caption such as “Possible when” and one part of it. */
    g_autofree char *name = g_strdup_printf(C_("part of a sentence", "%s: %s"), sentence, part);
    ed_set_name(widget, name);
}

void ed_chip_show(GtkWidget *widget, const EdPiece *piece, const char *name)
{
    Chip *chip = chip_of(widget);
    chip->piece = piece;
    ed_set_class(widget, "joined", piece->is_joined);
    if (chip->label) {
        ed_label_show(chip->label, piece->text);
        ed_set_class(chip->label, "dim-label",
                     piece->part && piece->role <= ED_ROLE_FACTOR && !piece->part->source);
    }
    if (chip->entry) {
        show_typed(chip);
        set_name(chip->entry, name, piece->kind == ED_PIECE_NUMBER ? _("number") : _("text"));
        if (chip->menu)
            set_name(chip->menu, name, _("another value"));
    } else if (piece->kind == ED_PIECE_MENU || piece->kind == ED_PIECE_RAW) {
        set_name(widget, name, piece->text);
    } else if (piece->kind == ED_PIECE_ADD && !g_str_equal(ed_get_name(widget), piece->text)) {
        ed_picker_show_add(widget, piece->text);
        gtk_widget_set_hexpand(widget, TRUE);
    } else if (piece->kind == ED_PIECE_REMOVE) {
        ed_widget_describe(widget, piece->text);
    } else if (piece->kind == ED_PIECE_SLIDER) {
        show_slider(widget, piece);
        set_name(widget, name, _("slider"));
    } else if (piece->kind == ED_PIECE_CURVE) {
        show_curve(widget, piece);
    }
}
