#include "config.h"

#include "ui/canvas/kinds/flow.h"

#include <glib/gi18n.h>

#include "core/document/edit/flow.h"
#include "core/document/edit/references.h"
#include "core/wording/sentences/words.h"
#include "ui/canvas/kinds/steps.h"
#include "ui/canvas/scene/edits.h"
#include "ui/context/context.h"

static const EdTemplate templates[] = {
    {"line", N_("Line"), N_("Someone says something"), "text", TRUE},
    {"action", N_("Action"), N_("Someone does something"), "title", TRUE},
    {"decision", N_("Decision"), N_("A choice of what to do"), "title", TRUE},
    {"opening", N_("Opening line"), N_("Starts a conversation"), "text", TRUE},
    {"ending", N_("Closing line"), N_("Ends the conversation"), "text", TRUE},
    {"event", N_("Event"), N_("Something to react to"), "title", FALSE},
    {"uses:question", N_("Ask a question"), N_("One that they own"), "title", TRUE},
    {"uses:notion", N_("Make a remark"), N_("One that they own"), "title", TRUE},
    {"uses:action", N_("Follow a plan"), N_("One that they own"), "title", TRUE},
};

static DocElement *follow(DocDocument *document, const DocElement *element, const char *field)
{
    return element ? doc_document_find(document, doc_element_get(element, field)) : NULL;
}

static gboolean shows_event(EdScene *scene, DocElement *event)
{
    if (g_hash_table_contains(scene->positions, event))
        return TRUE;
    /* Asking for its page reads every layout, so first see whether it could be this one. */
    DocElement *target =
        follow(scene->document, doc_element_first(event, DOC_TAGS(DOC_LINK)), FIELD_REF);
    return target && doc_element_closest(target, DOC_TAGS(DOC_PAGES)) == scene->page &&
           ed_page_of(scene->document, event) == scene->page;
}

static void list(EdScene *scene, GPtrArray *elements)
{
    const guint first = elements->len;
    g_ptr_array_extend_and_steal(elements, doc_element_children(scene->page, DOC_TAGS(DOC_NODES)));
    DocElement *root = follow(scene->document, scene->page, FIELD_ROOT);
    if (root && g_ptr_array_remove(elements, root))
        g_ptr_array_insert(elements, (int)first, root);

    g_autoptr(GPtrArray) events =
        doc_element_children(doc_document_story(scene->document), DOC_TAGS(DOC_EVENT));
    for (guint i = 0; i < events->len; i++) {
        if (shows_event(scene, events->pdata[i]))
            g_ptr_array_add(elements, events->pdata[i]);
    }
}

static void offer(EdScene *scene, DocElement *from, GPtrArray *elements)
{
    DocElement *story = doc_document_story(scene->document);
    if (from)
        g_ptr_array_extend_and_steal(elements,
                                     doc_element_children(scene->page, DOC_TAGS(DOC_NODES)));
    for (guint i = 0; i < doc_element_child_count(story); i++) {
        DocElement *child = doc_element_child(story, i);
        if (from ? doc_element_tag(child) == DOC_TREE
                 : doc_element_tag(child) == DOC_EVENT && !ed_page_of(scene->document, child))
            g_ptr_array_add(elements, child);
        if (from && doc_element_is(child, DOC_TAGS(DOC_TREE, DOC_GRAPH)) && child != scene->page)
            g_ptr_array_extend_and_steal(elements,
                                         doc_element_children(child, DOC_TAGS(DOC_NODES)));
    }
}

char *ed_flow_refusal(EdScene *scene, DocElement *from, DocElement *link, DocElement *to)
{
    switch (doc_link_fit(scene->document, from, to)) {
    case DOC_LINK_FITS:
        return NULL;
    case DOC_LINK_NO_DEFAULT_ANSWER:
        return g_strdup(_("What follows a question depends on the knowledge that it uses. "
                          "Link it to a plain line to give it a default answer."));
    case DOC_LINK_TO_EVENT:
        return g_strdup(_("A link cannot lead to an event. An action sends one with an effect."));
    case DOC_LINK_TO_NO_NODE:
        return g_strdup(_("A link can only lead to an action, a decision or a tree."));
    case DOC_LINK_FROM_KNOWLEDGE:
        return g_strdup(_("What follows this action depends on the knowledge that it uses."));
    case DOC_LINK_OUT_OF_SCENE:
        if (doc_element_tag(scene->page) == DOC_ROUTINE)
            return g_strdup(
                _("A card can only lead to a card of its own routine, or to another routine."));
        return g_strdup(_("A card can only lead to a card of its own scene, or to another scene."));
    case DOC_LINK_INTO_SCENE:
        if (doc_element_closest(to, DOC_TAGS(DOC_ROUTINE)))
            return g_strdup(
                _("A link cannot lead into a routine. Let an action run the routine instead."));
        return g_strdup(_("A link cannot lead into a scene. Let an action run the scene instead."));
    case DOC_LINK_LOOPS:
        break;
    }
    if (from == to)
        return g_strdup(_("A decision cannot lead to itself: it would be a loop with no end."));
    g_autofree char *source = ed_words_title(scene->document, from);
    g_autofree char *target = ed_words_title(scene->document, to);
    return g_strdup_printf(_("“%s” already leads to “%s”. Decisions cannot form a loop unless "
                             "there is an action in it."),
                           target, source);
}

static char *link_up(EdScene *scene, DocElement *from, DocElement *link, DocElement *to)
{
    if (doc_element_says(from, FIELD_USES, "question")) {
        doc_document_set(scene->document, from, FIELD_OTHERWISE, doc_element_id(to));
        return NULL;
    }
    if (link) {
        doc_link_lead_to(scene->document, link, doc_element_id(to));
        return NULL;
    }
    const gboolean ended =
        doc_element_tag(from) == DOC_ACTION && g_str_has_prefix(doc_action_type(from), "end-");
    doc_link_add(scene->document, from, doc_element_id(to));
    g_autofree char *title = ended ? ed_words_title(scene->document, from) : NULL;
    return ended ? g_strdup_printf(_("“%s” is no longer an ending: it now passes the turn."), title)
                 : NULL;
}

static void unlink_wire(EdScene *scene, const EdWire *wire)
{
    if (wire->sort == ED_WIRE_OTHERWISE)
        doc_document_set(scene->document, wire->from, FIELD_OTHERWISE, NULL);
}

static const EdTemplate *follower(EdScene *scene, const DocElement *from)
{
    /* What is decided on, or done about an event, is a deed. Only a line is answered by a line. */
    if (doc_element_is(from, DOC_TAGS(DOC_DECISION, DOC_EVENT)))
        return ed_scene_template(scene, "action");
    /* Without an opening there is nobody to reply, and one character would say every line. */
    const gboolean opens = !from && doc_element_tag(scene->page) == DOC_GRAPH &&
                           !doc_element_first(scene->page, DOC_TAGS(DOC_NODES));
    return ed_scene_template(scene, opens ? "opening" : "line");
}

/* A conversation needs someone to have it with: anyone, until the designer says otherwise. */
static void address_anyone(DocDocument *document, DocElement *action)
{
    g_autofree char *name = doc_document_find(document, "other")
                                ? doc_id_from_words(document, DOC_VARIABLE, "other")
                                : g_strdup("other");
    doc_element_put(action, FIELD_TYPE, "start-interaction");
    doc_element_put(action, FIELD_TARGET, name);
    doc_element_append(action, doc_element_new(DOC_EACH, FIELD_NAME, name, NULL));
}

static DocElement *create(EdScene *scene, const EdTemplate *template)
{
    DocDocument *document = scene->document;
    const char *which = template->id;
    const DocTag tag = g_str_equal(which, "decision") ? DOC_DECISION
                       : g_str_equal(which, "event")  ? DOC_EVENT
                                                      : DOC_ACTION;
    g_autofree char *id = doc_fresh_id(document, tag);
    DocElement *element = doc_element_new(tag, FIELD_ID, id, NULL);
    if (g_str_equal(which, "opening"))
        address_anyone(document, element);
    else if (g_str_has_prefix(which, "uses:"))
        doc_element_put(element, FIELD_USES, which + strlen("uses:"));
    else if (tag == DOC_ACTION)
        doc_element_put(element, FIELD_TYPE,
                        g_str_equal(which, "ending") ? "end-interaction" : "simple");
    doc_document_insert(document, tag == DOC_EVENT ? doc_document_story(document) : scene->page, -1,
                        element);
    ed_edit_root_if_first(scene, element);
    return element;
}

const EdSceneKind ed_flow_kind = {
    .holds = DOC_TAGS(DOC_NODES, DOC_EVENT),
    .makes_room = TRUE,
    .kind_now = ed_graph_kind,
    .list = list,
    .describe = ed_flow_describe,
    .offer = offer,
    .refusal = ed_flow_refusal,
    .link = link_up,
    .unlink = unlink_wire,
    .create = create,
    .follower = follower,
    .templates = templates,
    .template_count = G_N_ELEMENTS(templates),
};
