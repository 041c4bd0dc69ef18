#include "config.h"

#include "ui/canvas/kinds/script.h"

#include <glib/gi18n.h>

#include "core/document/edit/children.h"
#include "core/document/edit/fits.h"
#include "core/document/edit/flow.h"
#include "core/document/edit/routines.h"
#include "core/document/edit/scenes.h"
#include "ui/canvas/kinds/flow.h"
#include "ui/canvas/scene/exits.h"

static const EdTemplate templates[] = {
    {"line", N_("Line"), N_("Someone says something"), "text", TRUE},
    {"narration", N_("Stage direction"), N_("Something that is seen"), "text", TRUE},
    {"menu", N_("Menu"), N_("The player chooses"), "text", TRUE},
    {"option", N_("Option"), N_("One more thing to choose"), "text", TRUE},
    {"locked", N_("Locked option"), N_("Listed with its reason"), "text", TRUE},
    {"check", N_("Skill check"), N_("It may succeed or fail"), "text", TRUE},
    {"first-time", N_("First time / afterwards"), N_("Other words on a return"), "text", TRUE},
    {"branch", N_("Branch"), N_("The first link that is possible"), "title", TRUE},
    {"call", N_("Run another scene…"), N_("And then come back"), "text", TRUE},
};

static void list(EdScene *scene, GPtrArray *elements)
{
    g_autoptr(GPtrArray) nodes = doc_element_children(scene->page, DOC_TAGS(DOC_NODES));
    DocElement *root = doc_referred(scene->document, scene->page, FIELD_ROOT);
    if (root && g_ptr_array_remove(nodes, root))
        g_ptr_array_insert(nodes, 0, root);
    ed_script_survey(scene, nodes);
    g_ptr_array_extend(elements, nodes, NULL, NULL);
}

static void offer(EdScene *scene, DocElement *from, GPtrArray *elements)
{
    if (!from)
        return;
    g_ptr_array_extend_and_steal(elements, doc_element_children(scene->page, DOC_TAGS(DOC_NODES)));
    DOC_FOR_CHILDREN (other, doc_document_story(scene->document), DOC_TAGS(DOC_SCENE)) {
        if (other != scene->page)
            g_ptr_array_add(elements, other);
    }
}

static char *link_up(EdScene *scene, DocElement *from, DocElement *link, DocElement *to)
{
    const EdWay way = ed_token_way(scene, link);
    if (way)
        doc_card_link(scene->document, from, ed_way_name(way), to, NULL);
    else if (link)
        doc_link_lead_to(scene->document, link, doc_element_id(to));
    else
        doc_link_add(scene->document, from, doc_element_id(to));
    return NULL;
}

static void unlink_wire(EdScene *scene, const EdWire *wire)
{
    doc_document_set(scene->document, wire->from, FIELD_RUNS, NULL);
}

static const EdTemplate *follower(EdScene *scene, const DocElement *from)
{
    return ed_scene_template(scene, doc_element_get(from, FIELD_ASKS) ? "option" : "line");
}

/* The last link of a hub, if it is to an option that only ends the scene. */
static DocElement *farewell_of(DocDocument *document, const DocElement *menu)
{
    g_autoptr(GPtrArray) links = doc_element_children(menu, DOC_TAGS(DOC_LINK));
    gboolean goes_on = FALSE;
    for (guint i = 0; i < links->len; i++) {
        const DocElement *option = doc_referred(document, links->pdata[i], FIELD_REF);
        const gboolean ends = !doc_element_first(option, DOC_TAGS(DOC_LINK));
        if (i + 1 == links->len && ends && goes_on)
            return links->pdata[i];
        goes_on |= !ends;
    }
    return NULL;
}

static DocElement *create(DocDocument *document, const char *which, DocElement *after)
{
    if (g_str_equal(which, "branch"))
        return doc_scene_add_branch(document, after);
    DocElement *card = g_str_equal(which, "menu")
                           ? doc_scene_add_card(document, doc_scene_add_menu(document, after))
                       : g_str_equal(which, "option") || g_str_equal(which, "locked")
                           ? doc_scene_add_option(document, after)
                           : doc_scene_add_card(document, after);
    if (g_str_equal(which, "locked"))
        doc_card_lock(document, card, NULL);
    else if (g_str_equal(which, "check"))
        doc_card_make_check(document, card);
    else if (g_str_equal(which, "first-time"))
        doc_card_add_afterwards(document, card);
    else if (g_str_equal(which, "narration"))
        return doc_document_insert(document, card, -1,
                                   doc_child_new(document, card, DOC_NARRATE, NULL));
    return card;
}

/* An option joins the menu that led here, if there is one. In a menu, a farewell stays last. */
static DocElement *create_after(EdScene *scene, const EdTemplate *template, DocElement *from)
{
    DocDocument *document = scene->document;
    DocElement *after = from ? from : scene->page;
    DocElement *menu = doc_element_get(after, FIELD_ASKS) ? after : NULL;
    if (!menu && doc_is_one_of(template->id, "option locked"))
        menu = doc_menu_before(document, after);
    DocElement *farewell = farewell_of(document, menu);
    DocElement *element = create(document, template->id, menu ? menu : after);
    if (farewell && doc_referred(document, farewell, FIELD_REF) != after)
        doc_document_move(document, farewell, menu, -1);
    return element;
}

const EdSceneKind ed_script_kind = {
    .holds = DOC_TAGS(DOC_NODES),
    .makes_room = TRUE,
    .list = list,
    .describe = ed_script_describe,
    .offer = offer,
    .refusal = ed_flow_refusal,
    .link = link_up,
    .unlink = unlink_wire,
    .create_after = create_after,
    .follower = follower,
    .templates = templates,
    .template_count = G_N_ELEMENTS(templates),
};
