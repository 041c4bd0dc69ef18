#include "config.h"

#include "ui/inspector/sheet/list.h"

#include <glib/gi18n.h>

#include "core/document/edit/children.h"
#include "core/document/edit/fits.h"
#include "core/document/edit/routines.h"
#include "core/document/edit/scenes.h"
#include "core/wording/sentences/built-ins.h"
#include "core/wording/sentences/quests.h"
#include "core/wording/sentences/sentence.h"
#include "core/wording/sentences/words.h"
#include "ui/inspector/controls/picker.h"
#include "ui/inspector/form/pane.h"
#include "ui/inspector/form/rules.h"
#include "ui/inspector/sheet/entry.h"
#include "ui/inspector/sheet/faculties.h"
#include "ui/inspector/sheet/pager.h"
#include "ui/inspector/sheet/scene-sheet.h"
#include "ui/modules/module.h"

#define HOLDERS DOC_DONE, DOC_FAILED, DOC_DURING, DOC_ELSE, DOC_SETUP, DOC_LAYOUT

/* The option's value is the child's tag name, then a space and `about`. */
EdOption *ed_list_offer(GPtrArray *options, DocTag tag, const char *about, const char *title,
                        const char *detail)
{
    g_autofree char *value = g_strjoin(" ", doc_shape(tag)->name, about, NULL);
    return ed_options_add(options, value, title ? title : ed_words_tag(tag), detail);
}

void ed_list_offer_elements(GPtrArray *options, const EdSlot *slot, DocTag tag, const char *field)
{
    g_autoptr(GPtrArray) elements = ed_options_new();
    ed_options_add_elements(elements, slot->document, doc_shape_field(tag, field)->refers_to,
                            slot->owner);
    ed_options_keep_to_scene(elements, slot->document, slot->owner, tag == DOC_LINK);
    for (guint i = 0; i < elements->len; i++) {
        const EdOption *element = elements->pdata[i];
        ed_list_offer(options, tag, element->value, element->title, element->detail);
    }
}

static void fill_effects(const EdSlot *slot, GPtrArray *options, const char *query)
{
    /* In a scene, quests and items follow the lines, and elsewhere all the rest. */
    const gboolean is_in_scene = doc_is_in_scene(slot->owner);
    for (const EdEffectRow *row = ed_effect_menu; row->hint; row++) {
        if (row->tag != DOC_FAIL || doc_element_closest(slot->owner, DOC_TAGS(DOC_ACTION)))
            ed_list_offer(options, row->tag, row->by, row->title ? _(row->title) : NULL,
                          _(row->hint));
        if (is_in_scene ? row->tag == DOC_NARRATE : !row[1].hint)
            ed_ready_effects(slot->document, slot->owner, options);
    }
    for (const EdBuiltIn *function = NULL; (function = ed_built_in_next(function));) {
        g_autofree char *call =
            function->title && ed_built_in_is_offered(slot->document, function)
                ? ed_effect_first_call(slot->document, slot->owner, function->name)
                : NULL;
        if (call)
            ed_list_offer(options, DOC_CALL, call, _(function->title), _(function->hint));
    }
    ED_FOR_UI_MODULES (module, offer_entries)
        module->offer_entries(slot, DOC_CALL, options);
}

static void fill_links(const EdSlot *slot, GPtrArray *options, const char *query)
{
    if (doc_is_in_flow(slot->owner)) {
        ed_list_offer(options, DOC_ACTION, NULL, _("A new card"), NULL);
        if (slot->tag == DOC_ACTION && doc_is_in_scene(slot->owner))
            ed_list_offer(options, DOC_DECISION, NULL, _("A new menu"), NULL);
        if (doc_card_can_fail(slot->owner))
            ed_list_offer(options, DOC_ACTION, "failed", _("A new card, for when this one fails"),
                          NULL);
        if (doc_card_waits(slot->owner) && doc_is_in_routine(slot->owner))
            ed_list_offer(options, DOC_ACTION, "meanwhile",
                          _("A new card, which can cut this one short"), NULL);
    } else if (doc_element_closest(slot->owner, DOC_TAGS(DOC_PAGES))) {
        ed_list_offer(options, DOC_ACTION, NULL, _("A new action"), NULL);
    }
    ed_list_offer_elements(options, slot, DOC_LINK, FIELD_REF);
    ED_FOR_UI_MODULES (module, offer_entries)
        module->offer_entries(slot, DOC_LINK, options);
}

static void fill_knowledge(const EdSlot *slot, GPtrArray *options, const char *query)
{
    ed_list_offer_elements(options, slot, DOC_HAS, FIELD_INFO);
}

static void fill_attributes(const EdSlot *slot, GPtrArray *options, const char *query)
{
    ed_list_offer(options, DOC_ATTRIBUTE, *query ? query : _("mood"), NULL,
                  _("One value for each character"))
        ->is_pinned = TRUE;
    ed_list_offer(options, DOC_RELATION, *query ? query : _("liking"), NULL,
                  _("One number toward each other character"))
        ->is_pinned = TRUE;
}

static void fill_parameters(const EdSlot *slot, GPtrArray *options, const char *query)
{
    DocTags tags = doc_shape(slot->tag)->children;
    if (doc_tags_have(tags, DOC_EACH))
        ed_list_offer(options, DOC_EACH, *query ? query : NULL, NULL, _("Any character who fits"))
            ->is_pinned = TRUE;
    if (doc_tags_have(tags, DOC_PARAM))
        ed_list_offer(options, DOC_PARAM, *query ? query : NULL, NULL,
                      _("A character or a value that is given with it"))
            ->is_pinned = TRUE;
    if (doc_tags_have(tags, DOC_ARG))
        ed_list_offer(options, DOC_ARG, *query ? query : _("amount"), NULL,
                      _("A value that the function is given"))
            ->is_pinned = TRUE;
}

static GPtrArray *relations_of(DocDocument *document, const DocElement *owner)
{
    GPtrArray *relations = doc_inherited_attributes(document, owner);
    for (guint i = relations->len; i > 0; i--) {
        if (doc_element_tag(relations->pdata[i - 1]) != DOC_RELATION)
            g_ptr_array_remove_index(relations, i - 1);
    }
    g_ptr_array_extend_and_steal(relations, doc_element_children(owner, DOC_TAGS(DOC_RELATION)));
    return relations;
}

static void fill_relations(const EdSlot *slot, GPtrArray *options, const char *query)
{
    g_autoptr(GPtrArray) relations = relations_of(slot->document, slot->owner);
    for (guint i = 0; i < relations->len; i++) {
        g_autofree char *title = ed_words_title(slot->document, relations->pdata[i]);
        ed_list_offer(options, DOC_START, doc_element_id(relations->pdata[i]), title, NULL);
    }
}

static void fill_portraits(const EdSlot *slot, GPtrArray *options, const char *query)
{
    ed_list_offer(options, DOC_PORTRAIT, NULL, NULL, _("The first whose condition holds is shown"));
}

static void fill_points(const EdSlot *slot, GPtrArray *options, const char *query)
{
    ed_list_offer(options, DOC_POINT, NULL, NULL, _("After the last one"));
}

static void fill_decorations(const EdSlot *slot, GPtrArray *options, const char *query)
{
    ed_list_offer(options, DOC_FRAME, NULL, NULL, NULL);
    ed_list_offer(options, DOC_STICKY, NULL, NULL, NULL);
}

/* `on` is that of the link to it, or NULL. */
static DocElement *add_next(const EdSlot *slot, DocTag tag, const char *on)
{
    DocDocument *document = slot->document;
    if (!doc_is_in_flow(slot->owner))
        return doc_reply_add(document, slot->owner);
    doc_document_begin(document, NULL);
    DocElement *next = tag == DOC_DECISION ? doc_scene_add_menu(document, slot->owner)
                                           : doc_scene_add_card(document, slot->owner);
    DOC_FOR_CHILDREN (link, slot->owner, DOC_TAGS(DOC_LINK)) {
        if (doc_element_says(link, FIELD_REF, doc_element_id(next)))
            doc_document_set(document, link, FIELD_ON, on);
    }
    doc_document_end(document);
    return next;
}

static void add_child(GtkWidget *picker, const EdSlot *slot, const char *value)
{
    g_auto(GStrv) parts = g_strsplit(value, " ", 2);
    DocTag tag = doc_tag_from_name(parts[0]);
    if (tag == DOC_ACTION || tag == DOC_DECISION) {
        DocElement *next = add_next(slot, tag, parts[1]);
        ed_context_reveal(slot->context, next);
        if (tag == DOC_ACTION)
            ed_context_write(slot->context, next);
        return;
    }
    doc_document_begin(slot->document, NULL);
    DocElement *parent = ed_slot_ensure(slot);
    DocElement *child = ed_is_ready_effect(value)
                            ? ed_ready_effect_add(slot->document, parent, value)
                            : ed_rules_add(slot->context, parent, tag, parts[1]);
    doc_document_end(slot->document);
    ed_pane_show(picker, child, tag == DOC_LINK ? ED_SHOW_FOCUS : ED_SHOW_WRITE);
}

void ed_list_show_adder(EdForm *form, EdSlot *slot, const char *words, const char *prompt,
                        EdPickerFill fill, EdPickerChoose choose)
{
    if (ed_form_keep(form, slot->owner, words))
        return;
    GtkWidget *picker = ed_picker_new(slot, prompt, fill, choose ? choose : add_child);
    ed_picker_show_add(picker, words);
    if (fill == fill_effects)
        ed_entry_accept_drops(picker, slot);
    ed_form_add(form, slot->owner, words, picker);
}

static void show_entries(EdForm *form, DocElement *parent, DocTags tags)
{
    if (!parent)
        return;
    g_autoptr(GPtrArray) children = doc_element_children(parent, tags);
    g_ptr_array_remove(children, ed_lead_line(parent));
    const EdPage page = ed_pager_show(form, parent, children);
    for (guint i = page.first; i < page.end; i++)
        ed_entry_show(form, children->pdata[i]);
}

static void show_key(EdForm *form, DocElement *owner, DocTag tag, const char *key)
{
    ed_form_field(form,
                  ed_slot_new_in_child(form->context, owner, tag, key,
                                       tag == DOC_WITH ? FIELD_IS : FIELD_VALUE),
                  ED_FIELD_CAPTIONED);
}

/* A row for each of the declarations, whether or not it has been given a value here. Children
 * that match no row, such as a start toward someone, are entries. */
static void show_keyed(EdForm *form, DocElement *owner, DocTag tag, GPtrArray *declarations)
{
    static const char *const axes[] = {"x", "y", "z"};
    const gsize axis_count = doc_element_tag(owner) == DOC_CHARACTER ? G_N_ELEMENTS(axes) : 0;
    const char *key_field = tag == DOC_WITH ? "name" : "id";
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (guint i = 0; i < declarations->len; i++) {
        if (doc_element_tag(declarations->pdata[i]) != DOC_RELATION &&
            g_hash_table_add(keys, (char *)doc_element_get(declarations->pdata[i], key_field)))
            g_ptr_array_add(rows, declarations->pdata[i]);
    }
    for (gsize i = 0; i < axis_count; i++)
        g_hash_table_add(keys, (char *)axes[i]);
    const guint key_count = rows->len;
    g_autoptr(GPtrArray) children = doc_element_children(owner, DOC_TAGS(tag));
    for (guint i = 0; i < children->len; i++) {
        const char *name = doc_element_get(children->pdata[i], FIELD_NAME);
        if (!name || !g_hash_table_remove(keys, name))
            g_ptr_array_add(rows, children->pdata[i]);
    }

    const EdPage page = ed_pager_show(form, owner, rows);
    for (guint i = page.first; i < MIN(page.end, key_count); i++)
        show_key(form, owner, tag, doc_element_get(rows->pdata[i], key_field));
    for (gsize i = 0; i < axis_count; i++)
        show_key(form, owner, tag, axes[i]);
    for (guint i = MAX(page.first, key_count); i < page.end; i++)
        ed_entry_show(form, rows->pdata[i]);
}

static void show_starts(EdForm *form, EdSlot *slot)
{
    const EdModuleElement *sort = ed_module_element(slot->tag);
    g_autoptr(GPtrArray) attributes = sort->list_starts
                                          ? sort->list_starts(form->document, slot->owner)
                                          : doc_inherited_attributes(form->document, slot->owner);
    g_autoptr(GPtrArray) relations = relations_of(form->document, slot->owner);
    show_keyed(form, slot->owner, DOC_START, attributes);
    if (relations->len)
        ed_list_show_adder(form, slot, _("Add a relation toward someone"), _("Search"),
                           fill_relations, NULL);
    else if (!attributes->len && slot->tag == DOC_KIND)
        ed_form_label(form, slot->owner, "none", "aside",
                      _("When a kind is based on another, it can start with other values."));
}

static void fill_contents(const EdSlot *slot, GPtrArray *options, const char *query)
{
    g_autoptr(GPtrArray) children =
        doc_element_children(slot->owner, doc_shape(doc_element_tag(slot->owner))->children);
    for (guint i = 0; i < children->len; i++) {
        if (!doc_element_id(children->pdata[i]))
            continue;
        g_autofree char *title = ed_words_title(slot->document, children->pdata[i]);
        ed_options_add(options, doc_element_id(children->pdata[i]), title,
                       ed_words_node_type(children->pdata[i]));
    }
}

static void go_to(GtkWidget *picker, const EdSlot *slot, const char *id)
{
    ed_context_reveal(slot->context, doc_document_find(slot->document, id));
}

/* These are made in the outline and on the canvas, and each has a sheet of its own. */
static void show_contents(EdForm *form, EdSlot *slot)
{
    ED_FORM_SHOW(
        form, slot->owner, "contents",
        ed_picker_show_words(ed_picker_new(slot, _("Search"), fill_contents, go_to), _("Go to…")));
}

static void show_links(EdForm *form, EdSlot *slot)
{
    const gboolean is_in_scene = doc_is_in_flow(slot->owner);
    const gboolean goes_on = is_in_scene && !doc_element_get(slot->owner, FIELD_ASKS);
    if (slot->tag == DOC_ACTION && !is_in_scene &&
        doc_element_first(slot->owner, DOC_TAGS(DOC_LINK)))
        ed_form_label(form, slot->owner, "replies", "field-caption", _("Replies"));
    show_entries(form, slot->owner, DOC_TAGS(DOC_LINK));
    if (doc_child_fits(slot->owner, DOC_TAGS(DOC_LINK)) &&
        !doc_starts_routine(slot->document, slot->owner))
        ed_list_show_adder(form, slot,
                           goes_on                                   ? _("Add what follows")
                           : slot->tag == DOC_ACTION && !is_in_scene ? _("Add a reply")
                           : slot->tag == DOC_EVENT                  ? _("Add a reaction")
                                                                     : _("Add an option"),
                           _("Search"), fill_links, NULL);
}

static const EdAdder own_adders[] = {
    {DOC_TAGS(DOC_EFFECTS), N_("Add a line or an effect"), N_("Search"), fill_effects},
    {DOC_TAGS(DOC_HAS), N_("Add knowledge"), N_("Search"), fill_knowledge},
    {DOC_TAGS(DOC_PORTRAIT), N_("Add a portrait"), NULL, fill_portraits},
    {DOC_TAGS(DOC_POINT), N_("Add a point"), NULL, fill_points},
    {DOC_TAGS(DOC_ATTRIBUTES), N_("Add an attribute or a relation"), N_("Type its name"),
     fill_attributes},
    {DOC_TAGS(DOC_FRAME, DOC_STICKY), N_("Add a frame or a sticky note"), NULL, fill_decorations},
    {DOC_TAGS(DOC_EACH), N_("Add someone to choose"), N_("Type its name"), fill_parameters},
    {DOC_TAGS(DOC_ARG), N_("Add an input"), N_("Type its name"), fill_parameters},
    {0},
};

static const EdAdder *adder_for(DocTags tags)
{
    static const EdAdder details = {0, N_("Add a detail"), N_("Type its name"), fill_parameters};
    for (const EdAdder *adder = own_adders; adder->words; adder++) {
        if (doc_tags_equal(adder->tags, tags))
            return adder;
    }
    ED_FOR_UI_MODULES (module, adders) {
        for (const EdAdder *adder = module->adders; adder->words; adder++) {
            if (doc_tags_equal(adder->tags, tags))
                return adder;
        }
    }
    return &details;
}

static void show_plain(EdForm *form, EdSlot *slot, DocTags tags)
{
    const EdAdder *adder = adder_for(tags);
    show_entries(form, ed_slot_element(slot), tags);
    ed_list_show_adder(form, slot, _(adder->words), adder->prompt ? _(adder->prompt) : NULL,
                       adder->fill, NULL);
    if (adder->show_more)
        adder->show_more(form, slot);
}

void ed_list_show(EdForm *form, DocElement *owner, DocTags tags)
{
    DocTag holder = 0;
    while (!doc_tags_have(tags, holder))
        holder++;
    g_autofree char *key = g_strconcat("list ", doc_shape(holder)->name, NULL);
    EdForm list =
        ed_form_box(form, owner, key,
                    doc_tags_meet(tags, DOC_TAGS(DOC_START, DOC_WITH)) ? "fields" : "entries");
    g_autoptr(EdSlot) slot = doc_tags_meet(tags, DOC_TAGS(HOLDERS))
                                 ? ed_slot_new_in_child(form->context, owner, holder, NULL, NULL)
                                 : ed_slot_new(form->context, owner, NULL);

    if (doc_tags_meet(tags, DOC_TAGS(HOLDERS))) {
        show_plain(&list, slot,
                   holder == DOC_LAYOUT ? DOC_TAGS(DOC_FRAME, DOC_STICKY) : DOC_TAGS(DOC_EFFECTS));
    } else if (doc_tags_meet(tags, DOC_TAGS(DOC_NODES, DOC_PAGES))) {
        show_contents(&list, slot);
    } else if (doc_tags_equal(tags, DOC_TAGS(DOC_FACULTIES))) {
        ed_faculties_show(&list, slot);
    } else if (doc_tags_equal(tags, DOC_TAGS(DOC_START))) {
        show_starts(&list, slot);
    } else if (doc_tags_equal(tags, DOC_TAGS(DOC_WITH))) {
        g_autoptr(GPtrArray) parameters = doc_bound_parameters(form->document, owner);
        show_keyed(&list, owner, DOC_WITH, parameters);
    } else if (doc_tags_equal(tags, DOC_TAGS(DOC_LINK))) {
        show_links(&list, slot);
    } else {
        show_plain(&list, slot, tags);
    }
    ed_form_close(&list);
    gtk_widget_set_visible(list.box, list.last != NULL);
}
