#include "config.h"

#include "core/document/edit/children.h"

#include <glib/gi18n.h>

#include "core/document/edit/declarations.h"
#include "core/document/edit/fits.h"
#include "core/document/edit/flow.h"
#include "core/document/edit/places.h"
#include "core/document/edit/references.h"
#include "core/document/syntax.h"

#define POINT_GAP 4

/* A little way on from the route's last. */
static DocElement *point_new(const DocElement *route)
{
    double x = 0;
    const char *y = "0";
    DOC_FOR_CHILDREN (point, route, DOC_TAGS(DOC_POINT)) {
        x = doc_element_number(point, FIELD_X) + POINT_GAP;
        y = doc_element_get(point, FIELD_Y);
    }
    g_autofree char *digits = ed_syntax_write_number(x);
    return doc_element_new(DOC_POINT, FIELD_X, digits, FIELD_Y, y, NULL);
}

DocElement *doc_child_new(DocDocument *document, DocElement *parent, DocTag tag, const char *about)
{
    g_autofree char *name = NULL;
    switch (tag) {
    case DOC_SAY:
    case DOC_NARRATE:
        name = doc_fresh_id(document, tag);
        return doc_element_new(tag, FIELD_ID, name, NULL);
    case DOC_ATTRIBUTE:
    case DOC_RELATION:
        name = doc_id_from_words(document, tag, about);
        return doc_element_new(tag, FIELD_ID, name, FIELD_TITLE,
                               g_strcmp0(name, about) ? about : NULL, NULL);
    case DOC_EACH:
    case DOC_FOR:
    case DOC_PARAM:
    case DOC_ARG:
        name = doc_free_parameter_name(document, parent, about ? about : _("someone"));
        return doc_element_new(tag, FIELD_NAME, name, NULL);
    case DOC_ROLE:
        name = doc_role_name(document, parent, about ? about : _("someone"));
        return doc_element_new(tag, FIELD_NAME, name, NULL);
    case DOC_VARY:
        return doc_element_new(tag, FIELD_ORDER, "shuffle", NULL);
    case DOC_HAS:
        return doc_element_new(tag, FIELD_INFO, about, NULL);
    case DOC_START:
        return doc_element_new(tag, FIELD_NAME, about, FIELD_VALUE, "0", NULL);
    case DOC_ADD:
        return doc_element_new(tag, FIELD_BY, about, NULL);
    case DOC_FRAME:
    case DOC_STICKY:
        return doc_element_new(tag, FIELD_X, "0", FIELD_Y, "0", NULL);
    case DOC_POINT:
        return point_new(parent);
    case DOC_MOVE:
        return doc_element_new(tag, FIELD_BY, "1", NULL);
    case DOC_CALL:
        return doc_element_new(tag, FIELD_EXPR, about, NULL);
    default:
        return doc_element_new(tag, NULL);
    }
}

DocElement *doc_reply_add(DocDocument *document, DocElement *node)
{
    g_autofree char *id = doc_fresh_id(document, DOC_ACTION);
    const char *type = doc_is_in_flow(node) ? NULL : "simple";
    doc_document_begin(document, NULL);
    DocElement *action =
        doc_document_insert(document, doc_element_closest(node, DOC_TAGS(DOC_PAGES)), -1,
                            doc_element_new(DOC_ACTION, FIELD_ID, id, FIELD_TYPE, type, NULL));
    doc_link_add(document, node, id);
    doc_document_end(document);
    return action;
}

DocElement *doc_add_unplaced(DocDocument *document, DocTag tag, const char *name)
{
    DocElement *story = doc_document_story(document);
    double x = 0;
    DOC_FOR_STAGE (spot, story, DOC_TAGS(DOC_PLACE, DOC_POINT))
        x = MAX(x, doc_element_number(spot, FIELD_X));
    g_autofree char *id = doc_id_from_words(document, tag, name);
    g_autofree char *digits = ed_syntax_write_number(x + POINT_GAP);
    DocElement *made = doc_element_new(tag, FIELD_ID, id, FIELD_NAME, name, NULL);
    if (tag == DOC_PLACE) {
        doc_element_put(made, FIELD_X, digits);
    } else {
        doc_element_append(made, doc_element_new(DOC_POINT, FIELD_X, digits, FIELD_Y, "0", NULL));
        doc_element_append(made, point_new(made));
    }
    return doc_document_insert(document, story, -1, made);
}
