/* Adding and linking the cards of a routine. The designer is first asked what that takes: when,
 * where to or how long. Nothing changes until the last answer. */
#include "config.h"

#include <glib/gi18n.h>

#include "core/document/edit/fits.h"
#include "core/document/edit/keepers.h"
#include "core/document/edit/patterns.h"
#include "core/document/edit/places.h"
#include "core/document/edit/references.h"
#include "core/document/edit/routines.h"
#include "core/document/edit/steps.h"
#include "core/document/edit/triggers.h"
#include "core/modules/module.h"
#include "core/wording/sentences/words.h"
#include "ui/canvas/input/surface-private.h"
#include "ui/canvas/kinds/routine.h"
#include "ui/canvas/scene/edits.h"

#define USUAL_WAIT 3
#define ROUTE_SIDE 6
/* A noise is kept in mind for about this long, and is not to be looked into twice. */
#define NOISE_MEMORY "30"

/* What a new card is about. */
typedef struct {
    const char *title;
    const char *toward; /* An expression, or the id of what it runs. NULL for something new. */
    const char *name;   /* Of that new thing. */
    guint ticks;
} Filling;

static void tell(EdSurface *self, const char *remark)
{
    if (remark)
        ed_context_message(self->context, "%s", remark);
}

/* ---- Making ---- */

/* Beside whatever is on the stage already. */
static DocSpot free_ground(DocDocument *document)
{
    DocSpot spot = {2, 2};
    DOC_FOR_STAGE (other, doc_document_story(document), DOC_TAGS(DOC_PLACE, DOC_POINT))
        spot.x = MAX(spot.x, doc_spot_of(other).x + 2);
    return spot;
}

static DocElement *add_round(DocDocument *document, const char *name)
{
    const DocSpot at = free_ground(document);
    DocElement *route = doc_add_route(document, at);
    doc_route_extend(document, route, (DocSpot){at.x + ROUTE_SIDE, at.y});
    doc_route_extend(document, route, (DocSpot){at.x + ROUTE_SIDE, at.y + ROUTE_SIDE});
    doc_route_extend(document, route, (DocSpot){at.x, at.y + ROUTE_SIDE});
    doc_route_close(document, route);
    if (name && *name)
        doc_name_place(document, route, name);
    return route;
}

static const char *make_goal(EdSurface *self, const EdTemplate *template, const char *name)
{
    DocDocument *document = ed_context_get_document(self->context);
    if (g_str_equal(template->id, "call"))
        return doc_element_id(
            doc_new_routine(document, name && *name ? name : _("Another routine")));
    DocElement *goal = g_str_equal(template->id, "along")
                           ? add_round(document, name)
                           : doc_add_place(document, name ? name : "", free_ground(document));
    g_autofree char *title = ed_words_title(document, goal);
    ed_context_message(self->context, _("“%s” is on the preview’s stage, where you can drag it."),
                       title);
    return doc_element_id(goal);
}

static gboolean is_move(const EdTemplate *template)
{
    return doc_is_one_of(template->id, "to along search chase flee face");
}

static void fill_in(EdSurface *self, DocElement *card, const EdTemplate *template,
                    const Filling *filling)
{
    DocDocument *document = ed_context_get_document(self->context);
    if (g_str_equal(template->id, "wait")) {
        doc_card_set_count(document, card, DOC_COUNT_WAIT, filling->ticks);
        if (!doc_element_get(card, FIELD_TITLE))
            doc_document_set(document, card, FIELD_TITLE, C_("card", "Wait"));
    } else if (g_str_equal(template->id, "aim")) {
        doc_document_set(document, card, ed_module_card()->page,
                         filling->toward
                             ? filling->toward
                             : doc_element_id(doc_add_step_page(document, card, filling->name)));
    } else if (is_move(template) || g_str_equal(template->id, "call")) {
        const char *goal =
            filling->toward ? filling->toward : make_goal(self, template, filling->name);
        doc_document_set(document, card, is_move(template) ? FIELD_TOWARD : FIELD_RUNS, goal);
        doc_document_set(document, card, FIELD_MOVES, is_move(template) ? template->id : NULL);
        if (g_str_equal(goal, "none"))
            doc_document_set(document, card, FIELD_COOLDOWN, NOISE_MEMORY);
    }
}

/* Within a step. Returns the condition, or NULL if the designer is to give it herself. */
static char *take_condition(EdScene *scene, const EdLooseEnd *end)
{
    g_autoptr(GArray) triggers = doc_list_triggers(scene->document, scene->page);
    if (!end->trigger || end->trigger > triggers->len)
        return NULL;
    const DocTrigger *trigger = &g_array_index(triggers, DocTrigger, end->trigger - 1);
    doc_trigger_prepare(scene->document, scene->page, trigger);
    return g_strdup(trigger->condition);
}

/* Within a step. Returns a new link that still needs its condition, or NULL. */
static DocElement *join(EdSurface *self, const EdLooseEnd *end, DocElement *to, const char *when)
{
    EdScene *scene = ed_surface_scene(self);
    g_autofree char *remark = NULL;
    DocElement *link = NULL;
    if (end->trigger && !(remark = scene->kind->refusal(scene, end->from, NULL, to)))
        link = doc_card_link(scene->document, end->from, "meanwhile", to, when);
    else if (!end->trigger)
        (end->inserts ? ed_edit_insert : ed_edit_link)(scene, end->from, end->link, to, &remark);
    tell(self, remark);
    return when ? NULL : link;
}

/* A new routine has one card that says nothing, whose place the first real one takes. */
static EdCard *placeholder(const EdScene *scene)
{
    DocElement *card = doc_element_first(scene->page, DOC_TAGS(DOC_NODES));
    if (scene->kind != &ed_routine_kind || !doc_element_is(card, DOC_TAGS(DOC_ACTION)) ||
        doc_element_child_count(card) || doc_element_after(card, DOC_TAGS(DOC_NODES)) ||
        !doc_is_fresh_id(doc_element_id(card)))
        return NULL;
    const DocShape *shape = doc_shape(DOC_ACTION);
    for (guint i = 0; i < shape->field_count; i++) {
        if (shape->fields[i].type != DOC_FIELD_ID && doc_element_get(card, shape->fields[i].name))
            return NULL;
    }
    return ed_scene_card(scene, card);
}

/* Within a step. Makes the end start at the card that runs all the rest. */
static gboolean enclose(EdSurface *self, EdLooseEnd *end)
{
    EdScene *scene = ed_surface_scene(self);
    g_autofree char *own = ed_words_title(scene->document, scene->page);
    /* Translators: the title of a new routine, of all that the routine %s held so far. */
    g_autofree char *title = g_strdup_printf(_("%s as usual"), own);
    const DocElement *root = doc_referred(scene->document, scene->page, FIELD_ROOT);
    ed_edit_keep_places(scene);
    end->from = doc_routine_enclose(scene->document, scene->page, title);
    if (!end->from) {
        tell(
            self,
            _("These cards lead on to other routines. Run this routine from a card of a new one, and break off from that card."));
        return FALSE;
    }
    if (end->from != root)
        ed_context_message(self->context, _("The other cards are now inside “%s”."), title);
    scene = ed_surface_scene(self);
    end->end =
        ed_loose_end(NULL, NULL, ed_scene_spot_after(scene, ed_scene_card(scene, end->from))).end;
    return TRUE;
}

static void end_step(EdSurface *self)
{
    EdScene *scene = ed_surface_scene(self);
    ed_edit_keep_places(scene);
    doc_document_end(scene->document);
}

static void make_card(EdSurface *self, EdLooseEnd end, const Filling *filling)
{
    EdScene *scene = ed_surface_scene(self);
    DocDocument *document = scene->document;
    doc_document_begin(document, NULL);
    g_autofree char *when = take_condition(scene, &end);
    const EdCard *blank = end.drops || end.link ? NULL : placeholder(ed_surface_scene(self));
    if (blank) {
        end.from = NULL;
        end.end = ed_card_inlet(blank);
        doc_delete(document, blank->element);
    }
    if (end.drops && !enclose(self, &end)) {
        doc_document_end(document);
        return;
    }
    DocElement *card = ed_edit_add(ed_surface_scene(self), end.template, filling->title,
                                   GRAPHENE_POINT_INIT(end.end.x, end.end.y - ED_PORT_HEIGHT));
    fill_in(self, card, end.template, filling);
    DocElement *bare = end.from ? join(self, &end, card, when) : NULL;
    if (end.drops && doc_element_tag(card) == DOC_ACTION)
        doc_card_link(document, card, "done", end.from, NULL);
    end_step(self);
    ed_context_select(self->context, bare ? bare : card);
    ed_surface_show(self, card);
    if (!bare && !doc_card_waits(card) && !(filling->title && *filling->title))
        ed_writer_begin(self, card, end.template->field);
}

/* ---- Asking where to ---- */

static void on_goal(EdSurface *self, const EdLooseEnd *end, const EdReply *reply)
{
    make_card(self, *end,
              &(Filling){reply->title, reply->answer ? reply->answer->value : NULL, reply->words});
}

static void on_ticks(EdSurface *self, const EdLooseEnd *end, const EdReply *reply)
{
    make_card(self, *end, &(Filling){reply->title, .ticks = reply->number});
}

static void offer_element(EdQuestion *question, EdScene *scene, const DocElement *element)
{
    if (doc_element_id(element) && element != scene->page)
        ed_question_offer(question, ed_words_title(scene->document, element),
                          ed_words_tag(doc_element_tag(element)), doc_element_id(element));
}

static void offer_all(EdQuestion *question, EdScene *scene, DocTags tags)
{
    DOC_FOR_CHILDREN (element, doc_document_story(scene->document), tags)
        offer_element(question, scene, element);
}

static gboolean can_hear(void)
{
    gboolean any = FALSE;
    ED_FOR_MODULES (module, triggers)
        any = TRUE;
    return any;
}

static void offer_goals(EdQuestion *question, EdScene *scene, const char *move)
{
    const gboolean likes_places = doc_is_one_of(move, "to face");
    if (likes_places)
        offer_all(question, scene, DOC_TAGS(DOC_PLACE));
    if (g_str_equal(move, "search") && can_hear())
        ed_question_offer(question, g_strdup(_("The latest noise")), "", "none");
    g_autoptr(GPtrArray) others = doc_routine_others(scene->document, scene->page);
    for (guint i = 0; i < others->len; i++)
        offer_element(question, scene, others->pdata[i]);
    ed_question_offer(question, g_strdup(_("The other one")), _("Whoever I am dealing with"),
                      "target");
    if (doc_is_one_of(move, "search flee"))
        offer_all(question, scene, DOC_TAGS(DOC_PLACE));
}

static void ask_for_goal(EdSurface *self, const EdLooseEnd *end, const char *title)
{
    static const EdTemplate place = {"", N_("New place"), N_("On the stage"), "title", TRUE};
    static const EdTemplate route = {"", N_("New route"), N_("A round on the stage"), "title",
                                     TRUE};
    static const EdTemplate routine = {"", N_("New routine"), N_("An empty one"), "title", TRUE};
    EdScene *scene = ed_surface_scene(self);
    const char *which = end->template->id;
    EdQuestion *question = ed_question_new(_(end->template->name), title, on_goal);
    if (g_str_equal(which, "call")) {
        question->making = &routine;
        offer_all(question, scene, DOC_TAGS(DOC_ROUTINE));
        offer_all(question, scene, DOC_TAGS(DOC_TREE, DOC_SCENE));
    } else if (g_str_equal(which, "along")) {
        question->making = &route;
        offer_all(question, scene, DOC_TAGS(DOC_ROUTE));
    } else {
        question->making = doc_is_one_of(which, "to face") ? &place : NULL;
        offer_goals(question, scene, which);
    }
    ed_finder_ask(self, *end, question);
}

/* The first such card of a story needs no question. */
static void ask_for_steps(EdSurface *self, const EdLooseEnd *end, const char *title)
{
    static const EdTemplate page = {"", N_("New page of steps"), N_("An empty one"), "title", TRUE};
    EdScene *scene = ed_surface_scene(self);
    const DocElement *story = doc_document_story(scene->document);
    g_autoptr(GHashTable) pages = doc_step_pages(story);
    if (g_hash_table_size(pages) == 0) {
        make_card(self, *end, &(Filling){title});
        return;
    }
    EdQuestion *question = ed_question_new(_("With the steps of…"), title, on_goal);
    question->making = &page;
    DOC_FOR_CHILDREN (graph, story, DOC_TAGS(DOC_GRAPH)) {
        if (doc_element_id(graph) && g_hash_table_contains(pages, doc_element_id(graph)))
            ed_question_offer(question, ed_words_title(scene->document, graph), "",
                              doc_element_id(graph));
    }
    ed_finder_ask(self, *end, question);
}

void ed_routine_add(EdSurface *self, const EdTemplate *template, const char *words,
                    const EdLooseEnd *end)
{
    EdLooseEnd next = *end;
    next.template = template;
    if (g_str_equal(template->id, "wait"))
        ed_number_ask(self, next, ed_question_new(_("Ticks to wait"), words, on_ticks), USUAL_WAIT,
                      1, G_MAXINT);
    else if (is_move(template) || g_str_equal(template->id, "call"))
        ask_for_goal(self, &next, words);
    else if (g_str_equal(template->id, "aim"))
        ask_for_steps(self, &next, words);
    else
        make_card(self, next, &(Filling){words});
}

/* ---- Asking when ---- */

void ed_routine_end_at(EdSurface *self, const EdLooseEnd *end, DocElement *to)
{
    EdScene *scene = ed_surface_scene(self);
    doc_document_begin(scene->document, NULL);
    g_autofree char *when = take_condition(scene, end);
    DocElement *bare = join(self, end, to, when);
    doc_document_end(scene->document);
    if (bare)
        ed_context_select(self->context, bare);
}

static void on_trigger(EdSurface *self, const EdLooseEnd *asked, const EdReply *reply)
{
    EdScene *scene = ed_surface_scene(self);
    EdLooseEnd end = *asked;
    end.trigger = reply->answer->number + 1;
    if (end.link && !ed_token_way(scene, end.link)) {
        doc_document_begin(scene->document, NULL);
        g_autofree char *when = take_condition(scene, &end);
        doc_document_set(scene->document, end.link, FIELD_WHEN, when);
        doc_document_end(scene->document);
    } else if (end.to) {
        ed_routine_end_at(self, &end, end.to);
    } else {
        ed_finder_open(self, end);
    }
}

void ed_routine_ask_when(EdSurface *self, const EdLooseEnd *end)
{
    EdScene *scene = ed_surface_scene(self);
    const gboolean is_new = !end->link || ed_token_way(scene, end->link);
    EdQuestion *question = ed_question_new(end->drops ? _("Drop everything if…")
                                           : is_new   ? _("Break off if…")
                                                      : _("Only if…"),
                                           NULL, on_trigger);
    g_autoptr(GArray) triggers = doc_list_triggers(scene->document, scene->page);
    for (guint i = 0; i < triggers->len; i++)
        ed_question_offer(question, g_strdup(g_array_index(triggers, DocTrigger, i).words), "", "");
    if (is_new)
        ed_question_offer(question, g_strdup(_("Something else")), _("Say what in the inspector"),
                          "");
    ed_finder_ask(self, *end, question);
}

gboolean ed_routine_needs_when(EdSurface *self, const EdLooseEnd *end)
{
    const EdScene *scene = ed_surface_scene(self);
    return scene->kind == &ed_routine_kind && !end->trigger &&
           (end->drops || ed_token_way(scene, end->link) == ED_WAY_MEANWHILE);
}
