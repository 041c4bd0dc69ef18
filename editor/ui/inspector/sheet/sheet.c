#include "config.h"

#include "ui/inspector/sheet/sheet.h"

#include <glib/gi18n.h>

#include "core/document/edit/fits.h"
#include "core/document/edit/quests.h"
#include "core/document/edit/steps.h"
#include "core/wording/sentences/words.h"
#include "ui/inspector/form/pane.h"
#include "ui/inspector/form/widgets.h"
#include "ui/inspector/sheet/faculties.h"
#include "ui/inspector/sheet/file-sheet.h"
#include "ui/inspector/sheet/list.h"
#include "ui/inspector/sheet/review-sheet.h"
#include "ui/inspector/sheet/routine-sheet.h"
#include "ui/inspector/sheet/scene-sheet.h"
#include "ui/inspector/sheet/uses-sheet.h"
#include "ui/modules/module.h"

#define CONTENTS DOC_VARIABLE, DOC_KIND, DOC_CHARACTER, DOC_PLACES, DOC_PAGES, DOC_INFO, DOC_EVENT

/* The children that hold an action's further effects. */
static const DocTag parts[] = {DOC_DURING, DOC_DONE, DOC_FAILED};

static gboolean has_any(DocDocument *document, DocTags tags)
{
    return doc_element_first(doc_document_story(document), tags) != NULL;
}

static gboolean has_scenes(DocDocument *document, const DocElement *unused)
{
    return has_any(document, DOC_TAGS(DOC_SCENE));
}

static gboolean may_run_flow(DocDocument *document, const DocElement *action)
{
    return has_any(document, DOC_TAGS(DOC_FLOWS)) || doc_element_first(action, DOC_TAGS(DOC_WITH));
}

static gboolean has_clock(DocDocument *document, const DocElement *story)
{
    return doc_element_get(story, FIELD_DAY) || doc_element_get(story, FIELD_HOUR) ||
           has_any(document, DOC_TAGS(DOC_ROUTINE));
}

static gboolean has_values(DocDocument *document, const DocElement *place)
{
    return doc_element_get(place, FIELD_KIND) || doc_element_first(place, DOC_TAGS(DOC_START));
}

static void show_stage_hint(EdForm *form, DocElement *element)
{
    ed_form_label(form, element, "stage", "aside",
                  _("You can also drag it in the preview’s Stage tab."));
}

static gboolean has_details(DocDocument *document, const DocElement *link)
{
    return doc_element_first(link, DOC_TAGS(DOC_WITH)) != NULL;
}

/* A card's sheet has a place of its own for the mood of its first line. */
static gboolean is_later_line(DocDocument *document, const DocElement *line)
{
    return ed_lead_line(doc_element_parent(line)) != line;
}

/* What is common, in order. Any field or child of the format that no section names is rare, and
 * is shown under "More". */
static const EdSheetSection own_sections[] = {
    {DOC_TAGS(DOC_STORY), N_("Opens with the scene"), "start", .is_of_use = has_scenes},
    {DOC_TAGS(DOC_STORY), N_("Clock"), "day hour", .is_of_use = has_clock},
    {DOC_TAGS(DOC_STORY), N_("Language and spelling"), "language words"},
    {DOC_TAGS(DOC_STORY), N_("Before the story begins"), "", DOC_TAGS(DOC_SETUP)},
    {DOC_TAGS(DOC_STORY), N_("In this story"), "", DOC_TAGS(CONTENTS)},
    {DOC_TAGS(DOC_VARIABLE, DOC_ATTRIBUTE), N_("Value"), "type value min max values"},
    {DOC_TAGS(DOC_RELATION), N_("Value"), "value min max"},
    {DOC_TAGS(DOC_KIND), N_("Behaviour"), "tree layers extends"},
    {DOC_TAGS(DOC_KIND), N_("Attributes and relations"), "", DOC_TAGS(DOC_ATTRIBUTES)},
    {DOC_TAGS(DOC_KIND), ed_faculties_title, "", DOC_TAGS(DOC_FACULTIES),
     .is_of_use = ed_faculties_exist},
    {DOC_TAGS(DOC_CHARACTER), N_("Who this is"), "kind tree layers player count"},
    {DOC_TAGS(DOC_KIND, DOC_CHARACTER), N_("Starting values"), "", DOC_TAGS(DOC_START)},
    {DOC_TAGS(DOC_KIND, DOC_CHARACTER), N_("Knows at the start"), "", DOC_TAGS(DOC_HAS)},
    {DOC_TAGS(DOC_CHARACTER), N_("Portraits"), "", DOC_TAGS(DOC_PORTRAIT)},
    {DOC_TAGS(DOC_PLACE), N_("Where it is"), "x y", .show = show_stage_hint},
    {DOC_TAGS(DOC_PLACE), N_("Starting values"), "", DOC_TAGS(DOC_START), .is_of_use = has_values},
    {DOC_TAGS(DOC_ROUTE), N_("How it is walked"), "ends pause"},
    {DOC_TAGS(DOC_ROUTE), N_("Points"), "", DOC_TAGS(DOC_POINT), show_stage_hint},
    {DOC_TAGS(DOC_POINT), NULL, "x y"},
    {DOC_TAGS(DOC_TREE), N_("Starts from"), "root"},
    {DOC_TAGS(DOC_PAGES), N_("On this page"), "", DOC_TAGS(DOC_NODES)},
    {DOC_TAGS(DOC_DECISION), N_("How to choose"), "pick"},
    {DOC_TAGS(DOC_DECISION), N_("Options"), "", DOC_TAGS(DOC_LINK)},
    {DOC_TAGS(DOC_LINK), N_("Leads to"), "ref"},
    {DOC_TAGS(DOC_LINK), NULL, "", DOC_TAGS(DOC_WITH), .is_of_use = has_details},
    {DOC_TAGS(DOC_INFO), N_("What it is"), "role key spreads repeat"},
    {DOC_TAGS(DOC_ACTION, DOC_LINK), N_("Possible when"), "when once"},
    {DOC_TAGS(DOC_ACTION, DOC_LINK), N_("How likely"), "weight"},
    {DOC_TAGS(DOC_LINK), NULL, "fallback"},
    {DOC_TAGS(DOC_PROCESS), N_("When"), "every when"},
    {DOC_TAGS(DOC_ACTION, DOC_INFO, DOC_PROCESS, DOC_SETUP), N_("What happens"), "",
     DOC_TAGS(DOC_EFFECTS)},
    {DOC_TAGS(DOC_ACTION), NULL, "runs", DOC_TAGS(DOC_WITH), .is_of_use = may_run_flow},
    {DOC_TAGS(DOC_ACTION), N_("Then"), "type uses otherwise leaves pass", DOC_TAGS(DOC_LINK)},
    {DOC_TAGS(DOC_ACTION), N_("With whom"), "target", DOC_TAGS(DOC_EACH)},
    {DOC_TAGS(DOC_INFO), N_("Then"), "action"},
    {DOC_TAGS(DOC_INFO), N_("When"), "when after weight"},
    {DOC_TAGS(DOC_INFO), N_("About whom or what"), "", DOC_TAGS(DOC_EACH, DOC_PARAM)},
    {DOC_TAGS(DOC_EVENT), N_("How urgent"), "priority interrupts"},
    {DOC_TAGS(DOC_EVENT), N_("Reactions"), "", DOC_TAGS(DOC_LINK)},
    {DOC_TAGS(DOC_EVENT), N_("Details that come with it"), "", DOC_TAGS(DOC_PARAM)},
    {DOC_TAGS(DOC_FUNCTION), N_("Result"), "returns expr preview"},
    {DOC_TAGS(DOC_FUNCTION), N_("Inputs"), "", DOC_TAGS(DOC_ARG)},
    {DOC_TAGS(DOC_STICKY), N_("Note"), "text"},
    {DOC_TAGS(DOC_FRAME, DOC_STICKY), N_("Place and size"), "x y width height"},
    {DOC_TAGS(DOC_PORTRAIT), NULL, "file when"},
    {DOC_TAGS(DOC_START), NULL, "name of value"},
    {DOC_TAGS(DOC_HAS), NULL, "info", DOC_TAGS(DOC_WITH)},
    {DOC_TAGS(DOC_WITH), NULL, "name is"},
    {DOC_TAGS(DOC_EACH), NULL, "name kind where within"},
    {DOC_TAGS(DOC_FOR), NULL, "name"},
    {DOC_TAGS(DOC_PARAM, DOC_ARG), NULL, "name type"},
    {DOC_TAGS(DOC_ROLE), NULL, "name is optional"},
    {DOC_TAGS(DOC_SAY), NULL, "by"},
    {DOC_TAGS(DOC_LINES), NULL, "mood", .is_of_use = is_later_line},
    {DOC_TAGS(DOC_LINES), NULL, "when once"},
    {0},
};

typedef struct {
    DocElement *element;
    DocTag tag;
    gboolean is_entry;
    guint64 fields_shown; /* A bit for each field of the shape. */
    gboolean children_shown[DOC_TAG_COUNT];
} Sheet;

static guint64 field_bit(const Sheet *sheet, const char *name)
{
    const DocField *field = doc_shape_field(sheet->tag, name);
    return field ? G_GUINT64_CONSTANT(1) << (field - doc_shape(sheet->tag)->fields) : 0;
}

/* What came with routines stays out of the way in a story that has no use for it. */
static gboolean is_called_for(DocDocument *document, const DocElement *element, const char *name)
{
    if (doc_is_one_of(name, "layers tries"))
        return has_any(document, DOC_TAGS(DOC_ROUTINE));
    if (g_str_equal(name, FIELD_WITHIN))
        return !doc_element_says(element, FIELD_MOVES, "along");
    if (g_str_equal(name, FIELD_MOVES))
        return has_any(document, DOC_TAGS(DOC_ROUTINE, DOC_PLACES));
    return !g_str_equal(name, FIELD_LABEL) || !doc_is_in_routine(element);
}

/* What does not fit but is written stays in view, so that it can be cleared. */
static gboolean is_wanted(const EdForm *form, const Sheet *sheet, const char *name)
{
    return field_bit(sheet, name) && !(sheet->fields_shown & field_bit(sheet, name)) &&
           (doc_element_get(sheet->element, name) ||
            (doc_field_fits(form->document, sheet->element, name) &&
             is_called_for(form->document, sheet->element, name)));
}

static void show_field(EdForm *form, Sheet *sheet, const char *name, EdFieldStyle style)
{
    if (is_wanted(form, sheet, name))
        ed_form_field(form, ed_slot_new(form->context, sheet->element, name), style);
    sheet->fields_shown |= field_bit(sheet, name);
}

/* A field that a module has added stands where that module puts it, unless it is written. */
static void pass_over_added(Sheet *sheet)
{
    const DocShape *shape = doc_shape(sheet->tag);
    for (const DocField *field = shape->fields; field < shape->fields + shape->field_count; field++)
        if (field->is_added && !doc_element_get(sheet->element, field->name))
            sheet->fields_shown |= field_bit(sheet, field->name);
}

static void show_section(EdForm *form, Sheet *sheet, const EdSheetSection *section)
{
    if (section->show)
        section->show(form, sheet->element);
    g_auto(GStrv) names = g_strsplit(section->fields, " ", -1);
    for (char **name = names; *name; name++) {
        if (section->is_all_shown)
            sheet->fields_shown |= field_bit(sheet, *name);
        gboolean has_title = !sheet->is_entry && section->title && name == names &&
                             (!section->children || sheet->tag == DOC_LINK) &&
                             g_str_equal(_(section->title), ed_words_field(sheet->tag, *name));
        gboolean is_type = sheet->tag == DOC_ACTION && g_str_equal(*name, "type");
        show_field(form, sheet, *name, has_title || is_type ? ED_FIELD_BARE : ED_FIELD_CAPTIONED);
        ED_FOR_UI_MODULES (module, field_after) {
            const char *added = module->field_after(form->document, sheet->element, *name);
            if (added)
                show_field(form, sheet, added, ED_FIELD_CAPTIONED);
        }
    }
    if (!section->is_all_shown && doc_tags_meet(section->children, doc_shape(sheet->tag)->children))
        ed_list_show(form, sheet->element, section->children);
    for (DocTag tag = 0; tag < DOC_TAG_COUNT; tag++)
        sheet->children_shown[tag] |= doc_tags_have(section->children, tag);
}

/* Those of the element, in order. */
static GPtrArray *sections_of(const EdForm *form, const DocElement *element)
{
    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    g_ptr_array_add(tables, (gpointer)(ed_has_scene_sheet(element)     ? ed_scene_sections
                                       : ed_has_routine_sheet(element) ? ed_routine_sections
                                                                       : own_sections));
    ED_FOR_UI_MODULES (module, arrange_sheet)
        module->arrange_sheet(element, tables);
    ED_FOR_UI_MODULES (module, sheet_sections)
        g_ptr_array_add(tables, (gpointer)module->sheet_sections);
    g_ptr_array_add(tables, (gpointer)ed_uses_sections);
    g_ptr_array_add(tables, (gpointer)ed_file_sections);
    GPtrArray *sections = g_ptr_array_new();
    for (guint i = 0; i < tables->len; i++) {
        for (const EdSheetSection *section = tables->pdata[i]; section->owners; section++) {
            if (doc_element_is(element, section->owners) &&
                (!section->is_of_use || section->is_of_use(form->document, element)))
                g_ptr_array_add(sections, (gpointer)section);
        }
    }
    return sections;
}

static EdForm open_card(EdForm *form, DocElement *element, const char *title)
{
    g_autofree char *key = g_strconcat("card ", title, NULL);
    if (title)
        ed_form_label(form, element, title, "section-title", _(title));
    return ed_form_box(form, element, key, "section");
}

static void show_note(EdForm *form, Sheet *sheet, EdFieldStyle style)
{
    ed_form_field(form,
                  ed_slot_new_in_child(form->context, sheet->element, DOC_NOTE, NULL, FIELD_TEXT),
                  style);
    sheet->children_shown[DOC_NOTE] = TRUE;
}

static void show_position(EdForm *form, const DocElement *node)
{
    const DocElement *page = ed_page_of(form->document, node);
    const DocElement *layout =
        doc_element_first(page ? page : doc_document_story(form->document), DOC_TAGS(DOC_LAYOUT));
    for (guint i = 0; layout && doc_element_id(node) && i < doc_element_child_count(layout); i++) {
        DocElement *at = doc_element_child(layout, i);
        if (g_strcmp0(doc_element_get(at, FIELD_REF), doc_element_id(node)) == 0) {
            ed_form_field(form, ed_slot_new(form->context, at, FIELD_X), ED_FIELD_CAPTIONED);
            ed_form_field(form, ed_slot_new(form->context, at, FIELD_Y), ED_FIELD_CAPTIONED);
            return;
        }
    }
}

static gboolean is_bookkeeping(const char *name)
{
    static const char *const names[] = {"id", "title", "tags", "was", "format", "identity", NULL};
    return g_strv_contains(names, name);
}

static gboolean is_rare_part(const Sheet *sheet, DocTag tag)
{
    return doc_tags_have(doc_shape(sheet->tag)->children, tag) && !sheet->children_shown[tag] &&
           (doc_child_fits(sheet->element, DOC_TAGS(tag)) ||
            doc_element_first(sheet->element, DOC_TAGS(tag)));
}

static gboolean is_in_rare_part(const Sheet *sheet, const DocElement *element)
{
    const DocElement *part =
        doc_element_closest(element, DOC_TAGS(DOC_DURING, DOC_DONE, DOC_FAILED));
    return part && is_rare_part(sheet, doc_element_tag(part));
}

static GPtrArray *folded_problems(const EdForm *form, const Sheet *sheet)
{
    GPtrArray *folded = g_ptr_array_new();
    GPtrArray *all = ed_context_get_problems(form->context, sheet->element);
    for (guint i = 0; all && i < all->len; i++) {
        DocProblem *problem = all->pdata[i];
        if (problem->element == sheet->element
                ? problem->field && is_wanted(form, sheet, problem->field)
                : is_in_rare_part(sheet, problem->element))
            g_ptr_array_add(folded, problem);
    }
    return folded;
}

static void on_more_clicked(GtkWidget *button, DocElement *element)
{
    ed_pane_toggle(button, GPOINTER_TO_INT(g_object_get_data(G_OBJECT(button), "fold")), element);
}

static void show_fold_button(EdForm *form, const Sheet *sheet, EdFold fold, gboolean is_open)
{
    GtkWidget *button = ed_form_keep(form, sheet->element, "more");
    if (!button) {
        const char *words = fold == ED_FOLD_MORE ? _("More") : _("For programmers");
        button =
            ed_flat_button_new(ED_HBOX(6, NULL, gtk_image_new(), gtk_label_new(words)), "more");
        gtk_widget_set_halign(button, GTK_ALIGN_START);
        ed_set_name(button, sheet->is_entry && fold == ED_FOLD_MORE ? _("More about this") : words);
        g_object_set_data(G_OBJECT(button), "fold", GINT_TO_POINTER(fold));
        g_signal_connect(button, "clicked", G_CALLBACK(on_more_clicked), sheet->element);
        ed_form_add(form, sheet->element, "more", button);
    }
    g_object_set(gtk_widget_get_first_child(gtk_button_get_child(GTK_BUTTON(button))), "icon-name",
                 is_open ? "pan-down-symbolic" : "pan-end-symbolic", NULL);
    ed_set_class(button, "open", is_open);
    gtk_accessible_update_state(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_STATE_EXPANDED, is_open, -1);
}

/* The id, and whatever else is still left. */
static void show_names(EdForm *form, Sheet *sheet)
{
    const DocShape *shape = doc_shape(sheet->tag);
    gboolean any = FALSE;
    for (guint i = 0; i < shape->field_count; i++)
        any |= is_wanted(form, sheet, shape->fields[i].name);
    if (!any)
        return;
    gboolean is_open = ed_pane_is_open(form->box, ED_FOLD_NAMES, sheet->element);
    show_fold_button(form, sheet, ED_FOLD_NAMES, is_open);
    if (!is_open) {
        g_autoptr(GPtrArray) problems = folded_problems(form, sheet);
        ed_label_show_problems(ed_form_label(form, sheet->element, "folded", "problem", NULL),
                               problems);
        return;
    }
    EdForm names = ed_form_box(form, sheet->element, "names", "fields");
    for (guint i = 0; i < shape->field_count; i++)
        show_field(&names, sheet, shape->fields[i].name, ED_FIELD_CAPTIONED);
    ed_form_close(&names);
}

static void show_rare(EdForm *form, Sheet *sheet)
{
    const DocShape *shape = doc_shape(sheet->tag);
    for (guint i = 0; i < shape->field_count; i++) {
        if (!is_bookkeeping(shape->fields[i].name))
            show_field(form, sheet, shape->fields[i].name, ED_FIELD_CAPTIONED);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (!is_rare_part(sheet, parts[i]))
            continue;
        ed_form_label(form, sheet->element, doc_shape(parts[i])->name, "field-caption",
                      ed_words_tag(parts[i]));
        ed_list_show(form, sheet->element, DOC_TAGS(parts[i]));
        sheet->children_shown[parts[i]] = TRUE;
    }
    if (doc_tags_have(shape->children, DOC_LAYOUT) && !sheet->children_shown[DOC_LAYOUT]) {
        ed_form_label(form, sheet->element, "layout", "field-caption",
                      _("Frames and sticky notes"));
        ed_list_show(form, sheet->element, DOC_TAGS(DOC_LAYOUT));
    }
    if (doc_tags_have(shape->children, DOC_NOTE) && !sheet->children_shown[DOC_NOTE])
        show_note(form, sheet, ED_FIELD_CAPTIONED);
    show_field(form, sheet, "title", ED_FIELD_CAPTIONED);
    if (!sheet->is_entry)
        show_position(form, sheet->element);
    ed_reviews_offer(form, sheet->element);
    show_names(form, sheet);
}

/* The captions of the rare things that are in use, so that folding them away hides nothing. NULL
 * if there are no rare things at all. */
static char *rare_summary(const EdForm *form, const Sheet *sheet)
{
    const DocShape *shape = doc_shape(sheet->tag);
    g_autoptr(GStrvBuilder) used = g_strv_builder_new();
    gboolean any = FALSE;
    for (guint i = 0; i < shape->field_count; i++) {
        const char *name = shape->fields[i].name;
        any |= is_wanted(form, sheet, name);
        if (is_wanted(form, sheet, name) && doc_element_get(sheet->element, name) &&
            !is_bookkeeping(name) && g_strcmp0(name, ed_module_element(sheet->tag)->titled_by) != 0)
            g_strv_builder_add(used, ed_words_field(sheet->tag, name));
    }
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (is_rare_part(sheet, parts[i]) && doc_element_first(sheet->element, DOC_TAGS(parts[i])))
            g_strv_builder_add(used, ed_words_tag(parts[i]));
    }
    if (!sheet->children_shown[DOC_NOTE] && doc_element_first(sheet->element, DOC_TAGS(DOC_NOTE)))
        g_strv_builder_add(used, ed_words_tag(DOC_NOTE));
    g_auto(GStrv) captions = g_strv_builder_end(used);
    return any ? g_strjoinv(" · ", captions) : NULL;
}

static void show_more(EdForm *form, Sheet *sheet)
{
    pass_over_added(sheet);
    g_autofree char *summary = rare_summary(form, sheet);
    if (!summary)
        return;
    gboolean is_open = ed_pane_is_open(form->box, ED_FOLD_MORE, sheet->element);
    show_fold_button(form, sheet, ED_FOLD_MORE, is_open);
    if (is_open) {
        EdForm rare =
            ed_form_box(form, sheet->element, "rare", sheet->is_entry ? "fields" : "section");
        show_rare(&rare, sheet);
        ed_form_close(&rare);
        return;
    }
    g_autoptr(GPtrArray) problems = folded_problems(form, sheet);
    ed_form_label(form, sheet->element, "summary", "aside", summary);
    ed_label_show_problems(ed_form_label(form, sheet->element, "folded", "problem", NULL),
                           problems);
}

static void show_whole_problems(EdForm *form, DocElement *element)
{
    g_autoptr(EdSlot) whole = ed_slot_new(form->context, element, NULL);
    g_autoptr(GPtrArray) problems = ed_slot_problems(whole);
    ed_label_show_problems(ed_form_label(form, element, "problems", "problem", NULL), problems);
}

static char *whereabouts(DocDocument *document, const DocElement *element)
{
    DocTag tag = doc_element_tag(element);
    ED_FOR_UI_MODULES (module, layer) {
        if (tag == module->layer->holder)
            return g_strdup(_("Draw on it in the preview’s Stage tab."));
    }
    const DocElement *home =
        doc_element_closest(doc_element_parent(element),
                            DOC_TAGS(DOC_PAGES, DOC_NODES, DOC_EVENT, DOC_KIND, DOC_ROUTE));
    if (doc_holds_steps(element))
        return g_strdup(_("Page of steps"));
    if (!home)
        return g_strdup(doc_is_quest(element) ? _("Quest") : ed_words_tag(tag));
    g_autofree char *title = ed_words_title(document, home);
    if (tag == DOC_LINK)
        return g_strdup_printf(_("Link from “%s”"), title);
    if (doc_is_step(element))
        return g_strdup_printf(_("Step in %s"), title);
    if (doc_element_is(element, DOC_TAGS(DOC_FACULTIES)))
        return g_strdup_printf(_("Of the kind “%s”"), title);
    return g_strdup_printf(
        _("%s in %s"), doc_is_in_flow(element) ? ed_words_node_type(element) : ed_words_tag(tag),
        title);
}

static void show_heading(EdForm *form, Sheet *sheet)
{
    DocElement *element = sheet->element;
    const char *name =
        doc_element_is(element, DOC_TAGS(DOC_CHARACTER, DOC_PLACES)) ? "name" : "title";
    g_autofree char *title = doc_element_is(element, DOC_TAGS(DOC_LINK, DOC_POINT))
                                 ? ed_words_title(form->document, element)
                                 : g_strdup(ed_words_tag(sheet->tag));
    g_autofree char *where = whereabouts(form->document, element);
    if (field_bit(sheet, name))
        show_field(form, sheet, name, ED_FIELD_HEADING);
    else
        ed_form_label(form, element, "heading", "plain-heading", title);
    ed_form_label(form, element, "where", "whereabouts", where);
    show_whole_problems(form, element);
}

/* Whether it is for one field, and that is not wanted. */
static gboolean is_empty(const EdForm *form, const Sheet *sheet, const EdSheetSection *section)
{
    return !section->show && !section->children && field_bit(sheet, section->fields) &&
           !is_wanted(form, sheet, section->fields);
}

static gboolean has_visible_child(GtkWidget *box)
{
    GtkWidget *child = gtk_widget_get_first_child(box);
    while (child && !gtk_widget_get_visible(child))
        child = gtk_widget_get_next_sibling(child);
    return child != NULL;
}

void ed_sheet_show(EdForm *form, DocElement *element)
{
    Sheet sheet = {element, doc_element_tag(element)};
    g_autoptr(GPtrArray) sections = sections_of(form, element);
    show_heading(form, &sheet);
    ed_reviews_show(form, element);
    for (guint i = 0; i < sections->len; i++) {
        const EdSheetSection *section = sections->pdata[i];
        if (is_empty(form, &sheet, section))
            continue;
        EdForm card = open_card(form, element, section->title);
        show_section(&card, &sheet, section);
        ed_form_close(&card);
        gtk_widget_set_visible(card.box, section->title || has_visible_child(card.box));
    }
    if (doc_tags_have(doc_shape(sheet.tag)->children, DOC_NOTE)) {
        EdForm card = open_card(form, element, N_("Note"));
        show_note(&card, &sheet, ED_FIELD_BARE);
        ed_form_close(&card);
    }
    show_more(form, &sheet);
}

void ed_sheet_show_entry(EdForm *form, DocElement *element)
{
    Sheet sheet = {element, doc_element_tag(element), TRUE};
    if (!doc_element_is(element, DOC_TAGS(DOC_EFFECTS)))
        show_whole_problems(form, element);
    if (doc_element_is(element, DOC_TAGS(DOC_LINES)))
        sheet.fields_shown =
            field_bit(&sheet, "text") |
            (is_later_line(form->document, element) ? 0 : field_bit(&sheet, "mood"));
    else
        show_field(form, &sheet, "title", ED_FIELD_CAPTIONED);
    g_autoptr(GPtrArray) sections = sections_of(form, element);
    for (guint i = 0; i < sections->len; i++)
        show_section(form, &sheet, sections->pdata[i]);
    if (!doc_element_is(element, DOC_TAGS(DOC_EFFECTS)) ||
        doc_element_is(element, DOC_TAGS(DOC_LINES)))
        show_more(form, &sheet);
}
