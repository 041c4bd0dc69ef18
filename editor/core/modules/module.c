#include "core/modules/module.h"

#include "core/document/edit/copies.h"
#include "core/document/edit/declarations.h"
#include "core/session/run-world.h"
#include "core/wording/sentences/words.h"

const EdModuleElement *ed_module_element(DocTag tag)
{
    static const EdModuleElement none = {0};
    ED_FOR_MODULES (module, elements) {
        for (const EdModuleElement *element = module->elements; element->tag; element++) {
            if (element->tag == tag)
                return element;
        }
    }
    return &none;
}

const EdModuleCard *ed_module_card(void)
{
    ED_FOR_MODULES (module, card)
        return module->card;
    return NULL;
}

gboolean ed_is_module_card(const DocElement *element)
{
    const EdModuleCard *sort = ed_module_card();
    return sort && doc_element_is(element, DOC_TAGS(DOC_ACTION)) &&
           (doc_element_get(element, sort->aim) || doc_element_get(element, sort->page));
}

gboolean ed_modules_want_field(DocDocument *document, const DocElement *effect, const char *field)
{
    ED_FOR_MODULES (module, wants_field) {
        if (module->wants_field(document, effect, field))
            return TRUE;
    }
    return FALSE;
}

const EdModuleElement *ed_module_degree(void)
{
    ED_FOR_MODULES (module, elements) {
        for (const EdModuleElement *element = module->elements; element->tag; element++) {
            if (element->new_degree)
                return element;
        }
    }
    return NULL;
}

const EdModuleEvent *ed_module_event(TroupeEventKind kind)
{
    ED_FOR_MODULES (module, events) {
        for (const EdModuleEvent *event = module->events; event->name; event++) {
            if (event->kind == kind)
                return event;
        }
    }
    return NULL;
}

const char *ed_caption_of(const DocElement *element, const char *field)
{
    const DocElement *parent = doc_element_parent(element);
    const EdModuleElement *sort = parent ? ed_module_element(doc_element_tag(parent)) : NULL;
    const char *own = sort && sort->caption_of_part ? sort->caption_of_part(field) : NULL;
    return own ? own : ed_words_field(doc_element_tag(element), field);
}

const char *ed_stand_in_of(const DocElement *element)
{
    ED_FOR_MODULES (module, stand_in)
        return doc_element_is(element, DOC_TAGS(DOC_ACTION))
                   ? doc_element_get(element, module->stand_in)
                   : NULL;
    return NULL;
}

gboolean ed_modules_bar_action(const DocElement *action)
{
    ED_FOR_MODULES (module, bars_action) {
        if (module->bars_action(action))
            return TRUE;
    }
    return FALSE;
}

gboolean ed_modules_fail_card(const DocElement *card)
{
    ED_FOR_MODULES (module, fails_card) {
        if (module->fails_card(card))
            return TRUE;
    }
    return FALSE;
}

GPtrArray *ed_modules_remarks(DocDocument *document, const DocElement *node)
{
    GPtrArray *remarks = g_ptr_array_new_with_free_func(g_free);
    ED_FOR_MODULES (module, remark)
        module->remark(document, node, remarks);
    return remarks;
}

const EdModuleInput *ed_module_input(const char *name)
{
    ED_FOR_MODULES (module, inputs) {
        for (const EdModuleInput *input = module->inputs; input->apply; input++) {
            if (g_str_equal(input->form.name, name))
                return input;
        }
    }
    return NULL;
}

char *ed_modules_explain_standing(const EdSnapshot *snapshot, TroupeCharacter who, unsigned most)
{
    GString *text = g_string_new(NULL);
    ED_FOR_MODULES (module, explain_standing) {
        g_autofree char *lines =
            module->explain_standing(ed_snapshot_get_world(snapshot), who, most);
        g_string_append_printf(text, "%s%s", text->len && *lines ? "\n" : "", lines);
    }
    return g_string_free(text, FALSE);
}

DocElement *ed_add_faculty(DocDocument *document, DocElement *kind, DocTag tag)
{
    DocElement *known = doc_inherited_part(document, kind, tag);
    if (known && doc_element_parent(known) == kind)
        return known;
    doc_document_begin(document, NULL);
    DocElement *faculty = doc_document_insert(
        document, kind, -1, known ? doc_copy(document, known, NULL) : doc_element_new(tag, NULL));
    if (!known && ed_module_element(tag)->furnish)
        ed_module_element(tag)->furnish(document, faculty, NULL);
    doc_document_end(document);
    return faculty;
}
