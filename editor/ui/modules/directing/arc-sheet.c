/* The director's arc, as a curve to drag. */
#include "config.h"

#include <glib/gi18n.h>

#include "core/document/edit/declarations.h"
#include "core/modules/directing/edits.h"
#include "core/wording/sentences/words.h"
#include "ui/inspector/controls/curve.h"
#include "ui/inspector/form/widgets.h"
#include "ui/modules/directing/sheets.h"

typedef EdSlot *ArcSlot;

/* Tension comes first, be it the story's own or a new number. */
static void fill_values(const EdSlot *slot, GPtrArray *options, const char *query)
{
    ed_options_add(options, "", _("Tension"), _("A new number, from 0 to 10"));
    DOC_FOR_CHILDREN (variable, doc_document_story(slot->document), DOC_TAGS(DOC_VARIABLE)) {
        if (!doc_element_id(variable) || doc_declared_type(variable) != TROUPE_TYPE_NUMBER)
            continue;
        g_autofree char *title = ed_words_title(slot->document, variable);
        ed_options_add(options, doc_element_id(variable), title, NULL);
        if (g_str_equal(title, _("Tension")) && !*((EdOption *)options->pdata[0])->value)
            g_ptr_array_remove_index_fast(options, 0);
    }
}

static void add_arc(GtkWidget *picker, const EdSlot *slot, const char *id)
{
    if (doc_document_contains(slot->document, slot->owner))
        ed_add_arc(slot->document, slot->owner, doc_document_find(slot->document, id));
}

static void on_drawn(GtkWidget *curve, GArray *points)
{
    const EdSlot *slot = *ED_STATE(curve, ArcSlot);
    if (!points)
        doc_document_seal(slot->document);
    else if (doc_document_contains(slot->document, slot->owner))
        ed_arc_draw(slot->document, slot->owner, points, "arc");
}

static GtkWidget *curve_new(EdContext *context, DocElement *arc)
{
    GtkWidget *curve = ed_curve_new(on_drawn);
    ED_ATTACH(curve, ArcSlot, ED_OWN(curve, ed_slot_new(context, arc, NULL), ed_slot_unref));
    return curve;
}

static void show_curve(EdForm *form, DocElement *arc)
{
    g_autoptr(GArray) points = ed_arc_points(arc);
    g_autofree char *value = ed_words_expression(form->document, doc_element_get(arc, FIELD_OF));
    GtkWidget *curve = ED_FORM_SHOW(form, arc, "curve", curve_new(form->context, arc));
    ed_curve_show(curve, points, value, NULL, FALSE);
    /* Translators: captions of the two numbers of a point of the arc. */
    ed_curve_set_captions(curve, C_("arc", "At tick"), C_("arc", "wanted"));
}

/* Those of the arc as a whole and of its points, which have no fields on show. */
static void show_problems(EdForm *form, DocElement *arc)
{
    g_autoptr(GPtrArray) hidden = g_ptr_array_new();
    GPtrArray *all = ed_context_get_problems(form->context, doc_element_parent(arc));
    for (guint i = 0; all && i < all->len; i++) {
        DocProblem *problem = all->pdata[i];
        if (doc_element_holds(arc, problem->element) &&
            (problem->element != arc || !problem->field))
            g_ptr_array_add(hidden, problem);
    }
    ed_label_show_problems(ed_form_label(form, arc, "problems", "problem", NULL), hidden);
}

void ed_show_arc(EdForm *form, DocElement *director)
{
    DOC_FOR_CHILDREN (arc, director, DOC_TAGS(DOC_ARC)) {
        ed_form_field(form, ed_slot_new(form->context, arc, FIELD_OF), ED_FIELD_CAPTIONED);
        show_curve(form, arc);
        show_problems(form, arc);
        ed_form_field(form, ed_slot_new(form->context, arc, FIELD_PULL), ED_FIELD_CAPTIONED);
        ed_show_remover(form, arc, _("Remove the arc"));
    }
    if (doc_element_first(director, DOC_TAGS(DOC_ARC)))
        return;
    g_autoptr(EdSlot) slot = ed_slot_new(form->context, director, NULL);
    ed_form_label(
        form, director, "help", "aside",
        _("Draw how a number should rise and fall, and scenes that keep to it are likelier."));
    ed_list_show_adder(form, slot, _("Add an arc"), NULL, fill_values, add_arc);
}
