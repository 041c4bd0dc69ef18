/* Every value that could be chosen, sorted into submenus. */
#include "core/wording/sentences/menu.h"

#include <glib/gi18n.h>

#include "core/wording/sentences/degrees.h"
#include "core/wording/sentences/quests.h"
#include "core/wording/sentences/routine-words.h"

#define NUMBER TROUPE_TYPE_NUMBER
#define TEXT TROUPE_TYPE_TEXT
#define CHARACTER TROUPE_TYPE_CHARACTER

static gboolean is_about_a_condition(const EdMenu *menu)
{
    return menu->use == ED_USE_CLAUSE || menu->use == ED_USE_SUBJECT || menu->use == ED_USE_MORE;
}

static void offer_declared(const EdMenu *menu, const DocElement *declaration, char *value,
                           const char *look, const char *group)
{
    if (menu->want.shuns_lists && !is_about_a_condition(menu) &&
        doc_element_get(declaration, FIELD_VALUES)) {
        g_free(value);
        return;
    }
    EdOption *option = ed_menu_offer(menu, doc_declared_type(declaration), value, look, group);
    if (option)
        option->declaration = declaration;
}

static void offer_literal(const EdMenu *menu, gboolean is_there, const char *first,
                          const char *title)
{
    ed_menu_add(menu, menu->node, is_there ? ed_syntax_write(menu->node) : g_strdup(first), title,
                NULL);
}

static void offer_literals(const EdMenu *menu)
{
    const TroupeSyntax *node = menu->node;
    g_auto(GStrv) words = ed_allowed_words(menu->want.holder);
    if (menu->use != ED_USE_VALUE)
        return;
    if (menu->want.holder == ed_levels()) {
        ed_menu_offer_levels(menu);
        return;
    }
    if (ed_menu_quest(menu)) {
        ed_menu_offer_stages(menu);
        return;
    }
    const gboolean is_chance = ed_spot_is(menu->spot, DOC_TAGS(DOC_ACTION), FIELD_SUCCEEDS);
    if (ed_is_time(menu->part, node))
        ed_menu_offer_hours(menu);
    if (menu->want.type == NUMBER &&
        (!ed_is_time(menu->part, node) || !ed_syntax_number(node, NULL)))
        offer_literal(menu, ed_syntax_number(node, NULL), is_chance ? "0.5" : "1", _("A number"));
    if (menu->want.type == TEXT && !words)
        offer_literal(menu, node && node->kind == TROUPE_SYNTAX_TEXT, "''", _("A text"));
    for (char **word = words; menu->want.type == TEXT && word && *word; word++)
        ed_menu_offer(menu, TEXT, ed_syntax_write_text(*word), NULL, NULL);
    if (node == menu->part->root && ed_spot_is(menu->spot, DOC_TAGS(DOC_ACTION), FIELD_TAKES))
        ed_menu_offer(menu, NUMBER, g_strdup("game"), NULL, NULL);
}

/* A relation stays toward the same person while its name is changed. */
static char *toward_whom(const EdMenu *menu, const char *who)
{
    const TroupeSyntax *node = menu->node;
    g_autofree char *owner = ed_syntax_is_owned(node) ? ed_syntax_write(node->first) : NULL;
    return node && node->kind == TROUPE_SYNTAX_RELATION && g_strcmp0(owner, who) == 0
               ? ed_syntax_write(node->first->next)
               : ed_menu_someone(menu, who);
}

static void offer_attribute(const EdMenu *menu, const char *who, const DocElement *attribute,
                            const char *group)
{
    if (doc_is_item(attribute) && (menu->use == ED_USE_MORE || menu->use == ED_USE_CLAUSE)) {
        char *has = g_strdup_printf("(%s).%s > 0", who, doc_element_id(attribute));
        EdOption *option = ed_menu_offer(menu, TROUPE_TYPE_BOOL, has, NULL, group);
        if (option)
            option->declaration = attribute;
        return;
    }
    g_autofree char *other =
        doc_element_tag(attribute) == DOC_RELATION ? toward_whom(menu, who) : NULL;
    offer_declared(
        menu, attribute,
        g_strdup_printf(other ? "(%s).%s[%s]" : "(%s).%s", who, doc_element_id(attribute), other),
        NULL, group);
}

static void offer_owned(const EdMenu *menu, GPtrArray *attributes, const char *who,
                        gboolean is_main)
{
    g_autofree char *words = ed_words_expression(menu->document, who);
    /* Translators: a submenu of someone's attributes and relations. */
    g_autofree char *group = is_main ? NULL : g_strdup_printf(_("About %s"), words);
    for (guint i = 0; i < attributes->len; i++) {
        if (ed_menu_may_have(menu, who, doc_element_id(attributes->pdata[i])))
            offer_attribute(menu, who, attributes->pdata[i], group);
    }
}

static void offer_attributes(const EdMenu *menu, const char *subject, const char *query)
{
    g_autoptr(GPtrArray) attributes = ed_all_attributes(menu->document);
    /* Where the submenus matter as much, a long list must not push them out of sight. */
    gboolean is_short = attributes->len <= 4 ||
                        (menu->use == ED_USE_VALUE && menu->want.type && menu->want.type != NUMBER);
    offer_owned(menu, attributes, subject,
                is_short || (ed_syntax_is_owned(menu->node) && !ed_menu_adds(menu)));
    for (guint i = 0; i < menu->people->len; i++) {
        if (!g_str_equal(menu->people->pdata[i], subject))
            offer_owned(menu, attributes, menu->people->pdata[i], FALSE);
    }

    /* The whole cast's attributes would swamp the menu, so they wait until the designer types a
     * name. */
    g_autoptr(GPtrArray) cast =
        doc_element_children(doc_document_story(menu->document), DOC_TAGS(DOC_CHARACTER));
    g_autofree char *typed = g_strndup(query, strcspn(query, " '"));
    gboolean has_self = g_ptr_array_find_with_equal_func(menu->people, "self", g_str_equal, NULL);
    for (guint i = 0; (*typed || !has_self) && i < cast->len && menu->options->len < 1000; i++) {
        g_autofree char *name = ed_words_title(menu->document, cast->pdata[i]);
        if (ed_is_individual(cast->pdata[i]) &&
            !g_str_equal(doc_element_id(cast->pdata[i]), subject) &&
            (!has_self || g_str_match_string(typed, name, TRUE)))
            offer_owned(menu, attributes, doc_element_id(cast->pdata[i]), FALSE);
    }
}

/* With `as_group`, the cast goes in a submenu. */
static void offer_people(const EdMenu *menu, gboolean as_group)
{
    const char *group = as_group ? _("Who is who") : NULL;
    if (!as_group && ed_menu_wants_place(menu))
        ed_menu_offer_places(menu);
    for (guint i = 0; i < menu->people->len; i++) {
        EdOption *option = ed_menu_offer(menu, CHARACTER, g_strdup(menu->people->pdata[i]), NULL,
                                         is_about_a_condition(menu) ? group : NULL);
        for (guint j = 0; option && j < menu->parameters->len; j++) {
            if (doc_element_says(menu->parameters->pdata[j], FIELD_NAME, menu->people->pdata[i]))
                option->declaration = menu->parameters->pdata[j];
        }
        if (option && doc_element_is(option->declaration, DOC_TAGS(DOC_ROLE)) &&
            doc_element_get(option->declaration, FIELD_IS))
            option->detail =
                ed_words_expression(menu->document, doc_element_get(option->declaration, FIELD_IS));
    }
    DOC_FOR_CHILDREN (child, doc_document_story(menu->document), DOC_TAGS(DOC_CHARACTER)) {
        if (ed_is_individual(child) && !ed_menu_wants_route(menu))
            offer_declared(menu, child, g_strdup(doc_element_id(child)), NULL,
                           as_group && !is_about_a_condition(menu) ? _("The cast") : group);
    }
    if (!is_about_a_condition(menu) && !ed_menu_wants_place(menu))
        ed_menu_offer_places(menu);
    if (menu->want.is_sensed || (menu->node == menu->part->root && ed_spot_takes_noise(menu->spot)))
        ed_menu_add(menu, menu->node, g_strdup("none"), _("the latest noise"), NULL);
    else if (!as_group)
        ed_menu_offer(menu, CHARACTER, g_strdup("none"), NULL, NULL);
}

/* Such as "I am Anna". These too wait until the designer types a name. */
static void offer_identities(const EdMenu *menu, const char *query)
{
    const char *last_word = strrchr(query, ' ') ? strrchr(query, ' ') + 1 : query;
    DOC_FOR_CHILDREN (child, doc_document_story(menu->document), DOC_TAGS(DOC_CHARACTER)) {
        if (!*last_word || menu->options->len >= 1000)
            break;
        g_autofree char *name =
            ed_is_individual(child) ? ed_words_title(menu->document, child) : NULL;
        if (!name || !g_str_match_string(last_word, name, TRUE))
            continue;
        for (guint j = 0; j < menu->people->len; j++)
            ed_menu_offer(menu, TROUPE_TYPE_BOOL,
                          g_strdup_printf("(%s) == %s", (char *)menu->people->pdata[j],
                                          doc_element_id(child)),
                          NULL, _("Who is who"));
    }
}

static void offer_named(const EdMenu *menu)
{
    for (guint i = 0; menu->use != ED_USE_PLACE && i < menu->parameters->len; i++) {
        const DocElement *parameter = menu->parameters->pdata[i];
        if (doc_declared_type(parameter) != CHARACTER)
            offer_declared(menu, parameter, g_strdup(doc_element_get(parameter, FIELD_NAME)), NULL,
                           NULL);
    }
    g_autoptr(GPtrArray) variables =
        doc_element_children(doc_document_story(menu->document), DOC_TAGS(DOC_VARIABLE));
    for (guint i = 0; i < variables->len; i++) {
        if (doc_element_id(variables->pdata[i]))
            offer_declared(menu, variables->pdata[i], g_strdup(doc_element_id(variables->pdata[i])),
                           NULL, variables->len > 3 ? _("Variables") : NULL);
    }
}

static void append_argument(GString *call, const char *argument)
{
    g_string_append_printf(call, "%s%s", call->str[call->len - 1] == '(' ? "" : ", ", argument);
}

static void offer_function(const EdMenu *menu, const DocElement *function, const char *subject)
{
    const char *id = doc_element_id(function);
    gboolean is_formula = doc_element_get(function, FIELD_EXPR) != NULL;
    if (!id || !ed_scope_may_call(menu->spot, function) || (menu->use == ED_USE_CALL && is_formula))
        return;
    g_autoptr(GPtrArray) inputs = doc_element_children(function, DOC_TAGS(DOC_ARG));
    g_autoptr(GString) call = g_string_new(id);
    g_string_append_c(call, '(');
    g_autofree char *other = ed_menu_someone(menu, subject);
    const char *next_person = subject;
    for (guint i = 0; i < inputs->len; i++) {
        TroupeType type = doc_declared_type(inputs->pdata[i]);
        g_autofree char *first = ed_menu_first_value(menu, type, NULL);
        append_argument(call, type == CHARACTER ? next_person : first);
        next_person = type == CHARACTER ? other : next_person;
    }
    gboolean is_there =
        ed_syntax_is(menu->node, TROUPE_SYNTAX_CALL, id) && menu->node->child_count == inputs->len;
    offer_declared(menu, function,
                   is_there ? ed_syntax_write(menu->node) : g_strconcat(call->str, ")", NULL), NULL,
                   menu->use == ED_USE_CALL ? NULL : _("Formulas and game functions"));
}

/* The value that is there now, if it is of this type and can be built on. */
static char *present(const EdMenu *menu, TroupeType type)
{
    gboolean is_usable = !ed_menu_adds(menu) && ed_menu_type_of(menu, menu->node) == type;
    return is_usable ? ed_syntax_write(menu->node) : NULL;
}

static char *first_argument(const EdMenu *menu, const EdBuiltIn *function, guint index,
                            TroupeType type, const char *subject)
{
    char letter = function->arguments[index];
    char *kept = letter == '*' || (letter == 'n' && index == 0 && !function->is_random)
                     ? present(menu, letter == '*' ? type : NUMBER)
                     : NULL;
    if (kept)
        return kept;
    if (letter == 'h')
        return g_strdup(index == 0 ? "8" : "17");
    if (letter == 'n')
        return g_strdup(function->type == TROUPE_TYPE_BOOL ? "0.5"
                        : function->arguments[index + 1]   ? "0"
                                                           : "1");
    if (letter == 't')
        return ed_menu_first_value(menu, TROUPE_TYPE_TEXT, NULL);
    if (letter == 'c')
        return index == 0 ? g_strdup(subject) : ed_menu_someone(menu, subject);
    if (letter == '*')
        return ed_menu_first_value(menu, type,
                                   menu->use == ED_USE_VALUE ? menu->want.holder : NULL);
    return letter == 'b' ? ed_menu_first_condition(menu)
                         : g_strdup(ed_menu_first_thing(menu, letter));
}

static void offer_built_in(const EdMenu *menu, const EdBuiltIn *function, TroupeType type,
                           const char *subject)
{
    g_autoptr(GString) call = g_string_new(function->name);
    g_autoptr(GString) look = g_string_new(function->name);
    g_string_append_c(call, '(');
    g_string_append_c(look, '(');
    /* One function gives way to a like one with its arguments as they are. */
    const EdBuiltIn *now = ed_menu_adds(menu) ? NULL : ed_built_in_of(menu->document, menu->node);
    gboolean keeps = now && g_str_equal(now->arguments, function->arguments) &&
                     ed_menu_type_of(menu, menu->node) == type &&
                     (now == function || menu->node->child_count == strlen(now->arguments) ||
                      type == TROUPE_TYPE_BOOL);
    for (guint i = 0; keeps ? i < menu->node->child_count : function->arguments[i] != 0; i++) {
        g_autofree char *argument = keeps ? ed_syntax_write(ed_syntax_child(menu->node, i))
                                          : first_argument(menu, function, i, type, subject);
        if (!argument)
            return;
        append_argument(call, argument);
        if (i < strlen(function->arguments))
            append_argument(look, i == 0 && function->arguments[0] == 'c' ? argument : "…");
    }
    g_string_append_c(look, ')');

    gboolean is_sum =
        function->arguments[0] == 'b' || (function->arguments[0] == 'n' && !function->is_random);
    const char *group = is_sum ? _("Calculate")
                        : type == TROUPE_TYPE_BOOL && function->arguments[0] != 'h'
                            ? _("Talk, knowledge and deeds")
                            : _("Time, distance and more");
    g_autofree char *cause =
        g_str_equal(function->name, "curve") && now != function ? present(menu, NUMBER) : NULL;
    if (g_str_equal(function->name, "curve") && now != function) {
        g_autofree char *first = ed_menu_first_number(menu);
        gboolean is_fixed = !cause || ed_syntax_number(menu->node, NULL);
        ed_menu_offer(menu, type, ed_menu_curve(menu, is_fixed ? first : cause, 1), look->str,
                      group);
        return;
    }
    g_autofree char *title =
        function->type ? NULL : ed_words_built_in(menu->document, function->name);
    EdOption *option = ed_menu_offer(
        menu, type, g_strconcat(call->str, ")", NULL), look->str,
        now && now->type == TROUPE_TYPE_BOOL && type == TROUPE_TYPE_BOOL ? NULL : group);
    if (option && title) {
        g_free(option->title);
        option->title = g_steal_pointer(&title);
    }
}

static void offer_built_ins(const EdMenu *menu, const char *subject)
{
    gboolean may_draw = ed_scope_may_draw(menu->spot);
    for (const EdBuiltIn *function = ed_built_ins; function->name && !function->module;
         function++) {
        TroupeType type = function->type;
        if (!type)
            type = menu->want.type && menu->use != ED_USE_SUBJECT
                       ? menu->want.type
                       : ed_menu_type_of(menu, menu->node);
        if (!type || menu->use == ED_USE_MORE)
            type = function->type ? function->type : menu->use == ED_USE_VALUE ? TEXT : NUMBER;
        /* As a whole condition, the time of day is among the spans. */
        if (function->arguments[0] == 'h' && is_about_a_condition(menu) &&
            (ed_menu_adds(menu) || ed_built_in_of(menu->document, menu->node) != function))
            continue;
        if (!function->title && !strchr(function->arguments, 's') && ed_menu_takes(menu, type) &&
            (may_draw || !function->is_random) && !ed_built_in_is_hidden(menu->document, function))
            offer_built_in(menu, function, type, subject);
    }
}

static void offer_sums(const EdMenu *menu)
{
    static const char *const sums[][2] = {{"(%s) + 1", "… + …"},  {"(%s) - 1", "… - …"},
                                          {"(%s) * 2", "… * …"},  {"(%s) / 2", "… / …"},
                                          {"(%s) %% 2", "… % …"}, {"-(%s)", "-…"}};
    g_autofree char *number = present(menu, NUMBER);
    g_autofree char *text = present(menu, TEXT);
    for (gsize i = 0; number && i < G_N_ELEMENTS(sums); i++)
        ed_menu_offer(menu, NUMBER, g_strdup_printf(sums[i][0], number), sums[i][1],
                      _("Calculate"));
    g_auto(GStrv) words = ed_allowed_words(menu->want.holder);
    if (text && !words)
        ed_menu_offer(menu, TEXT, g_strdup_printf("(%s) + ''", text), sums[0][1], _("Calculate"));
}

void ed_menu_offer_values(const EdMenu *menu, const char *query)
{
    g_autofree char *subject = ed_menu_subject(menu);
    gboolean is_free = menu->use != ED_USE_PLACE && menu->use != ED_USE_CALL;
    offer_literals(menu);
    if (is_free && ed_menu_takes(menu, CHARACTER) && !is_about_a_condition(menu))
        offer_people(menu, menu->want.type != CHARACTER);
    if (is_free && ed_menu_takes(menu, TROUPE_TYPE_BOOL) && is_about_a_condition(menu))
        ed_menu_offer_progress(menu);
    if (menu->use != ED_USE_CALL) {
        offer_attributes(menu, subject, query);
        offer_named(menu);
        ed_menu_offer_degrees(menu);
    }
    if (is_about_a_condition(menu))
        ed_menu_offer_spans(menu, subject);
    if (is_free) {
        offer_sums(menu);
        offer_built_ins(menu, subject);
        ed_menu_offer(menu, NUMBER, g_strdup("tick"), NULL, _("Time, distance and more"));
    }
    if (menu->use != ED_USE_PLACE)
        ed_menu_offer_modules(menu, subject);
    static const char *const everyones[] = {"name", "x", "y", "z"};
    for (gsize i = 0; menu->use != ED_USE_CALL && i < G_N_ELEMENTS(everyones); i++)
        ed_menu_offer(menu, i ? NUMBER : TEXT, g_strdup_printf("(%s).%s", subject, everyones[i]),
                      NULL, is_free ? _("Time, distance and more") : _("Name and position"));
    if (is_about_a_condition(menu)) {
        offer_identities(menu, query);
        offer_people(menu, TRUE);
    }
    g_autoptr(GPtrArray) functions =
        doc_element_children(doc_document_story(menu->document), DOC_TAGS(DOC_FUNCTION));
    for (guint i = 0; menu->use != ED_USE_PLACE && i < functions->len; i++)
        offer_function(menu, functions->pdata[i], subject);
}
