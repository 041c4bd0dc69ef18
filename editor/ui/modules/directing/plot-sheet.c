/* The director's list of plots, and a plot's own sheet. */
#include "config.h"

#include <glib/gi18n.h>

#include "core/document/edit/declarations.h"
#include "core/modules/directing/edits.h"
#include "core/wording/sentences/words.h"
#include "ui/inspector/form/pane.h"
#include "ui/inspector/form/rules.h"
#include "ui/inspector/sheet/entry.h"
#include "ui/modules/directing/sheets.h"

/* The one row of a menu in which the designer types a title. */
static void offer_title(GPtrArray *options, const char *query, const char *usual,
                        const char *detail)
{
    const char *title = *query ? query : usual;
    ed_options_add(options, title, title, detail)->is_pinned = TRUE;
}

static void fill_plots(const EdSlot *slot, GPtrArray *options, const char *query)
{
    offer_title(options, query, _("A new plot"), _("Steps in order, whose scenes share a cast"));
}

static void add_plot(GtkWidget *picker, const EdSlot *slot, const char *title)
{
    if (!doc_document_contains(slot->document, slot->owner))
        return;
    /* Its step is opened, since that needs a scene before anything else. */
    DocElement *plot = ed_add_plot(slot->document, slot->owner, title);
    ed_context_reveal(slot->context, doc_element_first(plot, DOC_TAGS(DOC_STEP)));
}

static void fill_steps(const EdSlot *slot, GPtrArray *options, const char *query)
{
    offer_title(options, query, _("What comes next"), _("A step, after the last one"));
}

static void add_step(GtkWidget *picker, const EdSlot *slot, const char *title)
{
    if (doc_document_contains(slot->document, slot->owner))
        ed_pane_show(picker, ed_add_step(slot->document, slot->owner, title), ED_SHOW_WRITE);
}

/* Those that its scenes leave open come first, since the names have to agree. */
static void fill_roles(const EdSlot *slot, GPtrArray *options, const char *query)
{
    g_autoptr(GPtrArray) roles = g_ptr_array_new();
    DOC_FOR_ALL (beat, slot->owner, DOC_TAGS(DOC_BEAT))
        doc_add_distinct(roles, doc_referred(slot->document, beat, FIELD_SCENE), DOC_TAGS(DOC_ROLE),
                         FIELD_NAME);
    for (guint i = 0; i < roles->len; i++) {
        const char *name = doc_element_get(roles->pdata[i], FIELD_NAME);
        if (!name || doc_element_get(roles->pdata[i], FIELD_IS) ||
            doc_element_find(slot->owner, DOC_ROLE, name))
            continue;
        g_autofree char *title = ed_words_name(name);
        ed_options_add(options, name, title, _("A role of its scenes"));
    }
    offer_title(options, query, _("confidant"), _("Cast once, for all of its scenes"));
}

static void add_role(GtkWidget *picker, const EdSlot *slot, const char *name)
{
    if (!doc_document_contains(slot->document, slot->owner))
        return;
    /* A name that scenes have already stays spelt as it is there. */
    DocElement *role = doc_document_find_parameter(slot->document, name) &&
                               !doc_element_find(slot->owner, DOC_ROLE, name)
                           ? doc_document_insert(slot->document, slot->owner, -1,
                                                 doc_element_new(DOC_ROLE, FIELD_NAME, name, NULL))
                           : ed_rules_add(slot->context, slot->owner, DOC_ROLE, name);
    ed_pane_show(picker, role, ED_SHOW_WRITE);
}

static void show_list(EdForm *form, DocElement *owner, DocTag tag, const char *words,
                      EdPickerFill fill, EdPickerChoose add)
{
    g_autoptr(EdSlot) slot = ed_slot_new(form->context, owner, NULL);
    EdForm list = ed_form_box(form, owner, words, "entries");
    DOC_FOR_CHILDREN (child, owner, DOC_TAGS(tag))
        ed_entry_show(&list, child);
    ed_list_show_adder(&list, slot, words, _("Type its name"), fill, add);
    ed_form_close(&list);
}

void ed_show_plots(EdForm *form, DocElement *director)
{
    show_list(form, director, DOC_PLOT, _("Add a plot"), fill_plots, add_plot);
}

void ed_show_plot_roles(EdForm *form, DocElement *plot)
{
    show_list(form, plot, DOC_ROLE, _("Add a role"), fill_roles, add_role);
}

void ed_show_steps(EdForm *form, DocElement *plot)
{
    show_list(form, plot, DOC_STEP, _("Add a step"), fill_steps, add_step);
}
