/* An effect's first values, and the other ways to put it. */
#include "core/wording/sentences/menu.h"

#include <glib/gi18n.h>

#include "core/modules/module.h"

#include "core/wording/sentences/quests.h"

gboolean ed_detail_is_needed(const EdSpot *spot)
{
    const DocElement *holder = spot->in_child ? spot->owner : doc_element_parent(spot->owner);
    const DocElement *parameter = ed_scope_declaration(spot);
    return doc_element_tag(holder) != DOC_DROP && doc_element_is(parameter, DOC_TAGS(DOC_PARAM)) &&
           !doc_element_says(doc_element_parent(parameter), FIELD_ROLE, "answer");
}

/* A detail takes the like-named value that is at hand, as when gossip is passed on. */
static char *first_detail(const EdMenu *menu, const DocElement *parameter)
{
    const char *name = doc_element_get(parameter, FIELD_NAME);
    for (guint i = 0; i < menu->parameters->len; i++) {
        if (doc_element_says(menu->parameters->pdata[i], FIELD_NAME, name) &&
            doc_declared_type(menu->parameters->pdata[i]) == doc_declared_type(parameter))
            return g_strdup(name);
    }
    return ed_menu_first_value(menu, doc_declared_type(parameter), NULL);
}

static void complete_details(const EdMenu *menu, DocElement *effect)
{
    g_autoptr(GPtrArray) parameters = doc_bound_parameters(menu->document, effect);
    for (guint i = 0; i < parameters->len; i++) {
        const char *name = doc_element_get(parameters->pdata[i], FIELD_NAME);
        if (doc_element_find(effect, DOC_WITH, name) ||
            !ed_detail_is_needed(&(EdSpot){menu->document, effect, TRUE, DOC_WITH, name, "is"}))
            continue;
        g_autofree char *value = first_detail(menu, parameters->pdata[i]);
        doc_document_insert(menu->document, effect, -1,
                            doc_element_new(DOC_WITH, FIELD_NAME, name, FIELD_IS, value, NULL));
    }
}

static char *first_for_field(const EdMenu *menu, const DocField *field)
{
    const DocElement *effect = menu->spot->owner;
    EdSpot spot = ed_spot(menu->document, effect, field->name);
    if (field->type == DOC_FIELD_REF)
        return g_strdup(doc_element_id(
            doc_element_first(doc_document_story(menu->document), field->refers_to)));
    if (field->type != DOC_FIELD_EXPRESSION || spot.tag == DOC_CALL)
        return NULL;
    if (ed_spot_is_place(&spot)) {
        g_autofree char *number = ed_menu_first_number(menu);
        return g_str_equal(number, "tick") ? NULL : g_steal_pointer(&number);
    }
    if (spot.tag == DOC_IF)
        return ed_menu_first_condition(menu);
    g_autofree char *first = ed_menu_someone(menu, NULL);
    TroupeType type = ed_scope_expected(&spot);
    return type == TROUPE_TYPE_CHARACTER
               ? ed_menu_someone(menu, first)
               : ed_menu_first_value(menu, type, ed_scope_declaration(&spot));
}

void ed_effect_complete(DocDocument *document, DocElement *effect)
{
    if (!effect)
        return;
    const gboolean calls = doc_element_is(effect, DOC_TAGS(DOC_ACTION, DOC_LINK)) ||
                           ed_module_element(doc_element_tag(effect))->starts;
    if (calls ? !doc_element_is(doc_document_find(document, doc_bound_id(effect)),
                                DOC_TAGS(DOC_FLOWS))
              : !doc_element_is(effect, DOC_TAGS(DOC_EFFECTS, DOC_HAS)))
        return;
    EdSpot spot = ed_spot(document, effect, "");
    g_auto(EdMenu) menu = ed_menu_open(&spot);
    const DocShape *shape = doc_shape(spot.tag);
    const gboolean is_retargeted = spot.tag == DOC_SET && !doc_element_get(effect, FIELD_TO);
    for (guint i = 0; !calls && i < shape->field_count; i++) {
        const DocField *field = &shape->fields[i];
        /* What a module has added was about the earlier value. */
        if (field->is_added && is_retargeted)
            doc_document_set(document, effect, field->name, NULL);
        gboolean is_needed = field->required || (g_str_equal(field->name, FIELD_TOWARD) &&
                                                 !doc_element_get(effect, FIELD_AWAY));
        if (!is_needed || doc_element_get(effect, field->name))
            continue;
        g_autofree char *value = first_for_field(&menu, field);
        doc_document_set(document, effect, field->name, value);
    }
    if (doc_tags_have(shape->children, DOC_WITH))
        complete_details(&menu, effect);
}

static void offer(GPtrArray *options, const char *field, const char *value, const char *title,
                  gboolean is_current)
{
    EdOption *option = ed_options_add(options, value ? value : "", title, NULL);
    option->field = field;
    option->is_current = is_current;
}

static void offer_answers(const EdMenu *menu, GPtrArray *options)
{
    const DocElement *effect = menu->spot->owner;
    if (ed_scope_expected(menu->spot) != TROUPE_TYPE_BOOL)
        return;
    gboolean is_fixed = FALSE;
    for (int yes = 1; yes >= 0; yes--) {
        g_autofree char *look =
            g_strconcat(yes ? "" : "not ", doc_element_get(effect, FIELD_NAME), NULL);
        g_autofree char *title = ed_words_condition(menu->document, look);
        gboolean is_so = doc_element_says(effect, FIELD_TO, yes ? "true" : "false");
        if (!is_so)
            offer(options, FIELD_TO, yes ? "true" : "false", title, FALSE);
        is_fixed |= is_so;
    }
    g_autofree char *condition = ed_menu_first_condition(menu);
    if (is_fixed)
        offer(options, FIELD_TO, condition, _("Let a condition decide"), FALSE);
}

static void offer_direction(DocDocument *document, const DocElement *effect, GPtrArray *options)
{
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *by = ed_syntax_parse(doc_element_get(effect, FIELD_BY), &parse);
    gboolean lowers = ed_syntax_is(by, TROUPE_SYNTAX_UNARY, "-");
    if (!by)
        return;
    g_autofree char *amount = ed_syntax_write(lowers ? by->first : by);
    g_autofree char *turned = g_strdup_printf(lowers                                 ? "%s"
                                              : ed_syntax_level(by) == ED_LEVEL_ATOM ? "-%s"
                                                                                     : "-(%s)",
                                              amount);
    g_autoptr(TroupeParse) place = NULL;
    const char *title = lowers ? _("Raise it instead") : _("Lower it instead");
    if (ed_syntax_is_item(document, ed_syntax_parse(doc_element_get(effect, FIELD_NAME), &place)))
        title = lowers ? _("Give it instead") : _("Take it instead");
    offer(options, FIELD_BY, turned, title, FALSE);
}

static void offer_receivers(const EdMenu *menu, GPtrArray *options)
{
    const char *to = doc_element_get(menu->spot->owner, FIELD_TO);
    const char *range = doc_element_get(menu->spot->owner, FIELD_RANGE);
    g_autofree char *other = ed_menu_someone(menu, "self");
    offer(options, to ? FIELD_TO : FIELD_RANGE, NULL, _("To everyone"), !to && !range);
    offer(options, FIELD_RANGE, range ? range : "5", _("To everyone nearby"), range != NULL);
    offer(options, FIELD_TO, to ? to : other, _("To one character"), to != NULL);
}

void ed_effect_options(DocDocument *document, const DocElement *effect, GPtrArray *options)
{
    EdSpot spot = ed_spot(document, effect, FIELD_TO);
    g_auto(EdMenu) menu = ed_menu_open(&spot);
    if (spot.tag == DOC_SET) {
        offer_answers(&menu, options);
    } else if (spot.tag == DOC_ADD) {
        offer_direction(document, effect, options);
    } else if (spot.tag == DOC_EMIT) {
        offer_receivers(&menu, options);
    } else if (spot.tag == DOC_MOVE) {
        const char *away = doc_element_get(effect, FIELD_AWAY);
        const char *whom = away ? away : doc_element_get(effect, FIELD_TOWARD);
        g_autofree char *other = ed_menu_someone(&menu, "self");
        offer(options, FIELD_TOWARD, whom ? whom : other, _("Toward"), !away);
        offer(options, FIELD_AWAY, whom ? whom : other, _("Away from"), away != NULL);
    } else if (spot.tag == DOC_VARY) {
        for (const char *const *order = doc_shape_field(DOC_VARY, FIELD_ORDER)->choices; *order;
             order++)
            offer(options, FIELD_ORDER, *order, ed_words_choice(DOC_VARY, FIELD_ORDER, *order),
                  g_str_equal(doc_element_value(effect, FIELD_ORDER), *order));
    } else if (spot.tag == DOC_FOR) {
        offer(options, FIELD_ONE, NULL, _("Each of them"), !doc_element_bool(effect, FIELD_ONE));
        offer(options, FIELD_ONE, "true", _("Just one of them, at random"),
              doc_element_bool(effect, FIELD_ONE));
    }
}
