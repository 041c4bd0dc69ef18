/* Effects as sentences. In each template a bar stands between the verb and the rest. */
#include "core/wording/sentences/phrase.h"

#include <glib/gi18n.h>

#include "core/wording/sentences/quests.h"

typedef struct {
    DocDocument *document;
    const DocElement *effect;
    EdSentence *sentence;
    gboolean is_plain; /* For a card. */
} Teller;

static const char *field(const Teller *t, const char *name)
{
    const char *value = doc_element_get(t->effect, name);
    return value && *value ? value : NULL;
}

static gboolean is_me(const Teller *t, const char *name)
{
    return !field(t, name) || g_str_equal(field(t, name), "self");
}

static EdTeller part(const Teller *t, const char *name)
{
    EdSpot spot = ed_spot(t->document, t->effect, name);
    return ed_sentence_add_part(t->sentence, &spot, field(t, name));
}

static EdTeller voice(const Teller *t, const EdTeller *teller)
{
    return t->is_plain ? (EdTeller){t->document} : *teller;
}

static EdPieces *value(const Teller *t, const char *name)
{
    EdTeller teller = part(t, name);
    if (!t->is_plain)
        return ed_pieces_part(&teller);
    return teller.part->root ? ed_pieces_value(&(EdTeller){t->document}, teller.part->root)
                             : ed_pieces_words(field(t, name) ? field(t, name) : "…");
}

static EdPieces *condition(const Teller *t, const char *name)
{
    g_autofree char *words = ed_words_condition(t->document, field(t, name) ? field(t, name) : "…");
    return ed_pieces_words(field(t, name) ? words : "…");
}

static EdPieces *reference(const Teller *t, const char *name, const char *unset)
{
    EdTeller teller = part(t, name);
    return ed_pieces_of(&teller, ED_PIECE_MENU, ED_ROLE_REFERENCE, NULL,
                        field(t, name) ? ed_words_reference(t->document, field(t, name))
                                       : g_strdup(unset));
}

/* Returns the rest of the template. */
static const char *take_verb(const Teller *t, const char *template)
{
    const char *bar = strchr(template, '|');
    t->sentence->verb = g_strndup(template, bar ? bar - template : 0);
    return bar ? bar + 1 : template;
}

/* The template's own words are a menu for the field called `manner`. */
static EdPieces *say_all(const Teller *t, const char *template, const char *manner,
                         EdPieces *parts[ED_MOST_ARGUMENTS])
{
    EdTeller teller = manner ? part(t, manner) : (EdTeller){t->document};
    return ed_pieces_fill_all(&teller, take_verb(t, template), ED_ROLE_MANNER, NULL, parts);
}
#define say(t, template, manner, ...) \
    say_all(t, template, manner, (EdPieces *[ED_MOST_ARGUMENTS]){__VA_ARGS__})

static EdPieces *quest_sentence(const Teller *t, const EdTeller *place)
{
    const EdTeller quest = voice(t, place);
    const EdTeller to = part(t, "to");
    const EdTeller stage = voice(t, &to);
    const TroupeSyntax *root = to.part->root;
    /* Translators: the title of a quest, and one of its stages. */
    const char *template = _("Move|the quest “%s” to %s");
    return say(t, template, NULL,
               ed_pieces_menu(&quest, place->part->root,
                              ed_words_reference(t->document, place->part->root->text)),
               root && root->kind == TROUPE_SYNTAX_TEXT ? ed_pieces_stage(&stage, root)
                                                        : value(t, "to"));
}

static EdPieces *set_sentence(const Teller *t)
{
    EdTeller place = part(t, "name");
    const TroupeSyntax *root = place.part->root;
    if (doc_is_quest(ed_declaration_of(t->document, root)))
        return quest_sentence(t, &place);
    if (!root || doc_declared_type(ed_declaration_of(t->document, root)) != TROUPE_TYPE_BOOL)
        /* Translators: keep the bar; the verb before it is shown as a button. Words in [square
         * brackets] are a menu. */
        return say(t, _("Set|%s to %s"), NULL, value(t, "name"), value(t, "to"));

    place = voice(t, &place);
    gboolean is_no = g_strcmp0(field(t, "to"), "false") == 0;
    EdPieces *statement = ed_pieces_condition(&place, root, is_no);
    if (is_no || g_strcmp0(field(t, "to"), "true") == 0)
        /* Translators: %s is what becomes true, such as “I am at home”. */
        return say(t, _("Now|%s"), NULL, statement);
    /* Translators: the first becomes true if the second, a condition, holds, and else false. */
    return say(t, _("Now|%s if, and only if, %s"), NULL, statement, value(t, "to"));
}

/* NULL unless it changes an item by an amount that menus can show. */
static EdPieces *item_sentence(const Teller *t)
{
    const EdTeller place = part(t, "name");
    const EdTeller by = part(t, "by");
    const TroupeSyntax *item = place.part->root;
    if (!ed_syntax_is_item(t->document, item) || !by.part->root)
        return NULL;
    const gboolean takes = ed_syntax_is(by.part->root, TROUPE_SYNTAX_UNARY, "-");
    const EdTeller owner = voice(t, &place);
    const EdTeller amount = voice(t, &by);
    /* Translators: a number, an item such as “Sword”, and a character. The item's name is the
     * same for any number. */
    const char *template = takes ? _("Take|%s × %s from %s") : _("Give|%s × %s to %s");
    EdPieces *phrase =
        say(t, template, NULL,
            ed_pieces_operand(&amount, takes ? by.part->root->first : by.part->root, ED_LEVEL_ATOM),
            ed_pieces_item(&owner, item), ed_pieces_owner(&owner, item, FALSE));
    if (place.part->is_raw || by.part->is_raw) {
        g_clear_pointer(&t->sentence->verb, g_free);
        g_clear_pointer(&phrase, g_ptr_array_unref);
    }
    return phrase;
}

static EdPieces *add_sentence(const Teller *t)
{
    EdPieces *of_item = item_sentence(t);
    if (of_item)
        return of_item;
    EdPieces *place = value(t, "name");
    EdTeller by = part(t, "by");
    const TroupeSyntax *root = by.part->root;
    if (!ed_syntax_is(root, TROUPE_SYNTAX_UNARY, "-"))
        return say(t, _("Raise|%s by %s"), NULL, place, value(t, "by"));
    EdTeller teller = voice(t, &by);
    EdPieces *amount = ed_pieces_value(&teller, root->first);
    if (by.part->is_raw) {
        g_ptr_array_unref(amount);
        return say(t, _("Raise|%s by %s"), NULL, place, value(t, "by"));
    }
    return say(t, _("Lower|%s by %s"), NULL, place, amount);
}

static EdPieces *emit_sentence(const Teller *t)
{
    const char *reach = field(t, "to") ? "to" : field(t, "range") ? "range" : NULL;
    /* Translators: an event's title, then a character or a distance. */
    const char *template = !reach          ? _("Send|“%s” [to everyone]")
                           : *reach == 't' ? _("Send|“%s” [to] %s")
                                           : _("Send|“%s” [to everyone within] %s");
    EdPieces *phrase =
        say(t, template, "to", reference(t, "event", "…"), reach ? value(t, reach) : NULL);
    /* Translators: the sending of an event, and its source. */
    return ed_pieces_join(_("%s, from %s"), phrase,
                          t->is_plain && !is_me(t, "from") ? value(t, "from") : NULL);
}

static EdPieces *move_sentence(const Teller *t)
{
    const char *way = field(t, "away") ? "away" : "toward";
    /* Translators: who moves, toward or away from whom, and how far. */
    return say(t, *way == 'a' ? _("Move|%s [away from] %s by %s") : _("Move|%s [toward] %s by %s"),
               way, value(t, "who"), value(t, way), value(t, "by"));
}

static EdPieces *for_sentence(const Teller *t)
{
    g_autofree char *name = ed_words_name(field(t, "name"));
    /* Translators: a kind, such as “Villager”, and the name that the effects know them by. */
    const char *template = doc_element_bool(t->effect, FIELD_ONE)
                               ? _("For|[one random] %s, called %s")
                               : _("For|[each] %s, called %s");
    EdPieces *phrase =
        say(t, template, "one", reference(t, "kind", _("character")), ed_pieces_words(name));
    /* Translators: “For each Villager, called Guest”, and a condition. */
    return ed_pieces_join(_("%s, if %s"), phrase,
                          t->is_plain && field(t, "where") ? condition(t, "where") : NULL);
}

static EdPieces *line_sentence(const Teller *t)
{
    g_autofree char *words = ed_words_line(t->document, field(t, "text"));
    EdPieces *line = ed_pieces_words(words);
    if (doc_element_tag(t->effect) == DOC_NARRATE)
        return say(t, _("Narrate|“%s”"), NULL, line);
    if (doc_element_tag(t->effect) == DOC_CUE)
        return say(t, _("Cue|“%s”"), NULL, line);
    if (is_me(t, "by"))
        return say(t, _("Say|“%s”"), NULL, line);
    return say(t, _("Have|%s say “%s”"), NULL, value(t, "by"), line);
}

static EdPieces *if_sentence(const Teller *t)
{
    EdTeller when = part(t, "when");
    if (t->is_plain && doc_element_bool(t->effect, FIELD_ONCE))
        return say(t, _("If|%s, the first time only"), NULL, condition(t, "when"));
    return say(t, _("If|%s"), NULL, t->is_plain ? condition(t, "when") : ed_pieces_clauses(&when));
}

static EdPieces *vary_sentence(const Teller *t)
{
    const EdTeller teller = part(t, "order");
    const char *order = ed_words_choice(DOC_VARY, FIELD_ORDER, teller.part->source);
    /* Translators: %s is how, such as “any, at random”. */
    return say(t, _("Pick|one each time: %s"), NULL,
               ed_pieces_of(&teller, ED_PIECE_MENU, ED_ROLE_MANNER, NULL, g_strdup(order)));
}

static EdPieces *call_sentence(const Teller *t)
{
    EdTeller call = part(t, "expr");
    const EdBuiltIn *function = ed_built_in_of(t->document, call.part->root);
    if (!function || !function->title)
        /* Translators: %s is the title of a game function. */
        return say(t, _("Ask|the game: %s"), NULL, value(t, "expr"));
    const char *template = take_verb(t, _(function->forms[0][0]));
    EdTeller teller = voice(t, &call);
    EdPieces *phrase = ed_pieces_arguments(&teller, call.part->root, template);
    if (!call.part->is_raw)
        return phrase;
    g_ptr_array_unref(phrase);
    return ed_pieces_part(&call);
}

static EdPieces *finish_sentence(const Teller *t)
{
    const char *outcome = field(t, "outcome");
    if (t->is_plain && !outcome)
        return say(t, _("End|the story"), NULL, NULL);
    EdTeller teller = part(t, "outcome");
    /* Translators: %s is the name of the ending. */
    const char *template = _("End|the story: %s");
    return say(t, template, NULL,
               ed_pieces_of(&teller, ED_PIECE_NAME, ED_ROLE_VALUE, NULL,
                            g_strdup(outcome ? outcome : "")));
}

/* One that the format's table gives whole. */
static EdPieces *table_sentence(const Teller *t)
{
    const DocTag tag = doc_element_tag(t->effect);
    const EdTagWords *words = &ed_tag_words[tag];
    EdPieces *parts[ED_MOST_ARGUMENTS] = {NULL};
    for (gsize i = 0; i < G_N_ELEMENTS(words->parts) && words->parts[i]; i++)
        parts[i] = doc_shape_field(tag, words->parts[i])->type == DOC_FIELD_REF
                       ? reference(t, words->parts[i], "…")
                       : value(t, words->parts[i]);
    return words->sentence ? say_all(t, _(words->sentence), NULL, parts)
                           : ed_pieces_words(ed_words_tag(tag));
}

static EdPieces *phrase_of(const Teller *t)
{
    switch (doc_element_tag(t->effect)) {
    case DOC_SAY:
    case DOC_NARRATE:
    case DOC_CUE:
        return line_sentence(t);
    case DOC_VARY:
        return vary_sentence(t);
    case DOC_SET:
        return set_sentence(t);
    case DOC_ADD:
        return add_sentence(t);
    case DOC_EMIT:
        return emit_sentence(t);
    case DOC_MOVE:
        return move_sentence(t);
    case DOC_IF:
        return if_sentence(t);
    case DOC_FOR:
        return for_sentence(t);
    case DOC_CALL:
        return call_sentence(t);
    case DOC_FINISH:
        return finish_sentence(t);
    default:
        return table_sentence(t);
    }
}

EdSentence *ed_sentence_new_for_effect(DocDocument *document, const DocElement *effect)
{
    EdSentence *sentence = ed_sentence_new_empty();
    ed_pieces_append(sentence->pieces, phrase_of(&(Teller){document, effect, sentence}));
    ed_sentence_add_curves(sentence);
    return sentence;
}

char *ed_words_effect(DocDocument *document, const DocElement *effect)
{
    g_autoptr(EdSentence) sentence = ed_sentence_new_empty();
    EdPieces *rest = phrase_of(&(Teller){document, effect, sentence, TRUE});
    return ed_pieces_to_words(ed_pieces_join(
        "%s %s", sentence->verb && *sentence->verb ? ed_pieces_words(sentence->verb) : NULL, rest));
}
