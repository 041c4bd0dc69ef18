/* What modules add to the menus. */
#include "core/wording/sentences/menu.h"

#include <glib/gi18n.h>

static GPtrArray *list_texts(const EdMenu *menu, const EdBuiltIn *function)
{
    const EdModule *module = function ? ed_built_in_module(function) : NULL;
    return module && module->list_texts && strchr(function->arguments, 't')
               ? module->list_texts(menu->document)
               : g_ptr_array_new();
}

/* A call with first values, about `subject`; NULL if the story has nothing for one of them. */
static char *first_call(const EdMenu *menu, const EdBuiltIn *function, const char *subject)
{
    g_autofree char *other = ed_menu_someone(menu, subject);
    if (strchr(function->arguments, '='))
        return ed_built_in_module(function)->first_attribute_call(menu, subject, other);
    g_autoptr(GString) call = g_string_new(NULL);
    g_autoptr(GPtrArray) texts = list_texts(menu, function);
    g_autofree char *text = texts->len ? ed_syntax_write_text(texts->pdata[0]) : NULL;
    const char *const *number = function->numbers;
    for (const char *letter = function->arguments; *letter; letter++) {
        const char *argument = *letter == 'n'                  ? *number++
                               : *letter == 'l'                ? ed_level_scale()->usual
                               : *letter == 't'                ? text
                               : g_ascii_isupper(*letter)      ? ed_menu_first_thing(menu, *letter)
                               : letter == function->arguments ? subject
                                                               : other;
        if (!argument)
            return NULL;
        ed_append_item(call, ", ", argument);
    }
    return g_strdup_printf("%s(%s)", function->name, call->str);
}

/* One function gives way to a like one with its arguments as they are. */
static char *call_for(const EdMenu *menu, const EdBuiltIn *function, const char *subject)
{
    const EdBuiltIn *now = ed_menu_adds(menu) ? NULL : ed_built_in_of(menu->document, menu->node);
    if (!now || !g_str_equal(now->arguments, function->arguments))
        return first_call(menu, function, subject);
    g_autofree char *call = ed_syntax_write(menu->node);
    return g_strconcat(function->name, call + strlen(now->name), NULL);
}

gboolean ed_menu_shuns(const EdMenu *menu, const DocElement *declaration)
{
    return menu->want.shuns_lists && menu->use == ED_USE_VALUE &&
           doc_element_get(declaration, FIELD_VALUES);
}

static void offer_call(const EdMenu *menu, const EdBuiltIn *function, const char *subject)
{
    char *call = call_for(menu, function, subject);
    if (!call)
        return;
    if (function->title) {
        ed_menu_add(menu, menu->node, call, _(function->title), NULL);
        return;
    }
    const EdModule *module = ed_built_in_module(function);
    g_autoptr(GString) look = g_string_new(NULL);
    for (const char *letter = function->arguments; *letter; letter++)
        ed_append_item(look, ", ", !look->len && strchr("co", *letter) ? subject : "…");
    g_string_prepend(g_string_prepend_c(g_string_append_c(look, ')'), '('), function->name);
    const EdBuiltIn *now = ed_menu_adds(menu) ? NULL : ed_built_in_of(menu->document, menu->node);
    ed_menu_offer(menu, function->type, call, look->str,
                  now && ed_built_in_module(now) == module ? NULL : _(module->functions_title));
}

void ed_menu_offer_modules(const EdMenu *menu, const char *subject)
{
    /* The one who sifts the targets is me, even where the condition is about the other. */
    if (ed_scope_sifts_targets(menu->spot) && !ed_built_in_of(menu->document, menu->node))
        subject = "self";
    for (const EdBuiltIn *function = NULL; (function = ed_built_in_next(function));) {
        const EdModule *module = ed_built_in_module(function);
        if (!(module || function->title) || !function->title != (menu->use != ED_USE_CALL) ||
            !ed_built_in_is_offered(menu->document, function))
            continue;
        if (module && !function->title && strchr(function->arguments, 'p'))
            module->offer_attribute_calls(menu, subject);
        else if (function->type != TROUPE_TYPE_TEXT || !ed_menu_shuns(menu, ed_levels()))
            offer_call(menu, function, subject);
    }
}

gboolean ed_menu_offer_texts(const EdMenu *menu)
{
    const TroupeSyntax *call =
        menu->node ? ed_syntax_parent(menu->part->root, menu->node, NULL) : NULL;
    g_autoptr(GPtrArray) texts = list_texts(menu, ed_built_in_of(menu->document, call));
    for (guint i = 0; menu->want.type == TROUPE_TYPE_TEXT && i < texts->len; i++)
        ed_menu_add(menu, menu->node, ed_syntax_write_text(texts->pdata[i]), texts->pdata[i], NULL);
    return menu->want.type == TROUPE_TYPE_TEXT && texts->len > 0;
}

void ed_menu_offer_levels(const EdMenu *menu)
{
    g_auto(GStrv) levels = ed_allowed_words(ed_levels());
    /* Everything is at the lowest level or above. */
    for (char **level = levels + (menu->want.thing == 'l'); *level; level++)
        ed_menu_add(menu, menu->node, ed_syntax_write_text(*level), ed_level_words(*level), NULL);
}

char *ed_effect_first_call(DocDocument *document, const DocElement *parent, const char *name)
{
    EdSpot spot = {document, (DocElement *)parent, TRUE, DOC_CALL, NULL, "expr"};
    g_auto(EdMenu) menu = ed_menu_open(&spot);
    g_autofree char *subject = ed_menu_someone(&menu, NULL);
    g_autofree char *call = first_call(&menu, ed_built_in_named(name), subject);
    g_autoptr(TroupeParse) parse = NULL;
    const TroupeSyntax *root = ed_syntax_parse(call, &parse);
    return root ? ed_syntax_write(root) : NULL;
}
