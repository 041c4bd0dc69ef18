#include "core/document/edit/fields.h"

#include <glib/gi18n.h>

#include "core/document/edit/clock.h"
#include "core/document/edit/declarations.h"
#include "core/document/edit/fits.h"
#include "core/document/edit/flow.h"
#include "core/document/edit/references.h"
#include "core/document/edit/steps.h"
#include "core/modules/module.h"

static gboolean follows_another(DocDocument *document, const DocElement *action)
{
    g_autoptr(GPtrArray) uses = doc_find_uses(document, action);
    for (guint i = 0; i < uses->len; i++) {
        if (doc_element_tag(uses->pdata[i]) == DOC_LINK &&
            !doc_element_is(doc_element_parent(uses->pdata[i]), DOC_TAGS(DOC_DECISION)))
            return TRUE;
    }
    return FALSE;
}

/* On its own initiative a character has nobody to talk to until the action names someone. */
static void find_a_partner(DocDocument *document, DocElement *action)
{
    if (doc_element_get(action, FIELD_TARGET) || follows_another(document, action))
        return;
    DocElement *each = doc_element_first(action, DOC_TAGS(DOC_EACH));
    if (!each) {
        g_autofree char *name = doc_free_parameter_name(document, action, _("someone"));
        each = doc_document_insert(document, action, -1,
                                   doc_element_new(DOC_EACH, FIELD_NAME, name, NULL));
    }
    doc_document_set(document, action, FIELD_TARGET, doc_element_get(each, FIELD_NAME));
}

static gboolean is_used(DocDocument *document, const DocElement *each)
{
    g_autoptr(GPtrArray) uses = doc_find_uses(document, each);
    for (guint i = 0; i < uses->len; i++) {
        if (uses->pdata[i] != each)
            return TRUE;
    }
    return FALSE;
}

DocElement *doc_idle_partner(DocDocument *document, DocElement *action, const char *old_target)
{
    DocElement *each = old_target ? doc_element_find(action, DOC_EACH, old_target) : NULL;
    return each && !is_used(document, each) ? each : NULL;
}

/* A card either moves, or takes a set time or runs something. */
static void settle_movement(DocDocument *document, DocElement *card, const char *field)
{
    const gboolean replaces = doc_is_one_of(field, "takes runs") && doc_element_get(card, field) &&
                              doc_element_get(card, FIELD_MOVES);
    if (replaces)
        doc_document_set(document, card, FIELD_MOVES, NULL);
    if (replaces || g_str_equal(field, FIELD_MOVES)) {
        doc_remove_misfits(document, card);
        doc_remove_stale_details(document, card);
    }
}

static guint settle_action(DocDocument *document, DocElement *action, const char *field)
{
    if (g_str_equal(field, FIELD_RUNS))
        doc_remove_stale_details(document, action);
    if (doc_is_in_flow(action) || doc_is_step(action)) {
        settle_movement(document, action, field);
        return 0;
    }
    if (g_str_equal(field, FIELD_RUNS) && doc_starts_routine(document, action) &&
        doc_action_passes_on(action))
        return doc_action_retype(document, action, "simple");
    if (g_str_equal(field, FIELD_TYPE))
        doc_document_set(document, action, FIELD_USES, NULL);
    g_autofree char *type = g_strdup(doc_action_type(action));
    if (!doc_is_one_of(field, "type uses")) {
        doc_document_set(document, action, FIELD_TYPE, type);
        return 0;
    }
    if (doc_is_one_of(type, "start-interaction"))
        find_a_partner(document, action);
    return doc_action_retype(document, action, type);
}

DocSetting doc_set_field(DocDocument *document, DocElement *element, const char *field,
                         const char *value)
{
    DocTag tag = doc_element_tag(element);
    DocSetting setting = {0};
    setting.loops = tag == DOC_LINK && g_str_equal(field, FIELD_REF) &&
                    doc_link_would_loop(document, doc_element_parent(element),
                                        doc_document_find(document, value));
    if (setting.loops)
        return setting;

    doc_document_begin(document, NULL);
    TroupeType before = doc_declared_type(element);
    if (tag == DOC_EMIT && value && g_str_equal(field, FIELD_RANGE))
        doc_document_set(document, element, FIELD_TO, NULL);
    if (doc_steps_id(element) && doc_element_says(element, field, doc_steps_id(element)))
        doc_mark_step_pages(document, element);
    if (tag == DOC_LINK && g_str_equal(field, FIELD_REF))
        doc_link_lead_to(document, element, value);
    else
        doc_document_set(document, element, field, value);
    doc_wind_clock(document, element, field);
    if (tag == DOC_ACTION) {
        setting.lost_links = settle_action(document, element, field);
    } else if (before != doc_declared_type(element)) {
        const char *literal = tag == DOC_FUNCTION ? "preview" : "value";
        if (doc_shape_field(tag, literal))
            doc_document_set(document, element, literal, NULL);
        doc_remove_misfits(document, element);
    } else if (doc_is_one_of(field, "info event") ||
               g_strcmp0(ed_module_element(tag)->starts, field) == 0 ||
               (tag == DOC_LINK && g_str_equal(field, FIELD_REF))) {
        doc_remove_stale_details(document, element);
    } else if (tag == DOC_MOVE && value && doc_is_one_of(field, "toward away")) {
        doc_document_set(document, element,
                         g_str_equal(field, FIELD_AWAY) ? FIELD_TOWARD : FIELD_AWAY, NULL);
    } else if (doc_is_one_of(field, "to expr player") || tag == DOC_START) {
        doc_remove_misfits(document, element);
    }
    doc_document_end(document);
    return setting;
}
