/* Ready-made expressions, for menus. */
#include "inspector/options.h"

#include "inspector/scope.h"
#include "studio/words.h"

typedef struct {
    const EdSlot *slot;
    GPtrArray *options;
    TroupeType expected;
} Offer;

gboolean ed_slot_is_place(const EdSlot *slot)
{
    return ed_slot_is(slot, DOC_BIT(DOC_SET) | DOC_BIT(DOC_ADD), "name");
}

/* Takes over the text. A condition is begun from any value, so it is offered as a comparison. */
static void offer(const Offer *o, TroupeType type, char *text)
{
    gboolean is_condition = o->expected == TROUPE_TYPE_BOOL && o->slot->tag != DOC_SET;
    if (is_condition && type == TROUPE_TYPE_NUMBER) {
        offer(o, TROUPE_TYPE_BOOL, g_strconcat(text, " > 0", NULL));
    } else if (o->expected == TROUPE_TYPE_NOTHING || o->expected == type) {
        g_autofree char *words = is_condition ? ed_words_condition(o->slot->document, text)
                                              : ed_words_expression(o->slot->document, text);
        ed_options_add(o->options, text, words, NULL);
    }
    g_free(text);
}

static gboolean is_someone(const EdName *name)
{
    return name->sort == ED_NAME_VALUE && name->type == TROUPE_TYPE_CHARACTER &&
           !g_str_equal(name->text, "none");
}

static gboolean is_cast(const EdName *name)
{
    return doc_element_is(name->declaration, DOC_BIT(DOC_CHARACTER));
}

static void offer_owned(const Offer *o, GPtrArray *names, const EdName *who)
{
    for (guint i = 0; i < names->len; i++) {
        const EdName *name = names->pdata[i];
        if (name->sort == ED_NAME_ATTRIBUTE && name->declaration)
            offer(o, name->type, g_strdup_printf("%s.%s", who->text, name->text));
        for (guint j = 0; name->sort == ED_NAME_RELATION && j < names->len; j++) {
            const EdName *other = names->pdata[j];
            if (is_someone(other) && !is_cast(other) && other != who)
                offer(o, name->type,
                      g_strdup_printf("%s.%s[%s]", who->text, name->text, other->text));
        }
    }
    if (o->expected == TROUPE_TYPE_BOOL) {
        offer(o, TROUPE_TYPE_BOOL, g_strdup_printf("talking(%s)", who->text));
        offer(o, TROUPE_TYPE_BOOL, g_strdup_printf("not talking(%s)", who->text));
    }
}

static void offer_allowed_words(const Offer *o)
{
    const DocElement *declaration = ed_scope_declaration(o->slot);
    const char *values = declaration ? doc_element_get(declaration, "values") : NULL;
    g_auto(GStrv) words = g_strsplit(values ? values : "", " ", -1);
    for (char **word = words; *word; word++) {
        if (**word)
            offer(o, TROUPE_TYPE_TEXT,
                  g_strdup_printf(strchr(*word, '\'') ? "\"%s\"" : "'%s'", *word));
    }
}

static void offer_call(const Offer *o, const EdName *function)
{
    g_autoptr(GPtrArray) inputs = doc_element_children(function->declaration, DOC_BIT(DOC_ARG));
    static const char *const blanks[] = {"0", "0", "false", "''", "self"};
    GString *call = g_string_new(function->text);
    g_string_append_c(call, '(');
    for (guint i = 0; i < inputs->len; i++)
        g_string_append_printf(call, "%s%s", i ? ", " : "",
                               blanks[ed_declared_type(inputs->pdata[i])]);
    g_string_append_c(call, ')');
    offer(o, function->type, g_string_free(call, FALSE));
}

static gboolean stands_alone(const Offer *o, const EdName *name)
{
    if (ed_slot_is_place(o->slot))
        return doc_element_is(name->declaration, DOC_BIT(DOC_VARIABLE));
    gboolean is_literal =
        !name->declaration && (name->type == TROUPE_TYPE_BOOL || g_str_equal(name->text, "none"));
    return name->sort == ED_NAME_VALUE && (!is_literal || ed_scope_declaration(o->slot));
}

void ed_options_for_expression(const EdSlot *slot, GPtrArray *options, const char *query)
{
    const Offer o = {slot, options, ed_scope_expected(slot)};
    g_autoptr(GPtrArray) names = ed_scope_names(slot);
    gboolean is_call = slot->tag == DOC_CALL;

    offer_allowed_words(&o);
    for (guint i = 0; i < names->len; i++) {
        const EdName *name = names->pdata[i];
        if (name->sort == ED_NAME_FUNCTION && name->declaration && !ed_slot_is_place(slot) &&
            (is_call ? !doc_element_get(name->declaration, "expr")
                     : name->type != TROUPE_TYPE_NOTHING))
            offer_call(&o, name);
        else if (!is_call && stands_alone(&o, name))
            offer(&o, name->type, g_strdup(name->text));
    }
    /* The whole cast's attributes would swamp the menu, so they wait until she types a name. */
    g_auto(GStrv) typed = g_strsplit_set(query, " '", 2);
    for (guint i = 0; !is_call && i < names->len && options->len < 1000; i++) {
        const EdName *who = names->pdata[i];
        if (is_someone(who) &&
            (!is_cast(who) || (typed[0] && g_str_match_string(typed[0], who->words, TRUE))))
            offer_owned(&o, names, who);
    }
}
