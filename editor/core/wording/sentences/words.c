/* What elements, fields and their choices are called. */
#include "core/wording/sentences/words.h"

#include <glib/gi18n.h>

#include "core/document/edit/fits.h"
#include "core/document/edit/references.h"
#include "core/modules/module.h"

const char *ed_words_tag(DocTag tag)
{
    return g_dpgettext2(NULL, "element", ed_tag_words[tag].name);
}

/* A row of zeros if there is none. */
static const EdFieldWords *field_row(DocTag tag, const char *field)
{
    const EdFieldWords *row = ed_field_words;
    while (row->field &&
           !((row->tag == tag || row->tag == DOC_TAG_COUNT) && g_str_equal(row->field, field)))
        row++;
    return row;
}

const char *ed_words_field(DocTag tag, const char *field)
{
    const char *caption = field_row(tag, field)->caption;
    return caption ? _(caption) : field;
}

const char *ed_words_hint(DocTag tag, const char *field)
{
    const char *hint = field_row(tag, field)->hint;
    return hint ? _(hint) : NULL;
}

const char *ed_words_unset(DocTag tag, const char *field)
{
    const char *blank = field_row(tag, field)->blank;
    return blank ? _(blank) : NULL;
}

const char *ed_words_choice(DocTag tag, const char *field, const char *choice)
{
    for (const EdChoiceWords *row = ed_choice_words; choice && row->choice; row++) {
        if (g_str_equal(row->choice, choice) && (!row->field || g_str_equal(row->field, field)))
            return _(row->words);
    }
    return choice ? choice : "";
}

const char *ed_words_node_type(const DocElement *node)
{
    if (doc_element_is(doc_element_parent(node), DOC_TAGS(DOC_FLOWS))) {
        if (doc_element_tag(node) == DOC_ACTION)
            return C_("in a scene", "Card");
        if (doc_element_get(node, FIELD_ASKS))
            return C_("in a scene", "Menu");
    }
    if (doc_element_tag(node) != DOC_ACTION)
        return ed_words_tag(doc_element_tag(node));

    const char *role = doc_element_get(node, FIELD_USES);
    if (!role)
        return ed_words_choice(DOC_ACTION, FIELD_TYPE, doc_action_type(node));
    if (g_str_equal(role, "question"))
        return _("Asks a question");
    if (g_str_equal(role, "answer"))
        return _("Gives an answer");
    if (g_str_equal(role, "action"))
        return _("Follows a plan");
    return _("Makes a remark");
}

char *ed_words_name(const char *id)
{
    g_autofree char *words = g_strstrip(g_strdelimit(g_strdup(id ? id : ""), "_", ' '));
    if (!*words)
        return g_strdup("…");
    GString *name = g_string_new(NULL);
    g_string_append_unichar(name, g_unichar_totitle(g_utf8_get_char(words)));
    g_string_append(name, g_utf8_next_char(words));
    return g_string_free(name, FALSE);
}

char *ed_words_reference(DocDocument *document, const char *id)
{
    const DocElement *element = doc_document_find(document, id);
    return element ? ed_words_title(document, element) : ed_words_name(id);
}

static const char *written(const DocElement *element, const char *field)
{
    const char *value = doc_element_get(element, field);
    return value && *value ? value : NULL;
}

static char *title_from_lines(DocDocument *document, const DocElement *element)
{
    const DocElement *first = doc_element_first(element, DOC_TAGS(DOC_LINES));
    const char *line = written(element, FIELD_LABEL);
    if (!line)
        line = written(first, FIELD_TEXT);
    if (!line)
        return NULL;

    /* A line may name the very action that it is in, as in {times(greet)}. */
    static _Thread_local gboolean busy;
    if (busy)
        return NULL;
    busy = TRUE;
    char *title = ed_words_line(document, line);
    busy = FALSE;
    return title;
}

char *ed_words_movement(DocDocument *document, const DocElement *card)
{
    static const struct {
        const char *moves, *words;
    } rows[] = {
        /* Translators: in these, %s is a place, a route or a character. */
        {"to", N_("Go to %s")},    {"along", N_("Follow %s")},   {"search", N_("Look for %s")},
        {"chase", N_("Chase %s")}, {"flee", N_("Flee from %s")}, {"face", N_("Face %s")},
    };
    /* Where it goes may depend on the very card. */
    static _Thread_local gboolean busy;
    const char *toward = doc_element_value(card, FIELD_TOWARD);
    if (doc_element_says(card, FIELD_MOVES, "search") && g_strcmp0(toward, "none") == 0)
        return g_strdup(_("Look into the noise"));
    for (gsize i = 0; i < G_N_ELEMENTS(rows) && !busy; i++) {
        if (!doc_element_says(card, FIELD_MOVES, rows[i].moves))
            continue;
        busy = TRUE;
        g_autofree char *where = ed_words_expression(document, toward);
        busy = FALSE;
        return g_strdup_printf(_(rows[i].words), where);
    }
    return NULL;
}

char *ed_words_aim(DocDocument *document, const DocElement *card)
{
    /* The aim may name the very card. */
    static _Thread_local gboolean busy;
    const EdModuleCard *sort = ed_module_card();
    const char *aim = sort && !busy ? written(card, sort->aim) : NULL;
    if (!aim)
        return NULL;
    busy = TRUE;
    g_autofree char *words = ed_words_condition(document, aim);
    busy = FALSE;
    return g_strdup_printf(_(sort->aim_words), words);
}

/* A card that the designer has not named is called after what it does. */
static char *title_from_doing(DocDocument *document, const DocElement *card)
{
    if (ed_is_module_card(card)) {
        char *aim = ed_words_aim(document, card);
        return aim ? aim : g_strdup(g_dpgettext2(NULL, "card", ed_module_card()->caption));
    }
    const DocElement *called = doc_referred(document, card, FIELD_RUNS);
    if (doc_is_in_routine(card) && doc_element_is(called, DOC_TAGS(DOC_PAGES)))
        return ed_words_title(document, called);
    return ed_words_movement(document, card);
}

static char *title_from_id(DocDocument *document, const DocElement *element)
{
    DocTag tag = doc_element_tag(element);
    const gboolean is_unnamed =
        !written(element, FIELD_ID) || doc_is_fresh_id(doc_element_id(element));
    char *title = is_unnamed && tag == DOC_ACTION && !written(element, FIELD_LABEL)
                      ? title_from_doing(document, element)
                      : NULL;
    if (!title)
        title = title_from_lines(document, element);
    if (title)
        return title;
    if (is_unnamed)
        return g_strdup(doc_element_is(doc_element_parent(element), DOC_TAGS(DOC_FLOWS))
                            ? ed_words_node_type(element)
                            : ed_words_tag(tag));
    return ed_words_name(doc_element_id(element));
}

static guint point_number(const DocElement *point)
{
    guint number = 0;
    DOC_FOR_CHILDREN (other, doc_element_parent(point), DOC_TAGS(DOC_POINT)) {
        number++;
        if (other == point)
            break;
    }
    return number;
}

char *ed_words_title(DocDocument *document, const DocElement *element)
{
    const DocTag tag = doc_element_tag(element);
    const EdModuleElement *sort = ed_module_element(tag);
    if (written(element, FIELD_TITLE))
        return g_strdup(written(element, FIELD_TITLE));
    if (doc_element_is(element, DOC_TAGS(DOC_EFFECTS)))
        return ed_words_effect(document, element);
    if (sort->title)
        return sort->title(document, element);
    if (sort->untitled && !written(element, sort->titled_by))
        return g_strdup(_(sort->untitled));
    if (doc_element_is(element, DOC_TAGS(DOC_INPUTS, DOC_ROLE, DOC_WITH, DOC_START)))
        return ed_words_name(written(element, FIELD_NAME));
    const char *field = doc_element_is(element, DOC_TAGS(DOC_LINK, DOC_AT)) ? FIELD_REF
                        : tag == DOC_HAS                                    ? FIELD_INFO
                                                                            : sort->titled_by;
    if (field && doc_shape_field(tag, field)->type == DOC_FIELD_REF)
        return ed_words_reference(document, written(element, field));
    if (field)
        return ed_words_name(written(element, field));
    if (tag == DOC_POINT && doc_element_parent(element))
        return g_strdup_printf(_("Point %u"), point_number(element));
    if (tag == DOC_SETUP || tag == DOC_STORY)
        return g_strdup(tag == DOC_STORY ? _("Untitled story") : ed_words_tag(tag));
    const char *own =
        written(element, doc_element_is(element, DOC_TAGS(DOC_CHARACTER, DOC_PLACES)) ? FIELD_NAME
                         : tag == DOC_PORTRAIT                                        ? FIELD_FILE
                                                                                      : FIELD_TEXT);
    return own ? g_strdup(own) : title_from_id(document, element);
}
