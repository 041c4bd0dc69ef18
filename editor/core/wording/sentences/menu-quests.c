/* What menus offer about quests and items. */
#include "core/wording/sentences/quests.h"

#include <glib/gi18n.h>

#include "core/document/edit/steps.h"

/* More rows than this go in a submenu. */
#define FEW 6

static GStrv stages_of(const DocElement *variable)
{
    return doc_element_id(variable) && doc_declared_type(variable) == TROUPE_TYPE_TEXT
               ? ed_allowed_words(variable)
               : NULL;
}

/* Everything has reached its first stage. */
static char **first_to_reach(GStrv stages)
{
    return stages + (stages[1] != NULL);
}

static char *has_reached(const DocElement *quest, const char *stage)
{
    g_autofree char *text = ed_syntax_write_text(stage);
    return g_strdup_printf("reached(%s, %s)", doc_element_id(quest), text);
}

static void group_if_many(GPtrArray *options, guint first, const char *group)
{
    for (guint i = first; options->len - first > FEW && i < options->len; i++)
        ((EdOption *)options->pdata[i])->group = g_strdup(group);
}

/* Any list of words has an order, but only a quest's is worth a row for each word. */
static void offer_progress(const EdMenu *menu, gboolean of_quests)
{
    DOC_FOR_CHILDREN (variable, doc_document_story(menu->document), DOC_TAGS(DOC_VARIABLE)) {
        g_auto(GStrv) stages = doc_is_quest(variable) == of_quests ? stages_of(variable) : NULL;
        for (char **stage = stages ? first_to_reach(stages) : NULL; stage && *stage; stage++) {
            EdOption *option = ed_menu_offer(menu, TROUPE_TYPE_BOOL, has_reached(variable, *stage),
                                             NULL, of_quests ? NULL : _("Quests"));
            if (!option || !of_quests)
                break;
            option->declaration = variable;
        }
    }
}

void ed_menu_offer_progress(const EdMenu *menu)
{
    if (ed_built_in_is_hidden(menu->document, ed_built_in_named("reached")))
        return;
    const guint first = menu->options->len;
    offer_progress(menu, TRUE);
    group_if_many(menu->options, first, _("Quests"));
    offer_progress(menu, FALSE);
}

static const TroupeSyntax *call_around(const EdMenu *menu)
{
    return ed_syntax_parent(menu->part->root, menu->node, NULL);
}

void ed_menu_offer_quests(const EdMenu *menu)
{
    const TroupeSyntax *call = call_around(menu);
    DOC_FOR_CHILDREN (variable, doc_document_story(menu->document), DOC_TAGS(DOC_VARIABLE)) {
        g_auto(GStrv) stages = stages_of(variable);
        if (!stages)
            continue;
        g_autofree char *title = ed_words_title(menu->document, variable);
        ed_menu_add(menu, call,
                    doc_element_says(variable, FIELD_ID, menu->node->text)
                        ? ed_syntax_write(call)
                        : has_reached(variable, *first_to_reach(stages)),
                    title, NULL);
    }
}

DocElement *ed_menu_quest(const EdMenu *menu)
{
    if (menu->want.thing == 's')
        return ed_declaration_of(menu->document, call_around(menu)->first);
    return menu->use == ED_USE_VALUE && doc_is_quest(menu->want.holder)
               ? (DocElement *)menu->want.holder
               : NULL;
}

void ed_menu_offer_stages(const EdMenu *menu)
{
    g_auto(GStrv) stages = stages_of(ed_menu_quest(menu));
    for (char **stage = stages; stage && *stage; stage++) {
        g_autofree char *words = doc_stage_words(*stage);
        g_autofree char *title = g_strdup_printf(_("“%s”"), words);
        ed_menu_add(menu, menu->node, ed_syntax_write_text(*stage), title, NULL);
    }
    if (stages)
        ed_options_add_new(menu->options, menu->document, ED_NEW_STAGE);
}

void ed_menu_offer_having(const EdMenu *menu)
{
    static const char *const signs[] = {">", "<=", ">=", "<", "=="};
    const TroupeSyntax *node = menu->node;
    const char *now = menu->negated ? ed_opposite_sign(node->text) : node->text;
    g_autofree char *item = ed_syntax_write(node->first);
    g_autofree char *amount = ed_syntax_write(node->first->next);
    for (gsize i = 0; i < G_N_ELEMENTS(signs); i++) {
        const gboolean is_now = g_str_equal(signs[i], now);
        const char *number = i < 2 ? "0" : is_now || !g_str_equal(amount, "0") ? amount : "1";
        char *text = g_strdup_printf("%s %s (%s)", item, signs[i], number);
        g_autofree char *title = ed_words_condition(menu->document, text);
        EdOption *option = ed_menu_add(menu, menu->clause, text, title, NULL);
        if (option)
            option->is_current = is_now && g_str_equal(number, amount);
    }
}

EdOption *ed_options_add_new(GPtrArray *options, DocDocument *document, const char *what)
{
    static const struct {
        const char *what, *title, *detail, *prompt;
    } sorts[] = {
        {ED_NEW_QUEST, N_("New quest…"), N_("A task that goes through stages"),
         N_("Name it, such as “The lost ring”")},
        {ED_NEW_ITEM, N_("New item…"), N_("Something to have, give and take"),
         N_("Name it, such as “sword”")},
        {ED_NEW_STAGE, N_("New stage"), NULL, N_("Name it, such as “ring found”")},
    };
    if (g_str_equal(what, ED_NEW_ITEM) && !doc_can_add_item(document))
        return NULL;
    gsize i = 0;
    while (i + 1 < G_N_ELEMENTS(sorts) && !g_str_equal(sorts[i].what, what))
        i++;
    EdOption *option = ed_options_add(options, what, _(sorts[i].title),
                                      sorts[i].detail ? _(sorts[i].detail) : NULL);
    option->prompt = _(sorts[i].prompt);
    option->is_pinned = g_str_equal(what, ED_NEW_STAGE);
    return option;
}

/* ---- Effects ------------------------------------------------------------------------------- */

/* Things mostly change hands with the player, whom a scene's menus list first. */
static char *usual_owner(DocDocument *document, const DocElement *parent)
{
    const gboolean is_in_scene = doc_element_closest(parent, DOC_TAGS(DOC_SCENE)) != NULL;
    DOC_FOR_CHILDREN (character, doc_document_story(document), DOC_TAGS(DOC_CHARACTER)) {
        if (!is_in_scene && ed_is_individual(character) &&
            doc_element_bool(character, FIELD_PLAYER))
            return g_strdup(doc_element_id(character));
    }
    const EdSpot spot = {document, (DocElement *)parent, TRUE, DOC_ADD, NULL, FIELD_NAME};
    g_auto(EdMenu) menu = ed_menu_open(&spot);
    return ed_menu_someone(&menu, NULL);
}

/* A row's value is "quest ID STAGE", "item ID AMOUNT" or "fact PLACE TRUTH". */
static DocElement *effect_for(const char *value, const char *owner)
{
    g_auto(GStrv) words = g_strsplit(value, " ", 3);
    if (g_str_equal(words[0], "quest")) {
        g_autofree char *stage = ed_syntax_write_text(words[2]);
        return doc_element_new(DOC_SET, FIELD_NAME, words[1], FIELD_TO, stage, NULL);
    }
    if (g_str_equal(words[0], "fact"))
        return doc_element_new(DOC_SET, FIELD_NAME, words[1], FIELD_TO, words[2], NULL);
    g_autofree char *place = g_strdup_printf("%s.%s", owner, words[1]);
    return doc_element_new(DOC_ADD, FIELD_NAME, place, FIELD_BY, words[2], NULL);
}

static void offer_stage(GPtrArray *options, DocDocument *document, const DocElement *quest,
                        const char *stage)
{
    g_autofree char *value = g_strjoin(" ", "quest", doc_element_id(quest), stage, NULL);
    g_autofree char *name = ed_words_title(document, quest);
    g_autofree char *words = doc_stage_words(stage);
    /* Translators: the title of a quest, and one of its stages. */
    g_autofree char *title = g_strdup_printf(_("Move “%s” to “%s”"), name, words);
    ed_options_add(options, value, title, NULL);
}

static void offer_item(GPtrArray *options, DocDocument *document, const DocElement *item,
                       const char *amount, const char *owner)
{
    g_autofree char *value = g_strjoin(" ", "item", doc_element_id(item), amount, NULL);
    g_autoptr(DocElement) effect = effect_for(value, owner);
    g_autofree char *title = ed_words_effect(document, effect);
    ed_options_add(options, value, title, NULL);
}

static void offer_fact(GPtrArray *options, DocDocument *document, const char *place)
{
    for (const char *const *truth = (const char *[]){"true", "false", NULL}; *truth; truth++) {
        g_autofree char *value = g_strjoin(" ", "fact", place, *truth, NULL);
        g_autoptr(DocElement) effect = effect_for(value, NULL);
        g_autofree char *title = ed_words_effect(document, effect);
        ed_options_add(options, value, title, NULL);
    }
}

/* What a step mostly does is make something so. */
static void offer_facts(GPtrArray *options, DocDocument *document)
{
    const guint first = options->len;
    g_autoptr(GPtrArray) values =
        doc_element_children(doc_document_story(document), DOC_TAGS(DOC_VARIABLE));
    g_ptr_array_extend_and_steal(values, ed_all_attributes(document));
    for (guint i = 0; i < values->len; i++) {
        const DocElement *value = values->pdata[i];
        const gboolean is_own = doc_element_tag(value) == DOC_ATTRIBUTE;
        if (doc_declared_type(value) != TROUPE_TYPE_BOOL || !doc_element_id(value) ||
            !troupe_is_id(doc_element_id(value)) ||
            (is_own && doc_kind_is_prop(document, doc_element_parent(value))))
            continue;
        g_autofree char *place = g_strconcat(is_own ? "self." : "", doc_element_id(value), NULL);
        offer_fact(options, document, place);
    }
    group_if_many(options, first, _("Make something so"));
}

void ed_ready_effects(DocDocument *document, const DocElement *parent, GPtrArray *options)
{
    if (doc_is_step(doc_element_closest(parent, DOC_TAGS(DOC_ACTION))))
        offer_facts(options, document);
    guint first = options->len;
    DOC_FOR_CHILDREN (variable, doc_document_story(document), DOC_TAGS(DOC_VARIABLE)) {
        g_auto(GStrv) stages = doc_is_quest(variable) ? stages_of(variable) : NULL;
        for (char **stage = stages ? first_to_reach(stages) : NULL; stage && *stage; stage++)
            offer_stage(options, document, variable, *stage);
    }
    group_if_many(options, first, _("Quests"));
    ed_options_add_new(options, document, ED_NEW_QUEST);

    g_autofree char *owner = usual_owner(document, parent);
    if (g_str_equal(owner, "none"))
        return;
    g_autoptr(GPtrArray) attributes = ed_all_attributes(document);
    first = options->len;
    for (guint i = 0; i < attributes->len; i++) {
        if (!doc_is_item(attributes->pdata[i]))
            continue;
        offer_item(options, document, attributes->pdata[i], "1", owner);
        offer_item(options, document, attributes->pdata[i], "-1", owner);
    }
    group_if_many(options, first, _("Items"));
    ed_options_add_new(options, document, ED_NEW_ITEM);
}

gboolean ed_is_ready_effect(const char *value)
{
    return g_str_has_prefix(value, "quest ") || g_str_has_prefix(value, "item ") ||
           g_str_has_prefix(value, "fact ") || g_str_has_prefix(value, ED_NEW_QUEST " ") ||
           g_str_has_prefix(value, ED_NEW_ITEM " ");
}

/* The value of the row that there would be, had the quest or the item been there. */
static char *make_subject(DocDocument *document, const char *value)
{
    const char *name = strchr(value, ' ') + 1;
    if (g_str_has_prefix(value, ED_NEW_ITEM " "))
        return g_strdup_printf("item %s 1", doc_element_id(doc_item_add(document, name)));
    if (!g_str_has_prefix(value, ED_NEW_QUEST " "))
        return g_strdup(value);
    const DocElement *quest = doc_document_insert(document, doc_document_story(document), -1,
                                                  doc_quest_new(document, name));
    g_auto(GStrv) stages = ed_allowed_words(quest);
    return g_strdup_printf("quest %s %s", doc_element_id(quest), *first_to_reach(stages));
}

DocElement *ed_ready_effect_add(DocDocument *document, DocElement *parent, const char *value)
{
    doc_document_begin(document, NULL);
    g_autofree char *row = make_subject(document, value);
    g_autofree char *owner = usual_owner(document, parent);
    DocElement *effect = doc_document_insert(document, parent, -1, effect_for(row, owner));
    doc_document_end(document);
    return effect;
}
