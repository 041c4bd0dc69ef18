#include "config.h"

#include "ui/outline/sections.h"

#include <glib/gi18n.h>

#include "core/wording/sentences/words.h"
#include "ui/modules/module.h"

#define KNOWLEDGE 7 /* Its place among the sections. */

/* clang-format off */
static const EdSection own_sections[] = {
    {N_("Scenes"), N_("New Scene"), DOC_TAGS(DOC_SCENE), ED_SORTS(
        {N_("Scene"), N_("Written dialogue for a fixed cast, with menus for the player."), DOC_SCENE},
    )},
    {N_("Cast"), N_("New Character"), DOC_TAGS(DOC_CHARACTER), ED_SORTS(
        {N_("Character"), N_("Someone in the story, or a prop."), DOC_CHARACTER},
    )},
    {N_("Places and routes"), N_("New Place or Route"), DOC_TAGS(DOC_PLACES), ED_SORTS(
        {N_("Place"), N_("A named spot on the stage, to go to."), DOC_PLACE},
        {N_("Route"), N_("Points to walk through in order, such as a patrol."), DOC_ROUTE},
    ), .shown_with = DOC_TAGS(DOC_PLACES, DOC_ROUTINE)},
    {N_("Kinds"), N_("New Kind"), DOC_TAGS(DOC_KIND), ED_SORTS(
        {N_("Kind"), N_("What several characters have in common, such as “Villager”."), DOC_KIND},
    )},
    {N_("Decision trees"), N_("New Decision Tree"), DOC_TAGS(DOC_TREE), ED_SORTS(
        {N_("Decision tree"), N_("How a character decides what to do next."), DOC_TREE},
    )},
    {N_("Routines"), N_("New Routine"), DOC_TAGS(DOC_ROUTINE), ED_SORTS(
        {N_("Routine"), N_("What a character does step by step, such as a patrol or a working day."),
         DOC_ROUTINE},
    )},
    {N_("Conversations"), N_("New Conversation"), DOC_TAGS(DOC_GRAPH), ED_SORTS(
        {N_("Conversation"), N_("A page of lines, and the replies to them."), DOC_GRAPH},
    )},
    [KNOWLEDGE] = {N_("Knowledge"), N_("New Knowledge"), DOC_TAGS(DOC_INFO), ED_SORTS(
        {N_("Remark"), N_("Something to bring up in a conversation."), DOC_INFO, {"role", "notion"}},
        {N_("Question"), N_("Something to ask another character."), DOC_INFO, {"role", "question"}},
        {N_("Answer"), N_("What to say when asked a question."), DOC_INFO, {"role", "answer"}},
        {N_("Plan"), N_("Something to do later."), DOC_INFO, {"role", "action"}},
    )},
    {N_("Variables"), N_("New Variable"), DOC_TAGS(DOC_VARIABLE), ED_SORTS(
        {N_("Number"), N_("A number for the whole story, such as a price."), DOC_VARIABLE},
        {N_("Yes or no"), N_("Whether something is so, such as “Raining”."), DOC_VARIABLE,
         {"type", "bool"}},
        {N_("Text"), N_("A word or two, such as the season."), DOC_VARIABLE, {"type", "text"}},
        {N_("Character"), N_("One of the cast, such as the culprit."), DOC_VARIABLE,
         {"type", "character"}},
        {N_("Quest"), N_("A task that goes through named stages, in order."), DOC_VARIABLE,
         {"tags", "quest"}},
    )},
    {N_("Events"), N_("New Event"), DOC_TAGS(DOC_EVENT), ED_SORTS(
        {N_("Event"), N_("Something that characters notice and react to."), DOC_EVENT},
    )},
    {N_("Processes"), N_("New Process"), DOC_TAGS(DOC_PROCESS, DOC_SETUP), ED_SORTS(
        {N_("Process"), N_("Something that happens by itself as time passes."), DOC_PROCESS},
        {N_("Setup"), N_("What happens once, before the story begins."), DOC_SETUP},
    )},
    {N_("Functions"), N_("New Function"), DOC_TAGS(DOC_FUNCTION), ED_SORTS(
        {N_("Game function"), N_("Something that only the game can tell or do."), DOC_FUNCTION,
         {"returns", "number", "preview", "0"}},
        {N_("Formula"), N_("A calculation to use in many places."), DOC_FUNCTION,
         {"returns", "number", "expr", "0"}},
    )},
};

static const EdSection own_kind_section = {
    NULL, N_("Add to This Kind"), DOC_TAGS(DOC_ATTRIBUTES, DOC_FACULTIES), ED_SORTS(
        {N_("Attribute"), N_("A value that each one has, such as hunger."), DOC_ATTRIBUTE},
        {N_("Relation"), N_("How each one feels about each other, such as trust."), DOC_RELATION},
        {N_("Item"), N_("Something that each one may have, give and take, such as a key."),
         DOC_ATTRIBUTE, {"min", "0", "tags", "item"}},
    ),
};
/* clang-format on */

const EdSection *ed_section_at(guint index)
{
    for (gsize i = 0; i < G_N_ELEMENTS(own_sections); i++) {
        if (index-- == 0)
            return &own_sections[i];
        ED_FOR_UI_MODULES (module, section) {
            if (doc_tags_have(own_sections[i].tags, module->section_after) && index-- == 0)
                return module->section;
        }
    }
    return NULL;
}

const EdSection *ed_kind_section(void)
{
    static EdSection section;
    if (section.sorts)
        return &section;
    GArray *sorts = g_array_new(TRUE, FALSE, sizeof(EdSort));
    for (const EdSort *sort = own_kind_section.sorts; sort->label; sort++)
        g_array_append_vals(sorts, sort, 1);
    ED_FOR_UI_MODULES (module, faculties) {
        for (const EdFaculty *faculty = module->faculties; faculty->detail; faculty++)
            g_array_append_vals(sorts, &faculty->sort, 1);
    }
    section = own_kind_section;
    section.sorts = (gpointer)g_array_free(sorts, FALSE);
    return &section;
}

GPtrArray *ed_sorts_made_in(const EdSection *section, const DocElement *parent)
{
    GPtrArray *sorts = g_ptr_array_new();
    for (const EdSort *sort = section->sorts; sort->label; sort++)
        g_ptr_array_add(sorts, (gpointer)sort);
    ED_FOR_UI_MODULES (module, section) {
        if (doc_tags_have(section->tags, module->section_after) && module->section->shown_with &&
            !doc_element_first(parent, module->section->shown_with))
            g_ptr_array_add(sorts, (gpointer)module->section->sorts);
    }
    return sorts;
}

gboolean ed_sort_is_single(const EdSort *sort)
{
    return !doc_shape_field(sort->tag, FIELD_ID);
}

static const EdSection *find_section(DocTag tag)
{
    for (guint i = 0; ed_section_at(i); i++) {
        if (doc_tags_have(ed_section_at(i)->tags, tag))
            return ed_section_at(i);
    }
    return doc_tags_have(own_kind_section.tags, tag) ? ed_kind_section() : NULL;
}

/* A search asks about every element of the story. */
const EdSection *ed_section_of(const DocElement *element)
{
    static const EdSection *sections[DOC_TAG_COUNT];
    static DocTag known;
    for (; known < DOC_TAG_COUNT; known++)
        sections[known] = find_section(known);
    return element ? sections[doc_element_tag(element)] : NULL;
}

gboolean ed_are_listed_together(const DocElement *a, const DocElement *b)
{
    return ed_section_of(a) == ed_section_of(b) && !doc_element_is(a, DOC_TAGS(DOC_FACULTIES)) &&
           !doc_element_is(b, DOC_TAGS(DOC_FACULTIES)) &&
           doc_element_parent(a) == doc_element_parent(b) &&
           g_str_equal(ed_role_of(a), ed_role_of(b));
}

const char *ed_role_of(const DocElement *element)
{
    const char *role = doc_element_get(element, FIELD_ROLE);
    return role ? role : "";
}

int ed_role_rank(const char *role)
{
    const EdSort *sorts = own_sections[KNOWLEDGE].sorts;
    int rank = 0;
    while (sorts[rank].label && !g_str_equal(sorts[rank].fields[1], role))
        rank++;
    return rank;
}

char *ed_role_title(const char *role)
{
    const char *label = own_sections[KNOWLEDGE].sorts[ed_role_rank(role)].label;
    return label ? g_strdup(_(label)) : ed_words_name(role);
}
