/* Making what is missing, from the menu where it is needed. */
#include "core/wording/sentences/menu.h"

#include <glib/gi18n.h>

#include "core/document/edit/children.h"
#include "core/document/edit/references.h"
#include "core/wording/sentences/quests.h"
#include "core/wording/sentences/routine-words.h"

#define MOST_WORDS_IN_ID 4

/* The kinds that must gain an attribute for the menu's subject to have it. */
static GPtrArray *kinds_to_extend(const EdMenu *menu)
{
    g_autofree char *subject = ed_menu_subject(menu);
    const DocElement *known = ed_menu_kind_of(menu, subject);
    GPtrArray *kinds = doc_element_children(doc_document_story(menu->document), DOC_TAGS(DOC_KIND));
    for (guint i = kinds->len; i > 0; i--) {
        const DocElement *kind = kinds->pdata[i - 1];
        if (g_str_equal(subject, "none") ||
            (known ? kind != known
                   : doc_element_get(kind, FIELD_EXTENDS) || doc_element_bool(kind, FIELD_PROP)))
            g_ptr_array_remove_index(kinds, i - 1);
    }
    return kinds;
}

/* What would hold a new parameter that this spot can see, or NULL. */
static DocElement *parameter_home(const EdMenu *menu, DocTag tag)
{
    DocElement *home = doc_element_closest(menu->spot->owner,
                                           DOC_TAGS(DOC_ACTION, DOC_INFO, DOC_EVENT, DOC_FUNCTION));
    if (!home || menu->spot->tag == DOC_EACH ||
        !doc_tags_have(doc_shape(doc_element_tag(home))->children, tag))
        return NULL;
    g_autoptr(GPtrArray) own = doc_element_children(home, DOC_TAGS(DOC_INPUTS));
    /* A formula's calls would lack the new input, and not all who send an event give details. */
    g_autoptr(GPtrArray) uses = tag == DOC_EACH ? NULL : doc_find_uses(menu->document, home);
    for (guint i = 0; uses && i < uses->len; i++) {
        if (tag == DOC_ARG || ed_module_element(doc_element_tag(uses->pdata[i]))->sends_no_details)
            return NULL;
    }
    return own->len < TROUPE_MAX_PARAMETERS ? home : NULL;
}

static gboolean can_make(const EdMenu *menu, DocTag tag, TroupeType type)
{
    if (menu->use == ED_USE_CALL)
        return tag == DOC_FUNCTION && type == TROUPE_TYPE_NOTHING;
    if (!ed_menu_takes(menu, type))
        return FALSE;
    if (doc_tags_have(DOC_TAGS(DOC_ATTRIBUTES), tag)) {
        g_autoptr(GPtrArray) kinds = kinds_to_extend(menu);
        return kinds->len && (tag == DOC_ATTRIBUTE || type == TROUPE_TYPE_NUMBER);
    }
    if (tag == DOC_VARIABLE || menu->use == ED_USE_PLACE)
        return tag == DOC_VARIABLE;
    if (tag == DOC_FUNCTION)
        return TRUE;
    return parameter_home(menu, tag) && (tag != DOC_EACH || type == TROUPE_TYPE_CHARACTER);
}

/* In scenes these are everyday things, and elsewhere they wait in the submenu. */
static void offer_quest_and_item(const EdMenu *menu)
{
    g_autofree char *subject = ed_menu_subject(menu);
    const DocElement *kind = ed_menu_kind_of(menu, subject);
    const guint first = menu->options->len;
    if (!ed_built_in_is_hidden(menu->document, ed_built_in_named("reached")))
        ed_options_add_new(menu->options, menu->document, ED_NEW_QUEST);
    if (!g_str_equal(subject, "none") && !(kind && doc_kind_is_prop(menu->document, kind)))
        ed_options_add_new(menu->options, menu->document, ED_NEW_ITEM);
    const gboolean is_in_scene =
        doc_element_closest(menu->spot->owner, DOC_TAGS(DOC_SCENE)) != NULL;
    for (guint i = first; !is_in_scene && i < menu->options->len; i++)
        ((EdOption *)menu->options->pdata[i])->group = g_strdup(_("Something new"));
}

void ed_menu_offer_new(const EdMenu *menu)
{
    if (ed_menu_quest(menu))
        return;
    ed_menu_offer_new_place(menu);
    if (menu->use == ED_USE_MORE || menu->use == ED_USE_CLAUSE)
        offer_quest_and_item(menu);
    static const struct {
        DocTag tag;
        const char *title, *prompt;
    } sorts[] = {
        {DOC_ATTRIBUTE, N_("New attribute"), N_("Name it, such as “courage”")},
        {DOC_RELATION, N_("New relation"), N_("Name it, such as “trust”")},
        {DOC_VARIABLE, N_("New variable"), N_("Name it, such as “Alarm level”")},
        {DOC_EACH, N_("Someone new to choose"), N_("Call them something, such as “suspect”")},
        {DOC_PARAM, N_("New detail"), N_("Name it, such as “price”")},
        {DOC_ARG, N_("New input"), N_("Name it, such as “amount”")},
        {DOC_FUNCTION, N_("Ask a programmer"), N_("Say what you need from the game")},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(sorts); i++) {
        for (TroupeType type = TROUPE_TYPE_NOTHING; type <= TROUPE_TYPE_CHARACTER; type++) {
            if (!can_make(menu, sorts[i].tag, type))
                continue;
            EdOption *option = ed_options_add(
                menu->options, "", _(sorts[i].title),
                type ? ed_words_choice(DOC_VARIABLE, FIELD_TYPE, doc_type_names[type]) : NULL);
            if (menu->use != ED_USE_CALL)
                option->group = g_strdup(sorts[i].tag == DOC_FUNCTION ? _("Ask a programmer")
                                                                      : _("Something new"));
            option->is_pinned = TRUE;
            option->prompt = _(sorts[i].prompt);
            option->new_tag = sorts[i].tag;
            option->new_type = type;
        }
    }
}

static DocElement *make_parameter(const EdMenu *menu, DocTag tag, const char *type,
                                  const char *name)
{
    DocDocument *document = menu->document;
    DocElement *home = parameter_home(menu, tag);
    g_autofree char *id = doc_free_parameter_name(document, menu->spot->owner, name);
    DocElement *parameter = doc_element_new(tag, FIELD_NAME, id, NULL);
    if (tag != DOC_EACH)
        doc_element_put(parameter, FIELD_TYPE, type);
    doc_document_insert(document, home, -1, parameter);

    g_autoptr(GPtrArray) uses = doc_find_uses(document, home);
    for (guint i = 0; tag == DOC_PARAM && i < uses->len; i++)
        ed_effect_complete(document, uses->pdata[i]);
    return parameter;
}

/* An id that hides no built-in function and is no parameter's name. */
static char *id_for(DocDocument *document, DocTag tag, const char *name)
{
    g_auto(GStrv) words = g_strsplit(name, " ", MOST_WORDS_IN_ID + 1);
    if (g_strv_length(words) > MOST_WORDS_IN_ID)
        g_clear_pointer(&words[MOST_WORDS_IN_ID], g_free);
    g_autofree char *beginning = g_strjoinv(" ", words);
    return doc_id_from_words(document, tag, beginning);
}

static DocElement *make(const EdMenu *menu, DocTag tag, TroupeType type, const char *name)
{
    DocDocument *document = menu->document;
    if (doc_tags_have(DOC_TAGS(DOC_PARAMETERS), tag))
        return make_parameter(menu, tag, doc_type_names[type], name);

    g_autofree char *id = id_for(document, tag, name);
    g_autoptr(DocElement) element = doc_element_new(tag, FIELD_ID, id, FIELD_TITLE, name, NULL);
    if (tag == DOC_FUNCTION || (tag != DOC_RELATION && type != TROUPE_TYPE_NUMBER))
        doc_element_put(element, tag == DOC_FUNCTION ? FIELD_RETURNS : FIELD_TYPE,
                        doc_type_names[type]);
    if (!doc_tags_have(DOC_TAGS(DOC_ATTRIBUTES), tag))
        return doc_document_insert(document, doc_document_story(document), -1,
                                   g_steal_pointer(&element));
    g_autoptr(GPtrArray) kinds = kinds_to_extend(menu);
    for (guint i = 0; i < kinds->len; i++)
        doc_document_insert(document, kinds->pdata[i], -1, doc_element_copy(element));
    return doc_document_find_attribute(document, id);
}

/* NULL if it cannot be made here. */
static DocElement *make_for(const EdMenu *menu, const EdOption *option, const char *name)
{
    DocDocument *document = menu->document;
    if (g_str_equal(option->value, ED_NEW_QUEST))
        return doc_document_insert(document, doc_document_story(document), -1,
                                   doc_quest_new(document, name));
    if (g_str_equal(option->value, ED_NEW_ITEM))
        return doc_item_add(document, name);
    if (ed_module_element(option->new_tag)->new_degree) {
        g_autofree char *id = id_for(document, option->new_tag, name);
        DocElement *degree = doc_document_insert(
            document, doc_document_story(document), -1,
            doc_element_new(option->new_tag, FIELD_ID, id, FIELD_TITLE, name, NULL));
        ed_module_element(option->new_tag)->furnish(document, degree, NULL);
        return degree;
    }
    if (doc_tags_have(DOC_TAGS(DOC_PLACES), option->new_tag))
        return doc_add_unplaced(document, option->new_tag, name);
    return can_make(menu, option->new_tag, option->new_type)
               ? make(menu, option->new_tag, option->new_type, name)
               : NULL;
}

char *ed_piece_make(const EdPiece *piece, const EdOption *option, const char *name)
{
    g_autoptr(GPtrArray) options = ed_options_new();
    g_auto(EdMenu) menu = ed_menu_open_for(piece, options);
    if (g_str_equal(option->value, ED_NEW_STAGE) && ed_menu_quest(&menu)) {
        g_autofree char *stage = doc_quest_add_stage(menu.document, ed_menu_quest(&menu), name);
        g_autofree char *text = ed_syntax_write_text(stage);
        return ed_part_replace(piece->part, piece->node, text);
    }
    const DocElement *made = make_for(&menu, option, name);
    if (!made)
        return NULL;
    ed_piece_options(piece, options, "");
    for (guint i = 0; i < options->len; i++) {
        EdOption *row = options->pdata[i];
        if (row->declaration == made)
            return g_steal_pointer(&row->value);
    }
    return NULL;
}
