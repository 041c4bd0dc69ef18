#include "core/document/edit/fits.h"

#include "core/document/edit/declarations.h"
#include "core/document/edit/steps.h"
#include "core/modules/module.h"

gboolean doc_is_one_of(const char *word, const char *words)
{
    g_auto(GStrv) list = g_strsplit(words, " ", -1);
    return word && g_strv_contains((const char *const *)list, word);
}

gboolean doc_is_in_flow(const DocElement *element)
{
    return doc_element_closest(element, DOC_TAGS(DOC_FLOWS)) != NULL;
}

gboolean doc_is_in_scene(const DocElement *element)
{
    return doc_element_closest(element, DOC_TAGS(DOC_SCENE)) != NULL;
}

gboolean doc_is_in_routine(const DocElement *element)
{
    return doc_element_closest(element, DOC_TAGS(DOC_ROUTINE)) != NULL;
}

gboolean doc_starts_routine(DocDocument *document, const DocElement *action)
{
    return !doc_is_in_flow(action) &&
           doc_element_is(doc_referred(document, action, FIELD_RUNS), DOC_TAGS(DOC_ROUTINE));
}

gboolean doc_action_passes_on(const DocElement *action)
{
    if (doc_is_in_flow(action))
        return TRUE;
    return !doc_element_get(action, FIELD_USES) &&
           doc_is_one_of(doc_action_type(action), "start-interaction basic leave-interaction");
}

static gboolean card_field_fits(const DocElement *card, const char *field)
{
    const char *moves = doc_element_get(card, FIELD_MOVES);
    if (doc_is_one_of(field, "by asks"))
        return doc_is_in_scene(card);
    if (doc_is_one_of(field, "takes runs moves") && ed_is_module_card(card))
        return FALSE;
    if (doc_is_one_of(field, "takes runs"))
        return !moves;
    if (g_str_equal(field, FIELD_TOWARD))
        return moves != NULL;
    if (doc_is_one_of(field, "speed within"))
        return moves && !g_str_equal(moves, "face");
    return !doc_is_one_of(field, "type pass leaves uses otherwise confirm");
}

static gboolean action_field_fits(const DocElement *action, const char *field)
{
    const EdModuleCard *sort = ed_module_card();
    if (sort && (g_str_equal(field, sort->aim) || g_str_equal(field, sort->page)))
        return doc_is_in_routine(action);
    if (sort && g_str_equal(field, sort->effort))
        return doc_is_step(action);
    if (doc_is_in_flow(action))
        return card_field_fits(action, field);
    if (doc_is_step(action))
        return !doc_is_one_of(field, "label weight pick runs until tries") &&
               card_field_fits(action, field);
    if (doc_is_one_of(field, "by asks until tries moves toward speed within"))
        return FALSE;
    const char *uses = doc_element_get(action, FIELD_USES);
    if (doc_is_one_of(field, "pass pick"))
        return doc_action_passes_on(action);
    if (g_str_equal(field, FIELD_LEAVES))
        return doc_is_one_of(doc_action_type(action), "leave-interaction end-interaction");
    if (g_str_equal(field, FIELD_OTHERWISE))
        return doc_is_one_of(uses, "question");
    return !g_str_equal(field, FIELD_USES) || uses;
}

gboolean doc_field_fits(DocDocument *document, const DocElement *element, const char *field)
{
    switch (doc_element_tag(element)) {
    case DOC_ACTION:
        return action_field_fits(element, field);
    case DOC_DECISION:
        return !g_str_equal(field, FIELD_ASKS) || doc_is_in_scene(element);
    case DOC_LINK:
        ED_FOR_MODULES (module, way_of_choosing) {
            if (g_str_equal(field, FIELD_WEIGHT) &&
                module->way_of_choosing(doc_element_parent(element)))
                return FALSE;
        }
        if (doc_is_one_of(field, "shown hint") && doc_is_in_routine(element))
            return FALSE;
        if (g_str_equal(field, FIELD_HINT))
            return doc_element_says(element, FIELD_SHOWN, "always");
        return !g_str_equal(field, FIELD_ON) ||
               (doc_is_in_flow(element) &&
                doc_element_is(doc_element_parent(element), DOC_TAGS(DOC_ACTION)));
    case DOC_VARIABLE:
    case DOC_ATTRIBUTE:
        if (doc_is_one_of(field, "min max"))
            return doc_declared_type(element) == TROUPE_TYPE_NUMBER;
        return !g_str_equal(field, FIELD_VALUES) || doc_declared_type(element) == TROUPE_TYPE_TEXT;
    case DOC_KIND:
        return !doc_is_one_of(field, "tree layers priority inbox") ||
               !doc_kind_is_prop(document, element);
    case DOC_CHARACTER:
        if (doc_is_one_of(field, "tree layers priority player"))
            return !doc_kind_is_prop(document, element);
        return !g_str_equal(field, FIELD_SAMPLE) || doc_element_bool(element, FIELD_PLAYER);
    case DOC_FUNCTION:
        if (g_str_equal(field, FIELD_PREVIEW))
            return doc_element_get(element, FIELD_RETURNS) && !doc_element_get(element, FIELD_EXPR);
        return !g_str_equal(field, FIELD_EXPR) || doc_element_get(element, FIELD_RETURNS);
    case DOC_EMIT:
        return !g_str_equal(field, FIELD_RANGE) || !doc_element_get(element, FIELD_TO);
    case DOC_START:
        return !g_str_equal(field, FIELD_OF) ||
               doc_element_is(
                   doc_document_find_attribute(document, doc_element_get(element, FIELD_NAME)),
                   DOC_TAGS(DOC_RELATION));
    default:
        return TRUE;
    }
}

gboolean doc_child_fits(const DocElement *element, DocTags tags)
{
    if (doc_tags_equal(tags, DOC_TAGS(DOC_DURING)))
        return doc_is_in_flow(element);
    return !doc_tags_equal(tags, DOC_TAGS(DOC_LINK)) || !doc_element_get(element, FIELD_USES);
}

void doc_remove_misfits(DocDocument *document, DocElement *element)
{
    const DocShape *shape = doc_shape(doc_element_tag(element));
    for (guint i = 0; i < shape->field_count; i++) {
        if (!doc_field_fits(document, element, shape->fields[i].name))
            doc_document_set(document, element, shape->fields[i].name, NULL);
    }
}

void doc_remove_stale_details(DocDocument *document, DocElement *element)
{
    g_autoptr(GPtrArray) details = doc_element_children(element, DOC_TAGS(DOC_WITH));
    for (guint i = 0; i < details->len; i++) {
        if (!doc_find_parameter(document, element, doc_element_get(details->pdata[i], FIELD_NAME)))
            doc_document_remove(document, details->pdata[i]);
    }
}
