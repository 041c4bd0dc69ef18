/* Times, waits, distances and destinations in menus. */
#include "core/wording/sentences/routine-words.h"

#include <glib/gi18n.h>

#include "core/document/edit/fits.h"
#include "core/document/edit/steps.h"

static gboolean is_there(const EdMenu *menu, const char *function)
{
    return !ed_built_in_is_hidden(menu->document, ed_built_in_named(function));
}

void ed_menu_offer_spans(const EdMenu *menu, const char *subject)
{
    const DocElement *owner = menu->spot->owner;
    /* In routines these are everyday things, and elsewhere they wait in the submenu. */
    const char *group =
        doc_is_in_routine(owner) || doc_is_step(owner) ? NULL : _("Time, distance and more");
    const gboolean is_limit = ed_spot_is(menu->spot, DOC_TAGS(DOC_ACTION), FIELD_WHILE);
    const gboolean is_watched = is_limit || doc_element_says(owner, FIELD_ON, "meanwhile") ||
                                ed_spot_is(menu->spot, DOC_TAGS(DOC_ACTION), FIELD_UNTIL);
    if (is_there(menu, "elapsed") && (is_watched || doc_is_in_routine(owner)))
        ed_menu_offer(menu, TROUPE_TYPE_BOOL,
                      g_strdup(is_limit ? "elapsed() < 10" : "elapsed() >= 3"),
                      is_limit ? "elapsed() < …" : "elapsed() >= …",
                      is_watched ? NULL : _("Time, distance and more"));
    if (is_there(menu, "time_between") &&
        (ed_menu_adds(menu) || !ed_calls_built_in(menu->document, menu->node, "time_between")))
        ed_menu_offer(menu, TROUPE_TYPE_BOOL, g_strdup("time_between(8, 17)"), "time_between(…, …)",
                      group);
    g_autofree char *other = ed_menu_someone(menu, subject);
    const char *place =
        doc_element_id(doc_element_first(doc_document_story(menu->document), DOC_TAGS(DOC_PLACE)));
    g_autofree char *look = g_strdup_printf("distance(%s, …) <= …", subject);
    if (is_there(menu, "distance"))
        ed_menu_offer(menu, TROUPE_TYPE_BOOL,
                      g_strdup_printf("distance(%s, %s) <= 2", subject,
                                      place && g_str_equal(other, "none") ? place : other),
                      look, group);
}

void ed_menu_offer_hours(const EdMenu *menu)
{
    for (int hour = 0; hour < 24; hour++) {
        g_autofree char *title = ed_words_time(hour);
        ed_menu_add(menu, menu->node, ed_syntax_write_number(hour), title, NULL);
    }
}

static const char *movement_of(const EdMenu *menu)
{
    return menu->node == menu->part->root &&
                   ed_spot_is(menu->spot, DOC_TAGS(DOC_ACTION), FIELD_TOWARD)
               ? doc_element_get(menu->spot->owner, FIELD_MOVES)
               : NULL;
}

gboolean ed_menu_wants_place(const EdMenu *menu)
{
    return doc_is_one_of(movement_of(menu), "to along");
}

gboolean ed_menu_wants_route(const EdMenu *menu)
{
    return doc_is_one_of(movement_of(menu), "along");
}

gboolean ed_spot_takes_noise(const EdSpot *spot)
{
    if (!ed_spot_is(spot, DOC_TAGS(DOC_ACTION), FIELD_TOWARD) ||
        !doc_element_says(spot->owner, FIELD_MOVES, "search"))
        return FALSE;
    for (const EdBuiltIn *function = NULL; (function = ed_built_in_next(function));) {
        if (strchr(function->arguments, 'o') && ed_built_in_is_offered(spot->document, function))
            return TRUE;
    }
    return FALSE;
}

/* Whether it is where to go, or an end of a distance. */
static gboolean is_about_position(const EdMenu *menu, const TroupeSyntax *parent)
{
    if (parent)
        return ed_calls_built_in(menu->document, parent, "distance");
    return movement_of(menu) || ed_spot_is(menu->spot, DOC_TAGS(DOC_MOVE), FIELD_TOWARD) ||
           ed_spot_is(menu->spot, DOC_TAGS(DOC_MOVE), FIELD_AWAY);
}

/* Whether it is kept, handed on, compared or mentioned in a line, and so may be anything. */
static gboolean may_be_anything(const EdMenu *menu, const TroupeSyntax *parent)
{
    if (parent && parent->kind == TROUPE_SYNTAX_CALL)
        return menu->spot->tag == DOC_CALL || !ed_built_in_of(menu->document, parent);
    if (parent && ed_syntax_level(parent) == ED_LEVEL_COMPARISON)
        return !ed_syntax_is(parent->first, TROUPE_SYNTAX_NAME, "self");
    if (!parent && doc_shape_field(menu->spot->tag, menu->spot->field)->type == DOC_FIELD_LINE)
        return TRUE;
    return menu->want.holder && !doc_element_is(menu->want.holder, DOC_TAGS(DOC_ROLE, DOC_EACH));
}

void ed_menu_offer_places(const EdMenu *menu)
{
    const TroupeSyntax *parent = ed_syntax_parent(menu->part->root, menu->node, NULL);
    const gboolean is_likely = is_about_position(menu, parent);
    if (!is_likely && !may_be_anything(menu, parent))
        return;
    const int sort = ed_menu_wants_route(menu) ? DOC_ROUTE : is_likely ? DOC_PLACE : DOC_PLACES;
    DOC_FOR_CHILDREN (place, doc_document_story(menu->document), DOC_TAGS(DOC_PLACES)) {
        const gboolean is_named = ed_syntax_is(menu->node, TROUPE_SYNTAX_NAME,
                                               doc_element_id(place) ? doc_element_id(place) : "");
        EdOption *option =
            doc_element_id(place) && (is_named || doc_element_is(place, DOC_TAGS(sort)))
                ? ed_menu_offer(menu, TROUPE_TYPE_CHARACTER, g_strdup(doc_element_id(place)), NULL,
                                is_likely ? NULL : _("Places and routes"))
                : NULL;
        if (!option)
            continue;
        option->declaration = place;
        option->detail = g_strdup(ed_words_tag(doc_element_tag(place)));
    }
}

void ed_menu_offer_new_place(const EdMenu *menu)
{
    if (!ed_menu_wants_place(menu))
        return;
    const gboolean is_route = ed_menu_wants_route(menu);
    EdOption *option = ed_options_add(menu->options, "", is_route ? _("New route") : _("New place"),
                                      _("Then drag it in the preview’s Stage tab"));
    option->is_pinned = TRUE;
    option->prompt = is_route ? _("Name it, such as “Rounds”") : _("Name it, such as “Gate”");
    option->new_tag = is_route ? DOC_ROUTE : DOC_PLACE;
}

static char *likeliest_goal(const EdSpot *spot, const char *moves)
{
    const DocElement *story = doc_document_story(spot->document);
    const DocElement *place = doc_element_first(story, DOC_TAGS(DOC_PLACE));
    if (g_str_equal(moves, "along"))
        return g_strdup(doc_element_id(doc_element_first(story, DOC_TAGS(DOC_ROUTE))));
    if (g_str_equal(moves, "to") && place)
        return g_strdup(doc_element_id(place));
    if (ed_spot_takes_noise(spot))
        return g_strdup("none");
    g_auto(EdMenu) menu = ed_menu_open(spot);
    g_autofree char *someone = ed_menu_someone(&menu, "self");
    return doc_is_one_of(someone, "target none") ? NULL : g_steal_pointer(&someone);
}

void ed_movement_complete(DocDocument *document, DocElement *card)
{
    const char *moves = doc_element_get(card, FIELD_MOVES);
    const char *toward = doc_element_get(card, FIELD_TOWARD);
    if (!moves)
        return;
    const DocElement *named = doc_referred(document, card, FIELD_TOWARD);
    const int fitting = g_str_equal(moves, "along")   ? DOC_ROUTE
                        : g_str_equal(moves, "chase") ? DOC_CHARACTER
                                                      : DOC_PLACE;
    const gboolean fits = !doc_element_is(named, DOC_TAGS(DOC_CHARACTER, DOC_PLACES)) ||
                          doc_element_is(named, DOC_TAGS(fitting)) ||
                          (fitting == DOC_PLACE && doc_element_is(named, DOC_TAGS(DOC_CHARACTER)));
    if (toward && !g_str_equal(toward, "none") && fits)
        return;
    const EdSpot spot = ed_spot(document, card, FIELD_TOWARD);
    g_autofree char *goal = likeliest_goal(&spot, moves);
    doc_document_set(document, card, FIELD_TOWARD, goal);
}
